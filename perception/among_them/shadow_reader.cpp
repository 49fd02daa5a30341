#include "perception/among_them/shadow_reader.h"

#include <numeric>

#include "game/among_them/layout.h"

namespace crewpilot::among_them {
namespace {

// Weights are log odds, in sixths of a doubling.
constexpr int kProof = 48;
constexpr int kBright = 10;  // It is lit, or else a wall.
constexpr int kDarkest = -10;
constexpr int kEnoughShadow = 20;  // Percent of one colour's pixels.
constexpr int kLeastDark = 6;
constexpr int kEnoughDarkness = -20;  // Beyond a cut, to believe in a wall there.
constexpr std::size_t kWallDepth = 3;
constexpr std::size_t kSureShadow = 3;
constexpr int kSureLight = 4;
constexpr int kSpotsPerProof = 64;  // One in this many of a bright wall's pixels has shown amid shadow.
constexpr int kEnoughBlack = 24;    // Pixels walked.
constexpr int kEnoughBumps = 3;
constexpr int kProofCount = 4;  // A pixel that is proved lit counts as this many of its colour.

bool is_shadow_color(int color) {
  constexpr unsigned kShadows = [] {
    unsigned set = 0;
    for (const Color shadow : kShadowOf) set |= 1U << shadow;
    return set;
  }();
  return (kShadows >> color & 1) != 0;
}

// Six times the binary logarithm, roughly. Integer arithmetic gives the same result on every machine.
int log_of(std::int64_t value) {
  const int doublings = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(value))) - 1;
  return 6 * doublings + static_cast<int>((6 * value >> doublings) - 6);
}

void mark(ScreenMask& mask, int index) {
  mask.rows[index / kScreenSize] |= RowBits{1} << index % kScreenSize;
}

}  // namespace

// The pixels that the game samples on the ray to each pixel of the screen's edge.
const std::vector<ShadowReader::Ray>& ShadowReader::rays() {
  static const std::vector<Ray> all = [] {
    std::vector<Ray> made;
    kScreen.for_each([&](ScreenPos end) {
      if (kScreen.grown(-1).contains(end)) return;
      const Offset d = end - play::kViewer;
      Ray& ray = made.emplace_back();
      for (int k = 1, n = chebyshev(d); k <= n; ++k) {
        const ScreenPos p = play::kViewer + Offset{d.x * k / n, d.y * k / n};
        ray.push_back(static_cast<std::uint16_t>(p.y * kScreenSize + p.x));
      }
    });
    return made;
  }();
  return all;
}

void ShadowReader::weigh_colors() {
  const auto total = [](const Counts& counts) { return std::reduce(counts.begin(), counts.end(), 0); };
  const std::int64_t all_lit = total(lit_) + 4000;
  const std::int64_t all_beyond = total(beyond_) + 4000;
  const int all_cuts = total(at_cuts_);
  for (int color = 0; color < kColorCount; ++color) {
    const int odds = log_of((lit_[color] + all_lit / 64) * all_beyond) -
                     log_of((beyond_[color] + 1000 + all_beyond / 32) * all_lit);
    if (is_shadow_color(color)) weights_[color] = std::clamp(odds, kDarkest, kLeastDark);
    is_wall_color_[color] = 4 * at_cuts_[color] > all_cuts;
    lit_[color] -= lit_[color] / 4;
    beyond_[color] -= beyond_[color] / 4;
    at_cuts_[color] -= at_cuts_[color] / 64;
  }
  weights_[kLit] = kProof;
  weights_[kShadowed] = -kProof;
}

// Tells bright walls from bright floor. Floor falls into shadow as the viewer moves, and a wall never does.
// But neither does the middle of a large room, so a colour counts as a wall only if it has also stayed bright
// inside a shadow. Until enough floor has been seen in shadow, bright pixels count as lit.
void ShadowReader::weigh_bright_colors() {
  const int all = std::reduce(spots_.begin(), spots_.end(), 0);
  const auto percent = [&](int color) {
    return 1 + 100 * (two_looked_[color] + 200) / (spots_[color] + 200);
  };
  int usual = 1;
  for (int color = 0; color < kColorCount; ++color) {
    if (!is_shadow_color(color) && 16 * spots_[color] > all) usual = std::max(usual, percent(color));
  }
  for (int color = 0; color < kColorCount; ++color) {
    const int odds = 2 * (log_of(3 * percent(color)) - log_of(usual));
    const bool may_be_wall =
        usual >= kEnoughShadow && kSpotsPerProof * bright_in_shadow_[color] > spots_[color];
    if (!is_shadow_color(color))
      weights_[color] = may_be_wall ? std::clamp(odds, kDarkest, kBright) : kBright;
    bright_in_shadow_[color] -= bright_in_shadow_[color] / 64;
    spots_[color] -= spots_[color] / 64;
    two_looked_[color] -= two_looked_[color] / 64;
  }
}

