//! Installs and starts LocalStack.

use std::path::PathBuf;
use std::{fs, io};

use url::Url;

use crate::command::Command;
use crate::error::{Context, Result};
use crate::supervisor::Supervisor;
use crate::{cache, host};

/// Every package, pinned: with the newest of its dependencies LocalStack does not start.
const REQUIREMENTS: &str = include_str!("../../requirements.txt");

const SETTINGS: [(&str, &str); 11] = [
    ("SERVICES", "sqs"),
    ("EAGER_SERVICE_LOADING", "1"),
    ("SQS_ENDPOINT_STRATEGY", "path"),
    ("SQS_DISABLE_CLOUDWATCH_METRICS", "1"),
    ("LS_LOG", "warn"),
    // No telemetry, no downloads, no DNS server, and no search for Docker or a cloud.
    ("DISABLE_EVENTS", "1"),
    ("SKIP_SSL_CERT_DOWNLOAD", "1"),
    ("DNS_ADDRESS", "0"),
    ("OVERRIDE_IN_DOCKER", "0"),
    ("DOCKER_BRIDGE_IP", "127.0.0.1"),
    ("AWS_EC2_METADATA_DISABLED", "true"),
];

/// Starts LocalStack, and returns its endpoint once SQS answers.
pub(super) fn start(supervisor: &mut Supervisor) -> Result<Url> {
    let python = install(supervisor)?.join("bin/python");
    let status = supervisor.status()?;
    let port = host::free_port()?;

    let advice = "delete its folder to have it installed again, with Python 3.11 if you can";
    let mut command = Command::new(python, advice)
        .args(["-I", "-u", "-m", "localstack.runtime.main"])
        // Given a plain 127.0.0.1, LocalStack listens on every interface.
        .env("GATEWAY_LISTEN", format!("[::ffff:127.0.0.1]:{port}"))
        .env("LOCALSTACK_HOST", format!("127.0.0.1:{port}"))
        .env("HOME", &status.folder)
        .env("TMPDIR", &status.folder)
        .env("FILESYSTEM_ROOT", status.folder.join("root"))
        .env("CONFIG_DIR", status.folder.join("config"))
        .env("XDG_CACHE_HOME", status.folder.join("cache"));
    for (name, value) in SETTINGS {
        command = command.env(name, value);
    }
    supervisor.start(&command, |_| {
        fs::read_to_string(status.log()).is_ok_and(|log| log.lines().any(|line| line == "Ready."))
    })?;

    let endpoint = Url::parse(&format!("http://127.0.0.1:{port}"));
    endpoint.map_err(io::Error::other).context("form a URL")
}

fn install(supervisor: &mut Supervisor) -> Result<PathBuf> {
    let name = format!("localstack-{}", host::fingerprint(REQUIREMENTS));
    let what = "LocalStack from PyPI";
    cache::ensure(&name, what, "bin/python", |dir| {
        let pip = cache::pip_install(supervisor, dir)?.args(REQUIREMENTS.lines());
        supervisor.run(&pip).map(drop)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Here because only LocalStack's own Python is sure to have boto3.
    #[tokio::test]
    async fn boto3_can_send_with_a_queues_variables() -> anyhow::Result<()> {
        let queue = crate::queue().await?;
        let python = install(&mut Supervisor::spawn()?)?.join("bin/python");
        let script = "import boto3, sys
sqs = boto3.client('sqs')
assert sqs.meta.endpoint_url == sys.argv[1]
sqs.send_message(QueueUrl=sys.argv[2], MessageBody='hello')";
        let output = std::process::Command::new(python)
            .args(["-I", "-c", script, queue.endpoint(), queue.url()])
            .env_clear()
            .envs(queue.env())
            .output()?;
        assert!(output.status.success(), "{output:?}");

        let receive = queue.client().receive_message().queue_url(queue.url());
        assert_eq!(receive.send().await?.messages()[0].body(), Some("hello"));
        Ok(())
    }
}
