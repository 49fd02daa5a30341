#include "selfplay/link.h"

namespace crewpilot::selfplay {

bool Link::carries_frame() {
  constexpr int kParts = 1'000'000;
  return settings_.drop == 0 || random_.below(kParts) >= settings_.drop * kParts;
}

void Link::send(std::int64_t tick, Action action) {
  on_the_way_.emplace_back(tick + settings_.latency + random_.between(0, settings_.jitter),
                           std::move(action));
}

std::optional<Action> Link::receive(std::int64_t tick) {
  if (on_the_way_.empty() || on_the_way_.front().first > tick) return std::nullopt;
  Action action = std::move(on_the_way_.front().second);
  on_the_way_.pop_front();
  return action;
}

}  // namespace crewpilot::selfplay
