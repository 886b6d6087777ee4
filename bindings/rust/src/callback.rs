//! The way of a callback's panic or error around the C call that it interrupts.

use std::any::Any;
use std::cell::Cell;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};

use crate::error::Cause;

enum Interruption {
    Panic(Box<dyn Any + Send>),
    Failure(Cause),
}

thread_local! {
    // Callbacks run on the caller's thread. This thread-local is unreachable only while the thread
    // ends. The caller then gets the library's own error instead of the callback's.
    static CARRIED: Cell<Option<Interruption>> = const { Cell::new(None) };
}

/// Runs a callback, and answers the library for it.
pub(crate) fn shielded(callback: impl FnOnce() -> Result<ControlFlow<()>, Cause>) -> i32 {
    // The panic is resumed, so the caller sees no more broken state than without the library.
    let interruption = match panic::catch_unwind(AssertUnwindSafe(callback)) {
        Ok(Ok(flow)) => return i32::from(flow.is_break()),
        Ok(Err(cause)) => Interruption::Failure(cause),
        Err(payload) => Interruption::Panic(payload),
    };
    let _ = CARRIED.try_with(|carried| carried.set(Some(interruption)));
    1
}

/// After a failed call: resumes its callback's panic, or returns its error.
pub(crate) fn resume() -> Option<Cause> {
    match CARRIED.try_with(Cell::take).ok()?? {
        Interruption::Panic(payload) => panic::resume_unwind(payload),
        Interruption::Failure(cause) => Some(cause),
    }
}
