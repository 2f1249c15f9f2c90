use std::io;
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::thread::{self, JoinHandle};

use axum::Router;
use axum::serve::ListenerExt;
use tokio::runtime::Builder;
use tokio::sync::oneshot;

/// A server on its own thread. Dropping it closes its port and its connections.
#[derive(Debug)]
#[must_use = "the server stops when this is dropped"]
pub struct OpsServer {
    local_addr: SocketAddr,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl OpsServer {
    pub(crate) fn start(addr: impl ToSocketAddrs, router: Router) -> io::Result<Self> {
        let listener = TcpListener::bind(addr)?;
        listener.set_nonblocking(true)?;
        let local_addr = listener.local_addr()?;
        let (stop, stopped) = oneshot::channel();
        let (report, started) = std::sync::mpsc::channel();
        // The runtime is made on its thread, for it would panic if an error dropped it in async code.
        let thread = thread::Builder::new()
            .name("worker-ops".into())
            .spawn(move || {
                let served =
                    Builder::new_current_thread()
                        .enable_all()
                        .build()
                        .and_then(|runtime| {
                            runtime.block_on(async {
                                let listener = tokio::net::TcpListener::from_std(listener)?;
                                let listener =
                                    listener.tap_io(|stream| drop(stream.set_nodelay(true)));
                                let _ = report.send(Ok(()));
                                tokio::select! {
                                    ended = axum::serve(listener, router) => ended,
                                    _ = stopped => Ok(()),
                                }
                            })
                        });
                let _ = report.send(served);
            })?;
        started.recv().map_err(io::Error::other)??;
        Ok(Self {
            local_addr,
            running: Some((stop, thread)),
        })
    }

    /// The address that it listens on, with the port that was picked if 0 was asked for.
    pub fn local_addr(&self) -> SocketAddr {
        self.local_addr
    }
}

impl Drop for OpsServer {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            // Nothing on that thread blocks, so this is brief.
            let _ = thread.join();
        }
    }
}
