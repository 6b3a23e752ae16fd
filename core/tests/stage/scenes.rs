//! Scenes, faders, modals and delays. Frame 0 is the first step after a request.

use tweenlet::clip::{Bank, ClipDraft, Mark, Property, ValueKind};
use tweenlet::play::{Capacity, Error, EventKind, Options, Resource, Wake};
use tweenlet::stage::StageEvent::{self, *};
use tweenlet::stage::{
    Exit, Fader, Gauge, GaugeOptions, GaugeSide, Order, Part, Picture, Request, Scene, SceneState, StageCapacity,
    StageError, State,
};

use crate::rig::{Rig, add_fader, add_line, fixed, key, physics, steps};
use crate::sprites::add_strips;
use crate::support::{assert_near, bank, ms, to};

pub fn faders() -> Bank<'static, f32> {
    bank(|writer| {
        add_fader(writer);
        writer.begin_clip(ClipDraft::timed("wipe").labels(&[Mark::new("hide fader", ms(90).get())])).unwrap();
        add_line(writer, "x", &[(0, -90.0), (190, 100.0)]);
        writer.begin_clip(physics("stuck")).unwrap();
        writer.add_physics_track("alpha", ValueKind::Number, [key(0, 0.0, ""), key(5, 1.0, "")]).unwrap();
    })
}

/// Every way to have the stock fader's timing.
pub fn stock_faders(bank: Bank<'static, f32>) -> [Fader<'static, f32>; 4] {
    let (clip, prefab) = (bank.clip("fader").unwrap(), bank.prefab("fader").unwrap());
    [Fader::Default, Fader::BuiltIn, Fader::Clip(clip), Fader::Prefab(prefab)]
}

/// Scenes that count their steps, of which the first is shown.
fn theatre<const N: usize>() -> (Rig, [Scene; N]) {
    let mut rig = Rig::with(&[faders()]);
    let scenes = [(); N].map(|()| rig.scene());
    rig.show_scene(scenes[0], Fader::None).unwrap();
    assert_eq!(rig.news(), [SceneShown(scenes[0])]);
    (rig, scenes)
}

/// The events of some frames, each with its frame's number.
fn log(rig: &mut Rig, frames: std::ops::Range<u32>) -> Vec<(u32, StageEvent<f32>)> {
    frames.flat_map(|frame| rig.step(1).into_iter().map(move |event| (frame, event))).collect()
}

fn takes_input(rig: &Rig, scene: Scene) -> bool {
    rig.takes_input(rig.scene_root(scene).unwrap()).unwrap()
}

fn drawn(rig: &mut Rig, scenes: &[Scene]) -> Vec<Scene> {
    rig.layout();
    let scene_of = |node| scenes.iter().copied().find(|&scene| rig.scene_root(scene) == Ok(node));
    rig.views().filter_map(|view| scene_of(view.node)).collect()
}

#[test]
fn the_stock_fader_shoots_in_11_swaps_in_12_is_released_in_13_and_ends_in_24() {
    for stock in stock_faders(faders()) {
        let (mut rig, [old, new]) = theatre();
        rig.show_scene(new, stock).unwrap();
        let fader = rig.covering_fader().unwrap();
        for frame in 0..30 {
            let expected = match frame {
                11 => vec![Covered(fader)],
                12 => vec![SceneHidden(old), SceneShown(new)],
                24 => vec![Revealed(fader)],
                _ => vec![],
            };
            assert_eq!(rig.step(1), expected, "{stock:?} in frame {frame}");
            let state = match frame {
                0..13 => Some(SceneState::Covering),
                13..24 => Some(SceneState::Revealing),
                _ => None,
            };
            assert_eq!((rig.scene_state(fader).ok(), rig.is_covered()), (state, (11..13).contains(&frame)));
            assert_eq!([rig.steps_of(old), rig.steps_of(new)], [frame.min(11) + 1, frame.max(13) - 13]);
            assert_eq!([takes_input(&rig, old), takes_input(&rig, new)], [false, frame >= 13]);
        }
    }
}

