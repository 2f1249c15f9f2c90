-- Enqueueing. `enqueue` handles any job, and `enqueue_plain` and `enqueue_one` are fast paths. The client sends at most
-- 2,000 jobs in a call.

-- The fast path for jobs that share their options, have no key, and wait only for their time. Returns the transaction's
-- id, so that the client can watch for the commit and then wake the workers.
create or replace function enqueue_plain(p_queue text, p_kind text, p_options jsonb, p_delay_ms bigint, p_ids uuid[], p_payloads text[])
returns xid8 language plpgsql set plan_cache_mode = force_generic_plan as $$
declare
    v_role text := case when current_setting('role') <> 'none' then leave_role() end;
    v_now timestamptz := clock();
    v_at timestamptz := stamp() + ms(p_delay_ms);
    v_priority smallint := priority_in_line(p_options, null);
    v_is_last boolean := max_attempts(p_options) = 1;
    v_version integer := (p_options -> 'version')::integer;
begin
    with stored as (
        insert into job (id, created_at, queue, kind, options, payload) select unnest(p_ids), v_now, p_queue, p_kind, p_options, unnest(p_payloads))
    -- The places are a microsecond apart, which keeps the jobs in order.
    insert into line
    select unnest(p_ids), v_at + generate_series(0, cardinality(p_ids) - 1) * interval '1 microsecond', 1, 0, octet_length(unnest(p_payloads)),
           v_priority, 's', false, false, v_is_last, p_queue, '', p_kind, null, v_version;
    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
    return pg_current_xact_id();
end $$;

-- `enqueue_plain` for the commonest case: one job, with no option or delay. It is a separate function because each
-- expression that it leaves out would cost time in every transaction.
create or replace function enqueue_one(p_queue text, p_kind text, p_id uuid, p_payload text)
returns xid8 language plpgsql set plan_cache_mode = force_generic_plan as $$
declare
    v_now timestamptz := clock();
    v_setting text := durable();
begin
    if current_setting('role') <> 'none' then
        return enqueue_plain(p_queue, p_kind, null, 0, array[p_id], array[p_payload]);
    end if;
    with stored as (insert into job values (p_id, v_now, null, p_queue, p_kind, null, null, p_payload))
    insert into line
    select p_id, case when is_seen(at) then at else stamp() end, 1, 0, octet_length(p_payload), 0, 's', false, false, false, p_queue, '', p_kind
    from (select v_now + lost() as at offset 0) steady;
    return pg_current_xact_id();
end $$;

-- Builds a `job` row from a job's JSON. A field becomes an option unless it has a column, or is needed only during the enqueue.
create or replace function job_from_json(p_job jsonb) returns job language sql
return row((p_job ->> 'id')::uuid, clock(), (p_job ->> 'parent')::uuid, p_job ->> 'queue', p_job ->> 'kind', p_job ->> 'key',
           nullif(p_job - '{id,parent,queue,kind,key,payload,message_body,on_failure,fingerprint,or_existing,delay_ms,at_ms,
                            quiet_ms,max_wait_ms,after_any_end,undoes,awaited,refusal}'::text[]
                  || case when p_job ? 'debounce' then jsonb_build_object(
                         'group_name', debounce_group(p_job ->> 'kind', p_job ->> 'debounce'), 'group_limit', 1) else '{}' end, '{}'),
           p_job ->> 'payload', p_job ->> 'message_body', nullif(p_job -> 'on_failure', 'null'))::job;

-- The steady time that a new job asks for, by a delay or a wall-clock time. Null if it asks for neither.
create or replace function asked_at(p_job jsonb, p_now timestamptz) returns timestamptz language sql
return greatest(p_now + ms((p_job -> 'delay_ms')::bigint), 'epoch'::timestamptz + ms((p_job -> 'at_ms')::bigint) + lost());

