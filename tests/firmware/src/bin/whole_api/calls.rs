//! Calls every public function of the core, with arguments that the optimiser knows nothing about.
//!
//! The images are linked and never run. `test_whole_api.py` fails if a function is missing here.

#![allow(dead_code, reason = "not every image calls every group")]

use core::hint::black_box;
use core::str::FromStr;

use tweenlet::clip::*;
use tweenlet::math::*;
use tweenlet::play::{self, *};
use tweenlet::stage::{self, *};

use crate::unknown::{Call, Exhaust, ExhaustIfOk, Keep, unknown};

/// Calls each type's functions. One with an `impl Trait` parameter lists its parameters' types, as far as it must.
macro_rules! call {
    ($($owner:ty: $($function:ident $(<$scalar:ty>)? $(($($parameter:ty),*))?)*;)*) => {
        $($(apart(|| (&mut call!(@ <$owner>::$function $(::<$scalar>)? $(, $($parameter),*)?)).exhaust());)*)*
    };
    (@ $function:expr) => { $function.call_with_unknowns() };
    (@ $function:expr, $($parameter:ty),*) => { $function($(unknown::<$parameter>()),*) };
}

/// Keeps each call in a function of its own, which is quicker to compile than one huge one.
fn apart(call: fn()) {
    black_box(call)();
}

type Animator<S> = play::Animator<S, Slices<'static, 'static>, AnyHost<S>>;
type Stage<S> = stage::Stage<S, Slices<'static, 'static>, AnyHost<S>>;
type Each<T> = core::iter::Copied<core::slice::Iter<'static, T>>;
type Shifts = fn(Shift) -> i32;

struct AnyHost<S: 'static>(&'static mut dyn Host<S>);

impl<S> Host<S> for AnyHost<S> {
    fn read(&self, variable: u32) -> Option<S> {
        self.0.read(variable)
    }

    fn write(&mut self, variable: u32, value: S) {
        self.0.write(variable, value);
    }

    fn ease(&self, function: u32, x: S) -> S {
        self.0.ease(function, x)
    }
}

/// The functions that take or give an `f64` in either scalar.
pub fn call_conversions() {
    call! {
        Factor: new to_f64;
        FineTicks: from_seconds;
        Ticks: from_seconds to_seconds;
        f32: from_f64 to_f64;
        Q16: from_f64 to_f64;
    }
}

/// The bank writer and the easing parser.
pub fn call_authoring<S: Scalar>() {
    call! {
        BankWriter<S>: new set_strings(_, Each<&str>) set_images(_, Each<Image>) add_sprite_clip begin_clip finish
            add_prefab(_, _, _, Each<PrefabNode<S>>) add_timed_track(_, _, _, Each<TimedKey<S>>)
            add_physics_track(_, _, _, Each<PhysicsKey<S>>) add_rig(_, _, Each<Joint<S>>, Each<&[SkinJoint<S>]>)
            add_compact_tracks(_, _, Each<CompactTrack<S>>);
        CompactKeys: new holds;
        CompactTrack<S>: new;
        Joint<S>: new morph_weights;
        ClipDraft: timed physics new delay starts_paused loops priority labels cues;
        SpriteDraft<S>: new direction loops priority;
        Easing<S>: parse;
        EasingBuf<S>: from_str as_easing;
        PhysicsKey<S>: new mode jump speed shift action;
        TimedKey<S>: new(_, &[S]) shape(_, Shape<S>);
        SceneSettings: new kept background fader;
        Image: new sheet trimmed;
    }
}

