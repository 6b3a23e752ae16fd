//! The animator's guarantees hold for a stage, whatever is called on it.

use std::collections::BTreeSet;

use fastrand::Rng;
use tweenlet::clip::Bank;
use tweenlet::math::Ticks;
use tweenlet::play::{Capacity, Clock, Error, EventKind, EventMask, Memory, Playback, VecAnimator, Wake};
use tweenlet::stage::{ArrayStage, Stage, StageCapacity, StageError};

use crate::random::{one_in, pick, seeds};
use crate::rig::{Rig, fixed, pieces, save};
use crate::script::{Cast, Topic, padded_props, props, time};
use crate::support::to;

const TURNS: u64 = 240;

/// What a turn led to. Loops are left out of the events, as they may merge.
#[derive(Debug, PartialEq)]
struct Outcome {
    result: Result<(), StageError>,
    events: Vec<(u32, EventKind, Playback)>,
    look: Vec<u32>,
    checksum: u32,
}

#[derive(Clone)]
struct Script {
    seed: u64,
    bank: Bank<'static, f32>,
    cast: Cast,
    splits_time: bool,
}

impl Script {
    fn new(seed: u64) -> Self {
        Self { seed, bank: props(), cast: Cast::default(), splits_time: false }
    }

    /// Makes a call or lets time pass, as the seed and the turn alone decide.
    fn turn<M: Memory<f32, Bank: From<Bank<'static, f32>>>>(
        &mut self,
        stage: &mut Stage<f32, M>,
        turn: u64,
    ) -> Outcome {
        let rng = &mut Rng::with_seed(Rng::with_seed(self.seed << 16 | turn).u64(..));
        let (mut result, mut events) = (Ok(()), Vec::new());
        if one_in(rng, 5) {
            let (whole, mut elapsed) = (time(rng), 0);
            for piece in if self.splits_time { pieces(rng, whole.get()) } else { vec![whole] } {
                stage.advance(piece);
                events.extend(read_events(stage, elapsed));
                elapsed += piece.get();
            }
        } else {
            // A script keeps to two topics, perhaps the same, or now and then ranges over all.
            let own = [self.seed % 5, self.seed / 5 % 6].map(|nth| Topic::ALL.get(nth as usize).copied());
            let topic = pick(rng, &own).unwrap_or(pick(rng, &Topic::ALL));
            result = self.cast.call(stage, self.bank, rng, topic);
            events = read_events(stage, 0);
        }
        Outcome { result, events, look: self.cast.look(stage), checksum: stage.checksum() }
    }
}

fn read_events<M: Memory<f32>>(stage: &mut Stage<f32, M>, start: u32) -> Vec<(u32, EventKind, Playback)> {
    stage.validate().unwrap();
    assert_eq!(stage.take_dropped_events(), 0);
    let events =
        std::iter::from_fn(|| stage.next_event()).filter(|event| !matches!(event.kind, EventKind::Looped { .. }));
    events.map(|event| (start + event.time.get(), event.kind, event.playback)).collect()
}

/// Room for `count()` of each thing, or twice or thrice that of those that most calls take.
fn room(mut count: impl FnMut() -> usize) -> StageCapacity {
    let animator = Capacity::new().events(256).channels(3 * count()).playbacks(2 * count()).clocks(count() as u8 + 1);
    let room = StageCapacity::new(animator.tracks(count()).steps(count())).nodes(2 * count()).fields(count());
    let room = room.scenes(count()).stack(count()).machines(count()).states(count()).runs(count()).rules(count());
    room.sprites(count()).requests(count()).gauges(count())
}

#[test]
fn neither_the_split_of_time_nor_the_kind_of_memory_changes_anything() {
    for seed in seeds(30) {
        let (mut whole, mut split) = (Script::new(seed), Script { splits_time: true, ..Script::new(seed) });
        let (mut growing, mut roomy) = (Rig::with(&[whole.bank]), fixed(room(|| 64), whole.bank));
        for turn in 0..TURNS {
            assert_eq!(whole.turn(&mut growing, turn), split.turn(&mut roomy, turn), "seed {seed}, turn {turn}");
        }
    }
}

#[test]
fn a_mask_of_no_events_changes_nothing_else() {
    for seed in seeds(30) {
        let (mut scripts, mut rigs) = ([(); 2].map(|()| Script::new(seed)), [(); 2].map(|()| Rig::with(&[props()])));
        rigs[1].set_event_mask(EventMask::NONE);
        for turn in 0..TURNS {
            let [plain, masked] = [0, 1].map(|nth| scripts[nth].turn(&mut rigs[nth], turn));
            assert_eq!(Outcome { events: vec![], ..plain }, masked, "seed {seed}, turn {turn}");
        }
    }
}

#[test]
fn a_reload_that_edits_nothing_changes_no_value_or_event() {
    let (bank, padded) = (props(), padded_props());
    for seed in seeds(30) {
        let (mut scripts, mut rigs) = ([(); 2].map(|()| Script::new(seed)), [(); 2].map(|()| Rig::with(&[bank])));
        for turn in 0..TURNS {
            rigs[1].replace_bank(bank, padded.into()).and_then(|()| rigs[1].replace_bank(padded, bank.into())).unwrap();
            let [calm, reloaded] = [0, 1].map(|nth| scripts[nth].turn(&mut rigs[nth], turn));
            assert_eq!(Outcome { checksum: reloaded.checksum, ..calm }, reloaded, "seed {seed}, turn {turn}");
        }
    }
}

