//! One frame's list of shapes, and the strips that are painted from it.

use core::ops::Range;

use super::text::Text;
use super::{Area, Blob, Damage, Ink, Plot, Sprite, Strip};

const MAX_SHAPES: usize = 40;
const MIN_COVER_WIDTH: usize = 100;

#[derive(Clone, Copy)]
pub enum Form<'a> {
    Blob(Blob),
    Text(Text<'a>),
    /// It takes only the opacity of its ink.
    Sprite(Sprite),
    Plot(Plot<'a>),
}

struct Shape<'a> {
    area: Area,
    ink: Ink,
    form: Form<'a>,
}

impl Shape<'_> {
    /// The blob that it is, if that is opaque and wide enough to be worth asking what it hides.
    fn as_cover(&self) -> Option<&Blob> {
        match &self.form {
            Form::Blob(blob) if self.ink.opacity == Ink::OPAQUE && self.area.columns().len() > MIN_COVER_WIDTH => {
                Some(blob)
            }
            _ => None,
        }
    }
}

/// What is to be drawn now. It hands out strips until the screen is up to date.
pub struct Frame<'a> {
    damage: &'a mut Damage,
    background: u16,
    shapes: heapless::Vec<Shape<'a>, MAX_SHAPES>,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(damage: &'a mut Damage, background: u16) -> Self {
        Self { damage, background, shapes: heapless::Vec::new() }
    }

    /// Whether any of an area is to be painted.
    pub(crate) fn needs(&self, area: &Area) -> bool {
        self.damage.overlaps(area)
    }

    /// Lays a shape over the earlier ones. None of it shows outside `clip`.
    pub(crate) fn add(&mut self, form: Form<'a>, ink: Ink, clip: &Area) {
        let bounds = match &form {
            Form::Blob(blob) => blob.bounds(),
            Form::Text(text) => text.bounds(),
            Form::Sprite(sprite) => sprite.bounds(),
            Form::Plot(plot) => plot.bounds(),
        };
        let Some(area) = bounds.intersection(clip).filter(|area| self.needs(area)) else { return };
        let shape = Shape { area, ink, form };
        if let Some(blob) = shape.as_cover() {
            self.shapes.retain(|old| {
                let (solid, own) = (blob.solid_columns(old.area.rows()), old.area.columns());
                area.union(&old.area) != area || own.start < solid.start || own.end > solid.end
            });
        }
        let has_room = self.shapes.push(shape).is_ok();
        debug_assert!(has_room, "the frame has too many shapes");
    }

    /// Paints the next strip that is out of date, and says whether there was one.
    #[inline(never)]
    pub fn paint_next(&mut self, strip: &mut Strip) -> bool {
        let Some(area) = self.damage.take(Strip::PIXELS) else { return false };
        let mut visible = heapless::Vec::new();
        let cover = self.find_visible(&area, &mut visible);
        strip.move_to(area);
        if cover.start > area.columns().start || cover.end < area.columns().end {
            strip.clear(self.background);
        }
        for shape in visible.iter().rev().filter_map(|&index| self.shapes.get(usize::from(index))) {
            let Some(clip) = shape.area.intersection(&area) else { continue };
            match &shape.form {
                Form::Blob(blob) => blob.paint(shape.ink, clip, strip),
                Form::Text(text) => text.paint(shape.ink, clip, strip),
                Form::Sprite(sprite) => sprite.paint(shape.ink.opacity, clip, strip),
                Form::Plot(plot) => plot.paint(shape.ink, clip, strip),
            }
        }
        true
    }

    /// Lists the shapes that show in an area, from the front to the back, leaving out those that lie wholly behind the
    /// widest solid one. Returns the columns of that.
    #[inline(never)]
    fn find_visible(&self, area: &Area, visible: &mut heapless::Vec<u8, MAX_SHAPES>) -> Range<i32> {
        let (mut rest, mut cover) = (self.shapes.as_slice(), 0..0);
        while let [behind @ .., shape] = up_to_last_in(rest, area) {
            rest = behind;
            let (own, all) = (shape.area.columns(), area.columns());
            let (left, right) = (own.start.max(all.start), own.end.min(all.end));
            if left >= cover.start && right <= cover.end {
                continue;
            }
            visible.push(behind.len() as u8).ok();
            if right - left > cover.end - cover.start
                && let Some(blob) = shape.as_cover()
            {
                let solid = blob.solid_columns(area.rows());
                let solid = solid.start.max(left)..solid.end.min(right);
                if solid.end - solid.start > cover.end - cover.start {
                    cover = solid;
                }
            }
        }
        cover
    }
}

#[inline(never)]
fn up_to_last_in<'s, 'a>(mut shapes: &'s [Shape<'a>], area: &Area) -> &'s [Shape<'a>] {
    while let [behind @ .., shape] = shapes
        && !shape.area.overlaps(area)
    {
        shapes = behind;
    }
    shapes
}
