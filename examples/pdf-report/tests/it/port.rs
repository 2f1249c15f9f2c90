use std::net::SocketAddr;

use anyhow::Result;
use tokio::net::TcpSocket;

/// A free port that stays this test's while the servers on it come and go.
pub struct Port {
    pub address: SocketAddr,
    _claim: Option<TcpSocket>,
}

impl Port {
    pub fn claim() -> Result<Self> {
        let socket = TcpSocket::new_v4()?;
        socket.set_reuseaddr(true)?;
        socket.bind(([127, 0, 0, 1], 0).into())?;
        Ok(Self {
            address: socket.local_addr()?,
            // Only Linux lets a server bind the port while this socket has it.
            _claim: cfg!(target_os = "linux").then_some(socket),
        })
    }
}
