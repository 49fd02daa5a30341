#include "game/screen_mask.h"

#include <cstring>

namespace crewpilot {

static_assert(std::endian::native == std::endian::little, "Rows of pixels are read eight at a time");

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

RowBits differing(const Color* a, const Color* b) {
  if (std::memcmp(a, b, kScreenSize) == 0) return 0;
  std::array<std::uint8_t, sizeof(RowBits)> bytes{};
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::uint64_t left = 0;
    std::uint64_t right = 0;
    std::memcpy(&left, a + 8 * i, 8);
    std::memcpy(&right, b + 8 * i, 8);
    // Colours are below 16, so adding 15 carries into bit 4 of each byte that differs; the product
    // gathers those eight bits in the top byte.
    const std::uint64_t flags = ((left ^ right) + 0x0f0f0f0f0f0f0f0fU) >> 4 & 0x0101010101010101U;
    bytes[i] = static_cast<std::uint8_t>(flags * 0x0102040810204080U >> 56);
  }
  return std::bit_cast<RowBits>(bytes);
}

}  // namespace crewpilot
