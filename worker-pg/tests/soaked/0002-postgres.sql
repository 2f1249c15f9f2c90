-- Generated: scripts/cut-off-soak 4372b1e postgres 600 15
-- in all: 464
-- succeeded: 73
-- failed: 7
-- cancelled: 7
-- running: 238
-- retrying: 4
-- delayed: 5
-- with priorities: 61
-- parked: 8
-- in groups: 15
-- under limits: 43
-- debounced: 2
-- after others: 7
-- with children: 8
-- pending wakes: 14
-- cancelled while running: 3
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
	(5901873240094992982, '01a2d480-39d8-7717-856f-5b43e90e804a'),
	(5901873240094992982, '01a2d480-39d9-70e0-b00e-b8e1b2fc30a0'),
	(-426057033609064151, '01a2d480-3c18-70cf-b7fb-7ceb1e44485f'),
	(-426057033609064151, '01a2d480-3c18-70cf-b7fb-7cf1afb32f58'),
	(5901873240094992982, '01a2d480-39d9-70e0-b00e-b8e0aecad3b4'),
	(-426057033609064151, '01a2d480-3bec-7325-b6c9-062b892ed47e'),
	(2697131181215220945, '01a2d480-3401-7681-8200-686cdbca2bd5'),
	(5702488588075781170, '01a2d480-3479-7656-b54d-3f6ab861d147');
INSERT INTO worker.child VALUES
	('01a2d480-198c-71e6-a1d9-577b228a256c', '01a2d480-1ba8-7056-b613-f6562d5e600a', 0, true, 'child'),
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '01a2d480-1bcb-73a2-8c7d-2c8605b8a3d0', 0, true, 'child'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '01a2d480-1bcc-71fd-b2d4-5309c36ecf2b', 0, true, 'child'),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '01a2d480-1bd0-75bd-a6e3-c427bc4950e9', 0, true, 'child'),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '01a2d480-1be0-7628-9dbc-f726ef0bc66c', 0, true, 'child'),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '01a2d480-1c04-74ec-bca6-debe42f6335b', 0, true, 'child'),
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '01a2d480-1bdc-7333-af5b-b3398da36c73', 0, true, 'child'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '01a2d480-1c0a-72f5-8d8b-3c2989f67742', 0, true, 'child'),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '01a2d480-1c2d-77f1-a808-0f82865b937b', 0, true, 'child'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '01a2d480-1c54-734d-bfe7-609feba22d00', 0, true, 'child'),
	('01a2d480-3666-70d3-93df-a409367b9dda', '01a2d480-3880-748f-a855-09914fb2d169', 0, true, 'child'),
	('01a2d480-3666-70d3-93df-a40ad7b676f9', '01a2d480-38e4-76c4-b138-8392f5efa4e0', 0, true, 'child'),
	('01a2d480-3666-70d3-93df-a407ce5b0fa4', '01a2d480-3b48-7256-9f44-6eeeff78d24b', 0, true, 'child'),
	('01a2d480-3666-70d3-93df-a4089a0eb8b5', '01a2d480-3b98-757b-ad1e-548f8023dd46', 0, true, 'child'),
	('01a2d480-3778-715c-b619-d09db216cb29', '01a2d480-3b98-757b-ad1e-548ee1f01b4e', 0, true, 'child'),
	('01a2d480-3778-715c-b619-d09f8c377015', '01a2d480-3c00-703e-92b2-d0992658aa21', 0, true, 'child'),
	('01a2d480-3778-715c-b619-d0a01e33790d', '01a2d480-3c01-7605-897a-5b2b7fbe34a5', 0, true, 'child'),
	('01a2d480-3778-715c-b619-d09e94b79a0a', '01a2d480-3de2-746c-9181-d7f29bb38d35', 0, true, 'child');
INSERT INTO worker.claim VALUES
	(2697131181215220945, '2027-01-02 03:45:07.151011+00', '{01a2d480-3401-7681-8200-683d158210c9,01a2d480-3401-7681-8200-683ea028c8ce,01a2d480-3401-7681-8200-683f3d38565c,01a2d480-3401-7681-8200-6840c0ec9ffa,01a2d480-3401-7681-8200-6841d7fd0c24,01a2d480-3401-7681-8200-6842c4d26d62,01a2d480-3401-7681-8200-68438caafabb,01a2d480-3401-7681-8200-68449d8cd66d,01a2d480-3401-7681-8200-6845befa3eef,01a2d480-3401-7681-8200-6846cd961e23,01a2d480-3401-7681-8200-684780223e25,01a2d480-3401-7681-8200-684831e33aff,01a2d480-3401-7681-8200-6849d0becece,01a2d480-3401-7681-8200-684ad506093d,01a2d480-3401-7681-8200-684ba75fa2c3,01a2d480-3401-7681-8200-684c98f86c05,01a2d480-3401-7681-8200-684d86b587e5,01a2d480-3401-7681-8200-684e0d5b79b5,01a2d480-3401-7681-8200-684f4c8e46f7,01a2d480-3401-7681-8200-6850e37af8a2,01a2d480-3401-7681-8200-685165826a98,01a2d480-3401-7681-8200-6852564023a6,01a2d480-3401-7681-8200-6853be5a496a,01a2d480-3401-7681-8200-6854a974031b,01a2d480-3401-7681-8200-685537f83bd1,01a2d480-3401-7681-8200-68561ad8e9dc,01a2d480-3401-7681-8200-6857b26bb75e,01a2d480-3401-7681-8200-6858c06e0b46,01a2d480-3401-7681-8200-685982359aa4,01a2d480-3401-7681-8200-685a24b255ac,01a2d480-3401-7681-8200-685b0f92366a,01a2d480-3401-7681-8200-685c23529422,01a2d480-3401-7681-8200-685d246a3799,01a2d480-3401-7681-8200-685e8d964674,01a2d480-3401-7681-8200-685f8f04d27b,01a2d480-3401-7681-8200-6860e135268a,01a2d480-3401-7681-8200-6861c6e74fbe,01a2d480-3401-7681-8200-686272d3be8b,01a2d480-3401-7681-8200-6863976ad096,01a2d480-3401-7681-8200-686404585bd5,01a2d480-3401-7681-8200-6865ba4516fd,01a2d480-3401-7681-8200-6866f344046e,01a2d480-3401-7681-8200-6867cf579782,01a2d480-3401-7681-8200-68682cd16269,01a2d480-3401-7681-8200-6869eb091794,01a2d480-3401-7681-8200-686a47094934,01a2d480-3401-7681-8200-686b806b85be,01a2d480-3401-7681-8200-686cdbca2bd5,01a2d480-3401-7681-8200-686da5f07398,01a2d480-3401-7681-8200-686e51604852,01a2d480-33a1-76df-a9f2-c29614f40346}', -7947957877522034538, false, '2027-01-02 03:44:53.116715+00'),
	(5702488588075781170, '2027-01-02 03:45:07.121164+00', '{01a2d480-3478-750e-b829-9bb266b9fec5,01a2d480-3478-750e-b829-9bb3ccde4891,01a2d480-3478-750e-b829-9bb4dd333a1a,01a2d480-3479-7656-b54d-3f5b606eac61,01a2d480-3479-7656-b54d-3f5c151e6a91,01a2d480-3479-7656-b54d-3f5daeae6e85,01a2d480-3479-7656-b54d-3f5e8670672f,01a2d480-3479-7656-b54d-3f5fd0886278,01a2d480-3479-7656-b54d-3f600c53076f,01a2d480-3479-7656-b54d-3f61eb4455e9,01a2d480-3479-7656-b54d-3f621b0cbba4,01a2d480-3479-7656-b54d-3f638071b8f0,01a2d480-3479-7656-b54d-3f6452ed6113,01a2d480-3479-7656-b54d-3f654b7f0dfa,01a2d480-3479-7656-b54d-3f6674fa8b67,01a2d480-3479-7656-b54d-3f67d999d68e,01a2d480-3479-7656-b54d-3f6832453a3f,01a2d480-3479-7656-b54d-3f69a5b93ec9,01a2d480-3479-7656-b54d-3f6ab861d147,01a2d480-3479-7656-b54d-3f6b4991be36}', -6535389005441378397, false, '2027-01-02 03:44:53.116715+00'),
	(-5914248140830308842, '2027-01-02 03:45:07.121116+00', '{01a2d480-3c18-70cf-b7fb-7ce0b74b3842,01a2d480-3c18-70cf-b7fb-7ce1325265ae,01a2d480-3666-70d3-93df-a40ad7b676f9,01a2d480-3c27-75b0-9819-d03eb687d5d9,01a2d480-3b9f-7341-9f92-8a8885b7f33f,01a2d480-3b9f-7341-9f92-8a8911a48b79,01a2d480-3b9f-7341-9f92-8a8aa782b994,01a2d480-3b9f-7341-9f92-8a8b2e39d1ed}', -6535389005441378397, false, '2027-01-02 03:44:53.116715+00'),
	(-426057033609064151, '2027-01-02 03:45:07.121143+00', '{01a2d480-3c18-70cf-b7fb-7ce37b11e5f1,01a2d480-3c18-70cf-b7fb-7ce45517b37c,01a2d480-3c18-70cf-b7fb-7ce6ca2838b5,01a2d480-3778-715c-b619-d09db216cb29,01a2d480-3887-751d-b8c9-98507b143f5f,01a2d480-3b9c-7125-ad8a-09bbb9b736b5,01a2d480-39d8-7717-856f-5b3b355c5ac3,01a2d480-39d8-7717-856f-5b3cccdb067b,01a2d480-3bec-7325-b6c9-062d2160b670,01a2d480-3bec-7325-b6c9-062ad8cf11c9,01a2d480-3bec-7325-b6c9-062b892ed47e,01a2d480-3c18-70cf-b7fb-7cde42b09590,01a2d480-3c18-70cf-b7fb-7ce94bb2fb6d,01a2d480-3c18-70cf-b7fb-7cea33baaa83,01a2d480-3c18-70cf-b7fb-7ceb1e44485f,01a2d480-3c18-70cf-b7fb-7cf1afb32f58,01a2d480-3c18-70cf-b7fb-7cf213454547,01a2d480-3666-70d3-93df-a409367b9dda}', -6535389005441378397, false, '2027-01-02 03:44:53.116715+00'),
	(-7737451878447838547, '2027-01-02 03:45:07.073283+00', '{01a2d480-3724-7300-9acd-b2fd2467b5ab,01a2d480-3724-7300-9acd-b2fe0c5dbd0b,01a2d480-3724-7300-9acd-b2ff3a16c3e6,01a2d480-3724-7300-9acd-b300c18b3bfd,01a2d480-3724-7300-9acd-b301baf5f405,01a2d480-3724-7300-9acd-b3028f107cb6,01a2d480-3724-7300-9acd-b30376213462,01a2d480-3724-7300-9acd-b3049cfe1725,01a2d480-3724-7300-9acd-b3057fe935ab,01a2d480-3725-727b-9e9a-8db4b38e542e,01a2d480-3725-727b-9e9a-8db5fca170e2,01a2d480-3725-727b-9e9a-8db6b9b688ca,01a2d480-3725-727b-9e9a-8db7036db660,01a2d480-3725-727b-9e9a-8db83e9794ff,01a2d480-3725-727b-9e9a-8db9ab963f83,01a2d480-3725-727b-9e9a-8dba1f6a9968,01a2d480-3725-727b-9e9a-8dbb31feda53,01a2d480-3725-727b-9e9a-8dbc1c24a4ab,01a2d480-3725-727b-9e9a-8dbdcb002f17,01a2d480-3725-727b-9e9a-8dbe85925ef0}', -5893486293683217435, false, '2027-01-02 03:44:53.116715+00'),
	(3480291357109533530, '2027-01-02 03:45:07.121151+00', '{01a2d480-3bc4-7454-bd35-9c485422d239,01a2d480-3bc4-7454-bd35-9c4de2d2fbce,01a2d480-3bc4-7454-bd35-9c4e1d59970f,01a2d480-3bc4-7454-bd35-9c4b849ca2fc,01a2d480-39d9-70e0-b00e-b8b2a8a969e8}', -6535389005441378397, false, '2027-01-02 03:44:53.116715+00'),
	(-44477627116589881, '2027-01-02 03:45:07.133583+00', '{01a2d480-3d2b-74bd-ac67-f039a46012cc,01a2d480-3d2b-74bd-ac67-f03a52ef1e43,01a2d480-3d2b-74bd-ac67-f03b827a37ea,01a2d480-3d2b-74bd-ac67-f03c598561f1,01a2d480-3d2b-74bd-ac67-f03d98fd5de6,01a2d480-3d2b-74bd-ac67-f03e33ddecae,01a2d480-3d2b-74bd-ac67-f03f18bb0458,01a2d480-3d2b-74bd-ac67-f0405b0f3278}', -6535389005441378397, false, '2027-01-02 03:44:53.116715+00'),
	(-3501184826897845143, '2027-01-02 03:45:07.282815+00', '{01a2d480-3dd1-7493-a656-dbacc2530be6,01a2d480-3dd1-7493-a656-dbb01c07171e}', -5893486293683217435, false, '2027-01-02 03:44:53.116715+00'),
	(-4077690009315794253, '2027-01-02 03:45:07.126386+00', '{01a2d480-3d2b-74bd-ac67-f0365601cc1a,01a2d480-3d2b-74bd-ac67-f03758633d7f,01a2d480-3d2b-74bd-ac67-f03845f2467d}', -5893486293683217435, false, '2027-01-02 03:44:53.116715+00'),
	(-6173083772288964424, '2027-01-02 03:45:07.176369+00', '{01a2d480-359b-7364-b108-f22246a7ef72,01a2d480-359b-7364-b108-f2237092498a,01a2d480-359b-7364-b108-f224300c4a66,01a2d480-359b-7364-b108-f2250f8deb64,01a2d480-359c-7110-aa1b-edc5dcbdcb90,01a2d480-359c-7110-aa1b-edc6ef42ac5a,01a2d480-359c-7110-aa1b-edc7833eed55,01a2d480-359c-7110-aa1b-edc806760f5c,01a2d480-359c-7110-aa1b-edc96c4b67b5,01a2d480-359c-7110-aa1b-edca7771ab30,01a2d480-359c-7110-aa1b-edcb883c31db,01a2d480-359c-7110-aa1b-edcc9b6d5d34,01a2d480-359c-7110-aa1b-edcd3a371e92,01a2d480-359c-7110-aa1b-edce971f1ed4,01a2d480-359c-7110-aa1b-edcf7c4dba85,01a2d480-359c-7110-aa1b-edd007229305,01a2d480-359c-7110-aa1b-edd1aad2c92e,01a2d480-359c-7110-aa1b-edd2a44423b7,01a2d480-359c-7110-aa1b-edd3e74b3889,01a2d480-359c-7110-aa1b-edd47521a3ed}', -9019811258264046411, false, '2027-01-02 03:44:53.116715+00'),
	(7199326061355584257, '2027-01-02 03:45:07.176373+00', '{01a2d480-34ed-771f-8cd4-3e3b352fe1dc,01a2d480-34ed-771f-8cd4-3e3f40370fbc,01a2d480-34ed-771f-8cd4-3e433640cb99,01a2d480-34ed-771f-8cd4-3e47423a2a89,01a2d480-34ed-771f-8cd4-3e4bb473ec8a,01a2d480-34ed-771f-8cd4-3e3a1491c63d,01a2d480-34ed-771f-8cd4-3e3e839c670b,01a2d480-34ed-771f-8cd4-3e42160cd79b,01a2d480-34ed-771f-8cd4-3e46b79c032e,01a2d480-34ed-771f-8cd4-3e4ac6b8954d,01a2d480-34ed-771f-8cd4-3e3ddcfcfb6b,01a2d480-34ed-771f-8cd4-3e41f0660a40,01a2d480-34ed-771f-8cd4-3e45b1373cc6,01a2d480-34ed-771f-8cd4-3e496c077888,01a2d480-34ed-771f-8cd4-3e4d8ec82584,01a2d480-34ed-771f-8cd4-3e3c6489c361,01a2d480-34ed-771f-8cd4-3e40827fd79c,01a2d480-34ed-771f-8cd4-3e4478d88e89,01a2d480-34ed-771f-8cd4-3e4869fe4c4d,01a2d480-34ed-771f-8cd4-3e4cbc79b126}', -9019811258264046411, false, '2027-01-02 03:44:53.116715+00'),
	(-5471756044484104295, '2027-01-02 03:45:07.150966+00', '{01a2d480-3532-7074-9313-8b844a95fdb8,01a2d480-3532-7074-9313-8b852338d3f0,01a2d480-3532-7074-9313-8b8615851cfc,01a2d480-3532-7074-9313-8b87d893872b,01a2d480-3532-7074-9313-8b88f8bcf83f,01a2d480-3532-7074-9313-8b89b856d380,01a2d480-3532-7074-9313-8b8a094b3032,01a2d480-3532-7074-9313-8b8b053e2e0f,01a2d480-3532-7074-9313-8b8c6c8740e4,01a2d480-3532-7074-9313-8b8d2c8cdce4,01a2d480-3532-7074-9313-8b8e98ea5b77,01a2d480-3532-7074-9313-8b8fb8a13a8d,01a2d480-3532-7074-9313-8b908d1859fe,01a2d480-3532-7074-9313-8b91873076f5,01a2d480-3532-7074-9313-8b92a2c18e04,01a2d480-3532-7074-9313-8b93b26aa5fa,01a2d480-3532-7074-9313-8b94af4c96cb,01a2d480-3532-7074-9313-8b95df343ed0,01a2d480-3532-7074-9313-8b9668eadc1b,01a2d480-3532-7074-9313-8b97c7dde9a9,01a2d480-3532-7074-9313-8b986b04c035,01a2d480-3532-7074-9313-8b99f8336148,01a2d480-3532-7074-9313-8b9a810b1c63,01a2d480-3532-7074-9313-8b9b52118e45,01a2d480-3532-7074-9313-8b9c959f8be5,01a2d480-3532-7074-9313-8b9da279dde3,01a2d480-3532-7074-9313-8b9e538a881b,01a2d480-3532-7074-9313-8b9f864ae1e8,01a2d480-3532-7074-9313-8ba091c811dc,01a2d480-3532-7074-9313-8ba12b20fed9,01a2d480-3532-7074-9313-8ba251c1e0f2,01a2d480-3532-7074-9313-8ba333fbdd73,01a2d480-3532-7074-9313-8ba4631c340b,01a2d480-3532-7074-9313-8ba50214872f,01a2d480-3532-7074-9313-8ba6837fcdee,01a2d480-3532-7074-9313-8ba77ec4382d,01a2d480-3532-7074-9313-8ba840cda034,01a2d480-3532-7074-9313-8ba9f3a4511f,01a2d480-3532-7074-9313-8baa01b0ecff,01a2d480-3532-7074-9313-8babab08192a,01a2d480-3532-7074-9313-8bac499a3b38,01a2d480-3532-7074-9313-8bade34ba1cc,01a2d480-3532-7074-9313-8bae75998a80,01a2d480-3533-7051-9e5a-ce2e12b38f40,01a2d480-3533-7051-9e5a-ce2f6aada6b8,01a2d480-3533-7051-9e5a-ce308939d17a,01a2d480-3533-7051-9e5a-ce317edeedae,01a2d480-3533-7051-9e5a-ce32b4d529df,01a2d480-3533-7051-9e5a-ce33993d97c7,01a2d480-3533-7051-9e5a-ce344674f67e}', -7947957877522034538, false, '2027-01-02 03:44:53.116715+00'),
	(3340231544033022962, '2027-01-02 03:45:07.151014+00', '{01a2d480-36fb-7452-bfe7-e5c0ace7e716,01a2d480-36fb-7452-bfe7-e5c1f88c8991,01a2d480-36fb-7452-bfe7-e5c26761f500,01a2d480-36fb-7452-bfe7-e5c3c79ee5ed,01a2d480-36fb-7452-bfe7-e5c4cabc73bb,01a2d480-36fb-7452-bfe7-e5c54df9a52c,01a2d480-36fb-7452-bfe7-e5c69eb1a255,01a2d480-36fb-7452-bfe7-e5c74f0a964a,01a2d480-36fb-7452-bfe7-e5c8738a9414,01a2d480-36fb-7452-bfe7-e5c9694f6c20,01a2d480-36fb-7452-bfe7-e5ca73b9122a,01a2d480-36fb-7452-bfe7-e5cbff940e49,01a2d480-36fb-7452-bfe7-e5ccf92b098f,01a2d480-36fb-7452-bfe7-e5cd7e34451c,01a2d480-36fb-7452-bfe7-e5ce8b12bf43,01a2d480-36fb-7452-bfe7-e5cfccf2ce2c,01a2d480-36fb-7452-bfe7-e5d00a0d25bc,01a2d480-36fb-7452-bfe7-e5d14d2540f4,01a2d480-36fb-7452-bfe7-e5d207d761fb,01a2d480-36fb-7452-bfe7-e5d3393fba5f,01a2d480-36fb-7452-bfe7-e5d4d2bada45,01a2d480-36fb-7452-bfe7-e5d57c7c65ed,01a2d480-36fb-7452-bfe7-e5d6036f6c24,01a2d480-36fb-7452-bfe7-e5d729f46b99,01a2d480-36fb-7452-bfe7-e5d87b36d969,01a2d480-36fb-7452-bfe7-e5d9bb011df1,01a2d480-36fb-7452-bfe7-e5daf50d3705,01a2d480-36fb-7452-bfe7-e5db9acd5c50,01a2d480-36fb-7452-bfe7-e5dcf2a76900,01a2d480-36fb-7452-bfe7-e5dd8ed48045,01a2d480-36fb-7452-bfe7-e5de2e0ff647,01a2d480-36fb-7452-bfe7-e5dfa3e5a06a,01a2d480-36fb-7452-bfe7-e5e0ec86a189,01a2d480-36fb-7452-bfe7-e5e1bde4c9de,01a2d480-36fb-7452-bfe7-e5e277521881,01a2d480-36fb-7452-bfe7-e5e312195eed,01a2d480-36fb-7452-bfe7-e5e488084280,01a2d480-36fb-7452-bfe7-e5e51295ecde,01a2d480-36fb-7452-bfe7-e5e6269bff22,01a2d480-36fb-7452-bfe7-e5e7f6deaf44}', -7947957877522034538, false, '2027-01-02 03:44:53.116715+00'),
	(7877652769908975268, '2027-01-02 03:45:07.121169+00', '{01a2d480-3666-70d3-93df-a4089a0eb8b5,01a2d480-3778-715c-b619-d09db216cb29,01a2d480-3778-715c-b619-d09f8c377015,01a2d480-3778-715c-b619-d0a01e33790d,01a2d480-35d8-717f-bd1d-9a5c5b61a8e1,01a2d480-3787-7635-ad76-30500fe601f7,01a2d480-3790-70ca-99ab-814c9ea7cbef,01a2d480-3790-70ca-99ab-814d22438583,01a2d480-3790-70ca-99ab-814e42d0ce4a,01a2d480-3790-70ca-99ab-814f8c0df688,01a2d480-3790-70ca-99ab-81500782567e,01a2d480-3790-70ca-99ab-81519a8b8c5b,01a2d480-3790-70ca-99ab-8152dccf97a6,01a2d480-3790-70ca-99ab-815324eb189e,01a2d480-3790-70ca-99ab-81545205dc13,01a2d480-3790-70ca-99ab-81553f27396f,01a2d480-3790-70ca-99ab-8156d29ebb73,01a2d480-3790-70ca-99ab-81579d91b0fb,01a2d480-3790-70ca-99ab-8158a779de04,01a2d480-3790-70ca-99ab-8159ab39f860,01a2d480-3790-70ca-99ab-815a5c69e317,01a2d480-3790-70ca-99ab-815ba2aae699,01a2d480-37b5-75ea-9a09-b0d3045a6a37,01a2d480-37b5-75ea-9a09-b0d4c1944b17,01a2d480-37b5-75ea-9a09-b0d579424760,01a2d480-37b5-75ea-9a09-b0d69cccb51a,01a2d480-37b5-75ea-9a09-b0d786aeaf8a,01a2d480-37b5-75ea-9a09-b0d814c6d2a8,01a2d480-37b5-75ea-9a09-b0d9d76e4dfe,01a2d480-37b5-75ea-9a09-b0dadc64b789,01a2d480-37b5-75ea-9a09-b0dbe6b572ea,01a2d480-37c6-757d-b4e2-86e3f531e8ec,01a2d480-37c7-7675-87d1-0ae07ca13525,01a2d480-37c7-7675-87d1-0ae16d4620d4,01a2d480-37c7-7675-87d1-0ae22b125c0e,01a2d480-37c7-7675-87d1-0ae3da19ec9d,01a2d480-37c7-7675-87d1-0ae48f95962b,01a2d480-37cf-741f-af7b-9a1e70c364c0,01a2d480-37d0-758c-9278-e157be065183,01a2d480-37d0-758c-9278-e158ee1b6d96,01a2d480-37d0-758c-9278-e159d7c85fc9,01a2d480-37d0-758c-9278-e15a11c23635,01a2d480-37d0-758c-9278-e15b81e0f6fb,01a2d480-37d0-758c-9278-e15c7f51ed34,01a2d480-37d0-758c-9278-e15de0becdf1,01a2d480-37d0-758c-9278-e15e1f603457,01a2d480-37d0-758c-9278-e15faefcdba7,01a2d480-37d0-758c-9278-e160c18ab224,01a2d480-37d0-758c-9278-e16109d77ac4,01a2d480-37d0-758c-9278-e162b3d9d0fe,01a2d480-37d0-758c-9278-e163091579b0,01a2d480-37d0-758c-9278-e16476467921,01a2d480-37d0-758c-9278-e165d50e802f,01a2d480-37d0-758c-9278-e166f53c7175,01a2d480-37d0-758c-9278-e1671636460b}', -6535389005441378397, false, '2027-01-02 03:44:53.116715+00'),
	(-130584385255957985, '2027-01-02 03:45:06.970238+00', '{01a2d480-3778-715c-b619-d09e94b79a0a}', -8928988626901935481, false, '2027-01-02 03:44:53.116715+00'),
	(-7681460985291310551, '2027-01-02 03:45:07.073316+00', '{01a2d480-3a68-74c8-91f3-85b43922f002,01a2d480-3a69-723c-a506-ceaf2bd35f95,01a2d480-3a69-723c-a506-ceb0d197cf1f,01a2d480-3a69-723c-a506-ceb1d00efffa,01a2d480-3a69-723c-a506-ceb2656921b8,01a2d480-3a69-723c-a506-ceb3a022d41c,01a2d480-3a69-723c-a506-ceb44fed6245,01a2d480-3a69-723c-a506-ceb573a01075,01a2d480-3a69-723c-a506-ceb6b3f425e5,01a2d480-3a69-723c-a506-ceb72afcbc7e,01a2d480-3a69-723c-a506-ceb8ea654877,01a2d480-3a69-723c-a506-ceb9d03ef066,01a2d480-3a69-723c-a506-ceba183d6b58,01a2d480-3a69-723c-a506-cebb11662d64,01a2d480-3a69-723c-a506-cebc679b24c4,01a2d480-3a69-723c-a506-cebdbe11e1f0,01a2d480-3a69-723c-a506-cebe5783cd19,01a2d480-3a69-723c-a506-cebf613cba71,01a2d480-3a69-723c-a506-cec00f77716d,01a2d480-3a69-723c-a506-cec1f6488e3f,01a2d480-3a69-723c-a506-cec20ee7dbf1,01a2d480-3a69-723c-a506-cec336ff4a60,01a2d480-3a69-723c-a506-cec40f9b62a9,01a2d480-3a69-723c-a506-cec5ff3cb603,01a2d480-3a69-723c-a506-cec60a5b268d,01a2d480-3a69-723c-a506-cec756f7540d,01a2d480-3a69-723c-a506-cec8f9d8eeb1,01a2d480-3a69-723c-a506-cec9e65e8d77,01a2d480-3a69-723c-a506-cecadc7969df,01a2d480-3a69-723c-a506-cecbe2903b04,01a2d480-3a69-723c-a506-ceccc7619640,01a2d480-3a69-723c-a506-cecd609ee6e8,01a2d480-3a69-723c-a506-cece33413aca,01a2d480-3a69-723c-a506-cecffcded6fc,01a2d480-3a69-723c-a506-ced00645fd6a,01a2d480-3a69-723c-a506-ced15106e77d,01a2d480-3b48-7256-9f44-6eeeff78d24b}', -5893486293683217435, false, '2027-01-02 03:44:53.116715+00'),
	(-1309845224023043306, '2027-01-02 03:45:07.073321+00', '{01a2d480-3ce5-7285-b5e3-5b857f7872af}', -5893486293683217435, false, '2027-01-02 03:44:53.116715+00'),
	(-1036786022495499213, '2027-01-02 03:45:07.073323+00', '{01a2d480-3ce5-7285-b5e3-5b82eea563ca,01a2d480-3ce5-7285-b5e3-5b839a8f9171}', -5893486293683217435, false, '2027-01-02 03:44:53.116715+00'),
	(209676667491172573, '2027-01-02 03:45:07.073326+00', '{01a2d480-3a69-723c-a506-ceba183d6b58,01a2d480-3a69-723c-a506-cec8f9d8eeb1,01a2d480-3c72-77ed-aade-2ac3b2d8019d,01a2d480-3c72-77ed-aade-2ac4af46ee4f,01a2d480-3c72-77ed-aade-2ac50d541a74,01a2d480-3c72-77ed-aade-2ac610dc111e,01a2d480-3c72-77ed-aade-2ac7cd22f3b8,01a2d480-3c72-77ed-aade-2ac8808838a3,01a2d480-3c72-77ed-aade-2ac909e2e3a4,01a2d480-3c72-77ed-aade-2acae82da0f4,01a2d480-3c72-77ed-aade-2acbfeae1bc6,01a2d480-3c72-77ed-aade-2acc2ba63ab0,01a2d480-3c72-77ed-aade-2acd1f370fa0,01a2d480-3c72-77ed-aade-2ace58f3b91a,01a2d480-3c72-77ed-aade-2acfeb261789,01a2d480-3c72-77ed-aade-2ad0b3570042,01a2d480-3c72-77ed-aade-2ad1e4340c3c,01a2d480-3950-745c-ba16-df01be124d72,01a2d480-397f-772f-acec-3910aadf0e40,01a2d480-3b95-77be-a326-9c9e16e04216,01a2d480-3b9d-7001-aeb6-df4d926997ff}', -5893486293683217435, false, '2027-01-02 03:44:53.116715+00'),
	(3170712481916971122, '2027-01-02 03:45:07.073329+00', '{01a2d480-3980-72cd-8453-6c3f4dcae5f9,01a2d480-397f-772f-acec-391254ce6a00,01a2d480-397f-772f-acec-391360112ecb,01a2d480-397f-772f-acec-3914bb994427,01a2d480-397f-772f-acec-3915f622dd2b,01a2d480-3980-72cd-8453-6c32adbe0e89,01a2d480-3980-72cd-8453-6c337a99946a,01a2d480-3980-72cd-8453-6c343f65c398,01a2d480-3980-72cd-8453-6c3533210950,01a2d480-3980-72cd-8453-6c3681624f85,01a2d480-3980-72cd-8453-6c376b1b251a,01a2d480-3980-72cd-8453-6c38855064e3,01a2d480-3980-72cd-8453-6c3921605514,01a2d480-3980-72cd-8453-6c3a818fdbb9,01a2d480-3980-72cd-8453-6c3bcf98ff9b,01a2d480-3980-72cd-8453-6c3c75cad2dc,01a2d480-3980-72cd-8453-6c3d217a0884,01a2d480-3980-72cd-8453-6c3e2c93b726}', -5893486293683217435, false, '2027-01-02 03:44:53.116715+00'),
	(3589671893896707866, '2027-01-02 03:45:07.073331+00', '{01a2d480-39d8-7717-856f-5b3513e7595e,01a2d480-3c04-7647-b9c6-486877522aa3,01a2d480-3ce5-7285-b5e3-5b6e5a5c3bd4,01a2d480-3ce5-7285-b5e3-5b6fef92c76d,01a2d480-3ce5-7285-b5e3-5b7060d1208b,01a2d480-3ce5-7285-b5e3-5b718912e193,01a2d480-3ce5-7285-b5e3-5b72b90bb28d,01a2d480-3ce5-7285-b5e3-5b73ffbb0d5d,01a2d480-3ce5-7285-b5e3-5b74021325da,01a2d480-3ce5-7285-b5e3-5b756f6f5de4,01a2d480-3ce5-7285-b5e3-5b760266f015}', -5893486293683217435, false, '2027-01-02 03:44:53.116715+00'),
	(4176969388907994217, '2027-01-02 03:45:07.073332+00', '{01a2d480-3b9e-733c-b4cc-49c6f6565a58,01a2d480-3cc5-7482-adf5-98a5a6e24d99,01a2d480-3cc5-7482-adf5-98a61eb1606f,01a2d480-3cc5-7482-adf5-98a7842ee3ee,01a2d480-3cc5-7482-adf5-98a84ef95a88,01a2d480-3cc5-7482-adf5-98a9d1f40eec,01a2d480-3cc5-7482-adf5-98aad5140004,01a2d480-3cc5-7482-adf5-98abd0ee889d,01a2d480-3cc5-7482-adf5-98ac6df2f853,01a2d480-3cc5-7482-adf5-98ad9a1664dd,01a2d480-3cc5-7482-adf5-98aed2d8d63b,01a2d480-3cc5-7482-adf5-98af9a473ad7,01a2d480-3cc5-7482-adf5-98b0bd2132b5,01a2d480-3cc5-7482-adf5-98b10b176606,01a2d480-3cc5-7482-adf5-98b218b9344a,01a2d480-3cc5-7482-adf5-98b37234c075,01a2d480-3cc5-7482-adf5-98b4c61419ed,01a2d480-3cc5-7482-adf5-98b584d04333,01a2d480-3cc5-7482-adf5-98b66dd964de,01a2d480-3cc5-7482-adf5-98b7470eb0e7,01a2d480-3cc5-7482-adf5-98b8d85be82f,01a2d480-3cc5-7482-adf5-98b9ae29a86b,01a2d480-3cc5-7482-adf5-98ba80b1e2b4,01a2d480-3cc5-7482-adf5-98bb2775de05,01a2d480-3cc5-7482-adf5-98bcd199a986,01a2d480-3cc5-7482-adf5-98bdb03f7de1,01a2d480-3cc5-7482-adf5-98be26a0f607,01a2d480-3cc5-7482-adf5-98bffb753e30}', -5893486293683217435, false, '2027-01-02 03:44:53.116715+00'),
	(-2616249849130960412, '2027-01-02 03:45:07.150995+00', '{01a2d480-3778-715c-b619-d09c4abd5358,01a2d480-36fb-7452-bfe7-e5e51295ecde,01a2d480-3950-745c-ba16-def9a133d44f}', -7947957877522034538, false, '2027-01-02 03:44:53.116715+00'),
	(481144758748912242, '2027-01-02 03:45:07.150999+00', '{01a2d480-3887-751d-b8c9-986143ef7688}', -7947957877522034538, false, '2027-01-02 03:44:53.116715+00'),
	(1143055289766826247, '2027-01-02 03:45:07.151002+00', '{01a2d480-3b9d-72ef-9647-638b42d11322,01a2d480-3b9d-72ef-9647-638cd5b82f75,01a2d480-3b9d-72ef-9647-638d7cbfae88,01a2d480-3b9d-72ef-9647-638ed0168f57,01a2d480-3b9d-72ef-9647-638fff893413,01a2d480-3b9d-72ef-9647-63905238b93e,01a2d480-3b9e-733c-b4cc-49ab3a9c6f52,01a2d480-3b9e-733c-b4cc-49ac43f77630}', -7947957877522034538, false, '2027-01-02 03:44:53.116715+00'),
	(1268860703944263509, '2027-01-02 03:45:07.151004+00', '{01a2d480-3c18-70cf-b7fb-7ce51bb17ab3,01a2d480-3c18-70cf-b7fb-7cdff463c6e9,01a2d480-3c18-70cf-b7fb-7ce2d0216572,01a2d480-3c3c-73ce-8e2f-370d887c2441,01a2d480-3cc5-7482-adf5-98c0ea670c86}', -7947957877522034538, false, '2027-01-02 03:44:53.116715+00'),
	(5901873240094992982, '2027-01-02 03:45:07.151017+00', '{01a2d480-39d8-7717-856f-5b43e90e804a,01a2d480-39d8-7717-856f-5b440edfb6c7,01a2d480-39d8-7717-856f-5b45818418de,01a2d480-39d8-7717-856f-5b46c95a0134,01a2d480-39d8-7717-856f-5b4705ba1c14,01a2d480-39d8-7717-856f-5b4862810453,01a2d480-39d8-7717-856f-5b4954f59f27,01a2d480-39d8-7717-856f-5b4a1c70441d,01a2d480-39d8-7717-856f-5b4be62c1f4b,01a2d480-39d8-7717-856f-5b4c8c4f42ad,01a2d480-39d8-7717-856f-5b4de27c864a,01a2d480-39d8-7717-856f-5b4e867e7d74,01a2d480-39d8-7717-856f-5b4fe1e7d9e7,01a2d480-39d8-7717-856f-5b50affc2b7b,01a2d480-39d8-7717-856f-5b5189df9c62,01a2d480-39d8-7717-856f-5b52fdc68c31,01a2d480-39d8-7717-856f-5b5355f67bc8,01a2d480-39d8-7717-856f-5b54a3fe8a35,01a2d480-39d8-7717-856f-5b551b51db12,01a2d480-39d8-7717-856f-5b56ad49cc4c,01a2d480-39d8-7717-856f-5b5715f2f4c8,01a2d480-39d9-70e0-b00e-b8e0aecad3b4,01a2d480-39d9-70e0-b00e-b8e1b2fc30a0,01a2d480-39d9-70e0-b00e-b8e4a0776943,01a2d480-39d9-70e0-b00e-b8e57eee997f,01a2d480-39d9-70e0-b00e-b8e639f1353b,01a2d480-39d9-70e0-b00e-b8e7ef2f2c81,01a2d480-39da-75a1-8784-739cd24b4ce9,01a2d480-39da-75a1-8784-739db8bf9c1c,01a2d480-39da-75a1-8784-739e1d1a8c3f,01a2d480-39da-75a1-8784-739fdc5fb15b,01a2d480-39da-75a1-8784-73a08ae8e8d1,01a2d480-39da-75a1-8784-73a1e3ad1a81,01a2d480-39da-75a1-8784-73a260d3e24a,01a2d480-39da-75a1-8784-73a35fbaf63e,01a2d480-39da-75a1-8784-73a4e31cf26c,01a2d480-39da-75a1-8784-73a58c545003,01a2d480-39da-75a1-8784-73a6947a0fda,01a2d480-382c-715e-9172-1438978b543e,01a2d480-3b09-74b6-a63d-b8c6542a2c44,01a2d480-39da-75a1-8784-73a71d41c46e,01a2d480-39da-75a1-8784-73a8e63acb1c}', -7947957877522034538, false, '2027-01-02 03:44:53.116715+00'),
	(6471923600888166781, '2027-01-02 03:45:07.151019+00', '{01a2d480-3666-70d3-93df-a407ce5b0fa4,01a2d480-3666-70d3-93df-a4089a0eb8b5,01a2d480-39d8-7717-856f-5b34708c7dc3,01a2d480-3bc5-7294-a5c3-2963863e92e3,01a2d480-3ce5-7285-b5e3-5b641c895053,01a2d480-3ce5-7285-b5e3-5b65b38a89bb,01a2d480-3ce5-7285-b5e3-5b66d1ff32c6,01a2d480-3ce5-7285-b5e3-5b675f6af4ac,01a2d480-3ce5-7285-b5e3-5b68abc95909}', -7947957877522034538, false, '2027-01-02 03:44:53.116715+00'),
	(2037712443336927874, '2027-01-02 03:45:07.206097+00', '{01a2d480-3dd0-726a-8fdd-86c48ae40b02,01a2d480-3dd1-7493-a656-dba2d3f3b8de,01a2d480-3dd1-7493-a656-dba6b75e4471,01a2d480-3dd1-7493-a656-dbaad86b743d,01a2d480-3dd1-7493-a656-dbaeeb4fdec1,01a2d480-3dd0-726a-8fdd-86c3fbfcb11c,01a2d480-3dd1-7493-a656-dba133a35804,01a2d480-3dd1-7493-a656-dba52ef7a861,01a2d480-3dd1-7493-a656-dba9616d53dd,01a2d480-3dd1-7493-a656-dbad2233d7e0,01a2d480-3dd0-726a-8fdd-86c6ddd87858}', -7947957877522034538, false, '2027-01-02 03:44:53.116715+00'),
	(-2652429846351808662, '2027-01-02 03:45:06.970228+00', '{01a2d480-3b9e-733c-b4cc-49b80404c5d9,01a2d480-3b9e-733c-b4cc-49b9c6f68a76,01a2d480-3b9e-733c-b4cc-49ba2b89a033,01a2d480-3b9e-733c-b4cc-49bb9eb42567,01a2d480-3b9e-733c-b4cc-49bc90ce2979,01a2d480-3b9e-733c-b4cc-49bd337281d2,01a2d480-3b9e-733c-b4cc-49be8fafebad,01a2d480-3b9e-733c-b4cc-49bfe843c4f4,01a2d480-3b9e-733c-b4cc-49c04a2416dc,01a2d480-3b9e-733c-b4cc-49c199545143,01a2d480-3b9e-733c-b4cc-49c2493e270c}', -8928988626901935481, false, '2027-01-02 03:44:53.116715+00'),
	(4248091897416611043, '2027-01-02 03:45:06.970249+00', '{01a2d480-39d8-7717-856f-5b337af3a8ea}', -8928988626901935481, false, '2027-01-02 03:44:53.116715+00'),
	(5085180346744773319, '2027-01-02 03:45:06.970252+00', '{01a2d480-39d9-70e0-b00e-b8c9c574971c,01a2d480-39d9-70e0-b00e-b8cab2523d1f,01a2d480-39d9-70e0-b00e-b8cbd71a07b6,01a2d480-39d9-70e0-b00e-b8ccc39a46bc,01a2d480-39d9-70e0-b00e-b8cdb400dcc2,01a2d480-39d9-70e0-b00e-b8ced1b50f27,01a2d480-39d9-70e0-b00e-b8cf94dd4104,01a2d480-39d9-70e0-b00e-b8d022b9d98c,01a2d480-39d9-70e0-b00e-b8d1db1ba3af,01a2d480-39d9-70e0-b00e-b8d28db45654,01a2d480-39d9-70e0-b00e-b8d3dfe7a1ee,01a2d480-39d9-70e0-b00e-b8d46fa6f71e,01a2d480-39d9-70e0-b00e-b8d5376ee58c,01a2d480-39d9-70e0-b00e-b8d66fa1ae7b,01a2d480-39d9-70e0-b00e-b8d73602b79d,01a2d480-39d9-70e0-b00e-b8d89070cd6b,01a2d480-39d9-70e0-b00e-b8d917d9c0c1,01a2d480-39d9-70e0-b00e-b8dabcda816a,01a2d480-39d9-70e0-b00e-b8dbb1a4c942,01a2d480-39d9-70e0-b00e-b8dcf0aae67e,01a2d480-39d9-70e0-b00e-b8ddff7df748,01a2d480-39d9-70e0-b00e-b8de43e28ab4,01a2d480-39d9-70e0-b00e-b8dfb3cfb077,01a2d480-3903-7174-bbec-1db8c899173b,01a2d480-3950-745c-ba16-df06fc130667}', -8928988626901935481, false, '2027-01-02 03:44:53.116715+00'),
	(-4110880657321842831, '2027-01-02 03:45:07.121139+00', '{01a2d480-39d9-70e0-b00e-b8aec79d49c1,01a2d480-39d9-70e0-b00e-b8af3420c449,01a2d480-39d9-70e0-b00e-b8b0fe5fafa9,01a2d480-39d9-70e0-b00e-b8b1e00c98a6,01a2d480-39d9-70e0-b00e-b8b2a8a969e8,01a2d480-39d9-70e0-b00e-b8b3c520bd00,01a2d480-39d9-70e0-b00e-b8b40b7b1289,01a2d480-39d9-70e0-b00e-b8b58455fdb1,01a2d480-39d9-70e0-b00e-b8b670950098,01a2d480-39d9-70e0-b00e-b8b7c8808edf,01a2d480-39d9-70e0-b00e-b8b828c47a4e,01a2d480-39d9-70e0-b00e-b8b928928d2f,01a2d480-39d9-70e0-b00e-b8bafba386b1,01a2d480-39d9-70e0-b00e-b8bbe62a83db,01a2d480-39d9-70e0-b00e-b8bcb450eb8a,01a2d480-39d9-70e0-b00e-b8bd71447377,01a2d480-39d9-70e0-b00e-b8bed371feec,01a2d480-39d9-70e0-b00e-b8bf271a729f,01a2d480-39d9-70e0-b00e-b8c088e6894e,01a2d480-39d9-70e0-b00e-b8c119387255,01a2d480-39d9-70e0-b00e-b8c2407aa614,01a2d480-39d9-70e0-b00e-b8c3e1794df4,01a2d480-39d9-70e0-b00e-b8c4b17dc068,01a2d480-39d9-70e0-b00e-b8c59ac17d55,01a2d480-39d9-70e0-b00e-b8c6947ae724,01a2d480-39d9-70e0-b00e-b8c77ff215a4,01a2d480-39d9-70e0-b00e-b8c8a44b4d21,01a2d480-39f0-7483-b9f3-c34de9724ce6}', -6535389005441378397, false, '2027-01-02 03:44:53.116715+00'),
	(320056064364265091, '2027-01-02 03:45:07.121147+00', '{01a2d480-3ce5-7285-b5e3-5b63510104c4}', -6535389005441378397, false, '2027-01-02 03:44:53.116715+00'),
	(-7764942249335342715, '2027-01-02 03:45:07.176339+00', '{01a2d480-3d2b-74bd-ac67-f02259d8de49,01a2d480-3d2b-74bd-ac67-f0237527c87d,01a2d480-3d2b-74bd-ac67-f024d852ae18,01a2d480-3d2b-74bd-ac67-f02589f4f679,01a2d480-3d2b-74bd-ac67-f026ce87d910,01a2d480-3d2b-74bd-ac67-f02726bcdd13,01a2d480-3d2b-74bd-ac67-f0281bac1342,01a2d480-3d2b-74bd-ac67-f02947ef6a8c,01a2d480-3d2b-74bd-ac67-f02acfbb73d4,01a2d480-3d2b-74bd-ac67-f02b0e4a7d57,01a2d480-3d2b-74bd-ac67-f02c70c48c99,01a2d480-3d2b-74bd-ac67-f02dc17503aa,01a2d480-3d2b-74bd-ac67-f02ebe9720fc,01a2d480-3d2b-74bd-ac67-f02ff10ae2ff,01a2d480-3d2b-74bd-ac67-f03057cf0ab3,01a2d480-3d2b-74bd-ac67-f031e58cb315,01a2d480-3d2b-74bd-ac67-f03211ae6722,01a2d480-3d2b-74bd-ac67-f033a26909e4,01a2d480-3d2b-74bd-ac67-f034a4da643b,01a2d480-3d2b-74bd-ac67-f035d85280ab}', -9019811258264046411, false, '2027-01-02 03:44:53.116715+00'),
	(7410497523109682446, '2027-01-02 03:45:07.176376+00', '{01a2d480-3ce5-7285-b5e3-5b773dbfdec9,01a2d480-3ce5-7285-b5e3-5b789fce23a3,01a2d480-3ce5-7285-b5e3-5b7922693f87,01a2d480-3ce5-7285-b5e3-5b7a73859f73,01a2d480-3ce5-7285-b5e3-5b7b423949bc,01a2d480-3ce5-7285-b5e3-5b7c7cf280b1,01a2d480-3ce5-7285-b5e3-5b7d22788c6b,01a2d480-3ce5-7285-b5e3-5b7eb0bfb223,01a2d480-3ce5-7285-b5e3-5b7fbb0267aa,01a2d480-3ce5-7285-b5e3-5b80d5365d41,01a2d480-3ce5-7285-b5e3-5b8179a4976f}', -9019811258264046411, false, '2027-01-02 03:44:53.116715+00'),
	(8684379865890242701, '2027-01-02 03:45:07.176378+00', '{01a2d480-3c01-7605-897a-5b2b7fbe34a5,01a2d480-3b9e-733c-b4cc-49cb5db9f615,01a2d480-3b9e-733c-b4cc-49cc798f9bf9,01a2d480-3b9e-733c-b4cc-49cd2ee80e90,01a2d480-3b9e-733c-b4cc-49ce0e248d1d,01a2d480-3b9e-733c-b4cc-49cf75e7a9bd,01a2d480-3b9e-733c-b4cc-49d0ff7f49f2,01a2d480-3b9e-733c-b4cc-49d1a3441dbf,01a2d480-3b9e-733c-b4cc-49d2b9ad1559,01a2d480-3b9e-733c-b4cc-49d34b0e1fc2,01a2d480-3b9e-733c-b4cc-49d4f8e98765,01a2d480-3b9e-733c-b4cc-49d58b17965d,01a2d480-3b9e-733c-b4cc-49d69c9c2c33,01a2d480-3b9e-733c-b4cc-49d7fc9e9241,01a2d480-3b9e-733c-b4cc-49d8d5df0a8c,01a2d480-3b9e-733c-b4cc-49d959b5081c,01a2d480-3b9e-733c-b4cc-49da30a46116,01a2d480-3b9e-733c-b4cc-49dbc1fa9985,01a2d480-3b9e-733c-b4cc-49dc967404ce,01a2d480-3b9e-733c-b4cc-49dd0c3740ae,01a2d480-3b9e-733c-b4cc-49deb4a8520f,01a2d480-3b9e-733c-b4cc-49dffc737720,01a2d480-3b9e-733c-b4cc-49e07ef77f8b,01a2d480-3b9e-733c-b4cc-49e10f3fc2c6,01a2d480-3b9e-733c-b4cc-49e2b2883c56,01a2d480-3b9f-7341-9f92-8a72d458d9e4,01a2d480-3b9f-7341-9f92-8a73d0dca1dc,01a2d480-3b9f-7341-9f92-8a7417dab65d,01a2d480-3b9f-7341-9f92-8a75a32e96a4,01a2d480-3b9f-7341-9f92-8a765f02ffc2,01a2d480-3b9f-7341-9f92-8a777dc2cc3f,01a2d480-3b9f-7341-9f92-8a78dc9bb77e}', -9019811258264046411, false, '2027-01-02 03:44:53.116715+00'),
	(-5302118660679905627, '2027-01-02 03:45:07.287104+00', '{01a2d480-3778-715c-b619-d09f8c377015,01a2d480-3bec-7325-b6c9-062cd340a4bb,01a2d480-3e87-753c-9cf2-c25a97a14086}', -9019811258264046411, false, '2027-01-02 03:44:53.116715+00'),
	(8563591034096828221, '2027-01-02 03:45:07.121172+00', '{01a2d480-3cc4-73d6-b836-1c9b10a81052,01a2d480-3cc4-73d6-b836-1c9cd1f336b2,01a2d480-3cc5-7482-adf5-989a06d45bd8,01a2d480-3cc5-7482-adf5-989b27b5c0eb,01a2d480-3cc5-7482-adf5-989c89b42e7b,01a2d480-3cc5-7482-adf5-989d75aff78b,01a2d480-3cc5-7482-adf5-989e6d2ce580,01a2d480-3cc5-7482-adf5-989f1666fd24,01a2d480-3cc5-7482-adf5-98a0d3409742,01a2d480-3cc5-7482-adf5-98a1709030c8,01a2d480-3cc5-7482-adf5-98a268435cdb,01a2d480-3cc5-7482-adf5-98a3d83de146,01a2d480-3cc5-7482-adf5-98a46b2beb07}', -6535389005441378397, false, '2027-01-02 03:44:53.116715+00'),
	(-1268516820097047327, '2027-01-02 03:45:07.275508+00', '{01a2d480-3dd1-7493-a656-dba463624772,01a2d480-3dd1-7493-a656-dba88e56eac5}', -6535389005441378397, false, '2027-01-02 03:44:53.116715+00'),
	(6648537735733033141, '2027-01-02 03:45:07.016724+00', '{01a2d480-3ce5-7285-b5e3-5b86b452d81e,01a2d480-3ce5-7285-b5e3-5b87091f6828,01a2d480-3ce5-7285-b5e3-5b8877a28ebf,01a2d480-3ce5-7285-b5e3-5b8911a368d5,01a2d480-3ce5-7285-b5e3-5b8ae613ea41,01a2d480-3ce5-7285-b5e3-5b8bb89b7fb0,01a2d480-3ce5-7285-b5e3-5b8ceeae09a9,01a2d480-3ce5-7285-b5e3-5b8ddcd001f7,01a2d480-3ce6-76ad-b78f-7762840d646b}', -8928988626901935481, false, '2027-01-02 03:44:53.116715+00'),
	(-9147060911104463053, '2027-01-02 03:45:07.094862+00', '{01a2d480-3c04-7647-b9c6-486747fe6d5c,01a2d480-3bc5-7294-a5c3-2969172f3c22,01a2d480-3b9e-733c-b4cc-49bb9eb42567,01a2d480-3de2-746c-9181-d7f29bb38d35,01a2d480-3d46-71e5-9468-f0fd143ea36d,01a2d480-3d56-77e1-8402-6d9d29a76857,01a2d480-39da-75a1-8784-73a71d41c46e,01a2d480-39d8-7717-856f-5b366125fc6b,01a2d480-3ce6-76ad-b78f-7763aae628d7,01a2d480-3ce6-76ad-b78f-77641a620d36,01a2d480-3ce6-76ad-b78f-7765bc6d1308,01a2d480-3ce6-76ad-b78f-7766d849bc87,01a2d480-3ce6-76ad-b78f-7767c29605e2,01a2d480-3ce6-76ad-b78f-7768165b683f,01a2d480-3bab-764f-9c31-d21b45eacdef,01a2d480-3d2a-7156-b4c2-f2fe109ad481,01a2d480-3d2a-7156-b4c2-f2ff6d3ec043,01a2d480-3d2a-7156-b4c2-f300b93121e1,01a2d480-3d2a-7156-b4c2-f301979eefc1,01a2d480-3d2a-7156-b4c2-f30253b5dcef,01a2d480-3d2a-7156-b4c2-f303d8c8e2b2,01a2d480-3d2a-7156-b4c2-f3042c82bc4f,01a2d480-3d2b-74bd-ac67-f021ccdef957}', -8928988626901935481, false, '2027-01-02 03:44:53.116715+00'),
	(-1213490100184582525, '2027-01-02 03:45:07.297715+00', '{01a2d480-3e87-753c-9cf2-c25bd34f44c0,01a2d480-3778-715c-b619-d09db216cb29,01a2d480-3bc5-7294-a5c3-296600848e4e,01a2d480-3bc5-7294-a5c3-2964b08a4cda,01a2d480-3bc5-7294-a5c3-296d91147fad,01a2d480-3a69-723c-a506-cedb312ba4f0,01a2d480-3b9f-7341-9f92-8a84f7b9f4a5,01a2d480-3e64-7a07-b887-0900afc97cce,01a2d480-3c5f-7048-9b75-8f5e93a923a2,01a2d480-39d9-70e0-b00e-b8d3dfe7a1ee,01a2d480-3e41-732e-881b-9856fab4beae,01a2d480-39da-75a1-8784-73a6947a0fda,01a2d480-3d2b-74bd-ac67-f041818d984b,01a2d480-3d2b-74bd-ac67-f0423c357478,01a2d480-3d2b-74bd-ac67-f043785088a3,01a2d480-3d2b-74bd-ac67-f044c338c91a,01a2d480-3d2b-74bd-ac67-f045bed33c1a,01a2d480-3d2b-74bd-ac67-f0466a078078,01a2d480-3d2b-74bd-ac67-f0473ee3aba5,01a2d480-3d2b-74bd-ac67-f04837e8c529,01a2d480-3d2b-74bd-ac67-f049f2478ee6,01a2d480-3d2b-74bd-ac67-f04a02278145,01a2d480-3d2b-74bd-ac67-f04baedc270f,01a2d480-3dd0-726a-8fdd-86c289b6e9cb,01a2d480-3dd1-7493-a656-dbb13caae5bd}', -8928988626901935481, false, '2027-01-02 03:44:53.116715+00');
