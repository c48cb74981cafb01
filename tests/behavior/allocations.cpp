#include "allocations.hpp"

#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t count = 0;
}

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SKULK_HAS_OWN_NEW
#endif
#endif

#ifdef SKULK_HAS_OWN_NEW
extern "C" void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*size*/) { ++count; }
#else
void* operator new(std::size_t size) {
  ++count;
  if (void* memory = std::malloc(size > 0 ? size : 1)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
#endif

std::size_t skulk::test::allocations() { return count; }
