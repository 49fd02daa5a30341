// bake, perceive and selfplay, and what every command says of a bad map.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "maps/packs/pack.h"
#include "tests/support/game_folder.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"
#include "tests/support/stage.h"

namespace crewpilot {
namespace {

using nlohmann::json;
using test::Finished;
using test::lines_of;
using test::run_crewpilot;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

SharedMap corridor() { return test::draw_map({"##########", "#T.1.2...#", "#.H.oB...#", "##########"}, 16); }

std::string play_frames(const SharedMap& map, int count) {
  test::Stage stage(map);
  stage.add(test::kRed, map->source.home).tasks = {{0}};
  stage.add(test::kLime, map->source.home + Offset{20, 3});
  const Frame frame = stage.frame();
  std::string bytes;
  while (count-- > 0) bytes.append(frame.begin(), frame.end());
  return bytes;
}

TEST(Cli, BakesAPackThatPerceiveUsesAndThenRecognises) {
  const test::TempDir folder;
  const std::vector<std::string> cache = {"XDG_CACHE_HOME=" + folder.path().string()};
  const std::string pack = folder.path() / "my ship.pack";
  const Finished baked =
      run_crewpilot({"bake", test::write_game_folder(folder, corridor()->source), "-o", pack}, cache);
  EXPECT_EQ(baked.exit_code, 0);
  EXPECT_THAT(baked.out, StartsWith("Drawn: 160x64, 3840 floor pixels, 1 stations, 2 vents"));

  const std::string frames = folder.write("frames", play_frames(corridor(), 2));
  for (const Finished& run :
       {run_crewpilot({"perceive", "--map", pack, frames}), run_crewpilot({"perceive", frames}, cache)}) {
    EXPECT_EQ(std::pair(run.exit_code, run.err), std::pair(0, std::string()));
    EXPECT_THAT(
        lines_of(run.out).at(1),
        StartsWith(R"({"screen":"playing","position":[40,40],"alive":true,"tasks_left":1,"tasks":[0],)"
                   R"("players":[{"color":"lime","x":60,"y":43,"ghost":false}],"bodies":[],)"));
  }
}

TEST(Cli, BakeWillNotOverwriteAFileThatIsNotAPack) {
  const test::TempDir folder;
  const std::string map = test::write_game_folder(folder, corridor()->source);
  EXPECT_EQ(run_crewpilot({"bake", map, "-o", map}).exit_code, 2);
  EXPECT_EQ(run_crewpilot({"bake", map}).exit_code, 0);
}

TEST(Cli, AMissingOrDamagedMapIsOneLineFromEveryCommand) {
  const test::TempDir folder;
  const std::string whole = encode_pack(*corridor());
  const std::string frames = folder.write("frames", play_frames(corridor(), 1));
  const std::pair<std::string, const char*> cases[] = {
      {folder.path() / "missing", "No such file"},
      {folder.path(), "no map.json"},
      {folder.write("empty.json", ""), "empty"},
      {folder.write("cut.pack", whole.substr(0, whole.size() / 2)), "damaged"},
      {folder.write("cut.json", R"({"name": "Sk)"), "not valid JSON"},
      {frames, "not valid JSON"},
  };
  for (const auto& [map, cause] : cases) {
    for (const std::vector<std::string>& arguments : {std::vector<std::string>{"bake", map},
                                                      {"perceive", "--map", map, frames},
                                                      {"selfplay", "--map", map},
                                                      {"selfplay", "--bot-map", map}}) {
      const Finished run = run_crewpilot(arguments);
      EXPECT_EQ(std::pair(run.exit_code, run.out), std::pair(2, std::string()));
      EXPECT_THAT(lines_of(run.err), ElementsAre(AllOf(HasSubstr(map), HasSubstr(cause))));
    }
  }
}

TEST(Cli, PerceiveWarnsOnceOfAMapThatDoesNotMatchTheFrames) {
  const test::TempDir folder;
  const std::pair<std::string, const char*> cases[] = {
      {play_frames(corridor(), 30), "no position fits"},
      {std::string(3 * kFrameBytes, 'x'), "no screen can be read"}};
  for (const auto& [bytes, cause] : cases) {
    const Finished run = run_crewpilot({"perceive", folder.write("frames", bytes)});
    EXPECT_EQ(run.exit_code, 0);
    EXPECT_THAT(lines_of(run.err),
                ElementsAre(AllOf(StartsWith("warning:"), HasSubstr("Petrel"), HasSubstr(cause))));
    EXPECT_TRUE(json::parse(lines_of(run.out).back())["position"].is_null());
  }
}

TEST(Cli, PlaySaysOnceThatItsMapIsNotTheServers) {
  const test::TempDir folder;
  MapSource other_art = corridor()->source;
  std::ranges::reverse(other_art.art.font.glyphs);
  other_art.art.player = other_art.art.body;
  const struct {
    std::string map;
    int exit_code;
    const char* line;
  } cases[] = {{test::write_game_folder(folder, corridor()->source, "a"), 0, "warning: "},
               {test::write_game_folder(folder, other_art, "b"), 2, "crewpilot: "}};
  for (const auto& c : cases) {
    test::Process server = test::start_crewpilot({"serve", "--port", "0", "--lockstep", "--config",
                                                  R"({"minPlayers": 1, "maxGames": 1, "maxTicks": 200})"});
    const std::string listening = server.wait_for_line("ws://");
    const Finished run = run_crewpilot({"play", listening.substr(listening.find("ws://")), "--map", c.map});
    EXPECT_EQ(run.exit_code, c.exit_code);
    EXPECT_THAT(lines_of(run.err),
                testing::Contains(AllOf(StartsWith(c.line), HasSubstr("do not match the map"))).Times(1));
  }
}

TEST(Cli, SelfplayAppendsALineAGameInTheShapeOfVersionOne) {
  const test::TempDir folder;
  const std::string sample = read_file(test::sample("v1-results.jsonl"), 1 << 20).value();
  const std::string file = folder.write("results", sample);
  const Finished run = run_crewpilot(
      {"selfplay", "--games", "2", "--seed", "7", "--config", R"({"minPlayers": 1})", "--results", file});
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.out, HasSubstr("crew 2, imposters 0, draws 0"));
  const std::vector<std::string> lines = lines_of(read_file(file, 1 << 20).value());
  ASSERT_EQ(lines.size(), 3);
  const json newest = json::parse(lines[2]).flatten();
  EXPECT_EQ(newest["/seed"], 8);
  EXPECT_EQ(newest["/results/scores/0"], 108);
  const json released = json::parse(sample).flatten();
  for (const auto& field : released.items())
    EXPECT_EQ(newest.at(field.key()).type(), field.value().type()) << field.key();
}

TEST(Cli, AWrongCallIsOneLine) {
  const std::pair<std::vector<std::string>, const char*> cases[] = {
      {{"selfplay", "--crew", "clever"}, "no policy named"},
      {{"selfplay", "--games", "0"}, "--games"},
      {{"selfplay", "--seed", "-1"}, "--seed"},
      {{"selfplay", "--config", R"({"slots": [{"tasks": [99]}]})"}, "station 99"},
      {{"selfplay", "--game", "chess"}, "--game"},
      {{"perceive"}, "FILE"},
      {{"perceive", "no such file"}, "no such file"},
      {{"dance"}, "dance"},
  };
  for (const auto& [arguments, cause] : cases) {
    const Finished run = run_crewpilot(arguments);
    EXPECT_EQ(run.exit_code, 2) << cause;
    EXPECT_THAT(lines_of(run.err), ElementsAre(HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace crewpilot
