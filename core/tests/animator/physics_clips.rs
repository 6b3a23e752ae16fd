//! Physics clips in an animator: their steps, controls, actions and rest.

use fastrand::Rng;
use tweenlet::clip::{Action, Argument, Clip, ClipDraft, Mark, Mode, PhysicsKey, ValueKind};
use tweenlet::math::{Curve, Q16, Scalar, Smoothing, Ticks};
use tweenlet::play::{Channel, Error, EventKind, Misfit, Options, Playback, PlaybackState, StopAt, Wake};

use crate::random::banks::{CLIPS, random_bank};
use crate::random::seeds;
use crate::support::{Rig, assert_near, clip, kept, leak, ms, num, spring, to};

const STEP: u32 = Ticks::STEP.get();

fn key<S: Scalar>(time: u32, value: f64, mode: Mode) -> PhysicsKey<'static, S> {
    PhysicsKey::new(time, num(value)).mode(mode)
}

fn action<S: Scalar>(name: &'static str, texts: &[&'static str]) -> Action<'static, S> {
    Action::new(name, leak(texts.iter().map(|text| Argument::Text(text)).collect()))
}

fn physics<S: Scalar>(labels: &[(&str, u32)], tracks: &[&[PhysicsKey<S>]]) -> Clip<'static, S> {
    let labels: Vec<_> = labels.iter().map(|&(name, time)| Mark::new(name, time)).collect();
    clip(ClipDraft::physics("clip", Smoothing::PRESETS[0].1).labels(&labels), |writer| {
        for (name, keys) in ["x", "y"].iter().zip(tracks) {
            writer.add_physics_track(name, ValueKind::Number, keys.iter().copied()).unwrap();
        }
    })
}

/// Its first step arrives at 0, and each of the next ten adds 10.
fn ramp<S: Scalar>() -> Clip<'static, S> {
    physics(&[("start", 0), ("middle", 5)], &[&[key(0, 0.0, Mode::Linear), key(10, 100.0, Mode::Linear)]])
}

