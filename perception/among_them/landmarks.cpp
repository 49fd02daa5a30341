#include "perception/among_them/landmarks.h"

#include <climits>

#include "base/random.h"

namespace crewpilot::among_them {
namespace {

constexpr std::array<Offset, 2> kAxes = {{{1, 0}, {0, 1}}};
constexpr int kMostEdges = 160;  // On each axis.
constexpr int kLeastEdges = 20;  // On each axis, to search a whole chart by.
constexpr int kPlainSpacing = 16;
constexpr int kConflictCost = 3;  // A broken seam costs 1.
constexpr int kClearlyBetter = 3;

// The edge of a shadow runs along a ray from the viewer, so its straight pieces are as long as the ray's
// slope makes them. It moves with the viewer, and must not be taken for ground.
bool may_be_shadow_edge(const Picture& picture, ScreenPos p, int axis) {
  const Offset across = kAxes[axis];
  const Offset along = kAxes[1 - axis];
  const Offset out = p - play::kViewer;
  const int longest =
      magnitude(axis == 0 ? out.y : out.x) / std::max(1, magnitude(axis == 0 ? out.x : out.y) - 2);
  int length = 1;
  for (const int way : {-1, 1}) {
    for (ScreenPos q = p + along * way; length <= longest + 2 && kScreen.contains(q); q = q + along * way) {
      if (picture.at(q) != picture.at(p) || picture.at(q + across) != picture.at(p + across)) break;
      ++length;
    }
  }
  return length <= longest + 2;
}

Likeness likeness_at(const Spot* camera, int stride, ScreenPos p, Color color) {
  return kLikeness[color][camera[p.y * stride + p.x].looks];
}

}  // namespace

void Landmarks::choose_along(int axis, const Picture& picture, const ScreenMask& edges) {
  const int stride = edges.count() / kMostEdges + 1;
  seams_[axis].clear();
  edges_[axis] = 0;
  for (int y = 0, wait = 0; y < kScreenSize; ++y) {
    for_each_bit(edges.rows[y], [&](int x) {
      if (--wait > 0) return;
      wait = stride;
      const ScreenPos p{x, y};
      const Color a = picture.at(p);
      const Color b = picture.at(p + kAxes[axis]);
      if (kShadowOf[a] == b || kShadowOf[b] == a) {
        if (may_be_shadow_edge(picture, p, axis)) return;
        seams_[axis].push_back({p, {a, b}});
      }
      ++edges_[axis];
      probes_.push_back({p, a});
      probes_.push_back({p + kAxes[axis], b});
    });
  }
}

void Landmarks::choose(const Picture& picture, const ScreenMask& skip) {
  probes_.clear();
  std::array<ScreenMask, 2> edges;
  for (int y = 0; y + 1 < kScreenSize; ++y) {
    const RowBits bare = ~skip.rows[y];
    edges[0].rows[y] = differing(picture.row(y), picture.row(y) + 1) & bare & bare >> 1;
    edges[1].rows[y] = differing(picture.row(y), picture.row(y + 1)) & bare & ~skip.rows[y + 1];
  }
  for (const int axis : {0, 1}) choose_along(axis, picture, edges[axis]);
  // A sparse grid of probes tells one plain floor from another.
  for (int y = kPlainSpacing / 2; y < kScreenSize; y += kPlainSpacing) {
    for (int x = kPlainSpacing / 2; x < kScreenSize; x += kPlainSpacing) {
      if (!skip.at({x, y})) probes_.push_back({{x, y}, picture.at({x, y})});
    }
  }
  Random(1).shuffle(probes_);  // So that a wrong position fails early.
}

int Landmarks::broken_seams(int axis, const Chart& chart, WorldPos viewer) const {
  const Spot* camera = chart.spot(play::camera_for(viewer));
  return static_cast<int>(std::ranges::count_if(seams_[axis], [&](const Seam& seam) {
    const auto is_same = [&](int side) {
      return likeness_at(camera, chart.bounds().w, seam.first + kAxes[axis] * side, seam.colors[side]) ==
             Likeness::kSame;
    };
    const Spot* first = camera + seam.first.y * chart.bounds().w + seam.first.x;
    return !is_same(0) || !is_same(1) || first->looks == first[axis == 0 ? 1 : chart.bounds().w].looks;
  }));
}

// It stops counting beyond `most`.
int Landmarks::conflicts_at(const Chart& chart, WorldPos viewer, int most) const {
  const Spot* camera = chart.spot(play::camera_for(viewer));
  int conflicts = 0;
  for (const Probe probe : probes_) {
    conflicts += likeness_at(camera, chart.bounds().w, probe.at, probe.color) == Likeness::kConflict ? 1 : 0;
    if (conflicts > most) break;
  }
  return conflicts;
}

// A seam is scored only against shifts across it. Shifts along it would follow the moving shadows.
Landmarks::Match Landmarks::best_near(const Chart& chart, WorldPos guess, int reach) const {
  std::array<std::array<int, 2 * kMostReach + 1>, 2> seam_costs{};
  for (const int axis : {0, 1}) {
    for (int d = -reach; d <= reach; ++d)
      seam_costs[axis][d + reach] = broken_seams(axis, chart, guess + kAxes[axis] * d);
  }
  Match best{guess};
  int least = INT_MAX / 2;
  int runner_up = INT_MAX / 2;
  const auto weigh = [&](Offset d) {
    const int fixed = seam_costs[0][d.x + reach] + seam_costs[1][d.y + reach];
    const int most = (least + kClearlyBetter - fixed) / kConflictCost;
    const int cost = fixed + kConflictCost * conflicts_at(chart, guess + d, most);
    // A coordinate moves away from the guess only for a clearly lower cost.
    const Offset held = best.position - guess;
    const int departures =
        magnitude(sign(d.x)) + magnitude(sign(d.y)) - magnitude(sign(held.x)) - magnitude(sign(held.y));
    const bool is_better =
        cost + std::max(0, departures) * (kClearlyBetter - 1) < least || (cost == least && departures < 0);
    runner_up = std::min(runner_up, is_better ? least : cost);
    if (is_better) std::tie(best.position, least) = std::pair{guess + d, cost};
  };
  weigh({});
  for (int ring = 1; ring <= reach; ++ring) {
    for (int i = 0; i < 2 * ring; ++i) {
      const int along = i % 2 == 0 ? -i / 2 : (i + 1) / 2;
      for (const Offset d : {Offset{ring, along}, {-along, ring}, {-ring, -along}, {along, -ring}}) weigh(d);
    }
  }
  best.unique = runner_up >= least + kClearlyBetter;
  const Spot* camera = chart.spot(play::camera_for(best.position));
  for (const Probe probe : probes_) {
    const Likeness like = likeness_at(camera, chart.bounds().w, probe.at, probe.color);
    best.known += like != Likeness::kUnseen ? 1 : 0;
    best.conflicts += like == Likeness::kConflict ? 1 : 0;
  }
  return best;
}

// Three landmarks in four must be known, and next to none conflict. It gives up as soon as that is unlikely.
bool Landmarks::passes(const Chart& chart, WorldPos viewer) const {
  const Spot* camera = chart.spot(play::camera_for(viewer));
  int conflicts = 0;
  int unseen = 0;
  for (int tried = 0; tried < size(); ++tried) {
    const Likeness like = likeness_at(camera, chart.bounds().w, probes_[tried].at, probes_[tried].color);
    if (like == Likeness::kConflict && ++conflicts > 2 + tried / 48) return false;
    if (like == Likeness::kUnseen && ++unseen > 8 + tried / 4) return false;
  }
  return true;
}

std::optional<WorldPos> Landmarks::find(const Chart& chart) const {
  if (std::ranges::min(edges_) < kLeastEdges) return std::nullopt;
  const Rect bounds = chart.bounds();
  const Rect viewers{bounds.x + play::kViewer.x, bounds.y + play::kViewer.y, bounds.w - kScreenSize,
                     bounds.h - kScreenSize};
  WorldPos best;
  int least = INT_MAX / 2;
  int runner_up = INT_MAX / 2;
  viewers.for_each([&](WorldPos p) {
    const Spot spot = *chart.spot(p);
    if ((spot.clarity <= 0 && !spot.is_seen()) || spot.clarity < 0 || !passes(chart, p)) return;
    const int cost = kConflictCost * conflicts_at(chart, p, size()) + broken_seams(0, chart, p) +
                     broken_seams(1, chart, p);
    runner_up = std::min(runner_up, std::max(cost, least));
    if (cost < least) std::tie(best, least) = std::pair{p, cost};
  });
  const bool is_good = least <= (edges_[0] + edges_[1]) / 3;
  return is_good && runner_up >= least + 2 * kClearlyBetter ? std::optional(best) : std::nullopt;
}

// Searches `chart` for a few screens of `other`, taken from places where its bot walked.
std::optional<Offset> align(const Chart& chart, const Chart& other) {
  constexpr std::size_t kMostScreens = 8;
  std::vector<WorldPos> walked;
  other.bounds().for_each([&](WorldPos p) {
    if (other.spot(p)->footing == Footing::kWalked) walked.push_back(p);
  });
  Random(1).shuffle(walked);
  if (other.home) walked.insert(walked.begin(), *other.home);
  walked.resize(std::min(walked.size(), kMostScreens));

  Landmarks landmarks;
  for (const WorldPos viewer : walked) {
    Picture picture;
    ScreenMask unseen;
    kScreen.for_each([&](ScreenPos p) {
      const Spot spot = other.at(to_world(p, play::camera_for(viewer)));
      picture.put(p, spot.bright());
      if (!spot.is_seen()) unseen.set(p);
    });
    landmarks.choose(picture, unseen);
    const std::optional<WorldPos> found = landmarks.find(chart);
    if (found && chart.agrees_with(other, *found - viewer)) return *found - viewer;
  }
  return std::nullopt;
}

void file_chart(Chart chart, Atlas& atlas) {
  std::erase_if(atlas, [&](const Chart& older) {
    const std::optional<Offset> shift = align(older, chart);
    return shift && chart.absorb(older, *shift * -1);
  });
  atlas.insert(atlas.begin(), std::move(chart));
  trim(atlas);
}

}  // namespace crewpilot::among_them
