#include "bot/among_them/deduction/sightings.h"

#include <climits>
#include <cmath>

#include "game/among_them/layout.h"

namespace crewpilot::among_them {
namespace {

constexpr int kTicksAGlance = 4;
constexpr std::size_t kMostGlances = 512;
constexpr int kSlack = 12;       // Pixels that someone may move within a glance.
constexpr int kPlainSight = 48;  // A body this near and in sight is not missed.
constexpr double kRuledOut = 0.01;
constexpr double kByVent = 0.15;  // For someone who could have been there only by a vent.
constexpr int kTicksToVent = 24;

// An innocent player is seldom close to a given place at a given time. This is how seldom, for one who was
// seen `ticks` before or after: the whole floor, over the part that is within that time of them. Crew gather
// at the same stations, so the ratio is tempered.
double coincidence(int ticks) { return std::pow(std::max(1.0, 100.0 / (1 + ticks / 3.0)), 0.7); }

}  // namespace

// Weighs each moment at which one victim could have died.
class Sightings::Inquest {
 public:
  Inquest(std::span<const Glance> glances, const Map& map, const Rules& rules, Color victim,
          std::optional<WorldPos> where)
      : glances_(glances), map_(map), rules_(rules), where_(where) {
    for (std::size_t i = 0; i < glances.size(); ++i) {
      const Glance& glance = glances[i];
      if ((glance.seen & only(victim)) != 0) last_alive_ = {glance.tick, glance.at[victim]};
      const bool was_bare = where && i + 3 < glances.size() &&
                            chebyshev(*where - glance.viewer) <= kPlainSight &&
                            map.scenery.sight().sees(glance.viewer, *where);
      if (was_bare || (glance.seen & only(victim)) != 0) first_ = i;
    }
  }

  [[nodiscard]] double opportunity(Color suspect, int ready) const {
    const int victims_walk = walk(last_alive_.at);
    Trace before{0, map_.source.home};
    std::optional<Trace> after;
    std::array<int, 2> walks{walk(before.at), 0};
    double sum = 0;
    double moments = 0;
    for (std::size_t i = 0, next = 0; i < glances_.size(); ++i) {
      const Glance& glance = glances_[i];
      const bool is_seen = (glance.seen & only(suspect)) != 0;
      if (is_seen) before = {glance.tick, glance.at[suspect]};
      if (i < first_) continue;
      if (!is_seen && next <= i) {
        for (next = i; next < glances_.size() && (glances_[next].seen & only(suspect)) == 0;) ++next;
        after = next < glances_.size() ? std::optional(Trace{glances_[next].tick, glances_[next].at[suspect]})
                                       : std::nullopt;
        walks = {walk(before.at), after ? walk(after->at) : 0};
      }
      const double earliness = std::min(1.0, (glance.tick + 1.0) / std::max(1, ready));
      const double moment =
          std::pow(earliness, 3) * (is_in_time(victims_walk, glance.tick - last_alive_.tick) ? 1 : kRuledOut);
      moments += moment;
      sum += moment * (is_seen ? fit_in_sight(before.at) : fit_unseen(glance.tick, before, after, walks));
    }
    return moments > 0 ? sum / moments : 1;
  }

 private:
  struct Trace {
    int tick = 0;
    WorldPos at;
  };

  // To within striking distance of the body, at the least.
  [[nodiscard]] int walk(WorldPos from) const {
    if (!where_) return 0;
    const int distance = map_.fields ? map_.fields->at_least(from, *where_) : chebyshev(from - *where_);
    return distance - rules_.kill_range - kSlack - (from == map_.source.home ? kSpawnRadius : 0);
  }
  [[nodiscard]] bool is_in_time(int distance, int ticks) const {
    return distance * rules_.physics.scale <= ticks * rules_.physics.max_speed;
  }
  [[nodiscard]] double fit_in_sight(WorldPos at) const {
    return where_ && in_range(at, *where_, rules_.kill_range + kSlack) ? coincidence(0) : kRuledOut;
  }
  [[nodiscard]] double fit_unseen(int tick, Trace before, std::optional<Trace> after,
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

  std::span<const Glance> glances_;
  const Map& map_;
  const Rules& rules_;
  std::optional<WorldPos> where_;
  Trace last_alive_{0, map_.source.home};
  std::size_t first_ = 0;  // The victim was alive until this glance.
};

void Sightings::note(int tick, const PlayView& view) {
  glances_.reserve(kMostGlances);
  if (glances_.size() == kMostGlances) glances_.erase(glances_.begin(), glances_.begin() + kMostGlances / 4);
  if (glances_.empty() || tick >= glances_.back().tick + kTicksAGlance)
    glances_.push_back({tick, *view.position});
  for (const Figure& figure : view.players) {
    glances_.back().seen |= only(figure.color);
    glances_.back().at[figure.color] = figure.position;
  }
}

ByColor Sightings::opportunity(const Map& map, const Rules& rules, Color victim,
                               std::optional<WorldPos> where, int ready) const {
  const Inquest inquest(glances_, map, rules, victim, where);
  ByColor fits{};
  for (Color suspect = 0; suspect < kColorCount; ++suspect)
    fits[suspect] = inquest.opportunity(suspect, ready);
  return fits;
}

}  // namespace crewpilot::among_them
