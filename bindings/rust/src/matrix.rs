use std::alloc;
use std::ops::Index;

use crate::element::Real;
use crate::error::{Error, Result, Status};
use crate::view::{Layout, Output, View};

/// A result that owns its elements, in row-major order. Index it as `matrix[(i, j)]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix<T> {
    rows: usize,
    columns: usize,
    values: Vec<T>,
}

impl<T: Real> Matrix<T> {
    /// A new matrix, which `write` fills.
    pub(crate) fn written(
        rows: usize,
        columns: usize,
        write: impl FnOnce(Output<T>) -> Result<()>,
    ) -> Result<Self> {
        let mut matrix = Self::zeros(rows, columns)?;
        write(matrix.output()?)?;
        Ok(matrix)
    }

    pub(crate) fn zeros(rows: usize, columns: usize) -> Result<Self> {
        let values = rows.checked_mul(columns).and_then(zeros).ok_or_else(|| {
            Error::new(Status::Memory, format!("out of memory for a {rows} x {columns} matrix"))
        })?;
        Ok(Self { rows, columns, values })
    }

    pub(crate) fn output(&mut self) -> Result<Output<'_, T>> {
        Output::row_major(&mut self.values, self.rows, self.columns)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Row `i`. Panics if there is none.
    pub fn row(&self, i: usize) -> &[T] {
        assert!(i < self.rows, "row is {i}, but the matrix has {}", self.rows);
        &self.values[i * self.columns..][..self.columns]
    }

    /// The elements, one row after another.
    pub fn as_slice(&self) -> &[T] {
        &self.values
    }

    /// The elements, one row after another.
    pub fn into_vec(self) -> Vec<T> {
        self.values
    }
}

/// `vec![0.0; length]`, except that a lack of memory does not abort the process.
fn zeros<T: Real>(length: usize) -> Option<Vec<T>> {
    if length == 0 {
        return Some(Vec::new());
    }
    let layout = alloc::Layout::array::<T>(length).ok()?;
    // SAFETY: the layout is that of a vector of this capacity, and zero bits are a valid element.
    unsafe {
        let values = alloc::alloc_zeroed(layout).cast::<T>();
        (!values.is_null()).then(|| Vec::from_raw_parts(values, length, length))
    }
}

impl<T: Real> Index<(usize, usize)> for Matrix<T> {
    type Output = T;

    fn index(&self, (i, j): (usize, usize)) -> &T {
        &self.row(i)[j]
    }
}

impl<'a, T: Real> From<&'a Matrix<T>> for View<'a, T> {
    fn from(matrix: &'a Matrix<T>) -> Self {
        let layout = Layout::new([matrix.rows, matrix.columns], [matrix.columns as isize, 1]);
        // SAFETY: the matrix holds rows * columns values.
        unsafe { Self::from_raw(matrix.values.as_ptr(), layout) }
    }
}
