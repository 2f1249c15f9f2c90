//! A `TMPDIR` of one test's own, which gives it servers of its own, and a view of them in `/proc`.

use std::collections::HashSet;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

pub struct Machine(TempDir);

impl Machine {
    pub fn new() -> Result<Self> {
        let dir = TempDir::new()?;
        fs::set_permissions(&dir, Permissions::from_mode(0o755))?;
        Ok(Self(dir))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The id and command line of each process that works in this folder or names it.
    pub fn processes(&self) -> Vec<(Pid, String)> {
        let describe = |dir: PathBuf| {
            let pid = Pid::from_raw(dir.file_name()?.to_str()?.parse().ok()?)?;
            let command = fs::read_to_string(dir.join("cmdline")).ok()?;
            let cwd = fs::read_link(dir.join("cwd")).ok()?;
            (cwd.starts_with(self.path()) || command.contains(self.path().to_str()?))
                .then_some((pid, command))
        };
        entries("/proc").filter_map(describe).collect()
    }

    pub fn runs(&self, word: &str) -> bool {
        self.processes().iter().any(|(_, line)| line.contains(word))
    }

    /// Signals the processes whose command line has `word`.
    pub fn signal(&self, word: &str, signal: Signal) {
        for (pid, line) in self.processes() {
            if line.contains(word) {
                let _ = kill_process(pid, signal);
            }
        }
    }

    /// What the servers have on disk, apart from empty lock files.
    pub fn files(&self) -> Vec<PathBuf> {
        let files = entries(self.path()).flat_map(entries);
        let is_lock = |path: &PathBuf| path.extension().is_some_and(|end| end == "lock");
        files.filter(|path| !is_lock(path)).collect()
    }

    pub fn is_clean(&self) -> bool {
        self.processes().is_empty() && self.files().is_empty()
    }

    /// The local address of each of the processes' TCP and UDP sockets, as `/proc/net` writes it.
    pub fn addresses(&self) -> Vec<String> {
        let sockets: HashSet<_> = (self.processes().into_iter())
            .flat_map(|(pid, _)| entries(format!("/proc/{}/fd", pid.as_raw_nonzero())))
            .flat_map(fs::read_link)
            .collect();
        let tables = ["tcp", "tcp6", "udp", "udp6"]
            .map(|table| fs::read_to_string(format!("/proc/net/{table}")).unwrap_or_default());
        (tables.iter().flat_map(|table| table.lines()))
            .map(|line| line.split_whitespace().collect::<Vec<_>>())
            .filter(|row| sockets.contains(Path::new(&format!("socket:[{}]", row[9]))))
            .map(|row| row[1].to_owned())
            .collect()
    }
}

/// Spares a lingering server from having its folder removed under it.
impl Drop for Machine {
    fn drop(&mut self) {
        self.signal("SUPERVISOR", Signal::TERM);
    }
}

fn entries(dir: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(dir).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}
