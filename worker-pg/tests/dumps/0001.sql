-- Generated: see tests/it/upgrade.rs.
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
declare
    v_now timestamptz := clock_timestamp();
    v_name text;
    v_names text[];
    v_room bigint;
    v_next uuid[];
    v_free boolean;
    v_budget integer := 2000;  -- jobs, so that the calling statement stays short
begin
    if not exists (select from group_wake where queue = p_queue and at <= v_now) then
        return;
    end if;
    -- One process at a time counts a queue's groups. What it misses stays woken for the next.
    if not pg_try_advisory_xact_lock(hashtext(current_schema() || ' groups'), hashtext(p_queue)) then
        return;
    end if;
    v_names := array(
        select name from (select name, at from group_wake where queue = p_queue and at <= v_now order by at limit 500) oldest
        group by name order by min(at));
    -- All of their due rows, or one group's many enqueues would stand in front of the others. The test
    -- of the queue is written so that the index on names serves it.
    delete from group_wake where name = any(v_names) and at <= v_now and (queue = p_queue) is true;
    foreach v_name in array v_names loop
        select group_limit - (select count(*) from member where queue = p_queue and name = v_name and let_out)
        into v_room from member
        where queue = p_queue and name = v_name and not let_out and at <= v_now order by at, place limit 1;
        continue when v_room is null or v_room <= 0;
        v_next := array(
            select id from member where queue = p_queue and name = v_name and not let_out and at <= v_now
            order by at, place limit least(v_room, v_budget));
        -- Jobs are locked before members, as a cancel does. If one is held, its group waits a turn.
        v_free := cardinality(v_next) = cardinality(array(select 1 from job where id = any(v_next) for update skip locked));
        if v_free then
            update member set let_out = true where id = any(v_next);
            insert into due (id, queue, at) select id, p_queue, clock_timestamp() from unnest(v_next) id
            on conflict (id) do nothing;
            v_budget := v_budget - cardinality(v_next);
        end if;
        if not v_free or v_budget = 0 then
            insert into group_wake values (clock_timestamp(), p_queue, v_name);
        end if;
    end loop;
end $$;
CREATE FUNCTION worker.attempt_lock(id uuid, fence bigint) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    AS $$ select uuid_hash_extended(id, fence) $$;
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
    -- It keeps its lease and its place in its group until its handler has stopped.
    with marked as (
        update job j set cancelled = true where j.id = any(v.running) and not j.cancelled returning j.fence, j.id
    )
    insert into cancelling select * from marked;
    with gone as (delete from job j where j.id = any(v.queued) returning j.*)
    insert into finished select clock_timestamp(), 'cancelled', null, gone.* from gone;
    perform stop_waiting(v.queued);
end $$;
CREATE FUNCTION worker.claim(p_fence bigint, p_lease_ms bigint, p_ids uuid[], p_messages text[]) RETURNS SETOF worker.claimed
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
    v_rows tid[] := array(
        select ctid from due where id = any(p_ids) and at <= v_now and lapses <= 1 order by id for update);
    v_ids uuid[];
    v_due timestamptz[];
    v_messages text[];
    v_paused text[];
begin
    if cardinality(v_rows) = 0 then
        return;
    end if;
    -- A paused job's message will be deleted, and a new one sent when its queue resumes. The updated
    -- row has moved, so the delete below passes it over. It is the job's own queue that counts: a key
    -- can name a job of another.
    v_paused := array(select name from queue where paused);
    if cardinality(v_paused) > 0 then
        update due set sent_at = null, reservation = null, reserved_until = null
        where ctid = any(v_rows) and queue = any(v_paused);
    end if;
    with taken as (delete from due where ctid = any(v_rows) returning id, at)
    select array_agg(id), array_agg(at), array_agg(message) into v_ids, v_due, v_messages
    from taken join unnest(p_ids, p_messages) m (id, message) using (id);
    if v_ids is not null then
        return query select * from start_jobs(p_fence, p_lease_ms, v_ids, v_due, v_messages);
    end if;
end $$;
CREATE FUNCTION worker.count_queue(p_queue text, p_arrival_ms bigint, p_duration_ms bigint) RETURNS jsonb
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
    v_lately timestamptz := v_now - ms(p_arrival_ms);
begin
    return (
        with waiting as (
            select count(*) filter (where at <= v_now) as due, count(*) filter (where at > v_now) as later,
                   count(*) filter (where at > v_lately and at <= v_now) as arrived, count(sent) as sent, min(at) as oldest
            from (
                select at, reserved_until as sent from due where queue = p_queue and sent_at is null and lapses = 0
                union all select at, sent_at from due where queue = p_queue and sent_at is not null
                union all select at, null from due where queue = p_queue and lapses > 0
                -- A tick that no process has made yet must wake one.
                union all select next_at, null from schedule where next_at <= v_now and job ->> 'queue' = p_queue
            ) rows
        ), running as (
            select count(*) as jobs, count(*) filter (where due_at > v_lately) as arrived from running_jobs(p_queue)
        ), held as (
            select count(*) filter (where at <= v_now) as jobs, count(*) filter (where at > v_now) as later
            from member where queue = p_queue and not let_out
        ), ended as (
            select sum(attempts) filter (where due_at > v_lately) as arrived, sum(run_seconds) / nullif(sum(attempts), 0) as mean
            from (
                select due_at, attempts, run_seconds from tally where queue = p_queue
                union all
                select null, attempts, run_seconds from history where queue = p_queue and minute > v_now - ms(p_duration_ms)
            ) recent
        )
        select jsonb_build_object(
            'waiting', waiting.due,
            'running', running.jobs,
            'scheduled', waiting.later + held.later,
            'held', held.jobs,
            'sent', waiting.sent,
            'failed', (select count(*) from finished where state = 'failed' and queue = p_queue),
            'oldest_wait_seconds', greatest(date_part('epoch', v_now - waiting.oldest), 0),
            'arrivals_per_second', (waiting.arrived + running.arrived + coalesce(ended.arrived, 0)) * 1000.0 / p_arrival_ms,
            'mean_duration_seconds', coalesce(ended.mean, (
                select run_seconds / attempts from history where queue = p_queue and attempts > 0
                order by minute desc limit 1)))
        from waiting, running, held, ended);
