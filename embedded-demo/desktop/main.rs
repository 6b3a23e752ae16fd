//! The demo on the desktop. It records the tour as `tweenlet.gif`, or runs live if built with the feature `window`.

#[cfg(not(feature = "window"))]
mod movie;
#[cfg(not(feature = "window"))]
mod palette;
mod screen;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

use embedded_demo::{Demo, Layout, Memory};
#[cfg(not(feature = "window"))]
use movie::run;
#[cfg(feature = "window")]
use window::run;

fn main() -> ExitCode {
    match Demo::new(&Layout::SQUARE, &mut Memory::new()).map_err(Into::into).and_then(run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
