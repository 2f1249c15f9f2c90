//! Durations, times and files, as people and common tools write them.

use std::time::{Duration, UNIX_EPOCH};

use anyhow::Result;
use serde_json::{Value, json};
use test_harness::{apply, case};
use worker_core::JobId;
use worker_core::limits::MAX_JSON_BYTES;
use worker_pg::sqlx;

use super::{Ran, finish, workerctl};
use crate::support::Site;

#[apply(case)]
async fn no_flag_takes_a_capital_m_for_months() -> Result<()> {
    for flag in [
        "enqueue a 1 --delay",
        "enqueue a 1 --timeout",
        "list --older-than",
        "retention --history",
        "retention --failed",
        "doctor --snapshot-age",
        "serve --queue a --drain",
    ] {
        let ran = finish(workerctl("", &format!("{flag} 30M"))).await?;
        ran.says(2, "write 30m for minutes, or 30months");
    }
    Ok(())
}

async fn enqueue_at(site: &Site, time: &str) -> Result<Ran> {
    let mut command = site.command("enqueue a 1 --at");
    command.arg(time);
    finish(command).await
}

#[apply(case)]
async fn a_time_is_read_as_common_tools_print_it(site: &Site) -> Result<()> {
    for time in [
        "2100-01-05T08:00:00.000Z",
        "2100-01-05 09:00:00+01",
        "2100-01-05 09:00:00 +0100",
        "2100-01-05 09:00 +01:00",
        "2100-01-05 09:00:00.0000000 +01:00",
        "2100-01-05 08:00:00 UTC",
        "2100-01-05 09:00:00 +0100 CET",
        "2100-01-05T09:00[Europe/Berlin]",
        "Tue 2100-01-05 08:00:00 UTC",
        "Tue, 05 Jan 2100 03:00:00 -0500",
        "Tue, 05 Jan 2100 08:00:00 GMT",
        "Tue Jan  5 08:00:00 UTC 2100",
        "Tue Jan  5 08:00:00 AM UTC 2100",
        "Tue Jan 5 09:00:00 2100 +0100",
        "Tue Jan 05 2100 09:00:00 GMT+0100 (Central European Standard Time)",
        "@4102819200",
        " 2100-01-05T08:00:00Z\r\n",
    ] {
        let ran = enqueue_at(site, time).await?;
        assert_eq!(ran.code, Some(0), "{ran:#?}");
        let job = site
            .client
            .status(ran.stdout.trim().parse::<JobId>()?)
            .await?;
        let expected = UNIX_EPOCH + Duration::from_secs(4_102_819_200);
        assert_eq!(job.unwrap().run_at, Some(expected), "{time}");
    }
    Ok(())
}

#[apply(case)]
async fn a_time_that_could_mean_two_instants_is_refused_with_the_cause(site: &Site) -> Result<()> {
    for (time, cause) in [
        ("2100-01-05 09:00:00", "it has no time zone"),
        ("2100-01-05", "it has no time zone"),
        ("Tue, 05 Jan 2100 09:00:00 CET", "offset from UTC"),
        ("Tue Jan  5 09:00:00 CST 2100", "offset from UTC"),
        ("01/05/2100 09:00:00 +0100", "offset from UTC"),
        ("05-01-27 09:00:00 +0100", "before 1970"),
        ("2100-10-31T02:30[Europe/Berlin]", "ambiguous"),
        ("2100-07-05T09:00+01:00[Europe/Berlin]", "offset"),
        ("4102819200", "@"),
    ] {
        enqueue_at(site, time).await?.says(2, cause);
    }
    Ok(())
}

async fn payloads(site: &Site) -> Result<Vec<Value>> {
    let sql = "with gone as (delete from worker.job returning id, payload)
               select payload::json from gone order by id";
    let query = sqlx::query_scalar(sql);
    Ok(query.fetch_all(site.ledger.pool()).await?)
}

#[apply(case)]
async fn a_file_is_read_whole_in_any_layout_of_json(site: &Site) -> Result<()> {
    // The second payload looks like a job, and must not become one.
    let expected = [
        json!(u64::MAX),
        json!([{ "kind": "b", "payload": 0 }]),
        json!("é語"),
    ];
    let jobs = expected
        .each_ref()
        .map(|payload| json!({ "kind": "a", "payload": payload }));
    let [a, b, c] = &jobs;
    let utf16 = |text: String| {
        let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
        Vec::from_iter(units.flat_map(u16::to_le_bytes))
    };
    for file in [
        format!("[\n{a},\n{b},\n{c}\n]\n").into_bytes(),
        json!(jobs).to_string().into_bytes(),
        format!("\u{feff}\r\n{:#}", json!(jobs)).into_bytes(),
        format!("{a:#}\n{b:#}\n{c:#}\n").into_bytes(),
        format!("[{a},{b}]\n[]\n[{c}]").into_bytes(),
        utf16(format!("{:#}\r\n", json!(jobs))),
        utf16(format!("{a}\r\n{b}\r\n{c}\r\n")),
    ] {
        let ran = site.feed_ctl("enqueue -f -", &file).await?;
        ran.says(0, "Enqueued 3 jobs; 0 already there, 0 refused.");
        assert_eq!(payloads(site).await?, expected);
    }
    Ok(())
}

#[apply(case)]
async fn an_arrays_bad_items_are_named_and_broken_json_ends_the_reading(site: &Site) -> Result<()> {
    let job = |n: u32| json!({ "kind": "a", "payload": n });
    let file = format!(
        "[\n{:#},\n7, {{\"kind\": \"a\"}},\n{}\n{}\n]",
        job(1),
        job(2),
        job(3)
    );
    let ran = site.feed_ctl("enqueue -f -", file).await?;
    for words in [
        "line 6, item 2: not an object",
        "line 6, item 3: missing field `payload`",
        "line 8, item 5: expected `,` or `]`; nothing after this was read",
        "Enqueued 2 jobs; 0 already there, 3 refused.",
    ] {
        ran.says(1, words);
    }
    assert_eq!(payloads(site).await?, [1, 2]);

    let endless = format!("[{},\"{}", job(1), "x".repeat(2 * MAX_JSON_BYTES));
    let ran = site.feed_ctl("enqueue -f - --dry-run", endless).await?;
    ran.says(1, "line 1, item 2: too long");
    Ok(())
}

#[apply(case)]
async fn an_array_may_be_larger_than_any_one_payload(site: &Site) -> Result<()> {
    let job = json!({ "kind": "a", "payload": "x".repeat(2_000) });
    let file = json!(vec![job; 2_500]).to_string();
    assert!(file.len() > MAX_JSON_BYTES + 100_000);
    let ran = site.feed_ctl("enqueue -f - --dry-run --json", file).await?;
    let expected = (1..=2_500).map(|item| json!({ "line": 1, "item": item }));
    assert!(ran.json(0).into_iter().eq(expected));
    Ok(())
}
