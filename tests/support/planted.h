// Policies with one weakness planted in them, for checking that a report finds it.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::test {

enum class Plant {
  kKillsInCompany,  // As an imposter, it kills only while two or more crew are in view.
  kKillsOnSight,
  kKillsInCompanyLate,  // It prefers company, but after ten seconds takes anyone.
  kBelievesChat,  // As crew, it votes against whoever was first named, and sometimes names someone itself.
  kBelievesLastWord,  // The same, but against whoever was named last.
  kJoinsVotes,        // It votes against whoever has a vote, and sometimes casts the first.
  kRests,             // As crew, it stands still for four seconds in every eight.
  kStartsLate,        // It stands still for the first 20 seconds of each round.
  kWanders,           // It walks to other people's stations for half of the time.
};

// The default policy, but for that.
std::unique_ptr<among_them::Policy> make_planted_policy(Plant plant, among_them::Role role);

}  // namespace crewpilot::test
