//! The matrices of the calls that also take sparse data and readers.

use std::marker::PhantomData;
use std::mem::{self, MaybeUninit};

use crate::element::Element;
use crate::error::{c_integer, Error, Result};
use crate::sys;
use crate::view::View;

mod sealed {
    pub trait Sealed {}
    impl Sealed for i32 {}
    impl Sealed for i64 {}
    impl Sealed for u32 {}
    impl Sealed for u64 {}
    impl Sealed for usize {}
}

/// The type of a sparse matrix's indices and offsets: `i32`, `i64`, `u32`, `u64` or `usize`. All
/// are read as signed, so a value with its top bit set is an error.
pub trait SparseIndex: sealed::Sealed {}
impl<I: sealed::Sealed> SparseIndex for I {}

pub(crate) fn index_type<I: SparseIndex>() -> sys::prinax_type {
    match mem::size_of::<I>() {
        4 => sys::PRINAX_INT32,
        _ => sys::PRINAX_INT64,
    }
}

/// A matrix to read, borrowed in place: whatever makes a [`View`], a [`Reader`](crate::Reader), or
/// compressed rows or columns.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a, T> {
    pub(crate) raw: sys::prinax_view,
    borrow: PhantomData<&'a [T]>,
}

// SAFETY: an input borrows slices of numbers, or a reader, all of which threads may share.
unsafe impl<T: Element> Send for Input<'_, T> {}
unsafe impl<T: Element> Sync for Input<'_, T> {}

impl<'a, T: Element, V: Into<View<'a, T>>> From<V> for Input<'a, T> {
    fn from(dense: V) -> Self {
        Self { raw: dense.into().raw, borrow: PhantomData }
    }
}

impl<'a, T: Element> Input<'a, T> {
    /// Row i holds the entries in `offsets[i]..offsets[i + 1]`, and entry e is `values[e]` in
    /// column `indices[e]`. Indices may come in any order, and duplicates are summed.
    ///
    /// The lengths are checked here, and the indices and offsets by each call that reads them.
    pub fn csr<I: SparseIndex>(
        values: &'a [T],
        indices: &'a [I],
        offsets: &'a [I],
        rows: usize,
        columns: usize,
    ) -> Result<Self> {
        Self::compressed(true, values, indices, offsets, [rows, columns])
    }

    /// As [`csr`](Self::csr), in compressed columns: the indices are rows.
    pub fn csc<I: SparseIndex>(
        values: &'a [T],
        indices: &'a [I],
        offsets: &'a [I],
        rows: usize,
        columns: usize,
    ) -> Result<Self> {
        Self::compressed(false, values, indices, offsets, [rows, columns])
    }

    fn compressed<I: SparseIndex>(
        by_rows: bool,
        values: &'a [T],
        indices: &'a [I],
        offsets: &'a [I],
        [rows, columns]: [usize; 2],
    ) -> Result<Self> {
        let (lines, word) = if by_rows { (rows, "rows") } else { (columns, "columns") };
        if indices.len() != values.len() {
            let (indices, values) = (indices.len(), values.len());
            return Err(Error::bad_argument(format!(
                "there are {indices} indices for {values} values"
            )));
        }
        if lines.checked_add(1) != Some(offsets.len()) {
            return Err(Error::bad_argument(format!(
                "there are {} offsets for {lines} {word}, which need one each and one more",
                offsets.len()
            )));
        }
        let fill = if by_rows { sys::prinax_view_csr } else { sys::prinax_view_csc };
        let mut raw = MaybeUninit::uninit();
        // SAFETY: the call fills the view. The slices have the lengths that it states, and the
        // library checks every offset and index against those before it follows one.
        unsafe {
            fill(
                raw.as_mut_ptr(),
                values.as_ptr().cast(),
                T::TYPE as sys::prinax_type,
                c_integer(rows, "rows")?,
                c_integer(columns, "columns")?,
                values.len() as i64,
                indices.as_ptr().cast(),
                offsets.as_ptr().cast(),
                index_type::<I>(),
                0,
            );
            Ok(Self::from_raw(raw.assume_init()))
        }
    }

    /// # Safety
    /// What the view refers to must be borrowed for `'a`, and be `Sync`.
    pub(crate) unsafe fn from_raw(raw: sys::prinax_view) -> Self {
        Self { raw, borrow: PhantomData }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.raw.rows as usize
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.raw.columns as usize
    }
}
