-- Parts of `count_queue`. Each counts through an index up to p_cap, and past that estimates from a sample.
-- They are `stable` so that they see the same jobs as the statement that calls them.

-- 200 pages of a table, one from each equal stretch of it, and how many pages each stands for. Jobs
-- that are enqueued together lie together, so an even spread errs far less than TABLESAMPLE's random
-- one. The place within a stretch varies, or queues whose jobs alternate could hide one another.
create or replace function sample_pages(p_table regclass)
returns table (first tid, next tid, weight float8) language plpgsql as $$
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

-- The jobs that wait for their group: those that are due, and those that are not yet.
create or replace function count_members(p_queue text, p_now timestamptz, p_cap bigint, out held bigint, out later bigint)
language plpgsql stable set enable_sort = off as $$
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

create or replace function count_failed(p_queue text, p_cap bigint) returns bigint language plpgsql stable as $$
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

create or replace function count_blocked(p_queue text, p_cap bigint) returns bigint language plpgsql stable as $$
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

-- Whether an unfinished job has had an attempt fail. A running attempt has not failed yet.
create or replace function is_failing(errors jsonb, attempt integer, fence bigint) returns boolean language sql immutable
return errors is not null and attempt > (fence is not null)::integer;

-- If all the jobs that a group has let out are failing, so that its line stands still, the first of them.
create or replace function stalled_by(p_queue text, p_name text) returns uuid language plpgsql stable as $$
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

-- Looks only at the groups whose jobs have been held longest, which a stalled group's soon are.
create or replace function count_stalled_groups(p_queue text, p_now timestamptz) returns bigint language plpgsql stable as $$
begin
    return (select count(stalled_by(p_queue, name)) from (
        select name from (
            select name, at from member where queue = p_queue and let_out::integer = 0 and at <= p_now order by at limit 2000) oldest
        group by name order by min(at) limit 100) groups);
end $$;
