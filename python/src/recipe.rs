//! Python's recipes, converted to one scalar and lent to the core as steps.

use bytemuck::cast;
use pyo3::prelude::*;
use pyo3::types::PyInt;
use tweenlet::math::{Bounce, Curve, Easing, EasingBuf, Fling, Move, Scalar, Spring, Ticks};
use tweenlet::play::{self, Channel, Goal, Step, StepList};
use tweenlet::stage::Effect;

use crate::convert::{OrRaise, easing, error, number, pair};
use crate::options::Timing;

/// Well past the core's limits, so that it is the core that draws the line, but before this runs out of stack or time.
const MAX_DEPTH: usize = 32;
const MAX_STEPS: usize = 1 << 14;

/// `tweenlet._runtime.steps.Step`.
#[derive(FromPyObject)]
struct Source<'py> {
    body: String,
    goals: Vec<SourceGoal>,
    steps: Vec<Bound<'py, PyAny>>,
    points: Vec<[f64; 2]>,
    ticks: Option<u32>,
    /// A [curve's number](curve_number), other text, or a function.
    ease: Option<Bound<'py, PyAny>>,
    throw: Option<(String, Vec<f64>)>,
    style: String,
    turn: f64,
    timing: Timing,
    tag: Option<u32>,
    hold_start: bool,
}

/// A channel, a start, an end and a velocity.
#[derive(FromPyObject)]
struct SourceGoal(u64, Option<f64>, Option<f64>, Option<f64>);

enum Body<S: Scalar> {
    Goals(Vec<Goal<S>>),
    Path { x: Channel, y: Channel, heading: Option<Channel>, points: Vec<[S; 2]> },
    Effect(Effect<S>),
    Wait,
    Cue,
    Sequence(Group<S>),
    Stagger(Group<S>, Ticks),
}

enum Law<S: Scalar> {
    Curve(Curve),
    Eased(Box<EasingBuf<S>>),
    Function(u32),
    Spring(Spring<S>),
    Fling(Fling<S>),
    Bounce(Bounce<S>),
    Move(Move<S>),
}

enum Style<S> {
    Plain,
    Rounded,
    Color,
    Rotation,
    Angle(S),
}

/// Owns what a [`Step`] borrows.
pub struct Recipe<S: Scalar> {
    body: Body<S>,
    law: Option<Law<S>>,
    style: Style<S>,
    duration: Option<Ticks>,
    timing: Timing,
    tag: Option<u32>,
    hold_start: bool,
}

struct Group<S: Scalar>(Vec<Recipe<S>>);

impl<S: Scalar> StepList<S> for Group<S> {
    fn step(&self, index: usize) -> Option<Step<'_, S>> {
        self.0.get(index).map(Recipe::as_step)
    }
}

impl<S: Scalar> Recipe<S> {
    /// `functions` maps the `id` of each easing function to the host's number for it.
    pub fn new(step: &Bound<PyAny>, functions: &Bound<PyAny>) -> PyResult<Self> {
        Converter { functions, steps: 0 }.convert(step, 0)
    }

    pub fn as_step(&self) -> Step<'_, S> {
        let step = match &self.body {
            Body::Goals(goals) if goals.len() == 1 => Step::one(goals[0]),
            Body::Goals(goals) => Step::all(goals),
            Body::Path { x, y, heading: None, points } => Step::path(*x, *y, points),
            Body::Path { x, y, heading: Some(heading), points } => Step::path(*x, *y, points).heading(*heading),
            Body::Effect(effect) => return effect.recipe(),
            Body::Wait => Step::wait(Ticks::ZERO),
            Body::Cue => Step::cue(0),
            Body::Sequence(steps) => Step::sequence(steps),
            Body::Stagger(steps, gap) => Step::stagger(steps, *gap),
        };
        let step = match &self.law {
            None => step,
            Some(Law::Curve(curve)) => step.curve(*curve),
            Some(Law::Eased(easing)) => step.ease(easing.as_easing()),
            Some(Law::Function(function)) => step.ease_by_host(*function),
            Some(Law::Spring(spring)) => step.spring(*spring),
            Some(Law::Fling(fling)) => step.fling(*fling),
            Some(Law::Bounce(bounce)) => step.bounce(*bounce),
            Some(Law::Move(limits)) => step.moving(*limits),
        };
        let step = match self.style {
            Style::Plain => step,
            Style::Rounded => step.rounded(),
            Style::Color => step.color(),
            Style::Rotation => step.rotation(),
            Style::Angle(turn) => step.angle(turn),
        };
        let Timing(delay, repeat, yoyo) = self.timing;
        let step = self.duration.map_or(step, |duration| step.over(duration)).delay(Ticks::new(delay));
        let step = self.tag.map_or(step, |tag| step.tag(tag));
        let step = repeat.map_or(step.forever(), |repeat| step.repeat(repeat));
        let step = if self.hold_start { step.hold_start() } else { step };
        if yoyo { step.yoyo() } else { step }
    }
}

struct Converter<'a, 'py> {
    functions: &'a Bound<'py, PyAny>,
    steps: usize,
}

