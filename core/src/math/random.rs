//! Random numbers as pure functions of what they are drawn for.

/// 32 random bits for these inputs, through Chris Wellons' `lowbias32` mixer.
pub(crate) fn random(inputs: [u32; 3]) -> u32 {
    inputs.into_iter().fold(0x9e37_79b9, |state, input| {
        let mixed = state ^ input;
        let mixed = (mixed ^ mixed >> 16).wrapping_mul(0x7feb_352d);
        let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x846c_a68b);
        mixed ^ mixed >> 16
    })
}

/// The one of `count` choices that these random bits make.
pub(crate) fn pick(random: u32, count: u32) -> u32 {
    (super::wide::multiply(random, count) >> 32) as u32
}
