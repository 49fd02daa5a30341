#include "record/chunk.h"

#include <zstd.h>
#include <charconv>
#include <new>

#include "game/game_definition.h"
#include "record/frame_delta.h"
#include "record/tick_json.h"

namespace crewpilot::record {
namespace {

constexpr int kLevel = 3;  // Level 7 saves a tenth of the size, for five times the work.
constexpr std::size_t kMostMessageBytes = std::size_t{64} << 20;  // In one chunk.
constexpr std::size_t kMostJsonBytes = std::size_t{64} << 20;
constexpr std::size_t kMostLineBytes = std::size_t{4} << 20;  // Parsing can take eighty times this.
constexpr std::ptrdiff_t kMostValues = 1'000'000;  // Each can take a hundred bytes, once it is read.

// A second of a stream is smaller than this, unless the server has started the stream again.
constexpr std::size_t kLargeBytes = std::size_t{128} << 10;

// The first line of a chunk's JSON. It brings the chunk's place under the checksum.
struct Heading {
  int first = 0;
  std::vector<std::size_t> sizes;  // Of the messages. Empty if they are stored as frames.
  std::optional<std::size_t> opening;
  std::optional<int> base;

  [[nodiscard]] std::string line() const {
    std::string text = fmt::format("{{\"first\":{}", first);
    if (!sizes.empty()) text += fmt::format(",\"sizes\":[{}]", fmt::join(sizes, ","));
    if (opening) text += fmt::format(",\"opening\":{}", *opening);
    if (base) text += fmt::format(",\"base\":{}", *base);
    return text + "}\n";
  }
};

// It accepts only what Heading::line() writes for this chunk.
std::optional<Heading> read_heading(std::string_view line, const Chunk& chunk) {
  Heading heading{chunk.first};
  const char* const end = line.data() + line.size();
  for (const char* at = line.data() + std::min(line.find('['), line.size());
       at != end && (*at == '[' || *at == ',');) {
    at = std::from_chars(at + 1, end, heading.sizes.emplace_back()).ptr;
  }
  const auto read = [&](std::string_view key, auto& number) {
    if (const std::size_t at = line.find(key); at != std::string_view::npos)
      std::from_chars(line.data() + at + key.size(), end, number.emplace());
  };
  read("\"opening\":", heading.opening);
  read("\"base\":", heading.base);
  if (line != heading.line() || (!heading.sizes.empty() && std::ssize(heading.sizes) != chunk.count))
    return std::nullopt;
  return heading;
}

std::size_t plain_size(std::string_view packed) {
  return ZSTD_getFrameContentSize(packed.data(), packed.size());  // The codes for failure are huge.
}

std::optional<std::string> decompress(std::string_view packed, std::size_t most,
                                      std::string_view prefix = {}) {
  const std::size_t size = plain_size(packed);
  if (size > most) return std::nullopt;
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_DCtx_refPrefix(context.get(), prefix.data(), prefix.size());
  std::string plain(size, '\0');
  if (ZSTD_decompressDCtx(context.get(), plain.data(), size, packed.data(), packed.size()) != size)
    return std::nullopt;
  return plain;
}

// A stream that starts again repeats its first message, which then costs almost nothing.
std::string prefix_from(const Chunk& base) { return decompress(base.pixels, kMostMessageBytes).value_or(""); }

// The chunk becomes the new base if its opening would be large anyway.
StoredMessage opening_for(StreamState& stream) {
  if (stream.base) {
    StoredMessage changes = stream.history->changes();
    if (changes.size() <= kLargeBytes) return changes;
    stream.base.reset();
  }
  return stream.history->summary();
}

// Returns whether the bytes and the lines were exactly those of `ticks`.
bool read_ticks(const Heading& heading, std::string_view bytes, std::string_view lines,
                std::span<Tick> ticks) {
  const bool are_frames = heading.sizes.empty();
  FrameDelta delta;
  for (int i = 0; i < std::ssize(ticks); ++i) {
    Tick& tick = ticks[i];
    tick.number = heading.first + i;
    const std::size_t size = are_frames ? FrameDelta::kRecordBytes : heading.sizes[i];
    if (size > bytes.size()) return false;
    tick.message =
        are_frames ? delta.decode(&bytes.front()) : StoredMessage(bytes.begin(), bytes.begin() + size);
    bytes.remove_prefix(size);
    const std::size_t end = lines.find('\n');
    if (end > kMostLineBytes || !parse_json(lines.substr(0, end), tick)) return false;
    lines.remove_prefix(end + 1);
  }
  return bytes.empty();
}

}  // namespace

StreamState::StreamState(const LogInfo& info) {
  if (info.definition != nullptr && info.definition->protocol->make_history != nullptr)
    history = info.definition->protocol->make_history();
}

ChunkEncoder::ChunkEncoder() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, kLevel);
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
}

