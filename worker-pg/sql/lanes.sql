-- Keeps `lane` in step with the jobs that wait for a limit, and serves those jobs to claims. The caller has the queue's lock.

-- Waits a moment for the queue's lock, which one process at a time needs to write its lanes. One that is stuck
-- with it must not hold up the plain jobs.
create or replace function lock_queue(p_queue text) returns boolean language plpgsql set lock_timeout = '100ms' as $$
begin
    perform pg_advisory_xact_lock(hashtext(current_schema() || ' lanes'), hashtext(p_queue));
    return true;
exception when lock_not_available then
    return false;
end $$;

-- These two are written so as to become part of the query that calls them.
create or replace function lane_named(p_name text) returns setof lane language sql stable
begin atomic
    select * from lane where name = p_name order by written_at desc limit 1;
end;

create or replace function head_of(p_lane text, p_from timestamptz) returns setof line language sql stable
begin atomic
    select * from line where lane = p_lane and at >= p_from order by at, job limit 1;
end;

create or replace function put_lanes(p_lanes lane[]) returns void language plpgsql as $$
begin
    delete from lane where ctid = any(array(
        select (select ctid from lane where name = l.name order by written_at desc limit 1) from unnest(p_lanes) l));
    insert into lane select * from unnest(p_lanes);
end $$;

-- Gives a turn to these lanes, which jobs have joined at p_since or have left, or whose limit may have room again.
create or replace function open_lanes(p_names text[], p_since timestamptz[], p_now timestamptz) returns void language plpgsql as $$
declare
    v_keys lane[];
    v_changed lane[];
begin
    -- So that `set_limit` either sees a new lane, or has been seen.
    lock table named_limit in row share mode;
    -- A lane that has a turn keeps it. The others join the back, oldest first.
    select array_agg(new), array_agg(new) filter (where ((new).head_at, (new).turn_at) is distinct from (head_at, turn_at))
    into v_keys, v_changed from (
        select l.head_at, l.turn_at, row(
            p_now, h.at,
            case when h.at > p_now then h.at when h.at is null then null when l.turn_at <= p_now then l.turn_at
                 else p_now - row_number() over (order by h.at desc) * interval '1 microsecond' end,
            case when is_gate(w.name) then l.turns_from end, w.name, lane_parent(w.name), null)::lane as new
        from (select name, min(since) as since from unnest(p_names, p_since) w (name, since) where name <> lane_parent(name) group by name) w
        left join lateral lane_named(w.name) l on true
        left join lateral head_of(w.name, least(l.head_at, w.since)) first on true,
        lateral (select case when is_gate(w.name) then l.head_at else first.at end as at) h
    ) woken;

    perform put_lanes(v_changed || array(
        select new from (
            select l.head_at, l.turn_at, l.turns_from, row(
                p_now, least(l.head_at, k.head_at),
                -- No claim looks at a limit that is not defined.
                case when is_joint(k.name) or (select true from named_limit where name = lane_limit(k.name))
                     then least(l.turn_at, greatest(least(l.turns_from, k.turn_at), p_now)) end,
                least(l.turns_from, k.turn_at), k.name, split_part(k.name, ' ', 2), null)::lane as new
            from (select name, min(head_at) as head_at, min(turn_at) as turn_at from (
                      select parent, head_at, turn_at from unnest(v_keys)
                      union all select name, null, null from unnest(p_names) name where name = lane_parent(name)
                  ) woken (name, head_at, turn_at) group by name) k
            left join lateral lane_named(k.name) l on true
        ) limits
        where (new).turns_from is not null and ((new).head_at, (new).turn_at, (new).turns_from) is distinct from (head_at, turn_at, turns_from)));
end $$;

-- A seat that is freed may be for a job of any priority, so these lanes stand for all of their key's and their limit's,
-- and for the gates of those. A joint seat lists such lanes.
create or replace function lanes_sharing(p_queue text, p_names text[]) returns text[] language plpgsql stable as $$
declare
    v_gates text[];
