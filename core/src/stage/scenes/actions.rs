//! The actions that name prefabs or scenes, which a stage obeys once it has been given a bank for them.

use super::fader::StoredFader;
use super::{Exit, Fader, SceneRecord};
use crate::clip::{Action, Bank, Clip, Name, Prefab};
use crate::math::Scalar;
use crate::play::{ActionId, Error, Host, Memory};
use crate::stage::base::{ActionHooks, At, Hooks, Node, Part, Scene, SceneHooks, Signal, Stage, StageError};
use crate::stage::nodes::{Call, NodeRecord, spawn_of};

/// A key's request waits for the end of the step's turns, as it may remove the very clips that are taking them.
const MAX_REQUESTS: usize = 8;

const DEFAULT_FADER: &[u8] = b"fader/default";
/// Where an import puts a scene that has the name of a prefab.
const SCENES_FOLDER: &[u8] = b"scenes/";

#[derive(Clone, Copy, PartialEq)]
enum Request {
    Show,
    Replace,
    Close,
    CloseAll,
    ShowModal,
    HideModal,
}

#[derive(Clone, Copy)]
enum Verb<'a> {
    Request(Request),
    /// Each has the path to its node.
    Spawn(&'a [u8]),
    Switch(&'a [u8], bool),
    /// A node's method, on a path from the shown scene, or else from the active one.
    Call(Call<'a>, bool),
}

impl<'a> Verb<'a> {
    fn of<S: Scalar>(action: &Action<'a, S>) -> Option<Self> {
        let name = action.name_bytes().strip_prefix(b"game.").unwrap_or(action.name_bytes());
        let mut parts = name.rsplitn(2, |&letter| letter == b'.');
        let (method, path) = (parts.next()?, parts.next().unwrap_or_default());
        Some(match (path.split(|&letter| letter == b'.').next()?, method) {
            (b"", b"showScene") => Self::Request(Request::Show),
            (b"", b"replaceScene") => Self::Request(Request::Replace),
            (b"", b"closeCurrentScene") => Self::Request(Request::Close),
            (b"", b"closeAllScenes") => Self::Request(Request::CloseAll),
            (b"", b"showModal") => Self::Request(Request::ShowModal),
            (b"", b"hideModal") => Self::Request(Request::HideModal),
            (b"this" | b"all" | b"currentScene" | b"currentContainer", b"spawn") => Self::Spawn(path),
            (b"this" | b"all" | b"currentScene" | b"currentContainer", b"enable" | b"disable") => {
                Self::Switch(path, method == b"enable")
            }
            (start @ (b"currentScene" | b"currentContainer"), _) => {
                Self::Call(Call::on(path, method)?, start == b"currentScene")
            }
            _ => return None,
        })
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Has the stage obey these actions too, on keys and in [`run_action`](Self::run_action), with the prefabs of a bank.
    /// With `None` they are the host's again.
    ///
    /// | Action | Arguments | Effect |
    /// |---|---|---|
    /// | `showScene`, `replaceScene` | A prefab, perhaps a fader's | Makes the scene, unless it was kept, and requests it |
    /// | `closeCurrentScene`, `closeAllScenes` | Perhaps a fader's prefab | As [`close_scene`](Self::close_scene) and [`close_all_scenes`](Self::close_all_scenes) |
    /// | `showModal` | A prefab | Makes the modal, unless it was kept, and shows it |
    /// | `hideModal` | Perhaps an empty text, and `true` for at once | Hides the top modal |
    /// | `PATH.spawn` | A prefab; perhaps a speed, the most to add to that at random, whether to turn it, and its parent's path | Makes a copy where that node is, unless the node is hidden, and throws it along the node's x |
    /// | `PATH.spawn`, `PATH.enable`, `PATH.disable` | | On a node whose clip has a `this.spawn`: does that once, resumes the clip, or pauses it |
    ///
    /// A path may then also start with `currentScene`, or with `currentContainer` for the [active](Self::active_scene) one.
    ///
    /// # Errors
    /// If the bank has not been added.
    pub fn set_action_bank(&mut self, bank: Option<Bank<S>>) -> Result<(), StageError> {
        let crc = bank.map(|bank| self.anim.bytes_of(bank.crc()).map(|_| bank.crc()).ok_or(Error::UnknownBank));
        self.scenes_mut().action_bank = crc.transpose()?.unwrap_or(0);
        self.scenes_mut().has_action_bank = bank.is_some().into();
        self.bring_scene_actions();
        self.review_directors();
        Ok(())
    }

    /// The bank that [`set_action_bank`](Self::set_action_bank) gave, while it is there.
    pub fn action_bank(&self) -> Option<Bank<'_, S>> {
        self.anim.bytes_of(self.action_crc()?).map(Bank::from_checked)
    }

    pub(crate) fn bring_scene_actions(&mut self) {
        self.bring_scenes();
        self.scene_hooks = Some(|| SceneHooks {
            actions: Some(ActionHooks {
                obeys: |stage, action| stage.action_crc().and(Verb::of(action)).is_some(),
                run: |stage, caller, action| stage.run_verb(caller.cast(), action),
            }),
            ..Self::plain_scene_hooks()
        });
        *self.hooks_mut(Part::Nodes) = Some(|| Hooks {
            signal: |stage, signal| match signal {
                Signal::BeginStep => stage.step_clips_and_scenes(),
                _ => (Self::node_clip_hooks().signal)(stage, signal),
            },
            ..Self::node_clip_hooks()
        });
    }

    pub(crate) fn action_crc(&self) -> Option<u32> {
        (self.scenes().has_action_bank != 0).then_some(self.scenes().action_bank)
    }

    fn step_clips_and_scenes(&mut self) -> bool {
        let mut requests = heapless::Vec::<(Node, ActionId), MAX_REQUESTS>::new();
        let has_acted = self.step_clips_in_order(|stage, at, id| {
            let bank = stage.anim.hold_slot(id.bank).unwrap_or_default();
            let Some(action) = Action::<S>::at(bank.as_ref(), id.offset) else { return false };
            let caller = stage.handle(at);
            let done = match stage.action_crc().and(Verb::of(&action)) {
                Some(Verb::Request(_)) => requests.push((caller, id)).or(Err(StageError::Full(Part::Stack))),
                Some(_) => stage.run_verb(at, &action),
                None => return stage.perform_key(at, id),
            };
            if done != Err(StageError::UnknownAction) {
                stage.report(caller, done);
            }
            true
        });
        for &(caller, id) in &requests {
            let bank = self.anim.hold_slot(id.bank).unwrap_or_default();
            let done = Action::at(bank.as_ref(), id.offset).map_or(Ok(()), |action| self.run_verb(At::NONE, &action));
            self.report(caller, done);
        }
        has_acted
    }

    fn report(&mut self, caller: Node, done: Result<(), StageError>) {
        if let Err(error) = done {
            self.anim.emit(error.of_action().about(caller, 0));
        }
    }

    fn run_verb(&mut self, caller: At<NodeRecord>, action: &Action<S>) -> Result<(), StageError> {
        let (crc, verb) = self.action_crc().zip(Verb::of(action)).ok_or(StageError::UnknownAction)?;
        let held = self.anim.hold_bank(crc).ok_or(Error::UnknownBank)?;
        let bank = Bank::from_checked(held.as_ref());
        match verb {
            Verb::Request(request) => self.obey_request(request, bank, action),
            Verb::Call(call, is_shown) => self.perform(self.current_root(is_shown)?, &call, action),
            Verb::Spawn(path) if action.text(0).is_some() => {
                let at = self.node_on_path(caller, path).ok_or(StageError::UnknownNode)?;
                if self.is_visible(at) { self.spawn(at, bank, action) } else { Ok(()) }
            }
            // Other classes have methods of these names, which are the host's.
            Verb::Spawn(path) | Verb::Switch(path, _) => {
                let at = self.node_on_path(caller, path).ok_or(StageError::UnknownAction)?;
                let (slot, offset) = self.clip_place(at).ok_or(StageError::UnknownAction)?;
                let own = self.anim.hold_slot(slot).unwrap_or_default();
                let spawn =
                    Clip::at(own.as_ref(), offset).as_ref().and_then(spawn_of).ok_or(StageError::UnknownAction)?;
                match verb {
                    Verb::Switch(_, is_on) => self.perform(at, &Call::switch(is_on), action),
                    _ => self.spawn(at, bank, &spawn),
                }
            }
        }
    }

    /// The node that a whole path leads to.
    pub(crate) fn node_on_path(&self, caller: At<NodeRecord>, path: &[u8]) -> Option<At<NodeRecord>> {
        let path = path.strip_prefix(b"game.").unwrap_or(path);
        let start = match path.split(|&letter| letter == b'.').next()? {
            b"this" | b"all" => caller,
            b"currentScene" => self.current_root(true).ok()?,
            b"currentContainer" => self.current_root(false).ok()?,
            _ => return None,
        };
        self.follow(start, path).filter(|(_, rest)| rest.is_empty()).map(|(at, _)| at)
    }

    fn current_root(&self, is_shown: bool) -> Result<At<NodeRecord>, StageError> {
        let scene = self.scenes().top_modal.some().filter(|_| !is_shown).unwrap_or(self.scenes().shown);
        Ok(self.get(scene).ok_or(StageError::UnknownNode)?.root)
    }

    fn obey_request(&mut self, request: Request, bank: Bank<S>, action: &Action<S>) -> Result<(), StageError> {
        match request {
            Request::HideModal => self.hide_modal(None, if action.is_true(1) { Exit::AtOnce } else { Exit::Fade }),
            Request::Close => self.close_scene(self.fader_named(bank, action.text(0))?),
            Request::CloseAll => self.close_all_scenes(self.fader_named(bank, action.text(0))?),
            Request::ShowModal => {
                let prefab = action.text(0).and_then(|name| bank.find_prefab(name)).ok_or(StageError::UnknownPrefab)?;
                let scene = self.kept_from(&prefab).map_or_else(|| self.add_scene_from(&prefab), Ok)?;
                self.show_modal(scene)
            }
            Request::Show | Request::Replace => {
                let name = action.text(0).ok_or(StageError::UnknownPrefab)?;
                let moved = bank.prefabs().find(|prefab| prefab.name.strip_prefix(SCENES_FOLDER) == Some(name));
                let prefab = moved.or_else(|| bank.find_prefab(name)).ok_or(StageError::UnknownPrefab)?;
                let (fader, replaces) = (self.fader_named(bank, action.text(1))?, request == Request::Replace);
                let scene = match self.kept_from(&prefab) {
                    Some(scene) => scene,
                    None => {
                        self.reserve_change(&prefab, &fader, replaces)?;
                        self.add_scene_from(&prefab)?
                    }
                };
                if replaces { self.replace_scene(scene, fader) } else { self.show_scene(scene, fader) }
            }
        }
    }

    /// Makes sure of the room for a new scene and the request for it together, so that neither is made in vain.
    fn reserve_change(&mut self, prefab: &Prefab<S>, fader: &Fader<S>, replaces: bool) -> Result<(), StageError> {
        let (mut need, mut scenes) = (self.need_of_prefab(prefab, Default::default())?, 1);
        if !self.scenes().covering.is_some() {
            let with_fader = self.need_of_fader(self.choose_fader(fader), need)?;
            (need, scenes) = with_fader.map_or((need, 1), |need| (need, 2));
        }
        self.reserve(Part::Stack, (!replaces || self.stack().next().is_none()).into())?;
        self.reserve(Part::Scenes, scenes)?;
        self.anim.reserve_clocks(scenes)?;
        self.reserve_all(need)
    }

    fn fader_named<'b>(&self, bank: Bank<'b, S>, name: Option<&[u8]>) -> Result<Fader<'b, S>, StageError> {
        match name.unwrap_or_default() {
            [] if self.choose_fader(&Fader::Default).kind == StoredFader::DEFAULT => {
                Ok(bank.find_prefab(DEFAULT_FADER).map_or(Fader::Default, Fader::Prefab))
            }
            [] => Ok(Fader::Default),
            name => bank.find_prefab(name).map(Fader::Prefab).ok_or(StageError::UnknownPrefab),
        }
    }

    /// The scene that was made from a prefab and is kept.
    fn kept_from(&self, prefab: &Prefab<S>) -> Option<Scene> {
        let Name([name, _]) = Name::of(prefab.name);
        let is_it = |record: &SceneRecord| record.is_kept != 0 && record.is_timed == 0 && record.detail == name;
        self.each(self.scan()).find(|(_, record)| is_it(record)).map(|(at, _)| self.handle(at))
    }
}
