// What a frame's second byte tells the mock bot to do.
#pragma once

namespace crewpilot::test {

enum MockCue : char { kPlain, kTalk, kRestart, kStall, kCrash, kHang, kLeave };
inline constexpr int kMockStallMilliseconds = 600;

}  // namespace crewpilot::test
