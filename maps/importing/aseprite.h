// Reads the first frame of an Aseprite file, and draws it as the game does.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "maps/importing/rgba_image.h"

namespace crewpilot {

struct Aseprite {
  struct Layer {
    bool is_drawn = false;  // It is visible, and neither a group nor a tilemap.
    bool is_background = false;
    int opacity = 255;
  };
  struct Cel {
    int layer = 0;
    Rect area;  // It may overhang the canvas. Empty for a tilemap.
    int opacity = 255;
    int z_index = 0;
    bool is_linked = false;  // Its pixels are those of a cel in another frame.
    std::string pixels;      // Row by row, `pixel_bytes` each.
  };

  int width = 0, height = 0;
  int pixel_bytes = 1;  // 1 for an index, 2 for grey and alpha, 4 for RGBA.
  std::array<Rgba, 256> palette{};
  int transparent_index = 0;
  std::vector<Layer> layers;
  std::vector<Cel> cels;

  // One layer of a map. Whether it is hidden does not count, nor does its opacity, and a linked cel is empty.
  [[nodiscard]] RgbaImage layer(int index) const;
  // The visible layers, one over another. Unlike Aseprite itself, the game blends every layer in the normal
  // mode, draws no tilemap, and takes no notice of the group that a layer is in.
  [[nodiscard]] RgbaImage flattened() const;
};

// Takes indexed, grayscale and RGBA files, and skips the chunks that it does not need. `name` is for errors.
Result<Aseprite> read_aseprite(std::string_view bytes, std::string_view name);

}  // namespace crewpilot
