//! The names by which a caller knows a stage's parts.

use bytemuck::{Pod, Zeroable};

use super::gauge::GaugeRecord;
use super::nodes::NodeRecord;
use super::scenes::Layer;
use super::sprite::SpriteRecord;
use super::states::MachineRecord;
use super::tables::Record;

/// A record's number, and the count of the times that it has been taken or freed.
pub(super) trait Handle: Pod {
    type Record: Record;
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident: $record:ty,)*) => {$(
        $(#[$doc])*
        ///
        /// In C it is two `uint32_t`s. The default, all zeroes, is none.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[repr(C)]
        pub struct $name([u32; 2]);

        impl Handle for $name {
            type Record = $record;
        }
    )*};
}

handles! {
    /// Something with a place, an opacity and perhaps a picture, and nodes below it that share them.
    Node: NodeRecord,
    /// A tree of nodes with a clock of its own, to be shown as a scene or as a modal.
    Scene: Layer,
    /// The animation states of one target.
    Machine: MachineRecord,
    /// A queue of sprite clips that drives one channel.
    Sprite: SpriteRecord,
    /// A slider or a health bar.
    Gauge: GaugeRecord,
}
