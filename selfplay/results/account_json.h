// The `account` object of a results line.
#pragma once

#include "base/json_field.h"
#include "game/account.h"

namespace crewpilot::selfplay {

inline constexpr int kAccountVersion = 1;

nlohmann::ordered_json account_json(const Account& account);
// Every seat that it names is below `seats`. It throws BadData.
Account read_account(const JsonField& object, int seats);

}  // namespace crewpilot::selfplay
