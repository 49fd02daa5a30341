// Where everything is aboard the Petrel, in world pixels. The bow is to the left.
#pragma once

#include <span>
#include <string_view>

#include "maps/builtin/ink.h"
#include "maps/map_source.h"

namespace crewpilot::builtin {

inline constexpr int kWidth = 952, kHeight = 534;
inline constexpr int kFaceHeight = 12;  // The back wall that shows above a floor.
inline constexpr int kWallThickness = 4;
inline constexpr WorldPos kHome{442, 272};
inline constexpr Rect kButton{428, 250, 28, 28};  // Wider than its pedestal, so that it can be stood in.

// A floor's pattern; flooring.cpp has them.
// Every pattern varies from tile to tile: a bot finds itself by matching its view against the picture, and
// a floor that repeated would look the same from several places.
using Flooring = Color(WorldPos);
Flooring plates, lattice, star_chart, planks, ward_tiles, flagstones, lawn, chequers, honeycomb, carpet,
    tarmac, tread, parquet, mosaic, grating;

struct Decor {
  Flooring* flooring = plates;
  Color wall = kSlate, trim = kNavy, stripe = kOrange;  // The back wall's.
};

struct Room {
  std::string_view name;
  Rect floor;
  int cut = 0;  // Pixels taken off each corner.
  Decor decor;
};

// In the order of their pictures in fittings.cpp.
enum class Console { kScreen, kDials, kRack, kValve, kSwitches, kFlasks, kHatch, kScope };

// The console fills the top five rows of the station and rises above it; the rest is floor to stand on.
struct Station {
  std::string_view name;
  WorldPos corner;
  Console console = Console::kScreen;
};
inline constexpr int kStationSize = 16;

struct Duct {
  std::string_view group;
  int index = 1;
  WorldPos corner;
};
inline constexpr int kVentWidth = 12, kVentHeight = 10;

std::span<const Room> rooms();
// They overlap the rooms that they join, and the room's floor wins.
std::span<const Rect> corridors();
std::span<const Station> stations();
std::span<const Duct> ducts();

}  // namespace crewpilot::builtin
