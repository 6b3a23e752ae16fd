//! Writes a bank whose values are easy to work out, for the C tests: `plain_bank f32|q16 OUT`.

use std::error::Error;
use std::{env, fs};

use scenes::Quarters;
use tweenlet::clip::{Action, Argument, BankWriter, ClipDraft, Mark, Mode, PhysicsKey, Shape, TimedKey, ValueKind};
use tweenlet::math::{Q16, Smoothing, Ticks};

const SECOND: Ticks = Ticks::from_millis(1000);

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.as_slice() {
        [scalar, path] if scalar == "f32" => write::<f32>(path),
        [scalar, path] if scalar == "q16" => write::<Q16>(path),
        _ => Err("usage: plain_bank f32|q16 OUT".into()),
    }
}

fn write<S: Quarters>(path: &str) -> Result<(), Box<dyn Error>> {
    let mut buffer = [0; 1024];
    let mut writer = BankWriter::<S>::new(&mut buffer)?;
    writer.set_strings(["shut", "open"])?;

    let (labels, cues) = ([Mark::new("late", SECOND.get() / 4 * 3)], [Mark::new("middle", SECOND.get() / 2)]);
    writer.begin_clip(ClipDraft::timed("slide").labels(&labels).cues(&cues))?;
    let (start, end) = ([S::ZERO; 2], [S::whole(100), S::whole(-40)]);
    writer.add_timed_track(
        "at",
        ValueKind::Vector,
        [TimedKey::new(Ticks::ZERO, &start), TimedKey::new(SECOND, &end)],
    )?;
    let (shut, open) = ([S::ZERO], [S::ONE]);
    let door = [TimedKey::new(Ticks::ZERO, &shut), TimedKey::new(SECOND, &open)].map(|key| key.shape(Shape::Hold));
    writer.add_timed_track("door", ValueKind::String, door)?;

    writer.begin_clip(ClipDraft::timed("stand"))?;
    writer.add_timed_track("at", ValueKind::Vector, [TimedKey::new(SECOND, &[S::whole(10), S::whole(20)])])?;

    let labels = [Mark::new("back", 20)];
    let smoothing = Smoothing::preset("Alive 1s").ok_or("no such preset")?;
    writer.begin_clip(ClipDraft::physics("walk", smoothing).labels(&labels))?;
    let sound = [Argument::Text("step"), Argument::Number(S::quarters(2)), Argument::Bool(true)];
    let condition = [Argument::Text("back"), Argument::Text("tired")];
    let keys = [
        PhysicsKey::new(0, S::ZERO),
        PhysicsKey::new(10, S::whole(50)).action(Action::new("Sound.play", &sound)),
        PhysicsKey::new(12, S::whole(50)).jump(11).action(Action::new("this.gotoLabelIf", &condition)),
        PhysicsKey::new(30, S::whole(-5)),
    ];
    writer.add_physics_track("x", ValueKind::Number, keys.map(|key| key.mode(Mode::Linear)))?;

    Ok(fs::write(path, writer.finish().as_bytes())?)
}
