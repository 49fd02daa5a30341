// scripts/check-folders, on a small made-up checkout.
#include <gmock/gmock.h>

#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
using testing::HasSubstr;

// The checkout has one game, and is clean but for `text` in `file`.
Finished check_folders(const std::string& file, const std::string& text) {
  const TempDir checkout;
  for (const std::filesystem::path& entry : std::filesystem::directory_iterator(source_dir())) {
    if (is_directory(entry)) create_directory(checkout.path() / entry.filename());
  }
  checkout.write("engine/moon_race/definition.h", "// Moon Race, as shared code sees it.\n");
  checkout.write("engine/games.cpp", "#include \"engine/moon_race/definition.h\"\n");
  checkout.write("bot/moon_race/pilot.h", "#include \"nav/route.h\"\nnamespace moon_race {}\n");
  checkout.write(file, text + "\n");
  return Process({source_dir() / "scripts/check-folders", checkout.path()}).wait();
}

TEST(CheckFolders, PassesACleanTree) {
  const Finished run = check_folders("nav/route.h", "#include \"maps/map.h\"\n#include \"nav/goal.h\"");
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_EQ(run.out + run.err, "");
}

TEST(CheckFolders, NamesTheLineThatBreaksARule) {
  const struct {
    std::string file, text, cause;
  } cases[] = {
      {"nav/route.h", "using moon_race::Pilot;", "name a game in shared code"},
      {"cli/options.cpp", "// As in Moon Race.", "name a game in shared code"},
      {"engine/serve.cpp", "if (game == \"moon-race\") return;", "name a game in shared code"},
      {"record/tick.h", "bool kIsMoonRace;", "name a game in shared code"},
      {"nav/route.h", "#include \"bot/why.h\"", "reach into a later folder"},
      {"bot/moon_race/crew.h", "#include <arena/server.h>", "reach into a later folder"},
      {"cli/options.cpp", "#include \"tests/support/maps.h\"", "reach into a later folder"},
      {"base/files.h", "#include \"../game/bot.h\"", "reach into a later folder"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.text);
    const Finished run = check_folders(c.file, c.text);
    EXPECT_EQ(run.exit_code, 1);
    EXPECT_EQ(run.out, c.file + ":1:" + c.text + "\n");
    EXPECT_THAT(run.err, HasSubstr(c.cause));
  }
}

}  // namespace
}  // namespace crewpilot::test
