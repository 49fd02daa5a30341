#include "review/report/report.h"

#include <gmock/gmock.h>

#include "base/json_field.h"
#include "engine/among_them/definition.h"
#include "engine/games.h"
#include "tests/support/batches.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"

namespace crewpilot::review {
namespace {

using test::made_up_line;
using testing::HasSubstr;
using testing::Not;

Report report_of(const std::vector<std::string>& paths) {
  return read_report(engine::built_in_games(), paths, [](const std::string& line) { ADD_FAILURE() << line; })
      .value();
}

// Setup x has three crew wins, a loss, and a game with a crash. Two games from `serve` share a seed.
Report made_up_report() {
  const test::TempDir folder;
  return report_of(
      {folder.write("a", made_up_line("x", 1) + made_up_line("", 1) + made_up_line("x", 2) +
                             made_up_line("x", 5, true, 1)),
       folder.write("b", made_up_line("x", 2) + made_up_line("x", 3) + made_up_line("x", 4, false) +
                             made_up_line("", 1) + made_up_line("", 1, false))});
}

TEST(Report, GroupsBySetupCountsEachGameOnceAndKeepsCrashesFromLosses) {
  const JsonField json = JsonField::parse(report_json(made_up_report()));
  EXPECT_EQ(json["repeats"].json_text(), "2");
  const std::vector<JsonField> setups = json["setups"].items(2);
  EXPECT_EQ(setups.at(0)["outcomes"].json_text(), R"({"crew":3,"draw":0,"imposters":1})");
  EXPECT_EQ(setups.at(0)["crashed_games"].json_text(), "1");
  EXPECT_EQ(setups.at(0)["ticks"]["mean"].json_text(), "250.0");
  EXPECT_EQ(setups.at(1)["outcomes"].json_text(), R"({"crew":1,"draw":0,"imposters":1})");
  const JsonField imposter = setups.at(0)["standings"].items(2).at(1);
  for (const auto& [key, want] : {std::pair{"games", 4}, {"wins", 1}, {"crashes", 1}, {"late_frames", 15}})
    EXPECT_EQ(imposter[key].wide_integer(), want) << key;
}

TEST(Report, TheTableHasRatesWithTheirIntervals) {
  EXPECT_THAT(
      report_text(made_up_report()),
      HasSubstr(
          "crew      4      75.0% (30.1 to 95.4)  78.0 (0.0 to 108.0)  4       0        0            p\n"));
}

TEST(Report, NoIntervalLeavesWhatTheRulesAllow) {
  const auto with = [](std::string line, const std::string& from, const std::string& to) {
    return line.replace(line.find(from), from.size(), to);
  };
  const auto ranges = [](const std::string& lines) {
    const test::TempDir folder;
    const JsonField setup =
        JsonField::parse(report_json(report_of({folder.write("a", lines)})))["setups"].items(1)[0];
    const auto range = [](const JsonField& of) {
      return of["low"].json_text() + "-" + of["high"].json_text() + " ";
    };
    std::string text = range(setup["ticks"]);
    for (const JsonField& row : setup["standings"].items(2)) text += range(row["score"]);
    return text;
  };
  const std::string loss = made_up_line("x", 9, false);
  const auto win_with = [&](const std::string& config) {
    return with(made_up_line("x", 1), R"("map":)", R"("config":)" + config + R"(,"map":)");
  };
  EXPECT_EQ(ranges(win_with(R"({"maxTicks":900,"tasksPerPlayer":4})") + loss),
            "0.0-900.0 0.0-104.0 0.0-120.0 ");
  EXPECT_EQ(ranges(win_with(R"({"maxTicks":950,"tasksPerPlayer":1,"slots":[{"tasks":[0,1,2,3,4]}]})") + loss),
            "0.0-950.0 0.0-105.0 0.0-120.0 ");

  const std::string draw = test::contents_of(test::sample("v1-persephone.jsonl"));
  const std::string won =
      with(with(draw, R"("seed":1)", R"("seed":2)"), "[0,0,0,0,0,0,0,0,0,0]", "[1,1,1,1,1,1,1,1,1,1]");
  EXPECT_EQ(ranges(draw + won), "535.0-535.0 0.0-1.0 0.0-1.0 ");
}

TEST(Report, CountsAReplayedGameOnceAndNotAsACrash) {
  const test::TempDir folder;
  const Report report = report_of({folder.write("a", made_up_line("x", 1, false, 1) + made_up_line("x", 1))});
  EXPECT_EQ(std::pair(report.setups.at(0).games, report.setups.at(0).crashed_games), std::pair(1L, 0L));
}

TEST(Report, HoldsOnlyTheSquaresThatHaveHeat) {
  selfplay::Summary summary(among_them::definition());
  selfplay::GameRecord game{.heat = {{8, 256, 256}, {{{5, 5, 900}}}}};
  summary.add(game);
  game.heat.layers[0] = {2, 5, 65535};
  summary.add(game);
  using testing::FieldsAre;
  EXPECT_THAT(summary.heat[0],
              testing::ElementsAre(FieldsAre(2, 1), FieldsAre(5, 3), FieldsAre(900, 1), FieldsAre(65535, 1)));
  EXPECT_EQ(summary.heat[0].capacity() + summary.heat[1].capacity() + summary.heat[2].capacity(), 4);
}

TEST(Report, ThePageEscapesWhatTheFilesSay) {
  const std::string page = report_page(made_up_report(), {});
  EXPECT_THAT(page, testing::AllOf(HasSubstr("&#60;ship&#62;"), Not(HasSubstr("<ship>")),
                                   Not(HasSubstr("<q>")), HasSubstr(R"(aria-label="Win rates")"),
                                   HasSubstr(R"(aria-label="Game lengths")")));
}

TEST(Report, OpensVersionOneOfBothKindsOfLine) {
  const std::filesystem::path samples = test::source_dir() / "tests/samples";
  const Report report = report_of({samples / "v1-results.jsonl", samples / "v1-selfplay.jsonl"});
  ASSERT_EQ(report.setups.size(), 2);
  EXPECT_EQ(report.setups[0].count(among_them::Outcome::kCrew), 1);
  EXPECT_THAT(report_page(report, {}), HasSubstr("Kills. 1 in all"));
}

TEST(Report, DrawsHeatOverTheMapThatWasPlayedOn) {
  const Report report{{test::play(test::setup_of(test::petrel(), test::kQuickGame), 1)}};
  EXPECT_THAT(report_page(report, {test::petrel()}), HasSubstr("background-image: url(data:image/png"));
  EXPECT_THAT(report_page(report, {}),
              testing::AllOf(HasSubstr("Heat map of routes"), Not(HasSubstr("background-image"))));
}

}  // namespace
}  // namespace crewpilot::review
