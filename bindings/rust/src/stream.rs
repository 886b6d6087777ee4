//! Fitting rows that are seen once.

use std::fmt;

use crate::element::Element;
use crate::error::{c_integer, check, one_each, Result};
use crate::input::Input;
use crate::model::Model;
use crate::options::Options;
use crate::saving::saved_handle;
use crate::sys;
use crate::view::View;

/// What a fit needs of all the rows pushed so far. A call that fails leaves it as it was.
pub struct Stream {
    raw: *mut sys::prinax_stream,
}

// SAFETY: a stream belongs to no thread, and only the calls that take `&mut self` change it.
unsafe impl Send for Stream {}
unsafe impl Sync for Stream {}

saved_handle!(
    Stream,
    prinax_stream,
    prinax_stream_save,
    prinax_stream_load,
    prinax_stream_saved_size,
    prinax_stream_save_buffer,
    prinax_stream_load_buffer,
    prinax_stream_free
);

impl Stream {
    /// An empty stream, which keeps the options' column weights; and with a
    /// [`max_rank`](Options::max_rank), their scales.
    pub fn new(columns: usize, options: &Options) -> Result<Self> {
        let (columns, options) = (c_integer(columns, "columns")?, options.to_c()?);
        // SAFETY: the call gives us a new stream.
        unsafe { Self::made_by(|raw| sys::prinax_stream_create(columns, options.raw, raw)) }
    }

    /// The rows so far, not counting those of weight 0.
    pub fn rows(&self) -> u64 {
        // SAFETY: the stream is live.
        unsafe { sys::prinax_stream_rows(self.raw) as u64 }
    }

    /// p, the number of columns.
    pub fn columns(&self) -> usize {
        // SAFETY: the stream is live.
        unsafe { sys::prinax_stream_columns(self.raw) as usize }
    }

    /// The bound on its rank; 0 for an exact stream.
    pub fn max_rank(&self) -> usize {
        // SAFETY: the stream is live.
        unsafe { sys::prinax_stream_max_rank(self.raw) as usize }
    }

    /// Adds the rows of `x`.
    pub fn push<'x, T: Element>(&mut self, x: impl Into<Input<'x, T>>) -> Result<()> {
        self.push_with(x, None, 0)
    }

    /// Adds one row.
    pub fn push_row<T: Element>(&mut self, row: &[T]) -> Result<()> {
        self.push(View::row(row))
    }

    /// [`push`](Self::push), with a weight for each row and an upper limit on the threads.
    pub fn push_with<'x, T: Element>(
        &mut self,
        x: impl Into<Input<'x, T>>,
        weights: Option<&[f64]>,
        threads: usize,
    ) -> Result<()> {
        let x = x.into();
        let (weights, threads) =
            (one_each(weights, x.rows(), "weights")?, c_integer(threads, "threads")?);
        // SAFETY: the view borrows its elements, and there is a weight for each row or none.
        check(unsafe { sys::prinax_stream_push(self.raw, &x.raw, weights, threads) })
    }

    /// Adds the rows of a stream with the same columns and column weights.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        self.merge_with(other, 0)
    }

    /// [`merge`](Self::merge), with an upper limit on the threads.
    pub fn merge_with(&mut self, other: &Self, threads: usize) -> Result<()> {
        let threads = c_integer(threads, "threads")?;
        // SAFETY: both streams are live.
        check(unsafe { sys::prinax_stream_merge(self.raw, other.raw, threads) })
    }

    /// What [`Options::fit`] gives on all the rows so far. The stream stays open.
    pub fn solve(&self, options: &Options) -> Result<Model> {
        let options = options.to_c()?;
        // SAFETY: the call gives us a new model.
        unsafe { Model::made_by(|model| sys::prinax_stream_solve(self.raw, options.raw, model)) }
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream")
            .field("rows", &self.rows())
            .field("columns", &self.columns())
            .finish_non_exhaustive()
    }
}
