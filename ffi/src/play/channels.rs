//! Channels: making, reading and writing them.

use tweenlet::math::Ticks;
use tweenlet::play::{Channel, Playback};

use crate::clip::clips::twl_clip;
use crate::clip::view::AnyView;
use crate::math::time::twl_ticks;
use crate::play::head::twl_animator;
use crate::pointers::list;

/// Values that lie in an animator.
#[repr(C)]
pub struct twl_span<S> {
    start: *const S,
    count: usize,
}

export!(
    /// Makes a channel.
    fn twl_add_channel<S>(animator: &mut twl_animator, value: S, channel: Out<Channel>) -> Outcome {
        channel.put(animator.typed_mut()?.add_channel(value)?)
    }

    /// Makes the channels to play a clip on, each at its track's first value.
    fn twl_add_channels(
        animator: &mut twl_animator,
        clip: &twl_clip,
        channels: &mut [Channel; width],
        width: usize,
    ) -> Outcome {
        let clip = clip.view()?;
        Ok(animator.untyped_for(clip.kind())?.add_channels(clip.for_animator(), channels)?)
    }

    /// Removes a channel, and cancels the playbacks that own it or are waiting to.
    fn twl_remove_channel(animator: &mut twl_animator, channel: Channel) -> Outcome {
        let animator = animator.untyped_mut()?;
        animator.remove_channel(channel)?;
        animator.host_mut().replace_variable(channel, None);
        Ok(())
    }

    /// Keeps what is read of a channel, and the variable that is bound to it, from `least` to `most`. The motion behind goes
    /// on beyond them. The capacity must have `limits`.
    fn twl_set_limits<S>(animator: &mut twl_animator, channel: Channel, least: S, most: S) -> Outcome {
        Ok(animator.typed_mut()?.set_limits(channel, least, most)?)
    }

    /// Says how fine a change of a channel matters: one of value / `resolution`, rounded with halves going up.
    /// `twl_changed` reports no other, `twl_next_wake` sleeps until the next, and a spring ends with its last. The
    /// capacity must have `limits`.
    fn twl_set_resolution<S>(animator: &mut twl_animator, channel: Channel, resolution: S) -> Outcome {
        Ok(animator.typed_mut()?.set_resolution(channel, resolution)?)
    }

    /// A channel's value, within its limits.
    fn twl_value<S>(animator: &twl_animator, channel: Channel, value: Out<S>) -> Outcome {
        value.put(animator.typed()?.value(channel)?)
    }

    /// Every channel's value, at its `index`, with no copying. The span is good until the next call that takes the
    /// animator as other than const.
    fn twl_values<S>(animator: &twl_animator, values: Out<twl_span<S>>) -> Outcome {
        let all = animator.typed()?.values();
        values.put(twl_span { start: all.as_ptr(), count: all.len() })
    }

    /// The values of the given channels.
    fn twl_gather<S>(
        animator: &twl_animator,
        channels: &[Channel; count],
        values: &mut [S; count],
        count: usize,
    ) -> Outcome {
        let animator = animator.typed()?;
        channels.iter().try_for_each(|&channel| animator.value(channel).map(drop))?;
        for (place, &channel) in values.iter_mut().zip(channels) {
            *place = animator.value(channel)?;
        }
        Ok(())
    }

    /// Writes a channel, and cancels its owner.
    fn twl_set_value<S>(animator: &mut twl_animator, channel: Channel, value: S) -> Outcome {
        Ok(animator.typed_mut()?.set_value(channel, value)?)
    }

    /// `twl_set_value` for each channel in turn, or for none.
    fn twl_set_values<S>(
        animator: &mut twl_animator,
        channels: &[Channel; count],
        values: &[S; count],
        count: usize,
    ) -> Outcome {
        Ok(animator.typed_mut()?.set_values(channels, values)?)
    }

    /// A channel's value up to a second from now, to draw between two frames of a simulation. It changes nothing. It
    /// follows the playback that owns the channel now, and links every kind of clip and key.
    fn twl_value_ahead<S>(animator: &twl_animator, channel: Channel, time: twl_ticks, value: Out<S>) -> Outcome {
        value.put(animator.typed()?.value_ahead(channel, Ticks::new(time))?)
    }

    /// How fast a channel is changing, in units a second. It comes from the curve, not from earlier frames.
    fn twl_velocity<S>(animator: &twl_animator, channel: Channel, velocity: Out<S>) -> Outcome {
        velocity.put(animator.typed()?.velocity(channel)?)
    }

    /// Where finishing its owner would leave a channel, or its value if it has none. A physics clip has no end.
    fn twl_final_value<S>(animator: &twl_animator, channel: Channel, value: Out<S>) -> Outcome {
        value.put(animator.typed()?.final_value(channel)?)
    }

    /// The playback that owns a channel. Its `id` is 0 if none does.
    fn twl_owner(animator: &twl_animator, channel: Channel, owner: Out<Playback>) -> Outcome {
        owner.put(animator.untyped()?.owner(channel)?.unwrap_or_default())
    }

    /// The channels that the latest advance changed, and how many those are. Unless the capacity has `changes`, any may
    /// have, and it gives them all. Room for every channel is always enough.
    fn twl_changed(animator: &twl_animator, channels: &mut [Channel; room], room: usize, count: Out<usize>) -> Outcome {
        count.put(list(|| Ok(animator.untyped()?.changed()), channels)?)
    }

    /// Gives a channel the name by which a clip's conditional goto reads it: as true unless it is 0.
    fn twl_set_flag(animator: &mut twl_animator, name: &str, channel: Channel) -> Outcome {
        Ok(animator.untyped_mut()?.set_flag(name, channel)?)
    }
);
