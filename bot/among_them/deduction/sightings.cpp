#include "bot/among_them/deduction/sightings.h"

#include <climits>
#include <cmath>

namespace crewpilot::among_them {
namespace {

constexpr int kTicksPerSample = 4;
constexpr std::size_t kMostSamples = 512;
constexpr int kSlack = 12;       // Pixels that someone may move within a sample.
constexpr int kPlainSight = 48;  // A body this near is in view, and is not missed unless a wall hides it.
constexpr double kRuledOut = 0.01;
constexpr double kByVent = 0.15;  // For someone who could have been there only by a vent.
constexpr int kTicksToVent = 24;

// The likelihood ratio against a player who was seen near a death, `ticks` before or after it. It is the area
// of the floor over the area within that time of the place, tempered because crew gather at the same
// stations.
double coincidence(int ticks) { return std::pow(std::max(1.0, 100.0 / (1 + ticks / 3.0)), 0.7); }

}  // namespace

// Weighs each moment at which one victim could have died.
class Sightings::DeathAnalysis {
 public:
  DeathAnalysis(std::span<const Sample> samples, const Map& map, const Sight& sight, const Rules& rules,
                Color victim, std::optional<WorldPos> where)
      : samples_(samples), map_(map), rules_(rules), where_(where) {
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const Sample& sample = samples[i];
      if ((sample.seen & only(victim)) != 0) last_alive_ = {sample.tick, sample.at[victim]};
      const bool was_bare = where && i + 3 < samples.size() &&
                            chebyshev(*where - sample.viewer) <= kPlainSight &&
                            sight.is_clear(sample.viewer, *where);
      if (was_bare || (sample.seen & only(victim)) != 0) first_ = i;
    }
  }

  [[nodiscard]] double opportunity(Color suspect, int ready) const {
    const int victims_walk = walk(last_alive_.at);
    Sighting before{0, map_.source.home};
    std::optional<Sighting> after;
    std::array<int, 2> walks{walk(before.at), 0};
    double sum = 0;
    double moments = 0;
    for (std::size_t i = 0, next = 0; i < samples_.size(); ++i) {
      const Sample& sample = samples_[i];
      const bool is_seen = (sample.seen & only(suspect)) != 0;
      if (is_seen) before = {sample.tick, sample.at[suspect]};
      if (i < first_) continue;
      if (!is_seen && next <= i) {
        for (next = i; next < samples_.size() && (samples_[next].seen & only(suspect)) == 0;) ++next;
        after = next < samples_.size()
                    ? std::optional(Sighting{samples_[next].tick, samples_[next].at[suspect]})
                    : std::nullopt;
        walks = {walk(before.at), after ? walk(after->at) : 0};
      }
      const double earliness = std::min(1.0, (sample.tick + 1.0) / std::max(1, ready));
      const double moment =
          std::pow(earliness, 3) * (is_in_time(victims_walk, sample.tick - last_alive_.tick) ? 1 : kRuledOut);
      moments += moment;
      sum += moment * (is_seen ? fit_in_sight(before.at) : fit_unseen(sample.tick, before, after, walks));
    }
    return moments > 0 ? sum / moments : 1;
  }

 private:
  struct Sighting {
    int tick = 0;
    WorldPos at;
  };

  // A lower bound on the walk from `from` to within kill range of the body, in pixels.
  [[nodiscard]] int walk(WorldPos from) const {
    if (!where_) return 0;
    const int distance = map_.fields ? map_.fields->at_least(from, *where_) : chebyshev(from - *where_);
    return distance - rules_.kill_range - kSlack - (from == map_.source.home ? MapSource::kSpawnRadius : 0);
  }
  [[nodiscard]] bool is_in_time(int distance, int ticks) const {
    return distance * rules_.physics.scale <= ticks * rules_.physics.max_speed;
  }
  [[nodiscard]] double fit_in_sight(WorldPos at) const {
    return where_ && in_range(at, *where_, rules_.kill_range + kSlack) ? coincidence(0) : kRuledOut;
  }
  [[nodiscard]] double fit_unseen(int tick, Sighting before, std::optional<Sighting> after,
                                  std::array<int, 2> walks) const {
    const int since = tick - before.tick;
    if (!where_) {
      const bool left_together = before.tick > 0 &&
                                 magnitude(before.tick - last_alive_.tick) <= kTicksPerSecond &&
                                 chebyshev(before.at - last_alive_.at) <= kPlainSight;
      return left_together ? 1 + coincidence(since) : 1;
    }
    const int until = after ? after->tick - tick : INT_MAX / (1 + rules_.physics.max_speed);
    const int nearest = std::min(since, until);
    if (is_in_time(walks[0], since) && is_in_time(walks[1], until)) return coincidence(nearest);
    return nearest >= kTicksToVent ? kByVent : kRuledOut;
  }

  std::span<const Sample> samples_;
  const Map& map_;
  const Rules& rules_;
  std::optional<WorldPos> where_;
  Sighting last_alive_{0, map_.source.home};
  std::size_t first_ = 0;  // The victim was alive until this sample.
};

void Sightings::note(int tick, const PlayView& view) {
  samples_.reserve(kMostSamples);
  if (samples_.size() == kMostSamples) samples_.erase(samples_.begin(), samples_.begin() + kMostSamples / 4);
  if (samples_.empty() || tick >= samples_.back().tick + kTicksPerSample)
    samples_.push_back({tick, *view.position});
  for (const Figure& figure : view.players) {
    samples_.back().seen |= only(figure.color);
    samples_.back().at[figure.color] = figure.position;
  }
}

ByColor Sightings::opportunity(const Map& map, const Sight& sight, const Rules& rules, Color victim,
                               std::optional<WorldPos> where, int ready) const {
  const DeathAnalysis analysis(samples_, map, sight, rules, victim, where);
  ByColor fits{};
  for (Color suspect = 0; suspect < kColorCount; ++suspect)
    fits[suspect] = analysis.opportunity(suspect, ready);
  return fits;
}

}  // namespace crewpilot::among_them
