//! The library's version.

/// The first part of this header's version.
pub const TWL_VERSION_MAJOR: u32 = 0;
/// The second part.
pub const TWL_VERSION_MINOR: u32 = 1;
/// The third part.
pub const TWL_VERSION_PATCH: u32 = 0;

const _: () = {
    const fn is(part: &str, number: u32) -> bool {
        matches!(u32::from_str_radix(part, 10), Ok(parsed) if parsed == number)
    }
    assert!(is(env!("CARGO_PKG_VERSION_MAJOR"), TWL_VERSION_MAJOR));
    assert!(is(env!("CARGO_PKG_VERSION_MINOR"), TWL_VERSION_MINOR));
    assert!(is(env!("CARGO_PKG_VERSION_PATCH"), TWL_VERSION_PATCH));
};

export!(
    /// The version of the library that is linked, to compare with `TWL_VERSION`: 10203 for 1.2.3.
    fn twl_version() -> u32 {
        TWL_VERSION_MAJOR * 10_000 + TWL_VERSION_MINOR * 100 + TWL_VERSION_PATCH
    }
);
