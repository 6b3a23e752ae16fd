//! The core's errors as status codes.

use tweenlet::clip::{BankError, WriteError};
use tweenlet::math::{ColorError, EasingError, FlightError};
use tweenlet::play::{Error, Misfit, Resource};
use tweenlet::stage::{Part, StageError};

use super::twl_status::{self, *};

impl From<Error> for twl_status {
    fn from(error: Error) -> Self {
        match error {
            Error::Full(Resource::Channels) => TWL_FULL_CHANNELS,
            Error::Full(Resource::Playbacks) => TWL_FULL_PLAYBACKS,
            Error::Full(Resource::Clocks) => TWL_FULL_CLOCKS,
            Error::Full(Resource::Pool) => TWL_FULL_POOL,
            Error::Full(Resource::Banks) => TWL_FULL_BANKS,
            Error::Full(Resource::Flags) => TWL_FULL_FLAGS,
            Error::Full(Resource::Bindings) | Error::UnknownVariable => TWL_FULL_BINDINGS,
            Error::Full(Resource::Limits) => TWL_FULL_LIMITS,
            Error::Counter => TWL_BAD_COUNTER,
            Error::ClockParent => TWL_BAD_CLOCK_PARENT,
            Error::ClipRemoved => TWL_CLIP_REMOVED,
            Error::TooFarAhead => TWL_TOO_FAR_AHEAD,
            Error::Limits => TWL_BAD_LIMITS,
            Error::Resolution => TWL_BAD_RESOLUTION,
            Error::CapacityTooLarge => TWL_CAPACITY_TOO_LARGE,
            Error::BufferTooSmall { .. } => TWL_BUFFER_TOO_SMALL,
            Error::StaleChannel => TWL_STALE_CHANNEL,
            Error::StalePlayback => TWL_STALE_PLAYBACK,
            Error::StaleClock => TWL_STALE_CLOCK,
            Error::MainClock => TWL_MAIN_CLOCK,
            Error::UnknownBank => TWL_UNKNOWN_BANK,
            Error::UnknownLabel => TWL_UNKNOWN_LABEL,
            Error::UnknownTrack => TWL_NOT_FOUND,
            Error::Range(_) => TWL_OUT_OF_RANGE,
            Error::Flight(error) => error.into(),
            Error::Speed => TWL_BAD_SPEED,
            Error::Busy => TWL_BUSY,
            Error::NotOwner => TWL_NOT_OWNER,
            Error::Waiting => TWL_WAITING,
            Error::Width { .. } => TWL_WRONG_WIDTH,
            Error::UnboundSlot => TWL_UNBOUND_SLOT,
            Error::SharedChannel => TWL_SHARED_CHANNEL,
            Error::EndlessZeroLength => TWL_ENDLESS_ZERO_LENGTH,
            Error::EndlessNotLast => TWL_ENDLESS_NOT_LAST,
            Error::TooDeep => TWL_TOO_DEEP,
            Error::TooManySteps => TWL_TOO_MANY_STEPS,
            Error::TooLong => TWL_TOO_LONG,
            Error::InvalidStep => TWL_INVALID_STEP,
            Error::Unsupported => TWL_UNSUPPORTED,
            Error::Misfit(misfit) => misfit.into(),
            Error::StalePose => TWL_STALE_POSE,
            Error::UnknownJoint => TWL_UNKNOWN_JOINT,
            Error::SameCrc => TWL_SAME_CRC,
            Error::DamagedSnapshot => TWL_SNAPSHOT_DAMAGED,
            Error::ForeignSnapshot => TWL_SNAPSHOT_FOREIGN,
            _ => TWL_REFUSED,
        }
    }
}

