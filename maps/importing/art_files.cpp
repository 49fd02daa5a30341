#include "maps/importing/art_files.h"

#include "base/bad_data.h"
#include "base/files.h"
#include "maps/importing/import.h"

namespace crewpilot {
namespace {
namespace fs = std::filesystem;

void cut_sprites(const RgbaImage& picture, Art& art) {
  const Image sheet = picture.quantized();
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

// The game tells a font's markers and ink by these thresholds, not by the palette.
bool is_marker(Rgba p) { return p.a > 20 && p.r > 180 && p.g > 160 && p.b < 120; }
bool is_ink(Rgba p) { return p.a > 20 && std::min({p.r, p.g, p.b}) >= 180; }

// Each run of yellow in the bottom row marks one glyph's columns.
void cut_font(const RgbaImage& sheet, Art& art) {
  const Rect bounds = sheet.bounds();
  if (bounds.h != Font::kHeight + 1)
    throw BadData("its glyphs are {} pixels tall, and crewpilot reads only {}", bounds.h - 1, Font::kHeight);
  const auto marked = [&](int x) { return x < bounds.w && is_marker(sheet.at({x, Font::kHeight})); };
  int x = 0;
  for (Font::Glyph& glyph : art.font.glyphs) {
    while (x < bounds.w && !marked(x)) ++x;
    for (; marked(x); ++x) {
      std::uint8_t& column = glyph.emplace_back();
      for (int y = 0; y < Font::kHeight; ++y) {
        if (is_ink(sheet.at({x, y}))) column |= 1 << y;
      }
    }
    if (glyph.empty()) glyph = art.font.glyph('?');
    if (glyph.empty()) throw BadData("its row of markers ends before the glyph for ?");
    if (glyph.size() > Font::kMaxWidth) throw BadData("a glyph is wider than {} pixels", Font::kMaxWidth);
  }
}

void cut_backdrop(const RgbaImage& picture, Art& art) {
  const Image image = picture.quantized();
  if (image.width != kScreenSize || image.height != kScreenSize) throw BadData("it is not 128x128");
  std::replace_copy(image.pixels.begin(), image.pixels.end(), art.backdrop.pixels.begin(), kClear, Color{0});
}

Bitmap painted_pixels(const RgbaImage& image) {
  return Bitmap::from(image.bounds().w, image.bounds().h, [&](WorldPos p) { return image.at(p).a > 0; });
}

}  // namespace

fs::path first_present(const std::vector<fs::path>& files) {
  std::error_code ignored;
  const auto found =
      std::ranges::find_if(files, [&](const fs::path& f) { return is_regular_file(f, ignored); });
  return found == files.end() ? files.front() : *found;
}

fs::path art_file(const fs::path& map_folder, const std::vector<const char*>& names) {
  std::vector<fs::path> files;
  for (const fs::path& folder : {map_folder, fs::path("data"), map_folder / "../data", fs::path()}) {
    for (const char* name : names) files.push_back(folder / name);
  }
  return first_present(files);
}

Result<Aseprite> import_aseprite(const fs::path& file) {
  return read_file(file, kMaxMapFileBytes).and_then([&](const std::string& bytes) {
    return read_aseprite(bytes, file.string());
  });
}

Result<RgbaImage> import_picture(const fs::path& file) {
  if (file.extension() != ".png") return import_aseprite(file).map(&Aseprite::flattened);
  return read_file(file, kMaxMapFileBytes).and_then([&](const std::string& bytes) {
    return parsing(file.string(), kCopyAgain, [&] { return decode_png(bytes); });
  });
}

Result<Art> import_art(const fs::path& map_folder) {
  const std::pair<fs::path, void (*)(const RgbaImage&, Art&)> parts[] = {
      {art_file(map_folder, {"spritesheet.aseprite", "spritesheet.png"}), cut_sprites},
      {art_file(map_folder, {"tiny5.aseprite"}), cut_font},
      {art_file(map_folder, {"darkbg.aseprite"}), cut_backdrop}};
  Art art;
  for (const auto& part : parts) {
    const auto cut = import_picture(part.first).and_then([&](const RgbaImage& picture) {
      return parsing(part.first.string(), kCopyAgain, [&] { part.second(picture, art); });
    });
    if (!cut) return error_of(cut);
  }
  return art;
}

MapSource from_layers(const RgbaImage& picture, const RgbaImage& walk, const RgbaImage& walls) {
  MapSource map{.picture = picture.quantized(), .walk = painted_pixels(walk), .walls = painted_pixels(walls)};
  // The game sends a pixel's low four bits, so a hole in the picture shows as index 15.
  for (Color& pixel : map.picture.pixels) pixel %= kColorCount;
  return map;
}

}  // namespace crewpilot