#[test]
fn the_built_in_fader_is_a_black_sheet_that_is_opaque_at_the_swap() {
    let (mut rig, [_, new]) = theatre();
    rig.set_screen_size([320.0, 240.0]).unwrap();
    rig.show_scene(new, Fader::BuiltIn).unwrap();
    for (frames, opacity) in [(6, 5.0 / 11.0), (6, 1.0), (1, 1.0), (1, 1.0), (10, 1.0 / 11.0)] {
        rig.step(frames);
        rig.layout();
        let sheet = rig.views().last().unwrap();
        assert_eq!((sheet.picture, sheet.tint, sheet.bounds.unwrap().max), (Picture::Solid, [0; 3], [320.0, 240.0]));
        assert_near(sheet.opacity.into(), opacity, 1e-5);
    }
}

#[test]
fn a_timed_fader_waits_at_its_label() {
    let (mut rig, [old, new]) = theatre();
    rig.show_scene(new, Fader::Clip(faders().clip("wipe").unwrap())).unwrap();
    let fader = rig.covering_fader().unwrap();
    assert_eq!(log(&mut rig, 0..8), [(5, Covered(fader)), (6, SceneHidden(old)), (6, SceneShown(new))]);
    assert_near(rig.get(rig.scene_root(fader).unwrap(), Property::X), 0.0, 1e-4);
    assert_eq!(log(&mut rig, 8..20), [(13, Revealed(fader))]);
}

#[test]
fn a_fader_waits_while_the_host_loads_and_lets_it_sleep() {
    for stock in stock_faders(faders()) {
        let (mut rig, [old, new]) = theatre();
        rig.show_scene(new, stock).unwrap();
        let fader = rig.covering_fader().unwrap();
        rig.set_loading(true);
        assert_eq!((rig.step(100), rig.next_wake()), (vec![Covered(fader)], Wake::Idle));
        rig.set_loading(false);
        assert_eq!((rig.next_wake(), rig.step(1)), (Wake::NextFrame, vec![SceneHidden(old), SceneShown(new)]));
        rig.set_loading(true);
        assert_eq!((rig.step(100), rig.steps_of(new)), (vec![], 0));
        rig.set_loading(false);
        assert_eq!(log(&mut rig, 13..30), [(24, Revealed(fader))]);
    }
}

#[test]
fn the_fader_is_the_calls_or_the_outgoing_scenes_or_the_default() {
    let (bank, (mut rig, [first, second, third, fourth])) = (faders(), theatre());
    rig.set_default_fader(Fader::Clip(bank.clip("wipe").unwrap()));
    [first, second].into_iter().for_each(|scene| rig.set_scene_fader(scene, Fader::None).unwrap());
    for (scene, fader, swap) in [(second, Fader::BuiltIn, 13), (third, Fader::Default, 0), (fourth, Fader::Default, 7)]
    {
        rig.show_scene(scene, fader).unwrap();
        assert_eq!((0..30).find(|_| (rig.shown_scene() == Some(scene), rig.step(1)).0), Some(swap));
        rig.step(30);
    }
}

#[test]
fn requests_change_the_stack_at_once_and_drop_the_scenes_that_leave_it() {
    let (mut rig, scenes @ [root, a, kept, b, c]) = theatre();
    let living = |rig: &Rig| scenes.map(|scene| rig.scene_state(scene).is_ok());
    rig.set_scene_kept(kept, true).unwrap();
    [a, kept, a, b].into_iter().for_each(|scene| rig.show_scene(scene, Fader::None).unwrap());
    rig.replace_scene(c, Fader::BuiltIn).unwrap();
    assert_eq!((rig.scene_stack().collect(), rig.shown_scene()), (vec![c, a, kept, a, root], Some(b)));
    rig.close_scene(Fader::BuiltIn).unwrap();
    rig.close_scene(Fader::BuiltIn).unwrap();
    assert_eq!(living(&rig), [true, true, true, true, false]);
    rig.close_all_scenes(Fader::BuiltIn).unwrap();
    assert_eq!((rig.scene_stack().collect(), living(&rig)), (vec![root], [true, false, true, true, false]));
    rig.step(13);
    assert_eq!((drawn(&mut rig, &scenes), living(&rig)), (vec![root], [true, false, true, false, false]));
}

