//! Making nodes and scenes from prefabs.

use tweenlet::clip::Property::{Alpha, X, Y};
use tweenlet::clip::{Bank, ClipDraft, PrefabNode, SceneSettings};
use tweenlet::play::{Capacity, Clock, Error, Resource};
use tweenlet::stage::{Fader, Needs, Node, Part, StageCapacity, StageError};

use crate::rig::{Rig, add_fader, add_line, fixed};
use crate::support::bank;

fn prefabs() -> Bank<'static, f32> {
    bank(|writer| {
        add_fader(writer);
        for (name, from) in [("bob", 5.0), ("sink", -5.0)] {
            writer.begin_clip(ClipDraft::timed(name)).unwrap();
            add_line(writer, "y", &[(0, from), (100, 3.0 * from)]);
        }
        let (node, plain) = (PrefabNode::<f32>::new, SceneSettings::new());
        let mut add =
            |name: &str, scene, nodes: &[PrefabNode<f32>]| writer.add_prefab(name, scene, nodes.to_vec()).unwrap();
        add(
            "boat",
            plain,
            &[node(0, "boat").with_clip("bob").with_properties(&[(X, 1.0), (Alpha, 0.5)]), node(1, "mast")],
        );
        add("ferry", plain, &[node(0, "").with_reference("boat").with_properties(&[(X, 2.0)]), node(1, "ramp")]);
        let wreck = node(1, "wreck").with_reference("ferry").with_clip("sink").with_properties(&[(Alpha, 1.0)]);
        let harbour = [node(0, "harbour"), wreck, node(2, "gull"), node(1, "").with_reference("ferry")];
        add("harbour", plain.kept(true).fader("fader"), &harbour);

        add("hen", plain, &[node(0, ""), node(1, "").with_reference("egg")]);
        add("egg", plain, &[node(0, "").with_reference("hen")]);
        add("lost", plain, &[node(0, "").with_clip("bob"), node(1, "").with_reference("atlantis")]);
        add("mute", plain, &[node(0, "").with_clip("bob"), node(1, "").with_clip("song")]);
        add("abrupt", plain.fader("curtain"), &[node(0, "")]);
        for depth in 0..=9 {
            let inner = if depth == 0 { String::new() } else { format!("doll {}", depth - 1) };
            add(&format!("doll {depth}"), plain, &[PrefabNode::new(0, "").with_reference(&inner)]);
        }
    })
}

fn children(rig: &Rig, node: Node) -> Vec<Node> {
    rig.children(node).unwrap().collect()
}

#[test]
fn a_reference_overrides_its_prefabs_root_and_adds_children_after_its_own() {
    let bank = prefabs();
    let mut rig = Rig::with(&[bank]);
    let harbour = rig.instantiate(Clock::MAIN, &bank.prefab("harbour").unwrap()).unwrap();
    let [wreck, ferry] = ["wreck", "boat"].map(|name| rig.find_node(harbour, name).unwrap());
    assert_eq!(children(&rig, harbour), [wreck, ferry]);
    assert_eq!(children(&rig, wreck), ["mast", "ramp", "gull"].map(|name| rig.find_node(wreck, name).unwrap()));
    assert_eq!(children(&rig, ferry), ["mast", "ramp"].map(|name| rig.find_node(ferry, name).unwrap()));

    let looks = |rig: &Rig| [wreck, ferry].map(|node| [X, Y, Alpha].map(|property| rig.get(node, property)));
    assert_eq!(looks(&rig), [[2.0, -5.0, 1.0], [2.0, 5.0, 0.5]]);
    rig.run(100);
    assert_eq!(looks(&rig), [[2.0, -15.0, 1.0], [2.0, 15.0, 0.5]]);

    let second = rig.instantiate(ferry, &bank.prefab("boat").unwrap()).unwrap();
    assert_eq!((children(&rig, ferry)[2], children(&rig, second).len(), rig.get(second, Y)), (second, 1, 5.0));
}

#[test]
fn a_scene_has_its_prefabs_settings() {
    let bank = prefabs();
    let mut rig = Rig::with(&[bank]);
    let (harbour, next) = (rig.add_scene_from(&bank.prefab("harbour").unwrap()).unwrap(), rig.scene());
    rig.show_scene(harbour, Fader::None).unwrap();
    rig.replace_scene(next, Fader::Default).unwrap();
    assert!(rig.find_node(rig.covering_fader().unwrap(), "sheet").is_ok());
    rig.step(30);
    assert_eq!(rig.show_scene(harbour, Fader::None), Ok(()));
}

#[test]
fn a_faulty_prefab_changes_nothing() {
    let bank = prefabs();
    let mut rig = Rig::with(&[bank]);
    for (name, error) in [
        ("hen", StageError::CircularPrefab),
        ("egg", StageError::CircularPrefab),
        ("lost", StageError::UnknownPrefab),
        ("mute", StageError::UnknownClip),
        ("doll 9", StageError::PrefabTooDeep),
    ] {
        let prefab = bank.prefab(name).unwrap();
        rig.refuses(error, |rig| rig.instantiate(Clock::MAIN, &prefab));
        rig.refuses(error, |rig| rig.add_scene_from(&prefab));
        assert_eq!(Needs::of_prefab(&prefab, &mut 100, Needs::of_clip), Err(error));
    }
    rig.refuses(StageError::UnknownPrefab, |rig| rig.add_scene_from(&bank.prefab("abrupt").unwrap()));
    assert!(rig.instantiate(Clock::MAIN, &bank.prefab("doll 8").unwrap()).is_ok());
    Rig::new().refuses(Error::UnknownBank, |rig| rig.instantiate(Clock::MAIN, &bank.prefab("boat").unwrap()));
}

#[test]
fn a_prefab_takes_exactly_its_room_or_none() {
    let bank = prefabs();
    let needs = |mut nodes| Needs::of_prefab(&bank.prefab("harbour").unwrap(), &mut nodes, Needs::of_clip);
    assert_eq!(needs(8).map(|needs| [needs.nodes, needs.channels, needs.playbacks, needs.fields]), Ok([8, 2, 2, 0]));
    assert_eq!(needs(7), Err(StageError::Full(Part::Nodes)));
    let full = |resource| Some(Error::Full(resource).into());
    for ([nodes, channels, playbacks, tracks], error) in [
        ([8, 2, 2, 2], None),
        ([7, 2, 2, 2], Some(StageError::Full(Part::Nodes))),
        ([8, 1, 2, 2], full(Resource::Channels)),
        ([8, 2, 1, 2], full(Resource::Playbacks)),
        ([8, 2, 2, 1], full(Resource::Pool)),
    ] {
        let room = Capacity::new().channels(channels).playbacks(playbacks).tracks(tracks);
        let mut stage = fixed(StageCapacity::new(room).nodes(nodes), bank);
        let before = stage.checksum();
        assert_eq!(stage.instantiate(Clock::MAIN, &bank.prefab("harbour").unwrap()).err(), error);
        assert_eq!(stage.checksum() == before, error.is_some());
    }
}
