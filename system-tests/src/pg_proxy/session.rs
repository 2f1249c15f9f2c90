//! Carries one connection.

use std::io;
use std::net::Ipv4Addr;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio_util::sync::CancellationToken;

use super::trap::{Catch, Snare};
use super::{Shared, wire};
use crate::lock;

const CHUNK: usize = 16 * 1024;

pub(super) async fn run(
    mut client: TcpStream,
    upstream: u16,
    shared: Arc<Shared>,
    silenced: CancellationToken,
) -> io::Result<()> {
    let counted = Counted::new(&shared);
    let mut server = None;
    if !silenced.is_cancelled() {
        let server = server.insert(TcpStream::connect((Ipv4Addr::LOCALHOST, upstream)).await?);
        client.set_nodelay(true)?;
        server.set_nodelay(true)?;
        let ((from_client, to_client), (from_server, to_server)) = (client.split(), server.split());
        let awaited = Mutex::new(None);
        tokio::select! {
            biased;
            () = silenced.cancelled() => {}
            ended = requests(from_client, to_server, &shared, &awaited) => return ended,
            ended = answers(from_server, to_client, &shared, &awaited) => return ended,
        }
    }
    let _ = tokio::io::copy(&mut client, &mut tokio::io::sink()).await;
    drop((client, counted));
    if server.is_some() {
        // The server never hears that its client has left.
        std::future::pending::<()>().await;
    }
    Ok(())
}

async fn requests(
    mut client: ReadHalf<'_>,
    mut server: WriteHalf<'_>,
    shared: &Shared,
    awaited: &Mutex<Option<Snare>>,
) -> io::Result<()> {
    let (mut reader, mut bytes) = (wire::Reader::default(), Vec::with_capacity(CHUNK));
    while client.read_buf(&mut bytes).await? > 0 {
        for statement in reader.feed(&bytes) {
            let snare = lock(&shared.snares)
                .extract_if(.., |snare| snare.matches(&statement))
                .next();
            match snare {
                Some(snare) if snare.catch == Catch::Request => snare.spring().await?,
                Some(snare) => *lock(awaited) = Some(snare),
                None => {}
            }
        }
        server.write_all(&bytes).await?;
        bytes.clear();
    }
    Ok(())
}

async fn answers(
    mut server: ReadHalf<'_>,
    mut client: WriteHalf<'_>,
    shared: &Shared,
    awaited: &Mutex<Option<Snare>>,
) -> io::Result<()> {
    let mut bytes = Vec::with_capacity(CHUNK);
    while server.read_buf(&mut bytes).await? > 0 {
        let (snare, delay) = (lock(awaited).take(), lock(&shared.link).delay);
        if let Some(snare) = snare {
            snare.spring().await?;
        }
        if !delay.is_zero() {
            tokio::time::sleep(delay).await;
        }
        client.write_all(&bytes).await?;
        bytes.clear();
    }
    Ok(())
}

/// Counts a client's connection for as long as it lives.
struct Counted<'a>(&'a Shared);

impl<'a> Counted<'a> {
    fn new(shared: &'a Shared) -> Self {
        shared.open.fetch_add(1, Ordering::Relaxed);
        Self(shared)
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.open.fetch_sub(1, Ordering::Relaxed);
    }
}
