// Turns Crewrift's messages into the observations that Among Them's beliefs and policies take.
#pragma once

#include "game/game_definition.h"
#include "perception/among_them/perception.h"
#include "perception/crewrift/menu_reader.h"
#include "perception/crewrift/play_reader.h"
#include "perception/crewrift/sprite_reading.h"
#include "perception/crewrift/stream_map.h"
#include "perception/crewrift/wall_learner.h"

namespace crewpilot::crewrift {

// Whether a server that sent this message plays Crewrift.
Recognition recognise(Message message);

// A damaged message is an unknown screen. Only one that should have held the map is an error.
class Perceiver final : public among_them::Perception {
 public:
  explicit Perceiver(std::shared_ptr<MapStore> maps);

  const among_them::Observation& see(Message message, std::optional<WorldPos> expected) override;
  [[nodiscard]] const among_them::Observation& observation() const override { return seen_; }
  [[nodiscard]] const SharedMap& map() const override { return map_; }
  [[nodiscard]] std::string warning() const override { return warning_; }
  [[nodiscard]] std::optional<Error> error() const override { return error_; }
  [[nodiscard]] bool needs_whole_view() const override { return wants_shadow_; }

 private:
  void read(Message message);
  void take_up_map();
  void read_tick();
  void learn_walls();
  void forget_game();

  std::shared_ptr<MapStore> maps_;
  sprite_v1::Scene scene_;
  SharedMap map_;
  std::optional<WallLearner> walls_;  // From the time that it has the map.
  bool wants_shadow_ = false;
  std::int64_t last_damaged_ = 0;  // A message.
  RosterReader roster_;
  MenuReader menus_;
  PlayReader play_;
  among_them::Observation seen_;
  std::optional<int> last_tick_;
  bool has_seat_ = false;  // In the game that is going on.
  std::string warning_;
  std::optional<Error> error_;
};

}  // namespace crewpilot::crewrift
