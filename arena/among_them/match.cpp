#include "arena/among_them/match.h"

#include <nlohmann/json.hpp>

#include "arena/among_them/renderer.h"
#include "arena/among_them/result_line.h"
#include "game/files.h"

namespace crewpilot::among_them {
namespace {

std::optional<int> seat_of(const Guest& guest) {
  return guest.place == Guest::Place::kSeated ? guest.slot : std::nullopt;
}

}  // namespace

Match::Match(const Map& map, const Config& config, MatchEvents events)
    : map_(&map), events_(std::move(events)), door_(config), game_(map.source, config) {}

Result<void> Match::admit(GuestId id, const Knock& knock) {
  Result<void> admitted = door_.admit(id, knock);
  if (admitted) {
    inputs_[id] = {};
  } else {
    events_.on_progress("refused a player: " + admitted.error().message);
  }
  return admitted;
}

void Match::remove(GuestId id) {
  if (inputs_.erase(id) == 0) return;
  const Guest& guest = door_.guests().at(id);
  events_.on_progress(printable(guest.name) + " leaves");
  if (const std::optional<int> slot = seat_of(guest)) game_.leave(*slot);
  door_.remove(id);
}

// Null for a spectator, whose packets mean nothing.
Match::Input* Match::input_of(GuestId id) {
  const auto found = inputs_.find(id);
  if (found == inputs_.end() || door_.guests().at(id).place == Guest::Place::kWatching) return nullptr;
  return &found->second;
}

void Match::hold(GuestId id, Buttons buttons) {
  if (Input* input = input_of(id)) input->held = buttons;
}

void Match::chat(GuestId id, std::string_view text) {
  if (Input* input = input_of(id)) input->chat = text;
}

void Match::restart(GuestId id) {
  if (input_of(id) == nullptr || std::exchange(restart_asked_, true)) return;
  events_.on_progress(printable(door_.guests().at(id).name) + " restarts the match");
}

Result<void> Match::tick(const Outlet& outlet) {
  const State& state = game_.state();
  const Config& config = game_.config();
  if (config.max_games > 0 && state.phase == Screen::kLobby && state.timer > 0 &&
      std::ssize(state.players) < config.rules.min_players) {
    return failure(
        "a player left during the countdown, which aborts a match that has maxGames; start it again, or set "
        "maxGames to 0");
  }
  const bool restarting = std::exchange(restart_asked_, false);
  if (restarting) start_afresh();
  seat_guests(outlet);
  const Screen before = state.phase;
  if (!restarting) step();
  for (const std::string& line : narrator_.news(map_->source, game_)) events_.on_progress(line);
  send_frames(outlet);
  if (state.phase == Screen::kLobby && before != Screen::kLobby) door_.clear_seats();
  if (state.phase == Screen::kGameOver && before != Screen::kGameOver) return report_game();
  return {};
}

void Match::start_afresh() {
  if (game_.state().phase != Screen::kLobby && !game_.state().outcome) {
    totals_.add(game_.scores());
    ++games_counted_;
  }
  Config config = game_.config();
  ++config.seed;
  game_ = Game(map_->source, std::move(config));
  door_.clear_seats();
  for (auto& [id, input] : inputs_) input = {};
}

void Match::seat_guests(const Outlet& outlet) {
  const Door::Seating seating = door_.seat(game_.state().phase == Screen::kLobby);
  for (const GuestId id : seating.seated) {
    const Guest& guest = door_.guests().at(id);
    const int slot = guest.slot.value_or(0);
    game_.join(slot, guest.name);
    events_.on_progress(fmt::format("{} takes slot {} as {}", printable(guest.name), slot,
                                    kColorNames[game_.state().players.back().color]));
  }
  for (const Door::TurnedAway& guest : seating.turned_away) {
    events_.on_progress(fmt::format("dropped {}: {}", printable(guest.name), guest.reason));
    inputs_.erase(guest.id);
    outlet.drop(guest.id);
  }
}

void Match::step() {
  for (auto& [id, input] : inputs_) {
    const std::string text = std::exchange(input.chat, {});
    const std::optional<int> slot = seat_of(door_.guests().at(id));
    if (!slot) continue;
    game_.hold(*slot, input.held);
    if (!text.empty()) game_.chat(*slot, text);
  }
  game_.step();
}

void Match::send_frames(const Outlet& outlet) {
  const State elsewhere{.phase =
                            Screen::kPlaying};  // A spectator's screen is the same even beside a full lobby.
  Picture picture;
  Frame frame;
  for (const auto& [id, guest] : door_.guests()) {
    const State& state = guest.place == Guest::Place::kWatching ? elsewhere : game_.state();
    const std::optional<int> slot = seat_of(guest);
    render(*map_, game_.config().rules, state, slot ? state.in_slot(*slot) : nullptr, picture);
    pack(picture, frame);
    outlet.send(id, frame);
  }
}

Result<void> Match::report_game() {
  const State& state = game_.state();
  const int max_games = game_.config().max_games;
  ++games_finished_;
  over_ = max_games > 0 && (games_finished_ >= max_games || state.players.empty());

  nlohmann::ordered_json line = result_line(game_);
  totals_.add(game_.scores());
  if (++games_counted_ > 1) line["totals"] = results_json(totals_.by_slot());
  // A name is whatever bytes a player sent.
  return events_.on_result(line.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace));
}

}  // namespace crewpilot::among_them
