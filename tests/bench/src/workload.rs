//! Inputs paired with a model, and the contenders that are held to it.

use std::rc::Rc;

use workloads::{PhysicsTrack, Spring, Track, Tween};

use crate::{Contender, Step, models};

/// Long enough to spread the tweens and tracks over all their phases.
const LONG_STEPS: WarmUp = WarmUp { steps: 40, step: Step::from_millis(370) };
const FRAMES: WarmUp = WarmUp { steps: 40, step: Step::FRAME };
/// Long enough for the physics tracks to loop.
const CHECKED_FRAMES: u32 = 400;
/// A multiple of three. Loops jump on whole milliseconds, and so every check stays a third of one away.
const FRAMES_PER_CHECK: u32 = 39;
/// How far a clock may have drifted by adding up its steps in `f32`. It is a hundredth of a frame.
const CLOCK_DRIFT_SECONDS: f64 = 1.0 / 6000.0;

/// What is played before a contender is checked or timed.
#[derive(Clone, Copy)]
struct WarmUp {
    steps: u32,
    step: Step,
}

/// Inputs of type `I`, and how to tell whether a contender animates them correctly.
#[derive(Clone)]
pub struct Workload<I> {
    inputs: Rc<[I]>,
    warm_up: WarmUp,
    checked_frames: u32,
    model: fn(&I, f64) -> f64,
    tolerance: fn(&I) -> f64,
}

impl Workload<Tween> {
    /// W1.
    pub fn tweens(count: u32) -> Self {
        Self::new(count, workloads::tween, LONG_STEPS, models::tween, |_| 0.01)
    }

    /// W1m.
    pub fn mixed_tweens(count: u32) -> Self {
        Self::new(count, workloads::mixed_tween, LONG_STEPS, models::tween, |_| 0.01)
    }

    /// W1m, there and back.
    pub fn yoyos(count: u32) -> Self {
        Self { model: models::yoyo, ..Self::mixed_tweens(count) }
    }

    /// W1m, played once and restarted from its events. Every step is one frame.
    pub fn one_shots(count: u32) -> Self {
        Self { model: models::one_shot, warm_up: WarmUp { steps: 900, ..FRAMES }, ..Self::mixed_tweens(count) }
    }
}

impl Workload<Track> {
    /// W2.
    pub fn tracks(count: u32) -> Self {
        Self::new(count, workloads::track, LONG_STEPS, models::track, |_| 0.01)
    }
}

impl Workload<Spring> {
    /// W3. Every step is one frame.
    pub fn springs(count: u32) -> Self {
        Self::new(count, workloads::spring, FRAMES, models::spring, |_| 0.01)
    }
}

impl Workload<f32> {
    /// W4. Every step evaluates the curve at all the inputs again.
    pub fn bezier(count: u32) -> Self {
        let input = |index| workloads::bezier_input(index) as f32 / workloads::BEZIER_INPUT_ONE as f32;
        let once = WarmUp { steps: 1, ..FRAMES };
        Self { checked_frames: 1, ..Self::new(count, input, once, |&x, _| models::bezier(x), |_| 1e-6) }
    }
}

impl Workload<PhysicsTrack> {
    /// W7. Every step is one frame.
    pub fn physics_tracks(count: u32) -> Self {
        Self::new(count, workloads::physics_track, FRAMES, models::physics, |_| 0.01)
    }
}

