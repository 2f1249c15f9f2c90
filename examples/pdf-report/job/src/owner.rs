use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MAX_CHARS: usize = 100;

/// A user's name. It is checked however it arrives, so it is always safe to store and to log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Owner(String);

/// A text that cannot be an [`Owner`].
#[derive(Debug, thiserror::Error)]
#[error("an owner's name has 1 to {MAX_CHARS} characters, and no control character")]
pub struct InvalidOwner;

impl Owner {
    /// The name.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Owner {
    type Error = InvalidOwner;

    fn try_from(name: String) -> Result<Self, InvalidOwner> {
        let fits = (1..=MAX_CHARS).contains(&name.chars().count());
        if fits && !name.contains(char::is_control) {
            Ok(Self(name))
        } else {
            Err(InvalidOwner)
        }
    }
}

impl FromStr for Owner {
    type Err = InvalidOwner;

    fn from_str(name: &str) -> Result<Self, InvalidOwner> {
        name.to_owned().try_into()
    }
}
