//! Random calls on every part of a stage at once, good and bad, for the guarantees to be checked on.

use fastrand::Rng;
use tweenlet::clip::{Bank, ClipDraft, Mark, PrefabNode, Property, SceneSettings, ValueKind};
use tweenlet::math::{Curve, Q16, Ticks};
use tweenlet::play::{Channel, Clock, Memory, Options, Policy, Step, StopAt};
use tweenlet::stage::{
    Exit, Fader, Gauge, GaugeInput, GaugeOptions, GaugeSide, Home, LayoutOptions, Machine, Node, Offset, Order,
    Request, Scene, Sprite, Stage, StageError, State, Transition,
};

use crate::random::{one_in, pick};
use crate::rig::{action, add_fader, add_line, key, physics};
use crate::sprites::{STRIPS, add_strips};
use crate::support::bank;

const ACTIONS: [&str; 18] = [
    "this.parent.gotoLabelRecursive,a",
    "this.stopRecursive",
    "all.boss.playRecursive",
    "this.#imp.remove",
    "all.imp.gotoRandomLabel,a,",
    "this.gotoLabel,a",
    "faderShoot",
    "faderEnd",
    "this.spawn,spark",
    "all.imp.gotoLabelIf,a,this.parent.alpha",
    "showScene,usher",
    "replaceScene,boss,fader",
    "closeCurrentScene",
    "showModal,usher",
    "hideModal",
    "all.usher.spawn",
    "all.usher.disable",
    "all.boss.resetTimeline",
];
const PROPERTIES: [Property; 6] =
    [Property::X, Property::SpeedX, Property::Alpha, Property::Visible, Property::OffsetY, Property::Image];
const STATES: [State; 4] = [State::UPDATE, State::NORMAL, State::EXIT, State::HIGHLIGHT];
const SPEEDS: [Q16; 3] = [Q16::lit("0.7"), Q16::ONE, Q16::lit("2.5")];
const CLIPS: [&str; 5] = ["boss", "imp", "slide", "hero/hit", "usher"];

pub fn props() -> Bank<'static, f32> {
    edition(false, false)
}

/// The same clips and prefabs, at other places.
pub fn padded_props() -> Bank<'static, f32> {
    edition(false, true)
}

/// Edited, it has no `imp`, and `slide` has another track and is shorter.
fn edition(is_edited: bool, is_padded: bool) -> Bank<'static, f32> {
    bank(|writer| {
        add_strips(writer);
        if is_padded {
            writer.begin_clip(ClipDraft::timed("padding")).unwrap();
        }
        add_fader(writer);
        let label = [Mark::new("a", 1)];
        writer.begin_clip(physics("boss").labels(&label)).unwrap();
        let keys = [key(0, 0.0, ""), key(3, 9.0, ACTIONS[4]), key(6, 2.0, ACTIONS[1]), key(20, 0.0, ACTIONS[3])];
        writer.add_physics_track("x", ValueKind::Number, keys).unwrap();
        writer.add_physics_track("rage", ValueKind::Number, [key(0, 0.0, ""), key(9, 1.0, "")]).unwrap();
        writer.begin_clip(physics(if is_edited { "wisp" } else { "imp" }).delay(2).labels(&label)).unwrap();
        let keys = [key(0, 0.0, ""), key(4, 1.0, ACTIONS[2]).shift(-2), key(7, 0.0, "")];
        writer.add_physics_track("xSpeed", ValueKind::Number, keys).unwrap();
        let marks = [Mark::new("a", 700), Mark::new("hide fader", 3000)];
        writer.begin_clip(ClipDraft::timed("slide").labels(&marks).cues(&marks)).unwrap();
        if is_edited {
            add_line(writer, "glow", &[(0, 0.0), (9, 1.0)]);
        }
        add_line(writer, "x", &[(0, 0.0), (if is_edited { 45 } else { 70 }, 50.0)]);
        writer.begin_clip(physics("usher")).unwrap();
        let keys = [(0, 8), (2, 13), (3, 14), (5, 11), (6, 12)].map(|(time, call)| key(time, 1.0, ACTIONS[call]));
        writer.add_physics_track("visible", ValueKind::Number, keys).unwrap();
        writer.add_prefab("usher", SceneSettings::new(), [PrefabNode::new(0, "usher").with_clip("usher")]).unwrap();
        writer.add_prefab("spark", SceneSettings::new(), [PrefabNode::new(0, "imp").with_clip("imp")]).unwrap();

        let size = [(Property::Width, 8.0), (Property::Height, 8.0)];
        let imp = PrefabNode::new(1, "imp").with_clip("imp").with_properties(&size);
        writer.add_prefab("boss", SceneSettings::new(), [PrefabNode::new(0, "boss").with_clip("boss"), imp]).unwrap();
    })
}

