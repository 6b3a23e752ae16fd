//! What holds for any sequence of calls.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;

use fastrand::Rng;
use tweenlet::math::{Q16, Scalar, Ticks};
use tweenlet::play::{ArrayAnimator, Capacity, EventKind, PlaybackState, SliceAnimator, VecAnimator, Wake};

use crate::random::banks::bank_with_strings;
use crate::random::scripts::{CHANNELS, CLOCKS, Call, Control, EVENTS, Heard, World, for_all_scripts, same};
use crate::random::{GRAIN, pick};

/// For each playback that looped: how often, and when it last did.
type Laps = BTreeMap<u32, (u32, u64)>;

fn with_loops_merged(mut events: Vec<Heard>) -> (Vec<Heard>, Laps) {
    let mut laps = Laps::new();
    events.retain(|&(time, playback, kind)| {
        let EventKind::Looped { count } = kind else { return true };
        let entry = laps.entry(playback).or_default();
        *entry = (entry.0 + count, time);
        false
    });
    (events, laps)
}

fn any_split_of_time_gives_the_same_values_and_events<S: Scalar>() {
    for_all_scripts::<S>(600, |bank, script| {
        let (mut whole, mut split) = (World::new(bank), World::new(bank));
        for call in script {
            let result = whole.call(call);
            if let Call::Advance(mut left @ 1..) = *call {
                let mut rng = Rng::with_seed(left.into());
                while left > 0 {
                    let any = rng.u32(..=left);
                    let part = pick(&mut rng, &[0, 1, GRAIN - 1, GRAIN, GRAIN, 2 * GRAIN, any]).min(left);
                    split.advance(part);
                    left -= part;
                }
            } else {
                same(result, split.call(call))?;
            }
            same(with_loops_merged(whole.heard()), with_loops_merged(split.heard()))?;
            same(whole.view(), split.view())?;
        }
        Ok(())
    });
}

fn a_step_of_hours_equals_its_halves<S: Scalar>() {
    for_all_scripts::<S>(100, |bank, script| {
        let keeps_no_events = VecAnimator::with_capacity(Capacity::new().events(0)).unwrap();
        let mut whole = World::around(keeps_no_events, bank);
        // Physics clips would have to take every step.
        for call in script.iter().filter(|call| !matches!(call, Call::PlayClip(3.., ..))) {
            _ = whole.call(call);
        }
        whole.anim.set_clock_speed(whole.clocks[1], Q16::from_num(2.5)).unwrap();
        let mut halves = whole.clone();
        whole.anim.advance(Ticks::MAX);
        halves.anim.advance(Ticks::new(u32::MAX / 2));
        halves.anim.advance(Ticks::new(u32::MAX / 2 + 1));
        same(whole.view(), halves.view())
    });
}

fn a_restored_snapshot_replays_the_same_bits<S: Scalar>() {
    for_all_scripts::<S>(100, |bank, script| {
        let (before, after) = script.split_at(script.len() / 2);
        let mut first = World::new(bank);
        before.iter().for_each(|call| _ = first.call(call));
        let mut buffer = vec![0; first.anim.snapshot_size()];
        let saved = first.anim.snapshot(&mut buffer).unwrap();

        let mut second = first.clone();
        let mut strayed = first.clone();
        script.iter().rev().filter(|call| !matches!(call, Call::Reload(_))).for_each(|call| _ = strayed.call(call));
        second.anim = strayed.anim;
        second.anim.restore(saved).unwrap();
        same(first.view(), second.view())?;
        after.iter().try_for_each(|call| {
            same((first.call(call), first.heard(), first.view()), (second.call(call), second.heard(), second.view()))
        })
    });
}

fn every_memory_and_capacity_gives_the_same_checksum<S: Scalar>() {
    const ROOM: Capacity =
        Capacity::new().channels(CHANNELS).playbacks(40).clocks(CLOCKS as u8).flags(2).events(EVENTS).steps(150);
    let larger = ROOM.channels(100).playbacks(77).clocks(9).flags(5).steps(1000).bindings().changes();
    for_all_scripts::<S>(100, |bank, script| {
        let (mut words, mut slots) = (vec![u32::MAX; larger.words()], [&[][..]; 3]);
        let mut vectors = World::new(bank);
        let mut arrays = World::around(ArrayAnimator::<S, { ROOM.words() }>::new(ROOM).unwrap(), bank);
        let mut slices = World::around(SliceAnimator::new(larger, &mut words, &mut slots).unwrap(), bank);
        script.iter().try_for_each(|call| {
            let expected = (vectors.call(call), vectors.heard(), vectors.view());
            same(&expected, &(arrays.call(call), arrays.heard(), arrays.view()))?;
            same(&expected, &(slices.call(call), slices.heard(), slices.view()))
        })
    });
}

