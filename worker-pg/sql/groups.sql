-- For each of these wakes' groups, makes ready as many jobs as its limit allows.
create or replace function wake_groups(p_wakes wake[], p_now timestamptz) returns void language plpgsql as $$
declare
    w wake;
    v_left record;
begin
    -- Limits for this call, so that the calling statement stays short.
    select 2000 as jobs, call_bytes() as bytes into v_left;
    foreach w in array p_wakes loop
        select * into v_left from advance_group(w.queue, w.name, w.at, p_now, v_left.jobs, v_left.bytes);
    end loop;
end $$;

-- Lets out the next jobs of a group whose earliest wake was p_woken. `jobs` and `bytes` are how much
-- the caller may still take on.
create or replace function advance_group(p_queue text, p_name text, p_woken timestamptz, p_now timestamptz,
                                         inout jobs integer, inout bytes bigint)
language plpgsql as $$
declare
    m group_mark;
    v_head member;
    v_out uuid[];
    v_room integer;
    v_line uuid[];
    v_job record;
    v_next uuid[] := '{}';
    v_ready ready[];
begin
    select * into m from group_mark where queue = p_queue and name = p_name order by written_at desc limit 1;
    if found then
        delete from group_mark where queue = p_queue and name = p_name and written_at = m.written_at;
    end if;
    -- A job whose enqueue commits late can be earlier than the mark. Its wake has the same time, so start there.
    if m.at is null or p_woken <= m.at then
        m.at := case when m.at is null then '-infinity' else p_woken end;
        m.place := 0;
    end if;
    select * into v_head from member
    where queue = p_queue and name = p_name and not let_out and (at, place) >= (m.at, m.place) and at <= p_now
    order by at, place limit 1;
    if not found then
        return;
    end if;

    if m.let_out is null then
        v_out := array(select id from member where queue = p_queue and name = p_name and let_out);
    else
        select coalesce(array_agg(id) filter (where let_out), '{}') into v_out from member where id = any(m.let_out);
    end if;
    v_room := greatest(v_head.group_limit - cardinality(v_out), 0);
    -- One more than can be let out, to learn whether any job will still be held.
    v_line := array(
        select id from member
        where queue = p_queue and name = p_name and not let_out and (at, place) >= (v_head.at, v_head.place) and at <= p_now
        order by at, place limit least(v_room, jobs) + 1);

    for i in 1 .. least(v_room, cardinality(v_line)) loop
        if jobs > 0 and bytes > 0 then
            -- Jobs are locked before members, as a cancel does.
            select job_bytes(payload, message_body, checkpoint, on_failure) as size, on_failure is not null as was_read,
                   kind, version, priority, limit_name, limit_key
            into v_job from job where id = v_line[i] for update skip locked;
            if found then
                -- It may have been moved to a later time before it was locked.
                update member set let_out = true where id = v_line[i] and at <= p_now;
            end if;
            if found then
                v_next := v_next || v_line[i];
                v_ready := v_ready || ready_row(v_line[i], p_queue, v_job.kind, v_job.version, v_job.size,
                                                v_job.priority, v_job.limit_name, v_job.limit_key, clock());
                jobs := jobs - 1;
                -- A text's size is known without reading it, so only a job with `on_failure` counts against the limit.
                bytes := bytes - v_job.size * v_job.was_read::integer;
                continue;
            end if;
        end if;
        -- A caller's transaction may keep the job locked, so that is not tried again at once.
        insert into wake values (clock() + case when jobs > 0 and bytes > 0 then interval '1 second' else '0' end, p_queue, p_name);
        exit;
    end loop;
    if cardinality(v_next) > 0 then
        perform make_ready(v_ready);
    end if;
    if cardinality(v_line) > cardinality(v_next) then
        v_out := v_out || v_next;
        -- The job that is now first in line may have a higher limit.
        if cardinality(v_next) = v_room and v_room > 0
            and (select group_limit from member where id = v_line[v_room + 1]) > cardinality(v_out) then
            insert into wake values (clock(), p_queue, p_name);
        end if;
        insert into group_mark values (greatest(clock(), m.written_at + interval '1 microsecond'),
            v_head.at, v_head.place, p_queue, p_name, case when cardinality(v_out) <= 100 then v_out end);
    end if;
end $$;

-- Adds jobs to the ends of their groups' lines, each from its time on.
create or replace function join_groups(p_ids uuid[], p_queues text[], p_names text[], p_limits integer[], p_at timestamptz[])
returns void language plpgsql as $$
begin
    with joined as (
        insert into member (id, queue, name, group_limit, at)
        -- The clock is read here, since `move_wake_mark` needs a time from after this statement has taken its locks.
        select id, queue, name, group_limit, greatest((select clock()), at)
        from unnest(p_ids, p_queues, p_names, p_limits, p_at) j (id, queue, name, group_limit, at)
        returning at, queue, name
    )
    insert into wake select distinct at, queue, name from joined;
end $$;

-- Gives up these jobs' places, and wakes their groups.
create or replace function leave_groups(p_ids uuid[]) returns void language plpgsql as $$
begin
    with gone as (delete from member where id = any(p_ids) returning queue, name)
    insert into wake select clock(), queue, name from gone group by queue, name;
end $$;
