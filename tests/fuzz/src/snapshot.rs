//! Forges a snapshot of the scene with every feature, restores it, and plays on. Forged state may show anything, but
//! must neither panic nor hang.
//!
//! The first byte picks the scalar and the frame. Each seven after it pick a word, a way to change it, and an amount.

use std::sync::LazyLock;

use scenes::{Editions, FRAMES, Quarters, Show, Stage, stage_for};
use tweenlet::clip::Bank;
use tweenlet::math::{Q16, Ticks};
use tweenlet::play::Animator;

use crate::{SHOW, look_at, reseal};

const FRAMES_APART: usize = 10;

type Moment<S> = (Show<'static, S>, Stage<'static, S>);

static F32_MOMENTS: LazyLock<Vec<Moment<f32>>> = LazyLock::new(|| moments(SHOW[0]));
static Q16_MOMENTS: LazyLock<Vec<Moment<Q16>>> = LazyLock::new(|| moments(SHOW[1]));

fn moments<S: Quarters>(bank: &'static [u8]) -> Vec<Moment<S>> {
    let bank = Bank::parse(bank).unwrap();
    let mut stage = stage_for(bank).unwrap();
    let mut show = Show::begin(&mut stage, bank, Box::leak(Box::new(Editions::EMPTY))).unwrap();
    let next = |_| {
        let moment = (show.clone(), stage.clone());
        (0..FRAMES_APART).for_each(|_| _ = show.play_frame(&mut stage).unwrap());
        moment
    };
    (0..FRAMES as usize / FRAMES_APART).map(next).collect()
}

pub fn check(input: &[u8]) -> bool {
    match input {
        [pick, changes @ ..] if pick % 2 == 0 => check_in(&F32_MOMENTS, usize::from(pick / 2), changes),
        [pick, changes @ ..] => check_in(&Q16_MOMENTS, usize::from(pick / 2), changes),
        [] => false,
    }
}

fn check_in<S: Quarters>(moments: &[Moment<S>], pick: usize, changes: &[u8]) -> bool {
    let (mut show, mut stage) = moments[pick % moments.len()].clone();
    let mut bytes = vec![0; stage.snapshot_size()];
    stage.snapshot(&mut bytes).unwrap();
    forge(bytes.as_chunks_mut().0, changes);
    // The animator's part comes last, and the stage's CRC covers the animator's.
    let (animator_at, end) = (bytes.len() - Animator::snapshot_size(&stage), bytes.len());
    reseal(&mut bytes, animator_at, end);
    reseal(&mut bytes, 0, animator_at + 4);

    let before = stage.checksum();
    if stage.restore(&bytes).is_err() {
        assert_eq!(stage.checksum(), before);
        return false;
    }
    for _ in 0..2 {
        show.play_frame(&mut stage);
        stage.advance(Ticks::from_millis(300));
        look_at(&mut stage);
    }
    true
}

fn forge(words: &mut [[u8; 4]], changes: &[u8]) {
    // Most words are unused and zero, so half of the ways aim at the others.
    let in_use: Vec<usize> = (0..words.len()).filter(|&index| words[index] != [0; 4]).collect();
    for &[low, high, way, ref amount @ ..] in changes.as_chunks::<7>().0 {
        let (pick, amount) = (usize::from(u16::from_le_bytes([low, high])), u32::from_le_bytes(*amount));
        let index = if way & 4 == 0 { in_use[pick % in_use.len()] } else { pick % words.len() };
        let old = u32::from_le_bytes(words[index]);
        let new = match way % 4 {
            0 => amount,
            1 => old ^ 1 << (amount % 32),
            2 => old.wrapping_add_signed((amount as i8).into()),
            _ => u32::from_le_bytes(words[in_use[amount as usize % in_use.len()]]),
        };
        words[index] = new.to_le_bytes();
    }
}