fn avx2_gives_the_same_bits<S: Scalar>() {
    #[cfg(target_arch = "x86_64")]
    assert_eq!(VecAnimator::<S>::new().allow_avx2(true), is_x86_feature_detected!("avx2"));
    for_all_scripts::<S>(100, |bank, script| {
        let (mut wide, mut narrow) = (World::new(bank), World::new(bank));
        same(narrow.anim.allow_avx2(false), cfg!(target_feature = "avx2"))?;
        script.iter().try_for_each(|call| {
            same((wide.call(call), wide.heard(), wide.view()), (narrow.call(call), narrow.heard(), narrow.view()))
        })
    });
}

fn a_refused_call_changes_nothing_then_or_later<S: Scalar>() {
    let tight = Capacity::new().channels(CHANNELS).playbacks(4).clocks(CLOCKS as u8).flags(1).events(64).steps(6);
    for_all_scripts::<S>(300, |bank, script| {
        let (mut words, mut slots) = ([(); 2].map(|()| vec![0; tight.words()]), [[&[][..]]; 2]);
        let ([words, other_words], [slots, other_slots]) = (&mut words, &mut slots);
        let mut asked = World::around(SliceAnimator::new(tight, words, slots).unwrap(), bank);
        let mut spared = World::around(SliceAnimator::new(tight, other_words, other_slots).unwrap(), bank);
        script.iter().try_for_each(|call| {
            if asked.call(call).is_ok() {
                same(spared.call(call), Ok(()))?;
            }
            same((asked.heard(), asked.view()), (spared.heard(), spared.view()))
        })
    });
}

fn next_wake_never_sleeps_through_a_change_or_an_event<S: Scalar>() {
    for_all_scripts::<S>(400, |bank, script| {
        let mut world = World::new(bank);
        for call in script {
            _ = world.call(call);
            let quiet = match world.anim.next_wake() {
                Wake::NextFrame => continue,
                Wake::After(time) => time.get() - 1,
                Wake::Idle => 100 * GRAIN,
            };
            let mut sleeper = world.clone();
            sleeper.heard();
            for part in [quiet / 2, quiet - quiet / 2] {
                sleeper.advance(part);
                same((quiet, sleeper.heard(), sleeper.anim.values()), (quiet, vec![], world.anim.values()))?;
            }
        }
        Ok(())
    });
}

fn a_value_ahead_is_what_an_advance_gives_if_nothing_else_starts<S: Scalar>() {
    for_all_scripts::<S>(300, |bank, script| {
        let mut world = World::new(bank);
        // Physics is read between its steps, and an advance stops on one.
        for (nth, call) in script.iter().filter(|call| !matches!(call, Call::PlayClip(3.., ..))).enumerate() {
            _ = world.call(call);
            let (time, mut later) = ([0, 1, GRAIN, 1777, 9 * GRAIN][nth % 5], world.clone());
            later.heard();
            later.advance(time);
            let waits = |&run| world.anim.status(run).is_ok_and(|status| status.is_waiting);
            if !world.playbacks.iter().any(waits) {
                let ahead = world.channels.map(|channel| world.anim.value_ahead(channel, Ticks::new(time)));
                same((time, ahead), (time, world.channels.map(|channel| later.anim.value(channel))))?;
            }
        }
        Ok(())
    });
}

fn a_reload_changes_nothing_of_the_clips_that_it_only_moves<S: Scalar>() {
    for_all_scripts::<S>(300, |bank, script| {
        let seed = bank.as_bytes().len() as u64;
        let editions = [&[][..], &["padding"]].map(|more| bank_with_strings(&mut Rng::with_seed(seed), more));
        let (mut calm, mut reloaded) = (World::new(editions[0]), World::new(editions[0]));
        script.iter().filter(|call| !matches!(call, Call::Reload(_))).enumerate().try_for_each(|(nth, call)| {
            // Either would show a playback that has just been turned round on the other side of a step.
            [&mut calm, &mut reloaded].into_iter().for_each(|world| world.advance(0));
            reloaded.reload(editions[(nth + 1) % 2]).unwrap();
            same(calm.call(call), reloaded.call(call))?;
            let [calm_events, reloaded_events] = [calm.heard(), reloaded.heard()].map(|events| {
                events.iter().map(|&(time, playback, kind)| (time, playback, discriminant(&kind))).collect::<Vec<_>>()
            });
            same((calm_events, calm.anim.values()), (reloaded_events, reloaded.anim.values()))
        })
    });
}

fn pausing_and_resuming_at_once_changes_nothing<S: Scalar>() {
    for_all_scripts::<S>(300, |bank, script| {
        let (mut calm, mut fidgety) = (World::new(bank), World::new(bank));
        script.iter().try_for_each(|call| {
            for &playback in &fidgety.playbacks {
                if fidgety.anim.status(playback).is_ok_and(|status| status.state == PlaybackState::Playing) {
                    fidgety.anim.pause(playback).and_then(|()| fidgety.anim.resume(playback)).unwrap();
                }
            }
            same(calm.call(call), fidgety.call(call))?;
            same((calm.heard(), calm.anim.values()), (fidgety.heard(), fidgety.anim.values()))
        })
    });
}

