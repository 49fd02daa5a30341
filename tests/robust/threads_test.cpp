// What runs on more than one thread, in short scenes for the sanitizers.
#include <gtest/gtest.h>
#include <thread>

#include "bot/client/fleet.h"
#include "bot/recording/recorder.h"
#include "net/stop_deadline.h"
#include "record/archive.h"
#include "record/log_reader.h"
#include "tests/robust/frame_targets.h"
#include "tests/support/batches.h"
#include "tests/support/bots.h"
#include "tests/support/match.h"
#include "tests/support/mock_server.h"

namespace crewpilot::test {
namespace {

// Each connection gets a thread, and on it a match whose first seat's frames it is sent. So matches and
// clients share one map, and the clients' logs go through the archive's thread.
TEST(Threads, ShareAMapAndAnArchiveWhileGamesGoOverSockets) {
  const BotFactory make_bot = among_them_bots(small_ship());
  const MockServer server([&](RawSocket& peer) {
    peer.accept_websocket();
    AmongThemMatch match(small_ship(), among_them::load_config(kBriefGame).value(),
                         [&](const selfplay::OpenSeat& seat) { return make_bot(seat.seed); });
    match.watch([&](const among_them::Game& /*game*/, const Turn& turn) {
      if (turn.slot == 0) peer.write(ws_frame(std::string(turn.frame.begin(), turn.frame.end())));
    });
    match.finish_game();
    peer.read_to_end();
  });

  const TempDir folder;
  const auto complain = [](const std::string& line) { ADD_FAILURE() << line; };
  auto archive = record::Archive::open({folder.path(), record::Archive::Pace::kLive, complain}).value();
  const auto make_recorded = [&](std::uint64_t seed) {
    const auto open = [&, seed] {
      std::vector<std::unique_ptr<record::Sink>> sinks;
      sinks.push_back(archive->begin(std::to_string(seed), {}));
      return sinks;
    };
    return std::make_unique<Recorder>(make_bot(seed), open, true);
  };
  const net::StopDeadline deadline(std::chrono::seconds(1), [] { ADD_FAILURE() << "no signal came"; });
  const auto reports = client::run_fleet(
      {&among_them::definition()}, client::plan_entrants({.urls = {server.url()}, .bots = 3}).value(),
      make_recorded, {.session = {.games = 1}}, {[](const std::string& /*line*/) {}, complain});
  archive.reset();

  for (const client::SessionReport& report : reports) {
    EXPECT_EQ(report.games, 1);
    const auto log = record::open_log(folder.path() / fmt::format("{}.sqlite", report.seed));
    ASSERT_TRUE(log);
    EXPECT_EQ((*log)->frames(), report.frames);
  }
}

TEST(Threads, PlayABatchInOrder) {
  selfplay::Batch batch = batch_of(setup_of(small_ship(), kBriefGame), 4);
  batch.jobs = 3;
  std::vector<std::uint64_t> seeds;
  batch.on_game = [&](const selfplay::ScheduledGame& fixture, const selfplay::GameRecord& /*game*/) {
    seeds.push_back(fixture.seed);
    return true;
  };
  EXPECT_TRUE(selfplay::play_batch(batch));
  EXPECT_EQ(seeds, (std::vector<std::uint64_t>{1, 2, 3, 4}));
}

}  // namespace
}  // namespace crewpilot::test
