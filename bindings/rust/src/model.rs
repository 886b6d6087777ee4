use std::ffi::CStr;
use std::{fmt, slice};

use crate::element::{Real, Type};
use crate::error::{check, Result};
use crate::matrix::Matrix;
use crate::options::{Adjustment, Missing, Route};
use crate::saving::saved_handle;
use crate::sys;
use crate::view::Output;

/// A fitted model. It never changes, so threads may share it.
pub struct Model {
    pub(crate) raw: *mut sys::prinax_model,
}

// SAFETY: the library's models are immutable, and belong to no thread.
unsafe impl Send for Model {}
unsafe impl Sync for Model {}

saved_handle!(
    Model,
    prinax_model,
    prinax_model_save,
    prinax_model_load,
    prinax_model_saved_size,
    prinax_model_save_buffer,
    prinax_model_load_buffer,
    prinax_model_free
);

type Getter<T> = unsafe extern "C" fn(*const sys::prinax_model) -> T;

impl Model {
    fn read<T>(&self, getter: Getter<T>) -> T {
        // SAFETY: the model is live.
        unsafe { getter(self.raw) }
    }

    fn array<T>(&self, getter: Getter<*const T>, length: usize) -> &[T] {
        if length == 0 {
            return &[]; // a slice of a model may have no columns, and null arrays
        }
        // SAFETY: callers give the length that prinax.h states, and arrays live as the model does.
        unsafe { slice::from_raw_parts(self.read(getter), length) }
    }

    fn flags(&self, getter: Getter<*const u8>, length: usize) -> Vec<bool> {
        self.array(getter, length).iter().map(|&flag| flag != 0).collect()
    }

    /// n, the number of rows fitted.
    pub fn rows(&self) -> usize {
        self.read(sys::prinax_model_rows) as usize
    }

    /// The rows that were left out for their gaps.
    pub fn dropped_rows(&self) -> usize {
        self.read(sys::prinax_model_dropped_rows) as usize
    }

    /// The sum of the weights of the rows fitted.
    pub fn total_weight(&self) -> f64 {
        self.read(sys::prinax_model_total_weight)
    }

    /// The columns of the whole matrix, if the model is one rank's slice of it; otherwise p.
    pub fn whole_columns(&self) -> usize {
        self.read(sys::prinax_model_whole_columns) as usize
    }

    /// Where a slice starts among those; otherwise 0.
    pub fn first_column(&self) -> usize {
        self.read(sys::prinax_model_first_column) as usize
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

    /// The value that marks a gap; NaN for none.
    pub fn fill_value(&self) -> f64 {
        self.read(sys::prinax_model_fill_value)
    }

    /// What the fit did about gaps.
    pub fn missing(&self) -> Missing {
        match self.read(sys::prinax_model_missing) {
            sys::PRINAX_MISSING_DROP => Missing::Drop,
            sys::PRINAX_MISSING_IMPUTE => Missing::Impute,
            _ => Missing::Error,
        }
    }

    /// The sum of the variances of all centred and scaled columns.
    pub fn total_variance(&self) -> f64 {
        self.read(sys::prinax_model_total_variance)
    }

    /// The mean variance of the components left out; 0 if there are none.
    pub fn noise_variance(&self) -> f64 {
        self.read(sys::prinax_model_noise_variance)
    }

    /// How far each variance can be too low; 0 unless the model is from a stream of bounded rank.
    pub fn variance_bound(&self) -> f64 {
        self.read(sys::prinax_model_variance_bound)
    }

    /// The n x k scores of a stream's rows, in row-major order, if the stream kept them.
    pub fn stream_scores(&self) -> Option<&[f64]> {
        let kept = !self.read(sys::prinax_model_stream_scores).is_null();
        let length = self.read(sys::prinax_model_rows) as usize * self.components();
        kept.then(|| self.array(sys::prinax_model_stream_scores, length))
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

    /// What each centred and scaled column is multiplied by; 0 if it is masked.
    pub fn column_weights(&self) -> &[f64] {
        self.array(sys::prinax_model_column_weights, self.columns())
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
        let k = self.components();
        assert!(component < k, "component is {component}, but the model has {k}");
        &self.axes()[component * self.columns()..][..self.columns()]
    }

    /// Copies the axes into a k x p matrix.
    pub fn copy_axes<'a, T: Real>(&self, axes: impl Into<Output<'a, T>>) -> Result<()> {
        // SAFETY: the view borrows its elements.
        check(unsafe { sys::prinax_model_copy_axes(self.raw, &axes.into().raw) })
    }

    /// The k x p axes in the data's units: what one unit of a score adds to a row.
    pub fn data_axes(&self) -> Result<Matrix<f64>> {
        // SAFETY: the view borrows its elements.
        Matrix::written(self.components(), self.columns(), |out| {
            check(unsafe { sys::prinax_model_data_axes(self.raw, &out.raw) })
        })
    }

    /// The k x p correlations of the components with the columns.
    pub fn correlations(&self) -> Result<Matrix<f64>> {
        // SAFETY: the view borrows its elements.
        Matrix::written(self.components(), self.columns(), |out| {
            check(unsafe { sys::prinax_model_correlations(self.raw, &out.raw) })
        })
    }

    /// The type of the fitted data.
    pub fn element_type(&self) -> Type {
        Type::from_c(self.read(sys::prinax_model_type))
    }

    /// Where the centre came from.
    pub fn centering(&self) -> Adjustment {
        Adjustment::from_c(self.read(sys::prinax_model_centering))
    }

    /// Where the scales came from.
    pub fn scaling(&self) -> Adjustment {
        Adjustment::from_c(self.read(sys::prinax_model_scaling))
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
