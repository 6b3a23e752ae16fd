//! Tweens and springs with no animator: their closed forms, and the animator's very bits.

use fastrand::Rng;
use tweenlet::math::{Curve, Scalar, Spring, SpringValue, Ticks, TweenValue};
use tweenlet::play::{Goal, Step, Wake};

use crate::random::{pick, seeds};
use crate::support::{Rig, assert_near, ms, num, spring, tween_bound};

fn any_step(rng: &mut Rng) -> Ticks {
    let longest = pick(rng, &[1, 1200, 1200, 40_000]);
    Ticks::new(rng.u32(..=longest))
}

fn any_number<S: Scalar>(rng: &mut Rng) -> S {
    num((rng.f64() - 0.5) * pick(rng, &[1.0, 500.0, 20_000.0]))
}

fn a_tween_has_the_animators_bits<S: Scalar>() {
    for (seed, &curve) in seeds(1000).zip(Curve::ALL.iter().cycle()) {
        let ((mut rig, [x]), mut rng) = (Rig::<S>::new(), Rng::with_seed(seed));
        let duration = Ticks::new(rng.u32(1..50_000));
        let mut tween = TweenValue::new(S::ZERO, S::ZERO, duration).curve(curve);
        for frame in 0..60 {
            if frame == 0 || rng.u8(..8) == 0 {
                let goal = any_number(&mut rng);
                tween.aim(goal).unwrap();
                rig.play(Step::to(x, goal).over(duration).curve(curve)).unwrap();
            }
            let step = any_step(&mut rng);
            rig.advance(step);
            assert_eq!(tween.advance(step), rig.value(x).unwrap(), "seed {seed}, frame {frame}");
            assert_eq!(tween.is_resting(), rig.next_wake() == Wake::Idle, "seed {seed}, frame {frame}");
        }
    }
}

fn a_spring_has_the_animators_bits<S: Scalar>() {
    for seed in seeds(1000) {
        let ((mut rig, [x]), mut rng) = (Rig::<S>::new(), Rng::with_seed(seed));
        let mut value = SpringValue::at_rest(S::ZERO);
        for frame in 0..60 {
            if frame == 0 || rng.u8(..8) == 0 {
                let spring = Spring::new(num(100.0), num(pick(&mut rng, &[3.0, 20.0, 70.0])), S::ONE).unwrap();
                let (goal, velocity) = (any_number(&mut rng), any_number(&mut rng));
                if rng.bool() {
                    value.aim(goal, &spring).unwrap();
                    rig.play(Step::to(x, goal).spring(spring)).unwrap();
                } else {
                    value.throw(goal, velocity, &spring).unwrap();
                    rig.play(Step::all(&[Goal::to(x, goal).velocity(velocity)]).spring(spring)).unwrap();
                }
            }
            let step = any_step(&mut rng);
            rig.advance(step);
            let expected = (rig.value(x).unwrap(), rig.velocity(x).unwrap(), rig.next_wake() == Wake::Idle);
            assert_eq!((value.advance(step), value.velocity(), value.is_resting()), expected, "seed {seed}");
        }
    }
}

fn a_tween_of_any_length_follows_its_curve<S: Scalar>() {
    for duration in [4, 72_000, 1 << 31, u32::MAX - 3] {
        let mut tween = TweenValue::<S>::new(num(10.0), num(170.0), Ticks::new(duration)).curve(Curve::InQuad);
        for expected in [20.0, 50.0, 100.0, 170.0, 170.0] {
            assert_near(tween.advance(Ticks::new(duration / 4)).to_f64(), expected, tween_bound::<S>(160.0));
        }
        assert_near(tween.at(Ticks::new(duration - 1)).to_f64(), if duration == 4 { 100.0 } else { 170.0 }, 0.1);
    }
    assert_eq!(TweenValue::new(S::ZERO, S::ONE, Ticks::ZERO).value(), S::ONE);
}

fn a_spring_follows_its_closed_form<S: Scalar>() {
    let mut value = SpringValue::<S>::at_rest(num(100.0));
    value.aim(S::ZERO, &spring()).unwrap();
    let frequency = 75f64.sqrt();
    for time in (1..50).map(|frame| f64::from(frame) * 0.02) {
        let (sin, cos) = (frequency * time).sin_cos();
        assert_near(value.advance(ms(20)).to_f64(), 100.0 * (-5.0 * time).exp() * (cos + 5.0 / frequency * sin), 0.1);
    }
    assert_eq!(value.advance(Ticks::MAX), S::ZERO);
}

#[test]
fn a_number_out_of_range_changes_nothing() {
    let (mut tween, mut sprung) = (TweenValue::new(0.0, 1.0, ms(100)), SpringValue::at_rest(0.0));
    let before = sprung;
    for bad in [f32::NAN, f32::INFINITY, 1e13] {
        assert!(tween.aim(bad).is_err());
        assert!(sprung.aim(bad, &spring()).is_err());
        assert!(sprung.throw(1.0, bad, &spring()).is_err());
        assert!(SpringValue::at_rest(bad).aim(1.0, &spring()).is_err());
    }
    assert_eq!((tween.advance(ms(50)), sprung), (0.5, before));
}

#[test]
fn they_are_as_small_as_the_docs_say() {
    assert!(size_of::<TweenValue<f32>>() <= 5 * size_of::<usize>());
    assert_eq!(size_of::<SpringValue<f32>>(), 36);
}

both_scalars!(
    a_tween_has_the_animators_bits,
    a_spring_has_the_animators_bits,
    a_tween_of_any_length_follows_its_curve,
    a_spring_follows_its_closed_form,
);
