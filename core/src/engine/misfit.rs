//! The settings that a step or a playback cannot obey.

use core::fmt;

macro_rules! misfits {
    ($($name:ident: $message:literal,)*) => {
        /// A setting or an option that does not suit what it was given to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub enum Misfit {
            $(#[doc = $message] $name,)*
        }

        impl fmt::Display for Misfit {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self {
                    $(Self::$name => $message,)*
                })
            }
        }
    };
}

misfits! {
    GroupDuration: "a cue or a group takes no duration: it lasts as long as its steps",
    GroupEasing: "a wait, a cue or a group takes no easing, spring, fling, bounce or move: give it to the steps that move",
    GroupStyle: "a wait, a cue or a group cannot be rounded, a colour, a rotation or an angle: give that to the steps that move",
    TwoStyles: "a step can be only one of rounded, a colour, a rotation and an angle",
    Turn: "an angle's whole turn must be above 0",
    RotationWidth: "a rotation must have four goals: x, y, z and w",
    RotationBy: "a rotation cannot be moved by an amount: give the rotation to turn to",
    RotationThrow: "a rotation takes an easing or a spring, but no fling, bounce or move",
    PathStyle: "a path may be rounded, but cannot be a colour, a rotation or an angle",
    PathThrow: "a path takes an easing, but no spring, fling, bounce or move",
    PathPoints: "a path needs a start and then three points for each of 1 to 256 curves",
    Heading: "only a path has a heading",
    Velocity: "only a spring, a fling, a bounce or a move takes a velocity",
    ThrowDuration: "a spring, a fling, a bounce or a move takes no duration: it works out its own",
    Stops: "an easing may have 65535 stops at most",
    RecipeFade: "only a timed clip takes a fade, and this is a recipe",
    ClipSlots: "only a recipe takes slots, and this is a clip",
    PhysicsFade: "a physics clip takes no fade: it keeps its own inertia",
    PhysicsRepeat: "a physics clip takes no repeat or yoyo: its keys say where it loops",
    PhysicsReverse: "a physics clip cannot be reversed",
    StateLeaders: "a state cannot be played after or with other playbacks: apply states in turn",
    StateKeep: "a state takes no keep: its machine reports how it ended",
    StateClock: "a state takes no clock but its machine's: make the machine on that clock",
    NodeClock: "a node's clip takes no clock but the node's",
    Phase: "only a timed clip can be played in phase",
    FadeHold: "a clip cannot both fade in and hold its first values",
    NodeLeader: "a node's clip cannot be played after or with the clip that it replaces",
    PosePhysics: "only a timed clip plays on a pose",
    BlendCount: "a blend takes from 1 to 16 clips",
    BlendOrder: "the positions of a blend's clips must rise",
    BlendBanks: "the clips of a blend must be of one bank",
    MaskLength: "a mask must have one weight for each of the rig's joints",
    MaskWeight: "a mask's weights must be from 0 to 1",
    NoRootMotion: "the pose has no root motion: name its joint when the pose is made",
}
