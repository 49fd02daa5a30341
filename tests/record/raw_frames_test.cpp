#include "record/raw_frames.h"

#include <gmock/gmock.h>
#include <zstd.h>

#include "game/random.h"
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

Result<FramesRead> read(const std::string& stored, std::string& bytes) {
  const test::TempDir folder;
  return read_raw_frames(folder.write("frames", stored), [&](const Frame& frame) {
    bytes.append(frame.begin(), frame.end());
    return Result<void>{};
  });
}

TEST(RawFrames, ReadsPlainCompressedAndConcatenatedFiles) {
  const std::string frames = noise_frames(64);
  const std::string halves = compressed(frames.substr(0, 100'000)) + compressed(frames.substr(100'000));
  for (const std::string& stored : {frames, compressed(frames), halves}) {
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
  for (const std::string& stored : {frames, compressed(frames)}) {
    std::string bytes;
    const FramesRead result = read(stored.substr(0, stored.size() / 2 + 5), bytes).value();
    EXPECT_THAT(result.warning, HasSubstr(fmt::format("the {} frames before", result.frames)));
    EXPECT_GE(result.frames, 16);
    EXPECT_TRUE(frames.starts_with(bytes));
  }
}

TEST(RawFrames, RefusesAFileWithNoFrame) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "empty"},
      {"hello", "not a whole frame"},
      {"SQLite format 3", "a log"},
      {"PK\3\4" + std::string(kFrameBytes, 'x'), "a zip file"},
      {"CREWPACK" + std::string(kFrameBytes, 'x'), "a map pack"},
      {"\x28\xb5\x2f\xfd junk", "zstd data is damaged"}};
  for (const auto& [stored, cause] : cases) {
    std::string bytes;
    const Error error = read(stored, bytes).error();
    EXPECT_EQ(error.kind, Error::Kind::kBadInput);
    EXPECT_THAT(error.message, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace crewpilot
