-- The group of one that keeps a debounce key's runs apart.
create or replace function debounce_group(p_kind text, p_key text) returns text language sql immutable
return 'debounce:' || p_kind || ':' || p_key;

-- Folds a new job into the one of its debounce key that has yet to start, and returns that one's id.
-- If there is none, it stores the job and returns null.
create or replace function debounce(j job, p_quiet_ms bigint, p_max_wait_ms bigint) returns uuid language plpgsql as $$
declare
    -- No kind has a space, so this is apart from idempotency keys.
    v_kind text := j.kind || ' ' || j.queue;
    v_id uuid;
    v_first timestamptz;
begin
    -- A real update, so that the key's enqueues take turns, and `locked_keys` can tell.
    insert into job_key values (j.debounce, v_kind, j.id, '') on conflict (key, kind) do update set fingerprint = ''
    returning job_id into v_id;
    if v_id <> j.id then
        if exists (select from job where id = v_id and fence is null and ran_before is null) then
            if lock_against_claims(v_id, p_only_queued => true) then
                update job set payload = j.payload, version = j.version, trace = j.trace, on_failure = j.on_failure,
                               message_body = j.message_body, raw_body = j.raw_body
                where id = v_id and ran_before is null returning created_at into v_first;
            end if;
        end if;
        if v_first is not null then
            perform move_job(v_id, greatest(j.due_at, least(clock() + ms(p_quiet_ms), v_first + ms(p_max_wait_ms))));
            return v_id;
        end if;
        update job_key set job_id = j.id where key = j.debounce and kind = v_kind;
    end if;

    j.group_name := debounce_group(j.kind, j.debounce);
    j.group_limit := 1;
    j.due_at := greatest(j.due_at, clock() + ms(p_quiet_ms));
    j.start_by := j.due_at + ms(j.start_within_ms);
    perform line_up(array[j], false);
    perform attach(array[j]);
    return null;
end $$;
