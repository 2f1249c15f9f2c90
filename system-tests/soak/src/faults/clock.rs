//! Steps Postgres's clock, and later puts it right.

use std::time::Duration;

use anyhow::Result;
use tokio::time::sleep;

use super::{Fault, Faults};
use crate::evidence::{Skew, Span, now};
use crate::stack::Stack;

/// In seconds. A job that is put off while the clock is ahead rightly waits that much longer once
/// it is put right, so the long steps forward are those that end a spell behind.
const SKEWS: [f64; 4] = [-5.0, -120.0, -3600.0, 10.0];

pub async fn skew(stack: &Stack, faults: &Faults<'_>, fault: Fault) -> Result<Skew> {
    let by = SKEWS[fault.lot % SKEWS.len()];
    let step = |seconds: f64| match Duration::from_secs_f64(seconds.abs()) {
        size if seconds < 0.0 => stack.clock.step_back(size),
        size => stack.clock.step_forward(size),
    };
    faults.note(fault, format!("{by:+} s, for {:.1?}", fault.lasts));
    let from = now();
    step(by)?;
    sleep(fault.lasts).await;
    step(-by)?;
    let span = Span { from, to: now() };
    // `true_time` can see past one step, and not past two.
    sleep(fault.lasts / 4).await;
    Ok(Skew { span, by })
}
