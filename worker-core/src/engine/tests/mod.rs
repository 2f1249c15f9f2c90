//! The engine by itself, on paused time, so that hours pass in a moment. [`world`] checks at every step what it must never do.

mod ledger;
mod random;
mod rig;
mod world;

use std::time::Duration;

use tokio::time::{Instant, sleep};

use self::rig::{GRACE, LEASE, LONG_POLL, Rig};
use self::world::{Place, World};
use crate::LedgerError;
use crate::ledger::Outcome::{Cancelled, Interrupted, Lapsed, Retried, Succeeded};
use crate::ledger::{ErrorKind, News, Part};

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);

fn running(jobs: usize) -> impl Fn(&World) -> bool {
    move |world| world.handlers() == jobs
}

#[tokio::test(start_paused = true)]
async fn a_healthy_job_keeps_its_lease_and_its_message_for_as_long_as_it_runs() {
    for rig in Rig::both() {
        rig.world().add(20 * MINUTE);
        let _workers = [rig.start(2), rig.start(2)];
        rig.until(21 * MINUTE, World::is_done).await;
        let row = &rig.world().jobs[0];
        assert_eq!((row.starts, row.outcomes()), (1, vec![Succeeded]));
        assert_eq!(row.deliveries, u32::from(rig.broker.is_some()));
    }
}

#[tokio::test(start_paused = true)]
async fn a_worker_that_is_cut_off_stops_its_handlers_before_another_gets_their_jobs() {
    for rig in Rig::both() {
        rig.world().add(2 * MINUTE);
        let first = rig.start(1);
        rig.until(SECOND, running(1)).await;
        let _second = rig.start(1);
        first.cut_off(10 * MINUTE);
        let stopped = rig.until(LEASE, running(0)).await;
        assert!(stopped > LEASE / 2, "it gave up after {stopped:?}");
        rig.until(LEASE - stopped + 2 * SECOND, running(1)).await;
        rig.until(3 * MINUTE, World::is_done).await;
        assert_eq!(rig.world().jobs[0].outcomes(), [Lapsed, Succeeded]);
    }
}

#[tokio::test(start_paused = true)]
async fn through_a_short_outage_jobs_run_on_and_their_outcomes_wait_and_readiness_says_why() {
    for rig in Rig::both() {
        let _ = [5, 60].map(|seconds| rig.world().add(seconds * SECOND));
        let worker = rig.start(3);
        rig.until(SECOND, running(2)).await;
        rig.world().down_until = Instant::now() + LEASE / 2;
        sleep(LEASE / 3).await;
        let problem = worker.monitor.ready().unwrap_err().to_string();
        assert!(
            problem.contains("the ledger cannot be reached: "),
            "{problem}"
        );
        rig.until(MINUTE, World::is_done).await;
        assert!(
            rig.world()
                .jobs
                .iter()
                .all(|row| row.outcomes() == [Succeeded])
        );
        worker.monitor.ready().unwrap();
    }
}

