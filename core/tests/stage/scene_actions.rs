//! The actions that a stage obeys once it has a bank for them.

use tweenlet::clip::Property::{Rotation, ScaleX, ScaleY, SpeedX, SpeedY, Visible, X, Y};
use tweenlet::clip::{Action, Argument, Bank, Mode, PhysicsKey, PrefabNode, SceneSettings, ValueKind};
use tweenlet::play::{Capacity, Clock, Error, EventKind};
use tweenlet::stage::{Fader, Node, Scene, SceneState, StageCapacity, StageError, StageEvent};

use crate::rig::{Rig, action, add_fader, fixed, key, physics, steps};
use crate::support::{assert_near, bank, clip};

/// `emitter` throws a `spark` at 2 a step, every third step. Each other prefab's root is named after it.
fn props() -> Bank<'static, f32> {
    bank(|writer| {
        add_fader(writer);
        let throw = Action::new("this.spawn", &[Argument::Text("spark"), Argument::Number(2.0)]);
        writer.begin_clip(physics("emitter")).unwrap();
        let keys = [PhysicsKey::new(0, 0.0).mode(Mode::Discrete).jump(-3).action(throw)];
        writer.add_physics_track("spawn", ValueKind::Bool, keys).unwrap();
        writer
            .add_prefab("emitter", SceneSettings::new(), [PrefabNode::new(0, "emitter").with_clip("emitter")])
            .unwrap();
        for name in ["menu", "level", "map", "spark", "shop", "scenes/shop"] {
            writer.add_prefab(name, SceneSettings::new().kept(name == "map"), [PrefabNode::new(0, name)]).unwrap();
        }
    })
}

/// A stage that shows `menu`, and a node outside it to run actions.
fn game() -> (Rig, Node) {
    let mut rig = Rig::with(&[props()]);
    rig.set_action_bank(Some(props())).unwrap();
    let menu = rig.add_scene_from(&props().prefab("menu").unwrap()).unwrap();
    rig.show_scene(menu, Fader::None).unwrap();
    let button = rig.root(&[]);
    rig.news();
    (rig, button)
}

fn names(rig: &Rig, scenes: impl Iterator<Item = Scene>) -> String {
    Vec::from_iter(scenes.map(|scene| rig.node_name(rig.scene_root(scene).unwrap()).unwrap())).join(" ")
}

/// Has a node in the active scene run these in its second step.
fn run_on_keys(rig: &mut Rig, calls: &[&str]) -> (Node, Vec<StageEvent<f32>>) {
    let clip = clip(physics("caller"), |writer| {
        for (nth, call) in calls.iter().enumerate() {
            writer
                .add_physics_track(&nth.to_string(), ValueKind::Number, [key(0, 0.0, ""), key(1, 0.0, call)])
                .unwrap();
        }
    });
    let caller = rig.actor(rig.active_scene().unwrap(), "", clip);
    (caller, rig.step(2))
}

fn spawned(events: Vec<StageEvent<f32>>) -> Vec<Node> {
    events
        .into_iter()
        .filter_map(|event| if let StageEvent::Spawned(node) = event { Some(node) } else { None })
        .collect()
}

#[test]
fn keys_and_buttons_change_scenes_and_modals_alike() {
    for is_key in [false, true] {
        let (mut rig, button) = game();
        for (call, stack, modals) in [
            ("showScene,level", "level menu", ""),
            ("game.replaceScene,shop,fader", "scenes/shop menu", ""),
            ("showModal,shop", "scenes/shop menu", "shop"),
            ("showModal,level", "scenes/shop menu", "shop level"),
            ("hideModal", "scenes/shop menu", "shop"),
            ("hideModal,,at once", "scenes/shop menu", ""),
            ("showScene,level", "level scenes/shop menu", ""),
            ("closeCurrentScene", "scenes/shop menu", ""),
            ("showScene,level", "level scenes/shop menu", ""),
            ("closeAllScenes,fader", "menu", ""),
        ] {
            match is_key {
                true => _ = run_on_keys(&mut rig, &[call]),
                false => rig.run_action(button, &action(call)).unwrap(),
            }
            assert_eq!(
                (names(&rig, rig.scene_stack()), names(&rig, rig.modals())),
                (stack.into(), modals.into()),
                "{call}"
            );
            assert_eq!(rig.covering_fader().is_some(), call.contains("Scene"));
            rig.step(30);
            assert_eq!(rig.shown_scene(), rig.scene_stack().next());
        }
    }
}

