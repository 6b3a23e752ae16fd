// The robot's world. It knows nothing of SDL.

#pragma once

#include "tweenlet.hpp"

class Game {
public:
    static constexpr int width = 160, height = 90, most_nodes = 16;

    Game();

    // -1 is to the left, 1 to the right, and 0 stops.
    void walk(float direction);
    void jump();
    void hurt();
    void advance(twl::Duration time);

    const twl::Stage<> &stage() const { return stage_; }
    const twl::Bank<> &bank() const { return bank_; }
    uint32_t background() const { return bank_.prefab("yard")->scene.background; }

private:
    void define_states();
    void enter();

    twl::Bank<> bank_;
    twl::Stage<> stage_;
    twl::Node robot_{}, bar_{};
    twl::Machine states_{};
    twl::Sprite sprite_{};
    twl::Gauge health_{};
};
