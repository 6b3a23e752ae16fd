//! The sprite queue.

use tweenlet::clip::{Bank, BankWriter, ClipDraft, Direction, Property, SpriteDraft};
use tweenlet::math::Ticks;
use tweenlet::play::{Capacity, Channel, Clock, Error, Options, Step, Wake};
use tweenlet::stage::{Node, Part, Picture, Request, RequestOutcome, Sprite, StageCapacity, StageError};

use crate::rig::{Rig, STEP, add_line, fixed, steps};
use crate::support::{bank, ms, to};

pub struct Strip {
    pub name: &'static str,
    /// A letter for each picture.
    pub pictures: &'static str,
    pub steps_each: u32,
    pub loops: bool,
    pub priority: i16,
}

pub const STRIPS: [Strip; 6] = [
    Strip { name: "idle", pictures: "ij", steps_each: 2, loops: true, priority: 0 },
    Strip { name: "still", pictures: "s", steps_each: 1, loops: true, priority: 0 },
    Strip { name: "left", pictures: "abcd", steps_each: 1, loops: true, priority: 2 },
    Strip { name: "right", pictures: "ABCD", steps_each: 1, loops: true, priority: 2 },
    Strip { name: "hit", pictures: "xyz", steps_each: 2, loops: false, priority: 5 },
    Strip { name: "duck", pictures: "uv", steps_each: 1, loops: false, priority: 3 },
];

const PICTURES: &str = "ijsabcdABCDxyzuv";

fn indices(pictures: &str) -> Vec<f32> {
    pictures.chars().map(|letter| PICTURES.find(letter).unwrap() as f32).collect()
}

/// Adds the strings, and the strips in the folder `hero`.
pub fn add_strips(writer: &mut BankWriter<f32>) {
    writer.set_strings((0..PICTURES.len()).map(|index| &PICTURES[index..=index])).unwrap();
    for strip in STRIPS {
        let (name, images, times) =
            (format!("hero/{}", strip.name), indices(strip.pictures), [steps(strip.steps_each)]);
        let draft = SpriteDraft::new(&name, &images, &times).loops(strip.loops).priority(strip.priority);
        writer.add_sprite_clip(draft).unwrap();
    }
}

fn strips() -> Bank<'static, f32> {
    bank(|writer| {
        add_strips(writer);
        let (left, right, tenth) = (indices("abcd"), indices("ABCD"), [ms(100)]);
        for draft in [
            SpriteDraft::new("hero/swing", &left, &tenth).direction(Direction::PingPong),
            SpriteDraft::new("hero/west", &left, &tenth),
            SpriteDraft::new("hero/east", &right, &tenth),
            SpriteDraft::new("hero/limp", &left, &[1, 3, 1, 2].map(steps)).direction(Direction::Reverse),
            SpriteDraft::new("orc/roar", &left, &tenth),
        ] {
            writer.add_sprite_clip(draft).unwrap();
        }
        writer.begin_clip(ClipDraft::timed("hero/slide")).unwrap();
        ["x", "y"].into_iter().for_each(|track| add_line(writer, track, &[(0, 0.0), (100, 1.0)]));
    })
}

pub struct Hero {
    pub rig: Rig,
    pub sprite: Sprite,
    /// The parent of the sprite's node.
    pub top: Node,
    channel: Channel,
}

impl Hero {
    pub fn new() -> Self {
        let bank = strips();
        let mut rig = Rig::with(&[bank]);
        let [channel] = rig.channels();
        let top = rig.root(&[]);
        let node = rig.node(top, &[]);
        let sprite = rig.add_sprite(node, channel, &bank.clip("hero/idle").unwrap()).unwrap();
        Self { rig, sprite, top, channel }
    }

    pub fn picture(&self) -> char {
        PICTURES.as_bytes()[self.rig.at(self.channel) as usize].into()
    }

    /// Draws and then advances, on each frame.
    fn draws(&mut self, count: usize) -> String {
        (0..count).map(|_| (self.picture(), self.rig.step(1)).0).collect()
    }

    fn request(&mut self, request: Request) -> RequestOutcome {
        self.rig.request_clip(self.sprite, request).unwrap()
    }

    fn ask(&mut self, name: &str, lifetime: u32) -> RequestOutcome {
        self.request(Request::new(&[name]).lifetime(steps(lifetime)))
    }

