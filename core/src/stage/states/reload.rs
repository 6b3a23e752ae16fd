//! Having machines go on with a new edition of a bank.

use super::{Definition, MachineRecord};
use crate::clip::Bank;
use crate::math::Scalar;
use crate::play::{Error, Host, Memory, StopAt};
use crate::stage::base::{Machine, Stage};

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Has the rest values that are texts of the old bank name the same in the new.
    pub(crate) fn rename_rests(&mut self, old: (u8, Bank<S>), new: Bank<S>) {
        self.visit(self.scan(), |stage, _, machine: MachineRecord| {
            stage.visit(stage.walk(machine.rests), |stage, at, rest| {
                let Some(channel) = stage.resolve(rest.channel) else { return };
                if stage.list(machine.definitions).any(|(_, own)| stage.anim.keys_strings(own.stored, old, channel)) {
                    stage.update(at, |rest| rest.value = new.renamed(S::from_word(rest.value), old.1).to_word());
                }
            });
        });
    }

    /// A held state would otherwise stay in force with no clip to show.
    pub(crate) fn stop_orphaned_states(&mut self) {
        self.visit(self.scan(), |stage, at, machine: MachineRecord| {
            stage.visit(stage.walk(machine.definitions), |stage, _, Definition { stored, state, is_held, .. }| {
                if is_held != 0 && stage.anim.stored_size(stored) == Err(Error::ClipRemoved) {
                    _ = stage.stop_state(stage.handle::<Machine>(at), state, StopAt::Current);
                }
            });
        });
    }
}
