//! The term report, which is a workflow.

use std::io::{Cursor, Read};

use anyhow::Result;
use pdf_report::local::{Student, Term};
use reqwest::Method;
use serde_json::{Value, json};
use test_harness::{apply, slow, until};
use worker_core::{JobId, JobState};

use crate::harness::{TestSite, assert_problem, body, exam, on_both, on_postgres};

fn class(names: &[&str]) -> Value {
    let student = |name| json!({"student": name, "answers": exam("")["answers"]});
    json!({"exam": "Planets", "students": Vec::from_iter(names.iter().map(student))})
}

async fn ended(teacher: &Student, id: JobId) -> Result<Term> {
    until("the term report has ended", async || {
        Ok(teacher.term(id).await?.state.is_finished())
    })
    .await?;
    teacher.term(id).await
}

/// The names in an archive, each of which must be a PDF's.
pub fn pdfs(archive: Vec<u8>) -> Result<Vec<String>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(archive))?;
    let indexes = 0..archive.len();
    let name = |index| {
        let (mut file, mut pdf) = (archive.by_index(index)?, Vec::new());
        file.read_to_end(&mut pdf)?;
        lopdf::Document::load_mem(&pdf)?;
        Ok(file.name()?.into_owned())
    };
    indexes.map(name).collect()
}

#[apply(on_both)]
#[apply(slow)]
async fn a_term_report_is_archived_and_notified_once_though_its_workers_are_killed(
    site: &TestSite,
) -> Result<()> {
    let (_api, teacher) = site.api(&[]).await?;
    let class = class(&["Ann Lee", "Ann Lee", "../李\0"]);
    let id = teacher.start_term("k", &class).await?;
    assert_eq!(teacher.start_term("k", &class).await?, id);
    let archive = teacher.request(Method::GET, &format!("/terms/{id}/archive.zip"));
    assert_problem(archive, 409, "no archive").await?;

    let lease = ("LEASE", "3s");
    let worker = site.worker(&[("RENDER_TIME", "10m"), lease]).await?;
    until("the children run", async || {
        let running =
            "select count(*) from worker.jobs where state = 'running' and parent is not null";
        Ok(site.count(running).await? == 3)
    })
    .await?;
    worker.kill().await?;

    let worker = site.worker(&[lease]).await?;
    until("it waits for approval", async || {
        let parked = "select count(*) from worker.jobs where waiting_on = 'signal approval'";
        Ok(site.count(parked).await? == 1)
    })
    .await?;
    worker.kill().await?;
    let waiting = Term {
        state: JobState::Queued,
        rendered: 3,
        has_archive: true,
        approved: None,
    };
    assert_eq!(teacher.term(id).await?, waiting);
    assert_eq!(
        pdfs(teacher.archive(id).await?)?,
        ["001-Ann-Lee.pdf", "002-Ann-Lee.pdf", "003----李-.pdf"]
    );

    teacher.approve(id).await?;
    teacher.approve(id).await?;
    let _worker = site.worker(&[]).await?;
    assert_eq!(ended(&teacher, id).await?.approved, Some(true));
    teacher.approve(id).await?;
    for (query, count) in [
        ("select count(*) from worker.jobs", 4),
        ("select count(*) from term_pdf", 0),
        ("select count(*) from term_archive", 1),
        ("select count(*) from term_notification", 1),
        ("select count(*) from notification", 0),
    ] {
        assert_eq!(site.count(query).await?, count, "{query}");
    }
    Ok(())
}

#[apply(on_postgres)]
async fn a_term_report_that_is_not_approved_in_time_says_so_and_is_its_owners_alone(
    site: &TestSite,
) -> Result<()> {
    let (api, teacher) = site.api(&[]).await?;
    let id = teacher.start_term("k", &class(&["Ann"])).await?;
    let (term, stranger) = (format!("/terms/{id}"), site.student("other", &api.url)?);
    let approval = format!("{term}/approval");
    assert_problem(stranger.request(Method::POST, &approval), 404, "no job").await?;

    let _worker = site.worker(&[("APPROVAL_TIMEOUT", "500ms")]).await?;
    let end = ended(&teacher, id).await?;
    assert_eq!(
        (end.state, end.approved),
        (JobState::Succeeded, Some(false))
    );
    let late = teacher.request(Method::POST, &approval);
    assert_problem(late, 409, "without approval").await?;

    for path in [format!("{term}/archive.zip"), term] {
        assert_problem(stranger.request(Method::GET, &path), 404, "no job").await?;
    }
    assert_eq!(
        body(teacher.request(Method::GET, "/jobs")).await?,
        json!([])
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_bad_class_is_refused_by_field_and_starts_nothing(site: &TestSite) -> Result<()> {
    let (_api, teacher) = site.api(&[]).await?;
    let (mut unanswered, mut long_title) = (class(&["Ann", "Bo"]), class(&["Ann"]));
    unanswered["students"][1]["answers"] = json!([]);
    long_title["exam"] = json!("x".repeat(201));
    for (class, cause) in [
        (class(&[]), "students: give 1 to 500"),
        (class(&["Ann"; 501]), "students: give 1 to 500"),
        (unanswered, "students[1].answers"),
        (long_title, "exam: use at most 200"),
    ] {
        let request = teacher.request(Method::POST, "/terms").json(&class);
        assert_problem(request, 422, cause).await?;
    }
    assert_eq!(site.count("select count(*) from worker.jobs").await?, 0);
    Ok(())
}
