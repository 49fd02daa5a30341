#include "cli/log_commands.h"

#include <climits>

#include "base/files.h"

namespace crewpilot::cli {

std::vector<Command> log_commands() {
  return {review_command(), export_command(), replay_command(), perceive_command()};
}

std::vector<Option> RangeOptions::options() {
  return {{"--from", &from, "The first frame (default 0)", false, 0, INT_MAX, &from_given},
          {"--to", &to, "The last frame (default: the log's last)", false, 0, INT_MAX, &to_given}};
}

Result<record::FrameRange> RangeOptions::within(const review::SeatLog& seat_log) const {
  const int last = seat_log.track->frames() - 1;
  if (from > last) return bad_input("{}: there is no frame {}; it has 0 to {}", seat_log.name, from, last);
  if (to_given && to < from) return bad_input("--to {} is before --from {}; swap them", to, from);
  return record::FrameRange{from, to_given ? std::min(to, last) : last};
}

Option logged_game_option(std::string& game) {
  return {"--game", &game, "The game that the file must be of (default: whichever it is)"};
}

std::vector<Option> dump_options(review::DumpSettings& dump) {
  return {{"--map", &dump.map,
           "For a frame dump: a pack, a map's JSON or the game's folder (default: recognised)"},
          {"--no-map", &dump.no_map, "For a frame dump: use only the sprites and font of the map"},
          logged_game_option(dump.game)};
}

std::vector<Option> joined(std::initializer_list<std::vector<Option>> groups) {
  std::vector<Option> options;
  for (const std::vector<Option>& group : groups) options.insert(options.end(), group.begin(), group.end());
  return options;
}

Result<std::shared_ptr<record::Archive>> open_archive(const std::string& folder, record::Archive::Pace pace) {
  return record::Archive::open({folder, pace, [](const std::string& line) { warn(printable(line, 1000)); }});
}

void warn_of_damage(const review::SeatLog& seat_log) {
  if (const std::string damage = seat_log.track->damage(); !damage.empty()) warn(printable(damage, 1000));
}

}  // namespace crewpilot::cli
