//! Status codes and their messages.

mod errors;

use core::ffi::c_char;
use core::fmt;

use twl_status::*;

pub type Outcome<T = ()> = Result<T, twl_status>;

pub fn require(holds: bool, otherwise: twl_status) -> Outcome {
    if holds { Ok(()) } else { Err(otherwise) }
}

#[inline(always)]
pub fn status_of(call: impl FnOnce() -> Outcome) -> twl_status {
    call().err().unwrap_or(TWL_OK)
}

macro_rules! statuses {
    ($($name:ident = $code:literal, $message:literal;)*) => {
        /// How a call went.
        #[derive(Clone, Copy, PartialEq, Eq)]
        #[repr(u32)]
        pub enum twl_status {
            $(#[doc = concat!(" ", $message)] $name = $code,)*
        }

        /// It ends in a NUL.
        fn message_of(status: u32) -> &'static str {
            match status {
                $($code => concat!($message, "\0"),)*
                _ => "not a status\0",
            }
        }
    };
}

statuses! {
    TWL_OK = 0, "success";
    TWL_NOTHING = 1, "there is no event or step to give yet";
    TWL_REFUSED = 2, "the call was refused for a reason that has no code of its own";

    TWL_STRUCT_TOO_LARGE = 9, "a struct's size is more than this library knows: it was never set, or the program needs a later library";
    TWL_NULL = 10, "a pointer is NULL";
    TWL_MISALIGNED = 11, "a pointer is misaligned";
    TWL_BUFFER_TOO_SMALL = 12, "a buffer is too small";
    TWL_UNINITIALIZED = 13, "a struct did not come from the function that makes it";
    TWL_UNKNOWN_ENUM = 14, "a number is no member of its enum";
    TWL_WRONG_SCALAR = 15, "the animator, bank, clip or track has the other scalar";
    TWL_NOT_UTF8 = 16, "a string is not UTF-8";
    TWL_OUT_OF_RANGE = 17, "a number is NaN or out of range";
    TWL_NOT_FOUND = 18, "nothing has that name or index";

    TWL_NOT_A_BANK = 30, "not a Tweenlet bank";
    TWL_BANK_TRUNCATED = 31, "the bank is truncated";
    TWL_BANK_DAMAGED = 32, "the bank is damaged: its CRC does not match";
    TWL_BANK_NEWER = 33, "the bank is in a newer format than this build reads";
    TWL_BANK_MALFORMED = 34, "the bank breaks a rule of its format";
    TWL_OUT_OF_ORDER = 35, "strings and images must come first, and a track after a clip of its kind";

    TWL_UNKNOWN_EASING = 40, "no easing has this name";
    TWL_EASING_SYNTAX = 41, "the easing's text is malformed";
    TWL_BAD_BEZIER = 42, "a cubic Bezier's x1 and x2 must be from 0 to 1";
    TWL_BAD_STEP_COUNT = 43, "a staircase has from 1 to 65535 steps, and at least 2 if it has no jump";
    TWL_BAD_STOPS = 44, "stops must be two or more and in order, and a text may have 16384";
    TWL_BAD_SPRING = 45, "a spring's stiffness, damping, mass, duration or bounce is out of range";
    TWL_BAD_FLING = 46, "a friction must be from 0.001 to 10000";
    TWL_BAD_BOUNCE = 47, "a gravity must be positive, and a restitution from 0 to under 1";
    TWL_UNKNOWN_FUNCTION = 48, "the animator has no easing function of that number";
    TWL_BAD_SMOOTHING = 49, "a power must be above 0 and at most 1, and a damp from 0 to 1";
    TWL_BAD_MOVE = 50, "a move's speed and acceleration must be above 0, and its jerk 0 or at least a 600th of its acceleration";
    TWL_BAD_COUNTER = 51, "a counter must count at least once a second, in 1 to 32 bits";
    TWL_BAD_COLOR_DIGITS = 52, "a colour has 3, 4, 6 or 8 hexadecimal digits after its #";
    TWL_UNKNOWN_COLOR = 53, "a colour is a CSS name such as lime, or starts with #, as #ff8000 does";

    TWL_CAPACITY_TOO_LARGE = 60, "a capacity is past its limit";
    TWL_FULL_CHANNELS = 61, "no room for another channel";
    TWL_FULL_PLAYBACKS = 62, "no room for another playback";
    TWL_FULL_CLOCKS = 63, "no room for another clock";
    TWL_FULL_POOL = 64, "no room in the pool: the capacity needs more tracks or steps";
    TWL_FULL_BANKS = 65, "no room for another bank";
    TWL_FULL_FLAGS = 66, "no room for another flag";
    TWL_FULL_BINDINGS = 67, "the capacity has no room for bindings";
    TWL_FULL_LIMITS = 68, "the capacity has no room for limits and resolutions";

    TWL_STALE_CHANNEL = 80, "the channel has been removed, or was never this animator's";
    TWL_STALE_PLAYBACK = 81, "the playback has ended, or was never this animator's";
    TWL_STALE_CLOCK = 82, "the clock has been removed, or was never this animator's";
    TWL_MAIN_CLOCK = 83, "the main clock cannot be removed";
    TWL_UNKNOWN_BANK = 84, "the bank has not been added to the animator";
    TWL_UNKNOWN_LABEL = 85, "the clip has no such label";
    TWL_BAD_SPEED = 86, "a speed must be from 0 to 100";
    TWL_BUSY = 87, "a channel is held by a playback that this one may not take it from";
    TWL_NOT_OWNER = 88, "the playback does not own the channel";
    TWL_WAITING = 89, "the playback is still waiting for others to end";
    TWL_WRONG_WIDTH = 90, "the count of channels or values is not the width of the clip or track";
    TWL_UNSUPPORTED = 91, "the call does not apply to this kind of playback, clip, event or easing";
    TWL_SAME_CRC = 92, "another bank or state has the same CRC: change or rename one of the two";
    TWL_BANK_ONLY_READ = 93, "the bank was opened only to be read: an animator needs it from a _load call";
    TWL_BAD_LIMITS = 94, "a channel's lower limit must be below its upper one";
    TWL_BAD_RESOLUTION = 95, "a channel's resolution must be above 0";
    TWL_BAD_CLOCK_PARENT = 96, "a clock cannot run inside itself, nor the main clock inside another";
    TWL_TOO_FAR_AHEAD = 97, "values can be read at most a second ahead";
    TWL_CLIP_REMOVED = 98, "the state's bank has been replaced by one that lacks its clip, or all of the clip's tracks";

    TWL_UNBOUND_SLOT = 100, "the recipe names a slot that was given no channel";
    TWL_SHARED_CHANNEL = 101, "two tracks, goals or parallel branches would drive one channel";
    TWL_ENDLESS_ZERO_LENGTH = 102, "something that takes no time cannot repeat for ever";
    TWL_ENDLESS_NOT_LAST = 103, "an endless step cannot be followed, repeated or played from its end";
    TWL_TOO_DEEP = 104, "steps are nested more than 8 deep";
    TWL_TOO_MANY_STEPS = 105, "the recipe has more than 4096 steps and goals";
    TWL_TOO_LONG = 106, "a tween may last 8.2 hours, a move 5, and a delay or one pass of a recipe 16.5";
    TWL_INVALID_STEP = 107, "the recipe is malformed";

    TWL_STALE_POSE = 115, "the pose has been removed, or was never this animator's";
    TWL_UNKNOWN_JOINT = 116, "the rig has no such joint";

    TWL_SNAPSHOT_DAMAGED = 120, "the snapshot is truncated or damaged";
    TWL_SNAPSHOT_FOREIGN = 121, "the snapshot is from another build or scalar, or has other capacities";

    TWL_FULL_NODES = 140, "no room for another node";
    TWL_FULL_FIELDS = 141, "no room for another field";
    TWL_FULL_SCENES = 142, "no room for another scene";
    TWL_FULL_STACK = 143, "no room for another scene on the stack";
    TWL_FULL_MACHINES = 144, "no room for another state machine";
    TWL_FULL_STATES = 145, "no room for another state";
    TWL_FULL_RUNS = 146, "no room for another active state";
    TWL_FULL_RULES = 147, "no room for another transition rule";
    TWL_FULL_SPRITES = 148, "no room for another sprite";
    TWL_FULL_REQUESTS = 149, "no room for another sprite request";
    TWL_FULL_GAUGES = 150, "no room for another gauge";

    TWL_STALE_NODE = 160, "the node has been removed, or was never this stage's";
    TWL_STALE_SCENE = 161, "the scene has been removed, or was never this stage's";
    TWL_STALE_MACHINE = 162, "the state machine has been removed, or was never this stage's";
    TWL_STALE_SPRITE = 163, "the sprite has been removed, or was never this stage's";
    TWL_STALE_GAUGE = 164, "the gauge has been removed, or was never this stage's";

    TWL_NOT_A_STAGE = 180, "the animator did not come from twl_stage_init";
    TWL_UNKNOWN_NODE = 181, "there is no such node";
    TWL_UNKNOWN_ACTION = 182, "the stage has no such action";
    TWL_UNKNOWN_CLIP = 183, "the bank has no such clip";
    TWL_UNKNOWN_PREFAB = 184, "the bank has no prefab of a name that is referred to";
    TWL_UNKNOWN_IMAGE = 185, "the bank has no such image";
    TWL_UNKNOWN_STATE = 186, "the machine has no such state";
    TWL_NO_CLIP = 187, "the node is playing no clip";
    TWL_NOT_A_SPRITE_CLIP = 189, "a sprite's clip must be timed, last some time, and have one channel";
    TWL_CIRCULAR_PREFAB = 190, "prefabs refer to each other in a circle";
    TWL_PREFAB_TOO_DEEP = 191, "references to prefabs are nested more than 8 deep";
    TWL_INVALID_PARENT = 192, "a node cannot move below itself, or to another clock";
    TWL_SCENE_ROOT = 193, "the root or the clock of a scene, modal or fader goes only with that";
    TWL_SCENE_IN_USE = 194, "the scene is in use";
    TWL_LAST_SCENE = 195, "the last scene on the stack cannot be closed";
    TWL_NO_MODAL = 196, "there is no such modal to hide";
    TWL_NO_REFEREE = 197, "a rule is to ask the referee, and the stage has none";
    TWL_INVALID_RANGE = 198, "a gauge's range must not fall, nor its step be negative";
    TWL_NO_INPUT = 199, "the gauge is read-only, or its node takes no input";
    TWL_NO_NODE = 200, "the sprite is at home on a clock, and has no node to be hidden with";
    TWL_OUTSIDE_CLOCK = 201, "the clock must run inside that of the node or scene: make that its parent";
    TWL_TOO_MANY_OFFSETS = 202, "a layout takes at most 65,535 offsets";

    TWL_MISFIT_FADE_HOLD = 219, "a clip cannot both fade in and hold its first values";
    TWL_MISFIT_GROUP_DURATION = 220, "a cue or a group takes no duration: it lasts as long as its steps";
    TWL_MISFIT_GROUP_EASING = 221, "a wait, a cue or a group takes no easing, spring, fling, bounce or move: give it to the steps that move";
    TWL_MISFIT_GROUP_STYLE = 222, "a wait, a cue or a group cannot be rounded, a colour, a rotation or an angle: give that to the steps that move";
    TWL_MISFIT_TWO_STYLES = 223, "a step can be only one of rounded, a colour, a rotation and an angle";
    TWL_MISFIT_TURN = 224, "an angle's whole turn must be above 0";
    TWL_MISFIT_ROTATION_WIDTH = 225, "a rotation must have four goals: x, y, z and w";
    TWL_MISFIT_ROTATION_BY = 226, "a rotation cannot be moved by an amount: give the rotation to turn to";
    TWL_MISFIT_ROTATION_THROW = 227, "a rotation takes an easing or a spring, but no fling, bounce or move";
    TWL_MISFIT_PATH_STYLE = 228, "a path may be rounded, but cannot be a colour, a rotation or an angle";
    TWL_MISFIT_PATH_THROW = 229, "a path takes an easing, but no spring, fling, bounce or move";
    TWL_MISFIT_PATH_POINTS = 230, "a path needs a start and then three points for each of 1 to 256 curves";
    TWL_MISFIT_HEADING = 231, "only a path has a heading";
    TWL_MISFIT_VELOCITY = 232, "only a spring, a fling, a bounce or a move takes a velocity";
    TWL_MISFIT_THROW_DURATION = 233, "a spring, a fling, a bounce or a move takes no duration: it works out its own";
    TWL_MISFIT_STOPS = 234, "an easing may have 65535 stops at most";
    TWL_MISFIT_RECIPE_FADE = 235, "only a timed clip takes a fade, and this is a recipe";
    TWL_MISFIT_CLIP_SLOTS = 236, "only a recipe takes slots, and this is a clip";
    TWL_MISFIT_PHYSICS_FADE = 237, "a physics clip takes no fade: it keeps its own inertia";
    TWL_MISFIT_PHYSICS_REPEAT = 238, "a physics clip takes no repeat or yoyo: its keys say where it loops";
    TWL_MISFIT_PHYSICS_REVERSE = 239, "a physics clip cannot be reversed";
    TWL_MISFIT_PHASE = 240, "only a timed clip can be played in phase";
    TWL_MISFIT_STATE_LEADERS = 241, "a state cannot be played after or with other playbacks: apply states in turn";
    TWL_MISFIT_STATE_KEEP = 242, "a state takes no keep: its machine reports how it ended";
    TWL_MISFIT_STATE_CLOCK = 243, "a state takes no clock but its machine's: make the machine on that clock";
    TWL_MISFIT_NODE_CLOCK = 244, "a node's clip takes no clock but the node's";
    TWL_MISFIT_NODE_LEADER = 245, "a node's clip cannot be played after or with the clip that it replaces";
    TWL_MISFIT_GAP = 246, "only steps in parallel take a gap";
    TWL_MISFIT_GOAL_VELOCITY = 247, "only a step of one goal takes a velocity: give one to each of several goals";
    TWL_MISFIT_POSE_PHYSICS = 248, "only a timed clip plays on a pose";
    TWL_MISFIT_BLEND_COUNT = 249, "a blend has from 1 to 16 clips";
    TWL_MISFIT_BLEND_ORDER = 250, "the positions of a blend's clips must rise";
    TWL_MISFIT_BLEND_BANKS = 251, "a blend's clips must be of one bank";
    TWL_MISFIT_MASK_LENGTH = 252, "a mask must have a weight for each joint";
    TWL_MISFIT_MASK_WEIGHT = 253, "a mask's weights must be from 0 to 1";
    TWL_MISFIT_NO_ROOT_MOTION = 254, "the pose was given no joint for root motion";
}

export!(
    /// What a `twl_status` means, in a string that lasts for ever.
    fn twl_status_message(status: u32) -> *const c_char {
        message_of(status).as_ptr().cast()
    }
);

impl fmt::Display for twl_status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(message_of(*self as u32).trim_end_matches('\0'))
    }
}
