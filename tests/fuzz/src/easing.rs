//! Parses the input as an easing, evaluates it, and reads back its own text.

use scenes::Quarters;
use tweenlet::math::{EasingBuf, Q16};

use crate::is_admitted;

pub fn check(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    check_in::<f32>(&text) | check_in::<Q16>(&text)
}

fn check_in<S: Quarters>(text: &str) -> bool {
    let parsed = match text.parse::<EasingBuf<S>>() {
        Ok(parsed) => parsed,
        Err(error) => return error.to_string().is_empty(),
    };
    let again: EasingBuf<S> = parsed.to_string().parse().unwrap();
    let xs = [-0.25, 0.0, 0.00002, 0.1, 0.25, 0.5, 0.7, 0.99998, 1.0, 1.25].map(|x| S::from_f64(x).unwrap());
    let mut ys = xs;
    again.as_easing().at_each(&xs, &mut ys);
    assert_eq!(xs.map(|x| parsed.as_easing().at(x)), ys, "{parsed}");
    assert!(ys.into_iter().all(is_admitted), "{ys:?}");
    true
}
