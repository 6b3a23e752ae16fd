//! Actions that reach other nodes, and the recursive calls.

use tweenlet::clip::{Clip, Mark, Mode, Property, ValueKind};
use tweenlet::play::{Clock, Error, EventKind, Wake};
use tweenlet::stage::{Fader, Node, StageError, StageEvent};

use crate::rig::{Rig, action, key, physics, steps};
use crate::support::clip;

/// A clip whose x is the time of its latest step, with the labels `ten` and `twenty`. It runs `call` in step 2.
fn counter(delay: u32, call: &str) -> Clip<'static, f32> {
    clip(physics("counter").delay(delay).labels(&[Mark::new("ten", 10), Mark::new("twenty", 20)]), |writer| {
        let keys = (0..30).map(|time| key(time, time as f32, if time == 2 { call } else { "" }).mode(Mode::Discrete));
        writer.add_physics_track("x", ValueKind::Number, keys).unwrap();
    })
}

/// `top` has the children `early`, `caller` and `late`, and `caller` has `child`. They are played in another order.
fn family(call: &str) -> (Rig, [Node; 5]) {
    let mut rig = Rig::new();
    let top = rig.actor(Clock::MAIN, "top", counter(0, ""));
    let late = rig.actor(top, "late", counter(0, ""));
    let caller = rig.actor(top, "caller", counter(0, call));
    let child = rig.actor(caller, "child", counter(0, ""));
    let early = rig.actor(top, "early", counter(0, ""));
    [caller, late].into_iter().for_each(|node| rig.set_parent(node, top).unwrap());
    (rig, [top, early, caller, child, late])
}

fn times(rig: &Rig, nodes: [Node; 5]) -> [i32; 5] {
    nodes.map(|node| rig.property(node, Property::X).map_or(-1, |x| x as i32))
}

#[test]
fn a_later_clip_feels_an_action_in_the_same_step_and_an_earlier_one_in_the_next() {
    for (call, step_2, step_3) in [
        ("this.gotoLabel,ten", [2, 2, 2, 2, 2], [3, 3, 10, 3, 3]),
        ("this.#child.gotoLabel,ten", [2, 2, 2, 10, 2], [3, 3, 3, 11, 3]),
        ("this.parent.gotoLabel,ten", [2, 2, 2, 2, 2], [10, 3, 3, 3, 3]),
        ("this.parent.#late.stop", [2, 2, 2, 2, 1], [3, 3, 3, 3, 1]),
        ("all.early.stop", [2, 2, 2, 2, 2], [3, 2, 3, 3, 3]),
        ("all.top.gotoLabelRecursive,ten", [2, 2, 2, 10, 10], [10, 10, 10, 11, 11]),
        ("this.stopRecursive", [2, 2, 2, 1, 2], [3, 3, 2, 1, 3]),
        ("this.stop", [2, 2, 2, 2, 2], [3, 3, 2, 3, 3]),
        ("all.late.gotoRandomLabel,twenty,twenty", [2, 2, 2, 2, 20], [3, 3, 3, 3, 21]),
        ("all.late.gotoLabelIf,ten,armed", [2, 2, 2, 2, 10], [3, 3, 3, 3, 11]),
        ("all.late.gotoLabelIf,ten,other", [2, 2, 2, 2, 2], [3, 3, 3, 3, 3]),
        ("all.late.gotoLabelIf,ten,this.visible", [2, 2, 2, 2, 10], [3, 3, 3, 3, 11]),
        ("this.gotoLabelIf,ten,x", [2, 2, 2, 2, 2], [3, 3, 10, 3, 3]),
        ("this.gotoLabelIf,ten,this.scale.x", [2, 2, 2, 2, 2], [3, 3, 10, 3, 3]),
        ("this.gotoLabelIf,ten,this.scale.x,invert", [2, 2, 2, 2, 2], [3, 3, 3, 3, 3]),
        ("this.gotoLabelIf,ten,this.parent.y", [2, 2, 2, 2, 2], [3, 3, 3, 3, 3]),
        ("this.gotoLabelIf,ten,all.late.isPlaying", [2, 2, 2, 2, 2], [3, 3, 10, 3, 3]),
        ("this.gotoLabelIf,ten,this.#nobody,invert", [2, 2, 2, 2, 2], [3, 3, 10, 3, 3]),
        ("all.early.resetTimeline", [2, 0, 2, 2, 2], [3, 0, 3, 3, 3]),
        ("all.late.resetTimeline", [2, 2, 2, 2, 0], [3, 3, 3, 3, 1]),
        ("this.remove", [2, 2, -1, -1, 2], [3, 3, -1, -1, 3]),
        ("Sound.play,beep", [2, 2, 2, 2, 2], [3, 3, 3, 3, 3]),
    ] {
        let (mut rig, nodes) = family(call);
        let armed = rig.add_channel(1.0).unwrap();
        rig.set_flag("armed", armed).unwrap();
        rig.advance(steps(3));
        let told = rig.kinds().into_iter().filter(|kind| matches!(kind, EventKind::Action(_))).count();
        assert_eq!((times(&rig, nodes), told), (step_2, 1), "{call}");
        rig.step(1);
        assert_eq!(times(&rig, nodes), step_3, "{call}");
    }
}

