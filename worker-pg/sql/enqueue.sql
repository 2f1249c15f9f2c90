-- Reads a job's JSON. Each field goes to the column of its name, so an option needs no code here.
-- Rows cannot be made with a table's defaults, so the columns that have one are set by hand.
create or replace function job_from_json(p_job jsonb) returns job language plpgsql as $$
declare
    j job := jsonb_populate_record(null::job, p_job);
begin
    j.created_at := coalesce(j.created_at, clock_timestamp());
    j.attempt := 0;
    j.lapses := 0;
    j.cancelled := false;
    -- Only the first release's workers enter a message without saying whether it was raw.
    if j.message_body is not null and j.raw_body is null then
        j.version := stated_version(j.message_body, j.kind);
    end if;
    return j;
end $$;

-- Stores jobs, and notifies the listeners of the queues in p_notify. Returns the jobs that were not
-- stored because their key has an owner, by position from 1.
--
-- Besides columns, a job's JSON may have `fingerprint`, `or_existing`, `delay_ms`, `at_ms`, and
-- `refusal`, which stores it as failed for that reason. Reading JSON is a quarter of an enqueue's
-- cost, so jobs that differ only in what the last four arrays hold may come as one, which is copied.
create or replace function enqueue(p_jobs jsonb, p_notify text[], p_ids uuid[] = null, p_payloads text[] = null,
                                   p_keys text[] = null, p_fingerprints text[] = null)
returns table (n bigint, existing uuid, conflict boolean) language plpgsql as $$
declare
    v_role text := case when current_setting('role') <> 'none' then leave_role() end;
    v_json jsonb;
    v_job job;
    v_jobs job[] := '{}';
    v_refused boolean;
    v_yielded bigint[];
begin
    for i in 1 .. jsonb_array_length(p_jobs) loop
        v_json := p_jobs -> (i - 1);
        v_job := job_from_json(v_json);
        if v_json ?| '{delay_ms,at_ms,refusal,key}' then
            v_job.due_at := greatest(clock_timestamp() + ms((v_json ->> 'delay_ms')::bigint),
                                     'epoch'::timestamptz + ms((v_json ->> 'at_ms')::bigint));
            if v_json ->> 'refusal' is not null then
                v_job.errors := with_error(null, 0, v_json ->> 'refusal');
                v_job.on_failure := null;
                v_refused := true;
            end if;
            if v_job.key is not null and p_ids is null then
                p_fingerprints[i] := v_json ->> 'fingerprint';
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

-- For follow-ups and `on_failure` jobs, which have no caller to tell of a key conflict. Such a job
-- is stored as failed, with the conflict as its error.
create or replace function enqueue_or_keep(p_jobs jsonb) returns void language plpgsql as $$
declare
    v_conflicts jsonb;
begin
    select jsonb_agg((job - 'key') || jsonb_build_object('refusal', format(
        'key %s already belongs to job %s, which has another payload', job -> 'key', existing)))
    into v_conflicts
    from (select p_jobs -> (n::integer - 1) as job, existing from enqueue(p_jobs, null) where conflict) yielded;
    if v_conflicts is not null then
        perform enqueue(v_conflicts, null);
    end if;
end $$;
