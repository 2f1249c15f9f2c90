//! Waiting for outputs.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use futures_util::future::{join_all, try_join_all};
use futures_util::poll;
use serde_json::json;
use sqlx::PgPool;
use sqlx::postgres::PgPoolOptions;

use crate::support::*;

/// A client on a pool of one, which counts its calls.
struct Counted {
    client: Client,
    pool: PgPool,
    calls: Arc<AtomicUsize>,
}

impl Counted {
    async fn new(rig: &Rig) -> Result<Self> {
        let calls = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&calls);
        let pool = PgPoolOptions::new()
            .max_connections(1)
            .before_acquire(move |_, _| {
                counter.fetch_add(1, SeqCst);
                Box::pin(async { Ok(true) })
            });
        let pool = pool.connect(rig.database.url()).await?;
        let client = Client::new(PgLedger::builder().with_pool(pool.clone()).await?);
        Ok(Self {
            client,
            pool,
            calls,
        })
    }

    fn calls(&self) -> usize {
        self.calls.load(SeqCst)
    }

    /// Waits until a call that began after this one has ended.
    async fn polls(&self) -> Result {
        let enough = self.calls() + 3;
        eventually(async || Ok(self.calls()), |calls| *calls >= enough).await?;
        Ok(())
    }

    /// Has every caller begin to wait before any call can be made. Returns their answers, and the calls.
    async fn together<J: Job>(
        &self,
        ids: &[JobId],
    ) -> Result<(Vec<Result<J::Output, Error>>, usize)> {
        let connection = self.pool.acquire().await?;
        let before = self.calls();
        let mut callers =
            Vec::from_iter(ids.iter().map(|id| Box::pin(self.client.output::<J>(*id))));
        for caller in &mut callers {
            assert!(poll!(tokio::task::unconstrained(caller)).is_pending());
        }
        drop(connection);
        let answers = soon(join_all(callers)).await?;
        Ok((answers, self.calls() - before))
    }
}

#[apply(on_postgres)]
async fn five_hundred_callers_share_two_calls_and_each_gets_its_own_answer(rig: &Rig) -> Result {
    let counted = Counted::new(rig).await?;
    let mut ids = rig.enqueue_all((0..500).map(Task)).await?;
    let failing = rig.enqueue(Task(-1)).await?;
    let later = rig.enqueue(task(0).delay(HOUR)).await?;
    rig.client.cancel(later).await?;
    let other = JobRequest::new(Echo(json!(1))).delay(HOUR);
    let other = rig.enqueue(other).await?;
    let erased = rig.enqueue(task(0).delay(HOUR)).await?;
    rig.client.delete(erased).await?;
    rig.workers(1, |Task(n), ctx| async move {
        match n {
            -1 => Err(anyhow::anyhow!("attempt {}", ctx.attempt()).into()),
            _ => Ok(n),
        }
    })
    .await?;
    rig.succeeded(500).await?;
    rig.fails(failing).await?;

    ids.extend([ids[7], failing, later, erased, other]);
    let (mut answers, calls) = counted.together::<Task>(&ids).await?;
    assert!(calls <= 2, "{calls} calls");
    assert_invalid(answers.remove(504), "kind");
    let odd = answers.split_off(500);
    assert!(
        matches!(&odd[..], [Ok(7), Err(Error::Failed { message, .. }), Err(Error::Cancelled(_)), Err(Error::NotFound(_))]
            if message == "attempt 3"),
        "{odd:?}"
    );
    let outputs: Result<Vec<_>, _> = answers.into_iter().collect();
    assert_eq!(outputs?, numbers(0..500));
    assert_invalid(counted.client.output::<Echo>(ids[0]).await, "kind");
    Ok(())
}

#[apply(on_postgres)]
async fn callers_that_wait_are_told_of_a_success_and_of_a_deletion(rig: &Rig) -> Result {
    let counted = Counted::new(rig).await?;
    let ids = rig.enqueue_all((0..50).map(Task)).await?;
    let doomed = rig.enqueue(task(0).delay(HOUR)).await?;
    let outputs = try_join_all(ids.iter().map(|id| counted.client.output::<Task>(*id)));
    let act = async {
        counted.polls().await?;
        // Through the same pool of one.
        counted.client.delete(doomed).await?;
        rig.workers(1, |Task(n), _| async move { Ok(n) }).await
    };
    let all = async { tokio::join!(outputs, counted.client.output::<Task>(doomed), act) };
    let (outputs, deleted, acted) = soon(all).await?;
    acted?;
    assert_eq!(outputs?, numbers(0..50));
    assert!(matches!(deleted, Err(Error::NotFound(_))), "{deleted:?}");
    Ok(())
}

