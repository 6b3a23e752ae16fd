//! How much an animator can hold.

use super::handle::HandleTag;
use crate::store::{Arena, IS_COMPACT, Index, NONE, Shared};

/// How much an animator can hold.
///
/// On a microcontroller the channels, playbacks, events and words of the pool are each limited to 65,534; elsewhere
/// to 16 million, and the pool to 268 million.
///
/// ```
/// use tweenlet::math::Q16;
/// use tweenlet::play::{ArrayAnimator, Capacity};
///
/// const ROOM: Capacity = Capacity::new().channels(16).playbacks(8).tracks(16);
/// let anim = ArrayAnimator::<Q16, { ROOM.words() }>::new(ROOM)?;
/// # Ok::<(), tweenlet::play::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Capacity {
    channels: Index,
    playbacks: Index,
    events: Index,
    pool: Index,
    clocks: u8,
    flags: u8,
    options: u8,
    tag: u8,
}

const LIMITS: u8 = 1;
const BINDINGS: u8 = 2;
const CHANGES: u8 = 4;
/// The number of events follows from the others.
const DEFAULT_EVENTS: u8 = 8;

/// The most of the pool that a clip of one channel takes.
pub const WORDS_PER_TRACK: usize = 10;
/// The most that a recipe of one step takes, and that 16 leaders do.
const WORDS_PER_STEP: usize = if IS_COMPACT { 36 } else { 48 };

const MIN_DEFAULT_EVENTS: usize = 16;

const fn saturated(count: usize) -> Index {
    if count < NONE as usize { count as Index } else { NONE }
}

/// It saturates, but with no long multiplication.
#[inline(always)]
const fn words_of(count: usize, each: usize) -> usize {
    if count <= usize::MAX / each { count * each } else { usize::MAX }
}

impl Capacity {
    pub(crate) const MAX_COUNT: usize = if IS_COMPACT { NONE as usize - 1 } else { 1 << 24 };
    pub(crate) const MAX_POOL: usize = if IS_COMPACT { NONE as usize - 1 } else { 1 << 28 };

    /// Room for the main clock and 16 events, and for nothing else yet.
    pub const fn new() -> Self {
        Self {
            channels: 0,
            playbacks: 0,
            events: MIN_DEFAULT_EVENTS as Index,
            pool: 0,
            clocks: 1,
            flags: 0,
            options: DEFAULT_EVENTS,
            tag: 0,
        }
    }

    /// Sets the number of channels.
    pub const fn channels(self, count: usize) -> Self {
        Self { channels: saturated(count), ..self }
    }

    /// Sets the number of playbacks, waiting and kept ones included.
    pub const fn playbacks(self, count: usize) -> Self {
        Self { playbacks: saturated(count), ..self }.with_default_events()
    }

    /// Sets the number of events that can wait to be read.
    ///
    /// By default it is one for each playback and each clock, and at least 16, so that all can end in one advance.
    /// When the queue is full, other events give way to endings, and [`Dropped`](crate::play::EventKind::Dropped)
    /// says so. On the heap it grows instead, unless this is 0.
    pub const fn events(self, count: usize) -> Self {
        Self { events: saturated(count), options: self.options & !DEFAULT_EVENTS, ..self }
    }

    /// Sets the number of clocks, the main one included.
    pub const fn clocks(self, count: u8) -> Self {
        Self { clocks: if count == 0 { 1 } else { count }, ..self }.with_default_events()
    }

    /// Sets the number of [flags](crate::play::Animator::set_flag).
    pub const fn flags(self, count: u8) -> Self {
        Self { flags: count, ..self }
    }

    /// Adds room in the pool for clips that drive `count` channels between them.
    ///
    /// A new playback is built before the one that it replaces is freed, so allow for both.
    pub const fn tracks(self, count: usize) -> Self {
        self.more_pool(words_of(count, WORDS_PER_TRACK))
    }

    /// Adds room in the pool for recipes with `count` steps between them. A single tween or spring needs none,
    /// unless it is rounded, tagged, a follower or an animation state.
    ///
    /// Count a step for each goal after a step's first, two for each segment of a path, and for each 16 stops of a
    /// `linear()` easing or playbacks waited for. A new playback is built before the one that it replaces is freed,
    /// so allow for both.
    pub const fn steps(self, count: usize) -> Self {
        self.more_pool(words_of(count, WORDS_PER_STEP))
    }

