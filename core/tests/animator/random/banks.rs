//! Banks of timed clips with every shape and kind of value, and of physics clips with every kind of key.

use fastrand::Rng;
use tweenlet::clip::{
    Action, Argument, Bank, BankWriter, ClipDraft, Mark, Mode, PhysicsKey, Shape, TimedKey, ValueKind,
};
use tweenlet::math::{Factor, Scalar, Smoothing, Ticks};

use super::{easing, length, length_or_none, one_in, pick, quaternion, value};
use crate::support::{bank, leak, num};

/// The first half of a bank's clips are timed, and the rest physics. Each has both labels.
pub const CLIPS: usize = 6;
pub const LABELS: [&str; 2] = ["a", "b"];
pub const FLAGS: [&str; 2] = ["armed", "open"];
pub const MAX_WIDTH: usize = 8;

pub fn random_bank<S: Scalar>(rng: &mut Rng) -> Bank<'static, S> {
    bank_with_strings(rng, &[])
}

/// More strings move the clips to other offsets.
pub fn bank_with_strings<S: Scalar>(rng: &mut Rng, more: &[&str]) -> Bank<'static, S> {
    bank(|writer| {
        writer.set_strings(["one", "two"].iter().chain(more).copied()).unwrap();
        (0..CLIPS / 2).for_each(|nth| timed_clip(rng, writer, &format!("timed {nth}")));
        (0..CLIPS / 2).for_each(|nth| physics_clip(rng, writer, &format!("physics {nth}")));
    })
}

fn timed_clip<S: Scalar>(rng: &mut Rng, writer: &mut BankWriter<S>, name: &str) {
    let labels = LABELS.map(|name| Mark::new(name, length(rng)));
    let mut cues: Vec<_> = ["p", "q", "r"][rng.usize(..4)..].iter().map(|name| Mark::new(name, length(rng))).collect();
    cues.sort_by_key(Mark::time);
    writer.begin_clip(ClipDraft::timed(name).labels(&labels).cues(&cues).delay(length_or_none(rng))).unwrap();
    for name in &["u", "v"][rng.usize(..2)..] {
        use ValueKind::{Bool, Color, Number, Rotation, String, Vector};
        let kinds = [(Number, 1), (Number, 1), (Vector, 2), (Color, 3), (Rotation, 4), (Bool, 1), (String, 1)];
        let (kind, width) = pick(rng, &kinds);
        let mut time = length_or_none(rng);
        let keys = (0..rng.u32(1..5)).map(|_| {
            let key = timed_key(rng, time, kind, width);
            time += length(rng);
            key
        });
        writer.add_timed_track(name, kind, keys.collect::<Vec<_>>()).unwrap();
    }
}

fn timed_key<S: Scalar>(rng: &mut Rng, time: u32, kind: ValueKind, width: usize) -> TimedKey<'static, S> {
    let shares = |rng: &mut Rng, count| leak((0..count).map(|_| num::<S>(rng.f64())).collect());
    let values = match kind {
        ValueKind::Rotation => leak(quaternion(rng).to_vec()),
        ValueKind::Color => shares(rng, width),
        _ if kind.is_discrete() => leak(vec![num(rng.u8(..2).into())]),
        _ => leak((0..width).map(|_| value(rng)).collect()),
    };
    let shape = match if kind.is_discrete() { 0 } else { rng.u32(..6) } {
        0 => Shape::Hold,
        1 => Shape::Hermite { leave: shares(rng, width).into(), arrive: shares(rng, width).into() },
        2 => Shape::Bezier { handles: shares(rng, 4 * width).into() },
        _ => easing(rng).into(),
    };
    TimedKey::new(Ticks::new(time), values).shape(shape)
}

fn physics_clip<S: Scalar>(rng: &mut Rng, writer: &mut BankWriter<S>, name: &str) {
    let labels = LABELS.map(|name| Mark::new(name, rng.u32(..12)));
    let smoothing = Smoothing::new(Factor::new(0.5).unwrap(), Factor::new(0.4).unwrap()).unwrap();
    let draft = ClipDraft::physics(name, smoothing).labels(&labels).delay(pick(rng, &[0, 0, 1, 3]));
    writer.begin_clip(draft.starts_paused(one_in(rng, 10))).unwrap();
    for name in &["u", "v", "w"][rng.usize(..3)..] {
        let mut time = 0;
        let keys = (0..rng.u32(1..5)).map(|_| {
            let key = physics_key(rng, time);
            time += rng.u32(1..6);
            key
        });
        writer.add_physics_track(name, ValueKind::Number, keys.collect::<Vec<_>>()).unwrap();
    }
}

fn physics_key<S: Scalar>(rng: &mut Rng, time: u32) -> PhysicsKey<'static, S> {
    let (gravity, rebound) = (Factor::new(6.0).unwrap(), Factor::new(-0.3).unwrap());
    let (bottom, top) = (Mode::BounceBottom { gravity, rebound }, Mode::BounceTop { gravity, rebound });
    let mode = pick(rng, &[Mode::Smooth, Mode::Smooth, Mode::Linear, Mode::Linear, Mode::Discrete, bottom, top]);
    let mut key = PhysicsKey::new(time, value(rng)).mode(mode);
    key.jump = one_in(rng, 6).then(|| rng.i32(-3..6));
    key.speed = one_in(rng, 6).then(|| num(3.0));
    key.shift = one_in(rng, 6).then(|| rng.i32(-4..4));
    let action = |name, texts: &[&'static str]| {
        Some(Action::new(name, leak(texts.iter().map(|text| Argument::Text(text)).collect())))
    };
    key.action = match rng.u32(..20) {
        0 => action("this.stop", &[]),
        1 => action("this.gotoLabel", &[pick(rng, &LABELS)]),
        2 => action("this.gotoRandomLabel", &["a", "b", ""]),
        3..6 => action("this.gotoLabelIf", &[pick(rng, &LABELS), pick(rng, &[FLAGS[0], FLAGS[1], "w"])]),
        6 => action("Sound.play", &["ping"]),
        _ => None,
    };
    key
}
