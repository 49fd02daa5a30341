// The game's own files, frame dumps and artifacts, as a user gives them to the program.
#include <gmock/gmock.h>

#include "base/files.h"
#include "maps/packs/pack.h"
#include "nav/baking/map_loader.h"
#include "record/zip.h"
#include "tests/support/game_folder.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
namespace fs = std::filesystem;
using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;
using testing::StartsWith;

fs::path case_folder(const std::string& name) { return game_data() / "../cases" / name; }
fs::path data() { return game_data() / "data"; }
std::string bytes_in(const fs::path& file) { return read_file(file, 1 << 28).value(); }

void copy_files(const fs::path& from, const TempDir& to, const fs::path& subfolder = {}) {
  for (const fs::path& file : fs::directory_iterator(from))
    to.write(subfolder / file.filename(), bytes_in(file));
}

// The game's data, with a case's files over it.
struct CaseData : TempDir {
  explicit CaseData(const std::string& name) {
    copy_files(data(), *this);
    copy_files(case_folder(name), *this);
  }
};

// The script has the program as $0, and starts in `folder`.
Finished run_script(const TempDir& folder, const std::string& script, const std::string& argument = "") {
  return Process({"/bin/bash", "-c", "cd \"$1\" && " + script, program(), folder.path(), argument}).wait();
}

void expect_refusal(const Finished& run, const std::string& cause) {
  EXPECT_EQ(std::pair(run.exit_code, run.out), std::pair(2, std::string()));
  EXPECT_THAT(lines_of(run.err), ElementsAre(HasSubstr(cause)));
}

auto playing_lines(std::size_t count) {
  return AllOf(SizeIs(count), Each(StartsWith(R"({"screen":"playing","position":[)")));
}

TEST(GameFiles, TheBackdropHasTheGamesColour) {
  REQUIRE_GAME_DATA();
  const std::pair<const char*, Color> cases[] = {{"ase-alpha-blend", 5},    {"ase-background-layer", 1},
                                                 {"ase-layer-opacity", 5},  {"ase-palette-0x0011", 5},
                                                 {"ase-unused-tilemap", 5}, {"ase-z-index", 5}};
  for (const auto& [name, want] : cases) {
    SCOPED_TRACE(name);
    const CaseData game(name);
    const Finished run = run_script(
        game, R"("$0" selfplay --map . --config '{"minPlayers":1,"maxTicks":1}' --record L >/dev/null &&
                 "$0" export L --frame 0 --format raw -o -)");
    ASSERT_EQ(run.out.size(), kFrameBytes) << run.err;
    EXPECT_EQ(run.out.back(), want * 17);
  }
}

TEST(GameFiles, MapsThatTheGameLoadsAreBaked) {
  REQUIRE_GAME_DATA();
  for (const char* name : {"map-aseprite-key", "map-default-layers"}) {
    const Finished run = run_script(CaseData(name), R"("$0" bake ship.json)");
    EXPECT_EQ(std::pair(run.exit_code, run.err), std::pair(0, std::string())) << name;
  }
}

TEST(GameFiles, FaintWallsBlockSight) {
  REQUIRE_GAME_DATA();
  const CaseData game("map-faint-walls");
  ASSERT_EQ(run_script(game, R"("$0" bake ship.json -o P)").exit_code, 0);
  EXPECT_EQ(decode_source(bytes_in(game.path() / "P"), "P").value().walls.count(), 64);
}

TEST(GameFiles, AMapInItsOwnFolderUsesTheArtOfData) {
  REQUIRE_GAME_DATA();
  const TempDir folder;
  copy_files(data(), folder, "data");
  copy_files(case_folder("map-own-folder"), folder, "maps");
  for (const char* script : {R"("$0" bake maps/ship.json)", R"(cd / && "$0" bake "$1/maps/ship.json")",
                             R"(mkdir maps/deep && mv maps/ship.json maps/deep && mv maps/ship.aseprite . &&
                                "$0" bake maps/deep/ship.json)"}) {
    const Finished run = run_script(folder, script);
    EXPECT_EQ(run.exit_code, 0) << run.err;
  }
}

TEST(GameFiles, AStationThatCannotBeReachedIsNamedAndTheMapIsUsed) {
  REQUIRE_GAME_DATA();
  const CaseData game("map-unreachable-task");
  const Finished baked = run_script(game, R"("$0" bake ship.json -o P)");
  EXPECT_EQ(baked.exit_code, 0);
  EXPECT_THAT(lines_of(baked.err), ElementsAre(AllOf(StartsWith("warning:"), HasSubstr(R"(task 0 ("t")"))));
  EXPECT_EQ(run_script(game, R"("$0" selfplay --map P --config '{"maxTicks": 200}')").exit_code, 0);
}

TEST(GameFiles, BotsDoTheTasksThatCanBeReached) {
  const TempDir folder;
  write_game_folder(folder, draw_source({"############", "#T...H..T#T#", "############"}, 32));
  const Finished run = run_script(
      folder, R"("$0" selfplay --map . --config '{"minPlayers": 1, "maxTicks": 700}' --results R && cat R)");
  EXPECT_THAT(run.out, HasSubstr(R"("tasks":[2])")) << run.err;
}

