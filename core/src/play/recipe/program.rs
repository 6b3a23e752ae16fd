//! A recipe as the pool holds it, and the two walks over it: what shows at an instant, and what a span announces.

use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use super::Leaf;
use crate::built;
use crate::math::Scalar;
use crate::play::Host;
use crate::play::state::record;
use crate::play::timeline::{Cycle, Listener, PassSpan, Place};

/// A step. Its own words follow, and then its children.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Op {
    pub kind: u8,
    pub flags: u8,
    pub style: u8,
    /// The code of its easing, as a bank would store it.
    pub easing: u8,
    /// How many channels it moves.
    pub width: u16,
    pub repeat: u16,
    /// Where its first child is, and where its last ends.
    pub children: u32,
    pub end: u32,
    pub delay: u32,
    /// When its first pass begins, within a pass of its parent.
    pub start: u32,
    /// Of one pass. If an endless step is inside, only its first pass counts.
    pub length: u32,
    pub tag: u32,
}

impl Op {
    pub const SEQUENCE: u8 = 0;
    pub const PARALLEL: u8 = 1;
    pub const WAIT: u8 = 2;
    pub const CUE: u8 = 3;
    pub const EASED: u8 = 4;
    pub const PATH: u8 = 5;
    pub const SPRING: u8 = 6;
    pub const FLING: u8 = 7;
    pub const BOUNCE: u8 = 8;

    pub const YOYO: u8 = 1;
    pub const ENDLESS: u8 = 1 << 1;
    /// An endless step is inside it.
    pub const OPEN: u8 = 1 << 2;
    pub const TAGGED: u8 = 1 << 3;
    /// It, or a step inside it, is tagged.
    pub const ANNOUNCES: u8 = 1 << 4;
    pub const HOST_EASED: u8 = 1 << 5;

    pub fn has(&self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    pub fn is_group(&self) -> bool {
        self.kind <= Self::PARALLEL
    }

    pub fn is_thrown(&self) -> bool {
        built::SPRINGS && self.kind >= Self::SPRING
    }

    pub fn is_path(&self) -> bool {
        built::PATHS && self.kind == Self::PATH
    }

    fn cycle(&self) -> Cycle {
        Cycle {
            length: if self.has(Self::OPEN) { Cycle::OPEN } else { self.length.into() },
            last_pass: (!self.has(Self::ENDLESS)).then_some(self.repeat.into()),
            yoyo: self.has(Self::YOYO),
            is_last_lap: false,
        }
    }

    /// The step's own moment at its parent's, unless it has not begun. Lowers `until` to its next edge.
    fn enter(&self, parent: Moment, until: &mut u64) -> Option<Moment> {
        let (cycle, start) = (self.cycle(), u64::from(self.start));
        let into = parent.time.saturating_sub(start);
        let traversal = cycle.travel(Place::default(), true, into);
        if parent.is_finishing {
            return Some(Moment::at_exit(&cycle, traversal.place, true));
        }
        let has_begun = parent.time >= start;
        let edge = parent.rising.and_then(|rising| match (has_begun, traversal.end_at) {
            (false, _) => rising.then(|| start - parent.time),
            (true, Some(end)) => (!rising).then(|| into - end),
            (true, None) => Some(cycle.room(traversal.place, rising)),
        });
        // Falling from right on an edge, it is crossed with the next tick.
        *until = edge.map_or(*until, |edge| edge.max(1).min(*until));
        let rising = parent.rising.filter(|_| traversal.end_at.is_none());
        let rising = rising.map(|rising| rising != cycle.is_mirrored(traversal.place));
        has_begun.then(|| Moment { time: cycle.time(traversal.place), rising, is_finishing: false })
    }
}

/// An instant of a step's own time.
#[derive(Clone, Copy)]
pub(in crate::play) struct Moment {
    pub time: u64,
    /// Which way that time is going, unless it has stopped.
    pub rising: Option<bool>,
    /// Whether each step inside is to show its end instead, or the end of its pass if it is endless.
    pub is_finishing: bool,
}

impl Moment {
    pub fn still(time: u64) -> Self {
        Self { time, rising: None, is_finishing: false }
    }

    /// Where a cycle that is at `place` is left by finishing it.
    pub fn at_exit(cycle: &Cycle, place: Place, forward: bool) -> Self {
        if forward && cycle.length == Cycle::OPEN {
            Self { is_finishing: true, ..Self::still(place.offset) }
        } else {
            Self::still(cycle.time(cycle.exit(place, forward)))
        }
    }
}

/// How deep a recipe's steps may be nested, which bounds the stack that playing it takes.
pub const MAX_DEPTH: u8 = 8;

/// Tells a listener of a tagged step: whether it is a cue, its tag, and how far along the traversal it lies.
type Tell<L> = fn(&mut L, bool, u32, u64);

/// Ops in the order of a walk from the root, with offsets counted from the first.
#[derive(Clone, Copy)]
pub(in crate::play) struct Program<'a, S> {
    words: &'a [u32],
    scalar: PhantomData<S>,
}

