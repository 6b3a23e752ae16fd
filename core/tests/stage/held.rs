//! Held states.

use tweenlet::clip::ClipDraft;
use tweenlet::math::Curve;
use tweenlet::play::{Capacity, Channel, Clock, Options, Step, StopAt, Wake};
use tweenlet::stage::{Machine, Order, Part, StageCapacity, StageError, StageEvent, State};

use crate::rig::{Rig, add_line, fixed};
use crate::support::{assert_near, clip, line, ms, spring, to};

/// `selected` takes the size to 10 and the glow to 1, and `hover`, which is above it, the size to 20. Each takes 100 ms.
struct Button {
    rig: Rig,
    machine: Machine,
    size: Channel,
    glow: Channel,
}

impl Button {
    fn new() -> Self {
        let mut rig = Rig::new();
        let (machine, [size, glow]) = (rig.add_machine(Clock::MAIN).unwrap(), rig.channels());
        let mut button = Self { rig, machine, size, glow };
        button.hold("selected", Step::parallel(&[to(size, 10.0, 100), to(glow, 1.0, 100)]), 0);
        button.hold("hover", to(size, 20.0, 100), 1);
        button
    }

    fn define(&mut self, state: &str, recipe: Step<f32>) {
        self.rig.define_state(self.machine, state, recipe, Options::new()).unwrap();
    }

    fn hold(&mut self, state: &str, recipe: Step<f32>, priority: i8) {
        self.rig.define_state(self.machine, state, recipe, Options::new().priority(priority)).unwrap();
        self.rig.set_state_held(self.machine, state, true).unwrap();
    }

    fn apply(&mut self, state: &str) -> bool {
        self.rig.apply_state(self.machine, state).unwrap()
    }

    fn stop(&mut self, state: &str) {
        self.rig.stop_state(self.machine, state, StopAt::Current).unwrap();
    }

    #[track_caller]
    fn after(&mut self, millis: u32, size: f64, glow: f64) {
        self.rig.run(millis);
        self.rig.shows(self.size, size);
        self.rig.shows(self.glow, glow);
    }

    fn active(&self) -> Vec<State> {
        self.rig.active_states(self.machine).unwrap().collect()
    }
}

#[test]
fn a_held_state_stays_in_force_and_its_channels_go_back_when_it_stops() {
    let mut button = Button::new();
    assert!(button.apply("selected"));
    assert_eq!((button.rig.run(500), button.active()), (vec![], vec!["selected".into()]));
    assert_eq!((button.rig.next_wake(), button.apply("selected")), (Wake::Idle, false));
    button.apply("hover");
    button.after(100, 20.0, 1.0);
    button.stop("hover");
    let ended = StageEvent::StateEnded { machine: button.machine, state: "hover".into(), is_last: true };
    assert_eq!(button.rig.news(), [ended]);
    button.after(50, 15.0, 1.0);
    button.after(50, 10.0, 1.0);
    button.stop("selected");
    button.after(50, 5.0, 0.5);
    button.after(50, 0.0, 0.0);
    assert_eq!((button.active(), button.rig.next_wake()), (vec![], Wake::Idle));
}

#[test]
fn a_lower_state_comes_and_goes_without_disturbing_a_higher_one() {
    let mut button = Button::new();
    button.apply("hover");
    button.after(25, 5.0, 0.0);
    button.apply("selected");
    button.after(25, 10.0, 0.25);
    button.stop("selected");
    button.after(50, 20.0, 0.125);
}

#[test]
fn a_state_that_is_not_held_borrows_a_channel_and_gives_it_back() {
    for (stops, rest) in [(false, 20.0), (true, 0.0)] {
        let mut button = Button::new();
        button.define("click", to(button.size, -40.0, 100));
        button.apply("hover");
        button.after(50, 10.0, 0.0);
        assert!(button.apply("click"));
        button.after(50, -15.0, 0.0);
        if stops {
            button.stop("hover");
        }
        button.after(100, (rest - 40.0) / 2.0, 0.0);
        button.after(50, rest, 0.0);
    }
}

#[test]
fn exit_ends_held_states_keeps_what_it_takes_and_blocks_more() {
    let mut button = Button::new();
    button.define("exit", to(button.glow, -1.0, 200));
    button.apply("selected");
    button.after(100, 10.0, 1.0);
    assert!(button.apply("exit") && !button.apply("hover"));
    assert_eq!(button.rig.news(), [StageEvent::StateCancelled { machine: button.machine, state: "selected".into() }]);
    button.after(500, 0.0, -1.0);
}