TEST(GameFiles, TasksOfNoTicksArePlayed) {
  REQUIRE_GAME_DATA();
  const Finished run = run_script(TempDir(), R"("$0" selfplay --config "$2" --results R && cat R)",
                                  case_folder("config-task-ticks-0") / "config.json");
  EXPECT_THAT(run.out, HasSubstr(R"("outcome":"crew")")) << run.err;
}

TEST(MapCache, TheSkeldIsRecognisedHoweverManyMapsAreNewer) {
  REQUIRE_GAME_DATA();
  const TempDir folder;
  const std::vector<std::string> cache = {"XDG_CACHE_HOME=" + folder.path().string()};
  ASSERT_EQ(run_crewpilot({"bake", data()}, cache).exit_code, 0);
  for (int size = 10; size < 30; ++size)
    ASSERT_TRUE(MapCache(folder.path() / "crewpilot").keep(*draw_map({"####", "#HT#", "####"}, size)));
  const Finished run = run_crewpilot({"perceive", case_folder("frames-pzstd") / "frames.zst"}, cache);
  EXPECT_THAT(lines_of(run.out), playing_lines(30));
  EXPECT_EQ(run.err, "");
}

TEST(MapCache, BakeSaysWhenItCannotCache) {
  const TempDir folder;
  const fs::path map = write_game_folder(folder, draw_source({"####", "#HT#", "####"}, 16));
  const Finished run = run_crewpilot({"bake", map}, {"XDG_CACHE_HOME=" + map.string()});
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(lines_of(run.err), ElementsAre(AllOf(HasSubstr("is not cached"), HasSubstr(map.string()))));
}

TEST(FrameFiles, OtherKindsAreNamedByEveryCommand) {
  REQUIRE_GAME_DATA();
  for (const char* command : {"perceive", "export", "review", "replay"}) {
    SCOPED_TRACE(command);
    expect_refusal(run_crewpilot({command, case_folder("frames-bitreplay") / "game.bitreplay"}), "a replay");
    expect_refusal(run_crewpilot({command, case_folder("frames-npy") / "frame.npy"}), "a NumPy file");
    expect_refusal(run_crewpilot({command, data() / "map.json"}), "JSON");
  }
}

TEST(FrameFiles, EveryFormOfZstdIsRead) {
  REQUIRE_GAME_DATA();
  for (const char* name : {"frames-pzstd", "frames-zstd-long31"}) {
    const Finished run = run_crewpilot({"perceive", "--map", data(), case_folder(name) / "frames.zst"});
    EXPECT_THAT(lines_of(run.out), playing_lines(30)) << run.err;
  }
  expect_refusal(run_script(TempDir(), R"(ulimit -v 1048576 && "$0" perceive "$2")",
                            case_folder("frames-zstd-long31") / "frames.zst"),
                 "window is too large");
}

TEST(FrameFiles, PerceiveAnswersEachFrameOfAPipeThatStaysOpen) {
  const Finished run = run_script(TempDir(), R"(
      "$0" export "$2" --frame 0 -o frame.bin && mkfifo in out || exit
      "$0" perceive - <in >out &
      exec 3>in 4<out
      for _ in 1 2 3; do cat frame.bin >&3 && read -r -t 250 line <&4 && echo "$line" || break; done
      exec 3>&-
      wait $!)",
                                  sample("v1-log.sqlite"));
  EXPECT_EQ(run.exit_code, 0) << run.err;
  EXPECT_THAT(lines_of(run.out), playing_lines(3));
}

TEST(Artifact, OpensInEveryCommandThatOpensLogs) {
  const TempDir folder;
  const fs::path zip = folder.path() / "artifact.zip";
  ASSERT_TRUE(record::write_zip(zip, {sample("v1-log.sqlite"), folder.write("notes.txt", "not a log")}));
  const std::string whole = bytes_in(zip);
  const TempDir scratch;
  for (const fs::path& path : {zip, zip / "v1-log.sqlite"}) {
    for (std::vector<std::string> words :
         {std::vector<std::string>{"export", "--format=jsonl"}, {"perceive"}}) {
      words.push_back(sample("v1-log.sqlite"));
      const std::string want = run_crewpilot(words).out;
      words.back() = path;
      EXPECT_EQ(run_crewpilot(words, {"TMPDIR=" + scratch.path().string()}).out, want);
    }
    EXPECT_THAT(run_crewpilot({"replay", path}).out, StartsWith((zip / "v1-log.sqlite").string() + ": "));
    expect_refusal(run_crewpilot({"export", path, "--format=raw", "-o", zip, "--force"}), "being exported");
  }
  EXPECT_TRUE(fs::is_empty(scratch.path()));

  expect_refusal(run_crewpilot({"export", zip / "other.sqlite"}), "holds no such file");
  expect_refusal(run_crewpilot({"export", folder.write("cut.zip", whole.substr(0, 9000))}), "damaged");
  ASSERT_TRUE(record::write_zip(zip, {folder.path() / "notes.txt"}));
  expect_refusal(run_crewpilot({"perceive", zip}), "a zip file with no log in it");
}

}  // namespace
}  // namespace crewpilot::test
