//! Three workers meet faults drawn from a seed. `ENGINE_SEEDS=0..5000` runs more than the usual.

use std::time::Duration;

use fastrand::Rng;
use tokio::runtime::Builder;
use tokio::time::{Instant, sleep};

use super::rig::{Rig, Started};
use super::world::{Place, World};
use super::{MINUTE, SECOND};
use crate::DEFAULT_QUEUE;
use crate::ledger::Outcome::{Cancelled, Succeeded};

const SLOTS: usize = 12;

#[test]
fn every_job_ends_once_with_no_attempt_spent_and_no_slot_or_message_is_left() {
    let seeds = std::env::var("ENGINE_SEEDS").unwrap_or("0..100".into());
    let (first, end) = seeds.split_once("..").unwrap();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        println!("seed {seed}");
        let mut runtime = Builder::new_current_thread();
        let runtime = runtime.enable_time().start_paused(true).build().unwrap();
        runtime.block_on(run(seed));
    }
}

async fn run(seed: u64) {
    let (mut rng, mut rig) = (Rng::with_seed(!seed), Rig::new(seed, seed % 2 == 1));
    rig.lease = SECOND * rng.choice([1, 3, 10]).unwrap();
    rig.broker = (rig.broker.take()).map(|broker| broker.lose(0.03).repeat(0.1).reorder());
    rig.world().latency = rig.lease / rng.choice([20, 1_000]).unwrap();
    rig.world().lost_answers = rng.choice([0.0, 0.05]).unwrap();
    let mut workers = Vec::from_iter((0..3).map(|_| rig.start(SLOTS)));
    let mut stopping = Vec::new();
    for _ in 0..40 {
        sleep(rig.lease.mul_f64(rng.f64() / 2.0 + 0.01)).await;
        assert!(workers.iter().all(|worker| worker.handlers.len() <= SLOTS));
        let (which, time) = (
            rng.usize(..workers.len()),
            rig.lease.mul_f64(2.0 * rng.f64()),
        );
        match rng.u32(..12) {
            0 => rig.world().down_until = Instant::now() + time,
            1 => workers[which].cut_off(time),
            2 => stopping.push(tokio::spawn(
                std::mem::replace(&mut workers[which], rig.start(SLOTS)).stop(),
            )),
            3 => resize(&workers[which], rng.usize(1..=SLOTS)),
            4 => {
                let mut world = rig.world();
                let job = rng.choice(0..world.jobs.len());
                job.inspect(|job| world.cancel(*job));
            }
            _ => {
                for _ in 0..rng.u32(1..15) {
                    let takes = rng.choice([Duration::ZERO, time / 20, time]).unwrap();
                    rig.world().add(takes);
                }
                workers[which].store().wake.wake();
            }
        }
    }

    rig.world().lost_answers = 0.0;
    rig.until(30 * MINUTE, World::is_done).await;
    for row in &rig.world().jobs {
        let ended = Place::Done(if row.cancelled { Cancelled } else { Succeeded });
        assert_eq!((row.place, row.spent), (ended, 0), "{row:?}");
    }
    for stopped in stopping {
        // One that was cut off says that it could not store its outcomes.
        let _ = stopped.await.unwrap();
    }

    sleep(3 * rig.lease).await;
    workers.iter().for_each(|worker| resize(worker, SLOTS));
    // Twice the slots, since the broker loses some messages.
    let _ = [(); 6 * SLOTS].map(|()| rig.world().add(9 * MINUTE));
    rig.until(MINUTE, |world| world.handlers() == 3 * SLOTS)
        .await;
    for stopped in futures_util::future::join_all(workers.into_iter().map(Started::stop)).await {
        stopped.unwrap();
    }
    let world = rig.world();
    assert!(
        world
            .jobs
            .iter()
            .all(|row| !matches!(row.place, Place::Run(_)) && row.spent == 0)
    );
    assert_eq!(world.broken, [""; 0]);
}

/// It does nothing to a worker that is still waiting to start.
fn resize(worker: &Started, slots: usize) {
    let _ = worker.monitor.set_concurrency(DEFAULT_QUEUE, slots);
}
