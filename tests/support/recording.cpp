#include "tests/support/recording.h"

#include <zstd.h>
#include <sstream>

#include "base/bytes.h"
#include "base/files.h"
#include "record/raw_frames.h"
#include "tests/support/crewrift_recording.h"
#include "tests/support/paths.h"
#include "tests/support/persephone_recording.h"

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

std::vector<Frame> frames_in(const std::filesystem::path& file) {
  std::vector<Frame> all;
  const auto read = read_raw_frames(file, [&](Message frame) {
    all.push_back(*as_frame(frame));
    return Result<void>{};
  });
  EXPECT_EQ(read.value().warning, "");
  return all;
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
  return frames_in(game_data() / "recordings" / name / fmt::format("frames-{}.bin.zst", slot));
}

std::filesystem::path crewrift_data() { return game_data().parent_path() / "crewrift"; }

CrewriftRecording::CrewriftRecording(const std::string& name)
    : folder(crewrift_data() / "recordings" / name),
      episode(nlohmann::json::parse(bytes_of(folder / "episode.json"))) {
  std::istringstream lines(decompressed(bytes_of(folder / "ticks.jsonl.zst")));
  for (std::string line; std::getline(lines, line);) ticks.push_back(line);
}

std::filesystem::path CrewriftRecording::stream_file(int slot) const {
  return folder / fmt::format("stream-{}.bin.zst", slot);
}

std::vector<CrewriftRecording::Received> CrewriftRecording::stream(int slot) const {
  const std::string bytes = decompressed(bytes_of(stream_file(slot)));
  std::vector<Received> all;
  for (ByteReader in(bytes); in.left() > 0;) {
    const auto tick = static_cast<int>(in.u32());
    const std::string_view message = in.take(in.u32());
    all.push_back({tick, {message.begin(), message.end()}});
  }
  return all;
}

PersephoneRecording::PersephoneRecording(const std::string& name) {
  const std::filesystem::path folder = game_data().parent_path() / "persephone" / "recordings" / name;
  episode = read_file(folder / "episode.json", SIZE_MAX).value();
  std::istringstream lines(decompressed(read_file(folder / "truth.jsonl.zst", SIZE_MAX).value()));
  for (std::string line; std::getline(lines, line);) truth.push_back(line);
  frames = frames_in(folder / "frames.bin.zst");
}

}  // namespace crewpilot::test
