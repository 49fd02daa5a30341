#include "record/chunk.h"

#include <zstd.h>
#include <cstring>
#include <new>

#include "record/tick_json.h"

namespace crewpilot::record {
namespace {

constexpr int kLevel = 3;      // Level 7 saves a tenth of the size, for five times the work.
constexpr int kMostShift = 4;  // Pixels a tick. A faster camera only costs space.
constexpr std::size_t kRecordBytes = 2 + kFrameBytes;
constexpr std::size_t kMostJsonBytes = std::size_t{64} << 20;
constexpr std::size_t kMostLineBytes = std::size_t{4} << 20;  // Parsing can take eighty times this.
constexpr std::ptrdiff_t kMostValues = 1'000'000;  // Each can take a hundred bytes, once it is read.

// Pixel p of `out` is pixel p + shift of `before`, or 0 where that is off the screen.
void scroll(const Picture& before, Offset shift, Picture& out) {
  out.pixels.fill(0);
  const ScreenRect kept = kScreen.intersection({-shift.x, -shift.y, kScreenSize, kScreenSize});
  for (int y = kept.y; y < kept.bottom() && kept.w > 0; ++y) {
    std::memcpy(out.row(y) + kept.x, before.row(y + shift.y) + kept.x + shift.x, kept.w);
  }
}

// How the camera moved, judged by a few rows.
Offset find_shift(const Picture& before, const Picture& now) {
  constexpr int kMargin = 8;
  constexpr int kRowStep = 15;
  const auto misses = [&](Offset shift) {
    int total = 0;
    for (int y = kMargin; y < kScreenSize - kMargin; y += kRowStep) {
      const Color* a = now.row(y) + kMargin;
      const Color* b = before.row(y + shift.y) + kMargin + shift.x;
      std::uint8_t count = 0;  // A narrow sum lets the compiler compare sixteen pixels at once.
      for (int x = 0; x < kScreenSize - 2 * kMargin; ++x)
        count = static_cast<std::uint8_t>(count + (a[x] != b[x] ? 1 : 0));
      total += count;
    }
    return total;
  };
  Offset best;
  int fewest = misses(best);
  for (int y = -kMostShift; y <= kMostShift && fewest > 0; ++y) {
    for (int x = -kMostShift; x <= kMostShift; ++x) {
      const int count = misses({x, y});
      if (count < fewest) std::tie(fewest, best) = std::pair{count, Offset{x, y}};
    }
  }
  return best;
}

// `frame`, exclusive-or the picture before as scrolled. Doing it twice gives the frame back.
Frame differ(const Frame& frame, const Picture& before, Offset shift) {
  Picture guess;
  scroll(before, shift, guess);
  Frame out;
  pack(guess, out);
  for (std::size_t i = 0; i < kFrameBytes; ++i) out[i] ^= frame[i];
  return out;
}

// It brings the chunk's place under the checksum.
std::string heading(const Chunk& chunk) { return "{\"first\":" + std::to_string(chunk.first) + "}\n"; }

std::optional<std::string> decompress(std::string_view bytes, std::size_t most) {
  const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size > most) return std::nullopt;  // The codes for "unknown" and "error" are huge too.
  std::string plain(size, '\0');
  if (ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size()) != size) return std::nullopt;
  return plain;
}

}  // namespace

struct ChunkEncoder::Impl {
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::string plain, packed;

  std::string compress() {
    packed.resize(std::max(packed.size(), ZSTD_compressBound(plain.size())));
    const std::size_t size =
        ZSTD_compress2(context.get(), packed.data(), packed.size(), plain.data(), plain.size());
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // The buffer is large enough for anything.
    plain.clear();
    return packed.substr(0, size);
  }
};

ChunkEncoder::ChunkEncoder() : impl_(std::make_unique<Impl>()) {
  ZSTD_CCtx_setParameter(impl_->context.get(), ZSTD_c_compressionLevel, kLevel);
  ZSTD_CCtx_setParameter(impl_->context.get(), ZSTD_c_checksumFlag, 1);
}

ChunkEncoder::~ChunkEncoder() = default;

Chunk ChunkEncoder::encode(std::span<const Tick> ticks) {
  Chunk chunk{ticks.front().number, static_cast<int>(ticks.size())};
  Picture before;
  Picture now;
  for (const Tick& tick : ticks) {
    unpack(tick.frame, now);
    const Offset shift = find_shift(before, now);
    const Frame change = differ(tick.frame, before, shift);
    impl_->plain += {static_cast<char>(shift.x), static_cast<char>(shift.y)};
    impl_->plain.append(reinterpret_cast<const char*>(change.data()), kFrameBytes);
    before = now;
  }
  chunk.pixels = impl_->compress();
  impl_->plain = heading(chunk);
  for (const Tick& tick : ticks) {
    append_json(tick, impl_->plain);
    impl_->plain += '\n';
  }
  chunk.ticks = impl_->compress();
  return chunk;
}

std::vector<Tick> decode(const Chunk& chunk) {
  if (chunk.count < 1 || chunk.count > Chunk::kMostTicks) return {};
  const auto pixels = decompress(chunk.pixels, chunk.count * kRecordBytes);
  const auto json = decompress(chunk.ticks, kMostJsonBytes);
  if (!pixels || !json || pixels->size() != chunk.count * kRecordBytes || !json->starts_with(heading(chunk)))
    return {};
  if (std::ranges::count(*json, ',') > kMostValues) return {};

  std::vector<Tick> ticks(chunk.count);
  std::string_view lines = std::string_view(*json).substr(heading(chunk).size());
  Picture before;
  for (int i = 0; i < chunk.count; ++i) {
    Tick& tick = ticks[i];
    tick.number = chunk.first + i;
    const char* record = pixels->data() + i * kRecordBytes;
    std::memcpy(tick.frame.data(), record + 2, kFrameBytes);
    tick.frame = differ(tick.frame, before,
                        {static_cast<std::int8_t>(record[0]), static_cast<std::int8_t>(record[1])});
    unpack(tick.frame, before);

    const std::size_t end = lines.find('\n');
    if (end > kMostLineBytes || !parse_json(lines.substr(0, end), tick)) return {};
    lines.remove_prefix(end + 1);
  }
  return ticks;
}

}  // namespace crewpilot::record
