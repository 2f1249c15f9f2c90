-- Cancelling, retrying and deleting each act on the jobs whose state allows it, and return the state in which they
-- found every job. Rescheduling is here too.

create or replace function own_children(p_ids uuid[]) returns uuid[] language plpgsql as $$
begin
    return array(select awaited from edge where waiter = any(p_ids) and own);
end $$;

create or replace function cancel_locked(p_ids uuid[]) returns void language plpgsql as $$
begin
    -- A running job keeps its lease and its seats until its handler has stopped.
    update run set cancelled = true, tied = true where job = any(p_ids) and outcome is null and not cancelled;
    perform end_in_line(p_ids, 'cancelled');
end $$;

-- Cancels these jobs and all that descend from them. A wake finishes the work where a job is busy, and past 300,000 jobs.
-- A transaction that may stay open leaves running jobs to a wake too, or they could not end and would keep their slots.
create or replace function cancel_trees(p_ids uuid[], p_running_too boolean) returns void language plpgsql as $$
declare
    v_most integer := 300000;
    v_live uuid[];
    v_locked uuid[];
begin
    while p_ids <> '{}' and v_most > 0 loop
        v_live := array(select job from line where job = any(p_ids)
                        union all select job from run where job = any(p_ids) and outcome is null and not cancelled);
        if p_running_too then
            v_locked := array(select id from lock_jobs(v_live, false));
        else
            v_locked := array(select job from line where job = any(v_live) for update skip locked);
        end if;
        perform cancel_locked(v_locked);
        v_most := v_most - cardinality(v_locked);
        v_live := array(select unnest(v_live) except select unnest(v_locked));
        -- Soon, but not at once for ever, since a caller's transaction may be what keeps a job busy.
        perform wake_later('cancel', v_live, case when p_running_too then interval '20 milliseconds' else '0' end);
        -- Read after the locks, so that a child which was being spawned is seen.
        p_ids := own_children(p_ids);
    end loop;
    perform wake_later('cancel', p_ids);
end $$;

create or replace function cancel_jobs(p_ids uuid[], p_may_stay_open boolean = false) returns table (id uuid, state text) language plpgsql as $$
declare
    v_states text[];
begin
    select array_agg(l.id), array_agg(l.state) into p_ids, v_states from lock_jobs(p_ids, true) l;
    return query select * from unnest(p_ids, v_states);
    perform cancel_locked(p_ids);
    -- The children of a parent that has failed go on, until it is cancelled too.
    p_ids := array(select j.id from unnest(p_ids, v_states) j (id, state) where j.state in ('queued', 'running', 'failed'));
    perform cancel_trees(own_children(p_ids), not p_may_stay_open);
    -- An old snapshot hides the children that have been spawned since.
    if current_setting('transaction_isolation') <> 'read committed' then
        perform wake_later('cancel', p_ids);
    end if;
end $$;

-- Puts these locked finished jobs back in line. One that was blocked goes on waiting, and a workflow keeps its steps.
create or replace function revive(p_ids uuid[]) returns void language plpgsql as $$
declare
    v_now timestamptz := stamp();
    v_lines line[];
begin
    with gone as (
        update run set stands = false, ended_badly = null where job = any(p_ids) and stands returning job, n, tied, queue, waits
    )
    select array_agg(line_for(job, queue, kind, options, bytes + saved_bytes(job), v_now + place * interval '1 microsecond', n + 1,
                              tied => tied, waits => waits))
    into v_lines from (select *, row_number() over (order by job) as place from gone) r,
         lateral (select kind, options, job_bytes(j) as bytes from job j where id = r.job offset 0) j;
    perform line_up(v_lines);
    delete from journal where job = any(p_ids) and (part = 'saved' and name = 'progress') is true;
    update edge set state = 'open' where awaited = any(p_ids) and (state in ('failed', 'cancelled')) is true;
end $$;

-- Also retries the descendants that ended badly, as did all above them.
create or replace function retry_jobs(p_ids uuid[]) returns table (id uuid, state text) language plpgsql as $$
#variable_conflict use_column
declare
    v_states text[];
    v_stopping uuid[];
begin
    select array_agg(id), array_agg(state) into p_ids, v_states from lock_jobs(p_ids, true);
    return query select * from unnest(p_ids, v_states);
    loop
        p_ids := array(select id from unnest(p_ids, v_states) j (id, state) where state in ('failed', 'cancelled'));
        delete from wake where name = any(p_ids::text[]) and what = 'cancel';
        perform revive(p_ids);
        p_ids := own_children(p_ids || v_stopping);
        exit when p_ids = '{}';
        -- A cancel that has not taken effect yet is undone. First, since `advance` may be acting on it.
        with put_off as (delete from wake where name = any(p_ids::text[]) and what = 'cancel' returning name::uuid)
        select array_agg(name) into v_stopping from put_off;
        select array_agg(id), array_agg(state) into p_ids, v_states
        from lock_jobs(array(select job from standing where job = any(p_ids) and (
            state in ('failed', 'cancelled') or state = 'running' and (select cancelled from run where (job, n) = (standing.job, standing.n)))), true);
        with undone as (update run set cancelled = false where job = any(p_ids) and outcome is null and cancelled returning job)
        select v_stopping || array_agg(job) into v_stopping from undone;
    end loop;