std::string ChunkEncoder::compress_plain(std::string_view prefix) {
  packed_.resize(std::max(packed_.size(), ZSTD_compressBound(plain_.size())));
  ZSTD_CCtx_refPrefix(context_.get(), prefix.data(), prefix.size());
  const std::size_t size =
      ZSTD_compress2(context_.get(), packed_.data(), packed_.size(), plain_.data(), plain_.size());
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // The buffer is large enough for anything.
  plain_.clear();
  return packed_.substr(0, size);
}

Chunk ChunkEncoder::encode(std::span<const Tick> ticks, StreamState* stream) {
  Chunk chunk{ticks.front().number, static_cast<int>(ticks.size())};
  Heading heading{chunk.first};
  const bool is_stream = stream != nullptr && stream->history;
  if (is_stream) {
    const StoredMessage opening = opening_for(*stream);
    plain_.assign(opening.begin(), opening.end());
    heading.opening = opening.size();
    if (stream->base) heading.base = stream->base->first;
  }
  const bool are_frames =
      !is_stream && std::ranges::all_of(ticks, [](const Tick& t) { return as_frame(t.message) != nullptr; });
  FrameDelta delta;
  for (const Tick& tick : ticks) {
    if (is_stream) stream->history->add(tick.message);
    if (are_frames) {
      delta.encode(*as_frame(tick.message), plain_);
    } else {
      heading.sizes.push_back(tick.message.size());
      plain_.append(reinterpret_cast<const char*>(tick.message.data()), tick.message.size());
    }
  }
  chunk.pixels =
      compress_plain(heading.base && plain_.size() > kLargeBytes ? prefix_from(*stream->base) : "");
  if (is_stream && !heading.base) {
    stream->base = chunk;
    stream->history->set_base();
  }

  plain_ = heading.line();
  for (const Tick& tick : ticks) {
    append_json(tick, plain_);
    plain_ += '\n';
  }
  chunk.ticks = compress_plain();
  return chunk;
}

DecodedChunk ChunkDecoder::decode(const Chunk& chunk, const std::function<Chunk(int)>& find) {
  if (chunk.count < 1 || chunk.count > Chunk::kMostTicks) return {};
  const auto json = decompress(chunk.ticks, kMostJsonBytes);
  if (!json || std::ranges::count(*json, ',') > kMostValues) return {};
  const std::string_view lines = *json;
  const std::size_t heading_size = lines.find('\n') + 1;
  const std::optional<Heading> heading = read_heading(lines.substr(0, heading_size), chunk);
  if (!heading || (heading->base && !find)) return {};

  const bool has_prefix = heading->base && plain_size(chunk.pixels) > kLargeBytes;
  const auto pixels =
      decompress(chunk.pixels, kMostMessageBytes, has_prefix ? prefix_from(find(*heading->base)) : "");
  const std::size_t opening = heading->opening.value_or(0);
  if (!pixels || opening > pixels->size()) return {};
  DecodedChunk decoded{std::vector<Tick>(chunk.count),
                       StoredMessage(pixels->data(), pixels->data() + opening)};
  if (!read_ticks(*heading, std::string_view(*pixels).substr(opening), lines.substr(heading_size),
                  decoded.ticks))
    return {};
  if (!heading->base) return decoded;

  if (!base_ || base_first_ != *heading->base) {
    base_first_ = *heading->base;
    const Chunk base = find(base_first_);
    // With nothing to find another by, a base that names a base of its own is damaged.
    base_ = std::make_shared<DecodedChunk>(base.first == base_first_ ? decode(base) : DecodedChunk());
  }
  decoded.base = base_;
  return decoded;
}

}  // namespace crewpilot::record
