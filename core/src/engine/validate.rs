//! What holds of an animator's tables between calls.

use super::View;
use super::clock::NORMAL_SPEED;
use super::pacing::PACED;
use super::record::{Flags, Phase, Record, Slot};
use super::timeline::TIMELINE;
use crate::lanes::Tag;
use crate::math::Scalar;
use crate::store::{IS_COMPACT, free_link};

/// The first invariant that is broken, in words.
pub type Validity = Result<(), &'static str>;

pub fn holds(is_true: bool, invariant: &'static str) -> Validity {
    if is_true { Ok(()) } else { Err(invariant) }
}

impl View<'_> {
    pub fn validate<S: Scalar>(&self) -> Validity {
        self.validate_free_lists()?;
        self.validate_clocks()?;
        self.validate_pool()?;
        holds(self.lanes.is_consistent(), "lanes and their channels point at each other")?;
        (0..self.channels.values.len()).try_for_each(|channel| self.validate_channel::<S>(channel))?;
        self.slots().try_for_each(|slot| self.validate_playback(slot))
    }

    fn validate_free_lists(&self) -> Validity {
        let (channels, roots) = (&self.channels, &self.head.roots);
        let free = (0..channels.values.len()).filter(|&channel| channels.handle(channel, self.tag()).is_none()).count();
        let is_listed = channels.has_free(roots.free_channel, free) && !channels.has_free(roots.free_channel, free + 1);
        holds(is_listed, "each free channel is listed")?;

        let is_free = |record: &&Record| record.phase() == Phase::FREE;
        let next =
            |index: usize| Some(free_link(index, self.playbacks.get(index).filter(is_free)?.next_free()) as usize);
        let end = self.playbacks.iter().filter(is_free).try_fold(roots.free_playback as usize, |index, _| next(index));
        holds(end == Some(self.playbacks.len()), "each free playback is listed")
    }

    fn validate_clocks(&self) -> Validity {
        self.clocks.iter().enumerate().try_for_each(|(index, clock)| {
            let own = || self.playbacks.iter().filter(|record| record.is_live() && usize::from(record.clock) == index);
            holds(clock.is_sound(), "a clock's speed and phase are in range")?;
            let is_even = clock.speed() == NORMAL_SPEED && clock.cap() == u32::MAX;
            holds(is_even || self.head.drivers.pacing.tier >= PACED.tier, "a clock's pacing has been brought")?;
            holds(clock.is_in_use(index) || clock.live == 0, "a removed clock has no playbacks")?;
            holds(own().count() == clock.live as usize, "a clock counts its playbacks")?;
            let stepping = own().filter(|record| record.is_stepping()).count();
            holds(stepping == clock.stepping as usize, "a clock counts its moving physics clips")
        })
    }

    fn validate_pool(&self) -> Validity {
        let has_block = |record: &&Record| !record.is_single() && (record.is_live() || record.phase() == Phase::STORED);
        let mut blocks = 0;
        for block in core::iter::successors(self.pool.next_block(None), |&block| self.pool.next_block(Some(block))) {
            let owner = self.pool.owner(block).map(|owner| self.record(Slot(owner))).filter(has_block);
            let is_mutual = owner.is_some_and(|owner| owner.pooled().block == block);
            holds(is_mutual, "a block and its playback point at each other")?;
            blocks += 1;
        }
        holds(self.playbacks.iter().filter(has_block).count() == blocks, "each recipe and clip has a block")?;
        let waiting = self.playbacks.iter().filter(|record| record.is_waiting()).count();
        let following = self.extras().following.first();
        holds(waiting == following.map_or(0, |following| following.waiting as usize), "the followers are counted")?;
        holds(following.is_none_or(|following| following.deadlines == 0), "no deadline outlasts a call")
    }

    fn validate_channel<S: Scalar>(&self, channel: usize) -> Validity {
        let (value, tag) = (S::from_word(self.channels.value(channel)), self.lanes.tag(channel));
        let is_locked = self.channels.is_locked(channel);
        holds(value.to_f64().is_finite() && value.flushed() == value, "a value is finite, and no subnormal")?;
        let Some(slot) = self.channels.owner(channel) else {
            return holds(tag == Tag::NONE && !is_locked, "only an owner sets a lane or a lock");
        };
        let owner = self.record(slot);
        holds(owner.is_live() && !owner.is_waiting(), "a channel's owner is playing")?;
        holds(self.owned_channels(slot).any(|own| own == channel), "an owner lists its channel")?;
        holds(owner.flags.has(Flags::LOCKS) || !is_locked, "an owner knows of its locks")?;
        let is_swept_rightly = tag.swept_by().is_none_or(|clock| clock == owner.clock && owner.is_running());
        holds(is_swept_rightly, "a lane moves only by the clock of an owner that runs")
    }

    fn validate_playback(&self, slot: Slot) -> Validity {
        let (record, drivers) = (self.record(slot), &self.head.drivers);
        if !record.is_live() {
            return holds(!self.due.contains(slot.0), "only a live playback is due");
        }
        holds(record.order != 0, "a start order is never 0")?;
        let has_driver = drivers.kernels.of(record.kind()).is_some() || drivers.of(record.kind()).is_some();
        holds(has_driver, "a playback's driver has been brought")?;
        let is_even = record.speed == NORMAL_SPEED && (record.is_forward() || !record.is_single());
        holds(is_even || drivers.pacing.tier == TIMELINE.tier, "a playback's pacing has been brought")?;
        let owned = self.owned_channels(slot).count();
        if record.is_waiting() {
            holds(owned == 0, "a follower owns nothing while it waits")?;
            let leaders = || self.block(record).leaders().flatten().map(|leader| self.record(leader));
            let is_awaited = |leader: &Record| leader.is_live() && leader.flags.has(Flags::FOLLOWED);
            holds(leaders().count() == record.count() as usize, "a follower counts its leaders")?;
            return holds(leaders().all(is_awaited), "a follower's leaders are live, and know of it");
        }
        let expected = if record.is_single() { record.has_channel().into() } else { record.count() as usize };
        holds(owned == expected, "a playback counts its channels")?;
        let has_lane = |channel| self.lanes.tag(channel).swept_by().is_some();
        let will_wake = self.due.contains(slot.0) || self.owned_channels(slot).any(has_lane);
        let needs_waking = record.is_running() && !record.is_stepped() && !(IS_COMPACT && record.is_single());
        holds(will_wake || !needs_waking, "a timed playback that runs is due, or has a lane to wake it")
    }
}