// Black is the same lit and in shadow, so only walking on it shows that it is floor. On a black floor, black
// pixels get no weight, and a colour that has mostly been bumped into counts as a wall.
void ShadowReader::weigh_by_touch(const ColorTally& tally) {
  has_black_floor_ = tally.walked[0] >= kEnoughBlack;
  if (!has_black_floor_) return;
  for (int color = 1; color < kColorCount; ++color) {
    if (tally.bumped[color] < kEnoughBumps + tally.walked[color]) continue;
    weights_[color] = kEnoughDarkness;
    is_wall_color_[color] = true;
  }
  weights_[0] = 0;
  is_wall_color_[0] = false;
}

// The index at which the wall begins, on a ray whose first `lit` pixels seem lit.
std::optional<std::size_t> ShadowReader::wall_on(const Ray& ray, std::size_t lit) const {
  for (std::size_t i = lit; i < ray.size(); ++i) {
    const std::uint8_t sign = signs_[ray[i]];
    if (sign == kHidden || sign == kLit) return std::nullopt;
    if (sign < kColorCount && is_wall_color_[sign]) return i;
    if (sign != kShadowed) continue;
    // This pixel is in shadow, so the wall was just before it, and too bright to be recognised.
    std::size_t first = i;
    while (first > 0 && i - first < kWallDepth && signs_[ray[first - 1]] < kColorCount) --first;
    return first < i ? std::optional(first) : std::nullopt;
  }
  return std::nullopt;
}

// Returns how many pixels may be lit. Beyond a shadow, whatever is bright is a wall.
std::size_t ShadowReader::read_proof(const Ray& ray) {
  std::size_t shadow = ray.size();
  // A ray along a shadow's edge strays in and out of it.
  for (std::size_t i = 0, run = 0; i < ray.size(); ++i) {
    const std::uint8_t sign = signs_[ray[i]];
    run = sign == kShadowed ? run + 1 : 0;
    if (sign == kLit) shadow = ray.size();
    if (run == kSureShadow) shadow = std::min(shadow, i + 1 - run);
  }
  for (std::size_t i = shadow; i < ray.size(); ++i) {
    const std::uint8_t sign = signs_[ray[i]];
    if (sign >= kColorCount || is_shadow_color(sign)) continue;
    mark(verdict_.opaque, ray[i]);
    ++bright_in_shadow_[sign];
  }
  return shadow;
}

void ShadowReader::cut(const Ray& ray, const Picture& picture) {
  std::size_t lit = 0;
  int best = 0;
  int sum = 0;
  const std::size_t most = read_proof(ray);
  for (std::size_t i = 0; i < most; ++i) {
    sum += weights_[signs_[ray[i]]];
    if (sum > best) std::tie(best, lit) = std::pair{sum, i + 1};
  }
  const bool is_cut = most < ray.size() || sum - best <= kEnoughDarkness;
  const auto may_be_floor = [&](std::size_t i) { return signs_[ray[i]] == 0 || signs_[ray[i]] == kHidden; };
  while (has_black_floor_ && lit + 1 < most && may_be_floor(lit)) ++lit;
  if (is_cut && signs_[ray[lit]] < kColorCount) ++at_cuts_[signs_[ray[lit]]];
  const std::optional<std::size_t> wall = is_cut ? wall_on(ray, lit) : std::nullopt;
  int lit_beyond = 0;
  for (std::size_t i = std::min(lit, wall.value_or(lit)); i-- > 0;) {
    const std::uint8_t sign = signs_[ray[i]];
    if (sign == kHidden) continue;
    lit_beyond += sign == kLit ? 1 : 0;
    if (lit_beyond >= kSureLight) mark(verdict_.proved, ray[i]);
    mark(verdict_.clear, ray[i]);
    lit_[picture.pixels[ray[i]]] += sign == kLit ? kProofCount : 1;
  }
  for (std::size_t i = wall.value_or(ray.size()); i < ray.size(); ++i) {
    const std::uint8_t sign = signs_[ray[i]];
    if (sign < kColorCount && i < *wall + kWallDepth) mark(verdict_.opaque, ray[i]);
    if (sign != kHidden) ++beyond_[picture.pixels[ray[i]]];
  }
}

const ShadowReader::Verdict& ShadowReader::read(const Picture& picture, const ScreenMask& skip,
                                                const Chart& chart, const ColorTally& tally,
                                                WorldPos viewer) {
  weigh_colors();
  weigh_bright_colors();
  weigh_by_touch(tally);
  for (int y = 0; y < kScreenSize; ++y) {
    const Spot* spots = chart.spot(to_world({0, y}, play::camera_for(viewer)));
    std::uint8_t* signs = &signs_[y * kScreenSize];
    for (int x = 0; x < kScreenSize; ++x) {
      const Color shown = picture.row(y)[x];
      signs[x] = !spots[x].has_two_looks() ? shown : shown == spots[x].bright() ? kLit : kShadowed;
    }
    for (int x = y % 4; x < kScreenSize; x += 4) {
      spots_[spots[x].bright()] += spots[x].is_seen() ? 1 : 0;
      two_looked_[spots[x].bright()] += spots[x].has_two_looks() ? 1 : 0;
    }
    for_each_bit(skip.rows[y], [&](int x) { signs[x] = kHidden; });
  }
  verdict_ = {};
  for (const Ray& ray : rays()) cut(ray, picture);
  return verdict_;
}

}  // namespace crewpilot::among_them
