//! What a failover lost: the difference between the old primary and the copy that replaced it.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use sqlx::PgConnection;
use system_tests::{Start, internals};
use worker_core::JobId;

use super::{Effect, Record, Time};
use crate::task::{Name, PAUSED_QUEUE};

/// The recent part of a database that nothing is writing to.
#[derive(Default)]
pub struct Snapshot {
    pub records: Vec<Record>,
    pub effects: Vec<Effect>,
    pub starts: Vec<Start>,
    pub paused: bool,
}

pub struct Failover {
    /// The copy has all that was committed before this.
    pub copied_from: Time,
    /// The copy answered no read before this, and the old primary none after.
    pub retired: Time,
    /// The copy took no write before this, and the old primary none after.
    pub promoted: Time,
    pub undone: HashMap<JobId, Undone>,
    pub lost_effects: Vec<Effect>,
    pub lost_starts: Vec<Start>,
    pub lost_pause: bool,
}

/// A job's row on each side, where they differ.
#[derive(Debug)]
pub struct Undone {
    pub name: Name,
    /// `None` if its deletion was lost.
    pub old: Option<Record>,
    /// `None` if its enqueue was lost.
    pub copy: Option<Record>,
}

impl Snapshot {
    pub async fn read_since(session: &mut PgConnection, since: Time) -> Result<Self> {
        let paused = sqlx::query_scalar(internals::IS_PAUSED).bind(PAUSED_QUEUE);
        Ok(Self {
            paused: paused.fetch_one(&mut *session).await?,
            records: Record::read_since(&mut *session, since).await?,
            starts: Start::read_since(&mut *session, since).await?,
            effects: Effect::read_since(session, since).await?,
        })
    }
}

impl Failover {
    pub fn between(
        old: Snapshot,
        copy: Snapshot,
        [copied_from, retired, promoted]: [Time; 3],
    ) -> Self {
        let mut undone = HashMap::new();
        for record in old.records {
            let (job, name, old, copy) = (record.job, record.name, Some(record), None);
            undone.insert(job, Undone { name, old, copy });
        }
        for record in copy.records {
            let (job, name, copy) = (record.job, record.name, Some(record));
            let old = undone.remove(&job).and_then(|undone| undone.old);
            if old != copy {
                undone.insert(job, Undone { name, old, copy });
            }
        }
        let identity = |effect: &Effect| (effect.job, effect.at.to_bits());
        let kept: HashSet<_> = copy.effects.iter().map(identity).collect();
        let mut lost_effects = old.effects;
        lost_effects.retain(|effect| !kept.contains(&identity(effect)));
        let mut lost_starts = old.starts;
        lost_starts.retain(|start| !copy.starts.contains(start));
        Self {
            copied_from,
            retired,
            promoted,
            undone,
            lost_effects,
            lost_starts,
            lost_pause: old.paused && !copy.paused,
        }
    }
}
