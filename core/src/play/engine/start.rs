//! Playing a recipe or a clip: checking the request and building its block, before anything changes.

use bytemuck::Zeroable;

use super::{Engine, EngineMut, physics, timed_clip};
use crate::built;
use crate::clip::{BankId, Clip, ClipKind, MAX_STEPS};
use crate::math::{Scalar, Ticks, wide};
use crate::play::error::require;
use crate::play::options::Timing;
use crate::play::recipe::{Outline, compile, exact};
use crate::play::state::{
    Access, BlockHead, Builder, Channels, Exclusive, Flags, PlaybackRecord, Source, Span, check_speed,
};
use crate::play::{Channel, Error, Feature, Misfit, Options, Playback, Policy, Resource, Step};

/// Writes a block's payload and then its channels, which it counts.
type Write<'w, 'a, S> = &'w dyn Fn(&mut Builder, &Channels<S, Exclusive<'a>>) -> Result<(Outline, u16), Error>;

impl<S: Scalar, A: Access> Engine<'_, S, A> {
    /// All that a clip and its options decide, whatever its channels: its record, its outline, and its fade's ticks.
    pub fn draft_clip(&self, clip: &Clip<S>, options: &Options) -> Result<(PlaybackRecord, Outline, u32), Error> {
        require(options.slots.is_empty(), Misfit::ClipSlots)?;
        let has_length = clip.kind() != ClipKind::Timed { duration: Ticks::ZERO };
        let options = &if clip.loops() && has_length && !options.has_repeat { options.forever() } else { *options };
        let mut record = self.draft(options, options.timing, options.is_paused.unwrap_or(clip.starts_paused()))?;
        record.code = self.slot_of(BankId::of(clip.bank().as_bytes())).ok_or(Error::UnknownBank)?;
        let (mut outline, mut fade, mut delay) = (Outline::default(), options.fade.get(), record.delay());
        match clip.kind() {
            ClipKind::Timed { duration } => {
                Feature::TimedClips.needed()?;
                Feature::Fades.needed_if(fade != 0)?;
                record.set_kind(Source::Timed);
                require(fade <= i32::MAX as u32, Error::TooLong)?;
                // A fade must not be cut off by the end: a single forward pass waits for it, and others shorten it.
                let all_passes = wide::multiply(duration.get(), u32::from(options.timing.repeat) + 1);
                if options.timing.repeat > 0 || (options.is_reversed && !options.timing.is_endless) {
                    fade = all_passes.min(fade.into()) as u32;
                }
                outline.length = if options.timing.loops() { duration.get() } else { duration.get().max(fade) };
                require(outline.length > 0 || !options.timing.is_endless, Error::EndlessZeroLength)?;
                outline.announces = clip.cue_marks().len() > 0;
            }
            ClipKind::Physics { .. } => {
                Feature::PhysicsClips.needed()?;
                record.set_kind(Source::Physics);
                require(!options.timing.loops() && !options.timing.yoyo, Misfit::PhysicsRepeat)?;
                require(!options.is_reversed, Misfit::PhysicsReverse)?;
                require(fade == 0, Misfit::PhysicsFade)?;
                require(record.pace().is_normal(), Misfit::PhysicsSpeed)?;
                delay =
                    wide::divide(u64::from(delay) + u64::from(Ticks::STEP.get() / 2), Ticks::STEP.get()).min(MAX_STEPS);
            }
        }
        record.set_delay(add(delay, clip.delay())?);
        Ok((record, outline, fade))
    }

    /// [`draft`], with the clock checked and the leaders taken into account.
    fn draft(&self, options: &Options, timing: Timing, is_paused: bool) -> Result<PlaybackRecord, Error> {
        self.find_clock(options.clock)?;
        let mut record = draft(options, timing, is_paused)?;
        if !built::FOLLOWERS {
            return Feature::Followers.needed_if(!options.after.is_empty() || options.with.is_some()).map(|()| record);
        }
        let (waits, shared_delay) = self.examine_leaders(options)?;
        record.flags.set(Flags::WAITING, waits);
        record.set_delay(add(record.delay(), shared_delay)?);
        Ok(record)
    }
}

impl<'a, S: Scalar> EngineMut<'a, S> {
    /// Plays a step that is no solo, or that waits for others.
    pub fn play_program(&mut self, step: &Step<S>, options: &Options) -> Result<Playback, Error> {
        let record = self.build_program(step, options)?;
        self.play_built(record, options)
    }

