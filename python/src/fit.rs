//! Covers a sampled curve with few lines and cubics, each as long as a tolerance allows.

use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

/// The most ticks between two keys that are not held.
const LONGEST_SPAN: f64 = i32::MAX as f64;

/// Rotations this near to half a turn apart may go either way round once they are quantised.
const LEAST_COSINE: f64 = 0.01;

/// How a span gets to its last knot.
#[derive(IntoPyObject)]
pub enum Shape {
    /// Whether it is a line. If not, it is one piece of the curve, left as it was.
    Plain(bool),
    /// A cubic's tangents, leaving and arriving.
    Hermite(Vec<f64>, Vec<f64>),
}

/// Splits a curve into spans, and returns the first knot and the shape of each.
///
/// The curve has a row of `values` at each of `ticks`. Spans start and end at `knots`, which are indices of rows, and
/// never take in a piece between two knots that is `fixed`. The time taken is linear in the rows.
#[pyfunction]
#[pyo3(signature = (ticks, values, knots, fixed, *, tolerance, rotation, cubics))]
pub fn fit(
    ticks: PyReadonlyArray1<f64>,
    values: PyReadonlyArray2<f64>,
    knots: Vec<usize>,
    fixed: Vec<bool>,
    tolerance: f64,
    rotation: bool,
    cubics: bool,
) -> PyResult<Vec<(usize, Shape)>> {
    let (py, width) = (ticks.py(), values.shape()[1]);
    let curve = Curve { ticks: ticks.as_slice()?, values: values.as_slice()?, width, knots, tolerance, rotation };
    Ok(py.detach(|| curve.cover(&fixed, cubics)))
}

struct Curve<'a> {
    ticks: &'a [f64],
    values: &'a [f64],
    width: usize,
    knots: Vec<usize>,
    tolerance: f64,
    rotation: bool,
}

impl Curve<'_> {
    fn cover(&self, fixed: &[bool], cubics: bool) -> Vec<(usize, Shape)> {
        let (mut spans, mut first, mut barrier) = (Vec::new(), 0, 0);
        while first < fixed.len() {
            if barrier <= first {
                barrier = (first..fixed.len()).find(|&piece| fixed[piece]).unwrap_or(fixed.len());
            }
            let (pieces, shape) = self.best_span(first, barrier - first, cubics);
            spans.push((first, shape));
            first += pieces;
        }
        spans
    }

    /// The span from a knot that takes in the most pieces for its bytes.
    fn best_span(&self, first: usize, most: usize, cubics: bool) -> (usize, Shape) {
        let line = longest(1, most, |pieces| self.line_fits(&self.span(first, pieces)?).then_some(()));
        let (pieces, plain) = (line.map_or(1, |(pieces, ())| pieces), Shape::Plain(line.is_some()));
        // A key is a time, a code and a value; a cubic adds two tangents.
        let break_even = pieces * (2 + 3 * self.width) / (2 + self.width);
        let least = if line.is_some() { break_even + 1 } else { 2 };
        let cubic = cubics.then(|| longest(least, most, |pieces| self.cubic(&self.span(first, pieces)?)));
        cubic.flatten().unwrap_or((pieces, plain))
    }

    fn span(&self, first: usize, pieces: usize) -> Option<Span<'_>> {
        let (start, end) = (self.knots[first], self.knots[first + pieces]);
        let rows = &self.values[start * self.width..(end + 1) * self.width];
        let (from, to) = (&rows[..self.width], &rows[rows.len() - self.width..]);
        let span = Span { ticks: &self.ticks[start..=end], rows, from, to };
        (span.length() <= LONGEST_SPAN).then_some(span)
    }

    fn line_fits(&self, span: &Span) -> bool {
        if !self.rotation {
            return self.fits(span, |share, axis| span.from[axis] + (span.to[axis] - span.from[axis]) * share);
        }
        let cosine = dot(span.from, span.to);
        let angle = cosine.abs().min(1.0).acos().max(1e-9);
        let weight = |share: f64| (share * angle).sin() / angle.sin();
        let slerp =
            |share, axis| span.from[axis] * weight(1.0 - share) + span.to[axis] * weight(share) * cosine.signum();
        cosine.abs() >= LEAST_COSINE && self.fits(span, slerp)
    }

    /// The cubic between the span's ends with the least squared error, if it fits.
    fn cubic(&self, span: &Span) -> Option<Shape> {
        let (mut leave, mut arrive) = (vec![0.0; self.width], vec![0.0; self.width]);
        let (mut early_squares, mut late_squares, mut products) = (0.0, 0.0, 0.0);
        for (share, row) in span.samples() {
            let (early, late) = tangent_weights(share);
            early_squares += early * early;
            late_squares += late * late;
            products += early * late;
            for axis in 0..self.width {
                let rest = row[axis] - span.flat_cubic(share, axis);
                leave[axis] += early * rest;
                arrive[axis] += late * rest;
            }
        }
        let determinant = early_squares * late_squares - products * products;
        if determinant <= 1e-9 * early_squares * late_squares {
            return None;
        }
        for (leave, arrive) in leave.iter_mut().zip(&mut arrive) {
            (*leave, *arrive) = (
                (*leave * late_squares - *arrive * products) / determinant,
                (*arrive * early_squares - *leave * products) / determinant,
            );
        }
        let fits = self.fits(span, |share, axis| {
            let (early, late) = tangent_weights(share);
            span.flat_cubic(share, axis) + early * leave[axis] + late * arrive[axis]
        });
        fits.then_some(Shape::Hermite(leave, arrive))
    }

    /// Whether a function of the share of the time and the axis stays within the tolerance.
    fn fits(&self, span: &Span, model: impl Fn(f64, usize) -> f64) -> bool {
        span.samples().all(|(share, row)| {
            let is_near = |value: f64, axis: usize| (value - row[axis]).abs() <= self.tolerance;
            if !self.rotation {
                return (0..self.width).all(|axis| is_near(model(share, axis), axis));
            }
            let parts: [f64; 4] = std::array::from_fn(|axis| model(share, axis));
            let scale = dot(&parts, &parts).sqrt().recip().copysign(dot(&parts, row));
            (0..4).all(|axis| is_near(parts[axis] * scale, axis))
        })
    }
}

