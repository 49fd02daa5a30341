#include "selfplay/play_game.h"

#include <nlohmann/json.hpp>

#include "arena/result_line.h"
#include "base/files.h"
#include "base/json_line.h"
#include "selfplay/league/schedule.h"
#include "selfplay/outside/outside_bot.h"
#include "selfplay/outside/outside_program.h"
#include "selfplay/results/account_json.h"
#include "selfplay/results/account_keeper.h"
#include "selfplay/results/heat.h"

namespace crewpilot::selfplay {
namespace {

using Json = nlohmann::ordered_json;

std::set<std::string> warnings_of(const GameRunner& runner) {
  std::set<std::string> warnings;
  for (int slot = 0; slot < runner.seats(); ++slot) warnings.insert(runner.bot(slot).status().warning);
  warnings.erase("");
  return warnings;
}

}  // namespace

GamePlayer::GamePlayer(Setup setup)
    : setup_(std::move(setup)), description_(std::make_shared<const Json>(describe(setup_))) {
  if (setup_.entrants.empty()) return;
  schedule_ = std::make_shared<LeagueSchedule>(
      static_cast<int>(setup_.entrants.size()), setup_.entrants_role,
      [make = setup_.scenario.make_simulation](std::uint64_t seed) { return make(seed)->teams(); });
}

std::vector<const Contestant*> GamePlayer::lineup_for(const std::vector<Side>& deal,
                                                      std::uint64_t seed) const {
  std::vector<const Contestant*> lineup = setup_.lineup(deal, seed);
  const LeagueSchedule::Seats seats = schedule_ ? schedule_->seats(seed) : LeagueSchedule::Seats();
  for (std::size_t slot = 0; slot < seats.size(); ++slot) {
    if (seats[slot]) lineup[slot] = &setup_.entrants[*seats[slot]];
  }
  return lineup;
}

Result<Played> GamePlayer::play(std::uint64_t seed, const PlayHooks& hooks) const {
  const GameDefinition& game = setup_.game();
  const std::unique_ptr<Simulation> simulation = setup_.scenario.make_simulation(seed);
  const std::vector<Side> teams = simulation->teams();
  const std::vector<const Contestant*> lineup = lineup_for(teams, seed);
  std::string finished_line;
  std::vector<const OutsideBot*> programs(lineup.size());
  std::shared_ptr<net::EventLoop> loop;  // It holds descriptors, so a game with no program has none.
  const auto fill = [&](const OpenSeat& seat) -> std::unique_ptr<Bot> {
    const Contestant& who = *lineup[seat.slot];
    if (who.make_bot && hooks.wrap)
      return hooks.wrap(who.make_bot(seat.seed), {seat, who, game, seed, *simulation, finished_line});
    if (who.make_bot) return who.make_bot(seat.seed);
    if (!loop) loop = std::make_shared<net::EventLoop>();
    auto bot = std::make_unique<OutsideBot>(
        who.program->command, *game.protocol, seat.seed,
        OutsideSettings{.pace = setup_.pace, .loop = loop, .abandoned = hooks.abandoned, .label = who.label});
    programs[seat.slot] = bot.get();
    return bot;
  };
  GameRunner runner(*simulation, fill, setup_.link, seed, setup_.bot_seed);
  HeatRecorder heat(simulation->truth().bounds, runner.seats(), seed);
  AccountKeeper keeper(*simulation);
  const std::function bot_in = [&](int slot) -> const Bot& { return runner.bot(slot); };

  std::optional<GameResult> result;
  while (!(result = simulation->result())) {
    runner.play_tick();
    keeper.note(bot_in);
    runner.show_tick();
    runner.take_answers();
    if (hooks.abandoned()) return Played{.warnings = warnings_of(runner)};
    for (int slot = 0; slot < runner.seats(); ++slot) {
      const BotStatus& status = runner.bot(slot).status();
      if (status.error) return tl::unexpected(*status.error);
      heat.note(simulation->truth(), slot, status.stuck);
    }
  }
  for (const OutsideProgram* program : setup_.programs()) {
    if (const Result<void> same = program->check_unchanged(); !same) return error_of(same);
  }

  Played played{.warnings = warnings_of(runner)};
  Json seats;
  for (int slot = 0; slot < std::ssize(lineup); ++slot) {
    const OutsideReport faults = programs[slot] != nullptr ? programs[slot]->report() : OutsideReport{};
    seats["policy"].push_back(lineup[slot]->label);
    seats["stalls"].push_back(heat.stalls(slot));
    seats["crashes"].push_back(faults.crash.empty() ? 0 : 1);
    seats["late_frames"].push_back(faults.late_frames);
    if (faults.crash.empty()) continue;
    played.crashes.push_back(fmt::format("seed {}, seat {}: '{}' crashed: {}", seed, slot,
                                         printable(lineup[slot]->label), faults.crash));
  }
  Json line = arena::result_line(game, *result);
  if (schedule_) {
    for (const Contestant* who : lineup) line["entrants"].push_back(who->entrant);
  }
  line["setup"] = *description_;
  line["seats"] = std::move(seats);
  line["heat"] = heat_json(game, heat.heat());
  line["account"] = account_json(keeper.account(teams));
  played.line = finished_line = json_line(line);
  return played;
}

}  // namespace crewpilot::selfplay
