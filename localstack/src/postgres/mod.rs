//! Postgres: finding it, running it, and making databases on it.

mod database;
mod install;
mod private;
mod server;

pub use database::Database;
pub use private::{Postgres, PostgresBuilder};

use crate::shared::Shared;
use server::{Options, Server};

pub(crate) static SHARED: Shared = Shared::new("Postgres", &[install::VARIABLE], |supervisor| {
    let settings = [
        ("max_connections", "500"),
        ("fsync", "off"),
        ("full_page_writes", "off"),
    ];
    let options = Options {
        settings: settings.map(|(k, v)| (k.into(), v.into())).into(),
        // Tests open many short sessions, and much of each goes on faulting in its memory page by page.
        environment: &[(
            "GLIBC_TUNABLES",
            "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304",
        )],
        tls: None,
    };
    let server = Server::create(supervisor, &options)?;
    server.start(supervisor)?;
    Ok(server.url)
});