-- The `line` row of a new job. A job from another producer counts as sent, since it came by a message.
create or replace function first_line(j job, p_job jsonb, p_now timestamptz) returns line language plpgsql as $$
declare
    v_at timestamptz := greatest(p_now + ms(coalesce((p_job -> 'quiet_ms')::bigint, 0)), asked_at(p_job, p_now));
    l line;
begin
    l := line_for(j.id, j.queue, j.kind, j.options, job_bytes(j), v_at, tied => p_job ? 'awaited',
        waits => case when p_job ? 'after' then jsonb_build_array(
            jsonb_strip_nulls(jsonb_build_object('on', 'jobs', 'name', '', 'fail_fast', not p_job ? 'after_any_end', 'undoes', p_job -> 'undoes'))) end,
        not_before => case when v_at > p_now then 'epoch'::timestamptz + ms((p_job -> 'at_ms')::bigint) end,
        start_by => v_at + ms((p_job -> 'start_within_ms')::bigint),
        sent_at => case when j.message_body is not null then p_now end);
    if l.admit_at is not null then
        l.admit_at := p_now;
    end if;
    return l;
end $$;

-- Stores new jobs, and the rows that their deadlines, dependencies and tags need.
create or replace function store_jobs(p_jobs job[], p_lines line[], p_has_extras boolean) returns void language plpgsql as $$
begin
    insert into job select * from unnest(p_jobs);
    perform line_up(p_lines);
    if p_has_extras then
        insert into wake select start_by, queue, 'job', job::text from unnest(p_lines) where start_by is not null;
        insert into edge (waiter, awaited, n, step, tie, state, queue)
        select j.id, a.id::uuid, a.n - 1, '', 'after', 'new', j.queue
        from unnest(p_jobs) j, unnest(texts(j.options -> 'after')) with ordinality a (id, n);
        insert into job_tag select distinct unnest(texts(options -> 'tags')), id from unnest(p_jobs);
    end if;
end $$;

-- Stores a new job as already failed, with p_refusal as its error. No job waits for it yet, so none has to be told.
create or replace function store_refused(j job, p_refusal text) returns void language plpgsql as $$
begin
    j.on_failure := null;
    insert into job select j.*;
    insert into run (job, n, attempt, ended_at, stands, tied, queue, outcome, ended_badly, error)
    values (j.id, 1, 0, clock(), true, false, j.queue, 'failed', 'failed', p_refusal);
    insert into job_tag select distinct unnest(texts(j.options -> 'tags')), j.id;
    insert into tally (at, queue, failed) values (stamp(), j.queue, 1);
end $$;

-- Enqueues a JSON array of jobs, and notifies the queues in p_notify. Returns a row for each job that was not stored,
-- with its position from 1. `conflict` says why:
--
--   false   it is a duplicate of the job `existing`, or a debounce has merged it into that job
--   true    its key belongs to the job `existing`, which has another payload
--   null    it was to run after the job `existing`, and there is no such job
--
-- Reading JSON is a quarter of the cost. So for jobs that differ only in id, payload and key, p_jobs may hold one job
-- as a template, with the last four arrays giving the rest.
create or replace function enqueue(p_jobs jsonb, p_notify text[], p_ids uuid[] = null, p_payloads text[] = null,
                                   p_keys text[] = null, p_fingerprints text[] = null)
returns table (n bigint, existing uuid, conflict boolean) language plpgsql as $$
declare
    v_role text := case when current_setting('role') <> 'none' then leave_role() end;
    v_count integer := coalesce(cardinality(p_ids), jsonb_array_length(p_jobs));
    v_now timestamptz;
    v_json jsonb := p_jobs -> 0;
    j job := job_from_json(v_json);
    v_jobs job[] := '{}';
    v_lines line[] := '{}';
    v_has_extras boolean := v_json ?| '{debounce,start_within_ms,after,tags}';
    v_is_done boolean[] := array_fill(false, array[v_count]);
    v_kept job[] := '{}';
    l line;
    v record;
    v_folded record;
