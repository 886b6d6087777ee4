use crate::*;
use prinax::{fit, Adjustment, Eigensolver, Options, Reason, Route, Workspace};
use std::{env, fs, process, thread};

#[test]
fn a_model_shows_every_result() -> Result<()> {
    let mut x = [10.; 20]; // the fifth row lies at the mean, and the fourth column is constant
    (0..12).for_each(|element| x[element / 3 * 4 + element % 3] += B[element]);
    let model = Options::new().route(Route::Svd).fit(View::row_major(&x, 5, 4)?)?;
    assert_eq!([model.rows(), model.columns(), model.components(), model.rank()], [5, 4, 4, 3]);
    assert_eq!((model.route(), model.whitens()), (Route::Svd, false));
    assert!(model.passes() >= 1);
    assert_near(&[model.ddof(), model.total_variance()], &[1., 686.]);
    assert_near(model.variances(), &[441., 196., 49., 0.]);
    assert_near(model.ratios(), &[9., 4., 1., 0.].map(|v| v / 14.));
    assert_near(model.cumulative_ratios(), &[9., 13., 14., 14.].map(|v| v / 14.));
    assert_near(model.axis(1), &[-3., 6., -2., 0.].map(|v| v / 7.));
    assert_near(model.means(), &[10.; 4]);
    assert_near(model.column_variances(), &[108., 229., 349., 0.]);
    assert_near(model.column_ratios(), &[108., 229., 349., 0.].map(|v| v / 686.));
    assert_eq!(model.null_components(), [false, false, false, true]);
    assert_eq!(model.constant_columns(), [false, false, false, true]);
    Ok(())
}

/// R. Cheplyaka, "Explained variance in PCA".
#[test]
fn cheplyakas_example_comes_out() -> Result<()> {
    let values = [
        [-0.42298398, 1.7352837, 0.4119150],
        [-1.54987816, -0.2647112, -0.6524724],
        [-0.06442932, 2.0994707, 0.7603068],
        [0.27088135, 0.8633512, 0.1551048_f64],
    ]
    .concat();
    let x = View::row_major(&values, 4, 3)?;
    let model = fit(x)?;
    assert_within(model.variances(), &[1.847906652, 0.244501735, 0.001879334], 1e-6);
    let scores = model.apply().components(1).transform(x)?;
    assert_within(scores.as_slice(), &[0.5876362, -1.9378229, 1.1907211, 0.1594657], 1e-6);
    Ok(())
}

#[test]
fn options_reach_the_fit() -> Result<()> {
    assert_eq!(Options::new().fraction(0.9).fit(b())?.components(), 2);
    let centred = Options::new().center_vector([4., 6., 12.]).ddof(3.).fit(b())?;
    assert_near(centred.variances(), &[2548., 784., 196.]);
    assert_near(centred.center(), &[4., 6., 12.]);
    let ones = View::row_major(&[1.; 4], 4, 1)?;
    assert_near(Options::new().center(false).fit(ones)?.singular_values(), &[2.]);
    let by_n = || Options::new().ddof(0.);
    assert_near(by_n().scale(true).fit(b())?.scales(), &[108., 229., 349.].map(f64::sqrt));
    assert_near(by_n().scale_vector([7.; 3]).fit(b())?.variances(), &[9., 4., 1.]);
    assert_near(by_n().covariance(b())?.row(0), &[108., -6., 114.]);
    Ok(())
}

#[test]
fn a_model_applies_its_leading_components() -> Result<()> {
    let model = Options::new().ddof(0.).whiten(true).fit(b())?;
    assert_near(model.transform(b())?.as_slice(), &B_SCORES.map(f64::signum));
    assert_near(model.apply().whiten(false).threads(1).transform(b())?.as_slice(), &B_SCORES);
    assert_near(model.inverse_transform(&model.transform(b())?)?.as_slice(), &B);
    assert_near(model.project(b())?.as_slice(), &B);
    let first = model.apply().components(1);
    assert_near(first.project(b())?.row(2), &[-6., -9., -18.]);
    assert_near(first.inverse_transform(&first.transform(b())?)?.row(2), &[-6., -9., -18.]);
    Ok(())
}

