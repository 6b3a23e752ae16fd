//! Recipes and clips that are built once and kept, for a [stage](crate::stage) to play copies of.

use super::{Animator, Channel, Clock, Error, Host, Memory, Options, Playback, Step};
use crate::clip::Clip;
use crate::engine::{EngineMut, Record};
use crate::lanes::Kind;
use crate::math::Scalar;
use crate::motion::{clips, recipe};

type Build<'a> = &'a dyn Fn(&mut EngineMut) -> Result<Record, Error>;

impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    pub(crate) fn store(&mut self, recipe: &Step<S>, options: &Options) -> Result<Playback, Error> {
        self.store_built(&|engine| recipe::build(engine, recipe, options))
    }

    pub(crate) fn store_clip(
        &mut self,
        clip: &Clip<S>,
        channels: &[Channel],
        options: &Options,
    ) -> Result<Playback, Error> {
        self.store_built(&|engine| clips::build(engine, &clips::any(clip)?, channels, options))
    }

    /// The words of the pool that a stored motion takes to play, if its channels and bank are still there.
    pub(crate) fn stored_size(&self, stored: Playback) -> Result<usize, Error> {
        self.engine().stored_size(stored)
    }

    /// The index of one of a stored motion's channels.
    pub(crate) fn stored_channel(&self, stored: Playback, nth: usize) -> Option<usize> {
        let engine = self.engine();
        engine.channel_of(engine.record(engine.find(stored).ok()?), nth)
    }

    pub(crate) fn priority_of(&self, stored: Playback) -> i8 {
        let engine = self.engine();
        engine.find(stored).map_or(0, |slot| engine.record(slot).priority)
    }

    pub(crate) fn is_on_pose(&self, stored: Playback) -> bool {
        let engine = self.engine();
        engine.find(stored).is_ok_and(|slot| engine.record(slot).kind() == Kind::POSE_CLIP)
    }

    /// A step to `value`, at the pace at which a stored recipe first moves the channel.
    pub(crate) fn retraced(&self, stored: Playback, channel: Channel, value: S) -> Step<'static, S> {
        let (engine, step) = (self.engine(), Step::to(channel, value));
        engine.find(stored).map_or(step, |slot| recipe::retraced(&engine, engine.record(slot), channel.index(), step))
    }

    pub(crate) fn play_stored(&mut self, stored: Playback, clock: Clock) -> Result<Playback, Error> {
        self.keep_pool_roomy();
        self.growing(|animator| animator.edit(|engine| engine.play_stored(stored, clock)))
    }

    pub(crate) fn drop_stored(&mut self, stored: Playback) {
        let mut engine = self.engine_mut();
        engine.find(stored).into_iter().for_each(|slot| engine.drop_stored(slot));
    }

    pub(super) fn store_built(&mut self, build: Build) -> Result<Playback, Error> {
        self.growing(|animator| {
            let mut engine = animator.engine_mut();
            let record = build(&mut engine)?;
            engine.store(record)
        })
    }
}
