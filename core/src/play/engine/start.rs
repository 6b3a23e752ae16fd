//! Playing a recipe or a clip: checking the request and building its block, before anything changes.

use bytemuck::Zeroable;

use super::{Editor, physics, timed_clip};
use crate::clip::{BankId, Clip, ClipKind, MAX_STEPS};
use crate::math::{Scalar, Ticks, wide};
use crate::play::error::require;
use crate::play::lanes::Tag;
use crate::play::options::Timing;
use crate::play::recipe::{Goal, Outline, compile};
use crate::play::state::{
    BlockHead, Builder, Channels, Exclusive, Flags, Index, NORMAL_SPEED, PlaybackRecord, Source, Span, check_speed,
};
use crate::play::{Channel, Error, Options, Playback, Policy, Resource, Step};

/// Writes a block's payload and then its channels, which it counts.
type Write<'w, 'a, S> = &'w dyn Fn(&mut Builder, &Channels<S, Exclusive<'a>>) -> Result<(Outline, u16), Error>;

impl<'a, S: Scalar> Editor<'a, S> {
    #[inline]
    pub fn play(&mut self, step: &Step<S>, options: &Options) -> Result<Playback, Error> {
        // Unless both loop, the playback does the step's looping, and so can tell of its passes.
        let (inner, outer) = if options.timing.loops() {
            (step.timing, options.timing)
        } else {
            let delay = add(step.timing.delay.get(), options.timing.delay.get())?;
            (Timing::ONCE, Timing { delay: Ticks::new(delay), ..step.timing })
        };
        require(options.fade == Ticks::ZERO, Error::Unsupported)?;
        let record = self.draft(options, outer, options.is_paused.unwrap_or(false))?;
        match step.solo_goal() {
            Some(goal) if !inner.loops() && inner.delay == Ticks::ZERO && !record.flags.has(Flags::WAITING) => {
                self.play_solo(step, goal.checked(options.slots)?, record)
            }
            _ => self.play_program(step, inner, options, record),
        }
    }

    pub fn play_clip(&mut self, clip: &Clip<S>, channels: &[Channel], options: &Options) -> Result<Playback, Error> {
        require(channels.len() == clip.width(), Error::Width { expected: clip.width(), found: channels.len() })?;
        let mut record = self.draft(options, options.timing, options.is_paused.unwrap_or(clip.starts_paused()))?;
        record.code = self.slot_of(BankId::of(clip.bank().as_bytes())).ok_or(Error::UnknownBank)?;
        let (mut outline, mut fade, mut delay) = (Outline::default(), options.fade.get(), record.delay());
        match clip.kind() {
            ClipKind::Timed { duration } => {
                record.set_kind(Source::Timed);
                require(fade <= i32::MAX as u32, Error::TooLong)?;
                // A fade must not be cut off by the end: a single pass waits for it, and repeats shorten it.
                let all_passes = wide::multiply(duration.get(), u32::from(options.timing.repeat) + 1);
                if options.timing.repeat > 0 {
                    fade = all_passes.min(fade.into()) as u32;
                }
                outline.length = if options.timing.loops() { duration.get() } else { duration.get().max(fade) };
                outline.announces = clip.cue_marks().len() > 0;
            }
            ClipKind::Physics { .. } => {
                record.set_kind(Source::Physics);
                let is_plain = !options.timing.loops() && !options.is_reversed && fade == 0;
                require(is_plain && record.speed == NORMAL_SPEED, Error::Unsupported)?;
                delay =
                    wide::divide(u64::from(delay) + u64::from(Ticks::STEP.get() / 2), Ticks::STEP.get()).min(MAX_STEPS);
            }
        }
        record.set_delay(add(delay, clip.delay())?);
        self.play_block(record, options, &|out, all| {
            match clip.kind() {
                ClipKind::Timed { .. } => timed_clip::write(out, clip, fade, options.fade_curve)?,
                ClipKind::Physics { smoothing } => physics::write(out, clip, smoothing)?,
            }
            let mut seen = Span::EMPTY;
            for (nth, &channel) in channels.iter().enumerate() {
                let index = all.find(channel)? as u32;
                require(
                    seen.extend(index) || !channels.iter().take(nth).any(|&earlier| earlier == channel),
                    Error::SharedChannel,
                )?;
                out.put(index)?;
            }
            Ok((outline, channels.len() as u16))
        })
    }

