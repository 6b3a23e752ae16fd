//! Questions about all the parts at once. They change nothing, and so need no hooks.

use super::base::{Handle, Record};
use super::{Gauge, Machine, Node, Part, Scene, Sprite, Stage};
use crate::clip::Bank;
use crate::math::Scalar;
use crate::play::{Host, Memory, crc_of};

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// A CRC of the logical state, with the same properties as [the animator's](crate::play::Animator::checksum).
    /// While the stage itself is empty, it is the animator's.
    pub fn checksum(&self) -> u32 {
        let (mut words, animator) = (0, self.anim.checksum());
        let own = crc_of(|digest| {
            let digest = &mut |part: &[u32]| {
                words |= part.iter().fold(0, |any, word| any | word);
                digest(part);
            };
            self.digest_nodes(digest);
            self.digest_scenes(digest);
            self.digest_machines(digest);
            self.digest_sprites(digest);
            self.digest_gauges(digest);
        });
        if words == 0 { animator } else { crc_of(|digest| digest(&[animator, own])) }
    }

    /// Whether a playback, a state, a node, a sprite or a fader refers to the bank, or it is the one for actions.
    pub fn uses_bank(&self, bank: Bank<S>) -> bool {
        let crc = bank.crc();
        let is_in_parts = self.has_node_in(crc) || self.has_sprite_in(crc) || self.has_fader_in(crc);
        self.anim.uses_bank(bank) || is_in_parts || self.action_crc() == Some(crc)
    }

    /// Every part that has a handle, for a binding that has an object for each.
    #[doc(hidden)]
    pub fn all_parts(&self) -> impl Iterator<Item = (Part, [u32; 2])> {
        let trees = self.handles_of::<Node>().chain(self.handles_of::<Scene>());
        trees.chain(self.handles_of::<Machine>()).chain(self.handles_of::<Sprite>()).chain(self.handles_of::<Gauge>())
    }

    /// Names the first of the stage's and its animator's invariants that is broken. It is for Tweenlet's own tests.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), &'static str> {
        self.anim.validate()?;
        self.validate_table(Part::Fields, Some(self.validate_nodes()? + self.validate_machines()?))?;
        self.validate_scenes()?;
        self.validate_sprites()?;
        self.validate_gauges()
    }

    fn handles_of<K: Handle>(&self) -> impl Iterator<Item = (Part, [u32; 2])> {
        self.each(self.scan()).map(|(at, _)| (K::Record::PART, bytemuck::cast(self.handle::<K>(at))))
    }
}
