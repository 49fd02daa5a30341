// `league` as a user runs it. Most of it is on Tug, whose games cost almost nothing.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class League : public testing::Test {
 protected:
  using Arguments = std::vector<std::string>;

  static Finished run(Arguments words) {
    words.insert(words.begin(), CREWPILOT_WITH_TUG);
    return Process(std::move(words)).wait();
  }
  static Finished tug(Arguments words) {
    words.insert(words.begin(), {"league", "--game", "tug"});
    return run(std::move(words));
  }
  static std::string output_of(const Finished& finished) {
    EXPECT_EQ(finished.exit_code, 0) << finished.err;
    return finished.out;
  }
  [[nodiscard]] std::string file(const std::string& name) const { return folder_.path() / name; }

  TempDir folder_;
};

TEST_F(League, RanksAWeakenedPolicyLastAndItsJsonAgreesWithItsLines) {
  const std::string settings = folder_.write("x=y.json", R"({"attention": 100})");
  const json table = json::parse(output_of(tug({R"(a-weak={"attention": 50})", "b=default", "c=" + settings,
                                                "--games", "300", "--json", "--results", file("games")})));
  std::map<std::string, int> wins;
  for (const std::string& text : lines_of(bytes_of(file("games")))) {
    const json line = json::parse(text);
    for (const int slot : {0, 1}) wins[line["entrants"][slot]] += line["results"]["scores"][slot].get<int>();
  }
  ASSERT_EQ(table["entrants"].size(), 3);
  EXPECT_EQ(table["entrants"][2]["name"], "a-weak");
  for (const json& entrant : table["entrants"]) {
    EXPECT_EQ(entrant["games"], 200);
    EXPECT_NEAR(entrant["left"]["games"].get<int>(), 100, 1);
    EXPECT_DOUBLE_EQ(entrant["win_rate"]["mean"].get<double>(), wins[entrant["name"]] / 200.0);
    EXPECT_LT(entrant["right"]["win_rate"]["low"], entrant["right"]["win_rate"]["high"]);
    const json& beaten = entrant["better_than"];
    EXPECT_EQ(std::count(beaten.begin(), beaten.end(), "a-weak"), entrant["name"] == "a-weak" ? 0 : 1);
  }
  EXPECT_EQ(json::parse(output_of(run({"report", file("games"), "--json"})))["setups"][0], table);
}

TEST_F(League, TellsTwoCopiesApartNoMoreOftenThanItsErrorRate) {
  constexpr int kLeagues = 100;
  constexpr int kGames = 40;
  output_of(tug(
      {"a=default", "b=default", "--games", std::to_string(kLeagues * kGames), "--results", file("all")}));
  // With an id of its own, each stretch of the games is reported as a league.
  std::string leagues;
  int game = 0;
  for (std::string& line : lines_of(bytes_of(file("all")))) {
    constexpr std::string_view kId = R"("id":")";
    leagues += line.insert(line.find(kId) + kId.size(), std::to_string(game++ / kGames)) + '\n';
  }
  const json report = json::parse(output_of(run({"report", folder_.write("leagues", leagues), "--json"})));
  ASSERT_EQ(report["setups"].size(), kLeagues);
  int wrong = 0;
  for (const json& league : report["setups"])
    wrong += static_cast<int>(league["entrants"][0]["better_than"].size());
  fmt::print("{} of {}\n", wrong, kLeagues);
  EXPECT_LE(wrong, 10);  // A true rate of 5% passes that about once in a hundred tries.
}

TEST_F(League, ResumesWhateverTheOrderOfItsEntrants) {
  const std::string whole =
      output_of(tug({"a=default", "b=idle", "c={}", "--games", "130", "--results", file("whole")}));
  output_of(
      tug({"c={}", "b=idle", "a=default", "--seed", "100", "--games", "25", "--results", file("parts")}));
  const Finished rest = tug({"b=idle", "a=default", "c={}", "--games", "130", "--results", file("parts")});
  EXPECT_THAT(rest.err, HasSubstr("played 105 games"));
  EXPECT_EQ(rest.out, whole);
  EXPECT_EQ(bytes_of(file("parts")), bytes_of(file("whole")));
}

TEST_F(League, WithARoleLeavesTheOtherToTheFiller) {
  output_of(tug({"a=default", "b=default", "--role", "right", "--filler", "idle", "--games", "4", "--results",
                 file("games")}));
  std::map<std::string, int> turns;
  for (const std::string& text : lines_of(bytes_of(file("games")))) {
    const json line = json::parse(text);
    EXPECT_EQ(line["entrants"][0], "filler");
    EXPECT_EQ(line["seats"]["policy"], json::array({"idle", "default"}));
    ++turns[line["entrants"][1]];
  }
  EXPECT_THAT(turns, ElementsAre(testing::Pair("a", 2), testing::Pair("b", 2)));
}

