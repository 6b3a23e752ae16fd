//! Parts that play on a clock inside their node's.

use tweenlet::clip::Property;
use tweenlet::math::Q16;
use tweenlet::play::{Clock, Options};
use tweenlet::stage::{Fader, StageError};

use crate::rig::Rig;
use crate::support::to;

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