end $$;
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
begin
    return query select * from found_states(v_finished, v.queued, v.running);
    perform cancel_jobs(v.queued);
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
        delete from claim where ctid = any(array(
            select ctid from claim where fence = any(p_fences) for update skip locked));
        delete from cancelling where fence = any(p_fences);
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
declare
    v_now timestamptz := clock_timestamp();
begin
    return query
    select s.name collate "default", s.timing, micros(s.next_at), micros(v_now)
    from schedule s where s.next_at <= v_now order by s.next_at limit 100;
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
    v_pids integer[] := array(
        select pid from pg_locks
        where locktype = 'advisory' and objsubid = 1 and pid <> pg_backend_pid()
          and (classid::bigint << 32 | objid::bigint) in (
              select attempt_lock(id, fence) from unnest(p_ids, p_fences) a (id, fence)));
begin
    perform pg_terminate_backend(pid) from unnest(v_pids) pid;
exception when insufficient_privilege then
    raise warning 'cannot end a stopped job''s transaction: grant pg_signal_backend to %, or use one role for all workers', current_user;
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
    v_jobs new_job[] := array(select j from jsonb_populate_recordset(null::new_job, p_jobs) j);
    t new_job := v_jobs[1];
begin
    if p_ids is not null then
        v_jobs := array(
            select (c.id, t.queue, t.kind, c.payload, t.max_attempts, t.first_backoff_ms, t.longest_backoff_ms,
                    t.timeout_ms, c.key, c.fingerprint, t.or_existing, t.delay_ms, t.at_ms, t.group_name,
                    t.group_limit, t.on_failure, t.trace, t.parent, t.message_body, t.refusal)::new_job
            from unnest(p_ids, p_payloads, p_keys, p_fingerprints) c (id, payload, key, fingerprint));
    end if;
    return query select * from store_jobs(v_jobs, p_notify);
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
    v_erased uuid[];
    v_keys text[];
begin
    with gone as (delete from finished where id = any(p_ids) returning id, key)
    select array_agg(id), array_agg(key) into v_erased, v_keys from gone where key is not null;
    delete from job_key where key = any(v_keys) and job_id in (select unnest(v_erased));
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
    delete from history where queue = p_queue and minute < p_before;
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
CREATE FUNCTION worker.holders(p_ids uuid[]) RETURNS TABLE(id uuid, message text, seconds_left double precision)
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
    select j.id, j.message_id,
           (select date_part('epoch', c.expires_at - clock_timestamp()) from claim c where c.fence = j.fence)
    from job j where j.id = any(p_ids) and j.fence is not null;
end $$;
CREATE FUNCTION worker.id_prefix(at timestamp with time zone) RETURNS text
    LANGUAGE sql STABLE
    AS $$ select lpad(to_hex(greatest(date_part('epoch', at) * 1000, 0)::bigint), 12, '0') $$;
CREATE FUNCTION worker.is_paused(p_queue text) RETURNS boolean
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
    return exists (select from queue where name = p_queue and paused);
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
begin
    perform pg_advisory_xact_lock_shared(attempt_lock(p_id, p_fence)), set_config('worker.fence', p_fence::text, true);
    return exists (select from job where id = p_id and fence = p_fence);
