//! When Postgres's clock was wrong.

use super::{Span, Time};

/// The clock was stepped at the start of `span`, and stepped right again at its end.
#[derive(Clone, Copy, Debug)]
pub struct Skew {
    pub span: Span,
    /// How many seconds it was ahead; negative if it was behind.
    pub by: f64,
}

/// Its skews, in order. No two overlap.
#[derive(Default)]
pub struct Clock(pub Vec<Skew>);

impl Skew {
    /// What the clock showed meanwhile.
    fn readings(self) -> Span {
        Span {
            from: self.span.from + self.by,
            to: self.span.to + self.by,
        }
    }
}

impl Clock {
    pub fn was_wrong(&self, during: Span) -> bool {
        self.0.iter().any(|skew| skew.span.meets(during))
    }

    pub fn was_ahead(&self, during: Span) -> bool {
        let mut skews = self.0.iter();
        skews.any(|skew| skew.by > 0.0 && skew.span.meets(during))
    }

    pub fn forward_steps(&self) -> impl Iterator<Item = Time> {
        self.0.iter().map(|skew| match skew.by > 0.0 {
            true => skew.span.from,
            false => skew.span.to,
        })
    }

    /// If it did, a delay may rightly have ended early.
    pub fn stepped_forward(&self, during: Span) -> bool {
        self.forward_steps().any(|at| during.has(at))
    }

    /// If it did, a delay that was over may rightly have begun again.
    pub fn stepped_back(&self, during: Span) -> bool {
        self.0.iter().any(|skew| match skew.by > 0.0 {
            true => during.has(skew.span.to),
            false => during.has(skew.span.from),
        })
    }

    /// Whether a reading can only be the machine's time too.
    pub fn is_sure(&self, reading: Time) -> bool {
        let mut skews = self.0.iter();
        !skews.any(|skew| skew.span.has(reading) || skew.readings().has(reading))
    }

    /// The earliest time at which it may have shown a reading, in a soak that `began` then.
    pub fn first_showed(&self, reading: Time, began: Time) -> Time {
        let skews = self.0.iter().filter(|skew| skew.readings().has(reading));
        let times = skews.map(|skew| reading - skew.by).chain([reading]);
        let earliest = times.filter(|at| *at >= began).reduce(Time::min);
        earliest.unwrap_or(reading)
    }
}
