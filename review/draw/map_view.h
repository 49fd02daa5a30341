// The map, with what the bot believed drawn on it.
#pragma once

#include "record/track.h"
#include "review/draw/canvas.h"
#include "review/draw/labels.h"
#include "review/draw/layers.h"

namespace crewpilot::review {

// Which part of the world fills an area.
struct Camera {
  Area area;
  double x = 0, y = 0;  // The world position at the middle of the area.
  double scale = 1;     // Canvas pixels to a world pixel.

  // Shows all of `world`.
  static Camera fitting(Area area, Rect world);
  // Where the middle of a world pixel falls on the canvas.
  [[nodiscard]] SubpixelPos at(WorldPos p) const;
  [[nodiscard]] Area of(Rect r) const;
  friend bool operator==(const Camera&, const Camera&) = default;
};

// The part of a map that is worth showing: its floor, with a margin. The map must be baked.
Rect floor_bounds(const Map& map);
// The same for a learnt grid, which must not be empty.
Rect floor_bounds(const record::GridSnapshot& grid);
inline bool has_ground(const SharedMap& map) { return map && !map->source.bounds().empty(); }

// The picture of a log's map, row by row, if its messages carry one. Otherwise it is empty.
std::vector<Rgb> map_picture(const Presentation& game, record::Track& track);

// The index of the corner that starts the segment of `route` nearest to `p`.
std::size_t segment_at(const std::vector<WorldPos>& route, WorldPos p);

// What is drawn on the map for one frame.
struct MapScene {
  const Presentation& game;
  const record::Tick& tick;
  std::vector<WorldPos> trail;        // Oldest first.
  std::vector<record::Actor> others;  // The truth, or else where the game's other bots placed themselves.
  record::GridSnapshot grid;          // The newest that the bot logged.
};

class MapView {
 public:
  // The map must be baked. With none, or one that has no ground, the grid stands in for it. `picture` is from
  // map_picture().
  void draw(Canvas& canvas, const SharedMap& given, std::span<const Rgb> picture, const Camera& whole,
            Layers layers, const MapScene& scene);
  // As last drawn.
  [[nodiscard]] const std::vector<Label>& labels() const { return labels_; }

 private:
  std::vector<Label> labels_;
  // The background is cached, and drawn again when its key changes.
  std::optional<Canvas> ground_;
  std::tuple<SharedMap, Camera, Layers, record::GridSnapshot> key_;
};

}  // namespace crewpilot::review