#[test]
fn the_way_back_has_the_pace_of_the_way_there() {
    let mut button = Button::new();
    button.hold("hover", to(button.size, 16.0, 400).curve(Curve::InQuad), 0);
    button.apply("hover");
    button.after(400, 16.0, 0.0);
    button.stop("hover");
    button.after(200, 12.0, 0.0);
    button.after(200, 0.0, 0.0);

    // It is the same as a spring that is given a new target, velocity and all.
    button.hold("hover", Step::to(button.size, 16.0).spring(spring()), 0);
    let [twin] = button.rig.channels();
    button.apply("hover");
    button.rig.play(Step::to(twin, 16.0).spring(spring())).unwrap();
    button.rig.run(50);
    button.stop("hover");
    button.rig.play(Step::to(twin, 0.0).spring(spring())).unwrap();
    button.rig.run(50);
    assert!(button.rig.at(twin) > 1.0);
    assert_near(button.rig.at(button.size), button.rig.at(twin), 1e-4);
}

#[test]
fn an_endless_state_beneath_plays_again() {
    let mut button = Button::new();
    button.hold("selected", Step::from_to(button.size, 1.0, 3.0).over(ms(100)).forever(), 0);
    button.apply("hover");
    button.apply("selected");
    button.after(300, 20.0, 0.0);
    button.stop("hover");
    button.after(1050, 2.0, 0.0);
}

#[test]
fn the_next_in_turn_starts_when_a_held_state_has_arrived() {
    let mut button = Button::new();
    button.define("blink", to(button.glow, 4.0, 100));
    button.rig.apply_states(button.machine, &["hover".into(), "blink".into()], Order::InTurn).unwrap();
    button.after(150, 20.0, 2.0);
    let ended = StageEvent::StateEnded { machine: button.machine, state: "blink".into(), is_last: true };
    assert_eq!(button.rig.run(50), [ended]);
}

#[test]
fn clearing_a_machine_sends_what_was_held_to_rest() {
    let mut button = Button::new();
    button.rig.set_rest(button.machine, button.size, 4.0).unwrap();
    button.rig.apply_states(button.machine, &["selected".into(), "hover".into()], Order::Together).unwrap();
    button.after(100, 20.0, 1.0);
    for (size, glow) in [(12.0, 0.5), (4.0, 0.0)] {
        button.rig.clear_states(button.machine).unwrap();
        button.after(50, size, glow);
    }
}

#[test]
fn a_held_clip_goes_back_over_its_fade_and_other_clips_leave_it_alone() {
    let mut button = Button::new();
    let raise = clip(ClipDraft::timed("raise"), |writer| {
        ["size", "glow"].into_iter().for_each(|track| add_line(writer, track, &[(0, 0.0), (100, 8.0)]));
    });
    let (nod, [head], machine) = (line(&[(0, 0.0), (100, 1.0)], &[]), button.rig.channels(), button.machine);
    [raise, nod].into_iter().for_each(|clip| button.rig.add_bank(clip.bank().into()).unwrap());
    let fade = Options::new().fade(ms(40), Curve::Linear);
    button.rig.define_clip_state(machine, "raise", &raise, &[button.size, button.glow], fade).unwrap();
    button.rig.set_state_held(machine, "raise", true).unwrap();
    button.rig.define_clip_state(machine, "nod", &nod, &[head], fade).unwrap();
    button.apply("hover");
    button.apply("raise");
    button.after(100, 20.0, 8.0);
    button.apply("nod");
    button.after(100, 20.0, 8.0);
    button.stop("raise");
    button.after(20, 20.0, 4.0);
    button.rig.shows(head, 1.0);
}

#[test]
fn holding_needs_a_state_and_a_field_for_each_channel_and_with_no_playback_the_way_back_is_a_jump() {
    let room = StageCapacity::new(Capacity::new().channels(2).playbacks(3).steps(16)).machines(1).states(2).fields(1);
    let mut stage = fixed(room, line(&[(0, 0.0)], &[]).bank());
    let (machine, [x, y]) =
        (stage.add_machine(Clock::MAIN).unwrap(), [0.0; 2].map(|at| stage.add_channel(at).unwrap()));
    assert_eq!(stage.set_state_held(machine, "both", true), Err(StageError::UnknownState));
    stage.define_state(machine, "both", Step::parallel(&[to(x, 1.0, 9), to(y, 1.0, 9)]), Options::new()).unwrap();
    stage.define_state(machine, "one", to(x, 8.0, 100), Options::new()).unwrap();
    let before = stage.checksum();
    assert_eq!(
        (stage.set_state_held(machine, "both", true), stage.checksum()),
        (Err(StageError::Full(Part::Fields)), before)
    );
    stage.set_state_held(machine, "one", true).unwrap();
    stage.apply_state(machine, "one").unwrap();
    stage.advance(ms(200));
    stage.play(to(y, 1.0, 900)).unwrap();
    stage.stop_state(machine, "one", StopAt::Current).unwrap();
    assert_eq!((stage.value(x), stage.validate()), (Ok(0.0), Ok(())));
}

#[test]
fn a_state_in_force_may_be_defined_again_on_a_channel_that_is_not_held() {
    let mut button = Button::new();
    let [other] = button.rig.channels();
    button.rig.set_rest(button.machine, other, 0.0).unwrap();
    button.apply("hover");
    button.define("hover", to(other, 1.0, 100));
    button.apply("selected");
    button.after(100, 10.0, 1.0);
}
