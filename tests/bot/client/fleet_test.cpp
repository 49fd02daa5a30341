#include "bot/client/fleet.h"

#include <gmock/gmock.h>
#include <atomic>
#include <csignal>
#include <latch>
#include <map>

#include "engine/games.h"
#include "tests/support/mock_server.h"

namespace crewpilot::client {
namespace {
using namespace std::chrono_literals;
using namespace std::string_literals;
using test::MockServer;
using test::RawSocket;
using test::ws_picture;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// What a frame filled with this byte means to a ScriptedBot.
enum Cue { kLobby = 100, kPlaying, kGameOver, kTalk, kWarn, kBreak, kLastTask, kStuck, kThrow };

// It presses the low bits of the newest frame's cue.
class ScriptedBot : public Bot {
 public:
  explicit ScriptedBot(std::function<void(int)> on_cue) : on_cue_(std::move(on_cue)) {}

  void observe(Message message) override {
    cue_ = message[0];
    on_cue_(cue_);
    if (cue_ == kGameOver && status_.in_game) ++status_.games_finished;
    if (cue_ == kLobby || cue_ == kPlaying || cue_ == kGameOver) {
      status_.in_game = cue_ == kPlaying;
      status_.activity = status_.in_game ? "playing" : "resting";
    }
    if (cue_ == kThrow) throw std::runtime_error("out of\ncheese");
    status_.locked = cue_ == kPlaying || cue_ == kStuck;
    status_.stuck = cue_ == kStuck;
    status_.game_may_end = cue_ == kLastTask;
    status_.warning = cue_ == kWarn ? "odd frames" : "";
    if (cue_ == kBreak) status_.error = bad_input("wrong map").value();
  }
  Action act() override { return {Buttons::from_mask(cue_), cue_ == kTalk ? "red sus" : ""}; }
  [[nodiscard]] const BotStatus& status() const override { return status_; }

 private:
  std::function<void(int)> on_cue_;
  int cue_ = 0;
  BotStatus status_;
};

class Fleet : public testing::Test {
 protected:
  // Returns the error's line, or "ok".
  std::string play(const std::string& url, int bots = 1) {
    const auto make_bot = [&](std::uint64_t seed) {
      if (seed == stillborn_seed) throw std::bad_alloc();
      return std::make_unique<ScriptedBot>([this, seed](int cue) {
        observed[seed].push_back(cue);
        on_cue(cue);
      });
    };
    const Reporter reporter{[&](const std::string& line) {
                              progress.push_back(line);
                              on_progress();
                            },
                            [&](const std::string& line) { warnings.push_back(line); }};
    const JoinOptions join =
        hosted ? JoinOptions{.hosted_url = url} : JoinOptions{.urls = {url}, .bots = bots, .seed = 7};
    reports = run_fleet(engine::built_in_games(), plan_entrants(join).value(), make_bot, settings, reporter);
    const Result<void> result = verdict(reports);
    return result ? "ok" : result.error().message;
  }

