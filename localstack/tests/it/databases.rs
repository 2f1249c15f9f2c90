use anyhow::Result;
use sqlx::{Connection, Executor, PgConnection};
use test_harness::{apply, case, until};
use url::Url;
use worker_localstack::database;

pub async fn setting(url: &str, name: &str) -> Result<String> {
    let mut connection = PgConnection::connect(url).await?;
    let query = sqlx::query_scalar("SELECT current_setting($1)").bind(name);
    Ok(query.fetch_one(&mut connection).await?)
}

#[apply(case)]
async fn each_database_is_empty_and_separate() -> Result<()> {
    let (first, second) = tokio::try_join!(database(), database())?;
    for database in [&first, &second] {
        let mut connection = PgConnection::connect(database.url()).await?;
        connection.execute("CREATE TABLE only_once ()").await?;
    }
    Ok(())
}

#[apply(case)]
async fn the_shared_server_allows_500_connections_and_asks_for_its_password() -> Result<()> {
    let database = database().await?;
    assert_eq!(setting(database.url(), "max_connections").await?, "500");

    let mut url = Url::parse(database.url())?;
    let password = url.password().unwrap();
    assert!(!format!("{database:?}").contains(&format!(":{password}")));
    url.set_password(Some("wrong")).unwrap();
    let error = PgConnection::connect(url.as_str()).await.unwrap_err();
    assert!(error.to_string().contains("password"), "{error}");
    Ok(())
}

#[apply(case)]
async fn a_database_goes_with_its_handle_even_while_in_use() -> Result<()> {
    let database = database().await?;
    let url = database.url().to_owned();
    let _open = PgConnection::connect(&url).await?;
    drop(database);
    let gone = async || {
        let outcome = PgConnection::connect(&url).await;
        Ok(outcome.is_err_and(|error| error.to_string().contains("does not exist")))
    };
    until("the database is dropped", gone).await
}
