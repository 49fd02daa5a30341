// Reads results files a line at a time.
#pragma once

#include <unordered_map>

#include "selfplay/results/game_record.h"

namespace crewpilot::selfplay {

inline constexpr std::size_t kMaxLineBytes = std::size_t{16} << 20;

struct StoredGame {
  const GameRecord& record;
  std::string_view line;  // Without its newline.
  std::int64_t offset = 0;
};
using OnStoredGame = std::function<Result<void>(const StoredGame&)>;

// Whether what follows a file's last newline is a results line that was cut short.
bool is_torn(std::string_view tail);

// Blank lines are passed over, and so is a torn last line, with a warning. Any other line that is not a game
// is an error. Returns the number of games.
Result<std::int64_t> read_results(const GameList& games, const std::string& path, const OnStoredGame& on_game,
                                  const Notify& warn);

// Reads several files as one, in which each game stands once. A game is its setup and seed; or, from `serve`,
// where many have one seed, its whole line; or, from a league, its source. A try in which a bot crashed
// stands for its game only if no try was played out.
class DistinctGames {
 public:
  // With `only`, read() passes over the lines of other games.
  DistinctGames(GameList games, Notify warn, const GameDefinition* only = nullptr)
      : games_(std::move(games)), warn_(std::move(warn)), only_(only) {}

  // Notes the game, and says whether it is new, or takes the place of a crashed try.
  bool admit(const GameRecord& game);
  // Calls back with the new games, and with the crashed ones last. It is an error if the files hold no game
  // at all. `lines` are read as if from one more file.
  Result<void> read(const std::vector<std::string>& paths, const OnStoredGame& on_game,
                    const std::vector<std::string>& lines = {});
  [[nodiscard]] std::int64_t count() const { return std::ssize(seen_); }
  [[nodiscard]] std::int64_t repeats() const { return repeats_; }

 private:
  struct Seen {
    std::uint64_t digest = 0;
    bool crashed = false;
  };

  GameList games_;
  Notify warn_;
  const GameDefinition* only_;
  std::unordered_map<std::uint64_t, Seen> seen_;  // By a digest of the game's name.
  std::int64_t repeats_ = 0, conflicts_ = 0;
};

}  // namespace crewpilot::selfplay
