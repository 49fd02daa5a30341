#include "arena/among_them/venue.h"

#include <nlohmann/json.hpp>

#include "arena/among_them/result_line.h"
#include "arena/selfplay/truth.h"
#include "selfplay/setup.h"

namespace crewpilot::among_them {
namespace {

using arena::Side;
using Json = nlohmann::ordered_json;

class Sitting final : public selfplay::Sitting {
 public:
  Sitting(const SharedMap& map, selfplay::Table table)
      : map_(map), table_(std::move(table)), heat_(map->source.bounds()) {}

  void step() override {
    table_.step();
    heat_.note(table_);
  }
  [[nodiscard]] bool over() const override { return table_.game().state().outcome.has_value(); }
  [[nodiscard]] const Bot& bot(int slot) const override { return table_.bot(slot); }
  [[nodiscard]] const selfplay::HeatRecorder& heat() const override { return heat_; }
  [[nodiscard]] Json result_line() const override { return among_them::result_line(table_.game()); }
  [[nodiscard]] std::unique_ptr<record::Sink> with_truth(std::unique_ptr<record::Sink> sink,
                                                         int /*slot*/) const override {
    return selfplay::with_truth(std::move(sink), table_.game(), map_->source);
  }
  selfplay::Table* table() override { return &table_; }

 private:
  SharedMap map_;
  selfplay::Table table_;
  selfplay::HeatRecorder heat_;
};

// What differs from the league's, less the names and tokens, which a table does not use.
Json config_json(const Config& config) {
  Json json = Json::parse(changed_rules_json(config.rules));
  for (const SlotConfig& slot : config.slots) {
    Json& entry = json["slots"].emplace_back(Json::object());
    if (slot.role) entry["role"] = name_of(*slot.role);
    if (slot.color) entry["color"] = kColorNames[*slot.color];
    if (slot.tasks) entry["tasks"] = *slot.tasks;
  }
  return json;
}

class Venue final : public selfplay::Venue {
 public:
  Venue(SharedMap map, SharedMap bot_map, Config config)
      : map_(std::move(map)), bot_map_(std::move(bot_map)), config_(std::move(config)) {}

  [[nodiscard]] const arena::GameKind& kind() const override { return kKind; }
  [[nodiscard]] std::uint64_t seed() const override { return config_.seed; }
  [[nodiscard]] const std::vector<std::string>& unknown_config_keys() const override {
    return config_.unknown_keys;
  }

  [[nodiscard]] Json describe() const override {
    Json json = {{"map", map_->source.name}, {"map_id", selfplay::id_of(map_->source)}};
    if (bot_map_ != map_ && bot_map_->source != map_->source) {
      const MapSource& other = bot_map_->source;
      const bool is_none = other.picture.pixels.empty() && other.charts.empty();
      json["bot_map"] = is_none ? "none" : other.name + " " + selfplay::id_of(other);
    }
    json["config"] = config_json(config_);
    return json;
  }

  [[nodiscard]] std::vector<Side> teams_dealt(std::uint64_t seed) const override {
    const std::vector<Role> roles = selfplay::roles_dealt(map_->source, seeded(seed));
    return {roles.begin(), roles.end()};
  }

  [[nodiscard]] double top_score(Side team) const override {
    if (team == Role::kImposter)
      return static_cast<double>(kWinPoints +
                                 kKillPoints * std::ranges::count(teams_dealt(seed()), Side(Role::kCrew)));
    int tasks = config_.rules.tasks_per_player;
    for (const SlotConfig& slot : config_.slots) {
      if (slot.tasks) tasks = std::max(tasks, static_cast<int>(slot.tasks->size()));
    }
    return kWinPoints + kTaskPoints * tasks;
  }

  [[nodiscard]] Result<selfplay::Contestant> load_policy(const std::string& source) const override {
    const auto policy = among_them::load_policy(source);
    if (!policy) return error_of(policy);
    const Result<BotFactory> make_bot = make_bot_factory({bot_map_}, *policy);
    if (!make_bot) return error_of(make_bot);
    return selfplay::Contestant{policy_label(*policy), policy_json(*policy), *make_bot};
  }

  [[nodiscard]] std::unique_ptr<selfplay::Sitting> open(std::uint64_t seed, const selfplay::SeatFiller& fill,
                                                        const selfplay::LinkSettings& link,
                                                        std::uint64_t bot_seed) const override {
    return std::make_unique<Sitting>(map_, selfplay::Table(map_, seeded(seed), fill, link, bot_seed));
  }

 private:
  [[nodiscard]] Config seeded(std::uint64_t seed) const {
    Config config = config_;
    config.seed = seed;
    return config;
  }

  SharedMap map_, bot_map_;
  Config config_;
};

}  // namespace

std::shared_ptr<const selfplay::Venue> make_venue(SharedMap map, SharedMap bot_map, Config config) {
  return std::make_shared<const Venue>(std::move(map), std::move(bot_map), std::move(config));
}

}  // namespace crewpilot::among_them
