//! Runs the contestants in turn on private servers, and prints the results as Markdown or JSON.

mod contestants;
mod growth;
mod items;
mod options;
mod results;
mod rows;
mod servers;
mod table;
mod trial;

use anyhow::{Result, bail, ensure};
use bench_contestant::Figure;
use clap::Parser;
use serde_json::json;

use crate::{options::Options, results::Results, servers::Servers};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::parse();
    // Returning, where the signal would have killed us, stops the servers and the contestant.
    tokio::select! {
        result = run(&options) => result,
        _ = tokio::signal::ctrl_c() => bail!("interrupted"),
    }
}

async fn run(options: &Options) -> Result<()> {
    let mut plan = options.plan();
    ensure!(
        !plan.is_empty(),
        "none of these contestants enters these rows"
    );
    let mut servers = Servers::start().await?;
    let mut results = Results::default();
    let mut failures = 0;
    for round in 1..=options.rounds {
        for (workload, entrants) in &mut plan {
            for contestant in &*entrants {
                eprint!("round {round}, {workload:?}, {}:", contestant.name);
                match trial::run(*workload, contestant, &mut servers, options).await {
                    Ok(figures) => {
                        for (row, figure) in figures {
                            eprint!("  {row} {}", row.about().unit.show(figure));
                            results.add(row, contestant.name, figure);
                        }
                        eprintln!();
                    }
                    Err(error) => {
                        eprintln!(" FAILED: {error:#}");
                        failures += 1;
                    }
                }
            }
            // No contestant always goes first, or always follows the same one.
            entrants.rotate_left(1);
        }
    }
    let (version, major) = servers.version().await?;
    let conditions = options.describe(&version);
    drop(servers);
    let growth = growth::run(&options.cases()).await?;
    if options.json {
        let rows = options.rows().into_iter().map(|row| {
            let (about, (filed_under, subject)) = (row.about(), row.subject());
            json!({
                "row": row.to_string(),
                "title": about.title,
                "unit": about.unit,
                "subject": subject,
                "contestants": results.standings(filed_under),
            })
        });
        let rows: Vec<_> = rows.collect();
        println!(
            "{:#}",
            json!({ "conditions": conditions, "rows": rows, "growth": growth })
        );
    } else {
        println!("{conditions}\n");
        print!("{}", table::render(&options.rows(), &results, major));
        if !growth.is_empty() {
            print!("\n{}", Figure::table(&growth));
        }
    }
    ensure!(failures == 0, "{failures} trials failed and are left out");
    Ok(())
}
