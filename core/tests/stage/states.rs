//! Animation states and their ready-made effects.

use std::f64::consts::PI;

use tweenlet::clip::{Clip, ClipDraft, Property, ValueKind};
use tweenlet::math::{Curve, Scalar, Ticks};
use tweenlet::play::{Channel, Clock, Error, EventKind, Options, Step, StopAt, Wake};
use tweenlet::stage::{Effect, Machine, Order, Part, Rule, StageError, StageEvent, State, Transition, VecStage};

use crate::rig::{Rig, add_line, key, physics, save};
use crate::support::{assert_near, bank, clip, ms, num, to};

/// The recorded matrix, but for the one cell that differs by design.
pub fn recorded_transitions() -> Vec<(State, State, Transition)> {
    let file: serde_json::Value =
        serde_json::from_str(include_str!("../../../tests/vectors/transitions.json")).unwrap();
    let mut cells = Vec::new();
    for (active, row) in file["matrix"].as_object().unwrap() {
        for (new, cell) in row.as_object().unwrap() {
            let transition = match (active.as_str(), new.as_str(), cell.as_str().unwrap()) {
                ("state", "state", "replace") | (_, _, "coexist") => Transition::Coexist,
                (_, _, "replace") => Transition::Replace,
                (_, _, "block") => Transition::Block,
                other => panic!("{other:?}"),
            };
            cells.push((State::named(active), State::named(new), transition));
        }
    }
    cells
}

/// A machine whose states each move a channel to a value over some milliseconds.
fn machine(states: &[(&str, usize, f64, u32)]) -> (Rig, Machine, [Channel; 3]) {
    let mut rig = Rig::new();
    let (machine, channels) = (rig.add_machine(Clock::MAIN).unwrap(), rig.channels());
    for &(name, channel, value, millis) in states {
        rig.define_state(machine, name, to(channels[channel], value, millis), Options::new()).unwrap();
    }
    (rig, machine, channels)
}

#[track_caller]
fn assert_active(rig: &Rig, machine: Machine, names: &[&str]) {
    assert_eq!(rig.active_states(machine).unwrap().collect::<Vec<_>>(), named(names));
}

fn named(names: &[&str]) -> Vec<State> {
    names.iter().map(|&name| name.into()).collect()
}

fn ended(machine: Machine, name: &str, is_last: bool) -> StageEvent<f32> {
    StageEvent::StateEnded { machine, state: name.into(), is_last }
}

fn cancelled(machine: Machine, name: &str) -> StageEvent<f32> {
    StageEvent::StateCancelled { machine, state: name.into() }
}

#[test]
fn a46_every_pair_of_states_does_as_recorded() {
    let (cells, (mut rig, machine, [x, y, _])) = (recorded_transitions(), machine(&[]));
    assert_eq!(cells.len(), 16 * 16);
    for (active, new, transition) in cells {
        assert_eq!(Transition::built_in(active, new), transition);
        rig.clear_states(machine).unwrap();
        rig.define_state(machine, active, to(x, 1.0, 100), Options::new()).unwrap();
        rig.apply_state(machine, active).unwrap();
        rig.define_state(machine, new, to(y, 1.0, 100), Options::new()).unwrap();
        assert_eq!(rig.apply_state(machine, new), Ok(transition != Transition::Block));
        let moving = [x, y].map(|channel| rig.owner(channel).unwrap().is_some());
        assert_eq!(moving, [transition != Transition::Replace, transition != Transition::Block]);
        rig.kinds();
    }
}

#[test]
fn a42_a_state_is_registered_once_with_all_its_options() {
    let (mut rig, machine, [x, ..]) = machine(&[]);
    let recipe = Step::from_to(x, 20.0, 120.0).over(ms(100)).curve(Curve::InQuad);
    rig.define_state(machine, "any name", recipe, Options::new().delay(ms(50)).repeat(1).yoyo()).unwrap();
    assert_eq!((rig.run(500), rig.at(x), rig.next_wake()), (vec![], 0.0, Wake::Idle));
    for _ in 0..2 {
        assert_eq!(rig.apply_state(machine, "any name"), Ok(true));
        for (millis, expected) in [(100, 45.0), (50, 120.0), (50, 45.0)] {
            assert_eq!(rig.run(millis), []);
            rig.shows(x, expected);
        }
        assert_eq!((rig.run(50), rig.at(x)), (vec![ended(machine, "any name", true)], 20.0));
    }
}

