//! Reports progress to the caller, who may answer by cancelling.

use std::ops::{ControlFlow, Range};

use crate::Error;

type Callback<'a> = &'a mut dyn FnMut(f32) -> ControlFlow<()>;

/// One stage of a render: `total` units of work that fill `span` of the whole.
pub(crate) struct Progress<'a> {
    callback: Callback<'a>,
    span: Range<f32>,
    done: usize,
    total: usize,
}

impl<'a> Progress<'a> {
    pub(crate) fn new(callback: Callback<'a>, span: Range<f32>, total: usize) -> Self {
        Self {
            callback,
            span,
            done: 0,
            total: total.max(1),
        }
    }

    pub(crate) fn advance(&mut self, units: usize) -> Result<(), Error> {
        self.done += units;
        let Range { start, end } = self.span;
        let fraction = start + (end - start) * (self.done as f32 / self.total as f32);
        match (self.callback)(fraction.min(end)) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::Cancelled),
        }
    }
}
