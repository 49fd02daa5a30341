// The player of Among Them and its variants: message -> observation -> beliefs -> intent -> route -> buttons.
#pragma once

#include "bot/among_them/control/controller.h"
#include "bot/among_them/control/voter.h"
#include "game/bot.h"
#include "nav/exploring/prober.h"
#include "nav/ground/bump_sensor.h"
#include "perception/among_them/perception.h"

namespace crewpilot::among_them {

class Describer;
class PartialMap;

class PolicyBot final : public Bot {
 public:
  PolicyBot(std::unique_ptr<Perception> perception, PolicyMaker make_policy, std::uint64_t seed,
            const BotSettings& settings);
  // It reads Among Them's pixels, and plays on whichever of `maps` they show.
  PolicyBot(std::vector<SharedMap> maps, PolicyMaker make_policy, std::uint64_t seed,
            const BotSettings& settings = {});
  ~PolicyBot() override;
  PolicyBot(const PolicyBot&) = delete;
  PolicyBot& operator=(const PolicyBot&) = delete;

  // If it charts a ship, it hands over what it has learned at the end of each game, when the frames turn out
  // to be of another map, and when it is destroyed.
  using Learner = std::function<void(const Art&, const Mapper&)>;
  void report_to(Learner learner) { learner_ = std::move(learner); }

  // For whoever decides in place of a built-in policy.
  void play_by(PolicyMaker make_policy) { make_policy_ = std::move(make_policy); }
  // While this holds, a ballot that is not final is cast only in the last quarter of the meeting.
  void await_answer(bool waits) { awaits_answer_ = waits; }
  // In place of act(): it sends those buttons.
  Action press(Buttons buttons);
  [[nodiscard]] Situation situation();

  void observe(Message message) override;
  Action act() override;
  [[nodiscard]] const BotStatus& status() const override { return status_; }
  [[nodiscard]] bool needs_whole_view() const override { return perception_->needs_whole_view(); }
  void describe(record::Entry& entry) override;
  void describe_mind(record::Mind& mind) const override;

  // For looking into its mind.
  [[nodiscard]] const Observation& observation() const { return perception_->observation(); }
  [[nodiscard]] const Beliefs& beliefs() const { return beliefs_; }
  [[nodiscard]] const Navigator& navigator() const { return navigator_; }
  [[nodiscard]] const Why& why() const { return why_; }
  [[nodiscard]] const SharedMap& map() const { return map_; }
  // What it plays by: the map with any stations that it lacks, or if it has no ground, a partial map.
  [[nodiscard]] const Map& ship() const { return *ship_; }
  // Null with a map.
  [[nodiscard]] const Mapper* mapper() const { return perception_->mapper(); }
  [[nodiscard]] const BotSettings& settings() const { return settings_; }

 private:
  Action send(Action action);
  void take_up_map();
  void take_up_told_rules(const Observation& seen);
  void hand_over();
  void note_found_stations(const std::vector<Rect>& found);
  void update_partial_map(const Observation& seen);
  Policy& policy();
  Action play();
  Action vote();
  void update_status();

  BotSettings settings_;
  PolicyMaker make_policy_;
  Random random_;
  std::unique_ptr<Perception> perception_;
  SharedMap map_;  // The one that the navigator and the policy were made for.
  std::unique_ptr<PartialMap> partial_map_;
  SharedMap ship_;
  std::vector<Rect> found_stations_;  // Those that the frames have shown and the map lacks.
  BumpSensor bump_sensor_;
  Learner learner_;
  bool has_news_ = false;  // For the learner.
  Beliefs beliefs_;
  Navigator navigator_;

  std::unique_ptr<Policy> policy_;  // Made at its first use in a game.
  Controller controller_;
  std::optional<int> used_at_;  // The controller's, kept through a meeting.
  Prober prober_;
  std::optional<Voter> voter_;

  SentButtons sent_;
  bool has_left_lobby_ = false;
  bool can_count_players_ = false;  // From the task counter, once play begins.
  bool awaits_answer_ = false;
  Why why_;
  BotStatus status_;
  std::unique_ptr<Describer> describer_;  // Only while a log is kept.
};

}  // namespace crewpilot::among_them
