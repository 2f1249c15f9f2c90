-- A queue's counts, made by one process for all. They stay fresh for ten times as long as they
-- took, so that counting never uses more than a tenth of a core.
create or replace function measure(p_queue text, p_arrival_ms bigint, p_duration_ms bigint)
returns jsonb language plpgsql set lock_timeout = '2s' as $$
declare
    v_began timestamptz := clock();
    v_too_old timestamptz := v_began - interval '2 seconds';
    v_mine boolean;
    q queue;
begin
    select * into q from queue where name = p_queue;
    if q.counts_fresh_until is null or q.counts_fresh_until < v_began then
        v_mine := pg_try_advisory_xact_lock(hashtext(current_schema() || ' counts'), hashtext(p_queue));
        if v_mine then
            -- Another process may have stored its counts and let go of the lock since the row was read.
            select * into q from queue where name = p_queue;
            v_mine := (q.counts_fresh_until >= v_began) is not true;
        -- Another process is counting. Its last answer will do, unless that is old.
        elsif (q.counts_fresh_until > v_too_old) is not true then
            perform pg_advisory_xact_lock_shared(hashtext(current_schema() || ' counts'), hashtext(p_queue));
            select * into q from queue where name = p_queue;
        end if;
        if v_mine or (q.counts_fresh_until > v_too_old) is not true then
            -- With no worker running, nothing else would make waiting jobs ready. The queue's lock is then held
            -- all through the count, and claims of ranked jobs need it, so their workers get a second to do it.
            if not has_lanes(p_queue) or exists (
                select from wake where queue = p_queue and at between wakes_from(p_queue) and v_began - interval '1 second')
            then
                perform advance(p_queue);
            end if;
            q.counts := count_queue(p_queue, p_arrival_ms, p_duration_ms);
        end if;
    end if;

    -- Callers can ask about any name, so an unknown queue with nothing in it gets no row.
    if v_mine and (q.name is not null or q.counts @? '$.* ? (@ > 0)') then
        insert into queue (name, counts, counts_fresh_until)
        values (p_queue, q.counts, clock()
            + least(greatest((clock() - v_began) * 10, '250 milliseconds'), '5 seconds'))
        on conflict (name) do update set counts = excluded.counts, counts_fresh_until = excluded.counts_fresh_until;
        insert into history as h (queue, minute, backlog)
        values (p_queue, date_trunc('minute', v_began),
                (q.counts -> 'waiting')::bigint + (q.counts -> 'limited_ready')::bigint + (q.counts -> 'running')::bigint)
        on conflict (queue, minute) do update set backlog = excluded.backlog
        where h.backlog is null or h.backlog < excluded.backlog;
    end if;
    return q.counts || jsonb_build_object('paused', coalesce(q.paused, false));
end $$;
