// A tick, but for its pixels, as a line of JSON. Logs store these lines, and `export` prints them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "record/tick.h"

namespace crewpilot::record {

// What is empty or unknown is left out. Logs leave out the number too, which compresses badly.
void append_json(const Tick& tick, std::string& out);
std::string to_json_line(const Tick& tick, std::span<const Event> events);
// Returns whether the line was valid. It leaves the number and the pixels alone.
bool parse_json(std::string_view line, Tick& tick);

// An object, by name.
std::string scores_json(std::span<const Score> scores);
std::vector<Score> parse_scores(std::string_view json);

}  // namespace crewpilot::record
