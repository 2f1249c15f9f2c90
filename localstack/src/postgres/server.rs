//! Creates a cluster in a supervisor's scratch folder, and starts it.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, chown};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};
use url::Url;
use uuid::Uuid;

use super::install;
use crate::command::Command;
use crate::error::{Context, Error, Result};
use crate::host;
use crate::supervisor::Supervisor;

/// Settings that the URL, the loopback binding and the cleaning up depend on.
const RESERVED: [&str; 4] = [
    "port",
    "listen_addresses",
    "unix_socket_directories",
    "data_directory",
];

#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub settings: Vec<(String, String)>,
    pub environment: &'static [(&'static str, &'static str)],
    /// The certificate's file and the key's.
    pub tls: Option<(PathBuf, PathBuf)>,
}

pub(super) struct Server {
    /// The superuser's URL for the `postgres` database.
    pub url: Url,
    pub port: u16,
    pub bin_dir: PathBuf,
    pub log: PathBuf,
    data: PathBuf,
    command: Command,
}

impl Server {
    pub fn create(supervisor: &mut Supervisor, options: &Options) -> Result<Self> {
        options.check()?;
        let bin_dir = install::bin_dir(supervisor)?;
        let status = supervisor.status()?;
        let folder = Folder {
            path: &status.folder,
            owner: status.nobody,
        };
        let data = folder.dir("data")?;
        let password = Uuid::new_v4().simple().to_string();

        let advice = "TMPDIR must have free space and, if you are root, be open to `nobody`";
        let initdb = Command::new(bin_dir.join("initdb"), advice)
            // Not SCRAM, which costs an unoptimised client a tenth of a second a connection.
            .args(["--username=postgres", "--auth=password"])
            .args(["--encoding=UTF8", "--locale=C", "--no-sync"])
            .env("TZ", "UTC")
            .arg("--pwfile")
            .arg(folder.file("password", verifier(&password)?.as_bytes())?)
            .arg(&data);
        supervisor.run(&initdb.unprivileged())?;

        let port = host::free_port()?;
        let advice = match options.tls {
            None => "check the settings that it was given",
            Some(_) => {
                "check the settings and the TLS files that it was given; the Postgres from PyPI \
                 has no TLS, so install your system's, or put micromamba on PATH"
            }
        };
        let mut command = Command::new(bin_dir.join("postgres"), advice)
            .arg("-D")
            .arg(&data)
            .arg(format!("--port={port}"))
            .args(["--listen_addresses=127.0.0.1", "--unix_socket_directories="])
            // With no locale, macOS starts a thread to find one, and Postgres then refuses to run.
            .env("LC_ALL", "C")
            .unprivileged()
            // Unlike SIGKILL, this lets it end its backends and free its shared memory.
            .quit_signal("SIGQUIT");
        for (name, value) in options.environment {
            command = command.env(name, value);
        }
        let mut sslmode = "disable";
        if let Some((certificate, key)) = &options.tls {
            sslmode = "require";
            command = command.arg("--ssl=on");
            for (name, source) in [("ssl_cert_file", certificate), ("ssl_key_file", key)] {
                let pem = fs::read(source).context(format_args!("read {}", source.display()))?;
                command = command.arg(format!("--{name}={}", folder.file(name, &pem)?.display()));
            }
        }
        for (name, value) in &options.settings {
            command = command.arg("-c").arg(format!("{name}={value}"));
        }

        // Clients take whatever a URL leaves out from PGHOSTADDR and PGSSLMODE.
        let url = format!(
            "postgres://postgres:{password}@127.0.0.1:{port}/postgres\
             ?hostaddr=127.0.0.1&sslmode={sslmode}"
        );
        Ok(Self {
            url: url
                .parse()
                .map_err(io::Error::other)
                .context("form a URL")?,
            port,
            bin_dir,
            log: status.log(),
            data,
            command,
        })
    }

    /// Starts the server, and returns its process id once it accepts connections.
    pub fn start(&self, supervisor: &mut Supervisor) -> Result<u32> {
        // As for `pg_ctl`: the first line is the process id, and the eighth is its state.
        supervisor.start(&self.command, |pid| {
            let file = fs::read_to_string(self.data.join("postmaster.pid")).unwrap_or_default();
            let lines: Vec<_> = file.lines().map(str::trim).collect();
            lines.get(7) == Some(&"ready") && lines[0] == pid.to_string()
        })
    }
}

/// The password as Postgres stores it (RFC 5802), hashed in one round. The usual 4,096 are a good part
/// of a connection's cost, and add nothing to a password that is random.
fn verifier(password: &str) -> Result<String> {
    let hmac = |key: &[u8], text: &[u8]| -> Result<_> {
        let hmac = Hmac::<Sha256>::new_from_slice(key).map_err(io::Error::other);
        let hmac = hmac.context("hash a password")?.chain_update(text);
        Ok(hmac.finalize().into_bytes())
    };
    let salted = hmac(password.as_bytes(), b"salt\0\0\0\x01")?;
    let stored = Sha256::digest(hmac(&salted, b"Client Key")?);
    let server = hmac(&salted, b"Server Key")?;
    let [salt, stored, server] =
        [&b"salt"[..], &stored, &server].map(|bytes| BASE64_STANDARD.encode(bytes));
    Ok(format!("SCRAM-SHA-256$1:{salt}${stored}:{server}"))
}

impl Options {
    fn check(&self) -> Result<()> {
        for (name, _) in &self.settings {
            // Postgres ignores case, reads `-` as `_`, and ends a name at `=`.
            let plain = name.to_lowercase().replace('-', "_");
            if name.contains('=') || RESERVED.contains(&plain.as_str()) {
                return Err(Error::Setting {
                    name: format!("the setting {name:?}"),
                    advice: "give a bare name, and leave the server's address and folder alone",
                });
            }
        }
        Ok(())
    }
}

/// Makes files that only the user that Postgres runs as can read, which it insists on.
struct Folder<'a> {
    path: &'a Path,
    owner: Option<(u32, u32)>,
}

impl Folder<'_> {
    fn dir(&self, name: &str) -> Result<PathBuf> {
        self.create(name, |path| DirBuilder::new().mode(0o700).create(path))
    }

    fn file(&self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        self.create(name, |path| {
            let mut options = File::options();
            options.write(true).create_new(true).mode(0o600);
            options.open(path)?.write_all(contents)
        })
    }

    fn create(&self, name: &str, make: impl FnOnce(&Path) -> io::Result<()>) -> Result<PathBuf> {
        let path = self.path.join(name);
        let (user, group) = self.owner.unzip();
        make(&path)
            .and_then(|()| chown(&path, user, group))
            .context(format_args!("create {}", path.display()))?;
        Ok(path)
    }
}
