#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/crewrift_recording.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
using testing::HasSubstr;

TEST(CrewriftArena, PlaysADrillOnTheRealShipAndReportsItOverThatShip) {
  REQUIRE_GAME_DATA();
  const TempDir folder;
  const auto results = folder.path() / "games.jsonl";
  const Finished played =
      run_crewpilot({"selfplay", "--game", "crewrift", "--config", "crewrift-prime-vote-basic", "--map",
                     crewrift_data(), "--results", results});
  ASSERT_EQ(played.exit_code, 0) << played.err;
  const auto line = nlohmann::json::parse(bytes_of(results));
  EXPECT_EQ(line["seed"], 1001);
  EXPECT_EQ(line["results"]["imposter"], nlohmann::json({1, 0, 0, 0, 0, 0, 0, 0}));

  EXPECT_THAT(run_crewpilot({"report", results, "--html", "-"}).err, HasSubstr("no map under it"));
  const Finished reported = run_crewpilot({"report", results, "--html", "-", "--map", crewrift_data()});
  EXPECT_EQ(reported.exit_code, 0);
  EXPECT_EQ(reported.err, "");
}

TEST(CrewriftArena, NamesTheGameOfAMapThatWasGivenToAnother) {
  REQUIRE_GAME_DATA();
  const std::pair<std::vector<std::string>, const char*> cases[] = {
      {{"selfplay", "--map", crewrift_data()}, "it is a map of Crewrift; give --game crewrift"},
      {{"bake", crewrift_data() / "data/croatoan.resources"}, "which needs no baking"},
      {{"serve", "--port", "0", "--game", "crewrift", "--map", game_data()},
       "it is a map of Among Them; give --game among-them"},
  };
  for (const auto& [words, hint] : cases) {
    const Finished run = run_crewpilot(words);
    EXPECT_EQ(run.exit_code, 2);
    EXPECT_THAT(run.err, HasSubstr(hint));
  }
}

}  // namespace
}  // namespace crewpilot::test
