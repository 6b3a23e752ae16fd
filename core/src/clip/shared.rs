//! A bank on the heap.

use alloc::sync::Arc;
use core::marker::PhantomData;

use super::Bank;
use crate::math::Scalar;

/// A bank that owns its bytes, and shares them with its clones.
#[derive(Clone)]
pub struct SharedBank<S> {
    pub(crate) bytes: Arc<[u8]>,
    scalar: PhantomData<S>,
}

impl<S: Scalar> SharedBank<S> {
    pub(crate) fn from_checked(bytes: Arc<[u8]>) -> Self {
        Self { bytes, scalar: PhantomData }
    }

    /// The bank, without checking it again.
    pub fn as_bank(&self) -> Bank<'_, S> {
        Bank::from_checked(&self.bytes)
    }
}

impl<S: Scalar> From<Bank<'_, S>> for SharedBank<S> {
    /// Copies the bytes.
    fn from(bank: Bank<'_, S>) -> Self {
        Self { bytes: bank.as_bytes().into(), scalar: PhantomData }
    }
}

impl<S: Scalar> core::fmt::Debug for SharedBank<S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.as_bank().fmt(f)
    }
}
