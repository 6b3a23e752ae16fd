//! A geometric lower-case alphabet, drawn with a round pen.

/// Across a letter from 0 to 1, and up from the baseline in heights of an `x`.
pub type Point = (f32, f32);

pub struct Letter {
    /// In heights of an `x`.
    pub width: f32,
    pub strokes: Vec<Vec<Point>>,
}

const ASCENDER: f32 = 1.5;
const DESCENDER: f32 = -0.5;

/// Part of an ellipse, between two angles in degrees, anticlockwise from the right.
fn arc((x, y): Point, (x_radius, y_radius): Point, from: f32, to: f32) -> Vec<Point> {
    let angles = (0..=32).map(|step| (from + (to - from) * step as f32 / 32.0).to_radians());
    angles.map(|angle| (x + x_radius * angle.cos(), y + y_radius * angle.sin())).collect()
}

fn bowl(from: f32, to: f32) -> Vec<Point> {
    arc((0.5, 0.5), (0.5, 0.5), from, to)
}

fn ring() -> Vec<Point> {
    bowl(0.0, 360.0)
}

fn stem(x: f32, from: f32, to: f32) -> Vec<Point> {
    vec![(x, from), (x, to)]
}

fn bar(y: f32) -> Vec<Point> {
    vec![(0.0, y), (1.0, y)]
}

/// The shoulder and right leg of an `n`.
fn arch(left: f32, right: f32) -> Vec<Point> {
    [arc(((left + right) / 2.0, 0.56), ((right - left) / 2.0, 0.44), 180.0, 0.0), vec![(right, 0.0)]].concat()
}

fn cup() -> Vec<Point> {
    [vec![(0.0, 1.0)], arc((0.5, 0.44), (0.5, 0.44), 180.0, 360.0)].concat()
}

/// The stem and hook of a `g`.
fn tail() -> Vec<Point> {
    [vec![(1.0, 1.0)], arc((0.5, -0.08), (0.5, 0.42), 0.0, -135.0)].concat()
}

/// `~` is an easing curve, for the menu's icon.
pub fn letter(character: char) -> Option<Letter> {
    let (width, strokes) = match character {
        'a' => (0.93, vec![ring(), stem(1.0, 0.0, 1.0)]),
        'b' => (0.93, vec![ring(), stem(0.0, 0.0, ASCENDER)]),
        'c' => (0.8, vec![arc((0.56, 0.5), (0.56, 0.5), 45.0, 315.0)]),
        'd' => (0.93, vec![ring(), stem(1.0, 0.0, ASCENDER)]),
        'e' => (0.93, vec![bowl(0.0, 312.0), bar(0.5)]),
        'f' => (0.55, vec![[vec![(0.25, 0.0)], arc((1.0, 1.15), (0.75, 0.35), 180.0, 90.0)].concat(), bar(1.0)]),
        'g' => (0.93, vec![ring(), tail()]),
        'h' => (0.85, vec![stem(0.0, 0.0, ASCENDER), arch(0.0, 1.0)]),
        'i' => (0.0, vec![stem(0.0, 0.0, 1.0), stem(0.0, ASCENDER, ASCENDER)]),
        'j' => (0.25, vec![[vec![(1.0, 1.0)], arc((0.0, -0.2), (1.0, 0.3), 0.0, -90.0)].concat(), stem(1.0, 1.5, 1.5)]),
        'k' => (0.75, vec![stem(0.0, 0.0, ASCENDER), vec![(0.9, 1.0), (0.1, 0.5), (1.0, 0.0)]]),
        'l' => (0.25, vec![[vec![(0.0, ASCENDER)], arc((1.0, 0.27), (1.0, 0.27), 180.0, 270.0)].concat()]),
        'm' => (1.45, vec![stem(0.0, 0.0, 1.0), arch(0.0, 0.5), arch(0.5, 1.0)]),
        'n' => (0.85, vec![stem(0.0, 0.0, 1.0), arch(0.0, 1.0)]),
        'o' => (1.0, vec![ring()]),
        'p' => (0.93, vec![ring(), stem(0.0, DESCENDER, 1.0)]),
        'q' => (0.93, vec![ring(), stem(1.0, DESCENDER, 1.0)]),
        'r' => (0.5, vec![stem(0.0, 0.0, 1.0), arc((1.0, 0.55), (1.0, 0.45), 180.0, 90.0)]),
        's' => {
            let (upper, lower) =
                (arc((0.5, 0.75), (0.5, 0.25), 35.0, 255.0), arc((0.5, 0.25), (0.5, 0.25), 75.0, -150.0));
            (0.7, vec![[upper, lower].concat()])
        }
        't' => (0.55, vec![[vec![(0.25, 1.35)], arc((1.0, 0.35), (0.75, 0.35), 180.0, 270.0)].concat(), bar(1.0)]),
        'u' => (0.85, vec![cup(), stem(1.0, 0.0, 1.0)]),
        'v' => (0.9, vec![vec![(0.0, 1.0), (0.5, 0.0), (1.0, 1.0)]]),
        'w' => (1.4, vec![vec![(0.0, 1.0), (0.24, 0.0), (0.5, 0.85), (0.76, 0.0), (1.0, 1.0)]]),
        'x' => (0.88, vec![vec![(0.0, 0.0), (1.0, 1.0)], vec![(0.0, 1.0), (1.0, 0.0)]]),
        'y' => (0.85, vec![cup(), tail()]),
        'z' => (0.75, vec![vec![(0.0, 1.0), (1.0, 1.0), (0.0, 0.0), (1.0, 0.0)]]),
        '~' => {
            (1.3, vec![[arc((0.0, 0.6), (0.5, 0.6), 270.0, 350.0), arc((1.0, 0.4), (0.5, 0.6), 170.0, 90.0)].concat()])
        }
        _ => return None,
    };
    Some(Letter { width, strokes })
}
