// Follows a meeting's chat, and understands its accusations.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "perception/among_them/observation.h"

namespace crewpilot::among_them {

// The screen shows only the newest few messages, on every frame. This keeps each once.
class Transcript {
 public:
  void update(const std::vector<ChatLine>& on_screen);
  [[nodiscard]] std::span<const ChatLine> lines() const { return lines_; }

 private:
  std::vector<ChatLine> lines_;
  std::size_t on_screen_ = 0;  // How many of the last lines were on the frame before.
};

struct Accusation {
  Color suspect = 0;
  bool witnessed = false;  // The speaker says that they saw a kill or a vent.
  friend bool operator==(Accusation, Accusation) = default;
};

// Understands "red sus", "sus red", "vote red" and "red killed" or "red vented", but not their negations.
std::optional<Accusation> accusation_in(std::string_view message);

}  // namespace crewpilot::among_them
