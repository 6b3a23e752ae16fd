//! What a `twl_animator` points to: an animator of either scalar, alone or inside a stage.
//!
//! It says `'static` for as long as the caller keeps its buffer and its banks.

use core::ptr::{NonNull, from_mut, from_ref};

use tweenlet::math::{Scalar, ScalarKind, Ticks};
use tweenlet::play::{Animate, Clock, SliceAnimator, Wake};
use tweenlet::stage::SliceStage;

use super::host::CHost;
use crate::scalar::{Either, q16};
use crate::status::twl_status::*;
use crate::status::{Outcome, require, twl_status};

pub type Typed<S> = SliceAnimator<'static, 'static, S, CHost>;
pub type TypedStage<S> = SliceStage<'static, 'static, S, CHost>;
pub type AnyStage = Either<TypedStage<f32>, TypedStage<q16>>;
type Lent<'a> = Either<&'a Typed<f32>, &'a Typed<q16>>;
type LentMut<'a> = Either<&'a mut Typed<f32>, &'a mut Typed<q16>>;

/// An animator of either scalar, for the calls that only pass its values through. An animator is `repr(C)` and holds no
/// scalar, and its arithmetic is in the drivers that it has been brought. So a program links these calls once.
pub type Untyped = Typed<q16>;

into_either!(AnyStage, TypedStage<f32>, TypedStage<q16>);

/// The stamp of a Q16.16 animator. That of an `f32` one is one more.
const STAMP: u32 = u32::from_le_bytes(*b"Atwl") & !1;

const fn stamp_of(scalar: ScalarKind) -> u32 {
    STAMP | matches!(scalar, ScalarKind::F32) as u32
}

/// Plays clips and recipes on channels. It lives in its caller's buffer, and needs no destroying.
pub struct twl_animator {
    /// It tells the scalar too.
    stamp: u32,
    pub restores: u32,
    pub main_loop: Option<CatchUp>,
    body: Body,
}

/// The front of a main loop: a function that is given the same pointer. So a program with no loop links none of it.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub struct CatchUp(pub NonNull<CatchUpFunction>);

pub type CatchUpFunction = unsafe fn(&mut Body, CatchUp);

#[expect(clippy::large_enum_variant, reason = "there is no heap to put it on")]
pub enum Body {
    Alone(Untyped),
    Staged(&'static mut AnyStage, &'static Overrides),
}

/// What a stage does in its animator's place. It is behind pointers so that a program with no stage links none of it.
pub struct Overrides {
    pub advance: fn(&mut AnyStage, Ticks),
    pub advance_between_frames: fn(&mut AnyStage, Ticks),
    pub next_wake: fn(&AnyStage) -> Wake,
    pub snapshot_size: fn(&AnyStage) -> usize,
    pub snapshot: fn(&AnyStage, &mut [u8]) -> Outcome,
    pub checksum: fn(&AnyStage) -> u32,
    pub remove_clock: fn(&mut AnyStage, Clock) -> Outcome,
}

/// Calls a method that a stage has its own version of.
macro_rules! whole {
    ($body:expr, $method:ident($($argument:expr)?)) => {
        match $body {
            Body::Alone(animator) => animator.$method($($argument)?),
            Body::Staged(any, overrides) => (overrides.$method)(any $(, $argument)?),
        }
    };
}

pub(super) use whole;

impl Animate for Body {
    #[inline(always)]
    fn advance(&mut self, time: Ticks) {
        whole!(self, advance(time));
    }

    #[inline(always)]
    fn advance_between_frames(&mut self, time: Ticks) {
        whole!(self, advance_between_frames(time));
    }

    #[inline(always)]
    fn next_wake(&self) -> Wake {
        whole!(self, next_wake())
    }
}

impl Body {
    #[inline(always)]
    pub fn untyped_mut(&mut self) -> &mut Untyped {
        match self {
            Self::Alone(animator) => animator,
            Self::Staged(any, _) => either!(&mut **any, |stage| cast_mut(stage)),
        }
    }

    #[inline(always)]
    pub fn alone<S: Scalar>(animator: Typed<S>) -> Self {
        // SAFETY: see `Untyped`. An animator has nothing to drop.
        Self::Alone(unsafe { core::mem::transmute_copy(&animator) })
    }
}

fn cast<S: Scalar, T: Scalar>(animator: &Typed<S>) -> &Typed<T> {
    // SAFETY: see `Untyped`.
    unsafe { &*from_ref(animator).cast() }
}

