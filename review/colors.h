// Gives each thing in a chart a colour of its own, including those that the game does not list.
#pragma once

#include <map>

#include "game/presentation.h"
#include "record/tick.h"

namespace crewpilot::review {

// The colour that is least like any of `taken`, among some that are legible on the dark page.
Rgb spare_color(std::span<const Rgb> taken);

// A policy may name its stages as it likes. Each keeps its colour as the log grows.
class StageColors {
 public:
  StageColors(const Presentation& game, const std::vector<record::Decision>& decisions);
  [[nodiscard]] Rgb of(const std::string& stage) const;

 private:
  const Presentation& game_;
  std::map<std::string, Rgb> unlisted_;
};

}  // namespace crewpilot::review