#[test]
fn without_a_bank_they_are_the_hosts_and_a_bank_reaches_clips_that_already_play() {
    let (mut rig, button) = game();
    assert!(rig.uses_bank(props()) && rig.action_bank().is_some());
    rig.set_action_bank(None).unwrap();
    rig.refuses(StageError::UnknownAction, |rig| rig.run_action(button, &action("showModal,shop")));
    assert_eq!(run_on_keys(&mut rig, &["showModal,shop"]).1, []);
    rig.instantiate(Clock::MAIN, &props().prefab("emitter").unwrap()).unwrap();
    assert_eq!(rig.step(3), []);
    rig.set_action_bank(Some(props())).unwrap();
    assert_eq!(spawned(rig.step(6)).len(), 2);
    Rig::new().refuses(Error::UnknownBank, |rig| rig.set_action_bank(Some(props())));
}

#[test]
fn a_key_may_close_the_scene_that_it_is_in_at_once() {
    let (mut rig, _) = game();
    rig.set_default_fader(Fader::None);
    let (caller, _) = run_on_keys(&mut rig, &["replaceScene,level", "this.spawn,emitter", "showModal,shop"]);
    assert!(rig.parent(caller).is_err());
    assert_eq!((names(&rig, rig.scene_stack()), names(&rig, rig.modals())), ("level".into(), "shop".into()));
}

#[test]
fn a_kept_scene_is_shown_again_as_it_was_left() {
    let (mut rig, button) = game();
    rig.set_default_fader(Fader::None);
    let visits = [(); 2].map(|()| {
        rig.run_action(button, &action("showScene,map")).unwrap();
        let map = rig.shown_scene().unwrap();
        rig.run_action(button, &action("closeCurrentScene")).unwrap();
        map
    });
    assert_eq!((visits[0], rig.scene_state(visits[0])), (visits[1], Ok(SceneState::Hidden)));
}

#[test]
fn what_is_missing_is_an_error_for_a_button_and_an_event_for_a_key() {
    for (call, error) in [
        ("showScene,nowhere", StageError::UnknownPrefab),
        ("showScene,level,nothing", StageError::UnknownPrefab),
        ("showModal", StageError::UnknownPrefab),
        ("hideModal", StageError::NoModal),
        ("closeCurrentScene", StageError::LastScene),
        ("this.spawn,nothing", StageError::UnknownPrefab),
        ("this.#nobody.spawn,spark", StageError::UnknownNode),
        ("currentScene.#nobody.play", StageError::UnknownNode),
    ] {
        let (mut rig, button) = game();
        rig.refuses(error, |rig| rig.run_action(button, &action(call)));
        let (caller, events) = run_on_keys(&mut rig, &[call]);
        assert_eq!(events, [StageEvent::ActionFailed(caller)], "{call}");
    }
    // A button, say, has such a method too.
    assert_eq!(run_on_keys(&mut game().0, &["this.parent.enable"]).1, []);
}

