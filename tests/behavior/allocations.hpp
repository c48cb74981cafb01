#pragma once

#include <cstddef>

namespace skulk::test {

/// How often this thread has called `new`.
std::size_t allocations();

}  // namespace skulk::test
