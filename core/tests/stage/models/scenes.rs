//! Thing-Editor's frame loop, with its stock fader.

use std::collections::HashMap;

use fastrand::Rng;
use tweenlet::stage::StageEvent::{self, *};
use tweenlet::stage::{Exit, Fader, Scene};

use crate::random::{one_in, pick, seeds};
use crate::rig::Rig;
use crate::scenes::{faders, stock_faders};

#[derive(Default)]
struct Model {
    /// For each scene and modal that exists, the frames in which it has run.
    ticks: HashMap<Scene, u32>,
    kept: Vec<Scene>,
    stack: Vec<Scene>,
    shown: Option<Scene>,
    modals: Vec<Scene>,
    marked: Vec<Scene>,
    /// Each of these has its frames so far.
    fading: Vec<(Scene, u32)>,
    covering: Option<(Scene, u32)>,
    revealing: Vec<(Scene, u32)>,
    is_covered: bool,
    is_loading: bool,
    events: Vec<StageEvent<f32>>,
}

impl Model {
    fn request(&mut self, pops: usize, push: Option<Scene>, new_fader: Option<Scene>) {
        let popped = self.stack.split_off(self.stack.len() - pops);
        self.stack.extend(push);
        popped.into_iter().for_each(|scene| self.discard(scene));
        if self.stack.last() != self.shown.as_ref() {
            self.marked = self.modals.clone();
            self.covering = self.covering.or(new_fader.map(|fader| (fader, 0)));
            assert!(self.covering.is_some());
        }
    }

    fn discard(&mut self, scene: Scene) {
        if Some(scene) != self.shown && !self.kept.contains(&scene) && !self.stack.contains(&scene) {
            self.ticks.remove(&scene);
        }
    }

    fn hide_modal(&mut self, modal: Scene, exit: Exit) {
        self.modals.retain(|&own| own != modal);
        self.events.push(ModalHidden(modal));
        if exit == Exit::Fade { self.fading.push((modal, 0)) } else { _ = self.ticks.remove(&modal) }
    }

    fn destroy_modals(&mut self, modals: Vec<Scene>) {
        let open: Vec<_> = modals.into_iter().filter(|modal| self.modals.contains(modal)).collect();
        open.into_iter().for_each(|modal| self.hide_modal(modal, Exit::AtOnce));
        self.fading.drain(..).for_each(|(modal, _)| _ = self.ticks.remove(&modal));
    }

    fn frame(&mut self) {
        let (was_covered, was_covering) = (self.is_covered, self.covering.is_some());
        if self.is_covered && !self.is_loading {
            let (old, top) = (self.shown.unwrap(), *self.stack.last().unwrap());
            if top == old {
                self.revealing.extend(self.covering.take().map(|(fader, _)| (fader, 0)));
                self.is_covered = false;
            } else {
                self.destroy_modals(self.modals.clone());
                self.shown = Some(top);
                self.discard(old);
                self.events.extend([SceneHidden(old), SceneShown(top)]);
            }
        }
        let is_held = was_covered || (self.covering.is_some() && !self.fading.is_empty());
        if let Some(active) = self.modals.last().or(self.shown.as_ref().filter(|_| !is_held)) {
            *self.ticks.get_mut(active).unwrap() += 1;
        }
        self.covering.iter_mut().chain(&mut self.revealing).for_each(|(_, frames)| *frames += 1);
        if let Some((fader, 12)) = self.covering {
            self.events.push(Covered(fader));
            self.destroy_modals(self.marked.clone());
            self.is_covered = true;
        }
        self.events
            .extend(self.revealing.extract_if(.., |(_, frames)| *frames == 12).map(|(fader, _)| Revealed(fader)));
        if !was_covering {
            self.fading.iter_mut().for_each(|(_, frames)| *frames += 1);
            self.fading
                .extract_if(.., |(_, frames)| *frames == 10)
                .for_each(|(modal, _)| _ = self.ticks.remove(&modal));
        }
    }
}

/// The order of events within a frame is not the model's business.
fn sorted(events: &[StageEvent<f32>]) -> Vec<String> {
    let mut names: Vec<_> = events.iter().map(|event| format!("{event:?}")).collect();
    names.sort();
    names
}

#[test]
fn scenes_agree_with_the_frame_loop() {
    let bank = faders();
    for seed in seeds(24) {
        let (rng, mut rig, mut model) = (&mut Rng::with_seed(seed), Rig::with(&[bank]), Model::default());
        let mut all = Vec::new();
        for turn in 0..100 {
            let (call, fader) = (if turn == 0 { 0 } else { rng.u32(..24) }, pick(rng, &stock_faders(bank)));
            let scene = rng.choice(model.stack.iter().chain(&model.kept).copied().collect::<Vec<_>>());
            let scene = scene.filter(|_| call > 4 || (call < 3 && rng.bool())).unwrap_or_else(|| {
                all.push(rig.scene());
                model.ticks.insert(all[all.len() - 1], 0);
                all[all.len() - 1]
            });
            let depth = model.stack.len();
            match call {
                0 if turn == 0 => {
                    rig.show_scene(scene, Fader::None).unwrap();
                    (model.stack, model.shown, model.events) = (vec![scene], Some(scene), vec![SceneShown(scene)]);
                }
                0 | 1 => {
                    rig.show_scene(scene, fader).map(|()| model.request(0, Some(scene), rig.covering_fader())).unwrap()
                }
                2 => rig
                    .replace_scene(scene, fader)
                    .map(|()| model.request(1, Some(scene), rig.covering_fader()))
                    .unwrap(),
                3 | 4 => {
                    rig.show_modal(scene).unwrap();
                    model.modals.push(scene);
                    model.events.push(ModalShown(scene));
                }
                5 if depth > 1 => {
                    rig.close_scene(fader).map(|()| model.request(1, None, rig.covering_fader())).unwrap()
                }
                6 => {
                    rig.close_all_scenes(fader).map(|()| model.request(depth - 1, None, rig.covering_fader())).unwrap()
                }
                7 | 8 if !model.modals.is_empty() => {
                    let (modal, exit) = (pick(rng, &model.modals), pick(rng, &[Exit::Fade, Exit::Fade, Exit::AtOnce]));
                    rig.hide_modal(Some(modal), exit).unwrap();
                    model.hide_modal(modal, exit);
                }
                9 | 10 => {
                    model.is_loading = one_in(rng, 3);
                    rig.set_loading(model.is_loading);
                }
                11 => rig.set_scene_kept(scene, true).map(|()| model.kept.push(scene)).unwrap(),
                _ => {
                    let count = pick(rng, &[1, 1, 2, 6, 12, 13]);
                    rig.stumble(rng, count);
                    (0..count).for_each(|_| model.frame());
                }
            }
            let place = format!("seed {seed}, turn {turn}");
            assert_eq!(sorted(&rig.news()), sorted(&std::mem::take(&mut model.events)), "{place}");
            assert!(
                rig.scene_stack().eq(model.stack.iter().rev().copied()) && rig.modals().eq(model.modals.clone()),
                "{place}"
            );
            assert_eq!(
                (rig.shown_scene(), rig.covering_fader()),
                (model.shown, model.covering.map(|(fader, _)| fader))
            );
            let active = model.modals.last().or(model.shown.as_ref()).filter(|_| model.covering.is_none());
            for scene in &all {
                let found = rig.scene_root(*scene).map(|root| (rig.steps_of(*scene), rig.takes_input(root).unwrap()));
                assert_eq!(found.ok(), model.ticks.get(scene).map(|&ticks| (ticks, active == Some(scene))), "{place}");
            }
        }
    }
}
