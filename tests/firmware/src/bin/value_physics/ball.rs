// Written by `tweenlet bake`. Edit its inputs instead.

/// The scalar that the bank was baked for.
#[allow(dead_code, missing_docs)]
#[rustfmt::skip]
pub type Scalar = tweenlet::math::Q16;

/// Room to play all clips at once or to make a copy of any prefab, and to start one clip anew.
#[allow(dead_code, missing_docs)]
#[rustfmt::skip]
pub const CAPACITY: tweenlet::play::Capacity = tweenlet::play::Capacity::new()
    .channels(1)
    .playbacks(2)
    .tracks(2)
    .events(16)
    .flags(0);

/// What the bank holds. Give it to `Animator::add_baked_bank`, to link only what plays that.
#[allow(dead_code, missing_docs)]
#[rustfmt::skip]
pub const CONTENTS: tweenlet::clip::Contents = tweenlet::clip::Contents::new()
    .timed_clips(false)
    .physics_clips(true)
    .splines(false)
    .rotations(false);

/// Opens the bank, and links only what it needs.
///
/// # Errors
/// If its bytes are damaged.
#[allow(dead_code, missing_docs)]
#[rustfmt::skip]
pub fn load() -> core::result::Result<tweenlet::clip::Bank<'static, Scalar>, tweenlet::clip::BankError> {
    tweenlet::clip::Bank::baked(BANK, CONTENTS)
}

/// The names of clips.
#[allow(dead_code, missing_docs)]
#[rustfmt::skip]
pub mod clip {
    pub const DROP: &str = "drop";
}

/// How many channels each clip plays on.
#[allow(dead_code, missing_docs)]
#[rustfmt::skip]
pub mod width {
    pub const DROP: usize = 1;
}

/// Where each track starts among its clip's channels.
#[allow(dead_code, missing_docs)]
#[rustfmt::skip]
pub mod channel {
    pub const DROP_Y: usize = 0;
}

/// The names of tracks.
#[allow(dead_code, missing_docs)]
#[rustfmt::skip]
pub mod track {
    pub const Y: &str = "y";
}

/// The bank's bytes.
#[allow(dead_code, missing_docs)]
#[rustfmt::skip]
pub static BANK: &[u8] = &[
    0x54, 0x57, 0x4c, 0x42, 0x6f, 0xb3, 0x9e, 0x68, 0x7d, 0x00, 0x00, 0x00, 0x01, 0x00, 0x01, 0x00,
    0x43, 0x4c, 0x49, 0x50, 0x65, 0x00, 0x00, 0x00, 0x01, 0x00, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00,
    0xc3, 0xf5, 0x28, 0x00, 0xcd, 0xcc, 0xcc, 0x06, 0x04, 0x00, 0x64, 0x72, 0x6f, 0x70, 0x00, 0x00,
    0x00, 0x00, 0x54, 0x52, 0x41, 0x4b, 0x43, 0x00, 0x00, 0x00, 0x00, 0x01, 0xff, 0x00, 0x04, 0x00,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x0a, 0x00,
    0x00, 0x00, 0x00, 0x00, 0x32, 0x00, 0x01, 0x00, 0x00, 0x00, 0x28, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x64, 0x00, 0x03, 0x00, 0x00, 0x00, 0x3c, 0x00, 0x00, 0x00, 0x00, 0x00, 0x14, 0x00, 0x00, 0x08,
    0x00, 0x00, 0x01, 0x00, 0x79, 0x00, 0x00, 0x00, 0x08, 0x00, 0x00, 0x00, 0xfc,
];
