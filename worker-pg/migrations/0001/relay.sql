-- Sets aside due jobs that have no message. If the relay dies, another sends them when this ends.
create function reserve(p_queue text, p_token bigint, p_most integer, p_from float8)
returns table (id uuid, kind text, due_epoch float8) language plpgsql set lock_timeout = '1s' as $$
declare
    v_now timestamptz;
    v_ids uuid[];
    v_due timestamptz[];
begin
    if is_paused(p_queue) then
        return;
    end if;
    perform advance_groups(p_queue);
    v_now := clock_timestamp();
    select array_agg(d.id), array_agg(d.at) into v_ids, v_due from (
        select d.id, d.at from due d
        where d.queue = p_queue and d.sent_at is null and d.lapses = 0
          and d.at between to_timestamp(coalesce(p_from, 0)) and v_now
          and (d.reserved_until is null or d.reserved_until < v_now)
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

-- The token tells a row from its successor, for a job can fail and be due again before this runs.
-- It waits for a locked row, as a claim does and in the same order: another relay's `reserve` keeps
-- the lock on a row that it has passed over, and to skip that row would send it twice.
create function mark_sent(p_token bigint, p_sent uuid[], p_unsent uuid[])
returns void language plpgsql set lock_timeout = '2s' as $$
declare
    v_rows tid[] := array(
        select ctid from due where id = any(p_sent || p_unsent) and reservation = p_token order by id for update);
begin
    update due
    set sent_at = case when id <> all(p_unsent) then clock_timestamp() end, reservation = null, reserved_until = null
    where ctid = any(v_rows);
end $$;

-- Returns the time if it is the caller's turn.
create function audit_turn(p_queue text, p_every_ms bigint)
returns bigint language plpgsql set lock_timeout = '1s' as $$
begin
    insert into queue as q (name, audited_at) values (p_queue, clock_timestamp())
    on conflict (name) do update set audited_at = excluded.audited_at
    where q.audited_at is null or q.audited_at < excluded.audited_at - ms(p_every_ms) * 0.9;
    return case when found then micros(clock_timestamp()) end;
end $$;

-- Has as many messages sent again as the broker is short of, oldest first, and any that it has
-- expired. A backlog that is merely deep is short of none. Times count from the turn, which came
-- before the broker was asked, however long ago that now is.
create function resend_lost(p_queue text, p_turn_micros bigint, p_held bigint, p_in_flight bigint, p_lag_ms bigint,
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
            -- Steady traffic always has some messages in the broker. Once they have turned over many
            -- times, they cannot be the old ones.
            - case when overtaking.jobs > 10 * broker.waiting then 0 else broker.waiting end,
        (select count(*) from due where queue = p_queue and sent_at < v_expired))
    into v_missing from broker, overtaking;

    v_rows := array(
        select ctid from due where queue = p_queue and sent_at < v_settled
        order by sent_at limit least(v_missing, 100000) for update skip locked);
    update due set sent_at = null where ctid = any(v_rows);
    return cardinality(v_rows);
end $$;