/// All the others.
pub fn call_playing<S: Scalar>() {
    black_box((rgb565::<S>(unknown()), rgb888::<S>(unknown())));
    black_box((hsv::<S>(unknown()), luminance::<S>(unknown()), pwm::<S>(unknown(), unknown())));
    black_box((unpack_color::<S>(unknown()), parse_color::<S>(unknown()).ok()));
    black_box((to_u8::<S>(unknown()), to_u16::<S>(unknown()), to_i16::<S>(unknown())));
    call! {
        Bounce<S>: new;
        Move<S>: new jerk;
        CubicBezier<S>: new points;
        Curve: code from_code name;
        Easing<S>: at at_each;
        Factor: from_bits to_bits;
        FineTicks: new;
        Fling<S>: new;
        Jump: code from_code;
        Rect<S>: union;
        ScalarKind: of_bank;
        Smoothing: new preset power damp;
        Spring<S>: new with_duration;
        SpringValue<S>: at_rest aim throw advance value velocity is_resting;
        Steps: new count jump;
        Stop<S>: new input output;
        Stops<S>: new as_slice;
        Ticks: new from_millis to_millis get;
        Transform<S>: apply then bounds covers;
        TweenValue<S>: new curve at value advance aim is_resting;

        Action<S>: new name arguments branches eq(&Action<S>, &Action<S>);
        Bank<S>: parse baked as_bytes clips clip prefabs prefab images image strings string rigs rig;
        Clip<S>: name kind delay starts_paused loops priority width tracks track labels label cues bank sample
            sample_mixed;
        ClipCursor: new advance<S> time is_resting<S>;
        Contents: new timed_clips physics_clips splines rotations;
        Mark: new name time;
        Motion<S>: value time is_resting;
        PhysicsTrack<S>: keys start(_, Shifts) step(_, _, Shifts) jump route;
        Prefab<S>: name scene_settings nodes bank;
        PrefabNode<S>: new with_reference with_clip with_properties depth name reference clip properties;
        Property: name from_name default_value<S>;
        Rig<S>: name joint_count find_joint morph_count skin_count bank joint_at skin_at branch sample world_matrices
            skinning_matrices pose_tracks;
        Shift: amount draw;
        TimedTrack<S>: keys value sample sample_each;
        Track<S>: name kind width channels timed physics;
        ValueKind: is_discrete;
        Values<S>: iter;

        ActionId: to_bits from_bits;
        ArrayAnimator<S, 64>: new;
        SliceAnimator<S>: new with_host(_, AnyHost<S>);
        Animator<S>: advance carry next_event set_event_mask allow_avx2 take_dropped_events next_wake set_seed capacity host host_mut
            add_bank add_baked_bank remove_bank replace_bank uses_bank cue_name action snapshot_size snapshot restore checksum
            add_channel add_channels remove_channel value values value_ahead set_value set_values velocity final_value owner
            changed set_limits set_resolution set_flag bind unbind
            add_clock add_presentation_clock remove_clock clear_clock pause_clock resume_clock set_clock_speed
            set_clock_cap set_clock_parent clock_status
            add_pose add_layer remove_pose play_on_pose play_blend pose_playback local_transforms morph_weights
            local_transforms_ahead morph_weights_ahead
            take_root_motion
            play play_with play_clip pause resume set_speed reverse cancel stop finish advance_to_end
            seek(_, _, u64) advance_to(_, _, u64) goto goto_fading goto_recursive release set_locked forget status clip
            track_time;
        Capacity: new channels playbacks events clocks flags tracks steps bindings limits changes tag words;
        Channel: slot index;
        Counter: new;
        CueId: to_bits from_bits;
        Goal<S>: to from from_to by velocity;
        LayerOptions<S>: new weight mask additive;
        MainLoop<Animator<S>>: new set_frame_rate at frame sleep_time into_inner;
        MainLoop<Stage<S>>: at;
        ManualTicker: new now carry step_by step_to;
        Options: new delay repeat forever yoyo speed reversed paused keep clock policy priority fade slots after with
            hold_start in_phase;
        Playback: id;
        PoseOptions: new root_motion root_turn root_height;
        Step<S>: to from from_to by one all path wait cue sequence parallel stagger over curve ease ease_by_host spring
            fling bounce moving rounded color rotation angle heading delay repeat forever yoyo tag hold_start;
        Ticker: millis micros max_rate step;

        Effect<S>: fade_in fade_out scale_in scale_out slide_in slide_out pulse over curve recipe goal;
        GaugeOptions<S>: new step trail read_only;
        LayoutOptions<S>: new ahead offsets;
        Needs: of_clip<S> of_prefab(&Prefab<S>, _, fn(&Clip<S>) -> Needs);
        Offset<S>: new position rotation scale alpha;
        Request: new lifetime forever priority;
        ArrayStage<S, 64>: new;
        SliceStage<S>: new with_host(_, AnyHost<S>);
        Stage<S>: advance next_wake capacity snapshot_size snapshot restore checksum uses_bank replace_bank remove_clock
            clock(_, Home) play_on(_, Home, _, _) delay(_, Home, _, _)
            add_node(_, Home, _) remove_node set_parent(_, _, Home) parent children find_node(_, Home, _)
            instantiate(_, Home, _) property set_property channel set_image node_bank
            play_clip_on clip_channels node_playback playback_node track_channel
            run_action set_action_bank action_bank goto_tree(_, Home, _) pause_tree(_, Home) resume_tree(_, Home)
            layout layout_with views view take_changes node_at takes_input logical_transform
            add_scene add_scene_from remove_scene set_scene_kept scene_root scene_state shown_scene active_scene
            show_scene replace_scene close_scene close_all_scenes scene_stack show_modal hide_modal modals
            set_screen_size set_default_fader set_scene_fader set_loading covering_fader is_covered skip_faders
            add_machine(_, Home) remove_machine define_state(_, _, State, _, _) define_clip_state(_, _, State, _, _, _)
            define_pose_state(_, _, State, _, _, _) define_blend_state(_, _, State, _, _, _, _)
            name_state set_rest set_rule(_, _, State, State, Rule) set_referee transition apply_state(_, _, State) apply_states
            set_state_held(_, _, State, _) stop_state(_, _, State, _) clear_states active_states state_playback(_, _, State)
            add_sprite(_, Home, _, _) remove_sprite request_clip switch_clip set_idle_clip dequeue_clip dequeue_priority
            dequeue_all set_frozen_while_hidden is_queued sprite_status
            add_gauge(_, Home, _, _) remove_gauge gauge_value set_gauge play_gauge input_gauge set_gauge_options;
        StageCapacity: new nodes fields scenes stack machines states runs rules sprites requests gauges words;
        StageEvent<S>: from(Notice);
        State: named to_bits from_bits;
        StateName: from(&str);
        Transition: built_in;
    }
}