fn each_playback_ends_once_and_is_counted_until_then<S: Scalar>() {
    for_all_scripts::<S>(400, |bank, script| {
        let (mut world, mut started, mut ended) = (World::new(bank), BTreeSet::new(), BTreeSet::new());
        for call in script {
            _ = world.call(call);
            let events = world.heard();
            same(events.is_sorted_by_key(|event| event.0), true)?;
            for event @ (_, playback, kind) in events {
                let is_in_turn = match kind {
                    _ if ended.contains(&playback) => false,
                    EventKind::Started => started.insert(playback),
                    EventKind::Completed | EventKind::Cancelled(_) => ended.insert(playback),
                    _ => true,
                };
                same((event, is_in_turn), (event, true))?;
            }
            let live: usize = world.clocks.iter().map(|&clock| world.anim.clock_status(clock).unwrap().playbacks).sum();
            same(live, world.playbacks.len() - ended.len())?;
            let mut owners = world.channels.iter().filter_map(|&channel| world.anim.owner(channel).unwrap());
            same(owners.find(|owner| ended.contains(&owner.id())), None)?;
        }
        Ok(())
    });
}

fn finishing_leaves_each_channel_at_its_final_value<S: Scalar>() {
    for_all_scripts::<S>(300, |bank, script| {
        let mut world = World::new(bank);
        for call in script {
            let foretold = world.channels.map(|channel| (world.anim.owner(channel), world.anim.final_value(channel)));
            let is_finish =
                matches!(call, Call::Control(_, Control::Finish | Control::AdvanceToEnd | Control::StopAtEnd));
            let (result, events) = (world.call(call), world.heard());
            let Some(&(_, finished, _)) = events.first().filter(|_| result.is_ok() && is_finish) else { continue };
            for (&channel, (owner, last)) in world.channels.iter().zip(foretold) {
                let is_free = world.anim.owner(channel) == Ok(None);
                if is_free && owner.unwrap().is_some_and(|owner| owner.id() == finished) {
                    same(world.anim.value(channel), last)?;
                }
            }
        }
        Ok(())
    });
}

fn extreme_calls_never_panic_and_leave_values_finite<S: Scalar>() {
    let huge = S::from_f64(2f64.powi(40)).or(S::from_f64(32_767.0)).unwrap();
    for_all_scripts::<S>(300, |bank, script| {
        // A queue that could grow would take in millions of events.
        let room = Capacity::new().channels(CHANNELS).playbacks(50).clocks(CLOCKS as u8).flags(2).bindings();
        let room = room.steps(1000).tracks(100);
        let (mut words, mut banks) = (vec![0; room.words()], [&[][..]]);
        let mut world = World::around(SliceAnimator::new(room, &mut words, &mut banks).unwrap(), bank);
        let mut rng = Rng::with_seed(1);
        world.anim.bind(world.channels[1], 0).unwrap();
        for call in script.iter().filter(|call| !matches!(call, Call::PlayClip(3.., ..))) {
            _ = world.call(call);
            let time = pick(&mut rng, &[u32::MAX.into(), 1 << 32, 1 << 47, u64::MAX]);
            let speed = pick(&mut rng, &[Q16::DELTA, Q16::from_num(100)]);
            match rng.u32(..16) {
                0 => _ = world.call(&Call::Control(0, Control::Seek(time))),
                1 => _ = world.call(&Call::Control(0, Control::AdvanceTo(time))),
                2 => _ = world.call(&Call::Control(0, Control::Speed(speed))),
                3 => _ = world.call(&Call::ClockSpeed(1, speed)),
                4 => _ = world.call(&Call::Set(rng.usize(..CHANNELS), huge)),
                5 => world.anim.host_mut().values[0] = Some(huge),
                6 => world.anim.set_clock_cap(world.clocks[2], Some(Ticks::new(rng.u32(..2 * GRAIN)))).unwrap(),
                7 => world.advance(rng.u32(..)),
                _ => {}
            }
            world.heard();
            world.anim.next_wake();
            world.clocks.iter().for_each(|&clock| _ = world.anim.clock_status(clock).unwrap());
            same(world.view().values.into_iter().find(|value| !value.is_finite()), None)?;
        }
        Ok(())
    });
}

both_scalars!(
    any_split_of_time_gives_the_same_values_and_events,
    a_step_of_hours_equals_its_halves,
    a_restored_snapshot_replays_the_same_bits,
    every_memory_and_capacity_gives_the_same_checksum,
    avx2_gives_the_same_bits,
    a_refused_call_changes_nothing_then_or_later,
    next_wake_never_sleeps_through_a_change_or_an_event,
    a_value_ahead_is_what_an_advance_gives_if_nothing_else_starts,
    a_reload_changes_nothing_of_the_clips_that_it_only_moves,
    pausing_and_resuming_at_once_changes_nothing,
    each_playback_ends_once_and_is_counted_until_then,
    finishing_leaves_each_channel_at_its_final_value,
    extreme_calls_never_panic_and_leave_values_finite,
);
