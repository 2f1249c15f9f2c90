-- Adds or replaces a schedule. Its next time is kept if its timing is the same.
create or replace function set_schedule(p_name text, p_timing text, p_first_micros bigint, p_job jsonb)
returns void language plpgsql as $$
begin
    insert into schedule as s (name, timing, next_at, job) values (p_name, p_timing, from_micros(p_first_micros), p_job)
    on conflict (name) do update
    set timing = excluded.timing, job = excluded.job,
        next_at = case when s.timing = excluded.timing then s.next_at else excluded.next_at end;
end $$;

create or replace function due_schedules()
returns table (name text, timing text, due_micros bigint, now_micros bigint) language plpgsql set lock_timeout = '1s' as $$
declare
    v_now timestamptz := clock_timestamp();
begin
    return query
    select s.name collate "default", s.timing, micros(s.next_at), micros(v_now)
    from schedule s where s.next_at <= v_now order by s.next_at limit 100;
end $$;

-- Enqueues a schedule's job and sets its next time, unless another process has just done so.
-- With no next time, the schedule is removed.
create or replace function tick(p_name text, p_timing text, p_due_micros bigint, p_next_micros bigint)
returns void language plpgsql set lock_timeout = '1s' as $$
declare
    v_job jsonb;
begin
    select job into v_job from schedule
    where name = p_name and timing = p_timing and micros(next_at) = p_due_micros for update skip locked;
    if not found then
        return;
    end if;
    if p_next_micros is null then
        delete from schedule where name = p_name;
    else
        update schedule set last_at = next_at, next_at = from_micros(p_next_micros) where name = p_name;
    end if;
    perform enqueue(jsonb_build_array(v_job || jsonb_build_object('id', new_id())), array[v_job ->> 'queue']);
end $$;
