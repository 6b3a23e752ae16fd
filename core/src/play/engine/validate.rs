//! What holds of an animator's tables between calls.

use super::Engine;
use crate::math::Scalar;
use crate::play::lanes::Tag;
use crate::play::state::{Access, Flags, PlaybackRecord, Source, free_link};

/// The first invariant that is broken, in words.
pub(crate) type Validity = Result<(), &'static str>;

pub(crate) fn holds(is_true: bool, invariant: &'static str) -> Validity {
    if is_true { Ok(()) } else { Err(invariant) }
}

impl<S: Scalar, A: Access> Engine<'_, S, A> {
    pub fn validate(&self) -> Validity {
        self.validate_free_lists()?;
        self.validate_clocks()?;
        self.validate_pool()?;
        holds(self.state.channels.lanes.is_consistent(), "lanes and their channels point at each other")?;
        (0..self.state.channels.values.len()).try_for_each(|channel| self.validate_channel(channel))?;
        self.state.playbacks.iter().enumerate().try_for_each(|(index, record)| self.validate_playback(index, record))
    }

    fn validate_free_lists(&self) -> Validity {
        let (channels, playbacks) = (&self.state.channels, &*self.state.playbacks);
        let free = (0..channels.values.len()).filter(|&channel| channels.handle(channel).is_none()).count();
        let head = self.roots.free_channel;
        holds(channels.has_free(head, free) && !channels.has_free(head, free + 1), "each free channel is listed")?;

        let is_free = |record: &&PlaybackRecord| record.kind() == Source::Free;
        let next = |index: usize| Some(free_link(index, playbacks.get(index).filter(is_free)?.link) as usize);
        let end = playbacks.iter().filter(is_free).try_fold(self.roots.free_playback as usize, |index, _| next(index));
        holds(end == Some(playbacks.len()), "each free playback is listed")
    }

    fn validate_clocks(&self) -> Validity {
        self.state.clocks.iter().enumerate().try_for_each(|(index, clock)| {
            let own = || self.live_playbacks().filter(|record| usize::from(record.clock) == index);
            holds(clock.is_sound(), "a clock's speed and phase are in range")?;
            holds(clock.is_in_use(index) || clock.live == 0, "a removed clock has no playbacks")?;
            holds(own().count() == clock.live as usize, "a clock counts its playbacks")?;
            let stepping = own().filter(|record| record.is_stepping()).count();
            holds(stepping == clock.stepping as usize, "a clock counts its moving physics clips")
        })
    }

    fn validate_pool(&self) -> Validity {
        let pool = &self.state.pool;
        let has_block = |record: &&PlaybackRecord| record.block().is_some() || record.kind() == Source::Stored;
        let mut blocks = 0;
        for at in core::iter::successors(pool.next_block(None), |&at| pool.next_block(Some(at))) {
            let owner = pool.block_head(at).and_then(|head| self.playback(head.owner as usize)).filter(has_block);
            holds(owner.is_some_and(|owner| owner.source == at), "a block and its playback point at each other")?;
            blocks += 1;
        }
        holds(self.state.playbacks.iter().filter(has_block).count() == blocks, "each recipe and clip has a block")?;
        let waiting = self.live_playbacks().filter(|record| record.flags.has(Flags::WAITING)).count();
        holds(waiting == pool.waiting() as usize, "the pool counts the followers")
    }

    fn validate_channel(&self, channel: usize) -> Validity {
        let channels = &self.state.channels;
        let (value, tag) = (channels.value(channel), channels.lanes.tag(channel));
        holds(value.to_f64().is_finite() && value.flushed() == value, "a value is finite, and no subnormal")?;
        let Some(index) = channels.owner(channel) else {
            return holds(tag == Tag::NONE && !channels.is_locked(channel), "only an owner sets a lane or a lock");
        };
        let owner = self.playback(index).filter(|owner| owner.is_live() && !owner.flags.has(Flags::WAITING));
        let owner = owner.ok_or("a channel's owner is playing")?;
        holds(self.owned_channels(index, owner).any(|own| own == channel), "an owner lists its channel")?;
        holds(owner.flags.has(Flags::LOCKS) || !channels.is_locked(channel), "an owner knows of its locks")?;
        let is_swept_rightly = tag.swept_by().is_none_or(|clock| clock == owner.clock && owner.is_running());
        holds(is_swept_rightly, "a lane moves only by the clock of an owner that runs")
    }

    fn validate_playback(&self, index: usize, record: &PlaybackRecord) -> Validity {
        if !record.is_live() {
            return holds(!self.state.due.contains(index), "only a live playback is due");
        }
        holds(record.order != 0, "a start order is never 0")?;
        let owned = self.owned_channels(index, record).count();
        if record.flags.has(Flags::WAITING) {
            holds(owned == 0, "a follower owns nothing while it waits")?;
            return self.validate_leaders(record);
        }
        holds(record.block().is_none() || owned == record.link as usize, "a playback counts its channels")?;
        let has_lane = |channel| self.state.channels.lanes.tag(channel).swept_by().is_some();
        let will_wake = self.state.due.contains(index) || self.owned_channels(index, record).any(has_lane);
        let needs_waking = record.is_running() && record.kind() != Source::Physics;
        holds(will_wake || !needs_waking, "a timed playback that runs is due, or has a lane to wake it")
    }

    fn validate_leaders(&self, follower: &PlaybackRecord) -> Validity {
        let block = follower.block().and_then(|at| self.state.pool.block(at)).ok_or("a follower has a block")?;
        let is_awaited = |&order: &u32| {
            self.live_playbacks().any(|leader| leader.order == order && leader.flags.has(Flags::FOLLOWED))
        };
        let mut leaders = block.leaders.iter().filter(|&&order| order != super::follow::COMPLETED);
        holds(leaders.all(is_awaited), "a follower's leaders are live, and know of it")
    }

    fn live_playbacks(&self) -> impl Iterator<Item = &PlaybackRecord> {
        self.state.playbacks.iter().filter(|record| record.is_live())
    }
}

#[cfg(test)]
mod tests {
    use crate::math::Ticks;
    use crate::play::state::NONE;
    use crate::play::{ArrayAnimator, Capacity, Step};

    use super::super::EngineMut;

    #[test]
    fn damage_is_named() {
        const ROOM: Capacity = Capacity::new().channels(2).playbacks(2);
        type Damage = fn(&mut EngineMut<f32>);
        let damages: [(Damage, _); 4] = [
            (|engine| engine.state.clocks[0].live += 1, "a clock counts its playbacks"),
            (|engine| engine.roots.free_playback = 0, "each free playback is listed"),
            (|engine| engine.state.channels.set_owner(0, NONE), "only an owner sets a lane or a lock"),
            (|engine| engine.state.channels.write(0, f32::NAN), "a value is finite, and no subnormal"),
        ];
        for (damage, invariant) in damages {
            let mut anim = ArrayAnimator::<f32, { ROOM.words() }>::new(ROOM).unwrap();
            let x = anim.add_channel(0.0).unwrap();
            anim.play(Step::to(x, 1.0)).unwrap();
            anim.advance(Ticks::STEP);
            assert_eq!(anim.validate(), Ok(()));
            damage(&mut anim.engine_mut());
            assert_eq!(anim.validate(), Err(invariant));
        }
    }
}
