#include "game/screen_mask.h"

namespace crewpilot {

void ScreenMask::set(ScreenRect area) {
  area = area.intersection(kScreen);
  if (area.empty()) return;
  for (int y = area.y; y < area.bottom(); ++y) rows[y] |= span_bits(area.x, area.right() - 1);
}

int ScreenMask::count() const {
  int total = 0;
  for (const RowBits row : rows) {
    if (row == 0) continue;
    total += std::popcount(static_cast<std::uint64_t>(row));
    total += std::popcount(static_cast<std::uint64_t>(row >> 64));
  }
  return total;
}

// Swaps the off-diagonal blocks, at every block size (Warren, Hacker's Delight, 7-3).
ScreenMask ScreenMask::transposed() const {
  ScreenMask out = *this;
  RowBits low_halves = ~std::uint64_t{0};
  for (int size = 64; size > 0; size /= 2, low_halves ^= low_halves << size) {
    for (int y = 0; y < kScreenSize; y = (y + size + 1) & ~size) {
      const RowBits swap = (out.rows[y] >> size ^ out.rows[y + size]) & low_halves;
      out.rows[y] ^= swap << size;
      out.rows[y + size] ^= swap;
    }
    if (size == 1) break;
  }
  return out;
}

ScreenMask& ScreenMask::operator|=(const ScreenMask& other) {
  for (int y = 0; y < kScreenSize; ++y) rows[y] |= other.rows[y];
  return *this;
}

}  // namespace crewpilot
