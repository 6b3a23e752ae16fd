//! One frame's list of shapes, and the strips that are painted from it.

use super::text::Text;
use super::{Area, Blob, Damage, Ink, Plot, Sprite, Strip};

const MAX_SHAPES: usize = 40;
/// Narrower shapes hide too little to be worth asking.
const MIN_COVER_WIDTH: usize = 64;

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

    /// Lays a shape over the earlier ones. None of it shows outside `clip`.
    pub(crate) fn add(&mut self, form: Form<'a>, ink: Ink, clip: &Area) {
        let bounds = match &form {
            Form::Blob(blob) => blob.bounds(),
            Form::Text(text) => text.bounds(),
            Form::Sprite(sprite) => sprite.bounds(),
            Form::Plot(plot) => plot.bounds(),
        };
        if let Some(area) = bounds.intersection(clip) {
            let has_room = self.shapes.push(Shape { area, ink, form }).is_ok();
            debug_assert!(has_room, "the frame has too many shapes");
        }
    }

    /// Lays a translucent colour over the whole screen, at no cost for each pixel: it recolours the shapes so far.
    pub(crate) fn veil(&mut self, veil: Ink) {
        self.background = veil.over(self.background, 64);
        for shape in &mut self.shapes {
            shape.ink.color = veil.over(shape.ink.color, 64);
            if let Form::Sprite(sprite) = &mut shape.form {
                sprite.wash = Ink { opacity: (sprite.wash.opacity + veil.opacity).min(Ink::OPAQUE), ..veil };
            }
        }
    }

    /// Paints the next strip that is out of date, and says whether there was one.
    #[inline(never)]
    pub fn paint_next(&mut self, strip: &mut Strip) -> bool {
        let Some(area) = self.damage.take(Strip::PIXELS) else { return false };
        // From the front to the back, to leave out what lies wholly behind the widest solid shape.
        let (mut visible, mut cover) = (heapless::Vec::<u8, MAX_SHAPES>::new(), 0..0);
        for (index, shape) in self.shapes.iter().enumerate().rev().filter(|(_, shape)| shape.area.overlaps(&area)) {
            let (own, strip) = (shape.area.columns(), area.columns());
            if own.start.max(strip.start) < cover.start || own.end.min(strip.end) > cover.end {
                visible.push(index as u8).ok();
                if let Form::Blob(blob) = &shape.form
                    && shape.ink.opacity == Ink::OPAQUE
                    && own.len() > cover.len().max(MIN_COVER_WIDTH)
                {
                    let solid = blob.solid_columns(area.rows());
                    cover = if solid.len() > cover.len() { solid } else { cover };
                }
            }
        }

        strip.clear(area, self.background);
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
}
