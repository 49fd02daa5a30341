// One SQLite file of many games, for SQL, pandas or DuckDB. docs/reports.md describes its tables.
#pragma once

#include "record/database.h"
#include "record/draft.h"
#include "review/report/report.h"

namespace crewpilot::review {

class GamesDatabase {
 public:
  static constexpr int kApplicationId = 0x43525754;  // "CRWT".
  static constexpr int kVersion = 1;

  // It refuses a path that holds anything but an earlier database as this wrote it. Until publish(), the path
  // is left as it is.
  static Result<std::unique_ptr<GamesDatabase>> create(const std::string& path);
  // Use create(). It may throw.
  explicit GamesDatabase(const std::string& path);

  // Its decisions are read from the logs among `files`.
  Result<void> add(const selfplay::GameRecord& game, const GameFiles& files);
  Result<void> publish();

 private:
  void add_seats(const selfplay::GameRecord& game, const GameFiles& files);
  void add_deeds(const char* kind, const std::vector<Account::Deed>& deeds);
  void add_meeting(const selfplay::GameRecord& game, int number);
  void add_decisions(int seat, const std::string& log);
  [[nodiscard]] tl::unexpected<Error> fault(std::string_view cause) const;

  std::string path_;
  record::Draft draft_;
  record::Database db_;
  record::Statement game_row_, seat_row_, time_row_, event_row_, witness_row_, vote_row_, decision_row_;
  std::int64_t games_ = 0, events_ = 0;
};

// Whether the file is such a database, of any version.
bool is_games_database(const std::string& path);

}  // namespace crewpilot::review
