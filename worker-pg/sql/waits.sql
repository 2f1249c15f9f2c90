-- Blocked jobs: those enqueued `after` others, and workflows that have parked.
--
-- `line.waits` is a list of {"on", "name", "n", "fail_fast"}, and the job goes on once any of them is over.
-- "on" is 'step', 'sleep', 'signal' or 'children' with the name of a step, or 'jobs' with the name ''. The wait
-- of an undo also names the workflow that it "undoes".

-- The position of the first job that this step waits for and that has ended badly, if there is one.
create or replace function first_failure(p_id uuid, p_step text) returns integer language plpgsql stable as $$
begin
    return least((select min(n) from edge where (waiter, state, step) = (p_id, 'failed', p_step)),
                 (select min(n) from edge where (waiter, state, step) = (p_id, 'cancelled', p_step)));
end $$;

-- It is stable so that it sees one snapshot, in which no edge changes from new to open.
create or replace function is_over(p_id uuid, p_wait jsonb) returns boolean language plpgsql stable as $$
declare
    v_name text := p_wait ->> 'name';
begin
    if p_wait ->> 'on' in ('step', 'sleep', 'signal') then
        -- A failover can lose the step and leave its worker to park the job, which must then begin the wait again.
        return not exists (select from journal where (job, part, name, n) = (p_id, 'step', v_name, coalesce((p_wait -> 'n')::bigint, 0))
                              and (due_at <= steady()) is not true)
            or p_wait ->> 'on' = 'signal' and exists (select from journal where (job, part, name) = (p_id, 'signal', v_name));
    elsif (p_wait -> 'fail_fast')::boolean and first_failure(p_id, v_name) is not null then
        return true;
    end if;
    -- From the last, since the first children end first and leave dead entries there.
    return (select max(n) from edge where (waiter, state, step) = (p_id, 'open', v_name)) is null
       and (select max(n) from edge where (waiter, state, step) = (p_id, 'new', v_name)) is null;
end $$;

-- Ties the jobs that these have begun to wait for, so that their ends are told. Returns the waiters for which some were busy.
--
-- The enqueue did not, since its transaction may stay open. Writing the flag settles the race with a
-- run that is ending: that one either sees it, or has the lock and is found finished next time. It is written even
-- if it is set, to fail a transaction whose snapshot is too old to show the edge.
create or replace function watch_awaited(p_waiters uuid[]) returns uuid[] language plpgsql as $$
declare
    v_new uuid[] := array(select distinct * from (select awaited from edge where waiter = any(p_waiters) and state = 'new' offset 0) e);
    v_ids uuid[];
    v_states text[];
begin
    if v_new = '{}' then
        return v_new;
    end if;
    v_ids := array(select id from lock_jobs(v_new, false));
    -- A child that was cancelled with its last parent has another now. One that failed runs again only for a parent
    -- that made it, and has since forgotten that.
    perform revive_trees(array(
        select awaited from edge e where waiter = any(p_waiters) and state = 'new' and tie = 'shared' and awaited in (select unnest(v_ids))
           and ((select s.state <> 'failed' from standing s where s.job = e.awaited) or (select parent = e.waiter from job where id = e.awaited))
           and not exists (select from edge o where o.awaited = e.awaited and is_parent(o.tie) and (o.state <> 'new') is true
                              and (select s.state <> 'failed' from standing s where s.job = o.waiter) and not is_cancelled(o.waiter) offset 0)), false);
    select array_agg(id), array_agg(state) into v_ids, v_states from (
        select job, case when is_final(state) then state else 'open' end from standing where job = any(v_ids)
        union all (select unnest(v_new), 'cancelled' except select id, 'cancelled' from job where id = any(v_new))) seen (id, state);
    update line set tied = true where job = any(v_ids);
    update run set tied = true where job = any(v_ids) and stands;
    update edge e set state = seen.state from unnest(v_ids, v_states) seen (id, state)
    where e.waiter = any(p_waiters) and e.state = 'new' and e.awaited = seen.id;
    return array(select distinct waiter from edge where waiter = any(p_waiters) and state = 'new');
end $$;

-- Of these locked jobs, has each undo wait for what is still going on below its workflow, and returns those that must.
create or replace function hold_undos(p_ids uuid[]) returns uuid[] language plpgsql as $$
declare
    v_held uuid[] := '{}';
    l line;