#[tokio::test(start_paused = true)]
async fn a_worker_that_cannot_connect_claims_nothing_and_one_that_gives_up_ends_with_the_cause() {
    for rig in Rig::both() {
        let worker = rig.start(5);
        worker.monitor.started().await.unwrap();
        let refused = |error: Option<&str>| News::Health(Part::Connecting, error.map(Into::into));
        worker.store().tell(refused(Some("too many clients")));
        rig.world().add(SECOND);
        sleep(MINUTE).await;
        assert_eq!(rig.world().jobs[0].starts, 0);
        let problem = worker.monitor.ready().unwrap_err().to_string();
        assert!(problem.contains("too many clients"), "{problem}");

        worker.store().tell(refused(None));
        rig.until(3 * SECOND, World::is_done).await;
        let error = LedgerError::new(ErrorKind::Unreachable, "wrong password");
        worker.store().tell(News::GiveUp(error));
        let ended = worker.ended.await.unwrap().unwrap_err().to_string();
        assert!(ended.contains("wrong password"), "{ended}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_worker_that_cannot_renew_claims_nothing_though_its_other_calls_work() {
    for rig in Rig::both() {
        let worker = rig.start(5);
        rig.world().refuses_renewals = true;
        sleep(SECOND).await;
        rig.world().add(SECOND);
        sleep(MINUTE).await;
        assert_eq!(rig.world().jobs[0].starts, 0);
        let problem = worker.monitor.ready().unwrap_err().to_string();
        assert!(problem.contains("leases cannot be renewed"), "{problem}");
        rig.world().refuses_renewals = false;
        rig.until(3 * SECOND, World::is_done).await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_stop_lets_short_jobs_finish_hands_back_the_rest_and_leaves_no_message_hidden() {
    for rig in Rig::both() {
        let _ = [GRACE / 2, 9 * MINUTE, SECOND].map(|takes| rig.world().add(takes));
        let worker = rig.start(2);
        rig.until(SECOND, running(2)).await;
        let asked = Instant::now();
        worker.stop().await.unwrap();
        assert!((GRACE..GRACE + SECOND).contains(&asked.elapsed()));
        let outcomes = Vec::from_iter(rig.world().jobs.iter().map(|row| row.outcomes()));
        assert_eq!(outcomes, [vec![Succeeded], vec![Interrupted], vec![]]);
        assert_eq!(rig.messages().await.in_flight, 0);
    }
}

#[tokio::test(start_paused = true)]
async fn a_stop_in_an_outage_is_not_held_up_and_says_what_was_not_stored() {
    for rig in Rig::both() {
        rig.world().add(9 * MINUTE);
        let worker = rig.start(2);
        rig.until(SECOND, running(1)).await;
        worker.cut_off(9 * MINUTE);
        let asked = Instant::now();
        let error = worker.stop().await.unwrap_err().to_string();
        assert!(error.contains("1 outcomes could not be stored"), "{error}");
        assert!(asked.elapsed() < GRACE + 5 * SECOND);
    }
}

#[tokio::test(start_paused = true)]
async fn a_message_that_an_open_poll_brings_after_the_stop_is_handed_back() {
    let rig = Rig::new(0, true);
    let worker = rig.start(5);
    sleep(SECOND).await;
    worker.shutdown.advance(crate::task::Phase::Grace);
    rig.world().add(SECOND);
    worker.ended.await.unwrap().unwrap();
    let messages = rig.messages().await;
    assert_eq!((messages.visible, messages.in_flight), (1, 0));
    let row = &rig.world().jobs[0];
    assert_eq!((row.deliveries, row.starts), (1, 0));
}

#[tokio::test(start_paused = true)]
async fn an_idle_worker_keeps_one_poll_open_and_makes_no_claim() {
    for rig in Rig::both() {
        let _worker = rig.start(500);
        sleep(100 * LONG_POLL - SECOND).await;
        let polls = if rig.broker.is_some() { 100 } else { 0 };
        let world = rig.world();
        assert_eq!((world.polls, world.claims), (polls, 0));
    }
}

#[tokio::test(start_paused = true)]
async fn a_full_worker_takes_no_message_that_another_could_run() {
    let rig = Rig::new(0, true);
    let _ = [(); 50].map(|()| rig.world().add(MINUTE));
    let _worker = rig.start(13);
    rig.until(SECOND, running(13)).await;
    sleep(MINUTE / 2).await;
    let messages = rig.messages().await;
    assert_eq!((messages.visible, messages.in_flight), (37, 13));
}

#[tokio::test(start_paused = true)]
async fn a_cancel_stops_its_handler_within_a_second_whenever_it_comes() {
    for rig in Rig::both() {
        let _worker = rig.start(1);
        for tenths in 0..12 {
            let job = rig.world().add(9 * MINUTE);
            rig.until(2 * SECOND, running(1)).await;
            sleep(SECOND / 10 * tenths).await;
            rig.world().cancel(job);
            rig.until(SECOND, |world| {
                world.jobs[job].place == Place::Done(Cancelled)
            })
            .await;
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_timeout_ends_the_attempt_on_time_and_spends_it() {
    for rig in Rig::both() {
        let job = rig.world().add(9 * MINUTE);
        rig.world().jobs[job].timeout = 2 * MINUTE;
        let _worker = rig.start(1);
        rig.until(SECOND, running(1)).await;
        let ran = rig
            .until(2 * MINUTE + SECOND, |world| world.jobs[job].spent == 1)
            .await;
        assert!(ran > 2 * MINUTE - SECOND);
        assert_eq!(rig.world().jobs[job].outcomes(), [Retried]);
    }
}
