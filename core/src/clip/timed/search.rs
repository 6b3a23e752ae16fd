//! Finding the keys for many times that come in no order.

use core::array::from_fn;
use core::hint::select_unpredictable;

use crate::clip::rows::Rows;
use crate::math::Ticks;

/// Searches that run side by side, in registers.
const LANES: usize = 8;
/// A microcontroller would sooner have the flash and the stack.
const IS_GUIDED: bool = cfg!(not(target_os = "none"));
/// Equal stretches of a track's time.
const BUCKETS: usize = if IS_GUIDED { 256 } else { LANES };

/// Binary searches of a track's rows. Once there have been enough to pay for it, a guide table says where each is to
/// start, and leaves only as many rows as the fullest bucket has.
pub(super) struct Search<'r, 'a> {
    rows: &'r Rows<'a>,
    searches: usize,
    guide: Option<Guide>,
}

struct Guide {
    /// A bucket is 2 to this power ticks long.
    shift: u32,
    /// For each bucket, the word at which its rows start.
    starts: [u32; BUCKETS],
    /// The rows in each. They overlap, so that all have as many.
    rows: u32,
}

impl<'r, 'a> Search<'r, 'a> {
    pub fn new(rows: &'r Rows<'a>) -> Self {
        Self { rows, searches: 0, guide: None }
    }

    /// For each time, the word at which the latest row that it has reached starts, or else 0. The last row starts no
    /// interval, and is left out.
    #[inline(always)]
    pub fn latest_rows<const N: usize>(&mut self, times: &[Ticks; N]) -> [u32; N] {
        if IS_GUIDED && self.guide.is_none() && self.searches >= BUCKETS {
            self.guide = Some(Guide::new(self.rows));
        }
        self.searches += N;
        match &self.guide {
            Some(guide) if IS_GUIDED => bisect(self.rows, guide.rows, times, |time| guide.start(time)),
            _ => bisect(self.rows, self.rows.len().saturating_sub(1), times, |_| 0),
        }
    }
}

impl Guide {
    #[inline(never)]
    fn new(rows: &Rows) -> Self {
        let (last, stride) = (rows.len().saturating_sub(2), rows.heading.stride() as u32);
        let shift = u32::BITS - (rows.time(last) / BUCKETS as u32).leading_zeros();
        let edges = from_fn(|bucket| Ticks::new((bucket as u32) << shift));
        let (mut starts, end) = (bisect(rows, last + 1, &edges, |_| 0), last.wrapping_mul(stride));
        // The last bucket also takes all later times.
        let sizes = starts.iter().zip(starts[1..].iter().chain([&end])).map(|(start, next)| next.wrapping_sub(*start));
        let words = sizes.max().unwrap_or(end);
        starts.iter_mut().for_each(|start| *start = end.wrapping_sub(words).min(*start));
        Self { shift, starts, rows: (words / stride.max(1)).saturating_add(1) }
    }

    #[inline(always)]
    fn start(&self, time: Ticks) -> u32 {
        self.starts[((time.get() >> self.shift) as usize).min(BUCKETS - 1)]
    }
}

/// Searches `count` rows from the `start` for each time. The searches go in lockstep: they have no branch to mispredict, and their
/// loads overlap.
#[inline(always)]
fn bisect<const N: usize>(rows: &Rows, count: u32, times: &[Ticks; N], start: impl Fn(Ticks) -> u32) -> [u32; N] {
    const { assert!(N.is_multiple_of(LANES)) };
    let (stride, mut found) = (rows.heading.stride() as u32, [0; N]);
    for (found, times) in found.as_chunks_mut::<LANES>().0.iter_mut().zip(times.as_chunks::<LANES>().0) {
        let (mut latest, mut undecided) = (times.map(&start), count);
        'search: while undecided > 1 {
            let half = undecided / 2;
            for (row, time) in latest.iter_mut().zip(times) {
                let probe = row.wrapping_add(half.wrapping_mul(stride));
                let Some(&key) = rows.words.get(probe as usize) else { break 'search };
                *row = select_unpredictable(u32::from_le_bytes(key) <= time.get(), probe, *row);
            }
            undecided -= half;
        }
        *found = latest;
    }
    found
}