#[test]
fn a43_one_block_refuses_a_state_and_nothing_stops() {
    let (mut rig, machine, _) = machine(&[("hover", 0, 1.0, 100), ("normal", 1, 1.0, 100), ("update", 2, 1.0, 100)]);
    rig.apply_states(machine, &named(&["hover", "normal"]), Order::Together).unwrap();
    let before = rig.checksum();
    assert_eq!((rig.apply_state(machine, "normal"), rig.checksum()), (Ok(false), before));
    assert_eq!(rig.apply_state(machine, "update"), Ok(true));
    assert_active(&rig, machine, &["normal", "update"]);
}

#[test]
fn a44_a_replaced_state_stops_where_it_is_and_never_ends() {
    let (mut rig, machine, [x, ..]) = machine(&[("hover", 0, 100.0, 100), ("select", 1, 1.0, 100)]);
    rig.apply_state(machine, "hover").unwrap();
    rig.run(40);
    rig.apply_state(machine, "select").unwrap();
    assert_eq!(rig.run(500), [cancelled(machine, "hover"), ended(machine, "select", true)]);
    rig.shows(x, 40.0);
}

#[test]
fn a44_coexisting_states_settle_each_channel_by_itself() {
    let (mut rig, machine, [x, y, _]) = machine(&[("update", 0, 0.0, 100)]);
    let both = [to(x, 100.0, 100), to(y, 100.0, 100)];
    rig.define_state(machine, "normal", Step::parallel(&both), Options::new()).unwrap();
    rig.apply_state(machine, "normal").unwrap();
    rig.run(40);
    rig.apply_state(machine, "update").unwrap();
    rig.run(50);
    rig.shows(x, 20.0);
    rig.shows(y, 90.0);
    assert_eq!(rig.run(50), [ended(machine, "normal", true), ended(machine, "update", true)]);
}

#[test]
fn a_state_of_a_higher_priority_keeps_its_channels() {
    let (mut rig, machine, [x, ..]) = machine(&[("update", 0, -100.0, 100)]);
    rig.define_state(machine, "normal", to(x, 100.0, 100), Options::new().priority(1)).unwrap();
    rig.apply_state(machine, "normal").unwrap();
    rig.apply_state(machine, "update").unwrap();
    assert_eq!(rig.run(50), [cancelled(machine, "update")]);
    rig.shows(x, 50.0);
}

#[test]
fn a45_the_most_exact_rule_counts_and_a_pair_is_overwritten() {
    use Transition::*;
    let (mut rig, machine, _) = machine(&[]);
    let [a, b] = ["a", "b"].map(State::named);
    assert_eq!(rig.transition(machine, a, b), Ok(Replace));
    for (active, new, rule) in [
        (State::ANY, State::ANY, Block),
        (State::ANY, b, Coexist),
        (a, State::ANY, Replace),
        (a, b, Block),
        (a, b, Coexist),
    ] {
        rig.set_rule(machine, active, new, rule).unwrap();
        assert_eq!(rig.transition(machine, a, b), Ok(rule));
    }
    assert_eq!(
        [(a, a), (b, b), (b, a)].map(|(a, b)| rig.transition(machine, a, b).unwrap()),
        [Replace, Coexist, Block]
    );
}

