-- The part of `settle` for jobs that go on. Returns the positions of those that it made due again.
create function requeue(p_ids uuid[], p_fences bigint[], p_outcomes text[], p_details text[], p_delays_ms bigint[])
returns bigint[] language plpgsql as $$
declare
    v_now timestamptz := clock_timestamp();
    v_requeued bigint[];
begin
    with freed as (
        update job j
        set fence = null,
            progress = case when j.checkpoint is not null then j.progress end,
            attempt = j.attempt - (o.outcome not in ('retried', 'lapsed'))::integer,
            lapses = case o.outcome when 'lapsed' then j.lapses + 1 when 'interrupted' then j.lapses else 0 end,
            deferred_since = case o.outcome when 'deferred' then coalesce(j.deferred_since, v_now) end,
            errors = case when o.detail is null or o.outcome = 'deferred' and j.deferred_since is not null then j.errors
                          else with_error(j.errors, j.attempt, o.detail) end
        from unnest(p_ids, p_fences, p_outcomes, p_details, p_delays_ms)
            with ordinality o (id, fence, outcome, detail, delay_ms, n)
        where j.id = any(p_ids) and j.id = o.id and j.fence = o.fence
          and o.outcome not in ('succeeded', 'failed') and not j.cancelled
        returning o.n, o.outcome, o.delay_ms, j.id, j.queue, j.lapses, j.due_at, j.started_at
    ), waiting as (
        -- A job that was handed back keeps its place in line.
        insert into due (id, queue, lapses, at)
        select id, queue, lapses, case outcome when 'interrupted' then due_at else v_now + ms(coalesce(delay_ms, 0)) end
        from freed
    ), tallied as (
        insert into tally
        select v_now, max(due_at), count(*), 0, 0,
               date_part('epoch', sum(v_now - started_at)), date_part('epoch', sum(started_at - due_at)), queue
        from freed where outcome in ('retried', 'snoozed') group by queue, floor(date_part('epoch', due_at))
    )
    select coalesce(array_agg(n), '{}') into v_requeued from freed;
    return v_requeued;
end $$;
