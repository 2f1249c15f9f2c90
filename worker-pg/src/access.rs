//! The grants that each sort of role needs. An upgrade repeats them, so users need not know the tables.

use worker_core::Error;

use crate::schema::Schema;

/// What a role is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Enqueue, send signals, and read any job.
    Producer,
    /// Do everything except migrate.
    Worker,
    /// Read everything, and change nothing.
    Reader,
}

const EVERYONE: &str = "grant usage on schema {schema} to {role};\n";

const PRODUCER: &str = "\
grant select on {schema}.migration, {schema}.ledger, {schema}.jobs, {schema}.steps to {role};
grant insert on {schema}.job, {schema}.line, {schema}.wake, {schema}.edge, {schema}.journal, {schema}.job_tag, {schema}.freed_key to {role};
grant select, insert, delete on {schema}.job_key to {role};
";

const WORKER: &str = "\
grant select, insert, update, delete on all tables in schema {schema} to {role};
revoke insert, update, delete on {schema}.migration from {role};
";

const WRITERS: &str = "grant update on {schema}.time_seen, {schema}.time_lost to {role};\n";

const READER: &str = "grant select on all tables in schema {schema} to {role};\n";

/// For a database that revokes `execute` from `public`. It leaves out the `security definer` functions, which
/// users grant one by one.
const FUNCTIONS: &str = "\
do $functions$ declare f regprocedure; begin
    for f in select oid from pg_proc where pronamespace = '{schema}'::regnamespace and not prosecdef
                                       and not has_function_privilege('public', oid, 'execute') loop
        execute format('grant execute on function %s to ', f) || $role${role}$role$;
    end loop;
end $functions$;
";

impl Access {
    /// The statements, with `{role}` left to be filled in.
    pub(crate) fn template(self, schema: &Schema) -> String {
        let own: &[_] = match self {
            Self::Producer => &[PRODUCER, WRITERS],
            Self::Worker => &[WORKER, WRITERS],
            Self::Reader => &[READER],
        };
        [EVERYONE, &own.concat(), FUNCTIONS]
            .concat()
            .replace("{schema}", &schema.to_string())
    }

    /// The statements that grant this access to `role`, which is quoted and so is case-sensitive.
    pub fn sql(self, schema: &str, role: &str) -> Result<String, Error> {
        // Postgres would cut a longer name short. `$` could end the quotes around the last statement.
        if role.is_empty() || role.len() > 63 || role.contains(|c: char| c.is_control() || c == '$')
        {
            let problem = "use 1 to 63 bytes, with no `$` or control character";
            return Err(Error::invalid("role", problem));
        }
        if role == "public" {
            return Err(Error::invalid("role", "public is every role; name one"));
        }
        let quoted = format!("\"{}\"", role.replace('"', "\"\""));
        Ok(self
            .template(&Schema::new(schema)?)
            .replace("{role}", &quoted))
    }
}
