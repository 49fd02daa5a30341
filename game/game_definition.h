// All that shared code knows of a game. docs/adding-a-game.md builds one.
#pragma once

#include <cmath>
#include <filesystem>

#include "game/bot.h"
#include "game/lobby.h"
#include "game/protocol.h"

namespace crewpilot {

struct GameDefinition;
struct Map;
struct Presentation;
struct ReplayFormat;
class WeightFitter;
using MapList = std::vector<std::shared_ptr<const Map>>;

// One of a game's policies, with its settings.
struct LoadedPolicy {
  std::string name;
  std::string label;  // The shortest text that --policy loads as this.
  std::string json;   // With every setting, on one line.
  // The bot plays on whichever of `maps` its messages show.
  std::function<std::unique_ptr<Bot>(const MapList& maps, std::uint64_t seed)> make_bot;

  [[nodiscard]] BotFactory bots_on(MapList maps) const {
    return [make = make_bot, maps = std::move(maps)](std::uint64_t seed) { return make(maps, seed); };
  }
};

// Keeps what bots learn of an unknown map in a file, and starts each new bot from it.
class MapLearner {
 public:
  virtual ~MapLearner() = default;
  [[nodiscard]] virtual BotFactory bots_for(const LoadedPolicy& policy) = 0;
  // Tells apart what different runs start from.
  [[nodiscard]] virtual std::string id() const = 0;
  // Call it when the bots are gone. It fails unless all that they learned is in the file.
  [[nodiscard]] virtual Result<void> finish() const = 0;
};

// A game with its config and its map: all but the seed and the players. Threads may share it.
struct Scenario {
  const GameDefinition* game = nullptr;
  std::shared_ptr<const Map> map;  // Null in a game that has none.
  std::uint64_t seed = 1;          // Of the first game.
  std::string config = "{}";       // The fields that differ from their defaults. Equal rules give equal text.
  std::vector<std::string> unknown_keys;
  std::function<std::unique_ptr<Simulation>(std::uint64_t seed)> make_simulation;
  std::function<std::unique_ptr<Lobby>(LobbyEvents)> make_lobby;
};

// The most that a config allows, which bounds the intervals in a report.
struct ScoreLimits {
  std::array<int, 2> points = {1, 1};  // For one player, by team.
  std::array<int, 2> points_per_opponent{};
  double ticks = HUGE_VAL;

  [[nodiscard]] double top_score(Side team, std::ptrdiff_t opponents) const {
    return static_cast<double>(points[team.index] + points_per_opponent[team.index] * opponents);
  }
};

// What is particular to a game in its results lines and reports.
struct ResultsFormat {
  struct Caption {
    const char* key;
    const char* text;
  };

  bool has_points = false;                                 // Otherwise a score is only the win again.
  bool has_votes = false;                                  // Its results count the votes that timed out.
  std::string_view default_config = "the game's default";  // What a report calls the config "{}".
  std::vector<const char*> events;                         // The keys of a line's `events`.
  std::vector<Caption> event_rows;                         // For a report. "{key}" is that event's count.
  Caption marked_heat = {"events", "Events"};              // The heat map between routes and stalls.
  ScoreLimits (*limits)(const std::string& config) = [](const std::string&) { return ScoreLimits{}; };
  // A key of its server's results that tells them from those of another game with the same roles.
  const char* own_key = nullptr;
};

enum class Recognition { kNo, kMaybe, kYes };

struct GameDefinition {
  std::string_view name;             // As --game takes it and logs store it.
  std::string_view title;            // For people.
  bool is_default = false;           // A command or a results line that names no game means this one.
  std::array<const char*, 2> teams;  // As outcomes and flags name them.
  std::array<const char*, 2> roles;  // A member of each team, as reports and columns of results name one.
  int max_players = 0;

  const Protocol* protocol = nullptr;
  // Whether a message that the protocol accepts is from this game.
  Recognition (*recognises)(Message) = nullptr;

  // A player who drops out of a game can take the seat back, for this long unless the server is set
  // otherwise.
  int seat_kept_ticks = 0;

  bool has_maps = false;        // The arena takes --map.
  bool bots_need_maps = false;  // Otherwise every MapList is empty.
  std::vector<std::string_view> policy_names;
  // From the JSON of a policy file. It may throw BadData. The caller checks the policy's name.
  LoadedPolicy (*read_policy)(std::string_view json) = nullptr;
  // A bot that only watches, for messages that came with no buttons.
  std::unique_ptr<Bot> (*make_observer)(const MapList& maps) = nullptr;
  // For --learn. Only a game whose bots need maps has it.
  Result<std::shared_ptr<MapLearner>> (*open_learner)(const std::filesystem::path& file, MapList maps,
                                                      Notify warn) = nullptr;

  // The first two arguments are as --config and --map take them.
  Result<Scenario> (*load_scenario)(const std::string& config, const std::string& map,
                                    const Notify& warn) = nullptr;
  ResultsFormat results;
  const Presentation* presentation = nullptr;
  const ReplayFormat* replays = nullptr;  // Null unless its real server's replays can be played again.
  std::unique_ptr<WeightFitter> (*make_fitter)() = nullptr;  // Null unless its bots weigh evidence.

  [[nodiscard]] const char* role(Side side) const { return roles[side.index]; }
  [[nodiscard]] const char* outcome(Side side) const { return side == kDraw ? "draw" : teams[side.index]; }
  // By its name as a team or as a role.
  [[nodiscard]] std::optional<Side> team_named(std::string_view word) const {
    for (const Side side : kTeams) {
      if (word == teams[side.index] || word == roles[side.index]) return side;
    }
    return std::nullopt;
  }
};

}  // namespace crewpilot
