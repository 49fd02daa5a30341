// The format: https://github.com/aseprite/aseprite/blob/main/docs/ase-file-specs.md
#include "maps/importing/aseprite.h"

#include <map>

#include "base/bad_data.h"
#include "base/bytes.h"
#include "maps/grid.h"

namespace crewpilot {
namespace {

constexpr int kFileMagic = 0xa5e0;
constexpr int kFrameMagic = 0xf1fa;
constexpr int kOldPaletteChunk = 0x0004;
constexpr int kSixBitPaletteChunk = 0x0011;
constexpr int kLayerChunk = 0x2004;
constexpr int kCelChunk = 0x2005;
constexpr int kPaletteChunk = 0x2019;
enum CelType { kRawCel, kLinkedCel, kZlibCel, kTilemapCel };
constexpr std::size_t kMaxLayers = 1000;
constexpr std::size_t kMaxCelPixels = std::size_t{32} << 20;
constexpr std::size_t kMaxPixels = std::size_t{128} << 20;  // All cels together.

class Parser {
 public:
  // Later frames are read too. They may change the palette, or hold the pixels of a linked cel.
  Aseprite parse(std::string_view bytes) {
    ByteReader file(bytes);
    const int frames = read_header(file);
    for (int frame = 0; frame < frames; ++frame)
      read_frame(ByteReader(file.take(file.u32() - std::size_t{4})), frame);
    return std::move(out_);
  }

 private:
  // Returns the number of frames.
  int read_header(ByteReader& file) {
    if (file.left() < 6 || (file.take(4), file.u16() != kFileMagic))
      throw BadData("it is not an Aseprite file");
    ByteReader header(file.take(122));
    const int frames = header.u16();
    out_.width = header.u16();
    out_.height = header.u16();
    const int depth = header.u16();
    header.take(14);
    out_.transparent_index = header.u8();
    if (frames == 0) throw BadData("it has no frames");
    if (depth != 8 && depth != 16 && depth != 32)
      throw BadData("its colour depth of {} bits is unknown", depth);
    out_.pixel_bytes = depth / 8;
    if (out_.width == 0 || out_.height == 0 || std::max(out_.width, out_.height) > kMaxWorldSize) {
      throw BadData("it is {}x{}, and each side must be from 1 to {}", out_.width, out_.height,
                    kMaxWorldSize);
    }
    return frames;
  }

  void read_frame(ByteReader in, int frame) {
    if (in.u16() != kFrameMagic) throw BadData("its frame {} is damaged", frame + 1);
    const std::uint32_t old_count = in.u16();
    in.take(4);
    const std::uint32_t new_count = in.u32();
    for (std::uint32_t left = new_count != 0 ? new_count : old_count; left > 0; --left) {
      const std::size_t size = in.u32();
      const int type = in.u16();
      ByteReader chunk(in.take(size - 6));
      if (type == kOldPaletteChunk && !has_new_palette_) read_old_palette(chunk, 255);
      if (type == kSixBitPaletteChunk && !has_new_palette_) read_old_palette(chunk, 63);
      if (type == kPaletteChunk) read_palette(chunk);
      if (type == kLayerChunk) read_layer(chunk);
      if (type == kCelChunk) read_cel(chunk, frame);
      if (std::max(out_.layers.size(), out_.cels.size()) > kMaxLayers)
        throw BadData("it has more than {} layers", kMaxLayers);
    }
  }

  void read_old_palette(ByteReader& chunk, int brightest) {
    const auto channel = [&] { return static_cast<std::uint8_t>(chunk.u8() * 255 / brightest); };
    std::size_t index = 0;
    for (int packets = chunk.u16(); packets > 0; --packets) {
      index += chunk.u8();
      const int count = chunk.u8();
      for (int left = count == 0 ? 256 : count; left > 0; --left)
        define(index++, {channel(), channel(), channel(), 255});
    }
  }

  void read_palette(ByteReader& chunk) {
    has_new_palette_ = true;
    for (std::size_t dropped = chunk.u32(); dropped < out_.palette.size(); ++dropped) define(dropped, {});
    const std::size_t first = chunk.u32();
    const std::size_t last = chunk.u32();
    chunk.take(8);
    for (std::size_t index = first; index <= last; ++index) {
      const bool named = (chunk.u16() & 1) != 0;
      define(index, {chunk.u8(), chunk.u8(), chunk.u8(), chunk.u8()});
      if (named) chunk.take(chunk.u16());
    }
  }

  void define(std::size_t index, Rgba color) {
    if (index < out_.palette.size()) out_.palette[index] = color;
  }

