#include "arena/among_them/narrator.h"

#include "base/files.h"

namespace crewpilot::among_them {
namespace {

constexpr int kTicksBetweenTaskCounts = 15 * kTicksPerSecond;

std::string deal_news(const State& state, const Roster& roster) {
  std::string imposters;
  for (const Player& player : state.players) {
    if (player.role != Role::kImposter) continue;
    imposters += fmt::format("{}{}", imposters.empty() ? "" : ", ", roster.names[player.color]);
  }
  return fmt::format("the game begins: players {}, tasks {}, imposters {}", state.players.size(),
                     state.tasks_left(), imposters.empty() ? "none" : imposters);
}

std::string vote_news(const State& state, const Roster& roster) {
  if (state.ejected < 0 || state.ejected >= std::ssize(state.players)) return "nobody is ejected";
  const Player& ejected = state.players[state.ejected];
  return fmt::format("{} ({}) is ejected", roster.names[ejected.color], name_of(ejected.role));
}

std::string_view outcome_news(Outcome outcome) {
  if (outcome == Outcome::kDraw) return "the game is a draw";
  return outcome == Outcome::kCrew ? "the crew wins" : "the imposters win";
}

}  // namespace

std::vector<std::string> Narrator::news(const MapSource& map, const Game& game) {
  const State& state = game.state();
  const Roster& roster = *game.config().variant.roster;
  const Screen before = std::exchange(phase_, state.phase);
  const Tally earlier = std::exchange(tally_, game.tally());
  std::vector<std::string> lines;
  const auto tell = [&](std::string_view text) {
    lines.push_back(fmt::format("tick {}: {}", state.clock, text));
  };

  if (state.phase == Screen::kLobby) {
    if (before != Screen::kLobby) lines.emplace_back("a new lobby opens");
    return lines;
  }
  if (before == Screen::kLobby && std::ranges::any_of(game.scores(), &Score::dealt)) {
    lines.push_back(deal_news(state, roster));
    tasks_told_ = state.tasks_left();
    clock_told_ = 0;
  }
  // The new bodies are the last ones.
  for (auto body = state.bodies.end() - (tally_.kills - earlier.kills); body != state.bodies.end(); ++body) {
    const std::string room = printable(map.room_at(body->position));
    tell(fmt::format("{} is killed{}{}", roster.names[body->color], room.empty() ? "" : " in ", room));
  }
  if (state.clock >= clock_told_ + kTicksBetweenTaskCounts && state.tasks_left() != tasks_told_) {
    tasks_told_ = state.tasks_left();
    clock_told_ = state.clock;
    tell(fmt::format("tasks left: {}", tasks_told_));
  }
  if (tally_.reports > earlier.reports) tell("a body is reported");
  if (tally_.button_calls > earlier.button_calls) tell("the button calls a meeting");
  if (state.phase != before && state.phase == Screen::kVoteResult) tell(vote_news(state, roster));
  if (state.phase == before || !state.outcome) return lines;
  for (std::size_t slot = 0; slot < game.scores().size(); ++slot) {
    if (game.scores()[slot].never_came)
      tell(fmt::format("nobody took slot {} within connectTimeoutTicks", slot));
    if (game.scores()[slot].never_came_back)
      tell(fmt::format("slot {} did not come back within disconnectTimeoutTicks", slot));
  }
  tell(outcome_news(*state.outcome));
  return lines;
}

}  // namespace crewpilot::among_them
