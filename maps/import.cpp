#include "maps/import.h"

#include <png.h>

#include "game/files.h"
#include "maps/aseprite.h"
#include "maps/bad_data.h"
#include "maps/places_json.h"

namespace crewpilot {
namespace {
namespace fs = std::filesystem;

constexpr std::string_view kCopyAgain = "copy it from the game's data folder again";

Result<Palette> import_palette(const fs::path& file) {
  std::error_code ignored;
  if (!fs::exists(file, ignored)) return kPalette;
  const auto bytes = read_file(file, kMaxMapFileBytes);
  if (!bytes) return error_of(bytes);
  png_image png{.version = PNG_IMAGE_VERSION};
  Palette palette;
  static_assert(sizeof(palette) == std::size_t{3} * kColorCount);
  const bool sized = png_image_begin_read_from_memory(&png, bytes->data(), bytes->size()) != 0 &&
                     png.width == kColorCount && png.height == 1;
  png.format = PNG_FORMAT_RGB;
  const bool read = sized && png_image_finish_read(&png, nullptr, palette.data(), 0, nullptr) != 0;
  png_image_free(&png);
  if (!read) return bad_input("{}: it is not a 16x1 PNG; {}", file.string(), kCopyAgain);
  return palette;
}

Result<Aseprite> import_aseprite(const fs::path& file, const Palette& palette) {
  return read_file(file, kMaxMapFileBytes).and_then([&](const std::string& bytes) {
    return read_aseprite(bytes, palette, file.string());
  });
}

void cut_sprites(const Image& sheet, Art& art) {
  const std::pair<int, Sprite*> cells[] = {{0, &art.player},    {1, &art.body},  {3, &art.kill_icon},
                                           {4, &art.task_icon}, {6, &art.ghost}, {7, &art.ghost_icon}};
  if (sheet.width < 8 * Sprite::kSize || sheet.height < Sprite::kSize)
    throw BadData("it is smaller than 96x12");
  for (const auto& [cell, sprite] : cells) {
    for (int i = 0; i < Sprite::kSize * Sprite::kSize; ++i) {
      sprite->pixels[i] = sheet.at({cell * Sprite::kSize + i % Sprite::kSize, i / Sprite::kSize});
    }
  }
}

// Each run of yellow under the glyphs marks one glyph's columns.
void cut_font(const Image& sheet, Art& art) {
  constexpr Color kYellow = 8;
  if (sheet.height <= Font::kHeight) throw BadData("it has no row of markers under the glyphs");
  const auto marked = [&](int x) { return x < sheet.width && sheet.at({x, Font::kHeight}) == kYellow; };
  int x = 0;
  for (Font::Glyph& glyph : art.font.glyphs) {
    while (x < sheet.width && !marked(x)) ++x;
    for (; marked(x); ++x) {
      std::uint8_t& column = glyph.emplace_back();
      for (int y = 0; y < Font::kHeight; ++y) {
        if (sheet.at({x, y}) == among_them::kInk) column |= 1 << y;
      }
    }
    if (glyph.empty()) throw BadData("it marks fewer than {} glyphs", art.font.glyphs.size());
    if (glyph.size() > Font::kMaxWidth) throw BadData("a glyph is wider than {} pixels", Font::kMaxWidth);
  }
}

void cut_backdrop(const Image& image, Art& art) {
  if (image.width != kScreenSize || image.height != kScreenSize) throw BadData("it is not 128x128");
  std::replace_copy(image.pixels.begin(), image.pixels.end(), art.backdrop.pixels.begin(), kClear, Color{0});
}

Result<Art> import_art(const fs::path& folder, const Palette& palette) {
  const std::pair<const char*, void (*)(const Image&, Art&)> parts[] = {
      {"spritesheet.aseprite", cut_sprites}, {"tiny5.aseprite", cut_font}, {"darkbg.aseprite", cut_backdrop}};
  Art art;
  for (const auto& part : parts) {
    const fs::path file = folder / part.first;
    const auto sheet = import_aseprite(file, palette);
    if (!sheet) return error_of(sheet);
    const auto cut = parsing(file.string(), kCopyAgain, [&] { part.second(sheet->flattened(), art); });
    if (!cut) return error_of(cut);
  }
  return art;
}

Bitmap opaque_pixels(const Image& image) {
  return Bitmap::from(image.width, image.height, [&](WorldPos p) { return image.at(p) != kClear; });
}

MapSource assemble(const JsonField& root, const Aseprite& image) {
  for (const auto& [key, size] : {std::pair{"width", image.width}, {"height", image.height}}) {
    const auto field = root.find(key);
    if (field && field->wide_integer() != size) field->refuse(fmt::format("{}, as in the map's image", size));
  }
  if (image.layers.empty()) throw BadData("its image has no layers");
  const auto layer = [&](const std::string& key) {
    return image.layer(root["layers"][key].integer(0, static_cast<int>(image.layers.size()) - 1));
  };
  MapSource map;
  map.picture = layer("map");
  // The game sends a pixel's low four bits, so a hole in the picture shows as index 15.
  for (Color& pixel : map.picture.pixels) pixel %= kColorCount;
  map.walk = opaque_pixels(layer("walk"));
  map.walls = opaque_pixels(layer("walls"));
  read_places(root, map.bounds(), map);
  return map;
}

}  // namespace

Result<MapSource> import_map(const fs::path& json_file) {
  return read_file(json_file, kMaxMapFileBytes).and_then([&](const std::string& text) {
    return import_map(json_file, text);
  });
}

Result<MapSource> import_map(const fs::path& json_file, std::string_view text) {
  const fs::path folder = json_file.parent_path();
  // The outer result is the JSON's own faults; the inner is those of the files that it leads to.
  const auto imported = parsing(json_file.string(), "correct the map's JSON", [&]() -> Result<MapSource> {
    const JsonField root = JsonField::parse(text);
    const fs::path image_file = folder / root["asepritePath"].text();
    const auto palette = import_palette(folder / "pallete.png");
    if (!palette) return error_of(palette);
    const auto image = import_aseprite(image_file, *palette);
    if (!image) return error_of(image);
    MapSource map = assemble(root, *image);
    auto art = import_art(folder, *palette);
    if (!art) return error_of(art);
    map.art = *std::move(art);
    return map;
  });
  return imported ? *imported : error_of(imported);
}

}  // namespace crewpilot
