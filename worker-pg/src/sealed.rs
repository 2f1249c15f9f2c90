/// Keeps users from implementing the extension traits, so that methods can be added to them.
pub trait Sealed {}

impl Sealed for worker_core::Client {}
impl Sealed for worker_core::Context {}
impl<J> Sealed for worker_core::Batch<J> {}
