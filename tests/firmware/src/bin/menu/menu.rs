//! The menu of `c/menu.c`, as a user would write it in Rust.

use core::hint::black_box;

use board::Exit;
use tweenlet::clip::Bank;
use tweenlet::math::{Curve, Q16, Spring, Ticks};
use tweenlet::play::{ArrayAnimator, Capacity, EventKind, Options, Step, Wake};

use crate::{HAS_CLIP, HAS_SPRINGS};

#[allow(dead_code)]
#[path = "badge.rs"]
mod badge;

pub fn main() -> Result<(), Exit> {
    play().ok_or(Exit::Failed)
}

const ROOM: Capacity = Capacity::new().channels(9).playbacks(9).tracks(if HAS_CLIP { 8 } else { 0 });

fn pixels(whole: i16) -> Q16 {
    black_box(Q16::from_num(whole))
}

#[inline(never)]
fn play() -> Option<()> {
    let mut anim = ArrayAnimator::<Q16, { ROOM.words() }>::new(ROOM).ok()?;
    let mut channels = [anim.add_channel(pixels(240)).ok()?; 9];
    for channel in &mut channels[1..7] {
        *channel = anim.add_channel(pixels(240)).ok()?;
    }
    for (row, &channel) in (0..4).zip(&channels) {
        let step = Step::to(channel, pixels(10));
        let step = if HAS_SPRINGS {
            step.spring(Spring::new(Q16::from_num(180), Q16::from_num(12), Q16::ONE).ok()?)
        } else {
            step.over(Ticks::from_millis(300)).curve(Curve::OutBack)
        };
        anim.play_with(step, Options::new().delay(Ticks::from_millis(60 * row))).ok()?;
    }
    let tweens = [(255, 300, Curve::OutQuad), (200, 800, Curve::InOutSine), (20, 400, Curve::OutBounce)];
    for (&channel, (to, millis, curve)) in channels[4..].iter().zip(tweens) {
        anim.play(Step::to(channel, pixels(to)).over(Ticks::from_millis(millis)).curve(curve)).ok()?;
    }
    if HAS_CLIP {
        let bank = Bank::<Q16>::parse(black_box(badge::BANK)).ok()?;
        anim.add_bank(bank).ok()?;
        let clip = bank.clip(badge::clip::BADGE)?;
        anim.add_channels(&clip, &mut channels[7..]).ok()?;
        anim.play_clip(&clip, &channels[7..], Options::new()).ok()?;
    }

    let mut completed = 0;
    while anim.next_wake() != Wake::Idle {
        anim.advance(black_box(Ticks::from_millis(16)));
        while let Some(event) = anim.next_event() {
            completed += u32::from(event.kind == EventKind::Completed);
        }
    }
    let last = anim.value(channels[if HAS_CLIP { 8 } else { 3 }]).ok()?;
    (completed == 7 + u32::from(HAS_CLIP) && last == pixels(if HAS_CLIP { 24 } else { 10 })).then_some(())
}