    pub fn play_clip(&mut self, clip: &Clip<S>, channels: &[Channel], options: &Options) -> Result<Playback, Error> {
        let record = self.build_clip(clip, channels, options)?;
        self.play_built(record, options)
    }

    /// Builds a block at the pool's top, and returns the record that goes with it.
    pub fn build_program(&mut self, step: &Step<S>, options: &Options) -> Result<PlaybackRecord, Error> {
        Feature::Recipes.needed()?;
        let (inner, outer) = split_timing(step, options)?;
        let mut record = self.draft(options, outer, options.is_paused.unwrap_or(false))?;
        record.set_kind(Source::Recipe);
        self.build_block(record, options, &|out, all| {
            compile(step, inner, options.slots, &|channel| all.find(channel), out)
        })
    }

    pub fn build_clip(
        &mut self,
        clip: &Clip<S>,
        channels: &[Channel],
        options: &Options,
    ) -> Result<PlaybackRecord, Error> {
        require(channels.len() == clip.width(), Error::Width { expected: clip.width(), found: channels.len() })?;
        let (record, outline, fade) = self.draft_clip(clip, options)?;
        self.build_block(record, options, &|out, all| {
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

    fn build_block(
        &mut self,
        mut record: PlaybackRecord,
        options: &Options,
        write: Write<'_, 'a, S>,
    ) -> Result<PlaybackRecord, Error> {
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
        Ok(record)
    }

    fn play_built(&mut self, record: PlaybackRecord, options: &Options) -> Result<Playback, Error> {
        let index =
            if record.flags.has(Flags::WAITING) { self.admit_follower(record, options)? } else { self.admit(record)? };
        self.handle(index).ok_or(Error::StalePlayback)
    }

    /// Builds a block at the pool's top.
    fn build(&mut self, options: &Options, write: Write<'_, 'a, S>) -> Result<Outline, Error> {
        let body = self.state.pool.spare().get_mut(BlockHead::WORDS..).ok_or(Error::Full(Resource::Pool))?;
        let mut out = Builder::new(body);
        let (outline, channels) = write(&mut out, &self.state.channels)?;
        let size = BlockHead::WORDS as u32 + out.len();
        let head = BlockHead { size, owner: BlockHead::FREE, length: outline.length, alarm: 0, channels, leaders: 0 };
        Builder::new(self.state.pool.spare()).put(head)?;
        if built::FOLLOWERS {
            self.append_leaders(options)?;
        }
        Ok(outline)
    }
}

/// The timing that stays with a recipe's root, and the playback's. Unless both loop, the playback does the step's
/// looping, and so can tell of its passes.
#[inline(always)]
pub(in crate::play) fn split_timing<S: Scalar>(step: &Step<S>, options: &Options) -> Result<(Timing, Timing), Error> {
    require(options.fade == Ticks::ZERO, Misfit::RecipeFade)?;
    if options.timing.loops() {
        let yoyo = options.timing.yoyo || (step.timing.yoyo && !step.timing.loops());
        return Ok((step.timing, Timing { yoyo, ..options.timing }));
    }
    let delay = Ticks::new(add(step.timing.delay.get(), options.timing.delay.get())?);
    Ok((Timing::ONCE, Timing { delay, yoyo: step.timing.yoyo || options.timing.yoyo, ..step.timing }))
}

/// A record with all that the options decide by themselves.
#[inline(always)]
pub(in crate::play) fn draft(options: &Options, timing: Timing, is_paused: bool) -> Result<PlaybackRecord, Error> {
    let mut record = PlaybackRecord::zeroed();
    (record.clock, record.speed) = (options.clock.index as u8, check_speed(options.speed)?);
    (record.priority, record.passes) = (options.priority, u32::from(timing.repeat) << 16);
    let flag = |is_set: bool, flag: Flags| if is_set { flag } else { Flags::default() };
    record.flags = Flags::FRESH
        .or(flag(timing.yoyo, Flags::YOYO))
        .or(flag(timing.is_endless, Flags::ENDLESS))
        .or(flag(is_paused, Flags::PAUSED))
        .or(flag(options.is_reversed, Flags::REVERSED))
        .or(flag(options.is_kept, Flags::KEEP))
        .or(flag(options.policy == Some(Policy::TakeOver), Flags::TAKES_OVER))
        .or(flag(options.policy == Some(Policy::Reject), Flags::REJECTS));
    record.set_delay(exact(timing.delay)?);
    Ok(record)
}

#[inline]
fn add(delay: u32, more: u32) -> Result<u32, Error> {
    delay.checked_add(more).ok_or(Error::TooLong)
}
