//! Steps the wall clock of a running Postgres, as an operator or a time daemon might.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::PathBuf;
use std::process::{self, Command};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use worker_localstack::PostgresBuilder;

const SOURCE: &str = "clock.c";
const LIBRARY: &str = "clock.so";
/// A digit that names one of the two slots after it. Each holds an offset and the Unix time of its
/// step, in milliseconds, as text. A step fills the other slot and then changes the digit, so no
/// reader sees half of a number.
const OFFSETS: &str = "offsets";
const SLOT: usize = 48;

/// The wall clock of the private servers that it [drives](Self::drive). It needs `cc`, and Linux with glibc.
///
/// Unlike the test kit's clock, it is what `now()` and `clock_timestamp()` read, so the ledger is
/// told of no step. Monotonic clocks and other processes are untouched. A step outlasts a restart.
#[derive(Debug)]
pub struct ServerClock {
    folder: Folder,
    file: File,
    /// The slot in force, and its offset.
    current: Mutex<(usize, i64)>,
}

impl ServerClock {
    /// A clock that is right until it is stepped. Keep it for as long as its servers.
    pub async fn new() -> Result<Self> {
        tokio::task::spawn_blocking(Self::build).await?
    }

    fn build() -> Result<Self> {
        let folder = Folder::new()?;
        let [source, library, offsets] = [SOURCE, LIBRARY, OFFSETS].map(|name| folder.0.join(name));
        fs::write(&source, include_str!("server_clock.c"))?;
        fs::write(&offsets, format!("0{0:<SLOT$}{0:<SLOT$}", "0 0"))?;
        let compiled = Command::new("cc")
            .args(["-shared", "-fPIC", "-O2", &format!("-DSLOT={SLOT}")])
            .arg(format!("-DLIBRARY_FILE={library:?}"))
            .arg(format!("-DOFFSET_FILE={offsets:?}"))
            .args([&source, &"-ldl".into(), &"-o".into(), &library])
            .output()
            .context("cannot run `cc`")?;
        let problem = String::from_utf8_lossy(&compiled.stderr);
        ensure!(compiled.status.success(), "cc failed: {problem}");
        // If we are root, Postgres runs as another user.
        for (path, mode) in [(&folder.0, 0o755), (&library, 0o755), (&offsets, 0o644)] {
            fs::set_permissions(path, Permissions::from_mode(mode))?;
        }
        Ok(Self {
            file: File::options().write(true).open(offsets)?,
            folder,
            current: Mutex::default(),
        })
    }

    /// Has a server take its time from this clock. That uses up its `shared_preload_libraries`.
    pub fn drive(&self, server: PostgresBuilder) -> PostgresBuilder {
        let library = self.folder.0.join(LIBRARY);
        server.setting("shared_preload_libraries", library.to_string_lossy())
    }

    /// Steps it forward, at once and for every session.
    pub fn step_forward(&self, by: Duration) -> Result<()> {
        self.step(i64::try_from(by.as_millis())?)
    }

    /// Steps it back, at once and for every session.
    pub fn step_back(&self, by: Duration) -> Result<()> {
        self.step(-i64::try_from(by.as_millis())?)
    }

    fn step(&self, millis: i64) -> Result<()> {
        let mut current = self.current.lock().unwrap_or_else(PoisonError::into_inner);
        let (slot, offset) = (1 - current.0, current.1 + millis);
        let text = format!("{offset} {}", UNIX_EPOCH.elapsed()?.as_millis());
        let (text, place) = (format!("{text:<SLOT$}"), 1 + slot * SLOT);
        self.file.write_all_at(text.as_bytes(), place as u64)?;
        self.file.write_all_at(slot.to_string().as_bytes(), 0)?;
        *current = (slot, offset);
        Ok(())
    }

    /// SQL that creates `public.true_time(timestamptz)`, which gives the Unix time by the machine's
    /// clock at which the server's showed that reading.
    ///
    /// It sees past one step. Of a reading that was shown on both sides of that, it gives the later time.
    pub fn true_time_sql(&self) -> String {
        let file = self.folder.0.join(OFFSETS);
        let file = file.to_string_lossy().replace('\'', "''");
        format!(
            "create function public.true_time(reading timestamptz) returns float8 language plpgsql strict as $$
             declare
                 slots text; slot text; shown float8; since float8; before float8; stepped float8;
                 at float8 := date_part('epoch', reading);
             begin
                 loop
                     slots := pg_read_file('{file}');
                     shown := date_part('epoch', clock_timestamp());
                     exit when slots = pg_read_file('{file}');
                 end loop;
                 slot := substr(slots, 2 + left(slots, 1)::int * {SLOT}, {SLOT});
                 since := split_part(slot, ' ', 1)::float8 / 1000;
                 stepped := split_part(slot, ' ', 2)::float8 / 1000;
                 before := split_part(substr(slots, 2 + (1 - left(slots, 1)::int) * {SLOT}), ' ', 1)::float8 / 1000;
                 return case when at <= shown and at - since >= stepped then at - since
                             else least(at - before, shown - since) end;
             end $$"
        )
    }
}

#[derive(Debug)]
struct Folder(PathBuf);

impl Folder {
    fn new() -> Result<Self> {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let (process, time) = (process::id(), UNIX_EPOCH.elapsed()?.as_nanos());
        let path = std::env::temp_dir().join(format!("server-clock-{process}-{time}"));
        fs::create_dir(&path)?;
        Ok(Self(path))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
