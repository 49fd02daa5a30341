#include "arena/among_them/state.h"

namespace crewpilot::among_them {

int State::tasks_left() const {
  int left = 0;
  for (const Player& player : players) {
    for (const Task& task : player.tasks) left += task.done || !player.admitted ? 0 : 1;
  }
  return left;
}

const Player* State::in_slot(int slot) const {
  const auto found = std::ranges::find(players, slot, &Player::slot);
  return found == players.end() || !found->admitted ? nullptr : &*found;
}

}  // namespace crewpilot::among_them
