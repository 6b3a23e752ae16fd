//! From the joints' local transforms to their matrices in the scene, and on to those that move a skin.

use super::{Rig, parent_of};
use crate::math::joint::magnitude;
use crate::math::{JointMatrix, JointTransform, Scalar};

impl<S: Scalar> Rig<'_, S> {
    /// Writes each joint's matrix in the scene's space, as far as both slices go.
    pub fn world_matrices(&self, local: &[JointTransform<S>], out: &mut [JointMatrix<S>]) {
        let count = self.joint_count().min(local.len()).min(out.len());
        let out = out.get_mut(..count).unwrap_or_default();
        let spare_bits = S::spare_bits(|| self.largest_scale(local, out));
        self.chain(local, out, |parent, local| S::chained(parent, local, spare_bits));
        out.iter_mut().for_each(|matrix| S::without_spare_bits(matrix, spare_bits));
    }

    /// Writes the matrix that moves the vertices of each of a [skin](Self::skin_at)'s joints from the mesh's space to the
    /// scene's, as far as `out` goes. `world` is from [`world_matrices`](Self::world_matrices).
    pub fn skinning_matrices(&self, skin: usize, world: &[JointMatrix<S>], out: &mut [JointMatrix<S>]) {
        let Some(skin) = self.skin_at(skin) else { return };
        for (own, out) in skin.zip(out) {
            if let Some(world) = world.get(own.joint as usize) {
                *out = S::matrix_product(world, &own.inverse_bind);
            }
        }
    }

    /// No joint stretches anything by more than this. It uses `scratch` for each joint's own bound.
    fn largest_scale(&self, local: &[JointTransform<S>], scratch: &mut [JointMatrix<S>]) -> S {
        let greater = |a: S, b: S| if a < b { b } else { a };
        self.chain(local, scratch, |parent, local| {
            let own = local.scale.into_iter().map(magnitude).fold(S::ZERO, greater);
            [[parent.map_or(own, |parent| parent[0][0].times(own)); 4]; 3]
        });
        scratch.iter().map(|bound| bound[0][0]).fold(S::ZERO, greater)
    }

    #[inline(always)]
    fn chain(
        &self,
        local: &[JointTransform<S>],
        out: &mut [JointMatrix<S>],
        child: impl Fn(Option<&JointMatrix<S>>, &JointTransform<S>) -> JointMatrix<S>,
    ) {
        for (joint, (row, local)) in self.rows().iter().zip(local).enumerate() {
            if let Some((earlier, [own, ..])) = out.split_at_mut_checked(joint) {
                *own = child(parent_of(row).and_then(|parent| earlier.get(usize::from(parent))), local);
            }
        }
    }
}
