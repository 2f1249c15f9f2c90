use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use test_harness::{PATIENCE, PgProxy, Rig, eventually, migrated_database, soon};
use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};
use worker_core::{
    Client, Context, Error, Job, JobError, JobId, JobRequest, Monitor, Relay, Source, Worker,
};
use worker_localstack::{Database, Queue};
use worker_ops::{Ops, OpsServer};
use worker_pg::PgLedger;
use worker_sqs::SqsQueue;

pub const LOOPBACK: &str = "127.0.0.1:0";
pub const HOUR: Duration = Duration::from_secs(3_600);

#[derive(Clone, Serialize, Deserialize)]
pub enum Task {
    Succeed,
    Fail,
    RetryAfter(Duration),
    Hang,
    Throttle,
    /// A workflow: a step, these children, and then the signal `<go>`.
    Spawn(Vec<Task>),
    /// Catches a step's error, and waits for a number. With true it has an undo.
    Troubled(bool),
}

impl Job for Task {
    const KIND: &'static str = "task";
    type Output = ();
}

/// A job with any payload.
#[derive(Serialize, Deserialize)]
struct Odd(Value);

impl Job for Odd {
    const KIND: &'static str = "odd";
    type Output = ();
}

async fn perform(task: Task, ctx: Context) -> Result<(), JobError> {
    match task {
        Task::Succeed => Ok(()),
        Task::Fail => Err(JobError::permanent("as asked")),
        Task::RetryAfter(delay) => Err(JobError::retry_after(delay, "as asked")),
        Task::Hang => std::future::pending().await,
        Task::Throttle => Err(JobError::throttled(Duration::from_secs(3_600))),
        Task::Spawn(tasks) => {
            ctx.step("plan", async || Ok("<b>planned</b>".to_owned()))
                .await?;
            let child = |task| JobRequest::new(task).queue(ctx.queue());
            let children = ctx
                .spawn("parts", Vec::from_iter(tasks.into_iter().map(child)))
                .await?;
            ctx.join::<Task>(&children).await?;
            ctx.signal::<Value>("<go>").await.map(drop)
        }
        Task::Troubled(has_undo) => {
            if has_undo {
                ctx.undo("release", Task::Succeed).await?;
            }
            let twice =
                worker_core::RetryPolicy::attempts(2).backoff(Duration::ZERO, Duration::ZERO);
            let charge = ctx.step_with("<b>charge", twice, async || {
                Err::<(), _>("<i>declined".into())
            });
            charge.await.ok();
            ctx.signal::<i32>("number").await.map(drop)
        }
    }
}

/// A ledger in a database of its own.
pub struct Site {
    pub ledger: PgLedger,
    pub client: Client,
    pub database: Database,
}

impl Rig for Site {
    type Variant = ();

    async fn new((): ()) -> Result<Self> {
        let database = migrated_database().await?;
        let ledger = PgLedger::connect(database.url()).await?;
        Ok(Self::with(ledger, database))
    }
}

impl Site {
    pub fn with(ledger: PgLedger, database: Database) -> Self {
        Self {
            client: Client::new(ledger.clone()),
            ledger,
            database,
        }
    }

    /// A site that reaches Postgres through a proxy, which can make an outage.
    pub async fn behind_a_proxy() -> Result<(Self, PgProxy)> {
        let database = migrated_database().await?;
        let proxy = PgProxy::start(database.url()).await?;
        let ledger = PgLedger::connect(proxy.url()).await?;
        Ok((Self::with(ledger, database), proxy))
    }

    pub async fn advance_clock(&self, by: Duration) -> Result<()> {
        Ok(worker_pg::testing::advance_clock(&self.ledger, by).await?)
    }

    /// Makes more jobs seem to wait than are counted exactly, in a table small enough to be sampled whole.
    pub async fn make_12_000_wait(&self) -> Result<()> {
        let fill = "insert into worker.line select l.*
                from generate_series(1, 12000) n, worker.line_for(md5(n::text)::uuid, 'default', 'k', null, 0, now() - interval '1 hour') l";
        worker_pg::sqlx::query(fill)
            .execute(self.ledger.pool())
            .await?;
        Ok(())
    }

