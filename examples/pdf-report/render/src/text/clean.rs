//! Deals with the characters that steer text instead of being drawn.

/// Splits `text` at line ends of any convention. A run of blank lines becomes one empty paragraph.
pub(super) fn paragraphs(text: &str) -> Vec<String> {
    let mut paragraphs: Vec<_> = text
        .trim()
        .replace("\r\n", "\n")
        .split([
            '\n', '\r', '\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}',
        ])
        .map(|paragraph| printable(paragraph.trim_end()))
        .collect();
    paragraphs.dedup_by(|a, b| a.is_empty() && b.is_empty());
    paragraphs.pop_if(|last| last.is_empty());
    paragraphs
}

/// The start of `text` on one line, with an ellipsis if it goes past `limit` characters.
pub(crate) fn excerpt(text: &str, limit: usize) -> String {
    let mut line = printable(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    if let Some((end, _)) = line.char_indices().nth(limit) {
        line.replace_range(end.., "…");
    }
    line
}

/// Spells out control characters, so that a student can see why such an answer did not match.
fn printable(paragraph: &str) -> String {
    let mut printable = String::with_capacity(paragraph.len());
    for c in paragraph.chars() {
        match c {
            '\t' => printable.push_str("    "),
            c if c.is_control() => printable.push_str(&format!("\\x{:02X}", u32::from(c))),
            c => printable.push(c),
        }
    }
    printable
}
