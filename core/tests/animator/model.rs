//! Random tween recipes against a model in `f64`, which knows only elapsed time.

use fastrand::Rng;
use tweenlet::math::{Curve, Easing, Scalar, Ticks};
use tweenlet::play::{EventKind, PlaybackState};

use crate::random::recipes::{Body, Change, Law, Node, Range};
use crate::random::{GRAIN, length, one_in, seeds};
use crate::support::{Rig, kept, tween_bound};

/// The steps of a group, each with the start of its first pass.
fn children<S: Scalar>(node: &Node<S>) -> Vec<(u64, &Node<S>)> {
    let (steps, gap) = match &node.body {
        Body::Sequence(steps) => (steps, None),
        Body::Stagger(steps, gap) => (steps, Some(u64::from(*gap))),
        _ => return Vec::new(),
    };
    let mut next = 0;
    let place = |step| {
        let start = next + u64::from((step as &Node<S>).delay);
        next = gap.map_or(start + total(step), |gap| next + gap);
        (start, step)
    };
    steps.0.iter().map(place).collect()
}

fn pass_length<S: Scalar>(node: &Node<S>) -> u64 {
    match node.body {
        Body::Move(_, Law::Eased(_, length), _) | Body::Wait(length) => length.into(),
        _ => children(node).iter().map(|(start, child)| start + total(child)).max().unwrap_or(0),
    }
}

/// What takes no time is played once.
fn passes<S: Scalar>(node: &Node<S>) -> u64 {
    if pass_length(node) == 0 { 1 } else { u64::from(node.repeat.unwrap()) + 1 }
}

fn total<S: Scalar>(node: &Node<S>) -> u64 {
    pass_length(node) * passes(node)
}

/// Turns the values from before a step into those at `time` after it began.
fn apply<S: Scalar>(node: &Node<S>, time: u64, edge_is_in_earlier_pass: bool, values: &mut [f64]) {
    let length = pass_length(node);
    let pass = (time.saturating_sub(edge_is_in_earlier_pass.into()) / length.max(1)).min(passes(node) - 1);
    let time = (time - pass * length).min(length);
    let time = if node.yoyo && pass % 2 == 1 { length - time } else { time };
    for (start, child) in children(node).into_iter().filter(|(start, _)| *start <= time) {
        apply(child, time - start, false, values);
    }
    let Body::Move(goals, Law::Eased(Easing::Curve(curve), _), _) = &node.body else { return };
    let x = if length == 0 { 1.0 } else { time as f64 / length as f64 };
    let share = match curve {
        Curve::InQuad => x * x,
        Curve::OutCubic => 1.0 - (1.0 - x).powi(3),
        _ => x,
    };
    for &(slot, change) in &goals.0 {
        let value = &mut values[usize::from(slot)];
        let (from, to) = match change {
            Change::To(to) | Change::Thrown(to, _) => (*value, to.to_f64()),
            Change::From(from) => (from.to_f64(), *value),
            Change::FromTo(from, to) => (from.to_f64(), to.to_f64()),
            Change::By(amount) => (*value, *value + amount.to_f64()),
        };
        *value = from + (to - from) * share;
    }
}

/// The tags met on a whole run through a step, each with how far along the run it lies.
fn tags<S: Scalar>(node: &Node<S>, forward: bool) -> Vec<(u64, u32)> {
    let (length, mut all) = (pass_length(node), Vec::new());
    for nth in 0..passes(node) {
        let pass = if forward { nth } else { passes(node) - 1 - nth };
        let rising = forward != (node.yoyo && pass % 2 == 1);
        for (start, child) in children(node) {
            let entry = if rising { start } else { length - start - total(child) };
            let met = tags(child, rising).into_iter().map(|(at, tag)| (entry + at, tag));
            let is_on_the_turn = |at| node.yoyo && nth > 0 && at == 0;
            all.extend(met.filter(|&(at, _)| !is_on_the_turn(at)).map(|(at, tag)| (nth * length + at, tag)));
        }
        all.extend(node.tag.map(|tag| ((nth + 1) * length, tag)));
    }
    all
}

fn heard_tags<S: Scalar>(rig: &mut Rig<S>) -> Vec<(u64, u32)> {
    let tagged = rig.events().into_iter().filter_map(|event| match event.kind {
        EventKind::Cue { tag } | EventKind::StepEnded { tag } => Some((event.time.get().into(), tag)),
        _ => None,
    });
    tagged.collect()
}

fn recipe<S: Scalar>(rng: &mut Rng) -> Node<S> {
    let depth = rng.u32(..4);
    Node { delay: 0, ..Node::random(rng, &[0, 1, 2], depth, Range::Tweens) }
}

