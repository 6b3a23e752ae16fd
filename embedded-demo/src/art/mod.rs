//! What each image name looks like. A bank holds no pixels, so this is where a product would put its own.
//!
//! | Name | Picture |
//! |---|---|
//! | `WHITE`, `oval`, `pill`, `tile`, `panel` | The node's rectangle in its tint, more or less rounded |
//! | `small:TEXT`, `medium:TEXT`, `large:TEXT` | The text, or if there is none the scene's, in its tint and the layout's font of that name |
//! | `plot` | The scene's graph |
//! | Any other | One of the [drawings] or [bitmaps] |

mod bitmaps;
mod colors;
mod drawings;
mod pen;

use bitmaps::BITMAPS;
use drawings::DRAWINGS;
use pen::Pen;
use tweenlet::clip::Bank;
use tweenlet::math::{Q16, Rect};
use tweenlet::stage::{Picture, View};

use crate::render::text::Font;
use crate::render::{Area, FINE, Frame};

pub const BACKGROUND: u16 = colors::NIGHT;

const PANEL_RADIUS: i32 = 14 * FINE;

/// Each font, after what an image's name starts with to ask for it.
pub type Fonts = &'static [(&'static str, &'static Font)];

/// The parts of a scene's picture that no bank can hold.
#[derive(Default)]
pub struct Live<'a> {
    pub text: &'a str,
    pub heights: &'a [i16],
}

/// The pixels that a rectangle touches.
pub fn area(&Rect { min, max }: &Rect<Q16>) -> Area {
    let pixels = |axis: usize| min[axis].to_bits() >> 16..max[axis].to_bits().saturating_add(0xffff) >> 16;
    Area::new(pixels(0), pixels(1))
}

/// Adds a node's picture to a frame. It is cut off at the node's bounds, which are all that gets redrawn.
pub fn draw<'a>(
    view: &View<Q16>,
    bank: Bank<'a, Q16>,
    fonts: Fonts,
    live: &Live<'a>,
    frame: &mut Frame<'a>,
) -> Option<()> {
    let mut pen = Pen::new(view, frame)?;
    let name = match view.picture {
        Picture::Image(index) => bank.string(Q16::from_bits(i32::from(index) << 16))?,
        Picture::Solid => "",
        _ => return None,
    };
    let text = |prefix| name.strip_prefix(prefix).map(|text: &'a str| if text.is_empty() { live.text } else { text });
    match name {
        "" => pen.rectangle(0),
        "oval" => pen.rectangle(i32::MAX),
        "pill" => pen.rectangle(pen.height() / 2),
        "tile" => pen.rectangle(pen.height() / 4),
        "panel" => pen.rectangle(PANEL_RADIUS.min(pen.height() / 5)),
        "plot" => pen.plot(live.heights),
        _ => {
            if let Some((text, font)) = fonts.iter().find_map(|&(prefix, font)| Some((text(prefix)?, font))) {
                pen.text(font, text);
            } else if let Some(drawing) = DRAWINGS.iter().find(|drawing| drawing.name == name) {
                pen.drawing(drawing);
            } else {
                pen.bitmap(&BITMAPS.iter().find(|(own, _)| *own == name)?.1);
            }
        }
    }
    Some(())
}
