//! The sprite queue: requests for frame animations, of which the highest shows while all age.

mod hidden;
mod queue;
mod reload;
mod request;

use core::mem::offset_of;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};
pub use request::{Request, RequestOutcome, SpriteStatus};

use super::base::{
    At, ChannelRef, Digest, Handle, Hooks, PAST_PLAYBACK_NUMBER, Part, Record, Signal, Sprite, Stage, StageError, Wait,
    require,
};
use super::nodes::{Home, Owner};
use crate::clip::{Bank, Clip, ClipKind};
use crate::math::{Scalar, Ticks, wide};
use crate::play::{Channel, Clock, Error, Host, Memory, Options, Playback, Until, Validity};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SpriteRecord {
    playback: Playback,
    owner: Owner,
    bank: u32,
    /// The clip that it was made with, which says what folder it has, and the one that it shows.
    first_clip: u32,
    clip: u32,
    /// The rank of the entry that it shows.
    rank: Rank,
    /// Whether it is to stand still while its node is hidden, and whether it does.
    freezes: u16,
    is_frozen: u16,
    entries: At<Entry>,
    channel: ChannelRef,
}

impl Record for SpriteRecord {
    const PART: Part = Part::Sprites;
    const LOGICAL: Range<usize> = PAST_PLAYBACK_NUMBER..offset_of!(Self, entries);

    fn digest_channels(&self, digest: Digest) {
        digest(&[self.channel.index()]);
    }
}

impl Handle for Sprite {
    type Record = SpriteRecord;
}

/// An entry's place in its queue: a priority, or one of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
struct Rank(i32);

impl Rank {
    const IDLE: Self = Self(i32::MIN);
    /// That of a clip which shows with no entry.
    const NONE: Self = Self(i32::MAX);
}

/// A queue has at most one for each rank and, beside the idle one, for each clip.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Entry {
    clip: u32,
    rank: Rank,
    /// Where it was when another took its place.
    playhead: u32,
    /// What its clock will read when it expires. It stays in the list for that tick and the next, so that a request
    /// that is renewed on each frame does not start over, even when the frame has carried a tick.
    deadline: u32,
    is_endless: u32,
}

impl Record for Entry {
    const PART: Part = Part::Requests;
}

impl Entry {
    /// It is negative once it has expired and that tick has passed.
    fn life(&self, now: u32) -> i32 {
        if self.is_endless != 0 { i32::MAX } else { self.deadline.wrapping_sub(now) as i32 }
    }
}

/// The length of a clip that a sprite can show.
fn length<S: Scalar>(clip: &Clip<S>) -> Result<u32, StageError> {
    match clip.kind() {
        ClipKind::Timed { duration } if clip.width() == 1 && duration > Ticks::ZERO => Ok(duration.get()),
        _ => Err(StageError::NotASpriteClip),
    }
}

/// A clip's name up to its last slash, with that.
fn folder_of<'a, S: Scalar>(clip: &Clip<'a, S>) -> &'a [u8] {
    let name = clip.name_bytes();
    name.iter().rposition(|&letter| letter == b'/').and_then(|slash| name.get(..=slash)).unwrap_or_default()
}

