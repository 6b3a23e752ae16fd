//! Reads an easing from text. It works on bytes, as cutting a `str` has a path to a panic.

use core::fmt;
use core::str::FromStr;

use super::decimal::{integer, number, split_at};
use super::{CubicBezier, Easing, EasingError, Jump, Steps, Stop, Stops, names};
use crate::math::Scalar;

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
        let text = text.as_bytes().trim_ascii();
        let (function, Some(rest)) = split_at(text, |byte| byte == b'(') else {
            parsed.plain = names::look_up(text)?;
            return Ok(parsed);
        };
        let arguments = rest.strip_suffix(b")").ok_or(expected("a closing bracket at the end"))?;
        if function.eq_ignore_ascii_case(b"cubic-bezier") {
            parsed.plain = bezier(arguments)?.into();
        } else if function.eq_ignore_ascii_case(b"steps") {
            parsed.plain = steps(arguments)?.into();
        } else if function.eq_ignore_ascii_case(b"linear") {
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

fn each(arguments: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(arguments);
    core::iter::from_fn(move || {
        let argument;
        (argument, rest) = split_at(rest?, is_comma);
        Some(argument)
    })
}

fn is_comma(byte: u8) -> bool {
    byte == b','
}

fn bezier<S: Scalar>(arguments: &[u8]) -> Result<CubicBezier<S>, EasingError> {
    let mut numbers = each(arguments).map(|text| number(text.trim_ascii(), 0));
    match [numbers.next(), numbers.next(), numbers.next(), numbers.next(), numbers.next()] {
        [Some(x1), Some(y1), Some(x2), Some(y2), None] => CubicBezier::new(x1?, y1?, x2?, y2?),
        _ => Err(expected("four numbers with commas between them")),
    }
}

fn steps(arguments: &[u8]) -> Result<Steps, EasingError> {
    const JUMPS: [(&str, Jump); 6] = [
        ("jump-start", Jump::Start),
        ("jump-end", Jump::End),
        ("jump-none", Jump::None),
        ("jump-both", Jump::Both),
        ("start", Jump::Start),
        ("end", Jump::End),
    ];
    let (count, position) = split_at(arguments, is_comma);
    let (_, jump) = JUMPS
        .into_iter()
        .find(|(name, _)| name.as_bytes().eq_ignore_ascii_case(position.unwrap_or(b"end").trim_ascii()))
        .ok_or(expected("jump-start, jump-end, jump-none, jump-both, start or end"))?;
    let count = integer(count.trim_ascii()).and_then(|count| count.try_into().ok());
    Steps::new(count.ok_or(EasingError::StepCount)?, jump)
}

/// Follows "create a linear easing function" in CSS Easing Functions Level 2.
fn read_stops<S: Scalar>(arguments: &[u8], stops: &mut StopList<S>) -> Result<(), EasingError> {
    let last = each(arguments).skip(1).count();
    if last == 0 {
        return Err(EasingError::TooFewStops);
    }
    // The latest stop that has an input: its index, and that input.
    let mut anchor: Option<(usize, S)> = None;
    for (index, text) in each(arguments).enumerate() {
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
fn stop<S: Scalar>(mut text: &[u8]) -> Result<(S, [Option<S>; 2]), EasingError> {
    let is_output = |word: &[u8]| !word.ends_with(b"%");
    let (output, first, second) = match [word(&mut text), word(&mut text), word(&mut text), word(&mut text)] {
        [Some(output), first, second, None] if is_output(output) => (output, first, second),
        [first, Some(output), None, None] => (output, first, None),
        [first, second, Some(output), None] => (output, first, second),
        _ => return Err(expected("a number and at most two percentages in each stop")),
    };
    let percentage = |word: &[u8]| number(word.strip_suffix(b"%").ok_or(expected("a percentage"))?, -2);
    Ok((number(output, 0)?, [first.map(percentage).transpose()?, second.map(percentage).transpose()?]))
}

/// Takes off the front of `text` a word, which ends before a space or after a percent sign.
fn word<'a>(text: &mut &'a [u8]) -> Option<&'a [u8]> {
    let rest = text.trim_ascii_start();
    let end = rest.iter().enumerate().find_map(|(index, &byte)| match byte {
        b'%' => Some(index + 1),
        _ => byte.is_ascii_whitespace().then_some(index),
    });
    let word;
    (word, *text) = rest.split_at_checked(end.unwrap_or(rest.len()))?;
    Some(word).filter(|word| !word.is_empty())
}
