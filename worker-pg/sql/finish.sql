-- Moves jobs to `finished`, each only if it still has the given fence (null for a queued job).
-- Nothing else adds rows there. Returns the jobs that succeeded.
--
-- An outcome is 'succeeded', with the output as its detail, or 'cancelled'. Any other fails the job,
-- with the error as its detail. A job that was cancelled while it ran ends cancelled, whatever its outcome.
create or replace function finish(p_ids uuid[], p_fences bigint[], p_outcomes text[], p_details text[])
returns uuid[] language plpgsql as $$
declare
    v_now timestamptz := clock();
    v_succeeded uuid[];
    v_others uuid[];
    v_queued uuid[];
    v_grouped uuid[];
    v_ranked uuid[];
    v_awaited uuid[];
    v_with_on_failure uuid[];
    v_id uuid;
begin
    -- The plain success of one job, as `ctx.tx()` records it, is quicker this way.
    if p_outcomes = '{succeeded}' then
        with ended as (
            delete from job where id = p_ids[1] and fence = p_fences[1] and not cancelled
                and group_name is null and limit_name is null and awaited is null returning *
        ), kept as (
            insert into finished select v_now, 'succeeded', p_details[1], * from ended
        )
        insert into tally
        select v_now, due_at, 1, 1, 0, date_part('epoch', v_now - started_at), date_part('epoch', started_at - due_at), queue, kind
        from ended;
        if found then
            return p_ids;
        end if;
    end if;

    if 'succeeded' <> any(p_outcomes) then
        update job j set errors = add_error(j.id, j.errors, j.attempt, o.detail)
        from unnest(p_ids, p_fences, p_outcomes, p_details) o (id, fence, outcome, detail)
        where j.id = any(p_ids) and j.id = o.id and j.fence is not distinct from o.fence
          and o.outcome not in ('succeeded', 'parked') and o.detail is not null;
    end if;

    with ended as (
        delete from job j using unnest(p_ids, p_fences, p_outcomes, p_details) o (id, fence, outcome, detail)
        where j.id = any(p_ids) and j.id = o.id and j.fence is not distinct from o.fence
        returning v_now as finished_at,
                  case when j.cancelled then 'cancelled'
                       when o.outcome in ('succeeded', 'cancelled') then o.outcome else 'failed' end as state,
                  case when o.outcome = 'succeeded' and not j.cancelled then o.detail end as output,
                  j.*
    ), kept as (
        -- Few columns, since the rows are read twice more.
        insert into finished select * from ended
        returning id, state, fence, due_at, started_at, queue, kind,
                  fence is not null and num_nonnulls(group_name, limit_name, awaited) = 0 and state <> 'failed' as is_plain
    ), tallied as (
        insert into tally
        select v_now, max(due_at), count(*),
               count(*) filter (where state = 'succeeded'), count(*) filter (where state = 'failed'),
               date_part('epoch', sum(v_now - started_at)), date_part('epoch', sum(started_at - due_at)), queue, kind
        from kept where fence is not null group by floor(date_part('epoch', due_at)), queue, kind
    )
    select coalesce(array_agg(id) filter (where state = 'succeeded'), '{}'), array_agg(id) filter (where not is_plain)
    into v_succeeded, v_others from kept;
    if v_others is null then
        return v_succeeded;
    end if;

    select array_agg(id) filter (where fence is null),
           array_agg(id) filter (where group_name is not null),
           array_agg(id) filter (where limit_name is not null or priority is not null and fence is null),
           array_agg(id) filter (where awaited),
           coalesce(array_agg(id) filter (where state = 'failed' and on_failure is not null), '{}')
    into v_queued, v_grouped, v_ranked, v_awaited, v_with_on_failure from finished where id = any(v_others);
    if v_grouped is not null then
        perform leave_groups(v_grouped);
    end if;
    if v_ranked is not null then
        perform leave_lanes(v_ranked);
    end if;
    if v_awaited is not null then
        perform tell_waiters(v_awaited);
    end if;
    if v_queued is not null then
        -- A locked row is being sent or claimed, and waiting for it could deadlock. It goes when a
        -- claim finds that it has no job.
        delete from due where ctid = any(array(select ctid from due where id = any(v_queued) for update skip locked));
    end if;
    -- One by one, since together they could pass the size limit of a jsonb value.
    foreach v_id in array v_with_on_failure loop
        perform enqueue_unattended(jsonb_build_array(
            on_failure || jsonb_build_object('id', new_id(), 'parent', id, 'trace', trace)))
        from finished where id = v_id;
    end loop;
    return v_succeeded;
end $$;
