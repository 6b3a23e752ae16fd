//! The layout for desktops: lanes packed into blocks of columns, in one run for each tag.
//!
//! Adding or removing a lane moves one lane of each later run, so no run ever has a hole. A lane that ends is mostly
//! followed at once by another of its kind on its channel. So it is only *vacated*, and keeps its place until the next sweep.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::block::{Block, LaneList, Linked, Stretch, Timed, WIDTH};
use super::tag::{Lane, Tag, WORDS};
use super::{Instructions, Kernels, Laps, stepped};
use crate::math::Scalar;
use crate::store::{Access, Bits, Exclusive, Shared, words_for};

/// More than the tags that one clock can have: two for each named curve, and a few for each other law.
const TAGS_PER_CLOCK: usize = 160;

/// A tag and a lane's position: for a channel, of its lane; for a run, just past its last.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tagged {
    tag: Tag,
    position: u32,
}

pub struct Lanes<A: Access> {
    blocks: A::Of<[Block]>,
    channels: A::Of<[Tagged]>,
    /// Those in use come first, and are never empty.
    runs: A::Of<[Tagged]>,
    /// The channels whose lanes are still in their runs, but count as gone.
    vacant: Bits<A>,
}

impl<A: Access> Lanes<A> {
    /// The size of each table, in words.
    #[inline(always)]
    pub const fn sizes(channels: usize, clocks: usize) -> [usize; 4] {
        let tags = clocks * TAGS_PER_CLOCK;
        let runs = if channels < tags { channels } else { tags };
        [
            words_for::<Block>(channels.div_ceil(WIDTH)),
            words_for::<Tagged>(channels),
            words_for::<Tagged>(runs),
            Bits::<A>::words(channels),
        ]
    }

    #[inline(always)]
    pub fn take(words: &mut A::Of<[u32]>, [blocks, channels, runs, vacant]: [usize; 4]) -> Self {
        Self {
            blocks: A::take(words, blocks),
            channels: A::take(words, channels),
            runs: A::take(words, runs),
            vacant: Bits::new(A::take(words, vacant)),
        }
    }

    #[inline(always)]
    pub fn view(&self) -> Lanes<Shared<'_>> {
        Lanes { blocks: &*self.blocks, channels: &*self.channels, runs: &*self.runs, vacant: self.vacant.view() }
    }

    #[inline]
    pub fn tag(&self, channel: usize) -> Tag {
        self.channels.get(channel).filter(|_| !self.vacant.contains(channel)).map_or(Tag::NONE, |entry| entry.tag)
    }

    #[inline(always)]
    pub fn get(&self, channel: usize) -> Lane {
        let entry = self.channels.get(channel).filter(|_| self.tag(channel) != Tag::NONE);
        entry.and_then(|entry| self.read(entry.position)).map_or([0; WORDS], |(lane, _)| lane)
    }

    /// Whether the runs hold each channel's lane, under its tag, and no other.
    pub fn is_consistent(&self) -> bool {
        let runs = || (0..).map_while(|index| self.run(index));
        let is_listed = |tag, position| {
            let entry = self.read(position).and_then(|(_, channel)| self.channels.get(channel));
            entry.is_some_and(|entry| entry.tag == tag && entry.position == position)
        };
        let lanes = self.channels.iter().filter(|entry| entry.tag != Tag::NONE).count();
        runs().all(|(tag, mut positions)| !positions.is_empty() && positions.all(|position| is_listed(tag, position)))
            && runs().last().map_or(0, |(_, positions)| positions.end as usize) == lanes
    }

    #[inline(always)]
    fn read(&self, position: u32) -> Option<(Lane, usize)> {
        let (block, lane) = (self.blocks.get(position as usize / WIDTH)?, position as usize % WIDTH);
        Some((core::array::from_fn(|word| block.columns[word][lane]), block.channels[lane] as usize))
    }

    fn runs_in_use(&self) -> usize {
        self.runs.iter().take_while(|run| run.tag != Tag::NONE).count()
    }

    /// The tag and positions of a run, if it is in use.
    fn run(&self, index: usize) -> Option<(Tag, Range<u32>)> {
        let run = self.runs.get(index).filter(|run| run.tag != Tag::NONE)?;
        Some((run.tag, self.runs.get(index.wrapping_sub(1)).map_or(0, |previous| previous.position)..run.position))
    }
}

