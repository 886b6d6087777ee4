use crate::*;
use prinax::{fit, BFloat16, Element, Float16, Options, Type};

/// `values` hold B + mean.
fn assert_every_call_reads<T: Element>(values: &[T], element_type: Type, mean: f64) -> Result<()>
where
    T::Real: Into<f64>,
{
    let x = View::row_major(values, 4, 3)?;
    let model = fit(x)?;
    assert_b(&model);
    assert_eq!(model.element_type(), element_type);
    assert_near(model.means(), &[mean; 3]);
    assert_within(model.transform(x)?.as_slice(), &B_SCORES, 1e-4);
    assert_within(model.project(x)?.as_slice(), &B.map(|v| v + mean), 1e-4);
    assert_near(Options::new().covariance(x)?.row(0), &B_COVARIANCE_ROW_0);
    let likelihood = Options::new().components(1).fit(x)?.log_likelihood(x)?;
    assert_within(&likelihood, &[-12.165972176; 4], 1e-9);
    Ok(())
}

#[test]
fn integers_keep_their_width_and_sign() -> Result<()> {
    assert_every_call_reads(&B.map(|v| v as i8), Type::Int8, 0.)?;
    assert_every_call_reads(&B.map(|v| (v + 128.) as u8), Type::UInt8, 128.)?;
    assert_every_call_reads(&B.map(|v| (v - 300.) as i16), Type::Int16, -300.)?;
    assert_every_call_reads(&B.map(|v| (v + 32768.) as u16), Type::UInt16, 32768.)?;
    assert_every_call_reads(&B.map(|v| (v - 5e9) as i64), Type::Int64, -5e9)?;
    assert_every_call_reads(&B.map(|v| (v - 40000.) as i32), Type::Int32, -40000.)
}

#[test]
fn scores_may_be_integers() -> Result<()> {
    let scores = B_SCORES.map(|v| v as i8);
    assert_near(fit(b())?.inverse_transform(View::row_major(&scores, 4, 3)?)?.as_slice(), &B);
    Ok(())
}

#[test]
fn half_floats_pass_as_bits() -> Result<()> {
    let binary16 = [
        0x4600, 0x4DC0, 0x4980, 0x4600, 0xC500, 0x4E40, 0xCC80, 0x3C00, 0xCCC0, 0x4600, 0xCCC0,
        0xCC40,
    ];
    assert_every_call_reads(Float16::slice_from_bits(&binary16), Type::Float16, 0.)?;
    let upper_halves = B.map(|v| BFloat16(((v as f32).to_bits() >> 16) as u16));
    assert_every_call_reads(&upper_halves, Type::BFloat16, 0.)
}
