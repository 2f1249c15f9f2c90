-- Where in `group_wake` a queue's wakes begin, so that a search need not step over the deleted ones.

create or replace function wakes_from(p_queue text) returns timestamptz language plpgsql stable as $$
begin
    return coalesce((select m.wakes_from from wake_mark m where queue = p_queue order by written_at desc limit 1), '-infinity');
end $$;

-- Moves the mark forward, but never past a wake that has yet to commit. A transaction reads a wake's
-- time only after it has locked `group_wake`, so every such wake belongs to one that has the lock now.
-- The mark notes those transactions and the time, and a later call moves it there once all have ended.
create or replace function move_wake_mark(p_queue text) returns void language plpgsql as $$
declare
    v_now timestamptz := clock_timestamp();
    m wake_mark;
    v_writers text[];
    v_prepared boolean;
begin
    select * into m from wake_mark where queue = p_queue order by written_at desc limit 1;
    -- Reading `pg_locks` is too costly for every call.
    if m.written_at > v_now - interval '50 milliseconds' then
        return;
    end if;
    -- A prepared transaction has no session, and not the name that it had before.
    select coalesce(array_agg(virtualtransaction), '{}'), bool_or(pid is null) into v_writers, v_prepared from pg_locks
    where relation = 'group_wake'::regclass and mode = 'RowExclusiveLock' and pid is distinct from pg_backend_pid()
      and database = (select oid from pg_database where datname = current_database());
    if v_prepared or m.writers && v_writers then
        v_writers := coalesce(m.writers, v_writers);
    else
        m.wakes_from := least(coalesce(m.writers_at, '-infinity'), (
            select at from group_wake where queue = p_queue and at >= m.wakes_from order by at limit 1));
        m.writers_at := v_now;
    end if;
    delete from wake_mark where queue = p_queue and written_at = m.written_at;
    insert into wake_mark values (v_now, coalesce(m.wakes_from, '-infinity'), coalesce(m.writers_at, '-infinity'), p_queue, v_writers);
end $$;

-- The test kit skips time by moving wakes and members back, to where the marks say that there are none.
create or replace function forget_marks() returns trigger language plpgsql as $$
begin
    delete from wake_mark;
    delete from group_mark;
    return null;
end $$;
create or replace trigger forget_marks after update on group_wake execute function forget_marks();
