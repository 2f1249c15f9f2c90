-- Keeps `lane` in step with `ranked`. Only a process that has the queue's lock writes to it.

-- A lane's name in `wake`. No limit's name has a space.
create or replace function lane_name(limit_name text, limit_key text) returns text language sql immutable
return limit_name || ' ' || limit_key;

create or replace function wake_lanes(p_wakes wake[], p_now timestamptz) returns void language plpgsql as $$
declare
    w wake;
    v_limit text;
    v_key text;
    v_lane record;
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
            -- Its jobs may have been cancelled or moved. The rest must not have their rank, and under a limit
            -- that has no room, no claim would find out that none is left.
            select l.head_at, (
                select at from ranked where (queue, limit_name, limit_key, priority) = (w.queue, v_limit, v_key, w.priority)
                and at between l.head_at and p_now order by at limit 1) as oldest
            into v_lane from lane l
            where (limit_name, limit_key) = (v_limit, v_key) and ((queue, priority) = (w.queue, w.priority)) is true;
            if v_lane.oldest is null then
                delete from lane
                where (limit_name, limit_key) = (v_limit, v_key) and ((queue, priority) = (w.queue, w.priority)) is true;
            elsif v_lane.oldest > v_lane.head_at then
                update lane set head_at = v_lane.oldest
                where (limit_name, limit_key) = (v_limit, v_key) and ((queue, priority) = (w.queue, w.priority)) is true;
            end if;
        end if;
    end loop;
end $$;

-- For each limit and priority that has jobs due in the queue, the lane whose turn is next. Its
-- `head_at` is that of the oldest of their lanes that may be served.
create or replace function next_lanes(p_queue text) returns setof lane language plpgsql stable as $$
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
                where turn_at <= clock() limit 1));
        end if;
        return next l;
        select * into l from lane where queue = p_queue and (limit_name, priority) > (l.limit_name, l.priority)
        order by limit_name, priority, turn_at limit 1;
    end loop;
end $$;

create or replace function has_lanes(p_queue text) returns boolean language plpgsql stable as $$
begin
    return (select true from lane where queue = p_queue order by limit_name, priority, turn_at limit 1) is not null;
end $$;

-- Takes these locked jobs out of `ranked`. If they were running, it frees their places under their limits.
create or replace function leave_lanes(p_ids uuid[]) returns void language plpgsql as $$
begin
    with gone as (
        delete from ranked where id = any(p_ids) returning queue, limit_name, limit_key, priority
    ), freed as (
        delete from limit_use where id = any(p_ids) returning queue, limit_name, limit_key, null::smallint
    )
    insert into wake
    select clock(), queue, lane_name(limit_name, limit_key), 'lane', priority from (table gone union table freed) changed;
end $$;
