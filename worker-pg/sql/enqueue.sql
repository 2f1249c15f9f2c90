-- Reads a job's JSON. Each field goes to the column of its name, so an option needs no code here.
-- Rows cannot be made with a table's defaults, so the columns that have one are set by hand.
create or replace function job_from_json(p_job jsonb) returns job language plpgsql as $$
declare
    j job := jsonb_populate_record(null::job, p_job);
begin
    j.created_at := coalesce(j.created_at, clock());
    j.attempt := 0;
    j.lapses := 0;
    j.cancelled := false;
    return j;
end $$;

-- Adds the rows that new jobs' deadlines, dependencies and tags need.
create or replace function attach(p_jobs job[]) returns void language plpgsql as $$
begin
    insert into wake select greatest(clock(), start_by), queue, id::text, 'job' from unnest(p_jobs) where start_by is not null;
    if exists (select from unnest(p_jobs) where after is not null) then
        insert into dependency select distinct unnest(after), id, 0, '', 'new', queue from unnest(p_jobs);
    end if;
    if exists (select from unnest(p_jobs) where tags is not null) then
        insert into job_tag select distinct unnest(tags), id from unnest(p_jobs);
    end if;
end $$;

-- Stores jobs, and notifies the listeners of the queues in p_notify. Returns the jobs that were not
-- stored, by position from 1: their key has an owner, or they were folded into that job. Where
-- `conflict` is null, `existing` is instead an id in their `after` that no job has.
--
-- Besides columns, a job's JSON may have `fingerprint`, `or_existing`, `delay_ms`, `at_ms`, `quiet_ms`,
-- `max_wait_ms`, `after_any_end`, and `refusal`, which stores it as failed for that reason. Reading JSON is a quarter of
-- an enqueue's cost, so jobs that differ only in what the last four arrays hold may come as one, which is copied.
create or replace function enqueue(p_jobs jsonb, p_notify text[], p_ids uuid[] = null, p_payloads text[] = null,
                                   p_keys text[] = null, p_fingerprints text[] = null)
returns table (n bigint, existing uuid, conflict boolean) language plpgsql as $$
declare
    v_role text := case when current_setting('role') <> 'none' then leave_role() end;
    v_json jsonb;
    v_job job;
    v_jobs job[] := '{}';
    v_refused boolean;
    v_has_extras boolean;
    v_yielded bigint[];
