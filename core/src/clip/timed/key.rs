//! A timed key, and how it is stored.

use core::marker::PhantomData;

use crate::clip::bytes::{Reader, Sink, Word, word_at};
use crate::clip::error::{Fault, require};
use crate::clip::rows::{Rows, Storable, check_number, put_number};
use crate::clip::{Flaw, ValueKind};
use crate::math::{CubicBezier, Curve, Easing, Jump, Scalar, Steps, Stops, Ticks};

/// Some numbers, in a slice or in a bank.
#[derive(Clone, Copy)]
pub struct Values<'a, S> {
    words: &'a [Word],
    scalar: PhantomData<S>,
}

impl<'a, S: Scalar> Values<'a, S> {
    /// The numbers.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = S> + Clone + use<'a, S> {
        let values = *self;
        (0..self.len()).map(move |index| values.get(index))
    }

    #[inline]
    pub(in crate::clip) fn new(words: &'a [Word]) -> Self {
        Self { words, scalar: PhantomData }
    }

    #[inline]
    pub(in crate::clip) fn len(&self) -> usize {
        self.words.len()
    }

    /// The number at `index`, or 0.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> S {
        S::from_word(word_at(self.words, index))
    }

    /// The `group`th four numbers.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn four(&self, group: usize) -> [S; 4] {
        let four = Self::new(self.words.as_chunks::<4>().0.get(group).map_or(&[], |four| four));
        [four.get(0), four.get(1), four.get(2), four.get(3)]
    }

    fn check(&self) -> Result<(), Flaw> {
        self.iter().try_for_each(check_number)
    }

    fn write(&self, sink: &mut Sink) -> Result<(), Flaw> {
        self.iter().try_for_each(|number| put_number(sink, number))
    }
}

impl<'a, S: Scalar> From<&'a [S]> for Values<'a, S> {
    fn from(numbers: &'a [S]) -> Self {
        Self::new(bytemuck::try_cast_slice(numbers).unwrap_or_default())
    }
}

impl<'a, S: Scalar, const N: usize> From<&'a [S; N]> for Values<'a, S> {
    fn from(numbers: &'a [S; N]) -> Self {
        numbers.as_slice().into()
    }
}

impl<S: Scalar> core::fmt::Debug for Values<'_, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// How a value moves *from* a key to the next.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Shape<'a, S: Scalar> {
    /// It stays until the next key.
    Hold,
    /// In a straight line, or for a rotation along the shorter arc, at the pace of an easing.
    Eased(Easing<'a, S>),
    /// Along a cubic with these tangents, one of each for each component. A tangent is the slope times the time
    /// between the keys. A rotation is normalised afterwards.
    Hermite {
        /// The tangents at this key.
        leave: Values<'a, S>,
        /// The tangents at the next key.
        arrive: Values<'a, S>,
    },
    /// Along a cubic Bézier in time and value. A rotation is normalised afterwards.
    Bezier {
        /// Four numbers for each component: the time and value of the first handle, then of the second. The times
        /// are shares of the time between the keys, from 0 to 1.
        handles: Values<'a, S>,
    },
}

/// The codes below these are those of the named curves.
pub(super) const HOLD: u8 = 64;
const HERMITE: u8 = 65;
const BEZIER: u8 = 66;
const CSS_BEZIER: u8 = 67;
pub(super) const CSS_STEPS: u8 = 68;
const CSS_LINEAR: u8 = 69;
const UNSTORABLE: u8 = 254;

const STOP_BYTES: usize = 8;

/// The longest time between two keys, unless the first is held: 8.2 hours.
const MAX_GAP: u32 = i32::MAX as u32;

impl<'a, S: Scalar> Shape<'a, S> {
    /// In a straight line at a steady pace.
    pub const LINEAR: Self = Self::Eased(Easing::LINEAR);

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn read(code: u8, width: usize, extras: &mut Reader<'a>) -> Option<Self> {
        let mut values = |count| Values::new(extras.words(count));
        let shape = match code {
            HOLD => Self::Hold,
            HERMITE => Self::Hermite { leave: values(width), arrive: values(width) },
            BEZIER => Self::Bezier { handles: values(4 * width) },
            CSS_BEZIER => {
                let [x1, y1, x2, y2] = values(4).four(0);
                Self::Eased(CubicBezier::new(x1, y1, x2, y2).ok()?.into())
            }
            CSS_STEPS => Self::Eased(Steps::new(extras.half(), Jump::from_code(extras.byte())?).ok()?.into()),
            CSS_LINEAR => {
                let count = usize::from(extras.half());
                Self::Eased(Stops::from_checked_bytes(extras.bytes(count * STOP_BYTES)).into())
            }
            _ => Curve::from_code(code)?.into(),
        };
        extras.is_whole.then_some(shape)
    }

    pub(crate) fn code(&self) -> u8 {
        match self {
            Shape::Hold => HOLD,
            Shape::Hermite { .. } => HERMITE,
            Shape::Bezier { .. } => BEZIER,
            Shape::Eased(Easing::Curve(curve)) => curve.code(),
            Shape::Eased(Easing::Bezier(_)) => CSS_BEZIER,
            Shape::Eased(Easing::Steps(_)) => CSS_STEPS,
            Shape::Eased(Easing::Stops(_)) => CSS_LINEAR,
            Shape::Eased(Easing::Custom(_)) => UNSTORABLE,
        }
    }

