// Rollback. A peer guesses that the other player pressed nothing. When it hears otherwise, it restores a snapshot and
// plays those frames again.

#pragma once

#include <algorithm>
#include <vector>

#include "world.hpp"

class Peer {
public:
    // It plays at most this many frames on guesses, and then waits.
    static constexpr uint32_t window = 12;

    explicit Peer(size_t player) : player_(player) {
        saved_.fill(std::vector<uint8_t>(*world_.stage().snapshot_size()));
    }

    // Whether it is time for `step`, so long after the match began.
    bool is_due(twl::Ticks now) const { return now >= (played_ + 1) * World::frame_time && played_ < heard_ + window; }
    // The time that the world has yet to take, up to one frame.
    twl::Ticks ahead(twl::Ticks now) const { return std::min(now - played_ * World::frame_time, World::frame_time); }

    void step(Input own) {
        record(played_).inputs[player_] = own;
        play(played_++);
    }

    // The other player's input for each frame in turn.
    void hear(Input other) {
        const uint32_t first = heard_++;
        record(first).inputs[1 - player_] = other;
        if (first >= played_ || other == Input::nothing) return;
        world_.stage().restore(saved_[first % window]).must();
        for (uint32_t frame = first; frame < played_; frame++) play(frame);
        rollbacks_++;
    }

    World &world() { return world_; }
    uint32_t played() const { return played_; }
    uint32_t rollbacks() const { return rollbacks_; }
    // How many frames rest on no guess. Peers compare the checksums of those.
    uint32_t certain() const { return std::min(played_, heard_); }
    uint32_t checksum_after(uint32_t frame) const { return log_[frame].checksum; }

private:
    struct Record {
        Inputs inputs;
        uint32_t checksum;
    };

    Record &record(uint32_t frame) { return frame < log_.size() ? log_[frame] : log_.emplace_back(); }

    void play(uint32_t frame) {
        if (frame >= heard_) world_.stage().snapshot(saved_[frame % window]).must();
        world_.play_frame(log_[frame].inputs);
        log_[frame].checksum = *world_.stage().checksum();
    }

    size_t player_;
    World world_;
    uint32_t played_ = 0, heard_ = 0, rollbacks_ = 0;
    std::vector<Record> log_;
    // The world before each frame that rests on a guess.
    std::array<std::vector<uint8_t>, window> saved_;
};