fn cast_mut<S: Scalar, T: Scalar>(animator: &mut Typed<S>) -> &mut Typed<T> {
    // SAFETY: see `Untyped`.
    unsafe { &mut *from_mut(animator).cast() }
}

impl twl_animator {
    pub fn new(scalar: ScalarKind, body: Body) -> Self {
        Self { stamp: stamp_of(scalar), restores: 0, main_loop: None, body }
    }

    pub fn count_restore(&mut self) -> Outcome {
        self.restores = self.restores.wrapping_add(1);
        Ok(())
    }

    pub fn body(&self) -> Outcome<&Body> {
        require(self.stamp & !1 == STAMP, TWL_UNINITIALIZED).map(|()| &self.body)
    }

    pub fn body_mut(&mut self) -> Outcome<&mut Body> {
        require(self.stamp & !1 == STAMP, TWL_UNINITIALIZED).map(|()| &mut self.body)
    }

    pub fn untyped(&self) -> Outcome<&Untyped> {
        Ok(match self.body()? {
            Body::Alone(animator) => animator,
            Body::Staged(any, _) => either!(&**any, |stage| cast(stage)),
        })
    }

    /// For a call that changes something, which happens at the present time of the main loop if there is one.
    #[inline(always)]
    pub fn caught_up(&mut self) -> Outcome<&mut Body> {
        self.body()?;
        if let Some(main_loop) = self.main_loop {
            // SAFETY: the caller of `twl_main_loop_init` keeps the loop in place.
            unsafe { main_loop.0.read()(&mut self.body, main_loop) };
        }
        Ok(&mut self.body)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn untyped_mut(&mut self) -> Outcome<&mut Untyped> {
        self.caught_up().map(Body::untyped_mut)
    }

    /// For a bank or a clip of that scalar.
    #[inline(always)]
    pub fn untyped_for(&mut self, scalar: ScalarKind) -> Outcome<&mut Untyped> {
        self.require_scalar(scalar)?;
        self.untyped_mut()
    }

    pub fn typed<S: Scalar>(&self) -> Outcome<&Typed<S>> {
        self.require_scalar(S::KIND)?;
        self.untyped().map(cast)
    }

    #[inline(always)]
    fn require_scalar(&self, scalar: ScalarKind) -> Outcome {
        if self.stamp == stamp_of(scalar) { Ok(()) } else { Err(self.fault()) }
    }

    #[cold]
    #[inline(never)]
    fn fault(&self) -> twl_status {
        self.body().err().unwrap_or(TWL_WRONG_SCALAR)
    }

    fn scalar(&self) -> ScalarKind {
        if self.stamp == STAMP { ScalarKind::Q16 } else { ScalarKind::F32 }
    }

    pub fn typed_mut<S: Scalar>(&mut self) -> Outcome<&mut Typed<S>> {
        self.untyped_for(S::KIND).map(cast_mut)
    }

    /// For a call that needs the scalar, and so links both.
    pub fn any(&self) -> Outcome<Lent<'_>> {
        let animator = self.untyped()?;
        Either::of(self.scalar(), animator, cast, |animator| animator)
    }

    pub fn any_mut(&mut self) -> Outcome<LentMut<'_>> {
        Either::of(self.scalar(), self.untyped_mut()?, cast_mut, |animator| animator)
    }

    pub fn stage(&self) -> Outcome<&AnyStage> {
        if let Body::Staged(any, _) = self.body()? { Ok(any) } else { Err(TWL_NOT_A_STAGE) }
    }

    pub fn stage_mut(&mut self) -> Outcome<&mut AnyStage> {
        if let Body::Staged(any, _) = self.caught_up()? { Ok(any) } else { Err(TWL_NOT_A_STAGE) }
    }

    /// For a layout, which shows the latest frame and so does not catch up.
    pub fn drawn_stage(&mut self) -> Outcome<&mut AnyStage> {
        if let Body::Staged(any, _) = self.body_mut()? { Ok(any) } else { Err(TWL_NOT_A_STAGE) }
    }

    pub fn typed_stage<S: Scalar>(&self) -> Outcome<&TypedStage<S>> {
        self.stage()?.get()
    }

    pub fn typed_stage_mut<S: Scalar>(&mut self) -> Outcome<&mut TypedStage<S>> {
        self.stage_mut()?.get_mut()
    }
}
