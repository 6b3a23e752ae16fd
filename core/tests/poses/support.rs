//! A small figure with its clips, as data that both a bank and the model are made from.

use tweenlet::clip::{
    Bank, BankWriter, Clip, ClipDraft, CompactKeys, CompactTrack, Joint, Mark, Rig, SkinJoint, TimedKey, ValueKind,
};
use tweenlet::math::{Curve, JointTransform, Scalar, Ticks};
use tweenlet::play::{Animator, EventKind, Memory, Options, Pose, PoseOptions, VecAnimator};

use crate::model::*;

include!("../animator/both_scalars.rs");

pub const HIP: usize = 1;
pub const SPINE: usize = 2;
pub const ARM: usize = 3;
pub const LEG: usize = 4;
/// The last joint of a tail that is longer than what is mixed at a time.
pub const TIP: usize = 69;

pub const FRACTION_BITS: u8 = 14;

pub fn num<S: Scalar>(value: f64) -> S {
    S::from_f64(value).unwrap()
}

pub fn ms(millis: u32) -> Ticks {
    Ticks::from_millis(millis)
}

pub fn looping() -> Options<'static> {
    Options::new().forever()
}

pub fn fading(millis: u32) -> Options<'static> {
    looping().fade(ms(millis), Curve::Linear)
}

/// Each joint's name, parent and rest. As in many exports, the root is scaled and has z up, so its -y is the scene's z.
pub fn figure() -> Vec<(String, Option<u16>, Local)> {
    let body = [
        ("export", None, Local { rotation: about(X, -90.0), scale: [0.5; 3], ..at([0.25, 0.0, 0.0]) }),
        ("hip", Some(0), Local { rotation: about(X, 20.0), ..at([0.0, 0.5, 2.0]) }),
        ("spine.01", Some(1), at([0.0, 0.0, 1.0])),
        ("arm", Some(2), Local { rotation: about(Y, 30.0), ..at([0.5, 0.0, 0.5]) }),
        ("leg", Some(1), at([0.25, 0.0, -1.0])),
    ];
    let tail = (5..=TIP as u16)
        .map(|joint| (format!("tail{joint}"), Some(if joint == 5 { 1 } else { joint - 1 }), at([0.0, 0.0625, 0.0])));
    body.into_iter().map(|(name, parent, rest)| (name.to_owned(), parent, rest)).chain(tail).collect()
}

pub fn rests() -> Vec<Local> {
    figure().into_iter().map(|joint| joint.2).collect()
}

/// A clip whose tracks each have evenly spaced keys.
pub struct Keyed {
    pub name: &'static str,
    pub millis: u32,
    tracks: Vec<(usize, &'static str, Vec<Vec<f64>>)>,
}

pub fn keyed(name: &str) -> Keyed {
    all_keyed().into_iter().find(|clip| clip.name == name).unwrap()
}

fn all_keyed() -> Vec<Keyed> {
    let turns = |joint, axis, degrees: &[f64]| {
        (joint, "rotation", degrees.iter().map(|&by| about(axis, by).to_vec()).collect())
    };
    let rows = |joint, part, rows: &[[f64; 3]]| (joint, part, rows.iter().map(|row| row.to_vec()).collect());
    let stride =
        |far: f64| rows(HIP, "translation", &[[0.0, 0.5, 2.0], [0.0, 0.5 - far / 2.0, 2.25], [0.0, 0.5 - far, 2.0]]);
    let swing = |far: f64| turns(LEG, X, &[0.0, far, 0.0, -far, 0.0]);
    let spin: Vec<_> = (0..=12).map(|key| 30.0 * f64::from(key)).collect();
    let veer = (0..=6).map(|key| product(about(Z, 15.0 * f64::from(key)), about(X, 20.0)).to_vec());
    let clip = |name, millis, tracks| Keyed { name, millis, tracks };
    vec![
        clip("walk", 1000, vec![stride(2.0), swing(20.0), turns(TIP, Z, &[0.0, 25.0, 0.0])]),
        clip(
            "run",
            500,
            vec![
                stride(4.0),
                swing(40.0),
                turns(SPINE, X, &[15.0]),
                (ARM, "weights", vec![vec![0.0, 1.0], vec![1.0, 0.0], vec![0.0, 1.0]]),
            ],
        ),
        clip(
            "wave",
            800,
            vec![
                turns(ARM, Z, &[10.0, 50.0, 10.0]),
                rows(ARM, "scale", &[[2.0, 1.0, 1.0], [3.0, 1.0, 0.5], [2.0, 1.0, 1.0]]),
                rows(TIP, "translation", &[[0.0; 3], [0.5, 0.0, 0.0], [0.0; 3]]),
            ],
        ),
        clip("spin", 1000, vec![turns(ARM, Y, &spin)]),
        clip("veer", 1000, vec![stride(2.0), (HIP, "rotation", veer.collect())]),
        clip("stand", 0, vec![turns(SPINE, Y, &[10.0])]),
    ]
}

impl Keyed {
    /// The pose at a share of its duration.
    pub fn at(&self, phase: f64, is_compact: bool) -> Vec<Local> {
        let mut locals = rests();
        for (joint, part, keys) in &self.tracks {
            let place = phase * (keys.len() - 1) as f64;
            let (from, to, share) =
                (&keys[place.floor() as usize][..], &keys[place.ceil() as usize][..], place.fract());
            let vector = || lerp(from.try_into().unwrap(), to.try_into().unwrap(), share);
            let between = if is_compact { nlerp } else { slerp };
            match *part {
                "rotation" => {
                    locals[*joint].rotation = between(from.try_into().unwrap(), to.try_into().unwrap(), share)
                }
                "translation" => locals[*joint].translation = vector(),
                "scale" => locals[*joint].scale = vector(),
                _ => {}
            }
        }
        locals
    }

