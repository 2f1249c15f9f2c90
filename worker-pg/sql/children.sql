-- The jobs that a workflow spawns.

-- Refuses children that would wait for a job above them, which may be waiting for them. A parked job
-- keeps its place in its group, and a debounce key is a group of one.
create or replace function check_ancestors(p_id uuid, p_jobs jsonb) returns void language plpgsql as $$
declare
    a record;
begin
    loop
        select parent, options -> 'depth' as depth, queue, options ->> 'group_name' as group_name into a from job where id = p_id;
        exit when not found or (select is_final(state) from standing where job = p_id);
        if exists (select from jsonb_array_elements(p_jobs) j where j -> 'after' ? p_id::text or j ->> 'queue' = a.queue
                   and a.group_name = coalesce(j ->> 'group_name', debounce_group(j ->> 'kind', j ->> 'debounce'))) then
            raise invalid_parameter_value using message =
                'a child cannot be in its parent''s group, have its debounce key or run after it, nor so for any ancestor; make it a follow-up';
        end if;
        -- A follow-up has a parent too, but that does not wait for it.
        exit when a.depth is null;
        p_id := a.parent;
    end loop;
end $$;

-- Enqueues a step's children from position p_from on, but for those that an earlier call has made.
-- With p_last the step is then complete.
create or replace function spawn(p_id uuid, p_fence bigint, p_name text, p_from integer, p_jobs jsonb, p_last boolean)
returns void language plpgsql set lock_timeout = '250ms' as $$
declare
    v_queue text := hold_fence(p_id, p_fence);
    v_depth integer := (select coalesce((options -> 'depth')::integer, 0) + 1 from job where id = p_id);
    v_made integer;
    v_ids uuid[];
    v_own boolean[];
    v record;
begin
    if v_depth > 100 then
        raise program_limit_exceeded using message = 'children may be nested only 100 deep';
    end if;
    if exists (select from jsonb_array_elements(p_jobs) j where j ?| '{after,group_name,debounce}') then
        perform check_ancestors(p_id, p_jobs);
    end if;
    insert into journal as old values (p_id, clock(), null, null, 'step', p_name, 'children')
    on conflict (job, part, name) do update set what = 'children', due_at = null where old.ended_at is null;
    if not found then
        return;
    end if;
    v_made := coalesce((select max(n) + 1 from edge where waiter = p_id and step = p_name), 0);
    if p_from > v_made then
        raise sqlstate 'WK001' using message = 'a failover has lost earlier children, which the next attempt will make';
    end if;
    select jsonb_agg(job || jsonb_build_object('parent', p_id, 'awaited', true, 'depth', v_depth) order by n),
           array_agg((job ->> 'id')::uuid order by n), array_agg(true)
    into p_jobs, v_ids, v_own from jsonb_array_elements(p_jobs) with ordinality j (job, n) where p_from + n > v_made;

    if p_jobs is not null then
        -- A child that was refused has finished already, and one that yielded to another's key may have.
        -- A retry of the parent must run neither.
        for v in select * from enqueue_unattended(p_jobs) loop
            if v.id = p_id then
                raise invalid_parameter_value using message = 'a child has its parent''s own key';
            end if;
            v_own[v.n] := false;
            v_ids[v.n] := v.id;
        end loop;
        insert into edge
        select p_id, id, v_made + n - 1, own, p_name, case when own then 'open' else 'new' end, v_queue
        from unnest(v_ids, v_own) with ordinality c (id, own, n);
        perform announce(queue) from (select distinct job ->> 'queue' as queue from jsonb_array_elements(p_jobs) job) queues;
    end if;
    if p_last then
        update journal set ended_at = clock(), value = (v_made + coalesce(cardinality(v_ids), 0))::text
        where (job, part, name) = (p_id, 'step', p_name);
    end if;
end $$;

-- Null while a join must wait. Otherwise how many children the step has, and with p_fail_fast the first that ended badly.
create or replace function join_children(p_id uuid, p_name text, p_fail_fast boolean, out children integer, out failed integer)
language plpgsql set lock_timeout = '1s' as $$
begin
    -- If a failover has lost the spawn, this would report no children. The job parks instead, resumes at once, and spawns them.
    if exists (select from journal where (job, part, name) = (p_id, 'step', p_name) and ended_at is not null)
       and is_over(p_id, jsonb_build_object('on', 'children', 'name', p_name, 'fail_fast', p_fail_fast)) then
        children := coalesce((select max(n) + 1 from edge where waiter = p_id and step = p_name), 0);
        failed := case when p_fail_fast then first_failure(p_id, p_name) end;
    end if;
end $$;

-- How a step's children stand, from position p_from on, as many as one call should return. The
-- detail is the output or the last error. A child that has been deleted has only its id.
create or replace function children_from(p_id uuid, p_name text, p_from integer)
returns table (id uuid, kind text, state text, detail text) language plpgsql set lock_timeout = '1s' as $$
#variable_conflict use_column
declare
    v_ids uuid[] := array(select awaited from edge where waiter = p_id and step = p_name and n >= p_from order by n limit 1000);
begin
    return query
    select id, kind collate "default", state collate "default", detail from (
        select *, sum(octet_length(detail)) over (order by n rows between unbounded preceding and 1 preceding) as before
        from unnest(v_ids) with ordinality asked (id, n) left join lateral (
            select kind, state, coalesce(output, errors -> -1 ->> 'message') as detail from jobs where id = asked.id offset 0
        ) j on true
    ) summed where coalesce(before, 0) < call_bytes() order by n;
end $$;
