//! Reads the two views, and the ledger's clock.

use anyhow::Result;
use sqlx::{Connection, PgConnection, Row as _};
use worker_core::JobId;

use super::history::{Row, Step, View};
use super::names::Names;
use super::ops::Queue;

const JOBS: &str = "
    select (extract(epoch from (select worker.clock())) * 1e6)::bigint, j.* from (select) always left join (
        select id, parent, state, attempt, key is not null, payload, output, checkpoint, waiting_on,
               (extract(epoch from created_at) * 1e6)::bigint, (extract(epoch from run_at) * 1e6)::bigint,
               (extract(epoch from start_by) * 1e6)::bigint, (extract(epoch from started_at) * 1e6)::bigint
        from worker.jobs where queue = any($1)) j on true
    order by j.id";

const STEPS: &str = "
    select job, name, ended_at is not null, (extract(epoch from until) * 1e6)::bigint, result
    from worker.steps where job = any($1)";

pub struct Observer(PgConnection);

impl Observer {
    pub async fn connect(url: &str) -> Result<Self> {
        let mut session = PgConnection::connect(url).await?;
        // Planning a view costs several times what reading it does.
        let settings = "set plan_cache_mode = force_generic_plan; set jit = off";
        sqlx::raw_sql(settings).execute(&mut session).await?;
        Ok(Self(session))
    }

    pub async fn view(&mut self, names: &mut Names, with_steps: bool) -> Result<View> {
        let (mut view, mut ids) = (View::default(), Vec::new());
        let queues = [Queue::Ledger, Queue::Broker].map(|queue| names.queue(queue));
        for row in sqlx::query(JOBS)
            .bind(queues)
            .fetch_all(&mut self.0)
            .await?
        {
            view.now = row.try_get(0)?;
            let Some(id) = row.try_get::<Option<JobId>, _>(1)? else {
                continue;
            };
            let parent = row.try_get::<Option<JobId>, _>(2)?;
            let parent = parent.map(|id| names.job(id)).transpose()?;
            let job = names
                .job(id)
                .unwrap_or_else(|_| names.add_unasked(id, parent));
            let row = Row {
                parent,
                state: row.try_get::<&str, _>(3)?.parse()?,
                attempt: row.try_get::<i32, _>(4)?.try_into()?,
                has_key: row.try_get(5)?,
                payload: row.try_get(6)?,
                output: row.try_get(7)?,
                checkpoint: row.try_get(8)?,
                waiting_on: row.try_get(9)?,
                created_at: row.try_get(10)?,
                run_at: row.try_get(11)?,
                start_by: row.try_get(12)?,
                started_at: row.try_get(13)?,
            };
            anyhow::ensure!(
                view.jobs.insert(job, row).is_none(),
                "the view has {job:?} twice"
            );
            ids.push(id);
        }
        if !with_steps {
            return Ok(view);
        }
        let steps = sqlx::query_as(STEPS)
            .bind(ids)
            .fetch_all(&mut self.0)
            .await?;
        for (id, name, ended, until, result) in steps {
            view.steps.insert(
                (names.job(id)?, name),
                Step {
                    ended,
                    until,
                    result,
                },
            );
        }
        Ok(view)
    }
}