#[test]
fn a45_a_rule_may_ask_a_function_about_the_target() {
    let (mut rig, machine, _) = machine(&[("charge", 0, 100.0, 100), ("fire", 1, 1.0, 100)]);
    rig.refuses(StageError::NoReferee, |rig| rig.set_rule(machine, "charge", "fire", Rule::Ask(7)));
    rig.set_referee(|stage, question| {
        assert_eq!((question.function, question.active, question.applied), (7, "charge".into(), "fire".into()));
        let charge = stage.state_playback(question.machine, question.active).unwrap().unwrap();
        if stage.status(charge).unwrap().progress < 0.5 { Transition::Block } else { Transition::Replace }
    });
    rig.set_rule(machine, "charge", "*", Rule::Ask(7)).unwrap();
    rig.apply_state(machine, "charge").unwrap();
    for is_accepted in [false, true] {
        rig.run(30);
        assert_eq!(rig.apply_state(machine, "fire"), Ok(is_accepted));
    }
}

#[test]
fn a47_a_wildcard_of_the_users_interrupts_even_exit() {
    let (mut rig, machine, _) = machine(&[("exit", 0, 1.0, 100), ("emergency", 1, 1.0, 100)]);
    rig.apply_state(machine, State::EXIT).unwrap();
    assert_eq!(rig.apply_state(machine, "emergency"), Ok(false));
    rig.set_rule(machine, State::ANY, "emergency", Transition::Replace).unwrap();
    assert_eq!(rig.apply_state(machine, "emergency"), Ok(true));
    assert_active(&rig, machine, &["emergency"]);
}

#[test]
fn a48_states_play_in_turn_with_no_time_lost() {
    let (mut rig, machine, [x, ..]) = machine(&[("a", 0, 100.0, 30), ("b", 0, 50.0, 0), ("c", 0, 150.0, 100)]);
    assert_eq!(rig.apply_states(machine, &named(&["a", "b", "c"]), Order::InTurn), Ok(3));
    assert_eq!(rig.run(70), [ended(machine, "a", false), ended(machine, "b", false)]);
    rig.shows(x, 90.0);
    rig.advance(ms(1000));
    let last = std::iter::from_fn(|| rig.next_event()).find_map(|event| match event.kind {
        EventKind::Stage(notice) => Some((notice.into(), event.time)),
        _ => None,
    });
    assert_eq!(last, Some((ended(machine, "c", true), ms(60))));
}

#[test]
fn a48_states_play_together_and_all_may_be_refused() {
    let (mut rig, machine, [x, y, _]) = machine(&[("a", 0, 100.0, 100), ("b", 1, 100.0, 50), ("exit", 2, 1.0, 10)]);
    rig.apply_states(machine, &named(&["a", "b"]), Order::Together).unwrap();
    assert_eq!(rig.run(50), [ended(machine, "b", false)]);
    rig.shows(x, 50.0);
    rig.shows(y, 100.0);
    assert_eq!(rig.run(50), [ended(machine, "a", true)]);
    rig.apply_state(machine, "exit").unwrap();
    assert_eq!(rig.apply_states(machine, &named(&["a", "b"]), Order::InTurn), Ok(0));
}

#[test]
fn a49_a_state_stops_at_its_start_its_end_or_given_values() {
    let (mut rig, machine, [x, ..]) = machine(&[("a", 0, 110.0, 100)]);
    let values = [(x, 7.0)];
    for (at, expected) in
        [(StopAt::Current, 50.0), (StopAt::Start, 10.0), (StopAt::End, 110.0), (StopAt::Values(&values), 7.0)]
    {
        rig.set_value(x, 10.0).unwrap();
        rig.apply_state(machine, "a").unwrap();
        rig.run(40);
        rig.stop_state(machine, "a", at).unwrap();
        rig.stop_state(machine, "a", StopAt::End).unwrap();
        assert_eq!(rig.run(100), [ended(machine, "a", true)]);
        rig.shows(x, expected);
    }
}

#[test]
fn a49_clearing_stops_all_silently() {
    let (mut rig, machine, [x, y, _]) = machine(&[("a", 0, 100.0, 100), ("b", 1, 100.0, 100)]);
    rig.apply_states(machine, &named(&["a", "b"]), Order::InTurn).unwrap();
    rig.run(40);
    rig.clear_states(machine).unwrap();
    assert_eq!((rig.run(500), rig.at(y)), (vec![], 0.0));
    rig.shows(x, 40.0);
}

