//! How a channel is moving: for the caller to read, and for a new playback to carry on from.

use super::{Engine, timed_clip};
use crate::built;
use crate::math::{Real, Scalar, wide};
use crate::play::recipe::{Handover, Moment, Program};
use crate::play::state::{Access, Flags, NORMAL_SPEED, PlaybackRecord, Source};
use crate::play::timeline::{Cycle, Place};

/// A channel's motion at one place of its playback, in its clock's time.
struct Reading<S: Scalar> {
    handover: Handover<S>,
    /// Whether this is the first instant of a tween or a clip, whose velocity has yet to move anything.
    is_setting_off: bool,
}

impl<S: Scalar, A: Access> Engine<'_, S, A> {
    /// How fast a channel is changing, by its owner's clock.
    #[inline]
    pub fn velocity(&self, channel: usize) -> S::Velocity {
        let reading = self.unpaused_owner(channel).and_then(|record| self.read_now(record, record.speed, channel));
        reading.map(|reading| reading.handover.velocity).unwrap_or_default()
    }

    /// What `heir` inherits with a channel, in its own time.
    pub(super) fn handover(&self, channel: usize, heir: &PlaybackRecord) -> Option<Handover<S>> {
        let record = self.unpaused_owner(channel)?;
        // What stands still has no rate to convert from or to, so the velocity passes in the motion's own time.
        let rates = |[old, new]: [u32; 2]| if old == 0 || new == 0 { [NORMAL_SPEED; 2] } else { [old, new] };
        let [speed, own] = rates([record.speed, heir.speed]);
        let Reading { mut handover, is_setting_off } = self.read_now(record, speed, channel)?;
        if is_setting_off {
            handover.velocity = self.velocity_just_before(record, speed, channel).unwrap_or_default();
        }
        let [old, new] = rates([record, heir].map(|record| self.clock(record.clock).map_or(0, |clock| clock.speed())));
        if built::SPEEDS && wide::multiply(new, own) != wide::multiply(old, NORMAL_SPEED) {
            let [old, new, own] = [old, new, own].map(S::Real::from_count);
            let factor = old * (NORMAL_SPEED as f32) / (new * own);
            handover.velocity = S::narrow_velocity(S::widen_velocity(handover.velocity) * factor);
        }
        Some(handover)
    }

    #[inline]
    fn unpaused_owner(&self, channel: usize) -> Option<&PlaybackRecord> {
        self.playback(self.state.channels.owner(channel)?).filter(|record| !record.flags.has(Flags::PAUSED))
    }

    fn velocity_just_before(&self, record: &PlaybackRecord, speed: u32, channel: usize) -> Option<S::Velocity> {
        let ((cycle, place, _), forward) = (self.position(record), record.is_forward());
        (cycle.elapsed(place) != cycle.elapsed(cycle.entry(forward))).then_some(())?;
        Some(self.read(record, speed, &cycle, cycle.travel(place, !forward, 1).place, channel)?.handover.velocity)
    }

    fn read_now(&self, record: &PlaybackRecord, speed: u32, channel: usize) -> Option<Reading<S>> {
        if record.kind() == Source::Physics {
            let handover = Handover::plain(self.physics_velocity(record, channel)?);
            return Some(Reading { handover, is_setting_off: false });
        }
        let (cycle, place, 0) = self.position(record) else { return None };
        self.read(record, speed, &cycle, place, channel)
    }

    fn read(
        &self,
        record: &PlaybackRecord,
        speed: u32,
        cycle: &Cycle,
        place: Place,
        channel: usize,
    ) -> Option<Reading<S>> {
        let (time, rising) = (cycle.time(place), record.is_forward() != cycle.is_mirrored(place));
        let at_speed =
            |velocity, rising: bool| S::at_speed(velocity, if rising { speed } else { speed.wrapping_neg() } as i32);
        let is_at_entry = cycle.room(place, !record.is_forward()) == 0;
        let Some(block) = record.block() else {
            let course = self.solo_course(record);
            let handover = Handover::plain(at_speed(course.velocity(time as u32), rising));
            return Some(Reading { handover, is_setting_off: is_at_entry && !course.is_flight() });
        };
        let block = self.state.pool.block(block)?;
        if record.kind() == Source::Timed {
            let [clip, fade] = timed_clip::velocity::<S>(&block, self.bank(record.code), time as u32, channel)?;
            let is_waiting_for_fade = cycle.distance_to_end(place, record.is_forward()) == Some(0);
            let clip = if is_waiting_for_fade { Default::default() } else { clip };
            let handover = Handover::plain(S::add_velocities(at_speed(clip, rising), at_speed(fade, true)));
            return Some(Reading { handover, is_setting_off: is_at_entry });
        }
        let mut reading = built::RECIPES.then_some(None)?;
        let moment = Moment { time, rising: Some(rising), is_finishing: false };
        Program::new(block.payload).walk(moment, &mut |leaf, moment| {
            if let Some(Moment { time, rising: Some(rising), .. }) = moment
                && let Some(part) = leaf.parts.iter().position(|part| part.channel as usize == channel)
            {
                let own = leaf.handover(part, time as u32, self.state.channels.value(channel), self.host);
                let handover = Handover { velocity: at_speed(own.velocity, rising), ..own };
                reading = Some(Reading { handover, is_setting_off: time == 0 && rising && !leaf.is_thrown() });
            }
        });
        reading
    }
}
