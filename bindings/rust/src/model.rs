use std::ffi::CStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{fmt, ptr, slice};

use crate::element::{Real, Type};
use crate::error::{c_string, check, Result};
use crate::options::Route;
use crate::sys;
use crate::view::Output;

/// A fitted model. It never changes, so threads may share it.
pub struct Model {
    pub(crate) raw: *mut sys::prinax_model,
}

// SAFETY: the library's models are immutable, and belong to no thread.
unsafe impl Send for Model {}
unsafe impl Sync for Model {}

type Reader<T> = unsafe extern "C" fn(*const sys::prinax_model) -> T;

impl Model {
    /// # Safety
    /// If `make` succeeds, it must have set a model, which the result frees when dropped.
    pub(crate) unsafe fn made_by(
        make: impl FnOnce(*mut *mut sys::prinax_model) -> sys::prinax_status,
    ) -> Result<Self> {
        let mut raw = ptr::null_mut();
        check(make(&mut raw))?;
        Ok(Self { raw })
    }

    fn read<T>(&self, reader: Reader<T>) -> T {
        // SAFETY: the model is live.
        unsafe { reader(self.raw) }
    }

    fn array<T>(&self, reader: Reader<*const T>, length: usize) -> &[T] {
        // SAFETY: callers give the length that prinax.h states, and arrays live as the model does.
        unsafe { slice::from_raw_parts(self.read(reader), length) }
    }

    fn flags(&self, reader: Reader<*const u8>, length: usize) -> Vec<bool> {
        self.array(reader, length).iter().map(|&flag| flag != 0).collect()
    }

    /// n, the number of rows fitted.
    pub fn rows(&self) -> usize {
        self.read(sys::prinax_model_rows) as usize
    }

    /// p, the number of columns.
    pub fn columns(&self) -> usize {
        self.read(sys::prinax_model_columns) as usize
    }

    /// k, the number of components kept.
    pub fn components(&self) -> usize {
        self.read(sys::prinax_model_components) as usize
    }

    /// How many components stand above the data's rounding noise.
    pub fn rank(&self) -> usize {
        self.read(sys::prinax_model_rank) as usize
    }

    /// How many times the fit read the data.
    pub fn passes(&self) -> usize {
        self.read(sys::prinax_model_passes) as usize
    }

    /// Whether scores are divided by their standard deviations.
    pub fn whitens(&self) -> bool {
        self.read(sys::prinax_model_whitens) != 0
    }

    /// Variances divide by n - ddof.
    pub fn ddof(&self) -> f64 {
        self.read(sys::prinax_model_ddof)
    }

    /// The sum of the variances of all centred and scaled columns.
    pub fn total_variance(&self) -> f64 {
        self.read(sys::prinax_model_total_variance)
    }

    /// The mean variance of the components left out; 0 if there are none.
    pub fn noise_variance(&self) -> f64 {
        self.read(sys::prinax_model_noise_variance)
    }

    /// k x p, in row-major order. Each has unit length, and its largest entry is positive.
    pub fn axes(&self) -> &[f64] {
        self.array(sys::prinax_model_axes, self.components() * self.columns())
    }

    /// The variance along each axis, largest first.
    pub fn variances(&self) -> &[f64] {
        self.array(sys::prinax_model_variances, self.components())
    }

    /// The singular values of the centred and scaled data.
    pub fn singular_values(&self) -> &[f64] {
        self.array(sys::prinax_model_singular_values, self.components())
    }

    /// Each variance divided by the total variance.
    pub fn ratios(&self) -> &[f64] {
        self.array(sys::prinax_model_ratios, self.components())
    }

    /// The running sums of the ratios.
    pub fn cumulative_ratios(&self) -> &[f64] {
        self.array(sys::prinax_model_cumulative_ratios, self.components())
    }

    /// Whether each component is rounding noise.
    pub fn null_components(&self) -> Vec<bool> {
        self.flags(sys::prinax_model_null_components, self.components())
    }

    /// Each column's mean.
    pub fn means(&self) -> &[f64] {
        self.array(sys::prinax_model_means, self.columns())
    }

