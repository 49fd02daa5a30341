// JSON that people edit, read with errors that name the field.
#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace crewpilot {

// A value and its path from the root, such as `tasks[3].x`. Every method throws BadData on a wrong value.
class JsonField {
 public:
  // Accepts a byte order mark, comments and trailing commas. Anything else that is not JSON is refused, with
  // its line.
  static JsonField parse(std::string_view text);
  // Whether `text` is valid JSON that has been cut short.
  static bool stops_short(std::string_view text);
  // The keys that occur twice in one object. Empty if `text` is not JSON.
  static std::vector<std::string> repeated_keys(std::string_view text);

  // A member of an object. One that is null counts as absent.
  [[nodiscard]] std::optional<JsonField> find(const std::string& key) const;
  [[nodiscard]] JsonField operator[](const std::string& key) const;
  [[nodiscard]] std::vector<std::string> keys() const;
  [[nodiscard]] std::vector<JsonField> items(std::size_t most) const;
  // The items of an optional array member.
  [[nodiscard]] std::vector<JsonField> items_of(const std::string& key, std::size_t most) const;

  [[nodiscard]] int integer(int least, int most) const;
  [[nodiscard]] double number(int least, int most) const;
  [[nodiscard]] std::int64_t wide_integer() const;
  [[nodiscard]] std::uint64_t unsigned_integer() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::string text() const;
  // The string, with white space trimmed from both ends.
  [[nodiscard]] std::string trimmed_text() const;
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_object() const;
  // The value as JSON, with no spaces and its keys sorted.
  [[nodiscard]] std::string json_text() const;

  // Throws an error that says that this field must be `wanted`, and gives its actual value.
  [[noreturn]] void refuse(std::string_view wanted) const;

 private:
  JsonField(std::shared_ptr<const nlohmann::json> value, std::string path);
  [[nodiscard]] JsonField child(const nlohmann::json& value, std::string path) const;

  std::shared_ptr<const nlohmann::json> value_;  // Shares ownership of the whole document.
  std::string path_;
};

}  // namespace crewpilot
