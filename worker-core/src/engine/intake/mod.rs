//! One task for each queue, which owns its slots and fills them.
//!
//! ```text
//! events ─▶ looks ───────────────▶ claim what is due ──┐
//! broker ─▶ poll ─▶ (admit) ─▶ inbox ─▶ claim by name ──┴─▶ a lease, and an attempt
//! ```
//!
//! [`looks`] and [`inbox`] decide when to make a call, and do no I/O. [`task`] makes the calls,
//! and [`claim`] starts the jobs that one is granted.

mod admit;
mod claim;
mod inbox;
mod looks;
mod task;

pub(super) use self::task::Intake;
