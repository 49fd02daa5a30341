// What a frame's second byte tells the mock bot to do.
#pragma once

namespace crewpilot::test {

// It is idle during kStall, and busy during kPonder. kWithhold leaves out its "ready".
enum MockCue : char { kPlain, kTalk, kRestart, kStall, kPonder, kWithhold, kCrash, kHang, kLeave };
inline constexpr int kMockStallMilliseconds = 600;

}  // namespace crewpilot::test
