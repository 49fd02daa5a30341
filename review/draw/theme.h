// The view's colours.
#pragma once

#include "review/draw/canvas.h"

namespace crewpilot::review::theme {

inline constexpr Rgb kPage{13, 17, 24};
inline constexpr Rgb kCard{23, 29, 41};
inline constexpr Rgb kRaised{39, 48, 66};
inline constexpr Rgb kText{232, 236, 244};
inline constexpr Rgb kDim{142, 153, 175};
inline constexpr Rgb kFaint{92, 103, 125};
inline constexpr Rgb kAccent{92, 200, 255};
inline constexpr Rgb kGood{80, 210, 140};
inline constexpr Rgb kWarm{255, 200, 70};
inline constexpr Rgb kAlarm{255, 92, 110};

inline constexpr int kGap = 12;
inline constexpr int kRadius = 8;

// A player's marker. It has a light rim, since some players are as dark as the page.
inline void dot(Canvas& canvas, SubpixelPos center, double radius, Paint paint) {
  canvas.disc(center, radius + 1.2, {kText, 0.75 * paint.alpha});
  canvas.disc(center, radius, paint);
}

}  // namespace crewpilot::review::theme