/// Thing-Editor counts the calling track's step after the reset, so that track has passed its first key and stays there.
#[test]
fn a_reset_restarts_earlier_tracks_in_the_next_step_and_later_ones_in_the_same() {
    let clip = clip(physics("reset"), |writer| {
        for (track, call) in [("x", ""), ("y", "this.resetTimeline"), ("rotation", "")] {
            let keys =
                (0..9).map(|time| key(time, time as f32, if time == 2 { call } else { "" }).mode(Mode::Discrete));
            writer.add_physics_track(track, ValueKind::Number, keys).unwrap();
        }
    });
    let mut rig = Rig::new();
    let node = rig.actor(Clock::MAIN, "", clip);
    for expected in [[0, 0, 0], [1, 1, 1], [0, 0, 0], [0, 0, 1], [1, 0, 2], [2, 0, 3]] {
        rig.step(1);
        assert_eq!([Property::X, Property::Y, Property::Rotation].map(|own| rig.get(node, own) as i32), expected);
    }
}

#[test]
fn a_track_that_a_reset_has_taken_past_a_smooth_key_goes_no_further() {
    let clip = clip(physics("reset"), |writer| {
        let keys = [key(0, 0.0, "").mode(Mode::Smooth), key(4, 8.0, "this.resetTimeline")];
        writer.add_physics_track("x", ValueKind::Number, keys).unwrap();
    });
    let mut rig = Rig::new();
    let node = rig.actor(Clock::MAIN, "", clip);
    for expected in [0.0, 2.0, 4.0, 6.0].into_iter().chain([0.0; 30]) {
        rig.step(1);
        assert_eq!(rig.get(node, Property::X), expected);
    }
}

#[test]
fn a_removed_node_is_told_of_and_its_children_take_no_further_step() {
    let mut rig = Rig::new();
    let parent = rig.actor(Clock::MAIN, "", counter(0, "this.remove"));
    rig.actor(parent, "", counter(0, "Sound.play"));
    rig.advance(steps(5));
    let kinds = rig.kinds();
    assert_eq!(kinds.iter().filter(|kind| matches!(kind, EventKind::Action(_))).count(), 1);
    assert!(kinds.iter().any(
        |kind| matches!(*kind, EventKind::Stage(notice) if StageEvent::<f32>::NodeRemoved(parent) == notice.into())
    ));
}

#[test]
fn a_removed_clip_is_not_stepped_for_a_later_action() {
    let mut rig = Rig::new();
    let top = rig.root(&[]);
    for (name, call) in [("", "all.victim.remove"), ("victim", "this.stopRecursive"), ("", "this.parent.playRecursive")]
    {
        rig.actor(top, name, counter(0, call));
    }
    rig.advance(steps(3));
    assert_eq!(rig.kinds().iter().filter(|kind| matches!(kind, EventKind::Action(_))).count(), 2);
}

#[test]
fn a_random_label_for_a_stopped_clip_is_drawn_afresh_on_each_step() {
    let (mut rig, [top, ..]) = family("");
    let mut draws = Vec::new();
    for _ in 0..40 {
        rig.pause_tree(top).unwrap();
        rig.step(1);
        draws.push(rig.run_action(top, &action("this.gotoRandomLabel,ten,")).map(|()| rig.next_wake()));
    }
    let gotos = draws.iter().filter(|&&wake| wake == Ok(Wake::NextFrame)).count();
    assert!((10..30).contains(&gotos), "{gotos}");
}

