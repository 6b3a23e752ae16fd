//! The names by which a caller knows a stage's parts.

use bytemuck::{Pod, Zeroable};

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        ///
        /// In C it is two `uint32_t`s. The default, all zeroes, is none.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[repr(C)]
        pub struct $name([u32; 2]);
    )*};
}

handles! {
    /// Something with a place, an opacity and perhaps a picture, and nodes below it that share them.
    Node,
    /// A tree of nodes with a clock of its own, to be shown as a scene or as a modal.
    Scene,
    /// The animation states of one target.
    Machine,
    /// A queue of sprite clips that drives one channel.
    Sprite,
    /// A slider or a health bar.
    Gauge,
}
