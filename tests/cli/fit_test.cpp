// `fit`, and the sparring policy that it plays against.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/files.h"
#include "bot/among_them/sparring/kinds.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {

using testing::HasSubstr;

TEST(Fit, MendsAWrongWeightAndKeepsTheOtherSettingsWhateverTheJobs) {
  const auto fit_with = [](const char* jobs) {
    return run_crewpilot({"fit", R"({"listen_ticks": 60, "weights": {"did_task": 3}})", "--game", "crewrift",
                          "--games", "16", "--jobs", jobs});
  };
  const Finished fitted = fit_with("2");
  ASSERT_EQ(fitted.exit_code, 0) << fitted.err;
  const nlohmann::json file = nlohmann::json::parse(fitted.out);
  EXPECT_EQ(file["version"], 1);
  EXPECT_EQ(file["listen_ticks"], 60);
  EXPECT_LT(file["weights"]["did_task"], 2);
  EXPECT_THAT(fitted.err, HasSubstr("new weights: surprise"));
  const Finished loaded = run_crewpilot({"policy", fitted.out});
  EXPECT_EQ(nlohmann::json::parse(loaded.out)["weights"], file["weights"]);
  EXPECT_EQ(fit_with("1").out, fitted.out);
}

TEST(Fit, SaysWhyItCannot) {
  const std::pair<std::vector<std::string>, const char*> cases[] = {
      {{"fit", "--game", "persephone"}, "no weights to fit"},
      {{"fit", "--games", "2", "--config", R"({"minPlayers": 1, "tasksPerPlayer": 1})"}, "too few meetings"},
      {{"fit", "--against", "nobody"}, "no policy named"},
  };
  for (const auto& [arguments, cause] : cases) {
    const Finished refused = run_crewpilot(arguments);
    EXPECT_EQ(refused.exit_code, 2) << cause;
    EXPECT_THAT(refused.err, HasSubstr(cause));
    EXPECT_EQ(refused.out, "");
  }
}

TEST(Sparring, EveryKindPlaysToTheEndAndOnlyTheIdlerDoesNothing) {
  for (const std::string_view kind : std::span(among_them::kSparringKinds).subspan(1)) {
    const TempDir folder;
    const nlohmann::json policy{{"policy", "sparring"}, {"sparring_kind", kind}};
    const std::string results = (folder.path() / "games.jsonl").string();
    const Finished played =
        run_crewpilot({"selfplay", "--game", "crewrift", "--policy", policy.dump(), "--config",
                       R"({"killCooldownTicks": 200, "maxTicks": 1500})", "--results", results});
    ASSERT_EQ(played.exit_code, 0) << played.err;
    const nlohmann::json line = nlohmann::json::parse(read_file(results, 1 << 20).value());
    EXPECT_EQ(line["events"]["kills"] > 0, kind != "idler") << kind;
    EXPECT_EQ(line["results"]["mean_tasks_per_seat"] > 0, kind != "idler") << kind;
  }
}

// Hasty voters who have just seen everyone eject the lowest colour.
TEST(Sparring, AnImposterCallsAMeetingAtOnceAmongHastyVotersUnlessItHasTheLowestColour) {
  for (const int seat : {0, 7}) {
    const TempDir folder;
    const std::string results = (folder.path() / "games.jsonl").string();
    nlohmann::json slots(8, nlohmann::json{{"role", "crew"}});
    slots[seat]["role"] = slots[6]["role"] = "imposter";
    const nlohmann::json config{{"slots", slots}, {"killCooldownTicks", 300}};
    const Finished played =
        run_crewpilot({"selfplay", "--game", "crewrift", "--games", "8", "--policy",
                       R"({"policy": "sparring", "sparring_kind": "lecun"})", "--seat",
                       std::to_string(seat) + "=default", "--config", config.dump(), "--results", results});
    ASSERT_EQ(played.exit_code, 0) << played.err;
    int calls = 0;
    std::istringstream lines(read_file(results, 1 << 20).value());
    for (std::string line; std::getline(lines, line);) {
      const nlohmann::json account = nlohmann::json::parse(line)["account"];
      int last_end = 0;
      for (const nlohmann::json& meeting : account.value("meetings", nlohmann::json::array())) {
        const bool is_at_once = meeting["frame"] < std::exchange(last_end, meeting["end"].get<int>()) + 150;
        calls += is_at_once && meeting["caller"] == seat && meeting["body"] < 0 ? 1 : 0;
      }
    }
    EXPECT_EQ(calls > 0, seat != 0) << seat;
  }
}

}  // namespace
}  // namespace crewpilot::test