begin
    if p_ids is null then
        for i in 1 .. v_count loop
            v_json := p_jobs -> (i - 1);
            v_jobs[i] := case i when 1 then j else job_from_json(v_json) end;
            p_fingerprints[i] := case when v_json ? 'key' then v_json ->> 'fingerprint' end;
            v_has_extras := v_has_extras or v_json ?| '{debounce,start_within_ms,after,tags}';
        end loop;
    else
        for j.id, j.payload, j.key in select unnest(p_ids), unnest(p_payloads), unnest(p_keys) loop
            v_jobs := array_append(v_jobs, j);
        end loop;
    end if;

    if v_has_extras then
        for n in select ordinality from unnest(v_jobs) with ordinality where options ? 'after' loop
            j := v_jobs[n];
            existing := (select a from unnest(texts(j.options -> 'after')::uuid[]) a where (select true from jobs where id = a) is null limit 1);
            continue when existing is null;
            j.key := null;
            v_jobs[n] := j;
            p_fingerprints[n] := null;
            v_is_done[n] := true;
            return next;
        end loop;
    end if;
    if cardinality(array_remove(p_fingerprints, null)) > 0 then
        for n, existing, conflict in select * from take_keys(v_jobs, p_fingerprints) loop
            conflict := conflict and (coalesce(p_jobs -> (n::integer - 1), v_json) -> 'or_existing')::boolean is not true;
            if conflict then
                conflict := not has_payload(existing, (v_jobs[n]).payload, v_jobs);
            end if;
            v_is_done[n] := true;
            return next;
        end loop;
    end if;

    if v_has_extras then
        conflict := false;
        -- Lock the debounce keys in sorted order, or two batches would deadlock. Of the batch's jobs with one key, only
        -- the first and the last affect the result, so the others are not merged one by one.
        for v in
            select array_agg(ordinality order by ordinality) as places from unnest(v_jobs) with ordinality
            where options ? 'debounce' and not v_is_done[ordinality]
            group by options ->> 'debounce', kind, queue order by (options ->> 'debounce') collate "C", kind, queue
        loop
            foreach n in array v.places loop
                v_is_done[n] := true;
                if n in (v.places[1], v.places[cardinality(v.places)]) then
                    j := v_jobs[n];
                    v_json := coalesce(p_jobs -> (n::integer - 1), p_jobs -> 0);
                    v_now := stamp();
                    v_folded := fold(j, first_line(j, v_json, v_now), (v_json ->> 'max_wait_ms')::bigint, asked_at(v_json, v_now), false);
                    existing := v_folded.existing;
                    j.options := v_folded.options;
                end if;
                if existing is null then
                    perform store_jobs(array[j], array[first_line(j, v_json, v_now)], true);
                    existing := j.id;
                else
                    return next;
                end if;
            end loop;
        end loop;
    end if;

    v_now := stamp();
    for i in 1 .. v_count loop
        continue when v_is_done[i];
        if p_ids is null then
            v_json := p_jobs -> (i - 1);
        end if;
        j := v_jobs[i];
        if v_json ? 'refusal' then
            perform store_refused(j, v_json ->> 'refusal');
            continue;
        end if;
        -- The places are a microsecond apart, which keeps the jobs in order. Building a row is slow, so a template's
        -- jobs copy the row before, unless they all ask for one time.
        if p_ids is null or l.job is null or l.not_before is not null then
            l := first_line(j, v_json, v_now + (i - 1) * interval '1 microsecond');
        else
            l.job := j.id;
            l.bytes := job_bytes(j);
            l.at := l.at + interval '1 microsecond';
            l.start_by := l.start_by + interval '1 microsecond';
            l.admit_at := l.admit_at + interval '1 microsecond';
        end if;
        v_kept := array_append(v_kept, j);
        v_lines := array_append(v_lines, l);
    end loop;
    perform store_jobs(v_kept, v_lines, v_has_extras);

    if cardinality(p_notify) > 0 then
        perform announce(name) from unnest(p_notify) name;
    end if;
    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
end $$;

