-- Cancelling jobs, with all that descend from them.

-- Whether a job is cancelled, or will be once its handler has stopped.
create or replace function is_cancelled(p_id uuid) returns boolean language plpgsql stable as $$
begin
    return exists (select from run where job = p_id and stands and (cancelled or outcome = 'cancelled'));
end $$;

create or replace function children_of(p_ids uuid[]) returns uuid[] language plpgsql as $$
begin
    return array(select distinct * from (select awaited from edge where waiter = any(p_ids) and is_parent(tie) offset 0) e);
end $$;

create or replace function cancel_locked(p_ids uuid[]) returns void language plpgsql as $$
begin
    -- A running job keeps its lease and its seats until its handler has stopped.
    update run set cancelled = true, tied = true where job = any(p_ids) and outcome is null and not cancelled;
    perform end_in_line(p_ids, 'cancelled');
end $$;

-- Those of these jobs that a parent other than p_leaving still wants. One that has succeeded, and left its child running,
-- wants it for good. A wake does not know whence its cancel came, which may have been through such a parent, so with
-- no p_leaving those do not count.
create or replace function still_wanted(p_ids uuid[], p_leaving uuid[]) returns table (id uuid, for_good boolean) language plpgsql as $$
begin
    return query
    select awaited, bool_or(state = 'succeeded') from (
        select awaited, waiter, (select s.state from standing s where s.job = waiter) from edge
        where awaited = any(p_ids) and is_parent(tie) and waiter not in (select unnest(p_leaving)) offset 0) e
    where (not is_final(state) or state = 'succeeded' and p_leaving <> '{}') and not is_cancelled(waiter) and not is_cancelled(awaited)
    group by awaited;
end $$;

-- Cancels these children of p_leaving, and all that descend from them, but for those that another parent wants. A wake
-- finishes the work where a job is busy, and past 300,000 jobs. A transaction that may stay open leaves running jobs
-- to a wake too, or they could not end and would keep their slots.
create or replace function cancel_trees(p_ids uuid[], p_running_too boolean, p_leaving uuid[] = '{}') returns void language plpgsql as $$
declare
    v_most integer := 300000;
    v_live uuid[];
    v_locked uuid[];
    v_wanted uuid[];
    v_for_good uuid[];
begin
    while p_ids <> '{}' and v_most > 0 loop
        v_live := array(select job from line where job = any(p_ids)
                        union all select job from run where job = any(p_ids) and outcome is null and not cancelled);
        if p_running_too then
            v_locked := array(select id from lock_jobs(v_live, false));
        else
            v_locked := array(select job from line where job = any(v_live) for update skip locked);
        end if;
        v_live := array(select unnest(v_live) except select unnest(v_locked));
        -- Read after the locks, so that of two parents that are cancelled at once, the later sees the other gone.
        select array_agg(id), array_agg(id) filter (where for_good) into v_wanted, v_for_good from still_wanted(p_ids, p_leaving);
        if v_wanted is not null then
            p_ids := array(select unnest(p_ids) except select unnest(v_wanted));
            v_locked := array(select unnest(v_locked) except select unnest(v_wanted));
            -- The other parent may be being cancelled too. So one that was not locked, as it is busy or has finished, is
            -- looked at again.
            v_live := v_live || array(select job from standing where job = any(v_wanted) and is_final(state) and p_leaving <> '{}');
            v_live := array(select unnest(v_live) except select unnest(v_for_good));
        end if;
        perform cancel_locked(v_locked);
        v_most := v_most - cardinality(v_locked);
        -- Soon, but not at once for ever, since a caller's transaction may be what keeps a job busy.
        perform wake_later('cancel', v_live, case when p_running_too then interval '20 milliseconds' else '0' end);
        p_leaving := p_leaving || p_ids;
        -- Read after the locks, so that a child which was being spawned is seen.
        p_ids := array(select unnest(children_of(p_ids)) except select unnest(p_leaving));
    end loop;
    perform wake_later('cancel', p_ids);
end $$;

-- Returns the state in which it found each job. No cancel is refused.
create or replace function cancel_jobs(p_ids uuid[], p_may_stay_open boolean = false) returns table (id uuid, state text, refusal text)
language plpgsql as $$
declare
    v_states text[];
begin
    select array_agg(l.id), array_agg(l.state) into p_ids, v_states from lock_jobs(p_ids, true) l;
    return query select *, null from unnest(p_ids, v_states);
    perform cancel_locked(p_ids);
    -- The children of a parent that has failed go on, until it is cancelled too.
    p_ids := array(select j.id from unnest(p_ids, v_states) j (id, state) where j.state in ('queued', 'running', 'failed'));
    perform cancel_trees(children_of(p_ids), not p_may_stay_open, p_ids);
    -- An old snapshot hides the children that have been spawned since.
    if current_setting('transaction_isolation') <> 'read committed' then
        perform wake_later('cancel', p_ids);
    end if;
end $$;
