-- A row for `make_ready`. A job with lapses is an orphan, and one with a sent_at has its message already.
create or replace function ready_row(id uuid, queue text, kind text, version integer, bytes integer,
                                     priority smallint, limit_name text, limit_key text, at timestamptz,
                                     lapses integer = 0, sent_at timestamptz = null)
returns ready language sql immutable
return row(id, at, sent_at, lapses, queue, bytes, kind, version, priority, limit_name, limit_key)::ready;

-- Orphans go first whatever their priority, but a limit holds for them too.
create or replace function is_ranked(priority smallint, limit_name text, lapses integer) returns boolean language sql immutable
return limit_name is not null or priority is not null and lapses = 0;

-- Lets jobs be claimed from their times on. Nothing else adds rows to `due` or `ranked`.
--
-- The rows are passed in, not made from `job`: a read inside callers' SERIALIZABLE transactions
-- would make their enqueues conflict with one another.
create or replace function make_ready(p_rows ready[]) returns void language plpgsql as $$
declare
    v_plain integer;
begin
    insert into due (id, at, sent_at, lapses, queue, bytes, kind, version)
    select id, at, sent_at, lapses, queue, bytes, kind, version from unnest(p_rows)
    where not is_ranked(priority, limit_name, lapses);
    get diagnostics v_plain = row_count;

    if v_plain < cardinality(p_rows) then
        with joining as (
            select id, at, lapses, bytes, version, coalesce(priority, 0) as priority, queue,
                   coalesce(limit_name, '') as limit_name, coalesce(limit_key, '') as limit_key, kind
            from unnest(p_rows) where is_ranked(priority, limit_name, lapses)
        ), joined as (
            insert into ranked select * from joining
        )
        insert into wake
        select greatest((select clock()), at), queue, lane_name(limit_name, limit_key), 'lane', priority, min(at)
        from joining group by 1, 2, 3, 5;
    end if;
end $$;

-- Stores new or retried jobs, each to start no sooner than its `due_at`. A blocked job is left to
-- `wake_jobs`, one in a group joins its group, and any other is made ready. With p_sent, other
-- producers' jobs still have their messages.
create or replace function line_up(p_jobs job[], p_sent boolean) returns void language plpgsql as $$
declare
    -- The clock is read for each job, which keeps a batch in order.
    v_ready ready[] := array(
        select ready_row(id, queue, kind, version, job_bytes(payload, message_body, checkpoint, on_failure),
                         priority, limit_name, limit_key, greatest(clock(), due_at), 0,
                         case when p_sent and message_body is not null then clock() end)
        from unnest(p_jobs) where group_name is null and waits is null);
begin
    insert into job select * from unnest(p_jobs);
    perform make_ready(v_ready);

    if cardinality(v_ready) < cardinality(p_jobs) then
        perform join_groups(array_agg(id), array_agg(queue), array_agg(group_name), array_agg(group_limit), array_agg(due_at))
        from unnest(p_jobs) where group_name is not null and waits is null having count(*) > 0;
        insert into wake select clock(), queue, id::text, 'job' from unnest(p_jobs) where waits is not null;
    end if;
end $$;

-- The same for locked jobs that are stored already and are not blocked. One that its group has let out keeps that place.
create or replace function line_up_again(p_ids uuid[]) returns void language plpgsql as $$
declare
    v_members uuid[] := array(select id from member where id = any(p_ids));
begin
    perform make_ready(array(
        select ready_row(id, queue, kind, version, job_bytes(payload, message_body, checkpoint, on_failure),
                         priority, limit_name, limit_key, greatest(clock(), due_at))
        from job where id = any(p_ids) and (group_name is null or id in (select unnest(v_members))) order by id));
    perform join_groups(array_agg(id order by id), array_agg(queue order by id), array_agg(group_name order by id),
                        array_agg(group_limit order by id), array_agg(due_at order by id))
    from job where id = any(p_ids) and group_name is not null and id not in (select unnest(v_members)) having count(*) > 0;
end $$;
