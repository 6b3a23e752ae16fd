//! Just enough of an importer to bake the timelines of the vector files.

use serde_json::Value;
use tweenlet::clip::{Action, Argument, BankWriter, ClipDraft, Mark, Mode, PhysicsKey, ValueKind};
use tweenlet::math::{Factor, Scalar, Smoothing};

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// An action's name and arguments, in either dialect.
pub fn split_action(text: &str) -> Vec<&str> {
    text.split(['`', ',']).collect()
}

/// The strings that a case's fields hold, in the order of their indices.
pub fn strings(case: &Value) -> Vec<&str> {
    let keys = list(&case["timeline"]["f"]).iter().flat_map(|field| list(&field["t"]));
    keys.filter_map(|key| key["v"].as_str()).collect()
}

/// What a channel holds for a key's value.
pub fn number(value: &Value, strings: &[&str]) -> f64 {
    match value {
        Value::Bool(truth) => f64::from(*truth),
        Value::String(text) => strings.iter().position(|string| string == text).unwrap() as f64,
        _ => value.as_f64().unwrap(),
    }
}

pub fn bake<S: Scalar>(case: &Value) -> Vec<u8> {
    let (timeline, strings) = (&case["timeline"], strings(case));
    let is_legacy = case["dialect"] == "legacy";
    let factor = |value: f64| Factor::new(value).unwrap();
    let smoothing = Smoothing::new(factor(timeline["p"].as_f64().unwrap()), factor(timeline["d"].as_f64().unwrap()));
    let labels = timeline["l"].as_object().unwrap();
    let labels: Vec<_> = labels.iter().map(|(name, time)| Mark::new(name, time.as_u64().unwrap() as u32)).collect();
    let draft = ClipDraft::physics("case", smoothing.unwrap()).labels(&labels);

    let mut buffer = vec![0; 1 << 14];
    let mut writer = BankWriter::<S>::new(&mut buffer).unwrap();
    writer.set_strings(strings.iter().copied()).unwrap();
    writer
        .begin_clip(draft.delay(case["delay"].as_u64().unwrap() as u32).starts_paused(case["isPlaying"] == false))
        .unwrap();
    for field in list(&timeline["f"]) {
        let keys = list(&field["t"]);
        let calls: Vec<_> =
            keys.iter().map(|key| key["a"].as_str().filter(|text| !text.is_empty()).map(split_action)).collect();
        let arguments: Vec<Vec<_>> =
            calls.iter().map(|call| call.iter().flatten().skip(1).map(|text| Argument::Text(text)).collect()).collect();
        let baked = keys.iter().enumerate().map(|(index, source)| {
            let scalar = |value| S::from_f64(number(value, &strings)).unwrap();
            let mut key = PhysicsKey::new(source["t"].as_u64().unwrap() as u32, scalar(&source["v"]));
            let gravity = factor(source["g"].as_f64().unwrap_or(0.0));
            let rebound = factor(source["b"].as_f64().unwrap_or(0.0) * if is_legacy { -1.0 } else { 1.0 });
            let (bottom, top) = (Mode::BounceBottom { gravity, rebound }, Mode::BounceTop { gravity, rebound });
            key.mode =
                [Mode::Smooth, Mode::Linear, Mode::Discrete, bottom, top][source["m"].as_u64().unwrap_or(0) as usize];
            key.jump = source["j"].as_i64().map(|time| time as i32);
            key.speed = source.get("s").map(scalar);
            key.shift = source["r"].as_i64().map(|r| if is_legacy { r } else { 1 - r.abs() } as i32);
            key.action = calls[index].as_ref().map(|call| Action::new(call[0], &arguments[index]));
            key
        });
        let kind = match keys[0]["v"] {
            Value::Bool(_) => ValueKind::Bool,
            Value::String(_) => ValueKind::String,
            _ => ValueKind::Number,
        };
        writer.add_physics_track(field["n"].as_str().unwrap(), kind, baked).unwrap();
    }
    writer.finish().as_bytes().to_vec()
}
