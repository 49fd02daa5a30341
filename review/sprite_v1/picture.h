// Draws the messages of games whose server sends sprites and objects.
#pragma once

#include "base/rgb.h"
#include "game/sprite_v1/scene.h"

namespace crewpilot::sprite_v1 {

// Lays the objects of layer 0 over `pixels`, which is `size` row by row. A damaged sprite is left out.
void draw_scene(const Scene& scene, Offset size, std::span<Rgb> pixels);

// One sprite on black. Empty if it is missing, damaged or of another size.
std::vector<Rgb> sprite_picture(const Scene& scene, int id, Offset size);

}  // namespace crewpilot::sprite_v1
