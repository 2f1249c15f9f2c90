//! A schedule's next ticks, for the dashboard and `workerctl`. It is not public API.

use jiff::{Timestamp, ZonedDateTime};
use worker_core::Schedule;
use worker_pg::admin::ScheduleStatus;

/// Enough to show both the day and the rhythm.
const SHOWN: usize = 3;

/// The next ticks in the schedule's own time zone, or none if only a newer release can read it.
pub fn next(schedule: &ScheduleStatus) -> Vec<ZonedDateTime> {
    let due = schedule.next_at.parse::<Timestamp>().ok();
    let ticks = due.and_then(|due| Schedule::stored_ticks(&schedule.timing, due.try_into().ok()?));
    ticks.into_iter().flatten().take(SHOWN).collect()
}

/// With the weekday, which is what a cron expression most often gets wrong.
pub fn in_words(tick: &ZonedDateTime) -> String {
    tick.strftime("%a %F %T %Z").to_string()
}
