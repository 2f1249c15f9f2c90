use std::fmt;
use std::ops::Deref;

use async_trait::async_trait;

use crate::{Context, Job, JobError};

/// Does the work of many jobs of one kind at once, with one transaction for them all.
///
/// ```
/// # #[derive(serde::Serialize, serde::Deserialize)]
/// # struct Index { text: String }
/// # impl worker_core::Job for Index { const KIND: &'static str = "index"; type Output = (); }
/// # async fn send_all(_: Vec<&str>) -> std::io::Result<()> { Ok(()) }
/// use std::time::Duration;
/// use worker_core::{Batch, JobError, Worker};
///
/// async fn index(batch: Batch<Index>) -> Result<Vec<Result<(), JobError>>, JobError> {
///     send_all(batch.iter().map(|(job, _)| job.text.as_str()).collect()).await?;
///     Ok(batch.iter().map(|_| Ok(())).collect())
/// }
///
/// # fn add(worker: Worker) -> Worker {
/// worker.concurrency(200).handle_batch(index, 100, Duration::from_millis(50))
/// # }
/// ```
///
/// Each job keeps its own attempts, timeout, output and follow-ups. The successes all commit with
/// `batch.tx()` (from `worker_pg::ContextExt`), each under its own fence.
///
/// | If | With no transaction asked for | With one, which is rolled back |
/// |---|---|---|
/// | some results are errors | Those jobs get them. | The same, and the rest run again. |
/// | the handler fails or panics, or the commit fails | Every job spends an attempt. | Each half runs again, until the job that causes it is alone. |
/// | the handler snoozes, or gives a time to retry after | Every job does so. | The same. |
/// | a job is cancelled | The handler goes on, unless all are. | It is stopped, and the rest run again. |
/// | jobs time out | Every job spends an attempt. | Each runs again by itself. |
///
/// Running again like that costs no attempt, so a handler that asks for a transaction should have no effect outside it.
/// Each attempt at a job is in a batch of half the size, and the last of several is alone.
#[async_trait]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a batch handler",
    note = "a batch handler is an `async fn(batch: Batch<J>) -> Result<Vec<Result<J::Output, JobError>>, JobError>` whose future is `Send`, or a type with `impl BatchHandler<J>`"
)]
pub trait BatchHandler<J: Job>: Send + Sync + 'static {
    /// Runs the jobs, and returns a result for each, in the same order.
    async fn run(&self, batch: Batch<J>) -> Result<Vec<Result<J::Output, JobError>>, JobError>;
}

#[async_trait]
impl<J, F, Fut> BatchHandler<J> for F
where
    J: Job,
    F: Fn(Batch<J>) -> Fut + Send + Sync + 'static,
    Fut: Future<Output = Result<Vec<Result<J::Output, JobError>>, JobError>> + Send,
{
    async fn run(&self, batch: Batch<J>) -> Result<Vec<Result<J::Output, JobError>>, JobError> {
        self(batch).await
    }
}

/// One or more jobs, each with its [`Context`]. All those contexts give the same `tx()`.
pub struct Batch<J> {
    pub(crate) jobs: Vec<(J, Context)>,
    pub(crate) first: Context,
}

impl<J: Job> Batch<J> {
    /// Calls the handler, and checks that it answers for each job.
    pub(crate) async fn run(
        self,
        handler: &(impl BatchHandler<J> + ?Sized),
    ) -> Result<Vec<Result<J::Output, JobError>>, JobError> {
        let jobs = self.len();
        let results = handler.run(self).await?;
        if results.len() != jobs {
            return Err(format!(
                "the handler returned {} results for {jobs} jobs",
                results.len()
            )
            .into());
        }
        Ok(results)
    }
}

impl<J> Batch<J> {
    #[doc(hidden)]
    pub fn context(&self) -> &Context {
        &self.first
    }
}

impl<J> Deref for Batch<J> {
    type Target = [(J, Context)];

    fn deref(&self) -> &Self::Target {
        &self.jobs
    }
}

impl<J> IntoIterator for Batch<J> {
    type Item = (J, Context);
    type IntoIter = std::vec::IntoIter<(J, Context)>;

    fn into_iter(self) -> Self::IntoIter {
        self.jobs.into_iter()
    }
}

impl<J> fmt::Debug for Batch<J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.iter().map(|(_, ctx)| ctx))
            .finish()
    }
}