  FleetSettings settings;
  bool hosted = false;
  std::uint64_t stillborn_seed = 0;
  std::function<void(int)> on_cue = [](int) {};
  std::function<void()> on_progress = [] {};
  std::map<std::uint64_t, std::vector<int>> observed;  // By seed.
  std::vector<std::string> progress, warnings;
  std::vector<SessionReport> reports;
};

std::string buttons_for(int cue) { return {'\0', static_cast<char>(cue)}; }
std::string next_bytes(RawSocket& peer) { return peer.read_message().value_or(test::WsMessage{}).bytes; }

void step_through(RawSocket& peer, const std::vector<int>& cues) {
  for (const int cue : cues) {
    peer.write(ws_picture(cue));
    if (cue == kTalk) {
      EXPECT_EQ(next_bytes(peer), "\1red sus");
    }
    EXPECT_EQ(next_bytes(peer), buttons_for(cue));
  }
}

MockServer::Script lockstep(std::vector<int> cues) {
  return [cues = std::move(cues)](RawSocket& peer) {
    peer.accept_websocket();
    step_through(peer, cues);
  };
}

TEST_F(Fleet, AnswersEveryFrameOnceWithChatFirstAndTellsEachThingOnce) {
  const MockServer server(lockstep({kLobby, kLobby, kPlaying, kWarn, kTalk, kWarn, kPlaying, kGameOver}));
  EXPECT_EQ(play(server.url("/player?token=SECRET")), "ok");
  EXPECT_THAT(progress, ElementsAre("connected to " + server.url("/player?token=***"), "resting", "playing",
                                    "resting"));
  EXPECT_THAT(warnings, ElementsAre("odd frames"));
  EXPECT_EQ(reports[0].answered, 8);
  EXPECT_EQ(reports[0].games, 1);
}

TEST_F(Fleet, JudgesTheEndOfAConnectionByTheGame) {
  const struct {
    std::vector<int> cues;
    std::string_view verdict;
  } cases[] = {
      {{kPlaying, kGameOver, kLobby}, "ok"},
      {{kPlaying, kLastTask}, "ok"},
      {{kPlaying, kLastTask, kPlaying}, "in the middle of a game"},
      {{kLobby}, "before this player had a game"},
      {{kPlaying}, "in the middle of a game"},
      {{kPlaying, kGameOver, kLobby, kPlaying}, "in the middle of a game"},
  };
  for (const auto& c : cases) {
    const MockServer server(lockstep(c.cues));
    EXPECT_THAT(play(server.url()), HasSubstr(c.verdict));
  }
}

TEST_F(Fleet, RivalUrlHasNoPath) {
  const MockServer server([](RawSocket& peer) {
    EXPECT_EQ(peer.accept_websocket(), "/player?slot=2");
    step_through(peer, {kPlaying, kGameOver});
  });
  EXPECT_EQ(play(server.url("?slot=2")), "ok");
}

TEST_F(Fleet, RivalProcessStallsWhileFramesPileUp) {
  // Few enough for any socket's buffer, so that all of them are waiting when the bot comes round.
  const std::vector<int> pile = {2, 3, 4, 5, 6, 7};
  std::latch stalled(1);
  std::latch piled_up(1);
  on_cue = [&](int cue) {
    if (cue != 1) return;
    stalled.count_down();
    piled_up.wait();
  };
  const MockServer server([&](RawSocket& peer) {
    peer.accept_websocket();
    peer.write(ws_picture(1));
    stalled.wait();
    for (const int cue : pile) peer.write(ws_picture(cue));
    peer.wait_until_delivered();
    piled_up.count_down();
    EXPECT_EQ(next_bytes(peer), buttons_for(1));
    EXPECT_EQ(next_bytes(peer), buttons_for(7));
    step_through(peer, {kPlaying, kGameOver});
  });
  EXPECT_EQ(play(server.url()), "ok");
  EXPECT_THAT(observed[7], ElementsAre(1, 2, 3, 4, 5, 6, 7, kPlaying, kGameOver));
  EXPECT_EQ(reports[0].answered, 4);
}

TEST_F(Fleet, ObservesTheFramesQueuedByAServerThatHasReset) {
  std::latch stalled(1);
  MockServer server([&](RawSocket& peer) {
    peer.accept_websocket();
    peer.write(ws_picture(kPlaying));
    peer.read(1);  // The rest of the answer stays unread, which turns the close into a reset.
    peer.write(ws_picture(1));
    stalled.wait();
    peer.write(ws_picture(2) + ws_picture(3) + ws_picture(kGameOver));
    peer.wait_until_delivered();
  });
  on_cue = [&](int cue) {
    if (cue != 1) return;
    stalled.count_down();
    server.finish();
  };
  EXPECT_EQ(play(server.url()), "ok");
  EXPECT_THAT(observed[7], ElementsAre(kPlaying, 1, 2, 3, kGameOver));
}

TEST_F(Fleet, WaitsForALateServerAndSaysSoOnce) {
  MockServer server;
  on_progress = [&] {
    if (progress.size() == 1) server.start(lockstep({kPlaying, kGameOver}));
  };
  EXPECT_EQ(play(server.url(), 3), "ok");
  EXPECT_THAT(progress, Contains(HasSubstr("waiting up to 120 s for " + server.url())).Times(1));
}

TEST_F(Fleet, GivesUpAtTheDeadlineWithOneLineForAll) {
  const MockServer server;
  settings.session.wait = 200ms;
  const std::string line = play(server.url(), 4);
  EXPECT_THAT(line, HasSubstr(server.url() + ": no server there after 0.2 s"));
  EXPECT_THAT(line, HasSubstr("4 of 4 bots failed"));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Fleet, LeavesAfterTheGamesAskedFor) {
  const MockServer server([](RawSocket& peer) {
    peer.accept_websocket();
    step_through(peer, {kPlaying, kGameOver, kLobby, kPlaying, kGameOver});
    EXPECT_EQ(peer.read_message().value_or(test::WsMessage{}).opcode, test::kClose);
  });
  settings.session.games = 2;
  EXPECT_EQ(play(server.url()), "ok");
  EXPECT_EQ(reports[0].games, 2);
}

TEST_F(Fleet, LeavesAHostedSeatWhenFramesStopAfterAGame) {
  const MockServer server([](RawSocket& peer) {
    peer.accept_websocket();
    step_through(peer, {kPlaying, kGameOver});
    EXPECT_EQ(peer.read_message().value_or(test::WsMessage{}).opcode, test::kClose);
  });
  hosted = true;
  settings.session.hosted_silence = 1ms;
  EXPECT_EQ(play(server.url()), "ok");
  EXPECT_EQ(reports[0].games, 1);
}

TEST_F(Fleet, CountsAHostedSeatsSilenceFromTheNewestFrame) {
  const MockServer server(lockstep({kPlaying, kGameOver, kGameOver, kLobby, kLobby}));
  hosted = true;
  net::Clock::time_point newest;
  on_cue = [&](int /*cue*/) { newest = net::Clock::now(); };
  EXPECT_EQ(play(server.url()), "ok");
  EXPECT_GE(reports[0].idle_since, newest);
}

TEST_F(Fleet, OnlyWarnsWhenAHostFallsSilent) {
  const MockServer server([](RawSocket& peer) {
    peer.accept_websocket();
    step_through(peer, {kPlaying});
    peer.read_to_end();
  });
  hosted = true;
  settings.connection.silence_limit = 600ms;
  EXPECT_EQ(play(server.url()), "ok");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("it sent nothing")));
  EXPECT_EQ(reports[0].games, 0);
}

