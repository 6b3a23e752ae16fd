//! Sparing the work of making the same spring again.

use core::mem::transmute_copy;

use tweenlet::math::{Scalar, Spring};

use crate::math::easing::twl_easing;
use crate::math::easing::twl_easing_kind::{self, TWL_EASING_CURVE};
use crate::scalar::to_bits;
use crate::status::Outcome;

/// The latest spring that an animator was given. Working one out takes longer than aiming it, and a program mostly aims
/// one again and again.
pub struct SpringCache {
    /// What a `twl_easing` has of it.
    key: [u32; 5],
    spring: [u32; 4],
}

impl SpringCache {
    /// No spring has this kind.
    pub const EMPTY: Self = Self { key: [TWL_EASING_CURVE as u32; 5], spring: [0; 4] };

    /// `kind` is the one that `make` takes the easing for.
    #[inline(never)]
    pub fn get<S: Scalar>(
        &mut self,
        easing: &twl_easing<S>,
        kind: twl_easing_kind,
        make: impl FnOnce(&twl_easing<S>) -> Outcome<Spring<S>>,
    ) -> Outcome<&Spring<S>> {
        const { assert!(size_of::<Spring<S>>() == size_of::<[u32; 4]>() && align_of::<Spring<S>>() == align_of::<u32>()) };
        let [first, second, third, _] = easing.numbers().map(to_bits);
        let key = [kind as u32, easing.code(), first, second, third];
        if !key.iter().eq(&self.key) {
            // SAFETY: a spring is four words.
            *self = Self { spring: unsafe { transmute_copy(&make(easing)?) }, key };
        }
        // SAFETY: these are those of a spring, and an animator has one scalar.
        Ok(unsafe { &*self.spring.as_ptr().cast() })
    }
}
