use std::fmt;
use std::str::FromStr;
use std::time::{Duration, SystemTime};

use croner::Cron;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::{Error, limits};

/// When a recurring job is enqueued; see [`Client::schedule`](crate::Client::schedule).
///
/// Ticks that pass while no worker or relay runs become one job when the first returns, and the
/// schedule goes on from there. A job set for a time of day runs once on both daylight-saving
/// days: just after the gap if its time is skipped, and the first time if its time repeats.
///
/// ```
/// # use std::time::Duration;
/// # use worker_core::Schedule;
/// let weekday_mornings = Schedule::cron("30 7 * * MON-FRI", "Europe/Berlin")?;
/// let often = Schedule::every(Duration::from_secs(90))?;
/// # Ok::<(), worker_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Schedule(Timing);

#[derive(Clone, Debug)]
enum Timing {
    Cron {
        cron: Box<Cron>,
        expression: String,
        zone: TimeZone,
    },
    Every(Duration),
}

impl Schedule {
    /// Ticks by a cron expression of five fields, or six with seconds first, in an IANA time zone.
    pub fn cron(expression: &str, time_zone: &str) -> Result<Self, Error> {
        let schedule = Self::read_cron(expression, time_zone)?;
        // The 30th of February parses.
        schedule.next(SystemTime::now(), SystemTime::now())?;
        Ok(schedule)
    }

    fn read_cron(expression: &str, time_zone: &str) -> Result<Self, Error> {
        let cron = Cron::from_str(expression).map_err(|error| {
            Error::invalid("cron expression", format!("{expression:?}: {error}"))
        })?;
        let zone = TimeZone::get(time_zone)
            .ok()
            .filter(|zone| zone.iana_name().is_some())
            .ok_or_else(|| {
                let problem =
                    format!("{time_zone:?}; use an IANA name such as UTC or Europe/Berlin");
                Error::invalid("time zone", problem)
            })?;
        let expression = expression.trim().to_owned();
        Ok(Self(Timing::Cron {
            cron: Box::new(cron),
            expression,
            zone,
        }))
    }

    /// Ticks at a fixed interval of a second or more, the first one interval from now.
    pub fn every(interval: Duration) -> Result<Self, Error> {
        limits::check_delay("interval", interval)?;
        if interval < Duration::from_secs(1) {
            return Err(Error::invalid(
                "interval",
                format!("{interval:?}; use a second or more"),
            ));
        }
        Ok(Self(Timing::Every(Duration::from_millis(
            interval.as_millis() as u64,
        ))))
    }

    /// The first tick after `now`, given that there was one at `last`.
    pub(crate) fn next(&self, last: SystemTime, now: SystemTime) -> Result<SystemTime, Error> {
        let next = match &self.0 {
            Timing::Every(interval) => {
                let behind = now.duration_since(last).unwrap_or_default();
                let ticks = behind.as_nanos() / interval.as_nanos() + 1;
                last.checked_add(Duration::from_millis((ticks * interval.as_millis()) as u64))
            }
            Timing::Cron { cron, zone, .. } => next_match(cron, zone, now.max(last)),
        };
        next.ok_or_else(|| {
            Error::invalid("schedule", format!("\"{self}\" matches no time to come"))
        })
    }

    /// Reads what `Display` wrote, which is how a schedule is stored.
    pub(crate) fn parse(stored: &str) -> Result<Self, Error> {
        let seconds = stored
            .strip_prefix("every ")
            .and_then(|rest| rest.strip_suffix('s')?.parse::<f64>().ok());
        match (seconds, stored.rsplit_once(" in ")) {
            (Some(seconds), _) => {
                Self::every(Duration::from_millis((seconds * 1000.0).round() as u64))
            }
            (None, Some((expression, zone))) => Self::read_cron(expression, zone),
            (None, None) => Err(Error::invalid(
                "schedule",
                format!("{stored:?} is from a newer release"),
            )),
        }
    }
}

fn next_match(cron: &Cron, zone: &TimeZone, after: SystemTime) -> Option<SystemTime> {
    let second = Timestamp::try_from(after).ok()?.as_second();
    let from = Timestamp::from_second(second)
        .ok()?
        .to_zoned_datetime(zone.clone());
    let mut ticks = cron
        .iter_after(from)
        .map_while(|tick| SystemTime::try_from(tick.timestamp()).ok());
    ticks.find(|tick| *tick > after)
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Timing::Every(interval) => write!(f, "every {}s", interval.as_secs_f64()),
            Timing::Cron {
                expression, zone, ..
            } => {
                write!(
                    f,
                    "{expression} in {}",
                    zone.iana_name().unwrap_or_default()
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time(text: &str) -> SystemTime {
        text.parse::<Timestamp>().unwrap().try_into().unwrap()
    }

    /// The ticks from `start`, each noticed `late`, through the stored form.
    fn ticks(schedule: Schedule, start: &str, late: Duration) -> [SystemTime; 3] {
        let schedule = Schedule::parse(&schedule.to_string()).unwrap();
        let mut last = time(start);
        [(); 3].map(|()| {
            last = schedule.next(last, last + late).unwrap();
            last
        })
    }

    #[test]
    fn a_daily_job_runs_once_on_both_daylight_saving_days() {
        let daily = || Schedule::cron("30 2 * * *", "Europe/Berlin").unwrap();
        for late in [0, 700, 45 * 60_000].map(Duration::from_millis) {
            let spring = [
                "2027-03-27T01:30Z",
                "2027-03-28T01:00Z",
                "2027-03-29T00:30Z",
            ];
            assert_eq!(ticks(daily(), "2027-03-26T12:00Z", late), spring.map(time));
            let autumn = [
                "2027-10-30T00:30Z",
                "2027-10-31T00:30Z",
                "2027-11-01T01:30Z",
            ];
            assert_eq!(ticks(daily(), "2027-10-29T12:00Z", late), autumn.map(time));
        }
    }

    #[test]
    fn an_hourly_job_runs_in_both_halves_of_a_repeated_hour() {
        let hourly = Schedule::cron("30 * * * *", "Europe/Berlin").unwrap();
        let expected = [
            "2027-10-31T00:30Z",
            "2027-10-31T01:30Z",
            "2027-10-31T02:30Z",
        ];
        assert_eq!(
            ticks(hourly, "2027-10-31T00:00Z", Duration::from_millis(700)),
            expected.map(time)
        );
    }

    #[test]
    fn an_interval_skips_missed_ticks_and_does_not_drift() {
        let minutely = Schedule::every(Duration::from_secs(60)).unwrap();
        let expected = [
            "2027-01-01T00:03Z",
            "2027-01-01T00:06Z",
            "2027-01-01T00:09Z",
        ];
        assert_eq!(
            ticks(minutely, "2027-01-01T00:00Z", Duration::from_secs(150)),
            expected.map(time)
        );
    }

    #[test]
    fn a_schedule_that_cannot_tick_is_refused_by_name() {
        let refusal = |schedule: Result<Schedule, Error>| schedule.unwrap_err().to_string();
        assert!(
            refusal(Schedule::cron("61 * * * *", "UTC")).starts_with("invalid cron expression")
        );
        assert!(refusal(Schedule::cron("0 0 30 2 *", "UTC")).ends_with("matches no time to come"));
        assert!(
            refusal(Schedule::cron("* * * * *", "Mars/Olympus")).starts_with("invalid time zone")
        );
        assert!(refusal(Schedule::every(Duration::ZERO)).starts_with("invalid interval"));
    }
}
