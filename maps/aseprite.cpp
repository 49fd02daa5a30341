// The format: https://github.com/aseprite/aseprite/blob/main/docs/ase-file-specs.md
#include "maps/aseprite.h"

#include "maps/bad_data.h"
#include "maps/bytes.h"
#include "maps/grid.h"

namespace crewpilot {
namespace {

constexpr int kFileMagic = 0xa5e0;
constexpr int kFrameMagic = 0xf1fa;
constexpr int kOldPaletteChunk = 0x0004;
constexpr int kLayerChunk = 0x2004;
constexpr int kCelChunk = 0x2005;
constexpr int kPaletteChunk = 0x2019;
constexpr int kRawCel = 0;
constexpr int kZlibCel = 2;
constexpr int kLeastOpaqueAlpha = 20;
constexpr std::size_t kMaxLayers = 1000;
constexpr std::size_t kMaxCelPixels = std::size_t{32} << 20;
constexpr std::size_t kMaxPixels = std::size_t{128} << 20;  // All cels together.

class Parser {
 public:
  explicit Parser(const Palette& palette) : palette_(palette) { indexed_.fill(kClear); }

  Aseprite parse(std::string_view bytes) {
    ByteReader file(bytes);
    read_header(file);
    file.take(4);
    if (file.u16() != kFrameMagic) throw BadData("its first frame is damaged");
    const std::uint32_t old_count = file.u16();
    file.take(4);
    const std::uint32_t new_count = file.u32();

    std::vector<ByteReader> cels;  // They are read last, as they need the palette and the layers.
    for (std::uint32_t left = new_count != 0 ? new_count : old_count; left > 0; --left) {
      const std::size_t size = file.u32();
      const int type = file.u16();
      ByteReader chunk(file.take(size - 6));
      if (type == kOldPaletteChunk && !has_new_palette_) read_old_palette(chunk);
      if (type == kPaletteChunk) read_palette(chunk);
      if (type == kLayerChunk) out_.layers.push_back({.visible = (chunk.u16() & 1) != 0});
      if (type == kCelChunk) cels.push_back(chunk);
      if (std::max(out_.layers.size(), cels.size()) > kMaxLayers)
        throw BadData("it has more than {} layers", kMaxLayers);
    }
    indexed_[transparent_index_] = kClear;
    for (ByteReader& cel : cels) read_cel(cel);
    return std::move(out_);
  }

 private:
  void read_header(ByteReader& file) {
    if (file.left() < 6 || (file.take(4), file.u16() != kFileMagic))
      throw BadData("it is not an Aseprite file");
    ByteReader header(file.take(122));
    header.take(2);
    out_.width = header.u16();
    out_.height = header.u16();
    const int depth = header.u16();
    header.take(14);
    transparent_index_ = header.u8();
    if (depth != 8 && depth != 16 && depth != 32)
      throw BadData("its colour depth of {} bits is unknown", depth);
    pixel_bytes_ = depth / 8;
    if (out_.width == 0 || out_.height == 0 || std::max(out_.width, out_.height) > kMaxWorldSize) {
      throw BadData("it is {}x{}, and each side must be from 1 to {}", out_.width, out_.height,
                    kMaxWorldSize);
    }
  }

  void read_old_palette(ByteReader& chunk) {
    std::size_t index = 0;
    for (int packets = chunk.u16(); packets > 0; --packets) {
      index += chunk.u8();
      const int count = chunk.u8();
      for (int left = count == 0 ? 256 : count; left > 0; --left) {
        define(index++, nearest({chunk.u8(), chunk.u8(), chunk.u8()}, 255));
      }
    }
  }

  void read_palette(ByteReader& chunk) {
    has_new_palette_ = true;
    chunk.take(4);
    const std::size_t first = chunk.u32();
    const std::size_t last = chunk.u32();
    chunk.take(8);
    for (std::size_t index = first; index <= last; ++index) {
      const bool named = (chunk.u16() & 1) != 0;
      const Rgb rgb{chunk.u8(), chunk.u8(), chunk.u8()};
      define(index, nearest(rgb, chunk.u8()));
      if (named) chunk.take(chunk.u16());
    }
  }

  void define(std::size_t index, Color color) {
    if (index < indexed_.size()) indexed_[index] = color;
  }

  void read_cel(ByteReader& chunk) {
    const std::size_t index = chunk.u16();
    if (index >= out_.layers.size()) throw BadData("a cel is on layer {}, which does not exist", index);
    Aseprite::Layer& layer = out_.layers[index];
    layer.offset = {chunk.i16(), chunk.i16()};
    chunk.take(1);
    const int type = chunk.u16();
    chunk.take(7);
    if (type != kRawCel && type != kZlibCel)
      throw BadData("layer {} is a tilemap or a link, not pixels", index);
    const int width = chunk.u16();
    const int height = chunk.u16();
    const std::size_t count = std::size_t{1} * width * height;
    if (count > kMaxCelPixels) throw BadData("layer {} holds over {} pixels", index, kMaxCelPixels);
    if ((cel_pixels_ += count) > kMaxPixels) throw BadData("its layers hold over {} pixels", kMaxPixels);
    const std::string data = type == kRawCel ? std::string(chunk.take(count * pixel_bytes_))
                                             : inflated(chunk.take(chunk.left()), count * pixel_bytes_);
    layer.cel = Image(width, height, kClear);
    const auto* p = reinterpret_cast<const std::uint8_t*>(data.data());
    for (Color& pixel : layer.cel.pixels) {
      if (pixel_bytes_ == 1) pixel = indexed_[p[0]];
      if (pixel_bytes_ == 2) pixel = nearest({p[0], p[0], p[0]}, p[1]);
      if (pixel_bytes_ == 4) pixel = nearest({p[0], p[1], p[2]}, p[3]);
      p += pixel_bytes_;
    }
  }

  [[nodiscard]] Color nearest(Rgb rgb, int alpha) const {
    if (alpha < kLeastOpaqueAlpha) return kClear;
    const auto distance = [rgb](Rgb c) {
      return (c.r - rgb.r) * (c.r - rgb.r) + (c.g - rgb.g) * (c.g - rgb.g) + (c.b - rgb.b) * (c.b - rgb.b);
    };
    return static_cast<Color>(std::ranges::min_element(palette_, {}, distance) - palette_.begin());
  }

  const Palette& palette_;
  std::array<Color, 256> indexed_{};  // The file's own palette, as game colours.
  bool has_new_palette_ = false;
  int transparent_index_ = 0;
  int pixel_bytes_ = 1;
  std::size_t cel_pixels_ = 0;
  Aseprite out_;
};

void paint(const Aseprite::Layer& layer, Image& canvas) {
  const Rect area{layer.offset.x, layer.offset.y, layer.cel.width, layer.cel.height};
  area.intersection(canvas.bounds()).for_each([&](WorldPos p) {
    const Color color = layer.cel.at({p.x - area.x, p.y - area.y});
    if (color != kClear) canvas.at(p) = color;
  });
}

}  // namespace

Image Aseprite::layer(int index) const {
  Image canvas(width, height, kClear);
  paint(layers.at(index), canvas);
  return canvas;
}

Image Aseprite::flattened() const {
  Image canvas(width, height, kClear);
  for (const Layer& each : layers) {
    if (each.visible) paint(each, canvas);
  }
  return canvas;
}

Result<Aseprite> read_aseprite(std::string_view bytes, const Palette& palette, std::string_view name) {
  return parsing(name, "copy it from the game or save it again",
                 [&] { return Parser(palette).parse(bytes); });
}

}  // namespace crewpilot
