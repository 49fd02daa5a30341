#include "perception/among_them/station_finder.h"

namespace crewpilot::among_them {
namespace {

constexpr std::size_t kMostFixes = 24;
constexpr int kDrift = 8;            // How far from its charted place a station may turn up.
constexpr int kEstimateRadius = 24;  // From this near a fix, the station's icon would show.
constexpr int kMostIdleFrames = 2 * kTicksPerSecond;
constexpr int kLeastSize = 4;
constexpr int kUsualSize = 16;
constexpr int kMostSize = 64;  // From any further, the icon would be off the screen.
constexpr int kMostOutsideFrames = 3 * kTicksPerSecond;

// From the middle of a station's top row to the corner of its icon, and to the middle of that.
constexpr Offset kToCorner = play::icon_corner({}, 0) - WorldPos{};
constexpr Offset kToIcon{0, kToCorner.y + kSpriteSize / 2};

Rect area_of(ChartedStation station, int size) {
  return {station.middle - size / 2, station.most_top, size, size - (station.most_top - station.least_top)};
}

}  // namespace

void StationFinder::read_icons(const Scene& scene, std::vector<ChartedStation>& charted, PlayView& view) {
  for (const Piece& piece : scene.pieces) {
    if (piece.kind != Piece::Kind::kIcon || !piece.certain) continue;
    const WorldPos top = to_world(piece.corner, play::camera_for(viewer_)) - kToCorner;
    const ChartedStation shown{top.x, top.y - 1, top.y + 1};
    auto index = static_cast<int>(charted.size());
    for (int i = 0, nearest = kDrift; i < std::ssize(charted); ++i) {
      const int gap = chebyshev(charted[i].top() - top);
      if (gap < nearest && std::ranges::count(view.icons, i) == 0)
        std::tie(index, nearest) = std::pair{i, gap};
    }
    if (index == Chart::kMostStations) continue;
    if (index == std::ssize(charted)) charted.push_back(shown);
    ChartedStation& station = charted[index];
    station.least_top = std::max(station.least_top, shown.least_top);
    station.most_top = std::min(station.most_top, shown.most_top);
    if (station.middle != shown.middle || station.least_top > station.most_top) station = shown;
    view.icons.push_back(index);
    for (Triangulation& fix : fixes_) fix.rule_out(Rect::around(top + kToIcon, kDrift));
  }
}

void StationFinder::follow_dots(const Bearings& bearings, const std::vector<ChartedStation>& charted,
                                const PlayView& view) {
  for (Triangulation& fix : fixes_) fix.narrow(bearings);
  for (const Offset bearing : view.radar) {
    const ScreenPos dot = play::dot_at(bearing);
    ScreenMask alone;
    alone.set(dot);
    const Bearings one_dot(viewer_, alone);
    bool is_explained = false;
    for (std::size_t i = 0; i < charted.size() && !is_explained; ++i) {
      is_explained = by_icon_[i] == Claim::kIcon &&
                     one_dot.allows(Rect::around(charted[i].top() + kToIcon, 0)) == Bearings::Answer::kDot;
    }
    if (is_explained ||
        std::ranges::any_of(fixes_, [&](const Triangulation& fix) { return fix.explains(one_dot); }))
      continue;
    const auto spare = std::ranges::find(fixes_, false, &Triangulation::is_live);
    if (spare != fixes_.end()) {
      *spare = Triangulation(viewer_, dot);
    } else if (fixes_.size() < kMostFixes) {
      fixes_.emplace_back(viewer_, dot);
    }
  }
}

// Adjusts the assumed size of a station. If the bot stands inside one and no task starts, stations are
// smaller. If it stays just outside one for long, they may be larger, with floor only in the part left out.
void StationFinder::try_size(const std::vector<ChartedStation>& charted, const PlayView& view) {
  const auto is_inside = [&](int size) {
    return std::ranges::any_of(view.icons,
                               [&](int i) { return area_of(charted[i], size).contains(viewer_); });
  };
  if (view.progress) sizes_tried_ = 0;
  if (view.progress || view.icons.empty()) outside_frames_ = 0;
  idle_frames_ = is_inside(size_) && !view.progress ? idle_frames_ + 1 : 0;
  if (idle_frames_ >= kMostIdleFrames) {
    idle_frames_ = outside_frames_ = 0;
    size_ = size_ > kUsualSize ? size_ - kUsualSize : size_ > kLeastSize ? size_ / 2 : kUsualSize;
  } else if (!is_inside(size_) && is_inside(kMostSize) &&
             ++outside_frames_ > kMostOutsideFrames * (1 + sizes_tried_)) {
    outside_frames_ = 0;
    ++sizes_tried_;
    while (!is_inside(size_)) size_ = std::min(2 * size_, size_ + kUsualSize);
  }
}

void StationFinder::list(const std::vector<ChartedStation>& charted) {
  areas_.clear();
  for (const ChartedStation station : charted) areas_.push_back(area_of(station, size_));
  for (const Triangulation& fix : fixes_)
    areas_.push_back(Rect::around(fix.estimate() - kToIcon + Offset{0, kUsualSize / 2}, kEstimateRadius));
  claims_.assign(areas_.size(), Claim::kRuledOut);
}

void StationFinder::update(const Scene& scene, const ScreenMask& hud, std::vector<ChartedStation>& charted,
                           PlayView& view) {
  if (std::exchange(viewer_, *view.position) != *view.position) {
    idle_frames_ = 0;
    ScreenMask dots;
    for (const Offset bearing : view.radar) dots.set(play::dot_at(bearing));
    const Bearings sure_dots(viewer_, dots);
    for (Triangulation& fix : fixes_) fix.confirm(sure_dots);
  }
  read_icons(scene, charted, view);
  has_radar_ = has_radar_ || std::ranges::any_of(fixes_, &Triangulation::is_confirmed);
  const Bearings bearings(viewer_, hud);
  by_icon_.resize(charted.size(), Claim::kUnknown);
  for (int i = 0; i < std::ssize(charted); ++i) {
    const Bearings::Answer answer = bearings.allows(Rect::around(charted[i].top() + kToIcon, 0));
    if (std::ranges::count(view.icons, i) != 0) {
      by_icon_[i] = Claim::kIcon;
    } else if (answer == Bearings::Answer::kOnScreen || (answer == Bearings::Answer::kNo && has_radar_)) {
      by_icon_[i] = Claim::kRuledOut;
    }
  }
  follow_dots(bearings, charted, view);

  list(charted);
  std::ranges::copy(by_icon_, claims_.begin());
  // A fix that passes through a charted station is taken to be the nearest such, until that is
  // ruled out.
  for (std::size_t fix = 0; fix < fixes_.size(); ++fix) {
    if (!fixes_[fix].is_confirmed()) continue;
    std::size_t best = charted.size() + fix;
    for (std::size_t i = 0; i < charted.size(); ++i) {
      const WorldPos icon = charted[i].top() + kToIcon;
      const bool is_nearer = best >= charted.size() ||
                             chebyshev(icon - viewer_) < chebyshev(charted[best].top() + kToIcon - viewer_);
      if (is_nearer && bearings.allows(Rect::around(icon, 0)) != Bearings::Answer::kNo &&
          fixes_[fix].allows(icon))
        best = i;
    }
    claims_[best] = std::max(claims_[best], Claim::kRadar);
  }
  try_size(charted, view);
}

}  // namespace crewpilot::among_them
