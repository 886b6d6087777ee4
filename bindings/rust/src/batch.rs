//! Many small fits in one call.

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr;

use crate::element::{Element, Real};
use crate::error::{c_integer, check, check_count, Error, Result};
use crate::input::{index_type, SparseIndex};
use crate::options::Options;
use crate::sys;
use crate::view::{or_null, Layout, Output, View};

/// The problems of a batch, borrowed in place.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a, T> {
    raw: sys::prinax_view,
    count: usize,
    borrow: PhantomData<&'a [T]>,
}

// SAFETY: a batch grants what the slices that it borrows grant.
unsafe impl<T: Element> Send for Batch<'_, T> {}
unsafe impl<T: Element> Sync for Batch<'_, T> {}

impl<'a, T: Element> Batch<'a, T> {
    /// Exactly `count` row-major matrices, one after another.
    pub fn row_major(values: &'a [T], count: usize, rows: usize, columns: usize) -> Result<Self> {
        View::row_major(values, count.saturating_mul(rows), columns)?;
        let stride = c_integer(rows.saturating_mul(columns), "the size of a problem")?;
        Self::strided(values, 0, [count, rows, columns], [stride, columns as isize, 1])
    }

    /// Element (r, j) of problem i is at
    /// `first + i * strides[0] + r * strides[1] + j * strides[2]`, which must be in the slice.
    pub fn strided(
        values: &'a [T],
        first: usize,
        shape: [usize; 3],
        strides: [isize; 3],
    ) -> Result<Self> {
        let ([count, rows, columns], [stride, down, across]) = (shape, strides);
        for size in shape {
            c_integer::<isize>(size, "a size")?;
        }
        if !shape.contains(&0) {
            // If the first and the last problem lie in the slice, so do those between them.
            let last = first as i128 + (count as i128 - 1) * stride as i128;
            for start in [first, usize::try_from(last).unwrap_or(usize::MAX)] {
                View::strided(values, start, [rows, columns], [down, across])?;
            }
        }
        // SAFETY: every element lies in the slice.
        Ok(unsafe { Self::from_raw(values.as_ptr().wrapping_add(first), shape, strides) })
    }

    /// # Safety
    /// Every element must be borrowed for `'a`, and each size must fit in `isize`.
    pub(crate) unsafe fn from_raw(first: *const T, shape: [usize; 3], strides: [isize; 3]) -> Self {
        let ([count, rows, columns], [stride, down, across]) = (shape, strides);
        let matrix = View::from_raw(first, Layout::new([rows, columns], [down, across]));
        Self::filled(count, |raw| {
            sys::prinax_view_stacked(raw, &matrix.raw, count as i64, stride as i64)
        })
    }

    /// Each run of `length` indices picks one problem's rows of `x`.
    pub fn indexed<I: SparseIndex>(
        x: impl Into<View<'a, T>>,
        indices: &'a [I],
        length: usize,
    ) -> Result<Self> {
        if indices.len().checked_rem(length) != Some(0) {
            return Err(Error::bad_argument(format!(
                "{} indices do not make lists of length {length}",
                indices.len()
            )));
        }
        let (x, count, n) = (x.into(), indices.len() / length, c_integer(length, "length")?);
        let (list, code) = (indices.as_ptr().cast(), index_type::<I>());
        // SAFETY: the slice holds `count` lists, and a fit checks each index against `x`.
        Ok(unsafe {
            Self::filled(count, |raw| {
                sys::prinax_view_indexed(raw, &x.raw, count as i64, n, list, n, code, 0)
            })
        })
    }

