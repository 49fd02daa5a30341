// Whom a log lists as dead.
#include <gmock/gmock.h>

#include "bot/among_them/logging/mind.h"
#include "record/memory_track.h"
#include "tests/support/maps.h"

namespace crewpilot::among_them {
namespace {
using testing::ElementsAre;

TEST(Dead, AreOnlyThoseWhoHadASeat) {
  Observation seen{.screen = Screen::kVoting};
  seen.vote.seats = {{.color = 2}, {.color = 3, .alive = false}, {.color = 4}};
  Beliefs beliefs;
  beliefs.update(seen, *test::petrel(), {});
  EXPECT_THAT(mind_of(seen, beliefs, 0).dead, ElementsAre("red"));
}

TEST(Dead, OfAnOlderLogLoseTheColoursThatNeverPlayed) {
  const auto dead_in = [](std::vector<record::Actor> truth, std::vector<record::Event> events) {
    record::MemoryTrack track({});
    track.add({{.mind = {.dead = {"red", "teal"}}, .truth = std::move(truth)}, std::move(events)});
    return track.at(0)->mind.dead;
  };
  EXPECT_THAT(dead_in({{"red", "ghost"}, {"pink", "player"}}, {}), ElementsAre("red"));
  EXPECT_THAT(dead_in({}, {{0, "role", "red"}, {0, "role", "pink"}}), ElementsAre("red"));
  EXPECT_THAT(dead_in({}, {{0, "chat", "pink"}}), ElementsAre("red", "teal")) << "nothing says who played";
}

}  // namespace
}  // namespace crewpilot::among_them
