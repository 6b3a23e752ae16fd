//! What a `twl_animator` points to: an animator of either scalar, alone or inside a stage.
//!
//! It says `'static` for as long as the caller keeps its buffer and its banks.

use tweenlet::math::{Scalar, Ticks};
use tweenlet::play::{SliceAnimator, Wake};
use tweenlet::stage::SliceStage;

use super::host::CHost;
use crate::scalar::{Either, q16};
use crate::status::twl_status::*;
use crate::status::{Outcome, require};

pub type Typed<S> = SliceAnimator<'static, 'static, S, CHost<S>>;
pub type AnyAnimator = Either<Typed<f32>, Typed<q16>>;
pub type TypedStage<S> = SliceStage<'static, 'static, S, CHost<S>>;
pub type AnyStage = Either<TypedStage<f32>, TypedStage<q16>>;
type Lent<'a> = Either<&'a Typed<f32>, &'a Typed<q16>>;
type LentMut<'a> = Either<&'a mut Typed<f32>, &'a mut Typed<q16>>;

into_either!(AnyAnimator, Typed<f32>, Typed<q16>);
into_either!(AnyStage, TypedStage<f32>, TypedStage<q16>);
into_either!(Lent<'a>, &'a Typed<f32>, &'a Typed<q16>);
into_either!(LentMut<'a>, &'a mut Typed<f32>, &'a mut Typed<q16>);

const STAMP: u32 = u32::from_le_bytes(*b"twlA");

/// Plays clips and recipes on channels. It lives in its caller's buffer, and needs no destroying.
pub struct twl_animator {
    stamp: u32,
    pub restores: u32,
    body: Body,
}

pub enum Body {
    Alone(AnyAnimator),
    Staged(&'static mut AnyStage, &'static Overrides),
}

/// What a stage does in its animator's place. It is behind pointers so that a program with no stage links none of it.
pub struct Overrides {
    pub advance: fn(&mut AnyStage, Ticks),
    pub next_wake: fn(&AnyStage) -> Wake,
    pub snapshot_size: fn(&AnyStage) -> usize,
    pub snapshot: fn(&AnyStage, &mut [u8]) -> Outcome,
    pub restore: fn(&mut AnyStage, &[u8]) -> Outcome,
    pub checksum: fn(&AnyStage) -> u32,
}

impl twl_animator {
    pub fn new(body: Body) -> Self {
        Self { stamp: STAMP, restores: 0, body }
    }

    pub fn body(&self) -> Outcome<&Body> {
        require(self.stamp == STAMP, TWL_UNINITIALIZED).map(|()| &self.body)
    }

    pub fn body_mut(&mut self) -> Outcome<&mut Body> {
        require(self.stamp == STAMP, TWL_UNINITIALIZED).map(|()| &mut self.body)
    }

    pub fn any(&self) -> Outcome<Lent<'_>> {
        Ok(match self.body()? {
            Body::Alone(any) => either!(any, |animator| animator.into()),
            Body::Staged(any, _) => either!(&**any, |stage| (&**stage).into()),
        })
    }

    pub fn any_mut(&mut self) -> Outcome<LentMut<'_>> {
        Ok(match self.body_mut()? {
            Body::Alone(any) => either!(any, |animator| animator.into()),
            Body::Staged(any, _) => either!(&mut **any, |stage| (&mut **stage).into()),
        })
    }

    pub fn typed<S: Scalar>(&self) -> Outcome<&Typed<S>> {
        match self.body()? {
            Body::Alone(any) => any.get(),
            Body::Staged(any, _) => Ok(any.get::<TypedStage<S>>()?),
        }
    }

    pub fn typed_mut<S: Scalar>(&mut self) -> Outcome<&mut Typed<S>> {
        match self.body_mut()? {
            Body::Alone(any) => any.get_mut(),
            Body::Staged(any, _) => Ok(any.get_mut::<TypedStage<S>>()?),
        }
    }

    pub fn stage(&self) -> Outcome<&AnyStage> {
        if let Body::Staged(any, _) = self.body()? { Ok(any) } else { Err(TWL_NOT_A_STAGE) }
    }

    pub fn stage_mut(&mut self) -> Outcome<&mut AnyStage> {
        if let Body::Staged(any, _) = self.body_mut()? { Ok(any) } else { Err(TWL_NOT_A_STAGE) }
    }

    pub fn typed_stage<S: Scalar>(&self) -> Outcome<&TypedStage<S>> {
        self.stage()?.get()
    }

    pub fn typed_stage_mut<S: Scalar>(&mut self) -> Outcome<&mut TypedStage<S>> {
        self.stage_mut()?.get_mut()
    }
}
