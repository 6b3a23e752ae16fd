//! How a bank says what an animator needs to play it.

use tweenlet::clip::Contents;
use tweenlet::math::Scalar;

use super::head::twl_animator;
use crate::clip::view::AnyBank;
use crate::status::Outcome;

/// Adds a bank to an animator, and brings that the code for some of its clips. A call with no scalar in its name could
/// not name this without linking both.
pub type Adder = fn(&mut twl_animator, &AnyBank) -> Outcome;

/// The adder for these [`Contents`].
macro_rules! adder {
    ($contents:expr) => {
        |animator, bank| Ok(animator.typed_mut::<S>()?.add_baked_bank(*bank.get()?, $contents)?)
    };
}
pub(super) use adder;

pub const fn adder_of_all<S: Scalar>() -> Adder {
    adder!(Contents::ALL)
}
