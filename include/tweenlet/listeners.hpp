// Lambdas for the events of particular playbacks.

#ifndef TWEENLET_LISTENERS_HPP
#define TWEENLET_LISTENERS_HPP

#include <functional>
#include <unordered_map>
#include <vector>

#include "basics.hpp"

namespace twl {

// Give it to Animator::advance, or call it with each event. It lies on the heap, and outside snapshots:
// to roll back, keep a copy of it with each.
class Listeners {
public:
    using Callback = std::function<void(const twl_event &)>;

    // Calls `callback` on each such event until the playback ends. It may play, cancel and listen.
    void on(twl_playback playback, twl_event_kind kind, Callback callback) {
        by_playback_[playback.id].push_back({kind, std::move(callback)});
    }

    // Drops a playback's callbacks. That is needed only if its last event was dropped, or undone by a restore.
    void forget(twl_playback playback) { by_playback_.erase(playback.id); }

    void operator()(const twl_event &event) {
        // They are taken out meanwhile, since a callback may add to them or forget them.
        auto taken = by_playback_.extract(event.playback.id);
        if (taken.empty()) return;
        const bool goes_on = event.kind != TWL_EVENT_COMPLETED && event.kind != TWL_EVENT_CANCELLED;
        if (goes_on) by_playback_.try_emplace(taken.key());
        for (Listener &listener : taken.mapped()) {
            if (listener.kind == event.kind) listener.callback(event);
        }
        if (const auto added = by_playback_.find(taken.key()); goes_on && added != by_playback_.end()) {
            for (Listener &listener : added->second) taken.mapped().push_back(std::move(listener));
            added->second = std::move(taken.mapped());
        }
    }

private:
    struct Listener {
        twl_event_kind kind;
        Callback callback;
    };

    std::unordered_map<uint32_t, std::vector<Listener>> by_playback_;
};

} // namespace twl

#endif
