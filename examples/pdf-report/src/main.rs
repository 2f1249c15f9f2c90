//! The exam site's one program. `pdf-report --help` lists its commands.

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match pdf_report::Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
