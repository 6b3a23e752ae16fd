//! Why a bank could not be read or written.

use core::fmt;

use crate::math::ScalarKind;

/// Why some bytes are not a bank that this build can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BankError {
    /// They do not start as a bank does.
    NotABank,
    /// They end early.
    Truncated {
        /// How many bytes there should be.
        expected: usize,
        /// How many there are.
        found: usize,
    },
    /// They do not match their CRC.
    Damaged,
    /// They were written in a later format.
    NewerFormat {
        /// The bank's format version.
        found: u16,
        /// The latest that this build reads.
        supported: u16,
    },
    /// They were baked for the other scalar.
    WrongScalar {
        /// The bank's scalar.
        found: ScalarKind,
        /// The one asked for.
        expected: ScalarKind,
    },
    /// They are as they were written, but their writer broke a rule of the format.
    Malformed {
        /// Where the body of the chunk at fault starts.
        offset: u32,
        /// The rule.
        flaw: Flaw,
    },
}

impl fmt::Display for BankError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotABank => f.write_str("not a Tweenlet bank"),
            Self::Truncated { expected, found } => write!(f, "the bank is truncated: {found} of {expected} bytes"),
            Self::Damaged => f.write_str("the bank is damaged: its CRC does not match"),
            Self::NewerFormat { found, supported } => {
                write!(f, "the bank is in the newer format {found}, and this build reads up to {supported}")
            }
            Self::WrongScalar { found, expected } => {
                write!(f, "the bank has the wrong scalar: it was baked for {found}, not {expected}")
            }
            Self::Malformed { offset, flaw } => write!(f, "the bank is malformed at byte {offset}: {flaw}"),
        }
    }
}

impl core::error::Error for BankError {}

/// Why a [`BankWriter`](super::BankWriter) refused a call. What it had written before is intact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum WriteError {
    /// The buffer is full.
    BufferTooSmall {
        /// The size that would hold the bank up to and including this call.
        needed: usize,
    },
    /// The strings and then the images did not come first, or a track did not follow a clip of its kind.
    OutOfOrder,
    /// The data breaks a rule of the format.
    Invalid {
        /// The key at fault, counting from 0, if it is a key.
        key: Option<u32>,
        /// The rule.
        flaw: Flaw,
    },
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BufferTooSmall { needed } => write!(f, "the buffer is too small: {needed} bytes are needed so far"),
            Self::OutOfOrder => f.write_str("strings and images must come first, and a track after its clip"),
            Self::Invalid { key: Some(key), flaw } => write!(f, "key {key}: {flaw}"),
            Self::Invalid { key: None, flaw } => flaw.fmt(f),
        }
    }
}

impl core::error::Error for WriteError {}

/// A rule of the bank format that some data breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Flaw {
    /// A length, count or offset does not agree with the bytes.
    Layout,
    /// A required chunk, a code or a flag is not one that this build knows.
    Unknown,
    /// A text is not UTF-8.
    Text,
    /// Something is past a limit of the format.
    TooLarge,
    /// A track has no keys.
    NoKeys,
    /// Keys or cues are out of order.
    Order,
    /// A time is out of range.
    Time,
    /// A value is NaN or out of range.
    Value,
    /// A key has the wrong number of components.
    Width,
    /// A boolean or string track holds something else, or does not step.
    Discrete,
    /// A key's shape does not suit its track, or cannot be stored.
    Shape,
    /// A bounce's gravity is negative.
    Gravity,
    /// A physics clip has cues.
    PhysicsCue,
    /// A physics clip is marked as looping.
    PhysicsLoop,
    /// Images are not in the order of their names' indices, or two share one.
    ImageOrder,
    /// A prefab's nodes are not one root followed by its descendants.
    Tree,
    /// A rig has no joints, one that does not follow its parent, or two of one name.
    Joints,
    /// A skin or a compact track names a rig or a joint that is not there.
    UnknownJoint,
    /// A compact track's keys take too many bits.
    Precision,
}

impl Flaw {
    pub(crate) fn at_key(self, key: u32) -> Fault {
        Fault { key: Some(key), flaw: self }
    }

    pub(super) fn in_part(self, part: &[u8]) -> BadPart {
        BadPart { address: part.as_ptr().addr(), flaw: self }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Layout => "a length or offset does not agree with the bytes",
            Self::Unknown => "a required chunk, code or flag is unknown to this build",
            Self::Text => "a text is not UTF-8",
            Self::TooLarge => "a name, list or track is larger than the format allows",
            Self::NoKeys => "a track needs at least one key",
            Self::Order => "times must rise",
            Self::Time => "a time is out of range",
            Self::Value => "a value is NaN or out of range",
            Self::Width => "the number of components does not suit the track",
            Self::Discrete => "boolean and string tracks must step between 0 and 1, or indices of the bank's strings",
            Self::Shape => "the shape is invalid, does not suit the track, or is a function, which cannot be stored",
            Self::Gravity => "gravity must not be negative",
            Self::PhysicsCue => "a physics clip has actions on its keys, not cues",
            Self::PhysicsLoop => "a physics clip loops by the jumps of its keys, not as a whole",
            Self::ImageOrder => "images must come in the order of their names among the strings, one for each",
            Self::Tree => "a prefab needs one root, and each later node may lie one level below the one before at most",
            Self::Joints => "a rig needs joints of different names, each after its parent",
            Self::UnknownJoint => "a skin or a compact track must name the joints of a rig that has been written",
            Self::Precision => {
                "a compact track may have 24 fraction bits, 24 bits in a number's range and 64 in a key's"
            }
        })
    }
}

/// A flaw, and where the part of a bank that has it starts in memory.
pub(super) struct BadPart {
    pub address: usize,
    pub flaw: Flaw,
}

/// A flaw, and the key that has it.
pub(crate) struct Fault {
    pub key: Option<u32>,
    pub flaw: Flaw,
}

impl From<Flaw> for Fault {
    fn from(flaw: Flaw) -> Self {
        Self { key: None, flaw }
    }
}

impl From<Fault> for WriteError {
    fn from(Fault { key, flaw }: Fault) -> Self {
        Self::Invalid { key, flaw }
    }
}

impl From<Flaw> for WriteError {
    fn from(flaw: Flaw) -> Self {
        Fault::from(flaw).into()
    }
}

pub(crate) fn require(holds: bool, otherwise: Flaw) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(otherwise) }
}
