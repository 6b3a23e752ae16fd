//! Sliders and health bars.

use tweenlet::clip::Property;
use tweenlet::math::{Curve, Scalar};
use tweenlet::play::{CancelReason, Clock, EventKind, Options, Step, Wake};
use tweenlet::stage::GaugeSide::{Displayed, Logical};
use tweenlet::stage::{Exit, Gauge, GaugeInput, GaugeOptions, GaugeSource, Node, Part, StageError, StageEvent};

use crate::rig::{Rig, steps};
use crate::support::{assert_near, ms, num, to};

const PERCENT: GaugeOptions<f32> = GaugeOptions::new(0.0, 100.0).step(1.0);

/// A gauge at 0 on a node, and that node's parent.
fn slider(options: GaugeOptions<f32>) -> (Rig, Gauge, Node) {
    let mut rig = Rig::new();
    let panel = rig.root(&[]);
    let node = rig.node(panel, &[]);
    let gauge = rig.add_gauge(node, options, 0.0).unwrap();
    (rig, gauge, panel)
}

#[track_caller]
fn reads<S: Scalar>(rig: &Rig<S>, gauge: Gauge, logical: f64, displayed: f64) {
    assert_near(rig.gauge_value(gauge, Logical).unwrap().to_f64(), logical, 1e-4);
    assert_near(rig.gauge_value(gauge, Displayed).unwrap().to_f64(), displayed, 1e-3);
}

fn changed(gauge: Gauge, value: f32, source: GaugeSource) -> StageEvent<f32> {
    StageEvent::GaugeChanged { gauge, value, source }
}

fn a_value_is_snapped_to_steps_from_the_least_and_clamped<S: Scalar>() {
    let mut rig = Rig::<S>::with(&[]);
    for ([min, max, step], value, expected) in [
        ([0.0, 100.0, 1.0], 33.3, 33.0),
        ([0.0, 100.0, 1.0], 33.7, 34.0),
        ([0.0, 100.0, 0.0], 33.25, 33.25),
        ([0.0, 100.0, 1.0], 140.0, 100.0),
        ([-7.0, 8.0, 5.0], -30.0, -7.0),
        ([-7.0, 8.0, 5.0], 0.0, -2.0),
        ([0.0, 11.0, 4.0], 10.5, 11.0),
        ([0.0, 1.0, 0.125], 0.3, 0.25),
        ([3.0, 3.0, 1.0], 9.0, 3.0),
        ([-30_000.0, 30_000.0, 7.0], 29_000.0, 29_003.0),
    ] {
        let options = GaugeOptions::new(num(min), num(max)).step(num(step));
        let gauge = rig.add_gauge(Clock::MAIN, options, num(value)).unwrap();
        reads(&rig, gauge, expected, expected);
    }
}

both_scalars!(a_value_is_snapped_to_steps_from_the_least_and_clamped);

#[test]
fn c35_a_logical_tween_writes_the_real_value_and_the_bar_follows() {
    let (mut rig, gauge, _) = slider(PERCENT);
    rig.play_gauge(gauge, Logical, Step::to(Gauge::SLOT, 100.0).over(steps(3))).unwrap();
    assert_eq!(rig.step(1), [changed(gauge, 33.0, GaugeSource::Program)]);
    reads(&rig, gauge, 33.0, 33.0);
    assert_eq!(rig.step(9), [67.0, 100.0].map(|value| changed(gauge, value, GaugeSource::Program)));
    assert_eq!(rig.next_wake(), Wake::Idle);
}

#[test]
fn c36_a_display_tween_moves_only_the_bar_clamped_but_not_snapped() {
    let (mut rig, gauge, _) = slider(PERCENT);
    rig.play_gauge(gauge, Displayed, to(Gauge::SLOT, 125.0, 100)).unwrap();
    assert_eq!(rig.run(10), []);
    reads(&rig, gauge, 0.0, 12.5);
    assert_eq!(rig.run(100), []);
    reads(&rig, gauge, 0.0, 100.0);
}

#[test]
fn c36_a_health_bar_trails_by_hand_or_by_itself() {
    let (mut rig, by_hand, panel) = slider(PERCENT);
    rig.set_gauge(by_hand, Logical, 80.0).unwrap();
    rig.set_gauge(by_hand, Displayed, 100.0).unwrap();
    rig.play_gauge(by_hand, Displayed, to(Gauge::SLOT, 80.0, 100)).unwrap();
    let trailing = rig.add_gauge(panel, PERCENT.trail(ms(100), Curve::Linear), 100.0).unwrap();
    rig.set_gauge(trailing, Logical, 80.0).unwrap();
    assert_eq!(rig.run(25), [by_hand, trailing].map(|gauge| changed(gauge, 80.0, GaugeSource::Program)));
    [by_hand, trailing].into_iter().for_each(|gauge| reads(&rig, gauge, 80.0, 95.0));

    rig.set_gauge(trailing, Logical, 15.0).unwrap();
    rig.run(50);
    reads(&rig, trailing, 15.0, 55.0);
}

