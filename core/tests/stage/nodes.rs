//! The node tree: where nodes are, how they look, and what takes input.

use fastrand::Rng;
use tweenlet::clip::Property::{self, *};
use tweenlet::clip::{ClipDraft, Image as Sheet, TimedKey, ValueKind};
use tweenlet::math::{Q16, Rect, Scalar};
use tweenlet::play::{CancelReason, Clock, Error, EventKind, Options, Step, Wake};
use tweenlet::stage::{Node, Part, Picture, StageError};

use crate::rig::{Rig, add_line, key, physics};
use crate::support::{assert_near, bank, by_scalar, clip, line, ms, num, to};

const SQUARE: [(Property, f64); 2] = [(Width, 10.0), (Height, 10.0)];

fn square_at(x: f32, y: f32) -> Option<Rect<f32>> {
    Some(Rect { min: [x, y], max: [x + 10.0, y + 10.0] })
}

fn drawn(rig: &mut Rig) -> Vec<Node> {
    rig.layout();
    rig.views().map(|view| view.node).collect()
}

type Bounds = Option<Rect<f32>>;

fn changes(rig: &mut Rig) -> Vec<(Option<Node>, Bounds, Bounds)> {
    rig.layout();
    rig.take_changes().map(|change| (change.node, change.before, change.after)).collect()
}

/// Where a point of a node lies in its parent, by PixiJS's formula.
fn in_parent([x, y, angle, scale_x, scale_y, skew_x, skew_y, pivot_x, pivot_y]: [f64; 9], point: [f64; 2]) -> [f64; 2] {
    let (across, down) = ((point[0] - pivot_x) * scale_x, (point[1] - pivot_y) * scale_y);
    [
        x + across * (angle + skew_y).cos() - down * (angle - skew_x).sin(),
        y + across * (angle + skew_y).sin() + down * (angle - skew_x).cos(),
    ]
}

fn world_transforms_follow_the_formula_down_the_tree<S: Scalar>() {
    const PLACE: [Property; 9] = [X, Y, Rotation, ScaleX, ScaleY, SkewX, SkewY, PivotX, PivotY];
    let (mut rig, mut rng) = (Rig::<S>::with(&[]), Rng::with_seed(1));
    for _ in 0..100 {
        let (mut node, mut places) = (rig.root(&[]), Vec::new());
        for _ in 0..3 {
            let mut around = |size: f64| f64::from(rng.i32(-8..=8)) / 8.0 * size;
            let place = [50.0, 50.0, 7.0, 1.5, 1.5, 1.0, 1.0, 20.0, 20.0].map(&mut around);
            node = rig.node(node, &PLACE.into_iter().zip(place).collect::<Vec<_>>());
            places.push(place);
        }
        rig.layout();
        let expected = places.iter().rfold([13.0, -9.0], |point, &place| in_parent(place, point));
        for transform in [rig.view(node).unwrap().transform, rig.logical_transform(node).unwrap()] {
            let found = transform.apply([num(13.0), num(-9.0)]);
            (0..2).for_each(|axis| assert_near(found[axis].to_f64(), expected[axis], by_scalar::<S>(1e-3, 0.02)));
        }
    }
}

both_scalars!(world_transforms_follow_the_formula_down_the_tree);

#[test]
fn a_new_node_has_the_defaults() {
    let mut rig = Rig::new();
    let node = rig.root(&[]);
    for &property in Property::ALL {
        let expected = match property {
            ScaleX | ScaleY | Alpha | Visible | Enabled | OffsetScaleX | OffsetScaleY | OffsetAlpha => 1.0,
            TintRed | TintGreen | TintBlue => 255.0,
            Image => -1.0,
            _ => 0.0,
        };
        assert_eq!((rig.get(node, property), Property::from_name(property.name())), (expected, Some(property)));
    }
}

