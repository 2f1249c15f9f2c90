-- A job that was enqueued without its type has the option "given", and no claim takes it until a worker has admitted it:
-- has added the type's key and options to those of its producer. "given" names the options that the type must leave
-- alone though they are absent.
--
-- A job whose type no worker has is let out as it is, to be put off and to fail like any such job.

-- The oldest jobs that wait for that, but for those which only another worker has the type of.
create or replace function unadmitted(p_queue text, p_from timestamptz, p_kinds text[], p_versions integer[])
returns table (id uuid, folded_at bigint, kind text, version integer, payload text, raw_body boolean)
language plpgsql set lock_timeout = '1s' as $$
#variable_conflict use_column
declare
    v_now timestamptz := steady();
    v_others jsonb := (
        select jsonb_object_agg(key, version) from (
            select key, max(value::integer) as version from registration, jsonb_each_text(about -> 'kinds')
            where expires_at > v_now and state = 'running' and queues ? p_queue group by key) known);
begin
    return query
    select id, (options -> 'folded_at')::bigint, kind collate "default", coalesce((options -> 'version')::integer, 1), payload,
           (options -> 'raw_body')::boolean is true
    from (
        select job, admit_at, sum(bytes) over (order by admit_at rows unbounded preceding) - bytes as before from (
            select job, admit_at, bytes from line
            where queue = p_queue and admit_at between p_from and v_now
              and (coalesce(version, 1) <= p_versions[array_position(p_kinds, kind)] or (coalesce(version, 1) <= (v_others -> kind)::integer) is not true)
            order by admit_at limit 1000) oldest
    ) sized, lateral (select * from job where id = sized.job offset 0) j
    where before < call_bytes() order by admit_at;
end $$;

-- A job's options once it has those of its type, p_typed. A debounce goes with no key, group or `after` of the producer's.
create or replace function with_type(j job, p_typed jsonb) returns jsonb language plpgsql as $$
declare
    v_given text[] := texts(j.options -> 'given');
begin
    if j.options ?| '{group_name,after}' or j.key is not null and 'key' = any(v_given) then
        p_typed := p_typed - 'debounce';
    end if;
    return coalesce((job_from_json(p_typed)).options - v_given - '{version,trace}'::text[], '{}') || (j.options - 'given')
        || jsonb_strip_nulls(jsonb_build_object(
               'tags', all_tags(p_typed -> 'tags', j.options -> 'tags'),
               'also_limits', (p_typed -> 'also_limits') || (j.options -> 'also_limits')));
end $$;

-- Writes these jobs again, and gives them these places in line.
create or replace function store_admitted(p_jobs job[], p_lines line[]) returns void language plpgsql as $$
begin
    update job j set key = new.key, options = new.options, on_failure = new.on_failure, payload = coalesce(new.payload, j.payload)
    from unnest(p_jobs) new where j.id = any(array(select id from unnest(p_jobs))) and j.id = new.id;
    insert into job_tag select unnest(texts(options -> 'tags')), id from unnest(p_jobs) on conflict do nothing;
    with gone as (delete from line where job = any(array(select job from unnest(p_lines))) returning queue, lane)
    insert into wake select (select stamp()), queue, 'lane', lane from gone where lane is not null group by queue, lane;
    perform line_up(p_lines);
    insert into wake select greatest(start_by, (select stamp())), queue, 'job', job::text from unnest(p_lines) where start_by is not null;
end $$;

-- Admits jobs, in order. Each of p_answers is an `Admission` of worker-core/src/ledger/admit.rs. One whose key turns out
-- to be another job's is cancelled, or fails if its payload differs. Returns the `admit_at` of the last that it got to.
create or replace function admit(p_queue text, p_ids uuid[], p_folded_at bigint[], p_answers jsonb[])
returns timestamptz language plpgsql set lock_timeout = '250ms' as $$
declare
    v_last timestamptz;
    v_jobs job[] := '{}';
    v_lines line[] := '{}';
    v_unknown uuid[];
    v_locked uuid[];
    v_key text;
    v_outcome text;
    v_error text;
    v record;
    v_other record;
    j job;
    l line;
