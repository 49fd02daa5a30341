// The story's drawings, as HTML.
#pragma once

#include "review/export/log_summary.h"

namespace crewpilot::review {

// What a route is drawn on.
struct Backdrop {
  std::string title = "Route";
  std::string png;
  Rect world;  // What the picture covers.
  std::vector<Place> rooms;
  bool is_learnt = false;

  // `sent` is from map_picture().
  static Backdrop of(const MapSource& map, std::span<const Rgb> sent);
  // `size` is a player's, as in Mind.
  static Backdrop of(const record::GridSnapshot& grid, int size);
};

// "#rrggbb".
std::string css_color(Rgb color);
// A dot and a name, and then the role if it is worth naming.
std::string player_chip(const Presentation& game, std::string_view who, const std::string& role = "");
// Empty for a frame that the log lacks.
std::string frame_image(const Presentation& game, record::Track& track, int frame);

// Each of the `moments` that has a place gets a pin, numbered from 1, that links to #moment-N. Lesser
// `events` get dots.
std::string route_chart(const Presentation& game, const Backdrop& ground, const std::vector<Walk>& walks,
                        std::span<const record::Event> events, std::span<const record::Event> moments);
std::string timeline_chart(const Presentation& game, record::Track& track, record::FrameRange range,
                           std::span<const record::Event> moments);

}  // namespace crewpilot::review
