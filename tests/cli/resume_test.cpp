// Which stored games a run takes, what it shows of a command, and what --dry-run tells of both.
#include <gmock/gmock.h>

#include "base/json_field.h"
#include "tests/support/batches.h"
#include "tests/support/process.h"

namespace crewpilot {
namespace {

namespace fs = std::filesystem;
using test::contents_of;
using test::Finished;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

constexpr const char* kBriefGame =
    R"({"minPlayers": 1, "startWaitTicks": 0, "roleRevealTicks": 2, "maxTicks": 20})";

// Everything runs in a folder of its own, where `./bot {url}` plays.
class Resume : public testing::Test {
 protected:
  Resume() { script("bot", plays_); }

  void script(const std::string& name, const std::string& text) const {
    fs::create_directories((folder_.path() / name).parent_path());
    fs::permissions(folder_.write(name, "#!/bin/sh\n" + text + "\n"), fs::perms::owner_all);
  }
  [[nodiscard]] Finished run(Words words) const {
    words.insert(words.begin(), {"/usr/bin/env", "-C", folder_.path(), program_});
    Words environment = environment_;
    environment.push_back("PATH=" + (folder_.path() / "bin").string() + ":/usr/bin:/bin");
    environment.push_back("XDG_CACHE_HOME=" + cache_.path().string());
    return test::Process(words, environment).wait();
  }
  [[nodiscard]] Finished play(const std::string& policy, const Words& more = {}) const {
    Words words = {"selfplay", "--policy", policy, "--config", kBriefGame, "--results", "F"};
    words.insert(words.end(), more.begin(), more.end());
    return run(words);
  }
  [[nodiscard]] std::string id(const std::string& policy) const {
    return JsonField::parse(play(policy, {"--dry-run"}).out)["setup"].text();
  }
  // "games+crashed" for each setup.
  [[nodiscard]] std::string counts(const std::string& file = "F") const {
    std::string text;
    for (const JsonField& setup : JsonField::parse(run({"report", file, "--json"}).out)["setups"].items(9))
      text += setup["games"].json_text() + "+" + setup["crashed_games"].json_text() + " ";
    return text;
  }
  [[nodiscard]] std::string file(const std::string& name) const { return contents_of(folder_.path() / name); }

