//! Easings: curves of time, and the springs, flings, bounces and moves that work out their own length.

use core::ffi::c_char;

use tweenlet::math::{
    Bounce, CubicBezier, Easing, EasingError, Fling, Jump, Move, Scalar, Spring, Steps, Stop, Stops, Ticks,
};
use tweenlet::play::Step;
use twl_easing_kind::*;

use crate::math::curve::curve_of;
use crate::math::time::twl_ticks;
use crate::pointers;
use crate::status::Outcome;
use crate::status::twl_status::*;
use crate::text::explain;

input_enum! {
    /// What a `twl_easing` is, and so what its fields mean.
    enum twl_easing_kind {
        /// `code` is a `twl_curve`.
        TWL_EASING_CURVE = 0,
        /// `numbers` are x1, y1, x2 and y2.
        TWL_EASING_BEZIER = 1,
        /// `count` steps, and `code` is a `twl_jump`.
        TWL_EASING_STEPS = 2,
        /// `count` `stops`.
        TWL_EASING_STOPS = 3,
        /// `code` is the number given to `twl_set_function`.
        TWL_EASING_FUNCTION = 4,
        /// `numbers` are the stiffness, damping and mass.
        TWL_EASING_SPRING = 5,
        /// `code` is the duration, and `numbers[0]` the bounce.
        TWL_EASING_SPRING_DURATION = 6,
        /// `numbers[0]` is the friction.
        TWL_EASING_FLING = 7,
        /// `numbers` are the gravity and restitution.
        TWL_EASING_BOUNCE = 8,
        /// `numbers` are the speed, the acceleration and the jerk, which may be 0 for none.
        TWL_EASING_MOVE = 9,
    }
}

/// At which ends a staircase jumps, as in CSS `steps()`.
#[expect(dead_code, reason = "the numbers are the core's codes, so only C names them")]
#[repr(u32)]
pub enum twl_jump {
    TWL_JUMP_START = 0,
    TWL_JUMP_END = 1,
    TWL_JUMP_NONE = 2,
    TWL_JUMP_BOTH = 3,
}

/// A point, or a stop of an easing: its input and its output.
#[repr(C)]
pub struct twl_point<S> {
    x: S,
    y: S,
}

impl<S> From<[S; 2]> for twl_point<S> {
    fn from([x, y]: [S; 2]) -> Self {
        Self { x, y }
    }
}

/// How a step gets to its goals. All zeroes is linear. Its faults are found when it is used.
#[repr(C)]
pub struct twl_easing<S> {
    /// A `twl_easing_kind`.
    kind: u32,
    code: u32,
    numbers: [S; 4],
    stops: *const twl_point<S>,
    count: usize,
}

impl<S: Scalar> twl_easing<S> {
    pub const LINEAR: Self = Self::new(TWL_EASING_CURVE, 0);

    const fn new(kind: twl_easing_kind, code: u32) -> Self {
        Self { kind: kind as u32, code, numbers: [S::ZERO; 4], stops: core::ptr::null(), count: 0 }
    }

    const fn through(stops: *const twl_point<S>, count: usize) -> Self {
        Self { stops, count, ..Self::new(TWL_EASING_STOPS, 0) }
    }

    fn with_numbers<const N: usize>(mut self, numbers: [S; N]) -> Self {
        self.numbers.iter_mut().zip(numbers).for_each(|(place, number)| *place = number);
        self
    }

    /// Describes `easing`, with its stops copied to the front of `room`.
    pub fn describe(easing: Easing<S>, room: &mut [twl_point<S>]) -> Outcome<Self> {
        Ok(match easing {
            Easing::Curve(curve) => Self::new(TWL_EASING_CURVE, curve.code().into()),
            Easing::Bezier(bezier) => Self::new(TWL_EASING_BEZIER, 0).with_numbers(bezier.points()),
            Easing::Steps(steps) => {
                Self { count: steps.count().into(), ..Self::new(TWL_EASING_STEPS, steps.jump().code().into()) }
            }
            Easing::Stops(stops) => {
                let room = room.get_mut(..stops.as_slice().len()).ok_or(TWL_BUFFER_TOO_SMALL)?;
                for (point, stop) in room.iter_mut().zip(stops.as_slice()) {
                    *point = twl_point { x: stop.input(), y: stop.output() };
                }
                Self::through(room.as_ptr(), room.len())
            }
            _ => return Err(TWL_UNSUPPORTED),
        })
    }

