//! Reads a database URL as libpq does, or refuses it by name.
//!
//! No error quotes the URL or a parser's error, for either may hold the password.

pub(crate) mod tls;

use sqlx::postgres::PgConnectOptions;
use url::Url;
use worker_core::Error;

use self::tls::Parameters;

const FORM: &str = "write it as postgres://user:password@host:5432/database, with one host, and with any special character in the password percent-encoded";

/// What sqlx obeys. It would ignore any other parameter, and log it with its value.
const SUPPORTED: &str = "sslmode, sslrootcert, sslcert, sslkey, host, hostaddr, port, dbname, user, password, application_name, options, statement-cache-capacity";

/// What libpq, Prisma, JDBC and hosts add. Other names are not quoted: in a password that holds a
/// `?` or an `&`, the rest looks like a parameter.
const UNSUPPORTED: &str = "client_encoding, connect_timeout, fallback_application_name, gssencmode, \
    keepalives, keepalives_count, keepalives_idle, keepalives_interval, load_balance_hosts, passfile, \
    require_auth, requirepeer, requiressl, service, ssl, ssl_max_protocol_version, \
    ssl_min_protocol_version, sslaccept, sslcertmode, sslcompression, sslcrl, sslcrldir, sslfactory, \
    sslidentity, sslnegotiation, sslpassword, sslsni, socket_timeout, statement_timeout, supa, \
    target_session_attrs, tcp_user_timeout, uselibpqcompat";

/// Reads a database URL as [`PgLedger::connect`](crate::PgLedger::connect) does, for a pool of your own.
///
/// Unlike sqlx's parser, it has the server's certificate and name checked wherever there is an
/// `sslrootcert`, and refuses a parameter that would have no effect.
///
/// ```no_run
/// # async fn run(url: &str) -> Result<(), worker_core::Error> {
/// use worker_pg::{PgLedger, connect_options, sqlx::postgres::PgPoolOptions};
///
/// let pool = PgPoolOptions::new().max_connections(30).connect_lazy_with(connect_options(url)?);
/// let ledger = PgLedger::builder().with_pool(pool).await?;
/// # Ok(()) }
/// ```
pub fn connect_options(url: &str) -> Result<PgConnectOptions, Error> {
    read(url).map_err(|problem| Error::invalid("database URL", problem))
}

fn read(text: &str) -> Result<PgConnectOptions, String> {
    let url = Url::parse(text).map_err(|_| FORM)?;
    if url.scheme() == "jdbc" {
        return Err("it is JDBC's; write it without `jdbc:`".into());
    }
    // A password with a bare `#` or `/` ends the host early, and the real host follows the `@`.
    let after_at = url.path().split_once('@').unwrap_or_default().1;
    let is_cut_short = url.fragment().is_some() || after_at.contains(['/', ':']);
    if !url.scheme().starts_with("postgres") || is_cut_short {
        return Err(FORM.into());
    }
    let mut parameters = Parameters::new();
    for (place, (name, value)) in (1..).zip(url.query_pairs()) {
        let kept = translate(place, &name, &value)?;
        parameters.extend(kept.map(|(name, value)| (name.to_owned(), value.to_owned())));
    }

    let options = parse(&url, &parameters).ok_or_else(|| {
        let mut singly = parameters.chunks(1);
        let bad = singly.find(|one| parse(&url, one).is_none() && parse(&url, &[]).is_some());
        match bad.map(|one| one[0].0.as_str()) {
            Some("sslmode") => format!("`sslmode` must be {}", tls::MODES),
            Some(name) => format!("`{name}` has a value that it cannot take"),
            None => FORM.into(),
        }
    })?;
    if options.get_host().contains(',') {
        return Err("it lists several hosts; give one host that leads to the primary".into());
    }
    // PgBouncer refuses this start-up parameter, and Postgres 12 made it needless.
    tls::as_libpq(options.extra_float_digits(None), &parameters)
}

