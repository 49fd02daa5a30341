#include "record/raw_frames.h"

#include <sys/stat.h>
#include <unistd.h>
#include <cstdio>
#include <cstring>
#include <memory>

#include "record/byte_stream.h"
#include "record/file_kind.h"

namespace crewpilot {
namespace {

constexpr std::size_t kPixelBytes = 2 * kFrameBytes;  // Of a frame at a byte a pixel.

// Cuts a stream of bytes into frames. Some bots store a byte a pixel, which the first bytes give away: none
// is over 15, as could be true of wire frames only if every other column were black.
class Splitter {
 public:
  explicit Splitter(const FrameVisitor& visit) : visit_(visit) {}

  // Returns whether it wants more.
  bool feed(std::string_view bytes) {
    waiting_ += bytes;
    if (stride_ == 0 && !choose_stride()) return kind.may_be_frames;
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
    return visited.has_value();
  }
  [[nodiscard]] int frames() const { return frames_; }
  [[nodiscard]] std::string_view left_over() const { return waiting_; }

  Result<void> visited;   // The last visit's.
  record::FileKind kind;  // Known before the first visit.

 private:
  // It waits for one frame and no more, since a pipe's writer may be waiting for the answer.
  bool choose_stride() {
    if (waiting_.size() < kFrameBytes) return false;
    kind = record::kind_of(waiting_);
    const bool is_blank = waiting_.find_first_not_of('\0') == std::string::npos;
    const bool is_pixels =
        !is_blank && std::ranges::all_of(waiting_, [](unsigned char byte) { return byte < kColorCount; });
    if (!kind.may_be_frames || (is_pixels && waiting_.size() < kPixelBytes)) return false;
    stride_ = is_pixels ? kPixelBytes : kFrameBytes;
    return true;
  }

  const FrameVisitor& visit_;
  std::string waiting_;
  std::size_t stride_ = 0;  // The bytes of a frame, once that is known.
  int frames_ = 0;
};

// With `checks`, it stops as soon as it is clear that they are frames.
Result<FramesRead> split(int descriptor, const std::string& name, const FrameVisitor& visit, bool checks) {
  Splitter splitter(visit);
  auto [compression, fault] = record::stream_bytes(descriptor, [&](std::string_view bytes) {
    return splitter.feed(bytes) && !(checks && splitter.frames() > 0 && splitter.kind.name.empty());
  });
  if (!splitter.visited) return error_of(splitter.visited);
  const int frames = splitter.frames();
  const std::size_t left_over = splitter.left_over().size();
  // One that only may be something else is frames after all, if it divides into them.
  const record::FileKind kind = frames == 0 ? record::kind_of(splitter.left_over()) : splitter.kind;
  if (!kind.name.empty() && left_over != 0) {
    return bad_input("{}: {} is {}; {}", name,
                     compression.empty() ? "it" : fmt::format("what its {} data holds", compression),
                     kind.name, kind.fix);
  }
  if (fault.empty() && left_over != 0)
    fault = fmt::format("it ends with {} bytes that are not a whole frame", left_over);
  if (frames == 0) {
    return bad_input("{}: {}; give {}-byte frames end to end, plain, zstd or gzip", name,
                     fault.empty() ? "it is empty" : fault, kFrameBytes);
  }
  if (fault.empty()) return FramesRead{frames, {}};
  return FramesRead{frames, fmt::format("{}: {}; read the {} frames before that", name, fault, frames)};
}

}  // namespace

std::string input_name(const std::filesystem::path& path) { return path == "-" ? "stdin" : path.string(); }

Result<FramesRead> read_raw_frames(const std::filesystem::path& path, const FrameVisitor& visit) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? nullptr
                                                                     : std::fopen(path.c_str(), "rb"));
  if (!file && path != "-")
    return bad_input("{}: {}; check the path", path.string(), std::generic_category().message(errno));
  const int descriptor = file ? fileno(file.get()) : STDIN_FILENO;
  // A file, unlike a pipe, can be checked first, so that one of another kind gives no frames at all.
  if (struct stat status{}; fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
    const off_t start = lseek(descriptor, 0, SEEK_CUR);
    const FrameVisitor ignore = [](Message /*frame*/) { return Result<void>(); };
    if (Result<FramesRead> checked = split(descriptor, input_name(path), ignore, true); !checked)
      return checked;
    lseek(descriptor, start, SEEK_SET);
  }
  return split(descriptor, input_name(path), visit, false);
}

}  // namespace crewpilot
