// What single sprites say: who a figure is, the number in a label, and how full a bar is.
#pragma once

#include "game/sprite_v1/scene.h"
#include "perception/among_them/observation.h"

namespace crewpilot::crewrift {

struct Actor {
  enum class Kind { kPlayer, kGhost, kBody };
  Kind kind = Kind::kPlayer;
  Color color = 0;
};
// These two throw BadData if the object has another kind of sprite.
Actor actor_of(const sprite_v1::Object& object);
const sprite_v1::Sprite& sprite_of(const sprite_v1::Scene& scene, const sprite_v1::Object& object);

// The number that follows `prefix`, as in "task counter 12".
std::optional<int> number_after(std::string_view prefix, std::string_view label);

// `rgba` is working memory for these two, which give nothing if the sprite has no pixels.
// The green pixels of a bar's first row, out of its width.
std::optional<among_them::Fraction> read_bar(const sprite_v1::Sprite& bar, std::string& rgba);
// Whether some row is opaque from end to end, as none is in plain text.
std::optional<bool> is_struck_through(const sprite_v1::Sprite& text, std::string& rgba);

// The players' names for the colours, from the labels of their sprites.
class RosterReader {
 public:
  RosterReader();
  RosterReader(const RosterReader&) = delete;
  RosterReader& operator=(const RosterReader&) = delete;

  void read(const sprite_v1::Scene& scene);
  [[nodiscard]] const among_them::Roster& roster() const { return roster_; }

 private:
  among_them::Roster roster_;
  std::array<std::string, kColorCount> names_;
};

}  // namespace crewpilot::crewrift
