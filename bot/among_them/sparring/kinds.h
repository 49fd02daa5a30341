// The kinds of stranger that the `sparring` policy can play. docs/sparring.md describes each.
#pragma once

#include <array>
#include <string_view>

namespace crewpilot::among_them {

enum class SparringKind {
  kAny,  // One of those from here to kPatient, drawn for each game.
  kNotsus,
  kCrewborg,
  kAaln,
  kLecun,
  kLiar,
  kHerd,
  kRandom,
  kMute,
  kIdler,
  kPatient,
  // These two are kept out of the population, to test weights on strangers that they were not fitted to.
  kNottoodumb,
  kIvotewell,
};

inline constexpr auto kSparringKinds =
    std::to_array<std::string_view>({"any", "notsus", "crewborg", "aaln", "lecun", "liar", "herd", "random",
                                     "mute", "idler", "patient", "nottoodumb", "ivotewell"});

}  // namespace crewpilot::among_them
