// Works out from the shadows what lets sight through, and what stops it.
#pragma once

#include <array>

#include "game/bitscreen/screen_mask.h"
#include "maps/charts/chart.h"

namespace crewpilot::among_them {

// What walking has shown about one ship's colours. Each count is by the brighter look of the ground.
struct ColorTally {
  using Counts = std::array<int, kColorCount>;

  Counts walked{};       // Pixels walked amid this colour, of about the last 500.
  Counts bumped{};       // Bumps into something of this colour.
  Counts true_walls{};   // Bumps into what sight had taken for a wall.
  Counts false_walls{};  // Pixels walked on that sight had taken for a wall.
};

// Along a ray from the viewer, every pixel up to the first wall is lit, and every one beyond is a wall or has
// one of the four colours of shadow. So each ray is cut where that best explains it. A pixel that has shown
// two looks is proof either way. For the rest, a dark floor is told from shadow by how common each colour has
// lately been on either side of the cuts, and a bright wall from floor by how seldom its colour shows two
// looks. On a black floor, it goes by what the viewer has walked on and bumped into.
class ShadowReader {
 public:
  struct Verdict {
    ScreenMask clear, opaque;
    ScreenMask proved;  // Clear for certain, since something further along the ray is lit.
  };

  // For a living viewer. The chart must hold the frame already. The result lasts until the next call.
  const Verdict& read(const Picture& picture, const ScreenMask& skip, const Chart& chart,
                      const ColorTally& tally, WorldPos viewer);

 private:
  // A pixel's sign is one of these if that is certain, and otherwise its colour.
  static constexpr std::uint8_t kLit = kColorCount, kShadowed = kColorCount + 1, kHidden = kColorCount + 2;
  using Ray = std::vector<std::uint16_t>;  // Indices into a picture, outward.
  using Counts = std::array<int, kColorCount>;

  static const std::vector<Ray>& rays();
  void weigh_colors();
  void weigh_bright_colors();
  void weigh_by_touch(const ColorTally& tally);
  std::size_t read_proof(const Ray& ray);
  void cut(const Ray& ray, const Picture& picture);
  [[nodiscard]] std::optional<std::size_t> wall_on(const Ray& ray, std::size_t lit) const;

  std::array<std::uint8_t, 2 * kFrameBytes> signs_{};
  std::array<int, kHidden + 1> weights_{};  // By sign: the log odds that the pixel is lit.
  Counts lit_{}, beyond_{}, at_cuts_{};
  Counts spots_{}, two_looked_{};  // By their brighter look.
  Counts bright_in_shadow_{};
  std::array<bool, kColorCount> is_wall_color_{};
  bool has_black_floor_ = false;
  Verdict verdict_;
};

}  // namespace crewpilot::among_them
