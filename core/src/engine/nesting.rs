//! Clocks that run inside others.
//!
//! A nested clock's record holds the speed, the cap and the hold that it has in all, so that it runs from the host's time
//! like any other. What it was set to itself is kept beside.

use bytemuck::{Pod, Zeroable};

use super::clock::{ClockRecord, HELD_ABOVE, MAX_SPEED};
use super::error::{Error, require};
use super::{Engine, EngineMut};
use crate::math::wide;
use crate::store::Access;

/// There is one for each clock but the main one, which has no parent.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Nest {
    /// In the low byte, one more than its parent's index, or 0 if it has none. Above that, its own speed.
    parent_and_speed: u32,
    cap: u32,
}

impl Nest {
    fn new(parent: Option<u8>, own: &ClockRecord) -> Self {
        parent.map_or(Self::default(), |parent| Self {
            parent_and_speed: own.speed() << 8 | u32::from(parent.wrapping_add(1)),
            cap: own.cap(),
        })
    }

    pub fn parent(self) -> Option<u8> {
        (self.parent_and_speed as u8).checked_sub(1)
    }
}

impl<A: Access> Engine<'_, A> {
    pub fn nest(&self, clock: u8) -> Nest {
        self.extras().nests.get(usize::from(clock).wrapping_sub(1)).copied().unwrap_or_default()
    }

    /// A clock's record with the speed and the cap that it was set to.
    #[inline(never)]
    pub fn own_settings(&self, clock: u8) -> ClockRecord {
        let (mut record, nest) = (*self.clock(clock), self.nest(clock));
        if nest.parent().is_some() {
            record.set_speed(nest.parent_and_speed >> 8);
            record.set_cap(nest.cap);
        }
        record
    }

    /// The clocks that one runs inside, from the nearest outwards.
    pub fn clocks_above(&self, clock: u8) -> impl Iterator<Item = u8> {
        core::iter::successors(self.nest(clock).parent(), |&above| self.nest(above).parent()).take(self.clocks.len())
    }
}

impl EngineMut<'_> {
    pub fn set_clock_parent(&mut self, clock: u8, parent: Option<u8>) -> Result<(), Error> {
        let is_circle =
            parent.is_some_and(|parent| parent == clock || self.clocks_above(parent).any(|own| own == clock));
        require(!is_circle && (clock != 0 || parent.is_none()), Error::ClockParent)?;
        self.set_own_settings(clock, parent, self.own_settings(clock));
        self.combine_clocks();
        Ok(())
    }

    /// Changes a clock's own settings. If that removes it, those inside it move out to its parent.
    pub fn change_nested_clock(&mut self, clock: u8, change: &dyn Fn(&mut ClockRecord)) {
        let (mut own, parent) = (self.own_settings(clock), self.nest(clock).parent());
        change(&mut own);
        let is_removed = !own.is_in_use(clock.into());
        self.set_own_settings(clock, parent.filter(|_| !is_removed), own);
        for inner in (0..self.clocks.len()).map(|index| index as u8).filter(|_| is_removed) {
            if self.nest(inner).parent() == Some(clock) {
                self.set_own_settings(inner, parent, self.own_settings(inner));
            }
        }
        self.combine_clocks();
    }

    #[inline(never)]
    fn set_own_settings(&mut self, clock: u8, parent: Option<u8>, mut own: ClockRecord) {
        own.set_hold(HELD_ABOVE, false);
        self.clocks.get_mut(usize::from(clock)).into_iter().for_each(|record| *record = own);
        if let Some(nest) = self.extras_mut().nests.get_mut(usize::from(clock).wrapping_sub(1)) {
            *nest = Nest::new(parent, &own);
        }
    }

    #[inline(never)]
    fn combine_clocks(&mut self) {
        for clock in (0..self.clocks.len()).map(|index| index as u8) {
            let mut whole = self.own_settings(clock);
            let (mut speed, mut is_held) = (whole.speed(), false);
            for above in self.clocks_above(clock).map(|above| self.own_settings(above)) {
                speed = u32::try_from((wide::multiply(speed, above.speed()) + (1 << 15)) >> 16).unwrap_or(u32::MAX);
                is_held |= above.holds & !HELD_ABOVE != 0;
                whole.set_cap(whole.cap().min(above.cap()));
            }
            whole.set_speed(speed.min(MAX_SPEED));
            whole.set_hold(HELD_ABOVE, is_held);
            self.clocks.get_mut(usize::from(clock)).into_iter().for_each(|record| *record = whole);
        }
    }
}