    /// It has a cue at a quarter, and a label at a half.
    fn write<S: Scalar>(&self, writer: &mut BankWriter<S>, is_compact: bool) {
        let (name, ticks) =
            (if is_compact { format!("compact {}", self.name) } else { self.name.into() }, ms(self.millis).get());
        let (cues, labels) = ([Mark::new(self.name, ticks / 4)], [Mark::new("half", ticks / 2)]);
        writer.begin_clip(ClipDraft::timed(&name).cues(&cues).labels(&labels)).unwrap();
        for (joint, part, keys) in &self.tracks {
            let (name, values) =
                (format!("{}.{part}", figure()[*joint].0), keys.concat().into_iter().map(num).collect::<Vec<S>>());
            let times: Vec<_> =
                (0..keys.len() as u32).map(|key| Ticks::new(ticks * key / (keys.len() as u32 - 1).max(1))).collect();
            if is_compact && *part != "weights" {
                writer.add_compact_tracks(
                    CompactKeys::new("figure", &times),
                    [CompactTrack::new(&name, FRACTION_BITS, &values)],
                )
            } else {
                let kind = if *part == "rotation" { ValueKind::Rotation } else { ValueKind::Vector };
                let keys =
                    times.iter().zip(values.chunks(keys[0].len())).map(|(&time, value)| TimedKey::new(time, value));
                writer.add_timed_track(&name, kind, keys)
            }
            .unwrap();
        }
    }
}

/// A plain clip's pose at a share of its duration.
pub fn posed(clip: &str, phase: f64) -> Vec<Local> {
    keyed(clip).at(phase, false)
}

pub fn narrowed<S: Scalar>(local: &Local) -> JointTransform<S> {
    JointTransform {
        translation: local.translation.map(num),
        rotation: local.rotation.map(num),
        scale: local.scale.map(num),
    }
}

pub fn written<S: Scalar>(write: impl FnOnce(&mut BankWriter<S>)) -> Bank<'static, S> {
    let mut buffer = vec![0; 1 << 15];
    let mut writer = BankWriter::new(&mut buffer).unwrap();
    write(&mut writer);
    Bank::parse(writer.finish().as_bytes().to_vec().leak()).unwrap()
}

pub const INVERSE_BIND: Matrix = [[0.0, 1.0, 0.0, -2.0], [-1.0, 0.0, 0.0, 0.5], [0.0, 0.0, 2.0, 1.0]];

/// The figure, with a skin of the arm and the hip, and each clip both plain and compact.
pub fn bank<S: Scalar>() -> Bank<'static, S> {
    bank_of(all_keyed())
}

pub fn bank_of<S: Scalar>(clips: Vec<Keyed>) -> Bank<'static, S> {
    bank_with(figure(), clips)
}

