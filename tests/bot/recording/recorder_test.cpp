#include "bot/recording/recorder.h"

#include <gmock/gmock.h>
#include <map>

#include "bot/client/fresh_bot_per_game.h"
#include "game/bitscreen/protocol.h"
#include "tests/support/bots.h"
#include "tests/support/logs.h"
#include "tests/support/maps.h"

namespace crewpilot {
namespace {
using record::Event;

TEST(Recorder, ChangesNothingInAGame) {
  const auto points = [](const test::RecordedGame& game) {
    std::vector<int> all;
    all.reserve(game.scores.size());
    for (const among_them::Score& score : game.scores) all.push_back(score.points);
    return all;
  };
  const test::RecordedGame one = test::record_game(1, 1);
  const test::RecordedGame all = test::record_game(1, 8);
  EXPECT_EQ(points(test::record_game(1, 0)), points(all));
  ASSERT_EQ(one.seat_logs[0].track->frames(), all.seat_logs[0].track->frames());
  for (int frame = 0; frame < one.seat_logs[0].track->frames(); ++frame)
    ASSERT_EQ(one.seat_logs[0].track->at(frame)->truth, all.seat_logs[0].track->at(frame)->truth) << frame;
}

TEST(Recorder, EventsAgreeWithTheArena) {
  std::map<std::string, int> seen;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const test::RecordedGame game = test::record_game(seed);
    int votes = 0;
    for (const among_them::Score& score : game.scores) votes += score.votes_for_players + score.votes_to_skip;
    for (int slot = 0; slot < 8; ++slot) {
      SCOPED_TRACE(fmt::format("seed {}, slot {}", seed, slot));
      const std::vector<Event>& events = game.seat_logs[slot].track->events();
      const auto count = [&](const char* kind) { return std::ranges::count(events, kind, &Event::kind); };
      // What ends the game is on no play frame.
      const auto is_about = [](int real) { return testing::AnyOf(real, real - 1); };
      EXPECT_EQ(count("kill"), game.tally.kills);
      EXPECT_THAT(count("killed"), is_about(game.scores[slot].kills));
      EXPECT_THAT(count("task"), is_about(game.scores[slot].tasks));
      EXPECT_THAT(count("meeting"), is_about(game.tally.reports + game.tally.button_calls));
      EXPECT_GE(count("vote"), votes);
      EXPECT_LE(count("vote"), 8 * count("meeting"));
      EXPECT_EQ(count("start"), 1);
      EXPECT_EQ(events.back().frame, game.seat_logs[slot].track->frames() - 1);
      for (const Event& event : events) {
        ++seen[event.kind];
        const auto is_real = [&](const Event& e) {
          return e.kind == "kill" && e.who == event.who && e.whom == event.whom;
        };
        if (event.kind != "kill_seen" && event.kind != "killed") continue;
        EXPECT_TRUE(std::ranges::any_of(events, is_real)) << event.frame;
      }
    }
  }
  for (const char* kind : {"killed", "died", "task", "body", "chat", "said", "vote", "ejection", "game_over"})
    EXPECT_GT(seen[kind], 0) << kind;
}

class Keeper final : public record::Sink {
 public:
  explicit Keeper(std::vector<record::Entry>& entries) : entries_(entries) {}
  void add(record::Entry entry) override { entries_.push_back(std::move(entry)); }

