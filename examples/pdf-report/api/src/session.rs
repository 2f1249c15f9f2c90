//! Sessions, as signed tokens that no process needs to remember.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use jsonwebtoken::errors::{Error, ErrorKind};
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use pdf_report_job::Owner;
use serde::{Deserialize, Serialize};

use crate::{App, Problem};

const ALGORITHM: Algorithm = Algorithm::HS256;

/// Signs and checks session tokens, which are JSON Web Tokens.
#[derive(Clone)]
pub struct Sessions(Arc<(EncodingKey, DecodingKey)>);

#[derive(Serialize, Deserialize)]
struct Claims {
    sub: Owner,
    exp: u64,
}

impl Sessions {
    /// Sessions under `secret`, which every API process must share.
    pub fn new(secret: &[u8]) -> Result<Self, Error> {
        Ok(Self(Arc::new((
            EncodingKey::from_secret(secret)?,
            DecodingKey::from_secret(secret)?,
        ))))
    }

    /// A token that stands for `owner` until `lifetime` has passed.
    pub fn sign(&self, owner: Owner, lifetime: Duration) -> Result<String, Error> {
        let exp = jsonwebtoken::get_current_timestamp().saturating_add(lifetime.as_secs());
        jsonwebtoken::encode(
            &Header::new(ALGORITHM),
            &Claims { sub: owner, exp },
            &self.0.0,
        )
    }

    fn check(&self, token: &str) -> Result<Owner, Error> {
        let mut validation = Validation::new(ALGORITHM);
        validation.leeway = 0;
        Ok(
            jsonwebtoken::decode::<Claims>(token, &self.0.1, &validation)?
                .claims
                .sub,
        )
    }
}

/// Whoever signed in. A route that takes one answers 401 to anyone else.
pub(crate) struct Caller(pub Owner);

impl FromRequestParts<App> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self, Problem> {
        let refuse = |why| Problem::new(StatusCode::UNAUTHORIZED, format!("Authorization: {why}."));
        let (_, token) = request
            .headers
            .get(header::AUTHORIZATION)
            .and_then(|value| value.to_str().ok()?.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("Bearer"))
            .ok_or_else(|| refuse("send `Bearer` and a session token"))?;
        app.sessions
            .check(token.trim())
            .map(Self)
            .map_err(|error| match error.kind() {
                ErrorKind::ExpiredSignature => refuse("the session has expired"),
                _ => refuse("the session token is not valid"),
            })
    }
}
