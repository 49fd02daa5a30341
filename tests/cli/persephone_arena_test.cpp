// selfplay, compare, report and merge with --game persephone, as a user runs them.
#include <gmock/gmock.h>

#include "record/log_reader.h"
#include "tests/support/batches.h"
#include "tests/support/process.h"

namespace crewpilot {
namespace {

using test::contents_of;
using test::Finished;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

constexpr const char* kFourPlayers =
    R"({"fastTimers": true, "rounds": [{"durationSecs": 20, "psychopomps": 1},
    {"durationSecs": 20, "psychopomps": 1}], "roles": [
    {"role": "Hades", "team": "TeamA", "count": 1}, {"role": "Cerberus", "team": "TeamA", "count": 1},
    {"role": "Persephone", "team": "TeamB", "count": 1}, {"role": "Demeter", "team": "TeamB", "count": 1}]})";

std::string succeed(const Words& words) {
  const Finished run = test::run_crewpilot(words);
  EXPECT_EQ(run.exit_code, 0) << run.err;
  return run.out;
}

std::string play(Words words) {
  words.insert(words.end(), {"--game", "persephone", "--config", kFourPlayers});
  return succeed(words);
}

TEST(PersephoneCli, ShardsMergeIntoTheFileOfOneRunWhichReportSumsUpAlike) {
  const test::TempDir folder;
  const auto file = [&](const char* name) { return (folder.path() / name).string(); };
  const std::string summary =
      play({"selfplay", "--games", "4", "--nymphs", "idle", "--jobs", "2", "--results", file("all")});
  EXPECT_THAT(summary, AllOf(HasSubstr(", nymphs 0, "), Not(HasSubstr("shades 0,")), Not(HasSubstr("crew"))));
  for (const auto& [shard, name] : {std::pair{"2/2", "b"}, {"1/2", "a"}})
    play({"selfplay", "--games", "4", "--policy", "idle", "--shades", "default", "--shard", shard,
          "--results", file(name)});
  const std::string ship = test::sample("v1-selfplay.jsonl");
  succeed({"merge", "--game", "persephone", file("b"), ship, file("a"), "-o", file("merged")});
  EXPECT_EQ(contents_of(file("merged")), contents_of(file("all")));
  EXPECT_THAT(succeed({"report", "--game", "persephone", ship, file("merged")}),
              testing::StartsWith(summary));
}

TEST(PersephoneCli, ReportOpensVersionOneBesideAmongThem) {
  const test::TempDir folder;
  const std::filesystem::path samples = test::source_dir() / "tests/samples";
  const std::string page = folder.path() / "page.html";
  const std::string text =
      succeed({"report", samples / "v1-persephone.jsonl", samples / "v1-results.jsonl", "--html", page});
  EXPECT_THAT(text, AllOf(HasSubstr("role swaps"), HasSubstr("crew 1, imposters 0")));
  EXPECT_THAT(contents_of(page), HasSubstr("Heat map of whispers"));
}

TEST(PersephoneCli, CompareFindsIdleWeaker) {
  const std::string printed =
      play({"compare", "default", "idle", "--against", "idle", "--role", "nymphs", "--json"});
  EXPECT_THAT(printed,
              AllOf(HasSubstr(R"("roles":{"nymphs":)"), HasSubstr("a_better"), Not(HasSubstr("b_better"))));
}

TEST(PersephoneCli, RecordsEachSeatWithTheTruthOfItsRoom) {
  const test::TempDir folder;
  play({"selfplay", "--record", folder.path()});
  int logs = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    if (!entry.path().filename().string().starts_with("seed-1-slot-")) continue;
    const auto track = record::open_log(entry.path()).value();
    EXPECT_EQ(track->info().game, "persephone");
    EXPECT_EQ(track->at(100)->truth.size(), 2);
    ++logs;
  }
  EXPECT_EQ(logs, 4);
}

TEST(PersephoneCli, RefusesWhatBelongsToTheOtherGame) {
  const std::string ship = test::sample("v1-results.jsonl");
  const std::pair<Words, const char*> cases[] = {
      {{"selfplay", "--game", "persephone", "--crew", "idle"}, "use --shades and --nymphs"},
      {{"selfplay", "--shades", "idle"}, "give another --game"},
      {{"selfplay", "--game", "persephone", "--bot-map", "none"}, "persephone has no maps"},
      {{"selfplay", "--game", "persephone", "--seat", "10=idle"}, "N from 0 to 9"},
      {{"serve", "--game", "persephone", "--map", "ship"}, "persephone has no maps"},
      {{"compare", "default", "idle", "--game", "persephone", "--role", "crew"},
       "use shades, nymphs or both"},
      {{"report", "--game", "persephone", ship}, "no game of persephone"},
  };
  for (const auto& [words, complaint] : cases) {
    const Finished run = test::run_crewpilot(words);
    EXPECT_EQ(run.exit_code, 2) << complaint;
    EXPECT_THAT(test::lines_of(run.err), testing::ElementsAre(HasSubstr(complaint)));
  }
}

}  // namespace
}  // namespace crewpilot
