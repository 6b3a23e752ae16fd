// What one player alone sees: the world between two of its frames, and a fighter that swells under the pointer.

#pragma once

#include "world.hpp"

// Its motion is on a second animator, which is never saved or compared. So a rollback does not rewind it, and peers
// need not agree on it.
class Screen {
public:
    using View = twl::View<twl::Q16>;

    Screen() : local_(*twl::Animator<twl::Q16>::create(twl::Capacity().channels(2).playbacks(4).steps(4))) {
        local_.set_event_mask(0).must();
        for (Hover &hover : hovers_) hover.scale = *local_.add_channel(1);
    }

    // It finds what was last drawn there.
    void point_at(World &world, twl::Q16 x, twl::Q16 y) {
        const twl::Node found = world.stage().node_at(x, y).value_or({});
        for (size_t player : {0u, 1u}) {
            Hover &hover = hovers_[player];
            if (hover.is_on == (found == world.fighter(player))) continue;
            hover.is_on = !hover.is_on;
            local_.play(twl::to(hover.scale, hover.is_on ? 1.25 : 1.0).over(150ms)).must();
        }
    }

    // What to draw, `elapsed` after the last time, with the world `ahead` of its latest frame.
    twl::Span<View> views(World &world, twl::Ticks elapsed, twl::Ticks ahead) {
        local_.advance(elapsed).must();
        twl::Offset<twl::Q16> offsets[2];
        for (size_t player : {0u, 1u}) {
            offsets[player] = twl::Offset<twl::Q16>(world.fighter(player)).scale(scale(player), scale(player));
        }
        world.stage().layout(ahead, offsets).must();
        return *world.stage().views(views_);
    }

    twl::Q16 scale(size_t player) const { return *local_.value(hovers_[player].scale); }

private:
    struct Hover {
        twl::Channel<twl::Q16> scale;
        bool is_on = false;
    };

    twl::Animator<twl::Q16> local_;
    Hover hovers_[2];
    View views_[World::most_nodes];
};
