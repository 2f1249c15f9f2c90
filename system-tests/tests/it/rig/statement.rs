//! Text that picks out each of the ledger's statements on the wire. A test whose trap is never
//! sprung fails, so these cannot go stale unseen.

pub const RENEW: &str = ".renew(";
pub const PULSE: &str = ".pulse(";
pub const REPAIR: &str = ".repair(";
pub const SETTLE: &str = "settle(";
pub const MARK_SENT: &str = ".mark_sent(";
pub const COMMIT: &str = "COMMIT";
pub const BEGIN: &str = "begin";
pub const ENQUEUE: &str = "enqueue(";
pub const TAKE: &str = ".take_jobs(";
pub const CLAIM: &str = ".claim_jobs(";
pub const RECORD_STEP: &str = ".record_step(";
