//! Making more room, in memory that can grow.

use super::{Animator, Capacity, Error, Host, Memory, Resource};
use crate::math::Scalar;

/// The events that memory which grows has room for, for each playback.
const EVENTS_PER_PLAYBACK: usize = 4;

impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// Makes a call again, for as long as it finds something full that can grow.
    #[inline(always)]
    pub(super) fn growing<T>(&mut self, mut call: impl FnMut(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        loop {
            match call(self) {
                Err(Error::Full(resource)) if M::GROWS && self.grow(resource) => {}
                result => return result,
            }
        }
    }

    /// Keeps half of a pool that can grow free, so that it is compacted seldom.
    #[inline]
    pub(super) fn keep_pool_roomy(&mut self) {
        let size = self.head.capacity.pool_words();
        let is_past = |animator: &Self, share: usize| animator.engine().pool.top() as usize > size / 8 * share;
        if M::GROWS && (1..Capacity::MAX_POOL).contains(&size) && is_past(self, 7) {
            self.engine_mut().compact();
            if is_past(self, 4) {
                self.grow(Resource::Pool);
            }
        }
    }

    #[cold]
    pub(super) fn grow(&mut self, resource: Resource) -> bool {
        let old = self.head.capacity;
        let doubled = |count: usize| count.saturating_mul(2).clamp(8, Capacity::MAX_COUNT);
        let doubled_byte = |count: usize| u8::try_from(doubled(count)).unwrap_or(u8::MAX);
        let new = match resource {
            Resource::Channels => old.channels(doubled(old.channel_count())),
            Resource::Playbacks if old.event_count() == 0 => old.playbacks(doubled(old.playback_count())),
            Resource::Playbacks => {
                let count = doubled(old.playback_count());
                let events = old.event_count().max(count * EVENTS_PER_PLAYBACK);
                old.playbacks(count).events(events.min(Capacity::MAX_COUNT))
            }
            Resource::Clocks => old.clocks(doubled_byte(old.clock_count())),
            Resource::Flags => old.flags(doubled_byte(old.flag_count())),
            Resource::Pool => old.more_pool(old.pool_words().max(256).min(Capacity::MAX_POOL - old.pool_words())),
            Resource::Bindings => old.bindings(),
            Resource::Limits => old.limits(),
            Resource::Banks => old,
        };
        new != old && self.enlarge(new)
    }

    /// `new` has at least as much of everything, and tables only ever grow at their ends.
    pub(super) fn enlarge(&mut self, new: Capacity) -> bool {
        if !M::GROWS || !new.is_within_limits() {
            return false;
        }
        let old = core::mem::replace(&mut self.head.capacity, new);
        let annex = self.words().len().saturating_sub(old.words());
        self.memory.resize(new.words() + annex, &mut |mut from, mut to| {
            for (old_size, new_size) in old.table_sizes().zip(new.table_sizes()).chain([(annex, annex)]) {
                let (from, to) = (from.split_off(..old_size), to.split_off_mut(..new_size));
                to.unwrap_or_default().iter_mut().zip(from.unwrap_or_default()).for_each(|(to, from)| *to = *from);
            }
        });
        self.engine_mut().queue.fit();
        true
    }
}
