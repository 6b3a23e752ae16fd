//! A gauge from 0 to 100 in steps of 5, as two numbers and a tween.

use fastrand::Rng;
use tweenlet::math::Curve;
use tweenlet::play::{Clock, Step};
use tweenlet::stage::{Gauge, GaugeInput, GaugeOptions, GaugeSide, GaugeSource, StageEvent};

use crate::random::{pick, seeds};
use crate::rig::{Rig, steps};
use crate::support::assert_near;

/// With this many frames to a tween between whole numbers, none lands halfway between two steps.
const FRAMES: u32 = 7;

#[derive(Default)]
struct Model {
    logical: f32,
    displayed: f32,
    /// Its side, its two ends, and its frames so far.
    tween: Option<(GaugeSide, [f32; 2], u32)>,
    changes: Vec<(f32, GaugeSource)>,
}

impl Model {
    fn write(&mut self, side: GaugeSide, value: f32, source: GaugeSource) {
        self.displayed = value.clamp(0.0, 100.0);
        if side == GaugeSide::Logical {
            self.displayed = (self.displayed / 5.0).round() * 5.0;
            self.changes.extend((self.displayed != self.logical).then_some((self.displayed, source)));
            self.logical = self.displayed;
        }
    }

    fn frame(&mut self) {
        if let Some((side, ends @ [from, to], frames)) = self.tween {
            self.write(side, from + (to - from) * (frames + 1) as f32 / FRAMES as f32, GaugeSource::Program);
            self.tween = (frames + 1 < FRAMES).then_some((side, ends, frames + 1));
        }
    }
}

#[test]
fn a_gauge_agrees_with_two_numbers_and_a_tween() {
    for seed in seeds(10) {
        let (rng, mut rig, mut model, trails) =
            (&mut Rng::with_seed(seed), Rig::new(), Model::default(), seed % 2 == 1);
        let options = GaugeOptions::new(0.0, 100.0).step(5.0).trail(steps(FRAMES * u32::from(trails)), Curve::Linear);
        let gauge = rig.add_gauge(Clock::MAIN, options, 0.0).unwrap();
        for turn in 0..150 {
            let (side, value) = (pick(rng, &[GaugeSide::Logical, GaugeSide::Displayed]), rng.i16(-30..130).into());
            let shown = model.displayed;
            match rng.u32(..8) {
                0 => {
                    rig.set_gauge(gauge, side, value).unwrap();
                    model.write(side, value, GaugeSource::Program);
                    model.tween = None;
                    if trails && side == GaugeSide::Logical {
                        (model.displayed, model.tween) =
                            (shown, Some((GaugeSide::Displayed, [shown, model.logical], 0)));
                    }
                }
                1 => {
                    let (input, value) =
                        pick(rng, &[(GaugeInput::Press, model.logical), (GaugeInput::Move(value), value)]);
                    rig.input_gauge(gauge, input).unwrap();
                    model.write(GaugeSide::Logical, value, GaugeSource::User);
                    model.tween = None;
                }
                2 | 3 => {
                    rig.play_gauge(gauge, side, Step::to(Gauge::SLOT, value).over(steps(FRAMES))).unwrap();
                    model.displayed = if side == GaugeSide::Logical { model.logical } else { shown };
                    model.tween = Some((side, [model.displayed, value], 0));
                }
                _ => {
                    let count = rng.u32(1..5);
                    rig.stumble(rng, count);
                    (0..count).for_each(|_| model.frame());
                }
            }
            let changes =
                model.changes.drain(..).map(|(value, source)| StageEvent::GaugeChanged { gauge, value, source });
            assert_eq!(rig.news(), changes.collect::<Vec<_>>(), "seed {seed}, turn {turn}");
            assert_eq!(rig.gauge_value(gauge, GaugeSide::Logical), Ok(model.logical));
            assert_near(rig.gauge_value(gauge, GaugeSide::Displayed).unwrap().into(), model.displayed.into(), 1e-3);
        }
    }
}
