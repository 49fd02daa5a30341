// How bad input and ordinary failure are returned.
#pragma once

#include <fmt/format.h>
#include <functional>
#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace crewpilot {

struct Error {
  enum class Kind { kBadInput, kFailure };  // The program exits with 2 and with 1.
  Kind kind = Kind::kFailure;
  std::string message;  // One line: the file or server, the cause and the fix.
};

// Takes one line for the user: a warning, or word of progress.
using Notify = std::function<void(const std::string&)>;

template <class T>
using Result = tl::expected<T, Error>;

template <class... Args>
[[nodiscard]] tl::unexpected<Error> bad_input(fmt::format_string<Args...> text, Args&&... args) {
  return tl::unexpected<Error>({Error::Kind::kBadInput, fmt::format(text, std::forward<Args>(args)...)});
}

template <class... Args>
[[nodiscard]] tl::unexpected<Error> failure(fmt::format_string<Args...> text, Args&&... args) {
  return tl::unexpected<Error>({Error::Kind::kFailure, fmt::format(text, std::forward<Args>(args)...)});
}

// Passes on the error of a failed result.
template <class T>
[[nodiscard]] tl::unexpected<Error> error_of(const Result<T>& result) {
  return tl::unexpected<Error>(result.error());
}

}  // namespace crewpilot
