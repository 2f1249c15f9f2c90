-- Moves queued jobs to another time: for `reschedule`, and for a debounced enqueue.

-- Locks a job so that claims go past it, and returns true. It keeps no lock if the job has finished or,
-- with p_only_queued, is running or parked.
create or replace function lock_against_claims(p_id uuid, p_only_queued boolean) returns boolean language plpgsql as $$
begin
    loop
        -- Leaving this block by an exception is the one way to give locks back.
        begin
            perform from due where id = p_id for update;
            perform from job
            where id = p_id and (not p_only_queued or fence is null and (waits is null or waits @> '[{"on": "jobs"}]')) for update;
            if not found then
                raise no_data_found;
            end if;
            -- The job may have got a `due` row meanwhile. A claim that has that row is waiting for the job,
            -- so this starts again and waits its turn.
            perform from due where id = p_id for update skip locked;
            if not found and exists (select from due where id = p_id) then
                raise object_in_use;
            end if;
            -- A caller's snapshot may be too old to show that row. This then fails, as a conflict.
            perform from member where id = p_id for update;
            return true;
        exception
            when no_data_found then return false;
            when object_in_use then null;
        end;
    end loop;
end $$;

-- Moves a job that `lock_against_claims` has locked. A message that was sent for it finds it not due, and is deleted.
create or replace function move_job(p_id uuid, p_at timestamptz) returns void language plpgsql as $$
declare
    v_now timestamptz := clock();
    j record;
begin
    -- A job that is due and stays so keeps its place.
    if p_at <= v_now and (select run_at from jobs where id = p_id) <= v_now then
        return;
    end if;
    update job set due_at = p_at, start_by = case when start_by is not null then greatest(v_now, p_at) + ms(start_within_ms) end
    where id = p_id returning start_by, waits, ran_before, started_at into j;
    if j.start_by is not null then
        perform wake_later('job', array[p_id], j.start_by);
    end if;
    if j.waits is null then
        delete from due where id = p_id;
        perform leave_lanes(array[p_id]);
        -- Between attempts a job keeps its place in its group. Before the first, it joins at its new time.
        if j.ran_before is null and j.started_at is null or exists (select from member where id = p_id and not let_out) then
            perform leave_groups(array[p_id]);
        end if;
        perform line_up_again(array[p_id]);
    end if;
end $$;

-- The job with this id, or else with this key under one of these names of its kind.
create or replace function find_job(p_id uuid, p_kinds text[], p_key text) returns uuid language plpgsql as $$
begin
    return coalesce(p_id, (select job_id from job_key where key = p_key and kind = any(p_kinds) limit 1));
end $$;

-- Moves the job that `find_job` finds, and returns it as it now stands.
create or replace function reschedule(p_id uuid, p_kinds text[], p_key text, p_at timestamptz,
                                      out id uuid, out state text, out queue text, out changed boolean)
language plpgsql as $$
declare
    v_role text := case when current_setting('role') <> 'none' then leave_role() end;
begin
    id := find_job(p_id, p_kinds, p_key);
    changed := lock_against_claims(id, p_only_queued => true);
    if changed then
        perform move_job(id, p_at);
    end if;
    select j.state, j.queue into state, queue from jobs j where j.id = reschedule.id;
    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
end $$;
