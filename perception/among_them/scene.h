// Explains how a play frame differs from the bare map, as a stack of sprites.
#pragma once

#include <optional>
#include <vector>

#include "game/screen_mask.h"
#include "maps/art.h"

namespace crewpilot::among_them {

struct Piece {
  enum class Kind { kPlayer, kGhost, kBody, kIcon };
  Kind kind = Kind::kPlayer;
  ScreenPos corner;
  std::optional<Color> color;
  bool certain = false;  // Enough of it shows, and no other sprite, place or colour would do as well.
};

struct Scene {
  std::vector<Piece> pieces;
  std::optional<int> progress;   // The filled pixels of a task icon's bar.
  std::vector<ScreenPos> radar;  // The dots that neither the map nor a sprite could be.
  ScreenMask covered;            // By pieces, the bar and the HUD.
  ScreenMask unexplained;        // What still differs from the map.
  int unexplained_count = 0;
};

// Peels sprites off from the top down. A sprite must match on every pixel that those above it leave showing,
// so it can be read when overlapped or cut off by the screen's edge.
class SceneReader {
 public:
  explicit SceneReader(const Art& art);

  // Only a ghost is shown ghosts.
  void read(const Picture& picture, const Picture& background, const ScreenMask& hud, bool ghosts,
            Scene& scene);

 private:
  struct Dot {
    std::int8_t x = 0, y = 0;
    Color color = 0;  // Or kTinted or kShaded.
  };
  static constexpr Color kTinted = kColorCount;
  static constexpr Color kShaded = kColorCount + 1;
  struct Shape {
    Piece::Kind kind;
    std::vector<Dot> dots;
  };
  struct Match {
    const Shape* shape = nullptr;
    Piece piece;
    int gain = 0;  // The unexplained pixels that it would explain.
  };

  [[nodiscard]] std::optional<Match> match(const Shape& shape, ScreenPos corner) const;
  [[nodiscard]] std::optional<Match> best_match_on(ScreenPos seed) const;
  void peel(int least_gain, int& budget);
  void accept(const Match& found);
  void accept_bar(ScreenPos icon);
  void cover(ScreenPos p, std::uint8_t depth);

  std::vector<Shape> shapes_;
  std::array<std::uint8_t, 2 * kFrameBytes>
      depth_{};  // Of what covers each pixel; more is nearer, 0 nothing.

  // For the length of one read().
  const Picture* picture_ = nullptr;
  Scene* scene_ = nullptr;
  bool ghosts_ = false;
};

}  // namespace crewpilot::among_them
