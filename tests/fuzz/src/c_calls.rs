//! Hands the input to `c_calls.c`, as a sequence of calls. The first byte picks the scalar.

use tweenlet_c as _;

use crate::SHOW;

unsafe extern "C" {
    fn make_calls_f32(input: *const u8, size: usize, bank: *const u8, bank_size: usize) -> bool;
    fn make_calls_q16(input: *const u8, size: usize, bank: *const u8, bank_size: usize) -> bool;
}

pub fn check(input: &[u8]) -> bool {
    let [pick, calls @ ..] = input else { return false };
    let scalar = usize::from(pick % 2);
    let (make_calls, bank) = ([make_calls_f32, make_calls_q16][scalar], SHOW[scalar]);
    // SAFETY: each pointer comes with its size.
    unsafe { make_calls(calls.as_ptr(), calls.len(), bank.as_ptr(), bank.len()) }
}
