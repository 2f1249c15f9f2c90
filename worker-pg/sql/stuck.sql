-- Jobs that nothing will ever move. A failover can lose a commit that a worker goes on to act upon:
-- it drops the claim of a job whose outcome was lost, for one. So the jobs are checked, a batch at a time.

-- The last id of the next batch, or null if that reaches the end.
create or replace function batch_end(p_after uuid) returns uuid language plpgsql stable as $$
begin
    return (select id from job where id > coalesce(p_after, repeat('0', 32)::uuid) order by id offset 4999 limit 1);
end $$;

-- The stuck jobs with ids after p_after and up to p_last, each with what it lacks. Null is no bound.
-- It is stable so that all of it sees one snapshot.
create or replace function stuck_jobs(p_after uuid, p_last uuid) returns table (id uuid, lacks text) language plpgsql stable as $$
#variable_conflict use_column
declare
    v_after uuid := coalesce(p_after, repeat('0', 32)::uuid);
    v_last uuid := coalesce(p_last, repeat('f', 32)::uuid);
    v_now timestamptz := clock();
begin
    return query
    select * from (
        select id, case when j.found is null then 'job'
                        when j.fence is not null then case when c.fence is null then 'claim' end
                        when d.found or j.is_left_to_a_wake then null
                        when j.grouped and m.let_out is null then 'member'
                        when m.let_out is not false then 'due' end as lacks
        from (select id, true as found, fence, group_name is not null as grouped, waits is not null or start_by <= v_now as is_left_to_a_wake
              from job where id > v_after and id <= v_last) j
        full join (select id, let_out from member where id > v_after and id <= v_last) m using (id)
        left join (select id, true as found from due where id > v_after and id <= v_last
                   union all select id, true from ranked where id > v_after and id <= v_last) d using (id)
        left join (select unnest(jobs) as id, fence from claim) c using (id, fence)
    ) checked where lacks is not null;

    -- A group's first held job is stuck if the group has room, and no wake that would let it out.
    return query
    select head.id, 'wake' from (
        select distinct on (queue, name) id, queue, name, group_limit from member
        where id > v_after and id <= v_last and (not let_out and at <= v_now) is true order by queue, name, at, place
    ) head
    where case
        when group_limit <= (select count(*) from member m where (m.queue, m.name) = (head.queue, head.name) and m.let_out) then false
        when id <> (select m.id from member m where (m.queue, m.name) = (head.queue, head.name) and not m.let_out
                    order by m.at, m.place limit 1) then false
        else (select w.at from wake w where w.name = head.name and (w.queue = head.queue and w.what = 'group') is true
              and w.at between (select wakes_from(head.queue)) and v_now + interval '2 seconds' limit 1) is null end;
end $$;

-- Gives a stuck job, whose row is locked, what it lacks.
create or replace function unstick(p_id uuid, p_lacks text) returns void language plpgsql as $$
declare
    v_now timestamptz := clock();
    m member;
begin
    case p_lacks
    when 'claim' then
        -- A claim that has already lapsed, so that `repair` frees the job. `crowded` lets the job keep a
        -- last attempt, since it did not cause this.
        insert into claim as c (fence, expires_at, jobs, crowded) select fence, v_now, array[id], true from job where id = p_id
        on conflict (fence) do update set jobs = c.jobs || p_id;
    when 'due', 'member' then
        perform line_up_again(array[p_id]);
    when 'job' then
        perform leave_groups(array[p_id]);
    when 'wake' then
        -- The marks may be what is wrong, if the server's clock has gone back.
        select * into m from member where id = p_id;
        delete from wake_mark where queue = m.queue;
        delete from group_mark where queue = m.queue and name = m.name;
        insert into wake values (clock(), m.queue, m.name);
    end case;
end $$;

-- Checks the next batch of jobs. Returns how many were stuck, and whether there are more to check.
create or replace function repair_stuck(out repaired integer, out more boolean) language plpgsql set lock_timeout = '1s' as $$
declare
    l ledger;
    v_last uuid;
    v_ids uuid[];
    v_locked uuid[];
begin
    select * into l from ledger for update skip locked;
    repaired := 0;
    more := false;
    if not found then
        return;
    end if;
    -- If the server's clock has gone back, wakes have been added before their queue's mark, where no search looks.
    if l.checked_to is null then
        delete from wake_mark where ctid = any(array(
            select ctid from wake_mark m where (select at from wake w where w.queue = m.queue order by at limit 1) < m.wakes_from
            for update skip locked));
    end if;
    v_last := batch_end(l.checked_to);
    v_ids := array(select id from stuck_jobs(l.checked_to, v_last) order by id);
    if cardinality(v_ids) > 0 then
        v_locked := first_batch(v_ids);
        if v_locked <> v_ids then
            v_last := v_locked[cardinality(v_locked)];
        end if;
        v_locked := array(select id from job where id = any(v_locked) for update skip locked);
        -- Checked again, since a job may have been cancelled before it was locked.
        select count(*) into repaired from (
            select unstick(id, lacks) from stuck_jobs(l.checked_to, v_last)
            where lacks = 'job' or id in (select unnest(v_locked))) fixed;
    end if;
    update ledger set checked_to = v_last where id = l.id and checked_to is distinct from v_last;
    more := v_last is not null;
end $$;
