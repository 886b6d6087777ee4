use std::fmt;
use std::mem::ManuallyDrop;
use std::ptr;

use crate::element::{Element, Real};
use crate::error::{check, Result};
use crate::input::Input;
use crate::matrix::Matrix;
use crate::model::Model;
use crate::options::{Options, OptionsHandle};
use crate::sys;
use crate::view::{or_null, Output};

/// Fits `x` with the default [`Options`].
pub fn fit<'x, T: Element>(x: impl Into<Input<'x, T>>) -> Result<Model> {
    Options::new().fit(x)
}

impl Options {
    /// Fits the n x p matrix `x`.
    pub fn fit<'x, T: Element>(&self, x: impl Into<Input<'x, T>>) -> Result<Model> {
        self.fit_view::<T, f64>(x.into(), None)
    }

    /// Fits `x` and writes its n x k scores. When a fraction or a rule chooses k, `scores` has
    /// min(n, p) columns, of which the first k are written.
    pub fn fit_with_scores<'x, 's, T: Element, U: Real>(
        &self,
        x: impl Into<Input<'x, T>>,
        scores: impl Into<Output<'s, U>>,
    ) -> Result<Model> {
        self.fit_view(x.into(), Some(scores.into()))
    }

    fn fit_view<T, U>(&self, x: Input<T>, scores: Option<Output<U>>) -> Result<Model> {
        let options = self.to_c()?;
        // SAFETY: the views borrow their elements, and the call gives us a new model.
        unsafe {
            Model::made_by(|model| sys::prinax_fit(&x.raw, options.raw, model, or_null(&scores)))
        }
    }

    /// The p x p covariance matrix of `x`; with scaling, its correlation matrix.
    pub fn covariance<'x, T: Element>(&self, x: impl Into<Input<'x, T>>) -> Result<Matrix<f64>> {
        let x = x.into();
        Matrix::written(x.columns(), x.columns(), |out| self.covariance_into(x, out))
    }

    /// [`covariance`](Self::covariance), into the caller's matrix.
    pub fn covariance_into<'x, 'c, T: Element, U: Real>(
        &self,
        x: impl Into<Input<'x, T>>,
        covariance: impl Into<Output<'c, U>>,
    ) -> Result<()> {
        let (x, out, options) = (x.into(), covariance.into(), self.to_c()?);
        // SAFETY: the views borrow their elements.
        check(unsafe { sys::prinax_covariance(&x.raw, options.raw, &out.raw) })
    }
}

/// Options and memory that many small fits reuse, on the calling thread alone.
///
/// A fit lends its model until the next one. Clone the model to keep it:
///
/// ```compile_fail,E0499
/// # let x = prinax::View::row_major(&[1.0, 2.0], 2, 1).unwrap();
/// let mut workspace = prinax::Workspace::new(&prinax::Options::new()).unwrap();
/// let first = workspace.fit(x).unwrap();
/// workspace.fit(x).unwrap();
/// first.rank();
/// ```
pub struct Workspace {
    memory: *mut sys::prinax_workspace,
    options: OptionsHandle,
    latest: Option<ManuallyDrop<Model>>, // the library's workspace owns it
}

// SAFETY: the handles belong to no thread, and every call on them takes `&mut self`.
unsafe impl Send for Workspace {}
unsafe impl Sync for Workspace {}

impl Workspace {
    /// An empty workspace, which grows to suit the fits that it sees.
    pub fn new(options: &Options) -> Result<Self> {
        let (options, mut memory) = (options.to_c()?, ptr::null_mut());
        // SAFETY: the call only sets `memory`.
        check(unsafe { sys::prinax_workspace_create(&mut memory) })?;
        Ok(Self { memory, options, latest: None })
    }

    /// As [`Options::fit`].
    pub fn fit<'x, T: Element>(&mut self, x: impl Into<Input<'x, T>>) -> Result<&Model> {
        self.fit_view::<T, f64>(x.into(), None)
    }

    /// As [`Options::fit_with_scores`].
    pub fn fit_with_scores<'x, 's, T: Element, U: Real>(
        &mut self,
        x: impl Into<Input<'x, T>>,
        scores: impl Into<Output<'s, U>>,
    ) -> Result<&Model> {
        self.fit_view(x.into(), Some(scores.into()))
    }

    fn fit_view<T, U>(&mut self, x: Input<T>, scores: Option<Output<U>>) -> Result<&Model> {
        // SAFETY: the model is never dropped, and its loan ends before the next fit.
        let model = unsafe {
            Model::made_by(|model| {
                sys::prinax_workspace_fit(
                    self.memory,
                    &x.raw,
                    self.options.raw,
                    model.cast(),
                    or_null(&scores),
                )
            })
        }?;
        Ok(self.latest.insert(ManuallyDrop::new(model)))
    }
}

// The latest model is left out: once its loan has ended, it may be gone.
impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").finish_non_exhaustive()
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        // SAFETY: the handle is ours.
        unsafe { sys::prinax_workspace_free(self.memory) }
    }
}
