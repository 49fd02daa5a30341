#include "selfplay/play_game.h"

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "selfplay/outside/outside_bot.h"
#include "selfplay/outside/outside_program.h"
#include "selfplay/results/heat.h"

namespace crewpilot::selfplay {
namespace {

using Json = nlohmann::ordered_json;

Json heat_json(const arena::GameKind& kind, const Heat& heat) {
  Json json = {{"cell", heat.grid.cell}, {"columns", heat.grid.columns}, {"rows", heat.grid.rows}};
  for (std::size_t layer = 0; layer < kHeatLayers.size(); ++layer)
    json[layer_name(kind, layer)] = encode_squares(heat.layers[layer]);
  return json;
}

std::set<std::string> warnings_of(const Sitting& sitting, std::size_t seats) {
  std::set<std::string> warnings;
  for (int slot = 0; std::cmp_less(slot, seats); ++slot) warnings.insert(sitting.bot(slot).status().warning);
  warnings.erase("");
  return warnings;
}

}  // namespace

GamePlayer::GamePlayer(Setup setup)
    : setup_(std::move(setup)),
      venue_(setup_.venue()),
      description_(std::make_shared<const Json>(describe(setup_))) {}

Result<Played> GamePlayer::play(std::uint64_t seed, const PlayHooks& hooks) const {
  const std::vector<const Contestant*> lineup = setup_.lineup(seed);
  std::unique_ptr<Sitting> sitting;
  const auto the_game = [&]() -> const among_them::Game& { return sitting->table()->game(); };
  const auto the_sitting = [&]() -> const Sitting& { return *sitting; };
  const auto fill = [&](const Vacancy& seat) -> std::unique_ptr<Bot> {
    const Contestant& who = *lineup[seat.slot];
    if (who.make_bot && hooks.wrap)
      return hooks.wrap(who.make_bot(seat.seed),
                        {seat, who, seed, the_game, the_sitting, venue_->kind().name});
    if (who.make_bot) return who.make_bot(seat.seed);
    return std::make_unique<OutsideBot>(who.program->command, seat.seed,
                                        OutsideSettings{.abandoned = hooks.abandoned, .label = who.label});
  };
  sitting = venue_->open(seed, fill, setup_.link, setup_.bot_seed);
  if (Table* table = sitting->table(); table != nullptr && hooks.watch)
    table->watch(hooks.watch(setup_, *table));

  while (!sitting->over()) {
    sitting->step();
    if (hooks.abandoned()) return Played{.warnings = warnings_of(*sitting, lineup.size())};
    for (int slot = 0; slot < std::ssize(lineup); ++slot) {
      if (const std::optional<Error>& error = sitting->bot(slot).status().error)
        return tl::unexpected(*error);
    }
  }

  for (const OutsideProgram* program : setup_.programs()) {
    if (const Result<void> same = program->check_unchanged(); !same) return error_of(same);
  }

  Played played{.warnings = warnings_of(*sitting, lineup.size())};
  Json seats;
  for (int slot = 0; slot < std::ssize(lineup); ++slot) {
    const Bot& bot = sitting->bot(slot);
    const auto* program = dynamic_cast<const OutsideBot*>(&bot);
    const OutsideReport faults = program != nullptr ? program->report() : OutsideReport{};
    seats["policy"].push_back(lineup[slot]->label);
    seats["stalls"].push_back(sitting->heat().stalls(slot));
    seats["crashes"].push_back(faults.crash.empty() ? 0 : 1);
    seats["late_frames"].push_back(faults.late_frames);
    if (faults.crash.empty()) continue;
    played.crashes.push_back(fmt::format("seed {}, seat {}: '{}' crashed: {}", seed, slot,
                                         printable(lineup[slot]->label), faults.crash));
  }
  Json line = sitting->result_line();
  line["setup"] = *description_;
  line["seats"] = std::move(seats);
  line["heat"] = heat_json(venue_->kind(), sitting->heat().heat());
  played.line = line.dump(-1, ' ', false, Json::error_handler_t::replace);
  return played;
}

}  // namespace crewpilot::selfplay
