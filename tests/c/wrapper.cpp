// What tweenlet.hpp adds to the C API.

#include <limits>
#include <string>
#include <thread>

#include "support.hpp"

// Compiles every member, used below or not.
template class twl::Animator<Scalar>;
template class twl::BankWriter<Scalar>;
template class twl::Recipe<Scalar, 3>;
template class twl::Stage<Scalar>;
template class twl::Effect<Scalar>;
template class twl::Offset<Scalar>;
template class twl::GaugeOptions<Scalar>;
template struct twl::Action<Scalar>;
template struct twl::Bank<Scalar>;
template struct twl::Clip<Scalar>;
template struct twl::Easing<Scalar>;
template struct twl::Motion<Scalar>;
template struct twl::Prefab<Scalar>;
template struct twl::Track<Scalar>;

static_assert(twl::Q16(-3).bits == -3 * 65536 && twl::Q16(0.5f).bits == 32768 && twl::Q16(-1 / 3.0).bits == -21845);
static_assert(twl::Q16(40000).bits == INT32_MAX && twl::Q16(UINT64_MAX).bits == INT32_MAX);
static_assert(twl::Q16(32767.999999).bits == INT32_MAX && twl::Q16(-1e9).bits == INT32_MIN);
static_assert(twl::Q16(-40000).bits == INT32_MIN && twl::Q16(int8_t{-2}).bits == -131072);
static_assert(twl::Duration(250ms).ticks() == 18000 && twl::Duration(0.25s).ticks() == 18000);
static_assert(twl::Duration(16666667ns).ticks() == 1200 && twl::Duration(twl::PhysicsSteps(2)).ticks() == 2400);
static_assert(twl::Duration(twl::Ticks::max()).is_valid() && twl::Duration(16h).is_valid());
static_assert(!twl::Duration(17h).is_valid() && !twl::Duration(-1ns).is_valid() && !twl::Duration(1e9s).is_valid());
static_assert(!twl::Duration(std::chrono::hours::max()).is_valid());
static_assert(sizeof(Channel) == sizeof(twl_channel) && sizeof(twl::Q16) == sizeof(twl_q16));
static_assert(!std::is_convertible_v<std::vector<int>, twl::Span<const int>>);

