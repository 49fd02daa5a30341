#include <gmock/gmock.h>
#include <zstd.h>
#include <fstream>
#include <thread>

#include "base/files.h"
#include "base/random.h"
#include "record/archive.h"
#include "record/log_reader.h"
#include "record/log_writer.h"
#include "record/tick_json.h"
#include "tests/support/logs.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"

namespace crewpilot::record {
namespace {
namespace fs = std::filesystem;
using test::made_up_entry;
using test::TempDir;
using testing::HasSubstr;

// How many frames can be read. Each of them must be right.
int count_true_frames(Track& track, const std::vector<Tick>& truth) {
  int count = 0;
  EXPECT_TRUE(track.for_each({0, track.frames() - 1}, 1, [&](const Tick& tick) {
    EXPECT_TRUE(tick == truth.at(tick.number)) << tick.number;
    ++count;
    return Result<void>();
  }));
  return count;
}

std::vector<Tick> made_up_ticks(int count) {
  std::vector<Tick> ticks(count);
  for (int i = 0; i < count; ++i) ticks[i] = made_up_entry(i).tick;
  return ticks;
}

TEST(Chunk, GivesBackEveryFieldAndAnyPixels) {
  std::vector<Tick> ticks = made_up_ticks(5);
  Random random(1);
  for (std::uint8_t& byte : ticks[2].message) byte = static_cast<std::uint8_t>(random.next());
  ticks[3] = {.number = 3,
              .acted = true,
              .buttons = kUp | kA,
              .chat = "\"\\\n\x1b é",
              .ms = 1L << 40,
              .think_us = 9,
              .mind = {"voting",
                       "red",
                       "crew",
                       false,
                       {{1, 2}},
                       3,
                       4,
                       {5, 6},
                       {{"lime", "player", {7, 8}, 0}, {"pink", "body", {9, 10}}},
                       {"pink"},
                       {{"lime", 0.125}, {"blue", -3}},
                       {{11, 12}},
                       "vote",
                       "why",
                       {{"b", 2}, {"a", 1}},
                       {{13, 14}, {15, 16}},
                       {{17, 18}}},
              .truth = {{"lime", "ghost", {19, 20}, "imposter"}}};
  EXPECT_TRUE(ChunkDecoder().decode(ChunkEncoder().encode(ticks)).ticks == ticks);
}

TEST(Chunk, ListsTheSizesOfMessagesThatAreNotAllFrames) {
  std::vector<Tick> ticks = made_up_ticks(3);
  ticks[1].message = {'a', 'b'};
  ticks[2].message.clear();
  const Chunk chunk = ChunkEncoder().encode(ticks);
  const auto plain = [](const std::string& blob) {
    std::string bytes(ZSTD_getFrameContentSize(blob.data(), blob.size()), '\0');
    ZSTD_decompress(bytes.data(), bytes.size(), blob.data(), blob.size());
    return bytes;
  };
  EXPECT_THAT(plain(chunk.ticks), testing::StartsWith("{\"first\":0,\"sizes\":[8192,2,0]}\n"));
  EXPECT_TRUE(plain(chunk.pixels) == std::string(ticks[0].message.begin(), ticks[0].message.end()) + "ab");
  EXPECT_TRUE(ChunkDecoder().decode(chunk).ticks == ticks);
}

TEST(Chunk, AScrollingPictureCostsLittleMoreThanItsNewEdge) {
  const std::vector<Tick> ticks = made_up_ticks(Chunk::kUsualTicks);
  ChunkEncoder encoder;
  EXPECT_LT(encoder.encode(ticks).pixels.size(), 6 * encoder.encode(std::span(ticks).first(1)).pixels.size());
}

TEST(TickJson, StaysOneValidLineWhateverTheBytes) {
  const std::string line = to_json_line({.chat = "a\nb\xff\x1b[2J"}, {});
  EXPECT_TRUE(std::ranges::all_of(line, [](char c) { return c >= ' ' && c <= '~'; })) << line;
  Tick tick;
  EXPECT_TRUE(parse_json(line, tick));
  EXPECT_TRUE(parse_json(R"({"from_a_later_release": [1]})", tick));
  for (const char* bad : {"", "[]", R"({"position": 3})", R"({"sightings": [{"at": []}]})"})
    EXPECT_FALSE(parse_json(bad, tick)) << bad;
}

TEST(TickJson, BoundsANumberThatItsFieldCannotHold) {
  Tick tick;
  ASSERT_TRUE(parse_json(R"({"ms": -1e300, "think_us": 4294967297, "buttons": -1e30, "size": 1e30,
      "position": [333333333333333333333333333333333333321, -4294967296], "tasks": [1e10],
      "sightings": [{"frame": -2147483648}]})",
                         tick));
  EXPECT_EQ(tick.ms, -(std::int64_t{1} << 52));
  EXPECT_EQ(tick.think_us, 1 << 30);
  EXPECT_EQ(tick.buttons, Buttons());
  EXPECT_EQ(tick.mind.size, kScreenSize);
  EXPECT_EQ(tick.mind.position, (WorldPos{1 << 20, -(1 << 20)}));
  EXPECT_EQ(tick.mind.tasks, std::vector{1 << 30});
  EXPECT_EQ(tick.mind.sightings.at(0).frame, -(1 << 30));
}

