//! Renders reports and reads the PDFs back.

mod fonts;
mod progress;
mod report;

use std::ops::ControlFlow;
use std::sync::LazyLock;

use pdf_report_render::{Answer, Exam, Fonts, Report, render};

/// The built-in faces alone, which are the same on every machine.
static BUILT_IN: LazyLock<Fonts> = LazyLock::new(|| Fonts::with_fallbacks([]));

fn sample() -> Exam {
    serde_json::from_str(include_str!("../../../sample-exam.json")).unwrap()
}

fn answering(given: &str) -> Exam {
    Exam {
        answers: vec![Answer {
            given: given.into(),
            ..Answer::default()
        }],
        ..Exam::default()
    }
}

fn rendered(fonts: &Fonts, exam: &Exam) -> Report {
    render(fonts, exam, |_| ControlFlow::Continue(())).unwrap()
}

/// The text that a PDF reader finds in a report, without its white space.
struct Text(String);

impl Text {
    fn of(report: &Report) -> Self {
        let document = lopdf::Document::load_mem(&report.pdf).unwrap();
        let pages: Vec<_> = document.get_pages().into_keys().collect();
        assert_eq!(pages.len(), report.pages);
        Self(
            document
                .extract_text(&pages)
                .unwrap()
                .split_whitespace()
                .collect(),
        )
    }

    fn has(&self, text: &str) -> bool {
        self.0
            .contains(&text.split_whitespace().collect::<String>())
    }

    #[track_caller]
    fn assert_has(&self, text: &str) {
        assert!(self.has(text), "{text:?} is not in {:?}", self.0);
    }
}
