#include "bot/persephone/grid_updater.h"

#include "perception/persephone/room_mapper.h"

namespace crewpilot::persephone {

bool GridUpdater::update(const Perceiver& perceiver, Overlay& overlay, int tick) {
  const RoomMapper& room = perceiver.room();
  const std::array shown{perceiver.games_begun(), perceiver.observation().room.value_or(0), room.room_size()};
  const bool is_new = std::exchange(shown_, shown) != shown && (room.room_size() > 0 || !overlay.empty());
  if (is_new) overlay = {};
  if (room.room_size() == 0) return is_new;
  if (is_new) {
    movers_ = room.hints();
    // Touch every cell, so that the overlay allocates now and not as the viewer walks.
    cells_of(room.walls().bounds()).for_each([&](Cell cell) { overlay.record_mover(cell, -1); });
  }
  const std::function<Occupancy(WorldPos)> look = [&room](WorldPos p) { return room.at(p); };
  const CellRect view = cells_of(room.changes().view);
  const int side = room.room_size() / kCellSize;
  for (int y = 0; y < side; ++y) {
    RowBits due = is_new ? span_bits(0, side - 1) : room.changes().cells[y];
    // One row of the view is rewritten each tick, so that a cell's tick is right to about two seconds.
    if (!view.empty() && y == view.y + std::max(tick, 0) % view.h) due |= span_bits(view.x, view.right() - 1);
    for_each_bit(due, [&](int x) { fuse_viewport(overlay, pixels_of(Cell{x, y}), look, tick); });
  }
  // Both minimaps have the size that the RoomMapper gave them, so neither can be refused.
  if (is_new || room.changes().hints) static_cast<void>(fuse_minimap(overlay, room.hints(), tick));
  add_players(perceiver.observation().world, room.walls().bounds(), overlay, tick);
  return is_new;
}

void GridUpdater::add_players(const WorldView& view, Rect room, Overlay& overlay, int tick) {
  if (!std::ranges::all_of(view.blips, &Blip::in_view)) {
    std::ranges::fill(movers_.dots, Minimap::Dot::kNothing);
    for (const Blip& blip : view.blips) {
      const Offset pixel = minimap::pixel_of(blip.area.origin(), room.w) - minimap::kArea.origin();
      if (!blip.in_view) movers_.dots[pixel.y * minimap::kCells + pixel.x] = Minimap::Dot::kMover;
    }
    static_cast<void>(fuse_minimap(overlay, movers_, tick));
  }
  for (const Figure& figure : view.players)
    cells_of(box_at(figure.position).intersection(room)).for_each([&](Cell c) {
      overlay.record_mover(c, tick);
    });
}

}  // namespace crewpilot::persephone
