//! Makes the one part of a stage that `STAGE_PART` names when it is built, and lets that move.

#![no_std]
#![no_main]

use core::hint::black_box;

use board::Exit;
use tweenlet::clip::{BankWriter, ClipDraft, Property, TimedKey, ValueKind};
use tweenlet::math::{Curve, Q16, Ticks};
use tweenlet::play::{Capacity, Clock, Options, Step};
use tweenlet::stage::{ArrayStage, Fader, GaugeOptions, GaugeSide, StageCapacity, State};

board::entry!(main);

const ANIMATOR: Capacity = Capacity::new().channels(4).playbacks(4).clocks(4).tracks(4).steps(4);
const ROOM: StageCapacity =
    StageCapacity::new(ANIMATOR).nodes(2).scenes(2).machines(1).states(1).sprites(1).requests(1).gauges(1);

const TIME: Ticks = Ticks::from_millis(100);

fn main() -> Result<(), Exit> {
    run().filter(|&has_arrived| has_arrived).map(drop).ok_or(Exit::Failed)
}

fn run() -> Option<bool> {
    let mut bytes = [0; 256];
    // Giving a new stage a host must link no part either.
    let mut stage = ArrayStage::<Q16, { ROOM.words() }>::new(ROOM).ok()?.with_host([]);
    // As in a device's own state, of which the optimiser knows nothing.
    let stage = black_box(&mut stage);
    let x = stage.add_channel(Q16::ZERO).ok()?;
    match option_env!("STAGE_PART").unwrap_or_default() {
        "nodes" => {
            let node = stage.add_node(Clock::MAIN, "").ok()?;
            let alpha = stage.channel(node, Property::Alpha).ok()?;
            stage.play_on(node, Step::to(alpha, Q16::ZERO).over(TIME), Options::new()).ok()?;
            stage.advance(TIME);
            stage.layout();
            return Some(stage.views().next().is_none());
        }
        "scenes" => {
            let scene = stage.add_scene().ok()?;
            stage.show_scene(scene, Fader::BuiltIn).ok()?;
            stage.advance(Ticks::from_millis(1000));
            return Some(stage.shown_scene() == Some(scene));
        }
        "states" => {
            let machine = stage.add_machine(Clock::MAIN).ok()?;
            stage.define_state(machine, State::ENTER, Step::to(x, Q16::ONE).over(TIME), Options::new()).ok()?;
            stage.apply_state(machine, State::ENTER).ok()?;
        }
        "sprites" => {
            let mut writer = BankWriter::new(&mut bytes).ok()?;
            writer.begin_clip(ClipDraft::timed("idle")).ok()?;
            let keys = [TimedKey::new(Ticks::ZERO, &[Q16::ZERO]), TimedKey::new(TIME, &[Q16::ONE])];
            writer.add_timed_track("image", ValueKind::Number, keys).ok()?;
            let bank = writer.finish();
            stage.add_bank(bank).ok()?;
            stage.add_sprite(Clock::MAIN, x, &bank.clip("idle")?).ok()?;
        }
        "gauges" => {
            let options = GaugeOptions::new(Q16::ZERO, Q16::ONE).trail(TIME, Curve::Linear);
            let gauge = stage.add_gauge(Clock::MAIN, options, Q16::ZERO).ok()?;
            stage.set_gauge(gauge, GaugeSide::Logical, Q16::ONE).ok()?;
            stage.advance(TIME);
            return Some(stage.gauge_value(gauge, GaugeSide::Displayed) == Ok(Q16::ONE));
        }
        _ => _ = stage.play(Step::to(x, Q16::ONE).over(TIME)).ok()?,
    }
    stage.advance(TIME);
    Some(stage.value(x) == Ok(Q16::ONE))
}
