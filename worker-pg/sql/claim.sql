-- Whoever deletes a job's `due` row may claim the job. A claim locks `due` and then `job`. Whatever
-- has locked a `job` row skips a locked `due` row or gives the job back, so the two cannot deadlock.

create or replace function is_paused(p_queue text) returns boolean language plpgsql as $$
begin
    return exists (select from queue where name = p_queue and paused);
end $$;

-- Starts an attempt at each of these jobs, under one new lease.
create or replace function start_attempts(p_worker bigint, p_fence bigint, p_lease_ms bigint, p_ids uuid[],
                                          p_due timestamptz[], p_bytes integer[], p_messages text[], p_charged_at timestamptz[] = null)
returns setof started language plpgsql as $$
declare
    v_now timestamptz := clock();
begin
    -- The statement commits only once its rows are sent. Without this limit, a worker that stopped
    -- reading them would keep these jobs locked, with no committed lease that could lapse.
    perform set_config('tcp_user_timeout', greatest(p_lease_ms, 1000)::text, true);
    -- The clock is read again, as this may have waited for the table.
    insert into claim (fence, expires_at, jobs, worker) values (p_fence, clock() + ms(p_lease_ms), p_ids, p_worker);
    return query
    update job j
    set fence = p_fence, worker = p_worker, attempt = j.attempt + 1, started_at = coalesce(t.charged_at, v_now), due_at = t.at,
        message_id = t.message, start_by = null
    from unnest(p_ids, p_due, p_bytes, p_messages, p_charged_at) t (id, at, bytes, message, charged_at)
    -- A job that has expired has a wake, which fails it.
    where j.id = any(p_ids) and j.id = t.id and j.fence is null and (j.start_by is null or j.start_by > coalesce(t.charged_at, v_now))
    returning j.id, j.kind, j.payload, j.key, j.parent, j.attempt, j.max_attempts, j.first_backoff_ms,
              j.longest_backoff_ms, j.timeout_ms, j.due_at, j.started_at, j.deferred_since, j.lapses,
              j.message_body is not null, num_nonnulls(j.group_name, j.limit_name, j.awaited) > 0, j.checkpoint, j.trace,
              is_last_attempt(j.attempt, j.max_attempts), j.version, j.raw_body, t.bytes,
              is_ranked(j.priority, j.limit_name, j.lapses), j.ran_before, j.queue, j.created_at, j.tick_at;
end $$;

-- Deletes these locked `due` rows and returns what they held. If the jobs are too large for one
-- call, it takes only the first of them.
create or replace function remove_due(p_rows tid[], p_most_bytes bigint, out ids uuid[], out at timestamptz[], out bytes integer[])
language plpgsql as $$
#variable_conflict use_column
begin
    if (select sum(bytes) from due where ctid = any(p_rows)) > p_most_bytes then
        p_rows := array(
            select ctid from (
                select ctid, sum(bytes) over (order by array_position(p_rows, ctid)) - bytes as before
                from due where ctid = any(p_rows)
            ) sized where before < p_most_bytes);
    end if;
    with taken as (delete from due where ctid = any(p_rows) returning id, at, bytes)
    select array_agg(id), array_agg(at), array_agg(bytes) into ids, at, bytes from taken;
end $$;

-- Claims the jobs that these messages name, as many as one call should carry. A suspect is left to
-- `take_jobs`, which gives out one at a time. With p_skip_locked, so is a job that a caller's open transaction is moving.
--
-- With p_queue, jobs of a priority above 0 there take the places of the last messages. The worker
-- may not have heard of them yet, and they must have the next free slots.
create or replace function claim_jobs(p_worker bigint, p_fence bigint, p_lease_ms bigint, p_ids uuid[], p_messages text[],
                                      p_queue text = null, p_skip_locked boolean = false)
returns setof started language plpgsql set lock_timeout = '250ms' as $$
declare
    v_now timestamptz := clock();
    v_rows tid[];
    v_paused text[] := array(select name from queue where paused);
    v_due record;
    t taking;
begin
    t.room := cardinality(p_ids);
    t.room_bytes := call_bytes();
    if p_queue <> all(v_paused) and p_queue is not null then
        perform advance(p_queue, 'lane', p_to_claim => true);
        if has_lanes(p_queue) then
            t.suspect := 'none';
            t := take_ranked(p_queue, 1, (select min(at) from due where id = any(p_ids)), t);
            p_ids := p_ids[:t.room];
        end if;
    end if;

    if p_skip_locked then
        v_rows := array(select ctid from due where id = any(p_ids) and at <= v_now and lapses <= 1 for update skip locked);
    else
        v_rows := array(select ctid from due where id = any(p_ids) and at <= v_now and lapses <= 1 order by id for update);
    end if;
    -- A paused job's message will be deleted, so a new one must be sent when its queue resumes. The
    -- update gives the row a new ctid, so it is not removed below. The job's own queue is what
    -- counts: a message's key can name a job of another queue.
    if cardinality(v_paused) > 0 then
        update due set sent_at = null, reservation = null, reserved_until = null
        where ctid = any(v_rows) and queue = any(v_paused);
    end if;
    if cardinality(v_rows) > 0 then
        v_due := remove_due(v_rows, t.room_bytes);
        t.ids := t.ids || v_due.ids;
        t.at := t.at || v_due.at;
        t.bytes := t.bytes || v_due.bytes;
    end if;
    if t.ids is not null then
        return query select * from start_attempts(p_worker, p_fence, p_lease_ms, t.ids, t.at, t.bytes,
            array(select p_messages[array_position(p_ids, id)] from unnest(t.ids) id), t.charged_at);
    end if;
end $$;

-- Those of these jobs that are running: the message that each came by, and what is left of its lease.
create or replace function holders(p_ids uuid[])
returns table (id uuid, message text, seconds_left float8) language plpgsql set lock_timeout = '1s' as $$
begin
    return query
    select j.id, j.message_id,
           (select date_part('epoch', c.expires_at - clock()) from claim c where c.fence = j.fence)
    from job j where j.id = any(p_ids) and j.fence is not null;
end $$;
