//! Performs a script, and keeps a journal of what happened.

use std::path::{Path, PathBuf};
use std::pin::Pin;

use sqlx::PgPool;
use system_tests::script::{Script, Step, now};
use tokio::time::sleep;
use worker_core::{Context, Handler, JobError, async_trait};
use worker_pg::ContextExt;

use crate::POLL;

#[derive(Clone)]
pub struct Performer {
    pub name: String,
    pub gates: PathBuf,
    pub pool: PgPool,
    pub journal: PgPool,
}

#[async_trait]
impl Handler<Script> for Performer {
    async fn run(&self, Script(steps): Script, ctx: Context) -> Result<String, JobError> {
        self.record(&ctx, "started").await?;
        let mut if_dropped = RecordStop(Some((self, &ctx)));
        let result = self.perform(&steps, &ctx).await;
        if_dropped.0 = None;
        self.record(&ctx, "returned").await?;
        result.map(|()| self.name.clone())
    }
}

type Performance<'a> = Pin<Box<dyn Future<Output = Result<(), JobError>> + Send + 'a>>;

impl Performer {
    fn nested<'a>(&'a self, steps: &'a [Step], ctx: &'a Context) -> Performance<'a> {
        Box::pin(self.perform(steps, ctx))
    }

    async fn perform(&self, steps: &[Step], ctx: &Context) -> Result<(), JobError> {
        for step in steps {
            match step {
                Step::Sleep(time) => sleep(*time).await,
                Step::Await(gate) => self.wait_for(gate).await,
                Step::Block(gate) => block_until(&self.gates.join(gate)),
                Step::Render(gate) => {
                    let gate = self.gates.join(gate);
                    ctx.blocking(move |_| block_until(&gate)).await?;
                }
                Step::HoldConnection(gate) => {
                    let _held = self.pool.acquire().await?;
                    self.record(ctx, "holding").await?;
                    self.wait_for(gate).await;
                }
                Step::Write => {
                    let insert = sqlx::query("insert into effect values ($1, $2)");
                    insert
                        .bind(ctx.id().as_uuid())
                        .bind(&self.name)
                        .execute(&mut *ctx.tx().await?)
                        .await?;
                    self.record(ctx, "wrote").await?;
                }
                Step::Note(what) => {
                    let insert = sqlx::query("insert into note values ($1, $2)");
                    let insert = insert.bind(ctx.id().as_uuid()).bind(what);
                    insert.execute(&mut *ctx.tx().await?).await?;
                }
                Step::Record(what) => self.record(ctx, what).await?,
                Step::Durable(name, steps) => ctx.step(name, || self.nested(steps, ctx)).await?,
                Step::Signal(name) => ctx.signal(name).await?,
                Step::Nap(time) => ctx.sleep("nap", *time).await?,
                Step::Join(gate) => {
                    let child = ctx.spawn("child", [Script(Vec::new())]).await?;
                    self.record(ctx, "spawned").await?;
                    self.wait_for(gate).await;
                    if ctx.try_join::<Script>(&child).await?.len() != 1 {
                        return Err(JobError::permanent("the child is missing"));
                    }
                }
                Step::Child(steps) => {
                    let child = ctx.spawn("child", [Script(steps.clone())]).await?;
                    ctx.try_join::<Script>(&child).await?;
                }
                Step::Increment => {
                    sqlx::query("update counter set value = value + 1")
                        .execute(&mut *ctx.tx().await?)
                        .await?;
                    self.record(ctx, "locked").await?;
                }
                Step::Query(sql) => {
                    let sql = sqlx::raw_sql(sqlx::AssertSqlSafe(sql.clone()));
                    sql.execute(&mut *ctx.tx().await?).await?;
                }
                Step::CountTo(last) => {
                    for number in ctx.last_checkpoint::<u32>()?.unwrap_or(0) + 1..=*last {
                        self.record(ctx, &number.to_string()).await?;
                        ctx.checkpoint(&number).await?;
                    }
                }
                Step::Retry(delay) => return Err(JobError::retry_after(*delay, "as scripted")),
                Step::Fail => return Err(JobError::permanent("as scripted")),
                Step::Abort => std::process::abort(),
                Step::On(worker, steps) if *worker == self.name => self.nested(steps, ctx).await?,
                Step::AtFirst(steps) if ctx.attempt() == 1 => self.nested(steps, ctx).await?,
                Step::On(..) | Step::AtFirst(_) => {}
            }
        }
        Ok(())
    }

    async fn wait_for(&self, gate: &str) {
        while !self.gates.join(gate).exists() {
            sleep(POLL).await;
        }
    }

    /// The event bears the time of this call, however late the future runs.
    fn record(&self, ctx: &Context, what: &str) -> impl Future<Output = sqlx::Result<()>> + use<> {
        let insert = sqlx::query("insert into event values ($1, $2, $3, $4, $5)")
            .bind(ctx.id().as_uuid())
            .bind(self.name.clone())
            .bind(what.to_owned())
            .bind(i64::from(ctx.attempt()))
            .bind(now().as_secs_f64());
        let journal = self.journal.clone();
        async move { insert.execute(&journal).await.map(drop) }
    }
}

/// To the runtime this is the same as spinning, and it leaves the cores to other tests.
fn block_until(gate: &Path) {
    while !gate.exists() {
        std::thread::sleep(POLL);
    }
}

struct RecordStop<'a>(Option<(&'a Performer, &'a Context)>);

impl Drop for RecordStop<'_> {
    fn drop(&mut self) {
        if let Some((performer, ctx)) = self.0 {
            tokio::spawn(performer.record(ctx, "stopped"));
        }
    }
}
