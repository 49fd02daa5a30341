#include "review/report/report.h"

#include <gmock/gmock.h>

#include "maps/json_field.h"
#include "tests/support/batches.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"

namespace crewpilot::review {
namespace {

using test::made_up_line;
using testing::HasSubstr;
using testing::Not;

Report report_of(const std::vector<std::string>& paths) {
  return read_report(paths, [](const std::string& line) { ADD_FAILURE() << line; }).value();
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
          "crew      4      75.0% (30.1 to 95.4)  78.0 (-1.6 to 157.6)   4       0        0            p\n"));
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
