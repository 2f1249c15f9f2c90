/// Jobs of one queue of which only so many may run at once, across all workers.
///
/// Jobs are let out of the group in enqueue order; a delayed job joins the line when its delay
/// ends. A job keeps its place through retries, so a limit of 1 is strict order. A job that finally
/// fails, or is cancelled, gives up its place and the group goes on. Jobs that wait on their group
/// hold no slot and are not part of the backlog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub(crate) name: String,
    pub(crate) limit: u32,
}

impl Group {
    /// At most `limit` jobs named `name` at once. Where a group's jobs disagree on the limit, the
    /// first in line decides.
    pub fn new(name: impl Into<String>, limit: u32) -> Self {
        Self {
            name: name.into(),
            limit,
        }
    }
}
