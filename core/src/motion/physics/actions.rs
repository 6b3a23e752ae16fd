//! What the actions of physics keys ask of a clip, whether it is their own or one that a stage has found.

use crate::clip::{Action, Clip, Command, Name, ValueKind};
use crate::engine::{EngineMut, Error, Record, Slot, View, require};
use crate::math::{Scalar, pick, random};

pub enum Order {
    Nothing,
    Stop,
    Play,
    Reset,
    /// To this time.
    Goto(u32),
}

/// What an action is decided with.
#[derive(Clone, Copy)]
pub struct Occasion {
    /// What a random label is drawn for.
    pub step: u32,
    /// The truth of a condition that names neither a track nor a flag.
    pub otherwise: bool,
    /// How many tracks have had their turn. A lane may or may not have moved the number of a later one yet.
    pub tracks: usize,
}

/// What `this.METHOD` with an action's arguments comes to for a clip.
pub fn decide<S: Scalar>(
    view: &View,
    record: &Record,
    action: &Action<S>,
    method: &[u8],
    now: Occasion,
) -> Option<Order> {
    let clip = Clip::<S>::at(view.bank(record.bank()), record.pooled().clip)?;
    let draw = |count| pick(random([view.head.roots.seed, !record.order, now.step]), count);
    let is_met = |condition| truth(view, record, &clip, condition, now.tracks).unwrap_or(now.otherwise);
    Some(match action.command(method, draw)? {
        Command::Stay => Order::Nothing,
        Command::Stop => Order::Stop,
        Command::Play => Order::Play,
        Command::Reset => Order::Reset,
        Command::GotoIf { condition, invert, .. } if is_met(condition) == invert => Order::Nothing,
        Command::Goto { label } | Command::GotoIf { label, .. } => Order::Goto(clip.find_label(label)?),
    })
}

/// Whether the clip's own boolean track of that name, or else the flag, or else one of its first `tracks`, is not 0.
fn truth<S: Scalar>(view: &View, record: &Record, clip: &Clip<S>, name: &[u8], tracks: usize) -> Option<bool> {
    let mut readable = clip.tracks().enumerate().filter(|(nth, track)| *nth < tracks || track.kind().is_discrete());
    let (track, name) =
        (readable.find(|(_, track)| track.name_bytes() == name).map(|(_, track)| track), Name::of(name));
    let kind = track.map(|track| track.kind());
    let flag = view.extras().flags.iter().find(|flag| flag.name == name && kind != Some(ValueKind::Bool));
    let channel = match flag.and_then(|flag| view.find_channel(flag.channel).ok()) {
        Some(channel) => channel,
        // Its value is an index, which may be 0.
        None if kind == Some(ValueKind::String) => return Some(true),
        None => view.channel_of(record, track?.channels().start)?,
    };
    Some(S::from_word(view.channels.value(channel)) != S::ZERO)
}

/// Has a clip of either kind do what it would for `this.METHOD`, between two of its own steps.
pub fn obey<S: Scalar>(
    engine: &mut EngineMut,
    slot: Slot,
    action: &Action<S>,
    method: &[u8],
    otherwise: bool,
) -> Result<(), Error> {
    let record = engine.record(slot);
    require(record.is_live() && record.is_clip(), Error::Unsupported)?;
    // The clip's own count of steps would not do: a stopped one keeps it, and a timed one has none.
    let now = Occasion { step: engine.clock(record.clock).steps, otherwise, tracks: usize::MAX };
    match decide(&engine.view(), record, action, method, now).ok_or(Error::UnknownLabel)? {
        Order::Nothing => {}
        Order::Stop => engine.set_paused(slot, true),
        Order::Play => engine.set_paused(slot, false),
        Order::Reset => {
            let is_stepped = engine.begun(slot)?.is_stepped();
            let stepped = engine.head.drivers.stepped().filter(|_| is_stepped).ok_or(Error::Unsupported)?;
            engine.count_steps(slot);
            (stepped.rewind)(engine, slot, usize::MAX);
            engine.refresh(slot);
        }
        Order::Goto(time) => engine.begun(slot).map(drop).map(|()| engine.goto(slot, time, false))?,
    }
    Ok(())
}
