//! Handing Python's clips to the core's writer. Errors name the clip, the track and the key.

use pyo3::prelude::*;
use tweenlet::clip::{
    Action, Argument, BankWriter, ClipDraft, ClipKind, Mark, Mode, PhysicsKey, Shape, SharedBank, TimedKey,
};
use tweenlet::math::{EasingBuf, Factor, Scalar, Smoothing};

use crate::convert::{VALUE_KINDS, choose, duration, easing, error, number, numbers, whole, within};
use crate::prefab::{ImageRow, PrefabFields, image};
use crate::rig::{CompactGroup, RigFields};
use crate::writing::{Failure, with_room};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct BankSource<'py> {
    place: String,
    strings: Vec<String>,
    images: Vec<ImageRow>,
    clips: Vec<ClipSource<'py>>,
    /// Each of these with what errors call it.
    rigs: Vec<(String, RigFields)>,
    prefabs: Vec<(String, PrefabFields)>,
}

/// Times are in seconds, or in steps if there is a smoothing.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct ClipSource<'py> {
    place: String,
    name: String,
    smoothing: Option<(f64, f64)>,
    duration: f64,
    delay: f64,
    paused: bool,
    loops: bool,
    priority: f64,
    labels: Vec<(String, f64)>,
    cues: Vec<(String, f64)>,
    tracks: Vec<TrackSource<'py>>,
    compact: Vec<CompactGroup>,
}

/// A name, a kind, and each key with its value as numbers.
#[derive(FromPyObject)]
struct TrackSource<'py>(String, String, Vec<(Bound<'py, PyAny>, Vec<f64>)>);

#[derive(FromPyObject)]
struct TimedSource {
    time: f64,
    ease: ShapeSource,
}

#[derive(FromPyObject)]
enum ShapeSource {
    Named(String),
    Hermite { leave: Vec<f64>, arrive: Vec<f64> },
    Bezier { handles: Vec<[f64; 4]> },
}

#[derive(FromPyObject)]
struct PhysicsSource {
    time: f64,
    mode: String,
    gravity: Option<f64>,
    rebound: Option<f64>,
    jump: Option<f64>,
    speed: Option<f64>,
    shift: Option<f64>,
    action: Option<ActionSource>,
}

#[derive(FromPyObject)]
struct ActionSource {
    name: String,
    arguments: Vec<ArgumentSource>,
}

#[derive(FromPyObject)]
pub enum ArgumentSource {
    Bool(bool),
    Text(String),
    Number(f64),
}

/// Owns what a [`Shape`] borrows.
enum ShapeBuf<S: Scalar> {
    Hold,
    Eased(Box<EasingBuf<S>>),
    Hermite(Vec<S>, Vec<S>),
    Bezier(Vec<S>),
}

pub fn bake<S: Scalar>(bank: &BankSource) -> PyResult<SharedBank<S>> {
    let keys = bank.clips.iter().flat_map(|clip| &clip.tracks).map(|track| track.2.len()).sum();
    with_room(keys, |buffer| write_bank(buffer, bank))
}

fn write_bank<S: Scalar>(buffer: &mut [u8], bank: &BankSource) -> Result<SharedBank<S>, Failure> {
    let mut writer = BankWriter::new(buffer)?;
    let in_strings = |refusal| Failure::from(refusal).within(&format!("{}: its strings and images", bank.place));
    if !bank.strings.is_empty() {
        writer.set_strings(bank.strings.iter().map(String::as_str)).map_err(in_strings)?;
    }
    if !bank.images.is_empty() {
        writer.set_images(bank.images.iter().map(image)).map_err(in_strings)?;
    }
    for (place, rig) in &bank.rigs {
        rig.write(&mut writer).map_err(|failure| failure.within(place))?;
    }
    for clip in &bank.clips {
        write_clip(&mut writer, clip).map_err(|failure| failure.within(&clip.place))?;
    }
    for (place, prefab) in &bank.prefabs {
        prefab.write(&mut writer).map_err(|failure| failure.within(place))?;
    }
    Ok(writer.finish().into())
}

fn write_clip<S: Scalar>(writer: &mut BankWriter<S>, clip: &ClipSource) -> Result<(), Failure> {
    let is_physics = clip.smoothing.is_some();
    let kind = match clip.smoothing {
        Some((power, damp)) => ClipKind::Physics { smoothing: smoothing(power, damp)? },
        None => ClipKind::Timed { duration: duration(clip.duration, "the duration")? },
    };
    let (labels, cues) = (marks(&clip.labels, is_physics)?, marks(&clip.cues, is_physics)?);
    let draft = ClipDraft::new(&clip.name, kind).delay(clip_time(clip.delay, "the delay", is_physics)?);
    let draft = draft.loops(clip.loops).priority(whole(clip.priority, "the priority")?);
    writer.begin_clip(draft.starts_paused(clip.paused).labels(&labels).cues(&cues))?;
    // Most physics clips come from Thing-Editor, whose users know a track as a field.
    let noun = if is_physics { "field" } else { "track" };
    for track in &clip.tracks {
        let written = if is_physics { write_physics_track(writer, track) } else { write_timed_track(writer, track) };
        written.map_err(|failure| failure.within(&format!("{noun} {:?}", track.0)))?;
    }
    clip.compact.iter().try_for_each(|group| group.write(writer))
}

