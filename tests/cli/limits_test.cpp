// Files as people save them, files past the limits, and writes that fail.
#include <gmock/gmock.h>

#include "game/files.h"
#include "tests/support/game_folder.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

MapSource small_map() { return draw_source({"#######", "#T...T#", "#..H..#", "#..B..#", "#######"}, 24); }

Finished run_under(const std::string& limit, std::vector<std::string> words) {
  words.insert(words.begin(), {"/bin/sh", "-c", "ulimit " + limit + R"( && exec "$@")", "sh", program()});
  return Process(words).wait();
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST(Files, AreReadAsWindowsAndAsepriteSaveThem) {
  const TempDir folder;
  const fs::path plain = write_game_folder(folder, small_map(), "plain");
  const fs::path map =
      write_game_folder(folder, small_map(), "Mes données/l'été 1", {.depth = 32, .new_palette = true});
  const std::string start = "\xEF\xBB\xBF// Édité\r\n";
  folder.write(map, start + read_file(map, 1 << 20).value() + "\r\n");
  const fs::path config =
      folder.write("règles 1.json", start + "{\r\n\t\"maxTicks\": 20 /* short */\r\n}\r\n");
  const fs::path policy = folder.write("à moi.json", start + run_crewpilot({"policy"}).out);
  const Finished saved = run_crewpilot({"selfplay", "--map", map, "--config", config, "--crew", policy});
  EXPECT_EQ(saved.exit_code, 0) << saved.err;
  EXPECT_EQ(run_crewpilot({"bake", map}).out, run_crewpilot({"bake", plain}).out);
}

TEST(Files, OfJsonPastALimitAreRefusedInOneLineWithinAGigabyte) {
  const TempDir folder;
  const fs::path huge = folder.write("huge.json", "{");
  fs::resize_file(huge, std::uintmax_t{8} << 30);
  const std::pair<fs::path, std::string> files[] = {
      {folder.write("comma.json", "{\"a\": [\n1,\n]}"), "line 3"},
      {folder.write("deep.json", repeated("[", 500'000)), "nested more than 64 deep"},
      {folder.write("many.json", "[" + repeated("{},", 300'000) + "0]"), "must be an object"},
      {folder.write("more.json", "[" + repeated("0,", 2'000'000) + "0]"), "more than 1000000 values"},
      {huge, "over the limit"},
      {"/dev/zero", "over the limit"},
  };
  for (const auto& [file, cause] : files) {
    for (const char* option : {"--map", "--config", "--crew"}) {
      // A policy has a lower limit on its size.
      if (option == std::string("--crew") && file.filename() == "more.json") continue;
      SCOPED_TRACE(file.string() + option);
      const Finished run = run_under("-v 1048576", {"selfplay", option, file});
      EXPECT_EQ(run.exit_code, 2);
      EXPECT_THAT(lines_of(run.err), ElementsAre(AllOf(HasSubstr(file.string()), HasSubstr(cause))));
    }
  }
}

TEST(Files, OfPicturesPastALimitAreRefusedInOneLineWithinAGigabyte) {
  const TempDir folder;
  const fs::path map = write_game_folder(folder, small_map());
  const Image dot(1, 1, 0);
  std::string vast = aseprite_file({dot}, {.raw_cels = true});
  vast.replace(vast.size() - 5, 4, "\xff\xff\xff\xff");  // The cel's width and height.
  const std::pair<std::string, std::string> pictures[] = {
      {aseprite_file({Image(4097, 1, 0)}), "from 1 to 4096"},
      {aseprite_file(std::vector(1001, dot)), "more than 1000 layers"},
      {vast, "layer 0 holds over"},
  };
  for (const auto& [bytes, cause] : pictures) {
    folder.write("ship.aseprite", bytes);
    const Finished run = run_under("-v 1048576", {"bake", map});
    EXPECT_EQ(run.exit_code, 2);
    EXPECT_THAT(lines_of(run.err), ElementsAre(AllOf(HasSubstr("ship.aseprite"), HasSubstr(cause))));
  }
}

TEST(Files, AFailedWriteLeavesTheOldPackAndNoDraft) {
  const TempDir folder;
  const fs::path pack = folder.write("ship.pack", "the old one");
  const Finished run = run_under("-f 4", {"bake", "-o", pack});
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(lines_of(run.err), ElementsAre(HasSubstr("cannot write it")));
  EXPECT_EQ(read_file(pack, 99).value(), "the old one");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace crewpilot::test
