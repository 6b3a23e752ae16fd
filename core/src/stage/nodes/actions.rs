//! Actions that reach beyond their own clip.

use super::call::{Call, Method};
use super::{Home, NodeRecord};
use crate::clip::{Action, Argument, Name, Property};
use crate::math::Scalar;
use crate::play::{ActionId, Activity, Error, Host, Memory};
use crate::stage::base::{At, Code, Node, Signal, Stage, StageError, require};

/// Each of these fails if its handle is stale.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Runs an action as a key of the node's clip would, for a button.
    ///
    /// A name is a path to a node and then a method. The path starts with `this`, or with `all.NAME` for the node of
    /// that name in the same tree or else in the scene. It goes on with `parent`, or `#NAME` for a child.
    ///
    /// | Method | Effect |
    /// |---|---|
    /// | `play`, `stop`, `gotoLabel`, `gotoRandomLabel`, `gotoLabelIf`, `resetTimeline` | As in [`Action`], on that node's clip. A condition may be a path from there and then a property, a track or `isPlaying` |
    /// | `playRecursive`, `stopRecursive`, `gotoLabelRecursive` | As [`resume_tree`](Self::resume_tree), [`pause_tree`](Self::pause_tree) and [`goto_tree`](Self::goto_tree) |
    /// | `remove` | Removes that node |
    /// | `faderShoot`, `faderEnd`, with no path | Says that a fader has covered the screen, or has ended |
    ///
    /// Within a step, a clip that comes later in the tree than the caller feels an action at once, and an earlier one
    /// in the next step. [`set_action_bank`](Self::set_action_bank) adds more actions. It fails if the action is none
    /// of these, what it names is missing, or there is no room for what it makes.
    pub fn run_action(&mut self, node: Node, action: &Action<S>) -> Result<(), StageError> {
        let at = self.find(node)?;
        match Call::of(action) {
            Some(call) => self.perform(at, &call, action),
            None => (self.action_hooks().ok_or(StageError::UnknownAction)?.run)(self, at.cast(), action),
        }?;
        self.remove_marked();
        Ok(())
    }

    /// Sends each clip of a node and those below it that has the label there, and drops what is left of its delay.
    ///
    /// Here and in the next two, a clock stands for every node of the stage.
    pub fn goto_tree(&mut self, top: impl Into<Home>, label: &str) -> Result<(), StageError> {
        let top = self.owner_of(top.into())?.node;
        self.command_tree(top, &Action::new("", &[Argument::Text(label)]), b"gotoLabel")
    }

    /// Pauses the clips of a node and those below it.
    pub fn pause_tree(&mut self, top: impl Into<Home>) -> Result<(), StageError> {
        self.command_tree(self.owner_of(top.into())?.node, &Action::new("", &[]), b"stop")
    }

    /// Resumes the clips of a node and those below it.
    pub fn resume_tree(&mut self, top: impl Into<Home>) -> Result<(), StageError> {
        self.command_tree(self.owner_of(top.into())?.node, &Action::new("", &[]), b"play")
    }

    /// The slot of the bank that a node's clip is from, and where the clip is in that.
    pub(crate) fn clip_place(&self, at: At<NodeRecord>) -> Option<(u8, u32)> {
        self.anim.clip_place(self.get(at)?.playback)
    }

    /// Returns whether the action is one for the stage.
    pub(crate) fn perform_key(&mut self, at: At<NodeRecord>, id: ActionId) -> bool {
        let bank = self.anim.hold_slot(id.bank).unwrap_or_default();
        let Some(action) = Action::at(bank.as_ref(), id.offset) else { return false };
        let Some(call) = Call::of_key(&action) else { return false };
        if self.perform(at, &call, &action).is_err() {
            self.anim.emit(Code::ACTION_FAILED.about(self.handle::<Node>(at), 0));
        }
        true
    }

    pub(crate) fn perform(
        &mut self,
        caller: At<NodeRecord>,
        call: &Call,
        action: &Action<S>,
    ) -> Result<(), StageError> {
        let target =
            self.follow(caller, call.path).filter(|(_, rest)| rest.is_empty()).ok_or(StageError::UnknownNode)?.0;
        match call.method {
            Method::Own(method) => {
                let playback = self.get(target).and_then(|node| self.live_clip(node)).ok_or(StageError::NoClip)?;
                self.take_past_turn(target);
                let is_met = action.path_condition().is_some_and(|path| self.is_true(target, path));
                self.anim.obey(playback, action, method, is_met)?;
            }
            Method::Recursive(method) => self.command_tree(target, action, method)?,
            Method::Remove => {
                require(!self.is_scene_root(target), StageError::SceneRoot)?;
                self.mark_removed(target);
            }
            Method::FaderCovered => _ = self.signal(Signal::FaderCovered),
            Method::FaderEnd => {
                let fader = self.lineage(caller).last().map_or(At::NONE, |(_, root)| root.scene);
                self.signal(Signal::FaderEnded(fader));
            }
        }
        Ok(())
    }

    fn command_tree(&mut self, top: At<NodeRecord>, action: &Action<S>, method: &[u8]) -> Result<(), StageError> {
        let label = (method == b"gotoLabel").then(|| action.text(0).ok_or(Error::UnknownLabel)).transpose()?;
        let mut descent = self.descend(top);
        while let Some(at) = descent.next(self) {
            let Some(playback) = self.get(at).and_then(|node| self.live_clip(node)) else { continue };
            self.take_past_turn(at);
            // A clip that lacks the label, or waits for others, is left as it is.
            _ = match label {
                Some(label) => self.anim.goto_at_once(playback, label),
                None => self.anim.obey(playback, action, method, false),
            };
        }
        Ok(())
    }

    /// Whether a path leads to a node, and what it then names of that is not 0. Any picture counts as true.
    fn is_true(&self, from: At<NodeRecord>, path: &[u8]) -> bool {
        let Some((at, name, node)) = self.follow(from, path).and_then(|(at, name)| Some((at, name, self.get(at)?)))
        else {
            return false;
        };
        match Property::of_track(name, 1, 0) {
            Some(property) => property == Property::Image || self.read(node, property) != S::ZERO,
            None if name == b"isPlaying" => {
                !matches!(self.anim.activity(node.playback), Activity::Held | Activity::Ended)
            }
            None => name.is_empty() || self.field_value(at, name).is_some_and(|value| value != S::ZERO),
        }
    }

    /// The node that a path leads to, and what is left of the path from its first step that leads to no node.
    pub(crate) fn follow<'p>(&self, caller: At<NodeRecord>, path: &'p [u8]) -> Option<(At<NodeRecord>, &'p [u8])> {
        let (mut at, (start, mut path)) = (caller, split_path(path));
        if start == b"all" {
            let ((name, rest), own_root) = (split_path(path), self.lineage(caller).last()?.0);
            (at, path) = (self.named(own_root, name).or_else(|| self.named(self.root_of(None).ok()?, name))?, rest);
        }
        loop {
            let (step, rest) = split_path(path);
            at = match step {
                b"parent" => self.get(at)?.parent.some()?,
                [b'#', name @ ..] => {
                    let name = Name::of(name);
                    self.search(self.get(at)?.first_child, |child| child.name == name).some()?
                }
                _ => return Some((at, path)),
            };
            path = rest;
        }
    }
}

/// The first step of a path, and the rest.
fn split_path(path: &[u8]) -> (&[u8], &[u8]) {
    let mut parts = path.splitn(2, |&letter| letter == b'.');
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}
