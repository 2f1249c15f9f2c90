-- Counts the jobs behind limits, and works out how many of them the limits would let run. Workers for
-- the rest would sit idle. The cost grows with the number of limits, but not of jobs or keys.

-- How many attempts a second a cap allows, if each takes p_seconds.
create or replace function pace_of(cap jsonb, p_seconds float8) returns float8 language sql immutable
return least((cap -> 'starts')::float8 * 1000 / (cap -> 'per_ms')::float8, (cap -> 'at_once')::float8 / p_seconds, 'infinity');

-- Some of the keys that have jobs due under a limit, and how many keys each stands for. p_open chooses
-- between the keys whose turn has come and the others, so that neither sort is taken for the other.
create or replace function sample_keys(p_queue text, p_limit text, p_now timestamptz, p_open boolean, p_cap bigint)
returns table (key text, weight float8) language plpgsql stable as $$
declare
    v_from timestamptz := case when p_open then '-infinity' else p_now end;
    v_until timestamptz := case when p_open then p_now else 'infinity' end;
    v_lanes float8;
    v_keys text[];
    v_step integer;
begin
    select count(*), array_agg(distinct limit_key) into v_lanes, v_keys from (
        select limit_key from lane
        where queue = p_queue and limit_name = p_limit and priority = any('{-9,-8,-7,-6,-5,-4,-3,-2,-1,0,1,2,3,4,5,6,7,8,9}')
          and turn_at > v_from and turn_at <= v_until
        order by priority, turn_at limit p_cap + 1) capped;
    weight := 1;
    if v_lanes > p_cap then
        select greatest(sum(page.weight * lanes) / v_lanes, 1) into weight from sample_pages('lane') page, lateral (
            select count(*) as lanes from lane where ctid >= page.first and ctid < page.next
               and (queue = p_queue and limit_name = p_limit and turn_at > v_from and turn_at <= v_until) is true) rows;
    end if;
    v_step := ceil(cardinality(v_keys) / 100.0);
    weight := weight * cardinality(v_keys) / ceil(cardinality(v_keys)::float8 / v_step);
    for n in 1..coalesce(cardinality(v_keys), 0) by coalesce(v_step, 1) loop
        key := v_keys[n];
        return next;
    end loop;
end $$;

-- What the keys of a limit allow together: starts now, and starts a second until p_soon.
create or replace function pace_of_keys(p_queue text, l named_limit, p_now timestamptz, p_soon timestamptz, p_seconds float8,
                                        p_cap bigint, out ready float8, out per_second float8)
language plpgsql stable as $$
declare
    v_pace float8 := pace_of(coalesce(l.chosen, l.declared) -> 'per_key', p_seconds);
    v_keys text[];
    v_weights float8[];
    v_most bigint;
    v_jobs float8;
    v record;
begin
    ready := 0;
    per_second := 0;
    select array_agg(key), array_agg(weight) into v_keys, v_weights from (
        select key, max(weight) as weight from (
            select * from sample_keys(p_queue, l.name, p_now, true, p_cap)
            union all select * from sample_keys(p_queue, l.name, p_now, false, p_cap)
            -- This one may have no lane yet.
            union all (select limit_key collate "default", 1 from ranked
                       where queue || ' ' || limit_name = p_queue || ' ' || l.name and at <= p_now order by at limit 1)
        ) found group by key) keys;
    v_most := p_cap / cardinality(v_keys);

    for n in 1..cardinality(v_keys) loop
        v := room_under(l, v_keys[n], p_now);
        continue when v.room = 0 and v.next_at > p_soon;
        select case when count(*) = v_most then 'infinity' else count(*)::float8 end into v_jobs from (
            select from ranked
            where (queue, limit_name, limit_key) = (p_queue, l.name, v_keys[n])
              and priority = any('{-9,-8,-7,-6,-5,-4,-3,-2,-1,0,1,2,3,4,5,6,7,8,9}') and at <= p_now
            order by priority, at limit v_most) capped;
        ready := ready + v_weights[n] * least(v.room, v_jobs);
        -- A key with one job cannot use its rate for long.
        per_second := per_second + v_weights[n] * least(v_pace, v_jobs / date_part('epoch', p_soon - p_now));
    end loop;
end $$;

-- A row for each limit that has jobs in the queue. `jobs` are due, `ready` of them could start now, and
-- `per_second` could go on starting. That is 0 if none can start by p_soon, so the fleet can stop until then.
-- `seconds` is their mean duration, by p_durations for each kind, or else p_mean.
create or replace function count_limited(p_queue text, p_now timestamptz, p_soon timestamptz, p_durations jsonb, p_mean float8, p_cap bigint)
returns table (name text, defined boolean, jobs bigint, later bigint, ready bigint, per_second float8, seconds float8, kinds text[])
language plpgsql stable as $$
declare
    -- As in the index `ranked_count`. No name has a space, and "!" is the character after it.
    v_place text collate "C" := p_queue || ' ';
    v_rule jsonb;
    l named_limit;
    v record;
begin
    loop
        v_place := (select queue || ' ' || limit_name from ranked
                    where queue || ' ' || limit_name > v_place and queue || ' ' || limit_name < p_queue || '!' order by 1 limit 1);
        exit when v_place is null;
        name := substr(v_place, length(p_queue) + 2);
        jobs := (select count(*) from (select from ranked where queue || ' ' || limit_name = v_place and at <= p_now limit p_cap + 1) capped);
        later := (select count(*) from (select from ranked where queue || ' ' || limit_name = v_place and at > p_now limit p_cap + 1) capped);
        if greatest(jobs, later) > p_cap then
            select greatest(jobs, sum(weight * due) filter (where jobs > p_cap)), greatest(later, sum(weight * not_due) filter (where later > p_cap))
            into jobs, later
            from sample_pages('ranked') page, lateral (
                select count(*) filter (where at <= p_now) as due, count(*) filter (where at > p_now) as not_due
                from ranked where ctid >= page.first and ctid < page.next and (queue || ' ' || limit_name = v_place) is true) rows;
        end if;
        select greatest(avg(coalesce((p_durations -> kind)::float8, p_mean)), 1e-6), array_agg(distinct kind) into seconds, kinds
        from (select kind from ranked where queue || ' ' || limit_name = v_place and at <= p_now order by at limit 200) oldest;

        select * into l from named_limit n where n.name = count_limited.name;
        defined := found;
        ready := 0;
        per_second := 0;
        if defined and jobs > 0 then
            v_rule := coalesce(l.chosen, l.declared);
            v := room_under(l, null, p_now);
            if v.room > 0 or v.next_at <= p_soon then
                ready := least(jobs, v.room);
                per_second := least(pace_of(v_rule -> 'all', seconds), jobs / seconds);
                if v_rule -> 'per_key' <> '{}' or exists (select from throttle where limit_name = l.name and limit_key is not null) then
                    v := pace_of_keys(p_queue, l, p_now, p_soon, seconds, p_cap);
                    ready := least(ready, ceil(v.ready));
                    per_second := least(per_second, v.per_second);
                end if;
            end if;
        end if;
        return next;
    end loop;
end $$;
