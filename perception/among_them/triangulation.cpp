#include "perception/among_them/triangulation.h"

#include "game/among_them/layout.h"
#include "maps/grid.h"

namespace crewpilot::among_them {
namespace {

constexpr int kLast = kScreenSize - 1;
constexpr int kLeastSide = 4;
constexpr int kSidesAway = 64;  // A larger square is split if it is nearer than this many of its sides.
constexpr int kSlack = 2;       // For bobbing, and a position that is a little off.
constexpr int kSteadiness = 12;
constexpr Offset kToMiddle{kSpriteSize / 2, kSpriteSize / 2};

// Clockwise from the top left corner.
int place_of(ScreenPos dot) {
  if (dot.y == 0) return dot.x;
  if (dot.x == kLast) return kLast + dot.y;
  return dot.y == kLast ? 3 * kLast - dot.x : 4 * kLast - dot.y;
}

bool is_too_coarse(Rect square, WorldPos viewer) {
  return square.w > kLeastSide && square.w * kSidesAway > chebyshev(square.center() - viewer);
}

// Appends the parts of `square` that could have given a dot.
void subdivide(const Bearings& bearings, Rect square, std::vector<Rect>& squares) {
  const Bearings::Answer answer = bearings.allows(square);
  if (!is_too_coarse(square, bearings.viewer())) {
    if (answer == Bearings::Answer::kDot) squares.push_back(square);
  } else if (answer == Bearings::Answer::kDot || answer == Bearings::Answer::kAtTheEdge) {
    const int half = square.w / 2;
    for (int i = 0; i < 4; ++i)
      subdivide(bearings, {square.x + i % 2 * half, square.y + i / 2 * half, half, half}, squares);
  }
}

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

Triangulation::Triangulation(WorldPos viewer, ScreenPos dot) : estimate_(viewer) {
  ScreenMask alone;
  alone.set(dot);
  const Bearings bearings(viewer, alone);
  subdivide(bearings,
            {viewer.x - kMaxWorldSize, viewer.y - kMaxWorldSize, 2 * kMaxWorldSize, 2 * kMaxWorldSize},
            squares_);
  std::ranges::stable_sort(squares_, {}, [&](Rect square) { return chebyshev(square.center() - viewer); });
  narrow(bearings);
}

void Triangulation::narrow(const Bearings& bearings) {
  std::vector<Rect> kept;
  kept.reserve(squares_.size());
  for (const Rect square : squares_) {
    if (is_too_coarse(square, bearings.viewer())) {
      subdivide(bearings, square, kept);
      continue;
    }
    const Bearings::Answer answer = bearings.allows(square);
    if (answer == Bearings::Answer::kDot || answer == Bearings::Answer::kAtTheEdge) kept.push_back(square);
  }
  squares_ = std::move(kept);
  if (squares_.empty()) return;
  const WorldPos likely = squares_[squares_.size() * 2 / 5].center();
  const int range = chebyshev(likely - bearings.viewer());
  if (chebyshev(likely - estimate_) > kSteadiness + range / 8) estimate_ = likely;
}

void Triangulation::rule_out(Rect area) {
  std::erase_if(squares_, [&](Rect square) { return area.contains(square.origin()); });
}

void Triangulation::confirm(const Bearings& sure_dots) {
  if (confirmations_ < kConfirmations && explains(sure_dots)) ++confirmations_;
}

bool Triangulation::explains(const Bearings& one_dot) const {
  return std::ranges::any_of(squares_,
                             [&](Rect square) { return one_dot.allows(square) == Bearings::Answer::kDot; });
}

bool Triangulation::allows(WorldPos icon) const {
  return std::ranges::any_of(squares_, [&](Rect square) { return square.contains(icon); });
}

}  // namespace crewpilot::among_them
