// Reads every screen but play.
#pragma once

#include "game/sprite_v1/scene.h"
#include "perception/among_them/observation.h"

namespace crewpilot::crewrift {

// It goes by objects' ids. Only with no vote on the screen, and so no chat, does it read a title.
among_them::Screen screen_of(const sprite_v1::Scene& scene);

class MenuReader {
 public:
  // Fills in the fields of `seen.screen`. Throws BadData.
  void read(const sprite_v1::Scene& scene, among_them::Observation& seen);

 private:
  void read_vote(const sprite_v1::Scene& scene, among_them::Observation& seen);
  void read_timer(const sprite_v1::Scene& scene, among_them::Observation& seen);
  void read_game_over(const sprite_v1::Scene& scene, among_them::Observation& seen);

  std::string rgba_;
  std::optional<int> vote_began_;  // The tick of this meeting's first vote frame.
};

}  // namespace crewpilot::crewrift