TEST(Log, HoldsWhatWasWrittenAndCanBeReadInAnyOrder) {
  const TempDir folder;
  const auto log = open_log(test::write_made_up_log(folder.path(), 100)).value();
  ASSERT_EQ(log->frames(), 100);
  for (const int frame : {99, 0, 48, 47, 73}) EXPECT_TRUE(*log->at(frame) == made_up_entry(frame).tick);
  EXPECT_EQ(log->at(100), nullptr);
  EXPECT_EQ(log->info(), (LogInfo{.name = "al", .seed = UINT64_MAX}));
  ASSERT_EQ(log->events().size(), 10);
  EXPECT_EQ(log->events()[3], made_up_entry(30).events[0]);
  EXPECT_EQ(log->decisions().size(), 10);
  EXPECT_EQ(log->decisions()[7].frame, 71);  // Frame 70 was not answered.
  EXPECT_EQ(log->map()->source.art, test::petrel()->source.art);
  EXPECT_EQ(log->damage(), "");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Log, NeverReplacesAnother) {
  const TempDir folder;
  const fs::path first = folder.write("made-up.sqlite", "mine");
  test::write_made_up_log(folder.path(), 3);
  test::write_made_up_log(folder.path(), 4);
  EXPECT_EQ(read_file(first, 99).value(), "mine");
  EXPECT_EQ(open_log(folder.path() / "made-up-2.sqlite").value()->frames(), 3);
  EXPECT_EQ(open_log(folder.path() / "made-up-3.sqlite").value()->frames(), 4);
}

TEST(Log, CutShortGivesItsFirstFramesAndAWarning) {
  const TempDir folder;
  const std::vector<Tick> truth = made_up_ticks(480);
  const std::string whole = read_file(test::write_made_up_log(folder.path(), 480), 1 << 24).value();
  for (int tenths = 2; tenths < 10; ++tenths) {
    for (const std::size_t size : {whole.size() * tenths / 10, whole.size() * tenths / 10 / 1024 * 1024}) {
      SCOPED_TRACE(size);
      const auto log = open_log(folder.write("cut", whole.substr(0, size))).value();
      EXPECT_THAT(log->damage(), HasSubstr("cut short"));
      EXPECT_GE(count_true_frames(*log, truth), 48 * tenths - 72);
    }
  }
}

TEST(Log, DamagedNeverGivesAWrongFrame) {
  const TempDir folder;
  const std::vector<Tick> truth = made_up_ticks(120);
  const std::string whole = read_file(test::write_made_up_log(folder.path(), 120), 1 << 24).value();
  Random random(2);
  int opened = 0;
  for (int trial = 0; trial < 150; ++trial) {
    SCOPED_TRACE(trial);
    std::string bytes = whole;
    const int size = random.between(1, 300);
    const int start = random.below(static_cast<int>(whole.size()) - size);
    for (int i = 0; i < size; ++i) bytes[start + i] = static_cast<char>(trial % 2 * random.next());
    const auto log = open_log(folder.write("damaged", bytes));
    if (!log) {
      EXPECT_EQ(log.error().kind, Error::Kind::kBadInput);
      continue;
    }
    ++opened;
    EXPECT_LE((*log)->events().size() + (*log)->decisions().size() + (*log)->maps().size(), 99);
    if (count_true_frames(**log, truth) < 120) {
      EXPECT_NE((*log)->damage(), "");
    }
  }
  EXPECT_GT(opened, 120);
}

TEST(Log, AChunkInTheWrongPlaceIsDamage) {
  const TempDir folder;
  const fs::path path = test::write_made_up_log(folder.path(), 100);
  Database(path, Database::Mode::kWrite).run("UPDATE chunks SET first = 9000000 WHERE first = 1");
  const auto log = open_log(path).value();
  EXPECT_EQ(log->frames(), 100);
  EXPECT_EQ(count_true_frames(*log, made_up_ticks(100)), 100 - Chunk::kUsualTicks);
  EXPECT_THAT(log->damage(), HasSubstr("some frames"));
}

