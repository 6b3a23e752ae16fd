//! What the fuzz targets do with an input. Each `check` panics if a guarantee is broken, and returns whether the
//! input was accepted, so that the tests can tell that a corpus gets past the first guards.

pub mod bank;
pub mod c_calls;
pub mod easing;
pub mod snapshot;

#[cfg(fuzzing)]
pub use libfuzzer_sys;
use scenes::{Quarters, Stage};
use tweenlet::play::EventKind;
use tweenlet::stage::StageEvent;

/// The bank of the scene with every feature, in `f32` and in Q16.16.
const SHOW: [&[u8]; 2] = [include_bytes!("../corpus/bank/show.f32.twl"), include_bytes!("../corpus/bank/show.q16.twl")];

/// Under `cargo fuzz`, a fuzz target. Otherwise a program that checks the files that it is given, and prints a line for
/// each.
#[macro_export]
macro_rules! target {
    ($check:path) => {
        #[cfg(fuzzing)]
        $crate::libfuzzer_sys::fuzz_target!(|input: &[u8]| {
            $check(input);
        });

        #[cfg(not(fuzzing))]
        fn main() {
            for path in std::env::args().skip(1) {
                print!("{path}\t");
                println!("{}", if $check(&std::fs::read(&path).unwrap()) { "accepted" } else { "refused" });
            }
        }
    };
}

/// Writes at `at` the CRC of what follows it up to `end`, so that damage gets past it.
fn reseal(bytes: &mut [u8], at: usize, end: usize) {
    static CRC: crc::Crc<u32, crc::Table<16>> = crc::Crc::<u32, crc::Table<16>>::new(&crc::CRC_32_ISO_HDLC);
    if let Some((crc, guarded)) = bytes.get_mut(at..end).and_then(<[u8]>::split_first_chunk_mut) {
        *crc = CRC.checksum(guarded).to_le_bytes();
    }
}

/// Whether the engine may hold this: no NaN, infinity, subnormal or value out of range.
fn is_admitted<S: Quarters>(value: S) -> bool {
    S::from_f64(value.to_f64()) == Ok(value)
}

/// Reads all that a host would after an advance.
fn look_at<S: Quarters>(stage: &mut Stage<S>) {
    use std::hint::black_box;

    while let Some(event) = stage.next_event() {
        match event.kind {
            EventKind::ClipCue(cue) => _ = black_box(stage.cue_name(cue)),
            EventKind::Action(action) => _ = black_box(stage.action(action).map(|action| action.arguments().last())),
            EventKind::Stage(notice) => _ = black_box(StageEvent::<S>::from(notice)),
            _ => {}
        }
        _ = black_box((stage.status(event.playback), stage.track_time(event.playback, 0)));
    }
    for channel in stage.changed() {
        _ = black_box((stage.velocity(channel), stage.final_value(channel)));
    }
    stage.layout();
    black_box((stage.take_changes().last(), stage.views().last(), stage.node_at([S::ONE; 2]), stage.next_wake()));
}