    pub fn kind(&self) -> Outcome<twl_easing_kind> {
        self.kind.try_into()
    }

    pub fn code(&self) -> u32 {
        self.code
    }

    #[inline(always)]
    pub fn numbers(&self) -> [S; 4] {
        self.numbers
    }

    /// These take it for what they make, whatever its kind.
    pub fn to_bezier(&self) -> Outcome<CubicBezier<S>> {
        let [x1, y1, x2, y2] = self.numbers;
        Ok(CubicBezier::new(x1, y1, x2, y2)?)
    }

    #[inline(always)]
    pub fn to_mass_spring(&self) -> Outcome<Spring<S>> {
        let [stiffness, damping, mass, _] = self.numbers;
        Ok(Spring::new(stiffness, damping, mass)?)
    }

    pub fn to_duration_spring(&self) -> Outcome<Spring<S>> {
        Ok(Spring::with_duration(Ticks::new(self.code), self.numbers[0])?)
    }

    pub fn to_fling(&self) -> Outcome<Fling<S>> {
        Ok(Fling::new(self.numbers[0])?)
    }

    pub fn to_bounce(&self) -> Outcome<Bounce<S>> {
        Ok(Bounce::new(self.numbers[0], self.numbers[1])?)
    }

    #[inline(always)]
    pub fn to_move(&self) -> Outcome<Move<S>> {
        let [.., jerk, _] = self.numbers;
        if jerk == S::ZERO { self.to_trapezoid() } else { Ok(self.to_trapezoid()?.jerk(jerk)?) }
    }

    #[inline(always)]
    pub fn to_trapezoid(&self) -> Outcome<Move<S>> {
        Ok(Move::new(self.numbers[0], self.numbers[1])?)
    }

    /// The curve of time that this is, if it is one.
    pub fn to_curve<'a>(&self) -> Outcome<Easing<'a, S>> {
        Ok(match self.kind.try_into()? {
            TWL_EASING_CURVE => curve_of(self.code)?.into(),
            TWL_EASING_BEZIER => self.to_bezier()?.into(),
            TWL_EASING_STEPS => {
                let jump = u8::try_from(self.code).ok().and_then(Jump::from_code).ok_or(TWL_UNKNOWN_ENUM)?;
                Steps::new(self.count.try_into().or(Err(TWL_BAD_STEP_COUNT))?, jump)?.into()
            }
            TWL_EASING_STOPS => {
                const { assert!(cfg!(target_endian = "little") && size_of::<Stop<S>>() == size_of::<twl_point<S>>()) };
                // SAFETY: the caller's contract; and a stop is its input and its output as little-endian bytes.
                Stops::new(unsafe { pointers::slice(self.stops.cast::<Stop<S>>(), self.count) }?)?.into()
            }
            _ => return Err(TWL_UNSUPPORTED),
        })
    }

    /// The spring that this is, if it is one.
    pub fn to_spring(&self) -> Outcome<Spring<S>> {
        match self.kind.try_into()? {
            TWL_EASING_SPRING => self.to_mass_spring(),
            TWL_EASING_SPRING_DURATION => self.to_duration_spring(),
            _ => Err(TWL_UNSUPPORTED),
        }
    }

    pub fn apply_to<'a>(&self, step: Step<'a, S>) -> Outcome<Step<'a, S>> {
        Ok(match self.kind.try_into()? {
            TWL_EASING_FUNCTION => step.ease_by_host(self.code),
            TWL_EASING_SPRING | TWL_EASING_SPRING_DURATION => step.spring(self.to_spring()?),
            TWL_EASING_FLING => step.fling(self.to_fling()?),
            TWL_EASING_BOUNCE => step.bounce(self.to_bounce()?),
            TWL_EASING_MOVE => step.moving(self.to_move()?),
            _ => step.ease(self.to_curve()?),
        })
    }

    pub fn sets_its_own_length(&self) -> bool {
        matches!(
            self.kind.try_into(),
            Ok(TWL_EASING_SPRING | TWL_EASING_SPRING_DURATION | TWL_EASING_FLING | TWL_EASING_BOUNCE | TWL_EASING_MOVE)
        )
    }

    /// The number of the easing function that it needs.
    pub fn function(&self) -> Option<u32> {
        (self.kind == TWL_EASING_FUNCTION as u32).then_some(self.code)
    }
}

