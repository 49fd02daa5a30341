#include "perception/persephone/room_mapper.h"

namespace crewpilot::persephone {
namespace {

// The row of `bitmap` under row `y` of the screen.
RowBits under(const Bitmap& bitmap, WorldPos camera, int y) {
  return RowBits{bitmap.run(to_world({64, y}, camera))} << 64 | bitmap.run(to_world({0, y}, camera));
}

// The columns that have dots, by the camera's x modulo the dots' period.
constexpr std::array<RowBits, world::kDotPeriod> kDotColumns = [] {
  std::array<RowBits, world::kDotPeriod> columns{};
  for (int camera = 0; camera < world::kDotPeriod; ++camera) {
    for (int x = 0; x < kScreenSize; ++x)
      columns[camera] |= RowBits{world::is_dot({camera + x, world::kFirstDot})} << x;
  }
  return columns;
}();

RowBits dots_in_row(WorldPos camera, int y) {
  return world::is_dot({world::kFirstDot, camera.y + y}) ? kDotColumns[camera.x % world::kDotPeriod] : 0;
}

}  // namespace

RoomMapper::RoomMapper(int room_size) : walls_(room_size, room_size), floor_(room_size, room_size) {
  constexpr std::size_t kRoomFor = 64;
  obstacles_.reserve(kRoomFor);
  const Rect room = walls_.bounds();
  room.for_each([&](WorldPos p) {
    if (!room.grown(-1).contains(p)) walls_.set(p);
  });
  hints_ = {room, minimap::kCells, minimap::kCells, std::vector<Minimap::Dot>(minimap::kArea.area()),
            kObstacleSize};
}

void RoomMapper::set(Bitmap& bitmap, WorldPos p) {
  bitmap.set(p);
  const Cell cell = to_cell(p);
  changes_.cells[cell.y] |= RowBits{1} << cell.x;
  walls_changed_ = walls_changed_ || awaits_floor_ || &bitmap == &walls_;
}

void RoomMapper::look_at_row(const Scene& scene, WorldPos camera, int y, RowBits covered) {
  const Scene::Row& row = scene.row(y);
  const RowBits inside = span_bits(0, std::min(room_size() - camera.x, kScreenSize) - 1);
  const RowBits open = inside & ~under(walls_, camera, y);
  // A dot in fog may have the colour of a wall.
  const RowBits doubtful = scene.ground().fogged_dot == world::kWall ? dots_in_row(camera, y) : 0;
  for_each_bit(open & row.wall & ~doubtful, [&](int x) { set(walls_, to_world({x, y}, camera)); });
  for_each_bit(open & (row.floor | row.shade | row.dot) & ~covered & ~under(floor_, camera, y), [&](int x) {
    set(floor_, to_world({x, y}, camera));
  });
}

// An obstacle that covers a pixel of a dot also covers three pixels beyond the dot, in a square with it.
void RoomMapper::settle_dots(const Scene& scene, WorldPos camera) {
  for (int y = scene.window().y; y < scene.window().bottom(); ++y) {
    const RowBits doubtful = dots_in_row(camera, y) & scene.row(y).wall;
    if (doubtful == 0) continue;
    for_each_bit(doubtful & ~under(walls_, camera, y) & ~under(floor_, camera, y), [&](int x) {
      const WorldPos p = to_world({x, y}, camera);
      if (!walls_.bounds().contains(p)) return;
      bool wall = false;
      bool floor = true;
      for (const Offset d : {Offset{2, 2}, {2, -2}, {-2, 2}, {-2, -2}}) {
        const std::array square = {at(p + d), at(p + Offset{d.x, 0}), at(p + Offset{0, d.y})};
        wall = wall || std::ranges::count(square, Occupancy::kWall) == 3;
        floor = floor && std::ranges::count(square, Occupancy::kFree) > 0;
      }
      if (wall || floor) set(wall ? walls_ : floor_, p);
    });
  }
}

void RoomMapper::look(const Scene& scene, WorldPos camera, std::span<const Sprite> sprites) {
  // A player may stand inside an obstacle, with an outline that looks like fog.
  std::array<RowBits, kScreenSize> covered{};
  for (const Sprite& sprite : sprites) {
    const ScreenRect box =
        ScreenRect{sprite.corner.x, sprite.corner.y, kPlayerSize, kPlayerSize}.intersection(kScreen);
    for (int y = box.y; y < box.bottom() && !box.empty(); ++y)
      covered[y] |= span_bits(box.x, box.right() - 1);
  }
  const ScreenRect window = scene.window();
  changes_.view = Rect{camera.x, camera.y + window.y, window.w, window.h}.intersection(walls_.bounds());
  for (int y = changes_.view.y; y < changes_.view.bottom(); ++y)
    look_at_row(scene, camera, y - camera.y, covered[y - camera.y]);
  if (scene.ground().fogged_dot == world::kWall) settle_dots(scene, camera);
  if (std::exchange(walls_changed_, false)) find_obstacles();

  auto dot = hints_.dots.begin();
  minimap::kArea.for_each([&](ScreenPos p) {
    if (scene.picture().at(p) == world::kWall &&
        std::exchange(*dot, Minimap::Dot::kObstacle) != Minimap::Dot::kObstacle)
      changes_.hints = true;
    ++dot;
  });
}

void RoomMapper::find_obstacles() {
  constexpr std::uint64_t kWidth = (1U << kObstacleSize) - 1;
  constexpr int kStride = 64 - kObstacleSize;
  obstacles_.clear();
  awaits_floor_ = false;
  const int last = room_size() - kObstacleMargin;
  for (int y = kObstacleMargin; y < last; ++y) {
    for (int left = kObstacleMargin; left < last; left += kStride) {
      std::uint64_t solid = ~std::uint64_t{0};
      for (int k = 0; k < kObstacleSize && solid != 0; ++k) solid &= walls_.run({left, y + k});
      for (int shift = 0; shift < kStride && solid >> shift != 0; ++shift) {
        if ((solid >> shift & kWidth) != kWidth) continue;
        const Rect square{left + shift, y, kObstacleSize, kObstacleSize};
        bool is_open = false;
        const auto stands_clear = [&](Offset way) {
          const WorldPos corner = square.clamp(square.center() + way * kObstacleSize);
          const std::array beside = {at(corner + Offset{way.x, 0}), at(corner + Offset{0, way.y})};
          is_open = is_open || std::ranges::count(beside, Occupancy::kWall) == 0;
          return std::ranges::count(beside, Occupancy::kFree) == 2;
        };
        if (stands_clear({1, 1}) || stands_clear({1, -1}) || stands_clear({-1, 1}) ||
            stands_clear({-1, -1})) {
          obstacles_.push_back(square);
        } else if (is_open) {
          awaits_floor_ = true;
        }
      }
    }
  }
}

}  // namespace crewpilot::persephone
