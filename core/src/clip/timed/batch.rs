//! Sampling a timed track at many times.

use super::{Segment, Shape, TimedTrack};
use crate::clip::ValueKind;
use crate::math::{Curve, Easing, Scalar, Ticks};

/// Times that are looked up together.
const BLOCK: usize = 32;

impl<S: Scalar> TimedTrack<'_, S> {
    /// Writes the value at each of `times` to `out`, row after row, for as many whole rows as it has room for.
    ///
    /// The bits are those of [`sample`](Self::sample), several times faster. Times may come in any order, and are
    /// quickest when neighbours lie between the same two keys.
    pub fn sample_each(&self, times: &[Ticks], out: &mut [S]) {
        let width = self.width().max(1);
        let mut recent = self.segment(0);
        for (times, out) in times.chunks(BLOCK).zip(out.chunks_mut(BLOCK * width)) {
            match recent {
                Some(segment) if segment.spans(times) => segment.write_each(times, out, width),
                _ => recent = self.segment(self.sample_scattered(times, out, width)),
            }
        }
    }

    /// Samples a block of times that lie anywhere. Returns how many keys have passed at the last.
    fn sample_scattered(&self, times: &[Ticks], out: &mut [S], width: usize) -> u32 {
        let mut keys_passed = [0; BLOCK];
        self.count_keys_passed(times, &mut keys_passed);
        let mut last = 0;
        for ((time, &passed), row) in times.iter().zip(&keys_passed).zip(out.chunks_exact_mut(width)) {
            if let Some(segment) = self.segment(passed) {
                segment.write(time.get(), row);
            }
            last = passed;
        }
        last
    }

    /// Binary searches in lockstep: there is no branch to mispredict, and their loads overlap.
    #[inline(always)]
    fn count_keys_passed(&self, times: &[Ticks], counts: &mut [u32]) {
        let mut undecided = self.rows.len() + 1;
        while undecided > 1 {
            let half = undecided / 2;
            for (count, time) in counts.iter_mut().zip(times) {
                let has_passed = self.rows.time(*count + half - 1).is_some_and(|key| key <= time.get());
                *count = core::hint::select_unpredictable(has_passed, *count + half, *count);
            }
            undecided -= half;
        }
    }
}

impl<S: Scalar> Segment<'_, S> {
    #[inline(always)]
    fn spans(&self, times: &[Ticks]) -> bool {
        times.iter().fold(true, |all, time| {
            let (elapsed, length) = self.elapsed_and_length(time.get());
            all & (elapsed < length)
        })
    }

    #[inline(always)]
    fn write_each(&self, times: &[Ticks], out: &mut [S], width: usize) {
        if self.kind == ValueKind::Number && self.is_straight() {
            // Apart from the rest, so that it vectorises.
            out.iter_mut().zip(times).for_each(|(out, time)| *out = self.along_line(time.get(), 0));
        } else {
            out.chunks_exact_mut(width).zip(times).for_each(|(row, time)| self.write(time.get(), row));
        }
    }

    #[inline(always)]
    fn write(&self, time: u32, row: &mut [S]) {
        match row {
            [only] if self.is_straight() => *only = self.along_line(time, 0),
            _ if self.is_separable() => (0..).zip(row).for_each(|(index, out)| *out = self.component(time, index)),
            _ => row.iter_mut().zip(self.rotation(time)).for_each(|(out, component)| *out = component),
        }
    }

    #[inline(always)]
    fn is_straight(&self) -> bool {
        matches!(self.shape, Shape::Eased(Easing::Curve(Curve::Linear)))
    }

    #[inline(always)]
    fn along_line(&self, time: u32, component: usize) -> S {
        let (elapsed, length) = self.elapsed_and_length(time);
        S::lerp_linear(self.from.get(component), self.to.get(component), S::progress(elapsed, S::rate(length)))
    }
}
