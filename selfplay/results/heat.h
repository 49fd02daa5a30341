// Where on the map a game's walking, stalls and chief events were, in few enough bytes for its results line.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "arena/game_kind.h"
#include "arena/selfplay/table.h"

namespace crewpilot::selfplay {

// The middle layer holds whatever its game marks, which in Among Them is kills.
enum HeatLayer { kRoutes, kKills, kStalls, kMarked = kKills };
inline constexpr std::array<const char*, 3> kHeatLayers = {"routes", "kills", "stalls"};
constexpr const char* layer_name(const arena::GameKind& kind, std::size_t layer) {
  return layer == kMarked ? kind.marked_heat.key : kHeatLayers[layer];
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

class HeatRecorder {
 public:
  struct Doings {
    bool sampled = false;  // It counts toward the routes, if it has moved.
    bool marked = false, stuck = false;
  };

  explicit HeatRecorder(Rect map);
  // Whether routes are sampled on this tick of a game.
  static bool is_sampled(int clock, std::uint64_t seed);
  // For each seat after each tick.
  void note(int slot, WorldPos here, Doings doings);
  // All of a table's seats.
  void note(const Table& table);

  [[nodiscard]] const Heat& heat() const { return heat_; }
  [[nodiscard]] int stalls(int slot) const { return slot < std::ssize(seats_) ? seats_[slot].stalls : 0; }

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
  std::array<bool, among_them::kMaxPlayers> dead_{};  // By slot.
  int kills_ = 0;
};

}  // namespace crewpilot::selfplay