#[test]
fn probabilistic_pca_has_its_closed_form() -> Result<()> {
    let model = Options::new().components(1).fit(b())?;
    let noise = 490. / 3.;
    let first_row = |along: f64, across: f64| {
        [
            (4. * along + 45. * across) / 49.,
            6. * (along - across) / 49.,
            12. * (along - across) / 49.,
        ]
    };
    assert_near(&[model.noise_variance()], &[noise]);
    assert_within(&model.log_likelihood(b())?, &[-12.165972176; 4], 1e-9);
    assert_near(model.covariance()?.row(0), &first_row(588., noise));
    assert_near(model.precision()?.row(0), &first_row(1. / 588., 1. / noise));
    Ok(())
}

#[test]
fn a_saved_model_keeps_its_names() -> Result<()> {
    let names = ["sea level", "", "größe"];
    let model = Options::new().column_names(names).fit(b())?;
    let path = env::temp_dir().join(format!("prinax-rust-{}", process::id()));
    model.save(&path)?;
    let (loaded, bytes) = (Model::load(&path)?, fs::read(&path).unwrap());
    fs::remove_file(&path).unwrap();
    assert_b(&loaded);
    assert_eq!(bytes, model.to_bytes()?);
    assert_eq!(Model::from_bytes(&bytes)?.column_names(), names);
    assert!(fit(b())?.column_names().is_empty());
    Ok(())
}

#[test]
fn errors_carry_the_librarys_sentence() -> Result<()> {
    let mut x = B;
    x[7] = f64::NAN;
    assert_fails(fit(View::row_major(&x, 4, 3)?), Status::Data, "NaN at row 2, column 1");
    assert_fails(Options::new().fraction(2.).fit(b()), Status::Argument, "fraction is 2");
    assert_fails(Options::new().threads(usize::MAX).fit(b()), Status::Argument, "threads is");
    assert_fails(Options::new().column_names(["\0"]).fit(b()), Status::Argument, "NUL");
    assert_fails(fit(b())?.apply().components(9).transform(b()), Status::Argument, "is 9");
    assert_fails(Model::load("no such folder/model"), Status::Io, "no such folder");
    assert_fails(Model::from_bytes(&[]), Status::Format, "the buffer");
    Ok(())
}

#[test]
fn threads_share_a_model_and_take_over_a_workspace() -> Result<()> {
    let mut workspace = Workspace::new(&Options::new().ddof(0.))?;
    let mut scores = [0.; 12];
    let output = prinax::Output::row_major(&mut scores, 4, 3)?;
    let kept = workspace.fit_with_scores(b(), output)?.clone();
    assert_near(&scores, &B_SCORES);
    thread::scope(|scope| {
        scope.spawn(move || {
            assert_near(workspace.fit(b()).unwrap().variances(), &[441., 196., 49.])
        });
        for _ in 0..2 {
            scope.spawn(|| assert_near(kept.transform(b()).unwrap().as_slice(), &B_SCORES));
        }
    });
    assert_b(&kept);
    Ok(())
}

#[test]
fn the_library_describes_itself() -> Result<()> {
    assert_eq!(prinax::version(), env!("CARGO_PKG_VERSION"));
    assert!(["avx512", "avx2", "neon", "scalar"].contains(&prinax::kernel_set()?));
    assert!(!prinax::blas().is_empty() && prinax::default_threads() >= 1);
    Ok(())
}

#[test]
fn a_model_records_how_it_was_centred_and_scaled() -> Result<()> {
    let model = Options::new().eigensolver(Eigensolver::Lapack).fit(b())?;
    assert_b(&model);
    assert_eq!((model.centering(), model.scaling()), (Adjustment::Fitted, Adjustment::None));
    Ok(())
}

#[test]
fn an_error_has_fields() -> Result<()> {
    let mut x = B;
    x[7] = f64::NAN;
    let gap = fit(View::row_major(&x, 4, 3)?).unwrap_err();
    assert_eq!((gap.reason(), gap.argument()), (Reason::Gap, Some("x")));
    assert_eq!((gap.row(), gap.column(), gap.raw_os_error()), (Some(2), Some(1), None));
    let errno = Model::load("no such folder/model").unwrap_err().raw_os_error().unwrap();
    assert_eq!(std::io::Error::from_raw_os_error(errno).kind(), std::io::ErrorKind::NotFound);
    Ok(())
}
