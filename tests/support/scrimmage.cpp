#include "tests/support/scrimmage.h"

#include <gtest/gtest.h>

#include "arena/crewrift/config.h"
#include "tests/support/bots.h"
#include "tests/support/maps.h"

namespace crewpilot::test {
namespace {

using among_them::Screen;

class Puppet final : public Bot {
 public:
  explicit Puppet(Action& order) : order_(order) {}
  void observe(Message /*message*/) override {}
  Action act() override { return std::exchange(order_, {}); }
  [[nodiscard]] const BotStatus& status() const override { return status_; }

 private:
  Action& order_;
  BotStatus status_;
};

among_them::Config config_of(const Scrimmage::Setup& setup) {
  const std::string json = R"({"minPlayers": 1, "roleRevealTicks": 2, "gameOverTicks": 3, )";
  if (setup.is_crewrift)
    return crewrift::load_config(json + R"("startWaitTicks": 1, "gameInfoTicks": 2, "tasksPerPlayer": 2, )" +
                                 setup.config + "}")
        .value();
  return among_them::load_config(json + R"("startWaitTicks": 0, )" + setup.config + "}").value();
}

}  // namespace

Scrimmage::Scrimmage(const Setup& setup)
    : match_(setup.is_crewrift ? crewrift_parts(setup.map->source) : among_them::pixel_parts(setup.map),
             config_of(setup),
             [this, &setup](const selfplay::OpenSeat& seat) -> std::unique_ptr<Bot> {
               if (seat.slot > 0) return std::make_unique<Puppet>(orders_[seat.slot]);
               if (setup.is_crewrift) return crewrift_bots()(seat.seed);
               return among_them_bots(setup.bot_map ? setup.bot_map : setup.map)(seat.seed);
             },
             {setup.latency, setup.jitter}) {
  step();
  for (int slot = 1; slot < std::ssize(state().players); ++slot) place(slot, {});
  until(Screen::kPlaying, 1000);
}

void Scrimmage::step() {
  match_.step();
  stages.insert(bot().why().stage);
  EXPECT_FALSE(bot().why().stage.empty() || bot().why().reason.empty());
}

bool Scrimmage::until(const std::function<bool()>& done, int most_ticks) {
  for (; most_ticks > 0 && !done(); --most_ticks) step();
  return done();
}

bool Scrimmage::until(Screen phase, int most_ticks) {
  return until([&] { return state().phase == phase; }, most_ticks);
}

void Scrimmage::press(int slot, Buttons buttons) {
  orders_[slot].buttons = buttons;
  until([&] { return player(slot).held == buttons; }, 100);
}

void Scrimmage::call_meeting() {
  const int caller = static_cast<int>(state().players.size()) - 1;
  place(caller, game().map().button.center());
  // It is held, since jitter could lose a tap.
  for (int tick = 0; tick < 200 && state().phase != Screen::kVoting; ++tick, step())
    orders_[caller].buttons = kA;
}

int Scrimmage::await_vote() {
  until([&] { return player(0).vote != among_them::kNoVote || state().phase != Screen::kVoting; }, 10'000);
  return player(0).vote;
}

}  // namespace crewpilot::test
