#include "record/chunk.h"

#include <zstd.h>
#include <charconv>
#include <new>

#include "record/frame_delta.h"
#include "record/tick_json.h"

namespace crewpilot::record {
namespace {

constexpr int kLevel = 3;  // Level 7 saves a tenth of the size, for five times the work.
constexpr std::size_t kMostMessageBytes = std::size_t{64} << 20;  // In one chunk.
constexpr std::size_t kMostJsonBytes = std::size_t{64} << 20;
constexpr std::size_t kMostLineBytes = std::size_t{4} << 20;  // Parsing can take eighty times this.
constexpr std::ptrdiff_t kMostValues = 1'000'000;  // Each can take a hundred bytes, once it is read.

// The first line of a chunk's JSON. It brings the chunk's place under the checksum. It lists the sizes of the
// messages, unless they are all frames.
std::string heading(int first, const std::vector<std::size_t>& sizes) {
  if (sizes.empty()) return fmt::format("{{\"first\":{}}}\n", first);
  return fmt::format("{{\"first\":{},\"sizes\":[{}]}}\n", first, fmt::join(sizes, ","));
}

// The caller checks them, by writing the heading again.
std::vector<std::size_t> sizes_in(std::string_view line) {
  std::vector<std::size_t> sizes;
  const char* const end = line.data() + line.size();
  for (const char* at = std::find(line.data(), end, '['); at != end && (*at == '[' || *at == ',');) {
    at = std::from_chars(at + 1, end, sizes.emplace_back()).ptr;
  }
  return sizes;
}

std::optional<std::string> decompress(std::string_view bytes, std::size_t most) {
  const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size > most) return std::nullopt;  // The codes for "unknown" and "error" are huge too.
  std::string plain(size, '\0');
  if (ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size()) != size) return std::nullopt;
  return plain;
}

}  // namespace

ChunkEncoder::ChunkEncoder() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, kLevel);
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
}

std::string ChunkEncoder::compress_plain() {
  packed_.resize(std::max(packed_.size(), ZSTD_compressBound(plain_.size())));
  const std::size_t size =
      ZSTD_compress2(context_.get(), packed_.data(), packed_.size(), plain_.data(), plain_.size());
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // The buffer is large enough for anything.
  plain_.clear();
  return packed_.substr(0, size);
}

Chunk ChunkEncoder::encode(std::span<const Tick> ticks) {
  Chunk chunk{ticks.front().number, static_cast<int>(ticks.size())};
  const bool are_frames =
      std::ranges::all_of(ticks, [](const Tick& t) { return as_frame(t.message) != nullptr; });
  std::vector<std::size_t> sizes;
  FrameDelta delta;
  for (const Tick& tick : ticks) {
    if (are_frames) {
      delta.encode(*as_frame(tick.message), plain_);
    } else {
      sizes.push_back(tick.message.size());
      plain_.append(tick.message.begin(), tick.message.end());
    }
  }
  chunk.pixels = compress_plain();

  plain_ = heading(chunk.first, sizes);
  for (const Tick& tick : ticks) {
    append_json(tick, plain_);
    plain_ += '\n';
  }
  chunk.ticks = compress_plain();
  return chunk;
}

std::vector<Tick> decode(const Chunk& chunk) {
  if (chunk.count < 1 || chunk.count > Chunk::kMostTicks) return {};
  const auto pixels = decompress(chunk.pixels, kMostMessageBytes);
  const auto json = decompress(chunk.ticks, kMostJsonBytes);
  if (!pixels || !json || std::ranges::count(*json, ',') > kMostValues) return {};
  std::string_view lines = *json;
  const std::string_view first_line = lines.substr(0, lines.find('\n') + 1);
  const std::vector<std::size_t> sizes = sizes_in(first_line);
  if (first_line != heading(chunk.first, sizes) || (!sizes.empty() && std::ssize(sizes) != chunk.count))
    return {};
  lines.remove_prefix(first_line.size());

  std::vector<Tick> ticks(chunk.count);
  std::string_view bytes = *pixels;
  FrameDelta delta;
  for (int i = 0; i < chunk.count; ++i) {
    Tick& tick = ticks[i];
    tick.number = chunk.first + i;
    const std::size_t size = sizes.empty() ? FrameDelta::kRecordBytes : sizes[i];
    if (size > bytes.size()) return {};
    tick.message =
        sizes.empty() ? delta.decode(bytes.data()) : StoredMessage(bytes.data(), bytes.data() + size);
    bytes.remove_prefix(size);
    const std::size_t end = lines.find('\n');
    if (end > kMostLineBytes || !parse_json(lines.substr(0, end), tick)) return {};
    lines.remove_prefix(end + 1);
  }
  if (!bytes.empty()) ticks.clear();
  return ticks;
}

}  // namespace crewpilot::record
