//! The jobs that arrive. Every signal is given the same ones.

use fastrand::Rng;

/// Seconds, or a time counted in seconds from the start.
pub type Seconds = u32;

const HOUR: Seconds = 3600;

/// Jobs a minute at each hour from midnight to midnight: an empty night and two busy spells.
const DAY: [u16; 25] = [
    20, 5, 0, 0, 0, 0, 10, 60, 240, 480, 600, 480, 240, 300, 480, 540, 360, 180, 120, 180, 240,
    180, 90, 40, 20,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Job {
    pub due: Seconds,
    pub length: Seconds,
}

pub struct Workload {
    pub name: &'static str,
    /// In order of arrival.
    pub jobs: Vec<Job>,
}

pub fn all(seed: u64) -> [Workload; 3] {
    let rng = &mut Rng::with_seed(seed);
    [
        Workload {
            name: "600 a minute for an hour",
            jobs: poisson(rng, HOUR, |_| 600.0),
        },
        Workload {
            name: "A burst of 3,000",
            jobs: (0..3000).map(|_| job(rng, 0)).collect(),
        },
        Workload {
            name: "A day",
            jobs: poisson(rng, 24 * HOUR, rate_in_day),
        },
    ]
}

fn job(rng: &mut Rng, due: Seconds) -> Job {
    let length = rng.u32(20..=40);
    Job { due, length }
}

fn poisson(rng: &mut Rng, span: Seconds, per_minute: fn(Seconds) -> f64) -> Vec<Job> {
    let gap = |rng: &mut Rng| -(1.0 - rng.f64()).ln();
    let mut jobs = Vec::new();
    let mut until_next = gap(rng);
    for now in 0..span {
        until_next -= per_minute(now) / 60.0;
        while until_next < 0.0 {
            jobs.push(job(rng, now));
            until_next += gap(rng);
        }
    }
    jobs
}

fn rate_in_day(now: Seconds) -> f64 {
    let hour = (now / HOUR) as usize;
    let (from, to) = (f64::from(DAY[hour]), f64::from(DAY[hour + 1]));
    from + (to - from) * f64::from(now % HOUR) / f64::from(HOUR)
}
