//! Timed clips in an animator: their values, cues, labels and fades, and two of them mixed.

use fastrand::Rng;
use tweenlet::clip::{ClipDraft, ClipKind, Shape, TimedKey, ValueKind};
use tweenlet::math::{Curve, Q16, Scalar, Ticks};
use tweenlet::play::{Channel, Error, EventKind, PlaybackState, Wake};

use crate::random::banks::{CLIPS, MAX_WIDTH, random_bank};
use crate::random::{GRAIN, length, pick, seeds};
use crate::support::{Rig, assert_near, clip, kept, line, ms, num, own};

fn a_played_clip_has_the_very_bits_of_its_sampled_tracks<S: Scalar>() {
    for seed in seeds(200) {
        let mut rng = Rng::with_seed(seed);
        for clip in random_bank::<S>(&mut rng).clips().take(CLIPS / 2) {
            let ClipKind::Timed { duration } = clip.kind() else { unreachable!() };
            let (pass, yoyo, is_reversed, speed) = (duration.get(), rng.bool(), rng.bool(), pick(&mut rng, &[1, 1, 3]));
            let options = kept().repeat(2).speed(Q16::from_num(speed));
            let options = if yoyo { options.yoyo() } else { options };
            let (mut rig, channels) = Rig::<S>::new::<MAX_WIDTH>();
            rig.start_clip(&clip, &channels[..clip.width()], if is_reversed { options.reversed() } else { options });

            let mut now = 0;
            while now < clip.delay() + 3 * pass {
                let any = rng.u32(..GRAIN);
                let long = length(&mut rng);
                let step = pick(&mut rng, &[1, any, GRAIN - now / speed % GRAIN, long]);
                rig.advance(Ticks::new(step));
                now += speed * step;
                let Some(run) = now.checked_sub(clip.delay()) else { continue };
                let nth = (run / pass.max(1)).min(2);
                let offset = (run - nth * pass).min(pass);
                let is_falling = is_reversed != (yoyo && nth == 1);
                let time = if is_falling { pass - offset } else { offset };
                for track in clip.tracks() {
                    let mut expected = vec![S::ZERO; track.width()];
                    // Going backwards, a held key takes over at its end. So does the first, which is held from the start.
                    let keys = track.timed().unwrap().keys();
                    let is_first = time > 0 && keys.clone().next().is_some_and(|first| first.time.get() == time);
                    let ends_a_hold = (keys.clone().zip(keys.skip(1))).any(|(held, next)| {
                        matches!(held.shape, Shape::Hold) && held.time < next.time && next.time.get() == time
                    });
                    let shown = time - u32::from(is_falling && (is_first || ends_a_hold));
                    track.timed().unwrap().sample(Ticks::new(shown), &mut expected);
                    assert_eq!(rig.values()[track.channels()], expected, "seed {seed}, {track:?} at {time}");
                }
            }
        }
    }
}

fn new_channels_start_at_the_first_keys<S: Scalar>() {
    let ((mut rig, []), mut out) = (Rig::<S>::new(), [Channel::default()]);
    let clip = line(&[(50, 7.0), (100, 9.0)], &[]);
    rig.refuses(Error::Width { expected: 1, found: 0 }, |rig| rig.add_channels(&clip, &mut []));
    rig.add_channels(&clip, &mut out).unwrap();
    assert_eq!(rig.at(out[0]), 7.0);
}

fn goto_goes_on_from_a_label_and_fires_the_cue_there<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let run = rig.start_clip(&line(&[(0, 0.0), (100, 100.0)], &[("early", 20), ("late", 60)]), &[x], kept());
    rig.run(10);
    rig.pause(run).unwrap();
    rig.refuses(Error::UnknownLabel, |rig| rig.goto(run, "never"));
    rig.goto(run, "late").unwrap();
    rig.advance(ms(10));
    rig.shows(x, 70.0);
    assert_eq!(rig.unread_names(), ["late"]);
}

fn goto_finds_its_label_in_a_mirrored_pass<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let run = rig.start_clip(&line(&[(0, 0.0), (100, 100.0)], &[("late", 60)]), &[x], kept().repeat(1).yoyo());
    rig.run(110);
    rig.goto(run, "late").unwrap();
    rig.run(10);
    rig.shows(x, 50.0);
}

fn a_fade_blends_from_the_start_along_its_curve<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.set_value(x, num(40.0)).unwrap();
    rig.start_clip(&line(&[(0, 0.0), (1000, 100.0)], &[]), &[x], kept().fade(ms(200), Curve::InQuad));
    for (step, expected) in [(0, 40.0), (100, 0.75 * 40.0 + 0.25 * 10.0), (100, 20.0), (300, 50.0)] {
        rig.run(step);
        rig.shows(x, expected);
    }
}

fn a_fade_adds_to_the_velocity<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.set_value(x, num(40.0)).unwrap();
    rig.start_clip(&line(&[(0, 0.0), (1000, 100.0)], &[]), &[x], kept().fade(ms(200), Curve::Linear));
    rig.run(100);
    assert_near(rig.velocity(x).unwrap().to_f64(), 100.0 - 200.0, 0.1);
}

