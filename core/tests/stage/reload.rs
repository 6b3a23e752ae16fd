//! Replacing a bank under a stage.

use tweenlet::clip::{Bank, BankWriter, ClipDraft, PrefabNode, Property, SceneSettings, SpriteDraft};
use tweenlet::play::{Capacity, Clock, Error, Options, Resource};
use tweenlet::stage::{Fader, Node, Picture, Request, StageCapacity};

use crate::rig::{Rig, add_fader, add_line, fixed};
use crate::support::{bank, ms};

/// A prefab `hero` with the picture `face`, whose clip has these tracks, each from 0 to a value in 100 ms.
fn hero(strings: &[&str], tracks: &[(&str, f32)]) -> Bank<'static, f32> {
    bank(|writer| {
        writer.set_strings(strings.iter().copied()).unwrap();
        writer.begin_clip(ClipDraft::timed("walk")).unwrap();
        tracks.iter().for_each(|&(track, last)| add_line(writer, track, &[(0, 0.0), (100, last)]));
        let image = [(Property::Image, strings.iter().position(|&own| own == "face").unwrap_or(0) as f32)];
        let root = PrefabNode::new(0, "hero").with_clip("walk").with_properties(&image);
        writer.add_prefab("hero", SceneSettings::new(), [root]).unwrap();
    })
}

fn picture(rig: &mut Rig, node: Node) -> Option<String> {
    rig.layout();
    let Picture::Image(index) = rig.view(node).unwrap().picture else { return None };
    rig.node_bank(node).unwrap()?.strings().nth(index.into()).map(str::to_owned)
}

#[test]
fn a_copy_of_a_prefab_plays_its_new_tracks_and_keeps_its_picture() {
    let (old, new) = (hero(&["face"], &[("x", 10.0)]), hero(&["hat", "face"], &[("rage", 4.0), ("y", 40.0)]));
    let mut rig = Rig::with(&[old]);
    let node = rig.instantiate(Clock::MAIN, &old.prefab("hero").unwrap()).unwrap();
    rig.run(50);
    rig.replace_bank(old, new.into()).unwrap();
    rig.run(25);
    assert_eq!([Property::X, Property::Y].map(|property| rig.get(node, property).round()), [5.0, 30.0]);
    rig.shows(rig.track_channel(node, "rage", 0).unwrap(), 3.0);
    assert_eq!((picture(&mut rig, node).as_deref(), rig.uses_bank(old)), (Some("face"), false));

    rig.replace_bank(new, hero(&["hat"], &[("y", 1.0)]).into()).unwrap();
    assert_eq!(picture(&mut rig, node), None);
}

#[test]
fn a_bank_that_a_node_cannot_play_or_has_no_room_for_changes_nothing() {
    let old = hero(&["face"], &[("x", 10.0)]);
    let mut stage = fixed(StageCapacity::new(Capacity::new().channels(1).playbacks(1).tracks(8)).nodes(1), old);
    stage.instantiate(Clock::MAIN, &old.prefab("hero").unwrap()).unwrap();
    let before = stage.checksum();
    for (tracks, error) in [(["x", "y"], Error::Full(Resource::Channels)), (["x", "x"], Error::SharedChannel)] {
        let new = hero(&["hat", "face"], &tracks.map(|track| (track, 1.0)));
        assert_eq!((stage.replace_bank(old, new), stage.checksum()), (Err(error.into()), before));
    }
}

/// Strips of pictures that last 100 ms each. Only `idle` loops.
fn strips(pictures: &[&str], strips: &[(&str, &[&str], i16)]) -> Bank<'static, f32> {
    bank(|writer| {
        writer.set_strings(pictures.iter().copied()).unwrap();
        for &(name, own, priority) in strips {
            let index = |name| pictures.iter().position(|own| own == name).unwrap() as f32;
            let (images, times): (Vec<_>, _) = (own.iter().map(index).collect(), [ms(100)]);
            let draft = SpriteDraft::new(name, &images, &times).loops(name == "hero/idle").priority(priority);
            writer.add_sprite_clip(draft).unwrap();
        }
    })
}

