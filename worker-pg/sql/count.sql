create or replace function running_jobs(p_queue text) returns table (due_at timestamptz) language plpgsql stable as $$
begin
    return query
    select j.due_at from job j
    where j.id = any(array(select unnest(jobs) from claim)) and j.fence is not null and j.queue = p_queue;
end $$;

-- In one statement, or a job that moved between two would be counted twice, or not at all.
create or replace function count_queue(p_queue text, p_arrival_ms bigint, p_duration_ms bigint) returns jsonb language plpgsql as $$
declare
    v_now timestamptz := clock_timestamp();
    v_lately timestamptz := v_now - ms(p_arrival_ms);
begin
    return (
        with waiting as (
            select count(*) filter (where at <= v_now) as due, count(*) filter (where at > v_now) as later,
                   count(*) filter (where at > v_lately and at <= v_now) as arrived, count(sent) as sent, min(at) as oldest
            from (
                select at, reserved_until as sent from due where queue = p_queue and sent_at is null and lapses = 0
                union all select at, sent_at from due where queue = p_queue and sent_at is not null
                union all select at, null from due where queue = p_queue and lapses > 0
                -- A schedule that is due counts too, or a fleet scaled to zero would never enqueue its job.
                union all select next_at, null from schedule where next_at <= v_now and job ->> 'queue' = p_queue
            ) rows
        ), running as (
            select count(*) as jobs, count(*) filter (where due_at > v_lately) as arrived from running_jobs(p_queue)
        ), held as (
            select count(*) filter (where at <= v_now) as jobs, count(*) filter (where at > v_now) as later
            from member where queue = p_queue and not let_out
        ), ended as (
            select sum(attempts) filter (where due_at > v_lately) as arrived, sum(run_seconds) / nullif(sum(attempts), 0) as mean
            from (
                select due_at, attempts, run_seconds from tally where queue = p_queue
                union all
                select null, attempts, run_seconds from history where queue = p_queue and minute > v_now - ms(p_duration_ms)
            ) recent
        )
        select jsonb_build_object(
            'waiting', waiting.due,
            'running', running.jobs,
            'scheduled', waiting.later + held.later,
            'held', held.jobs,
            'sent', waiting.sent,
            'failed', (select count(*) from finished where state = 'failed' and queue = p_queue),
            'oldest_wait_seconds', greatest(date_part('epoch', v_now - waiting.oldest), 0),
            'arrivals_per_second', (waiting.arrived + running.arrived + coalesce(ended.arrived, 0)) * 1000.0 / p_arrival_ms,
            'mean_duration_seconds', coalesce(ended.mean, (
                select run_seconds / attempts from history where queue = p_queue and attempts > 0
                order by minute desc limit 1)))
        from waiting, running, held, ended);
end $$;
