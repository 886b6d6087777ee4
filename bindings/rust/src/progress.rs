//! Progress for the calls that take no options.

use std::ffi::c_void;
use std::ops::ControlFlow;
use std::ptr;

use crate::callback::shielded;
use crate::sys;

/// Runs `calls`, in which this thread's calls on models report to `report`, as a fit reports to
/// [`Options::progress`](crate::Options::progress). They do so in varimax, and while they fill gaps.
/// These scopes do not nest: the end of any one ends the reports.
pub fn with_progress<F, R>(report: F, calls: impl FnOnce() -> R) -> R
where
    F: Fn(usize, f64) -> ControlFlow<()>,
{
    unsafe extern "C" fn forward<F>(report: *mut c_void, pass: i32, done: f64) -> i32
    where
        F: Fn(usize, f64) -> ControlFlow<()>,
    {
        shielded(|| Ok((*report.cast::<F>())(pass as usize, done)))
    }

    extern "C" fn go_on(_: *mut c_void, _: i32, _: f64) -> i32 {
        0
    }

    struct Removal;
    impl Drop for Removal {
        fn drop(&mut self) {
            // SAFETY: this callback ignores its context.
            unsafe { sys::prinax_set_progress(go_on, ptr::null_mut()) }
        }
    }

    let _removal = Removal;
    // SAFETY: the callback is removed before `report` is dropped, even after a panic.
    unsafe { sys::prinax_set_progress(forward::<F>, ptr::addr_of!(report) as *mut c_void) };
    calls()
}
