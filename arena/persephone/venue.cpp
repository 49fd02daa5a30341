#include "arena/persephone/venue.h"

#include <nlohmann/json.hpp>

#include "arena/persephone/result_line.h"
#include "arena/persephone/table.h"
#include "bot/persephone/logging/mind.h"
#include "record/tick.h"

namespace crewpilot::persephone {
namespace {

using arena::Side;
using Json = nlohmann::ordered_json;

// A log shows one room at a time, so its truth is the players in the seat's own.
class TruthSink final : public record::Sink {
 public:
  TruthSink(std::unique_ptr<record::Sink> sink, const State& state, int player)
      : sink_(std::move(sink)), state_(state), player_(player) {}

  void add(record::Entry entry) override {
    for (int index = 0; state_.phase != Phase::kLobby && index < state_.count(); ++index) {
      const Player& other = state_.players[index];
      if (other.room != state_.players[player_].room || other.at_summit) continue;
      entry.tick.truth.push_back(
          {log_name(index), "player", other.motion.position, std::string(name_of(other.card.role))});
    }
    for (const Team team : {Team::kShades, Team::kNymphs}) {
      if (std::exchange(qualified_[Side(team).index], state_.qualifies(team)) || !state_.qualifies(team))
        continue;
      const auto [first, second] = state_.key_pair(team);
      entry.events.push_back({entry.tick.number,
                              "qualified",
                              log_name(first),
                              log_name(second),
                              {},
                              std::string(name_of(team)),
                              true});
    }
    sink_->add(std::move(entry));
  }

 private:
  std::unique_ptr<record::Sink> sink_;
  const State& state_;
  int player_;
  std::array<bool, 2> qualified_{};  // By team.
};

class Sitting final : public selfplay::Sitting {
 public:
  // Its heat has the two rooms side by side.
  explicit Sitting(Table table)
      : table_(std::move(table)),
        room_size_(room_size_for(table_.seats())),
        heat_({0, 0, 2 * room_size_, room_size_}) {}

  void step() override {
    table_.step();
    const State& state = table_.game().state();
    const bool active = is_active(state.phase);
    const bool sampling = active && selfplay::HeatRecorder::is_sampled(state.clock, table_.game().seed());
    for (int index = 0; index < state.count(); ++index) {
      const Player& player = state.players[index];
      const bool entered =
          std::exchange(whispers_[index], player.whisper) != player.whisper && player.whisper != kNobody;
      heat_.note(index, player.motion.position + Offset{player.room * room_size_, 0},
                 {.sampled = sampling,
                  .marked = entered && !player.at_summit,
                  .stuck = active && bot(index).status().stuck});
    }
  }
  [[nodiscard]] bool over() const override { return table_.game().state().outcome.has_value(); }
  [[nodiscard]] const Bot& bot(int slot) const override { return table_.bot(slot); }
  [[nodiscard]] const selfplay::HeatRecorder& heat() const override { return heat_; }
  [[nodiscard]] Json result_line() const override { return persephone::result_line(table_.game()); }
  [[nodiscard]] std::unique_ptr<record::Sink> with_truth(std::unique_ptr<record::Sink> sink,
                                                         int slot) const override {
    return std::make_unique<TruthSink>(std::move(sink), table_.game().state(), slot);
  }

 private:
  Table table_;
  int room_size_;
  selfplay::HeatRecorder heat_;
  std::array<int, kMaxSeats> whispers_{};  // By player, on the last tick.
};

class Venue final : public selfplay::Venue {
 public:
  explicit Venue(Config config) : config_(std::move(config)) {}

  [[nodiscard]] const arena::GameKind& kind() const override { return kKind; }
  [[nodiscard]] std::uint64_t seed() const override { return config_.seed; }
  [[nodiscard]] const std::vector<std::string>& unknown_config_keys() const override {
    return config_.unknown_keys;
  }
  [[nodiscard]] Json describe() const override {
    return {{"game", kKind.name}, {"config", Json::parse(changed_rules_json(config_))}};
  }
  [[nodiscard]] double top_score(Side /*team*/) const override { return 1; }

  [[nodiscard]] std::vector<Side> teams_dealt(std::uint64_t seed) const override {
    std::vector<Side> teams;
    for (const Card card : cards_dealt(seeded(seed))) teams.emplace_back(card.team);
    return teams;
  }

  [[nodiscard]] Result<selfplay::Contestant> load_policy(const std::string& source) const override {
    const auto policy = persephone::load_policy(source);
    if (!policy) return error_of(policy);
    const Result<BotFactory> make_bot = make_bot_factory(*policy);
    if (!make_bot) return error_of(make_bot);
    return selfplay::Contestant{policy_label(*policy), policy_json(*policy), *make_bot};
  }

  [[nodiscard]] std::unique_ptr<selfplay::Sitting> open(std::uint64_t seed, const selfplay::SeatFiller& fill,
                                                        const selfplay::LinkSettings& link,
                                                        std::uint64_t bot_seed) const override {
    const auto seat = [&](int player, std::uint64_t own_seed) {
      return fill({.slot = player, .seed = own_seed});
    };
    return std::make_unique<Sitting>(Table(seeded(seed), seat, link, bot_seed));
  }

 private:
  [[nodiscard]] Config seeded(std::uint64_t seed) const {
    Config config = config_;
    config.seed = seed;
    return config;
  }

  Config config_;
};

}  // namespace

std::shared_ptr<const selfplay::Venue> make_venue(Config config) {
  return std::make_shared<const Venue>(std::move(config));
}

}  // namespace crewpilot::persephone
