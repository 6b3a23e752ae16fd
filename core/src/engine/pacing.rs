//! The ways of keeping time that need no timeline.

use super::EngineMut;
use super::clock::{ClockRecord, NORMAL_SPEED};
use super::driver::Pacing;
use super::record::Record;
use super::status::Quiet;
use crate::lanes::HORIZON;

/// Host ticks in which even the fastest playback on the fastest clock stays within the [`HORIZON`]: a second.
pub const SAFE_TIME: u32 = HORIZON >> 14;

/// For as long as no clock has had a speed, a cap or a parent, and no single a speed or a direction.
pub static EVEN: Pacing = Pacing {
    tier: 0,
    longest_stretch: |_, time| time.min(HORIZON),
    pass: |clock, time, _| clock.pass_evenly(time),
    time_ago: |_, ticks, elapsed| elapsed.saturating_sub(ticks),
    own_time: |record, clock| if record.is_running() { clock.now } else { 0 },
    quiet_time: |_, _, ticks| if ticks <= 1 { Quiet::NOT_AT_ALL } else { Quiet::for_ticks(ticks) },
    change_clock: None,
    steer: |_, _, _| {},
    wake: |_, _, _| {},
};

/// For clocks with speeds, caps and parents.
pub static PACED: Pacing = Pacing {
    tier: 1,
    longest_stretch,
    pass: ClockRecord::pass,
    time_ago: ClockRecord::time_ago,
    own_time: Record::own_time,
    quiet_time: |clock, record, ticks| clock.quiet_time(clock.pace_at(record.speed).outer(ticks.into()).into()),
    change_clock: Some(|engine, clock, change| engine.change_nested_clock(clock, change)),
    ..EVEN
};

pub fn longest_stretch(engine: &EngineMut, time: u32) -> u32 {
    if time <= SAFE_TIME {
        return time;
    }
    let stretch = if engine.clocks.iter().any(|clock| clock.speed() > NORMAL_SPEED) { HORIZON >> 7 } else { HORIZON };
    let top = engine.playbacks.iter().filter(|record| record.is_live()).fold(1, |top, record| record.speed.max(top));
    time.min(stretch >> (0..7).take_while(|doublings| NORMAL_SPEED << doublings < top).count())
}
