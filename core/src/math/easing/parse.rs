//! Reads an easing from text.

use core::fmt::{self, Write};
use core::str::FromStr;

use super::{CubicBezier, Easing, EasingError, Jump, Steps, Stop, Stops, names};
use crate::math::{RangeError, Scalar};

pub(super) const MAX_STOPS: usize = 128;

type StopList<S> = heapless::Vec<Stop<S>, MAX_STOPS>;

/// An easing read from text. It owns its stops, of which it holds up to 128 without allocating.
///
/// | Text | Examples |
/// |---|---|
/// | A named [`Curve`](super::Curve) | `out_cubic`, `cubicOut`, `easeOutCubic`, `ease-out-cubic` |
/// | A CSS keyword | `linear`, `ease`, `ease-in` or `easeIn`, `ease-out`, `ease-in-out`, `step-start`, `step-end` |
/// | A CSS function | `cubic-bezier(.4, 0, .2, 1)`, `steps(4, jump-none)`, `linear(0, 0.5 25% 75%, 1)` |
///
/// Case does not matter.
///
/// ```
/// use tweenlet::math::EasingBuf;
///
/// let parsed: EasingBuf<f32> = "linear(0, 0.8 25%, 1)".parse()?;
/// assert_eq!(parsed.as_easing().at(0.125), 0.4);
/// # Ok::<(), tweenlet::math::EasingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct EasingBuf<S: Scalar> {
    /// What it is when there are no stops.
    plain: Easing<'static, S>,
    stops: StopList<S>,
}

impl<S: Scalar> EasingBuf<S> {
    /// The easing.
    pub fn as_easing(&self) -> Easing<'_, S> {
        if self.stops.is_empty() { self.plain } else { Stops(&self.stops).into() }
    }
}

impl<'a, S: Scalar> From<&'a EasingBuf<S>> for Easing<'a, S> {
    fn from(parsed: &'a EasingBuf<S>) -> Self {
        parsed.as_easing()
    }
}

impl<S: Scalar> fmt::Display for EasingBuf<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.as_easing(), f)
    }
}

impl<S: Scalar> FromStr for EasingBuf<S> {
    type Err = EasingError;

    fn from_str(text: &str) -> Result<Self, EasingError> {
        let mut parsed = Self { plain: Easing::LINEAR, stops: StopList::new() };
        let text = text.trim_ascii();
        let Some((function, rest)) = text.split_once('(') else {
            parsed.plain = names::look_up(text)?;
            return Ok(parsed);
        };
        let arguments = rest.strip_suffix(')').ok_or(expected("a closing bracket at the end"))?;
        if function.eq_ignore_ascii_case("cubic-bezier") {
            parsed.plain = bezier(arguments)?.into();
        } else if function.eq_ignore_ascii_case("steps") {
            parsed.plain = steps(arguments)?.into();
        } else if function.eq_ignore_ascii_case("linear") {
            read_stops(arguments, &mut parsed.stops)?;
        } else {
            return Err(expected("cubic-bezier, steps or linear before the bracket"));
        }
        Ok(parsed)
    }
}

const fn expected(expected: &'static str) -> EasingError {
    EasingError::Syntax { expected }
}

fn bezier<S: Scalar>(arguments: &str) -> Result<CubicBezier<S>, EasingError> {
    let mut numbers = arguments.split(',').map(|text| number(text.trim_ascii(), 0));
    match core::array::from_fn(|_| numbers.next()) {
        [Some(x1), Some(y1), Some(x2), Some(y2), None] => CubicBezier::new(x1?, y1?, x2?, y2?),
        _ => Err(expected("four numbers with commas between them")),
    }
}

