//! Tweenlet through its C ABI, driven by `through_c.c`.

use std::ffi::{c_int, c_void};
use std::ptr::NonNull;

use tweenlet_c as _;
use workloads::{Tween, ours};

use crate::{Contender, Setup, Step};

#[repr(C)]
struct Span {
    start: NonNull<f32>,
    count: usize,
}

unsafe extern "C" {
    safe fn c_animator(count: u32, all_events: c_int) -> *mut c_void;
    fn c_add_tween(anim: *mut c_void, from: f32, to: f32, millis: u32, curve: u32);
    fn c_advance(anim: *mut c_void, time: u32) -> Span;
    fn free(memory: *mut c_void);
}

struct ThroughC {
    anim: *mut c_void,
    values: Span,
}

impl Contender for ThroughC {
    fn advance(&mut self, step: Step) {
        // SAFETY: the animator lives until this is dropped.
        self.values = unsafe { c_advance(self.anim, step.ticks) };
    }

    fn values(&self) -> Vec<f32> {
        // SAFETY: the span is empty, or good until the next advance.
        unsafe { std::slice::from_raw_parts(self.values.start.as_ptr(), self.values.count) }.to_vec()
    }
}

impl Drop for ThroughC {
    fn drop(&mut self) {
        // SAFETY: it came from `malloc`.
        unsafe { free(self.anim) }
    }
}

pub fn tweens(inputs: &[Tween]) -> impl Contender + use<> {
    let anim = c_animator(inputs.len() as u32, Setup::chosen().all_events.into());
    for tween in inputs {
        let curve = ours::curve(tween.easing).code().into();
        // SAFETY: the animator has just been made.
        unsafe { c_add_tween(anim, tween.from as f32, tween.to as f32, tween.millis, curve) };
    }
    ThroughC { anim, values: Span { start: NonNull::dangling(), count: 0 } }
}
