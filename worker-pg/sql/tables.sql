-- The ledger's tables and types at the current version. docs/architecture.md explains how they fit together.
-- Times marked "steady" are by the clock that never goes back (see `time.sql`), and the others by the wall clock.
--
-- Words that all these files use:
--
--   in line   queued. A job's *place* is its `line.at`, by which queued jobs are ordered.
--   claim     a worker's call that takes due jobs out of line and starts a run of each
--   fence     a lease's id. Every write for a run names it, so a worker that has lost the lease can write nothing.
--   lapse     a run that lost its worker or connection. One makes a job an *orphan*, and two in a row a *suspect*.
--   seat      one of the jobs that a group, or a limit's `at_once`, allows at a time
--   lane      the jobs that wait for one group, or for one key of a limit. A limit's lanes take *turns*.
--   wake      a row that asks `advance` to look at a job or a lane
--   admit     to add its Rust type's settings to a job that was enqueued without them, as from SQL
--   parked    a workflow that is back in line, blocked on a sleep, a signal, a step's backoff or its children

-- The ledger's identity, its settings, and the progress of its maintenance. It has one row.
create table ledger (
    id uuid primary key default gen_random_uuid(),  -- in every message, so that another ledger's message is noticed
    keep_history interval not null default '14 days',
    keep_failed interval not null default '30 days',
    priority_step interval not null default '1 hour',  -- how much waiting counts as one level of priority
    keep_by jsonb not null default '{}',               -- other retentions, by "kind NAME" or "queue NAME"; see `kept_for`
    tidied_at timestamptz not null default now(),      -- when maintenance last began; steady, as are the next two
    pruned_from_head_at timestamptz not null default now(),  -- when pruning last started over from the oldest job
    sweep_at timestamptz not null default now(),       -- when idle lanes and buckets are next deleted
    pruned_to uuid,                                    -- pruning resumes after this job
    pass_to uuid,                                      -- this and the next three are the state of `due_by_rule`
    pass_cost interval not null default '0',
    pass_at timestamptz not null default now(),
    whole_pass_at timestamptz,
    checked_to uuid,                                   -- the search for stuck jobs resumes after this job
    sampled_to text collate "C" not null default ''    -- measuring queues for charts resumes after this name
);
create unique index ledger_is_one on ledger ((true));
insert into ledger default values;

-- The clocks' state; see `time.sql`. They are sequences because every session sees those at once, whatever its snapshot.
create sequence time_skipped minvalue 0;
create sequence time_lost minvalue 0;
create sequence time_seen minvalue 0;

-- A job as it was enqueued. Only admission, a debounce or `continue_as` updates it. Payloads are text, because jsonb
-- would change numbers and refuse \u0000.
create table job (
    id uuid primary key,
    created_at timestamptz not null,
    parent uuid,
    queue text collate "C" not null,
    kind text collate "C" not null,
    key text collate "C",
    options jsonb,      -- only those that are not the default, named as in worker-core/src/ledger/stored.rs
    payload text not null,
    message_body text,  -- the broker's message, if another producer sent the job
    on_failure jsonb    -- a job to enqueue, as `enqueue` takes it
) with (vacuum_truncate = false);
-- Without these statistics, the planner would assume that every limit has few jobs.
create statistics job_limit on (options ->> 'limit_name') from job;

-- One row for each queued job. Whoever deletes the row inserts the job's run number `n`. `stage` says what the job waits for:
--
--   s  a slot, from `at` on
--   m  its message, which has been sent or is being sent
--   l  its turn under a limit
--   g  a seat in its group
--   b  whatever blocks it, as listed in `waits`
create table line (
    job uuid primary key,
    at timestamptz not null,            -- steady: its place in line, and its earliest start
    n integer not null,
    attempt integer not null,           -- how many attempts it has spent
    bytes integer not null,             -- its size, so that a claim can stop at `call_bytes`
    priority smallint not null,         -- see `priority_in_line`
    stage "char" not null,
    tied boolean not null,              -- it has a group, or jobs wait for it, and they must be told when it ends
    seated boolean not null,            -- it has a seat in its group
    is_last_attempt boolean not null,
    queue text collate "C" not null,
    limit_name text collate "C" not null,  -- at stage 'l', its limit's name or a `joint_name`; otherwise ''
    kind text collate "C" not null,     -- with `version`, lets a worker skip jobs that it cannot run
    lane text collate "C",              -- at stages 'l' and 'g'; see `lane_name`
    version integer,                    -- null for 1
    lapses integer,                     -- how many runs in a row have lost their worker or connection, if any
    not_before timestamptz,             -- the wall-clock time that was asked for, which holds if the clock is set back
    start_by timestamptz,               -- steady: when it expires
    deferred_since timestamptz,         -- steady: since when its runs have all been deferred, or all conflicted
    sent_at timestamptz,                -- steady
    sent_under bigint,                  -- the lease of the relay that sends its message
    waits jsonb,                        -- see `waits.sql`
    admit_at timestamptz,               -- steady: when it is due for admission, or null if it needs none; see `admit.sql`
    tenant text
) with (vacuum_truncate = false);
create index line_order on line (queue, stage, limit_name, priority, at);
create index line_lane on line (lane, at, job) where lane is not null;
create index line_admit on line (queue, admit_at) where admit_at is not null;

