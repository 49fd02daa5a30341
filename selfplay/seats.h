// The bots at a table of any game, each behind its own link. They get frames and nothing else.
#pragma once

#include <memory>
#include <vector>

#include "selfplay/link.h"

namespace crewpilot::selfplay {

// One frame that a seat was shown, and its answer.
struct Turn {
  int slot = 0;
  const Bot& bot;
  const Frame& frame;
  const Action& action;
};

// Gives each seat in turn the seed for its bot and its link.
// Mixed twice, so that a bot's seed says nothing simple about the deal.
constexpr Random seat_seeds(std::uint64_t game_seed, std::uint64_t bot_seed) {
  return Random(Random(~game_seed).next() + bot_seed);
}

class Seats {
 public:
  void add(std::unique_ptr<Bot> bot, const LinkSettings& link, std::uint64_t seed) {
    seats_.push_back({std::move(bot), Link(link, Random(~seed).next())});
  }

  // One tick of a game that has chat(slot, text), hold(slot, buttons) and step(). draw(slot, picture) gives a
  // seat's view, and watch(turn) has each answer. Every bot is shown its frame before any is asked for its
  // answer, so bots in other processes think at the same time.
  template <class Game, class Draw, class Watch>
  void step(Game& game, const Draw& draw, const Watch& watch) {
    for (int slot = 0; slot < size(); ++slot) {
      Seat& seat = seats_[slot];
      while (const std::optional<Action> action = seat.link.receive(tick_)) {
        if (!action->chat.empty()) game.chat(slot, action->chat);
        seat.held = action->buttons;
      }
      game.hold(slot, seat.held);
    }
    game.step();
    ++tick_;

    for (int slot = 0; slot < size(); ++slot) {
      Seat& seat = seats_[slot];
      seat.shown = seat.link.carries_frame();
      if (!seat.shown) continue;
      draw(slot, picture_);
      pack(picture_, seat.frame);
      seat.bot->observe(seat.frame);
    }
    for (int slot = 0; slot < size(); ++slot) {
      Seat& seat = seats_[slot];
      if (!seat.shown) continue;
      Action action = seat.bot->act();
      watch(Turn{slot, *seat.bot, seat.frame, action});
      seat.link.send(tick_, std::move(action));
    }
  }

  [[nodiscard]] int size() const { return static_cast<int>(seats_.size()); }
  [[nodiscard]] const Bot& bot(int slot) const { return *seats_[slot].bot; }

 private:
  struct Seat {
    std::unique_ptr<Bot> bot;
    Link link;
    Buttons held;
    bool shown = false;  // Whether this tick's frame got through.
    Frame frame{};
  };

  std::vector<Seat> seats_;
  std::int64_t tick_ = 0;
  Picture picture_;
};

}  // namespace crewpilot::selfplay
