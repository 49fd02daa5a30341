// Writes a map in the game's own file formats.
#pragma once

#include "maps/map_source.h"
#include "tests/support/paths.h"

namespace crewpilot::test {

struct AsepriteStyle {
  int depth = 8;  // Or 32, for RGBA.
  bool new_palette = false;
  bool raw_cels = false;
  Offset cel_offset;
};

// One layer for each image. Its own palette is the game's, backward, after a transparent entry.
std::string aseprite_file(const std::vector<Image>& layers, const AsepriteStyle& style = {});

// Writes map.json and the four Aseprite files into `subfolder`, and returns the path of the first.
std::filesystem::path write_game_folder(const TempDir& folder, const MapSource& map,
                                        const std::filesystem::path& subfolder = {},
                                        const AsepriteStyle& style = {});

}  // namespace crewpilot::test
