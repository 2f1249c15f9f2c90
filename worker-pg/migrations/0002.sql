-- All at once: a call that began between two of these would hold the second and wait for the first.
-- `ledger` stops new calls (see `before.sql`), and `jobs` stops its readers and locks its tables.
lock table ledger, queue, jobs, claim, group_wake, tally, schedule;

alter table due add bytes integer not null default 0, add kind text collate "C", add version integer;
alter table claim add worker bigint, add crowded boolean not null default false,
    add server_started_at timestamptz not null default pg_postmaster_start_time();
alter table job add version integer, add aliases text[] collate "C", add raw_body boolean, add priority smallint,
    add limit_name text collate "C", add limit_key text collate "C", add debounce text collate "C",
    add start_within_ms bigint, add start_by timestamptz, add after uuid[], add waits jsonb, add awaited boolean,
    add ran_before boolean, add depth smallint, add tags text[] collate "C", add tick_at timestamptz, add worker bigint;
alter table finished add version integer, add aliases text[] collate "C", add raw_body boolean, add priority smallint,
    add limit_name text collate "C", add limit_key text collate "C", add debounce text collate "C",
    add start_within_ms bigint, add start_by timestamptz, add after uuid[], add waits jsonb, add awaited boolean,
    add ran_before boolean, add depth smallint, add tags text[] collate "C", add tick_at timestamptz, add worker bigint;

alter table group_wake rename to wake;
alter table wake add what text collate "C" not null default 'group', add priority smallint, add since timestamptz;
alter index group_wake_due rename to wake_due;
alter index group_wake_name rename to wake_name;
create view group_wake as select at, queue, name from wake where what = 'group';

create table saved_progress (
    fence bigint,
    id uuid,
    progress real,
    checkpoint text,
    primary key (fence, id)
) with (fillfactor = 50, vacuum_truncate = false);

create table past_error (
    id uuid,
    n bigint,
    error jsonb not null,
    primary key (id, n)
) with (vacuum_truncate = false);

alter table tally add kind text collate "C";
drop function running_jobs;
create table kind_duration (
    queue text collate "C",
    kind text collate "C",
    at timestamptz not null,
    attempts float8 not null,
    run_seconds float8 not null,
    primary key (queue, kind)
) with (fillfactor = 50);

create table group_mark (
    written_at timestamptz,
    at timestamptz not null,
    place bigint not null,
    queue text collate "C",
    name text collate "C",
    let_out uuid[],
    primary key (queue, name, written_at)
) with (vacuum_truncate = false);

create table wake_mark (
    written_at timestamptz,
    wakes_from timestamptz not null,
    writers_at timestamptz not null,
    queue text collate "C",
    writers text[] not null,
    primary key (queue, written_at)
) with (vacuum_truncate = false);

create table registration (
    id bigint primary key,
    started_at timestamptz not null,
    seen_at timestamptz not null,
    expires_at timestamptz not null,
    state text not null,
    name text not null,
    about jsonb not null,
    queues jsonb not null
) with (vacuum_truncate = false);
create index registration_expiry on registration (expires_at);

create table slots_request (
    worker bigint,
    token bigint not null,
    slots integer not null,
    queue text collate "C",
    primary key (worker, queue)
);

create table ranked (
    id uuid primary key,
    at timestamptz not null,
    lapses integer not null,
    bytes integer not null,
    version integer,
    priority smallint not null,
    queue text collate "C" not null,
    limit_name text collate "C" not null,
    limit_key text collate "C" not null,
    kind text collate "C" not null
) with (vacuum_truncate = false);
create index ranked_order on ranked (queue, limit_name, limit_key, priority, at);
create index ranked_count on ranked ((queue || ' ' || limit_name), at);

create table lane (
    turn_at timestamptz not null,
    head_at timestamptz not null,
    priority smallint,
    queue text collate "C",
    limit_name text collate "C",
    limit_key text collate "C",
    primary key (limit_name, limit_key, queue, priority)
) with (vacuum_truncate = false);
create index lane_turn on lane (queue, limit_name, priority, turn_at);
create index lane_oldest on lane (queue, limit_name, priority, head_at);

