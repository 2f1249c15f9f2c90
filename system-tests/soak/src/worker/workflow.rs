//! A workflow whose waits begin just as what they wait for happens.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;
use worker_core::{Client, Context, Handler, JobError, JobId, JobRequest, async_trait};

use super::handler::{Performer, take_effect};
use crate::evidence::{Mark, Span, Time, now};
use crate::journal::{Ending, Journal};
use crate::task::{CHILD, Child, NAP, Name, Part, SLEEP, Task};

const SIGNALS: u32 = 6;
/// How long a child has to start before its parent begins to wait for it, in seconds.
const HEAD_START: Time = 0.3;

impl Performer {
    /// A race, a step, a sleep, a step, a child, and then the signals.
    pub(super) async fn workflow(&self, task: Task, ctx: &Context) -> Result<(), JobError> {
        let began = now();
        let step = |part: Part| {
            ctx.step(format!("{part:?}"), move || async move {
                let name = task.part(part).name;
                self.journal.mark(Mark::Step {
                    name,
                    run_from: began,
                    at: now(),
                });
                take_effect(name, ctx).await?;
                Ok(now())
            })
        };
        let runner = |name: &'static str| {
            ctx.step(name, move || async move {
                sleep(Duration::from_millis(fastrand::u64(..3))).await;
                match fastrand::bool() {
                    true => Ok(format!("{name} won with {}", fastrand::u32(..))),
                    false => Err(JobError::permanent(format!("{name} fell"))),
                }
            })
        };
        let given = tokio::select! { hare = runner("hare") => hare, tortoise = runner("tortoise") => tortoise };
        self.journal.mark(Mark::Given {
            name: task.name,
            what: given.unwrap_or_else(|error| error.to_string()),
            span: Span {
                from: began,
                to: now(),
            },
        });
        step(Part::FirstStep).await?;
        ctx.sleep(SLEEP, NAP).await?;
        let ends_at = step(Part::SecondStep).await? + HEAD_START;

        let name = task.part(Part::Child).name;
        // With a transaction its own commit ends it, and with none the engine does.
        let writes = name.0.is_multiple_of(2);
        let child = JobRequest::new(Child {
            name,
            ends_at,
            writes,
        });
        let child = ctx.spawn(CHILD, [child]).await?;
        sleep_until(ends_at).await;
        let joined = self.wait(ctx, CHILD, ctx.try_join::<Child>(&child), || {});
        expect(joined.await? == [name])?;

        for wait in (0..SIGNALS).map(|number| number.to_string()) {
            let send = || {
                let (performer, job, wait) = (self.clone(), ctx.id(), wait.clone());
                // A task of its own, since the handler is dropped when it parks.
                tokio::spawn(async move {
                    if fastrand::bool() {
                        sleep(Duration::ZERO).await;
                    }
                    if let Some(sent) = signal(&performer.client, job, wait).await {
                        performer.journal.mark(sent);
                    }
                });
            };
            expect(
                self.wait(ctx, &wait, ctx.signal::<String>(&wait), send)
                    .await?
                    == wait,
            )?;
        }
        Ok(())
    }

    /// Calls `race` and marks the wait, unless its answer is on record already.
    async fn wait<T>(
        &self,
        ctx: &Context,
        name: &str,
        wait: impl Future<Output = T>,
        race: impl FnOnce(),
    ) -> T {
        let (from, mut wait) = (now(), pin!(wait));
        tokio::select! {
            biased;
            answer = &mut wait => return answer,
            () = tokio::task::yield_now() => {}
        }
        let _waiting = Waiting(Arc::clone(&self.journal), ctx.id(), name, from);
        race();
        wait.await
    }
}

#[async_trait]
impl Handler<Child> for Performer {
    async fn run(&self, child: Child, ctx: Context) -> Result<Name, JobError> {
        let mut entry = self.journal.start(child.name, &ctx, 0);
        if child.writes {
            sleep_until(child.ends_at - 0.01).await;
            take_effect(child.name, &ctx)
                .await
                .inspect_err(|_| entry.ending = Ending::Errored)?;
        }
        sleep_until(child.ends_at).await;
        entry.ending = Ending::Returned;
        Ok(child.name)
    }
}

/// Sends a signal whose key and payload are its name. Returns a mark if the ledger took it as new.
pub async fn signal(client: &Client, job: JobId, wait: String) -> Option<Mark> {
    let from = now();
    let is_new = client.signal_once(job, &wait, &wait, &wait).await.ok()?;
    let span = Span { from, to: now() };
    is_new.then_some(Mark::Signal { job, wait, span })
}

/// Marks a wait when it is over, or when the handler is dropped.
struct Waiting<'a>(Arc<Journal>, JobId, &'a str, Time);

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        let Self(journal, job, wait, from) = self;
        let span = Span {
            from: *from,
            to: now(),
        };
        journal.mark(Mark::Wait {
            job: *job,
            wait: (*wait).into(),
            span,
        });
    }
}

async fn sleep_until(time: Time) {
    if let Ok(left) = Duration::try_from_secs_f64(time - now()) {
        sleep(left).await;
    }
}

/// The job then takes no effect, which the checker reports with this error.
fn expect(is_right: bool) -> Result<(), JobError> {
    match is_right {
        true => Ok(()),
        false => Err(JobError::permanent("a wait gave the wrong answer")),
    }
}
