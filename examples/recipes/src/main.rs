//! One short file for each feature. Each starts what it needs, and asserts what it shows.
//!
//! `cargo run -p recipes` lists them, and `cargo run -p recipes -- cancel` runs one.

mod after;
mod batches;
mod cancel;
mod cart;
mod catch_up;
mod checkpoints;
mod child_process;
mod debounce;
mod delete;
mod encryption;
mod envelope;
mod erase;
mod fifo;
mod follow_ups;
mod freed_key;
mod from_sql;
mod groups;
mod hooks;
mod idempotency;
mod no_history;
mod other_driver;
mod pause;
mod postgres_alone;
mod priorities;
mod rate_limit;
mod request_id;
mod reschedule;
mod s3_events;
mod saga;
mod schedules;
mod snooze;
mod subscription;
mod support;
mod transaction;
mod two_limits;
mod watch;
mod webhook;
mod workflow;

use std::pin::Pin;
use std::time::Duration;

use anyhow::{Context, Result};

/// Long enough to install Postgres and LocalStack on first use.
const DEADLINE: Duration = Duration::from_secs(600);

type Run = Pin<Box<dyn Future<Output = Result<()>>>>;

struct Recipe {
    name: &'static str,
    shows: &'static str,
    run: fn() -> Run,
}

macro_rules! recipes {
    ($($module:ident: $shows:literal,)*) => {
        &[$(Recipe { name: stringify!($module), shows: $shows, run: || Box::pin($module::run()) }),*]
    };
}

const RECIPES: &[Recipe] = recipes! {
    postgres_alone: "run jobs with no broker",
    transaction: "enqueue in your own transaction",
    idempotency: "one job for a key, and one write for a job",
    webhook: "an effect outside Postgres happens once, through a kill",
    hooks: "wrap each attempt, and hear of each failure",
    cancel: "cancel a waiting, a running and a finished job",
    child_process: "stop a child process when its attempt ends",
    checkpoints: "resume a long job on another worker",
    snooze: "wait without spending an attempt, or name a retry's delay",
    follow_ups: "enqueue a job on success, and another on failure",
    batches: "do many jobs with one statement and one commit",
    delete: "erase a job, and free its key",
    groups: "limit and order jobs across workers",
    priorities: "put urgent jobs ahead of others in one queue",
    rate_limit: "keep to a provider's rate, with turns for tenants, and obey a 429",
    debounce: "run once after a flurry of enqueues, with the last payload",
    reschedule: "move a job, or let one expire if it cannot start in time",
    workflow: "record steps, join children, and wait for a signal",
    saga: "undo an order's steps when it fails or is cancelled",
    subscription: "bill for years under one id, until a signal says stop",
    cart: "take many signals, each once and in order",
    after: "run a job once others have ended",
    pause: "pause and resume a queue",
    schedules: "enqueue by cron or by interval",
    from_sql: "enqueue from SQL, with the type's key and settings",
    other_driver: "enqueue and commit in another driver's transaction",
    freed_key: "have one unfinished job for each account",
    watch: "send a job's states and progress to a browser",
    request_id: "carry a request's id and its tenant to all its jobs",
    two_limits: "keep to a rate for each tenant and a cap for each host",
    catch_up: "make up every missed tick",
    encryption: "encrypt what jobs store",
    erase: "list and erase one customer's jobs",
    no_history: "keep no finished jobs of one kind",
    envelope: "take jobs from any SQS client",
    s3_events: "handle S3's notifications, direct or through SNS",
    fifo: "keep a FIFO queue's order through a failure",
};

#[tokio::main]
async fn main() -> Result<()> {
    let Some(name) = std::env::args().nth(1) else {
        for Recipe { name, shows, .. } in RECIPES {
            println!("{name:16}{shows}");
        }
        return Ok(());
    };
    let recipe = RECIPES.iter().find(|recipe| recipe.name == name);
    let recipe = recipe
        .with_context(|| format!("no recipe is named {name:?}; give no argument to list them"))?;
    tokio::time::timeout(DEADLINE, (recipe.run)())
        .await
        .with_context(|| format!("{name} did not finish"))?
}