#[test]
fn c32_offsets_change_drawing_and_never_the_logical_place() {
    let mut rig = Rig::new();
    let parent = rig.root(&[(X, 100.0), (Rotation, std::f64::consts::FRAC_PI_2)]);
    let node = rig.node(parent, &[(X, 10.0), (ScaleX, 2.0)]);
    let logical = rig.logical_transform(node).unwrap();
    for (offset, value) in
        [(OffsetX, 5.0), (OffsetY, 7.0), (OffsetRotation, std::f64::consts::FRAC_PI_2), (OffsetScaleX, 3.0)]
    {
        rig.put(node, offset, value);
    }
    rig.layout();
    let [x, y] = rig.view(node).unwrap().transform.apply([1.0, 1.0]);
    assert_near(x.into(), 105.0 - 6.0, 1e-4);
    assert_near(y.into(), 17.0 - 1.0, 1e-4);
    assert_eq!((rig.logical_transform(node), rig.get(node, X)), (Ok(logical), 10.0));
}

#[test]
fn c33_offsets_add_down_the_tree_and_move_input_but_not_siblings() {
    let mut rig = Rig::new();
    let root = rig.root(&[]);
    let (panel, sibling) = (rig.node(root, &[(OffsetX, 20.0)]), rig.node(root, &SQUARE));
    let button = rig.node(panel, &SQUARE);
    rig.put(button, OffsetX, 5.0);
    rig.layout();
    assert_eq!(
        [button, sibling].map(|node| rig.view(node).unwrap().bounds),
        [square_at(25.0, 0.0), square_at(0.0, 0.0)]
    );
    assert_eq!([5.0, 24.0, 25.0, 35.0].map(|x| rig.node_at([x, 5.0])), [Some(sibling), None, Some(button), None]);
    let error = rig.add_channel(f32::INFINITY).unwrap_err();
    rig.refuses(error, |rig| rig.set_property(panel, OffsetX, f32::INFINITY));
}

#[test]
fn c34_opacity_multiplies_and_at_0_takes_no_input_but_still_plays() {
    let mut rig = Rig::new();
    let (below, panel) = (rig.root(&SQUARE), rig.root(&[(OffsetAlpha, 0.5)]));
    let button = rig.node(panel, &[(Alpha, 0.5), SQUARE[0], SQUARE[1]]);
    rig.layout();
    assert_eq!((rig.view(button).unwrap().opacity, rig.node_at([1.0; 2])), (0.25, Some(button)));

    rig.put(panel, OffsetAlpha, 0.0);
    assert_eq!((rig.takes_input(button), rig.node_at([1.0; 2])), (Ok(false), Some(below)));
    let alpha = rig.channel(panel, OffsetAlpha).unwrap();
    rig.play(to(alpha, 4.0, 100)).unwrap();
    rig.run(100);
    rig.layout();
    assert_eq!((rig.view(button).unwrap().opacity, rig.takes_input(button)), (1.0, Ok(true)));
}

#[test]
fn an_invisible_tree_is_not_drawn_and_still_plays() {
    let mut rig = Rig::new();
    let (parent, other) = (rig.root(&[(Visible, 0.0)]), rig.root(&[(Enabled, 0.0)]));
    let child = rig.actor(parent, "", line(&[(0, 0.0), (100, 100.0)], &[]));
    rig.run(100);
    assert_eq!((drawn(&mut rig), rig.get(child, X)), (vec![other], 100.0));
    assert_eq!([child, other].map(|node| rig.takes_input(node)), [Ok(false); 2]);
}

#[test]
fn a_tint_is_the_nodes_own_truncated_and_clamped() {
    let mut rig = Rig::new();
    let parent = rig.root(&[(TintRed, 127.9), (TintGreen, 300.0), (TintBlue, -4.0)]);
    let child = rig.node(parent, &[]);
    rig.layout();
    assert_eq!([parent, child].map(|node| rig.view(node).unwrap().tint), [[127, 255, 0], [255; 3]]);
}

