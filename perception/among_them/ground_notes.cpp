#include "perception/among_them/ground_notes.h"

#include "game/among_them/layout.h"

namespace crewpilot::among_them {
namespace {

constexpr int kSuspectReach = 44;  // It must stay on the screen.
constexpr int kPatch = 3;
constexpr int kLittle = 8;  // Pixels.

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
void spread_suspicion(Chart& chart, WorldPos at, Offset direction, const ColorSet& colors) {
  flood(chart, at, Rect::around(at + direction * (kPatch + 1), kPatch), [&](Spot& spot) {
    if (!spot.is_seen() || !colors[spot.bright()] || spot.clarity < 0 || spot.footing == Footing::kWalked)
      return false;
    spot.footing = std::max(spot.footing, Footing::kSuspect);
    return true;
  });
  // Whatever it looks like, it is wider than a pixel.
  Rect::around(at + direction * (2 * kPatch + 1), 2 * kPatch).for_each([&](WorldPos p) {
    chart.spot(p)->footing = std::max(chart.spot(p)->footing, Footing::kSuspect);
  });
}

}  // namespace

// The game moves one axis and then the other, so only the ends of a step are sure to be floor. Between them,
// it leaves alone what was bumped.
void GroundNotes::walked(Chart& chart, WorldPos from, WorldPos to) {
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
    if (k < n && chart.ground(to_cell(p)).state == Occupancy::kWall) continue;
    chart.spot(p)->footing = Footing::kWalked;
    changed(p);
  }
}

void GroundNotes::bumped(Chart& chart, WorldPos from, WorldPos to, Offset direction, bool is_firm) {
  const ColorSet colors = colors_of_obstacle(chart, to, direction);
  if (!is_firm && !shows_obstacle(chart, to, direction, colors)) return;
  // A mover slides round anything that is not at least this wide.
  const Offset across{magnitude(direction.y), magnitude(direction.x)};
  const Rect line = Rect::around(from - across, 0)
                        .hull(Rect::around(from + across, 0))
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
  if (is_new) spread_suspicion(chart, to, direction, colors);
}

void GroundNotes::saw(Chart& chart, WorldPos viewer, const ShadowReader::Verdict& verdict) {
  for (int y = 0; y < kScreenSize; ++y) {
    const WorldPos first = to_world({0, y}, play::camera_for(viewer));
    Spot* spots = chart.spot(first);
    const auto vote = [&](int x, int votes) {
      const std::int8_t before = spots[x].clarity;
      const int sum = std::clamp(before + votes, -Spot::kMostClarity, int{Spot::kMostClarity});
      spots[x].clarity = static_cast<std::int8_t>(sum == 0 ? sign(votes) : sum);
      if (sign(before) != sign(spots[x].clarity)) changed(first + Offset{x, 0});
    };
    const RowBits clear = verdict.clear.rows[y];
    const RowBits opaque = verdict.opaque.rows[y];
    for_each_bit(clear & ~opaque, [&](int x) { vote(x, spots[x].has_two_looks() ? Spot::kMostClarity : 1); });
    for_each_bit(opaque & ~clear, [&](int x) { vote(x, -1); });
  }
}

void GroundNotes::fuse_into(Overlay& overlay, const Chart& chart, int tick) {
  const auto fuse = [&](Cell c) {
    const CellRecord now = chart.ground(c);
    if (is_all_new_ && now.source == Evidence::kNone) return;
    const CellRecord before = overlay.at(c);
    if (before.state == now.state && before.source == now.source) return;
    overlay.erase(c);
    overlay.record(c, now.state, now.source, tick);
  };
  if (is_all_new_) cells_of(chart.bounds()).for_each(fuse);
  is_all_new_ = false;
  std::ranges::for_each(cells_, fuse);
  cells_.clear();
}

Going going_at(const Chart& chart, Cell c) {
  const Rect pixels = pixels_of(c);
  if (chart.bounds().intersection(pixels) != pixels) return Going::kUnknown;
  const Spot* upper = chart.spot(pixels.origin());
  const Spot* lower = upper + chart.bounds().w;
  const Footing footing = std::max({upper[0].footing, upper[1].footing, lower[0].footing, lower[1].footing});
  if (footing == Footing::kWalked) return Going::kWalked;
  if (footing != Footing::kUntried) return Going::kSuspect;
  return upper->clarity > 0 ? Going::kClear : Going::kUnknown;
}

}  // namespace crewpilot::among_them
