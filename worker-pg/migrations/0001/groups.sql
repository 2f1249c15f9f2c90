-- Makes due as many of each woken group's jobs as its limit allows.
create function advance_groups(p_queue text) returns void language plpgsql as $$
declare
    v_now timestamptz := clock_timestamp();
    v_name text;
    v_names text[];
    v_room bigint;
    v_next uuid[];
begin
    if not exists (select from group_wake where queue = p_queue and at <= v_now) then
        return;
    end if;
    -- One process at a time counts a queue's groups. What it misses stays woken for the next.
    if not pg_try_advisory_xact_lock(hashtext(current_schema() || ' groups'), hashtext(p_queue)) then
        return;
    end if;

    with woken as (
        delete from group_wake where ctid = any(array(
            select ctid from group_wake where queue = p_queue and at <= v_now order by at limit 1000))
        returning name
    )
    select array_agg(distinct name) into v_names from woken;

    foreach v_name in array coalesce(v_names, '{}') loop
        select group_limit - (select count(*) from member where queue = p_queue and name = v_name and let_out)
        into v_room from member
        where queue = p_queue and name = v_name and not let_out and at <= v_now order by at, place limit 1;
        continue when v_room is null or v_room <= 0;

        -- A job that is being cancelled is skipped, and wakes the group again as it leaves.
        v_next := array(
            select id from member where queue = p_queue and name = v_name and not let_out and at <= v_now
            order by at, place limit v_room for update skip locked);
        update member set let_out = true where id = any(v_next);
        insert into due (id, queue, at) select id, p_queue, clock_timestamp() from unnest(v_next) id
        on conflict (id) do nothing;
    end loop;
end $$;

create function leave_groups(p_ids uuid[]) returns void language plpgsql as $$
begin
    with gone as (delete from member where id = any(p_ids) returning queue, name)
    insert into group_wake select clock_timestamp(), queue, name from gone group by queue, name;
end $$;
