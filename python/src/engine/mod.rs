//! The animator of either scalar, with integers for handles. The methods of its stage are in [`crate::stage`].

mod banks;
mod channels;
mod clocks;
mod playbacks;
mod poses;
mod snapshot;

use pyo3::prelude::*;
use tweenlet::math::{Q16, Scalar, ScalarKind, Ticks};
use tweenlet::play::{Capacity, EventMask, Wake};
use tweenlet::stage::{StageCapacity, VecStage};

use crate::convert::{ByScalar, OrRaise, either, fine_duration, scalar_kind, whole};
use crate::host::{PythonHost, Stage, referee};
use crate::report::{self, Event};

/// An advance is long from this step, or this much state. Taking the GIL back can cost more than a shorter one.
const LONG_STEP: Ticks = Ticks::from_millis(1000);
const LARGE_STATE_BYTES: usize = 1 << 20;

#[pyclass(module = "tweenlet._native")]
pub struct Engine(pub ByScalar<Stage<f32>, Stage<Q16>>);

/// Calls a method of the animator, and raises its error.
macro_rules! call {
    ($animator:expr, $($call:tt)*) => {
        $crate::convert::either!($animator, animator => $crate::convert::OrRaise::or_raise(animator.$($call)*))
    };
}

/// Runs `$body` with an animator and a bank of one scalar.
macro_rules! with_bank {
    ($animators:expr, $banks:expr, $animator:ident, $bank:ident => $body:expr) => {
        match ($animators, $banks) {
            ($crate::convert::ByScalar::F32($animator), $crate::convert::ByScalar::F32($bank)) => $body,
            ($crate::convert::ByScalar::Q16($animator), $crate::convert::ByScalar::Q16($bank)) => $body,
            _ => Err($crate::convert::error("the bank was baked for the other scalar")),
        }
    };
}

pub(crate) use {call, with_bank};

#[pymethods]
impl Engine {
    #[new]
    fn new(scalar: &str, events: f64, host: Py<PyAny>) -> PyResult<Self> {
        let capacity = StageCapacity::new(Capacity::new().events(whole::<usize>(events, "events")?.max(1)).changes());
        Ok(Self(match scalar_kind(scalar)? {
            ScalarKind::F32 => ByScalar::F32(new_stage(capacity, host)?),
            ScalarKind::Q16 => ByScalar::Q16(new_stage(capacity, host)?),
        }))
    }

    /// Returns the seconds.
    fn advance(&mut self, py: Python, seconds: f64) -> PyResult<f64> {
        let step = fine_duration(seconds, "a step")?;
        let step = either!(&mut self.0, stage => stage.carry(step));
        self.advance_by(py, step);
        Ok(seconds)
    }

    fn take_events<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<Event<'py>>> {
        either!(&mut self.0, animator => {
            let mut events = Vec::new();
            while let Some(event) = animator.next_event() {
                events.push(report::event(py, animator, event)?);
            }
            Ok(events)
        })
    }

    /// The package asks for endings and for a stage's events whatever its caller wants, as its objects follow them.
    fn set_event_mask(&mut self, kinds: Vec<String>) {
        let needed = EventMask::COMPLETED | EventMask::CANCELLED | EventMask::STAGE;
        let mask = kinds.iter().fold(needed, |mask, kind| mask | report::event_mask(kind));
        either!(&mut self.0, animator => animator.set_event_mask(mask));
    }

    fn next_wake(&self) -> f64 {
        match either!(&self.0, animator => animator.next_wake()) {
            Wake::NextFrame => 0.0,
            Wake::After(time) => time.to_seconds(),
            Wake::Idle => f64::INFINITY,
        }
    }

    fn set_seed(&mut self, seed: f64) -> PyResult<()> {
        let seed = whole(seed, "the seed (0 to 2**32 - 1)")?;
        either!(&mut self.0, animator => animator.set_seed(seed));
        Ok(())
    }

    fn checksum(&self) -> u32 {
        either!(&self.0, animator => animator.checksum())
    }
}

impl Engine {
    pub fn advance_by(&mut self, py: Python, step: Ticks) {
        let is_long = step >= LONG_STEP || either!(&self.0, stage => stage.snapshot_size()) >= LARGE_STATE_BYTES;
        let mut advance = || either!(&mut self.0, stage => stage.advance(step));
        if is_long { py.detach(advance) } else { advance() }
    }
}

fn new_stage<S: Scalar>(capacity: StageCapacity, host: Py<PyAny>) -> PyResult<Stage<S>> {
    let mut stage = VecStage::with_capacity(capacity).or_raise()?.with_host(PythonHost(host));
    stage.set_referee(referee);
    Ok(stage)
}
