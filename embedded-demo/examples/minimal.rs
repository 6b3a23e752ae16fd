//! The least that animates a display: a ball on a spring, drawn only when it moves.

use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Rectangle};
use tweenlet::math::{Q16, Spring};
use tweenlet::play::{ArrayAnimator, Capacity, Counter, MainLoop, Step};

const ROOM: Capacity = Capacity::new().channels(1).playbacks(1);

fn draw<D: DrawTarget<Color = BinaryColor>>(display: &mut D, old_x: i32, x: i32) -> Result<(), D::Error> {
    let ball = Circle::new(Point::new(x, 0), 7);
    // Each pixel of the old and new places is written once, so nothing flickers.
    let area = Rectangle::with_corners(Point::new(old_x.min(x), 0), Point::new(old_x.max(x) + 6, 6));
    display.fill_contiguous(&area, area.points().map(|point| ball.contains(point).into()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Stand-ins for a board's display driver and millisecond counter.
    let (mut display, mut millis) = (MockDisplay::new(), 0);
    display.set_allow_overdraw(true);

    let mut main = MainLoop::new(ArrayAnimator::<Q16, { ROOM.words() }>::new(ROOM)?, Counter::MILLIS);
    let x = main.at(millis).add_channel(Q16::ZERO)?;
    let spring = Spring::new(Q16::from_num(180), Q16::from_num(12), Q16::ONE)?;
    main.at(millis).play(Step::to(x, Q16::from_num(40)).spring(spring))?;

    let mut drawn_x = 0;
    while let Some(sleep) = main.sleep_time(millis) {
        millis += sleep;
        let new_x = main.frame(millis).value(x)?.round().to_num();
        if new_x != drawn_x {
            draw(&mut display, drawn_x, new_x)?;
            drawn_x = new_x;
        }
    }
    println!("at rest at {drawn_x} after {millis} ms: {display:?}");
    Ok(())
}