begin
    p_names := array(select distinct unnest(case when is_joint(name) then texts(lane_key(name)::jsonb) else array[name] end) from unnest(p_names) name);
    if (select name from lane where name > '+ ' and name < '+!' order by name limit 1) is not null then
        v_gates := array(
            with joint as materialized (
                select name from unnest(priorities()) priority, lane_named(lane_name('+', p_queue, priority, null)) where head_at is not null)
            select joint.name || ' ' || unnest(array[lane_limit(w), bucket_name(lane_limit(w), lane_key(w))]) from joint, unnest(p_names) w);
    end if;
    return v_gates || array(
        with limits as materialized (
            select limit_name, l.name from (select distinct lane_limit(name) as limit_name from unnest(p_names) name) asked,
                   unnest(priorities()) priority, lane_named(lane_name(limit_name, p_queue, priority, null)) l
            where l.head_at is not null
        )
        select name collate "default" from limits
        union all
        select l.name || ' ' || lane_key(w) from limits l join unnest(p_names) w on l.limit_name = lane_limit(w) where w <> lane_parent(w));
end $$;

-- The keys of a limit's lane whose turns come next, up to p_until. The limit has the rank of the oldest job among them.
create or replace function next_keys(l lane, p_until timestamptz, p_most integer = 100) returns setof lane language sql stable
begin atomic
    select * from lane where parent = l.name and turn_at between l.turns_from and p_until order by turn_at limit p_most;
end;

-- Brings up to date the ranks of the limits whose turn has come, unless they have just been served: other keys may
-- have room by now. It moves their turns up too, since one that waits for long would keep every search beginning there.
create or replace function rank_limits(p_queue text, p_from timestamptz, p_now timestamptz) returns void language plpgsql as $$
declare
    v_lanes lane[] := array(
        select row(p_now, coalesce((select min(head_at) from next_keys(l, p_now)), head_at), p_now, turns_from, name, parent, null)::lane
        from lane l where parent = p_queue and turn_at between p_from and p_now
         and (written_at < turn_at or written_at < p_now - interval '250 milliseconds'));
begin
    if v_lanes <> '{}' then
        perform put_lanes(v_lanes);
    end if;
end $$;

-- Of these keys' lanes, those up to the last that gave a job have had their turns, and go to the back. If the claim
-- has room left, all have. The jobs p_ids came from the lanes p_from. Returns the keys' buckets to store, and their earliest turn.
create or replace function end_turns(p_keys lane[], p_from text[], p_ids uuid[], p_is_full boolean, p_cap jsonb, p_now timestamptz,
                                     out charged bucket[], out turns_from timestamptz, out moved boolean) language plpgsql as $$
declare
    v_lanes lane[];
begin
    with taken as materialized (
        select name collate "C", array_agg(job) as jobs from unnest(p_from, p_ids) taken (name, job) group by 1
    ), turns as materialized (
        select k.*, jobs from unnest(p_keys) with ordinality k left join taken using (name)
    ), served as materialized (
        select k.name, k.parent, k.head_at, k.ordinality, k.jobs, h.at, r.b, r.room, (r.b).tokens - coalesce(cardinality(jobs), 0) as tokens,
               -- A job that runs again may still be listed from its last run.
               case when (r.b).seats is not null then array(select distinct unnest((r.b).seats || jobs)) end as seats
        from turns k left join lateral head_of(k.name, k.head_at) h on true
        left join lateral (select * from room_in(bucket_name(lane_limit(k.name), lane_key(k.name)), p_cap, p_now)
                           where p_cap <> '{}' or jobs is null offset 0) r on true
        where k.ordinality <= coalesce((select max(ordinality) from turns where jobs is not null and p_is_full), 1e9)
    )
    select array_agg(row(p_now, at, case when at is not null then greatest(
               at, opens_at(p_cap, tokens, cardinality(seats), (s.b).closed_until, p_now),
               p_now - (cardinality(p_keys) - ordinality) * interval '1 microsecond') end, p_now, name, parent, null)::lane),
           array_agg(row(p_now, tokens, null, (s.b).name, seats, null, null, null)::bucket) filter (where jobs is not null and p_cap <> '{}'),
           bool_or(at is distinct from head_at or room = 0)
    into v_lanes, charged, moved from served s;
    perform put_lanes(v_lanes);
    turns_from := (select min(turn_at) from unnest(v_lanes));
end $$;

-- A lane that has just been served, with its head and its turn as the lanes below it now have theirs.
--
-- A far turn is stored again after each job that passes it, so while the lane is busy this does not look that
-- far, and leaves the rest to a later turn.
create or replace function after_turn(inout l lane, p_is_busy boolean, p_opens_at timestamptz, p_now timestamptz) language plpgsql as $$
declare
    v_horizon timestamptz := case when p_is_busy then p_now + interval '2 seconds' end;
    v_later timestamptz;
