// Handles that clean up after themselves.
//
// After a restore the animator gives out the same handles again, and a snapshot's bytes must be the same on every peer.
// So it is here, outside the state, that a guard learns whether its object is in the snapshot that was restored.

#ifndef TWEENLET_SCOPED_HPP
#define TWEENLET_SCOPED_HPP

#include <bitset>
#include <cstring>

#include "basics.hpp"

namespace twl {
namespace detail {

// A link of a ring. One that is in none is its own neighbour.
class Link {
public:
    Link() = default;
    Link(const Link &) = delete;
    Link &operator=(const Link &) = delete;
    ~Link() { leave(); }

    bool is_linked() const { return next_ != this; }
    Link *next() const { return next_; }

    void leave() {
        previous_->next_ = next_;
        next_->previous_ = previous_;
        previous_ = next_ = this;
    }
    void join_after(Link &other) {
        leave();
        previous_ = &other;
        next_ = other.next_;
        next_->previous_ = other.next_ = this;
    }
    void take_place_of(Link &other) {
        if (other.is_linked()) join_after(other);
        other.leave();
    }

private:
    Link *previous_ = this;
    Link *next_ = this;
};

constexpr uint32_t remembered_snapshots = TWL_IS_DESKTOP ? 256 : 4;

// Some of an animator's snapshots. They are numbered as they are taken, and the latest each have a bit.
struct Snapshots {
    std::bitset<remembered_snapshots> latest;
    bool has_all_older = true;

    bool has(uint32_t number) const { return latest[number % remembered_snapshots]; }

    void push(uint32_t number, bool is_in) {
        if (number >= remembered_snapshots && !has(number)) has_all_older = false;
        latest[number % remembered_snapshots] = is_in;
    }
};

inline uint32_t restores_of(const twl_animator *animator) {
    return get<uint32_t>(twl_restore_count, animator).value_or(0);
}

struct Guard : Link {
    struct Claim {
        twl_animator *animator = nullptr;
        bool (*exists)(const Guard &) = nullptr;
        // Those in which its handle names its object, or else nothing.
        Snapshots snapshots;
        bool is_alive = true;
        // The restores that it knows of. After one through the C API it can be sure of nothing.
        uint32_t restores = 0;
    } claim;
};

// An animator's guards, and the CRCs of its latest snapshots.
class Guards {
public:
    Guards() = default;
    ~Guards() { release_all(); }
    Guards &operator=(Guards &&other) noexcept {
        if (this == &other) return *this;
        release_all();
        ring_.take_place_of(other.ring_);
        log_ = other.log_;
        return *this;
    }

    void add(Guard &guard) {
        guard.claim.restores = restores_of(guard.claim.animator);
        guard.claim.snapshots = history(guard.claim.restores);
        guard.join_after(ring_);
    }

    void note_snapshot(const uint8_t *snapshot, uint32_t restores) {
        for_each([&](Guard &guard) { guard.claim.snapshots.push(log_.count, guard.claim.is_alive); });
        history(restores).push(log_.count, true);
        log_.crcs[log_.count++ % remembered_snapshots] = crc_of(snapshot);
    }

    // `restores` counts this one.
    void note_restore(const uint8_t *snapshot, uint32_t restores) {
        const uint32_t crc = crc_of(snapshot);
        Snapshots &past = history(restores - 1);
        std::bitset<remembered_snapshots> equal;
        for (uint32_t number = log_.count; number-- > 0 && log_.count - number <= remembered_snapshots;) {
            const uint32_t place = number % remembered_snapshots;
            equal[place] = log_.crcs[place] == crc;
            // What came after it is no longer part of the history.
            if ((equal & past.latest).none()) past.latest[place] = false;
        }
        past.has_all_older = past.has_all_older && past.latest.any();
        log_.restores = restores;

        const bool may_be_older = equal.none() && log_.count > remembered_snapshots;
        for_each([&](Guard &guard) {
            Guard::Claim &claim = guard.claim;
            if (++claim.restores != restores) return guard.leave();
            const bool is_in = may_be_older ? claim.snapshots.has_all_older : (claim.snapshots.latest & equal).any();
            claim.is_alive = is_in && claim.exists(guard);
        });
        note_snapshot(snapshot, restores);
    }

