// The simulation that peers share: two fighters, with slow motion and hit-stop.

#pragma once

#include <array>

#include "tweenlet.hpp"

using namespace std::chrono_literals;

enum class Input { nothing, advance, retreat, jump, strike, slow_motion };
using Inputs = std::array<Input, 2>;

// All that changes is in the stage, timers too, so a snapshot of that is one of the game. Handles stay good across one.
class World {
public:
    using Stage = twl::Stage<twl::Q16>;

    static constexpr twl::Ticks frame_time = twl::PhysicsSteps(1);
    static constexpr int most_nodes = 3;

    World() : stage_(*Stage::create(room())), arena_(*stage_.add_scene()), clock_(*stage_.clock(arena_)) {
        stage_.show_scene(arena_, TWL_FADER_NONE).must();
        fighters_ = {add_fighter(40), add_fighter(120)};
    }

    void play_frame(Inputs inputs) {
        for (uint32_t player : {0u, 1u}) obey(player, inputs[player]);
        // Events come again in a replay. Act on those that change the game, and hold back sounds until a frame is certain.
        const auto on_event = [&](const twl::Event &event) {
            if (event.kind != TWL_EVENT_CUE) return;
            if (event.tag == slow_motion_ends) return stage_.set_clock_speed(clock_, 1).must();
            stage_.resume_clock(fighters_[event.tag].clock).must();
        };
        stage_.advance(frame_time, on_event).must();
    }

    Stage &stage() { return stage_; }
    twl::Node fighter(size_t player) const { return fighters_[player].node; }

private:
    // A timer's tag is this, or the player whose hit-stop ends.
    static constexpr uint32_t slow_motion_ends = 2;

    struct Fighter {
        twl::Clock clock;
        twl::Node node;
        twl::Channel<twl::Q16> x, y;
        twl::Machine states;
        twl::Q16 corner;
    };

    static twl::StageCapacity room() {
        const auto animator = twl::Capacity().channels(6).playbacks(12).steps(12).events(16).clocks(4);
        return twl::StageCapacity(animator).nodes(most_nodes).fields(2).scenes(1).machines(2).states(2).runs(4);
    }

    // Its clock runs inside the arena's. So its motions and states slow down with that, and can also stop by themselves.
    Fighter add_fighter(twl::Q16 corner) {
        const twl::Clock clock = *stage_.add_clock();
        stage_.set_clock_parent(clock, clock_).must();
        const twl::Node node = *stage_.add_node({arena_, clock});
        stage_.set_property(node, TWL_PROPERTY_X, corner).must();
        stage_.set_property(node, TWL_PROPERTY_WIDTH, 16).must();
        stage_.set_property(node, TWL_PROPERTY_HEIGHT, 24).must();

        const twl::Machine states = *stage_.add_machine(node);
        const auto flash = twl::from_to(*stage_.channel(node, TWL_PROPERTY_OFFSET_ALPHA), 0.25, 1).over(200ms);
        stage_.define_state(states, "hurt", flash).must();
        return {clock, node, *stage_.channel(node, TWL_PROPERTY_X), *stage_.channel(node, TWL_PROPERTY_Y), states, corner};
    }

    void obey(uint32_t player, Input input) {
        const Fighter &own = fighters_[player];
        const auto play = [&](const auto &recipe) { stage_.play_on(own.node, recipe).must(); };
        switch (input) {
        case Input::nothing: return;
        case Input::advance: return play(twl::to(own.x, *stage_.value(fighters_[1 - player].x)).spring(120, 14));
        case Input::retreat: return play(twl::to(own.x, own.corner).over(500ms));
        case Input::jump: return play(twl::to(own.y, 0).velocity(-300).bounce(900, 0.4));
        case Input::strike: return hit(1 - player);
        case Input::slow_motion: return slow_down();
        }
    }

    // The timer is on the arena's clock, so slow motion draws a hit-stop out too.
    void hit(uint32_t player) {
        const Fighter &struck = fighters_[player];
        if (stage_.clock_status(struck.clock)->is_paused) return;
        stage_.apply_state(struck.states, "hurt").must();
        stage_.pause_clock(struck.clock).must();
        stage_.delay(arena_, 100ms, player).must();
    }

    // This timer is on the main clock, which does not slow down.
    void slow_down() {
        if (stage_.clock_status(clock_)->speed != TWL_Q16(1)) return;
        stage_.set_clock_speed(clock_, 0.25).must();
        stage_.delay(twl::Clock{}, 500ms, slow_motion_ends).must();
    }

    Stage stage_;
    twl::Scene arena_;
    twl::Clock clock_;
    std::array<Fighter, 2> fighters_{};
};
