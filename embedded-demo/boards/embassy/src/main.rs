//! A stair light under embassy: a press fades it up, and half a minute later it fades out. It wakes only to change.

#![no_std]
#![no_main]

mod board;

use defmt_semihosting as _;
use embassy_time::{Instant, with_deadline};
use tweenlet::math::{Curve, Q16, Ticks};
use tweenlet::play::{ArrayAnimator, Capacity, Channel, Step, Ticker, Wake};

const ROOM: Capacity = Capacity::new().channels(1).playbacks(1).steps(4).events(0);
const FRAME_MILLIS: u32 = 20;

type Animator = ArrayAnimator<'static, Q16, { ROOM.words() }>;

fn switch_on(anim: &mut Animator, level: Channel) {
    defmt::info!("pressed");
    defmt::unwrap!(anim.play(Step::sequence(&[
        Step::to(level, Q16::from_num(255)).over(Ticks::from_millis(400)).curve(Curve::OutQuad),
        Step::wait(Ticks::from_millis(30_000)),
        Step::to(level, Q16::ZERO).over(Ticks::from_millis(1000)),
    ])));
}

#[embassy_executor::task]
async fn light() {
    let mut anim = defmt::unwrap!(Animator::new(ROOM));
    let level = defmt::unwrap!(anim.add_channel(Q16::ZERO));

    let (mut ticker, mut is_pressed) = (Ticker::millis(Instant::now().as_millis() as u32), false);
    loop {
        let now = Instant::now().as_millis();
        // Before playing, or the new motion would be given the time that was slept.
        anim.advance(ticker.step(now as u32).unwrap_or_default());
        if is_pressed {
            switch_on(&mut anim, level);
        }
        board::set_lamp(now, defmt::unwrap!(anim.value(level)).round().to_num());

        // From `now`, so that the work above does not lengthen the wait.
        let after = |millis: u32| Instant::from_millis(now + u64::from(millis));
        let deadline = match anim.next_wake() {
            Wake::NextFrame => after(FRAME_MILLIS),
            Wake::After(time) => after(time.to_millis()),
            Wake::Idle => Instant::MAX,
        };
        is_pressed = with_deadline(deadline, board::press()).await.is_ok();
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    board::start().spawn(defmt::unwrap!(light()));
    loop {
        cortex_m::asm::wfi();
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    defmt::error!("panicked");
    cortex_m::asm::udf()
}
