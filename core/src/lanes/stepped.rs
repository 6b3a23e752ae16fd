//! The lanes of physics tracks: their words, and their arithmetic on a block of `N` held as columns.

use super::tag::{DUE, Lane, Tag, WORDS, has_come};
use crate::clip::{Mode, PhysicsLink};
use crate::math::{Body, Scalar, Smoothing};

/// The variants.
pub(super) const PULL: u8 = 0;
pub(super) const FALL_DOWN: u8 = 1;
pub(super) const FALL_UP: u8 = 2;

const VALUE: usize = 1;
const TARGET: usize = 2;
const VELOCITY: [usize; 2] = [3, 4];
/// Power and damp, or gravity and rebound.
const COEFFICIENTS: [usize; 2] = [5, 6];
/// The bits below, then a bank's slot in a byte, then the keys left.
const STATE: usize = 7;
const ROW: usize = 8;

/// Smooth, linear and discrete keys share a variant, so that most arrivals leave a lane in the run where it is.
const PULLS: u32 = 1;
const MOVES: u32 = 1 << 1;
const UNIFORM: u32 = 1 << 2;
const LINKED: u32 = 1 << 3;
const SLOT_SHIFT: u32 = 4;
const KEYS_LEFT_SHIFT: u32 = 12;

/// All that a physics lane holds.
pub struct Stepped<S: Scalar> {
    pub body: Body<S>,
    pub target: S,
    pub mode: Mode,
    pub smoothing: Smoothing,
    pub link: PhysicsLink,
    pub slot: u8,
    /// Whether it may follow its link by itself.
    pub is_linked: bool,
}

impl<S: Scalar> Stepped<S> {
    #[inline(always)]
    pub fn lane(&self, clock: u8, due: u32) -> (Tag, Lane) {
        let (variant, first, second) = match self.mode {
            Mode::BounceBottom { gravity, rebound } => (FALL_DOWN, gravity, rebound),
            Mode::BounceTop { gravity, rebound } => (FALL_UP, gravity, rebound),
            _ => (PULL, self.smoothing.power(), self.smoothing.damp()),
        };
        let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
        let mut lane = [0; WORDS];
        (lane[DUE], lane[VALUE], lane[TARGET]) = (due, self.body.value.to_word(), self.target.to_word());
        [lane[VELOCITY[0]], lane[VELOCITY[1]]] = S::velocity_to_words(self.body.velocity);
        (lane[COEFFICIENTS[0]], lane[COEFFICIENTS[1]]) = (S::coefficient(first), S::coefficient(second));
        lane[STATE] = mode_bits(self.mode)
            | flag(self.link.is_uniform, UNIFORM)
            | flag(self.is_linked && variant == PULL, LINKED)
            | u32::from(self.slot) << SLOT_SHIFT
            | self.link.keys_left << KEYS_LEFT_SHIFT;
        lane[ROW] = self.link.row;
        (Tag::stepped(variant, clock), lane)
    }
}

#[inline(always)]
pub fn velocity(lane: &Lane) -> [u32; 2] {
    [lane[VELOCITY[0]], lane[VELOCITY[1]]]
}

/// How many keys follow the one that a lane is heading for.
#[inline(always)]
pub fn keys_left(lane: &Lane) -> u32 {
    lane[STATE] >> KEYS_LEFT_SHIFT
}

/// Whether a lane waits for a discrete key.
#[inline(always)]
pub fn is_still(lane: &Lane) -> bool {
    lane[STATE] & MOVES == 0
}

#[inline(always)]
fn mode_bits(mode: Mode) -> u32 {
    match mode {
        Mode::Smooth => PULLS | MOVES,
        Mode::Discrete => 0,
        _ => MOVES,
    }
}

