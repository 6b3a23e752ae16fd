//! Plays the demo on the desktop, and writes it to `tweenlet.gif`.

use std::convert::Infallible;
use std::error::Error;
use std::fs;

use embedded_demo::{Demo, SCREEN};
use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use tweenlet::math::Ticks;

const PATH: &str = "tweenlet.gif";
const FRAMES_PER_SECOND: u16 = 30;
const FRAMES: u16 = 150;
const CHEER_FRAME: u16 = 50;
const ZOOM: usize = 3;
const WIDTH: usize = SCREEN.width as usize * ZOOM;
const HEIGHT: usize = SCREEN.height as usize * ZOOM;

/// A display that enlarges what is drawn, and stores it as a GIF does: as indices into a palette.
struct Canvas {
    palette: Vec<Rgb565>,
    pixels: Vec<u8>,
}

impl Canvas {
    fn new() -> Self {
        Self { palette: Vec::new(), pixels: vec![0; WIDTH * HEIGHT] }
    }

    fn index_of(&mut self, color: Rgb565) -> u8 {
        let index = self.palette.iter().position(|&known| known == color).unwrap_or_else(|| {
            self.palette.push(color);
            self.palette.len() - 1
        });
        index.try_into().expect("the picture has at most 256 colours")
    }

    fn into_frame(self) -> gif::Frame<'static> {
        let colors = self.palette.into_iter().map(Rgb888::from);
        let palette: Vec<u8> = colors.flat_map(|color| [color.r(), color.g(), color.b()]).collect();
        gif::Frame::from_palette_pixels(WIDTH as u16, HEIGHT as u16, self.pixels, palette, None)
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        SCREEN
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        let screen = self.bounding_box();
        for Pixel(point, color) in pixels.into_iter().filter(|pixel| screen.contains(pixel.0)) {
            let (index, left, top) = (self.index_of(color), point.x as usize * ZOOM, point.y as usize * ZOOM);
            for row in top..top + ZOOM {
                self.pixels[row * WIDTH + left..][..ZOOM].fill(index);
            }
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut demo = Demo::new()?;
    let mut gif = gif::Encoder::new(Vec::new(), WIDTH as u16, HEIGHT as u16, &[])?;
    gif.set_repeat(gif::Repeat::Infinite)?;

    // A GIF counts hundredths of a second, so its frames cannot all be equally long.
    let hundredths = |frame: u16| frame * 100 / FRAMES_PER_SECOND;
    for frame in 0..FRAMES {
        if frame == CHEER_FRAME {
            demo.cheer()?;
        }
        let step = Ticks::new(Ticks::PER_SECOND / u32::from(FRAMES_PER_SECOND));
        demo.advance(step, |action| println!("frame {frame:3}: {action}"));
        let mut canvas = Canvas::new();
        demo.draw(&mut canvas)?;
        gif.write_frame(&gif::Frame { delay: hundredths(frame + 1) - hundredths(frame), ..canvas.into_frame() })?;
    }
    fs::write(PATH, gif.into_inner()?).map_err(|error| format!("cannot write {PATH}: {error}"))?;
    println!("wrote {PATH}");
    Ok(())
}
