//! The records that make a payload large.

use std::hash::{DefaultHasher, Hash, Hasher};

use bench_contestant::Item;

/// An item's length as JSON, with its comma.
const ITEM_BYTES: usize = 200;
const NOTE_BYTES: usize = 133;
/// One in eight is a space, which makes words.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz.,    ";

/// So many bytes of JSON, the same in every run. Only the names of fields repeat.
///
/// Postgres compresses each value by itself, so all of a trial's jobs can carry the same items.
pub fn items(bytes: usize) -> Vec<Item> {
    let mut hasher = DefaultHasher::new();
    let mut random = || {
        0_u8.hash(&mut hasher);
        hasher.finish()
    };
    let item = |_| Item {
        id: format!("{:016x}{:016x}", random(), random()),
        cents: (100_000 + random() % 900_000) as u32,
        note: (0..NOTE_BYTES)
            .map(|_| char::from(LETTERS[random() as usize % LETTERS.len()]))
            .collect(),
    };
    (0..bytes / ITEM_BYTES).map(item).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_are_as_long_as_was_asked() {
        for bytes in [1_000, 100_000] {
            let json = serde_json::to_string(&items(bytes)).unwrap();
            assert!(json.len().abs_diff(bytes) < bytes / 100, "{}", json.len());
        }
    }
}
