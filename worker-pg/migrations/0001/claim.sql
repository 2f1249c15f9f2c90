-- Whoever deletes a job's `due` row may claim it. A claim locks `due` and then `job`; whatever holds
-- a `job` row skips a locked `due` row, so the two cannot deadlock.

create type claimed as (
    id uuid,
    kind text collate "C",
    payload text,
    key text collate "C",
    parent uuid,
    attempt integer,
    max_attempts integer,
    first_backoff_ms bigint,
    longest_backoff_ms bigint,
    timeout_ms bigint,
    due_at timestamptz,
    started_at timestamptz,
    deferred_since timestamptz,
    lapses integer,
    is_foreign boolean,
    grouped boolean,
    checkpoint text,
    trace text
);

create function is_paused(p_queue text) returns boolean language plpgsql as $$
begin
    return exists (select from queue where name = p_queue and paused);
end $$;

create function start_jobs(p_fence bigint, p_lease_ms bigint, p_ids uuid[], p_due timestamptz[], p_messages text[])
returns setof claimed language plpgsql as $$
declare
    v_now timestamptz := clock_timestamp();
begin
    -- The statement commits only when its rows are sent. A worker that stops reading them would hold
    -- these jobs with no claim to lapse, so its connection is given a lease too.
    perform set_config('tcp_user_timeout', greatest(p_lease_ms, 1000)::text, true);
    insert into claim values (p_fence, v_now + ms(p_lease_ms), p_ids);
    return query
    update job j
    set fence = p_fence, attempt = j.attempt + 1, started_at = v_now, due_at = t.at, message_id = t.message
    from unnest(p_ids, p_due, p_messages) t (id, at, message)
    where j.id = any(p_ids) and j.id = t.id and j.fence is null
    returning j.id, j.kind, j.payload, j.key, j.parent, j.attempt, j.max_attempts, j.first_backoff_ms,
              j.longest_backoff_ms, j.timeout_ms, j.due_at, j.started_at, j.deferred_since, j.lapses,
              j.message_body is not null, j.group_name is not null, j.checkpoint, j.trace;
end $$;

-- Claims straight from the ledger. With p_from it looks only at jobs due since that epoch time,
-- and so skips the dead index entries that a drain leaves until the next vacuum.
create function take(p_fence bigint, p_lease_ms bigint, p_queue text, p_most integer, p_from float8,
                     p_orphans_only boolean, p_suspect boolean, p_suspect_alone boolean)
returns setof claimed language plpgsql set lock_timeout = '1s' as $$
declare
    v_now timestamptz;
    v_rows tid[] := '{}';
    v_ids uuid[];
    v_due timestamptz[];
begin
    if is_paused(p_queue) then
        return;
    end if;
    if p_suspect then
        v_rows := array(
            select ctid from due d
            where queue = p_queue and lapses > 1
              and (p_suspect_alone or (select j.attempt + 1 < j.max_attempts from job j where j.id = d.id))
            order by at limit 1 for update skip locked);
    end if;
    if p_from is null then
        v_rows := v_rows || array(
            select ctid from due where queue = p_queue and lapses = 1
            order by at limit p_most - cardinality(v_rows) for update skip locked);
    end if;
    if not p_orphans_only then
        if p_from is null then
            -- Sent while the queue had a broker.
            v_rows := v_rows || array(
                select ctid from due where queue = p_queue and sent_at is not null
                order by sent_at limit p_most - cardinality(v_rows) for update skip locked);
        end if;
        perform advance_groups(p_queue);
        v_now := clock_timestamp();
        v_rows := v_rows || array(
            select ctid from due
            where queue = p_queue and sent_at is null and lapses = 0
              and at between to_timestamp(coalesce(p_from, 0)) and v_now
            order by at limit p_most - cardinality(v_rows) for update skip locked);
    end if;

    if cardinality(v_rows) > 0 then
        with taken as (delete from due where ctid = any(v_rows) returning id, at)
        select array_agg(id), array_agg(at) into v_ids, v_due from taken;
        return query select * from start_jobs(p_fence, p_lease_ms, v_ids, v_due, null);
    end if;
end $$;

-- Claims the jobs that messages name. A suspect is left for `take`, which rations them.
create function claim(p_fence bigint, p_lease_ms bigint, p_ids uuid[], p_messages text[])
returns setof claimed language plpgsql set lock_timeout = '1s' as $$
declare
    v_now timestamptz := clock_timestamp();
    v_rows tid[] := array(
        select ctid from due where id = any(p_ids) and at <= v_now and lapses <= 1 order by id for update);
    v_ids uuid[];
    v_due timestamptz[];
    v_messages text[];
    v_paused text[];
begin
    if cardinality(v_rows) = 0 then
        return;
    end if;
    -- A paused job's message will be deleted, and a new one sent when its queue resumes. The updated
    -- row has moved, so the delete below passes it over. It is the job's own queue that counts: a key
    -- can name a job of another.
    v_paused := array(select name from queue where paused);
    if cardinality(v_paused) > 0 then
        update due set sent_at = null, reservation = null, reserved_until = null
        where ctid = any(v_rows) and queue = any(v_paused);
    end if;
    with taken as (delete from due where ctid = any(v_rows) returning id, at)
    select array_agg(id), array_agg(at), array_agg(message) into v_ids, v_due, v_messages
    from taken join unnest(p_ids, p_messages) m (id, message) using (id);
    if v_ids is not null then
        return query select * from start_jobs(p_fence, p_lease_ms, v_ids, v_due, v_messages);
    end if;
end $$;

create function holders(p_ids uuid[])
returns table (id uuid, message text, seconds_left float8) language plpgsql as $$
begin
    return query
    select j.id, j.message_id,
           (select date_part('epoch', c.expires_at - clock_timestamp()) from claim c where c.fence = j.fence)
    from job j where j.id = any(p_ids) and j.fence is not null;
end $$;
