//! One set of cases, run by a worker, by `TestAttempt` and by `TestWorkflow`, which must all agree.

use worker_core::testing::{TestAttempt, TestOutcome, TestWorkflow};

use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Case {
    RetriesLater,
    RetriesTwice,
    Snoozes,
    IsCancelled,
    FollowsUp,
    FailsAfterAStep,
    Parks,
}

impl Job for Case {
    const KIND: &'static str = "case";
    type Output = ();

    fn retry_policy(&self) -> RetryPolicy {
        attempts(3)
    }
}

/// How a case stands once nothing more can run.
#[derive(Debug, PartialEq)]
struct Ending {
    outcome: TestOutcome<()>,
    /// Until its retry.
    hours: u64,
    /// Each attempt's number, and whether it had the first one's stable key and time of creation.
    attempts: Vec<(u32, bool)>,
    /// Each follow-up that ran, its key, and whether the case was its parent.
    follow_ups: Vec<(i32, Option<String>, bool)>,
}

fn expected() -> [(Case, Ending); 7] {
    use TestOutcome::*;
    let ending = |outcome, hours, attempts, follow_ups: &[(i32, Option<&str>)]| Ending {
        outcome,
        hours,
        attempts: (1..=attempts).map(|n| (n, true)).collect(),
        follow_ups: Vec::from_iter(
            follow_ups
                .iter()
                .map(|&(n, key)| (n, key.map(Into::into), true)),
        ),
    };
    [
        (
            Case::RetriesLater,
            ending(Retried("busy".into()), 2, 1, &[]),
        ),
        (
            Case::RetriesTwice,
            ending(Succeeded(()), 0, 3, &[(1, None)]),
        ),
        (Case::Snoozes, ending(Snoozed(HOUR), 0, 1, &[])),
        (Case::IsCancelled, ending(Cancelled, 0, 1, &[])),
        (
            Case::FollowsUp,
            ending(Succeeded(()), 0, 1, &[(1, None), (2, Some("k"))]),
        ),
        (
            Case::FailsAfterAStep,
            ending(Failed("no".into()), 0, 3, &[(4, None)]),
        ),
        (Case::Parks, ending(Parked("signal go".into()), 0, 1, &[])),
    ]
}

/// The handlers, and what they have seen.
#[derive(Clone, Copy)]
struct Probe {
    attempts: Log<(JobId, u32, (String, SystemTime))>,
    follow_ups: Log<(i32, Option<String>, Option<JobId>)>,
    cancelled: Gate,
}

#[async_trait]
impl Handler<Case> for Probe {
    async fn run(&self, case: Case, ctx: Context) -> Result<(), JobError> {
        let identity = (ctx.stable_key(), ctx.created_at());
        ctx.follow_up(Task(1))?;
        self.attempts.push((ctx.id(), ctx.attempt(), identity));
        match case {
            Case::RetriesLater => return Err(JobError::retry_after(HOUR * 2, "busy")),
            Case::RetriesTwice if ctx.attempt() < 3 => return Err("no".into()),
            Case::RetriesTwice => {}
            Case::Snoozes => return Err(JobError::snooze(HOUR)),
            Case::IsCancelled => self.cancelled.pass().await,
            Case::FollowsUp => {
                for n in [2, 2, 3] {
                    ctx.follow_up(task(n).key("k"))?;
                }
            }
            Case::FailsAfterAStep => {
                ctx.step("once", || async { Ok(ctx.follow_up(Task(4))?) })
                    .await?;
                return Err("no".into());
            }
            Case::Parks => ctx.signal("go").await?,
        }
        Ok(())
    }
}

#[async_trait]
impl Handler<Task> for Probe {
    async fn run(&self, Task(n): Task, ctx: Context) -> Result<i32, JobError> {
        self.follow_ups
            .push((n, ctx.key().map(Into::into), ctx.parent()));
        Ok(n)
    }
}

impl Probe {
    fn new() -> Self {
        Self {
            attempts: Log::new(),
            follow_ups: Log::new(),
            cancelled: Gate::new(),
        }
    }

    /// Cancels the case that asks for it, while its handler runs.
    async fn interfere(self, case: Case, cancel: impl AsyncFnOnce()) {
        if case == Case::IsCancelled {
            self.attempts.has(1).await.unwrap();
            cancel().await;
            self.cancelled.open();
        }
    }

