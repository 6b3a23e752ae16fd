//! Each faulty request has its own error, and changes nothing.

use tweenlet::clip::{ClipDraft, TimedKey, ValueKind};
use tweenlet::math::{Curve, Easing, Q16, Scalar, Ticks};
use tweenlet::play::{Channel, Error, Goal, Misfit, Options, Playback, Step, StopAt};

use crate::support::{Rig, clip, kept, line, ms, num, spring, to};

/// Both channels have an owner, which a refused play must not disturb.
fn busy<S: Scalar>() -> (Rig<S>, [Channel; 2], Playback) {
    let (mut rig, [x, y]) = Rig::new();
    let run = rig.start(Step::parallel(&[to(x, 100.0, 100), to(y, 100.0, 100)]));
    rig.run(30);
    (rig, [x, y], run)
}

#[track_caller]
fn refuses<S: Scalar>(rig: &mut Rig<S>, error: Error, step: Step<S>, options: Options) {
    rig.refuses(error, |rig| rig.play_with(step, options));
}

#[test]
fn numbers_that_are_not_finite_or_are_too_large_are_refused_everywhere() {
    let (mut rig, [x, y], run) = busy::<f32>();
    let range = Error::Range(f32::from_f64(f64::NAN).unwrap_err());
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 2e12] {
        let (points, nested) = ([[0.0, 0.0], [1.0, bad], [2.0, 0.0], [3.0, 0.0]], [to(y, 1.0, 10), Step::by(x, bad)]);
        for step in [
            Step::to(x, bad),
            Step::from(x, bad),
            Step::one(Goal::to(x, 0.0).velocity(bad)).spring(spring()),
            Step::to(x, 0.0).angle(bad),
            Step::path(x, y, &points),
            Step::sequence(&nested),
        ] {
            refuses(&mut rig, range, step, kept());
        }
        rig.refuses(range, |rig| rig.add_channel(bad));
        rig.refuses(range, |rig| rig.set_value(x, bad));
        rig.refuses(range, |rig| rig.stop(run, StopAt::Values(&[(x, 1.0), (y, bad)])));
    }
}

fn a_speed_outside_0_to_100_is_refused<S: Scalar>() {
    let (mut rig, [x, _], run) = busy::<S>();
    for speed in [-Q16::DELTA, Q16::from_num(100) + Q16::DELTA, Q16::MIN] {
        refuses(&mut rig, Error::Speed, to(x, 1.0, 10), kept().speed(speed));
        rig.refuses(Error::Speed, |rig| rig.set_speed(run, speed));
        rig.refuses(Error::Speed, |rig| rig.set_clock_speed(Default::default(), speed));
    }
}

fn nothing_of_zero_length_may_be_endless<S: Scalar>() {
    let (mut rig, [x, _], _) = busy::<S>();
    let (instants, tail) = ([to(x, 1.0, 0), Step::cue(1)], [to(x, 1.0, 10), Step::cue(1).forever()]);
    refuses(&mut rig, Error::EndlessZeroLength, Step::sequence(&instants), kept().forever());
    refuses(&mut rig, Error::EndlessZeroLength, Step::sequence(&tail), kept());
    refuses(&mut rig, Error::EndlessZeroLength, to(x, 1.0, 0).delay(ms(10)).forever(), kept());
    let still = line(&[(0, 1.0)], &[]);
    rig.add_bank(still.bank().into()).unwrap();
    rig.refuses(Error::EndlessZeroLength, |rig| rig.play_clip(&still, &[x], kept().forever()));
}

fn an_endless_step_cannot_be_followed_repeated_or_reversed<S: Scalar>() {
    let (mut rig, [x, _], _) = busy::<S>();
    let tail = [to(x, 1.0, 10).forever()];
    refuses(&mut rig, Error::EndlessNotLast, Step::sequence(&[Step::parallel(&tail), Step::cue(1)]), kept());
    refuses(&mut rig, Error::EndlessNotLast, Step::parallel(&[Step::sequence(&tail).repeat(1)]), kept());
    for options in [kept().repeat(1), kept().forever(), kept().reversed()] {
        refuses(&mut rig, Error::EndlessNotLast, Step::sequence(&tail), options);
    }
}

fn parallel_branches_goals_and_tracks_may_not_share_a_channel<S: Scalar>() {
    let (mut rig, [x, y], _) = busy::<S>();
    let later = [to(y, 1.0, 50), to(x, 1.0, 10)];
    refuses(&mut rig, Error::SharedChannel, Step::parallel(&[to(x, 1.0, 10), Step::sequence(&later)]), kept());
    refuses(&mut rig, Error::SharedChannel, Step::all(&[x, y, x].map(|own| Goal::to(own, S::ONE))), kept());
    let slots = [0, 1].map(|slot| to(Channel::slot(slot), 1.0, 10));
    refuses(&mut rig, Error::SharedChannel, Step::parallel(&slots), kept().slots(&[x, x]));
    refuses(&mut rig, Error::UnboundSlot, Step::parallel(&slots), kept().slots(&[x]));

    let vector = clip(ClipDraft::timed("vector"), |writer| {
        writer.add_timed_track("xy", ValueKind::Vector, [TimedKey::new(Ticks::ZERO, &[S::ONE; 2])]).unwrap();
    });
    rig.add_bank(vector.bank().into()).unwrap();
    rig.refuses(Error::SharedChannel, |rig| rig.play_clip(&vector, &[x, x], kept()));
    rig.refuses(Error::Width { expected: 2, found: 1 }, |rig| rig.play_clip(&vector, &[x], kept()));
}

