#include "selfplay/game_runner.h"

namespace crewpilot::selfplay {

bool Link::carries_frame() {
  constexpr int kParts = 1'000'000;
  return settings_.drop == 0 || random_.below(kParts) >= settings_.drop * kParts;
}

void Link::send(std::int64_t tick, Action action) {
  on_the_way_.emplace_back(tick + settings_.latency + random_.between(0, settings_.jitter),
                           std::move(action));
}

std::optional<Action> Link::receive(std::int64_t tick) {
  if (on_the_way_.empty() || on_the_way_.front().first > tick) return std::nullopt;
  Action action = std::move(on_the_way_.front().second);
  on_the_way_.pop_front();
  return action;
}

GameRunner::GameRunner(Simulation& simulation, const SeatFiller& fill, const LinkSettings& link,
                       std::uint64_t game_seed, std::uint64_t bot_seed)
    : simulation_(&simulation) {
  // Mixed twice, so that a bot's seed says nothing simple about the deal.
  Random seeds(Random(~game_seed).next() + bot_seed);
  for (const Side team : simulation.teams()) {
    const std::uint64_t seed = seeds.next();
    seats_.push_back({fill({seats(), team, seed}), Link(link, Random(~seed).next())});
  }
}

void GameRunner::play_tick() {
  arrived_.clear();
  for (int slot = 0; slot < seats(); ++slot) {
    Seat& seat = seats_[slot];
    const std::size_t before = arrived_.size();
    while (std::optional<Action> action = seat.link.receive(tick_))
      arrived_.push_back({slot, *std::move(action)});
    if (arrived_.size() == before) arrived_.push_back({slot, {seat.held}});
    seat.held = arrived_.back().action.buttons;
  }
  simulation_->step(arrived_);
  ++tick_;
}

void GameRunner::show_tick() {
  // Every bot is shown its message before any is asked to answer, so that other processes think side by side.
  for (int slot = 0; slot < seats(); ++slot) {
    Seat& seat = seats_[slot];
    seat.shown = seat.link.carries_frame();
    if (!seat.shown) continue;
    seat.bot->observe(seat.bot->needs_whole_view() ? simulation_->view(slot) : simulation_->brief_view(slot));
  }
}

void GameRunner::take_answers() {
  for (Seat& seat : seats_) {
    if (seat.shown) seat.link.send(tick_, seat.bot->act());
  }
}

}  // namespace crewpilot::selfplay