impl From<Misfit> for twl_status {
    fn from(misfit: Misfit) -> Self {
        match misfit {
            Misfit::GroupDuration => TWL_MISFIT_GROUP_DURATION,
            Misfit::GroupEasing => TWL_MISFIT_GROUP_EASING,
            Misfit::GroupStyle => TWL_MISFIT_GROUP_STYLE,
            Misfit::TwoStyles => TWL_MISFIT_TWO_STYLES,
            Misfit::Turn => TWL_MISFIT_TURN,
            Misfit::RotationWidth => TWL_MISFIT_ROTATION_WIDTH,
            Misfit::RotationBy => TWL_MISFIT_ROTATION_BY,
            Misfit::RotationThrow => TWL_MISFIT_ROTATION_THROW,
            Misfit::PathStyle => TWL_MISFIT_PATH_STYLE,
            Misfit::PathThrow => TWL_MISFIT_PATH_THROW,
            Misfit::PathPoints => TWL_MISFIT_PATH_POINTS,
            Misfit::Heading => TWL_MISFIT_HEADING,
            Misfit::Velocity => TWL_MISFIT_VELOCITY,
            Misfit::ThrowDuration => TWL_MISFIT_THROW_DURATION,
            Misfit::Stops => TWL_MISFIT_STOPS,
            Misfit::RecipeFade => TWL_MISFIT_RECIPE_FADE,
            Misfit::ClipSlots => TWL_MISFIT_CLIP_SLOTS,
            Misfit::PhysicsFade => TWL_MISFIT_PHYSICS_FADE,
            Misfit::PhysicsRepeat => TWL_MISFIT_PHYSICS_REPEAT,
            Misfit::PhysicsReverse => TWL_MISFIT_PHYSICS_REVERSE,
            Misfit::Phase => TWL_MISFIT_PHASE,
            Misfit::FadeHold => TWL_MISFIT_FADE_HOLD,
            Misfit::StateLeaders => TWL_MISFIT_STATE_LEADERS,
            Misfit::StateKeep => TWL_MISFIT_STATE_KEEP,
            Misfit::StateClock => TWL_MISFIT_STATE_CLOCK,
            Misfit::NodeClock => TWL_MISFIT_NODE_CLOCK,
            Misfit::NodeLeader => TWL_MISFIT_NODE_LEADER,
            Misfit::PosePhysics => TWL_MISFIT_POSE_PHYSICS,
            Misfit::BlendCount => TWL_MISFIT_BLEND_COUNT,
            Misfit::BlendOrder => TWL_MISFIT_BLEND_ORDER,
            Misfit::BlendBanks => TWL_MISFIT_BLEND_BANKS,
            Misfit::MaskLength => TWL_MISFIT_MASK_LENGTH,
            Misfit::MaskWeight => TWL_MISFIT_MASK_WEIGHT,
            Misfit::NoRootMotion => TWL_MISFIT_NO_ROOT_MOTION,
            _ => TWL_REFUSED,
        }
    }
}

