#include "game/sprite_v1/records.h"

#include <snappy.h>

#include "base/bad_data.h"

namespace crewpilot::sprite_v1 {
namespace {

constexpr std::size_t kPixelBytes = 4;
constexpr std::size_t kMostPixels = std::size_t{4096} * 4096;
constexpr std::size_t kBestSnappyRatio = 22;  // Three bytes copy 64 at most.

void decode_snappy(std::string_view block, std::size_t size, std::string& rgba) {
  std::size_t stated = 0;
  if (!snappy::GetUncompressedLength(block.data(), block.size(), &stated) || stated != size ||
      size > kBestSnappyRatio * block.size()) {
    throw BadData("a sprite's pixels do not fit its size");
  }
  rgba.resize(size);
  if (!snappy::RawUncompress(block.data(), block.size(), rgba.data()))
    throw BadData("a sprite's pixels are damaged");
}

void decode_palette(std::string_view data, std::size_t pixels, std::string& rgba) {
  ByteReader in(data);
  const std::string_view palette = in.take(kPixelBytes * (in.u8() + 1));
  const std::string indices = inflated(in.take(in.left()), pixels);
  rgba.clear();
  for (const char index : indices) {
    const std::size_t start = kPixelBytes * static_cast<std::uint8_t>(index);
    if (start >= palette.size()) throw BadData("a sprite uses a colour that its palette lacks");
    rgba += palette.substr(start, kPixelBytes);
  }
}

// The low byte of each value, in one step. Most of a stream is short records.
template <class... Values>
void put_bytes(ByteWriter& out, Values... values) {
  const std::array bytes{static_cast<char>(values)...};
  out.put({bytes.data(), bytes.size()});
}

}  // namespace

Sprite Sprite::of(int width, int height, std::string_view rgba, std::string label) {
  Sprite sprite{width, height, std::move(label)};
  snappy::Compress(rgba.data(), rgba.size(), &sprite.data);
  return sprite;
}

void Sprite::decode(std::string& rgba) const {
  const std::size_t pixels = static_cast<std::size_t>(width) * height;
  if (pixels > kMostPixels) throw BadData("a sprite of {}x{} is too large", width, height);
  if (data.empty()) throw BadData("a sprite has no pixels");
  if (encoding == Encoding::kSnappy) return decode_snappy(data, kPixelBytes * pixels, rgba);
  if (encoding == Encoding::kPalette) return decode_palette(data, pixels, rgba);
  if (encoding != Encoding::kZlib) throw BadData("a sprite's encoding is unknown");
  rgba = inflated(data, kPixelBytes * pixels);
}

void RecordWriter::begin(Offset viewport) {
  start(RecordType::kClear);
  start(RecordType::kLayer);
  for (const int field : {0, 0, 1}) out_.u8(field);  // Layer 0 is a map, and can be zoomed.
  start(RecordType::kViewport);
  out_.u8(0);
  out_.u16(viewport.x);
  out_.u16(viewport.y);
}

void RecordWriter::define(int id, const Sprite& sprite) {
  const bool is_plain = sprite.encoding == Encoding::kSnappy;
  put_bytes(out_, static_cast<int>(is_plain ? RecordType::kSprite : RecordType::kEncodedSprite), id, id >> 8,
            sprite.width, sprite.width >> 8, sprite.height, sprite.height >> 8);
  if (!is_plain) out_.u8(static_cast<std::size_t>(sprite.encoding));
  out_.u32(sprite.data.size());
  out_.put(sprite.data);
  out_.u16(sprite.label.size());
  out_.put(sprite.label);
}

void RecordWriter::place(const Object& object) {
  put_bytes(out_, static_cast<int>(RecordType::kObject), object.id, object.id >> 8, object.at.x,
            object.at.x >> 8, object.at.y, object.at.y >> 8, object.z, object.z >> 8, object.layer,
            object.sprite, object.sprite >> 8);
}

void RecordWriter::remove(int id) {
  start(RecordType::kDelete);
  out_.u16(id);
}

}  // namespace crewpilot::sprite_v1
