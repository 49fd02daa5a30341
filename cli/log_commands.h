// The commands that read or write logs, and what they share.
#pragma once

#include "cli/command.h"
#include "record/archive.h"
#include "review/seat_log.h"

namespace crewpilot::cli {

Command review_command();
Command export_command();
Command replay_command();

// The version, and the commit if it was built from a checkout. cmake/BuildName.cmake defines it.
std::string build_name();

struct RangeOptions {
  int from = 0, to = 0;
  bool from_given = false, to_given = false;

  // --from and --to.
  std::vector<Option> options();
  // A --to beyond the last frame means the last.
  [[nodiscard]] Result<record::FrameRange> within(const review::SeatLog& seat_log) const;
};

Option logged_game_option(std::string& game);
// --map, --no-map and --game.
std::vector<Option> dump_options(review::DumpSettings& dump);
std::vector<Option> joined(std::initializer_list<std::vector<Option>> groups);

// For --record.
Result<std::shared_ptr<record::Archive>> open_archive(const std::string& folder, record::Archive::Pace pace);

void warn_of_damage(const review::SeatLog& seat_log);

}  // namespace crewpilot::cli
