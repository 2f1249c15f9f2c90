//! The pulse, and whether the ledger's clock can be trusted to judge leases.
//!
//! After an outage, or a jump of the server's clock, healthy workers' leases have expired too. Each
//! renews its own as soon as its pulse shows that, so repair waits until they have had time to.

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use worker_core::LedgerError;
use worker_core::ledger::{Answer, ErrorKind, Pulse, QueuePulse};

use crate::claim::Fronts;
use crate::error::READ_ONLY;
use crate::lock;
use crate::store::PgStore;
use crate::time::Time;

/// Two pulses, and a little more.
const TIME_TO_RENEW: Duration = Duration::from_secs(2);
/// A longer time between two answers is an outage.
const LONGEST_SILENCE: Duration = Duration::from_secs(3);
/// Where every answer is that slow, a lease lapses once so many pulses have found it expired.
const SLOW_PULSES: u32 = 4;
/// By how much more than this process's clock the server's may move between two pulses.
const DRIFT: Duration = Duration::from_millis(250);
/// A wake that is older than this has had no claim come by to see to it.
const OVERDUE: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(crate) struct Watch(Mutex<Option<Seen>>);

#[derive(Clone, Copy)]
struct Seen {
    asked_at: Instant,
    answered_at: Instant,
    server_time: Time,
    calm_since: Instant,
    /// The ledger's time at the first of the latest pulses that all found an expired lease, and how many they are.
    doubted: Option<(Time, u32)>,
    /// The leases that had expired by this time have lapsed.
    lapsed_by: Time,
}

impl Watch {
    /// Notes a pulse that took this long, and returns whether a lease has lapsed.
    fn note(
        &self,
        call: Range<Instant>,
        server_time: Time,
        now: Time,
        expiry: Option<Time>,
    ) -> bool {
        let mut seen = lock(&self.0);
        let undisturbed = seen.filter(|last| {
            let has_jumped = server_time.since(last.server_time) > call.end - last.asked_at + DRIFT;
            call.end - last.answered_at < LONGEST_SILENCE && !has_jumped
        });
        let calm_since = undisturbed.map_or(call.end, |last| last.calm_since);
        let earlier = seen.and_then(|last| last.doubted);
        let earlier = earlier.filter(|(since, _)| expiry.is_some_and(|expiry| expiry <= *since));
        let doubted =
            expiry.map(|_| earlier.map_or((now, 1), |(since, pulses)| (since, pulses + 1)));
        let lapsed_by = match doubted {
            _ if call.end - calm_since >= TIME_TO_RENEW => now,
            Some((since, pulses)) if pulses > SLOW_PULSES => since,
            _ => Time::MINUS_INFINITY,
        };
        *seen = Some(Seen {
            asked_at: call.start,
            answered_at: call.end,
            server_time,
            calm_since,
            doubted,
            lapsed_by,
        });
        expiry.is_some_and(|expiry| expiry <= lapsed_by)
    }

    /// `None` before the first pulse.
    pub fn lapsed_by(&self) -> Option<Time> {
        lock(&self.0).map(|seen| seen.lapsed_by)
    }
}

type Row = (
    Time,
    Vec<Option<Time>>,
    Time,
    Vec<bool>,
    bool,
    bool,
    bool,
    bool,
    bool,
);

impl PgStore {
    pub async fn take_pulse(&self, queues: &[String], peers: &str) -> Answer<Pulse> {
        let mut search = self.cursors.begin(format!("pulse {}", queues.join(" ")));
        let call = self.call("select *, {schema}.has_listener($3) from {schema}.pulse($1, $2)");
        let call = call.bind(queues).bind(search.from.take()).bind(peers);
        let asked_at = Instant::now();
        let row = self.one::<Row>(call).await;
        let found = row.as_ref().ok().map(|row| (&row.1[..], row.0));
        self.cursors.end(search, found);
        let (
            now,
            fronts,
            server_time,
            paused,
            has_lapsed,
            read_only,
            schedules,
            untidy,
            has_listener,
        ) = row?;
        if read_only {
            // A new connection may lead to the new primary.
            self.work.forget();
            return Err(LedgerError::new(ErrorKind::Unreachable, READ_ONLY));
        }

        let expiry = fronts.last().copied().flatten();
        let is_lapsed = (self.watch).note(asked_at..Instant::now(), server_time, now, expiry);
        let each = queues.iter().zip(fronts.chunks(Fronts::LEN)).zip(paused);
        let queue = |((name, fronts), paused): ((&String, _), _)| {
            let fronts = Fronts(fronts);
            if let Some(wake) = fronts.wake() {
                self.advanced.include(name, wake);
            }
            QueuePulse {
                paused,
                unsent: fronts.has_plain() || fronts.wake().is_some(),
                sent: fronts.has_sent(),
                orphans: fronts.has_ranked() || fronts.has_suspects(),
                overdue: fronts.wake().is_some_and(|wake| now.since(wake) > OVERDUE),
            }
        };
        Ok(Pulse {
            has_listener,
            queues: each.map(queue).collect(),
            expired: expiry.is_some(),
            lapsed: has_lapsed || is_lapsed,
            schedules,
            untidy,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_that_is_always_slow_does_not_stop_repair() {
        let (watch, start) = (Watch::default(), Instant::now());
        let pulse = |n: u32| {
            let (at, time) = (start + LONGEST_SILENCE * n, Time(i64::from(n) * 3_000_000));
            watch.note(at..at, time, time, Some(Time(0)))
        };
        assert_eq!((0..9).position(pulse), Some(SLOW_PULSES as usize));
    }

    #[test]
    fn leases_are_judged_only_after_two_seconds_with_no_jump_and_no_outage() {
        let (watch, start) = (Watch::default(), Instant::now());
        let pulse = |ours: u64, servers: i64| {
            let (at, time) = (start + Duration::from_secs(ours), Time(servers * 1_000_000));
            watch.note(at..at, time, time, Some(time))
        };
        assert_eq!(
            [pulse(0, 0), pulse(1, 1), pulse(2, 2)],
            [false, false, true]
        );
        assert_eq!(
            [pulse(3, 123), pulse(4, 124), pulse(5, 125)],
            [false, false, true]
        );
        assert!(pulse(6, 100), "a step back expires nothing");
        assert_eq!(
            [pulse(46, 140), pulse(47, 141), pulse(48, 142)],
            [false, false, true]
        );
    }
}
