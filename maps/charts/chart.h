// What a bot has learned of a ship that it has no map of: a stitched picture, the ground and the stations.
#pragma once

#include <optional>
#include <vector>

#include "game/bitscreen/palette.h"
#include "maps/overlay.h"

namespace crewpilot {

// What walking has shown of a pixel, from the least sure to the most.
enum class Footing : std::uint8_t { kUntried, kSuspect, kBumped, kWalked };

// One pixel of a chart. Its "looks" are its colours when lit and in shadow.
struct Spot {
  static constexpr std::uint8_t kUnseen =
      0xf0;  // No real pixel has these looks, since black stays black in shadow.
  static constexpr int kMostClarity = 6;

  // The brighter look in the low nibble, and the darker in the high. They are equal until it has shown two,
  // and until then it may be lit, in shadow or a wall.
  std::uint8_t looks = kUnseen;
  std::int8_t clarity = 0;  // Votes: above 0 it lets sight through, and below 0 it stops it.
  Footing footing = Footing::kUntried;

  [[nodiscard]] constexpr bool is_seen() const { return looks != kUnseen; }
  [[nodiscard]] constexpr Color bright() const { return looks & 15; }
  [[nodiscard]] constexpr Color dark() const { return looks >> 4; }
  // A wall keeps its colour in shadow, so a spot with two looks is not a wall.
  [[nodiscard]] constexpr bool has_two_looks() const { return is_seen() && bright() != dark(); }
  friend bool operator==(Spot, Spot) = default;
};

// How a colour on the screen compares with the looks of a spot.
enum class Likeness : std::uint8_t { kSame, kOtherLook, kUnseen, kConflict };

constexpr Likeness likeness(Spot spot, Color shown) {
  if (!spot.is_seen()) return Likeness::kUnseen;
  if (shown == spot.bright() || shown == spot.dark()) return Likeness::kSame;
  const bool may_be_other = kShadowOf[shown] == spot.bright() || kShadowOf[spot.bright()] == shown;
  return may_be_other && !spot.has_two_looks() ? Likeness::kOtherLook : Likeness::kConflict;
}

// The same as a table, by colour and then by looks.
inline constexpr auto kLikeness = [] {
  std::array<std::array<Likeness, 256>, kColorCount> table{};
  for (Color shown = 0; shown < kColorCount; ++shown) {
    for (int looks = 0; looks < 256; ++looks)
      table[shown][looks] = likeness({static_cast<std::uint8_t>(looks)}, shown);
  }
  return table;
}();

// Records that the spot showed a colour. A colour that conflicts resets the spot.
constexpr void note_look(Spot& spot, Color shown) {
  const Likeness like = kLikeness[shown][spot.looks];
  if (like == Likeness::kSame) return;
  if (like == Likeness::kConflict) spot = {};
  const bool is_darker = like == Likeness::kOtherLook && kShadowOf[spot.bright()] == shown;
  const Color bright = is_darker ? spot.bright() : shown;
  const Color dark = like == Likeness::kOtherLook ? kShadowOf[bright] : shown;
  spot.looks = static_cast<std::uint8_t>(dark << 4 | bright);
}

// An icon gives a station's middle column, and its top row to within the icon's bobbing.
struct ChartedStation {
  int middle = 0;
  int least_top = 0, most_top = 0;

  [[nodiscard]] WorldPos top() const { return {middle, least_top + (most_top - least_top) / 2}; }
  friend bool operator==(ChartedStation, ChartedStation) = default;
};

// The origin is where the bot that made the chart started. The chart grows as needed.
class Chart {
 public:
  static constexpr int kMostSide = kMaxWorldSize + 1024;
  static constexpr int kMostStations = 1000;

  [[nodiscard]] Rect bounds() const { return bounds_; }
  // Grows to hold `area`, and `slack` around it. False, with nothing changed, if a side would exceed
  // kMostSide.
  bool cover(Rect area, int slack = 0);

  [[nodiscard]] Spot at(WorldPos p) const { return bounds_.contains(p) ? spots_[index(p)] : Spot{}; }
  // These two need a position within the bounds. The spots of a row follow each other.
  [[nodiscard]] const Spot* spot(WorldPos p) const { return &spots_[index(p)]; }
  [[nodiscard]] Spot* spot(WorldPos p) { return &spots_[index(p)]; }

  // The occupancy of a cell. Walking on it overrules a bump, and a bump overrules sight.
  [[nodiscard]] CellRecord ground(Cell c) const;
  [[nodiscard]] int seen_pixels() const;

  // Whether the charts overlap by much, with few conflicts. Pixel p of `other` is p + shift here.
  [[nodiscard]] bool agrees_with(const Chart& other, Offset shift) const;
  // Adds what only `other` knows. False, with nothing changed, if a side would exceed kMostSide.
  bool absorb(const Chart& other, Offset shift);

  std::vector<ChartedStation> stations;
  std::optional<WorldPos> home;  // Where its bot starts each round.

  friend bool operator==(const Chart&, const Chart&) = default;

 private:
  [[nodiscard]] std::size_t index(WorldPos p) const {
    return std::size_t{1} * (p.y - bounds_.y) * bounds_.w + (p.x - bounds_.x);
  }

  Rect bounds_;
  std::vector<Spot> spots_;
};

}  // namespace crewpilot
