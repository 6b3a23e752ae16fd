//! The scene stack, with its faders and modals.

use tweenlet::math::Scalar;
use tweenlet::stage::{Exit, Fader, Node, Scene, SceneState};
use twl_exit::*;
use twl_fader_kind::*;
use twl_scene_state::*;

use super::memory::twl_stage;
use crate::clip::clips::twl_clip;
use crate::clip::prefab::twl_prefab;
use crate::pointers::{self, list};
use crate::status::Outcome;
use crate::status::twl_status::*;

input_enum! {
    /// What covers the screen while the scene changes.
    enum twl_fader_kind {
        /// The outgoing scene's fader, or else the stage's default, or else the built-in one.
        TWL_FADER_DEFAULT = 0,
        /// Nothing: the scene changes at once.
        TWL_FADER_NONE = 1,
        /// A black sheet of the screen's size, which fades in and out.
        TWL_FADER_BUILT_IN = 2,
        /// That sheet, playing the `clip`, which is released at its label "hide fader".
        TWL_FADER_CLIP = 3,
        /// The `prefab`, whose keys run "faderShoot" when it has covered the screen and "faderEnd" when it has ended.
        TWL_FADER_PREFAB = 4,
    }
}

/// A fader. Wherever a call takes one, NULL is `TWL_FADER_DEFAULT`.
#[repr(C)]
pub struct twl_fader {
    /// A `twl_fader_kind`.
    kind: u32,
    clip: *const twl_clip,
    prefab: *const twl_prefab,
}

fn fader_of<S: Scalar>(fader: Option<&twl_fader>) -> Outcome<Fader<'static, S>> {
    let Some(fader) = fader else { return Ok(Fader::Default) };
    Ok(match fader.kind.try_into()? {
        TWL_FADER_DEFAULT => Fader::Default,
        TWL_FADER_NONE => Fader::None,
        TWL_FADER_BUILT_IN => Fader::BuiltIn,
        // SAFETY: the caller's contract.
        TWL_FADER_CLIP => Fader::Clip(*unsafe { pointers::shared(fader.clip) }?.view()?.get()?),
        // SAFETY: the caller's contract.
        TWL_FADER_PREFAB => Fader::Prefab(*unsafe { pointers::shared(fader.prefab) }?.view()?.get()?),
    })
}

input_enum! {
    /// How a modal leaves.
    enum twl_exit {
        /// It stops, and fades out over a sixth of a second.
        TWL_EXIT_FADE = 0,
        TWL_EXIT_AT_ONCE = 1,
    }
}

/// What a scene is being used for.
#[repr(u32)]
pub enum twl_scene_state {
    /// It is frozen and not drawn, though it may be on the stack.
    TWL_SCENE_HIDDEN = 0,
    TWL_SCENE_SHOWN = 1,
    /// It is an open modal.
    TWL_SCENE_MODAL = 2,
    /// It is a modal that has been hidden, and is fading out.
    TWL_SCENE_FADING = 3,
    /// It is the fader that is covering the screen, or has.
    TWL_SCENE_COVERING = 4,
    /// It is a fader that has been released.
    TWL_SCENE_REVEALING = 5,
}

/// What is on the screen. A scene that there is not is all zeroes.
#[repr(C)]
pub struct twl_screen {
    /// The scene that is drawn. During a fade it may no longer be the top of the stack.
    shown: Scene,
    /// The top modal, or else that.
    active: Scene,
    /// The fader that is covering the screen, or has. Nothing takes input while there is one.
    covering_fader: Scene,
    /// Whether it has, and has not been released.
    is_covered: bool,
}

