#include "record/raw_frames.h"

#include <gmock/gmock.h>
#include <zlib.h>
#include <zstd.h>

#include "base/files.h"
#include "base/random.h"
#include "engine/games.h"
#include "game/sprite_v1/records.h"
#include "tests/support/paths.h"

namespace crewpilot {
namespace {

using testing::HasSubstr;

std::string noise_frames(int count) {
  Random random(1);
  std::string bytes(count * kFrameBytes, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random.below(4) * 17);
  return bytes;
}

std::string compressed(const std::string& bytes) {
  std::string out(ZSTD_compressBound(bytes.size()), '\0');
  out.resize(ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), 1));
  return out;
}

std::string gzipped(const std::string& bytes) {
  const test::TempDir folder;
  gzFile file = gzopen((folder.path() / "gz").c_str(), "wb1");
  gzfwrite(bytes.data(), 1, bytes.size(), file);
  gzclose(file);
  return read_file(folder.path() / "gz", 1 << 24).value();
}

std::string static_of(std::size_t size) {
  Random random(1);
  std::string bytes(size, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random.next());
  return bytes;
}

Result<FramesRead> read(const std::string& stored, std::string& bytes, std::string_view game = "") {
  const GameList games = engine::built_in_games();
  const test::TempDir folder;
  return read_raw_frames(
      folder.write("frames", stored),
      [&](Message frame) {
        bytes.append(frame.begin(), frame.end());
        return Result<void>{};
      },
      games, find_game(games, game));
}

std::string stream_of(const std::vector<std::string>& messages) {
  std::string stream;
  for (const std::string& text : messages)
    stream += stream_record(7, StoredMessage(text.begin(), text.end()));
  return stream;
}

std::string first_message() {
  sprite_v1::RecordWriter out;
  out.begin({kScreenSize, kScreenSize});
  return out.bytes();
}

TEST(RawFrames, ReadsPlainCompressedAndConcatenatedFiles) {
  const std::string frames = noise_frames(64);
  const std::string skippable("\x5f\x2a\x4d\x18\1\0\0\0x", 9);
  const std::string halves = compressed(frames.substr(0, 100'000)) + compressed(frames.substr(100'000));
  for (const std::string& stored : {frames, compressed(frames), halves, skippable + halves, gzipped(frames),
                                    gzipped(frames.substr(0, 9)) + gzipped(frames.substr(9))}) {
    std::string bytes;
    EXPECT_EQ(read(stored, bytes).value().warning, "");
    EXPECT_TRUE(bytes == frames);
  }
}

TEST(RawFrames, RivalDumpsHoldAByteAPixel) {
  const std::string frames = noise_frames(9);
  std::string pixels;
  for (const char pair : frames) pixels += {static_cast<char>(pair & 15), static_cast<char>(pair >> 4)};
  for (const std::string& stored : {pixels, compressed(pixels), pixels.substr(0, 2 * kFrameBytes)}) {
    std::string bytes;
    EXPECT_EQ(read(stored, bytes).value().warning, "");
    EXPECT_EQ(bytes.size(), stored.size() == 2 * kFrameBytes ? kFrameBytes : frames.size());
    EXPECT_TRUE(frames.starts_with(bytes));
  }
}

TEST(RawFrames, GivesWhatComesBeforeACutWithAWarning) {
  const std::string frames = noise_frames(64);
  for (const std::string& stored : {frames, compressed(frames), gzipped(frames)}) {
    std::string bytes;
    const FramesRead result = read(stored.substr(0, stored.size() / 2 + 5), bytes).value();
    EXPECT_THAT(result.warning, HasSubstr(fmt::format("the {} frames before", result.frames)));
    EXPECT_GE(result.frames, 16);
    EXPECT_TRUE(frames.starts_with(bytes));
  }
}

TEST(RawFrames, RefusesAFileWithNoFrame) {
  const std::pair<std::string, const char*> cases[] = {{"", "empty"},
                                                       {noise_frames(1).substr(1), "not a whole frame"},
                                                       {"\x28\xb5\x2f\xfd junk", "zstd data is damaged"},
                                                       {"\x1f\x8b\x08 junk", "gzip data is damaged"}};
  for (const auto& [stored, cause] : cases) {
    std::string bytes;
    const Error error = read(stored, bytes).error();
    EXPECT_EQ(error.kind, Error::Kind::kBadInput);
    EXPECT_THAT(error.message, HasSubstr(cause));
  }
}

