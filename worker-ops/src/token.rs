use std::{fmt, io};

use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

/// Who may read the backlog and the metrics.
#[derive(Clone)]
pub(crate) enum Guard {
    Open,
    /// A digest, so that the time of a comparison does not tell the token's length either.
    Token([u8; 32]),
    /// The token cannot be used. An empty variable must not leave the door open.
    Shut,
}

impl Guard {
    pub fn new(token: &str) -> Self {
        let usable = !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic());
        if usable {
            Self::Token(Sha256::digest(token).into())
        } else {
            Self::Shut
        }
    }

    pub fn check(&self) -> io::Result<()> {
        let problem =
            "invalid token: use one or more visible ASCII characters, with no space or line break";
        match self {
            Self::Shut => Err(io::Error::new(io::ErrorKind::InvalidInput, problem)),
            Self::Open | Self::Token(_) => Ok(()),
        }
    }

    pub fn admits(&self, offered: Option<&str>) -> bool {
        match (self, offered) {
            (Self::Open, _) => true,
            (Self::Token(digest), Some(offered)) => {
                digest.ct_eq(&Sha256::digest(offered)[..]).into()
            }
            (Self::Token(_), None) | (Self::Shut, _) => false,
        }
    }
}

impl fmt::Debug for Guard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Open => "Open",
            Self::Token(_) => "Token",
            Self::Shut => "Shut",
        })
    }
}

pub(crate) fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme
        .eq_ignore_ascii_case("bearer")
        .then_some(token.trim_start())
}
