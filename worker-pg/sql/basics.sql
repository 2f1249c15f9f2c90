-- Small rules and conversions that the other files share.

-- The ledger's one clock. It is the server's, unless the test kit has replaced this function to move it on.
create or replace function ledger_time(server_time timestamptz) returns timestamptz language sql stable
return server_time;

-- The time of this moment. A query that needs one time throughout uses `ledger_time(now())`.
create or replace function clock() returns timestamptz language sql
return ledger_time(clock_timestamp());

create or replace function ms(n bigint) returns interval language sql immutable
return n * interval '1 millisecond';

create or replace function micros(at timestamptz) returns bigint language sql stable
return (extract(epoch from at) * 1000000)::bigint;

create or replace function from_micros(n bigint) returns timestamptz language sql stable
return to_timestamp(n / 1000000) + n % 1000000 * interval '1 microsecond';

-- The 12 hex digits with which a UUIDv7 of this time begins.
create or replace function id_prefix(at timestamptz) returns text language sql stable
return lpad(to_hex(greatest(date_part('epoch', at) * 1000, 0)::bigint), 12, '0');

create or replace function new_id() returns uuid language sql
return (id_prefix(clock()) || '7' || substr(replace(gen_random_uuid()::text, '-', ''), 14))::uuid;

-- Decides between retrying and failing, after an error and after a crash alike.
create or replace function is_last_attempt(attempt integer, max_attempts integer) returns boolean language sql immutable
return attempt >= max_attempts;

-- Adds an error to a job's list, which keeps the last 100.
create or replace function with_error(errors jsonb, attempt integer, message text) returns jsonb language sql
return case when jsonb_array_length(errors) >= 100 then errors - 0 else coalesce(errors, '[]') end
    || jsonb_build_object('attempt', attempt, 'at', clock(), 'message', message);

-- About how much must be read or copied to claim a job or to finish it.
create or replace function job_bytes(payload text, message_body text, checkpoint text, on_failure jsonb)
returns integer language sql immutable
return octet_length(payload) + coalesce(octet_length(message_body), 0) + coalesce(octet_length(checkpoint), 0)
    + coalesce(octet_length(on_failure::text), 0);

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
