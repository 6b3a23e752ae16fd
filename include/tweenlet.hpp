// Tweenlet for C++17: a thin layer over tweenlet.h, whose conventions and comments apply here too.
//
// It throws nothing and needs no RTTI. Only the `create` that is given no memory, and Listeners, use the heap.

#ifndef TWEENLET_HPP
#define TWEENLET_HPP

// Xlib and Qt have macros of these names. They are put back at the end.
#pragma push_macro("Status")
#undef Status
#pragma push_macro("forever")
#undef forever
#pragma push_macro("slots")
#undef slots

#include "tweenlet/listeners.hpp"
#include "tweenlet/stage.hpp"
#include "tweenlet/writer.hpp"

#pragma pop_macro("Status")
#pragma pop_macro("forever")
#pragma pop_macro("slots")

#endif
