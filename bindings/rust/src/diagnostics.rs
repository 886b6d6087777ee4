//! How well rows agree with a model.

use std::slice;

use crate::apply::Apply;
use crate::element::{Element, Real};
use crate::error::{check, Result};
use crate::input::Input;
use crate::matrix::Matrix;
use crate::model::Model;
use crate::sys;
use crate::view::{or_null, Output, View};

/// The two distances of one row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Diagnosis {
    /// Hotelling's T-squared: the sum of the squared scores, each over its variance.
    pub t2: f64,
    /// The squared distance from the row to its projection.
    pub q: f64,
}

/// The scores and the [`Diagnosis`] of r rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostics<T> {
    /// r x c, whitened if the model was fitted so.
    pub scores: Matrix<T>,
    /// Each row's T-squared.
    pub t2: Vec<T>,
    /// Each row's Q.
    pub q: Vec<T>,
}

/// A kind of contribution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(i32)]
pub enum Share {
    /// r x p: each column's part of a row's T-squared.
    T2 = sys::PRINAX_SHARE_T2,
    /// r x p: each column's part of a row's Q.
    Q = sys::PRINAX_SHARE_Q,
    /// r x c: how much of a row a component holds.
    Cos2 = sys::PRINAX_SHARE_COS2,
    /// r x c: how much of a component a row of weight 1 gives.
    Rows = sys::PRINAX_SHARE_ROWS,
}

impl Model {
    /// The scores, T-squared and Q of the rows of `x`, in one pass.
    pub fn diagnose<'i, T: Element>(
        &self,
        x: impl Into<Input<'i, T>>,
    ) -> Result<Diagnostics<T::Real>> {
        self.apply().diagnose(x)
    }

    /// T-squared and Q of one row. Allocates nothing, unless the row has gaps.
    pub fn diagnose_row<T: Element>(&self, row: &[T]) -> Result<Diagnosis> {
        self.apply().diagnose_row(row)
    }

    /// One kind of contribution, for the rows of `x`.
    pub fn contributions<'i, T: Element>(
        &self,
        x: impl Into<Input<'i, T>>,
        share: Share,
    ) -> Result<Matrix<T::Real>> {
        self.apply().contributions(x, share)
    }

    /// The T-squared that a new row stays below with this probability.
    pub fn t2_limit(&self, confidence: f64) -> Result<f64> {
        self.apply().t2_limit(confidence)
    }

    /// The Q that a new row stays below with this probability.
    pub fn q_limit(&self, confidence: f64) -> Result<f64> {
        self.apply().q_limit(confidence)
    }

    /// The T-squared that a row of the fit stays below with this probability.
    pub fn fitted_t2_limit(&self, confidence: f64) -> Result<f64> {
        self.apply().fitted_t2_limit(confidence)
    }

    /// The Q that a row of the fit stays below with this probability.
    pub fn fitted_q_limit(&self, confidence: f64) -> Result<f64> {
        self.apply().fitted_q_limit(confidence)
    }

    /// North's sampling error of each variance, for this many independent rows; 0 takes the
    /// fit's.
    pub fn variance_errors(&self, samples: f64) -> Result<Vec<f64>> {
        let mut errors = vec![0.; self.components()];
        // SAFETY: the vector holds k values.
        check(unsafe {
            sys::prinax_model_variance_errors(self.raw, samples, errors.as_mut_ptr())
        })?;
        Ok(errors)
    }
}

type Limit =
    unsafe extern "C" fn(*const sys::prinax_model, f64, i64, *mut f64) -> sys::prinax_status;

impl Apply<'_> {
    /// As [`Model::diagnose`].
    pub fn diagnose<'i, T: Element>(
        &self,
        x: impl Into<Input<'i, T>>,
    ) -> Result<Diagnostics<T::Real>> {
        let x = x.into();
        let mut scores = Matrix::zeros(x.rows(), self.components_used())?;
        let (mut t2, mut q) = (Matrix::zeros(x.rows(), 1)?, Matrix::zeros(x.rows(), 1)?);
        self.diagnose_into(x, Some(scores.output()?), Some(t2.output()?), Some(q.output()?))?;
        Ok(Diagnostics { scores, t2: t2.into_vec(), q: q.into_vec() })
    }

    /// As [`Model::diagnose_row`].
    pub fn diagnose_row<T: Element>(&self, row: &[T]) -> Result<Diagnosis> {
        let mut result = Diagnosis::default();
        let t2 = Output::row(slice::from_mut(&mut result.t2));
        let q = Output::row(slice::from_mut(&mut result.q));
        self.diagnose_into(View::row(row), None, Some(t2), Some(q))?;
        Ok(result)
    }

    /// [`diagnose`](Self::diagnose), into any of the caller's matrices: r x c, r x 1 and r x 1.
    pub fn diagnose_into<'i, T: Element, U: Real>(
        &self,
        x: impl Into<Input<'i, T>>,
        scores: Option<Output<U>>,
        t2: Option<Output<U>>,
        q: Option<Output<U>>,
    ) -> Result<()> {
        let (input, components, threads) = (x.into(), self.c_components()?, self.c_threads()?);
        let [scores, t2, q] = [&scores, &t2, &q].map(or_null);
        // SAFETY: the model is live, and each view borrows its elements.
        check(unsafe {
            sys::prinax_diagnose(self.model.raw, &input.raw, scores, t2, q, components, threads)
        })
    }

    /// As [`Model::contributions`].
    pub fn contributions<'i, T: Element>(
        &self,
        x: impl Into<Input<'i, T>>,
        share: Share,
    ) -> Result<Matrix<T::Real>> {
        let x = x.into();
        let columns = match share {
            Share::T2 | Share::Q => self.model.columns(),
            Share::Cos2 | Share::Rows => self.components_used(),
        };
        Matrix::written(x.rows(), columns, |out| self.contributions_into(x, share, out))
    }

    /// [`contributions`](Self::contributions), into the caller's matrix.
    pub fn contributions_into<'i, 'o, T: Element, U: Real>(
        &self,
        x: impl Into<Input<'i, T>>,
        share: Share,
        contributions: impl Into<Output<'o, U>>,
    ) -> Result<()> {
        let (x, share, out) = (x.into(), share as sys::prinax_share, contributions.into());
        let (c, threads) = (self.c_components()?, self.c_threads()?);
        // SAFETY: the model is live, and each view borrows its elements.
        check(unsafe {
            sys::prinax_contributions(self.model.raw, &x.raw, share, &out.raw, c, threads)
        })
    }

    /// As [`Model::t2_limit`].
    pub fn t2_limit(&self, confidence: f64) -> Result<f64> {
        self.limit(sys::prinax_model_t2_limit, confidence)
    }

    /// As [`Model::q_limit`].
    pub fn q_limit(&self, confidence: f64) -> Result<f64> {
        self.limit(sys::prinax_model_q_limit, confidence)
    }

    /// As [`Model::fitted_t2_limit`].
    pub fn fitted_t2_limit(&self, confidence: f64) -> Result<f64> {
        self.limit(sys::prinax_model_fitted_t2_limit, confidence)
    }

    /// As [`Model::fitted_q_limit`].
    pub fn fitted_q_limit(&self, confidence: f64) -> Result<f64> {
        self.limit(sys::prinax_model_fitted_q_limit, confidence)
    }

    fn limit(&self, find: Limit, confidence: f64) -> Result<f64> {
        let mut limit = 0.;
        // SAFETY: the model is live.
        check(unsafe { find(self.model.raw, confidence, self.c_components()?, &mut limit) })?;
        Ok(limit)
    }
}
