// Usage: fuzz --target=NAME CORPUS [LIBFUZZER_FLAG...]. scripts/fuzz runs it.
#include <fmt/core.h>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "tests/robust/fuzz_targets.h"

namespace {

const crewpilot::test::FuzzTarget*& chosen() {
  static const crewpilot::test::FuzzTarget* target = nullptr;  // libFuzzer passes no context.
  return target;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::string_view flag = *argc > 2 ? (*argv)[1] : "";
  for (const crewpilot::test::FuzzTarget& target : crewpilot::test::fuzz_targets()) {
    if (flag == fmt::format("--target={}", target.name)) chosen() = &target;
  }
  if (chosen() == nullptr) {
    for (const auto& target : crewpilot::test::fuzz_targets()) fmt::print("{}\n", target.name);
    std::exit(*argc == 1 ? 0 : 2);
  }
  const std::filesystem::path corpus = (*argv)[2];
  int count = 0;
  for (const std::string& seed : chosen()->seeds()) {
    chosen()->run(seed);  // Whatever is made once is made now, not against the first input's time limit.
    if (is_directory(corpus)) std::ofstream(corpus / fmt::format("seed-{}", ++count)) << seed;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen()->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
