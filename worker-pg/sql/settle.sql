-- How an attempt ended is one of these outcomes. Its detail is the output or the error.
--
--   succeeded, failed      the job is finished
--   cancelled              the same: a hook skipped it
--   retried, lapsed        the attempt is spent, and the job fails if it was the last
--   snoozed, interrupted   the attempt is given back
--   deferred, conflicted   the same, and `deferred_since` lets workers limit how long that goes on
--   spared                 given back since another job may be to blame, and the job becomes a suspect
--   throttled              like a snooze, and nothing else starts under the job's limit meanwhile
--   key_throttled          the same, for its key alone
--   parked                 the job is blocked by the waits in its detail, and has all its attempts again

-- Makes ready again, or parks, the jobs that go on. Returns their positions from 1.
create or replace function requeue(p_ids uuid[], p_fences bigint[], p_outcomes text[], p_details text[], p_delays_ms bigint[])
returns bigint[] language plpgsql as $$
declare
    v_now timestamptz := clock();
    v record;
begin
    with freed as (
        update job j
        set fence = null,
            ran_before = true,
            progress = case when j.checkpoint is not null or o.outcome = 'parked' then j.progress end,
            attempt = case when o.outcome = 'parked' then 0 else j.attempt - (o.outcome not in ('retried', 'lapsed'))::integer end,
            waits = case when o.outcome = 'parked' then o.detail::jsonb end,
            lapses = case o.outcome when 'lapsed' then j.lapses + 1 when 'spared' then greatest(j.lapses + 1, 2)
                                    when 'interrupted' then j.lapses else 0 end,
            deferred_since = case when o.outcome in ('deferred', 'conflicted') then coalesce(j.deferred_since, v_now) end,
            errors = case when o.detail is null or o.outcome = 'parked' or o.outcome = 'deferred' and j.deferred_since is not null
                          then j.errors else add_error(j.id, j.errors, j.attempt, o.detail) end
        from unnest(p_ids, p_fences, p_outcomes, p_details, p_delays_ms)
            with ordinality o (id, fence, outcome, detail, delay_ms, n)
        where j.id = any(p_ids) and j.id = o.id and j.fence = o.fence and not j.cancelled
          and o.outcome not in ('succeeded', 'failed', 'cancelled')
          and not (o.outcome in ('retried', 'lapsed') and is_last_attempt(j.attempt, j.max_attempts))
        returning o.n, o.outcome, o.delay_ms, j.id, j.queue, j.kind, j.version, j.lapses, j.due_at, j.started_at,
                  j.priority, j.limit_name, j.limit_key, job_bytes(j.payload, j.message_body, j.checkpoint, j.on_failure) as bytes,
                  -- A job that was handed back keeps its place, and so does an orphan that must wait for its limit.
                  case when o.outcome = 'interrupted' or j.lapses > 0 and j.limit_name is not null then j.due_at
                       else v_now + ms(coalesce(o.delay_ms, 0)) end as at
    ), tallied as (
        insert into tally
        select v_now, max(due_at), count(*), 0, 0,
               date_part('epoch', sum(v_now - started_at)), date_part('epoch', sum(started_at - due_at)), queue, kind
        from freed where outcome in ('retried', 'snoozed', 'parked', 'throttled', 'key_throttled')
        group by queue, kind, floor(date_part('epoch', due_at))
    )
    select coalesce(array_agg(n), '{}') as places,
           array_agg(ready_row(id, queue, kind, version, bytes, priority, limit_name, limit_key, at, lapses))
               filter (where outcome <> 'parked') as ready,
           array_agg(id) filter (where outcome = 'parked') as parked,
           array_agg(id) filter (where limit_name is not null) as limited,
           array_agg(id) filter (where outcome like '%throttled') as throttled,
           array_agg(outcome = 'key_throttled') filter (where outcome like '%throttled') as only_key,
           array_agg(delay_ms) filter (where outcome like '%throttled') as delays_ms
    into v from freed;

    if v.limited is not null then
        perform throttle_limits(v.throttled, v.only_key, v.delays_ms);
        perform leave_lanes(v.limited);
    end if;
    if v.parked is not null then
        -- What they wait for may have happened while they ran, when its own wake found nothing to do.
        perform wake_later('job', v.parked);
    end if;
    perform make_ready(v.ready);
    return v.places;
