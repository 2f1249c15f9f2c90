-- Picks ranked jobs for a claim. A job's rank is the time that it came due, less a step for
-- each level of priority, and the earliest rank goes first. The keys of one limit and priority
-- share the rank of their oldest job, and the one that was served longest ago goes first.

-- Takes a lane's first job, and then up to p_most in all that were due by p_until, as far as their
-- key's cap allows. It sends the lane to the back. `moved` says that it will not be found as it was.
create or replace function serve_lane(p_lane lane, l named_limit, p_most integer, p_until timestamptz, inout t taking, out moved boolean)
language plpgsql as $$
declare
    -- The time at which the limit's tokens were counted is the jobs' `started_at`, so the ledger shows exactly that it held.
    v_now timestamptz := coalesce(l.tokens_at, clock());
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
          and at between p_lane.head_at and (select clock()) order by at limit 1);
    -- `is true` keeps the planner off the indexes on queues, which would read every key's lane.
    if v_head is null then
        delete from lane
        where (limit_name, limit_key) = (p_lane.limit_name, p_lane.limit_key) and ((queue, priority) = (p_lane.queue, p_lane.priority)) is true;
    else
        update lane set head_at = v_head, turn_at = case when v_key.room = 0 then v_key.next_at else clock() end
        where (limit_name, limit_key) = (p_lane.limit_name, p_lane.limit_key) and ((queue, priority) = (p_lane.queue, p_lane.priority)) is true;
    end if;
    moved := v_head is distinct from p_lane.head_at or v_key.room = 0;
end $$;

-- Serves in turn the lanes that share p_first's limit and priority, and charges the limit for their jobs.
create or replace function take_turns(p_first lane, p_until timestamptz, inout t taking, out moved integer) language plpgsql as $$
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
        where (queue, limit_name, priority) = (p_first.queue, p_first.limit_name, p_first.priority) and turn_at <= (select clock())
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
            next_until = case when next_queues[1] = p_first.queue then clock() + interval '2 seconds' else next_until end
        where name = p_first.limit_name;
    end if;
end $$;

-- Waits a moment for the queue's lock. A process that is stuck with it must not hold up the plain jobs.
create or replace function lock_lanes(p_queue text) returns boolean language plpgsql set lock_timeout = '100ms' as $$
begin
    perform pg_advisory_xact_lock(queue_lock(), hashtext(p_queue));
    return true;
exception when lock_not_available then
    return false;
end $$;

-- Adds to `t` jobs of at least p_priority whose rank is no later than p_rank, or any rank if that is
-- null. It sets `t.look_at` to when there may be more, or to null if no look is needed until a wake.
create or replace function take_ranked(p_queue text, p_priority integer, p_rank timestamptz, inout t taking) language plpgsql as $$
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
            from (select l, l.turn_at, l.head_at - l.priority * v_step as rank, (select clock()) as now
                  from next_lanes(p_queue) l
                  where l.priority >= p_priority and l.limit_name || ' ' || l.priority <> all(v_passed_over)) heads
            order by is_later, rank
        loop
            if v_next.is_later or v_next.rank > p_rank then
                t.look_at := least(t.look_at, greatest((v_next.l).turn_at, clock() + v_soon));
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
                t.look_at := least(t.look_at, clock() + v_soon);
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
