#include "game/bitscreen/sight.h"

// Within an octant, the ray to (n, m) samples (k, floor(m k / n)) for k = 1..n. So a wall at (k, j) hides
// exactly the pixels at depth k or more whose slope m / n lies in [j / k, (j + 1) / k). That makes the
// game's ray rule a case of shadow casting, with no approximation.

namespace crewpilot {
namespace {

// Slopes are rounded down to 16 binary places. Two that differ do so by 1 / 67^2 or more, and a product with
// a depth that is not whole misses by 1 / 67 or more, so the rounding changes no answer.
struct Slope {
  int scaled = 0;

  Slope() = default;
  Slope(int rise, int run) : scaled((rise << 16) / run) {}
  [[nodiscard]] int floor_at(int depth) const { return (scaled * depth + kScreenSize) >> 16; }
  [[nodiscard]] int ceil_at(int depth) const { return (scaled * depth + 0xffff) >> 16; }
  friend bool operator<(Slope a, Slope b) { return a.scaled < b.scaled; }
};

// The slopes [low, high) that no wall has hidden yet.
struct Beam {
  Slope low, high;
};

// A wall hides a range of slopes at least 1 / 67 wide, so there is no room for more beams than this.
constexpr int kMaxBeams = 70;

// Casts the octants that open up and down the rows of `open`, in which the viewer is at `viewer` and has
// the screen position `eye`.
class Caster {
 public:
  Caster(const Bitmap& open, WorldPos viewer, ScreenPos eye)
      : open_(open), camera_{viewer.x - eye.x, viewer.y - eye.y}, eye_(eye) {}

  template <int kSide>
  void cast(int vertical, ScreenMask& lit) const {
    std::array<std::array<Beam, kMaxBeams>, 2> buffers;
    Beam* beams = buffers[0].data();
    Beam* next = buffers[1].data();
    beams[0] = {{0, 1}, {kScreenSize + 1, kScreenSize}};  // Just past the diagonal, to include it.
    int count = 1;
    const int breadth = kSide > 0 ? kScreenSize - 1 - eye_.x : eye_.x;

    for (int depth = 1, y = eye_.y + vertical; y >= 0 && y < kScreenSize && count > 0;
         ++depth, y += vertical) {
      const RowBits open =
          RowBits{open_.run(camera_ + Offset{64, y})} << 64 | open_.run(camera_ + Offset{0, y});
      const int edge = std::min(depth, breadth);
      int kept = 0;
      for (int i = 0; i < count; ++i) {
        Beam beam = beams[i];
        const int last = std::min(beam.high.ceil_at(depth) - 1, edge);
        for (int j = beam.low.floor_at(depth); j <= last;) {
          const int wall = first_set<kSide>(~open, j);
          const Beam part{beam.low, wall <= last ? Slope{wall, depth} : beam.high};
          if (part.low < part.high) {
            next[kept++] = part;
            light<kSide>(lit.rows[y], part.low.ceil_at(depth), std::min(wall - 1, last));
          }
          if (wall > last) break;
          j = first_set<kSide>(open, wall);
          beam.low = {j, depth};
        }
      }
      std::swap(beams, next);
      count = kept;
    }
  }

 private:
  // The least offset from the eye's column, `from` or more, whose bit is set; off screen if none is.
  template <int kSide>
  [[nodiscard]] int first_set(RowBits row, int from) const {
    if constexpr (kSide > 0) return from + zeros_below(row >> (eye_.x + from));
    return from + zeros_above(row << (kScreenSize - 1 - eye_.x + from));
  }

  template <int kSide>
  void light(RowBits& row, int first, int last) const {
    if (first > last) return;
    row |= kSide > 0 ? span_bits(eye_.x + first, eye_.x + last) : span_bits(eye_.x - last, eye_.x - first);
  }

  const Bitmap& open_;
  WorldPos camera_;
  ScreenPos eye_;
};

ScreenMask cast_up_and_down(const Bitmap& open, WorldPos viewer, ScreenPos eye) {
  const Caster caster(open, viewer, eye);
  ScreenMask lit;
  for (const int vertical : {-1, 1}) {
    caster.cast<-1>(vertical, lit);
    caster.cast<1>(vertical, lit);
  }
  return lit;
}

}  // namespace

Sight::Sight(const Bitmap& walls)
    : open_(Bitmap::from(walls.width(), walls.height(), [&](WorldPos p) { return !walls.at(p); })),
      open_transposed_(Bitmap::from(walls.height(), walls.width(), [&](WorldPos p) {
        return !walls.at({p.y, p.x});
      })) {}

bool Sight::is_clear(WorldPos viewer, WorldPos target) const {
  const Offset d = target - viewer;
  const int n = chebyshev(d);
  for (int k = 1; k <= n; ++k) {
    const WorldPos sample = viewer + Offset{d.x * k / n, d.y * k / n};
    if (!open_.at(sample) && !(is_open_ && is_open_(sample))) return false;
  }
  return true;
}

ScreenMask Sight::visible_from(WorldPos viewer, ScreenPos eye) const {
  ScreenMask lit = cast_up_and_down(open_transposed_, {viewer.y, viewer.x}, {eye.y, eye.x}).transposed();
  lit |= cast_up_and_down(open_, viewer, eye);
  lit.set(eye);
  return lit;
}

}  // namespace crewpilot
