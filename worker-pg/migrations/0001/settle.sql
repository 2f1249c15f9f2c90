-- Records outcomes, each only if its job still has the fence. The outcomes are 'succeeded' and
-- 'failed'; 'retried' and 'lapsed', which spend the attempt; and 'snoozed', 'deferred' and
-- 'interrupted', which give it back. A detail is an output or an error.
--
-- Returns, by position from 1, those for which the ledger holds something else: the state in which
-- that attempt finished, or 'lost'.
create function settle(p_ids uuid[], p_fences bigint[], p_outcomes text[], p_details text[], p_delays_ms bigint[],
                       p_follow_ups text[], p_end_transaction boolean[], p_spent bigint[])
returns table (n bigint, recorded text) language plpgsql as $$
declare
    v_now timestamptz := clock_timestamp();
    v_requeued bigint[] := '{}';
    v_ended uuid[];
    v_grouped uuid[];
    v_cancelled boolean;
    v_children jsonb;
begin
    if true = any(p_end_transaction) then
        perform end_transactions(array_agg(id), array_agg(fence))
        from unnest(p_ids, p_fences, p_end_transaction) o (id, fence, wanted) where wanted;
    end if;
    if 'succeeded' <> any(p_outcomes) then
        -- First, so that a job that is cancelled between the two steps is caught by the second.
        v_requeued := requeue(p_ids, p_fences, p_outcomes, p_details, p_delays_ms);
        update job j set errors = with_error(j.errors, j.attempt, o.detail)
        from unnest(p_ids, p_fences, p_outcomes, p_details) o (id, fence, outcome, detail)
        where j.id = any(p_ids) and j.id = o.id and j.fence = o.fence and o.outcome = 'failed';
    end if;

    with ended as (
        delete from job j using unnest(p_ids, p_fences, p_outcomes, p_details) o (id, fence, outcome, detail)
        where j.id = any(p_ids) and j.id = o.id and j.fence = o.fence
          and (o.outcome in ('succeeded', 'failed') or j.cancelled)
        returning v_now as finished_at,
                  case when j.cancelled then 'cancelled' else o.outcome end as state,
                  case when o.outcome = 'succeeded' and not j.cancelled then o.detail end as output,
                  j.*
    ), kept as (
        insert into finished select * from ended
    ), tallied as (
        insert into tally
        select v_now, max(due_at), count(*),
               count(*) filter (where state = 'succeeded'), count(*) filter (where state = 'failed'),
               date_part('epoch', sum(v_now - started_at)), date_part('epoch', sum(started_at - due_at)), queue
        from ended group by queue, floor(date_part('epoch', due_at))
    )
    select coalesce(array_agg(id), '{}'), array_agg(id) filter (where group_name is not null), bool_or(cancelled),
           jsonb_agg(on_failure || jsonb_build_object('id', new_id(), 'parent', id, 'trace', trace))
               filter (where state = 'failed' and on_failure is not null)
    into v_ended, v_grouped, v_cancelled, v_children from ended;

    if v_grouped is not null then
        perform leave_groups(v_grouped);
    end if;
    if p_follow_ups is not null then
        select coalesce(v_children, '[]') || coalesce(jsonb_agg(child || jsonb_build_object('parent', id) order by place), '[]')
        into v_children
        from (
            select id, jsonb_array_elements(o.follow_ups::jsonb) as child,
                   generate_series(1, jsonb_array_length(o.follow_ups::jsonb)) as place
            from finished f join unnest(p_ids, p_fences, p_follow_ups) o (id, fence, follow_ups) using (id, fence)
            where f.id = any(v_ended) and f.state = 'succeeded'
        ) children;
    end if;
    if v_children is not null then
        perform enqueue_or_keep(v_children);
    end if;

    if v_cancelled or cardinality(v_requeued) + cardinality(v_ended) < cardinality(p_ids) then
        return query
        select o.n, coalesce(f.state, 'lost') collate "default"
        from unnest(p_ids, p_fences, p_outcomes) with ordinality o (id, fence, outcome, n)
        left join (select id, fence, state from finished where id = any(p_ids)) f using (id, fence)
        where o.n <> all(v_requeued) and f.state is distinct from o.outcome;
    end if;
    perform drop_claims(p_spent);
end $$;

-- For the engine's batches, in which one job that must wait for a lock must not hold up the rest.
create function try_settle(p_ids uuid[], p_fences bigint[], p_outcomes text[], p_details text[], p_delays_ms bigint[],
                           p_follow_ups text[], p_end_transaction boolean[], p_spent bigint[])
returns table (n bigint, recorded text) language plpgsql set lock_timeout = '250ms' as $$
begin
    return query
    select * from settle(p_ids, p_fences, p_outcomes, p_details, p_delays_ms, p_follow_ups, p_end_transaction, p_spent);
end $$;

-- Records a success in the transaction that joined the attempt, and says whether the fence held.
-- It waits for locks, since giving up would throw the handler's work away.
create function succeed(p_id uuid, p_fence bigint, p_output text, p_follow_ups text)
returns boolean language plpgsql as $$
begin
    if current_setting('worker.fence', true) is distinct from p_fence::text then
        raise 'the handler ended `ctx.tx()` itself, so its writes cannot commit with its success';
    end if;
    perform from settle(array[p_id], array[p_fence], '{succeeded}', array[p_output], null,
                        case when p_follow_ups is not null then array[p_follow_ups] end, null, null);
    return not found;
end $$;
