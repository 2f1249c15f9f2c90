-- Today's tables, which a new ledger is made from. A change here needs the same change in
-- ../migrations for the ledgers that exist. Add columns at the end, where an upgrade puts them.

-- One row: the ledger's identity, its settings, and how far its upkeep has come.
create table ledger (
    id uuid primary key default gen_random_uuid(),  -- in every message, so that a stray one is noticed
    keep_history interval not null default '14 days',
    keep_failed interval not null default '30 days',
    tidied_at timestamptz not null default now(),
    pruned_to uuid,  -- the id in `finished` from which pruning goes on
    pruned_from_head_at timestamptz not null default now(),
    checked_to uuid,  -- the id in `job` after which the search for stuck jobs goes on
    sampled_to text collate "C" not null default '',  -- the name after which queues are next measured for charts
    priority_step interval not null default '1 hour'  -- how much waiting counts as one level of priority
);
insert into ledger default values;

-- Jobs that have not finished. No column that a claim changes is indexed, and pages keep room for a second version of
-- each row, so that a claim touches no index. JSON is text, because jsonb would change numbers and
-- refuse \u0000. `enqueue` fills each column from the JSON field of the same name.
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
    lapses integer not null default 0,         -- how many leases in a row have lapsed
    group_limit integer,
    progress real,                             -- as of its last attempt; see `saved_progress`
    cancelled boolean not null default false,  -- while it was running
    parent uuid,
    queue text collate "C" not null,
    kind text collate "C" not null,
    key text collate "C",
    group_name text collate "C",
    payload text not null,
    message_id text,                           -- the message that its latest attempt came by
    message_body text,                         -- what another producer sent
    checkpoint text,                           -- as of its last attempt; see `saved_progress`
    trace text,
    errors jsonb,                              -- a list that ends with the newest; see `past_error`
    on_failure jsonb,                          -- a job to enqueue, as `enqueue` takes it
    version integer,                           -- null for 1
    aliases text[] collate "C",                -- the kind's other names, under which it has its key too
    raw_body boolean,                          -- whether another producer's payload may be plain text
    priority smallint,                         -- null for 0
    limit_name text collate "C",
    limit_key text collate "C",
    debounce text collate "C",                 -- the key under which enqueues fold into it
    start_within_ms bigint,
    start_by timestamptz,                      -- when it expires; null once it has started
    after uuid[],                              -- the jobs that it was enqueued to follow
    waits jsonb,                               -- what blocks it; see `waits.sql`
    awaited boolean,                           -- `dependency` may have rows for it
    ran_before boolean,                        -- it has had an earlier attempt, so it may have steps
    depth smallint,                            -- how many ancestors have spawned it
    tags text[] collate "C",
    tick_at timestamptz,                       -- when its schedule's tick was due
    worker bigint                              -- of its latest attempt; see `registration`
) with (fillfactor = 42, vacuum_truncate = false);
create index job_blocked on job (queue) where waits is not null;

-- Finished jobs. A row moves here whole and by position, so a migration that adds a column to `job`
-- adds it here too.
create table finished (
    finished_at timestamptz not null,
    state text collate "C" not null,
    output text,
    like job including defaults,
    primary key (id)
) with (vacuum_truncate = false);
create index finished_badly on finished (state, id) where state <> 'succeeded';
create index finished_failed on finished (queue) where state = 'failed';

-- One row for each job that waits only for its time or for a slot, unless it is in `ranked`. It is the outbox, the timer of
-- delays and retries, and the queue itself where there is no broker.
create table due (
    id uuid primary key,
    at timestamptz not null,
    sent_at timestamptz,
    reservation bigint,                 -- set while a relay is sending its message
    reserved_until timestamptz,
    lapses integer not null default 0,  -- above 0 it is an orphan, which workers take without a message
    queue text collate "C" not null,
    bytes integer not null default 0,   -- the job's size, so that a claim can stop at a size
    kind text collate "C",              -- with `version`, so that a worker can go past jobs that it cannot run
    version integer
) with (vacuum_truncate = false);
create index due_unsent on due (queue, at) where sent_at is null and lapses = 0;
create index due_sent on due (queue, sent_at) where sent_at is not null;
create index due_orphan on due (queue, at) where lapses > 0;
-- For `count_queue` alone. The condition is spelt so that the planner cannot choose it in place of `due_sent`.
create index due_sent_oldest on due (queue, at) where num_nulls(sent_at) = 0;

-- The lease of each claimed batch. It is apart from `job` because a handler's transaction can lock
-- a `job` row, which would stall the heartbeat.
create table claim (
    fence bigint primary key,
    expires_at timestamptz not null,
    jobs uuid[] not null,
    worker bigint,                          -- the same in all the claims of one process
    crowded boolean not null default false, -- it lapsed while that process ran several jobs
    server_started_at timestamptz not null default pg_postmaster_start_time()  -- differs after a failover
) with (fillfactor = 50);
alter table claim alter jobs set storage external;

-- Running jobs that have been cancelled, for their heartbeat to find.
create table cancelling (
    fence bigint,
    id uuid,
    primary key (fence, id)
);

