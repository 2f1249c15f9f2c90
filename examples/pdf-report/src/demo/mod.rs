//! `pdf-report demo`

mod board;
mod counts;
mod fonts;
mod story;
mod term;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use tokio_util::sync::CancellationToken;

use crate::local::{Site, queue};
use crate::{page, signals};

const INTERRUPTED: &str = "interrupted";

#[derive(Args)]
pub struct Settings {
    /// Stay up, for a browser or curl, until Ctrl-C
    #[arg(long)]
    serve: bool,

    /// The folder for PDFs and logs [default: a new temporary one]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,

    /// A folder of fonts for the workers [default: the system's; with --serve, the image's]
    #[arg(long, env, value_name = "FOLDER")]
    fonts: Option<PathBuf>,

    /// Where to serve the API and its page; port 0 takes any that is free
    #[arg(long, env, default_value = "127.0.0.1:0")]
    listen_addr: SocketAddr,
}

pub async fn run(settings: Settings) -> Result<()> {
    let stop = signals::stop_requested()?;
    let ended = start_and_show(settings, &stop).await;
    let removed = worker_localstack::shutdown().await;
    ended.and(removed.map_err(Into::into))
}

async fn start_and_show(settings: Settings, stop: &CancellationToken) -> Result<()> {
    let out = match settings.out {
        Some(folder) => std::path::absolute(folder)?,
        None => tempfile::Builder::new()
            .prefix("pdf-report-demo-")
            .tempdir()?
            .keep(),
    };
    std::fs::create_dir_all(&out)
        .with_context(|| format!("--out: cannot create {}", out.display()))?;

    println!("Starting {}", queue::SERVERS);
    let stack = async { tokio::try_join!(worker_localstack::database(), queue::start()) };
    let (database, queue) = stop
        .run_until_cancelled(stack)
        .await
        .context(INTERRUPTED)??;
    let mut site = Site::new(&std::env::current_exe()?, &out, database, queue).await?;
    match settings.fonts {
        Some(folder) => site = site.with("FONTS", folder),
        None if settings.serve => {
            let fetched = stop.run_until_cancelled(fonts::folder()).await;
            match fetched.context(INTERRUPTED)? {
                Ok(folder) => site = site.with("FONTS", folder),
                Err(why) => {
                    println!("Reports will use this system's fonts, not the image's: {why}")
                }
            }
        }
        None => {}
    }

    let address = settings.listen_addr.to_string();
    if settings.serve {
        return serve(&site, &address, &out, stop).await;
    }
    let told = stop
        .run_until_cancelled(story::tell(&site, &address, &out))
        .await
        .context(INTERRUPTED)?;
    told.with_context(|| format!("the demo failed; its logs are in {}", out.display()))
}

async fn serve(site: &Site, address: &str, out: &Path, stop: &CancellationToken) -> Result<()> {
    let (listen, slow) = ([("LISTEN_ADDR", address)], [("RENDER_TIME", "3s..5s")]);
    println!("Starting the API and two workers");
    let (mut api, mut a, mut b) = tokio::try_join!(
        site.start("api", "api", &listen),
        site.start("worker", "worker-a", &slow),
        site.start("worker", "worker-b", &slow),
    )?;
    let sample = out.join("sample-exam.json");
    std::fs::write(&sample, page::SAMPLE_EXAM)?;
    let sample = sample.display().to_string().replace('\'', r"'\''");

    let (url, ops_url, token) = (
        &api.url,
        &api.ops_url,
        site.student("student", &api.url)?.token,
    );
    println!(
        "\nThe API and two workers are running. Their logs are in {}",
        out.display()
    );
    println!("\nOpen the page:\n\n  {url}/#token={token}");
    println!("\nOr hand in an exam:\n");
    println!(
        "  curl -i {url}/reports -H 'Authorization: Bearer {token}' \
         -H 'Content-Type: application/json' --data-binary '@{sample}'"
    );
    println!("\nThe backlog is at {ops_url}/backlog. Ctrl-C stops everything.");

    let crashed = async { tokio::try_join!(api.exited(), a.exited(), b.exited()) };
    stop.run_until_cancelled(crashed).await.transpose()?;
    Ok(())
}
