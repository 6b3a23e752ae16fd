//! The scene with every feature.

use tweenlet::clip::{Action, Argument, Bank, Property};
use tweenlet::math::{Curve, Ticks};
use tweenlet::play::{Options, Step, StopAt};
use tweenlet::stage::{
    Effect, Exit, Fader, Gauge, GaugeInput, GaugeOptions, GaugeSide, Machine, Node, Order, Request, Scene, Sprite,
    State, Transition,
};

use crate::figure::Figure;
use crate::game::{Editions, Game};
use crate::motions::Motions;
use crate::{Quarters, Stage, Trace};

/// Plays every kind of step, clip, pose and part of the stage, in frames of uneven length. Its bank is `show.twl.json`.
#[derive(Clone)]
pub struct Show<'a, S> {
    frame: u32,
    trace: Trace,
    motions: Motions,
    figure: Figure<'a, S>,
    game: Game<'a, S>,
    level: Scene,
    hero: Node,
    machine: Machine,
    sprite: Sprite,
    gauge: Gauge,
}

impl<'a, S: Quarters> Show<'a, S> {
    /// Sets it up on an empty stage that has the bank.
    pub fn begin(stage: &mut Stage<'a, S>, bank: Bank<'a, S>, room: &'a mut Editions) -> Option<Self> {
        let motions = Motions::begin(stage, bank)?;
        stage.set_screen_size([S::whole(160), S::whole(120)]).ok()?;
        stage.set_action_bank(Some(bank)).ok()?;
        let level = stage.add_scene_from(&bank.prefab("level")?).ok()?;
        stage.show_scene(level, Fader::None).ok()?;
        let hero = stage.find_node(level, "hero").ok()?;
        let machine = add_machine(stage, bank, hero)?;
        let image = stage.channel(hero, Property::Image).ok()?;
        let sprite = stage.add_sprite(hero, image, &bank.clip("hero/idle")?).ok()?;
        stage.set_frozen_while_hidden(sprite, true).ok()?;
        let options = GaugeOptions::new(S::ZERO, S::whole(100)).step(S::quarters(10));
        let gauge =
            stage.add_gauge(level, options.trail(Ticks::from_millis(400), Curve::OutQuad), S::whole(80)).ok()?;
        let figure = Figure::begin(stage, bank)?;
        let game = Game::begin(stage, bank, level, room)?;
        Some(Self { frame: 0, trace: Trace::default(), motions, figure, game, level, hero, machine, sprite, gauge })
    }

    /// Makes the next frame's calls, advances, and returns the checksum of all that has been shown.
    pub fn play_frame(&mut self, stage: &mut Stage<'a, S>) -> Option<u32> {
        let frame = self.frame;
        self.frame += 1;
        self.motions.direct(stage, frame)?;
        self.direct(stage, frame)?;
        self.figure.direct(stage, frame)?;
        self.game.direct(stage, frame)?;
        self.trace.advance(stage, Ticks::new(600 + 173 * (frame % 8)));
        self.trace.fold(self.motions.velocity(stage)?.bits());
        self.trace.fold(stage.host().variable.bits());
        stage.layout();
        self.trace.fold_views(stage);
        self.figure.fold(stage, &mut self.trace)?;
        self.game.fold(stage, &mut self.trace, frame)?;
        Some(self.trace.0)
    }

    fn direct(&self, stage: &mut Stage<S>, frame: u32) -> Option<()> {
        let Self { level, hero, machine, sprite, gauge, .. } = *self;
        let second = Ticks::from_millis(1000);
        match frame {
            5 => _ = stage.apply_states(machine, &[State::APPEAR, State::NORMAL], Order::InTurn).ok()?,
            10 => _ = stage.request_clip(sprite, Request::new(&["run", "walk"]).lifetime(second)).ok()?,
            20 => stage.set_gauge(gauge, GaugeSide::Logical, S::whole(31)).ok()?,
            30 => _ = stage.request_clip(sprite, Request::new(&["hurt"])).ok()?,
            35 | 300 => _ = stage.apply_state(machine, "wave").ok()?,
            33 | 42 => stage.set_property(hero, Property::Visible, S::whole((frame == 42).into())).ok()?,
            45 => _ = stage.delay(level, second, 9).ok()?,
            60 => {
                for input in [GaugeInput::Press, GaugeInput::Move(S::whole(64)), GaugeInput::Release] {
                    stage.input_gauge(gauge, input).ok()?;
                }
            }
            75 => _ = stage.play_gauge(gauge, GaugeSide::Logical, Step::to(Gauge::SLOT, S::ONE).over(second)).ok()?,
            100 | 330 => {
                let modal = stage.add_scene().ok()?;
                stage.show_modal(modal).ok()?;
            }
            120 => stage.hide_modal(None, Exit::Fade).ok()?,
            130 => _ = stage.apply_state(machine, "hover").ok()?,
            140 | 290 => _ = stage.apply_state(machine, "selected").ok()?,
            150 => stage.stop_state(machine, "hover", StopAt::Current).ok()?,
            165 => stage.stop_state(machine, "selected", StopAt::Current).ok()?,
            175 => stage.run_action(hero, &Action::new("showModal", &[Argument::Text("notice")])).ok()?,
            210 => stage.goto_tree(level, "cheer").ok()?,
            220 => stage.set_parent(hero, stage.find_node(level, "hat").ok()?).ok()?,
            250 => stage.pause_tree(level).ok()?,
            260 => stage.resume_tree(level).ok()?,
            305 => _ = stage.apply_state(machine, State::EXIT).ok()?,
            340 => {
                let menu = stage.add_scene().ok()?;
                stage.show_scene(menu, Fader::Default).ok()?;
            }
            420 => stage.close_scene(Fader::BuiltIn).ok()?,
            560 => stage.remove_node(hero).ok()?,
            _ => {}
        }
        Some(())
    }
}

fn add_machine<S: Quarters>(stage: &mut Stage<S>, bank: Bank<S>, node: Node) -> Option<Machine> {
    let mut channel = |property| stage.channel(node, property).ok();
    let (alpha, shift) = (channel(Property::Alpha)?, [channel(Property::OffsetX)?, channel(Property::OffsetY)?]);
    let scale = [channel(Property::ScaleX)?, channel(Property::ScaleY)?];
    let machine = stage.add_machine(node).ok()?;
    for (state, effect) in [
        (State::APPEAR, Effect::fade_in(alpha)),
        (State::NORMAL, Effect::pulse(scale, alpha)),
        (State::EXIT, Effect::scale_out(scale)),
    ] {
        stage.define_state(machine, state, effect.recipe(), Options::new()).ok()?;
    }
    let grow = [Step::to(scale[0], S::whole(2)), Step::to(alpha, S::quarters(3))];
    stage.define_state(machine, "selected", Step::parallel(&grow), Options::new()).ok()?;
    let shrink = Step::to(scale[0], S::quarters(2)).curve(Curve::OutQuad);
    stage.define_state(machine, "hover", shrink, Options::new().priority(1)).ok()?;
    ["selected", "hover"].into_iter().try_for_each(|state| stage.set_state_held(machine, state, true)).ok()?;
    let fade = Options::new().fade(Ticks::from_millis(100), Curve::Linear);
    stage.define_clip_state(machine, "wave", &bank.clip("wave")?, &shift, fade).ok()?;
    stage.set_rule(machine, "wave", State::EXIT, Transition::Coexist).ok()?;
    Some(machine)
}
