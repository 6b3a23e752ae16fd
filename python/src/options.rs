//! The options of `Animator.play`.

use bytemuck::{cast, cast_slice};
use pyo3::prelude::*;
use tweenlet::math::{Curve, Easing, Scalar, Ticks};
use tweenlet::play::{Options, Policy};

use crate::convert::{OrRaise, choose, easing, error, speed, whole};
use crate::host::Animator;

/// A delay in ticks, the extra passes or `None` for endless, and whether to yoyo.
#[derive(FromPyObject, Clone, Copy)]
pub struct Timing(pub u32, pub Option<u16>, pub bool);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct PlayOptions {
    timing: Timing,
    /// Whether the clip says if it repeats, and not `timing`.
    repeats_as_authored: bool,
    speed: f64,
    reverse: bool,
    paused: Option<bool>,
    keep: bool,
    policy: String,
    priority: f64,
    fade: u32,
    fade_ease: String,
    clock: u32,
    slots: Vec<u64>,
    after: Vec<u64>,
    with: Option<u64>,
}

impl PlayOptions {
    pub fn all(&self) -> PyResult<Options<'_>> {
        let options = self.without_handles()?.clock(cast(self.clock));
        let options = options.slots(cast_slice(&self.slots)).after(cast_slice(&self.after));
        Ok(self.with.map_or(options, |leader| options.with(cast(leader))))
    }

    /// The options that mean the same to every animator.
    pub fn without_handles(&self) -> PyResult<Options<'static>> {
        let policies = [("replace", Policy::Replace), ("take_over", Policy::TakeOver), ("reject", Policy::Reject)];
        let Timing(delay, repeat, yoyo) = self.timing;
        let mut options = Options::new()
            .delay(Ticks::new(delay))
            .speed(speed(self.speed)?)
            .policy(choose("policy", &self.policy, &policies)?)
            .priority(whole(self.priority, "priority (-128 to 127)")?)
            .fade(Ticks::new(self.fade), self.fade_curve()?);
        if !self.repeats_as_authored {
            options = repeat.map_or(options.forever(), |repeat| options.repeat(repeat));
        }
        options = self.paused.map_or(options, |paused| options.paused(paused));
        options = if yoyo { options.yoyo() } else { options };
        options = if self.reverse { options.reversed() } else { options };
        Ok(if self.keep { options.keep() } else { options })
    }

    pub fn check_handles<S: Scalar>(&self, animator: &Animator<S>) -> PyResult<()> {
        animator.clock_status(cast(self.clock)).or_raise()?;
        self.after.iter().chain(&self.with).try_for_each(|&leader| animator.status(cast(leader)).map(drop)).or_raise()
    }

    fn fade_curve(&self) -> PyResult<Curve> {
        match easing::<f32>(&self.fade_ease)?.as_easing() {
            Easing::Curve(curve) => Ok(curve),
            _ => Err(error(format!("a fade takes a named curve such as 'out_cubic', got '{}'", self.fade_ease))),
        }
    }
}
