// Tweenlet for C++17: a thin layer over tweenlet.h, whose conventions and comments apply here too.
//
// It throws nothing and needs no RTTI. Only the `create` that is given no memory, and Listeners, use the heap.

#ifndef TWEENLET_HPP
#define TWEENLET_HPP

#include "tweenlet/listeners.hpp"
#include "tweenlet/stage.hpp"
#include "tweenlet/writer.hpp"

#endif
