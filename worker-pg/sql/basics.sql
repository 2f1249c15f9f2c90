-- Small rules and conversions that the other files share.

-- The 12 hex digits with which a UUIDv7 of this time begins.
create or replace function id_prefix(at timestamptz) returns text language sql stable
return lpad(to_hex(greatest(date_part('epoch', at) * 1000, 0)::bigint), 12, '0');

create or replace function new_id() returns uuid language sql
return (id_prefix(clock()) || '7' || substr(replace(gen_random_uuid()::text, '-', ''), 14))::uuid;

-- The one default that the ledger acts on. Workers know the others.
create or replace function max_attempts(options jsonb) returns integer language sql immutable
return coalesce((options -> 'max_attempts')::integer, 10);

-- One of the options that are lists.
create or replace function texts(list jsonb) returns text[] language sql immutable strict
return array(select jsonb_array_elements_text(list));

-- A job's limits, each with its key there. It is written so as to become part of the query that calls it.
create or replace function limits_of(options jsonb) returns table (name text, key text) language sql immutable
begin atomic
    select options ->> 'limit_name', coalesce(options ->> 'limit_key', '') where options ? 'limit_name'
    union select pair ->> 0, pair ->> 1 from jsonb_array_elements(options -> 'also_limits') pair;
end;

create or replace function job_bytes(j job) returns integer language sql immutable
return octet_length(j.payload) + coalesce(octet_length(j.message_body), 0) + coalesce(octet_length(j.on_failure::text), 0);

-- A call takes on no further job once it has this many bytes of them.
create or replace function call_bytes() returns bigint language sql immutable
return 8::bigint * 1024 * 1024;

-- For a call inside a user's transaction that has done SET ROLE, as row-level security needs. If that
-- role may not write jobs, this goes back to the connection's own, and returns the role to set again after.
create or replace function leave_role() returns text language plpgsql as $$
declare
    v_role text := current_setting('role');
begin
    if has_table_privilege('job', 'insert') then
        return null;
    end if;
    perform set_config('role', null, true);
    return v_role;
end $$;
