//! The chains that VRender played, and those whose faults were corrected.

use serde_json::Value;
use tweenlet::math::{EasingBuf, Scalar};
use tweenlet::play::{Channel, EventKind, Goal, Options, Step};

use crate::support::{Rig, ms, num, tween_bound};

fn millis(value: &Value) -> u32 {
    value.as_u64().unwrap().try_into().unwrap()
}

fn numbers(object: &Value) -> impl Iterator<Item = (&str, f64)> {
    object.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value.as_f64().unwrap()))
}

/// The distance between the extremes that a case gives an attribute.
fn span(case: &Value, name: &str) -> f64 {
    let targets = case["steps"].as_array().unwrap().iter().map(|step| &step["attrs"]);
    let values = targets.chain([&case["init"]]).filter_map(|values| values[name].as_f64());
    values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
}

fn check_case<S: Scalar>(case: &Value) {
    let (mut rig, []) = Rig::<S>::new();
    let channels: Vec<(&str, Channel)> =
        numbers(&case["init"]).map(|(name, value)| (name, rig.add_channel(num(value)).unwrap())).collect();
    let channel = |name: &str| channels.iter().find(|(own, _)| *own == name).unwrap().1;

    let parts = case["steps"].as_array().unwrap().iter().map(|step| {
        let goal = if step["op"] == "from" { Goal::from } else { Goal::to };
        let goals: Vec<_> = numbers(&step["attrs"]).map(|(name, value)| goal(channel(name), num(value))).collect();
        (goals, step["easing"].as_str().map(|name| name.parse::<EasingBuf<S>>().unwrap()), ms(millis(&step["ms"])))
    });
    let parts: Vec<_> = parts.collect();
    let steps = parts.iter().map(|(goals, easing, length)| match easing {
        Some(easing) => Step::all(goals).ease(easing.into()).over(*length),
        None => Step::wait(*length),
    });
    let options = Options::new().delay(ms(millis(&case["start_at"])));
    let options = case["loop"].as_u64().map_or(options.forever(), |repeat| options.repeat(repeat as u16));
    let options = if case["bounce"] == true { options.yoyo() } else { options };
    rig.start_with(Step::sequence(&steps.collect::<Vec<_>>()), options);

    for (index, tick) in case["ticks"].as_array().unwrap().iter().enumerate() {
        let has_completed = rig.run(millis(tick)).contains(&EventKind::Completed);
        assert_eq!(has_completed, case["done_at"] == index, "{}: completion at tick {index}", case["id"]);
        for (name, expected) in numbers(&case["expect"][index]) {
            let found = rig.at(channel(name));
            let is_near = (found - expected).abs() <= tween_bound::<S>(span(case, name));
            assert!(is_near, "{}: {name} is {found} at tick {index}, not {expected}", case["id"]);
        }
    }
}

fn check_file<S: Scalar>(lines: &str, count: usize) {
    assert_eq!(lines.lines().count(), count);
    lines.lines().for_each(|line| check_case::<S>(&serde_json::from_str(line).unwrap()));
}

fn recorded_chains_are_reproduced<S: Scalar>() {
    check_file::<S>(include_str!("../../../tests/vectors/chains.jsonl"), 60);
}

fn corrected_chains_are_reproduced<S: Scalar>() {
    check_file::<S>(include_str!("../../../tests/vectors/chains-corrected.jsonl"), 7);
}

both_scalars!(recorded_chains_are_reproduced, corrected_chains_are_reproduced,);
