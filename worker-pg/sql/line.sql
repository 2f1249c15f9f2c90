-- A job's place in line.

-- Lanes are named "limit queue priority key", and the lane of all a limit's keys lacks the last part. A
-- group's is like a key's under no limit. Only a key can have a space in it.
create or replace function lane_name(limit_name text, queue text, priority integer, key text) returns text language sql immutable
return limit_name || ' ' || queue || ' ' || priority::text || coalesce(' ' || key, '');

create or replace function group_lane(queue text, name text) returns text language sql immutable
return lane_name('', queue, 0, name);

create or replace function lane_limit(lane text) returns text language sql immutable
return split_part(lane, ' ', 1);

create or replace function lane_priority(lane text) returns integer language sql immutable
return split_part(lane, ' ', 3)::integer;

create or replace function lane_parent(lane text) returns text language sql immutable
return split_part(lane, ' ', 1) || ' ' || split_part(lane, ' ', 2) || ' ' || split_part(lane, ' ', 3);

create or replace function lane_key(lane text) returns text language sql immutable
return substr(lane, length(lane_parent(lane)) + 2);

-- What stands for the names of a job's limits, if it has several.
create or replace function joint_name(options jsonb) returns text language plpgsql immutable as $$
begin
    return (select '+' || string_agg(distinct name collate "C", '+') from limits_of(options));
end $$;

create or replace function is_joint(name text) returns boolean language sql immutable
return starts_with(name, '+');

-- Of the lanes below a joint one, a gate is named after a bucket and the others after a `joint_name`.
create or replace function is_gate(lane text) returns boolean language sql immutable
return is_joint(lane) and lane <> lane_parent(lane) and not is_joint(lane_key(lane));

-- Users' priorities end at 9. Above them are orphans, whose last lease lapsed, and then suspects, whose last two did.
create or replace function priority_in_line(options jsonb, lapses integer) returns integer language sql immutable
return case when lapses > 1 then 11 when lapses = 1 then 10 else coalesce((options -> 'priority')::integer, 0) end;

create or replace function priorities() returns smallint[] language sql immutable
return '{-9,-8,-7,-6,-5,-4,-3,-2,-1,0,1,2,3,4,5,6,7,8,9,10,11}'::smallint[];

-- A job waits for what blocks it, then for its group, then for its limit. Only a job with none of these, and no
-- priority, goes by a broker, which can neither reorder messages nor hold them back.
create or replace function stage_of(options jsonb, waits jsonb, seated boolean, lapses integer, sent_at timestamptz)
returns "char" language sql immutable
return case when waits is not null then 'b'::"char"
            when options ? 'group_name' and not seated then 'g'::"char"
            when options ? 'limit_name' then 'l'::"char"
            when sent_at is not null and priority_in_line(options, lapses) = 0 then 'm'::"char"
            else 's'::"char" end;

-- The row of `line` for a job in this state.
create or replace function line_for(
    id uuid, queue text, kind text, options jsonb, bytes integer, at timestamptz, n integer = 1, attempt integer = 0,
    tied boolean = false, seated boolean = false, waits jsonb = null, lapses integer = null, not_before timestamptz = null,
    start_by timestamptz = null, deferred_since timestamptz = null, sent_at timestamptz = null)
returns line language plpgsql immutable as $$
declare
    v_stage "char" := stage_of(options, waits, seated, lapses, sent_at);
    v_priority integer := priority_in_line(options, lapses);
    v_limit text := case when v_stage <> 'l' then '' when options ? 'also_limits' then joint_name(options) else options ->> 'limit_name' end;
begin
    return row(
        id, at, n, attempt, bytes, v_priority::smallint, v_stage,
        tied or (options ? 'group_name') is true, seated, attempt + 1 >= max_attempts(options),
        queue, v_limit, kind,
        case when v_stage = 'g' then group_lane(queue, options ->> 'group_name')
             when is_joint(v_limit) then lane_name('+', queue, v_priority, v_limit || ' ' || md5(
                 concat(options -> 'limit_name', options -> 'limit_key', options -> 'also_limits')))
             when v_stage = 'l' then lane_name(v_limit, queue, v_priority, coalesce(options ->> 'limit_key', '')) end,
        (options -> 'version')::integer, lapses, not_before, start_by, deferred_since,
        case v_stage when 'm' then sent_at end, null::bigint, waits, case when options ? 'given' then at end, options ->> 'tenant')::line;
end $$;

