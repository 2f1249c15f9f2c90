//! A statement that is put together from parts.

use serde::de::DeserializeOwned;
use sqlx::{Encode, Postgres, QueryBuilder, Type};
use worker_core::Error;

use super::Admin;
use crate::schema::Schema;

/// Its text is all `&'static str`, so a user's words can enter it only as bound values.
pub(super) struct Sql {
    builder: QueryBuilder<Postgres>,
    schema: Schema,
    /// A `set local` for the planner.
    pub setting: Option<&'static str>,
}

impl Sql {
    pub fn push(&mut self, text: &'static str) -> &mut Self {
        self.builder.push(self.schema.sql(text).0);
        self
    }

    pub fn bind<'v>(&mut self, value: impl Encode<'v, Postgres> + Type<Postgres>) -> &mut Self {
        self.builder.push_bind(value);
        self
    }

    /// Adds a condition with the value in place of each `?`, if there is a value.
    pub fn and<'v, V>(&mut self, condition: &'static str, value: Option<V>) -> &mut Self
    where
        V: Encode<'v, Postgres> + Type<Postgres> + Clone,
    {
        let Some(value) = value else { return self };
        let mut parts = condition.split('?');
        self.push(" and ").push(parts.next().unwrap_or_default());
        parts.fold(self, |sql, after| sql.bind(value.clone()).push(after))
    }
}

impl Admin {
    pub(super) fn sql(&self, start: &'static str) -> Sql {
        let schema = self.0.db.schema.clone();
        let builder = QueryBuilder::new(schema.sql(start).0);
        Sql {
            builder,
            schema,
            setting: None,
        }
    }

    /// Runs a statement whose rows are each one JSON value.
    pub(super) async fn fetch<T>(&self, mut sql: Sql) -> Result<Vec<T>, Error>
    where
        T: DeserializeOwned + Send + Unpin + 'static,
    {
        self.rows_after(sql.setting, sql.builder.build_query_scalar())
            .await
    }
}
