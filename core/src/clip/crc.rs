//! The CRC-32 of zlib and PNG, which guards banks and snapshots.

use crc::{CRC_32_ISO_HDLC, Crc};

/// Bit by bit on a microcontroller, where a table would take a kilobyte of flash.
#[cfg(target_os = "none")]
type Method = crc::NoTable;
#[cfg(not(target_os = "none"))]
type Method = crc::Table<16>;

pub(crate) static CRC: Crc<u32, Method> = Crc::<u32, Method>::new(&CRC_32_ISO_HDLC);
