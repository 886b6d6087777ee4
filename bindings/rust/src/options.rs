use std::ops::ControlFlow;
use std::os::raw::c_void;
use std::sync::Arc;
use std::{fmt, ptr};

use crate::callback::shielded;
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

/// What finds the eigenvectors of X'X or XX'. Both are equally accurate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(i32)]
pub enum Eigensolver {
    /// The library's own, on its kernels and threads.
    Auto = sys::PRINAX_EIGENSOLVER_AUTO,
    /// LAPACK's `dsyevr`, on the BLAS's threads.
    Lapack = sys::PRINAX_EIGENSOLVER_LAPACK,
}

/// Where a model's centre or its scales came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Adjustment {
    /// The columns were left as they are.
    None,
    /// The columns' own means, or their standard deviations.
    Fitted,
    /// The caller's vector.
    Given,
}

impl Adjustment {
    pub(crate) fn from_c(code: sys::prinax_adjustment) -> Self {
        match code {
            sys::PRINAX_ADJUSTMENT_FITTED => Self::Fitted,
            sys::PRINAX_ADJUSTMENT_GIVEN => Self::Given,
            _ => Self::None,
        }
    }
}

/// A way to choose k from the whole spectrum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(i32)]
pub enum Rule {
    /// Minka's Bayesian choice; needs n >= p.
    Mle = sys::PRINAX_RULE_MLE,
    /// Horn's parallel analysis.
    Parallel = sys::PRINAX_RULE_PARALLEL,
    /// The optimal hard threshold, for an unknown noise level.
    GavishDonoho = sys::PRINAX_RULE_GAVISH_DONOHO,
}

/// What a fit does about gaps: NaN, and the fill value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(i32)]
pub enum Missing {
    /// Fails.
    Error = sys::PRINAX_MISSING_ERROR,
    /// Leaves out the rows that have one.
    Drop = sys::PRINAX_MISSING_DROP,
    /// Fills them by regularised iterative PCA; needs a count of components.
    Impute = sys::PRINAX_MISSING_IMPUTE,
}

struct Progress(Box<dyn Fn(usize, f64) -> ControlFlow<()> + Send + Sync>);

impl Progress {
    unsafe extern "C" fn report(progress: *mut c_void, pass: i32, done: f64) -> i32 {
        shielded(|| Ok((*progress.cast::<Self>()).0(pass as usize, done)))
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Progress")
    }
}

#[derive(Clone, Debug)]
enum Keep {
    Components(usize),
    Fraction(f64),
    Rule(Rule),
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
    seed: u64,
    center: PerColumn,
    scale: PerColumn,
    row_weights: Vec<f64>,
    column_weights: Vec<f64>,
    missing: Missing,
    fill_value: f64,
    iterations: usize,
    ddof: f64,
    whiten: bool,
    threads: usize,
    route: Route,
    eigensolver: Eigensolver,
    max_rank: usize,
    keep_scores: bool,
    column_names: Vec<String>,
    progress: Option<Arc<Progress>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            keep: Keep::Components(0),
            seed: 0,
            center: PerColumn::Switch(true),
            scale: PerColumn::Switch(false),
            row_weights: Vec::new(),
            column_weights: Vec::new(),
            missing: Missing::Error,
            fill_value: f64::NAN,
            iterations: 1000,
            ddof: 1.0,
            whiten: false,
            threads: 0,
            route: Route::Auto,
            eigensolver: Eigensolver::Auto,
            max_rank: 0,
            keep_scores: false,
            column_names: Vec::new(),
            progress: None,
        }
    }
}

impl Options {
    /// The defaults: all components of the centred, unscaled data.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps this many components; 0 keeps all. Replaces a fraction or a rule.
    pub fn components(self, count: usize) -> Self {
        Self { keep: Keep::Components(count), ..self }
    }

    /// Keeps the fewest components whose ratios sum to at least `fraction`. Replaces a count or a
    /// rule.
    pub fn fraction(self, fraction: f64) -> Self {
        Self { keep: Keep::Fraction(fraction), ..self }
    }

    /// Keeps the components that a rule finds, and at least one. Replaces a count or a fraction.
    pub fn rule(self, rule: Rule) -> Self {
        Self { keep: Keep::Rule(rule), ..self }
    }

    /// The seed of parallel analysis. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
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

    /// Counts row i `weights[i]` times. Shares that sum to 1 give the usual weighted covariance.
    pub fn row_weights(self, weights: impl Into<Vec<f64>>) -> Self {
        Self { row_weights: weights.into(), ..self }
    }

    /// Multiplies the centred and scaled column j by `weights[j]`. For an area or a mass, pass its
    /// square root. A column of weight 0 may hold anything.
    pub fn column_weights(self, weights: impl Into<Vec<f64>>) -> Self {
        Self { column_weights: weights.into(), ..self }
    }

