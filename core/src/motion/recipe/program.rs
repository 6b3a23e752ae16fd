//! The two walks over a program: what each step is at an instant, and what events a span raises.

use super::leaf::Leaf;
use super::op::{Op, Path, Role};
use crate::engine::{Code, Emitter, Moment, PassSpan, Place, Spans};
use crate::store::record;

/// Ops, with offsets counted from the first.
#[derive(Clone, Copy)]
pub struct Program<'a>(pub &'a [u32]);

/// A step that a span is inside.
struct Crossing<'a> {
    op: &'a Op,
    spans: Spans,
    next_child: u32,
    /// How many events there were before this pass of it, and before its latest child.
    before_pass: usize,
    before_child: usize,
}

impl<'a> Program<'a> {
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn op(&self, at: u32) -> Option<&'a Op> {
        record(self.0, at as usize).filter(|op: &&Op| at < op.children && op.children <= op.end)
    }

    /// Each step from the one at `root` to the end of that, and where it is.
    pub fn ops(self, root: u32) -> impl Iterator<Item = (u32, &'a Op)> {
        let (mut next, end) = (root, self.op(root).map_or(0, |root| root.end));
        core::iter::from_fn(move || {
            let op = self.op(next).filter(|_| next < end)?;
            Some((core::mem::replace(&mut next, op.children), op))
        })
    }

    pub fn leaf(&self, at: u32, op: &'a Op) -> Leaf<'a> {
        Leaf::of(op, self.0.get(at as usize..).unwrap_or_default())
    }

    /// Shows `visit` each step from `root` on that moves channels, with its moment if it has begun at that of the root's
    /// parent. Returns the ticks until a step next begins or ends a pass.
    #[inline(never)]
    pub fn walk(&self, root: u32, outer: Option<Moment>, visit: &mut dyn FnMut(&Leaf, Option<Moment>)) -> u64 {
        let (mut groups, mut until) = (Path::<(u32, Option<Moment>)>::new(), u64::MAX);
        for (at, op) in self.ops(root) {
            while groups.last().is_some_and(|&(end, _)| end <= at) {
                groups.pop();
            }
            let parent = groups.last().map_or(outer, |&(_, moment)| moment);
            let moment = parent.and_then(|parent| op.enter(parent, &mut until));
            if op.width > 0 {
                let leaf = self.leaf(at, op);
                let holds = outer.is_some() && op.holds_start() && leaf.parts.iter().all(|part| part.previous == 0);
                visit(&leaf, moment.or(holds.then(|| Moment::still(0))));
            } else if groups.push((op.end, moment)).is_err() {
                break;
            }
        }
        until
    }

    /// Raises the event of each tagged step that a span reaches.
    pub fn emit(&self, span: PassSpan, emitter: &mut Emitter) {
        let mut path = Path::new();
        self.cross(0, &span, emitter.queue.len(), &mut path);
        while let Some(Crossing { op, spans, next_child, before_pass, before_child }) = path.last_mut() {
            // Children can only be visited first to last. A falling span turns round each one's events and then all.
            let (span, cycle) = (spans.span, op.cycle());
            if !span.rising {
                emitter.queue.reverse_from(*before_child);
            }
            *before_child = emitter.queue.len();
            if let Some(child) = self.op(*next_child).filter(|_| *next_child < op.end) {
                self.cross(core::mem::replace(next_child, child.end), &span, emitter.queue.len(), &mut path);
                continue;
            }
            if !span.rising {
                emitter.queue.reverse_from(*before_pass);
            }
            if let Some(at) = span.meets(if span.rising { cycle.length } else { 0 }).filter(|_| op.has(Op::TAGGED)) {
                emitter.emit(if op.role == Role::CUE { Code::RECIPE_CUE } else { Code::STEP_ENDED }, at, 0, op.tag);
            }
            if spans.advance(&cycle, emitter.queue) {
                (*next_child, *before_pass, *before_child) = (op.children, emitter.queue.len(), emitter.queue.len());
            } else {
                path.pop();
            }
        }
    }

    /// Goes into the step at `at`, if it has events and a span of its parent's touches it.
    #[inline(never)]
    fn cross(&self, at: u32, parent: &PassSpan, events: usize, path: &mut Path<Crossing<'a>>) {
        let Some(op) = self.op(at).filter(|op| op.has(Op::EMITS)) else { return };
        let (cycle, start) = (op.cycle(), u64::from(op.start));
        let total = cycle.distance_to_end(Place::default(), true);
        let near_edge = if parent.rising { Some(start) } else { total.map(|total| start + total) };
        let (place, span) = if let Some(at) = near_edge.and_then(|edge| parent.meets(edge)) {
            let distance = parent.distance - at.wrapping_sub(parent.starts_at);
            (cycle.entry(parent.rising), PassSpan { distance, includes_from: true, starts_at: at, ..*parent })
        } else {
            let is_inside = |&into: &u64| total.is_none_or(|total| into <= total);
            let Some(into) = parent.from.checked_sub(start).filter(is_inside) else { return };
            // Even an endless step has a start, where a falling span leaves it.
            let distance = if parent.rising { parent.distance } else { parent.distance.min(into) };
            (cycle.place_at(into, parent.rising), PassSpan { distance, ..*parent })
        };
        let spans = Spans::new(&cycle, place, span);
        _ = path.push(Crossing { op, spans, next_child: op.children, before_pass: events, before_child: events });
    }
}
