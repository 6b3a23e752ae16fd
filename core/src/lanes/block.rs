//! Blocks of lanes held as columns, and the vectorised loops over them.

use core::array::from_fn;
use core::hint::black_box;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::instructions::{Instructions, sign_bits};
use super::tag::{DUE, WORDS};
use super::timed::{Laps, ORIGIN, elapsed, follow_link, start_over};
use super::{remembering, stepped};
use crate::math::Scalar;
use crate::math::flight::{self, FlightKind};

/// Lanes in a block: a column fills a cache line.
pub const WIDTH: usize = 16;
pub type Column<T = u32> = [T; WIDTH];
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
pub struct Stretch<'a> {
    blocks: &'a mut [Block],
    lanes: Range<usize>,
}

/// A stretch of timed lanes, the time to evaluate them at, and the values of all channels.
pub struct Timed<'s, 'a> {
    pub(super) stretch: &'s mut Stretch<'a>,
    pub(super) now: u32,
    pub(super) values: &'s mut [u32],
    pub(super) instructions: Instructions,
}

/// A stretch of linked lanes, those of them that are due, the time, and what gives the bytes in a bank's slot.
pub struct Linked<'s, 'a, 'b> {
    pub(super) stretch: &'s mut Stretch<'a>,
    pub(super) due: &'s mut [u16],
    pub(super) now: u32,
    pub(super) bank: &'s mut dyn FnMut(u8) -> &'b [u8],
}

/// The segments of a block of lanes, and how much of each has elapsed.
pub struct Segments<'a> {
    pub elapsed: Column,
    pub length: &'a Column,
    pub from: &'a Column,
    pub to: &'a Column,
    pub parameters: &'a [Column; 4],
}

impl Segments<'_> {
    #[inline(always)]
    pub fn flights<S: Scalar>(&self, kind: FlightKind) -> Column<S> {
        flight::value_block(kind, self.from, self.to, self.parameters, &self.elapsed)
    }
}

impl Timed<'_, '_> {
    /// Writes what `kernel` makes of each block. The values of due lanes are garbage, until their playbacks are woken.
    #[inline(always)]
    pub fn evaluate<S: Scalar>(self, kernel: impl Fn(&Segments) -> Column<S>) {
        let Self { stretch, now, values, instructions } = self;
        instructions.run(
            #[inline(always)]
            move || evaluate_blocks(stretch, now, values, kernel),
        );
    }
}

#[inline(always)]
fn evaluate_blocks<S: Scalar>(
    stretch: &mut Stretch,
    now: u32,
    values: &mut [u32],
    kernel: impl Fn(&Segments) -> Column<S>,
) {
    for (block, lanes) in stretch.blocks_and_lanes() {
        let elapsed = from_fn(|lane| elapsed(block.columns[ORIGIN][lane], now));
        let [_, _, length, from, to, parameters @ ..] = &block.columns;
        let new = kernel(&Segments { elapsed, length, from, to, parameters });
        scatter(from_fn(|lane| new[lane].to_word()), &block.channels, lanes, values);
    }
}

impl Linked<'_, '_, '_> {
    /// Moves on the lanes that can go to their next keys. Gathers the others at the front of the list, and counts them.
    ///
    /// The loop makes no call, or fewer lanes would wait for their keys at once.
    #[inline(always)]
    pub fn follow<S: Scalar>(self) -> usize {
        let (Stretch { blocks, lanes }, mut bank, mut stuck) = (self.stretch, remembering(self.bank), 0);
        for nth in 0..self.due.len() {
            let lane = usize::from(self.due[nth]);
            if let Some(block) = blocks.get_mut(lane / WIDTH).filter(|_| lanes.contains(&lane))
                && !follow_link(&mut block.columns, lane, self.now, &mut bank, S::rate)
            {
                self.due[stuck.min(nth)] = lane as u16;
                stuck += 1;
            }
        }
        stuck
    }
}

/// Calls a function that is generic in a scalar and a variant, so that each variant gets a loop with no branch in it.
macro_rules! specialised {
    ($variant:expr, $function:ident $arguments:tt, $first:literal $($code:literal)*) => {
        match $variant {
            $($code => $function::<S, $code> $arguments,)*
            _ => $function::<S, $first> $arguments,
        }
    };
}
pub(crate) use specialised;

