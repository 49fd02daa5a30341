// Seats, links, setups, and running games in bulk.
#include <gmock/gmock.h>
#include <future>
#include <set>

#include "engine/among_them/definition.h"
#include "engine/games.h"
#include "tests/support/batches.h"
#include "tests/support/maps.h"
#include "tests/support/match.h"
#include "tests/support/paths.h"

namespace crewpilot::selfplay {
namespace {

using among_them::Role;
using testing::ElementsAre;

Setup quick(const LinkSettings& link = {}) { return test::setup_of(test::petrel(), test::kQuickGame, link); }
Contestant named(const std::string& source) { return quick().load_contestant(source).value(); }

Result<void> play_into(const std::string& path, const Batch& batch) {
  Result<ResultsFile> file =
      ResultsFile::open(engine::built_in_games(), path, {id_of(batch.setups[0])}, batch.warn);
  return play_batch(batch, &file.value()).and_then([&] { return file->sort(); });
}

TEST(Link, DelaysWithinItsBoundsKeepsOrderAndDropsItsShare) {
  Link link({.latency = 2, .jitter = 3, .drop = 0.25}, 1);
  std::set<int> delays;
  int carried = 0;
  int last = -1;
  for (int tick = 0; tick < 4000; ++tick) {
    if (link.carries_frame() && ++carried > 0) link.send(tick, {.chat = std::to_string(tick)});
    while (const std::optional<Action> action = link.receive(tick)) {
      const int sent = std::stoi(action->chat);
      EXPECT_LT(std::exchange(last, sent), sent);
      delays.insert(tick - sent);
    }
  }
  EXPECT_THAT(delays, ElementsAre(2, 3, 4, 5));
  EXPECT_NEAR(carried, 3000, 100);
}

TEST(GameRunner, KnowsTheRolesBeforeSeatingAndShowsEveryFrameBeforeAnyAnswer) {
  class Noting final : public Bot {
   public:
    explicit Noting(std::string& calls) : calls_(calls) {}
    void observe(Message /*message*/) override { calls_ += 'o'; }
    Action act() override { return calls_ += 'a', Action{}; }
    [[nodiscard]] const BotStatus& status() const override { return status_; }

   private:
    std::string& calls_;
    BotStatus status_;
  };
  for (int seed = 0; seed < 10; ++seed) {
    const auto config =
        among_them::load_config(fmt::format(R"({{"seed": {}, "minPlayers": 5, "startWaitTicks": 2}})", seed));
    std::string calls;
    std::vector<Side> promised;
    test::AmongThemMatch match(test::petrel(), *config, [&](const OpenSeat& seat) {
      promised.push_back(seat.team);
      return std::make_unique<Noting>(calls);
    });
    match.step();
    match.watch([&](const among_them::Game&, const test::Turn& turn) { calls += std::to_string(turn.slot); });
    match.step();
    EXPECT_EQ(calls, "oooooaaaaaoooooa0a1a2a3a4");
    EXPECT_EQ(std::ranges::count(promised, Side(Role::kImposter)), 1);
    for (const among_them::Player& player : match.game().state().players)
      EXPECT_EQ(Side(player.role), promised.at(player.slot));
  }
}

TEST(Lineup, FollowsRolesThenSeatsAndAGuestVisitsEverySeat) {
  selfplay::Setup setup = test::setup_of(test::petrel(), R"({"minPlayers": 5, "imposterCount": 1})");
  setup.seats[4] = named("idle");
  setup.single_seat = {Role::kCrew, named("idle")};
  std::set<int> visited;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const std::vector<Side> roles = setup.scenario.make_simulation(seed)->teams();
    const std::vector<const Contestant*> lineup = setup.lineup(roles, seed);
    const int single_seat = single_seat_slot(roles, Role::kCrew, seed);
    visited.insert(single_seat);
    EXPECT_EQ(roles.at(single_seat), Side(Role::kCrew));
    for (int slot = 0; slot < 5; ++slot) {
      const Contestant* usual = &setup.teams[roles[slot] == Role::kCrew ? 0 : 1];
      EXPECT_EQ(lineup[slot], slot == single_seat ? &setup.single_seat->contestant
                              : slot == 4         ? &setup.seats[4]
                                                  : usual);
    }
  }
  EXPECT_EQ(visited.size(), 5);
}

TEST(SetupId, ChangesWithAllThatChangesAGameAndNothingElse) {
  using S = selfplay::Setup;
  const auto id_after = [](const std::function<void(S&)>& change) {
    S setup = quick();
    change(setup);
    return id_of(setup);
  };
  using among_them::Config;
  const auto in_config = [](void (*change)(Config&)) {
    return [change](S& s) {
      Config config = among_them::load_config(test::kQuickGame).value();
      change(config);
      s.scenario = among_them::make_scenario(s.scenario.map, config);
    };
  };
  const auto other_map = std::make_shared<Map>(*test::petrel());
  ++other_map->source.stations[0].area.x;
  const std::vector<std::function<void(S&)>> changes = {
      [](S&) {},
      [&](S& s) { s.scenario.map = s.bot_map = other_map; },
      [&](S& s) { s.bot_map = other_map; },
      [](S& s) { s.bot_map = std::make_shared<Map>(art_only(s.scenario.map->source.art)); },
      in_config([](Config& c) { ++c.rules.physics.accel; }),
      in_config([](Config& c) { c.rules.show_task_arrows = false; }),
      in_config([](Config& c) { c.slots = {{.role = Role::kCrew}}; }),
      in_config([](Config& c) { c.slots = {{.color = 1}}; }),
      in_config([](Config& c) { c.slots = {{.tasks = std::vector{1}}}; }),
      [](S& s) { s.teams[0] = named("idle"); },
      [](S& s) { s.teams[1] = named("idle"); },
      [](S& s) { s.teams[0] = named(R"({"nav": {"look_ahead": 9}})"); },
      [](S& s) { s.teams[0] = named("bot {url}"); },
      [](S& s) { s.seats[0] = named("idle"); },
      [](S& s) { s.seats[1] = named("idle"); },
      [](S& s) {
        s.single_seat = {Role::kCrew, named("idle")};
      },
      [](S& s) { s.link.latency = 1; },
      [](S& s) { s.link.jitter = 1; },
      [](S& s) { s.link.drop = 0.01; },
      [](S& s) { s.bot_seed = 1; },
  };
  std::set<std::string> ids;
  for (const auto& change : changes) EXPECT_TRUE(ids.insert(id_after(change)).second) << ids.size();
  EXPECT_EQ(id_after([&](S& s) {
              in_config([](Config& c) { c.seed = 99; })(s);
              s.teams[0] = named(R"({"policy": "default"})");
              s.bot_map = std::make_shared<Map>(*s.scenario.map);
            }),
            id_of(quick()));
}

TEST(Shard, PartsHoldEveryGameOnce) {
  for (const int count : {1, 3, 12}) {
    std::multiset<std::int64_t> places;
    for (int index = 1; index <= count; ++index) {
      const Shard shard = parse_shard(fmt::format("{}/{}", index, count)).value();
      for (int k = 0; k < shard.games_of(7); ++k) places.insert(shard.place(k));
    }
    EXPECT_THAT(places, ElementsAre(0, 1, 2, 3, 4, 5, 6));
  }
  for (const char* wrong : {"", "1", "1/", "/2", "0/2", "3/2", "-1/2", "1/2x", "1/99999999999"})
    EXPECT_FALSE(parse_shard(wrong)) << wrong;
}

TEST(Heat, SquaresSurviveTheirCodeAndBadCodeIsRefused) {
  const std::vector<int> squares = {0, 0, 31, 32, 64, 1088, 65535};
  EXPECT_EQ(decode_squares(encode_squares({65535, 0, 32, 31, 1088, 0, 64}), 65536), squares);
  for (const char* wrong : {"A!", "g", "gggggggggggggggggB", "fffff"})
    EXPECT_FALSE(decode_squares(wrong, 100)) << wrong;
}

TEST(Batch, KeepsAGameThatFinishedOutOfOrderAndEndsTheSameWhateverBefell) {
  const test::TempDir folder;
  const std::string straight = folder.path() / "straight";
  const std::string broken = folder.path() / "broken";
  const Batch whole = test::batch_of(quick({.latency = 1, .jitter = 2, .drop = 0.05}), 4);
  ASSERT_TRUE(play_into(straight, whole));

  // The first game is held up until the second is written, and then the run is stopped.
  Batch stopped = whole;
  std::promise<void> second_written;
  std::atomic<bool> stop = false;
  stopped.jobs = 2;
  stopped.hooks.abandoned = [&] { return stop.load(); };
  stopped.hooks.wrap = [&](std::unique_ptr<Bot> bot, const Seating& seating) {
    if (seating.game_seed == 1 && seating.seat.slot == 0) second_written.get_future().wait();
    return bot;
  };
  stopped.on_progress = [&](Batch::How) {
    EXPECT_THAT(test::contents_of(broken), testing::StartsWith(R"({"seed":2,)"));
    stop = true;
    second_written.set_value();
  };
  ASSERT_TRUE(play_into(broken, stopped));

  Batch resumed = whole;
  std::vector<std::uint64_t> seeds;
  int found = 0;
  resumed.jobs = 3;
  resumed.on_progress = [&](Batch::How how) { found += how == Batch::How::kFound ? 1 : 0; };
  resumed.on_game = [&](const ScheduledGame&, const GameRecord& game) {
    return seeds.push_back(game.seed), true;
  };
  ASSERT_TRUE(play_into(broken, resumed));
  EXPECT_EQ(found, 1);
  EXPECT_THAT(seeds, ElementsAre(1, 2, 3, 4));
  EXPECT_EQ(test::contents_of(broken), test::contents_of(straight));
}

}  // namespace
}  // namespace crewpilot::selfplay
