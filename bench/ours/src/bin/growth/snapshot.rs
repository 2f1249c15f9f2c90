//! A thousand jobs a second on four workers, while an open snapshot keeps vacuum from removing anything.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use tokio::time::{sleep_until, timeout};
use worker_core::{Client, Context, Debounce, Group, JobRequest, Limit, Source, Worker};
use worker_localstack::Postgres;
use worker_pg::sqlx::{self, Connection, PgConnection};

use crate::{Figures, Nothing, beside, connect, cpu, unstarted::Unstarted, until};

const WORKERS: usize = 4;
/// Ten every 10 ms is 1,000 a second.
const BATCH: u64 = 10;
const TICK: Duration = Duration::from_millis(10);
/// A late producer sends so many ticks' jobs in one call. Or a call of over a tick would cap the rate.
const CATCH_UP: u32 = 10;
/// A count of the backlog reads all of it, so it is not made on every tick.
const COUNT_EVERY: Duration = Duration::from_millis(100);
const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
const QUIET: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Sort {
    Plain,
    Priorities,
    Limits,
    Groups,
    Debounce,
}

impl Sort {
    /// The `n`th job of this sort.
    fn job(self, n: u64) -> JobRequest {
        let job = JobRequest::new(Nothing { n });
        match self {
            Self::Plain => job,
            Self::Priorities => job.priority([-1, 1, 5][n as usize % 3]),
            Self::Limits => job.limit("keyed").limit_key((n % 100).to_string()),
            Self::Groups => job.group(Group::new((n % 100).to_string(), 1)),
            Self::Debounce => job.debounce(Debounce::new((n % 1000).to_string(), QUIET)),
        }
    }
}

/// One minute's figures.
struct Minute {
    /// Jobs that the producer got stored, which is fewer than 60,000 if it fell behind.
    enqueued: u64,
    backlog: u64,
    lag: Duration,
    /// Postgres's microseconds for each job that started.
    cpu: f64,
}

pub async fn run(
    postgres: &Postgres,
    figures: &mut Figures,
    minutes: u32,
    only: Option<Sort>,
) -> Result<()> {
    let database = postgres.database().await?;
    let client = Client::new(connect(database.url()).await?);
    // Several times what the jobs need, so that tokens and places are counted but hold nobody up.
    let limit = Limit::new().rate(5000, SECOND).at_once(1000);
    let limit = limit
        .per_key_rate(50, SECOND)
        .per_key_burst(10)
        .per_key_at_once(5);
    client.set_limit("keyed", limit).await?;

    let mut holder = PgConnection::connect(database.url()).await?;
    let mut snapshot = holder
        .begin_with("begin isolation level repeatable read")
        .await?;
    let seen = || sqlx::query_scalar::<_, i64>("select count(*) from worker.jobs");
    seen().fetch_one(&mut *snapshot).await?;

    let (unstarted, mut workers) = (Arc::new(Mutex::new(Unstarted::default())), Vec::new());
    for _ in 0..WORKERS {
        let unstarted = Arc::clone(&unstarted);
        let handler = move |_: Nothing, ctx: Context| {
            unstarted.lock().unwrap().started(ctx.id());
            async { Ok(()) }
        };
        let worker =
            Worker::new(connect(database.url()).await?).queue("default", Source::postgres());
        workers.push(worker.concurrency(1000 / WORKERS).handle(handler));
    }
    let measure = async {
        let mut producer = Producer {
            client,
            unstarted: &unstarted,
            sorts: only.map_or(Sort::value_variants().to_vec(), |sort| vec![sort]),
            began: Instant::now(),
            ticks: 0,
        };
        let mut all = Vec::new();
        for number in 1..=minutes {
            let minute = producer.minute(number, postgres).await?;
            let Minute {
                enqueued,
                backlog,
                lag,
                cpu,
            } = minute;
            eprintln!(
                "minute {number}: {enqueued} enqueued, backlog {backlog}, lag {lag:.0?}, {cpu:.0} µs a job"
            );
            all.push(minute);
        }
        // Jobs that are left after this are a figure, and no failure: it is a matter of timing.
        let all_started = until(async || Ok(unstarted.lock().unwrap().count() == 0));
        timeout(MINUTE, all_started).await.unwrap_or(Ok(()))?;
        Ok(all)
    };
    let all = beside(workers, measure).await?;
    ensure!(
        seen().fetch_one(&mut *snapshot).await? == 0,
        "the snapshot was not held"
    );

    let unstarted = unstarted.lock().unwrap();
    report(figures, &all, unstarted.count());
    ensure!(
        unstarted.repeats() == 0,
        "{} jobs started twice",
        unstarted.repeats()
    );
    Ok(())
}

