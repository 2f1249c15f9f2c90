//! Runs the recipes as a reader would. Each asserts its own outcome.

// The attribute `apply` names a target that this compiler does not know.
#![allow(unexpected_cfgs)]

use std::collections::BTreeSet;
use std::process::{Command, ExitCode, Output};
use std::sync::Mutex;
use std::{fs, thread};

use test_harness::{apply, case};

/// A recipe mostly waits.
const AT_ONCE: usize = 12;

fn main() -> ExitCode {
    test_harness::run(3)
}

fn recipes(arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_recipes"));
    command.args(arguments).output().unwrap()
}

fn listed() -> BTreeSet<String> {
    let list = String::from_utf8(recipes(&[]).stdout).unwrap();
    let names = list.lines().filter_map(|line| line.split(' ').next());
    names.map(str::to_owned).collect()
}

#[apply(case)]
fn every_recipe_holds_what_it_asserts_and_says_so() {
    let waiting = Mutex::new(listed());
    let next = || waiting.lock().unwrap().pop_first();
    thread::scope(|scope| {
        for _ in 0..AT_ONCE {
            scope.spawn(|| {
                while let Some(name) = next() {
                    let output = recipes(&[&name]);
                    let errors = String::from_utf8_lossy(&output.stderr);
                    assert!(output.status.success(), "{name} failed:\n{errors}");
                    assert!(!output.stdout.is_empty(), "{name} printed nothing");
                }
            });
        }
    });
}

#[apply(case)]
fn the_list_names_every_recipe_file() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap();
    let files = files
        .map(|file| file.unwrap().file_name().into_string().unwrap())
        .filter_map(|file| file.strip_suffix(".rs").map(str::to_owned))
        .filter(|name| name != "main" && name != "support");
    assert_eq!(listed(), files.collect());
}

#[apply(case)]
fn an_unknown_name_is_refused() {
    let output = recipes(&["cancle"]);
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("no recipe is named \"cancle\""));
}
