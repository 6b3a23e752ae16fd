// Tweenlet for C++17: a thin layer over tweenlet.h, whose conventions and comments apply here too.
//
// It throws nothing and needs no RTTI. Only the `create` that is given no memory, and Listeners, use the heap.

#ifndef TWEENLET_HPP
#define TWEENLET_HPP

// MSVC gives its standard in a macro of its own.
#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "tweenlet.hpp needs C++17: pass -std=c++17, or in CMake use target_compile_features(TARGET PRIVATE cxx_std_17)"
#endif

// Xlib, Qt and Windows have macros of these names, which we or the standard headers use. They are put back at the end.
#pragma push_macro("Status")
#undef Status
#pragma push_macro("forever")
#undef forever
#pragma push_macro("slots")
#undef slots
#pragma push_macro("min")
#undef min
#pragma push_macro("max")
#undef max

#include "tweenlet/color.hpp"
#include "tweenlet/listeners.hpp"
#include "tweenlet/main_loop.hpp"
#include "tweenlet/stage.hpp"
#include "tweenlet/writer.hpp"

#pragma pop_macro("Status")
#pragma pop_macro("forever")
#pragma pop_macro("slots")
#pragma pop_macro("min")
#pragma pop_macro("max")

#endif
