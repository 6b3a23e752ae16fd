//! Compact tracks: a rig's tracks that share their times, with each key in as few bytes as its range takes.
//!
//! One search finds the two keys of all the tracks in a group, and they lie side by side. So sampling needs no state,
//! and costs the same at any time.

use bytemuck::{Pod, Zeroable};

use super::column::{Column, MAX_FRACTION_BITS, Window};
use super::sample::Part;
use super::{Rig, SKELETON, Skeleton};
use crate::clip::bytes::{Chunks, Reader, Sink, Tag, Word, as_text, body_at, tail, word_at};
use crate::clip::error::require;
use crate::clip::{Clip, Flaw};
use crate::math::joint::pairwise;
use crate::math::{JointTransform, Scalar, Ticks};

pub(in crate::clip) const KEYS: Tag = Tag::from_le_bytes(*b"KEYS");

/// The zeroes after the last row, so that any key has a whole window.
const SLACK: usize = size_of::<Window>();
const COLUMN_SIZE: usize = size_of::<Column>();

/// Tracks for [`BankWriter::add_compact_tracks`](crate::clip::BankWriter::add_compact_tracks) have these in common.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct CompactKeys<'a> {
    pub(super) rig: &'a str,
    times: &'a [Ticks],
    holds: bool,
}

impl<'a> CompactKeys<'a> {
    /// Linear keys at these times, for the joints of the rig of that name. Two at one time make a jump.
    pub const fn new(rig: &'a str, times: &'a [Ticks]) -> Self {
        Self { rig, times, holds: false }
    }

    /// Sets whether each key holds until the next.
    pub const fn holds(self, holds: bool) -> Self {
        Self { holds, ..self }
    }
}

/// A track to be stored compactly.
#[derive(Clone, Copy, Debug)]
pub struct CompactTrack<'a, S> {
    name: &'a str,
    fraction_bits: u8,
    values: &'a [S],
}

impl<'a, S: Scalar> CompactTrack<'a, S> {
    /// The track `JOINT.translation`, `JOINT.rotation` or `JOINT.scale`, with the numbers of each key in turn.
    ///
    /// They are rounded to `fraction_bits` binary places, 24 at most. The range of one number may then take 24 bits,
    /// and those of a key 64.
    pub const fn new(name: &'a str, fraction_bits: u8, values: &'a [S]) -> Self {
        Self { name, fraction_bits, values }
    }

    /// Each key as whole numbers. A rotation gets the sign that is nearer the key before.
    fn keys(&self, part: Part) -> impl Iterator<Item = Option<[i32; 4]>> {
        let (mut values, mut previous) = (self.values, [0i32; 4]);
        core::iter::from_fn(move || values.split_off(..width_of(part))).map(move |numbers| {
            let mut key = [0; 4];
            for (key, number) in key.iter_mut().zip(numbers) {
                *key = number.admit().ok()?.to_key(self.fraction_bits)?;
            }
            let products = key.iter().zip(previous).map(|(&own, other)| i64::from(own) * i64::from(other));
            let is_opposed = part == Part::Rotation && products.fold(0, i64::saturating_add) < 0;
            previous = if is_opposed { key.map(i32::wrapping_neg) } else { key };
            Some(previous)
        })
    }

    fn column(&self, rig: Skeleton, key_count: usize) -> Result<Column, Flaw> {
        let named = Part::of(self.name.as_bytes()).filter(|&(_, part)| part != Part::Weights);
        let (joint, part) =
            named.and_then(|(joint, part)| Some((rig.tables().find(joint)?, part))).ok_or(Flaw::UnknownJoint)?;
        require(key_count.checked_mul(width_of(part)) == Some(self.values.len()), Flaw::Width)?;
        require(self.fraction_bits <= MAX_FRACTION_BITS, Flaw::Precision)?;
        let (mut least, mut most) = ([i32::MAX; 4], [i32::MIN; 4]);
        for key in self.keys(part) {
            let key = key.ok_or(Flaw::Value)?;
            (least, most) = (pairwise(least, key, i32::min), pairwise(most, key, i32::max));
        }
        let widths = core::array::from_fn(|n| u32::BITS - most[n].abs_diff(least[n]).leading_zeros());
        Column::new(joint as u16, part, self.fraction_bits, widths, least)
    }
}

const fn width_of(part: Part) -> usize {
    if matches!(part, Part::Rotation) { 4 } else { 3 }
}

/// The start of a group's chunk. The times follow, then the columns, and then a row for each time.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Heading {
    /// Where in the bank the length of the rig's chunk is.
    rig: u32,
    key_count: u32,
    row_size: u32,
    column_count: u16,
    holds: u16,
}

