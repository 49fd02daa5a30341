// A game with a bot in every seat, which a test steps and looks into.
#pragma once

#include "arena/among_them/simulation.h"
#include "arena/persephone/simulation.h"
#include "selfplay/game_runner.h"

namespace crewpilot::test {

// One frame that a seat was shown, and its answer.
struct Turn {
  int slot = 0;
  const Bot& bot;
  const Frame& frame;
  const Action& action;
};

template <class GameSimulation, class Game>
class Match {
 public:
  using Watcher = std::function<void(const Game&, const Turn&)>;

  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;

  // One tick. After a game, the same bots play the next.
  void step() { runner_.step(); }
  // Steps to the first frame that shows an outcome.
  void finish_game() {
    while (game().state().outcome) step();
    while (!game().state().outcome) step();
  }
  // Calls `watcher` after each answer from now on. A dropped frame has none.
  void watch(Watcher watcher) { watcher_ = std::move(watcher); }

  [[nodiscard]] Simulation& simulation() { return *simulation_; }
  [[nodiscard]] Game& game() { return simulation_->game(); }
  [[nodiscard]] const Game& game() const { return simulation_->game(); }
  [[nodiscard]] int seats() const { return runner_.seats(); }
  [[nodiscard]] const Bot& bot(int slot) const {
    return dynamic_cast<const WatchedBot&>(runner_.bot(slot)).inner();
  }

 protected:
  Match(std::unique_ptr<GameSimulation> simulation, const selfplay::SeatFiller& fill,
        const selfplay::LinkSettings& link, std::uint64_t seed)
      : simulation_(std::move(simulation)),
        runner_(
            *simulation_,
            [&](const selfplay::OpenSeat& seat) {
              return std::make_unique<WatchedBot>(fill(seat), seat.slot, *this);
            },
            link, seed, 0) {}
  ~Match() = default;

 private:
  class WatchedBot final : public Bot {
   public:
    WatchedBot(std::unique_ptr<Bot> bot, int slot, const Match& match)
        : bot_(std::move(bot)), slot_(slot), match_(match) {}

    void observe(Message message) override {
      frame_ = as_frame(message);
      bot_->observe(message);
    }
    Action act() override {
      Action action = bot_->act();
      if (match_.watcher_) match_.watcher_(match_.game(), {slot_, *bot_, *frame_, action});
      return action;
    }
    [[nodiscard]] const BotStatus& status() const override { return bot_->status(); }
    [[nodiscard]] const Bot& inner() const { return *bot_; }

   private:
    std::unique_ptr<Bot> bot_;
    int slot_;
    const Match& match_;
    const Frame* frame_ = nullptr;  // The simulation keeps it until its next step.
  };

  std::unique_ptr<GameSimulation> simulation_;
  Watcher watcher_;
  selfplay::GameRunner runner_;
};

// The config's seed fixes the deal, the bots and their links.
class AmongThemMatch : public Match<among_them::GameSimulation, among_them::Game> {
 public:
  AmongThemMatch(const SharedMap& map, const among_them::Config& config, const selfplay::SeatFiller& fill,
                 const selfplay::LinkSettings& link = {})
      : AmongThemMatch(among_them::pixel_parts(map), config, fill, link) {}
  // Of a variant. A watcher's frames must be Among Them's.
  AmongThemMatch(const among_them::Parts& parts, const among_them::Config& config,
                 const selfplay::SeatFiller& fill, const selfplay::LinkSettings& link = {})
      : Match(std::make_unique<among_them::GameSimulation>(parts, config), fill, link, config.seed) {}
};

class PersephoneMatch : public Match<persephone::GameSimulation, persephone::Game> {
 public:
  using SeatFiller = std::function<std::unique_ptr<Bot>(int player, std::uint64_t seed)>;

  PersephoneMatch(const persephone::Config& config, const SeatFiller& fill,
                  const selfplay::LinkSettings& link = {})
      : Match(
            std::make_unique<persephone::GameSimulation>(config),
            [&](const selfplay::OpenSeat& seat) { return fill(seat.slot, seat.seed); }, link, config.seed) {}
};

}  // namespace crewpilot::test
