//! Models from what was computed elsewhere.

use crate::element::Real;
use crate::error::{c_integer, one_each, Result};
use crate::model::Model;
use crate::options::Options;
use crate::sys;
use crate::view::View;

/// A PCA that was computed elsewhere, for [`Model::create`].
#[derive(Clone, Copy, Debug)]
pub struct Parts<'a, T> {
    /// k x p, orthonormal.
    pub axes: View<'a, T>,
    /// The variance along each axis, largest first.
    pub variances: &'a [f64],
    /// The number of rows analysed.
    pub rows: u64,
    /// The variance of all components; 0 takes the sum of those given.
    pub total_variance: f64,
    /// Each column's mean, or zeros.
    pub means: Option<&'a [f64]>,
    /// What each centred column was divided by, or ones.
    pub scales: Option<&'a [f64]>,
}

impl<'a, T: Real> Parts<'a, T> {
    /// The parts that are needed. Add others as `Parts { means, ..Parts::new(..) }`.
    pub fn new(axes: impl Into<View<'a, T>>, variances: &'a [f64], rows: u64) -> Self {
        Self { axes: axes.into(), variances, rows, total_variance: 0., means: None, scales: None }
    }
}

impl Model {
    /// The options give ddof, whitening, names, column weights and the treatment of gaps.
    pub fn create<T: Real>(parts: Parts<T>, options: &Options) -> Result<Self> {
        let (k, p) = (parts.axes.rows(), parts.axes.columns());
        let variances = one_each(Some(parts.variances), k, "variances")?;
        let (means, scales) =
            (one_each(parts.means, p, "means")?, one_each(parts.scales, p, "scales")?);
        let (rows, options) = (c_integer(parts.rows, "rows")?, options.to_c()?);
        // SAFETY: each vector has the length that the axes imply, and the call gives us a new model.
        unsafe {
            Self::made_by(|model| {
                sys::prinax_model_create(
                    &parts.axes.raw,
                    variances,
                    parts.total_variance,
                    means,
                    scales,
                    rows,
                    options.raw,
                    model,
                )
            })
        }
    }
}

impl Options {
    /// Fits from the p x p covariance or correlation matrix of this many rows, whose means were
    /// these or zeros.
    pub fn fit_covariance<'c, T: Real>(
        &self,
        covariance: impl Into<View<'c, T>>,
        means: Option<&[f64]>,
        rows: u64,
    ) -> Result<Model> {
        let matrix = covariance.into();
        let means = one_each(means, matrix.columns(), "means")?;
        let (rows, options) = (c_integer(rows, "rows")?, self.to_c()?);
        // SAFETY: there is a mean for each column or none, and the call gives us a new model.
        unsafe {
            Model::made_by(|model| {
                sys::prinax_fit_covariance(&matrix.raw, means, rows, options.raw, model)
            })
        }
    }
}
