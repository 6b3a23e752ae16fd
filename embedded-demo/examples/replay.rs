//! Replays a board's log on the desktop, which lets the tests compare the two pixel for pixel.
//!
//! `replay square|wide` reads lines of a time in microseconds and the bits of the buttons. After each it writes the
//! whole screen: big-endian RGB565 for the square display, or two greys to a byte for the wide one.

use std::error::Error;
use std::io::{self, Write};

use embedded_demo::{Buttons, Demo, Layout, Memory};
use embedded_graphics::framebuffer::Framebuffer;
use embedded_graphics::pixelcolor::raw::BigEndian;
use embedded_graphics::pixelcolor::{Gray4, Rgb565};
use embedded_graphics::prelude::*;

type Square = Framebuffer<Rgb565, <Rgb565 as PixelColor>::Raw, BigEndian, 240, 240, { 240 * 240 * 2 }>;
type Wide = Framebuffer<Gray4, <Gray4 as PixelColor>::Raw, BigEndian, 128, 64, { 128 * 64 / 2 }>;

fn main() -> Result<(), Box<dyn Error>> {
    match std::env::args().nth(1).as_deref() {
        Some("square") => replay(&Layout::SQUARE, Square::new(), |screen| screen.data()),
        Some("wide") => replay(&Layout::WIDE, Wide::new(), |screen| screen.data()),
        _ => Err("usage: replay square|wide".into()),
    }
}

fn replay<D>(layout: &'static Layout, mut screen: D, bytes: fn(&D) -> &[u8]) -> Result<(), Box<dyn Error>>
where
    D: DrawTarget<Color: From<Rgb565>, Error: Error + 'static>,
{
    let mut memory = Memory::new();
    let mut demo = Demo::new(layout, &mut memory)?;
    for line in io::stdin().lines() {
        let line = line?;
        let (now, bits) = line.split_once(' ').ok_or("a line must have a time and buttons")?;
        let bits: u8 = bits.parse()?;
        demo.update(now.parse()?, Buttons::from_fn(|button| bits >> button as u8 & 1 == 1))?;
        demo.draw(&mut screen)?;
        io::stdout().write_all(bytes(&screen))?;
    }
    Ok(())
}
