use anyhow::Result;
use sqlx::{Connection, Executor, PgConnection};
use worker_localstack::database;

#[tokio::test]
async fn each_database_is_empty_and_separate() -> Result<()> {
    let (first, second) = tokio::try_join!(database(), database())?;
    for database in [&first, &second] {
        let mut connection = PgConnection::connect(database.url()).await?;
        connection.execute("CREATE TABLE only_once ()").await?;
    }
    Ok(())
}
