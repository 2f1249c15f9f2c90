//! All that the system tests and the soak know of the ledger beyond its API and its two views.
//! A change to the ledger's tables or functions needs a change here, and nowhere else in them.

/// Fills the table `start`, with a row for each claim of a job that has a limit or a priority. The
/// view keeps only a job's last start, and does not say which jobs were claimed together.
///
/// The time is forced into the claim's own statement, so a ledger that reported other times could
/// not hide a broken rate.
pub const LOG_STARTS: &str = "
    create function log_start() returns trigger language plpgsql as $$ begin
        insert into public.start
        select id, new.attempt, new.fence,
            least(greatest(public.true_time(new.started_at), public.true_time(statement_timestamp() + (worker.clock() - clock_timestamp()))),
                  public.true_time(worker.clock())),
            public.true_time(worker.clock()),
            options ->> 'limit_key', coalesce((options -> 'priority')::integer, 0)
        from worker.job where id = new.job and options ?| '{limit_name,priority}';
        return null;
    end $$;
    create trigger log_start after insert on worker.run for each row when (new.fence is not null) execute function log_start()";

/// Fills the table `park`, with the job and the name of its wait, at each commit that parks one.
pub const LOG_PARKS: &str = "
    create function log_park() returns trigger language plpgsql as $$ begin
        insert into public.park (job, wait) select new.job, new.waits -> 0 ->> 'name'
        from worker.run where (job, n) = (new.job, new.n - 1) and outcome = 'parked';
        return null;
    end $$;
    create trigger log_park after insert on worker.line for each row
    when (new.waits is not null) execute function log_park()";

/// For each running job: its `id`, whether it is `stopping` for a cancel, and when it is `leased_until`.
pub const RUNNING: &str = "
    select job as id, cancelled as stopping, expires_at - worker.lost() as leased_until
    from worker.run left join worker.lease using (fence) where outcome is null";

/// How many jobs wait for their first attempt. The view would read all of history, four times a second.
pub const COUNT_UNSTARTED: &str = "select count(*) from worker.line where attempt = 0";

/// Whether the queue `$1` is paused. It runs in a session of the caller's, on a read-only server.
pub const IS_PAUSED: &str = "select exists (select from worker.queue where name = $1 and paused)";

/// The ledger's Unix time in whole seconds, which the test kit moves.
pub const NOW: &str = "select extract(epoch from worker.clock())::bigint";

/// Forgets every step and child, and keeps the claims.
pub const LOSE_STEPS: &str = "delete from worker.journal where part = 'step'; delete from worker.edge; delete from worker.wake";

/// What the soak locks. `run` is the likeliest, since every handler's transaction and checkpoint needs it.
pub const LOCKED_TABLES: &[&str] = &["run", "run", "run", "line", "lease", "job", "job_key"];

/// The rows that are gone once every job has ended.
pub const LIVE_TABLES: &[&str] = &[
    "line",
    "run where outcome is null",
    "lease",
    "wake",
    "lane where head_at is not null",
    "edge where state in ('new', 'open')",
];

/// The tables whose rows last as long as their job: a label, the table, and the column that names the job.
pub const KEPT_TABLES: &[(&str, &str, &str)] = &[
    ("job_key, with no job", "job_key", "job_id"),
    ("job_tag, with no job", "job_tag", "id"),
    ("debounce, with no job", "debounce", "job"),
    ("run, with no job", "run", "job"),
    ("journal, with no job", "journal", "job"),
    ("edge, with no waiter", "edge", "waiter"),
];

/// Text that picks out each of the ledger's statements on the wire. A test whose trap is never
/// sprung fails, so these cannot go stale unseen.
#[allow(missing_docs)]
pub mod statement {
    pub const RENEW: &str = ".renew(";
    pub const PULSE: &str = ".pulse(";
    pub const REPAIR: &str = ".repair(";
    pub const SETTLE: &str = "settle(";
    pub const MARK_SENT: &str = ".end_sending(";
    pub const COMMIT: &str = "COMMIT";
    pub const BEGIN: &str = "begin";
    pub const ENQUEUE: &str = "enqueue";
    pub const TAKE: &str = ".take_jobs(";
    pub const CLAIM: &str = ".claim_jobs(";
    pub const RECORD_STEP: &str = ".record_step(";
}
