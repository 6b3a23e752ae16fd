//! A clip: its settings, labels, cues and tracks.

use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use super::bank::{check_chunks, check_optional};
use super::bytes::{Reader, Sink, Tag, as_text, check_text, offset_in};
use super::error::require;
use super::marks::Marks;
use super::{Bank, Flaw, MAX_STEPS, Mark, Track};
use crate::math::{Factor, Scalar, Smoothing, Ticks};

pub(super) const TRACK: Tag = *b"TRAK";
const PRIORITY: Tag = *b"prio";

const STARTS_PAUSED: u8 = 1;
const LOOPS: u8 = 2;

/// How a clip's tracks move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ClipKind {
    /// As pure functions of time, counted in ticks.
    Timed {
        /// The length of one pass.
        duration: Ticks,
    },
    /// With inertia, in steps of a sixtieth of a second. Each track has a clock of its own.
    Physics {
        /// How the smooth keys pull.
        smoothing: Smoothing,
    },
}

/// The start of a clip chunk's body.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Settings {
    kind: u8,
    flags: u8,
    width: u16,
    delay: u32,
    /// The duration and 0, or the power and the damp.
    parameters: [u32; 2],
}

impl Settings {
    #[inline]
    pub fn kind(&self) -> Option<ClipKind> {
        match (self.kind, self.parameters) {
            (0, [duration, 0]) => Some(ClipKind::Timed { duration: Ticks::new(duration) }),
            (1, parameters) => {
                let [power, damp] = parameters.map(|bits| Factor::from_bits(bits as i32));
                Smoothing::new(power, damp).map(|smoothing| ClipKind::Physics { smoothing })
            }
            _ => None,
        }
    }

    /// Counts the track's channels, and makes a timed clip last until its last key.
    pub fn make_room_for<S: Scalar>(&mut self, track: &Track<S>) -> Result<(), Flaw> {
        self.width = self.width.checked_add(track.width() as u16).ok_or(Flaw::TooLarge)?;
        if track.timed().is_some() {
            self.parameters[0] = self.parameters[0].max(track.end());
        }
        Ok(())
    }
}

/// Everything about a clip but its tracks, for [`BankWriter::begin_clip`](super::BankWriter::begin_clip).
///
/// Times are in ticks for a timed clip and in steps for a physics clip.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ClipDraft<'a> {
    name: &'a str,
    kind: ClipKind,
    delay: u32,
    starts_paused: bool,
    loops: bool,
    priority: i16,
    labels: &'a [Mark<'a>],
    cues: &'a [Mark<'a>],
}

impl<'a> ClipDraft<'a> {
    /// A timed clip that lasts until its last key, label or cue.
    pub const fn timed(name: &'a str) -> Self {
        Self::new(name, ClipKind::Timed { duration: Ticks::ZERO })
    }

    /// A physics clip.
    pub const fn physics(name: &'a str, smoothing: Smoothing) -> Self {
        Self::new(name, ClipKind::Physics { smoothing })
    }

    /// A clip of either kind. A timed one is made longer if a key, label or cue lies past its duration.
    pub const fn new(name: &'a str, kind: ClipKind) -> Self {
        Self { name, kind, delay: 0, starts_paused: false, loops: false, priority: 0, labels: &[], cues: &[] }
    }

    /// Makes playbacks wait this long before they start.
    pub const fn delay(self, delay: u32) -> Self {
        Self { delay, ..self }
    }

    /// Makes playbacks start paused.
    pub const fn starts_paused(self, starts_paused: bool) -> Self {
        Self { starts_paused, ..self }
    }

    /// Makes playbacks of a timed clip endless, unless they are given a number of repeats.
    pub const fn loops(self, loops: bool) -> Self {
        Self { loops, ..self }
    }

    /// Sets its rank in a sprite's queue.
    pub const fn priority(self, priority: i16) -> Self {
        Self { priority, ..self }
    }

    /// Sets the instants that a playback can jump to.
    pub const fn labels(self, labels: &'a [Mark<'a>]) -> Self {
        Self { labels, ..self }
    }

    /// Sets the instants that a timed clip announces, in order of time. A physics clip has actions on its keys
    /// instead.
    pub const fn cues(self, cues: &'a [Mark<'a>]) -> Self {
        Self { cues, ..self }
    }

    pub(super) fn write(&self, sink: &mut Sink) -> Result<Settings, Flaw> {
        let (kind, parameters) = match self.kind {
            ClipKind::Timed { duration } => {
                (0, [self.labels.iter().chain(self.cues).map(Mark::time).fold(duration.get(), u32::max), 0])
            }
            ClipKind::Physics { smoothing } => (1, [smoothing.power(), smoothing.damp()].map(|f| f.to_bits() as u32)),
        };
        let flags = (u8::from(self.starts_paused) * STARTS_PAUSED) | (u8::from(self.loops) * LOOPS);
        let settings = Settings { kind, flags, width: 0, delay: self.delay, parameters };
        sink.put(settings);
        sink.text(self.name.as_bytes())?;
        Marks::write(sink, self.labels)?;
        Marks::write(sink, self.cues)?;
        if self.priority != 0 {
            let body = sink.open_chunk(PRIORITY);
            sink.put(self.priority);
            sink.close_chunk(body);
        }
        Ok(settings)
    }
}

/// Tracks that play together, with their labels and cues.
///
/// Times are in ticks for a timed clip and in steps for a physics clip.
#[derive(Clone, Copy)]
pub struct Clip<'a, S> {
    bank: &'a [u8],
    body: &'a [u8],
    settings: Settings,
    kind: ClipKind,
    scalar: PhantomData<S>,
}