    // Until a restore brings its object back, such a guard does nothing.
    void forget_removed() {
        for_each([](Guard &guard) { guard.claim.is_alive = guard.claim.is_alive && guard.claim.exists(guard); });
    }

private:
    // A snapshot starts with the CRC of the rest.
    static uint32_t crc_of(const uint8_t *snapshot) {
        uint32_t crc;
        std::memcpy(&crc, snapshot, sizeof crc);
        return crc;
    }

    // The snapshots that are known to lead up to the present state.
    Snapshots &history(uint32_t restores) {
        if (std::exchange(log_.restores, restores) != restores) log_.history = {{}, false};
        return log_.history;
    }

    template <class Visit>
    void for_each(Visit visit) {
        for (Link *link = ring_.next(); link != &ring_;) visit(static_cast<Guard &>(*std::exchange(link, link->next())));
    }

    void release_all() {
        while (ring_.is_linked()) ring_.next()->leave();
    }

    Link ring_;
    struct {
        uint32_t crcs[remembered_snapshots] = {};
        uint32_t count = 0;
        uint32_t restores = 0;
        Snapshots history;
    } log_;
};

} // namespace detail

// Cancels a playback, or removes any other handle, as it goes out of scope. Animator::scoped makes one.
//
// It does nothing if a restore has taken its object away, or if the animator has gone.
template <class Handle>
class [[nodiscard]] Scoped : detail::Guard {
public:
    Scoped() = default;
    Scoped(detail::Guards &guards, twl_animator *animator, Handle handle) : handle_(handle) {
        claim.animator = animator;
        claim.exists = [](const Guard &guard) {
            const auto &self = static_cast<const Scoped &>(guard);
            return self.exists(self.handle_);
        };
        guards.add(*this);
    }
    Scoped(Scoped &&other) noexcept { adopt(other); }
    Scoped &operator=(Scoped other) noexcept {
        const Scoped old(std::move(*this));
        adopt(other);
        return *this;
    }
    ~Scoped() {
        if (is_linked() && claim.is_alive && claim.restores == detail::restores_of(claim.animator)) dispose(handle_);
    }

    Handle get() const { return handle_; }
    operator Handle() const { return handle_; }

    // Leaves the handle be.
    Handle release() {
        leave();
        return handle_;
    }

private:
    void adopt(Scoped &other) {
        claim = other.claim;
        handle_ = other.handle_;
        take_place_of(other);
    }

    bool exists(twl_channel channel) const { return detail::get<twl_playback>(twl_owner, claim.animator, channel).ok(); }
    bool exists(twl_clock clock) const { return detail::get<twl_clock_info>(twl_clock_status, claim.animator, clock).ok(); }
    bool exists(twl_node node) const { return detail::get<twl_node>(twl_parent, claim.animator, node).ok(); }
    bool exists(twl_machine machine) const {
        return detail::get<twl_playback>(twl_state_playback, claim.animator, machine, twl_state{}).ok();
    }
    bool exists(twl_sprite sprite) const {
        return detail::get<bool>(twl_is_queued, claim.animator, sprite, "").code() != TWL_STALE_SPRITE;
    }
    bool exists(twl_gauge gauge) const { return detail::call(twl_detail_check_gauge, claim.animator, gauge).ok(); }
    bool exists(twl_pose pose) const { return detail::get<twl_playback>(twl_pose_playback, claim.animator, pose).ok(); }
    bool exists(twl_playback playback) const {
        return detail::get<int32_t>(twl_track_time, claim.animator, playback, size_t{0}).code() != TWL_STALE_PLAYBACK;
    }

    void dispose(twl_channel channel) { twl_remove_channel(claim.animator, channel); }
    void dispose(twl_clock clock) { twl_remove_clock(claim.animator, clock); }
    void dispose(twl_node node) { twl_remove_node(claim.animator, node); }
    void dispose(twl_machine machine) { twl_remove_machine(claim.animator, machine); }
    void dispose(twl_sprite sprite) { twl_remove_sprite(claim.animator, sprite); }
    void dispose(twl_gauge gauge) { twl_remove_gauge(claim.animator, gauge); }
    void dispose(twl_pose pose) { twl_remove_pose(claim.animator, pose); }
    void dispose(twl_playback playback) {
        twl_cancel(claim.animator, playback);
        twl_forget(claim.animator, playback);
    }

    Handle handle_{};
};

} // namespace twl

#endif
