// Crewrift's live logs and debug drawing, as a user runs them.
#include <gmock/gmock.h>

#include "engine/games.h"
#include "game/sprite_v1/scene.h"
#include "review/draw/map_view.h"
#include "review/seat_log.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {

constexpr const char* kTwoShortRiftGames =
    R"({"minPlayers": 2, "imposterCount": 0, "tasksPerPlayer": 2, "maxGames": 2, "maxTicks": 150,
        "startWaitTicks": 5, "gameInfoTicks": 5, "roleRevealTicks": 5, "gameOverTicks": 5})";

// How many of a log's frames show a route that the server has sent back.
int frames_with_a_route(const review::SeatLog& log) {
  int count = 0;
  for (int frame = 0; frame < log.track->frames(); ++frame) {
    sprite_v1::Scene scene;
    EXPECT_TRUE(scene.apply(log.track->whole_message(frame)));
    const auto is_route = [&](const sprite_v1::Object& object) { return scene.label(object) == "route"; };
    count += std::ranges::any_of(scene.objects(), is_route) ? 1 : 0;
  }
  return count;
}

TEST(CrewriftPlay, EachGameOfAConnectionHasALogThatStandsAloneAndShowsAnyDrawing) {
  const TempDir folder;
  Process server = start_crewpilot({"serve", "--game=crewrift", "--port=0", "--lockstep", "--patience=300",
                                    "--config", kTwoShortRiftGames});
  const std::string url = url_of(server);
  Process drawer =
      start_crewpilot({"play", url, "--name=drawer", "--debug-drawing", "--record", folder.path()});
  EXPECT_EQ(run_crewpilot({"play", url, "--name=plain", "--record", folder.path()}).exit_code, 0);
  EXPECT_EQ(drawer.wait().exit_code, 0);
  const Finished replayed = run_crewpilot({"replay", folder.path()});
  EXPECT_EQ(std::pair(replayed.exit_code, replayed.err), std::pair(0, std::string()));

  const std::vector<std::filesystem::path> files = review::logs_in(folder.path()).value();
  EXPECT_EQ(files.size(), 4);
  for (const std::filesystem::path& file : files) {
    SCOPED_TRACE(file);
    const review::SeatLog log = review::open_log(engine::built_in_games(), file, "crewrift").value();
    EXPECT_TRUE(log.start());
    EXPECT_FALSE(review::map_picture(log.presentation(), *log.track).empty());
    EXPECT_EQ(frames_with_a_route(log) > 0, log.track->info().name == "drawer");
  }
}

TEST(CrewriftSample, ShowsItsSceneAndItsMapAtAnyFrame) {
  const review::SeatLog log =
      review::open_log(engine::built_in_games(), sample("v2-crewrift-log.sqlite"), "").value();
  ASSERT_EQ(log.track->frames(), 30);
  sprite_v1::Scene followed;
  for (int frame = 0; frame < 30; ++frame) ASSERT_TRUE(followed.apply(log.track->at(frame)->message));
  EXPECT_TRUE(log.track->whole_message(29) == followed.as_message());
  EXPECT_EQ(log.track->at(29)->mind.screen, "playing");
  EXPECT_EQ(review::map_picture(log.presentation(), *log.track).size(),
            log.track->map()->source.bounds().area());
  EXPECT_EQ(log.track->damage(), "");
}

}  // namespace
}  // namespace crewpilot::test
