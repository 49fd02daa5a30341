// Where on the map a game's walking, stalls and chief events were, in few enough bytes for its results line.
#pragma once

#include <array>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "game/game_definition.h"

namespace crewpilot::selfplay {

// The middle layer holds whatever its game marks, such as kills.
enum HeatLayer { kRoutes, kMarked, kStalls };
inline constexpr std::array<const char*, 3> kHeatLayers = {"routes", nullptr, "stalls"};
inline const char* layer_name(const GameDefinition& game, std::size_t layer) {
  return layer == kMarked ? game.results.marked_heat.key : kHeatLayers[layer];
}
inline constexpr int kMaxHeatSide = 256;

// Squares of `cell` pixels that cover the map, numbered row by row.
struct HeatGrid {
  int cell = 0, columns = 0, rows = 0;
  friend bool operator==(HeatGrid, HeatGrid) = default;
};

struct Heat {
  HeatGrid grid;
  std::array<std::vector<int>, kHeatLayers.size()> layers;  // A square's number, once for each event in it.
};

// The gaps between the sorted numbers, in base 32 from the lowest digit. Each digit is a character of
// base64url, with 32 added if another follows.
std::string encode_squares(std::vector<int> squares);
// Nothing if it is not such a text, or holds a number of `limit` or more.
std::optional<std::vector<int>> decode_squares(std::string_view text, int limit);
// The `heat` object of a results line.
nlohmann::ordered_json heat_json(const GameDefinition& game, const Heat& heat);

class HeatRecorder {
 public:
  HeatRecorder(Rect map, int seats, std::uint64_t seed);
  // Call it for each seat after each tick. `stuck` is from the seat's bot.
  void note(const Truth& truth, int slot, bool stuck);

  [[nodiscard]] const Heat& heat() const { return heat_; }
  [[nodiscard]] int stalls(int slot) const { return seats_[slot].stalls; }

 private:
  struct Seat {
    WorldPos position;
    bool stuck = false;
    int stalls = 0;
  };
  void add(HeatLayer layer, WorldPos position);

  Rect map_;
  Heat heat_;
  std::vector<Seat> seats_;
  std::uint64_t seed_;
};

}  // namespace crewpilot::selfplay
