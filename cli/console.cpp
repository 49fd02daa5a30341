#include "cli/console.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>
#include <boost/nowide/utf/utf.hpp>
#include <cstring>
#include <iostream>

#include "base/files.h"
#include "base/secrets.h"

namespace crewpilot::cli {
namespace {

namespace utf = boost::nowide::utf;

bool is_control(utf::code_point c) {
  const auto within = [c](utf::code_point first, utf::code_point last) { return c >= first && c <= last; };
  if (c == '\n' || c == '\t') return false;
  // C0, DEL and C1; the direction marks; the line separators and the embeddings; the isolates.
  return c < ' ' || within(0x7f, 0x9f) || c == 0x61c || within(0x200e, 0x200f) || within(0x2028, 0x202e) ||
         within(0x2066, 0x2069);
}

// Writes each control character but the newline and the tab, and each bidirectional control, as \uXXXX. A
// byte that is not UTF-8 becomes \ufffd. JSON reads those escapes, so a line of JSON keeps its value.
std::string escape_controls(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const char* next = text.data();
    const utf::code_point c = utf::utf_traits<char>::decode(next, text.data() + text.size());
    const bool valid = utf::is_valid_codepoint(c);
    const std::size_t size = valid ? next - text.data() : 1;
    if (valid && !is_control(c)) {
      safe += text.substr(0, size);
    } else {
      safe += fmt::format("\\u{:04x}", valid ? c : 0xfffd);
    }
    text.remove_prefix(size);
  }
  return safe;
}

}  // namespace

Result<void> print(const std::string& line) {
  if (std::cout << escape_controls(line) << '\n' << std::flush) return {};
  return failure("standard output: {}; send it somewhere that can be written", std::strerror(errno));
}

void progress(const std::string& line) {
  spdlog::info("{}", escape_controls(without_secrets(printable(line, line.size()))));
}

void warn(const std::string& line) { progress("warning: " + line); }

}  // namespace crewpilot::cli
