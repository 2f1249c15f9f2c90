-- Claims jobs straight from the ledger. `claim.sql` has the lock order, and claims by message.

-- Not a job: it tells the worker when to look for ranked jobs again, by the time from `started_at` to `due_at`.
create or replace function look_again(p_at timestamptz) returns started language plpgsql as $$
declare
    s started;
begin
    s.started_at := clock();
    s.due_at := greatest(p_at, s.started_at);
    return s;
end $$;

-- When the oldest job with no priority or limit came due, which is its rank.
create or replace function oldest_plain(p_queue text, p_from float8, p_kinds text[], p_versions integer[]) returns timestamptz language plpgsql as $$
declare
    v_now timestamptz := clock();
begin
    return least(
        (select at from due where queue = p_queue and sent_at is null and lapses = 0
            and at between to_timestamp(coalesce(p_from, 0)) and v_now and is_known(kind, version, p_kinds, p_versions) order by at limit 1),
        (select at from due where queue = p_queue and num_nulls(sent_at) = 0 and at <= v_now order by at limit 1));
end $$;

-- Claims up to p_most jobs with no message to name them: a suspect, then orphans, then the others by
-- rank (see `ranked.sql`). One row may be from `look_again`.
--
-- p_jobs is 'all', or 'unsent' to leave the jobs that come by a broker, or 'any_unsent' if that has
-- none for ranked jobs to wait behind. Its next message has waited p_broker_wait, if that is known. p_suspect is
-- 'none', 'any', or 'not_last' for one that is not about to use its last attempt. With p_from, only
-- jobs due since that Unix time are looked at, which skips the dead index entries that earlier claims
-- leave until the next vacuum. For p_kinds and p_versions, see `is_known`.
create or replace function take_jobs(p_worker bigint, p_fence bigint, p_lease_ms bigint, p_queue text, p_most integer,
                                     p_from float8, p_jobs text, p_suspect text,
                                     p_kinds text[] = null, p_versions integer[] = null, p_broker_wait interval = null)
returns setof started language plpgsql set lock_timeout = '1s' as $$
declare
    v_now timestamptz;
    v_rows tid[] := '{}';
    v_due record;
    v_has_lanes boolean;
    t taking;
begin
    if is_paused(p_queue) then
        return;
    end if;
    if p_suspect <> 'none' then
        v_rows := array(
            select ctid from due d
            where queue = p_queue and lapses > 1
              and (p_suspect = 'any' or (select not is_last_attempt(j.attempt + 1, j.max_attempts) from job j where j.id = d.id))
            order by at limit 1 for update skip locked);
    end if;
    t.suspect := case when cardinality(v_rows) = 0 then p_suspect else 'none' end;
    if p_from is null then
        v_rows := v_rows || array(
            select ctid from due where queue = p_queue and lapses = 1
            order by at limit p_most - cardinality(v_rows) for update skip locked);
    end if;

    -- With a broker, other wakes are left to the outbox, which sends the messages for what they make ready.
    perform advance(p_queue, case when p_jobs <> 'all' then 'lane' end, p_to_claim => true);
    v_has_lanes := has_lanes(p_queue);
    t.room := p_most - cardinality(v_rows);
    t.room_bytes := call_bytes();
    if v_has_lanes then
        t.kinds := p_kinds;
        t.versions := p_versions;
        t := take_ranked(p_queue, -9, case when p_broker_wait is not null then clock() - p_broker_wait
            when p_jobs <> 'any_unsent' then oldest_plain(p_queue, p_from, p_kinds, p_versions) end, t);
        p_most := t.room + cardinality(v_rows);
    end if;

    if p_jobs = 'all' then
        if p_from is null then
            -- Their messages were sent while the queue had a broker.
            v_rows := v_rows || array(
                select ctid from due where queue = p_queue and sent_at is not null
                order by sent_at limit p_most - cardinality(v_rows) for update skip locked);
        end if;
        v_now := clock();
        v_rows := v_rows || array(
            select ctid from due
            where queue = p_queue and sent_at is null and lapses = 0
              and at between to_timestamp(coalesce(p_from, 0)) and v_now and is_known(kind, version, p_kinds, p_versions)
            order by at limit p_most - cardinality(v_rows) for update skip locked);
        -- The plain jobs that came first have run out.
        if v_has_lanes and cardinality(v_rows) < p_most and t.look_at is not null then
            t.room := p_most - cardinality(v_rows);
            t.look_at := null;
            t := take_ranked(p_queue, -9, null, t);
        end if;
    end if;

    if cardinality(v_rows) > 0 then
        v_due := remove_due(v_rows, greatest(t.room_bytes, 1));
        t.ids := t.ids || v_due.ids;
        t.at := t.at || v_due.at;
        t.bytes := t.bytes || v_due.bytes;
    end if;
    if t.ids is not null then
        return query select * from start_attempts(p_worker, p_fence, p_lease_ms, t.ids, t.at, t.bytes, null, t.charged_at);
    end if;
    if t.look_at is not null then
        return next look_again(t.look_at);
    end if;
end $$;
