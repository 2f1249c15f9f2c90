//! A class's term report, through a crash.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};
use worker_core::JobId;

use super::board::PATIENCE;
use super::story::{BRIEF, ENDLESS, start_worker};
use crate::local::{Site, Student, Term};
use crate::page::SAMPLE_EXAM;

/// A term's counts are of its children, whose changes are not its own.
const POLL: Duration = Duration::from_millis(200);
const STUDENTS: usize = 6;

/// No worker may be running, or it would take the jobs that are meant for the one that is killed.
pub async fn tell(site: &Site, api_url: &str, out: &Path) -> Result<()> {
    println!(
        "\n6. Starting a workflow, the term report of {STUDENTS} students, on workers D and E"
    );
    let d = start_worker(site, "worker-d", "2", ENDLESS).await?;
    let teacher = site.student("teacher", api_url)?;
    let id = teacher.start_term("term", &class()?).await?;
    until_two_children_run(site).await?;
    let mut e = start_worker(site, "worker-e", "4", BRIEF).await?;
    let term = until(&teacher, id, |term| term.rendered >= STUDENTS - 2).await?;
    println!(
        "   E has made {} of the PDFs, and D is busy with the others",
        term.rendered
    );

    println!("\n7. Killing worker D (SIGKILL)");
    d.kill().await?;
    until(&teacher, id, |term| term.has_archive).await?;
    std::fs::write(out.join("term-report.zip"), teacher.archive(id).await?)?;
    println!("   The rest are made, and all are in one archive");

    println!("\n8. Approving it. While it waits for that, it holds no slot");
    teacher.approve(id).await?;
    let term = until(&teacher, id, |term| term.state.is_finished()).await?;
    ensure!(term.approved == Some(true), "it ended as {term:?}");

    let (children, archives, notifications): (i64, i64, i64) = sqlx::query_as(
        "select (select count(*) from worker.jobs where parent = $1),
                (select count(*) from term_archive),
                (select count(*) from term_notification)",
    )
    .bind(id.as_uuid())
    .fetch_one(site.pool())
    .await?;
    println!("   children       {children}");
    println!("   archives       {archives}");
    println!("   notifications  {notifications}");
    ensure!(
        (children, archives, notifications) == (STUDENTS.try_into()?, 1, 1),
        "there should be {STUDENTS} children, one archive and one notification"
    );
    e.stop().await
}

/// Everyone has given the sample's answers.
fn class() -> Result<Value> {
    let exam: Value = serde_json::from_str(SAMPLE_EXAM)?;
    let student = |n| json!({"student": format!("Student {n}"), "answers": exam["answers"]});
    Ok(json!({"exam": exam["exam"], "students": Vec::from_iter((1..=STUDENTS).map(student))}))
}

async fn until_two_children_run(site: &Site) -> Result<()> {
    let sql = "select count(*) < 2 from worker.jobs where parent is not null and state = 'running'";
    let follow = async {
        while sqlx::query_scalar(sql).fetch_one(site.pool()).await? {
            sleep(POLL).await;
        }
        Ok(())
    };
    let followed = timeout(PATIENCE, follow).await;
    followed.context("the term report has not started")?
}

async fn until(teacher: &Student, id: JobId, wanted: impl Fn(&Term) -> bool) -> Result<Term> {
    let follow = async {
        loop {
            let term = teacher.term(id).await?;
            if wanted(&term) {
                return Ok(term);
            }
            ensure!(!term.state.is_finished(), "it ended as {term:?}");
            sleep(POLL).await;
        }
    };
    let followed = timeout(PATIENCE, follow).await;
    followed.context("the term report has stalled")?
}
