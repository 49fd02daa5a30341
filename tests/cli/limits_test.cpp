// Files as people save them, files past the limits, and writes that fail.
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <sqlite3.h>

#include "base/bytes.h"
#include "base/files.h"
#include "maps/packs/pack.h"
#include "record/chunk.h"
#include "tests/support/game_folder.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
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

// A section that claims to hold `size` bytes, if that is given.
std::string section(std::string_view tag, std::string_view plain, std::optional<std::size_t> size = {}) {
  const std::string stream = deflated(plain);
  ByteWriter out;
  out.put(tag);
  for (const std::size_t field : {std::size_t{1}, size.value_or(plain.size()), stream.size()}) out.u32(field);
  out.put(stream);
  return out.bytes();
}

// The sample, in which these sections replace any with their tags.
std::string pack_with(const std::string& sections) {
  const std::string released = read_file(sample("v1.pack"), 1 << 20).value();
  const std::string body = released.substr(16) + sections;
  ByteWriter out;
  out.put(released.substr(0, 12));
  out.u32(checksum(body));
  return out.bytes() + body;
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
      {folder.write("comma.json", "{\"a\": [\n1,\n,2]}"), "line 3"},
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

TEST(Files, OfPacksPastALimitAreRefusedInOneLineWithinAGigabyte) {
  const TempDir folder;
  std::string unknown;
  for (int tag = 1000; tag < 1995; ++tag) unknown += section(std::to_string(tag), "");
  EXPECT_EQ(run_crewpilot({"bake", folder.write("most.pack", pack_with(unknown))}).exit_code, 0);

  const auto places = [&](const std::string& list) {
    return section("SPOT", fmt::format(R"({{"button": {0}, "home": {0}, "tasks": [{1}{0}]}})", list,
                                       repeated(list + ",", 1000)));
  };
  const fs::path huge = folder.write("huge.pack", pack_with({}));
  fs::resize_file(huge, (std::uintmax_t{256} << 20) + 1);
  const std::pair<fs::path, std::string> packs[] = {
      {huge, "over the limit"},
      {folder.write("sections.pack", pack_with(unknown + section("MORE", ""))), "more than 1000 sections"},
      {folder.write("section.pack", pack_with(section("PICT", "", (128 << 20) + 1))), "is too large"},
      {folder.write("claim.pack", pack_with(section("PICT", "", 128 << 20))), "is damaged"},
      {folder.write("side.pack", pack_with(section("PICT", "\x01\x10\x01\x10"))), "from 1 to 4096"},
      {folder.write("tasks.pack", pack_with(places(R"({"x": 1, "y": 1, "w": 1, "h": 1})"))), "1000"},
      {folder.write("deep.pack", pack_with(section("SPOT", repeated("[", 65)))), "more than 64 deep"},
      {folder.write("ways.pack", pack_with(section("WAYS", {"\x21\x4e\0\0", 4}))), "out of range"},
  };
  for (const auto& [file, cause] : packs) {
    const Finished run = run_under("-v 1048576", {"bake", file});
    EXPECT_EQ(run.exit_code, 2) << file;
    EXPECT_THAT(lines_of(run.err), ElementsAre(AllOf(HasSubstr(file.string()), HasSubstr(cause))));
  }
}

TEST(Files, OfLogsLoseOnlyWhatIsPastALimitWithinAGigabyte) {
  const auto blob = [](const std::string& bytes) {
    return fmt::format("x'{:02x}'", fmt::join(std::vector<unsigned char>(bytes.begin(), bytes.end()), ""));
  };
  // The sample has 24 frames, and then 6 more.
  const auto first_second = [&](const std::string& chat, std::size_t dead) {
    std::vector<record::Tick> ticks(24);
    ticks.back().chat = chat;
    for (record::Tick& tick : ticks) tick.mind.dead.resize(dead);
    const record::Chunk chunk = record::ChunkEncoder().encode(ticks);
    return fmt::format("REPLACE INTO chunks VALUES (0, 24, {}, {})", blob(chunk.pixels), blob(chunk.ticks));
  };
  const auto more_maps = [](int count, const std::string& source) {
    return fmt::format(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT {}) "
        "INSERT INTO maps SELECT i, {} FROM n",
        count, source);
  };
  MapSource largest = small_map();
  largest.picture = Image(4096, 4096, 0);
  largest.walk = largest.walls = Bitmap(4096, 4096);
  const std::tuple<std::string, std::string, int> edits[] = {
      {first_second(std::string(4 << 20, 'a'), 0), "some frames", 6},
      {first_second("", 50'000), "some frames", 6},
      {"UPDATE chunks SET pixels = zeroblob((128 << 20) + 1) WHERE first = 0", "some frames", 6},
      {more_maps(1000, blob(encode_source(small_map()))), "some of its maps", 30},
      {more_maps(100, blob(encode_source(largest))), "some of its maps", 30},
      {"DROP TABLE events; CREATE VIEW events (frame, kind, who, whom, x, y, text, truth) AS WITH RECURSIVE "
       "n(i) AS (SELECT 0 UNION ALL SELECT i FROM n) SELECT i, i, i, i, i, i, i, i FROM n",
       "some events", 30},
  };
  for (const auto& [sql, lost, frames] : edits) {
    SCOPED_TRACE(sql.substr(0, 60));
    const TempDir folder;
    const fs::path log = folder.path() / "log.sqlite";
    fs::copy_file(sample("v1-log.sqlite"), log);
    sqlite3* database = nullptr;
    sqlite3_open(log.c_str(), &database);
    EXPECT_EQ(sqlite3_exec(database, sql.c_str(), nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(database);
    const Finished story = run_under("-v 1048576", {"export", log, "-o", folder.path() / "story.html"});
    EXPECT_EQ(story.exit_code, 0);
    EXPECT_THAT(lines_of(story.err), Contains(HasSubstr("has lost " + lost)));
    EXPECT_EQ(std::ssize(lines_of(run_under("-v 1048576", {"export", log, "-o", "-"}).out)), frames);
  }
}

TEST(Files, AFailedWriteLeavesTheOldPackAndNoDraft) {
  const TempDir folder;
  const fs::path pack = folder.write("ship.pack", "CREWPACK, the old one");
  const Finished run = run_under("-f 4", {"bake", "-o", pack});
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(lines_of(run.err), ElementsAre(HasSubstr("cannot write it")));
  EXPECT_EQ(read_file(pack, 99).value(), "CREWPACK, the old one");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace crewpilot::test