fn a_fade_longer_than_its_clip_is_played_out<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let run = rig.start_clip(&line(&[(0, 100.0), (50, 100.0)], &[]), &[x], kept().fade(ms(200), Curve::Linear));
    rig.run(150);
    rig.shows(x, 75.0);
    rig.run(50);
    assert_eq!((rig.at(x), rig.state(run)), (100.0, PlaybackState::Completed));
}

fn a_long_fade_does_not_hold_back_a_reversed_clip<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.set_value(x, num(100.0)).unwrap();
    rig.start_clip(&line(&[(0, 0.0), (100, 100.0)], &[]), &[x], kept().reversed().fade(ms(400), Curve::Linear));
    rig.run(50);
    rig.shows(x, 0.5 * 100.0 + 0.5 * 50.0);
    rig.run(50);
    rig.shows(x, 0.0);
}

fn a_fade_goes_on_after_a_seek<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let run = rig.start_clip(&line(&[(0, 50.0), (1000, 150.0)], &[]), &[x], kept().fade(ms(500), Curve::Linear));
    rig.seek(run, own(100)).unwrap();
    for (step, expected) in [(0, 0.0), (250, 0.5 * 85.0), (250, 110.0)] {
        rig.run(step);
        rig.shows(x, expected);
    }
}

fn a_device_sleeps_through_a_held_key_but_not_a_cue<S: Scalar>() {
    let (zero, one) = ([S::ZERO], [S::ONE]);
    let keys = [TimedKey::new(Ticks::ZERO, &zero).shape(Shape::Hold), TimedKey::new(ms(500), &one)];
    let blink = clip(ClipDraft::timed("blink"), |writer| writer.add_timed_track("x", ValueKind::Number, keys).unwrap());
    let (mut rig, [x, y]) = Rig::new();
    rig.start_clip(&blink, &[x], kept());
    rig.run(100);
    assert_eq!(rig.next_wake(), Wake::After(ms(400)));
    rig.start_clip(&line(&[(0, 5.0), (900, 5.0)], &[("hit", 250)]), &[y], kept());
    rig.run(0);
    assert_eq!(rig.next_wake(), Wake::After(ms(250)));
}

fn a_clip_waits_out_its_own_delay_and_the_one_given<S: Scalar>() {
    let (mut rig, []) = Rig::<S>::new();
    let late = clip(ClipDraft::timed("late").delay(ms(30).get()).starts_paused(true), |_| {});
    let run = rig.start_clip(&late, &[], kept().delay(ms(20)));
    assert_eq!((rig.run(100), rig.state(run)), (vec![], PlaybackState::Paused));
    rig.resume(run).unwrap();
    assert_eq!(rig.run(49), []);
    assert_eq!(rig.run(1)[..2], [EventKind::Started, EventKind::Completed]);
}

fn two_clips_mix_by_a_weight<S: Scalar>() {
    let (walk, run) = (line::<S>(&[(0, 0.0), (100, 40.0)], &[]), line::<S>(&[(0, 100.0), (100, 0.0)], &[]));
    for (weight, expected) in [(-1.0, 20.0), (0.0, 20.0), (0.25, 35.0), (1.0, 80.0), (2.0, 80.0)] {
        let mut out = [S::ZERO];
        walk.sample_mixed(ms(50), &run, ms(20), num(weight), &mut out);
        assert_near(out[0].to_f64(), expected, 0.01);
    }
}

fn mixing_pairs_tracks_by_name_and_switches_booleans_at_a_half<S: Scalar>() {
    let pose = |tracks: &[(&str, ValueKind, f64)]| {
        clip::<S>(ClipDraft::timed("pose"), |writer| {
            for &(name, kind, value) in tracks {
                let value = [num(value)];
                writer.add_timed_track(name, kind, [TimedKey::new(Ticks::ZERO, &value).shape(Shape::Hold)]).unwrap();
            }
        })
    };
    let own = pose(&[("x", ValueKind::Number, 8.0), ("y", ValueKind::Number, 3.0), ("lit", ValueKind::Bool, 0.0)]);
    let other = pose(&[("lit", ValueKind::Bool, 1.0), ("x", ValueKind::Number, 16.0)]);
    for (weight, expected) in [(0.25, [10.0, 3.0, 0.0]), (0.5, [12.0, 3.0, 1.0])] {
        let mut out = [S::ZERO; 3];
        own.sample_mixed(Ticks::ZERO, &other, Ticks::ZERO, num(weight), &mut out);
        assert_eq!(out.map(S::to_f64), expected);
    }
}

both_scalars!(
    a_played_clip_has_the_very_bits_of_its_sampled_tracks,
    new_channels_start_at_the_first_keys,
    goto_goes_on_from_a_label_and_fires_the_cue_there,
    goto_finds_its_label_in_a_mirrored_pass,
    a_fade_blends_from_the_start_along_its_curve,
    a_fade_adds_to_the_velocity,
    a_fade_longer_than_its_clip_is_played_out,
    a_long_fade_does_not_hold_back_a_reversed_clip,
    a_fade_goes_on_after_a_seek,
    a_device_sleeps_through_a_held_key_but_not_a_cue,
    a_clip_waits_out_its_own_delay_and_the_one_given,
    two_clips_mix_by_a_weight,
    mixing_pairs_tracks_by_name_and_switches_booleans_at_a_half,
);
