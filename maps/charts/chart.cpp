#include "maps/charts/chart.h"

namespace crewpilot {
namespace {

constexpr int kLeastShared = 6000;  // Pixels; a third of a screen.
constexpr int kSharedPerConflict = 64;
constexpr int kSameStation = 3;

Rect shifted(Rect area, Offset shift) { return {area.x + shift.x, area.y + shift.y, area.w, area.h}; }

bool conflict(Spot a, Spot b) {
  return kLikeness[b.bright()][a.looks] == Likeness::kConflict ||
         kLikeness[b.dark()][a.looks] == Likeness::kConflict;
}

}  // namespace

bool Chart::cover(Rect area, int slack) {
  if (area.empty() || bounds_.intersection(area) == area) return true;
  Chart larger;
  larger.bounds_ = bounds_.hull(area.grown(slack));
  if (std::max(larger.bounds_.w, larger.bounds_.h) > kMostSide) return false;
  larger.spots_.resize(larger.bounds_.area());
  for (int y = bounds_.y; y < bounds_.bottom(); ++y)
    std::copy_n(spot({bounds_.x, y}), bounds_.w, larger.spot({bounds_.x, y}));
  bounds_ = larger.bounds_;
  spots_ = std::move(larger.spots_);
  return true;
}

CellRecord Chart::ground(Cell c) const {
  Footing footing = Footing::kUntried;
  bool is_clear = false;
  bool is_opaque = false;
  pixels_of(c).for_each([&](WorldPos p) {
    const Spot here = at(p);
    footing = std::max(footing, here.footing);
    is_clear = is_clear || here.clarity > 0;
    is_opaque = is_opaque || here.clarity < 0;
  });
  if (footing == Footing::kWalked) return {Occupancy::kFree, Evidence::kFootstep};
  if (footing == Footing::kBumped) return {Occupancy::kWall, Evidence::kBump};
  if (is_opaque) return {Occupancy::kWall, Evidence::kViewport};
  return is_clear ? CellRecord{Occupancy::kFree, Evidence::kViewport} : CellRecord{};
}

int Chart::seen_pixels() const { return static_cast<int>(std::ranges::count_if(spots_, &Spot::is_seen)); }

bool Chart::agrees_with(const Chart& other, Offset shift) const {
  int shared = 0;
  int conflicts = 0;
  bounds_.intersection(shifted(other.bounds_, shift)).for_each([&](WorldPos p) {
    const Spot own = *spot(p);
    const Spot theirs = *other.spot(p - shift);
    if (!own.is_seen() || !theirs.is_seen()) return;
    ++shared;
    conflicts += conflict(own, theirs) ? 1 : 0;
  });
  return shared >= kLeastShared && conflicts * kSharedPerConflict <= shared;
}

bool Chart::absorb(const Chart& other, Offset shift) {
  if (!cover(shifted(other.bounds_, shift))) return false;
  other.bounds_.for_each([&](WorldPos p) {
    const Spot theirs = *other.spot(p);
    Spot& own = *spot(p + shift);
    if (theirs.is_seen()) {
      if (conflict(own, theirs)) return;
      note_look(own, theirs.bright());
      note_look(own, theirs.dark());
    }
    if (magnitude(theirs.clarity) > magnitude(own.clarity)) own.clarity = theirs.clarity;
    if (own.footing < Footing::kBumped) own.footing = std::max(own.footing, theirs.footing);
  });
  for (const ChartedStation theirs : other.stations) {
    const auto is_same = [&](ChartedStation own) {
      return chebyshev(own.top() - (theirs.top() + shift)) <= kSameStation;
    };
    if (std::ranges::none_of(stations, is_same) && std::ssize(stations) < kMostStations)
      stations.push_back({theirs.middle + shift.x, theirs.least_top + shift.y, theirs.most_top + shift.y});
  }
  return true;
}

}  // namespace crewpilot