end $$;

-- As many of these jobs, from the first, as one call should delete.
create or replace function first_batch(p_ids uuid[]) returns uuid[] language plpgsql as $$
begin
    return array(
        select id from (
            select id, n, sum(bytes) over (order by n) - bytes as before from (
                -- A row of another table is taken to cost as much as 50 bytes.
                select id, n, coalesce((select job_bytes(j) from job j where j.id = asked.id), 0)
                    + (select coalesce(sum(50 + coalesce(octet_length(output), octet_length(error), 0)), 0) from run where job = id)
                    + (select coalesce(sum(50 + coalesce(octet_length(value), 0)), 0) from journal where job = id)
                    + (select 50 * count(*) from edge where waiter = id) as bytes
                from unnest(p_ids) with ordinality asked (id, n) offset 0) sized
        ) summed where before < call_bytes() order by n);
end $$;

-- Deletes locked finished jobs with all that belongs to them, and frees their keys.
create or replace function erase(p_ids uuid[]) returns void language plpgsql as $$
declare
    v_keys text[];
    j record;
begin
    for j in select id, queue, kind, options from job where id = any(p_ids) and options ?| '{tags,debounce}' loop
        delete from job_tag where tag = any(texts(j.options -> 'tags')) and id = j.id;
        continue when not j.options ? 'debounce';
        -- An enqueue that has locked a debounce key will give it to a new job.
        perform from job_key where key = j.options ->> 'debounce' and kind = j.kind || ' ' || j.queue for update skip locked;
        continue when not found;
        delete from debounce where job = j.id and ctid = (
            select ctid from debounce where name = concat_ws(' ', j.kind, j.queue, j.options ->> 'debounce') order by written_at desc limit 1);
        delete from job_key where found and key = j.options ->> 'debounce' and kind = j.kind || ' ' || j.queue;
    end loop;
    with gone as (delete from job where id = any(p_ids) returning key)
    select array_agg(key) filter (where key is not null) into v_keys from gone;
    delete from job_key where key = any(v_keys) and job_id in (select unnest(p_ids));
    delete from run where job = any(p_ids);
    delete from journal where job = any(p_ids);
    delete from edge where waiter = any(p_ids);
end $$;

-- A child that a parent may yet read is answered as running, which callers take to mean that nothing was deleted.
create or replace function delete_jobs(p_ids uuid[]) returns table (id uuid, state text) language plpgsql as $$
#variable_conflict use_column
declare
    v_states text[];
    v_queued uuid[];
begin
    select array_agg(id), array_agg(state), coalesce(array_agg(id) filter (where state = 'queued'), '{}')
    into p_ids, v_states, v_queued from lock_jobs(p_ids, true);
    v_states := array(
        select case when is_final(state) and exists (
                   select from edge where awaited = id and (step <> '') is true and waiter not in (select unnest(v_queued))
                      and (select not is_final(s.state) from standing s where s.job = waiter) offset 0) then 'running' else state end
        from unnest(p_ids, v_states) j (id, state));
    return query select * from unnest(p_ids, v_states);
    perform cancel_jobs(v_queued);
    p_ids := array(select id from unnest(p_ids, v_states) j (id, state) where state <> 'running');
    -- A job that has just begun to wait for one of them must learn how it ended.
    perform tell_waiters(p_ids);
    perform erase(p_ids);
end $$;

-- Moves the job that `find_job` finds to this time of day, and returns it as it now stands.
create or replace function reschedule(p_id uuid, p_kinds text[], p_key text, p_at timestamptz,
                                      out id uuid, out state text, out queue text, out changed boolean)
language plpgsql as $$
declare
    v_role text := case when current_setting('role') <> 'none' then leave_role() end;
    l line;
begin
    id := find_job(p_id, p_kinds, p_key);
    l := lock_in_line(id);
    changed := l.job is not null;
    if changed then
        perform move_job(l, p_at + lost(), p_at);
    end if;
    select j.state, j.queue into state, queue from jobs j where j.id = reschedule.id;
    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
end $$;

create or replace function set_paused(p_queue text, p_paused boolean) returns void language plpgsql as $$
begin
    insert into queue (name, paused) values (p_queue, p_paused)
    on conflict (name) do update set paused = excluded.paused;
    perform announce_to_all(p_queue);
end $$;
