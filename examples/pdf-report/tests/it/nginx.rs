//! Real Nginx, with the deployment's own configuration.

use std::env;
use std::fs::{self, File};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use anyhow::{Context, Result, ensure};
use reqwest::{Certificate, Client};
use rustix::process::{Pid, Signal, geteuid, kill_process};
use tempfile::TempDir;
use test_harness::{PATIENCE, until};

use crate::port::Port;

pub struct Nginx {
    pub url: String,
    /// Trusts this server's certificate.
    pub http: Client,
    master: Child,
    folder: TempDir,
}

impl Nginx {
    pub async fn start(apis: [SocketAddr; 2]) -> Result<Self> {
        let (folder, https, stub_status) = (TempDir::new()?, Port::claim()?, Port::claim()?);
        let here = folder.path().to_str().context("TMPDIR is not UTF-8")?;
        let tls = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()])?;
        let listen = include_str!("../../deploy/web/listen.conf")
            .replace("8443", &https.address.to_string());
        let site = include_str!("../../deploy/web/site.conf")
            .replace("127.0.0.1:8081", &stub_status.address.to_string())
            .replacen("api:8080", &apis[0].to_string(), 1)
            .replacen("api:8080", &apis[1].to_string(), 1)
            .replace("/etc/tls", here)
            .replace(
                "/srv/web",
                &format!("{:?}", concat!(env!("CARGO_MANIFEST_DIR"), "/web")),
            )
            .replace("/dev/stdout", "off");
        for (name, text) in [
            ("nginx.conf", include_str!("../../deploy/web/nginx.conf")),
            ("site.conf", &site),
            ("listen.conf", &listen),
            ("tls.crt", &tls.cert.pem()),
            ("tls.key", &tls.signing_key.serialize_pem()),
        ] {
            fs::write(folder.path().join(name), text)?;
        }

        // Root's workers would otherwise become `nobody`, who cannot read these files.
        let directives = if geteuid().is_root() {
            "daemon off; user root;"
        } else {
            "daemon off;"
        };
        let master = Command::new(program()?)
            .args([
                "-p",
                here,
                "-e",
                "stderr",
                "-c",
                &format!("{here}/nginx.conf"),
                "-g",
                directives,
            ])
            .stderr(File::create(folder.path().join("log"))?)
            .spawn()?;
        let trusted = [Certificate::from_der(tls.cert.der())?];
        let http = Client::builder()
            .no_proxy()
            .tls_certs_only(trusted)
            .timeout(PATIENCE)
            .build()?;
        let mut nginx = Self {
            url: format!("https://{}", https.address),
            http,
            master,
            folder,
        };
        until("Nginx answers", async || {
            ensure!(
                nginx.master.try_wait()?.is_none(),
                "Nginx did not start: {}",
                nginx.log()?
            );
            Ok(nginx.http.get(&nginx.url).send().await.is_ok())
        })
        .await?;
        Ok(nginx)
    }

    pub fn log(&self) -> Result<String> {
        Ok(fs::read_to_string(self.folder.path().join("log"))?)
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        if let Ok(None) = self.master.try_wait() {
            // SIGKILL would leave its workers running.
            let _ = kill_process(Pid::from_child(&self.master), Signal::TERM);
            let _ = self.master.wait();
        }
    }
}

/// The machine's Nginx, or else one installed in the build folder.
fn program() -> Result<PathBuf> {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("nginx");
    fs::create_dir_all(&cache)?;
    // Or two tests would install into it at once.
    let turn = File::create(cache.join("lock"))?;
    turn.lock()?;
    let mut folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    folders.push("/usr/sbin".into());
    folders.extend(["conda/bin", "conda/sbin", "debian/usr/sbin"].map(|folder| cache.join(folder)));
    let runs = |program: &PathBuf| {
        Command::new(program)
            .arg("-v")
            .output()
            .is_ok_and(|ran| ran.status.success())
    };
    let find = || folders.iter().map(|folder| folder.join("nginx")).find(runs);

    let conda = |client| {
        format!("{client} create -q -y -p \"$PWD/conda\" --override-channels -c conda-forge nginx")
    };
    // Package lists of its own, so that it needs no root and works on a machine that has none.
    let apt = "mkdir -p lists/partial && set -- -qq -o \"Dir::State::Lists=$PWD/lists\" -o \"Dir::Cache=$PWD\" \
               && apt-get \"$@\" update && apt-get \"$@\" download nginx && dpkg -x nginx_*.deb debian";
    let mut failures = String::new();
    for script in [
        conda("micromamba"),
        apt.to_owned(),
        conda("mamba"),
        conda("conda"),
    ] {
        if let Some(program) = find() {
            return Ok(program);
        }
        let installed = Command::new("sh")
            .args(["-c", &script])
            .current_dir(&cache)
            .output()?;
        failures += &String::from_utf8_lossy(&installed.stderr);
    }
    find().with_context(|| {
        format!("install Nginx (`apt install nginx`); it could not be fetched:\n{failures}")
    })
}
