//! Fitting a film's colours into a palette. A small one packs better.

use std::collections::BTreeMap;

/// The last index, which shows the frame before.
pub const CLEAR: u8 = 63;

pub struct Palette {
    colors: Vec<u32>,
    nearest: BTreeMap<u32, u8>,
}

impl Palette {
    /// Takes colour after colour, each time the one that would otherwise be most wrong. Flat areas stay exact.
    pub fn fit(pixels: impl Iterator<Item = u32>) -> Self {
        let mut counts = BTreeMap::<u32, u64>::new();
        pixels.for_each(|color| *counts.entry(color).or_default() += 1);

        let mut palette = Self { colors: Vec::new(), nearest: BTreeMap::new() };
        let mut gaps: Vec<u64> = vec![u32::MAX.into(); counts.len()];
        for index in 0..CLEAR {
            let errors = counts.iter().zip(&gaps).map(|((&color, count), gap)| (count.isqrt() * gap, color));
            let Some((1.., chosen)) = errors.max() else { break };
            palette.colors.push(chosen);
            for (&color, gap) in counts.keys().zip(&mut gaps) {
                if squared_distance(color, chosen) < *gap {
                    *gap = squared_distance(color, chosen);
                    palette.nearest.insert(color, index);
                }
            }
        }
        palette
    }

    /// The colour must be one of those that it was fitted to.
    pub fn index(&self, color: u32) -> u8 {
        self.nearest[&color]
    }

    /// Red, green and blue for every index.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes: Vec<u8> = self.colors.iter().flat_map(|&color| components(color)).collect();
        bytes.resize(3 * (usize::from(CLEAR) + 1), 0);
        bytes
    }
}

fn components(color: u32) -> [u8; 3] {
    let [_, components @ ..] = color.to_be_bytes();
    components
}

fn squared_distance(first: u32, second: u32) -> u64 {
    components(first).into_iter().zip(components(second)).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum()
}