#[test]
fn while_a_fader_covers_the_top_at_the_swap_wins() {
    let (mut rig, [old, skipped, first, second]) = theatre();
    rig.show_scene(skipped, Fader::BuiltIn).unwrap();
    let fader = rig.covering_fader().unwrap();
    rig.step(5);
    rig.show_scene(first, Fader::None).unwrap();
    assert_eq!(log(&mut rig, 5..13), [(11, Covered(fader)), (12, SceneHidden(old)), (12, SceneShown(first))]);
    rig.show_scene(second, Fader::None).unwrap();
    assert_eq!(log(&mut rig, 13..30), [(13, SceneHidden(first)), (13, SceneShown(second)), (25, Revealed(fader))]);
    assert_eq!([rig.steps_of(skipped), rig.steps_of(first)], [0, 0]);
}

#[test]
fn a_request_that_is_undone_lets_the_fader_finish_with_no_swap() {
    let (mut rig, [_, new]) = theatre();
    rig.show_scene(new, Fader::BuiltIn).unwrap();
    let fader = rig.covering_fader().unwrap();
    rig.close_scene(Fader::BuiltIn).unwrap();
    assert_eq!(log(&mut rig, 0..30), [(11, Covered(fader)), (23, Revealed(fader))]);
}

#[test]
fn while_a_fader_reveals_a_request_starts_a_second() {
    let (mut rig, [old, new]) = theatre();
    rig.show_scene(new, Fader::BuiltIn).unwrap();
    let first = rig.covering_fader().unwrap();
    rig.step(20);
    rig.close_scene(Fader::BuiltIn).unwrap();
    let second = rig.covering_fader().unwrap();
    let expected = [
        (4, Revealed(first)),
        (11, Covered(second)),
        (12, SceneHidden(new)),
        (12, SceneShown(old)),
        (24, Revealed(second)),
    ];
    assert_eq!(log(&mut rig, 0..30), expected);
}

#[test]
fn modals_go_when_the_screen_is_covered_or_at_the_latest_at_the_swap() {
    let (mut rig, [old, new, early, late]) = theatre();
    rig.show_modal(early).unwrap();
    rig.show_scene(new, Fader::BuiltIn).unwrap();
    let fader = rig.covering_fader().unwrap();
    rig.show_modal(late).unwrap();
    rig.step(2);
    assert_eq!(drawn(&mut rig, &[late, fader, early, old]), [old, early, fader, late]);
    let expected = [
        (11, Covered(fader)),
        (11, ModalHidden(early)),
        (12, ModalHidden(late)),
        (12, SceneHidden(old)),
        (12, SceneShown(new)),
    ];
    assert_eq!((log(&mut rig, 2..13), rig.modals().count()), (expected.to_vec(), 0));
}

#[test]
fn a_fader_that_never_signals_can_be_skipped() {
    let (mut rig, [old, new, modal]) = theatre();
    rig.show_modal(modal).unwrap();
    rig.show_scene(new, Fader::Clip(faders().clip("stuck").unwrap())).unwrap();
    let fader = rig.covering_fader().unwrap();
    assert_eq!((rig.step(600), rig.shown_scene()), (vec![ModalShown(modal)], Some(old)));
    rig.skip_faders();
    assert_eq!(rig.news(), [Covered(fader), ModalHidden(modal), SceneHidden(old), SceneShown(new), Revealed(fader)]);
    assert_eq!((rig.step(3), rig.steps_of(new), takes_input(&rig, new)), (vec![], 3, true));
}

