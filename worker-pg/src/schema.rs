use std::fmt;

use sqlx::AssertSqlSafe;
use worker_core::Error;

/// The name of the ledger's schema, checked so that it is safe to write into SQL.
#[derive(Clone, Debug)]
pub(crate) struct Schema(String);

impl Schema {
    pub fn new(name: &str) -> Result<Self, Error> {
        let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
        let plain = name.len() <= 63
            && name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(allowed);
        if !plain || name.starts_with("pg_") {
            let problem = format!(
                "{name:?}; use up to 63 of a-z, 0-9 and _, starting with a letter and not with pg_"
            );
            return Err(Error::invalid("schema", problem));
        }
        // The migration sets options on every function that it finds in its schema.
        if name == "public" {
            return Err(Error::invalid(
                "schema",
                "the ledger needs one to itself, such as \"worker\"",
            ));
        }
        Ok(Self(name.to_owned()))
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    /// `statement`, with this schema in place of each `{schema}`.
    pub fn sql(&self, statement: &'static str) -> AssertSqlSafe<String> {
        AssertSqlSafe(statement.replace("{schema}", &self.to_string()))
    }
}

impl fmt::Display for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.0)
    }
}
