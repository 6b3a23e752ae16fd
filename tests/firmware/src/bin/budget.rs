//! What 32 tweens, springs and physics tracks cost in Q16.16, over 600 frames.

#![no_std]
#![no_main]

use core::hint::black_box;

use board::{Exit, count_instructions, measure_stack, report};
use tweenlet::clip::BankWriter;
use tweenlet::math::{Q16, Ticks};
use tweenlet::play::{Animator, ArrayAnimator, Capacity, Channel, Memory, Options, Step};
use workloads::ours::{self, Whole};

board::entry!(main);

const COUNT: usize = 32;
const FRAMES: u32 = 600;
const ROOM: Capacity = Capacity::new().channels(COUNT).playbacks(COUNT).clocks(1).events(16);

fn main() -> Result<(), Exit> {
    report("tween.ram", size_of::<ArrayAnimator<Q16, { ROOM.words() }>>().div_ceil(COUNT) as u32);
    springs()?;
    report("physics.stack", physics()?);
    Ok(())
}

fn must<T, E>(result: Result<T, E>) -> Result<T, Exit> {
    result.or(Err(Exit::Failed))
}

fn add_channels(anim: &mut Animator<Q16, impl Memory<Q16>>) -> Result<[Channel; COUNT], Exit> {
    let mut channels = [Channel::default(); COUNT];
    channels.iter_mut().try_for_each(|channel| must(anim.add_channel(Q16::ZERO)).map(|new| *channel = new))?;
    Ok(channels)
}

fn frame(anim: &mut Animator<Q16, impl Memory<Q16>>) {
    anim.advance(black_box(Ticks::STEP));
    while let Some(event) = anim.next_event() {
        black_box(event);
    }
    black_box(anim.values());
}

/// Reports the instructions for one value and frame, what `before` does included, and returns the deepest stack.
fn play_frames<M: Memory<Q16>>(
    name: &str,
    anim: &mut Animator<Q16, M>,
    mut before: impl FnMut(&mut Animator<Q16, M>, u32) -> Option<()>,
) -> Result<u32, Exit> {
    let (mut total, mut stack, mut is_refused) = (0, 0, false);
    for index in 0..FRAMES {
        total += count_instructions(|| {
            is_refused |= before(anim, index).is_none();
            frame(anim);
        })?;
    }
    report(name, total.div_ceil(FRAMES * COUNT as u32));
    for index in FRAMES..2 * FRAMES {
        is_refused |= before(anim, index).is_none();
        stack = stack.max(measure_stack(|| anim.advance(Ticks::STEP))?);
        while anim.next_event().is_some() {}
    }
    if is_refused { Err(Exit::Failed) } else { Ok(stack) }
}

#[inline(never)]
fn springs() -> Result<u32, Exit> {
    let mut anim = must(ArrayAnimator::<Q16, { ROOM.words() }, 0>::new(ROOM))?;
    let channels = add_channels(&mut anim)?;
    let springs: [_; COUNT] = core::array::from_fn(|index| ours::spring(&workloads::spring(index as u32)));
    play_frames("spring.instructions", &mut anim, |anim, frame| {
        if frame % workloads::FRAMES_PER_TARGET == 0 {
            for (&channel, &spring) in channels.iter().zip(&springs) {
                anim.play(Step::to(channel, Q16::whole(workloads::spring_target(frame))).spring(spring?)).ok()?;
            }
        }
        Some(())
    })
}

#[inline(never)]
fn physics() -> Result<u32, Exit> {
    const CLIPS: Capacity = ROOM.tracks(COUNT);
    let mut buffer = [0; 160 * COUNT];
    let mut writer = must(BankWriter::<Q16>::new(&mut buffer))?;
    (0..COUNT as u32)
        .try_for_each(|index| must(ours::write_physics_track(&mut writer, &workloads::physics_track(index))))?;
    let bank = writer.finish();

    let mut anim = ArrayAnimator::<Q16, { CLIPS.words() }>::new(CLIPS);
    let anim = must(anim.as_mut())?;
    must(anim.add_bank(bank))?;
    for (clip, channel) in bank.clips().zip(add_channels(anim)?) {
        must(anim.play_clip(&clip, &[channel], Options::new()))?;
    }
    play_frames("physics.instructions", anim, |_, _| Some(()))
}