 private:
  std::vector<record::Entry>& entries_;
};

TEST(Recorder, NotesFramesThatWerePassedOverAndALostLock) {
  const test::RecordedGame game = test::record_game(1, 1);
  record::Track& track = *game.seat_logs[0].track;
  std::vector<record::Entry> entries;
  {
    const auto open = [&] {
      std::vector<std::unique_ptr<record::Sink>> sinks;
      sinks.push_back(std::make_unique<Keeper>(entries));
      return sinks;
    };
    Recorder bot(test::among_them_bots(test::petrel())(1), open, false);
    for (int frame = 0; frame < 50; ++frame) {
      bot.observe(track.at(frame)->message);
      if (frame < 30 || frame >= 40) bot.act();
    }
    // The counter in the top rows still says that it is a play frame.
    Frame scrambled = *as_frame(track.at(50)->message);
    std::reverse(scrambled.begin() + 1024, scrambled.end());
    bot.observe(scrambled);
  }
  ASSERT_EQ(entries.size(), 51);
  EXPECT_FALSE(entries[35].tick.acted);
  EXPECT_EQ(entries[35].tick.buttons, entries[29].tick.buttons);
  EXPECT_THAT(entries[40].events,
              testing::Contains(testing::Field(&Event::text, testing::HasSubstr("10 frames"))));
  EXPECT_THAT(entries[50].events, testing::Contains(testing::Field(&Event::kind, "lost_lock")));
}

TEST(Recorder, CallsItAStallOnlyWhenAFrameWaitsForTheBot) {
  using namespace std::chrono_literals;
  const struct {
    std::chrono::milliseconds between_frames, thinking;
    int answers_every, stalls;
  } cases[] = {{2000ms, 0ms, 1, 0}, {40ms, 0ms, 2, 0}, {40ms, 600ms, 1, 4}, {600ms, 0ms, 2, 2}};
  for (const auto& c : cases) {
    std::vector<record::Entry> entries;
    const auto open = [&] {
      std::vector<std::unique_ptr<record::Sink>> sinks;
      sinks.push_back(std::make_unique<Keeper>(entries));
      return sinks;
    };
    Recorder::Clock::time_point now;
    std::chrono::milliseconds step{0};  // The time that passes between two looks at the clock.
    Recorder bot(test::among_them_bots(test::petrel())(1), open, true, [&] { return now += step; });
    for (int frame = 1; frame <= 4; ++frame, now += c.between_frames) {
      bot.observe(Frame{});
      step = c.thinking;
      if (frame % c.answers_every == 0) bot.act();
      step = 0ms;
    }
    int stalls = 0;
    for (const record::Entry& entry : entries)
      stalls += static_cast<int>(std::ranges::count(entry.events, "stall", &Event::kind));
    EXPECT_EQ(stalls, c.stalls) << c.between_frames.count() << " ms between frames";
  }
}

// Its status is the first byte of the frame: 'l'obby, 'p'lay, 'o'ver or 's'pectator.
class Scripted final : public Bot {
 public:
  explicit Scripted(std::string& heard) : heard_(heard) {}
  void observe(Message message) override {
    const auto screen = static_cast<char>(message[0]);
    heard_ += screen;
    if (screen == 'o' && status_.activity != "o") ++status_.games_finished;
    status_.activity = {screen};
    status_.in_game = screen == 'p';
  }
  Action act() override { return {}; }
  [[nodiscard]] const BotStatus& status() const override { return status_; }

 private:
  std::string& heard_;
  BotStatus status_;
};

TEST(FreshBotPerGame, GivesEachGameANewBotAndEachFrameToOne) {
  const struct {
    std::string_view frames, heard;
    int finished;
  } cases[] = {
      {"llppoo", "|llppoo", 1},    {"lpoolllpooll", "|lpool|llpool|l", 2},
      {"lpplllp", "|lppl|llp", 0}, {"ssllppo", "|ssllppo", 1},
      {"popppo", "|pop|ppo", 2},
  };
  for (const auto& c : cases) {
    std::string heard;
    std::vector<std::uint64_t> seeds;
    const auto make = [&](std::uint64_t seed, int game) {
      EXPECT_THAT(seeds, testing::Not(testing::Contains(seed)));
      seeds.push_back(seed);
      EXPECT_EQ(game, seeds.size());
      return std::make_unique<Scripted>(heard += '|');
    };
    FreshBotPerGame bot(make, 7, kBitscreen);
    for (const char screen : c.frames) bot.observe(Frame{static_cast<std::uint8_t>(screen)});
    EXPECT_EQ(heard, c.heard);
    EXPECT_EQ(seeds[0], 7);
    EXPECT_EQ(bot.status().games_finished, c.finished) << c.frames;
  }
}

}  // namespace
}  // namespace crewpilot
