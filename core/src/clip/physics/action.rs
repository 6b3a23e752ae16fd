//! The calls that keys make as they arrive.

use crate::clip::Flaw;
use crate::clip::bytes::{Reader, Sink, as_text, check_text, tail};
use crate::clip::rows::{check_number, put_number};
use crate::math::Scalar;

/// An argument of an [`Action`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
// C lends arrays of these.
#[repr(C, u32)]
pub enum Argument<'a, S> {
    /// A number.
    Number(S),
    /// True or false.
    Bool(bool),
    /// A text.
    Text(&'a str),
}

/// An argument as it is stored: its text is not looked at until someone asks for it.
#[derive(Clone, Copy)]
enum Stored<'a> {
    Number(u32),
    Bool(bool),
    Text(&'a [u8]),
}

const NUMBER: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;
const TEXT: u8 = 3;

impl<'a> Stored<'a> {
    /// Takes the first of some arguments.
    #[cfg_attr(target_os = "none", inline(never))]
    fn read(arguments: &mut &'a [u8]) -> Option<Self> {
        let mut reader = Reader::new(arguments);
        let argument = match reader.byte() {
            NUMBER => Self::Number(reader.word()),
            FALSE => Self::Bool(false),
            TRUE => Self::Bool(true),
            TEXT => Self::Text(reader.text()),
            _ => return None,
        };
        *arguments = reader.rest;
        reader.is_whole.then_some(argument)
    }

    fn write<S: Scalar>(self, sink: &mut Sink) -> Result<(), Flaw> {
        match self {
            Self::Number(number) => {
                sink.put(NUMBER);
                put_number(sink, S::from_word(number))
            }
            Self::Bool(truth) => {
                sink.put(if truth { TRUE } else { FALSE });
                Ok(())
            }
            Self::Text(text) => {
                sink.put(TEXT);
                sink.text(text)
            }
        }
    }

    fn text(self) -> Option<&'a [u8]> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    fn is_true<S: Scalar>(self) -> bool {
        match self {
            Self::Number(number) => S::from_word(number) != S::ZERO,
            Self::Bool(truth) => truth,
            Self::Text(text) => !text.is_empty(),
        }
    }
}

/// A named call with arguments, which a physics key makes as it arrives.
///
/// Every action becomes an event. A playback also obeys these itself:
///
/// | Name | Arguments | Effect |
/// |---|---|---|
/// | `this.stop`, `this.play` | | Pauses or resumes it |
/// | `this.gotoLabel` | a label | Jumps there on the next step, and resumes |
/// | `this.gotoRandomLabel` | labels | The same, to one drawn at random. An empty name means stay |
/// | `this.gotoLabelIf` | a label, a name, perhaps `invert` | The same, if the track or flag of that name is not 0 |
/// | `this.resetTimeline` | | Puts every track back at its first key |
///
/// A [stage](crate::stage::Stage::run_action) obeys more.
#[derive(Clone, Copy)]
pub struct Action<'a, S> {
    name: &'a [u8],
    arguments: Arguments<'a, S>,
}

#[derive(Clone, Copy)]
enum Arguments<'a, S> {
    Given(&'a [Argument<'a, S>]),
    Stored(&'a [u8]),
}

impl<'a, S: Scalar> Iterator for Arguments<'a, S> {
    type Item = Stored<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::Given(arguments) => arguments.split_off_first().map(|argument| match *argument {
                Argument::Number(number) => Stored::Number(number.to_word()),
                Argument::Bool(truth) => Stored::Bool(truth),
                Argument::Text(text) => Stored::Text(text.as_bytes()),
            }),
            Self::Stored(arguments) => Stored::read(arguments),
        }
    }
}

/// What an action asks of its own playback.
pub(crate) enum Command<'a> {
    Stop,
    Play,
    Reset,
    /// A random goto drew an empty name.
    Stay,
    Goto {
        label: &'a [u8],
    },
    GotoIf {
        label: &'a [u8],
        condition: &'a [u8],
        invert: bool,
    },
}

impl<'a, S: Scalar> Action<'a, S> {
    /// An action with these arguments.
    pub const fn new(name: &'a str, arguments: &'a [Argument<'a, S>]) -> Self {
        Self { name: name.as_bytes(), arguments: Arguments::Given(arguments) }
    }

    /// The name, such as `this.stop` or `Sound.play`.
    pub fn name(&self) -> &'a str {
        as_text(self.name)
    }

