//! The stepper: the rules that take a physics track from one sixtieth of a second to the next.

use core::marker::PhantomData;
use core::num::NonZeroU32;

use super::action::StoredAction;
use super::key::{Extras, is_plain};
use super::{Action, Mode, PhysicsKey, PhysicsLink};
use crate::clip::ValueKind;
use crate::clip::bytes::{Reader, body_at};
use crate::clip::rows::{Heading, Rows};
use crate::math::{Body, Scalar, Smoothing};

/// Past its last key, a track is tested for rest whenever its clock is a multiple of this.
const REST_TEST_PERIOD: i32 = 8;

/// A key's request for a random shift of its track's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    amount: i32,
    /// The largest shift that does not pass the next key.
    room: i32,
}

impl Shift {
    /// The shift is to lie between 0 and this.
    pub fn amount(self) -> i32 {
        self.amount
    }

    /// The shift that 32 random bits choose: uniform from 0 to the amount, but never past the next key.
    pub fn draw(self, random: u32) -> i32 {
        let size = crate::math::pick(random, self.amount.unsigned_abs().saturating_add(1)) as i32;
        if self.amount < 0 { size.wrapping_neg() } else { size.min(self.room.max(0)) }
    }
}

/// Where a physics track has got to.
#[derive(Clone, Copy, Debug)]
pub struct Motion<S: Scalar> {
    pub(crate) body: Body<S>,
    pub(crate) time: i32,
    /// The index of the key that it is heading for.
    pub(crate) key: u32,
    pub(crate) is_resting: bool,
}

impl<S: Scalar> Motion<S> {
    /// The value.
    pub fn value(&self) -> S {
        self.body.value
    }

    /// The track's own clock, in steps.
    pub fn time(&self) -> i32 {
        self.time
    }

    /// Whether the track is past its last key and has stopped moving. Only a jump wakes it.
    pub fn is_resting(&self) -> bool {
        self.is_resting
    }
}

/// The key that a track is heading for.
#[derive(Clone, Copy)]
pub(crate) struct Target<S> {
    pub time: i32,
    pub value: S,
    pub mode: Mode,
    is_plain: bool,
}

impl<S: Scalar> Target<S> {
    /// How many of the next steps only move the value, and so can be left to a lane.
    #[inline]
    pub fn quiet_steps(&self, time: i32) -> u32 {
        match self.mode {
            _ if time <= self.time => self.time.abs_diff(time),
            Mode::Linear | Mode::Discrete => 0,
            _ => (REST_TEST_PERIOD - 1 - time % REST_TEST_PERIOD) as u32,
        }
    }
}

/// The keys of a physics track. A [`Motion`] follows them, one step at a time.
#[derive(Clone, Copy, Debug)]
pub struct PhysicsTrack<'a, S> {
    rows: Rows<'a>,
    pub(crate) smoothing: Smoothing,
    scalar: PhantomData<S>,
}

impl<'a, S: Scalar> PhysicsTrack<'a, S> {
    /// The keys, in order of time.
    pub fn keys(&self) -> impl Iterator<Item = PhysicsKey<'a, S>> + Clone + use<'a, S> {
        let rows = self.rows;
        (0..rows.len()).map(move |key| PhysicsKey::read(&rows, key))
    }

    /// A motion at the first key's value, before its first step. `shifts` answers a request for a random shift.
    pub fn start(&self, shifts: impl FnOnce(Shift) -> i32) -> Motion<S> {
        let room = self.rows.time(0) as i32;
        let time = Extras::of(&self.rows, 0).shift.map_or(0, |amount| shifts(Shift { amount, room }));
        let body = Body { value: S::from_word(self.rows.cell(0, 1)), velocity: Default::default() };
        Motion { body, time, key: 0, is_resting: false }
    }

