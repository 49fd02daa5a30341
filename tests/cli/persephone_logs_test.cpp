// --record, perceive, export and replay for Persephone's Escape, as a user runs them.
#include <gmock/gmock.h>

#include "base/files.h"
#include "engine/games.h"
#include "record/log_reader.h"
#include "review/draw/grid_view.h"
#include "review/draw/view.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
namespace fs = std::filesystem;
using record::Source;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* kTwoShortRounds =
    R"({"roles": [{"role": "Hades", "team": "TeamA", "count": 1}, {"role": "Cerberus", "team": "TeamA", "count": 1},
                  {"role": "Persephone", "team": "TeamB", "count": 1}, {"role": "Demeter", "team": "TeamB", "count": 1}],
        "rounds": [{"durationSecs": 12, "psychopomps": 1}, {"durationSecs": 12, "psychopomps": 0}], "fastTimers": true})";

std::string persephone_log() { return sample("v1-persephone-log.sqlite"); }

TEST(PersephoneLogs, SelfPlayLeavesLogsThatReplayAndTellTheGame) {
  const TempDir folder;
  const Finished played = run_crewpilot({"selfplay", "--game=persephone", "--games=1", "--seed=3", "--config",
                                         kTwoShortRounds, "--record", folder.path()});
  ASSERT_EQ(played.exit_code, 0) << played.err;
  const Finished replayed = run_crewpilot({"replay", folder.path(), "--game=persephone"});
  EXPECT_EQ(std::pair(replayed.exit_code, replayed.err), std::pair(0, std::string()));
  EXPECT_EQ(lines_of(replayed.out).size(), 4);

  const fs::path file = folder.path() / "seed-3-slot-0.sqlite";
  EXPECT_EQ(run_crewpilot({"replay", file, "--policy=idle"}).exit_code, 1);
  const fs::path cut = folder.path() / "cut.db";
  EXPECT_EQ(run_crewpilot({"replay", file, "--from=100", "--to=130", "--fresh", "--cut", cut}).exit_code, 0);
  EXPECT_EQ(run_crewpilot({"replay", cut}).exit_code, 0);

  const auto log = record::open_log(file).value();
  for (const auto& [kind, times] : {std::pair{"start", 1}, {"round", 1}, {"departs", 1}, {"game_over", 1}})
    EXPECT_EQ(std::ranges::count(log->events(), kind, &record::Event::kind), times) << kind;
  int placed = 0;
  ASSERT_TRUE(log->for_each({0, log->frames() - 1}, 1, [&](const record::Tick& tick) {
    const auto own = std::ranges::find(tick.truth, tick.mind.self, &record::Actor::who);
    if (tick.mind.position && own != tick.truth.end()) {
      EXPECT_EQ(std::pair(*tick.mind.position, tick.mind.role), std::pair(own->at, own->role));
      ++placed;
    }
    return Result<void>();
  }));
  EXPECT_GT(placed, 100);
}

TEST(PersephoneLogs, TheSampleOpensWholeAndItsFramesAreKnownWithoutBeingNamed) {
  const TempDir folder;
  const Finished from_log = run_crewpilot({"perceive", persephone_log()});
  EXPECT_EQ(from_log.err, "");
  EXPECT_THAT(from_log.out, AllOf(StartsWith(R"({"screen":"world")"), HasSubstr(R"("room_size":160)")));

  const fs::path dump = folder.path() / "frames.bin";
  ASSERT_EQ(run_crewpilot({"export", persephone_log(), "-o", dump}).exit_code, 0);
  EXPECT_EQ(run_crewpilot({"perceive", dump}).out, from_log.out);
  EXPECT_EQ(run_crewpilot({"perceive", dump, "--game=persephone"}).out, from_log.out);
  for (const std::string& file : {persephone_log(), dump.string()}) {
    const fs::path story = folder.path() / "story.html";
    EXPECT_EQ(run_crewpilot({"export", file, "-o", story, "--force"}).err, "wrote " + story.string() + "\n");
    EXPECT_THAT(bytes_of(story), HasSubstr("Route in the "));
  }
  EXPECT_THAT(run_crewpilot({"export", persephone_log(), "-o", "-"}).out,
              HasSubstr(R"("grid":{"origin":[0,0],"size":[80,80])"));
}

TEST(PersephoneLogs, TheViewerShowsWhichSourceSetEachCell) {
  const std::vector<review::SeatLog> seat_logs = {
      review::open_seat_log(engine::built_in_games(), persephone_log(), {}, {}).value()};
  const int frame = seat_logs[0].track->frames() - 1;
  const record::GridPicture grid(review::grid_at(*seat_logs[0].track, frame));
  review::View view(seat_logs);
  review::Canvas canvas(review::View::kWidth, review::View::kHeight);
  view.draw(canvas, {.frame = frame, .layers = review::Layers::parse("grid").value()});
  std::map<std::pair<Source, bool>, int> shown;
  grid.bounds().for_each([&](Cell cell) {
    const record::SnapshotCell kind = grid.at(cell);
    const Rgb drawn = canvas.at(view.camera().of(pixels_of(cell)).center());
    if (drawn == review::color_of(kind)) ++shown[{kind.source, kind.wall}];
  });
  for (const std::pair<Source, bool>& kind : {std::pair{Source::kViewport, false},
                                              {Source::kViewport, true},
                                              {Source::kMinimap, true},
                                              {Source::kLayout, true}})
    EXPECT_GT(shown[kind], 10) << static_cast<char>(kind.first);
}

TEST(PersephoneLogs, AWrongCallGetsOneLineAndExitsWithTwo) {
  const std::string other = sample("v1-log.sqlite");
  const std::pair<std::vector<std::string>, const char*> cases[] = {
      {{"perceive", persephone_log(), "--game=among-them"}, "drop --game"},
      {{"perceive", persephone_log(), "--map=somewhere"}, "drop --map"},
      {{"export", other, "--game=persephone"}, "drop --game"},
      {{"review", other, "--game=persephone"}, "drop --game"},
      {{"replay", other, "--game=persephone"}, "drop --game"},
      {{"replay", persephone_log(), "--policy=baseline"}, "baseline"},
  };
  for (const auto& [words, complaint] : cases) {
    const Finished run = run_crewpilot(words);
    EXPECT_EQ(std::pair(run.exit_code, lines_of(run.err).size()), std::pair(2, std::size_t{1})) << run.err;
    EXPECT_THAT(run.err, HasSubstr(complaint));
  }
}

}  // namespace
}  // namespace crewpilot::test
