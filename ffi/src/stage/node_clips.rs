//! The clips that nodes play, and the actions that reach them.

use tweenlet::clip::Action;
use tweenlet::play::{Channel, Playback};
use tweenlet::stage::Node;

use super::home::twl_home;
use super::memory::twl_stage;
use crate::clip::action::twl_argument;
use crate::clip::bank::twl_bank;
use crate::clip::clips::twl_clip;
use crate::play::options::twl_options;
use crate::pointers::offer;

export!(
    /// Plays a clip on a node, in place of the one that it had. A track drives the property of
    /// its name, and any other gets channels of its own. `options` and `playback` may be NULL.
    fn twl_play_clip_on(
        stage: &mut twl_stage,
        node: Node,
        clip: &twl_clip,
        options: Option<Given<twl_options>>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        let (clip, options) = (clip.view()?, twl_options::to_core(options)?);
        offer(playback, either!(stage.stage_mut()?, |stage| stage.play_clip_on(node, clip.get()?, options))?)
    }

    /// The channels that `twl_play_clip_on` would use, for `twl_define_clip_state`.
    fn twl_clip_channels(
        stage: &mut twl_stage,
        node: Node,
        clip: &twl_clip,
        channels: &mut [Channel; width],
        width: usize,
    ) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.clip_channels(node, clip.view()?.get()?, channels))?)
    }

    /// The channel of one component of a track that is no property.
    fn twl_track_channel(
        stage: &twl_stage,
        node: Node,
        track: &str,
        component: usize,
        channel: Out<Channel>,
    ) -> Outcome {
        channel.put(either!(stage.stage()?, |stage| stage.track_channel(node, track, component))?)
    }

    /// The playback of a node's clip. Its `id` is 0 if there is none.
    fn twl_node_playback(stage: &twl_stage, node: Node, playback: Out<Playback>) -> Outcome {
        playback.put(either!(stage.stage()?, |stage| stage.node_playback(node))?.unwrap_or_default())
    }

    /// The node whose clip this is, or all zeroes. It takes time in proportion to the nodes.
    fn twl_playback_node(stage: &twl_stage, playback: Playback, node: Out<Node>) -> Outcome {
        node.put(either!(stage.stage()?, |stage| stage.playback_node(playback)).unwrap_or_default())
    }

    /// Runs an action, such as "this.parent.#door.gotoLabel", as a key of the node's clip would: for a button.
    fn twl_run_action<S>(
        stage: &mut twl_stage,
        node: Node,
        name: &str,
        arguments: &[twl_argument<S>; count],
        count: usize,
    ) -> Outcome {
        Ok(stage.typed_stage_mut()?.run_action(node, &Action::new(name, twl_argument::to_core(arguments)?))?)
    }

    /// Has the stage obey the actions that name prefabs, with those of a bank that has been added: "showScene",
    /// "replaceScene", "closeCurrentScene", "closeAllScenes", "showModal", "hideModal" and "spawn". With NULL they are
    /// the host's again.
    fn twl_set_action_bank(stage: &mut twl_stage, bank: Option<&twl_bank>) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.set_action_bank(bank.map(twl_bank::typed).transpose()?.copied()))?)
    }

    /// Sends each clip of a node and those below it that has the label there, and drops what is left of its delay.
    fn twl_goto_tree(stage: &mut twl_stage, top: twl_home, label: &str) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.goto_tree(top.to_core()?, label))?)
    }

    /// Pauses the clips of a node and those below it.
    fn twl_pause_tree(stage: &mut twl_stage, top: twl_home) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.pause_tree(top.to_core()?))?)
    }

    /// Resumes the clips of a node and those below it.
    fn twl_resume_tree(stage: &mut twl_stage, top: twl_home) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.resume_tree(top.to_core()?))?)
    }
);