/// The handles that calls have given.
#[derive(Clone, Default)]
pub struct Cast {
    channels: Vec<Channel>,
    nodes: Vec<Node>,
    scenes: Vec<Scene>,
    machines: Vec<Machine>,
    sprites: Vec<Sprite>,
    gauges: Vec<Gauge>,
    /// A clock that is put inside others.
    inner: Clock,
}

#[derive(Clone, Copy)]
pub enum Topic {
    Nodes,
    Scenes,
    States,
    Sprites,
    Gauges,
}

impl Topic {
    pub const ALL: [Self; 5] = [Self::Nodes, Self::Scenes, Self::States, Self::Sprites, Self::Gauges];
}

/// One of the latest few, and now and then a bad one.
fn recent<T: Copy + Default>(rng: &mut Rng, handles: &[T]) -> T {
    let handle = handles.iter().rev().take(rng.usize(1..4)).next_back();
    handle.filter(|_| !one_in(rng, 24)).copied().unwrap_or_default()
}

/// Often a whole number of half steps, so that edges coincide.
pub fn time(rng: &mut Rng) -> Ticks {
    Ticks::new(if one_in(rng, 3) { rng.u32(..9000) } else { 600 * rng.u32(..14) })
}

fn value(rng: &mut Rng) -> f32 {
    rng.i8(-1..3).into()
}

fn tween(rng: &mut Rng, channel: Channel) -> Step<'static, f32> {
    let step = Step::to(channel, value(rng)).over(time(rng));
    if one_in(rng, 4) { step.delay(time(rng)) } else { step }
}

fn options(rng: &mut Rng) -> Options<'static> {
    Options::new().priority(one_in(rng, 8).into()).policy(pick(rng, &[Policy::Replace, Policy::TakeOver]))
}

/// What any call may need.
struct Call<'a, M> {
    stage: &'a mut Stage<f32, M>,
    bank: Bank<'static, f32>,
    rng: &'a mut Rng,
    home: Home,
    channel: Channel,
}

type Outcome = Result<(), StageError>;