    fn ending(self, outcome: TestOutcome<()>, hours: u64) -> Ending {
        let attempts = self.attempts.all();
        let (id, _, first) = attempts[0].clone();
        let follow_ups = self.follow_ups.sorted().into_iter();
        Ending {
            outcome,
            hours,
            attempts: attempts
                .iter()
                .map(|(_, n, it)| (*n, *it == first))
                .collect(),
            follow_ups: follow_ups
                .map(|(n, key, parent)| (n, key, parent == Some(id)))
                .collect(),
        }
    }
}

#[apply(on_both)]
async fn a_worker(rig: &Rig) -> Result {
    let can_run = "state in ('queued', 'running') and waiting_on is null and coalesce(run_at, now()) < now() + '1 minute'";
    for (case, expected) in expected() {
        let probe = Probe::new();
        let build = |worker: Worker| worker.handle::<Case>(probe).handle::<Task>(probe);
        let worker = rig.fleet(1, build).await?;
        let id = rig.enqueue(case).await?;
        let cancel = async || drop(rig.client.cancel(id).await);
        probe.interfere(case, cancel).await;
        rig.count_reaches(can_run, 0).await?;
        worker.stop().await?;

        let job = rig.status(id).await?;
        let wait = job
            .run_at
            .and_then(|at| at.duration_since(job.created_at).ok());
        let mut hours = wait.unwrap_or_default().as_secs() / 3600;
        let outcome = match (job.state, messages(&job).pop(), job.waiting_on.clone()) {
            (JobState::Succeeded, ..) => TestOutcome::Succeeded(()),
            (JobState::Cancelled, ..) => TestOutcome::Cancelled,
            (JobState::Failed, Some(error), _) => TestOutcome::Failed(error.into()),
            (_, _, Some(what)) => TestOutcome::Parked(what),
            (_, Some(error), _) => TestOutcome::Retried(error.into()),
            _ => TestOutcome::Snoozed(secs(3600 * std::mem::take(&mut hours))),
        };
        assert_eq!(probe.ending(outcome, hours), expected, "{case:?}");
    }
    Ok(())
}

#[apply(case)]
async fn test_attempt() -> Result {
    for (case, expected) in expected() {
        let (probe, mut attempt) = (Probe::new(), TestAttempt::new(case)?);
        let outcome = loop {
            let cancel = probe.interfere(case, async || attempt.cancel());
            match tokio::join!(attempt.run(&probe), cancel).0 {
                TestOutcome::Retried(_) if attempt.retry_delay().is_none() => {
                    attempt = attempt.next_attempt()
                }
                outcome => break outcome,
            }
        };
        for follow_up in attempt.follow_up_attempts::<Task>() {
            follow_up.run(&probe).await;
        }
        let listed = Vec::from_iter(expected.follow_ups.iter().map(|one| Task(one.0)));
        assert_eq!(attempt.follow_ups::<Task>()?, listed, "{case:?}");
        let hours = attempt.retry_delay().unwrap_or_default().as_secs() / 3600;
        assert_eq!(probe.ending(outcome, hours), expected, "{case:?}");
    }
    Ok(())
}

#[apply(case)]
async fn test_workflow() -> Result {
    for (case, expected) in expected() {
        let probe = Probe::new();
        let flow = TestWorkflow::new(case, probe)?.handle::<Task>(probe)?;
        let (outcome, ()) = tokio::join!(flow.run(), probe.interfere(case, async || flow.cancel()));
        let mut ending = probe.ending(outcome, 0);
        while matches!(ending.outcome, TestOutcome::Retried(_)) && probe.attempts.all().len() == 1 {
            flow.skip(HOUR);
            flow.run().await;
            ending.hours += 1;
        }
        assert_eq!(ending, expected, "{case:?}");
    }
    Ok(())
}

#[apply(on_postgres)]
async fn a_test_gives_a_parent_a_tick_and_a_client(rig: &Rig) -> Result {
    let (parent, tick) = (rig.enqueue(Task(1)).await?, SystemTime::now());
    let attempt = TestAttempt::numbered(Task(2), 2)?;
    assert_invalid(attempt.context().client(), "`ctx.client()`");
    let attempt = attempt.with_parent(parent).with_tick_at(tick);
    let attempt = attempt.with_client(rig.client.clone());
    let ctx = attempt.context();
    assert_eq!(
        (ctx.attempt(), ctx.parent(), ctx.tick_at()),
        (2, Some(parent), Some(tick))
    );
    assert!(ctx.client()?.status(parent).await?.is_some());
    Ok(())
}
