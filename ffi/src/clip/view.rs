//! Banks, clips, tracks, prefabs and rigs of either scalar.
//!
//! Most of reading them does not depend on the scalar. It is done on a view with `()` in the scalar's place, so that a
//! program links it once, and links no arithmetic for it.

use core::mem::transmute;

use tweenlet::clip::{Bank, Clip, Prefab, Rig, Track};

use crate::pointers::Stowed;
use crate::scalar::{Either, q16};
use crate::status::Outcome;
use crate::status::twl_status::TWL_NOT_FOUND;

pub trait AnyView: Sized {
    type Untyped;
    type Fixed;

    fn untyped(&self) -> &Self::Untyped;

    /// The view as an [`Untyped`](crate::play::head::Untyped) animator takes it, which samples nothing through it.
    fn for_animator(&self) -> &Self::Fixed;

    /// # Safety
    /// `view` must have been read from `whole`.
    unsafe fn with_scalar_of<F, Q>(whole: &Either<F, Q>, view: Self::Untyped) -> Self;
}

impl<F, Q> Either<F, Q>
where
    Self: AnyView,
{
    /// The part of this view that `find` picks.
    pub fn part<Part: AnyView>(
        &self,
        find: impl FnOnce(&<Self as AnyView>::Untyped) -> Option<Part::Untyped>,
    ) -> Outcome<Part> {
        // SAFETY: an untyped view comes only from another, and `find` is lent this one.
        find(self.untyped()).map(|part| unsafe { Part::with_scalar_of(self, part) }).ok_or(TWL_NOT_FOUND)
    }
}

macro_rules! views {
    ($($any:ident $view:ident $stamp:literal,)*) => {$(
        pub type $any = Either<$view<'static, f32>, $view<'static, q16>>;

        into_either!($any, $view<'static, f32>, $view<'static, q16>);

        // SAFETY: the stamp is this type's alone.
        unsafe impl Stowed for $any {
            const STAMP: u32 = u32::from_le_bytes(*$stamp);
        }

        impl AnyView for $any {
            type Untyped = $view<'static, ()>;
            type Fixed = $view<'static, q16>;

            fn for_animator(&self) -> &Self::Fixed {
                // SAFETY: as in `untyped`.
                unsafe { &*core::ptr::from_ref(self.untyped()).cast() }
            }

            fn untyped(&self) -> &Self::Untyped {
                // SAFETY: a view is `repr(C)` and holds no scalar, and nothing samples one that has none.
                either!(self, |view| unsafe { &*core::ptr::from_ref(view).cast() })
            }

            unsafe fn with_scalar_of<F, Q>(whole: &Either<F, Q>, view: Self::Untyped) -> Self {
                // SAFETY: the view had this type before it was untyped.
                unsafe {
                    match whole {
                        #[cfg(feature = "f32")]
                        Either::F32(_) => Self::F32(transmute::<Self::Untyped, $view<f32>>(view)),
                        #[cfg(feature = "q16")]
                        Either::Q16(_) => Self::Q16(transmute::<Self::Untyped, $view<q16>>(view)),
                        Either::Never(never, _) => crate::scalar::absurd(never),
                    }
                }
            }
        }
    )*};
}

views! {
    AnyBank Bank b"twlB",
    AnyClip Clip b"twlC",
    AnyTrack Track b"twlT",
    AnyPrefab Prefab b"twlP",
    AnyRig Rig b"twlR",
}