#[apply(on_postgres)]
async fn a_caller_waits_for_a_job_that_has_its_kinds_old_name(rig: &Rig) -> Result {
    #[derive(Serialize, Deserialize)]
    struct Renamed(i32);

    impl Job for Renamed {
        const KIND: &'static str = "renamed";
        const ALIASES: &'static [&'static str] = &[Task::KIND];
        type Output = i32;
    }

    let counted = Counted::new(rig).await?;
    let id = rig.enqueue(Task(7)).await?;
    let mut output = Box::pin(counted.client.output::<Renamed>(id));
    tokio::select! {
        early = &mut output => panic!("{early:?}"),
        polled = counted.polls() => polled?,
    }
    rig.workers(1, |Task(n), _| async move { Ok(n) }).await?;
    assert_eq!(soon(output).await??, 7);
    Ok(())
}

#[apply(on_postgres)]
async fn outputs_too_large_for_one_call_all_arrive_whole(rig: &Rig) -> Result {
    let counted = Counted::new(rig).await?;
    let sizes = std::iter::repeat_n(60_000, 150).chain([1_000_000]);
    let texts = Vec::from_iter(
        sizes
            .enumerate()
            .map(|(n, size)| json!(format!("{n}{}", "x".repeat(size)))),
    );
    let ids = rig.enqueue_all(texts.iter().cloned().map(Echo)).await?;
    rig.fleet(1, |worker| worker.handle(echo)).await?;
    rig.succeeded(151).await?;

    let sql = "select count(*), sum(octet_length(detail)) from worker.outcomes(array(select id from worker.job), '{}')";
    let (told, bytes): (i64, i64) = sqlx::query_as(sql).fetch_one(&rig.pool).await?;
    assert!(told < 151 && bytes < (8 << 20) + 65_536, "{told}, {bytes}");
    let (answers, calls) = counted.together::<Echo>(&ids).await?;
    assert!(answers.into_iter().collect::<Result<Vec<_>, _>>()? == texts);
    assert!(calls <= 4, "{calls} calls");
    Ok(())
}

#[apply(on_postgres)]
async fn polling_stops_when_the_last_caller_is_dropped(rig: &Rig) -> Result {
    let counted = Counted::new(rig).await?;
    let id = rig.enqueue(Task(1)).await?;
    tokio::select! {
        early = counted.client.output::<Task>(id) => panic!("{early:?}"),
        polled = counted.polls() => polled?,
    }
    // One call may have been about to begin.
    let most = counted.calls() + 1;
    // Another client's polls tell how many this one would have made.
    let other = Counted::new(rig).await?;
    for _ in 0..5 {
        tokio::select! {
        early = other.client.output::<Task>(id) => panic!("{early:?}"),
        polled = other.polls() => polled?,
        }
    }
    assert!(counted.calls() <= most);

    rig.client.cancel(id).await?;
    let answer = soon(counted.client.output::<Task>(id)).await?;
    assert!(matches!(answer, Err(Error::Cancelled(_))), "{answer:?}");
    Ok(())
}

#[apply(on_postgres)]
async fn a_failed_call_is_an_error_for_every_caller(rig: &Rig) -> Result {
    let counted = Counted::new(rig).await?;
    let ids = rig.enqueue_all((0..3).map(Task)).await?;
    let hide = sqlx::query("alter schema worker rename to hidden");
    hide.execute(&rig.pool).await?;
    for answer in counted.together::<Task>(&ids).await?.0 {
        assert!(
            matches!(&answer, Err(Error::Ledger(error)) if error.to_string().contains("does not exist")),
            "{answer:?}"
        );
    }
    Ok(())
}

#[apply(on_postgres)]
async fn a_caller_is_told_though_the_first_callers_runtime_is_idle_or_gone(rig: &Rig) -> Result {
    for shut_down in [false, true] {
        let id = rig.enqueue(Task(1)).await?;
        let client = rig.client.clone();
        let first = tokio::task::spawn_blocking(move || {
            let mut runtime = tokio::runtime::Builder::new_current_thread();
            let runtime = runtime.enable_all().build()?;
            let look = async { poll!(Box::pin(client.output::<Task>(id))).is_pending() };
            assert!(runtime.block_on(look));
            anyhow::Ok(runtime)
        });
        let mut runtime = Some(first.await??);
        let mut second = Box::pin(rig.client.output::<Task>(id));
        assert!(poll!(&mut second).is_pending());
        if let Some(runtime) = runtime.take_if(|_| shut_down) {
            runtime.shutdown_background();
        }
        rig.client.cancel(id).await?;
        let answer = soon(second).await;
        if let Some(runtime) = runtime {
            runtime.shutdown_background();
        }
        assert!(matches!(answer, Ok(Err(Error::Cancelled(_)))), "{answer:?}");
    }
    Ok(())
}