    /// A record with all that the options decide.
    #[inline]
    fn draft(&self, options: &Options, timing: Timing, is_paused: bool) -> Result<PlaybackRecord, Error> {
        let mut record = PlaybackRecord::zeroed();
        (record.clock, record.speed) = (self.find_clock(options.clock)?, check_speed(options.speed)?);
        (record.priority, record.passes) = (options.priority, u32::from(timing.repeat) << 16);
        let flag = |is_set: bool, flag: Flags| if is_set { flag } else { Flags::default() };
        record.flags = Flags::FRESH
            .or(flag(timing.yoyo, Flags::YOYO))
            .or(flag(timing.is_endless, Flags::ENDLESS))
            .or(flag(is_paused, Flags::PAUSED))
            .or(flag(options.is_reversed, Flags::REVERSED))
            .or(flag(options.is_kept, Flags::KEEP))
            .or(flag(options.policy == Policy::TakeOver, Flags::TAKES_OVER))
            .or(flag(options.policy == Policy::Reject, Flags::REJECTS));
        let mut delay = timing.delay.get();
        if options.with.is_some() || !options.after.is_empty() {
            let (waits, shared_delay) = self.examine_leaders(options)?;
            record.flags.set(Flags::WAITING, waits);
            delay = add(delay, shared_delay)?;
        }
        record.set_delay(delay);
        Ok(record)
    }

    #[inline]
    fn play_solo(&mut self, step: &Step<S>, goal: Goal<S>, mut record: PlaybackRecord) -> Result<Playback, Error> {
        let channel = self.state.channels.find(goal.channel)?;
        self.pull(channel);
        let velocity = || if record.delay() == 0 { self.velocity(channel) } else { Default::default() };
        let course = step.solo_course(&goal, self.state.channels.value(channel), velocity).ok_or(Error::InvalidStep)?;
        require(course.kind.is_narrow() || self.capacity.has_wide_lanes(), Error::Full(Resource::Lanes))?;
        require(course.length > 0 || step.is_thrown() || !record.flags.has(Flags::ENDLESS), Error::EndlessZeroLength)?;
        record.set_kind(Source::Solo);
        (record.link, record.source, record.code) = (channel as Index, course.length, course.kind.0);
        record.fit_to(course.length);

        let index = self.admit(record)?;
        // Due at once, so that no sweep's value outlives the first wake, and in the run where it will stay.
        let record = self.playback(index).ok_or(Error::StalePlayback)?;
        let is_off = record.is_running() && !record.flags.has(Flags::DELAYED);
        let tag = if is_off { Tag::new(course.kind, record.clock, false) } else { Tag::PARKED };
        let (handle, lane) = (record.handle(index), course.lane(tag, record.anchor, 0, record.anchor));
        self.state.channels.lanes.set(channel, tag, &lane);
        Ok(handle)
    }

    #[inline(never)]
    fn play_program(
        &mut self,
        step: &Step<S>,
        timing: Timing,
        options: &Options,
        mut record: PlaybackRecord,
    ) -> Result<Playback, Error> {
        record.set_kind(Source::Recipe);
        self.play_block(record, options, &|out, all| {
            compile(step, timing, options.slots, &|channel| all.find(channel), out)
        })
    }

    fn play_block(
        &mut self,
        mut record: PlaybackRecord,
        options: &Options,
        write: Write<'_, 'a, S>,
    ) -> Result<Playback, Error> {
        let outline = match self.build(options, write) {
            Err(Error::Full(Resource::Pool)) => {
                self.state.pool.compact(self.state.playbacks);
                self.build(options, write)
            }
            built => built,
        }?;
        let (is_endless, repeats) = (record.flags.has(Flags::ENDLESS), record.passes != 0);
        require(!outline.is_open || !(is_endless || repeats || !record.is_forward()), Error::EndlessNotLast)?;
        require(outline.length > 0 || !is_endless, Error::EndlessZeroLength)?;
        record.flags.set(Flags::OPEN, outline.is_open);
        record.flags.set(Flags::ANNOUNCES, outline.announces);
        record.source = self.state.pool.top();
        let index =
            if record.flags.has(Flags::WAITING) { self.admit_follower(record, options)? } else { self.admit(record)? };
        self.playback(index).map(|record| record.handle(index)).ok_or(Error::StalePlayback)
    }

    /// Builds a block at the pool's top.
    fn build(&mut self, options: &Options, write: Write<'_, 'a, S>) -> Result<Outline, Error> {
        let body = self.state.pool.spare().get_mut(BlockHead::WORDS..).ok_or(Error::Full(Resource::Pool))?;
        let mut out = Builder::new(body);
        let (outline, channels) = write(&mut out, &self.state.channels)?;
        let size = BlockHead::WORDS as u32 + out.len();
        let head = BlockHead { size, owner: BlockHead::FREE, length: outline.length, alarm: 0, channels, leaders: 0 };
        Builder::new(self.state.pool.spare()).put(head)?;
        self.append_leaders(options)?;
        Ok(outline)
    }
}

#[inline]
fn add(delay: u32, more: u32) -> Result<u32, Error> {
    delay.checked_add(more).ok_or(Error::TooLong)
}
