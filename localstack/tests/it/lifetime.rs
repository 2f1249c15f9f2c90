//! Who shares a server, and when it goes.

use anyhow::Result;
use rustix::process::Signal;
use sqlx::{Connection, PgConnection};
use test_harness::{apply, case, until};
use url::Url;

use crate::machine::Machine;
use crate::user::{LINGER, User};

fn port(url: &str) -> u16 {
    Url::parse(url).unwrap().port().unwrap()
}

#[apply(case)]
async fn processes_share_loopback_servers_that_go_when_the_last_is_killed() -> Result<()> {
    let machine = Machine::new()?;
    let start = || User::start(&machine, &[(LINGER, "1")]);
    let mut users = [start()?, start()?];
    let mut ports = Vec::new();
    for request in ["database", "queue"] {
        // Both ask before either is answered, so they race to start the server.
        users.iter_mut().try_for_each(|user| user.send(request))?;
        let (first, second) = (users[0].reply()?, users[1].reply()?);
        assert_ne!(first, second);
        assert_eq!(port(&first), port(&second));
        ports.push(port(&first));
    }

    let addresses = machine.addresses();
    for port in &ports {
        let suffix = format!(":{port:04X}");
        assert!(addresses.iter().any(|address| address.ends_with(&suffix)));
    }
    for address in &addresses {
        // 127.0.0.1, the same mapped into IPv6, and ::1.
        let loopback = [
            "0100007F:",
            "0000000000000000FFFF00000100007F:",
            "00000000000000000000000001000000:",
        ];
        let is_loopback = loopback.iter().any(|host| address.starts_with(host));
        assert!(is_loopback, "{address}");
    }

    drop(users);
    until("nothing is left", async || Ok(machine.is_clean())).await?;
    Ok(())
}

#[apply(case)]
async fn the_next_process_reuses_a_lingering_server() -> Result<()> {
    let machine = Machine::new()?;
    let mut first = User::start(&machine, &[(LINGER, "600")])?;
    let url = first.ask("database")?;
    drop(first);
    let mut next = User::start(&machine, &[])?;
    assert_eq!(port(&next.ask("database")?), port(&url));
    Ok(())
}

#[apply(case)]
async fn shutdown_removes_a_server_at_once_unless_another_process_uses_it() -> Result<()> {
    let machine = Machine::new()?;
    let start = || User::start(&machine, &[(LINGER, "600")]);
    let (mut starter, mut other) = (start()?, start()?);
    starter.ask("database")?;
    let url = other.ask("database")?;

    starter.ask("shutdown")?;
    drop(starter);
    PgConnection::connect(&url).await?.close().await?;

    other.ask("shutdown")?;
    assert!(!machine.runs("postgres"), "{:?}", machine.processes());
    assert!(machine.files().is_empty(), "{:?}", machine.files());
    until("nothing is left", async || Ok(machine.is_clean())).await?;
    Ok(())
}

#[apply(case)]
async fn a_private_server_goes_when_its_process_is_killed() -> Result<()> {
    let machine = Machine::new()?;
    let mut user = User::start(&machine, &[])?;
    user.ask("private")?;
    assert!(machine.runs("--listen_addresses"));
    drop(user);
    until("nothing is left", async || Ok(machine.is_clean())).await?;
    Ok(())
}

#[apply(case)]
async fn a_kill_during_the_start_leaves_nothing() -> Result<()> {
    let machine = Machine::new()?;
    let mut user = User::start(&machine, &[(LINGER, "1")])?;
    user.send("database")?;
    until("it starts", async || Ok(machine.runs("postgres"))).await?;
    drop(user);
    until("nothing is left", async || Ok(machine.is_clean())).await?;
    Ok(())
}

#[apply(case)]
async fn a_server_ends_with_its_killed_supervisor_and_is_replaced() -> Result<()> {
    let machine = Machine::new()?;
    let mut user = User::start(&machine, &[])?;
    let before = user.ask("database")?;
    machine.signal("SUPERVISOR", Signal::KILL);
    until("nothing runs", async || Ok(machine.processes().is_empty())).await?;

    PgConnection::connect(&user.ask("database")?).await?;
    assert!(PgConnection::connect(&before).await.is_err());
    Ok(())
}
