//! Idempotency keys. The ledger alone decides them, so most need no queue.

use futures_util::future::try_join_all;

use crate::support::*;

#[apply(on_both)]
async fn fifty_concurrent_enqueues_of_one_key_make_one_job(rig: &Rig) -> Result {
    rig.workers(2, write_effect).await?;
    // A client each, for one client's calls share a statement.
    let clients = try_join_all((0..50).map(|_| rig.another_ledger())).await?;
    let clients: Vec<_> = clients.into_iter().map(Client::new).collect();
    let answers = try_join_all(
        clients
            .iter()
            .map(|client| client.enqueue(task(1).key("k"))),
    )
    .await?;

    assert!(answers.iter().all(|answer| answer.id == answers[0].id));
    assert_eq!(answers.iter().filter(|answer| !answer.duplicate).count(), 1);
    rig.succeeds(answers[0].id).await?;
    assert_eq!(
        (rig.count("true").await?, rig.effects().await?),
        (1, vec![1])
    );
    Ok(())
}

#[apply(on_postgres)]
async fn one_clients_concurrent_enqueues_of_one_key_make_one_job(rig: &Rig) -> Result {
    let answers = try_join_all((0..50).map(|_| rig.client.enqueue(task(1).key("k")))).await?;
    assert!(answers.iter().all(|answer| answer.id == answers[0].id));
    assert_eq!(answers.iter().filter(|answer| !answer.duplicate).count(), 1);
    Ok(())
}

#[apply(on_postgres)]
async fn reordered_fields_are_a_duplicate_and_another_value_is_a_conflict(rig: &Rig) -> Result {
    let request = |payload| JobRequest::from_json("echo", payload).key("k");
    let id = rig
        .enqueue(request(r#"{"a":1,"b":{"c":[1,2],"d":null}}"#))
        .await?;
    let same = rig
        .client
        .enqueue(request(r#"{ "b": {"d":null, "c":[1,2]}, "a": 1 }"#))
        .await?;
    assert_eq!((same.id, same.duplicate), (id, true));

    let changed = r#"{"a":1,"b":{"c":[2,1],"d":null}}"#;
    let conflict = rig.client.enqueue(request(changed)).await;
    assert!(matches!(conflict, Err(Error::KeyConflict { existing, .. }) if existing == id));
    let tolerated = rig.client.enqueue(request(changed).or_existing()).await?;
    assert_eq!((tolerated.id, tolerated.duplicate), (id, true));
    assert_eq!(rig.count("true").await?, 1);
    Ok(())
}

#[apply(on_postgres)]
async fn one_conflict_in_a_thousand_is_named_and_the_rest_are_accepted(rig: &Rig) -> Result {
    rig.enqueue(task(-1).key("617")).await?;
    let answers = rig
        .client
        .enqueue_many((0..1000).map(|n| task(n).key(n.to_string())))
        .await?;

    assert!(matches!(&answers[617], Err(Error::KeyConflict { key, .. }) if key == "617"));
    assert_eq!(
        answers
            .iter()
            .flatten()
            .filter(|answer| !answer.duplicate)
            .count(),
        999
    );
    assert_eq!(rig.count("true").await?, 1000);
    Ok(())
}

#[apply(on_both)]
async fn equal_payloads_with_no_key_are_two_jobs(rig: &Rig) -> Result {
    rig.workers(1, write_effect).await?;
    assert_ne!(rig.enqueue(Task(1)).await?, rig.enqueue(Task(1)).await?);
    rig.succeeded(2).await?;
    assert_eq!(rig.effects().await?, [1, 1]);
    Ok(())
}

#[apply(on_postgres)]
async fn a_key_belongs_to_one_kind_and_can_come_from_the_jobs_type(rig: &Rig) -> Result {
    #[derive(Serialize, Deserialize)]
    struct Invoice(u32);

    impl Job for Invoice {
        const KIND: &'static str = "invoice";
        type Output = ();

        fn idempotency_key(&self) -> Option<String> {
            Some(self.0.to_string())
        }
    }

    let id = rig.enqueue(Invoice(7)).await?;
    assert_eq!(rig.status(id).await?.key.as_deref(), Some("7"));
    assert_eq!(rig.enqueue(Invoice(7)).await?, id);
    assert_ne!(rig.enqueue(task(7).key("7")).await?, id);
    assert_ne!(
        rig.enqueue(JobRequest::new(Invoice(7)).key("other"))
            .await?,
        id
    );
    Ok(())
}

#[apply(on_postgres)]
async fn batches_that_take_keys_in_opposite_orders_do_not_deadlock(rig: &Rig) -> Result {
    for round in 0..5 {
        let keyed = |n| task(n).key(format!("{round}-{n}"));
        let (up, down) = ((0..300).map(keyed), (0..300).rev().map(keyed));
        let (up, mut down) = tokio::try_join!(rig.enqueue_all(up), rig.enqueue_all(down))?;
        down.reverse();
        assert_eq!(up, down);
    }
    Ok(())
}

#[apply(on_postgres)]
async fn a_key_held_by_an_open_transaction_holds_up_no_other_enqueue(rig: &Rig) -> Result {
    let mut tx = rig.pool.begin().await?;
    let undone = rig
        .client
        .enqueue_in(&mut tx, task(1).key("held"))
        .await?
        .id;
    let others = async {
        soon(try_join_all(
            (2..20).map(|n| rig.enqueue(task(n).key(n.to_string()))),
        ))
        .await??;
        Ok(tx.rollback().await?)
    };
    let (id, ()) = tokio::try_join!(rig.enqueue(task(1).key("held")), others)?;
    assert_ne!(id, undone);
    assert_eq!(rig.count("true").await?, 19);
    Ok(())
}
