-- The group of one that keeps a debounce key's runs apart.
create or replace function debounce_group(p_kind text, p_key text) returns text language sql immutable
return 'debounce:' || p_kind || ':' || p_key;

-- What stands in `job_key` for the kind of a debounced job, under each of its names. No kind has a space, so these are
-- apart from idempotency keys. It is written so as to become part of the query that calls it, as is the next.
create or replace function debounce_kinds(j job) returns table (kind text) language sql immutable
begin atomic
    select name || ' ' || (j).queue from unnest((j).kind || texts((j).options -> 'aliases')) name;
end;

create or replace function newest_of(p_kind text, p_key text) returns setof debounce language sql stable
begin atomic
    select * from debounce where name = p_kind || ' ' || p_key order by written_at desc limit 1;
end;

-- Folds a new job, whose place would be `l`, into the one of its debounce key that has yet to start, and returns that
-- one's id as `existing`. If there is none, later enqueues fold into this job, which the caller stores with `options`.
-- With p_is_late, as for a job that is being admitted, it gives way to any that was enqueued after it.
create or replace function fold(j job, l line, p_max_wait_ms bigint, p_asked_at timestamptz, p_is_late boolean,
                                out existing uuid, out options jsonb) language plpgsql as $$
#variable_conflict use_column
declare
    v_kinds text[] := array(select kind from debounce_kinds(j) order by kind collate "C");
    v_key text := j.options ->> 'debounce';
    v_enqueued timestamptz := j.created_at + lost();
    d debounce;
    v_before jsonb;
    pending line;
begin
    -- Locks the key's rows without writing them, so that the key's enqueues take turns.
    insert into job_key select v_key, unnest(v_kinds), null, '' on conflict (key, kind) do update set fingerprint = '' where false;
    select newest.* into d from unnest(v_kinds) kind, newest_of(kind, v_key) newest order by written_at desc limit 1;
    v_before := (select options from job where id = d.job);
    existing := d.job;
    if p_is_late and coalesce(from_micros((v_before -> 'folded_at')::bigint), d.written_at) > v_enqueued then
        return;
    elsif exists (select from line where job = d.job and n = 1) then
        pending := lock_in_line(d.job);
    end if;
    if pending.n = 1 then
        update job set payload = j.payload, on_failure = j.on_failure, message_body = j.message_body,
                       options = options - '{version,trace,raw_body,meta}'::text[] || jsonb_strip_nulls(jsonb_build_object(
                           'version', j.options -> 'version', 'trace', j.options -> 'trace', 'raw_body', j.options -> 'raw_body',
                           'meta', j.options -> 'meta', 'folded_at', micros(v_enqueued)))
        where id = d.job;
        perform move_job(pending, greatest(p_asked_at, least(l.at, d.written_at + ms(p_max_wait_ms))), l.not_before);
        -- Code that knows only another name of the kind must find it too.
        insert into debounce select d.written_at, d.job, kind || ' ' || v_key from unnest(v_kinds) kind
        where kind || ' ' || v_key <> d.name and (select job from newest_of(kind, v_key)) is null;
        return;
    end if;

    -- Either write fails a transaction whose snapshot is too old to show the key's newest job.
    update job_key set fingerprint = '' where key = v_key and kind = any(v_kinds) and (select job from newest_of(kind, v_key)) is null;
    delete from debounce where ctid = any(array(
        select (select ctid from debounce where name = kind || ' ' || v_key order by written_at desc limit 1) from unnest(v_kinds) kind));
    insert into debounce select greatest(v_enqueued, d.written_at + interval '1 microsecond'), j.id, unnest(v_kinds) || ' ' || v_key;
    existing := null;
    -- It takes turns with the one before it, whose kind may have had another name.
    fold.options := j.options || jsonb_build_object('group_name', coalesce(v_before -> 'group_name', j.options -> 'group_name'));
end $$;
