#include "tests/support/counting_new.h"

#include <cstdlib>
#include <new>

namespace {

std::size_t& calls() {
  thread_local std::size_t count = 0;
  return count;
}

}  // namespace

std::size_t crewpilot::test::allocations() { return calls(); }

// AddressSanitizer must keep its own.
#ifndef __SANITIZE_ADDRESS__
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++calls();
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
#endif
