//! The animator's part of the show: every kind of step and clip, and the calls that control them.

use tweenlet::clip::Bank;
use tweenlet::math::{Bounce, CubicBezier, Curve, EasingBuf, Fling, Move, Q16, Spring, Ticks};
use tweenlet::play::{Channel, Clock, Goal, Options, Playback, Policy, Step};

use crate::{Quarters, Stage};

#[derive(Clone)]
pub(crate) struct Motions {
    y: Channel,
    scale: Channel,
    glad: Channel,
    arm: [Channel; 2],
    slow: Clock,
    shapes: Playback,
}

fn millis(count: u32) -> Ticks {
    Ticks::from_millis(count)
}

fn channels<S: Quarters, const N: usize>(stage: &mut Stage<S>) -> Option<[Channel; N]> {
    let mut channels = [Channel::default(); N];
    for channel in &mut channels {
        *channel = stage.add_channel(S::ZERO).ok()?;
    }
    Some(channels)
}

impl Motions {
    pub fn begin<S: Quarters>(stage: &mut Stage<S>, bank: Bank<S>) -> Option<Self> {
        let slow = stage.add_clock().ok()?;
        stage.set_clock_speed(slow, Q16::quarters(3)).ok()?;
        stage.set_clock_cap(slow, Some(millis(20))).ok()?;
        let [y, scale, glad] = channels(stage)?;
        stage.set_flag("glad", glad).ok()?;
        stage.play(Step::to(y, S::whole(240)).over(millis(5000))).ok()?;
        play_every_curve(stage)?;
        play_chain_and_path(stage, slow)?;
        play_styles(stage)?;
        play_flights(stage)?;
        let arm = channels(stage)?;
        stage.set_limits(arm[0], S::whole(-5), S::whole(80)).ok()?;
        stage.set_resolution(arm[1], S::ONE).ok()?;
        play_clip::<S, 1>(stage, bank, "fade away", Options::new())?;
        let shapes = play_clip::<S, 11>(stage, bank, "shapes", Options::new().fade(millis(300), Curve::Linear))?;
        Some(Self { y, scale, glad, arm, slow, shapes })
    }

    pub fn direct<S: Quarters>(&self, stage: &mut Stage<S>, frame: u32) -> Option<()> {
        if frame % 64 == 40 {
            let target = S::whole(if frame & 64 == 0 { 240 } else { -16 });
            let loose = Spring::new(S::whole(300), S::whole(8), S::ONE).ok()?;
            let tight = Spring::new(S::whole(100), S::whole(30), S::ONE).ok()?;
            stage.play(Step::to(self.y, target).spring(loose)).ok()?;
            stage
                .play_with(Step::to(self.scale, target).spring(tight), Options::new().policy(Policy::TakeOver))
                .ok()?;
        }
        if frame % 25 == 5 {
            let [pan, tilt] = self.arm;
            let goals = [
                Goal::to(pan, S::whole(if frame % 2 == 1 { 90 } else { -20 })),
                Goal::to(tilt, S::whole(frame as i32 % 7)),
            ];
            let limits = Move::new(S::whole(120), S::whole(400)).ok()?;
            let limits = if frame < 300 { limits.jerk(S::whole(2000)).ok()? } else { limits };
            stage.play(Step::all(&goals).moving(limits)).ok()?;
        }
        match frame {
            50 => stage.set_value(self.glad, S::ONE).ok(),
            70 => stage.pause_clock(self.slow).ok(),
            80 => stage.resume_clock(self.slow).ok(),
            90 => stage.set_speed(self.shapes, Q16::quarters(7)).ok(),
            140 => stage.reverse(self.shapes).ok(),
            150 => stage.pause(self.shapes).ok(),
            160 => stage.resume(self.shapes).ok(),
            170 => stage.seek(self.shapes, 9000u64).ok(),
            190 => stage.goto(self.shapes, "again").ok(),
            240 => stage.set_value(self.y, S::whole(7)).ok(),
            590 => stage.finish(self.shapes).ok(),
            _ => Some(()),
        }
    }

