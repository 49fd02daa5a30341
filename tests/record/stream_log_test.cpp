// Logs of a game whose messages only change what the earlier ones left.
#include <gmock/gmock.h>

#include "base/random.h"
#include "engine/crewrift/definition.h"
#include "game/sprite_v1/scene.h"
#include "record/archive.h"
#include "record/database.h"
#include "record/log_reader.h"
#include "record/memory_track.h"
#include "tests/support/logs.h"
#include "tests/support/paths.h"

namespace crewpilot::record {
namespace {

class StreamLog : public testing::Test {
 protected:
  static constexpr int kFrames = 250, kRestart = 100, kNewMap = 160;
  static constexpr std::size_t kMapBytes = 700'000;

  // The stream starts again at kRestart, and with another map at kNewMap. Sprite 3 is sent only now and then.
  static StoredMessage message(int number) {
    sprite_v1::RecordWriter out;
    if (number == 0 || number == kRestart || number == kNewMap) {
      out.begin({128, 128});
      Random random(number == kNewMap ? 1 : 2);
      std::string noise(kMapBytes, '\0');
      for (char& byte : noise) byte = static_cast<char>(random.next());
      out.define(1, {1, 1, "map", noise});
      out.place({.id = 1, .sprite = 1});
    }
    out.define(2, {1, 1, std::to_string(number)});
    if (number % 70 == 30) out.define(3, {1, 1, std::to_string(number)});
    out.place({.id = 10 + number, .at = {number, 0}, .sprite = 2 + number % 2});
    if (number >= 40) out.remove(10 + number - 40);
    return {out.bytes().begin(), out.bytes().end()};
  }

  StreamLog() {
    const auto archive =
        Archive::open({folder_.path(), Archive::Pace::kPatient, [](const auto& line) { FAIL() << line; }})
            .value();
    const auto sink = archive->begin("log", info_);
    sprite_v1::Scene scene;
    for (int number = 0; number < kFrames; ++number) {
      const Entry entry{{.number = number, .message = message(number)}};
      EXPECT_TRUE(scene.apply(entry.tick.message));
      scenes_.push_back(scene);
      sink->add(entry);
      in_memory_.add(entry);
    }
  }

  [[nodiscard]] std::unique_ptr<Track> opened() const {
    std::unique_ptr<Track> log = open_log(path_).value();
    log->expect(crewrift::definition());
    return log;
  }
  void damage_chunk_with(int frame) const {
    Database(path_, Database::Mode::kWrite)
        .prepare("UPDATE chunks SET pixels = x'00' WHERE first <= ?1 AND ?1 < first + count")
        .with(frame)
        .step();
  }
  bool shows_the_scene(Track& track, int frame) const {
    sprite_v1::Scene shown;
    return shown.apply(track.whole_message(frame)) && shown.as_message() == scenes_[frame].as_message();
  }

  const test::TempDir folder_;
  const std::filesystem::path path_ = folder_.path() / "log.sqlite";
  const LogInfo info_{.game = "crewrift", .definition = &crewrift::definition()};
  MemoryTrack in_memory_{info_};
  std::vector<sprite_v1::Scene> scenes_;
};

TEST_F(StreamLog, OpensAtAnyFrameAndKeepsEachMessageAsItCame) {
  const std::unique_ptr<Track> log = opened();
  for (Track* track : std::initializer_list<Track*>{log.get(), &in_memory_}) {
    ASSERT_EQ(track->frames(), kFrames);
    for (int turn = 1; turn <= kFrames; ++turn) {
      const int frame = turn * 73 % kFrames;
      EXPECT_TRUE(shows_the_scene(*track, frame)) << frame;
      EXPECT_TRUE(track->at(frame)->message == message(frame)) << frame;
    }
    EXPECT_EQ(track->damage(), "");
  }
}

// The new map is there twice: as it came, and in the opening of the new base.
TEST_F(StreamLog, StoresNoMapOverAndOver) { EXPECT_LT(file_size(path_), 3 * kMapBytes + 50'000); }

TEST_F(StreamLog, ADamagedChunkCostsNoOtherFrame) {
  damage_chunk_with(30);
  damage_chunk_with(kRestart);
  const std::unique_ptr<Track> log = opened();
  int read = 0;
  sprite_v1::Scene followed;
  EXPECT_TRUE(log->for_each_message({0, kFrames - 1}, 1, [&](const Tick& tick, Message given) {
    EXPECT_TRUE(shows_the_scene(*log, tick.number)) << tick.number;
    EXPECT_TRUE(followed.apply(given) && followed.as_message() == scenes_[tick.number].as_message());
    ++read;
    return Result<void>();
  }));
  EXPECT_GE(read, kFrames - 2 * Chunk::kUsualTicks);
  EXPECT_EQ(log->whole_message(30), StoredMessage());
  EXPECT_THAT(log->damage(), testing::HasSubstr("has lost some frames;"));
}

TEST_F(StreamLog, ADamagedBaseCostsOnlyWhatItDefined) {
  damage_chunk_with(0);
  const std::unique_ptr<Track> log = opened();
  sprite_v1::Scene shown;
  ASSERT_TRUE(shown.apply(log->whole_message(60)));
  EXPECT_EQ(shown.sprite(1), nullptr);
  EXPECT_TRUE(std::ranges::equal(shown.objects(), scenes_[60].objects()));
  EXPECT_THAT(log->damage(), testing::HasSubstr("the art in its pictures"));
}

TEST_F(StreamLog, AloneNeedsTheSecondVersion) {
  const auto version = [](const std::filesystem::path& file) {
    const Database database(file, Database::Mode::kRead);
    Statement query = database.prepare("PRAGMA user_version");
    return query.step() ? query.integer(0) : 0;
  };
  EXPECT_EQ(version(path_), 2);
  EXPECT_EQ(version(test::write_made_up_log(folder_.path(), 1)), 1);
}

}  // namespace
}  // namespace crewpilot::record
