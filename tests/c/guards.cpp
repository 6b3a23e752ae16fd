// A guard cleans up its own object, and never another's.

#include <optional>
#include <random>

#include "support.hpp"

namespace {

using Stage = twl::Stage<Scalar>;

std::vector<uint8_t> snapshot_of(const Animator &anim) {
    std::vector<uint8_t> saved(*anim.snapshot_size());
    CHECK(anim.snapshot(saved));
    return saved;
}

void guards_clean_up() {
    Animator anim = *Animator::create(roomy());
    Channel x;
    twl::Clock clock;
    {
        const auto channel = anim.scoped(x = *anim.add_channel());
        const auto timer = anim.scoped(clock = *anim.add_clock());
        twl::Scoped<twl::Playback> run = anim.scoped(*anim.play(twl::to(x, 1).over(1s), twl::Options().keep()));
        const twl::Playback first = run;
        twl::Scoped<twl::Playback> moved = std::move(run);
        run = {};
        CHECK(*anim.owner(channel) == first);
        moved = {};
        CHECK(anim.status(first).code() == TWL_STALE_PLAYBACK && anim.clock_status(timer));
    }
    CHECK(anim.value(x).code() == TWL_STALE_CHANNEL && anim.clock_status(clock).code() == TWL_STALE_CLOCK);
}

// `make` adds an object, and `is_there` asks after it.
template <class Make, class IsThere>
void a_restore_spares_the_heir(Make make, IsThere is_there) {
    Stage stage = *Stage::create(twl::StageCapacity(roomy().clocks(4)).nodes(4).machines(2).gauges(2));
    auto kept = stage.scoped(make(stage));
    const auto saved = snapshot_of(stage);
    auto undone = stage.scoped(make(stage));
    CHECK(stage.restore(saved));
    const auto first = kept.get(), heir = make(stage);
    CHECK(heir == undone.get());
    undone = {};
    kept = {};
    CHECK(is_there(stage, heir) && !is_there(stage, first));
}

void a_restore_spares_the_heir_of_each_kind() {
    a_restore_spares_the_heir([](Stage &stage) { return twl_channel(*stage.add_channel()); },
                              [](Stage &stage, twl_channel it) { return stage.value(Channel{it}).ok(); });
    a_restore_spares_the_heir([](Stage &stage) { return *stage.add_clock(); },
                              [](Stage &stage, twl::Clock it) { return stage.clock_status(it).ok(); });
    a_restore_spares_the_heir([](Stage &stage) { return *stage.play(twl::to(*stage.add_channel(), 1)); },
                              [](Stage &stage, twl::Playback it) { return stage.status(it).ok(); });
    a_restore_spares_the_heir([](Stage &stage) { return *stage.add_node({}, ""); },
                              [](Stage &stage, twl::Node it) { return stage.property(it, TWL_PROPERTY_X).ok(); });
    a_restore_spares_the_heir([](Stage &stage) { return *stage.add_machine(); },
                              [](Stage &stage, twl::Machine it) { return stage.clear_states(it).ok(); });
    a_restore_spares_the_heir([](Stage &stage) { return *stage.add_gauge({}, twl::GaugeOptions<Scalar>(0, 1), 0); },
                              [](Stage &stage, twl::Gauge it) { return stage.gauge_value(it, TWL_GAUGE_LOGICAL).ok(); });
}

// Each channel holds a number of its own, so the values say which channels a guard has removed.
void guards_follow_their_channels_through_any_history() {
    for (unsigned seed = 0; seed < 200; seed++) {
        std::mt19937 random(seed);
        Animator anim = *Animator::create(roomy().channels(40));
        std::vector<std::pair<int, twl::Scoped<Channel>>> guards;
        std::vector<std::vector<uint8_t>> snapshots;
        for (int number = 1; number <= 40; number++) {
            const unsigned choice = random() % 5;
            if (choice < 2) {
                guards.emplace_back(number, anim.scoped(*anim.add_channel(Scalar(number))));
            } else if (choice == 2 || snapshots.empty()) {
                snapshots.push_back(snapshot_of(anim));
            } else if (choice == 3) {
                CHECK(anim.restore(snapshots[random() % snapshots.size()]));
            } else if (!guards.empty()) {
                std::swap(guards[random() % guards.size()], guards.back());
                const Channel channel = guards.back().second;
                const auto before = anim.value(channel);
                const bool is_another = before && static_cast<double>(*before) != guards.back().first;
                guards.pop_back();
                CHECK(anim.value(channel).ok() == is_another);
            }
        }
    }
}

void a_guard_that_is_made_late_knows_the_earlier_snapshots() {
    Animator anim = *Animator::create(roomy());
    const Channel x = *anim.add_channel();
    const auto early = snapshot_of(anim);
    CHECK(anim.advance(1s));
    const auto late = snapshot_of(anim);
    CHECK(anim.restore(late));
    auto guard = anim.scoped(x);
    CHECK(anim.restore(early));
    guard = {};
    CHECK(anim.value(x).code() == TWL_STALE_CHANNEL);
}

void guards_are_right_about_a_snapshot_from_long_ago() {
    Animator anim = *Animator::create(roomy());
    auto old = anim.scoped(*anim.add_channel());
    const auto first = snapshot_of(anim);
    const Channel x = old, heir = *anim.add_channel(1);
    const auto second = snapshot_of(anim);
    CHECK(anim.restore(first));
    auto undone = anim.scoped(*anim.add_channel(2));
    for (int frame = 0; frame < 300; frame++) CHECK(anim.advance(1s) && !snapshot_of(anim).empty());
    CHECK(anim.restore(second) && undone.get() == heir);
    old = {};
    undone = {};
    CHECK(!anim.value(x) && anim.value(heir));
}

void a_guard_outlives_its_animator_or_follows_it() {
    std::optional<Animator> first = *Animator::create(roomy());
    const Channel x = *first->add_channel();
    auto moved = first->scoped(x), orphan = first->scoped(*first->add_channel());
    Animator second = std::move(*first);
    first.reset();
    moved = {};
    CHECK(second.value(x).code() == TWL_STALE_CHANNEL);
    second = *Animator::create(roomy());
    const Channel others[] = {*second.add_channel(), *second.add_channel()};
    orphan = {};
    CHECK(second.value(others[0]) && second.value(others[1]));
}

void a_guard_spares_a_clock_whose_handle_has_come_round() {
    Animator anim = *Animator::create(roomy());
    auto guard = anim.scoped(*anim.add_clock());
    twl::Clock clock = guard;
    for (int round = 0; round < 70000; round++) {
        CHECK(anim.remove_clock(clock));
        clock = *anim.add_clock();
        if (clock == guard.get()) break;
    }
    guard = {};
    CHECK(anim.clock_status(clock));
}

} // namespace

int main() {
    guards_clean_up();
    a_restore_spares_the_heir_of_each_kind();
    guards_follow_their_channels_through_any_history();
    a_guard_that_is_made_late_knows_the_earlier_snapshots();
    guards_are_right_about_a_snapshot_from_long_ago();
    a_guard_outlives_its_animator_or_follows_it();
    a_guard_spares_a_clock_whose_handle_has_come_round();
}
