//! What the actions of physics keys ask of a clip, whether it is their own or one that a stage has found.

use crate::clip::{Action, Clip, Command, Name, Track, ValueKind};
use crate::engine::{EngineMut, Error, Record, Slot, View, require};
use crate::math::{Scalar, pick, random};

pub enum Order {
    Nothing,
    Stop,
    Play,
    /// To this time.
    Goto(u32),
}

/// What `this.METHOD` with an action's arguments comes to for a clip. A random label is drawn for `step`.
pub fn decide<S: Scalar>(view: &View, record: &Record, action: &Action<S>, method: &[u8], step: u32) -> Option<Order> {
    let clip = Clip::<S>::at(view.bank(record.bank()), record.pooled().clip)?;
    let draw = |count| pick(random([view.head.roots.seed, !record.order, step]), count);
    Some(match action.command(method, draw)? {
        Command::Stay => Order::Nothing,
        Command::Stop => Order::Stop,
        Command::Play => Order::Play,
        Command::GotoIf { condition, invert, .. } if holds(view, record, &clip, condition) == invert => Order::Nothing,
        Command::Goto { label } | Command::GotoIf { label, .. } => Order::Goto(clip.find_label(label)?),
    })
}

/// Whether the clip's own boolean track of that name, or else the flag, is not 0.
fn holds<S: Scalar>(view: &View, record: &Record, clip: &Clip<S>, name: &[u8]) -> bool {
    let is_it = |track: &Track<S>| track.kind() == ValueKind::Bool && track.name_bytes() == name;
    let own = clip.tracks().find(is_it).and_then(|track| view.channel_of(record, track.channels().start));
    let channel = own.or_else(|| {
        let name = Name::of(name);
        view.find_channel(view.extras().flags.iter().find(|flag| flag.name == name)?.channel).ok()
    });
    channel.is_some_and(|channel| view.channels.value(channel) != 0)
}

/// Has a clip of either kind do what it would for `this.METHOD`, between two of its own steps.
pub fn obey<S: Scalar>(engine: &mut EngineMut, slot: Slot, action: &Action<S>, method: &[u8]) -> Result<(), Error> {
    let record = engine.record(slot);
    require(record.is_live() && record.is_clip(), Error::Unsupported)?;
    // The clip's own count of steps would not do: a stopped one keeps it, and a timed one has none.
    let step = engine.clock(record.clock).steps;
    match decide(&engine.view(), record, action, method, step).ok_or(Error::UnknownLabel)? {
        Order::Nothing => {}
        Order::Stop => engine.set_paused(slot, true),
        Order::Play => engine.set_paused(slot, false),
        Order::Goto(time) => engine.begun(slot).map(drop).map(|()| engine.goto(slot, time, false))?,
    }
    Ok(())
}
