//! The Rust samples of the release's docs, as doctests.

#[cfg(doctest)]
#[doc = include_str!("samples/readme.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("samples/reference.md")]
mod reference {}
