//! Compares `desired_workers` with queue length as signals for KEDA, on a model of Kubernetes.
//!
//! `cargo run -p autoscaling-sim -- PLOT.svg [SEED]` writes the plot and prints the table that
//! `docs/autoscaling.md` shows.

mod autoscaler;
mod comparison;
mod fleet;
mod plot;
mod signal;
mod simulation;
mod workload;

use std::process::ExitCode;

const SEED: u64 = 1;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match run(&args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: &[String]) -> Result<(), String> {
    let (path, seed) = match args {
        [path] if !path.starts_with('-') => (path, SEED),
        [path, seed] => (path, seed.parse().map_err(|e| format!("SEED: {e}"))?),
        _ => return Err("usage: autoscaling-sim PLOT.svg [SEED]".to_owned()),
    };
    let comparisons = comparison::compare(seed);
    print!("{}", comparison::table(&comparisons));
    std::fs::write(path, plot::svg(&comparisons)).map_err(|e| format!("cannot write {path}: {e}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_docs_show_what_the_simulation_gives() {
        let comparisons = comparison::compare(SEED);
        let table = comparison::table(&comparisons);
        assert!(
            include_str!("../../../docs/autoscaling.md").contains(&table),
            "docs/autoscaling.md should hold:\n{table}"
        );
        assert!(
            include_str!("../../../docs/autoscaling.svg") == plot::svg(&comparisons),
            "run `cargo run -p autoscaling-sim -- docs/autoscaling.svg`"
        );
    }
}