fn nesting_stops_at_eight_and_steps_at_4096<S: Scalar>() {
    let (mut rig, [x, _], _) = busy::<S>();
    let nested = |depth| (1..depth).fold(to(x, 50.0, 10), |inner, _| Step::sequence(Box::leak(Box::new([inner]))));
    refuses(&mut rig, Error::TooDeep, nested(9), kept());
    refuses(&mut rig, Error::TooManySteps, Step::sequence(&vec![Step::wait(ms(1)); 4096]), kept());
    rig.start(nested(8));
    rig.run(10);
    assert_eq!(rig.at(x), 50.0);
}

fn times_that_overflow_are_refused<S: Scalar>() {
    let (mut rig, [x, _], _) = busy::<S>();
    let long = Step::wait(Ticks::MAX);
    refuses(&mut rig, Error::TooLong, Step::to(x, S::ONE).over(Ticks::new(1 << 31)), kept());
    refuses(&mut rig, Error::TooLong, to(x, 1.0, 10).delay(Ticks::MAX), kept().delay(ms(1)));
    refuses(&mut rig, Error::TooLong, Step::sequence(&[long, to(x, 1.0, 1)]), kept());
    refuses(&mut rig, Error::TooLong, Step::sequence(&[long.repeat(1)]), kept());
    refuses(&mut rig, Error::TooLong, Step::stagger(&[Step::cue(1); 3], Ticks::MAX), kept());
}

fn a_setting_that_does_not_suit_its_step_is_refused<S: Scalar>() {
    let (mut rig, [x, y], _) = busy::<S>();
    let (inner, points) = ([to(x, 1.0, 10)], [[S::ZERO; 2]; 5]);
    for (step, misfit) in [
        (to(x, 1.0, 10).spring(spring()), Misfit::ThrowDuration),
        (to(x, 1.0, 10).rotation(), Misfit::RotationWidth),
        (to(x, 1.0, 10).rounded().color(), Misfit::TwoStyles),
        (to(x, 1.0, 10).heading(y), Misfit::Heading),
        (to(x, 1.0, 10).angle(num(-360.0)), Misfit::Turn),
        (Step::one(Goal::to(x, S::ONE).velocity(S::ONE)), Misfit::Velocity),
        (Step::sequence(&inner).over(ms(10)), Misfit::GroupDuration),
        (Step::sequence(&inner).curve(Curve::InQuad), Misfit::GroupEasing),
        (Step::sequence(&inner).rounded(), Misfit::GroupStyle),
        (Step::cue(1).over(ms(10)), Misfit::GroupDuration),
        (Step::path(x, y, &points), Misfit::PathPoints),
        (Step::path(x, y, &points[..1]), Misfit::PathPoints),
        (Step::path(x, y, &points[..4]).color(), Misfit::PathStyle),
        (Step::path(x, y, &points[..4]).spring(spring()), Misfit::PathThrow),
    ] {
        refuses(&mut rig, Error::Misfit(misfit), step, kept());
    }
    refuses(&mut rig, Error::CustomEasing, to(x, 1.0, 10).ease(Easing::Custom(|x| x)), kept());
    refuses(&mut rig, Error::Misfit(Misfit::RecipeFade), to(x, 1.0, 10), kept().fade(ms(10), Curve::Linear));
}

fn stale_and_default_handles_are_refused<S: Scalar>() {
    let (mut rig, [x, y], run) = busy::<S>();
    let removed = rig.add_channel(S::ZERO).unwrap();
    rig.remove_channel(removed).unwrap();
    for channel in [removed, Channel::default()] {
        refuses(&mut rig, Error::StaleChannel, to(channel, 1.0, 10), kept());
        refuses(&mut rig, Error::StaleChannel, Step::sequence(&[to(x, 1.0, 10), to(channel, 1.0, 10)]), kept());
        rig.refuses(Error::StaleChannel, |rig| rig.remove_channel(channel));
        rig.refuses(Error::StaleChannel, |rig| rig.set_flag("armed", channel));
        rig.refuses(Error::StaleChannel, |rig| rig.stop(run, StopAt::Values(&[(y, S::ONE), (channel, S::ONE)])));
    }
    rig.refuses(Error::StalePlayback, |rig| rig.pause(Playback::default()));
    refuses(&mut rig, Error::StalePlayback, to(x, 1.0, 10), kept().with(Playback::default()));
    rig.refuses(Error::Unsupported, |rig| rig.goto(run, "label"));
}

fn sums_that_leave_the_range_saturate<S: Scalar>() {
    let top = S::from_f64(2f64.powi(40)).or(S::from_f64(32_767.0)).unwrap();
    let (mut rig, [x]) = Rig::<S>::new();
    rig.start(Step::sequence(&[Step::by(x, top).over(ms(10)); 3]));
    rig.run(25);
    assert!(rig.at(x) >= top.to_f64());
    assert_eq!(S::from_f64(rig.at(x)).ok(), rig.value(x).ok());
}

both_scalars!(
    a_speed_outside_0_to_100_is_refused,
    nothing_of_zero_length_may_be_endless,
    an_endless_step_cannot_be_followed_repeated_or_reversed,
    parallel_branches_goals_and_tracks_may_not_share_a_channel,
    nesting_stops_at_eight_and_steps_at_4096,
    times_that_overflow_are_refused,
    a_setting_that_does_not_suit_its_step_is_refused,
    stale_and_default_handles_are_refused,
    sums_that_leave_the_range_saturate,
);