#[test]
fn the_top_modal_alone_runs_and_takes_input() {
    let (mut rig, all @ [scene, upper, lower]) = theatre();
    for modal in [lower, upper] {
        rig.step(2);
        rig.show_modal(modal).unwrap();
        assert_eq!((rig.news(), rig.active_scene()), (vec![ModalShown(modal)], Some(modal)));
    }
    rig.step(5);
    assert_eq!(all.map(|scene| (rig.steps_of(scene), takes_input(&rig, scene))), [(2, false), (5, true), (2, false)]);
    assert_eq!(drawn(&mut rig, &all), [scene, lower, upper]);

    rig.hide_modal(Some(lower), Exit::AtOnce).unwrap();
    assert_eq!((rig.step(1), drawn(&mut rig, &all)), (vec![ModalHidden(lower)], vec![scene, upper]));
    assert_eq!([rig.steps_of(scene), rig.steps_of(upper)], [2, 6]);
}

#[test]
fn a_hidden_modal_stops_and_loses_a_tenth_a_frame_while_the_scene_goes_on() {
    for (alpha, frames) in [(1.0, 10), (0.5, 5), (0.54, 6), (0.505, 5)] {
        let (mut rig, [scene, modal]) = theatre();
        let root = rig.scene_root(modal).unwrap();
        rig.put(root, Property::Alpha, alpha);
        rig.show_modal(modal).unwrap();
        rig.hide_modal(None, Exit::Fade).unwrap();
        assert_eq!([takes_input(&rig, scene), takes_input(&rig, modal)], [true, false]);
        for frame in 1..frames {
            rig.step(1);
            assert_near(rig.get(root, Property::Alpha), alpha * (1.0 - f64::from(frame) / f64::from(frames)), 1e-5);
            assert_eq!([rig.steps_of(scene), rig.steps_of(modal)], [frame, 0]);
        }
        rig.step(1);
        assert_eq!(rig.scene_state(modal), Err(StageError::Stale(Part::Scenes)));
    }
}

#[test]
fn the_parts_of_a_fading_modal_stand_still_and_can_be_read_until_it_has_gone() {
    let (strips, (mut rig, [_, modal])) = (bank(add_strips), theatre());
    rig.add_bank(strips.into()).unwrap();
    let [picture, x] = rig.channels();
    let sprite = rig.add_sprite(modal, picture, &strips.clip("hero/idle").unwrap()).unwrap();
    rig.request_clip(sprite, Request::new(&["left"])).unwrap();
    let machine = rig.add_machine(modal).unwrap();
    rig.define_state(machine, State::UPDATE, to(x, 100.0, 100), Options::new()).unwrap();
    rig.apply_states(machine, &[State::UPDATE; 2], Order::InTurn).unwrap();
    let gauge = rig.add_gauge(modal, GaugeOptions::new(0.0, 100.0), 0.0).unwrap();
    rig.play_gauge(gauge, GaugeSide::Displayed, to(Gauge::SLOT, 100.0, 100)).unwrap();
    rig.show_modal(modal).unwrap();
    rig.step(3);

    let look = |rig: &Rig| (rig.at(picture), rig.at(x), rig.gauge_value(gauge, GaugeSide::Displayed));
    let before = look(&rig);
    rig.hide_modal(None, Exit::Fade).unwrap();
    assert_eq!((rig.step(9), look(&rig)), (vec![ModalHidden(modal)], before));
    assert!(rig.sprite_status(sprite).is_ok() && rig.active_states(machine).is_ok());
    rig.step(1);
    assert!(look(&rig).2.is_err() && rig.sprite_status(sprite).is_err() && rig.active_states(machine).is_err());
}

#[test]
fn a_covering_fader_holds_a_fading_modal_and_with_it_the_scene() {
    let (mut rig, [old, new, modal]) = theatre();
    rig.show_modal(modal).unwrap();
    rig.hide_modal(None, Exit::Fade).unwrap();
    rig.step(5);
    rig.show_scene(new, Fader::BuiltIn).unwrap();
    rig.step(11);
    assert_eq!((rig.get(rig.scene_root(modal).unwrap(), Property::Alpha), rig.steps_of(old)), (0.5, 5));
    rig.step(1);
    assert!(rig.scene_state(modal).is_err());
}