TEST_F(League, WarnsIfTheEntrantsCanOnlyWinTogetherAndADryRunWritesNothing) {
  const Finished dry = run({"league", "a=default", "b=idle", "--role", "crew", "--dry-run", "--html",
                            file("page"), "--results", file("games"), "--record", file("logs")});
  EXPECT_EQ(json::parse(output_of(dry))["games"], 100);
  EXPECT_THAT(lines_of(dry.err), ElementsAre(HasSubstr("win and lose together")));
  EXPECT_TRUE(std::filesystem::is_empty(folder_.path()));
}

TEST_F(League, SeatsAnotherProgramAndKeepsNamesAsTextAndSecretsHidden) {
  const std::string command = fmt::format("API_KEY=FAKE '{}' play --url={{url}}", CREWPILOT_WITH_TUG);
  const Finished played = tug({"<i>&\x1b[2J=idle", "theirs=" + command, "--games", "2", "--results",
                               file("games"), "--html", file("page")});
  EXPECT_THAT(output_of(played), HasSubstr("API_KEY=***"));
  const std::string page = bytes_of(file("page"));
  for (const std::string& text : {played.out, played.err, page, bytes_of(file("games"))})
    EXPECT_THAT(text, testing::AllOf(Not(HasSubstr("FAKE")), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(page, testing::AllOf(Not(HasSubstr("<i>")), HasSubstr("<th>&#60;i&#62;&#38; [2J</th>"),
                                   HasSubstr("100% <small>of 2</small>")));
}

TEST_F(League, LeavesOutAGameWithACrashAndPlaysItAgain) {
  const Arguments call = {"a=default", "b=idle", "--games", "4", "--results", file("games"), "--json"};
  const std::string whole = output_of(tug(call));
  std::string lines = bytes_of(file("games"));
  constexpr std::string_view kCrashes = R"("crashes":[)";
  lines[lines.find(kCrashes) + kCrashes.size()] = '1';
  folder_.write("games", lines);
  const json table = json::parse(output_of(run({"report", file("games"), "--json"})))["setups"][0];
  EXPECT_EQ(table["crashed_games"], 1);
  for (const json& entrant : table["entrants"]) {
    EXPECT_EQ(entrant["games"], 3);
    EXPECT_EQ(entrant["crashes"], entrant["name"] == json::parse(lines_of(lines)[0])["entrants"][0] ? 1 : 0);
  }
  EXPECT_EQ(output_of(tug(call)), whole);
}

TEST_F(League, AWrongCallGetsOneLineBeforeAnyGameIsPlayed) {
  const std::pair<Arguments, std::string> cases[] = {
      {{}, "from 2 to 200 entrants, not 1"},
      {{"idle"}, "'idle' has no name"},
      {{"=idle"}, "'=idle' has no name"},
      {{"./bot --url={url}"}, "has no name"},
      {{"API_KEY=FAKE ./bot {url}"}, "'API_KEY=*** ./bot {url}' has no name"},
      {{"b="}, "'b' has no policy"},
      {{"b=nobody"}, "no policy named \"nobody\""},
      {{"b=./nowhere {url}"}, "is not found"},
      {{"a=idle"}, "two entrants are named 'a'"},
      {{"filler=idle"}, "kept for the seats"},
      {{"\xff=idle"}, "not UTF-8"},
      {{"b=idle", "--filler", "nobody"}, "no policy named"},
      {{"b=idle", "--role", "crew"}, "use left, right or both"},
      {{"b=idle", "--shard", "3/2"}, "not a shard"},
      {{"b=idle", "--html", "-", "--json"}, "drop one"},
      {{"b=idle", "--html", file("games")}, "--results has that file"},
      {{"b=idle", "--html", file("no/page")}, "cannot write it"},
      {{"b=idle", "--html", folder_.write("notes", "mine")}, "not an earlier page"},
  };
  for (auto [words, cause] : cases) {
    words.insert(words.begin(), {"--results", file("games"), "a=default"});
    const Finished refused = tug(words);
    EXPECT_EQ(refused.exit_code, 2) << cause;
    EXPECT_THAT(lines_of(refused.err), ElementsAre(HasSubstr(cause)));
  }
  EXPECT_FALSE(std::filesystem::exists(file("games")));
}

}  // namespace
}  // namespace crewpilot::test
