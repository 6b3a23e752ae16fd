// The robot's world. It knows nothing of SDL.

#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "tweenlet.hpp"

class Game {
public:
    static constexpr int width = 160, height = 90, most_nodes = 24;

    explicit Game(twl_counter milliseconds);

    // -1 is to the left, 1 to the right, and 0 stops.
    void walk(float direction);
    void jump();
    void hurt();
    void point_at(float x, float y);
    void set_pointer_down(bool is_down);

    // Catches up with the counter, and lays the stage out.
    void frame();
    // In milliseconds, until the next frame is due.
    uint32_t sleep_time() { return *loop_.sleep_time(); }

    // Goes on with a new edition of the bank. If it cannot, it changes nothing and returns why.
    std::optional<std::string_view> reload(std::vector<uint8_t> bytes);

    const twl::Stage<> &stage() const { return stage_; }
    const twl::Bank<> &bank() const { return bank_; }
    uint32_t background() const { return background_; }

private:
    void define_states();
    void define_button();
    void read_bank();
    void enter();
    bool apply(twl::State state);

    // Empty while the bank is the one that is baked into the program.
    std::vector<uint8_t> bank_bytes_;
    twl::Bank<> bank_;
    twl::Stage<> stage_;
    twl::MainLoop loop_;
    uint32_t background_ = 0;
    bool is_button_hovered_ = false;
    twl::Node robot_{}, bar_{}, button_{};
    twl::Machine states_{}, button_states_{};
    twl::Sprite sprite_{};
    twl::Gauge health_{};
};
