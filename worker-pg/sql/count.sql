create or replace function running_jobs(p_queue text) returns table (due_at timestamptz) language plpgsql stable as $$
begin
    return query
    select j.due_at from job j
    where j.id = any(array(select unnest(jobs) from claim)) and j.fence is not null and j.queue = p_queue;
end $$;

-- 200 pages of a table, one from each equal stretch of it, and how many pages each stands for. Jobs
-- that are enqueued together lie together, so an even spread errs far less than TABLESAMPLE's random
-- one. The place within a stretch varies, or queues whose jobs alternate could hide one another.
create or replace function sample_pages(p_table regclass)
returns table (first tid, next tid, weight float8) language plpgsql as $$
declare
    v_pages bigint := pg_relation_size(p_table) / current_setting('block_size')::bigint;
    v_taken integer := least(v_pages, 200);
begin
    return query
    select format('(%s,0)', page)::tid, format('(%s,0)', page + 1)::tid, pages::float8
    from (
        select start + abs(hashint4(n)::bigint) % pages as page, pages from (
            select n, v_pages * n / v_taken as start, v_pages * (n + 1) / v_taken - v_pages * n / v_taken as pages
            from generate_series(0, v_taken - 1) n
        ) stretches
    ) chosen;
end $$;

-- Counts each set of jobs through an index, and stops once it is past v_cap. The size of such a set is
-- estimated from a sample of its table, which is read only then. `estimated` names the figures affected.
--
-- In one statement, or a job that moved between two would be counted twice, or not at all. With
-- sorting off, each `order by at` makes the planner use an index, where the count can stop early.
create or replace function count_queue(p_queue text, p_arrival_ms bigint, p_duration_ms bigint)
returns jsonb language plpgsql set enable_sort = off as $$
declare
    v_cap constant bigint := 10000;
    v_past constant bigint := v_cap + 1;
    v_now timestamptz := clock_timestamp();
    v_lately timestamptz := v_now - ms(p_arrival_ms);