#[test]
fn a_picture_gives_its_size_around_the_anchor() {
    let pictures = bank(|writer| {
        writer.set_strings(["EMPTY", "WHITE", "hero"]).unwrap();
        writer.set_images([Sheet::new(2, [0, 0, 4, 4]).trimmed([1, 1], [10, 10])]).unwrap();
    });
    let mut rig = Rig::with(&[pictures]);
    let node = rig.root(&[(AnchorX, 0.5), (AnchorY, 1.0)]);
    for (name, picture, rect) in [
        ("EMPTY", Picture::None, None),
        ("WHITE", Picture::Solid, None),
        ("hero", Picture::Image(2), square_at(-5.0, -10.0)),
    ] {
        rig.set_image(node, pictures, name).unwrap();
        rig.layout();
        assert_eq!(rig.view(node).map(|view| (view.picture, view.rect)), Ok((picture, rect)));
    }
    rig.refuses(StageError::UnknownImage, |rig| rig.set_image(node, pictures, "orc"));
}

#[test]
fn a_change_of_bank_alone_is_a_change_of_picture() {
    let banks = ["hero", "orc"].map(|name| bank(|writer| writer.set_strings([name]).unwrap()));
    let mut rig = Rig::with(&banks);
    let node = rig.root(&SQUARE);
    for (bank, name) in banks.into_iter().zip(["hero", "orc"]) {
        rig.set_image(node, bank, name).unwrap();
        assert_eq!(changes(&mut rig).len(), 1);
    }
}

#[test]
fn speeds_are_added_each_step_and_do_not_add_up_on_an_animated_property() {
    let mut rig = Rig::new();
    let free = rig.root(&[(SpeedX, 2.0), (SpeedY, -1.0), (SpeedRotation, 0.5)]);
    let slide = clip(physics("slide"), |writer| {
        let keys = [key(0, 0.0, ""), key(3, 30.0, "this.stop"), key(100, 1000.0, "")];
        writer.add_physics_track("x", ValueKind::Number, keys).unwrap();
    });
    let animated = rig.actor(Clock::MAIN, "", slide);
    rig.put(animated, SpeedX, 1.0);
    let mut xs = |count| (0..count).map(|_| (rig.step(1), rig.get(animated, X)).1).collect::<Vec<_>>();
    assert_eq!(xs(6), [1.0, 11.0, 21.0, 31.0, 32.0, 33.0]);
    rig.resume_tree(animated).unwrap();
    rig.step(1);
    assert_eq!([X, Y, Rotation].map(|property| rig.get(free, property)), [14.0, -7.0, 3.5]);
    assert_eq!(rig.get(animated, X), 41.0);

    assert_eq!(rig.next_wake(), Wake::NextFrame);
    [free, animated].into_iter().for_each(|node| rig.remove_node(node).unwrap());
    assert_eq!(rig.next_wake(), Wake::Idle);
}

#[test]
fn a_node_that_changed_reports_its_old_and_new_bounds_once() {
    let mut rig = Rig::new();
    let parent = rig.root(&[]);
    let (moving, still) = (rig.node(parent, &SQUARE), rig.root(&SQUARE));
    let origin = square_at(0.0, 0.0);
    assert_eq!(changes(&mut rig), [(Some(moving), None, origin), (Some(still), None, origin)]);
    assert_eq!(changes(&mut rig), []);

    for x in [20.0, 30.0] {
        rig.put(parent, X, x);
        rig.layout();
    }
    assert_eq!(changes(&mut rig), [(Some(moving), origin, square_at(30.0, 0.0))]);
    rig.put(still, TintRed, 0.0);
    assert_eq!(changes(&mut rig), [(Some(still), origin, origin)]);
    rig.put(still, Visible, 0.0);
    assert_eq!(changes(&mut rig), [(Some(still), origin, None)]);
    rig.put(still, X, 5.0);
    rig.remove_node(parent).unwrap();
    assert_eq!(changes(&mut rig), [(None, square_at(30.0, 0.0), None)]);
}