    /// What to do about gaps. The default is to fail.
    pub fn missing(self, missing: Missing) -> Self {
        Self { missing, ..self }
    }

    /// A value that marks a gap, as NaN does. It is compared in the data's type.
    pub fn fill_value(self, fill_value: f64) -> Self {
        Self { fill_value, ..self }
    }

    /// The most iterations of imputation. The default is 1000.
    pub fn iterations(self, iterations: usize) -> Self {
        Self { iterations, ..self }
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
    pub fn route(self, route: Route) -> Self {
        Self { route, ..self }
    }

    /// What finds the eigenvectors.
    pub fn eigensolver(self, eigensolver: Eigensolver) -> Self {
        Self { eigensolver, ..self }
    }

    /// Bounds the rank of a [`Stream`](crate::Stream) that is opened with these options, so that it
    /// takes rows of any width. 0, the default, opens an exact stream.
    pub fn max_rank(self, max_rank: usize) -> Self {
        Self { max_rank, ..self }
    }

    /// Whether a stream of bounded rank keeps what its models need to give its rows' scores.
    pub fn keep_scores(self, keep_scores: bool) -> Self {
        Self { keep_scores, ..self }
    }

    /// A name for each column, for the model to keep and save.
    pub fn column_names(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { column_names: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Tells `report` the number of each pass, from 1, and the share of it that is done. A break
    /// stops the fit with [`Status::Cancelled`](crate::Status::Cancelled), and a panic comes out of it.
    pub fn progress(
        self,
        report: impl Fn(usize, f64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self { progress: Some(Arc::new(Progress(Box::new(report)))), ..self }
    }

    pub(crate) fn to_c(&self) -> Result<OptionsHandle> {
        let names = self.column_names.iter().map(|name| c_string(name.as_bytes(), "a column name"));
        let names = names.collect::<Result<Vec<_>>>()?;
        let names: Vec<_> = names.iter().map(|name| name.as_ptr()).collect();
        let mut handle = OptionsHandle { raw: ptr::null_mut(), progress: self.progress.clone() };
        // SAFETY: each setter gets the live handle, and copies the arrays that it is given. The
        // handle keeps the callback alive.
        unsafe {
            check(sys::prinax_options_create(&mut handle.raw))?;
            let c = handle.raw;
            check(match self.keep {
                Keep::Components(k) => {
                    sys::prinax_options_set_components(c, c_integer(k, "components")?)
                }
                Keep::Fraction(fraction) => sys::prinax_options_set_fraction(c, fraction),
                Keep::Rule(rule) => sys::prinax_options_set_rule(c, rule as sys::prinax_rule),
            })?;
            check(sys::prinax_options_set_seed(c, self.seed as i64))?;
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
            let (rows, columns) = (&self.row_weights, &self.column_weights);
            check(sys::prinax_options_set_row_weights(c, rows.as_ptr(), rows.len() as i64))?;
            check(sys::prinax_options_set_column_weights(
                c,
                columns.as_ptr(),
                columns.len() as i64,
            ))?;
            check(sys::prinax_options_set_missing(c, self.missing as sys::prinax_missing))?;
            check(sys::prinax_options_set_fill_value(c, self.fill_value))?;
            check(sys::prinax_options_set_iterations(
                c,
                c_integer(self.iterations, "iterations")?,
            ))?;
            check(sys::prinax_options_set_ddof(c, self.ddof))?;
            check(sys::prinax_options_set_whiten(c, i32::from(self.whiten)))?;
            check(sys::prinax_options_set_threads(c, c_integer(self.threads, "threads")?))?;
            check(sys::prinax_options_set_route(c, self.route as sys::prinax_route))?;
            let eigensolver = self.eigensolver as sys::prinax_eigensolver;
            check(sys::prinax_options_set_eigensolver(c, eigensolver))?;
            check(sys::prinax_options_set_max_rank(c, c_integer(self.max_rank, "max_rank")?))?;
            check(sys::prinax_options_set_keep_scores(c, self.keep_scores.into()))?;
            check(sys::prinax_options_set_column_names(c, names.as_ptr(), names.len() as i64))?;
            if let Some(progress) = &handle.progress {
                let context = Arc::as_ptr(progress) as *mut c_void;
                check(sys::prinax_options_set_progress(c, Progress::report, context))?;
            }
        }
        Ok(handle)
    }
}

pub(crate) struct OptionsHandle {
    pub(crate) raw: *mut sys::prinax_options,
    progress: Option<Arc<Progress>>,
}

impl Drop for OptionsHandle {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, or null.
        unsafe { sys::prinax_options_free(self.raw) }
    }
}