    /// Problem i has the rows of `x` that `indices[offsets[i]..offsets[i + 1]]` name.
    pub fn ragged<I: SparseIndex>(
        x: impl Into<View<'a, T>>,
        indices: &'a [I],
        offsets: &'a [I],
    ) -> Result<Self> {
        let count = offsets.len().checked_sub(1).ok_or_else(|| {
            Error::bad_argument("offsets is empty, but needs one for each list and one more".into())
        })?;
        let (x, entries, code) = (x.into(), indices.len() as i64, index_type::<I>());
        let (list, starts) = (indices.as_ptr().cast(), offsets.as_ptr().cast());
        // SAFETY: a fit checks the offsets against `entries`, and each index against `x`.
        Ok(unsafe {
            Self::filled(count, |raw| {
                sys::prinax_view_ragged(raw, &x.raw, count as i64, entries, list, starts, code, 0)
            })
        })
    }

    /// # Safety
    /// `fill` must fill the view, with `count` problems that are borrowed for `'a`.
    unsafe fn filled(count: usize, fill: impl FnOnce(*mut sys::prinax_view)) -> Self {
        let mut raw = MaybeUninit::uninit();
        fill(raw.as_mut_ptr());
        Self { raw: raw.assume_init(), count, borrow: PhantomData }
    }

    /// The number of problems.
    pub fn count(&self) -> usize {
        self.count
    }
}

/// Where the results of b problems go. Set those that you want, and leave the rest `None`.
///
/// K is the options' count of components, or else min(n, p), or p for ragged lists. A problem that
/// keeps fewer has zeros for the others. Where each problem has a matrix, their rows come one after
/// another.
#[derive(Debug, Default)]
pub struct BatchOutputs<'a, U> {
    /// b x K.
    pub variances: Option<Output<'a, U>>,
    /// K x p for each problem.
    pub axes: Option<Output<'a, U>>,
    /// b x p.
    pub means: Option<Output<'a, U>>,
    /// n x K for each problem.
    pub scores: Option<Output<'a, U>>,
    /// n x p for each problem: its rows, denoised.
    pub projection: Option<Output<'a, U>>,
    /// How many components each problem keeps.
    pub counts: Option<&'a mut [i32]>,
    /// How many of those are not null.
    pub ranks: Option<&'a mut [i32]>,
    /// 0, or for a bad problem its status as `prinax.h` numbers it.
    pub statuses: Option<&'a mut [i32]>,
}

/// The bad problems of a batch, whose results are NaN.
#[derive(Debug)]
pub struct Failures {
    /// How many there are.
    pub count: usize,
    /// The first of them.
    pub first: usize,
    /// Why that one failed.
    pub error: Error,
}

impl Options {
    /// Fits every problem of `x`. A bad problem spoils no other, so it is not an `Err`.
    pub fn fit_batch<'x, T: Element, U: Real>(
        &self,
        x: impl Into<Batch<'x, T>>,
        outputs: BatchOutputs<U>,
    ) -> Result<Option<Failures>> {
        let (x, options) = (x.into(), self.to_c()?);
        let one_each = |values: Option<&mut [i32]>, name: &str| match values {
            None => Ok(ptr::null_mut()),
            Some(values) => check_count(values.len(), x.count, name).map(|()| values.as_mut_ptr()),
        };
        let mut results = sys::prinax_batch_results {
            variances: or_null(&outputs.variances),
            axes: or_null(&outputs.axes),
            means: or_null(&outputs.means),
            scores: or_null(&outputs.scores),
            projection: or_null(&outputs.projection),
            counts: one_each(outputs.counts, "counts")?,
            ranks: one_each(outputs.ranks, "ranks")?,
            statuses: one_each(outputs.statuses, "statuses")?,
            failures: 0,
            first_failure: -1,
        };
        // SAFETY: the views borrow their elements, and each slice has a value for each problem.
        match check(unsafe { sys::prinax_fit_batch(&x.raw, options.raw, &mut results) }) {
            Err(error) if results.failures > 0 => Ok(Some(Failures {
                count: results.failures as usize,
                first: results.first_failure as usize,
                error,
            })),
            outcome => outcome.map(|()| None),
        }
    }
}
