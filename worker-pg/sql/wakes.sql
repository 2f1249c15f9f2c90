-- The one way to wait. A job that may not run yet has no `due` row. Whatever may let it go on adds a
-- row to `wake`, and `advance` acts on those. A wake is only a reason to look, so a stale one does no harm.
--
--   what     name                  added when
--   group    the group's           a job joins or leaves it
--   lane     the limit's and key   a job joins or leaves a lane, or an attempt under the limit ends
--   job      the job's id          it is blocked, what it waits for happens, or it may have expired
--   cancel   the job's id          an ancestor was cancelled, in a call that could not reach it
--   retry    the job's id          the same, for a retry

-- One process at a time acts on a queue's wakes or serves its lanes, or two could fill the same room.
create or replace function queue_lock() returns integer language sql stable
return hashtext(current_schema() || ' groups');

-- Acts on the queue's oldest wakes, or only on those of the sort p_only. Returns whether there may be more.
create or replace function advance(p_queue text, p_only text = null, p_to_claim boolean = false)
returns boolean language plpgsql set lock_timeout = '1s' as $$
declare
    v_now timestamptz := clock();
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
    v_now := clock();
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

-- Has `advance` look at these jobs at p_at, or now if that has passed.
create or replace function wake_later(p_what text, p_ids uuid[], p_at timestamptz = null) returns void language plpgsql as $$
begin
    insert into wake select greatest(clock(), p_at), queue, id::text, p_what from job where id = any(p_ids);
end $$;

-- Where in `wake` a queue's wakes begin, so that a search need not step over the deleted ones.
create or replace function wakes_from(p_queue text) returns timestamptz language plpgsql stable as $$
begin
    return coalesce((select m.wakes_from from wake_mark m where queue = p_queue order by written_at desc limit 1), '-infinity');
end $$;

-- Moves the mark forward, but never past a wake that has yet to commit. A transaction reads a wake's
-- time only after it has locked `wake`, so every such wake belongs to one that has the lock now.
-- The mark notes those transactions and the time, and a later call moves it there once all have ended.
create or replace function move_wake_mark(p_queue text) returns void language plpgsql as $$
declare
    v_now timestamptz := clock();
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
