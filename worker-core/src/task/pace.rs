use std::time::Duration;

use tokio::time::Instant;

/// When to look again after a look that did not fill its batch.
///
/// Producers announce only the first enqueue of a burst, so one more look follows any sign of work.
/// While work keeps coming, the looks come sooner and die away more slowly.
#[derive(Default)]
pub struct Pace {
    pause: Option<Duration>,
    last_found: Option<Instant>,
    busy: bool,
}

impl Pace {
    const WHEN_QUIET: Duration = Duration::from_millis(12);
    const WHEN_BUSY: Duration = Duration::from_millis(2);
    const LONGEST: Duration = Duration::from_millis(200);
    /// Finds that are closer together than this are a stream of work.
    const STREAM: Duration = Duration::from_millis(40);

    /// The pause after a look, or `None` if no other is needed.
    pub fn after(&mut self, was_woken: bool, found_work: bool) -> Option<Duration> {
        if found_work {
            let before = self.last_found.replace(Instant::now());
            self.busy = before.is_some_and(|at| at.elapsed() < Self::STREAM);
        }
        self.pause = match (was_woken || found_work, self.busy) {
            (true, true) => Some(Self::WHEN_BUSY),
            (true, false) => Some(Self::WHEN_QUIET),
            (false, true) => self.pause.map(|pause| pause * 4),
            (false, false) => None,
        };
        self.pause.take_if(|pause| *pause > Self::LONGEST);
        self.busy &= self.pause.is_some();
        self.pause
    }
}