#[test]
fn later_nodes_are_on_top_and_can_be_moved_and_found() {
    let mut rig = Rig::new();
    let root = rig.root(&[]);
    let [a, b, c] = ["a", "b", "twin"].map(|name| rig.add_node(root, name).unwrap());
    let inner = rig.add_node(a, "twin").unwrap();
    assert_eq!((drawn(&mut rig), rig.find_node(root, "twin")), (vec![root, a, inner, b, c], Ok(inner)));
    rig.set_parent(a, root).unwrap();
    assert_eq!((drawn(&mut rig), rig.find_node(root, "twin")), (vec![root, b, c, a, inner], Ok(c)));
    rig.set_parent(b, inner).unwrap();
    assert_eq!((rig.children(root).unwrap().collect(), rig.parent(b)), (vec![c, a], Ok(Some(inner))));

    let scene = rig.scene();
    rig.refuses(StageError::InvalidParent, |rig| rig.set_parent(a, b));
    rig.refuses(StageError::InvalidParent, |rig| rig.set_parent(a, scene));
    rig.refuses(StageError::UnknownNode, |rig| rig.find_node(c, "a"));
    rig.refuses(StageError::SceneRoot, |rig| rig.scene_root(scene).and_then(|root| rig.remove_node(root)));
}

#[test]
fn removing_a_node_cancels_what_plays_on_it_and_below_it() {
    let mut rig = Rig::new();
    let parent = rig.root(&[]);
    let child = rig.actor(parent, "", line(&[(0, 0.0), (100, 1.0)], &[]));
    let alpha = rig.channel(parent, Alpha).unwrap();
    rig.play(to(alpha, 0.0, 100)).unwrap();
    rig.delay(child, ms(50), 1).unwrap();
    rig.remove_node(parent).unwrap();
    assert_eq!(rig.kinds().iter().filter(|kind| matches!(kind, EventKind::Cancelled(_))).count(), 3);
    assert_eq!((rig.next_wake(), rig.value(alpha)), (Wake::Idle, Err(Error::StaleChannel)));
    rig.root(&[]);
    rig.root(&[]);
    rig.refuses(StageError::Stale(Part::Nodes), |rig| rig.set_property(child, X, 1.0));
    rig.refuses(StageError::Stale(Part::Nodes), |rig| rig.add_node(Node::default(), ""));
}

#[test]
fn a_clips_tracks_find_their_properties_by_name() {
    let dance = clip(ClipDraft::timed("dance"), |writer| {
        for name in ["position", "scale", "heading"] {
            let keys = [TimedKey::new(ms(0), &[0.0, 0.0]), TimedKey::new(ms(100), &[2.0, 4.0])];
            writer.add_timed_track(name, ValueKind::Vector, keys).unwrap();
        }
        add_line(writer, "tintG", &[(0, 0.0), (100, 100.0)]);
    });
    let mut rig = Rig::new();
    let node = rig.actor(Clock::MAIN, "", dance);
    rig.run(50);
    assert_eq!([X, Y, ScaleX, ScaleY, TintGreen].map(|property| rig.get(node, property)), [1.0, 2.0, 1.0, 2.0, 50.0]);
    assert_eq!(rig.at(rig.track_channel(node, "heading", 1).unwrap()), 2.0);
    assert_eq!(rig.playback_node(rig.node_playback(node).unwrap().unwrap()), Some(node));
    rig.refuses(Error::UnknownTrack, |rig| rig.track_channel(node, "heading", 2));

    rig.put(node, Y, 9.0);
    assert_eq!((rig.kinds()[0], rig.node_playback(node)), (EventKind::Cancelled(CancelReason::Overwritten), Ok(None)));
}

