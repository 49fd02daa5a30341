// Where on the map a game's walking, kills and stalls were, in few enough bytes for its results line.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "arena/selfplay/table.h"

namespace crewpilot::selfplay {

enum HeatLayer { kRoutes, kKills, kStalls };
inline constexpr std::array<const char*, 3> kHeatLayers = {"routes", "kills", "stalls"};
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

class HeatRecorder {
 public:
  explicit HeatRecorder(Rect map);
  // After each step of the table.
  void note(const Table& table);

  [[nodiscard]] const Heat& heat() const { return heat_; }
  [[nodiscard]] int stalls(int slot) const { return seats_[slot].stalls; }

 private:
  struct Seat {
    WorldPos position;
    bool alive = true, stuck = false;
    int stalls = 0;
  };
  void add(HeatLayer layer, WorldPos position);

  Rect map_;
  Heat heat_;
  std::array<Seat, among_them::kMaxPlayers> seats_{};
  int kills_ = 0;
};

}  // namespace crewpilot::selfplay
