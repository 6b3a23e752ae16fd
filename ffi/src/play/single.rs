//! One motion of one channel, through a call that links only its kind.
//!
//! `inline.h` turns a `twl_play` into one of these when the compiler can see that its step and options fit.

use tweenlet::math::{Scalar, Ticks};
use tweenlet::play::{Clock, Playback, Step};

use super::head::twl_animator;
use super::options::{TWL_AS_AUTHORED, claiming, repeats};
use super::recipe::twl_goal;
use crate::math::curve::curve_of;
use crate::math::easing::twl_easing;
use crate::math::easing::twl_easing_kind::*;
use crate::math::time::twl_ticks;
use crate::pointers::{Out, offer};
use crate::status::twl_status::*;
use crate::status::{Outcome, require};

/// A step of one goal but for its easing, and its options. The fields are those of `twl_step` and `twl_options`.
#[repr(C)]
pub struct twl_single<S> {
    goal: twl_goal<S>,
    duration: twl_ticks,
    delay: twl_ticks,
    repeat: u32,
    clock: Clock,
    policy: u32,
    start: u32,
    priority: i8,
    yoyo: u8,
    keep: u8,
}

impl<S: Scalar> twl_single<S> {
    /// `pace` gives a step its easing, which `is_thrown` if it works out its own length.
    #[inline(always)]
    fn play<'a>(
        &self,
        animator: &mut twl_animator,
        is_thrown: bool,
        pace: impl FnOnce(Step<'a, S>) -> Step<'a, S>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        let mut step = pace(Step::one(self.goal.to_core()?)).delay(Ticks::new(self.delay));
        if self.duration != TWL_AS_AUTHORED && !(is_thrown && self.duration == 0) {
            step = step.over(Ticks::new(self.duration));
        }
        step = repeats(self.repeat)?.map_or(step.forever(), |repeat| step.repeat(repeat));
        if self.yoyo != 0 {
            step = step.yoyo();
        }
        let options = claiming(self.clock, self.policy, self.start, self.priority, self.keep)?;
        offer(playback, animator.typed_mut()?.play_with(step, options)?)
    }
}

/// Defines a function for each kind of easing, which its export and `twl_play_single` both call.
macro_rules! players {
    ($($name:ident($animator:ident, $easing:ident) $is_thrown:literal $method:ident($pace:expr);)*) => {$(
        #[inline(always)]
        fn $name<S: Scalar>(
            $animator: &mut twl_animator,
            single: &twl_single<S>,
            $easing: &twl_easing<S>,
            playback: Option<Out<Playback>>,
        ) -> Outcome {
            let pace = $pace;
            single.play($animator, $is_thrown, |step| step.$method(pace), playback)
        }
    )*};
}

players! {
    curve(animator, easing) false curve(curve_of(easing.code())?);
    bezier(animator, easing) false ease(easing.to_bezier()?.into());
    fling(animator, easing) true fling(easing.to_fling()?);
    bounce(animator, easing) true bounce(easing.to_bounce()?);
    any_move(animator, easing) true moving(easing.to_move()?);
    trapezoid(animator, easing) true moving(easing.to_trapezoid()?);
    spring(animator, easing) true spring(
        *animator.typed_mut::<S>()?.host_mut().latest_spring.get(easing, TWL_EASING_SPRING, twl_easing::to_mass_spring)?
    );
    spring_duration(animator, easing) true spring({
        let cache = &mut animator.typed_mut::<S>()?.host_mut().latest_spring;
        *cache.get(easing, TWL_EASING_SPRING_DURATION, twl_easing::to_duration_spring)?
    });
}

/// For the easings that no kernel follows.
fn in_program<S: Scalar>(
    animator: &mut twl_animator,
    single: &twl_single<S>,
    easing: &twl_easing<S>,
    playback: Option<Out<Playback>>,
) -> Outcome {
    if let Some(number) = easing.function() {
        require(animator.typed::<S>()?.host().function(number).is_some(), TWL_UNKNOWN_FUNCTION)?;
        return single.play(animator, false, |step| step.ease_by_host(number), playback);
    }
    let curve = easing.to_curve()?;
    single.play(animator, false, |step| step.ease(curve), playback)
}

export!(
    /// `twl_play` for one goal and any easing.
    fn twl_play_single<S>(
        animator: &mut twl_animator,
        single: &twl_single<S>,
        easing: &twl_easing<S>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        let play = match easing.kind()? {
            TWL_EASING_CURVE => curve,
            TWL_EASING_BEZIER => bezier,
            TWL_EASING_SPRING => spring,
            TWL_EASING_SPRING_DURATION => spring_duration,
            TWL_EASING_FLING => fling,
            TWL_EASING_BOUNCE => bounce,
            TWL_EASING_MOVE => any_move,
            TWL_EASING_STEPS | TWL_EASING_STOPS | TWL_EASING_FUNCTION => in_program,
        };
        play(animator, single, easing, playback)
    }

    /// The same, taking the easing for a named curve whatever its `kind`.
    fn twl_play_curve<S>(
        animator: &mut twl_animator,
        single: &twl_single<S>,
        easing: &twl_easing<S>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        curve(animator, single, easing, playback)
    }

    /// The same, taking the easing for a cubic Bezier whatever its `kind`.
    fn twl_play_bezier<S>(
        animator: &mut twl_animator,
        single: &twl_single<S>,
        easing: &twl_easing<S>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        bezier(animator, single, easing, playback)
    }

    /// The same, taking the easing for a `twl_spring` whatever its `kind`.
    fn twl_play_spring<S>(
        animator: &mut twl_animator,
        single: &twl_single<S>,
        easing: &twl_easing<S>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        spring(animator, single, easing, playback)
    }

    /// The same, taking the easing for a `twl_spring_duration` whatever its `kind`.
    fn twl_play_spring_duration<S>(
        animator: &mut twl_animator,
        single: &twl_single<S>,
        easing: &twl_easing<S>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        spring_duration(animator, single, easing, playback)
    }

    /// The same, taking the easing for a fling whatever its `kind`.
    fn twl_play_fling<S>(
        animator: &mut twl_animator,
        single: &twl_single<S>,
        easing: &twl_easing<S>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        fling(animator, single, easing, playback)
    }

    /// The same, taking the easing for a bounce whatever its `kind`.
    fn twl_play_bounce<S>(
        animator: &mut twl_animator,
        single: &twl_single<S>,
        easing: &twl_easing<S>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        bounce(animator, single, easing, playback)
    }

    /// The same, taking the easing for a move whatever its `kind`.
    fn twl_play_move<S>(
        animator: &mut twl_animator,
        single: &twl_single<S>,
        easing: &twl_easing<S>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        any_move(animator, single, easing, playback)
    }

    /// The same, taking the easing for a move with no jerk.
    fn twl_play_trapezoid<S>(
        animator: &mut twl_animator,
        single: &twl_single<S>,
        easing: &twl_easing<S>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        trapezoid(animator, single, easing, playback)
    }
);
