// Makes a run of Bitscreen frames compress well. Each is stored as the camera's shift, and its difference
// from the frame before as scrolled by that shift. It loses nothing, whatever the bytes are.
#pragma once

#include <string>

#include "game/bitscreen/frame.h"

namespace crewpilot::record {

// One object serves one run, in one direction.
class FrameDelta {
 public:
  static constexpr std::size_t kRecordBytes = 2 + kFrameBytes;

  void encode(const Frame& frame, std::string& out);
  // From the next kRecordBytes.
  StoredMessage decode(const char* record);

 private:
  Picture before_;
};

}  // namespace crewpilot::record
