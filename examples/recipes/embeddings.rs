//! Compresses embeddings that arrive in batches, and checks that their neighbours survive.
//!
//! The embeddings are generated: 256 numbers that mix 24 hidden ones, plus noise.

use prinax::{Matrix, Model, Options, Rule, Stream, View};

const WIDTH: usize = 256;
const HIDDEN: usize = 24;
const BATCH: usize = 500;

struct Encoder {
    state: u64, // of Park and Miller's generator
    mixing: Vec<f32>,
}

impl Encoder {
    fn new() -> Self {
        let mut encoder = Self { state: 1, mixing: Vec::new() };
        encoder.mixing = (0..WIDTH * HIDDEN).map(|_| encoder.uniform()).collect();
        encoder
    }

    fn uniform(&mut self) -> f32 {
        self.state = self.state * 48271 % 2147483647;
        self.state as f32 / 2147483647. - 0.5
    }

    fn next_batch(&mut self) -> Vec<f32> {
        let mut batch = Vec::new();
        for _ in 0..BATCH {
            let hidden = [(); HIDDEN].map(|_| self.uniform());
            for j in 0..WIDTH {
                let mixed: f32 =
                    self.mixing[j * HIDDEN..].iter().zip(hidden).map(|(m, h)| m * h).sum();
                batch.push(1. + mixed + 0.1 * self.uniform());
            }
        }
        batch
    }
}

fn squared_distance(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

fn nearest(rows: &[f32], width: usize, query: usize) -> usize {
    let distance =
        |&i: &usize| squared_distance(&rows[i * width..][..width], &rows[query * width..]);
    let others = (0..BATCH).filter(|&i| i != query).map(|i| (distance(&i), i));
    others.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a batch has other rows").1
}

/// The rows at unit length, so that the nearest is that of greatest cosine.
fn normalised(rows: &[f32], width: usize) -> Vec<f32> {
    let unit = |row: &[f32]| {
        let length = row.iter().map(|v| v * v).sum::<f32>().sqrt();
        row.iter().map(|v| v / length).collect::<Vec<_>>()
    };
    rows.chunks(width).flat_map(unit).collect()
}

/// How many of 50 queries find the same row by cosine among the codes as among the embeddings.
fn kept_by_cosine(embeddings: &[f32], codes: &Matrix<f32>) -> usize {
    let k = codes.columns();
    let (before, after) = (normalised(embeddings, WIDTH), normalised(codes.as_slice(), k));
    (0..50).filter(|&query| nearest(&before, WIDTH, query) == nearest(&after, k, query)).count()
}

fn main() -> prinax::Result<()> {
    let mut encoder = Encoder::new();

    let mut stream = Stream::new(WIDTH, &Options::new())?;
    for _ in 0..6 {
        let batch: Vec<f32> = encoder.next_batch();
        stream.push(View::row_major(&batch, BATCH, WIDTH)?)?;
    }
    let saved = stream.solve(&Options::new().rule(Rule::GavishDonoho))?.to_bytes()?;

    let model = Model::from_bytes(&saved)?;
    let fresh = encoder.next_batch();
    let codes: Matrix<f32> = model.transform(View::row_major(&fresh, BATCH, WIDTH)?)?;
    let restored = model.inverse_transform(&codes)?;

    let limit = model.q_limit(0.999)?;
    let foreign: Vec<f32> = fresh[..WIDTH].iter().rev().copied().collect();
    assert!(model.diagnose_row(&foreign)?.q > limit);

    let k = model.components();
    let lost = f64::from(squared_distance(&fresh, restored.as_slice())) / BATCH as f64;
    let same =
        |&query: &usize| nearest(&fresh, WIDTH, query) == nearest(codes.as_slice(), k, query);
    let kept = (0..50).filter(same).count();
    println!(
        "{WIDTH} numbers became {k}, losing {:.2}% of the variance",
        100. * lost / model.total_variance()
    );
    println!("{kept} of 50 queries kept their nearest neighbour");

    let noise_left_out = (WIDTH - HIDDEN) as f64 * 0.01 / 12.;
    assert_eq!(k, HIDDEN);
    assert!((lost / noise_left_out - 1.).abs() < 0.03 && kept >= 48);
    assert!(model.diagnose_row(&fresh[..WIDTH])?.q < limit);

    let about_zero = stream.solve(&Options::new().center(false).components(k + 1))?;
    let for_cosines: Matrix<f32> = about_zero.transform(View::row_major(&fresh, BATCH, WIDTH)?)?;

    let whitened = model.apply().whiten(true).transform(View::row_major(&fresh, BATCH, WIDTH)?)?;
    let kept = [&for_cosines, &codes, &whitened].map(|codes| kept_by_cosine(&fresh, codes));
    println!("by cosine, uncentred, centred and whitened codes kept {kept:?}");
    assert!(kept[0] >= 48 && kept[0] > kept[1] && kept[1] > kept[2]);
    Ok(())
}
