-- What a parent's cancel, retry, deletion or pruning means for the jobs below it.

create or replace function own_children(p_ids uuid[]) returns uuid[] language plpgsql as $$
begin
    return array(select id from child where parent = any(p_ids) and own);
end $$;

-- Cancels these jobs and all that descend from them. Past p_most jobs, or where one is locked, a wake finishes the work.
create or replace function cancel_trees(p_ids uuid[], p_most integer) returns void language plpgsql as $$
declare
    v_not_retried uuid[];
    v_live uuid[];
    v_locked uuid[];
begin
    while cardinality(p_ids) > 0 loop
        -- A retry that has not taken effect yet is undone, so parents must stop waiting for it.
        with undone as (delete from wake where name = any(p_ids::text[]) and what = 'retry' returning name::uuid)
        select array_agg(name) into v_not_retried from undone;
        if v_not_retried is not null then
            perform tell_waiters(v_not_retried);
        end if;
        v_live := array(select id from job where id = any(p_ids) and not cancelled);
        v_locked := case when p_most > 0 then first_batch(v_live[:p_most]) end;
        -- So that claims go past these jobs, and do not wait for them.
        perform from due where id = any(v_locked) for update skip locked;
        v_locked := array(select id from job where id = any(v_locked) for update skip locked);
        perform cancel_locked(v_locked);
        p_most := p_most - cardinality(v_locked);
        perform wake_later('cancel', array(select unnest(v_live) except select unnest(v_locked)));
        -- Read after the locks, so that a child which was being spawned is seen.
        p_ids := own_children(p_ids);
    end loop;
end $$;

-- Readies the descendants of these jobs for a retry, and returns those that must be revived: the ones
-- that ended badly, as did all above them. Their parents will wait for them, however late that is done.
create or replace function reopen_descendants(p_ids uuid[]) returns uuid[] language plpgsql as $$
declare
    v_all uuid[] := '{}';
    v_children uuid[];
    v_stopping uuid[];
    v_ended uuid[];
begin
    loop
        v_children := own_children(p_ids);
        exit when cardinality(v_children) = 0;
        -- A cancel that has not taken effect yet is undone.
        with put_off as (delete from wake where name = any(v_children::text[]) and what = 'cancel' returning name::uuid),
             undone as (update job set cancelled = false where id = any(v_children) and cancelled returning fence, id),
             forgotten as (delete from cancelling where fence = any(array(select fence from undone)) and id in (select id from undone))
        select array(select id from undone union table put_off) into v_stopping;

        v_ended := array(select id from finished where id = any(v_children) and state is distinct from 'succeeded' order by id for update);
        update dependency set state = 'open'
        where waiter = any(p_ids) and state in ('failed', 'cancelled') and step <> '' and awaited in (select unnest(v_ended));
        v_all := v_all || v_ended;
        p_ids := v_ended || v_stopping;
    end loop;
    return v_all;
end $$;

-- Revives up to p_most of these jobs, and leaves the others to a wake.
create or replace function revive_some(p_ids uuid[], p_most integer) returns void language plpgsql as $$
declare
    v_ended uuid[] := array(select id from finished where id = any(p_ids) and state is distinct from 'succeeded');
    v_batch uuid[] := first_batch(v_ended[:p_most]);
begin
    perform revive(array(select id from finished where id = any(v_batch) and state is distinct from 'succeeded' for update skip locked));
    insert into wake
    select clock(), queue, id::text, 'retry' from finished where id = any(v_ended) and state is distinct from 'succeeded';
end $$;

-- Those of these jobs that a parent which has not finished may yet read.
create or replace function read_by_live_parents(p_ids uuid[], p_except uuid[]) returns uuid[] language plpgsql as $$
declare
    v_parents uuid[] := array(select distinct parent from child where id = any(p_ids) except select unnest(p_except));
begin
    v_parents := array(select id from job where id = any(v_parents));
    return array(select id from child where id = any(p_ids) and parent in (select unnest(v_parents)));
end $$;

-- Whether a finished job must be kept past the retention, for its parent or for a job that has yet to learn how it ended.
-- Keyed jobs can be one another's children, so only a job's own parent keeps it after that has finished.
create or replace function is_needed(p_id uuid) returns boolean language plpgsql stable as $$
begin
    return exists (select from child c where id = p_id and (own or (select true from job j where j.id = c.parent)))
        or exists (select from dependency where awaited = p_id and (state = 'new' and step = '') is true);
end $$;