    /// Stores `jobs` failed jobs. `error` is SQL that may use `n`, and job `n` failed `n` seconds into 2020.
    pub async fn fail(&self, kind: &str, jobs: i32, error: &str) -> Result<()> {
        let fill = format!(
            "with failed as (
                 select (worker.id_prefix(at) || left(md5($1 || $3 || n), 20))::uuid as id, at, {error} as error
                 from generate_series(1, $2) n, lateral (select '2020-01-01Z'::timestamptz + n * interval '1 second' as at) t
             ), stored as (
                 insert into worker.job (id, created_at, queue, kind, payload) select id, at, 'settlements', $1, 'null' from failed
             )
             insert into worker.run (job, n, attempt, ended_at, stands, tied, queue, outcome, ended_badly, error)
             select id, n, 1, case n when 1 then at else now() end, n = 2, false, 'settlements', 'failed',
                    case n when 2 then 'failed' end, case n when 1 then error end
             from failed, generate_series(1, 2) n"
        );
        let fill = worker_pg::sqlx::query(worker_pg::sqlx::AssertSqlSafe(fill));
        let fill = fill.bind(kind).bind(jobs).bind(error);
        fill.execute(self.ledger.pool()).await?;
        Ok(())
    }

    /// A job of the kind `odd` that has failed with `error`.
    pub async fn fail_odd(&self, payload: &str, key: &str, error: &'static str) -> Result<JobId> {
        let job = JobRequest::from_json(Odd::KIND, payload).key(key);
        let id = self.client.enqueue(job).await?.id;
        let fail = move |_: Odd, _| async move { Err(JobError::permanent(error)) };
        let worker = self
            .worker()
            .handle(fail)
            .queue("default", Source::postgres());
        let _worker = Running::worker(worker).await?;
        assert!(soon(self.client.output::<Odd>(id)).await?.is_err());
        Ok(id)
    }

    /// For a worker that is running: a workflow that has had two children succeed and one fail, and waits for its signal.
    pub async fn park_a_workflow(&self, queue: &str) -> Result<JobId> {
        let workflow = Task::Spawn(vec![Task::Succeed, Task::Fail, Task::Succeed]);
        let id = self
            .client
            .enqueue(JobRequest::new(workflow).queue(queue).tag("<i>term</i>"))
            .await?
            .id;
        let waiting_on = async || Ok(self.client.status(id).await?.and_then(|job| job.waiting_on));
        eventually(waiting_on, |what| what.as_deref() == Some("signal <go>")).await?;
        Ok(id)
    }

    /// For a worker that is running: a [`Task::Troubled`] that has parked, with a signal that it cannot read and one that it does not wait for.
    pub async fn park_a_troubled_workflow(&self, has_undo: bool) -> Result<JobId> {
        let id = self
            .client
            .enqueue(JobRequest::new(Task::Troubled(has_undo)).delay(Duration::from_secs(3_600)))
            .await?
            .id;
        self.client.signal(id, "number", &"<b>seven").await?;
        self.client.signal(id, "<i>other", &1).await?;
        self.client.reschedule(id, std::time::UNIX_EPOCH).await?;
        let waiting_on = async || Ok(self.client.status(id).await?.and_then(|job| job.waiting_on));
        eventually(waiting_on, |what| what.as_deref() == Some("signal number")).await?;
        Ok(id)
    }

    /// For a worker that is running: a job that is being retried, and one behind it in their group.
    pub async fn stall_a_group(&self) -> Result<[JobId; 2]> {
        let member = |task| JobRequest::new(task).group(worker_core::Group::new("line", 1));
        let head = self
            .client
            .enqueue(member(Task::RetryAfter(Duration::from_secs(3_600))))
            .await?
            .id;
        let behind = self.client.enqueue(member(Task::Succeed)).await?.id;
        let errors = async || Ok(self.client.status(head).await?.map(|job| job.errors.len()));
        eventually(errors, |errors| *errors == Some(1)).await?;
        Ok([head, behind])
    }

    /// A worker for [`Task`]s, with no queue yet.
    pub fn worker(&self) -> Worker {
        Worker::new(self.ledger.clone())
            .handle(perform)
            .shutdown_grace(Duration::ZERO)
    }

    pub async fn start_worker(&self) -> Result<Running> {
        Running::worker(self.worker().queue("default", Source::postgres())).await
    }

    pub async fn start_relay(&self) -> Result<Running> {
        Running::relay(Relay::new(self.ledger.clone()).queue("default", Source::postgres())).await
    }
}

pub fn sqs(queue: &Queue) -> SqsQueue {
    SqsQueue::new(&queue.sdk_config(), queue.url()).long_poll(Duration::from_secs(1))
}

