//! All that the system tests and the soak know of the ledger beyond its API and its two views.
//! A change to the ledger's tables or functions needs a change here, and nowhere else in them.

/// Fills the table `start`, with a row for each claim of a job that has a limit or a priority. The
/// view keeps only a job's last start, and does not say which jobs were claimed together.
///
/// The time is forced into the claim's own statement, so a ledger that reported other times could
/// not hide a broken rate.
pub const LOG_STARTS: &str = "
    create function log_start() returns trigger language plpgsql as $$ begin
        insert into public.start values (new.id, new.attempt, new.fence,
            least(greatest(public.true_time(new.started_at), public.true_time(worker.ledger_time(statement_timestamp()))),
                  public.true_time(worker.clock())),
            new.limit_key, coalesce(new.priority, 0));
        return null;
    end $$;
    create trigger log_start after update of fence on worker.job for each row
    when (new.fence is not null and num_nonnulls(new.limit_name, new.priority) > 0) execute function log_start()";

/// Fills the table `park`, with the job and the name of its wait, at each commit that parks one.
pub const LOG_PARKS: &str = "
    create function log_park() returns trigger language plpgsql as $$ begin
        insert into public.park (job, wait) values (new.id, new.waits -> 0 ->> 'name');
        return null;
    end $$;
    create trigger log_park after update of waits on worker.job for each row
    when (old.fence is not null and new.waits is not null) execute function log_park()";

/// For each running job: its `id`, whether it is `stopping` for a cancel, and when it is `leased_until`.
pub const RUNNING: &str = "
    select j.id, j.cancelled as stopping, c.expires_at as leased_until
    from worker.job j left join worker.claim c on c.fence = j.fence where j.fence is not null";

/// How many jobs wait for their first attempt. The view would read all of history, four times a second.
pub const COUNT_UNSTARTED: &str = "select count(*) from worker.job where attempt = 0";

/// Whether the queue `$1` is paused. It runs in a session of the caller's, on a read-only server.
pub const IS_PAUSED: &str = "select exists (select from worker.queue where name = $1 and paused)";

/// The ledger's Unix time in whole seconds, which the test kit moves.
pub const NOW: &str = "select extract(epoch from worker.clock())::bigint";

/// Clears away now what workers would within 15 s.
pub const TIDY: &str = "select worker.prune_limits()";

/// Forgets every step and child, and keeps the claims.
pub const LOSE_STEPS: &str = "delete from worker.step; delete from worker.child; delete from worker.dependency; delete from worker.wake";

/// Acts on the default queue's wakes.
pub const ADVANCE: &str = "select worker.advance('default')";

/// Claims one job by its priority without acting on wakes first, and gives the ids as an array.
pub const TAKE_ONE_RANKED: &str = r#"select (worker.take_ranked('default', -9, null,
    json_populate_record(null::worker.taking, '{"room": 1, "room_bytes": 1000000, "suspect": "none"}'))).ids"#;

/// What the soak locks. `job` is the likeliest, since every handler's transaction and checkpoint needs it.
pub const LOCKED_TABLES: &[&str] = &["job", "job", "job", "due", "claim", "finished", "job_key"];

/// The rows that are gone once every job has ended.
pub const LIVE_TABLES: &[&str] = &[
    "job",
    "due",
    "claim",
    "cancelling",
    "member",
    "wake",
    "group_mark",
    "ranked",
    "lane",
    "limit_use",
    "key_tokens",
    "throttle",
    "dependency where state in ('new', 'open')",
];

/// The tables whose rows last as long as their job: a label, the table, and the column that names the job.
pub const KEPT_TABLES: &[(&str, &str, &str)] = &[
    ("job_key, with no job", "job_key", "job_id"),
    ("step, with no job", "step", "job"),
    ("signal, with no job", "signal", "job"),
    ("child, with no parent", "child", "parent"),
    ("dependency, with no waiter", "dependency", "waiter"),
];

/// Text that picks out each of the ledger's statements on the wire. A test whose trap is never
/// sprung fails, so these cannot go stale unseen.
#[allow(missing_docs)]
pub mod statement {
    pub const RENEW: &str = ".renew(";
    pub const PULSE: &str = ".pulse(";
    pub const REPAIR: &str = ".repair(";
    pub const SETTLE: &str = "settle(";
    pub const MARK_SENT: &str = ".mark_sent(";
    pub const COMMIT: &str = "COMMIT";
    pub const BEGIN: &str = "begin";
    pub const ENQUEUE: &str = "enqueue(";
    pub const TAKE: &str = ".take_jobs(";
    pub const CLAIM: &str = ".claim_jobs(";
    pub const RECORD_STEP: &str = ".record_step(";
}
