//! libpq's rules for certificates, where sqlx has none or others.

use std::{env, fs};

use base64::prelude::{BASE64_STANDARD, Engine};
use sqlx::postgres::{PgConnectOptions, PgSslMode};

use super::Parameters;

pub(super) const MODES: &str = "disable, allow, prefer, require, verify-ca or verify-full";
const PEM: &str = "-----BEGIN";

pub(super) fn as_libpq(
    mut options: PgConnectOptions,
    parameters: &Parameters,
) -> Result<PgConnectOptions, String> {
    let in_url = |name: &str| {
        let last = parameters.iter().rfind(|(given, _)| given == name);
        last.map(|(_, value)| value.clone())
    };
    let setting = |name: &str| {
        let variable = || env::var(format!("PG{}", name.to_uppercase())).ok();
        in_url(name)
            .or_else(variable)
            .filter(|value| !value.is_empty())
    };
    // sqlx takes a misspelt variable for `prefer`, which checks nothing.
    let mode = setting("sslmode").map(|mode| mode.parse::<PgSslMode>());
    let mode = mode
        .transpose()
        .map_err(|_| format!("it gives no `sslmode`, and PGSSLMODE is not {MODES}"))?;

    match (setting("sslrootcert").as_deref(), mode) {
        (Some("system"), None | Some(PgSslMode::VerifyFull)) => {
            options = options.ssl_mode(PgSslMode::VerifyFull);
            options = options.ssl_root_cert_from_pem(system_roots());
        }
        (Some("system"), Some(_)) => {
            let problem = "`sslrootcert=system` trusts any public certificate unless the host's name is checked; use sslmode=verify-full";
            return Err(problem.into());
        }
        (Some(root), Some(PgSslMode::Require)) => {
            check_file("sslrootcert", root)?;
            options = options.ssl_mode(PgSslMode::VerifyCa);
        }
        (Some(root), Some(PgSslMode::VerifyCa | PgSslMode::VerifyFull)) => {
            check_file("sslrootcert", root)?;
        }
        _ => {}
    }
    for name in ["sslcert", "sslkey"] {
        let used = match options.get_ssl_mode() {
            PgSslMode::Disable | PgSslMode::Allow => None,
            // The server may have no TLS, and the variable be meant for another.
            PgSslMode::Prefer => in_url(name),
            _ => setting(name),
        };
        used.map_or(Ok(()), |path| check_file(name, &path))?;
    }
    Ok(options)
}

/// Without this, a missing file is an I/O error that names nothing, and looks like an outage.
fn check_file(name: &str, path: &str) -> Result<(), String> {
    // sqlx lets a variable hold the PEM itself, which may be a private key and must not be quoted.
    if path.contains(PEM) {
        return Ok(());
    }
    match fs::read(path) {
        Ok(bytes) if String::from_utf8_lossy(&bytes).contains(PEM) => Ok(()),
        Ok(_) => Err(format!(
            "the `{name}` file {path:?} is not PEM; convert it with openssl"
        )),
        Err(error) => Err(format!("cannot read the `{name}` file {path:?}: {error}")),
    }
}

/// A store that cannot be read adds none. sqlx has Mozilla's roots in any case.
fn system_roots() -> Vec<u8> {
    let roots = rustls_native_certs::load_native_certs().certs;
    let pem = roots.iter().map(|root| {
        let root = BASE64_STANDARD.encode(root);
        format!("-----BEGIN CERTIFICATE-----\n{root}\n-----END CERTIFICATE-----\n")
    });
    pem.collect::<String>().into_bytes()
}
