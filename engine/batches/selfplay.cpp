#include "engine/batches/selfplay.h"

#include <charconv>

#include "base/secrets.h"

namespace crewpilot::engine {
namespace {

// From "N=P".
Result<void> add_seat(selfplay::Setup& setup, const std::string& text) {
  int slot = -1;
  const char* mark = std::from_chars(text.data(), text.data() + text.size(), slot).ptr;
  const auto seats = std::ssize(setup.seat_teams());
  if (*mark != '=' || slot < 0 || slot >= seats) {
    return bad_input("--seat: \"{}\" names no seat; give N=POLICY with N from 0 to {}",
                     printable(without_secrets(text)), seats - 1);
  }
  const auto contestant = setup.load_contestant(mark + 1);
  if (!contestant) return error_of(contestant);
  if (setup.seats.emplace(slot, *contestant).second) return {};
  return bad_input("--seat: seat {} is given twice; drop one", slot);
}

Result<void> add_teams_and_seats(selfplay::Setup& setup, const SelfplayOptions& options) {
  const GameDefinition& game = setup.game();
  std::array sources = {options.policy, options.policy};
  for (const auto& [name, policy] : options.teams) {
    if (policy.empty()) continue;
    const std::optional<Side> side = game.team_named(name);
    if (!side) {
      return bad_input("--{}: {} has no such team; use --{} and --{}, or give another --game", name,
                       game.name, game.teams[0], game.teams[1]);
    }
    sources[side->index] = policy;
  }
  for (const Side side : kTeams) {
    const auto contestant = setup.load_contestant(sources[side.index]);
    if (!contestant) return error_of(contestant);
    setup.teams[side.index] = *contestant;
  }
  for (const std::string& seat : options.seats) {
    if (Result<void> added = add_seat(setup, seat); !added) return added;
  }
  selfplay::tell_apart(setup.contestants());
  return {};
}

}  // namespace

Result<SeriesPlan> plan_selfplay(const Context& context, const SelfplayOptions& options) {
  return plan_series(context, options,
                     [&](selfplay::Setup& setup) { return add_teams_and_seats(setup, options); });
}

Result<void> run_selfplay(const Context& context, const SelfplayOptions& options, const OnReport& on_report) {
  return run_series(
      context, options, [&](selfplay::Setup& setup) { return add_teams_and_seats(setup, options); },
      on_report);
}

}  // namespace crewpilot::engine
