//! Gauges: a logical value that is snapped and clamped, and a displayed value that follows it.
//!
//! The two share one channel, which is the displayed value. While a tween is the logical value's, that is the
//! channel snapped.

mod options;

use core::mem::offset_of;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};
pub use options::GaugeOptions;

use self::options::Settings;
use super::base::{
    At, ChannelRef, Code, Digest, Gauge, GaugeSource, Handle, Hooks, PAST_PLAYBACK_NUMBER, Part, Record, Signal, Stage,
    StageError, require,
};
use super::nodes::{Home, Owner};
use crate::math::{Curve, Scalar, Ticks};
use crate::play::{Activity, Channel, Clock, Error, Host, Memory, Options, Playback, Step, Until, Validity};

impl Gauge {
    /// Stands for the gauge in a recipe for [`Stage::play_gauge`].
    pub const SLOT: Channel = Channel::slot(0);
}

/// One of a gauge's two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum GaugeSide {
    /// The real value, snapped and clamped. The displayed one goes with it.
    Logical,
    /// What the bar shows, clamped but not snapped. It moves alone, with no events.
    Displayed,
}

/// What a user does to a gauge. Each cancels its tween, and snaps the bar to the logical value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GaugeInput<S> {
    /// A pointer goes down on it.
    Press,
    /// A drag or a key gives it a value.
    Move(S),
    /// The user has finished.
    Release,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GaugeRecord {
    /// Its tween, until the gauge has seen that end.
    playback: Playback,
    owner: Owner,
    settings: Settings,
    /// The logical value, as the latest event gave it.
    value: u32,
    is_logical_tween: u8,
    /// Whether the tween is the trail of a write.
    is_trail: u8,
    /// Whether its node has been visible and enabled during the tween.
    was_open: u16,
    channel: ChannelRef,
}

impl Record for GaugeRecord {
    const PART: Part = Part::Gauges;
    const LOGICAL: Range<usize> = PAST_PLAYBACK_NUMBER..offset_of!(Self, channel);

    fn digest_channels(&self, digest: Digest) {
        digest(&[self.channel.index()]);
    }
}

impl Handle for Gauge {
    type Record = GaugeRecord;
}

/// A gauge that is about to be tweened, and the values that it had.
struct Handover<S> {
    at: At<GaugeRecord>,
    channel: Channel,
    clock: Clock,
    raw: S,
    logical: S,
}