fn steps(arguments: &str) -> Result<Steps, EasingError> {
    const JUMPS: [(&str, Jump); 6] = [
        ("jump-start", Jump::Start),
        ("jump-end", Jump::End),
        ("jump-none", Jump::None),
        ("jump-both", Jump::Both),
        ("start", Jump::Start),
        ("end", Jump::End),
    ];
    let (count, position) = arguments.split_once(',').unwrap_or((arguments, "end"));
    let (_, jump) = JUMPS
        .into_iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(position.trim_ascii()))
        .ok_or(expected("jump-start, jump-end, jump-none, jump-both, start or end"))?;
    Steps::new(count.trim_ascii().parse().map_err(|_| EasingError::StepCount)?, jump)
}

/// Follows "create a linear easing function" in CSS Easing Functions Level 2.
fn read_stops<S: Scalar>(arguments: &str, stops: &mut StopList<S>) -> Result<(), EasingError> {
    let last = arguments.matches(',').count();
    if last == 0 {
        return Err(EasingError::TooFewStops);
    }
    // The latest stop that has an input: its index, and that input.
    let mut anchor: Option<(usize, S)> = None;
    for (index, text) in arguments.split(',').enumerate() {
        let (output, mut inputs) = stop(text)?;
        if inputs[0].is_none() && (index == 0 || index == last) {
            inputs[0] = Some(if index == 0 { S::ZERO } else { S::ONE });
        }
        if inputs[0].is_none() {
            stops.push(Stop::new(S::ZERO, output)).map_err(|_| EasingError::TooManyStops)?;
        }
        for input in inputs.into_iter().flatten() {
            let (start, least) = anchor.unwrap_or((0, input));
            let input = if input < least { least } else { input };
            spread(stops.get_mut(start..).unwrap_or_default(), least, input);
            anchor = Some((stops.len(), input));
            stops.push(Stop::new(input, output)).map_err(|_| EasingError::TooManyStops)?;
        }
    }
    Ok(())
}

/// Spaces `stops` evenly, the first at `from`, so that the next would be at `to`.
fn spread<S: Scalar>(stops: &mut [Stop<S>], from: S, to: S) {
    let end = S::from_index(stops.len() as u16);
    for (index, stop) in stops.iter_mut().enumerate() {
        *stop = Stop::new(S::line([S::ZERO, from], [end, to], S::from_index(index as u16)), stop.output());
    }
}

/// An output, with up to two percentages before it or after it.
fn stop<S: Scalar>(text: &str) -> Result<(S, [Option<S>; 2]), EasingError> {
    let mut words = text.split_inclusive('%').flat_map(str::split_ascii_whitespace);
    let is_output = |word: &str| !word.ends_with('%');
    let (output, first, second) = match core::array::from_fn(|_| words.next()) {
        [Some(output), first, second, None] if is_output(output) => (output, first, second),
        [first, Some(output), None, None] => (output, first, None),
        [first, second, Some(output), None] => (output, first, second),
        _ => return Err(expected("a number and at most two percentages in each stop")),
    };
    let percentage = |word: &str| number(word.strip_suffix('%').ok_or(expected("a percentage"))?, -2);
    Ok((number(output, 0)?, [first.map(percentage).transpose()?, second.map(percentage).transpose()?]))
}

/// A CSS number times 10 to the power `scale`. Scaling the text rounds only once.
fn number<S: Scalar>(text: &str, scale: i16) -> Result<S, EasingError> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let unsigned = mantissa.strip_prefix(['+', '-']).unwrap_or(mantissa);
    let well_formed = match unsigned.split_once('.') {
        Some((whole, fraction)) => (whole.is_empty() || is_digits(whole)) && is_digits(fraction),
        None => is_digits(unsigned),
    };
    let exponent: i16 = exponent.parse().ok().filter(|_| well_formed).ok_or(expected("a number"))?;

    let mut scaled = heapless::String::<72>::new();
    write!(scaled, "{mantissa}e{}", exponent.saturating_add(scale)).map_err(|_| expected("a shorter number"))?;
    Ok(scaled.parse::<S>().map_err(|_| RangeError(S::KIND))?.admit()?)
}
