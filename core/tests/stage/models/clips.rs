//! A tree of physics clips that act on each other, each ticked in its turn as Thing-Editor does.

use fastrand::Rng;
use tweenlet::clip::{Mark, Mode, Property, ValueKind};
use tweenlet::play::{Clock, EventKind, Options};
use tweenlet::stage::{Home, Node};

use crate::random::{one_in, pick, seeds};
use crate::rig::{Rig, action, key, physics};
use crate::support::bank;

const NODES: usize = 6;
const LABELS: [(&str, i32); 2] = [("a", 2), ("b", 5)];

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Play,
    Stop,
    Goto(usize),
    Remove,
    /// One that only the host knows.
    Beep,
}

#[derive(Clone, Copy)]
struct Call {
    target: usize,
    method: Method,
    is_recursive: bool,
}

impl Call {
    fn random(rng: &mut Rng) -> Self {
        use Method::*;
        let method = if one_in(rng, 40) { Remove } else { pick(rng, &[Play, Play, Stop, Goto(0), Goto(1), Beep]) };
        Self { target: rng.usize(..NODES), method, is_recursive: one_in(rng, 3) }
    }

    fn text(self, caller: usize) -> String {
        let path = if self.target == caller { "this".to_owned() } else { format!("all.n{}", self.target) };
        let suffix = if self.is_recursive { "Recursive" } else { "" };
        match self.method {
            Method::Play => format!("{path}.play{suffix}"),
            Method::Stop => format!("{path}.stop{suffix}"),
            Method::Goto(label) => format!("{path}.gotoLabel{suffix},{}", LABELS[label].0),
            Method::Remove => format!("{path}.remove"),
            Method::Beep => "Sound.play".to_owned(),
        }
    }
}

#[derive(Clone, Copy)]
struct Key {
    time: i32,
    value: f64,
    is_linear: bool,
    jump: i32,
    call: Option<Call>,
}

struct Field {
    keys: Vec<Key>,
    time: i32,
    value: f64,
    velocity: f64,
    key: usize,
}

impl Field {
    fn random(rng: &mut Rng, has_calls: bool) -> Self {
        let times: Vec<_> = (0..9).filter(|&time| time == 0 || time == 8 || one_in(rng, 3)).collect();
        let random_key = |&time: &i32| Key {
            time,
            value: rng.i8(..).into(),
            is_linear: rng.bool(),
            jump: if time == 8 && !one_in(rng, 3) { rng.i32(0..5) } else { time },
            call: (has_calls && one_in(rng, 3)).then(|| Call::random(rng)),
        };
        let keys: Vec<_> = times.iter().map(random_key).collect();
        Self { time: 0, value: keys[0].value, velocity: 0.0, key: 0, keys }
    }

    /// Sets the clock, and aims for the first key that is later than `after`.
    fn head(&mut self, time: i32, after: i32) {
        (self.time, self.key) =
            (time, self.keys.iter().position(|key| key.time > after).unwrap_or(self.keys.len() - 1));
        let key = self.keys[self.key];
        self.velocity = if key.time > time { (key.value - self.value) / f64::from(key.time - time) } else { 0.0 };
    }

    fn tick(&mut self) -> Option<Call> {
        let key = self.keys[self.key];
        let has_arrived = self.time == key.time;
        if has_arrived {
            self.value = key.value;
            self.head(key.jump, key.jump);
        } else if key.is_linear {
            self.value += self.velocity;
        }
        self.time += 1;
        key.call.filter(|_| has_arrived)
    }
}

struct Actor {
    parent: Option<usize>,
    fields: [Field; 2],
    is_playing: bool,
    is_removed: bool,
    delay: u32,
    label: Option<i32>,
}

struct Model {
    actors: Vec<Actor>,
    calls: usize,
}

impl Model {
    fn children(&self, parent: usize) -> Vec<usize> {
        (0..NODES).filter(|&child| self.actors[child].parent == Some(parent)).collect()
    }

    fn obey(&mut self, call: Call) {
        let actor = &mut self.actors[call.target];
        match call.method {
            Method::Play | Method::Stop => actor.is_playing = call.method == Method::Play,
            Method::Goto(label) => {
                (actor.label, actor.is_playing) = (Some(LABELS[label].1), true);
                actor.delay = if call.is_recursive { 0 } else { actor.delay };
            }
            Method::Remove => actor.is_removed = true,
            Method::Beep => {}
        }
        if call.is_recursive || call.method == Method::Remove {
            self.children(call.target).into_iter().for_each(|target| self.obey(Call { target, ..call }));
        }
    }

