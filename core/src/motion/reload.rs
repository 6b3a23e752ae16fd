//! Having the playbacks of one bank go on with the clips of the same names in another.
//!
//! A track keeps its channels if the new clip has one of its name, kind and width.

use super::{physics, timed};
use crate::clip::{Bank, Clip, ClipKind, Track, ValueKind};
use crate::engine::{Channel, EDGE_WORDS, EngineMut, Flags, NO_CHANNEL, Record, Slot, Span, View};
use crate::lanes::Kind;
use crate::math::Scalar;
use crate::store::{Arena, Shared};

/// What becomes of the tracks that a clip has gained.
#[derive(Clone, Copy, PartialEq)]
pub enum NewTracks {
    LeftOut,
    /// They play on the channels that were [offered](offer_channel), if those are free.
    Offered,
}

/// Writes a channel where the new block's list will be.
pub fn offer_channel<S: Scalar>(engine: &mut EngineMut, clip: &Clip<S>, nth: usize, channel: Option<Channel>) {
    if let Some(place) = engine.pool.spare().get_mut(payload_words(clip) + nth) {
        *place = channel.map_or(NO_CHANNEL, |channel| channel.index() as u32);
    }
}

/// The channels of a record's string tracks.
pub fn string_channels<S: Scalar>(view: &View, record: &Record, bank: Bank<S>) -> impl Iterator<Item = usize> {
    string_places(record, bank).filter_map(|nth| view.channel_of(record, nth))
}

fn string_places<'a, S: Scalar>(record: &Record, bank: Bank<'a, S>) -> impl Iterator<Item = usize> + use<'a, S> {
    let clip = bank.clip_at(record.pooled().clip).filter(|_| record.kind() != Kind::POSE_CLIP);
    let tracks = clip.into_iter().flat_map(|clip| clip.tracks());
    tracks.filter(|track| track.kind() == ValueKind::String).map(|track| track.channels().start)
}

/// Has the channels of a playback's string tracks name the same texts in the new bank, or none.
pub fn rename_strings<S: Scalar>(engine: &mut EngineMut, slot: Slot, old: Bank<S>, new: Bank<S>) {
    let record = *engine.record(slot);
    for nth in string_places(&record, old) {
        let channel = engine.channel_of(&record, nth);
        if let Some(channel) = channel.filter(|&channel| engine.channels.is_owned_by(channel, slot)) {
            engine.channels.write(channel, new.renamed(S::from_word(engine.channels.value(channel)), old).to_word());
        }
    }
}

fn payload_words<S: Scalar>(clip: &Clip<S>) -> usize {
    match clip.kind() {
        ClipKind::Timed { .. } => timed::payload_words(clip.width()),
        ClipKind::Physics { .. } => physics::payload_words(clip.width()),
    }
}

/// A playback's clip before and after.
pub struct Editions<'a, S: Scalar> {
    pub old: Clip<'a, S>,
    pub new: Clip<'a, S>,
}

impl<'a, S: Scalar> Editions<'a, S> {
    /// If the new bank has a clip of that name which the record can play.
    pub fn of(record: &Record, old: Bank<'a, S>, new: Bank<'a, S>) -> Option<Self> {
        let old = old.clip_at(record.clip_before_reload().filter(|_| record.kind() != Kind::POSE)?)?;
        let is_alike = |new: &Clip<S>| match new.kind() {
            // A blend may have a clip that takes no time.
            ClipKind::Timed { .. } if record.kind() == Kind::POSE_CLIP => true,
            ClipKind::Timed { duration } => {
                !record.is_stepped() && (duration.get() > 0 || !record.flags.has(Flags::ENDLESS))
            }
            ClipKind::Physics { .. } => record.is_stepped(),
        };
        Some(Self { old, new: new.find_clip(old.name_bytes(), None).filter(is_alike)? })
    }

    /// Each new track, and the old one that it goes on from.
    pub fn tracks(&self) -> impl Iterator<Item = (Track<'a, S>, Option<Track<'a, S>>)> + use<'a, S> {
        let (all, mut rest) = (self.old.tracks(), self.old.tracks());
        self.new.tracks().map(move |new| {
            let is_it = |old: &Track<S>| {
                old.name_bytes() == new.name_bytes() && (old.kind(), old.width()) == (new.kind(), new.width())
            };
            // Tracks mostly keep their order, so the search goes on from the last.
            let mut ahead = rest.clone();
            let found = ahead.find(is_it).inspect(|_| rest = ahead.clone());
            (new, found.or_else(|| all.clone().find(is_it)))
        })
    }

    /// The words of the playback's new block, its head included.
    pub fn block_words(&self, record: &Record) -> usize {
        let edges = usize::from(record.pooled().leaders) * EDGE_WORDS;
        Arena::<Shared>::BLOCK_WORDS + payload_words(&self.new) + self.new.width() + edges
    }

    /// The `nth` of its old channels, unless it has lost that or never had it.
    fn kept_channel(&self, view: &View, slot: Slot, nth: usize) -> Option<usize> {
        let record = view.record(slot);
        let has_begun = record.is_live() && !record.is_waiting();
        let is_kept = |&channel: &usize| {
            channel != NO_CHANNEL as usize && (!has_begun || view.channels.is_owned_by(channel, slot))
        };
        view.channel_of(record, nth).filter(is_kept)
    }

    /// Moves a playback over, unless it would have no channel left. The new bank is in its slot, and the pool has room.
    pub fn carry_over(&self, engine: &mut EngineMut, slot: Slot, new_tracks: NewTracks) -> Option<()> {
        let payload = payload_words(&self.new);
        // One that has let go of all its channels plays on for its cues.
        let had_none = (0..self.old.width()).all(|nth| self.kept_channel(&engine.view(), slot, nth).is_none());
        let (mut next, mut seen, mut has_any) = (payload, Span::EMPTY, had_none);
        for (new, old) in self.tracks() {
            for component in 0..new.width() {
                let offered =
                    Some(*engine.pool.spare().get(next)? as usize).filter(|_| new_tracks == NewTracks::Offered);
                let channel = match old {
                    Some(old) => self.kept_channel(&engine.view(), slot, old.channels().start + component),
                    None => offered.filter(|&free| engine.channels.owner(free).is_none()),
                };
                let channel = channel.map_or(NO_CHANNEL, |channel| channel as u32);
                // Of two tracks with one name, the first has the channel.
                let (place, listed) = engine.pool.spare().get_mut(payload..=next)?.split_last_mut()?;
                let is_free = channel != NO_CHANNEL && (seen.extend(channel) || !listed.contains(&channel));
                *place = if is_free { channel } else { NO_CHANNEL };
                (next, has_any) = (next + 1, has_any | is_free);
            }
        }
        let carry_over = if engine.record(slot).is_stepped() { physics::carry_over } else { timed::carry_over };
        has_any.then(|| {
            carry_over(engine, slot, self);
            engine.note_reload(slot, self.new.cue_marks().len() > 0);
        })
    }

    /// Makes what has been written at the pool's top the playback's block.
    pub fn install(&self, engine: &mut EngineMut, slot: Slot, payload: usize) {
        engine.replace_block(slot, payload + self.new.width(), self.new.width() as u16);
        engine.update(slot, |record| record.pooled_mut().clip = self.new.offset());
    }
}
