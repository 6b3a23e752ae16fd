//! What an action's name asks for.

use crate::clip::{Action, Command};
use crate::math::Scalar;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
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
    pub(super) path: &'a [u8],
    pub(super) method: Method,
}

impl<'a> Call<'a> {
    pub(super) fn of<S: Scalar>(action: &Action<'a, S>) -> Option<Self> {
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
    pub(super) fn of_key<S: Scalar>(action: &Action<'a, S>) -> Option<Self> {
        let is_own = |call: &Self| matches!((call.path, call.method), (b"this", Method::Own(_)));
        Self::of(action).filter(|call| !is_own(call) || action.path_condition().is_some())
    }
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
