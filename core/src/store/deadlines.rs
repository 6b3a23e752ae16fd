//! A queue that gives the earliest deadline first: a binary heap in borrowed words.

use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub struct Deadline {
    pub time: u32,
    /// Whose it is. Of those with one time, the lowest comes first.
    pub subject: u32,
}

pub struct Deadlines<'a> {
    length: &'a mut u32,
    room: &'a mut [Deadline],
}

impl<'a> Deadlines<'a> {
    #[inline]
    pub fn new(length: &'a mut u32, room: &'a mut [Deadline]) -> Self {
        Self { length, room }
    }

    pub fn clear(&mut self) {
        *self.length = 0;
    }

    #[inline]
    pub fn first(&self) -> Option<Deadline> {
        self.room.first().copied().filter(|_| *self.length > 0)
    }

    pub fn push(&mut self, deadline: Deadline) {
        let at = *self.length as usize;
        debug_assert!(at < self.room.len(), "there is a place for each subject");
        if at < self.room.len() {
            *self.length += 1;
            self.rise(at, deadline);
        }
    }

    /// Takes the earliest, if its time has come.
    pub fn pop_until(&mut self, now: u32) -> Option<Deadline> {
        let first = self.first().filter(|first| first.time <= now)?;
        *self.length -= 1;
        let (&mut last, heap) = self.room.get_mut(..=*self.length as usize)?.split_last_mut()?;
        // The hole sinks to the bottom, where the last is likely to belong.
        let mut hole = 0;
        while let Some(left) = heap.get(2 * hole + 1) {
            let child = 2 * hole + 1 + usize::from(heap.get(2 * hole + 2).is_some_and(|right| right < left));
            *heap.get_mut(hole)? = *heap.get(child)?;
            hole = child;
        }
        self.rise(hole, last);
        Some(first)
    }

    /// Puts a deadline into a hole, or as far above it as it belongs.
    fn rise(&mut self, mut hole: usize, deadline: Deadline) {
        loop {
            let parent = hole.wrapping_sub(1) / 2;
            let later = self.room.get(parent).copied().filter(|parent| deadline < *parent);
            let Some(place) = self.room.get_mut(hole) else { return };
            *place = later.unwrap_or(deadline);
            if later.is_none() {
                return;
            }
            hole = parent;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;
    use std::collections::BinaryHeap;

    use super::*;

    #[test]
    fn deadlines_come_as_from_the_librarys_heap() {
        let mut random = fastrand::Rng::with_seed(3);
        let (mut length, mut room, mut expected) = (0, [Deadline::zeroed(); 64], BinaryHeap::new());
        let mut ours = Deadlines::new(&mut length, &mut room);
        for _ in 0..5000 {
            let (time, subject) = (random.u32(..20), random.u32(..4));
            if random.bool() && expected.len() < 64 {
                ours.push(Deadline { time, subject });
                expected.push(Reverse(Deadline { time, subject }));
            } else {
                let is_due = expected.peek().is_some_and(|first| first.0.time <= time);
                assert_eq!(ours.pop_until(time), is_due.then(|| expected.pop().unwrap().0));
            }
        }
    }
}
