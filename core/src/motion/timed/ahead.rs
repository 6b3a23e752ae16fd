//! One of a timed clip's values, a little later.

use super::fade;
use super::state::{Cursor, Fade, ROTATIONS, track};
use crate::engine::{Moment, Record, View};
use crate::math::Scalar;

/// The value of a channel at a moment that is `distance` of the playback's ticks away.
pub fn ahead<S: Scalar>(view: &View, record: &Record, channel: usize, moment: Moment, distance: u64) -> Option<u32> {
    let (block, time) = (view.block(record), moment.time as u32);
    let ((cursors, fade), nth) = (block.cursors::<Cursor, Fade>()?, block.place_of(channel)?);
    let component = cursors.get(nth)?.component as usize;
    let cursors = cursors.get(nth.checked_sub(component)?..)?;
    let interval =
        track::<S, ROTATIONS>(view.bank(record.bank()), cursors.first()?)?.interval_shown(time, moment.is_rising());
    let value = match u64::from(record.pooled().fade_left).saturating_sub(distance) as u32 {
        0 => interval.value(time, component),
        left => fade::value::<S, ROTATIONS>(fade, left, &interval, cursors, component, time),
    };
    Some(value.to_word())
}
