//! The folder into which missing programs are installed.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};

use rustix::process::geteuid;

use crate::command::Command;
use crate::error::{Context, Error, Result};
use crate::host::{self, say, variable};
use crate::supervisor::Supervisor;

const VARIABLE: &str = "WORKER_TEST_CACHE_DIR";

/// Returns the cache's folder `name`, after filling it with `install` if that was never finished.
///
/// `proof` is a program in it. An environment's Python is a link, which dangles once the
/// machine's Python is replaced.
pub(crate) fn ensure(
    name: &str,
    what: &str,
    proof: &str,
    install: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let root = root()?;
    let dir = root.join(name);
    let marker = dir.join(".installed");
    let installed = || marker.exists() && dir.join(proof).exists();
    if installed() {
        return Ok(dir);
    }

    let action = format!("write {} ({VARIABLE} chooses another place)", dir.display());
    if !root.exists() {
        fs::create_dir_all(&root).context(&action)?;
        // Whatever the umask, `nobody` must reach the Postgres that root installs.
        fs::set_permissions(&root, Permissions::from_mode(0o755)).context(&action)?;
    }
    let _lock = host::lock(
        &root.join(format!("{name}.lock")),
        format_args!("waiting for {what}, which is being installed"),
    )?;
    if !installed() {
        say(format_args!(
            "installing {what}, once, into {}",
            dir.display()
        ));
        if dir.exists() {
            fs::remove_dir_all(&dir).context(&action)?;
        }
        install(&dir)?;
        fs::write(&marker, "").context(&action)?;
    }
    Ok(dir)
}

/// Makes `dir` a Python environment, and returns a `pip install` for it that lacks its packages.
pub(crate) fn pip_install(supervisor: &mut Supervisor, dir: &Path) -> Result<Command> {
    let advice = "Python needs its venv module (`apt install python3-venv`)";
    let venv = Command::installer(host::python()?, advice).args(["-I", "-m", "venv"]);
    supervisor.run(&venv.arg(dir))?;

    let advice = "pip must be able to reach PyPI or your mirror of it";
    Ok(Command::installer(dir.join("bin/python"), advice)
        .args(["-I", "-m", "pip", "install"])
        .args(["--no-deps", "--no-compile", "--no-input", "--no-cache-dir"]))
}

fn root() -> Result<PathBuf> {
    let root = if let Some(dir) = variable(VARIABLE) {
        PathBuf::from(dir)
    } else if geteuid().is_root() {
        // Root's home is closed to the user that Postgres runs as.
        PathBuf::from("/var/cache/worker-localstack")
    } else {
        variable("XDG_CACHE_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(std::env::home_dir()?.join(".cache")))
            .ok_or(Error::Missing {
                what: "a home folder",
                advice: "set WORKER_TEST_CACHE_DIR to a folder to install into",
            })?
            .join("worker-localstack")
    };
    path::absolute(root).context("find the cache folder")
}
