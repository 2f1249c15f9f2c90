-- A claim that is skipped here lapses, and repair drops it.
create function drop_claims(p_fences bigint[]) returns void language plpgsql as $$
begin
    if cardinality(p_fences) > 0 then
        delete from claim where ctid = any(array(
            select ctid from claim where fence = any(p_fences) for update skip locked));
        delete from cancelling where fence = any(p_fences);
    end if;
end $$;

-- Returns a row with no job for each claim renewed, and one for each of their cancelled jobs.
create function renew(p_fences bigint[], p_lease_ms bigint, p_spent bigint[])
returns table (fence bigint, cancelled uuid) language plpgsql set lock_timeout = '1s' as $$
begin
    perform drop_claims(p_spent);
    return query
    update claim c set expires_at = clock_timestamp() + ms(p_lease_ms)
    where c.fence = any(p_fences) and c.expires_at > clock_timestamp()
    returning c.fence, null::uuid;
    return query select c.fence, c.id from cancelling c where c.fence = any(p_fences);
end $$;

-- A locked row is being settled, or cancelled, and its progress no longer matters.
create function report_progress(p_ids uuid[], p_fences bigint[], p_progress real[]) returns void language plpgsql as $$
declare
    v_free uuid[] := array(select id from job where id = any(p_ids) and fence is not null for update skip locked);
begin
    update job j set progress = p.progress from unnest(p_ids, p_fences, p_progress) p (id, fence, progress)
    where j.id = any(v_free) and j.id = p.id and j.fence = p.fence;
end $$;

create function save_checkpoint(p_id uuid, p_fence bigint, p_state text)
returns boolean language plpgsql set lock_timeout = '1s' as $$
begin
    update job set checkpoint = p_state where id = p_id and fence = p_fence and not cancelled;
    return found;
end $$;

create function attempt_lock(id uuid, fence bigint) returns bigint language sql immutable
as $$ select uuid_hash_extended(id, fence) $$;

-- Marks the calling transaction as this attempt's. One that came after the attempt's repair would
-- never be ended, so this says whether the attempt is still on.
create function join_attempt(p_id uuid, p_fence bigint) returns boolean language plpgsql as $$
begin
    perform pg_advisory_xact_lock_shared(attempt_lock(p_id, p_fence)), set_config('worker.fence', p_fence::text, true);
    return exists (select from job where id = p_id and fence = p_fence);
end $$;

-- Ends the sessions of these attempts' transactions, so that a frozen worker's row locks go.
create function end_transactions(p_ids uuid[], p_fences bigint[]) returns void language plpgsql as $$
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