    fn write_extras(&self, width: usize, sink: &mut Sink) -> Result<(), Flaw> {
        let mut write = |values: Values<S>, count: usize| {
            require(values.words.len() == count, Flaw::Width)?;
            values.write(sink)
        };
        match *self {
            Shape::Hold | Shape::Eased(Easing::Curve(_)) => {}
            Shape::Hermite { leave, arrive } => write(leave, width).and_then(|()| write(arrive, width))?,
            Shape::Bezier { handles } => write(handles, 4 * width)?,
            Shape::Eased(Easing::Bezier(bezier)) => write((&bezier.points()).into(), 4)?,
            Shape::Eased(Easing::Steps(steps)) => {
                sink.put(steps.count());
                sink.put(steps.jump().code());
            }
            Shape::Eased(Easing::Stops(stops)) => {
                sink.put(u16::try_from(stops.as_bytes().len() / STOP_BYTES).map_err(|_| Flaw::TooLarge)?);
                sink.bytes(stops.as_bytes());
            }
            Shape::Eased(Easing::Custom(_)) => return Err(Flaw::Shape),
        }
        Ok(())
    }

    /// Writes as much of an easing's extras as fits, and returns their whole size.
    pub(crate) fn write_easing(&self, buffer: &mut [u8]) -> Result<usize, Flaw> {
        let mut sink = Sink::new(buffer, 0);
        self.write_extras(0, &mut sink).map(|()| sink.length)
    }

    pub(crate) fn read_easing(code: u8, extras: &'a [u8]) -> Option<Easing<'a, S>> {
        if let Self::Eased(easing) = Self::read(code, 0, &mut Reader::new(extras))? { Some(easing) } else { None }
    }

    fn check(&self, kind: ValueKind) -> Result<(), Flaw> {
        require(!kind.is_discrete() || matches!(self, Self::Hold), Flaw::Discrete)?;
        match self {
            Self::Eased(Easing::Stops(stops)) => {
                Stops::<S>::from_bytes(stops.as_bytes()).map(drop).or(Err(Flaw::Shape))
            }
            Self::Hold | Self::Eased(_) => Ok(()),
            Self::Hermite { leave, arrive } => leave.check().and(arrive.check()),
            Self::Bezier { handles } => {
                handles.check()?;
                let mut times = (0..handles.len() / 2).map(|handle| handles.get(2 * handle));
                require(times.all(|time| S::ZERO <= time && time <= S::ONE), Flaw::Shape)
            }
        }
    }
}

impl<'a, S: Scalar> From<Easing<'a, S>> for Shape<'a, S> {
    fn from(easing: Easing<'a, S>) -> Self {
        Self::Eased(easing)
    }
}

impl<S: Scalar> From<Curve> for Shape<'_, S> {
    fn from(curve: Curve) -> Self {
        Self::Eased(curve.into())
    }
}

/// A key of a timed track.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TimedKey<'a, S: Scalar> {
    /// When the track has this value.
    pub time: Ticks,
    /// The components of the value.
    pub values: Values<'a, S>,
    /// How the value moves on to the next key.
    pub shape: Shape<'a, S>,
}

impl<'a, S: Scalar> TimedKey<'a, S> {
    /// A linear key.
    pub fn new(time: Ticks, values: impl Into<Values<'a, S>>) -> Self {
        Self { time, values: values.into(), shape: Shape::LINEAR }
    }

    /// Sets [`shape`](#structfield.shape).
    #[must_use]
    pub fn shape(self, shape: impl Into<Shape<'a, S>>) -> Self {
        Self { shape: shape.into(), ..self }
    }
}

impl<S: Scalar> Storable for TimedKey<'_, S> {
    fn width(&self) -> usize {
        self.values.words.len()
    }

    fn code(&self) -> u8 {
        self.shape.code()
    }

    fn has_extras(&self) -> bool {
        self.code() > HOLD
    }

    fn write_time_and_values(&self, sink: &mut Sink) -> Result<(), Flaw> {
        sink.put(self.time.get());
        self.values.write(sink)
    }

    fn write_extras(&self, sink: &mut Sink) -> Result<(), Flaw> {
        self.shape.write_extras(self.width(), sink)
    }
}

pub(in crate::clip) fn check_keys<S: Scalar>(rows: &Rows, duration: Ticks, strings: usize) -> Result<(), Fault> {
    let (mut earliest, mut latest) = (0, duration.get());
    rows.check_each(|key, extras| {
        let (time, kind) = (rows.time(key), rows.kind());
        require(time >= earliest, Flaw::Order)?;
        require(time <= latest, Flaw::Time)?;
        Values::<S>::new(rows.values(key)).iter().try_for_each(|value| kind.check_value(value, strings))?;
        let shape = Shape::<S>::read(rows.code(key), rows.width(), extras).ok_or(Flaw::Shape)?;
        let gap = if matches!(shape, Shape::Hold) { u32::MAX } else { MAX_GAP };
        (earliest, latest) = (time, time.saturating_add(gap).min(duration.get()));
        shape.check(kind)
    })
}

/// How many numbers a key has in its value, and in its tangents, handles or stops.
pub(in crate::clip) fn numbers_in(rows: &Rows, key: u32) -> usize {
    rows.width()
        + match rows.code(key) {
            HERMITE => 2 * rows.width(),
            BEZIER => 4 * rows.width(),
            CSS_LINEAR => 2 * usize::from(Reader::new(rows.extras(key)).half()),
            _ => 0,
        }
}
