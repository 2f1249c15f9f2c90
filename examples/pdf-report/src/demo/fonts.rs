//! The image's fonts, so that the demo draws what a deployment would.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tokio::process::Command;

/// The Debian packages that the image installs.
fn packages() -> String {
    let words = include_str!("../../deploy/Dockerfile").split_whitespace();
    Vec::from_iter(words.filter(|word| word.starts_with("fonts-"))).join(" ")
}

/// With package lists of its own it needs no root. Each package is unpacked whole, with its licence.
const FETCH: &str = r#"
    mkdir -p lists/partial
    set -- -qq -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD"
    apt-get "$@" update
    apt-get "$@" download $PACKAGES
    for package in *.deb; do dpkg -x "$package" fonts; done"#;

/// A value for a worker's `FONTS`. The first call fetches the fonts into a cache folder.
pub async fn folder() -> Result<PathBuf> {
    ensure!(
        Path::new("/etc/debian_version").exists(),
        "this is not Debian or Ubuntu"
    );
    let cache = env::var_os("XDG_CACHE_HOME").filter(|folder| !folder.is_empty());
    let cache = cache
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")));
    let cache = cache.context("there is no home folder")?.join("pdf-report");
    let (fonts, packages) = (cache.join("fonts"), packages());
    if fonts.exists() {
        return Ok(fonts);
    }

    println!("Fetching {packages}, once, into {}", fonts.display());
    fs::create_dir_all(&cache)?;
    let scratch = tempfile::tempdir_in(&cache)?;
    let fetched = Command::new("sh")
        .args(["-ec", FETCH])
        .env("PACKAGES", packages)
        .current_dir(&scratch)
        .kill_on_drop(true)
        .output()
        .await?;
    ensure!(
        fetched.status.success(),
        "{}",
        String::from_utf8_lossy(&fetched.stderr).trim()
    );
    match fs::rename(scratch.path().join("fonts"), &fonts) {
        // Unless another demo has fetched them meanwhile.
        Err(error) if !fonts.exists() => Err(error.into()),
        _ => Ok(fonts),
    }
}
