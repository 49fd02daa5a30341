// What decided one game, in few enough bytes for its results line. docs/reports.md gives the format.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/geometry.h"

namespace crewpilot {

// Players go by seat. Times are frames, counted as in the log of a seat that missed none. If anyone kills, it
// is the second team.
struct Account {
  static constexpr int kNobody = -1;  // Or not known.
  static constexpr int kSkip = -2;

  // A kill, or a vent, which has no victim.
  struct Deed {
    int frame = 0;
    int seat = kNobody, victim = kNobody;
    WorldPos at;
    std::string room;
    std::vector<int> witnesses;  // The living of the first team who had it in view.
  };

  struct Vote {
    int frame = 0;
    int seat = 0;
    int target = kNobody;  // A seat, kSkip, or kNobody if time ran out.
    // The chief reason to suspect the target: a kind of record::Evidence, or "hearsay". Empty for none.
    std::string evidence;
    // The rest is known only where one of our bots had the seat.
    std::string stage;
    int suspect = kNobody;  // The target; or with none, whoever it suspected most.
    int chance = 0;         // That the suspect is of the second team, in percent.
  };

  struct Remark {
    int frame = 0, seat = 0;
    std::string text;
  };

  struct Meeting {
    int frame = 0, end = 0;
    int caller = kNobody, body = kNobody, ejected = kNobody;
    std::vector<Vote> votes;  // In the order in which they were cast.
    std::vector<Remark> chat;
  };

  // Frames that were not sent to a seat. `to` is the first that was.
  struct Absence {
    int seat = 0, from = 0, to = 0;
  };

  std::string ending;                // Such as "tasks". Empty if it is not known.
  int start = 0, end = 0;            // Of play.
  int cooldown = 0;                  // Between one player's kills. 0 if it is not known.
  std::vector<std::string> players;  // By seat, as logs name them. It may be empty, as may the next.
  std::vector<int> tasks_left;
  std::map<std::string, std::vector<int>> time;  // By what it went on, and then by seat.
  std::vector<Deed> kills, vents;
  std::vector<Meeting> meetings;
  std::vector<Absence> absences;
};

// The keys of Account::time.
namespace activity {
// With tasks left: doing one, taking the shortest way to one, moving otherwise, and keeping still.
inline constexpr const char *kWorking = "working", *kWalking = "walking", *kDetours = "detours",
                            *kStanding = "standing";
inline constexpr const char* kDone = "done";  // With no task left.
// A killer's: waiting for the cooldown, free to kill, and ejected.
inline constexpr const char *kCooling = "cooling", *kHunting = "hunting", *kOut = "out";
inline constexpr const char* kMeetings = "meetings";
// Where no more is known.
inline constexpr const char *kMoving = "moving", *kStill = "still", *kWaiting = "waiting";
}  // namespace activity

// Values of Account::ending. A game may have others.
namespace ending {
inline constexpr const char *kTasks = "tasks", *kEjections = "ejections", *kKills = "kills",
                            *kWrongEjection = "wrong_ejection", *kTime = "time", *kAbsence = "absence";
}  // namespace ending

// The values of Vote::evidence that can be told from the true state and the chat.
namespace evidence {
inline constexpr const char *kSawKill = "saw_kill", *kSawVent = "saw_vent", *kNearBody = "near_body",
                            *kFakeTask = "fake_task", *kHearsay = "hearsay";
}  // namespace evidence

}  // namespace crewpilot
