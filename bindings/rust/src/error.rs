use std::ffi::{CStr, CString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, ptr};

use crate::{callback, sys};

/// The result of a call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a reader failed.
pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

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
    /// LAPACK and its fallbacks failed, or an iteration did not end.
    Solver,
    /// `PRINAX_ISA` or the LAPACK in use cannot work.
    Environment,
    /// A file or a reader failed.
    Io,
    /// Saved bytes are truncated, damaged, foreign or too new.
    Format,
    /// A fault in prinax.
    Internal,
    /// The progress callback stopped the fit.
    Cancelled,
}

/// A failure. It displays as the library's sentence, in which rows and columns count from 0.
/// If a reader failed, its error is the `source`.
#[derive(Clone, Debug)]
pub struct Error {
    status: Status,
    sentence: String,
    cause: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

impl Error {
    pub(crate) fn new(status: Status, sentence: String) -> Self {
        Self { status, sentence, cause: None }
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

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.status == other.status && self.sentence == other.sentence
    }
}

impl Eq for Error {}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.cause.as_deref().map(|cause| cause as _)
    }
}

/// Takes the status that a C call has just returned.
#[inline]
pub(crate) fn check(code: sys::prinax_status) -> Result<()> {
    match code {
        sys::PRINAX_OK => Ok(()),
        _ => Err(failure(code)),
    }
}

fn failure(code: sys::prinax_status) -> Error {
    let status = match code {
        sys::PRINAX_ERROR_ARGUMENT => Status::Argument,
        sys::PRINAX_ERROR_DATA => Status::Data,
        sys::PRINAX_ERROR_MEMORY => Status::Memory,
        sys::PRINAX_ERROR_SOLVER => Status::Solver,
        sys::PRINAX_ERROR_ENVIRONMENT => Status::Environment,
        sys::PRINAX_ERROR_IO => Status::Io,
        sys::PRINAX_ERROR_FORMAT => Status::Format,
        sys::PRINAX_ERROR_CANCELLED => Status::Cancelled,
        _ => Status::Internal,
    };
    if let Some(cause) = callback::resume() {
        return Error {
            status,
            sentence: format!("the reader failed: {cause}"),
            cause: Some(cause.into()),
        };
    }
    // SAFETY: the text is valid until this thread's next fallible call.
    let sentence = unsafe { CStr::from_ptr(sys::prinax_last_error()) };
    Error::new(status, sentence.to_string_lossy().into_owned())
}

pub(crate) fn c_integer<T>(value: impl TryInto<T> + Copy + fmt::Display, name: &str) -> Result<T> {
    value.try_into().map_err(|_| Error::argument(format!("{name} is {value}, which is too large")))
}

/// A vector for a C call that reads `length` values, or takes null for none.
pub(crate) fn one_each(values: Option<&[f64]>, length: usize, name: &str) -> Result<*const f64> {
    match values {
        None => Ok(ptr::null()),
        Some(values) if values.len() == length => Ok(values.as_ptr()),
        Some(values) => {
            Err(Error::argument(format!("{name} has {} values, but needs {length}", values.len())))
        }
    }
}

pub(crate) fn c_path(path: &Path) -> Result<CString> {
    c_string(path.as_os_str().as_bytes(), "path")
}

pub(crate) fn c_string(text: &[u8], name: &str) -> Result<CString> {
    CString::new(text).map_err(|_| Error::argument(format!("{name} holds a NUL character")))
}