/// What follows a clip's settings.
#[derive(Default)]
struct Parts<'a> {
    name: &'a [u8],
    labels: Marks<'a>,
    cues: Marks<'a>,
    chunks: Reader<'a>,
}

impl<'a, S: Scalar> Clip<'a, S> {
    /// The name.
    pub fn name(&self) -> &'a str {
        as_text(self.parts().name)
    }

    /// How the tracks move.
    pub fn kind(&self) -> ClipKind {
        self.kind
    }

    /// How long a playback waits before it starts.
    pub fn delay(&self) -> u32 {
        self.settings.delay
    }

    /// Whether a playback starts paused.
    pub fn starts_paused(&self) -> bool {
        self.settings.flags & STARTS_PAUSED != 0
    }

    /// Whether a playback is endless, unless it is given a number of repeats.
    pub fn loops(&self) -> bool {
        self.settings.flags & LOOPS != 0
    }

    /// Its rank in a sprite's queue.
    pub fn priority(&self) -> i16 {
        self.parts().chunks.chunks(PRIORITY).next().and_then(|mut body| body.read()).unwrap_or(0)
    }

    /// How many channels it takes to play the clip: one for each component of each track.
    pub fn width(&self) -> usize {
        self.settings.width.into()
    }

    /// The tracks, in the order of their channels.
    pub fn tracks(&self) -> impl Iterator<Item = Track<'a, S>> + Clone + use<'a, S> {
        let (bank, kind) = (self.bank, self.kind);
        self.parts().chunks.chunks(TRACK).scan(0, move |channel, body| {
            let track = Track::read(bank, body, kind, *channel)?;
            *channel += track.width();
            Some(track)
        })
    }

    /// The first track of that name.
    pub fn track(&self, name: &str) -> Option<Track<'a, S>> {
        self.tracks().find(|track| track.name_bytes() == name.as_bytes())
    }

    /// The instants that a playback can jump to.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = Mark<'a>> + Clone + use<'a, S> {
        self.parts().labels.iter()
    }

    /// The time of the first label of that name.
    pub fn label(&self, name: &str) -> Option<u32> {
        self.find_label(name.as_bytes())
    }

    /// The instants that a playback announces, in order of time.
    pub fn cues(&self) -> impl ExactSizeIterator<Item = Mark<'a>> + Clone + use<'a, S> {
        self.cue_marks().iter()
    }

    /// The bank that holds the clip.
    pub fn bank(&self) -> Bank<'a, S> {
        Bank::from_checked(self.bank)
    }

    /// The clip whose [`offset`](Self::offset) this is.
    #[inline]
    pub(crate) fn at(bank: &'a [u8], offset: u32) -> Option<Self> {
        Self::read(bank, Reader::at(bank, offset)?.sized()?)
    }

    pub(crate) fn offset(&self) -> u32 {
        offset_in(self.bank, self.body).wrapping_sub(size_of::<u32>() as u32)
    }

    pub(crate) fn find_label(&self, name: &[u8]) -> Option<u32> {
        self.parts().labels.find(name)
    }

    #[inline]
    pub(crate) fn cue_marks(&self) -> Marks<'a> {
        self.parts().cues
    }

    #[inline]
    pub(super) fn read(bank: &'a [u8], body: Reader<'a>) -> Option<Self> {
        let settings: Settings = { body }.read()?;
        Some(Self { bank, body: body.0, settings, kind: settings.kind()?, scalar: PhantomData })
    }

    pub(crate) fn name_bytes(&self) -> &'a [u8] {
        self.parts().name
    }

    /// On failure, gives the part at fault.
    pub(super) fn check(&self, strings: usize) -> Result<(), (&'a [u8], Flaw)> {
        let chunks = self.check_head().map_err(|flaw| (self.body, flaw))?;
        let mut width = 0usize;
        check_chunks(chunks, |tag, body| {
            let here = |flaw| (body.0, flaw);
            if tag != TRACK {
                return check_optional(tag).map_err(here);
            }
            let track = Track::<S>::read(self.bank, body, self.kind, 0).ok_or(here(Flaw::Layout))?;
            width += track.width();
            track.check(strings).map_err(|fault| here(fault.flaw))
        })?;
        require(width == self.width(), Flaw::Layout).map_err(|flaw| (self.body, flaw))
    }

    /// Checks all but the chunks, and returns those.
    fn check_head(&self) -> Result<Reader<'a>, Flaw> {
        let Parts { name, labels, cues, chunks } = self.read_parts().ok_or(Flaw::Layout)?;
        require(self.settings.flags <= STARTS_PAUSED | LOOPS, Flaw::Unknown)?;
        let latest = match self.kind {
            ClipKind::Timed { duration } => duration.get(),
            ClipKind::Physics { .. } => {
                require(cues.len() == 0, Flaw::PhysicsCue)?;
                require(!self.loops(), Flaw::PhysicsLoop)?;
                require(self.delay() <= MAX_STEPS, Flaw::Time)?;
                MAX_STEPS
            }
        };
        check_text(name)?;
        labels.check(latest)?;
        cues.check(latest)?;
        require(cues.times().is_sorted(), Flaw::Order)?;
        Ok(chunks)
    }

    #[inline]
    fn parts(&self) -> Parts<'a> {
        self.read_parts().unwrap_or_default()
    }

    fn read_parts(&self) -> Option<Parts<'a>> {
        let mut rest = Reader::at(self.body, size_of::<Settings>() as u32)?;
        Some(Parts { name: rest.text()?, labels: Marks::read(&mut rest)?, cues: Marks::read(&mut rest)?, chunks: rest })
    }
}

impl<S: Scalar> core::fmt::Debug for Clip<'_, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Clip").field("name", &self.name()).field("kind", &self.kind).finish_non_exhaustive()
    }
}