-- The size of a job's checkpoint, which a claim carries too.
create or replace function saved_bytes(p_id uuid) returns integer language plpgsql stable as $$
begin
    return coalesce((select octet_length(value) from journal where (job, part, name) = (p_id, 'saved', 'checkpoint')), 0);
end $$;

-- Puts jobs in line, and has `advance` look at those that need it.
--
-- The rows are passed in, not made from `job`: a read inside callers' SERIALIZABLE transactions
-- would make their enqueues conflict with one another.
create or replace function line_up(p_lines line[]) returns void language plpgsql as $$
declare
    v_now timestamptz := stamp();
begin
    insert into line select * from unnest(p_lines);
    insert into wake
    select v_now, queue, case when lane is null then 'job' else 'lane' end, coalesce(lane, job::text), min(at)
    from unnest(p_lines) where lane is not null or waits is not null group by 2, 3, 4;
end $$;

-- Moves on the jobs of these locked rows, which have been given a seat or are no longer blocked.
create or replace function move_on(p_ids uuid[], p_seated boolean) returns void language plpgsql as $$
declare
    v_now timestamptz := stamp();
    v_lines line[];
begin
    with gone as (delete from line where job = any(p_ids) returning *)
    select array_agg(line_for(
        job, queue, kind, (select options from job where id = l.job), bytes, greatest(at, v_now + place * interval '1 microsecond'),
        n, attempt, tied, seated or p_seated, null, lapses, not_before, start_by, deferred_since))
    into v_lines
    -- A microsecond apart, to keep their order, and none in the future.
    from (select *, row_number() over (order by at, job) - cardinality(p_ids) as place from gone) l;
    perform line_up(v_lines);
end $$;

create or replace function is_parked(waits jsonb) returns boolean language sql immutable
return (not waits @> '[{"on": "jobs"}]') is true;

-- Locks a job that is in line and not parked, so that claims go past it. Returns nulls for any other.
create or replace function lock_in_line(p_id uuid) returns line language plpgsql as $$
declare
    l line;
begin
    -- A row that is replaced while this waits for it is not found, hence the loop.
    while l.job is null and exists (select from line where job = p_id and not is_parked(waits)) loop
        select * into l from line where job = p_id and not is_parked(waits) for update;
    end loop;
    return l;
end $$;

-- Moves a job that `lock_in_line` has locked. A message that was sent for it finds it not due, and is deleted.
create or replace function move_job(l line, p_at timestamptz, p_not_before timestamptz) returns void language plpgsql as $$
declare
    v_now timestamptz := stamp();
    j record;
    moved line;
begin
    select id, options, job_bytes(job) + saved_bytes(id) as bytes into j from job where id = l.job;
    -- Between attempts a job keeps its seat. Before the first, it joins its group at its new time.
    moved := line_for(j.id, l.queue, l.kind, j.options, j.bytes, greatest(p_at, v_now), l.n, l.attempt, l.tied,
                      l.seated and l.n > 1, l.waits, null, case when p_at > v_now then p_not_before end,
                      case when l.start_by is not null then greatest(p_at, v_now) + ms((j.options -> 'start_within_ms')::bigint) end);
    if p_at <= v_now and l.at <= v_now then
        -- A job that is due and stays so keeps its place.
        update line set bytes = moved.bytes, version = moved.version, not_before = null where job = j.id;
        return;
    elsif l.stage = 'g' and moved.at >= l.at then
        -- Its group will look at the old time, and learn of the new one then.
        update line set at = moved.at, bytes = moved.bytes, version = moved.version, not_before = moved.not_before, start_by = moved.start_by
        where job = j.id;
    else
        delete from line where job = j.id;
        perform line_up(array[moved]);
        insert into wake select v_now, l.queue, 'lane', l.lane where l.lane <> coalesce(moved.lane, '');
    end if;
    insert into wake select moved.start_by, l.queue, 'job', j.id::text where moved.start_by is not null;
end $$;

-- Moves later those of these jobs that the steady clock takes for due, since the other has been set back.
create or replace function keep_time_of_day(p_ids uuid[]) returns void language plpgsql as $$
begin
    if lost() > '0' then
        perform move_job(l, (l).not_before + lost(), (l).not_before)
        from (select line as l from line where job = any(p_ids) and not_before + lost() > greatest(at, steady()) for update skip locked) early;
    end if;
end $$;

-- Has `advance` look at these jobs after a while.
create or replace function wake_later(p_what text, p_ids uuid[], p_after interval = '0') returns void language plpgsql as $$
begin
    insert into wake select (select stamp()) + p_after, queue, p_what, id::text from job where id = any(p_ids);
end $$;