fn parse(url: &Url, parameters: &[(String, String)]) -> Option<PgConnectOptions> {
    let mut url = url.clone();
    url.query_pairs_mut().clear().extend_pairs(parameters);
    url.as_str().parse().ok()
}

/// The parameter as sqlx should get it, or none if it asks for what is done anyway.
fn translate<'a>(
    place: usize,
    name: &'a str,
    value: &'a str,
) -> Result<Option<(&'a str, &'a str)>, String> {
    let is_in = |list: &str| list.split(", ").any(|listed| listed == name);
    let advice = match (name, value.to_ascii_lowercase().as_str()) {
        ("ssl-mode", _) => return Ok(Some(("sslmode", value))),
        ("ssl-root-cert" | "ssl-ca", _) => return Ok(Some(("sslrootcert", value))),
        ("ssl-cert", _) => return Ok(Some(("sslcert", value))),
        ("ssl-key", _) => return Ok(Some(("sslkey", value))),
        ("ssl", "true") => return Ok(Some(("sslmode", "require"))),
        _ if is_in(SUPPORTED) || name.starts_with("options[") && name.ends_with(']') => {
            return Ok(Some((name, value)));
        }
        ("channel_binding" | "gssencmode", "disable" | "prefer")
        | ("client_encoding", "utf8" | "utf-8")
        | ("load_balance_hosts", "disable")
        | ("pgbouncer", "false")
        | ("sslnegotiation", "postgres")
        | ("sslsni", "1")
        | ("target_session_attrs", "any") => return Ok(None),
        ("channel_binding", _) => {
            "remove it, and use sslmode=verify-full, which also keeps out a false server"
        }
        ("pgbouncer", _) => {
            "remove it; behind PgBouncer, set its max_prepared_statements above 0 and use `listen(false)`"
        }
        ("schema" | "currentSchema" | "search_path", _) => {
            "remove it; the ledger's schema is a setting of its own, and options=-csearch_path=NAME sets your queries'"
        }
        ("connection_limit" | "pool_timeout" | "pool_max_conns", _) => {
            "remove it; to size the pool, give your own to `with_pool`"
        }
        _ if is_in(UNSUPPORTED) => &format!("use only {SUPPORTED}"),
        _ => {
            return Err(format!(
                "parameter {place} after the `?` is not supported; use only {SUPPORTED}"
            ));
        }
    };
    Err(format!("`{name}` is not supported; {advice}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parameter_that_the_driver_would_log_is_refused_unquoted() {
        for query in ["", "?", "?sslmode=require&password=x&options[jit]=off"] {
            assert!(read(&format!("postgres://u:pass@h/db{query}")).is_ok());
        }
        for name in ["options[hunter2", "Password", "pasword", "hunter2"] {
            let url = format!("postgres://h/db?sslmode=require&{name}=hunter2");
            let refusal = read(&url).unwrap_err();
            assert!(refusal.contains("parameter 2") && !refusal.contains("hunter2"));
        }
    }

    #[test]
    fn verify_ca_checks_the_name_too_and_a_socket_needs_no_tls() {
        let mode = |url| format!("{:?}", read(url).unwrap().get_ssl_mode());
        assert_eq!(
            mode("postgres://a%2Fb%40@h/db?sslmode=verify-ca"),
            "VerifyFull"
        );
        assert_eq!(
            mode("postgres://a%2Fb%40@h/db?sslmode=require&sslrootcert="),
            "Require"
        );
        assert_eq!(
            mode("postgres:///db?host=/run&sslmode=prefer&sslrootcert=ca.pem"),
            "Prefer"
        );
    }

    #[test]
    fn values_reach_the_driver_as_they_were_written() {
        let url = "postgresql://u:p@ss@h/a@b?application_name=a%2Bb%26c&options=-c%20jit%3Doff";
        let options = read(url).unwrap();
        assert_eq!(
            (options.get_host(), options.get_database()),
            ("h", Some("a@b"))
        );
        assert_eq!(options.get_application_name(), Some("a+b&c"));
        assert!(options.get_options().unwrap().ends_with("-c jit=off"));
    }
}
