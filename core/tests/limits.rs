//! Input that would cost too much is refused at once.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tweenlet::clip::{
    Action, Argument, Bank, BankWriter, ClipDraft, Mark, Mode, PhysicsKey, PrefabNode, SceneSettings, TimedKey,
    ValueKind,
};
use tweenlet::math::{EasingBuf, EasingError, Smoothing, Ticks};
use tweenlet::play::{Capacity, Clock, Error, Options, Step, StepList, VecAnimator};
use tweenlet::stage::{Effect, Fader, Order, Part, SceneState, StageCapacity, StageError, State, VecStage};

/// Unbounded, each of the works given to this would take hours or all memory.
fn soon<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    receiver.recv_timeout(Duration::from_secs(20)).expect("it panicked or hangs")
}

fn bank_of(size: usize, write: impl FnOnce(&mut BankWriter<f32>)) -> Vec<u8> {
    let mut buffer = vec![0; size];
    let mut writer = BankWriter::new(&mut buffer).unwrap();
    write(&mut writer);
    writer.finish().as_bytes().to_vec()
}

#[test]
fn a_capacity_past_the_limits_is_refused_before_anything_is_allocated() {
    let vast = 1 << 40;
    let room = Capacity::new();
    for room in [room.channels(vast), room.playbacks(vast), room.events(vast), room.tracks(vast), room.steps(vast)] {
        assert_eq!(VecAnimator::<f32>::with_capacity(room).err(), Some(Error::CapacityTooLarge));
    }
    let refusal = VecStage::<f32>::with_capacity(StageCapacity::new(room).nodes(vast)).err();
    assert_eq!(refusal, Some(Error::CapacityTooLarge.into()));
}

/// Steps without end: each a wait, or a group of the same again.
struct Endless {
    is_nested: bool,
}

impl StepList<f32> for Endless {
    fn step(&self, _: usize) -> Option<Step<'_, f32>> {
        Some(if self.is_nested { Step::parallel(self) } else { Step::wait(Ticks::ZERO) })
    }
}

#[test]
fn an_infinite_recipe_is_refused() {
    for (is_nested, error) in [(false, Error::TooManySteps), (true, Error::TooDeep)] {
        assert_eq!(soon(move || VecAnimator::new().play(Step::sequence(&Endless { is_nested }))), Err(error));
    }
}

#[test]
fn a_timed_fader_that_loops_or_is_paused_costs_nothing_as_time_passes() {
    let draft = ClipDraft::timed("wipe");
    for (draft, state) in
        [(draft.loops(true), SceneState::Revealing), (draft.starts_paused(true), SceneState::Covering)]
    {
        let bytes = bank_of(1 << 10, |writer| {
            writer.begin_clip(draft).unwrap();
            let keys = [TimedKey::new(Ticks::ZERO, &[0.0]), TimedKey::new(Ticks::from_millis(90), &[1.0])];
            writer.add_timed_track("alpha", ValueKind::Number, keys).unwrap();
        });
        let found = soon(move || {
            let (bank, mut stage) = (Bank::<f32>::parse(&bytes).unwrap(), VecStage::new());
            stage.add_bank(bank.into()).unwrap();
            let [menu, game] = [(); 2].map(|()| stage.add_scene().unwrap());
            stage.show_scene(menu, Fader::None).unwrap();
            stage.show_scene(game, Fader::Clip(bank.clip("wipe").unwrap())).unwrap();
            let fader = stage.covering_fader().unwrap();
            (0..1000).for_each(|_| stage.advance(Ticks::MAX));
            stage.scene_state(fader)
        });
        assert_eq!(found, Ok(state));
    }
}

#[test]
fn references_that_multiply_into_too_many_nodes_are_refused() {
    let bytes = bank_of(1 << 16, |writer| {
        writer.add_prefab("0", SceneSettings::new(), [PrefabNode::new(0, "")]).unwrap();
        for level in 1..8 {
            let below = (level - 1).to_string();
            let nodes =
                [PrefabNode::new(0, "")].into_iter().chain([PrefabNode::new(1, "").with_reference(&below); 100]);
            writer.add_prefab(&level.to_string(), SceneSettings::new(), nodes).unwrap();
        }
    });
    let refusal = soon(move || {
        let (bank, mut stage) = (Bank::<f32>::parse(&bytes).unwrap(), VecStage::new());
        stage.add_bank(bank.into()).unwrap();
        stage.instantiate(Clock::MAIN, &bank.prefab("7").unwrap())
    });
    assert_eq!(refusal, Err(StageError::Full(Part::Nodes)));
}

