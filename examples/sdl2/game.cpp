#include "game.hpp"

#include <vector>

#include "robot.h"

using namespace std::chrono_literals;

namespace {

constexpr float full_health = 40, damage = 10;

twl::StageCapacity room() {
    const auto animator = twl::Capacity().channels(24).playbacks(16).tracks(24).steps(16).events(32).clocks(2);
    const auto tree = twl::StageCapacity(animator).nodes(Game::most_nodes).fields(8).scenes(1);
    return tree.machines(1).states(4).rules(4).sprites(1).requests(4).gauges(1);
}

} // namespace

Game::Game() : bank_(*twl::Bank<>::load(robot_bank)), stage_(*twl::Stage<>::create(room())) {
    stage_.add_bank(bank_).must();
    const twl::Scene yard = *stage_.add_scene(*bank_.prefab(ROBOT_PREFAB_YARD));
    stage_.show_scene(yard, TWL_FADER_NONE).must();
    robot_ = *stage_.find_node(yard, "robot");
    bar_ = *stage_.find_node(yard, "health");

    const twl::Channel<> image = *stage_.channel(robot_, TWL_PROPERTY_IMAGE);
    sprite_ = *stage_.add_sprite(robot_, image, *bank_.clip(ROBOT_CLIP_ROBOT_IDLE));
    health_ = *stage_.add_gauge(bar_, twl::GaugeOptions<>(0, full_health).trail(400ms), full_health);
    define_states();
    enter();
}

// States move the robot's offsets, so they leave its real position to the game.
void Game::define_states() {
    states_ = *stage_.add_machine(robot_);
    for (const char *name : {ROBOT_CLIP_JUMP, ROBOT_CLIP_HURT}) {
        const twl::Clip<> clip = *bank_.clip(name);
        std::vector<twl::Channel<>> channels(clip.width);
        stage_.clip_channels(robot_, clip, channels).must();
        stage_.define_state(states_, name, clip, channels, twl::Options().fade(100ms)).must();
    }
    const twl::Channel<> y = *stage_.channel(robot_, TWL_PROPERTY_OFFSET_Y);
    const twl::Channel<> alpha = *stage_.channel(robot_, TWL_PROPERTY_OFFSET_ALPHA);
    const auto drop = twl::from_to(y, -80, 0).bounce(900, 0.3f).along_with(twl::to(alpha, 1).over(0s));
    stage_.define_state(states_, "enter", drop).must();
    stage_.define_state(states_, "exit", twl::Effect<>::fade_out(alpha).over(600ms)).must();

    for (const char *active : {"enter", "jump", "hurt"}) {
        stage_.set_rule(states_, active, "jump", TWL_TRANSITION_BLOCK).must();
    }
    stage_.set_rule(states_, "hurt", "hurt", TWL_TRANSITION_BLOCK).must();
}

void Game::enter() {
    stage_.set_gauge(health_, TWL_GAUGE_LOGICAL, full_health).must();
    stage_.apply_state(states_, "enter").must();
}

void Game::walk(float direction) {
    stage_.set_property(robot_, TWL_PROPERTY_SPEED_X, direction).must();
    if (direction == 0) return stage_.dequeue_clip(sprite_, "walk").must();
    stage_.set_property(robot_, TWL_PROPERTY_SCALE_X, direction).must();
    stage_.request_clip(sprite_, {"run", "walk"}, twl::Request().forever()).must();
}

void Game::jump() {
    if (*stage_.apply_state(states_, "jump")) stage_.request_clip(sprite_, {"jump"}).must();
}

void Game::hurt() {
    if (!*stage_.apply_state(states_, "hurt")) return;
    stage_.request_clip(sprite_, {"hurt"}).must();
    stage_.set_gauge(health_, TWL_GAUGE_LOGICAL, *stage_.gauge_value(health_, TWL_GAUGE_LOGICAL) - damage).must();
}

void Game::advance(twl::Duration time) {
    stage_.advance(time).must();
    for (const twl::Event &event : stage_.events()) {
        const auto told = stage_.stage_event(event);
        if (!told || told->kind != TWL_STAGE_STATE_ENDED) continue;
        if (twl::State(told->state) == "exit") {
            enter();
        } else if (*stage_.gauge_value(health_, TWL_GAUGE_LOGICAL) == 0) {
            stage_.apply_state(states_, "exit").must();
        }
    }

    const float x = *stage_.property(robot_, TWL_PROPERTY_X);
    if (x < 0 || x > Game::width) stage_.set_property(robot_, TWL_PROPERTY_X, x < 0 ? Game::width : 0).must();
    stage_.set_property(bar_, TWL_PROPERTY_WIDTH, *stage_.gauge_value(health_, TWL_GAUGE_DISPLAYED)).must();
    stage_.layout().must();
}
