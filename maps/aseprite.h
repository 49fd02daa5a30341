// Reads the first frame of an Aseprite file.
#pragma once

#include <string_view>

#include "game/result.h"
#include "maps/image.h"

namespace crewpilot {

// Pixels are the nearest colours of the game's palette, or kClear.
struct Aseprite {
  struct Layer {
    bool visible = true;
    WorldPos offset;  // Of the cel, which may overhang the canvas.
    Image cel;
  };
  int width = 0, height = 0;
  std::vector<Layer> layers;

  // One layer on the canvas, hidden or not.
  [[nodiscard]] Image layer(int index) const;
  // The visible layers, one over another.
  [[nodiscard]] Image flattened() const;
};

// Takes indexed, grayscale and RGBA files, and skips the chunks that it does not need. `name` is for errors.
Result<Aseprite> read_aseprite(std::string_view bytes, const Palette& palette, std::string_view name);

}  // namespace crewpilot
