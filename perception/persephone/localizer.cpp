#include "perception/persephone/localizer.h"

#include <climits>

#include "game/bitscreen/pixel_ops.h"
#include "game/persephone/fog.h"

namespace crewpilot::persephone {
namespace {

using world::kDotPeriod;

// How many dots there are at each place on the screen, modulo their period.
class DotVotes {
 public:
  explicit DotVotes(const Scene& scene) {
    const bool fogged_like_wall = scene.ground().fogged_dot == world::kWall;
    if (fogged_like_wall) {
      count(scene, [](const Scene::Row& row) { return row.dot | row.wall; });
    } else {
      count(scene, [](const Scene::Row& row) { return row.dot; });
      count(scene, [](const Scene::Row& row) { return row.floor; });
    }
  }

  [[nodiscard]] int most() const { return most_; }
  [[nodiscard]] int of(WorldPos camera) const {
    const auto phase = [](int v) { return ((world::kFirstDot - v) % kDotPeriod + kDotPeriod) % kDotPeriod; };
    return votes_[phase(camera.y)][phase(camera.x)];
  }

 private:
  // A dot is a 2x2 block with nothing like it beside it.
  template <class Pixels>
  void count(const Scene& scene, Pixels&& pixels) {
    for (int y = scene.window().y + 1; y + 2 < scene.window().bottom(); ++y) {
      const RowBits upper = pixels(scene.row(y));
      const RowBits lower = pixels(scene.row(y + 1));
      const RowBits both = upper & lower & ~pixels(scene.row(y - 1)) & ~pixels(scene.row(y + 2));
      if (both == 0) continue;
      const RowBits either = upper | lower;
      for_each_bit(both & both >> 1 & ~(either << 1) & ~(either >> 2),
                   [&](int x) { most_ = std::max<int>(most_, ++votes_[y % kDotPeriod][x % kDotPeriod]); });
    }
  }

