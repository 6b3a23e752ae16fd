//! A stair light under embassy: a press fades it up, and half a minute later it fades out. It wakes only to change.

#![no_std]
#![no_main]

mod board;

use defmt_semihosting as _;
use embassy_time::{Instant, with_deadline};
use tweenlet::math::{Curve, Q16, Ticks};
use tweenlet::play::{ArrayAnimator, Capacity, Channel, Counter, MainLoop, Step};

const ROOM: Capacity = Capacity::new().channels(1).playbacks(1).steps(4).events(0);
const FRAME_RATE: u32 = 50;

type Animator = ArrayAnimator<'static, Q16, { ROOM.words() }>;

fn switch_on(anim: &mut Animator, level: Channel) {
    defmt::info!("pressed");
    defmt::unwrap!(anim.play(Step::sequence(&[
        Step::to(level, Q16::from_num(255)).over(Ticks::from_millis(400)).curve(Curve::OutQuad),
        Step::wait(Ticks::from_millis(30_000)),
        Step::to(level, Q16::ZERO).over(Ticks::from_millis(1000)),
    ])));
}

fn millis(instant: Instant) -> u32 {
    instant.as_millis() as u32
}

#[embassy_executor::task]
async fn light() {
    let mut anim = defmt::unwrap!(Animator::new(ROOM));
    let level = defmt::unwrap!(anim.add_channel(Q16::ZERO));

    let mut main = MainLoop::new(anim, Counter::MILLIS);
    main.set_frame_rate(FRAME_RATE);
    let mut is_pressed = false;
    loop {
        let now = Instant::now();
        if is_pressed {
            switch_on(main.at(millis(now)), level);
        }
        let lamp = defmt::unwrap!(main.frame(millis(now)).value(level));
        board::set_lamp(now.as_millis(), lamp.round().to_num());

        let wait = main.sleep_time(millis(now));
        let deadline = wait.map_or(Instant::MAX, |wait| Instant::from_millis(now.as_millis() + u64::from(wait)));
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
