//! Turns a filter into SQL, with only the indexes that the engine needs anyway.

use uuid::Uuid;
use worker_core::ledger::millis;
use worker_core::{Error, JobId, JobState};

use super::sql::Sql;
use super::{Admin, Filter, State};

/// If a key filter matches this many keys, scanning the newest jobs is quicker than looking each one up.
const FEW_KEYS: usize = 5_000;

// The sources for queued jobs and for all others. Each ends in `where`, for conditions to follow. Postgres
// skips a join or a column that no condition names.
const QUEUED: &str = "
    (select job as id, n, attempt, queue, kind, stage, at, lane, deferred_since, case when n > 1 then (
         select error from {schema}.run where job = l.job and error is not null order by n desc limit 1) end as last_error
     from {schema}.line l) s
    left join (select id, key, parent, created_at, options from {schema}.job) j using (id) where ";
const RAN: &str = "
    (select job as id, attempt, queue, stands, outcome, ended_badly, cancelled, coalesce(ended_at, started_at) as since, coalesce(error, case when n > 1 then (
         select error from {schema}.run where job = r.job and error is not null order by n desc limit 1) end) as last_error
     from {schema}.run r) s
    left join (select id, kind, key, parent, created_at, options from {schema}.job) j using (id) where ";

/// A filter that has been checked, and whose keys have been looked up.
pub(super) struct Search<'f> {
    filter: &'f Filter,
    keyed: Option<Vec<Uuid>>,
    ids: Option<(Uuid, Uuid)>,
    /// Takes only about one job in this many, chosen by a hash of the id.
    pub one_in: Option<i64>,
    /// Skips the slow masking of errors, and so also matches errors that only resemble the cause.
    pub loose: bool,
}

impl Admin {
    pub(super) async fn search<'f>(&self, filter: &'f Filter) -> Result<Search<'f>, Error> {
        filter.check()?;
        let ids = filter.id_prefix.as_deref().map(id_range).transpose()?;
        let mut keyed = None;
        if filter.key.is_some() || filter.key_prefix.is_some() {
            let mut sql = self.sql(
                "select to_json(job_id) from (select key, job_id from {schema}.job_key
                 union all select key, job_id from {schema}.freed_key) k where job_id is not null",
            );
            sql.and("key = ?", filter.key.as_deref())
                .and("key like ?", filter.key_prefix.as_deref().map(like_prefix))
                .push(" limit ")
                .bind(FEW_KEYS as i64);
            keyed = Some(self.fetch(sql).await?).filter(|ids| ids.len() < FEW_KEYS);
        }
        Ok(Search {
            filter,
            keyed,
            ids,
            one_in: None,
            loose: false,
        })
    }
}

