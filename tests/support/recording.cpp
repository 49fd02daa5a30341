#include "tests/support/recording.h"

#include <zstd.h>
#include <sstream>

#include "game/files.h"
#include "record/raw_frames.h"
#include "tests/support/paths.h"

namespace crewpilot::test {
namespace {

std::string decompressed(const std::string& stream) {
  ZSTD_DCtx* context = ZSTD_createDCtx();
  std::string text;
  std::string block(ZSTD_DStreamOutSize(), '\0');
  ZSTD_inBuffer input{stream.data(), stream.size(), 0};
  for (bool more = true; more;) {
    ZSTD_outBuffer output{block.data(), block.size(), 0};
    const std::size_t wanted = ZSTD_decompressStream(context, &output, &input);
    text.append(block, 0, output.pos);
    more = ZSTD_isError(wanted) == 0 && (input.pos < input.size || output.pos == output.size);
  }
  ZSTD_freeDCtx(context);
  return text;
}

}  // namespace

Recording::Recording(std::string folder) : name(std::move(folder)) {
  const auto read = [&](const char* file) {
    return read_file(game_data() / "recordings" / name / file, SIZE_MAX).value();
  };
  episode = nlohmann::json::parse(read("episode.json"));
  std::istringstream lines(decompressed(read("ticks.jsonl.zst")));
  for (std::string line; std::getline(lines, line);) ticks.push_back(nlohmann::json::parse(line));
}

std::vector<Frame> Recording::frames(int slot) const {
  std::vector<Frame> all;
  const auto file = game_data() / "recordings" / name / fmt::format("frames-{}.bin.zst", slot);
  const auto read = read_raw_frames(file, [&](const Frame& frame) {
    all.push_back(frame);
    return Result<void>{};
  });
  EXPECT_EQ(read.value().warning, "");
  return all;
}

}  // namespace crewpilot::test
