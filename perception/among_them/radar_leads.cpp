#include "perception/among_them/radar_leads.h"

#include "game/among_them/layout.h"

namespace crewpilot::among_them {
namespace {

constexpr int kLast = kScreenSize - 1;
constexpr int kSquare = 4;
constexpr int kRange = 1024;  // An icon beyond this is followed by one lead after another.
constexpr int kSlack = 2;     // For bobbing, and a position that is a little off.
constexpr int kSteadiness = 12;
constexpr Offset kToMiddle{kSpriteSize / 2, kSpriteSize / 2};

// Clockwise from the top left corner.
int place_of(ScreenPos dot) {
  if (dot.y == 0) return dot.x;
  if (dot.x == kLast) return kLast + dot.y;
  return dot.y == kLast ? 3 * kLast - dot.x : 4 * kLast - dot.y;
}

Rect square_at(WorldPos corner) { return {corner.x, corner.y, kSquare, kSquare}; }

}  // namespace

Bearings::Bearings(WorldPos viewer, const ScreenMask& marked) : viewer_(viewer) {
  for (int y = 0; y < kScreenSize; ++y) {
    const RowBits rim = y == 0 || y == kLast ? ~RowBits{0} : RowBits{1} << kLast | 1;
    for_each_bit(marked.rows[y] & rim, [&](int x) { before_[place_of({x, y}) + 1] = 1; });
  }
  for (int place = 0; place < kAround; ++place) before_[place + 1] += before_[place];
}

Bearings::Answer Bearings::allows(Rect area) const {
  area = area.grown(kSlack);
  const Rect view = play::view_from(viewer_);
  if (view.grown(-kSpriteSize).intersection(area) == area) return Answer::kOnScreen;
  if (!view.grown(kToMiddle.x).intersection(area).empty()) return Answer::kAtTheEdge;
  std::array<int, 4> places{};
  for (int i = 0; i < 4; ++i) {
    const WorldPos corner = area.origin() + Offset{i % 2 * (area.w - 1), i / 2 * (area.h - 1)};
    places[i] = place_of(play::radar_dot(to_screen(corner - kToMiddle, view.origin())));
  }
  // Its dots span less than half of the way round, so a longer span is one across the start.
  const bool wraps = std::ranges::max(places) - std::ranges::min(places) > kAround / 2;
  for (int& place : places) place += wraps && place < kAround / 2 ? kAround : 0;
  const auto [first, last] = std::ranges::minmax(places);
  const int marked =
      before_[std::min(last + 1, int{kAround})] - before_[first] + (wraps ? before_[last + 1 - kAround] : 0);
  return marked > 0 ? Answer::kDot : Answer::kNo;
}

Lead::Lead(WorldPos viewer, ScreenPos dot) : estimate_(viewer) {
  ScreenMask alone;
  alone.set(dot);
  const Bearings bearings(viewer, alone);
  sow(bearings, {viewer.x - kRange, viewer.y - kRange, 2 * kRange, 2 * kRange});
  std::ranges::stable_sort(squares_, {}, [&](WorldPos p) { return chebyshev(p - viewer); });
  narrow(bearings);
}

void Lead::sow(const Bearings& bearings, Rect area) {
  const Bearings::Answer answer = bearings.allows(area);
  if (area.w == kSquare) {
    if (answer == Bearings::Answer::kDot) squares_.push_back(area.origin());
  } else if (answer == Bearings::Answer::kDot || answer == Bearings::Answer::kAtTheEdge) {
    const int half = area.w / 2;
    for (int i = 0; i < 4; ++i) sow(bearings, {area.x + i % 2 * half, area.y + i / 2 * half, half, half});
  }
}

void Lead::narrow(const Bearings& bearings) {
  std::erase_if(squares_, [&](WorldPos corner) {
    const Bearings::Answer answer = bearings.allows(square_at(corner));
    return answer == Bearings::Answer::kNo || answer == Bearings::Answer::kOnScreen;
  });
  if (squares_.empty()) return;
  const WorldPos likely = square_at(squares_[squares_.size() / 4]).center();
  const int range = chebyshev(likely - bearings.viewer());
  if (chebyshev(likely - estimate_) > kSteadiness + range / 8) estimate_ = likely;
}

void Lead::rule_out(Rect area) {
  std::erase_if(squares_, [&](WorldPos corner) { return area.contains(corner); });
}

void Lead::confirm(const Bearings& sure_dots) {
  if (confirmations_ < kConfirmations && explains(sure_dots)) ++confirmations_;
}

bool Lead::explains(const Bearings& one_dot) const {
  return std::ranges::any_of(
      squares_, [&](WorldPos corner) { return one_dot.allows(square_at(corner)) == Bearings::Answer::kDot; });
}

bool Lead::allows(WorldPos icon) const {
  return std::ranges::any_of(squares_, [&](WorldPos corner) { return square_at(corner).contains(icon); });
}

}  // namespace crewpilot::among_them
