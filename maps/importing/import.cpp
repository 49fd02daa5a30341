#include "maps/importing/import.h"

#include "base/bad_data.h"
#include "base/files.h"
#include "maps/importing/art_files.h"
#include "maps/packs/places_json.h"

namespace crewpilot {
namespace {
namespace fs = std::filesystem;

fs::path image_file(const fs::path& map_folder, const JsonField& root) {
  std::optional<JsonField> field = root.find("asepritePath");
  if ((!field || field->text().empty()) && root.find("aseprite")) field = root["aseprite"];
  const std::string path = (field ? *field : root["asepritePath"]).trimmed_text();
  if (path.empty()) field->refuse("the name of a file");
  return first_present({map_folder / path, path, map_folder / ".." / path});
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
  const RgbaImage picture = layer("map", 0);
  const RgbaImage walk = layer("walk", 1);
  MapSource map = from_layers(picture, walk, layer("walls", 2));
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