#[test]
fn a_sprite_goes_on_and_its_queue_loses_what_has_gone() {
    let (idle, duck, hit) =
        (("hero/idle", &["a"][..], 0), ("hero/duck", &["b", "c"][..], 1), ("hero/hit", &["d"][..], 2));
    let old = strips(&["a", "b", "c", "d"], &[idle, duck, hit]);
    let new = strips(&["d", "c", "b", "a"], &[duck, idle]);
    let mut rig = Rig::with(&[old]);
    let node = rig.root(&[]);
    let image = rig.channel(node, Property::Image).unwrap();
    let sprite = rig.add_sprite(node, image, &old.clip("hero/idle").unwrap()).unwrap();
    for name in ["duck", "hit"] {
        rig.request_clip(sprite, Request::new(&[name]).lifetime(ms(1000))).unwrap();
    }
    rig.run(50);
    rig.replace_bank(old, new.into()).unwrap();
    assert_eq!(picture(&mut rig, node).as_deref(), Some("b"));
    rig.run(500);
    rig.replace_bank(new, old.into()).unwrap();
    assert_eq!(picture(&mut rig, node).as_deref(), Some("c"));
    rig.run(500);
    assert_eq!(picture(&mut rig, node).as_deref(), Some("a"));
}

#[test]
fn a_sprite_that_has_ended_shows_its_new_last_picture_unless_another_was_set() {
    let old = strips(&["a", "b", "c"], &[("hero/duck", &["a", "b"], 0)]);
    let new = strips(&["c", "d", "a", "b"], &[("hero/duck", &["a", "d"], 0)]);
    for (set, expected) in [(None, "d"), (Some(2.0), "c")] {
        let mut rig = Rig::with(&[old]);
        let node = rig.root(&[]);
        let image = rig.channel(node, Property::Image).unwrap();
        rig.add_sprite(node, image, &old.clip("hero/duck").unwrap()).unwrap();
        rig.run(500);
        set.into_iter().for_each(|index| rig.set_property(node, Property::Image, index).unwrap());
        rig.replace_bank(old, new.into()).unwrap();
        assert_eq!(picture(&mut rig, node).as_deref(), Some(expected));
    }
}

#[test]
fn a_state_plays_its_new_clip_or_says_that_it_has_gone() {
    let (old, new) = (hero(&["face"], &[("x", 10.0)]), hero(&["face"], &[("y", 1.0), ("x", 20.0)]));
    let mut rig = Rig::with(&[old]);
    let (machine, [x]) = (rig.add_machine(Clock::MAIN).unwrap(), rig.channels());
    for (state, is_held) in [("plain", false), ("held", true)] {
        rig.define_clip_state(machine, state, &old.clip("walk").unwrap(), &[x], Options::new()).unwrap();
        rig.set_state_held(machine, state, is_held).unwrap();
    }
    rig.replace_bank(old, new.into()).unwrap();
    for state in ["plain", "held"] {
        rig.apply_state(machine, state).unwrap();
        rig.run(50);
        rig.shows(x, 10.0);
        rig.run(50);
    }
    rig.replace_bank(new, bank(add_fader).into()).unwrap();
    rig.refuses(Error::ClipRemoved, |rig| rig.apply_state(machine, "plain"));
}

#[test]
fn faders_and_the_bank_for_actions_follow() {
    let padded = |writer: &mut BankWriter<f32>| {
        writer.set_strings(["padding"]).unwrap();
        add_fader(writer);
    };
    let (old, new) = (bank(add_fader), bank(padded));
    let mut rig = Rig::with(&[old]);
    let (first, second) = (rig.scene(), rig.scene());
    rig.show_scene(first, Fader::None).and_then(|()| rig.set_action_bank(Some(old))).unwrap();
    rig.set_default_fader(Fader::Prefab(old.prefab("fader").unwrap()));
    rig.replace_bank(old, new.into()).unwrap();
    rig.show_scene(second, Fader::Default).unwrap();
    let root = rig.scene_root(rig.covering_fader().unwrap()).unwrap();
    assert_eq!(
        [rig.node_bank(root).unwrap(), rig.action_bank()].map(|bank| bank.unwrap().as_bytes()),
        [new.as_bytes(); 2]
    );
}

#[test]
fn a_change_of_scene_completes_if_its_fader_loses_its_clip() {
    let old = bank(add_fader);
    let mut rig = Rig::with(&[old]);
    let scene = rig.scene();
    rig.show_scene(scene, Fader::Prefab(old.prefab("fader").unwrap())).unwrap();
    rig.step(3);
    rig.replace_bank(old, hero(&["face"], &[("x", 1.0)]).into()).unwrap();
    assert_eq!((rig.shown_scene(), rig.covering_fader(), rig.validate()), (Some(scene), None, Ok(())));
}
