use crate::*;
use prinax::{fit, Element, Input, Options, Output, Route, SparseIndex, Workspace};

const COLUMNS: [u8; 12] = [0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2];
const ROW_OFFSETS: [u8; 5] = [0, 3, 6, 9, 12];

fn assert_every_call_reads<T: Element<Real = f64>>(x: Input<T>) -> Result<()> {
    let mut scores = [0.; 12];
    let model = Options::new().fit_with_scores(x, Output::row_major(&mut scores, 4, 3)?)?;
    assert_b(&model);
    assert_near(&scores, &B_SCORES);
    assert_near(model.transform(x)?.as_slice(), &B_SCORES);
    assert_near(Options::new().covariance(x)?.row(0), &B_COVARIANCE_ROW_0);
    assert_b(Workspace::new(&Options::new())?.fit(x)?);
    Ok(())
}

fn assert_both_forms_read<I: SparseIndex + From<u8>>() -> Result<()> {
    let (columns, offsets) = (COLUMNS.map(I::from), ROW_OFFSETS.map(I::from));
    assert_every_call_reads(Input::csr(&B, &columns, &offsets, 4, 3)?)?;
    let by_column = [6_i8, 6, -18, 6, 23, -5, 1, -19, 11, 25, -19, -17];
    let rows = [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3].map(I::from);
    assert_every_call_reads(Input::csc(&by_column, &rows, &[0, 4, 8, 12].map(I::from), 4, 3)?)
}

#[test]
fn both_forms_pass_with_every_index_type() -> Result<()> {
    assert_both_forms_read::<i32>()?;
    assert_both_forms_read::<i64>()?;
    assert_both_forms_read::<u32>()?;
    assert_both_forms_read::<u64>()?;
    assert_both_forms_read::<usize>()
}

#[test]
fn a_matrix_may_have_no_entries() -> Result<()> {
    let zeros = Input::<f64>::csr(&[], &[], &[0, 0], 1, 3)?;
    assert_near(fit(b())?.transform(zeros)?.as_slice(), &[0.; 3]);
    Ok(())
}

/// Blocks B, B/2, B/3 and so on lie along the diagonal.
#[test]
fn a_few_components_of_a_large_matrix_take_the_krylov_route() -> Result<()> {
    let blocks = 600;
    let values: Vec<f64> = (0..12 * blocks).map(|e| B[e % 12] / (e / 12 + 1) as f64).collect();
    let columns: Vec<usize> = (0..12 * blocks).map(|e| e / 12 * 3 + e % 3).collect();
    let offsets: Vec<usize> = (0..=4 * blocks).map(|i| 3 * i).collect();
    let x = Input::csr(&values, &columns, &offsets, 4 * blocks, 3 * blocks)?;
    let model = Options::new().components(2).route(Route::Krylov).fit(x)?;
    assert_eq!(model.route(), Route::Krylov);
    assert_near(model.singular_values(), &[42., 28.]);
    Ok(())
}

#[test]
fn a_matrix_cannot_leave_its_slices() {
    let assert_refused = |indices: &[u32], offsets: &[u32], rows, words| {
        let x = Input::csr(&B[..2], indices, offsets, rows, 3);
        assert_fails(x.and_then(fit), Status::Argument, words);
    };
    assert_refused(&[0], &[0, 1, 2], 2, "1 indices for 2 values");
    assert_refused(&[0, 1], &[0, 1, 2], 3, "3 offsets for 3 rows");
    assert_refused(&[0, 1], &[], usize::MAX, "0 offsets");
    assert_refused(&[0, 1], &[0, 1, 3], 2, "its 2 entries");
    assert_refused(&[0, 1], &[0, u32::MAX, 2], 2, "must not fall");
    assert_refused(&[0, 3], &[0, 1, 2], 2, "index 3 in row 1");
    assert_refused(&[u32::MAX, 0], &[0, 1, 2], 2, "in row 0, outside 0 to 2");
    assert_fails(Input::csc(&B[..2], &[0, 1], &[0, 1, 2], 2, 3), Status::Argument, "3 columns");
}
