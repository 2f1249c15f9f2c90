-- The group of one that keeps a debounce key's runs apart.
create or replace function debounce_group(p_kind text, p_key text) returns text language sql immutable
return 'debounce:' || p_kind || ':' || p_key;

-- Folds a new job, whose place would be `l`, into the one of its debounce key that has yet to start, and returns
-- that one's id. If there is none it returns null, and later enqueues fold into this job, which the caller stores.
create or replace function fold(j job, l line, p_max_wait_ms bigint, p_asked_at timestamptz) returns uuid language plpgsql as $$
declare
    -- No kind has a space, so this is apart from idempotency keys.
    v_kind text := j.kind || ' ' || j.queue;
    v_key text := j.options ->> 'debounce';
    d debounce;
    pending line;
begin
    -- Locks the key's row without writing it, so that the key's enqueues take turns.
    insert into job_key values (v_key, v_kind, null, '') on conflict (key, kind) do update set fingerprint = '' where false;
    select * into d from debounce where name = v_kind || ' ' || v_key order by written_at desc limit 1;
    if exists (select from line where job = d.job and n = 1) then
        pending := lock_in_line(d.job);
    end if;
    if pending.n = 1 then
        update job set payload = j.payload, on_failure = j.on_failure, message_body = j.message_body,
                       options = options - '{version,trace,raw_body}'::text[] || jsonb_strip_nulls(jsonb_build_object(
                           'version', j.options -> 'version', 'trace', j.options -> 'trace', 'raw_body', j.options -> 'raw_body'))
        where id = d.job;
        perform move_job(pending, greatest(p_asked_at, least(l.at, d.written_at + ms(p_max_wait_ms))), l.not_before);
        return d.job;
    end if;

    -- Either write fails a transaction whose snapshot is too old to show the key's newest job.
    if d.job is null then
        update job_key set fingerprint = '' where key = v_key and kind = v_kind;
    end if;
    delete from debounce where name = d.name and written_at = d.written_at;
    insert into debounce values (j.created_at + lost(), j.id, v_kind || ' ' || v_key);
    return null;
end $$;
