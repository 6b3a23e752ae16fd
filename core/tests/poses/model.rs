//! Transforms, keys and mixes from their textbook formulas.

use std::array::from_fn;

use tweenlet::math::{JointTransform, Scalar};

pub type Quaternion = [f64; 4];
pub type Local = JointTransform<f64>;
pub type Matrix = [[f64; 4]; 3];

pub const STILL: Quaternion = [0.0, 0.0, 0.0, 1.0];
pub const X: [f64; 3] = [1.0, 0.0, 0.0];
pub const Y: [f64; 3] = [0.0, 1.0, 0.0];
pub const Z: [f64; 3] = [0.0, 0.0, 1.0];

pub fn about([x, y, z]: [f64; 3], degrees: f64) -> Quaternion {
    let (sin, cos) = (degrees.to_radians() / 2.0).sin_cos();
    unit([x * sin, y * sin, z * sin, cos])
}

pub fn at(translation: [f64; 3]) -> Local {
    Local { translation, rotation: STILL, scale: [1.0; 3] }
}

pub fn dot(a: Quaternion, b: Quaternion) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn unit(q: Quaternion) -> Quaternion {
    q.map(|part| part / dot(q, q).sqrt())
}

pub fn lerp<const N: usize>(a: [f64; N], b: [f64; N], share: f64) -> [f64; N] {
    from_fn(|n| a[n] + (b[n] - a[n]) * share)
}

pub fn nlerp(a: Quaternion, b: Quaternion, share: f64) -> Quaternion {
    unit(lerp(a, b.map(|part| part * dot(a, b).signum()), share))
}

pub fn slerp(a: Quaternion, b: Quaternion, share: f64) -> Quaternion {
    let angle = dot(a, b).abs().min(1.0).acos().max(1e-9);
    unit(from_fn(|n| a[n] * ((1.0 - share) * angle).sin() + dot(a, b).signum() * b[n] * (share * angle).sin()))
}

pub fn product([ax, ay, az, aw]: Quaternion, [bx, by, bz, bw]: Quaternion) -> Quaternion {
    [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ]
}

pub fn inverse([x, y, z, w]: Quaternion) -> Quaternion {
    [-x, -y, -z, w]
}

pub fn mixed(a: &[Local], b: &[Local], share: f64) -> Vec<Local> {
    let mix = |(a, b): (&Local, &Local)| Local {
        translation: lerp(a.translation, b.translation, share),
        rotation: nlerp(a.rotation, b.rotation, share),
        scale: lerp(a.scale, b.scale, share),
    };
    a.iter().zip(b).map(mix).collect()
}

pub fn added(base: &Local, layer: &Local, reference: &Local, weight: f64) -> Local {
    Local {
        translation: from_fn(|n| base.translation[n] + weight * (layer.translation[n] - reference.translation[n])),
        rotation: product(base.rotation, nlerp(STILL, product(inverse(reference.rotation), layer.rotation), weight)),
        scale: from_fn(|n| base.scale[n] * (1.0 + weight * (layer.scale[n] / reference.scale[n] - 1.0))),
    }
}

pub fn matrix(local: &Local) -> Matrix {
    let column = |n: usize| {
        let axis = from_fn(|axis| if axis == n { local.scale[n] } else { 0.0 });
        product(product(local.rotation, axis), inverse(local.rotation))
    };
    from_fn(|row| from_fn(|n| if n < 3 { column(n)[row] } else { local.translation[row] }))
}

pub fn times(outer: &Matrix, inner: &Matrix) -> Matrix {
    outer.map(|row| from_fn(|n| dot(row, [inner[0][n], inner[1][n], inner[2][n], f64::from(n == 3)])))
}

pub fn world(parents: impl Iterator<Item = Option<u16>>, locals: &[Local]) -> Vec<Matrix> {
    let mut all: Vec<Matrix> = Vec::new();
    for (parent, local) in parents.zip(locals) {
        all.push(parent.map_or(matrix(local), |parent| times(&all[usize::from(parent)], &matrix(local))));
    }
    all
}

pub fn widened<S: Scalar>(local: &JointTransform<S>) -> Local {
    let JointTransform { translation, rotation, scale } = *local;
    Local { translation: translation.map(S::to_f64), rotation: rotation.map(S::to_f64), scale: scale.map(S::to_f64) }
}

/// The largest difference in any number. A rotation equals its negative.
pub fn gap(a: &[Local], b: &[Local]) -> f64 {
    assert_eq!(a.len(), b.len());
    let numbers = |local: &Local, sign: f64| {
        [&local.translation[..], &local.rotation.map(|part| part * sign), &local.scale].concat()
    };
    let pairs = a
        .iter()
        .zip(b)
        .flat_map(|(a, b)| numbers(a, 1.0).into_iter().zip(numbers(b, dot(a.rotation, b.rotation).signum())));
    pairs.map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}
