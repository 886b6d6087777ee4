use crate::*;
use prinax::{Options, Stream};
use std::{env, fs, process, thread};

fn stream_of(values: &[f64]) -> Result<Stream> {
    let mut stream = Stream::new(3, &Options::new())?;
    stream.push(View::row_major(values, values.len() / 3, 3)?)?;
    Ok(stream)
}

#[test]
fn rows_one_at_a_time_give_the_batch_result() -> Result<()> {
    let mut stream = stream_of(&[])?;
    B.chunks(3).try_for_each(|row| stream.push_row(row))?;
    assert_eq!((stream.rows(), stream.columns()), (4, 3));
    assert_b(&stream.solve(&Options::new())?);
    assert_eq!(stream.solve(&Options::new().fraction(0.9))?.components(), 2);
    Ok(())
}

#[test]
fn merging_another_threads_stream_counts_the_shift_between_means() -> Result<()> {
    let shifted: Vec<f64> =
        B.iter().zip([4., 6., 12.].iter().cycle()).map(|(b, s)| b + s).collect();
    let other = thread::spawn(move || stream_of(&shifted.repeat(12500)));
    let mut stream = stream_of(&B.repeat(12500))?;
    stream.merge(&other.join().unwrap()?)?;
    let model = stream.solve(&Options::new().ddof(0.))?;
    assert_near(model.means(), &[2., 3., 6.]);
    assert_within(model.variances(), &[490., 196., 49.], 1e-9);
    Ok(())
}

#[test]
fn weights_count_rows_and_scale_columns() -> Result<()> {
    let mut stream = Stream::new(3, &Options::new().column_weights([2.; 3]))?;
    stream.push_with(b(), Some(&[4.; 4]), 1)?;
    assert_near(stream.solve(&Options::new())?.singular_values(), &[168., 112., 56.]);
    assert_fails(stream.push_with(b(), Some(&[]), 0), Status::Argument, "0 values, but needs 4");
    Ok(())
}

#[test]
fn clones_and_checkpoints_resume() -> Result<()> {
    let stream = stream_of(&B[..6])?;
    let path = env::temp_dir().join(format!("prinax-rust-stream-{}", process::id()));
    stream.save(&path)?;
    let loaded = Stream::load(&path);
    fs::remove_file(&path).unwrap();
    for mut copy in [stream.clone(), loaded?, Stream::from_bytes(&stream.to_bytes()?)?] {
        copy.push(View::row_major(&B[6..], 2, 3)?)?;
        assert_b(&copy.solve(&Options::new())?);
    }
    assert_eq!(stream.rows(), 2);
    Ok(())
}

#[test]
fn a_rejected_row_changes_nothing() -> Result<()> {
    let mut stream = stream_of(&B)?;
    assert_fails(stream.push_row(&[1., f32::NAN, 3.]), Status::Data, "row 0, column 1");
    assert_b(&stream.solve(&Options::new())?);
    Ok(())
}

#[test]
fn a_bounded_stream_is_exact_within_its_rank() -> Result<()> {
    let mut stream = Stream::new(3, &Options::new().max_rank(3).keep_scores(true))?;
    stream.push(b())?;
    let model = stream.clone().solve(&Options::new())?;
    assert_b(&model);
    assert_near(model.stream_scores().unwrap(), &B_SCORES);
    assert_eq!(stream.max_rank(), 3);
    Ok(())
}

#[test]
fn a_bounded_stream_says_what_it_lost() -> Result<()> {
    let mut stream = Stream::new(3, &Options::new().max_rank(1))?;
    stream.push(b())?;
    let model = stream.solve(&Options::new())?;
    let (found, exact) = (model.variances()[0], 42. * 42. / 3.);
    assert!(found < exact && exact <= found + model.variance_bound());
    assert!(model.stream_scores().is_none());
    Ok(())
}