    /// A value that the checksum does not cover.
    pub fn velocity<S: Quarters>(&self, stage: &Stage<S>) -> Option<S> {
        stage.velocity(self.y).ok()
    }
}

fn play_every_curve<S: Quarters>(stage: &mut Stage<S>) -> Option<()> {
    for (index, &curve) in (0..).zip(Curve::ALL) {
        let channel = stage.add_channel(S::whole(index)).ok()?;
        let tween = Step::to(channel, S::whole(300 - 20 * index)).over(millis(400 + 37 * index as u32)).curve(curve);
        stage.play(tween.forever().yoyo()).ok()?;
    }
    Some(())
}

fn play_chain_and_path<S: Quarters>(stage: &mut Stage<S>, clock: Clock) -> Option<()> {
    let [x, path_x, path_y, heading] = channels(stage)?;
    let stops: EasingBuf<S> = "linear(0, 0.3, 1.1 66.6%, 1)".parse().ok()?;
    let steps = [
        Step::to(x, S::whole(100)).over(millis(300)).ease(CubicBezier::EASE.into()),
        Step::cue(1),
        Step::wait(millis(100)),
        Step::by(x, S::whole(-30)).over(millis(200)).rounded(),
        Step::from(x, S::whole(5)).over(millis(150)).ease(stops.as_easing()),
    ];
    let options = Options::new().repeat(2).yoyo().delay(millis(50)).clock(clock);
    let chain = stage.play_with(Step::sequence(&steps), options).ok()?;
    let points = [[0, 0], [100, 0], [100, 50], [200, 80]].map(|[x, y]| [S::whole(x), S::whole(y)]);
    let path = Step::path(path_x, path_y, &points).heading(heading).over(millis(2000));
    stage.play_with(path, Options::new().after(&[chain])).ok().map(drop)
}

fn play_styles<S: Quarters>(stage: &mut Stage<S>) -> Option<()> {
    let [qx, qy, qz, qw, red, green, blue, angle, bound] = channels(stage)?;
    let half = S::quarters(2);
    let turn =
        [(qx, S::ZERO), (qy, S::ZERO), (qz, S::ZERO), (qw, S::ONE)].map(|(q, from)| Goal::from_to(q, from, half));
    let glow = [Goal::to(red, S::ONE), Goal::to(green, half), Goal::to(blue, S::quarters(1))];
    stage.bind(bound, 0).ok()?;
    let steps = [
        Step::all(&turn).rotation().over(millis(1500)),
        Step::all(&glow).color().over(millis(900)).curve(Curve::OutBack),
        Step::to(angle, S::whole(350)).angle(S::whole(360)).over(millis(700)),
        Step::to(bound, S::whole(9)).over(millis(800)).ease_by_host(0),
    ];
    stage.play(Step::stagger(&steps, millis(100))).ok().map(drop)
}

fn play_flights<S: Quarters>(stage: &mut Stage<S>) -> Option<()> {
    let [scroll, height] = channels(stage)?;
    let thrown = Goal::by(scroll, S::ZERO).velocity(S::whole(900));
    stage.play(Step::one(thrown).fling(Fling::new(S::whole(3)).ok()?)).ok()?;
    stage.play(Step::to(height, S::whole(120)).bounce(Bounce::new(S::whole(900), S::quarters(2)).ok()?)).ok().map(drop)
}

fn play_clip<S: Quarters, const WIDTH: usize>(
    stage: &mut Stage<S>,
    bank: Bank<S>,
    name: &str,
    options: Options,
) -> Option<Playback> {
    let (clip, mut channels) = (bank.clip(name)?, [Channel::default(); WIDTH]);
    stage.add_channels(&clip, &mut channels).ok()?;
    stage.play_clip(&clip, &channels, options).ok()
}
