//! The tour, as a GIF.

use std::error::Error;
use std::fs;

use embedded_demo::{Buttons, Demo, TOUR_MILLIS};

use crate::palette::{CLEAR, Palette};
use crate::screen::{SIDE, Screen};

const PATH: &str = "tweenlet.gif";
/// A GIF counts in hundredths of a second.
const FRAME_HUNDREDTHS: u16 = 3;

/// A pixel that differs from the frame before: its index, and its new colour.
type Change = (usize, u32);

pub fn run(demo: Demo) -> Result<(), Box<dyn Error>> {
    let frames = film(demo)?;
    let palette = Palette::fit(frames.iter().flatten().map(|&(_, color)| color));

    let mut gif = gif::Encoder::new(Vec::new(), SIDE as u16, SIDE as u16, &palette.bytes())?;
    gif.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![CLEAR; SIDE * SIDE];
    for held in frames.chunk_by(|_, next| next.is_empty()) {
        let delay = FRAME_HUNDREDTHS * held.len() as u16;
        gif.write_frame(&gif::Frame { delay, ..patch(&held[0], &palette, &mut shown) })?;
    }
    let bytes = gif.into_inner()?;
    fs::write(PATH, &bytes).map_err(|error| format!("cannot write {PATH}: {error}"))?;
    println!("wrote {PATH}: {} seconds in {} KB", TOUR_MILLIS / 1000, bytes.len() / 1024);
    Ok(())
}

fn film(mut demo: Demo) -> Result<Vec<Vec<Change>>, Box<dyn Error>> {
    let (mut screen, mut before, mut frames) = (Screen::new(), vec![u32::MAX; SIDE * SIDE], Vec::new());
    for millis in (0..TOUR_MILLIS + 1000).step_by(10 * usize::from(FRAME_HUNDREDTHS)) {
        demo.update(millis * 1000, Buttons::NONE)?;
        demo.draw(&mut screen)?;
        frames.push(screen.0.iter().copied().enumerate().filter(|&(index, color)| color != before[index]).collect());
        before.clone_from(&screen.0);
    }
    Ok(frames)
}

/// The smallest frame that makes the changes to what is `shown`.
fn patch(changes: &[Change], palette: &Palette, shown: &mut [u8]) -> gif::Frame<'static> {
    let extent = |axis: fn(usize) -> usize| {
        let places = changes.iter().map(|&(index, _)| axis(index));
        places.clone().min().unwrap_or(0)..places.max().unwrap_or(0) + 1
    };
    let (columns, rows) = (extent(|index| index % SIDE), extent(|index| index / SIDE));
    let before = shown.to_vec();
    changes.iter().for_each(|&(index, color)| shown[index] = palette.index(color));

    // An unchanged pixel may be clear or its own colour. Whichever continues the run packs better.
    let mut last = CLEAR;
    let indices = rows.clone().flat_map(|y| columns.clone().map(move |x| y * SIDE + x)).map(|index| {
        last = if shown[index] == before[index] && shown[index] != last { CLEAR } else { shown[index] };
        last
    });
    gif::Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        transparent: Some(CLEAR),
        dispose: gif::DisposalMethod::Keep,
        buffer: indices.collect(),
        ..gif::Frame::default()
    }
}
