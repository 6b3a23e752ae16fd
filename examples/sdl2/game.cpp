#include "game.hpp"

#include <cstdio>
#include <utility>

#include "robot.h"

using namespace std::chrono_literals;

namespace {

constexpr float full_health = 40, damage = 10;

twl::StageCapacity room() {
    const auto animator = twl::Capacity().channels(64).playbacks(24).tracks(64).steps(32).events(32).clocks(2);
    const auto tree = twl::StageCapacity(animator).nodes(Game::most_nodes).fields(16).scenes(1);
    return tree.machines(2).states(6).rules(4).sprites(1).requests(4).gauges(1);
}

// For a call that names a clip, which an edit may have taken away.
bool check(twl::Status status) {
    if (!status) std::fprintf(stderr, "robot: %s\n", status.message());
    return status.ok();
}

} // namespace

Game::Game(twl_counter milliseconds)
    : bank_(*twl::Bank<>::load(robot_bank)), stage_(*twl::Stage<>::create(room())), loop_(stage_, milliseconds) {
    stage_.add_bank(bank_).must();
    const twl::Scene yard = *stage_.add_scene(*bank_.prefab(ROBOT_PREFAB_YARD));
    stage_.show_scene(yard, TWL_FADER_NONE).must();
    robot_ = *stage_.find_node(yard, "robot");
    bar_ = *stage_.find_node(yard, "health");
    button_ = *stage_.find_node(yard, "heal");

    const twl::Channel<> image = *stage_.channel(robot_, TWL_PROPERTY_IMAGE);
    sprite_ = *stage_.add_sprite(robot_, image, *bank_.clip(ROBOT_CLIP_ROBOT_IDLE));
    health_ = *stage_.add_gauge(bar_, twl::GaugeOptions<>(0, full_health).trail(400ms), full_health);
    define_states();
    define_button();
    read_bank();
    enter();
}

// States move the robot's offsets, so they leave its real position to the game.
void Game::define_states() {
    states_ = *stage_.add_machine(robot_);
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

// Held states undo themselves, so the button looks right whichever ends first.
void Game::define_button() {
    button_states_ = *stage_.add_machine(button_);
    const twl::Channel<> x = *stage_.channel(button_, TWL_PROPERTY_OFFSET_SCALE_X);
    const twl::Channel<> y = *stage_.channel(button_, TWL_PROPERTY_OFFSET_SCALE_Y);
    const auto grow = [&](float scale) { return twl::to(x, scale).over(100ms).along_with(twl::to(y, scale).over(100ms)); };
    stage_.define_state(button_states_, "hover", grow(1.5f)).must();
    stage_.define_state(button_states_, "pressed", grow(1.25f), twl::Options().priority(1)).must();
    for (const char *state : {"hover", "pressed"}) stage_.set_state_held(button_states_, state).must();
}

// The states are defined for each edition, which gives channels to the tracks that are new.
void Game::read_bank() {
    if (const auto yard = bank_.prefab(ROBOT_PREFAB_YARD)) background_ = yard->scene.background;
    for (const char *name : {ROBOT_CLIP_JUMP, ROBOT_CLIP_HURT}) {
        const auto clip = bank_.clip(name);
        if (!clip) continue;
        std::vector<twl::Channel<>> channels(clip->width);
        if (!check(stage_.clip_channels(robot_, *clip, channels))) continue;
        check(stage_.define_state(states_, name, *clip, channels, twl::Options().fade(100ms)));
    }
}

std::optional<std::string_view> Game::reload(std::vector<uint8_t> bytes) {
    const auto edition = twl::Bank<>::load(bytes);
    if (!edition) return edition.message();
    if (!edition->clip(ROBOT_CLIP_ROBOT_IDLE)) return "it has no clip " ROBOT_CLIP_ROBOT_IDLE;
    if (const twl::Status replaced = stage_.replace_bank(bank_, *edition); !replaced) return replaced.message();
    // Only now are the old bytes free. Moving a vector leaves its own where they are.
    bank_ = *edition;
    bank_bytes_ = std::move(bytes);
    read_bank();
    return std::nullopt;
}

bool Game::apply(twl::State state) {
    const twl::Result<bool> is_accepted = stage_.apply_state(states_, state);
    return check(is_accepted) && *is_accepted;
}

void Game::enter() {
    stage_.set_gauge(health_, TWL_GAUGE_LOGICAL, full_health).must();
    apply("enter");
}

void Game::walk(float direction) {
    stage_.set_property(robot_, TWL_PROPERTY_SPEED_X, direction).must();
    if (direction == 0) {
        check(stage_.dequeue_clip(sprite_, "walk"));
        return;
    }
    stage_.set_property(robot_, TWL_PROPERTY_SCALE_X, direction).must();
    check(stage_.request_clip(sprite_, {"run", "walk"}, twl::Request().forever()));
}

void Game::jump() {
    if (apply("jump")) check(stage_.request_clip(sprite_, {"jump"}));
}

void Game::hurt() {
    if (!apply("hurt")) return;
    check(stage_.request_clip(sprite_, {"hurt"}));
    stage_.set_gauge(health_, TWL_GAUGE_LOGICAL, *stage_.gauge_value(health_, TWL_GAUGE_LOGICAL) - damage).must();
}

void Game::point_at(float x, float y) {
    const bool is_over = stage_.node_at(x, y).value_or({}) == button_;
    if (is_over == std::exchange(is_button_hovered_, is_over)) return;
    if (is_over) return twl::Status(stage_.apply_state(button_states_, "hover")).must();
    stage_.stop_state(button_states_, "hover", TWL_STOP_AT_CURRENT).must();
}

void Game::set_pointer_down(bool is_down) {
    if (!is_down) return stage_.stop_state(button_states_, "pressed", TWL_STOP_AT_CURRENT).must();
    if (!is_button_hovered_) return;
    stage_.apply_state(button_states_, "pressed").must();
    stage_.set_gauge(health_, TWL_GAUGE_LOGICAL, full_health).must();
}

void Game::frame() {
    loop_.frame().must();
    for (const twl::Event &event : stage_.events()) {
        const auto told = stage_.stage_event(event);
        if (!told || told->kind != TWL_STAGE_STATE_ENDED || told->machine != states_) continue;
        if (twl::State(told->state) == "exit") {
            enter();
        } else if (*stage_.gauge_value(health_, TWL_GAUGE_LOGICAL) == 0) {
            apply("exit");
        }
    }

    const float x = *stage_.property(robot_, TWL_PROPERTY_X);
    if (x < 0 || x > Game::width) stage_.set_property(robot_, TWL_PROPERTY_X, x < 0 ? Game::width : 0).must();
    stage_.set_property(bar_, TWL_PROPERTY_WIDTH, *stage_.gauge_value(health_, TWL_GAUGE_DISPLAYED)).must();
    stage_.layout().must();
}
