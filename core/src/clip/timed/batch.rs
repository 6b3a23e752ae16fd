//! Sampling a timed track at many times.

use super::key::HOLD;
use super::search::Search;
use super::shapes::along;
use super::{Interval, TimedTrack};
use crate::clip::ValueKind;
use crate::clip::bytes::Word;
use crate::math::elementary::lanes;
use crate::math::{Curve, Scalar, Ticks};

/// Times that are sampled together.
const BLOCK: usize = 64;

type Block = [Ticks; BLOCK];

impl<S: Scalar> TimedTrack<'_, S> {
    /// Writes the value at each of `times` to `out`, row after row, for as many whole rows as it has room for.
    ///
    /// The bits are those of [`sample`](Self::sample), and long runs are faster. Times may come in any order, but
    /// are quickest when they rise.
    pub fn sample_each(&self, times: &[Ticks], out: &mut [S]) {
        let width = self.width().max(1);
        let count = times.len().min(out.len() / width);
        let (blocks, last_times) = times.get(..count).unwrap_or_default().as_chunks();
        let Some((out, last_out)) = out.split_at_mut_checked(blocks.len() * BLOCK * width) else { return };

        let (mut recent, mut search): (Option<Interval<S>>, _) = (None, Search::new(&self.rows));
        for (times, out) in blocks.iter().zip(out.chunks_exact_mut(BLOCK * width)) {
            let mut is_spanned = recent.as_ref().is_some_and(|interval| interval.spans(times));
            if !is_spanned && times.is_sorted() {
                recent = Some(self.interval_at(times[BLOCK - 1].get()));
                is_spanned = recent.as_ref().is_some_and(|interval| interval.spans(times));
            }
            match &recent {
                Some(interval) if is_spanned => interval.write_each(times, out),
                _ => self.sample_scattered(&search.latest_rows(times), times, out),
            }
        }
        last_times.iter().zip(last_out.chunks_exact_mut(width)).for_each(|(&time, row)| self.sample(time, row));
    }

    fn sample_scattered(&self, rows: &[u32; BLOCK], times: &Block, out: &mut [S]) {
        let (words, heading, width) = (self.rows.words, self.rows.heading, self.width().max(1));
        let is_unbounded = matches!(self.rows.kind(), ValueKind::Number | ValueKind::Vector);
        if is_unbounded && heading.code == Curve::Linear.code() && self.rows.len() > 1 {
            // With the width known, it is much faster.
            return if width == 1 {
                polyline(words, 1, rows, times, out)
            } else {
                polyline(words, width, rows, times, out)
            };
        }
        for ((time, row), out) in times.iter().zip(rows).zip(out.chunks_exact_mut(width)) {
            let keys_passed = self.keys_passed(time.get(), row / heading.stride() as u32 + 1);
            self.interval(keys_passed).write(time.get(), out);
        }
    }
}

/// Samples linear keys straight from their rows, of which there are two or more, each a time and `width` values.
#[inline(always)]
fn polyline<S: Scalar>(words: &[Word], width: usize, rows: &[u32; BLOCK], times: &Block, out: &mut [S]) {
    let stride = 1 + width;
    for axis in 0..width {
        // Gathered first, so that the arithmetic vectorises. A time and its value move as one.
        let mut keys = [[[0; 2]; BLOCK]; 2];
        for (lane, &row) in rows.iter().enumerate() {
            let Some(both) = words.get(row as usize..row as usize + 2 * stride) else { return };
            let word = |index: usize| both.get(index).map_or(0, |&word| u32::from_le_bytes(word));
            (keys[0][lane], keys[1][lane]) = ([word(0), word(1 + axis)], [word(stride), word(stride + 1 + axis)]);
        }
        let values: [S; BLOCK] = lanes!(|lane| {
            let (time, [start, from], [end, to]) = (times[lane].get(), keys[0][lane], keys[1][lane]);
            let (from, to) = (S::from_word(from), S::from_word(to));
            let (elapsed, length) = (time.wrapping_sub(start), end.wrapping_sub(start));
            let between = S::lerp_linear(from, to, S::progress(elapsed, S::rate(length)));
            let held = if time < start { from } else { to };
            if elapsed < length { between } else { held }
        });
        for (row, value) in out.chunks_exact_mut(width.max(1)).zip(&values) {
            row.get_mut(axis).into_iter().for_each(|out| *out = *value);
        }
    }
}

impl<S: Scalar> Interval<'_, S> {
    #[inline(always)]
    fn spans(&self, times: &Block) -> bool {
        times.iter().fold(true, |all, time| {
            let (elapsed, length) = self.elapsed_and_length(time.get());
            all & (elapsed < length)
        })
    }

    #[inline(always)]
    fn write_each(&self, times: &Block, out: &mut [S]) {
        if self.kind == ValueKind::Number && self.curve() == Some(Curve::Linear) {
            // Apart from the rest, so that it vectorises.
            let (from, to) = (self.from.get(0), self.to.get(0));
            for (out, time) in out.iter_mut().zip(times) {
                let (elapsed, length) = self.elapsed_and_length(time.get());
                *out = S::lerp_linear(from, to, S::progress(elapsed, S::rate(length)));
            }
            return;
        }
        let rows = out.chunks_exact_mut(self.from.len().max(1)).zip(times);
        if matches!(self.kind, ValueKind::Number | ValueKind::Vector)
            && self.code > HOLD
            && self.shapes.spline.is_some()
        {
            // Its extras are read once for the block.
            let shape = self.shape();
            for (row, time) in rows {
                (0..).zip(row).for_each(|(index, out)| *out = along(&shape, self, time.get(), index));
            }
        } else {
            rows.for_each(|(row, time)| self.write(time.get(), row));
        }
    }
}
