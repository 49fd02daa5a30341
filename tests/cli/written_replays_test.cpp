// Replays of Among Them and of later Crewrift servers. The tests write them, and pin the real hashes.
#include <gmock/gmock.h>

#include "arena/among_them/replay_player.h"
#include "arena/crewrift/replay_dialect.h"
#include "engine/games.h"
#include "review/seat_log.h"
#include "tests/arena/crewrift/ships.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"
#include "tests/support/replay_writer.h"

namespace crewpilot::test {
namespace {
using testing::HasSubstr;

struct Written {
  std::string bytes;
  std::uint64_t hash_sum = 0;  // Of every tick's.
  int ticks = 0;
  nlohmann::json results;
};

// Seven who press buttons by rote, with long reaches, so that there are kills, vents, meetings and ejections.
// One leaves. Where seats are kept they arrive in reverse, that one comes back, and another is removed.
Written scripted_game(const among_them::ReplayDialect& dialect, const among_them::Parts& parts, int seed,
                      std::string_view more_config = "") {
  ReplayWriter out(dialect, parts,
                   fmt::format(R"({{"seed":{},"maxGames":1,"minPlayers":7,"imposterCount":1,"killRange":120,
      "killCooldownTicks":60,"reportRange":120,"ventRange":200,"startWaitTicks":9,"roleRevealTicks":5,
      "voteTimerTicks":40,"voteResultTicks":9,"maxTicks":900,"closedRoster":true,"mapPath":"data/ship",
      "tokens":["secret-0","secret-1","secret-2","secret-3","secret-4","secret-5","secret-6"]{}}})",
                               seed, more_config));
  const among_them::State& state = out.game().state();
  const bool keeps_seats = out.game().config().variant.keeps_seats;
  std::uint64_t sum = 0;
  for (int tick = 0; !state.outcome; ++tick) {
    if (tick < 7) out.join(keeps_seats ? 6 - tick : tick, fmt::format("<i>\x1b[m{}", tick));
    if (tick == 150) out.leave(2);
    if (keeps_seats && tick == 170) out.join(2, "");
    for (int record = 0; record < 2 && keeps_seats && tick == 260; ++record) out.leave(4);
    for (int i = 0; i < std::ssize(state.players); ++i) {
      if (!state.players[i].admitted || state.players[i].dropped_at) continue;
      if ((tick + i) % 6 == 0) out.hold(i, (tick * tick / 7 + 101 * i) % 128);
      if ((tick + i) % 25 == 0) out.chat(i, "<script>hi");
    }
    sum += out.step();
  }
  return {out.bytes(), sum, state.tick, nlohmann::json::parse(parts.results(out.game().scores()))};
}

class WrittenReplay : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_GAME_DATA(); }

  static among_them::Parts among_them_parts() { return among_them::replay_parts(skeld()); }
  static Written among_them_game() {
    return scripted_game(among_them::kReplayDialect, among_them_parts(), 2);
  }
  static Finished run_on(const std::filesystem::path& map, std::vector<std::string> words) {
    words.push_back("--map=" + map.string());
    return run_crewpilot(words);
  }
  [[nodiscard]] nlohmann::json imported(const std::filesystem::path& map, const std::string& bytes) const {
    const Finished run = run_on(map, {"import", folder_.write("game", bytes)});
    EXPECT_EQ(std::pair(run.exit_code, run.err), std::pair(0, std::string()));
    return nlohmann::json::parse(run.out, nullptr, false);
  }

  TempDir folder_;
};

// The figures in these two are from the real simulators, given the same inputs.
TEST_F(WrittenReplay, OfAmongThemHasTheRealHashesAndImportsToItsResult) {
  const Written game = among_them_game();
  EXPECT_EQ(game.ticks, 920);
  EXPECT_EQ(game.hash_sum, 15517764980272146392U);
  const nlohmann::json line = imported(game_data(), deflated(game.bytes));
  EXPECT_EQ(line["results"], game.results);
  EXPECT_EQ(line["results"]["scores"], nlohmann::json({0, 0, 0, 0, 0, 0, 10}));
  EXPECT_EQ(line["events"]["ejections"], 2);
  EXPECT_EQ(line["setup"]["game"], "among-them");
}

TEST_F(WrittenReplay, OfALaterCrewriftServerHasTheRealHashesAndImportsToItsResult) {
  const Written game = scripted_game(
      crewrift::kReplayDialect, crewrift::on_the_real_ship(), 5,
      R"(,"gameInfoTicks":4,"buttonResetsKillCooldowns":false,"closedRosterSeatAllocation":"configured_slots")");
  EXPECT_EQ(game.ticks, 796);
  EXPECT_EQ(game.hash_sum, 11288295648543601847U);
  const nlohmann::json line = imported(crewrift_data(), game.bytes);
  EXPECT_EQ(line["results"], game.results);
  EXPECT_EQ(line["results"]["scores"], nlohmann::json({0, 0, 0, 3, 0, 0, 0}));
}