fn check_runs<S: Scalar>(starts_forward: bool, is_steered: bool) {
    for seed in seeds(500) {
        let mut rng = Rng::with_seed(seed);
        let (node, (mut rig, channels)) = (recipe::<S>(&mut rng), Rig::<S>::new::<3>());
        let (end, options) = (total(&node), kept().slots(&channels));
        let run = rig.start_with(node.step(), if starts_forward { options } else { options.reversed() });
        assert_eq!(rig.status(run).unwrap().duration, Some(end), "seed {seed}: {node:?}");

        let (mut forward, mut now, mut is_fresh) = (starts_forward, if starts_forward { 0 } else { end }, true);
        let check_values = |rig: &Rig<S>, now, is_falling| {
            let mut expected = [0.0; 3];
            apply(&node, now, is_falling, &mut expected);
            let found = channels.map(|channel| rig.at(channel));
            let is_near = |nth: usize| (found[nth] - expected[nth]).abs() <= tween_bound::<S>(100.0);
            assert!((0..3).all(is_near), "seed {seed} at {now}: {found:?}, not {expected:?}\n{node:?}");
        };
        for _ in 0..40 {
            let step = if rng.bool() { length(&mut rng) } else { rng.u32(..end as u32 / 3 + 2) };
            let done = if forward { now } else { end - now };
            let reached = (done + u64::from(step)).min(end);
            rig.advance(Ticks::new(step));
            now = if forward { reached } else { end - reached };
            check_values(&rig, now, !forward);

            let crossed = tags(&node, forward).into_iter().filter(|&(at, _)| (is_fresh || at > done) && at <= reached);
            let (mut expected, mut found) =
                (crossed.map(|(at, tag)| (at - done, tag)).collect::<Vec<_>>(), heard_tags(&mut rig));
            expected.sort_unstable();
            found.sort_unstable();
            assert_eq!(found, expected, "seed {seed}, {done} to {reached}, forward: {forward}\n{node:?}");
            let status = rig.status(run).unwrap();
            assert_eq!((status.elapsed, status.state == PlaybackState::Completed), (now, reached == end));
            if reached == end {
                break;
            }
            is_fresh = false;
            // Not on an edge, where the model would have to know which side of it the playback is on.
            if is_steered && one_in(&mut rng, 3) {
                now = rng.u64(..end) | 1;
                rig.seek(run, now).unwrap();
                check_values(&rig, now, false);
            }
            if is_steered && now % u64::from(GRAIN) != 0 && one_in(&mut rng, 3) {
                rig.reverse(run).unwrap();
                forward = !forward;
            }
        }
    }
}

fn recipes_follow_the_model_forwards<S: Scalar>() {
    check_runs::<S>(true, false);
}

fn recipes_follow_the_model_in_reverse<S: Scalar>() {
    check_runs::<S>(false, false);
}

fn recipes_follow_the_model_through_seeks_and_turns<S: Scalar>() {
    check_runs::<S>(true, true);
}

fn a_velocity_is_the_slope_of_the_model<S: Scalar>() {
    for seed in seeds(500) {
        let mut rng = Rng::with_seed(seed);
        let (node, (mut rig, channels)) = (recipe::<S>(&mut rng), Rig::<S>::new::<3>());
        let Some(grain) = rng.choice(0..total(&node) as u32 / GRAIN) else { continue };
        let now = grain * GRAIN + GRAIN / 2;
        rig.start_with(node.step(), kept().slots(&channels));
        rig.advance(Ticks::new(now));
        let [before, after] = [now - 1, now + 1].map(|time| {
            let mut values = [0.0; 3];
            apply(&node, time.into(), false, &mut values);
            values
        });
        for (nth, &channel) in channels.iter().enumerate() {
            let expected = (after[nth] - before[nth]) * f64::from(Ticks::PER_SECOND) / 2.0;
            let found = rig.velocity(channel).unwrap().to_f64();
            assert!((found - expected).abs() <= 1.0 + expected.abs() / 100.0, "seed {seed}: {found}, not {expected}");
        }
    }
}

fn advancing_to_the_end_tells_of_steps_in_the_order_of_playing_there<S: Scalar>() {
    for seed in seeds(300) {
        let (node, (mut played, channels)) = (recipe::<S>(&mut Rng::with_seed(seed)), Rig::<S>::new::<3>());
        let run = played.start_with(node.step(), kept().slots(&channels));
        let mut skipped = played.clone();
        played.advance(Ticks::new(total(&node) as u32));
        skipped.advance_to_end(run).unwrap();
        let [played, skipped] =
            [played, skipped].map(|mut rig| heard_tags(&mut rig).iter().map(|&(_, tag)| tag).collect::<Vec<_>>());
        assert_eq!(skipped, played, "seed {seed}: {node:?}");
    }
}

both_scalars!(
    recipes_follow_the_model_forwards,
    recipes_follow_the_model_in_reverse,
    recipes_follow_the_model_through_seeks_and_turns,
    a_velocity_is_the_slope_of_the_model,
    advancing_to_the_end_tells_of_steps_in_the_order_of_playing_there,
);
