// Two peers play one match, at 60 and 144 Hz, and hear of each other's inputs 8 frames late. Each points at its own
// fighter, so their screens differ while their checksums agree.
//
// world.hpp is the simulation, peer.hpp rolls it back, and screen.hpp adds what one player alone sees.

#include <cinttypes>
#include <cstdio>
#include <deque>

#include "peer.hpp"
#include "screen.hpp"

namespace {

constexpr uint32_t frames = 180;
constexpr twl::Ticks lag = 8 * World::frame_time;

Input pressed(size_t player, uint32_t frame) {
    switch (frame) {
    case 10: return player == 0 ? Input::advance : Input::jump;
    case 14: return player == 0 ? Input::slow_motion : Input::nothing;
    case 20: return player == 0 ? Input::strike : Input::nothing;
    case 90: return Input::retreat;
    default: return Input::nothing;
    }
}

struct Message {
    twl::Ticks arrival;
    Input input;
};

// One player's computer.
struct Seat {
    size_t player;
    uint32_t hertz;
    int pointer_x;
    Peer peer{player};
    Screen screen{};
    std::deque<Message> inbox{};
    twl::Span<Screen::View> shown{};

    twl::Ticks period() const { return twl::Ticks(1s) / hertz; }

    void refresh(twl::Ticks now, Seat &other) {
        for (; !inbox.empty() && inbox.front().arrival <= now; inbox.pop_front()) peer.hear(inbox.front().input);
        while (peer.is_due(now)) {
            const Input input = pressed(player, peer.played());
            other.inbox.push_back({now + lag, input});
            peer.step(input);
        }
        shown = screen.views(peer.world(), period(), peer.ahead(now));
        screen.point_at(peer.world(), pointer_x, 12);
    }

    void report() const {
        std::printf("%3" PRIu32 " Hz: %" PRIu32 " rollbacks, widths", hertz, peer.rollbacks());
        for (const Screen::View &view : shown) {
            if (view.has_size) std::printf(" %g", (view.bounds.max.x - view.bounds.min.x) / 65536.0);
        }
        std::printf(", checksum %08" PRIx32 "\n", peer.checksum_after(frames - 1));
    }
};

} // namespace

int main() {
    Seat left{0, 60, 48}, right{1, 144, 128};
    for (twl::Ticks now{}; std::min(left.peer.certain(), right.peer.certain()) < frames; now++) {
        if (now % left.period() == 0s) left.refresh(now, right);
        if (now % right.period() == 0s) right.refresh(now, left);
    }
    left.report();
    right.report();
    return left.peer.checksum_after(frames - 1) != right.peer.checksum_after(frames - 1);
}
