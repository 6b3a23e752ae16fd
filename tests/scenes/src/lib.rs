//! The scenes whose checksums every target and binding must agree on. The C and Python tests play the same two.
//!
//! Each gives `None` if one of its calls is refused.

#![no_std]

mod figure;
mod game;
mod motions;
mod show;

pub use game::Editions;
pub use show::Show;
use tweenlet::clip::Bank;
use tweenlet::math::{Q16, Scalar, ScalarKind, Ticks};
use tweenlet::play::{Capacity, Channel, Host, Options, Playback};
use tweenlet::stage::{ArrayStage, StageCapacity};

/// The length of each scene.
pub const FRAMES: u32 = 600;
const SEED: u32 = 7;
const MAX_CLIPS: usize = 16;
const MAX_WIDTH: usize = 16;

const ANIMATOR: Capacity = Capacity::new().channels(112).playbacks(72).clocks(9).flags(1).events(64);
const ROOM: StageCapacity = StageCapacity::new(ANIMATOR.tracks(112).steps(56).bindings().changes().limits())
    .nodes(17)
    .fields(36)
    .scenes(6)
    .stack(4)
    .machines(1)
    .states(6)
    .runs(6)
    .rules(2)
    .sprites(1)
    .requests(4)
    .gauges(1);

/// What the scenes play on.
pub type Stage<'a, S> = ArrayStage<'a, S, { ROOM.words() }, 2, Program<S>>;

/// A scalar that can be made without floats, as Q16.16 firmware must.
pub trait Quarters: Scalar {
    /// `count` / 4.
    fn quarters(count: i32) -> Self;

    /// A whole number.
    fn whole(number: i32) -> Self {
        Self::quarters(4 * number)
    }

    /// Its bits.
    fn bits(self) -> u32;
}

impl Quarters for f32 {
    fn quarters(count: i32) -> Self {
        count as f32 / 4.0
    }

    fn bits(self) -> u32 {
        self.to_bits()
    }
}

impl Quarters for Q16 {
    fn quarters(count: i32) -> Self {
        Q16::from_bits(count << 14)
    }

    fn bits(self) -> u32 {
        self.to_bits() as u32
    }
}

/// A host with one variable, and an easing that waits out the first half.
#[derive(Clone)]
pub struct Program<S> {
    variable: S,
}

impl<S: Quarters> Host<S> for Program<S> {
    fn read(&self, _: u32) -> Option<S> {
        Some(self.variable)
    }

    fn write(&mut self, _: u32, value: S) {
        self.variable = value;
    }

    fn ease(&self, _: u32, x: S) -> S {
        if x < S::quarters(2) { S::ZERO } else { x }
    }
}

/// An empty stage that has the bank.
pub fn stage_for<S: Quarters>(bank: Bank<S>) -> Option<Stage<S>> {
    let mut stage = ArrayStage::new(ROOM).ok()?.with_host(Program { variable: S::ZERO });
    stage.set_seed(SEED);
    stage.add_bank(bank).ok()?;
    Some(stage)
}

/// All that a scene has shown so far, folded into one number.
#[derive(Clone, Default)]
struct Trace(u32);

impl Trace {
    fn fold(&mut self, word: u32) {
        self.0 = self.0.wrapping_mul(31).wrapping_add(word);
    }

    /// Advances by one frame, and folds in its events and the checksum.
    fn advance<S: Quarters>(&mut self, stage: &mut Stage<S>, step: Ticks) {
        stage.advance(step);
        while let Some(event) = stage.next_event() {
            self.fold(event.playback.id());
            self.fold(event.time.get());
        }
        self.fold(stage.checksum());
    }

    /// Folds in what the latest layout shows.
    fn fold_views<S: Quarters>(&mut self, stage: &Stage<S>) {
        for view in stage.views() {
            let corners = view.bounds.map_or([[S::ZERO; 2]; 2], |bounds| [bounds.min, bounds.max]);
            let points =
                [view.transform.x_axis, view.transform.y_axis, view.transform.origin].into_iter().chain(corners);
            points.flatten().chain([view.opacity]).for_each(|number| self.fold(number.bits()));
        }
    }
}

/// The checksum of a scene, in the scalar of the bank. With no label it is the [`Show`]. With one, every clip of the
/// bank plays, and is sent there before frame 200.
pub fn checksum(bank: &[u8], label: &str) -> Option<u32> {
    match ScalarKind::of_bank(bank).ok()? {
        ScalarKind::F32 => checksum_in::<f32>(bank, label),
        ScalarKind::Q16 => checksum_in::<Q16>(bank, label),
    }
}

#[inline(never)]
fn checksum_in<S: Quarters>(bank: &[u8], label: &str) -> Option<u32> {
    let bank = Bank::<S>::parse(bank).ok()?;
    let mut stage = stage_for(bank)?;
    if !label.is_empty() {
        return play_every_clip(&mut stage, bank, label);
    }
    let mut room = Editions::EMPTY;
    let mut show = Show::begin(&mut stage, bank, &mut room)?;
    (0..FRAMES).try_fold(0, |_, _| show.play_frame(&mut stage))
}

fn play_every_clip<S: Quarters>(stage: &mut Stage<S>, bank: Bank<S>, label: &str) -> Option<u32> {
    let mut playbacks = [Playback::default(); MAX_CLIPS];
    for (index, clip) in bank.clips().enumerate() {
        let mut channels = [Channel::default(); MAX_WIDTH];
        let channels = channels.get_mut(..clip.width())?;
        stage.add_channels(&clip, channels).ok()?;
        *playbacks.get_mut(index)? = stage.play_clip(&clip, channels, Options::new().keep()).ok()?;
    }
    let mut trace = Trace::default();
    for frame in 0..FRAMES {
        if frame == 200 {
            for &playback in playbacks.iter().take(bank.clips().count()) {
                stage.goto_recursive(playback, label).ok()?;
            }
        }
        trace.advance(stage, Ticks::STEP);
    }
    Some(trace.0)
}

/// Runs the manual's Rust samples as tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../README.md")]
    struct Readme;
    #[doc = include_str!("../../../docs/rust.md")]
    struct Rust;
    #[doc = include_str!("../../../docs/concepts.md")]
    struct Concepts;
    #[doc = include_str!("../../../docs/stage.md")]
    struct Stage;
    #[doc = include_str!("../../../docs/rigs.md")]
    struct Rigs;
}