#[test]
fn a49_an_update_that_is_left_with_no_channel_ends_at_once() {
    let (mut rig, machine, _) = machine(&[("update", 0, 100.0, 100)]);
    rig.apply_state(machine, State::UPDATE).unwrap();
    rig.apply_state(machine, State::UPDATE).unwrap();
    assert_eq!(rig.news(), [cancelled(machine, "update")]);
    assert_active(&rig, machine, &["update"]);
}

fn a51_the_presets_go_between_rest_and_a_derived_value<S: Scalar>() {
    let mut rig = Rig::<S>::with(&[]);
    let (pair, offset) = (rig.channels(), [num(80.0), num(-40.0)]);
    for (effect, rest, third, end) in [
        (Effect::fade_in(pair[0]), 1.0, [1.0 / 3.0, 1.0], [1.0, 1.0]),
        (Effect::fade_out(pair[0]), 1.0, [2.0 / 3.0, 1.0], [0.0, 1.0]),
        (Effect::scale_in(pair), 1.0, [1.0 / 3.0; 2], [1.0; 2]),
        (Effect::scale_out(pair).curve(Curve::InQuad), 1.0, [8.0 / 9.0; 2], [0.0; 2]),
        (Effect::slide_in(pair, offset), 0.0, [160.0 / 3.0, -80.0 / 3.0], [0.0; 2]),
        (Effect::slide_out(pair, offset).over(ms(200)), 0.0, [40.0, -20.0], [80.0, -40.0]),
    ] {
        rig.set_values(&pair, &[num(rest); 2]).unwrap();
        rig.play(effect.recipe()).unwrap();
        rig.run(100);
        (0..2).for_each(|axis| assert_near(rig.at(pair[axis]), third[axis], 0.01));
        rig.run(200);
        assert_eq!(pair.map(|channel| rig.at(channel)), end);
    }
}

fn a55_a_pulse_is_three_half_sines<S: Scalar>() {
    let mut rig = Rig::<S>::with(&[]);
    let [x, y, alpha] = rig.channels();
    rig.play(Effect::pulse([x, y], alpha).over(ms(600)).recipe()).unwrap();
    for millis in (10..=600).step_by(10) {
        rig.run(10);
        let weight = (PI * 3.0 * f64::from(millis) / 600.0).sin().abs();
        [x, y].into_iter().for_each(|scale| rig.shows(scale, 1.0 + 0.05 * weight));
        rig.shows(alpha, 1.0 - 0.7 * weight);
    }
    assert_eq!(([x, y, alpha].map(|channel| rig.at(channel)), rig.next_wake()), ([1.0; 3], Wake::Idle));
}

both_scalars!(a51_the_presets_go_between_rest_and_a_derived_value, a55_a_pulse_is_three_half_sines);

/// A machine whose states, `a` and `b`, each hold one channel at a value, and fade in.
fn poses(poses: [(usize, f32); 2], fade: u32) -> (Rig, Machine, [Channel; 2]) {
    let bank = bank(|writer| {
        for (name, (_, value)) in ["a", "b"].into_iter().zip(poses) {
            writer.begin_clip(ClipDraft::timed(name).loops(true)).unwrap();
            add_line(writer, "pose", &[(0, value), (250, value)]);
        }
    });
    let mut rig = Rig::with(&[bank]);
    let (machine, channels) = (rig.add_machine(Clock::MAIN).unwrap(), rig.channels());
    for (clip, (channel, _)) in bank.clips().zip(poses) {
        let options = Options::new().fade(ms(fade), Curve::Linear);
        rig.define_clip_state(machine, clip.name(), &clip, &[channels[channel]], options).unwrap();
    }
    rig.apply_state(machine, "a").unwrap();
    rig.run(fade);
    rig.apply_state(machine, "b").unwrap();
    (rig, machine, channels)
}

