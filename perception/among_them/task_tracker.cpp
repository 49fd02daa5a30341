#include "perception/among_them/task_tracker.h"

namespace crewpilot::among_them {
namespace {

// Icons bob together by -1, 0 or 1, and their dots move with them. A set of bobs is a mask.
using play::kBobs;
constexpr unsigned kAnyBob = 7;
constexpr unsigned bit_of(int bob) { return 1U << (bob + 1); }

// How far off a predicted position may be.
constexpr int kDriftMargin = 16;

}  // namespace

void TaskTracker::reset() {
  claims_.assign(map_.stations.size(), Claim::kUnknown);
  has_radar_ = false;
}

void TaskTracker::rule_out_all() { std::ranges::fill(claims_, Claim::kRuledOut); }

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
  bool absent = false;
  box.intersection(kScreen).for_each([&](ScreenPos p) {
    if (absent) return;
    const Color color = map_.art.task_icon.at(p - corner);
    absent = color != kClear && picture.at(p) != color && !hud.at(p) && !under_other_icon(p);
  });
  return absent;
}

std::vector<int> TaskTracker::stations_behind(ScreenPos dot, WorldPos viewer, unsigned bobs, bool all) const {
  std::vector<int> found;
  for (int station = 0; station < std::ssize(claims_); ++station) {
    if (!all && claims_[station] == Claim::kRuledOut) continue;
    const bool points_there = std::ranges::any_of(kBobs, [&](int bob) {
      return (bobs & bit_of(bob)) != 0 && play::dot_for(map_.stations[station].area, viewer, bob) == dot;
    });
    if (points_there) found.push_back(station);
  }
  return found;
}

unsigned TaskTracker::possible_bobs(const PlayView& view) const {
  unsigned bobs = 0;
  for (const int bob : kBobs) {
    ScreenMask predicted;
    for (int station = 0; station < std::ssize(claims_); ++station) {
      if (claims_[station] == Claim::kRuledOut) continue;
      if (const auto dot = play::dot_for(map_.stations[station].area, *view.position, bob))
        predicted.set(*dot);
    }
    if (std::ranges::all_of(view.radar, [&](ScreenPos dot) { return predicted.at(dot); }))
      bobs |= bit_of(bob);
  }
  return bobs;
}

void TaskTracker::update(const Picture& picture, const ScreenMask& hud, const PlayView& view) {
  const WorldPos viewer = *view.position;
  unsigned bobs = view.exact ? possible_bobs(view) : kAnyBob;
  if (bobs == 0) {
    // A dot that nothing explains: some station was ruled out wrongly.
    bobs = kAnyBob;
    for (const ScreenPos dot : view.radar) {
      if (!stations_behind(dot, viewer, bobs, false).empty()) continue;
      for (const int station : stations_behind(dot, viewer, bobs, true)) claims_[station] = Claim::kUnknown;
    }
  } else if (view.exact && !view.radar.empty()) {
    has_radar_ = true;
  }

  for (int station = 0; station < std::ssize(claims_); ++station) {
    const auto is_absent = [&](int bob) {
      const ScreenPos icon = icon_on_screen(station, viewer, bob);
      if (play::touches_screen(icon)) return icon_is_absent(picture, hud, view, icon);
      // The HUD's pixels include every one that could be a dot, or hide one.
      return view.exact && has_radar_ && ((bobs & bit_of(bob)) == 0 || !hud.at(play::radar_dot(icon)));
    };
    if (std::ranges::count(view.icons, station) != 0) {
      claims_[station] = Claim::kIcon;
    } else if (claims_[station] != Claim::kRuledOut && std::ranges::all_of(kBobs, is_absent)) {
      claims_[station] = Claim::kRuledOut;
    }
  }

  if (!view.exact || std::ranges::count(claims_, Claim::kUnknown) == 0) return;
  for (const ScreenPos dot : view.radar) {
    const std::vector<int> stations = stations_behind(dot, viewer, bobs, false);
    if (stations.size() == 1) claims_[stations[0]] = std::max(claims_[stations[0]], Claim::kRadar);
  }
}

}  // namespace crewpilot::among_them
