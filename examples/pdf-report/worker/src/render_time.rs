use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

/// A wait on top of each render, to stand for a heavy one: `3s`, or any time in `20s..40s`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RenderTime(RangeInclusive<Duration>);

/// A text that is not a [`RenderTime`].
#[derive(Debug, thiserror::Error)]
#[error("write a duration such as 3s, or a range such as 20s..40s with the shorter first")]
pub struct InvalidRenderTime;

impl RenderTime {
    pub(crate) fn pick(&self) -> Duration {
        Duration::from_nanos_u128(fastrand::u128(
            self.0.start().as_nanos()..=self.0.end().as_nanos(),
        ))
    }
}

impl FromStr for RenderTime {
    type Err = InvalidRenderTime;

    fn from_str(text: &str) -> Result<Self, InvalidRenderTime> {
        let (shortest, longest) = text.split_once("..").unwrap_or((text, text));
        match [shortest, longest].map(worker_core::parse_duration) {
            [Ok(shortest), Ok(longest)] if shortest <= longest => Ok(Self(shortest..=longest)),
            _ => Err(InvalidRenderTime),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_is_kept_and_a_range_is_spread_over() {
        assert_eq!(
            "500ms".parse::<RenderTime>().unwrap().pick(),
            Duration::from_millis(500)
        );

        let range: RenderTime = "20s..40s".parse().unwrap();
        let seconds: Vec<_> = (0..1000).map(|_| range.pick().as_secs_f64()).collect();
        assert!(seconds.iter().all(|picked| (20.0..=40.0).contains(picked)));
        assert!(
            seconds.iter().any(|&picked| picked < 25.0)
                && seconds.iter().any(|&picked| picked > 35.0)
        );
    }

    #[test]
    fn a_capital_m_is_not_taken_for_months() {
        assert!("1m..2M".parse::<RenderTime>().is_err());
    }
}
