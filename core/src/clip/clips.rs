//! A clip: its settings, labels, cues and tracks.

use bytemuck::{Pod, Zeroable};

use super::bank::{check_chunks, check_optional};
use super::bytes::{Chunks, Reader, Sink, Tag, as_text, check_text, is_same, offset_of_body, tail, word_at};
use super::error::{BadPart, require};
use super::marks::Marks;
use super::rig::{Group, KEYS};
use super::rows::Rows;
use super::track::check_track;
use super::{Bank, Flaw, MAX_STEPS, Mark, Track};
use crate::math::{Factor, Scalar, Smoothing, Ticks};

pub(super) const TRACK: Tag = Tag::from_le_bytes(*b"TRAK");
const PRIORITY: Tag = Tag::from_le_bytes(*b"prio");

const TIMED: u8 = 0;
const PHYSICS: u8 = 1;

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
        let [first, second] = self.parameters;
        match self.kind {
            TIMED if second == 0 => Some(ClipKind::Timed { duration: Ticks::new(first) }),
            PHYSICS => Smoothing::new(Factor::from_bits(first as i32), Factor::from_bits(second as i32))
                .map(|smoothing| ClipKind::Physics { smoothing }),
            _ => None,
        }
    }

    /// Counts the track's channels, and makes a timed clip last until its last key.
    pub fn make_room_for(&mut self, track: &Rows) -> Result<(), Flaw> {
        self.width = self.width.checked_add(track.width() as u16).ok_or(Flaw::TooLarge)?;
        self.last_until(track.end());
        Ok(())
    }

    pub fn last_until(&mut self, time: u32) {
        if self.kind == TIMED {
            self.parameters[0] = self.parameters[0].max(time);
        }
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
                (TIMED, [self.labels.iter().chain(self.cues).map(Mark::time).fold(duration.get(), u32::max), 0])
            }
            ClipKind::Physics { smoothing } => {
                (PHYSICS, [smoothing.power(), smoothing.damp()].map(|f| f.to_bits() as u32))
            }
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
#[repr(C)]
pub struct Clip<'a, S> {
    bank: Bank<'a, S>,
    body: Body<'a>,
}

/// The body of a clip chunk, which reads the same in either scalar.
#[derive(Clone, Copy)]
pub(super) struct Body<'a>(pub &'a [u8]);

impl<'a> Body<'a> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn name(self) -> &'a [u8] {
        Reader::new(tail(self.0, size_of::<Settings>())).text()
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn settings(self) -> Settings {
        let words = self.0.as_chunks().0;
        bytemuck::cast([word_at(words, 0), word_at(words, 1), word_at(words, 2), word_at(words, 3)])
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn kind(self) -> ClipKind {
        self.settings().kind().unwrap_or(ClipKind::Timed { duration: Ticks::ZERO })
    }

    /// What follows the name and that many lists of marks.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn after_marks(self, lists: usize) -> Reader<'a> {
        let mut rest = Reader::new(tail(self.0, size_of::<Settings>()));
        rest.text();
        for _ in 0..lists {
            Marks::read(&mut rest);
        }
        rest
    }

    #[inline]
    fn labels(self) -> Marks<'a> {
        Marks::read(&mut self.after_marks(0))
    }

    #[inline]
    fn cues(self) -> Marks<'a> {
        Marks::read(&mut self.after_marks(1))
    }

    #[inline]
    fn chunks(self, wanted: Tag) -> Chunks<'a> {
        Chunks::new(self.after_marks(2).rest, wanted)
    }

    /// Checks all but the chunks, and returns those.
    #[cfg_attr(target_os = "none", inline(never))]
    fn check_head(self) -> Result<&'a [u8], Flaw> {
        let (settings, mut rest) = (self.settings(), self.after_marks(0));
        let (labels, cues) = (Marks::read(&mut rest), Marks::read(&mut rest));
        let kind = settings.kind().filter(|_| rest.is_whole).ok_or(Flaw::Layout)?;
        require(settings.flags <= STARTS_PAUSED | LOOPS, Flaw::Unknown)?;
        let latest = match kind {
            ClipKind::Timed { duration } => duration.get(),
            ClipKind::Physics { .. } => {
                require(cues.len() == 0, Flaw::PhysicsCue)?;
                require(settings.flags & LOOPS == 0, Flaw::PhysicsLoop)?;
                require(settings.delay <= MAX_STEPS, Flaw::Time)?;
                MAX_STEPS
            }
        };
        check_text(self.name())?;
        labels.check(latest)?;
        cues.check(latest)?;
        require(cues.times().is_sorted(), Flaw::Order)?;
        Ok(rest.rest)
    }
}

