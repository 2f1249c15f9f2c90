-- Generated: see tests/it/upgrade.rs.
SET check_function_bodies = false;
SELECT pg_catalog.set_config('search_path', '', false);
CREATE SCHEMA worker;
CREATE TYPE worker.claimed AS (
	now timestamp with time zone,
	fronts timestamp with time zone[],
	look_at timestamp with time zone,
	has_suspects boolean,
	holders jsonb,
	ids uuid[],
	rows tid[],
	due_at timestamp with time zone[],
	created_at timestamp with time zone[],
	kinds text[],
	keys text[],
	payloads text[],
	options jsonb[],
	rest jsonb[]
);
CREATE TYPE worker.taking AS (
	now timestamp with time zone,
	worker bigint,
	fence bigint,
	room integer,
	room_bytes bigint,
	suspect text,
	kinds text[],
	versions integer[],
	messages jsonb,
	look_at timestamp with time zone,
	ids uuid[],
	rows tid[],
	due_at timestamp with time zone[],
	has_past boolean
);
CREATE FUNCTION worker.add_job(kind text, payload anycompatible, key text DEFAULT NULL::text, queue text DEFAULT NULL::text, run_at timestamp with time zone DEFAULT NULL::timestamp with time zone, priority numeric DEFAULT NULL::numeric, notify boolean DEFAULT NULL::boolean, options jsonb DEFAULT NULL::jsonb) RETURNS uuid
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_id uuid := new_id();
    v_payload text;
    v_job jsonb;
    v_stored uuid;
begin
    perform check_granted('add_job');
    v_payload := checked_json('payload', payload);
    if run_at > 'epoch'::timestamptz + ms(31536000000000) then
        perform refuse('run_at', format('%s; use a time within a thousand years of 1970', run_at));
    end if;
    v_job := jsonb_build_object(
        'id', v_id, 'kind', checked_name('kind', kind), 'queue', checked_name('queue', coalesce(queue, 'default')),
        'payload', v_payload, 'priority', nullif(checked_integer('priority', to_jsonb(priority), -9, 9), 0),
        'at_ms', case when run_at > clock() then ceil(extract(epoch from run_at) * 1000) end);
    if key is not null then
        -- This fingerprint never equals one from Rust, so `enqueue` goes on to compare the payloads by value.
        v_job := v_job || jsonb_build_object(
            'key', checked_key('key', key), 'fingerprint', 'sql ' || encode(substr(sha256(convert_to(v_payload, 'UTF8')), 1, 16), 'hex'));
    end if;
    v_job := v_job || checked_options(options);
    v_job := v_job || jsonb_build_object('given', (v_job -> 'given') || to_jsonb(array_remove(
        array[case when key is not null then 'key' end, case when priority is not null then 'priority' end], null)));
    v_stored := enqueue_or_refuse(jsonb_strip_nulls(v_job));
    if notify and v_stored = v_id then
        perform announce_once(v_job ->> 'queue');
    end if;
    return v_stored;
end $$;
CREATE FUNCTION worker.add_tallies(p_tallies jsonb) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    insert into tally select (select stamp()), to_timestamp(due), attempts, succeeded, 0, run_seconds, wait_seconds, queue, kind
    from jsonb_to_recordset(p_tallies) t (due float8, attempts bigint, succeeded bigint, run_seconds float8, wait_seconds float8, queue text, kind text);
    perform set_config('synchronous_commit', 'off', true);
end $$;
CREATE FUNCTION worker.admit(p_queue text, p_ids uuid[], p_folded_at bigint[], p_answers jsonb[]) RETURNS timestamp with time zone
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_locked uuid[];
begin
    -- Workers that have read the same jobs take turns, which keeps the jobs in order.
    if not lock_queue(p_queue) then
        return null;
    end if;
    v_locked := array(select job from line where job = any(p_ids) and (admit_at is not null) is true for update skip locked);
    perform durable();
    begin
        return admit_in_order(p_ids, p_folded_at, p_answers, v_locked, false);
    exception when lock_not_available or deadlock_detected then
        -- Only as a fallback, since a subtransaction for each job slows every reader on the server.
        return admit_in_order(p_ids, p_folded_at, p_answers, v_locked, true);
    end;
end $$;
CREATE FUNCTION worker.admit_in_order(p_ids uuid[], p_folded_at bigint[], p_answers jsonb[], p_locked uuid[], p_one_by_one boolean) RETURNS timestamp with time zone
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_last timestamptz;
    v_jobs job[] := '{}';
    v_lines line[] := '{}';
    v_unknown uuid[];
    v_held_groups text[] := '{}';
    v record;
    v_admitted record;
begin
    for v in
        select stored, place, answer, id in (select unnest(p_locked)) as is_locked,
               coalesce(answer -> 'typed', answer -> 'later') ->> 'group_name' as group_name
        from unnest(p_ids, p_folded_at, p_answers) with ordinality a (id, folded_at, answer, n),
             lateral (select job as stored from job where id = a.id offset 0) j, lateral (select line as place from line where job = a.id offset 0) l
        -- Skip a job whose payload a debounce has replaced since the worker read it.
        where (place).admit_at is not null and ((stored).options -> 'folded_at')::bigint is not distinct from folded_at order by n
    loop
        if not v.is_locked or v.group_name = any(v_held_groups) then
            v_held_groups := array_remove(v_held_groups, v.group_name) || v.group_name;
            continue;
        end if;
        v_last := (v.place).admit_at;
        if v.answer = '"unknown"' then
            v_unknown := v_unknown || (v.stored).id;
            continue;
        elsif v.answer ? 'later' then
            perform admit_later(v.stored, v.place, v.answer -> 'later', '1 second');
            continue;
        elsif p_one_by_one then
            begin
                v_admitted := admit_job(v.stored, v.place, v.answer);
            exception when lock_not_available or deadlock_detected then
                perform admit_later(v.stored, v.place, v.answer -> 'typed', '200 milliseconds');
                continue;
            end;
        else
            v_admitted := admit_job(v.stored, v.place, v.answer);
        end if;
        if (v_admitted.j).id is not null then
            v_jobs := array_append(v_jobs, v_admitted.j);
            v_lines := array_append(v_lines, v_admitted.l);
        end if;
    end loop;
    perform store_admitted(v_jobs, v_lines);
    update line set admit_at = null where job = any(v_unknown);
    return v_last;
end $$;
CREATE TABLE worker.job (
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    parent uuid,
    queue text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    key text COLLATE pg_catalog."C",
    options jsonb,
    payload text NOT NULL,
    message_body text,
    on_failure jsonb
)
WITH (vacuum_truncate='false');
ALTER TABLE ONLY worker.job ALTER COLUMN payload SET COMPRESSION lz4;
ALTER TABLE ONLY worker.job ALTER COLUMN message_body SET COMPRESSION lz4;
ALTER TABLE ONLY worker.job ALTER COLUMN on_failure SET COMPRESSION lz4;
CREATE TABLE worker.line (
    job uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    n integer NOT NULL,
    attempt integer NOT NULL,
    bytes integer NOT NULL,
    priority smallint NOT NULL,
    stage "char" NOT NULL,
    tied boolean NOT NULL,
    seated boolean NOT NULL,
    is_last_attempt boolean NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    limit_name text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    lane text COLLATE pg_catalog."C",
    version integer,
    lapses integer,
    not_before timestamp with time zone,
    start_by timestamp with time zone,
    deferred_since timestamp with time zone,
    sent_at timestamp with time zone,
    sent_under bigint,
    waits jsonb,
    admit_at timestamp with time zone,
    tenant text
)
WITH (vacuum_truncate='false');
CREATE FUNCTION worker.admit_job(p_stored worker.job, p_place worker.line, p_answer jsonb, OUT j worker.job, OUT l worker.line) RETURNS record
    LANGUAGE plpgsql
    SET lock_timeout TO '1ms'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_typed jsonb := p_answer -> 'typed';
    v_error text := p_answer ->> 'refused';
    v_is_repeat boolean := false;
    v_has_own_key boolean := p_stored.options -> 'given' ? 'key';
    v_key text;
    v_other record;
begin
    j := p_stored;
    l := p_place;
    j.options := case when v_error is null then with_type(j, v_typed) else j.options end;
    j.payload := coalesce(nullif(v_typed ->> 'payload', ''), j.payload);
    j.on_failure := coalesce(j.on_failure, v_typed -> 'on_failure');
    v_key := case when v_has_own_key then case when j.options ? 'aliases' then j.key end
                  when not j.options ? 'debounce' then v_typed ->> 'key' end;
    if j.message_body is not null and (v_has_own_key or v_key is null) then
        -- The job must keep its key, which is all that detects a second delivery of its message.
        j.options := j.options - 'frees_key';
    end if;
    if not p_stored.options ? 'group_name' and is_behind_ancestor(l, j.options ->> 'group_name') then
        v_error := 'its type gives it the group or debounce key of an ancestor, which waits for it; make it a follow-up';
    elsif v_key is not null then
        -- The job keeps its message's key too. `message_key` records it, for `erase` to delete.
        j.options := j.options || jsonb_strip_nulls(jsonb_build_object('message_key', nullif(j.key, v_key)));
        j.key := v_key;
        select * into v_other from take_keys(array[j], array[coalesce(
            (select fingerprint from job_key where (key, kind) = (v_key, j.kind) and job_id = j.id), v_typed ->> 'fingerprint')]);
        if v_other.differs and not p_stored.options -> 'given' ? 'or_existing' and not has_payload(v_other.existing, p_stored.payload, null) then
            v_error := key_conflict(v_key, v_other.existing);
        elsif v_other.existing is not null then
            v_is_repeat := true;
            v_error := format('it is a repeat of job %s, which has its key', v_other.existing);
        end if;
    elsif j.options ? 'debounce' and not p_stored.options ? 'debounce' then
        l.at := greatest(l.at, j.created_at + lost() + ms((v_typed -> 'quiet_ms')::bigint));
        v_other := fold(j, l, (v_typed ->> 'max_wait_ms')::bigint, p_place.at, true);
        j.options := coalesce(v_other.options, j.options);
        j.payload := coalesce(v_other.payload, j.payload);
        if v_other.existing is not null then
            v_is_repeat := true;
            v_error := format('it was merged into job %s, which has its debounce key', v_other.existing);
        end if;
    end if;
    if v_error is not null then
        -- Keep the producer's options, so that a retry admits the job anew. Add the type's tags, so that the job can be
        -- found by them.
        p_stored.options := p_stored.options || jsonb_strip_nulls(jsonb_build_object('tags', j.options -> 'tags'));
        p_stored.payload := j.payload;
        perform store_admitted(array[p_stored], '{}');
        perform end_in_line(array[j.id], case when v_is_repeat then 'cancelled' else 'failed' end, array[v_error]);
        j := null;
        return;
    end if;
    if l.n > 1 and not exists (select from run where job = j.id and (outcome <> 'deferred') is true) then
        -- The job has only ever been deferred, so it starts as a new job does.
        delete from run where job = j.id;
        l.n := 1;
    end if;
    -- A job that has been retried by hand gets no deadline.
    l.start_by := coalesce(l.start_by, case l.n when 1 then l.at + ms((j.options -> 'start_within_ms')::bigint) end);
    l := line_for(j.id, j.queue, j.kind, j.options, job_bytes(j), l.at, l.n, l.attempt, l.tied, l.seated and p_stored.options ? 'group_name',
                  l.waits, null, l.not_before, l.start_by, sent_at => l.sent_at);
    l.sent_under := case when l.stage = 'm' then p_place.sent_under end;
    j.payload := nullif(j.payload, p_stored.payload);
    j.options := nullif(j.options, '{}');
    if j.options ? 'debounce' then
        -- Store it now, since the next job of this batch may be merged into it.
        perform store_admitted(array[j], array[l]);
        j := null;
    end if;
end $$;
CREATE FUNCTION worker.admit_later(j worker.job, l worker.line, p_typed jsonb, p_after interval) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    if p_typed ? 'group_name' and not j.options ? 'group_name' and not is_behind_ancestor(l, p_typed ->> 'group_name') then
        j.options := j.options || jsonb_build_object('group_name', p_typed -> 'group_name', 'group_limit', p_typed -> 'group_limit');
        l := line_for(j.id, j.queue, j.kind, j.options, l.bytes, l.at, l.n, l.attempt, l.tied, false, l.waits, null, l.not_before, l.start_by);
        perform store_admitted(array[j], array[l]);
    end if;
    update line set admit_at = stamp() + p_after where job = j.id;
end $$;
CREATE FUNCTION worker.advance(p_queue text, p_from timestamp with time zone, p_seen pg_snapshot, OUT acted boolean, OUT more boolean, OUT next_from timestamp with time zone, OUT seen pg_snapshot) RETURNS record
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := steady();
    v record;
begin
    acted := false;
    more := false;
    seen := pg_current_snapshot();
    next_from := coalesce(p_from, '-infinity');
    if p_from is not null then
        -- Search each transaction id as a range, since for a list the planner may read the whole index.
        next_from := least(next_from, (
            select min((select min(at) from (select at from wake where queue = p_queue and writer between first and last order by writer) late))
            from (select xip, xip from pg_snapshot_xip(p_seen) xip
                  union all select pg_snapshot_xmax(p_seen), '18446744073709551615') unseen (first, last)));
    end if;
    if (select at from wake where queue = p_queue and at between next_from and v_now order by at limit 1) is null then
        next_from := v_now;
        return;
    elsif not lock_queue(p_queue) then
        return;
    end if;
    acted := true;
    perform durable();
    with taken as (
        delete from wake where ctid = any(array(
            select ctid from wake where queue = p_queue and at between next_from and v_now order by at limit 1000 for update skip locked))
        returning case when what = 'lane' and lane_limit(name) = '' then 'group' else what end as what, name, at, since
    ), merged as (
        select what, name, min(since) as since, max(at) as at, count(*) as wakes from taken group by what, name order by min(at)
    )
    select sum(wakes) = 1000 as is_full, max(at) as last,
           array_agg(name) filter (where what = 'cancel') as cancelled, array_agg(name) filter (where what in ('job', 'signal')) as jobs,
           array_agg(name) filter (where what = 'signal') as signalled, array_agg(at) filter (where what = 'signal') as signalled_at,
           array_agg(name) filter (where what = 'group') as groups, array_agg(since) filter (where what = 'group') as groups_since,
           array_agg(name) filter (where what = 'lane') as lanes, array_agg(since) filter (where what = 'lane') as lanes_since,
           array_agg(name) filter (where what = 'seat') as seats
    into v from merged;
    next_from := case when v.is_full then v.last else v_now end;
    if v.cancelled is not null then
        perform cancel_trees(v.cancelled::uuid[], true);
    end if;
    if v.signalled is not null then
        perform wake_signalled(v.signalled::uuid[], v.signalled_at);
    end if;
    if v.jobs is not null then
        perform wake_jobs(v.jobs::uuid[], v_now);
    end if;
    if v.groups is not null then
        perform let_out(p_queue, v.groups, v.groups_since, next_from);
    end if;
    if v.seats is not null then
        v.lanes := v.lanes || lanes_sharing(p_queue, v.seats);
    end if;
    if v.lanes is not null then
        perform open_lanes(v.lanes, v.lanes_since, stamp());
    end if;
    -- This call may have added wakes of its own, as a job goes from a wait to its group, and on to its limit.
    v_now := steady();
    more := v.is_full is true or (
        select at from wake where queue = p_queue and at between next_from and v_now and writer::text = pg_current_xact_id()::text
        order by at limit 1) is not null;
end $$;
CREATE TABLE worker.lane (
    written_at timestamp with time zone NOT NULL,
    head_at timestamp with time zone,
    turn_at timestamp with time zone,
    turns_from timestamp with time zone,
    name text NOT NULL COLLATE pg_catalog."C",
    parent text COLLATE pg_catalog."C",
    seats uuid[]
)
WITH (vacuum_truncate='false');
CREATE FUNCTION worker.after_turn(INOUT l worker.lane, p_is_busy boolean, p_opens_at timestamp with time zone, p_now timestamp with time zone) RETURNS worker.lane
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    v_horizon timestamptz := case when p_is_busy then p_now + interval '2 seconds' end;
    v_later timestamptz;
begin
    select min(turn_at), min(head_at) filter (where turn_at <= p_now), min(head_at) into l.turns_from, l.head_at, v_later
    from next_keys(l, coalesce(v_horizon, 'infinity'));
    l.written_at := p_now;
    l.turns_from := coalesce(l.turns_from, v_horizon);
    l.head_at := coalesce(l.head_at, v_later, v_horizon);
    l.turn_at := case when l.turns_from is not null then greatest(p_now, l.turns_from, p_opens_at) end;
    perform put_lanes(array[l]);
end $$;
CREATE FUNCTION worker.texts(list jsonb) RETURNS text[]
    LANGUAGE sql IMMUTABLE STRICT
    RETURN ARRAY(SELECT jsonb_array_elements_text(list) AS jsonb_array_elements_text);
CREATE FUNCTION worker.all_tags(first jsonb, second jsonb) RETURNS jsonb
    LANGUAGE sql IMMUTABLE
    RETURN (SELECT jsonb_agg(once.tag ORDER BY once.n) AS jsonb_agg FROM (SELECT listed.tag, min(listed.n) AS n FROM unnest((worker.texts(all_tags.first) || worker.texts(all_tags.second))) WITH ORDINALITY listed(tag, n) GROUP BY listed.tag) once);
