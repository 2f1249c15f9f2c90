-- Deleting and rescheduling jobs, and pausing queues. As with a cancel or a retry, a bulk call names at most 1,000 jobs, and
-- acts on those whose state allows it. It returns the state in which it found every job, and the reason for any other refusal.

-- The first of these jobs, up to `call_bytes`, so that one call does not delete too much.
create or replace function first_batch(p_ids uuid[]) returns uuid[] language plpgsql as $$
begin
    return array(
        select id from (
            select id, n, sum(bytes) over (order by n) - bytes as before from (
                -- Each row of `run`, `journal` or `edge` counts as 50 bytes more than its value.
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
    v_freed freed_key[];
    v_kind text;
    j record;
begin
    for j in select id, queue, kind, options from job where id = any(p_ids) and options ?| '{tags,debounce,message_key}' loop
        delete from job_tag where tag = any(texts(j.options -> 'tags')) and id = j.id;
        delete from job_key where key = j.options ->> 'message_key' and job_id = j.id;
        continue when not j.options ? 'debounce';
        -- Skip a debounce key that is locked: the enqueue that holds it is about to give it to a new job.
        for v_kind in
            select kind from job_key
            where key = j.options ->> 'debounce' and kind = any(array(select name || ' ' || j.queue from unnest(j.kind || texts(j.options -> 'aliases')) name))
            for update skip locked
        loop
            delete from debounce where job = j.id and ctid = (
                select ctid from debounce where name = v_kind || ' ' || (j.options ->> 'debounce') order by written_at desc limit 1);
            delete from job_key where found and key = j.options ->> 'debounce' and kind = v_kind;
        end loop;
    end loop;
    with gone as (delete from job where id = any(p_ids) returning id, key, options ? 'frees_key' as frees)
    select array_agg(key) filter (where key is not null), array_agg((key, id)::freed_key) filter (where frees) into v_keys, v_freed from gone;
    delete from job_key where key = any(v_keys) and job_id in (select unnest(p_ids));
    -- That delete waited for any enqueue that was freeing one of these keys, but could not see the rows that it wrote.
    for j in select * from unnest(v_freed) loop
        delete from job_key where key = j.key and job_id = j.job_id;
        delete from freed_key where (key, job_id) = (j.key, j.job_id);
    end loop;
    delete from run where job = any(p_ids);
    delete from journal where job = any(p_ids);
    delete from edge where waiter = any(p_ids);
end $$;

-- Deletes jobs that are not running, cancelling queued ones first. It has two refusals:
--
--   needed    the job has finished, and an unfinished parent may yet read its result
--   undoing   its own undos or an ancestor's have yet to finish, or it is queued and has recorded an undo
create or replace function delete_jobs(p_ids uuid[]) returns table (id uuid, state text, refusal text) language plpgsql as $$
#variable_conflict use_column
declare
    v_states text[];
    v_refusals text[];
    v_undoing uuid[];
    v_queued uuid[];
begin
    select array_agg(id), array_agg(state) into p_ids, v_states from lock_jobs(p_ids, true);
    v_undoing := family(array(select distinct workflow from live_undos(family(p_ids, true))), false)
              || array(select undoable(array(select id from unnest(p_ids, v_states) j (id, state) where state = 'queued')));
    v_queued := array(select id from unnest(p_ids, v_states) j (id, state) where state = 'queued' except select unnest(v_undoing));
    v_refusals := array(
        select case when id in (select unnest(v_undoing)) then 'undoing'
                    when is_final(state) and exists (
                        select from edge where awaited = id and tie <> 'after' and waiter not in (select unnest(v_queued))
                           and (select not is_final(s.state) from standing s where s.job = waiter) offset 0) then 'needed' end
        from unnest(p_ids, v_states) j (id, state));
    return query select * from unnest(p_ids, v_states, v_refusals);
    perform cancel_jobs(v_queued);
    p_ids := array(select id from unnest(p_ids, v_states, v_refusals) j (id, state, refusal) where state <> 'running' and refusal is null);
    -- A job that has just begun to wait for one of these must learn how it ended, before the record goes.
    perform tell_waiters(p_ids);
    -- Copy each output to the edges of parents that have joined it and may be retried, since a replay reads it again.
    update edge e set seen = (select output from standing where job = e.awaited)
    where awaited = any(p_ids) and (state = 'succeeded') is true and waiter not in (select unnest(p_ids))
      and (select s.state <> 'succeeded' from standing s where s.job = e.waiter)
      and exists (select from journal where (job, part, name) = (e.waiter, 'step', e.step) and n > 0 offset 0);
    perform erase(p_ids);
end $$;

-- Gives a tag to the descendants of the jobs that have it, before an erase by tag. Children inherit tags from schema
-- version 3 on, so this reads only the jobs from before that upgrade.
create or replace function spread_tag(p_tag text) returns void language plpgsql as $$
declare
    v_last uuid := (select rpad(id_prefix(applied_at + interval '1 hour'), 32, 'f') from migration
                    where version >= 3 and exists (select from migration where version < 3) order by version limit 1);
    v_ids uuid[] := array(select id from job_tag where tag = p_tag and id <= v_last order by id);
    v_first uuid := rpad(id_prefix((select created_at - interval '1 hour' from job where id = v_ids[1])), 32, '0');
begin
    while v_ids <> '{}' loop
        with tagged as (
            update job set options = coalesce(options, '{}') || jsonb_build_object('tags', all_tags(options -> 'tags', jsonb_build_array(p_tag)))
            where id between v_first and v_last and parent in (select unnest(v_ids)) and (options -> 'tags' ? p_tag) is not true returning id)
        select coalesce(array_agg(id), '{}') into v_ids from tagged;
        insert into job_tag select p_tag, unnest(v_ids) on conflict do nothing;
    end loop;
end $$;

-- The jobs that an erase of this tag must let finish, with their descendants: undos, and shared children that an
-- unfinished workflow without the tag waits for.
create or replace function spared_by_erase(p_tag text) returns uuid[] language plpgsql stable as $$
begin
    return family(array(
        select awaited from edge e where awaited = any(array(select id from job_tag where tag = p_tag)) and case tie when 'undo' then true when 'shared' then
            (select not is_final(state) from standing where job = e.waiter) and (select true from job_tag where (tag, id) = (p_tag, e.waiter)) is null end), false);
end $$;

-- Resumes the parked jobs among p_ids, and returns them. A step's backoff is cut short, but a sleep is not.
create or replace function resume_parked(p_ids uuid[]) returns uuid[] language plpgsql as $$
begin
    p_ids := array(select job from line where job = any(p_ids) and is_parked(waits) order by job for update);
    if p_ids <> '{}' then
        update journal set due_at = least(due_at, (select stamp())) where job = any(p_ids) and part = 'step' and what = 'step' and outcome is null;
        perform move_on(p_ids, false);
    end if;
    return p_ids;
end $$;

-- Moves the job that `find_job` finds to this wall-clock time. Returns its state, and whether it could be moved.
create or replace function reschedule(p_id uuid, p_kinds text[], p_key text, p_at timestamptz,
                                      out id uuid, out state text, out queue text, out changed boolean)
language plpgsql as $$
declare
    v_role text := case when current_setting('role') <> 'none' then leave_role() end;
    l line;
begin
    id := find_job(p_id, p_kinds, p_key);
    if p_at <= clock() then
        perform resume_parked(array[id]);
    end if;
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

-- Makes the queued jobs among p_ids due now. It is the bulk form of `reschedule`.
create or replace function make_due(p_ids uuid[]) returns table (id uuid, state text, refusal text) language plpgsql as $$
begin
    return query select *, null from lock_jobs(p_ids, true);
    perform resume_parked(p_ids);
    perform move_job(l, '-infinity', null) from (select line as l from line where job = any(p_ids) and (at > (select steady())) is true) later;
end $$;

create or replace function set_paused(p_queue text, p_paused boolean) returns void language plpgsql as $$
begin
    perform durable();
    insert into queue (name, paused) values (p_queue, p_paused)
    on conflict (name) do update set paused = excluded.paused;
    perform announce_to_all(p_queue);
end $$;