#[test]
fn the_host_runs_any_action_as_a_button_would() {
    let (mut rig, nodes @ [top, _, caller, ..]) = family("");
    for (call, expected) in [
        ("this.parent.stopRecursive", [0; 5]),
        ("this.gotoLabel,ten", [0, 0, 10, 0, 0]),
        ("all.late.gotoLabel,twenty", [0, 0, 11, 0, 20]),
        ("this.#child.remove", [0, 0, 12, -1, 21]),
    ] {
        rig.run_action(caller, &action(call)).unwrap();
        rig.step(1);
        assert_eq!(times(&rig, nodes), expected, "{call}");
    }
    rig.resume_tree(top).unwrap();
    rig.step(2);
    rig.pause_tree(caller).unwrap();
    rig.step(1);
    assert_eq!(times(&rig, nodes), [2, 2, 14, -1, 24]);
}

#[test]
fn a_recursive_goto_drops_delays_and_leaves_clips_without_the_label_alone() {
    let mut rig = Rig::new();
    let top = rig.root(&[]);
    let unlabelled = clip(physics("plain").starts_paused(true), |writer| {
        writer.add_physics_track("x", ValueKind::Number, [key(0, 0.0, ""), key(9, 9.0, "")]).unwrap();
    });
    let [delayed, plain] = [counter(50, ""), unlabelled].map(|clip| rig.actor(top, "", clip));
    rig.run_action(delayed, &action("this.gotoLabel,twenty")).unwrap();
    rig.step(2);
    assert_eq!(rig.get(delayed, Property::X), 0.0);
    rig.goto_tree(top, "ten").unwrap();
    rig.step(2);
    assert_eq!([delayed, plain].map(|node| rig.get(node, Property::X)), [11.0, 0.0]);
}

#[test]
fn a_modals_actions_reach_the_scenes_nodes_by_name() {
    let mut rig = Rig::new();
    let [scene, modal] = [rig.scene(), rig.scene()];
    let hero = rig.actor(scene, "hero", counter(0, ""));
    rig.actor(modal, "", counter(0, "all.hero.gotoLabel,twenty"));
    rig.show_scene(scene, Fader::None).unwrap();
    rig.show_modal(modal).unwrap();
    rig.step(5);
    assert_eq!(rig.get(hero, Property::X), 0.0);
    rig.hide_modal(None, Default::default()).unwrap();
    rig.step(1);
    assert_eq!(rig.get(hero, Property::X), 20.0);
}

#[test]
fn an_action_that_fails_is_an_error_for_the_host_and_an_event_for_a_key() {
    for (call, error) in [
        ("all.nobody.play", StageError::UnknownNode),
        ("this.#late.play", StageError::UnknownNode),
        ("this.parent.parent.remove", StageError::UnknownNode),
        ("this.parent.gotoLabel,nowhere", Error::UnknownLabel.into()),
        ("this.gotoLabelRecursive", Error::UnknownLabel.into()),
        ("all.plain.play", StageError::NoClip),
    ] {
        let (mut rig, nodes @ [top, _, caller, ..]) = family(call);
        rig.add_node(top, "plain").unwrap();
        rig.refuses(error, |rig| rig.run_action(caller, &action(call)));
        assert_eq!((rig.step(4), times(&rig, nodes)), (vec![StageEvent::ActionFailed(caller)], [3; 5]), "{call}");
        rig.refuses(StageError::UnknownAction, |rig| rig.run_action(caller, &action("Sound.play")));
    }
}

#[test]
fn an_action_tells_what_it_may_do_to_its_own_clip() {
    use tweenlet::stage::Branch::{Continue, Goto, Play, Remove, Stop};
    for (call, expected) in [
        ("this.stop", &[Stop][..]),
        ("this.playRecursive", &[Play]),
        ("this.remove", &[Remove]),
        ("this.gotoLabelRecursive,top", &[Goto("top")]),
        ("this.gotoRandomLabel,top,,end", &[Goto("top"), Continue, Goto("end")]),
        ("this.gotoLabelIf,top,on", &[Goto("top"), Continue]),
        ("this.gotoRandomLabel", &[Continue]),
        ("this.parent.stop", &[Continue]),
        ("Sound.play,thud", &[Continue]),
    ] {
        assert_eq!(Vec::from_iter(action(call).branches()), expected, "{call}");
    }
}
