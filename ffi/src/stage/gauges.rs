//! Sliders and health bars.

use tweenlet::math::{Scalar, Ticks};
use tweenlet::play::Playback;
use tweenlet::stage::{Gauge, GaugeInput, GaugeOptions, GaugeSide};
use twl_gauge_input::*;
use twl_gauge_side::*;

use super::home::twl_home;
use super::memory::twl_stage;
use crate::math::curve::curve_of;
use crate::math::time::twl_ticks;
use crate::play::recipe::twl_step;
use crate::pointers::offer;
use crate::sized::Extensible;
use crate::status::Outcome;

/// A gauge's settings. Start from `twl_gauge_range`.
#[repr(C)]
pub struct twl_gauge_options<S> {
    size: u32,
    min: S,
    max: S,
    /// Unless 0, the logical value snaps to whole steps from `min`.
    step: S,
    /// How long the displayed value takes to follow what the program writes, as a health bar does.
    trail: twl_ticks,
    /// The `twl_curve` of that.
    trail_curve: u32,
    /// Unless 0, the user's input is refused.
    is_read_only: u8,
}

// SAFETY: it is such a struct.
unsafe impl<S: Scalar> Extensible for twl_gauge_options<S> {}

impl<S: Scalar> twl_gauge_options<S> {
    fn to_core(&self) -> Outcome<GaugeOptions<S>> {
        Ok(GaugeOptions::new(self.min, self.max)
            .step(self.step)
            .trail(Ticks::new(self.trail), curve_of(self.trail_curve)?)
            .read_only(self.is_read_only != 0))
    }
}

input_enum! {
    /// One of a gauge's two values.
    enum twl_gauge_side {
        /// The real value, snapped and clamped. The displayed one goes with it.
        TWL_GAUGE_LOGICAL = 0,
        /// What the bar shows, clamped but not snapped. It moves alone, with no events.
        TWL_GAUGE_DISPLAYED = 1,
    }
}

fn side_of(code: u32) -> Outcome<GaugeSide> {
    Ok(match code.try_into()? {
        TWL_GAUGE_LOGICAL => GaugeSide::Logical,
        TWL_GAUGE_DISPLAYED => GaugeSide::Displayed,
    })
}

input_enum! {
    /// What a user does to a gauge. Each cancels its tween, and snaps the bar to the logical value.
    enum twl_gauge_input {
        TWL_INPUT_PRESS = 0,
        /// A drag or a key gives it a value.
        TWL_INPUT_MOVE = 1,
        TWL_INPUT_RELEASE = 2,
    }
}

export!(
    /// Makes a gauge. At home with a node, its tween is cancelled when that is hidden or disabled.
    fn twl_add_gauge<S>(
        stage: &mut twl_stage,
        home: twl_home,
        options: Given<twl_gauge_options<S>>,
        value: S,
        gauge: Out<Gauge>,
    ) -> Outcome {
        gauge.put(stage.typed_stage_mut()?.add_gauge(home.to_core()?, options.to_core()?, value)?)
    }

    /// `TWL_OK` unless the handle is stale, whatever the stage's scalar. It is for the C++ layer's guards.
    fn twl_detail_check_gauge(stage: &twl_stage, gauge: Gauge) -> Outcome {
        Ok(either!(stage.stage()?, |stage| stage.gauge_value(gauge, GaugeSide::Logical).map(drop))?)
    }

    /// Removes a gauge.
    fn twl_remove_gauge(stage: &mut twl_stage, gauge: Gauge) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.remove_gauge(gauge))?)
    }

    /// The value of a `twl_gauge_side`.
    fn twl_gauge_value<S>(stage: &twl_stage, gauge: Gauge, side: u32, value: Out<S>) -> Outcome {
        value.put(stage.typed_stage()?.gauge_value(gauge, side_of(side)?)?)
    }

    /// Writes a `twl_gauge_side`, and cancels the gauge's tween.
    fn twl_set_gauge<S>(stage: &mut twl_stage, gauge: Gauge, side: u32, value: S) -> Outcome {
        Ok(stage.typed_stage_mut()?.set_gauge(gauge, side_of(side)?, value)?)
    }

    /// Plays a recipe for `twl_slot(0)` on a `twl_gauge_side`, in place of a tween of either. `playback` may be NULL.
    fn twl_play_gauge<S>(
        stage: &mut twl_stage,
        gauge: Gauge,
        side: u32,
        recipe: GivenStep<S>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        let stage = stage.typed_stage_mut()?;
        let recipe = recipe.checked(stage.host())?;
        offer(playback, stage.play_gauge(gauge, side_of(side)?, recipe)?)
    }

    /// Passes on a `twl_gauge_input`. Only a move reads `value`.
    fn twl_input_gauge<S>(stage: &mut twl_stage, gauge: Gauge, input: u32, value: S) -> Outcome {
        let input = match input.try_into()? {
            TWL_INPUT_PRESS => GaugeInput::Press,
            TWL_INPUT_MOVE => GaugeInput::Move(value),
            TWL_INPUT_RELEASE => GaugeInput::Release,
        };
        Ok(stage.typed_stage_mut()?.input_gauge(gauge, input)?)
    }

    /// Changes a gauge's settings, cancels its tween, and snaps both values afresh.
    fn twl_set_gauge_options<S>(stage: &mut twl_stage, gauge: Gauge, options: Given<twl_gauge_options<S>>) -> Outcome {
        Ok(stage.typed_stage_mut()?.set_gauge_options(gauge, options.to_core()?)?)
    }
);
