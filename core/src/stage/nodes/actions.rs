//! Actions that reach beyond their own clip, and the order in which clips step so that they can.

use super::{Home, NodeRecord};
use crate::clip::{Action, Argument, Clip, Command, Name};
use crate::math::Scalar;
use crate::play::{ActionId, Error, Host, Memory};
use crate::stage::base::{At, Code, Node, Signal, Stage, StageError, require};

#[derive(Clone, Copy, PartialEq)]
enum Method {
    /// One that a clip obeys.
    Own(&'static [u8]),
    /// The same, for a node and all below it.
    Recursive(&'static [u8]),
    Remove,
    FaderCovered,
    FaderEnd,
}

const METHODS: [(&[u8], Method); 11] = [
    (b"play", Method::Own(b"play")),
    (b"stop", Method::Own(b"stop")),
    (b"gotoLabel", Method::Own(b"gotoLabel")),
    (b"gotoRandomLabel", Method::Own(b"gotoRandomLabel")),
    (b"gotoLabelIf", Method::Own(b"gotoLabelIf")),
    (b"playRecursive", Method::Recursive(b"play")),
    (b"stopRecursive", Method::Recursive(b"stop")),
    (b"gotoLabelRecursive", Method::Recursive(b"gotoLabel")),
    (b"remove", Method::Remove),
    (b"faderShoot", Method::FaderCovered),
    (b"faderEnd", Method::FaderEnd),
];

/// An action's name, taken apart.
struct Call<'a> {
    path: &'a [u8],
    method: Method,
}

impl<'a> Call<'a> {
    fn of<S: Scalar>(action: &Action<'a, S>) -> Option<Self> {
        let mut parts = action.name_bytes().rsplitn(2, |&letter| letter == b'.');
        let (name, path) = (parts.next()?, parts.next().unwrap_or_default());
        let &(_, method) = METHODS.iter().find(|(own, _)| *own == name)?;
        let is_known = match method {
            Method::FaderCovered | Method::FaderEnd => path.is_empty(),
            _ => matches!(path.split(|&letter| letter == b'.').next()?, b"this" | b"all"),
        };

        is_known.then_some(Self { path, method })
    }