  std::array<std::array<std::uint8_t, kDotPeriod>, kDotPeriod> votes_{};
  int most_ = 0;
};

std::optional<ScreenPos> viewer_pixel(const Picture& picture) {
  constexpr RowBits kColumns = span_bits(minimap::kArea.x, minimap::kArea.right() - 1);
  for (int y = minimap::kArea.y; y < minimap::kArea.bottom(); ++y) {
    if (const RowBits found = matching(picture.row(y), minimap::kViewerColor) & kColumns; found != 0)
      return ScreenPos{zeros_below(found), y};
  }
  return {};
}

std::optional<CameraFit> camera_fit_for(int size, ScreenPos viewer, const DotVotes& votes) {
  const Rect centers = minimap::area_of(viewer, size);
  const Offset to_center = center_of({}) - WorldPos{};
  const Rect area = Rect{centers.x - to_center.x, centers.y - to_center.y, centers.w, centers.h}.intersection(
      positions_in(size));
  if (area.empty()) return {};
  const WorldPos least = world::camera_for(area.origin(), size);
  const WorldPos most = world::camera_for({area.right() - 1, area.bottom() - 1}, size);
  WorldPos camera = least;
  Rect{least.x, least.y, most.x - least.x + 1, most.y - least.y + 1}.for_each([&](WorldPos p) {
    if (votes.of(p) > votes.of(camera)) camera = p;
  });
  if (2 * votes.of(camera) <= votes.most() && (least != most || votes.most() > 2)) return {};

  Rect narrowed;
  const auto add = [&](WorldPos p) {
    if (world::camera_for(p, size) == camera) narrowed = narrowed.hull({p.x, p.y, 1, 1});
  };
  area.for_each(add);
  return CameraFit{size, camera, narrowed};
}

// Whether the outer wall and the obstacles are where a room of this size would have them.
bool walls_agree(const Scene& scene, const CameraFit& camera_fit) {
  const ScreenRect window = scene.window();
  const int last = camera_fit.room_size - 1;
  const auto column_is_wall = [&](int x) {
    int count = 0;
    for (int y = window.y; y < window.bottom(); ++y)
      count += static_cast<int>(scene.at({x, y}) == world::kWall);
    return 4 * count > 3 * window.h;
  };
  const int right = last - camera_fit.camera.x;
  if (column_is_wall(0) != (camera_fit.camera.x == 0)) return false;
  if (column_is_wall(std::min(right, kScreenSize - 1)) != (right < kScreenSize)) return false;
  const bool top_is_wall = std::popcount(static_cast<std::uint64_t>(scene.row(window.y).wall)) > 48;
  if (top_is_wall != (camera_fit.camera.y + window.y == 0)) return false;

  // A player of the floor's colour may stand over one on the minimap.
  int plotted = 0;
  int missing = 0;
  for (int y = window.y + 1; y + kObstacleSize < window.bottom(); ++y) {
    const Scene::Row& row = scene.row(y);
    const Scene::Row& above = scene.row(y - 1);
    RowBits corners = row.wall & (row.floor | row.shade) << 1 & (above.floor | above.shade);
    for (int k = 1; k < kObstacleSize && corners != 0; ++k)
      corners &= row.wall >> k & scene.row(y + k).wall & scene.row(y + k).wall >> k;
    for_each_bit(corners, [&](int x) {
      const ScreenPos pixel = minimap::pixel_of(to_world({x, y}, camera_fit.camera), camera_fit.room_size);
      ++(minimap::kArea.contains(pixel) && scene.picture().at(pixel) != scene.ground().floor ? plotted
                                                                                             : missing);
    });
  }
  return missing <= std::max(1, plotted / 2);
}

// How much of what is not plain ground a viewer at `corner` would explain, less what it would leave odd.
int evidence_for(const Scene& scene, const Shape& shape, Color color, std::optional<Team> team,
                 std::span<const Sprite> sprites, ScreenPos corner) {
  const Color floor = scene.ground().floor;
  int evidence = 0;
  ScreenRect{0, 0, Shape::kSize, Shape::kSize}.for_each([&](ScreenPos inside) {
    const Offset d{inside.x, inside.y};
    const Color there = scene.at(corner + d);
    const auto is_its_pixel = [&](const Sprite& other) {
      return other.who.color != color &&
             ScreenRect{other.corner.x, other.corner.y, Shape::kSize, Shape::kSize}.contains(corner + d);
    };
    if (there == kClear || there == floor || (there == kBlack && std::ranges::any_of(sprites, is_its_pixel)))
      return;
    if (((shape.fill | shape.outline) & bit_at(d)) != 0) {
      evidence += 2;
    } else if (there == kBlack || there == color) {
      --evidence;
    }
  });
  for (int y = 0; team && y < marks::kBadgeHeight; ++y) {
    for (const int x : {0, marks::kBadgeWidth - 1}) {
      const Color there = scene.at(corner + marks::kBadge + Offset{x, y});
      if (there == color_of(*team)) evidence += 4;
      if (there == floor) evidence -= 4;
    }
  }
  return evidence;
}

}  // namespace

void CameraFinder::expect(int room_size) { sizes_ = 1U << (room_size - kMinRoomSize) / kRoomSizeStep; }

std::optional<int> CameraFinder::room_size() const {
  if (!std::has_single_bit(sizes_)) return {};
  return kMinRoomSize + kRoomSizeStep * std::countr_zero(sizes_);
}

std::optional<CameraFit> CameraFinder::frame(const Scene& scene) {
  const std::optional<ScreenPos> viewer = viewer_pixel(scene.picture());
  if (!viewer) return {};
  const DotVotes votes(scene);
  std::optional<CameraFit> agreed;
  bool disagree = false;
  unsigned fitting = 0;
  for (int i = 0; i < kSizes; ++i) {
    if ((sizes_ >> i & 1) == 0) continue;
    std::optional<CameraFit> camera_fit = camera_fit_for(kMinRoomSize + kRoomSizeStep * i, *viewer, votes);
    if (!camera_fit) continue;
    // A size that is settled is only checked now and then, and outlasts a few frames that disagree.
    const bool is_due = !room_size() || misfits_ > 0 || ++frames_ % kTicksPerSecond == 0;
    if (!is_due || walls_agree(scene, *camera_fit)) {
      fitting |= 1U << i;
    } else if (!room_size()) {
      continue;
    }
    disagree = disagree || (agreed && agreed->camera != camera_fit->camera);
    if (agreed) camera_fit->area = camera_fit->area.hull(agreed->area);
    agreed = camera_fit;
  }
  misfits_ = fitting == 0 ? misfits_ + 1 : 0;
  if (fitting != 0) sizes_ = fitting;
  if (misfits_ > kTicksPerSecond / 4) sizes_ = kAnySize;
  return disagree ? std::nullopt : agreed;
}

void find_viewer(const Scene& scene, const CameraFit& camera_fit, const ShapeLearner& shapes, int self,
                 std::optional<Team> team, std::span<const Sprite> sprites,
                 std::vector<WorldPos>& positions) {
  positions.clear();
  const ShapeLearner::Entry& shape = shapes.of(self);
  const Color color = player_color(self);
  int best = INT_MIN;
  camera_fit.area.for_each([&](WorldPos p) {
    const ScreenPos corner = to_screen(p, camera_fit.camera);
    if (!pixels_showing(scene, shape, color, corner)) return;
    const int evidence = evidence_for(scene, shape, color, team, sprites, corner);
    if (evidence > best) positions.clear();
    if (evidence >= best) positions.push_back(p);
    best = std::max(best, evidence);
  });
}

Shadows judge_shadows(const Scene& scene, const CameraFit& camera_fit, std::span<const Rect> obstacles,
                      std::span<const Sprite> sprites, WorldPos position) {
  const ScreenMask fog = fog_of(obstacles, position, camera_fit.camera);
  const ScreenPos corner = to_screen({1, 1}, camera_fit.camera);
  const ScreenRect inside =
      ScreenRect{corner.x, corner.y, camera_fit.room_size - 2, camera_fit.room_size - 2}.intersection(
          scene.window());
  Shadows verdict = Shadows::kRight;
  for (int y = inside.y; y < inside.bottom(); y += 2) {
    if (world::is_dot({world::kFirstDot, camera_fit.camera.y + y})) continue;
    RowBits ground = span_bits(inside.x, inside.right() - 1);
    const auto leave_out = [&](ScreenPos sprite) {
      const ScreenRect box = ScreenRect{sprite.x, sprite.y, kPlayerSize, kPlayerSize}.intersection(kScreen);
      if (box.contains({box.x, y})) ground &= ~span_bits(box.x, box.right() - 1);
    };
    for (const Sprite& sprite : sprites) leave_out(sprite.corner);
    leave_out(to_screen(position, camera_fit.camera));
    if ((scene.row(y).floor & fog.rows[y] & ground) != 0) return Shadows::kWrong;
    if ((scene.row(y).shade & ~fog.rows[y] & ground) != 0) verdict = Shadows::kPossible;
  }
  return verdict;
}

void DeadReckoner::press(Buttons buttons, int delay) {
  held_[frame_ % kKept] = buttons;
  delay_ = std::clamp(delay, 0, kKept - 2);
}

void DeadReckoner::advance() {
  const Buttons still_held = held_[frame_ % kKept];
  held_[++frame_ % kKept] = still_held;
}

std::optional<WorldPos> DeadReckoner::walk(const Surroundings& around) {
  if (!delay_) return {};
  const Offset direction = held_[(frame_ - 1 - *delay_) % kKept].direction();
  if (located_) {
    step_player(around, motion_, direction);
    return motion_.position;
  }
  step_motion(Physics{}, motion_, direction, [](WorldPos) { return true; });
  return {};
}

void DeadReckoner::settle(std::optional<WorldPos> position) {
  // A step that did not come off was blocked, which costs the carry.
  const auto correct = [](int error, int velocity, int& carry) {
    if (error * velocity < 0) carry = 0;
  };
  if (located_ && position) {
    correct(position->x - motion_.position.x, motion_.velocity.x, motion_.carry.x);
    correct(position->y - motion_.position.y, motion_.velocity.y, motion_.carry.y);
  }
  located_ = position.has_value();
  motion_.position = position.value_or(WorldPos{});
}

}  // namespace crewpilot::persephone
