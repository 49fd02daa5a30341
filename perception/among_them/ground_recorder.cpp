#include "perception/among_them/ground_recorder.h"

#include <numeric>

#include "game/among_them/layout.h"

namespace crewpilot::among_them {
namespace {

constexpr int kSuspectReach = 44;  // It must stay on the screen.
constexpr int kPatch = 3;
constexpr int kLittle = 8;         // Pixels.
constexpr int kWalkMemory = 512;   // Pixels.
constexpr int kEnoughWalked = 24;  // Pixels of one colour, to take it for floor.
// A line across a dark floor looks like a wall, until the viewer is close enough to see shadows move behind
// it. So from afar, the votes for a wall stop at these.
constexpr int kGlimpsed = -1, kDistant = -3;
constexpr int kRim = 12;    // Pixels from the screen's edge, where a wall is only glimpsed.
constexpr int kClose = 24;  // Pixels from the viewer.

using ColorSet = std::array<bool, kColorCount>;

// The colours just ahead that the floor just behind has little of.
ColorSet colors_of_obstacle(const Chart& chart, WorldPos at, Offset direction) {
  std::array<int, kColorCount> floor{};
  Rect::around(at, 4 * kPatch).for_each([&](WorldPos p) {
    const Spot spot = chart.at(p);
    if (spot.is_seen() && spot.footing == Footing::kWalked) ++floor[spot.bright()];
  });
  Rect::around(at - direction * (kPatch + 1), kPatch).for_each([&](WorldPos p) {
    if (const Spot spot = chart.at(p); spot.is_seen()) ++floor[spot.bright()];
  });
  ColorSet colors{};
  Rect::around(at + direction * (kPatch + 1), kPatch).for_each([&](WorldPos p) {
    const Spot spot = chart.at(p);
    if (spot.is_seen() && floor[spot.bright()] < kLittle) colors[spot.bright()] = true;
  });
  return colors;
}

bool shows_obstacle(const Chart& chart, WorldPos at, Offset direction, const ColorSet& colors) {
  int unlike = 0;
  bool is_trodden = false;
  Rect::around(at + direction * kPatch, 1).for_each([&](WorldPos p) {
    const Spot spot = chart.at(p);
    unlike += spot.is_seen() && colors[spot.bright()] ? 1 : 0;
    is_trodden = is_trodden || spot.footing == Footing::kWalked;
  });
  return unlike >= kPatch && !is_trodden;
}

// Whether sight alone took `p` for a wall, and all but one of its neighbours too.
bool is_amid_wall(const Chart& chart, WorldPos p) {
  const auto is_wall = [&](Offset d) { return chart.at(p + d).clarity < 0; };
  return is_wall({}) && chart.at(p).footing != Footing::kBumped &&
         std::ranges::count_if(kCompass, is_wall) >= 7;
}

// A line that is drawn on the floor, or along the foot of a wall, says nothing of the rest of its colour.
bool is_amid_its_color(const Chart& chart, WorldPos p) {
  const auto is_alike = [&](Offset d) {
    const Spot spot = chart.at(p + d * (kPatch + 2));
    return spot.is_seen() && spot.bright() == chart.at(p).bright();
  };
  return std::ranges::count_if(kCompass, is_alike) >= 5;
}

int least_clarity(ScreenPos p) {
  if (chebyshev(p - play::kViewer) <= kClose) return -Spot::kMostClarity;
  return kScreen.grown(-kRim).contains(p) ? kDistant : kGlimpsed;
}

// Spreads from `seeds`, near the viewer, over the spots for which change(spot) is true.
template <class Change>
void flood(Chart& chart, WorldPos viewer, Rect seeds, Change change) {
  const Rect reach = Rect::around(viewer, kSuspectReach);
  ScreenMask reached;
  std::vector<WorldPos> open;
  const auto visit = [&](WorldPos p) {
    const ScreenPos on_screen = to_screen(p, play::camera_for(viewer));
    if (!reach.contains(p) || reached.at(on_screen)) return;
    reached.set(on_screen);
    if (change(*chart.spot(p))) open.push_back(p);
  };
  seeds.for_each(visit);
  while (!open.empty()) {
    const WorldPos p = open.back();
    open.pop_back();
    for (int heading = 0; heading < 8; heading += 2) visit(p + kCompass[heading]);
  }
}

// Furniture stops feet but not eyes. What looks like the thing that was bumped, and joins it, is likely more
// of it.
void spread_suspicion(Chart& chart, WorldPos at, Offset direction, const ColorSet& colors,
                      const ColorSet& floors) {
  flood(chart, at, Rect::around(at + direction * (kPatch + 1), kPatch), [&](Spot& spot) {
    if (!spot.is_seen() || !colors[spot.bright()] || spot.clarity < 0 || spot.footing == Footing::kWalked)
      return false;
    if (floors[spot.bright()] && spot.clarity > 0) return false;
    spot.footing = std::max(spot.footing, Footing::kSuspect);
    return true;
  });
  // Whatever it looks like, it is wider than a pixel; but it is not the floor beside it.
  Rect::around(at + direction * (2 * kPatch + 1), 2 * kPatch).for_each([&](WorldPos p) {
    Spot& spot = *chart.spot(p);
    const bool is_floor =
        colors != ColorSet{} && !colors[spot.bright()] && floors[spot.bright()] && spot.clarity > 0;
    if (!is_floor) spot.footing = std::max(spot.footing, Footing::kSuspect);
  });
}

}  // namespace

// The game moves one axis and then the other, so only the ends of a step are sure to be floor. Between them,
// it leaves alone what was bumped.
void GroundRecorder::walked(Chart& chart, ColorTally& tally, WorldPos from, WorldPos to) {
  // What looks like a suspect that has proved to be floor is likely more floor.
  const Spot underfoot = *chart.spot(to);
  const auto is_alike = [&](Spot spot) {
    return spot.footing == Footing::kSuspect && spot.looks == underfoot.looks;
  };
  if (underfoot.footing == Footing::kSuspect && std::ranges::all_of(kCompass, [&](Offset way) {
        return chart.spot(to + way * kCellSize)->footing != Footing::kBumped;
      })) {
    flood(chart, to, Rect::around(to, kPatch), [&](Spot& spot) {
      if (!is_alike(spot)) return false;
      spot.footing = Footing::kUntried;
      return true;
    });
  }
  const Offset d = to - from;
  for (int k = 1, n = chebyshev(d); k <= n; ++k) {
    const WorldPos p = from + Offset{d.x * k / n, d.y * k / n};
    if (k < n && chart.ground(to_cell(p)).state == Occupancy::kWall && !is_amid_wall(chart, p)) continue;
    Spot& spot = *chart.spot(p);
    if (is_amid_its_color(chart, p)) ++tally.walked[spot.bright()];
    // A wall's edge may be charted a pixel out, so a step along it disproves nothing.
    if (spot.footing != Footing::kWalked && is_amid_wall(chart, p)) ++tally.false_walls[spot.bright()];
    spot.footing = Footing::kWalked;
    changed(p);
  }
  if (std::reduce(tally.walked.begin(), tally.walked.end()) > kWalkMemory) {
    for (int& count : tally.walked) count -= (count + 7) / 8;
  }
}

void GroundRecorder::bumped(Chart& chart, ColorTally& tally, Bump bump) {
  const WorldPos to = bump.to;
  const Offset direction = bump.direction;
  const ColorSet colors = colors_of_obstacle(chart, to, direction);
  if (!bump.is_firm && !shows_obstacle(chart, to, direction, colors)) return;
  // A mover slides round anything that is not at least this wide.
  const Offset across{magnitude(direction.y), magnitude(direction.x)};
  const Rect line = Rect::around(bump.from - across, 0)
                        .hull(Rect::around(bump.from + across, 0))
                        .hull(Rect::around(to - across, 0))
                        .hull(Rect::around(to + across, 0));
  bool is_new = false;
  cells_of(line).for_each([&](Cell own) {
    const Cell ahead = own + direction;
    if (ahead == to_cell(to)) return;
    is_new = is_new || chart.at(corner_of(ahead)).footing != Footing::kBumped;
    pixels_of(ahead).for_each([&](WorldPos p) { chart.spot(p)->footing = Footing::kBumped; });
    changed(corner_of(ahead));
  });
  if (!is_new) return;
  ColorSet ahead{};
  ColorSet walls{};
  for (int depth = 1; depth <= 2 * kPatch; ++depth) {
    const Spot spot = chart.at(to + direction * depth);
    ahead[spot.bright()] = ahead[spot.bright()] || spot.is_seen();
    walls[spot.bright()] = walls[spot.bright()] || spot.clarity < 0;
  }
  for (int color = 0; color < kColorCount; ++color) {
    tally.bumped[color] += ahead[color] ? 1 : 0;
    tally.true_walls[color] += walls[color] ? 1 : 0;
  }
  // What can be seen across is spared if its colour is a floor's, or if the bump was into a wall.
  ColorSet floors{};
  for (int color = 0; color < kColorCount; ++color)
    floors[color] = walls != ColorSet{} || tally.walked[color] >= kEnoughWalked;
  spread_suspicion(chart, to, direction, colors, floors);
}

void GroundRecorder::saw(Chart& chart, WorldPos viewer, const ShadowReader::Verdict& verdict) {
  for (int y = 0; y < kScreenSize; ++y) {
    const WorldPos first = to_world({0, y}, play::camera_for(viewer));
    Spot* spots = chart.spot(first);
    // The highest clarity is kept for what has been proved, and no vote lowers it.
    const auto is_proved = [&](int x) {
      return spots[x].clarity == Spot::kMostClarity || verdict.proved.at({x, y});
    };
    const auto vote = [&](int x, int votes) {
      const std::int8_t before = spots[x].clarity;
      const int sum = is_proved(x) ? Spot::kMostClarity
                                   : std::clamp(before + votes, -Spot::kMostClarity, Spot::kMostClarity - 1);
      spots[x].clarity = static_cast<std::int8_t>(sum == 0 ? sign(votes) : sum);
      if (std::min<int>(before, 1) != std::min<int>(spots[x].clarity, 1)) changed(first + Offset{x, 0});
    };
    const RowBits clear = verdict.clear.rows[y];
    const RowBits opaque = verdict.opaque.rows[y];
    for_each_bit((clear & ~opaque) | verdict.proved.rows[y],
                 [&](int x) { vote(x, spots[x].has_two_looks() ? Spot::kMostClarity : 1); });
    for_each_bit(opaque & ~clear, [&](int x) {
      if (spots[x].clarity > least_clarity({x, y})) vote(x, -1);
    });
  }
}

CellGoing going_at(const Chart& chart, Cell c) {
  const Rect pixels = pixels_of(c);
  if (chart.bounds().intersection(pixels) != pixels) return {};
  const Spot* upper = chart.spot(pixels.origin());
  const Spot* lower = upper + chart.bounds().w;
  const Footing footing = std::max({upper[0].footing, upper[1].footing, lower[0].footing, lower[1].footing});
  if (footing == Footing::kWalked) return {Going::kWalked};
  if (footing == Footing::kBumped) return {Going::kBumped};
  const Spot darkest = std::ranges::min({upper[0], upper[1], lower[0], lower[1]}, {}, &Spot::clarity);
  if (darkest.clarity < kDistant) return {Going::kCloseWall, darkest.bright()};
  if (darkest.clarity < kGlimpsed) return {Going::kDistantWall, darkest.bright()};
  if (darkest.clarity < 0) return {Going::kGlimpsedWall, darkest.bright()};
  if (footing == Footing::kSuspect) return {Going::kSuspect};
  if (upper->clarity > 0) return {Going::kClear, upper->bright()};
  return {upper->is_seen() ? Going::kUnlit : Going::kUnknown};
}

}  // namespace crewpilot::among_them
