//! The macros that turn safe Rust into C declarations.

/// Exports functions to C. One with a parameter `<S>` is exported twice, with `_f32` and `_q16` after its name,
/// unless the build has dropped a scalar.
///
/// One that returns `Outcome` returns a `twl_status` in C, and has its pointers checked before its body runs:
///
/// | Written | In C |
/// |---|---|
/// | `&T`, `&mut T`, `Out<T>` | `const T *`, `T *`, `T *` |
/// | `Option<&T>`, `Option<Out<T>>` | The same, and may be `NULL` |
/// | `&[T; count]`, `&mut [T; count]` | An array whose length is the parameter `count`; of `u8`, a `void *` |
/// | `&str`, `&[&str; count]` | `const char *`, and an array of those |
/// | `Given<T>`, `Option<Given<T>>` | A `const T *` that may be [cut short](crate::sized). The body has a `&T` |
/// | `GivenStep<S>` | The same for a tree of steps |
/// | `T`, `*const T`, `*mut T` | The same, unchecked |
macro_rules! export {
    ($(
        $(#[$doc:meta])*
        fn $name:ident $(<$scalar:ident>)? ($($parameters:tt)*) ->
            $(*$access:tt)? $result:ident $(<$generic:ident>)? $body:block
    )*) => {$(
        per_scalar! { $name $($scalar)? { [$(#[$doc])*] [$(*$access)? $result $($generic)?] $body } $($parameters)* }
    )*};
}

macro_rules! per_scalar {
    ($name:ident { $($function:tt)* } $($parameters:tt)*) => {
        lower! { { $name [stringify!($name)] [] $($function)* } none [] [] $($parameters)* }
    };
    ($name:ident S { $($function:tt)* } $($parameters:tt)*) => {
        mod $name {
            use super::*;

            #[cfg(feature = "f32")]
            lower! {
                { for_f32 [concat!(stringify!($name), "_f32")] [f32] $($function)* } f32 [] [] $($parameters)*
            }
            #[cfg(feature = "q16")]
            use crate::scalar::q16;
            #[cfg(feature = "q16")]
            lower! {
                { for_q16 [concat!(stringify!($name), "_q16")] [q16] $($function)* } q16 [] [] $($parameters)*
            }
        }
    };
}

/// Takes the parameters one by one, and gathers their C forms and the calls that check them.
macro_rules! lower {
    ($f:tt $s:ident $c:tt $k:tt $p:ident: &str $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*const core::ffi::c_char) pointers::text($p) $($($rest)*)? }
    };
    ($f:tt $s:ident $c:tt $k:tt $p:ident: &[&str; $n:ident] $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*const *const core::ffi::c_char) pointers::texts($p, $n) $($($rest)*)? }
    };
    ($f:tt $s:ident $c:tt $k:tt $p:ident: &[u8; $n:ident] $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*const core::ffi::c_void) pointers::slice($p.cast::<u8>(), $n) $($($rest)*)? }
    };
    ($f:tt $s:ident $c:tt $k:tt $p:ident: &mut [u8; $n:ident] $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*mut core::ffi::c_void) pointers::slice_mut($p.cast::<u8>(), $n) $($($rest)*)? }
    };
    ($f:tt $s:ident $c:tt $k:tt $p:ident: &[$t:ident $(<$g:ident>)?; $n:ident] $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*const concrete!($s $t $($g)?)) pointers::slice($p, $n) $($($rest)*)? }
    };
    ($f:tt $s:ident $c:tt $k:tt $p:ident: &mut [$t:ident $(<$g:ident>)?; $n:ident] $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*mut concrete!($s $t $($g)?)) pointers::slice_mut($p, $n) $($($rest)*)? }
    };
    ($f:tt $s:ident $c:tt $k:tt $p:ident: &mut $t:ident $(<$g:ident>)? $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*mut concrete!($s $t $($g)?)) pointers::exclusive($p) $($($rest)*)? }
    };
    ($f:tt $s:ident $c:tt $k:tt $p:ident: &$t:ident $(<$g:ident>)? $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*const concrete!($s $t $($g)?)) pointers::shared($p) $($($rest)*)? }
    };
    ($f:tt $s:ident $c:tt $k:tt $p:ident: Given<$t:ident<S>> $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*const $t<$s>) sized::given($p) [whole] $($($rest)*)? }
    };
    ($f:tt $s:ident $c:tt $k:tt $p:ident: Given<$t:ident> $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*const $t) sized::given($p) [whole] $($($rest)*)? }
    };
    ($f:tt $s:ident $c:tt $k:tt $p:ident: Option<Given<$t:ident>> $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*const $t) sized::optional_given($p) [as_deref] $($($rest)*)? }
    };
    ($f:tt $s:ident $c:tt $k:tt $p:ident: GivenStep<S> $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*const twl_step<$s>) play::step($p) $($($rest)*)? }
    };
    ($f:tt $s:ident $c:tt $k:tt $p:ident: Option<&$t:ident> $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*const $t) pointers::optional($p) $($($rest)*)? }
    };
    ($f:tt $s:ident $c:tt $k:tt $p:ident: Option<Out<$t:ident>> $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*mut $t) pointers::optional_out($p) $($($rest)*)? }
    };
    ($f:tt $s:ident $c:tt $k:tt $p:ident: Out<$t:ident<S>> $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*mut $t<$s>) pointers::out($p) $($($rest)*)? }
    };
    ($f:tt $s:ident $c:tt $k:tt $p:ident: Out<*mut $t:ident> $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*mut *mut $t) pointers::out($p) $($($rest)*)? }
    };
    ($f:tt $s:ident $c:tt $k:tt $p:ident: Out<$t:ident> $(, $($rest:tt)*)?) => {
        lower! { @check $f $s $c $k $p (*mut concrete!($s $t)) pointers::out($p) $($($rest)*)? }
    };
    ($f:tt $s:ident [$($c:tt)*] $k:tt $p:ident: $(*$access:tt)? $t:ident $(<$g:ident>)? $(, $($rest:tt)*)?) => {
        lower! { $f $s [$($c)* $p: $(*$access)? concrete!($s $t $($g)?),] $k $($($rest)*)? }
    };
    (
        @check $f:tt $s:ident [$($c:tt)*] [$($k:tt)*] $p:ident ($ty:ty)
        $module:ident::$check:ident $arguments:tt [$($lend:ident)?] $($rest:tt)*
    ) => {
        lower! { $f $s [$($c)* $p: $ty,] [$($k)* $p $module::$check $arguments [$($lend)?]] $($rest)* }
    };
    (@check $f:tt $s:ident $c:tt $k:tt $p:ident $ty:tt $module:ident::$check:ident $arguments:tt $($rest:tt)*) => {
        lower! { @check $f $s $c $k $p $ty $module::$check $arguments [] $($rest)* }
    };
    (
        { $name:ident [$symbol:expr] [$($scalar:ident)?] [$($doc:tt)*] [Outcome] $body:block }
        $s:ident [$($c:tt)*] [$($p:ident $module:ident::$check:ident $arguments:tt [$($lend:ident)?])*]
    ) => {
        $($doc)*
        #[unsafe(export_name = $symbol)]
        unsafe extern "C" fn $name($($c)*) -> crate::status::twl_status {
            $(#[allow(dead_code)] type S = $scalar;)?
            crate::status::status_of(|| {
                // SAFETY: the caller's contract is what each of these checks asks for.
                $(let $p = unsafe { crate::$module::$check $arguments }?; $(let $p = $p.$lend();)?)*
                $body
            })
        }
    };
    (
        { $name:ident [$symbol:expr] $scalar:tt [$($doc:tt)*] [$(*$access:tt)? $($result:ident)+] $body:block }
        $s:ident [$($c:tt)*] []
    ) => {
        $($doc)*
        #[unsafe(export_name = $symbol)]
        extern "C" fn $name($($c)*) -> $(*$access)? concrete!($s $($result)+) $body
    };
}

/// Puts a scalar in the place of `S`, as cbindgen cannot follow an alias that means two things.
macro_rules! concrete {
    ($scalar:ident S) => { $scalar };
    ($scalar:ident $name:ident S) => { $name<$scalar> };
    ($scalar:ident $name:ident) => { $name };
}

/// Declares an enum that C passes in as an integer, and the check of that integer.
macro_rules! input_enum {
    ($(#[$doc:meta])* enum $name:ident { $($(#[$member_doc:meta])* $member:ident = $code:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        #[repr(u32)]
        pub enum $name {
            $($(#[$member_doc])* $member = $code,)*
        }

        impl TryFrom<u32> for $name {
            type Error = crate::status::twl_status;

            fn try_from(code: u32) -> Result<Self, Self::Error> {
                match code {
                    $($code => Ok(Self::$member),)*
                    _ => Err(crate::status::twl_status::TWL_UNKNOWN_ENUM),
                }
            }
        }
    };
}