-- `enqueue` with a short lock timeout, so that a key locked by an open transaction ties up no connection or shared batch.
create or replace function try_enqueue(p_jobs jsonb, p_notify text[], p_ids uuid[], p_payloads text[], p_keys text[], p_fingerprints text[])
returns table (n bigint, existing uuid, conflict boolean) language plpgsql
set lock_timeout = '100ms' as $$
begin
    return query select * from enqueue(p_jobs, p_notify, p_ids, p_payloads, p_keys, p_fingerprints);
end $$;

-- The tags of both lists, in order and without duplicates.
create or replace function all_tags(first jsonb, second jsonb) returns jsonb language sql immutable
return (select jsonb_agg(tag order by n) from (
    select tag, min(n) as n from unnest(texts(first) || texts(second)) with ordinality listed (tag, n) group by tag) once);

-- Keeps the first and last fifty tags. Tags are inherited, so they would otherwise pile up along a chain of jobs.
create or replace function fewer_tags(tags jsonb) returns jsonb language sql immutable
return case when jsonb_array_length(tags) > 100 then jsonb_path_query_array(tags, '$[0 to 49, last - 49 to last]') else tags end;

-- Adds to these new jobs their parents' tags and meta, and their parents' tenant. A job's own values win.
create or replace function inheriting(p_jobs jsonb) returns jsonb language plpgsql as $$
declare
    v_parents jsonb := (
        select jsonb_object_agg(id, options) from job
        where id = any(texts(jsonb_path_query_array(p_jobs, '$[*].parent'))::uuid[]) and (options ?| '{tags,meta,tenant}') is true);
begin
    if v_parents is null then
        return p_jobs;
    end if;
    return (
        select jsonb_agg(job || jsonb_strip_nulls(jsonb_build_object(
                   'tags', fewer_tags(all_tags(job -> 'tags', parent -> 'tags')), 'tenant', coalesce(job -> 'tenant', parent -> 'tenant'),
                   'meta', coalesce((parent -> 'meta') || (job -> 'meta'), parent -> 'meta'))) order by n)
        from jsonb_array_elements(p_jobs) with ordinality j (job, n), lateral (select v_parents -> (job ->> 'parent') as parent) p);
end $$;

-- Enqueues follow-ups, children, undos and `on_failure` jobs. These have no caller to report a refusal to, so a refused
-- job is stored as failed, with the reason as its error. Returns a row for each job that was not queued, with its
-- position from 1. `id` is the refused job's own, or that of the existing job which a duplicate stands for.
create or replace function enqueue_unattended(p_jobs jsonb) returns table (n integer, id uuid) language plpgsql as $$
declare
    v record;
    v_job jsonb;
    v_refused jsonb[];
begin
    p_jobs := inheriting(p_jobs);
    for v in select * from enqueue(p_jobs, null) loop
        n := v.n;
        id := v.existing;
        if v.conflict is not false then
            v_job := p_jobs -> (n - 1);
            id := v_job ->> 'id';
            v_refused := v_refused || (v_job - '{key,after}'::text[] || jsonb_build_object('refusal', case when v.conflict
                then key_conflict(v_job ->> 'key', v.existing)
                else format('it was to run after job %s, and no job has that id', v.existing) end));
        end if;
        return next;
    end loop;
    if v_refused is not null then
        perform enqueue(to_jsonb(v_refused), null);
    end if;
end $$;

-- Enqueues the follow-ups of jobs that have just succeeded. Each text is a JSON array of jobs.
create or replace function follow_up(p_ids uuid[], p_follow_ups text[]) returns void language plpgsql as $$
begin
    perform enqueue_unattended(jsonb_agg(child || jsonb_build_object('parent', id) order by place))
    from (
        select id, jsonb_array_elements(follow_ups::jsonb) as child,
               generate_series(1, jsonb_array_length(follow_ups::jsonb)) as place
        from unnest(p_ids, p_follow_ups) parent (id, follow_ups)
    ) children having count(*) > 0;
end $$;
