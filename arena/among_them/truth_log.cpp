#include "arena/among_them/truth_log.h"

#include <algorithm>

#include "base/files.h"

namespace crewpilot::among_them {
namespace {

std::string color_name(const Game& game, Color color) {
  return std::string(game.config().variant.roster->names[color]);
}

// Not every variant shows its players who called a meeting.
void note_caller(const Game& game, record::Entry& entry) {
  const State& state = game.state();
  const auto meeting = std::ranges::find(entry.events, "meeting", &record::Event::kind);
  if (meeting == entry.events.end() || !meeting->who.empty() || !state.call) return;
  const Player* caller = state.in_slot(state.call->caller);
  if (caller == nullptr) return;
  const std::string body = state.call->body ? color_name(game, state.call->body->color) : "";
  entry.events.insert(
      meeting,
      {entry.tick.number, "call", color_name(game, caller->color), body, caller->motion.position, {}, true});
}

void note_time_up(const Game& game, record::Entry& entry) {
  const int limit = game.config().rules.max_ticks;
  const State& state = game.state();
  const auto end = std::ranges::find(entry.events, "game_over", &record::Event::kind);
  if (end == entry.events.end() || limit <= 0 || state.clock < limit || state.tasks_left() == 0) return;
  entry.events.insert(end, {.frame = entry.tick.number, .kind = "time_up", .truth = true});
}

}  // namespace

void TruthLog::describe(const Game& game, const MapSource& map, record::Entry& entry) {
  const State& state = game.state();
  for (const Player& player : state.players) {
    if (state.phase == Screen::kLobby) break;
    entry.tick.truth.push_back({color_name(game, player.color), player.alive ? "player" : "ghost",
                                player.motion.position, std::string(name_of(player.role))});
  }
  for (const auto& body : state.bodies)
    entry.tick.truth.push_back({color_name(game, body.color), "body", body.position});
  note_kills(game, map, entry);
  note_last_votes(game, entry);
  note_caller(game, entry);
  note_time_up(game, entry);
}

// A body does not say who made it. Players take their turns in order, so the new bodies and the new points
// for kills come in the same order.
void TruthLog::note_kills(const Game& game, const MapSource& map, record::Entry& entry) {
  const State& state = game.state();
  auto body = std::ranges::find_if(state.bodies, [&](const auto& fallen) { return fallen.tick > tick_; });
  for (const Player& player : state.players) {
    const int kills = game.scores()[player.slot].kills;
    if (std::exchange(kills_[player.slot], kills) >= kills || body == state.bodies.end()) continue;
    entry.events.push_back({entry.tick.number, "kill", color_name(game, player.color),
                            color_name(game, body->color), body->position,
                            printable(map.room_at(body->position)), true});
    ++body;
  }
  tick_ = state.tick;
}

// The votes that end a meeting are on no frame.
void TruthLog::note_last_votes(const Game& game, record::Entry& entry) {
  const State& state = game.state();
  for (const Player& player : state.players) {
    const bool has_voted = player.vote != kNoVote && state.has_votes();
    if (std::exchange(voted_[player.slot], has_voted) || !has_voted || state.phase == Screen::kVoting)
      continue;
    const std::string who = color_name(game, player.color);
    if (std::ranges::any_of(entry.events,
                            [&](const record::Event& e) { return e.kind == "vote" && e.who == who; }))
      continue;
    const bool skips = player.vote < 0 || player.vote >= std::ssize(state.players);
    entry.events.insert(std::ranges::find(entry.events, "ejection", &record::Event::kind),
                        {entry.tick.number,
                         "vote",
                         who,
                         skips ? "" : color_name(game, state.players[player.vote].color),
                         {},
                         {},
                         true});
  }
}

}  // namespace crewpilot::among_them
