//! The demo's verdict, read from the database.

use std::fmt;

use anyhow::{Result, ensure};
use sqlx::PgPool;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counts {
    submitted: i64,
    reports: i64,
    notifications: i64,
    /// Reports of a job, and notifications of an exam, beyond the first.
    duplicates: i64,
}

impl Counts {
    pub async fn read(pool: &PgPool) -> Result<Self> {
        let (submitted, reports, notifications, duplicates) = sqlx::query_as(
            "select (select count(*) from worker.jobs),
                    (select count(*) from report),
                    (select count(*) from notification),
                    (select count(*) - count(distinct job_id) from report)
                        + (select count(*) - count(distinct exam) from notification)",
        )
        .fetch_one(pool)
        .await?;
        Ok(Self {
            submitted,
            reports,
            notifications,
            duplicates,
        })
    }

    pub fn check(self, exams: i64) -> Result<()> {
        let expected = Self {
            submitted: exams,
            reports: exams,
            notifications: exams,
            duplicates: 0,
        };
        ensure!(self == expected, "the counts should be\n{expected}");
        Ok(())
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "   submitted      {}", self.submitted)?;
        writeln!(f, "   reports        {}", self.reports)?;
        writeln!(f, "   notifications  {}", self.notifications)?;
        write!(f, "   duplicates     {}", self.duplicates)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_wrong_count_fails_the_demo() {
        let right = Counts {
            submitted: 6,
            reports: 6,
            notifications: 6,
            duplicates: 0,
        };
        assert!(right.check(6).is_ok());
        for wrong in [
            Counts {
                submitted: 7,
                ..right
            },
            Counts {
                reports: 5,
                ..right
            },
            Counts {
                notifications: 7,
                ..right
            },
            Counts {
                duplicates: 1,
                ..right
            },
        ] {
            assert!(wrong.check(6).is_err(), "{wrong:?}");
        }
    }
}
