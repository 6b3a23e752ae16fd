//! With none of the core's features, asks for each of them. It reports a 1 for each call that is refused as it should be.

#![no_std]
#![no_main]

use board::{Exit, report};
use tweenlet::clip::{BankWriter, ClipDraft, Flaw, PhysicsKey, Shape, TimedKey, ValueKind, WriteError};
use tweenlet::math::{CubicBezier, Curve, Q16, Smoothing, Spring, Ticks};
use tweenlet::play::{Capacity, Clock, Error, Feature, Options, Step};
use tweenlet::stage::{ArrayStage, StageCapacity, StageError};

board::entry!(main);

const ROOM: StageCapacity =
    StageCapacity::new(Capacity::new().channels(2).playbacks(2).steps(4).bindings()).machines(1);

fn must<T, E>(result: Result<T, E>) -> Result<T, Exit> {
    result.or(Err(Exit::Failed))
}

fn refused<T>(name: &str, feature: Feature, result: Result<T, impl Into<StageError>>) {
    report(name, result.err().map(Into::into) == Some(StageError::from(Error::LeftOut(feature))));
}

fn main() -> Result<(), Exit> {
    let mut buffer = [0; 256];
    let mut writer = must(BankWriter::<Q16>::new(&mut buffer))?;
    let key = TimedKey::new(Ticks::ZERO, &[Q16::ONE]);
    must(writer.begin_clip(ClipDraft::timed("timed")))?;
    must(writer.add_timed_track("x", ValueKind::Number, [key]))?;
    let spline = key.shape(Shape::Eased(CubicBezier::EASE.into()));
    report("spline key", writer.add_timed_track("y", ValueKind::Number, [spline]).is_err());
    let turn = TimedKey::new(Ticks::ZERO, &[Q16::ZERO, Q16::ZERO, Q16::ZERO, Q16::ONE]);
    let turned = writer.add_timed_track("turn", ValueKind::Rotation, [turn]);
    report("rotation track", matches!(turned, Err(WriteError::Invalid { flaw: Flaw::Unknown, .. })));
    must(writer.begin_clip(ClipDraft::physics("physics", Smoothing::default())))?;
    must(writer.add_physics_track("x", ValueKind::Number, [PhysicsKey::new(0, Q16::ONE)]))?;
    let bank = writer.finish();
    report("curve", Curve::from_code(13).is_none());

    let mut stage = must(ArrayStage::<Q16, { ROOM.words() }>::new(ROOM))?;
    must(stage.add_bank(bank))?;
    let x = must(stage.add_channel(Q16::ZERO))?;
    let tween = Step::to(x, Q16::ONE);
    let (playing, spring) = (must(stage.play(tween))?, must(Spring::new(Q16::ONE, Q16::ONE, Q16::ONE))?);
    let before = stage.checksum();
    refused("spring", Feature::Springs, stage.play(tween.spring(spring)));
    refused("spline", Feature::Splines, stage.play(tween.ease(CubicBezier::EASE.into())));
    refused("recipe", Feature::Recipes, stage.play(Step::sequence(&[tween])));
    refused("follower", Feature::Recipes, stage.play_with(tween, Options::new().after(&[playing])));
    refused("speed", Feature::Speeds, stage.set_speed(playing, Q16::ZERO));
    refused("clock speed", Feature::Speeds, stage.set_clock_speed(Clock::MAIN, Q16::ZERO));
    refused("binding", Feature::Bindings, stage.bind(x, 0));
    refused("machine", Feature::States, stage.add_machine(Clock::MAIN));
    for (name, feature) in [("timed", Feature::TimedClips), ("physics", Feature::PhysicsClips)] {
        refused(name, feature, stage.play_clip(&bank.clip(name).ok_or(Exit::Failed)?, &[x], Options::new()));
    }
    report("unchanged", stage.checksum() == before);
    Ok(())
}
