#include "perception/among_them/candidates.h"

#include <tuple>
#include <utility>

namespace crewpilot::among_them {
namespace {

using Lanes = std::uint64_t;  // Bit i is the position i pixels right of the first.

Lanes passing(const Scenery& scenery, Probe probe, WorldPos first) {
  return scenery.showing(probe.color).run_inside(first + Offset{probe.at.x, probe.at.y});
}

template <class Visit>
void for_each_run(Rect area, Visit&& visit) {
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); x += 64) {
      visit(WorldPos{x, y}, ~Lanes{0} >> (64 - std::min(64, area.right() - x)));
    }
  }
}

WorldPos nearest_in_run(WorldPos first, Lanes lanes, WorldPos guess) {
  const int at = std::clamp(guess.x - first.x, 0, 63);
  const int right = std::countr_zero(lanes >> at);
  const int left = std::countl_zero(lanes << (63 - at));
  return first + Offset{right <= left ? at + right : at - left, 0};
}

// A counter for each lane, held one bit plane a word. It starts so that passing the limit overflows it.
template <int kBits>
class FailureCounts {
 public:
  static constexpr int kMost = (1 << kBits) - 1;

  FailureCounts(Lanes lanes, int limit) : within_limit_(lanes), start_(kMost - limit) {
    for (int bit = 0; bit < kBits; ++bit) planes_[bit] = (start_ >> bit & 1) != 0 ? ~Lanes{0} : 0;
  }

  // Returns whether any lane is still within the limit.
  bool add(Lanes failed) {
    for (Lanes& plane : planes_) failed &= std::exchange(plane, plane ^ failed);
    return (within_limit_ &= ~failed) != 0;
  }

  // The least count, and the lanes that have it.
  [[nodiscard]] std::pair<int, Lanes> least() const {
    Lanes lanes = within_limit_;
    int count = -start_;
    for (int bit = kBits - 1; bit >= 0; --bit) {
      const Lanes clear = lanes & ~planes_[bit];
      lanes = clear != 0 ? clear : lanes;
      count += clear != 0 ? 0 : 1 << bit;
    }
    return {count, lanes};
  }

 private:
  std::array<Lanes, kBits> planes_{};
  Lanes within_limit_;
  int start_;
};

template <class Counts>
std::optional<WorldPos> best_by(const Scenery& scenery, std::span<const Probe> probes, Rect area,
                                WorldPos guess, int most_failed, const Bitmap* only) {
  std::optional<WorldPos> best;
  most_failed = std::min(most_failed, int{Counts::kMost});
  const auto consider = [&](WorldPos first, Lanes lanes) {
    if (only != nullptr && (lanes &= only->run(first)) == 0) return;
    Counts counts(lanes, most_failed);
    for (const Probe probe : probes) {
      if (!counts.add(~passing(scenery, probe, first))) return;
    }
    const auto [failed, winners] = counts.least();
    const WorldPos winner = nearest_in_run(first, winners, guess);
    if (!best || failed < most_failed || length_squared(winner - guess) < length_squared(*best - guess))
      best = winner;
    most_failed = failed;
  };
  // A good guess lowers the limit, and most runs then end within a few probes.
  if (area.contains(guess)) consider(guess, 1);
  if (!best || most_failed > 0) for_each_run(area, consider);
  return best;
}

}  // namespace

void choose_probes(const Picture& picture, const ScreenMask& skip, std::vector<Probe>& probes) {
  constexpr int kStretch = 42;
  const ScreenRect own = play::sprite_box(play::kOwnCorner);
  const auto add = [&](ScreenPos p) {
    if (!own.contains(p) && !skip.at(p)) probes.push_back({p, picture.at(p)});
  };
  const auto scan = [&](ScreenPos p, Offset step) {
    const ScreenPos middle = p + step * (kStretch / 2);
    for (int i = 0; i < kStretch - 1; ++i, p = p + step) {
      if (picture.at(p) == picture.at(p + step)) continue;
      add(p);
      return add(p + step);
    }
    add(middle);
  };
  probes.clear();
  // Neighbours in the list are far apart on the screen, so that a wrong position fails early.
  for (int i = 0; i < 24; ++i) {
    const int line = 6 + 16 * (i * 3 % 8);
    const int start = 1 + kStretch * (i % 3);
    scan({start, line}, {1, 0});
    scan({line, start}, {0, 1});
  }
}

void put_rarest_first(const Scenery& scenery, std::vector<Probe>& probes) {
  // Equals keep apart on the screen, so that a wrong position fails early.
  std::ranges::sort(probes, {}, [&](Probe p) {
    return std::tuple{scenery.count_showing(p.color), p.at.x * 37 % 64, p.at.y, p.at.x};
  });
}

std::optional<WorldPos> best_position(const Scenery& scenery, std::span<const Probe> probes, Rect area,
                                      WorldPos guess, int most_failed, const Bitmap* only) {
  if (most_failed <= FailureCounts<3>::kMost)
    return best_by<FailureCounts<3>>(scenery, probes, area, guess, most_failed, only);
  return best_by<FailureCounts<6>>(scenery, probes, area, guess, most_failed, only);
}

void Candidates::reset(const Scenery& scenery, std::span<const Probe> probes, Rect area) {
  runs_.clear();
  runs_.reserve(kScreenSize);
  for_each_run(area, [&](WorldPos first, Lanes lanes) {
    for (const Probe probe : probes) {
      if ((lanes &= passing(scenery, probe, first)) == 0) return;
    }
    runs_.push_back({first, lanes});
  });
}

void Candidates::keep_passing(const Scenery& scenery, Probe probe) {
  for (Run& run : runs_) run.bits &= passing(scenery, probe, run.first);
  std::erase_if(runs_, [](const Run& run) { return run.bits == 0; });
}

std::optional<WorldPos> Candidates::take_nearest(WorldPos guess) {
  const auto nearest = [guess](const Run& run) { return nearest_in_run(run.first, run.bits, guess); };
  const auto run =
      std::ranges::min_element(runs_, {}, [&](const Run& r) { return length_squared(nearest(r) - guess); });
  if (run == runs_.end()) return std::nullopt;
  const WorldPos taken = nearest(*run);
  run->bits &= ~(Lanes{1} << (taken.x - run->first.x));
  if (run->bits == 0) runs_.erase(run);
  return taken;
}

std::optional<WorldPos> Candidates::take_any() {
  if (runs_.empty()) return std::nullopt;
  Run& run = runs_.back();
  const WorldPos taken = run.first + Offset{std::countr_zero(run.bits), 0};
  if ((run.bits &= run.bits - 1) == 0) runs_.pop_back();
  return taken;
}

Rect Candidates::bounds() const {
  Rect all;
  for (const Run& run : runs_) {
    const int skipped = std::countr_zero(run.bits);
    all = all.hull({run.first.x + skipped, run.first.y, 64 - std::countl_zero(run.bits) - skipped, 1});
  }
  return all;
}

}  // namespace crewpilot::among_them
