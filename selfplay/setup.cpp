#include "selfplay/setup.h"

#include <nlohmann/json.hpp>

#include "base/digest.h"
#include "base/json_line.h"
#include "bot/policy_file.h"
#include "maps/packs/pack.h"
#include "selfplay/outside/outside_bot.h"
#include "selfplay/outside/outside_program.h"

namespace crewpilot::selfplay {
namespace {

using Json = nlohmann::ordered_json;

Json fields(const Setup& setup, std::string Contestant::*name) {
  const GameDefinition& game = setup.game();
  Json json;
  if (!game.is_default) json["game"] = game.name;
  if (const SharedMap& map = setup.scenario.map) {
    json["map"] = map->source.name;
    json["map_id"] = id_of(map->source);
    if (const MapSource& other = setup.bot_map->source; setup.bot_map != map && other != map->source)
      json["bot_map"] =
          other.bounds().empty() && other.charts.empty() ? "none" : other.name + " " + id_of(other);
  }
  json["config"] = Json::parse(setup.scenario.config);
  if (setup.entrants.empty()) {
    for (const Side side : kTeams) json[game.teams[side.index]] = setup.teams[side.index].*name;
  } else {
    for (const Contestant& contestant : setup.entrants)
      json["entrants"][contestant.entrant] = contestant.*name;
    json["filler"] = setup.teams[0].*name;
    if (setup.entrants_role) json["role"] = game.role(*setup.entrants_role);
  }
  for (const auto& [slot, contestant] : setup.seats) json["seats"][std::to_string(slot)] = contestant.*name;
  if (setup.single_seat)
    json[fmt::format("one_{}", game.role(setup.single_seat->role))] = setup.single_seat->contestant.*name;
  if (setup.link.latency > 0) json["latency"] = setup.link.latency;
  if (setup.link.jitter > 0) json["jitter"] = setup.link.jitter;
  if (setup.link.drop > 0) json["drop"] = setup.link.drop;
  if (setup.bot_seed > 0) json["bot_seed"] = setup.bot_seed;
  if (setup.pace.real_time && !setup.programs().empty()) json["real_time"] = true;
  if (!setup.learning.empty()) json["learn"] = setup.learning;
  json["build"] = this_build();
  std::string programs;
  for (const OutsideProgram* program : setup.programs())
    programs += program->doubt.empty() ? program->digest : this_run();
  if (!programs.empty()) json["programs"] = hex_digest(programs);
  return json;
}

}  // namespace

Result<Contestant> Setup::load_contestant(const std::string& source) const {
  if (is_outside_command(source)) {
    const auto program = std::make_shared<const OutsideProgram>(inspect_program(source));
    return Contestant{.label = program->label, .identity = program->digest, .program = program};
  }
  Result<LoadedPolicy> policy = load_policy(game(), source);
  if (policy)
    return Contestant{policy->label, policy->json, policy->bots_on(bot_map ? MapList{bot_map} : MapList{})};
  const bool may_be_a_command =
      source.find(" -") != std::string::npos && source.find('{') == std::string::npos;
  if (may_be_a_command) policy.error().message += ", or put {url} in a command";
  return error_of(policy);
}

void tell_apart(const std::vector<Contestant*>& contestants) {
  std::map<std::string, std::vector<std::string>> identities;  // By label.
  for (Contestant* contestant : contestants) {
    std::vector<std::string>& known = identities[contestant->label];
    const auto place = std::ranges::find(known, contestant->identity) - known.begin();
    if (place == std::ssize(known)) known.push_back(contestant->identity);
    if (place > 0) contestant->label += fmt::format(" ({})", place + 1);
  }
}

int single_seat_slot(const std::vector<Side>& teams, Side role, std::uint64_t seed) {
  std::vector<int> slots;
  for (int slot = 0; slot < std::ssize(teams); ++slot) {
    if (teams[slot] == role) slots.push_back(slot);
  }
  return slots.empty() ? -1 : slots[seed % slots.size()];
}

std::vector<const Contestant*> Setup::lineup(const std::vector<Side>& deal, std::uint64_t seed) const {
  std::vector<const Contestant*> all;
  all.reserve(deal.size());
  for (const Side side : deal) all.push_back(&teams[side.index]);
  for (const auto& [slot, contestant] : seats) all.at(slot) = &contestant;
  if (const int slot = single_seat ? single_seat_slot(deal, single_seat->role, seed) : -1; slot >= 0)
    all[slot] = &single_seat->contestant;
  return all;
}

std::vector<Contestant*> Setup::contestants() {
  std::vector all{&teams.front(), &teams.back()};
  for (auto& [slot, contestant] : seats) all.push_back(&contestant);
  if (single_seat) all.push_back(&single_seat->contestant);
  for (Contestant& contestant : entrants) all.push_back(&contestant);
  return all;
}

std::vector<const OutsideProgram*> Setup::programs() const {
  std::vector all{teams[0].program.get(), teams[1].program.get()};
  for (const auto& [slot, contestant] : seats) all.push_back(contestant.program.get());
  if (single_seat) all.push_back(single_seat->contestant.program.get());
  for (const Contestant& contestant : entrants) all.push_back(contestant.program.get());
  std::erase(all, nullptr);
  return all;
}

Json describe(const Setup& setup) {
  Json json = {{"id", id_of(setup)}};
  json.update(fields(setup, &Contestant::label));
  return json;
}

std::string id_of(const Setup& setup) {
  // A game with learning depends on which games came before it in its run.
  return hex_digest(json_line(fields(setup, &Contestant::identity)) +
                    (setup.learning.empty() ? "" : this_run()));
}

std::string id_of(const MapSource& map) { return hex_digest(fingerprint(map)); }

std::string without_code(const std::string& setup_json) {
  nlohmann::json json = nlohmann::json::parse(setup_json);
  if (!json.is_object()) return "";
  for (const char* key : {"id", "build", "programs"}) json.erase(key);
  return json.dump();
}

std::string without_code(const Setup& setup) { return without_code(json_line(describe(setup))); }

}  // namespace crewpilot::selfplay