-- One row for each run. The claim inserts it, and the run's end updates it. A job that ends while queued gets a run with no
-- fence. A success changes no indexed column, and the fillfactor leaves room in the page, so it is a HOT update.
create table run (
    job uuid,
    n integer,
    attempt integer not null,
    fence bigint,                       -- the lease that it is under; every write for the run must name it
    worker bigint,
    due_at timestamptz,                 -- steady
    started_at timestamptz,
    ended_at timestamptz,
    stands boolean not null,            -- this run gives the job's state: the job has not been queued again since
    tied boolean not null,              -- as in `line`, and set by a cancel too; such a run must end by `end_runs`
    cancelled boolean not null default false,  -- the job was cancelled during this run
    queue text collate "C" not null,
    outcome text collate "C",           -- null while it runs; see `ending`
    output text,
    error text,
    ended_badly text collate "C",       -- the outcome again, if it stands and is 'failed' or 'cancelled'
    worker_name text,                   -- stored with an error, which can outlast the worker's `registration`
    seat text collate "C",              -- under `at_once`: the lane to wake when it ends
    message_id text,                    -- the broker's message that it was claimed by
    lapses integer,                     -- these four carry over to the job's next `line` row
    deferred_since timestamptz,
    start_by timestamptz,
    waits jsonb,
    primary key (job, n)
) with (fillfactor = 43, vacuum_truncate = false);
create index run_ended_badly on run (ended_badly, job) where ended_badly is not null;
create index run_cancelled on run (fence) where cancelled;
create index run_failed on run (queue) where ended_badly = 'failed';

-- One lease for a batch of jobs that is being run, or whose messages are being sent. It is separate from `run` because
-- a handler's transaction can lock a run, which would stall the heartbeat.
create table lease (
    fence bigint primary key,
    expires_at timestamptz not null,         -- steady
    worker bigint,                           -- the same in all the claims of one process
    server_started_at timestamptz not null default pg_postmaster_start_time(),  -- differs after a failover
    sending boolean not null default false,  -- it covers the sending of messages; see `outbox.sql`
    lapsed boolean not null default false,   -- it has been given up for lost, and cannot be renewed
    crowded boolean not null default false,  -- it lapsed while its process was running several jobs
    queue text collate "C" not null,
    jobs uuid[] not null
) with (toast_tuple_target = 8160);
create index lease_expiry on lease (expires_at);
alter table lease alter jobs set storage external;

-- Asks `advance` to look at a job or a lane from `at` on; `advance.sql` lists the values of `what` and `name`. Enqueues,
-- signals and outcomes only insert rows here, so they lock nothing shared, however long the caller's transaction stays open.
create table wake (
    at timestamptz not null,  -- steady
    queue text collate "C" not null,
    what text collate "C" not null,
    name text collate "C" not null,
    since timestamptz,        -- for a lane: the earliest place of the jobs that have joined it
    writer xid8 not null default pg_current_xact_id()  -- lets `advance` find wakes that committed late
) with (vacuum_truncate = false);
create index wake_due on wake (queue, at);
create index wake_writer on wake (queue, writer);
create index wake_cancel on wake (name) where what = 'cancel';
alter table wake replica identity full;

-- The next three tables change often. An open snapshot keeps every old version of a row, and a lookup by name would step over
-- them all. So a change deletes a name's row and inserts one with a later `written_at`, and lookups read newest first.

