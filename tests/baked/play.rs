//! Plays the module that is baked from game.twl.json, in the room that it asks for.

mod game;

use game::{BANK, CAPACITY, STAGE_CAPACITY, channel, clip, cue, flag, label, nodes, prefab, string, track, width};
use tweenlet::clip::Bank;
use tweenlet::math::{Scalar, Ticks};
use tweenlet::play::{ArrayAnimator, Channel, Clock, Options};
use tweenlet::stage::ArrayStage;

const NAMES: [&str; 6] =
    [clip::SLIDE, clip::GUARD, clip::HERO_WALK, clip::ERROR_E1, clip::HERO_WALK_3, clip::HERO_WALK_2];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bank = game::load()?;
    assert_eq!(bank.as_bytes(), Bank::<game::Scalar>::parse(BANK)?.as_bytes());
    let mut anim = ArrayAnimator::<_, { CAPACITY.words() }>::new(CAPACITY)?;
    anim.add_baked_bank(bank, game::CONTENTS)?;

    let mut channels = [[Channel::default(); width::SLIDE]; NAMES.len()];
    for is_first in [true, false] {
        for (name, own) in NAMES.iter().zip(&mut channels) {
            let clip = bank.clip(name).ok_or("no such clip")?;
            let own = &mut own[..clip.width()];
            if is_first {
                anim.add_channels(&clip, own)?;
            }
            anim.play_clip(&clip, own, Options::new())?;
        }
    }
    let [slide, guard, walk, hostile, ..] = channels;
    anim.set_flag(flag::ALARM, hostile[0])?;
    while anim.next_event().is_some() {}

    anim.advance(Ticks::from_millis(500));
    let strides = anim.value(walk[0])?.to_f64() == string::STRIDE as f64;
    print!("{} {} ", anim.value(slide[channel::SLIDE_X])?, anim.value(guard[0])?);
    println!("{} {} {}", u8::from(strides), nodes::LEVEL, anim.take_dropped_events());
    print!("{}|{}|{}|{}", cue::HALF_WAY, label::FLEE, track::U540D, clip::ERROR_E1);

    let mut stage = ArrayStage::<_, { STAGE_CAPACITY.words() }>::new(STAGE_CAPACITY)?;
    stage.add_bank(bank)?;
    let level = bank.prefab(prefab::LEVEL).ok_or("no such prefab")?;
    stage.instantiate(Clock::MAIN, &level)?;
    assert!(stage.instantiate(Clock::MAIN, &level).is_err());
    Ok(())
}
