//! Actions that reach beyond their own clip, and the order in which clips step so that they can.

use super::{Home, NodeRecord};
use crate::clip::{Action, Argument, Clip, Command, Name, Property};
use crate::math::Scalar;
use crate::play::{ActionId, Activity, Error, Host, Memory};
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

const METHODS: [(&[u8], Method); 12] = [
    (b"play", Method::Own(b"play")),
    (b"stop", Method::Own(b"stop")),
    (b"gotoLabel", Method::Own(b"gotoLabel")),
    (b"gotoRandomLabel", Method::Own(b"gotoRandomLabel")),
    (b"gotoLabelIf", Method::Own(b"gotoLabelIf")),
    (b"resetTimeline", Method::Own(b"resetTimeline")),
    (b"playRecursive", Method::Recursive(b"play")),
    (b"stopRecursive", Method::Recursive(b"stop")),
    (b"gotoLabelRecursive", Method::Recursive(b"gotoLabel")),
    (b"remove", Method::Remove),
    (b"faderShoot", Method::FaderCovered),
    (b"faderEnd", Method::FaderEnd),
];

/// An action's name, taken apart.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    path: &'a [u8],
    method: Method,
}

impl<'a> Call<'a> {
    fn of<S: Scalar>(action: &Action<'a, S>) -> Option<Self> {
        let mut parts = action.name_bytes().rsplitn(2, |&letter| letter == b'.');
        let (name, path) = (parts.next()?, parts.next().unwrap_or_default());
        let call = Self::on(path, name)?;
        let is_known = match call.method {
            Method::FaderCovered | Method::FaderEnd => path.is_empty(),
            _ => matches!(path.split(|&letter| letter == b'.').next()?, b"this" | b"all"),
        };

        is_known.then_some(call)
    }

    /// A path that starts with anything but `all` starts at the node that is given with it.
    pub fn on(path: &'a [u8], name: &[u8]) -> Option<Self> {
        METHODS.iter().find(|(own, _)| *own == name).map(|&(_, method)| Self { path, method })
    }

    /// Resumes or pauses the clip of that node.
    pub fn switch(is_on: bool) -> Self {
        Self { path: b"this", method: Method::Own(if is_on { b"play" } else { b"stop" }) }
    }

    /// The call that a key makes, unless its clip sees to that by itself or it is the host's.
    fn of_key<S: Scalar>(action: &Action<'a, S>) -> Option<Self> {
        let is_own = |call: &Self| matches!((call.path, call.method), (b"this", Method::Own(_)));
        Self::of(action).filter(|call| !is_own(call) || action.path_condition().is_some())
    }
}

/// The first step of a path, and the rest.
fn split_path(path: &[u8]) -> (&[u8], &[u8]) {
    let mut parts = path.splitn(2, |&letter| letter == b'.');
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}

/// One thing that an action [may do](Action::branches) to the clip whose key makes it.
#[doc(hidden)]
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
    #[doc(hidden)]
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
            Some(Command::Stay | Command::Reset) | None => Branch::Continue,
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

    /// Whether a clip has actions for the stage.
    #[inline(never)]
    pub(super) fn directs(&self, clip: &Clip<S>) -> bool {
        let is_its = |action: Action<S>| {
            Call::of_key(&action).is_some() || self.action_hooks().is_some_and(|hooks| (hooks.obeys)(self, &action))
        };
        let mut tracks = clip.tracks().filter_map(|track| track.physics());
        tracks.any(|track| track.keys().any(|key| key.action.is_some_and(is_its)))
    }

    /// Asks that again of every node's clip, as the stage's actions have changed.
    pub(crate) fn review_directors(&mut self) {
        self.for_each_below(At::NONE, |stage, at| {
            let clip = stage.get(at).and_then(|node| stage.anim.clip(node.playback).ok());
            let directs = clip.is_some_and(|clip| stage.directs(&clip));
            stage.update(at, |node| node.directs = directs.into());
        });
    }

    /// The slot of the bank that a node's clip is from, and where the clip is in that.
    pub(crate) fn clip_place(&self, at: At<NodeRecord>) -> Option<(u8, u32)> {
        self.anim.clip_place(self.get(at)?.playback)
    }

    /// Gives the clips that have actions for the stage their turns at the pending step. The others are left to the
    /// lanes, unless an action reaches one whose turn is past. Returns whether there was any action.
    pub(crate) fn step_clips_in_order(
        &mut self,
        mut perform: impl FnMut(&mut Self, At<NodeRecord>, ActionId) -> bool,
    ) -> bool {
        let (mut descent, mut has_acted) = (self.descend(At::NONE), false);
        while let Some(at) = descent.next(self) {
            self.drop_drift(at);
            let Some(node) = self.get_mut(at) else { break };
            node.has_had_turn = 1;
            let directing = Some(node.playback).filter(|_| node.directs != 0 && node.is_marked_removed == 0);
            let mut turn = directing.and_then(|playback| self.anim.begin_turn(playback));
            while let Some(action) = turn.as_mut().and_then(|turn| self.anim.next_action(turn)) {
                has_acted |= perform(self, at, action);
                descent.renew(self);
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

    /// Has a node whose turn is past take the pending step now, so that it feels what follows only in the next.
    fn take_past_turn(&mut self, at: At<NodeRecord>) {
        let node = self.get(at).filter(|node| node.has_had_turn != 0 && node.is_marked_removed == 0);
        if let Some(mut turn) = node.map(|node| node.playback).and_then(|playback| self.anim.begin_turn(playback)) {
            while self.anim.next_action(&mut turn).is_some() {}
        }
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
