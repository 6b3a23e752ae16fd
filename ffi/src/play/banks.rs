//! The banks that an animator plays from.

use tweenlet::clip::{Bank, Contents};

use super::adder::{adder, adder_of_all};
use super::head::{Body, twl_animator};
use crate::clip::bank::twl_bank;
use crate::clip::view::AnyView;
use crate::status::require;
use crate::status::twl_status::*;

const TIMED: Contents = Contents::new().timed_clips(true);

export!(
    /// Checks a bank once. It is then read in place, at any alignment, so its bytes must stay as they are for as long
    /// as a view, a text or an animator refers to them. This links what an animator needs to play any clip.
    fn twl_bank_load<S>(bytes: &[u8; size], size: usize, bank: Out<twl_bank>) -> Outcome {
        bank.put(twl_bank::new(Bank::<S>::parse(bytes)?.into(), Some(adder_of_all::<S>())))
    }

    /// Lets an animator play the timed clips of a bank that was only read, if they have only holds and named curves.
    /// The `_load` of a generated header calls this or one of the next two, and for physics clips the one after.
    fn twl_bank_link_plain<S>(bank: &mut twl_bank) -> Outcome {
        bank.set_timed_adder::<S>(adder!(TIMED))
    }

    /// The same if they also have Hermite, Bezier, cubic-bezier(), steps() or linear() keys.
    fn twl_bank_link_splines<S>(bank: &mut twl_bank) -> Outcome {
        bank.set_timed_adder::<S>(adder!(TIMED.splines(true)))
    }

    /// The same if they also have rotations.
    fn twl_bank_link_rotations<S>(bank: &mut twl_bank) -> Outcome {
        bank.set_timed_adder::<S>(adder!(TIMED.splines(true).rotations(true)))
    }

    /// The same for its physics clips.
    fn twl_bank_link_physics<S>(bank: &mut twl_bank) -> Outcome {
        bank.set_physics_adder::<S>(adder!(Contents::new().physics_clips(true)))
    }

    /// Lets a bank's clips be played. Adding one again does nothing.
    fn twl_add_bank(animator: &mut twl_animator, bank: &twl_bank) -> Outcome {
        let (adders, bank) = (bank.adders()?, bank.view()?);
        require(adders.iter().any(Option::is_some), TWL_BANK_ONLY_READ)?;
        adders.iter().flatten().try_for_each(|add| add(animator, bank))
    }

    /// Cancels the playbacks of a bank's clips, and lets go of its bytes. Read its cues and actions first.
    fn twl_remove_bank(animator: &mut twl_animator, bank: &twl_bank) -> Outcome {
        let bank = bank.view()?;
        Ok(animator.untyped_for(bank.kind())?.remove_bank(*bank.for_animator())?)
    }

    /// Puts a new edition of a bank in the place of the old, whose bytes are then free. Playbacks, poses, nodes, sprites and
    /// states go on, matched by name, and what cannot is cancelled with `TWL_REASON_CLIP_REMOVED`. Read the old bank's cues
    /// and actions first. If it fails, nothing has changed. It links every kind of clip, and the stage's parts.
    fn twl_replace_bank<S>(animator: &mut twl_animator, old: &twl_bank, replacement: &twl_bank) -> Outcome {
        let (old, new) = (*old.typed::<S>()?, *replacement.typed()?);
        match animator.body()? {
            Body::Alone(_) => Ok(animator.typed_mut()?.replace_bank(old, new)?),
            Body::Staged(..) => Ok(animator.typed_stage_mut()?.replace_bank(old, new)?),
        }
    }

    /// Whether anything is playing from a bank, or on a stage refers to it. If not, removing it cancels nothing.
    fn twl_uses_bank(animator: &twl_animator, bank: &twl_bank, is_used: Out<bool>) -> Outcome {
        is_used.put(match animator.body()? {
            Body::Alone(_) => either!(animator.any()?, |animator| animator.uses_bank(*bank.typed()?)),
            Body::Staged(any, _) => either!(&**any, |stage| stage.uses_bank(*bank.typed()?)),
        })
    }
);