INSERT INTO worker.dependency VALUES
	('01a2d480-3c01-7605-897a-5b2b7fbe34a5', '01a2d480-3778-715c-b619-d0a01e33790d', 0, 'child', 'open', 'default'),
	('01a2d480-3c18-70cf-b7fb-7ce94bb2fb6d', '01a2d480-3ca2-7773-ad1b-a6a3d99dd40c', 0, '', 'open', 'default'),
	('01a2d480-3c18-70cf-b7fb-7cf213454547', '01a2d480-3cbd-7717-be02-58d4a0e7a803', 0, '', 'open', 'default'),
	('01a2d480-3cbd-7717-be02-58d4a0e7a803', '01a2d480-3d02-75b8-a7ed-6a67b86fd2e6', 0, '', 'open', 'default'),
	('01a2d480-3ca2-7773-ad1b-a6a3d99dd40c', '01a2d480-3d47-7483-94cf-09971e0bbfc8', 0, '', 'open', 'default'),
	('01a2d480-3d02-75b8-a7ed-6a67b86fd2e6', '01a2d480-3e51-762d-8658-6b4be382b037', 0, '', 'open', 'default'),
	('01a2d480-3d47-7483-94cf-09971e0bbfc8', '01a2d480-3e51-762d-8658-6b4ae2302965', 0, '', 'open', 'default'),
	('01a2d480-3dd0-726a-8fdd-86c289b6e9cb', '01a2d480-3f62-7327-a282-182fa83b644a', 0, '', 'new', 'default');