impl<'a, S: Scalar> Program<'a, S> {
    pub fn new(words: &'a [u32]) -> Self {
        Self { words, scalar: PhantomData }
    }

    /// Shows `visit` each step that moves channels, in order, with its moment if it has begun. Returns the ticks
    /// until a step next begins or ends a pass.
    pub fn walk(&self, moment: Moment, visit: &mut dyn FnMut(&Leaf<'a, S>, Option<Moment>)) -> u64 {
        let mut until = u64::MAX;
        self.walk_from(0, Some(moment), MAX_DEPTH, &mut until, visit);
        until
    }

    /// Gives `write` the channels' values at `moment`. A channel may come up more than once; the last is right.
    pub fn values(&self, moment: Moment, host: &dyn Host<S>, write: &mut dyn FnMut(usize, S)) {
        self.walk(moment, &mut |leaf, moment| leaf.values(moment, 0, host, write));
    }

    /// Tells of each tagged step that a span reaches.
    pub fn announce<L: Listener>(&self, span: PassSpan, listener: &mut L, tell: Tell<L>) {
        self.announce_from(0, span, MAX_DEPTH, listener, tell);
    }

    pub(super) fn op(&self, at: u32) -> Option<&'a Op> {
        record(self.words, at as usize).filter(|op: &&Op| at < op.children && op.children <= op.end)
    }

    /// Where each step is, in order.
    pub(super) fn offsets(&self) -> impl Iterator<Item = u32> + use<'a, S> {
        let program = *self;
        core::iter::successors(Some(0), move |&at| Some(program.op(at)?.children))
    }

    pub(super) fn leaf(&self, at: u32) -> Option<Leaf<'a, S>> {
        Leaf::read(self.op(at)?, self.words.get(at as usize..)?)
    }

    pub(super) fn walk_from(
        &self,
        at: u32,
        parent: Option<Moment>,
        depth: u8,
        until: &mut u64,
        visit: &mut dyn FnMut(&Leaf<'a, S>, Option<Moment>),
    ) -> Option<()> {
        let op = self.op(at)?;
        let moment = parent.and_then(|parent| op.enter(parent, until));
        if op.width > 0 {
            visit(&self.leaf(at)?, moment);
        }
        self.children(op).try_for_each(|child| self.walk_from(child, moment, depth.checked_sub(1)?, until, visit))
    }

    fn children(&self, parent: &Op) -> impl Iterator<Item = u32> + use<'a, S> {
        let (program, end) = (*self, parent.end);
        core::iter::successors(Some(parent.children), move |&child| Some(program.op(child)?.end))
            .take_while(move |&child| child < end)
    }

    fn announce_from<L: Listener>(
        &self,
        at: u32,
        parent: PassSpan,
        depth: u8,
        listener: &mut L,
        tell: Tell<L>,
    ) -> Option<()> {
        let op = self.op(at).filter(|op| op.has(Op::ANNOUNCES))?;
        let (cycle, start, depth) = (op.cycle(), u64::from(op.start), depth.checked_sub(1)?);
        let total = cycle.distance_to_end(Place::default(), true);
        let near_edge = if parent.rising { Some(start) } else { total.map(|total| start + total) };
        let (place, span) = if let Some(at) = near_edge.and_then(|edge| parent.meets(edge)) {
            let distance = parent.distance - at.wrapping_sub(parent.starts_at);
            (cycle.entry(parent.rising), PassSpan { distance, includes_from: true, starts_at: at, ..parent })
        } else {
            let into = parent.from.checked_sub(start).filter(|&into| total.is_none_or(|total| into <= total))?;
            // Even an endless step has a start, where a falling span leaves it.
            let distance = if parent.rising { parent.distance } else { parent.distance.min(into) };
            (cycle.place_at(into, parent.rising), PassSpan { distance, ..parent })
        };
        cycle.for_each_span(place, span, listener, &mut |listener, span| {
            // Children can only be visited first to last. A falling span turns round each one's events and then all.
            let first = listener.count();
            for child in self.children(op) {
                let own_first = listener.count();
                self.announce_from(child, span, depth, listener, tell);
                if !span.rising {
                    listener.reverse_from(own_first);
                }
            }
            if !span.rising {
                listener.reverse_from(first);
            }
            let edge = if span.rising { cycle.length } else { 0 };
            if let Some(at) = span.meets(edge).filter(|_| op.has(Op::TAGGED)) {
                tell(listener, op.kind == Op::CUE, op.tag, at);
            }
        });
        Some(())
    }
}
