// A short, seeded run of every fuzz target.
#include <gtest/gtest.h>

#include "base/random.h"
#include "tests/robust/fuzz_targets.h"

namespace crewpilot::test {
namespace {

std::string mutated(std::string bytes, Random& random) {
  for (int changes = random.between(1, 4); changes > 0 && !bytes.empty(); --changes) {
    const int size = static_cast<int>(bytes.size());
    const int at = random.below(random.below(2) == 0 ? size : std::min(size, 200));  // Headers come first.
    const int kind = random.below(8);
    if (kind == 0) bytes.erase(at, random.below(16));
    if (kind == 1) bytes.insert(at, bytes.substr(random.below(size), random.below(16)));
    if (kind == 2) bytes[at] = '\xff';
    if (kind > 2) bytes[at] = static_cast<char>(random.next());
  }
  return bytes;
}

class Parser : public testing::TestWithParam<FuzzTarget> {};

TEST_P(Parser, AcceptsItsSeedsAndSurvivesTheirMutations) {
  const std::vector<std::string> seeds = GetParam().seeds();
  for (const std::string& seed : seeds) EXPECT_TRUE(GetParam().run(seed));
  Random random(1);
  for (std::size_t trial = 0; trial < 100; ++trial)
    EXPECT_NO_THROW(GetParam().run(mutated(seeds[trial % seeds.size()], random))) << "trial " << trial;
}

INSTANTIATE_TEST_SUITE_P(Each, Parser, testing::ValuesIn(fuzz_targets()),
                         [](const auto& each) { return std::string(each.param.name); });

}  // namespace
}  // namespace crewpilot::test