-- What running attempts have reported. It is copied to `job` when the attempt ends. Written there
-- at once, it would fail the commit of a handler whose transaction is stricter than READ COMMITTED.
create table saved_progress (
    fence bigint,
    id uuid,
    progress real,
    checkpoint text,
    primary key (fence, id)
) with (fillfactor = 50, vacuum_truncate = false);

-- A job's errors from before those in its row. A list in the row would be written anew at each failure.
create table past_error (
    id uuid,
    n bigint,
    error jsonb not null,
    primary key (id, n)
) with (vacuum_truncate = false);

-- Idempotency keys, each with its job and a digest of that job's payload.
create table job_key (
    key text collate "C",
    kind text collate "C",
    job_id uuid not null,
    fingerprint text not null,
    primary key (key, kind)
);

-- The unfinished jobs of groups. One that is `let_out` counts against its group's limit: it has a
-- `due` row or is running.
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
-- For `count_queue` alone. The condition is spelt so that the planner cannot choose it in place of `member_line`.
create index member_held on member (queue, at) where let_out::integer = 0;

-- Says that from `at` on, something that waits may be able to go on. Enqueues, signals and outcomes
-- only ever add rows here, so they lock nothing shared, however long the caller's transaction stays open.
create table wake (
    at timestamptz not null,
    queue text collate "C" not null,
    name text collate "C" not null,
    what text collate "C" not null default 'group',  -- what `name` names; see `advance`
    priority smallint,                               -- of jobs that have joined or left a lane
    since timestamptz                                -- the earliest time of those that have joined
) with (vacuum_truncate = false);
create index wake_due on wake (queue, at);
create index wake_name on wake (name, at);
alter table wake replica identity full;

-- An open snapshot keeps deleted rows in the indexes above, and each search would step over them all.
-- These two tables say where to start. A mark is replaced, never updated, and read newest first, so
-- that its own old versions are not in the way. Any mark may be deleted, which costs one longer search.

-- For a group with a line: the `at` and `place` of its head, and the jobs let out, if there are few.
create table group_mark (
    written_at timestamptz,
    at timestamptz not null,
    place bigint not null,
    queue text collate "C",
    name text collate "C",
    let_out uuid[],
    primary key (queue, name, written_at)
) with (vacuum_truncate = false);

-- A queue has no `wake` row earlier than `wakes_from`, and will get none. See `move_wake_mark`.
create table wake_mark (
    written_at timestamptz,
    wakes_from timestamptz not null,
    writers_at timestamptz not null,
    queue text collate "C",
    writers text[] not null,
    primary key (queue, written_at)
) with (vacuum_truncate = false);

-- Ranked jobs: those with a priority or a limit that wait for their time or their turn. They have no
-- `due` row and no message, since a broker can neither reorder messages nor hold them back.
create table ranked (
    id uuid primary key,
    at timestamptz not null,
    lapses integer not null,
    bytes integer not null,
    version integer,
    priority smallint not null,
    queue text collate "C" not null,
    limit_name text collate "C" not null,  -- '' for none
    limit_key text collate "C" not null,   -- '' for none
    kind text collate "C" not null
) with (vacuum_truncate = false);
create index ranked_order on ranked (queue, limit_name, limit_key, priority, at);
-- For counting alone. It is on an expression so that the planner cannot take it for `ranked_order`, or that for it.
create index ranked_count on ranked ((queue || ' ' || limit_name), at);

-- A lane is the jobs in `ranked` that share a queue, limit, key and priority. It has a row here while
-- one of them is due, so a claim finds the next key without looking at any other's jobs.
create table lane (
    turn_at timestamptz not null,  -- when it may next be served; the earliest goes first
    head_at timestamptz not null,  -- none of its jobs is earlier
    priority smallint,
    queue text collate "C",
    limit_name text collate "C",
    limit_key text collate "C",
    primary key (limit_name, limit_key, queue, priority)
) with (vacuum_truncate = false);
create index lane_turn on lane (queue, limit_name, priority, turn_at);
create index lane_oldest on lane (queue, limit_name, priority, head_at);

-- Named limits. A rule is {"all": cap, "per_key": cap}, and a cap has any of starts, per_ms, burst and at_once.
create table named_limit (
    name text collate "C" primary key,
    declared jsonb,                -- the rule that code gave
    chosen jsonb,                  -- the rule that an operator gave, which overrides it
    tokens float8,                 -- how many attempts could still start at `tokens_at`
    tokens_at timestamptz,
    last_queue text collate "C",   -- the queue that it last let a job start in
    next_queues text[],            -- the queues that have since found no room, in that order
    next_until timestamptz         -- when the first of those loses its place, unless it asks again
) with (fillfactor = 20);

-- The tokens of keys that have lately used some. A key with no row has its whole burst.
create table key_tokens (
    tokens float8 not null,
    tokens_at timestamptz not null,
    limit_name text collate "C",
    limit_key text collate "C",
    primary key (limit_name, limit_key)
) with (fillfactor = 50, vacuum_truncate = false);