begin
    -- Workers that have read the same jobs take turns, which keeps the jobs in order.
    if not lock_queue(p_queue) then
        return null;
    end if;
    v_locked := array(select job from line where job = any(p_ids) and (admit_at is not null) is true for update skip locked);
    for v in
        select stored, place, answer, answer -> 'typed' as typed
        from unnest(p_ids, p_folded_at, p_answers) with ordinality a (id, folded_at, answer, n),
             lateral (select job as stored from job where id = a.id offset 0) j, lateral (select line as place from line where job = a.id offset 0) l
        -- A debounce of its producer's may have replaced the payload that the worker read.
        where id in (select unnest(v_locked)) and ((stored).options -> 'folded_at')::bigint is not distinct from folded_at order by n
    loop
        j := v.stored;
        l := v.place;
        v_last := l.admit_at;
        if v.answer = '"unknown"' then
            v_unknown := v_unknown || j.id;
            continue;
        end if;
        v_error := v.answer ->> 'refused';
        v_outcome := case when v_error is not null then 'failed' end;
        j.options := case when v_outcome is null then with_type(j, v.typed) else j.options end;
        j.payload := coalesce(nullif(v.typed ->> 'payload', ''), j.payload);
        j.on_failure := coalesce(j.on_failure, v.typed -> 'on_failure');
        v_key := case when (v.stored).options -> 'given' ? 'key' then case when j.options ? 'aliases' then j.key end
                      when not j.options ? 'debounce' then v.typed ->> 'key' end;

        if v_key is not null or j.options ? 'debounce' then
            -- A key that an open transaction has puts off only its own job.
            if exists (select from locked_keys(array[case when v_key is null then j.kind || ' ' || j.queue else j.kind end],
                                               array[coalesce(v_key, j.options ->> 'debounce')], 1)) then
                update line set admit_at = stamp() + interval '200 milliseconds' where job = j.id;
                continue;
            end if;
        end if;
        if v_key is not null then
            -- It keeps its message's key too, which tells a second delivery.
            j.options := j.options || jsonb_strip_nulls(jsonb_build_object('message_key', nullif(j.key, v_key)));
            j.key := v_key;
            select * into v_other from take_keys(array[j], array[coalesce(
                (select fingerprint from job_key where (key, kind) = (v_key, j.kind) and job_id = j.id), v.typed ->> 'fingerprint')]);
            if v_other.differs and not (v.stored).options -> 'given' ? 'or_existing' and not has_payload(v_other.existing, (v.stored).payload, null) then
                v_outcome := 'failed';
                v_error := key_conflict(v_key, v_other.existing);
            elsif v_other.existing is not null then
                v_outcome := 'cancelled';
                v_error := format('it is a repeat of job %s, which has its key', v_other.existing);
            end if;
        elsif j.options ? 'debounce' and not (v.stored).options ? 'debounce' then
            l.at := greatest(l.at, j.created_at + lost() + ms((v.typed -> 'quiet_ms')::bigint));
            v_other := fold(j, l, (v.typed ->> 'max_wait_ms')::bigint, (v.place).at, true);
            j.options := coalesce(v_other.options, j.options);
            if v_other.existing is not null then
                v_outcome := 'cancelled';
                v_error := format('it was folded into job %s, which has its debounce key', v_other.existing);
            end if;
        end if;

        if v_outcome is not null then
            -- It stays as its producer gave it, to be admitted anew after a retry, but can be found by its tags.
            perform store_admitted(array[row(
                j.id, null, null, null, null, (v.stored).key, (v.stored).options || jsonb_strip_nulls(jsonb_build_object('tags', j.options -> 'tags')),
                j.payload, null, (v.stored).on_failure)::job], '{}');
            perform end_in_line(array[j.id], v_outcome, array[v_error]);
            continue;
        end if;
        if l.n > 1 and not exists (select from run where job = j.id and (outcome <> 'deferred') is true) then
            -- It was only put off, so it starts as a new job does.
            delete from run where job = j.id;
            l.n := 1;
        end if;
        l := line_for(j.id, j.queue, j.kind, j.options, job_bytes(j), l.at, l.n, l.attempt, l.tied, l.seated and (v.stored).options ? 'group_name',
                      l.waits, null, l.not_before, coalesce(l.start_by, l.at + ms((j.options -> 'start_within_ms')::bigint)), sent_at => l.sent_at);
        l.sent_under := case when l.stage = 'm' then (v.place).sent_under end;
        j.payload := nullif(v.typed ->> 'payload', '');
        j.options := nullif(j.options, '{}');
        if j.options ? 'debounce' then
            -- The next may fold into it.
            perform store_admitted(array[j], array[l]);
        else
            v_jobs := array_append(v_jobs, j);
            v_lines := array_append(v_lines, l);
        end if;
    end loop;
    perform store_admitted(v_jobs, v_lines);
    update line set admit_at = null where job = any(v_unknown);
    -- After a crash they would be admitted again, and a claim of one waits for the disk.
    perform set_config('synchronous_commit', 'off', true);
    return v_last;
end $$;