#[test]
fn with_no_room_an_event_says_so_and_nothing_is_left_half_made() {
    let animator = Capacity::new().channels(4).playbacks(4).tracks(8).clocks(4).events(32);
    let mut stage = fixed(StageCapacity::new(animator).nodes(2).fields(1).scenes(2), props());
    stage.set_action_bank(Some(props())).unwrap();
    let emitter = stage.instantiate(Clock::MAIN, &props().prefab("emitter").unwrap()).unwrap();
    // The scene would fit, but not with its fader.
    let before = stage.checksum();
    assert!(matches!(stage.run_action(emitter, &action("showScene,level")), Err(StageError::Full(_))));
    assert_eq!(stage.checksum(), before);
    stage.advance(steps(4));
    let own = |kind| if let EventKind::Stage(notice) = kind { Some(notice.into()) } else { None };
    let events: Vec<StageEvent<f32>> =
        std::iter::from_fn(|| stage.next_event()).filter_map(|event| own(event.kind)).collect();
    assert!(matches!(events[..], [StageEvent::Spawned(_), StageEvent::NoRoom(node)] if node == emitter), "{events:?}");

    let (mut rig, _) = game();
    let (caller, events) = run_on_keys(&mut rig, &["showModal,shop"; 9]);
    assert_eq!((events[0], rig.modals().count()), (StageEvent::NoRoom(caller), 8));
}

#[test]
fn a_copy_starts_where_the_node_is_and_flies_along_its_x() {
    let (mut rig, _) = game();
    let scene = rig.shown_scene().unwrap();
    let root = rig.scene_root(scene).unwrap();
    rig.put(root, X, 100.0);
    let arm = rig.node(scene, &[(X, 10.0), (Y, 20.0), (Rotation, core::f64::consts::FRAC_PI_2), (ScaleX, 3.0)]);
    let emitter = rig.instantiate(arm, &props().prefab("emitter").unwrap()).unwrap();
    rig.put(emitter, X, 1.0);
    let [spark] = spawned(rig.step(1))[..] else { panic!() };
    assert_eq!(rig.parent(spark), Ok(Some(root)));
    // It has moved in the step that made it.
    for (property, expected) in [(X, 10.0), (Y, 29.0), (SpeedX, 0.0), (SpeedY, 6.0), (Rotation, 0.0)] {
        assert_near(rig.get(spark, property), expected, 1e-4);
    }

    let layer = rig.add_node(scene, "layer").unwrap();
    [(X, 4.0), (ScaleY, 0.5)].into_iter().for_each(|(property, value)| rig.put(layer, property, value));
    let (prefab, path) = (Argument::Text("spark"), Argument::Text("currentScene.#layer"));
    let arguments = [prefab, Argument::Number(1.0), Argument::Number(1.0), Argument::Bool(true), path];
    (0..40).for_each(|_| rig.run_action(emitter, &Action::new("this.spawn", &arguments)).unwrap());
    let sparks = spawned(rig.news());
    for (property, expected) in [(X, 6.0), (Y, 46.0), (Rotation, core::f64::consts::FRAC_PI_2)] {
        assert_near(rig.get(sparks[0], property), expected, 1e-4);
    }
    let speeds = Vec::from_iter(sparks.iter().map(|&spark| rig.get(spark, SpeedY)));
    assert!(speeds.iter().all(|speed| (6.0..12.0).contains(speed)) && rig.children(layer).unwrap().count() == 40);
    assert!((10..30).contains(&speeds.iter().filter(|&&speed| speed < 9.0).count()), "{speeds:?}");
}

#[test]
fn a_spawner_can_be_hidden_switched_off_and_fired_once() {
    let (mut rig, button) = game();
    let emitter = rig.instantiate(button, &props().prefab("emitter").unwrap()).unwrap();
    let sparks = spawned(rig.step(9));
    assert_eq!((sparks.len(), rig.parent(sparks[0])), (3, Ok(None)));
    for (call, count) in [("this.#emitter.disable", 0), ("all.emitter.spawn", 1), ("all.emitter.enable", 3)] {
        rig.run_action(button, &action(call)).unwrap();
        assert_eq!(spawned(rig.step(9)).len(), count, "{call}");
    }
    rig.put(emitter, Visible, 0.0);
    assert_eq!(rig.step(9), []);
}