/// The rows from one knot to another.
struct Span<'a> {
    ticks: &'a [f64],
    rows: &'a [f64],
    from: &'a [f64],
    to: &'a [f64],
}

impl Span<'_> {
    fn length(&self) -> f64 {
        self.ticks[self.ticks.len() - 1] - self.ticks[0]
    }

    /// Each row, with its share of the time.
    fn samples(&self) -> impl Iterator<Item = (f64, &[f64])> {
        let (start, length) = (self.ticks[0], self.length().max(1.0));
        self.ticks.iter().map(move |tick| (tick - start) / length).zip(self.rows.chunks_exact(self.from.len()))
    }

    /// The cubic between the ends whose tangents are zero.
    fn flat_cubic(&self, share: f64, axis: usize) -> f64 {
        self.from[axis] + (self.to[axis] - self.from[axis]) * share * share * (3.0 - 2.0 * share)
    }
}

/// How much a cubic's two tangents count at a share of its time.
fn tangent_weights(share: f64) -> (f64, f64) {
    let rest = 1.0 - share;
    (share * rest * rest, -share * share * rest)
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Nearly the largest count from `least` to `most` for which an attempt succeeds.
///
/// It doubles and then bisects, but only to within a 32nd, so that all its attempts add up to a multiple of the answer.
fn longest<T>(least: usize, most: usize, attempt: impl Fn(usize) -> Option<T>) -> Option<(usize, T)> {
    let mut best = (least, (least <= most).then(|| attempt(least))??);
    let mut failed = None;
    loop {
        let count = match failed {
            None if best.0 < most => most.min(2 * best.0),
            Some(failed) if failed - best.0 > 1 + best.0 / 32 => usize::midpoint(best.0, failed),
            _ => return Some(best),
        };
        match attempt(count) {
            Some(found) => best = (count, found),
            None => failed = Some(count),
        }
    }
}