/// The clips lie in the other order.
pub fn reordered<S: Scalar>() -> Bank<'static, S> {
    bank_of(all_keyed().into_iter().rev().collect())
}

/// The figure with a `prop` as its first joint, and a `finger` on its arm as its last.
pub fn with_more_joints<S: Scalar>() -> Bank<'static, S> {
    let own = figure().into_iter().map(|(name, parent, rest)| (name, parent.map(|parent| parent + 1), rest));
    let finger = ("finger".into(), Some(ARM as u16 + 1), at([0.5, 0.0, 0.0]));
    bank_with([("prop".into(), None, at([0.0; 3]))].into_iter().chain(own).chain([finger]).collect(), all_keyed())
}

pub fn bank_with<S: Scalar>(figure: Vec<(String, Option<u16>, Local)>, clips: Vec<Keyed>) -> Bank<'static, S> {
    written(|writer| {
        let morphs = [num(0.25), num(0.5)];
        let joints = figure.iter().map(|(name, parent, rest)| {
            Joint::new(name, *parent, narrowed(rest)).morph_weights(if name == "arm" { &morphs } else { &[] })
        });
        let skin = [ARM, HIP]
            .map(|joint| SkinJoint { joint: joint as u32, inverse_bind: INVERSE_BIND.map(|row| row.map(num)) });
        writer.add_rig("figure", joints, [&skin[..]]).unwrap();
        for clip in clips {
            [false, true].into_iter().for_each(|is_compact| clip.write(writer, is_compact));
        }
    })
}

/// An animator with a pose of the figure.
pub struct Scene<S: Scalar> {
    pub anim: VecAnimator<S>,
    pub bank: Bank<'static, S>,
    pub rig: Rig<'static, S>,
    pub pose: Pose,
}

impl<S: Scalar> Scene<S> {
    pub fn new() -> Self {
        Self::with(PoseOptions::new())
    }

    pub fn with(options: PoseOptions) -> Self {
        let (mut anim, bank) = (VecAnimator::new(), bank());
        let rig = bank.rig("figure").unwrap();
        anim.add_bank(bank.into()).unwrap();
        let pose = anim.add_pose(&rig, options).unwrap();
        Self { anim, bank, rig, pose }
    }

    pub fn clip(&self, name: &str) -> Clip<'static, S> {
        self.bank.clip(name).unwrap()
    }

    pub fn play(&mut self, clip: &str, options: Options) -> tweenlet::play::Playback {
        self.anim.play_on_pose(&self.clip(clip), self.pose, options).unwrap()
    }

    /// Advances, and returns the names of the cues.
    pub fn run(&mut self, millis: u32) -> Vec<String> {
        self.anim.advance(ms(millis));
        self.anim.validate().unwrap();
        let events: Vec<_> = std::iter::from_fn(|| self.anim.next_event()).collect();
        let name = |kind| if let EventKind::ClipCue(cue) = kind { self.anim.cue_name(cue) } else { None };
        events.into_iter().filter_map(|event| Some(name(event.kind)?.to_owned())).collect()
    }

    pub fn locals(&self) -> Vec<Local> {
        locals(&self.anim, self.pose)
    }

    pub fn morphs(&self) -> [f64; 2] {
        let mut weights = [S::ZERO; 2];
        self.anim.morph_weights(self.pose, &mut weights).unwrap();
        weights.map(S::to_f64)
    }

    #[track_caller]
    pub fn shows(&self, expected: &[Local]) {
        assert_within(gap(&self.locals(), expected), if S::KIND == f32::KIND { 2e-6 } else { 1e-4 });
    }
}

pub fn locals<S: Scalar, M: Memory<S>>(anim: &Animator<S, M>, pose: Pose) -> Vec<Local> {
    let mut out = [JointTransform::IDENTITY; TIP + 1];
    anim.local_transforms(pose, &mut out).unwrap();
    out.iter().map(widened).collect()
}

#[track_caller]
pub fn assert_within(error: f64, bound: f64) {
    assert!(error <= bound, "it is off by {error}, which is more than {bound}");
}

#[track_caller]
pub fn assert_near(found: &[f64], expected: &[f64], bound: f64) {
    let is_near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= bound);
    assert!(is_near, "{found:?} is not within {bound} of {expected:?}");
}
