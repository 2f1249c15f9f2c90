-- Reserves due jobs that have no message, for a relay to send one. If it dies, another relay sends
-- them once the reservation has run out. The last three arguments are as in `take_jobs`.
-- A row of nulls says that the queue has ranked jobs too, which get no message.
create or replace function reserve_jobs(p_queue text, p_token bigint, p_most integer, p_from float8,
                                        p_kinds text[], p_versions integer[])
returns table (id uuid, kind text, due_epoch float8) language plpgsql set lock_timeout = '1s' as $$
declare
    v_now timestamptz;
    v_ids uuid[];
    v_due timestamptz[];
begin
    if is_paused(p_queue) then
        return;
    end if;
    perform advance(p_queue);
    if has_lanes(p_queue) then
        return next;
    end if;
    v_now := clock();
    select array_agg(d.id), array_agg(d.at) into v_ids, v_due from (
        select d.id, d.at from due d
        where d.queue = p_queue and d.sent_at is null and d.lapses = 0
          and d.at between to_timestamp(coalesce(p_from, 0)) and v_now
          and (d.reserved_until is null or d.reserved_until < v_now) and is_known(d.kind, d.version, p_kinds, p_versions)
        order by d.at limit p_most for update skip locked
    ) d;
    if v_ids is null then
        return;
    end if;

    update due d set reservation = p_token, reserved_until = v_now + interval '10 seconds' where d.id = any(v_ids);
    return query
    select r.id, coalesce((select j.kind from job j where j.id = r.id), '') collate "default", date_part('epoch', r.at)
    from unnest(v_ids, v_due) r (id, at);
end $$;

-- Ends a reservation. A job can run, fail and have a new `due` row before this is called, and the
-- token keeps that row from being marked as sent.
--
-- It waits for locked rows, in id order as a claim does. Another relay's `reserve` can have locked a
-- row without taking it, and if that row were skipped here its message would be sent twice.
create or replace function mark_sent(p_token bigint, p_sent uuid[], p_unsent uuid[])
returns void language plpgsql set lock_timeout = '250ms' as $$
declare
    v_rows tid[];
begin
    for v_tries_left in reverse 6 .. 0 loop
        begin
            v_rows := array(select ctid from due where id = any(p_sent || p_unsent) and reservation = p_token order by id for update);
            update due
            set sent_at = case when id <> all(p_unsent) then clock() end, reservation = null, reserved_until = null
            where ctid = any(v_rows);
            return;
        exception when lock_not_available then
            if v_tries_left = 0 then
                raise;
            end if;
            -- A caller's transaction that moves several jobs may be waiting for a row that this has just let go.
            perform pg_sleep(0.05);
        end;
    end loop;
end $$;

-- Lets one process at a time look for lost messages. Returns the time if the caller is to, or null.
create or replace function audit_turn(p_queue text, p_every_ms bigint)
returns bigint language plpgsql set lock_timeout = '1s' as $$
begin
    insert into queue as q (name, audited_at) values (p_queue, clock())
    on conflict (name) do update set audited_at = excluded.audited_at
    where q.audited_at is null or q.audited_at < excluded.audited_at - ms(p_every_ms) * 0.9;
    return case when found then micros(clock()) end;
end $$;

-- Compares the messages that were sent with the number that the broker has, p_held. Marks as unsent as
-- many as are missing, oldest first, and any that are past the broker's retention. Ages count from
-- the time that `audit_turn` gave, since the broker's count is no older than that.
create or replace function resend_lost(p_queue text, p_turn_micros bigint, p_held bigint, p_in_flight bigint, p_lag_ms bigint,
                            p_retention_ms bigint)
returns bigint language plpgsql set lock_timeout = '1s' as $$
declare
    v_settled timestamptz := from_micros(p_turn_micros) - ms(p_lag_ms);
    v_expired timestamptz := v_settled - ms(p_retention_ms);
    v_missing bigint;
    v_rows tid[];
begin
    with broker as (
        select p_held - least(p_in_flight, count(*)) as waiting from job
        where id = any(array(select unnest(jobs) from claim))
          and queue = p_queue and fence is not null and message_id is not null
    ), overtaking as (
        select sum(attempts) as jobs from tally where queue = p_queue and due_at > v_settled
    )
    select greatest(
        (select count(*) from due where queue = p_queue and sent_at < v_settled)
            -- Under steady traffic the broker always holds some messages. If ten times as many later
            -- jobs have run, what it holds cannot be the old ones.
            - case when overtaking.jobs > 10 * broker.waiting then 0 else broker.waiting end,
        (select count(*) from due where queue = p_queue and sent_at < v_expired))
    into v_missing from broker, overtaking;

    v_rows := array(
        select ctid from due where queue = p_queue and sent_at < v_settled
        order by sent_at limit least(v_missing, 100000) for update skip locked);
    update due set sent_at = null where ctid = any(v_rows);
    return cardinality(v_rows);
end $$;
