#include "maps/crewrift/resources.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <charconv>
#include <map>
#include <optional>

#include "base/bad_data.h"
#include "base/files.h"

namespace crewpilot::crewrift {
namespace {

std::string_view without_blanks(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\v\f";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kBlanks)));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

// Takes the text before the first of `ends`, and that character too.
std::string_view take_until(std::string_view& text, std::string_view ends) {
  const std::string_view part = text.substr(0, text.find_first_of(ends));
  text.remove_prefix(text.substr(part.size()).starts_with("\r\n") ? part.size() + 2
                                                                  : std::min(text.size(), part.size() + 1));
  return without_blanks(part);
}

struct Block {
  std::string name;
  int line = 0;
  std::map<std::string, std::string> values;  // In lower case.

  void read(std::string_view declarations) {
    while (!declarations.empty()) {
      std::string_view declaration = take_until(declarations, ";");
      const std::string key = boost::to_lower_copy(std::string(take_until(declaration, ":")));
      values[key] = boost::to_lower_copy(std::string(without_blanks(declaration)));
    }
  }

  [[nodiscard]] bool has_color() const {
    return std::ranges::any_of(std::array{"background", "border"}, [&](const char* key) {
      const auto found = values.find(key);
      return found != values.end() &&
             (found->second.find('#') != std::string::npos || found->second.find("rgb") != std::string::npos);
    });
  }

  [[nodiscard]] std::optional<int> pixels(const char* key) const {
    const auto found = values.find(key);
    if (found == values.end()) return std::nullopt;
    const std::string& text = found->second;
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && without_blanks(text.substr(end - text.data())) == "px"
               ? std::optional(number)
               : std::nullopt;
  }
};

std::optional<Rect> rectangle_of(const Block& block, const Notify& warn) {
  if (!block.has_color()) return std::nullopt;
  Rect area;
  for (const auto& [key, field] :
       {std::pair{"left", &area.x}, {"top", &area.y}, {"width", &area.w}, {"height", &area.h}}) {
    const bool is_size = field == &area.w || field == &area.h;
    const std::optional<int> number = block.pixels(key);
    if (!number || (is_size && *number <= 0)) {
      warn(fmt::format("line {}: \"{}\" is left out, as in the game; give it a {} in whole px{}", block.line,
                       printable(block.name), key, is_size ? ", above 0" : ""));
      return std::nullopt;
    }
    *field = *number;
  }
  return area;
}

}  // namespace

std::vector<Resource> read_resources(std::string_view text, const Notify& warn) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  constexpr std::size_t kMostResources = 1000, kLongestName = 1000;
  if (text.find('\0') != std::string_view::npos) throw BadData("it is not UTF-8 text");
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());

  std::vector<Resource> resources;
  Block block;
  const auto end_block = [&] {
    const std::optional<Rect> area = block.name.empty() ? std::nullopt : rectangle_of(block, warn);
    if (!area) return;
    if (block.name.size() > kLongestName)
      throw BadData("line {}: the name is over {} bytes long", block.line, kLongestName);
    if (resources.size() == kMostResources) throw BadData("it has over {} rectangles", kMostResources);
    resources.push_back({block.name, *area, block.line});
  };
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = take_until(text, "\r\n");
    if (line.size() >= 4 && line.starts_with("/*") && line.ends_with("*/")) {
      end_block();
      block = {std::string(without_blanks(line.substr(2, line.size() - 4))), number};
    } else {
      block.read(line);
    }
  }
  end_block();
  return resources;
}

}  // namespace crewpilot::crewrift