#[test]
fn c37_the_two_tweens_replace_each_other_even_if_read_only() {
    let (mut rig, gauge, _) = slider(PERCENT.read_only(true));
    rig.play_gauge(gauge, Logical, to(Gauge::SLOT, 100.0, 100)).unwrap();
    rig.run(40);
    rig.play_gauge(gauge, Displayed, to(Gauge::SLOT, 0.0, 100)).unwrap();
    assert!(rig.kinds().contains(&EventKind::Cancelled(CancelReason::Replaced)));
    rig.run(50);
    reads(&rig, gauge, 40.0, 20.0);
    rig.play_gauge(gauge, Logical, to(Gauge::SLOT, 60.0, 100)).unwrap();
    rig.run(50);
    reads(&rig, gauge, 50.0, 50.0);
    rig.refuses(StageError::NoInput, |rig| rig.input_gauge(gauge, GaugeInput::Press));
}

#[test]
fn c38_input_writes_and_hiding_cancel_a_tween_at_once() {
    type Interruption = fn(&mut Rig, Gauge, Node) -> Result<(), StageError>;
    let interruptions: [Interruption; 8] = [
        |rig, gauge, _| rig.input_gauge(gauge, GaugeInput::Press),
        |rig, gauge, _| rig.input_gauge(gauge, GaugeInput::Move(0.2)),
        |rig, gauge, _| rig.set_gauge(gauge, Logical, 0.0),
        |rig, gauge, _| rig.set_gauge_options(gauge, GaugeOptions::new(0.0, 50.0)),
        |rig, gauge, _| rig.set_gauge_options(gauge, PERCENT.read_only(true)),
        |rig, _, panel| rig.set_property(panel, Property::Visible, 0.0),
        |rig, _, panel| rig.set_property(panel, Property::Enabled, 0.0),
        |rig, _, panel| {
            let drawer = rig.root(&[(Property::Visible, 0.0)]);
            rig.set_parent(panel, drawer)
        },
    ];
    for (nth, interrupt) in interruptions.into_iter().enumerate() {
        let (mut rig, gauge, panel) = slider(PERCENT);
        let tween = rig.play_gauge(gauge, Displayed, to(Gauge::SLOT, 100.0, 100)).unwrap();
        rig.run(40);
        interrupt(&mut rig, gauge, panel).unwrap();
        assert!(rig.status(tween).is_err(), "{nth}");
        assert_eq!(rig.run(100), []);
        reads(&rig, gauge, 0.0, 0.0);
    }
}

#[test]
fn c38_being_hidden_by_an_animation_or_removed_cancels_a_tween() {
    let (mut rig, gauge, panel) = slider(PERCENT);
    let visible = rig.channel(panel, Property::Visible).unwrap();
    rig.play_with(to(visible, 0.0, 0), Options::new().delay(steps(3))).unwrap();
    rig.play_gauge(gauge, Logical, to(Gauge::SLOT, 100.0, 100)).unwrap();
    rig.run(500);
    reads(&rig, gauge, 50.0, 50.0);

    let tween = rig.play_gauge(gauge, Logical, to(Gauge::SLOT, 100.0, 100)).unwrap();
    rig.remove_node(panel).unwrap();
    assert!(rig.status(tween).is_err());
    rig.refuses(StageError::Stale(Part::Gauges), |rig| rig.set_gauge(gauge, Logical, 1.0));
}

#[test]
fn a_change_says_where_it_came_from_and_only_a_user_commits() {
    let (mut rig, gauge, _) = slider(PERCENT);
    rig.set_gauge(gauge, Logical, 20.0).unwrap();
    for input in [GaugeInput::Press, GaugeInput::Move(70.4), GaugeInput::Move(69.9), GaugeInput::Release] {
        rig.input_gauge(gauge, input).unwrap();
    }
    rig.set_gauge_options(gauge, GaugeOptions::new(0.0, 50.0)).unwrap();
    let expected = [
        changed(gauge, 20.0, GaugeSource::Program),
        changed(gauge, 70.0, GaugeSource::User),
        StageEvent::GaugeCommitted { gauge, value: 70.0 },
        changed(gauge, 50.0, GaugeSource::Program),
    ];
    assert_eq!(rig.news(), expected);
}

#[test]
fn bad_calls_on_a_gauge_change_nothing() {
    let (mut rig, gauge, panel) = slider(PERCENT);
    rig.play_gauge(gauge, Logical, to(Gauge::SLOT, 10.0, 100)).unwrap();
    rig.run(33);
    let not_finite = rig.add_channel(f32::NAN).unwrap_err();
    rig.refuses(not_finite, |rig| rig.set_gauge(gauge, Logical, f32::NAN));
    rig.refuses(not_finite, |rig| rig.input_gauge(gauge, GaugeInput::Move(f32::NAN)));
    rig.refuses(not_finite, |rig| rig.play_gauge(gauge, Displayed, Step::to(Gauge::SLOT, f32::NAN)));
    rig.refuses(StageError::InvalidRange, |rig| rig.set_gauge_options(gauge, GaugeOptions::new(1.0, 0.0)));
    rig.refuses(StageError::InvalidRange, |rig| rig.add_gauge(panel, PERCENT.step(-1.0), 0.0));

    let modal = rig.scene();
    rig.show_modal(modal).unwrap();
    rig.refuses(StageError::NoInput, |rig| rig.input_gauge(gauge, GaugeInput::Press));
    rig.hide_modal(None, Exit::Fade).unwrap();
    assert_eq!(rig.input_gauge(gauge, GaugeInput::Press), Ok(()));
}