begin
    for l in select * from line where job = any(p_ids) and waits -> 0 ? 'undoes' loop
        -- If the undo before it has run, it has seen to that.
        continue when (select awaited <> (l.waits -> 0 ->> 'undoes')::uuid and (select attempt > 0 from standing where job = awaited)
                       from edge where (waiter, step, n) = (l.job, '', 0));
        -- The newest are likely to end last. It looks again once they have.
        insert into edge (waiter, awaited, n, step, tie, state, queue)
        select l.job, id, (select max(n) from edge where waiter = l.job and step = '') + row_number() over (), '', 'after', 'new', l.queue
        from (select id from before_undo((l.waits -> 0 ->> 'undoes')::uuid, l.job) id order by id desc limit 1000) newest;
        v_held := case when found then v_held || l.job else v_held end;
    end loop;
    perform wake_later('job', v_held) where v_held <> '{}';
    return v_held;
end $$;

-- Any signal has a parked job run its handler, which a deploy may have changed. One that came before it parked does not.
create or replace function wake_signalled(p_ids uuid[], p_sent_at timestamptz[]) returns void language plpgsql as $$
declare
    v_locked uuid[];
begin
    p_ids := array(
        select job from line l join unnest(p_ids, p_sent_at) sent (job, at) using (job)
        where l.job = any(p_ids) and is_parked(waits) and l.at <= sent.at);
    v_locked := array(select job from line where job = any(p_ids) and is_parked(waits) for update skip locked);
    perform move_on(v_locked, false) where v_locked <> '{}';
    perform wake_later('signal', array(select unnest(p_ids) except select unnest(v_locked)), interval '50 milliseconds')
    where cardinality(v_locked) < cardinality(p_ids);
end $$;

-- Of these jobs, resumes those whose wait is over, and ends those that can no longer run.
create or replace function wake_jobs(p_ids uuid[], p_now timestamptz) returns void language plpgsql as $$
declare
    v_wanted uuid[] := array(select job from line where job = any(p_ids) and (waits is not null or start_by <= p_now) order by job);
    v_locked uuid[];
    v_again uuid[];
    v record;
begin
    -- A job that expires is read, for its `on_failure`.
    v_locked := array(select job from line where job = any(array(
        select job from (select job, sum(size) over (order by job) - size as before from (
            select job, case when start_by <= p_now then bytes else 0 end as size from line where job = any(v_wanted)) sized) summed
        where before < call_bytes())) for update skip locked);
    perform keep_time_of_day(v_locked);
    v_again := array(select unnest(v_wanted) except select unnest(v_locked)) || watch_awaited(v_locked);

    -- One statement, so that no job that it follows fails between the look for failures and the look at its wait.
    for v in
        select outcome, array_agg(job order by job) as ids, array_agg(cause order by job) as causes from (
            select job, cause, case when start_by <= p_now then 'failed' when cause is not null then 'cancelled'
                                    when exists (select from jsonb_array_elements(waits) wait where is_over(job, wait)) then 'resumed' end as outcome
            from line l, lateral (select case
                when start_by <= p_now then (
                    select format('expired: it had not started within %s s', trim_scale((options -> 'start_within_ms')::numeric / 1000))
                    from job where id = l.job)
                when waits @> '[{"on": "jobs", "fail_fast": true}]' then (
                    select format('job %s, which it was to run after, %s', awaited, case state when 'failed' then 'failed' else 'was cancelled' end)
                    from edge where waiter = l.job and step = '' and state in ('failed', 'cancelled') limit 1) end as cause offset 0) why
            where job = any(v_locked) offset 0
        ) judged where outcome is not null group by outcome
    loop
        if v.outcome = 'resumed' then
            perform move_on(array(select unnest(v.ids) except select unnest(hold_undos(v.ids))), false);
            continue;
        end if;
        begin
            perform end_in_line(v.ids, v.outcome, v.causes);
        exception when lock_not_available or deadlock_detected then
            -- An open transaction has the key of an `on_failure` job.
            perform wake_later('job', v.ids, interval '5 seconds');
        end;
    end loop;
    if v_again <> '{}' then
        perform wake_later('job', v_again, interval '50 milliseconds');
    end if;
end $$;
