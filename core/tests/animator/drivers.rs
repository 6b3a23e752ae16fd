//! What a program has brought changes its size, and nothing that it can see.

use fastrand::Rng;
use tweenlet::math::{Bounce, CubicBezier, Curve, Fling, Move, Scalar, Ticks};
use tweenlet::play::{Channel, Clock, Options, Playback, Policy, Step, VecAnimator};

use crate::random::{GRAIN, length, length_or_none, one_in, pick, seeds, value};
use crate::support::{num, spring};

/// A step of one goal, with any setting that needs no pool.
fn single<S: Scalar>(rng: &mut Rng, channel: Channel) -> Step<'static, S> {
    let (from, to) = (value(rng), value(rng));
    let step = pick(
        rng,
        &[Step::to(channel, to), Step::from(channel, from), Step::from_to(channel, from, to), Step::by(channel, to)],
    );
    let step = match rng.u32(..10) {
        0 => step.spring(spring()),
        1 => step.fling(Fling::new(num(9.0)).unwrap()),
        2 => step.bounce(Bounce::new(num(900.0), num(0.5)).unwrap()),
        3 => step.over(Ticks::new(length(rng))).ease(CubicBezier::EASE.into()),
        4 => step.moving(Move::new(num(900.0), num(4000.0)).unwrap()),
        5 => step.moving(Move::new(num(900.0), num(4000.0)).unwrap().jerk(num(30_000.0)).unwrap()),
        _ => step.over(Ticks::new(length(rng))).curve(pick(rng, Curve::ALL)),
    };
    let step = pick(rng, &[step, step, step.repeat(1), step.repeat(4), step.forever()]);
    pick(rng, &[step, step.yoyo()]).delay(Ticks::new(length_or_none(rng)))
}

/// Plays singles at random, each as a follower of one that has ended if they are to `follow`, and notes all that can be seen after each call.
fn history<S: Scalar>(seed: u64, mut anim: VecAnimator<S>, follow: bool) -> Vec<String> {
    let (rng, mut playbacks) = (&mut Rng::with_seed(seed), vec![Playback::default()]);
    let channels = [(); 4].map(|()| anim.add_channel(S::ZERO).unwrap());
    let clocks = [Clock::MAIN, anim.add_clock().unwrap()];
    let ended = [anim.play_with(Step::to(channels[0], S::ZERO), Options::new().keep()).unwrap()];
    anim.finish(ended[0]).unwrap();
    let call = |_| {
        let (channel, clock, latest) = (pick(rng, &channels), pick(rng, &clocks), *playbacks.last().unwrap());
        let result = match rng.u32(..12) {
            0..4 => {
                let options = Options::new().clock(clock).paused(one_in(rng, 8)).priority(rng.i8(0..8) / 7);
                let options = pick(rng, &[options, options.keep(), options.policy(Policy::Reject)]);
                anim.play_with(single(rng, channel), if follow { options.after(&ended) } else { options })
                    .map(|playback| playbacks.push(playback))
            }
            4 => anim.pause(latest),
            5 => anim.resume(latest),
            6 if one_in(rng, 3) => anim.pause_clock(clock),
            6 => anim.resume_clock(clock),
            _ => {
                let times = [length(rng), rng.u32(..4 * GRAIN), rng.u32(..200 * GRAIN)];
                anim.advance(Ticks::new(pick(rng, &times)));
                Ok(())
            }
        };
        anim.validate().unwrap();
        let events: Vec<_> = std::iter::from_fn(|| anim.next_event())
            .map(|event| (event.kind, event.time, event.playback.id()))
            .collect();
        let states = playbacks
            .iter()
            .filter_map(|&playback| anim.status(playback).ok())
            .map(|status| (status.state, status.elapsed));
        let velocities = channels.map(|channel| anim.velocity(channel));
        format!("{result:?} {events:?} {:?} {velocities:?} {:?}", anim.values(), states.collect::<Vec<_>>())
    };
    (0..60).map(call).collect()
}

fn singles_play_alike_whatever_has_been_brought<S: Scalar>() {
    for seed in seeds(1000) {
        // A restore brings everything.
        let mut laden = VecAnimator::<S>::new();
        let snapshot = laden.snapshot(&mut vec![0; laden.snapshot_size()]).unwrap().to_vec();
        laden.restore(&snapshot).unwrap();
        assert_eq!(history::<S>(seed, VecAnimator::new(), false), history(seed, laden, false), "seed {seed}");
    }
}

/// A follower is played by a program, on the general timeline.
fn a_single_plays_as_the_same_step_in_a_program_does<S: Scalar>() {
    for seed in seeds(1000) {
        let lean = history::<S>(seed, VecAnimator::new(), false);
        let general = history::<S>(seed, VecAnimator::new(), true);
        lean.iter().zip(&general).for_each(|(lean, general)| assert_eq!(lean, general, "seed {seed}"));
    }
}

both_scalars!(singles_play_alike_whatever_has_been_brought, a_single_plays_as_the_same_step_in_a_program_does);
