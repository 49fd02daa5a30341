// selfplay, compare, report, merge and policy, as a user runs them.
#include <gmock/gmock.h>
#include <csignal>
#include <thread>

#include "base/json_field.h"
#include "tests/support/batches.h"
#include "tests/support/process.h"

namespace crewpilot {
namespace {

using test::contents_of;
using test::Finished;
using test::lines_of;
using test::run_crewpilot;
using testing::HasSubstr;
using Words = std::vector<std::string>;

class SelfplayCli : public testing::Test {
 protected:
  [[nodiscard]] std::string file(const std::string& name) const { return folder_.path() / name; }
  // With quick games, and with one cache for the whole test.
  [[nodiscard]] test::Process start(Words words) const {
    if (std::ranges::count(words, "--config") == 0) words.insert(words.end(), {"--config", test::kQuickGame});
    return test::start_crewpilot(words, {"XDG_CACHE_HOME=" + file("cache")});
  }
  Finished succeed(const Words& words) const {
    Finished run = start(words).wait();
    EXPECT_EQ(run.exit_code, 0) << run.err;
    return run;
  }

  test::TempDir folder_;
};

TEST_F(SelfplayCli, EndsWithTheSameFileAfterAKillAnInterruptionOrInShards) {
  const auto call = [&](const std::string& name, const Words& more) {
    Words words = {"selfplay", "--jitter", "2",         "--drop",  "0.02",
                   "--seat",   "1=idle",   "--results", file(name)};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  };
  const Finished straight = succeed(call("straight", {"--games", "8", "--jobs", "1"}));

  std::size_t kept = 0;
  for (const int signal : {SIGKILL, SIGINT}) {
    test::Process run = start(call("broken", {"--games", "1000", "--jobs", "2"}));
    const auto deadline = std::chrono::steady_clock::now() + test::Process::kPatience;
    while (lines_of(contents_of(file("broken"))).size() <= kept &&
           std::chrono::steady_clock::now() < deadline)
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    run.signal(signal);
    const Finished ended = run.wait();
    EXPECT_EQ(ended.exit_code, signal == SIGINT ? 1 : 128 + SIGKILL);
    EXPECT_EQ(ended.err.find("same command to resume") != std::string::npos, signal == SIGINT);
    kept = lines_of(contents_of(file("broken"))).size();
  }
  const Finished resumed = succeed(call("broken", {"--games", "8", "--jobs", "3"}));
  EXPECT_THAT(resumed.err, HasSubstr("from the results file"));
  EXPECT_EQ(resumed.out, straight.out);
  EXPECT_THAT(contents_of(file("broken")), testing::StartsWith(contents_of(file("straight"))));

  for (const char* shard : {"1", "2"})
    succeed(call(shard, {"--games", "8", "--shard", shard + std::string("/2")}));
  EXPECT_EQ(run_crewpilot({"merge", file("2"), file("1"), file("2"), "-o", file("merged")}).exit_code, 0);
  EXPECT_EQ(contents_of(file("merged")), contents_of(file("straight")));
  EXPECT_THAT(run_crewpilot({"report", file("merged"), "--html", file("page")}).out,
              testing::StartsWith(straight.out));
  EXPECT_THAT(contents_of(file("page")), HasSubstr("background-image"));
}

TEST_F(SelfplayCli, ResultsCanGoToStdoutInOrder) {
  const Words lines = lines_of(
      succeed({"selfplay", "--games", "3", "--jobs", "3", "--json", "--results", "/dev/stdout"}).out);
  ASSERT_EQ(lines.size(), 4);
  for (int k = 0; k < 3; ++k) EXPECT_EQ(JsonField::parse(lines[k])["seed"].wide_integer(), k + 1);
  EXPECT_THAT(lines[3], HasSubstr(R"("games":3)"));
}

TEST_F(SelfplayCli, ACommandTakesASeatAndItsCrashIsNoLoss) {
  const std::string solo =
      R"({"minPlayers": 1, "tasksPerPlayer": 1, "startWaitTicks": 0, "roleRevealTicks": 2, "maxTicks": 900})";
  const std::string ours = fmt::format("'{}' play {{url}}", test::program().string());
  EXPECT_THAT(succeed({"selfplay", "--config", solo, "--crew", ours}).out, HasSubstr("crew 1, imposters 0"));

  // It leaves as soon as it has said that it is playing.
  const std::string quitter = fmt::format(
      "{0} 2>'{1}' & until grep -qs playing '{1}'; do sleep 0.01; done; kill -9 $!; rm '{1}'; exit 3", ours,
      file("log"));
  const std::string endless = R"({"minPlayers": 1, "taskCompleteTicks": 99999, "maxTicks": 5000})";
  const Finished run = succeed({"selfplay", "--config", endless, "--seat", "0=" + quitter});
  EXPECT_THAT(run.err, HasSubstr("warning: seed 1, seat 0"));
  EXPECT_THAT(run.out, testing::AllOf(HasSubstr("crew 0, imposters 0, draws 0"), HasSubstr("1 crashes")));
  const JsonField crew =
      JsonField::parse(succeed({"compare", quitter, "idle", "--config", endless, "--games", "1", "--json"})
                           .out)["roles"]["crew"];
  EXPECT_EQ(crew["pairs"].json_text() + crew["crashes"].json_text(), R"(0{"a":1,"b":0})");
}

TEST_F(SelfplayCli, CompareResumesFromItsResults) {
  const std::string mine = folder_.write("mine.json", run_crewpilot({"policy", R"({"vent_reach": 0})"}).out);
  const Words call = {"compare", mine, "default", "--games", "2", "--results", file("games")};
  const Finished first = succeed(call);
  EXPECT_THAT(first.out,
              testing::AllOf(HasSubstr(R"({"vent_reach":0})"), HasSubstr("imposter  2      score")));
  EXPECT_EQ(lines_of(contents_of(file("games"))).size(), 6);
  const Finished again = succeed(call);
  EXPECT_EQ(again.out, first.out);
  EXPECT_THAT(again.err, HasSubstr("played 0 games"));
}

TEST_F(SelfplayCli, AWrongCallGetsOneLineAndHarmsNothing) {
  const std::string games = folder_.write("games", test::made_up_line("x", 1));
  const std::string notes = folder_.write("notes", "my notes");
  const std::pair<Words, std::string> cases[] = {
      {{"selfplay", "--seat", "8=idle"}, "from 0 to 7"},
      {{"selfplay", "--seat", "idle"}, "N=POLICY"},
      {{"selfplay", "--seat", "1=idle", "--seat", "1=idle"}, "twice"},
      {{"selfplay", "--shard", "0/2"}, "from 1 to N"},
      {{"selfplay", "--drop", "nan"}, "--drop"},
      {{"selfplay", "--seed", "18446744073709551616"}, "--seed"},
      {{"selfplay", "--imposters", R"({"vent_rech": 1})"}, "vent_reach"},
      {{"selfplay", "--crew", "./no-such-bot {url}"}, "no-such-bot"},
      {{"selfplay", "--results", notes}, "line 1"},
      {{"selfplay", "--results", folder_.path()}, "Is a directory"},
      {{"compare", "idle"}, "B is required"},
      {{"compare", "idle", "idle", "--alpha", "0.95"}, "--alpha"},
      {{"compare", "idle", "idle", "--mode", "duel"}, "team or seat"},
      {{"compare", "idle", "idle", "--role", "imposter", "--config", R"({"minPlayers": 1})"}, "nobody"},
      {{"report", folder_.write("empty", "")}, "empty"},
      {{"report", folder_.write("other/notes", "text").parent_path()}, "holds no results"},
      {{"report", file("missing")}, "No such file"},
      {{"report", games, "--html", games}, "not an earlier page"},
      {{"merge", games, "-o", notes}, "line 1"},
      {{"policy", file("empty")}, "empty"},
  };
  for (const auto& [words, cause] : cases) {
    const Finished run = run_crewpilot(words, {"XDG_CACHE_HOME=" + file("cache")});
    EXPECT_EQ(std::pair(run.exit_code, run.out), std::pair(2, std::string())) << cause;
    EXPECT_THAT(lines_of(run.err), testing::ElementsAre(HasSubstr(cause)));
  }
  EXPECT_EQ(contents_of(games) + contents_of(notes), test::made_up_line("x", 1) + "my notes");
}

}  // namespace
}  // namespace crewpilot