/// Compact tracks that share their times.
#[derive(Clone, Copy)]
pub(in crate::clip) struct Group<'a> {
    heading: Heading,
    times: &'a [Word],
    columns: &'a [Column],
    rows: &'a [u8],
}

impl<'a> Group<'a> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn read(body: &'a [u8]) -> Self {
        let mut rest = Reader::new(body);
        let heading: Heading = bytemuck::must_cast(rest.words(4).first_chunk::<4>().copied().unwrap_or_default());
        let times = rest.words(heading.key_count.min(1 << 29) as usize);
        let columns = rest.bytes(usize::from(heading.column_count) * COLUMN_SIZE).as_chunks::<COLUMN_SIZE>().0;
        Self { heading, times, columns: bytemuck::must_cast_slice(columns), rows: rest.rest }
    }

    /// The time of the last key.
    pub fn end(&self) -> u32 {
        word_at(self.times, self.times.len().wrapping_sub(1))
    }

    /// Writes its tracks' values to the joints of `rig` from `first` on. `bank` is its own.
    #[inline(always)]
    pub(super) fn sample<S: Scalar>(
        &self,
        bank: &[u8],
        rig: &Rig<S>,
        time: u32,
        first: usize,
        out: &mut [JointTransform<S>],
    ) {
        let is_own = core::ptr::eq(bank, rig.bank.as_bytes()) && rig.offset() == self.heading.rig;
        if is_own {
            self.sample_with(time, out, |joint| joint.wrapping_sub(first));
        } else {
            self.sample_by_name(self.skeleton(bank), rig.body, time, first, out);
        }
    }

    #[inline(never)]
    fn sample_by_name<S: Scalar>(
        &self,
        own: Skeleton,
        other: Skeleton,
        time: u32,
        first: usize,
        out: &mut [JointTransform<S>],
    ) {
        let (own, other) = (own.tables(), other.tables());
        let are_alike = own.names == other.names;
        self.sample_with(time, out, |joint| {
            let joint = if are_alike { Some(joint) } else { other.find(own.name_of(joint)) };
            joint.map_or(usize::MAX, |joint| joint.wrapping_sub(first))
        });
    }

    #[inline(always)]
    fn sample_with<S: Scalar>(&self, time: u32, out: &mut [JointTransform<S>], place_of: impl Fn(usize) -> usize) {
        let passed = self.times.partition_point(|&key| u32::from_le_bytes(key) <= time);
        let (key, is_moving) =
            (passed.saturating_sub(1), passed > 0 && passed < self.times.len() && self.heading.holds == 0);
        let (start, end) = (word_at(self.times, key), word_at(self.times, passed));
        let progress = match is_moving {
            true => S::progress(time.wrapping_sub(start), S::rate(end.wrapping_sub(start).max(1))),
            false => Default::default(),
        };
        let rows = [self.row(key), self.row(key + usize::from(is_moving))];
        sample_rows(self.columns, rows, progress, out, place_of);
    }

    /// The bytes from a key's row on.
    #[inline(always)]
    fn row(&self, key: usize) -> &'a [u8] {
        tail(self.rows, key.wrapping_mul(self.heading.row_size as usize))
    }

    fn skeleton<'b>(&self, bank: &'b [u8]) -> Skeleton<'b> {
        Skeleton(body_at(bank, self.heading.rig).unwrap_or_default())
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn check(&self, bank: &[u8], duration: u32) -> Result<(), Flaw> {
        let Heading { rig, key_count, row_size, holds, .. } = self.heading;
        let has_rig = Reader::new(tail(bank, (rig as usize).wrapping_sub(size_of::<Tag>()))).word() == SKELETON;
        require(key_count > 0, Flaw::NoKeys)?;
        require(holds <= 1, Flaw::Unknown)?;
        let (joints, mut size) = (self.skeleton(bank).rows().0.len(), 0);
        for column in self.columns {
            column.check()?;
            require(column.joint() < joints, Flaw::UnknownJoint)?;
            size += column.size() as u32;
        }
        let expected = crate::math::wide::multiply(key_count, size) + SLACK as u64;
        require(has_rig && size == row_size && self.rows.len() as u64 == expected, Flaw::Layout)?;
        let mut previous = word_at(self.times, 0);
        for time in self.times.iter().map(|&time| u32::from_le_bytes(time)) {
            let length = time.checked_sub(core::mem::replace(&mut previous, time)).ok_or(Flaw::Order)?;
            require(time <= duration && (holds == 1 || length < 1 << 31), Flaw::Time)?;
        }
        Ok(())
    }

    /// Writes the body of a group's chunk, for the rig whose chunk is at `rig` of what has been written.
    pub fn write<'t, S: Scalar>(
        sink: &mut Sink,
        rig: u32,
        keys: &CompactKeys,
        tracks: impl Iterator<Item = CompactTrack<'t, S>> + Clone,
    ) -> Result<(), Flaw> {
        let key_count = u32::try_from(keys.times.len()).or(Err(Flaw::TooLarge))?;
        let column_count = u16::try_from(tracks.clone().count()).or(Err(Flaw::TooLarge))?;
        require(key_count > 0, Flaw::NoKeys)?;
        let column = |sink: &Sink, track: &CompactTrack<S>| {
            track.column(Skeleton(body_at(sink.buffer, rig).unwrap_or_default()), keys.times.len())
        };
        let mut row_size = 0;
        for track in tracks.clone() {
            row_size += column(sink, &track)?.size();
        }
        sink.put(Heading { rig, key_count, row_size: row_size as u32, column_count, holds: keys.holds.into() });
        keys.times.iter().for_each(|time| sink.put(time.get()));
        let mut place = sink.length.saturating_add(usize::from(column_count) * COLUMN_SIZE);
        let end = place.saturating_add(row_size.saturating_mul(keys.times.len()));
        for track in tracks {
            let column = column(sink, &track)?;
            sink.put(column);
            for (row, key) in track.keys(column.part()).flatten().enumerate() {
                column.pack(key, &mut Sink::new(sink.buffer, place.saturating_add(row.saturating_mul(row_size))));
            }
            place = place.saturating_add(column.size());
        }
        sink.length = end;
        sink.put([0u8; SLACK]);
        Ok(())
    }
}

