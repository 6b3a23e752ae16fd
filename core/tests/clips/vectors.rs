//! Physics clips against what Thing-Editor's own player gave.
//!
//! The stepper replays each case with its recorded shifts. The animator draws shifts of its own, so it is held to the
//! stepper, bit for bit, given those; where a case has none, that is the same run.

use std::path::{Path, PathBuf};

use serde_json::Value;
use tweenlet::clip::{Action, Argument, Bank, Clip, Mode, Motion, PhysicsTrack, Shift};
use tweenlet::math::{Q16, Scalar, ScalarKind, Ticks};
use tweenlet::play::{Channel, EventKind, Options, VecAnimator};

use crate::thing_editor::{bake, list, number, split_action, strings};

/// What a run gave on each step: the values, and the actions with their arguments.
#[derive(Debug, Default, PartialEq)]
struct Run {
    values: Vec<Vec<f64>>,
    actions: Vec<(usize, Vec<String>)>,
}

fn call<S: Scalar>(action: Action<S>) -> Vec<String> {
    let text = |argument| if let Argument::Text(text) = argument { text } else { panic!("only texts were baked") };
    [action.name()].into_iter().chain(action.arguments().map(text)).map(String::from).collect()
}

fn commands(case: &Value, step: usize) -> impl Iterator<Item = &Value> {
    list(&case["commands"]).iter().filter(move |command| command["tick"] == step)
}

fn steps(case: &Value) -> usize {
    case["ticks"].as_u64().unwrap() as usize
}

/// Plays a clip with the bare stepper. `shift` is given the step, the track, the clock that the track would have
/// after that step if it were not shifted, and the request.
fn step_through<S: Scalar>(
    case: &Value,
    clip: &Clip<S>,
    mut shift: impl FnMut(Option<usize>, usize, i32, Shift) -> i32,
) -> Run {
    let tracks: Vec<PhysicsTrack<S>> = clip.tracks().map(|track| track.physics().unwrap()).collect();
    let mut motions: Vec<Motion<S>> =
        tracks.iter().enumerate().map(|(index, track)| track.start(|request| shift(None, index, 0, request))).collect();
    let (mut is_playing, mut delay, mut pending, mut run) = (!clip.starts_paused(), clip.delay(), None, Run::default());
    for step in 0..steps(case) {
        for command in commands(case, step) {
            let label = command["goto"].as_str().or(command["gotoRecursive"].as_str());
            if let Some(time) = label.and_then(|label| clip.label(label)) {
                (pending, is_playing) = (Some(time), true);
                delay = if command["goto"].is_string() { delay } else { 0 };
            }
            is_playing = command["play"] == true || (is_playing && command["stop"] != true);
        }
        if is_playing && delay > 0 {
            delay -= 1;
        } else if is_playing {
            let label = pending.take();
            for (index, (track, motion)) in tracks.iter().zip(&mut motions).enumerate() {
                label.into_iter().for_each(|time| track.jump(motion, time));
                let mut unshifted = *motion;
                track.step(&mut unshifted, |_| 0);
                let Some(action) = track.step(motion, |request| shift(Some(step), index, unshifted.time(), request))
                else {
                    continue;
                };
                let call = call(action);
                match call[0].as_str() {
                    "this.stop" => is_playing = false,
                    "this.play" => is_playing = true,
                    "this.gotoLabel" => (pending, is_playing) = (clip.label(&call[1]), true),
                    _ => {}
                }
                run.actions.push((step, call));
            }
        }
        run.values.push(motions.iter().map(|motion| motion.value().to_f64()).collect());
    }
    run
}

/// Plays a clip in an animator. Also returns the tracks' clocks before the first step and after each.
fn animate<S: Scalar>(case: &Value, clip: &Clip<S>) -> (Run, Vec<Vec<i32>>) {
    let mut anim = VecAnimator::new();
    anim.add_bank(clip.bank().into()).unwrap();
    let mut channels = vec![Channel::default(); clip.width()];
    anim.add_channels(clip, &mut channels).unwrap();
    let playback = anim.play_clip(clip, &channels, Options::new()).unwrap();
    let read_clocks =
        |anim: &VecAnimator<S>| (0..clip.width()).map(|track| anim.track_time(playback, track).unwrap()).collect();
    let (mut run, mut clocks) = (Run::default(), vec![read_clocks(&anim)]);
    for step in 0..steps(case) {
        for command in commands(case, step) {
            match (command["goto"].as_str(), command["gotoRecursive"].as_str()) {
                (Some(label), _) => anim.goto(playback, label),
                (_, Some(label)) => anim.goto_recursive(playback, label),
                _ if command["play"] == true => anim.resume(playback),
                _ => anim.pause(playback),
            }
            .unwrap();
        }
        anim.advance(Ticks::STEP);
        while let Some(event) = anim.next_event() {
            if let EventKind::Action(action) = event.kind {
                run.actions.push((step, call(anim.action(action).unwrap())));
            }
        }
        run.values.push(channels.iter().map(|&channel| anim.value(channel).unwrap().to_f64()).collect());
        clocks.push(read_clocks(&anim));
    }
    (run, clocks)
}

