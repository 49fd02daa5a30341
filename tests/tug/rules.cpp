#include "tests/tug/rules.h"

#include "base/json_line.h"

namespace crewpilot::tug {

Game::Game(Config config, std::uint64_t seed) : config_(config), seed_(seed), random_(seed) {
  truth_ = {.bounds = {0, 0, 2 * config.reach + 1, 1}, .in_play = true};
  truth_.players.resize(kSeats);
}

void Game::step(std::span<const SeatAction> actions) {
  std::array<Buttons, kSeats> held;
  for (const auto& [seat, action] : actions) held[seat] = action.buttons;
  for (int seat = 0; seat < kSeats; ++seat) {
    const bool slips = random_.below(4) == 0;
    if (held[seat].any_of(call_)) {
      slips_ += static_cast<int>(slips);
      if (!slips) rope_ += seat == 0 ? -1 : 1;
    }
  }
  for (Truth::Player& player : truth_.players) player.position = {config_.reach + rope_, 0};
  ++truth_.clock;
  call_ = random_.below(2) == 0 ? kA : kB;
  message_ = View{.call = call_.mask(), .over = static_cast<std::uint8_t>(over())}.bytes();
}

std::optional<GameResult> Game::result() const {
  if (!over()) return std::nullopt;
  const bool left_won = rope_ <= -config_.reach;
  const bool right_won = rope_ >= config_.reach;
  const Side outcome = left_won || right_won ? kTeams[static_cast<int>(right_won)] : kDraw;
  const nlohmann::ordered_json seats = {{"scores", {static_cast<int>(left_won), static_cast<int>(right_won)}},
                                        {"win", {left_won, right_won}},
                                        {"left", {1, 0}},
                                        {"right", {0, 1}}};
  return GameResult{seed_, outcome, truth_.clock, json_line(seats), {slips_}};
}

}  // namespace crewpilot::tug