/// Each of these fails if its handle is stale. Names are those of clips in the sprite's folder; it is an error if
/// none of a list is there. A change of clip is written to the channel at once.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Makes a sprite that drives a channel, with `idle` as what it shows while its queue is empty.
    ///
    /// Its clips are those in the same folder of the same bank: if this one is `hero/idle`, `run` means `hero/run`. It
    /// fails if the bank has not been added, the clip is no sprite's, or there is no room.
    pub fn add_sprite(
        &mut self,
        home: impl Into<Home>,
        channel: Channel,
        idle: &Clip<S>,
    ) -> Result<Sprite, StageError> {
        let (owner, bank, clip) = (self.owner_of(home.into())?, idle.bank().crc(), idle.offset());
        length(idle)?;
        self.reserve(Part::Sprites, 1)?;
        self.reserve(Part::Requests, 1)?;
        let playback = self.play_frames(idle, channel, owner, 0, false)?;
        let entries = self.insert(Entry { clip, rank: Rank::IDLE, is_endless: 1, ..Entry::zeroed() })?;
        self.show_bank(owner.node, channel, bank);
        let record = SpriteRecord {
            playback,
            owner,
            channel: channel.into(),
            bank,
            first_clip: clip,
            clip,
            rank: Rank::IDLE,
            entries,
            ..SpriteRecord::zeroed()
        };
        self.bring(Part::Sprites, Self::sprite_hooks);
        self.move_in(owner, record)
    }

    /// Why [`add_sprite`](Self::add_sprite) would refuse these, for a binding that is about to make the channel.
    #[doc(hidden)]
    pub fn check_sprite(&self, home: impl Into<Home>, idle: &Clip<S>) -> Result<(), StageError> {
        length(idle)?;
        Ok(self.anim.check_clip(idle, Options::new().clock(self.clock(home)?))?)
    }

    /// Removes a sprite. Its channel keeps the picture that it has.
    pub fn remove_sprite(&mut self, sprite: Sprite) -> Result<(), StageError> {
        self.find(sprite).map(|at| self.destroy_sprite(at))
    }

    /// Queues a clip. The highest priority shows; a clip that it interrupts goes on from where it was afterwards. It
    /// fails if the queue is full.
    pub fn request_clip(&mut self, sprite: Sprite, request: Request) -> Result<RequestOutcome, StageError> {
        let (at, record) = self.fetch(sprite)?;
        let (now, clip) = (self.time_of(&record)?, self.first_of(&record, request.names)?);
        let lifetime = request.lifetime.map_or(length(&clip)?, Ticks::get);
        require(lifetime < i32::MAX as u32 || lifetime == u32::MAX, Error::TooLong)?;
        let new = Entry {
            clip: clip.offset(),
            rank: Rank(request.priority.unwrap_or(clip.priority()).into()),
            playhead: 0,
            deadline: if lifetime == u32::MAX { 0 } else { now.wrapping_add(lifetime) },
            is_endless: (lifetime == u32::MAX).into(),
        };
        // One that has just expired can be renewed, but a request for one pass is for a new pass.
        let goes_on = |entry: &Entry| entry.life(now) > 0 || (request.lifetime.is_some() && entry.rank == new.rank);
        let same = self.entry(&record, &|entry| entry.clip == new.clip && entry.rank != Rank::IDLE && goes_on(entry));
        let occupant = self.entry(&record, &|entry| entry.rank == new.rank);
        match (same, occupant) {
            _ if lifetime == 0 => Ok(RequestOutcome::Ignored),
            (Some(same), _) => {
                let longer = if new.life(now) > same.life(now) { new } else { same };
                self.put_entry(at, Entry { rank: same.rank, playhead: same.playhead, ..longer }, false)?;
                Ok(RequestOutcome::Extended)
            }
            (None, Some(occupant)) if occupant.life(now) > 0 => Ok(RequestOutcome::Ignored),
            (None, _) => self.put_entry(at, new, true).map(|()| RequestOutcome::Queued),
        }
    }

    /// Shows another clip in place of the current one, as far through its pass and with its place in the queue: a
    /// walk that turns without breaking its stride.
    pub fn switch_clip(&mut self, sprite: Sprite, names: &[&str]) -> Result<(), StageError> {
        let (at, record) = self.fetch(sprite)?;
        let (old, new) = (self.sprite_status(sprite)?, self.first_of(&record, names)?);
        let playhead = wide::divide(wide::multiply(old.time.get(), length(&new)?), length(&old.clip)?);
        match (self.entry(&record, &|entry| entry.rank == record.rank), new.offset()) {
            (_, clip) if clip == record.clip => Ok(()),
            (Some(shown), clip) => self.put_entry(at, Entry { clip, playhead, ..shown }, true),
            (None, clip) => self.play_entry(at, &Entry { clip, rank: Rank::NONE, playhead, ..Entry::zeroed() }),
        }
    }

    /// Sets what shows while the queue is empty. With no names, whatever showed last goes on.
    pub fn set_idle_clip(&mut self, sprite: Sprite, names: &[&str]) -> Result<(), StageError> {
        let (at, record) = self.fetch(sprite)?;
        if names.is_empty() {
            self.remove_entries(at, &|entry| entry.rank == Rank::IDLE);
            return Ok(());
        }
        let clip = self.first_of(&record, names).and_then(|clip| length(&clip).map(|_| clip.offset()))?;
        if self.entry(&record, &|entry| entry.rank == Rank::IDLE && entry.clip == clip).is_some() {
            return Ok(());
        }
        self.put_entry(at, Entry { clip, rank: Rank::IDLE, is_endless: 1, ..Entry::zeroed() }, true)
    }

    /// Takes a clip out of the queue, if it is there.
    pub fn dequeue_clip(&mut self, sprite: Sprite, name: &str) -> Result<(), StageError> {
        let (at, record) = self.fetch(sprite)?;
        let clip = self.first_of(&record, &[name])?.offset();
        self.remove_entries(at, &|entry| entry.clip == clip && entry.rank != Rank::IDLE);
        Ok(())
    }

    /// Takes whatever has this priority out of the queue.
    pub fn dequeue_priority(&mut self, sprite: Sprite, priority: i16) -> Result<(), StageError> {
        self.find(sprite).map(|at| self.remove_entries(at, &|entry| entry.rank == Rank(priority.into())))
    }

    /// Empties the queue.
    pub fn dequeue_all(&mut self, sprite: Sprite) -> Result<(), StageError> {
        self.find(sprite).map(|at| self.remove_entries(at, &|entry| entry.rank != Rank::IDLE))
    }

    /// Whether a clip is in the queue.
    pub fn is_queued(&self, sprite: Sprite, name: &str) -> Result<bool, StageError> {
        let record = self.fetch(sprite)?.1;
        let (now, clip) = (self.time_of(&record)?, self.first_of(&record, &[name])?.offset());
        Ok(self
            .entry(&record, &|entry| entry.clip == clip && entry.rank != Rank::IDLE && entry.life(now) > 0)
            .is_some())
    }

    /// What a sprite is showing.
    pub fn sprite_status(&self, sprite: Sprite) -> Result<SpriteStatus<'_, S>, StageError> {
        let record = self.fetch(sprite)?.1;
        self.anim.bytes_of(record.bank).ok_or(Error::UnknownBank)?;
        let (clip, time) = self.playhead(&record).ok_or(StageError::UnknownClip)?;
        let is_finished = !clip.loops() && clip.tracks().all(|track| track.end() <= time);
        Ok(SpriteStatus { clip, time: Ticks::new(time), is_finished })
    }

    fn sprite_hooks() -> Hooks<S, M, H> {
        Hooks {
            deadlines: |stage, at, wait| stage.deadline_of_sprite(at.cast(), wait),
            update: Some(|stage, at| stage.update_sprite(at.cast())),
            signal: Self::signal_sprites,
        }
    }

    pub(super) fn has_sprite_in(&self, bank: u32) -> bool {
        self.records::<SpriteRecord>().any(|sprite| sprite.bank == bank)
    }

    /// The heir reads `lead` more than the clock did.
    pub(super) fn move_sprites_out(&mut self, clock: Clock, heir: Clock, lead: u32) {
        self.visit(self.scan(), |stage, at, SpriteRecord { owner, entries, is_frozen, .. }| {
            if owner.clock == clock {
                stage.update(at, |sprite| sprite.owner.clock = heir);
                stage.shift_deadlines(entries, if is_frozen != 0 { 0 } else { lead });
            }
        });
    }

    pub(super) fn digest_sprites(&self, digest: Digest) {
        self.digest_table(digest, |sprite: &SpriteRecord, digest| self.digest_list(sprite.entries, digest));
    }

    pub(super) fn validate_sprites(&self) -> Validity {
        self.validate_table(Part::Sprites, None)?;
        self.validate_table(Part::Requests, Some(self.count_listed(|sprite: &SpriteRecord| sprite.entries)))?;
        self.records::<SpriteRecord>().try_for_each(|sprite| self.validate_owner(sprite.owner))
    }

    fn signal_sprites(&mut self, signal: Signal) -> bool {
        if matches!(signal, Signal::HomesRemoved(_) | Signal::ClockCleared(_)) {
            self.visit(self.scan(), |stage, at, SpriteRecord { owner, .. }| match signal {
                Signal::HomesRemoved(clock) if stage.is_homeless(owner, clock) => stage.destroy_sprite(at),
                Signal::ClockCleared(clock) if owner.clock == clock => stage.remove_entries(at, &|_| true),
                _ => {}
            });
        }
        false
    }

    /// An entry that is hidden expires with no effect, and need not wake anything.
    fn deadline_of_sprite(&self, at: At<SpriteRecord>, wait: Wait) {
        if let Some((sprite, now)) = self.with_time(at)
            && let Some(shown) = self.highest(sprite, now).filter(|entry| entry.is_endless == 0)
        {
            wait(Until::Ticks(sprite.owner.clock, shown.life(now) as u32));
        }
    }

    /// Lets entries expire. Returns whether the clip has changed.
    fn update_sprite(&mut self, at: At<SpriteRecord>) -> bool {
        let Some((sprite @ &SpriteRecord { playback, .. }, now)) = self.with_time(at) else { return false };
        self.entry(sprite, &|entry| entry.life(now) <= 0).is_some() && {
            self.remove_entries(at, &|entry| entry.life(now) < -1);
            self.get(at).is_some_and(|after| after.playback != playback)
        }
    }

    /// What its clock reads, or 0 while it is frozen.
    fn time_of(&self, sprite: &SpriteRecord) -> Result<u32, Error> {
        self.anim.now(sprite.owner.clock).map(|now| if sprite.is_frozen != 0 { 0 } else { now })
    }

    fn shift_deadlines(&mut self, entries: At<Entry>, shift: u32) {
        self.visit(self.walk(entries), |stage, place, entry| {
            if entry.is_endless == 0 {
                stage.update(place, |entry| entry.deadline = entry.deadline.wrapping_add(shift));
            }
        });
    }

    fn with_time(&self, at: At<SpriteRecord>) -> Option<(&SpriteRecord, u32)> {
        self.get(at).and_then(|sprite| Some((sprite, self.time_of(sprite).ok()?)))
    }

    fn destroy_sprite(&mut self, at: At<SpriteRecord>) {
        if let Some(&SpriteRecord { playback, entries, .. }) = self.get(at) {
            _ = self.anim.cancel(playback);
            self.drain(entries, |_, _| {});
            self.free(at);
        }
    }

    fn first_of(&self, sprite: &SpriteRecord, names: &[&str]) -> Result<Clip<'_, S>, StageError> {
        let bank = Bank::<S>::unsampled(self.anim.bytes_of(sprite.bank).ok_or(Error::UnknownBank)?);
        let folder = folder_of(&bank.clip_at(sprite.first_clip).ok_or(StageError::UnknownClip)?);
        let is_named = |clip: &Clip<S>, name: &str| clip.name_bytes().strip_prefix(folder) == Some(name.as_bytes());
        names.iter().find_map(|name| bank.clips().find(|clip| is_named(clip, name))).ok_or(StageError::UnknownClip)
    }
}
