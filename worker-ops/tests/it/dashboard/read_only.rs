use worker_core::Limit;

use super::*;

/// What each way to an action has in its markup.
const CONTROLS: [&str; 3] = [r#"method="post""#, "popovertarget", "ask="];

#[apply(case)]
async fn no_page_has_a_button_that_acts_and_no_action_is_accepted(site: &Site) -> Result<()> {
    let dashboard = Dashboard::on_loopback(site.ledger.clone());
    let full = Mounted::new(dashboard.clone()).await?;
    let read_only = Mounted::new(dashboard.read_only()).await?;
    let _worker = site.start_worker().await?;
    let failed = site.bring(Task::Fail, JobState::Failed).await?;
    let queued = JobRequest::new(Task::Succeed).queue("idle");
    let queued = site.client.enqueue(queued).await?.id;
    site.client
        .set_limit("mail", Limit::new().at_once(1))
        .await?;

    for (query, shown) in [
        ("", "Waiting"),
        ("?page=jobs&queue=default&state=failed", "as asked"),
        (&format!("?page=jobs&id={failed}"), "as asked"),
        (&format!("?page=jobs&id={queued}"), "Succeed"),
        ("?page=failures", "as asked"),
        ("?page=limits", "1 at once"),
        ("?page=workers", "default 0/10"),
    ] {
        for (mounted, acts) in [(&full, true), (&read_only, false)] {
            let page = eventually(
                async || mounted.page(query).await,
                |page| page.contains(shown),
            );
            let page = page.await?;
            let has_controls = CONTROLS.iter().any(|control| page.contains(control));
            assert_eq!(has_controls, acts, "{query}: {page}");
        }
    }

    for form in [
        format!("retry={failed}"),
        format!("delete={failed}"),
        format!("cancel={queued}"),
        "pause=default".into(),
        "remove=mail".into(),
        "sweep=done%3D0%26counted%3D1".into(),
    ] {
        let post = read_only.post(form).header("sec-fetch-site", "same-origin");
        let answer = post.send().await?;
        assert_eq!(answer.status(), 403);
        assert!(answer.text().await?.contains("read-only"));
    }
    let question = read_only.get("?page=jobs&state=failed&ask=delete");
    assert_eq!(status(question).await?, 403);
    assert_eq!(site.state_of(failed).await?, Some(JobState::Failed));
    assert_eq!(site.state_of(queued).await?, Some(JobState::Queued));
    Ok(())
}
