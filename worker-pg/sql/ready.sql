-- Lets jobs be claimed from the given times on. Nothing else adds rows to `due`.
--
-- A job with lapses is an orphan, and one with a p_sent_at has a message in the broker already. The
-- facts are passed in, not read from `job`: a read inside callers' SERIALIZABLE transactions would
-- make their enqueues conflict with one another.
create or replace function make_ready(p_ids uuid[], p_queues text[], p_at timestamptz[], p_bytes integer[],
                                      p_kinds text[], p_versions integer[],
                                      p_lapses integer[] = null, p_sent_at timestamptz[] = null)
returns void language plpgsql as $$
begin
    insert into due (id, queue, at, bytes, kind, version, lapses, sent_at)
    select id, queue, at, bytes, kind, version, coalesce(lapses, 0), sent_at
    from unnest(p_ids, p_queues, p_at, p_bytes, p_kinds, p_versions, p_lapses, p_sent_at)
        j (id, queue, at, bytes, kind, version, lapses, sent_at);
end $$;

-- Stores new or retried jobs, each to start no sooner than its `due_at`. A job in a group joins its
-- group's line, and any other is made ready. With p_sent, other producers' jobs still have their messages.
create or replace function line_up(p_jobs job[], p_sent boolean) returns void language plpgsql as $$
declare
    v_now timestamptz := clock_timestamp();
    v record;
begin
    insert into job select * from unnest(p_jobs);

    select count(*) as jobs, array_agg(id) as ids, array_agg(queue) as queues,
           array_agg(kind) as kinds, array_agg(version) as versions,
           -- The clock is read for each job, which keeps a batch in order.
           array_agg(greatest(clock_timestamp(), due_at)) as at,
           array_agg(job_bytes(payload, message_body, checkpoint, on_failure)) as bytes,
           array_agg(case when p_sent and message_body is not null then v_now end) as sent_at
    into v from unnest(p_jobs) where group_name is null;
    if v.jobs > 0 then
        perform make_ready(v.ids, v.queues, v.at, v.bytes, v.kinds, v.versions, null, v.sent_at);
    end if;

    if v.jobs < cardinality(p_jobs) then
        with joined as (
            insert into member (id, queue, name, group_limit, at)
            -- Not v_now: `move_wake_mark` needs a time from after this statement has taken its locks.
            select id, queue, group_name, group_limit, greatest((select clock_timestamp()), due_at)
            from unnest(p_jobs) where group_name is not null
            returning at, queue, name
        )
        insert into group_wake select distinct at, queue, name from joined;
    end if;
end $$;
