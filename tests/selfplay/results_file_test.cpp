#include "selfplay/results/results_file.h"

#include <gmock/gmock.h>
#include <future>

#include "engine/games.h"
#include "tests/support/batches.h"
#include "tests/support/paths.h"

namespace crewpilot::selfplay {
namespace {

namespace fs = std::filesystem;
using test::contents_of;
using testing::HasSubstr;

std::string line(const std::string& setup, int seed) { return test::made_up_line(setup, seed); }
std::string unended(std::string text) { return text.pop_back(), text; }
void ignore(const std::string& /*warning*/) {}

void add(ResultsFile& file, int seed) {
  ASSERT_TRUE(
      file.add(parse_game(engine::built_in_games(), line("x", seed), "").value(), unended(line("x", seed))));
}

TEST(ResultsFile, MendsSortsAndKeepsWhatIsNotItsOwn) {
  const std::string x1 = line("x", 1);
  const std::string x2 = line("x", 2);
  const std::string x3 = line("x", 3);
  const std::string others = line("y", 2) + line("", 1) + "\n" + line("y", 1);
  const struct {
    std::string name, before, after;  // Seed 2 is added.
  } cases[] = {
      {"empty", "", x2},
      {"a gap", x1 + x3, x1 + x2 + x3},
      {"torn", x1 + x3.substr(0, 40), x1 + x2},
      {"torn at once", "{", x2},
      {"zeros after a power cut", x1 + x3.substr(0, 9) + std::string(99, '\0'), x1 + x2},
      {"whole but for its newline", unended(x3), x2 + x3},
      {"others first", others + x3, others + x2 + x3},
      {"others between", x3 + others + x1, x1 + x2 + x3 + others},
      {"from Windows", unended(x3) + "\r\n", x2 + unended(x3) + "\r\n"},
  };
  const test::TempDir folder;
  for (const auto& c : cases) {
    SCOPED_TRACE(c.name);
    const std::string path = folder.write(c.name, c.before);
    ResultsFile file = ResultsFile::open(engine::built_in_games(), path, {"x"}, ignore).value();
    EXPECT_FALSE(file.find(0, 2).value());
    EXPECT_EQ(file.find(0, 3).value().has_value(), c.after.find(unended(x3)) != std::string::npos);
    add(file, 2);
    ASSERT_TRUE(file.sort());
    EXPECT_EQ(contents_of(path), c.after);
  }
}

TEST(ResultsFile, KnowsALineThatWasCutAtAnyByte) {
  const std::string whole = unended(line("é\\u00e9", 1));
  for (std::size_t size = 1; size <= whole.size(); ++size)
    EXPECT_EQ(is_torn(whole.substr(0, size)), size < whole.size()) << whole.substr(0, size);
}

TEST(ResultsFile, RefusesAndLeavesAFileOfAnythingElse) {
  const test::TempDir folder;
  const std::pair<std::string, std::string> cases[] = {
      {"my notes", "line 1: it is not valid JSON"},
      {R"({"seed": 5, "minPlayers": 1})", "\"outcome\" is missing"},
      {line("x", 1).substr(0, 30) + line("x", 2), "line 1"},
      {R"({"seed": 5, "minPlayers": 1,})", "\"outcome\" is missing"},
      {unended(line("x", 1)) + "\r" + unended(line("x", 2)) + "\r", "line 1: it is not valid JSON"},
      {line("x", 1).substr(0, 9) + std::string(9, '\0') + unended(line("x", 2)), "line 1"},
      {line("x", 1) + R"({"version": 2})" + "\n", "line 2: it is of version 2"},
  };
  for (const auto& [text, cause] : cases) {
    const std::string path = folder.write("file", text);
    const Result<ResultsFile> file = ResultsFile::open(engine::built_in_games(), path, {"x"}, ignore);
    ASSERT_FALSE(file) << text;
    EXPECT_THAT(file.error().message, HasSubstr(cause));
    EXPECT_EQ(contents_of(path), text);
  }
}

TEST(ResultsFile, ASecondRunWaitsAndAServersLinesAreKept) {
  const test::TempDir folder;
  const std::string path = folder.path() / "games";
  LineFile server = LineFile::open(path).value();
  std::optional<ResultsFile> first = ResultsFile::open(engine::built_in_games(), path, {"x"}, ignore).value();
  std::promise<void> waiting;
  auto second = std::async(std::launch::async, [&] {
    return ResultsFile::open(engine::built_in_games(), path, {"x"},
                             [&](const std::string&) { waiting.set_value(); })
        .value()
        .find(0, 1)
        .value()
        .has_value();
  });
  waiting.get_future().wait();
  add(*first, 2);
  EXPECT_TRUE(server.append(unended(line("", 1))));
  add(*first, 1);
  EXPECT_TRUE(first->sort());
  first.reset();
  EXPECT_TRUE(second.get());
  EXPECT_TRUE(server.append(unended(line("", 2))));
  EXPECT_EQ(contents_of(path), line("x", 1) + line("x", 2) + line("", 1) + line("", 2));
}

TEST(ResultsFile, SortingKeepsALinkAndThePermissions) {
  const test::TempDir folder;
  const fs::path real = folder.write("real", line("x", 2) + line("x", 1));
  const fs::perms shared = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(real, shared);
  fs::create_symlink(real, folder.path() / "link");
  ASSERT_TRUE(
      ResultsFile::open(engine::built_in_games(), folder.path() / "link", {"x"}, ignore).value().sort());
  EXPECT_EQ(contents_of(real), line("x", 1) + line("x", 2));
  EXPECT_EQ(fs::status(real).permissions(), shared);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST(ResultsFile, KeepsACrashedTryButDoesNotOfferIt) {
  const test::TempDir folder;
  const std::string crashed = test::made_up_line("x", 1, false, 1);
  const std::string path = folder.write("games", crashed + line("x", 2));
  for (const bool replayed : {false, true}) {
    ResultsFile file = ResultsFile::open(engine::built_in_games(), path, {"x"}, ignore).value();
    EXPECT_EQ(file.find(0, 1).value().has_value(), replayed);
    if (!replayed) add(file, 1);
    ASSERT_TRUE(file.sort());
    EXPECT_EQ(contents_of(path), crashed + line("x", 1) + line("x", 2));
  }
}

TEST(Merge, TakesAGameThatWasPlayedOutOverACrashedTryInEitherOrder) {
  const test::TempDir folder;
  const auto crashed = [](int seed) { return test::made_up_line("x", seed, false, 1); };
  const std::string output = folder.write("out", crashed(1));
  const std::vector<std::string> inputs = {folder.write("a", crashed(2) + line("x", 3) + crashed(4)),
                                           folder.write("b", line("x", 1) + line("x", 2) + crashed(3))};
  const Merged merged = merge_results(engine::built_in_games(), inputs, output, [](const std::string& w) {
                          ADD_FAILURE() << w;
                        }).value();
  EXPECT_EQ(contents_of(output), crashed(1) + line("x", 1) + line("x", 2) + line("x", 3) + crashed(4));
  EXPECT_EQ(merged.kept + merged.added, 4);
}

TEST(Merge, AddsEachGameOnceAndWarnsOfOnesThatDisagree) {
  const test::TempDir folder;
  const std::string output = folder.write("out", line("x", 3));
  const std::vector<std::string> inputs = {
      folder.write("a", line("y", 1) + line("x", 2) + line("x", 3)),
      folder.write("b", line("x", 1) + test::made_up_line("x", 2, false) + line("x", 4).substr(0, 20)),
      output};
  std::vector<std::string> warnings;
  const Merged merged = merge_results(engine::built_in_games(), inputs, output, [&](const std::string& w) {
                          warnings.push_back(w);
                        }).value();
  EXPECT_EQ(contents_of(output), line("x", 1) + line("x", 2) + line("x", 3) + line("y", 1));
  EXPECT_EQ(std::pair(merged.kept, merged.added), std::pair(1L, 3L));
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("cut short"), HasSubstr("another result")));

  EXPECT_FALSE(merge_results(engine::built_in_games(), {inputs[0], folder.path() / "missing"},
                             folder.path() / "new", ignore));
  EXPECT_FALSE(fs::exists(folder.path() / "new"));
}

}  // namespace
}  // namespace crewpilot::selfplay
