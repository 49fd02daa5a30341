#include "tests/support/game_folder.h"

#include "base/bytes.h"
#include "maps/packs/places_json.h"

namespace crewpilot::test {
namespace {

void put_rgb(ByteWriter& out, Color color) {
  const Rgb rgb = color == kClear ? Rgb{} : kPalette[color];
  for (const std::uint8_t channel : {rgb.r, rgb.g, rgb.b}) out.u8(channel);
}

void pad(ByteWriter& out, std::size_t count) { out.put(std::string(count, '\0')); }

ByteWriter palette_chunk(bool is_new) {
  ByteWriter out;
  if (is_new) {
    for (const int field : {17, 0, 16, 0, 0}) out.u32(field);
  } else {
    for (const int field : {1, 17 << 8}) out.u16(field);
  }
  for (int index = 0; index <= kColorCount; ++index) {
    if (is_new) out.u16(0);
    put_rgb(out, index == 0 ? kClear : static_cast<Color>(kColorCount - index));
    if (is_new) out.u8(255);
  }
  return out;
}

ByteWriter cel_chunk(const Image& image, std::size_t layer, const AsepriteStyle& style) {
  ByteWriter pixels;
  for (const Color color : image.pixels) {
    if (style.depth == 32) put_rgb(pixels, color);
    const int opaque = style.depth == 32 ? 255 : kColorCount - color;
    pixels.u8(color == kClear ? 0 : opaque);
  }
  ByteWriter out;
  for (const int field : {static_cast<int>(layer), style.cel_offset.x, style.cel_offset.y}) out.u16(field);
  out.u8(255);
  out.u16(style.raw_cels ? 0 : 2);
  pad(out, 7);
  for (const int field : {image.width, image.height}) out.u16(field);
  out.put(style.raw_cels ? pixels.bytes() : deflated(pixels.bytes()));
  return out;
}

Image image_of(const Bitmap& bitmap) {
  Image image(bitmap.width(), bitmap.height(), kClear);
  bitmap.bounds().for_each([&](WorldPos p) { image.at(p) = bitmap.at(p) ? 0 : kClear; });
  return image;
}

Image sprite_sheet(const Art& art) {
  const Sprite* cells[] = {&art.player,    &art.body, &art.body,  &art.kill_icon,
                           &art.task_icon, &art.body, &art.ghost, &art.ghost_icon};
  Image sheet(8 * Sprite::kSize, Sprite::kSize, kClear);
  sheet.bounds().for_each([&](WorldPos p) {
    sheet.at(p) = cells[p.x / Sprite::kSize]->at({p.x % Sprite::kSize, p.y});
  });
  return sheet;
}

Image font_sheet(const Font& font) {
  Image sheet(700, Font::kHeight + 1, 12);
  int x = 0;
  for (const Font::Glyph& glyph : font.glyphs) {
    for (const std::uint8_t column : glyph) {
      for (int y = 0; y < Font::kHeight; ++y) sheet.at({x, y}) = (column >> y & 1) != 0 ? 2 : 12;
      sheet.at({x++, Font::kHeight}) = 8;
    }
    ++x;
  }
  return sheet;
}

}  // namespace

std::string aseprite_file(const std::vector<Image>& layers, const AsepriteStyle& style) {
  ByteWriter chunks;
  const auto add = [&](int type, const std::string& bytes) {
    chunks.u32(bytes.size() + 6);
    chunks.u16(type);
    chunks.put(bytes);
  };
  add(0x2099, "a chunk from the future");
  add(style.new_palette ? 0x2019 : 0x0004, palette_chunk(style.new_palette).bytes());
  for (std::size_t i = 0; i < layers.size(); ++i)
    add(0x2004, (i == 0 ? '\1' : '\0') + std::string(11, '\0') + '\xff' + std::string(5, '\0'));
  for (std::size_t i = 0; i < layers.size(); ++i) add(0x2005, cel_chunk(layers[i], i, style).bytes());

  ByteWriter out;
  out.u32(144 + chunks.bytes().size());
  for (const int field : {0xa5e0, 1, layers[0].width, layers[0].height, style.depth}) out.u16(field);
  pad(out, 114);
  out.u32(16 + chunks.bytes().size());
  out.u16(0xf1fa);
  out.u16(2 + 2 * layers.size());
  pad(out, 8);
  return out.bytes() + chunks.bytes();
}

std::filesystem::path write_game_folder(const TempDir& folder, const MapSource& map,
                                        const std::filesystem::path& subfolder, const AsepriteStyle& style) {
  Image backdrop(kScreenSize, kScreenSize, 0);
  std::ranges::copy(map.art.backdrop.pixels, backdrop.pixels.begin());
  folder.write(subfolder / "ship.aseprite",
               aseprite_file({map.picture, image_of(map.walk), image_of(map.walls)}, style));
  folder.write(subfolder / "spritesheet.aseprite", aseprite_file({sprite_sheet(map.art)}, style));
  folder.write(subfolder / "tiny5.aseprite", aseprite_file({font_sheet(map.art.font)}, style));
  folder.write(subfolder / "darkbg.aseprite", aseprite_file({backdrop}, style));
  return folder.write(subfolder / "map.json",
                      R"({"asepritePath": "ship.aseprite", "layers": {"map": 0, "walk": 1, "walls": 2},)" +
                          write_places(map).substr(1));
}

}  // namespace crewpilot::test
