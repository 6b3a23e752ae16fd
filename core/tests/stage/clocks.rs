//! Parts that play on a clock inside their node's.

use tweenlet::clip::Property;
use tweenlet::math::{Curve, Q16};
use tweenlet::play::{Clock, Options};
use tweenlet::stage::{Exit, Fader, GaugeOptions, GaugeSide, Request, StageError};

use crate::rig::Rig;
use crate::sprites::add_strips;
use crate::support::{bank, ms, to};

#[test]
fn slow_motion_and_hit_stop_multiply_and_a_modal_freezes_both() {
    let mut rig = Rig::new();
    let (game, pause) = (rig.scene(), rig.add_scene().unwrap());
    rig.show_scene(game, Fader::None).unwrap();
    let (world, own) = (rig.clock(game).unwrap(), rig.add_clock().unwrap());
    rig.set_clock_parent(own, Some(world)).unwrap();
    let hero = rig.node((game, own), &[(Property::SpeedX, 1.0)]);
    let (sword, machine, [glow]) =
        (rig.node(hero, &[(Property::SpeedX, 1.0)]), rig.add_machine(hero).unwrap(), rig.channels());
    rig.define_state(machine, "hit", to(glow, 60.0, 1000), Options::new()).unwrap();
    rig.apply_state(machine, "hit").unwrap();

    rig.set_clock_speed(world, Q16::from_num(0.5)).unwrap();
    rig.set_clock_speed(own, Q16::from_num(0.25)).unwrap();
    rig.step(80);
    rig.show_modal(pause).unwrap();
    rig.step(80);
    assert_eq!((rig.steps_of(game), [hero, sword].map(|node| rig.get(node, Property::X))), (40, [10.0; 2]));
    rig.shows(glow, 10.0);
}

#[test]
fn a_clock_that_would_not_stop_with_the_node_is_refused() {
    let mut rig = Rig::new();
    let (root, other, own) = (rig.root(&[]), rig.root(&[]), rig.add_clock().unwrap());
    rig.refuses(StageError::OutsideClock, |rig| rig.add_node((root, own), ""));
    rig.set_clock_parent(own, Some(Clock::MAIN)).unwrap();
    let hero = rig.node((root, own), &[]);
    rig.set_parent(hero, other).unwrap();
    rig.refuses(StageError::InvalidParent, |rig| rig.set_parent(root, hero));
}

#[test]
fn the_parts_on_a_clock_that_is_removed_move_out_to_its_parent() {
    let art = bank(add_strips);
    let mut rig = Rig::with(&[art]);
    let (game, own, [glow, image]) = (rig.scene(), rig.add_clock().unwrap(), rig.channels());
    let world = rig.clock(game).unwrap();
    rig.show_scene(game, Fader::None).unwrap();
    rig.set_clock_parent(own, Some(world)).and_then(|()| rig.set_clock_speed(own, Q16::from_num(0.25))).unwrap();
    let hero = rig.node((game, own), &[(Property::SpeedX, 1.0)]);
    let (machine, trailing) =
        (rig.add_machine(hero).unwrap(), GaugeOptions::new(0.0, 8.0).trail(ms(400), Curve::Linear));
    let gauge = rig.add_gauge(hero, trailing, 0.0).unwrap();
    let sprite = rig.add_sprite(hero, image, &art.clip("hero/duck").unwrap()).unwrap();
    rig.define_state(machine, "hit", to(glow, 4.0, 400), Options::new()).unwrap();
    rig.request_clip(sprite, Request::new(&["hit"]).lifetime(ms(500))).unwrap();
    rig.run(1000);

    rig.refuses(StageError::SceneRoot, |rig| rig.remove_clock(world));
    rig.remove_clock(own).unwrap();
    rig.apply_state(machine, "hit").and_then(|_| rig.set_gauge(gauge, GaugeSide::Logical, 8.0)).unwrap();
    rig.run(200);
    assert_eq!((rig.clock(hero), rig.get(hero, Property::X), rig.at(glow)), (Ok(world), 27.0, 2.0));
    assert_eq!((rig.gauge_value(gauge, GaugeSide::Displayed), rig.is_queued(sprite, "hit")), (Ok(4.0), Ok(true)));
    rig.run(50);
    assert_eq!(rig.sprite_status(sprite).unwrap().clip.name(), "hero/duck");
}

#[test]
fn a_root_that_outlives_the_scene_whose_clock_it_is_on_moves_to_the_main_one() {
    let mut rig = Rig::new();
    let scene = rig.scene();
    let clock = rig.clock(scene).unwrap();
    let score = rig.node(clock, &[(Property::SpeedX, 1.0)]);
    rig.remove_scene(scene).unwrap();
    rig.step(3);
    assert_eq!(rig.get(score, Property::X), 3.0);
}

#[test]
fn a_modal_that_fades_out_stops_the_clocks_inside_it_too() {
    let mut rig = Rig::new();
    let (modal, own) = (rig.scene(), rig.add_clock().unwrap());
    let outer = rig.clock(modal).unwrap();
    rig.set_clock_parent(own, Some(outer)).unwrap();
    let hero = rig.node((modal, own), &[]);
    let x = rig.channel(hero, Property::X).unwrap();
    rig.play_on(hero, to(x, 100.0, 1000), Options::new()).and_then(|_| rig.show_modal(modal)).unwrap();
    rig.run(250);
    rig.hide_modal(None, Exit::Fade).unwrap();
    rig.run(100);
    rig.shows(x, 25.0);
}