    fn tick(&mut self, index: usize) {
        let actor = &mut self.actors[index];
        if actor.is_playing && !actor.is_removed && actor.delay > 0 {
            actor.delay -= 1;
        } else if actor.is_playing && !actor.is_removed {
            if let Some(label) = actor.label.take() {
                actor.fields.iter_mut().for_each(|field| field.head(label, label - 1));
            }
            for field in 0..2 {
                if let Some(call) = self.actors[index].fields[field].tick() {
                    self.calls += 1;
                    self.obey(call);
                }
            }
        }
        self.children(index).into_iter().for_each(|child| self.tick(child));
    }
}

fn build(actors: &[Actor]) -> (Rig, Vec<Node>) {
    let bank = bank(|writer| {
        let labels = LABELS.map(|(name, time)| Mark::new(name, time as u32));
        for (index, actor) in actors.iter().enumerate() {
            writer.begin_clip(physics("").labels(&labels).delay(actor.delay).starts_paused(!actor.is_playing)).unwrap();
            for (name, field) in ["x", "y"].into_iter().zip(&actor.fields) {
                let keys = field.keys.iter().map(|own| {
                    let call = own.call.map_or(String::new(), |call| call.text(index));
                    let mode = if own.is_linear { Mode::Linear } else { Mode::Discrete };
                    let key = key(own.time as u32, own.value as f32, &call).mode(mode);
                    if own.jump == own.time { key } else { key.jump(own.jump) }
                });
                writer.add_physics_track(name, ValueKind::Number, keys).unwrap();
            }
        }
    });
    let (mut rig, mut nodes) = (Rig::with(&[bank]), Vec::<Node>::new());
    for (index, actor) in actors.iter().enumerate() {
        let home = actor.parent.map_or(Home::Clock(Clock::MAIN), |parent| nodes[parent].into());
        nodes.push(rig.add_node(home, &format!("n{index}")).unwrap());
    }
    // Last first, so that the order of play is not the tree's.
    for (&node, clip) in nodes.iter().zip(bank.clips().collect::<Vec<_>>()).rev() {
        rig.play_clip_on(node, &clip, Options::new()).unwrap();
    }
    (rig, nodes)
}

#[test]
fn clips_agree_with_a_tree_that_is_ticked_in_order() {
    for seed in seeds(150) {
        let rng = &mut Rng::with_seed(seed);
        let actors = (0..NODES).map(|index| {
            let has_calls = rng.bool();
            Actor {
                parent: (index > 0).then(|| rng.usize(..index)),
                fields: [(); 2].map(|()| Field::random(rng, has_calls)),
                is_playing: !one_in(rng, 5),
                is_removed: false,
                delay: pick(rng, &[0, 0, 1, 4]),
                label: None,
            }
        });
        let mut model = Model { actors: actors.collect(), calls: 0 };
        let (mut rig, nodes) = build(&model.actors);
        for turn in 0..24 {
            let (call, count) = (Call::random(rng), rng.u32(1..4));
            if one_in(rng, 4) && rig.run_action(nodes[call.target], &action(&call.text(call.target))).is_ok() {
                model.obey(call);
            }
            rig.stumble(rng, count);
            (0..count).for_each(|_| model.tick(0));
            let calls = rig.kinds().iter().filter(|kind| matches!(kind, EventKind::Action(_))).count();
            assert_eq!(calls, std::mem::take(&mut model.calls), "seed {seed}, turn {turn}");
            for (index, (actor, &node)) in model.actors.iter().zip(&nodes).enumerate() {
                for (field, property) in actor.fields.iter().zip([Property::X, Property::Y]) {
                    let error = rig.property(node, property).map(|value| (f64::from(value) - field.value).abs());
                    let agrees = error.map_or(actor.is_removed, |error| error < 1e-3 && !actor.is_removed);
                    assert!(agrees, "seed {seed}, turn {turn}: {property:?} of node {index} is off by {error:?}");
                }
            }
        }
    }
}
