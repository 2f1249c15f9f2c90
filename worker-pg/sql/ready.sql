-- A row for `make_ready`. A job with lapses is an orphan, and one with a sent_at has its message already.
create or replace function due_row(id uuid, queue text, kind text, version integer, bytes integer, at timestamptz,
                                   lapses integer = 0, sent_at timestamptz = null)
returns due language sql immutable
as $$ select row(id, at, sent_at, null, null, lapses, queue, bytes, kind, version)::due $$;

-- Lets jobs be claimed from their times on. Nothing else adds rows to `due`.
--
-- The rows are passed in, not made from `job`: a read inside callers' SERIALIZABLE transactions
-- would make their enqueues conflict with one another.
create or replace function make_ready(p_rows due[]) returns void language plpgsql as $$
begin
    insert into due select * from unnest(p_rows);
end $$;

-- Stores new or retried jobs, each to start no sooner than its `due_at`. A job in a group joins its
-- group's line, and any other is made ready. With p_sent, other producers' jobs still have their messages.
create or replace function line_up(p_jobs job[], p_sent boolean) returns void language plpgsql as $$
declare
    -- The clock is read for each job, which keeps a batch in order.
    v_ready due[] := array(
        select due_row(id, queue, kind, version, job_bytes(payload, message_body, checkpoint, on_failure),
                       greatest(clock_timestamp(), due_at), 0, case when p_sent and message_body is not null then clock_timestamp() end)
        from unnest(p_jobs) where group_name is null);
begin
    insert into job select * from unnest(p_jobs);
    perform make_ready(v_ready);

    if cardinality(v_ready) < cardinality(p_jobs) then
        with joined as (
            insert into member (id, queue, name, group_limit, at)
            -- The clock is read here, since `move_wake_mark` needs a time from after this statement has taken its locks.
            select id, queue, group_name, group_limit, greatest((select clock_timestamp()), due_at)
            from unnest(p_jobs) where group_name is not null
            returning at, queue, name
        )
        insert into group_wake select distinct at, queue, name from joined;
    end if;
end $$;
