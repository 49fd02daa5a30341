#include "maps/importing/import.h"

#include "base/bad_data.h"
#include "base/files.h"
#include "maps/importing/aseprite.h"
#include "maps/packs/places_json.h"

namespace crewpilot {
namespace {
namespace fs = std::filesystem;

constexpr std::string_view kCopyAgain = "copy it from the game's data folder again";

// The first that is a file. If none is, reading the first will say so.
fs::path first_present(const std::vector<fs::path>& files) {
  std::error_code ignored;
  const auto found =
      std::ranges::find_if(files, [&](const fs::path& f) { return is_regular_file(f, ignored); });
  return found == files.end() ? files.front() : *found;
}

// Art beside the map comes first. The game reads its own from data/ in the working folder, which may be the
// one above the map's.
fs::path art_file(const fs::path& map_folder, const std::vector<const char*>& names) {
  std::vector<fs::path> files;
  for (const fs::path& folder : {map_folder, fs::path("data"), map_folder / "../data", fs::path()}) {
    for (const char* name : names) files.push_back(folder / name);
  }
  return first_present(files);
}

fs::path image_file(const fs::path& map_folder, const JsonField& root) {
  std::optional<JsonField> field = root.find("asepritePath");
  if ((!field || field->text().empty()) && root.find("aseprite")) field = root["aseprite"];
  const std::string path = (field ? *field : root["asepritePath"]).trimmed_text();
  if (path.empty()) field->refuse("the name of a file");
  return first_present({map_folder / path, path, map_folder / ".." / path});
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

Bitmap painted_pixels(const RgbaImage& image) {
  return Bitmap::from(image.bounds().w, image.bounds().h, [&](WorldPos p) { return image.at(p).a > 0; });
}

// The game goes by the first byte of a vent's group, so "A1" and "A2" are one group.
void merge_vent_groups(std::vector<Vent>& vents) {
  const auto initial = [](const Vent& vent) { return vent.group.substr(0, 1); };
  for (Vent& vent : vents) vent.group = std::ranges::find(vents, initial(vent), initial)->group;
}

MapSource assemble(const JsonField& root, const Aseprite& image) {
  for (const auto& [key, size] : {std::pair{"width", image.width}, {"height", image.height}}) {
    const auto field = root.find(key);
    if (field && field->wide_integer() != size) field->refuse(fmt::format("{}, as in the map's image", size));
  }
  const auto layer = [&](const std::string& key, int usual) {
    const int last = static_cast<int>(image.layers.size()) - 1;
    if (last < 0) throw BadData("its image has no layers");
    if (const auto field = root["layers"].find(key)) return image.layer(field->integer(0, last));
    if (usual > last) throw BadData("layers.{} is not given, and its image has no layer {}", key, usual);
    return image.layer(usual);
  };
  MapSource map;
  map.picture = layer("map", 0).quantized();
  // The game sends a pixel's low four bits, so a hole in the picture shows as index 15.
  for (Color& pixel : map.picture.pixels) pixel %= kColorCount;
  map.walk = painted_pixels(layer("walk", 1));
  map.walls = painted_pixels(layer("walls", 2));
  read_places(root, map.bounds(), map);
  merge_vent_groups(map.vents);
  return map;
}

}  // namespace

Result<MapSource> import_map(const fs::path& json_file, std::string_view text) {
  const fs::path folder = json_file.parent_path();
  // The outer result is the JSON's own faults; the inner is those of the files that it leads to.
  const auto imported = parsing(json_file.string(), "correct the map's JSON", [&]() -> Result<MapSource> {
    const JsonField root = JsonField::parse(text);
    const auto image = import_aseprite(image_file(folder, root));
    if (!image) return error_of(image);
    MapSource map = assemble(root, *image);
    auto art = import_art(folder);
    if (!art) return error_of(art);
    map.art = *std::move(art);
    return map;
  });
  return imported ? *imported : error_of(imported);
}

}  // namespace crewpilot
