//! The options of playing and stopping.

use bytemuck::{cast, cast_slice};
use pyo3::prelude::*;
use tweenlet::math::{Scalar, Ticks};
use tweenlet::play::{Options, Policy, StopAt};

use crate::convert::{choose, curve, number, speed, whole};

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
    hold_start: bool,
    in_phase: bool,
    policy: Option<String>,
    priority: f64,
    /// Ticks, and a curve.
    fade: Option<(u32, String)>,
    clock: Option<u32>,
    slots: Vec<u64>,
    after: Vec<u64>,
    with: Option<u64>,
}

impl PlayOptions {
    pub fn all(&self) -> PyResult<Options<'_>> {
        let policies = [("replace", Policy::Replace), ("take_over", Policy::TakeOver), ("reject", Policy::Reject)];
        let Timing(delay, repeat, yoyo) = self.timing;
        let mut options = Options::new()
            .delay(Ticks::new(delay))
            .speed(speed(self.speed)?)
            .slots(cast_slice(&self.slots))
            .after(cast_slice(&self.after))
            .priority(whole(self.priority, "priority (-128 to 127)")?);
        if let Some(policy) = &self.policy {
            options = options.policy(choose("policy", policy, &policies)?);
        }
        options = self.clock.map_or(options, |clock| options.clock(cast(clock)));
        options = self.with.map_or(options, |leader| options.with(cast(leader)));
        if let Some((time, ease)) = &self.fade {
            options = options.fade(Ticks::new(*time), curve(ease, "a fade")?);
        }
        if !self.repeats_as_authored {
            options = repeat.map_or(options.forever(), |repeat| options.repeat(repeat));
        }
        options = self.paused.map_or(options, |paused| options.paused(paused));
        options = if yoyo { options.yoyo() } else { options };
        options = if self.hold_start { options.hold_start() } else { options };
        options = if self.in_phase { options.in_phase() } else { options };
        options = if self.reverse { options.reversed() } else { options };
        Ok(if self.keep { options.keep() } else { options })
    }
}

/// Where to stop: at a place that has a name, or at these values of these channels.
#[derive(FromPyObject)]
pub enum Stop {
    Place(String),
    Values(Vec<(u64, f64)>),
}

impl Stop {
    pub fn lend<S: Scalar>(&self, stop: impl FnOnce(StopAt<S>) -> PyResult<()>) -> PyResult<()> {
        match self {
            Self::Place(name) => stop(choose(
                "at",
                name,
                &[("current", StopAt::Current), ("start", StopAt::Start), ("end", StopAt::End)],
            )?),
            Self::Values(values) => {
                let values = values.iter().map(|&(channel, value)| Ok((cast(channel), number(value)?)));
                stop(StopAt::Values(&values.collect::<PyResult<Vec<_>>>()?))
            }
        }
    }
}
