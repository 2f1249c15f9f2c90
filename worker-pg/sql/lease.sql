-- Forgets leases whose jobs have all been settled. It skips one that is locked, or is from before a
-- failover, which may have lost its jobs' outcomes. Such a lease lapses, and `repair` drops it.
create or replace function drop_leases(p_fences bigint[]) returns void language plpgsql as $$
begin
    if cardinality(p_fences) > 0 then
        delete from lease where ctid = any(array(
            select ctid from lease where fence = any(p_fences) and server_started_at = pg_postmaster_start_time()
            for update skip locked));
    end if;
end $$;

-- The runs that are still under this lease.
create or replace function runs_under(l lease) returns setof run language plpgsql stable as $$
begin
    return query select * from run where job = any(l.jobs) and fence = l.fence and outcome is null;
end $$;

-- Extends leases, and drops the p_spent ones. Returns a row for each that it extended, with those of its jobs that
-- have been cancelled. One that has expired is extended too, unless repair has come to it: the clock may have jumped.
create or replace function renew(p_fences bigint[], p_lease_ms bigint, p_spent bigint[])
returns table (fence bigint, cancelled uuid[]) language plpgsql set lock_timeout = '1s' as $$
begin
    perform drop_leases(p_spent);
    return query
    update lease l set expires_at = stamp() + ms(p_lease_ms) where l.fence = any(p_fences) and not l.lapsed
    returning l.fence, array(select job from runs_under(l) r where r.cancelled);
end $$;

-- Those of these jobs that are running: the message that each came by, and what is left of its lease.
create or replace function holders(p_ids uuid[])
returns table (id uuid, message text, seconds_left float8) language plpgsql set lock_timeout = '1s' as $$
begin
    return query
    select job, message_id, (select date_part('epoch', expires_at - steady()) from lease where fence = r.fence)
    from run r where job = any(p_ids) and outcome is null;
end $$;