begin
    return (
        -- The conditions are those of the tables' partial indexes, word for word.
        with unsent as not materialized (
            select at, reserved_until from due where queue = p_queue and sent_at is null and lapses = 0
        ), sent as not materialized (
            select at from due where queue = p_queue and num_nulls(sent_at) = 0
        ), orphan as not materialized (
            select at from due where queue = p_queue and lapses > 0
        ), held as not materialized (
            select at from member where queue = p_queue and let_out::integer = 0
        ), ticks as (
            -- A schedule that is due counts too, or a fleet scaled to zero would never enqueue its job.
            select count(*) as jobs, count(*) filter (where next_at > v_lately) as arrived, min(next_at) as oldest
            from schedule where next_at <= v_now and job ->> 'queue' = p_queue
        ), unsent_now as (
            -- A relay reserves the oldest jobs, so nearly all reserved ones are among those counted.
            select count(*) as jobs, count(reserved_until) as reserved from (
                select reserved_until from unsent where at <= v_now
                union all select null from orphan where at <= v_now limit v_past) capped
        ), later as (
            select count(*) as jobs, count(*) filter (where is_sent) as sent from (
                select true as is_sent from sent where at > v_now
                union all select false from unsent where at > v_now
                union all select false from orphan where at > v_now limit v_past) capped
        ), counted as materialized (
            select (select jobs from unsent_now) as unsent,
                   (select count(*) from (select from sent where at <= v_now limit v_past) capped) as sent,
                   (select jobs from later) as later,
                   (select count(*) from (
                        select from unsent where at > v_lately and at <= v_now
                        union all select from sent where at > v_lately and at <= v_now
                        union all select from orphan where at > v_lately and at <= v_now limit v_past) capped) as arrived,
                   (select count(*) from (select from held where at <= v_now order by at limit v_past) capped) as held,
                   (select count(*) from (select from held where at > v_now order by at limit v_past) capped) as held_later,
                   (select count(*) from (
                        select from finished where state = 'failed' and queue = p_queue limit v_past) capped) as failed
        ), due_sample as materialized (
            -- `is true` keeps the planner off the indexes, so that it reads the one page.
            select sum(weight * unsent) as unsent, sum(weight * sent) as sent, sum(weight * later) as later,
                   sum(weight * arrived) as arrived
            from sample_pages('due') page, lateral (
                select count(*) filter (where at <= v_now and sent_at is null) as unsent,
                       count(*) filter (where at <= v_now and sent_at is not null) as sent,
                       count(*) filter (where at > v_now) as later,
                       count(*) filter (where at > v_lately and at <= v_now) as arrived
                from due where ctid >= page.first and ctid < page.next and (queue = p_queue) is true) rows
        ), member_sample as materialized (
            select sum(weight * held) as held, sum(weight * later) as later
            from sample_pages('member') page, lateral (
                select count(*) filter (where at <= v_now) as held, count(*) filter (where at > v_now) as later
                from member where ctid >= page.first and ctid < page.next and (queue = p_queue and not let_out) is true) rows
        ), finished_sample as materialized (
            select sum(weight * failed) as failed
            from sample_pages('finished') page, lateral (
                select count(*) as failed from finished
                where ctid >= page.first and ctid < page.next and (queue = p_queue and state = 'failed') is true) rows
        ), sized as materialized (
            select greatest(unsent, case when unsent > v_cap then (select s.unsent from due_sample s) end)::bigint as unsent,
                   greatest(sent, case when sent > v_cap then (select s.sent from due_sample s) end)::bigint as sent,
                   greatest(later, case when later > v_cap then (select s.later from due_sample s) end)::bigint as later,
                   greatest(arrived, case when arrived > v_cap then (select s.arrived from due_sample s) end)::bigint as arrived,
                   greatest(held, case when held > v_cap then (select s.held from member_sample s) end)::bigint as held,
                   greatest(held_later, case when held_later > v_cap then (select s.later from member_sample s) end)::bigint as held_later,
                   greatest(failed, case when failed > v_cap then (select s.failed from finished_sample s) end)::bigint as failed
            from counted
        ), running as (
            select count(*) as jobs, count(*) filter (where due_at > v_lately) as arrived from running_jobs(p_queue)
        ), ended as (
            select sum(attempts) filter (where due_at > v_lately) as arrived, sum(run_seconds) / nullif(sum(attempts), 0) as mean
            from (
                select due_at, attempts, run_seconds from tally where queue = p_queue
                union all
                select null, attempts, run_seconds from history where queue = p_queue and minute > v_now - ms(p_duration_ms)
            ) recent
        )
        select jsonb_build_object(
            -- The engine adds to this the broker's messages less `sent`. Both hold the same estimate, so
            -- one that is too low is made up by the broker's count, and adds no jobs that do not exist.
            'waiting', sized.unsent + sized.sent + ticks.jobs,
            'sent', sized.sent + (select reserved from unsent_now) + (select l.sent from later l),
            'running', running.jobs,
            'scheduled', sized.later + sized.held_later,
            'held', sized.held,
            'failed', sized.failed,
            'oldest_wait_seconds', greatest(0, date_part('epoch', v_now - least(
                ticks.oldest,
                (select at from unsent where at <= v_now order by at limit 1),
                (select at from sent where at <= v_now order by at limit 1),
                (select at from orphan where at <= v_now order by at limit 1)))),
            'arrivals_per_second',
                (sized.arrived + ticks.arrived + running.arrived + coalesce(ended.arrived, 0)) * 1000.0 / p_arrival_ms,
            'mean_duration_seconds', coalesce(ended.mean, (
                select run_seconds / attempts from history where queue = p_queue and attempts > 0
                order by minute desc limit 1)),
            'estimated', array_remove(array[
                case when greatest(sized.unsent, sized.sent) > v_cap then 'waiting' end,
                case when greatest(sized.later, sized.held_later) > v_cap then 'scheduled' end,
                case when sized.held > v_cap then 'held' end,
                case when sized.failed > v_cap then 'failed' end,
                case when sized.arrived > v_cap then 'arrivals_per_second' end], null))
        from sized, ticks, running, ended);
end $$;