end $$;

-- Enqueues the follow-ups of jobs that have just succeeded. Each text is a JSON array of jobs.
create or replace function follow_up(p_ids uuid[], p_follow_ups text[]) returns void language plpgsql as $$
begin
    perform enqueue_unattended(jsonb_agg(child || jsonb_build_object('parent', id) order by place))
    from (
        select id, jsonb_array_elements(follow_ups::jsonb) as child,
               generate_series(1, jsonb_array_length(follow_ups::jsonb)) as place
        from unnest(p_ids, p_follow_ups) parent (id, follow_ups)
    ) children having count(*) > 0;
end $$;

-- Records outcomes, each only if its job still has the fence, and drops the p_spent claims.
--
-- Returns, by position from 1, the attempts for which the ledger holds another outcome than the one
-- offered: the state in which that attempt finished its job, or 'lost'.
create or replace function settle(p_ids uuid[], p_fences bigint[], p_outcomes text[], p_details text[], p_delays_ms bigint[],
                                  p_follow_ups text[], p_end_transaction boolean[], p_spent bigint[])
returns table (n bigint, recorded text) language plpgsql as $$
declare
    v_some_go_on boolean := 'succeeded' <> any(p_outcomes);
    v_requeued bigint[] := '{}';
    v_succeeded uuid[];
begin
    if true = any(p_end_transaction) then
        perform end_transactions(array_agg(id), array_agg(fence))
        from unnest(p_ids, p_fences, p_end_transaction) o (id, fence, wanted) where wanted;
    end if;
    if v_some_go_on then
        -- Waits for any checkpoint that is being saved, so that the next statement sees it.
        perform from job j join unnest(p_ids, p_fences) o (id, fence) using (id, fence)
        where j.id = any(p_ids) order by j.id for no key update of j;
    end if;
    perform keep_progress(p_ids, p_fences);
    if v_some_go_on then
        v_requeued := requeue(p_ids, p_fences, p_outcomes, p_details, p_delays_ms);
    end if;
    -- Every job that still has its fence ends here.
    v_succeeded := finish(p_ids, p_fences, p_outcomes, p_details);

    if p_follow_ups is not null then
        -- By fence too: a batch can hold a job's stale attempt beside the one that succeeded.
        perform follow_up(array_agg(id), array_agg(follow_ups))
        from finished f join unnest(p_ids, p_fences, p_follow_ups) o (id, fence, follow_ups) using (id, fence)
        where f.id = any(v_succeeded) and follow_ups is not null;
    end if;

    if cardinality(v_requeued) + cardinality(v_succeeded) < cardinality(p_ids) then
        return query
        select o.n, coalesce(f.state, 'lost') collate "default"
        from unnest(p_ids, p_fences, p_outcomes) with ordinality o (id, fence, outcome, n)
        left join (select id, fence, state from finished where id = any(p_ids)) f using (id, fence)
        where o.n <> all(v_requeued) and f.state is distinct from o.outcome;
    end if;
    perform drop_claims(p_spent);
end $$;

-- For the engine's batches, in which one job that must wait for a lock must not hold up the rest.
create or replace function try_settle(p_ids uuid[], p_fences bigint[], p_outcomes text[], p_details text[], p_delays_ms bigint[],
                                      p_follow_ups text[], p_end_transaction boolean[], p_spent bigint[])
returns table (n bigint, recorded text) language plpgsql set lock_timeout = '250ms'
-- Room for a whole batch, or large outputs go through temporary files several times.
set work_mem = '32MB' as $$
begin
    return query
    select * from settle(p_ids, p_fences, p_outcomes, p_details, p_delays_ms, p_follow_ups, p_end_transaction, p_spent);
end $$;
