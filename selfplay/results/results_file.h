// The results file of one run: which of its games are there already, and putting them all in order.
#pragma once

#include <tuple>

#include "selfplay/results/line_file.h"
#include "selfplay/results/results_reader.h"

namespace crewpilot::selfplay {

// Games are added as they finish, so that a kill loses none, and sorted at the end. Lines of other setups are
// kept as they are.
class ResultsFile {
 public:
  // Waits for any other run on the file to end. A file that holds anything but games is refused, unchanged.
  // `setups` are the ids of this run's, in the order for their games; with none, every setup is this run's.
  // `on_game` is told of each game in the file.
  static Result<ResultsFile> open(const GameList& games, const std::string& path,
                                  std::vector<std::string> setups, const Notify& warn,
                                  const std::function<void(const GameRecord&)>& on_game = nullptr);

  // It knows only the games that were there when it was opened, and none in which a bot crashed.
  [[nodiscard]] Result<std::optional<GameRecord>> find(int setup, std::uint64_t seed) const;

  Result<void> add(const GameRecord& game, std::string_view line);
  // Leaves this run's games together, by setup and then by seed. It is the last call.
  Result<void> sort();

  [[nodiscard]] const std::string& path() const { return path_; }
  // It keeps the order in which games are added, and has none to find.
  [[nodiscard]] bool is_stream() const { return file_.is_stream(); }

 private:
  struct Entry {
    // The setup, the seed, and whether no bot crashed. So a game comes after its crashed tries.
    std::tuple<std::size_t, std::uint64_t, bool> key;
    LineFile::Span span;
  };

  ResultsFile(GameList games, std::string path, LineFile file, std::vector<std::string> setups);
  void note(const GameRecord& game, LineFile::Span span);

  GameList games_;
  std::string path_;
  LineFile file_;
  std::vector<std::string> setups_;
  bool takes_all_;
  std::vector<Entry> entries_;
  std::size_t found_ = 0;  // So many of the entries were there at opening. They are sorted.
};

struct Merged {
  std::int64_t kept = 0, added = 0, repeats = 0;
};
// Adds to `output` the games of `inputs` that it lacks, with their secrets hidden, and sorts it as a run
// would. `only` is as for DistinctGames.
Result<Merged> merge_results(const GameList& games, const std::vector<std::string>& inputs,
                             const std::string& output, const Notify& warn,
                             const GameDefinition* only = nullptr);

}  // namespace crewpilot::selfplay
