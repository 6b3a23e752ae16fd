//! Does work of a given size, for its instructions to be counted.
//!
//! `growth BANK SIZE` writes and plays a bank, and `growth CROWD SIZE FRAMES` sets up a crowd and runs some frames of it.
//! `growth banks` and `growth crowds` list those.

mod frames;

use tweenlet::clip::{
    Action, Bank, BankWriter, ClipDraft, Image, Mark, PhysicsKey, PrefabNode, SceneSettings, TimedKey, ValueKind,
};
use tweenlet::math::{Smoothing, Ticks};
use tweenlet::play::{Clock, Options};
use tweenlet::stage::VecStage;

type Content = fn(&mut BankWriter<f32>, &[String]);

fn add_track(writer: &mut BankWriter<f32>, name: &str, keys: usize) {
    let keys = (0..keys as u32).map(|time| TimedKey::new(Ticks::new(time), &[1.0]));
    writer.add_timed_track(name, ValueKind::Number, keys).unwrap();
}

const CONTENTS: [(&str, Content); 7] = [
    ("clips", |writer, names| {
        for name in names {
            writer.begin_clip(ClipDraft::timed(name)).unwrap();
            add_track(writer, "x", 2);
        }
    }),
    ("tracks", |writer, names| {
        writer.begin_clip(ClipDraft::timed("")).unwrap();
        names.iter().for_each(|name| add_track(writer, name, 2));
    }),
    ("keys, labels and cues", |writer, names| {
        let marks: Vec<_> = (0..).zip(names).map(|(time, name)| Mark::new(name, time)).collect();
        writer.begin_clip(ClipDraft::timed("").labels(&marks).cues(&marks)).unwrap();
        add_track(writer, "x", names.len());
    }),
    ("physics keys", |writer, names| {
        writer.begin_clip(ClipDraft::physics("", Smoothing::default())).unwrap();
        let keys = (0..).zip(names).map(|(time, name)| PhysicsKey::new(time, 1.0).action(Action::new(name, &[])));
        writer.add_physics_track("x", ValueKind::Number, keys).unwrap();
    }),
    ("images", |writer, names| {
        writer.set_strings(names.iter().map(String::as_str)).unwrap();
        writer.set_images((0..names.len() as u16).map(|name| Image::new(name, [1; 4]))).unwrap();
    }),
    ("prefabs", |writer, names| {
        for name in names {
            writer.add_prefab(name, SceneSettings::new(), [PrefabNode::new(0, name)]).unwrap();
        }
    }),
    ("nodes with clips", |writer, names| {
        for name in names {
            writer.begin_clip(ClipDraft::timed(name)).unwrap();
            add_track(writer, "x", 2);
        }
        let nodes = names.iter().map(|name| PrefabNode::new(1, name).with_clip(name));
        writer.add_prefab("", SceneSettings::new(), [PrefabNode::new(0, "")].into_iter().chain(nodes)).unwrap();
    }),
];

/// Writes a bank, checks it, and plays its first prefab, or else its first clip.
fn write_and_play(content: Content, size: usize) {
    let names: Vec<String> = (0..size).map(|index| format!("{index:04}")).collect();
    let mut buffer = vec![0; 200 * size];
    let mut writer = BankWriter::new(&mut buffer).unwrap();
    content(&mut writer, &names);
    let (bank, mut stage) = (Bank::<f32>::parse(writer.finish().as_bytes()).unwrap(), VecStage::new());
    stage.add_bank(bank.into()).unwrap();
    if let Some(prefab) = bank.prefabs().next() {
        stage.instantiate(Clock::MAIN, &prefab).unwrap();
    } else if let Some(clip) = bank.clips().next() {
        let mut channels = vec![Default::default(); clip.width()];
        stage.add_channels(&clip, &mut channels).unwrap();
        stage.play_clip(&clip, &channels, Options::new()).unwrap();
    }
    stage.advance(Ticks::STEP);
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let number = |text: &str| text.parse::<usize>().expect("that is no number");
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["banks"] => CONTENTS.iter().for_each(|(name, _)| println!("{name}")),
        ["crowds"] => frames::CROWDS.iter().for_each(|(name, _)| println!("{name}")),
        [bank, size] => {
            write_and_play(CONTENTS.iter().find(|(name, _)| *name == bank).expect("no such bank").1, number(size))
        }
        [crowd, size, count] => {
            let (_, set_up) = frames::CROWDS.iter().find(|(name, _)| *name == crowd).expect("no such crowd");
            let mut frame = set_up(number(size), &mut fastrand::Rng::with_seed(1));
            let happenings: usize = (0..number(count)).map(|_| frame()).sum();
            assert!(happenings >= number(count), "the frames had too little to do");
        }
        _ => panic!("usage: growth banks | crowds | BANK SIZE | CROWD SIZE FRAMES"),
    }
}
