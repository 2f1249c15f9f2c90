//! A second process that uses the crate: this test binary, run again and driven over its pipes.

use std::any::Any;
use std::io::{BufRead, BufReader, Lines, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Command, ExitCode, Stdio};
use std::{env, io};

use anyhow::{Context, Result, bail};
use rustix::process::{Pid, Signal, kill_process_group};
use sqlx::{Connection, PgConnection};
use test_harness::{apply, case};
use worker_localstack::Postgres;

use crate::machine::Machine;

pub const LINGER: &str = "WORKER_TEST_LINGER_SECONDS";
const ROLE: &str = "WORKER_LOCALSTACK_TEST_CHILD";

pub struct User {
    child: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl User {
    pub fn start(machine: &Machine, variables: &[(&str, &str)]) -> Result<Self> {
        let mut child = Command::new(env::current_exe()?)
            .env(ROLE, "1")
            .env("TMPDIR", machine.path())
            .env_remove("WORKER_TEST_DATABASE_URL")
            .env_remove("WORKER_TEST_SQS_URL")
            .env_remove(LINGER)
            .envs(variables.iter().copied())
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let replies = BufReader::new(child.stdout.take().context("no pipe")?).lines();
        Ok(Self { child, replies })
    }

    /// Has the process carry out one of the requests in [`obey`].
    pub fn ask(&mut self, request: &str) -> Result<String> {
        self.send(request)?;
        self.reply()
    }

    pub fn send(&mut self, request: &str) -> Result<()> {
        let mut stdin = self.child.stdin.as_ref().context("no pipe")?;
        Ok(writeln!(stdin, "{request}")?)
    }

    pub fn reply(&mut self) -> Result<String> {
        for line in &mut self.replies {
            if let Some((_, reply)) = line?.split_once("reply: ") {
                let reply: Result<String, String> = serde_json::from_str(reply)?;
                return reply.map_err(anyhow::Error::msg);
            }
        }
        bail!("the process ended")
    }
}

/// Sends SIGKILL to the whole process group, as a test runner does on a timeout.
impl Drop for User {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.wait();
    }
}

async fn obey(request: &str, held: &mut Vec<Box<dyn Any>>) -> Result<String> {
    let mut answer = String::new();
    match request.split_once(' ').unwrap_or((request, "")) {
        ("database", _) => {
            let database = worker_localstack::database().await?;
            PgConnection::connect(database.url()).await?.close().await?;
            answer.push_str(database.url());
            held.push(Box::new(database));
        }
        ("queue", _) => {
            let queue = worker_localstack::queue().await?;
            answer.push_str(queue.url());
            held.push(Box::new(queue));
        }
        ("private", _) => held.push(Box::new(Postgres::builder().start().await?)),
        ("drop", _) => held.clear(),
        ("shutdown", _) => worker_localstack::shutdown().await?,
        ("send-as-configured", url) => {
            let client = aws_sdk_sqs::Client::new(&aws_config::load_from_env().await);
            let send = client.send_message().queue_url(url);
            send.message_body("hello").send().await?;
        }
        _ => bail!("unknown request {request}"),
    }
    Ok(answer)
}

/// Whether [`User::start`] started this process.
pub fn is_this_process() -> bool {
    env::var_os(ROLE).is_some()
}

#[tokio::main(flavor = "current_thread")]
pub async fn obey_standard_input() -> ExitCode {
    let mut held = Vec::new();
    for request in io::stdin().lines().map_while(Result::ok) {
        let reply = obey(&request, &mut held).await.map_err(|e| e.to_string());
        println!("reply: {}", serde_json::json!(reply));
    }
    ExitCode::SUCCESS
}

#[apply(case)]
async fn another_process_gets_a_database() -> Result<()> {
    let machine = Machine::new()?;
    let mut user = User::start(&machine, &[])?;
    PgConnection::connect(&user.ask("database")?).await?;
    assert!(!machine.runs("localstack.runtime"));
    Ok(())
}