#[test]
fn a_delay_freezes_with_its_scene_and_is_dropped_with_it() {
    let cues = |rig: &mut Rig, frames| {
        rig.advance(steps(frames));
        rig.kinds()
            .into_iter()
            .filter_map(|kind| if let EventKind::Cue { tag } = kind { Some(tag) } else { None })
            .collect::<Vec<_>>()
    };
    let (mut rig, [scene, over, modal]) = theatre();
    rig.delay(scene, steps(20), 1).unwrap();
    rig.delay(scene, steps(0), 2).unwrap();
    rig.delay(modal, steps(51), 3).unwrap();
    assert_eq!((cues(&mut rig, 0), cues(&mut rig, 3)), (vec![2], vec![]));
    rig.show_modal(modal).unwrap();
    assert!(cues(&mut rig, 50).is_empty());
    rig.hide_modal(None, Exit::Fade).unwrap();
    assert!(cues(&mut rig, 1).is_empty());
    rig.show_scene(over, Fader::None).unwrap();
    assert!(cues(&mut rig, 50).is_empty());
    rig.close_scene(Fader::BuiltIn).unwrap();
    assert_eq!((cues(&mut rig, 14 + 15), cues(&mut rig, 1), cues(&mut rig, 100)), (vec![], vec![1], vec![]));
}

#[test]
fn bad_requests_change_nothing() {
    let (mut rig, [root, modal, gone]) = theatre();
    rig.refuses(StageError::LastScene, |rig| rig.close_scene(Fader::Default));
    rig.refuses(StageError::NoModal, |rig| rig.hide_modal(None, Exit::Fade));
    rig.refuses(StageError::NoModal, |rig| rig.hide_modal(Some(root), Exit::Fade));
    rig.refuses(StageError::SceneInUse, |rig| rig.show_modal(root));
    rig.refuses(StageError::SceneInUse, |rig| rig.remove_scene(root));
    rig.refuses(Error::UnknownBank, |rig| rig.show_scene(modal, stock_faders(bank(add_fader))[3]));
    rig.show_modal(modal).unwrap();
    rig.refuses(StageError::SceneInUse, |rig| rig.show_scene(modal, Fader::Default));
    rig.remove_scene(gone).unwrap();
    rig.refuses(StageError::Stale(Part::Scenes), |rig| rig.replace_scene(gone, Fader::Default));
    rig.close_all_scenes(Fader::Default).unwrap();
    assert_eq!((rig.scene_stack().collect(), rig.covering_fader()), (vec![root], None));
}

#[test]
fn a_request_with_no_room_on_the_stack_or_for_its_fader_changes_nothing() {
    for ([stack, scenes, clocks, playbacks], error) in [
        ([2, 3, 4, 1], None),
        ([1, 3, 4, 1], Some(StageError::Full(Part::Stack))),
        ([2, 2, 4, 1], Some(StageError::Full(Part::Scenes))),
        ([2, 3, 3, 1], Some(Error::Full(Resource::Clocks).into())),
        ([2, 3, 4, 0], Some(Error::Full(Resource::Playbacks).into())),
    ] {
        let room = Capacity::new().channels(1).playbacks(playbacks).clocks(clocks as u8);
        let mut stage = fixed(StageCapacity::new(room).nodes(3).scenes(scenes).stack(stack), faders());
        let [old, new] = [(); 2].map(|()| stage.add_scene().unwrap());
        stage.show_scene(old, Fader::None).unwrap();
        let before = stage.checksum();
        assert_eq!(stage.show_scene(new, Fader::BuiltIn).err(), error);
        assert_eq!(stage.checksum() == before, error.is_some());
    }
}
