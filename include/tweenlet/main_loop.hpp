// Keeping an animator in step with a counter.

#ifndef TWEENLET_MAIN_LOOP_HPP
#define TWEENLET_MAIN_LOOP_HPP

#include "animator.hpp"

namespace twl {

// While it lasts, each call that plays or changes something first catches up with the counter. The animator must outlive it.
class MainLoop {
public:
    // A counter of `per_second` counts a second, which wraps at 2 to the power of `bits`. If that is refused, so is every call.
    template <class S>
    MainLoop(Animator<S> &animator, twl_counter counter, uint32_t per_second = 1000, uint32_t bits = 32)
        : status_(twl_main_loop_init(&c_, animator.c(), counter, per_second, bits)) {}
    MainLoop(const MainLoop &) = delete;
    MainLoop &operator=(const MainLoop &) = delete;
    ~MainLoop() { static_cast<void>(call(twl_main_loop_end)); }

    Status set_frame_rate(uint32_t per_second) { return call(twl_main_loop_set_frame_rate, per_second); }
    // In the place of `advance`.
    Status frame() { return call(twl_main_loop_frame); }
    // The counts until the next frame is due, or TWL_IDLE.
    Result<uint32_t> sleep_time() {
        uint32_t counts = 0;
        const Status status = call(twl_main_loop_sleep_time, &counts);
        return {status, counts};
    }

private:
    template <class Function, class... Arguments>
    Status call(Function c_function, Arguments... arguments) {
        return status_ ? c_function(&c_, arguments...) : status_;
    }

    twl_main_loop c_;
    Status status_;
};

} // namespace twl

#endif
