//! Finds an easing by name, however the name is spelt.

use super::bezier::KEYWORD_NAMES;
use super::{CubicBezier, Curve, Easing, EasingError, Jump, Steps};
use crate::math::Scalar;

/// Room for the longest spelling, `easeinoutelastic`, and some slips.
const LONGEST: usize = 24;

/// A name in lower case, without its separators.
type Letters = heapless::Vec<u8, LONGEST>;

pub(super) fn look_up<S: Scalar>(name: &[u8]) -> Result<Easing<'static, S>, EasingError> {
    let typed = letters([name]);
    named()
        .find(|&(known, easing)| spellings(known, easing).any(|spelling| spelling == typed))
        .map(|(_, easing)| easing)
        .ok_or_else(|| EasingError::UnknownName { near: nearest::<S>(&typed) })
}

fn nearest<S: Scalar>(typed: &Letters) -> [Option<&'static str>; 3] {
    let mut near = [None; 3];
    // Further off than this, a name is no likely slip.
    let mut least = 1 + typed.len() / 4;
    for (known, easing) in named::<S>() {
        let distance = spellings(known, easing).map(|spelling| edits(typed, &spelling)).min().unwrap_or(LONGEST);
        // A family's name alone is near to all its curves.
        let distance = if *typed == side_and_family(known).1 { 1 } else { distance };
        if distance < least {
            (least, near) = (distance, [None; 3]);
        }
        if let Some(free) = near.iter_mut().find(|slot| slot.is_none()).filter(|_| distance == least) {
            *free = Some(known);
        }
    }
    near
}

fn named<S: Scalar>() -> impl Iterator<Item = (&'static str, Easing<'static, S>)> {
    let curves = Curve::ALL.iter().map(|&curve| (curve.name(), curve.into()));
    let beziers = [CubicBezier::EASE, CubicBezier::EASE_IN, CubicBezier::EASE_OUT, CubicBezier::EASE_IN_OUT];
    let steps = [("step-start", Jump::Start), ("step-end", Jump::End)];
    curves
        .chain(KEYWORD_NAMES.into_iter().zip(beziers.into_iter().map(Easing::from)))
        .chain(steps.into_iter().filter_map(|(name, jump)| Some((name, Steps::new(1, jump).ok()?.into()))))
}

/// A curve's side and family come in either order, and may follow `ease`.
fn spellings<S: Scalar>(name: &'static str, easing: Easing<'_, S>) -> impl Iterator<Item = Letters> + use<S> {
    let (side, family) = side_and_family(name);
    let count = if matches!(easing, Easing::Curve(_)) { 4 } else { 1 };
    [[&[], side, family], [&[], family, side], [b"ease".as_slice(), side, family], [b"ease".as_slice(), family, side]]
        .into_iter()
        .take(count)
        .map(letters)
}

/// A name of one word is all family.
fn side_and_family(name: &str) -> (&[u8], &[u8]) {
    let family = name.bytes().rposition(|byte| byte == b'_').map_or(0, |index| index + 1);
    name.as_bytes().split_at_checked(family).unwrap_or_default()
}

fn letters<const N: usize>(words: [&[u8]; N]) -> Letters {
    let mut letters = Letters::new();
    for byte in words.into_iter().flatten().filter(|byte| !matches!(byte, b'_' | b'-')) {
        if letters.push(byte.to_ascii_lowercase()).is_err() {
            break;
        }
    }
    letters
}

/// The Levenshtein distance, one row of its table at a time.
fn edits(a: &Letters, b: &Letters) -> usize {
    let mut row: [usize; LONGEST] = core::array::from_fn(|column| column + 1);
    let mut distance = b.len();
    for (done, a) in a.iter().enumerate() {
        let mut diagonal = done;
        distance = done + 1;
        for (above, b) in row.iter_mut().zip(b) {
            distance = (diagonal + usize::from(a != b)).min(distance + 1).min(*above + 1);
            diagonal = core::mem::replace(above, distance);
        }
    }
    distance
}
