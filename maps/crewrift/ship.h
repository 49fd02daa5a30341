// A map as Crewrift's server holds it. Unlike the one that its stream gives a player, it has walls and art.
#pragma once

#include <filesystem>

#include "base/result.h"
#include "maps/importing/rgba_image.h"
#include "maps/map_source.h"

namespace crewpilot::crewrift {

inline constexpr Rect kShipBounds{0, 0, 1235, 659};  // The real server takes no other size.

struct Ship {
  static constexpr int kFigureSize = 16;
  static constexpr int kFigureStyles = 8;
  // In `figures`, these stand for the player's colour and its shade.
  static constexpr Rgba kTint{0xff, 0xff, 0xff, 0xff};
  static constexpr Rgba kShade{0x9b, 0xad, 0xb7, 0xff};

  MapSource map;  // Its art's player and body are not used.
  RgbaImage picture{0, 0};
  Image shadow;                         // The colour of each pixel when it is hidden.
  std::vector<std::string> vent_names;  // In the order of the map's vents.
  RgbaImage figures{0, 0};  // A player in each style, facing right, and their bodies in a second row.
  Sprite button;
};

// Our own ship and art, laid out as this game's players expect.
Ship builtin_ship();

// From a `.resources` file, or a folder that holds one directly or in data/.
Result<Ship> import_ship(const std::filesystem::path& argument, const Notify& warn);

}  // namespace crewpilot::crewrift