impl<'a> Stretch<'a> {
    /// The stretches that cover the lanes at these positions.
    #[inline(always)]
    pub(super) fn cover(blocks: &'a mut [Block], positions: Range<u32>) -> impl Iterator<Item = Self> {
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
    pub(super) fn due<'l>(&self, now: u32, list: &'l mut LaneList) -> &'l mut [u16] {
        // All the masks come first, so that no block's load waits to learn where a store to the list goes.
        let (mut masks, mut count) = ([0; BLOCKS_PER_STRETCH], 0);
        for (mask, block) in masks.iter_mut().zip(&*self.blocks) {
            *mask = due_mask(&block.columns[DUE], now);
        }
        let groups = masks.as_chunks::<{ 64 / WIDTH }>().0.iter().take(self.blocks.len().div_ceil(64 / WIDTH));
        for (group, &masks) in groups.enumerate() {
            let mut mask: u64 = bytemuck::must_cast(masks);
            // Several at a time, whether or not there are that many, so that the loop seldom has to turn.
            let mut take = |many| {
                for _ in 0..many {
                    list[count % list.len()] = (64 * group as u32 + mask.trailing_zeros()) as u16;
                    (count, mask) = (count + usize::from(mask != 0), mask & mask.wrapping_sub(1));
                }
                mask != 0
            };
            if take(2) {
                while take(4) {}
            }
        }
        list.get_mut(..count).unwrap_or_default()
    }

    /// Starts over the due lanes that have another lap. Gathers those that wake their playbacks at the front of the list,
    /// and counts them.
    #[inline(always)]
    pub(super) fn lap(&mut self, due: &mut [u16], laps: &mut impl Laps) -> usize {
        // In a short loop the processor waits for many records at once.
        let (mut loaded, mut to_wake) = (0, 0);
        self.for_each(due, |block, lane| loaded |= laps.touch(block.channels[lane] as usize));
        core::hint::black_box(loaded);
        for nth in 0..due.len() {
            let lane = usize::from(due[nth]);
            if let Some(block) = self.blocks.get_mut(lane / WIDTH).filter(|_| self.lanes.contains(&lane)) {
                let lap = laps.next(block.channels[lane % WIDTH] as usize);
                lap.iter().for_each(|lap| start_over(&mut block.columns, lane, lap.is_falling));
                due[to_wake.min(nth)] = lane as u16;
                to_wake += usize::from(lap.is_none_or(|lap| lap.wakes));
            }
        }
        to_wake
    }

    /// Visits those of these lanes that are in the run.
    #[inline(always)]
    pub(super) fn for_each(&mut self, lanes: &[u16], mut visit: impl FnMut(&mut Block, usize)) {
        for lane in lanes.iter().map(|&lane| usize::from(lane)).filter(|lane| self.lanes.contains(lane)) {
            if let Some(block) = self.blocks.get_mut(lane / WIDTH) {
                visit(block, lane % WIDTH);
            }
        }
    }

    /// Steps the physics lanes that are not due, and writes their values.
    pub(super) fn step<S: Scalar>(&mut self, variant: u8, now: u32, values: &mut [u32], instructions: Instructions) {
        specialised!(variant, step(self, now, values, instructions), 0 1 2)
    }

    /// Each block, with the lanes that are in the run unless they all are.
    #[inline(always)]
    fn blocks_and_lanes(&mut self) -> impl Iterator<Item = (&mut Block, Option<Range<usize>>)> {
        let Range { start, end } = self.lanes;
        let first_whole = start.div_ceil(WIDTH);
        let wholes = (end / WIDTH).saturating_sub(first_whole);
        self.blocks.iter_mut().enumerate().map(move |(index, block)| {
            let (first, is_whole) = (index * WIDTH, index.wrapping_sub(first_whole) < wholes);
            (block, (!is_whole).then(|| start.saturating_sub(first)..end.saturating_sub(first).min(WIDTH)))
        })
    }
}

#[inline(never)]
fn step<S: Scalar, const VARIANT: u8>(stretch: &mut Stretch, now: u32, values: &mut [u32], instructions: Instructions) {
    instructions.run(
        #[inline(always)]
        move || step_blocks::<S, VARIANT>(stretch, now, values),
    );
}

#[inline(always)]
fn step_blocks<S: Scalar, const VARIANT: u8>(stretch: &mut Stretch, now: u32, values: &mut [u32]) {
    for (block, lanes) in stretch.blocks_and_lanes() {
        // Lanes of other runs must keep their words, whatever a step would make of them.
        let before = lanes.clone().map(|lanes| (block.columns, lanes));
        let new = *stepped::step::<S, WIDTH>(VARIANT, &mut block.columns, now);
        scatter(new, &block.channels, lanes, values);
        if let Some((before, lanes)) = &before {
            for (column, before) in block.columns.iter_mut().zip(before) {
                *column = from_fn(|lane| if lanes.contains(&lane) { column[lane] } else { before[lane] });
            }
        }
    }
}

/// A bit for each lane that is due, which is when `due` - `now` - 1 is negative.
#[inline(always)]
fn due_mask(due: &[u32; WIDTH], now: u32) -> u16 {
    sign_bits(from_fn(|lane| due[lane].wrapping_add(!now)))
}

#[inline(always)]
fn scatter(new: Column, channels: &Column, lanes: Option<Range<usize>>, values: &mut [u32]) {
    match (lanes, row_of(channels, values)) {
        (Some(lanes), _) => scatter_some(&{ new }, channels, lanes, values),
        (None, Some(row)) => *row = new,
        (None, None) => scatter_each(&new, channels, values),
    }
}

/// Channels that were made together and played together lie in a row.
#[inline(always)]
fn row_of<'v>(channels: &Column, values: &'v mut [u32]) -> Option<&'v mut Column> {
    if channels[WIDTH - 1] != channels[0].wrapping_add(WIDTH as u32 - 1) {
        return None;
    }
    // A compiler that knew two of the lanes to match would not compare whole vectors.
    let first = black_box(channels[0]);
    let strays = (0..WIDTH).fold(0, |strays, lane| strays | channels[lane] ^ first.wrapping_add(lane as u32));
    values.get_mut(channels[0] as usize..)?.first_chunk_mut().filter(|_| strays == 0)
}

/// Out of line, so that a whole block's values can stay in registers.
#[cold]
#[inline(never)]
fn scatter_some(new: &Column, channels: &Column, lanes: Range<usize>, values: &mut [u32]) {
    scatter_each(new.get(lanes.clone()).unwrap_or_default(), channels.get(lanes).unwrap_or_default(), values);
}

#[inline(always)]
fn scatter_each(new: &[u32], channels: &[u32], values: &mut [u32]) {
    for (&new, &channel) in new.iter().zip(channels) {
        if let Some(value) = values.get_mut(channel as usize) {
            *value = new;
        }
    }
}
