//! Reads users' JSON. serde's errors quote what does not fit, and errors end up in logs.

mod trace;

use serde::Deserialize;
use serde::de::Error as _;

use crate::redact::serde_message;

/// As `serde_json::from_str`, but its error gives the place and the expected type, and no value.
pub fn read<'a, T: Deserialize<'a>>(json: &'a str) -> serde_json::Result<T> {
    serde_json::from_str(json).map_err(|error| {
        // The other errors have fixed words and a position.
        if !error.is_data() {
            return error;
        }
        let (path, type_name) = trace::place_of_error::<T>(json);
        // A type's own words are left out too, for those of dates, ids and the like quote their input.
        let problem = serde_message(&error.to_string());
        let problem = problem.unwrap_or_else(|| format!("the value is not a valid `{type_name}`"));
        serde_json::Error::custom(format!("at {path}: {problem}"))
    })
}

#[cfg(test)]
mod tests;
