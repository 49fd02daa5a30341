#include "record/raw_frames.h"

#include <sys/stat.h>
#include <unistd.h>
#include <cstdio>
#include <cstring>
#include <memory>

#include "base/bytes.h"
#include "record/byte_stream.h"
#include "record/file_kind.h"

namespace crewpilot {
namespace {

constexpr std::size_t kPixelBytes = 2 * kFrameBytes;  // Of a frame at a byte a pixel.

constexpr std::size_t kStreamHeaderBytes = 8;  // The tick and the length.

Message message_in(std::string_view bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

std::size_t length_in(std::string_view header) { return ByteReader(header.substr(4)).u32(); }

// The protocol of the stream that starts with these bytes, or null if they are not known to start one.
const Protocol* protocol_of(std::string_view start, const GameList& games, const GameDefinition* named) {
  if (start.size() < kStreamHeaderBytes) return nullptr;
  const Message first = message_in(start.substr(kStreamHeaderBytes, length_in(start)));
  for (const GameDefinition* game : games) {
    if (game->protocol->make_history == nullptr || !game->protocol->accepts(first)) continue;
    if (game->recognises(first) != Recognition::kNo) return game->protocol;
    if (game == named && length_in(start) <= game->protocol->max_message_bytes &&
        record::kind_of(start).may_be_frames)
      return game->protocol;
  }
  return nullptr;
}

// Cuts bytes into frames. Some bots store a byte a pixel, which the first bytes give away: none is over 15,
// as could be true of wire frames only if every other column were black.
class Splitter {
 public:
  Splitter(const FrameVisitor& visit, const GameList& games, const GameDefinition* named)
      : visit_(visit), games_(games), named_(named) {}

  // Returns whether it wants more.
  bool feed(std::string_view bytes) {
    waiting_ += bytes;
    if (stride_ == 0 && stream == nullptr) stream = protocol_of(waiting_, games_, named_);
    if (stride_ == 0 && stream == nullptr && !choose_stride()) return kind.may_be_frames;
    std::string_view rest = waiting_;
    while (visited && (stream != nullptr ? take_message(rest) : take_frame(rest))) ++frames_;
    waiting_.erase(0, waiting_.size() - rest.size());
    return visited && fault.empty();
  }
  [[nodiscard]] int frames() const { return frames_; }
  [[nodiscard]] std::string_view left_over() const { return waiting_; }

  Result<void> visited;              // The last visit's.
  record::FileKind kind;             // Known before the first visit.
  const Protocol* stream = nullptr;  // Likewise. Null if it is frames.
  std::string fault;                 // Why a stream can be read no further.

 private:
  // These two return whether `rest` started with a whole one.
  bool take_frame(std::string_view& rest) {
    if (rest.size() < stride_) return false;
    Frame frame;
    if (stride_ == kFrameBytes) {
      std::memcpy(frame.data(), rest.data(), kFrameBytes);
    } else {
      for (std::size_t i = 0; i < kFrameBytes; ++i)
        frame[i] = static_cast<std::uint8_t>((rest[2 * i] & 15) | (rest[2 * i + 1] & 15) << 4);
    }
    visited = visit_(frame);
    rest.remove_prefix(stride_);
    return true;
  }

  bool take_message(std::string_view& rest) {
    if (rest.size() < kStreamHeaderBytes) return false;
    const std::size_t length = length_in(rest);
    if (length > stream->max_message_bytes)
      fault = fmt::format("message {} claims {} bytes, and the limit is {}", frames_ + 1, length,
                          stream->max_message_bytes);
    if (!fault.empty() || rest.size() - kStreamHeaderBytes < length) return false;
    visited = visit_(message_in(rest.substr(kStreamHeaderBytes, length)));
    rest.remove_prefix(kStreamHeaderBytes + length);
    return true;
  }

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
  const GameList& games_;
  const GameDefinition* named_;
  std::string waiting_;
  std::size_t stride_ = 0;  // The bytes of a frame, once that is known.
  int frames_ = 0;
};

// With `checks`, it stops as soon as it is clear that they are frames.
Result<FramesRead> split(int descriptor, const std::string& name, Splitter splitter, bool checks) {
  auto [compression, fault] = record::stream_bytes(descriptor, [&](std::string_view bytes) {
    return splitter.feed(bytes) && !(checks && splitter.frames() > 0 && splitter.kind.name.empty());
  });
  if (!splitter.visited) return error_of(splitter.visited);
  const int frames = splitter.frames();
  const std::size_t left_over = splitter.left_over().size();
  // One that only may be something else is frames after all, if it divides into them.
  const record::FileKind kind = frames == 0 ? record::kind_of(splitter.left_over()) : splitter.kind;
  if (splitter.stream == nullptr && !kind.name.empty() && left_over != 0) {
    return bad_input("{}: {} is {}; {}", name,
                     compression.empty() ? "it" : fmt::format("what its {} data holds", compression),
                     kind.name, kind.fix);
  }
  if (fault.empty()) fault = splitter.fault;
  if (fault.empty() && left_over != 0)
    fault = fmt::format("it ends with {} bytes that are not a whole frame", left_over);
  if (frames == 0 && splitter.stream != nullptr) return bad_input("{}: {}; copy it again", name, fault);
  if (frames == 0) {
    return bad_input("{}: {}; give {}-byte frames end to end, or a stream, plain, zstd or gzip", name,
                     fault.empty() ? "it is empty" : fault, kFrameBytes);
  }
  if (fault.empty()) return FramesRead{frames, {}};
  return FramesRead{frames, fmt::format("{}: {}; read the {} frames before that", name, fault, frames)};
}

}  // namespace

std::string input_name(const std::filesystem::path& path) { return path == "-" ? "stdin" : path.string(); }

Result<FramesRead> read_raw_frames(const std::filesystem::path& path, const FrameVisitor& visit,
                                   const GameList& games, const GameDefinition* named) {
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
    if (Result<FramesRead> checked = split(descriptor, input_name(path), {ignore, games, named}, true);
        !checked)
      return checked;
    lseek(descriptor, start, SEEK_SET);
  }
  return split(descriptor, input_name(path), {visit, games, named}, false);
}

std::string stream_record(int tick, Message message) {
  ByteWriter out;
  out.u32(tick);
  out.u32(message.size());
  out.put({reinterpret_cast<const char*>(message.data()), message.size()});
  return out.bytes();
}

}  // namespace crewpilot
