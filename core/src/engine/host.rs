//! What an animator may ask of the program around it.

use core::marker::PhantomData;

use crate::math::{Easing, Scalar};

/// The program's own variables and easing functions, which an animator's state knows by number.
///
/// Give one to [`Animator::with_host`](crate::play::Animator::with_host). An array of [`Easing`]s is a host with functions
/// and no variables.
///
/// ```
/// use tweenlet::math::Ticks;
/// use tweenlet::play::{Host, Step, VecAnimator};
///
/// struct Lamp { brightness: f32 }
///
/// impl Host<f32> for Lamp {
///     fn read(&self, _variable: u32) -> Option<f32> { Some(self.brightness) }
///     fn write(&mut self, _variable: u32, value: f32) { self.brightness = value }
/// }
///
/// let mut anim = VecAnimator::new().with_host(Lamp { brightness: 0.0 });
/// let brightness = anim.add_channel(0.0)?;
/// anim.bind(brightness, 0)?;
/// anim.play(Step::to(brightness, 1.0).over(Ticks::from_millis(100)))?;
/// anim.advance(Ticks::from_millis(50));
/// assert_eq!(anim.host().brightness, 0.5);
/// # Ok::<(), tweenlet::play::Error>(())
/// ```
pub trait Host<S> {
    /// The value of a [bound](crate::play::Animator::bind) variable, or `None` if it is gone.
    fn read(&self, variable: u32) -> Option<S> {
        let _ = variable;
        None
    }

    /// Sets a bound variable. It may round or clamp: it is read back afterwards.
    fn write(&mut self, variable: u32, value: S) {
        let _ = (variable, value);
    }

    /// The function that [`Step::ease_by_host`](crate::play::Step::ease_by_host) names, at an `x` above 0 and up to 1. It must
    /// be pure, or steps of different sizes will give different values.
    fn ease(&self, function: u32, x: S) -> S {
        let _ = function;
        x
    }
}

impl<S> Host<S> for () {}

impl<S: Scalar, const N: usize> Host<S> for [Easing<'_, S>; N] {
    fn ease(&self, function: u32, x: S) -> S {
        self.get(function as usize).map_or(x, |easing| easing.at(x))
    }
}

/// A [`Host`] whose values are a scalar's words, for the engine, which knows no scalar.
pub trait WordHost {
    fn read(&self, variable: u32) -> Option<u32>;
    fn write(&mut self, variable: u32, value: u32);
    fn ease(&self, function: u32, x: u32) -> u32;
}

impl WordHost for () {
    fn read(&self, _: u32) -> Option<u32> {
        None
    }

    fn write(&mut self, _: u32, _: u32) {}

    fn ease(&self, _: u32, x: u32) -> u32 {
        x
    }
}

/// A host that knows its scalar.
#[derive(Clone)]
#[repr(transparent)]
pub struct HostOf<S, H>(pub H, pub PhantomData<S>);

impl<S: Scalar, H: Host<S>> WordHost for HostOf<S, H> {
    fn read(&self, variable: u32) -> Option<u32> {
        self.0.read(variable).map(S::to_word)
    }

    fn write(&mut self, variable: u32, value: u32) {
        self.0.write(variable, S::from_word(value));
    }

    fn ease(&self, function: u32, x: u32) -> u32 {
        self.0.ease(function, S::from_word(x)).to_word()
    }
}

/// The bytes of the banks that an animator has, by slot.
pub trait BankTable {
    /// Empty for a free slot, and `None` past the last.
    fn bank(&self, slot: u8) -> Option<&[u8]>;
}

impl<const BANKS: usize> BankTable for [&[u8]; BANKS] {
    fn bank(&self, slot: u8) -> Option<&[u8]> {
        self.get(usize::from(slot)).copied()
    }
}
