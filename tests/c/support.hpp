// What the C++ tests share. Each is compiled once with SCALAR_F32 and once with SCALAR_Q16.

#ifndef SUPPORT_HPP
#define SUPPORT_HPP

#include <cmath>
#include <cstdio>
#include <vector>

#include "tweenlet.hpp"

#ifdef SCALAR_F32
using Scalar = float;
#else
using Scalar = twl::Q16;
#endif

using namespace std::chrono_literals;
using Animator = twl::Animator<Scalar>;
using Channel = twl::Channel<Scalar>;

#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)
#define NEAR(found, expected) CHECK(std::abs(static_cast<double>(found) - (expected)) < 0.005)

inline void check(bool holds, const char *what, int line) {
    if (!holds) {
        std::fprintf(stderr, "line %d: false: %s\n", line, what);
        std::exit(1);
    }
}

inline twl::Capacity roomy() {
    return twl::Capacity().channels(8).playbacks(8).events(64).steps(64).tracks(8).clocks(2).functions(1).bindings();
}

#endif
