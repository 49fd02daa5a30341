#include <gtest/gtest.h>

#include "bot/among_them/policy_bot.h"
#include "tests/support/bots.h"
#include "tests/support/counting_new.h"
#include "tests/support/maps.h"
#include "tests/support/match.h"

namespace crewpilot::among_them {
namespace {

struct Counts {
  int ticks = 0, steady = 0, allocating = 0;
};

// A tick is steady if it brings no new screen, decision, route, evidence or knowledge of the tasks.
auto state_of(const PolicyBot& bot) {
  const Observation& seen = bot.observation();
  // A ghost plans no route, so only its aim shows that it has chosen another place to patrol.
  const bool flies_patrol = !seen.play.alive && bot.why().stage == "patrol";
  return std::tuple{flies_patrol ? bot.navigator().aim() : std::nullopt,
                    bot.status().stuck,
                    bot.navigator().route() != nullptr,
                    seen.screen,
                    seen.claims,
                    seen.likely,
                    bot.why().stage,
                    bot.navigator().plans_made(),
                    bot.beliefs().posterior.revision(),
                    bot.beliefs().clues.size()};
}

class Audited final : public Bot {
 public:
  // Playing out a meeting that it then does not call allocates, and leaves no sign, so that is turned off.
  Audited(std::uint64_t seed, Counts& counts)
      : bot_({test::petrel()}, test::policy_named(policies(), "default"), seed, {.button_lead = 0}),
        counts_(counts) {}

  void observe(Message message) override {
    const Frame& frame = *as_frame(message);
    const auto before = state_of(bot_);
    const std::size_t calls = test::allocations();
    bot_.observe(frame);
    const Buttons held = std::exchange(action_, bot_.act()).buttons;
    const bool allocated = test::allocations() != calls;
    const bool is_same_menu =
        std::exchange(last_, frame) == frame && action_.chat.empty() && action_.buttons == held;
    ticks_steady_ = state_of(bot_) == before ? ticks_steady_ + 1 : 0;
    const bool is_steady = ticks_steady_ > 0 && (bot_.observation().screen == Screen::kPlaying ||
                                                 (is_same_menu && ticks_steady_ > 20));
    ++counts_.ticks;
    counts_.steady += is_steady ? 1 : 0;
    counts_.allocating += allocated ? 1 : 0;
    EXPECT_FALSE(is_steady && allocated) << "tick " << bot_.beliefs().tick << ": " << bot_.why().reason;
  }
  Action act() override { return action_; }
  [[nodiscard]] const BotStatus& status() const override { return bot_.status(); }

 private:
  PolicyBot bot_;
  Counts& counts_;
  Action action_;
  Frame last_{};
  int ticks_steady_ = 0;
};

TEST(Tick, AllocatesNothingWhenSteady) {
  for (int station = 0; station < std::ssize(test::petrel()->approaches); ++station) {
    static_cast<void>(test::petrel()->fields->to(station));
  }
  Counts counts;
  test::AmongThemMatch match(
      test::petrel(), load_config(R"({"killCooldownTicks": 400})").value(),
      [&](const selfplay::OpenSeat& seat) { return std::make_unique<Audited>(seat.seed, counts); });
  match.finish_game();
  EXPECT_GT(match.game().tally().reports, 0);
  EXPECT_GT(counts.steady, counts.ticks * 8 / 10);
  EXPECT_LT(counts.allocating, counts.ticks / 10);
}

}  // namespace
}  // namespace crewpilot::among_them
