//! The scenes whose checksums every target and binding must agree on. The C and Python tests play the same two.

#![no_std]

use tweenlet::clip::Bank;
use tweenlet::math::{Bounce, CubicBezier, Curve, Fling, Q16, Scalar, Spring, Ticks};
use tweenlet::play::{ArrayAnimator, Capacity, Channel, Goal, Options, Playback, Policy, Step};

const ROOM: Capacity = Capacity::new().channels(48).playbacks(48).clocks(2).events(64).tracks(24).steps(16);
const FRAMES: u32 = 600;
const SEED: u32 = 7;
const MAX_CLIPS: usize = 16;

type Animator<'a, S> = ArrayAnimator<'a, S, { ROOM.words() }>;

/// Advances by one frame, and folds its events and the checksum into `trace`.
fn frame<S: Scalar>(anim: &mut Animator<S>, step: Ticks, trace: &mut u32) {
    let mut fold = |word: u32| *trace = trace.wrapping_mul(31).wrapping_add(word);
    anim.advance(step);
    while let Some(event) = anim.next_event() {
        fold(event.playback.id());
        fold(event.time.get());
    }
    fold(anim.checksum());
}

/// Plays every clip of a bank for 600 frames, and sends them to `label` before frame 200. `None` if a call is refused.
pub fn bank_scene<S: Scalar>(bank: &[u8], label: &str) -> Option<u32> {
    let bank = Bank::<S>::parse(bank).ok()?;
    let mut anim = Animator::new(ROOM).ok()?;
    anim.set_seed(SEED);
    anim.add_bank(bank).ok()?;
    let mut playbacks = [Playback::default(); MAX_CLIPS];
    for (index, clip) in bank.clips().enumerate() {
        let mut channels = [Channel::default(); 16];
        let channels = channels.get_mut(..clip.width())?;
        anim.add_channels(&clip, channels).ok()?;
        *playbacks.get_mut(index)? = anim.play_clip(&clip, channels, Options::new().keep()).ok()?;
    }
    let mut trace = 0;
    for index in 0..FRAMES {
        if index == 200 {
            for &playback in playbacks.iter().take(bank.clips().count()) {
                anim.goto_recursive(playback, label).ok()?;
            }
        }
        frame(&mut anim, Ticks::STEP, &mut trace);
    }
    Some(trace)
}

/// Plays tweens along every curve, a chain, springs, a fling, a bounce, a rotation and a path for 600 frames of
/// uneven length. `None` if a call is refused.
///
/// `number(n)` is the scalar n / 4, so that firmware needs no floats for Q16.16.
pub fn motion_scene<S: Scalar>(number: fn(i32) -> S) -> Option<u32> {
    let (whole, millis) = (|value: i32| number(4 * value), Ticks::from_millis);
    let mut anim = Animator::<S>::new(ROOM).ok()?;
    let slow = anim.add_clock().ok()?;
    anim.set_clock_speed(slow, Q16::from_bits(3 << 14)).ok()?;
    let mut channels = [Channel::default(); 12];
    for channel in &mut channels {
        *channel = anim.add_channel(S::ZERO).ok()?;
    }
    let [x, y, scale, scroll, drop, path_x, path_y, heading, qx, qy, qz, qw] = channels;

    for (index, &curve) in (0..).zip(Curve::ALL) {
        let channel = anim.add_channel(whole(index)).ok()?;
        let tween = Step::to(channel, whole(300 - 20 * index)).over(millis(400 + 37 * index as u32)).curve(curve);
        anim.play(tween.forever().yoyo()).ok()?;
    }
    let steps = [
        Step::to(x, whole(100)).over(millis(300)).ease(CubicBezier::EASE.into()),
        Step::cue(1),
        Step::wait(millis(100)),
        Step::by(x, whole(-30)).over(millis(200)).rounded(),
    ];
    let chain =
        anim.play_with(Step::sequence(&steps), Options::new().repeat(2).yoyo().delay(millis(50)).clock(slow)).ok()?;
    let points = [[0, 0], [100, 0], [100, 50], [200, 80]].map(|point| point.map(whole));
    let path = Step::path(path_x, path_y, &points).heading(heading).over(millis(2000));
    anim.play_with(path, Options::new().after(&[chain])).ok()?;
    let turn = [(qx, 0, 2), (qy, 0, 2), (qz, 0, 2), (qw, 4, 2)]
        .map(|(q, from, to)| Goal::from_to(q, number(from), number(to)));
    anim.play(Step::all(&turn).rotation().over(millis(1500))).ok()?;
    anim.play(Step::one(Goal::by(scroll, S::ZERO).velocity(whole(900))).fling(Fling::new(whole(3)).ok()?)).ok()?;
    anim.play(Step::to(drop, whole(120)).bounce(Bounce::new(whole(900), number(2)).ok()?)).ok()?;
    anim.play(Step::to(y, whole(240)).over(millis(5000))).ok()?;

    let loose = Spring::new(whole(300), whole(8), S::ONE).ok()?;
    let tight = Spring::new(whole(100), whole(30), S::ONE).ok()?;
    let mut trace = 0;
    for index in 0..FRAMES {
        if index & 63 == 40 {
            let target = whole(if index & 64 == 0 { 240 } else { -16 });
            anim.play(Step::to(y, target).spring(loose)).ok()?;
            anim.play_with(Step::to(scale, target).spring(tight), Options::new().policy(Policy::TakeOver)).ok()?;
        }
        frame(&mut anim, Ticks::new(600 + 173 * (index & 7)), &mut trace);
    }
    Some(trace)
}

/// The `number` of [`motion_scene`] in `f32`.
pub fn quarters_f32(quarters: i32) -> f32 {
    quarters as f32 / 4.0
}

/// The `number` of [`motion_scene`] in Q16.16.
pub fn quarters_q16(quarters: i32) -> Q16 {
    Q16::from_bits(quarters << 14)
}

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
