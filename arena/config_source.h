// What the configs of all games share: where one comes from, and finding the fields that nobody reads.
#pragma once

#include <set>
#include <string>

#include "base/bad_data.h"
#include "base/files.h"
#include "base/json_field.h"

namespace crewpilot::arena {

// The config's own object. It remembers what was asked for, so that the rest can be called unknown.
class ConfigRoot {
 public:
  enum class Author { kUser, kServer };

  explicit ConfigRoot(JsonField object, Author author = Author::kUser)
      : object_(std::move(object)), author_(author) {}

  [[nodiscard]] Author author() const { return author_; }

  // Under its name or its alias; the alias wins if both are given.
  std::optional<JsonField> find(const char* key, const char* alias = nullptr) {
    known_.insert(key);
    if (alias == nullptr) return object_.find(key);
    const std::optional<JsonField> aliased = find(alias);
    return aliased ? aliased : object_.find(key);
  }
  // A field that is allowed, and changes nothing here.
  void pass_over(const char* key) { known_.insert(key); }

  [[nodiscard]] std::vector<std::string> unknown_keys() const {
    std::vector<std::string> keys = object_.keys();
    std::erase_if(keys, [&](const std::string& key) { return known_.contains(key); });
    return keys;
  }

 private:
  JsonField object_;
  Author author_;
  std::set<std::string> known_;
};

// `source` is inline JSON or the name of a file. read(ConfigRoot) may throw BadData.
template <class Config>
Result<Config> read_config_from(const std::string& source, Config (*read)(ConfigRoot)) {
  constexpr std::size_t kMaxBytes = std::size_t{16} << 20;
  const std::size_t first = source.find_first_not_of(" \t\r\n");
  const bool is_inline = first != std::string::npos && (source[first] == '{' || source[first] == '[');
  const Result<std::string> text = is_inline ? source : read_file(source, kMaxBytes);
  if (!text) return error_of(text);
  return parsing(is_inline ? "--config" : source, "correct the config",
                 [&] { return read(ConfigRoot(JsonField::parse(*text))); });
}

// Case and the gaps between words do not matter in the name of a role, a team or a colour.
inline std::string folded(std::string_view text) {
  std::string kept;
  for (const unsigned char c : text) {
    if (c != '_' && c != '-' && std::isspace(c) == 0) kept += static_cast<char>(std::tolower(c));
  }
  return kept;
}

}  // namespace crewpilot::arena
