//! Banks.
//!
//! A bank and the views of its parts say `'static` for as long as the caller keeps the bank's bytes.

use core::ffi::c_char;
use core::mem::MaybeUninit;

use tweenlet::clip::{Bank, Contents};
use tweenlet::math::{Scalar, ScalarKind};

use super::view::{AnyBank, AnyView};
use crate::play::adder::{Adder, adder_of_all};
use crate::pointers::Stowed;
use crate::scalar::twl_scalar;
use crate::status::Outcome;
use crate::status::twl_status::*;
use crate::text::{explain, twl_text};

/// A checked view of a bank's bytes.
#[repr(C)]
pub struct twl_bank {
    clip_count: u32,
    string_count: u32,
    image_count: u32,
    prefab_count: u32,
    opaque: [MaybeUninit<u64>; 8],
}

#[derive(Clone, Copy)]
struct Opened {
    view: AnyBank,
    /// For its timed clips, and for its physics clips.
    adders: [Option<Adder>; 2],
}

// SAFETY: the stamp is this type's alone.
unsafe impl Stowed for Opened {
    const STAMP: u32 = u32::from_le_bytes(*b"twlO");
}

impl twl_bank {
    #[inline(never)]
    pub fn new(any: AnyBank, adder: Option<Adder>) -> Self {
        let bank = any.untyped();
        Self {
            clip_count: bank.clips().count() as u32,
            string_count: bank.strings().len() as u32,
            image_count: bank.images().len() as u32,
            prefab_count: bank.prefabs().count() as u32,
            opaque: Opened { view: any, adders: [adder, None] }.stow(),
        }
    }

    /// A bank that an animator lends, for as long as its bytes last rather than for as long as the loan.
    pub fn lent<S: Scalar>(bank: Bank<'_, S>) -> Self
    where
        AnyBank: From<Bank<'static, S>>,
    {
        // SAFETY: a bank refers only to its bytes, which were `'static` when the animator was given them.
        Self::new(
            unsafe { core::mem::transmute::<Bank<'_, S>, Bank<'static, S>>(bank) }.into(),
            Some(adder_of_all::<S>()),
        )
    }

    pub fn view(&self) -> Outcome<&AnyBank> {
        Opened::unstow(&self.opaque).map(|opened| &opened.view)
    }

    pub fn adders(&self) -> Outcome<&[Option<Adder>; 2]> {
        Opened::unstow(&self.opaque).map(|opened| &opened.adders)
    }

    pub fn set_timed_adder<S: Scalar>(&mut self, adder: Adder) -> Outcome {
        self.typed::<S>()?;
        Opened::unstow_mut(&mut self.opaque).map(|opened| opened.adders[0] = Some(adder))
    }

    pub fn set_physics_adder<S: Scalar>(&mut self, adder: Adder) -> Outcome {
        self.typed::<S>()?;
        Opened::unstow_mut(&mut self.opaque).map(|opened| opened.adders[1] = Some(adder))
    }

    pub fn typed<S: Scalar>(&self) -> Outcome<&Bank<'static, S>> {
        self.view()?.get()
    }
}

export!(
    /// The scalar that a bank was baked for.
    fn twl_bank_scalar(bytes: &[u8; size], size: usize, scalar: Out<twl_scalar>) -> Outcome {
        scalar.put(ScalarKind::of_bank(bytes)?.into())
    }

    /// `twl_bank_load` for a program that samples a bank itself. It links nothing of an animator, and `twl_add_bank`
    /// refuses the bank.
    fn twl_bank_read<S>(bytes: &[u8; size], size: usize, bank: Out<twl_bank>) -> Outcome {
        bank.put(twl_bank::new(Bank::<S>::parse(bytes)?.into(), None))
    }

    /// `twl_bank_read` for a bank that `tweenlet bake` wrote, whose timed keys are holds and named curves. It checks
    /// only the envelope and the CRC, and links less. A bank that is malformed, or holds more, gives wrong values but
    /// is never read out of bounds. The `_read` of a generated header calls this or one of the next two.
    fn twl_bank_baked_plain<S>(bytes: &[u8; size], size: usize, bank: Out<twl_bank>) -> Outcome {
        bank.put(twl_bank::new(Bank::<S>::baked(bytes, Contents::new())?.into(), None))
    }

    /// The same for one that also has Hermite, Bezier, cubic-bezier(), steps() or linear() keys.
    fn twl_bank_baked_splines<S>(bytes: &[u8; size], size: usize, bank: Out<twl_bank>) -> Outcome {
        bank.put(twl_bank::new(Bank::<S>::baked(bytes, Contents::new().splines(true))?.into(), None))
    }

    /// The same for one that also has rotations.
    fn twl_bank_baked_rotations<S>(bytes: &[u8; size], size: usize, bank: Out<twl_bank>) -> Outcome {
        bank.put(twl_bank::new(Bank::<S>::baked(bytes, Contents::new().splines(true).rotations(true))?.into(), None))
    }

    /// Writes why `twl_bank_load` refuses some bytes, and where in them, or "" if it does not.
    fn twl_bank_explain<S>(bytes: &[u8; size], size: usize, message: &mut [c_char; room], room: usize) -> Outcome {
        explain(Bank::<S>::parse(bytes).err(), message)
    }

    /// The string at `index`, which is the whole number that a string track's channel holds.
    fn twl_bank_string(bank: &twl_bank, index: usize, text: Out<twl_text>) -> Outcome {
        text.put(bank.view()?.untyped().strings().nth(index).ok_or(TWL_NOT_FOUND)?.into())
    }
);
