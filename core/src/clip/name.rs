//! Names, as state holds them.

use bytemuck::{Pod, Zeroable};

use super::CRC;

/// Two unrelated hashes of a name. Short words are known that share a CRC-32, but both would take billions of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Name(pub [u32; 2]);

impl Name {
    #[inline(never)]
    pub fn of(name: &[u8]) -> Self {
        let fnv_1a =
            name.iter().fold(0x811c_9dc5, |hash: u32, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        Self([CRC.checksum(name), fnv_1a])
    }
}