    /// Takes one step, and returns the action of the key that arrived in it, if any.
    pub fn step(&self, motion: &mut Motion<S>, shifts: impl FnOnce(Shift) -> i32) -> Option<Action<'a, S>> {
        if motion.key >= self.rows.len() {
            return None;
        }
        self.step_towards(&mut self.read_target(motion.key), motion, shifts)
    }

    /// Sets the clock to `time`, a label's for instance, and heads for the first key from there on. The value stays
    /// where it is, and keeps its inertia into a smooth or bouncing key.
    pub fn jump(&self, motion: &mut Motion<S>, time: u32) {
        motion.time = time.min(super::MAX_STEPS) as i32;
        motion.is_resting = false;
        motion.key = self.index_after(motion.time - 1);
        let target = self.read_target(motion.key);
        head_for(motion, &target);
        if matches!(target.mode, Mode::Discrete) {
            motion.body.velocity = Default::default();
        }
    }

    pub(in crate::clip) fn new(rows: Rows<'a>, smoothing: Smoothing) -> Self {
        Self { rows, smoothing, scalar: PhantomData }
    }

    /// The track whose [`offset`](crate::clip::Track::offset) this is.
    #[inline]
    pub(crate) fn at(bank: &'a [u8], offset: u32, smoothing: Smoothing) -> Option<Self> {
        Some(Self::new(Rows::read(body_at(bank, offset)?), smoothing))
    }

    /// [`step`](Self::step), which also returns the key that the track heads for afterwards.
    #[inline]
    pub(crate) fn step_to_target(
        &self,
        motion: &mut Motion<S>,
        shifts: impl FnOnce(Shift) -> i32,
    ) -> Option<(Target<S>, Option<Action<'a, S>>)> {
        let mut target = self.target(motion.key)?;
        let action = self.step_towards(&mut target, motion, shifts);
        Some((target, action))
    }

    #[inline]
    pub(crate) fn target(&self, index: u32) -> Option<Target<S>> {
        (index < self.rows.len()).then(|| self.read_target(index))
    }

    /// The link to a key.
    #[inline]
    pub(crate) fn link(&self, bank: &[u8], key: u32) -> PhysicsLink {
        let is_uniform = self.rows.heading.code != Heading::CODE_PER_KEY;
        PhysicsLink { row: self.rows.offset(bank, key), keys_left: self.key_before(key), is_uniform }
    }

    /// The key that this many keys follow. It is its own inverse.
    #[inline]
    pub(crate) fn key_before(&self, keys_left: u32) -> u32 {
        self.rows.len().wrapping_sub(1).wrapping_sub(keys_left)
    }

    #[inline]
    pub(crate) fn is_bool(&self) -> bool {
        self.rows.heading.kind == ValueKind::Bool as u8
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn read_target(&self, key: u32) -> Target<S> {
        let code = self.rows.code(key);
        Target {
            time: self.rows.time(key) as i32,
            value: S::from_word(self.rows.cell(key, 1)),
            mode: Mode::plain(code).unwrap_or_else(|| Mode::read(code, &mut Reader::new(self.rows.extras(key)))),
            is_plain: is_plain(code),
        }
    }

    /// The first key later than `time`, or else the last key.
    fn index_after(&self, time: i32) -> u32 {
        u32::try_from(time).map_or(0, |time| self.rows.count_up_to(time)).min(self.rows.len().wrapping_sub(1))
    }

    /// `target` is the key that `motion` heads for, before and after. Both change in place, which spares the stack.
    #[inline(always)]
    fn step_towards(
        &self,
        target: &mut Target<S>,
        motion: &mut Motion<S>,
        shifts: impl FnOnce(Shift) -> i32,
    ) -> Option<Action<'a, S>> {
        let mut action = None;
        if motion.time == target.time && !motion.is_resting {
            motion.body = landed(motion.body, target.mode, target.value, |_| {
                self.take_step(&mut motion.body, target);
                motion.body
            });
            let arrived = motion.key;
            motion.key = arrived.wrapping_add(1).min(self.rows.len().wrapping_sub(1));
            if !target.is_plain {
                action = self.leave(arrived, motion, shifts);
            }
            *target = self.read_target(motion.key);
            head_for(motion, target);
        } else if !motion.is_resting {
            self.take_step(&mut motion.body, target);
        }
        motion.time = motion.time.saturating_add(1);
        if motion.time > target.time && !motion.is_resting {
            self.test_for_rest(motion, target);
        }
        action.map(Action::from)
    }

    /// Does what a key says on leaving it, to a motion that already heads for the next.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn leave(&self, key: u32, motion: &mut Motion<S>, shifts: impl FnOnce(Shift) -> i32) -> Option<StoredAction<'a>> {
        let key = Extras::of(&self.rows, key);
        if let Some(speed) = key.speed {
            motion.body.velocity = S::from_word(speed).per_step();
        }
        if let Some(jump) = key.jump {
            (motion.time, motion.key) = (jump, self.index_after(jump));
        }
        if let Some(amount) = key.shift {
            // The clock moves on once more before the next key can arrive.
            let room = (self.rows.time(motion.key) as i32).wrapping_sub(motion.time).wrapping_sub(1);
            motion.time = motion.time.saturating_add(shifts(Shift { amount, room }));
        }
        key.action
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn take_step(&self, place: &mut Body<S>, target: &Target<S>) {
        let body = *place;
        *place = match target.mode {
            Mode::Smooth => S::pull(
                body,
                target.value,
                S::coefficient(self.smoothing.power()),
                S::coefficient(self.smoothing.damp()),
            ),
            Mode::Linear => S::glide(body),
            Mode::Discrete => body,
            Mode::BounceBottom { gravity, rebound } => {
                S::fall::<false>(body, target.value, S::coefficient(gravity), S::coefficient(rebound))
            }
            Mode::BounceTop { gravity, rebound } => {
                S::fall::<true>(body, target.value, S::coefficient(gravity), S::coefficient(rebound))
            }
        }
    }

    #[inline(never)]
    fn test_for_rest(&self, motion: &mut Motion<S>, target: &Target<S>) {
        let Body { value, velocity } = motion.body;
        motion.is_resting = match target.mode {
            // Nothing is aimed at a key that has passed.
            Mode::Linear | Mode::Discrete => true,
            _ if motion.time % REST_TEST_PERIOD != 0 => false,
            Mode::Smooth => {
                let (power, damp) = (S::coefficient(self.smoothing.power()), S::coefficient(self.smoothing.damp()));
                let rests = S::has_settled(motion.body, target.value, power, damp);
                if rests {
                    motion.body = Body { value: target.value, velocity: Default::default() };
                }
                rests
            }
            // Lying on its level, a body still has a velocity, which flips on each step if nothing is lost.
            Mode::BounceBottom { .. } | Mode::BounceTop { .. } => {
                let mut body = motion.body;
                self.take_step(&mut body, target);
                let stays = body.value == value;
                self.take_step(&mut body, target);
                stays && body.value == value && S::same_pace(body.velocity, velocity, value)
            }
        };
    }
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn head_for<S: Scalar>(motion: &mut Motion<S>, target: &Target<S>) {
    let steps = target.time.saturating_sub(motion.time).max(0) as u32;
    motion.body = aimed(motion.body, target.mode, target.value, steps);
}

