//! Matrices that the caller's closure hands over a block at a time.

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::ControlFlow;
use std::os::raw::c_void;
use std::sync::{Mutex, PoisonError};
use std::{fmt, ptr, slice};

use crate::callback::shielded;
use crate::element::Element;
use crate::error::{c_integer, Cause, Result};
use crate::input::Input;
use crate::sys;
use crate::view::View;

type Outcome = std::result::Result<(), Cause>;
type Read<'r, T> =
    Mutex<Box<dyn FnMut(usize, usize, &mut Block<'_, 'r, T>) -> Outcome + Send + 'r>>;

/// A dense matrix that is never in memory at once. `&reader` is an [`Input`].
///
/// The closure gets each [`Block`] with the row and column at which it starts. A fit makes several
/// passes, in which the data must not change. The closure's error or panic comes out of the call
/// that is reading.
pub struct Reader<'r, T> {
    shape: [i64; 2],
    order: sys::prinax_order,
    resident: bool,
    read: Read<'r, T>,
}

impl<'r, T: Element> Reader<'r, T> {
    /// A block's elements come one row after another.
    pub fn row_major<F>(rows: usize, columns: usize, read: F) -> Result<Self>
    where
        F: FnMut(usize, usize, &mut Block<'_, 'r, T>) -> Outcome + Send + 'r,
    {
        Self::new(rows, columns, sys::PRINAX_ROW_MAJOR, Mutex::new(Box::new(read)))
    }

    /// A block's elements come one column after another.
    pub fn column_major<F>(rows: usize, columns: usize, read: F) -> Result<Self>
    where
        F: FnMut(usize, usize, &mut Block<'_, 'r, T>) -> Outcome + Send + 'r,
    {
        Self::new(rows, columns, sys::PRINAX_COLUMN_MAJOR, Mutex::new(Box::new(read)))
    }

    /// Says that the data are in memory or cheap to make, so that a fit plans as for an array.
    #[must_use]
    pub fn resident(self, resident: bool) -> Self {
        Self { resident, ..self }
    }

    fn new(
        rows: usize,
        columns: usize,
        order: sys::prinax_order,
        read: Read<'r, T>,
    ) -> Result<Self> {
        let shape = [c_integer(rows, "rows")?, c_integer(columns, "columns")?];
        Ok(Self { shape, order, resident: false, read })
    }

    unsafe extern "C" fn answer(
        reader: *mut c_void,
        row: i64,
        column: i64,
        request: *mut sys::prinax_view,
    ) -> i32 {
        shielded(|| {
            let reader = &*reader.cast::<Self>();
            let mut block =
                Block { buffer: *request, written: 0, lent: None, borrows: PhantomData };
            let mut read = reader.read.lock().unwrap_or_else(PoisonError::into_inner);
            read(row as usize, column as usize, &mut block)?;
            if let Some(view) = block.lent {
                *request = view.raw;
            } else if block.written < block.length() {
                let (written, length) = (block.written, block.length());
                return Err(format!("it wrote {written} of the block's {length} elements").into());
            }
            Ok(ControlFlow::Continue(()))
        })
    }
}

impl<'a, 'r, T: Element> From<&'a Reader<'r, T>> for Input<'a, T> {
    fn from(reader: &'a Reader<'r, T>) -> Self {
        let [rows, columns] = reader.shape;
        let mut raw = MaybeUninit::uninit();
        // SAFETY: the call fills the view, whose context is the reader that the input borrows.
        unsafe {
            sys::prinax_view_reader(
                raw.as_mut_ptr(),
                Reader::<'r, T>::answer,
                reader as *const Reader<T> as *mut c_void,
                T::TYPE as sys::prinax_type,
                rows,
                columns,
                reader.order,
            );
            sys::prinax_view_set_resident(raw.as_mut_ptr(), i32::from(reader.resident));
            Self::from_raw(raw.assume_init())
        }
    }
}

impl<T> fmt::Debug for Reader<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("shape", &self.shape).finish_non_exhaustive()
    }
}

/// The part of its matrix that a [`Reader`] is asked for: some whole rows or some whole columns.
///
/// What is lent must outlive the reader:
///
/// ```compile_fail,E0597
/// prinax::Reader::row_major(2, 1, |_, _, block| {
///     let values = vec![1.0_f64, 2.0];
///     block.lend(prinax::View::row_major(&values, 2, 1)?);
///     Ok(())
/// });
/// ```
#[derive(Debug)]
pub struct Block<'b, 'r, T> {
    buffer: sys::prinax_view, // whose elements past the first `written` are not initialised
    written: usize,
    lent: Option<View<'r, T>>,
    borrows: PhantomData<&'b mut [T]>,
}

impl<'r, T: Element> Block<'_, 'r, T> {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.buffer.rows as usize
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.buffer.columns as usize
    }

    /// Writes the next elements, in the reader's order. Panics if there are too many.
    pub fn write(&mut self, values: &[T]) {
        let room = self.length() - self.written;
        assert!(values.len() <= room, "{} values do not fit in {room}", values.len());
        // SAFETY: there is room, and no other borrow of the buffer.
        unsafe {
            ptr::copy_nonoverlapping(values.as_ptr(), self.start().add(self.written), values.len())
        }
        self.written += values.len();
    }

    /// All the elements, in the reader's order. Those not yet written are set to zero.
    pub fn values(&mut self) -> &mut [T] {
        // SAFETY: the buffer has this length, and zero bits are a valid element.
        unsafe {
            self.start().add(self.written).write_bytes(0, self.length() - self.written);
            self.written = self.length();
            slice::from_raw_parts_mut(self.start(), self.length())
        }
    }

    /// Has the library read these elements in place, instead. Panics if their shape differs.
    pub fn lend(&mut self, elements: impl Into<View<'r, T>>) {
        let view = elements.into();
        assert_eq!([view.rows(), view.columns()], [self.rows(), self.columns()], "shapes differ");
        self.lent = Some(view);
    }

    fn length(&self) -> usize {
        self.rows() * self.columns()
    }

    fn start(&self) -> *mut T {
        self.buffer.data as *mut T
    }
}
