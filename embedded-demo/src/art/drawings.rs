//! Pictures made of several shapes. Each is stretched to the rectangle of the node that shows it.

use super::colors::*;

pub struct Drawing {
    pub name: &'static str,
    pub size: [u8; 2],
    pub parts: &'static [Part],
}

pub struct Part {
    pub centre: [u8; 2],
    pub size: [u8; 2],
    /// Of its corners. One that is too large makes an ellipse.
    pub radius: u8,
    pub color: u16,
}

const fn oval(centre: [u8; 2], size: [u8; 2], color: u16) -> Part {
    block(centre, size, u8::MAX, color)
}

const fn block(centre: [u8; 2], size: [u8; 2], radius: u8, color: u16) -> Part {
    Part { centre, size, radius, color }
}

const fn drawing(name: &'static str, size: [u8; 2], parts: &'static [Part]) -> Drawing {
    Drawing { name, size, parts }
}

#[rustfmt::skip]
pub static DRAWINGS: &[Drawing] = &[
    drawing("body", [72, 60], &[
        oval([7, 44], [14, 14], CREAM),
        oval([39, 30], [64, 60], AMBER),
        oval([44, 48], [34, 20], CREAM),
        oval([25, 33], [9, 6], CORAL),
        oval([63, 32], [7, 6], CORAL),
        oval([45, 31], [6, 4], NIGHT),
    ]),
    drawing("ear", [16, 44], &[oval([8, 22], [16, 44], AMBER), oval([8, 18], [7, 24], CORAL)]),
    drawing("eyes", [30, 12], &[
        oval([4, 6], [8, 12], NIGHT),
        oval([26, 6], [8, 12], NIGHT),
        oval([5, 4], [3, 4], CREAM),
        oval([27, 4], [3, 4], CREAM),
    ]),
    drawing("face", [32, 36], &[
        oval([10, 10], [8, 20], AMBER),
        oval([22, 10], [8, 20], AMBER),
        oval([16, 24], [28, 24], AMBER),
        oval([11, 23], [4, 6], NIGHT),
        oval([21, 23], [4, 6], NIGHT),
    ]),
    drawing("sky", [240, 64], &[
        oval([198, 24], [32, 32], CREAM),
        oval([190, 19], [28, 28], NIGHT),
        oval([22, 20], [3, 3], CREAM),
        oval([52, 52], [3, 3], HAZE),
        oval([78, 8], [3, 3], HAZE),
        oval([156, 12], [3, 3], CREAM),
        oval([226, 60], [3, 3], HAZE),
    ]),
    drawing("land", [170, 64], &[
        oval([53, 30], [106, 60], SLATE),
        oval([125, 38], [90, 44], SLATE),
        block([85, 47], [170, 34], 0, DUSK),
    ]),
    drawing("pebbles", [160, 10], &[
        block([2, 2], [4, 2], 0, HAZE),
        block([20, 8], [2, 2], 0, HAZE),
        block([42, 2], [4, 2], 0, HAZE),
        block([60, 8], [2, 2], 0, HAZE),
        block([82, 2], [4, 2], 0, HAZE),
        block([100, 8], [2, 2], 0, HAZE),
        block([122, 2], [4, 2], 0, HAZE),
        block([140, 8], [2, 2], 0, HAZE),
    ]),
    drawing("arches", [208, 160], &[
        block([28, 80], [56, 160], 28, SLATE),
        block([104, 80], [56, 160], 28, SLATE),
        block([180, 80], [56, 160], 28, SLATE),
    ]),
    drawing("bricks", [240, 64], &[
        block([120, 34], [240, 60], 0, DUSK),
        block([120, 2], [240, 4], 0, VIOLET),
        block([120, 34], [240, 4], 0, SLATE),
        block([40, 18], [4, 28], 0, SLATE),
        block([120, 18], [4, 28], 0, SLATE),
        block([200, 18], [4, 28], 0, SLATE),
        block([80, 50], [4, 28], 0, SLATE),
        block([160, 50], [4, 28], 0, SLATE),
    ]),
    drawing("guides", [176, 76], &[
        block([88, 1], [176, 2], 0, DUSK),
        block([88, 75], [176, 2], 0, DUSK),
    ]),
];
