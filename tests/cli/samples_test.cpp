// What the first release wrote must open in every later one.
#include <gmock/gmock.h>

#include "maps/packs/pack.h"
#include "record/log_reader.h"
#include "review/report/database.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {

void expect_whole_log(const std::filesystem::path& file) {
  const auto log = record::open_log(file).value();
  const Finished run = run_crewpilot({"export", file, "--format=jsonl"});
  EXPECT_EQ(std::pair(run.exit_code, run.err), std::pair(0, std::string()));
  EXPECT_GT(log->frames(), 0);
  EXPECT_EQ(lines_of(run.out).size(), log->frames());
}

// A sample of a new kind fails here until it is given a reader.
TEST(Samples, EachOpensWholeWithNoWarning) {
  for (const std::filesystem::path& file :
       std::filesystem::directory_iterator(source_dir() / "tests/samples")) {
    SCOPED_TRACE(file);
    if (file.extension() == ".sqlite") {
      expect_whole_log(file);
    } else if (file.extension() == ".db") {
      EXPECT_TRUE(review::is_games_database(file));
    } else if (file.extension() == ".pack") {
      EXPECT_TRUE(decode_pack(bytes_of(file), file.string()));
    } else if (file.extension() == ".jsonl") {
      const Finished run = run_crewpilot({"report", file});
      EXPECT_EQ(std::pair(run.exit_code, run.err), std::pair(0, std::string()));
    } else if (file.extension() == ".json") {
      const bool is_persephone = file.filename().string().starts_with("v1-persephone");
      const Finished run =
          run_crewpilot({"policy", file, "--game", is_persephone ? "persephone" : "among-them"});
      EXPECT_EQ(std::pair(run.exit_code, run.err), std::pair(0, std::string()));
    } else {
      EXPECT_EQ(file.filename(), "v1-worker.cpp.txt") << "install/BuildsAUsersPolicy compiles only that one";
    }
  }
}

}  // namespace
}  // namespace crewpilot::test
