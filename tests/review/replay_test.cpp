#include "review/replay.h"

#include <gmock/gmock.h>

#include "record/log_reader.h"
#include "tests/support/logs.h"
#include "tests/support/paths.h"

namespace crewpilot::review {
namespace {

Replayed replay_all(record::Track& track, Baker& baker,
                    const std::optional<among_them::PolicySpec>& policy = {}) {
  return Replayer::open(track, "log", baker, policy).value().run({0, track.frames() - 1}).value();
}

TEST(Replay, MatchesOnAHundredSelfPlayLogs) {
  Baker baker;
  for (int game = 0; game < 13; ++game) {
    const selfplay::LinkSettings link{game % 4, game % 3, game % 2 * 0.05};
    for (const Reel& reel : test::record_game(game, 8, link).reels) {
      const Replayed replayed = replay_all(*reel.track, baker);
      ASSERT_FALSE(replayed.difference) << game << ' ' << reel.name << ' ' << describe(*replayed.difference);
      ASSERT_EQ(replayed.compared, reel.track->frames());
    }
  }
}

TEST(Replay, ShowsWhereAnotherPolicyFirstDiffers) {
  const Reel reel = test::record_game(1, 1).reels[0];
  int first_move = 0;
  while (reel.track->at(first_move)->buttons.direction() == Offset{}) ++first_move;
  Baker baker;
  const Replayed replayed = replay_all(*reel.track, baker, among_them::PolicySpec{"idle"});
  ASSERT_TRUE(replayed.difference);
  EXPECT_EQ(replayed.difference->logged.number, first_move);
  EXPECT_THAT(describe(*replayed.difference),
              testing::HasSubstr("A\n          idle: this policy never moves"));
}

TEST(Replay, ACutReplaysByItself) {
  const test::TempDir folder;
  Baker baker;
  int made = 0;
  for (const Reel& reel : test::record_game(2, 4).reels) {
    for (const bool fresh : {false, true}) {
      const auto path = folder.path() / std::to_string(++made);
      const Replayer::Cut cut =
          Replayer::open(*reel.track, "log", baker).value().cut({150, 199}, fresh, path, "b").value();
      EXPECT_TRUE(cut.replays);
      const auto log = record::open_log(path).value();
      ASSERT_EQ(log->frames(), fresh ? 50 : 50 + cut.lead_in);
      EXPECT_EQ(log->at(cut.lead_in)->frame, reel.track->at(150)->frame);
      EXPECT_EQ(log->at(cut.lead_in)->truth, reel.track->at(150)->truth);
      const Replayed replayed = replay_all(*log, baker);
      EXPECT_FALSE(replayed.difference);
      EXPECT_EQ(replayed.compared, 50);
    }
  }
}

}  // namespace
}  // namespace crewpilot::review
