// Lets a parser give up from any depth. The exception never leaves the function that calls parsing().
#pragma once

#include <stdexcept>
#include <string_view>

#include "base/result.h"

namespace crewpilot {

class BadData : public std::runtime_error {
 public:
  template <class... Args>
  explicit BadData(fmt::format_string<Args...> cause, Args&&... args)
      : std::runtime_error(fmt::format(cause, std::forward<Args>(args)...)) {}
};

// Returns what parse() does, or "NAME: cause; FIX" if it throws BadData.
template <class Parse>
auto parsing(std::string_view name, std::string_view fix, Parse&& parse) -> Result<decltype(parse())> {
  try {
    if constexpr (std::is_void_v<decltype(parse())>) {
      parse();
      return {};
    } else {
      return parse();
    }
  } catch (const BadData& bad) {
    return bad_input("{}: {}; {}", name, bad.what(), fix);
  }
}

}  // namespace crewpilot
