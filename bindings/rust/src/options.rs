use std::ptr;

use crate::error::{c_integer, c_string, check, Result};
use crate::sys;

/// A way to the axes. All are equally accurate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(i32)]
pub enum Route {
    /// The library chooses.
    Auto = sys::PRINAX_ROUTE_AUTO,
    /// Eigenvectors of the p x p matrix X'X.
    Covariance = sys::PRINAX_ROUTE_COVARIANCE,
    /// Eigenvectors of the n x n matrix XX'.
    Gram = sys::PRINAX_ROUTE_GRAM,
    /// The SVD of a small, accurate factor of X.
    Svd = sys::PRINAX_ROUTE_SVD,
    /// Block Lanczos, for a few components of large or sparse data.
    Krylov = sys::PRINAX_ROUTE_KRYLOV,
}

#[derive(Clone, Debug)]
enum Keep {
    Components(usize),
    Fraction(f64),
}

#[derive(Clone, Debug)]
enum PerColumn {
    Switch(bool),
    Vector(Vec<f64>),
}

/// How to fit. The call that uses the options checks them.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    keep: Keep,
    center: PerColumn,
    scale: PerColumn,
    ddof: f64,
    whiten: bool,
    threads: usize,
    solver: Route,
    column_names: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            keep: Keep::Components(0),
            center: PerColumn::Switch(true),
            scale: PerColumn::Switch(false),
            ddof: 1.0,
            whiten: false,
            threads: 0,
            solver: Route::Auto,
            column_names: Vec::new(),
        }
    }
}

impl Options {
    /// The defaults: all components of the centred, unscaled data.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps this many components; 0 keeps all. Replaces a fraction.
    pub fn components(self, count: usize) -> Self {
        Self { keep: Keep::Components(count), ..self }
    }

    /// Keeps the fewest components whose ratios sum to at least `fraction`. Replaces a count.
    pub fn fraction(self, fraction: f64) -> Self {
        Self { keep: Keep::Fraction(fraction), ..self }
    }

    /// Whether to subtract each column's mean. Replaces a vector.
    pub fn center(self, enabled: bool) -> Self {
        Self { center: PerColumn::Switch(enabled), ..self }
    }

    /// Subtracts `center[j]` from column j.
    pub fn center_vector(self, center: impl Into<Vec<f64>>) -> Self {
        Self { center: PerColumn::Vector(center.into()), ..self }
    }

    /// Whether to divide each column by its standard deviation. Replaces a vector.
    pub fn scale(self, enabled: bool) -> Self {
        Self { scale: PerColumn::Switch(enabled), ..self }
    }

    /// Divides column j by `scale[j]`.
    pub fn scale_vector(self, scale: impl Into<Vec<f64>>) -> Self {
        Self { scale: PerColumn::Vector(scale.into()), ..self }
    }

    /// Variances divide by n - `ddof`. The default is 1.
    pub fn ddof(self, ddof: f64) -> Self {
        Self { ddof, ..self }
    }

    /// Whether the model's scores are divided by their standard deviations.
    pub fn whiten(self, whiten: bool) -> Self {
        Self { whiten, ..self }
    }

    /// An upper limit on the library's own threads; 0 takes OpenMP's default.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The route on which the fit starts.
    pub fn solver(self, solver: Route) -> Self {
        Self { solver, ..self }
    }

    /// A name for each column, for the model to keep and save.
    pub fn column_names(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { column_names: names.into_iter().map(Into::into).collect(), ..self }
    }

    pub(crate) fn to_c(&self) -> Result<OptionsHandle> {
        let names = self.column_names.iter().map(|name| c_string(name.as_bytes(), "a column name"));
        let names = names.collect::<Result<Vec<_>>>()?;
        let names: Vec<_> = names.iter().map(|name| name.as_ptr()).collect();
        let mut handle = OptionsHandle(ptr::null_mut());
        // SAFETY: each setter gets the live handle, and copies the arrays that it is given.
        unsafe {
            check(sys::prinax_options_create(&mut handle.0))?;
            let c = handle.0;
            check(match self.keep {
                Keep::Components(k) => {
                    sys::prinax_options_set_components(c, c_integer(k, "components")?)
                }
                Keep::Fraction(fraction) => sys::prinax_options_set_fraction(c, fraction),
            })?;
            check(match &self.center {
                PerColumn::Switch(on) => sys::prinax_options_set_center(c, i32::from(*on)),
                PerColumn::Vector(v) => {
                    sys::prinax_options_set_center_vector(c, v.as_ptr(), v.len() as i64)
                }
            })?;
            check(match &self.scale {
                PerColumn::Switch(on) => sys::prinax_options_set_scale(c, i32::from(*on)),
                PerColumn::Vector(v) => {
                    sys::prinax_options_set_scale_vector(c, v.as_ptr(), v.len() as i64)
                }
            })?;
            check(sys::prinax_options_set_ddof(c, self.ddof))?;
            check(sys::prinax_options_set_whiten(c, i32::from(self.whiten)))?;
            check(sys::prinax_options_set_threads(c, c_integer(self.threads, "threads")?))?;
            check(sys::prinax_options_set_solver(c, self.solver as sys::prinax_route))?;
            check(sys::prinax_options_set_column_names(c, names.as_ptr(), names.len() as i64))?;
        }
        Ok(handle)
    }
}

pub(crate) struct OptionsHandle(pub(crate) *mut sys::prinax_options);

impl Drop for OptionsHandle {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, or null.
        unsafe { sys::prinax_options_free(self.0) }
    }
}
