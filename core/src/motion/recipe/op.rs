//! A recipe as the pool holds it: its steps in the order of a walk from the root, each followed by its own words.

use bytemuck::{Pod, Zeroable};

use crate::engine::{Change, Cycle, Moment, Place};
use crate::lanes::{Law, Velocity};

/// How deep a recipe's steps may be nested. No walk recurses: each keeps a list of this length.
pub const MAX_DEPTH: u8 = 8;

/// The steps that a walk is inside, outermost first.
pub type Path<T> = heapless::Vec<T, { MAX_DEPTH as usize }>;

/// A step. A [`Part`] for each channel follows, then its path's and its pace's words, and then its children.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Op {
    pub role: Role,
    pub flags: u8,
    pub style: StyleCode,
    pub pace: PaceCode,
    /// If no kernel follows its pace, the variant is the code of its easing, as a bank would store it.
    pub law: Law,
    /// How many channels it moves.
    pub width: u16,
    pub repeat: u16,
    pub path_segments: u16,
    /// Where its first child is, and where its last ends.
    pub children: u32,
    pub end: u32,
    pub delay: u32,
    /// When its first pass begins, within a pass of its parent.
    pub start: u32,
    /// Of one pass. If an endless step is inside, only its first pass counts.
    pub length: u32,
    pub tag: u32,
    /// An angle's whole turn.
    pub turn: u32,
}

macro_rules! codes {
    ($($(#[$doc:meta])* $name:ident { $($(#[$member_doc:meta])* $member:ident = $code:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
        #[repr(transparent)]
        pub struct $name(pub u8);

        impl $name {
            $($(#[$member_doc])* pub const $member: Self = Self($code);)*
        }
    )*};
}

codes! {
    Role { MOVE = 0, WAIT = 1, CUE = 2, SEQUENCE = 3, PARALLEL = 4 }

    StyleCode { PLAIN = 0, ROUNDED = 1, COLOR = 2, ROTATION = 3, ANGLE = 4 }

    /// What the words of a step's pace are.
    PaceCode {
        /// The constants of its law.
        TWEEN = 0,
        /// Those, and then a [`Launch`] for each part.
        THROWN = 1,
        /// The same, for one that makes no use of its goals.
        FLUNG = 2,
        /// The extras of `steps()` or `linear()`.
        STAIRS = 3,
        /// The number of the host's function.
        HOST = 4,
    }

    /// What a part has taken over from the playback that it replaces, beside a velocity.
    Inherited {
        NOTHING = 0,
        PLACE = 1,
        /// The place, and the same goal.
        COURSE = 2,
    }
}

/// What a step does to one channel. Until the program is resolved, `from` and `to` are as the goal gave them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Part {
    pub channel: u32,
    /// One past where the previous step on this channel is, or 0.
    pub previous: u32,
    pub change: u8,
    pub has_velocity: u8,
    pub inherited: Inherited,
    /// What its launch runs as.
    pub variant: u8,
    /// The channel's value just before the step. Until then, the place that it has inherited.
    pub before: u32,
    pub from: u32,
    pub to: u32,
}

impl Part {
    /// Whether it goes on the way round that it was going, even if the other has become shorter.
    pub fn keeps_course(&self) -> bool {
        self.inherited == Inherited::COURSE && self.is_to()
    }

    pub fn is_to(&self) -> bool {
        Change::from_code(self.change) == Change::To
    }
}

/// What a spring, fling, bounce or move has for each part.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Launch {
    pub velocity: Velocity,
    pub length: u32,
    /// Until it is launched, the first is the acceleration that it has inherited.
    pub parameters: [u32; 4],
}

impl Op {
    pub const YOYO: u8 = 1;
    pub const ENDLESS: u8 = 1 << 1;
    /// An endless step is inside it.
    pub const OPEN: u8 = 1 << 2;
    pub const TAGGED: u8 = 1 << 3;
    /// It, or a step inside it, is tagged.
    pub const EMITS: u8 = 1 << 4;
    pub const HOLDS_START: u8 = 1 << 5;

    /// Whether it shows its first values before it begins. One that takes no time has none.
    pub fn holds_start(&self) -> bool {
        self.has(Self::HOLDS_START) && self.width > 0 && self.length > 0
    }

    pub fn has(&self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    pub fn is_group(&self) -> bool {
        matches!(self.role, Role::SEQUENCE | Role::PARALLEL)
    }

    pub fn is_thrown(&self) -> bool {
        matches!(self.pace, PaceCode::THROWN | PaceCode::FLUNG)
    }

    pub fn cycle(&self) -> Cycle {
        Cycle {
            length: if self.has(Self::OPEN) { Cycle::OPEN } else { self.length.into() },
            last_pass: (!self.has(Self::ENDLESS)).then_some(self.repeat.into()),
            yoyo: self.has(Self::YOYO),
            is_last_lap: false,
        }
    }

    /// The step's own moment at its parent's, unless it has nothing to show yet. Lowers `until` to its next edge.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn enter(&self, parent: Moment, until: &mut u64) -> Option<Moment> {
        let (cycle, start) = (self.cycle(), u64::from(self.start));
        let into = parent.time.saturating_sub(start);
        let traversal = cycle.travel(Place::default(), true, into);
        if parent.is_finishing {
            return Some(cycle.last_moment(traversal.place, true));
        }
        let has_begun = parent.time >= start;
        let shown_from = if self.holds_start() { start.saturating_sub(self.delay.into()) } else { start };
        let is_shown = parent.time >= shown_from;
        let edge = parent.rising.and_then(|rising| match (has_begun, traversal.end_at) {
            (false, _) if !is_shown => rising.then(|| shown_from - parent.time),
            (false, _) => Some(if rising { start - parent.time } else { parent.time - shown_from }),
            (true, Some(end)) => (!rising).then(|| into - end),
            (true, None) => Some(cycle.room(traversal.place, rising)),
        });
        // Falling from right on an edge, it is crossed with the next tick.
        *until = edge.map_or(*until, |edge| edge.max(1).min(*until));
        let rising = parent.rising.filter(|_| has_begun && traversal.end_at.is_none());
        let rising = rising.map(|rising| rising != cycle.is_mirrored(traversal.place));
        is_shown.then(|| Moment { time: cycle.time(traversal.place), rising, is_finishing: false })
    }
}