export!(
    /// Makes an empty scene, which is frozen until it is shown.
    fn twl_add_scene(stage: &mut twl_stage, scene: Out<Scene>) -> Outcome {
        scene.put(either!(stage.stage_mut()?, |stage| stage.add_scene())?)
    }

    /// Makes a scene whose root is a copy of a prefab, with the prefab's settings.
    fn twl_add_scene_from(stage: &mut twl_stage, prefab: &twl_prefab, scene: Out<Scene>) -> Outcome {
        scene.put(either!(stage.stage_mut()?, |stage| stage.add_scene_from(prefab.view()?.get()?))?)
    }

    /// Removes a scene that is hidden and not on the stack. Others go by themselves.
    fn twl_remove_scene(stage: &mut twl_stage, scene: Scene) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.remove_scene(scene))?)
    }

    /// Sets whether a scene outlives its place on the stack or its time as a modal, to be shown again as it was left.
    fn twl_set_scene_kept(stage: &mut twl_stage, scene: Scene, is_kept: bool) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.set_scene_kept(scene, is_kept))?)
    }

    /// A scene's root node.
    fn twl_scene_root(stage: &twl_stage, scene: Scene, root: Out<Node>) -> Outcome {
        root.put(either!(stage.stage()?, |stage| stage.scene_root(scene))?)
    }

    /// What a scene is being used for.
    fn twl_scene_state_of(stage: &twl_stage, scene: Scene, state: Out<twl_scene_state>) -> Outcome {
        state.put(match either!(stage.stage()?, |stage| stage.scene_state(scene))? {
            SceneState::Hidden => TWL_SCENE_HIDDEN,
            SceneState::Shown => TWL_SCENE_SHOWN,
            SceneState::Modal => TWL_SCENE_MODAL,
            SceneState::Fading => TWL_SCENE_FADING,
            SceneState::Covering => TWL_SCENE_COVERING,
            SceneState::Revealing => TWL_SCENE_REVEALING,
            _ => return Err(TWL_UNSUPPORTED),
        })
    }

    /// What is on the screen.
    fn twl_screen_status(stage: &twl_stage, screen: Out<twl_screen>) -> Outcome {
        screen.put(either!(stage.stage()?, |stage| twl_screen {
            shown: stage.shown_scene().unwrap_or_default(),
            active: stage.active_scene().unwrap_or_default(),
            covering_fader: stage.covering_fader().unwrap_or_default(),
            is_covered: stage.is_covered(),
        }))
    }

    /// Pushes a scene. It is swapped in a step after the fader has covered the screen.
    fn twl_show_scene(stage: &mut twl_stage, scene: Scene, fader: Option<&twl_fader>) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.show_scene(scene, fader_of(fader)?))?)
    }

    /// Pops the top scene, if there is one, and pushes another.
    fn twl_replace_scene(stage: &mut twl_stage, scene: Scene, fader: Option<&twl_fader>) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.replace_scene(scene, fader_of(fader)?))?)
    }

    /// Pops the top scene, unless that is the last.
    fn twl_close_scene(stage: &mut twl_stage, fader: Option<&twl_fader>) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.close_scene(fader_of(fader)?))?)
    }

    /// Pops every scene but the last.
    fn twl_close_all_scenes(stage: &mut twl_stage, fader: Option<&twl_fader>) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.close_all_scenes(fader_of(fader)?))?)
    }

    /// The scenes on the stack from the top down, and how many those are.
    fn twl_scene_stack(stage: &twl_stage, scenes: &mut [Scene; room], room: usize, count: Out<usize>) -> Outcome {
        count.put(either!(stage.stage()?, |stage| list(|| Ok(stage.scene_stack()), scenes))?)
    }

    /// Shows a scene over all else, at once. What is beneath freezes, and takes no input.
    fn twl_show_modal(stage: &mut twl_stage, scene: Scene) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.show_modal(scene))?)
    }

    /// Hides a modal, or the top one if that is NULL, with a `twl_exit`. It is removed once it has left.
    fn twl_hide_modal(stage: &mut twl_stage, modal: Option<&Scene>, how: u32) -> Outcome {
        let exit = match how.try_into()? {
            TWL_EXIT_FADE => Exit::Fade,
            TWL_EXIT_AT_ONCE => Exit::AtOnce,
        };
        Ok(either!(stage.stage_mut()?, |stage| stage.hide_modal(modal.copied(), exit))?)
    }

    /// The open modals from the bottom up, and how many those are.
    fn twl_modals(stage: &twl_stage, modals: &mut [Scene; room], room: usize, count: Out<usize>) -> Outcome {
        count.put(either!(stage.stage()?, |stage| list(|| Ok(stage.modals()), modals))?)
    }

    /// Sets the size of the built-in fader's sheet.
    fn twl_set_screen_size<S>(stage: &mut twl_stage, width: S, height: S) -> Outcome {
        Ok(stage.typed_stage_mut()?.set_screen_size([width, height])?)
    }

    /// Sets the fader for requests that name none, away from scenes that have none.
    fn twl_set_default_fader(stage: &mut twl_stage, fader: Option<&twl_fader>) -> Outcome {
        either!(stage.stage_mut()?, |stage| stage.set_default_fader(fader_of(fader)?));
        Ok(())
    }

    /// Sets the fader for requests that name none, away from this scene.
    fn twl_set_scene_fader(stage: &mut twl_stage, scene: Scene, fader: Option<&twl_fader>) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.set_scene_fader(scene, fader_of(fader)?))?)
    }

    /// Keeps a fader that has covered the screen from going on, while the host loads.
    fn twl_set_loading(stage: &mut twl_stage, is_loading: bool) -> Outcome {
        either!(stage.stage_mut()?, |stage| stage.set_loading(is_loading));
        Ok(())
    }

    /// Makes any change of scene that is under way now, and removes every fader: for one that never signals.
    fn twl_skip_faders(stage: &mut twl_stage) -> Outcome {
        either!(stage.stage_mut()?, |stage| stage.skip_faders());
        Ok(())
    }
);