    /// Lets channels be [bound](crate::play::Animator::bind) to the host's variables, for 16 bytes a channel.
    pub const fn bindings(self) -> Self {
        Self { options: self.options | BINDINGS, ..self }
    }

    /// Lets channels have [limits](crate::play::Animator::set_limits) and a
    /// [resolution](crate::play::Animator::set_resolution), for 16 bytes a channel.
    pub const fn limits(self) -> Self {
        Self { options: self.options | LIMITS, ..self }
    }

    /// Has each advance note which channels [changed](crate::play::Animator::changed), for 4 bytes a channel.
    pub const fn changes(self) -> Self {
        Self { options: self.options | CHANGES, ..self }
    }

    /// [`changes`](Self::changes) or not. A binding that says not links nothing for them.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn with_changes(self, has_changes: bool) -> Self {
        Self { options: self.options & !CHANGES | if has_changes { CHANGES } else { 0 }, ..self }
    }

    /// Marks every handle that the animator gives out, so that animators with different tags refuse each other's.
    ///
    /// It is 0 by default. Animators that exchange snapshots or compare checksums must have the same one.
    pub const fn tag(self, tag: u8) -> Self {
        Self { tag, ..self }
    }

    /// As a snapshot holds it.
    pub(crate) const fn to_words(self) -> [u32; 5] {
        let options = self.options & !DEFAULT_EVENTS;
        let small = u32::from_le_bytes([self.clocks, self.flags, options, self.tag]);
        [
            self.channel_count() as u32,
            self.playback_count() as u32,
            self.event_count() as u32,
            self.pool_words() as u32,
            small,
        ]
    }

    pub(crate) const fn from_words([channels, playbacks, events, pool, small]: [u32; 5]) -> Self {
        let counted = Self {
            pool: saturated(pool as usize),
            options: (small >> 16) as u8,
            tag: (small >> 24) as u8,
            ..Self::new()
        };
        counted
            .channels(channels as usize)
            .playbacks(playbacks as usize)
            .events(events as usize)
            .clocks(small as u8)
            .flags((small >> 8) as u8)
    }

    const fn with_default_events(self) -> Self {
        if self.options & DEFAULT_EVENTS == 0 {
            return self;
        }
        let events = match self.playback_count().saturating_add(self.clock_count()) {
            ..MIN_DEFAULT_EVENTS => MIN_DEFAULT_EVENTS,
            Self::MAX_COUNT.. => Self::MAX_COUNT,
            count => count,
        };
        Self { events: events as Index, ..self }
    }

    pub(crate) const fn is_within_limits(&self) -> bool {
        self.channel_count() <= Self::MAX_COUNT
            && self.playback_count() <= Self::MAX_COUNT
            && self.event_count() <= Self::MAX_COUNT
            && self.pool_words() <= Self::MAX_POOL
    }

    pub(crate) const fn more_pool(self, words: usize) -> Self {
        let used = if self.pool == 0 && words > 0 { Arena::<Shared>::OWN_WORDS } else { self.pool as usize };
        Self { pool: saturated(used.saturating_add(words)), ..self }
    }

    pub(crate) const fn handle_tag(&self) -> HandleTag {
        HandleTag(self.tag)
    }

    pub(crate) const fn channel_count(&self) -> usize {
        self.channels as usize
    }

    pub(crate) const fn playback_count(&self) -> usize {
        self.playbacks as usize
    }

    pub(crate) const fn event_count(&self) -> usize {
        self.events as usize
    }

    pub(crate) const fn pool_words(&self) -> usize {
        self.pool as usize
    }

    pub(crate) const fn clock_count(&self) -> usize {
        self.clocks as usize
    }

    pub(crate) const fn flag_count(&self) -> usize {
        self.flags as usize
    }

    pub(crate) const fn has_bindings(&self) -> bool {
        self.options & BINDINGS != 0
    }

    pub(crate) const fn has_limits(&self) -> bool {
        self.options & LIMITS != 0
    }

    pub(crate) const fn has_changes(&self) -> bool {
        self.options & CHANGES != 0
    }
}

impl Default for Capacity {
    fn default() -> Self {
        Self::new()
    }
}
