#include "selfplay/among_them/evidence_fitter.h"

#include <lbfgs.h>
#include <cmath>
#include <map>
#include <mutex>

#include "bot/among_them/policy_bot.h"
#include "bot/among_them/settings_fields.h"
#include "record/tick.h"

namespace crewpilot::among_them {
namespace {

constexpr int kCheckEvery = 5;  // One game in this many is left out of the fit.
constexpr int kFewestCases = 20;
// The cost of moving a weight by 1, in the units of one case's surprise. A game gives dozens of cases that
// are much alike, so this counts for less than it seems to.
constexpr double kStiffness = 50;

// What one living crewmate had to go on in one meeting.
struct MeetingCase {
  ImposterPosterior posterior;
  Lineup lineup;
  ColorSet truth = 0;
};

class CaseCollector final : public Bot {
 public:
  CaseCollector(std::unique_ptr<Bot> bot, const PolicyBot& player, Simulation& simulation, int seat,
                std::vector<MeetingCase>& cases)
      : bot_(std::move(bot)), player_(player), simulation_(simulation), seat_(seat), cases_(cases) {}

  // It keeps a case when the talk has had its time, and another when the votes are in.
  void observe(Message message) override {
    bot_->observe(message);
    const Beliefs& beliefs = player_.beliefs();
    if (player_.observation().screen == Screen::kVoting && beliefs.alive && beliefs.role == Role::kCrew) {
      if (!latest_ || latest_->posterior.revision() != beliefs.posterior.revision())
        latest_ = {beliefs.posterior, beliefs.solved_lineup, latest_ ? latest_->truth : imposters()};
      if (beliefs.tick - beliefs.meeting->began == BotSettings().listen_ticks) cases_.push_back(*latest_);
    } else if (latest_) {
      cases_.push_back(*std::exchange(latest_, std::nullopt));
    }
  }
  Action act() override { return bot_->act(); }
  [[nodiscard]] const BotStatus& status() const override { return bot_->status(); }
  [[nodiscard]] bool needs_whole_view() const override { return bot_->needs_whole_view(); }

 private:
  ColorSet imposters() {
    record::Entry entry;
    simulation_.describe(seat_, entry);
    ColorSet found = 0;
    for (const record::Actor& actor : entry.tick.truth) {
      for (Color color = 0; color < kColorCount; ++color) {
        if (actor.role == name_of(Role::kImposter) && actor.who == player_.beliefs().name(color))
          found |= only(color);
      }
    }
    return found;
  }

  std::unique_ptr<Bot> bot_;
  const PolicyBot& player_;
  Simulation& simulation_;
  int seat_;
  std::vector<MeetingCase>& cases_;
  std::optional<MeetingCase> latest_;
};

struct FitProblem {
  std::vector<const MeetingCase*> cases;
  Weights start;
};

double total_surprise(void* instance, const double* values, double* slopes, int count, double /*step*/) {
  const auto& problem = *static_cast<const FitProblem*>(instance);
  Weights weights;
  std::copy_n(values, count, weights.values.begin());
  Weights gradient;
  double total = 0;
  for (const MeetingCase* c : problem.cases)
    total += c->posterior.surprise(c->lineup, c->truth, weights, gradient).value_or(0);
  for (int i = 0; i < count; ++i) {
    const double moved = values[i] - problem.start.values[i];
    total += kStiffness * moved * moved / 2;
    slopes[i] = gradient.values[i] + kStiffness * moved;
  }
  return total;
}

FittedWeights::Check check_weights(const std::vector<const MeetingCase*>& cases, const Weights& weights) {
  constexpr double kSure = 0.9;
  FittedWeights::Check check;
  Weights unused;
  for (const MeetingCase* c : cases) {
    check.surprise += c->posterior.surprise(c->lineup, c->truth, weights, unused).value_or(0) /
                      static_cast<double>(cases.size());
    const ByColor guilt = c->posterior.solve(c->lineup, weights);
    for (Color color = 0; color < kColorCount; ++color) {
      if (guilt[color] < kSure || (c->lineup.living & only(color)) == 0) continue;
      ++check.sure;
      if ((c->truth & only(color)) != 0) ++check.sure_and_right;
    }
  }
  return check;
}

class EvidenceFitter final : public WeightFitter {
 public:
  std::unique_ptr<Bot> watch(std::unique_ptr<Bot> bot, Simulation& simulation, std::uint64_t game_seed,
                             int seat) override {
    const auto* player = dynamic_cast<const PolicyBot*>(bot.get());
    if (player == nullptr) return bot;
    const std::scoped_lock lock(mutex_);
    return std::make_unique<CaseCollector>(std::move(bot), *player, simulation, seat,
                                           cases_[{game_seed, seat}]);
  }

  [[nodiscard]] Result<FittedWeights> fit(std::string_view policy_json) const override {
    FitProblem problem{.start = configure_policy<BotSettings>(policy_json, policies()).settings.weights};
    std::vector<const MeetingCase*> left_out;
    for (const auto& [key, cases] : cases_) {
      // Not by the seed's remainder, which also picks the table.
      const bool is_left_out = Random(key.first).below(kCheckEvery) == 0;
      for (const MeetingCase& c : cases) (is_left_out ? left_out : problem.cases).push_back(&c);
    }
    if (std::ssize(problem.cases) < kFewestCases || left_out.empty())
      return bad_input("those games had too few meetings to fit to; play more, or shorten the kill cooldown");

    lbfgs_parameter_t options;
    lbfgs_parameter_init(&options);
    options.m = 20;
    options.past = 5;
    options.delta = 1e-4;
    const std::unique_ptr<double, void (*)(double*)> values(lbfgs_malloc(Weights::kCount), lbfgs_free);
    std::ranges::copy(problem.start.values, values.get());
    // Whatever stops the search, it leaves the best point that it found.
    lbfgs(Weights::kCount, values.get(), nullptr, total_surprise, nullptr, &problem, &options);

    FittedWeights fitted{.fitted_cases = static_cast<int>(problem.cases.size()),
                         .checked_cases = static_cast<int>(left_out.size())};
    Weights weights;
    for (int i = 0; i < Weights::kCount; ++i) {
      const double value = std::clamp<double>(values.get()[i], -Weights::kLargest, Weights::kLargest);
      weights.values[i] = std::round(100 * value) / 100;
      const std::string& key = Weights::keys()[i];
      fitted.weights.emplace_back(key.substr(key.find('.') + 1), weights.values[i]);
    }
    fitted.before = check_weights(left_out, problem.start);
    fitted.after = check_weights(left_out, weights);
    return fitted;
  }

 private:
  std::mutex mutex_;
  // By seed and seat, so that the fit does not depend on the order in which games end.
  std::map<std::pair<std::uint64_t, int>, std::vector<MeetingCase>> cases_;
};

}  // namespace

std::unique_ptr<WeightFitter> make_evidence_fitter() { return std::make_unique<EvidenceFitter>(); }

}  // namespace crewpilot::among_them