/// A worker or relay that has started, and its endpoints with the default settings.
pub struct Running {
    pub monitor: Monitor,
    pub server: OpsServer,
    pub shutdown: CancellationToken,
    task: JoinHandle<Result<(), Error>>,
    _shut_down_on_drop: DropGuard,
}

impl Running {
    pub async fn worker(worker: Worker) -> Result<Self> {
        Self::start(worker.monitor(), |shutdown| {
            worker.run_until(shutdown.cancelled_owned())
        })
        .await
    }

    pub async fn relay(relay: Relay) -> Result<Self> {
        Self::start(relay.monitor(), |shutdown| {
            relay.run_until(shutdown.cancelled_owned())
        })
        .await
    }

    async fn start<F>(monitor: Monitor, run: impl FnOnce(CancellationToken) -> F) -> Result<Self>
    where
        F: Future<Output = Result<(), Error>> + Send + 'static,
    {
        let server = Ops::new(monitor.clone()).serve(LOOPBACK)?;
        let shutdown = CancellationToken::new();
        let task = tokio::spawn(run(shutdown.clone()));
        if monitor.started().await.is_err() {
            bail!("it did not start: {:?}", task.await?);
        }
        Ok(Self {
            monitor,
            server,
            _shut_down_on_drop: shutdown.clone().drop_guard(),
            shutdown,
            task,
        })
    }

    pub fn ops(&self) -> Ops {
        Ops::new(self.monitor.clone())
    }

    pub async fn get(&self, path: &str) -> Result<Answer> {
        get(&self.server, path, None).await
    }

    /// Waits until `path` answers with all of these JSON fields.
    pub async fn shows(&self, path: &str, fields: Value) -> Result<Value> {
        let matches = |body: &Value| {
            fields
                .as_object()
                .into_iter()
                .flatten()
                .all(|(name, value)| body[name] == *value)
        };
        eventually(async || self.get(path).await?.json(), matches).await
    }

    pub async fn answers(&self, path: &str, status: u16) -> Result<Answer> {
        eventually(
            async || self.get(path).await,
            |answer| answer.status == status,
        )
        .await
    }

    pub async fn stop(self) -> Result<()> {
        self.shutdown.cancel();
        Ok(self.task.await??)
    }
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: reqwest::header::HeaderMap,
    pub body: String,
}

impl Answer {
    pub fn json(&self) -> Result<Value> {
        Ok(serde_json::from_str(&self.body)?)
    }

    pub fn has_line(&self, line: &str) -> bool {
        self.body.lines().any(|each| each == line)
    }
}

/// One for all, since making one reads the system's certificates. It keeps no connection, for each
/// belongs to one test's runtime.
pub fn http() -> &'static reqwest::Client {
    static CLIENT: LazyLock<reqwest::Client> = LazyLock::new(|| {
        let builder = reqwest::Client::builder().no_proxy().timeout(PATIENCE);
        builder.pool_max_idle_per_host(0).build().unwrap()
    });
    &CLIENT
}

pub async fn get(server: &OpsServer, path: &str, authorization: Option<&str>) -> Result<Answer> {
    let mut request = http().get(format!("http://{}{path}", server.local_addr()));
    if let Some(value) = authorization {
        request = request.header("authorization", value);
    }
    let response = request.send().await?;
    let (status, headers) = (response.status().as_u16(), response.headers().clone());
    Ok(Answer {
        status,
        headers,
        body: response.text().await?,
    })
}

/// The first answer that is not 503. The backlog gives that whenever its count is slow, as on a busy machine.
pub async fn get_counted(
    server: &OpsServer,
    path: &str,
    authorization: Option<&str>,
) -> Result<Answer> {
    let ask = async || get(server, path, authorization).await;
    eventually(ask, |answer| answer.status != 503).await
}

/// For a test whose subject is a runtime that is blocked.
pub fn on_one_thread(test: impl Future<Output = Result<()>>) -> Result<()> {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().build()?.block_on(test)
}

/// For a test that sets something global. Runs the calling test again in a process of its own, and
/// returns true only in that process.
pub fn alone() -> Result<bool> {
    const MARK: &str = "WORKER_OPS_TEST_ALONE";
    if std::env::var_os(MARK).is_some() {
        return Ok(true);
    }
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let run = std::process::Command::new(std::env::current_exe()?)
        .args(["--exact", &test])
        .env(MARK, "1")
        .output()?;
    let printed = String::from_utf8_lossy(&run.stdout);
    assert!(
        run.status.success() && printed.contains(" 1 passed"),
        "{printed}{}",
        String::from_utf8_lossy(&run.stderr)
    );
    Ok(false)
}
