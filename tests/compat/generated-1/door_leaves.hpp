// This file is yours. Generating again only adds stubs for new kinds to its end.
// Only door_tree.cpp includes it, so that the compiler can inline these into the tree.
#pragma once

#include "door_tree.hpp"

using namespace skulk::behavior;

constexpr NodeCode door_tree::code_of_Push{
  .tick = [](Call& call) {
    call.remember(call.recall<double>() + *call.input<double>(kPush_force));
    return call.recall<double>() < 7 ? Status::kRunning : Status::kSuccess;
  },
  .memory = sizeof(double),
};
