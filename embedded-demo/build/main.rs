//! Rasterises the demo's typeface at the sizes that the displays use.

mod typeface;

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use typeface::{Letter, Point};

/// One size of the typeface. Whole numbers of pixels put the stems on the pixel grid.
struct Size {
    name: &'static str,
    /// Between the middles of the top and bottom strokes of an `x`.
    x_height: f32,
    weight: f32,
    spacing: u8,
    /// The letters that are worth their flash, if not all are.
    only: Option<&'static str>,
}

const SIZES: [Size; 3] = [
    Size { name: "SMALL", x_height: 4.0, weight: 1.0, spacing: 1, only: None },
    Size { name: "MEDIUM", x_height: 8.0, weight: 2.0, spacing: 2, only: None },
    Size { name: "LARGE", x_height: 14.0, weight: 4.0, spacing: 2, only: Some("tweenlet~") },
];

fn main() {
    let source: String = SIZES.iter().map(font).collect();
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("fonts.rs"), source).expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=build");
}

/// The source of a `Font`.
fn font(size: &Size) -> String {
    let (mut glyphs, mut coverage) = (String::new(), Vec::new());
    for character in 'a'..='~' {
        let letter = typeface::letter(character).filter(|_| size.only.is_none_or(|only| only.contains(character)));
        let (top, rows) = letter.map(|letter| rasterise(&letter, size)).unwrap_or_default();
        let (start, width, height) = (coverage.len(), rows.first().map_or(0, Vec::len), rows.len());
        write!(glyphs, "Glyph {{ start: {start}, width: {width}, height: {height}, top: {top} }},").unwrap();
        coverage.extend(rows.concat());
    }
    let Size { name, spacing, .. } = size;
    let x_height = size.x_height + size.weight;
    format!(
        "pub static {name}: Font = \
         Font {{ x_height: {x_height}, spacing: {spacing}, glyphs: [{glyphs}], coverage: &{coverage:?} }};\n"
    )
}

/// How far a letter's top is below that of an `x`, and its rows of coverage from 0 to 64.
fn rasterise(letter: &Letter, size: &Size) -> (i32, Vec<Vec<u8>>) {
    let (width, radius) = ((letter.width * size.x_height).round(), size.weight / 2.0);
    let place = |&(x, y): &Point| (radius + x * width, radius + (1.0 - y) * size.x_height);
    let strokes: Vec<Vec<Point>> = letter.strokes.iter().map(|stroke| stroke.iter().map(place).collect()).collect();
    let coverage = |x: i32, y: i32| {
        let centre = (x as f32 + 0.5, y as f32 + 0.5);
        let segments = strokes.iter().flat_map(|stroke| stroke.windows(2));
        let nearest = segments.map(|ends| distance(centre, ends[0], ends[1])).fold(f32::MAX, f32::min);
        ((radius + 0.5 - nearest).clamp(0.0, 1.0) * 64.0).round() as u8
    };
    let row = |y| (0..(width + size.weight) as i32).map(|x| coverage(x, y)).collect::<Vec<u8>>();

    let reach = 2 * size.x_height as i32;
    let inked: Vec<i32> = (-reach..reach).filter(|&y| row(y).iter().any(|&ink| ink > 0)).collect();
    (inked[0], (inked[0]..=inked[inked.len() - 1]).map(row).collect())
}

/// From a point to a segment, which may have no length.
fn distance((x, y): Point, (x0, y0): Point, (x1, y1): Point) -> f32 {
    let (dx, dy) = (x1 - x0, y1 - y0);
    let share = (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy).max(1e-6)).clamp(0.0, 1.0);
    (x - x0 - share * dx).hypot(y - y0 - share * dy)
}
