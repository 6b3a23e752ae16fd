//! Copying a track's keys out of a bank, in the form that the writer takes.

use super::action::twl_argument;
use super::physics_key::twl_physics_key;
use super::timed_key::twl_timed_key;
use super::track::twl_track;
use super::view::AnyView;
use crate::status::twl_status::*;
use crate::status::{Outcome, require};

/// The lengths of the arrays that a track's keys are copied to.
#[repr(C)]
pub struct twl_key_counts {
    keys: usize,
    /// The values, controls and stops of timed keys.
    numbers: usize,
    /// The arguments of physics keys' actions.
    arguments: usize,
}

impl twl_key_counts {
    fn of(track: &twl_track) -> Outcome<Self> {
        let [keys, numbers, arguments] = track.view()?.untyped().key_counts();
        Ok(Self { keys, numbers, arguments })
    }
}

export!(
    /// How much room a track's keys take.
    fn twl_track_key_counts(track: &twl_track, counts: Out<twl_key_counts>) -> Outcome {
        counts.put(twl_key_counts::of(track)?)
    }

    /// Copies out the keys of a timed track. They point into `numbers`.
    fn twl_track_timed_keys<S>(
        track: &twl_track,
        keys: &mut [twl_timed_key<S>; key_room],
        key_room: usize,
        numbers: &mut [S; number_room],
        number_room: usize,
    ) -> Outcome {
        let (timed, counts) = (track.timed()?, twl_key_counts::of(track)?);
        require(counts.keys <= key_room && counts.numbers <= number_room, TWL_BUFFER_TOO_SMALL)?;
        let mut room = numbers;
        for (place, key) in keys.iter_mut().zip(timed.keys()) {
            *place = twl_timed_key::new(&key, &mut room)?;
        }
        Ok(())
    }

    /// Copies out the keys of a physics track. They point into `arguments`, and to the bank's texts.
    fn twl_track_physics_keys<S>(
        track: &twl_track,
        keys: &mut [twl_physics_key<S>; key_room],
        key_room: usize,
        arguments: &mut [twl_argument<S>; argument_room],
        argument_room: usize,
    ) -> Outcome {
        let (physics, counts) = (track.physics()?, twl_key_counts::of(track)?);
        require(counts.keys <= key_room && counts.arguments <= argument_room, TWL_BUFFER_TOO_SMALL)?;
        let mut room = arguments;
        for (place, key) in keys.iter_mut().zip(physics.keys()) {
            *place = twl_physics_key::new(&key, &mut room)?;
        }
        Ok(())
    }
);
