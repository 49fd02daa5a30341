#include "selfplay/setup.h"

#include <nlohmann/json.hpp>

#include "arena/among_them/venue.h"
#include "base/digest.h"
#include "maps/packs/pack.h"
#include "selfplay/outside/outside_bot.h"
#include "selfplay/outside/outside_program.h"

namespace crewpilot::selfplay {
namespace {

using Json = nlohmann::ordered_json;

std::string one_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json fields(const Setup& setup, std::string Contestant::*name) {
  const std::shared_ptr<const Venue> venue = setup.venue();
  Json json = venue->describe();
  for (const Side side : arena::kTeams) json[venue->kind().teams[side.index]] = setup.team(side).*name;
  for (const auto& [slot, contestant] : setup.seats) json["seats"][std::to_string(slot)] = contestant.*name;
  if (setup.single_seat)
    json[fmt::format("one_{}", venue->kind().role(setup.single_seat->role))] =
        setup.single_seat->contestant.*name;
  if (setup.link.latency > 0) json["latency"] = setup.link.latency;
  if (setup.link.jitter > 0) json["jitter"] = setup.link.jitter;
  if (setup.link.drop > 0) json["drop"] = setup.link.drop;
  if (setup.bot_seed > 0) json["bot_seed"] = setup.bot_seed;
  if (!setup.learning.empty()) json["learn"] = setup.learning;
  json["build"] = this_build();
  std::string programs;
  for (const OutsideProgram* program : setup.programs())
    programs += program->doubt.empty() ? program->digest : this_run();
  if (!programs.empty()) json["programs"] = hex_digest(programs);
  return json;
}

}  // namespace

Result<Contestant> load_contestant(const std::string& source, const Venue& venue) {
  if (is_outside_command(source)) {
    const auto program = std::make_shared<const OutsideProgram>(inspect_program(source));
    return Contestant{.label = program->label, .identity = program->digest, .program = program};
  }
  Result<Contestant> loaded = venue.load_policy(source);
  const bool may_be_a_command =
      source.find(" -") != std::string::npos && source.find('{') == std::string::npos;
  if (!loaded && may_be_a_command) loaded.error().message += ", or put {url} in a command";
  return loaded;
}

Result<Contestant> load_contestant(const std::string& source, const SharedMap& bot_map) {
  return load_contestant(source, *among_them::make_venue(bot_map, bot_map, {}));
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

std::shared_ptr<const Venue> Setup::venue() const {
  return other_game ? other_game : among_them::make_venue(map, bot_map, config);
}

std::vector<const Contestant*> Setup::lineup(std::uint64_t seed) const {
  const std::vector<Side> roles = venue()->teams_dealt(seed);
  std::vector<const Contestant*> all;
  all.reserve(roles.size());
  for (const Side role : roles) all.push_back(&team(role));
  for (const auto& [slot, contestant] : seats) all.at(slot) = &contestant;
  if (const int slot = single_seat ? single_seat_slot(roles, single_seat->role, seed) : -1; slot >= 0)
    all[slot] = &single_seat->contestant;
  return all;
}

std::vector<Contestant*> Setup::contestants() {
  std::vector all{&crew, &imposters};
  for (auto& [slot, contestant] : seats) all.push_back(&contestant);
  if (single_seat) all.push_back(&single_seat->contestant);
  return all;
}

std::vector<const OutsideProgram*> Setup::programs() const {
  std::vector all{crew.program.get(), imposters.program.get()};
  for (const auto& [slot, contestant] : seats) all.push_back(contestant.program.get());
  if (single_seat) all.push_back(single_seat->contestant.program.get());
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
  return hex_digest(one_line(fields(setup, &Contestant::identity)) +
                    (setup.learning.empty() ? "" : this_run()));
}

std::string id_of(const MapSource& map) { return hex_digest(fingerprint(map)); }

std::string without_code(const std::string& setup_json) {
  nlohmann::json json = nlohmann::json::parse(setup_json);
  if (!json.is_object()) return "";
  for (const char* key : {"id", "build", "programs"}) json.erase(key);
  return json.dump();
}

std::string without_code(const Setup& setup) { return without_code(one_line(describe(setup))); }

}  // namespace crewpilot::selfplay
