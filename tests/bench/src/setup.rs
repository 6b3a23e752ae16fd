//! How Tweenlet is set up, for all the races of one process.

use std::sync::OnceLock;

use tweenlet::math::Scalar;
use tweenlet::play::VecAnimator;

/// What differs between the runs of `tests/measure`.
#[derive(Clone, Copy, Default)]
pub struct Setup {
    /// Whether every event is asked for, as by default. Otherwise only `Completed` is.
    pub all_events: bool,
    /// Whether Tweenlet and the bare loop are kept from choosing AVX2.
    pub no_avx2: bool,
}

static SETUP: OnceLock<Setup> = OnceLock::new();

impl Setup {
    /// Has all contenders made so. Only the first call counts, and only before the first contender.
    pub fn choose(self) {
        SETUP.get_or_init(|| self);
    }

    pub(crate) fn chosen() -> Self {
        *SETUP.get_or_init(Self::default)
    }

    #[cfg(not(feature = "first-release"))]
    pub(crate) fn apply<S: Scalar>(self, anim: &mut VecAnimator<S>) {
        if !self.all_events {
            anim.set_event_mask(tweenlet::play::EventMask::COMPLETED);
        }
        if self.no_avx2 {
            anim.allow_avx2(false);
        }
    }

    /// It has neither choice.
    #[cfg(feature = "first-release")]
    pub(crate) fn apply<S: Scalar>(self, _: &mut VecAnimator<S>) {}
}
