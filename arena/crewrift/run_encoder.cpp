// The format: https://github.com/google/snappy/blob/main/format_description.txt
#include "arena/crewrift/run_encoder.h"

#include <utility>

namespace crewpilot::crewrift {
namespace {

constexpr int kBytesInPixel = 4;
constexpr int kPixelsInCopy = 16;  // The longest copy is 64 bytes.
constexpr std::size_t kCopyBytes = 3;
constexpr char kPixelLiteralTag = (kBytesInPixel - 1) << 2;

// It is followed by the distance back, in two bytes.
constexpr char copy_tag(int pixels) { return static_cast<char>((kBytesInPixel * pixels - 1) << 2 | 2); }

// Full-length copies of the pixel before, one after another. Only the first overlaps what it writes, since
// such a copy is slow to decode.
constexpr auto kFullCopies = [] {
  std::array<char, kCopyBytes * 256> copies{};
  for (std::size_t at = 0; at < copies.size(); at += kCopyBytes) {
    copies[at] = copy_tag(kPixelsInCopy);
    copies[at + 1] = kBytesInPixel * (at == 0 ? 1 : kPixelsInCopy);
  }
  return copies;
}();

}  // namespace

RunEncoder::RunEncoder(sprite_v1::Sprite& sprite, int width, int height)
    : block_(&sprite.data), left_(width * height) {
  sprite.width = width;
  sprite.height = height;
  block_->clear();
  int length = kBytesInPixel * left_;
  for (; length >= 0x80; length >>= 7) block_->push_back(static_cast<char>(length | 0x80));
  block_->push_back(static_cast<char>(length));
}

void RunEncoder::write_run() {
  if (count_ == 0) return;
  const int repeats = std::exchange(count_, 0) - 1;
  const int odd = repeats % kPixelsInCopy;
  const auto byte = [](std::uint8_t value) { return static_cast<char>(value); };
  const std::array<char, 8> start = {kPixelLiteralTag, byte(color_.r),
                                     byte(color_.g),   byte(color_.b),
                                     byte(color_.a),   copy_tag(std::max(odd, 1)),
                                     kBytesInPixel,    0};
  block_->append(start.data(), start.size() - (odd > 0 ? 0 : kCopyBytes));
  for (std::size_t bytes = kCopyBytes * (repeats / kPixelsInCopy); bytes > 0;) {
    const std::size_t part = std::min(bytes, kFullCopies.size());
    block_->append(kFullCopies.data(), part);
    bytes -= part;
  }
}

}  // namespace crewpilot::crewrift
