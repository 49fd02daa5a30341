// Finds and reads the picture files of a game's data folder.
#pragma once

#include <filesystem>

#include "maps/importing/aseprite.h"
#include "maps/map_source.h"

namespace crewpilot {

inline constexpr std::string_view kCopyAgain = "copy it from the game's data folder again";

// The first that is a file. If none is, reading the first will say so.
std::filesystem::path first_present(const std::vector<std::filesystem::path>& files);
// Art beside the map comes first. The game reads its own from data/ in the working folder, which may be the
// one above the map's.
std::filesystem::path art_file(const std::filesystem::path& map_folder,
                               const std::vector<const char*>& names);

Result<Aseprite> import_aseprite(const std::filesystem::path& file);
// A PNG, or an Aseprite file's visible layers.
Result<RgbaImage> import_picture(const std::filesystem::path& file);
// The sprite sheet, the font and the backdrop.
Result<Art> import_art(const std::filesystem::path& map_folder);

// A map with no places or art yet.
MapSource from_layers(const RgbaImage& picture, const RgbaImage& walk, const RgbaImage& walls);

}  // namespace crewpilot