impl<I: Clone + 'static> Workload<I> {
    fn new(
        count: u32,
        input: fn(u32) -> I,
        warm_up: WarmUp,
        model: fn(&I, f64) -> f64,
        tolerance: fn(&I) -> f64,
    ) -> Self {
        Self { inputs: (0..count).map(input).collect(), warm_up, checked_frames: CHECKED_FRAMES, model, tolerance }
    }

    /// The same work, with another bound on the distance of each input's value from the model.
    pub fn within(&self, tolerance: fn(&I) -> f64) -> Self {
        Self { tolerance, ..self.clone() }
    }

    /// Enters Tweenlet.
    pub fn ours<C: Contender + 'static>(&self, build: impl Fn(&[I]) -> C + 'static) -> Entrant {
        self.enter(Role::Ours, "tweenlet", build)
    }

    /// Enters another library.
    pub fn peer<C: Contender + 'static>(&self, name: &'static str, build: impl Fn(&[I]) -> C + 'static) -> Entrant {
        self.enter(Role::Peer, name, build)
    }

    /// Enters what cannot be beaten, such as a loop that does nothing but this work.
    pub fn limit<C: Contender + 'static>(&self, name: &'static str, build: impl Fn(&[I]) -> C + 'static) -> Entrant {
        self.enter(Role::Limit, name, build)
    }

    fn enter<C: Contender + 'static>(
        &self,
        role: Role,
        name: &'static str,
        build: impl Fn(&[I]) -> C + 'static,
    ) -> Entrant {
        let inputs = Rc::clone(&self.inputs);
        Entrant { name, role, judge: Box::new(self.clone()), build: Box::new(move || Box::new(build(&inputs))) }
    }
}

/// A [`Workload`] with its input type erased.
trait Judge {
    fn warm_up(&self) -> WarmUp;
    fn checked_frames(&self) -> u32;
    fn compare(&self, contender: &dyn Contender, seconds: f64) -> Result<(), Mismatch>;
}

impl<I> Judge for Workload<I> {
    fn warm_up(&self) -> WarmUp {
        self.warm_up
    }

    fn checked_frames(&self) -> u32 {
        self.checked_frames
    }

    fn compare(&self, contender: &dyn Contender, seconds: f64) -> Result<(), Mismatch> {
        let values = contender.values();
        if values.len() != self.inputs.len() {
            return Err(Mismatch::Count { expected: self.inputs.len(), found: values.len() });
        }
        for (position, &found) in values.iter().enumerate() {
            let index = contender.input_at(position);
            let input = &self.inputs[index];
            let model = |drift| (self.model)(input, seconds + drift);
            let (expected, tolerance) = (model(0.0), (self.tolerance)(input));
            let between = |a: f64, b: f64| (a.min(b) - tolerance..=a.max(b) + tolerance).contains(&f64::from(found));
            let drifts = [-CLOCK_DRIFT_SECONDS, CLOCK_DRIFT_SECONDS];
            if !between(expected, expected) && !drifts.into_iter().any(|drift| between(expected, model(drift))) {
                return Err(Mismatch::Value { index, seconds, expected, found });
            }
        }
        Ok(())
    }
}

/// The part that an entrant's time plays in the figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Tweenlet.
    Ours,
    /// A library to be faster than.
    Peer,
    /// Something to come close to.
    Limit,
}

/// A named way to build a [`Contender`], with the workload that it runs.
pub struct Entrant {
    /// The name in the figures' ids.
    pub name: &'static str,
    /// What its time is used for.
    pub role: Role,
    judge: Box<dyn Judge>,
    build: Box<dyn Fn() -> Box<dyn Contender>>,
}

impl Entrant {
    /// A new contender, ready to be timed.
    pub fn warmed_up(&self) -> Box<dyn Contender> {
        let (mut contender, WarmUp { steps, step }) = ((self.build)(), self.judge.warm_up());
        (0..steps).for_each(|_| contender.advance(step));
        contender
    }

    /// Plays a new contender for some seconds, and compares its values with the model's.
    pub fn check(&self) -> Result<(), Mismatch> {
        let (mut contender, WarmUp { steps, step }) = (self.warmed_up(), self.judge.warm_up());
        let start = f64::from(steps) * step.seconds();
        for frame in 1..=self.judge.checked_frames() {
            contender.step();
            if frame % FRAMES_PER_CHECK == 1 {
                self.judge.compare(&*contender, start + f64::from(frame) * Step::FRAME.seconds())?;
            }
        }
        Ok(())
    }
}

/// How a contender's values differ from the model's.
#[derive(Debug)]
#[expect(missing_docs, reason = "the fields' names say it all")]
pub enum Mismatch {
    /// There is not one value for each input.
    Count { expected: usize, found: usize },
    /// The value of the input at `index` is too far off.
    Value { index: usize, seconds: f64, expected: f64, found: f32 },
}
