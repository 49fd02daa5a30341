#include "game/bitscreen/sight.h"

// Within an octant, the ray to (n, m) samples (k, floor(m k / n)) for k = 1..n. So a wall at (k, j) hides
// exactly the pixels at depth k or more whose slope m / n lies in [j / k, (j + 1) / k). That makes the
// game's ray rule a case of shadow casting, with no approximation.

namespace crewpilot {
namespace {

// Slopes are rounded down to 16 binary places. Two that differ do so by 1 / 67^2 or more, and a product with
// a depth that is not whole misses by 1 / 67 or more, so the rounding changes no answer.
struct Slope {
  int scaled;  // Not set by default, since clearing the beams' buffers would take a tenth of a cast.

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

// The columns below each column. Two of these give a span, more quickly than shifting 128 bits does.
constexpr auto kColumnsBelow = [] {
  std::array<RowBits, kScreenSize + 1> below{};
  for (int x = 0; x < kScreenSize; ++x) below[x + 1] = span_bits(0, x);
  return below;
}();

// The beams of an octant that opens up or down the rows, to the left or the right of the eye's column.
template <int kSide>
class Octant {
 public:
  explicit Octant(int eye) : eye_(eye), breadth_(kSide > 0 ? kScreenSize - 1 - eye : eye) {
    beams_[0] = {{0, 1}, {kScreenSize + 1, kScreenSize}};  // Just past the diagonal, to include it.
  }
  Octant(const Octant&) = delete;
  Octant& operator=(const Octant&) = delete;

  [[nodiscard]] bool is_dark() const { return count_ == 0; }

  // Takes the beams through the next row, and returns what they light of it.
  [[gnu::always_inline]] RowBits cross(RowBits open, int depth) {
    const int edge = std::min(depth, breadth_);
    RowBits lit = 0;
    int kept = 0;
    for (int i = 0; i < count_; ++i) {
      Beam beam = beams_[i];
      const int last = std::min(beam.high.ceil_at(depth) - 1, edge);
      int j = beam.low.floor_at(depth);
      if (j > last) continue;
      // Most rows let a beam through whole.
      if ((columns(j, last) & ~open) == 0) {
        next_[kept++] = beam;
        lit |= columns(std::min(beam.low.ceil_at(depth), last + 1), last);
        continue;
      }
      while (true) {
        const RowBits ahead = columns(j, last);
        const RowBits walls = ahead & ~open;
        const int wall = walls == 0 ? last + 1 : nearest(walls);
        const Beam part{beam.low, walls == 0 ? beam.high : Slope{wall, depth}};
        if (part.low < part.high) {
          next_[kept++] = part;
          lit |= columns(std::min(part.low.ceil_at(depth), wall), wall - 1);
        }
        const RowBits beyond = walls == 0 ? 0 : columns(wall, last) & open;
        if (beyond == 0) break;
        j = nearest(beyond);
        beam.low = {j, depth};
      }
    }
    std::swap(beams_, next_);
    count_ = kept;
    return lit;
  }

 private:
  // By their distance from the eye's column. There are none if `first` is one more than `last`.
  [[nodiscard]] RowBits columns(int first, int last) const {
    if constexpr (kSide > 0) return kColumnsBelow[eye_ + last + 1] ^ kColumnsBelow[eye_ + first];
    return kColumnsBelow[eye_ - first + 1] ^ kColumnsBelow[eye_ - last];
  }
  [[nodiscard]] int nearest(RowBits bits) const {
    return kSide > 0 ? zeros_below(bits) - eye_ : eye_ - (kScreenSize - 1 - zeros_above(bits));
  }

  int eye_, breadth_;
  std::array<std::array<Beam, kMaxBeams>, 2> buffers_;
  Beam* beams_ = buffers_[0].data();
  Beam* next_ = buffers_[1].data();
  int count_ = 1;
};

// The viewer is at `viewer` in `open`, and has the screen position `eye`.
ScreenMask cast_up_and_down(const Bitmap& open, WorldPos viewer, ScreenPos eye) {
  ScreenMask lit;
  for (const int vertical : {-1, 1}) {
    Octant<-1> left(eye.x);
    Octant<1> right(eye.x);
    const int rows = vertical < 0 ? eye.y : kScreenSize - 1 - eye.y;
    for (int depth = 1; depth <= rows && !(left.is_dark() && right.is_dark()); ++depth) {
      const RowBits row = row_of(open, viewer + Offset{-eye.x, vertical * depth});
      lit.rows[eye.y + vertical * depth] = left.cross(row, depth) | right.cross(row, depth);
    }
  }
  return lit;
}

}  // namespace

Sight::Sight(const Bitmap& walls)
    : open_(Bitmap::from(walls.width(), walls.height(), [&](WorldPos p) { return !walls.at(p); })),
      open_transposed_(Bitmap::from(walls.height(), walls.width(), [&](WorldPos p) {
        return !walls.at({p.y, p.x});
      })) {}

void Sight::open(WorldPos camera, const ScreenMask& pixels) {
  const auto add = [](Bitmap& bitmap, WorldPos corner, const ScreenMask& mask) {
    for (int y = 0; y < kScreenSize; ++y) {
      for (const int x : {0, 64})
        bitmap.set_run(corner + Offset{x, y}, static_cast<std::uint64_t>(mask.rows[y] >> x));
    }
  };
  add(open_, camera, pixels);
  add(open_transposed_, {camera.y, camera.x}, pixels.transposed());
}

bool Sight::is_clear(WorldPos viewer, WorldPos target) const {
  const Ray ray(target - viewer);
  for (int k = 1; k <= ray.length(); ++k) {
    const WorldPos sample = viewer + ray.at(k);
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