  test::TempDir folder_, cache_;
  std::string program_ = test::program();
  std::string plays_ = fmt::format(R"(exec '{}' play "$1")", program_);
  Words environment_;
};

TEST_F(Resume, TakesTheGamesOfAnUnchangedProgramAndNotOfAChangedOne) {
  EXPECT_THAT(play("./bot {url}").err, AllOf(HasSubstr("played 1 game"), Not(HasSubstr("warning"))));
  EXPECT_THAT(play("./bot {url}").err, HasSubstr("played 0 games"));
  const std::string before = file("F");
  script("bot", plays_ + " --policy idle");
  EXPECT_THAT(play("./bot {url}").err, AllOf(HasSubstr("warning: F: "), HasSubstr("played 1 game")));
  EXPECT_THAT(file("F"), testing::StartsWith(before));
  EXPECT_EQ(counts(), "1+0 1+0 ");
}

TEST_F(Resume, SeesAChangeInWhateverACommandIsMadeOf) {
  script("wrapper", "set -e # It's plain.\necho started >>starts\nexec ./bot \"$@\"");
  script("bin/mybot", "./bot $1");
  script("moody", R"(./bot $1 "${MOOD}")");
  fs::create_directory(folder_.path() / "data");
  // A compiled program has the names of what it reads among its bytes.
  fs::permissions(folder_.write("compiled", "\177ELF weights.bin MOOD"), fs::perms::owner_all);
  const std::pair<std::string, std::string> cases[] = {
      {"./wrapper {url}", "bot"},
      {"sh wrapper {url} >log-{seed} 2>&1", "bot"},
      {"A=1 mybot {url}", "bin/mybot"},
      {"./bot {url} --config=mine.json", "mine.json"},
      {"./bot {url} --map data", "data/deep/file"},
      {"./compiled {url}", "weights.bin"},
      {"./compiled {url}", "MOOD"},
      {"./moody {url}", "MOOD"},
      {"mine@1: perl -w bot.pl {url}", "bot.pl"},
  };
  for (const auto& [command, part] : cases) {
    SCOPED_TRACE(command);
    environment_ = {"MOOD=calm", "SSH_TTY=1"};
    const std::string before = id(command);
    folder_.write("starts", command);
    environment_ = {"MOOD=calm", "SSH_TTY=2"};
    EXPECT_EQ(id(command), before);
    if (part == "MOOD") environment_ = {"MOOD=angry"};
    if (part != "MOOD") script(part, file(part) + "# Edited.");
    EXPECT_NE(id(command), before);
  }
  EXPECT_NE(id("KEY=a ./bot {url}"), id("KEY=b ./bot {url}"));
  EXPECT_NE(id("mine@1: ./bot {url}"), id("mine@2: ./bot {url}"));
}

TEST_F(Resume, SharesNoGameOfACommandThatCouldChangeUnseenUntilItHasAVersion) {
  fs::permissions(folder_.write("bot.py", "#!/usr/bin/env python3\nimport helper\n"), fs::perms::owner_all);
  script("boxed", "exec docker run image $1");
  script("beside", R"(exec "$(dirname "$0")/bot" "$@")");
  for (const std::string command :
       {"perl bot.pl {url}", "perl -Mpkg {url}", "./bot.py {url}", "./boxed {url}", "./beside {url}",
        "cd bin && ../bot {url}", "./bot {url} *.json"}) {
    SCOPED_TRACE(command);
    EXPECT_NE(id(command), id(command));
    EXPECT_EQ(id("mine@1: " + command), id("mine@1: " + command));
  }
  for (int time = 0; time < 2; ++time) {
    EXPECT_THAT(play("./beside {url}").err,
                AllOf(HasSubstr("warning: F: "), HasSubstr("NAME@VERSION"), HasSubstr("played 1 game")));
  }
  for (const char* shard : {"1/2", "2/2"})
    EXPECT_EQ(play("mine@1: ./beside {url}", {"--games", "2", "--shard", shard}).exit_code, 0);
  EXPECT_THAT(play("mine@1: ./beside {url}", {"--games", "2"}).err, HasSubstr("played 0 games"));
  EXPECT_EQ(counts(), "1+0 1+0 2+0 ");
}

TEST_F(Resume, StopsWhenAProgramChangesDuringTheRun) {
  script("bot", "touch -d 2001-01-01 bot\n" + plays_);
  const Finished changed = play("mine@1: ./bot {url}");
  EXPECT_EQ(changed.exit_code, 1);
  EXPECT_THAT(changed.err, HasSubstr("bot: it changed during the run"));
  EXPECT_EQ(file("F"), "");
}

TEST_F(Resume, TakesGamesOnlyFromTheSameBuild) {
  EXPECT_EQ(play("default").exit_code, 0);
  const std::string bytes = contents_of(program_);
  fs::permissions(program_ = folder_.write("copy", bytes), fs::perms::owner_all);
  EXPECT_THAT(play("default").err, HasSubstr("played 0 games"));
  folder_.write("copy", bytes + "another");
  EXPECT_THAT(play("default").err, AllOf(HasSubstr("warning: F: "), HasSubstr("played 1 game")));
  EXPECT_EQ(counts(), "1+0 1+0 ");
}

TEST_F(Resume, PlaysACrashedGameAgainAndCountsItOnce) {
  // While there is a file named `ill`, it leaves as soon as it has said that it is playing.
  script("bot", fmt::format(R"(test -e ill || {0}
{0} 2>said & until grep -qs playing said; do sleep 0.01; done; kill -9 $!; exit 3)",
                            plays_));
  const Words call = {
      "selfplay",
      "--policy",
      "mine@1: ./bot {url}",
      "--results",
      "F",
      "--config",
      R"({"minPlayers": 1, "startWaitTicks": 0, "taskCompleteTicks": 99999, "maxTicks": 3000})"};
  folder_.write("ill", "");
  EXPECT_THAT(run(call).err, HasSubstr("'mine@1' crashed"));
  EXPECT_EQ(counts(), "0+1 ");
  fs::remove(folder_.path() / "ill");
  EXPECT_THAT(run(call).err, HasSubstr("played 1 game"));
  EXPECT_EQ(counts(), "1+0 ");
  EXPECT_THAT(run(call).err, HasSubstr("played 0 games"));
}

TEST_F(Resume, ShowsAndStoresNoSecret) {
  script("bot", R"(test "$API_KEY $2" = "sk-FAKE --token=FAKE" && )" + plays_);
  script("blab", R"(echo "bad key $API_KEY, $2 or $OTHER_TOKEN"; exit 1)");
  environment_ = {"OTHER_TOKEN=also-FAKE"};
  const std::string command = "API_KEY=sk-FAKE ./bot {url} --token=FAKE";
  std::string all;
  for (const Finished& each :
       {play(command), play(command, {"--json"}), run({"report", "F", "--html", "-"}),
        run({"compare", command, "idle", "--config", kBriefGame, "--games", "1", "--json"}),
        play("API_KEY=sk-FAKE ./blab {url} --token=FAKE"), play("KEY=FAKE ./absent {url}"),
        play("idle", {"--seat", "KEY=FAKE ./bot {url}"}), play("named: ./blab {url} --token=FAKE")})
    all += each.out + each.err;
  EXPECT_THAT(all + file("F"), Not(HasSubstr("FAKE")));
  EXPECT_THAT(all, AllOf(HasSubstr("bad key ***, --token=***"), HasSubstr("'named': it exited")));
  EXPECT_THAT(file("F"), HasSubstr(R"("policy":["API_KEY=*** ./bot {url} --token=***"])"));
}

TEST_F(Resume, HidesTheSecretsOfAReleasedFileAndKeepsItsPlayersApart) {
  std::string old = test::made_up_line("x", 1);
  old.replace(old.find(R"("p","p")"), 7, R"("KEY=FAKE1 bot {url}","KEY=FAKE2 bot {url}")");
  old.replace(old.find("<ship>"), 6, "KEY=FAKE1 bot {url}");
  folder_.write("old", old);
  EXPECT_THAT(run({"merge", "old", "old", "-o", "new"}).out, HasSubstr("1 games"));
  const Finished both = run({"report", "old", "new"});
  EXPECT_THAT(both.out, AllOf(HasSubstr("KEY=*** bot {url}\n"), HasSubstr("KEY=*** bot {url} (2)\n")));
  EXPECT_EQ(both.err, "");
  EXPECT_THAT(both.out + file("new") + run({"report", "old", "--json"}).out +
                  run({"report", "old", "--html", "-"}).out,
              Not(HasSubstr("FAKE")));
  EXPECT_EQ(file("old"), old);
}

TEST_F(Resume, TellsApartCommandsThatDifferOnlyInASecret) {
  const Finished two =
      run({"selfplay", "--config", R"({"minPlayers": 2, "startWaitTicks": 0, "maxTicks": 1})", "--policy",
           "KEY=a ./bot {url}", "--seat", "1=KEY=b ./bot {url}"});
  EXPECT_THAT(two.out, AllOf(HasSubstr("KEY=*** ./bot {url}\n"), HasSubstr("KEY=*** ./bot {url} (2)\n")));
}

TEST_F(Resume, ADryRunSaysWhatARealOneDoesAndWritesNothing) {
  folder_.write("notes", "my notes");
  const std::string torn = test::made_up_line("x", 1).substr(0, 30);
  const std::pair<Words, std::string> cases[] = {
      {{"--config", R"({"killCooldown": 100, "maxTicks": 1})"}, "unknown config field killCooldown"},
      {{"--game", "persephone", "--config",
        R"({"round": 1, "rounds": [{"durationSecs": 1, "psychopomps": 1}]})"},
       "unknown config field round"},
      {{"--results", "notes"}, "line 1"},
      {{"--results", "."}, "Is a directory"},
      {{"--results", "absent/F"}, "No such file"},
      {{"--results", "torn"}, "cut short"},
      {{"--record", "notes/logs"}, "Not a directory"},
      {{"--record", ""}, "--record is empty"},
      {{"--policy", "./absent {url}"}, "not found"},
      {{"--policy", "./notes {url}"}, "may not be run"},
      {{"--policy", "sh -c './bot {url}'", "--results", "F", "--record", "logs"}, "NAME@VERSION"},
      {{"--bot-map", "none"}, "it has no map"},
  };
  for (auto [words, cause] : cases) {
    SCOPED_TRACE(cause);
    folder_.write("torn", torn);
    words.insert(words.begin(), "selfplay");
    if (std::ranges::count(words, "--config") == 0) words.insert(words.end(), {"--config", kBriefGame});
    const auto files = [&] { return std::distance(fs::directory_iterator(folder_.path()), {}); };
    const auto before = files();
    words.emplace_back("--dry-run");
    const Finished dry = run(words);
    EXPECT_EQ(std::pair(files(), file("torn")), std::pair(before, torn));
    words.pop_back();
    const Finished real = run(words);
    EXPECT_THAT(dry.err, HasSubstr(cause));
    EXPECT_EQ(dry.err, real.err.substr(0, real.err.find("played 1 game in")));
    EXPECT_EQ(dry.exit_code, real.exit_code);
  }
}

}  // namespace
}  // namespace crewpilot