impl Lanes<Exclusive<'_>> {
    #[inline(always)]
    pub fn set(&mut self, channel: usize, tag: Tag, lane: &Lane) {
        self.vacant.set(channel, false);
        match self.channels.get(channel) {
            Some(&entry) if entry.tag == tag => self.write(entry.position, lane),
            _ => self.relocate(channel, tag, &{ *lane }),
        }
    }

    #[inline]
    pub fn clear(&mut self, channel: usize) {
        if self.tag(channel) != Tag::NONE {
            self.remove(channel);
        }
    }

    /// [`clear`](Self::clear) for a timed lane, whose place the channel's next may take.
    #[inline(always)]
    pub fn vacate(&mut self, channel: usize) {
        self.vacant.set(channel, true);
    }

    /// It goes before each sweep.
    #[inline]
    pub fn remove_vacant(&mut self) {
        let mut next = if self.vacant.is_empty() { usize::MAX } else { 0 };
        while let Some(channel) = self.vacant.next(next) {
            self.vacant.set(channel, false);
            self.clear(channel);
            next = channel;
        }
    }

    /// Takes the lane, if there is one, out of the sweeps.
    pub fn park(&mut self, channel: usize) {
        if self.tag(channel) != Tag::NONE {
            self.set(channel, Tag::PARKED, &self.get(channel));
        }
    }

    /// Writes the value of each of the clock's timed lanes, and reports the channels whose playbacks must be woken.
    #[inline(always)]
    pub fn sweep<'b>(
        &mut self,
        (clock, now): (u8, u32),
        values: &mut [u32],
        (kernels, instructions): (&Kernels, Instructions),
        mut bank: impl FnMut(u8) -> &'b [u8],
        mut laps: impl Laps,
        mut on_due: impl FnMut(usize),
    ) {
        // Poses have no lanes, and should not pay for clearing the list.
        if self.run(0).is_none() {
            return;
        }
        let mut list: LaneList = Zeroable::zeroed();
        self.for_each_stretch(
            |tag| tag.is_timed_on(clock),
            |tag, mut stretch| {
                let due = stretch.due(now, &mut list);
                let kernel = kernels.of(tag.law.kind).filter(|_| tag.is_moving());
                let to_wake = match kernel.map(|kernel| kernel.follow.get().filter(|_| tag.is_linked())) {
                    None => due.len(),
                    Some(None) => stretch.lap(due, &mut laps),
                    Some(Some(follow)) => follow(Linked { stretch: &mut stretch, due, now, bank: &mut bank }),
                };
                if let Some(sweep) = kernel.and_then(|kernel| kernel.sweep.get()) {
                    sweep(Timed { stretch: &mut stretch, now, values, instructions }, tag.law.variant);
                }
                // Last, when the lanes' channels are in the cache.
                let to_wake = due.get(..to_wake).unwrap_or_default();
                stretch.for_each(to_wake, |block, lane| on_due(block.channels[lane] as usize));
            },
        );
    }

    /// Steps each of the clock's physics lanes, and reports the channels of those that the stepper must.
    #[inline(always)]
    pub fn step<'b, S: Scalar>(
        &mut self,
        (clock, now): (u8, u32),
        values: &mut [u32],
        instructions: Instructions,
        mut bank: impl FnMut(u8) -> &'b [u8],
        mut on_due: impl FnMut(usize),
    ) {
        let mut list: LaneList = Zeroable::zeroed();
        self.for_each_stretch(
            |tag| tag.is_stepped_on(clock),
            |tag, mut stretch| {
                // Arrivals branch too much to wait for their keys together, so the keys are loaded beforehand.
                let (due, mut loaded) = (stretch.due(now, &mut list), 0);
                stretch.for_each(due, |block, lane| loaded |= stepped::touch_link(&block.columns, lane, &mut bank));
                stretch.step::<S>(tag.law.variant, now, values, instructions);
                core::hint::black_box(loaded);
                stretch.for_each(due, |block, lane| {
                    let channel = block.channels[lane] as usize;
                    match (
                        stepped::follow_link::<S, WIDTH>(&mut block.columns, lane, &mut bank),
                        values.get_mut(channel),
                    ) {
                        (Some(new), Some(value)) => *value = new,
                        _ => on_due(channel),
                    }
                });
            },
        );
    }

    #[inline(always)]
    fn for_each_stretch(&mut self, is_wanted: impl Fn(Tag) -> bool, mut work: impl FnMut(Tag, Stretch)) {
        for index in 0..self.runs.len() {
            let Some((tag, positions)) = self.run(index) else { return };
            if is_wanted(tag) {
                Stretch::cover(self.blocks, positions).for_each(|stretch| work(tag, stretch));
            }
        }
    }

    #[inline(always)]
    fn write(&mut self, position: u32, lane: &Lane) {
        if let Some(block) = self.blocks.get_mut(position as usize / WIDTH) {
            for (column, &word) in block.columns.iter_mut().zip(lane) {
                column[position as usize % WIDTH] = word;
            }
        }
    }

    fn place(&mut self, position: u32, channel: usize, tag: Tag, lane: &Lane) {
        self.write(position, lane);
        if let (Some(block), Some(entry)) =
            (self.blocks.get_mut(position as usize / WIDTH), self.channels.get_mut(channel))
        {
            (block.channels[position as usize % WIDTH], *entry) = (channel as u32, Tagged { tag, position });
        }
    }

    fn shift(&mut self, from: u32, to: u32, tag: Tag) {
        if from != to
            && let Some((lane, channel)) = self.read(from)
        {
            self.place(to, channel, tag, &lane);
        }
    }

    fn set_run(&mut self, index: usize, tag: Tag, end: u32) {
        if let Some(run) = self.runs.get_mut(index) {
            *run = Tagged { tag, position: end };
        }
    }

    fn relocate(&mut self, channel: usize, tag: Tag, lane: &Lane) {
        self.clear(channel);
        self.insert(channel, tag, lane);
    }

    fn insert(&mut self, channel: usize, tag: Tag, lane: &Lane) {
        debug_assert!(self.tag(channel) == Tag::NONE && tag != Tag::NONE);
        let in_use = self.runs_in_use();
        let mut hole = self.runs.get(in_use.wrapping_sub(1)).map_or(0, |last| last.position);
        let index = self.runs.iter().take(in_use).position(|run| run.tag == tag).unwrap_or(in_use);
        debug_assert!(index < self.runs.len(), "there is a run for each tag");
        for later in (index + 1..in_use).rev() {
            let Some((tag, positions)) = self.run(later) else { return };
            self.shift(positions.start, hole, tag);
            self.set_run(later, tag, hole.wrapping_add(1));
            hole = positions.start;
        }
        self.set_run(index, tag, hole.wrapping_add(1));
        self.place(hole, channel, tag, lane);
    }

    fn remove(&mut self, channel: usize) {
        let Some(entry) = self.channels.get_mut(channel).map(|entry| core::mem::replace(entry, Tagged::zeroed()))
        else {
            return;
        };
        let in_use = self.runs_in_use();
        let Some(index) = self.runs.iter().take(in_use).position(|run| run.tag == entry.tag) else { return };
        let mut hole = entry.position;
        for run in index..in_use {
            let Some(&Tagged { tag, position: end }) = self.runs.get(run) else { return };
            let last = end.wrapping_sub(1);
            self.set_run(run, tag, last);
            self.shift(last, hole, tag);
            hole = last;
        }
        if self.run(index).is_some_and(|(_, positions)| positions.is_empty())
            && let Some(runs @ [_, ..]) = self.runs.get_mut(index..in_use)
        {
            runs[0] = Tagged::zeroed();
            runs.rotate_left(1);
        }
    }
}
