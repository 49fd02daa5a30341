// Tells what a file is from its first bytes, so that one which is not frames or a log can be named.
#pragma once

#include <string_view>

namespace crewpilot::record {

inline constexpr std::string_view kSqliteMagic = "SQLite format 3";
// The fix for a replay that can be played again.
inline constexpr std::string_view kImportIt = "`crewpilot import --record DIR` makes logs of it";

struct FileKind {
  std::string_view name;  // Such as "a NumPy file". Empty if it looks like frames.
  std::string_view fix = "give a log as --record made it, or a dump of frames";
  // Frames have no header, so they could begin with a short signature, or look like noise, by chance.
  bool may_be_frames = true;
};

FileKind kind_of(std::string_view start);

}  // namespace crewpilot::record
