// A tween and a spring, written from the C++ guide.
#include "tweenlet.hpp"

using namespace std::chrono_literals;

static uint64_t memory[400];

int main() {
    auto anim = twl::Animator<twl::Q16>::create(twl::Capacity().channels(2).playbacks(2), memory);
    const auto x = *anim->add_channel(), y = *anim->add_channel();
    const bool has_played = anim->play(twl::to(x, 80).over(200ms).curve(TWL_OUT_CUBIC)).ok() &&
                            anim->play(twl::to(y, 10).spring(180, 12).delay(50ms)).ok();
    return has_played && anim->advance(100ms).ok() && *anim->value(x) == 70 ? 0 : 1;
}
