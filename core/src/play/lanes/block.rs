//! Blocks of lanes held as columns, and the vectorised loops over them.

use core::array::from_fn;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::{ANY_KIND, DUE, Kind, WORDS, has_come, stepped, timed};
use crate::math::{Scalar, ScalarKind};

/// Lanes in a block: a column fills a cache line.
pub(super) const WIDTH: usize = 16;
/// Enough for many due lanes to wait for their keys at once, and few enough to stay in the cache meanwhile.
const BLOCKS_PER_STRETCH: usize = 128;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Block {
    pub columns: [[u32; WIDTH]; WORDS],
    pub channels: [u32; WIDTH],
}

/// Room for every lane of a stretch, and for writes past the last.
pub(super) type LaneList = [u16; 2 * BLOCKS_PER_STRETCH * WIDTH];

/// Some blocks, and those of their lanes that are in one run.
pub(super) struct Stretch<'a> {
    blocks: &'a mut [Block],
    lanes: Range<usize>,
}

/// Calls a function whose last const parameter is the code of a kind, so that each kind gets a loop with no branch in
/// it. Q16.16 would gain little for the size, and gets [`ANY_KIND`].
macro_rules! specialised {
    ($kind:expr, $stretch:ident.$function:ident $arguments:tt, $($code:literal)*) => {
        match $kind.0 {
            $($code if S::KIND == ScalarKind::F32 => $stretch.$function::<S, $code> $arguments,)*
            _ => $stretch.$function::<S, ANY_KIND> $arguments,
        }
    };
}

impl<'a> Stretch<'a> {
    /// The stretches that cover the lanes at these positions.
    #[inline(always)]
    pub fn cover(blocks: &'a mut [Block], positions: Range<u32>) -> impl Iterator<Item = Self> {
        let (start, end) = (positions.start as usize, positions.end as usize);
        let blocks = blocks.get_mut(start / WIDTH..end.div_ceil(WIDTH)).unwrap_or_default();
        let firsts = (start - start % WIDTH..).step_by(BLOCKS_PER_STRETCH * WIDTH);
        let stretch =
            move |(blocks, first)| Self { blocks, lanes: start.saturating_sub(first)..end.saturating_sub(first) };
        blocks.chunks_mut(BLOCKS_PER_STRETCH).zip(firsts).map(stretch)
    }

