#include "record/tick_json.h"

#include <fmt/format.h>
#include <cmath>
#include <nlohmann/json.hpp>

namespace crewpilot::record {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kLargestPlayer = 128;  // Pixels.

// The fields of any item that has a `who`, for writing or for reading.
template <class Archive, class Item>
void describe_item(Archive& json, Item& item) {
  if constexpr (requires { item.kind; }) json.field("kind", item.kind);
  json.field("who", item.who);
  if constexpr (requires { item.role; }) json.field("role", item.role);
  if constexpr (requires { item.basis; }) json.field("basis", item.basis);
  if constexpr (std::is_same_v<std::remove_const_t<Item>, Sighting>) json.field("frame", item.frame);
  if constexpr (std::is_same_v<Item, const Event>) {
    json.field("whom", item.whom);
    json.field("text", item.text);
    if (item.truth) json.field("truth", true);
  }
  if constexpr (requires { item.weight; }) {
    json.field("text", item.text);
    json.field("frame", item.frame);
    json.field("weight", item.weight);
  }
  if constexpr (requires { item.at; }) json.field("at", item.at);
}

// Every frame of every bot passes through here, and building a Json for it would take ten times as long.
class Writer {
 public:
  explicit Writer(std::string& out) : out_(out) {}

  template <class T>
  void field(std::string_view key, const T& value) {
    if constexpr (requires { value.empty(); }) {
      if (value.empty()) return;
    }
    name(key);
    put(value);
  }
  template <class T>
  void field(std::string_view key, const std::optional<T>& value) {
    if (value) field(key, *value);
  }

  void put(std::span<const Score> scores) {
    out_ += '{';
    for (const Score& score : scores) {
      name(score.name);
      put(score.value);
    }
    out_ += '}';
  }

 private:
  void comma() {
    if (out_.back() != '{' && out_.back() != '[') out_ += ',';
  }
  void name(std::string_view key) {
    comma();
    put(key);
    out_ += ':';
  }

  void put(bool value) { out_ += value ? "true" : "false"; }
  void put(int value) { put(std::int64_t{value}); }
  void put(std::int64_t value) { out_ += fmt::format_int(value).c_str(); }
  void put(double value) { fmt::format_to(std::back_inserter(out_), "{}", std::isfinite(value) ? value : 0); }
  void put(std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
      out_.append(1, '"').append(text).append(1, '"');
    } else {
      out_ += Json(text).dump(-1, ' ', true, Json::error_handler_t::replace);
    }
  }
  template <class Space>
  void put(Point<Space> p) {
    fmt::format_to(std::back_inserter(out_), "[{},{}]", p.x, p.y);
  }
  void put(const GridSnapshot& grid) {
    out_ += '{';
    field("origin", grid.bounds.origin());
    field("size", Cell{grid.bounds.w, grid.bounds.h});
    field("cells", grid.cells);
    out_ += '}';
  }

  void put(const std::vector<Score>& scores) { put(std::span(scores)); }
  template <class T>
  void put(const std::vector<T>& items) {
    out_ += '[';
    for (const T& item : items) {
      comma();
      put(item);
    }
    out_ += ']';
  }
  template <class T>
  requires requires(T item) { item.who; }
  void put(const T& item) {
    out_ += '{';
    describe_item(*this, item);
    out_ += '}';
  }

  std::string& out_;
};

// Throws a Json::exception for a value of the wrong type. An absent key leaves the default.
class Reader {
 public:
  explicit Reader(const Json& object) : object_(object) {}

  template <class T>
  void field(std::string_view key, T& value) const {
    if (const auto found = object_.find(key); found != object_.end()) get(*found, value);
  }

  static void get(const Json& json, std::vector<Score>& scores) {
    for (const auto& [name, value] : json.items()) scores.push_back({name, value.get<double>()});
  }

