//! The rig's part of the show: a pose with root motion and two layers, through fades and a blend.

use tweenlet::clip::{Bank, Rig};
use tweenlet::math::{Curve, JointTransform, Ticks};
use tweenlet::play::{LayerOptions, Options, Playback, Pose, PoseOptions, Step};

use crate::{Quarters, Stage, Trace};

const JOINTS: usize = 4;

#[derive(Clone)]
pub(crate) struct Figure<'a, S> {
    rig: Rig<'a, S>,
    pose: Pose,
    arm: Pose,
    playback: Playback,
}

fn fading(millis: u32) -> Options<'static> {
    Options::new().fade(Ticks::from_millis(millis), Curve::Linear)
}

impl<'a, S: Quarters> Figure<'a, S> {
    pub fn begin(stage: &mut Stage<S>, bank: Bank<'a, S>) -> Option<Self> {
        let rig = bank.rig("figure")?;
        let pose = stage.add_pose(&rig, PoseOptions::new().root_motion(0).root_turn()).ok()?;
        let (weight, mut mask) = (stage.add_channel(S::ZERO).ok()?, [S::ZERO; JOINTS]);
        stage.play(Step::to(weight, S::ONE).over(Ticks::from_millis(4000))).ok()?;
        rig.branch(rig.find_joint("arm")?, S::quarters(3), &mut mask);
        let arm = stage.add_layer(pose, LayerOptions::new().mask(&mask)).ok()?;
        let sway = stage.add_layer(pose, LayerOptions::new().weight(weight).additive()).ok()?;
        stage.play_on_pose(&bank.clip("sprint")?, sway, Options::new()).ok()?;
        let playback = stage.play_on_pose(&bank.clip("stroll")?, pose, Options::new()).ok()?;
        Some(Self { rig, pose, arm, playback })
    }

    pub fn direct(&mut self, stage: &mut Stage<S>, frame: u32) -> Option<()> {
        let (stroll, sprint) = (self.rig.bank().clip("stroll")?, self.rig.bank().clip("sprint")?);
        match frame {
            60 => self.playback = stage.play_on_pose(&sprint, self.pose, fading(500)).ok()?,
            75 => self.playback = stage.play_on_pose(&stroll, self.pose, fading(300)).ok()?,
            110 => _ = stage.play_on_pose(&stroll, self.arm, fading(200)).ok()?,
            180 => {
                let pace = stage.add_channel(S::ZERO).ok()?;
                stage.play(Step::to(pace, S::whole(2)).over(Ticks::from_millis(5000))).ok()?;
                let gaits = [(S::ZERO, stroll), (S::whole(2), sprint)];
                self.playback = stage.play_blend(&gaits, pace, self.pose, fading(400)).ok()?;
            }
            310 => stage.seek(self.playback, 9000u64).ok()?,
            400 => stage.reverse(self.playback).ok()?,
            500 => stage.remove_pose(self.arm).ok()?,
            _ => {}
        }
        Some(())
    }

    /// Folds in what is worked out on request, which the checksum does not cover.
    pub fn fold(&self, stage: &mut Stage<S>, trace: &mut Trace) -> Option<()> {
        let (mut local, mut morphs) = ([JointTransform::IDENTITY; JOINTS], [S::ZERO]);
        let (mut world, mut skinning) = ([[[S::ZERO; 4]; 3]; JOINTS], [[[S::ZERO; 4]; 3]]);
        stage.local_transforms(self.pose, &mut local).ok()?;
        stage.morph_weights(self.pose, &mut morphs).ok()?;
        self.rig.world_matrices(&local, &mut world);
        self.rig.skinning_matrices(0, &world, &mut skinning);
        let motion = stage.take_root_motion(self.pose).ok()?;
        let matrices = world.into_iter().chain(skinning).flatten().flatten();
        matrices
            .chain(morphs)
            .chain(motion.translation)
            .chain([motion.turn])
            .for_each(|number| trace.fold(number.bits()));
        Some(())
    }
}