    /// The lanes that are due. Finding them all before any is visited keeps mispredicted branches from holding up
    /// the loads from banks.
    #[inline(always)]
    pub fn due<'l>(&self, now: u32, list: &'l mut LaneList) -> &'l [u16] {
        let mut count = 0;
        for (group, blocks) in self.blocks.chunks(64 / WIDTH).enumerate() {
            let mask_of = |block: &Block| u64::from(due_mask(&block.columns[DUE], now));
            let mut mask = match blocks.first_chunk() {
                Some([a, b, c, d]) => {
                    mask_of(a) | mask_of(b) << WIDTH | mask_of(c) << (2 * WIDTH) | mask_of(d) << (3 * WIDTH)
                }
                None => blocks.iter().rev().fold(0, |mask, block| mask << WIDTH | mask_of(block)),
            };
            // Four at a time, whether or not there are that many, so that the loop seldom has to turn.
            loop {
                for _ in 0..4 {
                    list[count % list.len()] = (64 * group as u32 + mask.trailing_zeros()) as u16;
                    (count, mask) = (count + usize::from(mask != 0), mask & mask.wrapping_sub(1));
                }
                if mask == 0 {
                    break;
                }
            }
        }
        list.get(..count).unwrap_or_default()
    }

    /// Visits those of these lanes that are in the run.
    #[inline(always)]
    pub fn for_each(&mut self, lanes: &[u16], mut visit: impl FnMut(&mut Block, usize)) {
        for lane in lanes.iter().map(|&lane| usize::from(lane)).filter(|lane| self.lanes.contains(lane)) {
            if let Some(block) = self.blocks.get_mut(lane / WIDTH) {
                visit(block, lane % WIDTH);
            }
        }
    }

    /// Writes the values of timed lanes. Those of due lanes are garbage, until their playbacks are woken.
    pub fn evaluate<S: Scalar>(&mut self, kind: Kind, time: u32, values: &mut [S]) {
        if kind != Kind::HOLD {
            specialised!(
                kind,
                self.evaluate_as(kind, time, values),
                3 4 5 8 9 10 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46
            )
        }
    }

    /// Steps the physics lanes that are not due, and writes their values.
    pub fn step<S: Scalar>(&mut self, kind: Kind, now: u32, values: &mut [S]) {
        specialised!(kind, self.step_as(kind, now, values), 48 49 50)
    }

    #[inline(never)]
    fn evaluate_as<S: Scalar, const KIND: u8>(&mut self, kind: Kind, time: u32, values: &mut [S]) {
        let kind = if KIND == ANY_KIND { kind } else { Kind(KIND) };
        for (block, lanes) in self.blocks_and_lanes() {
            if let Some(new) = timed::evaluate::<S, WIDTH>(kind, &block.columns, time) {
                scatter(new, &block.channels, lanes, values);
            }
        }
    }

    #[inline(never)]
    fn step_as<S: Scalar, const KIND: u8>(&mut self, kind: Kind, now: u32, values: &mut [S]) {
        let kind = if KIND == ANY_KIND { kind } else { Kind(KIND) };
        for (block, lanes) in self.blocks_and_lanes() {
            // Lanes of other runs must keep their words, whatever a step would make of them.
            let before = lanes.clone().map(|lanes| (block.columns, lanes));
            let new = stepped::step::<S, WIDTH>(kind, &mut block.columns, now);
            scatter(from_fn(|lane| S::from_word(new[lane])), &block.channels, lanes, values);
            if let Some((before, lanes)) = &before {
                for (column, before) in block.columns.iter_mut().zip(before) {
                    *column = from_fn(|lane| if lanes.contains(&lane) { column[lane] } else { before[lane] });
                }
            }
        }
    }

    /// Each block, with the lanes that are in the run unless they all are.
    #[inline(always)]
    fn blocks_and_lanes(&mut self) -> impl Iterator<Item = (&mut Block, Option<Range<usize>>)> {
        let Range { start, end } = self.lanes;
        self.blocks.iter_mut().enumerate().map(move |(index, block)| {
            let first = index * WIDTH;
            let is_whole = start <= first && first + WIDTH <= end;
            (block, (!is_whole).then(|| start.saturating_sub(first)..end.saturating_sub(first).min(WIDTH)))
        })
    }
}

/// A bit for each lane that is due.
#[inline(always)]
fn due_mask(due: &[u32; WIDTH], now: u32) -> u16 {
    // Made to pass through memory, the comparisons stay vectorised. The multiplier gathers eight bytes' low bits.
    let bytes: [u8; WIDTH] = from_fn(|lane| has_come(due[lane], now).into());
    let [low, high] = bytemuck::cast::<_, [u64; 2]>(core::hint::black_box(bytes));
    let gather = |half: u64| (half.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16;
    gather(low) | gather(high) << 8
}

#[inline(always)]
fn scatter<S: Copy>(new: [S; WIDTH], channels: &[u32; WIDTH], lanes: Option<Range<usize>>, values: &mut [S]) {
    let first = channels[0];
    // Channels that were made together and played together lie in a row.
    let is_row = lanes.is_none()
        && channels[WIDTH - 1] == first.wrapping_add(WIDTH as u32 - 1)
        && (0..WIDTH).fold(0, |strays, lane| strays | channels[lane] ^ first.wrapping_add(lane as u32)) == 0;
    match (values.get_mut(first as usize..).and_then(<[S]>::first_chunk_mut), lanes) {
        (Some(row), _) if is_row => *row = new,
        (_, None) => scatter_each(&new, channels, values),
        (_, Some(lanes)) => {
            scatter_each(new.get(lanes.clone()).unwrap_or_default(), channels.get(lanes).unwrap_or_default(), values)
        }
    }
}

#[inline(always)]
fn scatter_each<S: Copy>(new: &[S], channels: &[u32], values: &mut [S]) {
    for (&new, &channel) in new.iter().zip(channels) {
        if let Some(value) = values.get_mut(channel as usize) {
            *value = new;
        }
    }
}
