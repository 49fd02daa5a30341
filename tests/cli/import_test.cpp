// A league's replays and results, as a user opens them.
#include <gmock/gmock.h>

#include "base/bytes.h"
#include "engine/games.h"
#include "review/seat_log.h"
#include "tests/support/crewrift_recording.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {

class Import : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_GAME_DATA(); }

  static std::string replay(const std::string& name) {
    return crewrift_data() / "replays" / (name + ".bitreplay");
  }
  static nlohmann::json recorded_results(const std::string& name) {
    return nlohmann::json::parse(bytes_of(crewrift_data() / "recordings" / name / "episode.json"))["results"];
  }
  static Finished run_on_map(std::vector<std::string> words) {
    words.push_back("--map=" + crewrift_data().string());
    return run_crewpilot(words);
  }
  // The hash's first byte, in a replay whose records are interleaved.
  static std::size_t hash_offset(const std::string& bytes, int tick) {
    ByteWriter start;
    start.u8(1);
    start.u32(tick);
    return bytes.find(start.bytes()) + start.bytes().size();
  }

  TempDir folder_;
};

TEST_F(Import, GivesEachReplayItsRecordedResult) {
  const struct {
    std::string name, warning;
  } cases[] = {
      {"prime", ""}, {"prime-mixed", ""}, {"reconnect", "tick 701 differs because a player dropped"}};
  for (const auto& c : cases) {
    SCOPED_TRACE(c.name);
    const CrewriftRecording recording(c.name);
    const Finished run = run_on_map({"import", replay(c.name)});
    ASSERT_EQ(run.exit_code, 0) << run.err;
    const auto line = nlohmann::json::parse(run.out);
    EXPECT_EQ(line["results"], recording.episode["results"]);
    EXPECT_EQ(line["entrants"], recording.episode["results"]["names"]);
    EXPECT_EQ(line["seed"], recording.episode["seed"]);
    EXPECT_EQ(line["ticks"], nlohmann::json::parse(recording.ticks.back())["game_tick"]);
    EXPECT_THAT(line["outcome"].get<std::string>(),
                testing::StartsWith(recording.episode["outcome"].get<std::string>()));
    EXPECT_EQ(lines_of(run.err).size(), c.warning.empty() ? 0U : 1U);
    EXPECT_THAT(run.err, testing::HasSubstr(c.warning));
  }
  const Finished upstream = run_on_map({"import", replay("upstream-notsus")});
  EXPECT_EQ(std::pair(upstream.exit_code, upstream.err), std::pair(0, std::string()));
}

TEST_F(Import, CountsAReplayOnceHoweverItIsNamedOrCompressed) {
  const std::string results = folder_.path() / "games.jsonl";
  const std::string packed = folder_.write("copy", deflated(bytes_of(replay("prime"))));
  ASSERT_EQ(run_on_map({"import", replay("prime"), "--results", results}).exit_code, 0);
  const Finished again = run_on_map({"import", packed, replay("prime-mixed"), "--results", results});
  EXPECT_THAT(again.out, testing::HasSubstr("in the results already"));
  EXPECT_EQ(lines_of(bytes_of(results)).size(), 2U);
  const auto report = nlohmann::json::parse(run_on_map({"report", results, packed, "--json"}).out);
  EXPECT_EQ(report["repeats"], 1);
  EXPECT_EQ(report["setups"][0]["games"], 2);
}

TEST_F(Import, RefusesACutAlteredOrForeignFileInOneLine) {
  const std::string whole = bytes_of(replay("prime"));
  const auto changed = [&](const std::string& from, const std::string& to) {
    return std::string(whole).replace(whole.find(from), from.size(), to);
  };
  const struct {
    std::string bytes, cause;
  } cases[] = {
      {whole.substr(0, 100), "cut short"},
      {whole.substr(0, hash_offset(whole, 900) + 3), "cut short"},
      {whole.substr(0, hash_offset(whole, 900) + 8), "cut short at tick 900"},
      {deflated(whole).substr(0, 5000), "compressed data is damaged"},
      {changed(R"("killCooldownTicks":500)", R"("killCooldownTicks":501)"),
       "tick 113 is the first that differs"},
      {changed(R"("minPlayers":8)", R"("minPlayers":0)"), "its config cannot be read"},
      {whole + "\x09", "damaged at byte"},
      {changed("CREWRIFT", "BITWORLD"), "a replay of another game than Among Them"},
      {"{}", "JSON"},
  };
  for (const auto& c : cases) {
    const std::filesystem::path results = folder_.path() / "games.jsonl";
    const Finished run = run_on_map({"import", folder_.write("bad", c.bytes), "--results", results});
    EXPECT_EQ(run.exit_code, 2) << c.cause;
    EXPECT_THAT(lines_of(run.err), testing::ElementsAre(testing::HasSubstr(c.cause)));
    EXPECT_FALSE(exists(results));
  }
  EXPECT_THAT(run_crewpilot({"import", replay("prime")}).err,
              testing::HasSubstr("(data/croatoan.resources); give --map"));
  EXPECT_THAT(run_crewpilot({"perceive", replay("prime")}).err, testing::HasSubstr("crewpilot import"));
}

