-- Blocked jobs: those enqueued `after` others, and workflows that have parked.
--
-- `job.waits` is a list of {"on", "name", "fail_fast"}, and the job goes on once any of them is over.
-- "on" is 'sleep', 'signal' or 'children' with the name of a step, or 'jobs' with the name ''.

-- The position of the first job that this step waits for and that has ended badly, if there is one.
create or replace function first_failure(p_id uuid, p_step text) returns integer language plpgsql as $$
begin
    return least((select min(n) from dependency where (waiter, state, step) = (p_id, 'failed', p_step)),
                 (select min(n) from dependency where (waiter, state, step) = (p_id, 'cancelled', p_step)));
end $$;

create or replace function is_over(p_id uuid, p_wait jsonb) returns boolean language plpgsql as $$
declare
    v_name text := p_wait ->> 'name';
begin
    if p_wait ->> 'on' in ('sleep', 'signal') then
        -- A failover can lose the step and leave its worker to park the job, which must then begin the wait again.
        return not exists (select from step where job = p_id and name = v_name and (until <= clock()) is not true)
            or p_wait ->> 'on' = 'signal' and exists (select from signal where job = p_id and name = v_name);
    elsif (p_wait -> 'fail_fast')::boolean and first_failure(p_id, v_name) is not null then
        return true;
    end if;
    -- From the last, since the first children end first and leave dead entries there. In one statement,
    -- or a row could change from new to open in between.
    return (select max(n) from dependency where (waiter, state, step) = (p_id, 'open', v_name)) is null
       and (select max(n) from dependency where (waiter, state, step) = (p_id, 'new', v_name)) is null;
end $$;

-- Records in `dependency` that these jobs have finished, and wakes the jobs that wait for them.
create or replace function tell_waiters(p_ids uuid[]) returns void language plpgsql as $$
begin
    with ended as materialized (
        select id, state from finished where id = any(p_ids)
    ), met as (
        delete from dependency where awaited = any(array(select id from ended where state = 'succeeded')) returning waiter, queue
    ), unmet as (
        update dependency d set state = e.state from ended e
        where d.awaited = any(array(select id from ended where state <> 'succeeded')) and d.awaited = e.id and d.state <> e.state
        returning waiter, queue
    )
    insert into wake select clock(), queue, waiter::text, 'job' from (table met union table unmet) told;
end $$;

-- Flags the jobs that these have begun to wait for, so that `finish` tells them. Returns false if some were locked.
--
-- The enqueue did not, since its transaction may stay open. Writing the flag settles the race with an
-- attempt that is ending: that one either sees it, or has the row locked and is found finished next time.
create or replace function watch_awaited(p_waiters uuid[]) returns boolean language plpgsql as $$
declare
    v_new uuid[] := array(select distinct awaited from dependency where waiter = any(p_waiters) and state = 'new');
    v_live uuid[];
    v_ended uuid[];
    v_found bigint;
begin
    if cardinality(v_new) = 0 then
        return true;
    end if;
    -- In a claim's order. A claim in another queue may be doing the same for a job that this one is about to take.
    v_live := array(select id from due where id = any(v_new) for update skip locked)
        || array(select unnest(v_new) except select id from due where id = any(v_new));
    v_live := array(select id from job where id = any(v_live) for no key update skip locked);
    update job set awaited = true where id = any(v_live);
    v_ended := array(select id from finished where id = any(v_new) for no key update skip locked);

    with seen as materialized (
        select unnest(v_live) as awaited, 'open' as state
        union all select id, state from finished where id = any(v_ended)
        union all (select unnest(v_new), 'cancelled' except select id, 'cancelled' from jobs where id = any(v_new))
    ), met as (
        delete from dependency
        where waiter = any(p_waiters) and state = 'new' and awaited in (select awaited from seen where state = 'succeeded')
    ), unmet as (
        update dependency d set state = f.state from seen f
        where d.waiter = any(p_waiters) and d.state = 'new' and d.awaited = f.awaited and f.state <> 'succeeded'
    )
    select count(*) into v_found from seen;
    return v_found = cardinality(v_new);
