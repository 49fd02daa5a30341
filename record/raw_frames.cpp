#include "record/raw_frames.h"

#include <zstd.h>
#include <cstring>
#include <fstream>
#include <memory>

namespace crewpilot {
namespace {

constexpr std::string_view kZstdMagic = "\x28\xb5\x2f\xfd";

// Empty unless the first frame is really the start of another kind of file.
std::string_view mistaken_for_frames(const Frame& first) {
  constexpr std::pair<std::string_view, std::string_view> kKinds[] = {{"SQLite format 3", "a compressed log"},
                                                                      {"CREWPACK", "a map pack"},
                                                                      {"\x89PNG\r\n", "a PNG picture"},
                                                                      {"GIF89a", "a GIF"},
                                                                      {"PK\3\4", "a zip file"}};
  const std::string_view bytes(reinterpret_cast<const char*>(first.data()), first.size());
  for (const auto& [magic, kind] : kKinds) {
    if (bytes.starts_with(magic)) return kind;
  }
  return {};
}

// Cuts a stream of bytes into frames. Some bots store a byte a pixel, which the first bytes give away: none
// is over 15, as could be true of wire frames only if every other column were black.
class Splitter {
 public:
  explicit Splitter(const FrameVisitor& visit) : visit_(visit) {}

  void feed(std::string_view bytes) {
    constexpr std::size_t kSample = 4 * kFrameBytes;
    waiting_ += bytes;
    if (stride_ != 0 || waiting_.size() >= kSample) drain();
  }
  void drain() {
    const auto is_pixel = [](unsigned char byte) { return byte < kColorCount; };
    if (stride_ == 0) {
      const bool is_blank = waiting_.find_first_not_of('\0') == std::string::npos;
      stride_ = !is_blank && std::ranges::all_of(waiting_, is_pixel) ? 2 * kFrameBytes : kFrameBytes;
    }
    std::string_view rest = waiting_;
    for (; rest.size() >= stride_ && visited; rest.remove_prefix(stride_), ++frames_) {
      Frame frame;
      if (stride_ == kFrameBytes) {
        std::memcpy(frame.data(), rest.data(), kFrameBytes);
      } else {
        for (std::size_t i = 0; i < kFrameBytes; ++i)
          frame[i] = static_cast<std::uint8_t>((rest[2 * i] & 15) | (rest[2 * i + 1] & 15) << 4);
      }
      visited = visit_(frame);
    }
    waiting_.erase(0, waiting_.size() - rest.size());
  }
  [[nodiscard]] int frames() const { return frames_; }
  [[nodiscard]] std::size_t left_over() const { return waiting_.size(); }

  Result<void> visited;  // The last visit's.

 private:
  const FrameVisitor& visit_;
  std::string waiting_;
  std::size_t stride_ = 0;  // The bytes of a frame, once that is known.
  int frames_ = 0;
};

std::string_view read_block(std::istream& in, std::string& buffer) {
  in.read(buffer.data(), static_cast<std::streamsize>(buffer.size()));
  return {buffer.data(), static_cast<std::size_t>(in.gcount())};
}

// Returns whether the stream was whole.
bool decompress(std::istream& in, std::string& buffer, std::string_view block, Splitter& splitter) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  // `zstd --long` and the highest levels use windows beyond the default limit.
  constexpr int kMaxWindowLog = 30;
  ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, kMaxWindowLog);
  std::string plain(ZSTD_DStreamOutSize(), '\0');
  std::size_t wanted = 0;
  for (; !block.empty() && splitter.visited; block = read_block(in, buffer)) {
    ZSTD_inBuffer input{block.data(), block.size(), 0};
    for (bool more = true; more;) {
      ZSTD_outBuffer output{plain.data(), plain.size(), 0};
      wanted = ZSTD_decompressStream(context.get(), &output, &input);
      if (ZSTD_isError(wanted) != 0) return false;
      splitter.feed({plain.data(), output.pos});
      more = input.pos < input.size || (wanted != 0 && output.pos == output.size);
    }
  }
  return wanted == 0;
}

}  // namespace

Result<FramesRead> read_raw_frames(const std::filesystem::path& path, const FrameVisitor& visit) {
  std::ifstream in(path, std::ios::binary);
  std::string buffer(std::size_t{1} << 17, '\0');
  std::string_view block = read_block(in, buffer);
  if (!in.is_open() || in.bad()) {
    return bad_input("{}: {}; check the path", path.string(), std::generic_category().message(errno));
  }
  if (block.empty()) return bad_input("{}: the file is empty; give one that holds frames", path.string());

  if (block.starts_with("SQLite format 3"))
    return bad_input("{}: a log cannot be read from a pipe; give the name of its file", path.string());

  const FrameVisitor checked_visit = [&, is_first = true](const Frame& frame) mutable -> Result<void> {
    const std::string_view kind = std::exchange(is_first, false) ? mistaken_for_frames(frame) : "";
    if (kind.empty()) return visit(frame);
    return bad_input("{}: it is {}; give a log as --record made it, or a dump of frames", path.string(),
                     kind);
  };
  Splitter splitter(checked_visit);
  std::string fault;
  if (block.starts_with(kZstdMagic)) {
    if (!decompress(in, buffer, block, splitter)) fault = "its zstd data is damaged or cut short";
  } else {
    for (; !block.empty() && splitter.visited; block = read_block(in, buffer)) splitter.feed(block);
  }
  splitter.drain();
  if (!splitter.visited) return error_of(splitter.visited);
  if (fault.empty() && (splitter.left_over() != 0 || splitter.frames() == 0)) {
    fault = fmt::format("it ends with {} bytes that are not a whole frame", splitter.left_over());
  }
  if (splitter.frames() == 0) {
    return bad_input("{}: {}; give {}-byte frames end to end, plain or zstd", path.string(), fault,
                     kFrameBytes);
  }
  if (fault.empty()) return FramesRead{splitter.frames(), {}};
  return FramesRead{splitter.frames(), fmt::format("{}: {}; read the {} frames before that", path.string(),
                                                   fault, splitter.frames())};
}

}  // namespace crewpilot
