-- For each group that has a `group_wake` row, makes ready as many jobs as its limit allows.
create or replace function advance_groups(p_queue text) returns void language plpgsql as $$
declare
    v_now timestamptz := clock_timestamp();
    v_name text;
    v_names text[];
    v_room bigint;
    v_next uuid[];
    v_free boolean;
    v_budget integer := 2000;  -- jobs, so that the calling statement stays short
begin
    if not exists (select from group_wake where queue = p_queue and at <= v_now) then
        return;
    end if;
    -- One process at a time does this for a queue, or two could fill the same room.
    if not pg_try_advisory_xact_lock(hashtext(current_schema() || ' groups'), hashtext(p_queue)) then
        return;
    end if;

    v_names := array(
        select name from (select name, at from group_wake where queue = p_queue and at <= v_now order by at limit 500) oldest
        group by name order by min(at));
    -- All the wakes of these groups go, or one busy group's would fill the next call's 500 too.
    -- `is true` keeps the planner off the index on queues, which would read every group's wakes.
    delete from group_wake where name = any(v_names) and at <= v_now and (queue = p_queue) is true;

    foreach v_name in array v_names loop
        select group_limit - (select count(*) from member where queue = p_queue and name = v_name and let_out)
        into v_room from member
        where queue = p_queue and name = v_name and not let_out and at <= v_now order by at, place limit 1;
        continue when v_room is null or v_room <= 0;

        v_next := array(
            select id from member where queue = p_queue and name = v_name and not let_out and at <= v_now
            order by at, place limit least(v_room, v_budget));
        -- Jobs are locked before members, as a cancel does. If one is locked already, the group is woken again.
        v_free := cardinality(v_next) = cardinality(array(select 1 from job where id = any(v_next) for update skip locked));
        if v_free then
            update member set let_out = true where id = any(v_next);
            perform make_ready(array_agg(id), array_agg(p_queue), array_agg(clock_timestamp()), array_agg((
                select job_bytes(payload, message_body, checkpoint, on_failure) from job where job.id = line.id)))
            from unnest(v_next) line (id);
            v_budget := v_budget - cardinality(v_next);
        end if;
        if not v_free or v_budget = 0 then
            insert into group_wake values (clock_timestamp(), p_queue, v_name);
        end if;
    end loop;
end $$;

-- Gives up these jobs' places, and wakes their groups.
create or replace function leave_groups(p_ids uuid[]) returns void language plpgsql as $$
begin
    with gone as (delete from member where id = any(p_ids) returning queue, name)
    insert into group_wake select clock_timestamp(), queue, name from gone group by queue, name;
end $$;
