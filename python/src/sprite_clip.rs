//! The order and the times in which a sprite clip shows its frames.

use pyo3::prelude::*;
use tweenlet::clip::{BankWriter, ClipKind, Direction, SpriteDraft};
use tweenlet::play::ManualTicker;

use crate::convert::{choose, error, fine_duration};
use crate::writing::with_room;

const DIRECTIONS: [(&str, Direction); 4] = [
    ("forward", Direction::Forward),
    ("reverse", Direction::Reverse),
    ("ping_pong", Direction::PingPong),
    ("ping_pong_reverse", Direction::PingPongReverse),
];

/// The time and the frame of each key of one pass, and its duration. The core's writer works them out.
#[pyfunction]
pub fn sprite_keys(frame_times: Vec<f64>, direction: &str, loops: bool) -> PyResult<(Vec<(f64, usize)>, f64)> {
    let mut ticker = ManualTicker::new();
    let times = frame_times.iter().map(|&time| Ok(ticker.carry(fine_duration(time, "a frame's time")?)));
    let times = times.collect::<PyResult<Vec<_>>>()?;
    let frames: Vec<f32> = (0..times.len()).map(|frame| frame as f32).collect();
    let draft = SpriteDraft::new("", &frames, &times).direction(choose("direction", direction, &DIRECTIONS)?);
    with_room(times.len(), |buffer| {
        let mut writer = BankWriter::new(buffer)?;
        writer.set_strings(frames.iter().map(|_| ""))?;
        writer.add_sprite_clip(draft.loops(loops))?;
        let clip = writer.finish().clips().next();
        let Some((clip, ClipKind::Timed { duration })) = clip.map(|clip| (clip, clip.kind())) else {
            return Err(error("a sprite clip is a timed clip").into());
        };
        let keys = clip.tracks().filter_map(|track| track.timed()).flat_map(|track| track.keys());
        let keys = keys.filter_map(|key| Some((key.time.to_seconds(), key.values.iter().next()? as usize)));
        Ok((keys.collect(), duration.to_seconds()))
    })
}
