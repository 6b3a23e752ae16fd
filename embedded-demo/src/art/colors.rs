//! The colours of the drawings, in RGB565. They differ in brightness too, for displays that have only greys.

pub const NIGHT: u16 = rgb(0x181830);
pub const SLATE: u16 = rgb(0x282c50);
pub const DUSK: u16 = rgb(0x384070);
pub const HAZE: u16 = rgb(0x9098c8);
pub const VIOLET: u16 = rgb(0x7060e8);
pub const CREAM: u16 = rgb(0xfff4e0);
pub const SAND: u16 = rgb(0xe8d8c8);
pub const AMBER: u16 = rgb(0xffc050);
pub const CORAL: u16 = rgb(0xff7070);
pub const MINT: u16 = rgb(0x58e0b8);
pub const TEAL: u16 = rgb(0x28a090);

const fn rgb(hex: u32) -> u16 {
    let [_, red, green, blue] = hex.to_be_bytes();
    rgb565([red, green, blue])
}

pub const fn rgb565([red, green, blue]: [u8; 3]) -> u16 {
    (red as u16 >> 3) << 11 | (green as u16 >> 2) << 5 | blue as u16 >> 3
}
