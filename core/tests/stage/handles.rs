//! A handle or a name never stands for something else.

use tweenlet::clip::Property;
use tweenlet::play::{Capacity, Clock, Error, Options, Step};
use tweenlet::stage::{GaugeOptions, GaugeSide, StageCapacity, StageError, VecStage};

#[test]
fn stages_with_different_tags_refuse_each_others_handles() {
    let tags = [0, 1, 2, 128, 255];
    for (maker, user) in tags.into_iter().flat_map(|maker| tags.map(|user| (maker, user))) {
        let [(_, handles), (mut stage, _)] = [maker, user].map(|tag| {
            let mut stage = VecStage::<f32>::with_capacity(StageCapacity::new(Capacity::new().tag(tag))).unwrap();
            let x = stage.add_channel(0.0).unwrap();
            let handles = (
                x,
                stage.play(Step::to(x, 1.0)).unwrap(),
                stage.add_clock().unwrap(),
                stage.add_node(Clock::MAIN, "").unwrap(),
                stage.add_scene().unwrap(),
                stage.add_machine(Clock::MAIN).unwrap(),
                stage.add_gauge(Clock::MAIN, GaugeOptions::new(0.0, 1.0), 0.0).unwrap(),
            );
            (stage, handles)
        });
        let (x, run, clock, node, scene, machine, gauge) = handles;
        let is_taken = [
            stage.value(x).is_ok(),
            stage.pause(run).is_ok(),
            stage.play_with(Step::cue(0), Options::new().after(&[run])).is_ok(),
            stage.play(Step::to(x, 2.0)).is_ok(),
            stage.pause_clock(clock).is_ok(),
            stage.add_node(clock, "").is_ok(),
            stage.property(node, Property::X).is_ok(),
            stage.scene_root(scene).is_ok(),
            stage.clear_states(machine).is_ok(),
            stage.gauge_value(gauge, GaugeSide::Logical).is_ok(),
        ];
        assert_eq!(is_taken, [maker == user; 10], "{maker} and {user}");
    }
}

#[test]
fn names_with_one_crc_are_told_apart() -> Result<(), StageError> {
    let mut stage = VecStage::<f32>::new();
    let root = stage.add_node(Clock::MAIN, "")?;
    let nodes = [stage.add_node(root, "plumless")?, stage.add_node(root, "buckeroo")?];
    assert_eq!([stage.find_node(root, "plumless")?, stage.find_node(root, "buckeroo")?], nodes);

    let machine = stage.add_machine(root)?;
    stage.define_state(machine, "plumless", Step::cue(1), Options::new())?;
    assert_eq!(stage.define_state(machine, "buckeroo", Step::cue(2), Options::new()), Err(Error::SameCrc.into()));
    assert_eq!(stage.apply_state(machine, "buckeroo"), Err(StageError::UnknownState));
    assert!(stage.apply_state(machine, "plumless")?);
    Ok(())
}