    /// The arguments.
    pub fn arguments(&self) -> impl Iterator<Item = Argument<'a, S>> + Clone + use<'a, S> {
        self.arguments.map(|argument| match argument {
            Stored::Number(number) => Argument::Number(S::from_word(number)),
            Stored::Bool(truth) => Argument::Bool(truth),
            Stored::Text(text) => Argument::Text(as_text(text)),
        })
    }

    pub(crate) fn name_bytes(&self) -> &'a [u8] {
        self.name
    }

    /// The argument at `index`, if it is a text.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn text(&self, index: usize) -> Option<&'a [u8]> {
        { self.arguments }.nth(index)?.text()
    }

    pub(crate) fn is_true(&self, index: usize) -> bool {
        { self.arguments }.nth(index).is_some_and(Stored::is_true::<S>)
    }

    /// The condition of a `gotoLabelIf`, if it is a path that only a stage can follow.
    pub(crate) fn path_condition(&self) -> Option<&'a [u8]> {
        let is_path = |text: &&[u8]| text.starts_with(b"this.") || text.starts_with(b"all.");
        self.text(1).filter(is_path).filter(|_| self.name.ends_with(b".gotoLabelIf"))
    }

    /// The command that `method` is with these arguments. `draw(n)` picks one of `n` labels.
    pub(crate) fn command(&self, method: &[u8], draw: impl FnOnce(u32) -> u32) -> Option<Command<'a>> {
        let mut arguments = self.arguments;
        match method {
            b"stop" => Some(Command::Stop),
            b"play" => Some(Command::Play),
            b"resetTimeline" => Some(Command::Reset),
            b"gotoLabel" => Some(Command::Goto { label: arguments.next()?.text()? }),
            b"gotoRandomLabel" => {
                let label = arguments.nth(draw(self.arguments.count() as u32) as usize)?.text()?;
                Some(if label.is_empty() { Command::Stay } else { Command::Goto { label } })
            }
            b"gotoLabelIf" => Some(Command::GotoIf {
                label: arguments.next()?.text()?,
                condition: arguments.next()?.text()?,
                invert: arguments.next().is_some_and(Stored::is_true::<S>),
            }),
            _ => None,
        }
    }

    /// The action whose [`offset_in`](Self::offset_in) this is.
    pub(crate) fn at(bank: &'a [u8], offset: u32) -> Option<Self> {
        let mut reader = Reader::new(tail(bank, offset as usize));
        Some(StoredAction::read(&mut reader).into()).filter(|_| reader.is_whole)
    }

    pub(crate) fn offset_in(&self, bank: &[u8]) -> u32 {
        crate::clip::bytes::offset_in(bank, self.name).wrapping_sub(size_of::<u16>() as u32)
    }

    pub(super) fn write(&self, sink: &mut Sink) -> Result<(), Flaw> {
        sink.text(self.name)?;
        let mut measured = Sink::new(&mut [], 0);
        { self.arguments }.try_for_each(|argument| argument.write::<S>(&mut measured))?;
        sink.put(u16::try_from(measured.length).map_err(|_| Flaw::TooLarge)?);
        { self.arguments }.try_for_each(|argument| argument.write::<S>(sink))
    }
}

/// An action in a bank of either scalar.
#[derive(Clone, Copy)]
pub(super) struct StoredAction<'a> {
    name: &'a [u8],
    arguments: &'a [u8],
}

impl<'a> StoredAction<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Self {
        Self { name: reader.text(), arguments: reader.text() }
    }

    pub fn argument_count(mut self) -> usize {
        core::iter::from_fn(|| Stored::read(&mut self.arguments)).count()
    }

    pub fn check<S: Scalar>(mut self) -> Result<(), Flaw> {
        while !self.arguments.is_empty() {
            match Stored::read(&mut self.arguments).ok_or(Flaw::Layout)? {
                Stored::Number(number) => check_number(S::from_word(number))?,
                Stored::Bool(_) => {}
                Stored::Text(text) => check_text(text)?,
            }
        }
        check_text(self.name)
    }
}

impl<'a, S> From<StoredAction<'a>> for Action<'a, S> {
    fn from(StoredAction { name, arguments }: StoredAction<'a>) -> Self {
        Self { name, arguments: Arguments::Stored(arguments) }
    }
}

impl<S: Scalar> PartialEq for Action<'_, S> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.arguments().eq(other.arguments())
    }
}

impl<S: Scalar> core::fmt::Debug for Action<'_, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.arguments().fold(&mut f.debug_tuple(self.name()), |call, argument| call.field(&argument)).finish()
    }
}
