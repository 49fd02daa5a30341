#include "arena/selfplay/setup.h"

#include <nlohmann/json.hpp>

#include "arena/selfplay/digest.h"
#include "arena/selfplay/outside_bot.h"
#include "maps/pack.h"

namespace crewpilot::selfplay {
namespace {

using among_them::Role;
using Json = nlohmann::ordered_json;

std::string hex_digest(std::string_view bytes) { return fmt::format("{:016x}", digest(bytes)); }

// What differs from the league's, less the names and tokens, which a table does not use.
Json config_json(const among_them::Config& config) {
  Json json = Json::parse(changed_rules_json(config.rules));
  for (const among_them::SlotConfig& slot : config.slots) {
    Json& entry = json["slots"].emplace_back(Json::object());
    if (slot.role) entry["role"] = name_of(*slot.role);
    if (slot.color) entry["color"] = among_them::kColorNames[*slot.color];
    if (slot.tasks) entry["tasks"] = *slot.tasks;
  }
  return json;
}

Json fields(const Setup& setup, std::string Contestant::*name) {
  Json json = {{"map", setup.map->source.name}, {"map_id", id_of(setup.map->source)}};
  if (setup.bot_map != setup.map && setup.bot_map->source != setup.map->source) {
    const MapSource& other = setup.bot_map->source;
    json["bot_map"] = other.picture.pixels.empty() ? "none" : other.name + " " + id_of(other);
  }
  json["config"] = config_json(setup.config);
  json["crew"] = setup.crew.*name;
  json["imposters"] = setup.imposters.*name;
  for (const auto& [slot, contestant] : setup.seats) json["seats"][std::to_string(slot)] = contestant.*name;
  if (setup.guest) json[fmt::format("one_{}", name_of(setup.guest->role))] = setup.guest->contestant.*name;
  if (setup.link.latency > 0) json["latency"] = setup.link.latency;
  if (setup.link.jitter > 0) json["jitter"] = setup.link.jitter;
  if (setup.link.drop > 0) json["drop"] = setup.link.drop;
  if (setup.bot_seed > 0) json["bot_seed"] = setup.bot_seed;
  return json;
}

}  // namespace

Result<Contestant> load_contestant(const std::string& source, const SharedMap& bot_map) {
  if (is_outside_command(source)) return Contestant{source, source, nullptr};
  const auto policy = among_them::load_policy(source);
  if (!policy) return error_of(policy);
  const Result<BotFactory> make_bot = make_bot_factory({bot_map}, *policy);
  if (!make_bot) return error_of(make_bot);
  return Contestant{policy_label(*policy), policy_json(*policy), *make_bot};
}

int guest_slot(const std::vector<Role>& roles, Role role, std::uint64_t seed) {
  std::vector<int> slots;
  for (int slot = 0; slot < std::ssize(roles); ++slot) {
    if (roles[slot] == role) slots.push_back(slot);
  }
  return slots.empty() ? -1 : slots[seed % slots.size()];
}

std::vector<const Contestant*> Setup::lineup(std::uint64_t seed) const {
  among_them::Config seeded = config;
  seeded.seed = seed;
  const std::vector<Role> roles = roles_dealt(map->source, seeded);
  std::vector<const Contestant*> all;
  all.reserve(roles.size());
  for (const Role role : roles) all.push_back(role == Role::kCrew ? &crew : &imposters);
  for (const auto& [slot, contestant] : seats) all.at(slot) = &contestant;
  if (const int slot = guest ? guest_slot(roles, guest->role, seed) : -1; slot >= 0)
    all[slot] = &guest->contestant;
  return all;
}

bool Setup::repeatable() const {
  return crew.make_bot && imposters.make_bot && (!guest || guest->contestant.make_bot) &&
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