fn clip_time(time: f64, what: &str, is_physics: bool) -> PyResult<u32> {
    if is_physics { whole(time, what) } else { Ok(duration(time, what)?.get()) }
}

fn marks(marks: &[(String, f64)], is_physics: bool) -> PyResult<Vec<Mark<'_>>> {
    let time = |name, time| clip_time(time, &format!("the time of {name:?}"), is_physics);
    marks.iter().map(|(name, at)| Ok(Mark::new(name, time(name, *at)?))).collect()
}

fn smoothing(power: f64, damp: f64) -> PyResult<Smoothing> {
    Factor::new(power).zip(Factor::new(damp)).and_then(|(power, damp)| Smoothing::new(power, damp)).ok_or_else(|| {
        error(format!("power must be above 0 and at most 1, and damp from 0 to 1, got {power} and {damp}"))
    })
}

/// Converts each key, and names the one that fails.
fn each_key<K, T>(keys: impl IntoIterator<Item = K>, convert: impl Fn(K) -> PyResult<T>) -> PyResult<Vec<T>> {
    let keys = keys.into_iter().enumerate();
    keys.map(|(index, key)| convert(key).map_err(|cause| within(&format!("key {index}"), &cause))).collect()
}

fn write_timed_track<S: Scalar>(writer: &mut BankWriter<S>, track: &TrackSource) -> Result<(), Failure> {
    let TrackSource(name, kind, keys) = track;
    let kind = choose("kind", kind, &VALUE_KINDS)?;
    let keys = each_key(keys, |(key, values)| {
        let TimedSource { time, ease } = key.extract()?;
        let shape = match ease {
            ShapeSource::Named(text) if text == "hold" => ShapeBuf::Hold,
            ShapeSource::Named(text) => ShapeBuf::Eased(Box::new(easing(&text)?)),
            ShapeSource::Hermite { leave, arrive } => ShapeBuf::Hermite(numbers(&leave)?, numbers(&arrive)?),
            ShapeSource::Bezier { handles } => ShapeBuf::Bezier(numbers(handles.as_flattened())?),
        };
        Ok((duration(time, "the time")?, numbers::<S>(values)?, shape))
    })?;
    let keys = keys.iter().map(|(time, values, shape)| {
        TimedKey::new(*time, &values[..]).shape(match shape {
            ShapeBuf::Hold => Shape::Hold,
            ShapeBuf::Eased(easing) => Shape::Eased(easing.as_easing()),
            ShapeBuf::Hermite(leave, arrive) => Shape::Hermite { leave: leave[..].into(), arrive: arrive[..].into() },
            ShapeBuf::Bezier(handles) => Shape::Bezier { handles: handles[..].into() },
        })
    });
    Ok(writer.add_timed_track(name, kind, keys)?)
}

fn write_physics_track<S: Scalar>(writer: &mut BankWriter<S>, track: &TrackSource) -> Result<(), Failure> {
    let TrackSource(name, kind, keys) = track;
    let kind = choose("kind", kind, &VALUE_KINDS)?;
    let sources = each_key(keys, |(key, _)| key.extract::<PhysicsSource>())?;
    let arguments = each_key(&sources, |key| {
        key.action.iter().flat_map(|action| &action.arguments).map(argument).collect::<PyResult<Vec<_>>>()
    })?;
    let keys = each_key(sources.iter().zip(keys).zip(&arguments), |((source, (_, values)), arguments)| {
        let &[value] = &values[..] else { return Err(error("a physics key holds one value")) };
        let mut key = PhysicsKey::new(whole(source.time, "the time")?, number::<S>(value)?);
        key.mode = mode(source)?;
        key.jump = source.jump.map(|time| whole(time, "the jump")).transpose()?;
        key.speed = source.speed.map(number).transpose()?;
        key.shift = source.shift.map(|steps| whole(steps, "the shift")).transpose()?;
        key.action = source.action.as_ref().map(|action| Action::new(&action.name, arguments));
        Ok(key)
    })?;
    Ok(writer.add_physics_track(name, kind, keys.iter().copied())?)
}

pub fn argument<S: Scalar>(source: &ArgumentSource) -> PyResult<Argument<'_, S>> {
    Ok(match source {
        ArgumentSource::Bool(truth) => Argument::Bool(*truth),
        ArgumentSource::Text(text) => Argument::Text(text),
        ArgumentSource::Number(value) => Argument::Number(number(*value).map_err(|cause| within("action", &cause))?),
    })
}

fn mode(key: &PhysicsSource) -> PyResult<Mode> {
    let factor = |value: Option<f64>, what| {
        value.and_then(Factor::new).ok_or_else(|| error(format!("a bounce needs a {what} between -16 and 16")))
    };
    let (gravity, rebound) = (|| factor(key.gravity, "gravity"), || factor(key.rebound, "rebound"));
    Ok(match key.mode.as_str() {
        "smooth" => Mode::Smooth,
        "linear" => Mode::Linear,
        "discrete" => Mode::Discrete,
        "bounce_bottom" => Mode::BounceBottom { gravity: gravity()?, rebound: rebound()? },
        "bounce_top" => Mode::BounceTop { gravity: gravity()?, rebound: rebound()? },
        other => {
            return Err(error(format!(
                "mode must be smooth, linear, discrete, bounce_bottom or bounce_top, got '{other}'"
            )));
        }
    })
}
