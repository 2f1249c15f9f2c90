-- One row.
create table ledger (
    id uuid primary key default gen_random_uuid(),  -- in every message, so that a stray one is noticed
    keep_history interval not null default '14 days',
    keep_failed interval not null default '30 days',
    tidied_at timestamptz not null default now(),
    pruned_to uuid,  -- where in `finished` pruning goes on from
    pruned_from_head_at timestamptz not null default now()
);
insert into ledger default values;

-- Live jobs. Only the id is indexed, and pages keep room for a second version of each row, so that
-- a claim touches no index. JSON is text, because jsonb would change numbers and refuse \u0000.
create table job (
    id uuid primary key,
    created_at timestamptz not null,
    timeout_ms bigint not null,
    first_backoff_ms bigint not null,
    longest_backoff_ms bigint not null,
    fence bigint,                              -- the claim that is running it
    due_at timestamptz,                        -- when its latest attempt came due
    started_at timestamptz,
    deferred_since timestamptz,                -- since when workers have been unable to run it
    max_attempts integer not null,
    attempt integer not null default 0,
    lapses integer not null default 0,         -- leases lapsed in a row
    group_limit integer,
    progress real,
    cancelled boolean not null default false,  -- while it was running
    parent uuid,
    queue text collate "C" not null,
    kind text collate "C" not null,
    key text collate "C",
    group_name text collate "C",
    payload text not null,
    message_id text,                           -- the message that its latest attempt came by
    message_body text,                         -- what another producer sent
    checkpoint text,
    trace text,
    errors jsonb,
    on_failure jsonb                           -- a new_job
) with (fillfactor = 42, vacuum_truncate = false);

-- History. A job's row moves here whole, so a column added to `job` is added here too.
create table finished (
    finished_at timestamptz not null,
    state text collate "C" not null,
    output text,
    like job including defaults,
    primary key (id)
) with (vacuum_truncate = false);
create index finished_badly on finished (state, id) where state <> 'succeeded';
create index finished_failed on finished (queue) where state = 'failed';

-- One row for each job that waits for its time or for a slot. It is the outbox, the timer of delays
-- and retries, and the queue itself where there is no broker. Each row is in one partial index.
create table due (
    id uuid primary key,
    at timestamptz not null,
    sent_at timestamptz,
    reservation bigint,                 -- the relay round that is sending its message
    reserved_until timestamptz,
    lapses integer not null default 0,  -- above 0 it is an orphan, which workers take without a message
    queue text collate "C" not null
) with (vacuum_truncate = false);
create index due_unsent on due (queue, at) where sent_at is null and lapses = 0;
create index due_sent on due (queue, sent_at) where sent_at is not null;
create index due_orphan on due (queue, at) where lapses > 0;

-- The lease of each claimed batch. It is apart from `job`, whose rows a handler's transaction can
-- hold, so that nothing stalls a heartbeat.
create table claim (
    fence bigint primary key,
    expires_at timestamptz not null,
    jobs uuid[] not null
) with (fillfactor = 50);
alter table claim alter jobs set storage external;

-- Running jobs that have been cancelled, for their heartbeat to find.
create table cancelling (
    fence bigint,
    id uuid,
    primary key (fence, id)
);

create table job_key (
    key text collate "C",
    kind text collate "C",
    job_id uuid not null,
    fingerprint text not null,
    primary key (key, kind)
);

-- The live jobs of groups. One that is let out has a `due` row or is running.
create table member (
    id uuid primary key,
    at timestamptz not null,
    place bigint generated always as identity,
    group_limit integer not null,
    let_out boolean not null default false,
    queue text collate "C" not null,
    name text collate "C" not null
) with (vacuum_truncate = false);
create index member_line on member (queue, name, let_out, at, place);

-- Groups that may have a job to let out. Enqueues and outcomes only ever add rows here, so they
-- lock no group, however long the caller's transaction stays open.
create table group_wake (
    at timestamptz not null,
    queue text collate "C" not null,
    name text collate "C" not null
) with (vacuum_truncate = false);
create index group_wake_due on group_wake (queue, at);
create index group_wake_name on group_wake (name, at);
alter table group_wake replica identity full;

create table schedule (
    name text collate "C" primary key,
    timing text not null,
    next_at timestamptz not null,
    last_at timestamptz,
    job jsonb not null  -- a new_job
);
create index schedule_due on schedule (next_at);

create table queue (
    name text collate "C" primary key,
    paused boolean not null default false,
    audited_at timestamptz,
    counts jsonb,  -- the last measure, shared by every process
    counts_fresh_until timestamptz
) with (fillfactor = 50);

-- Ended attempts, a row or so for each batch, so that rates never need `finished` to be scanned.
create table tally (
    at timestamptz not null,
    due_at timestamptz not null,
    attempts bigint not null,
    succeeded bigint not null,
    failed bigint not null,
    run_seconds float8 not null,
    wait_seconds float8 not null,
    queue text collate "C" not null
);
alter table tally replica identity full;

-- `tally` by the minute, once it is too old to bear on the arrival rate.
create table history (
    queue text collate "C",
    minute timestamptz,
    backlog bigint,  -- the highest that was measured
    attempts bigint not null default 0,
    succeeded bigint not null default 0,
    failed bigint not null default 0,
    run_seconds float8 not null default 0,
    wait_seconds float8 not null default 0,
    primary key (queue, minute)
);

-- Every job. A job moves between tables, so only one statement over both is sure to find it.
create view jobs as
select id, kind, queue, key, group_name, parent,
       case when fence is null then 'queued' else 'running' end collate "C" as state,
       attempt, max_attempts, progress, coalesce(errors, '[]') as errors, created_at,
       coalesce((select at from due where due.id = job.id),
                (select at from member where member.id = job.id and not let_out)) as run_at,
       started_at, null::timestamptz as finished_at, payload, null::text as output, checkpoint, message_body
from job
union all
select id, kind, queue, key, group_name, parent, state,
       attempt, max_attempts, case state when 'succeeded' then 1 else progress end, coalesce(errors, '[]'), created_at,
       null, started_at, finished_at, payload, output, checkpoint, message_body
from finished;