-- The running jobs that have a limit.
create table limit_use (
    id uuid primary key,
    queue text collate "C" not null,
    limit_name text collate "C" not null,
    limit_key text collate "C" not null
) with (vacuum_truncate = false);
create index limit_use_count on limit_use (limit_name, limit_key);

-- Limits, or keys of them, under which nothing may start for a while. Outcomes only add rows, so they lock no limit.
create table throttle (
    until timestamptz not null,
    limit_name text collate "C" not null,
    limit_key text collate "C"  -- null for the whole limit
);
create index throttle_until on throttle (limit_name, limit_key, until);
alter table throttle replica identity full;

-- What workflows have recorded, and what they wait for.
create table step (
    job uuid,
    began_at timestamptz not null,
    ended_at timestamptz,
    until timestamptz,              -- when a sleep, or the wait for a signal, is over
    name text collate "C",
    what text collate "C" not null, -- 'step', 'sleep', 'signal' or 'children'
    result text,                    -- a step's output, a signal's payload, or the number of children
    primary key (job, name)
) with (vacuum_truncate = false);

create table signal (
    job uuid,
    at timestamptz not null,
    name text collate "C",
    payload text not null,
    primary key (job, name)
);

-- The jobs that each step has spawned, numbered from 0.
create table child (
    parent uuid,
    id uuid not null,
    n integer,
    own boolean not null,  -- false if its key belonged to a job that existed already
    step text collate "C",
    primary key (parent, step, n)
) with (vacuum_truncate = false);
create index child_job on child (id);

-- One job's wait for another. The row goes when that one succeeds. There is no counter for a
-- parent's children to fight over.
create table dependency (
    awaited uuid,
    waiter uuid,
    n integer not null,
    step text collate "C",            -- '' for `after`
    state text collate "C" not null,  -- 'open', 'failed' or 'cancelled'; 'new' until `watch_awaited` has seen it
    queue text collate "C" not null,  -- the waiter's
    primary key (awaited, waiter, step)
) with (vacuum_truncate = false);
create index dependency_state on dependency (waiter, state, step, n);

create table job_tag (
    tag text collate "C",
    id uuid,
    primary key (tag, id)
) with (vacuum_truncate = false);

-- Workers, live and gone. A row is kept for as long as finished jobs may name it.
create table registration (
    id bigint primary key,            -- as in `claim.worker` and `job.worker`
    started_at timestamptz not null,
    seen_at timestamptz not null,
    expires_at timestamptz not null,  -- when it counts as gone: a lease after `seen_at`, or as it stops
    state text not null,              -- 'running', 'stopping' or 'stopped'
    name text not null,
    about jsonb not null,             -- what never changes: its host, versions and kinds
    queues jsonb not null             -- each queue's slots
) with (vacuum_truncate = false);
create index registration_expiry on registration (expires_at);

-- The slots that operators have asked of workers. It is apart so that asking locks no row that a heartbeat writes.
create table slots_request (
    worker bigint,
    token bigint not null,  -- differs each time, so that a worker acts on each request once
    slots integer not null,
    queue text collate "C",
    primary key (worker, queue)
);

create table schedule (
    name text collate "C" primary key,
    timing text not null,
    next_at timestamptz not null,
    last_at timestamptz,
    job jsonb not null,  -- as `enqueue` takes it
    last_job uuid        -- the job of the tick at `last_at`
);
create index schedule_due on schedule (next_at);

create table queue (
    name text collate "C" primary key,
    paused boolean not null default false,
    audited_at timestamptz,  -- when a process last looked for lost messages
    counts jsonb,            -- the last result of `measure`, shared by every process
    counts_fresh_until timestamptz,
    active_at timestamptz not null default now()  -- when it is last known to have had jobs
) with (fillfactor = 50);
create index queue_paused on queue (name) where paused;

-- Counts of ended attempts, a row or so for each batch, so that rates never need a scan of `finished`.
create table tally (
    at timestamptz not null,
    due_at timestamptz not null,
    attempts bigint not null,
    succeeded bigint not null,
    failed bigint not null,
    run_seconds float8 not null,
    wait_seconds float8 not null,
    queue text collate "C" not null,
    kind text collate "C"
);
alter table tally replica identity full;

-- How long each kind's attempts take, for autoscaling: sums from `tally` up to `at`, in which older attempts weigh less.
create table kind_duration (
    queue text collate "C",
    kind text collate "C",
    at timestamptz not null,
    attempts float8 not null,
    run_seconds float8 not null,
    primary key (queue, kind)
) with (fillfactor = 50);

-- Statistics for charts: `tally` summed by the minute, once it is too old to bear on the arrival rate.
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

-- With the default method, compressing is most of the cost of storing a large value. A server can be built without lz4.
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

-- What a worker is told of a job that it has claimed.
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

-- A job for `make_ready`: a `due` row, and then what sends it to `ranked` instead.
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

-- A claim in the making: what it may still take, and what it has.
create type taking as (
    room integer,
    room_bytes bigint,
    suspect text,       -- this and the next two are as for `take_jobs`
    kinds text[],
    versions integer[],
    ids uuid[],
    at timestamptz[],
    bytes integer[],
    charged_at timestamptz[],  -- of the ranked jobs, which come first
    look_at timestamptz
);
