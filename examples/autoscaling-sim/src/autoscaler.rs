//! KEDA and the Horizontal Pod Autoscaler, with their default settings.

use std::collections::VecDeque;

use crate::workload::Seconds;

pub const SYNC_PERIOD: Seconds = 15;
const POLLING_INTERVAL: Seconds = 30;
const COOLDOWN: Seconds = 300;
const SCALE_DOWN_WINDOW: Seconds = 300;
const MAX_REPLICAS: u64 = 1000;

/// A trigger's value, and how much of it one replica should have.
#[derive(Clone, Copy)]
pub struct Metric {
    pub value: u64,
    pub target: u64,
}

#[derive(Default)]
pub struct Autoscaler {
    replicas: u64,
    last_active: Seconds,
    recommendations: VecDeque<(Seconds, u64)>,
}

impl Autoscaler {
    /// The replicas to run from `now`, which is a multiple of [`SYNC_PERIOD`].
    pub fn sync(&mut self, now: Seconds, metric: Metric) -> u64 {
        // The HPA leaves a Deployment at zero alone: to and from zero is KEDA's part.
        if self.replicas > 0 {
            self.replicas = self.hpa(now, metric);
        }
        if now.is_multiple_of(POLLING_INTERVAL) {
            if metric.value > 0 {
                self.last_active = now;
                self.replicas = self.replicas.max(1);
            } else if now - self.last_active >= COOLDOWN {
                self.replicas = 0;
            }
        }
        self.replicas
    }

    fn hpa(&mut self, now: Seconds, Metric { value, target }: Metric) -> u64 {
        let current = self.replicas;
        let within_tolerance = value.abs_diff(current * target) * 10 <= current * target;
        let wanted = if within_tolerance {
            current
        } else {
            value.div_ceil(target)
        };

        let recent = &mut self.recommendations;
        recent.retain(|&(at, _)| now - at < SCALE_DOWN_WINDOW);
        recent.push_back((now, wanted));

        let replicas = if wanted > current {
            wanted.min(current + current.max(4))
        } else {
            let highest = recent.iter().fold(0, |highest, &(_, n)| n.max(highest));
            highest.min(current)
        };
        replicas.clamp(1, MAX_REPLICAS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replicas(values: &[u64], target: u64) -> Vec<u64> {
        let mut autoscaler = Autoscaler::default();
        let times = (0..).step_by(SYNC_PERIOD as usize);
        times
            .zip(values)
            .map(|(now, &value)| autoscaler.sync(now, Metric { value, target }))
            .collect()
    }

    #[test]
    fn a_step_up_doubles_or_adds_four() {
        assert_eq!(replicas(&[250; 7], 5), [1, 5, 10, 20, 40, 50, 50]);
    }

    #[test]
    fn a_change_within_a_tenth_is_ignored() {
        assert_eq!(replicas(&[10, 10, 10, 11, 12], 1), [1, 5, 10, 10, 12]);
    }

    #[test]
    fn an_idle_fleet_is_kept_for_five_minutes_and_then_goes() {
        let values = [[5; 3].as_slice(), &[0; 20]].concat();
        assert_eq!(replicas(&values, 1)[21..], [5, 0]);
    }
}
