//! Every other suite is only as good as the runner's power to fail a test.

// The attributes name a target that this compiler does not know.
#![allow(unexpected_cfgs)]

use std::process::{Command, ExitCode};

use anyhow::{Result, ensure};
use sqlx::{Connection, PgConnection};
use test_harness::{Rig, apply, case, migrated_database, register, slow};

/// Set where this program runs itself to see tests fail.
const MISBEHAVE: &str = "TEST_HARNESS_MISBEHAVE";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ending {
    Pass,
    Error,
    Panic,
    BadFinish,
}

struct Told(Ending);

impl Rig for Told {
    type Variant = Ending;

    async fn new(ending: Ending) -> Result<Self> {
        let misbehaves = std::env::var_os(MISBEHAVE).is_some();
        Ok(Self(if misbehaves { ending } else { Ending::Pass }))
    }

    async fn finish(&self) -> Result<()> {
        ensure!(self.0 != Ending::BadFinish, "a bad finish");
        Ok(())
    }

    async fn report(&self) -> String {
        format!("the report on {:?}", self.0)
    }
}

register! {
    [Ending::Pass, Ending::Error, Ending::Panic, Ending::BadFinish]
    #[apply(slow)]
    #[ignore = "another test runs it"]
    async fn specimen(told: &Told) -> Result<()> {
        ensure!(told.0 != Ending::Error, "an error");
        assert!(told.0 != Ending::Panic, "a panic");
        Ok(())
    }
}

fn run_specimens(flags: &[&str]) -> Result<(bool, String)> {
    let mut program = Command::new(std::env::current_exe()?);
    let run = program.arg("specimen::").args(flags).env(MISBEHAVE, "1");
    let output = run.output()?;
    Ok((output.status.success(), String::from_utf8(output.stdout)?))
}

#[apply(case)]
fn each_way_to_fail_is_reported() -> Result<()> {
    let (passed, printed) = run_specimens(&["--ignored"])?;
    assert!(!passed);
    for text in [
        "1 passed; 3 failed",
        "specimen::badfinish",
        "an error",
        "it panicked: a panic",
        "a bad finish",
        "the report on Error",
        "the report on Panic",
        "the report on BadFinish",
    ] {
        assert!(printed.contains(text), "no {text:?} in {printed}");
    }
    Ok(())
}

#[apply(case)]
fn an_ignored_test_runs_only_when_asked() -> Result<()> {
    let (passed, printed) = run_specimens(&[])?;
    assert!(passed && printed.contains("4 ignored"), "{printed}");
    Ok(())
}

#[apply(case)]
fn slow_tests_come_first() -> Result<()> {
    let list = Command::new(std::env::current_exe()?)
        .arg("--list")
        .output()?;
    assert!(list.stdout.starts_with(b"specimen::"), "{list:?}");
    Ok(())
}

#[apply(case)]
async fn each_database_has_a_ledger_of_its_own() -> Result<()> {
    let ledger = async || {
        let database = migrated_database().await?;
        let mut session = PgConnection::connect(database.url()).await?;
        let id = sqlx::query_scalar::<_, String>("select id::text from worker.ledger");
        anyhow::Ok(id.fetch_one(&mut session).await?)
    };
    let (first, second) = tokio::try_join!(ledger(), ledger())?;
    assert_ne!(first, second);
    Ok(())
}

fn main() -> ExitCode {
    test_harness::run(4)
}