/// The first step on which one of two runs of a track lies on a bounce level that the other has not reached.
fn first_moved_contact<S: Scalar>(track: PhysicsTrack<S>, expected: &[f64], found: &[f64], levels: &[Value]) -> usize {
    let is_bounce = |mode| matches!(mode, Mode::BounceBottom { .. } | Mode::BounceTop { .. });
    let levels: Vec<_> = track.keys().zip(levels).filter(|(key, _)| is_bounce(key.mode)).collect();
    let is_moved = |(&expected, &found): (&f64, &f64)| {
        levels.iter().any(|(key, source)| (source["v"].as_f64() == Some(expected)) != (key.value.to_f64() == found))
    };
    expected.iter().zip(found).position(is_moved).unwrap_or(expected.len())
}

fn check_against_record<S: Scalar>(case: &Value, clip: &Clip<S>) {
    let name = &case["name"];
    let mut shifts = list(&case["shifts"]).iter().map(|shift| shift.as_i64().unwrap() as i32);
    let run = step_through(case, clip, |_, _, _, _| shifts.next().unwrap());
    assert_eq!(shifts.next(), None, "{name} left a shift unused");

    let action = |entry: &Value| {
        (
            entry[0].as_u64().unwrap() as usize,
            split_action(entry[1].as_str().unwrap()).into_iter().map(String::from).collect(),
        )
    };
    assert_eq!(run.actions, list(&case["actions"]).iter().map(action).collect::<Vec<_>>(), "{name}");

    let strings = strings(case);
    for (index, (track, field)) in clip.tracks().zip(list(&case["timeline"]["f"])).enumerate() {
        let expected: Vec<f64> =
            list(&case["expect"][track.name()]).iter().map(|value| number(value, &strings)).collect();
        let found: Vec<f64> = run.values.iter().map(|values| values[index]).collect();
        let all = || expected.iter().copied().chain(list(&field["t"]).iter().map(|key| number(&key["v"], &strings)));
        let range = all().fold(f64::MIN, f64::max) - all().fold(f64::MAX, f64::min);
        let bound = match S::KIND {
            _ if track.kind().is_discrete() => 0.0,
            ScalarKind::F32 => 0.001 * range + 0.0001,
            ScalarKind::Q16 => 0.001 * range + 0.01,
        };
        let mut checked = steps(case);
        if list(&case["fragile"]).iter().any(|fragile| fragile == track.name()) {
            checked = first_moved_contact(track.physics().unwrap(), &expected, &found, list(&field["t"]));
        }
        for step in 0..checked {
            let (expected, found) = (expected[step], found[step]);
            assert!((found - expected).abs() <= bound, "{name} {} is {found} at {step}, not {expected}", track.name());
        }
    }
}

fn check_animator<S: Scalar>(case: &Value, clip: &Clip<S>) {
    let (run, clocks) = animate(case, clip);
    let stepped = step_through(case, clip, |step, track, unshifted, request| {
        let shift = clocks[step.map_or(0, |step| step + 1)][track] - unshifted;
        assert!(
            (request.amount().min(0)..=request.amount().max(0)).contains(&shift),
            "{} shifted by {shift}",
            case["name"]
        );
        shift
    });
    assert!(run == stepped, "{} differs from the stepper", case["name"]);
}

fn check_file(path: &Path, count: usize) {
    fn check<S: Scalar>(case: &Value) {
        let bytes = bake::<S>(case);
        let clip = Bank::<S>::parse(&bytes).unwrap().clip("case").unwrap();
        check_against_record(case, &clip);
        check_animator(case, &clip);
    }
    let text = std::fs::read_to_string(path).unwrap();
    assert_eq!(text.lines().count(), count);
    for case in text.lines().map(|line| serde_json::from_str(line).unwrap()) {
        check::<f32>(&case);
        check::<Q16>(&case);
    }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

#[test]
fn generated_timelines_play_as_recorded() {
    check_file(&root().join("tests/vectors/physics-clips.jsonl"), 150);
}

/// `tests/run` includes this where the samples are at hand.
#[test]
#[ignore = "needs other people's sample files, in ../shared"]
fn real_timelines_play_as_recorded() {
    let shared = std::env::var_os("TWEENLET_SHARED").map_or_else(|| root().join("../shared"), PathBuf::from);
    check_file(&shared.join("samples/thing-editor/real-cases.jsonl"), 273);
}
