#include "base/json_field.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "base/bad_data.h"
#include "base/files.h"
#include "base/secrets.h"

namespace crewpilot {
namespace {

using nlohmann::json;

constexpr std::size_t kMaxDepth = 64;
constexpr int kMaxValues = 1'000'000;
constexpr std::size_t kMaxBytes = std::size_t{16} << 20;
constexpr std::string_view kWhiteSpace = " \t\r\n";

// Reads a document without storing it, and throws at the first fault. The library's parser callback would
// serve, but takes quadratic time on a long list of objects.
class Inspector {
 public:
  bool null() { return count(); }
  bool boolean(bool /*value*/) { return count(); }
  bool number_integer(json::number_integer_t /*value*/) { return count(); }
  bool number_unsigned(json::number_unsigned_t /*value*/) { return count(); }
  bool number_float(json::number_float_t /*value*/, const std::string& /*text*/) { return count(); }
  bool string(std::string& /*value*/) { return count(); }
  bool binary(json::binary_t& /*value*/) { return count(); }
  bool key(std::string& name) {
    if (!keys_.back().insert(name).second) repeated.insert(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) { return descend(); }
  bool start_array(std::size_t /*size*/) { return descend(); }
  bool end_object() { return ascend(); }
  bool end_array() { return ascend(); }

  bool parse_error(std::size_t at, const std::string& /*token*/, const json::exception& wrong) {
    fault_at = at;
    // Drop the library's error code, and its quotation of the input.
    std::string_view cause = wrong.what();
    cause.remove_prefix(cause.find("] ") + 2);
    throw BadData("it is not valid JSON: {}", printable(cause.substr(0, cause.find("; last read")), 200));
  }

  std::size_t fault_at = 0;  // Counted from 1.
  std::set<std::string> repeated;

 private:
  bool count() {
    if (++values_ > kMaxValues) throw BadData("it holds more than {} values", kMaxValues);
    return true;
  }
  bool descend() {
    if (keys_.size() == kMaxDepth) throw BadData("it is nested more than {} deep", kMaxDepth);
    keys_.emplace_back();
    return count();
  }
  bool ascend() {
    keys_.pop_back();
    return true;
  }

  int values_ = 0;
  std::vector<std::set<std::string>> keys_;  // The keys seen in each list or object that is open.
};

// The game's parsers allow a comma after the last item, and the library has no option for that.
std::string without_trailing_commas(std::string_view original) {
  std::string text(original);
  std::size_t last = 0;  // The last character that was not white space or in a comment.
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (original.substr(at).starts_with("//")) {
      at = std::min(text.find_first_of("\r\n", at), text.size());
    } else if (original.substr(at).starts_with("/*")) {
      at = std::min(text.find("*/", at + 2), text.size()) + 1;
    } else if (kWhiteSpace.find(text[at]) == std::string_view::npos) {
      if ((text[at] == '}' || text[at] == ']') && text[last] == ',') text[last] = ' ';
      last = at;
      if (text[at] != '"') continue;
      for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
    }
  }
  return text;
}

// Tools that keep numbers as doubles write 16 as 16.0.
std::optional<std::int64_t> whole(const json& value) {
  if (value.is_number_unsigned() && value.get<std::uint64_t>() > INT64_MAX) return std::nullopt;
  if (value.is_number_integer()) return value.get<std::int64_t>();
  if (!value.is_number_float()) return std::nullopt;
  const auto real = value.get<double>();
  if (real != std::floor(real) || std::abs(real) > 1e15) return std::nullopt;
  return static_cast<std::int64_t>(real);
}

}  // namespace

JsonField::JsonField(std::shared_ptr<const json> value, std::string path)
    : value_(std::move(value)), path_(std::move(path)) {}

JsonField JsonField::child(const json& value, std::string path) const {
  return {std::shared_ptr<const json>(value_, &value), std::move(path)};
}

std::vector<std::string> JsonField::repeated_keys(std::string_view text) {
  Inspector inspector;
  if (!parsing("", "", [&] {
        return json::sax_parse(without_trailing_commas(text), &inspector, json::input_format_t::json, true,
                               true);
      }))
    return {};
  return {inspector.repeated.begin(), inspector.repeated.end()};
}

bool JsonField::stops_short(std::string_view text) {
  Inspector inspector;
  return !parsing("", "", [&] { return json::sax_parse(text, &inspector); }) &&
         inspector.fault_at > text.size();
}

JsonField JsonField::parse(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    throw BadData("it is UTF-16, and must be saved as UTF-8");
  if (text.size() > kMaxBytes) throw BadData("it is over the limit of {} MiB for JSON", kMaxBytes >> 20);
  const std::string tidy = without_trailing_commas(text);
  Inspector inspector;
  json::sax_parse(tidy, &inspector, json::input_format_t::json, true, true);
  return {std::make_shared<const json>(json::parse(tidy, nullptr, true, true)), ""};
}

std::optional<JsonField> JsonField::find(const std::string& key) const {
  if (!value_->is_object()) refuse("an object");
  const auto member = value_->find(key);
  if (member == value_->end() || member->is_null()) return std::nullopt;
  return child(*member, path_.empty() ? key : path_ + "." + key);
}

JsonField JsonField::operator[](const std::string& key) const {
  if (auto member = find(key)) return *std::move(member);
  throw BadData("\"{}\" is missing{}{}", key, path_.empty() ? "" : " from ", path_);
}

std::vector<std::string> JsonField::keys() const {
  if (!value_->is_object()) refuse("an object");
  std::vector<std::string> names;
  for (const auto& member : value_->items()) names.push_back(member.key());
  return names;
}

std::vector<JsonField> JsonField::items(std::size_t most) const {
  if (!value_->is_array() || value_->size() > most) refuse(fmt::format("a list of at most {} items", most));
  std::vector<JsonField> all;
  for (const json& item : *value_) all.push_back(child(item, fmt::format("{}[{}]", path_, all.size())));
  return all;
}

std::vector<JsonField> JsonField::items_of(const std::string& key, std::size_t most) const {
  const auto member = find(key);
  return member ? member->items(most) : std::vector<JsonField>{};
}

double JsonField::number(int least, int most) const {
  if (!value_->is_number() || value_->get<double>() < least || value_->get<double>() > most)
    refuse(fmt::format("a number from {} to {}", least, most));
  return value_->get<double>();
}

int JsonField::integer(int least, int most) const {
  const auto number = whole(*value_);
  if (!number || *number < least || *number > most)
    refuse(fmt::format("a whole number from {} to {}", least, most));
  return static_cast<int>(*number);
}

std::int64_t JsonField::wide_integer() const {
  const auto number = whole(*value_);
  if (!number) refuse("a whole number");
  return *number;
}

std::uint64_t JsonField::unsigned_integer() const {
  if (value_->is_number_unsigned()) return value_->get<std::uint64_t>();
  if (wide_integer() < 0) refuse("0 or more");
  return wide_integer();
}

bool JsonField::boolean() const {
  if (!value_->is_boolean()) refuse("true or false");
  return value_->get<bool>();
}

std::string JsonField::text() const {
  if (!value_->is_string()) refuse("text in quotes");
  return value_->get<std::string>();
}

std::string JsonField::trimmed_text() const {
  std::string trimmed = text();
  trimmed.erase(trimmed.find_last_not_of(kWhiteSpace) + 1);
  return trimmed.erase(0, trimmed.find_first_not_of(kWhiteSpace));
}

bool JsonField::is_text() const { return value_->is_string(); }
bool JsonField::is_object() const { return value_->is_object(); }

std::string JsonField::json_text() const { return value_->dump(); }

void JsonField::refuse(std::string_view wanted) const {
  throw BadData("{} must be {}, not {}", path_.empty() ? "its content" : path_, wanted,
                names_a_secret(path_) ? "***" : printable(without_secrets(value_->dump(-1, ' ', true)), 40));
}

}  // namespace crewpilot
