-- The ledger has two clocks. `clock` tells the time of day, for what people read and for schedules. Whatever
-- orders jobs or makes them wait uses the steady clock, which is the same until the server's clock is set back.
-- It then goes on from where it was, and stays ahead by the time that was lost.

create or replace function ms(n bigint) returns interval language sql immutable
return n * interval '1 millisecond';

create or replace function micros(at timestamptz) returns bigint language sql stable
return (extract(epoch from at) * 1000000)::bigint;

create or replace function from_micros(n bigint) returns timestamptz language sql stable
return to_timestamp(n / 1000000) + n % 1000000 * interval '1 microsecond';

-- The server's time, and whatever the test kit has skipped.
create or replace function clock() returns timestamptz language sql
return clock_timestamp() + coalesce(pg_sequence_last_value('time_skipped'), 0) * interval '1 microsecond';

-- How far the steady clock is ahead of `clock`.
create or replace function lost() returns interval language sql
return coalesce(pg_sequence_last_value('time_lost'), 0) * interval '1 millisecond';

-- Reads the steady clock. After a step back it stands still until the next `stamp`.
create or replace function steady() returns timestamptz language sql
return greatest(to_timestamp(pg_sequence_last_value('time_seen') / 1000::float8), clock() + lost());

-- Whether a reading is of the millisecond that `stamp` has last noted, and so may be stored as it is.
create or replace function is_seen(at timestamptz) returns boolean language sql
return floor(date_part('epoch', at) * 1000) = pg_sequence_last_value('time_seen');

-- Has this transaction's commit wait for the disk, on a server that is set not to. Whatever writes calls it, or `stamp`.
create or replace function durable() returns text language sql
return case when current_setting('synchronous_commit') = 'off' then set_config('synchronous_commit', 'local', true) end;

-- Reads the steady clock, for a time that is to be stored. It notes the latest millisecond, and so notices a step back.
create or replace function stamp() returns timestamptz language plpgsql as $$
declare
    -- In this order, so that only the server's clock can make `v_now` the earlier.
    v_seen bigint := pg_sequence_last_value('time_seen');
    v_lost bigint := coalesce(pg_sequence_last_value('time_lost'), 0);
    v_now timestamptz := clock() + ms(v_lost);
    v_ms bigint := floor(date_part('epoch', v_now) * 1000);
    v_setting text := durable();
begin
    if v_ms < v_seen then
        -- Set, and not added to, since several sessions may notice at once.
        v_lost := setval('time_lost', v_lost + v_seen + 1 - v_ms);
        return v_now + ms(v_seen + 1 - v_ms);
    elsif v_ms is distinct from v_seen then
        v_seen := setval('time_seen', v_ms);
    end if;
    return v_now;
end $$;