    fn has(&self, name: &str) -> bool {
        self.rig.is_queued(self.sprite, name).unwrap()
    }
}

#[test]
fn b1_to_b4_each_picture_has_its_time_and_a_clip_loops_or_holds() {
    let mut hero = Hero::new();
    assert_eq!(hero.draws(6), "iijjii");
    for (name, expected) in [("still", "ssssssss"), ("left", "abcdabcd"), ("hit", "xxyyzzzz"), ("limp", "ddcbbbad")] {
        hero.ask(name, 8);
        assert_eq!(hero.draws(8), expected);
    }
}

#[test]
fn b5_a_clip_that_holds_is_finished_at_its_last_picture() {
    let mut hero = Hero::new();
    for (name, first) in [("hit", Some(4)), ("left", None)] {
        hero.ask(name, 10);
        let mut is_finished = || (hero.rig.sprite_status(hero.sprite).unwrap().is_finished, hero.draws(1)).0;
        let finished: Vec<_> = (0..10).map(|_| is_finished()).collect();
        assert_eq!(finished, (0..10).map(|draw| first.is_some_and(|first| draw >= first)).collect::<Vec<_>>());
    }
}

#[test]
fn b6_b8_the_highest_shows_and_an_interrupted_clip_resumes() {
    let mut hero = Hero::new();
    hero.ask("left", 8);
    assert_eq!(hero.draws(2), "ab");
    hero.ask("hit", 3);
    assert_eq!(hero.draws(8), "xxycdaii");

    hero.ask("hit", 4);
    hero.request(Request::new(&["still"]).priority(9));
    assert_eq!(hero.draws(4), "sxxy");
}

#[test]
fn b7_b10_a_request_lasts_one_pass_and_plays_afresh_each_time() {
    let mut hero = Hero::new();
    for pause in [1, 0, 0] {
        assert_eq!(hero.request(Request::new(&["hit"])), RequestOutcome::Queued);
        assert_eq!(hero.draws(6), "xxyyzz");
        assert!(!hero.has("hit"));
        assert_eq!(hero.draws(pause), "i"[..pause]);
    }
}

#[test]
fn b9_the_first_candidate_that_the_sprite_has_is_queued() {
    let mut hero = Hero::new();
    hero.request(Request::new(&["fly", "roar", "right", "hit"]));
    assert_eq!(hero.draws(2), "AB");
    let sprite = hero.sprite;
    hero.rig.refuses(StageError::UnknownClip, |rig| rig.request_clip(sprite, Request::new(&["fly", "roar"])));
}

#[test]
fn b11_b12_b20_a_lifetime_counts_draws_seen_or_not() {
    let mut hero = Hero::new();
    assert_eq!(hero.ask("hit", 0), RequestOutcome::Ignored);
    hero.ask("hit", 3);
    hero.ask("duck", 2);
    hero.ask("left", 5);
    assert_eq!(hero.draws(6), "xxyabi");
}

#[test]
fn b13_asking_again_takes_the_longer_life_and_does_not_restart() {
    let mut hero = Hero::new();
    hero.ask("left", 3);
    hero.draws(1);
    assert_eq!([hero.ask("left", 4), hero.ask("left", 1)], [RequestOutcome::Extended; 2]);
    assert_eq!(hero.draws(5), "bcdai");

    let renewed: String = (0..6).map(|_| (hero.ask("right", 1), hero.draws(1)).1).collect();
    assert_eq!(renewed, "ABCDAB");
}

#[test]
fn b14_on_a_tie_the_occupant_stays_untouched() {
    let mut hero = Hero::new();
    hero.ask("left", 3);
    assert_eq!(hero.ask("right", 9), RequestOutcome::Ignored);
    hero.rig.dequeue_clip(hero.sprite, "right").unwrap();
    assert_eq!(hero.draws(3), "abc");
    assert_eq!((hero.picture(), hero.ask("right", 1)), ('i', RequestOutcome::Queued));
}

