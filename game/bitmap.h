// A world-sized picture of one bit a pixel.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "base/geometry.h"

namespace crewpilot {

// Its origin is (0, 0), and everything beyond its edge reads as clear.
class Bitmap {
 public:
  Bitmap() = default;
  Bitmap(int width, int height)
      : width_(width), height_(height), stride_(width / 64 + 3), words_(std::size_t{1} * stride_ * height) {}

  // The bitmap of the pixels for which is_set(position) holds.
  template <class Predicate>
  static Bitmap from(int width, int height, Predicate&& is_set) {
    Bitmap bitmap(width, height);
    bitmap.bounds().for_each([&](WorldPos p) { bitmap.set(p, is_set(p)); });
    return bitmap;
  }

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] Rect bounds() const { return {0, 0, width_, height_}; }

  [[nodiscard]] bool at(WorldPos p) const { return bounds().contains(p) && at_inside(p); }
  [[nodiscard]] bool at_inside(WorldPos p) const { return (words_[index(p)] >> (p.x & 63) & 1) != 0; }
  // Ignores a position beyond the edge.
  void set(WorldPos p, bool value = true) {
    if (!bounds().contains(p)) return;
    const std::uint64_t bit = std::uint64_t{1} << (p.x & 63);
    words_[index(p)] = value ? words_[index(p)] | bit : words_[index(p)] & ~bit;
  }
  // The 64 pixels from `p` rightward, with `p` in the lowest bit.
  [[nodiscard]] std::uint64_t run(WorldPos p) const {
    if (p.y < 0 || p.y >= height_ || p.x <= -64 || p.x >= width_) return 0;
    return run_inside(p);
  }
  // The same, for a position that is not beyond the edge.
  [[nodiscard]] std::uint64_t run_inside(WorldPos p) const {
    const std::uint64_t* word = &words_[index(p)];
    const int shift = p.x & 63;
    return word[0] >> shift | (word[1] << 1) << (63 - shift);
  }
  [[nodiscard]] int count() const {
    int total = 0;
    for (const std::uint64_t word : words_) total += std::popcount(word);
    return total;
  }

  friend bool operator==(const Bitmap&, const Bitmap&) = default;

 private:
  // Each row has a clear word at either end, so that run() needs no more tests.
  [[nodiscard]] std::size_t index(WorldPos p) const { return p.y * stride_ + (p.x >> 6) + 1; }

  int width_ = 0, height_ = 0, stride_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace crewpilot