begin
    for i in 1 .. jsonb_array_length(p_jobs) loop
        v_json := p_jobs -> (i - 1);
        v_job := job_from_json(v_json);
        if v_json ?| '{delay_ms,at_ms,refusal,key,debounce,start_within_ms,after,tags}' then
            v_job.due_at := greatest(clock() + ms((v_json ->> 'delay_ms')::bigint),
                                     'epoch'::timestamptz + ms((v_json ->> 'at_ms')::bigint));
            if v_json ->> 'refusal' is not null then
                v_job.errors := with_error(null, 0, v_json ->> 'refusal');
                v_job.on_failure := null;
                v_refused := true;
            end if;
            if v_job.key is not null and p_ids is null then
                p_fingerprints[i] := v_json ->> 'fingerprint';
            end if;
            if v_json ?| '{debounce,start_within_ms,after,tags}' then
                v_has_extras := true;
                v_job.start_by := greatest(clock(), v_job.due_at) + ms(v_job.start_within_ms);
                v_job.waits := case when v_job.after is not null then jsonb_build_array(
                    jsonb_build_object('on', 'jobs', 'name', '', 'fail_fast', not v_json ? 'after_any_end')) end;
            end if;
        end if;
        v_jobs[i] := v_job;
    end loop;
    if p_ids is not null then
        v_jobs := '{}';
        -- Delayed jobs are a microsecond apart, which keeps them in order.
        for v_job.id, v_job.payload, v_job.key, v_job.due_at in
            select unnest(p_ids), unnest(p_payloads), unnest(p_keys),
                   v_job.due_at + (generate_series(0, cardinality(p_ids) - 1) * (v_json ? 'delay_ms')::integer) * interval '1 microsecond'
        loop
            v_jobs := array_append(v_jobs, v_job);
        end loop;
    end if;

    if v_has_extras then
        for n in select ordinality from unnest(v_jobs) with ordinality where after is not null loop
            v_job := v_jobs[n];
            existing := (select unnest(v_job.after) except select id from jobs where id = any(v_job.after) limit 1);
            continue when existing is null;
            v_job.key := null;
            v_jobs[n] := v_job;
            p_fingerprints[n] := null;
            v_yielded := v_yielded || n;
            return next;
        end loop;
    end if;
    if cardinality(array_remove(p_fingerprints, null)) > 0 then
        for n, existing, conflict in select * from take_keys(v_jobs, p_fingerprints) loop
            v_json := coalesce(p_jobs -> (n::integer - 1), v_json);
            conflict := conflict and (v_json ->> 'or_existing')::boolean is not true;
            if conflict then
                conflict := not has_payload(existing, (v_jobs[n]).payload, v_jobs);
            end if;
            v_yielded := v_yielded || n;
            return next;
        end loop;
    end if;
    if v_has_extras then
        conflict := false;
        -- In sorted order, or two batches would deadlock.
        for n in select ordinality from unnest(v_jobs) with ordinality where debounce is not null order by debounce, kind, queue, 1 loop
            v_json := coalesce(p_jobs -> (n::integer - 1), p_jobs -> 0);
            existing := debounce(v_jobs[n], (v_json ->> 'quiet_ms')::bigint, (v_json ->> 'max_wait_ms')::bigint);
            v_yielded := v_yielded || n;
            continue when existing is null;
            return next;
        end loop;
    end if;
    if v_yielded is not null then
        v_jobs := array(
            select v_jobs[i] from generate_subscripts(v_jobs, 1) i where i not in (select unnest(v_yielded)) order by i);
    end if;

    if v_refused then
        insert into job select * from unnest(v_jobs) where errors is not null;
        perform finish(array_agg(id), null, array_agg('failed'::text), null) from unnest(v_jobs) where errors is not null;
        v_jobs := array(select j from unnest(v_jobs) j where j.errors is null);
    end if;
    perform line_up(v_jobs, true);
    if v_has_extras then
        perform attach(v_jobs);
    end if;

    if cardinality(p_notify) > 0 then
        perform announce(name) from unnest(p_notify) name;
    end if;
    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
end $$;

-- Soon gives up on a key that someone's open transaction has, so as not to tie up a connection or a shared batch.
create or replace function try_enqueue(p_jobs jsonb, p_notify text[], p_ids uuid[], p_payloads text[], p_keys text[], p_fingerprints text[])
returns table (n bigint, existing uuid, conflict boolean) language plpgsql
set lock_timeout = '100ms' as $$
begin
    return query select * from enqueue(p_jobs, p_notify, p_ids, p_payloads, p_keys, p_fingerprints);
end $$;

-- Up to p_most of these keys that an enqueue would wait for, by position from 1. Uncommitted rows
-- cannot be read, so it tries to take each key, and gives it back.
create or replace function locked_keys(p_kinds text[], p_keys text[], p_most integer)
returns setof integer language plpgsql set lock_timeout = '1ms' as $$
begin
    for i in 1 .. cardinality(p_keys) loop
        begin
            insert into job_key (key, kind, job_id, fingerprint) values (p_keys[i], p_kinds[i], gen_random_uuid(), '')
            on conflict do nothing;
            raise no_data_found;
        exception
            when no_data_found then null;
            when lock_not_available then
                return next i;
                p_most := p_most - 1;
        end;
        exit when p_most = 0;
    end loop;
end $$;

-- For follow-ups, children and `on_failure` jobs, which have no caller to tell of a refusal. Such a job is
-- stored as failed, with the refusal as its error. Returns those, and the jobs that another stands for, by position from 1.
create or replace function enqueue_unattended(p_jobs jsonb) returns table (n integer, id uuid) language plpgsql as $$
declare
    v record;
    v_job jsonb;
    v_refused jsonb[];
begin
    for v in select * from enqueue(p_jobs, null) loop
        n := v.n;
        id := v.existing;
        if v.conflict is not false then
            v_job := p_jobs -> (n - 1);
            id := v_job ->> 'id';
            v_refused := v_refused || (v_job - '{key,after}'::text[] || jsonb_build_object('refusal', case when v.conflict
                then format('key %s already belongs to job %s, which has another payload', v_job -> 'key', v.existing)
                else format('it was to run after job %s, and no job has that id', v.existing) end));
        end if;
        return next;
    end loop;
    if v_refused is not null then
        perform enqueue(to_jsonb(v_refused), null);
    end if;
end $$;