impl Search<'_> {
    /// Adds a subquery, `found`, of the ids that match: all of them, or the `newest` few.
    pub fn push_ids(&self, sql: &mut Sql, newest: Option<u32>) {
        let states: Vec<_> = self.filter.states().collect();
        let (finished, mut branches): (Vec<_>, Vec<_>) = states
            .iter()
            .partition(|state| state.job_state().is_finished());
        // Successes have no index of their own, so the one scan that finds them finds the others too.
        match finished.contains(&State::Succeeded) {
            true => branches.push(State::Succeeded),
            false => branches.extend(&finished),
        }
        // The planner assumes that few jobs match an error, and would read and sort every job for each batch
        // of a sweep.
        if newest.is_some() && (self.filter.error.is_some() || self.filter.cause.is_some()) {
            sql.setting = Some("set local enable_sort = off");
        }
        let overlap = states.iter().any(|state| state.is_narrow());
        let limit = |sql: &mut Sql| {
            if let Some(newest) = newest {
                sql.push(" order by id desc limit ").bind(i64::from(newest));
            }
        };
        // `as_of` does not apply then: a job that moves between two of the filter's states has matched all
        // along.
        let is_any_state = states.contains(&State::Queued) && states.len() > 1;
        let mut joint = "(select id from ((";
        for state in branches {
            sql.push(joint).push("select id from ");
            match state.job_state() {
                JobState::Queued => sql.push(QUEUED).push("true"),
                JobState::Running => sql.push(RAN).push(
                    "outcome is null and id = any(array(select unnest(jobs) from {schema}.lease))",
                ),
                JobState::Failed => sql.push(RAN).push("ended_badly = 'failed'"),
                JobState::Cancelled => sql.push(RAN).push("ended_badly = 'cancelled'"),
                _ => {
                    let names: Vec<_> = finished.iter().map(|state| state.as_str()).collect();
                    sql.push(RAN)
                        .push("stands and outcome = any(")
                        .bind(names)
                        .push(")")
                }
            };
            sql.push(" and ").push(state.condition());
            if self.filter.skip_refused && state == State::Failed {
                sql.push(" and (attempt > 0 or last_error like 'expired:%')");
            }
            sql.and(state.since(), self.filter.as_of.filter(|_| !is_any_state));
            self.conditions(sql);
            limit(sql);
            joint = if overlap {
                ") union ("
            } else {
                ") union all ("
            };
        }
        sql.push(")) branches");
        limit(sql);
        sql.push(") found");
    }

    /// Adds the filter's conditions. They may name only the columns that `QUEUED` and `RAN` share.
    fn conditions(&self, sql: &mut Sql) {
        let filter = self.filter;
        sql.and("uuid_hash(id) % ? = 0", self.one_in)
            .and("queue = ?", filter.queue.as_deref())
            .and("kind = ?", filter.kind.as_deref())
            .and("(options ->> 'limit_name' = ? or jsonb_path_query_array(options, '$.also_limits[*][0]') @> to_jsonb(?::text))", filter.limit.as_deref())
            .and("id not in (select unnest({schema}.spared_by_erase(?)))", filter.tag.as_deref().filter(|_| filter.skip_spared))
            .and(
                "id in (select id from {schema}.job_tag where tag = ?)",
                filter.tag.as_deref(),
            )
            .and("id = any(?)", self.keyed.as_deref())
            .and("key = ?", filter.key.as_deref())
            .and("key like ?", filter.key_prefix.as_deref().map(like_prefix))
            .and("id >= ?", self.ids.map(|(first, _)| first))
            .and("id <= ?", self.ids.map(|(_, last)| last))
            .and("id < ?", filter.before.map(JobId::as_uuid))
            .and(
                "created_at <= (select {schema}.clock()) - ? * interval '1 millisecond'",
                filter.older_than.map(millis),
            );
        let parent = filter.parent.map(JobId::as_uuid);
        match &filter.step {
            Some(step) => sql
                .push(" and id in (select awaited from {schema}.edge where step = ")
                .bind(step)
                .and("waiter = ?", parent)
                .push(")"),
            None => sql.and("parent = ?", parent),
        };

        // `like_cause` comes first, so that few errors need to be masked.
        const LIKE: &str = "last_error like ?";
        if let Some(cause) = &filter.cause {
            let is_it = "{schema}.error_cause(last_error) = ?";
            sql.and(LIKE, Some(like_cause(cause)))
                .and(is_it, (!self.loose).then_some(cause));
        }
        match &filter.error {
            Some(text) if text.contains('#') => {
                let has_it = "strpos(concat_ws(E'\\n', last_error,
                    {schema}.error_cause(last_error)), ?) > 0";
                sql.and(LIKE, Some(like_cause(text)))
                    .and(has_it, (!self.loose).then_some(text))
            }
            text => sql.and("strpos(last_error, ?) > 0", text.as_ref()),
        };
    }

    /// Whether it must mask errors to tell what matches.
    pub fn masks(&self) -> bool {
        let Filter { cause, error, .. } = self.filter;
        cause.is_some() || error.as_ref().is_some_and(|text| text.contains('#'))
    }
}

/// The lowest and highest ids that begin with `prefix`.
fn id_range(prefix: &str) -> Result<(Uuid, Uuid), Error> {
    let digits = prefix.replace('-', "");
    let padded = |pad: &str| {
        let padding = 32usize
            .checked_sub(digits.len())
            .filter(|&left| left < 32)?;
        Uuid::try_parse(&(digits.clone() + &pad.repeat(padding))).ok()
    };
    padded("0").zip(padded("f")).ok_or_else(|| {
        let shown: String = prefix.chars().take(40).collect();
        Error::invalid("id", format!("{shown:?}; use 1 to 32 hexadecimal digits"))
    })
}

fn like_literal(text: &str) -> String {
    let text = text.replace('\\', r"\\");
    text.replace('%', r"\%").replace('_', r"\_")
}

fn like_prefix(prefix: &str) -> String {
    like_literal(prefix) + "%"
}

/// A pattern that fits every error whose cause has this text, and rules out most others at little cost.
fn like_cause(text: &str) -> String {
    format!("%{}%", like_literal(text).replace(['#', ' '], "%"))
}
