//! How a motion takes over: with a fading goto, in phase, or holding its start.

use tweenlet::math::{Curve, Scalar};
use tweenlet::play::{Clock, Error, EventKind, Misfit, Step};

use crate::support::{Rig, kept, line, ms, num, own, to};

fn a_goto_can_fade<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let run = rig.start_clip(&line(&[(0, 0.0), (1000, 100.0)], &[("late", 600)]), &[x], kept());
    rig.run(100);
    rig.goto_fading(run, "late", ms(200), Curve::Linear).unwrap();
    rig.shows(x, 10.0);
    rig.run(100);
    rig.shows(x, (10.0 + 70.0) / 2.0);
    rig.run(100);
    rig.shows(x, 80.0);
    rig.refuses(Error::UnknownLabel, |rig| rig.goto_fading(run, "never", ms(200), Curve::Linear));
}

fn a_fading_goto_near_the_end_makes_no_jump<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let run = rig.start_clip(&line(&[(0, 0.0), (1000, 100.0)], &[("late", 950)]), &[x], kept());
    rig.goto_fading(run, "late", ms(200), Curve::Linear).unwrap();
    assert_eq!(rig.clock_status(Clock::MAIN).unwrap().remaining, Some(own(200)));
    let mut before = 0.0;
    for _ in 0..30 {
        rig.run(10);
        assert!((before..before + 25.0).contains(&rig.at(x)), "from {before} to {}", rig.at(x));
        before = rig.at(x);
    }
    rig.shows(x, 100.0);
}

fn a_clip_in_phase_starts_as_far_through_its_pass<S: Scalar>() {
    let (mut rig, [x, y]) = Rig::<S>::new();
    let run = line(&[(0, 0.0), (400, 100.0)], &[("early", 50), ("late", 200)]);
    rig.start_clip(&line(&[(0, 0.0), (1000, 10.0)], &[]), &[x], kept().forever());
    rig.run(1250);
    rig.start_clip(&run, &[x], kept().forever().in_phase());
    rig.start_clip(&line(&[(0, 0.0), (400, 100.0)], &[]), &[y], kept().in_phase());
    let events = rig.run(200);
    rig.shows(x, 75.0);
    rig.shows(y, 50.0);
    assert_eq!(rig.names(&events), ["late"]);
    rig.refuses(Misfit::Phase.into(), |rig| rig.play_with(to(x, 1.0, 10), kept().in_phase()));
}

fn the_items_of_a_stagger_wait_at_their_start<S: Scalar>() {
    let (mut rig, items) = Rig::<S>::new::<3>();
    items.iter().for_each(|&item| rig.set_value(item, num(100.0)).unwrap());
    let fades = items.map(|item| Step::from_to(item, S::ZERO, num(100.0)).over(ms(100)));
    rig.start(Step::stagger(&fades, ms(100)).hold_start());
    rig.run(0);
    assert_eq!(items.map(|item| rig.at(item)), [0.0; 3]);
    rig.run(150);
    assert_eq!(items.map(|item| rig.at(item).round()), [100.0, 50.0, 0.0]);
}

fn a_later_step_does_not_hold_over_an_earlier_one<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let later = Step::from_to(x, num(50.0), num(60.0)).over(ms(100)).delay(ms(100));
    rig.start(Step::sequence(&[to(x, 10.0, 100), later]).hold_start());
    rig.run(50);
    rig.shows(x, 5.0);
    rig.run(100);
    rig.shows(x, 50.0);
}

fn a_clip_or_a_tween_holds_its_start_during_its_delay<S: Scalar>() {
    let (mut rig, [x, y]) = Rig::<S>::new();
    let (clip, holding) = (line(&[(0, 30.0), (100, 40.0)], &[("first", 0)]), kept().delay(ms(100)).hold_start());
    rig.start_clip(&clip, &[x], holding);
    rig.start_with(Step::from_to(y, num(70.0), S::ZERO).over(ms(100)), holding);
    assert_eq!(rig.run(50), Vec::<EventKind>::new());
    assert_eq!([rig.at(x), rig.at(y)], [30.0, 70.0]);
    rig.run(100);
    rig.shows(x, 35.0);
    rig.refuses(Misfit::FadeHold.into(), |rig| rig.play_clip(&clip, &[x], holding.fade(ms(9), Curve::Linear)));
}

both_scalars!(
    a_goto_can_fade,
    a_fading_goto_near_the_end_makes_no_jump,
    a_clip_in_phase_starts_as_far_through_its_pass,
    the_items_of_a_stagger_wait_at_their_start,
    a_later_step_does_not_hold_over_an_earlier_one,
    a_clip_or_a_tween_holds_its_start_during_its_delay,
);
