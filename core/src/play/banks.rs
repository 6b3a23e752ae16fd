//! The banks that an animator plays from, and what its events refer to in them.

use super::{ActionId, Animator, CancelReason, CueId, Error, Host, Memory, Resource};
use crate::clip::{Action, Bank, BankId, Contents, text_at};
use crate::engine::{require, slot_of};
use crate::math::Scalar;
use crate::motion::bring_for_bank;

impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// Lets a bank's clips be played. Adding one again, or a copy of it, does nothing.
    ///
    /// # Errors
    /// If another bank has the same CRC, or there is no free slot. There are never more than 256.
    pub fn add_bank(&mut self, bank: M::Bank) -> Result<(), Error> {
        self.add_baked_bank(bank, Contents::ALL)
    }

    /// [`add_bank`](Self::add_bank) for a bank that holds no more than `contents`. If that is a constant, a program
    /// links only what plays those. A generated module has it as `CONTENTS`.
    ///
    /// # Errors
    /// The same.
    #[inline(always)]
    pub fn add_baked_bank(&mut self, bank: M::Bank, contents: Contents) -> Result<(), Error> {
        bring_for_bank::<S>(&mut self.head.drivers, contents);
        self.place_bank(bank)
    }

    fn place_bank(&mut self, bank: M::Bank) -> Result<(), Error> {
        let bank = M::to_slot(bank);
        let bytes = bank.as_ref();
        if let Some(twin) = self.bytes_of(BankId::of(bytes).0[0]) {
            return require(core::ptr::eq(twin, bytes) || twin.iter().eq(bytes), Error::SameCrc);
        }
        if self.slot_of(BankId::default()).is_none() && self.memory.slots().len() <= usize::from(u8::MAX) {
            self.memory.add_slot();
        }
        let free = self.slot_of(BankId::default()).and_then(|slot| self.memory.slots().get_mut(usize::from(slot)));
        free.map(|slot| *slot = bank).ok_or(Error::Full(Resource::Banks))
    }

    /// Cancels the playbacks of a bank's clips, and lets go of it. Read its cues and actions from the queue first.
    ///
    /// # Errors
    /// If it was not added.
    pub fn remove_bank(&mut self, bank: Bank<S>) -> Result<(), Error> {
        let slot = self.slot_of(BankId::of(bank.as_bytes())).ok_or(Error::UnknownBank)?;
        self.edit(|engine| {
            engine.cancel_each(CancelReason::BankRemoved, &|_, record| record.is_clip() && record.bank() == slot);
        });
        self.memory.slots().get_mut(usize::from(slot)).map(core::mem::take);
        Ok(())
    }

    /// Whether a clip of the bank is playing. If not, removing the bank cancels nothing.
    pub fn uses_bank(&self, bank: Bank<S>) -> bool {
        self.slot_of(BankId::of(bank.as_bytes())).is_some_and(|slot| self.engine().plays_from(slot))
    }

    /// The name of the cue that an event tells of, while its bank is there.
    pub fn cue_name(&self, cue: CueId) -> Option<&str> {
        text_at(self.memory.lend().1.bank(cue.bank)?, cue.offset)
    }

    /// The action that an event tells of, while its bank is there.
    pub fn action(&self, action: ActionId) -> Option<Action<'_, S>> {
        Action::at(self.memory.lend().1.bank(action.bank)?, action.offset)
    }

    pub(super) fn slot_of(&self, bank: BankId) -> Option<u8> {
        slot_of(self.memory.lend().1, bank)
    }
}
