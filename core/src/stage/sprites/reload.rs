//! Having sprites go on with a new edition of their bank.

use super::{Entry, SpriteRecord, folder_of, length};
use crate::clip::{Bank, Clip};
use crate::math::{Scalar, Ticks};
use crate::play::{Activity, Host, Memory};
use crate::stage::base::{At, Stage};

/// In the place of the offset of a clip that has gone.
const GONE: u32 = u32::MAX;

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// The animator has brought their playbacks over.
    pub(crate) fn carry_sprites_over(&mut self, old: Bank<S>, new: Bank<S>) {
        self.visit(self.scan(), |stage, at, sprite: SpriteRecord| {
            if sprite.bank == old.crc() {
                stage.carry_sprite_over(at, &sprite, old, new);
            }
        });
    }

    fn carry_sprite_over(&mut self, at: At<SpriteRecord>, sprite: &SpriteRecord, old: Bank<S>, new: Bank<S>) {
        let successor = |offset: u32| {
            let clip = new.find_clip(old.clip_at(offset)?.name_bytes(), None)?;
            length(&clip).is_ok().then_some(clip)
        };
        let folder = old.clip_at(sprite.first_clip).map(|first| folder_of(&first));
        let neighbour = || new.clips().find(|clip| Some(folder_of(clip)) == folder && length(clip).is_ok());
        self.visit(self.walk(sprite.entries), |stage, place, Entry { clip, .. }| {
            stage.update(place, |entry| entry.clip = successor(clip).map_or(GONE, |clip| clip.offset()));
        });
        let (shown, first) = (successor(sprite.clip), successor(sprite.first_clip).or_else(neighbour));
        let offsets = [first, shown].map(|clip| clip.map_or(GONE, |clip| clip.offset()));
        self.update(at, |sprite| (sprite.bank, [sprite.first_clip, sprite.clip]) = (new.crc(), offsets));
        match shown {
            Some(clip) if self.anim.activity(sprite.playback) == Activity::Ended => {
                self.show_end(sprite, old, new, &clip)
            }
            Some(_) => {}
            None => _ = self.anim.cancel(sprite.playback),
        }
        self.remove_entries(at, &|entry| entry.clip == GONE);
    }

    /// A sprite whose clip has ended shows the last picture of the new one, unless its channel has been written since.
    fn show_end(&mut self, sprite: &SpriteRecord, old: Bank<S>, new: Bank<S>, clip: &Clip<S>) {
        let Some(before) = old.clip_at(sprite.clip).map(|clip| last_picture(&clip)) else { return };
        // A node's picture has been renamed already.
        let is_untouched = |channel| {
            self.anim.owner(channel) == Ok(None)
                && self.anim.value(channel).is_ok_and(|shown| shown == before || shown == new.renamed(before, old))
        };
        if let Some(channel) = self.resolve(sprite.channel).filter(|&channel| is_untouched(channel)) {
            self.anim.nudge(channel, last_picture(clip));
        }
    }
}

fn last_picture<S: Scalar>(clip: &Clip<S>) -> S {
    let mut last = [S::ZERO];
    clip.sample(Ticks::MAX, &mut last);
    last[0]
}
