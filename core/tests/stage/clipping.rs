//! Nodes that clip their children.

use tweenlet::clip::Property::{AnchorX, ClipChildren, Height, OffsetY, Rotation, ScaleX, Width, X, Y};
use tweenlet::clip::{PrefabNode, SceneSettings};
use tweenlet::math::{Q16, Rect, Scalar};
use tweenlet::play::Clock;
use tweenlet::stage::Node;

use crate::rig::Rig;
use crate::support::bank;

fn edges<S: Scalar>(rect: Option<Rect<S>>) -> Option<[i32; 4]> {
    rect.map(|Rect { min, max }| [min[0], min[1], max[0], max[1]].map(|edge| edge.to_f64().round() as i32))
}

/// A window of 40 by 25 at (10, 10), onto a list of four rows of 50 by 10.
fn list() -> (Rig, [Node; 2], [Node; 4]) {
    let mut rig = Rig::new();
    let window = rig.root(&[(X, 10.0), (Y, 10.0), (Width, 40.0), (Height, 25.0), (ClipChildren, 1.0)]);
    let list = rig.node(window, &[]);
    let rows = [0.0, 10.0, 20.0, 30.0].map(|y| rig.node(list, &[(Y, y), (Width, 50.0), (Height, 10.0)]));
    rig.layout();
    (rig, [window, list], rows)
}

#[test]
fn views_are_cut_to_the_window_and_those_outside_it_are_left_out() {
    let (rig, [window, list], rows) = list();
    let (views, scissor): (Vec<_>, _) = (rig.views().collect(), Some([10, 10, 50, 35]));
    assert_eq!(
        Vec::from_iter(views.iter().map(|view| (view.node, edges(view.bounds), edges(view.scissor)))),
        [
            (window, scissor, None),
            (list, None, scissor),
            (rows[0], Some([10, 10, 50, 20]), scissor),
            (rows[1], Some([10, 20, 50, 30]), scissor),
            (rows[2], Some([10, 30, 50, 35]), scissor),
        ]
    );
    assert_eq!((edges(views[4].rect), rig.view(rows[3]).unwrap().is_shown), (Some([0, 0, 50, 10]), false));
}

#[test]
fn c33_only_what_is_in_the_window_is_hit_and_offsets_move_both() {
    let (mut rig, [window, list], rows) = list();
    let hits = |rig: &Rig| [[20.0, 34.0], [20.0, 35.0], [55.0, 15.0], [20.0, 5.0]].map(|point| rig.node_at(point));
    assert_eq!(hits(&rig), [Some(rows[2]), None, None, None]);
    rig.put(list, OffsetY, -10.0);
    rig.layout();
    assert_eq!(hits(&rig), [Some(rows[3]), None, None, None]);
    rig.put(window, OffsetY, -8.0);
    rig.layout();
    assert_eq!(hits(&rig), [None, None, None, Some(rows[1])]);
}

#[test]
fn changes_stay_in_the_window_and_follow_its_size() {
    let (mut rig, [window, list], rows) = list();
    let changes = |rig: &mut Rig| {
        rig.layout();
        Vec::from_iter(
            rig.take_changes().map(|change| (change.node.unwrap(), edges(change.before), edges(change.after))),
        )
    };
    changes(&mut rig);
    rig.put(rows[3], X, 5.0);
    assert_eq!(changes(&mut rig), []);
    rig.put(window, Height, 20.0);
    let shrunk = (window, Some([10, 10, 50, 35]), Some([10, 10, 50, 30]));
    assert_eq!(changes(&mut rig), [shrunk, (rows[2], Some([10, 30, 50, 35]), None)]);
    rig.put(list, Y, -15.0);
    assert_eq!(
        changes(&mut rig)[..2],
        [(rows[0], Some([10, 10, 50, 20]), None), (rows[1], Some([10, 20, 50, 30]), Some([10, 10, 50, 15]))]
    );
    rig.put(window, Height, 0.0);
    rig.layout();
    assert_eq!(Vec::from_iter(rig.views().map(|view| view.node)), [window]);
}

#[test]
fn windows_nest_and_a_turned_one_clips_to_its_bounds() {
    let (mut rig, _, rows) = list();
    let inner = rig.node(rows[3], &[(X, 30.0), (Y, -10.0), (Width, 20.0), (Height, 8.0), (ClipChildren, 1.0)]);
    rig.put(inner, Rotation, core::f64::consts::FRAC_PI_2);
    let leaf = rig.node(inner, &[]);
    rig.layout();
    let view = rig.view(leaf).unwrap();
    assert_eq!((edges(view.scissor), view.is_shown), (Some([32, 30, 40, 35]), true));
}

#[test]
fn a_window_whose_origin_is_out_of_range_clips_to_the_part_that_is_not() {
    let mut rig = Rig::<Q16>::with(&[]);
    let far = rig.root(&[(X, 20_000.0), (ScaleX, 2.0)]);
    let window = rig.node(far, &[(X, 10_000.0), (Width, 19_990.0), (Height, 5.0), (AnchorX, 1.0), (ClipChildren, 1.0)]);
    let child = rig.node(window, &[(X, -20_000.0), (Width, 50.0), (Height, 50.0)]);
    rig.layout();
    assert_eq!(edges(rig.view(child).unwrap().bounds), Some([20, 0, 100, 5]));
}

#[test]
fn a_prefab_that_clips_needs_version_2() {
    for (property, version) in [(Width, 1), (ClipChildren, 2)] {
        let bank = bank::<f32>(|writer| {
            writer
                .add_prefab("p", SceneSettings::new(), [PrefabNode::new(0, "").with_properties(&[(property, 1.0)])])
                .unwrap();
        });
        let mut rig = Rig::with(&[bank]);
        let root = rig.instantiate(Clock::MAIN, &bank.prefab("p").unwrap()).unwrap();
        assert_eq!((bank.as_bytes()[12], rig.get(root, property)), (version, 1.0));
    }
}