#[test]
fn quick_changes_back_and_forth_keep_the_blend_and_the_memory() {
    let (mut rig, machine, [x, _]) = poses([(0, 0.0), (0, 100.0)], 1000);
    rig.run(300);
    rig.shows(x, 30.0);
    rig.apply_state(machine, "a").unwrap();
    rig.run(0);
    rig.shows(x, 30.0);
    rig.run(1000);
    assert_eq!(rig.at(x), 0.0);

    let mut switch = |count: usize| {
        for name in ["b", "a"].repeat(count / 2) {
            rig.apply_state(machine, name).unwrap();
            rig.run(300);
        }
        rig.capacity()
    };
    assert_eq!(switch(10), switch(1000));
}

#[test]
fn what_a_new_state_does_not_key_fades_to_rest() {
    let (mut rig, machine, [a, b]) = poses([(0, 10.0), (1, 20.0)], 200);
    rig.run(100);
    rig.shows(a, 5.0);
    rig.shows(b, 10.0);
    rig.run(100);
    assert_eq!([rig.at(a), rig.at(b)], [0.0, 20.0]);

    rig.set_rest(machine, b, 4.0).unwrap();
    rig.apply_state(machine, "a").unwrap();
    rig.run(200);
    assert_eq!([rig.at(a), rig.at(b)], [10.0, 4.0]);
}

#[test]
fn clearing_or_removing_a_machine_stops_its_fades_to_rest() {
    for stop in [VecStage::clear_states, VecStage::remove_machine] {
        let (mut rig, machine, [a, _]) = poses([(0, 10.0), (1, 20.0)], 200);
        rig.run(100);
        stop(&mut rig, machine).unwrap();
        rig.run(100);
        rig.shows(a, 5.0);
    }
}

#[test]
fn a_blend_is_saved_restored_and_replayed() {
    let (mut rig, machine, [x, _]) = poses([(0, 0.0), (0, 100.0)], 1000);
    rig.run(200);
    let saved = save(&rig);
    let replay = |rig: &mut Rig| {
        rig.advance(ms(100));
        rig.apply_state(machine, "a").unwrap();
        rig.advance(ms(30));
        (rig.kinds(), save(rig))
    };
    let first = replay(&mut rig);
    rig.restore(&saved).unwrap();
    rig.shows(x, 20.0);
    assert_eq!(replay(&mut rig), first);
}

#[test]
fn a_physics_clips_state_ends_when_it_rests() {
    let slide: Clip<f32> = clip(physics("slide"), |writer| {
        writer.add_physics_track("x", ValueKind::Number, [key(0, 0.0, ""), key(5, 10.0, "")]).unwrap();
    });
    let mut rig = Rig::with(&[slide.bank()]);
    let (machine, [x]) = (rig.add_machine(Clock::MAIN).unwrap(), rig.channels());
    rig.define_clip_state(machine, "slide", &slide, &[x], Options::new()).unwrap();
    rig.apply_state(machine, "slide").unwrap();
    assert_eq!(rig.step(5), []);
    assert_eq!((rig.step(3), rig.at(x), rig.owner(x)), (vec![ended(machine, "slide", true)], 10.0, Ok(None)));
}

#[test]
fn bad_calls_on_a_machine_change_nothing() {
    let (mut rig, machine, [x, y, _]) = machine(&[("a", 0, 1.0, 100), ("b", 1, 1.0, 100)]);
    rig.apply_state(machine, "a").unwrap();
    rig.refuses(StageError::UnknownState, |rig| rig.apply_states(machine, &named(&["b", "c"]), Order::InTurn));
    rig.refuses(StageError::UnknownState, |rig| rig.stop_state(machine, "c", StopAt::End));
    let endless = Step::to(x, 1.0).over(Ticks::ZERO).forever();
    let error = rig.play(endless).unwrap_err();
    rig.refuses(error, |rig| rig.define_state(machine, "a", endless, Options::new()));

    rig.remove_channel(y).unwrap();
    rig.add_channel(0.0).unwrap();
    rig.refuses(Error::StaleChannel, |rig| rig.apply_state(machine, "b"));

    let node = rig.root(&[(Property::X, 1.0)]);
    let lodger = rig.add_machine(node).unwrap();
    rig.remove_node(node).unwrap();
    rig.refuses(StageError::Stale(Part::Machines), |rig| rig.apply_state(lodger, "a"));
}