end $$;

-- Of these jobs, resumes those whose wait is over, and ends those that can no longer run. Returns
-- whether it ended any, which others may have been waiting for.
create or replace function wake_jobs(p_ids uuid[], p_now timestamptz) returns boolean language plpgsql as $$
declare
    v_wanted uuid[] := array(select id from job where id = any(p_ids) and (waits is not null or start_by <= p_now) order by id);
    v_locked uuid[] := array(select id from job where id = any(array(select unnest(first_batch(v_wanted)))) for update skip locked);
    v_again uuid[] := array(select unnest(v_wanted) except select unnest(v_locked));
    v_resumed uuid[];
    v_ended uuid[];
    v_outcomes text[];
    v_causes text[];
    v_cause text;
    j record;
begin
    if not watch_awaited(v_locked) then
        v_again := v_again || array(select distinct waiter from dependency where waiter = any(v_locked) and state = 'new');
    end if;
    for j in select id, waits, start_by, start_within_ms from job where id = any(v_locked) and fence is null order by id loop
        v_cause := null;
        if j.start_by <= p_now then
            v_cause := format('expired: it had not started within %s s', trim_scale(j.start_within_ms / 1000.0));
        elsif j.waits @> '[{"on": "jobs", "fail_fast": true}]' then
            select format('job %s, which it was to run after, %s', awaited, case state when 'failed' then 'failed' else 'was cancelled' end)
            into v_cause from dependency where waiter = j.id and state in ('failed', 'cancelled') and step = '' limit 1;
        end if;
        if v_cause is not null then
            v_ended := v_ended || j.id;
            v_outcomes := v_outcomes || case when j.start_by <= p_now then 'failed' else 'cancelled' end;
            v_causes := v_causes || v_cause;
        -- A job that it follows may fail between these two looks, so they are made again with that failure in sight.
        elsif exists (select from jsonb_array_elements(j.waits) wait where is_over(j.id, wait)) then
            if j.waits @> '[{"on": "jobs", "fail_fast": true}]' and first_failure(j.id, '') is not null then
                v_again := v_again || j.id;
            else
                v_resumed := v_resumed || j.id;
            end if;
        end if;
    end loop;

    if v_resumed is not null then
        update job set waits = null where id = any(v_resumed);
        perform line_up_again(v_resumed);
    end if;
    if v_ended is not null then
        begin
            perform finish(v_ended, null, v_outcomes, v_causes);
        exception when lock_not_available or deadlock_detected then
            -- An open transaction has the key of an `on_failure` job.
            perform wake_later('job', v_ended, clock() + interval '5 seconds');
        end;
    end if;
    if cardinality(v_again) > 0 then
        perform wake_later('job', v_again, clock() + interval '50 milliseconds');
    end if;
    return v_ended is not null;
end $$;

-- Keeps a signal for the job that `find_job` finds, unless it has finished, has one of that name, or has
-- stopped waiting for it. It locks no row of the job, so the caller's transaction may stay open.
create or replace function signal_job(p_id uuid, p_kinds text[], p_key text, p_name text, p_payload text,
                                      out id uuid, out state text, out queue text, out changed boolean)
language plpgsql as $$
declare
    v_role text := case when current_setting('role') <> 'none' then leave_role() end;
begin
    id := find_job(p_id, p_kinds, p_key);
    select j.state, j.queue into state, queue from jobs j where j.id = signal_job.id;
    changed := false;
    if state in ('queued', 'running')
        and not exists (select from steps s where s.job = signal_job.id and s.name = p_name and s.until < clock()) then
        insert into signal values (id, clock(), p_name, p_payload) on conflict do nothing;
        changed := found;
    end if;
    if changed then
        insert into wake values (clock(), queue, id::text, 'job');
    end if;
    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
end $$;