/// Makes `call` on its third step. It shows 1 a step after going to "one", and 2 after going to "two".
fn junction<S: Scalar>(call: Action<'static, S>) -> Clip<'static, S> {
    let keys = [(0, 0.0), (2, 0.0), (100, 1.0), (200, 2.0)].map(|(time, value)| key(time, value, Mode::Discrete));
    physics(&[("one", 100), ("two", 200)], &[&[keys[0], keys[1].action(call), keys[2], keys[3]]])
}

fn playing<S: Scalar>(clip: &Clip<S>, options: Options) -> (Rig<S>, Channel, Playback) {
    let (mut rig, [x]) = Rig::new();
    let run = rig.start_clip(clip, &[x], options);
    (rig, x, run)
}

fn step<S: Scalar>(rig: &mut Rig<S>, steps: u32) -> Vec<EventKind> {
    rig.advance(Ticks::new(steps * STEP));
    rig.kinds()
}

fn a_played_clip_has_the_very_bits_of_its_stepped_tracks<S: Scalar>() {
    for seed in seeds(300) {
        for clip in random_bank::<S>(&mut Rng::with_seed(seed)).clips().skip(CLIPS / 2) {
            let tracks: Vec<_> = clip.tracks().map(|track| track.physics().unwrap()).collect();
            if tracks.iter().flat_map(|track| track.keys()).any(|key| key.shift.is_some() || key.action.is_some()) {
                continue;
            }
            let (mut rig, channels) = Rig::new::<3>();
            let run = rig.start_clip(&clip, &channels[..tracks.len()], kept().paused(false));
            step(&mut rig, clip.delay());
            let mut motions: Vec<_> = tracks.iter().map(|track| track.start(|_| 0)).collect();
            for index in 0..80 {
                if index == 50 {
                    rig.goto(run, "a").unwrap();
                }
                step(&mut rig, 1);
                for (nth, (track, motion)) in tracks.iter().zip(&mut motions).enumerate() {
                    if index == 50 {
                        track.jump(motion, clip.label("a").unwrap());
                    }
                    track.step(motion, |_| 0);
                    let found = (rig.values()[nth], rig.track_time(run, nth).unwrap());
                    assert_eq!(found, (motion.value(), motion.time()), "seed {seed}, step {index}");
                }
            }
        }
    }
}

fn it_steps_only_when_its_clock_completes_a_sixtieth<S: Scalar>() {
    let (mut rig, x, _) = playing(&ramp::<S>(), kept());
    rig.advance(Ticks::new(3 * STEP - 1));
    rig.shows(x, 10.0);
    rig.advance(Ticks::new(1));
    rig.shows(x, 20.0);
}

fn a_delay_is_rounded_to_steps_and_slept_through<S: Scalar>() {
    let (mut rig, x, run) = playing(&ramp::<S>(), kept().delay(ms(45)));
    assert_eq!(rig.status(run).unwrap().delay, Ticks::new(3 * STEP));
    assert_eq!(rig.next_wake(), Wake::After(Ticks::new(4 * STEP)));
    assert_eq!((step(&mut rig, 3), step(&mut rig, 1)), (vec![], vec![EventKind::Started]));
    step(&mut rig, 1);
    rig.shows(x, 10.0);
}

fn a_pause_keeps_the_delay_the_clocks_and_the_velocity<S: Scalar>() {
    let (mut rig, x, run) = playing(&ramp::<S>(), kept().delay(Ticks::new(2 * STEP)));
    for steps in [1, 4, 2] {
        rig.pause(run).unwrap();
        step(&mut rig, 7);
        rig.resume(run).unwrap();
        step(&mut rig, steps);
    }
    rig.shows(x, 40.0);
    assert_eq!(rig.track_time(run, 0), Ok(5));
}

fn a_goto_takes_effect_on_the_next_step_and_the_last_call_wins<S: Scalar>() {
    let (mut rig, x, run) = playing(&ramp::<S>(), kept());
    step(&mut rig, 2);
    rig.pause(run).unwrap();
    rig.goto(run, "start").and_then(|()| rig.goto(run, "middle")).unwrap();
    rig.shows(x, 10.0);
    step(&mut rig, 1);
    rig.shows(x, 10.0 + 90.0 / 5.0);
    assert_eq!(rig.track_time(run, 0), Ok(6));
}

fn only_a_recursive_goto_drops_the_delay_and_forgives_a_missing_label<S: Scalar>() {
    let (mut plain, x, run) = playing(&ramp::<S>(), kept().delay(ms(500)));
    let mut recursive = plain.clone();
    plain.refuses(Error::UnknownLabel, |rig| rig.goto(run, "nowhere"));
    recursive.goto_recursive(run, "nowhere").unwrap();
    assert_eq!(recursive.checksum(), plain.checksum());
    plain.goto(run, "middle").and_then(|()| recursive.goto_recursive(run, "middle")).unwrap();
    step(&mut plain, 1);
    step(&mut recursive, 1);
    plain.shows(x, 0.0);
    recursive.shows(x, 20.0);
}

fn a_stop_action_pauses_after_all_tracks_have_stepped<S: Scalar>() {
    let stopping = [key(0, 0.0, Mode::Linear), key(2, 2.0, Mode::Linear).action(action("this.stop", &[]))];
    let clip = physics::<S>(&[], &[&stopping, &[key(0, 0.0, Mode::Linear), key(10, 100.0, Mode::Linear)]]);
    let (mut rig, [x, y]) = Rig::new();
    let run = rig.start_clip(&clip, &[x, y], kept());
    step(&mut rig, 20);
    assert_eq!((rig.state(run), rig.next_wake()), (PlaybackState::Paused, Wake::Idle));
    rig.shows(y, 20.0);
    rig.resume(run).unwrap();
    step(&mut rig, 1);
    rig.shows(y, 30.0);
}

fn an_action_is_an_event_with_its_arguments_and_time<S: Scalar>() {
    let (mut rig, ..) = playing(&junction::<S>(action("Sound.play", &["ping"])), kept());
    rig.advance(ms(100));
    let event = rig.events()[1];
    let EventKind::Action(id) = event.kind else { panic!("{event:?}") };
    let found = rig.action(id).unwrap();
    assert_eq!((found.name(), event.time), ("Sound.play", Ticks::new(3 * STEP)));
    assert!(found.arguments().eq([Argument::Text("ping")]));
}

fn a_random_goto_depends_on_the_seed_and_takes_each_way<S: Scalar>() {
    let (rig, x, _) = playing(&junction::<S>(action("this.gotoRandomLabel", &["one", "", "two"])), kept());
    let mut counts = [0; 3];
    for seed in 0..300 {
        let mut rig = rig.clone();
        rig.set_seed(seed);
        step(&mut rig, 4);
        counts[rig.at(x) as usize] += 1;
    }
    assert!(counts.iter().all(|count| (65..135).contains(count)), "{counts:?}");
}

fn a_conditional_goto_reads_its_flag<S: Scalar>() {
    for (invert, flag, expected) in
        [("", None, 0.0), ("", Some(0.0), 0.0), ("", Some(1.0), 2.0), ("not", None, 2.0), ("not", Some(1.0), 0.0)]
    {
        let (mut rig, x, _) = playing(&junction::<S>(action("this.gotoLabelIf", &["two", "armed", invert])), kept());
        if let Some(value) = flag {
            let channel = rig.add_channel(num(value)).unwrap();
            rig.set_flag("armed", channel).unwrap();
        }
        step(&mut rig, 4);
        assert_eq!(rig.at(x), expected, "{invert:?}, {flag:?}");
    }
}

fn a_condition_sees_a_driven_flag_as_it_is_in_the_middle_of_an_advance<S: Scalar>() {
    for (delay, expected) in [(40, 2.0), (60, 0.0)] {
        let (mut rig, x, _) = playing(&junction::<S>(action("this.gotoLabelIf", &["two", "armed"])), kept());
        let flag = rig.add_channel(S::ZERO).unwrap();
        rig.set_flag("armed", flag).unwrap();
        rig.start(to(flag, 1.0, 100).delay(ms(delay)));
        step(&mut rig, 20);
        assert_eq!(rig.at(x), expected);
    }
}

fn a_shift_delays_tracks_together_by_up_to_its_amount<S: Scalar>() {
    let keys = [key::<S>(0, 0.0, Mode::Discrete), key(2, 0.0, Mode::Discrete).shift(-3), key(50, 1.0, Mode::Discrete)];
    let (clip, mut seen) = (physics(&[], &[&keys, &keys]), std::collections::BTreeSet::new());
    for seed in 0..50 {
        let (mut rig, channels) = Rig::new::<2>();
        rig.set_seed(seed);
        let run = rig.start_clip(&clip, &channels, kept());
        step(&mut rig, 10);
        assert_eq!(rig.track_time(run, 0), rig.track_time(run, 1));
        seen.insert(rig.track_time(run, 0).unwrap());
    }
    assert!(seen.into_iter().eq(7..=10));
}

fn each_track_has_a_clock_of_its_own<S: Scalar>() {
    let looping = |length, back| [key::<S>(0, 0.0, Mode::Linear), key(length, 1.0, Mode::Linear).jump(back)];
    let (mut rig, channels) = Rig::new::<2>();
    let run = rig.start_clip(&physics(&[], &[&looping(4, 0), &looping(6, -5)]), &channels, kept());
    step(&mut rig, 8);
    assert_eq!([0, 1, 2].map(|track| rig.track_time(run, track)), [Ok(4), Ok(-3), Err(Error::UnknownTrack)]);
}

fn it_rests_once_and_a_goto_wakes_it<S: Scalar>() {
    let (mut rig, x, run) = playing(&ramp::<S>(), kept());
    assert_eq!((step(&mut rig, 11), step(&mut rig, 50)), (vec![EventKind::Started, EventKind::Rested], vec![]));
    assert_eq!((rig.next_wake(), rig.owner(x), rig.at(x)), (Wake::Idle, Ok(Some(run)), 100.0));
    assert!(rig.status(run).unwrap().is_resting);
    rig.goto(run, "start").unwrap();
    assert_eq!(step(&mut rig, 4), []);
    rig.shows(x, 30.0);
    assert_eq!(step(&mut rig, 20), [EventKind::Rested]);
}

fn its_rest_releases_a_follower_in_the_middle_of_an_advance<S: Scalar>() {
    let (mut rig, _, run) = playing(&ramp::<S>(), kept());
    let y = rig.add_channel(S::ZERO).unwrap();
    rig.start_with(to(y, 100.0, 100), kept().after(&[run]));
    step(&mut rig, 11 + 3);
    rig.shows(y, 50.0);
}

fn a_seek_replays_the_steps_silently_in_either_direction<S: Scalar>() {
    let keys = [key::<S>(0, 0.0, Mode::Smooth), key(9, 80.0, Mode::Smooth).shift(-4).action(action("ping", &[]))];
    let (fresh, x, run) = playing(&physics(&[], &[&[keys[0], keys[1], key(30, 5.0, Mode::Smooth).jump(0)]]), kept());
    let mut sought = fresh.clone();
    for steps in [70, 12, 13, 0, 45] {
        let mut played = fresh.clone();
        step(&mut played, steps);
        sought.seek(run, steps * STEP).unwrap();
        assert_eq!((sought.at(x), sought.kinds()), (played.at(x), vec![]));
        let mut sought = sought.clone();
        step(&mut played, 25);
        step(&mut sought, 25);
        assert_eq!((sought.at(x), sought.track_time(run, 0)), (played.at(x), played.track_time(run, 0)));
    }
}

fn advance_to_fires_actions_and_only_goes_forwards<S: Scalar>() {
    let (mut rig, _, run) = playing(&junction::<S>(action("ping", &[])), kept());
    rig.advance_to(run, 5 * STEP).unwrap();
    assert_eq!(rig.unread_names(), ["ping"]);
    rig.refuses(Error::Unsupported, |rig| rig.advance_to(run, 0u64));
    rig.refuses(Error::TooLong, |rig| rig.seek(run, 1u64 << 32));
}

fn a_spring_takes_over_its_velocity<S: Scalar>() {
    let (mut rig, x, _) = playing(&ramp::<S>(), kept());
    step(&mut rig, 4);
    assert_near(rig.velocity(x).unwrap().to_f64(), 600.0, 0.1);
    rig.start(tweenlet::play::Step::to(x, S::ZERO).spring(spring()));
    assert_near(rig.velocity(x).unwrap().to_f64(), 600.0, 0.6);
}

fn at_a_speed_it_takes_the_same_steps_sooner_or_later<S: Scalar>() {
    for seed in seeds(100) {
        let bank = random_bank::<S>(&mut Rng::with_seed(seed));
        let clip = bank.clips().nth(CLIPS - 1).unwrap();
        let after = |speed: f64, steps| {
            let (mut rig, channels) = Rig::<S>::new::<3>();
            rig.start_clip(&clip, &channels[..clip.width()], kept().speed(Q16::from_num(speed)));
            let events = step(&mut rig, steps);
            (rig.values().to_vec(), rig.names(&events))
        };
        for (speed, steps) in [(0.25, 120), (1.5, 20), (3.0, 10)] {
            assert_eq!(after(speed, steps), after(1.0, 30), "seed {seed} at {speed}");
        }
    }
}

fn a_seek_works_at_any_speed<S: Scalar>() {
    for speed in [0.0, 0.5, 3.0] {
        let (mut rig, x, run) = playing(&ramp::<S>(), kept());
        step(&mut rig, 3);
        rig.set_speed(run, Q16::from_num(speed)).unwrap();
        for steps in [8, 5] {
            rig.seek(run, u64::from(steps * STEP)).unwrap();
            rig.shows(x, f64::from(steps - 1) * 10.0);
        }
        assert_eq!(
            rig.status(run).map(|status| (status.state, status.speed)),
            Ok((PlaybackState::Playing, Q16::from_num(speed)))
        );
        rig.set_speed(run, Q16::ONE).unwrap();
        step(&mut rig, 2);
        rig.shows(x, 60.0);
    }
}

fn ahead_it_is_read_between_its_steps<S: Scalar>() {
    let (mut rig, x, run) = playing(&ramp::<S>(), kept());
    step(&mut rig, 3);
    let ahead = |rig: &Rig<S>, ticks| rig.value_ahead(x, Ticks::new(ticks)).unwrap().to_f64();
    assert_near(ahead(&rig, STEP / 4), 22.5, 1e-3);
    assert_near(ahead(&rig, 5 * STEP / 2), 45.0, 1e-3);
    rig.set_speed(run, Q16::from_num(2)).unwrap();
    assert_near(ahead(&rig, STEP / 4), 25.0, 1e-3);
    rig.refuses(Error::TooFarAhead, |rig| rig.value_ahead(x, ms(1001)));
}

fn it_takes_no_phase_repeat_reversal_fade_or_end<S: Scalar>() {
    let (mut rig, x, run) = playing(&ramp::<S>(), kept());
    for (options, misfit) in [
        (kept().in_phase(), Misfit::Phase),
        (kept().repeat(1), Misfit::PhysicsRepeat),
        (kept().reversed(), Misfit::PhysicsReverse),
        (kept().fade(ms(9), Curve::Linear), Misfit::PhysicsFade),
    ] {
        rig.refuses(Error::Misfit(misfit), |rig| rig.play_clip(&ramp(), &[x], options));
    }
    rig.refuses(Misfit::PhysicsReverse.into(), |rig| rig.reverse(run));
    rig.refuses(Error::Unsupported, |rig| rig.finish(run));
    rig.refuses(Error::Unsupported, |rig| rig.stop(run, StopAt::End));
    rig.refuses(Error::Unsupported, |rig| rig.final_value(x));
}

fn a_track_that_stands_still_has_no_velocity<S: Scalar>() {
    let keys = [key::<S>(0, 0.0, Mode::Linear), key(2, 20.0, Mode::Linear), key(50, 0.0, Mode::Discrete)];
    let (mut rig, x, run) = playing(&physics(&[], &[&keys]), kept());
    step(&mut rig, 10);
    assert_eq!(rig.velocity(x), Ok(S::ZERO));
    rig.pause(run).and_then(|()| rig.resume(run)).unwrap();
    assert_eq!(rig.velocity(x), Ok(S::ZERO));
}

fn a_condition_on_a_later_track_reads_the_same_after_a_pause<S: Scalar>() {
    let asking = key::<S>(1, 0.0, Mode::Discrete).action(action("this.gotoLabelIf", &["far", "y"]));
    let through_zero = [key(0, 10.0, Mode::Linear), key(2, -10.0, Mode::Linear)];
    let clip = physics(&[("far", 100)], &[&[key(0, 0.0, Mode::Discrete), asking], &through_zero]);
    let (mut calm, channels) = Rig::new::<2>();
    let run = calm.start_clip(&clip, &channels, kept());
    step(&mut calm, 1);
    let mut paused = calm.clone();
    paused.pause(run).and_then(|()| paused.resume(run)).unwrap();
    step(&mut calm, 2);
    step(&mut paused, 2);
    assert_eq!(calm.track_time(run, 0), paused.track_time(run, 0));
}

fn a_condition_on_its_own_track_reads_the_value_from_before_the_key<S: Scalar>() {
    let asking = key::<S>(2, 0.0, Mode::Discrete).action(action("this.gotoLabelIf", &["far", "lit"]));
    let labels = [Mark::new("far", 100)];
    let switch = clip(ClipDraft::physics("switch", Smoothing::PRESETS[0].1).labels(&labels), |writer| {
        writer.add_physics_track("lit", ValueKind::Bool, [key(0, 1.0, Mode::Discrete), asking]).unwrap();
    });
    let (mut rig, _, run) = playing(&switch, kept());
    step(&mut rig, 4);
    assert_eq!(rig.track_time(run, 0), Ok(101));
}

both_scalars!(
    a_played_clip_has_the_very_bits_of_its_stepped_tracks,
    it_steps_only_when_its_clock_completes_a_sixtieth,
    a_delay_is_rounded_to_steps_and_slept_through,
    a_pause_keeps_the_delay_the_clocks_and_the_velocity,
    a_goto_takes_effect_on_the_next_step_and_the_last_call_wins,
    only_a_recursive_goto_drops_the_delay_and_forgives_a_missing_label,
    a_stop_action_pauses_after_all_tracks_have_stepped,
    an_action_is_an_event_with_its_arguments_and_time,
    a_random_goto_depends_on_the_seed_and_takes_each_way,
    a_conditional_goto_reads_its_flag,
    a_condition_sees_a_driven_flag_as_it_is_in_the_middle_of_an_advance,
    a_shift_delays_tracks_together_by_up_to_its_amount,
    each_track_has_a_clock_of_its_own,
    it_rests_once_and_a_goto_wakes_it,
    its_rest_releases_a_follower_in_the_middle_of_an_advance,
    a_seek_replays_the_steps_silently_in_either_direction,
    advance_to_fires_actions_and_only_goes_forwards,
    a_spring_takes_over_its_velocity,
    at_a_speed_it_takes_the_same_steps_sooner_or_later,
    a_seek_works_at_any_speed,
    ahead_it_is_read_between_its_steps,
    it_takes_no_phase_repeat_reversal_fade_or_end,
    a_track_that_stands_still_has_no_velocity,
    a_condition_on_a_later_track_reads_the_same_after_a_pause,
    a_condition_on_its_own_track_reads_the_value_from_before_the_key,
);
