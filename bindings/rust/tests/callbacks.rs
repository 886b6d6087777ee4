use crate::*;
use prinax::{fit, Options, Reader, Stream, Workspace};
use std::error::Error;
use std::ops::ControlFlow;
use std::panic::{catch_unwind, panic_any, AssertUnwindSafe};
use std::{io, sync::mpsc, sync::Mutex};

#[test]
fn readers_write_fill_or_lend_their_blocks() -> Result<()> {
    let writing = Reader::row_major(4, 3, |row, column, block| {
        for i in row..row + block.rows() {
            block.write(&B[i * 3 + column..][..block.columns()]);
        }
        Ok(())
    })?;
    let filling = Reader::column_major(4, 3, |row, column, block| {
        let rows = block.rows();
        for (e, value) in block.values().iter_mut().enumerate() {
            *value = B[(row + e % rows) * 3 + column + e / rows];
        }
        Ok(())
    })?;
    let lending = Reader::row_major(4, 3, |row, column, block| {
        block.lend(View::strided(&B, row * 3 + column, [block.rows(), block.columns()], [3, 1])?);
        Ok(())
    })?;
    for x in [&writing, &filling, &lending.resident(true)] {
        assert_b(&fit(x)?);
        assert_near(fit(b())?.transform(x)?.as_slice(), &B_SCORES);
        assert_near(Options::new().covariance(x)?.row(0), &B_COVARIANCE_ROW_0);
        assert_near(&fit(b())?.apply().components(2).diagnose(x)?.q, &[49.; 4]);
        assert_near(fit(b())?.impute(x)?.as_slice(), &B);
        let mut stream = Stream::new(3, &Options::new())?;
        stream.push(x)?;
        assert_b(&stream.solve(&Options::new())?);
    }
    Ok(())
}

#[test]
fn a_readers_error_is_the_source_once() -> Result<()> {
    let x = Reader::<f32>::row_major(4, 3, |_, _, _| {
        Err(io::Error::from(io::ErrorKind::TimedOut).into())
    })?;
    let error = fit(&x).unwrap_err();
    let source = error.source().and_then(|source| source.downcast_ref::<io::Error>());
    assert_eq!((error.status(), source.unwrap().kind()), (Status::Io, io::ErrorKind::TimedOut));
    assert_fails(Model::load("no such folder/model"), Status::Io, "no such folder");
    Ok(())
}

#[test]
fn a_block_left_unwritten_is_never_read() -> Result<()> {
    let x = Reader::<f64>::row_major(4, 3, |_, _, _| Ok(()))?;
    assert_fails(fit(&x), Status::Io, "it wrote 0 of");
    Ok(())
}

fn panic_of(call: impl FnOnce() -> Result<Model>) -> Box<dyn std::any::Any + Send> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_err()
}

#[test]
fn panics_come_out_of_the_call() -> Result<()> {
    let x = Reader::<f64>::row_major(4, 3, |_, _, _| panic_any(7))?;
    for _ in 0..2 {
        assert_eq!(panic_of(|| fit(&x)).downcast_ref(), Some(&7));
    }
    let options = Options::new().progress(|_, _| panic_any(8));
    assert_eq!(panic_of(|| options.fit(b())).downcast_ref(), Some(&8));
    let overflowing = Reader::row_major(4, 3, |_, _, block| {
        block.write(&[0_f64; 13]);
        Ok(())
    })?;
    assert!(panic_of(|| fit(&overflowing)).downcast_ref::<String>().unwrap().contains("13 values"));
    Ok(())
}

#[test]
fn progress_outlives_the_options_of_a_workspace() -> Result<()> {
    let (sender, reports) = mpsc::channel();
    let sender = Mutex::new(sender);
    let mut workspace = Workspace::new(&Options::new().progress(move |pass, done| {
        sender.lock().unwrap().send((pass, done)).unwrap();
        ControlFlow::Continue(())
    }))?;
    assert_b(workspace.fit(b())?);
    assert_eq!(reports.try_recv(), Ok((1, 0.)));
    Ok(())
}

#[test]
fn progress_cancels() {
    let options = Options::new().progress(|_, _| ControlFlow::Break(()));
    assert_eq!(options.fit(b()).unwrap_err().status(), Status::Cancelled);
}