CREATE FUNCTION worker.announce(p_queue text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
begin
    perform pg_notify(current_schema(), p_queue || ' ' || floor(random() * 1e6)::text);
end $$;
CREATE FUNCTION worker.announce_commits(p_transactions bigint[], p_jobs uuid[], p_queues text[]) RETURNS TABLE(n integer, committed boolean)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_snapshot pg_snapshot := pg_current_snapshot();
    v_id xid8;
    v_queue text;
    v_announced text[] := '{}';
begin
    for i in 1 .. cardinality(p_transactions) loop
        v_id := p_transactions[i]::text::xid8;
        if v_id is null then
            continue when not exists (select from jobs where id = p_jobs[i]);
        else
            -- This also skips an id that a failover has lost, for which pg_xact_status would raise an error.
            continue when not pg_visible_in_snapshot(v_id, v_snapshot);
        end if;
        n := i;
        v_queue := p_queues[i];
        committed := v_id is null or pg_xact_status(v_id) is not distinct from 'committed';
        if committed and v_queue <> all(v_announced) then
            perform announce(v_queue);
            v_announced := v_announced || v_queue;
        end if;
        return next;
    end loop;
end $$;
CREATE FUNCTION worker.announce_once(p_queue text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_announced text := coalesce(current_setting('worker.announced', true), '');
    v_name text := format('(%s %s)', current_schema(), p_queue);
begin
    if strpos(v_announced, v_name) = 0 then
        perform announce(p_queue), set_config('worker.announced', v_announced || v_name, true);
    end if;
end $$;
CREATE FUNCTION worker.announce_to_all(p_queue text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform pg_notify(current_schema(), p_queue || ' all');
end $$;
CREATE FUNCTION worker.as_jsonb(p_json text) RETURNS jsonb
    LANGUAGE plpgsql IMMUTABLE STRICT
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    -- Escaped backslashes go first, or the text \\u0000 would be taken for that escape.
    return replace(replace(p_json, E'\\\\', E'\\u005c'), E'\\u0000', E'\\ufffd')::jsonb;
exception when data_exception or program_limit_exceeded then
    return null;
end $$;
CREATE SEQUENCE worker.time_lost
    START WITH 0
    INCREMENT BY 1
    MINVALUE 0
    NO MAXVALUE
    CACHE 1;
CREATE FUNCTION worker.lost() RETURNS interval
    LANGUAGE sql
    RETURN ((COALESCE(pg_sequence_last_value('worker.time_lost'::regclass), (0)::bigint))::double precision * '00:00:00.001'::interval);
CREATE FUNCTION worker.ms(n bigint) RETURNS interval
    LANGUAGE sql IMMUTABLE
    RETURN ((n)::double precision * '00:00:00.001'::interval);
CREATE FUNCTION worker.asked_at(p_job jsonb, p_now timestamp with time zone) RETURNS timestamp with time zone
    LANGUAGE sql
    RETURN GREATEST((p_now + worker.ms(((p_job -> 'delay_ms'::text))::bigint)), (('1970-01-01 00:00:00+00'::timestamp with time zone + worker.ms(((p_job -> 'at_ms'::text))::bigint)) + worker.lost()));
CREATE FUNCTION worker.attempt_name(id uuid, fence bigint) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN ((('job '::text || (id)::text) || ' '::text) || (fence)::text);
CREATE FUNCTION worker.audit_turn(p_queue text, p_every_ms bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    insert into queue as q (name, audited_at) values (p_queue, stamp())
    on conflict (name) do update set audited_at = excluded.audited_at
    where q.audited_at is null or q.audited_at < excluded.audited_at - ms(p_every_ms) * 0.9;
    return case when found then micros(steady()) end;
end $$;
CREATE FUNCTION worker.batch_end(p_after uuid) RETURNS uuid
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return (select id from job where id > coalesce(p_after, repeat('0', 32)::uuid) order by id offset 4999 limit 1);
end $$;
CREATE FUNCTION worker.before_undo(p_workflow uuid, p_id uuid) RETURNS SETOF uuid
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_family uuid[] := family(array[p_workflow], false);
begin
    return query
    with undos as materialized (select * from live_undos(v_family))
    select job from standing where job = any(v_family) and not is_final(state)
    union all
    select id from undos where workflow <> p_workflow or place > (select place from undos where id = p_id);
end $$;
CREATE FUNCTION worker.begin_claim(p_worker bigint, p_fence bigint, p_room integer, p_suspect text, p_kinds text[] DEFAULT NULL::text[], p_versions integer[] DEFAULT NULL::integer[], p_messages jsonb DEFAULT NULL::jsonb) RETURNS worker.taking
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
begin
    lock table line, run, lease in row exclusive mode;
    lock table job, journal in access share mode;
    return row(steady(), p_worker, p_fence, p_room, call_bytes(), p_suspect, p_kinds, p_versions, p_messages,
               null::timestamptz, null::uuid[], null::tid[], null::timestamptz[], false);
end $$;
CREATE FUNCTION worker.begin_tidy(p_most_queues integer) RETURNS text[]
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := stamp();
    l ledger;
    v_queues text[];
begin
    select * into l from ledger where tidied_at < v_now - tidy_every(ledger) for update skip locked;
    if not found then
        return null;
    end if;
    v_queues := array(select queue_names_after(l.sampled_to, p_most_queues));
    update ledger set tidied_at = v_now, sampled_to = coalesce(v_queues[p_most_queues], '') where id = l.id;
    return forget_idle(v_queues, clock() - interval '7 days');
end $$;
CREATE FUNCTION worker.bucket_name(limit_name text, key text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN (limit_name || COALESCE((' '::text || key), ''::text));
CREATE FUNCTION worker.call_bytes() RETURNS bigint
    LANGUAGE sql IMMUTABLE
    RETURN (((8)::bigint * 1024) * 1024);
CREATE FUNCTION worker.can_start(l worker.line, p_now timestamp with time zone, p_suspect text, p_kinds text[], p_versions integer[]) RETURNS boolean
    LANGUAGE sql
    RETURN ((((l).start_by IS NULL) OR ((l).start_by > p_now)) AND (((l).not_before IS NULL) OR ((l).not_before <= (p_now - worker.lost()))) AND (((l).priority < 11) OR (p_suspect = 'any'::text) OR ((p_suspect = 'not_last'::text) AND (NOT (l).is_last_attempt))) AND ((p_kinds IS NULL) OR ((l).priority > 9) OR (COALESCE((l).version, 1) <= (p_versions)[array_position(p_kinds, (l).kind)])));
CREATE FUNCTION worker.can_take(l worker.line, t worker.taking) RETURNS boolean
    LANGUAGE sql
    RETURN (((l).admit_at IS NULL) AND worker.can_start(l, (t).now, (t).suspect, (t).kinds, (t).versions));
CREATE FUNCTION worker.cancel_job(id uuid) RETURNS text
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform check_granted('cancel_job');
    return cancel_or_refuse(id);
end $$;
CREATE FUNCTION worker.cancel_jobs(p_ids uuid[], p_may_stay_open boolean DEFAULT false) RETURNS TABLE(id uuid, state text, refusal text)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_states text[];
begin
    select array_agg(l.id), array_agg(l.state) into p_ids, v_states from lock_jobs(p_ids, true) l;
    return query select *, null from unnest(p_ids, v_states);
    perform cancel_locked(p_ids);
    -- A failed parent's children keep running, so cancelling that parent still cancels them.
    p_ids := array(select j.id from unnest(p_ids, v_states) j (id, state) where j.state in ('queued', 'running', 'failed'));
    perform cancel_trees(children_of(p_ids), not p_may_stay_open, p_ids);
    -- This transaction's snapshot hides any children spawned since it began, so have `advance` look again.
    if current_setting('transaction_isolation') <> 'read committed' then
        perform wake_later('cancel', p_ids);
    end if;
end $$;
CREATE FUNCTION worker.cancel_locked(p_ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    -- A running job keeps its lease and its seats until its handler has stopped.
    update run set cancelled = true, tied = true where job = any(p_ids) and outcome is null and not cancelled;
    perform end_in_line(p_ids, 'cancelled');
end $$;
CREATE FUNCTION worker.cancel_or_refuse(p_id uuid) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_state text := (select state from cancel_jobs(array[p_id], p_may_stay_open => true));
begin
    if v_state is null then
        perform refuse_unknown_job(p_id);
    end if;
    return case v_state when 'queued' then 'cancelled' when 'running' then 'stopping' else v_state end;
end $$;
CREATE FUNCTION worker.cancel_trees(p_ids uuid[], p_running_too boolean, p_leaving uuid[] DEFAULT '{}'::uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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
            -- The other parent may be in the middle of its own cancel. So a spared child that is not locked here,
            -- because it is busy or has finished, gets a wake and is checked again.
            v_live := v_live || array(select job from standing where job = any(v_wanted) and is_final(state) and p_leaving <> '{}');
            v_live := array(select unnest(v_live) except select unnest(v_for_good));
        end if;
        perform cancel_locked(v_locked);
        v_most := v_most - cardinality(v_locked);
        -- The short delay keeps `advance` from spinning on a job that a caller's open transaction has locked.
        perform wake_later('cancel', v_live, case when p_running_too then interval '20 milliseconds' else '0' end);
        p_leaving := p_leaving || p_ids;
        -- Read after the locks, so that a child which was being spawned is seen.
        p_ids := array(select unnest(children_of(p_ids)) except select unnest(p_leaving));
    end loop;
    perform wake_later('cancel', p_ids);
end $$;
CREATE FUNCTION worker.changes(p_ids uuid[], p_marks text[]) RETURNS TABLE(id uuid, marked json)
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
begin
    return query
    select id, (select json_build_object('mark', mark, 'runs', starts, 'status', json_build_object('id', id, 'kind', kind, 'version', version, 'queue', queue, 'key', key, 'group', group_name,
            'parent', parent, 'state', state, 'attempt', attempt, 'max_attempts', max_attempts,
            'progress', progress, 'errors', errors, 'created_at', created_at, 'run_at', run_at,
            'started_at', started_at, 'finished_at', finished_at, 'waiting_on', waiting_on, 'priority', priority,
            'limit', limit_name, 'limit_key', limit_key, 'debounce', debounce, 'start_by', start_by, 'after', after, 'tags', tags,
            'worker', worker, 'stopping', stopping, 'at_most_once', at_most_once, 'meta', meta, 'progress_detail', progress_detail,
            'also_limits', also_limits, 'tenant', tenant, 'frees_key', frees_key, 'unadmitted', unadmitted),
                                         'ended_in_line', finished_at is not null and (select fence is null from run where job = jobs.id and stands))
                from jobs where id = changed.id)
    from (
        select distinct id, j.mark from unnest(p_ids, p_marks) asked (id, seen) left join lateral (
            select concat_ws(' ', state, starts, stopping, micros(run_at), progress, md5(progress_detail)) as mark
            from jobs where id = asked.id offset 0) j on true
        where j.mark is distinct from seen) changed;
end $$;
CREATE TABLE worker.bucket (
    written_at timestamp with time zone NOT NULL,
    tokens double precision,
    closed_until timestamp with time zone,
    name text NOT NULL COLLATE pg_catalog."C",
    seats uuid[],
    last_queue text COLLATE pg_catalog."C",
    next_queues text[],
    next_until timestamp with time zone
)
WITH (vacuum_truncate='false');
ALTER TABLE ONLY worker.bucket ALTER COLUMN seats SET STORAGE EXTERNAL;
CREATE FUNCTION worker.charged(b worker.bucket, ids uuid[], queue text) RETURNS worker.bucket
    LANGUAGE sql STABLE
    RETURN ROW((b).written_at, ((b).tokens - (cardinality(ids))::double precision), (b).closed_until, (b).name, CASE WHEN ((b).seats IS NOT NULL) THEN ((b).seats || ids) ELSE NULL::uuid[] END, queue, array_remove((b).next_queues, queue), CASE WHEN ((b).next_queues[1] = queue) THEN ((b).written_at + '00:00:02'::interval) ELSE (b).next_until END)::worker.bucket;
CREATE FUNCTION worker.check_granted(p_function regproc) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    v_caller text := coalesce(nullif(current_setting('role'), 'none'), session_user);
begin
    if not has_function_privilege('public', p_function, 'execute') then
        return;
    end if;
    perform from pg_proc, aclexplode(coalesce(proacl, acldefault('f', proowner)))
    where oid = p_function and grantee <> 0 and pg_has_role(v_caller, grantee, 'usage');
    if not found then
        raise insufficient_privilege using message = format('permission denied for function %s', p_function),
            hint = 'Grant it to the role by name. If the ledger was restored without its rights, also run `workerctl migrate`.';
    end if;
end $$;
CREATE FUNCTION worker.check_in(p_worker bigint, p_name text, p_about jsonb, p_queues jsonb, p_stopping boolean, p_lease_ms bigint, p_idle boolean) RETURNS jsonb
    LANGUAGE plpgsql
    SET lock_timeout TO '1ms'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock();
    v_expires_at timestamptz;
begin
    v_expires_at := stamp() + ms(p_lease_ms);
    if p_idle then
        -- With no lease to renew, nothing here is worth waiting for the disk or a standby.
        perform set_config('synchronous_commit', 'off', true);
    end if;
    insert into registration as r
    values (p_worker, v_now, v_now, v_expires_at, case when p_stopping then 'stopping' else 'running' end, p_name, p_about, p_queues)
    on conflict (id) do update set seen_at = v_now, expires_at = excluded.expires_at, state = excluded.state, queues = p_queues
    where r.state <> 'stopped';
    return (select jsonb_object_agg(queue, jsonb_build_object('slots', slots, 'token', token)) from slots_request where worker = p_worker);
exception
    -- A lock timeout that fires just as the lock is granted can arrive as a cancel.
    when lock_not_available or query_canceled or read_only_sql_transaction then
        return null;
    when others then
        raise warning 'this worker cannot enter itself in the list of workers: %', sqlerrm;
        return null;
end $$;
CREATE FUNCTION worker.check_no_cycle(p_id uuid, p_children uuid[], p_has_others boolean) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_above uuid[];
    v_below uuid[];
begin
    perform pg_advisory_xact_lock(hashtext(current_schema() || ' cycles'), 0) where p_has_others;
    v_below := tied_to(p_children, false);
    if p_id = any(v_below) then
        raise invalid_parameter_value using message =
            'it would close a cycle: a child has the key of this job or of one that waits for it, or runs after such a job';
    end if;
    v_below := array(select id from job where id = any(v_below) and options ? 'group_name');
    if v_below <> '{}' then
        v_above := tied_to(array[p_id], true);
        if exists (select queue, options ->> 'group_name' from job j where id = any(v_above) and (select not is_final(state) from standing where job = j.id)
                   intersect select queue, options ->> 'group_name' from job where id = any(v_below)) then
            raise invalid_parameter_value using message =
                'a child cannot be in its parent''s group or have its debounce key, nor so for any ancestor; make it a follow-up';
        end if;
    end if;
end $$;
CREATE FUNCTION worker.check_out(p_worker bigint, p_spent bigint[]) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform drop_leases(p_spent);
    update registration set state = 'stopped', seen_at = clock(), expires_at = stamp() where id = p_worker;
end $$;
CREATE FUNCTION worker.checked_integer(p_what text, p_value jsonb, p_least bigint, p_most bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $_$
begin
    if p_value::text !~ '^-?[0-9]+(\.0+)?$' or p_value < to_jsonb(p_least) or p_value > to_jsonb(p_most) then
        perform refuse(p_what, format('%s; use a whole number from %s to %s', left(p_value::text, 100), p_least, p_most));
    end if;
    return p_value::bigint;
end $_$;
CREATE FUNCTION worker.checked_json(p_what text, p_json anycompatible) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_text text;
    v_detail text;
begin
    -- Converting any other type could run a cast that the caller wrote, with the owner's rights.
    -- `coalesce` gives a domain's base type.
    if pg_typeof(coalesce(p_json, null)) <> all('{text,varchar,json,jsonb}'::regtype[]) then
        perform refuse(p_what, format('its type is %s; pass json, jsonb or text, as from to_jsonb()', pg_typeof(p_json)));
    end if;
    v_text := p_json::text;
    if v_text is null then
        perform refuse(p_what, 'it is SQL''s null; for JSON''s, pass ''null''');
    elsif octet_length(v_text) > 4194304 then
        perform refuse(p_what, format('%s bytes; use at most 4194304', octet_length(v_text)));
    end if;
    begin
        perform v_text::json;
    exception when data_exception or program_limit_exceeded then
        get stacked diagnostics v_detail = pg_exception_detail;
        perform refuse(p_what, 'it is not JSON: ' || regexp_replace(
            coalesce(nullif(v_detail, ''), sqlerrm), '^(Token) ".*"|, but found ".*"', '\1'));
    end;
    return v_text;
end $$;
CREATE FUNCTION worker.checked_key(p_what text, p_key text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    if (length(p_key) between 1 and 255) is not true then
        perform refuse(p_what, format('%s; use 1 to 255', coalesce(length(p_key) || ' characters', 'null')));
    end if;
    return p_key;
end $$;
CREATE FUNCTION worker.checked_name(p_what text, p_name text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $_$
begin
    if (octet_length(p_name) <= 100 and p_name collate "C" ~ '^[A-Za-z0-9_.:/-]+$') is not true then
        perform refuse(p_what, format('%L; use 1 to 100 ASCII letters, digits or any of _-.:/', left(p_name, 100)));
    end if;
    return p_name;
end $_$;
CREATE FUNCTION worker.checked_options(p_options jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $_$
declare
    v_fields jsonb := '{}';
    v_given jsonb := '[]';
    v_name text;
    v_value jsonb;
    v_type text;
begin
    if jsonb_typeof(p_options) <> 'object' then
        perform refuse('options', 'use a JSON object');
    end if;
    for v_name, v_value in select * from jsonb_each(p_options) loop
        v_type := '{"version": "number", "max_attempts": "number", "at_most_once": "boolean", "timeout_ms": "number", "limit": "string",
                    "limit_key": "string", "also_limits": "array", "tags": "array", "or_existing": "boolean", "frees_key": "boolean",
                    "tenant": "string", "meta": "object"}'::jsonb ->> v_name;
        if v_type is null then
            perform refuse('options', format('%L is unknown; use version, max_attempts, at_most_once, timeout_ms, limit, limit_key, '
                                             'also_limits, tags, or_existing, frees_key, tenant or meta', left(v_name, 100)));
        end if;
        continue when v_value = 'null';
        if jsonb_typeof(v_value) <> v_type then
            perform refuse(v_name, format('use a JSON %s', v_type));
        end if;
        if v_name = 'at_most_once' or v_name = 'max_attempts' and v_value <> '1' then
            v_given := v_given || '"at_most_once"';
        elsif v_name = 'frees_key' or v_name = 'or_existing' and v_value = 'true' then
            v_given := v_given || to_jsonb(v_name);
        end if;
        case v_name
            when 'version' then v_value := nullif(checked_integer(v_name, v_value, 1, 999999999), 1)::text::jsonb;
            when 'max_attempts' then v_value := checked_integer(v_name, v_value, 1, 1000000)::text::jsonb;
            when 'at_most_once' then
                continue when v_value = 'false';
                if p_options -> 'max_attempts' not in ('1', 'null') then
                    perform refuse(v_name, 'such a job has one attempt; leave out max_attempts');
                end if;
                v_fields := v_fields || '{"max_attempts": 1}';
            when 'timeout_ms' then v_value := checked_integer(v_name, v_value, 1, 31536000000000)::text::jsonb;
            when 'limit' then
                perform checked_name(v_name, v_value #>> '{}');
                v_name := 'limit_name';
            when 'limit_key' then
                perform checked_key(v_name, v_value #>> '{}');
                if p_options ->> 'limit' is null then
                    perform refuse(v_name, 'the job names no limit');
                end if;
            when 'tags' then
                if jsonb_array_length(v_value) > 20 or v_value @? 'strict $[*] ? (@.type() != "string")' then
                    perform refuse(v_name, 'use at most 20 strings');
                end if;
                perform checked_key('tag', tag) from jsonb_array_elements_text(v_value) tag;
                v_value := nullif(v_value, '[]');
            when 'also_limits' then
                if jsonb_array_length(v_value) > 3
                   or v_value @? 'strict $[*] ? (@.type() != "array" || @.size() != 2 || @[0].type() != "string" || @[1].type() != "string")' then
                    perform refuse(v_name, 'use at most 3 pairs of a limit''s name and a key, such as [["host", "example.com"]]');
                elsif p_options ->> 'limit' is null and v_value <> '[]' then
                    perform refuse(v_name, 'the job names no limit; give it the first as "limit"');
                end if;
                perform checked_name('limit', pair ->> 0), checked_key('limit_key', pair ->> 1) from jsonb_array_elements(v_value) pair;
                v_value := nullif(v_value, '[]');
            when 'frees_key' then continue when v_value = 'false';
            when 'tenant' then perform checked_key(v_name, v_value #>> '{}');
            when 'meta' then
                v_value := jsonb_strip_nulls(v_value);
                if (select count(checked_name('meta name', key)) > 20 or bool_or(jsonb_typeof(value) <> 'string' or octet_length(value #>> '{}') > 1024)
                    from jsonb_each(v_value)) then
                    perform refuse(v_name, 'use at most 20 strings, each of at most 1024 bytes');
                end if;
                v_value := nullif(v_value, '{}');
            else null;
        end case;
        v_fields := v_fields || jsonb_build_object(v_name, v_value);
    end loop;
    return v_fields || jsonb_build_object('given', v_given);
end $_$;
CREATE FUNCTION worker.children_from(p_id uuid, p_name text, p_from integer, p_most integer) RETURNS TABLE(id uuid, kind text, state text, detail text)
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
begin
    return query
    select id, kind collate "default", state collate "default", detail from (
        select *, sum(octet_length(detail)) over (order by n rows between unbounded preceding and 1 preceding) as before from (
            select awaited as id, n, j.kind, coalesce(seen, j.output) as detail,
                   case when seen_by is not null then e.state when coalesce(seen, j.output) is not null then 'succeeded' end as state
            from (select * from edge where waiter = p_id and step = p_name and n >= p_from order by n limit p_most) e
            left join lateral (select kind, output from jobs where id = e.awaited offset 0) j on true) read
    ) summed where coalesce(before, 0) < call_bytes() order by n;
end $$;
CREATE FUNCTION worker.children_of(p_ids uuid[]) RETURNS uuid[]
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return array(select distinct * from (select awaited from edge where waiter = any(p_ids) and is_parent(tie) offset 0) e);
end $$;
CREATE FUNCTION worker.claim_jobs(p_worker bigint, p_fence bigint, p_lease_ms bigint, p_queue text, p_from timestamp with time zone[], p_advanced boolean, p_ids uuid[], p_messages text[], p_skip_locked boolean) RETURNS worker.claimed
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    t taking := begin_claim(p_worker, p_fence, cardinality(p_ids), 'none', p_messages => jsonb_object(p_ids::text[], p_messages));
    v_fronts timestamptz[] := fronts(p_queue, p_from, t.now);
    v_paused text[] := array(select name from queue where paused);
    v_rows tid[];
    v_paused_rows tid[];
    v_others integer;
    c claimed;
begin
    if p_advanced or not is_unsettled(v_fronts) then
        if p_queue <> all(v_paused) and cardinality(array_remove(v_fronts[11:20] || v_fronts[23], null)) > 0 then
            t := pick(t, p_queue, v_fronts, p_from, false, 1, (select min(at) from line where job = any(p_ids)));
        end if;
        v_others := cardinality(t.ids);
        if p_skip_locked then
            v_rows := array(select ctid from line where job = any(p_ids[:t.room]) and is_for_a_message(line, t.now) is true and admit_at is null
                            for update skip locked);
        else
            v_rows := array(select ctid from line where job = any(p_ids[:t.room]) and is_for_a_message(line, t.now) is true and admit_at is null
                            order by job for update);
        end if;
        -- A paused job's message will be deleted, so a new one must be sent when its queue resumes. The job's
        -- own queue is what counts: a message's key can name a job of another queue.
        if cardinality(v_paused) > 0 then
            v_paused_rows := array(select ctid from line where ctid = any(v_rows) and (queue = any(v_paused)) is true);
            v_rows := array(select unnest(v_rows) except select unnest(v_paused_rows));
            update line set stage = 's', sent_at = null, sent_under = null where ctid = any(v_paused_rows) and (stage = 'm') is true;
        end if;
        t := start_runs(t, v_rows);
    end if;
    c := end_claim(t, p_queue, p_lease_ms, v_fronts);
    if t.room > 0 or v_others > 0 then
        c.holders := holders(p_ids, t.now, v_paused);
    end if;
    return c;
end $$;
CREATE SEQUENCE worker.time_skipped
    START WITH 0
    INCREMENT BY 1
    MINVALUE 0
    NO MAXVALUE
    CACHE 1;
CREATE FUNCTION worker.clock() RETURNS timestamp with time zone
    LANGUAGE sql
    RETURN (clock_timestamp() + ((COALESCE(pg_sequence_last_value('worker.time_skipped'::regclass), (0)::bigint))::double precision * '00:00:00.000001'::interval));
CREATE FUNCTION worker.commit_for_handler(p_commit text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_role text := nullif(current_setting('role'), 'none');
    c record;
begin
    if v_role is not null then
        perform set_config('role', null, true);
    end if;
    select * into c from jsonb_to_record(p_commit::jsonb) c (id uuid, fence bigint, lease_ms bigint, step text, value text, follow_ups jsonb,
                                                        detail text);
    -- The run is about to be locked. Without this timeout, a worker that froze before its commit would keep the job
    -- from all others.
    perform set_config('idle_in_transaction_session_timeout', c.lease_ms::text, true);
    if c.step is null then
        perform succeed_or_refuse(array[c.id], array[c.fence], array[c.value]);
        -- Store the last progress detail here. Watchers stop at the job's success, and the worker may not have stored it yet.
        insert into journal (job, began_at, part, name, value, more)
        select c.id, clock(), 'saved', 'progress', '1', jsonb_build_object('detail', c.detail) where c.detail is not null
        on conflict (job, part, name, n) do update set more = excluded.more;
    else
        perform hold_fence(c.id, c.fence);
        insert into journal as old (job, began_at, due_at, part, name, what, value) values (c.id, clock(), stamp(), 'step', c.step, 'step', c.value)
        on conflict (job, part, name, n) do update set what = 'step', value = c.value where old.outcome is null and old.value is null;
        if not found then
            raise sqlstate 'WK001' using message = 'the step has ended already';
        end if;
    end if;
    perform follow_up(array[c.id], array[c.follow_ups::text]) where c.follow_ups is not null;
    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
    return c.id;
end $$;
CREATE FUNCTION worker.count_failed(p_queue text, p_cap bigint) RETURNS bigint
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_jobs bigint := (select count(*) from (select from run where ended_badly = 'failed' and queue = p_queue order by queue limit p_cap + 1) capped);
begin
    if v_jobs <= p_cap then
        return v_jobs;
    end if;
    return (select greatest(v_jobs, sum(weight * jobs)) from sample_pages('run') page, lateral (
        select count(*) as jobs from run
        where ctid >= page.first and ctid < page.next and (queue = p_queue and ended_badly = 'failed') is true) rows);
end $$;
CREATE FUNCTION worker.count_limited(p_queue text, p_from timestamp with time zone, p_now timestamp with time zone, p_soon timestamp with time zone, p_durations jsonb, p_mean double precision, p_cap bigint) RETURNS TABLE(name text, defined boolean, throttled boolean, jobs bigint, later bigint, deferred bigint, oldest timestamp with time zone, ready bigint, per_second double precision, seconds double precision, kinds text[])
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_rule jsonb;
    v_lane text;
    v record;
begin
    name := '';
    loop
        name := (select limit_name from line where (queue, stage) = (p_queue, 'l') and limit_name > name collate "C" and at > p_from
                 order by limit_name limit 1);
        exit when name is null;
        select coalesce(sum(c.jobs) filter (where set = 1), 0), coalesce(sum(c.jobs) filter (where set = 2), 0), coalesce(sum(c.deferred), 0)
        into jobs, later, deferred
        from count_lines(p_queue, name, p_cap, p_now, '{l,l}', array[p_from, p_now], array[p_now, 'infinity']) c;
        select greatest(avg(coalesce((p_durations -> kind)::float8, p_mean)), 1e-6), array_agg(distinct kind), min(at), (array_agg(lane order by at))[1]
        into seconds, kinds, oldest, v_lane from oldest_lines(p_queue, 'l', name, p_from, p_now, 200);
        v_rule := (select coalesce(chosen, declared) from named_limit n where n.name = count_limited.name);
        defined := limit_names(name) <@ array(select n.name collate "default" from named_limit n where n.name = any(limit_names(count_limited.name)));
        select * into v from room_in(name, v_rule -> 'all', p_now);
        throttled := ((v.b).closed_until > p_now) is true;
        ready := 0;
        per_second := 0;
        if defined and jobs > 0 and is_joint(name) then
            v := pace_of_joint(p_queue, name, v_lane, p_from, p_now, p_soon, seconds);
            ready := least(jobs, v.ready);
            per_second := least(jobs / seconds, v.per_second);
        elsif defined and jobs > 0 and (v.room > 0 or v.opens_at <= p_soon) then
            ready := least(jobs, v.room);
            per_second := least(pace_of(v_rule -> 'all', seconds), jobs / seconds);
            -- With no cap on keys, they have buckets only if they have been throttled.
            if v_rule -> 'per_key' <> '{}' or exists (
                select from bucket b where b.name > count_limited.name || ' ' and b.name < count_limited.name || '!' and closed_until > p_now) then
                v := pace_of_keys(p_queue, name, v_rule -> 'per_key', lane_key(v_lane), p_from, p_now, p_soon, seconds, p_cap);
                ready := least(ready, ceil(v.ready));
                per_second := least(per_second, v.per_second);
            end if;
        end if;
        return next;
    end loop;
end $$;
CREATE FUNCTION worker.count_lines(p_queue text, p_limit text, p_cap bigint, p_now timestamp with time zone, p_stages text[], p_from timestamp with time zone[], p_until timestamp with time zone[], p_slice_seconds double precision[] DEFAULT NULL::double precision[]) RETURNS TABLE(set bigint, kind text, slice integer, jobs double precision, orphans double precision, deferred double precision)
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
begin
    return query
    with sets as materialized (
        select ordinality as set, string_to_array(stages, null)::"char"[] as stages, after, until, seconds
        from unnest(p_stages, p_from, p_until, p_slice_seconds) with ordinality s (stages, after, until, seconds)
    ), counted as materialized (
        select set, kind, slice_of(at, p_now, seconds) as slice, count(*)::float8 as jobs, count(lapses)::float8 as orphans,
               count(*) filter (where deferred_since is not null and was_deferred(job, n))::float8 as deferred
        from sets, lateral (
            select l.* from unnest(stages) which, unnest(priorities()) level, lateral (
                select kind, at, lapses, deferred_since, job, n from line
                where (queue, stage, limit_name, priority) = (p_queue, which, p_limit, level) and at > after and at <= until order by at offset 0) l
            limit p_cap + 1) capped
        group by 1, 2, 3
    ), sample as materialized (
        select rows.*, weight from sample_pages('line') page, lateral (
            -- `is true` keeps the planner off the indexes, so that it reads the one page.
            select stage, kind, at, lapses, deferred_since, job, n from line
            where ctid >= page.first and ctid < page.next and (queue = p_queue and limit_name = p_limit) is true offset 0) rows
    ), estimated as materialized (
        select set, e.*, sum(e.jobs) over (partition by set) as total from sets, lateral (
            select kind, slice_of(at, p_now, seconds) as slice, sum(weight) as jobs, coalesce(sum(weight) filter (where lapses > 0), 0) as orphans,
                   coalesce(sum(weight) filter (where deferred_since is not null and was_deferred(job, n)), 0) as deferred
            from sample where (select sum(jobs) from counted where counted.set = sets.set) > p_cap
               and stage = any(stages) and at > after and at <= until group by 1, 2) e
    )
    select set, kind collate "default", slice, jobs, orphans, deferred from estimated where total > p_cap + 1
    union all select * from counted where set not in (select set from estimated where total > p_cap + 1);
end $$;
CREATE FUNCTION worker.count_queue(p_queue text, p_from timestamp with time zone, p_arrival_ms bigint, p_duration_ms bigint) RETURNS jsonb
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_cap constant bigint := 10000;
    v_now timestamptz := steady();
    v_lost interval := lost();
    v_lately timestamptz := v_now - ms(p_arrival_ms);
    -- With the engine's window of a minute, these equal `SLICE` and `LONGEST_START_UP` in worker-core's `scaling`.
    v_slice float8 := p_arrival_ms / 6000.0;
    v_soon timestamptz := v_now + ms(p_arrival_ms * 5);
begin
    return (
        with sets (n, name, stages, after, until, slice_seconds) as (values
            (1, 'unsent', 's', p_from, v_now, null::float8),
            (2, 'sent', 'm', p_from, v_now, null),
            (3, 'later', 'sg', v_now, 'infinity', null),
            (4, 'sent later', 'm', v_now, 'infinity', null),
            (5, 'arrived', 'sm', v_lately, v_now, v_slice),
            (6, 'upcoming', 'sm', v_now, v_soon, v_slice),
            (7, 'held', 'g', p_from, v_now, null),
            (8, 'blocked', 'b', '-infinity', 'infinity', null)
        ), counted as materialized (
            select (select name from sets where n = set) as name, kind collate "C" as kind, slice, jobs, orphans, deferred
            from (select array_agg(stages order by n) as stages, array_agg(after order by n) as after, array_agg(until order by n) as until,
                         array_agg(slice_seconds order by n) as seconds from sets) each,
                 count_lines(p_queue, '', v_cap, v_now, stages, after, until, seconds)
        ), sized as (
            select coalesce(sum(jobs) filter (where name = 'unsent'), 0)::bigint as unsent,
                   coalesce(sum(jobs) filter (where name = 'sent'), 0)::bigint as sent,
                   coalesce(sum(jobs) filter (where name = 'later'), 0)::bigint as later,
                   coalesce(sum(jobs) filter (where name = 'sent later'), 0)::bigint as sent_later,
                   coalesce(sum(jobs) filter (where name = 'arrived'), 0)::bigint as arrived,
                   coalesce(sum(jobs) filter (where name = 'held'), 0)::bigint as held,
                   coalesce(sum(jobs) filter (where name = 'blocked'), 0)::bigint as blocked,
                   coalesce(sum(orphans) filter (where name = 'unsent'), 0)::bigint as orphans,
                   coalesce(sum(deferred) filter (where slice is null), 0)::bigint as deferred
            from counted
        ), oldest as (
            select min(at) as at from unnest('{s,m}'::"char"[]) which, oldest_lines(p_queue, which, '', p_from, v_now, 1)
        ), longest_held as materialized (
            -- Only these groups are checked for stalls. A stalled group's jobs are soon among those held longest.
            select lane, min(at) as at from oldest_lines(p_queue, 'g', '', p_from, v_now, 2000) group by lane order by 2 limit 100
        ), tick as materialized (
            -- A schedule that is due counts too, or a fleet scaled to zero would never enqueue its job.
            select next_at + v_lost as at, job ->> 'kind' collate "C" as kind from (
                select next_at, job from schedule where next_at <= v_now - v_lost
                union all (select next_at, job from schedule where next_at > v_now - v_lost and next_at <= v_soon - v_lost order by next_at limit 1000)
            ) near where job ->> 'queue' = p_queue
        ), ticks as (
            select count(*) as jobs, count(*) filter (where at > v_lately) as arrived, min(at) as oldest from tick where at <= v_now
        ), leases as materialized (
            select expires_at, jobs from lease where expires_at > p_from and not sending
        ), started as materialized (
            select due_at, (select kind from job where id = r.job) as kind from run r
            where job = any(array(select unnest(jobs) from leases)) and outcome is null and queue = p_queue
        ), running as (
            select count(*) as jobs, count(*) filter (where due_at > v_lately) as arrived from started
        ), tallied as materialized (
            select kind, case when due_at > v_lately then least(slice_of(due_at, v_now, v_slice), 0) end as slice,
                   sum(attempts) as attempts, sum(run_seconds) as run_seconds
            from tally where queue = p_queue and attempts > 0 group by 1, 2
        ), ended as materialized (
            select sum(attempts) filter (where slice is not null) as arrived, coalesce(sum(run_seconds) / nullif(sum(attempts), 0), (
                select run_seconds / attempts from history where queue = p_queue and attempts > 0
                order by minute desc limit 1)) as mean
            from (
                select slice, attempts, run_seconds from tallied
                union all
                select null, attempts, run_seconds from history where queue = p_queue and minute > v_now - v_lost - ms(p_duration_ms)
            ) recent
        ), duration as materialized (
            select kind, sum(run_seconds) / sum(attempts) as mean from (
                select kind, attempts, run_seconds from tallied
                union all
                select kind, attempts * fade(v_now - at), run_seconds * fade(v_now - at) from kind_duration where queue = p_queue
            ) weighed group by kind
        ), running_work as (
            select count(*) as jobs, count(*) * coalesce(duration.mean, (select mean from ended), 0) as seconds
            from started left join duration using (kind) group by kind, duration.mean
        ), work as materialized (
            -- Rows with a null slice are the jobs that are waiting now.
            select kind, slice, unfinished, jobs, jobs * coalesce(duration.mean, (select mean from ended), 0) as seconds from (
                select kind, slice, true as unfinished, jobs from counted where name in ('unsent', 'sent', 'arrived', 'upcoming')
                union all select kind, null, true, 1 from tick where at <= v_now
                union all select kind, slice_of(at, v_now, v_slice), true, 1 from tick where at > v_lately
                union all select kind, least(slice_of(due_at, v_now, v_slice), 0), true, 1 from started where due_at > v_lately
                union all select kind, slice, false, attempts from tallied where slice is not null
            ) jobs left join duration using (kind)
        ), limited as materialized (
            select * from count_limited(p_queue, p_from, v_now, v_now + ms(p_arrival_ms),
                                        (select jsonb_object_agg(kind, mean) from duration where kind is not null), (select mean from ended), v_cap)
        ), limits as (
            select coalesce(sum(jobs - ready), 0) as held, coalesce(sum(later), 0) as later, coalesce(sum(ready), 0) as ready,
                   coalesce(sum(per_second), 0) as per_second, max(jobs) as most, max(later) as most_later, min(oldest) as oldest,
                   coalesce(sum(deferred), 0) as deferred
            from limited
        ), closed as materialized (
            select lane_limit(name) as name, date_part('epoch', max(closed_until) - v_now) as seconds from bucket where closed_until > v_now group by 1
        ), served as materialized (
            select distinct jsonb_object_keys(about -> 'kinds') as kind from registration
            where expires_at > v_now and state = 'running' and queues ? p_queue
        ), unserved as (
            select coalesce(sum(jobs), 0)::bigint as jobs from (
                select jobs from counted where name in ('unsent', 'sent') and kind not in (select kind from served)
                union all select ready from limited where not kinds && array(select kind from served)) due
        )
        select jsonb_build_object(
            -- The engine adds the broker's message count to `waiting`, less `sent`. Both figures contain the same estimate of
            -- sent jobs, so the broker's count makes up for a low estimate, and adds no jobs that do not exist.
            'waiting', sized.unsent + sized.sent + ticks.jobs,
            'sent', sized.sent + sized.sent_later,
            'orphans', sized.orphans,
            'running', running.jobs,
            'scheduled', sized.later + sized.sent_later + limits.later,
            'held', sized.held + limits.held,
            'blocked', blocked,
            'deferred', sized.deferred + limits.deferred,
            'unserved', unserved.jobs,
            'stalled_groups', (select count(stalled_by(lane)) from longest_held),
            'failed', failed,
            'failed_total', coalesce((select failed_total from queue where name = p_queue), 0)
                + (select coalesce(sum(t.failed), 0) from tally t where queue = p_queue),
            'limited_ready', limits.ready,
            'limited_per_second', limits.per_second,
            'limits', array(
                select jsonb_build_object('name', each, 'defined', (select true from named_limit where name = each) is true,
                                          'jobs', sum(jobs), 'throttled', bool_or(throttled),
                                          'throttled_seconds', coalesce((select seconds from closed where closed.name = each), 0))
                from limited, unnest(limit_names(name)) each group by each order by each collate "C"),
            'oldest_wait_seconds', greatest(0, date_part('epoch', v_now - least(ticks.oldest, oldest.at))),
            -- The age of the oldest row found, from which `measure` decides where the next count begins.
            'oldest_seconds', greatest(0, date_part('epoch', v_now - least(
                oldest.at, limits.oldest, (select min(at) from longest_held), (select min(expires_at) from leases)))),
            'arrivals_per_second',
                (sized.arrived + ticks.arrived + running.arrived + coalesce(ended.arrived, 0)) * 1000.0 / p_arrival_ms,
            'mean_duration_seconds', ended.mean,
            'work', jsonb_build_object(
                'waiting', array(
                    select jsonb_build_object('jobs', sum(w.jobs), 'seconds', sum(w.seconds))
                    from work w where slice is null group by kind),
                'running', array(select to_jsonb(r) from running_work r),
                'limited', array(
                    select jsonb_build_object('jobs', jobs, 'ready', ready, 'per_second', per_second, 'each_seconds', seconds)
                    from limited where jobs > 0),
                'limited_share', (
                    select coalesce(sum(w.seconds) filter (where w.kind in (select unnest(kinds) from limited)) / nullif(sum(w.seconds), 0), 0)
                    from work w where slice <= 0),
                'slices', array(
                    select jsonb_build_object('ends', slice, 'unfinished', bool_or(unfinished),
                                              'amount', jsonb_build_object('jobs', sum(w.jobs), 'seconds', sum(w.seconds)))
                    from work w where slice is not null group by slice)),
            'estimated', array_remove(array[
                case when greatest(sized.unsent, sized.sent) > v_cap then 'waiting' end,
                case when greatest(sized.later, sized.sent_later, limits.most_later) > v_cap then 'scheduled' end,
                case when greatest(sized.held, limits.most) > v_cap then 'held' end,
                case when blocked > v_cap then 'blocked' end,
                case when sized.deferred + limits.deferred > 0
                      and greatest(sized.unsent, sized.sent, sized.later, sized.sent_later, limits.most, limits.most_later) > v_cap then 'deferred' end,
                case when failed > v_cap then 'failed' end,
                case when sized.arrived > v_cap then 'arrivals_per_second' end], null))
        from sized, ticks, running, ended, limits, unserved, oldest, count_failed(p_queue, v_cap) failed);
end $$;
CREATE FUNCTION worker.debounce_group(p_kind text, p_key text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN ((('debounce:'::text || p_kind) || ':'::text) || p_key);
CREATE FUNCTION worker.debounce_kinds(j worker.job) RETURNS TABLE(kind text)
    LANGUAGE sql IMMUTABLE
    BEGIN ATOMIC
 SELECT ((name.name || ' '::text) || (debounce_kinds.j).queue)
    FROM unnest(((debounce_kinds.j).kind || worker.texts(((debounce_kinds.j).options -> 'aliases'::text)))) name(name);
END;
CREATE FUNCTION worker.delete_jobs(p_ids uuid[]) RETURNS TABLE(id uuid, state text, refusal text)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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
CREATE FUNCTION worker.drop_leases(p_fences bigint[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
begin
    if cardinality(p_fences) > 0 then
        delete from lease where ctid = any(array(
            select ctid from lease where fence = any(p_fences) and server_started_at = pg_postmaster_start_time()
            for update skip locked));
    end if;
end $$;
CREATE TABLE worker.ledger (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    keep_history interval DEFAULT '14 days'::interval NOT NULL,
    keep_failed interval DEFAULT '30 days'::interval NOT NULL,
    priority_step interval DEFAULT '01:00:00'::interval NOT NULL,
    keep_by jsonb DEFAULT '{}'::jsonb NOT NULL,
    tidied_at timestamp with time zone DEFAULT now() NOT NULL,
    pruned_from_head_at timestamp with time zone DEFAULT now() NOT NULL,
    sweep_at timestamp with time zone DEFAULT now() NOT NULL,
    pruned_to uuid,
    pass_to uuid,
    pass_cost interval DEFAULT '00:00:00'::interval NOT NULL,
    pass_at timestamp with time zone DEFAULT now() NOT NULL,
    whole_pass_at timestamp with time zone,
    checked_to uuid,
    sampled_to text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);
CREATE FUNCTION worker.due_by_rule(l worker.ledger, p_now timestamp with time zone, OUT ids uuid[], OUT more boolean) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_began timestamptz := steady();
    v_until timestamptz := p_now - shortest_by_rule(l);
    v_seen uuid[];
    v_due uuid[];
begin
    if l.pass_cost = '0' and (l.whole_pass_at > v_began) is not true then
        l.pass_to := null;
        l.whole_pass_at := null;
    end if;
    select array_agg(job order by job), array_agg(job order by job) filter (where ended_at < p_now - kept_for(l, queue, kind, outcome)) into v_seen, v_due
    from (select job, queue, outcome, ended_at, (select kind from job where id = r.job) from run r
          where job > coalesce(l.pass_to, repeat('0', 32)::uuid) and job <= rpad(id_prefix(v_until), 32, 'f')::uuid and stands
          order by job limit 5000) batch;
    ids := first_batch(v_due);
    l.pass_to := case when ids <> v_due then ids[cardinality(ids)] else v_seen[5000] end;
    more := l.pass_to is not null;
    l.pass_cost := l.pass_cost + (steady() - v_began) + interval '1 microsecond';
    update ledger set pass_to = coalesce(l.pass_to, rpad(id_prefix(v_until - interval '1 minute'), 32, '0')::uuid),
                      pass_cost = case when more then l.pass_cost else '0' end,
                      pass_at = case when more then v_began
                                     else steady() + greatest(least(l.pass_cost * 10, '30 seconds'), least(shortest_by_rule(l), '15 seconds')) end,
                      whole_pass_at = coalesce(l.whole_pass_at, case when not more then steady() + l.pass_cost * 50 end);
end $$;
CREATE FUNCTION worker.due_schedules_except(p_except text[], p_most integer) RETURNS TABLE(name text, timing text, due_micros bigint, now_micros bigint)
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock();
begin
    return query
    select s.name collate "default", s.timing, micros(s.next_at), micros(v_now)
    from schedule s where s.next_at <= v_now and s.name not in (select unnest(p_except)) order by s.next_at limit p_most;
end $$;
CREATE FUNCTION worker.durable() RETURNS text
    LANGUAGE sql
    RETURN CASE WHEN (current_setting('synchronous_commit'::text) = 'off'::text) THEN set_config('synchronous_commit'::text, 'local'::text, true) ELSE NULL::text END;
CREATE FUNCTION worker.end_claim(t worker.taking, p_queue text, p_lease_ms bigint, p_fronts timestamp with time zone[]) RETURNS worker.claimed
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    c claimed;
begin
    if t.ids is not null then
        -- The statement commits only once its answer is sent. Without this timeout, a worker that stopped reading would
        -- keep these jobs locked, with no committed lease that could expire.
        perform set_config('tcp_user_timeout', greatest(p_lease_ms, 1000)::text, true);
        select array_agg(created_at), array_agg(kind), array_agg(key), array_agg(payload), array_agg(options), array_agg(rest)
        into c.created_at, c.kinds, c.keys, c.payloads, c.options, c.rest
        from (select unnest(t.ids) as job) taken left join lateral (
            select created_at, kind, key, payload, options,
                   case when num_nonnulls(parent, message_body, on_failure) > 0 or queue <> p_queue then jsonb_build_object(
                       'parent', parent, 'foreign', message_body is not null, 'queue', queue, 'bytes', job_bytes(j)) end as rest
            from job j where id = taken.job offset 0) asked on true;
        if t.has_past then
            c.rest := with_pasts(c.rest, t.rows, t.now);
        end if;
        insert into lease (fence, expires_at, worker, queue, jobs) values (t.fence, stamp() + ms(p_lease_ms), t.worker, p_queue, t.ids);
    end if;
    c.ids := t.ids;
    c.rows := t.rows;
    c.due_at := t.due_at;
    c.now := t.now;
    c.fronts := p_fronts;
    -- Report only a turn within the next second. The pulse finds later ones in time.
    c.look_at := least(t.look_at, (
        select turn_at from lane where parent = p_queue and turn_at > t.now and turn_at < t.now + interval '1 second' order by turn_at limit 1));
    return c;
end $$;
CREATE FUNCTION worker.end_in_line(p_ids uuid[], p_outcome text, p_errors text[] DEFAULT NULL::text[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_tied uuid[];
    v_stopped uuid[];
begin
    with gone as (
        delete from line where job = any(p_ids) returning *
    ), ended as (
        insert into run (job, n, attempt, worker, started_at, ended_at, stands, tied, queue, outcome, ended_badly, error, waits)
        select l.job, l.n, l.attempt, r.worker, r.started_at, (select clock()), true, l.tied, l.queue, p_outcome, p_outcome,
               p_errors[array_position(p_ids[:coalesce(cardinality(p_errors), 0)], l.job)], l.waits
        from gone l left join lateral (
            select * from run where l.n > 1 and job = l.job and n = l.n - 1 and not is_final(outcome) offset 0) r on true
    ), woken as (
        insert into wake select (select stamp()), queue, 'lane', lane from gone where stage = 'l' group by queue, lane
    )
    select array_agg(job) filter (where tied), array_agg(job) filter (where n > 1) into v_tied, v_stopped from gone;
    perform finish(v_tied, case when p_outcome = 'failed' then p_ids end, v_stopped);
end $$;
CREATE FUNCTION worker.end_runs(p_ids uuid[], p_fences bigint[], p_outcomes text[], p_details text[], p_delays_ms bigint[], OUT ended bigint[], OUT succeeded bigint[]) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz;
    v_rows tid[];
    v record;
begin
    -- Lock the runs. This also waits for any checkpoint that is being saved, so that the next statement sees it.
    v_rows := array(
        select r.ctid from run r join unnest(p_ids, p_fences) o (job, fence) using (job, fence)
        where r.job = any(p_ids) and r.outcome is null order by r.job for update of r);
    if 'continued' = any(p_outcomes) then
        perform start_again(job, o.detail::jsonb)
        from run r join unnest(p_ids, p_fences, p_outcomes, p_details) o (job, fence, outcome, detail) using (job, fence)
        where r.ctid = any(v_rows) and o.outcome = 'continued' and not r.cancelled;
    end if;
    v_now := stamp();
    with offered as materialized (
        select r.job, r.n, o.place, o.detail, o.delay_ms, j.kind, j.options, j.bytes,
               ending(o.outcome, r.cancelled, r.attempt >= max_attempts(j.options)) as outcome,
               case when o.outcome = 'parked' then o.detail::jsonb ->> 'error'
                    when o.outcome not in ('succeeded', 'continued') and (o.outcome <> 'deferred' or r.deferred_since is null or r.cancelled)
                    then o.detail end as error
        from run r join unnest(p_ids, p_fences, p_outcomes, p_details, p_delays_ms)
                 with ordinality o (job, fence, outcome, detail, delay_ms, place) using (job, fence),
             lateral (select kind, options, job_bytes(j) as bytes from job j where id = r.job offset 0) j
        where r.ctid = any(v_rows)
    ), ended as (
        update run r
        set ended_at = (select clock()), outcome = o.outcome, stands = is_final(o.outcome), error = o.error,
            output = case when o.outcome = 'succeeded' then o.detail end,
            ended_badly = case when o.outcome in ('failed', 'cancelled') then o.outcome end,
            worker_name = case when o.error is not null then coalesce((select name from registration where id = r.worker), left(to_hex(r.worker), 8)) end
        from offered o where r.ctid = any(v_rows) and r.job = o.job and r.n = o.n
        returning o.*, r.queue, r.attempt, r.tied, r.seat, r.stands, r.due_at, r.lapses,
                  case when o.outcome = 'deferred' then r.start_by end as start_by,
                  (select r.deferred_since from run p where r.deferred_since is not null and (p.job, p.n, p.outcome) = (r.job, r.n - 1, o.outcome))
                  as deferred_since
    ), freed as (
        insert into wake select v_now, queue, 'seat', seat from ended where seat is not null group by queue, seat
        union all select greatest(start_by, v_now), queue, 'job', job::text from ended where start_by is not null
    )
    select array_agg(place) as places, array_agg(place) filter (where outcome in ('succeeded', 'continued')) as successes,
           array_agg(job) filter (where stands and tied) as tied,
           array_agg(job) filter (where outcome = 'failed') as failed,
           array_agg(job) filter (where outcome in ('failed', 'cancelled')) as stopped,
           array_agg(job) filter (where not stands and outcome <> 'parked') as restarted,
           count(case when n > 100 then forget_runs(job, n) end),
           array_agg(line_for(
               job, queue, kind, options, bytes + saved_bytes(job),
               -- A job that was handed back keeps its place.
               case when outcome = 'interrupted' and lapses is null or outcome = 'deferred' and delay_ms = 0 then due_at
                    when outcome = 'parked' then v_now else v_now + ms(coalesce(delay_ms, 0)) end,
               n + 1, case when outcome in ('parked', 'continued') then 0 when outcome in ('retried', 'lapsed') then attempt else attempt - 1 end,
               tied, true, case when outcome = 'parked' then nullif(detail::jsonb -> 'waits', '[]') end,
               case when outcome in ('lapsed', 'excused') then coalesce(lapses, 0) + 1 when outcome = 'spared' then coalesce(lapses, 1) + 1
                    when outcome = 'interrupted' then lapses end,
               start_by => start_by, deferred_since => case when outcome in ('deferred', 'conflicted') then coalesce(deferred_since, v_now) end))
               filter (where not stands) as lines,
           array_agg(bucket_name(options ->> 'limit_name', case when outcome = 'key_throttled' then coalesce(options ->> 'limit_key', '') end))
               filter (where outcome like '%throttled') as throttled,
           array_agg(v_now + ms(delay_ms)) filter (where outcome like '%throttled') as throttled_until
    into v from ended;
    if v.lines is not null then
        -- A job with no checkpoint starts again from the beginning, so its progress is cleared.
        delete from journal p where job = any(v.restarted) and (part = 'saved' and name = 'progress') is true
           and (select true from journal where (job, part, name) = (p.job, 'saved', 'checkpoint')) is null;
        perform line_up(v.lines);
    end if;
    if v.throttled is not null then
        perform throttle(v.throttled, v.throttled_until);
    end if;
    perform finish(v.tied, v.failed, v.stopped);
    ended := coalesce(v.places, '{}');
    succeeded := coalesce(v.successes, '{}');
end $$;
CREATE FUNCTION worker.end_sending(p_fence bigint, p_unsent uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    if unsend(p_fence, p_unsent) then
        delete from lease where fence = p_fence and sending;
    else
        update lease set jobs = p_unsent, lapsed = true, expires_at = stamp() where fence = p_fence and sending;
    end if;
end $$;
CREATE FUNCTION worker.end_step(p_id uuid, p_name text, p_n bigint, p_what text, p_place integer, p_outcome text, p_value text, p_more jsonb DEFAULT NULL::jsonb, p_ran_ms bigint DEFAULT 0) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    insert into journal as old
    values (p_id, clock() - ms(p_ran_ms), clock(), null, p_n, p_place, 'step', p_name, p_what, p_outcome, p_value, p_more)
    on conflict (job, part, name, n) do update
    set ended_at = excluded.ended_at, place = p_place, what = p_what, outcome = p_outcome,
        value = case when p_what = 'children' or (p_what, p_outcome, old.what) = ('step', 'dropped', 'step') and (old.outcome <> 'dropped') is not true
                     then coalesce(p_value, old.value) else p_value end,
        due_at = case when p_what <> 'step' then old.due_at end, more = coalesce(old.more || p_more, old.more, p_more)
    -- A drop overwrites, since a step that lost a race may have a stored result that the handler never saw. A step
    -- whose result the handler's own transaction has committed cannot fail.
    where old.outcome is null and not (p_outcome = 'failed' and old.what = 'step' and old.value is not null) or p_outcome = 'dropped';
    return found;
end $$;
CREATE FUNCTION worker.end_transactions(p_ids uuid[], p_fences bigint[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_pids integer[];
begin
    perform pg_stat_clear_snapshot();
    v_pids := array(
        select pid from pg_stat_activity
        -- A restored copy of this database has the same jobs and fences.
        where datname = current_database()
          -- A pooled session keeps the name after the transaction, until its next user's first statement changes it. So require
          -- an open transaction that is not running that statement. Ask pg_locks, since another role's `state` is hidden.
          and pid in (select pid from pg_locks where locktype = 'virtualxid' and granted)
          and (state = 'active' and backend_xid is null and query like '%application_name%') is not true
          and application_name in (select attempt_name(id, fence) from unnest(p_ids, p_fences) a (id, fence)));
    perform pg_terminate_backend(pid) from unnest(v_pids) pid where pid <> pg_backend_pid();
exception when insufficient_privilege then
    raise warning 'cannot end a stopped job''s transaction: grant pg_signal_backend to %, or use one role for all workers', current_user;
end $$;
CREATE FUNCTION worker.end_turns(p_keys worker.lane[], p_from text[], p_ids uuid[], p_is_full boolean, p_cap jsonb, p_now timestamp with time zone, OUT charged worker.bucket[], OUT turns_from timestamp with time zone, OUT moved boolean) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    v_lanes lane[];
begin
    with taken as materialized (
        select name collate "C", array_agg(job) as jobs from unnest(p_from, p_ids) taken (name, job) group by 1
    ), turns as materialized (
        select k.*, jobs from unnest(p_keys) with ordinality k left join taken using (name)
    ), served as materialized (
        select k.name, k.parent, k.head_at, k.ordinality, k.jobs, h.at, r.b, r.room, (r.b).tokens - coalesce(cardinality(jobs), 0) as tokens,
               -- A job that runs again may still be listed from its last run.
               case when (r.b).seats is not null then array(select distinct unnest((r.b).seats || jobs)) end as seats
        from turns k left join lateral head_of(k.name, k.head_at) h on true
        left join lateral (select * from room_in(bucket_name(lane_limit(k.name), lane_key(k.name)), p_cap, p_now)
                           where p_cap <> '{}' or jobs is null offset 0) r on true
        where k.ordinality <= coalesce((select max(ordinality) from turns where jobs is not null and p_is_full), 1e9)
    )
    select array_agg(row(p_now, at, case when at is not null then greatest(
               at, opens_at(p_cap, tokens, cardinality(seats), (s.b).closed_until, p_now),
               p_now - (cardinality(p_keys) - ordinality) * interval '1 microsecond') end, p_now, name, parent, null)::lane),
           array_agg(row(p_now, tokens, null, (s.b).name, seats, null, null, null)::bucket) filter (where jobs is not null and p_cap <> '{}'),
           bool_or(at is distinct from head_at or room = 0)
    into v_lanes, charged, moved from served s;
    perform put_lanes(v_lanes);
    turns_from := (select min(turn_at) from unnest(v_lanes));
end $$;
CREATE FUNCTION worker.ending(outcome text, cancelled boolean, is_last_attempt boolean) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN CASE WHEN cancelled THEN 'cancelled'::text WHEN ((outcome = ANY (ARRAY['retried'::text, 'lapsed'::text])) AND is_last_attempt) THEN 'failed'::text ELSE outcome END;
CREATE FUNCTION worker.enqueue(p_jobs jsonb, p_notify text[], p_ids uuid[] DEFAULT NULL::uuid[], p_payloads text[] DEFAULT NULL::text[], p_keys text[] DEFAULT NULL::text[], p_fingerprints text[] DEFAULT NULL::text[]) RETURNS TABLE(n bigint, existing uuid, conflict boolean)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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
CREATE FUNCTION worker.enqueue_one(p_queue text, p_kind text, p_id uuid, p_payload text) RETURNS xid8
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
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
CREATE FUNCTION worker.enqueue_or_refuse(p_job jsonb) RETURNS uuid
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v record;
begin
    select * into v from enqueue(jsonb_build_array(p_job), null);
    if v.conflict then
        raise sqlstate 'WK002' using detail = v.existing,
            message = format('the key already belongs to job %s, which has another payload', v.existing);
    elsif found and v.conflict is null then
        perform refuse_unknown_job(v.existing);
    end if;
    return coalesce(v.existing, (p_job ->> 'id')::uuid);
end $$;
CREATE FUNCTION worker.enqueue_plain(p_queue text, p_kind text, p_options jsonb, p_delay_ms bigint, p_ids uuid[], p_payloads text[]) RETURNS xid8
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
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
CREATE FUNCTION worker.enqueue_unattended(p_jobs jsonb) RETURNS TABLE(n integer, id uuid)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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
CREATE FUNCTION worker.enter_handlers_transaction() RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    v_role text := nullif(current_setting('role'), 'none');
begin
    if current_setting('worker.in_attempt', true) is distinct from 'on' then
        raise invalid_transaction_termination
        using message = 'the handler ended `ctx.tx()` itself, so its writes cannot commit with its success';
    end if;
    if v_role is not null then
        perform set_config('role', null, true);
    end if;
    return v_role;
end $$;
CREATE FUNCTION worker.erase(p_ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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
CREATE FUNCTION worker.error_cause(p_message text) RETURNS text
    LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_text text collate "C" := left(p_message, 600);
begin
    if v_text like 'key "%" already belongs to job %' then
        v_text := regexp_replace(v_text, '".*"', '#');
    end if;
    if v_text like '%@%' then
        v_text := regexp_replace(v_text, '[A-Za-z0-9_.+-]+@[A-Za-z0-9.-]+', '#', 'g');
    end if;
    -- A word with a digit in it, or an id such as cus_NffrFeUf.
    v_text := regexp_replace(v_text, '[A-Za-z0-9_-]*[0-9][A-Za-z0-9_µ-]*|[a-z]+_[A-Za-z]*[A-Z][a-z]+[A-Z][A-Za-z]*', '#', 'g');
    -- 1.5 is one number, as 2 is.
    v_text := regexp_replace(v_text, '#(?:[.,:+]#)+', '#', 'g');
    v_text := regexp_replace(v_text, '[ \x01-\x1f]{2,}|[\x01-\x1f]', ' ', 'g');
    return coalesce(nullif(btrim(left(v_text, 300)), ''), '#');
end $$;
CREATE FUNCTION worker.fade(age interval) RETURNS double precision
    LANGUAGE sql IMMUTABLE
    RETURN power((0.5)::double precision, LEAST((GREATEST(date_part('epoch'::text, age), (0)::double precision) / (120)::double precision), (60)::double precision));
CREATE FUNCTION worker.family(p_ids uuid[], p_upward boolean) RETURNS uuid[]
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_seen uuid[] := '{}';
begin
    while p_ids <> '{}' loop
        v_seen := v_seen || p_ids;
        if p_upward then
            p_ids := array(select waiter from edge where awaited = any(p_ids) and is_parent(tie));
        else
            p_ids := children_of(p_ids);
        end if;
        p_ids := array(select unnest(p_ids) except select unnest(v_seen));
    end loop;
    return v_seen;
end $$;
CREATE FUNCTION worker.fewer_tags(tags jsonb) RETURNS jsonb
    LANGUAGE sql IMMUTABLE
    RETURN CASE WHEN (jsonb_array_length(tags) > 100) THEN jsonb_path_query_array(tags, '$[0 to 49,last - 49 to last]'::jsonpath) ELSE tags END;
CREATE FUNCTION worker.find_job(p_id uuid, p_kinds text[], p_key text) RETURNS uuid
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return coalesce(p_id, (select job_id from job_key where key = p_key and kind = any(p_kinds) limit 1));
end $$;
CREATE FUNCTION worker.finish(p_tied uuid[], p_failed uuid[], p_stopped uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    v_id uuid;
begin
    if p_tied is not null then
        insert into wake select (select stamp()), queue, 'lane', group_lane(queue, options ->> 'group_name')
        from job where id = any(p_tied) and options ? 'group_name' group by queue, options ->> 'group_name';
        perform tell_waiters(p_tied);
    end if;
    if p_failed is not null then
        insert into tally (at, queue, failed) select (select stamp()), queue, count(*) from job where id = any(p_failed) group by queue;
        -- One by one, since together they could pass the size limit of a jsonb value.
        for v_id in select id from job where id = any(p_failed) and on_failure is not null loop
            perform enqueue_unattended(jsonb_build_array(
                on_failure || jsonb_strip_nulls(jsonb_build_object('id', new_id(), 'parent', id, 'trace', options -> 'trace'))))
            from job where id = v_id;
        end loop;
    end if;
    if p_stopped is not null then
        perform wind_up(p_stopped);
    end if;
end $$;
CREATE FUNCTION worker.first_batch(p_ids uuid[]) RETURNS uuid[]
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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
CREATE FUNCTION worker.first_failure(p_id uuid, p_step text) RETURNS integer
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return least((select min(n) from edge where (waiter, state, step) = (p_id, 'failed', p_step)),
                 (select min(n) from edge where (waiter, state, step) = (p_id, 'cancelled', p_step)));
end $$;
CREATE FUNCTION worker.first_line(j worker.job, p_job jsonb, p_now timestamp with time zone) RETURNS worker.line
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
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
CREATE FUNCTION worker.fold(j worker.job, l worker.line, p_max_wait_ms bigint, p_asked_at timestamp with time zone, p_is_late boolean, OUT existing uuid, OUT options jsonb, OUT payload text) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
declare
    v_kinds text[] := array(select kind from debounce_kinds(j) order by kind collate "C");
    v_key text := j.options ->> 'debounce';
    v_enqueued timestamptz := j.created_at + lost();
    d debounce;
    v_before jsonb;
    v_after jsonb;
    v_newest timestamptz;
    pending line;
begin
    -- Locks the key's rows without writing them, so that the key's enqueues take turns.
    insert into job_key select v_key, unnest(v_kinds), null, '' on conflict (key, kind) do update set fingerprint = '' where false;
    select newest.* into d from unnest(v_kinds) kind, newest_of(kind, v_key) newest order by written_at desc limit 1;
    v_before := (select options from job where id = d.job);
    existing := d.job;
    v_newest := coalesce(from_micros((v_before -> 'folded_at')::bigint), d.written_at);
    if exists (select from line where job = d.job and n = 1) then
        pending := lock_in_line(d.job);
    end if;
    if p_is_late and v_newest > v_enqueued then
        if pending.n = 1 then
            return;
        end if;
        fold.payload := (select payload from jobs where id = d.job and state <> 'cancelled');
        j.options := case when fold.payload is null then j.options else folded(j.options, v_before, v_newest) end;
    elsif pending.n = 1 then
        update job set payload = j.payload, on_failure = j.on_failure, message_body = j.message_body, options = folded(options, j.options, v_enqueued)
        where id = d.job returning options into v_after;
        if v_after -> 'tags' is distinct from v_before -> 'tags' then
            delete from job_tag where id = d.job and tag = any(texts(v_before -> 'tags')) and not v_after -> 'tags' ? tag;
            insert into job_tag select unnest(texts(j.options -> 'tags')), d.job on conflict do nothing;
        end if;
        perform move_job(pending, greatest(p_asked_at, least(l.at, d.written_at + ms(p_max_wait_ms))), l.not_before);
        -- Record the job under the kind's other names too, for code that knows only one of them.
        insert into debounce select d.written_at, d.job, kind || ' ' || v_key from unnest(v_kinds) kind
        where kind || ' ' || v_key <> d.name and (select job from newest_of(kind, v_key)) is null;
        return;
    end if;
    -- One of these two writes fails a transaction whose snapshot is too old to show the key's newest job.
    update job_key set fingerprint = '' where key = v_key and kind = any(v_kinds) and (select job from newest_of(kind, v_key)) is null;
    delete from debounce where ctid = any(array(
        select (select ctid from debounce where name = kind || ' ' || v_key order by written_at desc limit 1) from unnest(v_kinds) kind));
    insert into debounce select greatest(v_enqueued, d.written_at + interval '1 microsecond'), j.id, unnest(v_kinds) || ' ' || v_key;
    existing := null;
    -- Join the previous job's group, whose name differs if the kind has been renamed since.
    fold.options := j.options || jsonb_build_object('group_name', coalesce(v_before -> 'group_name', j.options -> 'group_name'));
end $$;
CREATE FUNCTION worker.fold_tallies(p_before timestamp with time zone) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_rows tid[] := array(select ctid from tally where at < p_before limit 10000);
    v_queues text[] := array(select distinct queue from tally where ctid = any(v_rows));
begin
    -- Statistics are deleted only for the names in `queue`, so each needs a row there.
    insert into queue (name) select unnest(v_queues) collate "C" except select name from queue where name = any(v_queues)
    on conflict do nothing;
    with folded as (
        delete from tally where ctid = any(v_rows) returning *
    ), failures as (
        update queue set failed_total = failed_total + f.jobs
        from (select queue, sum(failed) as jobs from folded where failed > 0 group by queue) f where name = any(v_queues) and name = f.queue
    ), by_kind as (
        insert into kind_duration as k
        select queue, kind, max(at), sum(attempts), sum(run_seconds) from folded where kind is not null group by 1, 2 order by 1, 2
        on conflict (queue, kind) do update
        set at = greatest(k.at, excluded.at), attempts = excluded.attempts + k.attempts * fade(excluded.at - k.at),
            run_seconds = excluded.run_seconds + k.run_seconds * fade(excluded.at - k.at)
    )
    insert into history as h (queue, minute, attempts, succeeded, failed, run_seconds, wait_seconds)
    select queue, date_trunc('minute', at - (select lost())), sum(attempts), sum(succeeded), sum(failed), sum(run_seconds), sum(wait_seconds)
    from folded group by 1, 2 order by 1, 2
    on conflict (queue, minute) do update
    set attempts = h.attempts + excluded.attempts, succeeded = h.succeeded + excluded.succeeded,
        failed = h.failed + excluded.failed, run_seconds = h.run_seconds + excluded.run_seconds,
        wait_seconds = h.wait_seconds + excluded.wait_seconds;
    return cardinality(v_rows) = 10000;
end $$;
CREATE FUNCTION worker.folded(p_options jsonb, p_newer jsonb, p_enqueued timestamp with time zone) RETURNS jsonb
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return p_options - '{version,trace,raw_body,meta}'::text[] || jsonb_strip_nulls(jsonb_build_object(
        'version', p_newer -> 'version', 'trace', p_newer -> 'trace', 'raw_body', p_newer -> 'raw_body', 'meta', p_newer -> 'meta',
        'tags', case when p_newer ? 'tags' then fewer_tags(all_tags(p_newer -> 'tags', p_options -> 'tags')) end, 'folded_at', micros(p_enqueued)));
end $$;
CREATE FUNCTION worker.follow_up(p_ids uuid[], p_follow_ups text[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform enqueue_unattended(jsonb_agg(child || jsonb_build_object('parent', id) order by place))
    from (
        select id, jsonb_array_elements(follow_ups::jsonb) as child,
               generate_series(1, jsonb_array_length(follow_ups::jsonb)) as place
        from unnest(p_ids, p_follow_ups) parent (id, follow_ups)
    ) children having count(*) > 0;
end $$;
CREATE FUNCTION worker.forget_idle(p_queues text[], p_since timestamp with time zone) RETURNS text[]
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $_$
declare
    v_name text;
    v_rows bigint := 0;
    v_active timestamptz;
    q queue;
begin
    foreach v_name in array p_queues loop
        exit when v_rows >= 20000;
        v_rows := v_rows + trim_statistics(v_name, p_since);
        select * into q from queue where name = v_name and active_at < p_since for update skip locked;
        continue when not found;
        v_active := case when q.paused or (q.counts - '{mean_duration_seconds,failed_total,oldest_seconds}'::text[]) @? '$.* ? (@ > 0)' then clock()
                         else (select max(minute) from history where queue = v_name and (attempts > 0 or backlog > 0)) end;
        if v_active is not null then
            update queue set active_at = v_active where name = v_name;
        else
            v_rows := v_rows + trim_statistics(v_name, 'infinity');
            delete from queue where name = v_name;
            p_queues := array_remove(p_queues, v_name);
        end if;
    end loop;
    return p_queues;
end $_$;
CREATE FUNCTION worker.forget_runs(p_id uuid, p_n integer) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    delete from run where job = p_id and n <= p_n - 100
       and (error is null or n <= (select n from run where job = p_id and error is not null order by n desc offset 100 limit 1));
end $$;
CREATE FUNCTION worker.forget_steps(p_rows tid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_children uuid[];
    s journal;
begin
    for s in delete from journal where ctid = any(p_rows) returning * loop
        if s.more ? 'sent' then
            insert into journal (job, began_at, n, part, name, value)
            values (s.job, from_micros((s.more -> 'sent')::bigint) - lost(), (s.more -> 'sent')::bigint, 'signal', s.name, s.value);
        elsif s.what = 'children' and s.n > 0 then
            update edge set state = 'new', seen_by = null, seen = null
            where waiter = s.job and state in ('failed', 'cancelled') and step = s.name and seen_by = s.n;
        elsif s.what = 'children' then
            with gone as (delete from edge where waiter = s.job and step = s.name returning awaited, tie)
            select array_agg(awaited) filter (where is_parent(tie)) into v_children from gone;
            perform cancel_trees(v_children, true, array[s.job]);
        end if;
    end loop;
end $$;
CREATE FUNCTION worker.forget_workers(p_before timestamp with time zone) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_ids bigint[] := array(select id from registration where expires_at < p_before limit 1000 for update skip locked);
begin
    delete from registration where id = any(v_ids);
    delete from slots_request where worker = any(v_ids);
end $$;
CREATE FUNCTION worker.free_keys(p_keys text[], p_owners uuid[]) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_ended uuid[] := array(
        select id from unnest(p_owners) owner, lateral (select id, key from jobs where id = owner and frees_key and finished_at is not null offset 0) j
        where key in (select unnest(p_keys)));
    v_freed job_key[];
begin
    if v_ended = '{}' then
        return false;
    end if;
    -- Delete only the job's own key. It may also own the key of the message that it came by, which must stay.
    with freed as (
        delete from job_key k where key = any(p_keys) and job_id in (select unnest(v_ended)) and key = (select key from jobs where id = k.job_id) returning k as job_key)
    select array_agg(job_key) into v_freed from freed;
    insert into freed_key select key, job_id from unnest(v_freed) on conflict do nothing;
    -- The delete may have waited for a manual retry. A job that is unfinished again gets its key back.
    insert into job_key select * from unnest(v_freed) where (select finished_at is null from jobs where id = job_id);
    return true;
end $$;
CREATE FUNCTION worker.from_micros(n bigint) RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    RETURN (to_timestamp(((n / 1000000))::double precision) + (((n % (1000000)::bigint))::double precision * '00:00:00.000001'::interval));
CREATE FUNCTION worker.fronts(p_queue text, p_from timestamp with time zone[], p_now timestamp with time zone, p_kinds text[] DEFAULT NULL::text[], p_versions integer[] DEFAULT NULL::integer[]) RETURNS timestamp with time zone[]
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
begin
    return array(
        select (select at from line
                where in_part(line, p_queue, part) and at between coalesce(p_from[part], '-infinity') and p_now
                  and can_start(line, p_now, 'any', p_kinds, p_versions)
                order by at limit 1)
        from generate_series(1, 22) part)
    || (select turn_at from lane where parent = p_queue and turn_at between coalesce(p_from[23], '-infinity') and p_now order by turn_at limit 1)
    || (select at from wake where queue = p_queue and at between coalesce(p_from[24], '-infinity') and p_now order by at limit 1)
    || (select admit_at from line where queue = p_queue and admit_at between coalesce(p_from[25], '-infinity') and p_now order by admit_at limit 1);
end $$;
CREATE FUNCTION worker.lane_name(limit_name text, queue text, priority integer, key text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN (((((limit_name || ' '::text) || queue) || ' '::text) || (priority)::text) || COALESCE((' '::text || key), ''::text));
CREATE FUNCTION worker.group_lane(queue text, name text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN worker.lane_name(''::text, queue, 0, name);
CREATE FUNCTION worker.rule_time(ms jsonb) RETURNS interval
    LANGUAGE sql IMMUTABLE STRICT
    RETURN GREATEST(worker.ms((ms)::bigint), '00:00:01'::interval);
CREATE FUNCTION worker.kept_for(l worker.ledger, queue text, kind text, outcome text) RETURNS interval
    LANGUAGE sql IMMUTABLE
    RETURN COALESCE(worker.rule_time((COALESCE(((l).keep_by -> ('kind '::text || kind)), ((l).keep_by -> ('queue '::text || queue))) -> CASE outcome WHEN 'failed'::text THEN 'failed_ms'::text ELSE 'history_ms'::text END)), CASE outcome WHEN 'failed'::text THEN (l).keep_failed ELSE (l).keep_history END);
CREATE FUNCTION worker.kind_of(p_id uuid) RETURNS text
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
begin
    return (select kind from job where id = p_id);
end $$;
CREATE TABLE worker.run (
    job uuid NOT NULL,
    n integer NOT NULL,
    attempt integer NOT NULL,
    fence bigint,
    worker bigint,
    due_at timestamp with time zone,
    started_at timestamp with time zone,
    ended_at timestamp with time zone,
    stands boolean NOT NULL,
    tied boolean NOT NULL,
    cancelled boolean DEFAULT false NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    outcome text COLLATE pg_catalog."C",
    output text,
    error text,
    ended_badly text COLLATE pg_catalog."C",
    worker_name text,
    seat text COLLATE pg_catalog."C",
    message_id text,
    lapses integer,
    deferred_since timestamp with time zone,
    start_by timestamp with time zone,
    waits jsonb
)
WITH (fillfactor='43', vacuum_truncate='false');
ALTER TABLE ONLY worker.run ALTER COLUMN output SET COMPRESSION lz4;
CREATE FUNCTION worker.has_expired(l worker.ledger, r worker.run, now timestamp with time zone) RETURNS boolean
    LANGUAGE sql STABLE
    RETURN ((r).ended_at < (now - worker.kept_for(l, (r).queue, CASE WHEN ((l).keep_by <> '{}'::jsonb) THEN worker.kind_of((r).job) ELSE NULL::text END, (r).outcome)));
CREATE FUNCTION worker.has_listener(p_peers text) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return not pg_try_advisory_xact_lock(peers_lock(p_peers));
end $$;
CREATE FUNCTION worker.has_payload(p_id uuid, p_payload text, p_batch worker.job[]) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_stored text := coalesce((select payload from jobs where id = p_id), (select payload from unnest(p_batch) where id = p_id));
begin
    return (v_stored = p_payload or json_by_value(v_stored) = json_by_value(p_payload)) is true;
end $$;
CREATE FUNCTION worker.head_of(p_lane text, p_from timestamp with time zone) RETURNS SETOF worker.line
    LANGUAGE sql STABLE
    BEGIN ATOMIC
 SELECT line.job,
     line.at,
     line.n,
     line.attempt,
     line.bytes,
     line.priority,
     line.stage,
     line.tied,
     line.seated,
     line.is_last_attempt,
     line.queue,
     line.limit_name,
     line.kind,
     line.lane,
     line.version,
     line.lapses,
     line.not_before,
     line.start_by,
     line.deferred_since,
     line.sent_at,
     line.sent_under,
     line.waits,
     line.admit_at,
     line.tenant
    FROM worker.line
   WHERE ((line.lane = head_of.p_lane) AND (line.at >= head_of.p_from))
   ORDER BY line.at, line.job
  LIMIT 1;
END;
CREATE FUNCTION worker.held_up_queues() RETURNS jsonb
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $_$
begin
    return (
        select coalesce(jsonb_object_agg(name, counts || jsonb_build_object('paused', paused)), '{}') from (
            select * from queue
            where counts is not null and (paused or counts @? '$ ? (@.unserved > 0 || @.limits[*].defined == false)')
            order by name limit 100) found);
end $_$;
CREATE FUNCTION worker.hold_fence(p_id uuid, p_fence bigint) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    v_queue text;
    v_setting text := durable();
begin
    select queue into v_queue from run where job = p_id and fence = p_fence and outcome is null and not cancelled for share;
    if not found then
        raise sqlstate 'WK001' using message = 'the job was cancelled, or has passed to another worker';
    end if;
    return v_queue;
end $$;
CREATE FUNCTION worker.hold_keys(p_ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    j record;
begin
    for j in select id, key from job where id = any(p_ids) and options ? 'frees_key' order by key, kind loop
        update job_key set fingerprint = fingerprint where key = j.key and job_id = j.id;
    end loop;
end $$;
CREATE FUNCTION worker.hold_undos(p_ids uuid[]) RETURNS uuid[]
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_held uuid[] := '{}';
    l line;
begin
    for l in select * from line where job = any(p_ids) and waits -> 0 ? 'undoes' loop
        -- If the previous undo has run, it has already waited for those jobs.
        continue when (select awaited <> (l.waits -> 0 ->> 'undoes')::uuid and (select attempt > 0 from standing where job = awaited)
                       from edge where (waiter, step, n) = (l.job, '', 0));
        -- Wait for the newest 1,000, which are likely to end last. The undo is checked again once they have.
        insert into edge (waiter, awaited, n, step, tie, state, queue)
        select l.job, id, (select max(n) from edge where waiter = l.job and step = '') + row_number() over (), '', 'after', 'new', l.queue
        from (select id from before_undo((l.waits -> 0 ->> 'undoes')::uuid, l.job) id order by id desc limit 1000) newest;
        v_held := case when found then v_held || l.job else v_held end;
    end loop;
    perform wake_later('job', v_held) where v_held <> '{}';
    return v_held;
end $$;
CREATE FUNCTION worker.holders(p_ids uuid[], p_now timestamp with time zone, p_paused text[]) RETURNS jsonb
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
begin
    return (select jsonb_object_agg(job, holder) from (
        select job, jsonb_build_array(message_id, (select date_part('epoch', expires_at - p_now) from lease where fence = r.fence)) as holder
        from run r where job = any(p_ids) and outcome is null
        union all
        select job, null from line where job = any(p_ids) and (is_for_a_message(line, p_now) and (stage = 'm' or queue <> all(p_paused))) is true) h);
end $$;
CREATE FUNCTION worker.id_prefix(at timestamp with time zone) RETURNS text
    LANGUAGE sql STABLE
    RETURN lpad(to_hex((GREATEST((date_part('epoch'::text, at) * (1000)::double precision), (0)::double precision))::bigint), 12, '0'::text);
CREATE FUNCTION worker.part_priority(part integer) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN CASE part WHEN 22 THEN 0 ELSE (part - 10) END;
CREATE FUNCTION worker.in_part(l worker.line, p_queue text, part integer) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN (((l).queue = p_queue) AND ((l).stage = CASE part WHEN 22 THEN 'm'::"char" ELSE 's'::"char" END) AND ((l).limit_name = ''::text) AND ((l).priority = worker.part_priority(part)));
CREATE FUNCTION worker.inheriting(p_jobs jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $_$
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
end $_$;
CREATE FUNCTION worker.is_behind_ancestor(l worker.line, p_group text) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    if not l.tied or p_group is null then
        return false;
    end if;
    return exists (select from job j where id = any(tied_to(array[l.job], true)) and id <> l.job and queue = l.queue
                      and options ->> 'group_name' = p_group and (select not is_final(state) from standing where job = j.id));
end $$;
CREATE FUNCTION worker.is_cancelled(p_id uuid) RETURNS boolean
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return exists (select from run where job = p_id and stands and (cancelled or outcome = 'cancelled'));
end $$;
CREATE FUNCTION worker.is_final(outcome text) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN (outcome = ANY (ARRAY['succeeded'::text, 'failed'::text, 'cancelled'::text]));
CREATE FUNCTION worker.is_for_a_message(l worker.line, p_now timestamp with time zone) RETURNS boolean
    LANGUAGE sql
    RETURN (((l).stage = ANY (ARRAY['s'::"char", 'm'::"char"])) AND ((l).priority = ANY (ARRAY[0, 10])) AND ((l).at <= p_now) AND worker.can_start(l, p_now, 'none'::text, NULL::text[], NULL::integer[]));
CREATE FUNCTION worker.is_joint(name text) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN starts_with(name, '+'::text);
CREATE FUNCTION worker.lane_parent(lane text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN ((((split_part(lane, ' '::text, 1) || ' '::text) || split_part(lane, ' '::text, 2)) || ' '::text) || split_part(lane, ' '::text, 3));
CREATE FUNCTION worker.lane_key(lane text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN substr(lane, (length(worker.lane_parent(lane)) + 2));
CREATE FUNCTION worker.is_gate(lane text) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN (worker.is_joint(lane) AND (lane <> worker.lane_parent(lane)) AND (NOT worker.is_joint(worker.lane_key(lane))));
CREATE FUNCTION worker.is_needed(p_id uuid) RETURNS boolean
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return exists (select from edge where awaited = p_id and case when tie = 'after' then state = 'new' when tie in ('own', 'undo') then true
        else (select (s.ended_at < clock() - (select kept_for(ledger, edge.queue, kind_of(waiter), s.state) from ledger)) is not true
              from standing s where s.job = waiter) end);
end $$;
CREATE FUNCTION worker.is_over(p_id uuid, p_wait jsonb) RETURNS boolean
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_name text := p_wait ->> 'name';
begin
    if p_wait ->> 'on' in ('step', 'sleep', 'signal') then
        -- A missing step counts as over. A failover can lose the step of a job that then parks, and the job must begin
        -- the wait again.
        return not exists (select from journal where (job, part, name, n) = (p_id, 'step', v_name, coalesce((p_wait -> 'n')::bigint, 0))
                              and (due_at <= steady()) is not true)
            or p_wait ->> 'on' = 'signal' and exists (select from journal where (job, part, name) = (p_id, 'signal', v_name));
    elsif (p_wait -> 'fail_fast')::boolean and first_failure(p_id, v_name) is not null then
        return true;
    end if;
    -- `max` reads the index from the end. The first children finish first, and leave dead entries at its start.
    return (select max(n) from edge where (waiter, state, step) = (p_id, 'open', v_name)) is null
       and (select max(n) from edge where (waiter, state, step) = (p_id, 'new', v_name)) is null;
end $$;
CREATE FUNCTION worker.is_parent(tie text) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN (tie = ANY (ARRAY['own'::text, 'shared'::text]));
CREATE FUNCTION worker.is_parked(waits jsonb) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN ((NOT (waits @> '[{"on": "jobs"}]'::jsonb)) IS TRUE);
CREATE FUNCTION worker.is_paused(p_queue text) RETURNS boolean
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
begin
    return exists (select from queue where name = p_queue and paused);
end $$;
CREATE SEQUENCE worker.time_seen
    START WITH 0
    INCREMENT BY 1
    MINVALUE 0
    NO MAXVALUE
    CACHE 1;
CREATE FUNCTION worker.is_seen(at timestamp with time zone) RETURNS boolean
    LANGUAGE sql
    RETURN (floor((date_part('epoch'::text, at) * (1000)::double precision)) = (pg_sequence_last_value('worker.time_seen'::regclass))::double precision);
CREATE FUNCTION worker.is_unsettled(fronts timestamp with time zone[]) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN (COALESCE((fronts)[24], (fronts)[25]) IS NOT NULL);
CREATE FUNCTION worker.job_bytes(j worker.job) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN ((octet_length((j).payload) + COALESCE(octet_length((j).message_body), 0)) + COALESCE(octet_length(((j).on_failure)::text), 0));
CREATE FUNCTION worker.job_from_json(p_job jsonb) RETURNS worker.job
    LANGUAGE sql
    RETURN ROW(((p_job ->> 'id'::text))::uuid, worker.clock(), ((p_job ->> 'parent'::text))::uuid, (p_job ->> 'queue'::text), (p_job ->> 'kind'::text), (p_job ->> 'key'::text), NULLIF(((p_job - '{id,parent,queue,kind,key,payload,message_body,on_failure,fingerprint,or_existing,delay_ms,at_ms,quiet_ms,max_wait_ms,after_any_end,undoes,awaited,refusal}'::text[]) || CASE WHEN (p_job ? 'debounce'::text) THEN jsonb_build_object('group_name', worker.debounce_group((p_job ->> 'kind'::text), (p_job ->> 'debounce'::text)), 'group_limit', 1) ELSE '{}'::jsonb END), '{}'::jsonb), (p_job ->> 'payload'::text), (p_job ->> 'message_body'::text), NULLIF((p_job -> 'on_failure'::text), 'null'::jsonb))::worker.job;
CREATE FUNCTION worker.join_peers(p_peers text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform pg_advisory_lock_shared(peers_lock(p_peers)), pg_notify(current_schema(), ''),
            -- The timeout removes a frozen or disconnected worker from the list.
            set_config('idle_session_timeout', '20s', false);
end $$;
CREATE FUNCTION worker.joined(p_id uuid, p_name text, p_fail_fast boolean) RETURNS jsonb
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    -- Require the spawn's record. If a failover has lost it, the job must not see a join of no children: it parks,
    -- resumes at once, and spawns them again.
    if exists (select from journal where (job, part, name, n) = (p_id, 'step', p_name, 0) and outcome is not null)
       and is_over(p_id, jsonb_build_object('on', 'children', 'name', p_name, 'fail_fast', p_fail_fast))
       -- With a 'cancel' wake pending, the cancel has reached the children before this job. The handler must not act on
       -- their end.
       and not exists (select from wake where what = 'cancel' and name = p_id::text) then
        return jsonb_build_object(
            'children', coalesce((select max(n) + 1 from edge where waiter = p_id and step = p_name), 0), 'failed', first_failure(p_id, p_name));
    end if;
    return null;
end $$;
CREATE FUNCTION worker.joined_at(p_id uuid, p_name text, p_failed boolean) RETURNS timestamp with time zone
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return lost() + coalesce((
        select case when p_failed then min(ended_at) else max(ended_at) end from run where stands and job = any(array(
            select awaited from edge where waiter = p_id and step = p_name and (not p_failed or state in ('failed', 'cancelled'))))),
        (select ended_at from journal where (job, part, name, n) = (p_id, 'step', p_name, 0)));
end $$;
CREATE FUNCTION worker.joint_name(options jsonb) RETURNS text
    LANGUAGE plpgsql IMMUTABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
begin
    return (select '+' || string_agg(distinct name collate "C", '+') from limits_of(options));
end $$;
CREATE FUNCTION worker.json_by_value(p_json text) RETURNS jsonb
    LANGUAGE plpgsql IMMUTABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return replace(replace(replace(p_json, E'\\\\', E'\\u005c'), E'\\u0001', E'\\u0001\\u0002'), E'\\u0000', E'\\u0001\\u0001')::jsonb;
exception when data_exception or program_limit_exceeded then
    return null;
end $$;
CREATE FUNCTION worker.keep_time_of_day(p_ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    if lost() > '0' then
        perform move_job(l, (l).not_before + lost(), (l).not_before)
        from (select line as l from line where job = any(p_ids) and not_before + lost() > greatest(at, steady()) for update skip locked) early;
    end if;
end $$;
CREATE FUNCTION worker.key_conflict(key text, owner uuid) RETURNS text
    LANGUAGE sql STABLE
    RETURN format('key %s already belongs to job %s, which has another payload'::text, to_jsonb(key), owner);
CREATE FUNCTION worker.lane_limit(lane text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN split_part(lane, ' '::text, 1);
CREATE FUNCTION worker.lane_named(p_name text) RETURNS SETOF worker.lane
    LANGUAGE sql STABLE
    BEGIN ATOMIC
 SELECT lane.written_at,
     lane.head_at,
     lane.turn_at,
     lane.turns_from,
     lane.name,
     lane.parent,
     lane.seats
    FROM worker.lane
   WHERE (lane.name = lane_named.p_name)
   ORDER BY lane.written_at DESC
  LIMIT 1;
END;
CREATE FUNCTION worker.lane_priority(lane text) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN (split_part(lane, ' '::text, 3))::integer;
CREATE FUNCTION worker.lanes_sharing(p_queue text, p_names text[]) RETURNS text[]
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_gates text[];
begin
    p_names := array(select distinct unnest(case when is_joint(name) then texts(lane_key(name)::jsonb) else array[name] end) from unnest(p_names) name);
    if (select name from lane where name > '+ ' and name < '+!' order by name limit 1) is not null then
        v_gates := array(
            with joint as materialized (
                select name from unnest(priorities()) priority, lane_named(lane_name('+', p_queue, priority, null)) where head_at is not null)
            select joint.name || ' ' || unnest(array[lane_limit(w), bucket_name(lane_limit(w), lane_key(w))]) from joint, unnest(p_names) w);
    end if;
    return v_gates || array(
        with limits as materialized (
            select limit_name, l.name from (select distinct lane_limit(name) as limit_name from unnest(p_names) name) asked,
                   unnest(priorities()) priority, lane_named(lane_name(limit_name, p_queue, priority, null)) l
            where l.head_at is not null
        )
        select name collate "default" from limits
        union all
        select l.name || ' ' || lane_key(w) from limits l join unnest(p_names) w on l.limit_name = lane_limit(w) where w <> lane_parent(w));
end $$;
CREATE FUNCTION worker.max_attempts(options jsonb) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN COALESCE(((options -> 'max_attempts'::text))::integer, 10);
CREATE FUNCTION worker.lapse(options jsonb, attempt integer, lapses integer, crowded boolean, in_outage boolean) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN CASE WHEN ((options ? 'at_most_once'::text) OR (lapses >= 4)) THEN 'lapsed'::text WHEN (in_outage OR (crowded AND (lapses < 2))) THEN 'excused'::text WHEN (crowded AND (attempt >= worker.max_attempts(options))) THEN 'spared'::text ELSE 'lapsed'::text END;
CREATE FUNCTION worker.leave_peers() RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    unlisten *;
    reset idle_session_timeout;
    perform pg_advisory_unlock_all(), pg_notify(current_schema(), '');
end $$;
CREATE FUNCTION worker.leave_role() RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    v_role text := current_setting('role');
begin
    if has_table_privilege('job', 'insert') then
        return null;
    end if;
    perform set_config('role', null, true);
    return v_role;
end $$;
CREATE FUNCTION worker.let_out(p_queue text, p_lanes text[], p_since timestamp with time zone[], p_until timestamp with time zone) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := stamp();
    -- The most jobs that one call releases, so that it stays short.
    v_most integer := 2000;
    v_ids uuid[] := '{}';
    v_lanes lane[] := '{}';
    v_again timestamptz;
    v_next uuid[];
    v_locked uuid[];
    v_room integer;
    l lane;
    g record;
begin
    for g in
        select w.name, h.at, h.job, old.head_at, old.turn_at, old.seats from unnest(p_lanes, p_since) w (name, since)
        left join lateral lane_named(w.name) old on true left join lateral head_of(w.name, least(old.head_at, w.since)) h on true
        where h.at is not null or old.head_at is not null
    loop
        l := row(v_now, g.at, g.turn_at, null, g.name, null, case when g.seats <> '{}' then still_seated(g.seats) else '{}' end);
        v_again := null;
        while g.at is not null loop
            if g.at > p_until then
                v_again := g.at;
                exit;
            end if;
            -- The group's size is the one that its first waiting job gives.
            v_room := (select (options -> 'group_limit')::integer from job where id = g.job) - cardinality(l.seats);
            -- v_room is null if that job has just been deleted. The delete has left a wake, so the group is looked at again.
            exit when (v_room > 0) is not true;
            v_next := array(
                select job from line where lane = g.name and (at, job) >= (g.at, g.job) and at <= p_until order by at, job limit least(v_room, v_most));
            perform keep_time_of_day(v_next);
            v_locked := array(select job from line where job = any(v_next) and (lane = g.name and at <= p_until) is true for update skip locked);
            if cardinality(v_locked) < greatest(cardinality(v_next), 1) then
                -- Stop at the first locked job, to keep the order. A caller's open transaction may hold it, so pause
                -- before trying again.
                v_again := v_now + case when v_most > 0 then interval '200 milliseconds' else '0' end;
                v_next := v_next[:(select min(n) - 1 from unnest(v_next) with ordinality next (job, n) where job not in (select unnest(v_locked)))];
            end if;
            exit when coalesce(cardinality(v_next), 0) = 0;
            l.seats := l.seats || v_next;
            v_ids := v_ids || v_next;
            v_most := v_most - cardinality(v_next);
            select at, job into g.at, g.job from line
            where lane = g.name and (at, job) > ((select at from line where job = v_next[cardinality(v_next)]), v_next[cardinality(v_next)])
            order by at, job limit 1;
            exit when v_again is not null;
        end loop;
        l.head_at := g.at;
        -- A group's `turn_at` records its pending wake, so that no second one is added.
        if v_again is not null and (l.turn_at between v_now and v_again) is not true then
            insert into wake values (v_again, p_queue, 'lane', g.name);
            l.turn_at := v_again;
        end if;
        if (l.head_at, l.turn_at, l.seats) is distinct from (g.head_at, g.turn_at, g.seats) then
            v_lanes := v_lanes || l;
        end if;
    end loop;
    perform put_lanes(v_lanes);
    if v_ids <> '{}' then
        perform move_on(v_ids, true);
    end if;
end $$;
CREATE FUNCTION worker.lift_throttles(p_name text) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz;
    v_open bucket[];
begin
    -- Wait for the claims that are using a limit, as `set_limit` does.
    lock table named_limit in exclusive mode;
    v_now := stamp();
    v_open := array(
        select row(written_at, tokens, null, name, seats, last_queue, next_queues, next_until)::bucket
        from bucket where closed_until > v_now and lane_limit(name) = p_name);
    if v_open <> '{}' then
        perform put_buckets(v_open), wake_limit(p_name, true, v_now);
    end if;
    return v_open <> '{}';
end $$;
CREATE FUNCTION worker.limit_names(name text) RETURNS text[]
    LANGUAGE sql IMMUTABLE
    RETURN string_to_array(ltrim(name, '+'::text), '+'::text);
CREATE FUNCTION worker.limits_of(options jsonb) RETURNS TABLE(name text, key text)
    LANGUAGE sql IMMUTABLE
    BEGIN ATOMIC
 SELECT (limits_of.options ->> 'limit_name'::text),
     COALESCE((limits_of.options ->> 'limit_key'::text), ''::text) AS "coalesce"
   WHERE (limits_of.options ? 'limit_name'::text)
 UNION
  SELECT (pair.value ->> 0),
     (pair.value ->> 1)
    FROM jsonb_array_elements((limits_of.options -> 'also_limits'::text)) pair(value);
END;
CREATE FUNCTION worker.line_for(id uuid, queue text, kind text, options jsonb, bytes integer, at timestamp with time zone, n integer DEFAULT 1, attempt integer DEFAULT 0, tied boolean DEFAULT false, seated boolean DEFAULT false, waits jsonb DEFAULT NULL::jsonb, lapses integer DEFAULT NULL::integer, not_before timestamp with time zone DEFAULT NULL::timestamp with time zone, start_by timestamp with time zone DEFAULT NULL::timestamp with time zone, deferred_since timestamp with time zone DEFAULT NULL::timestamp with time zone, sent_at timestamp with time zone DEFAULT NULL::timestamp with time zone) RETURNS worker.line
    LANGUAGE plpgsql IMMUTABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    v_stage "char" := stage_of(options, waits, seated, lapses, sent_at);
    v_priority integer := priority_in_line(options, lapses);
    v_limit text := case when v_stage <> 'l' then '' when options ? 'also_limits' then joint_name(options) else options ->> 'limit_name' end;
begin
    return row(
        id, at, n, attempt, bytes, v_priority::smallint, v_stage,
        tied or (options ? 'group_name') is true, seated, attempt + 1 >= max_attempts(options),
        queue, v_limit, kind,
        case when v_stage = 'g' then group_lane(queue, options ->> 'group_name')
             when is_joint(v_limit) then lane_name('+', queue, v_priority, v_limit || ' ' || md5(
                 concat(options -> 'limit_name', options -> 'limit_key', options -> 'also_limits')))
             when v_stage = 'l' then lane_name(v_limit, queue, v_priority, coalesce(options ->> 'limit_key', '')) end,
        (options -> 'version')::integer, lapses, not_before, start_by, deferred_since,
        case v_stage when 'm' then sent_at end, null::bigint, waits, case when options ? 'given' then at end, options ->> 'tenant')::line;
end $$;
CREATE FUNCTION worker.line_up(p_lines worker.line[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    v_now timestamptz := stamp();
begin
    insert into line select * from unnest(p_lines);
    insert into wake
    select v_now, queue, case when lane is null then 'job' else 'lane' end, coalesce(lane, job::text), min(at)
    from unnest(p_lines) where lane is not null or waits is not null group by 2, 3, 4;
end $$;
CREATE FUNCTION worker.live_undos(p_ids uuid[]) RETURNS TABLE(workflow uuid, id uuid, place integer)
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
begin
    return query
    select job, id, place from (
        select job, place, (select awaited from edge where (waiter, step, n) = (s.job, s.name, 0)) as id
        from journal s where job = any(p_ids) and part = 'step' and what = 'undo' offset 0) undos
    where (select not is_final(state) from standing where job = id);
end $$;
CREATE FUNCTION worker.lock_for_retry(p_ids uuid[]) RETURNS TABLE(id uuid, state text, refusal text)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
declare
    v_states text[];
    j record;
begin
    -- Lock debounce keys first. Otherwise a job that is being enqueued under one could run before the older job that is
    -- retried.
    for j in
        select options ->> 'debounce' collate "C" as key, names.kind collate "C" from job, debounce_kinds(job) names where id = any(p_ids) and options ? 'debounce'
        order by 1, 2
    loop
        perform from job_key where key = j.key and kind = j.kind for update;
    end loop;
    perform hold_keys(p_ids);
    select array_agg(id), array_agg(state) into p_ids, v_states from lock_jobs(p_ids, true);
    return query
    select id, state, refusal from unnest(p_ids, v_states) l (id, state)
    left join retry_refusals(array(select id from unnest(p_ids, v_states) l (id, state) where state in ('failed', 'cancelled'))) using (id);
end $$;
CREATE FUNCTION worker.lock_in_line(p_id uuid) RETURNS worker.line
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    l line;
begin
    -- Loop, because `for update` finds nothing if the row is deleted and inserted again while it waits.
    while l.job is null and exists (select from line where job = p_id and not is_parked(waits)) loop
        select * into l from line where job = p_id and not is_parked(waits) for update;
    end loop;
    return l;
end $$;
CREATE FUNCTION worker.lock_jobs(p_ids uuid[], p_wait boolean) RETURNS TABLE(id uuid, state text)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
declare
    v_ids uuid[];
    v_states text[];
begin
    perform durable();
    if not p_wait then
        return query select job, 'queued' from line where job = any(p_ids) for update skip locked;
        return query select job, coalesce(outcome, 'running') collate "default" from run where job = any(p_ids) and stands for update skip locked;
        return;
    end if;
    -- A job can move from one table to the other while this waits for it.
    while p_ids <> '{}' loop
        with queued as (select job, 'queued' as state from line where job = any(p_ids) order by job for update),
             ran as (select job, coalesce(outcome, 'running') from run where job = any(p_ids) and stands order by job for update)
        select array_agg(job), array_agg(state) into v_ids, v_states from (table queued union all table ran) locked;
        return query select * from unnest(v_ids, v_states);
        p_ids := array(select unnest(p_ids) except select unnest(v_ids));
        p_ids := array(select job from standing where job = any(p_ids));
    end loop;
end $$;
CREATE FUNCTION worker.lock_queue(p_queue text) RETURNS boolean
    LANGUAGE plpgsql
    SET lock_timeout TO '100ms'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform pg_advisory_xact_lock(hashtext(current_schema() || ' lanes'), hashtext(p_queue));
    return true;
exception when lock_not_available then
    return false;
end $$;
CREATE FUNCTION worker.locked_keys(p_kinds text[], p_keys text[], p_most integer) RETURNS SETOF integer
    LANGUAGE plpgsql
    SET lock_timeout TO '1ms'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    for i in 1 .. cardinality(p_keys) loop
        begin
            insert into job_key (key, kind, job_id, fingerprint) values (p_keys[i], p_kinds[i], gen_random_uuid(), '')
            on conflict do nothing;
            -- A debounce key, whose kind has a space, can be locked without being written. The insert would not wait for that.
            if p_kinds[i] like '% %' then
                perform from job_key where key = p_keys[i] and kind = p_kinds[i] for update;
            end if;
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
CREATE FUNCTION worker.look_at_waits(p_id uuid, p_fence bigint, p_waits jsonb) RETURNS TABLE(now bigint, due bigint, at bigint, value text)
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
declare
    v_queue text := hold_fence(p_id, p_fence);
    v_now timestamptz := stamp();
    v_room bigint := call_bytes();
    v_due timestamptz;
    v_at timestamptz;
    v_value text;
    w record;
begin
    if p_waits @> '[{"on": "children"}]' then
        perform watch_awaited(array[p_id]);
    end if;
    for w in select * from jsonb_to_recordset(p_waits) w ("on" text, name text, n bigint, fail_fast boolean, delay_ms bigint, at_ms bigint) loop
        v_due := null;
        v_at := null;
        v_value := null;
        if w."on" = 'children' then
            v_value := joined(p_id, w.name, w.fail_fast);
            if v_value is not null then
                v_at := joined_at(p_id, w.name, w.fail_fast and v_value::jsonb ->> 'failed' is not null);
            end if;
        else
            select due_at into v_due from journal where (job, part, name, n) = (p_id, 'step', w.name, w.n) and what = w."on";
            if not found then
                v_due := coalesce(v_now + ms(w.delay_ms), 'epoch'::timestamptz + ms(w.at_ms) + lost());
                insert into journal as old (job, began_at, due_at, n, part, name, what) values (p_id, v_now - lost(), v_due, w.n, 'step', w.name, w."on")
                on conflict (job, part, name, n) do update set what = excluded.what, due_at = v_due where old.outcome is null;
                insert into wake select v_due, v_queue, 'job', p_id::text where v_due > v_now;
            end if;
            select from_micros(n), case when v_room > 0 then value end into v_at, v_value
            from journal where w."on" = 'signal' and (job, part, name) = (p_id, 'signal', w.name) order by n limit 1;
            v_room := v_room - coalesce(octet_length(v_value), 0);
        end if;
        return query select micros(v_now), micros(v_due), micros(v_at), v_value;
    end loop;
end $$;
CREATE FUNCTION worker.make_due(p_ids uuid[]) RETURNS TABLE(id uuid, state text, refusal text)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query select *, null from lock_jobs(p_ids, true);
    perform resume_parked(p_ids);
    perform move_job(l, '-infinity', null) from (select line as l from line where job = any(p_ids) and (at > (select steady())) is true) later;
end $$;
CREATE FUNCTION worker.make_way_for_copy() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    if tg_table_name = 'migration' then
        delete from migration where version = new.version;
    elsif exists (select from ledger) and exists (select from registration where expires_at > steady()) then
        raise 'this ledger is in use; stop its workers and relays before you copy another''s data into it';
    else
        delete from ledger;
    end if;
    return new;
end $$;
CREATE TABLE worker.lease (
    fence bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    worker bigint,
    server_started_at timestamp with time zone DEFAULT pg_postmaster_start_time() NOT NULL,
    sending boolean DEFAULT false NOT NULL,
    lapsed boolean DEFAULT false NOT NULL,
    crowded boolean DEFAULT false NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    jobs uuid[] NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY worker.lease ALTER COLUMN jobs SET STORAGE EXTERNAL;
CREATE FUNCTION worker.mark_crowded(l worker.lease) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_fences bigint[];
    v_all boolean;
    v_own boolean;
begin
    select array_agg(fence), bool_and(crowded), bool_or(crowded and fence = l.fence) into v_fences, v_all, v_own
    from lease where fence = l.fence or worker = l.worker;
    if v_all or (select count(*) from lease o, runs_under(o) where o.fence = any(v_fences)) < 2 then
        return v_own;
    end if;
    update lease set crowded = true
    where ctid = any(array(select ctid from lease where fence = any(v_fences) for update skip locked));
    return true;
end $$;
CREATE FUNCTION worker.measure(p_queue text, p_arrival_ms bigint, p_duration_ms bigint) RETURNS jsonb
    LANGUAGE plpgsql
    SET lock_timeout TO '2s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $_$
declare
    v_began timestamptz := steady();
    v_too_old timestamptz := v_began - interval '2 seconds';
    v_mine boolean;
    v_took interval;
    q queue;
begin
    select * into q from queue where name = p_queue;
    if q.counts_fresh_until is null or q.counts_fresh_until < v_began then
        v_mine := pg_try_advisory_xact_lock(hashtext(current_schema() || ' counts'), hashtext(p_queue));
        if v_mine then
            -- Another process may have stored its counts and let go of the lock since the row was read.
            select * into q from queue where name = p_queue;
            v_mine := (q.counts_fresh_until >= v_began) is not true;
        -- Another process is counting. Its last answer will do, unless that is old.
        elsif (q.counts_fresh_until > v_too_old) is not true then
            perform pg_advisory_xact_lock_shared(hashtext(current_schema() || ' counts'), hashtext(p_queue));
            select * into q from queue where name = p_queue;
        end if;
        if v_mine or (q.counts_fresh_until > v_too_old) is not true then
            q.count_from := case when q.count_all_at > v_began then q.count_from else '-infinity' end;
            q.counts := count_queue(p_queue, q.count_from, p_arrival_ms, p_duration_ms);
        end if;
    end if;
    -- Callers can ask about any name, so an unknown queue with nothing in it gets no row.
    if v_mine and (q.name is not null or q.counts @? '$.* ? (@ > 0)') then
        v_took := steady() - v_began;
        insert into queue (name, counts, counts_fresh_until, count_from, count_all_at)
        values (p_queue, q.counts, v_began + v_took + least(greatest(v_took * 10, '250 milliseconds'), '5 seconds'),
                v_began - ((q.counts -> 'oldest_seconds')::float8 + 60) * interval '1 second',
                case when q.count_from > '-infinity' then q.count_all_at when v_took > '100 milliseconds' then v_began + v_took * 200 end)
        on conflict (name) do update set counts = excluded.counts, counts_fresh_until = excluded.counts_fresh_until,
                                         count_from = excluded.count_from, count_all_at = excluded.count_all_at;
        insert into history as h (queue, minute, backlog)
        values (p_queue, date_trunc('minute', clock()),
                (q.counts -> 'waiting')::bigint + (q.counts -> 'limited_ready')::bigint + (q.counts -> 'running')::bigint)
        on conflict (queue, minute) do update set backlog = excluded.backlog
        where h.backlog is null or h.backlog < excluded.backlog;
    end if;
    return q.counts || jsonb_build_object('paused', coalesce(q.paused, false));
end $_$;
CREATE FUNCTION worker.micros(at timestamp with time zone) RETURNS bigint
    LANGUAGE sql STABLE
    RETURN ((EXTRACT(epoch FROM at) * (1000000)::numeric))::bigint;
CREATE FUNCTION worker.move_job(l worker.line, p_at timestamp with time zone, p_not_before timestamp with time zone) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := stamp();
    j record;
    moved line;
begin
    select id, options, job_bytes(job) + saved_bytes(id) as bytes into j from job where id = l.job;
    -- A job keeps its group's seat between attempts. Before its first, it gives up the seat and rejoins the group at
    -- its new time.
    moved := line_for(j.id, l.queue, l.kind, j.options, j.bytes, greatest(p_at, v_now), l.n, l.attempt, l.tied,
                      l.seated and l.n > 1, l.waits, null, case when p_at > v_now then p_not_before end,
                      case when l.start_by is not null then greatest(p_at, v_now) + ms((j.options -> 'start_within_ms')::bigint) end);
    if p_at <= v_now and l.at <= v_now then
        -- A job that is due and stays so keeps its place.
        update line set bytes = moved.bytes, version = moved.version, not_before = null where job = j.id;
        return;
    elsif l.stage = 'g' and moved.at >= l.at then
        -- No wake is needed for the lane: the group looks at the job at its old time, and finds the new one then.
        update line set at = moved.at, bytes = moved.bytes, version = moved.version, not_before = moved.not_before, start_by = moved.start_by
        where job = j.id;
    else
        delete from line where job = j.id;
        perform line_up(array[moved]);
        insert into wake select v_now, l.queue, 'lane', l.lane where l.lane <> coalesce(moved.lane, '');
    end if;
    insert into wake select moved.start_by, l.queue, 'job', j.id::text where moved.start_by is not null;
end $$;
CREATE FUNCTION worker.move_on(p_ids uuid[], p_seated boolean) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := stamp();
    v_lines line[];
begin
    with gone as (delete from line where job = any(p_ids) returning *)
    select array_agg(line_for(
        job, queue, kind, (select options from job where id = l.job), bytes, greatest(at, v_now + place * interval '1 microsecond'),
        n, attempt, tied, seated or p_seated, null, lapses, not_before, start_by, deferred_since))
    into v_lines
    -- The new places are a microsecond apart, to keep the jobs' order, and the last is the present time.
    from (select *, row_number() over (order by at, job) - cardinality(p_ids) as place from gone) l;
    perform line_up(v_lines);
end $$;
CREATE FUNCTION worker.new_id() RETURNS uuid
    LANGUAGE sql
    RETURN (((worker.id_prefix(worker.clock()) || '7'::text) || substr(replace((gen_random_uuid())::text, '-'::text, ''::text), 14)))::uuid;
CREATE TABLE worker.debounce (
    written_at timestamp with time zone NOT NULL,
    job uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C"
)
WITH (vacuum_truncate='false');
CREATE FUNCTION worker.newest_of(p_kind text, p_key text) RETURNS SETOF worker.debounce
    LANGUAGE sql STABLE
    BEGIN ATOMIC
 SELECT debounce.written_at,
     debounce.job,
     debounce.name
    FROM worker.debounce
   WHERE (debounce.name = ((newest_of.p_kind || ' '::text) || newest_of.p_key))
   ORDER BY debounce.written_at DESC
  LIMIT 1;
END;
CREATE FUNCTION worker.next_keys(l worker.lane, p_until timestamp with time zone, p_most integer DEFAULT 100) RETURNS SETOF worker.lane
    LANGUAGE sql STABLE
    BEGIN ATOMIC
 SELECT lane.written_at,
     lane.head_at,
     lane.turn_at,
     lane.turns_from,
     lane.name,
     lane.parent,
     lane.seats
    FROM worker.lane
   WHERE ((lane.parent = (next_keys.l).name) AND ((lane.turn_at >= (next_keys.l).turns_from) AND (lane.turn_at <= next_keys.p_until)))
   ORDER BY lane.turn_at
  LIMIT next_keys.p_most;
END;
CREATE FUNCTION worker.oldest_lines(p_queue text, p_stage "char", p_limit text, p_from timestamp with time zone, p_now timestamp with time zone, p_most integer) RETURNS SETOF worker.line
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query select l.* from unnest(priorities()) p, lateral (
        select * from line where (queue, stage, limit_name, priority) = (p_queue, p_stage, p_limit, p) and at > p_from and at <= p_now
        order by at limit p_most) l;
end $$;
CREATE FUNCTION worker.open_lanes(p_names text[], p_since timestamp with time zone[], p_now timestamp with time zone) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_keys lane[];
    v_changed lane[];
begin
    -- Do not overlap with `set_limit`: either that call sees a new lane and wakes it, or this one sees the new limit.
    lock table named_limit in row share mode;
    -- A lane whose turn has already come keeps it. The others join the back, the one with the oldest job first.
    select array_agg(new), array_agg(new) filter (where ((new).head_at, (new).turn_at) is distinct from (head_at, turn_at))
    into v_keys, v_changed from (
        select l.head_at, l.turn_at, row(
            p_now, h.at,
            case when h.at > p_now then h.at when h.at is null then null when l.turn_at <= p_now then l.turn_at
                 else p_now - row_number() over (order by h.at desc) * interval '1 microsecond' end,
            case when is_gate(w.name) then l.turns_from end, w.name, lane_parent(w.name), null)::lane as new
        from (select name, min(since) as since from unnest(p_names, p_since) w (name, since) where name <> lane_parent(name) group by name) w
        left join lateral lane_named(w.name) l on true
        left join lateral head_of(w.name, least(l.head_at, w.since)) first on true,
        lateral (select case when is_gate(w.name) then l.head_at else first.at end as at) h
    ) woken;
    perform put_lanes(v_changed || array(
        select new from (
            select l.head_at, l.turn_at, l.turns_from, row(
                p_now, least(l.head_at, k.head_at),
                -- An undefined limit gets no turn, so no claim looks at it.
                case when is_joint(k.name) or (select true from named_limit where name = lane_limit(k.name))
                     then least(l.turn_at, greatest(least(l.turns_from, k.turn_at), p_now)) end,
                least(l.turns_from, k.turn_at), k.name, split_part(k.name, ' ', 2), null)::lane as new
            from (select name, min(head_at) as head_at, min(turn_at) as turn_at from (
                      select parent, head_at, turn_at from unnest(v_keys)
                      union all select name, null, null from unnest(p_names) name where name = lane_parent(name)
                  ) woken (name, head_at, turn_at) group by name) k
            left join lateral lane_named(k.name) l on true
        ) limits
        where (new).turns_from is not null and ((new).head_at, (new).turn_at, (new).turns_from) is distinct from (head_at, turn_at, turns_from)));
end $$;
CREATE FUNCTION worker.opens_at(cap jsonb, tokens double precision, seats integer, closed_until timestamp with time zone, now timestamp with time zone) RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    RETURN GREATEST(CASE WHEN (closed_until > now) THEN closed_until ELSE NULL::timestamp with time zone END, CASE WHEN (tokens < (1)::double precision) THEN (now + (ceil((((((1)::double precision - tokens) * (1000)::double precision) * ((cap -> 'per_ms'::text))::double precision) / ((cap -> 'starts'::text))::double precision)) * '00:00:00.000001'::interval)) ELSE NULL::timestamp with time zone END, CASE WHEN (seats >= ((cap -> 'at_once'::text))::integer) THEN (now + '00:00:00.5'::interval) ELSE NULL::timestamp with time zone END);
CREATE FUNCTION worker.outcomes(p_ids uuid[], p_new uuid[]) RETURNS TABLE(id uuid, kind text, state text, detail text)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
begin
    return query
    select s.id, s.kind collate "default", s.state collate "default", s.detail from (
        select id, j.kind, j.state, j.detail,
               sum(octet_length(j.detail)) over (order by id rows between unbounded preceding and 1 preceding) as before
        from unnest(p_ids) asked (id) left join lateral (
            select kind, state,
                   case when state = 'failed' then errors -> -1 ->> 'message'
                        when octet_length(output) <= 64 * 1024 then output end as detail
            from jobs where id = asked.id offset 0
        ) j on true
        where j.state is null or j.state not in ('queued', 'running') or id in (select unnest(p_new))
    ) s where s.detail is null or coalesce(s.before, 0) < call_bytes();
end $$;
CREATE FUNCTION worker.pace_of(cap jsonb, p_seconds double precision) RETURNS double precision
    LANGUAGE sql IMMUTABLE
    RETURN LEAST(((((cap -> 'starts'::text))::double precision * (1000)::double precision) / ((cap -> 'per_ms'::text))::double precision), (((cap -> 'at_once'::text))::double precision / p_seconds), 'Infinity'::double precision);
CREATE FUNCTION worker.pace_of_joint(p_queue text, p_name text, p_oldest text, p_from timestamp with time zone, p_now timestamp with time zone, p_soon timestamp with time zone, p_seconds double precision, OUT ready double precision, OUT per_second double precision) RETURNS record
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    with lanes as materialized (
        select lane from unnest(priorities()) priority, lane_name('+', p_queue, priority, p_name) prefix, lateral (
            select name from lane where name > prefix || ' ' and name < prefix || '!' and head_at <= p_now order by name limit 1000) l (lane)
        union select p_oldest
    ), sized as materialized (
        select jobs, (select options from job where id = first) from lanes, lateral (
            select case count(*) when 100 then 1e6 else count(*) end::float8 as jobs, (array_agg(job))[1] as first
            from (select job from line where lane = lanes.lane and at > p_from and at <= p_now limit 100) capped) due
    ), buckets as materialized (
        select name, unnest(array[null, key]) as key, jobs from sized, limits_of(options)
    ), allowed as (
        select sum(least(room, jobs)) as now,
               sum(case when room > 0 or opens_at <= p_soon then least(pace_of(cap, p_seconds), jobs / least(p_seconds, 60)) else 0 end) as pace
        from (select name, key, sum(jobs) as jobs from buckets group by 1, 2) b, lateral (
                 select coalesce(chosen, declared) -> case when key is null then 'all' else 'per_key' end as cap from named_limit where name = b.name) rule,
             room_in(bucket_name(name, key), cap, p_now)
        group by name, key is null
    )
    select coalesce(min(now), 0), coalesce(min(pace), 0) into ready, per_second from allowed;
end $$;
CREATE FUNCTION worker.pace_of_keys(p_queue text, p_limit text, p_cap jsonb, p_oldest text, p_from timestamp with time zone, p_now timestamp with time zone, p_soon timestamp with time zone, p_seconds double precision, p_most bigint, OUT ready double precision, OUT per_second double precision) RETURNS record
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    with keys as materialized (
        select key, max(weight) as weight, p_most / count(*) over () as most from (
            select * from sample_keys(p_queue, p_limit, p_from, p_now, true, p_most)
            union all select * from sample_keys(p_queue, p_limit, p_from, p_now, false, p_most)
            union all select p_oldest, 1) found
        group by key
    )
    -- A key with one job cannot use its rate for long.
    select coalesce(sum(weight * least(room, jobs)), 0),
           coalesce(sum(weight * least(pace_of(p_cap, p_seconds), jobs / date_part('epoch', p_soon - p_now))), 0)
    into ready, per_second
    from keys, room_in(bucket_name(p_limit, key), p_cap, p_now), lateral (
        select case when count(*) = most then 'infinity' else count(*)::float8 end as jobs from (
            select from line where lane = any(array(select lane_name(p_limit, p_queue, priority, key) from unnest(priorities()) priority))
               and at > p_from and at <= p_now limit most) capped) due
    where room > 0 or opens_at <= p_soon;
end $$;
CREATE FUNCTION worker.pass_on(p_queue text, p_from timestamp with time zone[]) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    if cardinality(array_remove(fronts(p_queue, p_from, steady()), null)) > 0 then
        perform announce_to_all(p_queue);
    end if;
end $$;
CREATE FUNCTION worker.payloads(p_ids uuid[]) RETURNS TABLE(payload text, raw_body boolean, version integer)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_role text := case when current_setting('role') <> 'none' then leave_role() end;
    v_bytes bigint := 0;
    v_id uuid;
begin
    foreach v_id in array p_ids loop
        select j.payload, j.raw_body, j.version into payload, raw_body, version from jobs j where j.id = v_id;
        return next;
        v_bytes := v_bytes + coalesce(octet_length(payload), 0);
        exit when v_bytes >= call_bytes();
    end loop;
    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
end $$;
CREATE FUNCTION worker.peers_lock(p_peers text) RETURNS bigint
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return hashtextextended(current_schema() || ' listeners ' || p_peers, 0);
end $$;
CREATE FUNCTION worker.pick(INOUT t worker.taking, p_queue text, p_fronts timestamp with time zone[], p_from timestamp with time zone[], p_plain boolean, p_lowest integer, p_last timestamp with time zone) RETURNS worker.taking
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    v_step interval := (select priority_step from ledger);
    v_limits_from timestamptz;
    v_passed_over text[] := '{}';
    v_until timestamptz;
    v_turns integer := 0;
    s record;
    v record;
begin
    if p_fronts[23] is not null then
        if lock_queue(p_queue) then
            v_limits_from := coalesce(p_from[23], '-infinity');
            -- Take the table locks before any job's, as `begin_claim` does.
            lock table named_limit in row share mode;
            lock table lane, bucket, wake in row exclusive mode;
            t.now := stamp();
            perform rank_limits(p_queue, v_limits_from, t.now);
        else
            t.look_at := t.now + interval '2 milliseconds';
        end if;
        -- Jobs of an earlier rank may have come during the wait for the lock.
        p_fronts := fronts(p_queue, p_from, t.now, t.kinds, t.versions);
    end if;
    <<again>>
    loop
        for s in
            select *, lead(rank) over (order by rank, priority desc) as next_rank from (
                select *, case when priority > 9 then '-infinity' else head_at - priority * v_step end as rank from (
                    select part::integer, null::lane as l, part_priority(part::integer) as priority, head_at
                    from unnest(p_fronts[:22]) with ordinality f (head_at, part)
                    where head_at is not null and (p_plain or part not in (10, 22))
                    union all
                    select null, lane, lane_priority(name), head_at from lane
                    where parent = p_queue and turn_at between v_limits_from and t.now and array_position(v_passed_over, name) is null
                ) due where priority >= p_lowest and (priority < 11 or t.suspect <> 'none')
            ) ranked order by rank, priority desc
        loop
            if t.room = 0 or t.room_bytes <= 0 or s.rank > p_last then
                -- If a job with a priority or a limit is left behind, tell the worker when to claim again.
                if s.priority not in (0, 10, 11) or s.part is null then
                    t.look_at := least(t.look_at, t.now + case when s.rank > p_last then interval '2 milliseconds' else '0' end);
                    exit again;
                end if;
                continue;
            end if;
            -- Take this source's jobs until the next source outranks them. The slack of a hundredth of a step saves a
            -- round for each job where two sources alternate.
            v_until := case when s.priority > 9 then t.now
                            else least(t.now, least(p_last, s.next_rank + v_step / 100) + s.priority * v_step) end;
            if s.part is null then
                -- Many limits with no room must not make one claim long. Stop, so as to keep the order, and let the
                -- next claim carry on.
                v_turns := v_turns + 1;
                if v_turns > 200 then
                    t.look_at := t.now;
                    exit again;
                end if;
                v := case when is_joint((s.l).name) then serve_joint(s.l, v_until, t) else serve_limit(s.l, v_until, t) end;
                t := v.t;
                continue again when v.moved and (v.l).turn_at <= t.now;
                v_passed_over := v_passed_over || (s.l).name;
            else
                t := start_part(t, p_queue, s.part, s.head_at, v_until);
                if t.room = 0 and s.priority not in (0, 10, 11) then
                    t.look_at := t.now;
                    exit again;
                end if;
                p_fronts[s.part] := case when t.room > 0 and v_until < t.now then (
                    select at from line where in_part(line, p_queue, s.part) and at > v_until and at <= t.now order by at limit 1) end;
                continue again when p_fronts[s.part] is not null;
            end if;
        end loop;
        exit;
    end loop;
end $$;
CREATE FUNCTION worker.place_among_peers(p_peers text, OUT place bigint, OUT peers bigint) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_lock bigint := peers_lock(p_peers);
begin
    select count(*) filter (where pid < pg_backend_pid()), count(*) into place, peers from pg_locks
    where locktype = 'advisory' and mode = 'ShareLock' and objsubid = 1 and (classid::bigint << 32 | objid::bigint) = v_lock
      and database = (select oid from pg_database where datname = current_database());
end $$;
CREATE FUNCTION worker.priorities() RETURNS smallint[]
    LANGUAGE sql IMMUTABLE
    RETURN '{-9,-8,-7,-6,-5,-4,-3,-2,-1,0,1,2,3,4,5,6,7,8,9,10,11}'::smallint[];
CREATE FUNCTION worker.priority_in_line(options jsonb, lapses integer) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN CASE WHEN (lapses > 1) THEN 11 WHEN (lapses = 1) THEN 10 ELSE COALESCE(((options -> 'priority'::text))::integer, 0) END;
CREATE FUNCTION worker.prune(p_arrival_ms bigint) RETURNS boolean
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock();
    l ledger;
    v_last uuid;
    v_old uuid[];
    v_batch uuid[];
    v_more boolean;
    v record;
begin
    select * into l from ledger for update skip locked;
    if not found then
        return false;
    end if;
    -- An id begins with its job's creation time, so the primary key finds old jobs with no second index. Failed jobs,
    -- and jobs that finished long after they were created, stay at the start of that index. So as not to read them
    -- every time, pruning resumes where it stopped, and starts over once an hour.
    if l.pruned_from_head_at < steady() - least(l.keep_history, '1 hour') then
        l.pruned_to := null;
        l.pruned_from_head_at := steady();
    end if;
    v_last := rpad(id_prefix(v_now - l.keep_history), 32, 'f');
    v_old := array(
        select job from run
        where job > coalesce(l.pruned_to, repeat('0', 32)::uuid) and job <= v_last
          and stands and ended_at < v_now - l.keep_history and outcome <> 'failed'
        order by job limit 5000);
    v_batch := first_batch(v_old);
    v_more := v_batch <> v_old or cardinality(v_old) = 5000;
    update ledger set pruned_to = case when v_more then v_batch[cardinality(v_batch)] else v_last end,
                      pruned_from_head_at = l.pruned_from_head_at;
    if not v_more then
        v_old := array(
            select job from run
            where ended_badly = 'failed' and job < rpad(id_prefix(v_now - l.keep_failed), 32, 'f')::uuid
              and ended_at < v_now - l.keep_failed and has_expired(l, run, v_now) and not is_needed(job)
            order by job limit 5000);
        v_batch := v_batch || first_batch(v_old);
        v_more := cardinality(v_old) = 5000 or v_batch[cardinality(v_batch)] <> v_old[cardinality(v_old)];
    end if;
    v_more := (v_more and v_batch <> '{}') is true;
    if l.keep_by <> '{}' and l.pass_at <= steady() then
        v := due_by_rule(l, v_now);
        v_batch := v_batch || v.ids;
        v_more := v_more or v.more;
    end if;
    -- A job may have been retried and have ended again since it was found.
    v_batch := array(select job from run where job = any(v_batch) and stands and has_expired(l, run, v_now) for update skip locked);
    perform erase(array(
        select unnest(v_batch) except select workflow from live_undos(v_batch)
        except select awaited from (select distinct awaited from edge where awaited = any(v_batch) offset 0) tied where is_needed(awaited)));
    perform forget_workers(steady() - greatest(l.keep_history, l.keep_failed));
    if l.sweep_at <= steady() then
        v_more := sweep() or v_more;
    end if;
    return fold_tallies(steady() - ms(p_arrival_ms)) or v_more;
end $$;
CREATE FUNCTION worker.pulse(p_queues text[], p_from timestamp with time zone[], OUT now timestamp with time zone, OUT fronts timestamp with time zone[], OUT server_time timestamp with time zone, OUT paused boolean[], OUT has_lapsed boolean, OUT has_restarted boolean, OUT read_only boolean, OUT schedules boolean, OUT untidy boolean, OUT has_pass boolean) RETURNS record
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_expired timestamptz;
    v_clock timestamptz := clock();
begin
    server_time := clock_timestamp();
    read_only := current_setting('transaction_read_only');
    now := steady();
    if now > clock() + lost() and not read_only then
        now := stamp();
    end if;
    paused := '{}';
    for i in 1 .. cardinality(p_queues) loop
        fronts := fronts || fronts(p_queues[i], p_from[i * 25 - 24:i * 25], now);
        paused := paused || is_paused(p_queues[i]);
    end loop;
    select min(expires_at), bool_or(lapsed) is true, bool_or(server_started_at <> pg_postmaster_start_time() and not sending) is true
    into v_expired, has_lapsed, has_restarted from lease
    where expires_at between coalesce(p_from[cardinality(p_queues) * 25 + 1], '-infinity') and now;
    fronts := fronts || v_expired;
    schedules := exists (select from schedule where next_at <= v_clock);
    select tidied_at < now - tidy_every(ledger), keep_by <> '{}' and pass_at <= now into untidy, has_pass from ledger;
end $$;
CREATE FUNCTION worker.put_buckets(p_buckets worker.bucket[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
begin
    delete from bucket where ctid = any(array(
        select (select ctid from bucket where name = b.name order by written_at desc limit 1) from unnest(p_buckets) b));
    insert into bucket select * from unnest(p_buckets);
end $$;
CREATE FUNCTION worker.put_lanes(p_lanes worker.lane[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
begin
    delete from lane where ctid = any(array(
        select (select ctid from lane where name = l.name order by written_at desc limit 1) from unnest(p_lanes) l));
    insert into lane select * from unnest(p_lanes);
end $$;
CREATE FUNCTION worker.put_off_step(p_id uuid, p_queue text, p_name text, p_failures integer, p_error text, p_delay_ms bigint) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $_$
declare
    v_due timestamptz := stamp() + ms(p_delay_ms);
    v_error jsonb := jsonb_build_object('attempt', p_failures, 'at', clock(), 'message', p_error);
begin
    insert into journal (job, began_at, part, name, what) values (p_id, clock(), 'step', p_name, 'step') on conflict do nothing;
    update journal set what = 'step', due_at = v_due, more = case when p_failures > coalesce((more -> 'failures')::integer, 0) then jsonb_build_object(
        'failures', p_failures, 'errors', jsonb_path_query_array(coalesce(more -> 'errors', '[]') || v_error, '$[last - 9 to last]')) else more - 'begun' end
    where (job, part, name, n) = (p_id, 'step', p_name, 0) and outcome is null;
    if not found then
        return false;
    end if;
    insert into wake select v_due, p_queue, 'job', p_id::text where v_due is not null;
    return true;
end $_$;
CREATE FUNCTION worker.queue_names_after(p_after text, p_most integer) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_others text[] := array(select queue from tally union select queue from lease);
    v_name text collate "C" := p_after;
    v_next text collate "C";
begin
    -- A skip scan: one probe of each index for each queue, and only up to the next name that is already known.
    for i in 1 .. p_most loop
        v_next := least((select min(name) from queue where name > v_name), (select min(name collate "C") from unnest(v_others) name where name > v_name));
        v_name := least(v_next, (select min(queue) from line where queue > v_name and queue < coalesce(v_next, '~')),
                        (select min(queue) from run where ended_badly = 'failed' and queue > v_name and queue < coalesce(v_next, '~')));
        exit when v_name is null;
        return next v_name;
    end loop;
end $$;
CREATE FUNCTION worker.rank_limits(p_queue text, p_from timestamp with time zone, p_now timestamp with time zone) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    v_lanes lane[] := array(
        select row(p_now, coalesce((select min(head_at) from next_keys(l, p_now)), head_at), p_now, turns_from, name, parent, null)::lane
        from lane l where parent = p_queue and turn_at between p_from and p_now
         and (written_at < turn_at or written_at < p_now - interval '250 milliseconds'));
begin
    if v_lanes <> '{}' then
        perform put_lanes(v_lanes);
    end if;
end $$;
CREATE FUNCTION worker.record_join(p_id uuid, p_name text, p_n integer, p_place integer, p_fail_fast boolean, p_joined jsonb) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_failed integer := p_joined ->> 'failed';
    v_rows tid[];
begin
    -- Lock the failed edges. A concurrent retry of a child then either comes first, and the join waits on, or finds
    -- `seen_by` set.
    v_rows := array(
        select ctid from edge where waiter = p_id and state in ('failed', 'cancelled') and step = p_name and seen_by is null
           and (not p_fail_fast or n = v_failed) for update);
    if joined(p_id, p_name, p_fail_fast) is distinct from p_joined or exists (
        -- A child has been retried and has failed again since the locks were taken.
        select from edge where waiter = p_id and state in ('failed', 'cancelled') and step = p_name and seen_by is null
           and (not p_fail_fast or n = v_failed) and ctid not in (select unnest(v_rows))) then
        return false;
    end if;
    update edge e set seen_by = p_n, seen = coalesce(
        (select coalesce(errors -> -1 ->> 'message', 'it had no error') from jobs where id = e.awaited), 'it has been deleted')
    where ctid = any(v_rows);
    return end_step(p_id, p_name, p_n, 'children', p_place, case when v_failed is null then 'done' else 'failed' end, p_joined::text);
end $$;
CREATE FUNCTION worker.record_step(p_id uuid, p_fence bigint, p_name text, p_place integer, p_result text, p_ran_ms bigint, p_follow_ups text, p_in_tx boolean) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_role text := case when p_in_tx then enter_handlers_transaction() end;
begin
    perform hold_fence(p_id, p_fence);
    if end_step(p_id, p_name, 0, 'step', p_place, 'done', p_result, null, p_ran_ms) then
        perform follow_up(array[p_id], array[p_follow_ups]) where p_follow_ups is not null;
    elsif p_in_tx then
        raise sqlstate 'WK001' using message = 'the step has ended already';
    end if;
    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
end $$;
CREATE FUNCTION worker.record_steps(p_ids uuid[], p_fences bigint[], p_names text[], p_places integer[], p_results text[], p_ran_ms bigint[]) RETURNS SETOF bigint
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock();
    v_setting text := durable();
begin
    return query
    with held as materialized (
        select job, fence from run where job = any(p_ids) and outcome is null and not cancelled for share skip locked
    ), asked as materialized (
        select s.*, held.job is not null as is_held
        from unnest(p_ids, p_fences, p_names, p_places, p_results, p_ran_ms) with ordinality s (job, fence, name, place, result, ran_ms, n)
        left join held using (job, fence)
    ), recorded as (
        insert into journal select job, v_now - ms(ran_ms), v_now, null, 0, place, 'step', name, 'step', 'done', result from asked where is_held
        on conflict (job, part, name, n) do update
        set ended_at = v_now, due_at = null, place = excluded.place, what = 'step', outcome = 'done', value = excluded.value
        where journal.outcome is null
    )
    select n from asked where not is_held;
end $$;
CREATE FUNCTION worker.refuse(p_what text, p_problem text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    raise invalid_parameter_value using message = format('invalid %s: %s', p_what, p_problem);
end $$;
CREATE FUNCTION worker.refuse_unknown_job(p_id uuid) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    raise sqlstate 'WK003' using message = format('no job has the id %s', coalesce(p_id::text, 'null'));
end $$;
CREATE FUNCTION worker.renew(p_fences bigint[], p_lease_ms bigint, p_spent bigint[]) RETURNS bigint[]
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform drop_leases(p_spent);
    with renewed as (update lease set expires_at = stamp() + ms(p_lease_ms) where fence = any(p_fences) and not lapsed returning fence)
    select coalesce(array_agg(fence), '{}') into p_fences from renewed;
    return p_fences;
end $$;
CREATE FUNCTION worker.repair(p_abandoned bigint[], p_before timestamp with time zone, p_excused_by timestamp with time zone DEFAULT NULL::timestamp with time zone) RETURNS boolean
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := stamp();
    l lease;
    v_room bigint := call_bytes();
    v_dropped integer := 0;
    v record;
begin
    for l in
        select * from lease where ctid = any(array(
            select ctid from lease
            where expires_at <= v_now and (lapsed or expires_at <= coalesce(p_before, v_now)) or array_position(p_abandoned, fence) > 0
            order by expires_at limit 50 for update skip locked))
    loop
        exit when v_room <= 0;
        update lease set lapsed = true, expires_at = least(expires_at, v_now) where fence = l.fence and not lapsed and fence <> all(p_abandoned);
        begin
            if l.sending then
                continue when not unsend(l.fence, l.jobs);
            else
                l.crowded := l.fence <> all(p_abandoned) and mark_crowded(l);
                -- Stop at `call_bytes`, because a job that fails has its `on_failure` job read and enqueued.
                select array_agg(job) filter (where before < v_room) as ids, array_agg(l.fence) filter (where before < v_room) as fences,
                       array_agg(outcome) filter (where before < v_room) as outcomes,
                       array_agg(error) filter (where before < v_room) as errors, max(before) < v_room as is_all, sum(bytes) as bytes
                into v from (
                    select r.job, bytes, sum(bytes) over (order by r.job) - bytes as before,
                           case when l.fence = any(p_abandoned) then 'interrupted'
                                else lapse(options, r.attempt, coalesce(r.lapses, 0), l.crowded,
                                           l.expires_at <= p_excused_by or l.server_started_at <> pg_postmaster_start_time()) end as outcome,
                           case when l.fence <> all(p_abandoned) then 'the lease expired: its worker crashed, froze or lost the database' end as error
                    from runs_under(l) r, lateral (select options, job_bytes(j) as bytes from job j where id = r.job offset 0) j
                ) sized;
                if v.ids is not null then
                    perform end_transactions(v.ids, v.fences);
                    perform end_runs(v.ids, v.fences, v.outcomes, v.errors, null);
                    v_room := v_room - v.bytes;
                    continue when not v.is_all;
                end if;
            end if;
            delete from lease where fence = l.fence;
            v_dropped := v_dropped + 1;
        exception when lock_not_available or deadlock_detected then
            -- Leave this lease for the next call, so that it does not hold up the others.
            null;
        end;
    end loop;
    return v_room <= 0 or v_dropped >= 25;
end $$;
CREATE FUNCTION worker.repair_stuck(OUT repaired integer, OUT more boolean) RETURNS record
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    l ledger;
    v_last uuid;
    s record;
begin
    select * into l from ledger for update skip locked;
    repaired := 0;
    more := false;
    if not found then
        return;
    end if;
    v_last := batch_end(l.checked_to);
    for s in select * from stuck_jobs(l.checked_to, v_last) loop
        repaired := repaired + 1;
        case s.lacks
        when 'lease' then
            -- Give it a lease that has lapsed, so that `repair` runs it again as after a crash. `crowded` spares its
            -- attempt, since the job did not cause this.
            insert into lease as old (fence, expires_at, lapsed, crowded, queue, jobs)
            select fence, stamp(), true, true, queue, array[job] from run where job = s.id and outcome is null
            on conflict (fence) do update set jobs = old.jobs || s.id;
        when 'line' then
            perform line_up(array[line_for(id, queue, kind, options, job_bytes(job), stamp(), coalesce(n, 0) + 1, coalesce(attempt, 0), true)])
            from job left join lateral (select n, attempt from run where run.job = id order by n desc limit 1) r on true where id = s.id;
        when 'wake' then
            insert into wake select stamp(), queue, 'lane', lane, '-infinity' from line where job = s.id and lane is not null;
        end case;
    end loop;
    update ledger set checked_to = v_last where checked_to is distinct from v_last;
    more := v_last is not null;
end $$;
CREATE FUNCTION worker.reschedule(p_id uuid, p_kinds text[], p_key text, p_at timestamp with time zone, OUT id uuid, OUT state text, OUT queue text, OUT changed boolean) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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
CREATE FUNCTION worker.resend_lost(p_queue text, p_turn_micros bigint, p_held bigint, p_in_flight bigint, p_lag_ms bigint, p_retention_ms bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_settled timestamptz := from_micros(p_turn_micros) - ms(p_lag_ms);
    v_expired timestamptz := v_settled - ms(p_retention_ms);
    v_missing bigint;
    v_rows tid[];
begin
    with broker as (
        select p_held - least(p_in_flight, count(*)) as waiting from lease l, runs_under(l) r where r.queue = p_queue and message_id is not null
    ), overtaking as (
        select sum(attempts) as jobs from tally where queue = p_queue and due_at > v_settled
    ), sent as (
        select count(*) as settled, count(*) filter (where sent_at < v_expired) as expired from line
        where (queue, stage) = (p_queue, 'm') and sent_at < v_settled
    )
    -- Under steady traffic the broker always holds some messages. If ten times as many later jobs
    -- have run, what it holds cannot be the old ones.
    select greatest(settled - case when overtaking.jobs > 10 * broker.waiting then 0 else broker.waiting end, expired)
    into v_missing from broker, overtaking, sent;
    v_rows := array(
        select ctid from line where (queue, stage) = (p_queue, 'm') and sent_at < v_settled
        order by sent_at limit least(v_missing, 100000) for update skip locked);
    update line set stage = 's', sent_at = null, sent_under = null where ctid = any(v_rows);
    return cardinality(v_rows);
end $$;
CREATE FUNCTION worker.reserve_jobs(p_fence bigint, p_queue text, p_from timestamp with time zone[], p_advanced boolean, p_most integer, p_kinds text[], p_versions integer[], OUT now timestamp with time zone, OUT fronts timestamp with time zone[], OUT ids uuid[], OUT kinds text[], OUT tenants text[]) RETURNS record
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    now := steady();
    fronts := fronts(p_queue, p_from, now, p_kinds, p_versions);
    if fronts[10] is null or is_unsettled(fronts) and not p_advanced or is_paused(p_queue) then
        return;
    end if;
    with marked as (
        update line set stage = 'm', sent_at = now, sent_under = p_fence where ctid = any(array(
            select ctid from line
            where in_part(line, p_queue, 10) and at between fronts[10] and now and can_start(line, now, 'none', p_kinds, p_versions)
            order by at limit p_most for update skip locked))
        returning job, kind, tenant, at
    )
    select array_agg(job), array_agg(kind), array_agg(tenant) into ids, kinds, tenants from (select * from marked order by at, job) sorted;
    insert into lease (fence, expires_at, sending, queue, jobs) select p_fence, stamp() + interval '10 seconds', true, p_queue, ids where ids is not null;
end $$;
CREATE FUNCTION worker.resume_parked(p_ids uuid[]) RETURNS uuid[]
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    p_ids := array(select job from line where job = any(p_ids) and is_parked(waits) order by job for update);
    if p_ids <> '{}' then
        update journal set due_at = least(due_at, (select stamp())) where job = any(p_ids) and part = 'step' and what = 'step' and outcome is null;
        perform move_on(p_ids, false);
    end if;
    return p_ids;
end $$;
CREATE FUNCTION worker.retry_from(p_id uuid, p_name text, OUT state text, OUT refusal text, OUT forgotten text[]) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_rows tid[];
    s journal;
begin
    select l.state, nullif(l.refusal, 'followed') into state, refusal from lock_for_retry(array[p_id]) l;
    if (state in ('failed', 'cancelled')) is not true or refusal is not null then
        return;
    end if;
    select * into s from journal where (job, part, name) = (p_id, 'step', p_name) order by n limit 1;
    if not found then
        refusal := 'no_such_step';
        return;
    end if;
    -- A step that has not ended has no `place`, so it is compared by the time that it began.
    select array_agg(ctid), array_agg(name order by place, began_at, name) filter (where what <> 'children' or n = 0) into v_rows, forgotten
    from journal where job = p_id and part = 'step' and (name = p_name or coalesce(place >= s.place, began_at >= s.began_at));
    perform forget_steps(v_rows);
    update run set waits = null where job = p_id and stands and is_parked(waits);
    perform retry_locked(array[p_id]);
end $$;
CREATE FUNCTION worker.retry_jobs(p_ids uuid[]) RETURNS TABLE(id uuid, state text, refusal text)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_ids uuid[] := '{}';
begin
    for id, state, refusal in select * from lock_for_retry(p_ids) loop
        if state in ('failed', 'cancelled') and refusal is null then
            v_ids := v_ids || id;
        end if;
        return next;
    end loop;
    perform retry_locked(v_ids);
end $$;
CREATE FUNCTION worker.retry_locked(p_ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    delete from wake where name = any(p_ids::text[]) and what = 'cancel';
    perform revive(p_ids);
    perform revive_trees('{}', true, p_ids);
end $$;
CREATE FUNCTION worker.retry_refusals(p_ids uuid[]) RETURNS TABLE(id uuid, refusal text)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
declare
    v_undone uuid[] := array(
        select job from run where job = any(array(select undoable(family(p_ids, true)))) and stands and ended_badly is not null);
begin
    if v_undone <> '{}' then
        v_undone := v_undone || array(
            select unnest(family(v_undone, false)) intersect select unnest(p_ids)
            except select awaited from edge e where awaited = any(p_ids) and is_parent(tie)
                      and (select not is_final(state) from standing where job = e.waiter));
    end if;
    return query
    select distinct on (id) id, refusal from (
        (select unnest(v_undone), 1, 'undone' intersect select unnest(p_ids), 1, 'undone')
        union all
        select id, 2, 'superseded' from job j where id = any(p_ids) and case
            when options ? 'debounce' then id is distinct from (
                select job from debounce_kinds(j) names, newest_of(names.kind, j.options ->> 'debounce') order by written_at desc limit 1)
            when options ? 'frees_key' and key is not null then id is distinct from (select job_id from job_key k where (k.key, k.kind) = (j.key, j.kind)) end
        union all
        select awaited, 3, 'followed' from (select * from edge where awaited = any(p_ids) and tie = 'after' offset 0) e
        where exists (select from journal where job = e.awaited and part = 'step' offset 0) and (
            select (waits @> '[{"on": "jobs", "fail_fast": true}]' or waits -> 0 ? 'undoes') is not true and (state = 'queued' or attempt > 0)
            from standing where job = e.waiter)
    ) refused (id, rank, refusal) order by id, rank;
end $$;
CREATE FUNCTION worker.revive(p_ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := stamp();
    v_forgotten tid[];
    v_kept tid[];
    v_lines line[];
begin
    select array_agg(at) filter (where is_kept is not true), array_agg(at) filter (where is_kept) into v_forgotten, v_kept from (
        select ctid as at, what = 'children' and n = 0 or what = 'step' and outcome = 'dropped' and value is not null as is_kept,
               what, outcome, place, more, value is not null as is_committed,
               min(place) filter (where outcome = 'failed' and more -> 'acted_on' is null) over (partition by job) as first_failure
        from journal where job = any(p_ids) and part = 'step') s
    where outcome = 'failed' and more -> 'acted_on' is null or what = 'step' and outcome is null and not is_committed
       or outcome = 'dropped' and place > first_failure;
    perform forget_steps(v_forgotten);
    -- Reopen two sorts of step instead of deleting them: a spawn, which keeps the children that it has made, and a step
    -- whose result the handler's own transaction has committed.
    update journal set outcome = null, place = null, ended_at = null, due_at = case what when 'step' then v_now else due_at end where ctid = any(v_kept);
    with gone as (
        update run set stands = false, ended_badly = null where job = any(p_ids) and stands returning job, n, tied, queue, waits
    )
    select array_agg(line_for(job, queue, kind, options, bytes + saved_bytes(job), v_now + place * interval '1 microsecond', n + 1,
                              tied => tied, waits => waits))
    into v_lines from (select *, row_number() over (order by job) as place from gone) r,
         lateral (select kind, options, job_bytes(j) as bytes from job j where id = r.job offset 0) j;
    perform line_up(v_lines);
    delete from journal where job = any(p_ids) and (part = 'saved' and name = 'progress') is true;
    update edge set state = 'open' where awaited = any(p_ids) and (state in ('failed', 'cancelled')) is true and seen_by is null;
end $$;
CREATE FUNCTION worker.revive_trees(p_ids uuid[], p_wait boolean, p_above uuid[] DEFAULT '{}'::uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_states text[];
begin
    loop
        p_ids := p_ids || array(select distinct * from (select awaited from edge where waiter = any(p_above) and is_parent(tie) and seen_by is null offset 0) e);
        exit when p_ids = '{}';
        -- Delete pending 'cancel' wakes first, since `advance` may be acting on one.
        with put_off as (delete from wake where name = any(p_ids::text[]) and what = 'cancel' returning name::uuid)
        select array_agg(name) into p_above from put_off;
        select array_agg(id), array_agg(state) into p_ids, v_states
        from lock_jobs(array(select job from run where job = any(p_ids) and stands and (ended_badly is not null or cancelled)), p_wait);
        with undone as (update run set cancelled = false where job = any(p_ids) and outcome is null and cancelled returning job)
        select p_above || array_agg(job) into p_above from undone;
        p_ids := array(select id from unnest(p_ids, v_states) j (id, state) where state in ('failed', 'cancelled'));
        if p_ids <> '{}' then
            perform hold_keys(p_ids);
            p_ids := array(select unnest(p_ids) except select id from retry_refusals(p_ids));
            perform revive(p_ids);
        end if;
        p_above := p_above || p_ids;
        p_ids := '{}';
    end loop;
end $$;
CREATE FUNCTION worker.room_for_queue(p_name text, p_cap jsonb, p_queue text, p_now timestamp with time zone, OUT b worker.bucket, OUT room integer, OUT opens_at timestamp with time zone, OUT changed boolean) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    v record;
    v_next text[];
begin
    select * into v from room_in(p_name, p_cap, p_now);
    b := v.b;
    room := v.room;
    opens_at := v.opens_at;
    v_next := case when b.next_until > p_now then b.next_queues else b.next_queues[2:] end;
    if v_next[1] <> p_queue and room > 0 then
        room := room - 1;
        if room = 0 then
            insert into wake values (p_now, v_next[1], 'seat', lane_name(p_name, v_next[1], 0, null));
            perform announce(v_next[1]);
            opens_at := p_now + interval '10 milliseconds';
        end if;
    end if;
    if room = 0 and (b.last_queue <> p_queue or v_next[1] <> p_queue) and array_position(v_next, p_queue) is null then
        v_next := v_next || p_queue;
    end if;
    if v_next[1] is distinct from b.next_queues[1] or v_next[1] = p_queue and b.next_until < p_now + interval '1 second' then
        b.next_until := p_now + interval '2 seconds';
    end if;
    changed := (v_next, b.next_until) is distinct from (b.next_queues, (v.b).next_until) and coalesce(v_next[1], b.next_queues[1]) is not null;
    b.next_queues := v_next;
end $$;
CREATE FUNCTION worker.tokens_now(cap jsonb, tokens double precision, tokens_at timestamp with time zone, now timestamp with time zone) RETURNS double precision
    LANGUAGE sql IMMUTABLE
    RETURN CASE WHEN (cap ? 'starts'::text) THEN LEAST(((cap -> 'burst'::text))::double precision, (tokens + (((GREATEST(date_part('epoch'::text, (now - tokens_at)), (0)::double precision) * (1000)::double precision) * ((cap -> 'starts'::text))::double precision) / ((cap -> 'per_ms'::text))::double precision))) ELSE NULL::double precision END;
CREATE FUNCTION worker.room_in(p_name text, p_cap jsonb, p_now timestamp with time zone) RETURNS TABLE(b worker.bucket, room integer, opens_at timestamp with time zone)
    LANGUAGE sql STABLE
    BEGIN ATOMIC
 SELECT ROW(GREATEST(refilled.written_at, room_in.p_now), refilled.tokens, refilled.closed_until, room_in.p_name, refilled.seats, refilled.last_queue, refilled.next_queues, refilled.next_until)::worker.bucket AS "row",
         CASE
             WHEN (refilled.closed_until > room_in.p_now) THEN 0
             ELSE (GREATEST(LEAST(floor(refilled.tokens), ((((room_in.p_cap -> 'at_once'::text))::integer - cardinality(refilled.seats)))::double precision, (1000000)::double precision), (0)::double precision))::integer
         END AS "greatest",
     worker.opens_at(room_in.p_cap, refilled.tokens, cardinality(refilled.seats), refilled.closed_until, room_in.p_now) AS opens_at
    FROM ( SELECT b.written_at,
             worker.tokens_now(room_in.p_cap, b.tokens, b.written_at, room_in.p_now) AS tokens,
             b.closed_until,
             b.last_queue,
             b.next_queues,
             b.next_until,
                 CASE
                     WHEN (room_in.p_cap ? 'at_once'::text) THEN ARRAY( SELECT run.job
                        FROM worker.run
                       WHERE ((run.job = ANY (b.seats)) AND (run.outcome IS NULL)))
                     ELSE NULL::uuid[]
                 END AS seats
            FROM (( SELECT) one
              LEFT JOIN LATERAL ( SELECT bucket.written_at,
                     bucket.tokens,
                     bucket.closed_until,
                     bucket.name,
                     bucket.seats,
                     bucket.last_queue,
                     bucket.next_queues,
                     bucket.next_until
                    FROM worker.bucket
                   WHERE (bucket.name = room_in.p_name)
                   ORDER BY bucket.written_at DESC
                  LIMIT 1) b ON (true))
          OFFSET 0) refilled;
END;
CREATE FUNCTION worker.running_under(p_name text) RETURNS TABLE(job uuid, key text)
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query
    select j.id, under.key from job j, limits_of(j.options) under
    where j.id = any(array(select r.job from lease l, runs_under(l) r)) and under.name = p_name;
end $$;
CREATE FUNCTION worker.runs_under(l worker.lease) RETURNS SETOF worker.run
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
begin
    return query select * from run where job = any(l.jobs) and fence = l.fence and outcome is null;
end $$;
CREATE FUNCTION worker.sample_keys(p_queue text, p_limit text, p_from timestamp with time zone, p_now timestamp with time zone, p_open boolean, p_cap bigint) RETURNS TABLE(key text, weight double precision)
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_parents text[] := array(select lane_name(p_limit, p_queue, priority, null) from unnest(priorities()) priority);
    v_from timestamptz := case when p_open then p_from else p_now end;
    v_until timestamptz := case when p_open then p_now else 'infinity' end;
    v_lanes float8;
    v_keys text[];
    v_step integer;
begin
    select count(*), array_agg(distinct lane_key(name)) into v_lanes, v_keys from (
        select name from lane where parent = any(v_parents) and turn_at > v_from and turn_at <= v_until and head_at <= p_now
        limit p_cap + 1) capped;
    weight := 1;
    if v_lanes > p_cap then
        select greatest(sum(page.weight * lanes) / v_lanes, 1) into weight from sample_pages('lane') page, lateral (
            select count(*) as lanes from lane where ctid >= page.first and ctid < page.next
               and (parent = any(v_parents) and turn_at > v_from and turn_at <= v_until and head_at <= p_now) is true) rows;
    end if;
    v_step := ceil(cardinality(v_keys) / 100.0);
    weight := weight * cardinality(v_keys) / ceil(cardinality(v_keys)::float8 / v_step);
    for n in 1..coalesce(cardinality(v_keys), 0) by coalesce(v_step, 1) loop
        key := v_keys[n];
        return next;
    end loop;
end $$;
CREATE FUNCTION worker.sample_pages(p_table regclass) RETURNS TABLE(first tid, next tid, weight double precision)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_pages bigint := pg_relation_size(p_table) / current_setting('block_size')::bigint;
    v_taken integer := least(v_pages, 200);
begin
    return query
    select format('(%s,0)', page)::tid, format('(%s,0)', page + 1)::tid, pages::float8
    from (
        select start + abs(hashint4(n)::bigint) % pages as page, pages from (
            select n, v_pages * n / v_taken as start, v_pages * (n + 1) / v_taken - v_pages * n / v_taken as pages
            from generate_series(0, v_taken - 1) n
        ) stretches
    ) chosen;
end $$;
CREATE FUNCTION worker.save_checkpoint(p_id uuid, p_fence bigint, p_state text) RETURNS boolean
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform durable();
    insert into journal (job, began_at, part, name, value)
    select job, clock(), 'saved', 'checkpoint', p_state from run where job = p_id and fence = p_fence and outcome is null and not cancelled for share
    on conflict (job, part, name, n) do update set value = excluded.value;
    return found;
end $$;
CREATE FUNCTION worker.save_progress(p_ids uuid[], p_fences bigint[], p_fractions real[], p_details text[]) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    -- A run that is locked is being settled or cancelled, so its progress no longer matters.
    with running as materialized (select job, fence from run where job = any(p_ids) and outcome is null for share skip locked)
    insert into journal (job, began_at, part, name, value, more)
    select job, (select clock()), 'saved', 'progress', fraction::text, case when detail is not null then jsonb_build_object('detail', detail) end
    from unnest(p_ids, p_fences, p_fractions, p_details) p (job, fence, fraction, detail) join running using (job, fence)
    on conflict (job, part, name, n) do update set value = excluded.value, more = excluded.more;
    perform set_config('synchronous_commit', 'off', true);
end $$;
CREATE FUNCTION worker.saved_bytes(p_id uuid) RETURNS integer
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
begin
    return coalesce((select octet_length(value) from journal where (job, part, name) = (p_id, 'saved', 'checkpoint')), 0);
end $$;
CREATE FUNCTION worker.send_signal(id uuid, name text, payload anycompatible DEFAULT 'null'::text) RETURNS boolean
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform check_granted('send_signal');
    return signal_or_refuse(id, name, null, checked_json('payload', payload));
end $$;
CREATE FUNCTION worker.send_signal_once(id uuid, name text, key text, payload anycompatible DEFAULT 'null'::text) RETURNS boolean
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform check_granted('send_signal_once');
    return signal_or_refuse(id, name, checked_key('signal key', key), checked_json('payload', payload));
end $$;
CREATE FUNCTION worker.sent_name(p_name text, p_key text) RETURNS text
    LANGUAGE sql STABLE
    RETURN rpad(encode(sha256(convert_to((json_build_array(p_name, p_key))::text, 'UTF8'::name)), 'hex'::text), 256);
CREATE FUNCTION worker.serve_joint(INOUT l worker.lane, p_until timestamp with time zone, INOUT t worker.taking, OUT moved boolean) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    v_due lane[] := array(select k from next_keys(l, t.now) k);
    -- Moving thousands of new lanes to their gates must not make one claim long. The next claim carries on.
    v_stop_at timestamptz := t.now + interval '50 milliseconds';
    v_lanes lane[];
    v_opens timestamptz;
    c lane;
    k lane;
    v record;
begin
    moved := false;
    foreach c in array v_due loop
        exit when t.room = 0 or t.room_bytes <= 0;
        v_lanes := array[c];
        v_opens := null;
        if is_gate(c.name) then
            -- Read the gate again, since lanes may have joined it during this call.
            select * into c from lane_named(c.name);
            continue when c.turn_at > t.now;
            v_lanes := array(select waiting from next_keys(c, 'infinity') waiting);
        end if;
        foreach k in array v_lanes loop
            v := serve_joint_lane(k, ceil(t.room::float8 / cardinality(v_lanes) / cardinality(v_due))::integer, p_until, t);
            t := v.t;
            moved := moved or v.moved;
            v_opens := case when v.gate = c.name then v.opens end;
            exit when v_opens is not null or t.room = 0 or t.room_bytes <= 0 or steady() > v_stop_at;
        end loop;
        if is_gate(c.name) then
            perform after_turn(c, false, v_opens, t.now);
        end if;
        exit when steady() > v_stop_at;
    end loop;
    l := after_turn(l, v_due <> '{}', null, t.now);
    if steady() > v_stop_at then
        t.look_at := t.now;
        moved := false;
    end if;
end $$;
CREATE FUNCTION worker.serve_joint_lane(k worker.lane, p_most integer, p_until timestamp with time zone, INOUT t worker.taking, OUT gate text, OUT opens timestamp with time zone, OUT moved boolean) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    v_queue text := split_part(k.name, ' ', 2);
    v_names text[] := string_to_array(substr(lane_limit(lane_key(k.name)), 2), '+');
    v_rules jsonb;
    v_buckets bucket[] := '{}';
    v_caps jsonb[] := '{}';
    v_opens timestamptz[] := '{}';
    v_stored bucket[] := '{}';
    v_seats text[];
    v_before integer := coalesce(cardinality(t.ids), 0);
    v_ids uuid[];
    v_at timestamptz;
    b bucket;
    g lane;
    h record;
    u record;
    v record;
begin
    moved := false;
    select at, (select options from job where id = job) into h from head_of(k.name, k.head_at);
    if h.at <= t.now then
        select jsonb_object_agg(name, coalesce(chosen, declared)) into v_rules
        from (select * from named_limit where name = any(v_names) for update skip locked) locked;
        for u in select distinct name, unnest(array[null, key]) as key from limits_of(h.options) order by 1, 2 nulls first loop
            v_caps := v_caps || (v_rules -> u.name -> case when u.key is null then 'all' else 'per_key' end);
            if u.key is null then
                select * into v from room_for_queue(u.name, v_rules -> u.name -> 'all', v_queue, t.now);
            else
                select *, false as changed into v from room_in(bucket_name(u.name, u.key), v_rules -> u.name -> 'per_key', t.now);
            end if;
            if v_rules -> u.name is null and not exists (select from named_limit where name = u.name) then
                v.room := 0;
                v.opens_at := t.now + interval '1 minute';
            elsif v_rules -> u.name is null or (v.b).written_at > t.now then
                -- As in `serve_limit`: another queue's claim has locked the limit, or has just used it. Try again soon.
                t.look_at := least(t.look_at, t.now + interval '2 milliseconds');
                return;
            end if;
            p_most := least(p_most, v.room);
            v_buckets := v_buckets || v.b;
            v_opens := v_opens || v.opens_at;
            v_stored := case when v.changed then v_stored || v.b else v_stored end;
            v_seats := case when (v.b).seats is not null then v_seats || lane_name(u.name, v_queue, 0, u.key) else v_seats end;
        end loop;
        t := start_runs(t, array(
            select ctid from line where lane = k.name and at between h.at and least(t.now, greatest(p_until, h.at)) and can_take(line, t)
            order by at, job limit case lane_priority(k.name) when 11 then least(p_most, 1) else p_most end for update skip locked),
            lane_name('+', v_queue, 0, null) || ' ' || to_json(v_seats)::text);
        v_ids := coalesce(t.ids[v_before + 1:], '{}');
        v_stored := case when v_ids = '{}' then v_stored else '{}' end;
        for i in 1 .. cardinality(v_buckets) loop
            b := v_buckets[i];
            if v_ids <> '{}' then
                b := charged(b, v_ids, case when b.name = lane_limit(b.name) then v_queue end);
                v_stored := case when b.last_queue is not null or v_caps[i] <> '{}' then v_stored || b else v_stored end;
            end if;
            v_at := greatest(v_opens[i], opens_at(v_caps[i], b.tokens, cardinality(b.seats), null, t.now));
            if v_at > coalesce(opens, '-infinity') then
                opens := v_at;
                gate := lane_parent(k.name) || ' ' || b.name;
            end if;
        end loop;
        perform put_buckets(v_stored) where v_stored <> '{}';
        h.at := (select at from head_of(k.name, h.at));
    end if;
    gate := case when h.at <= t.now then gate end;
    moved := h.at is distinct from k.head_at or coalesce(gate, lane_parent(k.name)) <> k.parent;
    if gate = k.parent and not moved then
        return;
    end if;
    -- A lane that started no job keeps its turn, even if it moves to another gate.
    k := row(t.now, h.at, case when gate is not null and v_ids = '{}' then k.turn_at when h.at is not null then greatest(h.at, t.now) end,
             null, k.name, coalesce(gate, lane_parent(k.name)), null);
    if gate is null then
        perform put_lanes(array[k]);
    else
        select * into g from lane_named(gate);
        perform put_lanes(array[k, row(t.now, least(g.head_at, k.head_at), opens, least(g.turns_from, k.turn_at), gate, lane_parent(gate), null)::lane]);
    end if;
end $$;
CREATE FUNCTION worker.serve_limit(INOUT l worker.lane, p_until timestamp with time zone, INOUT t worker.taking, OUT moved boolean) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    v_limit text := lane_limit(l.name);
    v_rule jsonb;
    v_cap jsonb;
    v_whole record;
    b bucket;
    v_most integer;
    v_share integer;
    v_quick_share integer;
    v_lanes lane[];
    v_before integer := coalesce(cardinality(t.ids), 0);
    v_served integer := 0;
    v_rows tid[];
    v_from text[];
    v_ids uuid[];
    v_charged bucket[];
    v record;
begin
    moved := false;
    select coalesce(chosen, declared) into v_rule from named_limit where name = v_limit for update skip locked;
    if found then
        v_whole := room_for_queue(v_limit, v_rule -> 'all', l.parent, t.now);
        b := v_whole.b;
    end if;
    if (b.written_at = t.now) is not true and exists (select from named_limit where name = v_limit) then
        -- Another queue's claim has locked the limit, or has refilled its bucket to a later time than this claim's. Try
        -- again soon.
        t.look_at := least(t.look_at, t.now + interval '2 milliseconds');
        return;
    end if;
    l.written_at := t.now;
    if v_rule is null then
        l.turn_at := null;
        perform put_lanes(array[l]);
        return;
    end if;
    v_cap := v_rule -> 'per_key';
    v_most := least(t.room, v_whole.room, case when lane_priority(l.name) = 11 then 1 end);
    -- Read more lanes than there is room for, since some keys may be at their caps.
    v_lanes := array(select k from next_keys(l, t.now, v_most + 100) k where v_most > 0);
    if (select min(head_at) from unnest(v_lanes)) <= p_until then
        v_share := ceil(v_most::float8 / cardinality(v_lanes));
        -- A key's turn costs more than a job's start. So a large claim takes up to five jobs from a key, provided that
        -- the key's last turn was within a second, which shows that no key waits long.
        v_quick_share := least(v_most / 50, 5);
        select array_agg(ctid), array_agg(lane), array_agg(job) into v_rows, v_from, v_ids from (
            select j.* from unnest(v_lanes) k, room_in(bucket_name(v_limit, lane_key(k.name)), v_cap, t.now) r, lateral (
                select ctid, lane, job from line
                where lane = k.name and at between k.head_at and least(t.now, greatest(p_until, k.head_at))
                  and can_take(line, t)
                order by at, job limit least(r.room, greatest(v_share, case when k.turns_from > t.now - interval '1 second' then v_quick_share end))
                for update skip locked) j
            limit v_most) offered;
        t := start_runs(t, v_rows, case when v_cap ? 'at_once' then 'key' when v_rule -> 'all' ? 'at_once' then 'limit' end);
        -- `start_runs` may have started only the first few, if the jobs are too large for one claim.
        v_served := coalesce(cardinality(t.ids), 0) - v_before;
        v_ids := v_ids[:v_served];
        v := end_turns(v_lanes, v_from[:v_served], v_ids, v_served = v_most, v_cap, t.now);
        v_charged := v.charged;
        moved := v.moved;
        l.turns_from := least(l.turns_from, v.turns_from);
    end if;
    if v_served > 0 then
        b := charged(b, v_ids, l.parent);
    end if;
    if v_whole.changed or v_served > 0 then
        v_charged := v_charged || b;
    end if;
    if v_charged is not null then
        perform put_buckets(v_charged);
    end if;
    l := after_turn(l, v_lanes <> '{}', greatest(v_whole.opens_at, opens_at(v_rule -> 'all', b.tokens, cardinality(b.seats), null, t.now)), t.now);
    moved := moved or v_served > 0 or l.head_at > p_until;
end $$;
CREATE FUNCTION worker.set_aside(p_id uuid, p_name text, p_sent bigint, p_problem text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_key text;
begin
    update journal set part = 'aside', more = coalesce(more, '{}') || jsonb_build_object('problem', p_problem)
    where (job, part, name, n) = (p_id, 'signal', p_name, p_sent) returning more ->> 'key' into v_key;
    if found then
        delete from journal where (job, part, name) = (p_id, 'sent', sent_name(p_name, v_key));
        delete from journal where (job, part, name) = (p_id, 'sent', p_name)
           and not exists (select from journal where job = p_id and part in ('step', 'signal') and name = p_name and value is not null);
    end if;
end $$;
CREATE FUNCTION worker.set_limit(p_name text, p_rule jsonb, p_by_operator boolean) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_before named_limit;
    v_after named_limit;
    v_old jsonb;
    v_new jsonb;
    v_now timestamptz;
begin
    if exists (select from named_limit where name = p_name and p_rule = case when p_by_operator then chosen else declared end) then
        return true;
    end if;
    -- Waits for the claims that are using the old rule, or have found none.
    lock table named_limit in exclusive mode;
    v_now := stamp();
    select * into v_before from named_limit where name = p_name;
    if p_rule is null and (v_before.chosen is null or v_before.declared is null) then
        delete from named_limit where name = p_name;
        delete from bucket where name >= p_name and name < p_name || '!';
        return v_before.name is not null;
    end if;
    insert into named_limit as l values (p_name, case when not p_by_operator then p_rule end, case when p_by_operator then p_rule end)
    on conflict (name) do update
    set declared = coalesce(excluded.declared, l.declared), chosen = case when p_by_operator then excluded.chosen else l.chosen end
    returning * into v_after;
    v_old := coalesce(v_before.chosen, v_before.declared);
    v_new := coalesce(v_after.chosen, v_after.declared);
    -- Refill the buckets up to now at the old rate. Rebuild their seats from the running jobs, because seats were not
    -- tracked unless the old rule had `at_once`.
    perform put_buckets(array(
        select row((b).written_at, (b).tokens, (b).closed_until, (b).name, seats, (b).last_queue, (b).next_queues, (b).next_until)::bucket
        from (select key, array_agg(distinct job) as seats from running_under(p_name) group by rollup (key)) running,
             room_in(bucket_name(p_name, key), v_old -> case when key is null then 'all' else 'per_key' end, v_now)
        where key is null or v_new -> 'per_key' ? 'at_once'));
    perform wake_limit(p_name, v_old -> 'per_key' is distinct from v_new -> 'per_key', v_now);
    return v_before.name is not null;
end $$;
CREATE FUNCTION worker.set_paused(p_queue text, p_paused boolean) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform durable();
    insert into queue (name, paused) values (p_queue, p_paused)
    on conflict (name) do update set paused = excluded.paused;
    perform announce_to_all(p_queue);
end $$;
CREATE FUNCTION worker.set_retention_of(p_jobs text, p_history_ms bigint, p_failed_ms bigint) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_had boolean := (select keep_by ? p_jobs from ledger for update);
begin
    perform durable();
    update ledger set pass_at = steady(), keep_by = case when p_history_ms is null then keep_by - p_jobs
        else keep_by || jsonb_build_object(p_jobs, jsonb_build_object('history_ms', p_history_ms, 'failed_ms', p_failed_ms)) end;
    return v_had;
end $$;
CREATE FUNCTION worker.set_schedule(p_name text, p_timing text, p_first_micros bigint, p_job jsonb) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform durable();
    insert into schedule as s (name, timing, next_at, job) values (p_name, p_timing, coalesce(from_micros(p_first_micros), 'infinity'), p_job)
    on conflict (name) do update
    set timing = excluded.timing, job = excluded.job,
        next_at = case when s.timing = excluded.timing or s.next_at <= clock() then s.next_at else excluded.next_at end;
    delete from schedule where name = p_name and next_at = 'infinity';
end $$;
CREATE FUNCTION worker.settle(p_ids uuid[], p_fences bigint[], p_outcomes text[], p_details text[], p_delays_ms bigint[], p_follow_ups text[], p_end_transaction boolean[], p_spent bigint[], p_rows tid[] DEFAULT NULL::tid[]) RETURNS TABLE(n bigint, recorded text)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock();
    v_plain bigint := 0;
    v_seats text[];
    v record;
begin
    perform durable();
    if true = any(p_end_transaction) then
        perform end_transactions(array_agg(id), array_agg(fence))
        from unnest(p_ids, p_fences, p_end_transaction) o (id, fence, wanted) where wanted;
    end if;
    -- The fast path, for successes with no ties, which most runs are. It finds each run by its ctid in p_rows, and
    -- leaves a run that has moved to `end_runs`. A null p_outcomes means that all succeeded.
    if p_follow_ups is null then
        with ended as (
            update run r set ended_at = v_now, outcome = 'succeeded', output = o.detail
            from (select unnest(p_rows), unnest(p_ids), unnest(p_fences), unnest(p_outcomes), unnest(p_details)) o (place, job, fence, outcome, detail)
            where r.ctid = any(p_rows) and r.ctid = o.place and (r.job = o.job and r.fence = o.fence) is true and r.outcome is null and not r.tied
              and coalesce(o.outcome, 'succeeded') = 'succeeded'
            returning r.seat
        )
        select count(*), array_agg(seat) filter (where seat is not null) into v_plain, v_seats from ended;
        if v_seats is not null then
            insert into wake select (select stamp()), split_part(seat, ' ', 2), 'seat', seat from unnest(v_seats) seat group by seat;
        end if;
    end if;
    if v_plain < cardinality(p_ids) then
        p_outcomes := coalesce(p_outcomes, array_fill('succeeded'::text, array[cardinality(p_ids)]));
        v := end_runs(p_ids, p_fences, p_outcomes, p_details, p_delays_ms);
        if p_follow_ups is not null then
            perform follow_up(array_agg(p_ids[i]), array_agg(p_follow_ups[i])) from unnest(v.succeeded) i where p_follow_ups[i] is not null;
        end if;
        if v_plain + cardinality(v.succeeded) < cardinality(p_ids) then
            return query
            select o.n, case when r.stands then r.outcome else 'lost' end collate "default"
            from unnest(p_ids, p_fences, p_outcomes) with ordinality o (job, fence, outcome, n)
            left join (select job, fence, outcome, stands from run where job = any(p_ids)) r using (job, fence)
            where r.outcome is distinct from o.outcome or not r.stands and o.n not in (select unnest(v.ended));
        end if;
    end if;
    perform drop_leases(p_spent);
end $$;
CREATE FUNCTION worker.shortest_by_rule(l worker.ledger) RETURNS interval
    LANGUAGE sql IMMUTABLE
    RETURN (SELECT min(worker.rule_time(ms.ms)) AS min FROM jsonb_path_query((shortest_by_rule.l).keep_by, '$.*.*'::jsonpath) ms(ms));
CREATE FUNCTION worker.signal_job(p_id uuid, p_kinds text[], p_key text, p_name text, p_signal_key text, p_payload text, OUT id uuid, OUT state text, OUT queue text, OUT changed boolean, OUT is_first boolean) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_role text := case when current_setting('role') <> 'none' then leave_role() end;
    v_now timestamptz;
begin
    id := find_job(p_id, p_kinds, p_key);
    select j.state, j.queue into state, queue from jobs j where j.id = signal_job.id;
    changed := (state in ('queued', 'running')) is true;
    if changed and p_signal_key is not null then
        insert into journal (job, began_at, part, name) values (id, clock(), 'sent', sent_name(p_name, p_signal_key)) on conflict do nothing;
        changed := found;
    end if;
    is_first := changed;
    if changed then
        -- If the first signal of this name has yet to commit, this insert waits for it, so that the handler reads that
        -- one first.
        insert into journal (job, began_at, part, name) values (id, clock(), 'sent', p_name) on conflict do nothing;
        if p_signal_key is null then
            is_first := found and (
                select bool_and((s.ended_at is not null or s.until < clock()) is true) from steps s where s.job = signal_job.id and s.name = p_name
                   and s.what = 'signal') is not true;
        end if;
        v_now := stamp();
        for i in 0 .. 1000000 loop
            insert into journal (job, began_at, n, part, name, value, more)
            values (id, v_now - lost(), micros(v_now) + i, 'signal', p_name, p_payload, nullif(jsonb_build_object('key', p_signal_key), '{"key": null}'))
            on conflict do nothing;
            exit when found;
        end loop;
        insert into wake values (v_now, queue, 'signal', id::text);
    end if;
    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
end $$;
CREATE FUNCTION worker.signal_or_refuse(p_id uuid, p_name text, p_key text, p_payload text) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v record := signal_job(p_id, null, null, checked_key('signal name', p_name), p_key, p_payload);
begin
    if v.state is null then
        perform refuse_unknown_job(p_id);
    elsif v.state not in ('queued', 'running') then
        raise sqlstate 'WK004' using message = format('job %s is %s, and a finished job takes no signal', p_id, v.state);
    end if;
    return v.is_first;
end $$;
CREATE FUNCTION worker.slice_of(p_at timestamp with time zone, p_now timestamp with time zone, p_seconds double precision) RETURNS integer
    LANGUAGE sql STABLE
    RETURN (ceil((date_part('epoch'::text, (p_at - p_now)) / p_seconds)))::integer;
CREATE FUNCTION worker.spared_by_erase(p_tag text) RETURNS uuid[]
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return family(array(
        select awaited from edge e where awaited = any(array(select id from job_tag where tag = p_tag)) and case tie when 'undo' then true when 'shared' then
            (select not is_final(state) from standing where job = e.waiter) and (select true from job_tag where (tag, id) = (p_tag, e.waiter)) is null end), false);
end $$;
CREATE FUNCTION worker.spawn(p_id uuid, p_fence bigint, p_name text, p_from integer, p_jobs jsonb, p_digest jsonb, p_place integer) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $_$
declare
    v_queue text := hold_fence(p_id, p_fence);
    v_depth integer := (select coalesce((options -> 'depth')::integer, 0) + 1 from job where id = p_id);
    v_count text := p_from + jsonb_array_length(p_jobs);
    v_has_others boolean := p_jobs @? '$[*].after';
    v_made integer;
    v_ids uuid[];
    v_ties text[];
    v record;
begin
    if v_depth > 100 then
        raise program_limit_exceeded using message = 'children may be nested only 100 deep';
    end if;
    insert into journal as old (job, began_at, part, name, what, value, more)
    values (p_id, clock(), 'step', p_name, 'children', v_count, jsonb_build_object('digest', p_digest))
    on conflict (job, part, name, n) do update set what = 'children', due_at = null, value = v_count, more = excluded.more where old.outcome is null;
    if not found then
        return;
    end if;
    v_made := coalesce((select max(n) + 1 from edge where waiter = p_id and step = p_name), 0);
    if p_from > v_made then
        raise sqlstate 'WK001' using message = 'a failover has lost earlier children, which the next attempt will make';
    end if;
    select jsonb_agg(job || jsonb_build_object('parent', p_id, 'awaited', true, 'depth', v_depth) order by n),
           array_agg((job ->> 'id')::uuid order by n), array_agg('own'::text)
    into p_jobs, v_ids, v_ties from jsonb_array_elements(p_jobs) with ordinality j (job, n) where p_from + n > v_made;
    if p_jobs is not null then
        for v in select * from enqueue_unattended(p_jobs) loop
            -- A refused child comes back with its own id. It is tied as 'found', so that no retry of the parent runs it.
            v_ties[v.n] := case when v.id <> v_ids[v.n] and (select options ? 'depth' from job where id = v.id)
                                     and (select state <> 'succeeded' from standing where job = v.id) then 'shared' else 'found' end;
            v_ids[v.n] := v.id;
            v_has_others := v_has_others or (select state <> 'succeeded' from standing where job = v.id);
        end loop;
        insert into edge (waiter, awaited, n, step, tie, state, queue)
        select p_id, id, v_made + n - 1, p_name, tie, case tie when 'own' then 'open' else 'new' end, v_queue
        from unnest(v_ids, v_ties) with ordinality c (id, tie, n);
        if v_has_others or p_jobs @? '$[*] ? (exists (@.group_name) || exists (@.debounce))' then
            perform check_no_cycle(p_id, v_ids, v_has_others);
        end if;
        perform watch_awaited(array[p_id]) where 'shared' = any(v_ties);
        perform announce(queue) from (select distinct job ->> 'queue' as queue from jsonb_array_elements(p_jobs) job) queues;
    end if;
    if p_place is not null then
        perform end_step(p_id, p_name, 0, 'children', p_place, 'done', v_count);
    end if;
end $_$;
CREATE FUNCTION worker.spread_tag(p_tag text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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
CREATE FUNCTION worker.stage_of(options jsonb, waits jsonb, seated boolean, lapses integer, sent_at timestamp with time zone) RETURNS "char"
    LANGUAGE sql IMMUTABLE
    RETURN CASE WHEN (waits IS NOT NULL) THEN 'b'::"char" WHEN ((options ? 'group_name'::text) AND (NOT seated)) THEN 'g'::"char" WHEN (options ? 'limit_name'::text) THEN 'l'::"char" WHEN ((sent_at IS NOT NULL) AND (worker.priority_in_line(options, lapses) = 0)) THEN 'm'::"char" ELSE 's'::"char" END;
CREATE FUNCTION worker.stalled_by(p_lane text) RETURNS uuid
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return (
        select (array_agg(job order by n))[1] from unnest(still_seated((select seats from lane_named(p_lane)))) with ordinality seated (job, n)
        -- The attempt that is running has not failed yet, so it does not count. A step's failures spend none of the
        -- job's attempts, so a wait for a step's backoff counts too.
        having bool_and((select attempt > (state = 'running')::integer or (waits @> '[{"on": "step"}]') is true from standing s where s.job = seated.job)
                        and exists (select from run r where r.job = seated.job and error is not null offset 0)));
end $$;
CREATE FUNCTION worker.stamp() RETURNS timestamp with time zone
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    -- Read `time_seen` before the clock. Otherwise another session could raise it in between, which would look like a
    -- step back.
    v_seen bigint := pg_sequence_last_value('time_seen');
    v_lost bigint := coalesce(pg_sequence_last_value('time_lost'), 0);
    v_now timestamptz := clock() + ms(v_lost);
    v_ms bigint := floor(date_part('epoch', v_now) * 1000);
    v_setting text := durable();
begin
    if v_ms < v_seen then
        -- Set an absolute value, since several sessions may notice the same step at once.
        v_lost := setval('time_lost', v_lost + v_seen + 1 - v_ms);
        return v_now + ms(v_seen + 1 - v_ms);
    elsif v_ms is distinct from v_seen then
        v_seen := setval('time_seen', v_ms);
    end if;
    return v_now;
end $$;
CREATE FUNCTION worker.start_again(p_id uuid, p_next jsonb) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_life integer := (select coalesce((options -> 'life')::integer, 0) + 1 from job where id = p_id);
begin
    update job set payload = p_next ->> 'payload', on_failure = coalesce(p_next -> 'on_failure', on_failure),
                   options = coalesce(options - 'version', '{}') || jsonb_strip_nulls(jsonb_build_object(
                       'life', v_life, 'version', p_next -> 'version', 'raw_body', case when message_body is not null then false end))
    where id = p_id;
    delete from journal where job = p_id and part in ('step', 'saved');
    -- Keep the edges of unfinished children, so that a cancel still reaches them. Rename their steps, since the new
    -- life may use the same names.
    delete from edge where waiter = p_id and tie <> 'after' and (state not in ('new', 'open') or tie = 'found');
    update edge set step = md5(step) || ' of life ' || v_life where waiter = p_id and tie <> 'after';
end $$;
CREATE FUNCTION worker.start_part(INOUT t worker.taking, p_queue text, p_part integer, p_first timestamp with time zone, p_last timestamp with time zone) RETURNS worker.taking
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
begin
    t := start_runs(t, array(
        select ctid from line
        where in_part(line, p_queue, p_part) and at between p_first and p_last and can_take(line, t)
        order by at limit case part_priority(p_part) when 11 then 1 else t.room end for update skip locked));
end $$;
CREATE FUNCTION worker.start_runs(INOUT t worker.taking, p_rows tid[], p_seats text DEFAULT NULL::text) RETURNS worker.taking
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    -- The time at which tokens were counted, so that the ledger shows exactly that each limit held.
    v_started_at timestamptz := t.now - lost();
    v_bytes bigint;
begin
    if (p_rows <> '{}') is not true then
        return;
    end if;
    v_bytes := (select sum(bytes) from line where ctid = any(p_rows));
    if v_bytes > t.room_bytes then
        p_rows := array(
            select ctid from (
                select ctid, sum(bytes) over (order by array_position(p_rows, ctid)) - bytes as before from line where ctid = any(p_rows)
            ) sized where before < t.room_bytes);
    end if;
    t.room := t.room - cardinality(p_rows);
    t.room_bytes := t.room_bytes - v_bytes;
    with taken as (
        delete from line where ctid = any(p_rows) returning job, n, attempt, at, tied, queue, lane, lapses, deferred_since, start_by
    ), started as (
        insert into run (job, n, attempt, fence, worker, due_at, started_at, stands, tied, queue, seat, message_id, lapses, deferred_since, start_by)
        select job, n, attempt + 1, t.fence, t.worker, at, v_started_at, true, tied, queue,
               case p_seats when 'key' then lane when 'limit' then lane_parent(lane) else p_seats end,
               case when t.messages is not null then t.messages ->> job::text end, lapses,
               -- Time that the job spent due and unclaimed does not count as time deferred.
               deferred_since + (t.now - at), start_by from taken
        returning job, ctid as row, due_at, lapses, n > 1 or tied as has_past
    )
    select t.ids || array_agg(job), t.rows || array_agg(started.row), t.due_at || array_agg(due_at), t.has_past or bool_or(has_past),
           case when max(lapses) > 1 then 'none' else t.suspect end
    into t.ids, t.rows, t.due_at, t.has_past, t.suspect from started;
end $$;
CREATE FUNCTION worker.steady() RETURNS timestamp with time zone
    LANGUAGE sql
    RETURN GREATEST(to_timestamp(((pg_sequence_last_value('worker.time_seen'::regclass))::double precision / (1000)::double precision)), (worker.clock() + worker.lost()));
CREATE FUNCTION worker.steps_after(p_id uuid, p_name text, p_n bigint) RETURNS TABLE(name text, n bigint, what text, outcome text, place integer, value text, more jsonb, is_last boolean)
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
begin
    return query
    select name collate "default", n, what collate "default", outcome collate "default", place, value, more, before + size < call_bytes() from (
        select *, coalesce(sum(size) over (order by name, n rows between unbounded preceding and 1 preceding), 0) as before from (
            select name, n, what, outcome, place, case when what <> 'undo' then value end as value, more - '{errors,job}'::text[] as more,
                   octet_length(name) + coalesce(octet_length(value), 0) as size
            from journal where job = p_id and part = 'step' and (name, n) > (p_name collate "C", p_n)) sized
    ) summed where before < call_bytes() order by summed.name, summed.n;
end $$;
CREATE FUNCTION worker.still_seated(p_ids uuid[]) RETURNS uuid[]
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return array(select job from line where job = any(p_ids) and seated union all select job from run where job = any(p_ids) and outcome is null);
end $$;
CREATE FUNCTION worker.still_wanted(p_ids uuid[], p_leaving uuid[]) RETURNS TABLE(id uuid, for_good boolean)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query
    select awaited, bool_or(state = 'succeeded') from (
        select awaited, waiter, (select s.state from standing s where s.job = waiter) from edge
        where awaited = any(p_ids) and is_parent(tie) and waiter not in (select unnest(p_leaving)) offset 0) e
    where (not is_final(state) or state = 'succeeded' and p_leaving <> '{}') and not is_cancelled(waiter) and not is_cancelled(awaited)
    group by awaited;
end $$;
CREATE FUNCTION worker.store_admitted(p_jobs worker.job[], p_lines worker.line[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    update job j set key = new.key, options = new.options, on_failure = new.on_failure, payload = coalesce(new.payload, j.payload)
    from unnest(p_jobs) new where j.id = any(array(select id from unnest(p_jobs))) and j.id = new.id;
    insert into job_tag select unnest(texts(options -> 'tags')), id from unnest(p_jobs) on conflict do nothing;
    with gone as (delete from line where job = any(array(select job from unnest(p_lines))) returning queue, lane)
    insert into wake select (select stamp()), queue, 'lane', lane from gone where lane is not null group by queue, lane;
    perform line_up(p_lines);
    insert into wake select greatest(start_by, (select stamp())), queue, 'job', job::text from unnest(p_lines) where start_by is not null;
end $$;
CREATE FUNCTION worker.store_jobs(p_jobs worker.job[], p_lines worker.line[], p_has_extras boolean) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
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
CREATE FUNCTION worker.store_refused(j worker.job, p_refusal text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    j.on_failure := null;
    insert into job select j.*;
    insert into run (job, n, attempt, ended_at, stands, tied, queue, outcome, ended_badly, error)
    values (j.id, 1, 0, clock(), true, false, j.queue, 'failed', 'failed', p_refusal);
    insert into job_tag select distinct unnest(texts(j.options -> 'tags')), j.id;
    insert into tally (at, queue, failed) values (stamp(), j.queue, 1);
end $$;
CREATE FUNCTION worker.stuck_jobs(p_after uuid, p_last uuid) RETURNS TABLE(id uuid, lacks text)
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
declare
    v_after uuid := coalesce(p_after, repeat('0', 32)::uuid);
    v_last uuid := coalesce(p_last, repeat('f', 32)::uuid);
    v_now timestamptz := steady();
begin
    return query
    with held as materialized (
        select distinct on (lane) job, lane, at, stage from line
        where job > v_after and job <= v_last and (lane || '' is not null and at <= v_now) is true order by lane, at, job
    )
    (select id, 'line' from job where id > v_after and id <= v_last
     except select job, 'line' from standing where job > v_after and job <= v_last)
    union all
    select job, 'lease' from run r
    where job > v_after and job <= v_last and outcome is null and (select r.job = any(jobs) from lease where fence = r.fence) is not true
    union all
    -- The job's lane does not know of it, or it is first in a group with a free seat. In both cases the lane has no wake.
    select job, 'wake' from held h left join lateral lane_named(h.lane) l on true
    where case when (l.head_at <= h.at) is not true then true
               when h.stage = 'g' then h.job = (select job from head_of(h.lane, l.head_at))
                   and cardinality(still_seated(l.seats)) < (select (options -> 'group_limit')::integer from job where id = h.job) end
      and h.lane not in (select name from wake);
end $$;
CREATE FUNCTION worker.succeed(p_id uuid, p_fence bigint, p_output text) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
declare
    v_setting text := durable();
begin
    if current_setting('worker.in_attempt', true) = 'on' and current_setting('role') = 'none' then
        update run set ended_at = clock(), outcome = 'succeeded', output = p_output
        where job = p_id and fence = p_fence and outcome is null and not tied and seat is null;
    end if;
    if not found then
        perform succeed_all(array[p_id], array[p_fence], array[p_output], null);
    end if;
end $$;
CREATE FUNCTION worker.succeed_all(p_ids uuid[], p_fences bigint[], p_outputs text[], p_follow_ups text[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_role text := enter_handlers_transaction();
begin
    perform succeed_or_refuse(p_ids, p_fences, p_outputs);
    if p_follow_ups is not null then
        perform follow_up(p_ids, p_follow_ups);
    end if;
    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
end $$;
CREATE FUNCTION worker.succeed_or_refuse(p_ids uuid[], p_fences bigint[], p_outputs text[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    if cardinality((end_runs(p_ids, p_fences, array_fill('succeeded'::text, array[cardinality(p_ids)]), p_outputs, null)).succeeded)
       < cardinality(p_ids) then
        raise sqlstate 'WK001' using message = 'the job was cancelled, or has passed to another worker';
    end if;
end $$;
CREATE FUNCTION worker.sweep() RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := steady();
    v_rows tid[];
    v_more boolean := false;
    v record;
begin
    for v in
        select split_part(name, ' ', 2) as queue, array_agg(ctid) as rows from (
            select ctid, name from lane where head_at is null and written_at < v_now - interval '1 minute'
               and (seats is null or still_seated(seats) = '{}') limit 10000) idle
        group by 1 order by 1 limit 20
    loop
        -- A lane that has been written since has a new ctid, and so is spared.
        delete from lane where ctid = any(v.rows) and head_at is null and written_at < v_now - interval '1 minute' and (select lock_queue(v.queue));
        v_more := found or v_more;
    end loop;
    v_rows := array(
        select b.ctid from bucket b, lateral (
            select coalesce(chosen, declared) -> 'per_key' as cap from named_limit where name = lane_limit(b.name) offset 0) l
        where b.name <> lane_limit(b.name) and written_at < v_now - interval '1 minute' and (closed_until > v_now) is not true
          and (tokens_now(cap, tokens, written_at, v_now) < (cap -> 'burst')::float8) is not true
          and not exists (select from run where job = any(seats) and outcome is null offset 0)
        limit 10000 for update of b skip locked);
    delete from bucket where ctid = any(v_rows);
    v_more := v_more or cardinality(v_rows) = 10000;
    update ledger set sweep_at = v_now + (steady() - v_now) * case when v_more then 0 else 500 end;
    return v_more;
end $$;
CREATE FUNCTION worker.take_jobs(p_worker bigint, p_fence bigint, p_lease_ms bigint, p_queue text, p_from timestamp with time zone[], p_advanced boolean, p_most integer, p_jobs text DEFAULT 'all'::text, p_suspect text DEFAULT 'none'::text, p_kinds text[] DEFAULT NULL::text[], p_versions integer[] DEFAULT NULL::integer[], p_broker_wait_ms bigint DEFAULT NULL::bigint) RETURNS worker.claimed
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    t taking := begin_claim(p_worker, p_fence, p_most, p_suspect, p_kinds, p_versions);
    v_fronts timestamptz[] := fronts(p_queue, p_from, t.now, p_kinds, p_versions);
    v_due integer := cardinality(array_remove(v_fronts[:23], null));
    v_last timestamptz;
    c claimed;
begin
    if p_jobs <> 'all' then
        v_last := case when p_broker_wait_ms is not null then t.now - ms(p_broker_wait_ms)
                       when p_jobs = 'unsent' then least(v_fronts[10], v_fronts[22]) end;
    end if;
    if v_due = 0 or is_unsettled(v_fronts) and not p_advanced or is_paused(p_queue) then
        null;
    elsif v_due = 1 and v_fronts[10] is not null and p_jobs = 'all' then
        -- The usual case, in which there is nothing to rank.
        t := start_part(t, p_queue, 10, v_fronts[10], t.now);
    else
        t := pick(t, p_queue, v_fronts, p_from, p_jobs = 'all', -9, v_last);
    end if;
    c := end_claim(t, p_queue, p_lease_ms, v_fronts);
    c.has_suspects := v_fronts[21] is not null;
    if v_fronts[23] is not null and not c.has_suspects then
        c.has_suspects := exists (
            select from lane where parent = p_queue and turn_at between coalesce(p_from[23], '-infinity') and t.now and lane_priority(name) = 11);
    end if;
    return c;
end $$;
CREATE FUNCTION worker.take_keys(p_jobs worker.job[], p_fingerprints text[]) RETURNS TABLE(n bigint, existing uuid, differs boolean)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_keys text[];
    v_wanted bigint;
    v_found bigint;
    v_places bigint[];
    v_ids uuid[];
    v_owners uuid[];
    v_differs boolean[];
    v_earlier integer;
begin
    select array_agg(key), count(*) + coalesce(sum(jsonb_array_length(options -> 'aliases')), 0) into v_keys, v_wanted
    from unnest(p_jobs) where key is not null;
    loop
        -- In sorted order, or two batches would deadlock.
        insert into job_key
        select j.key, unnest(j.kind || texts(j.options -> 'aliases')), j.id, p_fingerprints[j.ordinality] from unnest(p_jobs) with ordinality j
        where j.key is not null order by 1, 2, j.ordinality
        on conflict do nothing;
        get diagnostics v_found = row_count;
        if v_found = v_wanted then
            return;
        end if;
        -- A second statement, because the first can conflict with a row that its snapshot cannot see.
        with taken as (
            select j.place, j.id, k.job_id, k.fingerprint <> p_fingerprints[j.place] as other
            from (select ordinality as place, id, key, unnest(kind || texts(options -> 'aliases')) as kind from unnest(p_jobs) with ordinality) j
            join job_key k on (k.key, k.kind) = (j.key, j.kind)
            where k.key = any(v_keys)
        )
        select (select count(*) from taken), array_agg(place), array_agg(id), array_agg(job_id), array_agg(other)
        into v_found, v_places, v_ids, v_owners, v_differs
        from (select distinct on (place) * from taken where job_id <> id order by place, other) yielded;
        -- Try again if an owner was deleted between the two statements, or `free_keys` has just freed a key.
        exit when v_found = v_wanted and not free_keys(v_keys, v_owners);
    end loop;
    -- A job whose key was taken under one name of its kind may still have won it under another. Delete those rows, and
    -- point any later job of the batch that lost to this job at the real owner.
    if v_wanted > cardinality(v_keys) and v_ids is not null then
        delete from job_key where key = any(v_keys) and job_id in (select unnest(v_ids));
        for i in 1 .. cardinality(v_ids) loop
            v_earlier := array_position(v_ids, v_owners[i]);
            if v_earlier is not null then
                v_owners[i] := v_owners[v_earlier];
                v_differs[i] := v_differs[i] or v_differs[v_earlier];
            end if;
        end loop;
    end if;
    return query select * from unnest(v_places, v_owners, v_differs);
end $$;
CREATE FUNCTION worker.take_signal(p_id uuid, p_name text, p_n bigint, p_place integer, p_sent bigint) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_payload text;
begin
    delete from journal where (job, part, name, n) = (p_id, 'signal', p_name, p_sent) returning value into v_payload;
    if not found then
        return false;
    elsif not end_step(p_id, p_name, p_n, 'signal', p_place, 'done', v_payload, jsonb_build_object('sent', p_sent)) then
        raise sqlstate 'WK001' using message = 'the wait has ended already';
    end if;
    return true;
end $$;
CREATE FUNCTION worker.tell_waiters(p_ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    with told as (
        -- Leave the edge of a cancelled shared child 'new', since `watch_awaited` may revive the child for its new parent.
        update edge e set state = (select case when (outcome, e.tie, e.state) = ('cancelled', 'shared', 'new') then 'new' else outcome end
                                   from run where job = e.awaited and stands order by n desc limit 1)
        where awaited = any(p_ids) and (state in ('new', 'open')) is true returning waiter, queue
    )
    insert into wake select (select stamp()), queue, 'job', waiter::text from told group by queue, waiter;
end $$;
CREATE FUNCTION worker.tend(p_claims bigint[], p_in_tx uuid[], p_their_fences bigint[], p_age_ms bigint) RETURNS TABLE(id uuid, fence bigint, is_cancelled boolean)
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
begin
    return query select job, fence, true from run where fence = any(p_claims) and cancelled and outcome is null;
    if p_in_tx <> '{}' then
        -- A handler may have changed its `application_name`. So also accept any session of this user that is not named
        -- after a job, and whose transaction began at a plausible time.
        return query
        select *, false from unnest(p_in_tx, p_their_fences) a (id, fence)
        where not exists (
            select from pg_stat_activity s
            where s.datname = current_database() and (
                s.application_name = attempt_name(a.id, a.fence)
                or s.usename = session_user and s.application_name !~ '^job \S{36} ' and s.xact_start <= now() - ms(p_age_ms)
                   and s.xact_start + (clock() - clock_timestamp()) >= (select started_at from run where job = a.id and fence = a.fence)));
    end if;
end $$;
CREATE FUNCTION worker.throttle(p_names text[], p_until timestamp with time zone[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_limits text[] := array(
        select name from named_limit where name = any(array(select lane_limit(name) from unnest(p_names) name)) order by name for update);
begin
    perform put_buckets(array(
        select row(coalesce(b.written_at, stamp()), b.tokens, greatest(b.closed_until, t.until), t.name, b.seats,
                   b.last_queue, b.next_queues, b.next_until)::bucket
        from (select name, max(until) as until from unnest(p_names, p_until) t (name, until) where lane_limit(name) = any(v_limits) group by name) t
        left join lateral (select * from bucket where name = t.name order by written_at desc limit 1) b on true));
end $$;
CREATE FUNCTION worker.tick_all(p_names text[], p_timings text[], p_due_micros bigint[], p_tick_micros bigint[], p_next_micros bigint[]) RETURNS integer
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_job jsonb;
    v_jobs jsonb[] := '{}';
    v_bytes bigint := 0;
begin
    for i in 1 .. cardinality(p_names) loop
        exit when v_bytes >= call_bytes();
        select job || jsonb_build_object('id', new_id(), 'tick_at', p_tick_micros[i]) into v_job from schedule
        where name = p_names[i] and timing = p_timings[i] and micros(next_at) = p_due_micros[i] for update skip locked;
        continue when not found;
        if v_job ? 'debounce' then
            -- If an open transaction has locked the debounce key, skip this schedule so that it does not hold up the others.
            continue when exists (select from locked_keys(array[(v_job ->> 'kind') || ' ' || (v_job ->> 'queue')], array[v_job ->> 'debounce'], 1));
        end if;
        if p_next_micros[i] is null then
            delete from schedule where name = p_names[i];
        else
            update schedule set last_at = from_micros(p_tick_micros[i]), last_job = (v_job ->> 'id')::uuid,
                                next_at = from_micros(p_next_micros[i])
            where name = p_names[i];
        end if;
        v_jobs := v_jobs || v_job;
        v_bytes := v_bytes + pg_column_size(v_job);
    end loop;
    if cardinality(v_jobs) > 0 then
        perform enqueue(to_jsonb(v_jobs), array(select distinct job ->> 'queue' from unnest(v_jobs) job));
    end if;
    return cardinality(v_jobs);
end $$;
CREATE FUNCTION worker.tidy_every(l worker.ledger) RETURNS interval
    LANGUAGE sql STABLE
    RETURN LEAST('00:00:15'::interval, (l).keep_history, (l).keep_failed);
CREATE FUNCTION worker.tied_to(p_ids uuid[], p_upward boolean) RETURNS uuid[]
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_seen uuid[] := '{}';
begin
    loop
        p_ids := array(select job from standing where job = any(p_ids) and state <> 'succeeded' except select unnest(v_seen));
        exit when p_ids = '{}';
        v_seen := v_seen || p_ids;
        if p_upward then
            p_ids := array(select waiter from edge where awaited = any(p_ids) and seen_by is null and tie <> 'undo');
        else
            p_ids := array(select awaited from edge where waiter = any(p_ids) and state <> 'succeeded' and seen_by is null and tie <> 'undo');
        end if;
    end loop;
    return v_seen;
end $$;
CREATE FUNCTION worker.trim_statistics(p_queue text, p_before timestamp with time zone) RETURNS bigint
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_rows bigint;
begin
    delete from history where queue = p_queue and minute < p_before;
    get diagnostics v_rows = row_count;
    -- Durations are kept for longer, so that autoscaling still knows how long a monthly job takes.
    delete from kind_duration where queue = p_queue and at < p_before - interval '60 days';
    return v_rows;
end $$;
CREATE FUNCTION worker.try_enqueue(p_jobs jsonb, p_notify text[], p_ids uuid[], p_payloads text[], p_keys text[], p_fingerprints text[]) RETURNS TABLE(n bigint, existing uuid, conflict boolean)
    LANGUAGE plpgsql
    SET lock_timeout TO '100ms'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query select * from enqueue(p_jobs, p_notify, p_ids, p_payloads, p_keys, p_fingerprints);
end $$;
CREATE FUNCTION worker.try_record_step(p_id uuid, p_fence bigint, p_name text, p_place integer, p_result text, p_ran_ms bigint, p_follow_ups text) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform record_step(p_id, p_fence, p_name, p_place, p_result, p_ran_ms, p_follow_ups, false);
end $$;
CREATE FUNCTION worker.try_settle(p_ids uuid[], p_fences bigint[], p_outcomes text[], p_details text[], p_delays_ms bigint[], p_follow_ups text[], p_end_transaction boolean[], p_spent bigint[], p_rows tid[] DEFAULT NULL::tid[]) RETURNS TABLE(n bigint, recorded text)
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET work_mem TO '32MB'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query
    select * from settle(p_ids, p_fences, p_outcomes, p_details, p_delays_ms, p_follow_ups, p_end_transaction, p_spent, p_rows);
end $$;
CREATE FUNCTION worker.unadmitted(p_queue text, p_from timestamp with time zone, p_kinds text[], p_versions integer[]) RETURNS TABLE(id uuid, folded_at bigint, kind text, version integer, payload text, raw_body boolean)
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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
            where queue = p_queue and admit_at between coalesce(p_from, '-infinity') and v_now
              and (coalesce(version, 1) <= p_versions[array_position(p_kinds, kind)] or (coalesce(version, 1) <= (v_others -> kind)::integer) is not true)
            order by admit_at limit 1000) oldest
    ) sized, lateral (select * from job where id = sized.job offset 0) j
    where before < call_bytes() order by admit_at;
end $$;
CREATE FUNCTION worker.undoable(p_ids uuid[]) RETURNS SETOF uuid
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query select distinct job from journal where job = any(p_ids) and part = 'step' and what = 'undo' and outcome = 'done';
end $$;
CREATE FUNCTION worker.unsend(p_fence bigint, p_ids uuid[]) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    update line set stage = 's', sent_at = null, sent_under = null
    where ctid = any(array(select ctid from line where job = any(p_ids) and sent_under = p_fence for update skip locked));
    return not exists (select from line where job = any(p_ids) and sent_under = p_fence);
end $$;
CREATE FUNCTION worker.wake_jobs(p_ids uuid[], p_now timestamp with time zone) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_wanted uuid[] := array(select job from line where job = any(p_ids) and (waits is not null or start_by <= p_now) order by job);
    v_locked uuid[];
    v_again uuid[];
    v record;
begin
    -- Stop at `call_bytes` of expired jobs, because each has its `on_failure` job read and enqueued.
    v_locked := array(select job from line where job = any(array(
        select job from (select job, sum(size) over (order by job) - size as before from (
            select job, case when start_by <= p_now then bytes else 0 end as size from line where job = any(v_wanted)) sized) summed
        where before < call_bytes())) for update skip locked);
    perform keep_time_of_day(v_locked);
    v_again := array(select unnest(v_wanted) except select unnest(v_locked)) || watch_awaited(v_locked);
    -- One statement, and so one snapshot. Otherwise an awaited job could fail between the check for failures and `is_over`.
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
            -- An open transaction has locked the key of an `on_failure` job.
            perform wake_later('job', v.ids, interval '5 seconds');
        end;
    end loop;
    if v_again <> '{}' then
        perform wake_later('job', v_again, interval '50 milliseconds');
    end if;
end $$;
CREATE FUNCTION worker.wake_later(p_what text, p_ids uuid[], p_after interval DEFAULT '00:00:00'::interval) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    insert into wake select (select stamp()) + p_after, queue, p_what, id::text from job where id = any(p_ids);
end $$;
CREATE FUNCTION worker.wake_limit(p_name text, p_with_keys boolean, p_now timestamp with time zone) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    insert into wake select p_now, split_part(name, ' ', 2), 'lane', name from lane
    where name > p_name || ' ' and name < p_name || '!' and head_at is not null and (turn_at <= p_now) is not true
      and (name = lane_parent(name) or p_with_keys)
    union all
    select p_now, split_part(name, ' ', 2), 'lane', name from lane where name > '+ ' and name < '+!' and lane_limit(lane_key(name)) = p_name;
end $$;
CREATE FUNCTION worker.wake_signalled(p_ids uuid[], p_sent_at timestamp with time zone[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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
CREATE FUNCTION worker.was_deferred(p_job uuid, p_n integer) RETURNS boolean
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return (select outcome = 'deferred' from run where (job, n) = (p_job, p_n - 1));
end $$;
CREATE FUNCTION worker.watch_awaited(p_waiters uuid[]) RETURNS uuid[]
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_new uuid[] := array(select distinct * from (select awaited from edge where waiter = any(p_waiters) and state = 'new' offset 0) e);
    v_ids uuid[];
    v_states text[];
begin
    if v_new = '{}' then
        return v_new;
    end if;
    v_ids := array(select id from lock_jobs(v_new, false));
    -- Revive a shared child that was cancelled with its last parent, since it has a new one. A child that failed is
    -- revived only for the parent that made it, which has since forgotten that spawn and made it again.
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
CREATE FUNCTION worker.wind_up(p_ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_workflow uuid;
    v_after uuid;
    v_id uuid;
    v_other uuid;
    s journal;
begin
    for s in
        select * from journal where job = any(p_ids) and part = 'step' and (what = 'undo' and outcome = 'done' or what = 'children' and outcome is null)
        order by job, place desc
    loop
        if s.what = 'children' then
            perform wake_later('cancel', array(select awaited from edge where waiter = s.job and step = s.name and tie = 'own'));
            continue;
        elsif s.job is distinct from v_workflow then
            v_workflow := s.job;
            v_after := s.job;
        end if;
        v_id := new_id();
        v_other := (select id from enqueue_unattended(jsonb_build_array(s.more -> 'job' || jsonb_build_object(
            'id', v_id, 'payload', s.value, 'parent', s.job, 'awaited', true, 'undoes', s.job,
            'after', array[v_after], 'after_any_end', true))));
        insert into edge (waiter, awaited, n, step, tie, state, queue)
        select s.job, job, 0, s.name, 'undo', case when is_final(state) then state else 'open' end, (select queue from job where id = s.job)
        from standing where job = coalesce(v_other, v_id);
        v_after := case when v_other is null then v_id else v_after end;
    end loop;
end $$;
CREATE FUNCTION worker.with_pasts(p_rest jsonb[], p_rows tid[], p_now timestamp with time zone) RETURNS jsonb[]
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
begin
    return array(
        select coalesce(rest, '{}') || (
            select case when n = 1 and not tied then '{}' else jsonb_build_object(
                'attempt', attempt, 'tied', tied, 'lapses', lapses, 'deferred_seconds', date_part('epoch', p_now - deferred_since),
                'last_outcome', (select outcome from run r where run.deferred_since is not null and (r.job, r.n) = (run.job, run.n - 1)),
                -- Only the last hundred runs are kept.
                'ran_before', n > 1 and coalesce((
                    select outcome <> 'continued' from run r where r.job = run.job and started_at is not null and outcome <> 'deferred'
                    order by r.n desc limit 1), attempt > 1 or n > 101),
                'has_steps', (select true from journal where run.n > 1 and (job, part) = (run.job, 'step') limit 1),
                'checkpoint', (select value from journal where run.n > 1 and (job, part, name) = (run.job, 'saved', 'checkpoint'))) end
            from run where ctid = place)
        from (select unnest(p_rest) as rest, unnest(p_rows) as place) taken);
end $$;
CREATE FUNCTION worker.with_type(j worker.job, p_typed jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    AS $$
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
CREATE FUNCTION worker.write_for_client(p_request text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_role text := case when current_setting('role') <> 'none' then leave_role() end;
    v jsonb := p_request;
    v_id uuid;
    v_answer text;
begin
    if v ? 'enqueue' then
        v_answer := enqueue_or_refuse(v -> 'enqueue');
    else
        v_id := find_job((v ->> 'id')::uuid, texts(nullif(v -> 'kinds', 'null')), v ->> 'key');
        if v_id is null then
            raise sqlstate 'WK003' using message = 'no job of that kind has that key';
        elsif v ? 'signal' then
            v_answer := signal_or_refuse(v_id, v ->> 'signal', v ->> 'signal_key', v ->> 'payload');
        else
            v_answer := cancel_or_refuse(v_id);
        end if;
    end if;
    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
    return v_answer;
end $$;
CREATE FUNCTION worker.write_journal(p_id uuid, p_fence bigint, p_writes jsonb) RETURNS boolean
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_queue text := hold_fence(p_id, p_fence);
    v_all boolean := true;
    v_done boolean;
    w record;
    s journal;
begin
    for w in
        select * from jsonb_to_recordset(p_writes) w (
            act text, name text, n integer, what text, place integer, outcome text, value text, sent bigint, fail_fast boolean,
            failures integer, delay_ms bigint, after_ms bigint, job jsonb)
    loop
        select * into s from journal where (job, part, name, n) = (p_id, 'step', w.name, w.n);
        -- An earlier try of this call has made this write already.
        continue when s.place = w.place;
        v_done := true;
        case w.act
            when 'end' then v_done := end_step(p_id, w.name, w.n, w.what, w.place, w.outcome, w.value);
            when 'drop' then perform end_step(p_id, w.name, w.n, w.what, w.place, 'dropped', null, jsonb_build_object('after_ms', w.after_ms));
            when 'undo' then v_done := end_step(p_id, w.name, 0, 'undo', w.place, 'done', w.job ->> 'payload', jsonb_build_object('job', w.job - 'payload'));
            when 'take' then v_done := take_signal(p_id, w.name, w.n, w.place, w.sent);
            when 'join' then v_done := record_join(p_id, w.name, w.n, w.place, w.fail_fast, w.value::jsonb);
            when 'begin' then
                insert into journal as old (job, began_at, due_at, part, name, what, more)
                values (p_id, clock(), stamp(), 'step', w.name, 'step', '{"begun": true}')
                on conflict (job, part, name, n) do update set more = coalesce(old.more, '{}') || excluded.more;
            when 'put_off' then v_done := put_off_step(p_id, v_queue, w.name, w.failures, w.value, w.delay_ms);
            when 'set_aside' then perform set_aside(p_id, w.name, w.sent, w.value);
            when 'act_on' then
                update journal set more = coalesce(more, '{}') || '{"acted_on": true}' where (job, part, name, n) = (p_id, 'step', w.name, w.n);
        end case;
        if v_done and w.place is not null and s.due_at > steady() then
            -- The wait has ended early, so delete its timeout's wake. A loop of waits with long timeouts would pile them up.
            delete from wake where ctid = (
                select ctid from wake where queue = v_queue and at = s.due_at and (what, name) = ('job', p_id::text) limit 1 for update skip locked);
        end if;
        v_all := v_all and v_done;
    end loop;
    return v_all;
end $$;
CREATE TABLE worker.edge (
    waiter uuid NOT NULL,
    awaited uuid NOT NULL,
    n integer NOT NULL,
    seen_by integer,
    step text NOT NULL COLLATE pg_catalog."C",
    tie text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    queue text NOT NULL COLLATE pg_catalog."C",
    seen text
)
WITH (vacuum_truncate='false');
CREATE TABLE worker.freed_key (
    key text NOT NULL COLLATE pg_catalog."C",
    job_id uuid NOT NULL
)
WITH (vacuum_truncate='false');
CREATE TABLE worker.history (
    queue text NOT NULL COLLATE pg_catalog."C",
    minute timestamp with time zone NOT NULL,
    backlog bigint,
    attempts bigint DEFAULT 0 NOT NULL,
    succeeded bigint DEFAULT 0 NOT NULL,
    failed bigint DEFAULT 0 NOT NULL,
    run_seconds double precision DEFAULT 0 NOT NULL,
    wait_seconds double precision DEFAULT 0 NOT NULL
);
CREATE TABLE worker.job_key (
    key text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    job_id uuid,
    fingerprint text NOT NULL
);
CREATE TABLE worker.job_tag (
    tag text NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL
)
WITH (vacuum_truncate='false');
CREATE TABLE worker.journal (
    job uuid NOT NULL,
    began_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    due_at timestamp with time zone,
    n bigint DEFAULT 0 NOT NULL,
    place integer,
    part text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    what text COLLATE pg_catalog."C",
    outcome text COLLATE pg_catalog."C",
    value text,
    more jsonb
)
WITH (vacuum_truncate='false');
ALTER TABLE ONLY worker.journal ALTER COLUMN value SET COMPRESSION lz4;
CREATE TABLE worker.named_limit (
    name text NOT NULL COLLATE pg_catalog."C",
    declared jsonb,
    chosen jsonb
);
CREATE TABLE worker.registration (
    id bigint NOT NULL,
    started_at timestamp with time zone NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    state text NOT NULL,
    name text NOT NULL,
    about jsonb NOT NULL,
    queues jsonb NOT NULL
)
WITH (vacuum_truncate='false');
CREATE VIEW worker.standing AS
 SELECT line.job,
    ('queued'::text COLLATE "C") AS state,
    line.n,
    line.attempt,
    line.stage,
    line.at,
    line.not_before,
    line.start_by,
    line.waits,
    NULL::timestamp with time zone AS ended_at,
    NULL::text AS output,
    (line.n - 1) AS runs
   FROM worker.line
UNION ALL
 SELECT run.job,
    COALESCE(run.outcome, 'running'::text) AS state,
    run.n,
    run.attempt,
    NULL::"char" AS stage,
    NULL::timestamp with time zone AS at,
    NULL::timestamp with time zone AS not_before,
    NULL::timestamp with time zone AS start_by,
    NULL::jsonb AS waits,
    run.ended_at,
    run.output,
    run.n AS runs
   FROM worker.run
  WHERE run.stands;
CREATE VIEW worker.jobs AS
 SELECT j.id,
    j.kind,
    j.queue,
    j.key,
    ((j.options ->> 'group_name'::text) COLLATE "C") AS group_name,
    j.parent,
    s.state,
    s.attempt,
    worker.max_attempts(j.options) AS max_attempts,
        CASE
            WHEN (s.state = 'succeeded'::text) THEN (1)::real
            ELSE ( SELECT (journal.value)::real AS value
               FROM worker.journal
              WHERE ((journal.job = j.id) AND (journal.part = 'saved'::text) AND (journal.name = 'progress'::text)))
        END AS progress,
    ( SELECT COALESCE(jsonb_agg(jsonb_strip_nulls(jsonb_build_object('attempt', newest.attempt, 'at', newest.ended_at, 'message', newest.error, 'worker', newest.worker_name)) ORDER BY newest.n), '[]'::jsonb) AS "coalesce"
           FROM ( SELECT run.job,
                    run.n,
                    run.attempt,
                    run.fence,
                    run.worker,
                    run.due_at,
                    run.started_at,
                    run.ended_at,
                    run.stands,
                    run.tied,
                    run.cancelled,
                    run.queue,
                    run.outcome,
                    run.output,
                    run.error,
                    run.ended_badly,
                    run.worker_name,
                    run.seat,
                    run.message_id,
                    run.lapses,
                    run.deferred_since,
                    run.start_by,
                    run.waits
                   FROM worker.run
                  WHERE ((run.job = j.id) AND (run.error IS NOT NULL))
                  ORDER BY run.n DESC
                 LIMIT 100) newest) AS errors,
    j.created_at,
        CASE
            WHEN (s.stage <> 'b'::"char") THEN GREATEST((s.at - ( SELECT worker.lost() AS lost)), s.not_before)
            ELSE NULL::timestamp with time zone
        END AS run_at,
    ( SELECT r.started_at
           FROM worker.run r
          WHERE ((r.job = j.id) AND (r.n = (s.n - ((s.state = 'queued'::text))::integer)) AND (r.stands OR (r.outcome <> ALL (ARRAY['failed'::text, 'cancelled'::text]))))) AS started_at,
    s.ended_at AS finished_at,
    j.payload,
    s.output,
    ( SELECT journal.value
           FROM worker.journal
          WHERE ((journal.job = j.id) AND (journal.part = 'saved'::text) AND (journal.name = 'checkpoint'::text))) AS checkpoint,
    j.message_body,
    COALESCE(((j.options -> 'raw_body'::text))::boolean, (j.message_body IS NOT NULL)) AS raw_body,
    COALESCE(((j.options -> 'version'::text))::integer, 1) AS version,
    (
        CASE s.stage
            WHEN 'b'::"char" THEN ( SELECT string_agg(TRIM(BOTH FROM concat((wait.value ->> 'on'::text), ' ', (wait.value ->> 'name'::text))), ' or '::text) AS string_agg
               FROM jsonb_array_elements(s.waits) wait(value))
            WHEN 'g'::"char" THEN COALESCE(('debounce '::text || (j.options ->> 'debounce'::text)),
            CASE
                WHEN (s.at <= ( SELECT worker.steady() AS steady)) THEN ('group '::text || (j.options ->> 'group_name'::text))
                ELSE NULL::text
            END)
            WHEN 'l'::"char" THEN ( SELECT string_agg((('limit '::text || under.name) ||
                    CASE
                        WHEN under.defined THEN ''::text
                        ELSE ' (not defined)'::text
                    END), ' and '::text ORDER BY under.name) AS string_agg
               FROM ( SELECT DISTINCT l.name,
                        ( SELECT true
                               FROM worker.named_limit n
                              WHERE (n.name = l.name)) AS defined
                       FROM worker.limits_of(j.options) l(name, key)) under
             HAVING ((count(under.defined) < count(*)) OR (s.at <= ( SELECT worker.steady() AS steady))))
            ELSE NULL::text
        END COLLATE "default") AS waiting_on,
    COALESCE(((j.options -> 'priority'::text))::integer, 0) AS priority,
    ((j.options ->> 'limit_name'::text) COLLATE "C") AS limit_name,
    ((j.options ->> 'limit_key'::text) COLLATE "C") AS limit_key,
    ((j.options ->> 'debounce'::text) COLLATE "C") AS debounce,
    (s.start_by - ( SELECT worker.lost() AS lost)) AS start_by,
    COALESCE((worker.texts((j.options -> 'after'::text)))::uuid[], '{}'::uuid[]) AS after,
    (COALESCE(worker.texts((j.options -> 'tags'::text)), '{}'::text[]) COLLATE "C") AS tags,
    ( SELECT COALESCE(( SELECT registration.name
                   FROM worker.registration
                  WHERE (registration.id = r.worker)), "left"(to_hex(r.worker), 8)) AS "coalesce"
           FROM worker.run r
          WHERE ((r.job = j.id) AND (r.n = (s.n - ((s.state = 'queued'::text))::integer)) AND (r.stands OR (r.outcome <> ALL (ARRAY['failed'::text, 'cancelled'::text]))))) AS worker,
    ((s.state = 'running'::text) AND ( SELECT run.cancelled
           FROM worker.run
          WHERE ((run.job = j.id) AND (run.n = s.n)))) AS stopping,
    ((j.options ? 'at_most_once'::text) IS TRUE) AS at_most_once,
    COALESCE((j.options -> 'meta'::text), '{}'::jsonb) AS meta,
    ( SELECT (journal.more ->> 'detail'::text)
           FROM worker.journal
          WHERE ((journal.job = j.id) AND (journal.part = 'saved'::text) AND (journal.name = 'progress'::text))) AS progress_detail,
    COALESCE((j.options -> 'also_limits'::text), '[]'::jsonb) AS also_limits,
    (j.options ->> 'tenant'::text) AS tenant,
    ((j.options ? 'frees_key'::text) IS TRUE) AS frees_key,
    ((j.options ? 'given'::text) IS TRUE) AS unadmitted,
    (s.runs - ( SELECT (count(*))::integer AS count
           FROM worker.run
          WHERE ((s.runs > 0) AND (run.job = j.id) AND (run.fence IS NULL)))) AS starts
   FROM (worker.job j
     JOIN worker.standing s ON ((s.job = j.id)));
CREATE TABLE worker.kind_duration (
    queue text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    at timestamp with time zone NOT NULL,
    attempts double precision NOT NULL,
    run_seconds double precision NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE worker.migration (
    version integer NOT NULL,
    oldest_reader integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE worker.queue (
    name text NOT NULL COLLATE pg_catalog."C",
    paused boolean DEFAULT false NOT NULL,
    failed_total bigint DEFAULT 0 NOT NULL,
    audited_at timestamp with time zone,
    counts jsonb,
    counts_fresh_until timestamp with time zone,
    count_from timestamp with time zone,
    count_all_at timestamp with time zone,
    active_at timestamp with time zone DEFAULT now() NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE worker.schedule (
    name text NOT NULL COLLATE pg_catalog."C",
    timing text NOT NULL,
    next_at timestamp with time zone NOT NULL,
    last_at timestamp with time zone,
    job jsonb NOT NULL,
    last_job uuid
);
CREATE TABLE worker.slots_request (
    worker bigint NOT NULL,
    token bigint NOT NULL,
    slots integer NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C"
);
CREATE VIEW worker.steps AS
 SELECT s.job,
    s.name,
    s.what,
    s.began_at,
    s.ended_at,
    (s.due_at - ( SELECT worker.lost() AS lost)) AS until,
        CASE
            WHEN (s.outcome = 'done'::text) THEN s.value
            ELSE NULL::text
        END AS result,
        CASE
            WHEN (s.what = ANY (ARRAY['children'::text, 'undo'::text])) THEN ( SELECT jsonb_build_object('queued', (count(*) FILTER (WHERE (unmet.state = ANY (ARRAY['new'::text, 'open'::text]))) - count(*) FILTER (WHERE unmet.is_running)), 'running', count(*) FILTER (WHERE unmet.is_running), 'succeeded', (COALESCE(( SELECT (max(edge.n) + 1)
                       FROM worker.edge
                      WHERE ((edge.waiter = s.job) AND (edge.step = s.name))), 0) - count(*)), 'failed', count(*) FILTER (WHERE (unmet.state = 'failed'::text)), 'cancelled', count(*) FILTER (WHERE (unmet.state = 'cancelled'::text))) AS jsonb_build_object
               FROM ( SELECT e.state,
                        ((e.state = ANY (ARRAY['new'::text, 'open'::text])) AND ( SELECT true
                               FROM worker.run
                              WHERE ((run.job = e.awaited) AND (run.outcome IS NULL)))) AS is_running
                       FROM worker.edge e
                      WHERE ((e.waiter = s.job) AND (e.step = s.name) AND (e.state <> 'succeeded'::text))
                     OFFSET 0) unmet)
            ELSE NULL::jsonb
        END AS children,
    s.outcome,
        CASE
            WHEN (s.what = 'step'::text) THEN (COALESCE(((s.more -> 'failures'::text))::integer, 0) + ((NOT (s.outcome IS DISTINCT FROM 'done'::text)))::integer)
            ELSE NULL::integer
        END AS attempts,
    COALESCE((s.more -> 'errors'::text), '[]'::jsonb) AS errors,
    ((s.more -> 'job'::text) ->> 'kind'::text) AS undo_kind,
    (s.n)::integer AS n
   FROM worker.journal s
  WHERE ((s.part = 'step'::text) AND ((s.what <> 'children'::text) OR (s.n = 0)));
CREATE TABLE worker.tally (
    at timestamp with time zone NOT NULL,
    due_at timestamp with time zone,
    attempts bigint DEFAULT 0 NOT NULL,
    succeeded bigint DEFAULT 0 NOT NULL,
    failed bigint DEFAULT 0 NOT NULL,
    run_seconds double precision DEFAULT 0 NOT NULL,
    wait_seconds double precision DEFAULT 0 NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    kind text COLLATE pg_catalog."C"
);
ALTER TABLE ONLY worker.tally REPLICA IDENTITY FULL;
CREATE TABLE worker.wake (
    at timestamp with time zone NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    what text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    since timestamp with time zone,
    writer xid8 DEFAULT pg_current_xact_id() NOT NULL
)
WITH (vacuum_truncate='false');
ALTER TABLE ONLY worker.wake REPLICA IDENTITY FULL;
INSERT INTO worker.bucket VALUES ('2027-01-04 15:00:07.851501+00', 0, NULL, 'mail k', NULL, NULL, NULL, NULL);
INSERT INTO worker.bucket VALUES ('2027-01-04 15:00:07.851501+00', 0, NULL, 'mail', NULL, 'flows', NULL, NULL);
INSERT INTO worker.bucket VALUES ('2027-01-04 15:00:08.01463+00', NULL, NULL, 'hosts', NULL, 'sagas', NULL, NULL);
INSERT INTO worker.bucket VALUES ('2027-01-04 15:00:08.01463+00', 0, NULL, 'hosts a', NULL, NULL, NULL, NULL);
INSERT INTO worker.bucket VALUES ('2027-01-04 15:00:08.01463+00', NULL, NULL, 'tenants', NULL, 'sagas', NULL, NULL);
INSERT INTO worker.bucket VALUES ('2027-01-04 15:00:08.01463+00', 0, NULL, 'tenants 1', NULL, NULL, NULL, NULL);
INSERT INTO worker.debounce VALUES ('2027-01-04 15:00:07.812586+00', '01a2e137-0004-7443-8074-231efb9ab4e8', 'flow flows d');
INSERT INTO worker.edge VALUES ('01a2e136-fff7-77d4-8847-e922accc356b', '01a2e137-0007-729e-84e6-e889abe408a8', 1, NULL, 'children', 'own', 'open', 'flows', NULL);
INSERT INTO worker.edge VALUES ('01a2e137-0004-7443-8074-231fe427104b', '01a2e136-fff7-77d4-8847-e922accc356b', 0, NULL, '', 'after', 'open', 'flows', NULL);
INSERT INTO worker.edge VALUES ('01a2e136-fff7-77d4-8847-e922accc356b', '01a2e137-0007-729e-84e6-e88827e202f4', 0, NULL, 'children', 'own', 'succeeded', 'flows', NULL);
INSERT INTO worker.freed_key VALUES ('twice', '01a2e137-00f6-70cf-95f8-6302bc61268d');
INSERT INTO worker.job VALUES ('01a2e136-fff7-77d4-8847-e922accc356b', '2027-01-04 15:00:07.802031+00', NULL, 'flows', 'flow', 'parent', '{"tags": ["kept"]}', '"parent"', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-0004-7443-8074-231efb9ab4e8', '2027-01-04 15:00:07.812586+00', NULL, 'flows', 'flow', NULL, '{"debounce": "d", "group_name": "debounce:flow:d", "group_limit": 1}', '"first"', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-0004-7443-8074-231b2aa78fde', '2027-01-04 15:00:07.812534+00', NULL, 'flows', 'flow', NULL, '{"limit_key": "k", "limit_name": "mail"}', '"limited"', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-0004-7443-8074-231ce2dd7f90', '2027-01-04 15:00:07.812579+00', NULL, 'flows', 'flow', NULL, '{"limit_key": "k", "limit_name": "mail"}', '"limited"', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-0004-7443-8074-231de93e2123', '2027-01-04 15:00:07.812583+00', NULL, 'flows', 'flow', NULL, '{"priority": 5}', '"urgent"', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-0004-7443-8074-231fe427104b', '2027-01-04 15:00:07.812593+00', NULL, 'flows', 'flow', NULL, '{"after": ["01a2e136-fff7-77d4-8847-e922accc356b"]}', '"after"', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-0007-729e-84e6-e88827e202f4', '2027-01-04 15:00:07.819241+00', '01a2e136-fff7-77d4-8847-e922accc356b', 'flows', 'flow', NULL, '{"tags": ["kept"], "depth": 1}', '"done"', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-0007-729e-84e6-e889abe408a8', '2027-01-04 15:00:07.819708+00', '01a2e136-fff7-77d4-8847-e922accc356b', 'flows', 'flow', NULL, '{"tags": ["kept"], "depth": 1}', '"late"', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-00a7-77a8-b37e-00131509ec84', '2027-01-04 15:00:07.976653+00', NULL, 'sagas', 'saga', 'undone', '{"meta": {"request": "r1"}, "tags": ["typed"]}', '{"$encoded"	:"ImVub2RudSBlYiBvdCI="}', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-00a7-77a8-b37e-0015a9f4f082', '2027-01-04 15:00:07.976891+00', NULL, 'sagas', 'saga', NULL, '{"tags": ["typed"]}', '{"$encoded"	:"InBldHMgZ25pbGlhZiI="}', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-00a7-77a8-b37e-0016d8bd945f', '2027-01-04 15:00:07.976894+00', NULL, 'sagas', 'saga', 'freed', '{"tags": ["typed"], "frees_key": true}', '{"$encoded"	:"ImRlZXJmIg=="}', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-00a7-77a8-b37e-0017cb1cd52f', '2027-01-04 15:00:07.976898+00', NULL, 'sagas', 'saga', NULL, '{"tags": ["typed"], "limit_key": "1", "limit_name": "tenants", "also_limits": [["hosts", "a"]]}', '{"$encoded"	:"InN0aW1pbCBvd3Qi"}', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-00a7-77a8-b37e-00183ba4c728', '2027-01-04 15:00:07.976901+00', NULL, 'sagas', 'saga', NULL, '{"tags": ["typed"], "limit_key": "2", "limit_name": "tenants", "also_limits": [["hosts", "a"]]}', '{"$encoded"	:"InN0aW1pbCBvd3Qi"}', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-00a7-77a8-b37e-00149f4c485d', '2027-01-04 15:00:07.976886+00', NULL, 'sagas', 'saga', 'lives', '{"life": 1, "tags": ["typed"]}', '{"$encoded"	:"ImVmaWwgZG5vY2VzIg=="}', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-00f6-70cf-95f8-6302bc61268d', '2027-01-04 15:00:08.05575+00', NULL, 'sagas', 'saga', 'twice', '{"tags": ["typed"], "frees_key": true}', '{"$encoded"	:"ImRlbGxlY25hYyI="}', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-00fe-74c0-b99c-357dfdea7777', '2027-01-04 15:00:08.062777+00', NULL, 'sagas', 'saga', 'twice', '{"tags": ["typed"], "frees_key": true}', '{"$encoded"	:"ImRlbGxlY25hYyI="}', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-0103-74b3-b1b6-59c6bec3e39e', '2027-01-04 15:00:08.068189+00', NULL, 'sagas', 'saga', NULL, '{"tags": ["typed"], "tenant": "t", "at_most_once": true, "max_attempts": 1}', '{"$encoded"	:"ImVjbm8gdHNvbSB0YSI="}', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-0106-70c1-8757-f249b0273ab2', '2027-01-04 15:00:08.071629+00', NULL, 'sagas', 'saga', NULL, '{"given": []}', '"from SQL"', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-0126-75a9-ada6-78a35e2436e5', '2027-01-04 15:00:08.103445+00', NULL, 'default', 'task', NULL, '{"max_attempts": 3, "first_backoff_ms": 20, "longest_backoff_ms": 50}', '0', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-0126-75a9-ada6-78a4b2d7aeb7', '2027-01-04 15:00:08.103715+00', NULL, 'default', 'task', NULL, '{"max_attempts": 3, "first_backoff_ms": 20, "longest_backoff_ms": 50}', '1', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-0126-75a9-ada6-78a5fe56ee46', '2027-01-04 15:00:08.10372+00', NULL, 'default', 'task', NULL, '{"max_attempts": 3, "first_backoff_ms": 20, "longest_backoff_ms": 50}', '6', NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "12", "max_attempts": 3, "first_backoff_ms": 20, "longest_backoff_ms": 50}');
INSERT INTO worker.job VALUES ('01a2e137-0126-75a9-ada6-78a69a3c3b7b', '2027-01-04 15:00:08.103724+00', NULL, 'default', 'task', NULL, '{"max_attempts": 3, "first_backoff_ms": 20, "longest_backoff_ms": 50}', '7', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-0137-7740-b6e6-1626c434b704', '2027-01-04 15:00:08.12182+00', NULL, 'default', 'task', 'message:default:b378cbe0-53ba-490f-8cc4-3bb6abc853dc', '{"raw_body": false, "max_attempts": 3, "first_backoff_ms": 20, "longest_backoff_ms": 50}', '11', '{"kind":"task","payload":11}', NULL);
INSERT INTO worker.job VALUES ('01a2e137-0157-77e3-a5c1-84d32b56f882', '2027-01-04 15:00:08.153404+00', NULL, 'default', 'task', NULL, '{"max_attempts": 3, "first_backoff_ms": 20, "longest_backoff_ms": 50}', '4', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-015a-7525-9019-de371d69c4dc', '2027-01-04 15:00:08.156088+00', NULL, 'default', 'task', NULL, '{"max_attempts": 3, "first_backoff_ms": 20, "longest_backoff_ms": 50}', '2', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-015f-76f9-8bb2-00c0730babfe', '2027-01-04 15:00:08.159463+00', NULL, 'default', 'task', NULL, '{"max_attempts": 3, "first_backoff_ms": 20, "longest_backoff_ms": 50}', '3', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-015f-76f9-8bb2-00c181600f4e', '2027-01-04 15:00:08.159505+00', NULL, 'default', 'task', NULL, '{"max_attempts": 3, "first_backoff_ms": 20, "longest_backoff_ms": 50}', '5', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-015f-76f9-8bb2-00c23c26c209', '2027-01-04 15:00:08.15951+00', NULL, 'default', 'task', 'k', '{"max_attempts": 3, "first_backoff_ms": 20, "longest_backoff_ms": 50}', '10', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-0160-722b-ad99-ba497ca22a4e', '2027-01-04 15:00:08.160476+00', NULL, 'default', 'task', NULL, '{"group_name": "g", "group_limit": 1, "max_attempts": 3, "first_backoff_ms": 20, "longest_backoff_ms": 50}', '8', NULL, NULL);
INSERT INTO worker.job VALUES ('01a2e137-0160-722b-ad99-ba4aca7df0e2', '2027-01-04 15:00:08.160476+00', NULL, 'default', 'task', NULL, '{"group_name": "g", "group_limit": 1, "max_attempts": 3, "first_backoff_ms": 20, "longest_backoff_ms": 50}', '9', NULL, NULL);
INSERT INTO worker.job_key VALUES ('parent', 'flow', '01a2e136-fff7-77d4-8847-e922accc356b', 'bec5067f4e577b7a4917f6655a285f60');
INSERT INTO worker.job_key VALUES ('d', 'flow flows', NULL, '');
INSERT INTO worker.job_key VALUES ('freed', 'saga', '01a2e137-00a7-77a8-b37e-0016d8bd945f', 'de70cdd4e51739b7e3feef9c87f66271');
INSERT INTO worker.job_key VALUES ('lives', 'saga', '01a2e137-00a7-77a8-b37e-00149f4c485d', '3e7eeca1ef39aabc88b264c1a7abaaef');
INSERT INTO worker.job_key VALUES ('undone', 'saga', '01a2e137-00a7-77a8-b37e-00131509ec84', '8adb38e37f471fc10e9e39fa8e6ac3e1');
INSERT INTO worker.job_key VALUES ('twice', 'saga', '01a2e137-00fe-74c0-b99c-357dfdea7777', '4bffbab14116a0243767191410e99871');
INSERT INTO worker.job_key VALUES ('message:default:b378cbe0-53ba-490f-8cc4-3bb6abc853dc', 'task', '01a2e137-0137-7740-b6e6-1626c434b704', 'b044f67be30531f967aa8a646c98db99');
INSERT INTO worker.job_key VALUES ('k', 'task', '01a2e137-015f-76f9-8bb2-00c23c26c209', '101f5318f33a4aac213c49286c7b2c82');
INSERT INTO worker.job_tag VALUES ('kept', '01a2e136-fff7-77d4-8847-e922accc356b');
INSERT INTO worker.job_tag VALUES ('kept', '01a2e137-0007-729e-84e6-e88827e202f4');
INSERT INTO worker.job_tag VALUES ('kept', '01a2e137-0007-729e-84e6-e889abe408a8');
INSERT INTO worker.job_tag VALUES ('typed', '01a2e137-00a7-77a8-b37e-00131509ec84');
INSERT INTO worker.job_tag VALUES ('typed', '01a2e137-00a7-77a8-b37e-00149f4c485d');
INSERT INTO worker.job_tag VALUES ('typed', '01a2e137-00a7-77a8-b37e-0015a9f4f082');
INSERT INTO worker.job_tag VALUES ('typed', '01a2e137-00a7-77a8-b37e-0016d8bd945f');
INSERT INTO worker.job_tag VALUES ('typed', '01a2e137-00a7-77a8-b37e-0017cb1cd52f');
INSERT INTO worker.job_tag VALUES ('typed', '01a2e137-00a7-77a8-b37e-00183ba4c728');
INSERT INTO worker.job_tag VALUES ('typed', '01a2e137-00f6-70cf-95f8-6302bc61268d');
INSERT INTO worker.job_tag VALUES ('typed', '01a2e137-00fe-74c0-b99c-357dfdea7777');
INSERT INTO worker.job_tag VALUES ('typed', '01a2e137-0103-74b3-b1b6-59c6bec3e39e');
INSERT INTO worker.journal VALUES ('01a2e136-fff7-77d4-8847-e922accc356b', '2027-01-04 15:00:07.810156+00', NULL, NULL, 0, NULL, 'sent', 'early', NULL, NULL, NULL, NULL);
INSERT INTO worker.journal VALUES ('01a2e136-fff7-77d4-8847-e922accc356b', '2027-01-04 15:00:07.810821+00', NULL, NULL, 1799074807810821, NULL, 'signal', 'early', NULL, NULL, '"signal"', NULL);
INSERT INTO worker.journal VALUES ('01a2e136-fff7-77d4-8847-e922accc356b', '2027-01-04 15:00:07.811721+00', '2027-01-04 15:00:07.812721+00', NULL, 0, 2, 'step', 'stamp', 'step', 'done', '"dumped"', NULL);
INSERT INTO worker.journal VALUES ('01a2e136-fff7-77d4-8847-e922accc356b', '2027-01-04 15:00:07.816862+00', '2027-01-04 15:00:07.827139+00', NULL, 0, 4, 'step', 'children', 'children', 'done', '2', '{"digest": {"0": 2961034924287664430}}');
INSERT INTO worker.journal VALUES ('01a2e136-fff7-77d4-8847-e922accc356b', '2027-01-04 15:00:07.828658+00', NULL, '2027-01-04 16:00:07.828658+00', 0, NULL, 'step', 'nap', 'sleep', NULL, NULL, NULL);
INSERT INTO worker.journal VALUES ('01a2e137-00a7-77a8-b37e-00149f4c485d', '2027-01-04 15:00:07.982434+00', NULL, NULL, 0, NULL, 'sent', 'f95af2f116538368d53d22b208ae8391832bd69f01bb3c9f241fb9249331f8c3                                                                                                                                                                                                ', NULL, NULL, NULL, NULL);
INSERT INTO worker.journal VALUES ('01a2e137-00a7-77a8-b37e-00149f4c485d', '2027-01-04 15:00:07.982559+00', NULL, NULL, 0, NULL, 'sent', 'item', NULL, NULL, NULL, NULL);
INSERT INTO worker.journal VALUES ('01a2e137-00a7-77a8-b37e-00149f4c485d', '2027-01-04 15:00:07.985432+00', NULL, NULL, 0, NULL, 'sent', 'e78eece818ed029ac15762c1a5d59a86c3888755e1022befc21b3f211add4194                                                                                                                                                                                                ', NULL, NULL, NULL, NULL);
INSERT INTO worker.journal VALUES ('01a2e137-00a7-77a8-b37e-00149f4c485d', '2027-01-04 15:00:07.985678+00', NULL, NULL, 1799074807985678, NULL, 'signal', 'item', NULL, NULL, '{"$encoded"	:"Mg=="}', '{"key": "2"}');
INSERT INTO worker.journal VALUES ('01a2e137-00a7-77a8-b37e-00131509ec84', '2027-01-04 15:00:08.03471+00', '2027-01-04 15:00:08.034711+00', NULL, 0, 2, 'step', 'undo', 'undo', 'done', '{"$encoded"	:"Im9kbnUi"}', '{"job": {"id": null, "kind": "saga", "tags": ["typed"], "queue": "sagas"}}');
INSERT INTO worker.journal VALUES ('01a2e137-00a7-77a8-b37e-0015a9f4f082', '2027-01-04 15:00:08.039788+00', NULL, '2027-01-04 16:00:08.039704+00', 0, NULL, 'step', 'call', 'step', NULL, NULL, '{"errors": [{"at": "2027-01-04T15:00:08.03974+00:00", "attempt": 1, "message": "later"}], "failures": 1}');
INSERT INTO worker.journal VALUES ('01a2e137-00a7-77a8-b37e-00131509ec84', '2027-01-04 15:00:08.040478+00', NULL, NULL, 0, NULL, 'step', 'go', 'signal', NULL, NULL, NULL);
INSERT INTO worker.journal VALUES ('01a2e137-00a7-77a8-b37e-00149f4c485d', '2027-01-04 15:00:08.043229+00', '2027-01-04 15:00:08.044229+00', NULL, 0, 2, 'step', 'stamp', 'step', 'done', '{"$encoded"	:"ImRlcG11ZCI="}', NULL);
INSERT INTO worker.journal VALUES ('01a2e137-00a7-77a8-b37e-00149f4c485d', '2027-01-04 15:00:08.045782+00', '2027-01-04 15:00:08.047575+00', NULL, 0, 4, 'step', 'item', 'signal', 'done', '{"$encoded"	:"MQ=="}', '{"sent": 1799074807982594}');
INSERT INTO worker.journal VALUES ('01a2e137-00a7-77a8-b37e-00149f4c485d', '2027-01-04 15:00:08.048252+00', NULL, NULL, 0, NULL, 'step', 'go', 'signal', NULL, NULL, NULL);
INSERT INTO worker.journal VALUES ('01a2e137-0126-75a9-ada6-78a69a3c3b7b', '2027-01-04 15:00:08.133977+00', NULL, NULL, 0, NULL, 'saved', 'checkpoint', NULL, NULL, 'true', NULL);
INSERT INTO worker.lane VALUES ('2027-01-04 15:00:07.839314+00', '2027-01-04 16:00:07.81523+00', '2027-01-04 16:00:07.81523+00', NULL, ' flows 0 debounce:flow:d', NULL, '{}');
INSERT INTO worker.lane VALUES ('2027-01-04 15:00:07.851501+00', '2027-01-04 15:00:07.818821+00', '2027-01-04 16:00:07.851501+00', '2027-01-04 15:00:07.851501+00', 'mail flows 0 k', 'mail flows 0', NULL);
INSERT INTO worker.lane VALUES ('2027-01-04 15:00:07.851501+00', '2027-01-04 15:00:09.851501+00', '2027-01-04 16:00:07.851501+00', '2027-01-04 15:00:09.851501+00', 'mail flows 0', 'flows', NULL);
INSERT INTO worker.lane VALUES ('2027-01-04 15:00:08.01463+00', NULL, NULL, NULL, '+ sagas 0 +hosts+tenants 311ac1241c472fb66d82595b2990ffee', '+ sagas 0', NULL);
INSERT INTO worker.lane VALUES ('2027-01-04 15:00:08.01463+00', '2027-01-04 15:00:07.9777+00', '2027-01-04 15:00:08.011305+00', NULL, '+ sagas 0 +hosts+tenants 3e5d3ec7c1c77379025cf06315dc1862', '+ sagas 0 hosts a', NULL);
INSERT INTO worker.lane VALUES ('2027-01-04 15:00:08.01463+00', '2027-01-04 15:00:07.9777+00', '2027-01-04 16:00:08.01463+00', '2027-01-04 15:00:08.011305+00', '+ sagas 0 hosts a', '+ sagas 0', NULL);
INSERT INTO worker.lane VALUES ('2027-01-04 15:00:08.01463+00', '2027-01-04 15:00:10.01463+00', '2027-01-04 15:00:10.01463+00', '2027-01-04 15:00:10.01463+00', '+ sagas 0', 'sagas', NULL);
INSERT INTO worker.lease VALUES (3410919257540474934, '2027-01-04 15:00:20.129762+00', -7158194728992951320, '2027-01-04 15:00:02.917159+00', false, false, false, 'default', '{01a2e137-0126-75a9-ada6-78a35e2436e5,01a2e137-0126-75a9-ada6-78a4b2d7aeb7,01a2e137-0126-75a9-ada6-78a5fe56ee46,01a2e137-0126-75a9-ada6-78a69a3c3b7b}');
INSERT INTO worker.lease VALUES (-6636100825292268838, '2027-01-04 15:00:20.131453+00', -7158194728992951320, '2027-01-04 15:00:02.917159+00', false, false, false, 'default', '{01a2e137-0137-7740-b6e6-1626c434b704}');
INSERT INTO worker.ledger VALUES ('3a5b5ae6-ad96-4c49-a41c-ff052795a126', '438000:00:00', '438000:00:00', '01:00:00', '{}', '2027-01-04 15:00:07.737567+00', '2027-01-04 15:00:07.737567+00', '2027-01-04 15:00:07.737567+00', NULL, NULL, '00:00:00', '2027-01-04 15:00:07.737567+00', NULL, NULL, '');
INSERT INTO worker.line VALUES ('01a2e137-0004-7443-8074-231efb9ab4e8', '2027-01-04 16:00:07.81523+00', 1, 0, 7, 0, 'g', true, false, false, 'flows', '', 'flow', ' flows 0 debounce:flow:d', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e137-0004-7443-8074-231ce2dd7f90', '2027-01-04 15:00:07.818821+00', 1, 0, 9, 0, 'l', false, false, false, 'flows', 'mail', 'flow', 'mail flows 0 k', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e137-0004-7443-8074-231de93e2123', '2027-01-04 16:00:07.818822+00', 1, 0, 8, 5, 's', false, false, false, 'flows', '', 'flow', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e137-0004-7443-8074-231fe427104b', '2027-01-04 15:00:07.818824+00', 1, 0, 7, 0, 'b', false, false, false, 'flows', '', 'flow', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "jobs", "name": "", "fail_fast": true}]', NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e137-0007-729e-84e6-e889abe408a8', '2027-01-04 16:00:07.820119+00', 1, 0, 6, 0, 's', true, false, false, 'flows', '', 'flow', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e136-fff7-77d4-8847-e922accc356b', '2027-01-04 15:00:07.843719+00', 2, 0, 8, 0, 'b', true, true, false, 'flows', '', 'flow', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[{"n": 1, "on": "children", "name": "children", "fail_fast": true}, {"n": 0, "on": "sleep", "name": "nap", "delay_ms": 3600000, "fail_fast": false}]', NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e137-00a7-77a8-b37e-00183ba4c728', '2027-01-04 15:00:07.9777+00', 1, 0, 32, 0, 'l', false, false, false, 'sagas', '+hosts+tenants', 'saga', '+ sagas 0 +hosts+tenants 3e5d3ec7c1c77379025cf06315dc1862', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e137-00a7-77a8-b37e-00131509ec84', '2027-01-04 15:00:08.043282+00', 2, 0, 36, 0, 'b', false, true, false, 'sagas', '', 'saga', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[{"n": 0, "on": "signal", "name": "go", "fail_fast": false}]', NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e137-00a7-77a8-b37e-0015a9f4f082', '2027-01-04 15:00:08.044864+00', 2, 0, 36, 0, 'b', false, true, false, 'sagas', '', 'saga', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[{"n": 0, "on": "step", "name": "call", "delay_ms": 0, "fail_fast": false}]', NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e137-00a7-77a8-b37e-00149f4c485d', '2027-01-04 15:00:08.048998+00', 3, 0, 36, 0, 'b', false, true, false, 'sagas', '', 'saga', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[{"n": 0, "on": "signal", "name": "go", "fail_fast": false}]', NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e137-0103-74b3-b1b6-59c6bec3e39e', '2027-01-04 15:00:08.068259+00', 1, 0, 36, 0, 's', false, false, true, 'sagas', '', 'saga', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 't');
INSERT INTO worker.line VALUES ('01a2e137-0106-70c1-8757-f249b0273ab2', '2027-01-04 15:00:08.072028+00', 1, 0, 10, 0, 's', false, false, false, 'sagas', '', 'saga', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-04 15:00:08.072028+00', NULL);
INSERT INTO worker.line VALUES ('01a2e137-0126-75a9-ada6-78a5fe56ee46', '2027-01-04 16:00:08.134939+00', 2, 1, 135, 0, 's', false, true, false, 'default', '', 'task', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e137-0137-7740-b6e6-1626c434b704', '2027-01-04 16:00:08.134939+00', 2, 1, 30, 0, 's', false, true, false, 'default', '', 'task', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e137-0157-77e3-a5c1-84d32b56f882', '2027-01-04 15:00:08.153441+00', 1, 0, 1, 0, 'm', false, false, false, 'default', '', 'task', NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-04 15:00:08.15437+00', NULL, NULL, NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e137-015f-76f9-8bb2-00c0730babfe', '2027-01-04 15:00:08.15965+00', 1, 0, 1, 0, 's', false, false, false, 'default', '', 'task', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e137-015f-76f9-8bb2-00c181600f4e', '2027-01-04 16:00:08.159651+00', 1, 0, 1, 0, 's', false, false, false, 'default', '', 'task', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e137-015f-76f9-8bb2-00c23c26c209', '2027-01-04 15:00:08.159652+00', 1, 0, 2, 0, 's', false, false, false, 'default', '', 'task', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e137-0160-722b-ad99-ba497ca22a4e', '2027-01-04 15:00:08.160561+00', 1, 0, 1, 0, 'g', true, false, false, 'default', '', 'task', ' default 0 g', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.line VALUES ('01a2e137-0160-722b-ad99-ba4aca7df0e2', '2027-01-04 15:00:08.160562+00', 1, 0, 1, 0, 'g', true, false, false, 'default', '', 'task', ' default 0 g', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.migration VALUES (3, 3, '2027-01-04 15:00:02.956164+00');
INSERT INTO worker.named_limit VALUES ('mail', NULL, '{"all": {"burst": 1, "per_ms": 3600000, "starts": 1}, "per_key": {"burst": 1, "per_ms": 3600000, "starts": 1}}');
INSERT INTO worker.named_limit VALUES ('tenants', '{"all": {}, "per_key": {"burst": 1, "per_ms": 3600000, "starts": 1}}', NULL);
INSERT INTO worker.named_limit VALUES ('hosts', '{"all": {}, "per_key": {"burst": 1, "per_ms": 3600000, "starts": 1}}', NULL);
INSERT INTO worker.registration VALUES (-6340974420822223800, '2027-01-04 15:00:07.798224+00', '2027-01-04 15:00:07.955542+00', '2027-01-04 15:00:07.95556+00', 'stopped', 'vm/a800555c', '{"pid": 25058, "host": "vm", "kinds": {"flow": 1}, "library": "0.2.0", "version": null}', '{"flows": {"slots": 10, "token": null, "running": 0}}');
INSERT INTO worker.registration VALUES (-8930200702292097301, '2027-01-04 15:00:08.00265+00', '2027-01-04 15:00:08.051964+00', '2027-01-04 15:00:08.051974+00', 'stopped', 'vm/84118dc6', '{"pid": 25058, "host": "vm", "kinds": {"saga": 1}, "library": "0.2.0", "version": null}', '{"sagas": {"slots": 10, "token": null, "running": 0}}');
INSERT INTO worker.registration VALUES (-7158194728992951320, '2027-01-04 15:00:08.101068+00', '2027-01-04 15:00:08.105758+00', '2027-01-04 15:00:20.105771+00', 'running', 'vm/9ca8fbd1', '{"pid": 25058, "host": "vm", "kinds": {"task": 1}, "library": "0.2.0", "version": null}', '{"default": {"slots": 10, "token": null, "running": 0}}');
INSERT INTO worker.run VALUES ('01a2e137-015a-7525-9019-de371d69c4dc', 1, 0, NULL, NULL, NULL, NULL, '2027-01-04 15:00:08.158194+00', true, false, false, 'default', 'cancelled', NULL, NULL, 'cancelled', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.run VALUES ('01a2e136-fff7-77d4-8847-e922accc356b', 1, 1, -7781593212334089774, -6340974420822223800, '2027-01-04 15:00:07.803733+00', '2027-01-04 15:00:07.808197+00', '2027-01-04 15:00:07.84944+00', false, true, false, 'flows', 'parked', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.run VALUES ('01a2e137-0004-7443-8074-231b2aa78fde', 1, 1, 4442258737422519409, -6340974420822223800, '2027-01-04 15:00:07.81882+00', '2027-01-04 15:00:07.851501+00', '2027-01-04 15:00:07.864403+00', true, false, false, 'flows', 'succeeded', '"limited"', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.run VALUES ('01a2e137-0007-729e-84e6-e88827e202f4', 1, 1, 4442258737422519409, -6340974420822223800, '2027-01-04 15:00:07.820118+00', '2027-01-04 15:00:07.851501+00', '2027-01-04 15:00:07.866457+00', true, true, false, 'flows', 'succeeded', '"done"', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.run VALUES ('01a2e137-00a7-77a8-b37e-0016d8bd945f', 1, 1, 807091874677116013, -8930200702292097301, '2027-01-04 15:00:07.977698+00', '2027-01-04 15:00:08.01463+00', '2027-01-04 15:00:08.035587+00', true, false, false, 'sagas', 'succeeded', '{"$encoded"	:"ImRlZXJmIg=="}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.run VALUES ('01a2e137-00a7-77a8-b37e-0017cb1cd52f', 1, 1, 807091874677116013, -8930200702292097301, '2027-01-04 15:00:07.977699+00', '2027-01-04 15:00:08.01463+00', '2027-01-04 15:00:08.035587+00', true, false, false, 'sagas', 'succeeded', '{"$encoded"	:"InN0aW1pbCBvd3Qi"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.run VALUES ('01a2e137-00a7-77a8-b37e-00149f4c485d', 1, 1, 807091874677116013, -8930200702292097301, '2027-01-04 15:00:07.977696+00', '2027-01-04 15:00:08.01463+00', '2027-01-04 15:00:08.038049+00', false, false, false, 'sagas', 'continued', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.run VALUES ('01a2e137-00a7-77a8-b37e-00131509ec84', 1, 1, 807091874677116013, -8930200702292097301, '2027-01-04 15:00:07.977695+00', '2027-01-04 15:00:08.01463+00', '2027-01-04 15:00:08.04338+00', false, false, false, 'sagas', 'parked', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.run VALUES ('01a2e137-00a7-77a8-b37e-0015a9f4f082', 1, 1, 807091874677116013, -8930200702292097301, '2027-01-04 15:00:07.977697+00', '2027-01-04 15:00:08.01463+00', '2027-01-04 15:00:08.044958+00', false, false, false, 'sagas', 'parked', NULL, 'later', NULL, 'vm/84118dc6', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.run VALUES ('01a2e137-00a7-77a8-b37e-00149f4c485d', 2, 1, 655490639328980339, -8930200702292097301, '2027-01-04 15:00:08.036836+00', '2027-01-04 15:00:08.041409+00', '2027-01-04 15:00:08.049094+00', false, false, false, 'sagas', 'parked', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.run VALUES ('01a2e137-00f6-70cf-95f8-6302bc61268d', 1, 0, NULL, NULL, NULL, NULL, '2027-01-04 15:00:08.06136+00', true, false, false, 'sagas', 'cancelled', NULL, NULL, 'cancelled', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.run VALUES ('01a2e137-00fe-74c0-b99c-357dfdea7777', 1, 0, NULL, NULL, NULL, NULL, '2027-01-04 15:00:08.067555+00', true, false, false, 'sagas', 'cancelled', NULL, NULL, 'cancelled', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.run VALUES ('01a2e137-0126-75a9-ada6-78a69a3c3b7b', 1, 1, 3410919257540474934, -7158194728992951320, '2027-01-04 15:00:08.103794+00', '2027-01-04 15:00:08.127589+00', NULL, true, false, false, 'default', NULL, NULL, NULL, NULL, NULL, NULL, '6447d69b-c8da-4997-937d-fc1e4dd256c5', NULL, NULL, NULL, NULL);
INSERT INTO worker.run VALUES ('01a2e137-0126-75a9-ada6-78a35e2436e5', 1, 1, 3410919257540474934, -7158194728992951320, '2027-01-04 15:00:08.103791+00', '2027-01-04 15:00:08.127589+00', '2027-01-04 15:00:08.132489+00', true, false, false, 'default', 'succeeded', '0', NULL, NULL, NULL, NULL, '324ace4e-761a-4bfc-bdad-61ff8e126af8', NULL, NULL, NULL, NULL);
INSERT INTO worker.run VALUES ('01a2e137-0126-75a9-ada6-78a4b2d7aeb7', 1, 1, 3410919257540474934, -7158194728992951320, '2027-01-04 15:00:08.103792+00', '2027-01-04 15:00:08.127589+00', '2027-01-04 15:00:08.136478+00', true, false, false, 'default', 'failed', NULL, 'refused', 'failed', 'vm/9ca8fbd1', NULL, '6c44f618-570a-4f0f-81e0-810879219b23', NULL, NULL, NULL, NULL);
INSERT INTO worker.run VALUES ('01a2e137-0126-75a9-ada6-78a5fe56ee46', 1, 1, 3410919257540474934, -7158194728992951320, '2027-01-04 15:00:08.103793+00', '2027-01-04 15:00:08.127589+00', '2027-01-04 15:00:08.136478+00', false, false, false, 'default', 'retried', NULL, 'later', NULL, 'vm/9ca8fbd1', NULL, '58f3baa3-5b3a-4df0-a931-855f386a95d7', NULL, NULL, NULL, NULL);
INSERT INTO worker.run VALUES ('01a2e137-0137-7740-b6e6-1626c434b704', 1, 1, -6636100825292268838, -7158194728992951320, '2027-01-04 15:00:08.122824+00', '2027-01-04 15:00:08.131214+00', '2027-01-04 15:00:08.136478+00', false, false, false, 'default', 'retried', NULL, 'later', NULL, 'vm/9ca8fbd1', NULL, 'b378cbe0-53ba-490f-8cc4-3bb6abc853dc', NULL, NULL, NULL, NULL);
INSERT INTO worker.schedule VALUES ('tick', 'every 1s', '2027-01-04 15:00:09.161309+00', NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "13", "max_attempts": 3, "first_backoff_ms": 20, "longest_backoff_ms": 50}', NULL);
INSERT INTO worker.tally VALUES ('2027-01-04 15:00:07.956186+00', '2027-01-04 15:00:07.820118+00', 3, 2, 0, 0.044394756, 0.068528, 'flows', 'flow');
INSERT INTO worker.tally VALUES ('2027-01-04 15:00:08.052443+00', '2027-01-04 15:00:07.977699+00', 5, 2, 0, 0.043802812, 0.184665, 'sagas', 'saga');
INSERT INTO worker.tally VALUES ('2027-01-04 15:00:08.052443+00', '2027-01-04 15:00:08.036836+00', 1, 0, 0, 0.007073489, 0.004573, 'sagas', 'saga');
INSERT INTO worker.tally VALUES ('2027-01-04 15:00:08.137211+00', NULL, 0, 0, 1, 0, 0, 'default', NULL);
INSERT INTO worker.wake VALUES ('2027-01-04 16:00:07.828658+00', 'flows', 'job', '01a2e136-fff7-77d4-8847-e922accc356b', NULL, '748');
INSERT INTO worker.wake VALUES ('2027-01-04 16:00:07.81523+00', 'flows', 'lane', ' flows 0 debounce:flow:d', NULL, '749');
INSERT INTO worker.wake VALUES ('2027-01-04 16:00:08.039704+00', 'sagas', 'job', '01a2e137-00a7-77a8-b37e-0015a9f4f082', NULL, '774');
INSERT INTO worker.wake VALUES ('2027-01-04 15:00:08.16077+00', 'default', 'lane', ' default 0 g', '2027-01-04 15:00:08.160561+00', '814');
SELECT pg_catalog.setval('worker.time_lost', 0, false);
SELECT pg_catalog.setval('worker.time_seen', 1799074808160, true);
SELECT pg_catalog.setval('worker.time_skipped', 0, false);
ALTER TABLE ONLY worker.bucket
    ADD CONSTRAINT bucket_pkey PRIMARY KEY (name, written_at);
ALTER TABLE ONLY worker.debounce
    ADD CONSTRAINT debounce_pkey PRIMARY KEY (name, written_at);
ALTER TABLE ONLY worker.edge
    ADD CONSTRAINT edge_pkey PRIMARY KEY (waiter, step, n);
ALTER TABLE ONLY worker.freed_key
    ADD CONSTRAINT freed_key_pkey PRIMARY KEY (key, job_id);
ALTER TABLE ONLY worker.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (queue, minute);
ALTER TABLE ONLY worker.job_key
    ADD CONSTRAINT job_key_pkey PRIMARY KEY (key, kind);
ALTER TABLE ONLY worker.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY worker.job_tag
    ADD CONSTRAINT job_tag_pkey PRIMARY KEY (tag, id);
ALTER TABLE ONLY worker.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (job, part, name, n);
ALTER TABLE ONLY worker.kind_duration
    ADD CONSTRAINT kind_duration_pkey PRIMARY KEY (queue, kind);
ALTER TABLE ONLY worker.lane
    ADD CONSTRAINT lane_pkey PRIMARY KEY (name, written_at);
ALTER TABLE ONLY worker.lease
    ADD CONSTRAINT lease_pkey PRIMARY KEY (fence);
ALTER TABLE ONLY worker.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (id);
ALTER TABLE ONLY worker.line
    ADD CONSTRAINT line_pkey PRIMARY KEY (job);
ALTER TABLE ONLY worker.migration
    ADD CONSTRAINT migration_pkey PRIMARY KEY (version);
ALTER TABLE ONLY worker.named_limit
    ADD CONSTRAINT named_limit_pkey PRIMARY KEY (name);
ALTER TABLE ONLY worker.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY worker.registration
    ADD CONSTRAINT registration_pkey PRIMARY KEY (id);
ALTER TABLE ONLY worker.run
    ADD CONSTRAINT run_pkey PRIMARY KEY (job, n);
ALTER TABLE ONLY worker.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (name);
ALTER TABLE ONLY worker.slots_request
    ADD CONSTRAINT slots_request_pkey PRIMARY KEY (worker, queue);
CREATE INDEX bucket_closed ON worker.bucket USING btree (closed_until) WHERE (closed_until IS NOT NULL);
CREATE INDEX edge_awaited ON worker.edge USING btree (awaited);
CREATE INDEX edge_unmet ON worker.edge USING btree (waiter, state, step, n) WHERE (state <> 'succeeded'::text);
CREATE INDEX lane_turn ON worker.lane USING btree (parent, turn_at) WHERE ((parent IS NOT NULL) AND (turn_at IS NOT NULL));
CREATE INDEX lease_expiry ON worker.lease USING btree (expires_at);
CREATE UNIQUE INDEX ledger_is_one ON worker.ledger USING btree ((true));
CREATE INDEX line_admit ON worker.line USING btree (queue, admit_at) WHERE (admit_at IS NOT NULL);
CREATE INDEX line_lane ON worker.line USING btree (lane, at, job) WHERE (lane IS NOT NULL);
CREATE INDEX line_order ON worker.line USING btree (queue, stage, limit_name, priority, at);
CREATE INDEX queue_paused ON worker.queue USING btree (name) WHERE paused;
CREATE INDEX registration_expiry ON worker.registration USING btree (expires_at);
CREATE INDEX run_cancelled ON worker.run USING btree (fence) WHERE cancelled;
CREATE INDEX run_ended_badly ON worker.run USING btree (ended_badly, job) WHERE (ended_badly IS NOT NULL);
CREATE INDEX run_failed ON worker.run USING btree (queue) WHERE (ended_badly = 'failed'::text);
CREATE INDEX schedule_due ON worker.schedule USING btree (next_at);
CREATE INDEX wake_cancel ON worker.wake USING btree (name) WHERE (what = 'cancel'::text);
CREATE INDEX wake_due ON worker.wake USING btree (queue, at);
CREATE INDEX wake_writer ON worker.wake USING btree (queue, writer);
CREATE STATISTICS worker.job_limit ON (options ->> 'limit_name'::text) FROM worker.job;
CREATE TRIGGER make_way_for_copy BEFORE INSERT ON worker.ledger FOR EACH ROW EXECUTE FUNCTION worker.make_way_for_copy();
CREATE TRIGGER make_way_for_copy BEFORE INSERT ON worker.migration FOR EACH ROW EXECUTE FUNCTION worker.make_way_for_copy();
REVOKE ALL ON FUNCTION worker.add_job(kind text, payload anycompatible, key text, queue text, run_at timestamp with time zone, priority numeric, notify boolean, options jsonb) FROM PUBLIC;
GRANT SELECT ON SEQUENCE worker.time_lost TO PUBLIC;
REVOKE ALL ON FUNCTION worker.cancel_job(id uuid) FROM PUBLIC;
GRANT SELECT ON SEQUENCE worker.time_skipped TO PUBLIC;
GRANT SELECT ON SEQUENCE worker.time_seen TO PUBLIC;
REVOKE ALL ON FUNCTION worker.send_signal(id uuid, name text, payload anycompatible) FROM PUBLIC;
REVOKE ALL ON FUNCTION worker.send_signal_once(id uuid, name text, key text, payload anycompatible) FROM PUBLIC;
