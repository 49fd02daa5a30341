#include <gmock/gmock.h>
#include <csignal>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "tests/support/mock_server.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Serve, ExitsWhenItAndItsPlayersCloseAtOnce) {
  for (int run = 0; run < 12; ++run) {
    Process server = start_crewpilot(
        {"serve", "--port", "0", "--lockstep", "--config",
         R"({"minPlayers": 4, "maxGames": 1, "maxTicks": 5, "startWaitTicks": 0, "roleRevealTicks": 0})"});
    EXPECT_EQ(
        run_crewpilot({"play", url_of(server), "--bots", "4", "--games", std::to_string(run % 2)}).exit_code,
        0);
    ASSERT_EQ(server.wait().exit_code, 0);
  }
}

TEST(Serve, HostsBotsForTwoGamesAndPrintsALineForEach) {
  const TempDir folder;
  const auto results = folder.write("results.jsonl", "earlier\n");
  Process server =
      start_crewpilot({"serve", "--port", "0", "--lockstep", "--patience", "300", "--results", results,
                       "--config", R"({"minPlayers": 3, "maxGames": 2, "maxTicks": 50, "seed": 9})"});
  const Finished bots = run_crewpilot({"play", url_of(server), "--bots", "3", "--name", "al", "--seed", "4"});
  const Finished served = server.wait();

  EXPECT_EQ(served.exit_code, 0) << served.err;
  const std::vector<std::string> games = lines_of(served.out);
  ASSERT_EQ(games.size(), 2);
  const json game = json::parse(games[1]);
  EXPECT_EQ(game["seed"], 9);
  EXPECT_EQ(game["outcome"], "draw");
  EXPECT_EQ(game["ticks"], 50);
  EXPECT_THAT(game["results"]["names"], testing::UnorderedElementsAre("al-1", "al-2", "al-3"));
  EXPECT_EQ(read_file(results, 1 << 20).value(), "earlier\n" + served.out);

  EXPECT_EQ(bots.exit_code, 0) << bots.err;
  ASSERT_EQ(lines_of(bots.out).size(), 3);
  const json last_bot = json::parse(lines_of(bots.out)[2]);
  EXPECT_EQ(last_bot["seed"], 6);
  EXPECT_EQ(last_bot["games"], 2);
  EXPECT_EQ(last_bot["answered"], last_bot["frames"]);
}

TEST(Serve, ListensOnLoopbackWarnsOfAMisspeltFieldAndStopsOnASignal) {
  Process server = start_crewpilot({"serve", "--port:0", R"(--config:{"maxGame": 1})"});
  const std::string url = url_of(server);
  EXPECT_THAT(url, testing::MatchesRegex(R"(ws://127\.0\.0\.1:[0-9]+/player)"));
  server.signal(SIGTERM);
  const Finished served = server.wait();
  EXPECT_EQ(served.exit_code, 0);
  EXPECT_EQ(served.out, "");
  EXPECT_THAT(lines_of(served.err),
              ElementsAre("warning: ignoring the unknown config field maxGame", "listening on " + url));
}

TEST(Serve, KeepsItsResultsWholeThoughItsOutputIsClosed) {
  const TempDir folder;
  const std::string results = folder.path() / "results.jsonl";
  Process server({"/bin/sh", "-c", R"("$0" "$@" 2>&1 >&- | head -n 1 >&2)", program(), "serve", "--port", "0",
                  "--lockstep", "--results", results, "--config",
                  R"({"minPlayers": 1, "maxGames": 1, "maxTicks": 5})"});
  EXPECT_EQ(run_crewpilot({"play", url_of(server)}).exit_code, 0);
  server.wait();
  EXPECT_THAT(lines_of(read_file(results, 1 << 20).value()), ElementsAre(HasSubstr(R"("outcome":"draw")")));
}

TEST(Serve, RefusesAWrongTokenInWordsThatPlayPassesOn) {
  Process server = start_crewpilot({"serve", "--port", "0", "--config", R"({"tokens": ["right"]})"});
  const Finished bot = run_crewpilot({"play", url_of(server), "--slot", "0", "--token", "SECRET"});
  EXPECT_EQ(bot.exit_code, 1);
  EXPECT_THAT(lines_of(bot.err), ElementsAre(HasSubstr("HTTP 403: Wrong token for slot 0")));
}

TEST(Serve, SaysInOneLineWhyItCannotStart) {
  const TempDir folder;
  const MockServer busy([](RawSocket& /*peer*/) {});
  const struct {
    std::string option, value;
    int exit_code;
    std::string cause;
  } cases[] = {
      {"--port", std::to_string(busy.port()), 1, "choose another port"},
      {"--port", "65536", 2, "--port"},
      {"--fps", "-1", 2, "--fps"},
      {"--host", "ws://127.0.0.1", 2, "is not a host"},
      {"--config", R"({"minPlayers": 0})", 2, "minPlayers"},
      {"--config", R"({"slots": [{"tasks": [999]}]})", 2, "slots[0].tasks"},
      {"--config", folder.write("empty.json", ""), 2, "empty.json"},
      {"--config", R"({"mapPath": "absent.json"})", 2, "absent.json"},
      {"--map", folder.path() / "absent", 2, "absent"},
      {"--results", folder.path() / "absent" / "r.jsonl", 2, "r.jsonl"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.option + " " + c.value);
    std::vector<std::string> arguments = {"serve", c.option, c.value};
    if (c.option != "--port") arguments.emplace_back("--port=0");
    const Finished served = run_crewpilot(arguments);
    EXPECT_EQ(served.exit_code, c.exit_code);
    EXPECT_EQ(served.out, "");
    EXPECT_THAT(lines_of(served.err), ElementsAre(HasSubstr(c.cause)));
  }
}

}  // namespace
}  // namespace crewpilot::test
