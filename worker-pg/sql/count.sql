-- Which slice of time p_at is in: 0 ends at p_now, 1 is the next, and -1 the one before.
create or replace function slice_of(p_at timestamptz, p_now timestamptz, p_seconds float8) returns integer language sql stable
return ceil(date_part('epoch', p_at - p_now) / p_seconds)::integer;

-- Counts each set of jobs through an index, and stops once it is past v_cap. The size of such a set is
-- estimated from a sample of its table, which is read only then. `estimated` names the figures affected.
--
-- `work` has the same jobs as seconds of work, each at its kind's mean duration, for the scaling signal.
--
-- In one statement, or a job that moved between two would be counted twice, or not at all. With
-- sorting off, each `order by at` makes the planner use an index, where the count can stop early.
create or replace function count_queue(p_queue text, p_arrival_ms bigint, p_duration_ms bigint)
returns jsonb language plpgsql set enable_sort = off as $$
declare
    v_cap constant bigint := 10000;
    v_past constant bigint := v_cap + 1;
    v_now timestamptz := clock();
    v_lately timestamptz := v_now - ms(p_arrival_ms);
    -- With the engine's window of a minute, these are its `SLICE` and `LONGEST_START_UP`.
    v_slice float8 := p_arrival_ms / 6000.0;
    v_soon timestamptz := v_now + ms(p_arrival_ms * 5);
