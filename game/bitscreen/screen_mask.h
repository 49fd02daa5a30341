// A set of screen pixels.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "game/bitscreen/frame.h"

namespace crewpilot {

__extension__ using RowBits = unsigned __int128;  // Bit x is column x.

// Both are 128 for an empty row.
constexpr int zeros_below(RowBits bits) {
  const auto low = static_cast<std::uint64_t>(bits);
  return low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(static_cast<std::uint64_t>(bits >> 64));
}
constexpr int zeros_above(RowBits bits) {
  const auto high = static_cast<std::uint64_t>(bits >> 64);
  return high != 0 ? std::countl_zero(high) : 64 + std::countl_zero(static_cast<std::uint64_t>(bits));
}

// Columns first..last, which must be on screen and in order.
constexpr RowBits span_bits(int first, int last) { return ~RowBits{0} >> (127 - last + first) << first; }

struct ScreenMask {
  std::array<RowBits, kScreenSize> rows{};

  // Positions off screen are never members.
  [[nodiscard]] bool at(ScreenPos p) const {
    if (!kScreen.contains(p)) return false;
    return (static_cast<std::uint64_t>(p.x < 64 ? rows[p.y] : rows[p.y] >> 64) >> (p.x & 63) & 1) != 0;
  }
  void set(ScreenPos p) {
    if (kScreen.contains(p)) rows[p.y] |= RowBits{1} << p.x;
  }
  void reset(ScreenPos p) {
    if (kScreen.contains(p)) rows[p.y] &= ~(RowBits{1} << p.x);
  }
  void set(ScreenRect area);
  [[nodiscard]] int count() const;
  // The mask with x and y exchanged.
  [[nodiscard]] ScreenMask transposed() const;

  ScreenMask& operator|=(const ScreenMask& other);
  friend bool operator==(const ScreenMask&, const ScreenMask&) = default;
};

// Calls visit(x) for each bit, from the lowest.
template <class Visit>
constexpr void for_each_bit(RowBits bits, Visit&& visit) {
  for (; bits != 0; bits &= bits - 1) visit(zeros_below(bits));
}

}  // namespace crewpilot
