//! Reads a decimal number. The parsers of `core` and `fixed` can panic as far as a linker can tell, and are far larger.

use super::EasingError;
use crate::math::{RangeError, Scalar, ScalarKind};

const NOT_A_NUMBER: EasingError = EasingError::Syntax { expected: "a number" };

/// A CSS number times 10 to the power `scale`, rounded once to the nearest, ties to even.
pub(super) fn number<S: Scalar>(text: &[u8], scale: i16) -> Result<S, EasingError> {
    let (mantissa, exponent) = split_at(text, |byte| byte.eq_ignore_ascii_case(&b'e'));
    let exponent = exponent.map_or(Some(0), |text| i16::try_from(integer(text)?).ok()).ok_or(NOT_A_NUMBER)?;
    let (is_negative, unsigned) = sign(mantissa);
    let (whole, fraction) = split_at(unsigned, |byte| byte == b'.');
    if !whole.iter().all(u8::is_ascii_digit) || !is_digits(fraction.unwrap_or(whole)) {
        return Err(NOT_A_NUMBER);
    }
    let digits = whole.iter().chain(fraction.unwrap_or_default()).map(|digit| u32::from(digit - b'0'));
    let point = (whole.len() as isize).saturating_add(isize::from(exponent) + isize::from(scale));
    let word = Binary::of(digits, point).and_then(|binary| match S::KIND {
        ScalarKind::F32 => Some(binary.to_f32().to_bits() | u32::from(is_negative) << 31),
        ScalarKind::Q16 => binary.to_q16_bits(is_negative).map(i32::cast_unsigned),
    });
    Ok(S::from_word(word.ok_or(RangeError(S::KIND))?).admit()?)
}

/// A whole number that may have a sign.
pub(super) fn integer(text: &[u8]) -> Option<i32> {
    let (is_negative, digits) = Some(sign(text)).filter(|(_, digits)| is_digits(digits))?;
    let size = digits.iter().try_fold(0_i32, |size, digit| size.checked_mul(10)?.checked_add((digit - b'0').into()))?;
    Some(if is_negative { -size } else { size })
}

/// What comes before the first separator, and after it if there is one.
pub(super) fn split_at(text: &[u8], is_separator: fn(u8) -> bool) -> (&[u8], Option<&[u8]>) {
    match text.iter().position(|&byte| is_separator(byte)).and_then(|index| text.split_at_checked(index)) {
        Some((before, [_, after @ ..])) => (before, Some(after)),
        _ => (text, None),
    }
}

fn sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'+' | b'-'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

fn is_digits(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

/// A magnitude with 48 bits before the point and 80 after it, highest first: enough to round any scalar from.
struct Binary {
    whole: [u16; 3],
    fraction: [u16; 5],
    /// Whether anything was cut off below the last bit.
    is_inexact: bool,
}

impl Binary {
    /// More zeroes than this, on either side of the point, make no further difference.
    const MOST_ZEROES: usize = 32;

    /// The number whose point lies after `point` of these digits. `None` if it is too large.
    fn of(digits: impl DoubleEndedIterator<Item = u32> + Clone, point: isize) -> Option<Self> {
        let zeroes = |count: isize| core::iter::repeat_n(0, count.clamp(0, Self::MOST_ZEROES as isize) as usize);
        let (count, before) = (digits.clone().count(), point.max(0) as usize);
        let mut binary = Self { whole: [0; 3], fraction: [0; 5], is_inexact: false };
        for mut carry in digits.clone().take(before).chain(zeroes(point.saturating_sub_unsigned(count))) {
            for limb in binary.whole.iter_mut().rev() {
                carry += u32::from(*limb) * 10;
                (*limb, carry) = (carry as u16, carry >> 16);
            }
            if carry != 0 {
                return None;
            }
        }
        for mut rest in digits.rev().take(count.saturating_sub(before)).chain(zeroes(point.saturating_neg())) {
            for limb in &mut binary.fraction {
                rest = rest << 16 | u32::from(*limb);
                (*limb, rest) = ((rest / 10) as u16, rest % 10);
            }
            binary.is_inexact |= rest != 0;
        }
        Some(binary)
    }

    /// Four limbs from `first` on, with the last bit set if anything lies below them. That is all that rounding needs.
    fn window(&self, first: usize) -> u64 {
        let mut limbs = self.whole.iter().chain(&self.fraction).skip(first);
        let bits = (0..4).fold(0, |bits, _| bits << 16 | limbs.next().map_or(0, |&limb| u64::from(limb)));
        bits | u64::from(self.is_inexact || limbs.any(|&limb| limb != 0))
    }

    fn to_f32(&self) -> f32 {
        let first = self.whole.iter().chain(&self.fraction).take_while(|&&limb| limb == 0).count().min(5);
        self.window(first) as f32 * f32::from_bits((127 - 16 * (first as u32 + 1)) << 23)
    }

    fn to_q16_bits(&self, is_negative: bool) -> Option<i32> {
        let [0, 0, _] = self.whole else { return None };
        let (cut, rest) = ((self.window(2) >> 32) as i64, self.window(2) as u32);
        let size = cut + i64::from(rest > 1 << 31 || (rest == 1 << 31 && cut % 2 == 1));
        i32::try_from(if is_negative { -size } else { size }).ok()
    }
}
