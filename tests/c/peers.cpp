// The rollback example's peers keep in step through a long match, whatever their screens and their network do.

#include <deque>
#include <optional>
#include <random>

#include "../../examples/rollback/peer.hpp"
#include "../../examples/rollback/screen.hpp"
#include "support.h"

namespace {

constexpr uint32_t frames = 20'000;

enum class Hovers { in_offsets, in_the_world };

// It draws at uneven times, moves its pointer at random, and gets its messages up to a quarter of a second late.
struct Seat {
    size_t player;
    twl::Ticks period;
    std::mt19937 dice{static_cast<uint32_t>(player)};
    Peer peer{player};
    Screen screen{};
    std::deque<std::pair<twl::Ticks, Input>> inbox{};
    twl::Ticks last{}, next{};
    uint32_t hovered_draws = 0, waits = 0;

    twl::Ticks below(twl::Ticks limit) { return twl::Ticks(dice() % limit.count()); }

    void refresh(const std::vector<Inputs> &script, Seat &other, Hovers hovers) {
        const twl::Ticks now = std::exchange(next, next + period / 2 + below(period));
        World &world = peer.world();
        for (; !inbox.empty() && inbox.front().first <= now; inbox.pop_front()) peer.hear(inbox.front().second);
        while (peer.played() < frames && peer.is_due(now)) {
            const Input input = script[peer.played()][player];
            other.inbox.emplace_back(now + below(250ms), input);
            peer.step(input);
        }
        waits += peer.played() == peer.certain() + Peer::window;

        screen.views(world, now - std::exchange(last, now), peer.ahead(now));
        if (below(200ms) < period) screen.point_at(world, 30 + dice() % 110, 12);
        hovered_draws += screen.scale(0) != 1 || screen.scale(1) != 1;
        if (hovers == Hovers::in_the_world) {
            world.stage().set_property(world.fighter(0), TWL_PROPERTY_OFFSET_SCALE_X, screen.scale(0)).must();
        }
    }
};

// The first frame at which the peers differ. They must also match a world that has every input on time, and is never drawn.
std::optional<uint32_t> first_desync(Hovers hovers) {
    std::mt19937 dice(7);
    const auto press = [&] { return dice() % 20 == 0 ? static_cast<Input>(1 + dice() % 5) : Input::nothing; };
    std::vector<Inputs> script(frames);
    for (Inputs &inputs : script) inputs = {press(), press()};

    World truth;
    Seat slow{0, twl::Ticks(1s) / 25}, fast{1, twl::Ticks(1s) / 90};
    for (uint32_t frame = 0; frame < frames; frame++) {
        while (std::min(slow.peer.certain(), fast.peer.certain()) <= frame) {
            slow.next < fast.next ? slow.refresh(script, fast, hovers) : fast.refresh(script, slow, hovers);
        }
        if (slow.peer.checksum_after(frame) != fast.peer.checksum_after(frame)) return frame;
        truth.play_frame(script[frame]);
        CHECK(hovers == Hovers::in_the_world || slow.peer.checksum_after(frame) == *truth.stage().checksum());
    }
    for (const Seat *seat : {&slow, &fast}) {
        CHECK(seat->peer.rollbacks() > 500 && seat->hovered_draws > 1000 && seat->waits > 0);
    }
    return std::nullopt;
}

double real(twl::Q16 number) { return number.bits / 65536.0; }

double height(World &world, size_t player) { return -real(*world.stage().property(world.fighter(player), TWL_PROPERTY_Y)); }

double height_of_jump(double frames_since) {
    const double seconds = frames_since / 60;
    return 300 * seconds - 900 * seconds * seconds / 2;
}

void wait(World &world, int count) {
    while (count-- > 0) world.play_frame({});
}

void a_hit_stops_one_fighter_for_longer_in_slow_motion() {
    World world;
    world.play_frame({Input::jump, Input::jump});
    world.play_frame({Input::strike, Input::slow_motion});
    wait(world, 23);
    NEAR(height(world, 0), height_of_jump(1 + 24 / 4.0));
    NEAR(height(world, 1), height_of_jump(1));
    wait(world, 10);
    NEAR(height(world, 0), height_of_jump(1 + 30 / 4.0 + 4));
    NEAR(height(world, 1), height_of_jump(1 + 6 / 4.0 + 4));
}

void a_screen_draws_between_frames() {
    World world;
    Screen screen;
    world.play_frame({Input::nothing, Input::jump});
    const twl::Span<Screen::View> views = screen.views(world, 0s, World::frame_time / 2);
    NEAR(-views[views.size() - 1].transform.origin.y / 65536.0, height_of_jump(1.5));
}

} // namespace

int main() {
    a_hit_stops_one_fighter_for_longer_in_slow_motion();
    a_screen_draws_between_frames();
    CHECK(first_desync(Hovers::in_the_world).has_value());
    CHECK(!first_desync(Hovers::in_offsets));
}