#[test]
fn a_clip_that_does_not_fit_a_node_changes_nothing() {
    let clips = bank(|writer| {
        for (name, tracks) in [("twice", ["x", "y", "x"]), ("own twice", ["a", "b", "a"]), ("busy", ["a", "x", "y"])] {
            writer.begin_clip(ClipDraft::timed(name)).unwrap();
            tracks.iter().for_each(|track| add_line(writer, track, &[(0, 0.0)]));
        }
    });
    let mut rig = Rig::with(&[clips]);
    let node = rig.root(&[]);
    let x = rig.channel(node, X).unwrap();
    rig.play_with(Step::to(x, 1.0), Options::new().priority(1)).unwrap();
    let mut spared = (*rig).clone();
    for (clip, error) in [
        (clips.clip("twice").unwrap(), Error::SharedChannel),
        (clips.clip("own twice").unwrap(), Error::SharedChannel),
        (clips.clip("busy").unwrap(), Error::Busy),
        (line(&[(0, 0.0)], &[]), Error::UnknownBank),
    ] {
        rig.refuses(error, |rig| rig.play_clip_on(node, &clip, Options::new()));
    }
    assert_eq!(rig.channels(), [(); 3].map(|()| spared.add_channel(0.0).unwrap()));
}

#[test]
fn a_nodes_clip_may_have_any_number_of_channels() {
    let wide = clip(ClipDraft::timed("wide"), |writer| {
        (0..300).for_each(|nth| add_line(writer, &nth.to_string(), &[(0, 0.0), (100, nth as f32)]));
        add_line(writer, "x", &[(0, 0.0), (100, 8.0)]);
    });
    let mut rig = Rig::with(&[wide.bank()]);
    let node = rig.root(&[]);
    let mut channels = [[Default::default(); 301]; 2];
    for channels in &mut channels {
        rig.play_clip_on(node, &wide, Options::new()).unwrap();
        rig.advance(ms(50));
        rig.clip_channels(node, &wide, channels).unwrap();
        (0..300).for_each(|nth| rig.shows(rig.track_channel(node, &nth.to_string(), 0).unwrap(), f64::from(nth) / 2.0));
        assert_eq!((rig.get(node, X), rig.at(channels[299]), rig.validate()), (4.0, 149.5, Ok(())));
    }
    assert_eq!(channels[0], channels[1]);
}

#[test]
fn nodes_that_come_back_into_range_are_exact_wherever_they_branch_off() {
    let mut rig = Rig::<Q16>::with(&[]);
    let mut spine = vec![rig.root(&[(Property::X, 30_000.0)])];
    for x in [30_000.0, 1.0, 1.0, 1.0] {
        spine.push(
            rig.node(spine[spine.len() - 1], &[(Property::X, x), (Property::Width, 2.0), (Property::Height, 2.0)]),
        );
    }
    // Each is laid out after all that lies deeper.
    let leaves: Vec<_> = spine[1..].iter().map(|&parent| rig.node(parent, &[(Property::X, -30_000.0)])).collect();
    rig.layout();
    let x = |node| rig.view(node).unwrap().transform.origin[0];
    assert_eq!(leaves.into_iter().map(x).collect::<Vec<_>>(), [30_000, 30_001, 30_002, 30_003]);
    assert!(spine[1..].iter().all(|&node| x(node) == Q16::MAX && rig.view(node).unwrap().rect.is_some()));

    rig.take_changes().for_each(drop);
    rig.layout();
    assert_eq!(rig.take_changes().count(), 0);
    rig.validate().unwrap();
}

#[test]
fn a_deep_tree_takes_no_more_stack_than_a_flat_one() {
    let use_a_deep_tree = || {
        let mut rig = Rig::new();
        let top = rig.root(&[(Property::SpeedX, 1.0)]);
        let leaf = (0..20_000).fold(top, |parent, _| rig.add_node(parent, "").unwrap());
        rig.step(2);
        rig.layout();
        assert_eq!(rig.view(leaf).unwrap().transform.origin, [2.0, 0.0]);
        rig.pause_tree(top).unwrap();
        rig.remove_node(top).unwrap();
        assert!(rig.view(leaf).is_err());
    };
    // That is under four bytes for each level.
    std::thread::Builder::new().stack_size(64 << 10).spawn(use_a_deep_tree).unwrap().join().unwrap();
}
