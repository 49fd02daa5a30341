#include "perception/among_them/task_tracker.h"

#include <tuple>

namespace crewpilot::among_them {
namespace {

// Icons bob together by -1, 0 or 1, and their dots move with them. A set of bobs is a mask.
using play::kBobs;
constexpr unsigned kAnyBob = 7;
constexpr ScreenPos kNoDot{-1, -1};
constexpr unsigned bit_of(int bob) { return 1U << (bob + 1); }

// How far off a predicted position may be.
constexpr int kDriftMargin = 16;

}  // namespace

void TaskTracker::reset() {
  claims_.assign(map_.stations.size(), Claim::kUnknown);
  has_radar_ = false;
  likely_.clear();
}

void TaskTracker::rule_out_all() {
  std::ranges::fill(claims_, Claim::kRuledOut);
  likely_.clear();
}

ScreenPos TaskTracker::icon_on_screen(int station, WorldPos viewer, int bob) const {
  return to_screen(play::icon_corner(map_.stations[station].area, bob), play::camera_for(viewer));
}

bool TaskTracker::icon_is_absent(const Picture& picture, const ScreenMask& hud, const PlayView& view,
                                 ScreenPos corner) const {
  const ScreenRect box = play::sprite_box(corner);
  if (!view.exact) return box.grown(kDriftMargin).intersection(kScreen) == box.grown(kDriftMargin);
  // Only the HUD, and another icon or its bar, can hide an icon.
  const auto under_other_icon = [&](ScreenPos p) {
    return std::ranges::any_of(view.icons, [&](int other) {
      return play::sprite_box(icon_on_screen(other, *view.position, 0)).grown(2).contains(p);
    });
  };
  return !box.intersection(kScreen).all_of([&](ScreenPos p) {
    const Color color = map_.art.task_icon.at(p - corner);
    return color == kClear || picture.at(p) == color || hud.at(p) || under_other_icon(p);
  });
}

bool TaskTracker::points_at(const Candidate& candidate, ScreenPos dot, unsigned bobs) {
  return std::ranges::any_of(
      kBobs, [&](int bob) { return (bobs & bit_of(bob)) != 0 && candidate.dots[bob + 1] == dot; });
}

void TaskTracker::find_candidates(WorldPos viewer, bool all) {
  candidates_.clear();
  for (int station = 0; station < std::ssize(claims_); ++station) {
    if (!all && claims_[station] == Claim::kRuledOut) continue;
    Candidate& candidate = candidates_.emplace_back(Candidate{station, {}});
    for (const int bob : kBobs)
      candidate.dots[bob + 1] = play::dot_for(map_.stations[station].area, viewer, bob).value_or(kNoDot);
  }
}

unsigned TaskTracker::possible_bobs(std::span<const ScreenPos> dots) const {
  unsigned bobs = kAnyBob;
  for (const ScreenPos dot : dots) {
    unsigned giving = 0;
    for (const Candidate& candidate : candidates_) {
      for (const int bob : kBobs) giving |= candidate.dots[bob + 1] == dot ? bit_of(bob) : 0;
    }
    bobs &= giving;
  }
  return bobs;
}

// A dot that nothing explains means that some station was ruled out wrongly.
void TaskTracker::reopen(WorldPos viewer, std::span<const ScreenPos> dots) {
  find_candidates(viewer, true);
  for (const ScreenPos dot : dots) {
    const auto explains = [&](const Candidate& candidate) {
      return claims_[candidate.station] != Claim::kRuledOut && points_at(candidate, dot, kAnyBob);
    };
    if (std::ranges::any_of(candidates_, explains)) continue;
    for (const Candidate& candidate : candidates_) {
      if (points_at(candidate, dot, kAnyBob)) claims_[candidate.station] = Claim::kUnknown;
    }
  }
}

void TaskTracker::update(const Picture& picture, const ScreenMask& hud, const PlayView& view,
                         std::span<const ScreenPos> dots) {
  const WorldPos viewer = *view.position;
  for (const int station : view.icons) claims_[station] = Claim::kIcon;
  find_candidates(viewer, false);
  unsigned bobs = view.exact ? possible_bobs(dots) : kAnyBob;
  if (bobs == 0) {
    bobs = kAnyBob;
    reopen(viewer, dots);
  } else if (view.exact && !dots.empty()) {
    has_radar_ = true;
  }

  for (const Candidate& candidate : candidates_) {
    const auto is_absent = [&](int bob) {
      const ScreenPos dot = candidate.dots[bob + 1];
      if (dot == kNoDot)
        return icon_is_absent(picture, hud, view, icon_on_screen(candidate.station, viewer, bob));
      // The HUD's pixels include every one that could be a dot, or hide one.
      return view.exact && has_radar_ && ((bobs & bit_of(bob)) == 0 || !hud.at(dot));
    };
    if (std::ranges::count(view.icons, candidate.station) == 0 && std::ranges::all_of(kBobs, is_absent)) {
      claims_[candidate.station] = Claim::kRuledOut;
    }
  }

  likely_.clear();
  if (!view.exact || std::ranges::count(claims_, Claim::kUnknown) == 0) return;
  for (const ScreenPos dot : dots) {
    const auto explains = [&](const Candidate& candidate) {
      return claims_[candidate.station] != Claim::kRuledOut && points_at(candidate, dot, bobs);
    };
    const auto count = std::ranges::count_if(candidates_, explains);
    if (count == 0) continue;
    const int station =
        std::ranges::min(candidates_, {}, [&](const Candidate& candidate) {
          const int distance = chebyshev(map_.stations[candidate.station].area.center() - viewer);
          return std::tuple{!explains(candidate), claims_[candidate.station] == Claim::kUnknown, distance};
        }).station;
    if (count == 1) claims_[station] = std::max(claims_[station], Claim::kRadar);
    if (claims_[station] == Claim::kUnknown) likely_.push_back(station);
  }
}

}  // namespace crewpilot::among_them
