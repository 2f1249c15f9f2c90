//! A handler's fenced commit, for a transaction on another driver.

use serde::Serialize;
use serde::de::DeserializeOwned;
use worker_core::{Context, Error, Job};

use crate::Statement;
use crate::sealed::Sealed;

/// What `ctx.tx()` does, for a transaction on SeaORM, Diesel or tokio-postgres: the handler's writes take effect once.
///
/// Run the statement last in your transaction, commit, and return. It raises if the job was cancelled or has passed
/// to another worker, so that nothing commits.
///
/// ```text
/// let tx = db.transaction().await?;
/// tx.execute("insert into receipt values ($1)", &[&job.order]).await?;
/// let success = ctx.success_statement::<Charge>(&receipt)?;
/// tx.execute(success.sql(), &[&success.parameter()]).await?;
/// tx.commit().await?;
/// Ok(receipt)
/// ```
///
/// Once a statement has been made, only its commit counts. If that happens, the value in it stands whatever the handler
/// returns. If not, even an `Ok` is an error, and is tried again. Follow-ups go with it, so enqueue them first.
pub trait CommitExt: Sealed {
    /// The statement that records this job's success, with its `output`.
    fn success_statement<J: Job>(&self, output: &J::Output) -> Result<Statement, Error>;

    /// Inside a [step](Context::step), the statement that records its `result`.
    fn step_statement<T: Serialize + DeserializeOwned>(
        &self,
        result: &T,
    ) -> Result<Statement, Error>;
}

impl CommitExt for Context {
    fn success_statement<J: Job>(&self, output: &J::Output) -> Result<Statement, Error> {
        Statement::commit(self, self.own_success::<J>(output)?)
    }

    fn step_statement<T: Serialize + DeserializeOwned>(
        &self,
        result: &T,
    ) -> Result<Statement, Error> {
        Statement::commit(self, self.own_step(result)?)
    }
}