impl From<StageError> for twl_status {
    fn from(error: StageError) -> Self {
        match error {
            StageError::Animator(error) => error.into(),
            StageError::Full(Part::Nodes) => TWL_FULL_NODES,
            StageError::Full(Part::Fields) => TWL_FULL_FIELDS,
            StageError::Full(Part::Scenes) => TWL_FULL_SCENES,
            StageError::Full(Part::Stack) => TWL_FULL_STACK,
            StageError::Full(Part::Machines) => TWL_FULL_MACHINES,
            StageError::Full(Part::States) => TWL_FULL_STATES,
            StageError::Full(Part::Runs) => TWL_FULL_RUNS,
            StageError::Full(Part::Rules) => TWL_FULL_RULES,
            StageError::Full(Part::Sprites) => TWL_FULL_SPRITES,
            StageError::Full(Part::Requests) => TWL_FULL_REQUESTS,
            StageError::Full(Part::Gauges) => TWL_FULL_GAUGES,
            StageError::Stale(Part::Nodes) => TWL_STALE_NODE,
            StageError::Stale(Part::Scenes) => TWL_STALE_SCENE,
            StageError::Stale(Part::Machines) => TWL_STALE_MACHINE,
            StageError::Stale(Part::Sprites) => TWL_STALE_SPRITE,
            StageError::Stale(Part::Gauges) => TWL_STALE_GAUGE,
            StageError::UnknownNode => TWL_UNKNOWN_NODE,
            StageError::UnknownAction => TWL_UNKNOWN_ACTION,
            StageError::UnknownClip => TWL_UNKNOWN_CLIP,
            StageError::UnknownPrefab => TWL_UNKNOWN_PREFAB,
            StageError::UnknownImage => TWL_UNKNOWN_IMAGE,
            StageError::UnknownState => TWL_UNKNOWN_STATE,
            StageError::NoClip => TWL_NO_CLIP,
            StageError::NotASpriteClip => TWL_NOT_A_SPRITE_CLIP,
            StageError::CircularPrefab => TWL_CIRCULAR_PREFAB,
            StageError::PrefabTooDeep => TWL_PREFAB_TOO_DEEP,
            StageError::InvalidParent => TWL_INVALID_PARENT,
            StageError::SceneRoot => TWL_SCENE_ROOT,
            StageError::SceneInUse => TWL_SCENE_IN_USE,
            StageError::LastScene => TWL_LAST_SCENE,
            StageError::NoModal => TWL_NO_MODAL,
            StageError::NoReferee => TWL_NO_REFEREE,
            StageError::InvalidRange => TWL_INVALID_RANGE,
            StageError::NoInput => TWL_NO_INPUT,
            StageError::NoNode => TWL_NO_NODE,
            StageError::OutsideClock => TWL_OUTSIDE_CLOCK,
            StageError::TooManyOffsets => TWL_TOO_MANY_OFFSETS,
            _ => TWL_REFUSED,
        }
    }
}

impl From<BankError> for twl_status {
    fn from(error: BankError) -> Self {
        match error {
            BankError::NotABank => TWL_NOT_A_BANK,
            BankError::Truncated { .. } => TWL_BANK_TRUNCATED,
            BankError::Damaged => TWL_BANK_DAMAGED,
            BankError::NewerFormat { .. } => TWL_BANK_NEWER,
            BankError::WrongScalar { .. } => TWL_WRONG_SCALAR,
            BankError::Malformed { .. } => TWL_BANK_MALFORMED,
            _ => TWL_REFUSED,
        }
    }
}

impl From<WriteError> for twl_status {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::BufferTooSmall { .. } => TWL_BUFFER_TOO_SMALL,
            WriteError::OutOfOrder => TWL_OUT_OF_ORDER,
            WriteError::Invalid { .. } => TWL_BANK_MALFORMED,
            _ => TWL_REFUSED,
        }
    }
}

impl From<EasingError> for twl_status {
    fn from(error: EasingError) -> Self {
        match error {
            EasingError::UnknownName { .. } => TWL_UNKNOWN_EASING,
            EasingError::Syntax { .. } => TWL_EASING_SYNTAX,
            EasingError::Range(_) => TWL_OUT_OF_RANGE,
            EasingError::BezierHandle => TWL_BAD_BEZIER,
            EasingError::NoRoom { .. } => TWL_BUFFER_TOO_SMALL,
            EasingError::StepCount => TWL_BAD_STEP_COUNT,
            EasingError::TooFewStops | EasingError::TooManyStops | EasingError::StopOrder | EasingError::StopBytes => {
                TWL_BAD_STOPS
            }
            _ => TWL_REFUSED,
        }
    }
}

impl From<FlightError> for twl_status {
    fn from(error: FlightError) -> Self {
        match error {
            FlightError::Friction => TWL_BAD_FLING,
            FlightError::Gravity | FlightError::Restitution => TWL_BAD_BOUNCE,
            FlightError::Speed | FlightError::Acceleration | FlightError::Jerk => TWL_BAD_MOVE,
            _ => TWL_BAD_SPRING,
        }
    }
}

impl From<ColorError> for twl_status {
    fn from(error: ColorError) -> Self {
        if error == ColorError::Digits { TWL_BAD_COLOR_DIGITS } else { TWL_UNKNOWN_COLOR }
    }
}
