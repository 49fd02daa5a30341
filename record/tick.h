// What a log holds, for any game. Players, screens and stages go by name, so no release depends on another's
// numbering.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "game/message.h"
#include "maps/map.h"
#include "record/grid_snapshot.h"

namespace crewpilot {
struct GameDefinition;
}

namespace crewpilot::record {

// An option that was weighed, or a player and how much they are suspected.
struct Score {
  std::string name;
  double value = 0;
  friend bool operator==(const Score&, const Score&) = default;
};

struct Sighting {
  std::string who;
  std::string kind;  // "player", "ghost", "body", or "blip" for a player that only the minimap shows.
  WorldPos at;
  std::optional<int> frame;  // When a player was last seen, if not on this frame.
  friend bool operator==(const Sighting&, const Sighting&) = default;
};

// The role that another player is believed to have.
struct RoleBelief {
  std::string who, role;
  std::string basis;  // How it is known.
  friend bool operator==(const RoleBelief&, const RoleBelief&) = default;
};

// One reason to suspect a player, or to trust them.
struct Evidence {
  std::string who;
  std::string kind;  // Such as "saw_kill" or "fake_task". docs/deduction.md lists them.
  std::string text;  // The same in words.
  int frame = 0;     // When the bot learned it.
  // How many times the odds on `who` are what they would be without it, as a natural logarithm.
  double weight = 0;
  friend bool operator==(const Evidence&, const Evidence&) = default;
};

// What the bot believed and wanted after one frame. An empty string is unknown.
struct Mind {
  std::string screen, self, role;
  bool alive = true;
  std::optional<WorldPos> position;
  int delay = 0;  // The input delay that it has measured, in ticks.
  std::optional<int> tasks_left;
  std::vector<int> tasks;  // Its own unfinished stations.
  std::vector<Sighting> sightings;
  std::vector<std::string> dead;
  std::vector<Score> suspicions;
  std::vector<Cell> walls;  // Those that it has found and the map lacks.

  std::string stage, reason;
  std::vector<Score> scores;
  std::vector<WorldPos> route;
  std::optional<WorldPos> aim;

  GridSnapshot grid;  // All that it has learnt of the ground. Most frames leave it out.
  std::string team, phase;
  std::string room;                // Where each room has positions and a grid of its own.
  std::optional<WorldPos> camera;  // Where it does not follow from the position.
  std::optional<int> size;         // Of a player, whose position is then its top left corner.
  std::vector<RoleBelief> cast;
  std::optional<int> tick;         // The server's own count, where its messages give it.
  std::vector<Evidence> evidence;  // Behind `suspicions`, the oldest first.
  friend bool operator==(const Mind&, const Mind&) = default;
};

// A player or a body as it really was.
struct Actor {
  std::string who;
  std::string kind;  // As in Sighting.
  WorldPos at;
  std::string role;
  friend bool operator==(const Actor&, const Actor&) = default;
};

struct Tick {
  int number = 0;  // From 0 in each log.
  StoredMessage message;
  bool acted = false;  // False if a newer frame was already waiting.
  Buttons buttons;     // Held after this frame.
  std::string chat;
  std::int64_t ms = 0;  // When the frame reached the bot, since the log's first.
  int think_us = 0;
  Mind mind;
  std::vector<Actor> truth;  // Only self-play knows it.
  friend bool operator==(const Tick&, const Tick&) = default;
};

struct Event {
  int frame = 0;
  std::string kind;
  std::string who, whom;
  std::optional<WorldPos> at;
  std::string text;
  bool truth = false;  // It comes from the arena, and the bot may not have known it.
  friend bool operator==(const Event&, const Event&) = default;
};

struct Decision {
  int frame = 0;
  std::string stage, reason;
  std::vector<Score> scores;
  std::optional<WorldPos> at, goal;
  friend bool operator==(const Decision&, const Decision&) = default;
};

struct LogInfo {
  std::string game;
  std::string build;
  std::string name;  // The player's.
  std::uint64_t seed = 0;
  std::string policy;           // As --policy takes it.
  std::string settings;         // The same as JSON, with every setting spelt out.
  std::string server;           // Host and port. Empty in self-play.
  std::string match;            // In self-play, the same in every log of one game.
  std::int64_t started_ms = 0;  // Unix time.
  int lead_in = 0;              // In a cut: the first frames, which only bring the bot up to date.
  // Of `game`. It is not stored, but a log of a stream cannot be written or drawn without it.
  const GameDefinition* definition = nullptr;
  // From self-play or a replay: the results line of its game, and its slot in that.
  std::string result;
  int slot = -1;
  friend bool operator==(const LogInfo&, const LogInfo&) = default;
};

// All that one frame adds to a log.
struct Entry {
  Tick tick;
  std::vector<Event> events;
  SharedMap map;      // Set on the first frame, and when the bot takes up another map.
  std::string place;  // While the bot is stuck, the name of its room. Only the event that says so stores it.
};

// Where one log's entries go, in order. Destroying it ends the log.
class Sink {
 public:
  virtual ~Sink() = default;
  virtual void add(Entry entry) = 0;
  // Gives LogInfo::result, where that was not known at the start.
  virtual void set_result(const std::string& /*line*/) {}
};

class CallbackSink final : public Sink {
 public:
  explicit CallbackSink(std::function<void(Entry)> call) : call_(std::move(call)) {}
  void add(Entry entry) override { call_(std::move(entry)); }

 private:
  std::function<void(Entry)> call_;
};

}  // namespace crewpilot::record
