// --learn, as a user runs it.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <fstream>

#include "base/files.h"
#include "maps/charts/atlas.h"
#include "maps/packs/pack.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kTwoPlayers =
    R"({"minPlayers": 2, "maxGames": 1, "maxTicks": 150, "startWaitTicks": 0, "roleRevealTicks": 2})";

Atlas atlas_in(const fs::path& file) {
  return decode_atlas(decode_pack(bytes_of(file), "").value().source.charts);
}

Finished selfplay(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"selfplay", "--config", kTwoPlayers});
  return run_crewpilot(std::move(arguments));
}

TEST(Learn, SelfPlayGrowsOneChartFromGameToGameAndItsLogsReplay) {
  const TempDir folder;
  const fs::path pack = folder.path() / "ship.pack";
  const fs::path logs = folder.path() / "logs";
  const Finished first = selfplay({"--learn", pack, "--record", logs, "--seed", "1"});
  ASSERT_EQ(first.exit_code, 0) << first.err;
  EXPECT_EQ(std::ranges::count_if(lines_of(first.err),
                                  [](const auto& line) { return line.starts_with("warning:"); }),
            1);
  const int seen = atlas_in(pack).at(0).seen_pixels();

  const Finished second =
      selfplay({"--learn", pack, "--record", logs, "--seed", "2", "--games", "2", "--latency", "2"});
  EXPECT_THAT(second.err, Not(HasSubstr("warning:")));
  ASSERT_EQ(atlas_in(pack).size(), 1);
  EXPECT_GT(atlas_in(pack)[0].seen_pixels(), seen);

  const std::string learned = bytes_of(pack);
  EXPECT_THAT(selfplay({"--bot-map", pack}).out, HasSubstr("learned"));
  EXPECT_TRUE(bytes_of(pack) == learned);
  fs::remove(pack);
  const Finished replayed = run_crewpilot({"replay", logs});
  EXPECT_EQ(replayed.exit_code, 0) << replayed.out;
  EXPECT_EQ(lines_of(replayed.out).size(), 6);
}

TEST(Learn, PlayGivesUpAWrongMapAndKeepsWhatItThenLearns) {
  const TempDir folder;
  const fs::path pack = folder.path() / "ship.pack";
  const fs::path logs = folder.path() / "logs";
  Map wrong = decode_pack(bytes_of(sample("v1.pack")), "").value();
  wrong.source.art = decode_pack(bytes_of(sample("v1-learned.pack")), "").value().source.art;
  Process server = start_crewpilot({"serve", "--port", "0", "--lockstep", "--config", kTwoPlayers});
  const Finished played =
      run_crewpilot({"play", url_of(server), "--bots", "2", "--map",
                     folder.write("wrong.pack", encode_pack(wrong)), "--learn", pack, "--record", logs});
  ASSERT_EQ(played.exit_code, 0) << played.err;
  EXPECT_THAT(played.err, HasSubstr("do not match the map"));
  EXPECT_GT(atlas_in(pack).at(0).seen_pixels(), 16'000);
  EXPECT_EQ(run_crewpilot({"replay", logs}).exit_code, 0);
}

// The kernel lists each request for a lock that is blocked, after an arrow and with the file's inode.
bool has_waiter(int locked) {
  struct stat file {};
  EXPECT_EQ(fstat(locked, &file), 0);
  std::ifstream locks("/proc/locks");
  for (std::string line; std::getline(locks, line);) {
    if (line.find("-> FLOCK") != std::string::npos &&
        line.find(fmt::format(":{} ", file.st_ino)) != std::string::npos)
      return true;
  }
  return false;
}

TEST(Learn, WaitsForAnotherProcessThatIsSavingAndKeepsItsCharts) {
  const TempDir folder;
  const int held = open(folder.path().c_str(), O_RDONLY | O_CLOEXEC);
  ASSERT_EQ(flock(held, LOCK_EX), 0);
  Process run =
      start_crewpilot({"selfplay", "--config", kTwoPlayers, "--learn", folder.path() / "ship.pack"});
  ASSERT_TRUE(eventually([&] { return has_waiter(held); }));
  EXPECT_TRUE(fs::is_empty(folder.path()));
  const Map theirs = decode_pack(bytes_of(sample("v1-learned.pack")), "").value();
  const fs::path pack = folder.write("ship.pack", encode_pack(theirs));
  close(held);
  EXPECT_EQ(run.wait().exit_code, 0);
  int seen = 0;
  for (const Chart& chart : atlas_in(pack)) seen += chart.seen_pixels();
  EXPECT_GT(seen, decode_atlas(theirs.source.charts).at(0).seen_pixels());
}

TEST(Learn, NeverOverwritesWhatIsNotALearnedPack) {
  const TempDir folder;
  const std::string learned = bytes_of(sample("v1-learned.pack"));
  const struct {
    std::string bytes, cause;
  } cases[] = {{"my notes", "not a map pack"},
               {bytes_of(sample("v1.pack")), "a whole map"},
               {learned.substr(0, learned.size() / 2), "damaged or cut short"}};
  for (const auto& c : cases) {
    const fs::path file = folder.write("mine.pack", c.bytes);
    const Finished refused = selfplay({"--learn", file});
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(lines_of(refused.err), testing::ElementsAre(HasSubstr(c.cause)));
    EXPECT_TRUE(bytes_of(file) == c.bytes);
  }
  for (const fs::path& file : {fs::path(), folder.path(), folder.path() / "missing" / "ship.pack"})
    EXPECT_EQ(selfplay({"--learn", file}).exit_code, 2) << file;
  EXPECT_EQ(selfplay({"--map", folder.write("learned.pack", learned)}).exit_code, 2);
}

}  // namespace
}  // namespace crewpilot::test
