//! Crowds whose members end at instants drawn at random, and trees that are all depth.

use fastrand::Rng;
use tweenlet::clip::{BankWriter, ClipDraft, Property, TimedKey, ValueKind};
use tweenlet::math::{Curve, Q16, Scalar, Ticks};
use tweenlet::play::{Clock, EventKind, Options, Step, VecAnimator};
use tweenlet::stage::{GaugeOptions, GaugeSide, Order, Request, State, VecStage};

/// Does one frame's work, and counts what happened in it.
pub type Frame = Box<dyn FnMut() -> usize>;

type Setup = fn(usize, &mut Rng) -> Frame;

pub const CROWDS: [(&str, Setup); 7] = [
    ("followers", |size, rng| {
        let mut anim = VecAnimator::new();
        add_followers(&mut anim, size, rng);
        Box::new(move || {
            anim.advance(FRAME);
            count_endings(&mut anim)
        })
    }),
    ("followers.staged", |size, rng| {
        let mut stage = VecStage::new();
        stage.add_node(Clock::MAIN, "").unwrap();
        add_followers(&mut stage, size, rng);
        advancing(stage)
    }),
    ("states", states),
    ("gauges", gauges),
    ("sprites", sprites),
    ("depth", |depth, _| chain(depth, 0.0)),
    ("depth.saturated", |depth, _| chain(depth, Q16::const_from_int(30_000))),
];

const FRAME: Ticks = Ticks::from_millis(16);

fn length(rng: &mut Rng) -> Ticks {
    Ticks::new(rng.u32(1..Ticks::from_millis(1000).get()))
}

fn count_endings(anim: &mut VecAnimator<f32>) -> usize {
    let events = std::iter::from_fn(|| anim.next_event());
    events.filter(|event| matches!(event.kind, EventKind::Completed | EventKind::Cancelled { .. })).count()
}

fn advancing(mut stage: VecStage<f32>) -> Frame {
    count_endings(&mut stage);
    Box::new(move || {
        stage.advance(FRAME);
        count_endings(&mut stage)
    })
}

fn add_followers(anim: &mut VecAnimator<f32>, size: usize, rng: &mut Rng) {
    for _ in 0..size {
        let channel = anim.add_channel(0.0).unwrap();
        let leader = anim.play(Step::to(channel, 1.0).over(length(rng))).unwrap();
        anim.play_with(Step::to(channel, 0.0).over(length(rng)), Options::new().after(&[leader])).unwrap();
    }
}

fn states(size: usize, rng: &mut Rng) -> Frame {
    let (mut stage, states) = (VecStage::new(), [State::APPEAR, State::NORMAL, State::DISAPPEAR]);
    for _ in 0..size {
        let (machine, channel) = (stage.add_machine(Clock::MAIN).unwrap(), stage.add_channel(0.0).unwrap());
        for state in states {
            stage.define_state(machine, state, Step::to(channel, rng.f32()).over(length(rng)), Options::new()).unwrap();
        }
        stage.apply_states(machine, &states, Order::InTurn).unwrap();
    }
    advancing(stage)
}

fn gauges(size: usize, rng: &mut Rng) -> Frame {
    let mut stage = VecStage::new();
    for _ in 0..size {
        let options = GaugeOptions::new(0.0, 100.0).trail(length(rng), Curve::OutQuad);
        let gauge = stage.add_gauge(Clock::MAIN, options, 100.0).unwrap();
        stage.set_gauge(gauge, GaugeSide::Logical, 0.0).unwrap();
    }
    advancing(stage)
}

fn sprites(size: usize, rng: &mut Rng) -> Frame {
    let (mut writer, mut stage) = (BankWriter::new(vec![0; 1024].leak()).unwrap(), VecStage::new());
    for name in ["idle", "walk", "hit"] {
        writer.begin_clip(ClipDraft::timed(name).loops(true)).unwrap();
        let keys = [TimedKey::new(Ticks::ZERO, &[0.0]), TimedKey::new(Ticks::from_millis(400), &[4.0])];
        writer.add_timed_track("image", ValueKind::Number, keys).unwrap();
    }
    let bank = writer.finish();
    stage.add_bank(bank.into()).unwrap();
    for _ in 0..size {
        let channel = stage.add_channel(0.0).unwrap();
        let sprite = stage.add_sprite(Clock::MAIN, channel, &bank.clip("idle").unwrap()).unwrap();
        for (priority, name) in [(1, "walk"), (2, "hit")] {
            stage.request_clip(sprite, Request::new(&[name]).priority(priority).lifetime(length(rng))).unwrap();
        }
    }
    advancing(stage)
}

/// A chain that goes twice `far` to the right at its top, and comes back at its bottom to cover a point.
fn chain<S: Scalar + 'static>(depth: usize, far: S) -> Frame {
    let mut stage = VecStage::<S>::new();
    let mut leaf = stage.add_node(Clock::MAIN, "").unwrap();
    for level in 1..depth {
        leaf = stage.add_node(leaf, "").unwrap();
        let x = [(level <= 2, far), (level >= depth - 2, far.negated())].into_iter().find(|(is_it, _)| *is_it);
        stage.set_property(leaf, Property::X, x.map_or(S::ZERO, |(_, x)| x)).unwrap();
        for side in [Property::Width, Property::Height] {
            stage.set_property(leaf, side, S::ONE).unwrap();
        }
    }
    Box::new(move || {
        stage.layout();
        usize::from(stage.node_at([S::ZERO; 2]) == Some(leaf))
    })
}