export!(
    /// The easing along a `twl_curve`.
    fn twl_curve<S>(curve: u32) -> twl_easing<S> {
        twl_easing::new(TWL_EASING_CURVE, curve)
    }

    /// CSS `cubic-bezier()`.
    fn twl_bezier<S>(x1: S, y1: S, x2: S, y2: S) -> twl_easing<S> {
        twl_easing::new(TWL_EASING_BEZIER, 0).with_numbers([x1, y1, x2, y2])
    }

    /// CSS `steps()`, with a `twl_jump`.
    fn twl_steps<S>(count: usize, jump: u32) -> twl_easing<S> {
        twl_easing { count, ..twl_easing::new(TWL_EASING_STEPS, jump) }
    }

    /// CSS `linear()`. It points to the stops.
    fn twl_stops<S>(stops: *const twl_point<S>, count: usize) -> twl_easing<S> {
        twl_easing::through(stops, count)
    }

    /// The function that `twl_set_function` gave this number.
    fn twl_function<S>(number: u32) -> twl_easing<S> {
        twl_easing::new(TWL_EASING_FUNCTION, number)
    }

    /// The spring with mass * x'' + damping * x' + stiffness * x = 0, in seconds. It ends exactly on its goal.
    fn twl_spring<S>(stiffness: S, damping: S, mass: S) -> twl_easing<S> {
        twl_easing::new(TWL_EASING_SPRING, 0).with_numbers([stiffness, damping, mass])
    }

    /// The spring that would swing once in `duration` if undamped. `bounce` is from -0.998 to 0.998, and 0 is
    /// critically damped.
    fn twl_spring_duration<S>(duration: twl_ticks, bounce: S) -> twl_easing<S> {
        twl_easing::new(TWL_EASING_SPRING_DURATION, duration).with_numbers([bounce])
    }

    /// Coasts to a stop, velocity / friction from where it began. The goal's ends are not used.
    fn twl_fling<S>(friction: S) -> twl_easing<S> {
        twl_easing::new(TWL_EASING_FLING, 0).with_numbers([friction])
    }

    /// Falls to the goal under `gravity`, in units a second squared, and keeps the share `restitution` of its speed
    /// at each contact.
    fn twl_bounce<S>(gravity: S, restitution: S) -> twl_easing<S> {
        twl_easing::new(TWL_EASING_BOUNCE, 0).with_numbers([gravity, restitution])
    }

    /// Goes to the goals as quickly as a top `speed` and an `acceleration` allow. Unless `jerk` is 0 it is an S-curve,
    /// whose acceleration changes by at most that much a second. Several goals arrive together.
    fn twl_move<S>(speed: S, acceleration: S, jerk: S) -> twl_easing<S> {
        twl_easing::new(TWL_EASING_MOVE, 0).with_numbers([speed, acceleration, jerk])
    }

    /// Reads a name such as "out_cubic" or "easeOutCubic", or any CSS easing. Only `linear()` needs room for stops,
    /// and the easing then points to them.
    fn twl_easing_parse<S>(
        text: &str,
        stops: &mut [twl_point<S>; room],
        room: usize,
        easing: Out<twl_easing<S>>,
    ) -> Outcome {
        // SAFETY: a stop is its input and its output as little-endian bytes, as a point is, and needs no alignment.
        let stops = unsafe { pointers::slice_mut(stops.as_mut_ptr().cast::<Stop<S>>(), stops.len()) }?;
        easing.put(match Easing::parse(text, stops)? {
            Easing::Stops(stops) => twl_easing::through(stops.as_slice().as_ptr().cast(), stops.as_slice().len()),
            plain => twl_easing::describe(plain, &mut [])?,
        })
    }

    /// Writes why `twl_easing_parse` refuses a text even with room enough, with the names most like it, or "" if it does not.
    fn twl_easing_explain<S>(text: &str, message: &mut [c_char; size], size: usize) -> Outcome {
        let fault = Easing::<S>::parse(text, &mut []).err();
        explain(fault.filter(|fault| !matches!(fault, EasingError::NoRoom { .. })), message)
    }

    /// The eased value at `x`, which is clamped to 0..1. It refuses functions, springs, flings, bounces and moves.
    fn twl_ease<S>(easing: &twl_easing<S>, x: S, y: Out<S>) -> Outcome {
        y.put(easing.to_curve()?.at(x))
    }

    /// `twl_ease` of each of `xs`: the same bits, several times faster.
    fn twl_ease_each<S>(easing: &twl_easing<S>, xs: &[S; count], ys: &mut [S; count], count: usize) -> Outcome {
        easing.to_curve().map(|curve| curve.at_each(xs, ys))
    }
);