begin
    return (
        -- The conditions are those of the tables' indexes, word for word.
        with unsent as not materialized (
            select at, kind, reserved_until from due where queue = p_queue and sent_at is null and lapses = 0
        ), sent as not materialized (
            select at, kind from due where queue = p_queue and num_nulls(sent_at) = 0
        ), orphan as not materialized (
            select at, kind from due where queue = p_queue and lapses > 0
        ), prioritised as not materialized (
            select at, kind from ranked where queue || ' ' || limit_name = p_queue || ' '
        ), any_due as not materialized (
            select at, kind from unsent union all select at, kind from sent union all select at, kind from orphan
            union all select at, kind from prioritised
        ), tick as materialized (
            -- A schedule that is due counts too, or a fleet scaled to zero would never enqueue its job.
            select next_at as at, job ->> 'kind' collate "C" as kind from (
                select next_at, job from schedule where next_at <= v_now
                union all (select next_at, job from schedule where next_at > v_now and next_at <= v_soon order by next_at limit 1000)
            ) near where job ->> 'queue' = p_queue
        ), ticks as (
            select count(*) as jobs, count(*) filter (where at > v_lately) as arrived, min(at) as oldest from tick where at <= v_now
        ), unsent_now as materialized (
            -- A relay reserves the oldest jobs, so nearly all reserved ones are among those counted.
            select kind, count(*) as jobs, count(reserved_until) as reserved, count(*) filter (where is_orphan) as orphans from (
                select kind, reserved_until, false as is_orphan from unsent where at <= v_now
                union all select kind, null, true from orphan where at <= v_now
                union all select kind, null, false from prioritised where at <= v_now limit v_past) capped
            group by kind
        ), sent_now as materialized (
            select kind, count(*) as jobs from (select kind from sent where at <= v_now limit v_past) capped group by kind
        ), near as materialized (
            select kind, slice_of(at, v_now, v_slice) as slice, count(*) as jobs from (
                (select at, kind from any_due where at > v_lately and at <= v_now limit v_past)
                union all (select at, kind from any_due where at > v_now and at <= v_soon limit v_past)) capped
            group by 1, 2
        ), later as (
            select count(*) as jobs, count(*) filter (where is_sent) as sent from (
                select true as is_sent from sent where at > v_now
                union all select false from unsent where at > v_now
                union all select false from orphan where at > v_now
                union all select false from prioritised where at > v_now limit v_past) capped
        ), counted as materialized (
            select (select coalesce(sum(jobs), 0) from unsent_now) as unsent,
                   (select coalesce(sum(jobs), 0) from sent_now) as sent,
                   (select jobs from later) as later,
                   (select coalesce(sum(jobs), 0) from near where slice <= 0) as arrived,
                   (select coalesce(sum(jobs), 0) from near where slice > 0) as upcoming
        ), sampled as materialized (
            -- `is true` keeps the planner off the indexes, so that it reads the one page.
            select kind, case when at > v_lately and at <= v_soon then slice_of(at, v_now, v_slice) end as slice,
                   at <= v_now as is_due, is_sent, sum(weight) as jobs
            from (
                select kind, at, is_sent, weight from sample_pages('due') page, lateral (
                    select kind, at, sent_at is not null as is_sent from due
                    where ctid >= page.first and ctid < page.next and (queue = p_queue) is true offset 0) rows
                union all
                select kind, at, false, weight from sample_pages('ranked') page, lateral (
                    select kind, at from ranked
                    where ctid >= page.first and ctid < page.next and (queue = p_queue and limit_name = '') is true offset 0) rows
            ) pages group by 1, 2, 3, 4
        ), due_sample as materialized (
            select sum(jobs) filter (where is_due and not is_sent) as unsent, sum(jobs) filter (where is_due and is_sent) as sent,
                   sum(jobs) filter (where not is_due) as later,
                   sum(jobs) filter (where slice <= 0) as arrived, sum(jobs) filter (where slice > 0) as upcoming
            from sampled
        ), sized as materialized (
            select greatest(unsent, case when unsent > v_cap then (select s.unsent from due_sample s) end)::bigint as unsent,
                   greatest(sent, case when sent > v_cap then (select s.sent from due_sample s) end)::bigint as sent,
                   greatest(later, case when later > v_cap then (select s.later from due_sample s) end)::bigint as later,
                   greatest(arrived, case when arrived > v_cap then (select s.arrived from due_sample s) end)::bigint as arrived,
                   greatest(upcoming, case when upcoming > v_cap then (select s.upcoming from due_sample s) end)::bigint as upcoming
            from counted
        ), started as materialized (
            select due_at, kind from job
            where id = any(array(select unnest(jobs) from claim)) and fence is not null and queue = p_queue
        ), running as (
            select count(*) as jobs, count(*) filter (where due_at > v_lately) as arrived from started
        ), tallied as materialized (
            select kind, case when due_at > v_lately then least(slice_of(due_at, v_now, v_slice), 0) end as slice,
                   sum(attempts) as attempts, sum(run_seconds) as run_seconds
            from tally where queue = p_queue group by 1, 2
        ), ended as materialized (
            select sum(attempts) filter (where slice is not null) as arrived, coalesce(sum(run_seconds) / nullif(sum(attempts), 0), (
                select run_seconds / attempts from history where queue = p_queue and attempts > 0
                order by minute desc limit 1)) as mean
            from (
                select slice, attempts, run_seconds from tallied
                union all
                select null, attempts, run_seconds from history where queue = p_queue and minute > v_now - ms(p_duration_ms)
            ) recent
        ), duration as materialized (
            select kind, sum(run_seconds) / sum(attempts) as mean from (
                select kind, attempts, run_seconds from tallied
                union all
                select kind, attempts * fade(v_now - at), run_seconds * fade(v_now - at) from kind_duration where queue = p_queue
            ) weighed group by kind
        ), running_work as (
            select count(*) as jobs, count(*) * coalesce(duration.mean, (select mean from ended), 0) as seconds
            from started left join duration using (kind) group by kind, duration.mean
        ), work as materialized (
            -- A row with no slice is of waiting jobs. Where a set's size came from the sample, so do its kinds.
            select kind, slice, unfinished, jobs, jobs * coalesce(duration.mean, (select mean from ended), 0) as seconds from (
                select kind, null::integer as slice, true as unfinished, jobs::float8 from unsent_now
                where (select c.unsent = s.unsent from counted c, sized s)
                union all select kind, null, true, jobs from sent_now where (select c.sent = s.sent from counted c, sized s)
                union all select kind, null, true, jobs from sampled
                where (select c.unsent < s.unsent from counted c, sized s) and is_due and not is_sent
                union all select kind, null, true, jobs from sampled
                where (select c.sent < s.sent from counted c, sized s) and is_due and is_sent
                union all select kind, null, true, 1 from tick where at <= v_now
                union all select kind, slice, true, jobs from near
                where (select c.arrived = s.arrived from counted c, sized s) and slice <= 0
                union all select kind, slice, true, jobs from sampled
                where (select c.arrived < s.arrived from counted c, sized s) and slice <= 0
                union all select kind, slice, true, jobs from near
                where (select c.upcoming = s.upcoming from counted c, sized s) and slice > 0
                union all select kind, slice, true, jobs from sampled
                where (select c.upcoming < s.upcoming from counted c, sized s) and slice > 0
                union all select kind, slice_of(at, v_now, v_slice), true, 1 from tick where at > v_lately
                union all select kind, least(slice_of(due_at, v_now, v_slice), 0), true, 1 from started where due_at > v_lately
                union all select kind, slice, false, attempts from tallied where slice is not null
            ) jobs left join duration using (kind)
        ), limited as materialized (
            select * from count_limited(p_queue, v_now, v_now + ms(p_arrival_ms),
                                        (select jsonb_object_agg(kind, mean) from duration where kind is not null), (select mean from ended), v_cap)
        ), limits as (
            select coalesce(sum(jobs - ready), 0) as held, coalesce(sum(later), 0) as later, coalesce(sum(ready), 0) as ready,
                   coalesce(sum(per_second), 0) as per_second, max(jobs) as most, max(later) as most_later
            from limited
        )
        select jsonb_build_object(
            -- The engine adds to this the broker's messages less `sent`. Both hold the same estimate, so
            -- one that is too low is made up by the broker's count, and adds no jobs that do not exist.
            'waiting', sized.unsent + sized.sent + ticks.jobs,
            'sent', sized.sent + (select coalesce(sum(reserved), 0) from unsent_now) + (select l.sent from later l),
            'orphans', (select coalesce(sum(orphans), 0) from unsent_now),
            'running', running.jobs,
            'scheduled', sized.later + members.later + limits.later,
            'held', members.held + limits.held,
            'blocked', blocked,
            'stalled_groups', case when members.held > 0 then count_stalled_groups(p_queue, v_now) else 0 end,
            'failed', failed,
            'limited_ready', limits.ready,
            'limited_per_second', limits.per_second,
            'limits', array(select jsonb_build_object('name', name, 'defined', defined, 'jobs', jobs, 'throttled', exists (
                                select from throttle where limit_name = name and limit_key is null and until > v_now))
                            from limited),
            'oldest_wait_seconds', greatest(0, date_part('epoch', v_now - least(
                ticks.oldest,
                (select at from unsent where at <= v_now order by at limit 1),
                (select at from sent where at <= v_now order by at limit 1),
                (select at from orphan where at <= v_now order by at limit 1),
                (select at from prioritised where at <= v_now order by at limit 1)))),
            'arrivals_per_second',
                (sized.arrived + ticks.arrived + running.arrived + coalesce(ended.arrived, 0)) * 1000.0 / p_arrival_ms,
            'mean_duration_seconds', ended.mean,
            'work', jsonb_build_object(
                'waiting', array(
                    select jsonb_build_object('jobs', sum(w.jobs), 'seconds', sum(w.seconds))
                    from work w where slice is null group by kind),
                'running', array(select to_jsonb(r) from running_work r),
                'limited', array(
                    select jsonb_build_object('jobs', jobs, 'ready', ready, 'per_second', per_second, 'each_seconds', seconds)
                    from limited where jobs > 0),
                'limited_share', (
                    select coalesce(sum(w.seconds) filter (where w.kind in (select unnest(kinds) from limited)) / nullif(sum(w.seconds), 0), 0)
                    from work w where slice <= 0),
                'slices', array(
                    select jsonb_build_object('ends', slice, 'unfinished', bool_or(unfinished),
                                              'amount', jsonb_build_object('jobs', sum(w.jobs), 'seconds', sum(w.seconds)))
                    from work w where slice is not null group by slice)),
            'estimated', array_remove(array[
                case when greatest(sized.unsent, sized.sent) > v_cap then 'waiting' end,
                case when greatest(sized.later, members.later, limits.most_later) > v_cap then 'scheduled' end,
                case when greatest(members.held, limits.most) > v_cap then 'held' end,
                case when blocked > v_cap then 'blocked' end,
                case when failed > v_cap then 'failed' end,
                case when sized.arrived > v_cap then 'arrivals_per_second' end], null))
        from sized, ticks, running, ended, limits, count_members(p_queue, v_now, v_cap) members,
             count_blocked(p_queue, v_cap) blocked, count_failed(p_queue, v_cap) failed);
end $$;
