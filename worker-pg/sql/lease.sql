-- Forgets claims whose jobs have all been settled. It skips a claim that is locked, or is from before a
-- failover, which may have lost its jobs' outcomes. Such a claim lapses, and `repair` drops it.
create or replace function drop_claims(p_fences bigint[]) returns void language plpgsql as $$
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

-- Extends the leases that have not lapsed, and drops the p_spent claims. Returns a row with no job
-- for each lease extended, and one for each cancelled job under these fences.
create or replace function renew(p_fences bigint[], p_lease_ms bigint, p_spent bigint[])
returns table (fence bigint, cancelled uuid) language plpgsql set lock_timeout = '1s' as $$
begin
    perform drop_claims(p_spent);
    return query
    update claim c set expires_at = clock() + ms(p_lease_ms)
    where c.fence = any(p_fences) and c.expires_at > clock()
    returning c.fence, null::uuid;
    return query select c.fence, c.id from cancelling c where c.fence = any(p_fences);
end $$;

-- A job that is locked is being settled or cancelled, so its progress no longer matters.
create or replace function report_progress(p_ids uuid[], p_fences bigint[], p_progress real[])
returns void language plpgsql set lock_timeout = '1s' as $$
begin
    with running as materialized (select id, fence from job where id = any(p_ids) for share skip locked)
    insert into saved_progress (fence, id, progress)
    select fence, id, progress from unnest(p_ids, p_fences, p_progress) p (id, fence, progress) join running using (id, fence)
    on conflict (fence, id) do update set progress = excluded.progress;
end $$;

-- Returns whether the attempt still has the job. The lock keeps that true until the checkpoint has committed.
create or replace function save_checkpoint(p_id uuid, p_fence bigint, p_state text)
returns boolean language plpgsql set lock_timeout = '1s' as $$
begin
    insert into saved_progress (fence, id, checkpoint)
    select fence, id, p_state from job where id = p_id and fence = p_fence and not cancelled for share
    on conflict (fence, id) do update set checkpoint = excluded.checkpoint;
    return found;
end $$;

-- Copies what these attempts have reported to their jobs' rows, as they end.
create or replace function keep_progress(p_ids uuid[], p_fences bigint[]) returns void language plpgsql as $$
begin
    if exists (select from saved_progress where fence = any(p_fences)) then
        update job j set progress = coalesce(s.progress, j.progress), checkpoint = coalesce(s.checkpoint, j.checkpoint)
        from saved_progress s join unnest(p_ids, p_fences) a (id, fence) using (id, fence)
        where s.fence = any(p_fences) and j.id = any(p_ids) and j.id = s.id and j.fence = s.fence;
    end if;
end $$;
