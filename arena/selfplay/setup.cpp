#include "arena/selfplay/setup.h"

#include <nlohmann/json.hpp>

#include "arena/among_them/venue.h"
#include "arena/selfplay/digest.h"
#include "arena/selfplay/outside_bot.h"
#include "maps/pack.h"

namespace crewpilot::selfplay {
namespace {

using Json = nlohmann::ordered_json;

std::string hex_digest(std::string_view bytes) { return fmt::format("{:016x}", digest(bytes)); }

Json fields(const Setup& setup, std::string Contestant::*name) {
  const std::shared_ptr<const Venue> venue = setup.venue();
  Json json = venue->describe();
  for (const Side side : arena::kTeams) json[venue->kind().teams[side.index]] = setup.team(side).*name;
  for (const auto& [slot, contestant] : setup.seats) json["seats"][std::to_string(slot)] = contestant.*name;
  if (setup.guest)
    json[fmt::format("one_{}", venue->kind().role(setup.guest->role))] = setup.guest->contestant.*name;
  if (setup.link.latency > 0) json["latency"] = setup.link.latency;
  if (setup.link.jitter > 0) json["jitter"] = setup.link.jitter;
  if (setup.link.drop > 0) json["drop"] = setup.link.drop;
  if (setup.bot_seed > 0) json["bot_seed"] = setup.bot_seed;
  if (!setup.learning.empty()) json["learn"] = setup.learning;
  return json;
}

}  // namespace

Result<Contestant> load_contestant(const std::string& source, const Venue& venue) {
  if (is_outside_command(source)) return Contestant{source, source, nullptr};
  Result<Contestant> loaded = venue.load_policy(source);
  const bool may_be_a_command =
      source.find(" -") != std::string::npos && source.find('{') == std::string::npos;
  if (!loaded && may_be_a_command) loaded.error().message += ", or put {url} in a command";
  return loaded;
}

Result<Contestant> load_contestant(const std::string& source, const SharedMap& bot_map) {
  return load_contestant(source, *among_them::make_venue(bot_map, bot_map, {}));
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
  if (const int slot = guest ? guest_slot(roles, guest->role, seed) : -1; slot >= 0)
    all[slot] = &guest->contestant;
  return all;
}

bool Setup::repeatable() const {
  return learning.empty() && crew.make_bot && imposters.make_bot && (!guest || guest->contestant.make_bot) &&
         std::ranges::all_of(seats, [](const auto& seat) { return seat.second.make_bot != nullptr; });
}

Json describe(const Setup& setup) {
  Json json = {{"id", id_of(setup)}};
  json.update(fields(setup, &Contestant::label));
  return json;
}

std::string id_of(const Setup& setup) {
  return hex_digest(
      fields(setup, &Contestant::identity).dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::string id_of(const MapSource& map) { return hex_digest(fingerprint(map)); }

}  // namespace crewpilot::selfplay
