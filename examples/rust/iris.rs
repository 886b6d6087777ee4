//! Prints the variance along each principal component of the iris measurements.

use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("expected the path of iris.csv")?;
    let text = fs::read_to_string(path)?;
    let fields = text.lines().skip(1).flat_map(|line| line.split(','));
    let data: Vec<f64> = fields.map(str::parse).collect::<Result<_, _>>()?;

    let model = prinax::fit(prinax::View::row_major(&data, 150, 4)?)?;
    let (ratios, cumulative) = (model.ratios(), model.cumulative_ratios());
    println!("    variance ratio    cumulative");
    for (j, variance) in model.variances().iter().enumerate() {
        println!("PC{} {variance:.6} {:.6} {:.6}", j + 1, ratios[j], cumulative[j]);
    }
    Ok(())
}
