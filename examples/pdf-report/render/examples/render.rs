//! Renders one exam with no queue or database, for work on the report's look.
//!
//! `cargo run -p pdf-report-render --example render < examples/pdf-report/sample-exam.json > report.pdf`

use std::error::Error;
use std::io::{self, Write};
use std::ops::ControlFlow;

use pdf_report_render::{Fonts, render};

fn main() -> Result<(), Box<dyn Error>> {
    tracing_subscriber::fmt().with_writer(io::stderr).init();
    let exam = serde_json::from_reader(io::stdin().lock())?;
    let report = render(&Fonts::load(), &exam, |_| ControlFlow::Continue(()))?;
    Ok(io::stdout().write_all(&report.pdf)?)
}
