//! No value of a user's reaches the log, whichever way it fails to fit.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tempfile::NamedTempFile;
use test_harness::{Rig, apply, case, eventually};
use tracing_subscriber::EnvFilter;
use worker_core::{Context, Job, JobError, JobRequest, Worker};
use worker_pg::{ContextExt, sqlx};

use crate::support::{Running, Site, Task, alone, sqs};

const SECRET: &str = "hunter2";

#[derive(Serialize, Deserialize)]
struct Order {
    prices: HashMap<String, Vec<u32>>,
}

impl Job for Order {
    const KIND: &'static str = "order";
    type Output = ();
}

/// Its output is text, but `Misread` has the same kind and expects a number.
#[derive(Serialize, Deserialize)]
struct Tell;

impl Job for Tell {
    const KIND: &'static str = "tell";
    type Output = String;
}

#[derive(Serialize, Deserialize)]
struct Misread;

impl Job for Misread {
    const KIND: &'static str = "tell";
    type Output = u8;
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Misfit {
    Signal,
    Result,
    Checkpoint,
    ChildsOutput,
    HandlersJson,
    HandlersSql,
    Row,
}

impl Job for Misfit {
    const KIND: &'static str = "misfit";
    type Output = ();
}

/// It is written as text, and read as a number.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "String")]
struct Lopsided(#[expect(dead_code)] u16);

impl From<Lopsided> for String {
    fn from(_: Lopsided) -> Self {
        SECRET.into()
    }
}

async fn misfit(job: Misfit, ctx: Context) -> Result<(), JobError> {
    let run = async |sql| -> Result<(), JobError> {
        let query = sqlx::query(sql).bind(SECRET);
        query.execute(&mut *ctx.tx().await?).await?;
        Ok(())
    };
    match job {
        Misfit::Signal => _ = ctx.signal::<bool>("go").await?,
        Misfit::Result => _ = ctx.step("one", async || Ok(Lopsided(1))).await?,
        Misfit::Checkpoint => {
            ctx.checkpoint(&SECRET).await?;
            ctx.last_checkpoint::<i16>()?;
        }
        Misfit::ChildsOutput => {
            let children = ctx.spawn("ask", [Tell]).await?;
            ctx.join::<Misread>(&children).await?;
        }
        Misfit::HandlersJson => _ = serde_json::from_value::<i8>(json!(SECRET))?,
        Misfit::HandlersSql => run("select $1::text::integer").await?,
        Misfit::Row => run("insert into short values ($1)").await?,
    }
    Ok(())
}

#[apply(case)]
async fn a_misfit_is_logged_with_its_place_and_type_and_never_its_value() -> Result<()> {
    if !alone()? {
        return Ok(());
    }
    let log = NamedTempFile::new()?;
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::new("info,worker=trace,sqlx=trace"))
        .with_ansi(false)
        .with_writer(Arc::new(log.reopen()?))
        .init();
    let (site, queue) = (Site::new(()).await?, worker_localstack::queue().await?);
    let table = sqlx::query("create table short (name text check (length(name) < 3))");
    table.execute(site.ledger.pool()).await?;

    let mut expected = Vec::new();
    for (job, words) in [
        (Misfit::Signal, "at $: found a string, expected a boolean"),
        (Misfit::Result, "at $: found a string, expected u16"),
        (Misfit::Checkpoint, "at $: found a string, expected i16"),
        (Misfit::ChildsOutput, "at $: found a string, expected u8"),
        (Misfit::HandlersJson, "found a string, expected i8"),
        (Misfit::HandlersSql, "invalid input syntax for type integer"),
        (Misfit::Row, "violates check constraint"),
    ] {
        let id = site.client.enqueue(job).await?.id;
        site.client.signal(id, "go", &SECRET).await?;
        expected.push(words);
    }
    let owner = JobRequest::new(Task::Succeed).key(SECRET).queue("idle");
    site.client.enqueue(owner).await?;
    let pointer = "software.amazon.payloadoffloading.PayloadS3Pointer";
    for (body, words) in [
        (
            json!({ "kind": "order", "payload": { "prices": { SECRET: [1, SECRET] } } }),
            "at $.prices.*[1]: found a string, expected u32",
        ),
        (json!(SECRET), "it is not a JSON object"),
        (
            json!([pointer, { "s3BucketName": "bodies", "s3Key": SECRET }]),
            "the Extended Client's pointer",
        ),
        (
            json!({ "kind": "task", "payload": "Fail", "key": SECRET }),
            "already belongs to job",
        ),
    ] {
        let send = queue.client().send_message().queue_url(queue.url());
        send.message_body(body.to_string()).send().await?;
        expected.push(words);
    }
    let worker = Worker::new(site.ledger.clone())
        .queue("default", sqs(&queue))
        .handle(misfit)
        .handle(async |_: Tell, _| Ok(SECRET.to_owned()))
        .handle(async |_: Order, _| Ok(()));
    let _worker = Running::worker(worker).await?;

    let read = async || Ok(std::fs::read_to_string(&log)?);
    let said = |log: &String| expected.iter().all(|words| log.contains(words));
    let log = eventually(read, |log| said(log) || log.contains(SECRET)).await?;
    let leaks = Vec::from_iter(log.lines().filter(|line| line.contains(SECRET)));
    assert!(leaks.is_empty(), "{leaks:#?}");
    Ok(())
}

/// `main` and `unwrap` print an error in that form.
#[apply(case)]
async fn a_ledger_errors_debug_form_does_not_quote_the_row(site: &Site) -> Result<()> {
    let refuse = "alter table worker.job add constraint closed check (false)";
    sqlx::query(refuse).execute(site.ledger.pool()).await?;
    let job = JobRequest::from_json("any", json!(SECRET).to_string());
    let error = site.client.enqueue(job).await.unwrap_err();
    let printed = format!("{error} {error:?}");
    assert!(
        printed.contains("closed") && !printed.contains(SECRET),
        "{printed}"
    );
    Ok(())
}

/// Reverses the bytes, which is enough to hide a word.
struct Reversed;

impl worker_core::Codec for Reversed {
    fn encode(&self, plain: &[u8]) -> Result<Vec<u8>, worker_core::BoxError> {
        Ok(plain.iter().rev().copied().collect())
    }

