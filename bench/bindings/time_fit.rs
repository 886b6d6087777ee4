//! Prints the best time, in milliseconds, of the fit that `time_fit.c` describes.

use std::time::{Duration, Instant};

const ROWS: usize = 100_000;
const COLUMNS: usize = 100;
const REPEATS: usize = 30;

fn main() -> prinax::Result<()> {
    let mut state = 1_u64;
    let uniform = |_| {
        state = state * 48271 % 2147483647;
        state as f64 / 2147483647.
    };
    let data: Vec<f64> = (0..ROWS * COLUMNS).map(uniform).collect();
    let mut best = Duration::MAX;
    for _ in 0..REPEATS {
        let start = Instant::now();
        prinax::fit(prinax::View::row_major(&data, ROWS, COLUMNS)?)?;
        best = best.min(start.elapsed());
    }
    println!("{:.3}", best.as_secs_f64() * 1e3);
    Ok(())
}
