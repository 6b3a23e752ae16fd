//! The demo, live.

use std::error::Error;
use std::time::Instant;

use embedded_demo::{Button, Buttons, Demo};
use minifb::{Key, Scale, Window, WindowOptions};

use crate::screen::{SIDE, Screen};

fn keys(button: Button) -> [Key; 2] {
    match button {
        Button::Select => [Key::Right, Key::Enter],
        Button::Next => [Key::Down, Key::Tab],
        Button::Back => [Key::Left, Key::Escape],
    }
}

pub fn run(mut demo: Demo) -> Result<(), Box<dyn Error>> {
    let options = WindowOptions { scale: Scale::X2, ..WindowOptions::default() };
    let mut window = Window::new("Tweenlet", SIDE, SIDE, options).map_err(|error| format!("no window: {error:?}"))?;
    window.set_target_fps(60);
    println!("right or enter selects, down or tab moves on, left or escape goes back");

    let (mut screen, start) = (Screen::new(), Instant::now());
    while window.is_open() {
        let held = Buttons::from_fn(|button| keys(button).into_iter().any(|key| window.is_key_down(key)));
        demo.update(start.elapsed().as_micros() as u32, held)?;
        demo.draw(&mut screen)?;
        window.update_with_buffer(&screen.0, SIDE, SIDE)?;
    }
    Ok(())
}