-- The state of a lane: a group's, one key's under a limit, or a limit's own, which is the parent of its keys' lanes.
-- See `lane_name`. Only the holder of the queue's lock writes it. Times are steady.
create table lane (
    written_at timestamptz,
    head_at timestamptz,      -- its first job's place; null if it has none
    turn_at timestamptz,      -- when it is next to be served; the earliest goes first
    turns_from timestamptz,   -- for a limit: a lower bound of its keys' turns; for a key: its last turn
    name text collate "C",
    parent text collate "C",  -- where it takes turns: a key's is its limit's lane, a limit's is its queue; see also `joint.sql`
    seats uuid[],             -- for a group: the jobs that it has released, some of which may have finished
    primary key (name, written_at)
) with (vacuum_truncate = false);
create index lane_turn on lane (parent, turn_at) where parent is not null and turn_at is not null;

-- How much of a limit, or of one key's share of it, is in use. No row means none. Only the holder of the lock on the
-- limit's row writes it. Times are steady.
create table bucket (
    written_at timestamptz,
    tokens float8,            -- how many attempts could still start at `written_at`
    closed_until timestamptz, -- the end of a throttle that a handler asked for
    name text collate "C",    -- see `bucket_name`
    seats uuid[],             -- under `at_once`: the jobs that it has let start, some of which may have ended
    last_queue text collate "C",  -- the queue that it last let a job start in
    next_queues text[],       -- the queues that have since found no room, in order; see `room_for_queue`
    next_until timestamptz,   -- when the first of those queues is dropped from the list, unless it asks again
    primary key (name, written_at)
) with (vacuum_truncate = false);
create index bucket_closed on bucket (closed_until) where closed_until is not null;
alter table bucket alter seats set storage external;

-- The newest job of each debounce key. Later enqueues are merged into that job until it starts.
create table debounce (
    written_at timestamptz,  -- steady: when the job was enqueued
    job uuid not null,
    name text collate "C",   -- "kind queue key"
    primary key (name, written_at)
) with (vacuum_truncate = false);

-- Each limit's rule. A rule is a JSON object with a cap under "all" and one under "per_key". A cap has any of starts,
-- per_ms, burst and at_once.
create table named_limit (
    name text collate "C" primary key,
    declared jsonb,  -- the rule that code gave
    chosen jsonb     -- the rule that an operator gave, which overrides it
);

-- Idempotency keys, each with its job and a digest of that job's payload. A debounce key also has a row here, with no
-- job, which serves only as a lock.
create table job_key (
    key text collate "C",
    kind text collate "C",
    job_id uuid,
    fingerprint text not null,
    primary key (key, kind)
);

-- The jobs whose keys have been freed, so that a search by key still finds them.
create table freed_key (
    key text collate "C",
    job_id uuid,
    primary key (key, job_id)
) with (vacuum_truncate = false);

create table job_tag (
    tag text collate "C",
    id uuid,
    primary key (tag, id)
) with (vacuum_truncate = false);

-- What a job has recorded or been sent. It is separate from `run`, because a write there would fail the commit of a
-- handler whose transaction is stricter than READ COMMITTED. `part` says what a row is:
--
--   step     a workflow's step. `n` numbers the waits for one signal from 0, and the joins of one spawn from 1.
--   signal   an unread signal. `n` is when it came, in steady microseconds. Reading it deletes the row.
--   aside    a signal that the handler could not read
--   sent     a marker that detects repeats, named after a signal, or by `sent_name` after a signal and its key
--   saved    the job's 'progress', with any detail in `more`, or its 'checkpoint'
create table journal (
    job uuid,
    began_at timestamptz not null,
    ended_at timestamptz,
    due_at timestamptz,        -- steady: when a sleep, a wait or a backoff is over
    n bigint default 0,
    place integer,             -- a step's position in the order of replay; see `end_step`
    part text collate "C",
    name text collate "C",
    what text collate "C",     -- of a step: 'step', 'sleep', 'signal', 'children', 'undo' or 'patch'
    outcome text collate "C",  -- of a step that has ended: 'done', 'failed' or 'dropped'
    value text,                -- a result, a payload, a final error, or a number of children
    more jsonb,                -- rare fields, named as in worker-core/src/ledger/journal.rs
    primary key (job, part, name, n)
) with (vacuum_truncate = false);

