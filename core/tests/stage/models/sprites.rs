//! The sprite queue, counted in draws.

use fastrand::Rng;
use tweenlet::clip::Property;
use tweenlet::stage::{Request, RequestOutcome};

use crate::random::{one_in, seeds};
use crate::rig::steps;
use crate::sprites::{Hero, STRIPS};

#[derive(Clone, Copy)]
struct Playhead {
    strip: usize,
    draws: u32,
}

impl Playhead {
    fn picture(self) -> char {
        let strip = &STRIPS[self.strip];
        let (frame, count) = ((self.draws / strip.steps_each) as usize, strip.pictures.len());
        strip.pictures.as_bytes()[if strip.loops { frame % count } else { frame.min(count - 1) }].into()
    }
}

struct Entry {
    playhead: Playhead,
    priority: i16,
    /// At 0 it no longer shows, but can still be renewed.
    life: i32,
}

struct Queue {
    entries: Vec<Entry>,
    idle: Playhead,
}

impl Queue {
    fn shown(&mut self) -> &mut Playhead {
        let living = self.entries.iter_mut().filter(|entry| entry.life > 0);
        living.max_by_key(|entry| entry.priority).map_or(&mut self.idle, |entry| &mut entry.playhead)
    }

    fn request(&mut self, strip: usize, lifetime: Option<u32>, priority: i16) -> RequestOutcome {
        let life = lifetime.unwrap_or(STRIPS[strip].steps_each * STRIPS[strip].pictures.len() as u32) as i32;
        if life == 0 {
            return RequestOutcome::Ignored;
        }
        let renews = |entry: &Entry| entry.life > 0 || (lifetime.is_some() && entry.priority == priority);
        if let Some(same) = self.entries.iter_mut().find(|entry| entry.playhead.strip == strip && renews(entry)) {
            same.life = same.life.max(life);
            return RequestOutcome::Extended;
        }
        if self.entries.iter().any(|entry| entry.priority == priority && entry.life > 0) {
            return RequestOutcome::Ignored;
        }
        self.entries.retain(|entry| entry.priority != priority && entry.playhead.strip != strip);
        self.entries.push(Entry { playhead: Playhead { strip, draws: 0 }, priority, life });
        RequestOutcome::Queued
    }

    fn draw(&mut self) {
        self.shown().draws += 1;
        self.entries.iter_mut().for_each(|entry| entry.life -= 1);
        self.entries.retain(|entry| entry.life >= 0);
    }
}

#[test]
fn a_sprite_agrees_with_a_list_of_countdowns() {
    for seed in seeds(30) {
        let (rng, mut hero) = (&mut Rng::with_seed(seed), Hero::new());
        let mut model = Queue { entries: Vec::new(), idle: Playhead { strip: 0, draws: 0 } };
        let (mut freezes, mut is_visible) = (false, true);
        for turn in 0..150 {
            let (rig, sprite, strip, priority) =
                (&mut hero.rig, hero.sprite, rng.usize(..STRIPS.len()), rng.i16(-1..4));
            let names = ["missing", STRIPS[strip].name];
            match rng.u32(..27) {
                24 => {
                    freezes = !one_in(rng, 4);
                    rig.set_frozen_while_hidden(sprite, freezes).unwrap();
                }
                25 | 26 => {
                    is_visible = rng.bool();
                    rig.put(hero.top, Property::Visible, is_visible.into());
                }
                0..10 => {
                    let (lifetime, priority) = (rng.bool().then(|| rng.u32(..9)), one_in(rng, 3).then_some(priority));
                    let request =
                        lifetime.map_or(Request::new(&names), |life| Request::new(&names).lifetime(steps(life)));
                    let outcome =
                        rig.request_clip(sprite, priority.map_or(request, |priority| request.priority(priority)));
                    let expected = model.request(strip, lifetime, priority.unwrap_or(STRIPS[strip].priority));
                    assert_eq!(outcome, Ok(expected), "seed {seed}, turn {turn}");
                }
                10 => {
                    rig.dequeue_clip(sprite, names[1]).unwrap();
                    model.entries.retain(|entry| entry.playhead.strip != strip);
                }
                11 => {
                    rig.dequeue_priority(sprite, priority).unwrap();
                    model.entries.retain(|entry| entry.priority != priority);
                }
                12 => {
                    rig.dequeue_all(sprite).unwrap();
                    model.entries.clear();
                }
                13 if model.idle.strip != strip => {
                    rig.set_idle_clip(sprite, &names).unwrap();
                    model.idle = Playhead { strip, draws: 0 };
                }
                _ => {
                    let count = rng.u32(1..5);
                    rig.stumble(rng, count);
                    (0..count).filter(|_| is_visible || !freezes).for_each(|_| model.draw());
                }
            }
            let is_queued = model.entries.iter().any(|entry| entry.playhead.strip == strip && entry.life > 0);
            assert_eq!(
                (rig.news(), rig.is_queued(sprite, names[1])),
                (vec![], Ok(is_queued)),
                "seed {seed}, turn {turn}"
            );
            assert_eq!(hero.picture(), model.shown().picture(), "seed {seed}, turn {turn}");
        }
    }
}
