//! Reads JSON Lines in batches, with bounded memory.

use std::io::{self, BufRead, Read};

use serde::Deserialize;
use serde_json::value::RawValue;
use worker_core::ledger::NewJob;
use worker_core::limits::MAX_JSON_BYTES;

use super::Settings;

/// The largest payload, and room for the rest.
const MAX_LINE_BYTES: usize = MAX_JSON_BYTES + 16 * 1024;
const BATCH_LINES: usize = 1_000;
const BATCH_BYTES: usize = 4 * 1024 * 1024;

pub(super) struct Line {
    /// From 1, blank lines included.
    pub number: u64,
    pub job: Result<NewJob, String>,
}

/// A misspelt `key` is refused, for without it the job could run twice.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields<'a> {
    kind: String,
    #[serde(borrow)]
    payload: &'a RawValue,
    key: Option<String>,
    queue: Option<String>,
}

pub(super) struct Lines<'a, R> {
    input: R,
    settings: &'a Settings,
    number: u64,
    ended: bool,
}

impl<'a, R: BufRead> Lines<'a, R> {
    pub fn new(input: R, settings: &'a Settings) -> Self {
        Self {
            input,
            settings,
            number: 0,
            ended: false,
        }
    }

    /// The next lines that are not blank, or none at the end.
    pub fn batch(&mut self) -> io::Result<Vec<Line>> {
        let (mut batch, mut size) = (Vec::new(), 0);
        while !self.ended && batch.len() < BATCH_LINES && size < BATCH_BYTES {
            let mut bytes = Vec::new();
            let mut limited = (&mut self.input).take(MAX_LINE_BYTES as u64 + 1);
            self.ended = limited.read_until(b'\n', &mut bytes)? == 0;
            self.number += 1;
            let job = if bytes.len() > MAX_LINE_BYTES {
                if !bytes.ends_with(b"\n") {
                    self.input.skip_until(b'\n')?;
                }
                Err(format!(
                    "too long; a payload is at most {MAX_JSON_BYTES} bytes"
                ))
            } else {
                match str::from_utf8(&bytes).map(|text| text.trim_start_matches('\u{feff}')) {
                    Ok(text) if text.trim().is_empty() => continue,
                    Ok(text) => self.parse(text.trim_end()),
                    Err(_) => Err("not UTF-8; save the file in that encoding".into()),
                }
            };
            size += bytes.len();
            batch.push(Line {
                number: self.number,
                job,
            });
        }
        Ok(batch)
    }

    fn parse(&self, text: &str) -> Result<NewJob, String> {
        if !text.trim_start().starts_with('{') {
            return Err(r#"not an object; write {"kind": …, "payload": …} on each line"#.into());
        }
        // The parser sees one line, and would call it the first.
        let Fields {
            kind,
            payload,
            key,
            queue,
        } = serde_json::from_str(text).map_err(|error| {
            error
                .to_string()
                .replace(" at line 1 column ", " at column ")
        })?;
        let job = self.settings.job(kind, payload.get(), key, queue);
        job.map_err(|error| error.to_string())
    }
}
