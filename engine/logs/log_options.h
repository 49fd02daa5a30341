// What the commands that read logs share.
#pragma once

#include "engine/context.h"
#include "review/seat_log.h"

namespace crewpilot::engine {

struct RangeOptions {
  std::optional<int> from, to;

  // A `to` beyond the last frame means the last.
  [[nodiscard]] Result<record::FrameRange> within(const review::SeatLog& seat_log) const {
    const int first = from.value_or(0);
    const int last = seat_log.track->frames() - 1;
    if (first > last)
      return bad_input("{}: there is no frame {}; it has 0 to {}", seat_log.name, first, last);
    if (to && *to < first) return bad_input("--to {} is before --from {}; swap them", *to, first);
    return record::FrameRange{first, std::min(to.value_or(last), last)};
  }
};

inline void warn_of_damage(const Context& context, const review::SeatLog& seat_log) {
  if (const std::string damage = seat_log.track->damage(); !damage.empty())
    context.warn(printable(damage, 1000));
}

}  // namespace crewpilot::engine