    fn decode(&self, encoded: &[u8]) -> Result<Vec<u8>, worker_core::BoxError> {
        self.encode(encoded)
    }
}

#[derive(Serialize, Deserialize)]
struct Nested(String, u8);

impl Job for Nested {
    const KIND: &'static str = "nested";
    type Output = String;
}

async fn nested(Nested(text, depth): Nested, ctx: Context) -> Result<String, JobError> {
    tracing::info!(depth, "at work");
    ctx.progress_with(0.5, &text)?;
    ctx.checkpoint(&text).await?;
    match depth {
        0 => ctx.call("child", Nested(text, 1)).await,
        _ => Ok(text),
    }
}

#[apply(case)]
async fn log_lines_have_the_requests_id_and_neither_they_nor_the_dashboard_what_a_codec_hides()
-> Result<()> {
    if !alone()? {
        return Ok(());
    }
    let log = NamedTempFile::new()?;
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::new("info,worker=trace,sqlx=trace"))
        .with_ansi(false)
        .with_writer(Arc::new(log.reopen()?))
        .init();
    let site = Site::new(()).await?;
    let ledger = worker_pg::PgLedger::builder()
        .codec(Reversed)
        .connect(site.database.url())
        .await?;
    let worker = Worker::new(ledger.clone()).queue("default", worker_core::Source::postgres());
    let _worker = Running::worker(worker.handle(nested)).await?;
    let client = worker_core::Client::new(ledger.clone()).with_meta("request", "r-1\nforged");
    let id = client.enqueue(Nested(SECRET.into(), 0)).await?.id;
    assert_eq!(
        test_harness::soon(client.output::<Nested>(id)).await??,
        SECRET
    );

    let log = std::fs::read_to_string(&log)?;
    for depth in ["depth=0", "depth=1"] {
        let line = log.lines().find(|line| line.ends_with(depth)).unwrap();
        assert!(
            line.contains(r#"meta={"request": "r-1\nforged"}"#),
            "{line}"
        );
    }
    assert!(!log.contains(SECRET));
    let dashboard =
        crate::dashboard::Mounted::new(worker_ops::Dashboard::on_loopback(ledger)).await?;
    let page = dashboard.page(&format!("?page=jobs&id={id}")).await?;
    assert!(
        page.contains("$encoded") && page.contains("request=r-1") && !page.contains(SECRET),
        "{page}"
    );
    Ok(())
}
