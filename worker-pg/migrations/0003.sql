-- What versions 1 and 2 had, and this one lacks or takes other arguments for.
drop view group_wake;
drop trigger if exists forget_marks on wake;
drop function if exists
    advance_groups, as_claimed, attempt_lock, claim, claim_jobs, due_schedules, enqueue_or_keep, forget_history, forget_marks,
    has_steps, join_attempt, joined_sessions, queue_names, reserve, start_jobs, stated_version, stop_waiting, store_jobs,
    succeed, succeed_all, take, take_jobs, tick, tidy;
drop type claimed, new_job;

-- Version 2 left these blank in the rows that version 1 had written.
update due set kind = job.kind, version = job.version,
               bytes = octet_length(payload) + coalesce(octet_length(message_body), 0) + coalesce(octet_length(checkpoint), 0)
                       + coalesce(octet_length(on_failure::text), 0)
from job where job.id = due.id and due.kind is null;
delete from due where kind is null;

-- The stored counts are only a cache, and version 1's lack fields.
update queue set counts = null, counts_fresh_until = null;

-- The upgrade to version 2 granted this for its own use.
do $$
declare
    v_role text;
begin
    for v_role in
        select coalesce(nullif(grantee, 0)::regrole::text, 'public') from pg_attribute, aclexplode(attacl)
        where attrelid = 'ledger'::regclass and attname = 'tidied_at' and privilege_type = 'SELECT'
    loop
        execute format('revoke select (tidied_at) on ledger from %s', v_role);
    end loop;
end $$;
