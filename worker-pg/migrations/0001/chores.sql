-- What needs doing. Every process calls it all the time, so it writes nothing and only probes.
-- In small statements: as one, it made the server's heap grow and shrink on every call.
create function pulse(p_queues text[]) returns jsonb language plpgsql as $$
declare
    v_now timestamptz := clock_timestamp();
    v_queues jsonb := '[]';
    v_unsent boolean;
    q text;
begin
    foreach q in array p_queues loop
        v_unsent := exists (select from due where queue = q and sent_at is null and lapses = 0 and at <= v_now)
            or (select at from group_wake where queue = q and at <= v_now order by at limit 1) is not null;
        v_queues := v_queues || jsonb_build_object(
            'paused', exists (select from queue where name = q and paused),
            'unsent', v_unsent,
            'sent', exists (select from due where queue = q and sent_at is not null),
            'orphans', exists (select from due where queue = q and lapses > 0));
    end loop;
    return jsonb_build_object(
        'queues', v_queues,
        'lapsed', exists (select from claim where expires_at <= v_now),
        'schedules', exists (select from schedule where next_at <= v_now),
        'untidy', exists (select from ledger where tidied_at < v_now - tidy_every(least(keep_history, keep_failed))));
end $$;

create function tidy_every(shortest_retention interval) returns interval language sql immutable
as $$ select least(interval '15 seconds', shortest_retention) $$;

-- Frees the jobs of lapsed claims, and hands back those of claims whose worker never heard of them.
-- Returns whether there may be more.
create function repair(p_abandoned bigint[]) returns boolean language plpgsql set lock_timeout = '250ms' as $$
declare
    c claim;
    v_ids uuid[];
    v_dropped bigint[] := '{}';
begin
    for c in
        select * from claim where ctid = any(array(
            select ctid from claim where expires_at <= clock_timestamp() or array_position(p_abandoned, fence) > 0
            order by expires_at limit 50 for update skip locked))
    loop
        v_ids := array(select id from job where id = any(c.jobs) and fence = c.fence);
        begin
            if cardinality(v_ids) > 0 then
                perform end_transactions(v_ids, array_fill(c.fence, array[cardinality(v_ids)]));
                perform settle(
                    array_agg(id), array_agg(c.fence),
                    array_agg(case when c.fence = any(p_abandoned) then 'interrupted'
                                   when attempt < max_attempts then 'lapsed' else 'failed' end),
                    array_agg(case when c.fence <> all(p_abandoned)
                                   then 'the lease lapsed: its worker crashed, froze or lost the database' end),
                    null, null, null, null)
                from job where id = any(v_ids) and fence = c.fence;
            end if;
            v_dropped := v_dropped || c.fence;
        exception when lock_not_available or deadlock_detected then
            -- Left for the next pulse, and no reason to keep the other claims waiting.
            null;
        end;
    end loop;
    perform drop_claims(v_dropped);
    return cardinality(v_dropped) >= 25;
end $$;

create function due_schedules()
returns table (name text, timing text, due_micros bigint, now_micros bigint) language plpgsql as $$
declare
    v_now timestamptz := clock_timestamp();
begin
    return query
    select s.name collate "default", s.timing, micros(s.next_at), micros(v_now)
    from schedule s where s.next_at <= v_now order by s.next_at limit 100;
end $$;

create function micros(at timestamptz) returns bigint language sql stable
as $$ select (extract(epoch from at) * 1000000)::bigint $$;

create function from_micros(n bigint) returns timestamptz language sql stable
as $$ select to_timestamp(n / 1000000) + n % 1000000 * interval '1 microsecond' $$;

-- Of the processes that saw this tick due, one finds it still so. With no next tick the schedule ends.
create function tick(p_name text, p_timing text, p_due_micros bigint, p_next_micros bigint)
returns void language plpgsql set lock_timeout = '1s' as $$
declare
    v_job jsonb;
begin
    select job into v_job from schedule
    where name = p_name and timing = p_timing and micros(next_at) = p_due_micros for update skip locked;
    if not found then
        return;
    end if;
    if p_next_micros is null then
        delete from schedule where name = p_name;
    else
        update schedule set last_at = next_at, next_at = from_micros(p_next_micros) where name = p_name;
    end if;
    perform enqueue(jsonb_build_array(v_job || jsonb_build_object('id', new_id())), array[v_job ->> 'queue']);
end $$;

-- Prunes a batch of history, and folds old tallies. Returns whether there may be more.
create function tidy(p_continuing boolean, p_arrival_ms bigint, p_duration_ms bigint)
returns boolean language plpgsql set lock_timeout = '1s' as $$
declare
    v_now timestamptz := clock_timestamp();
    l ledger;
    v_last uuid;
    v_old uuid[];
begin
    select * into l from ledger
    where p_continuing or tidied_at < v_now - tidy_every(least(keep_history, keep_failed)) for update skip locked;
    if not found then
        return false;
    end if;
    update ledger set tidied_at = v_now where id = l.id;

    if not p_continuing then
        -- So that the backlog has a history whether or not anything asks for it.
        perform measure(name, p_arrival_ms, p_duration_ms) from queue_names() name;
        with folded as (delete from tally where at < v_now - ms(p_arrival_ms) returning *)
        insert into history as h (queue, minute, attempts, succeeded, failed, run_seconds, wait_seconds)
        select queue, date_trunc('minute', at), sum(attempts), sum(succeeded), sum(failed), sum(run_seconds), sum(wait_seconds)
        from folded group by 1, 2 order by 1, 2
        on conflict (queue, minute) do update
        set attempts = h.attempts + excluded.attempts, succeeded = h.succeeded + excluded.succeeded,
            failed = h.failed + excluded.failed, run_seconds = h.run_seconds + excluded.run_seconds,
            wait_seconds = h.wait_seconds + excluded.wait_seconds;
        perform forget_history(name, v_now - interval '7 days') from queue_names() name;
        return true;
    end if;

    -- An id is no younger than its job, so the primary key finds the old ones with no second index.
    -- Failed jobs and late finishers stay behind at its head, so that is read only now and then.
    if l.pruned_from_head_at < v_now - least(l.keep_history, '1 hour') then
        l.pruned_to := null;
        l.pruned_from_head_at := v_now;
    end if;
    v_last := rpad(id_prefix(v_now - l.keep_history), 32, 'f');
    v_old := array(
        select id from finished
        where id between coalesce(l.pruned_to, repeat('0', 32)::uuid) and v_last
          and finished_at < v_now - l.keep_history and state is distinct from 'failed'
        order by id limit 5000 for update skip locked);
    update ledger set pruned_to = coalesce(v_old[5000], v_last), pruned_from_head_at = l.pruned_from_head_at
    where id = l.id;

    v_old := v_old || array(
        select id from finished
        where state = 'failed' and id < rpad(id_prefix(v_now - l.keep_failed), 32, 'f')::uuid
          and finished_at < v_now - l.keep_failed
        order by id limit 5000 for update skip locked);
    perform erase_finished(v_old);
    return cardinality(v_old) >= 5000;
end $$;

create function forget_history(p_queue text, p_before timestamptz) returns void language plpgsql as $$
begin
    delete from history where queue = p_queue and minute < p_before;
end $$;
