// Explains how a play frame differs from the bare map, as a stack of sprites.
#pragma once

#include <optional>
#include <vector>

#include "game/among_them/layout.h"
#include "game/bitscreen/screen_mask.h"
#include "perception/stencil.h"

namespace crewpilot::among_them {

struct Piece {
  enum class Kind { kPlayer, kGhost, kBody, kIcon };
  Kind kind = Kind::kPlayer;
  ScreenPos corner;
  std::optional<Color> color;
  bool certain = false;  // Enough of it shows, and no other sprite, place or colour would do as well.
};

inline constexpr int kUsualPieces = 48;  // This many are reserved, so that a tick need not allocate.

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

  // `scene.unexplained` must hold the pixels that differ from the map. Only a ghost is shown ghosts. This
  // takes off the sprites that show whole, which is quick, and returns whether that explains everything.
  bool read_whole(const Picture& picture, const ScreenMask& hud, bool ghosts, Scene& scene);
  // After read_whole(), reads the sprites that are overlapped or cut off.
  void read_rest(const ScreenMask& hud);

 private:
  struct Dot {
    std::int8_t x = 0, y = 0;
    Color color = 0;  // Or kTinted or kShaded.

    [[nodiscard]] bool could_be(Color shown) const { return color >= kColorCount || color == shown; }
  };
  static constexpr Color kTinted = kColorCount;
  static constexpr Color kShaded = kColorCount + 1;
  // Where a sprite that covers a given pixel could have its corner: a word a row, and a bit a column.
  using Corners = std::array<unsigned, kSpriteSize>;
  struct Shape {
    Piece::Kind kind;
    Stencil stencil;
    std::vector<Dot> dots;   // From the bottom row up.
    std::vector<Dot> fixed;  // Those that are not tinted, in no order, so that a wrong place fails early.
    std::array<Corners, kColorCount> covering{};  // By the colour of that pixel.
  };
  struct Match {
    const Shape* shape = nullptr;
    Piece piece;
    int gain = 0;  // The unexplained pixels that it would explain.
  };

  [[nodiscard]] std::optional<Match> match(const Shape& shape, ScreenPos corner) const;
  // The pixels around a seed that have a given colour, or are covered or off screen and so might.
  static constexpr int kWindowSize = 32;
  using Window = std::array<unsigned, 2 * kSpriteSize>;
  void look_around(ScreenPos seed);
  void make_window(Color color);
  Corners corners_around(const Shape& shape, Color shown);
  std::optional<Match> best_match_on(ScreenPos seed);
  void peel(int least_gain, int& budget);
  void accept(const Match& found);
  bool accept_whole(const Shape& shape, ScreenPos corner);
  bool accept_whole_on(ScreenPos seed);
  void accept_bar(ScreenPos icon);
  void note_depths(const Shape& shape, ScreenPos corner);
  void cover(int y, RowBits bits);

  std::vector<Shape> shapes_;
  // The drawing order of what covers each pixel: higher is nearer, and 0 is nothing.
  std::array<std::uint8_t, 2 * kFrameBytes> depth_{};

  // These are valid during one reading.
  std::vector<const Shape*> shape_of_;                        // By piece.
  std::array<Color, 2 * kSpriteSize * kWindowSize> patch_{};  // The picture around the seed.
  Window unseen_{};
  std::array<Window, kColorCount> windows_{};  // By colour, each made when it is first wanted.
  std::array<bool, kColorCount> has_window_{};
  const Picture* picture_ = nullptr;
  Scene* scene_ = nullptr;
  bool ghosts_ = false;
};

}  // namespace crewpilot::among_them
