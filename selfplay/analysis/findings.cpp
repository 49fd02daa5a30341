#include "selfplay/analysis/findings.h"

namespace crewpilot::selfplay {
namespace {

// A report makes dozens of these comparisons, so each must be strict.
constexpr double kStandOutErrorRate = 0.002;

bool is_usual_opponent(std::string_view player) {
  return player == "default" || player == "baseline" || player == kFillerName;
}

// In both of these, `wins` counts the games that were lost in one way.
bool is_commoner(WinCount own, WinCount others) {
  if (others.games == 0) return false;
  const double pooled = *estimate_rate(own.wins + others.wins, own.games + others.games).mean;
  const double spread =
      std::sqrt(pooled * (1 - pooled) *
                (1.0 / static_cast<double>(own.games) + 1.0 / static_cast<double>(others.games)));
  // Yates's correction, since the counts may be small.
  const double step = 0.5 / static_cast<double>(own.games) + 0.5 / static_cast<double>(others.games);
  return *own.win_rate().mean - *others.win_rate().mean - step > normal_reach(kStandOutErrorRate) * spread;
}

// With Newcombe's interval for the difference of two rates.
Estimate excess(const Estimate& own, const Estimate& others) {
  const double mean = *own.mean - *others.mean;
  return {mean,
          Interval{mean - std::hypot(*own.mean - own.interval->low, others.interval->high - *others.mean),
                   mean + std::hypot(own.interval->high - *own.mean, *others.mean - others.interval->low)}};
}

}  // namespace

bool Finding::has_few_games() const {
  constexpr int kFewGames = 30, kFewLosses = 5;
  return profile->games < kFewGames || tally->losses < kFewLosses;
}

std::vector<Finding> findings_in(const Profiles& profiles) {
  std::array<std::int64_t, 2> all_games{};  // By role, as is the next.
  std::array<std::map<Weakness, std::int64_t>, 2> all_losses;
  for (const auto& [who, profile] : profiles.by_player) {
    all_games[who.first.index] += profile.games;
    for (const auto& [weakness, tally] : profile.weaknesses)
      all_losses[who.first.index][weakness] += tally.losses;
  }
  std::vector<Finding> findings;
  for (const auto& [who, profile] : profiles.by_player) {
    for (const auto& [weakness, tally] : profile.weaknesses) {
      if (tally.losses == 0 || weakness == Weakness::kNone) continue;
      const WinCount own{profile.games, tally.losses};
      const WinCount others{all_games[who.first.index] - own.games,
                            all_losses[who.first.index][weakness] - own.wins};
      Finding finding{who.first, who.second, weakness, &profile, &tally, is_commoner(own, others)};
      const auto games = static_cast<double>(profile.games);
      finding.cost.mean = static_cast<double>(tally.losses);
      if (finding.stands_out) {
        const Estimate rate = excess(own.win_rate(), others.win_rate());
        finding.cost = {games * *rate.mean,
                        Interval{games * rate.interval->low, games * rate.interval->high}};
      }
      findings.push_back(finding);
    }
  }
  std::ranges::stable_sort(findings, {}, [](const Finding& f) {
    return std::tuple(is_usual_opponent(f.player), !f.stands_out, -*f.cost.mean);
  });
  return findings;
}

}  // namespace crewpilot::selfplay
