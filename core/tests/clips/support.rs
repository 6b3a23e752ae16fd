//! Small banks for the tests to read.

use tweenlet::clip::{
    Action, Argument, BankWriter, ClipDraft, Direction, Image, Mark, Mode, PhysicsKey, PrefabNode, Property,
    SceneSettings, Shape, SpriteDraft, TimedKey, ValueKind,
};
use tweenlet::math::{EasingBuf, Factor, Scalar, Smoothing, Ticks};

pub fn numbers<S: Scalar, const N: usize>(values: [f64; N]) -> [S; N] {
    values.map(|value| S::from_f64(value).unwrap())
}

pub fn written<S: Scalar>(write: impl FnOnce(&mut BankWriter<S>)) -> Vec<u8> {
    let mut buffer = vec![0; 4096];
    let mut writer = BankWriter::new(&mut buffer).unwrap();
    write(&mut writer);
    writer.finish().as_bytes().to_vec()
}

/// A bank with every kind of chunk, value, shape and extra.
pub fn bank_of_everything<S: Scalar>() -> Vec<u8> {
    let easings = ["out_back", "ease", "steps(3, jump-both)", "linear(0, 0.8 20%, 1)"];
    let easings = easings.map(|text| text.parse::<EasingBuf<S>>().unwrap());
    let ([zero, one], handles) = (numbers([0.0, 1.0]).map(|value| [value]), numbers([0.2, 3.0, 0.9, -1.0]));
    let shapes = [
        Shape::Hold,
        Shape::Hermite { leave: (&one).into(), arrive: (&zero).into() },
        Shape::Bezier { handles: (&handles).into() },
    ];
    let shapes =
        shapes.into_iter().chain(easings.iter().map(|easing| easing.as_easing().into())).chain([Shape::LINEAR]);
    let units: [[S; 4]; 2] = [numbers([0.0, 0.0, 0.0, 1.0]), numbers([0.5; 4])];
    let pair = || (0..).zip(&units).map(|(index, unit)| TimedKey::new(Ticks::new(900 * index), unit));
    let arguments = [Argument::Number(one[0]), Argument::Bool(true), Argument::Text("né")];
    let bounce = Mode::BounceTop { gravity: Factor::new(1.0).unwrap(), rebound: Factor::new(-0.5).unwrap() };

    written(|writer| {
        writer.set_strings(["idle", "run"]).unwrap();
        writer
            .set_images([Image::new(0, [0, 0, 8, 8]), Image::new(1, [8, 0, 6, 7]).sheet(0).trimmed([1, -1], [8, 8])])
            .unwrap();
        writer
            .begin_clip(ClipDraft::timed("timed").labels(&[Mark::new("mid", 500)]).cues(&[Mark::new("beep", 700)]))
            .unwrap();
        let keys = (0..).zip(shapes).map(|(index, shape)| {
            TimedKey::new(Ticks::new(1000 * index), [&zero, &one][index as usize % 2]).shape(shape)
        });
        writer.add_timed_track("number", ValueKind::Number, keys).unwrap();
        for kind in [ValueKind::Vector, ValueKind::Color, ValueKind::Rotation] {
            writer.add_timed_track("four", kind, pair()).unwrap();
        }
        writer
            .add_timed_track("image", ValueKind::String, [TimedKey::new(Ticks::ZERO, &one).shape(Shape::Hold)])
            .unwrap();

        writer
            .begin_clip(ClipDraft::physics("physics", Smoothing::default()).delay(1).labels(&[Mark::new("top", 2)]))
            .unwrap();
        let keys = [
            PhysicsKey::new(0, one[0]).speed(one[0]).shift(-2),
            PhysicsKey::new(2, zero[0]).mode(bounce).action(Action::new("Sound.play", &arguments)),
            PhysicsKey::new(4, one[0]).mode(Mode::Linear).jump(-1),
        ];
        writer.add_physics_track("y", ValueKind::Number, keys).unwrap();
        writer.add_physics_track("on", ValueKind::Bool, [PhysicsKey::new(0, one[0]).mode(Mode::Discrete)]).unwrap();

        let (images, times) = ([zero[0], one[0]], [Ticks::new(300), Ticks::new(500)]);
        writer
            .add_sprite_clip(SpriteDraft::new("sprite", &images, &times).direction(Direction::PingPong).priority(-3))
            .unwrap();
        let properties = [(Property::Image, one[0]), (Property::OffsetAlpha, zero[0])];
        let nodes = [
            PrefabNode::new(0, "root").with_clip("physics").with_properties(&properties),
            PrefabNode::new(1, "copy").with_reference("leaf"),
        ];
        writer.add_prefab("tree", SceneSettings::new().kept(true).background(0x12_3456).fader("leaf"), nodes).unwrap();
        writer.add_prefab("leaf", SceneSettings::new(), [PrefabNode::new(0, "").with_clip("sprite")]).unwrap();
    })
}
