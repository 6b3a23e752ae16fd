//! Anti-aliased drawing in strips of a few rows, with no frame buffer. It knows nothing of animation.
//!
//! Positions are in whole pixels, or in *fine* units of a sixteenth of one, so that slow motion is smooth.

mod area;
mod bitmap;
mod blob;
mod damage;
mod frame;
mod plot;
mod strip;
pub mod text;

pub use area::Area;
pub use bitmap::{Bitmap, Sprite};
pub use blob::Blob;
pub use damage::Damage;
pub use frame::{Form, Frame};
pub use plot::Plot;
pub use strip::{Ink, Strip};

/// Fine units in a pixel.
pub const FINE: i32 = 1 << FINE_BITS;
pub const FINE_BITS: u32 = 4;
