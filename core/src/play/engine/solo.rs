//! Single tweens and springs, which live wholly in their channel's lane. They are most of what is played, so their
//! start and their laps take short cuts past the general paths.

use super::announce::Timer;
use super::{Engine, EngineMut, Telling};
use crate::math::Scalar;
use crate::play::error::require;
use crate::play::lanes::{HORIZON, Tag};
use crate::play::recipe::Solo;
use crate::play::state::{Access, EventRecord, Flags, IS_COMPACT, Index, Pace, PlaybackRecord};
use crate::play::{CancelReason, Clock, Error, Playback, Resource};

impl<S: Scalar, A: Access> Engine<'_, S, A> {
    /// The checks that need no look at other playbacks.
    #[inline(always)]
    fn check_solo(&self, solo: &Solo<S>, clock: Clock) -> Result<(), Error> {
        self.find_clock(clock)?;
        self.state.channels.find(solo.channel())?;
        require(solo.is_narrow() || self.capacity.has_wide_lanes(), Error::Full(Resource::Lanes))
    }
}

impl<S: Scalar> EngineMut<'_, S> {
    /// [`play_solo`](Self::play_solo), if the channel is free or has another solo that nothing else depends on.
    /// Otherwise it changes nothing.
    #[inline(always)]
    pub fn play_solo_simply(&mut self, solo: &Solo<S>, record: &PlaybackRecord, clock: Clock) -> Option<Playback> {
        self.check_solo(solo, clock).ok().filter(|()| !self.capacity.has_bindings())?;
        let velocity = match self.state.channels.owner(record.link as usize) {
            // On a microcontroller it would cost every start more than it saves a replacement.
            Some(_) if IS_COMPACT => return None,
            Some(owner) => self.replace_solo(owner, solo, record)?,
            None => self.has_free_record().then(Default::default)?,
        };
        self.start_solo(solo, record, self.state.channels.value(record.link as usize), velocity)
    }

    /// Cancels a solo that is on course, and returns the velocity that `solo` inherits, unless that takes working out.
    #[inline(always)]
    fn replace_solo(&mut self, index: usize, solo: &Solo<S>, newcomer: &PlaybackRecord) -> Option<S::Velocity> {
        let old = self.playback(index).filter(|old| old.is_on_course() && old.clock == newcomer.clock)?;
        let is_tied = old.flags.has(Flags::KEEP.or(Flags::FOLLOWED).or(Flags::LOCKS));
        (!is_tied && old.priority <= newcomer.priority && !newcomer.flags.has(Flags::REJECTS)).then_some(())?;
        let elapsed = old.offset.wrapping_add(self.clock(old.clock)?.now.wrapping_sub(old.anchor));
        let inherits = solo.is_thrown() && newcomer.delay() == 0;
        let mut velocity = Default::default();
        if inherits {
            let course = self.solo_course(old);
            (newcomer.pace().is_normal() && course.is_flight()).then_some(())?;
            velocity = course.velocity(elapsed);
        }

        let reason = CancelReason::Replaced as u32;
        self.state.queue.push(EventRecord::new(EventRecord::CANCELLED, old.handle(index), 0, old.clock, reason));
        self.free(index);
        self.count_live(newcomer.clock, -1);
        Some(velocity)
    }

    /// Starts a solo, taking its channel and velocity from whatever owns them.
    #[inline]
    pub fn play_solo(&mut self, solo: &Solo<S>, record: &PlaybackRecord, clock: Clock) -> Result<Playback, Error> {
        self.check_solo(solo, clock)?;
        self.check_claims_and_room(record)?;
        let inherits = solo.is_thrown() && record.delay() == 0;
        let channel = record.link as usize;
        let handover = inherits.then(|| self.handover(channel, record)).flatten();
        let start = handover.and_then(|handover| handover.unrounded()).unwrap_or(self.state.channels.value(channel));
        let velocity = handover.map(|handover| handover.velocity).unwrap_or_default();
        self.count_live(record.clock, 1);
        self.evict(record);
        self.count_live(record.clock, -1);
        self.start_solo(solo, record, start, velocity).ok_or(Error::Full(Resource::Playbacks))
    }

    /// Starts a solo whose channel has no owner, and for which there is a free record.
    #[inline(always)]
    fn start_solo(
        &mut self,
        solo: &Solo<S>,
        draft: &PlaybackRecord,
        start: S,
        velocity: S::Velocity,
    ) -> Option<Playback> {
        let channel = draft.link as usize;
        debug_assert!(self.has_free_record());
        let course = solo.course(start, velocity);
        self.count_live(draft.clock, 1);
        let now = self.clock(draft.clock)?.now;
        let (index, order) = self.take_record()?;
        let record = self.state.playbacks.get_mut(index)?;
        *record = *draft;
        (record.order, record.anchor, record.source, record.code) = (order, now, course.length, course.kind.0);
        record.fit_to(course.length);

        let runs_straight =
            record.pace().is_normal() && !record.flags.has(Flags::PAUSED.or(Flags::DELAYED).or(Flags::REVERSED));
        let tag =
            if runs_straight { Tag::new(course.kind, record.clock, false).lapping(record.laps()) } else { Tag::PARKED };
        record.set_on_course(runs_straight);
        let lane = course.lane(tag, now, 0, now.wrapping_add(course.length.min(HORIZON)));
        self.state.channels.lanes.set(channel, tag, &lane);
        self.state.channels.set_owner(channel, index as Index);
        self.state.due.set(index, record.is_running());
        Some(record.handle(index).tagged(self.capacity.handle_tag()))
    }

    /// Wakes a solo whose lane needs nothing of it, if all that it has done is start, or begin one more pass.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn wake_solo(&mut self, index: usize) -> Option<()> {
        let record = self.state.playbacks.get_mut(index).filter(|record| record.is_on_course())?;
        let clock = self.state.clocks.get(usize::from(record.clock)).filter(|clock| clock.is_running())?;
        let (behind, length) = (clock.now.wrapping_sub(record.anchor), record.source);
        let offset = record.offset.wrapping_add(behind);
        let (kind, distance, count) = if !record.flags.has(Flags::STARTED) {
            record.offset = Some(offset).filter(|&offset| offset < length.min(HORIZON))?;
            record.flags = Flags(record.flags.0 & !Flags::FRESH.0).or(Flags::STARTED);
            (EventRecord::STARTED, 0, 0)
        } else {
            record.offset = offset.checked_sub(length).filter(|&into_next| into_next < length && record.laps())?;
            record.passes = record.passes.wrapping_add(1);
            (EventRecord::LOOPED, behind.wrapping_sub(record.offset), 1)
        };
        record.anchor = clock.now;
        let time = Timer::new(Telling::AsItHappened, Pace::NORMAL, clock, behind, self.elapsed).time(distance.into());
        self.state.queue.push(EventRecord::new(kind, record.handle(index), time, 0, count));
        self.state.due.set(index, false);
        Some(())
    }
}
