//! Layouts that are ahead of the simulation, or have offsets from outside it.

use fastrand::Rng;
use tweenlet::clip::Property;
use tweenlet::math::{Scalar, Ticks};
use tweenlet::play::{Error, Options};
use tweenlet::stage::{LayoutOptions, Offset, StageError};

use crate::rig::{Rig, STEP};
use crate::support::{ms, to};

#[test]
fn a_layout_ahead_moves_playbacks_and_speeds_and_changes_nothing() {
    let mut rig = Rig::new();
    let parent = rig.root(&[(Property::SpeedY, 8.0)]);
    let child = rig.node(parent, &[]);
    let x = rig.channel(child, Property::X).unwrap();
    rig.play_on(child, to(x, 60.0, 1000), Options::new()).unwrap();
    rig.step(2);
    let before = rig.checksum();
    rig.layout_with(LayoutOptions::new().ahead(Ticks::new(STEP / 4))).unwrap();
    assert_eq!(rig.view(child).unwrap().transform.origin, [2.25, 18.0]);
    assert_eq!((rig.checksum(), rig.kinds(), rig.get(parent, Property::Y)), (before, vec![], 16.0));
}

#[test]
fn a_speed_takes_no_property_past_its_channels_limits() {
    for is_owned in [false, true] {
        let mut rig = Rig::new();
        let node = rig.root(&[(Property::SpeedX, 1.0)]);
        let x = rig.channel(node, Property::X).unwrap();
        rig.set_limits(x, 0.0, 10.0).unwrap();
        if is_owned {
            rig.play_on(node, to(x, 5.0, 1000), Options::new().paused(true)).unwrap();
        }
        rig.step(60);
        rig.layout_with(LayoutOptions::new().ahead(Ticks::new(STEP / 2))).unwrap();
        assert_eq!((rig.get(node, Property::X), rig.view(node).unwrap().transform.origin[0]), (10.0, 10.0));
    }
}

#[test]
fn offsets_look_as_the_properties_would_and_are_in_no_checksum() {
    use Property::*;
    let mut rng = Rng::with_seed(1);
    let (mut local, mut logical) = (Rig::new(), Rig::new());
    let mut nodes = vec![(local.root(&[]), logical.root(&[]))];
    let mut offsets = Vec::new();
    for _ in 0..40 {
        let ([x, y, turn, wide, alpha], (under, twin)) = ([(); 5].map(|()| rng.f32()), nodes[rng.usize(..nodes.len())]);
        let own = [(X, 3.0), (Width, 5.0), (Height, 5.0), (OffsetX, 1.0), (OffsetScaleX, 2.0)];
        let sums = [
            (OffsetX, 1.0 + x),
            (OffsetY, y),
            (OffsetRotation, turn),
            (OffsetScaleX, 2.0 * wide),
            (OffsetAlpha, alpha),
        ];
        let (node, twin) = (local.node(under, &own), logical.node(twin, &own));
        sums.into_iter().for_each(|(property, value)| logical.set_property(twin, property, value).unwrap());
        offsets.push(Offset::new(node).position([x, y]).rotation(turn).scale([wide, 1.0]).alpha(alpha));
        nodes.push((node, twin));
    }
    rng.shuffle(&mut offsets);
    let before = local.checksum();
    local.layout_with(LayoutOptions::new().offsets(&offsets)).unwrap();
    logical.layout();
    assert!(local.views().eq(logical.views()) && local.views().count() == 41);
    assert_eq!((local.checksum(), local.validate()), (before, Ok(())));
}

#[test]
fn an_offset_that_ends_is_a_change_and_one_for_a_removed_node_is_ignored() {
    let mut rig = Rig::new();
    let [button, gone] = [(); 2].map(|()| rig.root(&[(Property::Width, 10.0), (Property::Height, 10.0)]));
    rig.remove_node(gone).unwrap();
    let offsets = [button, gone].map(|node| Offset::new(node).position([50.0, 0.0]));
    rig.layout_with(LayoutOptions::new().offsets(&offsets)).unwrap();
    assert_eq!((rig.node_at([55.0, 5.0]), rig.take_changes().count()), (Some(button), 1));
    rig.layout();
    assert_eq!((rig.node_at([55.0, 5.0]), rig.take_changes().count()), (None, 1));
}

#[test]
fn bad_options_are_refused() {
    let mut rig = Rig::new();
    let offset = Offset::new(rig.root(&[]));
    let options = LayoutOptions::new();
    rig.refuses(Error::TooFarAhead, |rig| rig.layout_with(options.ahead(ms(1001))));
    rig.refuses(f32::from_f64(f64::NAN).unwrap_err(), |rig| {
        rig.layout_with(LayoutOptions::new().offsets(&[offset.alpha(f32::NAN)]))
    });
    rig.refuses(StageError::TooManyOffsets, |rig| rig.layout_with(LayoutOptions::new().offsets(&vec![offset; 65_536])));
}