  void read_layer(ByteReader& chunk) {
    const int flags = chunk.u16();
    const bool holds_pixels = chunk.u16() == 0;
    chunk.take(8);
    out_.layers.push_back({.is_drawn = (flags & 1) != 0 && holds_pixels,
                           .is_background = (flags & 8) != 0,
                           .opacity = chunk.u8()});
  }

  void read_cel(ByteReader& chunk, int frame) {
    Aseprite::Cel cel{.layer = chunk.u16(), .area = {chunk.i16(), chunk.i16(), 0, 0}, .opacity = chunk.u8()};
    const int type = chunk.u16();
    cel.z_index = chunk.i16();
    cel.is_linked = type == kLinkedCel;
    chunk.take(5);
    if (type > kTilemapCel) throw BadData("layer {} has a cel of the unknown type {}", cel.layer, type);
    const bool has_pixels = type == kRawCel || type == kZlibCel;
    if (frame == 0) {
      if (cel.is_linked) links_[{chunk.u16(), cel.layer}] = out_.cels.size();
      if (has_pixels) read_pixels(chunk, type, cel);
      out_.cels.push_back(std::move(cel));
    } else if (const auto link = links_.extract({frame, cel.layer}); link && has_pixels) {
      read_pixels(chunk, type, out_.cels[link.mapped()]);
    }
  }

  void read_pixels(ByteReader& chunk, int type, Aseprite::Cel& cel) {
    cel.area.w = chunk.u16();
    cel.area.h = chunk.u16();
    const std::size_t count = std::size_t{1} * cel.area.w * cel.area.h;
    if (count > kMaxCelPixels) throw BadData("layer {} holds over {} pixels", cel.layer, kMaxCelPixels);
    if ((cel_pixels_ += count) > kMaxPixels) throw BadData("its layers hold over {} pixels", kMaxPixels);
    const std::size_t size = count * out_.pixel_bytes;
    cel.pixels = type == kRawCel ? std::string(chunk.take(size)) : inflated(chunk.take(chunk.left()), size);
  }

  bool has_new_palette_ = false;
  std::size_t cel_pixels_ = 0;
  std::map<std::pair<int, int>, std::size_t> links_;  // From a frame and a layer to the cel that links there.
  Aseprite out_;
};

// Visits the cel's pixels that are on the canvas and not wholly transparent.
template <class Visit>
void for_each_pixel(const Aseprite& file, const Aseprite::Cel& cel, bool is_background, Visit&& visit) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(cel.pixels.data());
  cel.area.intersection({0, 0, file.width, file.height}).for_each([&](WorldPos p) {
    const std::uint8_t* at = bytes + ((p.y - cel.area.y) * cel.area.w + p.x - cel.area.x) * file.pixel_bytes;
    Rgba pixel;
    if (file.pixel_bytes == 1 && (is_background || at[0] != file.transparent_index))
      pixel = file.palette[at[0]];
    if (file.pixel_bytes == 2) pixel = {at[0], at[0], at[0], at[1]};
    if (file.pixel_bytes == 4) pixel = {at[0], at[1], at[2], at[3]};
    if (pixel.a != 0) visit(p, pixel);
  });
}

}  // namespace

RgbaImage Aseprite::layer(int index) const {
  RgbaImage canvas(width, height);
  for (const Cel& cel : cels) {
    if (cel.layer != index || cel.is_linked) continue;
    for_each_pixel(*this, cel, false, [&](WorldPos p, Rgba pixel) { canvas.set(p, pixel); });
  }
  return canvas;
}

RgbaImage Aseprite::flattened() const {
  std::multimap<int, const Cel*> bottom_up;  // Equals stay in the order of the file.
  for (const Cel& cel : cels) {
    if (cel.layer < std::ssize(layers) && layers[cel.layer].is_drawn)
      bottom_up.emplace(cel.layer + cel.z_index, &cel);
  }
  RgbaImage canvas(width, height);
  for (const auto& [depth, cel] : bottom_up) {
    const Layer& owner = layers[cel->layer];
    const int opacity = cel->opacity * owner.opacity / 255;
    if (opacity == 0) continue;
    for_each_pixel(*this, *cel, owner.is_background,
                   [&](WorldPos p, Rgba pixel) { canvas.blend(p, pixel, opacity); });
  }
  return canvas;
}

Result<Aseprite> read_aseprite(std::string_view bytes, std::string_view name) {
  return parsing(name, "copy it from the game or save it again", [&] { return Parser().parse(bytes); });
}

}  // namespace crewpilot