-- Says that one job, the waiter, depends on another. Each child has its own row, so children contend for no counter. `state` is
-- written under the awaited job's lock, and stays as it is once a join has read a failure there. `tie` is one of:
--
--   own      a child that the waiter made
--   shared   another workflow's child, found by its key
--   found    any other job that a spawn found by its key, or that was refused; the waiter only reads it
--   undo     a job that undoes a step of the waiter's
--   after    a job that the waiter runs after
create table edge (
    waiter uuid,
    awaited uuid not null,
    n integer,                        -- the awaited job's position within the step, from 0
    seen_by integer,                  -- the join that read it as a failure; a later retry does not change that
    step text collate "C",            -- '' for `after`
    tie text collate "C" not null,
    state text collate "C" not null,  -- 'open' or how the job finished; 'new' if `watch_awaited` has yet to see it
    queue text collate "C" not null,  -- the waiter's
    seen text,                        -- that failure's error, or the output of a child that was read and then deleted
    primary key (waiter, step, n)
) with (vacuum_truncate = false);
create index edge_awaited on edge (awaited);
create index edge_unmet on edge (waiter, state, step, n) where state <> 'succeeded';

-- Workers, live and gone. A row is kept for as long as finished jobs may name it.
create table registration (
    id bigint primary key,            -- as in `lease.worker` and `run.worker`
    started_at timestamptz not null,
    seen_at timestamptz not null,
    expires_at timestamptz not null,  -- steady: when it counts as gone, which is a lease after `seen_at` or when it stops
    state text not null,              -- 'running', 'stopping' or 'stopped'
    name text not null,
    about jsonb not null,             -- what never changes: its host, versions and kinds
    queues jsonb not null             -- each queue's slots
) with (vacuum_truncate = false);
create index registration_expiry on registration (expires_at);

-- The concurrency that operators have asked of workers. It is separate from `registration` so that a request locks no
-- row that a heartbeat writes.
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

-- Each queue's pause and cached counts. A queue needs no row here to have jobs.
create table queue (
    name text collate "C" primary key,
    paused boolean not null default false,
    failed_total bigint not null default 0,  -- failures that `fold_tallies` has moved out of `tally`
    audited_at timestamptz,          -- steady: when a process last looked for lost messages
    counts jsonb,                    -- the last result of `measure`, shared by every process
    counts_fresh_until timestamptz,  -- steady, as are the next two
    count_from timestamptz,          -- the place in line at which the next count may begin
    count_all_at timestamptz,        -- when a count must next read the whole line
    active_at timestamptz not null default now()  -- when it is last known to have had jobs
) with (fillfactor = 50);
create index queue_paused on queue (name) where paused;

-- Recent statistics. Workers store sums of their attempts, and a job's failure is added in the commit that records it.
-- Times are steady.
create table tally (
    at timestamptz not null,
    due_at timestamptz,
    attempts bigint not null default 0,
    succeeded bigint not null default 0,
    failed bigint not null default 0,
    run_seconds float8 not null default 0,
    wait_seconds float8 not null default 0,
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
            alter on_failure set compression lz4;
        alter table run alter output set compression lz4;
        alter table journal alter value set compression lz4;
    end if;
end $$;

-- The state of a claim in progress: how much more it may take, and what it has taken.
create type taking as (
    now timestamptz,
    worker bigint,
    fence bigint,
    room integer,
    room_bytes bigint,
    suspect text,  -- this and the next two are as for `can_start`
    kinds text[],
    versions integer[],
    messages jsonb,  -- the message's id for each job id
    look_at timestamptz,
    ids uuid[],    -- this and the next two are as in `claimed`
    rows tid[],
    due_at timestamptz[],
    has_past boolean  -- some job has run before, or has ties
);

-- The answer to a claim. The arrays from `ids` on have an element for each job.
create type claimed as (
    now timestamptz,
    fronts timestamptz[],  -- as `fronts` found them
    look_at timestamptz,   -- when a job with a priority or a limit may next be able to start
    has_suspects boolean,  -- some were due, so the next claim should offer to take one
    holders jsonb,         -- set if some message's job was not claimed; see `holders`
    ids uuid[],
    rows tid[],            -- the ctid of its run, which spares `settle` an index search
    due_at timestamptz[],
    created_at timestamptz[],
    kinds text[],
    keys text[],
    payloads text[],
    options jsonb[],
    rest jsonb[]           -- rare fields; see `end_claim` and `with_pasts`
);