TEST(RawFrames, NamesAFileOfAnotherKindAndGivesNoFrameOfIt) {
  const auto whole = [](const std::string& start) { return start + noise_frames(40).substr(start.size()); };
  std::string prose;
  while (prose.size() < 2 * kFrameBytes) prose += "Ça va, Zoë?\r\n";
  const std::pair<std::string, const char*> cases[] = {
      {"hello", "text"},
      {prose, "text"},
      {"[" + std::string(kFrameBytes - 2, '5') + "]", "JSON"},
      {whole("SQLite format 3"), "a log"},
      {whole("PK\3\4"), "a zip file"},
      {whole("CREWPACK"), "a map pack"},
      {whole("CREWRIFT"), "a replay"},
      {whole("\x93NUMPY"), "a NumPy file"},
      {"\x89PNG\r\n", "a PNG"},
      {whole(std::string(257, '\0') + "ustar"), "a tar archive"},
      {whole("\3757zXZ"), "an xz file"},
      {"BZh9" + noise_frames(40), "a bzip2 file"},
      {static_of(40 * kFrameBytes + 1), "unknown kind"}};
  for (const auto& [plain, kind] : cases) {
    SCOPED_TRACE(kind);
    for (const std::string& stored : {plain, compressed(plain), gzipped(plain)}) {
      std::string bytes;
      const Error error = read(stored, bytes).error();
      EXPECT_EQ(error.kind, Error::Kind::kBadInput);
      EXPECT_THAT(error.message, HasSubstr(kind));
      EXPECT_EQ(bytes.size(), 0);
    }
  }
  std::string bytes;
  EXPECT_THAT(read(compressed(gzipped(noise_frames(9))), bytes).error().message,
              HasSubstr("what its zstd data holds is a gzip file"));
}

TEST(RawFrames, TakesFramesThatLookLikeSomethingElse) {
  std::vector<std::string> dumps = {static_of(2 * kFrameBytes), "BM" + noise_frames(2).substr(2),
                                    "\xff\xd8\xff" + noise_frames(2).substr(3)};
  for (int color = 0; color < kColorCount; ++color)
    dumps.emplace_back(kFrameBytes, static_cast<char>(color * 17));
  for (const std::string& dump : dumps) {
    std::string bytes;
    EXPECT_EQ(read(dump, bytes).value().warning, "");
    EXPECT_TRUE(bytes == dump);
  }
}

TEST(RawFrames, TellsAStreamByItsFirstMessage) {
  for (const std::string& first : {first_message(), first_message() + static_of(300'000)}) {
    const std::string stream = stream_of({first, "a", "", "bc"});
    for (const std::string& stored : {stream, compressed(stream), gzipped(stream)}) {
      std::string bytes;
      const FramesRead result = read(stored, bytes).value();
      EXPECT_EQ(std::pair(result.frames, result.warning), std::pair(4, std::string()));
      EXPECT_TRUE(bytes == first + "abc");
    }
  }
}

TEST(RawFrames, TakesAnyStreamOfAGameThatIsNamed) {
  std::string bytes;
  EXPECT_FALSE(read(stream_of({"a", "b"}), bytes));
  EXPECT_EQ(read(stream_of({"a", "b"}), bytes, "crewrift").value().frames, 2);
  EXPECT_THAT(read("CREWRIFT" + static_of(99), bytes, "crewrift").error().message, HasSubstr("a replay"));
}

TEST(RawFrames, SaysWhereAStreamStopsMakingSense) {
  const std::string start = stream_of({first_message(), "a"});
  const std::pair<std::string, const char*> cases[] = {
      {"\1\2\3", "3 bytes that are not a whole frame; read the 2 frames"},
      {stream_of({"abc"}).substr(0, 10), "10 bytes that are not a whole frame; read the 2 frames"},
      {std::string(99, '\xff'), "message 3 claims 4294967295 bytes"}};
  for (const auto& [end, warning] : cases) {
    std::string bytes;
    EXPECT_THAT(read(start + end, bytes).value().warning, HasSubstr(warning));
    EXPECT_TRUE(bytes == first_message() + "a");
  }
  std::string bytes;
  const Error error = read(stream_of({first_message() + static_of(50'000)}).substr(0, 30'000), bytes).error();
  EXPECT_EQ(error.kind, Error::Kind::kBadInput);
  EXPECT_THAT(error.message, HasSubstr("30000 bytes that are not a whole frame; copy it again"));
}

}  // namespace
}  // namespace crewpilot
