//! Held states as a style sheet: once all is still, a channel has the value of the highest state that is on and sets it.

use fastrand::Rng;
use tweenlet::play::{Clock, Options, Step, StopAt};
use tweenlet::stage::State;

use crate::random::{one_in, seeds};
use crate::rig::{Rig, steps};

const LONGEST: u32 = 6;

struct Style {
    state: State,
    priority: i8,
    values: [Option<f32>; 3],
}

#[test]
fn held_states_agree_with_a_style_sheet() {
    for seed in seeds(40) {
        let (rng, mut rig) = (&mut Rng::with_seed(seed), Rig::new());
        let (machine, channels) = (rig.add_machine(Clock::MAIN).unwrap(), rig.channels::<3>());
        let styles = ["hover", "selected", "focus", "pressed", "normal"].map(|name| {
            let values = [(); 3].map(|()| rng.bool().then(|| rng.i8(1..).into()));
            let goals = channels.iter().zip(values).filter_map(|(&channel, value)| Some(Step::to(channel, value?)));
            let parts: Vec<_> = goals.map(|step| step.over(steps(rng.u32(..=LONGEST)))).collect();
            let priority = rng.i8(-1..2);
            rig.define_state(machine, name, Step::parallel(&parts), Options::new().priority(priority)).unwrap();
            rig.set_state_held(machine, name, true).unwrap();
            Style { state: name.into(), priority, values }
        });
        // A state that is not held, and ends somewhere else.
        rig.define_state(machine, "flash", Step::to(channels[0], -1.0).over(steps(LONGEST)), Options::new()).unwrap();
        let mut on: Vec<&Style> = Vec::new();
        for turn in 0..150 {
            let style = &styles[rng.usize(..styles.len())];
            let was_on = on.iter().any(|own| own.state == style.state);
            match rng.u32(..16) {
                0..6 => {
                    assert_eq!(rig.apply_state(machine, style.state), Ok(!was_on));
                    on.extend((!was_on).then_some(style));
                }
                6..12 => {
                    rig.stop_state(machine, style.state, StopAt::Current).unwrap();
                    on.retain(|own| own.state != style.state);
                }
                12 if on.iter().any(|own| own.values[0].is_some()) => {
                    assert_eq!(rig.apply_state(machine, "flash"), Ok(true))
                }
                13 if one_in(rng, 4) => {
                    rig.clear_states(machine).unwrap();
                    on.clear();
                }
                _ => {
                    let count = rng.u32(..4);
                    rig.stumble(rng, count);
                }
            }
            if one_in(rng, 4) {
                rig.stumble(rng, 2 * LONGEST);
                let highest =
                    |nth: usize| on.iter().filter(|own| own.values[nth].is_some()).max_by_key(|own| own.priority);
                let expected = [0, 1, 2].map(|nth| highest(nth).and_then(|own| own.values[nth]).unwrap_or(0.0));
                assert_eq!(channels.map(|channel| rig.value(channel).unwrap()), expected, "seed {seed}, turn {turn}");
                assert!(rig.active_states(machine).unwrap().eq(on.iter().map(|own| own.state)));
            }
            rig.news();
        }
    }
}