    /// What is subtracted from each column.
    pub fn center(&self) -> &[f64] {
        self.array(sys::prinax_model_center, self.columns())
    }

    /// What each centred column is divided by.
    pub fn scales(&self) -> &[f64] {
        self.array(sys::prinax_model_scales, self.columns())
    }

    /// Each column's variance about the centre, in the data's units.
    pub fn column_variances(&self) -> &[f64] {
        self.array(sys::prinax_model_column_variances, self.columns())
    }

    /// Each column's share of the total variance, after scaling.
    pub fn column_ratios(&self) -> &[f64] {
        self.array(sys::prinax_model_column_ratios, self.columns())
    }

    /// Whether each column held one value.
    pub fn constant_columns(&self) -> Vec<bool> {
        self.flags(sys::prinax_model_constant_columns, self.columns())
    }

    /// The axis of one component. Panics if there is none.
    pub fn axis(&self, component: usize) -> &[f64] {
        let axis = self.axes().chunks_exact(self.columns()).nth(component);
        axis.unwrap_or_else(|| {
            panic!("component is {component}, but the model has {}", self.components())
        })
    }

    /// Copies the axes into a k x p matrix.
    pub fn copy_axes<'a, T: Real>(&self, axes: impl Into<Output<'a, T>>) -> Result<()> {
        // SAFETY: the view borrows its elements.
        check(unsafe { sys::prinax_model_copy_axes(self.raw, &axes.into().raw) })
    }

    /// The type of the fitted data.
    pub fn element_type(&self) -> Type {
        Type::from_c(self.read(sys::prinax_model_type))
    }

    /// The route that gave the result.
    pub fn route(&self) -> Route {
        match self.read(sys::prinax_model_route) {
            sys::PRINAX_ROUTE_COVARIANCE => Route::Covariance,
            sys::PRINAX_ROUTE_GRAM => Route::Gram,
            sys::PRINAX_ROUTE_SVD => Route::Svd,
            sys::PRINAX_ROUTE_KRYLOV => Route::Krylov,
            _ => Route::Auto,
        }
    }

    /// Empty if the model has no names.
    pub fn column_names(&self) -> Vec<String> {
        // SAFETY: a name is null past the last column, and otherwise lives as the model does.
        let name = |column| unsafe {
            let name = sys::prinax_model_column_name(self.raw, column);
            (!name.is_null()).then(|| CStr::from_ptr(name).to_string_lossy().into_owned())
        };
        (0..).map_while(name).collect()
    }

    /// Replaces the file at `path` atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = c_string(path.as_ref().as_os_str().as_bytes(), "path")?;
        // SAFETY: the path ends in NUL.
        check(unsafe { sys::prinax_model_save(self.raw, path.as_ptr()) })
    }

    /// Loads a model that any binding saved, on any machine.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = c_string(path.as_ref().as_os_str().as_bytes(), "path")?;
        // SAFETY: the path ends in NUL, and the call gives us a new model.
        unsafe { Self::made_by(|model| sys::prinax_model_load(path.as_ptr(), model)) }
    }

    /// The bytes that [`save`](Self::save) would write.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let size = self.read(sys::prinax_model_saved_size);
        let mut bytes = vec![0_u8; size as usize];
        // SAFETY: the buffer holds `size` bytes.
        check(unsafe { sys::prinax_model_save_buffer(self.raw, bytes.as_mut_ptr().cast(), size) })?;
        Ok(bytes)
    }

    /// Loads the model that fills these bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (start, size) = (bytes.as_ptr().cast(), bytes.len() as i64);
        // SAFETY: the buffer holds `size` bytes, and the call gives us a new model.
        unsafe { Self::made_by(|model| sys::prinax_model_load_buffer(start, size, model)) }
    }
}

impl Clone for Model {
    fn clone(&self) -> Self {
        self.to_bytes().and_then(|bytes| Self::from_bytes(&bytes)).expect("cannot copy the model")
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model")
            .field("rows", &self.rows())
            .field("columns", &self.columns())
            .field("variances", &self.variances())
            .finish_non_exhaustive()
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        // SAFETY: the handle is ours.
        unsafe { sys::prinax_model_free(self.raw) }
    }
}
