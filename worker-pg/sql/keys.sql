-- Idempotency keys: taking them, freeing them, and finding a job by its key.

-- Deletes the keys among p_keys whose owners have finished and have the option `frees_key`. Returns whether it found
-- such an owner.
create or replace function free_keys(p_keys text[], p_owners uuid[]) returns boolean language plpgsql as $$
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

-- Locks the keys of `frees_key` jobs that are about to be retried. The update changes nothing, but it waits for any
-- enqueue that is freeing a key, and it fails an enqueue whose snapshot still shows the job as finished.
create or replace function hold_keys(p_ids uuid[]) returns void language plpgsql as $$
declare
    j record;
begin
    for j in select id, key from job where id = any(p_ids) and options ? 'frees_key' order by key, kind loop
        update job_key set fingerprint = fingerprint where key = j.key and job_id = j.id;
    end loop;
end $$;

-- Takes each job's key for it. Returns the jobs whose key already has an owner, by position from 1, with that owner and
-- whether the two payloads' fingerprints differ.
--
-- A job takes its key under its kind's aliases too, so that code which knows only an old name finds it.
create or replace function take_keys(p_jobs job[], p_fingerprints text[])
returns table (n bigint, existing uuid, differs boolean) language plpgsql as $$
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

-- Returns p_id if it is given. Otherwise finds the job with this key under any of p_kinds, which are a kind and its aliases.
create or replace function find_job(p_id uuid, p_kinds text[], p_key text) returns uuid language plpgsql as $$
begin
    return coalesce(p_id, (select job_id from job_key where key = p_key and kind = any(p_kinds) limit 1));
end $$;

-- Returns the positions, from 1, of up to p_most keys that an open transaction has locked, and an enqueue would wait
-- for. Uncommitted rows cannot be read, so it tries to insert each key, and rolls that back by raising an error.
create or replace function locked_keys(p_kinds text[], p_keys text[], p_most integer)
returns setof integer language plpgsql set lock_timeout = '1ms' as $$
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

create or replace function key_conflict(key text, owner uuid) returns text language sql stable
return format('key %s already belongs to job %s, which has another payload', to_jsonb(key), owner);
