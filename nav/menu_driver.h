// Moves a menu's cursor to an item and confirms it. It is not tied to one game.
#pragma once

#include <optional>
#include <vector>

#include "game/buttons.h"
#include "nav/settings.h"

namespace crewpilot {

// A ring of items, as the newest frame shows it.
struct Menu {
  std::vector<bool> selectable;  // The cursor passes over the others.
  std::optional<int> cursor;     // Nothing while it is hidden.
  bool confirmed = false;        // The game has taken a choice.
};

struct MenuKeys {
  Buttons previous, next, confirm;  // `previous` is none if the cursor only goes forward.
  int hold = 0;                     // Further ticks for which a press stays down while it has no answer.
};

// One driver serves one visit to a menu.
class MenuDriver {
 public:
  enum class Stage { kMoving, kConfirming, kDone, kFailed };

  // `opens_on` is where the cursor starts, for a menu that hides it.
  MenuDriver(MenuKeys keys, const NavSettings& settings, std::optional<int> opens_on = {})
      : keys_(keys), settings_(settings), cursor_(opens_on) {}

  // The buttons to send on this tick. With `confirm` false it only moves the cursor. `delay` is the measured
  // input delay.
  Buttons step(const Menu& menu, int target, bool confirm, int tick, int delay);
  [[nodiscard]] Stage stage() const { return stage_; }

 private:
  struct Press {
    Buttons button;
    int tick = 0;
    std::optional<int> cursor;  // Where it was.
  };

  bool is_waiting(const Menu& menu, int tick, int delay);
  Buttons press(Buttons button, int tick);

  MenuKeys keys_;
  NavSettings settings_;
  Stage stage_ = Stage::kMoving;
  std::optional<int> cursor_;  // As last seen, or counted since.
  std::optional<Press> pending_;
  bool released_ = false;
  std::optional<int> quiet_until_;  // Earlier presses may still be on their way until this tick.
  int first_try_ = 0;               // The tick of the first press that has had no answer.
  int unanswered_ = 0;
  int slowest_answer_ = 0;  // The delay, as this menu has shown it.
};

}  // namespace crewpilot