impl Converter<'_, '_> {
    fn convert<S: Scalar>(&mut self, step: &Bound<PyAny>, depth: usize) -> PyResult<Recipe<S>> {
        self.steps += 1;
        if depth > MAX_DEPTH {
            return Err(error(play::Error::TooDeep));
        }
        if self.steps > MAX_STEPS {
            return Err(error(play::Error::TooManySteps));
        }
        let source: Source = step.extract()?;
        let mut duration = source.ticks.map(Ticks::new);
        let mut group = || source.steps.iter().map(|step| self.convert(step, depth + 1)).collect::<PyResult<_>>();
        let body = match source.body.as_str() {
            "wait" => Body::Wait,
            "cue" => Body::Cue,
            "sequence" => Body::Sequence(Group(group()?)),
            "stagger" => Body::Stagger(Group(group()?), duration.take().unwrap_or_default()),
            "path" => path(&source)?,
            body @ ("to" | "from" | "from_to" | "by") => {
                Body::Goals(source.goals.iter().map(|each| goal(each, body == "by")).collect::<PyResult<_>>()?)
            }
            _ => Body::Effect(effect(&source)?),
        };
        let style = match source.style.as_str() {
            "rounded" => Style::Rounded,
            "color" => Style::Color,
            "rotation" => Style::Rotation,
            "angle" => Style::Angle(number(source.turn)?),
            _ => Style::Plain,
        };
        Ok(Recipe {
            body,
            law: self.law(&source)?,
            style,
            duration,
            timing: source.timing,
            tag: source.tag,
            hold_start: source.hold_start,
        })
    }

    fn law<S: Scalar>(&self, source: &Source) -> PyResult<Option<Law<S>>> {
        Ok(Some(match (&source.throw, &source.ease) {
            (Some((name, parameters)), _) => throw(name, parameters)?,
            (None, Some(function)) if function.is_callable() => {
                Law::Function(self.functions.get_item(function.as_ptr() as usize)?.extract()?)
            }
            (None, Some(number)) if number.is_instance_of::<PyInt>() => Law::Curve(numbered_curve(number)?),
            (None, Some(text)) => Law::Eased(Box::new(easing(text.extract()?)?)),
            (None, None) => return Ok(None),
        }))
    }
}

/// Checks an easing. If it is a named curve, the number stands for it in a step, which then plays with no parsing.
#[pyfunction]
pub fn curve_number(text: &str) -> PyResult<Option<usize>> {
    let parsed = easing::<f32>(text)?;
    Ok(Curve::ALL.iter().position(|&curve| matches!(parsed.as_easing(), Easing::Curve(own) if own == curve)))
}

fn numbered_curve(number: &Bound<PyAny>) -> PyResult<Curve> {
    Curve::ALL.get(number.extract::<usize>()?).copied().ok_or(play::Error::InvalidStep).or_raise()
}

fn goal<S: Scalar>(&SourceGoal(channel, from, to, velocity): &SourceGoal, is_relative: bool) -> PyResult<Goal<S>> {
    let channel = cast(channel);
    let goal = match (from.map(number).transpose()?, to.map(number).transpose()?) {
        (Some(from), Some(to)) => Goal::from_to(channel, from, to),
        (Some(from), None) => Goal::from(channel, from),
        (None, Some(to)) if !is_relative => Goal::to(channel, to),
        (None, amount) => Goal::by(channel, amount.unwrap_or(S::ZERO)),
    };
    Ok(velocity.map(number).transpose()?.map_or(goal, |velocity| goal.velocity(velocity)))
}

fn path<S: Scalar>(source: &Source) -> PyResult<Body<S>> {
    let mut channels = source.goals.iter().map(|goal| cast(goal.0));
    let points = source.points.iter().copied().map(pair).collect::<PyResult<_>>()?;
    let (x, y) = channels.next().zip(channels.next()).ok_or(play::Error::InvalidStep).or_raise()?;
    Ok(Body::Path { x, y, heading: channels.next(), points })
}

fn effect<S: Scalar>(source: &Source) -> PyResult<Effect<S>> {
    let channels: Vec<Channel> = source.goals.iter().map(|goal| cast(goal.0)).collect();
    let effect = match (source.body.as_str(), &channels[..], &source.points[..]) {
        ("fade_in", &[alpha], []) => Effect::fade_in(alpha),
        ("fade_out", &[alpha], []) => Effect::fade_out(alpha),
        ("scale_in", &[x, y], []) => Effect::scale_in([x, y]),
        ("scale_out", &[x, y], []) => Effect::scale_out([x, y]),
        ("slide_in", &[x, y], &[from]) => Effect::slide_in([x, y], pair(from)?),
        ("slide_out", &[x, y], &[to]) => Effect::slide_out([x, y], pair(to)?),
        ("pulse", &[x, y, alpha], []) => Effect::pulse([x, y], alpha),
        _ => return Err(error(play::Error::InvalidStep)),
    };
    let effect = source.ticks.map_or(effect, |ticks| effect.over(Ticks::new(ticks)));
    source.ease.as_ref().map_or(Ok(effect), |ease| Ok(effect.curve(numbered_curve(ease)?)))
}

fn throw<S: Scalar>(name: &str, parameters: &[f64]) -> PyResult<Law<S>> {
    match (name, parameters) {
        ("spring", &[stiffness, damping, mass]) => {
            Spring::new(number(stiffness)?, number(damping)?, number(mass)?).map(Law::Spring)
        }
        ("spring", &[ticks, bounce]) => {
            Spring::with_duration(Ticks::new(ticks as u32), number(bounce)?).map(Law::Spring)
        }
        ("fling", &[friction]) => Fling::new(number(friction)?).map(Law::Fling),
        ("bounce", &[gravity, restitution]) => Bounce::new(number(gravity)?, number(restitution)?).map(Law::Bounce),
        ("move", &[speed, acceleration]) => Move::new(number(speed)?, number(acceleration)?).map(Law::Move),
        ("move", &[speed, acceleration, jerk]) => {
            Move::new(number(speed)?, number(acceleration)?).or_raise()?.jerk(number(jerk)?).map(Law::Move)
        }
        _ => return Err(error(play::Error::InvalidStep)),
    }
    .or_raise()
}