/// Each of these fails if its handle is stale, or a value is out of the scalar's range.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Makes a gauge. At home with a node, its tween is cancelled when that is hidden or disabled. It fails if the
    /// range falls or there is no room.
    pub fn add_gauge(
        &mut self,
        home: impl Into<Home>,
        options: GaugeOptions<S>,
        value: S,
    ) -> Result<Gauge, StageError> {
        let (owner, settings) = (self.owner_of(home.into())?, options.checked()?);
        let value = settings.snap(value.admit()?);
        self.reserve(Part::Gauges, 1)?;
        let channel = self.anim.add_channel(value)?.into();
        let record = GaugeRecord { owner, channel, settings, value: value.to_word(), ..GaugeRecord::zeroed() };
        self.bring_gauges();
        self.move_in(owner, record)
    }

    /// Removes a gauge.
    pub fn remove_gauge(&mut self, gauge: Gauge) -> Result<(), StageError> {
        self.find(gauge).map(|at| self.destroy_gauge(at))
    }

    /// One of a gauge's values.
    pub fn gauge_value(&self, gauge: Gauge, side: GaugeSide) -> Result<S, StageError> {
        let record = self.fetch(gauge)?.1;
        Ok(match side {
            GaugeSide::Logical => self.logical(&record),
            GaugeSide::Displayed => self.displayed(&record),
        })
    }

    /// Writes one of a gauge's values, and cancels its tween even if that is the value that it had. But a trail
    /// goes on if the write changes nothing.
    pub fn set_gauge(&mut self, gauge: Gauge, side: GaugeSide, value: S) -> Result<(), StageError> {
        let ((at, record), value) = (self.fetch(gauge)?, value.admit()?);
        let (settings, shown) = (record.settings, self.displayed(&record));
        let (value, old) = match side {
            GaugeSide::Logical => (settings.snap(value), self.logical(&record)),
            GaugeSide::Displayed => (settings.clamp(value), shown),
        };
        if record.is_trail != 0 && value == old && self.is_tweening(&record) {
            return Ok(());
        }
        if side == GaugeSide::Displayed {
            self.settle_gauge(at, self.logical(&record), Some(value), GaugeSource::Program);
            return Ok(());
        }
        let trails = settings.trail > 0 && shown != value;
        self.settle_gauge(at, value, trails.then_some(shown), GaugeSource::Program);
        let curve = Curve::from_code(settings.trail_curve as u8).unwrap_or(Curve::Linear);
        let trail = Step::to(Gauge::SLOT, value).over(Ticks::new(settings.trail)).curve(curve);
        match trails.then(|| self.play_gauge(gauge, GaugeSide::Displayed, trail)) {
            Some(Ok(_)) => self.update(at, |gauge| gauge.is_trail = 1),
            Some(Err(_)) => self.settle_gauge(at, value, None, GaugeSource::Program),
            None => {}
        }
        Ok(())
    }

    /// Plays a recipe for [`Gauge::SLOT`] on one of a gauge's values, in place of a tween of either. It also fails as
    /// [`play`](crate::play::Animator::play) does.
    #[inline(always)]
    pub fn play_gauge(&mut self, gauge: Gauge, side: GaugeSide, recipe: Step<S>) -> Result<Playback, StageError> {
        let Handover { at, channel, clock, raw, logical } = self.hand_over(gauge, side, recipe.is_thrown())?;
        let played = self.anim.play_with(recipe, Options::new().slots(&[channel]).clock(clock));
        let playback = played.inspect_err(|_| self.anim.nudge(channel, raw))?;
        self.emit_value(at, logical, GaugeSource::Program);
        self.set_tween(at, playback, side);
        Ok(playback)
    }

    /// Passes on what the user does. It fails if the gauge is read-only, or its node [takes no input](Self::takes_input).
    pub fn input_gauge(&mut self, gauge: Gauge, input: GaugeInput<S>) -> Result<(), StageError> {
        let (at, record) = self.fetch(gauge)?;
        require(record.settings.is_read_only == 0 && self.is_reachable(record.owner.node), StageError::NoInput)?;
        let (value, source) = match input {
            GaugeInput::Move(value) => (record.settings.snap(value.admit()?), GaugeSource::User),
            _ => (self.logical(&record), GaugeSource::Program),
        };
        self.settle_gauge(at, value, None, source);
        if input == GaugeInput::Release {
            self.anim.emit(Code::GAUGE_COMMITTED.about(gauge, value.to_word()));
        }
        Ok(())
    }

    /// Changes a gauge's settings, cancels its tween, and snaps both values afresh. It fails if the range falls.
    pub fn set_gauge_options(&mut self, gauge: Gauge, options: GaugeOptions<S>) -> Result<(), StageError> {
        let ((at, record), settings) = (self.fetch(gauge)?, options.checked()?);
        self.update(at, |gauge| gauge.settings = settings);
        self.settle_gauge(at, settings.snap(self.logical(&record)), None, GaugeSource::Program);
        Ok(())
    }

    pub(super) fn bring_gauges(&mut self) {
        *self.hooks_mut(Part::Gauges) = Some(|| Hooks {
            deadlines: |stage, at, wait| {
                if let Some(gauge) = stage.tweening(at.cast()) {
                    wait(Until::End(gauge.playback));
                    wait(Until::Step(gauge.owner.clock));
                }
            },
            update: Some(|stage, at| stage.update_gauge(at.cast())),
            signal: Self::signal_gauges,
        });
    }

    pub(super) fn move_gauges_out(&mut self, clock: Clock, heir: Clock) {
        self.update_each(|gauge: &mut GaugeRecord| gauge.owner.move_out(clock, heir));
    }

    pub(super) fn digest_gauges(&self, digest: Digest) {
        self.digest_table(digest, |_: &GaugeRecord, _| {});
    }

    pub(super) fn validate_gauges(&self) -> Validity {
        self.validate_table(Part::Gauges, None)?;
        self.records::<GaugeRecord>().try_for_each(|gauge| self.validate_owner(gauge.owner))
    }

    fn signal_gauges(&mut self, signal: Signal) -> bool {
        let mut cursor = self.scan();
        let is_heard = matches!(signal, Signal::HomesRemoved(_) | Signal::NodeClosed | Signal::UpdateAfterStep);
        while let Some(at) = cursor.next(self).filter(|_| is_heard) {
            let Some(&GaugeRecord { owner, .. }) = self.get(at) else { break };
            match signal {
                Signal::HomesRemoved(clock) if self.is_homeless(owner, clock) => self.destroy_gauge(at),
                Signal::UpdateAfterStep if self.anim.is_on_step(owner.clock) => self.interrupt_if_closed(at),
                Signal::NodeClosed => self.interrupt_if_closed(at),
                _ => {}
            }
        }
        false
    }

    /// Reports a logical tween at each step and at its end. It starts nothing.
    fn update_gauge(&mut self, at: At<GaugeRecord>) -> bool {
        let Some(&gauge) = self.tweening(at) else { return false };
        self.catch_up(gauge.playback);
        self.catch_up_claim(gauge.channel.index() as usize, gauge.playback);
        if !self.is_tweening(&gauge) {
            self.settle_gauge(at, self.logical(&gauge), Some(self.displayed(&gauge)), GaugeSource::Program);
        } else if self.anim.is_on_step(gauge.owner.clock) {
            self.emit_value(at, self.logical(&gauge), GaugeSource::Program);
        }
        false
    }

    /// Cancels a gauge's tween if its node has been hidden or disabled during it.
    fn interrupt_if_closed(&mut self, at: At<GaugeRecord>) {
        match self.tweening(at) {
            Some(gauge) if self.is_open(gauge.owner.node) => self.update(at, |gauge| gauge.was_open = 1),
            Some(gauge) if gauge.was_open != 0 => {
                self.settle_gauge(at, self.logical(gauge), None, GaugeSource::Program)
            }
            _ => {}
        }
    }

    /// A gauge that has yet to see its tween end.
    fn tweening(&self, at: At<GaugeRecord>) -> Option<&GaugeRecord> {
        self.get(at).filter(|gauge| gauge.playback != Playback::default())
    }

    fn destroy_gauge(&mut self, at: At<GaugeRecord>) {
        self.destroy_channel(self.get(at).map_or(ChannelRef::NONE, |gauge| gauge.channel));
        self.free(at);
    }

    /// Puts a gauge's channel where a tween of one side is to start.
    fn hand_over(&mut self, gauge: Gauge, side: GaugeSide, is_thrown: bool) -> Result<Handover<S>, StageError> {
        let (at, record) = self.fetch(gauge)?;
        let channel = self.resolve(record.channel).ok_or(Error::StaleChannel)?;
        let (raw, logical, is_logical) = (self.anim.value(channel)?, self.logical(&record), side == GaugeSide::Logical);
        // A spring goes on from where the last tween really is, which snapping and clamping hide.
        if !(is_thrown && self.is_tweening(&record) && is_logical == (record.is_logical_tween != 0)) {
            self.anim.nudge(channel, if is_logical { logical } else { self.displayed(&record) });
        }
        Ok(Handover { at, channel, clock: record.owner.clock, raw, logical })
    }

    fn set_tween(&mut self, at: At<GaugeRecord>, playback: Playback, side: GaugeSide) {
        let is_open =
            playback != Playback::default() && self.get(at).is_some_and(|gauge| self.is_open(gauge.owner.node));
        self.update(at, |gauge| {
            (gauge.playback, gauge.is_trail, gauge.was_open) = (playback, 0, is_open.into());
            gauge.is_logical_tween = (side == GaugeSide::Logical).into();
        });
    }

    /// Ends any tween with this logical value, and with the bar at `shown` or else at the same.
    fn settle_gauge(&mut self, at: At<GaugeRecord>, value: S, shown: Option<S>, source: GaugeSource) {
        if let Some(channel) = self.get(at).and_then(|gauge| self.resolve(gauge.channel)) {
            _ = self.anim.set_value(channel, shown.unwrap_or(value));
        }
        self.set_tween(at, Playback::default(), GaugeSide::Displayed);
        self.emit_value(at, value, source);
    }

    fn emit_value(&mut self, at: At<GaugeRecord>, value: S, source: GaugeSource) {
        if self.get_mut(at).map(|gauge| core::mem::replace(&mut gauge.value, value.to_word())) != Some(value.to_word())
        {
            let code = if source == GaugeSource::User { Code::GAUGE_SET_BY_USER } else { Code::GAUGE_SET_BY_PROGRAM };
            self.anim.emit(code.about(self.handle::<Gauge>(at), value.to_word()));
        }
    }

    fn is_tweening(&self, gauge: &GaugeRecord) -> bool {
        self.anim.activity(gauge.playback) != Activity::Ended
    }

    fn logical(&self, gauge: &GaugeRecord) -> S {
        let tweened = self.value_of(gauge.channel).filter(|_| gauge.is_logical_tween != 0);
        tweened.map_or(S::from_word(gauge.value), |value| gauge.settings.snap(value))
    }

    fn displayed(&self, gauge: &GaugeRecord) -> S {
        let own = self.value_of(gauge.channel).filter(|_| gauge.is_logical_tween == 0);
        own.map_or_else(|| self.logical(gauge), |value| gauge.settings.clamp(value))
    }
}
