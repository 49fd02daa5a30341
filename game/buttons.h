// The buttons that a player holds.
#pragma once

#include <cstdint>

#include "base/geometry.h"

namespace crewpilot {

// Seven bits. Bit 128 cannot be represented: mask 255 restarts the match for everyone.
class Buttons {
 public:
  constexpr Buttons() = default;
  static constexpr Buttons from_mask(unsigned mask) { return Buttons(mask); }
  // The direction buttons for the signs of `d`.
  static constexpr Buttons toward(Offset d) {
    return Buttons((d.y < 0 ? 1U : 0U) | (d.y > 0 ? 2U : 0U) | (d.x < 0 ? 4U : 0U) | (d.x > 0 ? 8U : 0U));
  }

  [[nodiscard]] constexpr std::uint8_t mask() const { return mask_; }
  [[nodiscard]] constexpr bool none() const { return mask_ == 0; }
  [[nodiscard]] constexpr bool any_of(Buttons b) const { return (mask_ & b.mask_) != 0; }
  // Those that are held now and were not in `before`.
  [[nodiscard]] constexpr Buttons fresh_since(Buttons before) const { return Buttons(mask_ & ~before.mask_); }
  // -1, 0 or 1 on each axis; opposite buttons cancel.
  [[nodiscard]] constexpr Offset direction() const {
    return {(mask_ >> 3 & 1) - (mask_ >> 2 & 1), (mask_ >> 1 & 1) - (mask_ & 1)};
  }

  friend constexpr Buttons operator|(Buttons a, Buttons b) { return Buttons(a.mask_ | b.mask_); }
  friend constexpr bool operator==(Buttons, Buttons) = default;

 private:
  constexpr explicit Buttons(unsigned mask) : mask_(mask & 127U) {}
  std::uint8_t mask_ = 0;
};

inline constexpr Buttons kUp = Buttons::from_mask(1);
inline constexpr Buttons kDown = Buttons::from_mask(2);
inline constexpr Buttons kLeft = Buttons::from_mask(4);
inline constexpr Buttons kRight = Buttons::from_mask(8);
inline constexpr Buttons kSelect = Buttons::from_mask(16);
inline constexpr Buttons kA = Buttons::from_mask(32);
inline constexpr Buttons kB = Buttons::from_mask(64);

}  // namespace crewpilot
