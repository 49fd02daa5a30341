#include "arena/selfplay/table.h"

#include "arena/among_them/renderer.h"

namespace crewpilot::selfplay {

using among_them::Screen;

Table::Table(SharedMap map, const among_them::Config& config, const BotFactory& make_bot, int latency)
    : map_(std::move(map)),
      game_(map_->source, config),
      seats_(std::max<std::size_t>(config.rules.min_players, config.slots.size())) {
  // Mixed twice, so that a bot's seed says nothing simple about the deal.
  Random seeds(Random(~config.seed).next());
  for (Seat& seat : seats_) seat = {make_bot(seeds.next()), std::deque<Action>(latency + 1)};
}

void Table::step() {
  const among_them::State& state = game_.state();
  const bool needs_seating = state.phase == Screen::kLobby && state.players.empty();
  for (int slot = 0; slot < std::ssize(seats_); ++slot) {
    if (needs_seating) game_.join(slot, fmt::format("crewpilot-{}", slot + 1));
    const Action& action = seats_[slot].on_the_way.front();
    if (!action.chat.empty()) game_.chat(slot, action.chat);
    game_.hold(slot, action.buttons);
  }
  game_.step();
  for (int slot = 0; slot < std::ssize(seats_); ++slot) {
    Seat& seat = seats_[slot];
    render(*map_, game_.config().rules, state, state.in_slot(slot), picture_);
    pack(picture_, frame_);
    seat.bot->observe(frame_);
    seat.on_the_way.pop_front();
    seat.on_the_way.push_back(seat.bot->act());
  }
}

void Table::finish_game() {
  while (game_.state().outcome) step();
  while (!game_.state().outcome) step();
}

}  // namespace crewpilot::selfplay