create table named_limit (
    name text collate "C" primary key,
    declared jsonb,
    chosen jsonb,
    tokens float8,
    tokens_at timestamptz,
    last_queue text collate "C",
    next_queues text[],
    next_until timestamptz
) with (fillfactor = 20);

create table key_tokens (
    tokens float8 not null,
    tokens_at timestamptz not null,
    limit_name text collate "C",
    limit_key text collate "C",
    primary key (limit_name, limit_key)
) with (fillfactor = 50, vacuum_truncate = false);

create table limit_use (
    id uuid primary key,
    queue text collate "C" not null,
    limit_name text collate "C" not null,
    limit_key text collate "C" not null
) with (vacuum_truncate = false);
create index limit_use_count on limit_use (limit_name, limit_key);

create table throttle (
    until timestamptz not null,
    limit_name text collate "C" not null,
    limit_key text collate "C"
);
create index throttle_until on throttle (limit_name, limit_key, until);
alter table throttle replica identity full;

create table step (
    job uuid,
    began_at timestamptz not null,
    ended_at timestamptz,
    until timestamptz,
    name text collate "C",
    what text collate "C" not null,
    result text,
    primary key (job, name)
) with (vacuum_truncate = false);

create table signal (
    job uuid,
    at timestamptz not null,
    name text collate "C",
    payload text not null,
    primary key (job, name)
);

create table child (
    parent uuid,
    id uuid not null,
    n integer,
    own boolean not null,
    step text collate "C",
    primary key (parent, step, n)
) with (vacuum_truncate = false);
create index child_job on child (id);

create table dependency (
    awaited uuid,
    waiter uuid,
    n integer not null,
    step text collate "C",
    state text collate "C" not null,
    queue text collate "C" not null,
    primary key (awaited, waiter, step)
) with (vacuum_truncate = false);
create index dependency_state on dependency (waiter, state, step, n);

create table job_tag (
    tag text collate "C",
    id uuid,
    primary key (tag, id)
) with (vacuum_truncate = false);

do $$
begin
    if (select 'lz4' = any(enumvals) from pg_settings where name = 'default_toast_compression') then
        alter table job alter payload set compression lz4, alter message_body set compression lz4,
            alter checkpoint set compression lz4, alter on_failure set compression lz4;
        alter table finished alter output set compression lz4;
        alter table saved_progress alter checkpoint set compression lz4;
        alter table step alter result set compression lz4;
    end if;
end $$;

alter table ledger add checked_to uuid, add sampled_to text collate "C" not null default '',
    add priority_step interval not null default '1 hour';
alter table queue add active_at timestamptz not null default now();
create index queue_paused on queue (name) where paused;
alter table schedule add last_job uuid;

create type started as (
    id uuid,
    kind text collate "C",
    payload text,
    key text collate "C",
    parent uuid,
    attempt integer,
    max_attempts integer,
    first_backoff_ms bigint,
    longest_backoff_ms bigint,
    timeout_ms bigint,
    due_at timestamptz,
    started_at timestamptz,
    deferred_since timestamptz,
    lapses integer,
    is_foreign boolean,
    grouped boolean,
    checkpoint text,
    trace text,
    last_attempt boolean,
    version integer,
    raw_body boolean,
    bytes integer,
    ranked boolean,
    ran_before boolean,
    queue text collate "C",
    created_at timestamptz,
    tick_at timestamptz
);

create type ready as (
    id uuid,
    at timestamptz,
    sent_at timestamptz,
    lapses integer,
    queue text collate "C",
    bytes integer,
    kind text collate "C",
    version integer,
    priority smallint,
    limit_name text collate "C",
    limit_key text collate "C"
);

create type taking as (
    room integer,
    room_bytes bigint,
    suspect text,
    kinds text[],
    versions integer[],
    ids uuid[],
    at timestamptz[],
    bytes integer[],
    charged_at timestamptz[],
    look_at timestamptz
);

create index due_sent_oldest on due (queue, at) where num_nulls(sent_at) = 0;
create index job_blocked on job (queue) where waits is not null;
create index member_held on member (queue, at) where let_out::integer = 0;