TEST_F(Fleet, SaysLittleOfAServerThatKeepsDroppingIt) {
  std::atomic<int> visits = 0;
  const MockServer server([&](RawSocket& peer) {
    lockstep({kPlaying, ++visits > 150 ? kGameOver : kPlaying})(peer);
  });
  settings.session = {.games = 1, .rejoin = true, .rejoin_pause = 0ms};
  EXPECT_EQ(play(server.url()), "ok");
  EXPECT_EQ(warnings.size(), 21);
  EXPECT_THAT(warnings.back(), HasSubstr("(time 100)"));
}

TEST_F(Fleet, EndsWithTheBotsOwnError) {
  const MockServer server([](RawSocket& peer) {
    peer.accept_websocket();
    peer.write(ws_picture(kBreak));
    EXPECT_EQ(peer.read_message().value_or(test::WsMessage{}).opcode, test::kClose);
  });
  EXPECT_EQ(play(server.url()), "wrong map");
  EXPECT_EQ(verdict(reports).error().kind, Error::Kind::kBadInput);
}

TEST_F(Fleet, StopsCleanlyOnASignal) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const MockServer server([](RawSocket& peer) {
      peer.accept_websocket();
      step_through(peer, {kPlaying});
      EXPECT_EQ(peer.read_message().value_or(test::WsMessage{}).opcode, test::kClose);
    });
    on_cue = [&](int /*cue*/) { std::raise(signal); };
    EXPECT_EQ(play(server.url()), "ok");
  }
}

TEST_F(Fleet, LosesOnlyTheBotsThatThrow) {
  stillborn_seed = 9;
  const MockServer server([](RawSocket& peer) {
    if (peer.accept_websocket().ends_with('1')) {
      peer.write(ws_picture(kThrow));
      EXPECT_EQ(peer.read_message().value_or(test::WsMessage{}).opcode, test::kClose);
    } else {
      step_through(peer, {kPlaying, kGameOver});
    }
  });
  EXPECT_EQ(play(server.url(), 4),
            "internal error in the bot with seed 7, at frame 1: out of cheese (2 of 4 bots failed)");
  EXPECT_EQ(reports[1].games + reports[3].games, 2);
}

TEST_F(Fleet, CountsThoseLockedStuckAndLate) {
  // Each line is awaited in turn: a bot is late only in the first line after it skipped a frame.
  std::atomic<int> lines_seen = 0;
  bool any_late = false;
  on_progress = [&] {
    any_late = any_late || progress.back().find(" 1 late") != std::string::npos;
    if (any_late &&
        progress.back() == "5 bots: 3 in a game (2 locked, 1 stuck), 0 late, 1 waiting, 1 failed") {
      ++lines_seen;
      lines_seen.notify_all();
    }
  };
  const MockServer server([&](RawSocket& peer) {
    const char which = peer.accept_websocket().back();
    if (which == '1') step_through(peer, {kPlaying, kStuck});
    if (which == '2') step_through(peer, {kPlaying, 1});
    if (which == '3') peer.write(ws_picture(1) + ws_picture(kPlaying));
    if (which == '4') step_through(peer, {kLobby});
    if (which != '5') lines_seen.wait(0);
  });
  settings.status_interval = 5ms;
  play(server.url(), 5);
  EXPECT_GT(lines_seen, 0);
}

TEST_F(Fleet, CarriesManyBotsPastTheFailureOfSome) {
  constexpr int kBots = 60;
  const MockServer server([](RawSocket& peer) {
    if (peer.accept_websocket().ends_with('0')) return;
    step_through(peer, {kLobby, kWarn, kPlaying, kGameOver});
  });
  const std::string line = play(server.url(), kBots);
  EXPECT_THAT(line, HasSubstr("name or slot is taken"));
  EXPECT_THAT(line, HasSubstr("6 of 60 bots failed"));
  EXPECT_EQ(observed.size(), kBots - 6);
  EXPECT_THAT(warnings, Contains("odd frames").Times(1));
  for (const SessionReport& report : reports) EXPECT_EQ(report.games, report.name.ends_with('0') ? 0 : 1);
}

}  // namespace
}  // namespace crewpilot::client