 private:
  // The library casts without looking. Each bound is beyond any true value, and safe to compute with.
  template <class T>
  static T within(const Json& json, T most) {
    const auto bound = static_cast<double>(most);
    return static_cast<T>(std::clamp(json.get<double>(), -bound, bound));
  }
  static void get(const Json& json, int& value) { value = within(json, 1 << 30); }
  static void get(const Json& json, std::int64_t& value) { value = within(json, std::int64_t{1} << 52); }

  template <class T>
  static void get(const Json& json, T& value) {
    if constexpr (requires { value.who; }) {
      const Reader item(json);
      describe_item(item, value);
    } else {
      json.get_to(value);
    }
  }
  static void get(const Json& json, GridSnapshot& grid) {
    const Reader item(json);
    Cell origin;
    Cell size;
    item.field("origin", origin);
    item.field("size", size);
    item.field("cells", grid.cells);
    grid.bounds = {origin.x, origin.y, size.x, size.y};
  }

  template <class Space>
  static void get(const Json& json, Point<Space>& p) {
    constexpr int kFar = 1 << 20;
    p = {within(json.at(0), kFar), within(json.at(1), kFar)};
  }
  template <class T>
  static void get(const Json& json, std::optional<T>& value) {
    get(json, value.emplace());
  }
  template <class T>
  static void get(const Json& json, std::vector<T>& items) {
    for (const Json& item : json) get(item, items.emplace_back());
  }

  const Json& object_;
};

// What changes on most frames stands together, so that the rest compresses as one match.
template <class Archive, class AnyTick, class Mask>
void describe(Archive& json, AnyTick& tick, Mask& buttons) {
  auto& mind = tick.mind;
  json.field("tick", mind.tick);
  json.field("ms", tick.ms);
  json.field("think_us", tick.think_us);
  json.field("position", mind.position);
  json.field("camera", mind.camera);
  json.field("aim", mind.aim);
  json.field("buttons", buttons);
  json.field("acted", tick.acted);
  json.field("chat", tick.chat);
  json.field("screen", mind.screen);
  json.field("self", mind.self);
  json.field("role", mind.role);
  json.field("team", mind.team);
  json.field("phase", mind.phase);
  json.field("room", mind.room);
  json.field("size", mind.size);
  json.field("alive", mind.alive);
  json.field("delay", mind.delay);
  json.field("stage", mind.stage);
  json.field("reason", mind.reason);
  json.field("scores", mind.scores);
  json.field("route", mind.route);
  json.field("tasks", mind.tasks);
  json.field("tasks_left", mind.tasks_left);
  json.field("dead", mind.dead);
  json.field("walls", mind.walls);
  json.field("suspicions", mind.suspicions);
  json.field("evidence", mind.evidence);
  json.field("cast", mind.cast);
  json.field("sightings", mind.sightings);
  json.field("truth", tick.truth);
  json.field("grid", mind.grid);
}

}  // namespace

void append_json(const Tick& tick, std::string& out) {
  Writer json(out += '{');
  const int buttons = tick.buttons.mask();
  describe(json, tick, buttons);
  out += '}';
}

std::string to_json_line(const Tick& tick, std::span<const Event> events) {
  std::string out = "{";
  Writer json(out);
  json.field("frame", tick.number);
  const int buttons = tick.buttons.mask();
  describe(json, tick, buttons);
  json.field("events", std::vector(events.begin(), events.end()));
  return out + '}';
}

bool parse_json(std::string_view line, Tick& tick) {
  try {
    const Json object = Json::parse(line);
    const Reader json(object);
    int buttons = 0;
    describe(json, tick, buttons);
    if (tick.mind.size) tick.mind.size = std::clamp(*tick.mind.size, 0, kLargestPlayer);
    tick.buttons = Buttons::from_mask(buttons);
    return object.is_object();
  } catch (const Json::exception&) {
    return false;
  }
}

std::string scores_json(std::span<const Score> scores) {
  std::string out;
  Writer(out).put(scores);
  return out;
}

std::vector<Score> parse_scores(std::string_view json) {
  try {
    std::vector<Score> scores;
    Reader::get(Json::parse(json), scores);
    return scores;
  } catch (const Json::exception&) {
    return {};
  }
}

}  // namespace crewpilot::record
