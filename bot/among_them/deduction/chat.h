// Follows a meeting's chat, and understands what it says of whom.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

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

// What one player says about another.
struct Statement {
  enum class Kind {
    kWitness,   // "saw red kill", "red vented"
    kReasoned,  // "red faked a task", "red was by the body"
    kRumour,    // "red sus", "vote red"
    kStock,     // "sus red", as the stock bots say of whoever was near
    kVouch,     // "red is clear", "red is not sus", "not red"
  };
  Kind kind = Kind::kRumour;
  Color subject = 0;
  bool needs_death = false;     // The subject is said to have killed, or to have been at a body.
  std::optional<Color> victim;  // Who is said to have been killed, if named.
  friend bool operator==(Statement, Statement) = default;
};

// What the speaker asserts in their own voice: at most one statement about each colour, the gravest, in the
// order that they were first made. A sentence that is unclear gives none. See docs/chat.md.
// `names` are the players', in lower case, and a Color is an index into them.
std::vector<Statement> statements_in(std::string_view message, std::span<const std::string_view> names);

}  // namespace crewpilot::among_them
