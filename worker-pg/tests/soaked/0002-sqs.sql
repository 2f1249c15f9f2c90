-- Generated: scripts/cut-off-soak 4372b1e sqs 600 15
-- in all: 335
-- succeeded: 108
-- failed: 1
-- cancelled: 19
-- running: 6
-- retrying: 28
-- delayed: 23
-- with priorities: 40
-- parked: 34
-- in groups: 35
-- under limits: 12
-- debounced: 2
-- after others: 15
-- with children: 22
-- pending wakes: 8
-- sent to SQS: 86
-- cancelled while running: 2
SET check_function_bodies = false;
SELECT pg_catalog.set_config('search_path', '', false);
CREATE SCHEMA worker;
CREATE TYPE worker.claimed AS (
	id uuid,
	kind text COLLATE pg_catalog."C",
	payload text,
	key text COLLATE pg_catalog."C",
	parent uuid,
	attempt integer,
	max_attempts integer,
	first_backoff_ms bigint,
	longest_backoff_ms bigint,
	timeout_ms bigint,
	due_at timestamp with time zone,
	started_at timestamp with time zone,
	deferred_since timestamp with time zone,
	lapses integer,
	is_foreign boolean,
	grouped boolean,
	checkpoint text,
	trace text
);
CREATE TYPE worker.new_job AS (
	id uuid,
	queue text COLLATE pg_catalog."C",
	kind text COLLATE pg_catalog."C",
	payload text,
	max_attempts integer,
	first_backoff_ms bigint,
	longest_backoff_ms bigint,
	timeout_ms bigint,
	key text COLLATE pg_catalog."C",
	fingerprint text,
	or_existing boolean,
	delay_ms bigint,
	at_ms bigint,
	group_name text COLLATE pg_catalog."C",
	group_limit integer,
	on_failure jsonb,
	trace text,
	parent uuid,
	message_body text,
	refusal text
);
CREATE TYPE worker.ready AS (
	id uuid,
	at timestamp with time zone,
	sent_at timestamp with time zone,
	lapses integer,
	queue text COLLATE pg_catalog."C",
	bytes integer,
	kind text COLLATE pg_catalog."C",
	version integer,
	priority smallint,
	limit_name text COLLATE pg_catalog."C",
	limit_key text COLLATE pg_catalog."C"
);
CREATE TYPE worker.started AS (
	id uuid,
	kind text COLLATE pg_catalog."C",
	payload text,
	key text COLLATE pg_catalog."C",
	parent uuid,
	attempt integer,
	max_attempts integer,
	first_backoff_ms bigint,
	longest_backoff_ms bigint,
	timeout_ms bigint,
	due_at timestamp with time zone,
	started_at timestamp with time zone,
	deferred_since timestamp with time zone,
	lapses integer,
	is_foreign boolean,
	grouped boolean,
	checkpoint text,
	trace text,
	last_attempt boolean,
	version integer,
	raw_body boolean,
	bytes integer,
	ranked boolean,
	ran_before boolean,
	queue text COLLATE pg_catalog."C",
	created_at timestamp with time zone,
	tick_at timestamp with time zone
);
CREATE TYPE worker.taking AS (
	room integer,
	room_bytes bigint,
	suspect text,
	kinds text[],
	versions integer[],
	ids uuid[],
	at timestamp with time zone[],
	bytes integer[],
	charged_at timestamp with time zone[],
	look_at timestamp with time zone
);
CREATE FUNCTION worker.add_error(p_id uuid, p_errors jsonb, p_attempt integer, p_message text) RETURNS jsonb
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_last bigint;
    -- The name is copied, since a job that is still queued may outlast its worker's row.
    v_worker text := (
        select coalesce((select name from registration r where r.id = job.worker), left(to_hex(worker), 8))
        from job where id = p_id and fence is not null);
begin
    if p_errors is not null then
        v_last := coalesce((select n from past_error where id = p_id order by n desc limit 1), 0);
        insert into past_error select p_id, v_last + n, error from jsonb_array_elements(p_errors) with ordinality e (error, n);
        delete from past_error where id = p_id and n between v_last - 98 and v_last + jsonb_array_length(p_errors) - 99;
    end if;
    return jsonb_strip_nulls(jsonb_insert(with_error(null, p_attempt, p_message), '{0,worker}', coalesce(to_jsonb(v_worker), 'null')));
end $$;
CREATE FUNCTION worker.add_job(kind text, payload anycompatible, key text DEFAULT NULL::text, queue text DEFAULT NULL::text, run_at timestamp with time zone DEFAULT NULL::timestamp with time zone, priority integer DEFAULT NULL::integer, notify boolean DEFAULT NULL::boolean, options jsonb DEFAULT NULL::jsonb) RETURNS uuid
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_id uuid := new_id();
    v_payload text := checked_json('payload', payload);
    v_job jsonb;
    v record;
begin
    if run_at > 'epoch'::timestamptz + ms(31536000000000) then
        perform refuse('run_at', format('%s; use a time within a thousand years of 1970', run_at));
    end if;
    v_job := jsonb_build_object(
        'id', v_id, 'kind', checked_name('kind', kind), 'queue', checked_name('queue', coalesce(queue, 'default')),
        'payload', v_payload, 'priority', nullif(checked_integer('priority', to_jsonb(priority), -9, 9), 0),
        'at_ms', case when run_at > now() then ceil(extract(epoch from run_at) * 1000) end,
        'max_attempts', 10, 'first_backoff_ms', 2000, 'longest_backoff_ms', 3600000, 'timeout_ms', 3600000);
    if key is not null then
        -- It never equals a fingerprint from Rust, so `enqueue` goes on to compare the payloads by value.
        v_job := v_job || jsonb_build_object(
            'key', checked_key('key', key), 'fingerprint', 'sql ' || encode(substr(sha256(convert_to(v_payload, 'UTF8')), 1, 16), 'hex'));
    end if;
    select * into v from enqueue(jsonb_build_array(jsonb_strip_nulls(v_job || checked_options(options))), null);
    if v.conflict then
        raise sqlstate 'WK002' using detail = v.existing,
            message = format('key %s already belongs to job %s, which has another payload', to_json(key), v.existing);
    elsif notify and v.existing is null then
        perform announce_once(v_job ->> 'queue');
    end if;
    return coalesce(v.existing, v_id);
end $$;
CREATE FUNCTION worker.advance(p_queue text, p_only text DEFAULT NULL::text, p_to_claim boolean DEFAULT false) RETURNS boolean
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock_timestamp();
    v_from timestamptz := wakes_from(p_queue);
    v_names text[];
    v_more boolean;
    v_sort record;
begin
    -- Not `exists`, which may be planned on the index of names, and then reads every queue's wakes.
    if (select at from wake where queue = p_queue and at between v_from and v_now and what = coalesce(p_only, what)
        order by at limit 1) is null then
        return false;
    end if;
    if not pg_try_advisory_xact_lock(queue_lock(), hashtext(p_queue)) then
        -- The holder may be putting an urgent job in line, which a claim that went on would pass over.
        if not p_to_claim or not exists (
            select from (select what, priority from wake where queue = p_queue and at between v_from and v_now
                         and what = coalesce(p_only, what) order by at limit 500) oldest
            where what = 'lane' and priority > 0
        ) then
            return false;
        elsif not lock_lanes(p_queue) then
            return false;
        end if;
    end if;
    -- Read again under the lock, or this could take a wake for a job that it does not yet see as due.
    v_now := clock_timestamp();
    select array_agg(distinct name), count(*) = 500 into v_names, v_more from (
        select name from wake where queue = p_queue and at between v_from and v_now and what = coalesce(p_only, what)
        order by at limit 500) oldest;
    for v_sort in
        -- All the wakes of these names go, or one busy group's would fill the next call's 500 too.
        -- `is true` keeps the planner off the index on queues, which would read every name's wakes.
        with taken as (
            delete from wake where name = any(v_names) and at between v_from and v_now
                               and (queue = p_queue and what = coalesce(p_only, what)) is true
            returning *
        ), merged as (
            select min(at) as at, name, what, priority, min(since) as since from taken group by name, what, priority
        )
        select what, array_agg(row(at, p_queue, name, what, priority, since)::wake order by at) as wakes, array_agg(name) as names
        from merged group by what order by what
    loop
        case v_sort.what
            when 'group' then perform wake_groups(v_sort.wakes, v_now);
            when 'lane' then perform wake_lanes(v_sort.wakes, v_now);
            when 'job' then v_more := wake_jobs(v_sort.names::uuid[], v_now) or v_more;
            when 'cancel' then perform cancel_trees(v_sort.names::uuid[], 2000);
            when 'retry' then perform revive_some(v_sort.names::uuid[], 500);
        end case;
    end loop;
    perform move_wake_mark(p_queue);
    return v_more;
end $$;
CREATE FUNCTION worker.advance_group(p_queue text, p_name text, p_woken timestamp with time zone, p_now timestamp with time zone, INOUT jobs integer, INOUT bytes bigint) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    m group_mark;
    v_head member;
    v_out uuid[];
    v_room integer;
    v_line uuid[];
    v_job record;
    v_next uuid[] := '{}';
    v_ready ready[];
begin
    select * into m from group_mark where queue = p_queue and name = p_name order by written_at desc limit 1;
    if found then
        delete from group_mark where queue = p_queue and name = p_name and written_at = m.written_at;
    end if;
    -- A job whose enqueue commits late can be earlier than the mark. Its wake has the same time, so start there.
    if m.at is null or p_woken <= m.at then
        m.at := case when m.at is null then '-infinity' else p_woken end;
        m.place := 0;
    end if;
    select * into v_head from member
    where queue = p_queue and name = p_name and not let_out and (at, place) >= (m.at, m.place) and at <= p_now
    order by at, place limit 1;
    if not found then
        return;
    end if;
    if m.let_out is null then
        v_out := array(select id from member where queue = p_queue and name = p_name and let_out);
    else
        select coalesce(array_agg(id) filter (where let_out), '{}') into v_out from member where id = any(m.let_out);
    end if;
    v_room := greatest(v_head.group_limit - cardinality(v_out), 0);
    -- One more than can be let out, to learn whether any job will still be held.
    v_line := array(
        select id from member
        where queue = p_queue and name = p_name and not let_out and (at, place) >= (v_head.at, v_head.place) and at <= p_now
        order by at, place limit least(v_room, jobs) + 1);
    for i in 1 .. least(v_room, cardinality(v_line)) loop
        if jobs > 0 and bytes > 0 then
            -- Jobs are locked before members, as a cancel does.
            select job_bytes(payload, message_body, checkpoint, on_failure) as size, on_failure is not null as was_read,
                   kind, version, priority, limit_name, limit_key
            into v_job from job where id = v_line[i] for update skip locked;
            if found then
                -- It may have been moved to a later time before it was locked.
                update member set let_out = true where id = v_line[i] and at <= p_now;
            end if;
            if found then
                v_next := v_next || v_line[i];
                v_ready := v_ready || ready_row(v_line[i], p_queue, v_job.kind, v_job.version, v_job.size,
                                                v_job.priority, v_job.limit_name, v_job.limit_key, clock_timestamp());
                jobs := jobs - 1;
                -- A text's size is known without reading it, so only a job with `on_failure` counts against the limit.
                bytes := bytes - v_job.size * v_job.was_read::integer;
                continue;
            end if;
        end if;
        -- A caller's transaction may keep the job locked, so that is not tried again at once.
        insert into wake values (clock_timestamp() + case when jobs > 0 and bytes > 0 then interval '1 second' else '0' end, p_queue, p_name);
        exit;
    end loop;
    if cardinality(v_next) > 0 then
        perform make_ready(v_ready);
    end if;
    if cardinality(v_line) > cardinality(v_next) then
        v_out := v_out || v_next;
        -- The job that is now first in line may have a higher limit.
        if cardinality(v_next) = v_room and v_room > 0
            and (select group_limit from member where id = v_line[v_room + 1]) > cardinality(v_out) then
            insert into wake values (clock_timestamp(), p_queue, p_name);
        end if;
        insert into group_mark values (greatest(clock_timestamp(), m.written_at + interval '1 microsecond'),
            v_head.at, v_head.place, p_queue, p_name, case when cardinality(v_out) <= 100 then v_out end);
    end if;
end $$;
CREATE FUNCTION worker.advance_groups(p_queue text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform advance(p_queue);
end $$;
CREATE FUNCTION worker.announce(p_queue text) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
    perform pg_notify(current_schema(), p_queue || ' ' || floor(random() * 1e6)::text),
            -- For the first release's workers.
            pg_notify(current_schema(), p_queue);
end $$;
CREATE FUNCTION worker.announce_commits(p_transactions bigint[], p_queues text[]) RETURNS TABLE(transaction bigint, queue text, committed boolean)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
    v_announced text[] := '{}';
begin
    for i in 1 .. cardinality(p_transactions) loop
        v_id := p_transactions[i]::text::xid8;
        -- This also skips an id that a failover has lost, for which pg_xact_status would raise an error.
        continue when not pg_visible_in_snapshot(v_id, v_snapshot);
        transaction := p_transactions[i];
        queue := p_queues[i];
        committed := pg_xact_status(v_id) is not distinct from 'committed';
        if committed and queue <> all(v_announced) then
            perform announce(queue);
            v_announced := v_announced || queue;
        end if;
        return next;
    end loop;
end $$;
CREATE FUNCTION worker.announce_once(p_queue text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform pg_notify(current_schema(), p_queue || ' all'), pg_notify(current_schema(), p_queue);
end $$;
CREATE FUNCTION worker.as_claimed(j worker.started, has_steps boolean) RETURNS worker.claimed
    LANGUAGE sql IMMUTABLE
    AS $$
    select row(j.id, case when j.version > 1 then j.kind || ' (version ' || j.version::text || ')'
                          when has_steps then j.kind || ' (with steps)' else j.kind end,
           j.payload, j.key, j.parent, j.attempt, j.max_attempts, j.first_backoff_ms, j.longest_backoff_ms,
           j.timeout_ms, j.due_at, j.started_at, j.deferred_since, j.lapses, j.is_foreign, j.grouped, j.checkpoint, j.trace)::claimed
$$;
CREATE FUNCTION worker.as_jsonb(p_json text) RETURNS jsonb
    LANGUAGE plpgsql IMMUTABLE STRICT
    SET search_path TO 'worker', 'pg_temp'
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
CREATE TABLE worker.job (
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    timeout_ms bigint NOT NULL,
    first_backoff_ms bigint NOT NULL,
    longest_backoff_ms bigint NOT NULL,
    fence bigint,
    due_at timestamp with time zone,
    started_at timestamp with time zone,
    deferred_since timestamp with time zone,
    max_attempts integer NOT NULL,
    attempt integer DEFAULT 0 NOT NULL,
    lapses integer DEFAULT 0 NOT NULL,
    group_limit integer,
    progress real,
    cancelled boolean DEFAULT false NOT NULL,
    parent uuid,
    queue text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    key text COLLATE pg_catalog."C",
    group_name text COLLATE pg_catalog."C",
    payload text NOT NULL,
    message_id text,
    message_body text,
    checkpoint text,
    trace text,
    errors jsonb,
    on_failure jsonb,
    version integer,
    aliases text[] COLLATE pg_catalog."C",
    raw_body boolean,
    priority smallint,
    limit_name text COLLATE pg_catalog."C",
    limit_key text COLLATE pg_catalog."C",
    debounce text COLLATE pg_catalog."C",
    start_within_ms bigint,
    start_by timestamp with time zone,
    after uuid[],
    waits jsonb,
    awaited boolean,
    ran_before boolean,
    depth smallint,
    tags text[] COLLATE pg_catalog."C",
    tick_at timestamp with time zone,
    worker bigint
)
WITH (fillfactor='42', vacuum_truncate='false');
ALTER TABLE ONLY worker.job ALTER COLUMN payload SET COMPRESSION lz4;
ALTER TABLE ONLY worker.job ALTER COLUMN message_body SET COMPRESSION lz4;
ALTER TABLE ONLY worker.job ALTER COLUMN checkpoint SET COMPRESSION lz4;
ALTER TABLE ONLY worker.job ALTER COLUMN on_failure SET COMPRESSION lz4;
CREATE FUNCTION worker.attach(p_jobs worker.job[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    insert into wake select greatest(clock_timestamp(), start_by), queue, id::text, 'job' from unnest(p_jobs) where start_by is not null;
    if exists (select from unnest(p_jobs) where after is not null) then
        insert into dependency select distinct unnest(after), id, 0, '', 'new', queue from unnest(p_jobs);
    end if;
    if exists (select from unnest(p_jobs) where tags is not null) then
        insert into job_tag select distinct unnest(tags), id from unnest(p_jobs);
    end if;
end $$;
CREATE FUNCTION worker.attempt_lock(id uuid, fence bigint) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    AS $$ select uuid_hash_extended(id, fence) $$;
CREATE FUNCTION worker.attempt_name(id uuid, fence bigint) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $$ select 'job ' || id::text || ' ' || fence::text $$;
CREATE FUNCTION worker.audit_turn(p_queue text, p_every_ms bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    insert into queue as q (name, audited_at) values (p_queue, clock_timestamp())
    on conflict (name) do update set audited_at = excluded.audited_at
    where q.audited_at is null or q.audited_at < excluded.audited_at - ms(p_every_ms) * 0.9;
    return case when found then micros(clock_timestamp()) end;
end $$;
CREATE FUNCTION worker.batch_end(p_after uuid) RETURNS uuid
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_temp'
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
CREATE FUNCTION worker.begin_tidy(p_most_queues integer) RETURNS text[]
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock_timestamp();
    l ledger;
    v_queues text[];
begin
    select * into l from ledger where tidied_at < v_now - tidy_every(least(keep_history, keep_failed)) for update skip locked;
    if not found then
        return null;
    end if;
    v_queues := array(select queue_names_after(l.sampled_to, p_most_queues));
    update ledger set tidied_at = v_now, sampled_to = coalesce(v_queues[p_most_queues], '') where id = l.id;
    return forget_idle(v_queues, v_now - interval '7 days');
end $$;
CREATE FUNCTION worker.call_bytes() RETURNS bigint
    LANGUAGE sql IMMUTABLE
    AS $$ select 8::bigint * 1024 * 1024 $$;
CREATE FUNCTION worker.cancel_job(id uuid) RETURNS text
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_state text;
begin
    -- The caller's transaction may stay open, and claims must not wait for it.
    perform lock_against_claims(id, p_only_queued => false);
    v_state := (select c.state from cancel_jobs(array[cancel_job.id]) c);
    if v_state is null then
        perform refuse_unknown_job(id);
    end if;
    return case v_state when 'queued' then 'cancelled' when 'running' then 'stopping' else v_state end;
end $$;
CREATE FUNCTION worker.cancel_jobs(p_ids uuid[]) RETURNS TABLE(id uuid, state text)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v record := lock_jobs(p_ids);
begin
    return query select * from found_states(p_ids, v.queued, v.running);
    perform cancel_locked(v.queued || v.running);
    -- The children of a parent that has failed go on, until it is cancelled too.
    perform cancel_trees(own_children(v.queued || v.running || array(
        select f.id from finished f where f.id = any(p_ids) and (f.state = 'failed') is true)), 20000);
end $$;
CREATE FUNCTION worker.cancel_locked(p_ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_queued uuid[] := array(select id from job where id = any(p_ids) and fence is null);
begin
    -- A running job keeps its lease and its place in its group until its handler has stopped.
    with marked as (
        update job set cancelled = true where id = any(p_ids) and fence is not null and not cancelled returning fence, id
    )
    insert into cancelling select * from marked;
    perform finish(v_queued, null, array_fill('cancelled'::text, array[cardinality(v_queued)]), null);
end $$;
CREATE FUNCTION worker.cancel_trees(p_ids uuid[], p_most integer) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_not_retried uuid[];
    v_live uuid[];
    v_locked uuid[];
begin
    while cardinality(p_ids) > 0 loop
        -- A retry that has not taken effect yet is undone, so parents must stop waiting for it.
        with undone as (delete from wake where name = any(p_ids::text[]) and what = 'retry' returning name::uuid)
        select array_agg(name) into v_not_retried from undone;
        if v_not_retried is not null then
            perform tell_waiters(v_not_retried);
        end if;
        v_live := array(select id from job where id = any(p_ids) and not cancelled);
        v_locked := case when p_most > 0 then first_batch(v_live[:p_most]) end;
        -- So that claims go past these jobs, and do not wait for them.
        perform from due where id = any(v_locked) for update skip locked;
        v_locked := array(select id from job where id = any(v_locked) for update skip locked);
        perform cancel_locked(v_locked);
        p_most := p_most - cardinality(v_locked);
        perform wake_later('cancel', array(select unnest(v_live) except select unnest(v_locked)));
        -- Read after the locks, so that a child which was being spawned is seen.
        p_ids := own_children(p_ids);
    end loop;
end $$;
CREATE FUNCTION worker.check_ancestors(p_id uuid, p_jobs jsonb) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    a record;
begin
    loop
        select parent, depth, queue, group_name into a from job where id = p_id;
        exit when not found;
        if exists (select from jsonb_array_elements(p_jobs) j where j -> 'after' ? p_id::text or j ->> 'queue' = a.queue
                   and a.group_name = coalesce(j ->> 'group_name', debounce_group(j ->> 'kind', j ->> 'debounce'))) then
            raise invalid_parameter_value using message =
                'a child cannot be in its parent''s group, have its debounce key or run after it, nor so for any ancestor; make it a follow-up';
        end if;
        -- A follow-up has a parent too, but that does not wait for it.
        exit when a.depth is null;
        p_id := a.parent;
    end loop;
end $$;
CREATE FUNCTION worker.check_in(p_worker bigint, p_name text, p_about jsonb, p_queues jsonb, p_stopping boolean, p_lease_ms bigint, p_idle boolean) RETURNS jsonb
    LANGUAGE plpgsql
    SET lock_timeout TO '1ms'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock_timestamp();
begin
    if p_idle then
        -- With no lease to renew, nothing here is worth waiting for the disk or a standby.
        perform set_config('synchronous_commit', 'off', true);
    end if;
    insert into registration as r
    values (p_worker, v_now, v_now, v_now + ms(p_lease_ms), case when p_stopping then 'stopping' else 'running' end, p_name, p_about, p_queues)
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
CREATE FUNCTION worker.check_out(p_worker bigint) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    update registration set state = 'stopped', seen_at = clock_timestamp(), expires_at = clock_timestamp() where id = p_worker;
end $$;
CREATE FUNCTION worker.checked_integer(p_what text, p_value jsonb, p_least bigint, p_most bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $_$
begin
    if p_value::text !~ '^-?[0-9]+$' or p_value < to_jsonb(p_least) or p_value > to_jsonb(p_most) then
        perform refuse(p_what, format('%s; use a whole number from %s to %s', left(p_value::text, 100), p_least, p_most));
    end if;
    return p_value::bigint;
end $_$;
CREATE FUNCTION worker.checked_json(p_what text, p_json anycompatible) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
    if pg_typeof(p_json) <> all('{text,varchar,json,jsonb}'::regtype[]) then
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
        perform refuse(p_what, 'it is not JSON: ' || left(coalesce(nullif(v_detail, ''), sqlerrm), 200));
    end;
    return v_text;
end $$;
CREATE FUNCTION worker.checked_key(p_what text, p_key text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
    SET search_path TO 'worker', 'pg_temp'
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
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $_$
declare
    v_fields jsonb := '{}';
    v_name text;
    v_value jsonb;
    v_type text;
begin
    if jsonb_typeof(p_options) <> 'object' then
        perform refuse('options', 'use a JSON object');
    end if;
    for v_name, v_value in select * from jsonb_each(p_options) loop
        v_type := '{"version": "number", "max_attempts": "number", "timeout_ms": "number", "limit": "string",
                    "limit_key": "string", "tags": "array", "or_existing": "boolean"}'::jsonb ->> v_name;
        if v_type is null then
            perform refuse('options', format(
                '%L is unknown; use version, max_attempts, timeout_ms, limit, limit_key, tags or or_existing', left(v_name, 100)));
        end if;
        continue when v_value = 'null';
        if jsonb_typeof(v_value) <> v_type then
            perform refuse(v_name, format('use a JSON %s', v_type));
        end if;
        case v_name
            when 'version' then v_value := nullif(checked_integer(v_name, v_value, 1, 999999999), 1)::text::jsonb;
            when 'max_attempts' then perform checked_integer(v_name, v_value, 1, 1000000);
            when 'timeout_ms' then perform checked_integer(v_name, v_value, 1, 31536000000000);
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
            else null;
        end case;
        v_fields := v_fields || jsonb_build_object(v_name, v_value);
    end loop;
    return v_fields;
end $_$;
CREATE FUNCTION worker.children_from(p_id uuid, p_name text, p_from integer) RETURNS TABLE(id uuid, kind text, state text, detail text)
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
declare
    v_ids uuid[] := array(select id from child where parent = p_id and step = p_name and n >= p_from order by n limit 1000);
begin
    return query
    select id, kind collate "default", state collate "default", detail from (
        select *, sum(octet_length(detail)) over (order by n rows between unbounded preceding and 1 preceding) as before
        from unnest(v_ids) with ordinality asked (id, n) left join (
            select id, kind, state, coalesce(output, errors -> -1 ->> 'message') as detail from jobs where id = any(v_ids)
        ) j using (id)
    ) summed where coalesce(before, 0) < call_bytes() order by n;
end $$;
CREATE FUNCTION worker.claim(p_fence bigint, p_lease_ms bigint, p_ids uuid[], p_messages text[]) RETURNS SETOF worker.claimed
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query select (as_claimed(j, has_steps(j))).* from claim_jobs(null, p_fence, p_lease_ms, p_ids, p_messages, null) j;
end $$;
CREATE FUNCTION worker.claim_jobs(p_worker bigint, p_fence bigint, p_lease_ms bigint, p_ids uuid[], p_messages text[], p_most_bytes bigint, p_queue text DEFAULT NULL::text, p_skip_locked boolean DEFAULT false) RETURNS SETOF worker.started
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock_timestamp();
    v_rows tid[];
    v_paused text[] := array(select name from queue where paused);
    v_due record;
    t taking;
begin
    t.room := cardinality(p_ids);
    t.room_bytes := p_most_bytes;
    if p_queue <> all(v_paused) and p_queue is not null then
        perform advance(p_queue, 'lane', p_to_claim => true);
        if has_lanes(p_queue) then
            t.suspect := 'none';
            t := take_ranked(p_queue, 1, (select min(at) from due where id = any(p_ids)), t);
            p_ids := p_ids[:t.room];
        end if;
    end if;
    if p_skip_locked then
        v_rows := array(select ctid from due where id = any(p_ids) and at <= v_now and lapses <= 1 for update skip locked);
    else
        v_rows := array(select ctid from due where id = any(p_ids) and at <= v_now and lapses <= 1 order by id for update);
    end if;
    -- A paused job's message will be deleted, so a new one must be sent when its queue resumes. The
    -- update gives the row a new ctid, so it is not removed below. The job's own queue is what
    -- counts: a message's key can name a job of another queue.
    if cardinality(v_paused) > 0 then
        update due set sent_at = null, reservation = null, reserved_until = null
        where ctid = any(v_rows) and queue = any(v_paused);
    end if;
    if cardinality(v_rows) > 0 then
        v_due := remove_due(v_rows, t.room_bytes);
        t.ids := t.ids || v_due.ids;
        t.at := t.at || v_due.at;
        t.bytes := t.bytes || v_due.bytes;
    end if;
    if t.ids is not null then
        return query select * from start_attempts(p_worker, p_fence, p_lease_ms, t.ids, t.at, t.bytes,
            array(select p_messages[array_position(p_ids, id)] from unnest(t.ids) id), t.charged_at);
    end if;
end $$;
CREATE FUNCTION worker.count_blocked(p_queue text, p_cap bigint) RETURNS bigint
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_jobs bigint := (select count(*) from (select from job where waits is not null and queue = p_queue limit p_cap + 1) capped);
begin
    if v_jobs <= p_cap then
        return v_jobs;
    end if;
    return (select greatest(v_jobs, sum(weight * jobs)) from sample_pages('job') page, lateral (
        select count(*) as jobs from job
        where ctid >= page.first and ctid < page.next and (queue = p_queue and waits is not null) is true) rows);
end $$;
CREATE FUNCTION worker.count_failed(p_queue text, p_cap bigint) RETURNS bigint
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_jobs bigint := (select count(*) from (select from finished where state = 'failed' and queue = p_queue limit p_cap + 1) capped);
begin
    if v_jobs <= p_cap then
        return v_jobs;
    end if;
    return (select greatest(v_jobs, sum(weight * jobs)) from sample_pages('finished') page, lateral (
        select count(*) as jobs from finished
        where ctid >= page.first and ctid < page.next and (queue = p_queue and state = 'failed') is true) rows);
end $$;
CREATE FUNCTION worker.count_limited(p_queue text, p_now timestamp with time zone, p_soon timestamp with time zone, p_durations jsonb, p_mean double precision, p_cap bigint) RETURNS TABLE(name text, defined boolean, jobs bigint, later bigint, ready bigint, per_second double precision, seconds double precision, kinds text[])
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    -- As in the index `ranked_count`. No name has a space, and "!" is the character after it.
    v_place text collate "C" := p_queue || ' ';
    v_rule jsonb;
    l named_limit;
    v record;
begin
    loop
        v_place := (select queue || ' ' || limit_name from ranked
                    where queue || ' ' || limit_name > v_place and queue || ' ' || limit_name < p_queue || '!' order by 1 limit 1);
        exit when v_place is null;
        name := substr(v_place, length(p_queue) + 2);
        jobs := (select count(*) from (select from ranked where queue || ' ' || limit_name = v_place and at <= p_now limit p_cap + 1) capped);
        later := (select count(*) from (select from ranked where queue || ' ' || limit_name = v_place and at > p_now limit p_cap + 1) capped);
        if greatest(jobs, later) > p_cap then
            select greatest(jobs, sum(weight * due) filter (where jobs > p_cap)), greatest(later, sum(weight * not_due) filter (where later > p_cap))
            into jobs, later
            from sample_pages('ranked') page, lateral (
                select count(*) filter (where at <= p_now) as due, count(*) filter (where at > p_now) as not_due
                from ranked where ctid >= page.first and ctid < page.next and (queue || ' ' || limit_name = v_place) is true) rows;
        end if;
        select greatest(avg(coalesce((p_durations -> kind)::float8, p_mean)), 1e-6), array_agg(distinct kind) into seconds, kinds
        from (select kind from ranked where queue || ' ' || limit_name = v_place and at <= p_now order by at limit 200) oldest;
        select * into l from named_limit n where n.name = count_limited.name;
        defined := found;
        ready := 0;
        per_second := 0;
        if defined and jobs > 0 then
            v_rule := coalesce(l.chosen, l.declared);
            v := room_under(l, null, p_now);
            if v.room > 0 or v.next_at <= p_soon then
                ready := least(jobs, v.room);
                per_second := least(pace_of(v_rule -> 'all', seconds), jobs / seconds);
                if v_rule -> 'per_key' <> '{}' or exists (select from throttle where limit_name = l.name and limit_key is not null) then
                    v := pace_of_keys(p_queue, l, p_now, p_soon, seconds, p_cap);
                    ready := least(ready, ceil(v.ready));
                    per_second := least(per_second, v.per_second);
                end if;
            end if;
        end if;
        return next;
    end loop;
end $$;
CREATE FUNCTION worker.count_members(p_queue text, p_now timestamp with time zone, p_cap bigint, OUT held bigint, OUT later bigint) RETURNS record
    LANGUAGE plpgsql STABLE
    SET enable_sort TO 'off'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    -- The condition is that of the partial index, word for word.
    held := (select count(*) from (
        select from member where queue = p_queue and let_out::integer = 0 and at <= p_now order by at limit p_cap + 1) capped);
    later := (select count(*) from (
        select from member where queue = p_queue and let_out::integer = 0 and at > p_now order by at limit p_cap + 1) capped);
    if greatest(held, later) > p_cap then
        select greatest(held, sum(weight * due) filter (where held > p_cap)), greatest(later, sum(weight * not_due) filter (where later > p_cap))
        into held, later
        from sample_pages('member') page, lateral (
            -- `is true` keeps the planner off the indexes, so that it reads the one page.
            select count(*) filter (where at <= p_now) as due, count(*) filter (where at > p_now) as not_due
            from member where ctid >= page.first and ctid < page.next and (queue = p_queue and not let_out) is true) rows;
    end if;
end $$;
CREATE FUNCTION worker.count_queue(p_queue text, p_arrival_ms bigint, p_duration_ms bigint) RETURNS jsonb
    LANGUAGE plpgsql
    SET enable_sort TO 'off'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_cap constant bigint := 10000;
    v_past constant bigint := v_cap + 1;
    v_now timestamptz := clock_timestamp();
    v_lately timestamptz := v_now - ms(p_arrival_ms);
    -- With the engine's window of a minute, these are its `SLICE` and `LONGEST_START_UP`.
    v_slice float8 := p_arrival_ms / 6000.0;
    v_soon timestamptz := v_now + ms(p_arrival_ms * 5);
begin
    return (
        -- The conditions are those of the tables' indexes, word for word.
        with unsent as not materialized (
            select at, kind, reserved_until from due where queue = p_queue and sent_at is null and lapses = 0
        ), sent as not materialized (
            select at, kind from due where queue = p_queue and num_nulls(sent_at) = 0
        ), orphan as not materialized (
            select at, kind from due where queue = p_queue and lapses > 0
        ), prioritised as not materialized (
            select at, kind from ranked where queue || ' ' || limit_name = p_queue || ' '
        ), any_due as not materialized (
            select at, kind from unsent union all select at, kind from sent union all select at, kind from orphan
            union all select at, kind from prioritised
        ), tick as materialized (
            -- A schedule that is due counts too, or a fleet scaled to zero would never enqueue its job.
            select next_at as at, job ->> 'kind' collate "C" as kind from (
                select next_at, job from schedule where next_at <= v_now
                union all (select next_at, job from schedule where next_at > v_now and next_at <= v_soon order by next_at limit 1000)
            ) near where job ->> 'queue' = p_queue
        ), ticks as (
            select count(*) as jobs, count(*) filter (where at > v_lately) as arrived, min(at) as oldest from tick where at <= v_now
        ), unsent_now as materialized (
            -- A relay reserves the oldest jobs, so nearly all reserved ones are among those counted.
            select kind, count(*) as jobs, count(reserved_until) as reserved, count(*) filter (where is_orphan) as orphans from (
                select kind, reserved_until, false as is_orphan from unsent where at <= v_now
                union all select kind, null, true from orphan where at <= v_now
                union all select kind, null, false from prioritised where at <= v_now limit v_past) capped
            group by kind
        ), sent_now as materialized (
            select kind, count(*) as jobs from (select kind from sent where at <= v_now limit v_past) capped group by kind
        ), near as materialized (
            select kind, slice_of(at, v_now, v_slice) as slice, count(*) as jobs from (
                (select at, kind from any_due where at > v_lately and at <= v_now limit v_past)
                union all (select at, kind from any_due where at > v_now and at <= v_soon limit v_past)) capped
            group by 1, 2
        ), later as (
            select count(*) as jobs, count(*) filter (where is_sent) as sent from (
                select true as is_sent from sent where at > v_now
                union all select false from unsent where at > v_now
                union all select false from orphan where at > v_now
                union all select false from prioritised where at > v_now limit v_past) capped
        ), counted as materialized (
            select (select coalesce(sum(jobs), 0) from unsent_now) as unsent,
                   (select coalesce(sum(jobs), 0) from sent_now) as sent,
                   (select jobs from later) as later,
                   (select coalesce(sum(jobs), 0) from near where slice <= 0) as arrived,
                   (select coalesce(sum(jobs), 0) from near where slice > 0) as upcoming
        ), sampled as materialized (
            -- `is true` keeps the planner off the indexes, so that it reads the one page.
            select kind, case when at > v_lately and at <= v_soon then slice_of(at, v_now, v_slice) end as slice,
                   at <= v_now as is_due, is_sent, sum(weight) as jobs
            from (
                select kind, at, is_sent, weight from sample_pages('due') page, lateral (
                    select kind, at, sent_at is not null as is_sent from due
                    where ctid >= page.first and ctid < page.next and (queue = p_queue) is true offset 0) rows
                union all
                select kind, at, false, weight from sample_pages('ranked') page, lateral (
                    select kind, at from ranked
                    where ctid >= page.first and ctid < page.next and (queue = p_queue and limit_name = '') is true offset 0) rows
            ) pages group by 1, 2, 3, 4
        ), due_sample as materialized (
            select sum(jobs) filter (where is_due and not is_sent) as unsent, sum(jobs) filter (where is_due and is_sent) as sent,
                   sum(jobs) filter (where not is_due) as later,
                   sum(jobs) filter (where slice <= 0) as arrived, sum(jobs) filter (where slice > 0) as upcoming
            from sampled
        ), sized as materialized (
            select greatest(unsent, case when unsent > v_cap then (select s.unsent from due_sample s) end)::bigint as unsent,
                   greatest(sent, case when sent > v_cap then (select s.sent from due_sample s) end)::bigint as sent,
                   greatest(later, case when later > v_cap then (select s.later from due_sample s) end)::bigint as later,
                   greatest(arrived, case when arrived > v_cap then (select s.arrived from due_sample s) end)::bigint as arrived,
                   greatest(upcoming, case when upcoming > v_cap then (select s.upcoming from due_sample s) end)::bigint as upcoming
            from counted
        ), started as materialized (
            select due_at, kind from job
            where id = any(array(select unnest(jobs) from claim)) and fence is not null and queue = p_queue
        ), running as (
            select count(*) as jobs, count(*) filter (where due_at > v_lately) as arrived from started
        ), tallied as materialized (
            select kind, case when due_at > v_lately then least(slice_of(due_at, v_now, v_slice), 0) end as slice,
                   sum(attempts) as attempts, sum(run_seconds) as run_seconds
            from tally where queue = p_queue group by 1, 2
        ), ended as materialized (
            select sum(attempts) filter (where slice is not null) as arrived, coalesce(sum(run_seconds) / nullif(sum(attempts), 0), (
                select run_seconds / attempts from history where queue = p_queue and attempts > 0
                order by minute desc limit 1)) as mean
            from (
                select slice, attempts, run_seconds from tallied
                union all
                select null, attempts, run_seconds from history where queue = p_queue and minute > v_now - ms(p_duration_ms)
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
            -- A row with no slice is of waiting jobs. Where a set's size came from the sample, so do its kinds.
            select kind, slice, unfinished, jobs, jobs * coalesce(duration.mean, (select mean from ended), 0) as seconds from (
                select kind, null::integer as slice, true as unfinished, jobs::float8 from unsent_now
                where (select c.unsent = s.unsent from counted c, sized s)
                union all select kind, null, true, jobs from sent_now where (select c.sent = s.sent from counted c, sized s)
                union all select kind, null, true, jobs from sampled
                where (select c.unsent < s.unsent from counted c, sized s) and is_due and not is_sent
                union all select kind, null, true, jobs from sampled
                where (select c.sent < s.sent from counted c, sized s) and is_due and is_sent
                union all select kind, null, true, 1 from tick where at <= v_now
                union all select kind, slice, true, jobs from near
                where (select c.arrived = s.arrived from counted c, sized s) and slice <= 0
                union all select kind, slice, true, jobs from sampled
                where (select c.arrived < s.arrived from counted c, sized s) and slice <= 0
                union all select kind, slice, true, jobs from near
                where (select c.upcoming = s.upcoming from counted c, sized s) and slice > 0
                union all select kind, slice, true, jobs from sampled
                where (select c.upcoming < s.upcoming from counted c, sized s) and slice > 0
                union all select kind, slice_of(at, v_now, v_slice), true, 1 from tick where at > v_lately
                union all select kind, least(slice_of(due_at, v_now, v_slice), 0), true, 1 from started where due_at > v_lately
                union all select kind, slice, false, attempts from tallied where slice is not null
            ) jobs left join duration using (kind)
        ), limited as materialized (
            select * from count_limited(p_queue, v_now, v_now + ms(p_arrival_ms),
                                        (select jsonb_object_agg(kind, mean) from duration where kind is not null), (select mean from ended), v_cap)
        ), limits as (
            select coalesce(sum(jobs - ready), 0) as held, coalesce(sum(later), 0) as later, coalesce(sum(ready), 0) as ready,
                   coalesce(sum(per_second), 0) as per_second, max(jobs) as most, max(later) as most_later
            from limited
        )
        select jsonb_build_object(
            -- The engine adds to this the broker's messages less `sent`. Both hold the same estimate, so
            -- one that is too low is made up by the broker's count, and adds no jobs that do not exist.
            'waiting', sized.unsent + sized.sent + ticks.jobs,
            'sent', sized.sent + (select coalesce(sum(reserved), 0) from unsent_now) + (select l.sent from later l),
            'orphans', (select coalesce(sum(orphans), 0) from unsent_now),
            'running', running.jobs,
            'scheduled', sized.later + members.later + limits.later,
            'held', members.held + limits.held,
            'blocked', blocked,
            'stalled_groups', case when members.held > 0 then count_stalled_groups(p_queue, v_now) else 0 end,
            'failed', failed,
            'limited_ready', limits.ready,
            'limited_per_second', limits.per_second,
            'limits', array(select jsonb_build_object('name', name, 'defined', defined, 'jobs', jobs, 'throttled', exists (
                                select from throttle where limit_name = name and limit_key is null and until > v_now))
                            from limited),
            'oldest_wait_seconds', greatest(0, date_part('epoch', v_now - least(
                ticks.oldest,
                (select at from unsent where at <= v_now order by at limit 1),
                (select at from sent where at <= v_now order by at limit 1),
                (select at from orphan where at <= v_now order by at limit 1),
                (select at from prioritised where at <= v_now order by at limit 1)))),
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
                case when greatest(sized.later, members.later, limits.most_later) > v_cap then 'scheduled' end,
                case when greatest(members.held, limits.most) > v_cap then 'held' end,
                case when blocked > v_cap then 'blocked' end,
                case when failed > v_cap then 'failed' end,
                case when sized.arrived > v_cap then 'arrivals_per_second' end], null))
        from sized, ticks, running, ended, limits, count_members(p_queue, v_now, v_cap) members,
             count_blocked(p_queue, v_cap) blocked, count_failed(p_queue, v_cap) failed);
end $$;
CREATE FUNCTION worker.count_stalled_groups(p_queue text, p_now timestamp with time zone) RETURNS bigint
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return (select count(stalled_by(p_queue, name)) from (
        select name from (
            select name, at from member where queue = p_queue and let_out::integer = 0 and at <= p_now order by at limit 2000) oldest
        group by name order by min(at) limit 100) groups);
end $$;
CREATE FUNCTION worker.debounce(j worker.job, p_quiet_ms bigint, p_max_wait_ms bigint) RETURNS uuid
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    -- No kind has a space, so this is apart from idempotency keys.
    v_kind text := j.kind || ' ' || j.queue;
    v_id uuid;
    v_first timestamptz;
begin
    -- A real update, so that the key's enqueues take turns, and `locked_keys` can tell.
    insert into job_key values (j.debounce, v_kind, j.id, '') on conflict (key, kind) do update set fingerprint = ''
    returning job_id into v_id;
    if v_id <> j.id then
        if exists (select from job where id = v_id and fence is null and ran_before is null) then
            if lock_against_claims(v_id, p_only_queued => true) then
                update job set payload = j.payload, version = j.version, trace = j.trace, on_failure = j.on_failure,
                               message_body = j.message_body, raw_body = j.raw_body
                where id = v_id and ran_before is null returning created_at into v_first;
            end if;
        end if;
        if v_first is not null then
            perform move_job(v_id, greatest(j.due_at, least(clock_timestamp() + ms(p_quiet_ms), v_first + ms(p_max_wait_ms))));
            return v_id;
        end if;
        update job_key set job_id = j.id where key = j.debounce and kind = v_kind;
    end if;
    j.group_name := debounce_group(j.kind, j.debounce);
    j.group_limit := 1;
    j.due_at := greatest(j.due_at, clock_timestamp() + ms(p_quiet_ms));
    j.start_by := j.due_at + ms(j.start_within_ms);
    perform line_up(array[j], false);
    perform attach(array[j]);
    return null;
end $$;
CREATE FUNCTION worker.debounce_group(p_kind text, p_key text) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $$ select 'debounce:' || p_kind || ':' || p_key $$;
CREATE FUNCTION worker.delete_jobs(p_ids uuid[]) RETURNS TABLE(id uuid, state text)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v record := lock_jobs(p_ids);
    v_finished uuid[] := array(select f.id from finished f where f.id = any(p_ids) order by f.id for update);
    -- They are answered as running, which every release takes to mean that nothing was deleted.
    v_kept uuid[] := read_by_live_parents(v_finished, v.queued);
begin
    v_finished := array(select unnest(v_finished) except select unnest(v_kept));
    return query select * from found_states(v_finished, v.queued, v.running || array(select distinct unnest(v_kept)));
    perform cancel_jobs(v.queued);
    -- A retry may have left a parent waiting for one of them to be revived.
    perform tell_waiters(v_finished);
    perform erase_finished(v.queued || v_finished);
end $$;
CREATE FUNCTION worker.drop_claims(p_fences bigint[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    if cardinality(p_fences) > 0 then
        with dropped as (
            delete from claim where ctid = any(array(
                select ctid from claim where fence = any(p_fences) and server_started_at = pg_postmaster_start_time()
                for update skip locked))
            returning fence
        )
        select array_agg(fence) into p_fences from dropped;
        delete from cancelling where fence = any(p_fences);
        delete from saved_progress where fence = any(p_fences);
    end if;
end $$;
CREATE FUNCTION worker.due_schedules() RETURNS TABLE(name text, timing text, due_micros bigint, now_micros bigint)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query select * from due_schedules_except('{}', 100);
end $$;
CREATE FUNCTION worker.due_schedules_except(p_except text[], p_most integer) RETURNS TABLE(name text, timing text, due_micros bigint, now_micros bigint)
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock_timestamp();
begin
    return query
    select s.name collate "default", s.timing, micros(s.next_at), micros(v_now)
    from schedule s where s.next_at <= v_now and s.name not in (select unnest(p_except)) order by s.next_at limit p_most;
end $$;
CREATE FUNCTION worker.end_transactions(p_ids uuid[], p_fences bigint[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
        select pid from pg_stat_get_activity(null)
        where application_name in (select attempt_name(id, fence) from unnest(p_ids, p_fences) a (id, fence))
        union
        select joined_sessions(p_ids, p_fences));
    perform pg_terminate_backend(pid) from unnest(v_pids) pid where pid <> pg_backend_pid();
exception when insufficient_privilege then
    raise warning 'cannot end a stopped job''s transaction: grant pg_signal_backend to %, or use one role for all workers', current_user;
end $$;
CREATE FUNCTION worker.ended_steps(p_id uuid, p_after text) RETURNS TABLE(name text, what text, result text, is_last boolean)
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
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
    select name collate "default", what collate "default", result, before + size < call_bytes() from (
        select *, coalesce(sum(size) over (order by name rows between unbounded preceding and 1 preceding), 0) as before from (
            select name, what, result, octet_length(name) + coalesce(octet_length(result), 0) as size
            from step where job = p_id and name > p_after collate "C" and ended_at is not null) sized
    ) summed where before < call_bytes() order by summed.name;
end $$;
CREATE FUNCTION worker.enqueue(p_jobs jsonb, p_notify text[], p_ids uuid[] DEFAULT NULL::uuid[], p_payloads text[] DEFAULT NULL::text[], p_keys text[] DEFAULT NULL::text[], p_fingerprints text[] DEFAULT NULL::text[]) RETURNS TABLE(n bigint, existing uuid, conflict boolean)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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
            if v_json ?| '{debounce,start_within_ms,after,tags}' then
                v_has_extras := true;
                v_job.start_by := greatest(clock_timestamp(), v_job.due_at) + ms(v_job.start_within_ms);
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
CREATE FUNCTION worker.enqueue_or_keep(p_jobs jsonb) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform enqueue_unattended(p_jobs);
end $$;
CREATE FUNCTION worker.enqueue_unattended(p_jobs jsonb) RETURNS TABLE(n integer, id uuid)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
CREATE FUNCTION worker.enter_handlers_transaction(p_fence bigint) RETURNS text
    LANGUAGE plpgsql
    AS $$
declare
    v_role text := nullif(current_setting('role'), 'none');
begin
    if current_setting('worker.fence', true) is distinct from p_fence::text then
        raise invalid_transaction_termination
        using message = 'the handler ended `ctx.tx()` itself, so its writes cannot commit with its success';
    end if;
    if v_role is not null then
        perform set_config('role', null, true);
    end if;
    return v_role;
end $$;
CREATE FUNCTION worker.erase_finished(p_ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
    with gone as (
        delete from finished where id = any(p_ids) returning id, key, debounce, errors is not null as erred, tags
    ), untagged as (
        select untag(id, tags) from gone where tags is not null
    )
    select array_agg(id) as ids, array_agg(key) filter (where key is not null) as keys,
           array_agg(debounce) filter (where debounce is not null) as debounces, array_agg(id) filter (where erred) as erred,
           (select count(*) from untagged) as tagged
    into v from gone;
    delete from job_key where key = any(v.keys) and job_id in (select unnest(v.ids));
    -- An enqueue that has locked a debounce key may be waiting for its job. It will give the key to a new one.
    delete from job_key where ctid = any(array(
        select ctid from job_key where key = any(v.debounces) and job_id in (select unnest(v.ids)) for update skip locked));
    delete from past_error where id = any(v.erred);
    delete from step where job = any(v.ids);
    delete from signal where job = any(v.ids);
    delete from child where parent = any(v.ids);
    delete from dependency where waiter = any(v.ids);
end $$;
CREATE FUNCTION worker.error_cause(p_message text) RETURNS text
    LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
    SET search_path TO 'worker', 'pg_temp'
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
    AS $$ select power(0.5::float8, least(greatest(date_part('epoch', age), 0) / 120, 60)) $$;
CREATE FUNCTION worker.find_job(p_id uuid, p_kinds text[], p_key text) RETURNS uuid
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
CREATE FUNCTION worker.finish(p_ids uuid[], p_fences bigint[], p_outcomes text[], p_details text[]) RETURNS uuid[]
    LANGUAGE plpgsql
    AS $$
declare
    v_now timestamptz := clock_timestamp();
    v_succeeded uuid[];
    v_others uuid[];
    v_queued uuid[];
    v_grouped uuid[];
    v_ranked uuid[];
    v_awaited uuid[];
    v_with_on_failure uuid[];
    v_id uuid;
begin
    -- The plain success of one job, as `ctx.tx()` records it, is quicker this way.
    if p_outcomes = '{succeeded}' then
        with ended as (
            delete from job where id = p_ids[1] and fence = p_fences[1] and not cancelled
                and group_name is null and limit_name is null and awaited is null returning *
        ), kept as (
            insert into finished select v_now, 'succeeded', p_details[1], * from ended
        )
        insert into tally
        select v_now, due_at, 1, 1, 0, date_part('epoch', v_now - started_at), date_part('epoch', started_at - due_at), queue, kind
        from ended;
        if found then
            return p_ids;
        end if;
    end if;
    if 'succeeded' <> any(p_outcomes) then
        update job j set errors = add_error(j.id, j.errors, j.attempt, o.detail)
        from unnest(p_ids, p_fences, p_outcomes, p_details) o (id, fence, outcome, detail)
        where j.id = any(p_ids) and j.id = o.id and j.fence is not distinct from o.fence
          and o.outcome not in ('succeeded', 'parked') and o.detail is not null;
    end if;
    with ended as (
        delete from job j using unnest(p_ids, p_fences, p_outcomes, p_details) o (id, fence, outcome, detail)
        where j.id = any(p_ids) and j.id = o.id and j.fence is not distinct from o.fence
        returning v_now as finished_at,
                  case when j.cancelled then 'cancelled'
                       when o.outcome in ('succeeded', 'cancelled') then o.outcome else 'failed' end as state,
                  case when o.outcome = 'succeeded' and not j.cancelled then o.detail end as output,
                  j.*
    ), kept as (
        -- Few columns, since the rows are read twice more.
        insert into finished select * from ended
        returning id, state, fence, due_at, started_at, queue, kind,
                  fence is not null and num_nonnulls(group_name, limit_name, awaited) = 0 and state <> 'failed' as is_plain
    ), tallied as (
        insert into tally
        select v_now, max(due_at), count(*),
               count(*) filter (where state = 'succeeded'), count(*) filter (where state = 'failed'),
               date_part('epoch', sum(v_now - started_at)), date_part('epoch', sum(started_at - due_at)), queue, kind
        from kept where fence is not null group by floor(date_part('epoch', due_at)), queue, kind
    )
    select coalesce(array_agg(id) filter (where state = 'succeeded'), '{}'), array_agg(id) filter (where not is_plain)
    into v_succeeded, v_others from kept;
    if v_others is null then
        return v_succeeded;
    end if;
    select array_agg(id) filter (where fence is null),
           array_agg(id) filter (where group_name is not null),
           array_agg(id) filter (where limit_name is not null or priority is not null and fence is null),
           array_agg(id) filter (where awaited),
           coalesce(array_agg(id) filter (where state = 'failed' and on_failure is not null), '{}')
    into v_queued, v_grouped, v_ranked, v_awaited, v_with_on_failure from finished where id = any(v_others);
    if v_grouped is not null then
        perform leave_groups(v_grouped);
    end if;
    if v_ranked is not null then
        perform leave_lanes(v_ranked);
    end if;
    if v_awaited is not null then
        perform tell_waiters(v_awaited);
    end if;
    if v_queued is not null then
        -- A locked row is being sent or claimed, and waiting for it could deadlock. It goes when a
        -- claim finds that it has no job.
        delete from due where ctid = any(array(select ctid from due where id = any(v_queued) for update skip locked));
    end if;
    -- One by one, since together they could pass the size limit of a jsonb value.
    foreach v_id in array v_with_on_failure loop
        perform enqueue_unattended(jsonb_build_array(
            on_failure || jsonb_build_object('id', new_id(), 'parent', id, 'trace', trace)))
        from finished where id = v_id;
    end loop;
    return v_succeeded;
end $$;
CREATE FUNCTION worker.first_batch(p_ids uuid[]) RETURNS uuid[]
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_bytes bigint := 0;
begin
    for i in 1 .. cardinality(p_ids) loop
        -- Older errors are taken to be the size of the newest.
        v_bytes := v_bytes + coalesce(
            (select job_bytes(payload, message_body, checkpoint, on_failure) + coalesce(octet_length(output), 0)
                 + coalesce(pg_column_size(errors) * least(attempt, 100), 0)
                 -- A step or a child is taken to cost as much as 50 bytes.
                 + 50 * ((select count(*) from step where job = f.id) + (select count(*) from child where parent = f.id))
             from finished f where id = p_ids[i]),
            (select job_bytes(payload, message_body, checkpoint, on_failure)
                 + coalesce(pg_column_size(errors) * least(attempt, 100), 0) from job where id = p_ids[i]),
            0);
        if v_bytes >= call_bytes() then
            return p_ids[:i];
        end if;
    end loop;
    return p_ids;
end $$;
CREATE FUNCTION worker.first_failure(p_id uuid, p_step text) RETURNS integer
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return least((select min(n) from dependency where (waiter, state, step) = (p_id, 'failed', p_step)),
                 (select min(n) from dependency where (waiter, state, step) = (p_id, 'cancelled', p_step)));
end $$;
CREATE FUNCTION worker.fold_tallies(p_before timestamp with time zone) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
    ), by_kind as (
        insert into kind_duration as k
        select queue, kind, max(at), sum(attempts), sum(run_seconds) from folded where kind is not null group by 1, 2 order by 1, 2
        on conflict (queue, kind) do update
        set at = greatest(k.at, excluded.at), attempts = excluded.attempts + k.attempts * fade(excluded.at - k.at),
            run_seconds = excluded.run_seconds + k.run_seconds * fade(excluded.at - k.at)
    )
    insert into history as h (queue, minute, attempts, succeeded, failed, run_seconds, wait_seconds)
    select queue, date_trunc('minute', at), sum(attempts), sum(succeeded), sum(failed), sum(run_seconds), sum(wait_seconds)
    from folded group by 1, 2 order by 1, 2
    on conflict (queue, minute) do update
    set attempts = h.attempts + excluded.attempts, succeeded = h.succeeded + excluded.succeeded,
        failed = h.failed + excluded.failed, run_seconds = h.run_seconds + excluded.run_seconds,
        wait_seconds = h.wait_seconds + excluded.wait_seconds;
    return cardinality(v_rows) = 10000;
end $$;
CREATE FUNCTION worker.follow_up(p_ids uuid[], p_follow_ups text[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
CREATE FUNCTION worker.forget_history(p_queue text, p_before timestamp with time zone) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform trim_statistics(p_queue, p_before);
end $$;
CREATE FUNCTION worker.forget_idle(p_queues text[], p_since timestamp with time zone) RETURNS text[]
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
        v_active := case when q.paused or (q.counts - 'mean_duration_seconds') @? '$.* ? (@ > 0)' then clock_timestamp()
                         else (select max(minute) from history where queue = v_name and (attempts > 0 or backlog > 0)) end;
        if v_active is not null then
            update queue set active_at = v_active where name = v_name;
        else
            v_rows := v_rows + trim_statistics(v_name, 'infinity');
            delete from queue where name = v_name;
            delete from wake_mark where queue = v_name;
            p_queues := array_remove(p_queues, v_name);
        end if;
    end loop;
    return p_queues;
end $_$;
CREATE FUNCTION worker.forget_marks() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    -- In the order in which `advance` locks them.
    delete from group_mark;
    delete from wake_mark;
    return null;
end $$;
CREATE FUNCTION worker.forget_workers(p_before timestamp with time zone) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
CREATE FUNCTION worker.found_states(p_ids uuid[], p_queued uuid[], p_running uuid[]) RETURNS TABLE(id uuid, state text)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query
    select unnest(p_queued), 'queued' union all select unnest(p_running), 'running'
    union all select f.id, f.state collate "default" from finished f where f.id = any(p_ids);
end $$;
CREATE FUNCTION worker.from_micros(n bigint) RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    AS $$ select to_timestamp(n / 1000000) + n % 1000000 * interval '1 microsecond' $$;
CREATE FUNCTION worker.has_lanes(p_queue text) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
begin
    return (select true from lane where queue = p_queue order by limit_name, priority, turn_at limit 1) is not null;
end $$;
CREATE FUNCTION worker.has_listener(p_peers text) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
    SET search_path TO 'worker', 'pg_temp'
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
CREATE FUNCTION worker.has_steps(j worker.started) RETURNS boolean
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return j.ran_before and exists (select from step where job = j.id);
end $$;
CREATE FUNCTION worker.hold_fence(p_id uuid, p_fence bigint) RETURNS text
    LANGUAGE plpgsql
    AS $$
declare
    v_queue text;
begin
    select queue into v_queue from job where id = p_id and fence = p_fence and not cancelled for share;
    if not found then
        raise sqlstate 'WK001' using message = 'the job was cancelled, or has passed to another worker';
    end if;
    return v_queue;
end $$;
CREATE FUNCTION worker.holders(p_ids uuid[]) RETURNS TABLE(id uuid, message text, seconds_left double precision)
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query
    select j.id, j.message_id,
           (select date_part('epoch', c.expires_at - clock_timestamp()) from claim c where c.fence = j.fence)
    from job j where j.id = any(p_ids) and j.fence is not null;
end $$;
CREATE FUNCTION worker.id_prefix(at timestamp with time zone) RETURNS text
    LANGUAGE sql STABLE
    AS $$ select lpad(to_hex(greatest(date_part('epoch', at) * 1000, 0)::bigint), 12, '0') $$;
CREATE FUNCTION worker.is_failing(errors jsonb, attempt integer, fence bigint) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$ select errors is not null and attempt > (fence is not null)::integer $$;
CREATE FUNCTION worker.is_known(kind text, version integer, p_kinds text[], p_versions integer[]) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$ select p_kinds is null or kind is null or coalesce(version, 1) <= p_versions[array_position(p_kinds, kind)] $$;
CREATE FUNCTION worker.is_last_attempt(attempt integer, max_attempts integer) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$ select attempt >= max_attempts $$;
CREATE FUNCTION worker.is_needed(p_id uuid) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
begin
    return exists (select from child c where id = p_id and (own or (select true from job j where j.id = c.parent)))
        or exists (select from dependency where awaited = p_id and (state = 'new' and step = '') is true);
end $$;
CREATE FUNCTION worker.is_over(p_id uuid, p_wait jsonb) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
    if p_wait ->> 'on' in ('sleep', 'signal') then
        -- A failover can lose the step and leave its worker to park the job, which must then begin the wait again.
        return not exists (select from step where job = p_id and name = v_name and (until <= clock_timestamp()) is not true)
            or p_wait ->> 'on' = 'signal' and exists (select from signal where job = p_id and name = v_name);
    elsif (p_wait -> 'fail_fast')::boolean and first_failure(p_id, v_name) is not null then
        return true;
    end if;
    -- From the last, since the first children end first and leave dead entries there. In one statement,
    -- or a row could change from new to open in between.
    return (select max(n) from dependency where (waiter, state, step) = (p_id, 'open', v_name)) is null
       and (select max(n) from dependency where (waiter, state, step) = (p_id, 'new', v_name)) is null;
end $$;
CREATE FUNCTION worker.is_paused(p_queue text) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
begin
    return exists (select from queue where name = p_queue and paused);
end $$;
CREATE FUNCTION worker.is_ranked(priority smallint, limit_name text, lapses integer) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$ select limit_name is not null or priority is not null and lapses = 0 $$;
CREATE FUNCTION worker.job_bytes(payload text, message_body text, checkpoint text, on_failure jsonb) RETURNS integer
    LANGUAGE sql IMMUTABLE
    AS $$
    select octet_length(payload) + coalesce(octet_length(message_body), 0) + coalesce(octet_length(checkpoint), 0)
        + coalesce(octet_length(on_failure::text), 0)
$$;
CREATE FUNCTION worker.job_from_json(p_job jsonb) RETURNS worker.job
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION worker.join_attempt(p_id uuid, p_fence bigint) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_on boolean;
begin
    perform pg_advisory_xact_lock_shared(attempt_lock(p_id, p_fence)), set_config('worker.fence', p_fence::text, true);
    -- Rolling this block back frees its lock on `job`, which would keep a migration waiting.
    begin
        v_on := exists (select from job where id = p_id and fence = p_fence);
        raise no_data_found;
    exception when no_data_found then
        return v_on;
    end;
end $$;
CREATE FUNCTION worker.join_children(p_id uuid, p_name text, p_fail_fast boolean, OUT children integer, OUT failed integer) RETURNS record
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    -- If a failover has lost the spawn, this would report no children. The job parks instead, resumes at once, and spawns them.
    if exists (select from step where job = p_id and name = p_name and ended_at is not null)
       and is_over(p_id, jsonb_build_object('on', 'children', 'name', p_name, 'fail_fast', p_fail_fast)) then
        children := coalesce((select max(n) + 1 from child where parent = p_id and step = p_name), 0);
        failed := case when p_fail_fast then first_failure(p_id, p_name) end;
    end if;
end $$;
CREATE FUNCTION worker.join_groups(p_ids uuid[], p_queues text[], p_names text[], p_limits integer[], p_at timestamp with time zone[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    with joined as (
        insert into member (id, queue, name, group_limit, at)
        -- The clock is read here, since `move_wake_mark` needs a time from after this statement has taken its locks.
        select id, queue, name, group_limit, greatest((select clock_timestamp()), at)
        from unnest(p_ids, p_queues, p_names, p_limits, p_at) j (id, queue, name, group_limit, at)
        returning at, queue, name
    )
    insert into wake select distinct at, queue, name from joined;
end $$;
CREATE FUNCTION worker.join_peers(p_peers text, p_only_direct boolean) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_direct boolean := (select source = 'client' from pg_settings where name = 'application_name');
begin
    if v_direct then
        perform pg_advisory_lock_shared(peers_lock(p_peers)), pg_notify(current_schema(), ''),
                -- Or a worker that is frozen or cut off would stay in the list.
                set_config('idle_session_timeout', '20s', false);
    elsif p_only_direct then
        return false;
    end if;
    execute format('listen %I', current_schema());
    return true;
end $$;
CREATE FUNCTION worker.joined_sessions(p_ids uuid[], p_fences bigint[]) RETURNS SETOF integer
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query
    select pid from pg_locks
    where locktype = 'advisory' and objsubid = 1 and (classid::bigint << 32 | objid::bigint) in (
        select attempt_lock(id, fence) from unnest(p_ids, p_fences) a (id, fence));
end $$;
CREATE FUNCTION worker.json_by_value(p_json text) RETURNS jsonb
    LANGUAGE plpgsql IMMUTABLE
    SET search_path TO 'worker', 'pg_temp'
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
CREATE FUNCTION worker.keep_progress(p_ids uuid[], p_fences bigint[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
    if exists (select from saved_progress where fence = any(p_fences)) then
        update job j set progress = coalesce(s.progress, j.progress), checkpoint = coalesce(s.checkpoint, j.checkpoint)
        from saved_progress s join unnest(p_ids, p_fences) a (id, fence) using (id, fence)
        where s.fence = any(p_fences) and j.id = any(p_ids) and j.id = s.id and j.fence = s.fence;
    end if;
end $$;
CREATE FUNCTION worker.lane_name(limit_name text, limit_key text) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $$ select limit_name || ' ' || limit_key $$;
CREATE FUNCTION worker.leave_groups(p_ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    with gone as (delete from member where id = any(p_ids) returning queue, name)
    insert into wake select clock_timestamp(), queue, name from gone group by queue, name;
end $$;
CREATE FUNCTION worker.leave_lanes(p_ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    with gone as (
        delete from ranked where id = any(p_ids) returning queue, limit_name, limit_key, priority
    ), freed as (
        delete from limit_use where id = any(p_ids) returning queue, limit_name, limit_key, null::smallint
    )
    insert into wake
    select clock_timestamp(), queue, lane_name(limit_name, limit_key), 'lane', priority from (table gone union table freed) changed;
end $$;
CREATE FUNCTION worker.leave_peers() RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    if (select source = 'client' from pg_settings where name = 'application_name') then
        unlisten *;
        reset idle_session_timeout;
        perform pg_advisory_unlock_all(), pg_notify(current_schema(), '');
    end if;
end $$;
CREATE FUNCTION worker.leave_role() RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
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
CREATE FUNCTION worker.line_up(p_jobs worker.job[], p_sent boolean) RETURNS void
    LANGUAGE plpgsql
    AS $$
declare
    -- The clock is read for each job, which keeps a batch in order.
    v_ready ready[] := array(
        select ready_row(id, queue, kind, version, job_bytes(payload, message_body, checkpoint, on_failure),
                         priority, limit_name, limit_key, greatest(clock_timestamp(), due_at), 0,
                         case when p_sent and message_body is not null then clock_timestamp() end)
        from unnest(p_jobs) where group_name is null and waits is null);
begin
    insert into job select * from unnest(p_jobs);
    perform make_ready(v_ready);
    if cardinality(v_ready) < cardinality(p_jobs) then
        perform join_groups(array_agg(id), array_agg(queue), array_agg(group_name), array_agg(group_limit), array_agg(due_at))
        from unnest(p_jobs) where group_name is not null and waits is null having count(*) > 0;
        insert into wake select clock_timestamp(), queue, id::text, 'job' from unnest(p_jobs) where waits is not null;
    end if;
end $$;
CREATE FUNCTION worker.line_up_again(p_ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_members uuid[] := array(select id from member where id = any(p_ids));
begin
    perform make_ready(array(
        select ready_row(id, queue, kind, version, job_bytes(payload, message_body, checkpoint, on_failure),
                         priority, limit_name, limit_key, greatest(clock_timestamp(), due_at))
        from job where id = any(p_ids) and (group_name is null or id in (select unnest(v_members))) order by id));
    perform join_groups(array_agg(id order by id), array_agg(queue order by id), array_agg(group_name order by id),
                        array_agg(group_limit order by id), array_agg(due_at order by id))
    from job where id = any(p_ids) and group_name is not null and id not in (select unnest(v_members)) having count(*) > 0;
end $$;
CREATE FUNCTION worker.lock_against_claims(p_id uuid, p_only_queued boolean) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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
CREATE FUNCTION worker.lock_jobs(p_ids uuid[], OUT queued uuid[], OUT running uuid[]) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    select coalesce(array_agg(id) filter (where fence is null), '{}'),
           coalesce(array_agg(id) filter (where fence is not null), '{}')
    into queued, running from (select id, fence from job where id = any(p_ids) order by id for update) locked;
end $$;
CREATE FUNCTION worker.lock_lanes(p_queue text) RETURNS boolean
    LANGUAGE plpgsql
    SET lock_timeout TO '100ms'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform pg_advisory_xact_lock(queue_lock(), hashtext(p_queue));
    return true;
exception when lock_not_available then
    return false;
end $$;
CREATE FUNCTION worker.locked_keys(p_kinds text[], p_keys text[], p_most integer) RETURNS SETOF integer
    LANGUAGE plpgsql
    SET lock_timeout TO '1ms'
    SET search_path TO 'worker', 'pg_temp'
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
CREATE FUNCTION worker.look_again(p_at timestamp with time zone) RETURNS worker.started
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    s started;
begin
    s.started_at := clock_timestamp();
    s.due_at := greatest(p_at, s.started_at);
    return s;
end $$;
CREATE FUNCTION worker.lost_transactions(p_ids uuid[], p_fences bigint[], p_age_ms bigint) RETURNS SETOF uuid
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query
    select id from unnest(p_ids, p_fences) a (id, fence)
    where not exists (
        select from pg_stat_activity s
        where s.application_name = attempt_name(a.id, a.fence)
           or s.usename = session_user and s.datname = current_database() and s.application_name !~ '^job \S{36} '
              and s.xact_start between (select started_at from job where job.id = a.id) and now() - ms(p_age_ms));
end $$;
CREATE FUNCTION worker.make_ready(p_rows worker.ready[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
declare
    v_plain integer;
begin
    insert into due (id, at, sent_at, lapses, queue, bytes, kind, version)
    select id, at, sent_at, lapses, queue, bytes, kind, version from unnest(p_rows)
    where not is_ranked(priority, limit_name, lapses);
    get diagnostics v_plain = row_count;
    if v_plain < cardinality(p_rows) then
        with joining as (
            select id, at, lapses, bytes, version, coalesce(priority, 0) as priority, queue,
                   coalesce(limit_name, '') as limit_name, coalesce(limit_key, '') as limit_key, kind
            from unnest(p_rows) where is_ranked(priority, limit_name, lapses)
        ), joined as (
            insert into ranked select * from joining
        )
        insert into wake
        select greatest((select clock_timestamp()), at), queue, lane_name(limit_name, limit_key), 'lane', priority, min(at)
        from joining group by 1, 2, 3, 5;
    end if;
end $$;
CREATE FUNCTION worker.mark_crowded(p_fence bigint, p_worker bigint) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_fences bigint[];
begin
    if (select crowded from claim where fence = p_fence) then
        return true;
    end if;
    v_fences := array(select fence from claim where fence = p_fence or worker = p_worker);
    if (select count(*) from job where id = any(array(select unnest(jobs) from claim where fence = any(v_fences)))
                                   and fence = any(v_fences)) < 2 then
        return false;
    end if;
    update claim set crowded = true
    where ctid = any(array(select ctid from claim where fence = any(v_fences) for update skip locked));
    return true;
end $$;
CREATE FUNCTION worker.mark_sent(p_token bigint, p_sent uuid[], p_unsent uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_rows tid[];
begin
    for v_tries_left in reverse 6 .. 0 loop
        begin
            v_rows := array(select ctid from due where id = any(p_sent || p_unsent) and reservation = p_token order by id for update);
            update due
            set sent_at = case when id <> all(p_unsent) then clock_timestamp() end, reservation = null, reserved_until = null
            where ctid = any(v_rows);
            return;
        exception when lock_not_available then
            if v_tries_left = 0 then
                raise;
            end if;
            -- A caller's transaction that moves several jobs may be waiting for a row that this has just let go.
            perform pg_sleep(0.05);
        end;
    end loop;
end $$;
CREATE FUNCTION worker.measure(p_queue text, p_arrival_ms bigint, p_duration_ms bigint) RETURNS jsonb
    LANGUAGE plpgsql
    SET lock_timeout TO '2s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $_$
declare
    v_began timestamptz := clock_timestamp();
    v_too_old timestamptz := v_began - interval '2 seconds';
    v_mine boolean;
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
            -- With no worker running, nothing else would make waiting jobs ready. The queue's lock is then held
            -- all through the count, and claims of ranked jobs need it, so their workers get a second to do it.
            if not has_lanes(p_queue) or exists (
                select from wake where queue = p_queue and at between wakes_from(p_queue) and v_began - interval '1 second')
            then
                perform advance(p_queue);
            end if;
            q.counts := count_queue(p_queue, p_arrival_ms, p_duration_ms);
        end if;
    end if;
    -- Callers can ask about any name, so an unknown queue with nothing in it gets no row.
    if v_mine and (q.name is not null or q.counts @? '$.* ? (@ > 0)') then
        insert into queue (name, counts, counts_fresh_until)
        values (p_queue, q.counts, clock_timestamp()
            + least(greatest((clock_timestamp() - v_began) * 10, '250 milliseconds'), '5 seconds'))
        on conflict (name) do update set counts = excluded.counts, counts_fresh_until = excluded.counts_fresh_until;
        insert into history as h (queue, minute, backlog)
        values (p_queue, date_trunc('minute', v_began),
                (q.counts -> 'waiting')::bigint + (q.counts -> 'limited_ready')::bigint + (q.counts -> 'running')::bigint)
        on conflict (queue, minute) do update set backlog = excluded.backlog
        where h.backlog is null or h.backlog < excluded.backlog;
    end if;
    return q.counts || jsonb_build_object('paused', coalesce(q.paused, false));
end $_$;
CREATE FUNCTION worker.micros(at timestamp with time zone) RETURNS bigint
    LANGUAGE sql STABLE
    AS $$ select (extract(epoch from at) * 1000000)::bigint $$;
CREATE FUNCTION worker.move_job(p_id uuid, p_at timestamp with time zone) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock_timestamp();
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
CREATE FUNCTION worker.move_wake_mark(p_queue text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock_timestamp();
    m wake_mark;
    v_writers text[];
    v_prepared boolean;
begin
    select * into m from wake_mark where queue = p_queue order by written_at desc limit 1;
    -- Reading `pg_locks` is too costly for every call.
    if m.written_at > v_now - interval '50 milliseconds' then
        return;
    end if;
    -- A prepared transaction has no session, and not the name that it had before.
    select coalesce(array_agg(virtualtransaction), '{}'), bool_or(pid is null) into v_writers, v_prepared from pg_locks
    where relation = 'wake'::regclass and mode = 'RowExclusiveLock' and pid is distinct from pg_backend_pid()
      and database = (select oid from pg_database where datname = current_database());
    if v_prepared or m.writers && v_writers then
        v_writers := coalesce(m.writers, v_writers);
    else
        m.wakes_from := least(coalesce(m.writers_at, '-infinity'), (
            select at from wake where queue = p_queue and at >= m.wakes_from order by at limit 1));
        m.writers_at := v_now;
    end if;
    delete from wake_mark where queue = p_queue and written_at = m.written_at;
    insert into wake_mark values (v_now, coalesce(m.wakes_from, '-infinity'), coalesce(m.writers_at, '-infinity'), p_queue, v_writers);
end $$;
CREATE FUNCTION worker.ms(n bigint) RETURNS interval
    LANGUAGE sql IMMUTABLE
    AS $$ select n * interval '1 millisecond' $$;
CREATE FUNCTION worker.new_id() RETURNS uuid
    LANGUAGE sql
    SET search_path TO 'worker', 'pg_temp'
    AS $$ select (id_prefix(clock_timestamp()) || '7' || substr(replace(gen_random_uuid()::text, '-', ''), 14))::uuid $$;
CREATE TABLE worker.lane (
    turn_at timestamp with time zone NOT NULL,
    head_at timestamp with time zone NOT NULL,
    priority smallint NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    limit_name text NOT NULL COLLATE pg_catalog."C",
    limit_key text NOT NULL COLLATE pg_catalog."C"
)
WITH (vacuum_truncate='false');
CREATE FUNCTION worker.next_lanes(p_queue text) RETURNS SETOF worker.lane
    LANGUAGE plpgsql STABLE
    AS $$
declare
    l lane;
begin
    select * into l from lane where queue = p_queue order by limit_name, priority, turn_at limit 1;
    while found loop
        if l.limit_name <> '' then
            l.head_at := least(l.head_at, (
                select head_at from (
                    select head_at, turn_at from lane where (queue, limit_name, priority) = (p_queue, l.limit_name, l.priority)
                    order by head_at limit 100) oldest
                where turn_at <= clock_timestamp() limit 1));
        end if;
        return next l;
        select * into l from lane where queue = p_queue and (limit_name, priority) > (l.limit_name, l.priority)
        order by limit_name, priority, turn_at limit 1;
    end loop;
end $$;
CREATE FUNCTION worker.oldest_plain(p_queue text, p_from double precision, p_kinds text[], p_versions integer[]) RETURNS timestamp with time zone
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock_timestamp();
begin
    return least(
        (select at from due where queue = p_queue and sent_at is null and lapses = 0
            and at between to_timestamp(coalesce(p_from, 0)) and v_now and is_known(kind, version, p_kinds, p_versions) order by at limit 1),
        (select at from due where queue = p_queue and num_nulls(sent_at) = 0 and at <= v_now order by at limit 1));
end $$;
CREATE FUNCTION worker.outcomes(p_ids uuid[], p_new uuid[]) RETURNS TABLE(id uuid, kind text, state text, detail text)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
        from unnest(p_ids) asked (id) left join (
            select id, kind, state,
                   case when state = 'failed' then errors -> -1 ->> 'message'
                        when octet_length(output) <= 64 * 1024 then output end as detail
            from jobs where id = any(p_ids)
        ) j using (id)
        where j.state is null or j.state not in ('queued', 'running') or id in (select unnest(p_new))
    ) s where s.detail is null or coalesce(s.before, 0) < call_bytes();
end $$;
CREATE FUNCTION worker.own_children(p_ids uuid[]) RETURNS uuid[]
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return array(select id from child where parent = any(p_ids) and own);
end $$;
CREATE FUNCTION worker.pace_of(cap jsonb, p_seconds double precision) RETURNS double precision
    LANGUAGE sql IMMUTABLE
    AS $$ select least((cap -> 'starts')::float8 * 1000 / (cap -> 'per_ms')::float8, (cap -> 'at_once')::float8 / p_seconds, 'infinity') $$;
CREATE TABLE worker.named_limit (
    name text NOT NULL COLLATE pg_catalog."C",
    declared jsonb,
    chosen jsonb,
    tokens double precision,
    tokens_at timestamp with time zone,
    last_queue text COLLATE pg_catalog."C",
    next_queues text[],
    next_until timestamp with time zone
)
WITH (fillfactor='20');
CREATE FUNCTION worker.pace_of_keys(p_queue text, l worker.named_limit, p_now timestamp with time zone, p_soon timestamp with time zone, p_seconds double precision, p_cap bigint, OUT ready double precision, OUT per_second double precision) RETURNS record
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_pace float8 := pace_of(coalesce(l.chosen, l.declared) -> 'per_key', p_seconds);
    v_keys text[];
    v_weights float8[];
    v_most bigint;
    v_jobs float8;
    v record;
begin
    ready := 0;
    per_second := 0;
    select array_agg(key), array_agg(weight) into v_keys, v_weights from (
        select key, max(weight) as weight from (
            select * from sample_keys(p_queue, l.name, p_now, true, p_cap)
            union all select * from sample_keys(p_queue, l.name, p_now, false, p_cap)
            -- This one may have no lane yet.
            union all (select limit_key collate "default", 1 from ranked
                       where queue || ' ' || limit_name = p_queue || ' ' || l.name and at <= p_now order by at limit 1)
        ) found group by key) keys;
    v_most := p_cap / cardinality(v_keys);
    for n in 1..cardinality(v_keys) loop
        v := room_under(l, v_keys[n], p_now);
        continue when v.room = 0 and v.next_at > p_soon;
        select case when count(*) = v_most then 'infinity' else count(*)::float8 end into v_jobs from (
            select from ranked
            where (queue, limit_name, limit_key) = (p_queue, l.name, v_keys[n])
              and priority = any('{-9,-8,-7,-6,-5,-4,-3,-2,-1,0,1,2,3,4,5,6,7,8,9}') and at <= p_now
            order by priority, at limit v_most) capped;
        ready := ready + v_weights[n] * least(v.room, v_jobs);
        -- A key with one job cannot use its rate for long.
        per_second := per_second + v_weights[n] * least(v_pace, v_jobs / date_part('epoch', p_soon - p_now));
    end loop;
end $$;
CREATE FUNCTION worker.pass_on(p_queue text) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock_timestamp();
    v_from timestamptz := wakes_from(p_queue);
begin
    if exists (select from due where queue = p_queue and sent_at is null and lapses = 0 and at <= v_now)
        or (select at from wake where queue = p_queue and at between v_from and v_now order by at limit 1) is not null
        or has_lanes(p_queue) then
        perform announce_to_all(p_queue);
    end if;
end $$;
CREATE FUNCTION worker.payloads(p_ids uuid[]) RETURNS TABLE(payload text, raw_body boolean, version integer)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
    SET search_path TO 'worker', 'pg_temp'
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
CREATE FUNCTION worker.place_among_peers(p_peers text, OUT place bigint, OUT peers bigint) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
CREATE FUNCTION worker.prune(p_arrival_ms bigint) RETURNS boolean
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock_timestamp();
    l ledger;
    v_last uuid;
    v_old uuid[];
    v_batch uuid[];
    v_more boolean;
begin
    select * into l from ledger for update skip locked;
    if not found then
        return false;
    end if;
    -- An id begins with its job's creation time, so the primary key finds old jobs with no second index.
    -- Failed jobs, and those that finished long after they were created, stay at its start. So as not to
    -- read those every time, pruning goes on from where it stopped, and starts over once an hour.
    if l.pruned_from_head_at < v_now - least(l.keep_history, '1 hour') then
        l.pruned_to := null;
        l.pruned_from_head_at := v_now;
    end if;
    v_last := rpad(id_prefix(v_now - l.keep_history), 32, 'f');
    v_old := array(
        select id from finished
        where id between coalesce(l.pruned_to, repeat('0', 32)::uuid) and v_last
          and finished_at < v_now - l.keep_history and state is distinct from 'failed'
        order by id limit 5000);
    v_batch := first_batch(v_old);
    v_more := v_batch <> v_old or cardinality(v_old) = 5000;
    update ledger set pruned_to = case when v_more then v_batch[cardinality(v_batch)] else v_last end,
                      pruned_from_head_at = l.pruned_from_head_at
    where id = l.id;
    if not v_more then
        v_old := v_old || array(
            select id from finished
            where state = 'failed' and id < rpad(id_prefix(v_now - l.keep_failed), 32, 'f')::uuid
              and finished_at < v_now - l.keep_failed and not is_needed(id)
            order by id limit 5000);
        v_batch := first_batch(v_old);
        v_more := v_batch <> v_old or cardinality(v_old) >= 5000;
    end if;
    -- A job may have been retried and have ended again since it was found.
    v_batch := array(
        select id from finished where id = any(v_batch) and finished_at < v_now - least(l.keep_history, l.keep_failed)
        for update skip locked);
    perform erase_finished(array(select id from unnest(v_batch) id where not is_needed(id)));
    perform forget_workers(v_now - greatest(l.keep_history, l.keep_failed));
    v_more := prune_limits() or v_more and cardinality(v_batch) > 0;
    return fold_tallies(v_now - ms(p_arrival_ms)) or v_more;
end $$;
CREATE FUNCTION worker.prune_limits() RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock_timestamp();
    v_rules jsonb := (select jsonb_object_agg(name, coalesce(chosen, declared) -> 'per_key') from named_limit);
    v_rows tid[] := array(
        select ctid from key_tokens
        where (tokens_now(v_rules -> limit_name, tokens, tokens_at, v_now) < (v_rules -> limit_name -> 'burst')::float8) is not true
        limit 10000 for update skip locked);
begin
    delete from key_tokens where ctid = any(v_rows);
    delete from throttle where ctid = any(array(select ctid from throttle where until < v_now for update skip locked));
    return cardinality(v_rows) = 10000;
end $$;
CREATE FUNCTION worker.pulse(p_queues text[]) RETURNS jsonb
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock_timestamp();
    v_queues jsonb := '[]';
    v_woken timestamptz;
    v_from timestamptz;
    q text;
begin
    foreach q in array p_queues loop
        v_from := wakes_from(q);
        v_woken := (select at from wake where queue = q and at between v_from and v_now order by at limit 1);
        v_queues := v_queues || jsonb_build_object(
            'paused', exists (select from queue where name = q and paused),
            'unsent', v_woken is not null or exists (select from due where queue = q and sent_at is null and lapses = 0 and at <= v_now),
            'overdue', (v_woken < v_now - interval '250 milliseconds') is true,
            'sent', exists (select from due where queue = q and sent_at is not null),
            -- Ranked jobs count too, since workers take both without a message.
            'orphans', has_lanes(q) or exists (select from due where queue = q and lapses > 0));
    end loop;
    return jsonb_build_object(
        'queues', v_queues,
        'read_only', current_setting('transaction_read_only')::boolean,
        'lapsed', exists (select from claim where expires_at <= v_now),
        'schedules', exists (select from schedule where next_at <= v_now),
        'untidy', exists (select from ledger where tidied_at < v_now - tidy_every(least(keep_history, keep_failed))));
end $$;
CREATE FUNCTION worker.queue_lock() RETURNS integer
    LANGUAGE sql STABLE
    AS $$ select hashtext(current_schema() || ' groups') $$;
CREATE FUNCTION worker.queue_names() RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query select * from queue_names_after('', null);
end $$;
CREATE FUNCTION worker.queue_names_after(p_after text, p_most integer) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query
    with recursive unsent (name) as (
        -- One probe of the index for each queue, not a scan.
        select min(queue) from due where sent_at is null and lapses = 0 and queue > p_after
        union all
        select (select min(queue) from due where sent_at is null and lapses = 0 and queue > name)
        from unsent where name is not null
    ), woken (name) as (
        select min(queue) from wake where queue > p_after
        union all
        select (select min(w.queue) from wake w where w.queue > woken.name) from woken where name is not null
    ), with_ranked (name) as (
        select min(queue) from ranked where queue > p_after
        union all
        select (select min(queue) from ranked where queue > name) from with_ranked where name is not null
    ), with_blocked (name) as (
        select min(queue) from job where waits is not null and queue > p_after
        union all
        select (select min(queue) from job where waits is not null and queue > name) from with_blocked where name is not null
    ), failing (name) as (
        select min(queue) from finished where state = 'failed' and queue > p_after
        union all
        select (select min(queue) from finished where state = 'failed' and queue > name) from failing where name is not null
    )
    select name collate "default" from (
        (select name from unsent limit p_most)
        union (select name from woken limit p_most)
        union (select name from with_ranked limit p_most)
        union (select name from with_blocked limit p_most)
        union (select name from failing limit p_most)
        union (select name from queue where name > p_after order by name limit p_most)
        union select queue from tally
        union select queue from job where id = any(array(select jobs[1] from claim))
    ) known where name > p_after order by name collate "C" limit p_most;
end $$;
CREATE FUNCTION worker.read_by_live_parents(p_ids uuid[], p_except uuid[]) RETURNS uuid[]
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_parents uuid[] := array(select distinct parent from child where id = any(p_ids) except select unnest(p_except));
begin
    v_parents := array(select id from job where id = any(v_parents));
    return array(select id from child where id = any(p_ids) and parent in (select unnest(v_parents)));
end $$;
CREATE FUNCTION worker.ready_row(id uuid, queue text, kind text, version integer, bytes integer, priority smallint, limit_name text, limit_key text, at timestamp with time zone, lapses integer DEFAULT 0, sent_at timestamp with time zone DEFAULT NULL::timestamp with time zone) RETURNS worker.ready
    LANGUAGE sql IMMUTABLE
    AS $$ select row(id, at, sent_at, lapses, queue, bytes, kind, version, priority, limit_name, limit_key)::ready $$;
CREATE FUNCTION worker.record_step(p_id uuid, p_fence bigint, p_name text, p_result text, p_ran_ms bigint, p_follow_ups text, p_in_tx boolean) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_role text := case when p_in_tx then enter_handlers_transaction(p_fence) end;
begin
    perform hold_fence(p_id, p_fence);
    insert into step values (p_id, clock_timestamp() - ms(p_ran_ms), clock_timestamp(), null, p_name, 'step', p_result)
    -- A deploy may have made a step of what was a wait.
    on conflict (job, name) do update set ended_at = excluded.ended_at, what = 'step', result = p_result where step.ended_at is null;
    if found and p_follow_ups is not null then
        perform follow_up(array[p_id], array[p_follow_ups]);
    end if;
    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
end $$;
CREATE FUNCTION worker.record_steps(p_ids uuid[], p_fences bigint[], p_names text[], p_results text[], p_ran_ms bigint[]) RETURNS SETOF bigint
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query
    with held as materialized (
        select id, fence from job where id = any(p_ids) and not cancelled for share skip locked
    ), fenced as materialized (
        select * from unnest(p_ids, p_fences, p_names, p_results, p_ran_ms) with ordinality s (id, fence, name, result, ran_ms, n)
        join held using (id, fence)
    ), recorded as (
        insert into step select id, clock_timestamp() - ms(ran_ms), clock_timestamp(), null, name, 'step', result from fenced
        on conflict (job, name) do update set ended_at = excluded.ended_at, what = 'step', result = excluded.result
        where step.ended_at is null
    )
    select n from fenced;
end $$;
CREATE FUNCTION worker.refuse(p_what text, p_problem text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
    SET search_path TO 'worker', 'pg_temp'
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
CREATE FUNCTION worker.remove_due(p_rows tid[], p_most_bytes bigint, OUT ids uuid[], OUT at timestamp with time zone[], OUT bytes integer[]) RETURNS record
    LANGUAGE plpgsql
    AS $$
#variable_conflict use_column
begin
    if (select sum(bytes) from due where ctid = any(p_rows)) > p_most_bytes then
        p_rows := array(
            select ctid from (
                select ctid, sum(bytes) over (order by array_position(p_rows, ctid)) - bytes as before
                from due where ctid = any(p_rows)
            ) sized where before < p_most_bytes);
    end if;
    with taken as (delete from due where ctid = any(p_rows) returning id, at, bytes)
    select array_agg(id), array_agg(at), array_agg(bytes) into ids, at, bytes from taken;
end $$;
CREATE FUNCTION worker.renew(p_fences bigint[], p_lease_ms bigint, p_spent bigint[]) RETURNS TABLE(fence bigint, cancelled uuid)
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform drop_claims(p_spent);
    return query
    update claim c set expires_at = clock_timestamp() + ms(p_lease_ms)
    where c.fence = any(p_fences) and c.expires_at > clock_timestamp()
    returning c.fence, null::uuid;
    return query select c.fence, c.id from cancelling c where c.fence = any(p_fences);
end $$;
CREATE FUNCTION worker.reopen_descendants(p_ids uuid[]) RETURNS uuid[]
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_all uuid[] := '{}';
    v_children uuid[];
    v_stopping uuid[];
    v_ended uuid[];
begin
    loop
        v_children := own_children(p_ids);
        exit when cardinality(v_children) = 0;
        -- A cancel that has not taken effect yet is undone.
        with put_off as (delete from wake where name = any(v_children::text[]) and what = 'cancel' returning name::uuid),
             undone as (update job set cancelled = false where id = any(v_children) and cancelled returning fence, id),
             forgotten as (delete from cancelling where fence = any(array(select fence from undone)) and id in (select id from undone))
        select array(select id from undone union table put_off) into v_stopping;
        v_ended := array(select id from finished where id = any(v_children) and state is distinct from 'succeeded' order by id for update);
        update dependency set state = 'open'
        where waiter = any(p_ids) and state in ('failed', 'cancelled') and step <> '' and awaited in (select unnest(v_ended));
        v_all := v_all || v_ended;
        p_ids := v_ended || v_stopping;
    end loop;
    return v_all;
end $$;
CREATE FUNCTION worker.repair(p_abandoned bigint[]) RETURNS boolean
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    c claim;
    v_running uuid[];
    v_ids uuid[];
    v_id uuid;
    v_bytes bigint;
    v_room bigint := call_bytes();
    v_dropped bigint[] := '{}';
begin
    for c in
        select * from claim where ctid = any(array(
            select ctid from claim where expires_at <= clock_timestamp() or array_position(p_abandoned, fence) > 0
            order by expires_at limit 50 for update skip locked))
    loop
        v_running := array(select id from job where id = any(c.jobs) and fence = c.fence);
        v_ids := '{}';
        v_bytes := 0;
        foreach v_id in array v_running loop
            exit when v_bytes >= v_room;
            v_ids := v_ids || v_id;
            v_bytes := v_bytes + coalesce((select job_bytes(payload, message_body, checkpoint, on_failure) from job where id = v_id), 0);
        end loop;
        begin
            if cardinality(v_ids) > 0 then
                perform end_transactions(v_ids, array_fill(c.fence, array[cardinality(v_ids)]));
                c.crowded := c.fence <> all(p_abandoned) and mark_crowded(c.fence, c.worker);
                perform settle(
                    array_agg(id), array_agg(c.fence),
                    array_agg(case when c.fence = any(p_abandoned) then 'interrupted'
                                   when c.crowded and is_last_attempt(attempt, max_attempts) and lapses < 4 then 'spared'
                                   else 'lapsed' end),
                    array_agg(case when c.fence <> all(p_abandoned)
                                   then 'the lease lapsed: its worker crashed, froze or lost the database' end),
                    null, null, null, null)
                from job where id = any(v_ids) and fence = c.fence;
            end if;
            v_room := v_room - v_bytes;
            if v_ids = v_running then
                v_dropped := v_dropped || c.fence;
            end if;
        exception when lock_not_available or deadlock_detected then
            -- Left for the next call. It is no reason to keep the other claims waiting.
            null;
        end;
    end loop;
    -- These are known to have no job left, whichever server made them.
    update claim set server_started_at = default where fence = any(v_dropped) and server_started_at <> pg_postmaster_start_time();
    perform drop_claims(v_dropped);
    return v_room <= 0 or cardinality(v_dropped) >= 25;
end $$;
CREATE FUNCTION worker.repair_stuck(OUT repaired integer, OUT more boolean) RETURNS record
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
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
    v_ids uuid[];
    v_locked uuid[];
begin
    select * into l from ledger for update skip locked;
    repaired := 0;
    more := false;
    if not found then
        return;
    end if;
    -- If the server's clock has gone back, wakes have been added before their queue's mark, where no search looks.
    if l.checked_to is null then
        delete from wake_mark where ctid = any(array(
            select ctid from wake_mark m where (select at from wake w where w.queue = m.queue order by at limit 1) < m.wakes_from
            for update skip locked));
    end if;
    v_last := batch_end(l.checked_to);
    v_ids := array(select id from stuck_jobs(l.checked_to, v_last) order by id);
    if cardinality(v_ids) > 0 then
        v_locked := first_batch(v_ids);
        if v_locked <> v_ids then
            v_last := v_locked[cardinality(v_locked)];
        end if;
        v_locked := array(select id from job where id = any(v_locked) for update skip locked);
        -- Checked again, since a job may have been cancelled before it was locked.
        select count(*) into repaired from (
            select unstick(id, lacks) from stuck_jobs(l.checked_to, v_last)
            where lacks = 'job' or id in (select unnest(v_locked))) fixed;
    end if;
    update ledger set checked_to = v_last where id = l.id and checked_to is distinct from v_last;
    more := v_last is not null;
end $$;
CREATE FUNCTION worker.report_progress(p_ids uuid[], p_fences bigint[], p_progress real[]) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    with running as materialized (select id, fence from job where id = any(p_ids) for share skip locked)
    insert into saved_progress (fence, id, progress)
    select fence, id, progress from unnest(p_ids, p_fences, p_progress) p (id, fence, progress) join running using (id, fence)
    on conflict (fence, id) do update set progress = excluded.progress;
end $$;
CREATE FUNCTION worker.requeue(p_ids uuid[], p_fences bigint[], p_outcomes text[], p_details text[], p_delays_ms bigint[]) RETURNS bigint[]
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock_timestamp();
    v record;
begin
    with freed as (
        update job j
        set fence = null,
            ran_before = true,
            progress = case when j.checkpoint is not null or o.outcome = 'parked' then j.progress end,
            attempt = case when o.outcome = 'parked' then 0 else j.attempt - (o.outcome not in ('retried', 'lapsed'))::integer end,
            waits = case when o.outcome = 'parked' then o.detail::jsonb end,
            lapses = case o.outcome when 'lapsed' then j.lapses + 1 when 'spared' then greatest(j.lapses + 1, 2)
                                    when 'interrupted' then j.lapses else 0 end,
            deferred_since = case when o.outcome in ('deferred', 'conflicted') then coalesce(j.deferred_since, v_now) end,
            errors = case when o.detail is null or o.outcome = 'parked' or o.outcome = 'deferred' and j.deferred_since is not null
                          then j.errors else add_error(j.id, j.errors, j.attempt, o.detail) end
        from unnest(p_ids, p_fences, p_outcomes, p_details, p_delays_ms)
            with ordinality o (id, fence, outcome, detail, delay_ms, n)
        where j.id = any(p_ids) and j.id = o.id and j.fence = o.fence and not j.cancelled
          and o.outcome not in ('succeeded', 'failed', 'cancelled')
          and not (o.outcome in ('retried', 'lapsed') and is_last_attempt(j.attempt, j.max_attempts))
        returning o.n, o.outcome, o.delay_ms, j.id, j.queue, j.kind, j.version, j.lapses, j.due_at, j.started_at,
                  j.priority, j.limit_name, j.limit_key, job_bytes(j.payload, j.message_body, j.checkpoint, j.on_failure) as bytes,
                  -- A job that was handed back keeps its place, and so does an orphan that must wait for its limit.
                  case when o.outcome = 'interrupted' or j.lapses > 0 and j.limit_name is not null then j.due_at
                       else v_now + ms(coalesce(o.delay_ms, 0)) end as at
    ), tallied as (
        insert into tally
        select v_now, max(due_at), count(*), 0, 0,
               date_part('epoch', sum(v_now - started_at)), date_part('epoch', sum(started_at - due_at)), queue, kind
        from freed where outcome in ('retried', 'snoozed', 'parked', 'throttled', 'key_throttled')
        group by queue, kind, floor(date_part('epoch', due_at))
    )
    select coalesce(array_agg(n), '{}') as places,
           array_agg(ready_row(id, queue, kind, version, bytes, priority, limit_name, limit_key, at, lapses))
               filter (where outcome <> 'parked') as ready,
           array_agg(id) filter (where outcome = 'parked') as parked,
           array_agg(id) filter (where limit_name is not null) as limited,
           array_agg(id) filter (where outcome like '%throttled') as throttled,
           array_agg(outcome = 'key_throttled') filter (where outcome like '%throttled') as only_key,
           array_agg(delay_ms) filter (where outcome like '%throttled') as delays_ms
    into v from freed;
    if v.limited is not null then
        perform throttle_limits(v.throttled, v.only_key, v.delays_ms);
        perform leave_lanes(v.limited);
    end if;
    if v.parked is not null then
        -- What they wait for may have happened while they ran, when its own wake found nothing to do.
        perform wake_later('job', v.parked);
    end if;
    perform make_ready(v.ready);
    return v.places;
end $$;
CREATE FUNCTION worker.reschedule(p_id uuid, p_kinds text[], p_key text, p_at timestamp with time zone, OUT id uuid, OUT state text, OUT queue text, OUT changed boolean) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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
CREATE FUNCTION worker.resend_lost(p_queue text, p_turn_micros bigint, p_held bigint, p_in_flight bigint, p_lag_ms bigint, p_retention_ms bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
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
        select p_held - least(p_in_flight, count(*)) as waiting from job
        where id = any(array(select unnest(jobs) from claim))
          and queue = p_queue and fence is not null and message_id is not null
    ), overtaking as (
        select sum(attempts) as jobs from tally where queue = p_queue and due_at > v_settled
    )
    select greatest(
        (select count(*) from due where queue = p_queue and sent_at < v_settled)
            -- Under steady traffic the broker always holds some messages. If ten times as many later
            -- jobs have run, what it holds cannot be the old ones.
            - case when overtaking.jobs > 10 * broker.waiting then 0 else broker.waiting end,
        (select count(*) from due where queue = p_queue and sent_at < v_expired))
    into v_missing from broker, overtaking;
    v_rows := array(
        select ctid from due where queue = p_queue and sent_at < v_settled
        order by sent_at limit least(v_missing, 100000) for update skip locked);
    update due set sent_at = null where ctid = any(v_rows);
    return cardinality(v_rows);
end $$;
CREATE FUNCTION worker.reserve(p_queue text, p_token bigint, p_most integer, p_from double precision) RETURNS TABLE(id uuid, kind text, due_epoch double precision)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query select * from reserve_jobs(p_queue, p_token, p_most, p_from, null, null) r where r.id is not null;
end $$;
CREATE FUNCTION worker.reserve_jobs(p_queue text, p_token bigint, p_most integer, p_from double precision, p_kinds text[], p_versions integer[]) RETURNS TABLE(id uuid, kind text, due_epoch double precision)
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz;
    v_ids uuid[];
    v_due timestamptz[];
begin
    if is_paused(p_queue) then
        return;
    end if;
    perform advance(p_queue);
    if has_lanes(p_queue) then
        return next;
    end if;
    v_now := clock_timestamp();
    select array_agg(d.id), array_agg(d.at) into v_ids, v_due from (
        select d.id, d.at from due d
        where d.queue = p_queue and d.sent_at is null and d.lapses = 0
          and d.at between to_timestamp(coalesce(p_from, 0)) and v_now
          and (d.reserved_until is null or d.reserved_until < v_now) and is_known(d.kind, d.version, p_kinds, p_versions)
        order by d.at limit p_most for update skip locked
    ) d;
    if v_ids is null then
        return;
    end if;
    update due d set reservation = p_token, reserved_until = v_now + interval '10 seconds' where d.id = any(v_ids);
    return query
    select r.id, coalesce((select j.kind from job j where j.id = r.id), '') collate "default", date_part('epoch', r.at)
    from unnest(v_ids, v_due) r (id, at);
end $$;
CREATE FUNCTION worker.retry_jobs(p_ids uuid[]) RETURNS TABLE(id uuid, state text)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
declare
    v_ids uuid[] := array(
        select id from finished where id = any(p_ids) and state is distinct from 'succeeded' order by id for update);
    v_descendants uuid[];
begin
    -- The caller takes 'failed' or 'cancelled' to mean retried, so a job that failed just now is left out.
    return query
    select j.id, j.state collate "default" from jobs j
    where j.id = any(p_ids) and (j.state not in ('failed', 'cancelled') or j.id in (select unnest(v_ids)));
    v_descendants := reopen_descendants(v_ids);
    perform revive(v_ids);
    if cardinality(v_descendants) > 0 then
        perform revive_some(v_descendants, 5000);
    end if;
end $$;
CREATE FUNCTION worker.revive(p_ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_of_last_attempt text[] := '{fence,due_at,started_at,deferred_since,progress,message_id,output,start_by,worker}';
    v_jobs job[];
    v_awaited uuid[];
begin
    -- A job that was cancelled while its `due` row was locked may still have that row.
    delete from due where id = any(p_ids);
    with gone as (delete from finished where id = any(p_ids) returning *)
    select array_agg(job_from_json(to_jsonb(gone) - v_of_last_attempt || '{"ran_before": true}') order by id) into v_jobs from gone;
    perform line_up(v_jobs, false);
    with reopened as (update dependency set state = 'open' where awaited = any(p_ids) returning awaited)
    select array_agg(awaited) into v_awaited from reopened;
    update job set awaited = true where id = any(v_awaited) and awaited is null;
end $$;
CREATE FUNCTION worker.revive_some(p_ids uuid[], p_most integer) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_ended uuid[] := array(select id from finished where id = any(p_ids) and state is distinct from 'succeeded');
    v_batch uuid[] := first_batch(v_ended[:p_most]);
begin
    perform revive(array(select id from finished where id = any(v_batch) and state is distinct from 'succeeded' for update skip locked));
    insert into wake
    select clock_timestamp(), queue, id::text, 'retry' from finished where id = any(v_ended) and state is distinct from 'succeeded';
end $$;
CREATE FUNCTION worker.room_for_queue(p_name text, p_queue text, p_lock boolean, OUT l worker.named_limit, OUT room integer, OUT next_at timestamp with time zone) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz;
    v_next text[];
    v_until timestamptz;
    v record;
begin
    if p_lock then
        select * into l from named_limit where name = p_name for update skip locked;
    else
        select * into l from named_limit where name = p_name;
    end if;
    v_now := clock_timestamp();
    if not found then
        room := 0;
        next_at := case when p_lock then v_now + interval '2 milliseconds' end;
        return;
    end if;
    v := room_under(l, null, v_now);
    room := v.room;
    next_at := v.next_at;
    l.tokens := v.tokens;
    l.tokens_at := greatest(l.tokens_at, v_now);
    v_next := case when l.next_until > v_now then l.next_queues else l.next_queues[2:] end;
    if v_next[1] <> p_queue then
        if room = 1 then
            perform announce(v_next[1]);
            next_at := v_now + interval '10 milliseconds';
        end if;
        room := greatest(room - 1, 0);
    end if;
    if room = 0 and (l.last_queue <> p_queue or v_next[1] <> p_queue) and array_position(v_next, p_queue) is null then
        v_next := v_next || p_queue;
    end if;
    v_until := case when v_next[1] is distinct from l.next_queues[1] or v_next[1] = p_queue and l.next_until < v_now + interval '1 second'
                    then v_now + interval '2 seconds' else l.next_until end;
    if (v_next, v_until) is distinct from (l.next_queues, l.next_until) and coalesce(v_next[1], l.next_queues[1]) is not null then
        update named_limit set next_queues = v_next, next_until = v_until where ctid = (
            select ctid from named_limit where name = p_name and next_queues is not distinct from l.next_queues for update skip locked);
    end if;
end $$;
CREATE FUNCTION worker.room_under(l worker.named_limit, p_key text, p_now timestamp with time zone, OUT room integer, OUT next_at timestamp with time zone, OUT tokens double precision) RETURNS record
    LANGUAGE plpgsql
    AS $$
declare
    v_cap jsonb := coalesce(l.chosen, l.declared) -> case when p_key is null then 'all' else 'per_key' end;
    v_running bigint;
begin
    if p_key is null then
        next_at := (select max(until) from throttle where limit_name = l.name and limit_key is null);
    else
        next_at := (select max(until) from throttle where limit_name = l.name and limit_key = p_key);
        if v_cap ? 'starts' then
            select k.tokens, k.tokens_at into l.tokens, l.tokens_at from key_tokens k where limit_name = l.name and limit_key = p_key;
        end if;
    end if;
    tokens := tokens_now(v_cap, l.tokens, l.tokens_at, p_now);
    if tokens < 1 then
        next_at := greatest(next_at, p_now + (1 - tokens) * (v_cap -> 'per_ms')::float8 / (v_cap -> 'starts')::float8 * interval '1 millisecond');
    end if;
    room := case when next_at > p_now then 0 else least(floor(tokens), 1000000) end;
    if room > 0 and v_cap ? 'at_once' then
        if p_key is null then
            select count(*) into v_running from limit_use where limit_name = l.name;
        else
            select count(*) into v_running from limit_use where limit_name = l.name and limit_key = p_key;
        end if;
        room := greatest(least(room, (v_cap -> 'at_once')::integer - v_running), 0);
        -- An attempt that ends wakes only its own queue, so the others must look now and then.
        next_at := p_now + interval '500 milliseconds';
    end if;
end $$;
CREATE FUNCTION worker.sample_keys(p_queue text, p_limit text, p_now timestamp with time zone, p_open boolean, p_cap bigint) RETURNS TABLE(key text, weight double precision)
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_from timestamptz := case when p_open then '-infinity' else p_now end;
    v_until timestamptz := case when p_open then p_now else 'infinity' end;
    v_lanes float8;
    v_keys text[];
    v_step integer;
begin
    select count(*), array_agg(distinct limit_key) into v_lanes, v_keys from (
        select limit_key from lane
        where queue = p_queue and limit_name = p_limit and priority = any('{-9,-8,-7,-6,-5,-4,-3,-2,-1,0,1,2,3,4,5,6,7,8,9}')
          and turn_at > v_from and turn_at <= v_until
        order by priority, turn_at limit p_cap + 1) capped;
    weight := 1;
    if v_lanes > p_cap then
        select greatest(sum(page.weight * lanes) / v_lanes, 1) into weight from sample_pages('lane') page, lateral (
            select count(*) as lanes from lane where ctid >= page.first and ctid < page.next
               and (queue = p_queue and limit_name = p_limit and turn_at > v_from and turn_at <= v_until) is true) rows;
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
    SET search_path TO 'worker', 'pg_temp'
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
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    insert into saved_progress (fence, id, checkpoint)
    select fence, id, p_state from job where id = p_id and fence = p_fence and not cancelled for share
    on conflict (fence, id) do update set checkpoint = excluded.checkpoint;
    return found;
end $$;
CREATE FUNCTION worker.send_signal(id uuid, name text, payload anycompatible DEFAULT 'null'::text) RETURNS boolean
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v record := signal_job(id, null, null, checked_key('signal name', name), checked_json('payload', payload));
begin
    if v.state is null then
        perform refuse_unknown_job(id);
    elsif v.state not in ('queued', 'running') then
        raise sqlstate 'WK004' using message = format('job %s is %s, and a finished job takes no signal', id, v.state);
    end if;
    return v.changed;
end $$;
CREATE FUNCTION worker.serve_lane(p_lane worker.lane, l worker.named_limit, p_most integer, p_until timestamp with time zone, INOUT t worker.taking, OUT moved boolean) RETURNS record
    LANGUAGE plpgsql
    AS $$
declare
    -- The time at which the limit's tokens were counted is the jobs' `started_at`, so the ledger shows exactly that it held.
    v_now timestamptz := coalesce(l.tokens_at, clock_timestamp());
    v_key record;
    v_row ranked;
    v_taken integer := 0;
    v_head timestamptz;
begin
    select p_most as room, null::timestamptz as next_at, null::float8 as tokens into v_key;
    if l.name is not null then
        v_key := room_under(l, p_lane.limit_key, v_now);
    end if;
    p_most := least(p_most, v_key.room);
    for v_row in
        select * from ranked
        where (queue, limit_name, limit_key, priority) = (p_lane.queue, p_lane.limit_name, p_lane.limit_key, p_lane.priority)
          and at between p_lane.head_at and v_now and is_known(kind, version, t.kinds, t.versions)
          and (lapses <= 1 or t.suspect <> 'none') and p_most > 0
        order by at limit p_most + 100
    loop
        exit when v_taken > 0 and v_row.at > p_until;
        continue when v_row.lapses > 1 and t.suspect = 'none';
        -- A job that is locked is being moved or cancelled. One that has expired is about to fail.
        delete from ranked where id = v_row.id and at = v_row.at and exists (
            select from job j where j.id = v_row.id and (j.start_by <= v_now) is not true
               and (v_row.lapses <= 1 or t.suspect = 'any' or not is_last_attempt(j.attempt + 1, j.max_attempts))
            for update skip locked);
        continue when not found;
        if v_row.lapses > 1 then
            t.suspect := 'none';
        end if;
        t.ids := t.ids || v_row.id;
        t.at := t.at || v_row.at;
        t.bytes := t.bytes || v_row.bytes;
        t.charged_at := t.charged_at || v_now;
        t.room := t.room - 1;
        t.room_bytes := t.room_bytes - v_row.bytes;
        v_taken := v_taken + 1;
        exit when v_taken = p_most or t.room_bytes <= 0;
    end loop;
    if v_taken > 0 and l.name is not null then
        insert into limit_use
        select unnest(t.ids[cardinality(t.ids) - v_taken + 1:]), p_lane.queue, l.name, p_lane.limit_key;
        if v_key.tokens is not null then
            insert into key_tokens values (v_key.tokens - v_taken, v_now, l.name, p_lane.limit_key)
            on conflict (limit_name, limit_key) do update set tokens = excluded.tokens, tokens_at = excluded.tokens_at;
        end if;
        if v_taken = v_key.room then
            v_key := room_under(l, p_lane.limit_key, v_now);
        end if;
    end if;
    -- A job that is not due yet has a wake, which will bring the lane back.
    v_head := (
        select at from ranked
        where (queue, limit_name, limit_key, priority) = (p_lane.queue, p_lane.limit_name, p_lane.limit_key, p_lane.priority)
          and at between p_lane.head_at and (select clock_timestamp()) order by at limit 1);
    -- `is true` keeps the planner off the indexes on queues, which would read every key's lane.
    if v_head is null then
        delete from lane
        where (limit_name, limit_key) = (p_lane.limit_name, p_lane.limit_key) and ((queue, priority) = (p_lane.queue, p_lane.priority)) is true;
    else
        update lane set head_at = v_head, turn_at = case when v_key.room = 0 then v_key.next_at else clock_timestamp() end
        where (limit_name, limit_key) = (p_lane.limit_name, p_lane.limit_key) and ((queue, priority) = (p_lane.queue, p_lane.priority)) is true;
    end if;
    moved := v_head is distinct from p_lane.head_at or v_key.room = 0;
end $$;
CREATE FUNCTION worker.set_limit(p_name text, p_rule jsonb, p_by_operator boolean) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
    v_queues text[];
begin
    select * into v_before from named_limit where name = p_name for update;
    if p_rule is null and (v_before.chosen is null or v_before.declared is null) then
        delete from named_limit where name = p_name;
        delete from throttle where limit_name = p_name;
    else
        insert into named_limit as l (name, declared, chosen)
        values (p_name, case when not p_by_operator then p_rule end, case when p_by_operator then p_rule end)
        on conflict (name) do update
        set declared = coalesce(excluded.declared, l.declared),
            chosen = case when p_by_operator then excluded.chosen else l.chosen end,
            -- Or the time that has passed would be paid for at the new rate.
            tokens = tokens_now(coalesce(l.chosen, l.declared) -> 'all', l.tokens, l.tokens_at, clock_timestamp()),
            tokens_at = clock_timestamp()
        returning * into v_after;
    end if;
    -- Lanes wait for the time at which their key's old rate would have given them a token.
    if coalesce(v_before.chosen, v_before.declared) -> 'per_key' is distinct from coalesce(v_after.chosen, v_after.declared) -> 'per_key' then
        v_queues := array(select distinct queue from lane where limit_name = p_name order by 1);
        perform pg_advisory_xact_lock(queue_lock(), hashtext(name)) from unnest(v_queues) name;
        update lane set turn_at = clock_timestamp()
        where limit_name = p_name and (queue = any(v_queues) and turn_at > clock_timestamp()) is true;
    end if;
    return v_before.name is not null;
end $$;
CREATE FUNCTION worker.set_paused(p_queue text, p_paused boolean) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    insert into queue (name, paused) values (p_queue, p_paused)
    on conflict (name) do update set paused = excluded.paused;
    perform announce_to_all(p_queue);
end $$;
CREATE FUNCTION worker.set_schedule(p_name text, p_timing text, p_first_micros bigint, p_job jsonb) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    insert into schedule as s (name, timing, next_at, job) values (p_name, p_timing, from_micros(p_first_micros), p_job)
    on conflict (name) do update
    set timing = excluded.timing, job = excluded.job,
        next_at = case when s.timing = excluded.timing then s.next_at else excluded.next_at end;
end $$;
CREATE FUNCTION worker.settle(p_ids uuid[], p_fences bigint[], p_outcomes text[], p_details text[], p_delays_ms bigint[], p_follow_ups text[], p_end_transaction boolean[], p_spent bigint[]) RETURNS TABLE(n bigint, recorded text)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_some_go_on boolean := 'succeeded' <> any(p_outcomes);
    v_requeued bigint[] := '{}';
    v_succeeded uuid[];
begin
    if true = any(p_end_transaction) then
        perform end_transactions(array_agg(id), array_agg(fence))
        from unnest(p_ids, p_fences, p_end_transaction) o (id, fence, wanted) where wanted;
    end if;
    if v_some_go_on then
        -- Waits for any checkpoint that is being saved, so that the next statement sees it.
        perform from job j join unnest(p_ids, p_fences) o (id, fence) using (id, fence)
        where j.id = any(p_ids) order by j.id for no key update of j;
    end if;
    perform keep_progress(p_ids, p_fences);
    if v_some_go_on then
        v_requeued := requeue(p_ids, p_fences, p_outcomes, p_details, p_delays_ms);
    end if;
    -- Every job that still has its fence ends here.
    v_succeeded := finish(p_ids, p_fences, p_outcomes, p_details);
    if p_follow_ups is not null then
        -- By fence too: a batch can hold a job's stale attempt beside the one that succeeded.
        perform follow_up(array_agg(id), array_agg(follow_ups))
        from finished f join unnest(p_ids, p_fences, p_follow_ups) o (id, fence, follow_ups) using (id, fence)
        where f.id = any(v_succeeded) and follow_ups is not null;
    end if;
    if cardinality(v_requeued) + cardinality(v_succeeded) < cardinality(p_ids) then
        return query
        select o.n, coalesce(f.state, 'lost') collate "default"
        from unnest(p_ids, p_fences, p_outcomes) with ordinality o (id, fence, outcome, n)
        left join (select id, fence, state from finished where id = any(p_ids)) f using (id, fence)
        where o.n <> all(v_requeued) and f.state is distinct from o.outcome;
    end if;
    perform drop_claims(p_spent);
end $$;
CREATE FUNCTION worker.settle_signal(p_id uuid, p_fence bigint, p_name text, p_readable boolean) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform hold_fence(p_id, p_fence);
    if p_readable then
        update step s set ended_at = clock_timestamp(), result = g.payload from signal g
        where s.job = p_id and s.name = p_name and s.ended_at is null and g.job = p_id and g.name = p_name;
    else
        delete from signal where job = p_id and name = p_name;
    end if;
end $$;
CREATE FUNCTION worker.signal_job(p_id uuid, p_kinds text[], p_key text, p_name text, p_payload text, OUT id uuid, OUT state text, OUT queue text, OUT changed boolean) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_role text := case when current_setting('role') <> 'none' then leave_role() end;
begin
    id := find_job(p_id, p_kinds, p_key);
    select j.state, j.queue into state, queue from jobs j where j.id = signal_job.id;
    changed := false;
    if state in ('queued', 'running')
        and not exists (select from steps s where s.job = signal_job.id and s.name = p_name and s.until < clock_timestamp()) then
        insert into signal values (id, clock_timestamp(), p_name, p_payload) on conflict do nothing;
        changed := found;
    end if;
    if changed then
        insert into wake values (clock_timestamp(), queue, id::text, 'job');
    end if;
    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
end $$;
CREATE FUNCTION worker.slice_of(p_at timestamp with time zone, p_now timestamp with time zone, p_seconds double precision) RETURNS integer
    LANGUAGE sql STABLE
    AS $$ select ceil(date_part('epoch', p_at - p_now) / p_seconds)::integer $$;
CREATE FUNCTION worker.spawn(p_id uuid, p_fence bigint, p_name text, p_from integer, p_jobs jsonb, p_last boolean) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_queue text := hold_fence(p_id, p_fence);
    v_depth integer := (select coalesce(depth, 0) + 1 from job where id = p_id);
    v_made integer;
    v_ids uuid[];
    v_states text[];
    v_own boolean[];
    v record;
begin
    if v_depth > 100 then
        raise program_limit_exceeded using message = 'children may be nested only 100 deep';
    end if;
    if exists (select from jsonb_array_elements(p_jobs) j where j ?| '{after,group_name,debounce}') then
        perform check_ancestors(p_id, p_jobs);
    end if;
    insert into step as old values (p_id, clock_timestamp(), null, null, p_name, 'children')
    on conflict (job, name) do update set what = 'children', until = null where old.ended_at is null;
    if not found then
        return;
    end if;
    v_made := coalesce((select max(n) + 1 from child where parent = p_id and step = p_name), 0);
    if p_from > v_made then
        raise sqlstate 'WK001' using message = 'a failover has lost earlier children, which the next attempt will make';
    end if;
    select jsonb_agg(job || jsonb_build_object('parent', p_id, 'awaited', true, 'depth', v_depth) order by n),
           array_agg((job ->> 'id')::uuid order by n), array_agg('open'::text), array_agg(true)
    into p_jobs, v_ids, v_states, v_own from jsonb_array_elements(p_jobs) with ordinality j (job, n) where p_from + n > v_made;
    if p_jobs is not null then
        -- A child that was refused has finished already, and one that yielded to another's key may have.
        -- A retry of the parent must run neither.
        for v in select * from enqueue_unattended(p_jobs) loop
            if v.id = p_id then
                raise invalid_parameter_value using message = 'a child has its parent''s own key';
            end if;
            v_own[v.n] := false;
            v_ids[v.n] := v.id;
            v_states[v.n] := 'new';
        end loop;
        insert into child select p_id, id, v_made + n - 1, own, p_name from unnest(v_ids, v_own) with ordinality c (id, own, n);
        insert into dependency
        select id, p_id, v_made + n - 1, p_name, state, v_queue from unnest(v_ids, v_states) with ordinality c (id, state, n)
        on conflict do nothing;
        perform announce(queue) from (select distinct job ->> 'queue' as queue from jsonb_array_elements(p_jobs) job) queues;
    end if;
    if p_last then
        update step set ended_at = clock_timestamp(), result = (v_made + coalesce(cardinality(v_ids), 0))::text
        where job = p_id and name = p_name;
    end if;
end $$;
CREATE FUNCTION worker.stalled_by(p_queue text, p_name text) RETURNS uuid
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_id uuid;
    v_first uuid;
begin
    for v_id in select id from member where (queue, name, let_out) = (p_queue, p_name, true) order by at, place loop
        if not exists (select from job where id = v_id and is_failing(errors, attempt, fence)) then
            return null;
        end if;
        v_first := coalesce(v_first, v_id);
    end loop;
    return v_first;
end $$;
CREATE FUNCTION worker.start_attempts(p_worker bigint, p_fence bigint, p_lease_ms bigint, p_ids uuid[], p_due timestamp with time zone[], p_bytes integer[], p_messages text[], p_charged_at timestamp with time zone[] DEFAULT NULL::timestamp with time zone[]) RETURNS SETOF worker.started
    LANGUAGE plpgsql
    AS $$
declare
    v_now timestamptz := clock_timestamp();
begin
    -- The statement commits only once its rows are sent. Without this limit, a worker that stopped
    -- reading them would keep these jobs locked, with no committed lease that could lapse.
    perform set_config('tcp_user_timeout', greatest(p_lease_ms, 1000)::text, true);
    insert into claim (fence, expires_at, jobs, worker) values (p_fence, v_now + ms(p_lease_ms), p_ids, p_worker);
    return query
    update job j
    set fence = p_fence, worker = p_worker, attempt = j.attempt + 1, started_at = coalesce(t.charged_at, v_now), due_at = t.at,
        message_id = t.message, start_by = null
    from unnest(p_ids, p_due, p_bytes, p_messages, p_charged_at) t (id, at, bytes, message, charged_at)
    -- A job that has expired has a wake, which fails it.
    where j.id = any(p_ids) and j.id = t.id and j.fence is null and (j.start_by is null or j.start_by > coalesce(t.charged_at, v_now))
    returning j.id, j.kind, j.payload, j.key, j.parent, j.attempt, j.max_attempts, j.first_backoff_ms,
              j.longest_backoff_ms, j.timeout_ms, j.due_at, j.started_at, j.deferred_since, j.lapses,
              j.message_body is not null, num_nonnulls(j.group_name, j.limit_name, j.awaited) > 0, j.checkpoint, j.trace,
              is_last_attempt(j.attempt, j.max_attempts), j.version, j.raw_body, t.bytes,
              is_ranked(j.priority, j.limit_name, j.lapses), j.ran_before, j.queue, j.created_at, j.tick_at;
end $$;
CREATE FUNCTION worker.start_jobs(p_fence bigint, p_lease_ms bigint, p_ids uuid[], p_due timestamp with time zone[], p_messages text[]) RETURNS SETOF worker.claimed
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query select (as_claimed(j, has_steps(j))).* from start_attempts(null, p_fence, p_lease_ms, p_ids, p_due, null, p_messages) j;
end $$;
CREATE FUNCTION worker.stated_version(p_body text, p_kind text) RETURNS integer
    LANGUAGE plpgsql IMMUTABLE
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $_$
declare
    v jsonb := case when strpos(p_body, 'job_version') > 0 then json_by_value(ltrim(p_body, chr(65279))) end;
begin
    if not v ? 'payload' then
        v := json_by_value(ltrim(v ->> 'Message', chr(65279)));
    end if;
    if v ->> 'kind' = p_kind and v ->> 'job_version' ~ '^[0-9]{1,9}$' then
        return greatest((v ->> 'job_version')::integer, 1);
    end if;
    return null;
end $_$;
CREATE FUNCTION worker.stop_waiting(p_ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform leave_groups(p_ids);
    delete from due where ctid = any(array(select ctid from due where id = any(p_ids) for update skip locked));
end $$;
CREATE FUNCTION worker.store_jobs(p_jobs worker.new_job[], p_notify text[]) RETURNS TABLE(n bigint, existing uuid, conflict boolean)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query select * from enqueue(jsonb_strip_nulls(to_jsonb(p_jobs)), p_notify);
end $$;
CREATE FUNCTION worker.stuck_jobs(p_after uuid, p_last uuid) RETURNS TABLE(id uuid, lacks text)
    LANGUAGE plpgsql STABLE
    SET search_path TO 'worker', 'pg_temp'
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
    v_now timestamptz := clock_timestamp();
begin
    return query
    select * from (
        select id, case when j.found is null then 'job'
                        when j.fence is not null then case when c.fence is null then 'claim' end
                        when d.found or j.is_left_to_a_wake then null
                        when j.grouped and m.let_out is null then 'member'
                        when m.let_out is not false then 'due' end as lacks
        from (select id, true as found, fence, group_name is not null as grouped, waits is not null or start_by <= v_now as is_left_to_a_wake
              from job where id > v_after and id <= v_last) j
        full join (select id, let_out from member where id > v_after and id <= v_last) m using (id)
        left join (select id, true as found from due where id > v_after and id <= v_last
                   union all select id, true from ranked where id > v_after and id <= v_last) d using (id)
        left join (select unnest(jobs) as id, fence from claim) c using (id, fence)
    ) checked where lacks is not null;
    -- A group's first held job is stuck if the group has room, and no wake that would let it out.
    return query
    select head.id, 'wake' from (
        select distinct on (queue, name) id, queue, name, group_limit from member
        where id > v_after and id <= v_last and (not let_out and at <= v_now) is true order by queue, name, at, place
    ) head
    where case
        when group_limit <= (select count(*) from member m where (m.queue, m.name) = (head.queue, head.name) and m.let_out) then false
        when id <> (select m.id from member m where (m.queue, m.name) = (head.queue, head.name) and not m.let_out
                    order by m.at, m.place limit 1) then false
        else (select w.at from wake w where w.name = head.name and (w.queue = head.queue and w.what = 'group') is true
              and w.at between (select wakes_from(head.queue)) and v_now + interval '2 seconds' limit 1) is null end;
end $$;
CREATE FUNCTION worker.succeed(p_id uuid, p_fence bigint, p_output text, p_follow_ups text) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return succeed_all(p_fence, array[p_id], array[p_fence], array[p_output], nullif(array[p_follow_ups], '{null}'), true, false);
end $$;
CREATE FUNCTION worker.succeed_all(p_fence bigint, p_ids uuid[], p_fences bigint[], p_outputs text[], p_follow_ups text[], p_saved boolean, p_raise boolean) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_role text := enter_handlers_transaction(p_fence);
    v_fenced boolean;
begin
    if p_saved then
        perform keep_progress(p_ids, p_fences);
    end if;
    v_fenced := cardinality(finish(p_ids, p_fences, array_fill('succeeded'::text, array[cardinality(p_ids)]), p_outputs))
        = cardinality(p_ids);
    if p_raise and not v_fenced then
        raise sqlstate 'WK001' using message = 'the job was cancelled, or has passed to another worker';
    elsif v_fenced and p_follow_ups is not null then
        perform follow_up(p_ids, p_follow_ups);
    end if;
    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
    return v_fenced;
end $$;
CREATE FUNCTION worker.take(p_fence bigint, p_lease_ms bigint, p_queue text, p_most integer, p_from double precision, p_orphans_only boolean, p_suspect boolean, p_suspect_alone boolean) RETURNS SETOF worker.claimed
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query
    select (as_claimed(j, has_steps(j))).* from take_jobs(null, p_fence, p_lease_ms, p_queue, p_most, p_from,
        case when p_orphans_only then 'unsent' else 'all' end,
        case when not p_suspect then 'none' when p_suspect_alone then 'any' else 'not_last' end, null, null,
        case when p_orphans_only then 0 end) j where j.id is not null;
end $$;
CREATE FUNCTION worker.take_jobs(p_worker bigint, p_fence bigint, p_lease_ms bigint, p_queue text, p_most integer, p_from double precision, p_jobs text, p_suspect text, p_kinds text[] DEFAULT NULL::text[], p_versions integer[] DEFAULT NULL::integer[], p_broker_ms bigint DEFAULT NULL::bigint) RETURNS SETOF worker.started
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz;
    v_rows tid[] := '{}';
    v_due record;
    v_has_lanes boolean;
    t taking;
begin
    if is_paused(p_queue) then
        return;
    end if;
    if p_suspect <> 'none' then
        v_rows := array(
            select ctid from due d
            where queue = p_queue and lapses > 1
              and (p_suspect = 'any' or (select not is_last_attempt(j.attempt + 1, j.max_attempts) from job j where j.id = d.id))
            order by at limit 1 for update skip locked);
    end if;
    t.suspect := case when cardinality(v_rows) = 0 then p_suspect else 'none' end;
    if p_from is null then
        v_rows := v_rows || array(
            select ctid from due where queue = p_queue and lapses = 1
            order by at limit p_most - cardinality(v_rows) for update skip locked);
    end if;
    -- With a broker, other wakes are left to the outbox, which sends the messages for what they make ready.
    perform advance(p_queue, case when p_jobs <> 'all' then 'lane' end, p_to_claim => true);
    v_has_lanes := has_lanes(p_queue);
    t.room := p_most - cardinality(v_rows);
    t.room_bytes := call_bytes();
    if v_has_lanes then
        t.kinds := p_kinds;
        t.versions := p_versions;
        t := take_ranked(p_queue, -9, case when p_broker_ms is not null then clock_timestamp() - ms(p_broker_ms)
            when p_jobs <> 'any_unsent' then oldest_plain(p_queue, p_from, p_kinds, p_versions) end, t);
        p_most := t.room + cardinality(v_rows);
    end if;
    if p_jobs = 'all' then
        if p_from is null then
            -- Their messages were sent while the queue had a broker.
            v_rows := v_rows || array(
                select ctid from due where queue = p_queue and sent_at is not null
                order by sent_at limit p_most - cardinality(v_rows) for update skip locked);
        end if;
        v_now := clock_timestamp();
        v_rows := v_rows || array(
            select ctid from due
            where queue = p_queue and sent_at is null and lapses = 0
              and at between to_timestamp(coalesce(p_from, 0)) and v_now and is_known(kind, version, p_kinds, p_versions)
            order by at limit p_most - cardinality(v_rows) for update skip locked);
        -- The plain jobs that came first have run out.
        if v_has_lanes and cardinality(v_rows) < p_most and t.look_at is not null then
            t.room := p_most - cardinality(v_rows);
            t.look_at := null;
            t := take_ranked(p_queue, -9, null, t);
        end if;
    end if;
    if cardinality(v_rows) > 0 then
        v_due := remove_due(v_rows, greatest(t.room_bytes, 1));
        t.ids := t.ids || v_due.ids;
        t.at := t.at || v_due.at;
        t.bytes := t.bytes || v_due.bytes;
    end if;
    if t.ids is not null then
        return query select * from start_attempts(p_worker, p_fence, p_lease_ms, t.ids, t.at, t.bytes, null, t.charged_at);
    end if;
    if t.look_at is not null then
        return next look_again(t.look_at);
    end if;
end $$;
CREATE FUNCTION worker.take_keys(p_jobs worker.job[], p_fingerprints text[]) RETURNS TABLE(n bigint, existing uuid, differs boolean)
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
    select array_agg(key), count(*) + coalesce(sum(cardinality(aliases)), 0) into v_keys, v_wanted
    from unnest(p_jobs) where key is not null;
    loop
        -- In sorted order, or two batches would deadlock.
        insert into job_key
        select j.key, unnest(j.kind || j.aliases), j.id, p_fingerprints[j.ordinality] from unnest(p_jobs) with ordinality j
        where j.key is not null order by 1, 2, j.ordinality
        on conflict do nothing;
        get diagnostics v_found = row_count;
        if v_found = v_wanted then
            return;
        end if;
        -- A second statement, because the first can conflict with a row that its snapshot cannot see.
        with taken as (
            select j.place, j.id, k.job_id, k.fingerprint <> p_fingerprints[j.place] as other
            from (select ordinality as place, id, key, unnest(kind || aliases) as kind from unnest(p_jobs) with ordinality) j
            join job_key k on (k.key, k.kind) = (j.key, j.kind)
            where k.key = any(v_keys)
        )
        select (select count(*) from taken), array_agg(place), array_agg(id), array_agg(job_id), array_agg(other)
        into v_found, v_places, v_ids, v_owners, v_differs
        from (select distinct on (place) * from taken where job_id <> id order by place, other) yielded;
        -- Otherwise an owner was deleted between the two statements, and its key is free again.
        exit when v_found = v_wanted;
    end loop;
    -- A job whose key has another owner under one name may still have got it under an alias. That row is
    -- deleted, and later jobs of the batch that were told this job owns their key get the real owner.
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
CREATE FUNCTION worker.take_ranked(p_queue text, p_priority integer, p_rank timestamp with time zone, INOUT t worker.taking) RETURNS worker.taking
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_step interval := (select priority_step from ledger);
    v_soon constant interval := '2 milliseconds';
    v_locked boolean := false;
    v_passed_over text[] := '{}';
    v_moved integer := 0;
    v_room integer;
    v_next record;
    v record;
begin
    <<again>>
    loop
        for v_next in
            select l, rank, lead(rank) over (order by turn_at > now, rank) as next_rank, turn_at > now as is_later,
                   lead(turn_at > now) over (order by turn_at > now, rank) as next_is_later
            from (select l, l.turn_at, l.head_at - l.priority * v_step as rank, (select clock_timestamp()) as now
                  from next_lanes(p_queue) l
                  where l.priority >= p_priority and l.limit_name || ' ' || l.priority <> all(v_passed_over)) heads
            order by is_later, rank
        loop
            if v_next.is_later or v_next.rank > p_rank then
                t.look_at := least(t.look_at, greatest((v_next.l).turn_at, clock_timestamp() + v_soon));
                continue;
            end if;
            -- Asked with no lock first, so that jobs behind a limit do not make claims wait for one another.
            if (v_next.l).limit_name <> '' then
                v := room_for_queue((v_next.l).limit_name, p_queue, false);
                if v.room = 0 then
                    t.look_at := least(t.look_at, v.next_at);
                    v_passed_over := v_passed_over || ((v_next.l).limit_name || ' ' || (v_next.l).priority);
                    continue;
                end if;
            end if;
            if t.room = 0 or t.room_bytes <= 0 or v_moved > 500 then
                t.look_at := '-infinity';
                return;
            end if;
            if not v_locked then
                v_locked := lock_lanes(p_queue);
                if v_locked then
                    -- While claims queue up for the lock no other `advance` gets it, and urgent jobs would have no lane.
                    perform advance(p_queue, 'lane');
                    continue again;
                end if;
                t.look_at := least(t.look_at, clock_timestamp() + v_soon);
                return;
            end if;
            -- As far as the next in rank. The hundredth of a step spares a round for each job where two alternate.
            v_room := t.room;
            v := take_turns(v_next.l, least(p_rank, case when not v_next.next_is_later then v_next.next_rank + v_step / 100 end)
                                      + (v_next.l).priority * v_step, t);
            t := v.t;
            v_moved := v_moved + v.moved;
            continue again when t.room < v_room or v.moved > 0;
            v_passed_over := v_passed_over || ((v_next.l).limit_name || ' ' || (v_next.l).priority);
        end loop;
        return;
    end loop;
end $$;
CREATE FUNCTION worker.take_turns(p_first worker.lane, p_until timestamp with time zone, INOUT t worker.taking, OUT moved integer) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_limit record;
    v_lanes lane[];
    v_lane lane;
    v_most integer;
    v_share integer;
    v_room_before integer := t.room;
    v record;
begin
    moved := 0;
    select null::named_limit as l, t.room as room, null::timestamptz as next_at into v_limit;
    if p_first.limit_name <> '' then
        v_limit := room_for_queue(p_first.limit_name, p_first.queue, true);
        if v_limit.room = 0 then
            t.look_at := least(t.look_at, v_limit.next_at);
            return;
        end if;
    end if;
    v_most := least(t.room, v_limit.room);
    -- More lanes than there is room for, since some may turn out to be empty or held back.
    v_lanes := array(
        select lane from lane
        where (queue, limit_name, priority) = (p_first.queue, p_first.limit_name, p_first.priority) and turn_at <= (select clock_timestamp())
        order by turn_at limit v_most + 20);
    v_share := ceil(v_most::float8 / greatest(cardinality(v_lanes), 1));
    foreach v_lane in array v_lanes loop
        exit when v_room_before - t.room = v_most or t.room_bytes <= 0;
        v := serve_lane(v_lane, v_limit.l, least(v_share, v_most - (v_room_before - t.room)), p_until, t);
        t := v.t;
        moved := moved + v.moved::integer;
    end loop;
    if t.room < v_room_before and p_first.limit_name <> '' then
        update named_limit
        set tokens = (v_limit.l).tokens - (v_room_before - t.room), tokens_at = (v_limit.l).tokens_at, last_queue = p_first.queue,
            next_queues = array_remove(next_queues, p_first.queue),
            next_until = case when next_queues[1] = p_first.queue then clock_timestamp() + interval '2 seconds' else next_until end
        where name = p_first.limit_name;
    end if;
end $$;
CREATE FUNCTION worker.tell_waiters(p_ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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
    insert into wake select clock_timestamp(), queue, waiter::text, 'job' from (table met union table unmet) told;
end $$;
CREATE FUNCTION worker.throttle_limits(p_ids uuid[], p_only_key boolean[], p_delays_ms bigint[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    insert into throttle
    select max(clock_timestamp() + ms(o.delay_ms)), u.limit_name, case when o.only_key then u.limit_key end
    from limit_use u join unnest(p_ids, p_only_key, p_delays_ms) o (id, only_key, delay_ms) using (id)
    where u.id = any(p_ids) group by 2, 3;
end $$;
CREATE FUNCTION worker.tick(p_name text, p_timing text, p_due_micros bigint, p_next_micros bigint) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform tick_all(array[p_name], array[p_timing], array[p_due_micros], array[p_next_micros]);
end $$;
CREATE FUNCTION worker.tick_all(p_names text[], p_timings text[], p_due_micros bigint[], p_next_micros bigint[]) RETURNS integer
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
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
        select job || jsonb_build_object('id', new_id(), 'tick_at', next_at) into v_job from schedule
        where name = p_names[i] and timing = p_timings[i] and micros(next_at) = p_due_micros[i] for update skip locked;
        continue when not found;
        if p_next_micros[i] is null then
            delete from schedule where name = p_names[i];
        else
            update schedule set last_at = next_at, last_job = (v_job ->> 'id')::uuid, next_at = from_micros(p_next_micros[i])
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
CREATE FUNCTION worker.tidy(p_continuing boolean, p_arrival_ms bigint, p_duration_ms bigint) RETURNS boolean
    LANGUAGE plpgsql
    SET lock_timeout TO '1s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_queues text[];
begin
    if p_continuing then
        return prune(p_arrival_ms);
    end if;
    v_queues := begin_tidy(10);
    perform measure(name, p_arrival_ms, p_duration_ms) from unnest(v_queues) name;
    return v_queues is not null;
end $$;
CREATE FUNCTION worker.tidy_every(shortest_retention interval) RETURNS interval
    LANGUAGE sql IMMUTABLE
    AS $$ select least(interval '15 seconds', shortest_retention) $$;
CREATE FUNCTION worker.tokens_now(cap jsonb, tokens double precision, tokens_at timestamp with time zone, now timestamp with time zone) RETURNS double precision
    LANGUAGE sql IMMUTABLE
    AS $$
    select case when cap ? 'starts' then least((cap -> 'burst')::float8,
        tokens + greatest(date_part('epoch', now - tokens_at), 0) * 1000 * (cap -> 'starts')::float8 / (cap -> 'per_ms')::float8) end
$$;
CREATE FUNCTION worker.trim_statistics(p_queue text, p_before timestamp with time zone) RETURNS bigint
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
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
    -- Longer, so that a monthly batch is still sized by its own duration.
    delete from kind_duration where queue = p_queue and at < p_before - interval '60 days';
    return v_rows;
end $$;
CREATE FUNCTION worker.try_enqueue(p_jobs jsonb, p_notify text[], p_ids uuid[], p_payloads text[], p_keys text[], p_fingerprints text[]) RETURNS TABLE(n bigint, existing uuid, conflict boolean)
    LANGUAGE plpgsql
    SET lock_timeout TO '100ms'
    SET search_path TO 'worker', 'pg_temp'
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
CREATE FUNCTION worker.try_record_step(p_id uuid, p_fence bigint, p_name text, p_result text, p_ran_ms bigint, p_follow_ups text) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    perform record_step(p_id, p_fence, p_name, p_result, p_ran_ms, p_follow_ups, false);
end $$;
CREATE FUNCTION worker.try_settle(p_ids uuid[], p_fences bigint[], p_outcomes text[], p_details text[], p_delays_ms bigint[], p_follow_ups text[], p_end_transaction boolean[], p_spent bigint[]) RETURNS TABLE(n bigint, recorded text)
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET work_mem TO '32MB'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    return query
    select * from settle(p_ids, p_fences, p_outcomes, p_details, p_delays_ms, p_follow_ups, p_end_transaction, p_spent);
end $$;
CREATE FUNCTION worker.unstick(p_id uuid, p_lacks text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_now timestamptz := clock_timestamp();
    m member;
begin
    case p_lacks
    when 'claim' then
        -- A claim that has already lapsed, so that `repair` frees the job. `crowded` lets the job keep a
        -- last attempt, since it did not cause this.
        insert into claim as c (fence, expires_at, jobs, crowded) select fence, v_now, array[id], true from job where id = p_id
        on conflict (fence) do update set jobs = c.jobs || p_id;
    when 'due', 'member' then
        perform line_up_again(array[p_id]);
    when 'job' then
        perform leave_groups(array[p_id]);
    when 'wake' then
        -- The marks may be what is wrong, if the server's clock has gone back.
        select * into m from member where id = p_id;
        delete from wake_mark where queue = m.queue;
        delete from group_mark where queue = m.queue and name = m.name;
        insert into wake values (clock_timestamp(), m.queue, m.name);
    end case;
end $$;
CREATE FUNCTION worker.untag(p_id uuid, p_tags text[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    delete from job_tag where tag = any(p_tags) and id = p_id;
end $$;
CREATE FUNCTION worker.wait_step(p_id uuid, p_fence bigint, p_name text, p_what text, p_timeout_ms bigint, OUT is_over boolean, OUT result text, OUT seconds_left double precision) RETURNS record
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_queue text := hold_fence(p_id, p_fence);
    v_now timestamptz := clock_timestamp();
    s step;
begin
    insert into step as old values (p_id, v_now, null, v_now + ms(p_timeout_ms), p_name, p_what)
    on conflict (job, name) do update set what = excluded.what, until = excluded.until
    where old.ended_at is null and old.what <> excluded.what;
    if found and p_timeout_ms is not null then
        perform wake_later('job', array[p_id], v_now + ms(p_timeout_ms));
    end if;
    select * into s from step where job = p_id and name = p_name for update;
    result := s.result;
    is_over := s.ended_at is not null;
    if not is_over then
        result := (select payload from signal where job = p_id and name = p_name and p_what = 'signal' and (at > s.until) is not true);
        is_over := result is not null or (s.until <= clock_timestamp()) is true;
        update step set ended_at = v_now where job = p_id and name = p_name and is_over and wait_step.result is null;
    end if;
    seconds_left := date_part('epoch', s.until - v_now);
end $$;
CREATE TABLE worker.wake (
    at timestamp with time zone NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    what text DEFAULT 'group'::text NOT NULL COLLATE pg_catalog."C",
    priority smallint,
    since timestamp with time zone
)
WITH (vacuum_truncate='false');
ALTER TABLE ONLY worker.wake REPLICA IDENTITY FULL;
CREATE FUNCTION worker.wake_groups(p_wakes worker.wake[], p_now timestamp with time zone) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    w wake;
    v_left record;
begin
    -- Limits for this call, so that the calling statement stays short.
    select 2000 as jobs, call_bytes() as bytes into v_left;
    foreach w in array p_wakes loop
        select * into v_left from advance_group(w.queue, w.name, w.at, p_now, v_left.jobs, v_left.bytes);
    end loop;
end $$;
CREATE FUNCTION worker.wake_jobs(p_ids uuid[], p_now timestamp with time zone) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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
            perform wake_later('job', v_ended, clock_timestamp() + interval '5 seconds');
        end;
    end if;
    if cardinality(v_again) > 0 then
        perform wake_later('job', v_again, clock_timestamp() + interval '50 milliseconds');
    end if;
    return v_ended is not null;
end $$;
CREATE FUNCTION worker.wake_lanes(p_wakes worker.wake[], p_now timestamp with time zone) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    w wake;
    v_limit text;
    v_key text;
begin
    insert into lane as l
    select at, coalesce(since, at), priority, queue, split_part(name, ' ', 1), substr(name, strpos(name, ' ') + 1)
    from unnest(p_wakes) where priority is not null
    on conflict (limit_name, limit_key, queue, priority) do update set head_at = excluded.head_at where l.head_at > excluded.head_at;
    foreach w in array p_wakes loop
        v_limit := split_part(w.name, ' ', 1);
        v_key := substr(w.name, strpos(w.name, ' ') + 1);
        if w.priority is null then
            -- An attempt has ended, so its key may have room again.
            update lane set turn_at = p_now where (limit_name, limit_key) = (v_limit, v_key) and (queue = w.queue and turn_at > p_now) is true;
        else
            -- Its jobs may have been cancelled or moved. Under a limit that has no room, no claim would find that out.
            delete from lane l
            where (limit_name, limit_key) = (v_limit, v_key) and ((queue, priority) = (w.queue, w.priority)) is true and (
                select true from ranked where (queue, limit_name, limit_key, priority) = (w.queue, v_limit, v_key, w.priority)
                and at between l.head_at and p_now order by at limit 1) is null;
        end if;
    end loop;
end $$;
CREATE FUNCTION worker.wake_later(p_what text, p_ids uuid[], p_at timestamp with time zone DEFAULT NULL::timestamp with time zone) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
begin
    insert into wake select greatest(clock_timestamp(), p_at), queue, id::text, p_what from job where id = any(p_ids);
end $$;
CREATE FUNCTION worker.wakes_from(p_queue text) RETURNS timestamp with time zone
    LANGUAGE plpgsql STABLE
    AS $$
begin
    return coalesce((select m.wakes_from from wake_mark m where queue = p_queue order by written_at desc limit 1), '-infinity');
end $$;
CREATE FUNCTION worker.watch_awaited(p_waiters uuid[]) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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
CREATE FUNCTION worker.with_error(errors jsonb, attempt integer, message text) RETURNS jsonb
    LANGUAGE sql
    AS $$
    select case when jsonb_array_length(errors) >= 100 then errors - 0 else coalesce(errors, '[]') end
        || jsonb_build_object('attempt', attempt, 'at', clock_timestamp(), 'message', message)
$$;
CREATE TABLE worker.cancelling (
    fence bigint NOT NULL,
    id uuid NOT NULL
);
CREATE TABLE worker.child (
    parent uuid NOT NULL,
    id uuid NOT NULL,
    n integer NOT NULL,
    own boolean NOT NULL,
    step text NOT NULL COLLATE pg_catalog."C"
)
WITH (vacuum_truncate='false');
CREATE TABLE worker.claim (
    fence bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    jobs uuid[] NOT NULL,
    worker bigint,
    crowded boolean DEFAULT false NOT NULL,
    server_started_at timestamp with time zone DEFAULT pg_postmaster_start_time() NOT NULL
)
WITH (fillfactor='50');
ALTER TABLE ONLY worker.claim ALTER COLUMN jobs SET STORAGE EXTERNAL;
CREATE TABLE worker.dependency (
    awaited uuid NOT NULL,
    waiter uuid NOT NULL,
    n integer NOT NULL,
    step text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    queue text NOT NULL COLLATE pg_catalog."C"
)
WITH (vacuum_truncate='false');
CREATE TABLE worker.due (
    id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    sent_at timestamp with time zone,
    reservation bigint,
    reserved_until timestamp with time zone,
    lapses integer DEFAULT 0 NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    bytes integer DEFAULT 0 NOT NULL,
    kind text COLLATE pg_catalog."C",
    version integer
)
WITH (vacuum_truncate='false');
CREATE TABLE worker.finished (
    finished_at timestamp with time zone NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    output text,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    timeout_ms bigint NOT NULL,
    first_backoff_ms bigint NOT NULL,
    longest_backoff_ms bigint NOT NULL,
    fence bigint,
    due_at timestamp with time zone,
    started_at timestamp with time zone,
    deferred_since timestamp with time zone,
    max_attempts integer NOT NULL,
    attempt integer DEFAULT 0 NOT NULL,
    lapses integer DEFAULT 0 NOT NULL,
    group_limit integer,
    progress real,
    cancelled boolean DEFAULT false NOT NULL,
    parent uuid,
    queue text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    key text COLLATE pg_catalog."C",
    group_name text COLLATE pg_catalog."C",
    payload text NOT NULL,
    message_id text,
    message_body text,
    checkpoint text,
    trace text,
    errors jsonb,
    on_failure jsonb,
    version integer,
    aliases text[] COLLATE pg_catalog."C",
    raw_body boolean,
    priority smallint,
    limit_name text COLLATE pg_catalog."C",
    limit_key text COLLATE pg_catalog."C",
    debounce text COLLATE pg_catalog."C",
    start_within_ms bigint,
    start_by timestamp with time zone,
    after uuid[],
    waits jsonb,
    awaited boolean,
    ran_before boolean,
    depth smallint,
    tags text[] COLLATE pg_catalog."C",
    tick_at timestamp with time zone,
    worker bigint
)
WITH (vacuum_truncate='false');
ALTER TABLE ONLY worker.finished ALTER COLUMN output SET COMPRESSION lz4;
CREATE TABLE worker.group_mark (
    written_at timestamp with time zone NOT NULL,
    at timestamp with time zone NOT NULL,
    place bigint NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    let_out uuid[]
)
WITH (vacuum_truncate='false');
CREATE VIEW worker.group_wake AS
 SELECT wake.at,
    wake.queue,
    wake.name
   FROM worker.wake
  WHERE (wake.what = 'group'::text);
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
    job_id uuid NOT NULL,
    fingerprint text NOT NULL
);
CREATE TABLE worker.job_tag (
    tag text NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL
)
WITH (vacuum_truncate='false');
CREATE TABLE worker.member (
    id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    place bigint NOT NULL,
    group_limit integer NOT NULL,
    let_out boolean DEFAULT false NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C"
)
WITH (vacuum_truncate='false');
CREATE TABLE worker.past_error (
    id uuid NOT NULL,
    n bigint NOT NULL,
    error jsonb NOT NULL
)
WITH (vacuum_truncate='false');
CREATE TABLE worker.ranked (
    id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    lapses integer NOT NULL,
    bytes integer NOT NULL,
    version integer,
    priority smallint NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    limit_name text NOT NULL COLLATE pg_catalog."C",
    limit_key text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C"
)
WITH (vacuum_truncate='false');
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
CREATE TABLE worker.saved_progress (
    fence bigint NOT NULL,
    id uuid NOT NULL,
    progress real,
    checkpoint text
)
WITH (fillfactor='50', vacuum_truncate='false');
ALTER TABLE ONLY worker.saved_progress ALTER COLUMN checkpoint SET COMPRESSION lz4;
CREATE VIEW worker.jobs AS
 SELECT job.id,
    job.kind,
    job.queue,
    job.key,
    job.group_name,
    job.parent,
    (
        CASE
            WHEN (job.fence IS NULL) THEN 'queued'::text
            ELSE 'running'::text
        END COLLATE "C") AS state,
    job.attempt,
    job.max_attempts,
    COALESCE(( SELECT s.progress
           FROM worker.saved_progress s
          WHERE ((s.fence = job.fence) AND (s.id = job.id))), job.progress) AS progress,
        CASE
            WHEN (job.errors IS NULL) THEN '[]'::jsonb
            ELSE (( SELECT COALESCE(jsonb_agg(p.error ORDER BY p.n), '[]'::jsonb) AS "coalesce"
               FROM worker.past_error p
              WHERE (p.id = job.id)) || job.errors)
        END AS errors,
    job.created_at,
    COALESCE(( SELECT due.at
           FROM worker.due
          WHERE (due.id = job.id)), ( SELECT ranked.at
           FROM worker.ranked
          WHERE (ranked.id = job.id)), ( SELECT member.at
           FROM worker.member
          WHERE ((member.id = job.id) AND (NOT member.let_out)))) AS run_at,
    job.started_at,
    NULL::timestamp with time zone AS finished_at,
    job.payload,
    NULL::text AS output,
    COALESCE(( SELECT s.checkpoint
           FROM worker.saved_progress s
          WHERE ((s.fence = job.fence) AND (s.id = job.id))), job.checkpoint) AS checkpoint,
    job.message_body,
    COALESCE(job.raw_body, (job.message_body IS NOT NULL)) AS raw_body,
    COALESCE(job.version, 1) AS version,
    (
        CASE
            WHEN (job.fence IS NOT NULL) THEN NULL::text
            WHEN (job.waits IS NOT NULL) THEN ( SELECT string_agg(TRIM(BOTH FROM concat((wait.value ->> 'on'::text), ' ', (wait.value ->> 'name'::text))), ' or '::text) AS string_agg
               FROM jsonb_array_elements(job.waits) wait(value))
            ELSE COALESCE(
            CASE
                WHEN (job.group_name IS NOT NULL) THEN ( SELECT
                        CASE
                            WHEN (job.debounce IS NOT NULL) THEN ('debounce '::text || job.debounce)
                            WHEN (member.at <= now()) THEN ('group '::text || member.name)
                            ELSE NULL::text
                        END AS "case"
                   FROM worker.member
                  WHERE ((member.id = job.id) AND (NOT member.let_out)))
                ELSE NULL::text
            END,
            CASE
                WHEN (job.limit_name IS NULL) THEN NULL::text
                WHEN (( SELECT true
                   FROM worker.named_limit
                  WHERE (named_limit.name = job.limit_name)) IS NULL) THEN (('limit '::text || job.limit_name) || ' (not defined)'::text)
                WHEN (( SELECT ranked.at
                   FROM worker.ranked
                  WHERE (ranked.id = job.id)) <= now()) THEN ('limit '::text || job.limit_name)
                ELSE NULL::text
            END)
        END COLLATE "default") AS waiting_on,
    COALESCE((job.priority)::integer, 0) AS priority,
    job.limit_name,
    job.limit_key,
    job.debounce,
    job.start_by,
    COALESCE(job.after, '{}'::uuid[]) AS after,
    COALESCE(job.tags, '{}'::text[]) AS tags,
    COALESCE(( SELECT r.name
           FROM worker.registration r
          WHERE (r.id = job.worker)), "left"(to_hex(job.worker), 8)) AS worker
   FROM worker.job
UNION ALL
 SELECT finished.id,
    finished.kind,
    finished.queue,
    finished.key,
    finished.group_name,
    finished.parent,
    finished.state,
    finished.attempt,
    finished.max_attempts,
        CASE finished.state
            WHEN 'succeeded'::text THEN (1)::real
            ELSE finished.progress
        END AS progress,
        CASE
            WHEN (finished.errors IS NULL) THEN '[]'::jsonb
            ELSE (( SELECT COALESCE(jsonb_agg(p.error ORDER BY p.n), '[]'::jsonb) AS "coalesce"
               FROM worker.past_error p
              WHERE (p.id = finished.id)) || finished.errors)
        END AS errors,
    finished.created_at,
    NULL::timestamp with time zone AS run_at,
    finished.started_at,
    finished.finished_at,
    finished.payload,
    finished.output,
    finished.checkpoint,
    finished.message_body,
    COALESCE(finished.raw_body, (finished.message_body IS NOT NULL)) AS raw_body,
    COALESCE(finished.version, 1) AS version,
    NULL::text AS waiting_on,
    COALESCE((finished.priority)::integer, 0) AS priority,
    finished.limit_name,
    finished.limit_key,
    finished.debounce,
    finished.start_by,
    COALESCE(finished.after, '{}'::uuid[]) AS after,
    COALESCE(finished.tags, '{}'::text[]) AS tags,
    COALESCE(( SELECT r.name
           FROM worker.registration r
          WHERE (r.id = finished.worker)), "left"(to_hex(finished.worker), 8)) AS worker
   FROM worker.finished;
CREATE TABLE worker.key_tokens (
    tokens double precision NOT NULL,
    tokens_at timestamp with time zone NOT NULL,
    limit_name text NOT NULL COLLATE pg_catalog."C",
    limit_key text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='50', vacuum_truncate='false');
CREATE TABLE worker.kind_duration (
    queue text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    at timestamp with time zone NOT NULL,
    attempts double precision NOT NULL,
    run_seconds double precision NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE worker.ledger (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    keep_history interval DEFAULT '14 days'::interval NOT NULL,
    keep_failed interval DEFAULT '30 days'::interval NOT NULL,
    tidied_at timestamp with time zone DEFAULT now() NOT NULL,
    pruned_to uuid,
    pruned_from_head_at timestamp with time zone DEFAULT now() NOT NULL,
    checked_to uuid,
    sampled_to text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    priority_step interval DEFAULT '01:00:00'::interval NOT NULL
);
CREATE TABLE worker.limit_use (
    id uuid NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    limit_name text NOT NULL COLLATE pg_catalog."C",
    limit_key text NOT NULL COLLATE pg_catalog."C"
)
WITH (vacuum_truncate='false');
ALTER TABLE worker.member ALTER COLUMN place ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME worker.member_place_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE worker.migration (
    version integer NOT NULL,
    oldest_reader integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE worker.queue (
    name text NOT NULL COLLATE pg_catalog."C",
    paused boolean DEFAULT false NOT NULL,
    audited_at timestamp with time zone,
    counts jsonb,
    counts_fresh_until timestamp with time zone,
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
CREATE TABLE worker.signal (
    job uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    payload text NOT NULL
);
CREATE TABLE worker.slots_request (
    worker bigint NOT NULL,
    token bigint NOT NULL,
    slots integer NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE worker.step (
    job uuid NOT NULL,
    began_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    until timestamp with time zone,
    name text NOT NULL COLLATE pg_catalog."C",
    what text NOT NULL COLLATE pg_catalog."C",
    result text
)
WITH (vacuum_truncate='false');
ALTER TABLE ONLY worker.step ALTER COLUMN result SET COMPRESSION lz4;
CREATE VIEW worker.steps AS
 SELECT s.job,
    s.name,
    s.what,
    s.began_at,
    s.ended_at,
    s.until,
    s.result,
        CASE
            WHEN (s.what = 'children'::text) THEN ( SELECT jsonb_build_object('queued', (count(*) FILTER (WHERE (unmet.state = ANY (ARRAY['new'::text, 'open'::text]))) - count(*) FILTER (WHERE unmet.is_running)), 'running', count(*) FILTER (WHERE unmet.is_running), 'succeeded', (COALESCE(( SELECT (max(child.n) + 1)
                       FROM worker.child
                      WHERE ((child.parent = s.job) AND (child.step = s.name))), 0) - count(*)), 'failed', count(*) FILTER (WHERE (unmet.state = 'failed'::text)), 'cancelled', count(*) FILTER (WHERE (unmet.state = 'cancelled'::text))) AS jsonb_build_object
               FROM ( SELECT d.state,
                        ((d.state = ANY (ARRAY['new'::text, 'open'::text])) AND ( SELECT (j.fence IS NOT NULL)
                               FROM worker.job j
                              WHERE (j.id = d.awaited))) AS is_running
                       FROM worker.dependency d
                      WHERE ((d.waiter = s.job) AND (d.step = s.name))
                     OFFSET 0) unmet)
            ELSE NULL::jsonb
        END AS children
   FROM worker.step s;
CREATE TABLE worker.tally (
    at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    attempts bigint NOT NULL,
    succeeded bigint NOT NULL,
    failed bigint NOT NULL,
    run_seconds double precision NOT NULL,
    wait_seconds double precision NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    kind text COLLATE pg_catalog."C"
);
ALTER TABLE ONLY worker.tally REPLICA IDENTITY FULL;
CREATE TABLE worker.throttle (
    until timestamp with time zone NOT NULL,
    limit_name text NOT NULL COLLATE pg_catalog."C",
    limit_key text COLLATE pg_catalog."C"
);
ALTER TABLE ONLY worker.throttle REPLICA IDENTITY FULL;
CREATE TABLE worker.wake_mark (
    written_at timestamp with time zone NOT NULL,
    wakes_from timestamp with time zone NOT NULL,
    writers_at timestamp with time zone NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    writers text[] NOT NULL
)
WITH (vacuum_truncate='false');
INSERT INTO worker.cancelling VALUES
	(1580788501418336723, '01a2d480-97a6-733c-b9bd-df0052bc70ab'),
	(8861532277636520004, '01a2d480-9a96-74c9-9fa0-2bd9f38e91ed');
INSERT INTO worker.child VALUES
	('01a2d480-7805-72fe-9dba-718c70a902ca', '01a2d480-798b-7428-b231-8f4f9f6a1450', 0, true, 'child'),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '01a2d480-7990-7114-afda-cec4b43f5b37', 0, true, 'child'),
	('01a2d480-7805-72fe-9dba-718b70835949', '01a2d480-79a1-7086-8f3f-a97aa679b305', 0, true, 'child'),
	('01a2d480-7805-72fe-9dba-719007cb8542', '01a2d480-79a0-7573-9f40-f59da6692c91', 0, true, 'child'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '01a2d480-7998-767e-8e33-027c992f0553', 0, true, 'child'),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '01a2d480-79a1-777f-a2c5-fc7b09775399', 0, true, 'child'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '01a2d480-79f2-75ea-b64d-97ea29e9c0d0', 0, true, 'child'),
	('01a2d480-7805-72fe-9dba-718811d18314', '01a2d480-79fd-748e-a633-6fdee6f3980c', 0, true, 'child'),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '01a2d480-79fd-748e-a633-6fdf9df8267e', 0, true, 'child'),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '01a2d480-7a2a-7306-9dc9-7b61235dc4e8', 0, true, 'child'),
	('01a2d480-9bbe-769b-9573-546482ebedb7', '01a2d480-a10a-72ca-b246-1aa965e6effb', 0, true, 'child'),
	('01a2d480-9bb0-7394-acdd-4a6347913e90', '01a2d480-a10a-72ca-b246-1aaa1d8eb244', 0, true, 'child'),
	('01a2d480-9bbe-769b-9573-546625c1c069', '01a2d480-a11e-71f6-8f21-6634c01cead4', 0, true, 'child'),
	('01a2d480-9bbe-769b-9573-5463f3b18b0e', '01a2d480-a111-74c7-a79a-07453411a6db', 0, true, 'child'),
	('01a2d480-9bbe-769b-9573-54676f5d7376', '01a2d480-a12d-7510-a293-02b698415d8a', 0, true, 'child'),
	('01a2d480-9e0e-74b6-ad20-1ffea5e1ca8d', '01a2d480-a1ec-734c-8565-7448ff0ab3df', 0, true, 'child'),
	('01a2d480-9bb0-7394-acdd-4a6479b0ae8f', '01a2d480-a1f4-7631-a369-09aa59d60b85', 0, true, 'child'),
	('01a2d480-9e0e-74b6-ad20-1fff17cd5bf7', '01a2d480-a21b-73a4-b9ba-d449bc9693f9', 0, true, 'child'),
	('01a2d480-9e0e-74b6-ad20-20013f34072e', '01a2d480-a227-77d3-a8ac-3b2ee2734285', 0, true, 'child'),
	('01a2d480-9bbe-769b-9573-546ab7083e20', '01a2d480-a2d3-765b-9da5-7bf672f0b2db', 0, true, 'child'),
	('01a2d480-9bbe-769b-9573-5469dae6858a', '01a2d480-a2dc-7065-beec-6cbac1734bad', 0, true, 'child'),
	('01a2d480-b6a4-73f7-a7a1-0e7f04faa20f', '01a2d480-e02b-7576-a6f0-2fbfd4b6cbe4', 0, true, 'child'),
	('01a2d480-b6a4-73f7-a7a1-0e800fb8fd46', '01a2d480-e049-7720-beed-bf9c0fedbeb5', 0, true, 'child'),
	('01a2d480-96ce-76fd-9a6e-ed6dc6b0936a', '01a2d480-e058-741b-9262-edea46474b46', 0, true, 'child'),
	('01a2d480-b6a4-73f7-a7a1-0e7d90ff86ae', '01a2d480-e899-7274-9346-0bb6fc124fb2', 0, true, 'child'),
	('01a2d480-96ce-76fd-9a6e-ed6e19730e97', '01a2d480-e101-70b5-97f3-7ac28948a49b', 0, true, 'child'),
	('01a2d480-98b7-70f2-aa7a-0c7b1f7a7d1f', '01a2d480-ef89-7355-8a02-9e0fe98b87f0', 0, true, 'child'),
	('01a2d480-97a6-733c-b9bd-defde11c84c1', '01a2d480-ef9d-72d1-8d0b-a358d9eba0aa', 0, true, 'child'),
	('01a2d480-98b8-75c6-8f8e-3bb7e222797d', '01a2d480-f046-762b-8a5f-05c124f5b855', 0, true, 'child'),
	('01a2d480-97a6-733c-b9bd-defebe2e49e3', '01a2d480-f83c-73f6-8f80-86ae8c39dc9e', 0, true, 'child'),
	('01a2d480-97a6-733c-b9bd-df0052bc70ab', '01a2d481-083e-73c4-8641-5144884bbb0a', 0, true, 'child'),
	('01a2d480-98b8-75c6-8f8e-3bb8d92f79ca', '01a2d481-08ef-76ab-b4b3-c41734829365', 0, true, 'child');
INSERT INTO worker.claim VALUES
	(-86516843735839916, '2027-01-02 03:46:00.673086+00', '{01a2d480-9e1c-7041-93a2-91f1c30ada45,01a2d480-9e1c-7041-93a2-91ebc3acfc56}', -8028817016836633222, true, '2027-01-02 03:45:06.857301+00'),
	(-7783609482118686984, '2027-01-02 03:46:00.745366+00', '{01a2d480-97a6-733c-b9bd-defebe2e49e3,01a2d480-98b8-75c6-8f8e-3bb7e222797d}', -6168649300288708012, false, '2027-01-02 03:45:06.857301+00'),
	(1580788501418336723, '2027-01-02 03:46:00.745415+00', '{01a2d480-97a6-733c-b9bd-df0052bc70ab}', -6168649300288708012, false, '2027-01-02 03:45:06.857301+00'),
	(-5011645842621949459, '2027-01-02 03:46:01.002899+00', '{01a2d480-a3e4-70f0-ae95-7222128a9f66}', -8028817016836633222, false, '2027-01-02 03:45:06.857301+00'),
	(-4572662995190796134, '2027-01-02 03:46:00.795719+00', '{01a2d480-9be0-7400-932e-c27c0233198b,01a2d480-9be0-7400-932e-c27d57854dfb,01a2d480-9be0-7400-932e-c27e18d64b52,01a2d480-9be0-7400-932e-c27fa9f52beb,01a2d480-9be0-7400-932e-c280e7df1bee,01a2d480-9be0-7400-932e-c28119bd01c2,01a2d480-9be0-7400-932e-c282e34e961c,01a2d480-9be0-7400-932e-c2839f4a29f5,01a2d480-9be0-7400-932e-c284e94e4ff2,01a2d480-9be0-7400-932e-c285879950d7,01a2d480-9c26-7504-9b78-c6290c5979b5,01a2d480-9c26-7504-9b78-c62a9774de28,01a2d480-9c26-7504-9b78-c62b7fafff77,01a2d480-9c26-7504-9b78-c62c6c8e728f,01a2d480-9c26-7504-9b78-c62d1acae3ac,01a2d480-9c26-7504-9b78-c62e9df244e2,01a2d480-9c26-7504-9b78-c62f753d8794,01a2d480-9c26-7504-9b78-c6303ceae067,01a2d480-9c26-7504-9b78-c6310327e178,01a2d480-9c26-7504-9b78-c63232bbc8c6,01a2d480-9c26-7504-9b78-c633c8741171,01a2d480-9c26-7504-9b78-c6349d231a1e,01a2d480-9c26-7504-9b78-c635ca707f51,01a2d480-9c26-7504-9b78-c6367c90aca1,01a2d480-9c26-7504-9b78-c637a5ba03bb,01a2d480-9c26-7504-9b78-c63825de471b,01a2d480-9c27-715b-be22-595ae3eff1dd,01a2d480-9c27-715b-be22-595b30915ea6,01a2d480-9c27-715b-be22-595cc2efd932,01a2d480-9c27-715b-be22-595df2123945,01a2d480-9c27-715b-be22-595e41f0f9b4,01a2d480-9c27-715b-be22-595f2778f804,01a2d480-9c27-715b-be22-59602918514a,01a2d480-9c27-715b-be22-596164d85afc,01a2d480-9c27-715b-be22-59624442a30d,01a2d480-9c27-715b-be22-59630379044b,01a2d480-9c27-715b-be22-5964e64bdf57,01a2d480-9c27-715b-be22-596533f9b63d,01a2d480-9c27-715b-be22-5966d7347eb3,01a2d480-9c27-715b-be22-5967bf3c475b,01a2d480-9c80-704a-80cf-27e854541b43,01a2d480-9c80-704a-80cf-27e918a1725d,01a2d480-9c80-704a-80cf-27eac530a4b3,01a2d480-9c80-704a-80cf-27ebf149c9e6,01a2d480-9c80-704a-80cf-27ec331d832f,01a2d480-9c80-704a-80cf-27ed3b315f4a,01a2d480-9c80-704a-80cf-27ee811399b0,01a2d480-9c80-704a-80cf-27effdc93232,01a2d480-9c80-704a-80cf-27f0fdd3c18e,01a2d480-9c80-704a-80cf-27f10c1bfabf}', -8212131619057288805, false, '2027-01-02 03:45:06.857301+00'),
	(5523821021925142784, '2027-01-02 03:46:00.795725+00', '{01a2d480-9b49-7458-9ca1-9336bab2afce}', -8212131619057288805, false, '2027-01-02 03:45:06.857301+00'),
	(-9001610301708221387, '2027-01-02 03:46:00.750696+00', '{01a2d480-98b8-75c6-8f8e-3bb8d92f79ca}', -8234806618216720178, false, '2027-01-02 03:45:06.857301+00'),
	(-6022867435025004442, '2027-01-02 03:46:01.138698+00', '{01a2d481-00c6-7720-b539-a240a917ba39,01a2d481-00c6-7720-b539-a24273a971ab,01a2d481-00c6-7720-b539-a24319048a28}', -6168649300288708012, false, '2027-01-02 03:45:06.857301+00'),
	(-6168350829157570338, '2027-01-02 03:46:01.167508+00', '{01a2d480-9e1c-7041-93a2-91f1c30ada45}', -8234806618216720178, false, '2027-01-02 03:45:06.857301+00'),
	(-5616736801919487127, '2027-01-02 03:46:00.745409+00', '{01a2d481-00c6-7720-b539-a240a917ba39,01a2d481-00c6-7720-b539-a24273a971ab,01a2d481-00c6-7720-b539-a24319048a28}', -6168649300288708012, false, '2027-01-02 03:45:06.857301+00'),
	(8861532277636520004, '2027-01-02 03:46:00.745423+00', '{01a2d480-9ae0-74e9-a2ff-9e927a0d1943,01a2d480-9ae0-74e9-a2ff-9e93d8fd6be8,01a2d480-9ae0-74e9-a2ff-9e946878b7b8,01a2d480-9ae0-74e9-a2ff-9e958dd74014,01a2d480-9ae0-74e9-a2ff-9e96a905257a,01a2d480-9ae0-74e9-a2ff-9e978ff1e8bc,01a2d480-9ae0-74e9-a2ff-9e9840e21c00,01a2d480-9ae0-74e9-a2ff-9e99263de691,01a2d480-9a96-74c9-9fa0-2bd77e1ef11a,01a2d480-9a96-74c9-9fa0-2bd89c467f5b,01a2d480-9a96-74c9-9fa0-2bd9f38e91ed,01a2d480-9ae0-74e9-a2ff-9e7016683a50,01a2d480-9ae0-74e9-a2ff-9e7136b8f3ed,01a2d480-9ae0-74e9-a2ff-9e7274ad890b,01a2d480-9ae0-74e9-a2ff-9e7329869e8b,01a2d480-9ae0-74e9-a2ff-9e741591b995,01a2d480-9ae0-74e9-a2ff-9e757bf126e3,01a2d480-9ae0-74e9-a2ff-9e769fcc2b93,01a2d480-9ae0-74e9-a2ff-9e77ae1bf2eb,01a2d480-9ae0-74e9-a2ff-9e78b950e89c,01a2d480-9ae0-74e9-a2ff-9e79045a5976,01a2d480-9ae0-74e9-a2ff-9e7a7fd1e669,01a2d480-9ae0-74e9-a2ff-9e7b1f91fb38,01a2d480-9ae0-74e9-a2ff-9e7c47713063,01a2d480-9ae0-74e9-a2ff-9e7d6fa2a7d2,01a2d480-9ae0-74e9-a2ff-9e7e830ef791,01a2d480-9ae0-74e9-a2ff-9e7f4ba7d181,01a2d480-9ae0-74e9-a2ff-9e80c8872ce0,01a2d480-9ae0-74e9-a2ff-9e8160d85261,01a2d480-9ae0-74e9-a2ff-9e82cbe7f807,01a2d480-9ae0-74e9-a2ff-9e838d60b050,01a2d480-9ae0-74e9-a2ff-9e84170df2e3,01a2d480-9ae0-74e9-a2ff-9e85baf0ad8e,01a2d480-9ae0-74e9-a2ff-9e86f649b1ca,01a2d480-9ae0-74e9-a2ff-9e8782314d7e,01a2d480-9ae0-74e9-a2ff-9e88cdbf91f5,01a2d480-9ae0-74e9-a2ff-9e8942e02dc4,01a2d480-9ae0-74e9-a2ff-9e8a19de5829,01a2d480-9ae0-74e9-a2ff-9e8b8659286e,01a2d480-9ae0-74e9-a2ff-9e8c16ca3894,01a2d480-9ae0-74e9-a2ff-9e8dcb049a6f,01a2d480-9ae0-74e9-a2ff-9e8ee1b62a46,01a2d480-9ae0-74e9-a2ff-9e8ff9962ce3,01a2d480-9ae0-74e9-a2ff-9e90c09610ee,01a2d480-9ae0-74e9-a2ff-9e913af4eaa6}', -6168649300288708012, false, '2027-01-02 03:45:06.857301+00'),
	(-2819744716984007876, '2027-01-02 03:46:00.769253+00', '{01a2d480-96cc-74a5-b209-18b92d9f737f}', -8028817016836633222, false, '2027-01-02 03:45:06.857301+00'),
	(-7710374104322621763, '2027-01-02 03:46:00.795684+00', '{01a2d480-9ae0-74e9-a2ff-9e9adc987d31,01a2d480-9ae0-74e9-a2ff-9e9b109aa065,01a2d480-9ae0-74e9-a2ff-9e9c3ce92821,01a2d480-9ae0-74e9-a2ff-9e9d8c3b87de,01a2d480-9ae0-74e9-a2ff-9e9e895e5677,01a2d480-9c27-715b-be22-59684318630d,01a2d480-9c27-715b-be22-5969c623be11,01a2d480-9c30-71bf-8bf5-b663cb5ed0f4}', -8212131619057288805, false, '2027-01-02 03:45:06.857301+00');
INSERT INTO worker.dependency VALUES
	('01a2d480-97a6-733c-b9bd-defb628e3889', '01a2d480-99b9-749e-a886-efb44b3a4197', 0, '', 'open', 'default'),
	('01a2d480-99b9-749e-a886-efb44b3a4197', '01a2d480-9a4c-7184-8d78-af34c074c934', 0, '', 'open', 'default'),
	('01a2d480-9a4c-7184-8d78-af34c074c934', '01a2d480-9b32-712f-b52f-6e1d66567ca9', 0, '', 'open', 'default'),
	('01a2d480-9bf2-774d-b955-81c31062cc6c', '01a2d480-9c14-70f7-b208-8f65fb1d008a', 0, '', 'open', 'default'),
	('01a2d480-9c14-70f7-b208-8f65fb1d008a', '01a2d480-9c80-704a-80cf-27df541cb24b', 0, '', 'open', 'default'),
	('01a2d480-9c80-704a-80cf-27de6b14cf21', '01a2d480-9cba-766c-8f11-ff1fa0f41597', 0, '', 'open', 'default'),
	('01a2d480-9cba-766c-8f11-ff1fa0f41597', '01a2d480-9cc5-7343-a4fc-add85499d0f3', 0, '', 'open', 'default'),
	('01a2d480-9d66-771c-b64b-580c43d52822', '01a2d480-9d9e-752b-baab-7cef2e64dbd2', 0, '', 'open', 'default'),
	('01a2d480-9d9e-752b-baab-7cef2e64dbd2', '01a2d480-9db8-7329-a716-62c0439abc2b', 0, '', 'open', 'default'),
	('01a2d480-9db8-7329-a716-62c0439abc2b', '01a2d480-9dc1-76a1-8300-ad5f362a5e40', 0, '', 'open', 'default'),
	('01a2d480-a10a-72ca-b246-1aa965e6effb', '01a2d480-9bbe-769b-9573-546482ebedb7', 0, 'child', 'open', 'default'),
	('01a2d480-a10a-72ca-b246-1aaa1d8eb244', '01a2d480-9bb0-7394-acdd-4a6347913e90', 0, 'child', 'open', 'default'),
	('01a2d480-a11e-71f6-8f21-6634c01cead4', '01a2d480-9bbe-769b-9573-546625c1c069', 0, 'child', 'open', 'default'),
	('01a2d480-a111-74c7-a79a-07453411a6db', '01a2d480-9bbe-769b-9573-5463f3b18b0e', 0, 'child', 'open', 'default'),
	('01a2d480-a12d-7510-a293-02b698415d8a', '01a2d480-9bbe-769b-9573-54676f5d7376', 0, 'child', 'open', 'default'),
	('01a2d480-a29c-75ae-9819-3fcd1065cac4', '01a2d480-a2f2-77da-a9b9-0a864d4bfa73', 0, '', 'open', 'default'),
	('01a2d480-a1ec-734c-8565-7448ff0ab3df', '01a2d480-9e0e-74b6-ad20-1ffea5e1ca8d', 0, 'child', 'open', 'default'),
	('01a2d480-a1f4-7631-a369-09aa59d60b85', '01a2d480-9bb0-7394-acdd-4a6479b0ae8f', 0, 'child', 'open', 'default'),
	('01a2d480-a2f2-77da-a9b9-0a864d4bfa73', '01a2d480-a34f-70db-b708-97af76c5c61f', 0, '', 'open', 'default'),
	('01a2d480-a34f-70db-b708-97af76c5c61f', '01a2d480-a401-75ef-9404-5cff642b4650', 0, '', 'open', 'default'),
	('01a2d480-a21b-73a4-b9ba-d449bc9693f9', '01a2d480-9e0e-74b6-ad20-1fff17cd5bf7', 0, 'child', 'open', 'default'),
	('01a2d480-a227-77d3-a8ac-3b2ee2734285', '01a2d480-9e0e-74b6-ad20-20013f34072e', 0, 'child', 'open', 'default'),
	('01a2d480-a2d3-765b-9da5-7bf672f0b2db', '01a2d480-9bbe-769b-9573-546ab7083e20', 0, 'child', 'open', 'default'),
	('01a2d480-a2dc-7065-beec-6cbac1734bad', '01a2d480-9bbe-769b-9573-5469dae6858a', 0, 'child', 'open', 'default'),
	('01a2d480-e02b-7576-a6f0-2fbfd4b6cbe4', '01a2d480-b6a4-73f7-a7a1-0e7f04faa20f', 0, 'child', 'open', 'default'),
	('01a2d480-e049-7720-beed-bf9c0fedbeb5', '01a2d480-b6a4-73f7-a7a1-0e800fb8fd46', 0, 'child', 'open', 'default'),
	('01a2d480-e058-741b-9262-edea46474b46', '01a2d480-96ce-76fd-9a6e-ed6dc6b0936a', 0, 'child', 'open', 'default'),
	('01a2d480-e899-7274-9346-0bb6fc124fb2', '01a2d480-b6a4-73f7-a7a1-0e7d90ff86ae', 0, 'child', 'open', 'default'),
	('01a2d480-e101-70b5-97f3-7ac28948a49b', '01a2d480-96ce-76fd-9a6e-ed6e19730e97', 0, 'child', 'open', 'default'),
	('01a2d480-ef89-7355-8a02-9e0fe98b87f0', '01a2d480-98b7-70f2-aa7a-0c7b1f7a7d1f', 0, 'child', 'open', 'default'),
	('01a2d480-ef9d-72d1-8d0b-a358d9eba0aa', '01a2d480-97a6-733c-b9bd-defde11c84c1', 0, 'child', 'open', 'default'),
	('01a2d480-f046-762b-8a5f-05c124f5b855', '01a2d480-98b8-75c6-8f8e-3bb7e222797d', 0, 'child', 'open', 'default'),
	('01a2d480-f83c-73f6-8f80-86ae8c39dc9e', '01a2d480-97a6-733c-b9bd-defebe2e49e3', 0, 'child', 'open', 'default'),
	('01a2d481-08ef-76ab-b4b3-c41734829365', '01a2d480-98b8-75c6-8f8e-3bb8d92f79ca', 0, 'child', 'open', 'default'),
	('01a2d481-083e-73c4-8641-5144884bbb0a', '01a2d480-97a6-733c-b9bd-df0052bc70ab', 0, 'child', 'cancelled', 'default');
INSERT INTO worker.due VALUES
	('01a2d480-92f4-73ea-b81f-aab193ca99d1', '2027-01-02 03:45:26.930148+00', '2027-01-02 03:45:34.142656+00', NULL, NULL, 0, 'default', 295, 'task', NULL),
	('01a2d480-97a6-733c-b9bd-defb628e3889', '2027-01-02 03:45:27.262077+00', '2027-01-02 03:45:34.142932+00', NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d480-97d3-72cb-86c2-cae3a74f8546', '2027-01-02 03:45:27.241143+00', '2027-01-02 03:45:34.143305+00', NULL, NULL, 0, 'default', 61, 'batched', NULL),
	('01a2d480-97d3-72cb-86c2-cae429be5711', '2027-01-02 03:45:27.241143+00', '2027-01-02 03:45:34.143308+00', NULL, NULL, 0, 'default', 61, 'batched', NULL),
	('01a2d480-97d3-72cb-86c2-cae5248d0368', '2027-01-02 03:45:27.241143+00', '2027-01-02 03:45:34.143312+00', NULL, NULL, 0, 'default', 61, 'batched', NULL),
	('01a2d480-97d3-72cb-86c2-cae6d72b651a', '2027-01-02 03:45:27.241143+00', '2027-01-02 03:45:34.143316+00', NULL, NULL, 0, 'default', 61, 'batched', NULL),
	('01a2d480-97d3-72cb-86c2-cae77995c0e5', '2027-01-02 03:45:27.241144+00', '2027-01-02 03:45:34.143319+00', NULL, NULL, 0, 'default', 61, 'batched', NULL),
	('01a2d480-97d3-72cb-86c2-cae8fd8333af', '2027-01-02 03:45:27.241144+00', '2027-01-02 03:45:34.143323+00', NULL, NULL, 0, 'default', 61, 'batched', NULL),
	('01a2d480-97d3-72cb-86c2-cae92e0cb726', '2027-01-02 03:45:27.241144+00', '2027-01-02 03:45:34.143326+00', NULL, NULL, 0, 'default', 61, 'batched', NULL),
	('01a2d480-97d3-72cb-86c2-caeaf6fde70b', '2027-01-02 03:45:27.241144+00', '2027-01-02 03:45:34.14333+00', NULL, NULL, 0, 'default', 61, 'batched', NULL),
	('01a2d480-97d3-72cb-86c2-caeb466d4b65', '2027-01-02 03:45:27.241145+00', '2027-01-02 03:45:34.143333+00', NULL, NULL, 0, 'default', 61, 'batched', NULL),
	('01a2d480-97d3-72cb-86c2-caecc10c8dce', '2027-01-02 03:45:27.241145+00', '2027-01-02 03:45:34.143339+00', NULL, NULL, 0, 'default', 61, 'batched', NULL),
	('01a2d480-97d3-72cb-86c2-caedad7f4ab6', '2027-01-02 03:45:27.241145+00', '2027-01-02 03:45:34.143342+00', NULL, NULL, 0, 'default', 61, 'batched', NULL),
	('01a2d480-97d3-72cb-86c2-caeec1f81c56', '2027-01-02 03:45:27.241145+00', '2027-01-02 03:45:34.143346+00', NULL, NULL, 0, 'default', 61, 'batched', NULL),
	('01a2d480-97d3-72cb-86c2-caeff9793b7a', '2027-01-02 03:45:27.241145+00', '2027-01-02 03:45:34.143349+00', NULL, NULL, 0, 'default', 61, 'batched', NULL),
	('01a2d480-9a0e-7350-839e-d7dade1358ab', '2027-01-02 03:45:45.831558+00', '2027-01-02 03:45:49.408079+00', NULL, NULL, 0, 'default', 298, 'task', NULL),
	('01a2d480-9a96-74c9-9fa0-2bbfb7799419', '2027-01-02 03:45:45.862558+00', '2027-01-02 03:45:49.408134+00', NULL, NULL, 0, 'default', 297, 'task', NULL),
	('01a2d480-9bc1-72ac-8c23-52b2e32c7745', '2027-01-02 03:45:45.825558+00', NULL, NULL, NULL, 0, 'paused', 300, 'task', NULL),
	('01a2d480-98c8-77d1-b1bc-87ac29977bd5', '2027-01-02 03:45:27.492595+00', '2027-01-02 03:45:41.43675+00', NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d480-98c8-77d1-b1bc-87adcb3cf978', '2027-01-02 03:45:27.492663+00', '2027-01-02 03:45:41.436756+00', NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d480-98c8-77d1-b1bc-87aedcff93b5', '2027-01-02 03:45:27.49268+00', '2027-01-02 03:45:41.43682+00', NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d480-9d66-771c-b64b-580c43d52822', '2027-01-02 03:45:28.423169+00', '2027-01-02 03:45:29.317279+00', NULL, NULL, 0, 'default', 300, 'task', NULL),
	('01a2d480-f8aa-7303-ba0c-1c21f1fcff5e', '2027-01-02 03:45:51.788465+00', NULL, NULL, NULL, 0, 'paused', 63, 'task', NULL),
	('01a2d480-f8ab-7448-9cc4-4af1fe7640b3', '2027-01-02 03:45:51.788467+00', NULL, NULL, NULL, 0, 'paused', 65, 'task', NULL),
	('01a2d480-a29c-75ae-9819-3fe889cde7ee', '2027-01-02 03:45:30.780096+00', '2027-01-02 03:45:34.131955+00', NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d480-a29c-75ae-9819-3fcd1065cac4', '2027-01-02 03:45:29.764814+00', '2027-01-02 03:45:34.144896+00', NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d480-f8ab-7448-9cc4-4af2fe4024af', '2027-01-02 03:45:51.788467+00', NULL, NULL, NULL, 0, 'paused', 63, 'task', NULL),
	('01a2d480-f8ab-7448-9cc4-4af370c4da44', '2027-01-02 03:45:51.788468+00', NULL, NULL, NULL, 0, 'paused', 299, 'task', NULL),
	('01a2d480-f8ab-7448-9cc4-4af45e13e38b', '2027-01-02 03:45:51.788473+00', NULL, NULL, NULL, 0, 'paused', 65, 'task', NULL),
	('01a2d480-a025-7661-a2c4-d3035c8049ef', '2027-01-02 03:45:30.151941+00', '2027-01-02 03:45:34.132+00', NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d480-f8e4-7237-8716-70d587c642ea', '2027-01-02 03:45:52.856105+00', '2027-01-02 03:45:57.716849+00', NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d480-a2f2-77da-a9b9-0a87ac834f05', '2027-01-02 03:45:30.888592+00', '2027-01-02 03:45:34.132009+00', NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d480-f868-70b7-b0c9-d1325dee47b3', '2027-01-02 03:45:52.77167+00', '2027-01-02 03:45:57.716858+00', NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d481-00c6-7720-b539-a24466be35eb', '2027-01-02 03:45:54.868143+00', '2027-01-02 03:45:58.011428+00', NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d480-bcac-722c-8832-af2adfe064b1', '2027-01-02 03:45:37.541254+00', '2027-01-02 03:45:41.43706+00', NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d480-f8e4-7237-8716-70d6586b6024', '2027-01-02 03:45:52.856181+00', '2027-01-02 03:45:57.716867+00', NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d480-9dde-7423-ad6d-485da0dc64f0', '2027-01-02 03:45:28.753231+00', '2027-01-02 03:45:29.317873+00', NULL, NULL, 0, 'default', 300, 'task', NULL),
	('01a2d480-9e0d-7163-b709-fe2630ca8ce2', '2027-01-02 03:45:28.805515+00', '2027-01-02 03:45:29.31788+00', NULL, NULL, 0, 'default', 64, 'task', NULL),
	('01a2d480-a10a-72ca-b246-1aaa1d8eb244', '2027-01-02 03:45:29.382016+00', '2027-01-02 03:45:29.447903+00', NULL, NULL, 0, 'default', 67, 'child', NULL),
	('01a2d480-a1ec-734c-8565-7448ff0ab3df', '2027-01-02 03:45:30.015927+00', '2027-01-02 03:45:34.132015+00', NULL, NULL, 0, 'default', 67, 'child', NULL),
	('01a2d480-a1f4-7631-a369-09aa59d60b85', '2027-01-02 03:45:30.131431+00', '2027-01-02 03:45:34.13202+00', NULL, NULL, 0, 'default', 66, 'child', NULL),
	('01a2d480-a227-77d3-a8ac-3b2ee2734285', '2027-01-02 03:45:34.176273+00', '2027-01-02 03:45:39.156261+00', NULL, NULL, 0, 'default', 66, 'child', NULL),
	('01a2d480-9bc1-72ac-8c23-52ab6d67e22e', '2027-01-02 03:45:29.016173+00', '2027-01-02 03:45:29.317494+00', NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d480-9bc1-72ac-8c23-52aec13602bf', '2027-01-02 03:45:29.016312+00', '2027-01-02 03:45:29.317555+00', NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d480-9c80-704a-80cf-27e05a09327b', '2027-01-02 03:45:29.213624+00', '2027-01-02 03:45:29.31756+00', NULL, NULL, 0, 'default', 65, 'task', NULL),
	('01a2d480-a10a-72ca-b246-1aa965e6effb', '2027-01-02 03:45:29.372954+00', '2027-01-02 03:45:29.447984+00', NULL, NULL, 0, 'default', 67, 'child', NULL),
	('01a2d480-9da1-7019-8e53-5cd1afe8a47b', '2027-01-02 03:45:29.492046+00', '2027-01-02 03:45:29.550593+00', NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d480-a111-74c7-a79a-07453411a6db', '2027-01-02 03:45:29.421434+00', '2027-01-02 03:45:29.550631+00', NULL, NULL, 0, 'default', 66, 'child', NULL),
	('01a2d480-a11e-71f6-8f21-6634c01cead4', '2027-01-02 03:45:29.42274+00', '2027-01-02 03:45:29.550638+00', NULL, NULL, 0, 'default', 67, 'child', NULL),
	('01a2d480-a12d-7510-a293-02b698415d8a', '2027-01-02 03:45:29.439856+00', '2027-01-02 03:45:29.550643+00', NULL, NULL, 0, 'default', 65, 'child', NULL),
	('01a2d480-95db-74d4-b532-afd5a6488011', '2027-01-02 03:45:29.973052+00', '2027-01-02 03:45:34.132024+00', NULL, NULL, 0, 'default', 297, 'batched', NULL),
	('01a2d480-95db-74d4-b532-afd8d92fc760', '2027-01-02 03:45:29.928052+00', '2027-01-02 03:45:34.145018+00', NULL, NULL, 0, 'default', 298, 'batched', NULL),
	('01a2d480-95db-74d4-b532-afe046bf8440', '2027-01-02 03:45:29.941052+00', '2027-01-02 03:45:34.145025+00', NULL, NULL, 0, 'default', 297, 'batched', NULL),
	('01a2d480-9a0e-7350-839e-d7c8b1eaa855', '2027-01-02 03:45:29.694158+00', '2027-01-02 03:45:34.145032+00', NULL, NULL, 0, 'default', 297, 'task', NULL),
	('01a2d480-a21b-73a4-b9ba-d449bc9693f9', '2027-01-02 03:45:32.09338+00', '2027-01-02 03:45:34.390964+00', NULL, NULL, 0, 'default', 65, 'child', NULL),
	('01a2d480-92f4-73ea-b81f-aab4b9aec0ef', '2027-01-02 03:45:26.785285+00', '2027-01-02 03:45:43.44366+00', NULL, NULL, 0, 'default', 67, 'task', NULL),
	('01a2d480-9459-72d0-8c32-d907d96346ca', '2027-01-02 03:45:26.287101+00', NULL, NULL, NULL, 0, 'paused', 62, 'task', NULL),
	('01a2d480-9679-73ca-a050-c755dd62611b', '2027-01-02 03:45:26.809495+00', NULL, NULL, NULL, 0, 'paused', 61, 'task', NULL),
	('01a2d480-9679-73ca-a050-c75634e63c0b', '2027-01-02 03:45:26.809496+00', NULL, NULL, NULL, 0, 'paused', 61, 'task', NULL),
	('01a2d480-9679-73ca-a050-c7573ac3ba86', '2027-01-02 03:45:26.809496+00', NULL, NULL, NULL, 0, 'paused', 62, 'task', NULL),
	('01a2d480-9bc1-72ac-8c23-52b0a43e3734', '2027-01-02 03:45:28.00266+00', NULL, NULL, NULL, 0, 'paused', 63, 'task', NULL),
	('01a2d480-bcac-722c-8832-af2cf8ec92d9', '2027-01-02 03:45:36.476574+00', NULL, NULL, NULL, 0, 'paused', 62, 'task', NULL),
	('01a2d480-bcac-722c-8832-af2dc67e9df8', '2027-01-02 03:45:36.476576+00', NULL, NULL, NULL, 0, 'paused', 63, 'task', NULL),
	('01a2d480-bcac-722c-8832-af2e9d980fcf', '2027-01-02 03:45:36.476576+00', NULL, NULL, NULL, 0, 'paused', 62, 'task', NULL),
	('01a2d480-bcac-722c-8832-af2fa0315d79', '2027-01-02 03:45:36.476576+00', NULL, NULL, NULL, 0, 'paused', 63, 'task', NULL),
	('01a2d480-9c80-704a-80cf-27ebf149c9e6', '2027-01-02 03:45:56.49534+00', NULL, 1045434019623137048, '2027-01-02 03:46:07.976838+00', 0, 'default', 66, 'task', NULL),
	('01a2d481-08bc-7647-9a6b-3a9c379a79b0', '2027-01-02 03:45:56.004796+00', NULL, 1045434019623137048, '2027-01-02 03:46:07.976838+00', 0, 'default', 66, 'task', NULL),
	('01a2d481-08ef-76ab-b4b3-c41734829365', '2027-01-02 03:45:57.906199+00', NULL, 1045434019623137048, '2027-01-02 03:46:07.976838+00', 0, 'default', 65, 'child', NULL),
	('01a2d481-10a0-7420-9faa-dbec06299dfa', '2027-01-02 03:45:57.926676+00', NULL, 1045434019623137048, '2027-01-02 03:46:07.976838+00', 0, 'default', 66, 'task', NULL),
	('01a2d480-96cc-74a5-b209-18b92d9f737f', '2027-01-02 03:45:51.698153+00', NULL, -1345363765278533961, '2027-01-02 03:46:08.121685+00', 0, 'fifo', 385, 'task', NULL),
	('01a2d480-9a0e-7350-839e-d79eeedaf608', '2027-01-02 03:45:41.249779+00', '2027-01-02 03:45:43.245112+00', NULL, NULL, 0, 'default', 297, 'task', NULL),
	('01a2d480-9a0e-7350-839e-d7b1c749e1a9', '2027-01-02 03:45:41.235779+00', '2027-01-02 03:45:43.245178+00', NULL, NULL, 0, 'default', 298, 'task', NULL),
	('01a2d480-9a0e-7350-839e-d7db841fe6fe', '2027-01-02 03:45:41.205779+00', '2027-01-02 03:45:43.245183+00', NULL, NULL, 0, 'default', 297, 'task', NULL),
	('01a2d480-9a95-703a-b51c-b0e5d16ec481', '2027-01-02 03:45:41.208779+00', '2027-01-02 03:45:43.245188+00', NULL, NULL, 0, 'default', 297, 'task', NULL),
	('01a2d480-9481-7551-8611-3ccbf49873c2', '2027-01-02 03:45:36.646972+00', '2027-01-02 03:45:39.426402+00', NULL, NULL, 0, 'default', 297, 'task', NULL),
	('01a2d480-a2d3-765b-9da5-7bf672f0b2db', '2027-01-02 03:45:38.98364+00', '2027-01-02 03:45:41.437171+00', NULL, NULL, 0, 'default', 67, 'child', NULL),
	('01a2d480-a2dc-7065-beec-6cbac1734bad', '2027-01-02 03:45:39.341046+00', '2027-01-02 03:45:43.185692+00', NULL, NULL, 0, 'default', 66, 'child', NULL),
	('01a2d480-f27a-7534-9acc-f5161222055a', '2027-01-02 03:45:51.508568+00', '2027-01-02 03:45:53.6408+00', NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d480-f27a-7534-9acc-f517d6f7b2e3', '2027-01-02 03:45:51.508597+00', '2027-01-02 03:45:53.640871+00', NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d480-f27a-7534-9acc-f5180ac655f3', '2027-01-02 03:45:51.508614+00', '2027-01-02 03:45:53.64088+00', NULL, NULL, 0, 'default', 64, 'task', NULL),
	('01a2d481-0fb1-755c-8085-fd51810954f6', '2027-01-02 03:45:57.681043+00', NULL, 1045434019623137048, '2027-01-02 03:46:07.976838+00', 0, 'default', 59, 'task', NULL),
	('01a2d480-ef89-7355-8a02-9e0fe98b87f0', '2027-01-02 03:45:49.538284+00', '2027-01-02 03:45:51.209866+00', NULL, NULL, 0, 'default', 66, 'child', NULL),
	('01a2d480-e058-741b-9262-edea46474b46', '2027-01-02 03:45:47.791021+00', '2027-01-02 03:45:51.238509+00', NULL, NULL, 0, 'default', 66, 'child', NULL),
	('01a2d480-e049-7720-beed-bf9c0fedbeb5', '2027-01-02 03:45:47.479511+00', '2027-01-02 03:45:47.797592+00', NULL, NULL, 0, 'default', 66, 'child', NULL),
	('01a2d480-e02b-7576-a6f0-2fbfd4b6cbe4', '2027-01-02 03:45:45.770197+00', '2027-01-02 03:45:49.408141+00', NULL, NULL, 0, 'default', 67, 'child', NULL),
	('01a2d480-e101-70b5-97f3-7ac28948a49b', '2027-01-02 03:45:49.479355+00', '2027-01-02 03:45:51.480274+00', NULL, NULL, 0, 'default', 65, 'child', NULL),
	('01a2d480-e899-7274-9346-0bb6fc124fb2', '2027-01-02 03:45:49.467714+00', '2027-01-02 03:45:51.480281+00', NULL, NULL, 0, 'default', 67, 'child', NULL),
	('01a2d480-ef9d-72d1-8d0b-a358d9eba0aa', '2027-01-02 03:45:49.592318+00', '2027-01-02 03:45:51.529037+00', NULL, NULL, 0, 'default', 66, 'child', NULL),
	('01a2d480-9bf2-774d-b955-81c31062cc6c', '2027-01-02 03:45:51.638906+00', '2027-01-02 03:45:53.677835+00', NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d480-f046-762b-8a5f-05c124f5b855', '2027-01-02 03:45:53.515977+00', '2027-01-02 03:45:57.716968+00', NULL, NULL, 0, 'default', 66, 'child', NULL),
	('01a2d480-9bbe-769b-9573-5465b75bc1e8', '2027-01-02 03:45:55.89959+00', '2027-01-02 03:45:57.856879+00', NULL, NULL, 0, 'default', 65, 'task', NULL),
	('01a2d480-9bbe-769b-9573-5468817f674b', '2027-01-02 03:45:55.899593+00', '2027-01-02 03:45:57.856886+00', NULL, NULL, 0, 'default', 65, 'task', NULL),
	('01a2d480-9c80-704a-80cf-27de6b14cf21', '2027-01-02 03:45:55.899596+00', '2027-01-02 03:45:57.856892+00', NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d481-00c6-7720-b539-a24556af207e', '2027-01-02 03:45:55.885659+00', '2027-01-02 03:45:57.856898+00', NULL, NULL, 0, 'default', 64, 'task', NULL),
	('01a2d481-0944-70dd-b433-8627f5587589', '2027-01-02 03:45:57.696063+00', NULL, 1045434019623137048, '2027-01-02 03:46:07.976838+00', 0, 'default', 66, 'task', NULL),
	('01a2d480-f83c-73f6-8f80-86ae8c39dc9e', '2027-01-02 03:45:53.692367+00', '2027-01-02 03:45:57.800402+00', NULL, NULL, 0, 'default', 65, 'child', NULL),
	('01a2d480-9ae0-74e9-a2ff-9e7329869e8b', '2027-01-02 03:45:53.856712+00', '2027-01-02 03:45:58.011667+00', NULL, NULL, 0, 'default', 297, 'task', NULL),
	('01a2d480-9ae0-74e9-a2ff-9e9f47d7dab3', '2027-01-02 03:45:53.756488+00', '2027-01-02 03:45:58.011677+00', NULL, NULL, 0, 'default', 297, 'task', NULL),
	('01a2d480-9c27-715b-be22-595cc2efd932', '2027-01-02 03:45:56.08834+00', NULL, 1045434019623137048, '2027-01-02 03:46:07.976838+00', 0, 'default', 299, 'batched', NULL),
	('01a2d480-9c27-715b-be22-59624442a30d', '2027-01-02 03:45:56.07734+00', NULL, 1045434019623137048, '2027-01-02 03:46:07.976838+00', 0, 'default', 299, 'batched', NULL),
	('01a2d480-9c27-715b-be22-5967bf3c475b', '2027-01-02 03:45:56.05234+00', NULL, 1045434019623137048, '2027-01-02 03:46:07.976838+00', 0, 'default', 299, 'batched', NULL),
	('01a2d480-9c27-715b-be22-59684318630d', '2027-01-02 03:45:28.104796+00', NULL, 1045434019623137048, '2027-01-02 03:46:07.976838+00', 0, 'default', 62, 'batched', NULL),
	('01a2d480-9c27-715b-be22-5969c623be11', '2027-01-02 03:45:28.104796+00', NULL, 1045434019623137048, '2027-01-02 03:46:07.976838+00', 0, 'default', 62, 'batched', NULL),
	('01a2d481-00f5-7497-adb7-84b4a192ebab', '2027-01-02 03:45:53.92235+00', '2027-01-02 03:45:58.013336+00', NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d481-00f5-7497-adb7-84b54ad1a96a', '2027-01-02 03:45:53.922351+00', '2027-01-02 03:45:58.013345+00', NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d481-00f5-7497-adb7-84b67ce0f942', '2027-01-02 03:45:53.922351+00', '2027-01-02 03:45:58.013351+00', NULL, NULL, 0, 'default', 300, 'task', NULL),
	('01a2d481-00f5-7497-adb7-84b7b4d6730c', '2027-01-02 03:45:53.922352+00', '2027-01-02 03:45:58.013357+00', NULL, NULL, 0, 'default', 69, 'task', NULL),
	('01a2d481-00f5-7497-adb7-84b87aa98502', '2027-01-02 03:45:53.922352+00', '2027-01-02 03:45:58.013363+00', NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d481-00f5-7497-adb7-84b94ee64df9', '2027-01-02 03:45:53.922353+00', '2027-01-02 03:45:58.013369+00', NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d481-00f5-7497-adb7-84bafaa781d8', '2027-01-02 03:45:53.922353+00', '2027-01-02 03:45:58.013406+00', NULL, NULL, 0, 'default', 61, 'task', NULL),
	('01a2d481-00f5-7497-adb7-84bb25b52796', '2027-01-02 03:45:53.922353+00', '2027-01-02 03:45:58.013413+00', NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d481-00f5-7497-adb7-84bcf415eeae', '2027-01-02 03:45:53.922353+00', '2027-01-02 03:45:58.01342+00', NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d481-0766-77c5-9340-48819e57a828', '2027-01-02 03:45:55.664685+00', '2027-01-02 03:45:58.013427+00', NULL, NULL, 0, 'default', 65, 'task', NULL),
	('01a2d481-110c-7ef6-8e7d-3d31c5b8d7b9', '2027-01-02 03:45:58.029047+00', NULL, 7540919417108733149, '2027-01-02 03:46:08.073984+00', 0, 'default', 59, 'task', NULL);
INSERT INTO worker.finished VALUES
	('2027-01-02 03:45:19.537807+00', 'succeeded', '[10,"Child"]', '01a2d480-798b-7428-b231-8f4f9f6a1450', '2027-01-02 03:45:19.249725+00', 20000, 100, 1000, -1390438453914171447, '2027-01-02 03:45:19.250132+00', '2027-01-02 03:45:19.305808+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-7805-72fe-9dba-718c70a902ca', 'default', 'child', NULL, NULL, '{"name":[10,"Child"],"ends_at":1798861519.5361626,"writes":true}', 'e0656f4d-9e36-4579-b172-1c3dec24c522', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:19.546998+00', 'succeeded', '[11,"Child"]', '01a2d480-7998-767e-8e33-027c992f0553', '2027-01-02 03:45:19.298826+00', 20000, 100, 1000, 2419297792721329928, '2027-01-02 03:45:19.299409+00', '2027-01-02 03:45:19.363733+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-7805-72fe-9dba-718dc0c01ac0', 'default', 'child', NULL, NULL, '{"name":[11,"Child"],"ends_at":1798861519.5445192,"writes":false}', '9cf408d6-ad3f-4205-9d43-1e778a1a8cbb', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -7423324393014425337),
	('2027-01-02 03:45:19.552409+00', 'succeeded', '[7,"Child"]', '01a2d480-7990-7114-afda-cec4b43f5b37', '2027-01-02 03:45:19.261374+00', 20000, 100, 1000, 616334056159872738, '2027-01-02 03:45:19.262423+00', '2027-01-02 03:45:19.327359+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-7805-72fe-9dba-7189d66fdfb4', 'default', 'child', NULL, NULL, '{"name":[7,"Child"],"ends_at":1798861519.5435238,"writes":false}', 'e43977e2-358c-4466-b78a-357cb105b6d5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:19.560206+00', 'succeeded', '[13,"Child"]', '01a2d480-79a1-777f-a2c5-fc7b09775399', '2027-01-02 03:45:19.32243+00', 20000, 100, 1000, -1330747062732070593, '2027-01-02 03:45:19.322478+00', '2027-01-02 03:45:19.356984+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-7805-72fe-9dba-718fcf9b9b2e', 'default', 'child', NULL, NULL, '{"name":[13,"Child"],"ends_at":1798861519.556569,"writes":false}', 'c0f69ed5-2971-491e-9d3d-8bb9c5ae170e', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:19.559118+00', 'succeeded', '[9,"Child"]', '01a2d480-79a1-7086-8f3f-a97aa679b305', '2027-01-02 03:45:19.278919+00', 20000, 100, 1000, 6681411268988432980, '2027-01-02 03:45:19.278971+00', '2027-01-02 03:45:19.332813+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-7805-72fe-9dba-718b70835949', 'default', 'child', NULL, NULL, '{"name":[9,"Child"],"ends_at":1798861519.5560815,"writes":false}', '3bed33f4-6298-4dbe-827d-619512e7069f', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -8028817016836633222),
	('2027-01-02 03:45:19.56392+00', 'succeeded', '[14,"Child"]', '01a2d480-79a0-7573-9f40-f59da6692c91', '2027-01-02 03:45:19.30065+00', 20000, 100, 1000, -2112797843504894442, '2027-01-02 03:45:19.301184+00', '2027-01-02 03:45:19.341039+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-7805-72fe-9dba-719007cb8542', 'default', 'child', NULL, NULL, '{"name":[14,"Child"],"ends_at":1798861519.5587604,"writes":true}', '50f69f6c-f332-46cb-9a87-a1033ad47326', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -8039020425985733545),
	('2027-01-02 03:45:19.681447+00', 'succeeded', '[8,"Child"]', '01a2d480-79f2-75ea-b64d-97ea29e9c0d0', '2027-01-02 03:45:19.354971+00', 20000, 100, 1000, 5400316226987381350, '2027-01-02 03:45:19.355115+00', '2027-01-02 03:45:19.400301+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-7805-72fe-9dba-718ac2a03d9f', 'default', 'child', NULL, NULL, '{"name":[8,"Child"],"ends_at":1798861519.6433835,"writes":true}', '3715c625-6792-4e55-822f-d67926f1cb7a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:19.732483+00', 'succeeded', '[15,"Child"]', '01a2d480-7a2a-7306-9dc9-7b61235dc4e8', '2027-01-02 03:45:19.416359+00', 20000, 100, 1000, -2546707464878922473, '2027-01-02 03:45:19.416406+00', '2027-01-02 03:45:19.443831+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-7805-72fe-9dba-7191b61c3253', 'default', 'child', NULL, NULL, '{"name":[15,"Child"],"ends_at":1798861519.6843073,"writes":false}', 'de83f587-0f43-4b82-a593-8166052afab1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -8039020425985733545),
	('2027-01-02 03:45:19.764334+00', 'succeeded', '[12,"Child"]', '01a2d480-79fd-748e-a633-6fdf9df8267e', '2027-01-02 03:45:19.381331+00', 20000, 100, 1000, 4522960295461182253, '2027-01-02 03:45:19.381375+00', '2027-01-02 03:45:19.420621+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-7805-72fe-9dba-718e5cd885c8', 'default', 'child', NULL, NULL, '{"name":[12,"Child"],"ends_at":1798861519.6427648,"writes":true}', '9c210e9c-772a-4a99-a9c9-74025c873820', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -7423324393014425337),
	('2027-01-02 03:45:19.780217+00', 'succeeded', '[6,"Child"]', '01a2d480-79fd-748e-a633-6fdee6f3980c', '2027-01-02 03:45:19.377047+00', 20000, 100, 1000, 7430720280785279099, '2027-01-02 03:45:19.377163+00', '2027-01-02 03:45:19.410591+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-7805-72fe-9dba-718811d18314', 'default', 'child', NULL, NULL, '{"name":[6,"Child"],"ends_at":1798861519.642294,"writes":true}', 'bab3a4f8-ecea-4a11-be08-72b5e169d241', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -8028817016836633222),
	('2027-01-02 03:45:20.368654+00', 'succeeded', 'null', '01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:18.85645+00', 20000, 100, 1000, -4359281583539713345, '2027-01-02 03:45:19.650287+00', '2027-01-02 03:45:19.712284+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '11', NULL, '{"name":[11,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8039020425985733545),
	('2027-01-02 03:45:20.381435+00', 'succeeded', 'null', '01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:18.856427+00', 20000, 100, 1000, -4359281583539713345, '2027-01-02 03:45:19.650285+00', '2027-01-02 03:45:19.712284+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '7', NULL, '{"name":[7,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8039020425985733545),
	('2027-01-02 03:45:21.271203+00', 'succeeded', 'null', '01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:18.856441+00', 20000, 100, 1000, 2949002258195358867, '2027-01-02 03:45:20.420078+00', '2027-01-02 03:45:20.626507+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '9', NULL, '{"name":[9,"Main"],"work":"Workflow","millis":0,"heirs":false}', 'da3da16a-6f25-49d5-95c4-fc5ba116f289', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('2027-01-02 03:45:21.665564+00', 'succeeded', 'null', '01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:18.856316+00', 20000, 100, 1000, 3255809416971681075, '2027-01-02 03:45:21.566882+00', '2027-01-02 03:45:21.614627+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '6', NULL, '{"name":[6,"Main"],"work":"Workflow","millis":0,"heirs":false}', '29a194bf-7199-4f6f-bb15-9d738aebfc1d', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:21.688676+00', 'succeeded', 'null', '01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:18.856466+00', 20000, 100, 1000, 3255809416971681075, '2027-01-02 03:45:21.566884+00', '2027-01-02 03:45:21.614627+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '15', NULL, '{"name":[15,"Main"],"work":"Workflow","millis":0,"heirs":false}', 'a2642f1c-f519-4d9b-bfb0-ccc5f2c5e5f8', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:21.747201+00', 'succeeded', 'null', '01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:18.856454+00', 20000, 100, 1000, -6572427314679849176, '2027-01-02 03:45:21.663447+00', '2027-01-02 03:45:21.69047+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '12', NULL, '{"name":[12,"Main"],"work":"Workflow","millis":0,"heirs":false}', '29a2cdaf-b171-4f60-9cef-40295329c2e3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:21.777095+00', 'succeeded', 'null', '01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:18.856458+00', 20000, 100, 1000, -456971909569432156, '2027-01-02 03:45:21.545402+00', '2027-01-02 03:45:21.572033+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '13', NULL, '{"name":[13,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('2027-01-02 03:45:21.78928+00', 'succeeded', 'null', '01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:18.856462+00', 20000, 100, 1000, -6134519927939559635, '2027-01-02 03:45:21.618168+00', '2027-01-02 03:45:21.638365+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '14', NULL, '{"name":[14,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('2027-01-02 03:45:21.854505+00', 'succeeded', 'null', '01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:18.856435+00', 20000, 100, 1000, -1481815883524872229, '2027-01-02 03:45:21.752918+00', '2027-01-02 03:45:21.766165+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '8', NULL, '{"name":[8,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('2027-01-02 03:45:21.856187+00', 'succeeded', 'null', '01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:18.856445+00', 20000, 100, 1000, -1481815883524872229, '2027-01-02 03:45:21.756458+00', '2027-01-02 03:45:21.766165+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '10', NULL, '{"name":[10,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('2027-01-02 03:45:34.285611+00', 'succeeded', 'null', '01a2d480-a3e4-70f0-ae95-721e2880cfb6', '2027-01-02 03:45:31.98602+00', 20127, 100, 1000, 7834988867691267066, '2027-01-02 03:45:32.012722+00', '2027-01-02 03:45:34.030244+00', NULL, 1000, 1, 0, 1, NULL, false, NULL, 'fifo', 'task', 'message:fifo:74a10dec-8295-4a60-acab-d49044eb1fdb', 'fifo:1390', '{"heirs":false,"millis":127,"name":[1390,"Main"],"work":"Plain"}', '89668c42-7131-4dbf-b483-9b190889a61f', '{"kind":"task","payload":{"heirs":false,"millis":127,"name":[1390,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8028817016836633222),
	('2027-01-02 03:45:36.629201+00', 'succeeded', 'null', '01a2d480-a29c-75ae-9819-3fea46807520', '2027-01-02 03:45:29.803145+00', 20004, 100, 1000, 4899564036988359587, '2027-01-02 03:45:29.803598+00', '2027-01-02 03:45:36.241234+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1429', NULL, '{"name":[1429,"Main"],"work":"Plain","millis":4,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1429,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('2027-01-02 03:45:55.660549+00', 'succeeded', 'null', '01a2d480-9c27-715b-be22-595ae3eff1dd', '2027-01-02 03:45:28.104291+00', 20000, 100, 1000, -4572662995190796134, '2027-01-02 03:45:28.104786+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1095', NULL, '{"name":[1095,"Main"],"work":"Plain","millis":0,"heirs":false}', '56e2f6dd-1ecd-4e44-b6e5-3e6f32819901', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:55.660549+00', 'succeeded', 'null', '01a2d480-9c27-715b-be22-595b30915ea6', '2027-01-02 03:45:28.104295+00', 20000, 100, 1000, -4572662995190796134, '2027-01-02 03:45:28.104786+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1096', NULL, '{"name":[1096,"Main"],"work":"Plain","millis":0,"heirs":false}', '7b2e8a95-0742-4644-adc6-4ae1839fc209', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:55.660549+00', 'succeeded', 'null', '01a2d480-9c27-715b-be22-595df2123945', '2027-01-02 03:45:28.104305+00', 20000, 100, 1000, -4572662995190796134, '2027-01-02 03:45:28.104791+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1098', NULL, '{"name":[1098,"Main"],"work":"Plain","millis":0,"heirs":false}', 'e7804963-437a-4ff1-8746-e33019543ab1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:55.660549+00', 'succeeded', 'null', '01a2d480-9c27-715b-be22-595e41f0f9b4', '2027-01-02 03:45:28.104309+00', 20000, 100, 1000, -4572662995190796134, '2027-01-02 03:45:28.104791+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1099', NULL, '{"name":[1099,"Main"],"work":"Plain","millis":0,"heirs":false}', '43706fb5-cf8d-46cf-ad06-d621a6000e0a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:55.660549+00', 'succeeded', 'null', '01a2d480-9c27-715b-be22-595f2778f804', '2027-01-02 03:45:28.104313+00', 20000, 100, 1000, -4572662995190796134, '2027-01-02 03:45:28.104792+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1100', NULL, '{"name":[1100,"Main"],"work":"Plain","millis":0,"heirs":false}', '4bd17ff7-ca04-4e91-840d-f9fdd4244d67', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:55.660549+00', 'succeeded', 'null', '01a2d480-9c27-715b-be22-59602918514a', '2027-01-02 03:45:28.104316+00', 20000, 100, 1000, -4572662995190796134, '2027-01-02 03:45:28.104792+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1101', NULL, '{"name":[1101,"Main"],"work":"Plain","millis":0,"heirs":false}', '980cc487-bdfc-4dc0-9933-4b477b40d05f', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:55.660549+00', 'succeeded', 'null', '01a2d480-9c27-715b-be22-596164d85afc', '2027-01-02 03:45:28.10432+00', 20000, 100, 1000, -4572662995190796134, '2027-01-02 03:45:28.104792+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1102', NULL, '{"name":[1102,"Main"],"work":"Plain","millis":0,"heirs":false}', '5ca68679-0e0a-46c6-a059-137668751ad5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:55.660549+00', 'succeeded', 'null', '01a2d480-9c27-715b-be22-59630379044b', '2027-01-02 03:45:28.104329+00', 20000, 100, 1000, -4572662995190796134, '2027-01-02 03:45:28.104794+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1104', NULL, '{"name":[1104,"Main"],"work":"Plain","millis":0,"heirs":false}', '04b628bc-c49b-4f20-8237-35a3c944c18e', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:55.984962+00', 'succeeded', 'null', '01a2d480-9b49-7458-9ca1-9336bab2afce', '2027-01-02 03:45:27.883787+00', 20050, 100, 1000, 5523821021925142784, '2027-01-02 03:45:29.338415+00', '2027-01-02 03:45:55.716822+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'default', 'task', '1003', NULL, '{"name":[1003,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:29.259187+00:00", "worker": "vm/aa648e24", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1003,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:53.682302+00', 'succeeded', 'null', '01a2d480-9c26-7504-9b78-c635ca707f51', '2027-01-02 03:45:28.104276+00', 20000, 100, 1000, -4572662995190796134, '2027-01-02 03:45:28.104785+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1091', NULL, '{"name":[1091,"Main"],"work":"Plain","millis":0,"heirs":false}', '344eb3ed-db80-4de8-bc7d-c5048e14e884', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:53.682302+00', 'succeeded', 'null', '01a2d480-9c26-7504-9b78-c6367c90aca1', '2027-01-02 03:45:28.10428+00', 20000, 100, 1000, -4572662995190796134, '2027-01-02 03:45:28.104785+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1092', NULL, '{"name":[1092,"Main"],"work":"Plain","millis":0,"heirs":false}', '54545be0-fe2b-4d00-9426-b623b04a5d8a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:53.682302+00', 'succeeded', 'null', '01a2d480-9c26-7504-9b78-c637a5ba03bb', '2027-01-02 03:45:28.104283+00', 20000, 100, 1000, -4572662995190796134, '2027-01-02 03:45:28.104785+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1093', NULL, '{"name":[1093,"Main"],"work":"Plain","millis":0,"heirs":false}', 'b6facb50-4c94-4691-ae42-f4a1e911171b', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:53.682302+00', 'succeeded', 'null', '01a2d480-9c26-7504-9b78-c63825de471b', '2027-01-02 03:45:28.104287+00', 20000, 100, 1000, -4572662995190796134, '2027-01-02 03:45:28.104785+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1094', NULL, '{"name":[1094,"Main"],"work":"Plain","millis":0,"heirs":false}', '4d34a2e9-b74d-48bf-bc86-a76797f2a79d', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:55.677966+00', 'succeeded', 'null', '01a2d480-9c27-715b-be22-5964e64bdf57', '2027-01-02 03:45:28.104332+00', 20000, 100, 1000, -4572662995190796134, '2027-01-02 03:45:28.104794+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1105', NULL, '{"name":[1105,"Main"],"work":"Plain","millis":0,"heirs":false}', 'd15fb678-b7c6-4540-8aaf-3d1f210c8f0d', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:55.677966+00', 'succeeded', 'null', '01a2d480-9c27-715b-be22-596533f9b63d', '2027-01-02 03:45:28.104336+00', 20000, 100, 1000, -4572662995190796134, '2027-01-02 03:45:28.104794+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1106', NULL, '{"name":[1106,"Main"],"work":"Plain","millis":0,"heirs":false}', '290703ee-7a9e-496a-bbce-6a83a503cef6', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:34.294298+00', 'succeeded', 'null', '01a2d480-95bf-7586-9032-330dd4194d0d', '2027-01-02 03:45:26.464281+00', 20017, 100, 1000, -1657333060553133515, '2027-01-02 03:45:26.464408+00', '2027-01-02 03:45:34.121537+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[334,"Main"],"work":"Plain","millis":17,"heirs":true}', '50a43826-c310-4cd3-ae3a-33074625abf5', NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[334,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:34.155996+00', 'succeeded', 'null', '01a2d480-a331-76e2-b100-ab1c97a067de', '2027-01-02 03:45:32.030954+00', 20004, 100, 1000, -986304492321989017, '2027-01-02 03:45:32.031286+00', '2027-01-02 03:45:34.10701+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'outside', 'task', 'message:outside:f8d6f2b4-5f56-4503-8f0c-37e03a07a5e7', NULL, '{"heirs":false,"millis":4,"name":[812,"Main"],"work":"Plain"}', 'f8d6f2b4-5f56-4503-8f0c-37e03a07a5e7', '{"kind":"task","payload":{"heirs":false,"millis":4,"name":[812,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:39.019+00', 'succeeded', 'null', '01a2d480-9a0e-7350-839e-d7ac70a14547', '2027-01-02 03:45:27.629222+00', 20001, 100, 1000, -6295445969990328678, '2027-01-02 03:45:27.629428+00', '2027-01-02 03:45:38.747061+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[835,"Main"],"work":"Plain","millis":1,"heirs":true}', '280215c7-c23b-40ca-8914-53386f1fc4b0', NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[835,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:27.142503+00', 'succeeded', 'null', '01a2d480-96f8-7710-9bb8-af9ece6027e5', '2027-01-02 03:45:26.901089+00', 20016, 100, 1000, 6534688390984310342, '2027-01-02 03:45:26.90209+00', '2027-01-02 03:45:26.996393+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'outside', 'task', 'message:outside:47986e7c-ed5a-4ecb-89f9-310a1f71a7a1', NULL, '{"heirs":true,"millis":16,"name":[323,"Main"],"work":"Plain"}', '47986e7c-ed5a-4ecb-89f9-310a1f71a7a1', '{"kind":"task","payload":{"heirs":true,"millis":16,"name":[323,"Main"],"work":"Plain"}}', NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[323,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8039020425985733545),
	('2027-01-02 03:45:34.15637+00', 'succeeded', 'null', '01a2d480-a331-76e2-b100-ab1beea5b8cf', '2027-01-02 03:45:32.030949+00', 20001, 100, 1000, -986304492321989017, '2027-01-02 03:45:32.031286+00', '2027-01-02 03:45:34.10701+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'outside', 'task', 'message:outside:874ad39d-0c6a-4ec6-ac35-16a8f4de0f0d', NULL, '{"heirs":false,"millis":1,"name":[811,"Main"],"work":"Plain"}', '874ad39d-0c6a-4ec6-ac35-16a8f4de0f0d', '{"kind":"task","payload":{"heirs":false,"millis":1,"name":[811,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:34.173531+00', 'succeeded', 'null', '01a2d480-a330-751a-a2c3-cfdca3ed6679', '2027-01-02 03:45:32.030926+00', 20018, 100, 1000, -986304492321989017, '2027-01-02 03:45:32.031284+00', '2027-01-02 03:45:34.10701+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'outside', 'task', 'message:outside:61811731-7d68-4c08-a4b5-77b35009253c', NULL, '{"heirs":false,"millis":18,"name":[807,"Main"],"work":"Plain"}', '61811731-7d68-4c08-a4b5-77b35009253c', '{"kind":"task","payload":{"heirs":false,"millis":18,"name":[807,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:39.255534+00', 'succeeded', 'null', '01a2d480-aa8b-7160-adc6-acd7796d04be', '2027-01-02 03:45:34.060671+00', 20013, 100, 1000, 238141130314682735, '2027-01-02 03:45:34.07426+00', '2027-01-02 03:45:38.861211+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'outside', 'task', 'message:outside:37faae1c-4794-472f-9fd7-c235eb702bd9', NULL, '{"heirs":false,"millis":13,"name":[805,"Main"],"work":"Plain"}', '37faae1c-4794-472f-9fd7-c235eb702bd9', '{"kind":"task","payload":{"heirs":false,"millis":13,"name":[805,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:41.574094+00', 'succeeded', 'null', '01a2d480-a3e4-70f0-ae95-7220d8f8ce93', '2027-01-02 03:45:31.98606+00', 20072, 100, 1000, 7486974705672543905, '2027-01-02 03:45:38.856244+00', '2027-01-02 03:45:41.485839+00', NULL, 1000, 1, 0, 1, NULL, false, NULL, 'fifo', 'task', 'message:fifo:41d92e0c-3d3a-4a54-93eb-d68b850d3630', 'fifo:1390', '{"heirs":false,"millis":72,"name":[1392,"Main"],"work":"Plain"}', '8a3c035b-0539-4564-862a-e9e33396dbf5', '{"kind":"task","payload":{"heirs":false,"millis":72,"name":[1392,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:34.197639+00', 'succeeded', 'null', '01a2d480-a331-76e2-b100-ab1a73b5731a', '2027-01-02 03:45:32.030944+00', 20009, 100, 1000, -986304492321989017, '2027-01-02 03:45:32.031286+00', '2027-01-02 03:45:34.10701+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'outside', 'task', 'message:outside:1bdcef6b-e1fc-4592-bb6a-533d7fc09ee6', NULL, '{"heirs":false,"millis":9,"name":[810,"Main"],"work":"Plain"}', '1bdcef6b-e1fc-4592-bb6a-533d7fc09ee6', '{"kind":"task","payload":{"heirs":false,"millis":9,"name":[810,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:36.615181+00', 'succeeded', 'null', '01a2d480-a331-76e2-b100-ab191191b2f9', '2027-01-02 03:45:32.030939+00', 20007, 100, 1000, -986304492321989017, '2027-01-02 03:45:32.031285+00', '2027-01-02 03:45:34.10701+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'outside', 'task', 'message:outside:61905c2b-1b9a-460d-aaa8-6fab0c37882a', NULL, '{"heirs":false,"millis":7,"name":[809,"Main"],"work":"Idle"}', '61905c2b-1b9a-460d-aaa8-6fab0c37882a', '{"kind":"task","payload":{"heirs":false,"millis":7,"name":[809,"Main"],"work":"Idle"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:43.555641+00', 'succeeded', 'null', '01a2d480-a29c-75ae-9819-3fce66258828', '2027-01-02 03:45:29.776314+00', 20007, 100, 1000, -428031009403367339, '2027-01-02 03:45:29.776612+00', '2027-01-02 03:45:43.498339+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '1401', NULL, '{"name":[1401,"Main"],"work":"Idle","millis":7,"heirs":false}', '6269b731-3bbe-4adc-99c9-5ffff30a6eab', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:34.151945+00', 'succeeded', 'null', '01a2d480-a331-76e2-b100-ab185bde0400', '2027-01-02 03:45:32.030934+00', 20004, 100, 1000, -986304492321989017, '2027-01-02 03:45:32.031285+00', '2027-01-02 03:45:34.10701+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'outside', 'task', 'message:outside:d852a009-829c-42b3-8930-1a11fddb1454', NULL, '{"heirs":false,"millis":4,"name":[808,"Main"],"work":"Plain"}', 'd852a009-829c-42b3-8930-1a11fddb1454', '{"kind":"task","payload":{"heirs":false,"millis":4,"name":[808,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:34.181971+00', 'succeeded', 'null', '01a2d480-a330-751a-a2c3-cfdbafa6d88d', '2027-01-02 03:45:32.030882+00', 20012, 100, 1000, -986304492321989017, '2027-01-02 03:45:32.031283+00', '2027-01-02 03:45:34.10701+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'outside', 'task', 'message:outside:27820fc8-ff70-4a54-acf9-784cdebde668', NULL, '{"heirs":false,"millis":12,"name":[806,"Main"],"work":"Plain"}', '27820fc8-ff70-4a54-acf9-784cdebde668', '{"kind":"task","payload":{"heirs":false,"millis":12,"name":[806,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:26.985116+00', 'succeeded', 'null', '01a2d480-9459-72d0-8c32-d91a8c600eac', '2027-01-02 03:45:26.284974+00', 20000, 100, 1000, 4983363102491792254, '2027-01-02 03:45:26.62952+00', '2027-01-02 03:45:26.67108+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'default', 'task', '247', NULL, '{"name":[247,"Main"],"work":"Flaky","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:26.56222+00:00", "worker": "vm/8db81702", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[247,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('2027-01-02 03:45:31.983969+00', 'succeeded', 'null', '01a2d480-9814-74d1-8d04-4358da36fe9a', '2027-01-02 03:45:27.28123+00', 20000, 100, 1000, 842937258583543572, '2027-01-02 03:45:29.981048+00', '2027-01-02 03:45:31.724569+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'outside', 'task', '360', NULL, '{"heirs":true,"millis":0,"name":[360,"Main"],"work":"Flaky"}', '2c33f378-406b-4c78-ba90-416a34b398a3', '{"key":"360","kind":"task","payload":{"heirs":true,"millis":0,"name":[360,"Main"],"work":"Flaky"}}', NULL, NULL, '[{"at": "2027-01-02T03:45:29.928223+00:00", "worker": "vm/8e08a5cd", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[360,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('2027-01-02 03:45:29.649114+00', 'succeeded', 'null', '01a2d480-935d-7420-b393-900c0a166b9c', '2027-01-02 03:45:25.883456+00', 20013, 100, 1000, 3866793230694735966, '2027-01-02 03:45:25.883653+00', '2027-01-02 03:45:27.125031+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[156,"Main"],"work":"Plain","millis":13,"heirs":true}', 'ac7e2c00-9636-4ab9-b7c4-f0bdbd254cd8', NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[156,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8028817016836633222),
	('2027-01-02 03:45:26.273998+00', 'cancelled', NULL, '01a2d480-93fc-755e-82aa-26559afb2d84', '2027-01-02 03:45:26.062656+00', 20233, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '217', NULL, '{"name":[217,"Main"],"work":"Plain","millis":233,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[217,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:27.567858+00', 'cancelled', NULL, '01a2d480-98c9-719e-9f2c-fe99f72664d5', '2027-01-02 03:45:27.405208+00', 20086, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '729', NULL, '{"name":[729,"Main"],"work":"Plain","millis":86,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[729,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:28.616773+00', 'cancelled', NULL, '01a2d480-9e1c-7041-93a2-91dd68b89aa7', '2027-01-02 03:45:28.607544+00', 20341, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1283', NULL, '{"name":[1283,"Main"],"work":"Plain","millis":341,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1283,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:31.64039+00', 'cancelled', NULL, '01a2d480-9df2-7142-806d-4090f9fcb8c5', '2027-01-02 03:45:28.563151+00', 20163, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1267', NULL, '{"name":[1267,"Main"],"work":"Plain","millis":163,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1267,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:28.018965+00', 'cancelled', NULL, '01a2d480-9bc1-72ac-8c23-52af26ddeb3b', '2027-01-02 03:45:28.008142+00', 20099, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1039', NULL, '{"name":[1039,"Main"],"work":"Plain","millis":99,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1039,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:28.050057+00', 'cancelled', NULL, '01a2d480-9bd6-72e6-b999-aa44bd9ebb41', '2027-01-02 03:45:28.042399+00', 20193, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1045', NULL, '{"name":[1045,"Main"],"work":"Plain","millis":193,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1045,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:29.007616+00', 'succeeded', 'null', '01a2d480-9d7a-77b3-825f-d69ddc264942', '2027-01-02 03:45:28.443422+00', 20011, 100, 1000, -7460884385573480173, '2027-01-02 03:45:28.44387+00', '2027-01-02 03:45:28.869885+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1218', NULL, '{"name":[1218,"Main"],"work":"Plain","millis":11,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1218,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:30.787517+00', 'cancelled', NULL, '01a2d480-9a0c-7597-8a29-e4e69b321800', '2027-01-02 03:45:27.60154+00', 20215, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '800', NULL, '{"name":[800,"Main"],"work":"Plain","millis":215,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[800,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:29.079201+00', 'succeeded', 'null', '01a2d480-9ed8-7223-bb78-1c61e3453618', '2027-01-02 03:45:28.934001+00', 20014, 100, 1000, 5024742532080131305, '2027-01-02 03:45:28.934286+00', '2027-01-02 03:45:29.057984+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'outside', 'task', 'message:outside:00e5768b-51af-4b7e-915b-295490a3b8b2', NULL, '{"heirs":false,"millis":14,"name":[1314,"Main"],"work":"Plain"}', '00e5768b-51af-4b7e-915b-295490a3b8b2', '{"kind":"task","payload":{"heirs":false,"millis":14,"name":[1314,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:29.983103+00', 'succeeded', 'null', '01a2d480-a29d-72de-a3bf-8531b3377787', '2027-01-02 03:45:29.803203+00', 20002, 100, 1000, 5571585771413679063, '2027-01-02 03:45:29.803607+00', '2027-01-02 03:45:29.913702+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1442', NULL, '{"name":[1442,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:30.061709+00', 'succeeded', 'null', '01a2d480-a29d-72de-a3bf-852a5aa4b8c4', '2027-01-02 03:45:29.803176+00', 20018, 100, 1000, 5571585771413679063, '2027-01-02 03:45:29.803605+00', '2027-01-02 03:45:29.913184+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1435', NULL, '{"name":[1435,"Main"],"work":"Plain","millis":18,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:49.64154+00', 'succeeded', 'null', '01a2d480-9e1c-7041-93a2-91ded5d05956', '2027-01-02 03:45:28.612783+00', 20080, 100, 1000, -5253817622174909793, '2027-01-02 03:45:28.613217+00', '2027-01-02 03:45:49.535532+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '1284', NULL, '{"name":[1284,"Main"],"work":"Plain","millis":80,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:51.619677+00', 'succeeded', 'null', '01a2d480-9bc1-72ac-8c23-52ad5c9b0756', '2027-01-02 03:45:28.008132+00', 20033, 100, 1000, -5282476790208499843, '2027-01-02 03:45:28.008316+00', '2027-01-02 03:45:51.53484+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1034', NULL, '{"name":[1034,"Main"],"work":"Plain","millis":33,"heirs":false}', '6a119fdd-de0e-4352-914e-e87aed95ba9e', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:53.712319+00', 'succeeded', 'null', '01a2d480-9ae0-74e9-a2ff-9e9840e21c00', '2027-01-02 03:45:27.801439+00', 20004, 100, 1000, 8861532277636520004, '2027-01-02 03:45:27.801934+00', '2027-01-02 03:45:53.689692+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '974', NULL, '{"name":[974,"Main"],"work":"Plain","millis":4,"heirs":true}', 'a5c864a4-7491-4dbd-9431-05ac5a75597c', NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[974,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:32.053774+00', 'succeeded', 'null', '01a2d480-a29d-72de-a3bf-852e6d957044', '2027-01-02 03:45:29.803192+00', 20006, 100, 1000, 5571585771413679063, '2027-01-02 03:45:29.803606+00', '2027-01-02 03:45:29.913184+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1439', NULL, '{"name":[1439,"Main"],"work":"Idle","millis":6,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:29.080363+00', 'succeeded', 'null', '01a2d480-9ed8-7223-bb78-1c63221f629a', '2027-01-02 03:45:28.934009+00', 20017, 100, 1000, 5024742532080131305, '2027-01-02 03:45:28.934287+00', '2027-01-02 03:45:29.057984+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'outside', 'task', 'message:outside:966b61bc-6196-497d-8582-b9699127ad02', NULL, '{"heirs":false,"millis":17,"name":[1316,"Main"],"work":"Plain"}', '966b61bc-6196-497d-8582-b9699127ad02', '{"kind":"task","payload":{"heirs":false,"millis":17,"name":[1316,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:29.511144+00', 'succeeded', 'null', '01a2d480-95da-71ae-8535-9b58a826df1d', '2027-01-02 03:45:26.617486+00', 20000, 100, 1000, -4925719767778541973, '2027-01-02 03:45:26.618046+00', '2027-01-02 03:45:29.458881+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '392', NULL, '{"name":[392,"Main"],"work":"Plain","millis":0,"heirs":true}', '02465d94-e814-4eda-a4bd-fd9d8f02a872', NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[392,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:30.032344+00', 'succeeded', 'null', '01a2d480-a29c-75ae-9819-3feb620fca56', '2027-01-02 03:45:29.803154+00', 20013, 100, 1000, 5571585771413679063, '2027-01-02 03:45:29.803603+00', '2027-01-02 03:45:29.913702+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1430', NULL, '{"name":[1430,"Main"],"work":"Plain","millis":13,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:31.752347+00', 'succeeded', 'null', '01a2d480-a29d-72de-a3bf-8528ea90b9e5', '2027-01-02 03:45:29.803168+00', 20010, 100, 1000, -2944342390185945522, '2027-01-02 03:45:29.803605+00', '2027-01-02 03:45:30.14635+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1433', NULL, '{"name":[1433,"Main"],"work":"Plain","millis":10,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:29.085148+00', 'succeeded', 'null', '01a2d480-9ed8-7223-bb78-1c6428532eb1', '2027-01-02 03:45:28.934013+00', 20018, 100, 1000, 5024742532080131305, '2027-01-02 03:45:28.934287+00', '2027-01-02 03:45:29.057984+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'outside', 'task', 'message:outside:a1df5afb-323f-4b01-87c5-03cf315191c3', NULL, '{"heirs":false,"millis":18,"name":[1317,"Main"],"work":"Plain"}', 'a1df5afb-323f-4b01-87c5-03cf315191c3', '{"kind":"task","payload":{"heirs":false,"millis":18,"name":[1317,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:30.027858+00', 'succeeded', 'null', '01a2d480-a29d-72de-a3bf-8532c25aea41', '2027-01-02 03:45:29.803207+00', 20015, 100, 1000, 5571585771413679063, '2027-01-02 03:45:29.803607+00', '2027-01-02 03:45:29.913184+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1443', NULL, '{"name":[1443,"Main"],"work":"Plain","millis":15,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:31.751173+00', 'succeeded', 'null', '01a2d480-a29d-72de-a3bf-853068822c65', '2027-01-02 03:45:29.8032+00', 20004, 100, 1000, -2944342390185945522, '2027-01-02 03:45:29.803606+00', '2027-01-02 03:45:30.14635+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1441', NULL, '{"name":[1441,"Main"],"work":"Plain","millis":4,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:29.073562+00', 'succeeded', 'null', '01a2d480-9ed8-7223-bb78-1c62b7fefa9a', '2027-01-02 03:45:28.934005+00', 20009, 100, 1000, 5024742532080131305, '2027-01-02 03:45:28.934287+00', '2027-01-02 03:45:29.057984+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'outside', 'task', 'message:outside:0288c88d-19c1-480b-afce-d2aea3862d29', NULL, '{"heirs":false,"millis":9,"name":[1315,"Main"],"work":"Plain"}', '0288c88d-19c1-480b-afce-d2aea3862d29', '{"kind":"task","payload":{"heirs":false,"millis":9,"name":[1315,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:30.028686+00', 'succeeded', 'null', '01a2d480-a29c-75ae-9819-3fece99a829d', '2027-01-02 03:45:29.80316+00', 20017, 100, 1000, 5571585771413679063, '2027-01-02 03:45:29.803604+00', '2027-01-02 03:45:29.913184+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1431', NULL, '{"name":[1431,"Main"],"work":"Plain","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:31.997564+00', 'succeeded', 'null', '01a2d480-9ed8-7223-bb78-1c60912683fa', '2027-01-02 03:45:28.933997+00', 20400, 100, 1000, -7078263011002804890, '2027-01-02 03:45:29.410924+00', '2027-01-02 03:45:29.512213+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'outside', 'task', 'message:outside:fa9a9c92-f855-4d15-b7d4-3e1d7591deab', NULL, '{"heirs":false,"millis":400,"name":[1313,"Main"],"work":"Stepping"}', 'a14d411c-3a45-42bf-9164-0cf6ae0cc12b', '{"kind":"task","payload":{"heirs":false,"millis":400,"name":[1313,"Main"],"work":"Stepping"}}', '4', NULL, '[{"at": "2027-01-02T03:45:29.336537+00:00", "worker": "vm/aa648e24", "attempt": 1, "message": "failed half way, as planned"}]', NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:29.072151+00', 'succeeded', 'null', '01a2d480-9b49-7458-9ca1-9333eb4160a1', '2027-01-02 03:45:27.883722+00', 20020, 100, 1000, -8869030219598281138, '2027-01-02 03:45:27.887894+00', '2027-01-02 03:45:29.029802+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1000', NULL, '{"name":[1000,"Main"],"work":"Plain","millis":20,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1000,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, 'provider', '0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:29.608284+00', 'succeeded', 'null', '01a2d480-9a0e-7350-839e-d7a51e812e13', '2027-01-02 03:45:27.601622+00', 20019, 100, 1000, -3515676196505968108, '2027-01-02 03:45:27.6023+00', '2027-01-02 03:45:29.572637+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '828', NULL, '{"name":[828,"Main"],"work":"Plain","millis":19,"heirs":true}', '472abd1b-97e7-4aad-a0f9-4fbb579437ce', NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[828,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:30.034296+00', 'succeeded', 'null', '01a2d480-a29d-72de-a3bf-852d113471a4', '2027-01-02 03:45:29.803188+00', 20015, 100, 1000, 5571585771413679063, '2027-01-02 03:45:29.803606+00', '2027-01-02 03:45:29.913702+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1438', NULL, '{"name":[1438,"Main"],"work":"Plain","millis":15,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:30.066688+00', 'succeeded', 'null', '01a2d480-a29d-72de-a3bf-8529cf5d30db', '2027-01-02 03:45:29.803172+00', 20018, 100, 1000, 5571585771413679063, '2027-01-02 03:45:29.803605+00', '2027-01-02 03:45:29.913702+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1434', NULL, '{"name":[1434,"Main"],"work":"Plain","millis":18,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:29.986491+00', 'succeeded', 'null', '01a2d480-a29d-72de-a3bf-853545c49a7d', '2027-01-02 03:45:29.803219+00', 20001, 100, 1000, 5571585771413679063, '2027-01-02 03:45:29.803608+00', '2027-01-02 03:45:29.913702+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1446', NULL, '{"name":[1446,"Main"],"work":"Plain","millis":1,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:30.029145+00', 'succeeded', 'null', '01a2d480-a29d-72de-a3bf-8536e5af9516', '2027-01-02 03:45:29.803223+00', 20015, 100, 1000, 5571585771413679063, '2027-01-02 03:45:29.803608+00', '2027-01-02 03:45:29.913184+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1447', NULL, '{"name":[1447,"Main"],"work":"Plain","millis":15,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:31.751888+00', 'succeeded', 'null', '01a2d480-a29d-72de-a3bf-852ce29f0ce7', '2027-01-02 03:45:29.803184+00', 20002, 100, 1000, -2944342390185945522, '2027-01-02 03:45:29.803605+00', '2027-01-02 03:45:30.14635+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1437', NULL, '{"name":[1437,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:34.082572+00', 'succeeded', 'null', '01a2d480-a29d-72de-a3bf-8534bbfdde35', '2027-01-02 03:45:29.803215+00', 20007, 100, 1000, -2944342390185945522, '2027-01-02 03:45:29.803607+00', '2027-01-02 03:45:30.14635+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1445', NULL, '{"name":[1445,"Main"],"work":"Idle","millis":7,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:36.577723+00', 'succeeded', 'null', '01a2d480-a3e4-70f0-ae95-721f1c1399a7', '2027-01-02 03:45:31.986053+00', 20025, 100, 1000, 1272411427230613202, '2027-01-02 03:45:34.363473+00', '2027-01-02 03:45:36.479405+00', NULL, 1000, 1, 0, 1, NULL, false, NULL, 'fifo', 'task', 'message:fifo:087b992b-f31c-4b34-8fc0-1435feca5b98', 'fifo:1390', '{"heirs":false,"millis":25,"name":[1391,"Main"],"work":"Plain"}', '087b992b-f31c-4b34-8fc0-1435feca5b98', '{"kind":"task","payload":{"heirs":false,"millis":25,"name":[1391,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:30.527903+00', 'cancelled', NULL, '01a2d480-97d2-77b0-89ae-9d52cb464c81', '2027-01-02 03:45:27.405091+00', 20199, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '601', NULL, '{"name":[601,"Main"],"work":"Plain","millis":199,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[601,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:51.794966+00', 'cancelled', NULL, '01a2d480-f8ab-7448-9cc4-4af5276c7b0b', '2027-01-02 03:45:51.790424+00', 20118, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1680', NULL, '{"name":[1680,"Main"],"work":"Plain","millis":118,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1680,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:30.565648+00', 'cancelled', NULL, '01a2d480-97d2-77b0-89ae-9d536f67b35d', '2027-01-02 03:45:27.405123+00', 20233, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '602', NULL, '{"name":[602,"Main"],"work":"Plain","millis":233,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[602,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:30.789005+00', 'cancelled', NULL, '01a2d480-9a0c-7597-8a29-e4e7d5d60cbd', '2027-01-02 03:45:27.601551+00', 20336, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '801', NULL, '{"name":[801,"Main"],"work":"Plain","millis":336,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[801,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:31.038876+00', 'cancelled', NULL, '01a2d480-9bb0-7394-acdd-4a6187a03f57', '2027-01-02 03:45:27.996373+00', 20275, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1019', NULL, '{"name":[1019,"Main"],"work":"Plain","millis":275,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1019,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:32.808383+00', 'cancelled', NULL, '01a2d480-a29c-75ae-9819-3fd361b19c4e', '2027-01-02 03:45:29.764418+00', 20361, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1406', NULL, '{"name":[1406,"Main"],"work":"Plain","millis":361,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1406,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:32.81036+00', 'cancelled', NULL, '01a2d480-a29c-75ae-9819-3fcc20c0bf6a', '2027-01-02 03:45:29.764372+00', 20395, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1396', NULL, '{"name":[1396,"Main"],"work":"Plain","millis":395,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1396,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:39.560257+00', 'cancelled', NULL, '01a2d480-bcac-722c-8832-af31262387ee', '2027-01-02 03:45:36.497516+00', 20312, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1510', NULL, '{"name":[1510,"Main"],"work":"Plain","millis":312,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1510,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:41.567208+00', 'succeeded', 'null', '01a2d480-96cc-74a5-b209-18b7f857d9b5', '2027-01-02 03:45:27.184395+00', 20096, 100, 1000, 449120224786185006, '2027-01-02 03:45:27.358106+00', '2027-01-02 03:45:41.212491+00', NULL, 1000, 1, 0, 1, NULL, false, NULL, 'fifo', 'task', 'message:fifo:19e16a5d-ac5f-4d7d-b598-50a2adc715ef', 'fifo:324', '{"heirs":false,"millis":96,"name":[324,"Main"],"work":"Plain"}', '598ba8bb-4dcc-4bcf-8b4f-ef89194c4515', '{"kind":"task","payload":{"heirs":false,"millis":96,"name":[324,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -5151032401882814695),
	('2027-01-02 03:45:50.212706+00', 'cancelled', NULL, '01a2d480-f27a-7534-9acc-f5151b79d57b', '2027-01-02 03:45:50.208803+00', 20212, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1611', NULL, '{"name":[1611,"Main"],"work":"Plain","millis":212,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1611,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:54.861642+00', 'cancelled', NULL, '01a2d480-f8dc-7365-aac0-6725e550067a', '2027-01-02 03:45:51.840907+00', 20211, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1701', NULL, '{"name":[1701,"Main"],"work":"Plain","millis":211,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1701,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:36.564116+00', 'cancelled', NULL, '01a2d480-bcac-722c-8832-af2b557c29b1', '2027-01-02 03:45:36.497505+00', 20287, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1504', NULL, '{"name":[1504,"Main"],"work":"Plain","millis":287,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1504,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:39.282396+00', 'succeeded', 'null', '01a2d480-aa8b-7160-adc6-acd63d3f7dcd', '2027-01-02 03:45:34.060664+00', 20001, 100, 1000, 238141130314682735, '2027-01-02 03:45:34.074259+00', '2027-01-02 03:45:38.861211+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'outside', 'task', 'message:outside:f6003cc9-d8df-440a-8bbe-e42b5571bc12', NULL, '{"heirs":false,"millis":1,"name":[804,"Main"],"work":"Plain"}', 'f6003cc9-d8df-440a-8bbe-e42b5571bc12', '{"kind":"task","payload":{"heirs":false,"millis":1,"name":[804,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:39.294445+00', 'succeeded', 'null', '01a2d480-aa8b-7160-adc6-acd59c5c07a0', '2027-01-02 03:45:34.060391+00', 20017, 100, 1000, 238141130314682735, '2027-01-02 03:45:34.074257+00', '2027-01-02 03:45:38.861211+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'outside', 'task', 'message:outside:6c522412-2b5d-4e27-877e-f5603c4a20f7', NULL, '{"heirs":false,"millis":17,"name":[803,"Main"],"work":"Plain"}', '6c522412-2b5d-4e27-877e-f5603c4a20f7', '{"kind":"task","payload":{"heirs":false,"millis":17,"name":[803,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:41.153417+00', 'succeeded', 'null', '01a2d480-9a0e-7350-839e-d7a9d83c7927', '2027-01-02 03:45:27.601637+00', 20014, 100, 1000, -6295445969990328678, '2027-01-02 03:45:27.602301+00', '2027-01-02 03:45:38.747061+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '832', NULL, '{"name":[832,"Main"],"work":"Idle","millis":14,"heirs":true}', '9bf30f10-4f12-4ff7-b61b-17ac30fc08f5', NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[832,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:51.266619+00', 'succeeded', 'null', '01a2d480-9da1-7019-8e53-5ce10bdc7e59', '2027-01-02 03:45:28.485436+00', 20050, 100, 1000, -3019962936022804146, '2027-01-02 03:45:29.516186+00', '2027-01-02 03:45:49.58273+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'default', 'task', '1252', NULL, '{"name":[1252,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:29.434384+00:00", "worker": "vm/aa648e24", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1252,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, 'provider', '0', NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('2027-01-02 03:45:45.431598+00', 'succeeded', 'null', '01a2d480-9df2-7142-806d-4092d28856fb', '2027-01-02 03:45:28.56424+00', 20012, 100, 1000, -428031009403367339, '2027-01-02 03:45:28.56444+00', '2027-01-02 03:45:43.498339+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '1269', NULL, '{"name":[1269,"Main"],"work":"Plain","millis":12,"heirs":false}', '07913e19-abc5-45eb-9f2e-fa95b2bb433c', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:45.442166+00', 'succeeded', 'null', '01a2d480-a29c-75ae-9819-3fd1623448de', '2027-01-02 03:45:29.776362+00', 20001, 100, 1000, 8273857861301486563, '2027-01-02 03:45:29.776614+00', '2027-01-02 03:45:43.548047+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '1404', NULL, '{"name":[1404,"Main"],"work":"Plain","millis":1,"heirs":false}', 'e17a13c6-6282-4492-9797-466cccdc1cf2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:45.453497+00', 'succeeded', 'null', '01a2d480-9df2-7142-806d-4094c9408bb0', '2027-01-02 03:45:28.564252+00', 20010, 100, 1000, -428031009403367339, '2027-01-02 03:45:28.564441+00', '2027-01-02 03:45:43.498339+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '1271', NULL, '{"name":[1271,"Main"],"work":"Plain","millis":10,"heirs":false}', '6cae52fd-e47d-46ba-bea4-f4b73f170476', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:45.474728+00', 'succeeded', 'null', '01a2d480-9df2-7142-806d-4093bf4be53f', '2027-01-02 03:45:28.564247+00', 20016, 100, 1000, -428031009403367339, '2027-01-02 03:45:28.564441+00', '2027-01-02 03:45:43.498339+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '1270', NULL, '{"name":[1270,"Main"],"work":"Plain","millis":16,"heirs":false}', '33afdfa4-cba4-4dc5-b8d3-1ab555d7a9c4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:45.476291+00', 'succeeded', 'null', '01a2d480-a29c-75ae-9819-3fd0d0ebe880', '2027-01-02 03:45:29.776357+00', 20002, 100, 1000, 8273857861301486563, '2027-01-02 03:45:29.776614+00', '2027-01-02 03:45:43.548047+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '1403', NULL, '{"name":[1403,"Main"],"work":"Plain","millis":2,"heirs":false}', 'bd0c122a-b65a-484b-a213-f5554ce6f0a7', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:45.516558+00', 'succeeded', 'null', '01a2d480-9df2-7142-806d-4095202ea673', '2027-01-02 03:45:28.564257+00', 20019, 100, 1000, -428031009403367339, '2027-01-02 03:45:28.564441+00', '2027-01-02 03:45:43.498339+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '1272', NULL, '{"name":[1272,"Main"],"work":"Plain","millis":19,"heirs":false}', '48cb1701-702a-4210-ba1f-7df34df1522c', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:45.522453+00', 'succeeded', 'null', '01a2d480-a29c-75ae-9819-3fcf1437338b', '2027-01-02 03:45:29.77635+00', 20013, 100, 1000, 8273857861301486563, '2027-01-02 03:45:29.776613+00', '2027-01-02 03:45:43.548047+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '1402', NULL, '{"name":[1402,"Main"],"work":"Plain","millis":13,"heirs":false}', 'a1073a8c-7d70-433d-878d-6fe3cba92dfc', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:45.564079+00', 'succeeded', 'null', '01a2d480-a29c-75ae-9819-3fd27024b408', '2027-01-02 03:45:29.776366+00', 20013, 100, 1000, 8273857861301486563, '2027-01-02 03:45:29.776614+00', '2027-01-02 03:45:43.548047+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '1405', NULL, '{"name":[1405,"Main"],"work":"Plain","millis":13,"heirs":false}', '51b6a24f-2d56-4b52-a29e-51dfecbe2952', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:45.494031+00', 'succeeded', 'null', '01a2d480-9df2-7142-806d-40912a290bf8', '2027-01-02 03:45:28.56421+00', 20016, 100, 1000, -428031009403367339, '2027-01-02 03:45:28.564439+00', '2027-01-02 03:45:43.498339+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '1268', NULL, '{"name":[1268,"Main"],"work":"Plain","millis":16,"heirs":false}', 'c27c5180-8799-4334-b6b4-d77cbc36e2e1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:51.408643+00', 'succeeded', 'null', '01a2d480-9e1c-7041-93a2-91ea92329ef9', '2027-01-02 03:45:28.612875+00', 20002, 100, 1000, -5600417281911314637, '2027-01-02 03:45:28.613226+00', '2027-01-02 03:45:51.340722+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '1296', NULL, '{"name":[1296,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:55.783298+00', 'succeeded', 'null', '01a2d480-9bd6-72e6-b999-aa45be77b15c', '2027-01-02 03:45:28.042427+00', 20134, 100, 1000, -2065250229644330553, '2027-01-02 03:45:53.723008+00', '2027-01-02 03:45:53.791104+00', NULL, 1000, 2, 1, NULL, NULL, false, NULL, 'default', 'task', '1046', NULL, '{"name":[1046,"Main"],"work":"Plain","millis":134,"heirs":false}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:53.724792+00:00", "worker": "vm/9093e976", "attempt": 1, "message": "the lease lapsed: its worker crashed, froze or lost the database"}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, true, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:53.725437+00', 'succeeded', 'null', '01a2d480-9e1d-719b-8fad-68a9358cd149', '2027-01-02 03:45:28.61292+00', 20022, 100, 1000, -122362012513638093, '2027-01-02 03:45:28.61323+00', '2027-01-02 03:45:53.644694+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1307', NULL, '{"name":[1307,"Main"],"work":"Plain","millis":22,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:51.643187+00', 'succeeded', 'null', '01a2d480-9b49-7458-9ca1-93390da5dc48', '2027-01-02 03:45:27.883801+00', 20050, 100, 1000, -8788215460280264413, '2027-01-02 03:45:29.367385+00', '2027-01-02 03:45:51.422296+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'default', 'task', '1006', NULL, '{"name":[1006,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:29.301571+00:00", "worker": "vm/aa648e24", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1006,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:57.6946+00', 'succeeded', 'null', '01a2d480-a3e4-70f0-ae95-7221c84a29ca', '2027-01-02 03:45:31.986067+00', 20050, 100, 1000, 4560285963138869559, '2027-01-02 03:45:51.541919+00', '2027-01-02 03:45:56.026025+00', NULL, 1000, 2, 0, 1, NULL, false, NULL, 'fifo', 'task', 'message:fifo:6c6e54d4-7273-4823-9f49-3a696cbdf733', 'fifo:1390', '{"heirs":true,"millis":50,"name":[1393,"Main"],"work":"Flaky"}', '5599c46d-bb55-4aa0-964a-6832e0d1af65', '{"kind":"task","payload":{"heirs":true,"millis":50,"name":[1393,"Main"],"work":"Flaky"}}', NULL, NULL, '[{"at": "2027-01-02T03:45:51.490675+00:00", "worker": "vm/b883db52", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1393,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:55.651156+00', 'succeeded', 'null', '01a2d480-9b49-7458-9ca1-932ee782c855', '2027-01-02 03:45:27.883699+00', 20050, 100, 1000, -2065250229644330553, '2027-01-02 03:45:29.212323+00', '2027-01-02 03:45:53.789567+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'default', 'task', '995', NULL, '{"name":[995,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:29.15494+00:00", "worker": "vm/aa648e24", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[995,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8234806618216720178),
	('2027-01-02 03:45:47.653273+00', 'succeeded', 'null', '01a2d480-9e1c-7041-93a2-91e7447cbfe6', '2027-01-02 03:45:28.612862+00', 20130, 100, 1000, -1674931803585441834, '2027-01-02 03:45:28.613226+00', '2027-01-02 03:45:45.375488+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '1293', NULL, '{"name":[1293,"Main"],"work":"Idle","millis":130,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5151032401882814695),
	('2027-01-02 03:45:51.661895+00', 'succeeded', 'null', '01a2d480-96cc-74a5-b209-18b8d9393fb2', '2027-01-02 03:45:27.184592+00', 20100, 100, 1000, -5732151414203836254, '2027-01-02 03:45:41.602862+00', '2027-01-02 03:45:51.519469+00', NULL, 1000, 1, 0, 1, NULL, false, NULL, 'fifo', 'task', 'message:fifo:9f4ce69a-b130-4f20-985d-c3cb728c5e5d', 'fifo:324', '{"heirs":false,"millis":100,"name":[325,"Main"],"work":"Plain"}', '71ebab88-0bdf-48a4-ad2a-f8c2419ed58c', '{"kind":"task","payload":{"heirs":false,"millis":100,"name":[325,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:51.555896+00', 'succeeded', 'null', '01a2d480-bcac-722c-8832-af30548f5bb8', '2027-01-02 03:45:36.476325+00', 20018, 100, 1000, 5905909949394948481, '2027-01-02 03:45:36.476577+00', '2027-01-02 03:45:51.292145+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '1509', NULL, '{"name":[1509,"Main"],"work":"Idle","millis":18,"heirs":false}', 'e7d5795c-04c5-4b1d-9a64-ad77df43666b', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8028817016836633222),
	('2027-01-02 03:45:51.695478+00', 'succeeded', 'null', '01a2d480-9e1c-7041-93a2-91e161fcd485', '2027-01-02 03:45:28.612836+00', 20184, 100, 1000, 7719860199625897018, '2027-01-02 03:45:28.613223+00', '2027-01-02 03:45:49.477495+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '1287', NULL, '{"name":[1287,"Main"],"work":"Idle","millis":184,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:51.745114+00', 'succeeded', 'null', '01a2d480-9be1-7562-911c-e1229d6d674c', '2027-01-02 03:45:28.041662+00', 20009, 100, 1000, 7601428437586400694, '2027-01-02 03:45:28.041953+00', '2027-01-02 03:45:49.667227+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1068', NULL, '{"name":[1068,"Main"],"work":"Plain","millis":9,"heirs":true}', '0c683aa7-531b-470f-b2fc-568919b92d7c', NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1068,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8028817016836633222),
	('2027-01-02 03:45:55.712416+00', 'succeeded', 'null', '01a2d480-9a96-74c9-9fa0-2bc8477c4934', '2027-01-02 03:45:27.793153+00', 20016, 100, 1000, 2741747189283249067, '2027-01-02 03:45:53.723008+00', '2027-01-02 03:45:53.736579+00', NULL, 1000, 2, 1, NULL, NULL, false, NULL, 'default', 'task', '916', NULL, '{"name":[916,"Main"],"work":"Plain","millis":16,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:53.724746+00:00", "worker": "vm/9093e976", "attempt": 1, "message": "the lease lapsed: its worker crashed, froze or lost the database"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[916,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:55.677966+00', 'succeeded', 'null', '01a2d480-9c27-715b-be22-5966d7347eb3', '2027-01-02 03:45:28.104339+00', 20000, 100, 1000, -4572662995190796134, '2027-01-02 03:45:28.104794+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1107', NULL, '{"name":[1107,"Main"],"work":"Plain","millis":0,"heirs":false}', 'c6b3c0b6-22da-4e28-b089-2b2c6b051a47', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8212131619057288805),
	('2027-01-02 03:45:57.898522+00', 'failed', NULL, '01a2d480-9a96-74c9-9fa0-2bc5efae9f0a', '2027-01-02 03:45:27.793141+00', 20000, 100, 1000, 2741747189283249067, '2027-01-02 03:45:53.723008+00', '2027-01-02 03:45:53.736579+00', NULL, 2, 2, 1, NULL, NULL, false, NULL, 'default', 'task', '913', NULL, '{"name":[913,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:57.913323+00:00", "worker": "vm/aa648e24", "attempt": 2, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[913,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('2027-01-02 03:45:58.150805+00', 'succeeded', 'null', '01a2d480-a3e4-70f0-ae95-7222128a9f66', '2027-01-02 03:45:31.986073+00', 20087, 100, 1000, -5011645842621949459, '2027-01-02 03:45:57.712953+00', '2027-01-02 03:45:58.002899+00', NULL, 1000, 1, 0, 1, NULL, false, NULL, 'fifo', 'task', 'message:fifo:d1a6fb37-1645-43fe-8bd4-c6f72857da6f', 'fifo:1390', '{"heirs":false,"millis":87,"name":[1394,"Main"],"work":"Plain"}', 'f9f4cb8e-fd28-49e9-859b-975dcfbb3132', '{"kind":"task","payload":{"heirs":false,"millis":87,"name":[1394,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8028817016836633222),
	('2027-01-02 03:45:58.732605+00', 'cancelled', NULL, '01a2d481-083e-73c4-8641-5144884bbb0a', '2027-01-02 03:45:57.874696+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-97a6-733c-b9bd-df0052bc70ab', 'default', 'child', NULL, NULL, '{"name":[550,"Child"],"ends_at":1798861556.008506,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL);
INSERT INTO worker.group_mark VALUES
	('2027-01-02 03:45:27.49296+00', '2027-01-02 03:45:27.391316+00', 9, 'default', '717', '{01a2d480-98c8-77d1-b1bc-87ac29977bd5,01a2d480-98c8-77d1-b1bc-87adcb3cf978,01a2d480-98c8-77d1-b1bc-87aedcff93b5}'),
	('2027-01-02 03:45:28.753904+00', '2027-01-02 03:45:28.544081+00', 21, 'default', '1261', '{01a2d480-9dde-7423-ad6d-485da0dc64f0}'),
	('2027-01-02 03:45:51.508706+00', '2027-01-02 03:45:50.204905+00', 36, 'default', '1612', '{01a2d480-f27a-7534-9acc-f5161222055a,01a2d480-f27a-7534-9acc-f517d6f7b2e3,01a2d480-f27a-7534-9acc-f5180ac655f3}'),
	('2027-01-02 03:45:51.698244+00', '2027-01-02 03:45:27.185879+00', 5, 'fifo', 'fifo:324', '{01a2d480-96cc-74a5-b209-18b92d9f737f}'),
	('2027-01-02 03:45:57.713047+00', '2027-01-02 03:45:31.987039+00', 34, 'fifo', 'fifo:1390', '{01a2d480-a3e4-70f0-ae95-7222128a9f66}');
INSERT INTO worker.history VALUES
	('default', '2027-01-02 03:45:00+00', 1023, 729, 601, 0, 795.2380649999997, 4790.768886999992),
	('fifo', '2027-01-02 03:45:00+00', 2, 6, 5, 0, 2.766189, 38.588335),
	('outside', '2027-01-02 03:45:00+00', 0, 53, 50, 0, 24.013349999999992, 45.51984300000001),
	('paused', '2027-01-02 03:45:00+00', 17, 38, 37, 0, 52.771411999999984, 598.923424);
INSERT INTO worker.job VALUES
	('01a2d480-92f4-73ea-b81f-aab4b9aec0ef', '2027-01-02 03:45:25.751879+00', 20400, 100, 1000, NULL, '2027-01-02 03:45:26.785285+00', '2027-01-02 03:45:36.735837+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[100,"Main"],"work":"Stepping","millis":400,"heirs":false}', 'b64fdf4e-62f6-4917-ad60-3027ec434891', NULL, '3', NULL, '[{"at": "2027-01-02T03:45:26.700044+00:00", "worker": "vm/8e08a5cd", "attempt": 1, "message": "failed half way, as planned"}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('01a2d480-92f4-73ea-b81f-aab193ca99d1', '2027-01-02 03:45:25.751849+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:25.752078+00', '2027-01-02 03:45:25.88341+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[97,"Main"],"work":"Flaky","millis":0,"heirs":true}', 'f5d7abce-7f50-495e-bc68-9ac83f3966b1', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:26.833951+00:00", "worker": "vm/9093e976", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[97,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('01a2d480-96cc-74a5-b209-18b92d9f737f', '2027-01-02 03:45:27.184603+00', 20050, 100, 1000, NULL, '2027-01-02 03:45:51.698153+00', '2027-01-02 03:45:57.769253+00', NULL, 1000, 0, 0, 1, NULL, false, NULL, 'fifo', 'task', 'message:fifo:87edebf8-fd79-49f0-bd6a-a70dc90b80d2', 'fifo:324', '{"heirs":true,"millis":50,"name":[326,"Main"],"work":"Flaky"}', '4a57d21d-da2a-4b87-ae16-7818007dcb24', '{"kind":"task","payload":{"heirs":true,"millis":50,"name":[326,"Main"],"work":"Flaky"}}', NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[326,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('01a2d480-96cc-74a5-b209-18ba6ddb90df', '2027-01-02 03:45:27.184609+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'fifo', 'task', 'message:fifo:e3f5649d-a9f5-47c1-972b-d75a8189e3b8', 'fifo:324', '{"heirs":true,"millis":50,"name":[327,"Main"],"work":"Flaky"}', NULL, '{"kind":"task","payload":{"heirs":true,"millis":50,"name":[327,"Main"],"work":"Flaky"}}', NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[327,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-96cc-74a5-b209-18bbdea30736', '2027-01-02 03:45:27.184615+00', 20023, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'fifo', 'task', 'message:fifo:1e9c3642-ae79-409e-b3c0-5cc82757a51d', 'fifo:324', '{"heirs":false,"millis":23,"name":[328,"Main"],"work":"Plain"}', NULL, '{"kind":"task","payload":{"heirs":false,"millis":23,"name":[328,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-96cc-74a5-b209-18bc0acc479b', '2027-01-02 03:45:27.18462+00', 20035, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'fifo', 'task', 'message:fifo:5ed74806-c135-4876-a8e0-44d9b80058c9', 'fifo:324', '{"heirs":false,"millis":35,"name":[329,"Main"],"work":"Plain"}', NULL, '{"kind":"task","payload":{"heirs":false,"millis":35,"name":[329,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9481-7551-8611-3ccbf49873c2', '2027-01-02 03:45:26.264254+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:26.264713+00', '2027-01-02 03:45:34.121537+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '293', NULL, '{"name":[293,"Main"],"work":"Flaky","millis":0,"heirs":true}', 'f3f8c6e6-00c6-461a-b377-1a872595e4b8', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:36.588572+00:00", "worker": "vm/8e08a5cd", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[293,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8212131619057288805),
	('01a2d480-9459-72d0-8c32-d90f107bcdd6', '2027-01-02 03:45:26.284882+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '236', NULL, '{"name":[236,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9459-72d0-8c32-d913b7b13e3c', '2027-01-02 03:45:26.28494+00', 20013, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '240', NULL, '{"name":[240,"Main"],"work":"Idle","millis":13,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9459-72d0-8c32-d9174f86de61', '2027-01-02 03:45:26.284957+00', 20019, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '244', NULL, '{"name":[244,"Main"],"work":"Plain","millis":19,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9459-72d0-8c32-d91b866a342a', '2027-01-02 03:45:26.284979+00', 24890, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '248', NULL, '{"name":[248,"Main"],"work":"Plain","millis":4890,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9459-72d0-8c32-d91f91d58ffc', '2027-01-02 03:45:26.284995+00', 20001, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '252', NULL, '{"name":[252,"Main"],"work":"Plain","millis":1,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9459-72d0-8c32-d907d96346ca', '2027-01-02 03:45:26.283228+00', 20012, 100, 1000, NULL, '2027-01-02 03:45:26.287101+00', '2027-01-02 03:45:51.292145+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '228', NULL, '{"name":[228,"Main"],"work":"Plain","millis":12,"heirs":false}', 'ad7969e8-7079-4e6e-b3bb-b1dedecc0d33', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('01a2d480-97a6-733c-b9bd-defb628e3889', '2027-01-02 03:45:27.233388+00', 20105, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '542', NULL, '{"name":[542,"Main"],"work":"Plain","millis":105,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-96ce-76fd-9a6e-ed6e19730e97', '2027-01-02 03:45:26.894221+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:34.008455+00', '2027-01-02 03:45:34.142283+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '434', NULL, '{"name":[434,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:34.008681+00:00", "worker": "vm/906fa983", "attempt": 1, "message": "the lease lapsed: its worker crashed, froze or lost the database"}]', NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-96ce-76fd-9a6e-ed6dc6b0936a', '2027-01-02 03:45:26.894214+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:34.008455+00', '2027-01-02 03:45:34.142283+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '433', NULL, '{"name":[433,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:34.008598+00:00", "worker": "vm/906fa983", "attempt": 1, "message": "the lease lapsed: its worker crashed, froze or lost the database"}]', NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-95db-74d4-b532-afd5a6488011', '2027-01-02 03:45:26.617599+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:26.618055+00', '2027-01-02 03:45:29.547164+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '414', NULL, '{"name":[414,"Main"],"work":"Flaky","millis":0,"heirs":true}', 'b045c998-3161-4fff-92ab-c44a2060bde8', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:29.876234+00:00", "worker": "vm/aa648e24", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[414,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-95db-74d4-b532-afd8d92fc760', '2027-01-02 03:45:26.61761+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:26.618057+00', '2027-01-02 03:45:29.547164+00', NULL, 2, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '417', NULL, '{"name":[417,"Main"],"work":"Doomed","millis":0,"heirs":true}', '30f89b33-f1b0-4381-971a-9818c676431c', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:29.87634+00:00", "worker": "vm/aa648e24", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[417,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-95db-74d4-b532-afe046bf8440', '2027-01-02 03:45:26.617648+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:26.61806+00', '2027-01-02 03:45:29.572637+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '425', NULL, '{"name":[425,"Main"],"work":"Flaky","millis":0,"heirs":true}', 'ca04bc09-5a09-4114-ab8c-76898d9dbc4d', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:29.876366+00:00", "worker": "vm/aa648e24", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[425,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9679-73ca-a050-c755dd62611b', '2027-01-02 03:45:26.80924+00', 20004, 100, 1000, NULL, '2027-01-02 03:45:26.809495+00', '2027-01-02 03:45:51.292145+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '429', NULL, '{"name":[429,"Main"],"work":"Plain","millis":4,"heirs":false}', '2ebe48d4-515f-4b34-bbbf-0a1074ce456e', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('01a2d480-9679-73ca-a050-c75634e63c0b', '2027-01-02 03:45:26.809245+00', 20002, 100, 1000, NULL, '2027-01-02 03:45:26.809496+00', '2027-01-02 03:45:51.292145+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '430', NULL, '{"name":[430,"Main"],"work":"Plain","millis":2,"heirs":false}', '0184398c-5b83-47b4-929c-63fa43f7509b', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('01a2d480-9679-73ca-a050-c7573ac3ba86', '2027-01-02 03:45:26.809249+00', 20014, 100, 1000, NULL, '2027-01-02 03:45:26.809496+00', '2027-01-02 03:45:51.292145+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '431', NULL, '{"name":[431,"Main"],"work":"Plain","millis":14,"heirs":false}', 'bdcb37fa-7c49-4026-8573-18569b3729b9', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('01a2d480-98b8-75c6-8f8e-3bb7e222797d', '2027-01-02 03:45:27.343489+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:47.749746+00', '2027-01-02 03:45:47.766972+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '715', NULL, '{"name":[715,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:34.010372+00:00", "worker": "vm/906fa983", "attempt": 1, "message": "the lease lapsed: its worker crashed, froze or lost the database"}]', NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-98b8-75c6-8f8e-3bb8d92f79ca', '2027-01-02 03:45:27.343495+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:49.393282+00', '2027-01-02 03:45:51.757912+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '716', NULL, '{"name":[716,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:34.010385+00:00", "worker": "vm/906fa983", "attempt": 1, "message": "the lease lapsed: its worker crashed, froze or lost the database"}]', NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -8234806618216720178),
	('01a2d480-98b7-70f2-aa7a-0c7b1f7a7d1f', '2027-01-02 03:45:27.34345+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:47.594524+00', '2027-01-02 03:45:47.63869+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '713', NULL, '{"name":[713,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:34.010356+00:00", "worker": "vm/906fa983", "attempt": 1, "message": "the lease lapsed: its worker crashed, froze or lost the database"}]', NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -8212131619057288805),
	('01a2d480-97a6-733c-b9bd-defebe2e49e3', '2027-01-02 03:45:26.993888+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:47.749737+00', '2027-01-02 03:45:47.766972+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '548', NULL, '{"name":[548,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:34.009396+00:00", "worker": "vm/906fa983", "attempt": 1, "message": "the lease lapsed: its worker crashed, froze or lost the database"}]', NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-97a6-733c-b9bd-df0052bc70ab', '2027-01-02 03:45:26.993901+00', 20000, 100, 1000, 1580788501418336723, '2027-01-02 03:45:49.39328+00', '2027-01-02 03:45:51.726592+00', NULL, 1000, 1, 0, NULL, NULL, true, NULL, 'default', 'task', '550', NULL, '{"name":[550,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:34.009413+00:00", "worker": "vm/906fa983", "attempt": 1, "message": "the lease lapsed: its worker crashed, froze or lost the database"}]', NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-97a6-733c-b9bd-defde11c84c1', '2027-01-02 03:45:26.993855+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:47.594518+00', '2027-01-02 03:45:47.63869+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '547', NULL, '{"name":[547,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:34.009349+00:00", "worker": "vm/906fa983", "attempt": 1, "message": "the lease lapsed: its worker crashed, froze or lost the database"}]', NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -8212131619057288805),
	('01a2d480-9bbe-769b-9573-546ab7083e20', '2027-01-02 03:45:28.00217+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:29.396117+00', '2027-01-02 03:45:29.402414+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1031', NULL, '{"name":[1031,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9b32-712f-b52f-6e1d66567ca9', '2027-01-02 03:45:27.859378+00', 20062, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '545', NULL, '{"name":[545,"Main"],"work":"Plain","millis":62,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-9a4c-7184-8d78-af34c074c934}', '[{"on": "jobs", "name": "", "fail_fast": true}]', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9bbe-769b-9573-54676f5d7376', '2027-01-02 03:45:28.002126+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:29.249096+00', '2027-01-02 03:45:29.260751+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1028', NULL, '{"name":[1028,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9bbe-769b-9573-5469dae6858a', '2027-01-02 03:45:28.002164+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:29.396115+00', '2027-01-02 03:45:29.402414+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1030', NULL, '{"name":[1030,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9bbe-769b-9573-5468817f674b', '2027-01-02 03:45:28.002157+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:28.002352+00', '2027-01-02 03:45:51.53484+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1029', NULL, '{"name":[1029,"Main"],"work":"Workflow","millis":0,"heirs":false}', '00c0aa7f-038d-4236-a8be-5930670243ae', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-97d3-72cb-86c2-cae3a74f8546', '2027-01-02 03:45:27.240272+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '630', NULL, '{"name":[630,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-97d3-72cb-86c2-cae429be5711', '2027-01-02 03:45:27.240276+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '631', NULL, '{"name":[631,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-97d3-72cb-86c2-cae5248d0368', '2027-01-02 03:45:27.24028+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '632', NULL, '{"name":[632,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-97d3-72cb-86c2-cae6d72b651a', '2027-01-02 03:45:27.240283+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '633', NULL, '{"name":[633,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-97d3-72cb-86c2-cae77995c0e5', '2027-01-02 03:45:27.240287+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '634', NULL, '{"name":[634,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-97d3-72cb-86c2-cae8fd8333af', '2027-01-02 03:45:27.240291+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '635', NULL, '{"name":[635,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-97d3-72cb-86c2-cae92e0cb726', '2027-01-02 03:45:27.240295+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '636', NULL, '{"name":[636,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-97d3-72cb-86c2-caeaf6fde70b', '2027-01-02 03:45:27.240298+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '637', NULL, '{"name":[637,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-97d3-72cb-86c2-caeb466d4b65', '2027-01-02 03:45:27.240302+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '638', NULL, '{"name":[638,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-97d3-72cb-86c2-caecc10c8dce', '2027-01-02 03:45:27.240305+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '639', NULL, '{"name":[639,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-97d3-72cb-86c2-caedad7f4ab6', '2027-01-02 03:45:27.240309+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '640', NULL, '{"name":[640,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-97d3-72cb-86c2-caeec1f81c56', '2027-01-02 03:45:27.240312+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '641', NULL, '{"name":[641,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-97d3-72cb-86c2-caeff9793b7a', '2027-01-02 03:45:27.240316+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '642', NULL, '{"name":[642,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-98c8-77d1-b1bc-87ac29977bd5', '2027-01-02 03:45:27.390101+00', 20086, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '717', '717', '{"name":[717,"Main"],"work":"Plain","millis":86,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-98c8-77d1-b1bc-87adcb3cf978', '2027-01-02 03:45:27.390137+00', 20084, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '718', '717', '{"name":[718,"Main"],"work":"Plain","millis":84,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-98c8-77d1-b1bc-87aedcff93b5', '2027-01-02 03:45:27.390144+00', 20107, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '719', '717', '{"name":[719,"Main"],"work":"Plain","millis":107,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-98c8-77d1-b1bc-87af1924b8cb', '2027-01-02 03:45:27.390149+00', 20067, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '720', '717', '{"name":[720,"Main"],"work":"Plain","millis":67,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-98c8-77d1-b1bc-87b0b38b210d', '2027-01-02 03:45:27.390153+00', 20063, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '721', '717', '{"name":[721,"Main"],"work":"Plain","millis":63,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9a95-703a-b51c-b0e5d16ec481', '2027-01-02 03:45:27.793053+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:27.79358+00', '2027-01-02 03:45:38.747061+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '890', NULL, '{"name":[890,"Main"],"work":"Flaky","millis":0,"heirs":true}', '4a2a9265-4388-4c5a-8678-9882fc27700c', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:41.153131+00:00", "worker": "vm/8db81702", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[890,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8234806618216720178),
	('01a2d480-98c8-77d1-b1bc-87b1eb5a194b', '2027-01-02 03:45:27.390158+00', 20095, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '722', '717', '{"name":[722,"Main"],"work":"Plain","millis":95,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-98c9-719e-9f2c-fe932f31aa6f', '2027-01-02 03:45:27.390162+00', 20035, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '723', '717', '{"name":[723,"Main"],"work":"Plain","millis":35,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-98c9-719e-9f2c-fe94846fec5f', '2027-01-02 03:45:27.390168+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '724', '717', '{"name":[724,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[724,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-98c9-719e-9f2c-fe953dfa2df6', '2027-01-02 03:45:27.390172+00', 20020, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '725', '717', '{"name":[725,"Main"],"work":"Plain","millis":20,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-98c9-719e-9f2c-fe96d5301243', '2027-01-02 03:45:27.390176+00', 20087, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '726', '717', '{"name":[726,"Main"],"work":"Plain","millis":87,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-98c9-719e-9f2c-fe973f3e9d4b', '2027-01-02 03:45:27.390181+00', 20124, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '727', '717', '{"name":[727,"Main"],"work":"Plain","millis":124,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-98c9-719e-9f2c-fe986f008e18', '2027-01-02 03:45:27.390185+00', 20117, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '728', '717', '{"name":[728,"Main"],"work":"Plain","millis":117,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9a0e-7350-839e-d7b1c749e1a9', '2027-01-02 03:45:27.629242+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:27.629434+00', '2027-01-02 03:45:38.747061+00', NULL, 2, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[840,"Main"],"work":"Doomed","millis":0,"heirs":true}', '1ab6fb19-7e58-4570-b0a9-a63a8af9f54d', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:41.153058+00:00", "worker": "vm/8db81702", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[840,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8234806618216720178),
	('01a2d480-99b9-749e-a886-efb44b3a4197', '2027-01-02 03:45:27.528002+00', 20014, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '543', NULL, '{"name":[543,"Main"],"work":"Plain","millis":14,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-97a6-733c-b9bd-defb628e3889}', '[{"on": "jobs", "name": "", "fail_fast": true}]', true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9a0e-7350-839e-d79eeedaf608', '2027-01-02 03:45:27.601595+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:27.602297+00', '2027-01-02 03:45:38.747061+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '821', NULL, '{"name":[821,"Main"],"work":"Flaky","millis":0,"heirs":true}', 'ee06e267-8729-4ff8-93d6-355589942664', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:41.152956+00:00", "worker": "vm/8db81702", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[821,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8234806618216720178),
	('01a2d480-9a4c-7184-8d78-af34c074c934', '2027-01-02 03:45:27.737028+00', 20082, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '544', NULL, '{"name":[544,"Main"],"work":"Plain","millis":82,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-99b9-749e-a886-efb44b3a4197}', '[{"on": "jobs", "name": "", "fail_fast": true}]', true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9a0e-7350-839e-d7c8b1eaa855', '2027-01-02 03:45:27.629315+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:27.62944+00', '2027-01-02 03:45:29.572637+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[863,"Main"],"work":"Flaky","millis":0,"heirs":true}', '0c63e1d6-402d-49e0-ab3f-5fb97fc4d2ff', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:29.6054+00:00", "worker": "vm/aa648e24", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[863,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9cba-766c-8f11-ff1fa0f41597', '2027-01-02 03:45:28.251126+00', 20004, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1048', NULL, '{"name":[1048,"Main"],"work":"Plain","millis":4,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-9c80-704a-80cf-27de6b14cf21}', '[{"on": "jobs", "name": "", "fail_fast": true}]', true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9bbe-769b-9573-546482ebedb7', '2027-01-02 03:45:28.001902+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:29.249094+00', '2027-01-02 03:45:29.260751+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1025', NULL, '{"name":[1025,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9a0e-7350-839e-d7dade1358ab', '2027-01-02 03:45:27.629371+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:27.629445+00', '2027-01-02 03:45:43.540825+00', NULL, 2, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[881,"Main"],"work":"Doomed","millis":0,"heirs":true}', 'b5b75b01-b70d-456a-ae39-027a1931e42b', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:45.764838+00:00", "worker": "vm/8db81702", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[881,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8234806618216720178),
	('01a2d480-9a0e-7350-839e-d7db841fe6fe', '2027-01-02 03:45:27.629375+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:27.629446+00', '2027-01-02 03:45:38.747061+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[882,"Main"],"work":"Flaky","millis":0,"heirs":true}', 'e87f44db-6a21-4420-86dc-6a409a231b4e', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:41.153096+00:00", "worker": "vm/8db81702", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[882,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8234806618216720178),
	('01a2d480-9bbe-769b-9573-546625c1c069', '2027-01-02 03:45:28.001915+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:29.249095+00', '2027-01-02 03:45:29.260751+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1027', NULL, '{"name":[1027,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9bbe-769b-9573-5463f3b18b0e', '2027-01-02 03:45:28.001868+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:29.249093+00', '2027-01-02 03:45:29.260751+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1024', NULL, '{"name":[1024,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9bbe-769b-9573-5465b75bc1e8', '2027-01-02 03:45:28.00191+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:28.002102+00', '2027-01-02 03:45:51.53484+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1026', NULL, '{"name":[1026,"Main"],"work":"Workflow","millis":0,"heirs":false}', 'e3e6e6ca-48dd-4f55-925f-46bdefe681a2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9a96-74c9-9fa0-2bbfb7799419', '2027-01-02 03:45:27.793119+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:27.793588+00', '2027-01-02 03:45:43.565886+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '907', NULL, '{"name":[907,"Main"],"work":"Flaky","millis":0,"heirs":true}', '454f76b7-0925-42b4-aeec-ef0746b64c6c', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:45.764924+00:00", "worker": "vm/8db81702", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[907,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8234806618216720178),
	('01a2d480-9c14-70f7-b208-8f65fb1d008a', '2027-01-02 03:45:28.085123+00', 20092, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1036', NULL, '{"name":[1036,"Main"],"work":"Plain","millis":92,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-9bf2-774d-b955-81c31062cc6c}', '[{"on": "jobs", "name": "", "fail_fast": true}]', true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9bb0-7394-acdd-4a6347913e90', '2027-01-02 03:45:27.986597+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:29.24909+00', '2027-01-02 03:45:29.260751+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1021', NULL, '{"name":[1021,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9bb0-7394-acdd-4a6479b0ae8f', '2027-01-02 03:45:27.986604+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:29.396111+00', '2027-01-02 03:45:29.402414+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1022', NULL, '{"name":[1022,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9a96-74c9-9fa0-2bd9f38e91ed', '2027-01-02 03:45:27.793217+00', 20400, 100, 1000, 8861532277636520004, '2027-01-02 03:45:27.793596+00', '2027-01-02 03:45:53.689692+00', NULL, 1000, 1, 0, NULL, NULL, true, NULL, 'default', 'task', '933', NULL, '{"name":[933,"Main"],"work":"Stepping","millis":400,"heirs":false}', '0840e607-40e0-4a89-afa5-058ba485f774', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9ae0-74e9-a2ff-9e7329869e8b', '2027-01-02 03:45:27.801299+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:27.801922+00', '2027-01-02 03:45:53.689692+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '937', NULL, '{"name":[937,"Main"],"work":"Flaky","millis":0,"heirs":true}', '9875923e-6915-4598-90c2-3f3c34d85865', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:53.792022+00:00", "worker": "vm/aa648e24", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[937,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9ae0-74e9-a2ff-9e9f47d7dab3', '2027-01-02 03:45:27.801465+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:27.801937+00', '2027-01-02 03:45:51.53484+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '981', NULL, '{"name":[981,"Main"],"work":"Flaky","millis":0,"heirs":true}', '69462486-02a4-4e34-afaa-663d1b817fca', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:53.738053+00:00", "worker": "vm/aa648e24", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[981,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9b49-7458-9ca1-9330f84768d5', '2027-01-02 03:45:27.883708+00', 20050, 100, 1000, NULL, '2027-01-02 03:45:27.887892+00', '2027-01-02 03:45:29.187978+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '997', NULL, '{"name":[997,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:29.259098+00:00", "worker": "vm/aa648e24", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[997,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9c80-704a-80cf-27df541cb24b', '2027-01-02 03:45:28.209143+00', 20093, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1037', NULL, '{"name":[1037,"Main"],"work":"Plain","millis":93,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-9c14-70f7-b208-8f65fb1d008a}', '[{"on": "jobs", "name": "", "fail_fast": true}]', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9c80-704a-80cf-27e05a09327b', '2027-01-02 03:45:28.209186+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:29.213624+00', NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1111', NULL, '{"name":[1111,"Main"],"work":"Snoozing","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9c80-704a-80cf-27de6b14cf21', '2027-01-02 03:45:28.196949+00', 20040, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1047', NULL, '{"name":[1047,"Main"],"work":"Plain","millis":40,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-9bd6-72e6-b999-aa45be77b15c}', NULL, true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9bc1-72ac-8c23-52b0a43e3734', '2027-01-02 03:45:28.002455+00', 20018, 100, 1000, NULL, '2027-01-02 03:45:28.00266+00', '2027-01-02 03:45:51.292145+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1040', NULL, '{"name":[1040,"Main"],"work":"Plain","millis":18,"heirs":false}', '1e1910ff-c17e-4d4b-bff5-22ceae917b15', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('01a2d480-9bc1-72ac-8c23-52b2e32c7745', '2027-01-02 03:45:28.002492+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:28.002661+00', '2027-01-02 03:45:43.498339+00', NULL, 2, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '1042', NULL, '{"name":[1042,"Main"],"work":"Doomed","millis":0,"heirs":true}', '499538a1-9f9e-4949-a474-a1763fa7ab22', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:45.764954+00:00", "worker": "vm/8db81702", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1042,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8234806618216720178),
	('01a2d480-9bc1-72ac-8c23-52ab6d67e22e', '2027-01-02 03:45:28.008094+00', 20009, 100, 1000, NULL, '2027-01-02 03:45:29.016173+00', NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1032', NULL, '{"name":[1032,"Main"],"work":"Plain","millis":9,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9bc1-72ac-8c23-52aec13602bf', '2027-01-02 03:45:28.008137+00', 20014, 100, 1000, NULL, '2027-01-02 03:45:29.016312+00', NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1038', NULL, '{"name":[1038,"Main"],"work":"Plain","millis":14,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9db8-7329-a716-62c0439abc2b', '2027-01-02 03:45:28.505106+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 2, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1214', NULL, '{"name":[1214,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1214,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-9d9e-752b-baab-7cef2e64dbd2}', '[{"on": "jobs", "name": "", "fail_fast": true}]', true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9cc5-7343-a4fc-add85499d0f3', '2027-01-02 03:45:28.262594+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 2, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1049', NULL, '{"name":[1049,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1049,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-9cba-766c-8f11-ff1fa0f41597}', '[{"on": "jobs", "name": "", "fail_fast": true}]', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9d7a-77b3-825f-d69b0668f9c7', '2027-01-02 03:45:28.443373+00', 20002, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1216', NULL, '{"name":[1216,"Main"],"work":"Idle","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9d7a-77b3-825f-d69f2fe48464', '2027-01-02 03:45:28.443434+00', 20011, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1220', NULL, '{"name":[1220,"Main"],"work":"Idle","millis":11,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9d7a-77b3-825f-d6a38f01316f', '2027-01-02 03:45:28.44345+00', 20011, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1224', NULL, '{"name":[1224,"Main"],"work":"Plain","millis":11,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9bf2-774d-b955-81c31062cc6c', '2027-01-02 03:45:28.050607+00', 20030, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1035', NULL, '{"name":[1035,"Main"],"work":"Plain","millis":30,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-9bc1-72ac-8c23-52ad5c9b0756}', NULL, true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9c27-715b-be22-59684318630d', '2027-01-02 03:45:28.104347+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:28.104796+00', '2027-01-02 03:45:53.753925+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1109', NULL, '{"name":[1109,"Main"],"work":"Plain","millis":0,"heirs":false}', '33f30983-92b3-429a-ac5c-084f08f97b32', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8212131619057288805),
	('01a2d480-9c27-715b-be22-595cc2efd932', '2027-01-02 03:45:28.1043+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:28.104786+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1097', NULL, '{"name":[1097,"Main"],"work":"Flaky","millis":0,"heirs":true}', '93a7b993-0e59-48d5-9be9-a8aa1523536d', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:55.996199+00:00", "worker": "vm/8e08a5cd", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1097,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8212131619057288805),
	('01a2d480-9c27-715b-be22-59624442a30d', '2027-01-02 03:45:28.104324+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:28.104792+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1103', NULL, '{"name":[1103,"Main"],"work":"Flaky","millis":0,"heirs":true}', '2b20f89b-bc0d-4e80-9230-60330af42d62', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:55.996403+00:00", "worker": "vm/8e08a5cd", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1103,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8212131619057288805),
	('01a2d480-9c27-715b-be22-5967bf3c475b', '2027-01-02 03:45:28.104343+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:28.104795+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1108', NULL, '{"name":[1108,"Main"],"work":"Flaky","millis":0,"heirs":true}', '3f0a78ea-e44a-4bd9-b8c4-d943d07f8b23', NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:55.996446+00:00", "worker": "vm/8e08a5cd", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1108,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8212131619057288805),
	('01a2d480-9c27-715b-be22-5969c623be11', '2027-01-02 03:45:28.104351+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:28.104796+00', '2027-01-02 03:45:53.753925+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1110', NULL, '{"name":[1110,"Main"],"work":"Plain","millis":0,"heirs":false}', 'd3af37a2-ad1c-4188-9a3f-cbc23e3f103c', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8212131619057288805),
	('01a2d480-9c80-704a-80cf-27ebf149c9e6', '2027-01-02 03:45:28.193933+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:28.194112+00', '2027-01-02 03:45:51.638942+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1122,"Main"],"work":"Snoozing","millis":0,"heirs":false}', 'c26b2621-7b82-4455-9bd6-28c0084bd6a6', NULL, '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8212131619057288805),
	('01a2d480-9da1-7019-8e53-5cd1afe8a47b', '2027-01-02 03:45:28.488595+00', 20001, 100, 1000, NULL, '2027-01-02 03:45:29.492046+00', NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1236', NULL, '{"name":[1236,"Main"],"work":"Plain","millis":1,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9dc1-76a1-8300-ad5f362a5e40', '2027-01-02 03:45:28.514165+00', 20080, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1215', NULL, '{"name":[1215,"Main"],"work":"Plain","millis":80,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-9db8-7329-a716-62c0439abc2b}', '[{"on": "jobs", "name": "", "fail_fast": true}]', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9d9e-752b-baab-7cef2e64dbd2', '2027-01-02 03:45:28.48425+00', 20014, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1213', NULL, '{"name":[1213,"Main"],"work":"Plain","millis":14,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-9d66-771c-b64b-580c43d52822}', '[{"on": "jobs", "name": "", "fail_fast": true}]', true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9d66-771c-b64b-580c43d52822', '2027-01-02 03:45:28.422897+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1212', NULL, '{"name":[1212,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1212,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9da1-7019-8e53-5cd425db8af0', '2027-01-02 03:45:28.48538+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:28.485833+00', '2027-01-02 03:45:45.375488+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1239', NULL, '{"name":[1239,"Main"],"work":"Throttled","millis":0,"heirs":false}', NULL, NULL, '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -5151032401882814695),
	('01a2d480-9da1-7019-8e53-5cd7cf0cc19e', '2027-01-02 03:45:28.485394+00', 20106, 100, 1000, NULL, '2027-01-02 03:45:28.485834+00', '2027-01-02 03:45:45.375488+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1242', NULL, '{"name":[1242,"Main"],"work":"Plain","millis":106,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -5151032401882814695),
	('01a2d480-9d7a-77b3-825f-d6a74459d03c', '2027-01-02 03:45:28.443466+00', 20007, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1228', NULL, '{"name":[1228,"Main"],"work":"Plain","millis":7,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9d7a-77b3-825f-d6abb87713f9', '2027-01-02 03:45:28.443482+00', 20012, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1232', NULL, '{"name":[1232,"Main"],"work":"Plain","millis":12,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9dde-7423-ad6d-485da0dc64f0', '2027-01-02 03:45:28.543087+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'default', 'task', '1261', '1261', '{"name":[1261,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1261,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9dde-7423-ad6d-485ef2fa3319', '2027-01-02 03:45:28.543128+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'default', 'task', '1262', '1261', '{"name":[1262,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1262,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9dde-7423-ad6d-485f5812a8af', '2027-01-02 03:45:28.543135+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'default', 'task', '1263', '1261', '{"name":[1263,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1263,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9dde-7423-ad6d-4860894afbf0', '2027-01-02 03:45:28.543142+00', 20100, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'default', 'task', '1264', '1261', '{"name":[1264,"Main"],"work":"Plain","millis":100,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9dde-7423-ad6d-4861f323ecbf', '2027-01-02 03:45:28.543147+00', 20048, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'default', 'task', '1265', '1261', '{"name":[1265,"Main"],"work":"Plain","millis":48,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9e1c-7041-93a2-91ef4391bb61', '2027-01-02 03:45:28.612895+00', 20131, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1301', NULL, '{"name":[1301,"Main"],"work":"Plain","millis":131,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9da1-7019-8e53-5ce3818d04af', '2027-01-02 03:45:28.485445+00', 20178, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1254', NULL, '{"name":[1254,"Main"],"work":"Idle","millis":178,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9e1c-7041-93a2-91f03712af37', '2027-01-02 03:45:28.612899+00', 20015, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1302', NULL, '{"name":[1302,"Main"],"work":"Plain","millis":15,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9dde-7423-ad6d-486234a0bc4e', '2027-01-02 03:45:28.543153+00', 20047, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'default', 'task', '1266', '1261', '{"name":[1266,"Main"],"work":"Plain","millis":47,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1266,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9e0d-7163-b709-fe2630ca8ce2', '2027-01-02 03:45:28.590587+00', 20042, 100, 1000, NULL, '2027-01-02 03:45:28.763503+00', NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'default', 'task', NULL, 'debounce:task:1273', '{"name":[1278,"Main"],"work":"Plain","millis":59,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '1273', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-a29c-75ae-9819-3fcd1065cac4', '2027-01-02 03:45:29.76441+00', 20034, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1397', NULL, '{"name":[1397,"Main"],"work":"Plain","millis":34,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9e0e-74b6-ad20-1ffea5e1ca8d', '2027-01-02 03:45:28.591962+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:29.396119+00', '2027-01-02 03:45:29.402414+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1279', NULL, '{"name":[1279,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9e0e-74b6-ad20-1fff17cd5bf7', '2027-01-02 03:45:28.591996+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:29.39612+00', '2027-01-02 03:45:29.402414+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1280', NULL, '{"name":[1280,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9e0e-74b6-ad20-20013f34072e', '2027-01-02 03:45:28.592009+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:29.396121+00', '2027-01-02 03:45:29.402414+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1282', NULL, '{"name":[1282,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-9e1c-7041-93a2-91e4ef705793', '2027-01-02 03:45:28.61285+00', 20019, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1290', NULL, '{"name":[1290,"Main"],"work":"Idle","millis":19,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9e1c-7041-93a2-91edd7adfaf6', '2027-01-02 03:45:28.612887+00', 20055, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1299', NULL, '{"name":[1299,"Main"],"work":"Idle","millis":55,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-9e1c-7041-93a2-91df9eea7470', '2027-01-02 03:45:28.612822+00', 20050, 100, 1000, NULL, '2027-01-02 03:45:28.613219+00', '2027-01-02 03:45:33.98739+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1285', NULL, '{"name":[1285,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:36.614308+00:00", "worker": "vm/8db81702", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1285,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8234806618216720178),
	('01a2d480-9e1c-7041-93a2-91ebc3acfc56', '2027-01-02 03:45:28.612879+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:28.613226+00', '2027-01-02 03:45:51.488738+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1297', NULL, '{"name":[1297,"Main"],"work":"Throttled","millis":0,"heirs":false}', NULL, NULL, '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('01a2d480-9e1c-7041-93a2-91f1c30ada45', '2027-01-02 03:45:28.612904+00', 20050, 100, 1000, -6168350829157570338, '2027-01-02 03:45:57.97063+00', '2027-01-02 03:45:58.155292+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'default', 'task', '1303', NULL, '{"name":[1303,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:57.918831+00:00", "worker": "vm/9093e976", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1303,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8234806618216720178),
	('01a2d480-9e1d-719b-8fad-68a75b195d12', '2027-01-02 03:45:28.612912+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:28.61323+00', '2027-01-02 03:45:51.21051+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1305', NULL, '{"name":[1305,"Main"],"work":"Throttled","millis":0,"heirs":false}', NULL, NULL, '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('01a2d480-a2f2-77da-a9b9-0a87ac834f05', '2027-01-02 03:45:29.880743+00', 20018, 100, 1000, NULL, '2027-01-02 03:45:30.888592+00', NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1448', NULL, '{"name":[1448,"Main"],"work":"Plain","millis":18,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-a2f2-77da-a9b9-0a864d4bfa73', '2027-01-02 03:45:29.880696+00', 20020, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1398', NULL, '{"name":[1398,"Main"],"work":"Plain","millis":20,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-a29c-75ae-9819-3fcd1065cac4}', '[{"on": "jobs", "name": "", "fail_fast": true}]', true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-a025-7661-a2c4-d3035c8049ef', '2027-01-02 03:45:29.144531+00', 20016, 100, 1000, NULL, '2027-01-02 03:45:30.151941+00', NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1348', NULL, '{"name":[1348,"Main"],"work":"Plain","millis":16,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-a401-75ef-9404-5cff642b4650', '2027-01-02 03:45:30.138354+00', 20139, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1400', NULL, '{"name":[1400,"Main"],"work":"Plain","millis":139,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-a34f-70db-b708-97af76c5c61f}', '[{"on": "jobs", "name": "", "fail_fast": true}]', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-bcac-722c-8832-af2cf8ec92d9', '2027-01-02 03:45:36.476273+00', 20009, 100, 1000, NULL, '2027-01-02 03:45:36.476574+00', '2027-01-02 03:45:51.292145+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1505', NULL, '{"name":[1505,"Main"],"work":"Plain","millis":9,"heirs":false}', 'dff0367c-8eae-45ed-93c9-fac3db4b6ce5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('01a2d480-bcac-722c-8832-af2dc67e9df8', '2027-01-02 03:45:36.476308+00', 20017, 100, 1000, NULL, '2027-01-02 03:45:36.476576+00', '2027-01-02 03:45:51.292145+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1506', NULL, '{"name":[1506,"Main"],"work":"Plain","millis":17,"heirs":false}', 'f4f096d1-3669-4a8e-8cf8-626440cc5ef3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('01a2d480-bcac-722c-8832-af2e9d980fcf', '2027-01-02 03:45:36.476316+00', 20005, 100, 1000, NULL, '2027-01-02 03:45:36.476576+00', '2027-01-02 03:45:51.292145+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1507', NULL, '{"name":[1507,"Main"],"work":"Plain","millis":5,"heirs":false}', '04f8eee1-3fea-4b5f-af04-d4cacf1f954d', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('01a2d480-bcac-722c-8832-af2fa0315d79', '2027-01-02 03:45:36.476321+00', 20013, 100, 1000, NULL, '2027-01-02 03:45:36.476576+00', '2027-01-02 03:45:51.292145+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1508', NULL, '{"name":[1508,"Main"],"work":"Plain","millis":13,"heirs":false}', '3f3aee56-e45e-4095-a1b0-3093908fadf5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8028817016836633222),
	('01a2d480-a10a-72ca-b246-1aa965e6effb', '2027-01-02 03:45:29.37258+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-9bbe-769b-9573-546482ebedb7', 'default', 'child', NULL, NULL, '{"name":[1025,"Child"],"ends_at":1798861529.6373317,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-a10a-72ca-b246-1aaa1d8eb244', '2027-01-02 03:45:29.381535+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-9bb0-7394-acdd-4a6347913e90', 'default', 'child', NULL, NULL, '{"name":[1021,"Child"],"ends_at":1798861529.6382802,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-a11e-71f6-8f21-6634c01cead4', '2027-01-02 03:45:29.422689+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-9bbe-769b-9573-546625c1c069', 'default', 'child', NULL, NULL, '{"name":[1027,"Child"],"ends_at":1798861529.6617808,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-a29c-75ae-9819-3fe98d73daaa', '2027-01-02 03:45:29.803104+00', 20004, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1428', NULL, '{"name":[1428,"Main"],"work":"Plain","millis":4,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-a111-74c7-a79a-07453411a6db', '2027-01-02 03:45:29.421384+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-9bbe-769b-9573-5463f3b18b0e', 'default', 'child', NULL, NULL, '{"name":[1024,"Child"],"ends_at":1798861529.6560392,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-a12d-7510-a293-02b698415d8a', '2027-01-02 03:45:29.439789+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-9bbe-769b-9573-54676f5d7376', 'default', 'child', NULL, NULL, '{"name":[1028,"Child"],"ends_at":1798861529.671149,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-a29c-75ae-9819-3fe889cde7ee', '2027-01-02 03:45:29.764499+00', 20008, 100, 1000, NULL, '2027-01-02 03:45:30.780096+00', NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1427', NULL, '{"name":[1427,"Main"],"work":"Plain","millis":8,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f27a-7534-9acc-f5161222055a', '2027-01-02 03:45:50.204059+00', 20063, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '1612', '1612', '{"name":[1612,"Main"],"work":"Plain","millis":63,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f27a-7534-9acc-f517d6f7b2e3', '2027-01-02 03:45:50.204124+00', 20071, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '1613', '1612', '{"name":[1613,"Main"],"work":"Plain","millis":71,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f27a-7534-9acc-f5180ac655f3', '2027-01-02 03:45:50.204137+00', 20121, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '1614', '1612', '{"name":[1614,"Main"],"work":"Plain","millis":121,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f27a-7534-9acc-f51902c0d0dd', '2027-01-02 03:45:50.204145+00', 20074, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '1615', '1612', '{"name":[1615,"Main"],"work":"Plain","millis":74,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f27a-7534-9acc-f51a9fbadf2d', '2027-01-02 03:45:50.204154+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '1616', '1612', '{"name":[1616,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1616,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f27a-7534-9acc-f51b8c063ca2', '2027-01-02 03:45:50.204164+00', 20077, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '1617', '1612', '{"name":[1617,"Main"],"work":"Plain","millis":77,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f27a-7534-9acc-f51cdbba666d', '2027-01-02 03:45:50.204171+00', 20022, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '1618', '1612', '{"name":[1618,"Main"],"work":"Plain","millis":22,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f27b-7377-a616-ef0e4c59b7d7', '2027-01-02 03:45:50.204176+00', 20035, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '1619', '1612', '{"name":[1619,"Main"],"work":"Plain","millis":35,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f27b-7377-a616-ef0f04afe299', '2027-01-02 03:45:50.204181+00', 20049, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '1620', '1612', '{"name":[1620,"Main"],"work":"Plain","millis":49,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f27b-7377-a616-ef1035a6b099', '2027-01-02 03:45:50.204185+00', 20123, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '1621', '1612', '{"name":[1621,"Main"],"work":"Plain","millis":123,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f27b-7377-a616-ef11000d0198', '2027-01-02 03:45:50.20419+00', 20148, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '1622', '1612', '{"name":[1622,"Main"],"work":"Plain","millis":148,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1622,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-a29d-72de-a3bf-8527a986a240', '2027-01-02 03:45:29.803164+00', 20010, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1432', NULL, '{"name":[1432,"Main"],"work":"Plain","millis":10,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-a29d-72de-a3bf-852bac0c8e46', '2027-01-02 03:45:29.80318+00', 20011, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1436', NULL, '{"name":[1436,"Main"],"work":"Plain","millis":11,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-a29d-72de-a3bf-852f0bd89113', '2027-01-02 03:45:29.803196+00', 20003, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1440', NULL, '{"name":[1440,"Main"],"work":"Plain","millis":3,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-a29d-72de-a3bf-8533a7327222', '2027-01-02 03:45:29.803212+00', 20006, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1444', NULL, '{"name":[1444,"Main"],"work":"Plain","millis":6,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-a34f-70db-b708-97af76c5c61f', '2027-01-02 03:45:29.97786+00', 20105, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1399', NULL, '{"name":[1399,"Main"],"work":"Plain","millis":105,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-a2f2-77da-a9b9-0a864d4bfa73}', '[{"on": "jobs", "name": "", "fail_fast": true}]', true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-b6a4-73f7-a7a1-0e800fb8fd46', '2027-01-02 03:45:34.885123+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:34.885417+00', '2027-01-02 03:45:41.470036+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1502', NULL, '{"name":[1502,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -8212131619057288805),
	('01a2d480-b6a4-73f7-a7a1-0e7d90ff86ae', '2027-01-02 03:45:34.885072+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:45.496681+00', '2027-01-02 03:45:45.567526+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1499', NULL, '{"name":[1499,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -8234806618216720178),
	('01a2d480-bcac-722c-8832-af2adfe064b1', '2027-01-02 03:45:36.497457+00', 20001, 100, 1000, NULL, '2027-01-02 03:45:37.541254+00', NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1503', NULL, '{"name":[1503,"Main"],"work":"Plain","millis":1,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-b6a4-73f7-a7a1-0e7f04faa20f', '2027-01-02 03:45:34.885118+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:34.885416+00', '2027-01-02 03:45:41.470036+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1501', NULL, '{"name":[1501,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -8212131619057288805),
	('01a2d480-a1ec-734c-8565-7448ff0ab3df', '2027-01-02 03:45:30.015875+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-9e0e-74b6-ad20-1ffea5e1ca8d', 'default', 'child', NULL, NULL, '{"name":[1279,"Child"],"ends_at":1798861529.8762994,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-a1f4-7631-a369-09aa59d60b85', '2027-01-02 03:45:30.131378+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-9bb0-7394-acdd-4a6479b0ae8f', 'default', 'child', NULL, NULL, '{"name":[1022,"Child"],"ends_at":1798861529.8801897,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-a227-77d3-a8ac-3b2ee2734285', '2027-01-02 03:45:34.176219+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-9e0e-74b6-ad20-20013f34072e', 'default', 'child', NULL, NULL, '{"name":[1282,"Child"],"ends_at":1798861529.9268675,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-a3e4-70f0-ae95-722316114e24', '2027-01-02 03:45:31.986077+00', 20089, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'fifo', 'task', 'message:fifo:501f15c8-f11b-4bc7-9dbe-62ba6eb897f4', 'fifo:1390', '{"heirs":false,"millis":89,"name":[1395,"Main"],"work":"Plain"}', NULL, '{"kind":"task","payload":{"heirs":false,"millis":89,"name":[1395,"Main"],"work":"Plain"}}', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-a21b-73a4-b9ba-d449bc9693f9', '2027-01-02 03:45:32.093329+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-9e0e-74b6-ad20-1fff17cd5bf7', 'default', 'child', NULL, NULL, '{"name":[1280,"Child"],"ends_at":1798861529.920488,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-a2d3-765b-9da5-7bf672f0b2db', '2027-01-02 03:45:38.983047+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-9bbe-769b-9573-546ab7083e20', 'default', 'child', NULL, NULL, '{"name":[1031,"Child"],"ends_at":1798861530.1089575,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-a2dc-7065-beec-6cbac1734bad', '2027-01-02 03:45:39.340089+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-9bbe-769b-9573-5469dae6858a', 'default', 'child', NULL, NULL, '{"name":[1030,"Child"],"ends_at":1798861530.1102512,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-f868-70b7-b0c9-d1325dee47b3', '2027-01-02 03:45:51.744056+00', 20001, 100, 1000, NULL, '2027-01-02 03:45:52.77167+00', NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1644', NULL, '{"name":[1644,"Main"],"work":"Plain","millis":1,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-e02b-7576-a6f0-2fbfd4b6cbe4', '2027-01-02 03:45:45.769699+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-b6a4-73f7-a7a1-0e7f04faa20f', 'default', 'child', NULL, NULL, '{"name":[1501,"Child"],"ends_at":1798861545.7969956,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-e049-7720-beed-bf9c0fedbeb5', '2027-01-02 03:45:47.47913+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-b6a4-73f7-a7a1-0e800fb8fd46', 'default', 'child', NULL, NULL, '{"name":[1502,"Child"],"ends_at":1798861545.8336716,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-e058-741b-9262-edea46474b46', '2027-01-02 03:45:47.790944+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-96ce-76fd-9a6e-ed6dc6b0936a', 'default', 'child', NULL, NULL, '{"name":[433,"Child"],"ends_at":1798861545.8551779,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-e899-7274-9346-0bb6fc124fb2', '2027-01-02 03:45:49.467095+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-b6a4-73f7-a7a1-0e7d90ff86ae', 'default', 'child', NULL, NULL, '{"name":[1499,"Child"],"ends_at":1798861547.9714065,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-e101-70b5-97f3-7ac28948a49b', '2027-01-02 03:45:49.478741+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-96ce-76fd-9a6e-ed6e19730e97', 'default', 'child', NULL, NULL, '{"name":[434,"Child"],"ends_at":1798861546.0112743,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-ef89-7355-8a02-9e0fe98b87f0', '2027-01-02 03:45:49.537848+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-98b7-70f2-aa7a-0c7b1f7a7d1f', 'default', 'child', NULL, NULL, '{"name":[713,"Child"],"ends_at":1798861549.7341113,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-ef9d-72d1-8d0b-a358d9eba0aa', '2027-01-02 03:45:49.59225+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-97a6-733c-b9bd-defde11c84c1', 'default', 'child', NULL, NULL, '{"name":[547,"Child"],"ends_at":1798861549.7655308,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-f27b-7377-a616-ef1205b7dba1', '2027-01-02 03:45:50.204194+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '1623', '1612', '{"name":[1623,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1623,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f8aa-7303-ba0c-1c21f1fcff5e', '2027-01-02 03:45:51.788122+00', 20014, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1675', NULL, '{"name":[1675,"Main"],"work":"Plain","millis":14,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f8ab-7448-9cc4-4af1fe7640b3', '2027-01-02 03:45:51.788158+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1676', NULL, '{"name":[1676,"Main"],"work":"Snoozing","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f8ab-7448-9cc4-4af2fe4024af', '2027-01-02 03:45:51.788165+00', 20015, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1677', NULL, '{"name":[1677,"Main"],"work":"Plain","millis":15,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f8ab-7448-9cc4-4af370c4da44', '2027-01-02 03:45:51.788172+00', 20009, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1678', NULL, '{"name":[1678,"Main"],"work":"Plain","millis":9,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1678,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f8ab-7448-9cc4-4af45e13e38b', '2027-01-02 03:45:51.788177+00', 24860, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1679', NULL, '{"name":[1679,"Main"],"work":"Plain","millis":4860,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d481-0944-70dd-b433-8627f5587589', '2027-01-02 03:45:57.695988+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-a3e4-70f0-ae95-7221c84a29ca', 'default', 'task', NULL, NULL, '{"name":[1393,"FollowUp"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d481-00c6-7720-b539-a24466be35eb', '2027-01-02 03:45:53.863363+00', 20004, 100, 1000, NULL, '2027-01-02 03:45:54.868143+00', NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1728', NULL, '{"name":[1728,"Main"],"work":"Plain","millis":4,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d481-00c6-7720-b539-a24556af207e', '2027-01-02 03:45:53.863406+00', 20005, 100, 1000, NULL, '2027-01-02 03:45:54.043406+00', NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'default', 'task', NULL, 'debounce:task:1729', '{"name":[1734,"Main"],"work":"Plain","millis":123,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '1729', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f8e4-7237-8716-70d6586b6024', '2027-01-02 03:45:51.850424+00', 20002, 100, 1000, NULL, '2027-01-02 03:45:52.856181+00', NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1703', NULL, '{"name":[1703,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-f8e4-7237-8716-70d587c642ea', '2027-01-02 03:45:51.850368+00', 20014, 100, 1000, NULL, '2027-01-02 03:45:52.856105+00', NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1702', NULL, '{"name":[1702,"Main"],"work":"Plain","millis":14,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d481-00c6-7720-b539-a240a917ba39', '2027-01-02 03:45:53.866603+00', 20000, 100, 1000, -6022867435025004442, '2027-01-02 03:45:53.866846+00', '2027-01-02 03:45:58.136967+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1724', NULL, '{"name":[1724,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d480-f046-762b-8a5f-05c124f5b855', '2027-01-02 03:45:53.51592+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-98b8-75c6-8f8e-3bb7e222797d', 'default', 'child', NULL, NULL, '{"name":[715,"Child"],"ends_at":1798861549.9374948,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d480-f83c-73f6-8f80-86ae8c39dc9e', '2027-01-02 03:45:53.692317+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-97a6-733c-b9bd-defebe2e49e3', 'default', 'child', NULL, NULL, '{"name":[548,"Child"],"ends_at":1798861551.9248564,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d481-00c6-7720-b539-a24273a971ab', '2027-01-02 03:45:53.866647+00', 20000, 100, 1000, -6022867435025004442, '2027-01-02 03:45:53.866848+00', '2027-01-02 03:45:58.136967+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1726', NULL, '{"name":[1726,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d481-00c6-7720-b539-a24319048a28', '2027-01-02 03:45:53.866652+00', 20000, 100, 1000, -6022867435025004442, '2027-01-02 03:45:53.866849+00', '2027-01-02 03:45:58.136967+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1727', NULL, '{"name":[1727,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6168649300288708012),
	('01a2d481-00f5-7497-adb7-84b4a192ebab', '2027-01-02 03:45:53.92184+00', 20015, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1776', NULL, '{"name":[1776,"Main"],"work":"Plain","millis":15,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d481-00f5-7497-adb7-84b54ad1a96a', '2027-01-02 03:45:53.921844+00', 20007, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1777', NULL, '{"name":[1777,"Main"],"work":"Plain","millis":7,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d481-00f5-7497-adb7-84b67ce0f942', '2027-01-02 03:45:53.921849+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 2, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1778', NULL, '{"name":[1778,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1778,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d481-00f5-7497-adb7-84b7b4d6730c', '2027-01-02 03:45:53.921853+00', 20223, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1779', NULL, '{"name":[1779,"Main"],"work":"Contending","millis":223,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d481-00f5-7497-adb7-84b87aa98502', '2027-01-02 03:45:53.921856+00', 20015, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1780', NULL, '{"name":[1780,"Main"],"work":"Plain","millis":15,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d481-00f5-7497-adb7-84b94ee64df9', '2027-01-02 03:45:53.92186+00', 20012, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1781', NULL, '{"name":[1781,"Main"],"work":"Plain","millis":12,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d481-00f5-7497-adb7-84bafaa781d8', '2027-01-02 03:45:53.921863+00', 20003, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1782', NULL, '{"name":[1782,"Main"],"work":"Idle","millis":3,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d481-00f5-7497-adb7-84bb25b52796', '2027-01-02 03:45:53.921867+00', 20003, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1783', NULL, '{"name":[1783,"Main"],"work":"Plain","millis":3,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d481-00f5-7497-adb7-84bcf415eeae', '2027-01-02 03:45:53.92187+00', 20018, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1784', NULL, '{"name":[1784,"Main"],"work":"Idle","millis":18,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d481-0766-77c5-9340-48819e57a828', '2027-01-02 03:45:55.654709+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-9b49-7458-9ca1-932ee782c855', 'default', 'task', NULL, NULL, '{"name":[995,"FollowUp"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d481-08bc-7647-9a6b-3a9c379a79b0', '2027-01-02 03:45:56.003818+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-9b49-7458-9ca1-9336bab2afce', 'default', 'task', NULL, NULL, '{"name":[1003,"FollowUp"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d481-0fb1-755c-8085-fd51810954f6', '2027-01-02 03:45:57.680964+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[0,"Tick"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 03:45:54+00', NULL),
	('01a2d481-08ef-76ab-b4b3-c41734829365', '2027-01-02 03:45:57.905158+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-98b8-75c6-8f8e-3bb8d92f79ca', 'default', 'child', NULL, NULL, '{"name":[716,"Child"],"ends_at":1798861556.2313895,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, NULL),
	('01a2d481-10a0-7420-9faa-dbec06299dfa', '2027-01-02 03:45:57.921303+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, '01a2d480-9a96-74c9-9fa0-2bc5efae9f0a', 'default', 'task', NULL, NULL, '{"name":[913,"OnFailure"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d481-110c-7ef6-8e7d-3d31c5b8d7b9', '2027-01-02 03:45:58.028923+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[0,"Tick"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 03:45:56+00', NULL);
INSERT INTO worker.job_key VALUES
	('10', 'task', '01a2d480-7805-72fe-9dba-718c70a902ca', 'dadc18b1155bf685c5e8e45f0ce4700f'),
	('11', 'task', '01a2d480-7805-72fe-9dba-718dc0c01ac0', '6d19f837dd87af51a0b5dcf39b185e0b'),
	('12', 'task', '01a2d480-7805-72fe-9dba-718e5cd885c8', '9687816565ac6b4da48a0ad60674e644'),
	('13', 'task', '01a2d480-7805-72fe-9dba-718fcf9b9b2e', '3831085308593952a22640506d8cb716'),
	('14', 'task', '01a2d480-7805-72fe-9dba-719007cb8542', '308710d2a13a76e94f8f959d3367a6c6'),
	('15', 'task', '01a2d480-7805-72fe-9dba-7191b61c3253', 'f074149caa24e7d91b2d5f1db38b6e61'),
	('6', 'task', '01a2d480-7805-72fe-9dba-718811d18314', '9d9d2c18b3acfbcb55181bb4e6b38d81'),
	('7', 'task', '01a2d480-7805-72fe-9dba-7189d66fdfb4', '8ed81870349fa8aa220cc79865b33ecd'),
	('8', 'task', '01a2d480-7805-72fe-9dba-718ac2a03d9f', '3d681367e7f4879d0cef6ae551f8e0a9'),
	('9', 'task', '01a2d480-7805-72fe-9dba-718b70835949', 'c9bf46460ba9598505f2666ab214be64'),
	('293', 'task', '01a2d480-9481-7551-8611-3ccbf49873c2', '97af6c0d80d82a2507b688aef39143c6'),
	('542', 'task', '01a2d480-97a6-733c-b9bd-defb628e3889', 'b227a6cfab28914944c5003e4950ba3f'),
	('601', 'task', '01a2d480-97d2-77b0-89ae-9d52cb464c81', '64c2f2ae0dc26b55e42aae07bd6225cc'),
	('602', 'task', '01a2d480-97d2-77b0-89ae-9d536f67b35d', '77d2f1c457c4ee342c42b94cc06e6e90'),
	('729', 'task', '01a2d480-98c9-719e-9f2c-fe99f72664d5', '20da0dcb7b14f53595f28f4f908db7f3'),
	('543', 'task', '01a2d480-99b9-749e-a886-efb44b3a4197', '36091e97388a2b97ae6d9866d6fc6a68'),
	('800', 'task', '01a2d480-9a0c-7597-8a29-e4e69b321800', '124fa7198d5b9d8866bc27890d7bb121'),
	('801', 'task', '01a2d480-9a0c-7597-8a29-e4e7d5d60cbd', '76e6cb53e2c29bca54046edb899c1e6b'),
	('821', 'task', '01a2d480-9a0e-7350-839e-d79eeedaf608', '4a1fb144e041803637a572a27e53a19a'),
	('828', 'task', '01a2d480-9a0e-7350-839e-d7a51e812e13', '89ae2b5a72554833764d62e4acff0469'),
	('832', 'task', '01a2d480-9a0e-7350-839e-d7a9d83c7927', 'fd589290c21119228afc39d3e4f8977e'),
	('544', 'task', '01a2d480-9a4c-7184-8d78-af34c074c934', '500515a728c35e76b1fa1b82775b9a13'),
	('217', 'task', '01a2d480-93fc-755e-82aa-26559afb2d84', '13dd9c2af14c4b64b0a243bb8c759274'),
	('236', 'task', '01a2d480-9459-72d0-8c32-d90f107bcdd6', 'fbdd351782bd35fa3b4928cc09014fc4'),
	('240', 'task', '01a2d480-9459-72d0-8c32-d913b7b13e3c', 'f623a85be41f2245b26862bcc64e369e'),
	('244', 'task', '01a2d480-9459-72d0-8c32-d9174f86de61', 'c94a07b963fe73cbbb6933132b9f1d15'),
	('247', 'task', '01a2d480-9459-72d0-8c32-d91a8c600eac', '35bc6c6e58986d142cd8ae9e7575b05c'),
	('248', 'task', '01a2d480-9459-72d0-8c32-d91b866a342a', '83a9fea0e9e44dabb4711bcd556fc096'),
	('252', 'task', '01a2d480-9459-72d0-8c32-d91f91d58ffc', 'd18536c4f901e2dc4632e33d82493680'),
	('228', 'task', '01a2d480-9459-72d0-8c32-d907d96346ca', 'f9e0cedc679c91508c696da8b7f989f8'),
	('392', 'batched', '01a2d480-95da-71ae-8535-9b58a826df1d', '750ebc8460b2d8a95189f8b7a6664280'),
	('414', 'batched', '01a2d480-95db-74d4-b532-afd5a6488011', 'f9257b2c1573e5fa03afb9ae47a8c68c'),
	('417', 'batched', '01a2d480-95db-74d4-b532-afd8d92fc760', 'e8c727d5d6e0687014fcce72c0df6733'),
	('425', 'batched', '01a2d480-95db-74d4-b532-afe046bf8440', 'd2f93382f304d3ce92903b2f46046bee'),
	('429', 'task', '01a2d480-9679-73ca-a050-c755dd62611b', '31e562770999669c9519ff7e833f6b73'),
	('430', 'task', '01a2d480-9679-73ca-a050-c75634e63c0b', '23bd28da79a607872f70605b7443f4c2'),
	('431', 'task', '01a2d480-9679-73ca-a050-c7573ac3ba86', '9a9355b5d9b738d47a1024c1adaad3b6'),
	('545', 'task', '01a2d480-9b32-712f-b52f-6e1d66567ca9', '6246569a00a4839a57e6d15afc04658a'),
	('1028', 'task', '01a2d480-9bbe-769b-9573-54676f5d7376', 'a7c794a312838299b75b887b9fa8fae1'),
	('1029', 'task', '01a2d480-9bbe-769b-9573-5468817f674b', 'bc9b43bbe8228834a5608b1cdbe0dbe5'),
	('1030', 'task', '01a2d480-9bbe-769b-9573-5469dae6858a', '408824978201913aa1b876fdeabe700f'),
	('1031', 'task', '01a2d480-9bbe-769b-9573-546ab7083e20', '57d2e656a84a1273a755882ff8ef1213'),
	('1035', 'task', '01a2d480-9bf2-774d-b955-81c31062cc6c', '4d3a779bcfb35d6cf5b6609c92a22611'),
	('1049', 'task', '01a2d480-9cc5-7343-a4fc-add85499d0f3', '2de43c1c8cbad8656e1cadd3206535a4'),
	('1216', 'task', '01a2d480-9d7a-77b3-825f-d69b0668f9c7', '1190e98eca676646f15bf58e5a4eca9d'),
	('1218', 'task', '01a2d480-9d7a-77b3-825f-d69ddc264942', '00c8d4952e0808ea8da7f5159f03ced0'),
	('1220', 'task', '01a2d480-9d7a-77b3-825f-d69f2fe48464', 'a2af091168db99afda760f376a1224b1'),
	('1224', 'task', '01a2d480-9d7a-77b3-825f-d6a38f01316f', 'd7601c87fde1cc7b50c7ea065f310526'),
	('1228', 'task', '01a2d480-9d7a-77b3-825f-d6a74459d03c', 'c30ee794f272519369496862f196bafe'),
	('1232', 'task', '01a2d480-9d7a-77b3-825f-d6abb87713f9', '271147e9aeefbe72ef5ede6ed4dc2f4f'),
	('1261', 'task', '01a2d480-9dde-7423-ad6d-485da0dc64f0', '295b9ee5017c74980b8200bb5c63b125'),
	('1262', 'task', '01a2d480-9dde-7423-ad6d-485ef2fa3319', '9a8aa8963c92a35f9de64e3b83f3f16c'),
	('1263', 'task', '01a2d480-9dde-7423-ad6d-485f5812a8af', '1404b4606e82182bb891ab966568dd8d'),
	('1264', 'task', '01a2d480-9dde-7423-ad6d-4860894afbf0', '6afc563357655b21eba08e2ee416a366'),
	('1265', 'task', '01a2d480-9dde-7423-ad6d-4861f323ecbf', '6d7b44b8d5082844c8a9fc6f052e2d20'),
	('1266', 'task', '01a2d480-9dde-7423-ad6d-486234a0bc4e', '9b35aa8d6b5478e12854449ba1e3d6da'),
	('1273', 'task default', '01a2d480-9e0d-7163-b709-fe2630ca8ce2', ''),
	('1396', 'task', '01a2d480-a29c-75ae-9819-3fcc20c0bf6a', '1dcb1e448e3466f3fa1608c2041b3a92'),
	('1397', 'task', '01a2d480-a29c-75ae-9819-3fcd1065cac4', '33ab647d94b7d6072da3d93f8b4020aa'),
	('1406', 'task', '01a2d480-a29c-75ae-9819-3fd361b19c4e', '6dd5ea7b4593a708bd548599588fbc05'),
	('1427', 'task', '01a2d480-a29c-75ae-9819-3fe889cde7ee', '687553557b6c710a94ec747f858b669f'),
	('1612', 'task', '01a2d480-f27a-7534-9acc-f5161222055a', '5e2288f4279c6ef4f3506ebb853230c9'),
	('1613', 'task', '01a2d480-f27a-7534-9acc-f517d6f7b2e3', '911a65d4243222c94e12946b2d06585c'),
	('1614', 'task', '01a2d480-f27a-7534-9acc-f5180ac655f3', 'adcc1f19a1721400d84239dedc333f38'),
	('1615', 'task', '01a2d480-f27a-7534-9acc-f51902c0d0dd', '146ed141266bf0e9147d10d5ea15e561'),
	('1616', 'task', '01a2d480-f27a-7534-9acc-f51a9fbadf2d', '6a62173deb32073230d80979dac3cca5'),
	('1617', 'task', '01a2d480-f27a-7534-9acc-f51b8c063ca2', 'becba1c0288a68ce4ac76c9a4b90a0c7'),
	('1618', 'task', '01a2d480-f27a-7534-9acc-f51cdbba666d', 'f776cc6c63662d48c266840a3e71f127'),
	('1619', 'task', '01a2d480-f27b-7377-a616-ef0e4c59b7d7', 'f44ad1aa095152d9b294bdbc258a709b'),
	('1620', 'task', '01a2d480-f27b-7377-a616-ef0f04afe299', '03b3cfe2e93d5e1450d0759b93e09d50'),
	('1621', 'task', '01a2d480-f27b-7377-a616-ef1035a6b099', '95b188fb6180674ba41c80c490852068'),
	('1622', 'task', '01a2d480-f27b-7377-a616-ef11000d0198', '73f56403bf6b5a752d4dc9fb4ac768d6'),
	('1623', 'task', '01a2d480-f27b-7377-a616-ef1205b7dba1', 'b69d364eb036873fe97a7f1f0e6eafbe'),
	('1675', 'task', '01a2d480-f8aa-7303-ba0c-1c21f1fcff5e', '9577c36f0b96e87f7b2d1a9ac1562553'),
	('1676', 'task', '01a2d480-f8ab-7448-9cc4-4af1fe7640b3', 'cab9be438e743fc4a885c3d4a48f4566'),
	('1677', 'task', '01a2d480-f8ab-7448-9cc4-4af2fe4024af', '3f1cbeb36044f51472b71b2d81995211'),
	('1678', 'task', '01a2d480-f8ab-7448-9cc4-4af370c4da44', '691f8135bbda492dbcf3e44d16cbc5b6'),
	('1679', 'task', '01a2d480-f8ab-7448-9cc4-4af45e13e38b', '3748d2dd80cfdfcb4a182b9999a848f4'),
	('713', 'task', '01a2d480-98b7-70f2-aa7a-0c7b1f7a7d1f', '75cb71296887fba533161fce15d5bcfa'),
	('715', 'task', '01a2d480-98b8-75c6-8f8e-3bb7e222797d', '3c5ebb6246b8d12f4598c9b8370022ed'),
	('716', 'task', '01a2d480-98b8-75c6-8f8e-3bb8d92f79ca', '78f7d6dc588569655940b1c95b92fc42'),
	('433', 'task', '01a2d480-96ce-76fd-9a6e-ed6dc6b0936a', 'e790679f7743540d0fe2bad2b295a1d7'),
	('434', 'task', '01a2d480-96ce-76fd-9a6e-ed6e19730e97', 'f8bcc568b30895f65626d64456cafa74'),
	('message:outside:47986e7c-ed5a-4ecb-89f9-310a1f71a7a1', 'task', '01a2d480-96f8-7710-9bb8-af9ece6027e5', '92915e3ce4279642eed740ab3f8ca3f1'),
	('547', 'task', '01a2d480-97a6-733c-b9bd-defde11c84c1', '3b58159c3c9cd6524ad69c4f4f26e1de'),
	('548', 'task', '01a2d480-97a6-733c-b9bd-defebe2e49e3', '46a3cd07512bc0e3e6350fbefa0531f1'),
	('550', 'task', '01a2d480-97a6-733c-b9bd-df0052bc70ab', '5c38ec2b8cff0d5c338af10d4f1fc859'),
	('message:fifo:19e16a5d-ac5f-4d7d-b598-50a2adc715ef', 'task', '01a2d480-96cc-74a5-b209-18b7f857d9b5', '5e0cc7e53e055713379da73037c48dc5'),
	('message:fifo:1e9c3642-ae79-409e-b3c0-5cc82757a51d', 'task', '01a2d480-96cc-74a5-b209-18bbdea30736', 'c6d243203d14b7caa1cd213a0a958342'),
	('message:fifo:5ed74806-c135-4876-a8e0-44d9b80058c9', 'task', '01a2d480-96cc-74a5-b209-18bc0acc479b', '9c7264adeb7aee1fe349b77325d2c1cc'),
	('message:fifo:87edebf8-fd79-49f0-bd6a-a70dc90b80d2', 'task', '01a2d480-96cc-74a5-b209-18b92d9f737f', '4d60bb355363123c39914d26465bb38f'),
	('message:fifo:9f4ce69a-b130-4f20-985d-c3cb728c5e5d', 'task', '01a2d480-96cc-74a5-b209-18b8d9393fb2', 'fa432e8f0b00dd87015f2f0632674ab3'),
	('message:fifo:e3f5649d-a9f5-47c1-972b-d75a8189e3b8', 'task', '01a2d480-96cc-74a5-b209-18ba6ddb90df', '7f6a6834c6e07bd1d17a641ddb404ea6'),
	('630', 'batched', '01a2d480-97d3-72cb-86c2-cae3a74f8546', 'b4595c78afa20b01b849da696350bc00'),
	('631', 'batched', '01a2d480-97d3-72cb-86c2-cae429be5711', '9b656b693871154c33475fe52f80c038'),
	('632', 'batched', '01a2d480-97d3-72cb-86c2-cae5248d0368', 'b49e176661d007b405e20af7b096de62'),
	('633', 'batched', '01a2d480-97d3-72cb-86c2-cae6d72b651a', 'a46e1c735ccd7c6bf42e2dfc1f921b51'),
	('634', 'batched', '01a2d480-97d3-72cb-86c2-cae77995c0e5', '60faf6b14aeb8a84296c90ad7dab86e2'),
	('635', 'batched', '01a2d480-97d3-72cb-86c2-cae8fd8333af', 'f136bdd8cd7715fc03c8542d0101ecaa'),
	('636', 'batched', '01a2d480-97d3-72cb-86c2-cae92e0cb726', 'cfae5d43c461ce76549f4af28dc9823c'),
	('637', 'batched', '01a2d480-97d3-72cb-86c2-caeaf6fde70b', '6d29ba0777de412a65e021b845e048d9'),
	('638', 'batched', '01a2d480-97d3-72cb-86c2-caeb466d4b65', '1dfd96194eba17ed98f0d478c87dfc76'),
	('639', 'batched', '01a2d480-97d3-72cb-86c2-caecc10c8dce', 'ca87404287787a4bb3c04c581e1de5c5'),
	('640', 'batched', '01a2d480-97d3-72cb-86c2-caedad7f4ab6', '1aecce088330aafbcfb90b8d470a9b49'),
	('641', 'batched', '01a2d480-97d3-72cb-86c2-caeec1f81c56', '8b5c2bd21735865ffd12d410c54662d6'),
	('642', 'batched', '01a2d480-97d3-72cb-86c2-caeff9793b7a', '603cfb4ceefcf142ef355f3d1df5eb3a'),
	('360', 'task', '01a2d480-9814-74d1-8d04-4358da36fe9a', '4547c9757a0d5e915e970f877d283254'),
	('717', 'task', '01a2d480-98c8-77d1-b1bc-87ac29977bd5', '10c42bd5b06d6d9be49a52170976dcd9'),
	('718', 'task', '01a2d480-98c8-77d1-b1bc-87adcb3cf978', 'b26cce5d3ab48e478a0db4f9aa7c8808'),
	('719', 'task', '01a2d480-98c8-77d1-b1bc-87aedcff93b5', '8779e211992a4732430586c18b15a494'),
	('720', 'task', '01a2d480-98c8-77d1-b1bc-87af1924b8cb', 'e5d16bfe9e3b634b9fe17e1042b6d715'),
	('721', 'task', '01a2d480-98c8-77d1-b1bc-87b0b38b210d', '8029301076b774e484dc691a887cc56e'),
	('722', 'task', '01a2d480-98c8-77d1-b1bc-87b1eb5a194b', '28b174057310527a428b1cfbb0b427bf'),
	('723', 'task', '01a2d480-98c9-719e-9f2c-fe932f31aa6f', 'b31b143a41bc948ec89a9cab98d4142a'),
	('890', 'task', '01a2d480-9a95-703a-b51c-b0e5d16ec481', 'b96ef4927cb1803998f5abbf1aefb6a2'),
	('907', 'task', '01a2d480-9a96-74c9-9fa0-2bbfb7799419', '2db247d8a0da8479706de2200a8956a1'),
	('913', 'task', '01a2d480-9a96-74c9-9fa0-2bc5efae9f0a', '60f07d5f96d2d0692b21a268bf86f1d6'),
	('916', 'task', '01a2d480-9a96-74c9-9fa0-2bc8477c4934', 'd902ea003909048ff455bd1169c61ed0'),
	('933', 'task', '01a2d480-9a96-74c9-9fa0-2bd9f38e91ed', '7099cde0646782f150fd8e9bef05e0f3'),
	('1021', 'task', '01a2d480-9bb0-7394-acdd-4a6347913e90', '7c5fe5f7e5e3acc3b7d8ce023da20f59'),
	('724', 'task', '01a2d480-98c9-719e-9f2c-fe94846fec5f', '4464beee202e85d8585a6df947a2a32b'),
	('725', 'task', '01a2d480-98c9-719e-9f2c-fe953dfa2df6', '54035966df7dc378bd0b1660288680db'),
	('726', 'task', '01a2d480-98c9-719e-9f2c-fe96d5301243', '4f4f05b3b5f92536e8a59a11115894f3'),
	('727', 'task', '01a2d480-98c9-719e-9f2c-fe973f3e9d4b', 'f3453f68d5556a8ce3006f312c24ea36'),
	('728', 'task', '01a2d480-98c9-719e-9f2c-fe986f008e18', '3f791a87abeddfefdb6f55a17ecc9188'),
	('1024', 'task', '01a2d480-9bbe-769b-9573-5463f3b18b0e', '2fcb135ee2f85aee33f1ed7a3be92150'),
	('1025', 'task', '01a2d480-9bbe-769b-9573-546482ebedb7', 'c87899698dadb3777c7af5b06c7beb40'),
	('1026', 'task', '01a2d480-9bbe-769b-9573-5465b75bc1e8', 'e523ff2a650b9a45cbce62f85f791672'),
	('1027', 'task', '01a2d480-9bbe-769b-9573-546625c1c069', 'e535bf01c7051455d6161987883e921d'),
	('1048', 'task', '01a2d480-9cba-766c-8f11-ff1fa0f41597', 'b554dcfa804e88b25dd8ad1b5fdd2732'),
	('1213', 'task', '01a2d480-9d9e-752b-baab-7cef2e64dbd2', '29463b4cfe582ac805ff1350af6e9624'),
	('1236', 'task', '01a2d480-9da1-7019-8e53-5cd1afe8a47b', '9b49b3027a321f645f7a9ef0fc8cb1c2'),
	('1215', 'task', '01a2d480-9dc1-76a1-8300-ad5f362a5e40', '36f6e00c1ef16df10d0a9295afc802ea'),
	('1283', 'task', '01a2d480-9e1c-7041-93a2-91dd68b89aa7', '86444ec0f05e38307873bc7cc3a14542'),
	('1348', 'task', '01a2d480-a025-7661-a2c4-d3035c8049ef', '00f9123dec73601d9bfb51d9c370d92c'),
	('1400', 'task', '01a2d480-a401-75ef-9404-5cff642b4650', '155fa0d2398619d1ca8fe2ad8817a529'),
	('1505', 'task', '01a2d480-bcac-722c-8832-af2cf8ec92d9', '938c7a736002f6dae1564d6dc573bc68'),
	('1506', 'task', '01a2d480-bcac-722c-8832-af2dc67e9df8', '686c855292da5302a2ac482132abe0e6'),
	('1507', 'task', '01a2d480-bcac-722c-8832-af2e9d980fcf', '62a9bd1c419baca99e406b52531f4a63'),
	('1508', 'task', '01a2d480-bcac-722c-8832-af2fa0315d79', 'b33f5e01d5baa76c2b05eccfdbcce53d'),
	('1509', 'task', '01a2d480-bcac-722c-8832-af30548f5bb8', '3dcae9cd0bbf7c55ac8aece25ad47a41'),
	('937', 'task', '01a2d480-9ae0-74e9-a2ff-9e7329869e8b', '44c4319d802a673cb640b657dad00fac'),
	('974', 'task', '01a2d480-9ae0-74e9-a2ff-9e9840e21c00', 'bd876f47b196019dfe75e932793e3058'),
	('981', 'task', '01a2d480-9ae0-74e9-a2ff-9e9f47d7dab3', 'dd010a991f6ea0b2b2fc57023ed3d5c1'),
	('1019', 'task', '01a2d480-9bb0-7394-acdd-4a6187a03f57', '03b3c5b478ea1cc71158a911c215ba65'),
	('1032', 'task', '01a2d480-9bc1-72ac-8c23-52ab6d67e22e', '4dbd52a7fad59129bfe5f69076050f0f'),
	('1034', 'task', '01a2d480-9bc1-72ac-8c23-52ad5c9b0756', 'd119118b1e970c0985d03e459723f142'),
	('1038', 'task', '01a2d480-9bc1-72ac-8c23-52aec13602bf', '991764b70cd19560226c0c4ef3d55153'),
	('1039', 'task', '01a2d480-9bc1-72ac-8c23-52af26ddeb3b', '49738462abf244d2b1b2433fcbeb3603'),
	('1068', 'task', '01a2d480-9be1-7562-911c-e1229d6d674c', '9e2fe582a66213fc42116f8f26f0be53'),
	('1214', 'task', '01a2d480-9db8-7329-a716-62c0439abc2b', '81789797201e4d3914d9448faa170ea5'),
	('1428', 'task', '01a2d480-a29c-75ae-9819-3fe98d73daaa', 'd02f8b4c5557c27d54737c10e6a7130c'),
	('1429', 'task', '01a2d480-a29c-75ae-9819-3fea46807520', '0a83dff5f35e96af03f4c15c3ba02697'),
	('1430', 'task', '01a2d480-a29c-75ae-9819-3feb620fca56', '565c30eeecea7f539b060bd02994bede'),
	('1431', 'task', '01a2d480-a29c-75ae-9819-3fece99a829d', '8a1f77c58e0aa5cae1857423196d135f'),
	('1432', 'task', '01a2d480-a29d-72de-a3bf-8527a986a240', 'f80d9608073f754aa4b648a2f31f69c3'),
	('1433', 'task', '01a2d480-a29d-72de-a3bf-8528ea90b9e5', 'e57eba9b814ab8e80dea36922f74a0bc'),
	('1434', 'task', '01a2d480-a29d-72de-a3bf-8529cf5d30db', 'd4b9d85f237795c0b781904d1a06f208'),
	('1000', 'task', '01a2d480-9b49-7458-9ca1-9333eb4160a1', '04727178f2bd8503cbf9d818704494eb'),
	('1003', 'task', '01a2d480-9b49-7458-9ca1-9336bab2afce', '085398b345fb65ca981e316718bf505f'),
	('1006', 'task', '01a2d480-9b49-7458-9ca1-93390da5dc48', '16585c5edfb30ce3fbc6801963b698f4'),
	('995', 'task', '01a2d480-9b49-7458-9ca1-932ee782c855', '84032cbc434cd29303d774030ffd8994'),
	('997', 'task', '01a2d480-9b49-7458-9ca1-9330f84768d5', '2cfd2166b5e4fb33aa03d4c79b75321c'),
	('1040', 'task', '01a2d480-9bc1-72ac-8c23-52b0a43e3734', 'f5ff68da55ef454310c58fd081e4b532'),
	('1042', 'task', '01a2d480-9bc1-72ac-8c23-52b2e32c7745', '2547e966aceff666570b722a139484ac'),
	('1047', 'task', '01a2d480-9c80-704a-80cf-27de6b14cf21', '88ed6261c66c2276a7cf74d0f2c64e56'),
	('1037', 'task', '01a2d480-9c80-704a-80cf-27df541cb24b', '6d5318541e0faa0f6a27157ea62b907f'),
	('1111', 'task', '01a2d480-9c80-704a-80cf-27e05a09327b', '9b2d2fc1cd255ec6650bb02715118114'),
	('1212', 'task', '01a2d480-9d66-771c-b64b-580c43d52822', 'cf9e4f3611caab52633fa44c7f6bc20b'),
	('1239', 'task', '01a2d480-9da1-7019-8e53-5cd425db8af0', '01ad8951bfc18dd158a9295a9a4231f5'),
	('1242', 'task', '01a2d480-9da1-7019-8e53-5cd7cf0cc19e', '16a9d61e9b67c3f4090d2b8f346a8dcf'),
	('1252', 'task', '01a2d480-9da1-7019-8e53-5ce10bdc7e59', '2c9a9f1013787434c990cba1493a2c43'),
	('1254', 'task', '01a2d480-9da1-7019-8e53-5ce3818d04af', 'e225972a0895f9151d9188c3308ad12f'),
	('1268', 'task', '01a2d480-9df2-7142-806d-40912a290bf8', '0baf57728c09922794b29fe6e8dedace'),
	('1269', 'task', '01a2d480-9df2-7142-806d-4092d28856fb', '1a2d5a87339bb515432f36cb87e7e879'),
	('1270', 'task', '01a2d480-9df2-7142-806d-4093bf4be53f', '9a62c19791a8f2a696248718b69bab72'),
	('1271', 'task', '01a2d480-9df2-7142-806d-4094c9408bb0', 'd71cc6e59d7269a38ae014379577eb91'),
	('1272', 'task', '01a2d480-9df2-7142-806d-4095202ea673', 'd58ba740622d4679cf14038fbe436512'),
	('1284', 'task', '01a2d480-9e1c-7041-93a2-91ded5d05956', '576ff177bc937dec20d32f9bcdc5e28e'),
	('1285', 'task', '01a2d480-9e1c-7041-93a2-91df9eea7470', '27c98a4b6233e1d35d2ceab755b7cba1'),
	('1287', 'task', '01a2d480-9e1c-7041-93a2-91e161fcd485', '2df2bb41d8168629ddbf152bfcb7e6c8'),
	('1290', 'task', '01a2d480-9e1c-7041-93a2-91e4ef705793', '22e8321ed766a8cf8fe1a32e76340ff4'),
	('1293', 'task', '01a2d480-9e1c-7041-93a2-91e7447cbfe6', '587a3b160f0cc08c73d96d8b410d624d'),
	('1296', 'task', '01a2d480-9e1c-7041-93a2-91ea92329ef9', '47bb85df02ffb734136017bd307c8180'),
	('1297', 'task', '01a2d480-9e1c-7041-93a2-91ebc3acfc56', '7a1b2f679c01aa788c3e619cc985daef'),
	('1299', 'task', '01a2d480-9e1c-7041-93a2-91edd7adfaf6', '088b41eba98f7e11f79d7469e67cff5d'),
	('1301', 'task', '01a2d480-9e1c-7041-93a2-91ef4391bb61', 'bf4f3d2837375521d0396d851cde8d0b'),
	('1302', 'task', '01a2d480-9e1c-7041-93a2-91f03712af37', 'd23fece44f68ecaced913350f842ca1c'),
	('1303', 'task', '01a2d480-9e1c-7041-93a2-91f1c30ada45', 'fb3dabe362f306115d385aa9774a3ad9'),
	('1305', 'task', '01a2d480-9e1d-719b-8fad-68a75b195d12', 'f0a68d6e18e4d2d8032f8598b35b6ad5'),
	('1307', 'task', '01a2d480-9e1d-719b-8fad-68a9358cd149', 'ef55053387e8e12115113a0cbd60cc09'),
	('1401', 'task', '01a2d480-a29c-75ae-9819-3fce66258828', 'f05a38eb57c2d1c252b61cefb861a961'),
	('1022', 'task', '01a2d480-9bb0-7394-acdd-4a6479b0ae8f', 'fd513bf900b0bd8fcc876e36e682837a'),
	('1045', 'task', '01a2d480-9bd6-72e6-b999-aa44bd9ebb41', '7a3366b9690545b3ade28baafcaca4c8'),
	('1046', 'task', '01a2d480-9bd6-72e6-b999-aa45be77b15c', '607700cd4137be9c03ee87fa14641dd0'),
	('1036', 'task', '01a2d480-9c14-70f7-b208-8f65fb1d008a', 'a24e1054e3a96417bcc58139bac5fa67'),
	('1398', 'task', '01a2d480-a2f2-77da-a9b9-0a864d4bfa73', '650e6f28b69734519f9e9ff198afaf09'),
	('1448', 'task', '01a2d480-a2f2-77da-a9b9-0a87ac834f05', 'cc05241d832b19243fa1196aee72af98'),
	('1644', 'task', '01a2d480-f868-70b7-b0c9-d1325dee47b3', '24a21fd274c94886f95d288a90c8850b'),
	('1680', 'task', '01a2d480-f8ab-7448-9cc4-4af5276c7b0b', '04bea7aaef57ed96c78fea996965f82f'),
	('1091', 'batched', '01a2d480-9c26-7504-9b78-c635ca707f51', '3e17431d3e3cc7a56c09721e70f441a5'),
	('1092', 'batched', '01a2d480-9c26-7504-9b78-c6367c90aca1', 'cd2bdd9aeaf872255639d33f402de87e'),
	('1093', 'batched', '01a2d480-9c26-7504-9b78-c637a5ba03bb', 'fc3e5cce3d2d6f5d8fa3f78e2224dd96'),
	('1094', 'batched', '01a2d480-9c26-7504-9b78-c63825de471b', '3e836b6ce51461cf34111dbccbb41aab'),
	('1095', 'batched', '01a2d480-9c27-715b-be22-595ae3eff1dd', 'a0b1145f68ae629d256411eea456de27'),
	('1096', 'batched', '01a2d480-9c27-715b-be22-595b30915ea6', 'fad70ebffc4ab0c143b64c6a8f0ecc2e'),
	('1097', 'batched', '01a2d480-9c27-715b-be22-595cc2efd932', '41fa89208843619b53b2e0335319932f'),
	('1098', 'batched', '01a2d480-9c27-715b-be22-595df2123945', '943c40dc32d1fac899d67c7fd136878c'),
	('1099', 'batched', '01a2d480-9c27-715b-be22-595e41f0f9b4', 'ec43e8231be27a6e813245d5c2a9cf90'),
	('1100', 'batched', '01a2d480-9c27-715b-be22-595f2778f804', '512c19d14bf2a907c0346ec71fb5a2e0'),
	('1101', 'batched', '01a2d480-9c27-715b-be22-59602918514a', '514398c707004de77ad630cc9248815a'),
	('1102', 'batched', '01a2d480-9c27-715b-be22-596164d85afc', 'f457f9adeffdb398b920d2676ac70e87'),
	('1103', 'batched', '01a2d480-9c27-715b-be22-59624442a30d', '32c0366671bc9787f1658c575ae29555'),
	('1104', 'batched', '01a2d480-9c27-715b-be22-59630379044b', 'd19587c9e2d6fb198651975aec3e7454'),
	('1105', 'batched', '01a2d480-9c27-715b-be22-5964e64bdf57', '08d11284dada401c100aa56fe22f6a4f'),
	('1106', 'batched', '01a2d480-9c27-715b-be22-596533f9b63d', 'fc542bf55815e2e1fa61dbe3b8ad7e8f'),
	('1107', 'batched', '01a2d480-9c27-715b-be22-5966d7347eb3', '00ffae0e91568f076ee74867dce27525'),
	('1108', 'batched', '01a2d480-9c27-715b-be22-5967bf3c475b', '359cd9595080efe36ba768747a421cd5'),
	('1109', 'batched', '01a2d480-9c27-715b-be22-59684318630d', '04c841061ebc5eeba7593ba102693947'),
	('1110', 'batched', '01a2d480-9c27-715b-be22-5969c623be11', '089d846de0aab9c51f330e6aaba551d7'),
	('1267', 'task', '01a2d480-9df2-7142-806d-4090f9fcb8c5', 'ab059cd0d576fec1f51a8fc622be9e08'),
	('1279', 'task', '01a2d480-9e0e-74b6-ad20-1ffea5e1ca8d', 'f459e4c797878b120ee0ace9f0b1381c'),
	('1280', 'task', '01a2d480-9e0e-74b6-ad20-1fff17cd5bf7', 'f982af75f4dbb3e3d3a830eaf22d35d8'),
	('1282', 'task', '01a2d480-9e0e-74b6-ad20-20013f34072e', 'cec4d5838e17511a7d6bb7af6ba151a9'),
	('message:outside:00e5768b-51af-4b7e-915b-295490a3b8b2', 'task', '01a2d480-9ed8-7223-bb78-1c61e3453618', '7c60e767b2b443d4e191c5d54c2ab989'),
	('message:outside:0288c88d-19c1-480b-afce-d2aea3862d29', 'task', '01a2d480-9ed8-7223-bb78-1c62b7fefa9a', '41163c555f2ca6835263eaa45d4f1a0f'),
	('message:outside:966b61bc-6196-497d-8582-b9699127ad02', 'task', '01a2d480-9ed8-7223-bb78-1c63221f629a', 'e2278e962e2c43f07d04f62c87f68a7d'),
	('message:outside:a1df5afb-323f-4b01-87c5-03cf315191c3', 'task', '01a2d480-9ed8-7223-bb78-1c6428532eb1', 'e78085ce0bfabc79e794879d7b034337'),
	('message:outside:fa9a9c92-f855-4d15-b7d4-3e1d7591deab', 'task', '01a2d480-9ed8-7223-bb78-1c60912683fa', '80dc1803a1c5cdb6ffc090cd16fd853c'),
	('1402', 'task', '01a2d480-a29c-75ae-9819-3fcf1437338b', 'ded0591914c1d84ffa5759812e23f983'),
	('1403', 'task', '01a2d480-a29c-75ae-9819-3fd0d0ebe880', '43b28938e3a4e72ffade1bc8555bd507'),
	('1404', 'task', '01a2d480-a29c-75ae-9819-3fd1623448de', '7ca745a40a853b2593cba6e7104794be'),
	('1405', 'task', '01a2d480-a29c-75ae-9819-3fd27024b408', '3d97dd94e01d11fcfa611bf9e05f8b63'),
	('1728', 'task', '01a2d481-00c6-7720-b539-a24466be35eb', 'c7fe154cc3f78a51fc59938b574f1b1c'),
	('1729', 'task default', '01a2d481-00c6-7720-b539-a24556af207e', ''),
	('1435', 'task', '01a2d480-a29d-72de-a3bf-852a5aa4b8c4', '4f3bac06729c4309b6c8f987e55511d1'),
	('1436', 'task', '01a2d480-a29d-72de-a3bf-852bac0c8e46', '3aa0c50a3acb1d8a8ab751e968967dcc'),
	('1437', 'task', '01a2d480-a29d-72de-a3bf-852ce29f0ce7', '69be744f9e7f7221bcd29d4e4b961223'),
	('1438', 'task', '01a2d480-a29d-72de-a3bf-852d113471a4', '109de927993ebafc93a7b7b4b26963a3'),
	('1439', 'task', '01a2d480-a29d-72de-a3bf-852e6d957044', '3975eb912533e17b3d5aee35b33d852c'),
	('1440', 'task', '01a2d480-a29d-72de-a3bf-852f0bd89113', 'a569c37f29b16eb69c0a39ecf8ef12e0'),
	('1441', 'task', '01a2d480-a29d-72de-a3bf-853068822c65', 'ff5568ae93b7229fd72e23a390a555cd'),
	('1442', 'task', '01a2d480-a29d-72de-a3bf-8531b3377787', '180041118728c8dfd1596af35e214a3d'),
	('1443', 'task', '01a2d480-a29d-72de-a3bf-8532c25aea41', '890422aeb42e08d8a1e2510042d291ec'),
	('1444', 'task', '01a2d480-a29d-72de-a3bf-8533a7327222', 'fb56e4a04ced2b94d1c1c36a40c5c80f'),
	('1445', 'task', '01a2d480-a29d-72de-a3bf-8534bbfdde35', '3e36f9c763bd48918fbf36ccb40219dc'),
	('1446', 'task', '01a2d480-a29d-72de-a3bf-853545c49a7d', '02f5ba7fc2b4b29ab44bfa6a56da1818'),
	('1447', 'task', '01a2d480-a29d-72de-a3bf-8536e5af9516', 'e9e2b83da594372e5f30b883d1eefb30'),
	('1399', 'task', '01a2d480-a34f-70db-b708-97af76c5c61f', '6b144e49e4c451d7123942a27802422c'),
	('message:fifo:087b992b-f31c-4b34-8fc0-1435feca5b98', 'task', '01a2d480-a3e4-70f0-ae95-721f1c1399a7', '5ca1668588f0bba5bd6215b1a6f4e895'),
	('message:fifo:41d92e0c-3d3a-4a54-93eb-d68b850d3630', 'task', '01a2d480-a3e4-70f0-ae95-7220d8f8ce93', '7345cd48aaa3639bbac73dd1b045a223'),
	('message:fifo:501f15c8-f11b-4bc7-9dbe-62ba6eb897f4', 'task', '01a2d480-a3e4-70f0-ae95-722316114e24', 'ee0f02e33e7681886efe8e59e158a59d'),
	('message:fifo:6c6e54d4-7273-4823-9f49-3a696cbdf733', 'task', '01a2d480-a3e4-70f0-ae95-7221c84a29ca', '602cf7592342fc32056faca3c595009c'),
	('message:fifo:74a10dec-8295-4a60-acab-d49044eb1fdb', 'task', '01a2d480-a3e4-70f0-ae95-721e2880cfb6', '5fd0eaed95334d8e8bb86a76745e507b'),
	('message:fifo:d1a6fb37-1645-43fe-8bd4-c6f72857da6f', 'task', '01a2d480-a3e4-70f0-ae95-7222128a9f66', 'b15c2acef788778f13c6955be722390a'),
	('1499', 'task', '01a2d480-b6a4-73f7-a7a1-0e7d90ff86ae', '334c040ea3ebc4e77ba783ea02891aa4'),
	('1501', 'task', '01a2d480-b6a4-73f7-a7a1-0e7f04faa20f', '7c11b9b78c4664dde7e826c83cb011d6'),
	('1502', 'task', '01a2d480-b6a4-73f7-a7a1-0e800fb8fd46', '97311320c0b34785008514733daaa536'),
	('1503', 'task', '01a2d480-bcac-722c-8832-af2adfe064b1', 'fa559dcf616135c4023aa8fcba662f2e'),
	('1504', 'task', '01a2d480-bcac-722c-8832-af2b557c29b1', 'dcd4197bd68575e94c90e4d9427cc36f'),
	('1510', 'task', '01a2d480-bcac-722c-8832-af31262387ee', 'd1aaf04a6468b2fc378dcf6ff0511731'),
	('1611', 'task', '01a2d480-f27a-7534-9acc-f5151b79d57b', '171f8d82a0faa77a970397768ff3b035'),
	('1776', 'task', '01a2d481-00f5-7497-adb7-84b4a192ebab', 'b61f75d428b2995c90288214b8521945'),
	('1777', 'task', '01a2d481-00f5-7497-adb7-84b54ad1a96a', '33c1def32d697aac046131e4cac17adc'),
	('1778', 'task', '01a2d481-00f5-7497-adb7-84b67ce0f942', 'aaebe9be0eed69e6113d3a8c37b131af'),
	('1779', 'task', '01a2d481-00f5-7497-adb7-84b7b4d6730c', 'fc3340a6777f4fb0c9c61a682250a5b6'),
	('1780', 'task', '01a2d481-00f5-7497-adb7-84b87aa98502', 'ce67c6580248840126a2c161241fe5a5'),
	('1781', 'task', '01a2d481-00f5-7497-adb7-84b94ee64df9', '44eb7b96e8cfd52d4538809f42d8b080'),
	('1782', 'task', '01a2d481-00f5-7497-adb7-84bafaa781d8', 'ac777bc15c1fc0b7b47e4d9580caffc7'),
	('1783', 'task', '01a2d481-00f5-7497-adb7-84bb25b52796', '78148152aa8bbd5a37f5e78e30b842b8'),
	('1784', 'task', '01a2d481-00f5-7497-adb7-84bcf415eeae', '02a82c46b0e7877540aa4c973b1af3a6'),
	('message:outside:1bdcef6b-e1fc-4592-bb6a-533d7fc09ee6', 'task', '01a2d480-a331-76e2-b100-ab1a73b5731a', 'b562bf0606c9316fb22ee8f84e28e378'),
	('message:outside:27820fc8-ff70-4a54-acf9-784cdebde668', 'task', '01a2d480-a330-751a-a2c3-cfdbafa6d88d', 'd623ef08301897677241fbeed813b020'),
	('message:outside:61811731-7d68-4c08-a4b5-77b35009253c', 'task', '01a2d480-a330-751a-a2c3-cfdca3ed6679', '1461473439daa596c62d27b7924b28e0'),
	('message:outside:61905c2b-1b9a-460d-aaa8-6fab0c37882a', 'task', '01a2d480-a331-76e2-b100-ab191191b2f9', '1c6189da0d57a70d4d0c63e6737557d5'),
	('message:outside:874ad39d-0c6a-4ec6-ac35-16a8f4de0f0d', 'task', '01a2d480-a331-76e2-b100-ab1beea5b8cf', 'ac5d8bd2a03443906dd125a03dd33560'),
	('message:outside:d852a009-829c-42b3-8930-1a11fddb1454', 'task', '01a2d480-a331-76e2-b100-ab185bde0400', '7db191321a9a3bd2c2d6d702d7c8d02d'),
	('message:outside:f8d6f2b4-5f56-4503-8f0c-37e03a07a5e7', 'task', '01a2d480-a331-76e2-b100-ab1c97a067de', '49dbb074f7b634500e1b91e59fcb32ee'),
	('message:outside:37faae1c-4794-472f-9fd7-c235eb702bd9', 'task', '01a2d480-aa8b-7160-adc6-acd7796d04be', '5c4b64c90006f25ca2a65650c7a689dc'),
	('message:outside:6c522412-2b5d-4e27-877e-f5603c4a20f7', 'task', '01a2d480-aa8b-7160-adc6-acd59c5c07a0', '44d5115fda2ab4c8ee22112df30c1298'),
	('message:outside:f6003cc9-d8df-440a-8bbe-e42b5571bc12', 'task', '01a2d480-aa8b-7160-adc6-acd63d3f7dcd', '359d2ff73ca4eb09ed15492197fc3529'),
	('1701', 'task', '01a2d480-f8dc-7365-aac0-6725e550067a', '9c765540d76996e41651b163629d67b8'),
	('1702', 'task', '01a2d480-f8e4-7237-8716-70d587c642ea', 'ca4cac4ec182bd25acf648f2e099d7da'),
	('1703', 'task', '01a2d480-f8e4-7237-8716-70d6586b6024', '4637f8075de6da3c37b0725dcc39eb0d'),
	('1724', 'task', '01a2d481-00c6-7720-b539-a240a917ba39', 'a43d0b35f134c688491c77742c9a32fc'),
	('1726', 'task', '01a2d481-00c6-7720-b539-a24273a971ab', '08549d74984d36d592843ad0fa850e68'),
	('1727', 'task', '01a2d481-00c6-7720-b539-a24319048a28', 'aab1971e082a788a5ca152452ad7379f');
INSERT INTO worker.key_tokens VALUES
	(1, '2027-01-02 03:45:58.155292+00', 'provider', '3'),
	(1, '2027-01-02 03:45:51.340722+00', 'provider', '0'),
	(1, '2027-01-02 03:45:51.422296+00', 'provider', '2'),
	(1, '2027-01-02 03:45:51.488738+00', 'provider', '1');
INSERT INTO worker.kind_duration VALUES
	('default', 'batched', '2027-01-02 03:45:55.677966+00', 67, 94.630586),
	('default', 'child', '2027-01-02 03:45:19.780217+00', 10, 2.5758589999999995),
	('default', 'task', '2027-01-02 03:45:55.761136+00', 652, 698.03162),
	('fifo', 'task', '2027-01-02 03:45:51.661895+00', 6, 2.7661890000000002),
	('outside', 'task', '2027-01-02 03:45:39.294445+00', 53, 24.013349999999996),
	('paused', 'task', '2027-01-02 03:45:51.695478+00', 38, 52.771412000000005);
INSERT INTO worker.lane VALUES
	('2027-01-02 03:45:26.30064+00', '2027-01-02 03:45:26.28684+00', -1, 'default', '', ''),
	('2027-01-02 03:45:49.57821+00', '2027-01-02 03:45:28.485834+00', 0, 'paused', 'provider', '2'),
	('2027-01-02 03:45:49.57821+00', '2027-01-02 03:45:28.485833+00', 0, 'paused', 'provider', '3'),
	('2027-01-02 03:45:58.210339+00', '2027-01-02 03:45:28.613227+00', 0, 'default', 'provider', '1');
INSERT INTO worker.ledger VALUES
	('e557197f-745b-4694-92be-2492064b5268', '438000:00:00', '438000:00:00', '2027-01-02 03:45:58.03207+00', '01a28c67-cf35-ffff-ffff-ffffffffffff', '2027-01-02 03:45:06.999937+00', NULL, '', '01:00:00');
INSERT INTO worker.limit_use VALUES
	('01a2d480-9e1c-7041-93a2-91f1c30ada45', 'default', 'provider', '3');
INSERT INTO worker.member OVERRIDING SYSTEM VALUE VALUES
	('01a2d480-96cc-74a5-b209-18ba6ddb90df', '2027-01-02 03:45:27.185879+00', 6, 1, false, 'fifo', 'fifo:324'),
	('01a2d480-96cc-74a5-b209-18bbdea30736', '2027-01-02 03:45:27.185879+00', 7, 1, false, 'fifo', 'fifo:324'),
	('01a2d480-96cc-74a5-b209-18bc0acc479b', '2027-01-02 03:45:27.185879+00', 8, 1, false, 'fifo', 'fifo:324'),
	('01a2d480-98c8-77d1-b1bc-87af1924b8cb', '2027-01-02 03:45:27.391316+00', 12, 3, false, 'default', '717'),
	('01a2d480-98c8-77d1-b1bc-87b0b38b210d', '2027-01-02 03:45:27.391316+00', 13, 3, false, 'default', '717'),
	('01a2d480-98c8-77d1-b1bc-87b1eb5a194b', '2027-01-02 03:45:27.391316+00', 14, 3, false, 'default', '717'),
	('01a2d480-98c9-719e-9f2c-fe932f31aa6f', '2027-01-02 03:45:27.391316+00', 15, 3, false, 'default', '717'),
	('01a2d480-98c9-719e-9f2c-fe94846fec5f', '2027-01-02 03:45:27.391316+00', 16, 3, false, 'default', '717'),
	('01a2d480-98c9-719e-9f2c-fe953dfa2df6', '2027-01-02 03:45:27.391316+00', 17, 3, false, 'default', '717'),
	('01a2d480-98c9-719e-9f2c-fe96d5301243', '2027-01-02 03:45:27.391316+00', 18, 3, false, 'default', '717'),
	('01a2d480-98c9-719e-9f2c-fe973f3e9d4b', '2027-01-02 03:45:27.391316+00', 19, 3, false, 'default', '717'),
	('01a2d480-98c9-719e-9f2c-fe986f008e18', '2027-01-02 03:45:27.391316+00', 20, 3, false, 'default', '717'),
	('01a2d480-98c8-77d1-b1bc-87ac29977bd5', '2027-01-02 03:45:27.391316+00', 9, 3, true, 'default', '717'),
	('01a2d480-98c8-77d1-b1bc-87adcb3cf978', '2027-01-02 03:45:27.391316+00', 10, 3, true, 'default', '717'),
	('01a2d480-98c8-77d1-b1bc-87aedcff93b5', '2027-01-02 03:45:27.391316+00', 11, 3, true, 'default', '717'),
	('01a2d480-9dde-7423-ad6d-485ef2fa3319', '2027-01-02 03:45:28.544081+00', 22, 1, false, 'default', '1261'),
	('01a2d480-9dde-7423-ad6d-485f5812a8af', '2027-01-02 03:45:28.544081+00', 23, 1, false, 'default', '1261'),
	('01a2d480-9dde-7423-ad6d-4860894afbf0', '2027-01-02 03:45:28.544081+00', 24, 1, false, 'default', '1261'),
	('01a2d480-9dde-7423-ad6d-4861f323ecbf', '2027-01-02 03:45:28.544081+00', 25, 1, false, 'default', '1261'),
	('01a2d480-9dde-7423-ad6d-486234a0bc4e', '2027-01-02 03:45:28.544081+00', 26, 1, false, 'default', '1261'),
	('01a2d480-9dde-7423-ad6d-485da0dc64f0', '2027-01-02 03:45:28.544081+00', 21, 1, true, 'default', '1261'),
	('01a2d480-9e0d-7163-b709-fe2630ca8ce2', '2027-01-02 03:45:28.763503+00', 29, 1, true, 'default', 'debounce:task:1273'),
	('01a2d480-a3e4-70f0-ae95-722316114e24', '2027-01-02 03:45:31.987039+00', 35, 1, false, 'fifo', 'fifo:1390'),
	('01a2d480-f27a-7534-9acc-f51902c0d0dd', '2027-01-02 03:45:50.204905+00', 39, 3, false, 'default', '1612'),
	('01a2d480-f27a-7534-9acc-f51a9fbadf2d', '2027-01-02 03:45:50.204905+00', 40, 3, false, 'default', '1612'),
	('01a2d480-f27a-7534-9acc-f51b8c063ca2', '2027-01-02 03:45:50.204905+00', 41, 3, false, 'default', '1612'),
	('01a2d480-f27a-7534-9acc-f51cdbba666d', '2027-01-02 03:45:50.204905+00', 42, 3, false, 'default', '1612'),
	('01a2d480-f27b-7377-a616-ef0e4c59b7d7', '2027-01-02 03:45:50.204905+00', 43, 3, false, 'default', '1612'),
	('01a2d480-f27b-7377-a616-ef0f04afe299', '2027-01-02 03:45:50.204905+00', 44, 3, false, 'default', '1612'),
	('01a2d480-f27b-7377-a616-ef1035a6b099', '2027-01-02 03:45:50.204905+00', 45, 3, false, 'default', '1612'),
	('01a2d480-f27b-7377-a616-ef11000d0198', '2027-01-02 03:45:50.204905+00', 46, 3, false, 'default', '1612'),
	('01a2d480-f27b-7377-a616-ef1205b7dba1', '2027-01-02 03:45:50.204905+00', 47, 3, false, 'default', '1612'),
	('01a2d480-f27a-7534-9acc-f5161222055a', '2027-01-02 03:45:50.204905+00', 36, 3, true, 'default', '1612'),
	('01a2d480-f27a-7534-9acc-f517d6f7b2e3', '2027-01-02 03:45:50.204905+00', 37, 3, true, 'default', '1612'),
	('01a2d480-f27a-7534-9acc-f5180ac655f3', '2027-01-02 03:45:50.204905+00', 38, 3, true, 'default', '1612'),
	('01a2d480-96cc-74a5-b209-18b92d9f737f', '2027-01-02 03:45:27.185879+00', 5, 1, true, 'fifo', 'fifo:324'),
	('01a2d481-00c6-7720-b539-a24556af207e', '2027-01-02 03:45:54.043406+00', 51, 1, true, 'default', 'debounce:task:1729');
INSERT INTO worker.migration VALUES
	(1, 1, '2027-01-02 03:45:06.999937+00'),
	(2, 1, '2027-01-02 03:45:06.999937+00');
INSERT INTO worker.named_limit VALUES
	('provider', '{"all": {"burst": 5, "per_ms": 1000, "starts": 50, "at_once": 6}, "per_key": {"burst": 2, "per_ms": 1000, "starts": 20, "at_once": 2}}', NULL, 4, '2027-01-02 03:45:58.155292+00', 'default', '{}', '2027-01-02 03:45:55.63477+00');
INSERT INTO worker.past_error VALUES
	('01a2d480-9a96-74c9-9fa0-2bc5efae9f0a', 1, '{"at": "2027-01-02T03:45:53.724724+00:00", "worker": "vm/9093e976", "attempt": 1, "message": "the lease lapsed: its worker crashed, froze or lost the database"}');
INSERT INTO worker.queue VALUES
	('default', false, '2027-01-02 03:45:57.730297+00', '{"held": 26, "sent": 951, "work": {"slices": [{"ends": 0, "amount": {"jobs": 135, "seconds": 64.89017103133047}, "unfinished": true}, {"ends": -1, "amount": {"jobs": 1319, "seconds": 598.860554719099}, "unfinished": true}, {"ends": -2, "amount": {"jobs": 80, "seconds": 36.69943090987123}, "unfinished": false}, {"ends": 1, "amount": {"jobs": 1, "seconds": 0.48747959871244617}, "unfinished": true}], "limited": [{"jobs": 17, "ready": 5, "per_second": 0.2833333333333333, "each_seconds": 0.4874795987124462}], "running": [{"jobs": 35, "seconds": 17.061785954935615}], "waiting": [{"jobs": 11, "seconds": 2.8334449000000004}, {"jobs": 889, "seconds": 433.36936325536465}, {"jobs": 83, "seconds": 11.77129655}], "limited_share": 0.9673731039493745}, "failed": 0, "limits": [{"jobs": 17, "name": "provider", "defined": true, "throttled": false}], "blocked": 21, "orphans": 0, "running": 35, "waiting": 983, "estimated": [], "scheduled": 0, "limited_ready": 5, "stalled_groups": 0, "limited_per_second": 0.2833333333333333, "arrivals_per_second": 25.5666666666666667, "oldest_wait_seconds": 15.637069, "mean_duration_seconds": 0.4562291976744184}', '2027-01-02 03:45:42.392473+00', '2027-01-02 03:45:19.007095+00'),
	('paused', true, '2027-01-02 03:45:57.940498+00', '{"held": 8, "sent": 10, "work": {"slices": [{"ends": 0, "amount": {"jobs": 5, "seconds": 7.351931206896553}, "unfinished": true}, {"ends": -1, "amount": {"jobs": 41, "seconds": 60.28583589655173}, "unfinished": true}], "limited": [{"jobs": 8, "ready": 0, "per_second": 0.13333333333333336, "each_seconds": 1.4703862413793105}], "running": [{"jobs": 7, "seconds": 10.292703689655173}], "waiting": [{"jobs": 10, "seconds": 14.703862413793106}], "limited_share": 1}, "failed": 0, "limits": [{"jobs": 8, "name": "provider", "defined": true, "throttled": false}], "blocked": 0, "orphans": 0, "running": 7, "waiting": 10, "estimated": [], "scheduled": 0, "limited_ready": 0, "stalled_groups": 0, "limited_per_second": 0.13333333333333336, "arrivals_per_second": 0.76666666666666666667, "oldest_wait_seconds": 19.334363, "mean_duration_seconds": 1.4703862413793105}', '2027-01-02 03:45:46.371998+00', '2027-01-02 03:45:20.626123+00'),
	('outside', false, '2027-01-02 03:45:41.544843+00', '{"held": 0, "sent": 0, "work": {"slices": [{"ends": 0, "amount": {"jobs": 3, "seconds": 1.3592462264150944}, "unfinished": false}, {"ends": -1, "amount": {"jobs": 50, "seconds": 22.654103773584904}, "unfinished": false}], "limited": [], "running": [], "waiting": [], "limited_share": 0}, "failed": 0, "limits": [], "blocked": 0, "orphans": 0, "running": 0, "waiting": 0, "estimated": [], "scheduled": 0, "limited_ready": 0, "stalled_groups": 0, "limited_per_second": 0, "arrivals_per_second": 0.88333333333333333333, "oldest_wait_seconds": 0, "mean_duration_seconds": 0.4530820754716981}', '2027-01-02 03:45:43.874226+00', '2027-01-02 03:45:33.972129+00'),
	('fifo', false, '2027-01-02 03:45:57.864668+00', '{"held": 6, "sent": 2, "work": {"slices": [{"ends": 0, "amount": {"jobs": 4, "seconds": 0.7966570000000001}, "unfinished": true}, {"ends": -1, "amount": {"jobs": 2, "seconds": 0.39832850000000003}, "unfinished": false}], "limited": [], "running": [], "waiting": [{"jobs": 2, "seconds": 0.39832850000000003}], "limited_share": 0}, "failed": 0, "limits": [], "blocked": 0, "orphans": 0, "running": 0, "waiting": 2, "estimated": [], "scheduled": 0, "limited_ready": 0, "stalled_groups": 0, "limited_per_second": 0, "arrivals_per_second": 0.10000000000000000000, "oldest_wait_seconds": 1.759614, "mean_duration_seconds": 0.19916425000000001}', '2027-01-02 03:45:44.159793+00', '2027-01-02 03:45:34.086024+00');
INSERT INTO worker.ranked VALUES
	('01a2d480-9d7a-77b3-825f-d69b0668f9c7', '2027-01-02 03:45:28.443868+00', 0, 61, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-9d7a-77b3-825f-d69f2fe48464', '2027-01-02 03:45:28.443876+00', 0, 62, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-9d7a-77b3-825f-d6a38f01316f', '2027-01-02 03:45:28.443877+00', 0, 63, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-9d7a-77b3-825f-d6a74459d03c', '2027-01-02 03:45:28.443897+00', 0, 62, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-9d7a-77b3-825f-d6abb87713f9', '2027-01-02 03:45:28.443899+00', 0, 63, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-9e1c-7041-93a2-91df9eea7470', '2027-01-02 03:45:36.676105+00', 0, 300, NULL, 0, 'default', 'provider', '1', 'task'),
	('01a2d480-9459-72d0-8c32-d90f107bcdd6', '2027-01-02 03:45:26.28684+00', 0, 61, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-9459-72d0-8c32-d913b7b13e3c', '2027-01-02 03:45:26.286841+00', 0, 61, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-9459-72d0-8c32-d9174f86de61', '2027-01-02 03:45:26.286842+00', 0, 62, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-9459-72d0-8c32-d91b866a342a', '2027-01-02 03:45:26.286848+00', 0, 64, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-9459-72d0-8c32-d91f91d58ffc', '2027-01-02 03:45:26.286849+00', 0, 61, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-9da1-7019-8e53-5ce3818d04af', '2027-01-02 03:45:28.485841+00', 0, 63, NULL, 0, 'paused', 'provider', '2', 'task'),
	('01a2d480-9e1c-7041-93a2-91e4ef705793', '2027-01-02 03:45:28.613225+00', 0, 62, NULL, 0, 'paused', 'provider', '2', 'task'),
	('01a2d480-9e1c-7041-93a2-91edd7adfaf6', '2027-01-02 03:45:28.613227+00', 0, 62, NULL, 0, 'paused', 'provider', '3', 'task'),
	('01a2d480-9e1c-7041-93a2-91ef4391bb61', '2027-01-02 03:45:28.613227+00', 0, 64, NULL, 0, 'default', 'provider', '1', 'task'),
	('01a2d480-9e1c-7041-93a2-91f03712af37', '2027-01-02 03:45:28.613228+00', 0, 63, NULL, 0, 'paused', 'provider', '2', 'task'),
	('01a2d480-9b49-7458-9ca1-9330f84768d5', '2027-01-02 03:45:29.349415+00', 0, 298, NULL, 0, 'default', 'provider', '1', 'task'),
	('01a2d480-a29c-75ae-9819-3fe98d73daaa', '2027-01-02 03:45:29.803596+00', 0, 62, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-a29d-72de-a3bf-8527a986a240', '2027-01-02 03:45:29.803604+00', 0, 63, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-a29d-72de-a3bf-852bac0c8e46', '2027-01-02 03:45:29.803605+00', 0, 63, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-a29d-72de-a3bf-852f0bd89113', '2027-01-02 03:45:29.803606+00', 0, 62, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-a29d-72de-a3bf-8533a7327222', '2027-01-02 03:45:29.803607+00', 0, 62, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-9da1-7019-8e53-5cd425db8af0', '2027-01-02 03:45:28.485833+00', 0, 67, NULL, 0, 'paused', 'provider', '3', 'task'),
	('01a2d480-9da1-7019-8e53-5cd7cf0cc19e', '2027-01-02 03:45:28.485834+00', 0, 64, NULL, 0, 'paused', 'provider', '2', 'task'),
	('01a2d480-9e1d-719b-8fad-68a75b195d12', '2027-01-02 03:45:28.61323+00', 0, 67, NULL, 0, 'paused', 'provider', '1', 'task'),
	('01a2d480-9e1c-7041-93a2-91ebc3acfc56', '2027-01-02 03:45:58.210059+00', 0, 67, NULL, 0, 'default', 'provider', '1', 'task');
INSERT INTO worker.registration VALUES
	(-7423324393014425337, '2027-01-02 03:45:18.115969+00', '2027-01-02 03:45:22.208277+00', '2027-01-02 03:45:25.208277+00', 'running', 'vm/98fb0dcb', '{"pid": 2929, "host": "vm", "kinds": {"task": 1, "child": 1, "batched": 1}, "library": "0.1.0+soak.4372b1e", "version": null}', '{"fifo": {"slots": 60, "token": null, "running": 0}, "paused": {"slots": 60, "token": null, "running": 0}, "default": {"slots": 60, "token": null, "running": 0}, "outside": {"slots": 60, "token": null, "running": 0}}'),
	(-8039020425985733545, '2027-01-02 03:45:18.019334+00', '2027-01-02 03:45:27.169754+00', '2027-01-02 03:45:30.169754+00', 'running', 'vm/906fa983', '{"pid": 2932, "host": "vm", "kinds": {"task": 1, "child": 1, "batched": 1}, "library": "0.1.0+soak.4372b1e", "version": null}', '{"fifo": {"slots": 60, "token": null, "running": 0}, "paused": {"slots": 60, "token": null, "running": 0}, "default": {"slots": 60, "token": null, "running": 12}, "outside": {"slots": 60, "token": null, "running": 9}}'),
	(-8028817016836633222, '2027-01-02 03:45:17.99823+00', '2027-01-02 03:45:57.673144+00', '2027-01-02 03:46:00.673144+00', 'running', 'vm/9093e976', '{"pid": 2930, "host": "vm", "kinds": {"task": 1, "child": 1, "batched": 1}, "library": "0.1.0+soak.4372b1e", "version": null}', '{"fifo": {"slots": 60, "token": null, "running": 0}, "paused": {"slots": 60, "token": null, "running": 10}, "default": {"slots": 60, "token": null, "running": 22}, "outside": {"slots": 60, "token": null, "running": 0}}'),
	(-5151032401882814695, '2027-01-02 03:45:22.857801+00', '2027-01-02 03:45:57.683476+00', '2027-01-02 03:46:00.683476+00', 'running', 'vm/b883db52', '{"pid": 3198, "host": "vm", "kinds": {"task": 1, "child": 1, "batched": 1}, "library": "0.1.0+soak.4372b1e", "version": null}', '{"fifo": {"slots": 60, "token": null, "running": 0}, "paused": {"slots": 60, "token": null, "running": 0}, "default": {"slots": 60, "token": null, "running": 0}, "outside": {"slots": 60, "token": null, "running": 0}}'),
	(-6168649300288708012, '2027-01-02 03:45:28.736064+00', '2027-01-02 03:45:57.745478+00', '2027-01-02 03:46:00.745478+00', 'running', 'vm/aa648e24', '{"pid": 3451, "host": "vm", "kinds": {"task": 1, "child": 1, "batched": 1}, "library": "0.1.0+soak.4372b1e", "version": null}', '{"fifo": {"slots": 60, "token": null, "running": 0}, "paused": {"slots": 60, "token": null, "running": 0}, "default": {"slots": 60, "token": null, "running": 8}, "outside": {"slots": 60, "token": null, "running": 0}}'),
	(-8234806618216720178, '2027-01-02 03:45:18.074003+00', '2027-01-02 03:45:57.750756+00', '2027-01-02 03:46:00.750756+00', 'running', 'vm/8db81702', '{"pid": 2937, "host": "vm", "kinds": {"task": 1, "child": 1, "batched": 1}, "library": "0.1.0+soak.4372b1e", "version": null}', '{"fifo": {"slots": 60, "token": null, "running": 0}, "paused": {"slots": 60, "token": null, "running": 0}, "default": {"slots": 60, "token": null, "running": 1}, "outside": {"slots": 60, "token": null, "running": 0}}'),
	(-8212131619057288805, '2027-01-02 03:45:17.970592+00', '2027-01-02 03:45:57.795817+00', '2027-01-02 03:46:00.795817+00', 'running', 'vm/8e08a5cd', '{"pid": 2933, "host": "vm", "kinds": {"task": 1, "child": 1, "batched": 1}, "library": "0.1.0+soak.4372b1e", "version": null}', '{"fifo": {"slots": 60, "token": null, "running": 0}, "paused": {"slots": 60, "token": null, "running": 0}, "default": {"slots": 60, "token": null, "running": 10}, "outside": {"slots": 60, "token": null, "running": 0}}');
INSERT INTO worker.saved_progress VALUES
	(-4572662995190796134, '01a2d480-9c80-704a-80cf-27ebf149c9e6', NULL, '1'),
	(-7710374104322621763, '01a2d480-9ae0-74e9-a2ff-9e9adc987d31', NULL, '1'),
	(-86516843735839916, '01a2d480-9e1c-7041-93a2-91ebc3acfc56', NULL, '1'),
	(8861532277636520004, '01a2d480-9a96-74c9-9fa0-2bd9f38e91ed', NULL, '2');
INSERT INTO worker.schedule VALUES
	('tick', '* * * * * * in UTC', '2027-01-02 03:45:58+00', '2027-01-02 03:45:56+00', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[0,\"Tick\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', '01a2d481-110c-7ef6-8e7d-3d31c5b8d7b9');
INSERT INTO worker.signal VALUES
	('01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:19.591388+00', '0', '"0"'),
	('01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:19.611044+00', '1', '"1"'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:19.629471+00', '0', '"0"'),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:19.632139+00', '0', '"0"'),
	('01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:19.640166+00', '0', '"0"'),
	('01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:19.641297+00', '0', '"0"'),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:19.762706+00', '0', '"0"'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:19.879424+00', '1', '"1"'),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:19.900107+00', '1', '"1"'),
	('01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:19.919714+00', '2', '"2"'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:19.927586+00', '0', '"0"'),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:19.931164+00', '0', '"0"'),
	('01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:19.963862+00', '3', '"3"'),
	('01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:19.991393+00', '1', '"1"'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:19.993289+00', '2', '"2"'),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:20.012733+00', '2', '"2"'),
	('01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:20.040628+00', '4', '"4"'),
	('01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:20.071431+00', '1', '"1"'),
	('01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:20.079619+00', '0', '"0"'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:20.097445+00', '3', '"3"'),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:20.113322+00', '3', '"3"'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:20.142131+00', '1', '"1"'),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:20.151522+00', '1', '"1"'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:20.172808+00', '4', '"4"'),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:20.199516+00', '4', '"4"'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:20.312432+00', '5', '"5"'),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:20.329732+00', '5', '"5"'),
	('01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:20.380123+00', '5', '"5"'),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:20.401173+00', '0', '"0"'),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:20.421721+00', '2', '"2"'),
	('01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:20.436558+00', '1', '"1"'),
	('01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:20.489082+00', '2', '"2"'),
	('01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:20.523856+00', '2', '"2"'),
	('01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:20.531604+00', '2', '"2"'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:20.537165+00', '2', '"2"'),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:20.639201+00', '1', '"1"'),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:20.654629+00', '3', '"3"'),
	('01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:20.72173+00', '3', '"3"'),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:20.734894+00', '1', '"1"'),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:20.772372+00', '2', '"2"'),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:21.002929+00', '2', '"2"'),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:21.175504+00', '3', '"3"'),
	('01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:21.272164+00', '3', '"3"'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:21.381154+00', '3', '"3"'),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:21.381673+00', '4', '"4"'),
	('01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:21.386937+00', '3', '"3"'),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:21.420231+00', '4', '"4"'),
	('01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:21.469254+00', '4', '"4"'),
	('01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:21.484691+00', '4', '"4"'),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:21.484784+00', '3', '"3"'),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:21.519603+00', '5', '"5"'),
	('01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:21.519984+00', '4', '"4"'),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:21.538344+00', '4', '"4"'),
	('01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:21.538334+00', '5', '"5"'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:21.585306+00', '4', '"4"'),
	('01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:21.596413+00', '5', '"5"'),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:21.646063+00', '5', '"5"'),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:21.662377+00', '5', '"5"'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:21.729836+00', '5', '"5"'),
	('01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:21.744551+00', '5', '"5"');
INSERT INTO worker.step VALUES
	('01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:18.92222+00', '2027-01-02 03:45:18.951221+00', NULL, 'FirstStep', 'step', '1798861518.9458716'),
	('01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:18.913485+00', '2027-01-02 03:45:18.959486+00', NULL, 'FirstStep', 'step', '1798861518.9536407'),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:18.908711+00', '2027-01-02 03:45:18.962712+00', NULL, 'FirstStep', 'step', '1798861518.9546113'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:18.90878+00', '2027-01-02 03:45:18.96478+00', NULL, 'FirstStep', 'step', '1798861518.9581661'),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:18.903032+00', '2027-01-02 03:45:18.967033+00', NULL, 'FirstStep', 'step', '1798861518.962963'),
	('01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:18.909898+00', '2027-01-02 03:45:18.956898+00', NULL, 'FirstStep', 'step', '1798861518.9537516'),
	('01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:18.926423+00', '2027-01-02 03:45:18.972424+00', NULL, 'FirstStep', 'step', '1798861518.9722543'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:18.931036+00', '2027-01-02 03:45:18.974037+00', NULL, 'FirstStep', 'step', '1798861518.9582503'),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:18.91359+00', '2027-01-02 03:45:18.99059+00', NULL, 'FirstStep', 'step', '1798861518.9803329'),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:18.914676+00', '2027-01-02 03:45:18.991677+00', NULL, 'FirstStep', 'step', '1798861518.9802022'),
	('01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:18.980479+00', '2027-01-02 03:45:19.234831+00', '2027-01-02 03:45:19.080479+00', 'nap', 'sleep', NULL),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:18.974862+00', '2027-01-02 03:45:19.234976+00', '2027-01-02 03:45:19.074862+00', 'nap', 'sleep', NULL),
	('01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:19.235336+00', '2027-01-02 03:45:19.236337+00', NULL, 'SecondStep', 'step', '1798861519.2361627'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:18.982607+00', '2027-01-02 03:45:19.237577+00', '2027-01-02 03:45:19.082607+00', 'nap', 'sleep', NULL),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:18.979049+00', '2027-01-02 03:45:19.242655+00', '2027-01-02 03:45:19.079049+00', 'nap', 'sleep', NULL),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:19.240517+00', '2027-01-02 03:45:19.244517+00', NULL, 'SecondStep', 'step', '1798861519.2435238'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:19.24169+00', '2027-01-02 03:45:19.24469+00', NULL, 'SecondStep', 'step', '1798861519.2445192'),
	('01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:18.959069+00', '2027-01-02 03:45:19.244715+00', '2027-01-02 03:45:19.059069+00', 'nap', 'sleep', NULL),
	('01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:19.008456+00', '2027-01-02 03:45:19.244908+00', '2027-01-02 03:45:19.108456+00', 'nap', 'sleep', NULL),
	('01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:19.247555+00', '2027-01-02 03:45:19.251155+00', NULL, 'child', 'children', '1'),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:19.243848+00', '2027-01-02 03:45:19.256849+00', NULL, 'SecondStep', 'step', '1798861519.2565691'),
	('01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:19.251931+00', '2027-01-02 03:45:19.258932+00', NULL, 'SecondStep', 'step', '1798861519.2587605'),
	('01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:19.249665+00', '2027-01-02 03:45:19.259666+00', NULL, 'SecondStep', 'step', '1798861519.2560816'),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:19.257751+00', '2027-01-02 03:45:19.263418+00', NULL, 'child', 'children', '1'),
	('01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:19.27876+00', '2027-01-02 03:45:19.27917+00', NULL, 'child', 'children', '1'),
	('01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:19.29931+00', '2027-01-02 03:45:19.302559+00', NULL, 'child', 'children', '1'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:19.291452+00', '2027-01-02 03:45:19.305329+00', NULL, 'child', 'children', '1'),
	('01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:19.006568+00', '2027-01-02 03:45:19.309917+00', '2027-01-02 03:45:19.106568+00', 'nap', 'sleep', NULL),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:18.999194+00', '2027-01-02 03:45:19.318207+00', '2027-01-02 03:45:19.099194+00', 'nap', 'sleep', NULL),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:19.32223+00', '2027-01-02 03:45:19.322666+00', NULL, 'child', 'children', '1'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:19.020869+00', '2027-01-02 03:45:19.331462+00', '2027-01-02 03:45:19.120869+00', 'nap', 'sleep', NULL),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:19.007937+00', '2027-01-02 03:45:19.342096+00', '2027-01-02 03:45:19.107937+00', 'nap', 'sleep', NULL),
	('01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:19.321279+00', '2027-01-02 03:45:19.34328+00', NULL, 'SecondStep', 'step', '1798861519.342294'),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:19.336352+00', '2027-01-02 03:45:19.343352+00', NULL, 'SecondStep', 'step', '1798861519.3427649'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:19.343338+00', '2027-01-02 03:45:19.345338+00', NULL, 'SecondStep', 'step', '1798861519.3433836'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:19.354756+00', '2027-01-02 03:45:19.3554+00', NULL, 'child', 'children', '1'),
	('01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:19.37645+00', '2027-01-02 03:45:19.377717+00', NULL, 'child', 'children', '1'),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:19.381193+00', '2027-01-02 03:45:19.381547+00', NULL, 'child', 'children', '1'),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:19.36346+00', '2027-01-02 03:45:19.390461+00', NULL, 'SecondStep', 'step', '1798861519.3843074'),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:19.416175+00', '2027-01-02 03:45:19.416592+00', NULL, 'child', 'children', '1'),
	('01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:19.598727+00', '2027-01-02 03:45:19.602068+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:19.620897+00', '2027-01-02 03:45:19.862805+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:19.622144+00', '2027-01-02 03:45:19.869279+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:19.609138+00', '2027-01-02 03:45:19.91121+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:19.628209+00', '2027-01-02 03:45:19.938454+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:19.939207+00', '2027-01-02 03:45:19.956634+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:19.896879+00', '2027-01-02 03:45:19.962102+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:19.95714+00', '2027-01-02 03:45:19.984194+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:19.983884+00', '2027-01-02 03:45:19.997135+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:19.634502+00', '2027-01-02 03:45:20.043856+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:20.002547+00', '2027-01-02 03:45:20.086405+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:20.022447+00', '2027-01-02 03:45:20.09628+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:19.76804+00', '2027-01-02 03:45:20.110269+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:19.932898+00', '2027-01-02 03:45:20.119456+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:20.10892+00', '2027-01-02 03:45:20.160299+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:20.136247+00', '2027-01-02 03:45:20.166361+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:20.212649+00', '2027-01-02 03:45:20.290414+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:20.245655+00', '2027-01-02 03:45:20.306959+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-7805-72fe-9dba-718dc0c01ac0', '2027-01-02 03:45:20.323819+00', '2027-01-02 03:45:20.352412+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-7805-72fe-9dba-7189d66fdfb4', '2027-01-02 03:45:20.334393+00', '2027-01-02 03:45:20.358262+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:20.033021+00', '2027-01-02 03:45:20.362204+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:20.160462+00', '2027-01-02 03:45:20.377439+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:20.017455+00', '2027-01-02 03:45:20.417347+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:19.970817+00', '2027-01-02 03:45:20.456745+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:20.06791+00', '2027-01-02 03:45:20.469447+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:20.451009+00', '2027-01-02 03:45:20.472325+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:20.124498+00', '2027-01-02 03:45:20.480137+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:19.846364+00', '2027-01-02 03:45:20.503133+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:20.407294+00', '2027-01-02 03:45:20.633541+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:20.488585+00', '2027-01-02 03:45:20.698853+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:20.349417+00', '2027-01-02 03:45:20.730085+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:20.538851+00', '2027-01-02 03:45:20.755703+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:20.732841+00', '2027-01-02 03:45:20.986079+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:20.995061+00', '2027-01-02 03:45:21.170082+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-7805-72fe-9dba-718b70835949', '2027-01-02 03:45:20.377185+00', '2027-01-02 03:45:21.218339+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:20.511721+00', '2027-01-02 03:45:21.23065+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:20.528891+00', '2027-01-02 03:45:21.253802+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:20.641611+00', '2027-01-02 03:45:21.349441+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:20.515481+00', '2027-01-02 03:45:21.35249+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:21.175898+00', '2027-01-02 03:45:21.381641+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:21.363496+00', '2027-01-02 03:45:21.450402+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:20.760915+00', '2027-01-02 03:45:21.457469+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:20.720652+00', '2027-01-02 03:45:21.457744+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:21.422372+00', '2027-01-02 03:45:21.482745+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:21.426569+00', '2027-01-02 03:45:21.496374+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:21.500874+00', '2027-01-02 03:45:21.518289+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:21.501584+00', '2027-01-02 03:45:21.51944+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:21.499951+00', '2027-01-02 03:45:21.520143+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:21.384368+00', '2027-01-02 03:45:21.564459+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-7805-72fe-9dba-718fcf9b9b2e', '2027-01-02 03:45:21.513403+00', '2027-01-02 03:45:21.702688+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:21.58562+00', '2027-01-02 03:45:21.728429+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:21.640134+00', '2027-01-02 03:45:21.743943+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-7805-72fe-9dba-719007cb8542', '2027-01-02 03:45:21.523872+00', '2027-01-02 03:45:21.755577+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-7805-72fe-9dba-718e5cd885c8', '2027-01-02 03:45:21.402195+00', '2027-01-02 03:45:21.622733+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:21.513958+00', '2027-01-02 03:45:21.702928+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-7805-72fe-9dba-718c70a902ca', '2027-01-02 03:45:21.740361+00', '2027-01-02 03:45:21.81718+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:21.523006+00', '2027-01-02 03:45:21.66049+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-7805-72fe-9dba-7191b61c3253', '2027-01-02 03:45:21.664265+00', '2027-01-02 03:45:21.682991+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-7805-72fe-9dba-718ac2a03d9f', '2027-01-02 03:45:21.7294+00', '2027-01-02 03:45:21.816965+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-7805-72fe-9dba-718811d18314', '2027-01-02 03:45:21.522448+00', '2027-01-02 03:45:21.661344+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-96ce-76fd-9a6e-ed6dc6b0936a', '2027-01-02 03:45:26.958328+00', '2027-01-02 03:45:26.999328+00', NULL, 'FirstStep', 'step', '1798861526.9841206'),
	('01a2d480-96ce-76fd-9a6e-ed6e19730e97', '2027-01-02 03:45:26.94536+00', '2027-01-02 03:45:27.00036+00', NULL, 'FirstStep', 'step', '1798861526.9984872'),
	('01a2d480-97a6-733c-b9bd-defde11c84c1', '2027-01-02 03:45:27.072438+00', '2027-01-02 03:45:27.141438+00', NULL, 'FirstStep', 'step', '1798861527.1412868'),
	('01a2d480-97a6-733c-b9bd-defebe2e49e3', '2027-01-02 03:45:27.072588+00', '2027-01-02 03:45:27.141589+00', NULL, 'FirstStep', 'step', '1798861527.1411755'),
	('01a2d480-98b7-70f2-aa7a-0c7b1f7a7d1f', '2027-01-02 03:45:27.423303+00', '2027-01-02 03:45:27.452304+00', NULL, 'FirstStep', 'step', '1798861527.4520621'),
	('01a2d480-97a6-733c-b9bd-df0052bc70ab', '2027-01-02 03:45:27.072582+00', '2027-01-02 03:45:27.160584+00', NULL, 'FirstStep', 'step', '1798861527.156922'),
	('01a2d480-98b8-75c6-8f8e-3bb7e222797d', '2027-01-02 03:45:27.433834+00', '2027-01-02 03:45:27.471834+00', NULL, 'FirstStep', 'step', '1798861527.469806'),
	('01a2d480-98b8-75c6-8f8e-3bb8d92f79ca', '2027-01-02 03:45:27.444266+00', '2027-01-02 03:45:27.482266+00', NULL, 'FirstStep', 'step', '1798861527.4701095'),
	('01a2d480-9bbe-769b-9573-5463f3b18b0e', '2027-01-02 03:45:28.898154+00', '2027-01-02 03:45:28.941156+00', NULL, 'FirstStep', 'step', '1798861528.9376156'),
	('01a2d480-9bb0-7394-acdd-4a6347913e90', '2027-01-02 03:45:28.89469+00', '2027-01-02 03:45:28.942691+00', NULL, 'FirstStep', 'step', '1798861528.940353'),
	('01a2d480-9bbe-769b-9573-546625c1c069', '2027-01-02 03:45:28.902001+00', '2027-01-02 03:45:28.946002+00', NULL, 'FirstStep', 'step', '1798861528.9392252'),
	('01a2d480-9bbe-769b-9573-546482ebedb7', '2027-01-02 03:45:28.897056+00', '2027-01-02 03:45:28.950056+00', NULL, 'FirstStep', 'step', '1798861528.9479039'),
	('01a2d480-9bb0-7394-acdd-4a6479b0ae8f', '2027-01-02 03:45:28.901531+00', '2027-01-02 03:45:28.958532+00', NULL, 'FirstStep', 'step', '1798861528.9519706'),
	('01a2d480-9bbe-769b-9573-54676f5d7376', '2027-01-02 03:45:28.905433+00', '2027-01-02 03:45:28.964434+00', NULL, 'FirstStep', 'step', '1798861528.9538748'),
	('01a2d480-9e0e-74b6-ad20-1ffea5e1ca8d', '2027-01-02 03:45:28.898313+00', '2027-01-02 03:45:28.968314+00', NULL, 'FirstStep', 'step', '1798861528.9653788'),
	('01a2d480-9bbe-769b-9573-5469dae6858a', '2027-01-02 03:45:28.89556+00', '2027-01-02 03:45:28.96956+00', NULL, 'FirstStep', 'step', '1798861528.969366'),
	('01a2d480-9e0e-74b6-ad20-1fff17cd5bf7', '2027-01-02 03:45:28.895828+00', '2027-01-02 03:45:28.973829+00', NULL, 'FirstStep', 'step', '1798861528.9735322'),
	('01a2d480-9e0e-74b6-ad20-20013f34072e', '2027-01-02 03:45:28.895769+00', '2027-01-02 03:45:28.97877+00', NULL, 'FirstStep', 'step', '1798861528.9785762'),
	('01a2d480-9bbe-769b-9573-546ab7083e20', '2027-01-02 03:45:28.895018+00', '2027-01-02 03:45:28.981018+00', NULL, 'FirstStep', 'step', '1798861528.9807742'),
	('01a2d480-9bb0-7394-acdd-4a6347913e90', '2027-01-02 03:45:29.012123+00', '2027-01-02 03:45:29.32219+00', '2027-01-02 03:45:29.112123+00', 'nap', 'sleep', NULL),
	('01a2d480-9bbe-769b-9573-546482ebedb7', '2027-01-02 03:45:29.020021+00', '2027-01-02 03:45:29.331218+00', '2027-01-02 03:45:29.120021+00', 'nap', 'sleep', NULL),
	('01a2d480-9bbe-769b-9573-546482ebedb7', '2027-01-02 03:45:29.336545+00', '2027-01-02 03:45:29.337545+00', NULL, 'SecondStep', 'step', '1798861529.3373318'),
	('01a2d480-9bbe-769b-9573-5463f3b18b0e', '2027-01-02 03:45:29.064813+00', '2027-01-02 03:45:29.338008+00', '2027-01-02 03:45:29.164813+00', 'nap', 'sleep', NULL),
	('01a2d480-9bb0-7394-acdd-4a6347913e90', '2027-01-02 03:45:29.33348+00', '2027-01-02 03:45:29.33848+00', NULL, 'SecondStep', 'step', '1798861529.3382802'),
	('01a2d480-9bbe-769b-9573-546625c1c069', '2027-01-02 03:45:29.067655+00', '2027-01-02 03:45:29.346169+00', '2027-01-02 03:45:29.167655+00', 'nap', 'sleep', NULL),
	('01a2d480-9bbe-769b-9573-5463f3b18b0e', '2027-01-02 03:45:29.353327+00', '2027-01-02 03:45:29.356327+00', NULL, 'SecondStep', 'step', '1798861529.3560393'),
	('01a2d480-9bbe-769b-9573-54676f5d7376', '2027-01-02 03:45:29.147681+00', '2027-01-02 03:45:29.360726+00', '2027-01-02 03:45:29.247681+00', 'nap', 'sleep', NULL),
	('01a2d480-9bbe-769b-9573-546625c1c069', '2027-01-02 03:45:29.357855+00', '2027-01-02 03:45:29.362856+00', NULL, 'SecondStep', 'step', '1798861529.361781'),
	('01a2d480-9bbe-769b-9573-54676f5d7376', '2027-01-02 03:45:29.363449+00', '2027-01-02 03:45:29.37145+00', NULL, 'SecondStep', 'step', '1798861529.371149'),
	('01a2d480-9bbe-769b-9573-546482ebedb7', '2027-01-02 03:45:29.371011+00', '2027-01-02 03:45:29.373775+00', NULL, 'child', 'children', '1'),
	('01a2d480-9bb0-7394-acdd-4a6347913e90', '2027-01-02 03:45:29.380586+00', '2027-01-02 03:45:29.383115+00', NULL, 'child', 'children', '1'),
	('01a2d480-9bbe-769b-9573-546625c1c069', '2027-01-02 03:45:29.422492+00', '2027-01-02 03:45:29.422923+00', NULL, 'child', 'children', '1'),
	('01a2d480-9bbe-769b-9573-5463f3b18b0e', '2027-01-02 03:45:29.420922+00', '2027-01-02 03:45:29.423553+00', NULL, 'child', 'children', '1'),
	('01a2d480-9bbe-769b-9573-54676f5d7376', '2027-01-02 03:45:29.439602+00', '2027-01-02 03:45:29.440054+00', NULL, 'child', 'children', '1'),
	('01a2d480-9e0e-74b6-ad20-1ffea5e1ca8d', '2027-01-02 03:45:29.202578+00', '2027-01-02 03:45:29.550157+00', '2027-01-02 03:45:29.302578+00', 'nap', 'sleep', NULL),
	('01a2d480-9bb0-7394-acdd-4a6479b0ae8f', '2027-01-02 03:45:29.166863+00', '2027-01-02 03:45:29.571516+00', '2027-01-02 03:45:29.266863+00', 'nap', 'sleep', NULL),
	('01a2d480-9e0e-74b6-ad20-1ffea5e1ca8d', '2027-01-02 03:45:29.572411+00', '2027-01-02 03:45:29.578412+00', NULL, 'SecondStep', 'step', '1798861529.5762994'),
	('01a2d480-9bb0-7394-acdd-4a6479b0ae8f', '2027-01-02 03:45:29.578391+00', '2027-01-02 03:45:29.580391+00', NULL, 'SecondStep', 'step', '1798861529.5801897'),
	('01a2d480-9e0e-74b6-ad20-20013f34072e', '2027-01-02 03:45:29.235103+00', '2027-01-02 03:45:29.589468+00', '2027-01-02 03:45:29.335103+00', 'nap', 'sleep', NULL),
	('01a2d480-9e0e-74b6-ad20-1fff17cd5bf7', '2027-01-02 03:45:29.240356+00', '2027-01-02 03:45:29.589596+00', '2027-01-02 03:45:29.340356+00', 'nap', 'sleep', NULL),
	('01a2d480-9e0e-74b6-ad20-1fff17cd5bf7', '2027-01-02 03:45:29.61972+00', '2027-01-02 03:45:29.620721+00', NULL, 'SecondStep', 'step', '1798861529.6204882'),
	('01a2d480-9e0e-74b6-ad20-20013f34072e', '2027-01-02 03:45:29.619596+00', '2027-01-02 03:45:29.627597+00', NULL, 'SecondStep', 'step', '1798861529.6268675'),
	('01a2d480-9bbe-769b-9573-5469dae6858a', '2027-01-02 03:45:29.206118+00', '2027-01-02 03:45:29.704291+00', '2027-01-02 03:45:29.306118+00', 'nap', 'sleep', NULL),
	('01a2d480-9bbe-769b-9573-546ab7083e20', '2027-01-02 03:45:29.232971+00', '2027-01-02 03:45:29.706089+00', '2027-01-02 03:45:29.332971+00', 'nap', 'sleep', NULL),
	('01a2d480-9bbe-769b-9573-546ab7083e20', '2027-01-02 03:45:29.793218+00', '2027-01-02 03:45:29.809218+00', NULL, 'SecondStep', 'step', '1798861529.8089576'),
	('01a2d480-9bbe-769b-9573-5469dae6858a', '2027-01-02 03:45:29.793459+00', '2027-01-02 03:45:29.810459+00', NULL, 'SecondStep', 'step', '1798861529.8102512'),
	('01a2d480-9e0e-74b6-ad20-1ffea5e1ca8d', '2027-01-02 03:45:30.015642+00', '2027-01-02 03:45:30.016236+00', NULL, 'child', 'children', '1'),
	('01a2d480-9bb0-7394-acdd-4a6479b0ae8f', '2027-01-02 03:45:30.131189+00', '2027-01-02 03:45:30.131637+00', NULL, 'child', 'children', '1'),
	('01a2d480-9e0e-74b6-ad20-1fff17cd5bf7', '2027-01-02 03:45:32.093131+00', '2027-01-02 03:45:32.093601+00', NULL, 'child', 'children', '1'),
	('01a2d480-9e0e-74b6-ad20-20013f34072e', '2027-01-02 03:45:34.176027+00', '2027-01-02 03:45:34.176493+00', NULL, 'child', 'children', '1'),
	('01a2d480-b6a4-73f7-a7a1-0e7d90ff86ae', '2027-01-02 03:45:36.445358+00', '2027-01-02 03:45:36.557359+00', NULL, 'FirstStep', 'step', '1798861536.4568548'),
	('01a2d480-b6a4-73f7-a7a1-0e7f04faa20f', '2027-01-02 03:45:36.418471+00', '2027-01-02 03:45:36.607471+00', NULL, 'FirstStep', 'step', '1798861536.5338664'),
	('01a2d480-b6a4-73f7-a7a1-0e800fb8fd46', '2027-01-02 03:45:36.419166+00', '2027-01-02 03:45:36.608167+00', NULL, 'FirstStep', 'step', '1798861536.5337162'),
	('01a2d480-9bbe-769b-9573-546ab7083e20', '2027-01-02 03:45:38.981504+00', '2027-01-02 03:45:39.003991+00', NULL, 'child', 'children', '1'),
	('01a2d480-9bbe-769b-9573-5469dae6858a', '2027-01-02 03:45:39.330073+00', '2027-01-02 03:45:39.342851+00', NULL, 'child', 'children', '1'),
	('01a2d480-b6a4-73f7-a7a1-0e7f04faa20f', '2027-01-02 03:45:39.356495+00', '2027-01-02 03:45:45.457112+00', '2027-01-02 03:45:39.456495+00', 'nap', 'sleep', NULL),
	('01a2d480-b6a4-73f7-a7a1-0e800fb8fd46', '2027-01-02 03:45:39.424625+00', '2027-01-02 03:45:45.513167+00', '2027-01-02 03:45:39.524625+00', 'nap', 'sleep', NULL),
	('01a2d480-96ce-76fd-9a6e-ed6dc6b0936a', '2027-01-02 03:45:27.253745+00', '2027-01-02 03:45:45.524978+00', '2027-01-02 03:45:27.353745+00', 'nap', 'sleep', NULL),
	('01a2d480-96ce-76fd-9a6e-ed6dc6b0936a', '2027-01-02 03:45:45.536578+00', '2027-01-02 03:45:45.555579+00', NULL, 'SecondStep', 'step', '1798861545.555178'),
	('01a2d480-96ce-76fd-9a6e-ed6e19730e97', '2027-01-02 03:45:45.679706+00', '2027-01-02 03:45:45.711707+00', NULL, 'SecondStep', 'step', '1798861545.7112744'),
	('01a2d480-b6a4-73f7-a7a1-0e800fb8fd46', '2027-01-02 03:45:47.475562+00', '2027-01-02 03:45:47.480848+00', NULL, 'child', 'children', '1'),
	('01a2d480-b6a4-73f7-a7a1-0e7d90ff86ae', '2027-01-02 03:45:43.512574+00', '2027-01-02 03:45:47.631897+00', '2027-01-02 03:45:43.612574+00', 'nap', 'sleep', NULL),
	('01a2d480-98b8-75c6-8f8e-3bb7e222797d', '2027-01-02 03:45:47.42542+00', '2027-01-02 03:45:49.606492+00', '2027-01-02 03:45:47.52542+00', 'nap', 'sleep', NULL),
	('01a2d480-98b8-75c6-8f8e-3bb7e222797d', '2027-01-02 03:45:49.636721+00', '2027-01-02 03:45:49.637723+00', NULL, 'SecondStep', 'step', '1798861549.6374948'),
	('01a2d480-97a6-733c-b9bd-defebe2e49e3', '2027-01-02 03:45:47.542677+00', '2027-01-02 03:45:51.533411+00', '2027-01-02 03:45:47.642677+00', 'nap', 'sleep', NULL),
	('01a2d480-9bbe-769b-9573-5468817f674b', '2027-01-02 03:45:51.562781+00', '2027-01-02 03:45:51.563782+00', NULL, 'FirstStep', 'step', '1798861551.56266'),
	('01a2d480-97a6-733c-b9bd-df0052bc70ab', '2027-01-02 03:45:53.8072+00', '2027-01-02 03:45:55.716201+00', NULL, 'SecondStep', 'step', '1798861555.708506'),
	('01a2d480-b6a4-73f7-a7a1-0e7f04faa20f', '2027-01-02 03:45:45.477573+00', '2027-01-02 03:45:45.497575+00', NULL, 'SecondStep', 'step', '1798861545.4969957'),
	('01a2d480-b6a4-73f7-a7a1-0e800fb8fd46', '2027-01-02 03:45:45.532085+00', '2027-01-02 03:45:45.534087+00', NULL, 'SecondStep', 'step', '1798861545.5336716'),
	('01a2d480-96ce-76fd-9a6e-ed6e19730e97', '2027-01-02 03:45:27.089089+00', '2027-01-02 03:45:45.669471+00', '2027-01-02 03:45:27.189089+00', 'nap', 'sleep', NULL),
	('01a2d480-b6a4-73f7-a7a1-0e7f04faa20f', '2027-01-02 03:45:45.767071+00', '2027-01-02 03:45:45.771243+00', NULL, 'child', 'children', '1'),
	('01a2d480-b6a4-73f7-a7a1-0e7d90ff86ae', '2027-01-02 03:45:47.661007+00', '2027-01-02 03:45:47.673009+00', NULL, 'SecondStep', 'step', '1798861547.6714065'),
	('01a2d480-96ce-76fd-9a6e-ed6dc6b0936a', '2027-01-02 03:45:47.790096+00', '2027-01-02 03:45:47.795522+00', NULL, 'child', 'children', '1'),
	('01a2d480-98b7-70f2-aa7a-0c7b1f7a7d1f', '2027-01-02 03:45:45.733062+00', '2027-01-02 03:45:49.413102+00', '2027-01-02 03:45:45.833062+00', 'nap', 'sleep', NULL),
	('01a2d480-97a6-733c-b9bd-defde11c84c1', '2027-01-02 03:45:45.742344+00', '2027-01-02 03:45:49.442212+00', '2027-01-02 03:45:45.842344+00', 'nap', 'sleep', NULL),
	('01a2d480-97a6-733c-b9bd-df0052bc70ab', '2027-01-02 03:45:47.716034+00', '2027-01-02 03:45:51.65142+00', '2027-01-02 03:45:47.816034+00', 'nap', 'sleep', NULL),
	('01a2d480-98b8-75c6-8f8e-3bb7e222797d', '2027-01-02 03:45:53.515634+00', '2027-01-02 03:45:53.516283+00', NULL, 'child', 'children', '1'),
	('01a2d480-9bbe-769b-9573-5468817f674b', '2027-01-02 03:45:53.653327+00', NULL, '2027-01-02 03:45:53.753327+00', 'nap', 'sleep', NULL),
	('01a2d480-97a6-733c-b9bd-defebe2e49e3', '2027-01-02 03:45:53.692135+00', '2027-01-02 03:45:53.692576+00', NULL, 'child', 'children', '1'),
	('01a2d480-9bbe-769b-9573-5465b75bc1e8', '2027-01-02 03:45:53.698894+00', NULL, '2027-01-02 03:45:53.798894+00', 'nap', 'sleep', NULL),
	('01a2d480-98b8-75c6-8f8e-3bb8d92f79ca', '2027-01-02 03:45:47.713559+00', '2027-01-02 03:45:55.906352+00', '2027-01-02 03:45:47.813559+00', 'nap', 'sleep', NULL),
	('01a2d480-98b8-75c6-8f8e-3bb8d92f79ca', '2027-01-02 03:45:55.929704+00', '2027-01-02 03:45:55.931704+00', NULL, 'SecondStep', 'step', '1798861555.9313896'),
	('01a2d480-98b7-70f2-aa7a-0c7b1f7a7d1f', '2027-01-02 03:45:49.425381+00', '2027-01-02 03:45:49.434381+00', NULL, 'SecondStep', 'step', '1798861549.4341114'),
	('01a2d480-b6a4-73f7-a7a1-0e7d90ff86ae', '2027-01-02 03:45:49.462024+00', '2027-01-02 03:45:49.478039+00', NULL, 'child', 'children', '1'),
	('01a2d480-97a6-733c-b9bd-defde11c84c1', '2027-01-02 03:45:49.460795+00', '2027-01-02 03:45:49.465795+00', NULL, 'SecondStep', 'step', '1798861549.4655309'),
	('01a2d480-96ce-76fd-9a6e-ed6e19730e97', '2027-01-02 03:45:49.470066+00', '2027-01-02 03:45:49.482032+00', NULL, 'child', 'children', '1'),
	('01a2d480-98b7-70f2-aa7a-0c7b1f7a7d1f', '2027-01-02 03:45:49.536629+00', '2027-01-02 03:45:49.539301+00', NULL, 'child', 'children', '1'),
	('01a2d480-97a6-733c-b9bd-defde11c84c1', '2027-01-02 03:45:49.59205+00', '2027-01-02 03:45:49.592548+00', NULL, 'child', 'children', '1'),
	('01a2d480-97a6-733c-b9bd-defebe2e49e3', '2027-01-02 03:45:51.579111+00', '2027-01-02 03:45:51.637112+00', NULL, 'SecondStep', 'step', '1798861551.6248565'),
	('01a2d480-9bbe-769b-9573-5465b75bc1e8', '2027-01-02 03:45:51.595069+00', '2027-01-02 03:45:51.68607+00', NULL, 'FirstStep', 'step', '1798861551.6574025'),
	('01a2d481-00c6-7720-b539-a240a917ba39', '2027-01-02 03:45:55.760048+00', '2027-01-02 03:45:55.77505+00', NULL, 'FirstStep', 'step', '1798861555.774625'),
	('01a2d481-00c6-7720-b539-a24273a971ab', '2027-01-02 03:45:55.760599+00', '2027-01-02 03:45:55.7786+00', NULL, 'FirstStep', 'step', '1798861555.778307'),
	('01a2d481-00c6-7720-b539-a24319048a28', '2027-01-02 03:45:55.764866+00', '2027-01-02 03:45:55.782867+00', NULL, 'FirstStep', 'step', '1798861555.7781796'),
	('01a2d480-97a6-733c-b9bd-df0052bc70ab', '2027-01-02 03:45:57.872831+00', '2027-01-02 03:45:57.884726+00', NULL, 'child', 'children', '1'),
	('01a2d480-98b8-75c6-8f8e-3bb8d92f79ca', '2027-01-02 03:45:57.895646+00', '2027-01-02 03:45:57.922539+00', NULL, 'child', 'children', '1'),
	('01a2d481-00c6-7720-b539-a24273a971ab', '2027-01-02 03:45:57.941165+00', NULL, '2027-01-02 03:45:58.041165+00', 'nap', 'sleep', NULL),
	('01a2d481-00c6-7720-b539-a240a917ba39', '2027-01-02 03:45:58.012551+00', NULL, '2027-01-02 03:45:58.112551+00', 'nap', 'sleep', NULL);
INSERT INTO worker.tally VALUES
	('2027-01-02 03:45:57.713909+00', '2027-01-02 03:45:28.194112+00', 1, 1, 0, 6.074967, 23.44483, 'default', 'task'),
	('2027-01-02 03:45:55.984962+00', '2027-01-02 03:45:29.338415+00', 1, 1, 0, 0.26814, 26.378407, 'default', 'task'),
	('2027-01-02 03:45:55.783298+00', '2027-01-02 03:45:53.723008+00', 1, 1, 0, 1.992194, 0.068096, 'default', 'task'),
	('2027-01-02 03:45:57.692191+00', '2027-01-02 03:45:53.723008+00', 1, 1, 0, 3.955612, 0.013571, 'default', 'task'),
	('2027-01-02 03:45:55.97672+00', '2027-01-02 03:45:47.749746+00', 1, 0, 0, 8.209748, 0.017226, 'default', 'task'),
	('2027-01-02 03:45:57.91763+00', '2027-01-02 03:45:28.613228+00', 1, 0, 0, 6.428892, 22.87551, 'default', 'task'),
	('2027-01-02 03:45:58.110059+00', '2027-01-02 03:45:28.613226+00', 1, 0, 0, 6.621321, 22.875512, 'default', 'task'),
	('2027-01-02 03:45:57.6946+00', '2027-01-02 03:45:51.541919+00', 1, 1, 0, 1.668575, 4.484106, 'fifo', 'task'),
	('2027-01-02 03:45:55.802878+00', '2027-01-02 03:45:53.723008+00', 8, 8, 0, 16.094192, 0.544768, 'default', 'batched'),
	('2027-01-02 03:45:55.99534+00', '2027-01-02 03:45:28.104795+00', 3, 0, 0, 13.069194, 70.602453, 'default', 'batched'),
	('2027-01-02 03:45:55.99534+00', '2027-01-02 03:45:28.194112+00', 1, 0, 0, 4.356398, 23.44483, 'default', 'task'),
	('2027-01-02 03:45:57.859013+00', '2027-01-02 03:45:27.801936+00', 2, 2, 0, 8.210176, 51.903978, 'default', 'task'),
	('2027-01-02 03:45:57.898522+00', '2027-01-02 03:45:53.723008+00', 1, 0, 1, 4.161943, 0.013571, 'default', 'task'),
	('2027-01-02 03:45:58.071307+00', '2027-01-02 03:45:47.749737+00', 1, 0, 0, 10.304335, 0.017235, 'default', 'task'),
	('2027-01-02 03:45:58.103081+00', '2027-01-02 03:45:49.393282+00', 1, 0, 0, 6.345169, 2.36463, 'default', 'task'),
	('2027-01-02 03:45:58.150805+00', '2027-01-02 03:45:57.712953+00', 1, 1, 0, 0.147906, 0.289946, 'fifo', 'task');
INSERT INTO worker.throttle VALUES
	('2027-01-02 03:45:58.210339+00', 'provider', '1');
INSERT INTO worker.wake VALUES
	('2027-01-02 03:45:57.919591+00', 'paused', 'provider 1', 'lane', NULL, NULL),
	('2027-01-02 03:45:57.926743+00', 'paused', 'provider 1', 'lane', 0, '2027-01-02 03:45:28.61323+00'),
	('2027-01-02 03:45:58.210059+00', 'default', 'provider 1', 'lane', 0, '2027-01-02 03:45:58.210059+00'),
	('2027-01-02 03:45:58.112551+00', 'default', '01a2d481-00c6-7720-b539-a240a917ba39', 'job', NULL, NULL),
	('2027-01-02 03:45:58.081926+00', 'default', '01a2d480-97a6-733c-b9bd-defebe2e49e3', 'job', NULL, NULL),
	('2027-01-02 03:45:58.112576+00', 'default', '01a2d480-98b8-75c6-8f8e-3bb8d92f79ca', 'job', NULL, NULL),
	('2027-01-02 03:45:58.165404+00', 'fifo', 'fifo:1390', 'group', NULL, NULL),
	('2027-01-02 03:45:58.734066+00', 'default', '01a2d480-97a6-733c-b9bd-df0052bc70ab', 'job', NULL, NULL);
INSERT INTO worker.wake_mark VALUES
	('2027-01-02 03:45:53.706236+00', '2027-01-02 03:45:51.418443+00', '2027-01-02 03:45:53.706236+00', 'paused', '{}'),
	('2027-01-02 03:45:57.713081+00', '2027-01-02 03:45:51.698276+00', '2027-01-02 03:45:57.713081+00', 'fifo', '{}'),
	('2027-01-02 03:45:58.134914+00', '2027-01-02 03:45:58.06625+00', '2027-01-02 03:45:58.134914+00', 'default', '{}');
SELECT pg_catalog.setval('worker.member_place_seq', 51, true);
ALTER TABLE ONLY worker.cancelling
    ADD CONSTRAINT cancelling_pkey PRIMARY KEY (fence, id);
ALTER TABLE ONLY worker.child
    ADD CONSTRAINT child_pkey PRIMARY KEY (parent, step, n);
ALTER TABLE ONLY worker.claim
    ADD CONSTRAINT claim_pkey PRIMARY KEY (fence);
ALTER TABLE ONLY worker.dependency
    ADD CONSTRAINT dependency_pkey PRIMARY KEY (awaited, waiter, step);
ALTER TABLE ONLY worker.due
    ADD CONSTRAINT due_pkey PRIMARY KEY (id);
ALTER TABLE ONLY worker.finished
    ADD CONSTRAINT finished_pkey PRIMARY KEY (id);
ALTER TABLE ONLY worker.group_mark
    ADD CONSTRAINT group_mark_pkey PRIMARY KEY (queue, name, written_at);
ALTER TABLE ONLY worker.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (queue, minute);
ALTER TABLE ONLY worker.job_key
    ADD CONSTRAINT job_key_pkey PRIMARY KEY (key, kind);
ALTER TABLE ONLY worker.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY worker.job_tag
    ADD CONSTRAINT job_tag_pkey PRIMARY KEY (tag, id);
ALTER TABLE ONLY worker.key_tokens
    ADD CONSTRAINT key_tokens_pkey PRIMARY KEY (limit_name, limit_key);
ALTER TABLE ONLY worker.kind_duration
    ADD CONSTRAINT kind_duration_pkey PRIMARY KEY (queue, kind);
ALTER TABLE ONLY worker.lane
    ADD CONSTRAINT lane_pkey PRIMARY KEY (limit_name, limit_key, queue, priority);
ALTER TABLE ONLY worker.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (id);
ALTER TABLE ONLY worker.limit_use
    ADD CONSTRAINT limit_use_pkey PRIMARY KEY (id);
ALTER TABLE ONLY worker.member
    ADD CONSTRAINT member_pkey PRIMARY KEY (id);
ALTER TABLE ONLY worker.migration
    ADD CONSTRAINT migration_pkey PRIMARY KEY (version);
ALTER TABLE ONLY worker.named_limit
    ADD CONSTRAINT named_limit_pkey PRIMARY KEY (name);
ALTER TABLE ONLY worker.past_error
    ADD CONSTRAINT past_error_pkey PRIMARY KEY (id, n);
ALTER TABLE ONLY worker.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY worker.ranked
    ADD CONSTRAINT ranked_pkey PRIMARY KEY (id);
ALTER TABLE ONLY worker.registration
    ADD CONSTRAINT registration_pkey PRIMARY KEY (id);
ALTER TABLE ONLY worker.saved_progress
    ADD CONSTRAINT saved_progress_pkey PRIMARY KEY (fence, id);
ALTER TABLE ONLY worker.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (name);
ALTER TABLE ONLY worker.signal
    ADD CONSTRAINT signal_pkey PRIMARY KEY (job, name);
ALTER TABLE ONLY worker.slots_request
    ADD CONSTRAINT slots_request_pkey PRIMARY KEY (worker, queue);
ALTER TABLE ONLY worker.step
    ADD CONSTRAINT step_pkey PRIMARY KEY (job, name);
ALTER TABLE ONLY worker.wake_mark
    ADD CONSTRAINT wake_mark_pkey PRIMARY KEY (queue, written_at);
CREATE INDEX child_job ON worker.child USING btree (id);
CREATE INDEX dependency_state ON worker.dependency USING btree (waiter, state, step, n);
CREATE INDEX due_orphan ON worker.due USING btree (queue, at) WHERE (lapses > 0);
CREATE INDEX due_sent ON worker.due USING btree (queue, sent_at) WHERE (sent_at IS NOT NULL);
CREATE INDEX due_sent_oldest ON worker.due USING btree (queue, at) WHERE (num_nulls(sent_at) = 0);
CREATE INDEX due_unsent ON worker.due USING btree (queue, at) WHERE ((sent_at IS NULL) AND (lapses = 0));
CREATE INDEX finished_badly ON worker.finished USING btree (state, id) WHERE (state <> 'succeeded'::text);
CREATE INDEX finished_failed ON worker.finished USING btree (queue) WHERE (state = 'failed'::text);
CREATE INDEX job_blocked ON worker.job USING btree (queue) WHERE (waits IS NOT NULL);
CREATE INDEX lane_oldest ON worker.lane USING btree (queue, limit_name, priority, head_at);
CREATE INDEX lane_turn ON worker.lane USING btree (queue, limit_name, priority, turn_at);
CREATE INDEX limit_use_count ON worker.limit_use USING btree (limit_name, limit_key);
CREATE INDEX member_held ON worker.member USING btree (queue, at) WHERE ((let_out)::integer = 0);
CREATE INDEX member_line ON worker.member USING btree (queue, name, let_out, at, place);
CREATE INDEX queue_paused ON worker.queue USING btree (name) WHERE paused;
CREATE INDEX ranked_count ON worker.ranked USING btree ((((queue || ' '::text) || limit_name)), at);
CREATE INDEX ranked_order ON worker.ranked USING btree (queue, limit_name, limit_key, priority, at);
CREATE INDEX registration_expiry ON worker.registration USING btree (expires_at);
CREATE INDEX schedule_due ON worker.schedule USING btree (next_at);
CREATE INDEX throttle_until ON worker.throttle USING btree (limit_name, limit_key, until);
CREATE INDEX wake_due ON worker.wake USING btree (queue, at);
CREATE INDEX wake_name ON worker.wake USING btree (name, at);
CREATE TRIGGER forget_marks AFTER UPDATE ON worker.wake FOR EACH STATEMENT EXECUTE FUNCTION worker.forget_marks();
REVOKE ALL ON FUNCTION worker.add_job(kind text, payload anycompatible, key text, queue text, run_at timestamp with time zone, priority integer, notify boolean, options jsonb) FROM PUBLIC;
REVOKE ALL ON FUNCTION worker.cancel_job(id uuid) FROM PUBLIC;
REVOKE ALL ON FUNCTION worker.send_signal(id uuid, name text, payload anycompatible) FROM PUBLIC;
