//! A game's part of the show: nested clocks, handovers, colours, banks that are replaced, and drawing ahead.

use tweenlet::clip::{Bank, BankWriter, ClipDraft, Mark, Property, TimedKey, ValueKind};
use tweenlet::math::{Curve, Q16, Ticks, parse_color};
use tweenlet::play::{Channel, Clock, Options, Playback, Step};
use tweenlet::stage::{LayoutOptions, Node, Offset, Scene};

use crate::{Quarters, Stage, Trace};

/// Room for the show to write two editions of a small bank in.
pub struct Editions([[u8; 256]; 2]);

impl Editions {
    /// Before anything is written.
    pub const EMPTY: Self = Self([[0; 256]; 2]);
}

#[derive(Clone)]
pub(crate) struct Game<'a, S> {
    bank: Bank<'a, S>,
    editions: [Bank<'a, S>; 2],
    world: Clock,
    own: Clock,
    runner: Node,
    pair: [Channel; 2],
    dash: Playback,
    /// What is read ahead: a tween, a physics clip, a timed clip, and one of the pair.
    watched: [Channel; 4],
}

fn millis(count: u32) -> Ticks {
    Ticks::from_millis(count)
}

/// One clip that loops, in which each of these tracks goes from 0 to `end`.
fn edition<'a, S: Quarters>(room: &'a mut [u8], tracks: &[&str], length: Ticks, end: i32) -> Option<Bank<'a, S>> {
    let mut writer = BankWriter::new(room).ok()?;
    writer.begin_clip(ClipDraft::timed("dash").loops(true).labels(&[Mark::new("half", length.get() / 2)])).ok()?;
    let (start, end) = ([S::ZERO], [S::whole(end)]);
    for name in tracks {
        let keys = [TimedKey::new(Ticks::ZERO, &start), TimedKey::new(length, &end)];
        writer.add_timed_track(name, ValueKind::Number, keys).ok()?;
    }
    Some(writer.finish())
}

impl<'a, S: Quarters> Game<'a, S> {
    pub fn begin(stage: &mut Stage<'a, S>, bank: Bank<'a, S>, level: Scene, room: &'a mut Editions) -> Option<Self> {
        let (world, own) = (stage.clock(level).ok()?, stage.add_clock().ok()?);
        stage.set_clock_parent(own, Some(world)).ok()?;
        stage.set_clock_speed(own, Q16::quarters(3)).ok()?;
        let runner = stage.add_node((level, own), "runner").ok()?;
        stage.set_property(runner, Property::SpeedRotation, S::quarters(1)).ok()?;
        let (x, y) = (stage.channel(runner, Property::X).ok()?, stage.channel(runner, Property::Y).ok()?);
        stage
            .play_on(runner, Step::to(x, S::whole(60)).over(millis(5000)).curve(Curve::OutSine), Options::new())
            .ok()?;
        stage.play_clip_on(runner, &bank.clip("hop")?, Options::new().speed(Q16::quarters(7))).ok()?;

        let mut channel = || stage.add_channel(S::ONE).ok();
        let (pair, dashed) = ([channel()?, channel()?], [channel()?, channel()?]);
        let steps = pair.map(|item| Step::from(item, S::ZERO).over(millis(200)));
        stage.play(Step::stagger(&steps, millis(150)).hold_start()).ok()?;

        let [first, second] = &mut room.0;
        let editions = [edition(first, &["x", "y"], millis(2000), 100)?, edition(second, &["y"], millis(700), -40)?];
        stage.add_bank(editions[0]).ok()?;
        let dash = stage.play_clip(&editions[0].clip("dash")?, &dashed, Options::new()).ok()?;
        Some(Self { bank, editions, world, own, runner, pair, dash, watched: [x, y, dashed[1], pair[1]] })
    }

    pub fn direct(&self, stage: &mut Stage<'a, S>, frame: u32) -> Option<()> {
        let Self { bank, editions: [first, second], world, own, pair, dash, .. } = *self;
        match frame {
            15 => stage.goto_fading(dash, "half", millis(300), Curve::OutQuad).ok()?,
            30 => {
                _ = stage.play_clip(&bank.clip("wave")?, &pair, Options::new().delay(millis(100)).hold_start()).ok()?
            }
            50 => _ = stage.play_clip(&first.clip("dash")?, &pair, Options::new().in_phase()).ok()?,
            55 | 85 => stage.set_clock_speed(world, Q16::quarters(if frame == 55 { 2 } else { 4 })).ok()?,
            65 => stage.pause_clock(own).ok()?,
            72 => stage.resume_clock(own).ok()?,
            95 => {
                let ([red, green, blue, _], ember) = (parse_color("SteelBlue").ok()?, parse_color("#f83c").ok()?);
                for part in [red, green, blue].into_iter().chain::<[S; 4]>(ember) {
                    stage.add_channel(part).ok()?;
                }
            }
            200 => stage.replace_bank(first, second).ok()?,
            _ => {}
        }
        Some(())
    }

    /// Folds in what one screen alone sees, which the checksum does not cover.
    pub fn fold(&self, stage: &mut Stage<S>, trace: &mut Trace, frame: u32) -> Option<()> {
        let ahead = Ticks::new(97 * (frame % 13));
        for channel in self.watched {
            trace.fold(stage.value_ahead(channel, ahead).ok()?.bits());
        }
        let offset = Offset::new(self.runner).position([S::whole(3), S::quarters(-5)]).rotation(S::quarters(1));
        let offsets = [offset.scale([S::quarters(5), S::quarters(3)]).alpha(S::quarters(2))];
        stage.layout_with(LayoutOptions::new().ahead(ahead).offsets(&offsets)).ok()?;
        trace.fold_views(stage);
        Some(())
    }
}
