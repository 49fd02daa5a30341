#include "bot/among_them/unmapped/partial_map.h"

#include "nav/planning/graph_search.h"

namespace crewpilot::among_them {
namespace {

constexpr int kUnmeasured = -1;
constexpr int kSurveyPeriod = 48;
constexpr int kLeastPause = 4;  // Ticks between measurements.

// The bot is lingering if it stays within one of these radii, in pixels, for that many ticks.
constexpr std::array<std::pair<int, int>, 2> kPatience = {{{48, 72}, {144, 216}}};
constexpr int kWarinessATick = 6, kMostWariness = 340;

constexpr int kUsualSide = 900;  // Pixels.
constexpr int kMostScale = 6;

// Costs of a cell, in which open floor is UnmappedPlanner::kUsualCost.
constexpr int kWalkedCost = 9, kUnknownCost = 14, kSuspectCost = 50;
constexpr int kGlimpsedWallCost = 600, kDistantWallCost = 1500, kCloseWallCost = 3000, kBlackWallCost = 1000;

// Sight can take a dark floor for a wall. So what a wall costs to try goes by how often others of its colour
// have proved true and false. Black starts cheapest, since no shadow can ever show that it is floor.
int cost_of_wall(Color color, const ColorTally& tally) {
  const std::int64_t untried = color == 0 ? kBlackWallCost : kCloseWallCost;
  const int trust = 4 + tally.true_walls[color];
  return std::max(UnmappedPlanner::kLeastWallCost,
                  static_cast<int>(untried * trust / (trust + 4 * tally.false_walls[color])));
}

// Copies the cells that the newest frame has changed from the chart into the navigator's grid.
void copy_changes(const Mapper& mapper, Overlay& overlay, int tick) {
  const auto copy = [&](Cell c, bool even_if_blank) {
    const CellRecord now = mapper.chart().ground(c);
    if (!even_if_blank && now.source == Evidence::kNone) return;
    const CellRecord before = overlay.at(c);
    if (before.state == now.state && before.source == now.source) return;
    overlay.erase(c);
    overlay.record(c, now.state, now.source, tick);
  };
  if (mapper.ground().is_all_new())
    cells_of(mapper.chart().bounds()).for_each([&](Cell c) { copy(c, false); });
  for (const Cell c : mapper.ground().changed_cells()) copy(c, true);
}

}  // namespace

PartialMap::PartialMap(const Mapper& mapper) : mapper_(mapper), distance_search_(cell_costs()) {
  Map map;
  // Ground that it has never seen into counts as out of sight.
  map.scenery = Scenery(Sight([&chart = mapper.chart()](WorldPos p) {
    const Spot spot = chart.at(p);
    return spot.clarity > 0 || spot.footing == Footing::kWalked;
  }));
  map_ = std::make_shared<const Map>(std::move(map));
}

// On a larger ship a wrong turn costs more. So it goes closer to a wall before it believes in it, and when it
// is getting nowhere it keeps to ground that looks like floor.
UnmappedPlanner::CellCost PartialMap::cell_costs() const {
  return [this](Cell c) {
    const auto [going, color] = going_at(mapper_.chart(), c);
    const ColorTally& tally = mapper_.tally();
    const auto unfamiliar = [&] { return wariness_ * (scale_ - 1) / 25; };
    switch (going) {
      case Going::kWalked:
        return kWalkedCost;
      case Going::kClear:
        return UnmappedPlanner::kUsualCost + (tally.walked[color] == 0 ? unfamiliar() : 0);
      case Going::kUnknown:
        return kUnknownCost;
      case Going::kUnlit:
        return kUnknownCost + 2 * (scale_ - 1) + unfamiliar();
      case Going::kSuspect:
        return kSuspectCost + wariness_;
      case Going::kGlimpsedWall:
        return std::min(kGlimpsedWallCost / scale_, cost_of_wall(color, tally));
      case Going::kDistantWall:
        return std::min(2 * kDistantWallCost / (1 + scale_), cost_of_wall(color, tally));
      case Going::kCloseWall:
        return cost_of_wall(color, tally);
      case Going::kBumped:
        break;
    }
    return UnmappedPlanner::kBumpCost;
  };
}

// Estimates the ship's size from the ground that it has seen and from where the radar puts its tasks.
void PartialMap::judge_scale(const Observation& seen, const Overlay& overlay) {
  const std::vector<Rect>& areas = mapper_.stations().areas();
  Rect ship = pixels_of(overlay.bounds());
  for (std::size_t i = 0; i < areas.size(); ++i) {
    if (seen.claims[i] != Claim::kRuledOut) ship = ship.hull(areas[i]);
  }
  const int side = std::max(ship.w, ship.h);
  scale_ = std::clamp(side * side / (kUsualSide * kUsualSide), 1, kMostScale);
}

// Wariness rises while the bot stays in one place without working, so that it takes a longer way round. On a
// large ship it falls slowly, or the bot would turn back to the same dead end.
void PartialMap::note_lingering(const PlayView& view) {
  int change = stays_.back().ticks % scale_ == 0 ? -1 : 0;
  for (std::size_t i = 0; i < stays_.size(); ++i) {
    const auto [radius, ticks] = kPatience[i];
    if (view.progress || chebyshev(*view.position - stays_[i].at) > radius) stays_[i] = {*view.position};
    if (++stays_[i].ticks > ticks) change = kWarinessATick;
  }
  wariness_ = view.progress ? 0 : std::clamp(wariness_ + change, 0, kMostWariness);
}

std::vector<int> PartialMap::detours_from(WorldPos from, const Observation& seen, const Terrain& terrain) {
  const std::vector<Rect>& all = mapper_.stations().areas();
  std::vector<int> stations;
  std::vector<Rect> areas;
  for (int station = 0; station < std::ssize(all); ++station) {
    if (seen.claims[station] == Claim::kRuledOut) continue;
    stations.push_back(station);
    areas.push_back(all[station]);
  }
  std::vector<int> detours(all.size(), kUnmeasured);
  const std::vector<int> distances = distance_search_.distances(terrain, from, areas);
  for (std::size_t i = 0; i < stations.size(); ++i)
    detours[stations[i]] = std::max(0, distances[i] - chebyshev(areas[i].clamp(from) - from));
  return detours;
}

// Each measurement searches much of the ship, so they are few. Returns whether it made one.
bool PartialMap::measure(const Observation& seen, int tick, const Terrain& terrain) {
  const std::vector<Rect>& areas = mapper_.stations().areas();
  const auto is_same = [](Claim a, Claim b) { return (a == Claim::kRuledOut) == (b == Claim::kRuledOut); };
  const bool has_changed = !std::ranges::equal(seen.claims, measured_claims_, is_same);
  const bool has_choice = std::ssize(seen.claims) - std::ranges::count(seen.claims, Claim::kRuledOut) > 1;
  if (!has_choice) return false;
  if (has_changed ? tick >= measured_at_ + kLeastPause : tick % kSurveyPeriod == 0 && !seen.play.progress) {
    own_detours_ = detours_from(*seen.play.position, seen, terrain);
    measured_claims_ = seen.claims;
    measured_at_ = tick;
    return true;
  }
  detours_.resize(mapper_.chart().stations.size());
  for (std::size_t station = 0; station < detours_.size(); ++station) {
    if (seen.claims[station] != Claim::kRadar || !detours_[station].empty()) continue;
    WorldPos from = areas[station].center();
    areas[station].for_each([&](WorldPos p) {
      if (terrain.overlay->at(to_cell(p)).source == Evidence::kFootstep) from = p;
    });
    detours_[station] = detours_from(from, seen, terrain);
    detours_[station].resize(
        detours_.size());  // Drops the stations that are only radar guesses, since those move.
    return true;
  }
  return false;
}

// The waypoints are the stations and the bot's own place, and have distances but no edges.
void PartialMap::add_stations(const Observation& seen, WorldPos here, Map& map) {
  const std::vector<Rect>& areas = mapper_.stations().areas();
  map.source.stations.clear();
  map.graph = {};
  map.approaches.clear();
  for (const Rect area : areas) {
    map.source.stations.push_back({"Unnamed station", area});
    map.approaches.push_back({map.graph.add(area.center())});
  }
  const int own_node = map.graph.add(mapped_from_ = here);
  const auto measured = [](const std::vector<int>& detours, std::size_t to) {
    return to < detours.size() ? detours[to] : kUnmeasured;
  };
  const auto between = [&](std::size_t a, std::size_t b) {
    return a < detours_.size() ? measured(detours_[a], b) : kUnmeasured;
  };
  for (std::size_t station = 0; station < areas.size(); ++station) {
    Distances& distances = map.approaches[station].distances;
    distances.assign(map.graph.size(), kNoDistance);
    const auto set = [&](int node, int detour) {
      const int flight = chebyshev(map.graph.point(node) - areas[station].center());
      distances[node] = static_cast<std::uint16_t>(
          std::min(flight + (detour == kUnmeasured ? flight / 2 : detour), int{kNoDistance}));
    };
    for (std::size_t other = 0; other < areas.size(); ++other) {
      if (seen.claims[other] != Claim::kRuledOut)
        set(map.approaches[other].node, std::max(between(station, other), between(other, station)));
    }
    set(own_node, measured(own_detours_, station));
  }
}

void PartialMap::update_map(const Observation& seen, WorldPos here, bool has_measured) {
  bool is_stale =
      has_measured || chebyshev(here - mapped_from_) > kJoinRadius / 2 ||
      !std::ranges::equal(mapper_.stations().areas(), map_->source.stations, {}, {}, &Place::area);
  if (!is_stale && mapped_claims_ != seen.claims) {
    mapped_claims_ = seen.claims;
    is_stale = true;
  }
  const WorldPos home = mapper_.chart().home.value_or(WorldPos{});
  if (!is_stale && home == map_->source.home) return;
  auto map = std::make_shared<Map>(*map_);
  map->source.home = home;
  if (is_stale) add_stations(seen, here, *map);
  map_ = std::move(map);
}

bool PartialMap::update(const Observation& seen, int bumps, int tick, Navigator& navigator) {
  const bool is_new = std::exchange(charts_begun_, mapper_.charts_begun()) != mapper_.charts_begun();
  Overlay& overlay = navigator.overlay();
  if (is_new) {
    navigator.reset();
    overlay = {};
    detours_.clear();
    own_detours_.clear();
  }
  const bool is_placed = seen.screen == Screen::kPlaying && seen.play.position;
  if (is_placed && seen.play.alive) {
    judge_scale(seen, overlay);
    note_lingering(seen.play);
    wariness_ += bumps * (scale_ / 3);
  }
  copy_changes(mapper_, overlay, tick);
  if (is_placed && !seen.play.alive) {
    // The motion model stops a ghost at the grid's edge, so keep that edge beyond the view.
    const CellRect view = cells_of(play::view_from(*seen.play.position));
    for (const Cell corner : {view.origin(), Cell{view.right(), view.bottom()}}) {
      if (!overlay.bounds().contains(corner))
        overlay.record(corner, Occupancy::kUnknown, Evidence::kNone, tick);
    }
  }
  const bool has_measured = is_placed && seen.play.alive && measure(seen, tick, navigator.terrain());
  update_map(seen, is_placed ? *seen.play.position : mapped_from_, has_measured);
  return is_new;
}

}  // namespace crewpilot::among_them
