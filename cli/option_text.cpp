#include "cli/option_text.h"

#include <cctype>

#include "base/files.h"
#include "base/json_field.h"

namespace crewpilot::cli {
namespace {

// A pipe can be read only once, and whatever is wrong with a file is for its loader to say.
std::string json_in(const std::string& source) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(source, ignored)) return source;
  return read_file(source, std::size_t{1} << 20).value_or("");
}

}  // namespace

std::string in_decimal(std::string number) {
  while (number.size() > 1 && number[0] == '0' && std::isdigit(static_cast<unsigned char>(number[1])) != 0)
    number.erase(0, 1);
  return number;
}

Result<void> check_text(const Option& option, const std::string& value, bool has_default) {
  const std::string name = option.names.substr(option.names.rfind(',') + 1);
  // A command that asks whether the option was given judges an empty value for itself.
  if (value.empty() && option.text != Option::Text::kMayBeEmpty && option.given == nullptr) {
    if (has_default || option.required) return bad_input("{} is empty; give it a value", name);
    warn(name + " is empty, so it is ignored");
  }
  if (option.text != Option::Text::kJson) return {};
  for (const std::string& key : JsonField::repeated_keys(json_in(value)))
    warn(fmt::format("{} has \"{}\" more than once, and only the last counts", name, printable(key)));
  return {};
}

}  // namespace crewpilot::cli