#[test]
fn b15_entries_are_removed_by_name_by_priority_or_all() {
    let mut hero = Hero::new();
    let names = ["hit", "duck", "left", "still"];
    names.iter().for_each(|&name| _ = hero.request(Request::new(&[name]).forever()));
    hero.rig.dequeue_clip(hero.sprite, "hit").unwrap();
    assert_eq!((hero.picture(), names.map(|name| hero.has(name))), ('u', [false, true, true, true]));
    hero.rig.dequeue_priority(hero.sprite, 3).unwrap();
    assert_eq!((hero.picture(), names.map(|name| hero.has(name))), ('a', [false, false, true, true]));
    hero.rig.dequeue_all(hero.sprite).unwrap();
    assert_eq!((hero.picture(), names.map(|name| hero.has(name))), ('i', [false; 4]));
}

#[test]
fn b16_to_b18_an_empty_queue_shows_the_idle_clip_or_else_the_last() {
    let mut hero = Hero::new();
    hero.ask("left", 2);
    hero.rig.set_idle_clip(hero.sprite, &["sleep", "still", "idle"]).unwrap();
    assert_eq!(hero.draws(4), "abss");
    hero.rig.set_idle_clip(hero.sprite, &[]).unwrap();
    hero.ask("right", 2);
    assert_eq!((hero.draws(6).as_str(), hero.has("right")), ("ABCDAB", false));
}

#[test]
fn b19_a_sprite_neither_moves_nor_ages_while_its_own_clock_is_stopped() {
    let mut hero = Hero::new();
    let (clock, bank) = (hero.rig.add_clock().unwrap(), strips());
    hero.rig.remove_sprite(hero.sprite).unwrap();
    hero.sprite = hero.rig.add_sprite(clock, hero.channel, &bank.clip("hero/idle").unwrap()).unwrap();
    hero.rig.pause_clock(Clock::MAIN).unwrap();
    hero.ask("left", 3);
    assert_eq!(hero.draws(1), "a");
    hero.rig.pause_clock(clock).unwrap();
    assert_eq!((hero.draws(4).as_str(), hero.rig.next_wake()), ("bbbb", Wake::Idle));
    hero.rig.resume_clock(clock).unwrap();
    assert_eq!(hero.draws(3), "bci");
}

#[test]
fn a_ping_pong_clip_shows_its_ends_once() {
    let mut hero = Hero::new();
    hero.request(Request::new(&["swing"]).forever());
    hero.rig.run(50);
    assert_eq!((0..14).map(|_| (hero.picture(), hero.rig.run(100)).0).collect::<String>(), "abcdcbabcdcbab");
}

#[test]
fn a_switch_keeps_the_stride() {
    let mut hero = Hero::new();
    hero.request(Request::new(&["west"]).lifetime(ms(1000)));
    hero.rig.run(250);
    hero.rig.switch_clip(hero.sprite, &["east"]).unwrap();
    assert_eq!((hero.picture(), hero.has("west"), hero.has("east")), ('C', false, true));
    hero.rig.advance(Ticks::new(ms(50).get() - 1));
    assert_eq!(hero.picture(), 'C');
    hero.rig.advance(Ticks::new(1));
    assert_eq!(hero.picture(), 'D');
    hero.rig.run(700);
    assert_eq!(hero.picture(), 'i');
}

#[test]
fn a_switch_to_a_clip_that_is_queued_leaves_it_there_once() {
    let mut hero = Hero::new();
    hero.ask("left", 9);
    hero.ask("hit", 3);
    hero.rig.switch_clip(hero.sprite, &["left"]).unwrap();
    assert_eq!(hero.draws(4), "abci");
}

#[test]
fn a_held_picture_lets_the_device_sleep_until_its_request_ends() {
    let mut hero = Hero::new();
    hero.ask("duck", 50);
    hero.draws(10);
    assert_eq!(hero.rig.next_wake(), Wake::After(Ticks::new(40 * STEP)));
}

#[test]
fn a_sprite_runs_beside_a_tween_on_its_node_and_goes_with_it() {
    let bank = strips();
    let mut rig = Rig::with(&[bank]);
    let node = rig.root(&[]);
    let [image, x] = [Property::Image, Property::OffsetX].map(|property| rig.channel(node, property).unwrap());
    rig.play_on(node, to(x, 100.0, 100), Options::new()).unwrap();
    let sprite = rig.add_sprite(node, image, &bank.clip("hero/left").unwrap()).unwrap();
    rig.step(3);
    rig.layout();
    rig.shows(x, 50.0);
    assert_eq!(rig.view(node).unwrap().picture, Picture::Image(indices("d")[0] as u16));
    assert_eq!(rig.node_bank(node).unwrap().unwrap().as_bytes(), bank.as_bytes());

    rig.remove_node(node).unwrap();
    rig.refuses(StageError::Stale(Part::Sprites), |rig| rig.dequeue_all(sprite));
    assert_eq!(rig.next_wake(), Wake::Idle);
}