#[test]
fn an_easing_of_megabytes_is_refused() {
    let parse = |text: String| soon(move || text.parse::<EasingBuf<f32>>().err());
    assert_eq!(parse(format!("linear({}1)", "0,".repeat(1 << 20))), Some(EasingError::TooManyStops));
    assert!(matches!(parse(format!("linear(0, {})", "9".repeat(1 << 21))), Some(EasingError::Range(_))));
    assert!(matches!(parse("in_".repeat(1 << 20)), Some(EasingError::UnknownName { .. })));
}

#[test]
fn the_shortest_loops_do_not_hang_the_longest_advances() {
    let bytes = bank_of(1024, |writer| {
        for (name, ticks) in [("none", 0), ("one", 1)] {
            writer.begin_clip(ClipDraft::timed(name).cues(&[Mark::new("cue", 0)])).unwrap();
            writer.add_timed_track("x", ValueKind::Number, [TimedKey::new(Ticks::new(ticks), &[1.0])]).unwrap();
        }
    });
    soon(move || {
        let (bank, mut stage) = (Bank::<f32>::parse(&bytes).unwrap(), VecStage::new());
        stage.add_bank(bank.into()).unwrap();
        let [x, y, z] = [0.0; 3].map(|value| stage.add_channel(value).unwrap());
        let forever = Options::new().forever();
        assert_eq!(stage.play_clip(&bank.clip("none").unwrap(), &[x], forever), Err(Error::EndlessZeroLength));
        assert_eq!(stage.play(Step::cue(1).forever()), Err(Error::EndlessZeroLength));
        stage.play_clip(&bank.clip("one").unwrap(), &[x], forever).unwrap();

        let inner = [Step::cue(1).repeat(u16::MAX)];
        let middle = [Step::sequence(&inner).repeat(u16::MAX)];
        let steps = [Step::sequence(&middle).repeat(u16::MAX), Step::to(y, 1.0).over(Ticks::new(1)).tag(2)];
        stage.play_with(Step::sequence(&steps), forever).unwrap();

        let machine = stage.add_machine(Clock::MAIN).unwrap();
        stage
            .define_state(machine, State::UPDATE, Effect::fade_in(z).over(Ticks::ZERO).recipe(), Options::new())
            .unwrap();
        stage.apply_states(machine, &[State::UPDATE; 100], Order::InTurn).unwrap();
        (0..100).for_each(|_| stage.advance(Ticks::MAX));
        assert!(stage.take_dropped_events() > 0);
    });
}

#[test]
fn gotos_in_a_circle_take_one_turn_a_step() {
    let bytes = bank_of(1024, |writer| {
        for (name, action) in
            [("ping", "all.pong.gotoLabel"), ("pong", "all.ping.gotoLabel"), ("own", "this.gotoLabel")]
        {
            writer.begin_clip(ClipDraft::physics(name, Smoothing::default()).labels(&[Mark::new("top", 0)])).unwrap();
            let key = PhysicsKey::new(0, 0.0).mode(Mode::Linear).action(Action::new(action, &[Argument::Text("top")]));
            writer.add_physics_track("x", ValueKind::Number, [key]).unwrap();
        }
        let nodes = ["ping", "pong", "own"].map(|name| PrefabNode::new(1, name).with_clip(name));
        writer.add_prefab("all", SceneSettings::new(), [PrefabNode::new(0, "")].into_iter().chain(nodes)).unwrap();
    });
    let actions = soon(move || {
        let (bank, mut stage) = (Bank::<f32>::parse(&bytes).unwrap(), VecStage::new());
        stage.add_bank(bank.into()).unwrap();
        stage.instantiate(Clock::MAIN, &bank.prefab("all").unwrap()).unwrap();
        stage.advance(Ticks::new(100 * Ticks::STEP.get()));
        let events = std::iter::from_fn(|| stage.next_event());
        events.filter(|event| matches!(event.kind, tweenlet::play::EventKind::Action(_))).count()
    });
    assert_eq!(actions, 3 * 100);
}
