use std::ffi::{CStr, CString};
use std::fmt;

use crate::sys;

/// The result of a call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// The kind of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// A wrong shape, or a value out of range.
    Argument,
    /// NaN or Inf in the data, or results that overflow.
    Data,
    /// An allocation failed.
    Memory,
    /// A LAPACK routine failed, and so did its fallbacks.
    Solver,
    /// `PRINAX_ISA` or the LAPACK in use cannot work.
    Environment,
    /// A file cannot be read or written.
    Io,
    /// A saved model is truncated, damaged, foreign or too new.
    Format,
    /// A fault in prinax.
    Internal,
}

/// A failure. It displays as the library's sentence, in which rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    status: Status,
    sentence: String,
}

impl Error {
    pub(crate) fn new(status: Status, sentence: String) -> Self {
        Self { status, sentence }
    }

    pub(crate) fn argument(sentence: String) -> Self {
        Self::new(Status::Argument, sentence)
    }

    /// The kind of failure.
    pub fn status(&self) -> Status {
        self.status
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

impl std::error::Error for Error {}

/// Takes the status that a C call has just returned.
pub(crate) fn check(code: sys::prinax_status) -> Result<()> {
    let status = match code {
        sys::PRINAX_OK => return Ok(()),
        sys::PRINAX_ERROR_ARGUMENT => Status::Argument,
        sys::PRINAX_ERROR_DATA => Status::Data,
        sys::PRINAX_ERROR_MEMORY => Status::Memory,
        sys::PRINAX_ERROR_SOLVER => Status::Solver,
        sys::PRINAX_ERROR_ENVIRONMENT => Status::Environment,
        sys::PRINAX_ERROR_IO => Status::Io,
        sys::PRINAX_ERROR_FORMAT => Status::Format,
        _ => Status::Internal,
    };
    // SAFETY: the text is valid until this thread's next fallible call.
    let sentence = unsafe { CStr::from_ptr(sys::prinax_last_error()) };
    Err(Error::new(status, sentence.to_string_lossy().into_owned()))
}

pub(crate) fn c_integer<T: TryFrom<usize>>(value: usize, name: &str) -> Result<T> {
    T::try_from(value)
        .map_err(|_| Error::argument(format!("{name} is {value}, which is too large")))
}

pub(crate) fn c_string(text: &[u8], name: &str) -> Result<CString> {
    CString::new(text).map_err(|_| Error::argument(format!("{name} holds a NUL character")))
}