TEST_F(Import, KeepsTheGoodGamesBesideABadOneAndNamesALoneWrongHash) {
  std::string bytes = bytes_of(replay("prime"));
  bytes[hash_offset(bytes, 900)] ^= 1;
  const Finished run = run_on_map({"import", folder_.write("bad", "text"), folder_.write("odd", bytes)});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_EQ(nlohmann::json::parse(run.out)["results"], recorded_results("prime"));
  EXPECT_THAT(run.err, testing::HasSubstr("tick 900 is the first that differs"));
}

TEST_F(Import, LogsWhatASeatSawAndPressedWithBeliefsAndTruthButNoToken) {
  const Finished run = run_on_map({"import", replay("reconnect"), "--record", folder_.path()});
  ASSERT_EQ(run.exit_code, 0);
  const std::vector<std::filesystem::path> files = review::logs_in(folder_.path()).value();
  ASSERT_EQ(files.size(), 6U);
  for (const std::string& text : {run.out, run.err, bytes_of(files[2])})
    EXPECT_EQ(text.find("seat2"), std::string::npos);

  // This seat is away for a while, and its log has just the frames that the real server sent it.
  const CrewriftRecording recording("reconnect");
  std::vector<int> sent;
  for (const CrewriftRecording::Received& received : recording.stream(2)) {
    if (sent.empty() || sent.back() != received.tick) sent.push_back(received.tick);
  }
  const review::SeatLog log = review::open_log(engine::built_in_games(), files[2], "crewrift").value();
  std::vector<int> logged;
  for (int frame = 0; frame < log.track->frames(); ++frame) {
    const record::Tick& tick = *log.track->at(frame);
    logged.push_back(tick.mind.tick.value_or(-1));
    if (tick.mind.screen != "playing" || frame % 20 != 0) continue;
    const nlohmann::json real = recording.tick(logged.back())["players"][2];
    EXPECT_EQ(tick.mind.position, (WorldPos{real["x"].get<int>(), real["y"].get<int>()}));
    EXPECT_EQ(tick.mind.position, tick.truth.at(2).at);
    EXPECT_EQ(tick.mind.role, tick.truth.at(2).role);
    EXPECT_EQ(tick.buttons.mask(), recording.tick(logged.back() + 1)["players"][2]["input"].get<int>());
  }
  EXPECT_EQ(logged, sent);
  EXPECT_TRUE(log.start());
  EXPECT_EQ(log.track->damage(), "");
}

TEST_F(Import, ExportTakesAReplayAndANameStaysText) {
  std::string bytes = bytes_of(replay("reconnect"));
  bytes.replace(bytes.rfind("Player4"), 7, "<i>\x1b[m\xff");
  const std::string file = folder_.write("game.bitreplay", bytes);
  for (const Finished& run : {run_on_map({"export", file, "--seat=3", "--format=html", "-o", "-"}),
                              run_on_map({"report", file, "--html", "-"})}) {
    ASSERT_EQ(run.exit_code, 0) << run.err;
    EXPECT_NE(run.out.find("&#60;i&#62;"), std::string::npos);
    EXPECT_EQ(run.out.find("<i>\x1b"), std::string::npos);
  }
  EXPECT_EQ(run_on_map({"report", file}).out.find('\x1b'), std::string::npos);
}

TEST_F(Import, ReportReadsTheLeaguesResultsAndMakesUpNoLengths) {
  // Two games may end alike.
  const std::string first = folder_.write("a/results.json", recorded_results("prime").dump(2));
  folder_.write("b/results.json", recorded_results("prime").dump());
  folder_.write("c/results.json", recorded_results("reconnect").dump());
  folder_.write("c/config.json", R"({"seed": 1})");
  folder_.write("d/results.json", R"({"scores": [1)");
  const Finished run = run_crewpilot({"report", folder_.path(), first, "--json"});
  ASSERT_EQ(run.exit_code, 0) << run.err;
  EXPECT_THAT(lines_of(run.err), testing::ElementsAre(testing::HasSubstr("d/results.json")));
  const auto setup = nlohmann::json::parse(run.out)["setups"].at(0);
  EXPECT_EQ(setup["game"], "crewrift");
  EXPECT_EQ(setup["games"], 3);
  EXPECT_EQ(setup["outcomes"]["draw"], 1);
  EXPECT_EQ(setup["entrants"].size(), 8U);
  EXPECT_TRUE(setup["ticks"]["mean"].is_null());
  EXPECT_FALSE(setup["events"].contains("kills"));
  EXPECT_EQ(run_crewpilot({"report", first}).exit_code, 0);
  EXPECT_EQ(run_crewpilot({"report", first, "--html", "-"}).exit_code, 0);
}

}  // namespace
}  // namespace crewpilot::test