/// It is a function of its own so that its loop has the registers to itself.
#[inline(never)]
fn sample_rows<S: Scalar>(
    columns: &[Column],
    [from, to]: [&[u8]; 2],
    progress: S::Progress,
    out: &mut [JointTransform<S>],
    place_of: impl Fn(usize) -> usize,
) {
    // With rows of one length, one test serves both.
    let (Some(from), Some(last), mut at) = (from.get(..to.len()), to.len().checked_sub(SLACK), 0) else { return };
    for column in columns {
        let (Some(earlier), Some(later)) = (window(from, at, last), window(to, at, last)) else { return };
        at += column.size();
        let Some(out) = out.get_mut(place_of(column.joint())) else { continue };
        let value = S::between_keys(column.fields(earlier), column.fields(later), column.packing(), progress);
        if column.part() == Part::Rotation {
            out.rotation = value;
            S::renormalize(&mut out.rotation);
        } else {
            let [x, y, z, _] = pairwise(value, value, |number, _| number.flushed());
            *(if column.part() == Part::Translation { &mut out.translation } else { &mut out.scale }) = [x, y, z];
        }
    }
}

/// `last` is where the last window of the row starts.
#[inline(always)]
fn window(row: &[u8], at: usize, last: usize) -> Option<&Window> {
    row.get(at..).filter(|_| at <= last)?.first_chunk()
}

/// A compact track as a bank holds it, for a tool that turns banks back into text.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct StoredCompactTrack<'a> {
    pub rig: &'a str,
    pub joint: &'a str,
    pub part: &'static str,
    pub fraction_bits: u8,
    pub holds: bool,
    group: Group<'a>,
    column: &'a Column,
    /// Where its keys are in their rows.
    place: usize,
}

#[doc(hidden)]
impl StoredCompactTrack<'_> {
    /// Each key's time, and its numbers times 2 to the power of the fraction bits.
    #[doc(hidden)]
    pub fn keys(&self) -> impl Iterator<Item = (Ticks, [i32; 4])> {
        self.group.times.iter().enumerate().map_while(|(key, &time)| {
            let bytes = tail(self.group.row(key), self.place).first_chunk()?;
            Some((Ticks::new(u32::from_le_bytes(time)), self.column.packing().key(self.column.fields(bytes))))
        })
    }
}

impl<'a, S: Copy> Clip<'a, S> {
    #[doc(hidden)]
    pub fn compact_tracks(&self) -> impl Iterator<Item = StoredCompactTrack<'a>> + use<'a, S> {
        let bank = self.bank().as_bytes();
        Chunks::new(self.chunks(), KEYS).map(Group::read).flat_map(move |group| {
            let rig = group.skeleton(bank).tables();
            group.columns.iter().scan(0, move |next, column| {
                Some(StoredCompactTrack {
                    rig: as_text(rig.name),
                    joint: as_text(rig.name_of(column.joint())),
                    part: column.part().name(),
                    fraction_bits: column.packing().fraction_bits(),
                    holds: group.heading.holds != 0,
                    group,
                    column,
                    place: core::mem::replace(next, *next + column.size()),
                })
            })
        })
    }
}
