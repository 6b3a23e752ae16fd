//! Reads an easing from text. It works on bytes, as cutting a `str` has a path to a panic.

use super::decimal::{integer, number, split_at};
use super::{CubicBezier, Easing, EasingError, Jump, Steps, Stop, Stops, names};
use crate::math::Scalar;

/// Far more than generators write, and few enough for Q16.16 to space evenly.
pub(super) const MAX_STOPS: usize = 16_384;

impl<'a, S: Scalar> Easing<'a, S> {
    /// Reads any text that an [`EasingBuf`](super::EasingBuf) does, and keeps the stops of a `linear()` in `room`.
    ///
    /// # Errors
    /// If the text is no easing, or has more stops than there is room for. Then `room` is left as it was.
    pub fn parse(text: &str, room: &'a mut [Stop<S>]) -> Result<Self, EasingError> {
        match Parsed::of(text)? {
            Parsed::Plain(easing) => Ok(easing),
            Parsed::Stops { arguments, count } => {
                let stops = room.get_mut(..count).ok_or(EasingError::NoRoom { needed: count })?;
                read_stops(arguments, stops).map(|_| Stops(stops).into())
            }
        }
    }
}

/// A text that has been checked.
pub(super) enum Parsed<'t, S: Scalar> {
    Plain(Easing<'static, S>),
    Stops { arguments: &'t [u8], count: usize },
}

impl<'t, S: Scalar> Parsed<'t, S> {
    pub fn of(text: &'t str) -> Result<Self, EasingError> {
        let text = text.as_bytes().trim_ascii();
        let (function, Some(rest)) = split_at(text, |byte| byte == b'(') else {
            return names::look_up(text).map(Self::Plain);
        };
        let arguments = rest.strip_suffix(b")").ok_or(expected("a closing bracket at the end"))?;
        if function.eq_ignore_ascii_case(b"cubic-bezier") {
            Ok(Self::Plain(bezier(arguments)?.into()))
        } else if function.eq_ignore_ascii_case(b"steps") {
            Ok(Self::Plain(steps(arguments)?.into()))
        } else if function.eq_ignore_ascii_case(b"linear") {
            Ok(Self::Stops { arguments, count: read_stops::<S>(arguments, &mut [])? })
        } else {
            Err(expected("cubic-bezier, steps or linear before the bracket"))
        }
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

/// Follows "create a linear easing function" in CSS Easing Functions Level 2. Writes the stops that there is room
/// for, and counts them all.
pub(super) fn read_stops<S: Scalar>(arguments: &[u8], stops: &mut [Stop<S>]) -> Result<usize, EasingError> {
    let last = each(arguments).skip(1).count();
    if last == 0 {
        return Err(EasingError::TooFewStops);
    }
    // The latest stop that has an input: its index, and that input.
    let mut anchor: Option<(usize, S)> = None;
    let mut count = 0;
    for (index, text) in each(arguments).enumerate() {
        let (output, [mut first, second]) = stop(text)?;
        if first.is_none() && (index == 0 || index == last) {
            first = Some(if index == 0 { S::ZERO } else { S::ONE });
        }
        for input in core::iter::once(first).chain(second.map(Some)) {
            let input = input.map(|input| {
                let (start, least) = anchor.unwrap_or((0, input));
                let input = if input < least { least } else { input };
                spread(stops.get_mut(start..count).unwrap_or_default(), least, input);
                anchor = Some((count, input));
                input
            });
            stops.get_mut(count).into_iter().for_each(|place| *place = Stop::new(input.unwrap_or(S::ZERO), output));
            count += 1;
        }
        if count > MAX_STOPS {
            return Err(EasingError::TooManyStops);
        }
    }
    Ok(count)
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
