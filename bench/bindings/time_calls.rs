//! Prints the best times, in milliseconds, of the uses that `time_calls.c` describes.

use prinax::{Options, Reader, Result, Stream, View};
use std::time::{Duration, Instant};

const ROWS: usize = 100_000;
const COLUMNS: usize = 64;
const SIDE: usize = 250;
const WHOLE: usize = SIDE + 2;
const TIMES: usize = 100;

fn report<T>(name: &str, run: impl Fn() -> Result<T>) -> Result<T> {
    let mut best = Duration::MAX;
    for _ in 0..5 {
        let start = Instant::now();
        run()?;
        best = best.min(start.elapsed());
    }
    println!("{name} {:.3}", best.as_secs_f64() * 1e3);
    run()
}

fn main() -> Result<()> {
    let states = std::iter::successors(Some(48271_u64), |state| Some(state * 48271 % 2147483647));
    let data: Vec<f64> =
        states.map(|state| state as f64 / 2147483647.).take(ROWS * COLUMNS).collect();
    let ten = Options::new().components(10);

    report("rows", || {
        let mut stream = Stream::new(COLUMNS, &ten)?;
        data.chunks(COLUMNS).try_for_each(|row| stream.push_row(row))?;
        stream.solve(&ten)
    })?;
    let model = report("batches", || {
        let mut stream = Stream::new(COLUMNS, &ten)?;
        for batch in data.chunks(1000 * COLUMNS) {
            stream.push(View::row_major(batch, 1000, COLUMNS)?)?;
        }
        stream.solve(&ten)
    })?;
    let field = Reader::row_major(TIMES, SIDE * SIDE, |row, column, block| {
        let end = column + block.columns();
        for t in row..row + block.rows() {
            let mut point = column;
            while point < end {
                let (x, y) = (point % SIDE, point / SIDE);
                let length = (SIDE - x).min(end - point);
                block.write(&data[(t * WHOLE + y + 1) * WHOLE + x + 1..][..length]);
                point += length;
            }
        }
        Ok(())
    })?;
    report("field", || ten.fit(&field))?;
    report("diagnose", || {
        data.chunks(COLUMNS).try_for_each(|row| model.diagnose_row(row).map(drop))
    })
}
