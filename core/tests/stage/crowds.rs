//! Many machines, sprites, gauges and followers that end at all instants, and take each other's channels.
//!
//! An advance scans every part at its end, and on the way takes them from a queue. So time that passes in small pieces
//! checks what the queue does in one.

use fastrand::Rng;
use tweenlet::clip::{Bank, ClipDraft, Mark, Property, TimedKey, ValueKind};
use tweenlet::math::{Curve, Q16, Scalar, Ticks};
use tweenlet::play::{Capacity, Channel, EventKind, Options, Policy, Step};
use tweenlet::stage::{Gauge, GaugeOptions, GaugeSide, Order, Request, SliceStage, StageCapacity, State};

use crate::random::{one_in, pick, seeds};
use crate::support::{bank, num};

const CLIPS: [&str; 3] = ["idle", "hit", "walk"];
const STATES: [State; 4] = [State::UPDATE, State::NORMAL, State::STATE, State::HIGHLIGHT];

/// Those that the states' definitions take, and then more for all that plays.
const STORED: usize = 4 * STATES.len();

fn clips<S: Scalar>() -> Bank<'static, S> {
    bank(|writer| {
        let (values, cues) = ([num(0.0), num(9.0)], [Mark::new("cue", 0), Mark::new("cue", 20)]);
        for (name, length) in CLIPS.into_iter().zip([40, 130, 700]) {
            writer.begin_clip(ClipDraft::timed(name).cues(&cues).loops(name == "walk")).unwrap();
            let keys = [TimedKey::new(Ticks::ZERO, &values[..1]), TimedKey::new(Ticks::new(length), &values[1..])];
            writer.add_timed_track("x", ValueKind::Number, keys).unwrap();
        }
    })
}

/// Often a multiple of 50, so that ends coincide.
fn time(rng: &mut Rng) -> Ticks {
    Ticks::new(if rng.bool() { rng.u32(..900) } else { 50 * rng.u32(..6) })
}

fn tween<S: Scalar>(rng: &mut Rng, channel: Channel) -> Step<'static, S> {
    let [from, to] = [(); 2].map(|()| num(rng.i8(-9..9).into()));
    let step = if one_in(rng, 4) { Step::from_to(channel, from, to) } else { Step::to(channel, to) };
    step.over(time(rng)).curve(Curve::OutQuad)
}

/// Every event but loops, which may merge, and every value after each frame. Frames are cut into pieces of `piece`.
pub fn history<S: Scalar>(seed: u64, piece: u32) -> Vec<String> {
    let (rng, bank) = (&mut Rng::with_seed(seed), clips::<S>());
    let playbacks = STORED + pick(rng, &[5, 9, 60]);
    let animator = Capacity::new().channels(24).playbacks(playbacks).clocks(3).events(4096).tracks(99).steps(99);
    let room =
        StageCapacity::new(animator).nodes(1).fields(64).machines(4).states(64).sprites(3).requests(16).gauges(3);
    let (mut words, mut banks) = (vec![0; room.words()], [&[][..]]);
    let mut stage = SliceStage::<S>::new(room, &mut words, &mut banks).unwrap();
    stage.add_bank(bank).unwrap();

    let clocks = [(); 2].map(|()| stage.add_clock().unwrap());
    stage.set_clock_speed(clocks[1], pick(rng, &[Q16::lit("0.7"), Q16::ONE, Q16::lit("2.5")])).unwrap();
    let node = stage.add_node(clocks[0], "").unwrap();
    let options = GaugeOptions::new(num(-5.0), num(5.0)).step(S::ONE).trail(Ticks::new(333), Curve::Linear);
    let gauges = [(); 3].map(|()| stage.add_gauge(pick(rng, &clocks), options, S::ZERO).unwrap());
    let mut channels: Vec<_> = stage.all_channels().filter(|_| one_in(rng, 4)).collect();
    channels.push(stage.channel(node, Property::SpeedX).unwrap());
    channels.extend((0..rng.u32(2..16)).map(|_| stage.add_channel(S::ZERO).unwrap()));
    let [idle, hit, _] = CLIPS.map(|name| bank.clip(name).unwrap());
    let sprites = [(); 3].map(|()| stage.add_sprite(pick(rng, &clocks), pick(rng, &channels), &idle).unwrap());
    let machines = [(); 4].map(|()| stage.add_machine(pick(rng, &clocks)).unwrap());
    for (machine, state) in machines.into_iter().flat_map(|machine| STATES.map(|state| (machine, state))) {
        let (channel, options) =
            (pick(rng, &channels), Options::new().policy(pick(rng, &[Policy::Replace, Policy::TakeOver])));
        match one_in(rng, 3) {
            true => stage.define_clip_state(machine, state, &hit, &[channel], options.fade(time(rng), Curve::Linear)),
            false => stage.define_state(machine, state, tween(rng, channel), options),
        }
        .unwrap();
    }

    let (mut log, mut leader) = (Vec::new(), None);
    for _ in 0..12 {
        for _ in 0..rng.u32(..9) {
            let (channel, on_clock) = (pick(rng, &channels), Options::new().clock(pick(rng, &clocks)));
            let (states, names) = ([(); 3].map(|()| pick(rng, &STATES)), [pick(rng, &CLIPS)]);
            let request = Request::new(&names).lifetime(time(rng)).priority(rng.i16(..4));
            let is_done = match rng.u32(..10) {
                0..3 => stage.apply_states(pick(rng, &machines), &states, Order::InTurn).is_ok(),
                3 | 4 => stage.request_clip(pick(rng, &sprites), request).is_ok(),
                5 => stage.set_gauge(pick(rng, &gauges), GaugeSide::Logical, num(rng.i8(-5..5).into())).is_ok(),
                6 => stage.play_gauge(pick(rng, &gauges), GaugeSide::Logical, tween(rng, Gauge::SLOT)).is_ok(),
                _ => {
                    let played = stage.play_with(tween(rng, channel), on_clock.after(leader.as_slice()));
                    leader = played.ok().filter(|_| !one_in(rng, 4));
                    played.is_ok()
                }
            };
            log.push(is_done.to_string());
        }
        let frame = rng.u32(1..2500);
        for start in (0..frame).step_by(piece as usize) {
            stage.advance(Ticks::new(piece.min(frame - start)));
            while let Some(event) = stage.next_event() {
                if !matches!(event.kind, EventKind::Looped { .. }) {
                    log.push(format!("{} {:?} {}", start + event.time.get(), event.kind, event.playback.id()));
                }
            }
        }
        stage.validate().unwrap();
        log.push(format!("{:?} {:?}", stage.values(), stage.property(node, Property::X)));
    }
    log
}

#[test]
fn one_long_advance_is_as_many_short_ones() {
    for seed in seeds(150) {
        let history = if seed % 2 == 0 { history::<f32> } else { history::<Q16> };
        let (whole, split) = (history(seed, u32::MAX), history(seed, if seed < 4 { 1 } else { 50 }));
        assert_eq!(whole.iter().zip(&split).find(|(whole, split)| whole != split), None, "seed {seed}");
        assert_eq!(whole.len(), split.len());
    }
}
