// A seat that a model plays by numbered actions. Training and live play both use it, so they cannot differ.
#pragma once

#include "bot/among_them/policy_bot.h"
#include "python/training/camera.h"

namespace crewpilot::among_them {

struct AgentSettings {
  bool pixels = false;     // Otherwise it observes features.
  bool goals = false;      // Otherwise an action is a mask of buttons.
  bool auto_vote = false;  // The default policy plays its meetings.
  int repeat = 1;          // The frames for which each action holds.

  // Whether it uses our perception or navigation.
  [[nodiscard]] bool needs_body() const { return !pixels || goals || auto_vote; }
  [[nodiscard]] int action_count() const;
  [[nodiscard]] std::vector<std::size_t> shape(const GameDefinition& game) const;
  [[nodiscard]] std::size_t observation_bytes(const GameDefinition& game) const;
};

// Null unless the game is Among Them or a variant of it.
const Roster* roster_of(const GameDefinition& game);
// From a policy of such a game.
std::unique_ptr<PolicyBot> make_body(const LoadedPolicy& policy, const MapList& maps, std::uint64_t seed);

class Agent final : public Bot {
 public:
  // `body` may be null if the settings do not need one.
  Agent(const GameDefinition& game, const AgentSettings& settings, std::unique_ptr<PolicyBot> body);
  Agent(const Agent&) = delete;
  Agent& operator=(const Agent&) = delete;

  // Floats for features, and bytes for pixels.
  void write_observation(void* out);
  // It holds until the next. With nothing, as at first, the default policy plays.
  void choose(std::optional<int> action) { action_ = action; }
  [[nodiscard]] PolicyBot& body() { return *body_; }

  void observe(Message message) override;
  Action act() override;
  [[nodiscard]] const BotStatus& status() const override { return body_ ? body_->status() : no_status_; }
  [[nodiscard]] bool needs_whole_view() const override { return camera_ || body_->needs_whole_view(); }

 private:
  AgentSettings settings_;
  std::optional<int> action_;
  int goal_ = 0;
  std::unique_ptr<PolicyBot> body_;
  std::unique_ptr<Camera> camera_;
  BotStatus no_status_;
};

}  // namespace crewpilot::among_them
