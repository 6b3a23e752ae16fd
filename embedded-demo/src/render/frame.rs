//! One frame's list of shapes, and the strips that are painted from it.

use super::text::Text;
use super::{Area, Blob, Damage, Ink, Plot, Sprite, Strip};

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
    shapes: heapless::Vec<Shape<'a>, 56>,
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
    pub fn paint_next(&mut self, strip: &mut Strip) -> bool {
        let Some(area) = self.damage.take(Strip::PIXELS) else { return false };
        strip.clear(area, self.background);
        for shape in self.shapes.iter().filter(|shape| shape.area.overlaps(&area)) {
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