begin
    select min(turn_at), min(head_at) filter (where turn_at <= p_now), min(head_at) into l.turns_from, l.head_at, v_later
    from next_keys(l, coalesce(v_horizon, 'infinity'));
    l.written_at := p_now;
    l.turns_from := coalesce(l.turns_from, v_horizon);
    l.head_at := coalesce(l.head_at, v_later, v_horizon);
    l.turn_at := case when l.turns_from is not null then greatest(p_now, l.turns_from, p_opens_at) end;
    perform put_lanes(array[l]);
end $$;

-- Adds to `t` the jobs of one limit and priority, as far as the limit and their keys' caps allow. The keys take
-- turns, and none gives more than its first job from after p_until. Returns the limit's lane as it then stands.
create or replace function serve_limit(inout l lane, p_until timestamptz, inout t taking, out moved boolean) language plpgsql as $$
declare
    v_limit text := lane_limit(l.name);
    v_rule jsonb;
    v_cap jsonb;
    v_whole record;
    b bucket;
    v_most integer;
    v_share integer;
    v_quick_share integer;
    v_lanes lane[];
    v_before integer := coalesce(cardinality(t.ids), 0);
    v_served integer := 0;
    v_rows tid[];
    v_from text[];
    v_ids uuid[];
    v_charged bucket[];
    v record;
begin
    moved := false;
    select coalesce(chosen, declared) into v_rule from named_limit where name = v_limit for update skip locked;
    if found then
        v_whole := room_for_queue(v_limit, v_rule -> 'all', l.parent, t.now);
        b := v_whole.b;
    end if;
    if (b.written_at = t.now) is not true and exists (select from named_limit where name = v_limit) then
        -- Another queue's claim has the limit, or has counted its tokens at a later time than this claim's.
        t.look_at := least(t.look_at, t.now + interval '2 milliseconds');
        return;
    end if;
    l.written_at := t.now;
    if v_rule is null then
        l.turn_at := null;
        perform put_lanes(array[l]);
        return;
    end if;

    v_cap := v_rule -> 'per_key';
    v_most := least(t.room, v_whole.room, case when lane_priority(l.name) = 11 then 1 end);
    -- More lanes than there is room for, since some may turn out to be held back.
    v_lanes := array(select k from next_keys(l, t.now, v_most + 100) k where v_most > 0);
    if (select min(head_at) from unnest(v_lanes)) <= p_until then
        v_share := ceil(v_most::float8 / cardinality(v_lanes));
        -- A turn costs more than a job. While every key has one each second, a large claim takes a few jobs from each.
        v_quick_share := least(v_most / 50, 5);
        select array_agg(ctid), array_agg(lane), array_agg(job) into v_rows, v_from, v_ids from (
            select j.* from unnest(v_lanes) k, room_in(bucket_name(v_limit, lane_key(k.name)), v_cap, t.now) r, lateral (
                select ctid, lane, job from line
                where lane = k.name and at between k.head_at and least(t.now, greatest(p_until, k.head_at))
                  and can_take(line, t)
                order by at, job limit least(r.room, greatest(v_share, case when k.turns_from > t.now - interval '1 second' then v_quick_share end))
                for update skip locked) j
            limit v_most) offered;
        t := start_runs(t, v_rows, case when v_cap ? 'at_once' then 'key' when v_rule -> 'all' ? 'at_once' then 'limit' end);
        -- It starts only the first of them if they are too large for the claim.
        v_served := coalesce(cardinality(t.ids), 0) - v_before;
        v_ids := v_ids[:v_served];
        v := end_turns(v_lanes, v_from[:v_served], v_ids, v_served = v_most, v_cap, t.now);
        v_charged := v.charged;
        moved := v.moved;
        l.turns_from := least(l.turns_from, v.turns_from);
    end if;

    if v_served > 0 then
        b := charged(b, v_ids, l.parent);
    end if;
    if v_whole.changed or v_served > 0 then
        v_charged := v_charged || b;
    end if;
    if v_charged is not null then
        perform put_buckets(v_charged);
    end if;

    l := after_turn(l, v_lanes <> '{}', greatest(v_whole.opens_at, opens_at(v_rule -> 'all', b.tokens, cardinality(b.seats), null, t.now)), t.now);
    moved := moved or v_served > 0 or l.head_at > p_until;
end $$;