TEST_F(WrittenReplay, ThatEveryoneLeavesIsADrawThoughASlotHasNoName) {
  ReplayWriter out(
      among_them::kReplayDialect, among_them_parts(),
      R"({"maxGames":1,"minPlayers":2,"startWaitTicks":0,"players":[{"name":"al"},{"name":""}]})");
  out.join(0, "al");
  out.join(1, "bo");
  out.step();
  out.leave(0);
  out.leave(0);
  out.step();
  EXPECT_EQ(out.game().state().tick, 2);
  const nlohmann::json line = imported(game_data(), out.bytes());
  EXPECT_EQ(line["outcome"], "draw");
  EXPECT_EQ(line["entrants"], nlohmann::json({"al", "bo"}));
}

TEST_F(WrittenReplay, CutAlteredOrForeignGetsOneLineWithNoToken) {
  const std::string whole = among_them_game().bytes;
  const auto changed = [&](const std::string& from, const std::string& to) {
    return std::string(whole).replace(whole.find(from), from.size(), to);
  };
  const struct {
    std::string bytes, cause;
    std::filesystem::path map = game_data();
  } cases[] = {
      {whole.substr(0, whole.size() - 13), "cut short at tick 919"},
      {whole.substr(0, whole.size() - 1), "cut short"},
      {changed(R"("seed":2)", R"("seed":3)"), "tick 15 is the first that differs"},
      {changed("among_them", "other_game"), "a replay of another game than Among Them"},
      {changed("BITWORLD\4", "BITWORLD\3"), "a replay of Among Them in format 3"},
      {changed(R"("secret-1",)", "\"secret-1\1,"), "its config cannot be read"},
      {changed(R"("tokens":[)", R"("slots" :[)"), "its config cannot be read"},
      {whole, "a replay of Among Them, and --map is a map of Crewrift", crewrift_data()},
      {whole, "tick 1 is the first that differs", game_data() / "data" / "vanta9.json"},
      {whole, "(data/ship); give --map", ""},
  };
  for (const auto& c : cases) {
    const std::string file = folder_.write("bad", c.bytes);
    const Finished run = c.map.empty() ? run_crewpilot({"import", file}) : run_on(c.map, {"import", file});
    EXPECT_EQ(run.exit_code, 2) << c.cause;
    EXPECT_THAT(lines_of(run.err), testing::ElementsAre(HasSubstr(c.cause)));
    EXPECT_THAT(run.err, testing::Not(HasSubstr("secret-")));
  }
}

TEST_F(WrittenReplay, ShowsASeatBesideTheTruthAndStrangersTextStaysText) {
  const std::string file = folder_.write("game.bitreplay", among_them_game().bytes);
  const Finished story = run_on(game_data(), {"export", file, "--seat=4", "--format=html", "-o", "-"});
  const Finished page = run_on(game_data(), {"report", file, "--html", "-"});
  for (const Finished& run : {story, page}) {
    ASSERT_EQ(run.exit_code, 0) << run.err;
    EXPECT_NE(run.out.find("&#60;i&#62;"), std::string::npos);
    for (const char* raw : {"\x1b", "<script>hi", "secret-"}) EXPECT_EQ(run.out.find(raw), std::string::npos);
  }
  for (const char* words :
       {"The game's seed was 2", "&#60;script&#62;hi", R"(<a class="item" href="#frame-)"})
    EXPECT_NE(story.out.find(words), std::string::npos) << words;

  ASSERT_EQ(run_on(game_data(), {"import", file, "--record", folder_.path() / "logs"}).exit_code, 0);
  const std::vector<std::filesystem::path> logs = review::logs_in(folder_.path() / "logs").value();
  ASSERT_EQ(logs.size(), 7U);
  for (const std::filesystem::path& path : logs) {
    EXPECT_EQ(bytes_of(path).find("secret-"), std::string::npos);
    const review::SeatLog log = review::open_log(engine::built_in_games(), path, "among-them").value();
    const record::Tick& tick = *log.track->at(log.start().value() + 20);
    const auto real = std::ranges::find(tick.truth, tick.mind.self, &record::Actor::who);
    ASSERT_NE(real, tick.truth.end()) << path;
    EXPECT_EQ(tick.mind.position, real->at);
    EXPECT_EQ(tick.mind.role, real->role);
  }
}

}  // namespace
}  // namespace crewpilot::test