impl Cast {
    /// Makes one call that may change the stage.
    pub fn call<M: Memory<f32, Bank: From<Bank<'static, f32>>>>(
        &mut self,
        stage: &mut Stage<f32, M>,
        bank: Bank<'static, f32>,
        rng: &mut Rng,
        topic: Topic,
    ) -> Outcome {
        self.channels.retain(|&channel| stage.value(channel).is_ok());
        self.nodes.retain(|&node| stage.parent(node).is_ok());
        self.scenes.retain(|&scene| stage.scene_state(scene).is_ok());
        self.machines.retain(|&machine| stage.active_states(machine).is_ok());
        self.sprites.retain(|&sprite| stage.sprite_status(sprite).is_ok());
        self.gauges.retain(|&gauge| stage.gauge_value(gauge, GaugeSide::Logical).is_ok());

        let (node, scene) = (recent(rng, &self.nodes), recent(rng, &self.scenes));
        let homes =
            [Clock::MAIN.into(), if one_in(rng, 4) { (node, self.inner).into() } else { node.into() }, scene.into()];
        let (home, channel) = (pick(rng, &homes), recent(rng, &self.channels));
        match rng.u32(..if self.channels.is_empty() { 2 } else { 40 }) {
            0 => return Ok(stage.add_channel(0.0).map(|channel| self.channels.push(channel))?),
            2 => return Ok(stage.clock(home).map(|clock| stage.set_clock_speed(clock, pick(rng, &SPEEDS)))??),
            3 => return stage.play_on(home, tween(rng, channel), options(rng)).map(drop),
            4 if self.inner == Clock::MAIN => return Ok(stage.add_clock().map(|clock| self.inner = clock)?),
            4 if one_in(rng, 4) => return stage.remove_clock(self.inner).map(|()| self.inner = Clock::MAIN),
            4 => return Ok(stage.clock(home).map(|clock| stage.set_clock_parent(self.inner, Some(clock)))??),
            5 => {
                let edited = edition(true, false);
                stage.replace_bank(bank, edited.into())?;
                stage.validate().unwrap();
                // With no room to go back, every later call is on a bank that is not there.
                _ = stage.replace_bank(edited, bank.into());
                return Ok(());
            }
            6 => {
                return stage
                    .layout_with(LayoutOptions::new().ahead(time(rng)).offsets(&[Offset::new(node).alpha(0.5)]));
            }
            _ => {}
        }
        let call = Call { stage, bank, rng, home, channel };
        match topic {
            Topic::Nodes => self.call_nodes(call),
            Topic::Scenes => self.call_scenes(call),
            Topic::States => self.call_states(call),
            Topic::Sprites => self.call_sprites(call),
            Topic::Gauges => self.call_gauges(call),
        }
    }

    /// All that a caller could read of the stage's parts.
    pub fn look<M: Memory<f32>>(&self, stage: &Stage<f32, M>) -> Vec<u32> {
        let channels = self.channels.iter().map(|&channel| stage.value(channel).ok());
        let nodes = self.nodes.iter().flat_map(|&node| PROPERTIES.map(|property| stage.property(node, property).ok()));
        let gauges = self.gauges.iter().map(|&gauge| stage.gauge_value(gauge, GaugeSide::Displayed).ok());
        let scenes = self.scenes.iter().filter_map(|&scene| Some(stage.scene_state(scene).ok()? as u32));
        let states = self.machines.iter().flat_map(|&machine| stage.active_states(machine).into_iter().flatten());
        let clips =
            self.sprites.iter().filter_map(|&sprite| Some(stage.sprite_status(sprite).ok()?.clip.name().into()));
        let values = channels.chain(nodes).chain(gauges).flatten().map(f32::to_bits);
        values.chain(scenes).chain(states.chain(clips).map(State::to_bits)).collect()
    }

    fn call_nodes<M: Memory<f32>>(&mut self, Call { stage, bank, rng, home, .. }: Call<M>) -> Outcome {
        let (node, property) = (recent(rng, &self.nodes), pick(rng, &PROPERTIES));
        match rng.u32(..19) {
            17 | 18 => stage.set_action_bank(Some(bank).filter(|_| !one_in(rng, 4))),
            0 | 1 => stage.add_node(home, "imp").map(|node| self.nodes.push(node)),
            2 | 3 => stage.instantiate(home, &bank.prefab("boss").unwrap()).map(|node| self.nodes.push(node)),
            4 | 5 => stage.remove_node(node),
            6 => stage.set_parent(node, home),
            7 | 8 => stage.set_property(node, property, value(rng)),
            9 | 10 => stage.channel(node, property).map(|channel| self.channels.push(channel)),
            11..14 => stage.play_clip_on(node, &bank.clip(pick(rng, &CLIPS)).unwrap(), options(rng)).map(drop),
            14 | 15 => stage.run_action(node, &action(pick(rng, &ACTIONS))),
            _ => stage.delay(home, time(rng), 1).map(drop),
        }
    }

    fn call_scenes<M: Memory<f32>>(&mut self, Call { stage, bank, rng, home, .. }: Call<M>) -> Outcome {
        let (timed, prefab) = (Fader::Clip(bank.clip("slide").unwrap()), Fader::Prefab(bank.prefab("fader").unwrap()));
        let (scene, fader) = (recent(rng, &self.scenes), pick(rng, &[Fader::None, Fader::Default, timed, prefab]));
        match rng.u32(..23) {
            18 => stage.set_action_bank(Some(bank))?,
            19 => stage.add_scene_from(&bank.prefab("usher").unwrap()).map(|scene| self.scenes.push(scene))?,
            20.. => stage.run_action(stage.scene_root(scene)?, &action(pick(rng, &ACTIONS[8..])))?,
            0..3 => stage.add_scene().map(|scene| self.scenes.push(scene))?,
            3 => stage.add_scene_from(&bank.prefab("boss").unwrap()).map(|scene| self.scenes.push(scene))?,
            4 | 5 => stage.show_scene(scene, fader)?,
            6 => stage.replace_scene(scene, fader)?,
            7 => stage.close_scene(fader)?,
            8 => stage.close_all_scenes(fader)?,
            9 | 10 => stage.show_modal(scene)?,
            11 | 12 => stage.hide_modal(None, pick(rng, &[Exit::Fade, Exit::Fade, Exit::AtOnce]))?,
            13 => stage.remove_scene(scene)?,
            14 => stage.skip_faders(),
            15 => stage.set_loading(one_in(rng, 4)),
            16 => stage.set_scene_kept(scene, rng.bool())?,
            _ => _ = stage.delay(home, time(rng), 2)?,
        }
        Ok(())
    }

    fn call_states<M: Memory<f32>>(&mut self, Call { stage, bank, rng, home, channel }: Call<M>) -> Outcome {
        let (machine, states @ [state, _]) = (recent(rng, &self.machines), [(); 2].map(|()| pick(rng, &STATES)));
        match rng.u32(..if self.machines.is_empty() { 1 } else { 50 }) {
            40..47 => stage.set_state_held(machine, state, !one_in(rng, 8)),
            47.. => stage.stop_state(machine, state, StopAt::Current),
            0 => stage.add_machine(home).map(|machine| self.machines.push(machine)),
            1 => stage.remove_machine(machine),
            2 => stage.clear_states(machine),
            3..6 => stage.set_rule(machine, state, State::ANY, pick(rng, &[Transition::Coexist, Transition::Replace])),
            6..9 => stage.stop_state(machine, state, pick(rng, &[StopAt::Start, StopAt::End])),
            9..16 => stage.define_state(machine, state, tween(rng, channel), options(rng)),
            16..22 => {
                let (clip, fade) = (bank.clip("slide").unwrap(), options(rng).fade(time(rng), Curve::Linear));
                stage.define_clip_state(machine, state, &clip, &[channel], fade)
            }
            22..30 => stage.apply_state(machine, state).map(drop),
            _ => stage.apply_states(machine, &states, pick(rng, &[Order::InTurn, Order::Together])).map(drop),
        }
    }

    fn call_sprites<M: Memory<f32>>(&mut self, Call { stage, bank, rng, home, channel }: Call<M>) -> Outcome {
        let (sprite, idle) = (recent(rng, &self.sprites), bank.clip("hero/duck").unwrap());
        let names = [pick(rng, &STRIPS.map(|strip| strip.name))];
        match rng.u32(..if self.sprites.is_empty() { 1 } else { 19 }) {
            16.. => stage.set_frozen_while_hidden(sprite, !one_in(rng, 8)),
            0 => stage.add_sprite(home, channel, &idle).map(|sprite| self.sprites.push(sprite)),
            1 => stage.remove_sprite(sprite),
            2 | 3 => stage.switch_clip(sprite, &names),
            4 | 5 => stage.set_idle_clip(sprite, &names[..rng.usize(..2)]),
            6 | 7 => stage.dequeue_clip(sprite, names[0]),
            8..11 => stage.request_clip(sprite, Request::new(&names)).map(drop),
            _ => stage.request_clip(sprite, Request::new(&names).lifetime(time(rng))).map(drop),
        }
    }

    fn call_gauges<M: Memory<f32>>(&mut self, Call { stage, rng, home, .. }: Call<M>) -> Outcome {
        let (gauge, side) = (recent(rng, &self.gauges), pick(rng, &[GaugeSide::Logical, GaugeSide::Displayed]));
        let range = GaugeOptions::new(0.0, 2.0).step(0.25).trail(time(rng), Curve::OutQuad);
        match rng.u32(..if self.gauges.is_empty() { 1 } else { 10 }) {
            0 => stage.add_gauge(home, range, value(rng)).map(|gauge| self.gauges.push(gauge)),
            1 => stage.remove_gauge(gauge),
            2 => stage.set_gauge_options(gauge, range),
            3 => stage.input_gauge(gauge, GaugeInput::Move(value(rng))),
            4 | 5 => stage.set_gauge(gauge, side, value(rng)),
            _ => stage.play_gauge(gauge, side, tween(rng, Gauge::SLOT)).map(drop),
        }
    }
}
