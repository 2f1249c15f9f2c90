-- Named limits. A rate is a bucket of tokens, which holds `burst` and is refilled steadily. Each start
-- takes one, in the claim's own transaction and under a lock on the limit's row.

-- How many tokens a bucket has now. One that was never used is full, and a cap with no rate gives null.
create or replace function tokens_now(cap jsonb, tokens float8, tokens_at timestamptz, now timestamptz)
returns float8 language sql immutable
return case when cap ? 'starts' then least((cap -> 'burst')::float8,
    tokens + greatest(date_part('epoch', now - tokens_at), 0) * 1000 * (cap -> 'starts')::float8 / (cap -> 'per_ms')::float8) end;

-- How many attempts may start now under a limit, or under one key of it, and when to look again if
-- none may. `tokens` is what the bucket holds.
create or replace function room_under(l named_limit, p_key text, p_now timestamptz,
                                      out room integer, out next_at timestamptz, out tokens float8)
language plpgsql as $$
declare
    v_cap jsonb := coalesce(l.chosen, l.declared) -> case when p_key is null then 'all' else 'per_key' end;
    v_running bigint;
begin
    if p_key is null then
        next_at := (select max(until) from throttle where limit_name = l.name and limit_key is null);
    else
        next_at := (select max(until) from throttle where limit_name = l.name and limit_key = p_key);
        if v_cap ? 'starts' then
            select k.tokens, k.tokens_at into l.tokens, l.tokens_at from key_tokens k where limit_name = l.name and limit_key = p_key;
        end if;
    end if;
    tokens := tokens_now(v_cap, l.tokens, l.tokens_at, p_now);
    if tokens < 1 then
        next_at := greatest(next_at, p_now + (1 - tokens) * (v_cap -> 'per_ms')::float8 / (v_cap -> 'starts')::float8 * interval '1 millisecond');
    end if;
    room := case when next_at > p_now then 0 else least(floor(tokens), 1000000) end;

    if room > 0 and v_cap ? 'at_once' then
        if p_key is null then
            select count(*) into v_running from limit_use where limit_name = l.name;
        else
            select count(*) into v_running from limit_use where limit_name = l.name and limit_key = p_key;
        end if;
        room := greatest(least(room, (v_cap -> 'at_once')::integer - v_running), 0);
        -- An attempt that ends wakes only its own queue, so the others must look now and then.
        next_at := p_now + interval '500 milliseconds';
    end if;
end $$;

-- How many of a queue's jobs a limit lets start now. With p_lock, that stays true until the commit.
--
-- A busy queue would take every token or place as it came free. So a queue that finds no room joins
-- a list, and the others leave one for the first on it.
create or replace function room_for_queue(p_name text, p_queue text, p_lock boolean,
                                          out l named_limit, out room integer, out next_at timestamptz)
language plpgsql as $$
declare
    v_now timestamptz;
    v_next text[];
    v_until timestamptz;
    v record;
begin
    if p_lock then
        select * into l from named_limit where name = p_name for update skip locked;
    else
        select * into l from named_limit where name = p_name;
    end if;
    v_now := clock();
    if not found then
        room := 0;
        next_at := case when p_lock then v_now + interval '2 milliseconds' end;
        return;
    end if;
    v := room_under(l, null, v_now);
    room := v.room;
    next_at := v.next_at;
    l.tokens := v.tokens;
    l.tokens_at := greatest(l.tokens_at, v_now);

    v_next := case when l.next_until > v_now then l.next_queues else l.next_queues[2:] end;
    if v_next[1] <> p_queue then
        if room = 1 then
            perform announce(v_next[1]);
            next_at := v_now + interval '10 milliseconds';
        end if;
        room := greatest(room - 1, 0);
    end if;
    if room = 0 and (l.last_queue <> p_queue or v_next[1] <> p_queue) and array_position(v_next, p_queue) is null then
        v_next := v_next || p_queue;
    end if;

    v_until := case when v_next[1] is distinct from l.next_queues[1] or v_next[1] = p_queue and l.next_until < v_now + interval '1 second'
                    then v_now + interval '2 seconds' else l.next_until end;
    if (v_next, v_until) is distinct from (l.next_queues, l.next_until) and coalesce(v_next[1], l.next_queues[1]) is not null then
        update named_limit set next_queues = v_next, next_until = v_until where ctid = (
            select ctid from named_limit where name = p_name and next_queues is not distinct from l.next_queues for update skip locked);
    end if;
end $$;

-- Holds back the limits of these running jobs, or only their keys, for a while.
create or replace function throttle_limits(p_ids uuid[], p_only_key boolean[], p_delays_ms bigint[]) returns void language plpgsql as $$
begin
    insert into throttle
    select max(clock() + ms(o.delay_ms)), u.limit_name, case when o.only_key then u.limit_key end
    from limit_use u join unnest(p_ids, p_only_key, p_delays_ms) o (id, only_key, delay_ms) using (id)
    where u.id = any(p_ids) group by 2, 3;
end $$;

-- Sets a limit's rule, as an operator or else as code's default. With no rule, it removes the
-- operator's, or if there is none the whole limit. Returns whether there was such a limit.
create or replace function set_limit(p_name text, p_rule jsonb, p_by_operator boolean) returns boolean language plpgsql as $$
declare
    v_before named_limit;
    v_after named_limit;
    v_queues text[];
begin
    select * into v_before from named_limit where name = p_name for update;
    if p_rule is null and (v_before.chosen is null or v_before.declared is null) then
        delete from named_limit where name = p_name;
        delete from throttle where limit_name = p_name;
    else
        insert into named_limit as l (name, declared, chosen)
        values (p_name, case when not p_by_operator then p_rule end, case when p_by_operator then p_rule end)
        on conflict (name) do update
        set declared = coalesce(excluded.declared, l.declared),
            chosen = case when p_by_operator then excluded.chosen else l.chosen end,
            -- Or the time that has passed would be paid for at the new rate.
            tokens = tokens_now(coalesce(l.chosen, l.declared) -> 'all', l.tokens, l.tokens_at, clock()),
            tokens_at = clock()
        returning * into v_after;
    end if;

    -- Lanes wait for the time at which their key's old rate would have given them a token.
    if coalesce(v_before.chosen, v_before.declared) -> 'per_key' is distinct from coalesce(v_after.chosen, v_after.declared) -> 'per_key' then
        v_queues := array(select distinct queue from lane where limit_name = p_name order by 1);
        perform pg_advisory_xact_lock(queue_lock(), hashtext(name)) from unnest(v_queues) name;
        update lane set turn_at = clock()
        where limit_name = p_name and (queue = any(v_queues) and turn_at > clock()) is true;
    end if;
    return v_before.name is not null;
end $$;

-- Deletes throttles that are over, and a batch of the keys whose buckets are full again. Returns whether there may be more.
create or replace function prune_limits() returns boolean language plpgsql as $$
declare
    v_now timestamptz := clock();
    v_rules jsonb := (select jsonb_object_agg(name, coalesce(chosen, declared) -> 'per_key') from named_limit);
    v_rows tid[] := array(
        select ctid from key_tokens
        where (tokens_now(v_rules -> limit_name, tokens, tokens_at, v_now) < (v_rules -> limit_name -> 'burst')::float8) is not true
        limit 10000 for update skip locked);
begin
    delete from key_tokens where ctid = any(v_rows);
    delete from throttle where ctid = any(array(select ctid from throttle where until < v_now for update skip locked));
    return cardinality(v_rows) = 10000;
end $$;
