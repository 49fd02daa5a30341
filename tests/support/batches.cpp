#include "tests/support/batches.h"

#include <gtest/gtest.h>

#include "arena/among_them/config.h"
#include "base/files.h"
#include "engine/among_them/definition.h"

namespace crewpilot::test {

using selfplay::GameRecord;
using selfplay::ScheduledGame;

selfplay::Setup setup_of(const SharedMap& map, const std::string& config,
                         const selfplay::LinkSettings& link) {
  selfplay::Setup setup{.scenario = among_them::make_scenario(map, among_them::load_config(config).value()),
                        .bot_map = map,
                        .link = link};
  setup.teams.fill(setup.load_contestant("default").value());
  return setup;
}

selfplay::Batch batch_of(const selfplay::Setup& setup, int games) {
  return {{setup},
          games,
          [](std::uint64_t k) {
            return ScheduledGame{0, k + 1};
          },
          [](const ScheduledGame&, const GameRecord&) { return true; }};
}

selfplay::Summary play(const selfplay::Setup& setup, int games) {
  selfplay::Summary summary(setup.game());
  selfplay::Batch batch = batch_of(setup, games);
  batch.on_game = [&](const ScheduledGame&, const GameRecord& game) {
    summary.add(game);
    return true;
  };
  batch.warn = [](const std::string& line) { ADD_FAILURE() << line; };
  EXPECT_TRUE(play_batch(batch));
  return summary;
}

std::string made_up_line(const std::string& setup, int seed, bool crew_wins, int crashes) {
  const std::string game = fmt::format(
      R"({{"seed":{},"outcome":"{}","ticks":{},"results":{{"scores":[{}],"win":[{},{},{}],"imposter":[0,0,1],"crew":[1,1,0]}})",
      seed, crew_wins ? "crew" : "imposters", 100 * seed, crew_wins ? "102,104,0" : "2,4,110", crew_wins,
      crew_wins, !crew_wins);
  if (setup.empty()) return game + "}\n";
  return game +
         fmt::format(
             R"(,"setup":{{"id":"{}","map":"<ship>","map_id":"0"}},"seats":{{"policy":["p","p","<q>"],)"
             R"("stalls":[1,0,0],"crashes":[0,0,{}],"late_frames":[0,0,3]}}}})"
             "\n",
             setup, crashes);
}

std::string contents_of(const std::string& path) {
  return read_file(path, std::size_t{1} << 26).value_or("");
}

}  // namespace crewpilot::test