impl<'a, S: Copy> Clip<'a, S> {
    /// The name.
    pub fn name(&self) -> &'a str {
        as_text(self.name_bytes())
    }

    /// How the tracks move.
    pub fn kind(&self) -> ClipKind {
        self.body.kind()
    }

    /// How long a playback waits before it starts.
    pub fn delay(&self) -> u32 {
        self.body.settings().delay
    }

    /// Whether a playback starts paused.
    pub fn starts_paused(&self) -> bool {
        self.body.settings().flags & STARTS_PAUSED != 0
    }

    /// Whether a playback is endless, unless it is given a number of repeats.
    pub fn loops(&self) -> bool {
        self.body.settings().flags & LOOPS != 0
    }

    /// Its rank in a sprite's queue.
    pub fn priority(&self) -> i16 {
        Reader::new(self.body.chunks(PRIORITY).next().unwrap_or_default()).half() as i16
    }

    /// How many channels it takes to play the clip: one for each component of each track.
    pub fn width(&self) -> usize {
        self.body.settings().width.into()
    }

    /// The tracks, in the order of their channels.
    pub fn tracks(&self) -> impl Iterator<Item = Track<'a, S>> + Clone + use<'a, S> {
        let (clip, mut channel) = (*self, 0);
        self.track_bodies().map(move |body| {
            let track = Track::new(clip, body, channel);
            channel = track.channels().end;
            track
        })
    }

    /// The first track of that name.
    pub fn track(&self, name: &str) -> Option<Track<'a, S>> {
        self.tracks().find(|track| is_same(track.name_bytes(), name.as_bytes()))
    }

    /// The instants that a playback can jump to.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = Mark<'a>> + Clone + use<'a, S> {
        self.body.labels().iter()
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
        self.bank
    }

    pub(crate) fn offset(&self) -> u32 {
        offset_of_body(self.bank.as_bytes(), self.body.0)
    }

    #[inline(always)]
    pub(crate) fn find_label(&self, name: &[u8]) -> Option<u32> {
        self.body.labels().find(name)
    }

    #[inline(always)]
    pub(crate) fn cue_marks(&self) -> Marks<'a> {
        self.body.cues()
    }

    pub(crate) fn name_bytes(&self) -> &'a [u8] {
        self.body.name()
    }

    #[inline(always)]
    pub(super) fn new(bank: Bank<'a, S>, body: &'a [u8]) -> Self {
        Self { bank, body: Body(body) }
    }

    pub(super) fn is_timed(&self) -> bool {
        self.body.0.first() == Some(&TIMED)
    }

    #[inline]
    pub(super) fn chunks(&self) -> &'a [u8] {
        self.body.after_marks(2).rest
    }

    pub(super) fn track_bodies(&self) -> Chunks<'a> {
        self.body.chunks(TRACK)
    }
}

impl<'a, S: Scalar> Clip<'a, S> {
    /// [`Bank::clip_at`], for a caller that [does not sample it](Bank::unsampled).
    #[inline(always)]
    pub(crate) fn at(bank: &'a [u8], offset: u32) -> Option<Self> {
        Bank::unsampled(bank).clip_at(offset)
    }

    pub(super) fn check(&self, strings: usize) -> Result<(), BadPart> {
        let chunks = self.body.check_head().map_err(|flaw| flaw.in_part(self.body.0))?;
        let mut width = 0usize;
        check_chunks(chunks, |tag, body| {
            let here = |flaw: Flaw| flaw.in_part(body);
            if let (KEYS, ClipKind::Timed { duration }) = (tag, self.kind()) {
                return Group::read(body).check(self.bank.as_bytes(), duration.get()).map_err(here);
            }
            if tag != TRACK {
                return check_optional(tag).map_err(here);
            }
            width += Track::new(*self, body, 0).width();
            check_track::<S>(body, self.kind(), strings).map_err(|fault| here(fault.flaw))
        })?;
        require(width == self.width(), Flaw::Layout).map_err(|flaw| flaw.in_part(self.body.0))
    }
}

impl<S: Scalar> core::fmt::Debug for Clip<'_, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Clip").field("name", &self.name()).field("kind", &self.kind()).finish_non_exhaustive()
    }
}
