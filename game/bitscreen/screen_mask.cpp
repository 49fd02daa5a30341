#include "game/bitscreen/screen_mask.h"

namespace crewpilot {

void ScreenMask::set(ScreenRect area) {
  area = area.intersection(kScreen);
  if (area.empty()) return;
  for (int y = area.y; y < area.bottom(); ++y) rows[y] |= span_bits(area.x, area.right() - 1);
}

int ScreenMask::count() const {
  int total = 0;
  for (const RowBits row : rows) {
    total += std::popcount(static_cast<std::uint64_t>(row));
    total += std::popcount(static_cast<std::uint64_t>(row >> 64));
  }
  return total;
}

// Swaps the off-diagonal blocks, at every block size (Warren, Hacker's Delight, 7-3).
ScreenMask ScreenMask::transposed() const {
  // Below 64, the two halves of a row are treated alike, which suits any vector unit.
  using Halves = std::uint64_t __attribute__((vector_size(16)));
  auto out = std::bit_cast<std::array<Halves, kScreenSize>>(rows);
  for (int y = 0; y < 64; ++y) {
    const Halves upper = out[y];
    const Halves lower = out[y + 64];
    out[y] = Halves{upper[0], lower[0]};
    out[y + 64] = Halves{upper[1], lower[1]};
  }
  std::uint64_t low_halves = ~std::uint32_t{0};
  for (int size = 32; size > 0; size /= 2, low_halves ^= low_halves << size) {
    for (int y = 0; y < kScreenSize; y = (y + size + 1) & ~size) {
      const Halves swap = (out[y] >> size ^ out[y + size]) & low_halves;
      out[y] ^= swap << size;
      out[y + size] ^= swap;
    }
  }
  return std::bit_cast<ScreenMask>(out);
}

ScreenMask& ScreenMask::operator|=(const ScreenMask& other) {
  for (int y = 0; y < kScreenSize; ++y) rows[y] |= other.rows[y];
  return *this;
}

}  // namespace crewpilot