    /// The call that a key makes, unless its clip sees to that by itself or it is the host's.
    fn of_key<S: Scalar>(action: &Action<'a, S>) -> Option<Self> {
        Self::of(action).filter(|call| !matches!((call.path, call.method), (b"this", Method::Own(_))))
    }
}

/// Whether a clip has actions for the stage.
#[inline(never)]
pub(super) fn directs<S: Scalar>(clip: &Clip<S>) -> bool {
    let mut tracks = clip.tracks().filter_map(|track| track.physics());
    tracks.any(|track| track.keys().any(|key| key.action.is_some_and(|action| Call::of_key(&action).is_some())))
}

/// One thing that an action [may do](Action::branches) to the clip whose key makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Branch<'a> {
    /// Nothing.
    Continue,
    /// Pauses it.
    Stop,
    /// Resumes it.
    Play,
    /// Sends it to this label, if it has one.
    Goto(&'a str),
    /// Removes its node.
    Remove,
}

impl<'a, S: Scalar> Action<'a, S> {
    /// What the action does to its own clip on a node: one branch for each way that a draw or a condition can go.
    pub fn branches(&self) -> impl Iterator<Item = Branch<'a>> + use<'a, S> {
        let (action, own) = (*self, Call::of(self).filter(|call| call.path == b"this").map(|call| call.method));
        let command = move |draw: &mut dyn FnMut(u32) -> u32| match own? {
            Method::Own(method) | Method::Recursive(method) => action.command(method, draw),
            _ => None,
        };
        let mut ways = 1;
        let first = command(&mut |choices| {
            ways = choices.max(1);
            0
        });
        let goto = |label| Branch::Goto(core::str::from_utf8(label).unwrap_or_default());
        let taken = (0..ways).map(move |way| match command(&mut |_| way) {
            Some(Command::Stop) => Branch::Stop,
            Some(Command::Play) => Branch::Play,
            Some(Command::Goto { label } | Command::GotoIf { label, .. }) => goto(label),
            None if own == Some(Method::Remove) => Branch::Remove,
            Some(Command::Stay) | None => Branch::Continue,
        });
        taken.chain(matches!(first, Some(Command::GotoIf { .. })).then_some(Branch::Continue))
    }
}

/// Each of these fails if its handle is stale.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Runs an action as a key of the node's clip would, for a button.
    ///
    /// A name is a path to a node and then a method. The path starts with `this`, or with `all.NAME` for the node of
    /// that name in the same tree or else in the scene. It goes on with `parent`, or `#NAME` for a child.
    ///
    /// | Method | Effect |
    /// |---|---|
    /// | `play`, `stop`, `gotoLabel`, `gotoRandomLabel`, `gotoLabelIf` | As in [`Action`], on that node's clip |
    /// | `playRecursive`, `stopRecursive`, `gotoLabelRecursive` | As [`resume_tree`](Self::resume_tree), [`pause_tree`](Self::pause_tree) and [`goto_tree`](Self::goto_tree) |
    /// | `remove` | Removes that node |
    /// | `faderShoot`, `faderEnd`, with no path | Says that a fader has covered the screen, or has ended |
    ///
    /// Within a step, a clip that comes later in the tree than the caller feels an action at once, and an earlier one
    /// in the next step. It fails if the action is none of these, or its node, clip or label is missing.
    pub fn run_action(&mut self, node: Node, action: &Action<S>) -> Result<(), StageError> {
        let at = self.find(node)?;
        self.perform(at, &Call::of(action).ok_or(StageError::UnknownAction)?, action)?;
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

    /// Gives the clips that have actions for the stage their turns at the pending step. The others are left to the
    /// lanes, unless an action reaches one whose turn is past. Returns whether there was any action.
    pub(super) fn step_clips_in_order(&mut self) -> bool {
        let (mut descent, mut has_acted) = (self.descend(At::NONE), false);
        while let Some(at) = descent.next(self) {
            self.drop_drift(at);
            let Some(node) = self.get_mut(at) else { break };
            node.has_had_turn = 1;
            let directing = Some(node.playback).filter(|_| node.directs != 0 && node.is_marked_removed == 0);
            let mut turn = directing.and_then(|playback| self.anim.begin_turn(playback));
            while let Some(action) = turn.as_mut().and_then(|turn| self.anim.next_action(turn)) {
                has_acted |= self.perform_key(at, action);
            }
        }
        if has_acted {
            self.remove_marked();
        }
        has_acted
    }

    /// Has a tree removed once the step is over.
    pub(crate) fn mark_removed(&mut self, top: At<NodeRecord>) {
        self.for_each_below(top, |stage, at| {
            stage.take_past_turn(at);
            stage.update(at, |node| node.is_marked_removed = 1);
        });
    }

    pub(crate) fn remove_marked(&mut self) {
        let is_marked = |node: &NodeRecord| node.is_marked_removed != 0;
        let mut cursor = self.scan::<NodeRecord>();
        while let Some(at) = cursor.next(self) {
            match self.get(at).filter(|node| is_marked(node) && !self.get(node.parent).is_some_and(is_marked)) {
                Some(node) if node.scene.is_some() => _ = self.signal(Signal::RemoveScene(node.scene)),
                Some(_) => {
                    self.anim.emit(Code::NODE_REMOVED.about(self.handle::<Node>(at), 0));
                    self.destroy_tree(at);
                }
                None => {}
            }
        }
    }

    /// Returns whether the action is one for the stage.
    fn perform_key(&mut self, at: At<NodeRecord>, id: ActionId) -> bool {
        let bank = self.anim.hold_slot(id.bank).unwrap_or_default();
        let Some(action) = Action::at(bank.as_ref(), id.offset) else { return false };
        let Some(call) = Call::of_key(&action) else { return false };
        if self.perform(at, &call, &action).is_err() {
            self.anim.emit(Code::ACTION_FAILED.about(self.handle::<Node>(at), 0));
        }
        true
    }

    fn perform(&mut self, caller: At<NodeRecord>, call: &Call, action: &Action<S>) -> Result<(), StageError> {
        let target = self.follow(caller, call.path).ok_or(StageError::UnknownNode)?;
        match call.method {
            Method::Own(method) => {
                let playback = self.get(target).and_then(|node| self.live_clip(node)).ok_or(StageError::NoClip)?;
                self.take_past_turn(target);
                self.anim.obey(playback, action, method)?;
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
        let label = (method == b"gotoLabel").then(|| action.first_text().ok_or(Error::UnknownLabel)).transpose()?;
        let mut descent = self.descend(top);
        while let Some(at) = descent.next(self) {
            let Some(playback) = self.get(at).and_then(|node| self.live_clip(node)) else { continue };
            self.take_past_turn(at);
            // A clip that lacks the label, or waits for others, is left as it is.
            _ = match label {
                Some(label) => self.anim.goto_at_once(playback, label),
                None => self.anim.obey(playback, action, method),
            };
        }
        Ok(())
    }

    /// Has a node whose turn is past take the pending step now, so that it feels what follows only in the next.
    fn take_past_turn(&mut self, at: At<NodeRecord>) {
        let node = self.get(at).filter(|node| node.has_had_turn != 0 && node.is_marked_removed == 0);
        if let Some(mut turn) = node.map(|node| node.playback).and_then(|playback| self.anim.begin_turn(playback)) {
            while self.anim.next_action(&mut turn).is_some() {}
        }
    }

    fn follow(&self, caller: At<NodeRecord>, path: &[u8]) -> Option<At<NodeRecord>> {
        let mut steps = path.split(|&letter| letter == b'.');
        let start = match steps.next()? {
            b"all" => {
                let (name, own_root) = (steps.next()?, self.lineage(caller).last()?.0);
                self.named(own_root, name).or_else(|| self.named(self.root_of(None).ok()?, name))?
            }
            _ => caller,
        };
        steps.try_fold(start, |at, step| match step {
            b"parent" => self.get(at)?.parent.some(),
            [b'#', name @ ..] => {
                let name = Name::of(name);
                self.list(self.get(at)?.first_child).find(|(_, child)| child.name == name).map(|(child, _)| child)
            }
            _ => None,
        })
    }
}