INSERT INTO worker.due VALUES
	('01a2d480-3b9e-733c-b4cc-49d4f8e98765', '2027-01-02 03:45:04.536985+00', NULL, NULL, NULL, 0, 'default', 65, 'task', NULL),
	('01a2d480-3b9f-7341-9f92-8a802d0177a8', '2027-01-02 03:45:04.185005+00', NULL, NULL, NULL, 0, 'default', 67, 'task', NULL),
	('01a2d480-3ce5-7285-b5e3-5b8457936b9e', '2027-01-02 03:45:04.673502+00', NULL, NULL, NULL, 0, 'default', 66, 'task', NULL),
	('01a2d480-3e87-753c-9cf2-c258d6e6f0ee', '2027-01-02 03:45:04.263236+00', NULL, NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d480-3e51-762d-8658-6b4c60840e83', '2027-01-02 03:45:04.263389+00', NULL, NULL, NULL, 0, 'default', 64, 'task', NULL),
	('01a2d480-3f35-77d8-bbc5-8d01e5291694', '2027-01-02 03:45:04.361906+00', NULL, NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d480-3b9e-733c-b4cc-49c2493e270c', '2027-01-02 03:45:04.139524+00', NULL, NULL, NULL, 0, 'default', 65, 'task', NULL),
	('01a2d480-3b9e-733c-b4cc-49bd337281d2', '2027-01-02 03:45:04.349749+00', NULL, NULL, NULL, 0, 'default', 298, 'task', NULL),
	('01a2d480-3f80-74f6-8e68-832b6c4fb47f', '2027-01-02 03:45:04.393285+00', NULL, NULL, NULL, 0, 'paused', 62, 'task', NULL),
	('01a2d480-3f80-74f6-8e68-832cd041a6b3', '2027-01-02 03:45:04.393286+00', NULL, NULL, NULL, 0, 'paused', 63, 'task', NULL),
	('01a2d480-3f80-74f6-8e68-832de228247f', '2027-01-02 03:45:04.393287+00', NULL, NULL, NULL, 0, 'paused', 62, 'task', NULL),
	('01a2d480-3f80-74f6-8e68-832ecc1a656b', '2027-01-02 03:45:04.393287+00', NULL, NULL, NULL, 0, 'paused', 61, 'task', NULL),
	('01a2d480-3f80-74f6-8e68-832fbe29c347', '2027-01-02 03:45:04.393287+00', NULL, NULL, NULL, 0, 'paused', 62, 'task', NULL),
	('01a2d480-39d9-70e0-b00e-b8e29c090881', '2027-01-02 03:45:04.297036+00', NULL, NULL, NULL, 0, 'default', 298, 'task', NULL),
	('01a2d480-3f35-77d8-bbc5-8cf488e48b40', '2027-01-02 03:45:04.353652+00', NULL, NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d480-3f35-77d8-bbc5-8cf59bf1d994', '2027-01-02 03:45:04.353652+00', NULL, NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d480-3f35-77d8-bbc5-8cf632ab3f93', '2027-01-02 03:45:04.353652+00', NULL, NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d480-3f68-709d-b0ab-d209874ae15f', '2027-01-02 03:45:04.369047+00', NULL, NULL, NULL, 0, 'default', 65, 'task', NULL),
	('01a2d480-3f68-709d-b0ab-d20cc4f007a4', '2027-01-02 03:45:04.369049+00', NULL, NULL, NULL, 0, 'default', 65, 'task', NULL),
	('01a2d480-3c18-70cf-b7fb-7cece022cee3', '2027-01-02 03:45:03.677937+00', NULL, NULL, NULL, 0, 'paused', 62, 'task', NULL),
	('01a2d480-3c18-70cf-b7fb-7ced35c77099', '2027-01-02 03:45:03.677938+00', NULL, NULL, NULL, 0, 'paused', 60, 'task', NULL),
	('01a2d480-3c18-70cf-b7fb-7cee3ae8ff47', '2027-01-02 03:45:03.677939+00', NULL, NULL, NULL, 0, 'paused', 61, 'task', NULL),
	('01a2d480-3c18-70cf-b7fb-7cefde8e82d1', '2027-01-02 03:45:03.677939+00', NULL, NULL, NULL, 0, 'paused', 61, 'task', NULL),
	('01a2d480-3c18-70cf-b7fb-7cf022ad3bce', '2027-01-02 03:45:03.677939+00', NULL, NULL, NULL, 0, 'paused', 62, 'task', NULL),
	('01a2d480-39d8-7717-856f-5b3ab22c3e7f', '2027-01-02 03:45:04.16081+00', NULL, NULL, NULL, 0, 'default', 298, 'task', NULL),
	('01a2d480-3b9e-733c-b4cc-49be8fafebad', '2027-01-02 03:45:04.19081+00', NULL, NULL, NULL, 0, 'default', 297, 'task', NULL),
	('01a2d480-3c18-70cf-b7fb-7ce7b10edf9f', '2027-01-02 03:45:04.623016+00', NULL, NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d480-3e87-753c-9cf2-c2531a2cc359', '2027-01-02 03:45:04.247181+00', NULL, NULL, NULL, 0, 'paused', 62, 'task', NULL),
	('01a2d480-3e87-753c-9cf2-c25482912abb', '2027-01-02 03:45:04.247182+00', NULL, NULL, NULL, 0, 'paused', 300, 'task', NULL),
	('01a2d480-3e87-753c-9cf2-c25598b67640', '2027-01-02 03:45:04.247185+00', NULL, NULL, NULL, 0, 'paused', 62, 'task', NULL),
	('01a2d480-3e87-753c-9cf2-c2565b0645bb', '2027-01-02 03:45:04.247185+00', NULL, NULL, NULL, 0, 'paused', 62, 'task', NULL),
	('01a2d480-3e87-753c-9cf2-c25788bb132a', '2027-01-02 03:45:04.247186+00', NULL, NULL, NULL, 0, 'paused', 65, 'task', NULL),
	('01a2d480-3f35-77d8-bbc5-8cf796b8433d', '2027-01-02 03:45:04.353653+00', NULL, NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d480-3f35-77d8-bbc5-8cf8846c18f4', '2027-01-02 03:45:04.353653+00', NULL, NULL, NULL, 0, 'default', 65, 'task', NULL),
	('01a2d480-3f35-77d8-bbc5-8cf91b691a4b', '2027-01-02 03:45:04.353653+00', NULL, NULL, NULL, 0, 'default', 61, 'task', NULL),
	('01a2d480-3f35-77d8-bbc5-8cfa6e8fb2b7', '2027-01-02 03:45:04.353653+00', NULL, NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d480-3f35-77d8-bbc5-8cfb09935f60', '2027-01-02 03:45:04.353654+00', NULL, NULL, NULL, 0, 'default', 63, 'task', NULL),
	('01a2d480-3f35-77d8-bbc5-8cfc576d9a85', '2027-01-02 03:45:04.353654+00', NULL, NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d480-3f35-77d8-bbc5-8cfd5ac39457', '2027-01-02 03:45:04.353654+00', NULL, NULL, NULL, 0, 'default', 62, 'task', NULL),
	('01a2d480-3f35-77d8-bbc5-8cfe22751f2a', '2027-01-02 03:45:04.353654+00', NULL, NULL, NULL, 0, 'default', 65, 'task', NULL),
	('01a2d480-3f35-77d8-bbc5-8cfff0f11d37', '2027-01-02 03:45:04.353655+00', NULL, NULL, NULL, 0, 'default', 61, 'task', NULL),
	('01a2d480-3f36-739e-976f-20142b465523', '2027-01-02 03:45:04.355732+00', NULL, NULL, NULL, 0, 'default', 62, 'batched', NULL),
	('01a2d480-3f36-739e-976f-20156c3c2d46', '2027-01-02 03:45:04.355732+00', NULL, NULL, NULL, 0, 'default', 62, 'batched', NULL),
	('01a2d480-3f36-739e-976f-201655c5eed0', '2027-01-02 03:45:04.355732+00', NULL, NULL, NULL, 0, 'default', 62, 'batched', NULL),
	('01a2d480-3f36-739e-976f-20174254886f', '2027-01-02 03:45:04.355733+00', NULL, NULL, NULL, 0, 'default', 62, 'batched', NULL),
	('01a2d480-3f36-739e-976f-2018f0ac4f3a', '2027-01-02 03:45:04.355733+00', NULL, NULL, NULL, 0, 'default', 62, 'batched', NULL),
	('01a2d480-3f36-739e-976f-2019beea6ee4', '2027-01-02 03:45:04.355733+00', NULL, NULL, NULL, 0, 'default', 62, 'batched', NULL),
	('01a2d480-3f36-739e-976f-201a9eb9ec51', '2027-01-02 03:45:04.355733+00', NULL, NULL, NULL, 0, 'default', 62, 'batched', NULL),
	('01a2d480-3f36-739e-976f-201b7686c574', '2027-01-02 03:45:04.355733+00', NULL, NULL, NULL, 0, 'default', 62, 'batched', NULL),
	('01a2d480-3f36-739e-976f-201c1d2beb9b', '2027-01-02 03:45:04.355815+00', NULL, NULL, NULL, 0, 'default', 62, 'batched', NULL),
	('01a2d480-3f36-739e-976f-201d9293269c', '2027-01-02 03:45:04.355815+00', NULL, NULL, NULL, 0, 'default', 62, 'batched', NULL),
	('01a2d480-3f36-739e-976f-201e33ff1361', '2027-01-02 03:45:04.355816+00', NULL, NULL, NULL, 0, 'default', 62, 'batched', NULL),
	('01a2d480-3f36-739e-976f-201fe3b925e3', '2027-01-02 03:45:04.355816+00', NULL, NULL, NULL, 0, 'default', 62, 'batched', NULL),
	('01a2d480-3f36-739e-976f-20208d5c1ca4', '2027-01-02 03:45:04.355816+00', NULL, NULL, NULL, 0, 'default', 62, 'batched', NULL),
	('01a2d480-3f36-739e-976f-20212decb338', '2027-01-02 03:45:04.355817+00', NULL, NULL, NULL, 0, 'default', 62, 'batched', NULL),
	('01a2d480-3f36-739e-976f-20221e278f47', '2027-01-02 03:45:04.355817+00', NULL, NULL, NULL, 0, 'default', 62, 'batched', NULL);
INSERT INTO worker.finished VALUES
	('2027-01-02 03:44:55.56615+00', 'succeeded', '[6,"Child"]', '01a2d480-1bdc-7333-af5b-b3398da36c73', '2027-01-02 03:44:55.321703+00', 20000, 100, 1000, 2897878822743660184, '2027-01-02 03:44:55.321758+00', '2027-01-02 03:44:55.331966+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-198c-71e6-a1d9-5779e36a367a', 'default', 'child', NULL, NULL, '{"name":[6,"Child"],"ends_at":1798861495.5223868,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:44:56.856001+00', 'succeeded', 'null', '01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:54.681452+00', 20000, 100, 1000, -4552092588576641998, '2027-01-02 03:44:55.837251+00', '2027-01-02 03:44:55.860781+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '10', NULL, '{"name":[10,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:44:56.876568+00', 'succeeded', 'null', '01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:54.681461+00', 20000, 100, 1000, 4757024049638851335, '2027-01-02 03:44:56.727988+00', '2027-01-02 03:44:56.728648+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '12', NULL, '{"name":[12,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.073266+00', 'succeeded', 'null', '01a2d480-3887-751d-b8c9-985b7d6b832f', '2027-01-02 03:45:02.724716+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.725344+00', '2027-01-02 03:45:02.746361+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '602', NULL, '{"name":[602,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.073266+00', 'succeeded', 'null', '01a2d480-3887-751d-b8c9-985c18113dff', '2027-01-02 03:45:02.724722+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.725345+00', '2027-01-02 03:45:02.746361+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '603', NULL, '{"name":[603,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.073266+00', 'succeeded', 'null', '01a2d480-3887-751d-b8c9-985d94a9aabd', '2027-01-02 03:45:02.724728+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.725345+00', '2027-01-02 03:45:02.746361+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '604', NULL, '{"name":[604,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.073266+00', 'succeeded', 'null', '01a2d480-3887-751d-b8c9-985e837ab1c4', '2027-01-02 03:45:02.724733+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.725345+00', '2027-01-02 03:45:02.746361+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '605', NULL, '{"name":[605,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:44:55.490815+00', 'succeeded', '[10,"Child"]', '01a2d480-1bcc-71fd-b2d4-5309c36ecf2b', '2027-01-02 03:44:55.26216+00', 20000, 100, 1000, 5274241181777086304, '2027-01-02 03:44:55.262597+00', '2027-01-02 03:44:55.285185+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-198d-7651-bf6b-fb974848f253', 'default', 'child', NULL, NULL, '{"name":[10,"Child"],"ends_at":1798861495.4860864,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -6535389005441378397),
	('2027-01-02 03:44:55.503206+00', 'succeeded', '[11,"Child"]', '01a2d480-1bcb-73a2-8c7d-2c8605b8a3d0', '2027-01-02 03:44:55.256662+00', 20000, 100, 1000, -4942659638981920554, '2027-01-02 03:44:55.25672+00', '2027-01-02 03:44:55.269056+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-198d-7651-bf6b-fb982f8af15c', 'default', 'child', NULL, NULL, '{"name":[11,"Child"],"ends_at":1798861495.4919574,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:44:55.572533+00', 'succeeded', '[9,"Child"]', '01a2d480-1be0-7628-9dbc-f726ef0bc66c', '2027-01-02 03:44:55.29684+00', 20000, 100, 1000, 8903396717054163161, '2027-01-02 03:44:55.296892+00', '2027-01-02 03:44:55.301674+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-198d-7651-bf6b-fb96845c1fe1', 'default', 'child', NULL, NULL, '{"name":[9,"Child"],"ends_at":1798861495.5261848,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:02.277488+00', 'succeeded', 'null', '01a2d480-3666-70d3-93df-a4043e59c492', '2027-01-02 03:45:02.060942+00', 20019, 100, 1000, 1525512245951192819, '2027-01-02 03:45:02.061262+00', '2027-01-02 03:45:02.073497+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '403', NULL, '{"name":[403,"Main"],"work":"Plain","millis":19,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:44:55.485155+00', 'succeeded', '[8,"Child"]', '01a2d480-1ba8-7056-b613-f6562d5e600a', '2027-01-02 03:44:55.21871+00', 20000, 100, 1000, 8903814208478516321, '2027-01-02 03:44:55.219104+00', '2027-01-02 03:44:55.242659+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-198c-71e6-a1d9-577b228a256c', 'default', 'child', NULL, NULL, '{"name":[8,"Child"],"ends_at":1798861495.4824502,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -7947957877522034538),
	('2027-01-02 03:45:02.281103+00', 'succeeded', 'null', '01a2d480-3666-70d3-93df-a4030e68fbab', '2027-01-02 03:45:02.060935+00', 20016, 100, 1000, 1525512245951192819, '2027-01-02 03:45:02.061261+00', '2027-01-02 03:45:02.073497+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '402', NULL, '{"name":[402,"Main"],"work":"Plain","millis":16,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:44:55.588887+00', 'succeeded', '[13,"Child"]', '01a2d480-1c04-74ec-bca6-debe42f6335b', '2027-01-02 03:44:55.304819+00', 20000, 100, 1000, 8306644143407544048, '2027-01-02 03:44:55.304863+00', '2027-01-02 03:44:55.313714+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-198d-7651-bf6b-fb9acfbaaa92', 'default', 'child', NULL, NULL, '{"name":[13,"Child"],"ends_at":1798861495.564994,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -6535389005441378397),
	('2027-01-02 03:45:02.928268+00', 'failed', NULL, '01a2d480-35d8-717f-bd1d-9a5c5b61a8e1', '2027-01-02 03:45:01.912729+00', 20000, 100, 1000, 7877652769908975268, '2027-01-02 03:45:02.52881+00', '2027-01-02 03:45:02.537591+00', NULL, 2, 2, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[353,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:02.928883+00:00", "worker": "vm/a54da253", "attempt": 2, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[353,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6535389005441378397),
	('2027-01-02 03:44:55.591949+00', 'succeeded', '[12,"Child"]', '01a2d480-1bd0-75bd-a6e3-c427bc4950e9', '2027-01-02 03:44:55.284197+00', 20000, 100, 1000, -1069326888245618174, '2027-01-02 03:44:55.284265+00', '2027-01-02 03:44:55.292087+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-198d-7651-bf6b-fb99c1acbab9', 'default', 'child', NULL, NULL, '{"name":[12,"Child"],"ends_at":1798861495.522223,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -7947957877522034538),
	('2027-01-02 03:45:02.405418+00', 'succeeded', 'null', '01a2d480-3666-70d3-93df-a405f8d8cbe5', '2027-01-02 03:45:02.060948+00', 20000, 100, 1000, -3181930125994448630, '2027-01-02 03:45:02.339639+00', '2027-01-02 03:45:02.384273+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'paused', 'task', '404', NULL, '{"name":[404,"Main"],"work":"Flaky","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:02.291731+00:00", "worker": "vm/8415dc26", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[404,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6535389005441378397),
	('2027-01-02 03:44:55.662058+00', 'succeeded', '[14,"Child"]', '01a2d480-1c2d-77f1-a808-0f82865b937b', '2027-01-02 03:44:55.374868+00', 20000, 100, 1000, -8702603029930316427, '2027-01-02 03:44:55.375477+00', '2027-01-02 03:44:55.38363+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-198d-7651-bf6b-fb9bf78ec6a5', 'default', 'child', NULL, NULL, '{"name":[14,"Child"],"ends_at":1798861495.6296484,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -9019811258264046411),
	('2027-01-02 03:45:01.964935+00', 'succeeded', 'null', '01a2d480-34e6-7293-bca2-cf127c49c99c', '2027-01-02 03:45:01.744715+00', 20006, 100, 1000, 921451967248320948, '2027-01-02 03:45:01.748743+00', '2027-01-02 03:45:01.775808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '232', NULL, '{"name":[232,"Main"],"work":"Plain","millis":6,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('2027-01-02 03:44:55.702067+00', 'succeeded', '[15,"Child"]', '01a2d480-1c0a-72f5-8d8b-3c2989f67742', '2027-01-02 03:44:55.324203+00', 20000, 100, 1000, 4318179682743849070, '2027-01-02 03:44:55.32425+00', '2027-01-02 03:44:55.340684+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-198d-7651-bf6b-fb9c1550816c', 'default', 'child', NULL, NULL, '{"name":[15,"Child"],"ends_at":1798861495.597682,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -9019811258264046411),
	('2027-01-02 03:44:55.746842+00', 'succeeded', '[7,"Child"]', '01a2d480-1c54-734d-bfe7-609feba22d00', '2027-01-02 03:44:55.388299+00', 20000, 100, 1000, -6025147241930883360, '2027-01-02 03:44:55.388356+00', '2027-01-02 03:44:55.390435+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-198c-71e6-a1d9-577a3b572bcf', 'default', 'child', NULL, NULL, '{"name":[7,"Child"],"ends_at":1798861495.668174,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -6535389005441378397),
	('2027-01-02 03:45:01.964641+00', 'succeeded', 'null', '01a2d480-34e6-7293-bca2-cf100dbc829a', '2027-01-02 03:45:01.744706+00', 20005, 100, 1000, 921451967248320948, '2027-01-02 03:45:01.74874+00', '2027-01-02 03:45:01.775808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '230', NULL, '{"name":[230,"Main"],"work":"Plain","millis":5,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('2027-01-02 03:45:02.008134+00', 'succeeded', 'null', '01a2d480-34e6-7293-bca2-cf0eaf10d2e1', '2027-01-02 03:45:01.744229+00', 20012, 100, 1000, 921451967248320948, '2027-01-02 03:45:01.748737+00', '2027-01-02 03:45:01.775808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '228', NULL, '{"name":[228,"Main"],"work":"Plain","millis":12,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('2027-01-02 03:45:02.026504+00', 'succeeded', 'null', '01a2d480-34e6-7293-bca2-cf1114d40e7a', '2027-01-02 03:45:01.74471+00', 20017, 100, 1000, 921451967248320948, '2027-01-02 03:45:01.748741+00', '2027-01-02 03:45:01.775808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '231', NULL, '{"name":[231,"Main"],"work":"Plain","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('2027-01-02 03:45:01.964119+00', 'succeeded', 'null', '01a2d480-34e6-7293-bca2-cf0f0a473bac', '2027-01-02 03:45:01.744696+00', 20005, 100, 1000, 921451967248320948, '2027-01-02 03:45:01.748739+00', '2027-01-02 03:45:01.775808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '229', NULL, '{"name":[229,"Main"],"work":"Plain","millis":5,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('2027-01-02 03:44:56.999021+00', 'succeeded', 'null', '01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:54.68147+00', 20000, 100, 1000, -3495644565882072591, '2027-01-02 03:44:56.777015+00', '2027-01-02 03:44:56.787649+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '14', NULL, '{"name":[14,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6535389005441378397),
	('2027-01-02 03:45:02.456978+00', 'failed', NULL, '01a2d480-359c-7110-aa1b-edcc9b6d5d34', '2027-01-02 03:45:01.863276+00', 20000, 100, 1000, 1114095694523367770, '2027-01-02 03:45:02.275248+00', '2027-01-02 03:45:02.307109+00', NULL, 2, 2, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[326,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:02.457834+00:00", "worker": "vm/8415dc26", "attempt": 2, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[326,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:44:57.223926+00', 'succeeded', 'null', '01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:54.681122+00', 20000, 100, 1000, 6426133246298127131, '2027-01-02 03:44:56.625447+00', '2027-01-02 03:44:56.647396+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '6', NULL, '{"name":[6,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -7691617415696815777),
	('2027-01-02 03:45:01.948107+00', 'cancelled', NULL, '01a2d480-34b6-755c-a9e1-bd5eb24c4e2b', '2027-01-02 03:45:01.631788+00', 20233, 100, 1000, 93660798907227942, '2027-01-02 03:45:01.632111+00', '2027-01-02 03:45:01.640803+00', NULL, 1000, 1, 0, NULL, NULL, true, NULL, 'default', 'task', '217', NULL, '{"name":[217,"Main"],"work":"Plain","millis":233,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[217,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:02.866054+00', 'failed', NULL, '01a2d480-3724-7300-9acd-b2ff3a16c3e6', '2027-01-02 03:45:02.263641+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.732774+00', '2027-01-02 03:45:02.746361+00', NULL, 2, 2, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[478,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:02.866529+00:00", "worker": "vm/ae362170", "attempt": 2, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[478,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.003461+00', 'succeeded', '[409,"Child"]', '01a2d480-38e4-76c4-b138-8392f5efa4e0', '2027-01-02 03:45:02.796259+00', 20000, 100, 1000, 6881730066542459254, '2027-01-02 03:45:02.79631+00', '2027-01-02 03:45:02.836205+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-3666-70d3-93df-a40ad7b676f9', 'default', 'child', NULL, NULL, '{"name":[409,"Child"],"ends_at":1798861502.9084284,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:44:57.217174+00', 'succeeded', 'null', '01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:54.681433+00', 20000, 100, 1000, 2065245079594026185, '2027-01-02 03:44:56.895556+00', '2027-01-02 03:44:56.931136+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '7', NULL, '{"name":[7,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -7691617415696815777),
	('2027-01-02 03:44:57.248972+00', 'succeeded', 'null', '01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:54.681457+00', 20000, 100, 1000, 2475453715893101739, '2027-01-02 03:44:56.738868+00', '2027-01-02 03:44:56.743079+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '11', NULL, '{"name":[11,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -7691617415696815777),
	('2027-01-02 03:45:03.205436+00', 'succeeded', 'null', '01a2d480-3887-751d-b8c9-985a5f7b9da5', '2027-01-02 03:45:02.72471+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.725344+00', '2027-01-02 03:45:02.746361+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '601', NULL, '{"name":[601,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.205436+00', 'succeeded', 'null', '01a2d480-38e8-7329-946f-9f637d9662fb', '2027-01-02 03:45:02.724777+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.725348+00', '2027-01-02 03:45:02.746361+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '612', NULL, '{"name":[612,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.205436+00', 'succeeded', 'null', '01a2d480-38e8-7329-946f-9f64e1ba2018', '2027-01-02 03:45:02.724783+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.725349+00', '2027-01-02 03:45:02.746361+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '613', NULL, '{"name":[613,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.205436+00', 'succeeded', 'null', '01a2d480-38e8-7329-946f-9f65d3e2de2a', '2027-01-02 03:45:02.724789+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.725349+00', '2027-01-02 03:45:02.746361+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '614', NULL, '{"name":[614,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.205436+00', 'succeeded', 'null', '01a2d480-38e8-7329-946f-9f66e6fef732', '2027-01-02 03:45:02.724795+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.72535+00', '2027-01-02 03:45:02.746361+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '615', NULL, '{"name":[615,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.205436+00', 'succeeded', 'null', '01a2d480-38e8-7329-946f-9f67311c742b', '2027-01-02 03:45:02.724802+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.72535+00', '2027-01-02 03:45:02.746361+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '616', NULL, '{"name":[616,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.469606+00', 'succeeded', 'null', '01a2d480-3980-72cd-8453-6c3f4dcae5f9', '2027-01-02 03:45:02.877689+00', 20024, 100, 1000, 3170712481916971122, '2027-01-02 03:45:02.91809+00', '2027-01-02 03:45:02.919142+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '518', NULL, '{"name":[518,"Main"],"work":"Plain","millis":24,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-3886-72ca-a72f-11ef55864978}', NULL, true, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:44:57.228929+00', 'succeeded', 'null', '01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:54.681442+00', 20000, 100, 1000, 6426133246298127131, '2027-01-02 03:44:56.607637+00', '2027-01-02 03:44:56.634934+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '8', NULL, '{"name":[8,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -7691617415696815777),
	('2027-01-02 03:44:57.494212+00', 'succeeded', 'null', '01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:54.681466+00', 20000, 100, 1000, 1358146219661957704, '2027-01-02 03:44:57.435945+00', '2027-01-02 03:44:57.451876+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '13', NULL, '{"name":[13,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -7691617415696815777),
	('2027-01-02 03:44:57.232704+00', 'succeeded', 'null', '01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:54.681474+00', 20000, 100, 1000, 6426133246298127131, '2027-01-02 03:44:56.625449+00', '2027-01-02 03:44:56.647396+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '15', NULL, '{"name":[15,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -7691617415696815777),
	('2027-01-02 03:45:02.226604+00', 'succeeded', 'null', '01a2d480-3666-70d3-93df-a40664e45f58', '2027-01-02 03:45:02.060953+00', 20019, 100, 1000, 1525512245951192819, '2027-01-02 03:45:02.061264+00', '2027-01-02 03:45:02.073497+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '405', NULL, '{"name":[405,"Main"],"work":"Plain","millis":19,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:02.553029+00', 'succeeded', 'null', '01a2d480-3762-73a2-baae-116958cddaa0', '2027-01-02 03:45:02.334804+00', 20116, 100, 1000, -5190423438670660002, '2027-01-02 03:45:02.335011+00', '2027-01-02 03:45:02.342899+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '516', NULL, '{"name":[516,"Main"],"work":"Plain","millis":116,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[516,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:02.848997+00', 'succeeded', '[408,"Child"]', '01a2d480-3880-748f-a855-09914fb2d169', '2027-01-02 03:45:02.740998+00', 20000, 100, 1000, -1120075727458871111, '2027-01-02 03:45:02.741048+00', '2027-01-02 03:45:02.776851+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-3666-70d3-93df-a409367b9dda', 'default', 'child', NULL, NULL, '{"name":[408,"Child"],"ends_at":1798861502.783954,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:02.226824+00', 'succeeded', 'null', '01a2d480-3666-70d3-93df-a402de66f73e', '2027-01-02 03:45:02.060895+00', 20003, 100, 1000, 1525512245951192819, '2027-01-02 03:45:02.061255+00', '2027-01-02 03:45:02.073497+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'paused', 'task', '401', NULL, '{"name":[401,"Main"],"work":"Plain","millis":3,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[401,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:02.814521+00', 'succeeded', 'null', '01a2d480-3886-72ca-a72f-11ef55864978', '2027-01-02 03:45:02.653092+00', 20047, 100, 1000, 3934594582886411386, '2027-01-02 03:45:02.703962+00', '2027-01-02 03:45:02.70801+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '517', NULL, '{"name":[517,"Main"],"work":"Plain","millis":47,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-3762-73a2-baae-116958cddaa0}', NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:03.214365+00', 'failed', NULL, '01a2d480-3725-727b-9e9a-8db9ab963f83', '2027-01-02 03:45:02.263681+00', 20000, 100, 1000, -1120075727458871111, '2027-01-02 03:45:02.755353+00', '2027-01-02 03:45:02.776851+00', NULL, 2, 2, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[490,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:03.226546+00:00", "worker": "vm/8415dc26", "attempt": 2, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[490,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:03.526716+00', 'failed', NULL, '01a2d480-36fb-7452-bfe7-e5c4cabc73bb', '2027-01-02 03:45:02.20992+00', 20000, 100, 1000, -1639554160318893553, '2027-01-02 03:45:02.999254+00', '2027-01-02 03:45:03.030674+00', NULL, 2, 2, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[460,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:03.52685+00:00", "worker": "vm/ae362170", "attempt": 2, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[460,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:44:57.161906+00', 'succeeded', 'null', '01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:54.681448+00', 20000, 100, 1000, 6086342592521162717, '2027-01-02 03:44:57.11363+00', '2027-01-02 03:44:57.113946+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '9', NULL, '{"name":[9,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:04.238727+00', 'succeeded', 'null', '01a2d480-3ce6-76ad-b78f-77641a620d36', '2027-01-02 03:45:03.889904+00', 20010, 100, 1000, -9147060911104463053, '2027-01-02 03:45:03.889981+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1111,"Main"],"work":"Plain","millis":10,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:04.257007+00', 'succeeded', 'null', '01a2d480-3d2a-7156-b4c2-f30253b5dcef', '2027-01-02 03:45:04.046032+00', 20014, 100, 1000, -9147060911104463053, '2027-01-02 03:45:04.046228+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1120,"Main"],"work":"Plain","millis":14,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:04.219983+00', 'succeeded', 'null', '01a2d480-3d2a-7156-b4c2-f2ff6d3ec043', '2027-01-02 03:45:04.046019+00', 20000, 100, 1000, -9147060911104463053, '2027-01-02 03:45:04.046227+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1117,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:04.239082+00', 'succeeded', 'null', '01a2d480-3ce6-76ad-b78f-7765bc6d1308', '2027-01-02 03:45:03.889907+00', 20002, 100, 1000, -9147060911104463053, '2027-01-02 03:45:03.889982+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1112,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:04.260964+00', 'succeeded', 'null', '01a2d480-3ce6-76ad-b78f-7763aae628d7', '2027-01-02 03:45:03.889901+00', 20017, 100, 1000, -9147060911104463053, '2027-01-02 03:45:03.889981+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1110,"Main"],"work":"Plain","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:03.55818+00', 'succeeded', 'null', '01a2d480-3a69-723c-a506-ced37056bb0c', '2027-01-02 03:45:03.347318+00', 20014, 100, 1000, 1874085873911027312, '2027-01-02 03:45:03.347419+00', '2027-01-02 03:45:03.371178+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[835,"Main"],"work":"Idle","millis":14,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[835,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('2027-01-02 03:45:04.250974+00', 'succeeded', 'null', '01a2d480-3d2b-74bd-ac67-f02947ef6a8c', '2027-01-02 03:45:04.046067+00', 20008, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.046231+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1131,"Main"],"work":"Idle","millis":8,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('2027-01-02 03:45:04.243616+00', 'succeeded', 'null', '01a2d480-3d46-71e5-9468-f0fd143ea36d', '2027-01-02 03:45:03.944033+00', 20006, 100, 1000, -9147060911104463053, '2027-01-02 03:45:03.944537+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '987', NULL, '{"name":[987,"Main"],"work":"Plain","millis":6,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:04.256309+00', 'succeeded', 'null', '01a2d480-3d2a-7156-b4c2-f300b93121e1', '2027-01-02 03:45:04.046025+00', 20012, 100, 1000, -9147060911104463053, '2027-01-02 03:45:04.046227+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1118,"Main"],"work":"Plain","millis":12,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:04.220364+00', 'succeeded', 'null', '01a2d480-3d56-77e1-8402-6d9d29a76857', '2027-01-02 03:45:03.969536+00', 20000, 100, 1000, -9147060911104463053, '2027-01-02 03:45:03.969582+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-3a69-723c-a506-cec8f9d8eeb1', 'default', 'task', NULL, NULL, '{"name":[824,"FollowUp"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:04.23123+00', 'succeeded', 'null', '01a2d480-3ce6-76ad-b78f-7767c29605e2', '2027-01-02 03:45:03.889913+00', 20002, 100, 1000, -9147060911104463053, '2027-01-02 03:45:03.889982+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1114,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:04.248715+00', 'succeeded', 'null', '01a2d480-3d2a-7156-b4c2-f301979eefc1', '2027-01-02 03:45:04.046029+00', 20011, 100, 1000, -9147060911104463053, '2027-01-02 03:45:04.046228+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1119,"Main"],"work":"Plain","millis":11,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:04.260395+00', 'succeeded', 'null', '01a2d480-3ce6-76ad-b78f-7768165b683f', '2027-01-02 03:45:03.889916+00', 20019, 100, 1000, -9147060911104463053, '2027-01-02 03:45:03.889982+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1115,"Main"],"work":"Plain","millis":19,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:03.762379+00', 'succeeded', '[406,"Child"]', '01a2d480-3b48-7256-9f44-6eeeff78d24b', '2027-01-02 03:45:03.334389+00', 20000, 100, 1000, -7681460985291310551, '2027-01-02 03:45:03.334495+00', '2027-01-02 03:45:03.365979+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-3666-70d3-93df-a407ce5b0fa4', 'default', 'child', NULL, NULL, '{"name":[406,"Child"],"ends_at":1798861503.5675106,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:04.212701+00', 'succeeded', 'null', '01a2d480-3b9e-733c-b4cc-49c6f6565a58', '2027-01-02 03:45:03.457363+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.874501+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'default', 'task', '893', NULL, '{"name":[893,"Main"],"work":"Flaky","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:03.805705+00:00", "worker": "vm/a54da253", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[893,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.619394+00', 'succeeded', 'null', '01a2d480-3887-751d-b8c9-985579ff49cc', '2027-01-02 03:45:02.72468+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.725341+00', '2027-01-02 03:45:02.746361+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '596', NULL, '{"name":[596,"Main"],"work":"Plain","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[596,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.619394+00', 'succeeded', 'null', '01a2d480-3887-751d-b8c9-985f2710c72e', '2027-01-02 03:45:02.724739+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.725345+00', '2027-01-02 03:45:02.746361+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '606', NULL, '{"name":[606,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.619394+00', 'succeeded', 'null', '01a2d480-3887-751d-b8c9-98600b58e808', '2027-01-02 03:45:02.724745+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.725346+00', '2027-01-02 03:45:02.746361+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '607', NULL, '{"name":[607,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.619394+00', 'succeeded', 'null', '01a2d480-3887-751d-b8c9-986219555ef8', '2027-01-02 03:45:02.724758+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.725348+00', '2027-01-02 03:45:02.746361+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '609', NULL, '{"name":[609,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.619394+00', 'succeeded', 'null', '01a2d480-38e8-7329-946f-9f61b4565354', '2027-01-02 03:45:02.724764+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.725348+00', '2027-01-02 03:45:02.746361+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '610', NULL, '{"name":[610,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.619394+00', 'succeeded', 'null', '01a2d480-38e8-7329-946f-9f6285b4eaf1', '2027-01-02 03:45:02.72477+00', 20000, 100, 1000, -7747937543557867908, '2027-01-02 03:45:02.725348+00', '2027-01-02 03:45:02.746361+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '611', NULL, '{"name":[611,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.666639+00', 'succeeded', '[521,"Child"]', '01a2d480-3b98-757b-ad1e-548ee1f01b4e', '2027-01-02 03:45:03.456906+00', 20000, 100, 1000, 6026079925162612716, '2027-01-02 03:45:03.45702+00', '2027-01-02 03:45:03.497404+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-3778-715c-b619-d09db216cb29', 'default', 'child', NULL, NULL, '{"name":[521,"Child"],"ends_at":1798861503.6578443,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -6535389005441378397),
	('2027-01-02 03:45:04.221009+00', 'succeeded', 'null', '01a2d480-3d2a-7156-b4c2-f2fe109ad481', '2027-01-02 03:45:04.045999+00', 20002, 100, 1000, -9147060911104463053, '2027-01-02 03:45:04.046225+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1116,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:04.235115+00', 'succeeded', 'null', '01a2d480-3d2a-7156-b4c2-f3042c82bc4f', '2027-01-02 03:45:04.046038+00', 20003, 100, 1000, -9147060911104463053, '2027-01-02 03:45:04.046228+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1122,"Main"],"work":"Plain","millis":3,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:04.25733+00', 'succeeded', 'null', '01a2d480-3d2a-7156-b4c2-f303d8c8e2b2', '2027-01-02 03:45:04.046035+00', 20006, 100, 1000, -9147060911104463053, '2027-01-02 03:45:04.046228+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1121,"Main"],"work":"Plain","millis":6,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:04.267665+00', 'succeeded', '[522,"Child"]', '01a2d480-3de2-746c-9181-d7f29bb38d35', '2027-01-02 03:45:03.977115+00', 20000, 100, 1000, -9147060911104463053, '2027-01-02 03:45:03.977165+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-3778-715c-b619-d09e94b79a0a', 'default', 'child', NULL, NULL, '{"name":[522,"Child"],"ends_at":1798861504.2306721,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -8928988626901935481),
	('2027-01-02 03:45:04.302428+00', 'cancelled', NULL, '01a2d480-39d8-7717-856f-5b43e90e804a', '2027-01-02 03:45:03.265081+00', 20144, 100, 1000, 5901873240094992982, '2027-01-02 03:45:03.266164+00', '2027-01-02 03:45:03.290352+00', NULL, 1000, 1, 0, NULL, NULL, true, NULL, 'default', 'task', '703', NULL, '{"name":[703,"Main"],"work":"Plain","millis":144,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[703,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('2027-01-02 03:45:04.302428+00', 'cancelled', NULL, '01a2d480-39d9-70e0-b00e-b8e0aecad3b4', '2027-01-02 03:45:03.265318+00', 20163, 100, 1000, 5901873240094992982, '2027-01-02 03:45:03.26618+00', '2027-01-02 03:45:03.290352+00', NULL, 1000, 1, 0, NULL, NULL, true, NULL, 'default', 'task', '774', NULL, '{"name":[774,"Main"],"work":"Plain","millis":163,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[774,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('2027-01-02 03:45:04.302428+00', 'cancelled', NULL, '01a2d480-39d9-70e0-b00e-b8e1b2fc30a0', '2027-01-02 03:45:03.265331+00', 20116, 100, 1000, 5901873240094992982, '2027-01-02 03:45:03.266183+00', '2027-01-02 03:45:03.290352+00', NULL, 1000, 1, 0, NULL, NULL, true, NULL, 'default', 'task', '775', NULL, '{"name":[775,"Main"],"work":"Plain","millis":116,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[775,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('2027-01-02 03:45:03.73079+00', 'succeeded', '[407,"Child"]', '01a2d480-3b98-757b-ad1e-548f8023dd46', '2027-01-02 03:45:03.392874+00', 20000, 100, 1000, 6470610055045102724, '2027-01-02 03:45:03.392927+00', '2027-01-02 03:45:03.430921+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-3666-70d3-93df-a4089a0eb8b5', 'default', 'child', NULL, NULL, '{"name":[407,"Child"],"ends_at":1798861503.6042519,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:04.099626+00', 'failed', NULL, '01a2d480-3a69-723c-a506-ceba183d6b58', '2027-01-02 03:45:03.347239+00', 20000, 100, 1000, 209676667491172573, '2027-01-02 03:45:03.785933+00', '2027-01-02 03:45:03.812792+00', NULL, 2, 2, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[810,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:04.099816+00:00", "worker": "vm/ae362170", "attempt": 2, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[810,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -5893486293683217435),
	('2027-01-02 03:45:03.805944+00', 'succeeded', '[523,"Child"]', '01a2d480-3c00-703e-92b2-d0992658aa21', '2027-01-02 03:45:03.500501+00', 20000, 100, 1000, 5964378196001447944, '2027-01-02 03:45:03.500557+00', '2027-01-02 03:45:03.572838+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-3778-715c-b619-d09f8c377015', 'default', 'child', NULL, NULL, '{"name":[523,"Child"],"ends_at":1798861503.7767096,"writes":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -6535389005441378397),
	('2027-01-02 03:45:04.265437+00', 'cancelled', NULL, '01a2d480-3c18-70cf-b7fb-7ceb1e44485f', '2027-01-02 03:45:03.572558+00', 20161, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.572857+00', '2027-01-02 03:45:03.702814+00', NULL, 1000, 1, 0, NULL, NULL, true, NULL, 'default', 'task', '993', NULL, '{"name":[993,"Main"],"work":"Plain","millis":161,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[993,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('2027-01-02 03:45:04.265437+00', 'cancelled', NULL, '01a2d480-3c18-70cf-b7fb-7cf1afb32f58', '2027-01-02 03:45:03.572562+00', 20038, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.572858+00', '2027-01-02 03:45:03.702814+00', NULL, 1000, 1, 0, NULL, NULL, true, NULL, 'default', 'task', '999', NULL, '{"name":[999,"Main"],"work":"Plain","millis":38,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[999,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('2027-01-02 03:45:04.37741+00', 'cancelled', NULL, '01a2d480-3f35-77d8-bbc5-8d00748dac9b', '2027-01-02 03:45:04.361598+00', 20352, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1317', NULL, '{"name":[1317,"Main"],"work":"Plain","millis":352,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1317,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2027-01-02 03:45:04.064259+00', 'failed', NULL, '01a2d480-3903-7174-bbec-1db8c899173b', '2027-01-02 03:45:02.83387+00', 20000, 100, 1000, 5085180346744773319, '2027-01-02 03:45:03.337172+00', '2027-01-02 03:45:03.3561+00', NULL, 2, 2, 0, NULL, NULL, false, NULL, 'default', 'task', '630', NULL, '{"name":[630,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:04.064409+00:00", "worker": "vm/8415dc26", "attempt": 2, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[630,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481);
INSERT INTO worker.group_mark VALUES
	('2027-01-02 03:45:03.605053+00', '2027-01-02 03:45:03.206686+00', 14, 'default', '691', '{01a2d480-39d8-7717-856f-5b3ab22c3e7f,01a2d480-39d8-7717-856f-5b3b355c5ac3,01a2d480-39d8-7717-856f-5b3cccdb067b}'),
	('2027-01-02 03:45:04.26343+00', '2027-01-02 03:45:04.214554+00', 25, 'default', '1215', '{01a2d480-3e51-762d-8658-6b4c60840e83}');
INSERT INTO worker.history VALUES
	('default', '2027-01-02 03:44:00+00', NULL, 163, 114, 0, 36.193932999999994, 4.618315999999998),
	('default', '2027-01-02 03:45:00+00', NULL, 881, 807, 7, 294.4729179999998, 41.91161999999999),
	('paused', '2027-01-02 03:45:00+00', NULL, 11, 10, 0, 2.003611, 0.241155);
INSERT INTO worker.job VALUES
	('01a2d480-3c01-7605-897a-5b2b7fbe34a5', '2027-01-02 03:45:03.509473+00', 20000, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.509538+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-3778-715c-b619-d0a01e33790d', 'default', 'child', NULL, NULL, '{"name":[524,"Child"],"ends_at":1798861503.7510095,"writes":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, 1, NULL, NULL, -9019811258264046411),
	('01a2d480-3401-7681-8200-686cdbca2bd5', '2027-01-02 03:45:01.445102+00', 23840, 100, 1000, 2697131181215220945, '2027-01-02 03:45:01.446511+00', '2027-01-02 03:45:01.459246+00', NULL, 1000, 1, 0, NULL, NULL, true, NULL, 'default', 'task', NULL, NULL, '{"name":[194,"Main"],"work":"Plain","millis":3840,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3479-7656-b54d-3f6ab861d147', '2027-01-02 03:45:01.569606+00', 24620, 100, 1000, 5702488588075781170, '2027-01-02 03:45:01.569912+00', '2027-01-02 03:45:01.57866+00', NULL, 1000, 1, 0, NULL, NULL, true, NULL, 'default', 'task', '215', NULL, '{"name":[215,"Main"],"work":"Plain","millis":4620,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3778-715c-b619-d09e94b79a0a', '2027-01-02 03:45:02.336506+00', 20000, 100, 1000, -130584385255957985, '2027-01-02 03:45:02.634278+00', '2027-01-02 03:45:02.634566+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '522', NULL, '{"name":[522,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3778-715c-b619-d09f8c377015', '2027-01-02 03:45:02.336515+00', 20000, 100, 1000, -5302118660679905627, '2027-01-02 03:45:04.20169+00', '2027-01-02 03:45:04.28648+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '523', NULL, '{"name":[523,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3778-715c-b619-d09db216cb29', '2027-01-02 03:45:02.336471+00', 20000, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.263838+00', '2027-01-02 03:45:04.296459+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '521', NULL, '{"name":[521,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3778-715c-b619-d0a01e33790d', '2027-01-02 03:45:02.33652+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:02.517532+00', '2027-01-02 03:45:02.534288+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '524', NULL, '{"name":[524,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '[{"on": "children", "name": "child", "fail_fast": true}]', NULL, true, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-34ed-771f-8cd4-3e4869fe4c4d', '2027-01-02 03:45:01.742648+00', 24890, 100, 1000, 7199326061355584257, '2027-01-02 03:45:01.748755+00', '2027-01-02 03:45:01.772675+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '248', NULL, '{"name":[248,"Main"],"work":"Plain","millis":4890,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3532-7074-9313-8b87d893872b', '2027-01-02 03:45:01.782792+00', 24350, 100, 1000, -5471756044484104295, '2027-01-02 03:45:01.783639+00', '2027-01-02 03:45:01.790097+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '267', NULL, '{"name":[267,"Main"],"work":"Plain","millis":4350,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3532-7074-9313-8ba333fbdd73', '2027-01-02 03:45:01.7829+00', 24830, 100, 1000, -5471756044484104295, '2027-01-02 03:45:01.783651+00', '2027-01-02 03:45:01.790097+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '295', NULL, '{"name":[295,"Main"],"work":"Plain","millis":4830,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3532-7074-9313-8ba50214872f', '2027-01-02 03:45:01.782907+00', 24350, 100, 1000, -5471756044484104295, '2027-01-02 03:45:01.783651+00', '2027-01-02 03:45:01.790097+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '297', NULL, '{"name":[297,"Main"],"work":"Plain","millis":4350,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-359c-7110-aa1b-edcd3a371e92', '2027-01-02 03:45:01.863279+00', 24920, 100, 1000, -6173083772288964424, '2027-01-02 03:45:01.863373+00', '2027-01-02 03:45:01.987325+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[327,"Main"],"work":"Plain","millis":4920,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-359c-7110-aa1b-edd47521a3ed', '2027-01-02 03:45:01.8633+00', 24050, 100, 1000, -6173083772288964424, '2027-01-02 03:45:01.863374+00', '2027-01-02 03:45:01.987325+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[334,"Main"],"work":"Plain","millis":4050,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3666-70d3-93df-a407ce5b0fa4', '2027-01-02 03:45:02.060966+00', 20000, 100, 1000, 6471923600888166781, '2027-01-02 03:45:03.888021+00', '2027-01-02 03:45:03.907503+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '406', NULL, '{"name":[406,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3666-70d3-93df-a4089a0eb8b5', '2027-01-02 03:45:02.060998+00', 20000, 100, 1000, 6471923600888166781, '2027-01-02 03:45:03.888023+00', '2027-01-02 03:45:03.907503+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '407', NULL, '{"name":[407,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-36fb-7452-bfe7-e5c3c79ee5ed', '2027-01-02 03:45:02.209915+00', 24650, 100, 1000, 3340231544033022962, '2027-01-02 03:45:02.210014+00', '2027-01-02 03:45:02.451192+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[459,"Main"],"work":"Plain","millis":4650,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3666-70d3-93df-a40ad7b676f9', '2027-01-02 03:45:02.061011+00', 20000, 100, 1000, -5914248140830308842, '2027-01-02 03:45:03.650331+00', '2027-01-02 03:45:03.695519+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '409', NULL, '{"name":[409,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3666-70d3-93df-a409367b9dda', '2027-01-02 03:45:02.061005+00', 20000, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.533053+00', '2027-01-02 03:45:03.702814+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '408', NULL, '{"name":[408,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-36fb-7452-bfe7-e5e51295ecde', '2027-01-02 03:45:02.210973+00', 20000, 100, 1000, -2616249849130960412, '2027-01-02 03:45:03.417254+00', '2027-01-02 03:45:03.431616+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[453,"Main"],"work":"Snoozing","millis":0,"heirs":false}', NULL, NULL, '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3725-727b-9e9a-8dbdcb002f17', '2027-01-02 03:45:02.263693+00', 23750, 100, 1000, -7737451878447838547, '2027-01-02 03:45:02.263791+00', '2027-01-02 03:45:02.272167+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[494,"Main"],"work":"Plain","millis":3750,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3725-727b-9e9a-8dbe85925ef0', '2027-01-02 03:45:02.263697+00', 24080, 100, 1000, -7737451878447838547, '2027-01-02 03:45:02.263791+00', '2027-01-02 03:45:02.272167+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[495,"Main"],"work":"Plain","millis":4080,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3778-715c-b619-d09c4abd5358', '2027-01-02 03:45:02.334836+00', 20010, 100, 1000, -2616249849130960412, '2027-01-02 03:45:03.416864+00', '2027-01-02 03:45:03.431616+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '520', NULL, '{"name":[520,"Main"],"work":"Plain","millis":10,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3c18-70cf-b7fb-7ce37b11e5f1', '2027-01-02 03:45:03.678231+00', 20000, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.678564+00', '2027-01-02 03:45:03.702478+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '982', NULL, '{"name":[982,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3790-70ca-99ab-815324eb189e', '2027-01-02 03:45:02.517081+00', 23600, 100, 1000, 7877652769908975268, '2027-01-02 03:45:02.517786+00', '2027-01-02 03:45:02.537591+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '533', NULL, '{"name":[533,"Main"],"work":"Plain","millis":3600,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3790-70ca-99ab-81579d91b0fb', '2027-01-02 03:45:02.5171+00', 24770, 100, 1000, 7877652769908975268, '2027-01-02 03:45:02.517793+00', '2027-01-02 03:45:02.537591+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '537', NULL, '{"name":[537,"Main"],"work":"Plain","millis":4770,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-37d0-758c-9278-e15c7f51ed34', '2027-01-02 03:45:02.517199+00', 23690, 100, 1000, 7877652769908975268, '2027-01-02 03:45:02.5178+00', '2027-01-02 03:45:02.537591+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '563', NULL, '{"name":[563,"Main"],"work":"Plain","millis":3690,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3887-751d-b8c9-98507b143f5f', '2027-01-02 03:45:02.724648+00', 20000, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.568392+00', '2027-01-02 03:45:03.702814+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'default', 'batched', '591', NULL, '{"name":[591,"Main"],"work":"Flaky","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:03.49956+00:00", "worker": "vm/a54da253", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[591,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3887-751d-b8c9-986143ef7688', '2027-01-02 03:45:02.724752+00', 20000, 100, 1000, 481144758748912242, '2027-01-02 03:45:03.352033+00', '2027-01-02 03:45:03.35513+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'default', 'batched', '608', NULL, '{"name":[608,"Main"],"work":"Flaky","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:03.280238+00:00", "worker": "vm/ae362170", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[608,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3950-745c-ba16-def9a133d44f', '2027-01-02 03:45:02.833928+00', 20000, 100, 1000, -2616249849130960412, '2027-01-02 03:45:03.398727+00', '2027-01-02 03:45:03.431616+00', NULL, 2, 2, 0, NULL, NULL, false, NULL, 'default', 'task', '645', NULL, '{"name":[645,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:03.344026+00:00", "worker": "vm/8415dc26", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[645,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-397f-772f-acec-391254ce6a00', '2027-01-02 03:45:02.877608+00', 24920, 100, 1000, 3170712481916971122, '2027-01-02 03:45:02.878682+00', '2027-01-02 03:45:02.919142+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[670,"Main"],"work":"Plain","millis":4920,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3980-72cd-8453-6c3921605514', '2027-01-02 03:45:02.877665+00', 24560, 100, 1000, 3170712481916971122, '2027-01-02 03:45:02.878685+00', '2027-01-02 03:45:02.919142+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[681,"Main"],"work":"Plain","millis":4560,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-39d8-7717-856f-5b34708c7dc3', '2027-01-02 03:45:03.082387+00', 20000, 100, 1000, 6471923600888166781, '2027-01-02 03:45:03.888026+00', '2027-01-02 03:45:03.907503+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '688', NULL, '{"name":[688,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-39d8-7717-856f-5b3513e7595e', '2027-01-02 03:45:03.082394+00', 20000, 100, 1000, 3589671893896707866, '2027-01-02 03:45:03.949812+00', '2027-01-02 03:45:03.962794+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '689', NULL, '{"name":[689,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-39d8-7717-856f-5b366125fc6b', '2027-01-02 03:45:03.0824+00', 20000, 100, 1000, -9147060911104463053, '2027-01-02 03:45:03.949815+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '690', NULL, '{"name":[690,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-39d8-7717-856f-5b337af3a8ea', '2027-01-02 03:45:03.082331+00', 20000, 100, 1000, 4248091897416611043, '2027-01-02 03:45:03.888025+00', '2027-01-02 03:45:03.889727+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '687', NULL, '{"name":[687,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3e64-7a07-b887-0900afc97cce', '2027-01-02 03:45:04.100297+00', 20000, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.100358+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-3a69-723c-a506-ceba183d6b58', 'default', 'task', NULL, NULL, '{"name":[810,"OnFailure"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-39d8-7717-856f-5b3d653367eb', '2027-01-02 03:45:03.206218+00', 20049, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '697', '691', '{"name":[697,"Main"],"work":"Plain","millis":49,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-39d8-7717-856f-5b3ecd950046', '2027-01-02 03:45:03.206223+00', 20068, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '698', '691', '{"name":[698,"Main"],"work":"Plain","millis":68,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-39d8-7717-856f-5b3feca51093', '2027-01-02 03:45:03.206227+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '699', '691', '{"name":[699,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[699,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-39d8-7717-856f-5b4093750d5e', '2027-01-02 03:45:03.206232+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '700', '691', '{"name":[700,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[700,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-39d8-7717-856f-5b41048e1a64', '2027-01-02 03:45:03.206236+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '701', '691', '{"name":[701,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[701,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-39d8-7717-856f-5b42eaa5cd50', '2027-01-02 03:45:03.20624+00', 20108, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 3, NULL, false, NULL, 'default', 'task', '702', '691', '{"name":[702,"Main"],"work":"Plain","millis":108,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-39d8-7717-856f-5b3ab22c3e7f', '2027-01-02 03:45:03.206204+00', 20050, 100, 1000, NULL, '2027-01-02 03:45:03.452301+00', '2027-01-02 03:45:03.453356+00', NULL, 1000, 1, 0, 3, NULL, false, NULL, 'default', 'task', '694', '691', '{"name":[694,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:04.096004+00:00", "worker": "vm/8415dc26", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[694,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-39d8-7717-856f-5b3b355c5ac3', '2027-01-02 03:45:03.206209+00', 20039, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.604707+00', '2027-01-02 03:45:03.702814+00', NULL, 1000, 1, 0, 3, NULL, false, NULL, 'default', 'task', '695', '691', '{"name":[695,"Main"],"work":"Plain","millis":39,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-39d8-7717-856f-5b3cccdb067b', '2027-01-02 03:45:03.206214+00', 20050, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.604739+00', '2027-01-02 03:45:03.702814+00', NULL, 1000, 1, 0, 3, NULL, false, NULL, 'default', 'task', '696', '691', '{"name":[696,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[696,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3e41-732e-881b-9856fab4beae', '2027-01-02 03:45:04.06509+00', 20000, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.065356+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-3903-7174-bbec-1db8c899173b', 'default', 'task', NULL, NULL, '{"name":[630,"OnFailure"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-39d8-7717-856f-5b4954f59f27', '2027-01-02 03:45:03.265162+00', 20018, 100, 1000, 5901873240094992982, '2027-01-02 03:45:03.266174+00', '2027-01-02 03:45:03.290352+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[709,"Main"],"work":"Plain","millis":18,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-39d8-7717-856f-5b4c8c4f42ad', '2027-01-02 03:45:03.265177+00', 20018, 100, 1000, 5901873240094992982, '2027-01-02 03:45:03.266175+00', '2027-01-02 03:45:03.290352+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[712,"Main"],"work":"Plain","millis":18,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-39da-75a1-8784-73a08ae8e8d1', '2027-01-02 03:45:03.265413+00', 20017, 100, 1000, 5901873240094992982, '2027-01-02 03:45:03.26619+00', '2027-01-02 03:45:03.290352+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '786', NULL, '{"name":[786,"Main"],"work":"Plain","millis":17,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[786,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-39da-75a1-8784-73a1e3ad1a81', '2027-01-02 03:45:03.265419+00', 23990, 100, 1000, 5901873240094992982, '2027-01-02 03:45:03.266191+00', '2027-01-02 03:45:03.290352+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '787', NULL, '{"name":[787,"Main"],"work":"Plain","millis":3990,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-39d9-70e0-b00e-b8e29c090881', '2027-01-02 03:45:03.26534+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:04.297036+00', NULL, NULL, 2, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '776', NULL, '{"name":[776,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[776,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-39da-75a1-8784-73a4e31cf26c', '2027-01-02 03:45:03.265437+00', 20018, 100, 1000, 5901873240094992982, '2027-01-02 03:45:03.266192+00', '2027-01-02 03:45:03.290352+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '790', NULL, '{"name":[790,"Main"],"work":"Plain","millis":18,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-39da-75a1-8784-73a6947a0fda', '2027-01-02 03:45:03.26545+00', 20000, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.072335+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'default', 'task', '792', NULL, '{"name":[792,"Main"],"work":"Flaky","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:04.016535+00:00", "worker": "vm/91b32e6b", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[792,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-39da-75a1-8784-73a71d41c46e', '2027-01-02 03:45:03.265456+00', 20400, 100, 1000, -9147060911104463053, '2027-01-02 03:45:03.92183+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'default', 'task', '793', NULL, '{"name":[793,"Main"],"work":"Stepping","millis":400,"heirs":false}', NULL, NULL, '2', NULL, '[{"at": "2027-01-02T03:45:03.838029+00:00", "worker": "vm/91b32e6b", "attempt": 1, "message": "failed half way, as planned"}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-39d9-70e0-b00e-b8b2a8a969e8', '2027-01-02 03:45:03.297702+00', 20000, 100, 1000, 3480291357109533530, '2027-01-02 03:45:03.618233+00', '2027-01-02 03:45:03.786274+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'default', 'task', '728', NULL, '{"name":[728,"Main"],"work":"Flaky","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:03.528463+00:00", "worker": "vm/a54da253", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[728,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-39d9-70e0-b00e-b8bbe62a83db', '2027-01-02 03:45:03.297738+00', 23960, 100, 1000, -4110880657321842831, '2027-01-02 03:45:03.298411+00', '2027-01-02 03:45:03.341718+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '737', NULL, '{"name":[737,"Main"],"work":"Plain","millis":3960,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-39d9-70e0-b00e-b8c9c574971c', '2027-01-02 03:45:03.297791+00', 20435, 100, 1000, 5085180346744773319, '2027-01-02 03:45:03.298414+00', '2027-01-02 03:45:03.3561+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '751', NULL, '{"name":[751,"Main"],"work":"Holding","millis":435,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-39d9-70e0-b00e-b8d917d9c0c1', '2027-01-02 03:45:03.297853+00', 23990, 100, 1000, 5085180346744773319, '2027-01-02 03:45:03.298419+00', '2027-01-02 03:45:03.3561+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '767', NULL, '{"name":[767,"Main"],"work":"Plain","millis":3990,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-39d9-70e0-b00e-b8d3dfe7a1ee', '2027-01-02 03:45:03.29783+00', 20000, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.101581+00', '2027-01-02 03:45:04.297715+00', NULL, 2, 2, 0, NULL, NULL, false, NULL, 'default', 'task', '761', NULL, '{"name":[761,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:04.010755+00:00", "worker": "vm/8415dc26", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[761,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3b9e-733c-b4cc-49cb5db9f615', '2027-01-02 03:45:03.512231+00', 20019, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512974+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '898', NULL, '{"name":[898,"Main"],"work":"Plain","millis":19,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49d0ff7f49f2', '2027-01-02 03:45:03.512294+00', 20006, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512978+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '903', NULL, '{"name":[903,"Main"],"work":"Plain","millis":6,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49d1a3441dbf', '2027-01-02 03:45:03.512297+00', 20012, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512978+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '904', NULL, '{"name":[904,"Main"],"work":"Plain","millis":12,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49d2b9ad1559', '2027-01-02 03:45:03.512301+00', 20008, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512978+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '905', NULL, '{"name":[905,"Main"],"work":"Plain","millis":8,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49d34b0e1fc2', '2027-01-02 03:45:03.512305+00', 20006, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512978+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '906', NULL, '{"name":[906,"Main"],"work":"Plain","millis":6,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49d58b17965d', '2027-01-02 03:45:03.512312+00', 20003, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512979+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '908', NULL, '{"name":[908,"Main"],"work":"Plain","millis":3,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49d69c9c2c33', '2027-01-02 03:45:03.512316+00', 20018, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512979+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '909', NULL, '{"name":[909,"Main"],"work":"Plain","millis":18,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9f-7341-9f92-8a7417dab65d', '2027-01-02 03:45:03.512375+00', 20001, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512989+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '924', NULL, '{"name":[924,"Main"],"work":"Plain","millis":1,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49d4f8e98765', '2027-01-02 03:45:03.512308+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:03.512979+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '907', NULL, '{"name":[907,"Main"],"work":"Snoozing","millis":0,"heirs":false}', NULL, NULL, '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3a69-723c-a506-cec336ff4a60', '2027-01-02 03:45:03.347267+00', 24080, 100, 1000, -7681460985291310551, '2027-01-02 03:45:03.347413+00', '2027-01-02 03:45:03.365979+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[819,"Main"],"work":"Plain","millis":4080,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3a69-723c-a506-cedb312ba4f0', '2027-01-02 03:45:03.347343+00', 20000, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.093985+00', '2027-01-02 03:45:04.297715+00', NULL, 2, 2, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[843,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:04.037156+00:00", "worker": "vm/82d33173", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[843,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3bec-7325-b6c9-062b892ed47e', '2027-01-02 03:45:03.560028+00', 20210, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.560284+00', '2027-01-02 03:45:03.702814+00', NULL, 1000, 1, 0, NULL, NULL, true, NULL, 'default', 'task', '973', NULL, '{"name":[973,"Main"],"work":"Plain","millis":210,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[973,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3bec-7325-b6c9-062ad8cf11c9', '2027-01-02 03:45:03.55998+00', 20002, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.560282+00', '2027-01-02 03:45:03.702814+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '972', NULL, '{"name":[972,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3c18-70cf-b7fb-7cde42b09590', '2027-01-02 03:45:03.572489+00', 20019, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.572849+00', '2027-01-02 03:45:03.702814+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '777', NULL, '{"name":[777,"Main"],"work":"Plain","millis":19,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3b9d-72ef-9647-638b42d11322', '2027-01-02 03:45:03.457235+00', 20000, 100, 1000, 1143055289766826247, '2027-01-02 03:45:03.457887+00', '2027-01-02 03:45:03.547226+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '860', NULL, '{"name":[860,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3b9d-72ef-9647-638cd5b82f75', '2027-01-02 03:45:03.457239+00', 20004, 100, 1000, 1143055289766826247, '2027-01-02 03:45:03.457887+00', '2027-01-02 03:45:03.547226+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '861', NULL, '{"name":[861,"Main"],"work":"Plain","millis":4,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3b9d-72ef-9647-638d7cbfae88', '2027-01-02 03:45:03.457243+00', 20017, 100, 1000, 1143055289766826247, '2027-01-02 03:45:03.457888+00', '2027-01-02 03:45:03.547226+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '862', NULL, '{"name":[862,"Main"],"work":"Plain","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3b9d-72ef-9647-638fff893413', '2027-01-02 03:45:03.45725+00', 20019, 100, 1000, 1143055289766826247, '2027-01-02 03:45:03.457888+00', '2027-01-02 03:45:03.547226+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '864', NULL, '{"name":[864,"Main"],"work":"Plain","millis":19,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3b9d-72ef-9647-63905238b93e', '2027-01-02 03:45:03.457254+00', 20014, 100, 1000, 1143055289766826247, '2027-01-02 03:45:03.457888+00', '2027-01-02 03:45:03.547226+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '865', NULL, '{"name":[865,"Main"],"work":"Plain","millis":14,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3b9e-733c-b4cc-49ab3a9c6f52', '2027-01-02 03:45:03.457259+00', 20000, 100, 1000, 1143055289766826247, '2027-01-02 03:45:03.457889+00', '2027-01-02 03:45:03.547226+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '866', NULL, '{"name":[866,"Main"],"work":"Flaky","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[866,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3b9e-733c-b4cc-49ac43f77630', '2027-01-02 03:45:03.457264+00', 20017, 100, 1000, 1143055289766826247, '2027-01-02 03:45:03.457892+00', '2027-01-02 03:45:03.547226+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '867', NULL, '{"name":[867,"Main"],"work":"Plain","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3b9e-733c-b4cc-49bd337281d2', '2027-01-02 03:45:03.457329+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:03.457896+00', '2027-01-02 03:45:03.553757+00', NULL, 2, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '884', NULL, '{"name":[884,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:04.276914+00:00", "worker": "vm/8415dc26", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[884,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3b9e-733c-b4cc-49bb9eb42567', '2027-01-02 03:45:03.457321+00', 20400, 100, 1000, -9147060911104463053, '2027-01-02 03:45:03.960541+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'default', 'task', '882', NULL, '{"name":[882,"Main"],"work":"Stepping","millis":400,"heirs":false}', NULL, NULL, '2', NULL, '[{"at": "2027-01-02T03:45:03.908724+00:00", "worker": "vm/8415dc26", "attempt": 1, "message": "failed half way, as planned"}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3b9e-733c-b4cc-49be8fafebad', '2027-01-02 03:45:03.457333+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:03.457898+00', '2027-01-02 03:45:03.553757+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '885', NULL, '{"name":[885,"Main"],"work":"Flaky","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:04.096128+00:00", "worker": "vm/8415dc26", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[885,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3b9e-733c-b4cc-49c2493e270c', '2027-01-02 03:45:03.457348+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:03.4579+00', '2027-01-02 03:45:03.553757+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '889', NULL, '{"name":[889,"Main"],"work":"Snoozing","millis":0,"heirs":false}', NULL, NULL, '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3bec-7325-b6c9-062cd340a4bb', '2027-01-02 03:45:03.595928+00', 20000, 100, 1000, -5302118660679905627, '2027-01-02 03:45:04.201693+00', '2027-01-02 03:45:04.28648+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '974', NULL, '{"name":[974,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3bec-7325-b6c9-062d2160b670', '2027-01-02 03:45:03.595965+00', 20000, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.596195+00', '2027-01-02 03:45:03.702814+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '975', NULL, '{"name":[975,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3b9e-733c-b4cc-49d7fc9e9241', '2027-01-02 03:45:03.512321+00', 20000, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512979+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '910', NULL, '{"name":[910,"Main"],"work":"Flaky","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[910,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49d8d5df0a8c', '2027-01-02 03:45:03.512325+00', 20003, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512984+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '911', NULL, '{"name":[911,"Main"],"work":"Plain","millis":3,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49d959b5081c', '2027-01-02 03:45:03.512329+00', 20012, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512984+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '912', NULL, '{"name":[912,"Main"],"work":"Plain","millis":12,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49da30a46116', '2027-01-02 03:45:03.512333+00', 20012, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512985+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '913', NULL, '{"name":[913,"Main"],"work":"Plain","millis":12,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49dbc1fa9985', '2027-01-02 03:45:03.512336+00', 20009, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512985+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '914', NULL, '{"name":[914,"Main"],"work":"Plain","millis":9,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49dc967404ce', '2027-01-02 03:45:03.51234+00', 20015, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512985+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '915', NULL, '{"name":[915,"Main"],"work":"Plain","millis":15,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49dd0c3740ae', '2027-01-02 03:45:03.512344+00', 20000, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512985+00', '2027-01-02 03:45:03.573523+00', NULL, 2, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '916', NULL, '{"name":[916,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[916,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49deb4a8520f', '2027-01-02 03:45:03.512348+00', 20009, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512987+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '917', NULL, '{"name":[917,"Main"],"work":"Plain","millis":9,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49dffc737720', '2027-01-02 03:45:03.512352+00', 20003, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512987+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '918', NULL, '{"name":[918,"Main"],"work":"Plain","millis":3,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49e07ef77f8b', '2027-01-02 03:45:03.512356+00', 20016, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512987+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '919', NULL, '{"name":[919,"Main"],"work":"Plain","millis":16,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[919,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9e-733c-b4cc-49e10f3fc2c6', '2027-01-02 03:45:03.51236+00', 20019, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512988+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '920', NULL, '{"name":[920,"Main"],"work":"Plain","millis":19,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9f-7341-9f92-8a72d458d9e4', '2027-01-02 03:45:03.512367+00', 20017, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.512989+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '922', NULL, '{"name":[922,"Main"],"work":"Plain","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9f-7341-9f92-8a75a32e96a4', '2027-01-02 03:45:03.512378+00', 20002, 100, 1000, 8684379865890242701, '2027-01-02 03:45:03.51299+00', '2027-01-02 03:45:03.573523+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '925', NULL, '{"name":[925,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3b9f-7341-9f92-8a84f7b9f4a5', '2027-01-02 03:45:03.512436+00', 20000, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.097913+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 2, 0, NULL, NULL, false, NULL, 'default', 'task', '940', NULL, '{"name":[940,"Main"],"work":"Flaky","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, '[{"at": "2027-01-02T03:45:04.037127+00:00", "worker": "vm/a54da253", "attempt": 1, "message": "failed after writing, as planned"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[940,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3b9f-7341-9f92-8a802d0177a8', '2027-01-02 03:45:03.512421+00', 20400, 100, 1000, NULL, '2027-01-02 03:45:03.512992+00', '2027-01-02 03:45:03.613446+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '936', NULL, '{"name":[936,"Main"],"work":"Stepping","millis":400,"heirs":false}', NULL, NULL, '2', NULL, '[{"at": "2027-01-02T03:45:04.121208+00:00", "worker": "vm/a54da253", "attempt": 1, "message": "failed half way, as planned"}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3c5f-7048-9b75-8f5e93a923a2', '2027-01-02 03:45:03.675444+00', 20052, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.115721+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 1, 0, 1, NULL, false, NULL, 'default', 'task', NULL, 'debounce:task:430', '{"name":[435,"Main"],"work":"Plain","millis":52,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '430', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3b9c-7125-ad8a-09bbb9b736b5', '2027-01-02 03:45:03.559719+00', 20000, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.564125+00', '2027-01-02 03:45:03.702814+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-3a69-723c-a506-ced37056bb0c', 'default', 'task', NULL, NULL, '{"name":[835,"FollowUp"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3ca2-7773-ad1b-a6a3d99dd40c', '2027-01-02 03:45:03.706502+00', 20067, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '989', NULL, '{"name":[989,"Main"],"work":"Plain","millis":67,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-3c18-70cf-b7fb-7ce94bb2fb6d}', '[{"on": "jobs", "name": "", "fail_fast": true}]', true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3c18-70cf-b7fb-7ce0b74b3842', '2027-01-02 03:45:03.641056+00', 20000, 100, 1000, -5914248140830308842, '2027-01-02 03:45:03.641275+00', '2027-01-02 03:45:03.695519+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '979', NULL, '{"name":[979,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3c18-70cf-b7fb-7ce1325265ae', '2027-01-02 03:45:03.641064+00', 20000, 100, 1000, -5914248140830308842, '2027-01-02 03:45:03.641275+00', '2027-01-02 03:45:03.695519+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '980', NULL, '{"name":[980,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3c18-70cf-b7fb-7cea33baaa83', '2027-01-02 03:45:03.572553+00', 20019, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.572856+00', '2027-01-02 03:45:03.702814+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '992', NULL, '{"name":[992,"Main"],"work":"Plain","millis":19,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[992,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3c18-70cf-b7fb-7ce7b10edf9f', '2027-01-02 03:45:03.572531+00', 20014, 100, 1000, NULL, '2027-01-02 03:45:04.623016+00', NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '986', NULL, '{"name":[986,"Main"],"work":"Plain","millis":14,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3c18-70cf-b7fb-7cdff463c6e9', '2027-01-02 03:45:03.64102+00', 20000, 100, 1000, 1268860703944263509, '2027-01-02 03:45:03.641273+00', '2027-01-02 03:45:03.800659+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '978', NULL, '{"name":[978,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3c18-70cf-b7fb-7ce2d0216572', '2027-01-02 03:45:03.64107+00', 20000, 100, 1000, 1268860703944263509, '2027-01-02 03:45:03.641276+00', '2027-01-02 03:45:03.800659+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '981', NULL, '{"name":[981,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3c18-70cf-b7fb-7ce94bb2fb6d', '2027-01-02 03:45:03.572547+00', 20000, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.572851+00', '2027-01-02 03:45:03.702814+00', NULL, 2, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '988', NULL, '{"name":[988,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[988,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3c18-70cf-b7fb-7cf213454547', '2027-01-02 03:45:03.572567+00', 20043, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.572859+00', '2027-01-02 03:45:03.702814+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1000', NULL, '{"name":[1000,"Main"],"work":"Plain","millis":43,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3bc4-7454-bd35-9c46df52aef1', '2027-01-02 03:45:03.584776+00', 20137, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '948', NULL, '{"name":[948,"Main"],"work":"Plain","millis":137,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3bc4-7454-bd35-9c4900bbbf24', '2027-01-02 03:45:03.584824+00', 20108, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '951', NULL, '{"name":[951,"Main"],"work":"Plain","millis":108,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3bc4-7454-bd35-9c4c3ee08459', '2027-01-02 03:45:03.584838+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '954', NULL, '{"name":[954,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[954,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3bc4-7454-bd35-9c4f753e5dde', '2027-01-02 03:45:03.584851+00', 20040, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '957', NULL, '{"name":[957,"Main"],"work":"Plain","millis":40,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3bc5-7294-a5c3-2965cf31d93b', '2027-01-02 03:45:03.584863+00', 20144, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '960', NULL, '{"name":[960,"Main"],"work":"Plain","millis":144,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3bc5-7294-a5c3-2967e77c6015', '2027-01-02 03:45:03.584872+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '962', NULL, '{"name":[962,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[962,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3bc5-7294-a5c3-2964b08a4cda', '2027-01-02 03:45:03.584859+00', 20071, 100, 1000, -1213490100184582525, '2027-01-02 03:45:03.585369+00', '2027-01-02 03:45:04.296882+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '959', NULL, '{"name":[959,"Main"],"work":"Plain","millis":71,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3bc4-7454-bd35-9c485422d239', '2027-01-02 03:45:03.584819+00', 20090, 100, 1000, 3480291357109533530, '2027-01-02 03:45:03.585361+00', '2027-01-02 03:45:03.769061+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '950', NULL, '{"name":[950,"Main"],"work":"Plain","millis":90,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3bc4-7454-bd35-9c4b849ca2fc', '2027-01-02 03:45:03.584832+00', 20048, 100, 1000, 3480291357109533530, '2027-01-02 03:45:03.585362+00', '2027-01-02 03:45:03.769061+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '953', NULL, '{"name":[953,"Main"],"work":"Plain","millis":48,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3bc5-7294-a5c3-2963863e92e3', '2027-01-02 03:45:03.584855+00', 20063, 100, 1000, 6471923600888166781, '2027-01-02 03:45:03.585368+00', '2027-01-02 03:45:03.928052+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '958', NULL, '{"name":[958,"Main"],"work":"Plain","millis":63,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3bc5-7294-a5c3-296600848e4e', '2027-01-02 03:45:03.584867+00', 20073, 100, 1000, -1213490100184582525, '2027-01-02 03:45:03.585369+00', '2027-01-02 03:45:04.296882+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '961', NULL, '{"name":[961,"Main"],"work":"Plain","millis":73,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3bc5-7294-a5c3-2968f3f2bf66', '2027-01-02 03:45:03.584876+00', 20089, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '963', NULL, '{"name":[963,"Main"],"work":"Plain","millis":89,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3bc5-7294-a5c3-296ab132a326', '2027-01-02 03:45:03.584884+00', 20029, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '965', NULL, '{"name":[965,"Main"],"work":"Plain","millis":29,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3bc5-7294-a5c3-296b55fb15bf', '2027-01-02 03:45:03.584889+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '966', NULL, '{"name":[966,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[966,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3bc5-7294-a5c3-296c02b22550', '2027-01-02 03:45:03.584893+00', 20053, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '967', NULL, '{"name":[967,"Main"],"work":"Idle","millis":53,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3bc5-7294-a5c3-296ecf89e9eb', '2027-01-02 03:45:03.584901+00', 20059, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '969', NULL, '{"name":[969,"Main"],"work":"Plain","millis":59,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3bc5-7294-a5c3-296f8df26817', '2027-01-02 03:45:03.584905+00', 20055, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '970', NULL, '{"name":[970,"Main"],"work":"Plain","millis":55,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3bc5-7294-a5c3-29708960b323', '2027-01-02 03:45:03.58491+00', 20029, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '971', NULL, '{"name":[971,"Main"],"work":"Plain","millis":29,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3c18-70cf-b7fb-7cece022cee3', '2027-01-02 03:45:03.677699+00', 20016, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '994', NULL, '{"name":[994,"Main"],"work":"Plain","millis":16,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3c18-70cf-b7fb-7ced35c77099', '2027-01-02 03:45:03.677731+00', 20004, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '995', NULL, '{"name":[995,"Main"],"work":"Idle","millis":4,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3c18-70cf-b7fb-7cee3ae8ff47', '2027-01-02 03:45:03.677738+00', 20003, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '996', NULL, '{"name":[996,"Main"],"work":"Plain","millis":3,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3c18-70cf-b7fb-7cefde8e82d1', '2027-01-02 03:45:03.677743+00', 20001, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '997', NULL, '{"name":[997,"Main"],"work":"Plain","millis":1,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3c18-70cf-b7fb-7cf022ad3bce', '2027-01-02 03:45:03.677746+00', 20012, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '998', NULL, '{"name":[998,"Main"],"work":"Plain","millis":12,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3cc4-73d6-b836-1c9b10a81052', '2027-01-02 03:45:03.867903+00', 20000, 100, 1000, 8563591034096828221, '2027-01-02 03:45:03.868548+00', '2027-01-02 03:45:03.88185+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1025', NULL, '{"name":[1025,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3cc4-73d6-b836-1c9cd1f336b2', '2027-01-02 03:45:03.867946+00', 20000, 100, 1000, 8563591034096828221, '2027-01-02 03:45:03.868549+00', '2027-01-02 03:45:03.88185+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1026', NULL, '{"name":[1026,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3bc5-7294-a5c3-296d91147fad', '2027-01-02 03:45:03.584897+00', 20079, 100, 1000, -1213490100184582525, '2027-01-02 03:45:03.585373+00', '2027-01-02 03:45:04.296882+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '968', NULL, '{"name":[968,"Main"],"work":"Plain","millis":79,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3c3c-73ce-8e2f-370d887c2441', '2027-01-02 03:45:03.621339+00', 20000, 100, 1000, 1268860703944263509, '2027-01-02 03:45:03.634761+00', '2027-01-02 03:45:03.800659+00', NULL, 1000, 1, 0, NULL, NULL, false, '01a2d480-3887-751d-b8c9-985579ff49cc', 'default', 'task', NULL, NULL, '{"name":[596,"FollowUp"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3c04-7647-b9c6-486877522aa3', '2027-01-02 03:45:03.595979+00', 20000, 100, 1000, 3589671893896707866, '2027-01-02 03:45:03.961536+00', '2027-01-02 03:45:03.962794+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '977', NULL, '{"name":[977,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3c04-7647-b9c6-486747fe6d5c', '2027-01-02 03:45:03.595973+00', 20000, 100, 1000, -9147060911104463053, '2027-01-02 03:45:04.092224+00', '2027-01-02 03:45:04.093873+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '976', NULL, '{"name":[976,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3c18-70cf-b7fb-7ce45517b37c', '2027-01-02 03:45:03.678267+00', 20000, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.678565+00', '2027-01-02 03:45:03.702478+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '983', NULL, '{"name":[983,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3c18-70cf-b7fb-7ce6ca2838b5', '2027-01-02 03:45:03.678284+00', 20000, 100, 1000, -426057033609064151, '2027-01-02 03:45:03.678567+00', '2027-01-02 03:45:03.702478+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '985', NULL, '{"name":[985,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3c18-70cf-b7fb-7ce51bb17ab3', '2027-01-02 03:45:03.678276+00', 20000, 100, 1000, 1268860703944263509, '2027-01-02 03:45:03.678566+00', '2027-01-02 03:45:03.800659+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '984', NULL, '{"name":[984,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3f80-74f6-8e68-832b6c4fb47f', '2027-01-02 03:45:04.39299+00', 20003, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1366', NULL, '{"name":[1366,"Main"],"work":"Plain","millis":3,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f80-74f6-8e68-832cd041a6b3', '2027-01-02 03:45:04.39303+00', 20018, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1367', NULL, '{"name":[1367,"Main"],"work":"Plain","millis":18,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f80-74f6-8e68-832de228247f', '2027-01-02 03:45:04.393037+00', 20005, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1368', NULL, '{"name":[1368,"Main"],"work":"Plain","millis":5,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f80-74f6-8e68-832ecc1a656b', '2027-01-02 03:45:04.393042+00', 20004, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1369', NULL, '{"name":[1369,"Main"],"work":"Idle","millis":4,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f80-74f6-8e68-832fbe29c347', '2027-01-02 03:45:04.393046+00', 20001, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1370', NULL, '{"name":[1370,"Main"],"work":"Plain","millis":1,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3cc5-7482-adf5-98c0ea670c86', '2027-01-02 03:45:03.706568+00', 20006, 100, 1000, 1268860703944263509, '2027-01-02 03:45:03.707048+00', '2027-01-02 03:45:03.800659+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1065', NULL, '{"name":[1065,"Main"],"work":"Plain","millis":6,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3ce5-7285-b5e3-5b63510104c4', '2027-01-02 03:45:03.889743+00', 20005, 100, 1000, 320056064364265091, '2027-01-02 03:45:03.889965+00', '2027-01-02 03:45:03.893604+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1066,"Main"],"work":"Plain","millis":5,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3ce5-7285-b5e3-5b641c895053', '2027-01-02 03:45:03.889761+00', 20017, 100, 1000, 6471923600888166781, '2027-01-02 03:45:03.889967+00', '2027-01-02 03:45:03.936578+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1067,"Main"],"work":"Plain","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3ce5-7285-b5e3-5b65b38a89bb', '2027-01-02 03:45:03.889767+00', 20016, 100, 1000, 6471923600888166781, '2027-01-02 03:45:03.889967+00', '2027-01-02 03:45:03.936578+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1068,"Main"],"work":"Plain","millis":16,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3ce5-7285-b5e3-5b66d1ff32c6', '2027-01-02 03:45:03.889771+00', 20002, 100, 1000, 6471923600888166781, '2027-01-02 03:45:03.889968+00', '2027-01-02 03:45:03.936578+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1069,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3ce5-7285-b5e3-5b675f6af4ac', '2027-01-02 03:45:03.889775+00', 20014, 100, 1000, 6471923600888166781, '2027-01-02 03:45:03.889968+00', '2027-01-02 03:45:03.936578+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1070,"Main"],"work":"Plain","millis":14,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3ce5-7285-b5e3-5b68abc95909', '2027-01-02 03:45:03.889778+00', 20016, 100, 1000, 6471923600888166781, '2027-01-02 03:45:03.889968+00', '2027-01-02 03:45:03.936578+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1071,"Main"],"work":"Plain","millis":16,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3cbd-7717-be02-58d4a0e7a803', '2027-01-02 03:45:03.70655+00', 20004, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1001', NULL, '{"name":[1001,"Main"],"work":"Plain","millis":4,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-3c18-70cf-b7fb-7cf213454547}', '[{"on": "jobs", "name": "", "fail_fast": true}]', true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3ce5-7285-b5e3-5b6e5a5c3bd4', '2027-01-02 03:45:03.889797+00', 20017, 100, 1000, 3589671893896707866, '2027-01-02 03:45:03.88997+00', '2027-01-02 03:45:03.964161+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1077,"Main"],"work":"Plain","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3ce5-7285-b5e3-5b6fef92c76d', '2027-01-02 03:45:03.8898+00', 20014, 100, 1000, 3589671893896707866, '2027-01-02 03:45:03.88997+00', '2027-01-02 03:45:03.964161+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1078,"Main"],"work":"Plain","millis":14,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3ce5-7285-b5e3-5b7060d1208b', '2027-01-02 03:45:03.889803+00', 20007, 100, 1000, 3589671893896707866, '2027-01-02 03:45:03.88997+00', '2027-01-02 03:45:03.964161+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1079,"Main"],"work":"Plain","millis":7,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3dd0-726a-8fdd-86c5cfea64db', '2027-01-02 03:45:04.136316+00', 20009, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1172', NULL, '{"name":[1172,"Main"],"work":"Plain","millis":9,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd0-726a-8fdd-86c3fbfcb11c', '2027-01-02 03:45:04.136272+00', 20015, 100, 1000, 2037712443336927874, '2027-01-02 03:45:04.136699+00', '2027-01-02 03:45:04.203567+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1170', NULL, '{"name":[1170,"Main"],"work":"Plain","millis":15,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3dd0-726a-8fdd-86c48ae40b02', '2027-01-02 03:45:04.136309+00', 20016, 100, 1000, 2037712443336927874, '2027-01-02 03:45:04.136701+00', '2027-01-02 03:45:04.20332+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1171', NULL, '{"name":[1171,"Main"],"work":"Plain","millis":16,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3cc5-7482-adf5-989a06d45bd8', '2027-01-02 03:45:03.867955+00', 20000, 100, 1000, 8563591034096828221, '2027-01-02 03:45:03.86855+00', '2027-01-02 03:45:03.88185+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1027', NULL, '{"name":[1027,"Main"],"work":"Flaky","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1027,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3cc5-7482-adf5-989b27b5c0eb', '2027-01-02 03:45:03.86796+00', 20000, 100, 1000, 8563591034096828221, '2027-01-02 03:45:03.868554+00', '2027-01-02 03:45:03.88185+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1028', NULL, '{"name":[1028,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3cc5-7482-adf5-989c89b42e7b', '2027-01-02 03:45:03.867965+00', 20000, 100, 1000, 8563591034096828221, '2027-01-02 03:45:03.868555+00', '2027-01-02 03:45:03.88185+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1029', NULL, '{"name":[1029,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3cc5-7482-adf5-989d75aff78b', '2027-01-02 03:45:03.867969+00', 20000, 100, 1000, 8563591034096828221, '2027-01-02 03:45:03.868555+00', '2027-01-02 03:45:03.88185+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1030', NULL, '{"name":[1030,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3cc5-7482-adf5-989e6d2ce580', '2027-01-02 03:45:03.867973+00', 20000, 100, 1000, 8563591034096828221, '2027-01-02 03:45:03.868556+00', '2027-01-02 03:45:03.88185+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1031', NULL, '{"name":[1031,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3cc5-7482-adf5-989f1666fd24', '2027-01-02 03:45:03.867977+00', 20000, 100, 1000, 8563591034096828221, '2027-01-02 03:45:03.868556+00', '2027-01-02 03:45:03.88185+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1032', NULL, '{"name":[1032,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3cc5-7482-adf5-98a0d3409742', '2027-01-02 03:45:03.867981+00', 20000, 100, 1000, 8563591034096828221, '2027-01-02 03:45:03.868556+00', '2027-01-02 03:45:03.88185+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1033', NULL, '{"name":[1033,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3cc5-7482-adf5-98a1709030c8', '2027-01-02 03:45:03.867985+00', 20000, 100, 1000, 8563591034096828221, '2027-01-02 03:45:03.868556+00', '2027-01-02 03:45:03.88185+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1034', NULL, '{"name":[1034,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3cc5-7482-adf5-98a268435cdb', '2027-01-02 03:45:03.867991+00', 20000, 100, 1000, 8563591034096828221, '2027-01-02 03:45:03.868557+00', '2027-01-02 03:45:03.88185+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1035', NULL, '{"name":[1035,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3cc5-7482-adf5-98a3d83de146', '2027-01-02 03:45:03.867995+00', 20000, 100, 1000, 8563591034096828221, '2027-01-02 03:45:03.868557+00', '2027-01-02 03:45:03.88185+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1036', NULL, '{"name":[1036,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3cc5-7482-adf5-98a46b2beb07', '2027-01-02 03:45:03.867998+00', 20000, 100, 1000, 8563591034096828221, '2027-01-02 03:45:03.868557+00', '2027-01-02 03:45:03.88185+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1037', NULL, '{"name":[1037,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3cc5-7482-adf5-98a5a6e24d99', '2027-01-02 03:45:03.868002+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868557+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1038', NULL, '{"name":[1038,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98a61eb1606f', '2027-01-02 03:45:03.868006+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868558+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1039', NULL, '{"name":[1039,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98a7842ee3ee', '2027-01-02 03:45:03.86801+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868558+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1040', NULL, '{"name":[1040,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98a84ef95a88', '2027-01-02 03:45:03.868014+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868558+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1041', NULL, '{"name":[1041,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98b8d85be82f', '2027-01-02 03:45:03.868081+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868564+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1057', NULL, '{"name":[1057,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98a9d1f40eec', '2027-01-02 03:45:03.868018+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868558+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1042', NULL, '{"name":[1042,"Main"],"work":"Flaky","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1042,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98aad5140004', '2027-01-02 03:45:03.868022+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.86856+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1043', NULL, '{"name":[1043,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98abd0ee889d', '2027-01-02 03:45:03.868026+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.86856+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1044', NULL, '{"name":[1044,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98ac6df2f853', '2027-01-02 03:45:03.86803+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868561+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1045', NULL, '{"name":[1045,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98ad9a1664dd', '2027-01-02 03:45:03.868033+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868561+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1046', NULL, '{"name":[1046,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98aed2d8d63b', '2027-01-02 03:45:03.86804+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868561+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1047', NULL, '{"name":[1047,"Main"],"work":"Flaky","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1047,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98af9a473ad7', '2027-01-02 03:45:03.868044+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868562+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1048', NULL, '{"name":[1048,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98b0bd2132b5', '2027-01-02 03:45:03.86805+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868562+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1049', NULL, '{"name":[1049,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98b10b176606', '2027-01-02 03:45:03.868054+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868563+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1050', NULL, '{"name":[1050,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98b218b9344a', '2027-01-02 03:45:03.868058+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868563+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1051', NULL, '{"name":[1051,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98b37234c075', '2027-01-02 03:45:03.868061+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868563+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1052', NULL, '{"name":[1052,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98b4c61419ed', '2027-01-02 03:45:03.868065+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868563+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1053', NULL, '{"name":[1053,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98b584d04333', '2027-01-02 03:45:03.868069+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868564+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1054', NULL, '{"name":[1054,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98b66dd964de', '2027-01-02 03:45:03.868073+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868564+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1055', NULL, '{"name":[1055,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98b7470eb0e7', '2027-01-02 03:45:03.868077+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868564+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1056', NULL, '{"name":[1056,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98b9ae29a86b', '2027-01-02 03:45:03.868087+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868564+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1058', NULL, '{"name":[1058,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98ba80b1e2b4', '2027-01-02 03:45:03.86809+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868565+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1059', NULL, '{"name":[1059,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98bb2775de05', '2027-01-02 03:45:03.868094+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868565+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1060', NULL, '{"name":[1060,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98bcd199a986', '2027-01-02 03:45:03.868098+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868565+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1061', NULL, '{"name":[1061,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98bdb03f7de1', '2027-01-02 03:45:03.868102+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868565+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1062', NULL, '{"name":[1062,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98be26a0f607', '2027-01-02 03:45:03.868105+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868566+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1063', NULL, '{"name":[1063,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3cc5-7482-adf5-98bffb753e30', '2027-01-02 03:45:03.868109+00', 20000, 100, 1000, 4176969388907994217, '2027-01-02 03:45:03.868566+00', '2027-01-02 03:45:03.887083+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'batched', '1064', NULL, '{"name":[1064,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3e51-762d-8658-6b4c60840e83', '2027-01-02 03:45:04.213657+00', 20113, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'default', 'task', '1215', '1215', '{"name":[1215,"Main"],"work":"Plain","millis":113,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbb24841699f', '2027-01-02 03:45:04.245136+00', 20084, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1191', NULL, '{"name":[1191,"Main"],"work":"Plain","millis":84,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3ce5-7285-b5e3-5b718912e193', '2027-01-02 03:45:03.889806+00', 20004, 100, 1000, 3589671893896707866, '2027-01-02 03:45:03.889971+00', '2027-01-02 03:45:03.964161+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1080,"Main"],"work":"Plain","millis":4,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3ce5-7285-b5e3-5b72b90bb28d', '2027-01-02 03:45:03.889809+00', 20004, 100, 1000, 3589671893896707866, '2027-01-02 03:45:03.889971+00', '2027-01-02 03:45:03.964161+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1081,"Main"],"work":"Plain","millis":4,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3ce5-7285-b5e3-5b74021325da', '2027-01-02 03:45:03.889816+00', 20016, 100, 1000, 3589671893896707866, '2027-01-02 03:45:03.889971+00', '2027-01-02 03:45:03.964161+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1083,"Main"],"work":"Plain","millis":16,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3ce5-7285-b5e3-5b756f6f5de4', '2027-01-02 03:45:03.88982+00', 20009, 100, 1000, 3589671893896707866, '2027-01-02 03:45:03.889972+00', '2027-01-02 03:45:03.964161+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1084,"Main"],"work":"Plain","millis":9,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1084,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3ce5-7285-b5e3-5b760266f015', '2027-01-02 03:45:03.889824+00', 20010, 100, 1000, 3589671893896707866, '2027-01-02 03:45:03.889976+00', '2027-01-02 03:45:03.964161+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1085,"Main"],"work":"Plain","millis":10,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3ce5-7285-b5e3-5b773dbfdec9', '2027-01-02 03:45:03.889827+00', 20016, 100, 1000, 7410497523109682446, '2027-01-02 03:45:03.889976+00', '2027-01-02 03:45:04.001969+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1086,"Main"],"work":"Plain","millis":16,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3ce5-7285-b5e3-5b789fce23a3', '2027-01-02 03:45:03.88983+00', 20008, 100, 1000, 7410497523109682446, '2027-01-02 03:45:03.889976+00', '2027-01-02 03:45:04.001969+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1087,"Main"],"work":"Plain","millis":8,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3ce5-7285-b5e3-5b7922693f87', '2027-01-02 03:45:03.889833+00', 20019, 100, 1000, 7410497523109682446, '2027-01-02 03:45:03.889977+00', '2027-01-02 03:45:04.001969+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1088,"Main"],"work":"Plain","millis":19,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3ce5-7285-b5e3-5b7a73859f73', '2027-01-02 03:45:03.889836+00', 20010, 100, 1000, 7410497523109682446, '2027-01-02 03:45:03.889977+00', '2027-01-02 03:45:04.001969+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1089,"Main"],"work":"Plain","millis":10,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3ce5-7285-b5e3-5b7b423949bc', '2027-01-02 03:45:03.88984+00', 20009, 100, 1000, 7410497523109682446, '2027-01-02 03:45:03.889977+00', '2027-01-02 03:45:04.001969+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1090,"Main"],"work":"Plain","millis":9,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3ce5-7285-b5e3-5b7c7cf280b1', '2027-01-02 03:45:03.889843+00', 20010, 100, 1000, 7410497523109682446, '2027-01-02 03:45:03.889977+00', '2027-01-02 03:45:04.001969+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1091,"Main"],"work":"Plain","millis":10,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3ce5-7285-b5e3-5b7d22788c6b', '2027-01-02 03:45:03.889846+00', 20005, 100, 1000, 7410497523109682446, '2027-01-02 03:45:03.889977+00', '2027-01-02 03:45:04.001969+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1092,"Main"],"work":"Plain","millis":5,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3ce5-7285-b5e3-5b7eb0bfb223', '2027-01-02 03:45:03.889849+00', 20019, 100, 1000, 7410497523109682446, '2027-01-02 03:45:03.889978+00', '2027-01-02 03:45:04.001969+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1093,"Main"],"work":"Plain","millis":19,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3ce5-7285-b5e3-5b7fbb0267aa', '2027-01-02 03:45:03.889852+00', 20019, 100, 1000, 7410497523109682446, '2027-01-02 03:45:03.889978+00', '2027-01-02 03:45:04.001969+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1094,"Main"],"work":"Plain","millis":19,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3ce5-7285-b5e3-5b80d5365d41', '2027-01-02 03:45:03.889855+00', 20002, 100, 1000, 7410497523109682446, '2027-01-02 03:45:03.889978+00', '2027-01-02 03:45:04.001969+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1095,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3ce5-7285-b5e3-5b82eea563ca', '2027-01-02 03:45:03.889861+00', 20018, 100, 1000, -1036786022495499213, '2027-01-02 03:45:03.889978+00', '2027-01-02 03:45:04.00453+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1097,"Main"],"work":"Plain","millis":18,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3ce5-7285-b5e3-5b839a8f9171', '2027-01-02 03:45:03.889865+00', 20002, 100, 1000, -1036786022495499213, '2027-01-02 03:45:03.889979+00', '2027-01-02 03:45:04.00453+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1098,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3ce5-7285-b5e3-5b857f7872af', '2027-01-02 03:45:03.889871+00', 20016, 100, 1000, -1309845224023043306, '2027-01-02 03:45:03.889979+00', '2027-01-02 03:45:04.012359+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1100,"Main"],"work":"Plain","millis":16,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3ce6-76ad-b78f-7766d849bc87', '2027-01-02 03:45:03.88991+00', 20000, 100, 1000, -9147060911104463053, '2027-01-02 03:45:03.889982+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1113,"Main"],"work":"Snoozing","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3ce5-7285-b5e3-5b8457936b9e', '2027-01-02 03:45:03.889868+00', 20000, 100, 1000, NULL, '2027-01-02 03:45:03.889979+00', '2027-01-02 03:45:04.009693+00', NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1099,"Main"],"work":"Snoozing","millis":0,"heirs":false}', NULL, NULL, '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3d2b-74bd-ac67-f021ccdef957', '2027-01-02 03:45:04.046042+00', 24890, 100, 1000, -9147060911104463053, '2027-01-02 03:45:04.046229+00', '2027-01-02 03:45:04.094862+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1123,"Main"],"work":"Plain","millis":4890,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3d2b-74bd-ac67-f02259d8de49', '2027-01-02 03:45:04.046045+00', 20000, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.046229+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1124,"Main"],"work":"Snoozing","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f0237527c87d', '2027-01-02 03:45:04.046048+00', 20016, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.046229+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1125,"Main"],"work":"Plain","millis":16,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f024d852ae18', '2027-01-02 03:45:04.046051+00', 20010, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.046229+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1126,"Main"],"work":"Plain","millis":10,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f02589f4f679', '2027-01-02 03:45:04.046055+00', 20007, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.04623+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1127,"Main"],"work":"Plain","millis":7,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f026ce87d910', '2027-01-02 03:45:04.046058+00', 20005, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.04623+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1128,"Main"],"work":"Plain","millis":5,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f02726bcdd13', '2027-01-02 03:45:04.046061+00', 20011, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.04623+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1129,"Main"],"work":"Plain","millis":11,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f0281bac1342', '2027-01-02 03:45:04.046064+00', 20009, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.04623+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1130,"Main"],"work":"Plain","millis":9,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f02acfbb73d4', '2027-01-02 03:45:04.04607+00', 20016, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.046231+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1132,"Main"],"work":"Plain","millis":16,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f02b0e4a7d57', '2027-01-02 03:45:04.046073+00', 20001, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.046231+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1133,"Main"],"work":"Plain","millis":1,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d02-75b8-a7ed-6a67b86fd2e6', '2027-01-02 03:45:03.920952+00', 20069, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1002', NULL, '{"name":[1002,"Main"],"work":"Plain","millis":69,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-3cbd-7717-be02-58d4a0e7a803}', '[{"on": "jobs", "name": "", "fail_fast": true}]', true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3d47-7483-94cf-09971e0bbfc8', '2027-01-02 03:45:03.944078+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 2, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '990', NULL, '{"name":[990,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[990,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-3ca2-7773-ad1b-a6a3d99dd40c}', '[{"on": "jobs", "name": "", "fail_fast": true}]', true, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3e87-753c-9cf2-c25a97a14086', '2027-01-02 03:45:04.226369+00', 20000, 100, 1000, -5302118660679905627, '2027-01-02 03:45:04.226691+00', '2027-01-02 03:45:04.28648+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1234', NULL, '{"name":[1234,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3e87-753c-9cf2-c25bd34f44c0', '2027-01-02 03:45:04.226377+00', 20000, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.226691+00', '2027-01-02 03:45:04.296459+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1235', NULL, '{"name":[1235,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3f68-709d-b0ab-d209874ae15f', '2027-01-02 03:45:04.368746+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1362', NULL, '{"name":[1362,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3d2b-74bd-ac67-f02c70c48c99', '2027-01-02 03:45:04.046076+00', 20000, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.046231+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1134,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f02dc17503aa', '2027-01-02 03:45:04.04608+00', 24230, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.046231+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1135,"Main"],"work":"Plain","millis":4230,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f02ebe9720fc', '2027-01-02 03:45:04.046083+00', 20003, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.046232+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1136,"Main"],"work":"Plain","millis":3,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f02ff10ae2ff', '2027-01-02 03:45:04.046086+00', 20015, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.046232+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1137,"Main"],"work":"Plain","millis":15,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f03057cf0ab3', '2027-01-02 03:45:04.046089+00', 20019, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.046232+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1138,"Main"],"work":"Plain","millis":19,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f031e58cb315', '2027-01-02 03:45:04.046092+00', 20018, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.046232+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1139,"Main"],"work":"Plain","millis":18,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f03211ae6722', '2027-01-02 03:45:04.046095+00', 20009, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.046233+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1140,"Main"],"work":"Plain","millis":9,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f033a26909e4', '2027-01-02 03:45:04.046099+00', 20007, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.046233+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1141,"Main"],"work":"Plain","millis":7,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f034a4da643b', '2027-01-02 03:45:04.046102+00', 20017, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.046233+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1142,"Main"],"work":"Plain","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f035d85280ab', '2027-01-02 03:45:04.046105+00', 20002, 100, 1000, -7764942249335342715, '2027-01-02 03:45:04.046233+00', '2027-01-02 03:45:04.119808+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1143,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -9019811258264046411),
	('01a2d480-3d2b-74bd-ac67-f0365601cc1a', '2027-01-02 03:45:04.046108+00', 20012, 100, 1000, -4077690009315794253, '2027-01-02 03:45:04.046233+00', '2027-01-02 03:45:04.126386+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1144,"Main"],"work":"Plain","millis":12,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3d2b-74bd-ac67-f03758633d7f', '2027-01-02 03:45:04.046111+00', 20017, 100, 1000, -4077690009315794253, '2027-01-02 03:45:04.046234+00', '2027-01-02 03:45:04.126386+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1145,"Main"],"work":"Plain","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3d2b-74bd-ac67-f03845f2467d', '2027-01-02 03:45:04.046116+00', 20009, 100, 1000, -4077690009315794253, '2027-01-02 03:45:04.046234+00', '2027-01-02 03:45:04.126386+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1146,"Main"],"work":"Idle","millis":9,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1146,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3d2b-74bd-ac67-f039a46012cc', '2027-01-02 03:45:04.04612+00', 24920, 100, 1000, -44477627116589881, '2027-01-02 03:45:04.046238+00', '2027-01-02 03:45:04.133583+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1147,"Main"],"work":"Plain","millis":4920,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3d2b-74bd-ac67-f03a52ef1e43', '2027-01-02 03:45:04.046123+00', 20010, 100, 1000, -44477627116589881, '2027-01-02 03:45:04.046238+00', '2027-01-02 03:45:04.133583+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1148,"Main"],"work":"Idle","millis":10,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3d2b-74bd-ac67-f03b827a37ea', '2027-01-02 03:45:04.046126+00', 20011, 100, 1000, -44477627116589881, '2027-01-02 03:45:04.046239+00', '2027-01-02 03:45:04.133583+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1149,"Main"],"work":"Plain","millis":11,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3d2b-74bd-ac67-f03c598561f1', '2027-01-02 03:45:04.046129+00', 20017, 100, 1000, -44477627116589881, '2027-01-02 03:45:04.046239+00', '2027-01-02 03:45:04.133583+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1150,"Main"],"work":"Plain","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3d2b-74bd-ac67-f03d98fd5de6', '2027-01-02 03:45:04.046132+00', 20015, 100, 1000, -44477627116589881, '2027-01-02 03:45:04.046239+00', '2027-01-02 03:45:04.133583+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1151,"Main"],"work":"Plain","millis":15,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3d2b-74bd-ac67-f03e33ddecae', '2027-01-02 03:45:04.046135+00', 20015, 100, 1000, -44477627116589881, '2027-01-02 03:45:04.046239+00', '2027-01-02 03:45:04.133583+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1152,"Main"],"work":"Plain","millis":15,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3d2b-74bd-ac67-f03f18bb0458', '2027-01-02 03:45:04.046138+00', 20002, 100, 1000, -44477627116589881, '2027-01-02 03:45:04.04624+00', '2027-01-02 03:45:04.133583+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1153,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3d2b-74bd-ac67-f0405b0f3278', '2027-01-02 03:45:04.046141+00', 20017, 100, 1000, -44477627116589881, '2027-01-02 03:45:04.04624+00', '2027-01-02 03:45:04.133583+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1154,"Main"],"work":"Idle","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3d2b-74bd-ac67-f041818d984b', '2027-01-02 03:45:04.046144+00', 20018, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.04624+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1155,"Main"],"work":"Plain","millis":18,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3d2b-74bd-ac67-f0423c357478', '2027-01-02 03:45:04.046147+00', 20003, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.04624+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1156,"Main"],"work":"Plain","millis":3,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3d2b-74bd-ac67-f043785088a3', '2027-01-02 03:45:04.04615+00', 20010, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.04624+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1157,"Main"],"work":"Plain","millis":10,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3d2b-74bd-ac67-f044c338c91a', '2027-01-02 03:45:04.046153+00', 20016, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.046241+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1158,"Main"],"work":"Plain","millis":16,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3d2b-74bd-ac67-f045bed33c1a', '2027-01-02 03:45:04.046156+00', 20019, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.046241+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1159,"Main"],"work":"Plain","millis":19,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3d2b-74bd-ac67-f0466a078078', '2027-01-02 03:45:04.046159+00', 20012, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.046241+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1160,"Main"],"work":"Plain","millis":12,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3d2b-74bd-ac67-f0473ee3aba5', '2027-01-02 03:45:04.046163+00', 20000, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.046241+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1161,"Main"],"work":"Flaky","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1161,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3d2b-74bd-ac67-f04837e8c529', '2027-01-02 03:45:04.046166+00', 20007, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.046243+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1162,"Main"],"work":"Plain","millis":7,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3d2b-74bd-ac67-f049f2478ee6', '2027-01-02 03:45:04.046169+00', 20009, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.046243+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1163,"Main"],"work":"Plain","millis":9,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3d2b-74bd-ac67-f04a02278145', '2027-01-02 03:45:04.046172+00', 20002, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.046243+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1164,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3d2b-74bd-ac67-f04baedc270f', '2027-01-02 03:45:04.046176+00', 20006, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.046243+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1165,"Main"],"work":"Plain","millis":6,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3dd0-726a-8fdd-86c289b6e9cb', '2027-01-02 03:45:04.108445+00', 20124, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.108682+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1166', NULL, '{"name":[1166,"Main"],"work":"Plain","millis":124,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3dd1-7493-a656-dbb13caae5bd', '2027-01-02 03:45:04.108479+00', 20003, 100, 1000, -1213490100184582525, '2027-01-02 03:45:04.108684+00', '2027-01-02 03:45:04.297715+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1190', NULL, '{"name":[1190,"Main"],"work":"Plain","millis":3,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -8928988626901935481),
	('01a2d480-3e51-762d-8658-6b4ae2302965', '2027-01-02 03:45:04.125161+00', 20129, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '991', NULL, '{"name":[991,"Main"],"work":"Plain","millis":129,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-3d47-7483-94cf-09971e0bbfc8}', '[{"on": "jobs", "name": "", "fail_fast": true}]', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3e51-762d-8658-6b4be382b037', '2027-01-02 03:45:04.125184+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 2, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1003', NULL, '{"name":[1003,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1003,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-3d02-75b8-a7ed-6a67b86fd2e6}', '[{"on": "jobs", "name": "", "fail_fast": true}]', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3e87-753c-9cf2-c2531a2cc359', '2027-01-02 03:45:04.246941+00', 20007, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1222', NULL, '{"name":[1222,"Main"],"work":"Plain","millis":7,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3e87-753c-9cf2-c25482912abb', '2027-01-02 03:45:04.246973+00', 20011, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1223', NULL, '{"name":[1223,"Main"],"work":"Plain","millis":11,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1223,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3e87-753c-9cf2-c25598b67640', '2027-01-02 03:45:04.246981+00', 20002, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1224', NULL, '{"name":[1224,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3e87-753c-9cf2-c2565b0645bb', '2027-01-02 03:45:04.246986+00', 20011, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1225', NULL, '{"name":[1225,"Main"],"work":"Idle","millis":11,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3e87-753c-9cf2-c25788bb132a', '2027-01-02 03:45:04.24699+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1226', NULL, '{"name":[1226,"Main"],"work":"Snoozing","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3e87-753c-9cf2-c258d6e6f0ee', '2027-01-02 03:45:04.1516+00', 20096, 100, 1000, NULL, '2027-01-02 03:45:04.211876+00', NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'default', 'task', NULL, 'debounce:task:1227', '{"name":[1228,"Main"],"work":"Plain","millis":108,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '1227', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dba31e55c0d4', '2027-01-02 03:45:04.136334+00', 20005, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1176', NULL, '{"name":[1176,"Main"],"work":"Plain","millis":5,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dba7456c331b', '2027-01-02 03:45:04.136349+00', 20010, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1180', NULL, '{"name":[1180,"Main"],"work":"Plain","millis":10,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbabb5bc20dd', '2027-01-02 03:45:04.136365+00', 20003, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1184', NULL, '{"name":[1184,"Main"],"work":"Plain","millis":3,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbafea7b293a', '2027-01-02 03:45:04.136381+00', 20010, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1188', NULL, '{"name":[1188,"Main"],"work":"Plain","millis":10,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd0-726a-8fdd-86c6ddd87858', '2027-01-02 03:45:04.136321+00', 20017, 100, 1000, 2037712443336927874, '2027-01-02 03:45:04.136701+00', '2027-01-02 03:45:04.203698+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1173', NULL, '{"name":[1173,"Main"],"work":"Plain","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3dd1-7493-a656-dba133a35804', '2027-01-02 03:45:04.136325+00', 20004, 100, 1000, 2037712443336927874, '2027-01-02 03:45:04.136702+00', '2027-01-02 03:45:04.203567+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1174', NULL, '{"name":[1174,"Main"],"work":"Plain","millis":4,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3dd1-7493-a656-dba2d3f3b8de', '2027-01-02 03:45:04.13633+00', 20004, 100, 1000, 2037712443336927874, '2027-01-02 03:45:04.136702+00', '2027-01-02 03:45:04.20332+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1175', NULL, '{"name":[1175,"Main"],"work":"Plain","millis":4,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3dd1-7493-a656-dba52ef7a861', '2027-01-02 03:45:04.136342+00', 20017, 100, 1000, 2037712443336927874, '2027-01-02 03:45:04.136703+00', '2027-01-02 03:45:04.203567+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1178', NULL, '{"name":[1178,"Main"],"work":"Idle","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3dd1-7493-a656-dba6b75e4471', '2027-01-02 03:45:04.136346+00', 20017, 100, 1000, 2037712443336927874, '2027-01-02 03:45:04.136703+00', '2027-01-02 03:45:04.20332+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1179', NULL, '{"name":[1179,"Main"],"work":"Plain","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3dd1-7493-a656-dba9616d53dd', '2027-01-02 03:45:04.136358+00', 20007, 100, 1000, 2037712443336927874, '2027-01-02 03:45:04.136703+00', '2027-01-02 03:45:04.203567+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1182', NULL, '{"name":[1182,"Main"],"work":"Plain","millis":7,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3dd1-7493-a656-dbaad86b743d', '2027-01-02 03:45:04.136361+00', 20004, 100, 1000, 2037712443336927874, '2027-01-02 03:45:04.136704+00', '2027-01-02 03:45:04.20332+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1183', NULL, '{"name":[1183,"Main"],"work":"Plain","millis":4,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3dd1-7493-a656-dbad2233d7e0', '2027-01-02 03:45:04.136373+00', 20400, 100, 1000, 2037712443336927874, '2027-01-02 03:45:04.136704+00', '2027-01-02 03:45:04.203567+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1186', NULL, '{"name":[1186,"Main"],"work":"Stepping","millis":400,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3dd1-7493-a656-dbaeeb4fdec1', '2027-01-02 03:45:04.136377+00', 20012, 100, 1000, 2037712443336927874, '2027-01-02 03:45:04.136705+00', '2027-01-02 03:45:04.20332+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1187', NULL, '{"name":[1187,"Main"],"work":"Plain","millis":12,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -7947957877522034538),
	('01a2d480-3dd1-7493-a656-dba463624772', '2027-01-02 03:45:04.136338+00', 20004, 100, 1000, -1268516820097047327, '2027-01-02 03:45:04.136702+00', '2027-01-02 03:45:04.274928+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1177', NULL, '{"name":[1177,"Main"],"work":"Plain","millis":4,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3dd1-7493-a656-dba88e56eac5', '2027-01-02 03:45:04.136354+00', 20005, 100, 1000, -1268516820097047327, '2027-01-02 03:45:04.136703+00', '2027-01-02 03:45:04.274928+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1181', NULL, '{"name":[1181,"Main"],"work":"Idle","millis":5,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -6535389005441378397),
	('01a2d480-3dd1-7493-a656-dbacc2530be6', '2027-01-02 03:45:04.136369+00', 20013, 100, 1000, -3501184826897845143, '2027-01-02 03:45:04.136704+00', '2027-01-02 03:45:04.282304+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1185', NULL, '{"name":[1185,"Main"],"work":"Plain","millis":13,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3dd1-7493-a656-dbb01c07171e', '2027-01-02 03:45:04.136385+00', 20002, 100, 1000, -3501184826897845143, '2027-01-02 03:45:04.136705+00', '2027-01-02 03:45:04.282304+00', NULL, 1000, 1, 0, NULL, NULL, false, NULL, 'default', 'task', '1189', NULL, '{"name":[1189,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -5893486293683217435),
	('01a2d480-3e51-762d-8658-6b4dd3301425', '2027-01-02 03:45:04.213694+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'default', 'task', '1216', '1215', '{"name":[1216,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1216,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3e51-762d-8658-6b4e0a1bdbe1', '2027-01-02 03:45:04.213703+00', 20032, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'default', 'task', '1217', '1215', '{"name":[1217,"Main"],"work":"Plain","millis":32,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3e51-762d-8658-6b4fbc6d64eb', '2027-01-02 03:45:04.213709+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'default', 'task', '1218', '1215', '{"name":[1218,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1218,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3e87-753c-9cf2-c250fe147e9d', '2027-01-02 03:45:04.213714+00', 20089, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'default', 'task', '1219', '1215', '{"name":[1219,"Main"],"work":"Plain","millis":89,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3e87-753c-9cf2-c2515e516fab', '2027-01-02 03:45:04.213719+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, 1, NULL, false, NULL, 'default', 'task', '1220', '1215', '{"name":[1220,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1220,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbb3eee9a39e', '2027-01-02 03:45:04.245207+00', 20173, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1192', NULL, '{"name":[1192,"Main"],"work":"Idle","millis":173,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbb455a0d5d5', '2027-01-02 03:45:04.245215+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1193', NULL, '{"name":[1193,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1193,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbb57e20d5df', '2027-01-02 03:45:04.245222+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1194', NULL, '{"name":[1194,"Main"],"work":"Throttled","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbb6c88135c1', '2027-01-02 03:45:04.245316+00', 20090, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1195', NULL, '{"name":[1195,"Main"],"work":"Plain","millis":90,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbb76b10f658', '2027-01-02 03:45:04.245324+00', 20020, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1196', NULL, '{"name":[1196,"Main"],"work":"Plain","millis":20,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbb883d37ef0', '2027-01-02 03:45:04.24533+00', 20075, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1197', NULL, '{"name":[1197,"Main"],"work":"Idle","millis":75,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbb9a3c81d23', '2027-01-02 03:45:04.245335+00', 20072, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1198', NULL, '{"name":[1198,"Main"],"work":"Plain","millis":72,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbbaa4e6af7e', '2027-01-02 03:45:04.245341+00', 20052, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1199', NULL, '{"name":[1199,"Main"],"work":"Idle","millis":52,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbbb3f59db38', '2027-01-02 03:45:04.245345+00', 20048, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1200', NULL, '{"name":[1200,"Main"],"work":"Plain","millis":48,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbbc630d1303', '2027-01-02 03:45:04.245361+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1201', NULL, '{"name":[1201,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1201,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbbdcfe35670', '2027-01-02 03:45:04.245366+00', 20078, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1202', NULL, '{"name":[1202,"Main"],"work":"Plain","millis":78,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbbec0c8a10a', '2027-01-02 03:45:04.24537+00', 20019, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1203', NULL, '{"name":[1203,"Main"],"work":"Plain","millis":19,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbbf63cfd89e', '2027-01-02 03:45:04.245374+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1204', NULL, '{"name":[1204,"Main"],"work":"Throttled","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbc06a626936', '2027-01-02 03:45:04.245378+00', 20164, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1205', NULL, '{"name":[1205,"Main"],"work":"Idle","millis":164,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbc1e38a85b9', '2027-01-02 03:45:04.245391+00', 20074, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1206', NULL, '{"name":[1206,"Main"],"work":"Idle","millis":74,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbc2b62dfe8d', '2027-01-02 03:45:04.245395+00', 20030, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1207', NULL, '{"name":[1207,"Main"],"work":"Plain","millis":30,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbc3ebc64f6d', '2027-01-02 03:45:04.245399+00', 20143, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1208', NULL, '{"name":[1208,"Main"],"work":"Plain","millis":143,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbc4f6193ea0', '2027-01-02 03:45:04.245403+00', 20102, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1209', NULL, '{"name":[1209,"Main"],"work":"Plain","millis":102,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbc50d32483e', '2027-01-02 03:45:04.245407+00', 20049, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1210', NULL, '{"name":[1210,"Main"],"work":"Idle","millis":49,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbc63f0b204c', '2027-01-02 03:45:04.245411+00', 20073, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1211', NULL, '{"name":[1211,"Main"],"work":"Plain","millis":73,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbc7833c35b2', '2027-01-02 03:45:04.245415+00', 20050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'paused', 'task', '1212', NULL, '{"name":[1212,"Main"],"work":"Flaky","millis":50,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1212,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, NULL, 'provider', '0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbc8fa9981d7', '2027-01-02 03:45:04.24542+00', 20104, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1213', NULL, '{"name":[1213,"Main"],"work":"Plain","millis":104,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3dd1-7493-a656-dbc9dbf6345d', '2027-01-02 03:45:04.245424+00', 20141, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1214', NULL, '{"name":[1214,"Main"],"work":"Plain","millis":141,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'provider', '2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f35-77d8-bbc5-8cf488e48b40', '2027-01-02 03:45:04.353552+00', 20013, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1295,"Main"],"work":"Plain","millis":13,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f35-77d8-bbc5-8cf59bf1d994', '2027-01-02 03:45:04.353555+00', 20004, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1296,"Main"],"work":"Plain","millis":4,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f35-77d8-bbc5-8cf632ab3f93', '2027-01-02 03:45:04.353558+00', 20016, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1297,"Main"],"work":"Plain","millis":16,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f35-77d8-bbc5-8cf796b8433d', '2027-01-02 03:45:04.353561+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1298,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f35-77d8-bbc5-8cf8846c18f4', '2027-01-02 03:45:04.353564+00', 24050, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1299,"Main"],"work":"Plain","millis":4050,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f35-77d8-bbc5-8cf91b691a4b', '2027-01-02 03:45:04.353567+00', 20008, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1300,"Main"],"work":"Idle","millis":8,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f35-77d8-bbc5-8cfa6e8fb2b7', '2027-01-02 03:45:04.35357+00', 20017, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1301,"Main"],"work":"Plain","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f35-77d8-bbc5-8cfb09935f60', '2027-01-02 03:45:04.353573+00', 20010, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1302,"Main"],"work":"Plain","millis":10,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f35-77d8-bbc5-8cfc576d9a85', '2027-01-02 03:45:04.353576+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1303,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f35-77d8-bbc5-8cfd5ac39457', '2027-01-02 03:45:04.353579+00', 20008, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1304,"Main"],"work":"Plain","millis":8,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f35-77d8-bbc5-8cfe22751f2a', '2027-01-02 03:45:04.353583+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1305,"Main"],"work":"Snoozing","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f35-77d8-bbc5-8cfff0f11d37', '2027-01-02 03:45:04.353586+00', 20005, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '{"name":[1306,"Main"],"work":"Idle","millis":5,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f36-739e-976f-20142b465523', '2027-01-02 03:45:04.35513+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1347', NULL, '{"name":[1347,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f36-739e-976f-20156c3c2d46', '2027-01-02 03:45:04.355134+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1348', NULL, '{"name":[1348,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f36-739e-976f-201655c5eed0', '2027-01-02 03:45:04.355138+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1349', NULL, '{"name":[1349,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f36-739e-976f-20174254886f', '2027-01-02 03:45:04.355142+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1350', NULL, '{"name":[1350,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f36-739e-976f-2018f0ac4f3a', '2027-01-02 03:45:04.355145+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1351', NULL, '{"name":[1351,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f36-739e-976f-2019beea6ee4', '2027-01-02 03:45:04.355149+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1352', NULL, '{"name":[1352,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f36-739e-976f-201a9eb9ec51', '2027-01-02 03:45:04.355153+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1353', NULL, '{"name":[1353,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f36-739e-976f-201b7686c574', '2027-01-02 03:45:04.355156+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1354', NULL, '{"name":[1354,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f36-739e-976f-201c1d2beb9b', '2027-01-02 03:45:04.35516+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1355', NULL, '{"name":[1355,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f36-739e-976f-201d9293269c', '2027-01-02 03:45:04.355164+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1356', NULL, '{"name":[1356,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f36-739e-976f-201e33ff1361', '2027-01-02 03:45:04.355168+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1357', NULL, '{"name":[1357,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f36-739e-976f-201fe3b925e3', '2027-01-02 03:45:04.355172+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1358', NULL, '{"name":[1358,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f36-739e-976f-20208d5c1ca4', '2027-01-02 03:45:04.355175+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1359', NULL, '{"name":[1359,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f36-739e-976f-20212decb338', '2027-01-02 03:45:04.355179+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1360', NULL, '{"name":[1360,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f36-739e-976f-20221e278f47', '2027-01-02 03:45:04.355182+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'batched', '1361', NULL, '{"name":[1361,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f80-74f6-8e68-833078184183', '2027-01-02 03:45:04.400132+00', 20014, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1371', NULL, '{"name":[1371,"Main"],"work":"Plain","millis":14,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f80-74f6-8e68-8331256b0f2d', '2027-01-02 03:45:04.400171+00', 20002, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1372', NULL, '{"name":[1372,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f87-77bb-a92f-a6e664f5ca2b', '2027-01-02 03:45:04.400178+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1373', NULL, '{"name":[1373,"Main"],"work":"Plain","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5ea4eacffff1', '2027-01-02 03:45:04.400183+00', 20005, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1374', NULL, '{"name":[1374,"Main"],"work":"Plain","millis":5,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5ea545351c80', '2027-01-02 03:45:04.400188+00', 20011, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1375', NULL, '{"name":[1375,"Main"],"work":"Plain","millis":11,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5ea6bf7a935b', '2027-01-02 03:45:04.400193+00', 20016, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1376', NULL, '{"name":[1376,"Main"],"work":"Plain","millis":16,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5ea7477d921e', '2027-01-02 03:45:04.400196+00', 20004, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1377', NULL, '{"name":[1377,"Main"],"work":"Plain","millis":4,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5ea863bcc7c9', '2027-01-02 03:45:04.4002+00', 20003, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1378', NULL, '{"name":[1378,"Main"],"work":"Plain","millis":3,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5ea94f05af25', '2027-01-02 03:45:04.400204+00', 20012, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1379', NULL, '{"name":[1379,"Main"],"work":"Plain","millis":12,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5eaa6b0ad60a', '2027-01-02 03:45:04.400208+00', 20005, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1380', NULL, '{"name":[1380,"Main"],"work":"Plain","millis":5,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5eab9d9b4d64', '2027-01-02 03:45:04.400212+00', 20014, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1381', NULL, '{"name":[1381,"Main"],"work":"Idle","millis":14,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5eacf36c7d95', '2027-01-02 03:45:04.400216+00', 20005, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1382', NULL, '{"name":[1382,"Main"],"work":"Plain","millis":5,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5eadae6c3134', '2027-01-02 03:45:04.40022+00', 20007, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1383', NULL, '{"name":[1383,"Main"],"work":"Plain","millis":7,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5eae37b09019', '2027-01-02 03:45:04.400224+00', 20001, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1384', NULL, '{"name":[1384,"Main"],"work":"Plain","millis":1,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5eafe9cc96ee', '2027-01-02 03:45:04.400228+00', 20002, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1385', NULL, '{"name":[1385,"Main"],"work":"Plain","millis":2,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f68-709d-b0ab-d20af928dfe1', '2027-01-02 03:45:04.368787+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1363', NULL, '{"name":[1363,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f35-77d8-bbc5-8d01e5291694', '2027-01-02 03:45:04.361602+00', 20061, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1318', NULL, '{"name":[1318,"Main"],"work":"Plain","millis":61,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f62-7327-a282-182fa83b644a', '2027-01-02 03:45:04.372401+00', 20015, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1167', NULL, '{"name":[1167,"Main"],"work":"Plain","millis":15,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{01a2d480-3dd0-726a-8fdd-86c289b6e9cb}', '[{"on": "jobs", "name": "", "fail_fast": true}]', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f68-709d-b0ab-d20b947a224f', '2027-01-02 03:45:04.368795+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1364', NULL, '{"name":[1364,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f68-709d-b0ab-d20cc4f007a4', '2027-01-02 03:45:04.3688+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1365', NULL, '{"name":[1365,"Main"],"work":"Workflow","millis":0,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5eb00ff48beb', '2027-01-02 03:45:04.400232+00', 20018, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1386', NULL, '{"name":[1386,"Main"],"work":"Plain","millis":18,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5eb1315675e7', '2027-01-02 03:45:04.400236+00', 20017, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1387', NULL, '{"name":[1387,"Main"],"work":"Plain","millis":17,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5eb2831c5335', '2027-01-02 03:45:04.40024+00', 20015, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1388', NULL, '{"name":[1388,"Main"],"work":"Plain","millis":15,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5eb33ca9e760', '2027-01-02 03:45:04.400246+00', 20000, 100, 1000, NULL, NULL, NULL, NULL, 2, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1389', NULL, '{"name":[1389,"Main"],"work":"Doomed","millis":0,"heirs":true}', NULL, NULL, NULL, NULL, NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[1389,\"OnFailure\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2d480-3f88-74af-8e0d-5eb48b98ba9c', '2027-01-02 03:45:04.400251+00', 20001, 100, 1000, NULL, NULL, NULL, NULL, 1000, 0, 0, NULL, NULL, false, NULL, 'default', 'task', '1390', NULL, '{"name":[1390,"Main"],"work":"Plain","millis":1,"heirs":false}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.job_key VALUES
	('10', 'task', '01a2d480-198d-7651-bf6b-fb974848f253', 'dadc18b1155bf685c5e8e45f0ce4700f'),
	('11', 'task', '01a2d480-198d-7651-bf6b-fb982f8af15c', '6d19f837dd87af51a0b5dcf39b185e0b'),
	('12', 'task', '01a2d480-198d-7651-bf6b-fb99c1acbab9', '9687816565ac6b4da48a0ad60674e644'),
	('13', 'task', '01a2d480-198d-7651-bf6b-fb9acfbaaa92', '3831085308593952a22640506d8cb716'),
	('14', 'task', '01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '308710d2a13a76e94f8f959d3367a6c6'),
	('15', 'task', '01a2d480-198d-7651-bf6b-fb9c1550816c', 'f074149caa24e7d91b2d5f1db38b6e61'),
	('6', 'task', '01a2d480-198c-71e6-a1d9-5779e36a367a', '9d9d2c18b3acfbcb55181bb4e6b38d81'),
	('7', 'task', '01a2d480-198c-71e6-a1d9-577a3b572bcf', '8ed81870349fa8aa220cc79865b33ecd'),
	('8', 'task', '01a2d480-198c-71e6-a1d9-577b228a256c', '3d681367e7f4879d0cef6ae551f8e0a9'),
	('9', 'task', '01a2d480-198d-7651-bf6b-fb96845c1fe1', 'c9bf46460ba9598505f2666ab214be64'),
	('703', 'task', '01a2d480-39d8-7717-856f-5b43e90e804a', '5c561f9278979689edcc379546bda490'),
	('774', 'task', '01a2d480-39d9-70e0-b00e-b8e0aecad3b4', 'e7479719e41b72a7538b8a079c6380c5'),
	('775', 'task', '01a2d480-39d9-70e0-b00e-b8e1b2fc30a0', '1be553ff00a9bcc76361b6563adef0e9'),
	('776', 'task', '01a2d480-39d9-70e0-b00e-b8e29c090881', '698d88beb3b9e2d77d8d227605a4ecb2'),
	('786', 'task', '01a2d480-39da-75a1-8784-73a08ae8e8d1', '21e03369aef57781493b0430d1a82bc8'),
	('787', 'task', '01a2d480-39da-75a1-8784-73a1e3ad1a81', '1d50910994bd1366c4486f2d2fc2427d'),
	('790', 'task', '01a2d480-39da-75a1-8784-73a4e31cf26c', '7fef57fab41ef352c1e45ea55459c4c7'),
	('792', 'task', '01a2d480-39da-75a1-8784-73a6947a0fda', '58c3ba7c5e14caff6e1ea9ff976fb234'),
	('793', 'task', '01a2d480-39da-75a1-8784-73a71d41c46e', 'd215d58577fe5f40f5b23751144d13f6'),
	('898', 'task', '01a2d480-3b9e-733c-b4cc-49cb5db9f615', '03b87a930a84123cc6b5f6b1fbe71565'),
	('903', 'task', '01a2d480-3b9e-733c-b4cc-49d0ff7f49f2', '9548634f87e4f189a29369a2cbbbb794'),
	('904', 'task', '01a2d480-3b9e-733c-b4cc-49d1a3441dbf', '858a0dea6f63bd971e2830570b353ac1'),
	('905', 'task', '01a2d480-3b9e-733c-b4cc-49d2b9ad1559', '4e8ec4a66ca77fb22e5f6b2edc917674'),
	('906', 'task', '01a2d480-3b9e-733c-b4cc-49d34b0e1fc2', '8a94efb3d716109323ac4a6cab4a427f'),
	('907', 'task', '01a2d480-3b9e-733c-b4cc-49d4f8e98765', '57886dac5ca6d75726f4660e7c4c203b'),
	('908', 'task', '01a2d480-3b9e-733c-b4cc-49d58b17965d', '3dc66f7c7e929425e294b5c060f8b630'),
	('909', 'task', '01a2d480-3b9e-733c-b4cc-49d69c9c2c33', '9d6522684b6a2bcdb9431ede2bf59c53'),
	('910', 'task', '01a2d480-3b9e-733c-b4cc-49d7fc9e9241', '020a84fcac8e5a05b393ccd4cb746532'),
	('911', 'task', '01a2d480-3b9e-733c-b4cc-49d8d5df0a8c', '3ba59c19d521fd784b61d7c6a5ead355'),
	('912', 'task', '01a2d480-3b9e-733c-b4cc-49d959b5081c', '45c1114cabe534dd9e2bc5e4afbfdbbc'),
	('913', 'task', '01a2d480-3b9e-733c-b4cc-49da30a46116', 'c4383e39822eb73e524fb2a651db8e36'),
	('914', 'task', '01a2d480-3b9e-733c-b4cc-49dbc1fa9985', '4765588fdca03ce01b0e275e5c468bac'),
	('915', 'task', '01a2d480-3b9e-733c-b4cc-49dc967404ce', 'da9855dcc185e66d9f2a353852119b98'),
	('916', 'task', '01a2d480-3b9e-733c-b4cc-49dd0c3740ae', '5b15876892fbcc895f28114da5a542b7'),
	('917', 'task', '01a2d480-3b9e-733c-b4cc-49deb4a8520f', 'd634ab89a664510ad2d7c010b00ee8c8'),
	('918', 'task', '01a2d480-3b9e-733c-b4cc-49dffc737720', '23e8de6cf4318f81cf3ddcdd63b686f9'),
	('919', 'task', '01a2d480-3b9e-733c-b4cc-49e07ef77f8b', '03d6b950f69d8c12bec7d882c85a5226'),
	('920', 'task', '01a2d480-3b9e-733c-b4cc-49e10f3fc2c6', '2f24cd6ce2da1272305d7003236a5f34'),
	('922', 'task', '01a2d480-3b9f-7341-9f92-8a72d458d9e4', '6655cc1542969581cec805e33df030b9'),
	('924', 'task', '01a2d480-3b9f-7341-9f92-8a7417dab65d', '40265cac0ec82f5ba9e956ef31b589c5'),
	('925', 'task', '01a2d480-3b9f-7341-9f92-8a75a32e96a4', 'c5440cb75dfd6536c284602da41b08bc'),
	('936', 'task', '01a2d480-3b9f-7341-9f92-8a802d0177a8', 'd13a4aa711f945a0da23edd1d2205e69'),
	('940', 'task', '01a2d480-3b9f-7341-9f92-8a84f7b9f4a5', '6cd3d630fe9f44daa6b83764535a6704'),
	('1001', 'task', '01a2d480-3cbd-7717-be02-58d4a0e7a803', '578e097e09aaa1c8c0f116146a93e9ec'),
	('1065', 'task', '01a2d480-3cc5-7482-adf5-98c0ea670c86', '105f536c75a0ec32ed39e09ae48ad18e'),
	('989', 'task', '01a2d480-3ca2-7773-ad1b-a6a3d99dd40c', '03a54b74215d5ee048e19a9a265845d7'),
	('1166', 'task', '01a2d480-3dd0-726a-8fdd-86c289b6e9cb', '08396ce0b24ccd14f6df15082b83c572'),
	('1190', 'task', '01a2d480-3dd1-7493-a656-dbb13caae5bd', 'c5c9682c5e78ce192db1e21dc06d3863'),
	('215', 'task', '01a2d480-3479-7656-b54d-3f6ab861d147', '325b409aee070fd9b27fc5f31999eae9'),
	('406', 'task', '01a2d480-3666-70d3-93df-a407ce5b0fa4', '5ae13f61e66c37c10d648bb14523375a'),
	('407', 'task', '01a2d480-3666-70d3-93df-a4089a0eb8b5', '93e5e9a49362b68b8bedc5151280d562'),
	('408', 'task', '01a2d480-3666-70d3-93df-a409367b9dda', '6a64dca94a38b900c10a75999e2b8571'),
	('409', 'task', '01a2d480-3666-70d3-93df-a40ad7b676f9', '14e55895d706c2c2e507283ffd387e61'),
	('591', 'batched', '01a2d480-3887-751d-b8c9-98507b143f5f', 'edccf1ee47f3e39e5d8d141641201de6'),
	('596', 'batched', '01a2d480-3887-751d-b8c9-985579ff49cc', '61ee7440be39aa6bbc866ace438ee045'),
	('217', 'task', '01a2d480-34b6-755c-a9e1-bd5eb24c4e2b', '13dd9c2af14c4b64b0a243bb8c759274'),
	('248', 'task', '01a2d480-34ed-771f-8cd4-3e4869fe4c4d', '83a9fea0e9e44dabb4711bcd556fc096'),
	('228', 'task', '01a2d480-34e6-7293-bca2-cf0eaf10d2e1', 'f9e0cedc679c91508c696da8b7f989f8'),
	('229', 'task', '01a2d480-34e6-7293-bca2-cf0f0a473bac', '353b7a02936f3b5e4c57625851c215a4'),
	('230', 'task', '01a2d480-34e6-7293-bca2-cf100dbc829a', '24a4d44d0826ddea7fde7b023148fc20'),
	('231', 'task', '01a2d480-34e6-7293-bca2-cf1114d40e7a', '86918b26e0c3784424a657c9f232cd43'),
	('232', 'task', '01a2d480-34e6-7293-bca2-cf127c49c99c', 'e89d3dce3dbcb3f6591a81ea2c79a51f'),
	('267', 'task', '01a2d480-3532-7074-9313-8b87d893872b', 'a7d14104dc51532c86a7a136dfef476c'),
	('295', 'task', '01a2d480-3532-7074-9313-8ba333fbdd73', '3ee6cd14544db1e5d7d26b441c690bd3'),
	('297', 'task', '01a2d480-3532-7074-9313-8ba50214872f', '3415ea2079715a3575d6a7400a1fc33a'),
	('401', 'task', '01a2d480-3666-70d3-93df-a402de66f73e', '118537cfd242c1a7fa5d58936399f089'),
	('402', 'task', '01a2d480-3666-70d3-93df-a4030e68fbab', '506ea213768d647c8585791a60ef94b5'),
	('403', 'task', '01a2d480-3666-70d3-93df-a4043e59c492', 'f98181a0ab808c57074dfd72c51322a2'),
	('404', 'task', '01a2d480-3666-70d3-93df-a405f8d8cbe5', '075c2ab92b72b7d48af1657ba8c0f048'),
	('405', 'task', '01a2d480-3666-70d3-93df-a40664e45f58', '306532c5ae4ce9f5b15451baf053f05f'),
	('516', 'task', '01a2d480-3762-73a2-baae-116958cddaa0', '7d5d757545efed093521e138f8ec1d99'),
	('520', 'task', '01a2d480-3778-715c-b619-d09c4abd5358', 'b30d10de1b9d12a04c0250ca1964d1b9'),
	('982', 'task', '01a2d480-3c18-70cf-b7fb-7ce37b11e5f1', 'e5377921847298c91139ed655626b5a4'),
	('983', 'task', '01a2d480-3c18-70cf-b7fb-7ce45517b37c', 'ef3bb572afb6f68fc511cfb05d4b97b7'),
	('984', 'task', '01a2d480-3c18-70cf-b7fb-7ce51bb17ab3', 'f2f6da24fae7b65fd3920d282c029748'),
	('985', 'task', '01a2d480-3c18-70cf-b7fb-7ce6ca2838b5', '6dc29e75cca2d170def419eca380f045'),
	('1366', 'task', '01a2d480-3f80-74f6-8e68-832b6c4fb47f', 'bd10a10fa12139ccd50407dbd358b779'),
	('1367', 'task', '01a2d480-3f80-74f6-8e68-832cd041a6b3', 'ba97dc2bfa07f7ad3dc27bd6c42b8752'),
	('1368', 'task', '01a2d480-3f80-74f6-8e68-832de228247f', 'ad0b4938bc7da09c20575877537ebe70'),
	('1369', 'task', '01a2d480-3f80-74f6-8e68-832ecc1a656b', '16ec369b4f37bac1b49d1f6ac2e7bf74'),
	('1370', 'task', '01a2d480-3f80-74f6-8e68-832fbe29c347', 'c11e4d074a63507eb63d264552f0542c'),
	('430', 'task default', '01a2d480-3c5f-7048-9b75-8f5e93a923a2', ''),
	('1002', 'task', '01a2d480-3d02-75b8-a7ed-6a67b86fd2e6', 'ff0b11c27c8873c73a3d325c657d0371'),
	('521', 'task', '01a2d480-3778-715c-b619-d09db216cb29', '228da83a9b4a31572a8046ec6570803a'),
	('522', 'task', '01a2d480-3778-715c-b619-d09e94b79a0a', 'e5852ae64a0bf5223ba13e0cc8b6b78e'),
	('523', 'task', '01a2d480-3778-715c-b619-d09f8c377015', 'b6a6563128c1713206fd95a9bdb1962d'),
	('524', 'task', '01a2d480-3778-715c-b619-d0a01e33790d', '883fc22ed4d0ddb2b27885090d2c3f4e'),
	('987', 'task', '01a2d480-3d46-71e5-9468-f0fd143ea36d', '2cc340615b37d61c179ac24d97ad45d6'),
	('990', 'task', '01a2d480-3d47-7483-94cf-09971e0bbfc8', 'c3adb63aa5c7d7119324e28416dae5b0'),
	('1234', 'task', '01a2d480-3e87-753c-9cf2-c25a97a14086', '00cc5d59a9c96233ad3b22e648e0f54e'),
	('1235', 'task', '01a2d480-3e87-753c-9cf2-c25bd34f44c0', '1670cd3461c1dfae2848b323a2ce2161'),
	('1362', 'task', '01a2d480-3f68-709d-b0ab-d209874ae15f', '062036e7ce2f64e496fdffa03865f462'),
	('630', 'task', '01a2d480-3903-7174-bbec-1db8c899173b', '183d80e7ccfe1f347f773d502d6a5712'),
	('645', 'task', '01a2d480-3950-745c-ba16-def9a133d44f', '37e46da02106fdac4196ed3547a6f529'),
	('1363', 'task', '01a2d480-3f68-709d-b0ab-d20af928dfe1', 'b38af4c724705f22d4ef57bbac1316ac'),
	('1364', 'task', '01a2d480-3f68-709d-b0ab-d20b947a224f', '4ce1ca9c68d2de587f48efd35c623a5e'),
	('687', 'task', '01a2d480-39d8-7717-856f-5b337af3a8ea', '971e38b52c02a810eb2016f1ebcf396e'),
	('688', 'task', '01a2d480-39d8-7717-856f-5b34708c7dc3', '9a11481631d8be896289716ea06beed7'),
	('689', 'task', '01a2d480-39d8-7717-856f-5b3513e7595e', '527d2c7ab465d1140451b11e219d28bf'),
	('690', 'task', '01a2d480-39d8-7717-856f-5b366125fc6b', '728beac3abec6d03c4c0f816a5a5e8f0'),
	('1365', 'task', '01a2d480-3f68-709d-b0ab-d20cc4f007a4', 'f3eff88cf2e5598a7b18a38c409ea0e0'),
	('972', 'task', '01a2d480-3bec-7325-b6c9-062ad8cf11c9', '81788bc5fbf0f6681b4968a8b34eae34'),
	('973', 'task', '01a2d480-3bec-7325-b6c9-062b892ed47e', '091fdbd621450e601b7b98c5497e97ca'),
	('1000', 'task', '01a2d480-3c18-70cf-b7fb-7cf213454547', '1aaf96784e10c5f2eca858d8a30bf751'),
	('777', 'task', '01a2d480-3c18-70cf-b7fb-7cde42b09590', 'b944694fc264f6485dcf9758bf869320'),
	('986', 'task', '01a2d480-3c18-70cf-b7fb-7ce7b10edf9f', '7a869139d8d30c8ed173d4ab9e0befd8'),
	('988', 'task', '01a2d480-3c18-70cf-b7fb-7ce94bb2fb6d', '03e6bc6bf7cf2f86f18ddcf4ec23c3b1'),
	('992', 'task', '01a2d480-3c18-70cf-b7fb-7cea33baaa83', 'd6319aa405253e5e32a05317399de137'),
	('993', 'task', '01a2d480-3c18-70cf-b7fb-7ceb1e44485f', '6a01e66ae76f6a910c73aca1fbbf480a'),
	('999', 'task', '01a2d480-3c18-70cf-b7fb-7cf1afb32f58', '8c2ee7a46b07f7e265ef7c4805f88728'),
	('978', 'task', '01a2d480-3c18-70cf-b7fb-7cdff463c6e9', '9c6a5bf0a9c01d30de5801c83877ae4c'),
	('979', 'task', '01a2d480-3c18-70cf-b7fb-7ce0b74b3842', 'd6fd694634cd633910f5e7ee012dbf35'),
	('980', 'task', '01a2d480-3c18-70cf-b7fb-7ce1325265ae', '1e935073454e19e2f15909a5196263fa'),
	('981', 'task', '01a2d480-3c18-70cf-b7fb-7ce2d0216572', '6112702e817e7963c7fc5b39a4f84d59'),
	('533', 'task', '01a2d480-3790-70ca-99ab-815324eb189e', 'e2f2fcb21da259474ed0cf4812492bb9'),
	('537', 'task', '01a2d480-3790-70ca-99ab-81579d91b0fb', 'c2a55a0ab6ef8515859725840d08df06'),
	('563', 'task', '01a2d480-37d0-758c-9278-e15c7f51ed34', '83dc8f286eea82da85e550f35db5fa3a'),
	('517', 'task', '01a2d480-3886-72ca-a72f-11ef55864978', '7743b15e047dc9393768eab82592f9ce'),
	('518', 'task', '01a2d480-3980-72cd-8453-6c3f4dcae5f9', '7e4ee25b1a1f15eb22b478b4a9523651'),
	('694', 'task', '01a2d480-39d8-7717-856f-5b3ab22c3e7f', 'b0016f69a1a0551dc4802e0a41a04fef'),
	('695', 'task', '01a2d480-39d8-7717-856f-5b3b355c5ac3', '5ca290b9fbd4a0a227125931ceab50ac'),
	('696', 'task', '01a2d480-39d8-7717-856f-5b3cccdb067b', '8b7fca1928406b413d72601f2828fa30'),
	('697', 'task', '01a2d480-39d8-7717-856f-5b3d653367eb', '9f710e42e1dd7d2834c7fea33a25c3e0'),
	('698', 'task', '01a2d480-39d8-7717-856f-5b3ecd950046', '51efc16439f9e0a7dbbb0e24d7d74846'),
	('699', 'task', '01a2d480-39d8-7717-856f-5b3feca51093', '0b8ea958c62d731224b5b03f05d1310b'),
	('700', 'task', '01a2d480-39d8-7717-856f-5b4093750d5e', '308e20d76075c1bdbabfb7362918c401'),
	('701', 'task', '01a2d480-39d8-7717-856f-5b41048e1a64', 'b163abaf1fc45f9914a4956e71d1707a'),
	('702', 'task', '01a2d480-39d8-7717-856f-5b42eaa5cd50', '5f430581b455361e0b1e0290c8808844'),
	('948', 'task', '01a2d480-3bc4-7454-bd35-9c46df52aef1', 'b892e6a29e0fb42f5565cb5d974a0f0b'),
	('950', 'task', '01a2d480-3bc4-7454-bd35-9c485422d239', '3ed4f44b616172b5be0803635b9fcf55'),
	('951', 'task', '01a2d480-3bc4-7454-bd35-9c4900bbbf24', '379692c84c18e4f073464e34949c6141'),
	('953', 'task', '01a2d480-3bc4-7454-bd35-9c4b849ca2fc', '0b50f0525300cd67a56472edd72cc6e7'),
	('954', 'task', '01a2d480-3bc4-7454-bd35-9c4c3ee08459', '357c3c3aeba3e6f19496d7ea97cca359'),
	('957', 'task', '01a2d480-3bc4-7454-bd35-9c4f753e5dde', '6cfdb426c846867110678316ec2f4315'),
	('958', 'task', '01a2d480-3bc5-7294-a5c3-2963863e92e3', 'b960f745ec8aae6aa5f0afff8d595ebf'),
	('959', 'task', '01a2d480-3bc5-7294-a5c3-2964b08a4cda', 'a49b334c829d5b3897d7750fe381a82b'),
	('960', 'task', '01a2d480-3bc5-7294-a5c3-2965cf31d93b', 'd9b8bcc0242e14be8b6f3b78459d9dc0'),
	('961', 'task', '01a2d480-3bc5-7294-a5c3-296600848e4e', '5400c1d68b64fa812f0b04fbf95c35db'),
	('962', 'task', '01a2d480-3bc5-7294-a5c3-2967e77c6015', '75ec03c1506c90b23aebf6f07beaed53'),
	('963', 'task', '01a2d480-3bc5-7294-a5c3-2968f3f2bf66', '4294a24cc8bc69cad012a1632e2e2c4e'),
	('965', 'task', '01a2d480-3bc5-7294-a5c3-296ab132a326', 'c0fc4b3bb957d9ff5c6463cad9c9f053'),
	('966', 'task', '01a2d480-3bc5-7294-a5c3-296b55fb15bf', 'e95502a7e89ede570abc0455f57bfad9'),
	('967', 'task', '01a2d480-3bc5-7294-a5c3-296c02b22550', '64559aa59639e746f8bd5b78304503fb'),
	('968', 'task', '01a2d480-3bc5-7294-a5c3-296d91147fad', '441708dcca4af24c8acd3a990c0113a5'),
	('969', 'task', '01a2d480-3bc5-7294-a5c3-296ecf89e9eb', '4978ab1277274ef9062b5e59e8e61ada'),
	('601', 'batched', '01a2d480-3887-751d-b8c9-985a5f7b9da5', 'fc2b74ed43097fcbbb30e265dc2161da'),
	('602', 'batched', '01a2d480-3887-751d-b8c9-985b7d6b832f', 'cb75f6eff70b33eb358219618622bd3b'),
	('603', 'batched', '01a2d480-3887-751d-b8c9-985c18113dff', 'c22a0bd990dbfcf405516287b0a37d8d'),
	('604', 'batched', '01a2d480-3887-751d-b8c9-985d94a9aabd', '7cb94fc722cf680ddb759fcbdcdae04f'),
	('605', 'batched', '01a2d480-3887-751d-b8c9-985e837ab1c4', 'e80f6f2dd0a7a65a3ddee4d40a3719bd'),
	('606', 'batched', '01a2d480-3887-751d-b8c9-985f2710c72e', 'f9b288bf2b99503498d755892ce59c72'),
	('607', 'batched', '01a2d480-3887-751d-b8c9-98600b58e808', '4caadbdf041e951db9ab823466cb7bf0'),
	('608', 'batched', '01a2d480-3887-751d-b8c9-986143ef7688', 'baeb6a4381111d46b0b4bb99d503d279'),
	('609', 'batched', '01a2d480-3887-751d-b8c9-986219555ef8', '82ceadf8af92bb8b92f3b39009af1a61'),
	('610', 'batched', '01a2d480-38e8-7329-946f-9f61b4565354', '1b325d081dc0054fe05e877f03b609f5'),
	('611', 'batched', '01a2d480-38e8-7329-946f-9f6285b4eaf1', 'c76005d9f775a5adfe915f66e8d34daa'),
	('612', 'batched', '01a2d480-38e8-7329-946f-9f637d9662fb', 'd8b03262875eb8bea7d5d9a55436b45a'),
	('613', 'batched', '01a2d480-38e8-7329-946f-9f64e1ba2018', '0aeb5601f3906431fd2c872ceb83a554'),
	('614', 'batched', '01a2d480-38e8-7329-946f-9f65d3e2de2a', '6329c2fafbf452e8c4cba8a5bef64a14'),
	('615', 'batched', '01a2d480-38e8-7329-946f-9f66e6fef732', 'b5ef1e33024dfb3a9286dec8662a5457'),
	('616', 'batched', '01a2d480-38e8-7329-946f-9f67311c742b', '2c428c3b9e2e4cb6bbc773ff0a4a86c8'),
	('728', 'task', '01a2d480-39d9-70e0-b00e-b8b2a8a969e8', 'fa188e770c51a3cb3bd477fdfa89e12f'),
	('737', 'task', '01a2d480-39d9-70e0-b00e-b8bbe62a83db', '5c84d69e6e946044940e2e5e73e573a8'),
	('751', 'task', '01a2d480-39d9-70e0-b00e-b8c9c574971c', '0590100df9f79a87af65fd7818bbfadf'),
	('761', 'task', '01a2d480-39d9-70e0-b00e-b8d3dfe7a1ee', '3a4b94dbc0ba15f55114032ca9fdb365'),
	('767', 'task', '01a2d480-39d9-70e0-b00e-b8d917d9c0c1', '6890d024b6d7656525c7a3dadc66e5c8'),
	('1191', 'task', '01a2d480-3dd1-7493-a656-dbb24841699f', '4231c1417cd7699e4b8291ba30c0a543'),
	('1192', 'task', '01a2d480-3dd1-7493-a656-dbb3eee9a39e', '7b0b11ae23bb49738d58b08cbba922b0'),
	('1193', 'task', '01a2d480-3dd1-7493-a656-dbb455a0d5d5', '4641c90842d37e66ddf5ea7e46ad686d'),
	('1194', 'task', '01a2d480-3dd1-7493-a656-dbb57e20d5df', '04cede0e1d0d61e0bd71699635bd98b5'),
	('1195', 'task', '01a2d480-3dd1-7493-a656-dbb6c88135c1', '42578c22eef0c36123b7bf7d2d9f9bac'),
	('1196', 'task', '01a2d480-3dd1-7493-a656-dbb76b10f658', '1e82b6fe173c3a3f20f3c5c94f2e67e6'),
	('1197', 'task', '01a2d480-3dd1-7493-a656-dbb883d37ef0', '83770157e59ca68652b05ff0c6289930'),
	('1198', 'task', '01a2d480-3dd1-7493-a656-dbb9a3c81d23', '1c047e10fea8657c355ce3823f5f37b9'),
	('1199', 'task', '01a2d480-3dd1-7493-a656-dbbaa4e6af7e', '9aa74605242c104267cc8b6b7ad84ac2'),
	('1200', 'task', '01a2d480-3dd1-7493-a656-dbbb3f59db38', 'b995b72dbbca594a836932443518099c'),
	('1201', 'task', '01a2d480-3dd1-7493-a656-dbbc630d1303', '4d62da1a7b45fb4e6e242f7353d7e82d'),
	('1202', 'task', '01a2d480-3dd1-7493-a656-dbbdcfe35670', 'd205da99812d3b23ac1e0e77f42c4458'),
	('1203', 'task', '01a2d480-3dd1-7493-a656-dbbec0c8a10a', 'f52f34db732a9d4e8bbe785f359d49d7'),
	('1204', 'task', '01a2d480-3dd1-7493-a656-dbbf63cfd89e', 'cbbb976d4221215b9aa22f7f0826f7db'),
	('1205', 'task', '01a2d480-3dd1-7493-a656-dbc06a626936', 'ba122fe215f728f1c053eb442a1c0d07'),
	('1206', 'task', '01a2d480-3dd1-7493-a656-dbc1e38a85b9', '54ba5e5dc681e017601e5628dbf701fe'),
	('1207', 'task', '01a2d480-3dd1-7493-a656-dbc2b62dfe8d', 'd3f3f7bee7db1c5e138018efdc823b46'),
	('1208', 'task', '01a2d480-3dd1-7493-a656-dbc3ebc64f6d', 'e55ea48232263a852c8a3189cf52bd34'),
	('1209', 'task', '01a2d480-3dd1-7493-a656-dbc4f6193ea0', 'ccb401f4ad8348bb93f1c8edf030e903'),
	('1210', 'task', '01a2d480-3dd1-7493-a656-dbc50d32483e', '639c5f56185bb75a0a62d669b3facbd8'),
	('1211', 'task', '01a2d480-3dd1-7493-a656-dbc63f0b204c', 'c087ea1eb1f7de27485edd89d3084ae2'),
	('860', 'task', '01a2d480-3b9d-72ef-9647-638b42d11322', '18274b047baa816daa4f73135a3a96e2'),
	('861', 'task', '01a2d480-3b9d-72ef-9647-638cd5b82f75', '725a1b059d9c0fa471fd23a1af80bacf'),
	('862', 'task', '01a2d480-3b9d-72ef-9647-638d7cbfae88', 'b432fb03be5c0806f5285738e92944f6'),
	('864', 'task', '01a2d480-3b9d-72ef-9647-638fff893413', 'e286af4ca96cc5b0a4f71db0a2d267d9'),
	('865', 'task', '01a2d480-3b9d-72ef-9647-63905238b93e', '35c5a96dc2ddaddc7856d06a4a44f3c8'),
	('866', 'task', '01a2d480-3b9e-733c-b4cc-49ab3a9c6f52', '6ab8fba2e4eaca3a390b7250adc824df'),
	('867', 'task', '01a2d480-3b9e-733c-b4cc-49ac43f77630', 'c4b17d17c2dbae844398215c9b7ef9e2'),
	('882', 'task', '01a2d480-3b9e-733c-b4cc-49bb9eb42567', '13304d9f9913f0d91dda30488fa7b575'),
	('884', 'task', '01a2d480-3b9e-733c-b4cc-49bd337281d2', 'a7785da6f29e01a67c5dea997f09e931'),
	('885', 'task', '01a2d480-3b9e-733c-b4cc-49be8fafebad', '7b3974da84c19cfcd8789e7af576121c'),
	('889', 'task', '01a2d480-3b9e-733c-b4cc-49c2493e270c', '469e1effb4c18d523d660c56da8db5ac'),
	('893', 'task', '01a2d480-3b9e-733c-b4cc-49c6f6565a58', 'e1ecbeaa84a9714fad56b801ff18cf74'),
	('974', 'task', '01a2d480-3bec-7325-b6c9-062cd340a4bb', '90ee787f2dc904b9bbc3579af0352d38'),
	('975', 'task', '01a2d480-3bec-7325-b6c9-062d2160b670', 'a46e23316c99813b320aa435aee38def'),
	('976', 'task', '01a2d480-3c04-7647-b9c6-486747fe6d5c', 'f7c4df80b977f9a244a492aa5e3668ff'),
	('977', 'task', '01a2d480-3c04-7647-b9c6-486877522aa3', '607bd9f3913137f4daacdff527eb8b3d'),
	('1170', 'task', '01a2d480-3dd0-726a-8fdd-86c3fbfcb11c', 'eec965ad9a50e22fc0b0060b90e2052d'),
	('1171', 'task', '01a2d480-3dd0-726a-8fdd-86c48ae40b02', 'e173ca846bc8e72c4e36c35ea1c33850'),
	('1172', 'task', '01a2d480-3dd0-726a-8fdd-86c5cfea64db', '738020b289179dc4650a33c76534bbce'),
	('1173', 'task', '01a2d480-3dd0-726a-8fdd-86c6ddd87858', '26a1d1a0d512f09280ae75a89231f23e'),
	('1174', 'task', '01a2d480-3dd1-7493-a656-dba133a35804', '68c7bfba368d2127d1d88cbad2a52625'),
	('1175', 'task', '01a2d480-3dd1-7493-a656-dba2d3f3b8de', '3fc4397062279dc2d0de138f07c54895'),
	('1176', 'task', '01a2d480-3dd1-7493-a656-dba31e55c0d4', 'b601d442fd84ea94c9631f2671a24f57'),
	('1177', 'task', '01a2d480-3dd1-7493-a656-dba463624772', '7bab3d6650ece7e142a13d34b896c7c9'),
	('1178', 'task', '01a2d480-3dd1-7493-a656-dba52ef7a861', 'dfed0e3b62f5cf0998ec6fb92972c0fb'),
	('1179', 'task', '01a2d480-3dd1-7493-a656-dba6b75e4471', '047f15b2b19f0c2f4fde8b484c01bd3d'),
	('1180', 'task', '01a2d480-3dd1-7493-a656-dba7456c331b', '79dafa39062a3641fbc779ddbdc7cae2'),
	('1181', 'task', '01a2d480-3dd1-7493-a656-dba88e56eac5', 'c01781449a07988e0143a37b96092101'),
	('1182', 'task', '01a2d480-3dd1-7493-a656-dba9616d53dd', 'ed6337f6bd26fcb802e1c74133d4e2b2'),
	('1183', 'task', '01a2d480-3dd1-7493-a656-dbaad86b743d', '501bfb348a03e557ac55c2ad3e0254ef'),
	('970', 'task', '01a2d480-3bc5-7294-a5c3-296f8df26817', '569040f54d761ffe12ad893b8e2e81c3'),
	('971', 'task', '01a2d480-3bc5-7294-a5c3-29708960b323', 'ab976194b6f86450ad818e1bde54aa49'),
	('994', 'task', '01a2d480-3c18-70cf-b7fb-7cece022cee3', '1fc6be6940125902f9aa6a6e7d9dad36'),
	('995', 'task', '01a2d480-3c18-70cf-b7fb-7ced35c77099', '145eab5cd43b6dfb3f2d3d5e76aeb819'),
	('996', 'task', '01a2d480-3c18-70cf-b7fb-7cee3ae8ff47', 'e820f37289587cd1236564b9cb7c2d94'),
	('997', 'task', '01a2d480-3c18-70cf-b7fb-7cefde8e82d1', '0a85a3418482c4da2a05cf93ea32fd05'),
	('998', 'task', '01a2d480-3c18-70cf-b7fb-7cf022ad3bce', 'f8ffc1c649d33c49f85badc0d1b141d5'),
	('1025', 'batched', '01a2d480-3cc4-73d6-b836-1c9b10a81052', '59c8d587ed427c06b46d0d5e495a822a'),
	('1026', 'batched', '01a2d480-3cc4-73d6-b836-1c9cd1f336b2', 'db4dc479537474526d673dc374b4faf1'),
	('1027', 'batched', '01a2d480-3cc5-7482-adf5-989a06d45bd8', '2930e0a5072275174392a3515de68928'),
	('1028', 'batched', '01a2d480-3cc5-7482-adf5-989b27b5c0eb', 'c0ef5242f81a80f65579977acc5d087e'),
	('1029', 'batched', '01a2d480-3cc5-7482-adf5-989c89b42e7b', 'a44299bd9453f3d5f73f73fa3e331f50'),
	('1030', 'batched', '01a2d480-3cc5-7482-adf5-989d75aff78b', 'e4a4828fcfeabbb0a9c5700572ee995f'),
	('1031', 'batched', '01a2d480-3cc5-7482-adf5-989e6d2ce580', '94d53c480785f750d872ecba0f73dbd1'),
	('1032', 'batched', '01a2d480-3cc5-7482-adf5-989f1666fd24', '561b0619829628253c2f0409ab57ae74'),
	('1033', 'batched', '01a2d480-3cc5-7482-adf5-98a0d3409742', '7ce76970a94364aef90d9352095b814d'),
	('1034', 'batched', '01a2d480-3cc5-7482-adf5-98a1709030c8', '544d9d8055a98c94c5f184bf4b6baf91'),
	('1035', 'batched', '01a2d480-3cc5-7482-adf5-98a268435cdb', '9082f71660632027160233ebbc549824'),
	('1036', 'batched', '01a2d480-3cc5-7482-adf5-98a3d83de146', '44aebb50dcd20778b036d6e8a9a48086'),
	('1037', 'batched', '01a2d480-3cc5-7482-adf5-98a46b2beb07', 'e7b8e068a1817ae54e7d41c289f88cfc'),
	('1038', 'batched', '01a2d480-3cc5-7482-adf5-98a5a6e24d99', 'da58b89cd96d9ebd29ee5d6fd01ee3b8'),
	('1039', 'batched', '01a2d480-3cc5-7482-adf5-98a61eb1606f', '5899351bd2ba918d165504cab23ea382'),
	('1040', 'batched', '01a2d480-3cc5-7482-adf5-98a7842ee3ee', 'f608afa665167ae4ab179d1a49117d8f'),
	('1041', 'batched', '01a2d480-3cc5-7482-adf5-98a84ef95a88', '86da29b3880594973be0033db35f1730'),
	('1042', 'batched', '01a2d480-3cc5-7482-adf5-98a9d1f40eec', '51ac2219141627e921eff445e26eb932'),
	('1043', 'batched', '01a2d480-3cc5-7482-adf5-98aad5140004', '2d50116c40d5f0c5cc0e1a8264de176d'),
	('1044', 'batched', '01a2d480-3cc5-7482-adf5-98abd0ee889d', 'e3ec66791dc78dfd0806602a171f2281'),
	('1045', 'batched', '01a2d480-3cc5-7482-adf5-98ac6df2f853', 'e930ad202f1f060c7cc4986d2ab6e276'),
	('1046', 'batched', '01a2d480-3cc5-7482-adf5-98ad9a1664dd', 'e4d73c1f2082a6068f236e632135a448'),
	('1047', 'batched', '01a2d480-3cc5-7482-adf5-98aed2d8d63b', '4e121d4e0ac29f847445f3c9d8497f4d'),
	('1048', 'batched', '01a2d480-3cc5-7482-adf5-98af9a473ad7', '946199574e4f529bf1e3c8848e2b2119'),
	('1049', 'batched', '01a2d480-3cc5-7482-adf5-98b0bd2132b5', '44d5f51e060b58659f252595a4aa3e46'),
	('1050', 'batched', '01a2d480-3cc5-7482-adf5-98b10b176606', '28d5814be5b9f3cb714d43e551852b65'),
	('1051', 'batched', '01a2d480-3cc5-7482-adf5-98b218b9344a', '1fae1c9a5fc6c71f4e8b0a5e9578a198'),
	('1052', 'batched', '01a2d480-3cc5-7482-adf5-98b37234c075', 'beffd2a923e0fd5366aa7e7c09cfd367'),
	('1053', 'batched', '01a2d480-3cc5-7482-adf5-98b4c61419ed', '78089d2dc40ba799a834a1d4923722fb'),
	('1054', 'batched', '01a2d480-3cc5-7482-adf5-98b584d04333', '6109b148496dcdfadbb5878864ae95fd'),
	('1055', 'batched', '01a2d480-3cc5-7482-adf5-98b66dd964de', '150803cb5ba4b7be2d8b7cf09897ca54'),
	('1056', 'batched', '01a2d480-3cc5-7482-adf5-98b7470eb0e7', '87e00e4124d9354b9908a83ca2fd2f3c'),
	('1057', 'batched', '01a2d480-3cc5-7482-adf5-98b8d85be82f', '162e47c21762de9e06a41622ed6a760e'),
	('1058', 'batched', '01a2d480-3cc5-7482-adf5-98b9ae29a86b', '5842751019970017f670600fcdfd2e41'),
	('1059', 'batched', '01a2d480-3cc5-7482-adf5-98ba80b1e2b4', '70a5a4a93a490948680161f7165b2ab7'),
	('1060', 'batched', '01a2d480-3cc5-7482-adf5-98bb2775de05', '10e63c3039316460588c4e05ede60afd'),
	('1061', 'batched', '01a2d480-3cc5-7482-adf5-98bcd199a986', 'a0e1ba66ab7fc44116c88f1dc76de7cf'),
	('1062', 'batched', '01a2d480-3cc5-7482-adf5-98bdb03f7de1', '553af89455a420f9c4e7bb0136660a5a'),
	('1063', 'batched', '01a2d480-3cc5-7482-adf5-98be26a0f607', '4bacf2400159d5193fb7dc91c154d6eb'),
	('1064', 'batched', '01a2d480-3cc5-7482-adf5-98bffb753e30', 'acad414add09102d4387baf0388c7868'),
	('1215', 'task', '01a2d480-3e51-762d-8658-6b4c60840e83', 'f7dc1cb29f7585bf57d884ff9c058c81'),
	('1216', 'task', '01a2d480-3e51-762d-8658-6b4dd3301425', 'e2945335c150f94b3e121677f2852ae6'),
	('1217', 'task', '01a2d480-3e51-762d-8658-6b4e0a1bdbe1', '59c6e9bd324fce3da34acbf771b635f7'),
	('1218', 'task', '01a2d480-3e51-762d-8658-6b4fbc6d64eb', '9a4c389a02502dd038afdaf649a0bf04'),
	('1219', 'task', '01a2d480-3e87-753c-9cf2-c250fe147e9d', '88987382b4a2bb0106a7249712326abd'),
	('1220', 'task', '01a2d480-3e87-753c-9cf2-c2515e516fab', 'ae5d09f7c44c791f0cb7a469697cf343'),
	('1003', 'task', '01a2d480-3e51-762d-8658-6b4be382b037', 'cee9ac9cbeb156d04dda27bbce8bd7eb'),
	('991', 'task', '01a2d480-3e51-762d-8658-6b4ae2302965', '5fc192a7225741f4d1f455ad2ada601b'),
	('1222', 'task', '01a2d480-3e87-753c-9cf2-c2531a2cc359', '7b5612926b3c921813b224708cafcda6'),
	('1223', 'task', '01a2d480-3e87-753c-9cf2-c25482912abb', 'dd5d8d8730281e1d7b39d0fdd2e99540'),
	('1224', 'task', '01a2d480-3e87-753c-9cf2-c25598b67640', '351a4a2d35577bc902379e5a8c180069'),
	('1225', 'task', '01a2d480-3e87-753c-9cf2-c2565b0645bb', 'ac0c03f78f0612de6637bde44bd8df2e'),
	('1226', 'task', '01a2d480-3e87-753c-9cf2-c25788bb132a', '5800f629210570dc856735a99fcc0f08'),
	('1347', 'batched', '01a2d480-3f36-739e-976f-20142b465523', 'cfce9904c91778bcdcf60d09e641931d'),
	('1348', 'batched', '01a2d480-3f36-739e-976f-20156c3c2d46', '025a451086ccdf489f088c214f98371f'),
	('1349', 'batched', '01a2d480-3f36-739e-976f-201655c5eed0', 'c18954c7d16699475e55a61ab04c6107'),
	('1350', 'batched', '01a2d480-3f36-739e-976f-20174254886f', '7a935fde24ed22f73ce2301abb5990ba'),
	('1351', 'batched', '01a2d480-3f36-739e-976f-2018f0ac4f3a', 'd41cfa01ad93c1e8e74f1e4cf1a089df'),
	('1352', 'batched', '01a2d480-3f36-739e-976f-2019beea6ee4', '6d3ae6c6664faf6df06f8b4f167e81d4'),
	('1353', 'batched', '01a2d480-3f36-739e-976f-201a9eb9ec51', '31589cdde0095ccf3c70175804f31617'),
	('1354', 'batched', '01a2d480-3f36-739e-976f-201b7686c574', '2a8ec931a2220f5997cd0934c4676a2c'),
	('1355', 'batched', '01a2d480-3f36-739e-976f-201c1d2beb9b', '7a1500e19d369cab58852f9dbfce2268'),
	('1356', 'batched', '01a2d480-3f36-739e-976f-201d9293269c', 'd95a12db22ae34c1a8f544396331f064'),
	('1357', 'batched', '01a2d480-3f36-739e-976f-201e33ff1361', 'ac4769f7943af95f269189d34e3c4418'),
	('1358', 'batched', '01a2d480-3f36-739e-976f-201fe3b925e3', '8e3e674e3d1d37f16160b7d990d48ef2'),
	('1359', 'batched', '01a2d480-3f36-739e-976f-20208d5c1ca4', '0bcaefca7da9bf3262cd42c628966896'),
	('1360', 'batched', '01a2d480-3f36-739e-976f-20212decb338', '58674ded8b35e4342c569319fc704ffd'),
	('1361', 'batched', '01a2d480-3f36-739e-976f-20221e278f47', '14ab31f2744ee5e00acd4b13c12dd93f'),
	('1227', 'task default', '01a2d480-3e87-753c-9cf2-c258d6e6f0ee', ''),
	('1371', 'task', '01a2d480-3f80-74f6-8e68-833078184183', '99a26fd69617dafd30e0a7ed59869093'),
	('1372', 'task', '01a2d480-3f80-74f6-8e68-8331256b0f2d', 'ddb561d506fda4d8d8f6aeeedda3f839'),
	('1373', 'task', '01a2d480-3f87-77bb-a92f-a6e664f5ca2b', '726ab95d54ee4bfe7a4a3ab029a233a1'),
	('1374', 'task', '01a2d480-3f88-74af-8e0d-5ea4eacffff1', '2856a7a025535147c54902f5c17e1afd'),
	('1375', 'task', '01a2d480-3f88-74af-8e0d-5ea545351c80', '401f0bcbaa0602c62ad67dde36d63dbd'),
	('1376', 'task', '01a2d480-3f88-74af-8e0d-5ea6bf7a935b', '91593dba3fb1718a1241085b1a67b197'),
	('1377', 'task', '01a2d480-3f88-74af-8e0d-5ea7477d921e', '22ece0d403f66c3a9f2bf895d327a60b'),
	('1378', 'task', '01a2d480-3f88-74af-8e0d-5ea863bcc7c9', '02bb37027c828fd1e2e53b622919d32a'),
	('1379', 'task', '01a2d480-3f88-74af-8e0d-5ea94f05af25', '34ac56eb75e8846394543f0fc92a7182'),
	('1380', 'task', '01a2d480-3f88-74af-8e0d-5eaa6b0ad60a', '53721684df41ea46c8d119f4a5ee6db2'),
	('1381', 'task', '01a2d480-3f88-74af-8e0d-5eab9d9b4d64', '85836503faa7d0d900f215198e8889d1'),
	('1382', 'task', '01a2d480-3f88-74af-8e0d-5eacf36c7d95', '6f706ca62206044cac7bca7140378f64'),
	('1383', 'task', '01a2d480-3f88-74af-8e0d-5eadae6c3134', '49511f9f69d85bc6769100f734a2dbaf'),
	('1384', 'task', '01a2d480-3f88-74af-8e0d-5eae37b09019', '4ed160576b4f9b579ffe5c23457b3316'),
	('1385', 'task', '01a2d480-3f88-74af-8e0d-5eafe9cc96ee', '8b49c2a49fbdd56a38191a11f5c68018'),
	('1386', 'task', '01a2d480-3f88-74af-8e0d-5eb00ff48beb', 'bb9100e1d37b36d2603137dcb8cad3d6'),
	('1387', 'task', '01a2d480-3f88-74af-8e0d-5eb1315675e7', 'f7a2d17a974914b55f837a14d43d2d41'),
	('1388', 'task', '01a2d480-3f88-74af-8e0d-5eb2831c5335', '559a2735521935713d0ea60009df4f44'),
	('1389', 'task', '01a2d480-3f88-74af-8e0d-5eb33ca9e760', 'd2eab7a38d830177fe1d14ae9ec77a22'),
	('1390', 'task', '01a2d480-3f88-74af-8e0d-5eb48b98ba9c', 'd57235a65c1dd2fdd2ff94a322c53cfd'),
	('1184', 'task', '01a2d480-3dd1-7493-a656-dbabb5bc20dd', 'cdbd005ca3d08067d9e092331f2384b2'),
	('1185', 'task', '01a2d480-3dd1-7493-a656-dbacc2530be6', '00f3d01d3d459871049e3199987e2c3b'),
	('1186', 'task', '01a2d480-3dd1-7493-a656-dbad2233d7e0', '22bbab2cf425b1e7429cdba2606bf929'),
	('1187', 'task', '01a2d480-3dd1-7493-a656-dbaeeb4fdec1', '07d74dcf5e78cd64dedc27c07894ce1f'),
	('1188', 'task', '01a2d480-3dd1-7493-a656-dbafea7b293a', 'f1ae6321089d0c5dda66fc47580e2f53'),
	('1189', 'task', '01a2d480-3dd1-7493-a656-dbb01c07171e', '875c6c275310186e300fa98e9f7a0a8c'),
	('1317', 'task', '01a2d480-3f35-77d8-bbc5-8d00748dac9b', 'fd41aa7259db7f318225e0c591c13df4'),
	('1318', 'task', '01a2d480-3f35-77d8-bbc5-8d01e5291694', 'f5a820b069c6077e90827bac97e17968'),
	('1167', 'task', '01a2d480-3f62-7327-a282-182fa83b644a', 'fe4bc38ad5eb2508ea2eca7e07592c88'),
	('1212', 'task', '01a2d480-3dd1-7493-a656-dbc7833c35b2', 'cf9e4f3611caab52633fa44c7f6bc20b'),
	('1213', 'task', '01a2d480-3dd1-7493-a656-dbc8fa9981d7', '02bc1c5071610e5fa42bf66fc4df9180'),
	('1214', 'task', '01a2d480-3dd1-7493-a656-dbc9dbf6345d', '125c1cbf915212fb26725bec0b676f62');
INSERT INTO worker.key_tokens VALUES
	(1, '2027-01-02 03:45:03.928052+00', 'provider', '2'),
	(1, '2027-01-02 03:45:04.296882+00', 'provider', '1'),
	(1, '2027-01-02 03:45:04.296882+00', 'provider', '3'),
	(1, '2027-01-02 03:45:04.296882+00', 'provider', '0');
INSERT INTO worker.kind_duration VALUES
	('default', 'batched', '2027-01-02 03:45:03.68925+00', 80, 33.210868999999995),
	('default', 'child', '2027-01-02 03:45:03.805944+00', 16, 4.096584),
	('default', 'task', '2027-01-02 03:45:04.257007+00', 948, 293.3593979999996),
	('paused', 'task', '2027-01-02 03:45:02.405418+00', 11, 2.003611);
INSERT INTO worker.lane VALUES
	('2027-01-02 03:45:04.428052+00', '2027-01-02 03:45:03.585369+00', 0, 'default', 'provider', '2'),
	('2027-01-02 03:45:04.13685+00', '2027-01-02 03:45:04.136701+00', -1, 'default', '', ''),
	('2027-01-02 03:45:04.796882+00', '2027-01-02 03:45:03.585371+00', 0, 'default', 'provider', '1'),
	('2027-01-02 03:45:04.297255+00', '2027-01-02 03:45:03.585373+00', 0, 'default', 'provider', '3'),
	('2027-01-02 03:45:04.297331+00', '2027-01-02 03:45:04.245946+00', 0, 'default', 'provider', '0');
INSERT INTO worker.ledger VALUES
	('1d06b214-24c2-43f8-aed4-cdf2cf21f0fd', '438000:00:00', '438000:00:00', '2027-01-02 03:44:53.268045+00', NULL, '2027-01-02 03:44:53.268045+00', NULL, '', '01:00:00');
INSERT INTO worker.limit_use VALUES
	('01a2d480-3bc4-7454-bd35-9c485422d239', 'default', 'provider', '2'),
	('01a2d480-3bc4-7454-bd35-9c4b849ca2fc', 'default', 'provider', '1'),
	('01a2d480-3bc5-7294-a5c3-2963863e92e3', 'default', 'provider', '2'),
	('01a2d480-3bc5-7294-a5c3-296600848e4e', 'default', 'provider', '1'),
	('01a2d480-3bc5-7294-a5c3-2964b08a4cda', 'default', 'provider', '3'),
	('01a2d480-3bc5-7294-a5c3-296d91147fad', 'default', 'provider', '0');
INSERT INTO worker.member OVERRIDING SYSTEM VALUE VALUES
	('01a2d480-39d8-7717-856f-5b3d653367eb', '2027-01-02 03:45:03.206686+00', 16, 3, false, 'default', '691'),
	('01a2d480-39d8-7717-856f-5b3ecd950046', '2027-01-02 03:45:03.206686+00', 17, 3, false, 'default', '691'),
	('01a2d480-39d8-7717-856f-5b3feca51093', '2027-01-02 03:45:03.206686+00', 18, 3, false, 'default', '691'),
	('01a2d480-39d8-7717-856f-5b4093750d5e', '2027-01-02 03:45:03.206686+00', 19, 3, false, 'default', '691'),
	('01a2d480-39d8-7717-856f-5b41048e1a64', '2027-01-02 03:45:03.206686+00', 20, 3, false, 'default', '691'),
	('01a2d480-39d8-7717-856f-5b42eaa5cd50', '2027-01-02 03:45:03.206686+00', 21, 3, false, 'default', '691'),
	('01a2d480-39d8-7717-856f-5b3ab22c3e7f', '2027-01-02 03:45:03.206686+00', 13, 3, true, 'default', '691'),
	('01a2d480-39d8-7717-856f-5b3b355c5ac3', '2027-01-02 03:45:03.206686+00', 14, 3, true, 'default', '691'),
	('01a2d480-39d8-7717-856f-5b3cccdb067b', '2027-01-02 03:45:03.206686+00', 15, 3, true, 'default', '691'),
	('01a2d480-3c5f-7048-9b75-8f5e93a923a2', '2027-01-02 03:45:03.735673+00', 23, 1, true, 'default', 'debounce:task:430'),
	('01a2d480-3e51-762d-8658-6b4dd3301425', '2027-01-02 03:45:04.214554+00', 26, 1, false, 'default', '1215'),
	('01a2d480-3e51-762d-8658-6b4e0a1bdbe1', '2027-01-02 03:45:04.214554+00', 27, 1, false, 'default', '1215'),
	('01a2d480-3e51-762d-8658-6b4fbc6d64eb', '2027-01-02 03:45:04.214554+00', 28, 1, false, 'default', '1215'),
	('01a2d480-3e87-753c-9cf2-c250fe147e9d', '2027-01-02 03:45:04.214554+00', 29, 1, false, 'default', '1215'),
	('01a2d480-3e87-753c-9cf2-c2515e516fab', '2027-01-02 03:45:04.214554+00', 30, 1, false, 'default', '1215'),
	('01a2d480-3e87-753c-9cf2-c258d6e6f0ee', '2027-01-02 03:45:04.211876+00', 24, 1, true, 'default', 'debounce:task:1227'),
	('01a2d480-3e51-762d-8658-6b4c60840e83', '2027-01-02 03:45:04.214554+00', 25, 1, true, 'default', '1215');
INSERT INTO worker.migration VALUES
	(1, 1, '2027-01-02 03:44:53.268045+00'),
	(2, 1, '2027-01-02 03:44:53.268045+00');
INSERT INTO worker.named_limit VALUES
	('provider', '{"all": {"burst": 5, "per_ms": 1000, "starts": 50, "at_once": 6}, "per_key": {"burst": 2, "per_ms": 1000, "starts": 20, "at_once": 2}}', NULL, 2, '2027-01-02 03:45:04.296882+00', 'default', NULL, NULL);
INSERT INTO worker.past_error VALUES
	('01a2d480-359c-7110-aa1b-edcc9b6d5d34', 1, '{"at": "2027-01-02T03:45:02.194409+00:00", "worker": "vm/82d33173", "attempt": 1, "message": "failed after writing, as planned"}'),
	('01a2d480-3724-7300-9acd-b2ff3a16c3e6', 1, '{"at": "2027-01-02T03:45:02.664933+00:00", "worker": "vm/ae362170", "attempt": 1, "message": "failed after writing, as planned"}'),
	('01a2d480-35d8-717f-bd1d-9a5c5b61a8e1', 1, '{"at": "2027-01-02T03:45:02.429518+00:00", "worker": "vm/ae362170", "attempt": 1, "message": "failed after writing, as planned"}'),
	('01a2d480-3725-727b-9e9a-8db9ab963f83', 1, '{"at": "2027-01-02T03:45:02.685519+00:00", "worker": "vm/ae362170", "attempt": 1, "message": "failed after writing, as planned"}'),
	('01a2d480-36fb-7452-bfe7-e5c4cabc73bb', 1, '{"at": "2027-01-02T03:45:02.917499+00:00", "worker": "vm/91b32e6b", "attempt": 1, "message": "failed after writing, as planned"}'),
	('01a2d480-3903-7174-bbec-1db8c899173b', 1, '{"at": "2027-01-02T03:45:03.2704+00:00", "worker": "vm/8415dc26", "attempt": 1, "message": "failed after writing, as planned"}'),
	('01a2d480-3a69-723c-a506-ceba183d6b58', 1, '{"at": "2027-01-02T03:45:03.701089+00:00", "worker": "vm/ae362170", "attempt": 1, "message": "failed after writing, as planned"}');
INSERT INTO worker.queue VALUES
	('paused', true, NULL, NULL, NULL, '2027-01-02 03:44:56.760557+00'),
	('default', false, NULL, NULL, NULL, '2027-01-02 03:45:05.112928+00');
INSERT INTO worker.ranked VALUES
	('01a2d480-3f68-709d-b0ab-d20af928dfe1', '2027-01-02 03:45:04.369048+00', 0, 65, NULL, 1, 'default', '', '', 'task'),
	('01a2d480-3f68-709d-b0ab-d20b947a224f', '2027-01-02 03:45:04.369049+00', 0, 65, NULL, 1, 'default', '', '', 'task'),
	('01a2d480-3bc4-7454-bd35-9c46df52aef1', '2027-01-02 03:45:03.585359+00', 0, 63, NULL, 0, 'paused', 'provider', '0', 'task'),
	('01a2d480-3bc4-7454-bd35-9c4900bbbf24', '2027-01-02 03:45:03.585362+00', 0, 63, NULL, 0, 'paused', 'provider', '3', 'task'),
	('01a2d480-3bc4-7454-bd35-9c4c3ee08459', '2027-01-02 03:45:03.585363+00', 0, 298, NULL, 0, 'paused', 'provider', '2', 'task'),
	('01a2d480-3bc4-7454-bd35-9c4f753e5dde', '2027-01-02 03:45:03.585368+00', 0, 62, NULL, 0, 'paused', 'provider', '1', 'task'),
	('01a2d480-3bc5-7294-a5c3-2965cf31d93b', '2027-01-02 03:45:03.585369+00', 0, 63, NULL, 0, 'paused', 'provider', '0', 'task'),
	('01a2d480-3bc5-7294-a5c3-2967e77c6015', '2027-01-02 03:45:03.585369+00', 0, 298, NULL, 0, 'default', 'provider', '2', 'task'),
	('01a2d480-3bc5-7294-a5c3-2968f3f2bf66', '2027-01-02 03:45:03.585371+00', 0, 62, NULL, 0, 'paused', 'provider', '3', 'task'),
	('01a2d480-3bc5-7294-a5c3-296ab132a326', '2027-01-02 03:45:03.585371+00', 0, 62, NULL, 0, 'default', 'provider', '1', 'task'),
	('01a2d480-3bc5-7294-a5c3-296b55fb15bf', '2027-01-02 03:45:03.585372+00', 0, 298, NULL, 0, 'paused', 'provider', '2', 'task'),
	('01a2d480-3bc5-7294-a5c3-296c02b22550', '2027-01-02 03:45:03.585373+00', 0, 61, NULL, 0, 'default', 'provider', '3', 'task'),
	('01a2d480-3bc5-7294-a5c3-296ecf89e9eb', '2027-01-02 03:45:03.585373+00', 0, 62, NULL, 0, 'paused', 'provider', '1', 'task'),
	('01a2d480-3bc5-7294-a5c3-296f8df26817', '2027-01-02 03:45:03.585374+00', 0, 62, NULL, 0, 'default', 'provider', '2', 'task'),
	('01a2d480-3bc5-7294-a5c3-29708960b323', '2027-01-02 03:45:03.585374+00', 0, 62, NULL, 0, 'default', 'provider', '3', 'task'),
	('01a2d480-3dd0-726a-8fdd-86c5cfea64db', '2027-01-02 03:45:04.136701+00', 0, 62, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-3dd1-7493-a656-dba31e55c0d4', '2027-01-02 03:45:04.136702+00', 0, 62, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-3dd1-7493-a656-dba7456c331b', '2027-01-02 03:45:04.136703+00', 0, 63, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-3dd1-7493-a656-dbabb5bc20dd', '2027-01-02 03:45:04.136704+00', 0, 62, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-3dd1-7493-a656-dbafea7b293a', '2027-01-02 03:45:04.136705+00', 0, 63, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-3dd1-7493-a656-dbb24841699f', '2027-01-02 03:45:04.245944+00', 0, 63, NULL, 0, 'paused', 'provider', '3', 'task'),
	('01a2d480-3dd1-7493-a656-dbb3eee9a39e', '2027-01-02 03:45:04.245946+00', 0, 63, NULL, 0, 'default', 'provider', '0', 'task'),
	('01a2d480-3dd1-7493-a656-dbb455a0d5d5', '2027-01-02 03:45:04.245946+00', 0, 300, NULL, 0, 'default', 'provider', '1', 'task'),
	('01a2d480-3dd1-7493-a656-dbb57e20d5df', '2027-01-02 03:45:04.245951+00', 0, 66, NULL, 0, 'paused', 'provider', '2', 'task'),
	('01a2d480-3dd1-7493-a656-dbb6c88135c1', '2027-01-02 03:45:04.245951+00', 0, 63, NULL, 0, 'default', 'provider', '3', 'task'),
	('01a2d480-3dd1-7493-a656-dbb76b10f658', '2027-01-02 03:45:04.245952+00', 0, 63, NULL, 0, 'default', 'provider', '0', 'task'),
	('01a2d480-3dd1-7493-a656-dbb883d37ef0', '2027-01-02 03:45:04.245952+00', 0, 62, NULL, 0, 'paused', 'provider', '1', 'task'),
	('01a2d480-3dd1-7493-a656-dbb9a3c81d23', '2027-01-02 03:45:04.245952+00', 0, 63, NULL, 0, 'default', 'provider', '2', 'task'),
	('01a2d480-3dd1-7493-a656-dbbaa4e6af7e', '2027-01-02 03:45:04.245952+00', 0, 62, NULL, 0, 'default', 'provider', '3', 'task'),
	('01a2d480-3dd1-7493-a656-dbbb3f59db38', '2027-01-02 03:45:04.245953+00', 0, 63, NULL, 0, 'paused', 'provider', '0', 'task'),
	('01a2d480-3dd1-7493-a656-dbbc630d1303', '2027-01-02 03:45:04.245953+00', 0, 300, NULL, 0, 'default', 'provider', '1', 'task'),
	('01a2d480-3dd1-7493-a656-dbbdcfe35670', '2027-01-02 03:45:04.245954+00', 0, 63, NULL, 0, 'default', 'provider', '2', 'task'),
	('01a2d480-3dd1-7493-a656-dbbec0c8a10a', '2027-01-02 03:45:04.245955+00', 0, 63, NULL, 0, 'paused', 'provider', '3', 'task'),
	('01a2d480-3dd1-7493-a656-dbbf63cfd89e', '2027-01-02 03:45:04.245955+00', 0, 66, NULL, 0, 'default', 'provider', '0', 'task'),
	('01a2d480-3dd1-7493-a656-dbc06a626936', '2027-01-02 03:45:04.245955+00', 0, 63, NULL, 0, 'default', 'provider', '1', 'task'),
	('01a2d480-3dd1-7493-a656-dbc1e38a85b9', '2027-01-02 03:45:04.245955+00', 0, 62, NULL, 0, 'paused', 'provider', '2', 'task'),
	('01a2d480-3dd1-7493-a656-dbc2b62dfe8d', '2027-01-02 03:45:04.245956+00', 0, 63, NULL, 0, 'default', 'provider', '3', 'task'),
	('01a2d480-3dd1-7493-a656-dbc3ebc64f6d', '2027-01-02 03:45:04.245956+00', 0, 64, NULL, 0, 'default', 'provider', '0', 'task'),
	('01a2d480-3dd1-7493-a656-dbc4f6193ea0', '2027-01-02 03:45:04.245956+00', 0, 64, NULL, 0, 'paused', 'provider', '1', 'task'),
	('01a2d480-3dd1-7493-a656-dbc50d32483e', '2027-01-02 03:45:04.245956+00', 0, 62, NULL, 0, 'default', 'provider', '2', 'task'),
	('01a2d480-3dd1-7493-a656-dbc63f0b204c', '2027-01-02 03:45:04.245957+00', 0, 63, NULL, 0, 'default', 'provider', '3', 'task'),
	('01a2d480-3dd1-7493-a656-dbc7833c35b2', '2027-01-02 03:45:04.245957+00', 0, 300, NULL, 0, 'paused', 'provider', '0', 'task'),
	('01a2d480-3dd1-7493-a656-dbc8fa9981d7', '2027-01-02 03:45:04.245958+00', 0, 64, NULL, 0, 'default', 'provider', '1', 'task'),
	('01a2d480-3f80-74f6-8e68-833078184183', '2027-01-02 03:45:04.403233+00', 0, 63, NULL, 5, 'default', '', '', 'task'),
	('01a2d480-3f80-74f6-8e68-8331256b0f2d', '2027-01-02 03:45:04.403235+00', 0, 62, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-3f87-77bb-a92f-a6e664f5ca2b', '2027-01-02 03:45:04.403235+00', 0, 62, NULL, 1, 'default', '', '', 'task'),
	('01a2d480-3f88-74af-8e0d-5ea4eacffff1', '2027-01-02 03:45:04.403235+00', 0, 62, NULL, 2, 'default', '', '', 'task'),
	('01a2d480-3f88-74af-8e0d-5ea545351c80', '2027-01-02 03:45:04.403236+00', 0, 63, NULL, 5, 'default', '', '', 'task'),
	('01a2d480-3f88-74af-8e0d-5ea6bf7a935b', '2027-01-02 03:45:04.403236+00', 0, 63, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-3f88-74af-8e0d-5ea7477d921e', '2027-01-02 03:45:04.403236+00', 0, 62, NULL, 1, 'default', '', '', 'task'),
	('01a2d480-3f88-74af-8e0d-5ea863bcc7c9', '2027-01-02 03:45:04.403237+00', 0, 62, NULL, 2, 'default', '', '', 'task'),
	('01a2d480-3f88-74af-8e0d-5ea94f05af25', '2027-01-02 03:45:04.403237+00', 0, 63, NULL, 5, 'default', '', '', 'task'),
	('01a2d480-3f88-74af-8e0d-5eaa6b0ad60a', '2027-01-02 03:45:04.403237+00', 0, 62, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-3f88-74af-8e0d-5eab9d9b4d64', '2027-01-02 03:45:04.403237+00', 0, 62, NULL, 1, 'default', '', '', 'task'),
	('01a2d480-3f88-74af-8e0d-5eacf36c7d95', '2027-01-02 03:45:04.403238+00', 0, 62, NULL, 2, 'default', '', '', 'task'),
	('01a2d480-3f88-74af-8e0d-5eadae6c3134', '2027-01-02 03:45:04.403238+00', 0, 62, NULL, 5, 'default', '', '', 'task'),
	('01a2d480-3f88-74af-8e0d-5eae37b09019', '2027-01-02 03:45:04.403238+00', 0, 62, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-3f88-74af-8e0d-5eafe9cc96ee', '2027-01-02 03:45:04.403238+00', 0, 62, NULL, 1, 'default', '', '', 'task'),
	('01a2d480-3f88-74af-8e0d-5eb00ff48beb', '2027-01-02 03:45:04.403238+00', 0, 63, NULL, 2, 'default', '', '', 'task'),
	('01a2d480-3f88-74af-8e0d-5eb1315675e7', '2027-01-02 03:45:04.403239+00', 0, 63, NULL, 5, 'default', '', '', 'task'),
	('01a2d480-3dd1-7493-a656-dbc9dbf6345d', '2027-01-02 03:45:04.245958+00', 0, 64, NULL, 0, 'default', 'provider', '2', 'task'),
	('01a2d480-3f88-74af-8e0d-5eb2831c5335', '2027-01-02 03:45:04.403239+00', 0, 63, NULL, -1, 'default', '', '', 'task'),
	('01a2d480-3f88-74af-8e0d-5eb33ca9e760', '2027-01-02 03:45:04.403239+00', 0, 300, NULL, 1, 'default', '', '', 'task'),
	('01a2d480-3f88-74af-8e0d-5eb48b98ba9c', '2027-01-02 03:45:04.403243+00', 0, 62, NULL, 2, 'default', '', '', 'task');
INSERT INTO worker.registration VALUES
	(-7691617415696815777, '2027-01-02 03:44:54.020779+00', '2027-01-02 03:44:57.057043+00', '2027-01-02 03:45:00.057043+00', 'running', 'vm/9541e2b6', '{"pid": 1933, "host": "vm", "kinds": {"task": 1, "child": 1, "batched": 1}, "library": "0.1.0+soak.4372b1e", "version": null}', '{"paused": {"slots": 60, "token": null, "running": 0}, "default": {"slots": 60, "token": null, "running": 6}}'),
	(-8928988626901935481, '2027-01-02 03:44:57.91348+00', '2027-01-02 03:45:03.97029+00', '2027-01-02 03:45:06.97029+00', 'running', 'vm/8415dc26', '{"pid": 2121, "host": "vm", "kinds": {"task": 1, "child": 1, "batched": 1}, "library": "0.1.0+soak.4372b1e", "version": null}', '{"paused": {"slots": 60, "token": null, "running": 0}, "default": {"slots": 60, "token": null, "running": 50}}'),
	(-5893486293683217435, '2027-01-02 03:44:53.948449+00', '2027-01-02 03:45:04.073367+00', '2027-01-02 03:45:07.073367+00', 'running', 'vm/ae362170', '{"pid": 1928, "host": "vm", "kinds": {"task": 1, "child": 1, "batched": 1}, "library": "0.1.0+soak.4372b1e", "version": null}', '{"paused": {"slots": 60, "token": null, "running": 0}, "default": {"slots": 60, "token": null, "running": 57}}'),
	(-6535389005441378397, '2027-01-02 03:44:53.98713+00', '2027-01-02 03:45:04.121251+00', '2027-01-02 03:45:07.121251+00', 'running', 'vm/a54da253', '{"pid": 1930, "host": "vm", "kinds": {"task": 1, "child": 1, "batched": 1}, "library": "0.1.0+soak.4372b1e", "version": null}', '{"paused": {"slots": 60, "token": null, "running": 0}, "default": {"slots": 60, "token": null, "running": 52}}'),
	(-7947957877522034538, '2027-01-02 03:44:54.045841+00', '2027-01-02 03:45:04.151082+00', '2027-01-02 03:45:07.151082+00', 'running', 'vm/91b32e6b', '{"pid": 1923, "host": "vm", "kinds": {"task": 1, "child": 1, "batched": 1}, "library": "0.1.0+soak.4372b1e", "version": null}', '{"paused": {"slots": 60, "token": null, "running": 0}, "default": {"slots": 60, "token": null, "running": 48}}'),
	(-9019811258264046411, '2027-01-02 03:44:54.050442+00', '2027-01-02 03:45:04.176411+00', '2027-01-02 03:45:07.176411+00', 'running', 'vm/82d33173', '{"pid": 1926, "host": "vm", "kinds": {"task": 1, "child": 1, "batched": 1}, "library": "0.1.0+soak.4372b1e", "version": null}', '{"paused": {"slots": 60, "token": null, "running": 0}, "default": {"slots": 60, "token": null, "running": 59}}');
INSERT INTO worker.saved_progress VALUES
	(5702488588075781170, '01a2d480-3478-750e-b829-9bb266b9fec5', NULL, '1'),
	(5702488588075781170, '01a2d480-3478-750e-b829-9bb3ccde4891', NULL, '2'),
	(3340231544033022962, '01a2d480-36fb-7452-bfe7-e5e51295ecde', NULL, '1'),
	(-2652429846351808662, '01a2d480-3b9e-733c-b4cc-49c2493e270c', NULL, '1'),
	(5901873240094992982, '01a2d480-39da-75a1-8784-73a71d41c46e', NULL, '2'),
	(-2652429846351808662, '01a2d480-3b9e-733c-b4cc-49bb9eb42567', NULL, '2'),
	(8684379865890242701, '01a2d480-3b9e-733c-b4cc-49d4f8e98765', NULL, '1'),
	(-9147060911104463053, '01a2d480-3ce6-76ad-b78f-7766d849bc87', NULL, '1'),
	(-7764942249335342715, '01a2d480-3d2b-74bd-ac67-f02259d8de49', NULL, '1');
INSERT INTO worker.schedule VALUES
	('tick', '* * * * * * in UTC', '2027-01-02 03:45:04+00', '2027-01-02 03:45:03+00', '{"id": null, "kind": "task", "queue": "default", "payload": "{\"name\":[0,\"Tick\"],\"work\":\"Plain\",\"millis\":0,\"heirs\":false}", "timeout_ms": 20000, "max_attempts": 1000, "first_backoff_ms": 100, "longest_backoff_ms": 1000}', '01a2d480-3ac1-79b6-ab66-d02764174113');
INSERT INTO worker.signal VALUES
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:55.714531+00', '0', '"0"'),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:55.726858+00', '0', '"0"'),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:55.74238+00', '0', '"0"'),
	('01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:55.789321+00', '0', '"0"'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:55.801832+00', '0', '"0"'),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:55.853812+00', '0', '"0"'),
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:55.875539+00', '0', '"0"'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:55.889799+00', '0', '"0"'),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:55.891179+00', '0', '"0"'),
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:55.965737+00', '1', '"1"'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:56.027726+00', '1', '"1"'),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:56.077297+00', '1', '"1"'),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:56.124126+00', '1', '"1"'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:56.141067+00', '0', '"0"'),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:56.168992+00', '1', '"1"'),
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:56.181861+00', '2', '"2"'),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:56.242102+00', '2', '"2"'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:56.263063+00', '2', '"2"'),
	('01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:56.329744+00', '1', '"1"'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:56.356378+00', '1', '"1"'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:56.343722+00', '1', '"1"'),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:56.39385+00', '3', '"3"'),
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:56.400552+00', '1', '"1"'),
	('01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:56.435857+00', '2', '"2"'),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:56.467184+00', '1', '"1"'),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:56.485575+00', '4', '"4"'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:56.493013+00', '2', '"2"'),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:56.522506+00', '2', '"2"'),
	('01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:56.544386+00', '3', '"3"'),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:56.547652+00', '2', '"2"'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:56.59138+00', '3', '"3"'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:56.591715+00', '3', '"3"'),
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:56.592223+00', '3', '"3"'),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:56.593205+00', '3', '"3"'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:56.653571+00', '2', '"2"'),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:56.660638+00', '2', '"2"'),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:56.665445+00', '5', '"5"'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:56.668729+00', '4', '"4"'),
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:56.705327+00', '2', '"2"'),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:56.714371+00', '4', '"4"'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:56.756809+00', '3', '"3"'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:56.761548+00', '5', '"5"'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:56.801916+00', '4', '"4"'),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:56.844007+00', '3', '"3"'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:56.866546+00', '5', '"5"'),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:56.86743+00', '3', '"3"'),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:56.938767+00', '5', '"5"'),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:57.013306+00', '4', '"4"'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:57.033079+00', '4', '"4"'),
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:57.037505+00', '4', '"4"'),
	('01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:57.049276+00', '4', '"4"'),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:57.095493+00', '5', '"5"'),
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:57.135018+00', '3', '"3"'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:57.137497+00', '5', '"5"'),
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:57.151501+00', '5', '"5"'),
	('01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:57.184641+00', '5', '"5"'),
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:57.209891+00', '4', '"4"'),
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:57.236527+00', '5', '"5"'),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:57.278328+00', '4', '"4"'),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:57.411895+00', '5', '"5"'),
	('01a2d480-3666-70d3-93df-a409367b9dda', '2027-01-02 03:45:03.422894+00', '0', '"0"'),
	('01a2d480-3666-70d3-93df-a40ad7b676f9', '2027-01-02 03:45:03.637133+00', '0', '"0"'),
	('01a2d480-3778-715c-b619-d09f8c377015', '2027-01-02 03:45:04.165532+00', '0', '"0"'),
	('01a2d480-3778-715c-b619-d09db216cb29', '2027-01-02 03:45:04.207295+00', '0', '"0"');
INSERT INTO worker.step VALUES
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:54.737355+00', '2027-01-02 03:44:54.806356+00', NULL, 'FirstStep', 'step', '1798861494.7960267'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:54.748996+00', '2027-01-02 03:44:54.808997+00', NULL, 'FirstStep', 'step', '1798861494.788863'),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:54.738357+00', '2027-01-02 03:44:54.806357+00', NULL, 'FirstStep', 'step', '1798861494.7962132'),
	('01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:54.743257+00', '2027-01-02 03:44:54.811258+00', NULL, 'FirstStep', 'step', '1798861494.7963333'),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:54.742174+00', '2027-01-02 03:44:54.814175+00', NULL, 'FirstStep', 'step', '1798861494.8001268'),
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:54.742195+00', '2027-01-02 03:44:54.814195+00', NULL, 'FirstStep', 'step', '1798861494.8003252'),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:54.729489+00', '2027-01-02 03:44:54.83149+00', NULL, 'FirstStep', 'step', '1798861494.8309662'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:54.729607+00', '2027-01-02 03:44:54.836608+00', NULL, 'FirstStep', 'step', '1798861494.836151'),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:54.730249+00', '2027-01-02 03:44:54.83725+00', NULL, 'FirstStep', 'step', '1798861494.836091'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:54.729481+00', '2027-01-02 03:44:54.837481+00', NULL, 'FirstStep', 'step', '1798861494.8358915'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:54.826072+00', '2027-01-02 03:44:55.068621+00', '2027-01-02 03:44:54.926072+00', 'nap', 'sleep', NULL),
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:54.844224+00', '2027-01-02 03:44:55.088756+00', '2027-01-02 03:44:54.944224+00', 'nap', 'sleep', NULL),
	('01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:54.909125+00', '2027-01-02 03:44:55.098769+00', '2027-01-02 03:44:55.009125+00', 'nap', 'sleep', NULL),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:54.830595+00', '2027-01-02 03:44:55.115957+00', '2027-01-02 03:44:54.930595+00', 'nap', 'sleep', NULL),
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:54.932013+00', '2027-01-02 03:44:55.11636+00', '2027-01-02 03:44:55.032013+00', 'nap', 'sleep', NULL),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:54.963783+00', '2027-01-02 03:44:55.152109+00', '2027-01-02 03:44:55.063783+00', 'nap', 'sleep', NULL),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:54.981334+00', '2027-01-02 03:44:55.188299+00', '2027-01-02 03:44:55.081334+00', 'nap', 'sleep', NULL),
	('01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:55.11884+00', '2027-01-02 03:44:55.190841+00', NULL, 'SecondStep', 'step', '1798861495.1824503'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:55.115936+00', '2027-01-02 03:44:55.221938+00', NULL, 'SecondStep', 'step', '1798861495.1860864'),
	('01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:55.217637+00', '2027-01-02 03:44:55.227284+00', NULL, 'child', 'children', '1'),
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:55.144718+00', '2027-01-02 03:44:55.21572+00', NULL, 'SecondStep', 'step', '1798861495.1919575'),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:55.137444+00', '2027-01-02 03:44:55.234445+00', NULL, 'SecondStep', 'step', '1798861495.222223'),
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:55.114612+00', '2027-01-02 03:44:55.237613+00', NULL, 'SecondStep', 'step', '1798861495.2223868'),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:55.179939+00', '2027-01-02 03:44:55.24394+00', NULL, 'SecondStep', 'step', '1798861495.2261848'),
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:55.256451+00', '2027-01-02 03:44:55.257442+00', NULL, 'child', 'children', '1'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:55.259382+00', '2027-01-02 03:44:55.26972+00', NULL, 'child', 'children', '1'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:55.096723+00', '2027-01-02 03:44:55.278432+00', '2027-01-02 03:44:55.196723+00', 'nap', 'sleep', NULL),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:55.22929+00', '2027-01-02 03:44:55.282292+00', NULL, 'SecondStep', 'step', '1798861495.2649941'),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:55.283978+00', '2027-01-02 03:44:55.284489+00', NULL, 'child', 'children', '1'),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:55.29665+00', '2027-01-02 03:44:55.297093+00', NULL, 'child', 'children', '1'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:55.287977+00', '2027-01-02 03:44:55.297979+00', NULL, 'SecondStep', 'step', '1798861495.297682'),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:55.304658+00', '2027-01-02 03:44:55.307623+00', NULL, 'child', 'children', '1'),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:55.138951+00', '2027-01-02 03:44:55.315685+00', '2027-01-02 03:44:55.238951+00', 'nap', 'sleep', NULL),
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:55.321494+00', '2027-01-02 03:44:55.321961+00', NULL, 'child', 'children', '1'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:55.324037+00', '2027-01-02 03:44:55.324456+00', NULL, 'child', 'children', '1'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:55.109964+00', '2027-01-02 03:44:55.325579+00', '2027-01-02 03:44:55.209964+00', 'nap', 'sleep', NULL),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:55.325314+00', '2027-01-02 03:44:55.330315+00', NULL, 'SecondStep', 'step', '1798861495.3296485'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:55.339056+00', '2027-01-02 03:44:55.372058+00', NULL, 'SecondStep', 'step', '1798861495.368174'),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:55.370343+00', '2027-01-02 03:44:55.378197+00', NULL, 'child', 'children', '1'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:55.388091+00', '2027-01-02 03:44:55.388653+00', NULL, 'child', 'children', '1'),
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:55.88166+00', '2027-01-02 03:44:55.953998+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:55.943229+00', '2027-01-02 03:44:55.976074+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:55.936796+00', '2027-01-02 03:44:55.992822+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:55.704316+00', '2027-01-02 03:44:56.028822+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:55.894204+00', '2027-01-02 03:44:56.032561+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:56.00346+00', '2027-01-02 03:44:56.089143+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:56.088837+00', '2027-01-02 03:44:56.164532+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:56.137915+00', '2027-01-02 03:44:56.193977+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:56.176755+00', '2027-01-02 03:44:56.285101+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:55.723831+00', '2027-01-02 03:44:56.297076+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:55.71682+00', '2027-01-02 03:44:56.301495+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:55.773466+00', '2027-01-02 03:44:56.304906+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:56.269711+00', '2027-01-02 03:44:56.332353+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:55.782933+00', '2027-01-02 03:44:56.334572+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:56.361091+00', '2027-01-02 03:44:56.433127+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:56.419296+00', '2027-01-02 03:44:56.446703+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:56.424048+00', '2027-01-02 03:44:56.46096+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:56.13737+00', '2027-01-02 03:44:56.498688+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:56.16315+00', '2027-01-02 03:44:56.528488+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:56.480855+00', '2027-01-02 03:44:56.534509+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:56.030066+00', '2027-01-02 03:44:56.541554+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:56.213448+00', '2027-01-02 03:44:56.544036+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:56.55021+00', '2027-01-02 03:44:56.577924+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:56.55503+00', '2027-01-02 03:44:56.581955+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:56.474571+00', '2027-01-02 03:44:56.637562+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:56.347661+00', '2027-01-02 03:44:56.645648+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:56.337866+00', '2027-01-02 03:44:56.648458+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:56.61596+00', '2027-01-02 03:44:56.660317+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:56.361294+00', '2027-01-02 03:44:56.664681+00', NULL, '1', 'signal', '"1"'),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:56.640711+00', '2027-01-02 03:44:56.675094+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:56.674224+00', '2027-01-02 03:44:56.716104+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:56.692689+00', '2027-01-02 03:44:56.735313+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:56.761184+00', '2027-01-02 03:44:56.796466+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-198d-7651-bf6b-fb974848f253', '2027-01-02 03:44:56.785834+00', '2027-01-02 03:44:56.810732+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:56.660709+00', '2027-01-02 03:44:56.817756+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:56.523406+00', '2027-01-02 03:44:56.832896+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:56.815964+00', '2027-01-02 03:44:56.841884+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-198d-7651-bf6b-fb99c1acbab9', '2027-01-02 03:44:56.652788+00', '2027-01-02 03:44:56.865453+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:56.713941+00', '2027-01-02 03:44:56.92545+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-198d-7651-bf6b-fb9bf78ec6a5', '2027-01-02 03:44:56.944726+00', '2027-01-02 03:44:56.959988+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:56.866829+00', '2027-01-02 03:44:57.010034+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:56.581308+00', '2027-01-02 03:44:57.02512+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:56.555533+00', '2027-01-02 03:44:57.027657+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:56.547173+00', '2027-01-02 03:44:57.039364+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:57.01371+00', '2027-01-02 03:44:57.083884+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:56.707295+00', '2027-01-02 03:44:57.096255+00', NULL, '2', 'signal', '"2"'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:57.05747+00', '2027-01-02 03:44:57.123941+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:57.073349+00', '2027-01-02 03:44:57.140574+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-198d-7651-bf6b-fb96845c1fe1', '2027-01-02 03:44:57.093791+00', '2027-01-02 03:44:57.141261+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:57.092237+00', '2027-01-02 03:44:57.178309+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:57.183661+00', '2027-01-02 03:44:57.208566+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-198d-7651-bf6b-fb9c1550816c', '2027-01-02 03:44:57.194021+00', '2027-01-02 03:44:57.211002+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-198c-71e6-a1d9-5779e36a367a', '2027-01-02 03:44:57.19488+00', '2027-01-02 03:44:57.214171+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:56.844504+00', '2027-01-02 03:44:57.255468+00', NULL, '3', 'signal', '"3"'),
	('01a2d480-198c-71e6-a1d9-577a3b572bcf', '2027-01-02 03:44:56.859934+00', '2027-01-02 03:44:57.199246+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-198c-71e6-a1d9-577b228a256c', '2027-01-02 03:44:57.205536+00', '2027-01-02 03:44:57.218921+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:57.22664+00', '2027-01-02 03:44:57.232249+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-198d-7651-bf6b-fb982f8af15c', '2027-01-02 03:44:57.239082+00', '2027-01-02 03:44:57.241535+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:57.277118+00', '2027-01-02 03:44:57.407531+00', NULL, '4', 'signal', '"4"'),
	('01a2d480-198d-7651-bf6b-fb9acfbaaa92', '2027-01-02 03:44:57.411316+00', '2027-01-02 03:44:57.491097+00', NULL, '5', 'signal', '"5"'),
	('01a2d480-3666-70d3-93df-a407ce5b0fa4', '2027-01-02 03:45:02.097757+00', '2027-01-02 03:45:02.192758+00', NULL, 'FirstStep', 'step', '1798861502.177646'),
	('01a2d480-3666-70d3-93df-a40ad7b676f9', '2027-01-02 03:45:02.102525+00', '2027-01-02 03:45:02.197526+00', NULL, 'FirstStep', 'step', '1798861502.1803172'),
	('01a2d480-3666-70d3-93df-a409367b9dda', '2027-01-02 03:45:02.127619+00', '2027-01-02 03:45:02.220621+00', NULL, 'FirstStep', 'step', '1798861502.2008677'),
	('01a2d480-3666-70d3-93df-a4089a0eb8b5', '2027-01-02 03:45:02.131794+00', '2027-01-02 03:45:02.228796+00', NULL, 'FirstStep', 'step', '1798861502.1829307'),
	('01a2d480-3666-70d3-93df-a409367b9dda', '2027-01-02 03:45:02.26831+00', '2027-01-02 03:45:02.419965+00', '2027-01-02 03:45:02.36831+00', 'nap', 'sleep', NULL),
	('01a2d480-3666-70d3-93df-a40ad7b676f9', '2027-01-02 03:45:02.301368+00', '2027-01-02 03:45:02.558027+00', '2027-01-02 03:45:02.401368+00', 'nap', 'sleep', NULL),
	('01a2d480-3666-70d3-93df-a409367b9dda', '2027-01-02 03:45:02.7405+00', '2027-01-02 03:45:02.741722+00', NULL, 'child', 'children', '1'),
	('01a2d480-3666-70d3-93df-a40ad7b676f9', '2027-01-02 03:45:02.796053+00', '2027-01-02 03:45:02.796509+00', NULL, 'child', 'children', '1'),
	('01a2d480-3778-715c-b619-d09e94b79a0a', '2027-01-02 03:45:02.525888+00', '2027-01-02 03:45:03.1584+00', '2027-01-02 03:45:02.625888+00', 'nap', 'sleep', NULL),
	('01a2d480-3778-715c-b619-d09e94b79a0a', '2027-01-02 03:45:03.976532+00', '2027-01-02 03:45:03.977456+00', NULL, 'child', 'children', '1'),
	('01a2d480-3666-70d3-93df-a40ad7b676f9', '2027-01-02 03:45:03.550523+00', '2027-01-02 03:45:04.149713+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-3666-70d3-93df-a407ce5b0fa4', '2027-01-02 03:45:02.33857+00', '2027-01-02 03:45:02.656076+00', '2027-01-02 03:45:02.43857+00', 'nap', 'sleep', NULL),
	('01a2d480-3666-70d3-93df-a4089a0eb8b5', '2027-01-02 03:45:02.345558+00', '2027-01-02 03:45:02.850998+00', '2027-01-02 03:45:02.445558+00', 'nap', 'sleep', NULL),
	('01a2d480-3778-715c-b619-d09db216cb29', '2027-01-02 03:45:02.372278+00', '2027-01-02 03:45:02.38028+00', NULL, 'FirstStep', 'step', '1798861502.3799922'),
	('01a2d480-3778-715c-b619-d0a01e33790d', '2027-01-02 03:45:02.379429+00', '2027-01-02 03:45:02.39043+00', NULL, 'FirstStep', 'step', '1798861502.3864534'),
	('01a2d480-3778-715c-b619-d09f8c377015', '2027-01-02 03:45:02.38006+00', '2027-01-02 03:45:02.391061+00', NULL, 'FirstStep', 'step', '1798861502.3865995'),
	('01a2d480-3778-715c-b619-d09db216cb29', '2027-01-02 03:45:02.39274+00', '2027-01-02 03:45:02.852012+00', '2027-01-02 03:45:02.49274+00', 'nap', 'sleep', NULL),
	('01a2d480-3666-70d3-93df-a4089a0eb8b5', '2027-01-02 03:45:02.860621+00', '2027-01-02 03:45:03.308623+00', NULL, 'SecondStep', 'step', '1798861503.304252'),
	('01a2d480-3778-715c-b619-d0a01e33790d', '2027-01-02 03:45:02.950817+00', '2027-01-02 03:45:03.453818+00', NULL, 'SecondStep', 'step', '1798861503.4510095'),
	('01a2d480-3778-715c-b619-d09db216cb29', '2027-01-02 03:45:03.456175+00', '2027-01-02 03:45:03.458077+00', NULL, 'child', 'children', '1'),
	('01a2d480-3c04-7647-b9c6-486877522aa3', '2027-01-02 03:45:03.63225+00', '2027-01-02 03:45:03.800251+00', NULL, 'FirstStep', 'step', '1798861503.7999983'),
	('01a2d480-3c04-7647-b9c6-486747fe6d5c', '2027-01-02 03:45:03.632728+00', '2027-01-02 03:45:03.816729+00', NULL, 'FirstStep', 'step', '1798861503.8161829'),
	('01a2d480-3c18-70cf-b7fb-7ce1325265ae', '2027-01-02 03:45:03.713482+00', '2027-01-02 03:45:04.029484+00', NULL, 'FirstStep', 'step', '1798861504.028093'),
	('01a2d480-3778-715c-b619-d09f8c377015', '2027-01-02 03:45:04.072009+00', NULL, NULL, '0', 'signal', NULL),
	('01a2d480-3c18-70cf-b7fb-7ce0b74b3842', '2027-01-02 03:45:03.711992+00', '2027-01-02 03:45:04.097993+00', NULL, 'FirstStep', 'step', '1798861504.0976639'),
	('01a2d480-3c18-70cf-b7fb-7ce45517b37c', '2027-01-02 03:45:03.729037+00', '2027-01-02 03:45:04.205037+00', NULL, 'FirstStep', 'step', '1798861504.204824'),
	('01a2d480-3778-715c-b619-d09e94b79a0a', '2027-01-02 03:45:02.410574+00', '2027-01-02 03:45:02.436575+00', NULL, 'FirstStep', 'step', '1798861502.4066067'),
	('01a2d480-3666-70d3-93df-a409367b9dda', '2027-01-02 03:45:02.457857+00', '2027-01-02 03:45:02.509858+00', NULL, 'SecondStep', 'step', '1798861502.483954'),
	('01a2d480-3666-70d3-93df-a40ad7b676f9', '2027-01-02 03:45:02.566927+00', '2027-01-02 03:45:02.611929+00', NULL, 'SecondStep', 'step', '1798861502.6084285'),
	('01a2d480-3778-715c-b619-d09f8c377015', '2027-01-02 03:45:02.412293+00', '2027-01-02 03:45:02.864004+00', '2027-01-02 03:45:02.512293+00', 'nap', 'sleep', NULL),
	('01a2d480-3778-715c-b619-d0a01e33790d', '2027-01-02 03:45:02.407904+00', '2027-01-02 03:45:02.865768+00', '2027-01-02 03:45:02.507904+00', 'nap', 'sleep', NULL),
	('01a2d480-3666-70d3-93df-a407ce5b0fa4', '2027-01-02 03:45:03.33357+00', '2027-01-02 03:45:03.33573+00', NULL, 'child', 'children', '1'),
	('01a2d480-3666-70d3-93df-a4089a0eb8b5', '2027-01-02 03:45:03.392666+00', '2027-01-02 03:45:03.393139+00', NULL, 'child', 'children', '1'),
	('01a2d480-3778-715c-b619-d09f8c377015', '2027-01-02 03:45:03.500326+00', '2027-01-02 03:45:03.500829+00', NULL, 'child', 'children', '1'),
	('01a2d480-3778-715c-b619-d0a01e33790d', '2027-01-02 03:45:03.509284+00', '2027-01-02 03:45:03.509773+00', NULL, 'child', 'children', '1'),
	('01a2d480-3c04-7647-b9c6-486747fe6d5c', '2027-01-02 03:45:03.89558+00', NULL, '2027-01-02 03:45:03.99558+00', 'nap', 'sleep', NULL),
	('01a2d480-3778-715c-b619-d09e94b79a0a', '2027-01-02 03:45:03.17795+00', '2027-01-02 03:45:03.931951+00', NULL, 'SecondStep', 'step', '1798861503.9306722'),
	('01a2d480-3778-715c-b619-d09db216cb29', '2027-01-02 03:45:03.964589+00', NULL, NULL, '0', 'signal', NULL),
	('01a2d480-3bec-7325-b6c9-062cd340a4bb', '2027-01-02 03:45:04.066289+00', NULL, '2027-01-02 03:45:04.166289+00', 'nap', 'sleep', NULL),
	('01a2d480-3c04-7647-b9c6-486877522aa3', '2027-01-02 03:45:03.859442+00', '2027-01-02 03:45:04.235438+00', '2027-01-02 03:45:03.959442+00', 'nap', 'sleep', NULL),
	('01a2d480-3666-70d3-93df-a409367b9dda', '2027-01-02 03:45:03.258308+00', '2027-01-02 03:45:04.26462+00', NULL, '0', 'signal', '"0"'),
	('01a2d480-3666-70d3-93df-a407ce5b0fa4', '2027-01-02 03:45:02.744616+00', '2027-01-02 03:45:03.268617+00', NULL, 'SecondStep', 'step', '1798861503.2675107'),
	('01a2d480-3778-715c-b619-d09f8c377015', '2027-01-02 03:45:02.949371+00', '2027-01-02 03:45:03.478372+00', NULL, 'SecondStep', 'step', '1798861503.4767096'),
	('01a2d480-3bec-7325-b6c9-062d2160b670', '2027-01-02 03:45:03.729914+00', '2027-01-02 03:45:04.141915+00', NULL, 'FirstStep', 'step', '1798861504.1405323'),
	('01a2d480-39d8-7717-856f-5b34708c7dc3', '2027-01-02 03:45:03.119967+00', '2027-01-02 03:45:03.291968+00', NULL, 'FirstStep', 'step', '1798861503.2881258'),
	('01a2d480-39d8-7717-856f-5b337af3a8ea', '2027-01-02 03:45:03.149343+00', '2027-01-02 03:45:03.293344+00', NULL, 'FirstStep', 'step', '1798861503.2597811'),
	('01a2d480-3778-715c-b619-d09db216cb29', '2027-01-02 03:45:02.860212+00', '2027-01-02 03:45:03.358212+00', NULL, 'SecondStep', 'step', '1798861503.3578444'),
	('01a2d480-39d8-7717-856f-5b3513e7595e', '2027-01-02 03:45:03.165242+00', '2027-01-02 03:45:03.369243+00', NULL, 'FirstStep', 'step', '1798861503.320031'),
	('01a2d480-39d8-7717-856f-5b366125fc6b', '2027-01-02 03:45:03.164102+00', '2027-01-02 03:45:03.398103+00', NULL, 'FirstStep', 'step', '1798861503.350161'),
	('01a2d480-3c18-70cf-b7fb-7ce37b11e5f1', '2027-01-02 03:45:03.729415+00', '2027-01-02 03:45:04.141416+00', NULL, 'FirstStep', 'step', '1798861504.1402023'),
	('01a2d480-39d8-7717-856f-5b34708c7dc3', '2027-01-02 03:45:03.501444+00', NULL, '2027-01-02 03:45:03.601444+00', 'nap', 'sleep', NULL),
	('01a2d480-39d8-7717-856f-5b366125fc6b', '2027-01-02 03:45:03.694923+00', NULL, '2027-01-02 03:45:03.794923+00', 'nap', 'sleep', NULL),
	('01a2d480-39d8-7717-856f-5b337af3a8ea', '2027-01-02 03:45:03.448484+00', '2027-01-02 03:45:04.010209+00', '2027-01-02 03:45:03.548484+00', 'nap', 'sleep', NULL),
	('01a2d480-39d8-7717-856f-5b3513e7595e', '2027-01-02 03:45:03.636935+00', '2027-01-02 03:45:04.213897+00', '2027-01-02 03:45:03.736935+00', 'nap', 'sleep', NULL),
	('01a2d480-3bec-7325-b6c9-062cd340a4bb', '2027-01-02 03:45:03.631606+00', '2027-01-02 03:45:03.831607+00', NULL, 'FirstStep', 'step', '1798861503.8313746'),
	('01a2d480-39d8-7717-856f-5b337af3a8ea', '2027-01-02 03:45:04.06612+00', '2027-01-02 03:45:04.169121+00', NULL, 'SecondStep', 'step', '1798861504.166609'),
	('01a2d480-3c18-70cf-b7fb-7ce6ca2838b5', '2027-01-02 03:45:03.729118+00', '2027-01-02 03:45:04.205119+00', NULL, 'FirstStep', 'step', '1798861504.2047236');
INSERT INTO worker.tally VALUES
	('2027-01-02 03:45:04.279436+00', '2027-01-02 03:45:03.512995+00', 1, 1, 0, 0.581017, 0.185424, 'default', 'task'),
	('2027-01-02 03:45:04.279075+00', '2027-01-02 03:45:03.512995+00', 1, 1, 0, 0.580656, 0.185424, 'default', 'task'),
	('2027-01-02 03:45:04.261223+00', '2027-01-02 03:45:03.512995+00', 1, 1, 0, 0.562804, 0.185424, 'default', 'task'),
	('2027-01-02 03:45:04.302428+00', '2027-01-02 03:45:03.266183+00', 3, 0, 0, 3.036228, 0.072529, 'default', 'task'),
	('2027-01-02 03:45:04.27767+00', '2027-01-02 03:45:03.266189+00', 1, 1, 0, 0.987318, 0.024163, 'default', 'task'),
	('2027-01-02 03:45:04.276749+00', '2027-01-02 03:45:03.457896+00', 1, 0, 0, 0.722992, 0.095861, 'default', 'task'),
	('2027-01-02 03:45:04.277104+00', '2027-01-02 03:45:03.88998+00', 1, 1, 0, 0.26038, 0.126744, 'default', 'task'),
	('2027-01-02 03:45:04.285136+00', '2027-01-02 03:45:03.889971+00', 1, 1, 0, 0.320975, 0.07419, 'default', 'task'),
	('2027-01-02 03:45:04.301613+00', '2027-01-02 03:45:03.266174+00', 1, 1, 0, 1.011261, 0.024178, 'default', 'task'),
	('2027-01-02 03:45:04.260784+00', '2027-01-02 03:45:03.266189+00', 1, 1, 0, 0.970432, 0.024163, 'default', 'task'),
	('2027-01-02 03:45:04.2738+00', '2027-01-02 03:45:03.585371+00', 1, 1, 0, 0.17953, 0.508899, 'default', 'task'),
	('2027-01-02 03:45:04.260395+00', '2027-01-02 03:45:03.889982+00', 1, 1, 0, 0.165533, 0.20488, 'default', 'task'),
	('2027-01-02 03:45:04.25733+00', '2027-01-02 03:45:04.046228+00', 1, 1, 0, 0.162468, 0.048634, 'default', 'task'),
	('2027-01-02 03:45:04.267665+00', '2027-01-02 03:45:03.977165+00', 1, 1, 0, 0.172803, 0.117697, 'default', 'child'),
	('2027-01-02 03:45:04.260964+00', '2027-01-02 03:45:03.889981+00', 1, 1, 0, 0.166102, 0.204881, 'default', 'task'),
	('2027-01-02 03:45:04.265437+00', '2027-01-02 03:45:03.572858+00', 2, 0, 0, 1.125246, 0.259913, 'default', 'task');
INSERT INTO worker.wake VALUES
	('2027-01-02 03:45:03.585975+00', 'paused', 'provider 0', 'lane', 0, '2027-01-02 03:45:03.585359+00'),
	('2027-01-02 03:45:03.585975+00', 'paused', 'provider 2', 'lane', 0, '2027-01-02 03:45:03.585363+00'),
	('2027-01-02 03:45:03.585975+00', 'paused', 'provider 1', 'lane', 0, '2027-01-02 03:45:03.585368+00'),
	('2027-01-02 03:45:03.585975+00', 'paused', 'provider 3', 'lane', 0, '2027-01-02 03:45:03.585362+00'),
	('2027-01-02 03:45:04.246175+00', 'paused', 'provider 1', 'lane', 0, '2027-01-02 03:45:04.245952+00'),
	('2027-01-02 03:45:04.246175+00', 'paused', 'provider 2', 'lane', 0, '2027-01-02 03:45:04.245951+00'),
	('2027-01-02 03:45:04.246175+00', 'paused', 'provider 0', 'lane', 0, '2027-01-02 03:45:04.245953+00'),
	('2027-01-02 03:45:04.246175+00', 'paused', 'provider 3', 'lane', 0, '2027-01-02 03:45:04.245944+00'),
	('2027-01-02 03:45:04.369277+00', 'default', ' ', 'lane', 1, '2027-01-02 03:45:04.369048+00'),
	('2027-01-02 03:45:04.375714+00', 'default', '01a2d480-3f62-7327-a282-182fa83b644a', 'job', NULL, NULL),
	('2027-01-02 03:45:04.403426+00', 'default', ' ', 'lane', 5, '2027-01-02 03:45:04.403233+00'),
	('2027-01-02 03:45:04.403426+00', 'default', ' ', 'lane', 1, '2027-01-02 03:45:04.403235+00'),
	('2027-01-02 03:45:04.403426+00', 'default', ' ', 'lane', 2, '2027-01-02 03:45:04.403235+00'),
	('2027-01-02 03:45:04.403426+00', 'default', ' ', 'lane', -1, '2027-01-02 03:45:04.403235+00');
INSERT INTO worker.wake_mark VALUES
	('2027-01-02 03:45:04.264199+00', '2027-01-02 03:45:04.202319+00', '2027-01-02 03:45:04.264199+00', 'default', '{}');
SELECT pg_catalog.setval('worker.member_place_seq', 30, true);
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