namespace {

void a_long_chain_is_one_sequence() {
    Animator anim = *Animator::create(roomy());
    const Channel x = *anim.add_channel();
    const auto step = twl::by(x, 10).over(100ms);
    const auto five = step.then(step).then(step).then(step).then(step);
    CHECK(anim.play(five.then(five).then_wait(1s).then_cue(7).then(twl::to(x, 0).over(1s).curve(TWL_IN_QUAD))));
    CHECK(anim.advance(950ms));
    NEAR(*anim.value(x), 95);
    std::vector<twl_ticks> cues;
    CHECK(anim.advance(1.55s));
    for (const twl::Event &event : anim.events()) {
        if (event.kind == TWL_EVENT_CUE && event.tag == 7) cues.push_back(event.time);
    }
    CHECK(cues == std::vector<twl_ticks>{twl::Duration(1050ms).ticks()});
    NEAR(*anim.value(x), 75);
}

void a_tween_takes_300_ms_unless_told() {
    Animator anim = *Animator::create(roomy());
    const Channel x = *anim.add_channel();
    CHECK(anim.status(*anim.play(twl::to(x, 1)))->duration == twl::Duration(300ms).ticks());
    CHECK(anim.status(*anim.play(twl::by(x, 1).over(0s)))->duration == 0);
    CHECK(anim.play(twl::to(x, 1).over(1s).spring(4, 4)).code() == TWL_MISFIT_THROW_DURATION);
    CHECK(anim.play(twl::to(x, 1).rounded().color()).code() == TWL_MISFIT_TWO_STYLES);
}

void groups_nest_and_keep_their_settings() {
    Animator anim = *Animator::create(roomy());
    const Channel channels[] = {*anim.add_channel(), *anim.add_channel(), *anim.add_channel()};
    const auto a = twl::slot<Scalar>(0), b = twl::slot<Scalar>(1), c = twl::slot<Scalar>(2);
    const auto there_and_back = twl::to(a, 10).over(1s).then(twl::to(a, 0).over(1s)).repeat(1);
    const auto pair = twl::from_to(b, 2, 4).over(2s).along_with(twl::from(c, 8).over(4s)).stagger(1s);
    CHECK(anim.play(there_and_back.then(twl::to(a, 100).over(1s)).along_with(pair), twl::Options().slots(channels)));
    const double expected[][3] = {{5, 3.5, 7}, {5, 4, 5}, {5, 4, 3}, {50, 4, 1}};
    CHECK(anim.advance(500ms));
    for (const auto &row : expected) {
        Scalar values[3];
        CHECK(anim.advance(1s));
        CHECK(anim.gather(channels, values));
        for (size_t index = 0; index < 3; index++) NEAR(values[index], row[index]);
    }
}

void a_channel_has_limits_and_a_resolution() {
    static uint64_t memory[TWL_MEMORY(1, 1, 0, 0) + TWL_MEMORY_FOR(limits, 1)];
    Animator anim = *Animator::create(twl::Capacity().channels(1).playbacks(1).limits(), memory);
    const Channel x = *anim.add_channel();
    CHECK(anim.set_limits(x, 0, 5) && anim.set_resolution(x, 1));
    CHECK(anim.play(twl::to(x, 10).over(10s)) && anim.advance(8s));
    NEAR(*anim.value(x), 5);
    CHECK(anim.next_wake()->after == TWL_MS(2000));
}

void springs_goals_paths_and_functions_reach_c() {
    Animator anim = *Animator::create(roomy());
    const Channel x = *anim.add_channel(), y = *anim.add_channel();
    CHECK(anim.play(twl::to(x, 0).spring(4, 4).velocity(10)));
    CHECK(anim.advance(500ms));
    NEAR(*anim.value(x), 10 * 0.5 * std::exp(-1));

    const auto square = [](Scalar t) { return static_cast<double>(t) * static_cast<double>(t); };
    const twl::Goal<Scalar> goals[] = {twl::goal(x, 8), twl::goal(y, -8)};
    Scalar bound = 0;
    CHECK(anim.set_function(0, square) && anim.bind(y, bound));
    CHECK(anim.play(twl::all<Scalar>(goals).over(1s).ease(twl::Easing<Scalar>::function(0))));
    CHECK(anim.advance(500ms));
    NEAR(bound, -2);

    const twl::Point<Scalar> line[] = {twl::point<Scalar>(0, 0), twl::point<Scalar>(1, 2), twl::point<Scalar>(2, 4),
                                       twl::point<Scalar>(3, 6)};
    CHECK(anim.play(twl::path(x, y, line).over(1s), twl::Options().delay(1s).speed(0.5)));
    CHECK(anim.advance(3s));
    NEAR(anim.values()[y.index], 3);
    NEAR(*twl::Easing<Scalar>::parse("easeOutCubic")->at(0.5), 0.875);
}

void bad_durations_and_moved_animators_are_refused() {
    Animator anim = *Animator::create(roomy());
    const Channel x = *anim.add_channel();
    const std::chrono::duration<float> nan(std::numeric_limits<float>::quiet_NaN());
    const uint32_t before = *anim.checksum();
    CHECK(anim.advance(-1ms).code() == TWL_OUT_OF_RANGE && anim.advance(nan).code() == TWL_OUT_OF_RANGE);
    CHECK(anim.play(twl::wait<Scalar>(1s).then(twl::to(x, 1).over(-1s).yoyo())).code() == TWL_OUT_OF_RANGE);
    CHECK(anim.play(twl::to(x, 1).spring(20h)).code() == TWL_OUT_OF_RANGE);
    CHECK(anim.play(twl::to(x, 1), twl::Options().delay(20h).keep()).code() == TWL_OUT_OF_RANGE);
    CHECK(*anim.checksum() == before);

    Animator heir = std::move(anim);
    CHECK(heir.value(x) && anim.value(x).code() == TWL_NULL && anim.values().size() == 0);
    uint64_t memory[4];
    CHECK(Animator::create(roomy(), memory).code() == TWL_BUFFER_TOO_SMALL);
    CHECK(Animator::create(roomy().clocks(999)).code() == TWL_CAPACITY_TOO_LARGE);
}

void seconds_carry_their_remainder() {
    Animator anim = *Animator::create(roomy());
    const twl::Playback run = *anim.play(twl::to(*anim.add_channel(), 1).over(60s));
    for (int frame = 0; frame < 1000; frame++) CHECK(anim.advance(1.001s / 60) && anim.advance(6944us));
    CHECK(anim.status(run)->elapsed == 1001 * 1200 + 6944 * 72);
}

void listeners_may_play_listen_and_forget() {
    Animator anim = *Animator::create(roomy());
    const Channel x = *anim.add_channel(), y = *anim.add_channel();
    const auto token = std::make_shared<int>();
    twl::Listeners listeners;
    std::string heard;
    const twl::Playback first = *anim.play(twl::to(x, 1).over(1s).repeat(1));
    const twl::Playback endless = *anim.play(twl::to(y, 1).over(1s).forever());
    listeners.on(first, TWL_EVENT_LOOPED, [&, token](const twl::Event &) {
        heard += "looped ";
        listeners.on(first, TWL_EVENT_COMPLETED, [&](const twl::Event &) {
            const twl::Playback second = *anim.play(twl::to(x, 5).over(1s));
            listeners.on(second, TWL_EVENT_COMPLETED, [&](const twl::Event &) { heard += "second"; });
        });
    });
    listeners.on(endless, TWL_EVENT_LOOPED, [&, token](const twl::Event &) {
        listeners.forget(endless);
        heard += "once ";
    });
    for (int second = 0; second < 4; second++) CHECK(anim.advance(1s, listeners));
    CHECK(heard == "looped once second" && token.use_count() == 1);
}

void a_bank_is_written_and_played() {
    using Key = twl::TimedKey<Scalar>;
    const auto ends = twl::point<Scalar>(0, 40);
    const Key keys[] = {{0, TWL_SHAPE_EASED, &ends.x, nullptr, twl::Easing<Scalar>(TWL_IN_QUAD)},
                        {twl::Duration(1000ms).ticks(), TWL_SHAPE_EASED, &ends.y, nullptr, {}}};
    const twl_mark cue = {twl::text("half"), twl::Duration(500ms).ticks()};
    twl_clip_draft draft = twl_clip_draft_defaults();
    draft.cues = &cue;
    draft.cue_count = 1;
    std::vector<uint8_t> buffer(256);
    char room[100];
    twl::BankWriter<Scalar> writer(buffer);
    CHECK(writer.add_timed_track("x", TWL_VALUE_NUMBER, 1, keys).code() == TWL_OUT_OF_ORDER);
    CHECK(writer.explain(room).find("after its clip") != std::string_view::npos);
    CHECK(writer.begin_clip("slide", draft) && writer.add_timed_track("x", TWL_VALUE_NUMBER, 1, keys));
    const auto bank = *twl::Bank<Scalar>::load(*writer.finish());
    CHECK(twl::BankWriter<Scalar>({}).begin_clip("none").code() == TWL_BUFFER_TOO_SMALL);
    CHECK(twl::Bank<Scalar>::explain({buffer.data(), 20}, room).find("truncated: 20 of") != std::string_view::npos);

    const auto clip = *bank.clip("slide");
    NEAR(*clip.track("x")->value(500ms), 10);
    Animator anim = *Animator::create(roomy());
    std::vector<Channel> channels(clip.width);
    std::string_view name;
    CHECK(anim.add_bank(*twl::Bank<Scalar>::read(buffer)).code() == TWL_BANK_ONLY_READ);
    CHECK(anim.add_bank(bank) && anim.add_channels(clip, channels) && anim.play(clip, channels));
    CHECK(anim.advance(750ms, [&](const twl::Event &event) { name = anim.name(event).value_or(name); }));
    CHECK(name == "half");
    NEAR(*anim.value(channels[0]), 22.5);
}

void a_bank_lists_what_was_written() {
    const char *const strings[] = {"open", "shut"};
    const twl_image image = {1, TWL_NO_SHEET, {0, 0, 16, 12}, {0, 0}, {16, 12}};
    const Scalar frames[] = {0, 1, 0};
    const twl_ticks frame_times[] = {100, 200, 300};
    const twl_mark label = {twl::text("start"), 10}, cue = {twl::text("half"), 20};
    twl_clip_draft draft = twl_clip_draft_defaults();
    draft.labels = &label;
    draft.cues = &cue;
    draft.label_count = draft.cue_count = 1;
    const auto ends = twl::point<Scalar>(0, 40);
    const twl::TimedKey<Scalar> keys[] = {{0, TWL_SHAPE_HOLD, &ends.x, nullptr, {}},
                                          {40, TWL_SHAPE_HOLD, &ends.y, nullptr, {}}};
    uint8_t buffer[512];
    twl::BankWriter<Scalar> writer(buffer);
    CHECK(writer.set_strings(strings) && writer.set_images({&image, 1}));
    CHECK(writer.add_sprite_clip("blink", twl::sprite_frames<Scalar>(frames, frame_times)));
    CHECK(writer.begin_clip("slide", draft) && writer.add_timed_track("x", TWL_VALUE_NUMBER, 1, keys));

    const auto bank = *twl::Bank<Scalar>::load(*writer.finish());
    CHECK(*bank.string_at(1) == "shut" && bank.string_at(2).code() == TWL_NOT_FOUND);
    CHECK(bank.image_at(0)->name == 1 && bank.image_at(0)->frame[3] == 12);
    NEAR(*bank.clip("blink")->track_at(0)->value(twl::Ticks(150)), 1);
    const auto slide = *bank.clip("slide");
    CHECK(slide.label_at(0)->time == 10 && slide.cue_at(0)->time == 20);
    CHECK(slide.track("x")->key_counts()->keys == 2);
}

using Stage = twl::Stage<Scalar>;

twl::StageCapacity stage_room() {
    return twl::StageCapacity(roomy().clocks(4)).nodes(8).scenes(3).machines(1).states(4).rules(1).gauges(1);
}

void a_stage_is_an_animator_that_applies_its_rules() {
    static uint64_t memory[8192];
    Stage stage = *Stage::create(stage_room(), memory);
    Animator &anim = stage;
    const twl::Scene menu = *stage.add_scene(), game = *stage.add_scene();
    CHECK(stage.show_scene(menu, TWL_FADER_NONE) && stage.show_scene(game));
    std::vector<twl::Scene> shown;
    CHECK(anim.advance(1s, [&](const twl::Event &event) {
        if (const auto told = stage.stage_event(event); told && told->kind == TWL_STAGE_SCENE_SHOWN) {
            shown.push_back(told->scene);
        }
    }));
    CHECK(shown == std::vector<twl::Scene>{menu, game});
    CHECK(twl::Scene(stage.screen_status()->shown) == game && !stage.screen_status()->is_covered);

    twl::Node room[4];
    {
        const auto node = stage.scoped(*stage.add_node(game, "guest"));
        CHECK(stage.play_on(node.get(), twl::to(*stage.channel(node, TWL_PROPERTY_X), 8).over(1s)));
        CHECK(stage.advance(250ms) && stage.layout());
        NEAR(*stage.property(node, TWL_PROPERTY_X), 2);
        CHECK(stage.children(*stage.scene_root(game), room)->size() == 1 && room[0] == node.get());
        CHECK(stage.shown_nodes(room)->size() == 2 && room[1] == node.get());
    }
    CHECK(stage.find_node(game, "guest").code() == TWL_UNKNOWN_NODE);
}

void states_and_gauges_take_names_lambdas_and_settings() {
    Stage stage = *Stage::create(stage_room());
    const Channel x = *stage.add_channel(), y = *stage.add_channel();
    const twl::Machine machine = *stage.add_machine();
    const auto referee = [](const twl_question &question) {
        return question.applied == twl::State("back") ? TWL_TRANSITION_BLOCK : TWL_TRANSITION_REPLACE;
    };
    CHECK(stage.define_state(machine, "away", twl::Effect<Scalar>::slide_out(x, y, 8, 4).over(1s).curve(TWL_LINEAR)));
    CHECK(stage.define_state(machine, "back", twl::to(x, 0).over(1s)));
    CHECK(stage.set_referee(referee) && stage.set_asking_rule(machine, "*", "*"));
    CHECK(*stage.apply_states(machine, {"away", "back"}) == 2 && !*stage.apply_state(machine, "back"));
    CHECK(stage.apply_state(machine, "back").ok() && stage.apply_state(machine, "absent").value_or(true));

    CHECK(stage.define_state(machine, "plumless", twl::to(x, 1)));
    CHECK(stage.define_state(machine, "buckeroo", twl::to(x, 2)).code() == TWL_SAME_CRC);

    const auto options = twl::GaugeOptions<Scalar>(0, 100).step(5);
    CHECK(stage.add_gauge({}, options.trail(-1s), 0).code() == TWL_OUT_OF_RANGE);
    const twl::Gauge gauge = *stage.add_gauge({}, options, 0);
    CHECK(stage.play_gauge(gauge, TWL_GAUGE_LOGICAL, twl::to(twl::slot<Scalar>(0), 48).over(2.5s)));
    CHECK(stage.advance(1.25s));
    NEAR(*stage.value(x), 6);
    NEAR(*stage.value(y), 4);
    NEAR(*stage.gauge_value(gauge, TWL_GAUGE_LOGICAL), 25);
}

uint32_t run_springs() {
    Animator anim = *Animator::create(roomy());
    const Channel x = *anim.add_channel();
    for (int frame = 0; frame < 2000; frame++) {
        CHECK(anim.play(twl::to(x, frame % 17).spring(300ms, 0.25)) && anim.advance(twl::PhysicsSteps(1), [](auto &) {}));
    }
    return *anim.checksum();
}

void separate_animators_run_on_separate_threads() {
    uint32_t results[4];
    std::vector<std::thread> threads;
    for (uint32_t &result : results) threads.emplace_back([&result] { result = run_springs(); });
    for (std::thread &thread : threads) thread.join();
    const uint32_t alone = run_springs();
    for (const uint32_t result : results) CHECK(result == alone);
}

uint32_t millis = 0;

void a_move_starts_at_the_main_loops_present_time() {
    auto anim = Animator::create(twl::Capacity().channels(2).playbacks(2)).must();
    const auto x = *anim.add_channel(0), y = *anim.add_channel(0);
    {
        twl::MainLoop loop(anim, [] { return millis; });
        loop.frame().must();
        CHECK(*loop.sleep_time() == TWL_IDLE);
        millis += 60000;
        anim.play(twl::to(x, 90).moving(120, 400).delay(100ms)).must();
        anim.play(twl::to(y, 90).moving(120, 400, 2000)).must();
        millis += 625;
        loop.frame().must();
    }
    millis += 100;
    anim.set_seed(1).must();
    anim.set_event_mask(TWL_EVENT_BIT(TWL_EVENT_COMPLETED)).must();
    NEAR(*anim.value(x), 45);
    NEAR(*anim.value(y), 45);
    CHECK(twl::MainLoop(anim, nullptr).frame().code() == TWL_NULL);
}

void names_may_be_views_and_bytes_may_be_std_bytes() {
    using namespace std::string_view_literals;
    std::vector<std::byte> bytes(512);
    twl::BankWriter<Scalar> writer(bytes);
    writer.begin_clip("walking"sv.substr(0, 4)).must();
    const size_t size = writer.finish()->size();
    const auto bank = *twl::Bank<Scalar>::load(twl::Span<const std::byte>(bytes.data(), size));
    CHECK(bank.clip("walk").ok() && bank.clip(std::string("walk")).ok() && bank.clip("walks"sv.substr(0, 4)).ok());
    CHECK(bank.clip("wal"sv).code() == TWL_NOT_FOUND && bank.clip("walk\0s"sv).code() == TWL_OUT_OF_RANGE);
    const std::string long_name(256, 'a');
    CHECK(bank.clip(std::string_view(long_name)).code() == TWL_OUT_OF_RANGE);
    CHECK(bank.clip(long_name).code() == TWL_NOT_FOUND);

    auto stage = *twl::Stage<Scalar>::create(twl::StageCapacity(roomy()).machines(1).states(1));
    const twl::Machine machine = *stage.add_machine();
    stage.define_state(machine, "opened"sv.substr(0, 4), twl::to(*stage.add_channel(), 1)).must();
    CHECK(*stage.apply_state(machine, std::string("open")) && twl::State("open"sv) == twl::State("open"));
    std::vector<std::byte> saved(*stage.snapshot_size());
    CHECK(stage.snapshot(saved).ok() && stage.restore({saved.data(), saved.size()}).ok());
}

void a_layout_takes_a_time_ahead_and_offsets() {
    auto stage = *twl::Stage<Scalar>::create(twl::StageCapacity(roomy()).nodes(2));
    const twl::Clock own = *stage.add_clock();
    stage.set_clock_parent(own, twl::Clock{}).must();
    const twl::Node node = *stage.add_node({*stage.add_node({}), own});
    stage.play_on(node, twl::to(*stage.channel(node, TWL_PROPERTY_X), 100).over(1s)).must();
    stage.set_clock_speed({}, 0.5).must();
    const twl::Offset<Scalar> offsets[] = {twl::Offset<Scalar>(node).position(5, 0)};
    stage.layout(200ms, offsets).must();
    NEAR(twl::detail::Scalar<Scalar>::from(stage.view(node)->transform.origin.x), 15);
}

void colours_and_whole_numbers_keep_their_scalar() {
    const auto orange = *twl::parse_color<Scalar>("#ff330080");
    NEAR(orange.green, 0.2);
    NEAR(orange.alpha, 128 / 255.0);
    CHECK(twl::rgb888(orange) == 0xff3300 && twl::rgb888(twl::unpack_color<Scalar>(0x123456)) == 0x123456);
    CHECK(twl::parse_color<Scalar>("lemon").code() == TWL_UNKNOWN_COLOR);
    CHECK(twl::rgb565(twl::hsv(Scalar(0.5), 1, 1)) == 0x07ff);
    NEAR(twl::luminance(Scalar(0.5)), std::pow(0.66 / 1.16, 3));
    CHECK(twl::pwm(Scalar(0.25), 1000) == 250 && twl::to_u8(Scalar(300)) == 255);
    CHECK(twl::to_u16(Scalar(299.5)) == 300 && twl::to_i16(Scalar(-2.75)) == -3);
}

} // namespace

int main() {
    colours_and_whole_numbers_keep_their_scalar();
    names_may_be_views_and_bytes_may_be_std_bytes();
    a_layout_takes_a_time_ahead_and_offsets();
    a_move_starts_at_the_main_loops_present_time();
    a_long_chain_is_one_sequence();
    a_tween_takes_300_ms_unless_told();
    groups_nest_and_keep_their_settings();
    a_channel_has_limits_and_a_resolution();
    springs_goals_paths_and_functions_reach_c();
    bad_durations_and_moved_animators_are_refused();
    seconds_carry_their_remainder();
    listeners_may_play_listen_and_forget();
    a_bank_is_written_and_played();
    a_bank_lists_what_was_written();
    a_stage_is_an_animator_that_applies_its_rules();
    states_and_gauges_take_names_lambdas_and_settings();
    separate_animators_run_on_separate_threads();
}
