create or replace function tidy_every(shortest_retention interval) returns interval language sql immutable
as $$ select least(interval '15 seconds', shortest_retention) $$;

-- First measures every queue and sums up old tallies, if no process has lately. Then, with
-- p_continuing, deletes a batch of old finished jobs. Returns whether there may be more to do.
create or replace function tidy(p_continuing boolean, p_arrival_ms bigint, p_duration_ms bigint)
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
        -- So that charts show the backlog even for times when nothing asked for it.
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

    -- An id begins with its job's creation time, so the primary key finds old jobs with no second index.
    -- Failed jobs and late finishers stay behind at its start, which is therefore read only once an hour.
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

create or replace function forget_history(p_queue text, p_before timestamptz) returns void language plpgsql as $$
begin
    delete from history where queue = p_queue and minute < p_before;
end $$;