TEST(Log, SaysWhyAFileIsRefused) {
  const TempDir folder;
  const fs::path newer = test::write_made_up_log(folder.path(), 1);
  Database(newer, Database::Mode::kWrite).run("PRAGMA user_version = 3");
  Database(folder.path() / "other", Database::Mode::kCreate).run("CREATE TABLE t (x)");
  const std::pair<fs::path, const char*> cases[] = {{folder.path() / "absent", "No such file"},
                                                    {folder.write("empty", ""), "empty"},
                                                    {folder.write("text", "hello"), "not a log"},
                                                    {folder.path() / "other", "not a crewpilot log"},
                                                    {newer, "version 3"}};
  for (const auto& [file, cause] : cases) {
    const Error error = open_log(file).error();
    EXPECT_EQ(error.kind, Error::Kind::kBadInput);
    EXPECT_THAT(error.message, testing::AllOf(HasSubstr(file), HasSubstr(cause)));
  }
}

TEST(Log, AQueryInProgressOnlyPutsOffTheCommit) {
  const TempDir folder;
  MapBlobs maps;
  ChunkEncoder encoder;
  LogWriter writer(folder.path() / "log", {}, maps);
  const auto add = [&](int number) {
    writer.add(made_up_entry(number));
    EXPECT_TRUE(writer.flush(encoder));
  };
  add(0);
  {
    const Database reader(writer.path(), Database::Mode::kRead);
    Statement query = reader.prepare("SELECT * FROM events");
    query.step();
    add(1);
    add(2);
  }
  EXPECT_TRUE(writer.flush(encoder));
  EXPECT_EQ(open_log(writer.path()).value()->frames(), 3);
}

TEST(Log, TheFirstVersionStillOpensWhole) {
  const auto log = open_log(test::sample("v1-log.sqlite")).value();
  EXPECT_EQ(log->map()->source.name, "Petrel");
  ASSERT_EQ(log->frames(), 30);
  const Tick& tick = *log->at(0);
  EXPECT_EQ(tick.mind.screen, "playing");
  EXPECT_GE(tick.truth.size(), 8);
  EXPECT_NE(log->at(29), nullptr);
  EXPECT_EQ(std::ranges::count(log->events(), "killed", &Event::kind), 1);
  EXPECT_EQ(std::ranges::count(log->decisions(), "kill", &Decision::stage), 1);
  EXPECT_EQ(log->damage(), "");
}

TEST(Archive, WritesManyLiveLogsWithoutBeingClosed) {
  const TempDir folder;
  const auto archive =
      Archive::open({folder.path(), Archive::Pace::kLive, [](const auto& line) { FAIL() << line; }}).value();
  std::vector<std::unique_ptr<Sink>> sinks(20);
  for (std::size_t bot = 0; bot < sinks.size(); ++bot) sinks[bot] = archive->begin(std::to_string(bot), {});
  for (int number = 0; number < 30; ++number) {
    const Entry entry = made_up_entry(number);
    for (const auto& sink : sinks) sink->add(entry);
  }
  for (std::size_t bot = 0; bot < sinks.size(); ++bot) {
    const auto frames = [&] {
      const auto log = open_log(folder.path() / fmt::format("{}.sqlite", bot));
      return log ? (*log)->frames() : 0;
    };
    for (int tries = 0; tries < 1000 && frames() < 30; ++tries)
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    ASSERT_EQ(frames(), 30);
  }
}

TEST(Archive, StopsALiveLogThatWouldOutgrowItsMemory) {
  const TempDir folder;
  std::vector<std::string> warnings;
  {
    const auto note = [&](const std::string& line) { warnings.push_back(line); };
    const auto archive = Archive::open({folder.path(), Archive::Pace::kLive, note, 5}).value();
    const auto sink = archive->begin("log", {});
    Entry entry = made_up_entry(0);
    for (entry.events = {}; entry.tick.number < 2000; ++entry.tick.number) sink->add(entry);
  }
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("faster than they can be written")));
  const auto log = open_log(folder.path() / "log.sqlite").value();
  EXPECT_THAT(log->frames(), testing::AllOf(testing::Ge(5), testing::Lt(2000)));
  EXPECT_EQ(log->damage(), "");
}

TEST(SafeName, KeepsAStrangersNameInsideTheFolder) {
  EXPECT_EQ(safe_name("../a b/\x1b;Z-9"), "___a_b___Z-9");
  EXPECT_EQ(safe_name(""), "bot");
  EXPECT_EQ(safe_name(std::string(999, 'x')).size(), 48);
}

}  // namespace
}  // namespace crewpilot::record