#[test]
fn bad_calls_on_a_sprite_change_nothing() {
    let Hero { mut rig, sprite, channel, .. } = Hero::new();
    rig.refuses(StageError::NotASpriteClip, |rig| rig.request_clip(sprite, Request::new(&["slide"])));
    rig.refuses(StageError::NotASpriteClip, |rig| rig.switch_clip(sprite, &["slide"]));
    rig.refuses(StageError::NotASpriteClip, |rig| rig.set_idle_clip(sprite, &["slide"]));
    rig.refuses(StageError::UnknownClip, |rig| rig.dequeue_clip(sprite, "fly"));
    rig.refuses(Error::TooLong, |rig| rig.request_clip(sprite, Request::new(&["hit"]).lifetime(Ticks::new(1 << 31))));
    let foreign = bank(add_strips).clip("hero/idle").unwrap();
    rig.refuses(Error::UnknownBank, |rig| rig.add_sprite(Clock::MAIN, channel, &foreign));
}

#[test]
fn a_full_queue_refuses_until_a_request_has_ended() {
    let room = StageCapacity::new(Capacity::new().channels(1).playbacks(1).tracks(2)).sprites(1).requests(2);
    let bank = strips();
    let mut stage = fixed(room, bank);
    let channel = stage.add_channel(0.0).unwrap();
    let sprite = stage.add_sprite(Clock::MAIN, channel, &bank.clip("hero/idle").unwrap()).unwrap();
    stage.request_clip(sprite, Request::new(&["left"])).unwrap();
    let before = stage.checksum();
    assert_eq!(stage.request_clip(sprite, Request::new(&["hit"])), Err(StageError::Full(Part::Requests)));
    assert_eq!(stage.checksum(), before);
    stage.advance(steps(5));
    assert_eq!(stage.request_clip(sprite, Request::new(&["hit"])), Ok(RequestOutcome::Queued));
}

#[test]
fn b19_on_request_a_hidden_sprite_neither_advances_nor_ages() {
    for (freezes, expected) in [(false, "cdabiijj"), (true, "ccccdabi")] {
        let mut hero = Hero::new();
        hero.rig.set_frozen_while_hidden(hero.sprite, freezes).unwrap();
        hero.ask("left", 6);
        hero.draws(2);
        hero.rig.put(hero.top, Property::Visible, 0.0);
        let hidden = hero.draws(3);
        assert_eq!(hero.rig.next_wake() == Wake::Idle, freezes);
        hero.rig.put(hero.top, Property::Visible, 1.0);
        assert_eq!(hidden + &hero.draws(5), expected);
    }
}

#[test]
fn a_playback_that_hides_a_sprite_counts_from_the_next_step_however_time_is_cut() {
    let blink = [(0.0, STEP + 7), (1.0, 3 * STEP)];
    for piece in [7, STEP, 7 * STEP] {
        let mut hero = Hero::new();
        hero.rig.set_frozen_while_hidden(hero.sprite, true).unwrap();
        let visible = hero.rig.channel(hero.top, Property::Visible).unwrap();
        let blink = blink.map(|(value, wait)| Step::to(visible, value).over(Ticks::ZERO).delay(Ticks::new(wait)));
        hero.rig.play(Step::sequence(&blink)).unwrap();
        hero.ask("hit", 99);
        (0..7 * STEP / piece).for_each(|_| hero.rig.advance(Ticks::new(piece)));
        // It stood still from step 2 to step 5.
        assert_eq!(hero.rig.sprite_status(hero.sprite).unwrap().time, steps(4), "{piece}");
    }
}

#[test]
fn a_sprite_with_no_node_cannot_be_hidden() {
    let mut rig = Rig::with(&[strips()]);
    let [channel] = rig.channels();
    let sprite = rig.add_sprite(Clock::MAIN, channel, &strips().clip("hero/idle").unwrap()).unwrap();
    rig.refuses(StageError::NoNode, |rig| rig.set_frozen_while_hidden(sprite, true));
}