end $$;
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
    insert into group_wake select clock_timestamp(), queue, name from gone group by queue, name;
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
CREATE FUNCTION worker.mark_sent(p_token bigint, p_sent uuid[], p_unsent uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '2s'
    SET search_path TO 'worker', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    v_rows tid[] := array(
        select ctid from due where id = any(p_sent || p_unsent) and reservation = p_token order by id for update);
begin
    update due
    set sent_at = case when id <> all(p_unsent) then clock_timestamp() end, reservation = null, reserved_until = null
    where ctid = any(v_rows);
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
        -- Another process is counting. Its last answer will do, unless that is old.
        if not v_mine and (q.counts_fresh_until > v_too_old) is not true then
            perform pg_advisory_xact_lock_shared(hashtext(current_schema() || ' counts'), hashtext(p_queue));
            select * into q from queue where name = p_queue;
        end if;
        if v_mine or (q.counts_fresh_until > v_too_old) is not true then
            -- With no worker running, nothing else would let out a group's first jobs.
            perform advance_groups(p_queue);
            q.counts := count_queue(p_queue, p_arrival_ms, p_duration_ms);
        end if;
    end if;
    -- A name that is only asked about leaves no trace.
    if v_mine and (q.name is not null or q.counts @? '$.* ? (@ > 0)') then
        insert into queue (name, counts, counts_fresh_until)
        values (p_queue, q.counts, clock_timestamp()
            + least(greatest((clock_timestamp() - v_began) * 10, '250 milliseconds'), '5 seconds'))
        on conflict (name) do update set counts = excluded.counts, counts_fresh_until = excluded.counts_fresh_until;
        insert into history as h (queue, minute, backlog)
        values (p_queue, date_trunc('minute', v_began), (q.counts -> 'waiting')::bigint + (q.counts -> 'running')::bigint)
        on conflict (queue, minute) do update set backlog = excluded.backlog
        where h.backlog is null or h.backlog < excluded.backlog;
    end if;
    return q.counts || jsonb_build_object('paused', coalesce(q.paused, false));
end $_$;
CREATE FUNCTION worker.micros(at timestamp with time zone) RETURNS bigint
    LANGUAGE sql STABLE
    AS $$ select (extract(epoch from at) * 1000000)::bigint $$;
CREATE FUNCTION worker.ms(n bigint) RETURNS interval
    LANGUAGE sql IMMUTABLE
    AS $$ select n * interval '1 millisecond' $$;
CREATE FUNCTION worker.new_id() RETURNS uuid
    LANGUAGE sql
    SET search_path TO 'worker', 'pg_temp'
    AS $$ select (id_prefix(clock_timestamp()) || '7' || substr(replace(gen_random_uuid()::text, '-', ''), 14))::uuid $$;
CREATE FUNCTION worker.pulse(p_queues text[]) RETURNS jsonb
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
    v_queues jsonb := '[]';
    v_unsent boolean;
    q text;
begin
    foreach q in array p_queues loop
        v_unsent := exists (select from due where queue = q and sent_at is null and lapses = 0 and at <= v_now)
            or (select at from group_wake where queue = q and at <= v_now order by at limit 1) is not null;
        v_queues := v_queues || jsonb_build_object(
            'paused', exists (select from queue where name = q and paused),
            'unsent', v_unsent,
            'sent', exists (select from due where queue = q and sent_at is not null),
            'orphans', exists (select from due where queue = q and lapses > 0));
    end loop;
    return jsonb_build_object(
        'queues', v_queues,
        'lapsed', exists (select from claim where expires_at <= v_now),
        'schedules', exists (select from schedule where next_at <= v_now),
        'untidy', exists (select from ledger where tidied_at < v_now - tidy_every(least(keep_history, keep_failed))));
end $$;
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
    return query
    with recursive unsent (name) as (
        -- One probe of the index for each queue, not a scan.
        select min(queue) from due where sent_at is null and lapses = 0
        union all
        select (select min(queue) from due where sent_at is null and lapses = 0 and queue > name)
        from unsent where name is not null
    ), woken (name) as (
        select min(queue) from group_wake
        union all
        select (select min(w.queue) from group_wake w where w.queue > woken.name) from woken where name is not null
    )
    select name collate "default" from (
        select name from unsent where name is not null
        union select name from queue
        union select queue from tally
        union select name from woken where name is not null
        union select queue from job where id = any(array(select jobs[1] from claim))
    ) known order by name collate "C";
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
    v_ids uuid[];
    v_dropped bigint[] := '{}';
begin
    for c in
        select * from claim where ctid = any(array(
            select ctid from claim where expires_at <= clock_timestamp() or array_position(p_abandoned, fence) > 0
            order by expires_at limit 50 for update skip locked))
    loop
        v_ids := array(select id from job where id = any(c.jobs) and fence = c.fence);
        begin
            if cardinality(v_ids) > 0 then
                perform end_transactions(v_ids, array_fill(c.fence, array[cardinality(v_ids)]));
                perform settle(
                    array_agg(id), array_agg(c.fence),
                    array_agg(case when c.fence = any(p_abandoned) then 'interrupted'
                                   when attempt < max_attempts then 'lapsed' else 'failed' end),
                    array_agg(case when c.fence <> all(p_abandoned)
                                   then 'the lease lapsed: its worker crashed, froze or lost the database' end),
                    null, null, null, null)
                from job where id = any(v_ids) and fence = c.fence;
            end if;
            v_dropped := v_dropped || c.fence;
        exception when lock_not_available or deadlock_detected then
            -- Left for the next pulse, and no reason to keep the other claims waiting.
            null;
        end;
    end loop;
    perform drop_claims(v_dropped);
    return cardinality(v_dropped) >= 25;
end $$;
CREATE FUNCTION worker.report_progress(p_ids uuid[], p_fences bigint[], p_progress real[]) RETURNS void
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
    v_free uuid[] := array(select id from job where id = any(p_ids) and fence is not null for update skip locked);
begin
    update job j set progress = p.progress from unnest(p_ids, p_fences, p_progress) p (id, fence, progress)
    where j.id = any(v_free) and j.id = p.id and j.fence = p.fence;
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
    v_requeued bigint[];
begin
    with freed as (
        update job j
        set fence = null,
            progress = case when j.checkpoint is not null then j.progress end,
            attempt = j.attempt - (o.outcome not in ('retried', 'lapsed'))::integer,
            lapses = case o.outcome when 'lapsed' then j.lapses + 1 when 'interrupted' then j.lapses else 0 end,
            deferred_since = case o.outcome when 'deferred' then coalesce(j.deferred_since, v_now) end,
            errors = case when o.detail is null or o.outcome = 'deferred' and j.deferred_since is not null then j.errors
                          else with_error(j.errors, j.attempt, o.detail) end
        from unnest(p_ids, p_fences, p_outcomes, p_details, p_delays_ms)
            with ordinality o (id, fence, outcome, detail, delay_ms, n)
        where j.id = any(p_ids) and j.id = o.id and j.fence = o.fence
          and o.outcome not in ('succeeded', 'failed') and not j.cancelled
        returning o.n, o.outcome, o.delay_ms, j.id, j.queue, j.lapses, j.due_at, j.started_at
    ), waiting as (
        -- A job that was handed back keeps its place in line.
        insert into due (id, queue, lapses, at)
        select id, queue, lapses, case outcome when 'interrupted' then due_at else v_now + ms(coalesce(delay_ms, 0)) end
        from freed
    ), tallied as (
        insert into tally
        select v_now, max(due_at), count(*), 0, 0,
               date_part('epoch', sum(v_now - started_at)), date_part('epoch', sum(started_at - due_at)), queue
        from freed where outcome in ('retried', 'snoozed') group by queue, floor(date_part('epoch', due_at))
    )
    select coalesce(array_agg(n), '{}') into v_requeued from freed;
    return v_requeued;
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
            -- Steady traffic always has some messages in the broker. Once they have turned over many
            -- times, they cannot be the old ones.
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
    perform advance_groups(p_queue);
    v_now := clock_timestamp();
    select array_agg(d.id), array_agg(d.at) into v_ids, v_due from (
        select d.id, d.at from due d
        where d.queue = p_queue and d.sent_at is null and d.lapses = 0
          and d.at between to_timestamp(coalesce(p_from, 0)) and v_now
          and (d.reserved_until is null or d.reserved_until < v_now)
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
    v_now timestamptz := clock_timestamp();
    v_ids uuid[] := array(
        select id from finished where id = any(p_ids) and state is distinct from 'succeeded' order by id for update);
begin
    -- Only a row that is locked here may be called retried.
    return query
    select j.id, j.state collate "default" from jobs j
    where j.id = any(p_ids) and (j.state not in ('failed', 'cancelled') or j.id in (select unnest(v_ids)));
    with gone as (
        delete from finished where id = any(v_ids) returning *
    ), back as (
        insert into job (id, created_at, queue, kind, key, payload, max_attempts, first_backoff_ms, longest_backoff_ms,
                         timeout_ms, group_name, group_limit, on_failure, trace, parent, message_body, checkpoint, errors)
        select id, created_at, queue, kind, key, payload, max_attempts, first_backoff_ms, longest_backoff_ms,
               timeout_ms, group_name, group_limit, on_failure, trace, parent, message_body, checkpoint, errors
        from gone
    ), joined as (
        insert into member (id, queue, name, group_limit, at)
        select id, queue, group_name, group_limit, v_now from gone where group_name is not null order by id
    ), woken as (
        insert into group_wake select distinct v_now, queue, group_name from gone where group_name is not null
    ), cleared as (
        -- What `stop_waiting` had to skip would let the job past its group.
        delete from due where id = any(array(select id from gone where group_name is not null))
    )
    insert into due (id, queue, at) select id, queue, v_now from gone where group_name is null
    on conflict (id) do update
    set at = excluded.at, sent_at = null, reservation = null, reserved_until = null, lapses = 0;
end $$;
CREATE FUNCTION worker.running_jobs(p_queue text) RETURNS TABLE(due_at timestamp with time zone)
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
    return query
    select j.due_at from job j
    where j.id = any(array(select unnest(jobs) from claim)) and j.fence is not null and j.queue = p_queue;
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
    update job set checkpoint = p_state where id = p_id and fence = p_fence and not cancelled;
    return found;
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
    perform pg_notify(current_schema(), p_queue);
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
    v_now timestamptz := clock_timestamp();
    v_requeued bigint[] := '{}';
    v_ended uuid[];
    v_grouped uuid[];
    v_cancelled boolean;
    v_children jsonb;
begin
    if true = any(p_end_transaction) then
        perform end_transactions(array_agg(id), array_agg(fence))
        from unnest(p_ids, p_fences, p_end_transaction) o (id, fence, wanted) where wanted;
    end if;
    if 'succeeded' <> any(p_outcomes) then
        -- First, so that a job that is cancelled between the two steps is caught by the second.
        v_requeued := requeue(p_ids, p_fences, p_outcomes, p_details, p_delays_ms);
        update job j set errors = with_error(j.errors, j.attempt, o.detail)
        from unnest(p_ids, p_fences, p_outcomes, p_details) o (id, fence, outcome, detail)
        where j.id = any(p_ids) and j.id = o.id and j.fence = o.fence and o.outcome = 'failed';
    end if;
    with ended as (
        delete from job j using unnest(p_ids, p_fences, p_outcomes, p_details) o (id, fence, outcome, detail)
        where j.id = any(p_ids) and j.id = o.id and j.fence = o.fence
          and (o.outcome in ('succeeded', 'failed') or j.cancelled)
        returning v_now as finished_at,
                  case when j.cancelled then 'cancelled' else o.outcome end as state,
                  case when o.outcome = 'succeeded' and not j.cancelled then o.detail end as output,
                  j.*
    ), kept as (
        insert into finished select * from ended
    ), tallied as (
        insert into tally
        select v_now, max(due_at), count(*),
               count(*) filter (where state = 'succeeded'), count(*) filter (where state = 'failed'),
               date_part('epoch', sum(v_now - started_at)), date_part('epoch', sum(started_at - due_at)), queue
        from ended group by queue, floor(date_part('epoch', due_at))
    )
    select coalesce(array_agg(id), '{}'), array_agg(id) filter (where group_name is not null), bool_or(cancelled),
           jsonb_agg(on_failure || jsonb_build_object('id', new_id(), 'parent', id, 'trace', trace))
               filter (where state = 'failed' and on_failure is not null)
    into v_ended, v_grouped, v_cancelled, v_children from ended;
    if v_grouped is not null then
        perform leave_groups(v_grouped);
    end if;
    if p_follow_ups is not null then
        select coalesce(v_children, '[]') || coalesce(jsonb_agg(child || jsonb_build_object('parent', id) order by place), '[]')
        into v_children
        from (
            select id, jsonb_array_elements(o.follow_ups::jsonb) as child,
                   generate_series(1, jsonb_array_length(o.follow_ups::jsonb)) as place
            from finished f join unnest(p_ids, p_fences, p_follow_ups) o (id, fence, follow_ups) using (id, fence)
            where f.id = any(v_ended) and f.state = 'succeeded'
        ) children;
    end if;
    if v_children is not null then
        perform enqueue_or_keep(v_children);
    end if;
    if v_cancelled or cardinality(v_requeued) + cardinality(v_ended) < cardinality(p_ids) then
        return query
        select o.n, coalesce(f.state, 'lost') collate "default"
        from unnest(p_ids, p_fences, p_outcomes) with ordinality o (id, fence, outcome, n)
        left join (select id, fence, state from finished where id = any(p_ids)) f using (id, fence)
        where o.n <> all(v_requeued) and f.state is distinct from o.outcome;
    end if;
    perform drop_claims(p_spent);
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
declare
    v_now timestamptz := clock_timestamp();
begin
    -- The statement commits only when its rows are sent. A worker that stops reading them would hold
    -- these jobs with no claim to lapse, so its connection is given a lease too.
    perform set_config('tcp_user_timeout', greatest(p_lease_ms, 1000)::text, true);
    insert into claim values (p_fence, v_now + ms(p_lease_ms), p_ids);
    return query
    update job j
    set fence = p_fence, attempt = j.attempt + 1, started_at = v_now, due_at = t.at, message_id = t.message
    from unnest(p_ids, p_due, p_messages) t (id, at, message)
    where j.id = any(p_ids) and j.id = t.id and j.fence is null
    returning j.id, j.kind, j.payload, j.key, j.parent, j.attempt, j.max_attempts, j.first_backoff_ms,
              j.longest_backoff_ms, j.timeout_ms, j.due_at, j.started_at, j.deferred_since, j.lapses,
              j.message_body is not null, j.group_name is not null, j.checkpoint, j.trace;
end $$;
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
declare
    v_now timestamptz;
    v_jobs new_job[] := p_jobs;
    v_keys text[];
    v_grouped boolean;
    v_refused boolean;
    v_owned bigint;
    v_yielded bigint[];
    v_owners uuid[];
    v_conflicts boolean[];
begin
    select array_agg(j.key) filter (where j.key is not null), count(j.group_name) > 0, count(j.refusal) > 0
    into v_keys, v_grouped, v_refused from unnest(v_jobs) j;
    while v_keys is not null loop
        v_yielded := null;
        -- In sorted order, or two batches would deadlock.
        insert into job_key
        select j.key, j.kind, j.id, j.fingerprint from unnest(v_jobs) with ordinality j
        where j.key is not null order by j.key, j.kind, j.ordinality
        on conflict do nothing;
        get diagnostics v_owned = row_count;
        exit when v_owned = cardinality(v_keys);
        -- A second statement, for the first may have yielded to a row that it could not see.
        select count(*),
               array_agg(j.ordinality) filter (where k.job_id <> j.id),
               array_agg(k.job_id) filter (where k.job_id <> j.id),
               array_agg(k.fingerprint <> j.fingerprint and j.or_existing is not true) filter (where k.job_id <> j.id)
        into v_owned, v_yielded, v_owners, v_conflicts
        from unnest(v_jobs) with ordinality j join job_key k on (k.key, k.kind) = (j.key, j.kind)
        where k.key = any(v_keys);
        -- Otherwise an owner was deleted in between, and its key is free again.
        exit when v_owned = cardinality(v_keys);
    end loop;
    -- Only now, or a group's later jobs could get an earlier time than one that they yielded to.
    v_now := clock_timestamp();
    if v_yielded is not null then
        return query select * from unnest(v_yielded, v_owners, v_conflicts);
        v_jobs := array(
            select v_jobs[i] from generate_subscripts(v_jobs, 1) i
            where i not in (select unnest(v_yielded)) order by i);
    end if;
    with stored as (
        insert into job (id, created_at, queue, kind, key, payload, max_attempts, first_backoff_ms, longest_backoff_ms,
                         timeout_ms, group_name, group_limit, on_failure, trace, parent, message_body)
        select id, v_now, queue, kind, key, payload, max_attempts, first_backoff_ms, longest_backoff_ms,
               timeout_ms, group_name, group_limit, on_failure, trace, parent, message_body
        from unnest(v_jobs) where refusal is null
    )
    -- The clock is read for each row, which keeps a batch in order.
    insert into due (id, queue, at, sent_at)
    select id, queue, greatest(clock_timestamp() + ms(coalesce(delay_ms, 0)), 'epoch'::timestamptz + ms(at_ms)),
           case when message_body is not null then v_now end
    from unnest(v_jobs) where refusal is null and group_name is null;
    if v_grouped then
        with joined as (
            insert into member (id, queue, name, group_limit, at)
            select id, queue, group_name, group_limit,
                   greatest(v_now + ms(coalesce(delay_ms, 0)), 'epoch'::timestamptz + ms(at_ms))
            from unnest(v_jobs) where refusal is null and group_name is not null
            returning at, queue, name
        )
        insert into group_wake select distinct at, queue, name from joined;
    end if;
    if v_refused then
        insert into finished (finished_at, state, id, created_at, queue, kind, key, payload, max_attempts, first_backoff_ms,
                              longest_backoff_ms, timeout_ms, group_name, group_limit, trace, parent, message_body, errors)
        select v_now, 'failed', id, v_now, queue, kind, key, payload, max_attempts, first_backoff_ms,
               longest_backoff_ms, timeout_ms, group_name, group_limit, trace, parent, message_body, with_error(null, 0, refusal)
        from unnest(v_jobs) where refusal is not null;
    end if;
    if cardinality(p_notify) > 0 then
        perform pg_notify(current_schema(), name) from unnest(p_notify) name;
    end if;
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
    if current_setting('worker.fence', true) is distinct from p_fence::text then
        raise 'the handler ended `ctx.tx()` itself, so its writes cannot commit with its success';
    end if;
    perform from settle(array[p_id], array[p_fence], '{succeeded}', array[p_output], null,
                        case when p_follow_ups is not null then array[p_follow_ups] end, null, null);
    return not found;
end $$;
CREATE FUNCTION worker.take(p_fence bigint, p_lease_ms bigint, p_queue text, p_most integer, p_from double precision, p_orphans_only boolean, p_suspect boolean, p_suspect_alone boolean) RETURNS SETOF worker.claimed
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
    v_ids uuid[];
    v_due timestamptz[];
begin
    if is_paused(p_queue) then
        return;
    end if;
    if p_suspect then
        v_rows := array(
            select ctid from due d
            where queue = p_queue and lapses > 1
              and (p_suspect_alone or (select j.attempt + 1 < j.max_attempts from job j where j.id = d.id))
            order by at limit 1 for update skip locked);
    end if;
    if p_from is null then
        v_rows := v_rows || array(
            select ctid from due where queue = p_queue and lapses = 1
            order by at limit p_most - cardinality(v_rows) for update skip locked);
    end if;
    if not p_orphans_only then
        if p_from is null then
            -- Sent while the queue had a broker.
            v_rows := v_rows || array(
                select ctid from due where queue = p_queue and sent_at is not null
                order by sent_at limit p_most - cardinality(v_rows) for update skip locked);
        end if;
        perform advance_groups(p_queue);
        v_now := clock_timestamp();
        v_rows := v_rows || array(
            select ctid from due
            where queue = p_queue and sent_at is null and lapses = 0
              and at between to_timestamp(coalesce(p_from, 0)) and v_now
            order by at limit p_most - cardinality(v_rows) for update skip locked);
    end if;
    if cardinality(v_rows) > 0 then
        with taken as (delete from due where ctid = any(v_rows) returning id, at)
        select array_agg(id), array_agg(at) into v_ids, v_due from taken;
        return query select * from start_jobs(p_fence, p_lease_ms, v_ids, v_due, null);
    end if;
end $$;
CREATE FUNCTION worker.tick(p_name text, p_timing text, p_due_micros bigint, p_next_micros bigint) RETURNS void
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
begin
    select job into v_job from schedule
    where name = p_name and timing = p_timing and micros(next_at) = p_due_micros for update skip locked;
    if not found then
        return;
    end if;
    if p_next_micros is null then
        delete from schedule where name = p_name;
    else
        update schedule set last_at = next_at, next_at = from_micros(p_next_micros) where name = p_name;
    end if;
    perform enqueue(jsonb_build_array(v_job || jsonb_build_object('id', new_id())), array[v_job ->> 'queue']);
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
    v_now timestamptz := clock_timestamp();
    l ledger;
    v_last uuid;
    v_old uuid[];
begin
    select * into l from ledger
    where p_continuing or tidied_at < v_now - tidy_every(least(keep_history, keep_failed)) for update skip locked;
    if not found then
        return false;
    end if;
    update ledger set tidied_at = v_now where id = l.id;
    if not p_continuing then
        -- So that the backlog has a history whether or not anything asks for it.
        perform measure(name, p_arrival_ms, p_duration_ms) from queue_names() name;
        with folded as (delete from tally where at < v_now - ms(p_arrival_ms) returning *)
        insert into history as h (queue, minute, attempts, succeeded, failed, run_seconds, wait_seconds)
        select queue, date_trunc('minute', at), sum(attempts), sum(succeeded), sum(failed), sum(run_seconds), sum(wait_seconds)
        from folded group by 1, 2 order by 1, 2
        on conflict (queue, minute) do update
        set attempts = h.attempts + excluded.attempts, succeeded = h.succeeded + excluded.succeeded,
            failed = h.failed + excluded.failed, run_seconds = h.run_seconds + excluded.run_seconds,
            wait_seconds = h.wait_seconds + excluded.wait_seconds;
        perform forget_history(name, v_now - interval '7 days') from queue_names() name;
        return true;
    end if;
    -- An id is no younger than its job, so the primary key finds the old ones with no second index.
    -- Failed jobs and late finishers stay behind at its head, so that is read only now and then.
    if l.pruned_from_head_at < v_now - least(l.keep_history, '1 hour') then
        l.pruned_to := null;
        l.pruned_from_head_at := v_now;
    end if;
    v_last := rpad(id_prefix(v_now - l.keep_history), 32, 'f');
    v_old := array(
        select id from finished
        where id between coalesce(l.pruned_to, repeat('0', 32)::uuid) and v_last
          and finished_at < v_now - l.keep_history and state is distinct from 'failed'
        order by id limit 5000 for update skip locked);
    update ledger set pruned_to = coalesce(v_old[5000], v_last), pruned_from_head_at = l.pruned_from_head_at
    where id = l.id;
    v_old := v_old || array(
        select id from finished
        where state = 'failed' and id < rpad(id_prefix(v_now - l.keep_failed), 32, 'f')::uuid
          and finished_at < v_now - l.keep_failed
        order by id limit 5000 for update skip locked);
    perform erase_finished(v_old);
    return cardinality(v_old) >= 5000;
end $$;
CREATE FUNCTION worker.tidy_every(shortest_retention interval) RETURNS interval
    LANGUAGE sql IMMUTABLE
    AS $$ select least(interval '15 seconds', shortest_retention) $$;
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
CREATE FUNCTION worker.try_settle(p_ids uuid[], p_fences bigint[], p_outcomes text[], p_details text[], p_delays_ms bigint[], p_follow_ups text[], p_end_transaction boolean[], p_spent bigint[]) RETURNS TABLE(n bigint, recorded text)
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
    select * from settle(p_ids, p_fences, p_outcomes, p_details, p_delays_ms, p_follow_ups, p_end_transaction, p_spent);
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
CREATE TABLE worker.claim (
    fence bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    jobs uuid[] NOT NULL
)
WITH (fillfactor='50');
ALTER TABLE ONLY worker.claim ALTER COLUMN jobs SET STORAGE EXTERNAL;
CREATE TABLE worker.due (
    id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    sent_at timestamp with time zone,
    reservation bigint,
    reserved_until timestamp with time zone,
    lapses integer DEFAULT 0 NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C"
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
    on_failure jsonb
)
WITH (vacuum_truncate='false');
CREATE TABLE worker.group_wake (
    at timestamp with time zone NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C"
)
WITH (vacuum_truncate='false');
ALTER TABLE ONLY worker.group_wake REPLICA IDENTITY FULL;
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
    on_failure jsonb
)
WITH (fillfactor='42', vacuum_truncate='false');
CREATE TABLE worker.job_key (
    key text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    job_id uuid NOT NULL,
    fingerprint text NOT NULL
);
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
    job.progress,
    COALESCE(job.errors, '[]'::jsonb) AS errors,
    job.created_at,
    COALESCE(( SELECT due.at
           FROM worker.due
          WHERE (due.id = job.id)), ( SELECT member.at
           FROM worker.member
          WHERE ((member.id = job.id) AND (NOT member.let_out)))) AS run_at,
    job.started_at,
    NULL::timestamp with time zone AS finished_at,
    job.payload,
    NULL::text AS output,
    job.checkpoint,
    job.message_body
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
    COALESCE(finished.errors, '[]'::jsonb) AS errors,
    finished.created_at,
    NULL::timestamp with time zone AS run_at,
    finished.started_at,
    finished.finished_at,
    finished.payload,
    finished.output,
    finished.checkpoint,
    finished.message_body
   FROM worker.finished;
CREATE TABLE worker.ledger (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    keep_history interval DEFAULT '14 days'::interval NOT NULL,
    keep_failed interval DEFAULT '30 days'::interval NOT NULL,
    tidied_at timestamp with time zone DEFAULT now() NOT NULL,
    pruned_to uuid,
    pruned_from_head_at timestamp with time zone DEFAULT now() NOT NULL
);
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
    counts_fresh_until timestamp with time zone
)
WITH (fillfactor='50');
CREATE TABLE worker.schedule (
    name text NOT NULL COLLATE pg_catalog."C",
    timing text NOT NULL,
    next_at timestamp with time zone NOT NULL,
    last_at timestamp with time zone,
    job jsonb NOT NULL
);
CREATE TABLE worker.tally (
    at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    attempts bigint NOT NULL,
    succeeded bigint NOT NULL,
    failed bigint NOT NULL,
    run_seconds double precision NOT NULL,
    wait_seconds double precision NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY worker.tally REPLICA IDENTITY FULL;
INSERT INTO worker.claim VALUES (9135952347003830826, '2026-12-26 09:06:40.387193+00', '{01a2b19a-1eab-71e7-98ae-212e0d8db8ea,01a2b19a-1eab-71e7-98ae-212ff34e9639,01a2b19a-1eab-71e7-98ae-213092bb02c9}');
INSERT INTO worker.due VALUES ('01a2b19a-1eb8-7375-8028-01714b4d30ec', '2026-12-26 10:06:37.37728+00', NULL, NULL, NULL, 0, 'default');
INSERT INTO worker.due VALUES ('01a2b19a-1eab-71e7-98ae-212ff34e9639', '2026-12-26 10:06:37.387986+00', NULL, NULL, NULL, 0, 'default');
INSERT INTO worker.due VALUES ('01a2b19a-1ee5-7253-8ce8-90a1137d3587', '2026-12-26 09:06:37.417453+00', '2026-12-26 09:06:37.418849+00', NULL, NULL, 0, 'default');
INSERT INTO worker.due VALUES ('01a2b19a-1eef-77f8-ac80-466f9c21b5b6', '2026-12-26 09:06:37.426606+00', NULL, NULL, NULL, 0, 'default');
INSERT INTO worker.due VALUES ('01a2b19a-1ef0-7689-bdd6-ba6580c95151', '2026-12-26 10:06:37.426642+00', NULL, NULL, NULL, 0, 'default');
INSERT INTO worker.due VALUES ('01a2b19a-1ef0-7689-bdd6-ba66242720d6', '2026-12-26 09:06:37.426648+00', NULL, NULL, NULL, 0, 'default');
INSERT INTO worker.finished VALUES ('2026-12-26 09:06:37.383928+00', 'succeeded', '0', '01a2b19a-1eaa-750a-9a7c-0ff48dec175d', '2026-12-26 09:06:37.357732+00', 3600000, 20, 50, -4363684340067770666, '2026-12-26 09:06:37.358258+00', '2026-12-26 09:06:37.381775+00', NULL, 3, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '0', 'fb05ae9f-4ace-4cf7-864e-dfcef2bd38f7', NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.finished VALUES ('2026-12-26 09:06:37.387972+00', 'failed', NULL, '01a2b19a-1eab-71e7-98ae-212e0d8db8ea', '2026-12-26 09:06:37.357732+00', 3600000, 20, 50, 9135952347003830826, '2026-12-26 09:06:37.358506+00', '2026-12-26 09:06:37.387193+00', NULL, 3, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '1', 'cff7d90e-99e1-4e4b-9061-1699beb83fe9', NULL, NULL, NULL, '[{"at": "2026-12-26T09:06:37.388195+00:00", "attempt": 1, "message": "refused"}]', NULL);
INSERT INTO worker.finished VALUES ('2026-12-26 09:06:37.422774+00', 'cancelled', NULL, '01a2b19a-1eeb-714a-8754-c7ab870810a6', '2026-12-26 09:06:37.419871+00', 3600000, 20, 50, NULL, NULL, NULL, NULL, 3, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.group_wake VALUES ('2026-12-26 09:06:37.428701+00', 'default', 'g');
INSERT INTO worker.job VALUES ('01a2b19a-1eb8-7375-8028-01714b4d30ec', '2026-12-26 09:06:37.370889+00', 3600000, 20, 50, NULL, '2026-12-26 09:06:37.371346+00', '2026-12-26 09:06:37.373153+00', NULL, 3, 1, 0, NULL, NULL, false, NULL, 'default', 'task', 'message:default:3ae1131a-763b-48f2-af83-5d402d018432', NULL, '11', '3ae1131a-763b-48f2-af83-5d402d018432', '{"kind":"task","payload":11}', NULL, NULL, '[{"at": "2026-12-26T09:06:37.378339+00:00", "attempt": 1, "message": "later"}]', NULL);
INSERT INTO worker.job VALUES ('01a2b19a-1eab-71e7-98ae-212ff34e9639', '2026-12-26 09:06:37.357732+00', 3600000, 20, 50, NULL, '2026-12-26 09:06:37.358512+00', '2026-12-26 09:06:37.387193+00', NULL, 3, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '6', '504d955c-4cef-465e-96f4-c190035c6f32', NULL, NULL, NULL, '[{"at": "2026-12-26T09:06:37.388085+00:00", "attempt": 1, "message": "later"}]', '{"id": null, "kind": "task", "queue": "default", "payload": "12", "timeout_ms": 3600000, "max_attempts": 3, "first_backoff_ms": 20, "longest_backoff_ms": 50}');
INSERT INTO worker.job VALUES ('01a2b19a-1eab-71e7-98ae-213092bb02c9', '2026-12-26 09:06:37.357732+00', 3600000, 20, 50, 9135952347003830826, '2026-12-26 09:06:37.358515+00', '2026-12-26 09:06:37.387193+00', NULL, 3, 1, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '7', 'eee97e62-b105-46cb-83ab-d7b8bfafaa1f', NULL, 'true', NULL, NULL, NULL);
INSERT INTO worker.job VALUES ('01a2b19a-1ee5-7253-8ce8-90a1137d3587', '2026-12-26 09:06:37.416633+00', 3600000, 20, 50, NULL, NULL, NULL, NULL, 3, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '4', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.job VALUES ('01a2b19a-1eef-77f8-ac80-466f9c21b5b6', '2026-12-26 09:06:37.426568+00', 3600000, 20, 50, NULL, NULL, NULL, NULL, 3, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '3', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.job VALUES ('01a2b19a-1ef0-7689-bdd6-ba6580c95151', '2026-12-26 09:06:37.426568+00', 3600000, 20, 50, NULL, NULL, NULL, NULL, 3, 0, 0, NULL, NULL, false, NULL, 'default', 'task', NULL, NULL, '5', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.job VALUES ('01a2b19a-1ef0-7689-bdd6-ba66242720d6', '2026-12-26 09:06:37.426568+00', 3600000, 20, 50, NULL, NULL, NULL, NULL, 3, 0, 0, NULL, NULL, false, NULL, 'default', 'task', 'k', NULL, '10', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.job VALUES ('01a2b19a-1ef3-77b4-99f2-8c4260b4e968', '2026-12-26 09:06:37.428701+00', 3600000, 20, 50, NULL, NULL, NULL, NULL, 3, 0, 0, 1, NULL, false, NULL, 'default', 'task', NULL, 'g', '8', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.job VALUES ('01a2b19a-1ef3-77b4-99f2-8c43cb3ab5e6', '2026-12-26 09:06:37.428701+00', 3600000, 20, 50, NULL, NULL, NULL, NULL, 3, 0, 0, 1, NULL, false, NULL, 'default', 'task', NULL, 'g', '9', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO worker.job_key VALUES ('message:default:3ae1131a-763b-48f2-af83-5d402d018432', 'task', '01a2b19a-1eb8-7375-8028-01714b4d30ec', 'b044f67be30531f967aa8a646c98db99');
INSERT INTO worker.job_key VALUES ('k', 'task', '01a2b19a-1ef0-7689-bdd6-ba66242720d6', '101f5318f33a4aac213c49286c7b2c82');
INSERT INTO worker.ledger VALUES ('0d2be713-afcf-4181-9de4-ddf5e5d7b2d6', '438000:00:00', '438000:00:00', '2026-12-26 09:06:37.263806+00', NULL, '2026-12-26 09:06:37.263806+00');
INSERT INTO worker.member OVERRIDING SYSTEM VALUE VALUES ('01a2b19a-1ef3-77b4-99f2-8c4260b4e968', '2026-12-26 09:06:37.428701+00', 1, 1, false, 'default', 'g');
INSERT INTO worker.member OVERRIDING SYSTEM VALUE VALUES ('01a2b19a-1ef3-77b4-99f2-8c43cb3ab5e6', '2026-12-26 09:06:37.428701+00', 2, 1, false, 'default', 'g');
INSERT INTO worker.migration VALUES (1, 1, '2026-12-26 09:06:37.263806+00');
INSERT INTO worker.schedule VALUES ('tick', 'every 1s', '2026-12-26 09:06:38.433453+00', NULL, '{"id": null, "kind": "task", "queue": "default", "payload": "13", "timeout_ms": 3600000, "max_attempts": 3, "first_backoff_ms": 20, "longest_backoff_ms": 50}');
INSERT INTO worker.tally VALUES ('2026-12-26 09:06:37.37728+00', '2026-12-26 09:06:37.371346+00', 1, 0, 0, 0.004127, 0.001807, 'default');
INSERT INTO worker.tally VALUES ('2026-12-26 09:06:37.383928+00', '2026-12-26 09:06:37.358258+00', 1, 1, 0, 0.002153, 0.023517, 'default');
INSERT INTO worker.tally VALUES ('2026-12-26 09:06:37.387986+00', '2026-12-26 09:06:37.358512+00', 1, 0, 0, 0.000793, 0.028681, 'default');
INSERT INTO worker.tally VALUES ('2026-12-26 09:06:37.387972+00', '2026-12-26 09:06:37.358506+00', 1, 0, 1, 0.000779, 0.028687, 'default');
SELECT pg_catalog.setval('worker.member_place_seq', 2, true);
ALTER TABLE ONLY worker.cancelling
    ADD CONSTRAINT cancelling_pkey PRIMARY KEY (fence, id);
ALTER TABLE ONLY worker.claim
    ADD CONSTRAINT claim_pkey PRIMARY KEY (fence);
ALTER TABLE ONLY worker.due
    ADD CONSTRAINT due_pkey PRIMARY KEY (id);
ALTER TABLE ONLY worker.finished
    ADD CONSTRAINT finished_pkey PRIMARY KEY (id);
ALTER TABLE ONLY worker.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (queue, minute);
ALTER TABLE ONLY worker.job_key
    ADD CONSTRAINT job_key_pkey PRIMARY KEY (key, kind);
ALTER TABLE ONLY worker.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY worker.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (id);
ALTER TABLE ONLY worker.member
    ADD CONSTRAINT member_pkey PRIMARY KEY (id);
ALTER TABLE ONLY worker.migration
    ADD CONSTRAINT migration_pkey PRIMARY KEY (version);
ALTER TABLE ONLY worker.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY worker.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (name);
CREATE INDEX due_orphan ON worker.due USING btree (queue, at) WHERE (lapses > 0);
CREATE INDEX due_sent ON worker.due USING btree (queue, sent_at) WHERE (sent_at IS NOT NULL);
CREATE INDEX due_unsent ON worker.due USING btree (queue, at) WHERE ((sent_at IS NULL) AND (lapses = 0));
CREATE INDEX finished_badly ON worker.finished USING btree (state, id) WHERE (state <> 'succeeded'::text);
CREATE INDEX finished_failed ON worker.finished USING btree (queue) WHERE (state = 'failed'::text);
CREATE INDEX group_wake_due ON worker.group_wake USING btree (queue, at);
CREATE INDEX group_wake_name ON worker.group_wake USING btree (name, at);
CREATE INDEX member_line ON worker.member USING btree (queue, name, let_out, at, place);
CREATE INDEX schedule_due ON worker.schedule USING btree (next_at);
