//! A month of uptime, read from counters that wrap. Each loop's phase is held to its closed form, to within a tick.

use tweenlet::clip::{BankWriter, ClipDraft, Mode, PhysicsKey, SpriteDraft, TimedKey, ValueKind};
use tweenlet::math::{Q16, Scalar, Smoothing, Ticks};
use tweenlet::play::{Channel, Clock, EventKind, Options, Step, Ticker};
use tweenlet::stage::VecStage;

const DAY: u64 = 24 * 60 * 60;
/// A prime, so that a wrap of any counter would show in the phase.
const PERIOD: u64 = 7001;
const PHYSICS_PERIOD: u64 = 101;

fn whole<S: Scalar>(number: u64) -> S {
    S::from_f64(number as f64).unwrap()
}

/// What a channel should read after so many ticks.
type Expected = fn(u64) -> u64;

/// A stage, and the channels that loop on it.
struct Rig<S> {
    stage: VecStage<S>,
    loops: Vec<(&'static str, Channel, Expected)>,
}

impl<S: Scalar> Rig<S> {
    fn new(write: impl FnOnce(&mut BankWriter<S>)) -> (Self, tweenlet::clip::SharedBank<S>) {
        let (mut buffer, mut stage) = ([0; 512], VecStage::new());
        let mut writer = BankWriter::new(&mut buffer).unwrap();
        write(&mut writer);
        let bank = writer.finish();
        stage.add_bank(bank.into()).unwrap();
        (Self { stage, loops: Vec::new() }, bank.into())
    }

    fn channel(&mut self, name: &'static str, model: fn(u64) -> u64) -> Channel {
        let channel = self.stage.add_channel(S::ZERO).unwrap();
        self.loops.push((name, channel, model));
        channel
    }

    /// Runs in frames and sleeps of up to a minute. Returns the ticks that have passed, and the first playback's loops.
    fn soak(&mut self, make_ticker: fn(u32) -> Ticker, counts_per_second: u64, seconds: u64) -> (u64, u64) {
        let start = u32::MAX - 12_345;
        let (mut ticker, mut random) = (make_ticker(start), fastrand::Rng::with_seed(4));
        let (mut counts, mut ticks, mut laps) = (0, 0, 0);
        while counts < seconds * counts_per_second {
            let longest = if random.bool() { counts_per_second / 30 } else { 60 * counts_per_second };
            counts += random.u64(1..longest);
            ticks = counts * u64::from(Ticks::PER_SECOND) / counts_per_second;
            self.stage.advance(ticker.step(start.wrapping_add(counts as u32)).unwrap());
            while let Some(event) = self.stage.next_event() {
                if let (EventKind::Looped { count }, 1) = (event.kind, event.playback.id()) {
                    laps += u64::from(count);
                }
            }
            for &(name, channel, model) in &self.loops {
                let (found, expected) = (self.stage.value(channel).unwrap().to_f64(), model(ticks) as f64);
                assert!((found - expected).abs() < 0.5, "{name} is at {found}, not {expected}, after {ticks} ticks");
            }
        }
        (ticks, laps)
    }
}

fn timed_loops_keep_their_phase<S: Scalar>(make_ticker: fn(u32) -> Ticker, counts_per_second: u64) {
    let (period, end) = (Ticks::new(PERIOD as u32), whole::<S>(PERIOD));
    let (mut rig, bank) = Rig::<S>::new(|writer| {
        writer.set_strings(["0", "1"]).unwrap();
        writer.add_sprite_clip(SpriteDraft::new("blink", &[S::ZERO, S::ONE], &[period; 2]).loops(true)).unwrap();
        writer.begin_clip(ClipDraft::timed("ramp").loops(true)).unwrap();
        let keys = [0, 3000, PERIOD].map(|time| (Ticks::new(time as u32), [whole::<S>(time)]));
        let keys = keys.iter().map(|(time, value)| TimedKey::new(*time, value));
        writer.add_timed_track("x", ValueKind::Number, keys).unwrap();
    });
    let fast = rig.stage.add_clock().unwrap();
    rig.stage.set_clock_speed(fast, Q16::lit("1.25")).unwrap();
    let forever = Options::new().forever();
    let tweens: [(_, Expected, _); 4] = [
        ("a tween", |ticks| ticks % PERIOD, forever),
        ("a yoyo", |ticks| PERIOD - PERIOD.abs_diff(ticks % (2 * PERIOD)), forever.yoyo()),
        ("a slow tween", |ticks| ticks * 3 / 4 % PERIOD, forever.speed(Q16::lit("0.75"))),
        ("a tween on a fast clock", |ticks| ticks * 5 / 4 % PERIOD, forever.clock(fast)),
    ];
    for (name, model, options) in tweens {
        let x = rig.channel(name, model);
        rig.stage.play_with(Step::to(x, end).over(period), options).unwrap();
    }
    let x = rig.channel("a step inside a recipe", |ticks| ticks.saturating_sub(500) % PERIOD);
    rig.stage.play(Step::sequence(&[Step::wait(Ticks::new(500)), Step::to(x, end).over(period).forever()])).unwrap();
    let x = rig.channel("a clip", |ticks| ticks % PERIOD);
    rig.stage.play_clip(&bank.as_bank().clip("ramp").unwrap(), &[x], Options::new()).unwrap();
    let image = rig.channel("a sprite", |ticks| ticks / PERIOD % 2);
    rig.stage.add_sprite(Clock::MAIN, image, &bank.as_bank().clip("blink").unwrap()).unwrap();

    let (ticks, laps) = rig.soak(make_ticker, counts_per_second, 31 * DAY);
    assert_eq!(laps, ticks / PERIOD);
}

#[test]
fn timed_loops_keep_their_phase_for_a_month_of_microseconds() {
    timed_loops_keep_their_phase::<f32>(Ticker::micros, 1_000_000);
    timed_loops_keep_their_phase::<Q16>(Ticker::micros, 1_000_000);
}

#[test]
fn timed_loops_keep_their_phase_for_a_month_of_milliseconds() {
    timed_loops_keep_their_phase::<Q16>(Ticker::millis, 1000);
}

/// Physics takes every step, so it gets only as long as the clock's ticks need to wrap.
#[test]
fn a_physics_loop_keeps_its_phase_for_a_day() {
    let (mut rig, bank) = Rig::<Q16>::new(|writer| {
        writer.begin_clip(ClipDraft::physics("toggle", Smoothing::default())).unwrap();
        let keys = [PhysicsKey::new(0, Q16::ZERO), PhysicsKey::new(40, Q16::ONE)];
        let keys = keys.into_iter().chain([PhysicsKey::new(PHYSICS_PERIOD as u32, Q16::ZERO).jump(0)]);
        writer.add_physics_track("x", ValueKind::Number, keys.map(|key| key.mode(Mode::Discrete))).unwrap();
    });
    // The first step is the one that arrives at time 0.
    let x = rig.channel("a physics clip", |ticks| {
        let steps = ticks / u64::from(Ticks::STEP.get());
        u64::from(steps.saturating_sub(1) % PHYSICS_PERIOD >= 40)
    });
    rig.stage.play_clip(&bank.as_bank().clip("toggle").unwrap(), &[x], Options::new()).unwrap();
    rig.soak(Ticker::micros, 1_000_000, DAY);
}
