// What `serve` and `selfplay` both start from.
#pragma once

#include "arena/among_them/config.h"
#include "arena/persephone/config.h"
#include "cli/command.h"
#include "maps/map.h"
#include "selfplay/results/line_file.h"

namespace crewpilot::cli {

struct ArenaOptions {
  std::string map, config = "{}", results, game;

  // --game, --map, --config and --results, and then `others`.
  std::vector<Option> with(const std::vector<Option>& others);
};

void warn_of_unknown_fields(const std::vector<std::string>& keys);

class ArenaSetup {
 public:
  static Result<ArenaSetup> open(const ArenaOptions& options);

  // Appends a line to the results file, if there is one.
  Result<void> save(const std::string& line);
  void warn_of_unknown_fields() const {
    cli::warn_of_unknown_fields(persephone ? persephone->unknown_keys : config.unknown_keys);
  }

  among_them::Config config;
  SharedMap map;
  std::optional<persephone::Config> persephone;  // In place of those two.

 private:
  std::optional<selfplay::LineFile> results_;
};

}  // namespace crewpilot::cli
