// Furniture that more than one room has. All but the rug and the sign block walking, and none blocks sight.
#pragma once

#include "maps/builtin/canvas.h"

namespace crewpilot::builtin {

void bed(const Canvas& canvas, WorldPos corner, Color blanket);
void barrel(const Canvas& canvas, WorldPos corner, Color color);
void pot_plant(const Canvas& canvas, WorldPos corner);
void bookcase(const Canvas& canvas, Rect area);
void crate(const Canvas& canvas, Rect area, Color top, Color front);
void sofa(const Canvas& canvas, Rect area, Color color);
// A glass cylinder of something bubbling.
void tank(const Canvas& canvas, Rect area, Color liquid);
// Open water, with a rim.
void pool(const Canvas& canvas, Rect area, int cut, Color rim);

enum class Clutter { kMeal, kBooks, kGlassware, kTools };
void table(const Canvas& canvas, Rect area, Color top, Color front, Clutter clutter);

void rug(const Canvas& canvas, Rect area, Color field, Color border);
// A plate for a back wall, centred on `top`.
void sign(const Canvas& canvas, WorldPos top, int width, std::string_view words);
// A band of warning stripes just inside `area`.
void hazard_border(const Canvas& canvas, Rect area);

}  // namespace crewpilot::builtin