fn report(figures: &mut Figures, all: &[Minute], left: usize) {
    let most = |figure: fn(&Minute) -> f64| all.iter().map(figure).fold(0.0, f64::max);
    let (first, last) = (all[0].cpu, all[all.len() - 1].cpu);
    let enqueued: u64 = all.iter().map(|minute| minute.enqueued).sum();
    let title = format!("Enqueued under a snapshot, for {} min", all.len());
    figures.add(
        title,
        enqueued as f64 / (60 * all.len()) as f64,
        "jobs a second",
    );
    figures.add(
        "The largest backlog of due jobs",
        most(|m| m.backlog as f64),
        "jobs",
    );
    figures.add(
        "The longest lag, from due to started",
        most(|m| m.lag.as_secs_f64() * 1e3),
        "ms",
    );
    figures.add("Not started a minute after the end", left as f64, "jobs");
    figures.add("Postgres's CPU in the first minute", first, "µs a job");
    figures.add("The same in the last", last, "µs a job");
    figures.add("The last against the first", 100.0 * last / first, "%");
}

/// Enqueues by a timetable. A job is due from its place in that, so a slow enqueue shows as lag too.
struct Producer<'a> {
    client: Client,
    unstarted: &'a Mutex<Unstarted>,
    sorts: Vec<Sort>,
    began: Instant,
    ticks: u32,
}

impl Producer<'_> {
    async fn minute(&mut self, number: u32, postgres: &Postgres) -> Result<Minute> {
        let (cpu_before, waited) = (
            cpu::of_server(postgres)?,
            self.unstarted.lock().unwrap().count(),
        );
        let (mut enqueued, mut backlog, mut counted) = (0, 0, Instant::now());
        while self.began.elapsed() < MINUTE * number {
            let at = self.began + TICK * self.ticks;
            sleep_until(at.into()).await;
            let late = at.elapsed().div_duration_f64(TICK) as u32;
            if counted.elapsed() >= COUNT_EVERY {
                counted = Instant::now();
                let unsent = BATCH * u64::from(late);
                backlog = backlog.max(unsent + self.unstarted.lock().unwrap().backlog());
            }
            enqueued += self.enqueue(CATCH_UP.min(late + 1)).await?;
        }
        let cpu = cpu::of_server(postgres)?.saturating_sub(cpu_before);
        let mut unstarted = self.unstarted.lock().unwrap();
        let started = enqueued + waited as u64 - unstarted.count() as u64;
        Ok(Minute {
            enqueued,
            backlog,
            lag: std::mem::take(&mut unstarted.lag),
            cpu: cpu.as_secs_f64() * 1e6 / started as f64,
        })
    }

    /// Enqueues the jobs of the next ticks, in one call. Returns how many were new.
    async fn enqueue(&mut self, ticks: u32) -> Result<u64> {
        let ticks = self.ticks..self.ticks + ticks;
        self.ticks = ticks.end;
        let jobs: Vec<_> = ticks.flat_map(|tick| self.jobs_of(tick)).collect();
        let requests = jobs.iter().map(|(sort, n, _)| sort.job(*n));
        let answers = self.client.enqueue_many(requests).await?;

        let (mut unstarted, mut new) = (self.unstarted.lock().unwrap(), 0);
        for ((.., due), answer) in jobs.into_iter().zip(answers) {
            let job = answer?;
            new += u64::from(!job.duplicate);
            unstarted.enqueued(job, due);
        }
        Ok(new)
    }

    /// The last tick's debounced jobs again, to fold, and a new batch: each one's sort, number and due time.
    fn jobs_of(&self, tick: u32) -> Vec<(Sort, u64, Instant)> {
        let (first, sorts) = (BATCH * u64::from(tick), self.sorts.len() as u64);
        let at = self.began + TICK * tick;
        let nth = |n: u64| match self.sorts[(n % sorts) as usize] {
            Sort::Debounce => (Sort::Debounce, n / sorts, at + QUIET),
            sort => (sort, n / sorts, at),
        };
        let again = (first.saturating_sub(BATCH)..first).map(nth);
        let again = again.filter(|(sort, ..)| *sort == Sort::Debounce);
        again.chain((first..first + BATCH).map(nth)).collect()
    }
}
