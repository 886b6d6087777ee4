//! Analyses snapshots that lie in separate vectors: through a reader, and then as a stream.

use prinax::{Options, Reader, Stream};

fn main() -> prinax::Result<()> {
    let (n, p) = (50, 20);
    let snapshots: Vec<Vec<f64>> = (0..n).map(|t| vec![t as f64; p]).collect();
    let options = Options::new().components(1);

    let x = Reader::row_major(n, p, |row, column, block| {
        for snapshot in &snapshots[row..][..block.rows()] {
            block.write(&snapshot[column..][..block.columns()]);
        }
        Ok(())
    })?;
    let read = options.fit(&x)?;

    let mut stream = Stream::new(p, &options)?;
    for snapshot in &snapshots {
        stream.push_row(snapshot)?;
    }
    let streamed = stream.solve(&options)?;

    let expected = (p * n * (n + 1)) as f64 / 12.;
    for variance in [read.variances()[0], streamed.variances()[0]] {
        println!("variance {variance}");
        assert!((variance / expected - 1.).abs() < 1e-9);
    }
    Ok(())
}
