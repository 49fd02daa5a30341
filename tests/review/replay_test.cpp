#include "review/replay.h"

#include <gmock/gmock.h>

#include "bot/policy_file.h"
#include "record/log_reader.h"
#include "tests/support/logs.h"
#include "tests/support/paths.h"

namespace crewpilot::review {
namespace {

Replayed replay_all(const SeatLog& log, BakedMaps& baked_maps,
                    const std::optional<LoadedPolicy>& policy = {}) {
  return Replayer::open(log, baked_maps, policy).value().run({0, log.track->frames() - 1}).value();
}

TEST(Replay, MatchesOnAHundredSelfPlayLogs) {
  BakedMaps baked_maps;
  for (int game = 0; game < 13; ++game) {
    const selfplay::LinkSettings link{game % 4, game % 3, game % 2 * 0.05};
    for (const SeatLog& seat_log : test::record_game(game, 8, link).seat_logs) {
      const Replayed replayed = replay_all(seat_log, baked_maps);
      ASSERT_FALSE(replayed.difference)
          << game << ' ' << seat_log.name << ' ' << describe(*replayed.difference);
      ASSERT_EQ(replayed.compared, seat_log.track->frames());
    }
  }
}

TEST(Replay, ShowsWhereAnotherPolicyFirstDiffers) {
  const SeatLog seat_log = test::record_game(1, 1).seat_logs[0];
  int first_move = 0;
  while (seat_log.track->at(first_move)->buttons.direction() == Offset{}) ++first_move;
  BakedMaps baked_maps;
  const Replayed replayed = replay_all(seat_log, baked_maps, load_policy(*seat_log.game, "idle").value());
  ASSERT_TRUE(replayed.difference);
  EXPECT_EQ(replayed.difference->logged.number, first_move);
  EXPECT_THAT(describe(*replayed.difference),
              testing::HasSubstr("A\n          idle: this policy never moves"));
}

TEST(Replay, ACutReplaysByItself) {
  const test::TempDir folder;
  BakedMaps baked_maps;
  int made = 0;
  for (const SeatLog& seat_log : test::record_game(2, 4).seat_logs) {
    for (const bool fresh : {false, true}) {
      const auto path = folder.path() / std::to_string(++made);
      const Replayer::Cut cut =
          Replayer::open(seat_log, baked_maps).value().cut({150, 199}, fresh, path, "b").value();
      EXPECT_TRUE(cut.replays);
      const std::shared_ptr<record::Track> log = record::open_log(path).value();
      ASSERT_EQ(log->frames(), fresh ? 50 : 50 + cut.lead_in);
      EXPECT_EQ(log->at(cut.lead_in)->message, seat_log.track->at(150)->message);
      EXPECT_EQ(log->at(cut.lead_in)->truth, seat_log.track->at(150)->truth);
      const Replayed replayed = replay_all({path, log, seat_log.game}, baked_maps);
      EXPECT_FALSE(replayed.difference);
      EXPECT_EQ(replayed.compared, 50);
    }
  }
}

}  // namespace
}  // namespace crewpilot::review
