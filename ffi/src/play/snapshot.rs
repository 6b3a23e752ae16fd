//! Saving and restoring an animator, and its checksum.

use super::head::{Body, twl_animator, whole};
use crate::status::require;
use crate::status::twl_status::*;

export!(
    /// The bytes that a snapshot takes.
    fn twl_snapshot_size(animator: &twl_animator, size: Out<usize>) -> Outcome {
        size.put(whole!(animator.body()?, snapshot_size()))
    }

    /// Copies all state, unread events included, to a buffer of any alignment. It is for the same build on the same
    /// kind of target, and is no file format.
    fn twl_snapshot(animator: &twl_animator, buffer: &mut [u8; size], size: usize) -> Outcome {
        match animator.body()? {
            Body::Alone(_) => Ok(either!(animator.any()?, |animator| animator.snapshot(buffer).map(drop))?),
            Body::Staged(any, overrides) => (overrides.snapshot)(any, buffer),
        }
    }

    /// Goes back to a snapshot, and rewrites the bound variables. The same calls then give the same bits again.
    /// A snapshot holds no pointers: banks, variables and functions are those that the animator has now.
    ///
    /// It links every kind of motion and every part of a stage, in both scalars, since a snapshot may hold any.
    fn twl_restore(animator: &mut twl_animator, snapshot: &[u8; size], size: usize) -> Outcome {
        match animator.caught_up()? {
            Body::Alone(_) => either!(animator.any_mut()?, |animator| animator.restore(snapshot))?,
            Body::Staged(any, _) => either!(any, |stage| stage.restore(snapshot))?,
        }
        animator.count_restore()
    }

    /// `twl_restore` for an animator that is no stage. It links one scalar, and nothing of a stage.
    fn twl_animator_restore<S>(animator: &mut twl_animator, snapshot: &[u8; size], size: usize) -> Outcome {
        require(matches!(animator.body()?, Body::Alone(_)), TWL_UNSUPPORTED)?;
        animator.typed_mut::<S>()?.restore(snapshot)?;
        animator.count_restore()
    }

    /// `twl_restore` for a stage. It links one scalar.
    fn twl_stage_restore<S>(stage: &mut twl_animator, snapshot: &[u8; size], size: usize) -> Outcome {
        stage.typed_stage_mut::<S>()?.restore(snapshot)?;
        stage.count_restore()
    }

    /// How often a snapshot has been restored. A handle that was kept from before the latest may name something else.
    fn twl_restore_count(animator: &twl_animator, count: Out<u32>) -> Outcome {
        count.put(animator.body().map(|_| animator.restores)?)
    }

    /// A CRC of the logical state, which is equal on every target and in every language after the same calls.
    fn twl_checksum(animator: &twl_animator, checksum: Out<u32>) -> Outcome {
        checksum.put(whole!(animator.body()?, checksum()))
    }
);
