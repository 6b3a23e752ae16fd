//! The layout for desktops: lanes packed into blocks of columns, in one run for each tag.
//!
//! Adding or removing a lane moves one lane of each later run, so no run ever has a hole.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::{DUE, Lane, Tag, WORDS, has_come, kernel};
use crate::math::Scalar;
use crate::play::state::{Access, Capacity, Exclusive, words_for};

/// Lanes in a block: a column fills a cache line.
const WIDTH: usize = 16;
/// More than the tags that one clock can have.
const TAGS_PER_CLOCK: usize = 100;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Block {
    columns: [[u32; WIDTH]; WORDS],
    channels: [u32; WIDTH],
}

/// A tag and a lane's position: for a channel, of its lane; for a run, just past its last.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tagged {
    tag: Tag,
    padding: u16,
    position: u32,
}

impl Tagged {
    fn new(tag: Tag, position: u32) -> Self {
        Self { tag, padding: 0, position }
    }
}

pub(in crate::play) struct Lanes<A: Access> {
    blocks: A::Of<[Block]>,
    channels: A::Of<[Tagged]>,
    /// Those in use come first, and are never empty.
    runs: A::Of<[Tagged]>,
}

impl<A: Access> Lanes<A> {
    /// The size of each table, in words.
    #[inline(always)]
    pub const fn sizes(capacity: &Capacity) -> [usize; 3] {
        let (channels, tags) = (capacity.channel_count(), capacity.clock_count() * TAGS_PER_CLOCK);
        let runs = if channels < tags { channels } else { tags };
        [words_for::<Block>(channels.div_ceil(WIDTH)), words_for::<Tagged>(channels), words_for::<Tagged>(runs)]
    }

    #[inline(always)]
    pub fn carve(words: &mut A::Of<[u32]>, capacity: &Capacity) -> Self {
        let [blocks, channels, runs] = Self::sizes(capacity);
        Self { blocks: A::take(words, blocks), channels: A::take(words, channels), runs: A::take(words, runs) }
    }

    #[inline]
    pub fn tag(&self, channel: usize) -> Tag {
        self.channels.get(channel).map_or(Tag::NONE, |entry| entry.tag)
    }

    #[inline]
    pub fn get(&self, channel: usize) -> Lane {
        let entry = self.channels.get(channel).filter(|entry| entry.tag != Tag::NONE);
        entry.and_then(|entry| self.read(entry.position)).map_or([0; WORDS], |(lane, _)| lane)
    }

    #[inline]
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
    #[inline]
    pub fn set(&mut self, channel: usize, tag: Tag, lane: &Lane) {
        match self.channels.get(channel) {
            Some(&entry) if entry.tag == tag => self.write(entry.position, lane),
            _ => self.relocate(channel, tag, lane),
        }
    }

    #[inline]
    pub fn clear(&mut self, channel: usize) {
        if self.tag(channel) != Tag::NONE {
            self.remove(channel);
        }
    }

    /// Takes the lane, if there is one, out of the sweeps.
    pub fn park(&mut self, channel: usize) {
        if self.tag(channel) != Tag::NONE {
            self.set(channel, Tag::PARKED, &self.get(channel));
        }
    }

    /// Writes the value of each of the clock's timed lanes, and reports the channels of those that are due.
    #[inline(always)]
    pub fn sweep<S: Scalar>(&mut self, clock: u8, now: u32, values: &mut [S], on_due: impl FnMut(usize)) {
        self.for_each_block(
            |tag| tag.is_timed_on(clock),
            now,
            on_due,
            #[inline(always)]
            |tag, block, lanes| {
                if let Some(new) = kernel::evaluate::<S, WIDTH>(tag.kind(), &block.columns, tag.time(now)) {
                    scatter(&new, &block.channels, lanes, values);
                }
            },
        );
    }

    /// Steps each of the clock's physics lanes, but for those that are due, whose channels it reports.
    #[inline(always)]
    pub fn step<S: Scalar>(&mut self, clock: u8, now: u32, values: &mut [S], on_due: impl FnMut(usize)) {
        self.for_each_block(
            |tag| tag.is_stepped_on(clock),
            now,
            on_due,
            #[inline(always)]
            |tag, block, lanes| {
                let (first, count) = (lanes.start as u32, lanes.len() as u32);
                let chosen = |lane: usize| (lane as u32).wrapping_sub(first) < count;
                if let Some(new) = kernel::step::<S, WIDTH>(tag.kind(), &mut block.columns, now, chosen) {
                    scatter(&new.map(S::from_word), &block.channels, lanes, values);
                }
            },
        );
    }

