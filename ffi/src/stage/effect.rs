//! The ready-made fades, scales, slides and pulses.

use tweenlet::math::{Scalar, Ticks};
use tweenlet::play::{Channel, Playback};
use tweenlet::stage::{Effect, Machine, State};
use twl_effect_kind::*;

use super::home::twl_home;
use super::memory::twl_stage;
use super::question::twl_state;
use crate::math::curve::curve_of;
use crate::math::time::twl_ticks;
use crate::play::options::{TWL_AS_AUTHORED, twl_options};
use crate::pointers::offer;
use crate::sized::{Extensible, zeroed};
use crate::status::Outcome;

input_enum! {
    /// What an effect does, and so which of its fields are read.
    enum twl_effect_kind {
        /// Takes `alpha` from 0 to 1.
        TWL_EFFECT_FADE_IN = 0,
        /// Takes `alpha` to 0.
        TWL_EFFECT_FADE_OUT = 1,
        /// Takes `x` and `y` from 0 to 1.
        TWL_EFFECT_SCALE_IN = 2,
        /// Takes `x` and `y` to 0.
        TWL_EFFECT_SCALE_OUT = 3,
        /// Takes `x` and `y` from the `offset` to 0.
        TWL_EFFECT_SLIDE_IN = 4,
        /// Takes `x` and `y` to the `offset`.
        TWL_EFFECT_SLIDE_OUT = 5,
        /// Beats three times, with `x` and `y` out to 1.05 and `alpha` to 0.3.
        TWL_EFFECT_PULSE = 6,
    }
}

/// A ready-made recipe, which suits the channels of a node's offsets. Start from `twl_effect_defaults`.
#[repr(C)]
pub struct twl_effect<S> {
    size: u32,
    /// A `twl_effect_kind`.
    kind: u32,
    x: Channel,
    y: Channel,
    alpha: Channel,
    offset: [S; 2],
    /// By default `TWL_AS_AUTHORED`, which is 300 ms.
    duration: twl_ticks,
    /// A `twl_curve`, or by default `TWL_AS_AUTHORED`.
    curve: u32,
}

// SAFETY: it is such a struct.
unsafe impl<S: Scalar> Extensible for twl_effect<S> {
    fn defaults() -> Self {
        Self { duration: TWL_AS_AUTHORED, curve: TWL_AS_AUTHORED, ..zeroed() }
    }
}

impl<S: Scalar> twl_effect<S> {
    fn to_core(&self) -> Outcome<Effect<S>> {
        let axes = [self.x, self.y];
        let mut effect = match self.kind.try_into()? {
            TWL_EFFECT_FADE_IN => Effect::fade_in(self.alpha),
            TWL_EFFECT_FADE_OUT => Effect::fade_out(self.alpha),
            TWL_EFFECT_SCALE_IN => Effect::scale_in(axes),
            TWL_EFFECT_SCALE_OUT => Effect::scale_out(axes),
            TWL_EFFECT_SLIDE_IN => Effect::slide_in(axes, self.offset),
            TWL_EFFECT_SLIDE_OUT => Effect::slide_out(axes, self.offset),
            TWL_EFFECT_PULSE => Effect::pulse(axes, self.alpha),
        };
        if self.duration != TWL_AS_AUTHORED {
            effect = effect.over(Ticks::new(self.duration));
        }
        Ok(if self.curve == TWL_AS_AUTHORED { effect } else { effect.curve(curve_of(self.curve)?) })
    }
}

export!(
    /// `twl_play_on` for an effect.
    fn twl_play_effect<S>(
        stage: &mut twl_stage,
        home: twl_home,
        effect: Given<twl_effect<S>>,
        options: Option<Given<twl_options>>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        let (effect, options) = (effect.to_core()?, twl_options::to_core(options)?);
        offer(playback, stage.typed_stage_mut()?.play_on(home.to_core()?, effect.recipe(), options)?)
    }

    /// `twl_define_state` for an effect.
    fn twl_define_effect_state<S>(
        stage: &mut twl_stage,
        machine: Machine,
        state: twl_state,
        effect: Given<twl_effect<S>>,
        options: Option<Given<twl_options>>,
    ) -> Outcome {
        let (effect, options) = (effect.to_core()?, twl_options::to_core(options)?);
        Ok(stage.typed_stage_mut()?.define_state(machine, State::from_bits(state), effect.recipe(), options)?)
    }
);