/// Moves the lanes that are not due by one step, and returns the values.
#[inline(always)]
pub(super) fn step<S: Scalar, const N: usize>(variant: u8, columns: &mut [[u32; N]; WORDS], now: u32) -> &[u32; N] {
    for (lane, due) in columns[DUE].into_iter().enumerate() {
        let word = |column: usize| columns[column][lane];
        let moves = !has_come(due, now) & (word(STATE) & MOVES != 0);
        // A lone lane can branch. A block computes all and then selects, which vectorises.
        if N == 1 && !moves {
            break;
        }
        let (body, target) = (body_of(word), S::from_word(word(TARGET)));
        let (first, second) = (word(COEFFICIENTS[0]), word(COEFFICIENTS[1]));
        let fallen = |fallen: Body<S>| Body::choose(moves, fallen, body);
        let moved = match variant {
            PULL => S::pull_or_glide(body, target, first, second, moves & (word(STATE) & PULLS != 0), moves),
            FALL_DOWN => fallen(S::fall::<false>(body, target, first, second)),
            _ => fallen(S::fall::<true>(body, target, first, second)),
        };
        let [low, high] = S::velocity_to_words(moved.velocity);
        (columns[VALUE][lane], columns[VELOCITY[0]][lane]) = (moved.value.to_word(), low);
        if S::VELOCITY_WORDS == 2 {
            columns[VELOCITY[1]][lane] = high;
        }
    }
    &columns[VALUE]
}

/// Loads the keys that [`follow_link`] will read, and returns something that depends on them.
#[cfg(not(any(target_os = "none", tweenlet_compact)))]
#[inline(always)]
pub(super) fn touch_link<'b, const N: usize>(
    columns: &[[u32; N]; WORDS],
    lane: usize,
    bank: &mut impl FnMut(u8) -> &'b [u8],
) -> u8 {
    let rows = bank((columns[STATE][lane % N] >> SLOT_SHIFT) as u8).get(columns[ROW][lane % N] as usize..);
    rows.and_then(<[u8]>::first_chunk::<24>).map_or(0, |[first, .., last]| first | last)
}

/// Takes the step of a lane that is due, if its link can, and returns the value. `bank` gives the bytes in a slot.
#[inline(always)]
pub(super) fn follow_link<'b, S: Scalar, const N: usize>(
    columns: &mut [[u32; N]; WORDS],
    lane: usize,
    bank: &mut impl FnMut(u8) -> &'b [u8],
) -> Option<u32> {
    let word = |column: usize| columns[column][lane % N];
    let state = Some(word(STATE)).filter(|state| state & LINKED != 0)?;
    let mode = match state & (PULLS | MOVES) {
        0 => Mode::Discrete,
        MOVES => Mode::Linear,
        _ => Mode::Smooth,
    };
    let mut link =
        PhysicsLink { row: word(ROW), keys_left: state >> KEYS_LEFT_SHIFT, is_uniform: state & UNIFORM != 0 };
    let pull = |body| S::pull(body, S::from_word(word(TARGET)), word(COEFFICIENTS[0]), word(COEFFICIENTS[1]));
    let next = link.follow(bank((state >> SLOT_SHIFT) as u8), body_of(word), mode, pull)?;

    let ([low, high], due) = (S::velocity_to_words(next.body.velocity), word(DUE).wrapping_add(next.steps));
    let state = state.wrapping_sub(1 << KEYS_LEFT_SHIFT) & !(PULLS | MOVES) | mode_bits(next.mode);
    let mut set = |column: usize, word: u32| columns[column][lane % N] = word;
    set(DUE, due);
    set(VALUE, next.body.value.to_word());
    set(TARGET, next.target.to_word());
    set(VELOCITY[0], low);
    if S::VELOCITY_WORDS == 2 {
        set(VELOCITY[1], high);
    }
    set(STATE, state);
    set(ROW, link.row);
    Some(next.body.value.to_word())
}

#[inline(always)]
fn body_of<S: Scalar>(word: impl Fn(usize) -> u32) -> Body<S> {
    Body { value: S::from_word(word(VALUE)), velocity: S::velocity_from_words([word(VELOCITY[0]), word(VELOCITY[1])]) }
}
