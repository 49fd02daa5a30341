// What all the streams of one ship share. It is made once, and is immutable.
#pragma once

#include "game/crewrift/stream_ids.h"
#include "game/crewrift/vocabulary.h"
#include "game/sprite_v1/records.h"
#include "maps/crewrift/ship.h"
#include "maps/map.h"

namespace crewpilot::crewrift {

inline constexpr int kActorSize = Ship::kFigureSize + 2;  // With its clear border.
inline constexpr int kLowestZ = INT16_MIN;

constexpr int player_sprite(Color color, int slot, bool flipped = false) {
  return sprite::kPlayer + 2 * (Ship::kFigureStyles * place_of(color) + slot % Ship::kFigureStyles) +
         (flipped ? 1 : 0);
}
constexpr int ghost_sprite(Color color, bool flipped) {
  return sprite::kGhost + 2 * place_of(color) + (flipped ? 1 : 0);
}
constexpr int body_sprite(Color color, int slot) {
  return sprite::kBody + Ship::kFigureStyles * place_of(color) + slot % Ship::kFigureStyles;
}

class StreamArt {
 public:
  // `map` is the ship's, baked.
  StreamArt(const Ship& ship, SharedMap map);

  [[nodiscard]] const Map& map() const { return *map_; }
  [[nodiscard]] const Font& font() const { return map_->source.art.font; }
  // The records that begin every stream: the map, its markers, and the sprites that never change.
  [[nodiscard]] std::string_view opening() const { return opening_.bytes(); }
  // Gives `sprite` the pixels of what is hidden from a living player.
  void draw_shadow(WorldPos viewer, sprite_v1::Sprite& sprite) const;

 private:
  SharedMap map_;
  sprite_v1::RecordWriter opening_;
  Image shadow_;
  Bitmap shadow_edges_;  // Where a pixel of `shadow_` differs from the one to its left.
};

}  // namespace crewpilot::crewrift
