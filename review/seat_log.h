// Opens what the user names for review: logs, folders and zip files of them, and other bots' frame dumps.
#pragma once

#include <filesystem>
#include <memory>

#include "game/game_list.h"
#include "game/presentation.h"
#include "record/raw_frames.h"
#include "record/track.h"

namespace crewpilot::review {

// One bot's view of a game.
struct SeatLog {
  std::string name;  // Its file, or the bot's name if it has none.
  std::shared_ptr<record::Track> track;
  const GameDefinition* game = nullptr;

  [[nodiscard]] const Presentation& presentation() const;
  // The frame on which play began, by which the logs of one game are lined up.
  [[nodiscard]] std::optional<int> start() const;
  // The frame of `other` that shows the same moment as this one's `frame`.
  [[nodiscard]] int frame_in(const SeatLog& other, int frame) const;
};

// How to read a frame dump, which does not name its game or hold its map.
struct DumpSettings {
  std::string map;
  bool no_map = false;
  std::string game;  // Empty to tell it from the frames. A log must be of this one.
};

// A bot that watches the messages of one game.
struct Observer {
  const GameDefinition* game = nullptr;
  std::unique_ptr<Bot> bot;

  // It fails if the messages cannot be read at all. `name` is for errors.
  [[nodiscard]] Result<void> observe(Message message, std::string_view name) const;
};
// For the game that `dump` names, or else the one that the first message shows. `name` is for errors.
// `load_maps` is called only if that game has maps.
Result<Observer> make_observer(const GameList& games, const DumpSettings& dump, Message first,
                               std::string_view name, const std::function<Result<MapList>()>& load_maps);

Result<FramesRead> read_dump(const GameList& games, const std::filesystem::path& file,
                             const DumpSettings& dump, const FrameVisitor& visit);

// Whether it is a folder or a zip file. What is said of a folder below holds for both.
bool holds_logs(const std::filesystem::path& path);
// The log of a folder's newest game. Any other path comes back as it is.
Result<std::filesystem::path> chosen_file(const std::filesystem::path& path);

// A log that is not of `game` is refused, unless that is empty.
Result<SeatLog> open_log(const GameList& games, const std::filesystem::path& file, std::string_view game);
// A log or a frame dump.
Result<SeatLog> open_seat_log(const GameList& games, const std::filesystem::path& file,
                              const DumpSettings& dump, const Notify& warn);

struct GameLogs {
  std::vector<SeatLog> seat_logs;
  int chosen = 0;  // The one that the user named, or named first.
};

// Several files are opened as they are. One log comes with the others of its game from its folder, and a
// folder gives its newest game.
Result<GameLogs> open_game(const GameList& games, const std::vector<std::string>& paths,
                           const DumpSettings& dump, const Notify& warn);

// In the order of their names. A folder with none is bad input.
Result<std::vector<std::filesystem::path>> logs_in(const std::filesystem::path& folder);

}  // namespace crewpilot::review
