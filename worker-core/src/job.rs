use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::ledger::DEFAULT_TIMEOUT;
use crate::{DEFAULT_QUEUE, Debounce, Group, JobRequest, RetryPolicy};

/// The data of one piece of work. Its [`Handler`](crate::Handler) does the work.
///
/// The two are apart so that a service can enqueue a job without linking the code that runs it.
/// A job is stored as JSON, and may wait through a deploy: give new fields `#[serde(default)]`.
///
/// The provided methods are read once, when the job is enqueued, and a [`JobRequest`] can override each.
/// For a job that was enqueued without its type, as from SQL, a worker reads them before it first runs.
///
/// ```
/// use serde::{Deserialize, Serialize};
/// use worker_core::Job;
///
/// #[derive(Serialize, Deserialize)]
/// struct RenderReport {
///     submission: i64,
/// }
///
/// impl Job for RenderReport {
///     const KIND: &'static str = "render_report";
///     type Output = usize;
///
///     fn idempotency_key(&self) -> Option<String> {
///         Some(self.submission.to_string())
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a job",
    note = "derive `Serialize` and `Deserialize`, then write `impl Job for {Self}` with a `KIND` and an `Output`"
)]
pub trait Job: Serialize + DeserializeOwned + Send + 'static {
    /// The name under which these jobs are stored, such as `"render_report"`.
    ///
    /// It is explicit so that renaming the type strands nothing. See
    /// [`MAX_NAME_CHARS`](crate::limits::MAX_NAME_CHARS) for what it may hold.
    const KIND: &'static str;

    /// Raise it when an older worker would run the job wrongly, as by ignoring a new field.
    ///
    /// It is stored with the job, and counts from 1. A worker runs the jobs of its own version and
    /// of earlier ones, and leaves the others for a newer worker.
    const VERSION: u32 = 1;

    /// Names that the kind had before. Their jobs run as this type, and they share its keys.
    const ALIASES: &'static [&'static str] = &[];

    /// What the handler returns, and [`Client::output`](crate::Client::output) gives back.
    type Output: Serialize + DeserializeOwned + Send + 'static;

    /// Names the work, so that asking twice makes one job. By default every enqueue is a new job.
    ///
    /// One kind and key is one job for as long as its record is kept. The same key with another
    /// payload is an [`Error::KeyConflict`](crate::Error::KeyConflict), unless the two are equal
    /// once this type has read them and written them again.
    fn idempotency_key(&self) -> Option<String> {
        None
    }

    /// Whether its key is free for a new job as soon as this one has finished: not by default.
    ///
    /// If so, the key means "one at a time", as for a sync of an account, and no longer "once".
    fn frees_key_at_end(&self) -> bool {
        false
    }

    /// The queue that the job waits in: [`DEFAULT_QUEUE`] by default.
    fn queue(&self) -> &str {
        DEFAULT_QUEUE
    }

    /// How often the job is tried, and how long between attempts: ten times by default.
    fn retry_policy(&self) -> RetryPolicy {
        RetryPolicy::default()
    }

    /// How long one attempt may run before it is stopped and counted as failed: an hour by default.
    fn timeout(&self) -> Duration {
        DEFAULT_TIMEOUT
    }

    /// The [`Group`] that limits and orders this job among others: none by default.
    fn group(&self) -> Option<Group> {
        None
    }

    /// From -9 to 9, higher first: 0 by default. Each hour of waiting counts as one more, so no job starves.
    fn priority(&self) -> i32 {
        0
    }

    /// The name of the [`Limit`](crate::Limit) that its attempts start under: none by default.
    ///
    /// The job waits for as long as no limit has that name.
    fn limit(&self) -> Option<&str> {
        None
    }

    /// Whose job it is under that limit, such as a tenant or a host. Jobs with none share one key.
    fn limit_key(&self) -> Option<String> {
        None
    }

    /// Further limits that it is under, each by name and with its key there: none by default.
    ///
    /// An attempt takes from all its limits at once, or from none, as from a rate for its tenant and a cap for its host.
    fn also_limits(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// Whose job it is, for the fair queues of SQS: no one's by default.
    ///
    /// It is sent as the group of the job's message on a standard queue. A job under a limit has no
    /// message, and takes turns by its [`limit_key`](Self::limit_key) on either source.
    fn tenant(&self) -> Option<String> {
        None
    }

    /// How it is folded with others like it: not at all by default. It cannot have an idempotency key too.
    fn debounce(&self) -> Option<Debounce> {
        None
    }

    /// If its first attempt has not started this long after it came due, it fails as `expired`.
    fn start_within(&self) -> Option<Duration> {
        None
    }

    /// Labels to find it by, such as `customer:42`: none by default. Its children, follow-ups and undos have them too.
    fn tags(&self) -> Vec<String> {
        Vec::new()
    }

    /// A job to enqueue if this one finally fails, by a crash too: none by default.
    ///
    /// Its handler finds the failed job with [`Context::parent`](crate::Context::parent).
    fn on_failure(&self) -> Option<JobRequest> {
        None
    }
}