    /// Gives `work` each block of each wanted run, with those of its lanes that are in the run.
    #[inline(always)]
    fn for_each_block(
        &mut self,
        is_wanted: impl Fn(Tag) -> bool,
        now: u32,
        mut on_due: impl FnMut(usize),
        mut work: impl FnMut(Tag, &mut Block, Range<usize>),
    ) {
        for index in 0..self.runs.len() {
            let Some((tag, positions)) = self.run(index) else { return };
            if !is_wanted(tag) {
                continue;
            }
            let (start, end) = (positions.start as usize, positions.end as usize);
            let blocks = self.blocks.get_mut(start / WIDTH..end.div_ceil(WIDTH)).unwrap_or_default();
            for (block, first) in blocks.iter_mut().zip((start - start % WIDTH..).step_by(WIDTH)) {
                let lanes = start.saturating_sub(first)..end.saturating_sub(first).min(WIDTH);
                let in_run = (1u32 << lanes.end).wrapping_sub(1 << (lanes.start % WIDTH));
                work(tag, block, lanes);
                let mut due = due_mask(&block.columns[DUE], now) & in_run;
                while due != 0 {
                    on_due(block.channels[due.trailing_zeros() as usize % WIDTH] as usize);
                    due &= due - 1;
                }
            }
        }
    }

    #[inline]
    fn write(&mut self, position: u32, lane: &Lane) {
        if let Some(block) = self.blocks.get_mut(position as usize / WIDTH) {
            for (column, &word) in block.columns.iter_mut().zip(lane) {
                column[position as usize % WIDTH] = word;
            }
        }
    }

    fn place(&mut self, position: u32, channel: usize, tag: Tag, lane: &Lane) -> Option<()> {
        self.write(position, lane);
        self.blocks.get_mut(position as usize / WIDTH)?.channels[position as usize % WIDTH] = channel as u32;
        *self.channels.get_mut(channel)? = Tagged::new(tag, position);
        Some(())
    }

    fn shift(&mut self, from: u32, to: u32, tag: Tag) -> Option<()> {
        if from == to {
            return Some(());
        }
        let (lane, channel) = self.read(from)?;
        self.place(to, channel, tag, &lane)
    }

    fn relocate(&mut self, channel: usize, tag: Tag, lane: &Lane) {
        self.clear(channel);
        self.insert(channel, tag, lane);
    }

    fn insert(&mut self, channel: usize, tag: Tag, lane: &Lane) -> Option<()> {
        let in_use = self.runs_in_use();
        let mut hole = self.runs.get(in_use.wrapping_sub(1)).map_or(0, |last| last.position);
        let index = self.runs.iter().take(in_use).position(|run| run.tag == tag).unwrap_or(in_use);
        for later in (index + 1..in_use).rev() {
            let (tag, positions) = self.run(later)?;
            self.shift(positions.start, hole, tag)?;
            self.runs.get_mut(later)?.position = hole.wrapping_add(1);
            hole = positions.start;
        }
        *self.runs.get_mut(index)? = Tagged::new(tag, hole.wrapping_add(1));
        self.place(hole, channel, tag, lane)
    }

    fn remove(&mut self, channel: usize) -> Option<()> {
        let entry = core::mem::replace(self.channels.get_mut(channel)?, Tagged::zeroed());
        let in_use = self.runs_in_use();
        let index = self.runs.iter().take(in_use).position(|run| run.tag == entry.tag)?;
        let mut hole = entry.position;
        for run in index..in_use {
            let run = self.runs.get_mut(run)?;
            run.position = run.position.wrapping_sub(1);
            let Tagged { tag, position: last, .. } = *run;
            self.shift(last, hole, tag)?;
            hole = last;
        }
        if self.run(index)?.1.is_empty() {
            let runs = self.runs.get_mut(index..in_use)?;
            *runs.first_mut()? = Tagged::zeroed();
            runs.rotate_left(1);
        }
        Some(())
    }
}

/// A bit for each lane that is due.
#[inline(always)]
fn due_mask(due: &[u32; WIDTH], now: u32) -> u32 {
    (0..WIDTH).fold(0, |mask, lane| mask | u32::from(has_come(due[lane], now)).wrapping_neg() & 1 << lane)
}

#[inline(always)]
fn scatter<S: Copy>(new: &[S; WIDTH], channels: &[u32; WIDTH], lanes: Range<usize>, values: &mut [S]) {
    let write = |lane: usize| {
        if let Some(value) = values.get_mut(channels[lane % WIDTH] as usize) {
            *value = new[lane % WIDTH];
        }
    };
    // A whole block is the usual case, and unrolls.
    if lanes.len() == WIDTH { (0..WIDTH).for_each(write) } else { lanes.for_each(write) }
}
