#include "python/training/agent.h"

#include "engine/among_them/definition.h"
#include "engine/crewrift/definition.h"
#include "game/crewrift/vocabulary.h"
#include "python/training/goal_policy.h"

namespace crewpilot::among_them {

int AgentSettings::action_count() const { return goals ? Goals::kCount : Buttons::from_mask(~0U).mask() + 1; }

std::vector<std::size_t> AgentSettings::shape(const GameDefinition& game) const {
  if (!pixels) return {static_cast<std::size_t>(feature_count())};
  return {kScreenSize, kScreenSize, static_cast<std::size_t>(camera_channels(game))};
}

std::size_t AgentSettings::observation_bytes(const GameDefinition& game) const {
  return pixels ? kScreen.area() * camera_channels(game) : feature_count() * sizeof(float);
}

const Roster* roster_of(const GameDefinition& game) {
  if (&game == &crewrift::definition()) return &crewrift::kRoster;
  return &game == &definition() ? &kRoster : nullptr;
}

std::unique_ptr<PolicyBot> make_body(const LoadedPolicy& policy, const MapList& maps, std::uint64_t seed) {
  return std::unique_ptr<PolicyBot>(static_cast<PolicyBot*>(policy.make_bot(maps, seed).release()));
}

Agent::Agent(const GameDefinition& game, const AgentSettings& settings, std::unique_ptr<PolicyBot> body)
    : settings_(settings), body_(std::move(body)), camera_(settings.pixels ? make_camera(game) : nullptr) {
  if (body_) body_->play_by([this](Role role) { return make_goal_policy(role, goal_); });
}

void Agent::write_observation(void* out) {
  if (camera_) return camera_->shoot(static_cast<std::uint8_t*>(out));
  write_features(body_->situation(), static_cast<float*>(out));
}

void Agent::observe(Message message) {
  if (camera_) camera_->see(message);
  if (body_) body_->observe(message);
}

Action Agent::act() {
  const Buttons buttons = Buttons::from_mask(action_.value_or(0));
  if (!body_) return {buttons};
  const bool is_default =
      !action_ || (settings_.auto_vote && body_->observation().screen != Screen::kPlaying);
  if (!is_default && !settings_.goals) return body_->press(buttons);
  goal_ = is_default ? Goals::kDefault : *action_;
  return body_->act();
}

}  // namespace crewpilot::among_them