fn check_replay<M: Memory<f32, Bank: From<Bank<'static, f32>>>>(stage: &mut Stage<f32, M>, mut script: Script) {
    for start in (0..TURNS).step_by(40) {
        let (saved, mut again, checksum) = (save(stage), script.clone(), stage.checksum());
        let first: Vec<_> = (start..start + 40).map(|turn| script.turn(stage, turn)).collect();
        stage.restore(&saved).unwrap();
        assert_eq!(stage.checksum(), checksum);
        for (turn, first) in (start..).zip(first) {
            assert_eq!(again.turn(stage, turn), first, "seed {}, turn {turn}", script.seed);
        }
    }
}

#[test]
fn a_restored_stage_replays_the_same() {
    for seed in seeds(5).map(|nth| 25 + nth) {
        check_replay(&mut Rig::with(&[props()]), Script::new(seed));
        check_replay(&mut fixed(room(|| 6), props()), Script::new(seed));
    }
}

#[test]
fn with_every_table_filled_a_refused_call_might_as_well_not_have_been_made() {
    let mut filled = BTreeSet::new();
    for seed in seeds(600) {
        let mut rng = Rng::with_seed(seed);
        let capacity = room(|| if one_in(&mut rng, 4) { rng.usize(..3) } else { rng.usize(3..12) });
        let (mut all, mut accepted) = (Script::new(seed), Script { splits_time: true, ..Script::new(seed) });
        let [mut tried, mut spared] = [(); 2].map(|()| fixed(capacity, all.bank));
        for turn in 0..TURNS {
            let outcome = all.turn(&mut tried, turn);
            match outcome.result {
                Ok(()) => assert_eq!(outcome, accepted.turn(&mut spared, turn), "seed {seed}, turn {turn}"),
                Err(error) => {
                    assert_eq!(
                        (outcome.checksum, outcome.events),
                        (spared.checksum(), vec![]),
                        "{seed}, {turn}: {error}"
                    );
                    if matches!(error, StageError::Full(_) | StageError::Animator(Error::Full(_))) {
                        filled.insert(error.to_string());
                    }
                }
            }
        }
    }
    // The stage's eleven tables, and the animator's channels, playbacks, clocks and pool.
    assert_eq!(filled.len(), 15, "{filled:#?}");
}

#[test]
fn a_stage_never_sleeps_past_a_change() {
    let mut naps = [0, 0];
    for seed in seeds(100) {
        let (mut script, mut rig) = (Script::new(seed), Rig::with(&[props()]));
        for turn in 0..TURNS {
            script.turn(&mut rig, turn);
            // It is left to itself, and woken only when it asks.
            let mut sleeper = (*rig).clone();
            for _ in 0..if turn % 8 == 0 { 12 } else { 1 } {
                let wake = sleeper.next_wake();
                let (kind, nap) = match wake {
                    Wake::NextFrame => (None, Ticks::STEP.get()),
                    Wake::After(time) => (Some(0), time.get()),
                    Wake::Idle => (Some(1), 60_000),
                };
                let look = kind.map(|_| script.cast.look(&sleeper));
                sleeper.advance(Ticks::new(nap.saturating_sub(1)));
                if let Some((kind, look)) = kind.zip(look) {
                    assert_eq!((script.cast.look(&sleeper), sleeper.next_event()), (look, None), "{seed}, {turn}");
                    naps[kind] += 1;
                }
                sleeper.advance(Ticks::new(1));
                read_events(&mut sleeper, 0);
            }
        }
    }
    assert!(naps.iter().all(|&count| count > 30), "{naps:?}");
}

#[test]
fn a_damaged_or_foreign_snapshot_is_refused() {
    let (mut script, mut stage) = (Script::new(25), fixed(room(|| 4), props()));
    (0..60).for_each(|turn| _ = script.turn(&mut stage, turn));
    let (saved, checksum) = (save(&stage), stage.checksum());
    for byte in (0..saved.len()).step_by(97) {
        let mut damaged = saved.clone();
        damaged[byte] ^= 1;
        assert_eq!(stage.restore(&damaged), Err(Error::DamagedSnapshot.into()));
        assert_eq!(stage.restore(&saved[..byte]), Err(Error::DamagedSnapshot.into()));
    }
    assert_eq!(stage.restore(&save(&fixed(room(|| 4).nodes(1), props()))), Err(Error::ForeignSnapshot.into()));
    assert_eq!(stage.snapshot(&mut [0; 9]), Err(Error::BufferTooSmall { needed: saved.len() }.into()));
    assert_eq!(stage.checksum(), checksum);
}

#[test]
fn a_stage_with_no_parts_is_its_animator() {
    let (mut stage, mut anim) = (Rig::new(), VecAnimator::<f32>::new());
    for anim in [&mut **stage, &mut anim] {
        let x = anim.add_channel(0.0).unwrap();
        anim.play(to(x, 1.0, 100)).unwrap();
    }
    stage.advance(Ticks::STEP);
    anim.advance(Ticks::STEP);
    assert_eq!(stage.checksum(), anim.checksum());
    stage.add_machine(Clock::MAIN).unwrap();
    assert_ne!(stage.checksum(), anim.checksum());
}

#[test]
fn too_little_memory_is_refused() {
    const ROOM: StageCapacity = StageCapacity::new(Capacity::new()).nodes(2);
    let error = ArrayStage::<f32, { ROOM.words() - 1 }>::new(ROOM).err();
    assert_eq!(error, Some(Error::BufferTooSmall { needed: ROOM.words() }.into()));
    assert_eq!(ArrayStage::<f32, 1>::new(ROOM.nodes(usize::MAX)).err(), Some(Error::CapacityTooLarge.into()));
}
