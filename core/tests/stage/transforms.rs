//! Affine maps and rectangles, against the same sums in `f64`.

use fastrand::Rng;
use tweenlet::math::{Q16, Rect, Scalar, Transform};

use crate::support::num;

/// The two axes and the origin.
type Map = [[f64; 2]; 3];

/// In eighths, whose products here are exact in either scalar.
fn random_point(rng: &mut Rng, size: i32) -> [f64; 2] {
    [(); 2].map(|()| f64::from(rng.i32(-8 * size..=8 * size)) / 8.0)
}

fn random_map(rng: &mut Rng) -> Map {
    [2, 2, 20].map(|size| random_point(rng, size))
}

fn apply([across, down, origin]: Map, [x, y]: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|axis| origin[axis] + x * across[axis] + y * down[axis])
}

fn transform<S: Scalar>(map: Map) -> Transform<S> {
    let [x_axis, y_axis, origin] = map.map(|pair| pair.map(num));
    Transform { x_axis, y_axis, origin }
}

fn rect<S: Scalar>(min: [f64; 2], max: [f64; 2]) -> Rect<S> {
    Rect { min: min.map(num), max: max.map(num) }
}

fn maps_apply_and_compose<S: Scalar>() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..200 {
        let (inner, outer, point) = (random_map(rng), random_map(rng), random_point(rng, 20));
        let (first, second) = (transform::<S>(inner), transform(outer));
        assert_eq!(first.apply(point.map(num)), apply(inner, point).map(num));
        assert_eq!(first.then(&second).apply(point.map(num)), apply(outer, apply(inner, point)).map(num));
        assert_eq!([first.then(&Transform::IDENTITY), Transform::IDENTITY.then(&first)], [first; 2]);
    }
}

fn bounds_reach_as_far_from_the_centre_as_both_axes_do<S: Scalar>() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..200 {
        let map @ [across, down, _] = random_map(rng);
        let (centre, reach) =
            (apply(map, [1.0, 2.0]), [0, 1].map(|axis| 3.0 * across[axis].abs() + 5.0 * down[axis].abs()));
        let [min, max] = [-1.0, 1.0].map(|side| [0, 1].map(|axis| centre[axis] + side * reach[axis]));
        assert_eq!(transform::<S>(map).bounds(rect([-2.0, -3.0], [4.0, 7.0])), rect(min, max));
    }
    assert_eq!(rect::<S>([0.0, 0.0], [2.0, 9.0]).union(rect([1.0, -4.0], [5.0, 3.0])), rect([0.0, -4.0], [5.0, 9.0]));
}

fn a_rectangle_covers_what_its_inside_and_its_lesser_edges_map_to<S: Scalar>() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..2000 {
        let (map @ [across, down, _], local @ [x, y]) = (random_map(rng), random_point(rng, 2));
        let is_flat = across[0] * down[1] == across[1] * down[0];
        let covers = transform::<S>(map).covers(rect([-1.0, -0.5], [1.0, 1.5]), apply(map, local).map(num));
        assert_eq!(covers, !is_flat && (-1.0..1.0).contains(&x) && (-0.5..1.5).contains(&y), "{map:?} at {local:?}");
    }
}

both_scalars!(
    maps_apply_and_compose,
    bounds_reach_as_far_from_the_centre_as_both_axes_do,
    a_rectangle_covers_what_its_inside_and_its_lesser_edges_map_to,
);

#[test]
fn fixed_point_saturates() {
    let huge = transform::<Q16>([[30_000.0, 0.0], [0.0, -30_000.0], [1.0, -1.0]]);
    assert_eq!(huge.apply([Q16::MAX; 2]), [Q16::MAX, Q16::MIN]);
}
