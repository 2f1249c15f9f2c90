-- Jobs arrive as JSON, so that a release can add a field without changing a signature.
create type new_job as (
    id uuid,
    queue text collate "C",
    kind text collate "C",
    payload text,
    max_attempts integer,
    first_backoff_ms bigint,
    longest_backoff_ms bigint,
    timeout_ms bigint,
    key text collate "C",
    fingerprint text,
    or_existing boolean,
    delay_ms bigint,
    at_ms bigint,
    group_name text collate "C",
    group_limit integer,
    on_failure jsonb,
    trace text,
    parent uuid,
    message_body text,
    refusal text
);

create function ms(n bigint) returns interval language sql immutable
as $$ select n * interval '1 millisecond' $$;

-- The 12 hex digits with which a UUIDv7 of this time begins.
create function id_prefix(at timestamptz) returns text language sql stable
as $$ select lpad(to_hex(greatest(date_part('epoch', at) * 1000, 0)::bigint), 12, '0') $$;

create function new_id() returns uuid language sql set search_path from current
as $$ select (id_prefix(clock_timestamp()) || '7' || substr(replace(gen_random_uuid()::text, '-', ''), 14))::uuid $$;

create function with_error(errors jsonb, attempt integer, message text) returns jsonb language sql
as $$
    select case when jsonb_array_length(errors) >= 100 then errors - 0 else coalesce(errors, '[]') end
        || jsonb_build_object('attempt', attempt, 'at', clock_timestamp(), 'message', message)
$$;

-- Stores jobs, and announces the queues in p_notify. Returns those that yielded to a key's owner,
-- by their position from 1.
create function store_jobs(p_jobs new_job[], p_notify text[])
returns table (n bigint, existing uuid, conflict boolean) language plpgsql as $$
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

-- Reading JSON is a quarter of an enqueue's cost. So jobs that differ only in what these arrays hold
-- may come as one job, of which the arrays make copies.
create function enqueue(p_jobs jsonb, p_notify text[], p_ids uuid[] = null, p_payloads text[] = null,
                        p_keys text[] = null, p_fingerprints text[] = null)
returns table (n bigint, existing uuid, conflict boolean) language plpgsql as $$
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

-- For a batch of strangers, who must not all wait on a key that one caller's transaction holds.
create function try_enqueue(p_jobs jsonb, p_notify text[], p_ids uuid[], p_payloads text[], p_keys text[], p_fingerprints text[])
returns table (n bigint, existing uuid, conflict boolean) language plpgsql
set lock_timeout = '100ms' as $$
begin
    return query select * from enqueue(p_jobs, p_notify, p_ids, p_payloads, p_keys, p_fingerprints);
end $$;

-- For jobs that have no caller to tell of a conflict: such a job is kept as failed.
create function enqueue_or_keep(p_jobs jsonb) returns void language plpgsql as $$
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