/// The body on the step that a key arrives. `pull` takes a smooth step.
#[inline(always)]
pub(super) fn landed<S: Scalar>(body: Body<S>, mode: Mode, value: S, pull: impl FnOnce(Body<S>) -> Body<S>) -> Body<S> {
    match mode {
        Mode::Smooth | Mode::Linear | Mode::Discrete if S::IS_CHEAP => {
            let (pulled, is_smooth) = (pull(body), mode == Mode::Smooth);
            Body::choose(is_smooth, pulled, Body { value, ..body })
        }
        Mode::Smooth => pull(body),
        Mode::Linear | Mode::Discrete => Body { value, ..body },
        Mode::BounceBottom { .. } | Mode::BounceTop { .. } => body,
    }
}

/// The body as it sets off for a key that arrives in `steps` steps, or has passed if that is 0.
#[inline(always)]
pub(super) fn aimed<S: Scalar>(body: Body<S>, mode: Mode, value: S, steps: u32) -> Body<S> {
    if mode != Mode::Linear && !S::IS_CHEAP {
        return body;
    }
    let velocity = NonZeroU32::new(steps).map(|steps| S::aim(body.value, value, steps)).unwrap_or_default();
    Body::choose(mode == Mode::Linear, Body { velocity, ..body }, body)
}
